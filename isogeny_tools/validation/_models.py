"""The tests on other curve models (BGS22, Section 6)."""

from typing import Any

from isogeny_tools.arith._types import Element
from isogeny_tools.validation._inputs import in_quadratic_field
from isogeny_tools.validation._routes import Request, decide_two_torsion_form, decide_weierstrass
from isogeny_tools.validation._verdict import DEFAULT_ERROR_BOUND, Verdict


def _coefficients(*values: Any) -> list[Element]:
    elements = in_quadratic_field(*values)
    field = max((x.parent() for x in elements), key=lambda field: field.degree())
    return [field(x) for x in elements]


def weierstrass_test(
    a: Element,
    b: Element,
    *,
    algorithm: str | None = "auto",
    seed: int | None = None,
    error_bound: Any = DEFAULT_ERROR_BOUND,
    proof: bool = False,
) -> Verdict:
    """Test y^2 = x^3 + ax + b over F_p or F_{p^2}. The options are those of ``is_supersingular``.

    Source: BGS22, Section 6.

    Departure: the paper gives each model its own ladder and walk. Here a point of order 2, which a
    supersingular curve must have, leads to a Montgomery curve by a twist or one 2-isogeny, and the
    chosen test runs there. For p = 1 mod 4 that curve is over F_{p^2}.

    Cost: one cubic and one square root, besides the test.

    >>> from isogeny_tools.arith import Fp
    >>> bool(weierstrass_test(Fp(13)(1), 4, algorithm="doliskani"))
    True
    """
    request = Request(algorithm, seed, error_bound, proof)
    a, b = _coefficients(a, b)
    if not 4 * a**3 + 27 * b**2:
        raise ValueError("the curve is singular: 4a^3 + 27b^2 = 0")
    return decide_weierstrass(a, b, request)


def edwards_test(
    a: Element,
    d: Element,
    *,
    algorithm: str | None = "auto",
    seed: int | None = None,
    error_bound: Any = DEFAULT_ERROR_BOUND,
    proof: bool = False,
) -> Verdict:
    """Test the twisted Edwards curve ax^2 + y^2 = 1 + dx^2 y^2 over F_p or F_{p^2}.

    It is birational to y^2 = x(x^2 + 2(a + d)x + (a - d)^2). Source, options and departure are
    those of :func:`weierstrass_test`, without the cubic.

    >>> from isogeny_tools.arith import Fp
    >>> bool(edwards_test(Fp(419)(160), 156))
    True
    """
    request = Request(algorithm, seed, error_bound, proof)
    a, d = _coefficients(a, d)
    if not a or not d or a == d:
        raise ValueError("the curve is singular: ad(a - d) = 0")
    return decide_two_torsion_form(2 * (a + d), (a - d) ** 2, request)


def surface_test(
    A: Element,
    *,
    algorithm: str | None = "auto",
    seed: int | None = None,
    error_bound: Any = DEFAULT_ERROR_BOUND,
    proof: bool = False,
) -> Verdict:
    """Test y^2 = x^3 + Ax^2 - x, the model of CSURF for curves on the surface.

    For p = 3 mod 4, the quotient by (0, 0) is the neighbour on the floor that the test starts
    from. Source, options and departure are those of :func:`weierstrass_test`, without the cubic.

    >>> from isogeny_tools.arith import Fp
    >>> [A for A in Fp(23) if surface_test(A, algorithm="modified_sutherland")]
    [0, 9, 14]
    """
    request = Request(algorithm, seed, error_bound, proof)
    (A,) = _coefficients(A)
    if not A**2 + 4:
        raise ValueError("the curve is singular: A^2 = -4")
    return decide_two_torsion_form(A, A.parent()(-1), request)
