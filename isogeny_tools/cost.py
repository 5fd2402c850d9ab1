"""Raw counts of field operations, as a :class:`~isogeny_tools.arith.CountingField` reports them."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

__all__ = ["OperationCounts"]

_SYMBOLS = {
    "multiplications": "m",
    "squarings": "s",
    "additions": "a",
    "inversions": "i",
    "roots": "r",
    "legendre_symbols": "l",
}


@dataclass(frozen=True, kw_only=True)
class OperationCounts:
    """Unweighted numbers of operations in F_p (``degree`` 1) or F_{p^2} (``degree`` 2).

    Counts of one degree add and subtract. They print in lower case for F_p, else in capitals.

    >>> doubling = OperationCounts(degree=2, multiplications=3, squarings=2, additions=4)
    >>> print(doubling + doubling)
    6M + 4S + 8A
    """

    degree: int = 1
    multiplications: int = 0
    squarings: int = 0
    additions: int = 0
    inversions: int = 0
    roots: int = 0
    legendre_symbols: int = 0

    def __add__(self, other: "OperationCounts") -> "OperationCounts":
        return self._combine(other, operator.add)

    def __sub__(self, other: "OperationCounts") -> "OperationCounts":
        return self._combine(other, operator.sub)

    def __str__(self) -> str:
        counts = ((getattr(self, kind), symbol) for kind, symbol in _SYMBOLS.items())
        text = " + ".join(f"{count}{symbol}" for count, symbol in counts if count) or "0"
        return text.upper() if self.degree == 2 else text

    def _combine(
        self, other: "OperationCounts", operation: Callable[[int, int], int]
    ) -> "OperationCounts":
        if not isinstance(other, OperationCounts):
            raise TypeError(f"cannot combine operation counts with {type(other).__name__}")
        if other.degree != self.degree:
            raise ValueError("cannot combine counts in F_p with counts in F_{p^2}")
        counts = {kind: operation(getattr(self, kind), getattr(other, kind)) for kind in _SYMBOLS}
        return OperationCounts(degree=self.degree, **counts)
