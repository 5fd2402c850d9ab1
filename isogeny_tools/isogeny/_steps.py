"""The steps with a trivial kernel, and the image of a point under a chain."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from isogeny_tools._sage import EllipticCurve
from isogeny_tools.arith._kohel import Step, cubic_part, linear_part
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._types import Curve, Poly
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
    """(x, y) -> (x^q, y^q), where q is a power of p. It is part of the dual of a p-isogeny."""

    scaling_factor = 0

    def __init__(self, E: Curve, q: int) -> None:
        ring = E.base_ring()["x"]
        self.domain, self.degree, self.inseparable_degree = E, q, q
        self.codomain = EllipticCurve(E.base_ring(), [a**q for a in E.a_invariants()])
        self.x_map, self.kernel_polynomial = (ring.gen() ** q, ring(1)), ring(1)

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


def image_of_point(steps: Sequence[Step], model: CurveModel, P: Point) -> Point:
    """Return the image on the codomain, or on its twist if ``model`` is a twist."""
    if P is None:
        return None
    x, y = model.x_on_E(P[0]), P[1]
    for step in steps:
        if (image := step.image(model.tower, x)) is None:
            return None
        x, slope, offset = image
        # On a twist in odd characteristic, y is a multiple of 2y + a1 x + a3, which has no offset.
        y = y * slope if model.scales_x else y * slope + offset
    return model.x_on_model(x), y
