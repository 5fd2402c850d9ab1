"""From Montgomery coefficients and abscissas to Sage's curves and points, and back."""

from typing import Any

from isogeny_tools._sage import (
    EllipticCurve,
    EllipticCurve_generic,
    EllipticCurvePoint_field,
    WeierstrassIsomorphism,
)
from isogeny_tools.arith._counting import sage_value
from isogeny_tools.arith._cubic import cubic_roots
from isogeny_tools.arith._fields import field_of, over, size_key
from isogeny_tools.arith._montgomery import right_hand_side
from isogeny_tools.arith._points import XPoint, read_arguments, require_nonsingular
from isogeny_tools.arith._roots import square_root
from isogeny_tools.arith._types import Element


def require_curve(E: Any) -> None:
    if not isinstance(E, EllipticCurve_generic):
        raise TypeError(f"expected a Sage elliptic curve, not {type(E).__name__}")


def montgomery_curve(A: Element) -> Any:
    """Return y^2 = x^3 + Ax^2 + x as a Sage curve over the field of A.

    >>> from isogeny_tools.arith import Fp
    >>> montgomery_curve(Fp(419)(158))
    Elliptic Curve defined by y^2 = x^3 + 158*x^2 + x over Finite Field of size 419
    """
    A = sage_value(A)
    field = field_of(A)
    require_nonsingular(A)
    return EllipticCurve(field, [0, A, 0, 1, 0])


def montgomery_isomorphism(E: Any) -> Any:
    """Return a Sage isomorphism from E to a curve y^2 = x^3 + Ax^2 + x over the same field.

    Up to six values of A fit. If E has this form, it is kept. Otherwise A is the least of them,
    comparing coefficients in [0, p) from the highest down, so a value in F_p is preferred. For a
    supersingular curve over F_p with p = 3 mod 8, A is unique.

    Raises ``ValueError`` if E has no such model, which may be so even though its twist has one.

    >>> from isogeny_tools.arith import Fp
    >>> E = montgomery_curve(Fp(419)(158)).short_weierstrass_model()
    >>> montgomery_isomorphism(E).codomain().a2()
    158
    """
    require_curve(E)
    field = field_of(E.a1())
    a1, a2, a3, a4, a6 = E.a_invariants()
    if (a1, a3, a4, a6) == (0, 0, 1, 0):
        return WeierstrassIsomorphism(E, (field(1), 0, 0, 0), E)
    c2, c1, c0 = a2 + over(a1**2, 4), a4 + over(a1 * a3, 2), a6 + over(a3**2, 4)
    models = []
    for r in cubic_roots(c2, c1, c0):
        # With (r, 0) at the origin, the scale u of the model has u^4 = the coefficient of x.
        root = square_root((3 * r + 2 * c2) * r + c1)
        for u2 in () if root is None else (root, -root):
            if (u := square_root(u2)) is not None:
                models.append(((3 * r + c2) / u2, u, r))
    if not models:
        raise ValueError("the curve has no model y^2 = x^3 + Ax^2 + x over its field")
    A, u, r = min(models, key=lambda model: size_key(model[0]))
    return WeierstrassIsomorphism(
        E, (u, r, over(a1, -2), over(a3 + a1 * r, -2)), montgomery_curve(A)
    )


def montgomery_coefficient(E: Any) -> Element:
    """Return the coefficient A of the model that :func:`montgomery_isomorphism` chooses.

    >>> from isogeny_tools.arith import Fp2
    >>> montgomery_coefficient(montgomery_curve(Fp2(419)(158)).short_weierstrass_model())
    158
    """
    return montgomery_isomorphism(E).codomain().a2()


def from_sage_point(P: Any) -> XPoint:
    """Return x(P) for a Sage point of a Montgomery curve.

    >>> from isogeny_tools.arith import Fp
    >>> E = montgomery_curve(Fp(11)(0))
    >>> from_sage_point(E(7, 3)), from_sage_point(E(0))
    ((7 : 1), (1 : 0))
    """
    if not isinstance(P, EllipticCurvePoint_field):
        raise TypeError(f"expected a point of a Sage elliptic curve, not {type(P).__name__}")
    return read_arguments(P.curve().a2(), P)[2][0]


def to_sage_point(A: Element, P: Any) -> Any:
    """Return the Sage point of E_A above P whose y is the root that :func:`square_root` chooses.

    Raises ``ValueError`` if P lies on the twist only.

    >>> from isogeny_tools.arith import Fp
    >>> to_sage_point(Fp(11)(0), 7)
    (7 : 3 : 1)
    """
    field, A, (R,) = read_arguments(A, P)
    E = montgomery_curve(field(A))
    if R.is_infinity():
        return E(0)
    x = sage_value(R.X) / sage_value(R.Z)
    y = square_root(right_hand_side(E.a2(), x))
    if y is None:
        raise ValueError("the point lies on the twist: give it in a quadratic extension")
    return E(x, y)
