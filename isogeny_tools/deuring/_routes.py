"""Isogenies from E0 to one curve, of degrees prime to whatever must pass through them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import gcd, prod

from isogeny_tools.arith._integers import Factors, factors_of, smooth_part, value_of
from isogeny_tools.arith._kohel import Step
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._types import Quaternion
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.deuring._action import images_on_start
from isogeny_tools.deuring._chain import cyclic_steps
from isogeny_tools.deuring._torsion import TorsionCache
from isogeny_tools.isogeny._dual import dual_steps, generic_model, matching_isomorphism
from isogeny_tools.isogeny._steps import image_of_point
from isogeny_tools.quaternion._cheapest import cheapest_multiplier
from isogeny_tools.quaternion._costs import LARGEST_PRIME, CostModel, Prices
from isogeny_tools.quaternion._isomorphism import AlgebraIsomorphism, conjugation
from isogeny_tools.quaternion._lattice import Lattice

_SECONDS_BEFORE_A_ROUTE = 0.5


@dataclass(frozen=True)
class Route:
    """The isogeny of a cyclic ideal Ib. ``into_order`` takes the right order of I to its own."""

    ideal: Lattice
    multiplier: Quaternion
    steps: list[Step]

    @property
    def degree(self) -> int:
        return int(self.ideal.norm)

    @cached_property
    def into_order(self) -> AlgebraIsomorphism:
        return conjugation(self.multiplier)

    @cached_property
    def dual(self) -> list[Step]:
        return [s for step in reversed(self.steps) for s in dual_steps(step)]


class Routes:
    """The curve of a left ideal I of O0. Its right order acts on it through any route."""

    def __init__(self, torsion: TorsionCache, cost_model: CostModel, ideal: Lattice) -> None:
        self.torsion, self._cost_model, self._ideal = torsion, cost_model, ideal
        self.first = self._cheapest(1)
        self.curve = self.first.steps[-1].codomain if self.first.steps else torsion.start.curve
        self._known = [self.first]

    def _cheapest(self, avoid: int) -> Route:
        prices = Prices(self.torsion.start.standard, self._cost_model, avoid)
        multiplier = cheapest_multiplier(prices, self._ideal, self.torsion.seed)
        ideal = self._ideal * multiplier
        factors = factors_of(int(ideal.norm), "the norm")
        return Route(ideal, multiplier, cyclic_steps(self.torsion, ideal, factors))

    def _last_step(self, route: Route) -> Step:
        """Return the isomorphism that makes this route the first one after b, their quotient."""
        start, b = self.torsion.start, ~self.first.multiplier * route.multiplier
        denominator, *numerator = map(int, b.denominator_and_integer_coefficient_tuple())
        model = generic_model(start.curve, 2**16 * denominator**2 * route.degree)

        def images(P: Point) -> tuple[Point, Point]:
            multiple = model.curve.multiply(P, denominator)
            moved = model.curve.combination(numerator, start.images(model, P))
            return (
                image_of_point(route.steps, model, multiple),
                image_of_point(self.first.steps, model, moved),
            )

        end = route.steps[-1].codomain if route.steps else start.curve
        return matching_isomorphism(end, self.curve, model, images)

    def coprime_to(self, n: int) -> Route:
        for route in self._known:
            if gcd(route.degree, n) == 1:
                return route
        route = self._cheapest(n)
        route.steps.append(self._last_step(route))
        self._known.append(route)
        return route

    def steps_of(self, ideal: Lattice, factors: Factors) -> list[Step]:
        """Return the isogeny from this curve, for a cyclic left ideal of its order."""
        route, N = self.first, int(ideal.norm)
        product = route.ideal * route.into_order(ideal)
        shared = {ell: e + int(route.ideal.norm.valuation(ell)) for ell, e in factors.items()}
        # If the two do not backtrack, higher torsion on E0 can spare a second route.
        prices = Prices(self.torsion.start.standard, self._cost_model)
        if product.primitive() != product or prices.of_factors(shared) > _SECONDS_BEFORE_A_ROUTE:
            route, shared = self.coprime_to(N), factors
            product = route.ideal * route.into_order(ideal)
        pullback = product.part(value_of(shared))
        return cyclic_steps(self.torsion, pullback, shared, route.steps, factors)

    def images(
        self,
        elements: Sequence[Quaternion],
        model: CurveModel,
        P: Point,
        multiple: int,
        max_degree: int,
    ) -> list[Point]:
        """With a route phi of degree N prime to the order of P, x is phi (Nx) dual(phi)/N^2."""
        start, curve = self.torsion.start, model.curve
        if not self.first.steps:
            elements = [*map(self.first.into_order, elements)]
            return images_on_start(start, elements, model, P, multiple, max_degree)
        small = smooth_part(multiple, LARGEST_PRIME)
        rough = multiple // value_of(small)
        small = curve.order(curve.multiply(P, rough), small)
        route, multiple = self.coprime_to(prod(small)), rough * value_of(small)
        below, N = CurveModel(start.curve, model.tower, model.twisted), route.degree
        P = image_of_point(route.dual, model, curve.multiply(P, pow(N, -2, multiple)))
        elements = [route.into_order(x) * N for x in elements]
        images = images_on_start(start, elements, below, P, multiple, max_degree)
        return [image_of_point(route.steps, below, R) for R in images]
