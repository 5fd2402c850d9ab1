"""Powers of an element of norm 1."""

from isogeny_tools.arith._fields import field_of
from isogeny_tools.arith._types import Element
from isogeny_tools.arith._units import cube, has_norm_one, square


def _checked(x: Element) -> Element:
    field_of(x)
    if not has_norm_one(x):
        raise ValueError("the element must lie in F_{p^2}, and have norm 1")
    return x


def cyclotomic_square(x: Element) -> Element:
    """Return (a + bi)^2 = (2a^2 - 1) + ((a + b)^2 - 1)i, given a^2 + b^2 = 1.

    Source: ZSP+18, Section 6.1. Cost: 2s + 4a in F_p(i).

    >>> from isogeny_tools.arith import Fp2
    >>> cyclotomic_square(Fp2(71)([65, 65]))
    i
    """
    return square(_checked(x), circle=True)[0]


def cyclotomic_cube(x: Element) -> Element:
    """Return (a + bi)^3 = a(4a^2 - 3) + b(4a^2 - 1)i, given a^2 + b^2 = 1.

    Source: ZSP+18, Sections 1.1 and 6.1. Cost: 2m + 1s + 3a.

    >>> from isogeny_tools.arith import Fp2
    >>> cyclotomic_cube(cyclotomic_cube(Fp2(71)([56, 29])))
    1
    """
    return cube(_checked(x), circle=True)[0]
