"""Torsion bases, and kernel polynomials."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from gmpy2 import is_prime

from isogeny_tools import arith, kernel_poly, sqisign, torsion
from isogeny_tools.arith._fields import size_key
from isogeny_tools.arith._integers import order_up_to_sign, smooth_part
from isogeny_tools.arith._types import Element
from isogeny_tools.oracle._operation import Edge, Operation
from isogeny_tools.oracle._operations import instances
from isogeny_tools.oracle._operations.instances import Inputs
from isogeny_tools.oracle.kinds import (
    ABSCISSA,
    COEFFICIENT,
    COUNT,
    FP2,
    INTEGER,
    POINT,
    field,
    list_of,
)

_SEARCHED_P, _LISTED, _WALK, _MAX_ELL, _MAX_DEGREE = 2**12, 15, 4096, 80, 8
#: A walk at p3923 needs some 2^15 steps to meet such a curve. It starts from this one.
_START_AT_P3923 = [
    8256352911140440644042123089735877183610151569591347726513668674833397318546,
    6557883965462598498226466424587443834435021806908302474803861062320326641211,
]


def _basis(p: int, A: Element, n: int) -> tuple[Any, Any]:
    instances.require_divisor(n, p)
    if not arith.ladder(A, p + 1, instances.point(A, Random(0))).is_infinity():
        raise ValueError("the curve is ordinary")
    parts = [instances.basis(A, *power, Random(0)) for power in smooth_part(int(n), 2**10).items()]
    P, Q = map(sum, zip(*parts, strict=True))
    return P, Q


def _is_basis(n: int, P: Any, Q: Any) -> bool:
    if n * P or n * Q:
        return False
    root = P.weil_pairing(Q, n)
    return all(root ** (n // ell) != 1 for ell in smooth_part(int(n), 2**10))


def _any_basis(inputs: Any, expected: Any, given: Any) -> bool:
    E = arith.montgomery_curve(inputs.A)
    return _is_basis(inputs.n, *(instances.on_curve(E, P) for P in given))


def _x_basis(p: int, A: Element, n: int) -> tuple[Element, Element, Element]:
    P, Q = _basis(p, A, n)
    return P[0], Q[0], (P - Q)[0]


def _any_x_basis(inputs: Any, expected: Any, given: Any) -> bool:
    P, Q = (arith.to_sage_point(inputs.A, x) for x in given[:2])
    return _is_basis(inputs.n, P, Q) and given[2] in ((P - Q)[0], (P + Q)[0])


def _case(curve: Callable[[int, Random], Any], bound: int, p: int, rng: Random) -> Inputs | None:
    ell, e = rng.choice(list(instances.small_primes(p, bound).items()))
    return None if (A := curve(p, rng)) is None else {"A": A, "n": ell**e}


def _real_part_two(p: int, rng: Random) -> Element | None:
    """Solve Re(A^2) = 2. One such curve in about p is supersingular, so only a toy p has any."""
    F, imaginary = field(p, 2), rng.sample(range(p), p) if p < _SEARCHED_P else []
    roots = filter(None, (arith.square_root(F([2, t])) for t in imaginary))
    passing = (A for A in roots if arith.ladder(A, p + 1, instances.point(A, rng)).is_infinity())
    return next((A for A in passing if arith.montgomery_curve(A).order() == (p + 1) ** 2), None)


def _list_runs_out(p: int, rng: Random) -> Element | None:
    if p == sqisign.P3923.p:
        A = field(p, 2)(_START_AT_P3923)
    elif p < _SEARCHED_P:
        A = instances.supersingular(p, rng)
    else:
        return None
    listed = list(islice(sqisign.nonsquare_abscissas(p), _LISTED))
    for _ in range(min(p, _WALK)):
        for B in (A, -A):
            if not any((x * (x * (x + B) + 1)).is_square() for x in listed):
                return B
        A = instances.next_coefficient(A, rng)
    return None


def _basis_operation(name: str, what: str, **parts: Any) -> Operation:
    return Operation(
        name=name,
        summary=f"{what} of E[n], on a supersingular curve, where n divides p + 1.",
        inputs={"A": COEFFICIENT, "n": INTEGER},
        random=partial(_case, instances.supersingular, 3),
        edges=[
            Edge("A_zero", "A = 0, where Elligator fails (Z6)", partial(_case, lambda *_: 0, 3)),
            Edge("A_real", "A in F_p (Z6)", partial(_case, instances.supersingular_in_fp, 3)),
            Edge(
                "real_part_two",
                "Re(A^2) = 2, where the entangled search never ends (Z4)",
                partial(_case, _real_part_two, 2),
            ),
            Edge(
                "list_runs_out",
                "none of the first 15 non-squares 1 + ki is an abscissa (N5)",
                partial(_case, _list_runs_out, 2),
            ),
        ],
        primes=(71, 431, 823, "p3923", "p434"),
        require=instances.require_i,
        rounds=2,
        **parts,
    )


def _kernel_polynomial(p: int, A: Element, ell: int, f: list[Element]) -> list[Element]:
    E = arith.montgomery_curve(A)
    return kernel_poly.kernel_polynomial(E, E.base_ring()["x"](f), ell).list()


def _kernel_case(wanted: Callable[[int, int], bool], p: int, rng: Random) -> Inputs | None:
    degrees = {n: order_up_to_sign(p, n) for n in range(3, _MAX_ELL) if is_prime(n) and n != p}
    if not (ells := [n for n, k in degrees.items() if k <= _MAX_DEGREE and wanted(n, k)]):
        return None
    E, ell = arith.montgomery_curve(A := instances.supersingular(p, rng)), rng.choice(ells)
    P = torsion.torsion_basis(E, ell, seed=rng.getrandbits(32)).P
    factors = [f.list() for f, _ in kernel_poly.kernel_polynomial(E, P, ell).factor()]
    return {"A": A, "ell": ell, "f": rng.choice(sorted(factors, key=lambda f: [*map(size_key, f)]))}


def _two_is_too_small(ell: int, k: int) -> bool:
    m = (ell - 1) // (2 * k)
    return len({pow(2, 2 * k * n, ell) for n in range(m)}) < m


OPERATIONS = (
    _basis_operation(
        "torsion_basis",
        "Any basis",
        outputs={"P": POINT, "Q": POINT},
        reference=_basis,
        agrees=_any_basis,
    ),
    _basis_operation(
        "x_torsion_basis",
        "x(P), x(Q) and x(P - Q) for any basis",
        outputs=dict.fromkeys(("xP", "xQ", "x_difference"), ABSCISSA),
        reference=_x_basis,
        agrees=_any_x_basis,
    ),
    Operation(
        name="kernel_polynomial",
        summary=(
            "The monic kernel polynomial h of <P>, of prime order ell, from the minimal "
            "polynomial f of x(P). Coefficients start with the constant."
        ),
        inputs={"A": COEFFICIENT, "ell": COUNT, "f": list_of(FP2)},
        outputs={"h": list_of(FP2)},
        reference=_kernel_polynomial,
        random=partial(_kernel_case, lambda ell, k: True),
        edges=[
            Edge(
                "one_orbit",
                "f is the whole kernel polynomial",
                partial(_kernel_case, lambda ell, k: 2 * k == ell - 1),
            ),
            Edge("rational", "f is linear", partial(_kernel_case, lambda ell, k: k == 1)),
            Edge(
                "short_doubling",
                "doubling does not reach every orbit (C1)",
                partial(_kernel_case, _two_is_too_small),
            ),
        ],
        primes=(47, 67, 431, "p3923", "p248"),
        require=instances.require_i,
        rounds=2,
    ),
)
