"""Entangled bases of E[2^m] (ZSP+18, Sections 3 and 4.2)."""

from typing import Any

from isogeny_tools._arguments import as_choice
from isogeny_tools.arith._fields import conjugate
from isogeny_tools.arith._full_points import Affine
from isogeny_tools.arith._roots import is_square
from isogeny_tools.arith._types import Element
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


class Entangler:
    """The candidates (x, t) of one curve. The second point of a basis is (t^2 x, t y)."""

    def __init__(self, curve: SmoothCurve) -> None:
        self.curve, square = curve, curve.A**2
        # With u0 = 1 + i these curves have no candidate (correction Z4).
        self._first = 2 if square + conjugate(square) == 4 else 1

    def _entry(self, r: int) -> tuple[Element, Element]:
        """Return t = u0 r, and the element whose quadraticity sorts r into a table."""
        turn, r = self.curve.counter(r)
        if not self.curve.A:  # The distortion map entangles x and -x (correction Z6).
            return self.curve.element(0, 1), self.curve.element(r, turn + 1)
        t = self.curve.element((self._first + turn) * r, r)
        return t, t**2 + 1

    def is_in_table(self, bit: int, r: int) -> bool:
        """Whether r belongs to T1, of non-squares, for the bit 1, or to T2 for the bit 0."""
        _, key = self._entry(r)
        is_outside_prime_field = not self.curve.A or key != conjugate(key)
        return is_outside_prime_field and is_square(key) != bit

    def points(self, r: int) -> tuple[Affine, Affine] | None:
        A, (t, key) = self.curve.A, self._entry(r)
        if not key or (S := self.curve.lift(-A / key if A else key)) is None:  # lines 5 to 10
            return None
        return S, (-S[0] - A, t * S[1])  # line 11

    def search(self, first: int = 1) -> tuple[tuple[Affine, Affine], Hints]:
        bit = int(is_square(self.curve.A))  # lines 1 and 2
        table = (r for r in counters(first) if self.is_in_table(bit, r))  # line 4
        return next((points, (bit, r)) for r in table if (points := self.points(r)))

    def from_hints(self, hints: Hints, check: str) -> tuple[Affine, Affine]:
        bit, r = hints
        require_counter(r)
        if bit not in (0, 1) or (check != "none" and bit != is_square(self.curve.A)):
            raise ValueError(f"wrong hint: the quadraticity bit of this curve is not {bit}")
        if check == "search":
            points, found = self.search()
            if found != hints:
                raise ValueError(f"wrong hint: the search stops at the counter {found[1]}, not {r}")
            return points
        if check == "basis" and not self.is_in_table(bit, r):
            raise ValueError(f"wrong hint: the counter {r} gives an abscissa that is a square")
        if (named := self.points(r)) is None:  # Algorithm 4.1, lines 5 to 7
            raise ValueError(f"wrong hint: the counter {r} gives no point of the curve")
        return named

    def index_of(self, hints: Hints) -> int:
        """Return the place of the counter in its table, from 0. The byte formats send that."""
        if not self.is_in_table(*hints):
            raise ValueError(f"wrong hint: the table of the bit {hints[0]} lacks {hints[1]}")
        return sum(self.is_in_table(hints[0], r) for r in range(1, hints[1]))

    def hints_at(self, bit: int, index: int) -> Hints:
        table = (r for r in counters() if self.is_in_table(bit, r))
        return bit, next(r for place, r in enumerate(table) if place == index)


def _result(
    curve: SmoothCurve, points: Any, hints: Hints, clear_cofactor: bool, checked: bool
) -> HintedBasis:
    if not clear_cofactor:
        return curve.hinted(points, None, hints)
    cleared = (curve.multiply(S, curve.cofactor(2)) for S in points)
    return curve.hinted(cleared, 2 ** curve.exponent(2) if checked else None, hints)


def entangled_basis(E: Any, *, clear_cofactor: bool = True, validate: bool = True) -> HintedBasis:
    """Algorithm 3.1: return a basis of E[2^m], for p + 1 = 2^m h, from one square root.

    E is a supersingular Montgomery curve over F_{p^2}, or its coefficient A, and p = 3 mod 4. By
    Theorem 1, if x = -A/(1 + t^2) is a non-square and S1 = (x, y) lies on E, then [h]S1 and [h]S2
    are a basis, where S2 = (t^2 x, t y). Without ``clear_cofactor``, S1 and S2 are returned
    (Section 3.1). The hints are the quadraticity bit of A, and r with t = (1 + i)r.
    ``validate=False`` trusts that E is supersingular.

    Source: ZSP+18, Algorithm 3.1. Departures: line 10 has alpha for a (correction Z5), and line 9
    avoids alpha = 0 (Z6). If Re(A^2) = 2, then t = (2 + i)r (Z4). If A = 0, then x = r + i and
    t = i (Z6). The tables are computed as they are read.

    Cost: about three roots in F_p; then two ladders for the cofactor.

    >>> from isogeny_tools.arith import Fp2
    >>> entangled_basis(Fp2(71)(68), clear_cofactor=False).P
    (45*i + 23 : 68*i + 17 : 1)
    """
    curve = read_curve(E, validate)
    return _result(curve, *Entangler(curve).search(), clear_cofactor, validate)


def entangled_basis_from_hints(
    E: Any,
    hints: Hints,
    *,
    check: str | None = "search",
    clear_cofactor: bool = True,
    validate: bool = True,
) -> HintedBasis:
    """Algorithm 4.1: return the :func:`entangled_basis` with these hints, the bit and the counter.

    A wrong hint can name another basis, so by default the search runs again. ``check="basis"``
    only makes sure that the hints name some basis. ``check="none"`` **trusts the hints**, as the
    printed algorithm does: a wrong bit then gives points that are no basis.

    Source: ZSP+18, Algorithm 4.1, with the departures of Algorithm 3.1 and the checks of
    correction Z7. Cost, without a search: two roots in F_p, and the ladders.

    >>> from isogeny_tools.arith import Fp2
    >>> entangled_basis_from_hints(Fp2(71)(68), (0, 5))
    Traceback (most recent call last):
    ValueError: wrong hint: the quadraticity bit of this curve is not 0
    """
    hints, check = read_hints(hints), as_choice(check, "check", CHECKS)
    curve = read_curve(E, validate)
    points = Entangler(curve).from_hints(hints, check)
    return _result(curve, points, hints, clear_cofactor, validate and check != "none")
