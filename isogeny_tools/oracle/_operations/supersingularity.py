"""Supersingularity, and CSIDH's validation and action."""

from collections.abc import Callable
from functools import lru_cache, partial
from random import Random
from typing import Any

from isogeny_tools import arith, csidh, validation
from isogeny_tools.arith._types import Element
from isogeny_tools.oracle._operation import Edge, Operation
from isogeny_tools.oracle._operations import instances
from isogeny_tools.oracle._operations.instances import Inputs, first, tries
from isogeny_tools.oracle.kinds import BOOLEAN, COUNT, FP, FP2, FieldElement, field, list_of
from isogeny_tools.parameters import CSIDHParameters

Draw = Callable[[int, Random], Any]
_COEFFICIENT, _MAX_EXPONENT = FieldElement(1, "A"), 128
_any_curve: Draw = partial(instances.coefficient, degree=1)


def _half_and_half(p: int, rng: Random) -> Element:
    return (instances.supersingular_in_fp if rng.getrandbits(1) else _any_curve)(p, rng)


def _with_two_torsion(p: int, rng: Random) -> Element:
    curves = (-x - ~x for x in (instances.unit(p, rng, 1) for _ in tries()))
    return first(A**2 != 4 and [A] for A in curves)[0]


def _edges(key: str, draws: list[tuple[str, str, Draw]]) -> list[Edge]:
    def build(draw: Draw, p: int, rng: Random) -> Inputs:
        return {key: draw(p, rng)}

    return [Edge(label, probes, partial(build, draw)) for label, probes, draw in draws]


_CURVES: list[tuple[str, str, Draw]] = [
    ("A_zero", "A = 0, with j = 1728", lambda p, rng: 0),
    (
        "A_six",
        "A = 6 or -6, supersingular with A^2 - 4 a square if p = 7 mod 8 (B1)",
        lambda p, rng: rng.choice((6, p - 6)),
    ),
    ("supersingular", "a supersingular curve", instances.supersingular_in_fp),
    ("two_torsion", "a random curve with A^2 - 4 a square", _with_two_torsion),
    ("singular", "A = 2 or -2 (B6)", lambda p, rng: rng.choice((2, p - 2))),
]


def _is_supersingular(p: int, A: Element) -> bool:
    return A**2 != 4 and validation.is_supersingular(arith.montgomery_curve(A), seed=0)


def _random_j(p: int, rng: Random) -> Element:
    if rng.getrandbits(1):
        return arith.j_invariant(instances.supersingular(p, rng))
    return instances.element(p, rng)


def _three_neighbours(p: int, rng: Random) -> Element:
    return arith.j_invariant(field(p, 2)(int(_with_two_torsion(p, rng))))


@lru_cache(maxsize=16)
def _parameters(p: int) -> CSIDHParameters:
    try:
        if (found := CSIDHParameters([*instances.small_primes(p, 2**12)][1:])).p == p:
            return found
    except ValueError:
        pass
    raise ValueError("it needs p + 1 to be 4 times distinct odd primes below 4096")


def _require_own(p: int, primes: list[int]) -> CSIDHParameters:
    if tuple(primes) != (parameters := _parameters(int(p))).primes:
        raise ValueError("these are not the odd primes of p + 1, in increasing order")
    return parameters


def _key(draw: Draw, p: int, rng: Random) -> Inputs:
    return {"primes": _parameters(p).primes, "A": draw(p, rng), "u": rng.randrange(2, p - 1)}


def _landing_on_origin(p: int, rng: Random) -> Inputs:
    """x([2]P) = (u^2 - 1)^2/4u(u^2 + Au + 1) is 1 or -1, which is linear in A."""

    def draw() -> Any:
        u, sign = field(p, 1)(rng.randrange(2, p - 1)), rng.choice((1, -1))
        A = (sign * (u**2 - 1) ** 2 / (4 * u) - u**2 - 1) / u
        return A**2 != 4 and {"primes": _parameters(p).primes, "A": A, "u": u}

    return first(draw() for _ in tries())


def _root_of_the_cubic(p: int, rng: Random) -> Inputs:
    u = field(p, 1)(rng.randrange(2, p - 1))
    return {"primes": _parameters(p).primes, "A": -u - ~u, "u": u}


def _action(p: int, primes: list[int], A: Element, exponents: list[int]) -> Element:
    if any(abs(e) > _MAX_EXPONENT for e in exponents):
        raise ValueError(f"an exponent is above the limit of {_MAX_EXPONENT}")
    return csidh.action(A, exponents, _require_own(p, primes), seed=0)


