"""Logarithms to a fixed base, by tables and an optimal strategy."""

from collections.abc import Sequence
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools._sage import Integer
from isogeny_tools.arith._strategy import optimal_path
from isogeny_tools.arith._types import Element, Raw
from isogeny_tools.dlog._base import Base, Digits

DEFAULT_MAX_ENTRIES = 2**22
_DEFAULT_DIGIT = 32


class _PowersOnDemand:
    """The row g^(-d l^u) of a table that keeps only d = 1."""

    def __init__(self, base: Base, u: int) -> None:
        self._group, self._first = base.group, base.group.inverse(base.ladder[u])

    def __getitem__(self, d: int) -> Raw:
        return self._group.power(self._first, d)

    def __len__(self) -> int:
        return 1


def _cost_of_power(n: int) -> float:
    """In products in F_p, of which a squaring is 0.8."""
    return 2.8 if n == 3 else 1.6 * (n.bit_length() - 1) + 3 * (n.bit_count() - 1)


class LogTable:
    """The tables and the strategy for logarithms to a base g of exact order l^e. Keep it.

    A larger ``window`` w takes fewer steps, and tables of about (e/w) l^w elements, or twice that
    if w does not divide e. The default is the largest with l^w <= 32. With ``single_array``, each
    row keeps one element, and its powers are computed on demand (ZSP+18, Section 6.1). More than
    ``max_entries`` elements are refused. ``entries`` is their number, and ``path`` the strategy.

    >>> from isogeny_tools.arith import Fp2
    >>> g = Fp2(71)([56, 29])
    >>> table = LogTable(g, 3, 2, window=1)
    >>> table, table.log(g**7)
    (Table of 6 elements for logarithms of order 3^2, with window 1, 7)
    """

    def __init__(
        self,
        g: Element,
        ell: int,
        e: int,
        *,
        window: int | None = None,
        single_array: bool = False,
        max_entries: int = DEFAULT_MAX_ENTRIES,
    ) -> None:
        self._base = base = Base(g, ell, e)
        self.g, self.ell, self.e, self.single_array = g, base.ell, base.e, bool(single_array)
        if window is None:
            window = max(w for w in range(1, 6) if w == 1 or base.ell**w <= _DEFAULT_DIGIT)
        self.window = w = base.read_window(window)
        L, leaves, short = base.ell**w, -(-base.e // w), base.e % w
        size = leaves * (2 if short else 1) * (1 if single_array else L)
        if size > as_integer(max_entries, "max_entries"):
            raise ValueError(
                f"the tables would have {size} elements, above the limit of {max_entries}: "
                "take a smaller window, or give LogTable single_array or a higher max_entries"
            )

        def row(u: int) -> Any:
            length = min(L, base.ell ** (base.e - u))
            return _PowersOnDemand(base, u) if single_array else base.row(u, length)

        def digits(width: int, last_row: Any) -> Digits:
            return Digits(base, width, None if single_array else last_row)

        self._T1 = [row(u * w) for u in range(leaves)]
        # T2[0] is never read. Every digit below L occurs (correction Z3).
        self._T2: list[Any] = (
            [[], *(row(short + u * w) for u in range(leaves - 1))] if short else []
        )
        self._digits = digits(w, (self._T2 or self._T1)[-1])
        self._last_digit = digits(short, self._T1[-1]) if short else self._digits
        self.entries = sum(map(len, (*self._T1, *self._T2))) + len(self._digits) * single_array
        # A digit 0 needs no product (correction Z12).
        right = 3 * (1 - 1 / L) + 3.1 * (L.bit_length() - 2) * (single_array and L > 3)
        self.path = optimal_path(w * _cost_of_power(base.ell), right, leaves)

    def __repr__(self) -> str:
        return (
            f"Table of {self.entries} elements for logarithms of order {self.ell}^{self.e}, "
            f"with window {self.window}"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.g, self.ell, self.e, self.window, self.single_array, self.entries)

    def log(self, c: Element) -> Integer:
        """Return the logarithm of c, by :func:`traverse_windowed`."""
        return traverse_windowed(c, self)

    def _go_right(self, r: Raw, rows: Sequence[Any], digits: Sequence[int]) -> Raw:
        for row, d in zip(rows, digits, strict=False):
            if d:
                r = self._base.group.multiply(r, row[d])
        return r

    def _value(self, digits: Sequence[int]) -> Integer:
        return Integer(list(digits), self.ell**self.window)


def _restore(g: Element, ell: int, e: int, window: int, single: bool, entries: int) -> LogTable:
    return LogTable(g, ell, e, window=window, single_array=single, max_entries=4 * entries)


def _read_table(table: Any) -> Base:
    if not isinstance(table, LogTable):
        raise TypeError(f"expected a LogTable, not {type(table).__name__}")
    return table._base


def traverse(c: Element, table: LogTable) -> Integer:
    """Algorithm 6.3, Traverse: return the logarithm of c, where the window divides the exponent.

    Source: ZSP+18, Algorithm 6.3. Departure: line 8 looks up the inverse of r (correction Z2).
    Cost: O(e log e) products, as in Table 3.

    >>> from isogeny_tools.arith import Fp2
    >>> g = Fp2(71)([56, 29])
    >>> traverse(g, LogTable(g, 3, 2, window=2))
    1
    """
    base, d = _read_table(table), list[int]()
    if base.e % (w := table.window):
        raise ValueError(f"the window {w} does not divide e = {base.e}: use traverse_windowed")

    def visit(r: Raw, j: int, k: int, z: int) -> None:
        if z > 1:
            t = table.path[z]  # line 2
            visit(base.group.repeated_power(r, base.ell, w * (z - t)), j + z - t, k, t)  # 3 and 4
            visit(table._go_right(r, table._T1[j + k : j + k + t], d[k:]), j, k + t, z - t)
        else:
            d.append(table._digits.find(r))  # lines 8 and 9

    visit(base.load(c), 0, 0, base.e // w)
    return table._value(d)


def traverse_windowed(c: Element, table: LogTable) -> Integer:
    """Algorithm 6.4, TraverseW: return the logarithm of c, for any window.

    Source: ZSP+18, Algorithm 6.4. Departures: lines 17 and 19 look up the inverse of r (correction
    Z2). The first call has ceil(e/w) leaves, and if w divides e, :func:`traverse` runs (Z3).

    Cost: O(e log e) products, as in Table 3.

    >>> from isogeny_tools.arith import Fp2
    >>> g = Fp2(71)([65, 65])
    >>> traverse_windowed(g**7, LogTable(g, 2, 3, window=2))
    7
    """
    base, d = _read_table(table), list[int]()
    if not (short := base.e % (w := table.window)):
        return traverse(c, table)

    def visit(r: Raw, j: int, k: int, z: int) -> None:
        if z > 1:
            t = table.path[z]  # line 2
            times = w * (z - t) if j > 0 else short + (z - t - 1) * w  # lines 3 to 7
            visit(base.group.repeated_power(r, base.ell, times), j + z - t, k, t)  # line 8
            T = table._T1 if j == 0 else table._T2  # lines 9 to 13
            visit(table._go_right(r, T[j + k : j + k + t], d[k:]), j, k + t, z - t)  # line 14
        else:
            d.append((table._last_digit if j == 0 else table._digits).find(r))  # lines 16 to 21

    visit(base.load(c), 0, 0, base.e // w + 1)
    return table._value(d)
