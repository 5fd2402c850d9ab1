"""Polynomials and power series in NTL over a Sage finite field, and conversion to and from Sage."""

from collections.abc import Iterable, Iterator
from typing import Any

from isogeny_tools._collector import collector_paused
from isogeny_tools._sage import ntl
from isogeny_tools.arith._residues import ResidueField, coordinates_of, element_of
from isogeny_tools.arith._types import Element, Field, Poly, Residue, Series


def newton_steps(known: int, wanted: int) -> Iterator[tuple[int, int]]:
    """Yield the precisions before and after each step of an iteration that doubles them."""
    if known < wanted:
        half = max(known, (wanted + 1) // 2)
        yield from newton_steps(known, half)
        yield half, wanted


class SeriesRing:
    """F[[w]] for a Sage finite field F. A series is a polynomial, and precisions are explicit."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.residues = ResidueField.of(field)

    def __call__(self, coefficients: Iterable[Any]) -> Series:
        """Build a series from residues and integers."""
        zero = self.residues.zero
        return ntl.ZZ_pEX([zero + c for c in coefficients] or [zero], self.residues.context)

    def load(self, c: Element) -> Residue:
        return self.residues(coordinates_of(self.field(c)))

    def store(self, c: Residue) -> Element:
        return element_of(self.field, self.residues.coordinates(c))

    def load_polynomial(self, f: Poly) -> Series:
        return self(map(self.load, f.list()))

    @collector_paused()
    def store_polynomial(self, f: Series) -> Poly:
        coordinates = [self.residues.coordinates(c) for c in f.list()]
        if self.residues.degree == 1:
            return self.field["x"]([sum(c) for c in coordinates])
        return self.field["x"]([c or 0 for c in coordinates])

    @collector_paused()
    def terms(self, f: Series, count: int) -> list[Residue]:
        terms = f.list()[:count]
        return terms + [self.residues.zero] * (count - len(terms))

    def divide(self, c: Residue, n: int) -> Residue:
        return c * pow(n, -1, self.residues.p)

    def divide_terms(self, f: Series, divisors: range) -> Series:
        return self(map(self.divide, self.terms(f, len(divisors)), divisors))

    def quotient(self, f: Series, g: Series, precision: int) -> Series:
        """Return f/g, where g(0) = 1."""
        inverse = g.truncate(precision).invert_and_truncate(precision)
        return f.truncate(precision).multiply_and_truncate(inverse, precision)

    def square_root(self, f: Series, precision: int) -> Series:
        """Return the root with constant term 1, where f(0) = 1 and p is odd."""
        root, half = self([1]), self([self.divide(self.residues.one, 2)])
        for known, wanted in newton_steps(1, precision):
            error = (f - root.square()).right_shift(known)
            root += (self.quotient(error, root, wanted - known) * half).left_shift(known)
        return root

    def from_power_sums(self, sums: list[Residue]) -> Series:
        """Return the monic polynomial of degree d < p whose roots have the power sums 1, ..., d.

        Its reverse g has g'/g = -(sums[0] + sums[1] w + ...), which Newton's iteration solves.
        """
        series, g = self(sums), self([1])
        for known, wanted in newton_steps(1, len(sums) + 1):
            error = series.truncate(wanted - 1).multiply_and_truncate(g, wanted - 1)
            error = self.quotient(error.right_shift(known - 1), g, wanted - known)
            integral = self.divide_terms(error, range(known, wanted))
            g -= g.multiply_and_truncate(integral, wanted - known).left_shift(known)
        return g.reverse(len(sums))

    def pade(self, f: Series, precision: int, degree: int) -> tuple[Series, Series]:
        """Return a of at most this degree and the least b with a = b f, by Euclid's algorithm."""
        a, a_before = f.truncate(precision), self([1]).left_shift(precision)
        b, b_before = self([1]), self([])
        while a.degree() > degree:
            quotient, remainder = a_before.quo_rem(a)
            a, a_before, b, b_before = remainder, a, b_before - quotient * b, b
        return a, b

    def monic(self, f: Series) -> Series:
        return f * self([~f.leading_coefficient()])
