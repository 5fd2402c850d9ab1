"""A point in a basis of E[n], for any smooth n."""

from collections.abc import Iterable
from math import gcd
from typing import Any

from isogeny_tools._sage import Integer, pari
from isogeny_tools.arith._integers import Factors, factors_of, value_of
from isogeny_tools.arith._model import CurveModel, read_point
from isogeny_tools.arith._relations import logarithms
from isogeny_tools.arith._types import Element
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.dlog._any_order import discrete_log
from isogeny_tools.dlog._base import LARGEST_DIGIT
from isogeny_tools.pairing._decomposition import alternating_pairings
from isogeny_tools.pairing._inputs import as_points, curve_of, read_pairing, suits_the_paper


def _by_tate(points: list[Any], ell: int, e: int) -> tuple[int, int] | None:
    """Return a guess, which is right if the pairing is alternating and perfect."""
    curve, (P, Q, R), _ = read_pairing(points, ell, e)
    try:
        g, to_b = alternating_pairings(curve, P, [Q, R], ell, e)
        (to_a,) = alternating_pairings(curve, Q, [R], ell, e)
        if g**ell ** (e - 1) == 1:
            return None
        return int(discrete_log(~to_a, g, ell**e)), int(discrete_log(to_b, g, ell**e))
    except ValueError:
        return None


def _require_basis(model: CurveModel, points: list[Point], ell: int, e: int) -> None:
    lowest = [model.curve.multiply(P, ell ** (e - 1)) for P in points]
    for name, P in zip(
        ("first point of the basis", "second point of the basis", "point"), lowest, strict=True
    ):
        if model.curve.multiply(P, ell) is not None:
            raise ValueError(f"the order of the {name} does not divide n")
    if not model.curve.are_independent(lowest[0], lowest[1], ell):
        raise ValueError(f"the basis is dependent, or its order is not divisible by {ell}^{e}")


def _of_prime_power(model: CurveModel, points: list[Point], ell: int, e: int) -> tuple[int, int]:
    E, n, p = model.E, ell**e, model.tower.top.p
    P, Q, R = stored = [*map(model.store, points)]
    if ell <= 3 and suits_the_paper(E.base_ring(), n) and gcd((p + 1) // n, ell) == 1:
        guess = _by_tate(stored, ell, e)
        if guess and model.curve.combination(guess, points[:2]) == points[2]:
            return guess
    _require_basis(model, points, ell, e)
    if p == 2:
        return logarithms(model.curve, points[:2], points[2:], ell, e)[0]

    def weil(S: Any, T: Any) -> Element:
        return E.base_ring()(pari.ellweilpairing(E, S, T, n))

    g = weil(P, Q)
    return int(discrete_log(weil(R, Q), g, n)), int(discrete_log(weil(P, R), g, n))


def _read_order(P: Any, n: Any) -> Factors:
    if n is None and (n := getattr(P, "_order", None)) is None:
        raise ValueError("the basis does not know its order: pass n")
    factors = factors_of(n, "n")
    if max(factors, default=1) > LARGEST_DIGIT:
        raise ValueError(f"n has the factor {max(factors)}, above the limit of 2^40")
    return factors


def coordinates(R: Any, basis: Iterable[Any], n: Any = None) -> tuple[Integer, Integer]:
    """Return a and b modulo n with R = aP + bQ, for a basis (P, Q) of E[n] and a smooth n.

    The curve and its finite field are arbitrary. n may be left out if P knows its order, as the
    points of every basis of this package do. The full power of 2 or 3 in p + 1 takes Tate pairings
    over F_{p^2}, and any other takes Weil pairings.

    Cost: for each prime power, three pairings and two logarithms.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(431)(0))
    >>> P, Q = E([291, 195], [28, 368]), E([220, 283], [16, 126])
    >>> coordinates(E([118, 44], [48, 426]), (P, Q), 16)
    (5, 11)
    """
    E = curve_of(three := [*as_points(basis, "the basis", 2), R])
    factors = _read_order(three[0], n)
    n, read = value_of(factors), [read_point(E, P, None) for P in three]
    model, a, b = read[0][0], 0, 0
    if n == 1 and any(three):
        raise ValueError("the order of a point does not divide n")
    for ell, e in factors.items():
        cofactor = n // ell**e
        parts = [model.curve.multiply(P, cofactor) for _, P in read]
        x, y = (
            c * cofactor * pow(cofactor, -1, ell**e) for c in _of_prime_power(model, parts, ell, e)
        )
        a, b = (a + x) % n, (b + y) % n
    return Integer(a), Integer(b)
