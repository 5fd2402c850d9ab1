"""Isogenies of odd degree and of degree 2 between x-lines."""

from collections.abc import Callable
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools._sage import EllipticCurve
from isogeny_tools.arith import _formulas
from isogeny_tools.arith._counting import CountingField, sage_value, uncounted
from isogeny_tools.arith._engine import Engine, engine_for
from isogeny_tools.arith._fields import coerce, common_field, into
from isogeny_tools.arith._line import XLine
from isogeny_tools.arith._montgomery import right_hand_side
from isogeny_tools.arith._points import XPoint, line_with_points, read_arguments
from isogeny_tools.arith._roots import square_root
from isogeny_tools.arith._sage_fields import extension_of
from isogeny_tools.arith._types import Element, Field, RawPoint

#: Time and memory are linear in the degree, since all the kernel is kept.
MAX_DEGREE = 2**20


class XIsogeny:
    """An isogeny from :func:`odd_isogeny` or :func:`two_isogeny`. Call it on a point.

    ``domain`` and ``codomain`` are Montgomery coefficients, and ``degree`` is the degree. The
    point may lie on the twist, or in an extension of the field of the kernel.
    """

    def __init__(
        self,
        domain: Element,
        codomain: Element,
        degree: int,
        image: Callable[[XPoint], XPoint],
        equation: Callable[[], tuple[Element, Element]],
    ) -> None:
        self.domain = domain
        self.codomain = codomain
        self.degree = degree
        self._image = image
        self._equation = equation

    def __call__(self, P: Any) -> XPoint:
        return self._image(read_arguments(self.domain, P)[2][0])

    def codomain_curve(self) -> Any:
        """Return the quotient curve, as a Sage curve y^2 = x^3 + a2 x^2 + a4 x.

        For odd degree it is the Montgomery curve of ``codomain``. For degree 2 it may be the
        quadratic twist of that curve, which an x-line cannot tell from it.
        """
        a2, a4 = self._equation()
        return EllipticCurve(a2.parent(), [0, a2, 0, a4, 0])

    def __repr__(self) -> str:
        return f"Isogeny of degree {self.degree} from A = {self.domain} to A = {self.codomain}"


