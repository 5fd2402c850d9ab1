"""Random curves and points, drawn from Python's generator alone, so that no Sage differs."""

from random import Random
from typing import Any

from isogeny_tools import arith
from isogeny_tools.arith._fields import over, random_element
from isogeny_tools.arith._integers import smooth_part, value_of
from isogeny_tools.arith._montgomery import random_abscissa
from isogeny_tools.arith._types import Curve, Element
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.oracle.kinds import field

Inputs = dict[str, Any]
ATTEMPTS, _WALK = 500, 12


def require_i(p: int) -> None:
    if p % 4 != 3 or p < 7:
        raise ValueError("it needs p = 3 mod 4, and p > 3")


def first(candidates: Any) -> Any:
    """Return the first true value among a bounded number."""
    for _, candidate in zip(range(ATTEMPTS), candidates, strict=False):
        if candidate:
            return candidate
    raise SearchExhaustedError("found no case: try another seed, or a larger prime")


def tries() -> range:
    return range(ATTEMPTS)


def element(p: int, rng: Random, degree: int = 2) -> Element:
    return random_element(field(p, degree), rng)


def unit(p: int, rng: Random, degree: int = 2) -> Element:
    return first(element(p, rng, degree) for _ in tries())


def coefficient(p: int, rng: Random, degree: int = 2) -> Element:
    return first(A**2 != 4 and [A] for A in (element(p, rng, degree) for _ in tries()))[0]


def small_primes(p: int, bound: int) -> dict[int, int]:
    """Return the primes up to the bound in p + 1, with their exponents."""
    return smooth_part(p + 1, bound)


def next_coefficient(A: Element, rng: Random) -> Element:
    """Take one of the two steps of degree 2 that do not go back."""
    alpha = over(rng.choice((1, -1)) * arith.sqrt_fp2(A**2 - 4) - A, 2)
    return arith.two_isogeny(A, alpha).codomain


def supersingular(p: int, rng: Random) -> Element:
    A = field(p, 2)(0)
    for _ in range(_WALK + rng.getrandbits(1)):
        A = next_coefficient(A, rng)
    return A


def supersingular_in_fp(p: int, rng: Random) -> Element:
    """Take three steps of odd degree from A = 0 or A = 6, where p + 1 allows them."""
    A, degrees = field(p, 1)(rng.choice((0, 6, -6))), [*small_primes(p, 200)][1:]
    for ell in rng.choices(degrees, k=3) if degrees else ():
        K = arith.ladder(A, (p + 1) // ell, unit(p, rng, 1))
        A = A if K.is_infinity() else arith.odd_isogeny(A, K, ell).codomain
    return A


def point(A: Element, rng: Random) -> Any:
    return arith.to_sage_point(A, random_abscissa(A, False, rng))


def point_of_order(A: Element, ell: int, e: int, rng: Random, avoid: Any = None) -> Any:
    """On a supersingular curve. It is independent of ``avoid``, which has the same order."""
    p, lowest = int(A.parent().characteristic()), ell ** (e - 1)

    def draw() -> Any:
        R = arith.ladder(A, (p + 1) // ell**e, random_abscissa(A, False, rng))
        if (low := arith.ladder(A, lowest, R)).is_infinity():
            return None
        if avoid and low in [arith.ladder(A, lowest * k, avoid) for k in range(1, ell // 2 + 1)]:
            return None
        return arith.to_sage_point(A, R)

    return first(draw() for _ in tries())


def basis(A: Element, ell: int, e: int, rng: Random) -> tuple[Any, Any]:
    P = point_of_order(A, ell, e, rng)
    return P, point_of_order(A, ell, e, rng, P)


def above_origin(P: Any, Q: Any, n: int) -> tuple[Any, Any]:
    """Return a basis of the same E[n], n a power of 2, whose first point lies above (0, 0)."""
    return next(pair for pair in ((P, Q), (Q, P), (P + Q, Q)) if not (n // 2 * pair[0])[0])


def scaled(P: Any, p: int, rng: Random) -> arith.XPoint:
    """Return an abscissa or a Sage point with a random Z. None is O."""
    Z = unit(p, rng)
    if P is None or (hasattr(P, "curve") and not P):
        return arith.XPoint(Z, 0)
    return arith.XPoint((P[0] if hasattr(P, "curve") else P) * Z, Z)


def affine(P: arith.XPoint) -> arith.XPoint:
    return arith.XPoint(1, P.Z) if P.is_infinity() else arith.XPoint(P.x())


def on_curve(E: Curve, P: Any) -> Any:
    if P is not None and not E.is_on_curve(*P):
        raise ValueError("a point is not on the curve")
    return E(0) if P is None else E(*P)


def has_order(P: Any, n: int) -> bool:
    return not n * P and all(n // ell * P for ell in smooth_part(int(n), 2**16))


def require_divisor(n: int, p: int) -> None:
    if n < 2 or (p + 1) % n or value_of(smooth_part(int(n), 2**10)) != n:
        raise ValueError("the order must divide p + 1, and have its primes below 1024")
