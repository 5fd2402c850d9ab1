"""Bases of E[3^n] from Elligator 2 (ZSP+18, Section 4)."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from gmpy2 import legendre

from isogeny_tools._arguments import as_choice
from isogeny_tools.arith._full_points import Affine
from isogeny_tools.arith._roots import is_square
from isogeny_tools.arith._types import Element, RawPoint
from isogeny_tools.torsion._hinted import (
    CHECKS,
    HintedBasis,
    Hints,
    SmoothCurve,
    counters,
    read_curve,
    read_hints,
    require_counter,
)


def nonsquare(curve: SmoothCurve, place: int) -> Element:
    """Return a non-square c + i, counting from the least c > 0."""
    suitable = (c for c in count(1) if legendre(c * c + 1, curve.p) == -1)
    return curve.element(next(islice(suitable, place, None)), 1)


def elligator(curve: SmoothCurve, r: int) -> tuple[Element, bool] | None:
    """Return -A/(1 + Ur^2) or else -A minus it, and whether it is the second.

    For A = 0 both are 0. Then the candidate is r + i, or None if that is not on the curve.
    """
    (turn, r), A = curve.counter(r), curve.A
    x = -A / (nonsquare(curve, turn) * (r * r) + 1) if A else curve.element(r, turn + 1)
    if is_square(curve.cubic_part(x)):
        return x, False
    return (-x - A, True) if A else None


def cleared(curve: SmoothCurve, x: Element) -> RawPoint:
    return curve.line.multiply(curve.line.load(x), curve.cofactor(3))


def _of_full_order(curve: SmoothCurve, tried: Any) -> Iterator[tuple[int, RawPoint, Element]]:
    """Yield the counters that give order 3^n, with the point and its multiple of order 3."""
    for r in tried:
        if (candidate := elligator(curve, r)) is not None:
            R = cleared(curve, candidate[0])
            if (low := curve.lowest_of_cleared(R, 3)) is not None:
                yield r, R, low


def lifted(curve: SmoothCurve, *points: RawPoint) -> list[Affine]:
    return [curve.lift_multiple(*curve.line.store(R)) for R in points]


def search(curve: SmoothCurve, first: int = 1) -> tuple[list[Affine], Hints]:
    candidates = _of_full_order(curve, counters(first))
    r1, R1, low = next(candidates)
    r2, R2, _ = next(candidate for candidate in candidates if candidate[2] != low)
    return lifted(curve, R1, R2), (r1, r2)


def from_hints(curve: SmoothCurve, hints: Hints, check: str) -> list[Affine]:
    for r in hints:
        require_counter(r)
    if check == "search":
        points, found = search(curve)
        if found != hints:
            raise ValueError(f"wrong hint: the search stops at the counters {found}, not {hints}")
        return points
    if check == "basis":
        full = list(_of_full_order(curve, hints))
        named = [R for _, R, _ in full] if len({low for _, _, low in full}) == 2 else []
    else:
        named = [cleared(curve, x[0]) for r in hints if (x := elligator(curve, r))]
    if len(named) < 2 or any(map(curve.line.is_infinity, named)):
        raise ValueError(f"wrong hint: the counters {hints} give no basis")
    return lifted(curve, *named)


def ternary_basis(E: Any, *, validate: bool = True) -> HintedBasis:
    """The naive method: return a basis of E[3^n], for the full power of 3 in p + 1.

    E and ``validate`` are as in :func:`entangled_basis`. For r = 1, 2, ..., Elligator 2 gives the
    abscissa x = -A/(1 + Ur^2) or -x - A, where U = c + i is the least non-square. The basis comes
    from the first point of full order, and the next that is independent of it. The hints are their
    counters. The signs are those of the authors' release 1.1.0.

    Source: ZSP+18, Section 4. Departure: if A = 0, the candidates are r + i.
    Cost: about 21/8 multiplications by (p + 1)/3, and two square roots.

    >>> from isogeny_tools.arith import Fp2
    >>> P, Q = ternary_basis(Fp2(431)(6))
    >>> P.weil_pairing(Q, P.order()).multiplicative_order()
    27
    """
    curve = read_curve(E, validate)
    points, hints = search(curve)
    return curve.hinted(points, 3 ** curve.exponent(3), hints)


def ternary_basis_from_hints(
    E: Any, hints: Hints, *, check: str | None = "search", validate: bool = True
) -> HintedBasis:
    """The shared Elligator: return the :func:`ternary_basis` with these two counters.

    A wrong hint can name another basis, so by default the search runs again. ``check="basis"`` is
    the method of the paper, which tests order and independence. ``check="none"`` is its trusting
    variant: it **trusts the hints**, and wrong ones give points that are no basis.

    Source: ZSP+18, Section 4.1. Cost: two multiplications by (p + 1)/3 for "basis", and by the
    cofactor alone for "none".

    >>> from isogeny_tools.arith import Fp2
    >>> basis = ternary_basis(Fp2(431)(6))
    >>> ternary_basis_from_hints(Fp2(431)(6), basis.hints, check="none") == basis
    True
    """
    hints, check = read_hints(hints), as_choice(check, "check", CHECKS)
    curve = read_curve(E, validate)
    order = None if check == "none" else 3 ** curve.exponent(3)
    return curve.hinted(from_hints(curve, hints, check), order, hints)
