"""Several pairings with one first argument."""

from collections.abc import Iterable
from typing import Any

from isogeny_tools.arith._counting import CountingField, sage_value
from isogeny_tools.arith._fields import as_pair_if_quadratic, coordinates
from isogeny_tools.arith._types import Element
from isogeny_tools.pairing._inputs import as_points, by_pari, read_pairing

_LARGEST_SMALL = 2**16


def simultaneous(
    P: Any, points: list[Any], ell: int, e: Any, counting_field: Any = None, t: Any = None
) -> list[Element]:
    curve, (first, *others), e = read_pairing([P, *points], ell, e, counting_field)
    values = zip(points, curve.pairings(first, others, ell, e, t), strict=True)
    return [by_pari(P, Q, ell**e) if value is None else sage_value(value) for Q, value in values]


def simultaneous_tate2(
    P: Any, points: Iterable[Any], m: int, *, counting_field: CountingField | None = None
) -> list[Element]:
    """Algorithm A.1: return the pairings of order 2^m of P with each of the points.

    Source: ZSP+18, Algorithm A.1. Departures: the order of P may be lower. A multiple of P can give
    0, and then PARI gives the value, which is 1 on a curve with (p + 1)^2 points (correction Z9).

    Cost: m steps of 23m for P, and of 17m for each point; then a power for each.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(431)(0))
    >>> P, Q = E([291, 195], [28, 368]), E([220, 283], [16, 126])
    >>> simultaneous_tate2(P, [Q, P], 4)
    [13*i + 129, 1]
    """
    return simultaneous(P, as_points(points, "points"), 2, m, counting_field)


def simultaneous_tate3(
    P: Any, points: Iterable[Any], n: int, *, counting_field: CountingField | None = None
) -> list[Element]:
    """Algorithm A.2: return the pairings of order 3^n of P with each of the points.

    Source: ZSP+18, Algorithm A.2, with the departures of :func:`simultaneous_tate2`. The third
    factor of line 23 is conjugated (correction Z10). Line 26 keeps the factor conj(Y), which
    Appendix B drops, so that the value is right on an ordinary curve too (Z15).

    Cost: n steps of 42m for P, and of 32m + 2s for each point; then a power for each.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(71)(0))
    >>> simultaneous_tate3(E([0, 69], [28, 28]), [E([65, 69], [59, 62])], 2)
    [57*i + 35]
    """
    return simultaneous(P, as_points(points, "points"), 3, n, counting_field)


def small_ratio(y1: Element, y2: Element) -> tuple[int, int] | None:
    """Return (c, d) if y2 = (c + di) y1 for small c and d."""
    p = int(y1.parent().characteristic())
    if not y1 or p % 4 != 3:
        return None
    c, d = ((x + p // 2) % p - p // 2 for x in coordinates(as_pair_if_quadratic(y2 / y1)))
    return (c, d) if max(abs(c), abs(d)) <= _LARGEST_SMALL else None


def entangled_tate2(
    P: Any, basis: Iterable[Any], m: int, *, counting_field: CountingField | None = None
) -> list[Element]:
    """Algorithm A.1 on the two points of ``entangled_basis(E, clear_cofactor=False)``.

    Their ordinates differ by a small factor t, which spares a product in each step.

    Source: ZSP+18, Section 5.1.1. Departure: the paper also spares the product by x2 = t^2 x1, but
    the short Weierstrass form shifts both abscissas, and loses that relation (correction Z14).

    Cost: m steps of 54m, with two more if t is too large to count as additions.

    >>> from isogeny_tools.arith import Fp2
    >>> from isogeny_tools.torsion import entangled_basis
    >>> A = Fp2(431)(6)
    >>> P, basis = entangled_basis(A).P, entangled_basis(A, clear_cofactor=False)
    >>> entangled_tate2(P, basis, 4) == simultaneous_tate2(P, basis, 4)
    True
    """
    basis = as_points(basis, "the basis", 2)
    _, (_, S1, S2), _ = read_pairing([P, *basis], 2, m)
    if (t := S1 and S2 and small_ratio(S1[1], S2[1])) is None:
        raise ValueError("the points are not entangled: their ordinates have no small ratio")
    return simultaneous(P, basis, 2, m, counting_field, t)