def kernel_multiples(line: XLine, K: RawPoint, degree: int, max_degree: int) -> list[RawPoint]:
    """Return [1]K, ..., [(degree - 1)/2]K, after checking that K has this odd order."""
    if degree > max_degree:
        raise ValueError(
            f"the degree {degree} is above the limit {max_degree}; "
            "odd_isogeny and csidh.action take a higher max_degree"
        )
    multiples = [K, line.double(K)] if degree > 1 else [line.infinity, K]
    for _ in range(degree // 2 - 1):
        multiples.append(line.add(multiples[-1], K, multiples[-2]))
    # The order divides 2d + 1 exactly when [d + 1]K = -[d]K.
    X0, Z0, X1, Z1 = map(uncounted, (*line.store(multiples[-2]), *line.store(multiples[-1])))
    multiples = multiples[: degree // 2]
    if X0 * Z1 != X1 * Z0 or any(map(line.is_infinity, multiples)):
        raise ValueError(f"the kernel point does not have order {degree}")
    return multiples


def odd_codomain(line: XLine, multiples: list[RawPoint]) -> Element:
    """Return the new coefficient, through the twisted Edwards curve (a, d) = (A + 2, A - 2)."""
    engine, degree = line.engine, 2 * len(multiples) + 1
    factor = engine.compile(_formulas.codomain_factor)
    pi_plus = pi_minus = engine.one
    for XK, ZK in multiples:
        pi_plus, pi_minus = factor(pi_plus, pi_minus, XK, ZK)
    a = (line.A + 2) ** degree * engine.store(pi_plus) ** 8
    d = (line.A - 2) ** degree * engine.store(pi_minus) ** 8
    return 2 * (a + d) / (a - d)


def odd_image(engine: Engine, multiples: list[RawPoint], P: RawPoint) -> RawPoint:
    """Return x times the product of ((x x_K - 1)/(x - x_K))^2 over the multiples."""
    factor = engine.compile(_formulas.image_factor)
    plus, minus = engine.compile(_formulas.sum_and_difference)(*P)
    numerator = denominator = engine.one
    for XK, ZK in multiples:
        numerator, denominator = factor(numerator, denominator, plus, minus, XK, ZK)
    X, Z = engine.compile(_formulas.times_square)(*P, numerator, denominator)
    return X, Z


def odd_isogeny(A: Element, K: Any, degree: int, *, max_degree: int = MAX_DEGREE) -> XIsogeny:
    """Return the isogeny from E_A with kernel <K>, where K has odd order ``degree``.

    K may lie on the twist, and the degree need not be prime. The order is checked. The map is that
    of Costello and Hisil, and the codomain formula that of Meyer and Reith.

    Cost, with d = (degree - 1)/2: one doubling and d - 1 additions of points for the kernel;
    d (2M + 2A), four powers and a division for the codomain; and d (4M + 4A) + 2M + 2S + 2A for
    each image. A degree above ``max_degree`` is refused.

    >>> from isogeny_tools.arith import Fp
    >>> phi = odd_isogeny(Fp(419)(0), 178, 3)
    >>> phi
    Isogeny of degree 3 from A = 0 to A = 158
    >>> phi(178).is_infinity()
    True
    """
    degree = as_integer(degree, "the degree")
    if degree < 1 or degree % 2 == 0:
        raise ValueError(f"the degree must be odd and positive, not {degree}")
    line, (generator,) = line_with_points(A, K)
    multiples = kernel_multiples(line, generator, degree, as_integer(max_degree, "max_degree"))
    codomain = odd_codomain(line, multiples)

    def image(P: XPoint) -> XPoint:
        engine, kernel = line.engine, multiples
        if (field := common_field(codomain, P.X)) is not engine.field:
            engine = engine_for(field)
            kernel = [(engine.load(X), engine.load(Z)) for X, Z in map(line.store, multiples)]
        raw = odd_image(engine, kernel, (engine.load(P.X), engine.load(P.Z)))
        return XPoint(*map(engine.store, raw))

    return XIsogeny(line.A, codomain, degree, image, lambda: (sage_value(codomain), 1))


def two_isogeny(A: Element, K: Any) -> XIsogeny:
    """Return the isogeny from E_A with kernel <K>, where K = (alpha, 0) has order 2.

    For alpha != 0, x maps to x (alpha x - 1)/(x - alpha) and the new coefficient is 2 - 4 alpha^2.
    The dual isogeny always has kernel (0, 0).

    Source: Nad24, Section 2.3.3.

    Departure: those formulas fail for the kernel (0, 0). There the quotient is
    y^2 = x^3 - 2Ax^2 + (A^2 - 4)x. With r = ``square_root(A^2 - 4)``, x maps to (x^2 + Ax + 1)/(rx)
    and the new coefficient is -2A/r. If r is not in the field, the coefficient and the images lie
    in its quadratic extension, which for F_p is ``Fp2(p)``; for another model, give A in it.

    Cost, for K = (alpha : 1) with alpha != 0: 1S + 3A, and 4M + 2A for each image.

    >>> from isogeny_tools.arith import Fp
    >>> two_isogeny(Fp(11)(3), 2)
    Isogeny of degree 2 from A = 3 to A = 8
    >>> two_isogeny(Fp(11)(0), 0).codomain_curve()
    Elliptic Curve defined by y^2 = x^3 + 7*x over Finite Field of size 11
    """
    field, A, (kernel,) = read_arguments(A, K)
    A = field(A)
    alpha = None if kernel.is_infinity() else kernel.X if kernel.Z == 1 else kernel.x()
    if alpha is None or right_hand_side(sage_value(A), sage_value(alpha)):
        raise ValueError("the kernel point does not have order 2")
    if not alpha:
        return _quotient_by_origin(field, A)
    codomain = 2 - 4 * alpha**2

    def image(P: XPoint) -> XPoint:
        a, X, Z = coerce(alpha, *P)
        return XPoint(X * (a * X - Z), Z * (X - a * Z))

    def equation() -> tuple[Element, Element]:
        return sage_value(alpha) * sage_value(codomain), sage_value(alpha) ** 2

    return XIsogeny(A, codomain, 2, image, equation)


def _quotient_by_origin(field: Field, A: Element) -> XIsogeny:
    discriminant = A**2 - 4
    r = square_root(discriminant)
    if r is None:
        field = _quadratic_extension(field)
        r = square_root(field(into(field, discriminant)))

    def image(P: XPoint) -> XPoint:
        a, scale, X, Z = coerce(A, r, *P)
        XZ = X * Z
        return XPoint(X**2 + a * XZ + Z**2, scale * XZ)

    def equation() -> tuple[Element, Element]:
        return -2 * sage_value(A), sage_value(discriminant)

    return XIsogeny(A, -2 * into(field, A) / r, 2, image, equation)


def _quadratic_extension(field: Field) -> Field:
    if isinstance(field, CountingField):
        return field.quadratic_extension()
    if field.degree() == 1:
        return extension_of(field)
    return field.extension(2, "w", map=True)[0]
