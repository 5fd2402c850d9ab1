"""Points known by their abscissa, and the reading of curve and point arguments."""

from dataclasses import dataclass
from typing import Any

from isogeny_tools._sage import EllipticCurvePoint_field
from isogeny_tools.arith._counting import sage_value, uncounted
from isogeny_tools.arith._engine import engine_for
from isogeny_tools.arith._fields import coerce, common_field, into
from isogeny_tools.arith._line import XLine
from isogeny_tools.arith._types import Element, Field, RawPoint


@dataclass(frozen=True, eq=False)
class XPoint:
    """The point (X : Z) of the x-line: a pair of points +-P of a curve or of its twist.

    O is (1 : 0). Equality is projective, and a point unpacks as ``X, Z``. Where a function takes a
    point, it also takes an abscissa, or a Sage point of the same curve.

    >>> from isogeny_tools.arith import Fp
    >>> F = Fp(11)
    >>> P = XPoint(F(3), F(2))
    >>> P, P.x(), P == XPoint(F(7))
    ((3 : 2), 7, True)
    """

    X: Element
    Z: Element = 1

    def __post_init__(self) -> None:
        field = common_field(self.X, self.Z)
        for name in ("X", "Z"):
            object.__setattr__(self, name, field(into(field, getattr(self, name))))
        if not self.X and not self.Z:
            raise ValueError("(0 : 0) is not a point")

    def is_infinity(self) -> bool:
        """Return whether this is O."""
        return not self.Z

    def x(self) -> Element:
        """Return the abscissa X/Z. O has none."""
        if self.is_infinity():
            raise ValueError("the point at infinity has no abscissa")
        return self.X / self.Z

    def __iter__(self) -> Any:
        return iter((self.X, self.Z))

    def __repr__(self) -> str:
        return f"({self.X} : {self.Z})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, XPoint):
            return NotImplemented
        try:
            X, Z, X2, Z2 = coerce(*map(sage_value, (*self, *other)))
        except TypeError:  # unrelated fields
            return False
        return X * Z2 == X2 * Z

    def __hash__(self) -> int:
        X, Z = map(sage_value, self)
        return hash(X / Z if Z else None)


def require_nonsingular(A: Element) -> None:
    if A in (2, -2):
        raise ValueError("the curve is singular: A^2 = 4")


def _coordinates(A: Any, P: Any) -> tuple[Any, Any]:
    if isinstance(P, EllipticCurvePoint_field):
        if P.curve().a_invariants() != (0, A, 0, 1, 0):
            raise ValueError(
                f"the point lies on {P.curve()}, not on the Montgomery curve with A = {A}; "
                "montgomery_isomorphism changes the model"
            )
        return (1, 0) if P.is_zero() else (P[0], P[2])
    if isinstance(P, XPoint):
        return P.X, P.Z
    if isinstance(P, (tuple, list)):
        raise TypeError("a pair could mean (x, y) or (X : Z): pass x alone, or XPoint(X, Z)")
    return P, 1


def read_arguments(A: Any, *points: Any) -> tuple[Field, Element, list[XPoint]]:
    """Check a coefficient and points, and bring them into their common field."""
    pairs = [_coordinates(A, P) for P in points]
    field = common_field(A, *(c for pair in pairs for c in pair))
    A = into(field, A)
    require_nonsingular(A)
    return field, A, [XPoint(field(into(field, X)), into(field, Z)) for X, Z in pairs]


def line_with_points(A: Any, *points: Any) -> tuple[XLine, list[RawPoint]]:
    """Return the x-line for these arguments, and the points on it."""
    field, A, read = read_arguments(A, *points)
    line = XLine(engine_for(field), A)
    return line, [line.load(*P) for P in read]


def require_difference(line: XLine, P: RawPoint, Q: RawPoint, D: RawPoint) -> None:
    """Check that D is x(P - Q) or x(P + Q), the roots of one quadratic equation."""
    elements = (line.engine.field(line.A), *line.store(P), *line.store(Q), *line.store(D))
    A, XP, ZP, XQ, ZQ, XD, ZD = map(uncounted, elements)
    middle = (XP * XQ + ZP * ZQ) * (XP * ZQ + XQ * ZP) + 2 * A * XP * XQ * ZP * ZQ
    if ((XP * ZQ - XQ * ZP) * XD) ** 2 - 2 * middle * XD * ZD + ((XP * XQ - ZP * ZQ) * ZD) ** 2:
        raise ValueError("the third point is not the difference of the other two on this curve")
