"""The steps that need no kernel polynomial, and the image of a point under a chain."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from isogeny_tools._sage import EllipticCurve, Integer
from isogeny_tools.arith._kohel import Step, cubic_part, linear_part, without_repeats
from isogeny_tools.arith._kummer import KummerLine
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._tower import Tower
from isogeny_tools.arith._types import Curve, Poly, Residue
from isogeny_tools.arith._weierstrass import Point


class IsomorphismStep(Step):
    """A Sage isomorphism, for which x = u^2 X + r and y = u^3 Y + s u^2 X + t."""

    degree = 1

    def __init__(self, isomorphism: Any) -> None:
        self.isomorphism = isomorphism
        self.domain, self.codomain = isomorphism.domain(), isomorphism.codomain()
        ring = self.domain.base_ring()["x"]
        u, r, s, t = map(ring.base_ring(), isomorphism.tuple())
        self.scaling_factor, self.kernel_polynomial = u, ring(1)
        self.x_map = ring([-r, 1]) * ~(u**2), ring(1)
        self.y_map = ring(~(u**3)), ring([s * r - t, -s]) * ~(u**3)


class FrobeniusStep(Step):
    """(x, y) -> (x^q, y^q), where q is a power of p."""

    scaling_factor = 0

    def __init__(self, E: Curve, q: int) -> None:
        self.domain, self.degree, self.inseparable_degree = E, q, q
        self.codomain = EllipticCurve(E.base_ring(), [a**q for a in E.a_invariants()])
        self.kernel_polynomial = E.base_ring()["x"](1)
        self._count = int(Integer(q).valuation(E.base_ring().characteristic()))

    @cached_property
    def x_map(self) -> tuple[Poly, Poly]:  # type: ignore[override]
        return self.kernel_polynomial.shift(self.degree), self.kernel_polynomial

    def x_image(self, tower: Tower, x: Residue | None) -> Residue | None:
        return None if x is None else tower.top.frobenius(x, self._count)

    def on_model(self, target: CurveModel, P: Point) -> Point:
        return target.frobenius(P, self._count)

    @cached_property
    def y_map(self) -> tuple[Poly, Poly]:  # type: ignore[override]
        linear, cubic = linear_part(self.domain), cubic_part(self.domain)
        M, Z = cubic.parent()(1), cubic.parent()(0)
        for bit in f"{self.degree:b}"[1:]:
            M, Z = (2 * Z - linear * M) * M, cubic * M**2 + Z**2
            if bit == "1":
                M, Z = Z - linear * M, cubic * M
        return M, Z

    def pull_back(self, h: Poly) -> Poly:
        exponent = pow(self.degree, -1, int(h.base_ring().order()) - 1) or 1
        return h.parent()([c**exponent for c in h.list()])


class ScalarStep(Step):
    """Multiplication by an integer that the odd characteristic does not divide."""

    def __init__(self, E: Curve, scalar: int) -> None:
        self.domain = self.codomain = E
        self.scaling_factor, self.degree = scalar, scalar**2

    @cached_property
    def x_map(self) -> tuple[Poly, Poly]:  # type: ignore[override]
        x = self.domain.base_ring()["x"].gen()
        return KummerLine(self.domain.b_invariants()).ladder(x, abs(self.scaling_factor))

    @cached_property
    def y_map(self) -> tuple[Poly, Poly]:  # type: ignore[override]
        N, D = self.x_map
        M = (N.derivative() * D - N * D.derivative()) * ~N.base_ring()(self.scaling_factor)
        return M, self._offset(M)

    @cached_property
    def kernel_polynomial(self) -> Poly:
        return without_repeats(self.domain, self.x_map[1])

    def x_image(self, tower: Tower, x: Residue | None) -> Residue | None:
        return KummerLine.over(self.domain, tower).multiply(x, abs(self.scaling_factor))

    def on_model(self, target: CurveModel, P: Point) -> Point:
        return target.curve.multiply(P, self.scaling_factor)


def image_of_point(steps: Sequence[Step], model: CurveModel, P: Point) -> Point:
    """Return the image on the codomain, or on its twist if ``model`` is a twist."""
    if P is None:
        return None
    x, y = model.x_on_E(P[0]), P[1]
    for step in steps:
        if isinstance(step, (FrobeniusStep, ScalarStep)):
            target = CurveModel(step.codomain, model.tower, model.twisted)
            if (P := step.on_model(target, (model.x_on_model(x), y))) is None:
                return None
            x, y = model.x_on_E(P[0]), P[1]
            continue
        if (image := step.image(model.tower, x)) is None:
            return None
        x, slope, offset = image
        # On a twist in odd characteristic, y is a multiple of 2y + a1 x + a3, which has no offset.
        y = y * slope if model.scales_x else y * slope + offset
    return model.x_on_model(x), y
