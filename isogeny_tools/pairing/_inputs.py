"""Reading Sage points, and the value from PARI."""

from collections.abc import Sequence
from typing import Any

from isogeny_tools._sage import EllipticCurvePoint_field, pari
from isogeny_tools.arith._counting import CountingField
from isogeny_tools.arith._fields import over
from isogeny_tools.arith._integers import read_order
from isogeny_tools.arith._towers import base_field_of
from isogeny_tools.arith._types import Curve, Element, Field
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.pairing._miller import ShortCurve


def curve_of(points: Sequence[Any]) -> Curve:
    for P in points:
        if not isinstance(P, EllipticCurvePoint_field):
            raise TypeError(f"expected a point of a Sage elliptic curve, not {type(P).__name__}")
        if P.curve() != points[0].curve():
            raise ValueError("the points lie on different curves, or fields: move them to one")
    base_field_of(points[0].curve())
    return points[0].curve()


def as_points(points: Any, name: str, count: int | None = None) -> list[Any]:
    if isinstance(points, EllipticCurvePoint_field) or not hasattr(points, "__iter__"):
        raise TypeError(f"{name} must be a list of points, not {type(points).__name__}")
    if len(points := list(points)) != (count or len(points)):
        raise ValueError(f"{name} must have {count} points, not {len(points)}")
    return list(points)


def suits_the_paper(field: Field, order: int) -> bool:
    p = field.characteristic()
    return bool(field.degree() == 2 and p > 3 and (p + 1) % order == 0)


def read_pairing(
    points: Sequence[Any], ell: int, e: Any, counting_field: Any = None
) -> tuple[ShortCurve, list[Point], int]:
    """Return the curve, the points with their ordinates on it, and the exponent."""
    E, e = curve_of(points), read_order(e, "the exponent")
    field = E.base_ring()
    if e > field.characteristic().bit_length() or not suits_the_paper(field, ell**e):
        raise ValueError(
            f"this needs a curve over F_{{p^2}}, with p > 3 and p + 1 divisible by {ell}^{e}: "
            "tate_pairing takes any"
        )
    if counting_field is not None and not isinstance(counting_field, CountingField):
        raise TypeError(f"expected a CountingField, not {type(counting_field).__name__}")
    if counting_field and (counting_field.characteristic(), counting_field.degree()) != (
        field.characteristic(),
        2,
    ):
        raise ValueError("counting_field must count the field of the curve")
    into = counting_field or field
    curve = ShortCurve(into(over(E.c4(), -48)), into(over(E.b2(), 12)))
    centred = ((P[0], P[1] + over(E.a1() * P[0] + E.a3(), 2)) if P else None for P in points)
    return curve, [P and (into(P[0]), into(P[1])) for P in centred], e


def by_pari(P: Any, Q: Any, n: int) -> Element:
    field = P.curve().base_ring()
    return field(pari.elltatepairing(P.curve(), P, Q, n) ** ((field.order() - 1) // n))
