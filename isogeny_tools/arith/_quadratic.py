"""F_{p^2} as pairs over F_p (BGS22 Appendix A).

The pairs may hold Sage elements, counting elements or the terms of a traced formula, so these are
the only formulas for F_{p^2} in the package.
"""

from typing import Any

from isogeny_tools.arith._types import Element, Field


def power(x: Element, n: int) -> Element:
    """Return x^n for n >= 1, by left-to-right square-and-multiply."""
    result = x
    for bit in bin(n)[3:]:
        result = result**2
        if bit == "1":
            result = result * x
    return result


class QuadraticField:
    """F_p(w) with w^2 = ``nonresidue``. For p = 3 mod 4 that is always the integer -1."""

    def __init__(self, base: Field, nonresidue: Element) -> None:
        self.base = base
        self.nonresidue = nonresidue
        self.is_complex = isinstance(nonresidue, int) and nonresidue == -1

    def __call__(self, x: Any) -> "Pair":
        if isinstance(x, Pair):
            return x
        re, im = x if isinstance(x, list) else (x, 0)
        return Pair(self, self.base(re), self.base(im))

    def characteristic(self) -> int:
        return self.base.characteristic()

    def degree(self) -> int:
        return 2


class Pair:
    """The element ``re + im * w``. The other operand may be a pair, in F_p, or an integer."""

    __slots__ = ("field", "im", "re")

    def __init__(self, field: QuadraticField, re: Element, im: Element) -> None:
        self.field = field
        self.re = re
        self.im = im

    def parent(self) -> QuadraticField:
        return self.field

    def __bool__(self) -> bool:
        return bool(self.re) or bool(self.im)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Pair):
            return self.re == other.re and self.im == other.im
        return self.re == other and not self.im

    def __neg__(self) -> "Pair":
        return Pair(self.field, -self.re, -self.im)

    def conjugate(self) -> "Pair":
        return Pair(self.field, self.re, -self.im)

    def __add__(self, other: Element) -> "Pair":
        if isinstance(other, Pair):
            return Pair(self.field, self.re + other.re, self.im + other.im)
        return Pair(self.field, self.re + other, self.im)

    def __sub__(self, other: Element) -> "Pair":
        if isinstance(other, Pair):
            return Pair(self.field, self.re - other.re, self.im - other.im)
        return Pair(self.field, self.re - other, self.im)

    def __rsub__(self, other: Element) -> "Pair":
        return -(self - other)

    def __mul__(self, other: Element) -> "Pair":
        """Karatsuba: 3m + 5a in F_p(i)."""
        if not isinstance(other, Pair):
            return Pair(self.field, self.re * other, self.im * other)
        t0, t1 = self.re * other.re, self.im * other.im
        t4 = (self.re + self.im) * (other.re + other.im)
        return Pair(self.field, t0 + t1 * self.field.nonresidue, t4 - (t0 + t1))

    __radd__ = __add__
    __rmul__ = __mul__

    def __pow__(self, n: int) -> "Pair":
        """A squaring costs 2m + 3a in F_p(i)."""
        if n != 2:
            if n == 0:
                return self.field(1)
            return power(self if n > 0 else ~self, abs(n))
        a, b, d = self.re, self.im, self.field.nonresidue
        ab = a * b
        re = (a + b) * (a - b) if self.field.is_complex else a**2 + b**2 * d
        return Pair(self.field, re, ab + ab)

    def norm(self) -> Element:
        return self.re**2 - self.im**2 * self.field.nonresidue

    def __invert__(self) -> "Pair":
        """1i + 2m + 2s + 1a in F_p(i)."""
        return self.conjugate() * ~self.norm()

    def __truediv__(self, other: Element) -> "Pair":
        if isinstance(other, int):
            return Pair(self.field, self.re / other, self.im / other)
        return self * ~other

    def __rtruediv__(self, other: Element) -> "Pair":
        return ~self * other
