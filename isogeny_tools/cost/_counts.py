"""Raw counts of field operations, as a :class:`~isogeny_tools.arith.CountingField` reports them."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from isogeny_tools._arguments import as_integer

SYMBOLS = {
    "multiplications": "m",
    "squarings": "s",
    "additions": "a",
    "inversions": "i",
    "roots": "r",
    "legendre_symbols": "l",
}
#: The steps in F_p of each operation in F_p(i). A root is that of BGS22, Algorithm 7.
_STEPS = {
    "multiplications": {"m": 3, "a": 5},
    "squarings": {"m": 2, "a": 3},
    "additions": {"a": 2},
    "inversions": {"m": 2, "s": 2, "a": 1, "i": 1},
    "roots": {"m": 6, "s": 5, "a": 4, "r": 2},
    "legendre_symbols": {"s": 2, "a": 1, "l": 1},
}


def require_degree(degree: int) -> None:
    if degree not in (1, 2):
        raise ValueError(f"the degree is 1 for F_p or 2 for F_{{p^2}}, not {degree!r}")


@dataclass(frozen=True, kw_only=True)
class OperationCounts:
    """Unweighted numbers of operations in F_p (``degree`` 1) or F_{p^2} (``degree`` 2).

    Counts of one degree add and subtract, and multiply by an integer. They print in lower case for
    F_p, else in capitals.

    >>> doubling = OperationCounts(degree=2, multiplications=3, squarings=2, additions=4)
    >>> print(doubling + doubling)
    6M + 4S + 8A
    >>> print((2 * doubling).in_prime_field())
    26m + 58a
    """

    degree: int = 1
    multiplications: int = 0
    squarings: int = 0
    additions: int = 0
    inversions: int = 0
    roots: int = 0
    legendre_symbols: int = 0

    def __post_init__(self) -> None:
        require_degree(self.degree)
        for name in ("degree", *SYMBOLS):
            object.__setattr__(self, name, as_integer(getattr(self, name), f"the {name}"))

    def in_prime_field(self) -> "OperationCounts":
        """Return the steps in F_p, with M = 3m + 5a, S = 2m + 3a and A = 2a, as in F_p(i).

        That is an upper bound where an operand lay in F_p. A counting field has the exact steps.
        """
        if self.degree == 1:
            return self
        steps = {
            kind: sum(getattr(self, above) * _STEPS[above].get(symbol, 0) for above in SYMBOLS)
            for kind, symbol in SYMBOLS.items()
        }
        return OperationCounts(degree=1, **steps)

    def __mul__(self, n: int) -> "OperationCounts":
        n = as_integer(n, "a factor of counts")
        return self._combine(self, lambda count, _: n * count)

    __rmul__ = __mul__

    def __add__(self, other: "OperationCounts") -> "OperationCounts":
        return self._combine(other, operator.add)

    def __sub__(self, other: "OperationCounts") -> "OperationCounts":
        return self._combine(other, operator.sub)

    def __str__(self) -> str:
        counts = ((getattr(self, kind), symbol) for kind, symbol in SYMBOLS.items())
        text = " + ".join(f"{count}{symbol}" for count, symbol in counts if count) or "0"
        return text.upper() if self.degree == 2 else text

    def _combine(
        self, other: "OperationCounts", operation: Callable[[int, int], int]
    ) -> "OperationCounts":
        if not isinstance(other, OperationCounts):
            raise TypeError(f"cannot combine operation counts with {type(other).__name__}")
        if other.degree != self.degree:
            raise ValueError("cannot combine counts in F_p with counts in F_{p^2}")
        counts = {kind: operation(getattr(self, kind), getattr(other, kind)) for kind in SYMBOLS}
        return OperationCounts(degree=self.degree, **counts)
