"""A Sage curve, or its quadratic twist, over the top of a tower."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

from isogeny_tools._sage import EllipticCurve, EllipticCurvePoint_field
from isogeny_tools.arith._tower import Tower
from isogeny_tools.arith._towers import tower_of, twisting_extension
from isogeny_tools.arith._types import Curve, Residue
from isogeny_tools.arith._weierstrass import Point, WeierstrassCurve
from isogeny_tools.errors import SearchExhaustedError

_ABSCISSAS_TO_TRY = 1024


def twisted_invariants(b_invariants: list[Any], D: Any, quarter: Any) -> list[Any]:
    """Return the twist by D for odd p. There (x, y) is (D x, D^(3/2) (y + (a1 x + a3)/2))."""
    b2, b4, b6, _ = (b * quarter for b in b_invariants)
    return [D * 0, D * b2, D * 0, D**2 * b4 * 2, D**3 * b6]


class CurveModel:
    """E over the top of a tower, or its twist by the obstruction D of that field.

    For p = 2 the twist keeps x, and adds T (a1 x + a3) to y, where T^2 + T = D.
    """

    def __init__(self, E: Curve, tower: Tower, twisted: bool) -> None:
        self.E, self.tower, self.twisted = E, tower, twisted
        top = tower.top
        self.scales_x = twisted and top.p != 2
        if self.scales_x:
            b_invariants = [tower.embed(b) for b in E.b_invariants()]
            invariants = twisted_invariants(b_invariants, top.obstruction, pow(4, -1, top.p))
        else:
            a1, a2, a3, a4, a6 = map(tower.embed, E.a_invariants())
            D = top.obstruction if twisted else top.zero
            invariants = [a1, a2 + D * a1**2, a3, a4, a6 + D * a3**2]
        self.curve = WeierstrassCurve(invariants)

    @cached_property
    def sage_curve(self) -> Curve:
        return EllipticCurve(self.tower.field, [*map(self.tower.store, self.curve.a_invariants)])

    def store(self, P: Point) -> Any:
        if P is None:
            return self.sage_curve(0)
        return self.sage_curve.point([*map(self.tower.store, P), self.tower.field(1)], check=False)

    def x_on_E(self, x: Residue) -> Residue:
        return x * ~self.tower.top.obstruction if self.scales_x else x

    def x_on_model(self, x: Residue) -> Residue:
        return x * self.tower.top.obstruction if self.scales_x else x

    def lift(self, x: Residue) -> Point:
        """Return a point of the model with this abscissa, or None if there is none."""
        top, linear, cubic = self.tower.top, self.curve.linear_part(x), self.curve.cubic_part(x)
        if linear == 0:
            y = top.square_root(cubic)
        elif top.p == 2:
            root = top.artin_schreier_root(cubic * ~(linear**2))
            y = None if root is None else root * linear
        else:
            root = top.square_root(linear**2 + cubic * 4)
            y = None if root is None else (root - linear) * ((top.p + 1) // 2)
        return None if y is None else (x, y)

    def random_point(self, rng: Random) -> Point:
        for _ in range(_ABSCISSAS_TO_TRY):
            if (P := self.lift(self.tower.top.random_element(rng))) is not None:
                return self.curve.negate(P) if rng.getrandbits(1) else P
        raise SearchExhaustedError(f"none of {_ABSCISSAS_TO_TRY} random abscissas gave a point")

    @cached_property
    def _conjugate_ratios(self) -> Callable[[int], Residue]:
        """The function from j to T^(1 - p^j), where T^2 = D."""
        top = self.tower.top
        return top.conjugate_products(~top.power(top.obstruction, top.p // 2))

    def frobenius(self, P: Point, count: int) -> Point:
        """Apply the p^count-Frobenius of E, whose coefficients it must fix, also on the twist."""
        if P is None or count == 0:
            return P
        top = self.tower.top
        x, y = (top.frobenius(c, count) for c in P)
        if self.scales_x:
            ratio = self._conjugate_ratios(count)
            square = ratio**2
            return x * square, y * square * ratio
        if self.twisted:
            difference = top.zero
            for _ in range(count):
                difference = difference**2 + top.obstruction
            return x, y + difference * self.curve.linear_part(x)
        return x, y

    def untwist(self, points: list[Point]) -> tuple["CurveModel", list[Point]]:
        """Carry points to E itself, over the quadratic extension if this is the twist."""
        if not self.twisted:
            return self, points
        tower, embed, T = twisting_extension(self.tower)
        model, images = CurveModel(self.E, tower, False), []
        for P in points:
            if P is not None:
                x, y = embed(self.x_on_E(P[0])), embed(P[1])
                linear, half = model.curve.linear_part(x), (tower.top.p + 1) // 2
                P = x, y * ~(T**3) - linear * half if self.scales_x else y + T * linear
            images.append(P)
        return model, images


def read_point(E: Curve, P: Any, embedding: Any) -> tuple[CurveModel, Point]:
    """Recognise a Sage point of E over an extension, or of the twist that ``CurveModel`` builds."""
    if not isinstance(P, EllipticCurvePoint_field):
        raise TypeError(f"expected a point of a Sage elliptic curve, not {type(P).__name__}")
    tower = tower_of(E.base_ring(), P.curve().base_ring(), embedding)
    invariants = [*map(tower.load, P.curve().a_invariants())]
    for twisted in (False, True):
        if (model := CurveModel(E, tower, twisted)).curve.a_invariants == invariants:
            return model, None if P.is_zero() else (tower.load(P.x()), tower.load(P.y()))
    raise ValueError(
        "the point lies neither on the curve nor on the twist that torsion bases use: "
        "for another twist, give the abscissa on the curve itself"
    )
