"""The public bases, each from the rule of its authors."""

from collections.abc import Callable, Iterator
from typing import Any

from isogeny_tools.arith._fields import coordinates, size_key
from isogeny_tools.arith._full_points import Affine
from isogeny_tools.arith._isogenies import two_isogeny
from isogeny_tools.arith._roots import square_root
from isogeny_tools.arith._types import Element
from isogeny_tools.torsion._entangled import Entangler
from isogeny_tools.torsion._hinted import SmoothCurve, counters

Basis = tuple[Affine, Affine]

#: The primes at which compressed SIKE has the other sign of Q2.
_WITH_ODD_ROOT = (2**216 * 3**137 - 1, 2**372 * 3**239 - 1)


def with_even_root(P: Affine) -> Affine:
    """The specification of SIKE takes the root whose first nonzero coordinate is even."""
    return (P[0], -P[1]) if next(filter(None, coordinates(P[1])), 0) % 2 else P


def _first(
    curve: SmoothCurve,
    ell: int,
    abscissas: Iterator[Element],
    cofactor: int,
    is_wanted: Callable[[Affine, Element], bool],
) -> Affine:
    """Return the first multiple of full order that suits, given its multiple of order l."""
    points = (with_even_root(P) for P in map(curve.lift, abscissas) if P)
    multiples: Iterator[Any] = (curve.multiply(P, cofactor) for P in points)
    lowest = (
        (R, curve.lowest_multiple(curve.on_line(R), ell, curve.exponent(ell))) for R in multiples
    )
    return next(R for R, low in lowest if low is not None and is_wanted(R, low))


def _real(curve: SmoothCurve, cofactor: int, imaginary_y: bool) -> Affine:
    abscissas = (curve.field(c) for c in counters())
    return _first(
        curve, 3, abscissas, cofactor, lambda R, _: (coordinates(R[1])[0] == 0) == imaginary_y
    )


def _distorted(curve: SmoothCurve, P: Affine) -> Basis:
    return P, (-P[0], P[1] * curve.element(0, 1))


def on_curve_zero(curve: SmoothCurve, ell: int) -> Basis:
    """ZSP+18, Section 8: a point and its image under the distortion map."""
    if ell == 3:
        return _distorted(curve, _real(curve, curve.cofactor(3), False))
    (S, _), _ = Entangler(curve).search()
    multiple: Any = curve.multiply(curve.negate(S), curve.cofactor(2))
    return _distorted(curve, multiple)


def on_curve_six(curve: SmoothCurve, ell: int) -> Basis:
    """The first points that suit, as in SIKE. For l = 2 the second point lies above (0, 0)."""
    if ell == 3:
        return _real(curve, curve.cofactor(3) // 2, False), _real(
            curve, curve.cofactor(3) // 2, True
        )

    def above(origin: bool) -> Affine:
        places = (divmod(c - 1, curve.p) for c in counters())
        abscissas = (curve.element(c, turn + 1) for turn, c in places)
        return _first(curve, 2, abscissas, curve.cofactor(2), lambda _, low: (low == 0) == origin)

    return above(False), above(True)


def _least_half(curve: SmoothCurve, u: Element) -> Any:
    """Return the point with the least abscissa whose double has the abscissa u."""
    w = square_root(u**2 + curve.A * u + 1)
    halves = (m + sign * square_root(m**2 - 1) for m in (u + w, u - w) for sign in (1, -1))
    P: Any = curve.lift(min(halves, key=size_key))
    return with_even_root(P)


def through_curve_zero(curve: SmoothCurve, ell: int) -> Basis:
    """The bases of compressed SIKE, which are close to having coordinates in F_p.

    For l = 3 they are images of the basis on A = 0. For l = 2 they are halves of the first points
    with abscissas in F_p.
    """
    if ell == 3:
        zero = SmoothCurve(curve.field(0))
        phi = two_isogeny(zero.A, curve.element(0, 1))
        u, v, w = (phi(x).x() for x in zero.abscissas(*on_curve_zero(zero, 3)))
        return curve.from_abscissas(u, v, w)

    def half(origin: bool) -> Any:
        line, e = curve.line, curve.exponent(2)
        multiples = (line.multiply(line.load(c), curve.cofactor(2)) for c in counters())
        lowest = ((R, curve.lowest_multiple(R, 2, e - 1)) for R in multiples)
        R = next(R for R, low in lowest if low is not None and (low == 0) == origin)
        return _least_half(curve, curve.abscissa(R))

    P, (x, y) = half(False), half(True)
    return P, (x, -y if curve.p in _WITH_ODD_ROOT else y)