def _action_case(exponents: Callable[[int, int, Random], list[int]], p: int, rng: Random) -> Inputs:
    parameters = _parameters(p)
    chosen = exponents(len(parameters.primes), int(parameters.max_exponent), rng)
    return {
        "primes": parameters.primes,
        "A": instances.supersingular_in_fp(p, rng),
        "exponents": chosen,
    }


def _single(n: int, bound: int, rng: Random) -> list[int]:
    place, sign = rng.choice((0, n - 1)), rng.choice((1, -1))
    return [sign * (k == place) for k in range(n)]


_random_action = partial(_action_case, lambda n, m, rng: [rng.randint(-m, m) for _ in range(n)])
OPERATIONS = (
    Operation(
        name="supersingular",
        summary="Whether y^2 = x^3 + Ax^2 + x, over F_p, is a supersingular elliptic curve.",
        inputs={"A": _COEFFICIENT},
        outputs={"supersingular": BOOLEAN},
        reference=_is_supersingular,
        random=lambda p, rng: {"A": _half_and_half(p, rng)},
        edges=_edges("A", _CURVES),
        primes=(71, 419, 431, "p3923", "csidh-512"),
        require=instances.require_i,
    ),
    Operation(
        name="supersingular_j",
        summary="Whether a j-invariant in F_p^2 is supersingular.",
        inputs={"j": FP2},
        outputs={"supersingular": BOOLEAN},
        reference=lambda p, j: validation.sutherland_test(j, seed=0),
        random=lambda p, rng: {"j": _random_j(p, rng)},
        edges=_edges(
            "j",
            [
                ("j_zero", "j = 0, where Phi_2 has a triple root (B9)", lambda p, rng: 0),
                ("j_1728", "j = 1728, where it has a double root (B9)", lambda p, rng: 1728 % p),
                (
                    "loop",
                    "j = 8000 or -3375, its own neighbour",
                    lambda p, rng: rng.choice((8000, -3375)) % p,
                ),
                ("three_neighbours", "a curve with all its 2-torsion", _three_neighbours),
            ],
        ),
        primes=(11, 71, 431, "p3923"),
        require=instances.require_i,
        rounds=2,
    ),
    Operation(
        name="csidh_validate",
        summary=(
            "Whether the integer A is a valid CSIDH key. A test that draws abscissas takes u first."
        ),
        inputs={"primes": list_of(COUNT), "A": FieldElement(1, "A", is_key=True), "u": FP},
        outputs={"valid": BOOLEAN},
        reference=lambda p, primes, A, u: validation.validate_csidh_key(
            A, _require_own(p, primes), seed=0
        ),
        random=partial(_key, _half_and_half),
        edges=[
            *(Edge(label, probes, partial(_key, draw)) for label, probes, draw in _CURVES),
            Edge(
                "out_of_range",
                "p more than a valid key",
                partial(_key, lambda p, rng: p + rng.choice((0, 6))),
            ),
            Edge("u_lands_on_origin", "a curve on which [4]u is (0, 0) (B2)", _landing_on_origin),
            Edge("u_order_two", "a curve on which u has order 2 (B4)", _root_of_the_cubic),
            Edge(
                "u_one",
                "u = 1 or -1, of order 4 on every curve (B4)",
                lambda p, rng: {**_key(_any_curve, p, rng), "u": rng.choice((1, -1))},
            ),
        ],
        primes=(419, 1019, "csidh-512"),
        require=_parameters,
    ),
    Operation(
        name="csidh_action",
        summary="The CSIDH action. A positive exponent takes the kernel whose points lie over F_p.",
        inputs={"primes": list_of(COUNT), "A": _COEFFICIENT, "exponents": list_of(COUNT)},
        outputs={"result": _COEFFICIENT},
        reference=_action,
        random=_random_action,
        edges=[
            Edge("identity", "no step at all", partial(_action_case, lambda n, m, rng: [0] * n)),
            Edge(
                "one_step",
                "one step, by the first or the last prime",
                partial(_action_case, _single),
            ),
            Edge(
                "all_positive",
                "the largest exponents",
                partial(_action_case, lambda n, m, rng: [m] * n),
            ),
            Edge(
                "all_negative",
                "the least exponents",
                partial(_action_case, lambda n, m, rng: [-m] * n),
            ),
            Edge("A_zero", "the start A = 0", lambda p, rng: {**_random_action(p, rng), "A": 0}),
        ],
        primes=(419, 1019, 78539, "csidh-512"),
        require=_parameters,
        rounds=2,
    ),
)
