"""The baselines of ZSP+18, Tables 5 and 6: 2-descent and 3-descent, after Costello et al."""

from collections.abc import Iterator
from typing import Any

from isogeny_tools.arith._full_points import Affine
from isogeny_tools.arith._roots import is_square
from isogeny_tools.arith._types import Element, RawPoint
from isogeny_tools.arith._units import Units
from isogeny_tools.torsion._hinted import HintedBasis, SmoothCurve, counters, read_curve
from isogeny_tools.torsion._ternary import cleared, elligator, lifted, nonsquare

#: A counter, its point of full order, and the abscissa of its multiple of prime order.
_Candidate = tuple[int, RawPoint, Element]


def _first_independent(
    curve: SmoothCurve, ell: int, candidates: Iterator[_Candidate]
) -> HintedBasis:
    r1, R1, low = next(candidates)
    r2, R2, _ = next(candidate for candidate in candidates if candidate[2] != low)
    return curve.hinted(lifted(curve, R1, R2), ell ** curve.exponent(ell), (r1, r2))


def two_descent_basis(E: Any, *, validate: bool = True) -> HintedBasis:
    """Return a basis of E[2^m] from points whose abscissas rU are non-squares, so not in [2]E.

    E and ``validate`` are as in :func:`entangled_basis`. The hints are the two counters r.

    Source: Costello, Jao, Longa, Naehrig, Renes and Urbanik, Efficient compression of SIDH public
    keys; the plain basis of ZSP+18. Cost: about three multiplications by (p + 1)/2.

    >>> from isogeny_tools.arith import Fp2
    >>> P, Q = two_descent_basis(Fp2(431)(0))
    >>> P.weil_pairing(Q, P.order()).multiplicative_order()
    16
    """
    curve = read_curve(E, validate)

    def candidates() -> Iterator[_Candidate]:
        for r in counters():
            turn, value = divmod(r - 1, curve.p - 1)
            if is_square(curve.cubic_part(x := nonsquare(curve, turn) * (value + 1))):
                R = curve.line.multiply(curve.line.load(x), curve.cofactor(2))
                if (low := curve.lowest_of_cleared(R, 2)) is not None:
                    yield r, R, low

    return _first_independent(curve, 2, candidates())


def _point_of_order_three(curve: SmoothCurve, R: RawPoint) -> tuple[Affine, int] | None:
    """Triple R until it has order 3, and return that point, and the exponent of the order of R."""
    line = curve.line
    if line.is_infinity(R):
        return None
    for exponent in range(1, curve.exponent(3) + 1):
        if line.is_infinity(following := line.multiply(R, 3)):
            return lifted(curve, R)[0], exponent
        R = following
    raise ValueError("the curve is ordinary, and a supersingular one is needed")


def three_descent_basis(E: Any, *, validate: bool = True) -> HintedBasis:
    """Return a basis of E[3^n], from points at which a tangent of order 3 is no cube.

    Such a point is not in [3]E (Schaefer and Stoll). The first point of Elligator 2 gives the
    tangent. E and ``validate`` are as in :func:`entangled_basis`. The hints are the two counters.

    Source: Costello et al., as ZSP+18 describes it in Section 4.
    Cost: about 2.3 multiplications by (p + 1)/3, and a root and a test for a cube at each point.

    >>> from isogeny_tools.arith import Fp2
    >>> P, Q = three_descent_basis(Fp2(431)(6))
    >>> P.weil_pairing(Q, P.order()).multiplicative_order()
    27
    """
    curve = read_curve(E, validate)
    n, circle = curve.exponent(3), Units(curve.field, circle=True)
    abscissas = ((r, x[0]) for r in counters() if (x := elligator(curve, r)))

    def candidates() -> Iterator[_Candidate]:
        points = ((r, cleared(curve, x)) for r, x in abscissas)
        r, R, (P3, exponent) = next(
            (r, R, found) for r, R in points if (found := _point_of_order_three(curve, R))
        )
        if exponent == n:
            yield r, R, P3[0]
        slope, _ = curve.chord(P3, P3)
        for r, x in abscissas:
            T: Any = curve.lift(x)
            tangent = T[1] - P3[1] - slope * (x - P3[0])
            if tangent and circle.onto_roots_of_unity(tangent, 3) != circle.one:
                R = cleared(curve, x)
                if (low := curve.lowest_of_cleared(R, 3)) is not None:
                    yield r, R, low

    return _first_independent(curve, 3, candidates())
