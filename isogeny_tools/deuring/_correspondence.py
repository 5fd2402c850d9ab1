"""A curve, with the action of its maximal order."""

from functools import cached_property
from math import prod
from typing import Any

from isogeny_tools._sage import Integer, Zmod, matrix
from isogeny_tools.arith._integers import factors_of, read_order
from isogeny_tools.arith._model import read_point
from isogeny_tools.arith._relations import logarithms, relations
from isogeny_tools.arith._towers import DEFAULT_MAX_DEGREE
from isogeny_tools.arith._types import Curve, Quaternion
from isogeny_tools.deuring._chain import two_sided_steps, usable_factors
from isogeny_tools.deuring._kernels import group_exponent, read_kernel
from isogeny_tools.deuring._routes import Routes
from isogeny_tools.isogeny._morphism import Isogeny, known_order
from isogeny_tools.kernel_poly._generator import DEFAULT_MAX_ORDER
from isogeny_tools.quaternion._ideals import decompose
from isogeny_tools.quaternion._inputs import read_element, read_ideal
from isogeny_tools.quaternion._isomorphism import AlgebraIsomorphism
from isogeny_tools.quaternion._lattice import Lattice, combination, ramified_ideal
from isogeny_tools.torsion._basis import TorsionBasis
from isogeny_tools.torsion._cofactors import by_doubling


