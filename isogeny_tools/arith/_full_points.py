"""Points (x, y) of a Montgomery curve, whose multiples come from the ladder."""

from functools import cached_property
from typing import Any

from isogeny_tools._sage import Integer
from isogeny_tools.arith._counting import sage_value
from isogeny_tools.arith._engine import engine_for
from isogeny_tools.arith._line import XLine
from isogeny_tools.arith._points import require_nonsingular
from isogeny_tools.arith._sage_curves import montgomery_curve
from isogeny_tools.arith._types import Curve, Element, RawPoint
from isogeny_tools.arith._weierstrass import Point, WeierstrassCurve

Affine = tuple[Element, Element]


class MontgomeryCurve(WeierstrassCurve):
    """y^2 = x^3 + Ax^2 + x, over a Sage field or a counting field."""

    def __init__(self, A: Element) -> None:
        require_nonsingular(A)
        super().__init__([0, A, 0, 1, 0])
        self.A, self.field = A, A.parent()
        self.p = int(self.field.characteristic())
        self.line = XLine(engine_for(self.field), A)

    @cached_property
    def sage_curve(self) -> Curve:
        return montgomery_curve(self.A)

    def store(self, P: Point, order: int | None = None) -> Any:
        E = self.sage_curve
        if P is None:
            return E(0)
        point = E.point([*map(sage_value, P), E.base_ring()(1)], check=False)
        if order is not None:
            point.set_order(Integer(order), check=False)
        return point

    def abscissa(self, P: RawPoint) -> Element:
        X, Z = self.line.store(P)
        return X / Z

    def on_line(self, P: Point) -> RawPoint:
        return self.line.infinity if P is None else self.line.load(P[0])

    def with_sum(self, P: Affine, x: Element, x_of_sum: Element) -> Affine:
        """Return Q, given x(Q) and x(P + Q), for a P that is not of order 2 (Okeya and Sakurai)."""
        u, y = P
        middle = (u + x) * (u * x + 1) + 2 * self.A * u * x
        return x, (middle - x_of_sum * (u - x) ** 2) / (2 * y)

    def multiply(self, P: Point, n: int) -> Point:
        if P is None or abs(n) < 4 or not P[1]:
            return self.double_and_add(P, n if abs(n) < 4 else n % 2)
        line, base = self.line, self.on_line(P)
        multiple, following = line.climb(f"{abs(n):b}", base, line.infinity, base)
        if line.is_infinity(multiple):
            return None
        if line.is_infinity(following):
            Q = self.negate(P)
        else:
            Q = self.with_sum(P, self.abscissa(multiple), self.abscissa(following))
        return Q if n > 0 else self.negate(Q)

    def lowest_multiple(self, P: RawPoint, ell: int, e: int) -> Element | None:
        """Return x([l^(e - 1)]P) if P has order l^e exactly, and else None."""
        line = self.line
        low = line.multiply(P, ell ** (e - 1))
        is_exact = not line.is_infinity(low) and line.is_infinity(line.multiply(low, ell))
        return self.abscissa(low) if is_exact else None
