"""Values of the division polynomials of E_A (BGS22, Sections 5.1 and 5.2)."""

from isogeny_tools._arguments import as_integer
from isogeny_tools.arith._engine import engine_for
from isogeny_tools.arith._fields import coerce, common_field
from isogeny_tools.arith._montgomery import ladder, right_hand_side
from isogeny_tools.arith._points import require_nonsingular
from isogeny_tools.arith._types import Element


def division_polynomials_by_ladder(A: Element, m: int, x: Element) -> tuple[Element, Element]:
    """Return phi_m(x) and psi_m(x)^2, the numerator and denominator of the abscissa of [m]P.

    The ladder gives both times (4x)^(m (2^len(m) - m)). A and x lie in any finite field of odd
    characteristic, and m is any integer.

    Source: BGS22, Proposition 2. Departure: x = 0 is allowed. The ladder has exactly len(m) steps,
    since leading zeros would change the factor.

    Cost: one :func:`~isogeny_tools.arith.ladder`, one power, one inversion and 2M.

    >>> from isogeny_tools.arith import Fp
    >>> division_polynomials_by_ladder(Fp(101)(3), 3, 2)
    (26, 13)
    """
    m = abs(as_integer(m, "m"))
    A, x = coerce(A, x)
    X, Z = ladder(A, m, x)
    if not x:  # the ladder has returned (1, 0) or (0, 1), which are the true values
        return X, Z
    units = int(x.parent().characteristic()) ** int(x.parent().degree()) - 1
    inverse = ~((4 * x) ** (m * (2 ** m.bit_length() - m) % units))
    return X * inverse, Z * inverse


def _double_window(
    f0: Element,
    f1: Element,
    f2: Element,
    f3: Element,
    f4: Element,
    f5: Element,
    f6: Element,
    f7: Element,
    psi2_fourth: Element,
    *,
    odd: bool,
    bit: bool,
) -> tuple[Element, ...]:
    """From f_(k-3), ..., f_(k+4), return the same window around 2k + bit. ``odd`` is k mod 2.

    f_n is psi_n for odd n and psi_n/psi_2 for even n, so that y does not appear.
    """
    f = dict(enumerate((f0, f1, f2, f3, f4, f5, f6, f7), start=-3))
    square = {n: f[n] ** 2 for n in range(-2, 4)}
    product = {n: f[n - 1] * f[n + 1] for n in range(-2, 4)}

    def term(index: int) -> Element:
        n, index_is_odd = divmod(index, 2)
        if not index_is_odd:  # (5)
            return square[n - 1] * product[n + 1] - product[n - 1] * square[n + 1]
        first, second = square[n] * product[n + 1], product[n] * square[n + 1]  # (6)
        return first - psi2_fourth * second if (n + odd) % 2 else psi2_fourth * first - second

    return tuple(term(index + bit) for index in range(-3, 5))


def division_window(A: Element, m: int, x: Element) -> tuple[Element, Element, Element]:
    """Return f_(m-1)(x), f_m(x) and f_(m+1)(x) for m >= 0, where x lies in a field with A."""
    engine = engine_for(x.parent())
    x2 = x**2
    psi3 = ((3 * x + 4 * A) * x + 6) * x2 - 1
    f4 = 2 * (x2 - 1) * ((x2 + 6) * x2 + 2 * A * x * (x2 + 1) + 1)
    psi2_fourth = engine.load((4 * right_hand_side(A, x)) ** 2)
    window = tuple(map(engine.load, (-psi3, -1, -1, 0, 1, 1, psi3, f4)))
    double = {
        (last, bit): engine.compile(_double_window, odd=last == "1", bit=bit == "1")
        for last in "01"
        for bit in "01"
    }
    bits = f"{m:b}"
    for last, bit in zip("0" + bits, bits, strict=False):
        window = double[last, bit](*window, psi2_fourth)
    return engine.store(window[2]), engine.store(window[3]), engine.store(window[4])


def division_polynomial_by_recurrence(A: Element, m: int, x: Element) -> Element:
    """Return psi_m(x) for odd m, and psi_m(x)/(2y) for even m, by a double-and-add chain.

    This is Sage's ``E.division_polynomial(m, x, 0)``. A and x lie in any finite field of odd
    characteristic, and m is any integer.

    Source: BGS22, equations (5) and (6). Departure: the chain keeps eight consecutive values, not
    nine, and shares their squares and products.

    Cost: 26M + 6S + 8A for each bit of m, after a fixed start.

    >>> from isogeny_tools.arith import Fp
    >>> division_polynomial_by_recurrence(Fp(101)(3), 3, 2)
    66
    """
    m = as_integer(m, "m")
    field = common_field(A, x)
    A, x = coerce(A, x)
    require_nonsingular(A)
    value = division_window(A, abs(m), field(x))[1]
    return value if m >= 0 else -value
