"""Roots of cubics. At 512 bits, radicals are several times faster than factoring."""

from gmpy2 import legendre, lucasv_mod

from isogeny_tools._sage import pari
from isogeny_tools.arith._counting import CountingField, uncounted
from isogeny_tools.arith._fields import (
    as_pair_if_quadratic,
    characteristic,
    coordinates,
    over,
    size_key,
)
from isogeny_tools.arith._quadratic import Pair
from isogeny_tools.arith._roots import is_square, square_root
from isogeny_tools.arith._sage_fields import PairModel
from isogeny_tools.arith._types import Element


def quadratic_roots(c1: Element, c0: Element) -> list[Element]:
    """Return the roots of x^2 + c1 x + c0 in the field, with multiplicity."""
    delta = square_root(c1**2 - 4 * c0)
    return [] if delta is None else [over(delta - c1, 2), over(-delta - c1, 2)]


def cubic_roots(c2: Element, c1: Element, c0: Element) -> list[Element]:
    """Return the roots of x^3 + c2 x^2 + c1 x + c0 in the field, sorted, with multiplicity.

    A counting field books the search for the first root as one root, at its own level.
    """
    field = c2.parent()
    root = _one_root(*map(uncounted, (c2, c1, c0)))
    if isinstance(field, CountingField):
        field._tally["roots"] += 1
        root = root if root is None else field([root.re, root.im] if field.degree() > 1 else root)
    if root is None:
        return []
    return sorted([root, *quadratic_roots(c2 + root, (c2 + root) * root + c1)], key=size_key)


def _one_root(c2: Element, c1: Element, c0: Element) -> Element | None:
    field = c2.parent()
    if field.degree() == 2 and not isinstance(c2, Pair):
        root = _one_root(*map(as_pair_if_quadratic, (c2, c1, c0)))
        return None if root is None else PairModel(field).join(root)
    if field.degree() > 2 or characteristic(c2) == 3:
        return _root_by_factoring(c2, c1, c0)
    shift = over(c2, 3)
    a = c1 - c2 * shift
    b = (2 * shift**2 - c1) * shift + c0
    if not b:
        root = b
    elif not a or not 4 * a**3 + 27 * b**2:
        root = _root_by_factoring(field(0), a, b)
    else:
        root = _root_by_lucas(a, b) if field.degree() == 1 else _root_by_cardano(a, b)
    return None if root is None else root - shift


def _root_by_lucas(a: Element, b: Element) -> Element | None:
    """Solve x^3 + ax + b = 0 in F_p.

    Cardano's x = u + v has uv = -a/3. The ratio w = u/v has w^3 + w^-3 = -27 b^2/a^3 - 2, so w^3
    lies in a cyclic group of order p +- 1, in which a Lucas sequence takes the cube root.
    """
    field, p = a.parent(), characteristic(a)
    trace = int(-27 * b**2 / a**3 - 2)
    order = p - legendre(trace**2 - 4, p)
    if order % 3 == 0:
        order //= 3
        if lucasv_mod(trace, 1, order, p) != 2:
            return None
        if order % 3 == 0:
            return _root_by_factoring(field(0), a, b)
    x_squared = over(a, -3) * (field(int(lucasv_mod(trace, 1, pow(3, -1, order) + order, p))) + 2)
    return -b / (x_squared + a)


def _root_by_cardano(a: Pair, b: Pair) -> Pair | None:
    """Solve x^3 + ax + b = 0 in F_{p^2}, which holds the cube roots of unity."""
    discriminant = over(b**2, 4) + over(a**3, 27)
    if not is_square(discriminant):
        return _root_by_factoring(a.field(0), a, b)
    (cube,) = _to_pari(square_root(discriminant) - over(b, 2))
    is_cube, root = cube.ispower(3)
    if not is_cube:
        return None
    u = _from_pari(root, a)
    return u - a / (3 * u)


def _root_by_factoring(c2: Element, c1: Element, c0: Element) -> Element | None:
    # Sage's roots() would first prove p prime.
    roots = pari.Pol([1, *_to_pari(c2, c1, c0)], "x").polrootsmod()
    return _from_pari(roots[0], c2) if len(roots) else None


def _to_pari(*values: Element) -> list[Element]:
    field = values[0].parent()
    if field.degree() == 1:
        return [pari(x) for x in values]
    modulus = [-field.nonresidue, 0, 1] if isinstance(values[0], Pair) else field.modulus().list()
    one = pari.Mod(1, characteristic(values[0]))
    w = (pari.Polrev([int(c) for c in modulus], "w") * one).ffgen()
    return [sum(c * w**k for k, c in enumerate(coordinates(x))) for x in values]


def _from_pari(x: Element, like: Element) -> Element:
    field = like.parent()
    if field.degree() == 1:
        return field(int(x.lift()))
    return field([int(c) for c in x.getattr("pol").Vecrev(field.degree())])
