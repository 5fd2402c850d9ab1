"""The pairings as they are defined, with affine lines."""

from typing import Any

from isogeny_tools.arith._counting import CountingField, sage_value
from isogeny_tools.arith._full_points import Affine
from isogeny_tools.arith._types import Element
from isogeny_tools.arith._weierstrass import Point, WeierstrassCurve
from isogeny_tools.pairing._inputs import by_pari, read_pairing
from isogeny_tools.pairing._miller import wrong_order


def _line(curve: WeierstrassCurve, U: Point, V: Point, Q: Affine) -> tuple[Element, Point]:
    """Return g_(U, V)(Q), and U + V. The line through O is the vertical one."""
    if U is None or V is None:
        W = U or V
        return 1 if W is None else Q[0] - W[0], W
    slope, total = curve.chord(U, V)
    return Q[0] - U[0] if slope is None else Q[1] - U[1] - slope * (Q[0] - U[0]), total


def _tate(P: Any, Q: Any, ell: int, e: Any, counting_field: Any) -> Element:
    short, points, e = read_pairing([P, Q], ell, e, counting_field)
    curve, field = WeierstrassCurve([0, 0, 0, short.a, None]), short.a.parent()
    V, at = (R and (R[0] + short.shift, R[1]) for R in points)
    numerator = denominator = field(1)  # line 1
    for _ in range(e):  # line 2
        numerator, denominator, start = numerator**ell, denominator**ell, V  # line 3
        for _ in range(ell - 1):
            g, V = _line(curve, start, V, at or (0, 0))
            numerator, denominator = (
                numerator * g,
                denominator * _line(curve, V, None, at or (0, 0))[0],
            )
    if V is not None:
        raise wrong_order(ell, e)
    if at is None or not numerator or not denominator:
        return by_pari(P, Q, ell**e)
    return sage_value((numerator / denominator) ** ((field.characteristic() ** 2 - 1) // ell**e))


def tate2(P: Any, Q: Any, m: int, *, counting_field: CountingField | None = None) -> Element:
    """Algorithm 5.1, Tate2: return the reduced Tate pairing of order 2^m.

    Source: ZSP+18, Algorithm 5.1. Departure: a multiple Q of P can be a zero of a line, and then
    PARI gives the value (correction Z9). Cost: m affine doublings, and a power.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(431)(0))
    >>> tate2(E([291, 195], [28, 368]), E([220, 283], [16, 126]), 4)
    13*i + 129
    """
    return _tate(P, Q, 2, m, counting_field)


def tate3(P: Any, Q: Any, n: int, *, counting_field: CountingField | None = None) -> Element:
    """Algorithm 5.2, Tate3: return the reduced Tate pairing of order 3^n.

    Source: ZSP+18, Algorithm 5.2, with the departure of :func:`tate2`.
    Cost: n affine triplings, and a power.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(71)(0))
    >>> tate3(E([0, 69], [28, 28]), E([65, 69], [59, 62]), 2)
    57*i + 35
    """
    return _tate(P, Q, 3, n, counting_field)
