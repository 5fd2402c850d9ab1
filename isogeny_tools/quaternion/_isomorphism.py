"""Explicit isomorphisms between presentations of the algebra."""

from collections.abc import Sequence
from typing import Any

from isogeny_tools._sage import (
    QQ,
    QuaternionFractionalIdeal,
    QuaternionOrder,
    pari,
)
from isogeny_tools.arith._types import Quaternion
from isogeny_tools.quaternion._inputs import read_order_or_algebra
from isogeny_tools.quaternion._lattice import Lattice, columns_of, combination, gram_of, reduced
from isogeny_tools.quaternion._standard import Standard


class AlgebraIsomorphism:
    """An isomorphism from ``domain`` to ``codomain``. Call it on an element, an order or an ideal.

    ``f * g`` is the composition, and ``~f`` the inverse. See :func:`algebra_isomorphism`.
    """

    def __init__(self, domain: Any, i: Quaternion, j: Quaternion) -> None:
        self.domain, self.codomain = domain, i.parent()
        self._images = [self.codomain(1), i, j, i * j]

    def __call__(self, value: Any) -> Any:
        if isinstance(value, Lattice):
            return Lattice(map(self, value.basis))
        if isinstance(value, QuaternionOrder):
            return self.codomain.quaternion_order([*map(self, value.basis())], check=False)
        if isinstance(value, QuaternionFractionalIdeal):
            return self.codomain.ideal([*map(self, value.basis())])
        return combination(self.domain.coerce(value).coefficient_tuple(), self._images)

    def __mul__(self, other: "AlgebraIsomorphism") -> "AlgebraIsomorphism":
        return AlgebraIsomorphism(other.domain, *map(self, other._images[1:3]))

    def __invert__(self) -> "AlgebraIsomorphism":
        _, i, j, _ = (self.domain([*map(QQ, c)]) for c in columns_of(self._images) ** -1)
        return AlgebraIsomorphism(self.codomain, i, j)

    def __repr__(self) -> str:
        (i, j, _), images = self.domain.gens(), self._images
        return f"Isomorphism of quaternion algebras: {i} -> {images[1]}, {j} -> {images[2]}"


def conjugation(x: Quaternion) -> AlgebraIsomorphism:
    """Return y -> x^-1 y x, which takes the right order of I to that of Ix."""
    i, j, _ = x.parent().gens()
    return AlgebraIsomorphism(x.parent(), ~x * i * x, ~x * j * x)


def _orthogonal(order: Lattice, elements: Sequence[Quaternion]) -> list[Quaternion]:
    traces = [(x * y.conjugate()).reduced_trace() for x in elements for y in order.basis]
    matrix = pari.matrix(len(elements), 4, traces)
    return reduced([combination(c, order.basis) for c in (matrix / matrix.content()).matkerint()])


def _of_norm(elements: Sequence[Quaternion], norm: int) -> Quaternion:
    """Return a rational combination with this reduced norm."""
    form = pari.matconcat(pari.matdiagonal([gram_of(elements), -2 * norm]))
    solutions = (form / form.content()).qfsolve()
    *coefficients, denominator = solutions[0] if solutions.type() == "t_MAT" else solutions
    return combination(coefficients, elements) / QQ(denominator)


def to_standard(order: Lattice, standard: Standard) -> AlgebraIsomorphism:
    """Find i and j in the algebra of a maximal order. Every determinant met is p^e times little."""
    algebra = order.algebra
    if algebra.invariants() == standard.algebra.invariants():
        return AlgebraIsomorphism(algebra, *standard.algebra.gens()[:2])
    i = _of_norm(_orthogonal(order, [algebra(1)]), standard.q)
    around_i = (order + order * i).right_order
    j = _of_norm(_orthogonal(around_i, [algebra(1), i]), standard.p)
    return ~AlgebraIsomorphism(standard.algebra, i, j)


def algebra_isomorphism(domain: Any, codomain: Any = None) -> AlgebraIsomorphism:
    """Return an isomorphism between two presentations of the algebra ramified at p and infinity.

    Each is an algebra, or a maximal order in it, which spares the factoring of its invariants.
    The default codomain is that of :func:`standard_order`. Equal invariants give the identity.

    Cost: two quadratic forms over Q, of dimensions 4 and 3, solved by PARI.

    >>> from isogeny_tools.quaternion import standard_order
    >>> B = standard_order(7).quaternion_algebra()
    >>> i, j, k = B.gens()
    >>> from sage.algebras.quatalg.quaternion_algebra import QuaternionAlgebra
    >>> f = algebra_isomorphism(B, QuaternionAlgebra(B.base_ring(), -4, -28))
    >>> f(i) ** 2, f(j) ** 2, f(i) * f(j) + f(j) * f(i)
    (-1, -7, 0)
    """
    order = read_order_or_algebra(domain)
    standard = Standard.of(order)
    if codomain is None:
        return to_standard(order, standard)
    if (other := read_order_or_algebra(codomain)).discriminant != standard.p:
        raise ValueError(f"one algebra is ramified at {standard.p}, one at {other.discriminant}")
    algebra = other.algebra
    if algebra.invariants() == order.algebra.invariants():
        return AlgebraIsomorphism(order.algebra, *algebra.gens()[:2])
    return ~to_standard(other, standard) * to_standard(order, standard)
