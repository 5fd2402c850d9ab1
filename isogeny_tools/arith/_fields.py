"""What the algorithms ask of a field, answered alike for Sage fields, pairs and counting fields."""

from collections.abc import Callable
from random import Random
from typing import Any

from isogeny_tools._arguments import is_integer
from isogeny_tools._randomness import generator
from isogeny_tools.arith._counting import CountingElement, CountingField, uncounted
from isogeny_tools.arith._quadratic import Pair, QuadraticField
from isogeny_tools.arith._sage_fields import (
    PairModel,
    is_sage_field,
    require_odd_characteristic,
    same_model,
    standard_nonresidue,
)
from isogeny_tools.arith._types import Element, Field


def field_of(x: Any) -> Field:
    """Return the finite field of odd characteristic that x belongs to."""
    field: Field = x.parent() if hasattr(x, "parent") else None
    if not (isinstance(field, (CountingField, QuadraticField)) or is_sage_field(field)):
        hint = ": write F(x) for the field F that you mean" if is_integer(x) else ""
        raise TypeError(f"expected an element of a finite field, not {type(x).__name__}{hint}")
    require_odd_characteristic(field.characteristic())
    return field


def characteristic(x: Element) -> int:
    return int(x.parent().characteristic())


def common_field(*values: Any) -> Field:
    """Return the largest field among the values, which must contain the others. Integers adapt."""
    fields = [field_of(x) for x in [x for x in values if not is_integer(x)] or values]
    largest = max(fields, key=lambda field: (isinstance(field, CountingField), field.degree()))
    for field in fields:
        if obstacle := _obstacle_to_embedding(field, largest):
            raise TypeError(f"the arguments lie in unrelated fields: {obstacle}")
    return largest


def _obstacle_to_embedding(small: Field, large: Field) -> str | None:
    if small is large:
        return None
    if small.characteristic() != large.characteristic():
        return "their characteristics differ"
    if isinstance(small, CountingField):
        is_own = small is large.prime_subfield()
        return None if is_own else "two counting fields, each with its own tally"
    if isinstance(large, (CountingField, QuadraticField)):
        fits = small.degree() <= large.degree()
    else:
        fits = small.degree() == 1 or large.has_coerce_map_from(small) or same_model(large, small)
    if fits:
        return None
    return f"Sage has no embedding of the one of degree {small.degree()} in the other"


def into(field: Field, x: Any) -> Element:
    """Bring x into a field that contains it.

    A counting element stays where it is, since a product with an element of F_p costs less.
    """
    if isinstance(x, CountingElement):
        return x
    if is_integer(x):
        return field(int(x))
    if x.parent() is field:
        return x
    if x.parent().degree() == 1:
        return field(int(x))
    if is_sage_field(field) and not field.has_coerce_map_from(x.parent()):
        return field(list(coordinates(x)))  # the same model, as common_field has checked
    return field(x)


def over(x: Element, n: int) -> Element:
    """Return x/n. At its first division by an integer, Sage's F_{p^2} would prove p prime."""
    return x / x.parent()(n) if is_sage_field(x.parent()) else x / n


def coerce(*values: Any) -> list[Element]:
    """Return the values as elements of their common field."""
    field = common_field(*values)
    return [into(field, x) for x in values]


def as_pair_if_quadratic(x: Element) -> Element:
    """Turn an element of Sage's F_{p^2} into a pair, and leave any other as it is."""
    field = x.parent()
    return PairModel(field).split(x) if is_sage_field(field) and field.degree() == 2 else x


def quadratic_field(field: Field) -> Field:
    """Return F_{p^2} over or equal to ``field``: pairs, counted if ``field`` is."""
    if field.degree() == 2:
        return field
    if isinstance(field, CountingField):
        return field.quadratic_extension()
    return QuadraticField(field, standard_nonresidue(int(field.characteristic())))


def on_pairs(function: Callable[[Pair], Any], x: Element) -> Any:
    """Apply a function on pairs to an element of F_{p^2}, and bring a pair result back."""
    if isinstance(x, Pair):
        return function(x)
    if isinstance(x, CountingElement):
        result = function(x._inner)
        return CountingElement(x.parent(), result) if isinstance(result, Pair) else result
    model = PairModel(x.parent())
    result = function(model.split(x))
    return model.join(result) if isinstance(result, Pair) else result


def conjugate(x: Element) -> Element:
    """Return x^p for x in F_{p^2}."""
    return on_pairs(Pair.conjugate, x)


def coordinates(x: Element) -> tuple[int, ...]:
    """Return the coefficients of x in [0, p), the constant one first."""
    x = uncounted(x)
    if isinstance(x, Pair):
        return int(x.re), int(x.im)
    degree = x.parent().degree()
    return (int(x),) if degree == 1 else tuple(map(int, x.polynomial().padded_list(degree)))


def size_key(x: Element) -> tuple[int, ...]:
    """Order a field by coefficients, the highest first, so that F_p comes before the rest."""
    return coordinates(x)[::-1]


def generator_for(seed: Any, x: Element) -> Random:
    """Return the generator for a randomised computation on the input x."""
    return generator(seed, characteristic(x), *coordinates(x))


def random_element(field: Field, rng: Random) -> Element:
    p = int(field.characteristic())
    coefficients = [rng.randrange(p) for _ in range(field.degree())]
    return field(coefficients if len(coefficients) > 1 else coefficients[0])


def fp2_div(c1: Element, c2: Element) -> Element:
    """Return c1/c2 in F_{p^2}, with one inversion in F_p.

    Source: Nad24, Algorithm 7. Raises ``ZeroDivisionError`` if c2 = 0.

    Departure: the norm in line 3 takes two squarings in F_p, not a product in F_{p^2}.

    Cost: 2M + 1i + 2s + 1a, where one M is by an element of F_p. In all, 5m + 2s + 6a + 1i.

    >>> from isogeny_tools.arith import Fp2
    >>> i = Fp2(11).gen()
    >>> fp2_div(3 + 2 * i, 1 + i)
    5*i + 8
    """
    field = common_field(c1, c2)
    if field.degree() != 2:
        raise ValueError(f"expected elements of F_{{p^2}}, not of {field}")
    c1, c2 = (field(into(field, c)) for c in (c1, c2))
    if not c2:
        raise ZeroDivisionError("division by zero in F_{p^2}")
    N = c1 * conjugate(c2)
    D = ~on_pairs(Pair.norm, c2)
    return N * into(field, D)
