"""Products, substitution and square roots of polynomials."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from isogeny_tools.arith._types import Poly


def product_tree(factors: Sequence[Any]) -> Any:
    """Multiply one or more polynomials, in pairs of equal size."""
    if len(factors) == 1:
        return factors[0]
    half = len(factors) // 2
    return product_tree(factors[:half]) * product_tree(factors[half:])


def substitute(f: Poly, numerator: Poly, denominator: Poly) -> Poly:
    """Return denominator^deg(f) f(numerator/denominator), for a nonzero f, by halving f."""
    coefficients = f.list()

    @cache
    def powers(exponent: int) -> tuple[Poly, Poly]:
        return numerator**exponent, denominator**exponent

    def form(start: int, count: int) -> Poly:
        if count == 1:
            return numerator.parent()(coefficients[start])
        low, high = count // 2, count - count // 2
        return form(start, low) * powers(high)[1] + form(start + low, high) * powers(low)[0]

    return form(0, len(coefficients))


def root_of_square(f: Poly) -> Poly:
    """Return the monic squarefree h, given a multiple f of h^2 by a constant."""
    f, field = f.monic(), f.base_ring()
    if field.characteristic() == 2:
        return f.parent()([c ** (field.order() // 2) for c in f.list()[::2]])
    return f.gcd(f.derivative())
