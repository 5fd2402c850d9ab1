"""The matrix between two bases, from five pairings or from four."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools._frobenius import has_scalar_frobenius
from isogeny_tools._sage import Zmod, matrix
from isogeny_tools.arith._types import Element
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.dlog._base import Base
from isogeny_tools.dlog._pohlig_hellman import nested_logarithms
from isogeny_tools.dlog._traversal import LogTable
from isogeny_tools.pairing._inputs import as_points, read_pairing
from isogeny_tools.pairing._miller import ShortCurve

#: A 2 by 2 matrix, row by row.
Entries = tuple[int, int, int, int]
Logarithm = Callable[[Element], Any]


def alternating_pairings(
    curve: ShortCurve, P: Point, points: Sequence[Point], ell: int, e: int, t: Any = None
) -> list[Element]:
    """On a curve with (p + 1)^2 points, P pairs to 1 with its multiples (correction Z9)."""
    return [value or curve.a.parent()(1) for value in curve.pairings(P, points, ell, e, t)]


def _base_of(g: Element, ell: int, e: int) -> Base:
    try:
        return Base(g, ell, e)
    except ValueError:
        raise ValueError(f"the points are dependent: they are no basis of E[{ell}^{e}]") from None


def by_five_pairings(
    curve: ShortCurve, points: Sequence[Point], basis: Sequence[Point], ell: int, e: int
) -> Entries:
    """Equation (2): return (a0, b0, a1, b1)."""
    g0, g1, g2 = alternating_pairings(curve, basis[0], [basis[1], *points], ell, e)
    g3, g4 = alternating_pairings(curve, basis[1], points, ell, e)
    solve = nested_logarithms(base := _base_of(g0, ell, e))
    b0, b1, a0, a1 = (solve(base.load(g)) for g in (g1, g2, g3, g4))
    return -a0 % ell**e, b0, -a1 % ell**e, b1


def by_four_pairings(
    curve: ShortCurve,
    points: Sequence[Point],
    basis: Sequence[Point],
    table: LogTable,
    t: Any = None,
) -> Entries:
    """Equation (4): return (c0, d0, c1, d1), where the base of the table is h0."""
    ell, e = table.ell, table.e
    values = (h for P in points for h in alternating_pairings(curve, P, basis, ell, e, t))
    d0, d1, c0, c1 = (int(table.log(h)) for h in values)
    return -c0 % ell**e, d0, -c1 % ell**e, d1


def _read(points: Any, basis: Any, ell: Any, e: Any) -> tuple[ShortCurve, list[Point], int, int]:
    if (ell := as_integer(ell, "l")) not in (2, 3):
        raise ValueError(f"l must be 2 or 3, not {ell}: coordinates takes any order")
    four = as_points(points, "points", 2) + as_points(basis, "the basis", 2)
    curve, read, e = read_pairing(four, ell, e)
    if (four[0].curve().base_ring().characteristic() + 1) % ell ** (e + 1) == 0:
        raise ValueError(f"{ell}^{e} must be the full power in p + 1: coordinates takes any order")
    if not has_scalar_frobenius(four[0].curve()):
        raise ValueError("the curve must be supersingular, with (p + 1)^2 points")
    return curve, read, ell, e


def _as_matrix(entries: Entries, n: int) -> Any:
    return matrix(Zmod(n), 2, 2, entries)


def five_pairing_decomposition(
    points: Iterable[Any], basis: Iterable[Any], ell: int, e: int
) -> Any:
    """Return the matrix over Z/l^e whose rows write two points in a basis of E[l^e].

    E has (p + 1)^2 points, and l^e is the full power of 2 or 3 in p + 1. The two points may still
    have a cofactor, which is ignored.

    Source: ZSP+18, Equation (2), after Costello et al. Cost: five pairings, and four logarithms by
    :func:`~isogeny_tools.dlog.nested_pohlig_hellman`, since their base is new.

    >>> from isogeny_tools.arith import Fp2
    >>> from isogeny_tools.torsion import entangled_basis
    >>> R1, R2 = entangled_basis(Fp2(431)(6))
    >>> five_pairing_decomposition([R1 + 2 * R2, 3 * R1 + 5 * R2], [R1, R2], 2, 4).rows()
    [(1, 2), (3, 5)]
    """
    curve, read, ell, e = _read(points, basis, ell, e)
    return _as_matrix(by_five_pairings(curve, read[:2], read[2:], ell, e), ell**e)


def reverse_basis_decomposition(
    points: Iterable[Any], basis: Iterable[Any], ell: int, e: int, *, table: LogTable | None = None
) -> Any:
    """Return the inverse of :func:`five_pairing_decomposition`: the basis, written in the points.

    The points must be a basis too. For an SIDH key, their pairing h0 is known beforehand. A
    ``table`` with that base is trusted, and spares the fifth pairing; another base scales the
    result. ``basis`` may still have its cofactor (Section 3.1).

    Source: ZSP+18, Equations (3) and (4). Cost: four pairings, and four logarithms by a table.

    >>> from isogeny_tools.arith import Fp2
    >>> from isogeny_tools.torsion import entangled_basis
    >>> R1, R2 = entangled_basis(Fp2(431)(6))
    >>> (~reverse_basis_decomposition([R1 + 2 * R2, 3 * R1 + 5 * R2], [R1, R2], 2, 4)).rows()
    [(1, 2), (3, 5)]
    """
    curve, read, ell, e = _read(points, basis, ell, e)
    if table is None:
        (h0,) = alternating_pairings(curve, read[0], [read[1]], ell, e)
        _base_of(h0, ell, e)
        table = LogTable(h0, ell, e, window=1)
    elif not isinstance(table, LogTable) or (table.ell, table.e) != (ell, e):
        raise ValueError(f"table must be a LogTable for the order {ell}^{e}")
    c0, d0, c1, d1 = entries = by_four_pairings(curve, read[:2], read[2:], table)
    if (c0 * d1 - c1 * d0) % ell == 0:
        raise ValueError(f"the points are dependent: they are no basis of E[{ell}^{e}]")
    return _as_matrix(entries, ell**e)
