"""A chain of steps as a Sage morphism."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd, prod
from typing import Any

from isogeny_tools._arguments import is_integer
from isogeny_tools._randomness import generator
from isogeny_tools._sage import (
    EllipticCurveHom,
    EllipticCurveHom_frobenius,
    EllipticCurveHom_scalar,
    EllipticCurvePoint_field,
    Integer,
    WeierstrassIsomorphism,
    op_EQ,
)
from isogeny_tools.arith._integers import factors_of, require_order_within, value_of
from isogeny_tools.arith._kohel import Step, kernel_polynomial_of
from isogeny_tools.arith._model import CurveModel, read_point
from isogeny_tools.arith._polynomials import substitute
from isogeny_tools.arith._types import Curve, Element, Poly
from isogeny_tools.isogeny._dual import dual_steps, generic_model
from isogeny_tools.isogeny._steps import FrobeniusStep, IsomorphismStep, ScalarStep, image_of_point
from isogeny_tools.kernel_poly._generator import DEFAULT_MAX_ORDER, read_abscissa


@dataclass(frozen=True)
class _Dual:
    """The steps of the dual of ``original``, kept together so that a second dual is free."""

    original: Step
    steps: list[Step]


def _compose(f: Poly, X: Any) -> Any:
    """Return f(X) for a rational function X."""
    if f.is_zero():
        return X * 0
    return substitute(f, X.numerator(), X.denominator()) / X.denominator() ** f.degree()


def _links_of(f: Any) -> Sequence[Step | _Dual] | None:
    """Return a Sage morphism as steps, or None if it is of another kind."""
    E, p = f.domain(), f.domain().base_ring().characteristic()
    if isinstance(f, Isogeny):
        return f._links
    if isinstance(f, WeierstrassIsomorphism):
        return [IsomorphismStep(f)]
    if isinstance(f, EllipticCurveHom_frobenius):
        return [FrobeniusStep(E, int(f.degree()))] if f.degree() > 1 else []
    if isinstance(f, EllipticCurveHom_scalar) and p != 2 and f.degree() % p:
        return [ScalarStep(E, int(f._m))]
    return None


def known_order(P: Any) -> int | None:
    """Return the order of a Sage point if it has been set or found already."""
    return (
        int(P._order) if isinstance(P, EllipticCurvePoint_field) and hasattr(P, "_order") else None
    )


class Isogeny(EllipticCurveHom):
    """A Sage ``EllipticCurveHom`` that is a chain of Kohel's formulas and isomorphisms.

    Make one with :func:`isogeny_from_generator` or :func:`isogeny_from_kernel_polynomial`. Products
    with each other, with isomorphisms, with Frobenius maps and, for odd p, with integers prime to p
    are again of this class. Other products are Sage's, and take only points over the base field.
    Equality is tested at a random point, and errs with probability below 2^-128.

    >>> from isogeny_tools.arith import Fp, montgomery_curve
    >>> from isogeny_tools.isogeny import isogeny_from_generator
    >>> E = montgomery_curve(Fp(419)(0))
    >>> phi = isogeny_from_generator(E, E(215, 76), 14)
    >>> phi.codomain()
    Elliptic Curve defined by y^2 = x^3 + 70*x + 6 over Finite Field of size 419
    >>> phi.dual() * phi == E.scalar_multiplication(14)
    True
    """

    def __init__(self, domain: Curve, links: Sequence[Step | _Dual]) -> None:
        self._links = list(links)
        self._steps = [s for x in links for s in (x.steps if isinstance(x, _Dual) else [x])]
        self._domain = domain
        self._codomain = self._steps[-1].codomain if self._steps else domain
        self._degree = Integer(prod(step.degree for step in self._steps))
        super().__init__(self._domain, self._codomain)

    def _repr_(self) -> str:
        return f"Isogeny of degree {self._degree} from {self._domain} to {self._codomain}"

    def __reduce__(self) -> tuple[Any, ...]:
        return Isogeny, (self._domain, self._links)

    def __call__(self, P: Any) -> Any:
        if isinstance(P, EllipticCurvePoint_field):
            return self.evaluate(P)
        return super().__call__(P)

    def __rmul__(self, n: Any) -> Any:
        return self._codomain.scalar_multiplication(n) * self if is_integer(n) else NotImplemented

    def _call_(self, P: Any) -> Any:
        return self.evaluate(P)

    def _eval(self, P: Any) -> Any:
        return self.evaluate(P)

    def evaluate(self, P: Any, *, embedding: Any = None) -> Any:
        """Return the image of a point over any extension, over that extension. So does ``phi(P)``.

        A point of a twisted torsion basis goes to the same twist of the codomain. Pass
        ``embedding`` if the base field does not coerce into the extension.

        Cost: for each step of degree l, O(sqrt(l)) products in the extension and O(l) by scalars.

        >>> from isogeny_tools.arith import Fp, Fp2, montgomery_curve
        >>> from isogeny_tools.isogeny import isogeny_from_generator
        >>> E = montgomery_curve(Fp(11)(0))
        >>> P = E.change_ring(Fp2(11))(6, 3 * Fp2(11).gen())
        >>> isogeny_from_generator(E, 0, 2)(P)
        (8 : 2*i : 1)
        """
        model, point = read_point(self._domain, P, embedding)
        target = CurveModel(self._codomain, model.tower, model.twisted)
        image = target.store(raw := image_of_point(self._steps, model, point))
        if raw is not None and (order := known_order(P)):
            # Sage would count the points of a huge curve to find it.
            shared = gcd(order, int(self._degree))
            rest = target.curve.multiply(raw, order // shared)
            left = target.curve.order(rest, factors_of(shared, "the degree"))
            order = order // shared * value_of(left)
            image.set_order(Integer(order), check=False)
        return image

    def evaluate_x(self, x: Element, *, embedding: Any = None) -> Element | None:
        """Return the image of an abscissa in any extension; None if it belongs to the kernel.

        >>> from isogeny_tools.arith import Fp, montgomery_curve
        >>> from isogeny_tools.isogeny import isogeny_from_generator
        >>> phi = isogeny_from_generator(montgomery_curve(Fp(11)(0)), 0, 2)
        >>> phi.evaluate_x(6), phi.evaluate_x(0)
        (8, None)
        """
        tower, image = read_abscissa(self._domain, x, embedding)
        tower.require_field()
        for step in self._steps:
            image = step.x_image(tower, image)
        return None if image is None else tower.store(image)

    def factors(self) -> tuple["Isogeny", ...]:
        """Return the steps, in the order in which they are applied.

        >>> from isogeny_tools.arith import Fp, montgomery_curve
        >>> from isogeny_tools.isogeny import isogeny_from_generator
        >>> [f.degree() for f in isogeny_from_generator(montgomery_curve(Fp(11)(0)), 7).factors()]
        [2, 2, 3]
        """
        return tuple(
            Isogeny(x.original.codomain if isinstance(x, _Dual) else x.domain, [x])
            for x in self._links
        )

    def dual(self) -> "Isogeny":
        """Return the isogeny whose product with this one is multiplication by the degree.

        Cost: quasi-linear in the degree l of each step if p > 2l, and quadratic otherwise.

        >>> from isogeny_tools.arith import Fp, montgomery_curve
        >>> from isogeny_tools.isogeny import isogeny_from_generator
        >>> isogeny_from_generator(montgomery_curve(Fp(11)(0)), 5, 3).dual().kernel_polynomial()
        x + 4
        """
        links = [
            x.original if isinstance(x, _Dual) else _Dual(x, dual_steps(x)) for x in self._links
        ]
        return Isogeny(self._codomain, links[::-1])

    def kernel_polynomial(self, *, max_order: int = DEFAULT_MAX_ORDER) -> Poly:
        """Return the monic polynomial with one root for each abscissa in the kernel."""
        require_order_within(int(self.separable_degree()), max_order)
        return kernel_polynomial_of(self._steps, self._domain)

    def scaling_factor(self) -> Element:
        return self._domain.base_ring()(prod(step.scaling_factor for step in self._steps))

    def inseparable_degree(self) -> Integer:
        return Integer(prod(step.inseparable_degree for step in self._steps))

    def _univariate_maps(self, max_order: int, with_y: bool) -> tuple[Any, Any, Any]:
        """Return X, m and z, where (x, y) goes to (X, m y + z)."""
        require_order_within(int(self._degree), max_order)
        functions = self._domain.base_ring()["x"].fraction_field()
        X, slope, offset = functions.gen(), functions(1), functions(0)
        for step in self._steps:
            N, D = (_compose(f, X) for f in step.x_map)
            if with_y:
                M, Z = (_compose(f, X) / D**2 for f in step.y_map)
                slope, offset = M * slope, M * offset + Z
            X = N / D
        return X, slope, offset

    def x_rational_map(self, *, max_order: int = DEFAULT_MAX_ORDER) -> Any:
        return self._univariate_maps(max_order, with_y=False)[0]

    def rational_maps(self, *, max_order: int = DEFAULT_MAX_ORDER) -> tuple[Any, Any]:
        X, slope, offset = self._univariate_maps(max_order, with_y=True)
        ring = self._domain.base_ring()["x", "y"]
        functions, common = ring.fraction_field(), slope.denominator().lcm(offset.denominator())

        def bivariate(*by_power_of_y: Poly) -> Any:
            terms = enumerate(f.list() for f in by_power_of_y)
            return ring({(i, j): c for j, row in terms for i, c in enumerate(row)})

        def fraction(numerator: Any, denominator: Poly) -> Any:
            # Already in lowest terms. Sage's bivariate gcd fails in some characteristics.
            element = functions._element_class
            return element(functions, numerator, bivariate(denominator), coerce=False, reduce=False)

        parts = (f.numerator() * (common // f.denominator()) for f in (offset, slope))
        return fraction(bivariate(X.numerator()), X.denominator()), fraction(
            bivariate(*parts), common
        )

    def __hash__(self) -> int:
        # Sage hashes the kernel polynomial, which a long chain cannot afford.
        if self.separable_degree() <= DEFAULT_MAX_ORDER:
            return int(super().__hash__())
        return hash((self._domain, self._codomain, self._degree))

    @staticmethod
    def _composition_impl(left: Any, right: Any) -> Any:
        if (first := _links_of(right)) is None or (second := _links_of(left)) is None:
            return NotImplemented
        return Isogeny(right.domain(), [*first, *second])

    @staticmethod
    def _comparison_impl(left: Any, right: Any, op: int) -> Any:
        if op != op_EQ:
            return NotImplemented
        # Sage has compared the degrees d. Two such maps that differ agree on at most 4d points.
        model = generic_model(left.domain(), int(left.degree()) << 132)
        P = model.store(model.random_point(generator(0)))
        return bool(left._eval(P) == right._eval(P))


def without_scalars(f: Any) -> tuple[Any, int]:
    """Write a morphism as [n] after another, as far as its steps show."""
    if (links := _links_of(f)) is None:
        return f, 1
    steps = Isogeny(f.domain(), links)._steps
    n = prod(abs(step.scaling_factor) for step in steps if isinstance(step, ScalarStep))
    return Isogeny(f.domain(), [s for s in steps if not isinstance(s, ScalarStep)]), n
