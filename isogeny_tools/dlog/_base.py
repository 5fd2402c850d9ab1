"""A base of prime power order, and the small logarithms at the end of every method."""

from collections.abc import Sequence
from math import isqrt
from typing import Any

from isogeny_tools.arith._fields import common_field, field_of, into
from isogeny_tools.arith._integers import read_order, read_prime
from isogeny_tools.arith._types import Element, Raw
from isogeny_tools.arith._units import Units, has_norm_one

#: A small logarithm takes about the square root of its order in time and memory.
LARGEST_DIGIT = 2**40
_LISTED_WHOLE = 2**8


def not_a_power() -> ValueError:
    return ValueError("the element lies outside the group that the base generates")


class Base:
    """An element g of exact order l^e, and its powers ``ladder[u]`` = g^(l^u)."""

    def __init__(self, g: Element, ell: Any, e: Any) -> None:
        self.field, self.ell, self.e = field_of(g), read_prime(ell, "l"), read_order(e, "e")
        self.group = group = Units(self.field, has_norm_one(g))
        size = int(self.field.characteristic()) ** int(self.field.degree()) - 1
        if self.e > size.bit_length() or size % self.ell**self.e:
            raise ValueError(f"no element of the field has order {self.ell}^{self.e}")
        self.ladder = [group.engine.load(g)]
        for _ in range(self.e):
            self.ladder.append(group.repeated_power(self.ladder[-1], self.ell, 1))
        if self.ladder[-1] != group.one or self.ladder[-2] == group.one:
            raise ValueError(
                f"the order of the base is not {self.ell}^{self.e}: discrete_log takes a multiple"
            )

    def load(self, c: Element) -> Raw:
        if common_field(self.field(1), c) is not self.field:
            raise TypeError("the element must lie in the field of the base")
        c = self.field(into(self.field, c))
        if not c or (self.group.circle and not has_norm_one(c)):
            raise not_a_power()
        return self.group.engine.load(c)

    def read_window(self, window: Any) -> int:
        w = min(read_order(window, "the window"), self.e)
        if self.ell**w > LARGEST_DIGIT:
            raise ValueError(f"a digit of size {self.ell}^{w} is above the limit of 2^40")
        return w

    def row(self, u: int, length: int) -> list[Raw]:
        """Return g^(-d l^u) for d < length."""
        row = [self.group.one, self.group.inverse(self.ladder[u])][:length]
        while len(row) < length:
            row.append(self.group.multiply(row[-1], row[1]))
        return row


class Digits:
    """Logarithms to the base s = g^(l^(e - w)), by a list of its inverse powers.

    Without a whole ``row``, a long list gives way to baby steps and giant steps.
    """

    def __init__(self, base: Base, w: int, row: Sequence[Raw] | None = None) -> None:
        self._group, self._order = base.group, base.ell**w
        if row is None:
            length = self._order if self._order <= _LISTED_WHOLE else isqrt(self._order) + 1
            row = base.row(base.e - w, length)
        self._index = {x: t for t, x in enumerate(row)}
        self._stride = base.group.power(base.ladder[base.e - w], len(row))

    def __len__(self) -> int:
        return len(self._index)

    def find(self, r: Raw) -> int:
        # The table holds s^-t, so the key is the inverse of r (correction Z2).
        key = self._group.inverse(r)
        for start in range(0, self._order, len(self._index)):
            if (t := self._index.get(key)) is not None:
                return start + t
            key = self._group.multiply(key, self._stride)
        raise not_a_power()
