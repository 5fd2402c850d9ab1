"""The checks on field elements that the tests share."""

from typing import Any

from isogeny_tools.arith._fields import as_pair_if_quadratic, coerce, field_of
from isogeny_tools.arith._points import require_nonsingular
from isogeny_tools.arith._types import Element


def in_prime_field(x: Any, name: str) -> Element:
    if field_of(x).degree() != 1:
        raise ValueError(f"this test needs {name} in F_p, not in an extension")
    return x


def in_quadratic_field(*values: Any) -> list[Element]:
    """Return the values in their common field, F_p or F_{p^2}, with pairs for Sage's F_{p^2}."""
    elements = coerce(*values)
    if any(x.parent().degree() > 2 for x in elements):
        raise ValueError("this test works over F_p and F_{p^2}; is_supersingular takes any field")
    return [as_pair_if_quadratic(x) for x in elements]


def prime_field_coefficient(A: Any) -> Element:
    require_nonsingular(in_prime_field(A, "A"))
    return A
