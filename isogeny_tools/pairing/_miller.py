"""The loop of Algorithms A.1 and A.2, on elements of a Sage field or a counting field."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from isogeny_tools.arith._fields import conjugate, over
from isogeny_tools.arith._full_points import Affine
from isogeny_tools.arith._types import Element
from isogeny_tools.arith._units import Units
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.pairing import _formulas

_STEPS: dict[int, Any] = {
    2: (_formulas.doubling, _formulas.line),
    3: (_formulas.tripling, _formulas.parabola),
}


def wrong_order(ell: int, e: int) -> ValueError:
    return ValueError(f"the order of the first point does not divide {ell}^{e}")


@dataclass(frozen=True)
class ShortCurve:
    """y^2 = x^3 + ax + b, which a curve becomes when x grows by ``shift``."""

    a: Element
    shift: Element

    @classmethod
    def of_montgomery(cls, A: Element) -> "ShortCurve":
        return cls(1 - A * (shift := over(A, 3)), shift)

    def pairings(
        self, P: Point, points: Sequence[Point], ell: int, e: int, t: tuple[int, int] | None = None
    ) -> list[Element | None]:
        """Return the pairings of order l^e. One is None if its point is a zero of a line.

        ``t`` is the ratio of the ordinates of two entangled points.
        """
        field, finite = self.a.parent(), [Q for Q in points if Q is not None]
        if P is None:
            return [field(1)] * len(points)
        P, *finite = ((x + self.shift, y) for x, y in (P, *finite))
        circle = Units(field, circle=True)
        functions, steps = self._functions(circle, P, finite, ell, e, t)
        values = iter(
            circle.engine.store(circle.onto_roots_of_unity(f, ell**steps)) if f else None
            for f in functions
        )
        return [field(1) if Q is None else next(values) for Q in points]

    def _functions(
        self, circle: Units, P: Affine, points: list[Affine], ell: int, e: int, t: Any
    ) -> tuple[list[Element], int]:
        """Return the values of Miller's function up to F_p, and the exponent of the order of P."""
        engine = circle.engine
        step, accumulate = map(engine.compile, _STEPS[ell])
        entangled = t and engine.compile(_formulas.entangled_lines, t=t)
        X, Y, Z, T, U = map(engine.load, (*P, 1, 1, self.a))  # line 1
        states = [(engine.one, engine.load(x - P[0])) for x, _ in points]  # lines 2 to 4
        raw = [(engine.load(x), engine.load(y)) for x, y in points]
        for steps in range(1, e + 1):  # noqa: B007  # line 5
            before = Y
            X, Y, Z, T, U, *shared = step(X, Y, Z, T, U)
            if engine.zero == Z:
                break
            if entangled:
                (x1, y1), (x2, _) = raw
                both = entangled(*states[0], *states[1], x1, x2, y1, X, T, *shared)
                states = [both[:2], both[2:]]
            else:
                states = [
                    accumulate(*s, *Q, X, T, *shared) for s, Q in zip(states, raw, strict=True)
                ]
        else:
            raise wrong_order(ell, e)
        M, W, L = map(engine.store, shared[:3])
        functions = []
        for (_, y), state in zip(points, states, strict=True):
            f, h = map(engine.store, state)
            g = h if ell == 2 else (M * h + W - L * y) * conjugate(engine.store(before))
            functions.append(f**ell * g)
        return functions, steps
