"""The Deuring correspondence: an ideal to its kernel, and an order to its curve."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import gcd, lcm
from random import Random
from typing import Any

from gmpy2 import next_prime

from isogeny_tools import deuring, quaternion
from isogeny_tools._sage import QQ, QuaternionAlgebra
from isogeny_tools.arith._integers import smooth_part, value_of
from isogeny_tools.oracle._operation import Edge, Operation
from isogeny_tools.oracle._operations import instances
from isogeny_tools.oracle._operations.compression import same_subgroup
from isogeny_tools.oracle._operations.instances import Inputs, first, tries
from isogeny_tools.oracle.kinds import FP2, INTEGER, POINT, field, list_of

_MAX_BITS = 320


@lru_cache(maxsize=4)
def _start(p: int) -> deuring.Correspondence:
    return deuring.DeuringContext(field(p, 2)).start


def _generator(p: int, N: int, alpha: list[int]) -> Any:
    """The conjugate of alpha maps E[N] onto the kernel."""
    instances.require_divisor(N, p)
    start, rng, parts = _start(int(p)), Random(0), []
    element = start.order.quaternion_algebra()(alpha) / 2
    if element not in start.order or element.reduced_norm() % N:
        raise ValueError("alpha/2 is not in O0, or N does not divide its norm")
    for ell, e in smooth_part(int(N), 2**10).items():
        basis = instances.basis(field(p, 2)(0), ell, e, rng)
        images = [start.evaluate(element.conjugate(), P) for P in basis]
        if not (full := [G for G in images if ell ** (e - 1) * G]):
            raise ValueError("the ideal is not cyclic")
        parts.append(full[0])
    return sum(parts)


def _any_generator(inputs: Any, expected: Any, given: Any) -> bool:
    E = _start(int(inputs.p)).curve
    return same_subgroup(instances.on_curve(E, expected), instances.on_curve(E, given), inputs.N)


def _ideal_case(
    norm: Callable[[dict[int, int], Random], int], halves: Any, p: int, rng: Random
) -> Inputs:
    order, N = _start(p).order, norm(instances.small_primes(p, 50), rng)
    _, alpha = quaternion.two_element_form(
        quaternion.random_ideal(order, N, seed=rng.getrandbits(32))
    )
    i, j, k = order.quaternion_algebra().gens()

    def draw() -> Any:
        x: Any = sum(rng.randrange(2 * N) * b for b in (1, i, (i + j) / 2, (1 + k) / 2))
        twice = [int(2 * c) for c in x * alpha]
        fits = gcd(int(x.reduced_norm()), N) == 1 and (not halves or any(c % 2 for c in twice))
        return fits and {"N": N, "alpha": twice}

    return first(draw() for _ in tries())


def _require_curve(p: int) -> None:
    instances.require_i(p)
    if p.bit_length() > _MAX_BITS:
        raise ValueError(f"it takes at most {_MAX_BITS} bits")


def _j_of_order(p: int, algebra: list[int], denominator: int, basis: list[int]) -> Any:
    """Of the two conjugates it is the one with the smaller imaginary part."""
    B = QuaternionAlgebra(QQ, *algebra)
    order = B.quaternion_order([B(basis[n : n + 4]) / denominator for n in range(0, 16, 4)])
    if order.discriminant() != p:
        raise ValueError("the order is not maximal in the algebra of p")
    j = deuring.curve_from_order(order, context=deuring.DeuringContext(field(p, 2))).j_invariant()
    return min(j, j**p, key=lambda x: int(x.polynomial()[1]))


def _written(basis: list[Any], scales: tuple[int, int] = (1, 1)) -> Inputs:
    """With ``scales`` (s, t), write it in the algebra of si and tj."""
    (a, b), (s, t) = basis[0].parent().invariants(), scales
    rows = [c / divisor for x in basis for c, divisor in zip(x, (1, s, t, s * t), strict=True)]
    denominator = lcm(*(int(c.denominator()) for c in rows))
    numerators = [int(c * denominator) for c in rows]
    return {
        "algebra": [int(a * s * s), int(b * t * t)],
        "denominator": denominator,
        "basis": numerators,
    }


def _random_basis(p: int, rng: Random) -> list[Any]:
    """The Hermite form is the same in every version of Sage."""
    norm = int(next_prime(p + rng.getrandbits(p.bit_length() + 8)))
    order = quaternion.random_ideal(_start(p).order, norm, seed=rng.getrandbits(32)).right_order()
    return [
        order.quaternion_algebra()(list(row)) for row in order.free_module().echelonized_basis()
    ]


def _skewed(p: int, rng: Random) -> Inputs:
    basis = _random_basis(p, rng)
    for _ in range(12):
        m, n = rng.sample(range(4), 2)
        basis[m] += rng.randint(-99, 99) * basis[n]
    return _written(basis)


def _standard(p: int, rng: Random) -> Inputs:
    i, j, k = _start(p).order.quaternion_algebra().gens()
    return _written([i**0, i, (i + j) / 2, (1 + k) / 2])


def _six_units(p: int, rng: Random) -> Inputs | None:
    i, j, k = QuaternionAlgebra(QQ, -3, -p).gens()
    return _written([i**0, (1 + i) / 2, (j + k) / 2, (i + k) / 3]) if p % 3 == 2 else None


OPERATIONS = (
    Operation(
        name="ideal_to_kernel",
        summary=(
            "Any generator on y^2 = x^3 + x of the kernel of the cyclic ideal (N, alpha/2), "
            "where alpha lists the coefficients of 1, i, j and k, and N divides p + 1."
        ),
        inputs={"N": INTEGER, "alpha": list_of(INTEGER, 4)},
        outputs={"K": POINT},
        reference=_generator,
        agrees=_any_generator,
        random=partial(
            _ideal_case, lambda primes, rng: pow(*rng.choice(list(primes.items()))), False
        ),
        edges=[
            Edge(
                "prime_norm",
                "N = 2 or 3, where random points often miss (C5)",
                partial(
                    _ideal_case,
                    lambda primes, rng: rng.choice([ell for ell in primes if ell < 5]),
                    False,
                ),
            ),
            Edge(
                "denominator",
                "N a power of 2, and alpha odd, so that points of order 2N are needed (C4)",
                partial(_ideal_case, lambda primes, rng: 2 ** (primes[2] - 1), True),
            ),
            Edge(
                "composite_norm",
                "every small prime of p + 1",
                partial(_ideal_case, lambda primes, rng: value_of(primes), False),
            ),
        ],
        primes=(47, 71, 431, "p1973"),
        require=instances.require_i,
    ),
    Operation(
        name="order_to_curve",
        summary=(
            "The j-invariant of a maximal order, or its conjugate. The algebra lists i^2 and "
            "j^2, and the basis four coefficients for each element, over one denominator."
        ),
        inputs={
            "algebra": list_of(INTEGER, 2),
            "denominator": INTEGER,
            "basis": list_of(INTEGER, 16),
        },
        outputs={"j": FP2},
        reference=_j_of_order,
        agrees=lambda inputs, expected, given: given in (expected, expected**inputs.p),
        random=lambda p, rng: _written(_random_basis(p, rng)),
        edges=[
            Edge("four_units", "the order of j = 1728", _standard),
            Edge("six_units", "the order of j = 0, in the algebra with i^2 = -3", _six_units),
            Edge("skewed_basis", "a basis that is far from reduced", _skewed),
            Edge(
                "square_factors",
                "an algebra whose invariants are not squarefree",
                lambda p, rng: _written(_random_basis(p, rng), (2, 3)),
            ),
        ],
        primes=(11, 431, 2**61 - 1),
        require=_require_curve,
        rounds=1,
    ),
)
