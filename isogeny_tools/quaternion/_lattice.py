"""Lattices of rank 4 in a quaternion algebra, in Hermite form."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Any

from isogeny_tools._randomness import generator
from isogeny_tools._sage import QQ, pari
from isogeny_tools.arith._types import Quaternion


def columns_of(elements: Sequence[Quaternion]) -> Any:
    """Return PARI's matrix with the coefficients of one element in each column."""
    entries = [c for x in elements for c in x.coefficient_tuple()]
    return pari.matrix(len(elements), 4, entries).mattranspose()


def combination(coefficients: Iterable[Any], elements: Sequence[Quaternion]) -> Quaternion:
    return sum(x * QQ(c) for c, x in zip(coefficients, elements, strict=True))


def gram_of(elements: Sequence[Quaternion]) -> Any:
    """Return PARI's matrix G for which v^T G v is twice the reduced norm."""
    traces = [(x * y.conjugate()).reduced_trace() for x in elements for y in elements]
    return pari.matrix(len(elements), len(elements), traces)


def reduced(elements: Sequence[Quaternion]) -> list[Quaternion]:
    """Return an LLL-reduced basis of their span, the shortest first."""
    gram = gram_of(elements)
    basis = (combination(column, elements) for column in (gram / gram.content()).qflllgram())
    return sorted(basis, key=lambda x: x.reduced_norm())


class Lattice:
    """The span of some quaternions. ``*`` takes a lattice, a quaternion or a rational number."""

    def __init__(self, generators: Iterable[Quaternion]) -> None:
        generators = list(generators)
        self.algebra, matrix = generators[0].parent(), columns_of(generators)
        content = matrix.content()
        self._matrix = (matrix / content).mathnf() * content
        self.basis = tuple(self.algebra([*map(QQ, column)]) for column in self._matrix)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lattice) and self.basis == other.basis

    def __hash__(self) -> int:
        return hash(self.basis)

    def __reduce__(self) -> tuple[Any, ...]:
        return Lattice, (self.basis,)

    def __add__(self, other: "Lattice") -> "Lattice":
        return Lattice(self.basis + other.basis)

    def __mul__(self, other: Any) -> "Lattice":
        factors = other.basis if isinstance(other, Lattice) else [other]
        return Lattice(x * y for x in self.basis for y in factors)

    def __contains__(self, x: Quaternion) -> bool:
        return bool(self.content_of([x]).denominator() == 1)

    def conjugate(self) -> "Lattice":
        return Lattice(x.conjugate() for x in self.basis)

    def coordinates(self, elements: Sequence[Quaternion]) -> Any:
        return self._matrix.matsolve(columns_of(elements))

    def content_of(self, elements: Sequence[Quaternion]) -> Any:
        """Return the largest rational n for which the elements lie in n times this lattice."""
        return QQ(self.coordinates(elements).content())

    @cached_property
    def norm(self) -> Any:
        """The gcd of the reduced norms."""
        gram = gram_of(self.basis)
        return QQ(pari([gram.content(), *(gram[i, i] / 2 for i in range(4))]).content())

    @property
    def discriminant(self) -> Any:
        """The reduced discriminant, if this is an order."""
        a, b = self.algebra.invariants()
        return abs(4 * a * b * QQ(self._matrix.matdet()))

    @cached_property
    def reduced_basis(self) -> list[Quaternion]:
        return reduced(self.basis)

    @cached_property
    def form(self) -> Any:
        """The Gram matrix of the reduced basis, over the norm. It is integral and even."""
        return gram_of(self.reduced_basis) / self.norm

    def random_element(self, rng: Random, size: int) -> Quaternion:
        return combination([rng.randrange(size) for _ in range(4)], self.basis)

    def generator(self, seed: Any) -> Random:
        """Return a random generator for a computation on this lattice."""
        entries = (c for x in self.basis for c in x.denominator_and_integer_coefficient_tuple())
        return generator(seed, *map(int, entries))

    # What follows holds for an ideal of a maximal order.

    @cached_property
    def left_order(self) -> "Lattice":
        return self * self.conjugate() * ~self.norm

    @cached_property
    def right_order(self) -> "Lattice":
        return self.conjugate() * self * ~self.norm

    def primitive(self) -> "Lattice":
        """Return the rational multiple that is integral and divisible by no integer."""
        return self * ~self.left_order.content_of(self.basis)

    def equivalent(self, x: Quaternion) -> "Lattice":
        """Return the equivalent integral ideal of norm N(x)/N(I), for x in this ideal I."""
        return self * (x.conjugate() / self.norm)

    def part(self, n: int) -> "Lattice":
        """Return I + On, for this integral ideal I. Its kernel is the n-torsion in that of I."""
        return self + self.left_order * n

    def as_order(self) -> Any:
        return self.algebra.quaternion_order(self.basis, check=False)

    def as_ideal(self) -> Any:
        left, right = self.left_order.as_order(), self.right_order.as_order()
        return self.algebra.ideal(self.basis, left_order=left, right_order=right)


def ramified_ideal(order: Lattice) -> Lattice:
    """Return the two-sided ideal of norm p in a maximal order. The quotient by it is a field."""
    commutators = [x * y - y * x for x in order.basis for y in order.basis]
    return order * Lattice([*commutators, *(order * order.discriminant).basis])