class Correspondence:
    """A supersingular ``curve`` over F_{p^2}, on which a maximal ``order`` acts.

    :func:`correspondence` makes one. ``isogeny`` goes from the starting curve to ``curve``, and
    belongs to the left ideal ``ideal`` of O0. ``isomorphism`` takes ``order`` onto the right order
    of that ideal. The curve has (p + 1)^2 points.

    >>> from isogeny_tools.deuring import correspondence
    >>> from isogeny_tools.quaternion import random_ideal, standard_order
    >>> O = random_ideal(standard_order(431), 1009, seed=0).right_order()
    >>> c = correspondence(O)
    >>> c.isogeny.degree() == c.ideal.norm(), c.isomorphism(O) == c.ideal.right_order()
    (True, True)
    """

    def __init__(self, routes: Routes, order: Lattice, to_standard: AlgebraIsomorphism) -> None:
        self._routes, self._order, self._to_standard = routes, order, to_standard
        self._start = routes.torsion.start
        self._bases: dict[int, TorsionBasis] = {}
        self._matrices: dict[int, list[Any]] = {}
        self.curve: Curve = routes.curve
        self.curve.set_order(Integer(self._start.standard.p + 1) ** 2, check=False)

    def __repr__(self) -> str:
        return f"Correspondence with j-invariant {self.curve.j_invariant()}"

    @cached_property
    def order(self) -> Any:
        return self._order.as_order()

    @cached_property
    def ideal(self) -> Any:
        return self._routes.first.ideal.as_ideal()

    @cached_property
    def isogeny(self) -> Isogeny:
        return Isogeny(self._start.curve, self._routes.first.steps)

    @cached_property
    def isomorphism(self) -> AlgebraIsomorphism:
        return self._routes.first.into_order * self._to_standard

    def evaluate(
        self, x: Quaternion, P: Any, *, embedding: Any = None, max_degree: int = DEFAULT_MAX_DEGREE
    ) -> Any:
        """Return the image of a point, over any extension of F_{p^2}, under x in the order.

        A product acts as a composition: xy is y, and then x. P may be twisted, as in a torsion
        basis. Pass ``embedding`` if the base field does not coerce into the field of P.

        Cost: ``isogeny`` and its dual at one point. If the order of P shares a prime with that
        degree, a second isogeny is computed first, and kept.

        >>> from isogeny_tools.deuring import DeuringContext
        >>> start = DeuringContext(431).start
        >>> i, j, k = start.order.quaternion_algebra().gens()
        >>> start.evaluate((1 + k) / 2, start.curve(0, 0))
        (430*i : 0 : 1)
        """
        element = self._to_standard(read_element(x, self._order))
        model, point = read_point(self.curve, P, embedding)
        multiple = known_order(P) or group_exponent(model)
        return model.store(self._routes.images([element], model, point, multiple, max_degree)[0])

    def torsion_basis(self, n: Any, *, max_degree: int = DEFAULT_MAX_DEGREE) -> TorsionBasis:
        """Return the basis of the n-torsion to which :meth:`action_matrix` refers."""
        if (level := read_order(n, "n")) not in self._bases:
            field = self._start.torsion_field(n, self._routes.torsion.seed, max_degree, self.curve)
            self._bases[level] = field.basis(lambda P: by_doubling(field, P), conjugates=True)
        return self._bases[level]

    def _matrices_of_basis(self, basis: TorsionBasis, max_degree: int) -> list[Any]:
        n, elements = int(basis.order), [*map(self._to_standard, self._order.basis)]
        (model, P), (_, Q) = (read_point(self.curve, R, basis.extension.embedding) for R in basis)
        matrices = [matrix(Zmod(n), 2, 2)] * 4
        for ell, e in factors_of(n, "n").items():
            cofactor = n // ell**e
            points = [model.curve.multiply(R, cofactor) for R in (P, Q)]
            images = (self._routes.images(elements, model, R, ell**e, max_degree) for R in points)
            for index, pair in enumerate(zip(*images, strict=True)):
                columns = matrix(Zmod(n), logarithms(model.curve, points, pair, ell, e))
                matrices[index] += columns.transpose() * (cofactor * pow(cofactor, -1, ell**e))
        return matrices

    def action_matrix(self, x: Quaternion, n: Any, *, max_degree: int = DEFAULT_MAX_DEGREE) -> Any:
        """Return the matrix over Z/n whose columns are the images of :meth:`torsion_basis`.

        Cost: at the first call for this n, eight images and their logarithms. Then nothing.

        >>> from isogeny_tools.deuring import DeuringContext
        >>> start = DeuringContext(431).start
        >>> i, j, k = start.order.quaternion_algebra().gens()
        >>> M = start.action_matrix((1 + k) / 2, 80)
        >>> M.trace(), M.det(), ((1 + k) / 2).reduced_norm() % 80
        (1, 28, 28)
        """
        (coordinates,) = self._order.coordinates([read_element(x, self._order)])
        basis = self.torsion_basis(n, max_degree=max_degree)
        if (level := int(basis.order)) not in self._matrices:
            self._matrices[level] = self._matrices_of_basis(basis, max_degree)
        return sum(M * int(c) for M, c in zip(self._matrices[level], coordinates, strict=True))

    def ideal_to_isogeny(
        self,
        ideal: Any,
        *,
        max_prime: int = DEFAULT_MAX_ORDER,
        max_degree: int = DEFAULT_MAX_DEGREE,
    ) -> Isogeny:
        """Run :func:`ideal_to_isogeny` from this curve, for a left ideal of this order."""
        lattice = read_ideal(ideal, integral=True)
        if lattice.algebra != self._order.algebra or lattice.left_order != self._order:
            raise ValueError("the left order of the ideal is not the order of this curve")
        cyclic, n, m = decompose(self._to_standard(lattice))
        factors = usable_factors(self._start, cyclic.norm, max_prime, max_degree)
        steps = self._routes.steps_of(cyclic, factors)
        middle = steps[-1].codomain if steps else self.curve
        return Isogeny(self.curve, steps + two_sided_steps(middle, int(n), m))

    def kernel_to_ideal(
        self, kernel: Any, *, embedding: Any = None, max_degree: int = DEFAULT_MAX_DEGREE
    ) -> Any:
        """Run :func:`kernel_to_ideal` on this curve, and return a left ideal of this order."""
        parts, n, m = read_kernel(self._start, self.curve, kernel, embedding, max_degree)
        # One route for all the primes, and not one for each.
        self._routes.coprime_to(prod(part.ell for part in parts))
        ideal = self._order
        for model, P, ell, e in parts:
            images = self._routes.images(
                [*map(self._to_standard, ideal.basis)], model, P, ell**e, max_degree
            )
            rows = relations(model.curve, images, ell, e)
            ideal = Lattice(combination(row, ideal.basis) for row in rows)
        ideal *= n * self._start.standard.p ** (m // 2)
        return (ramified_ideal(self._order) * ideal if m % 2 else ideal).as_ideal()
