"""Squares and square roots."""

import gmpy2

from isogeny_tools._sage import pari
from isogeny_tools.arith._counting import counted_as
from isogeny_tools.arith._fields import characteristic, field_of, on_pairs, size_key
from isogeny_tools.arith._quadratic import Pair
from isogeny_tools.arith._types import Element


@counted_as("legendre_symbols")
def legendre_symbol(x: Element) -> int:
    """Return the Legendre symbol of x in F_p, by Euler's criterion: x^((p-1)/2).

    Source: Nad24, Algorithm 9. :func:`is_square` is the tuned twin.

    Departure: the result is 1, -1 or 0. As printed, 0 is reported as a non-square.

    Cost: 1l.

    >>> from isogeny_tools.arith import Fp
    >>> [legendre_symbol(Fp(7)(x)) for x in range(7)]
    [0, 1, 1, -1, 1, -1, -1]
    """
    if field_of(x).degree() != 1:
        raise ValueError("the Legendre symbol needs an element of F_p; use is_square")
    power = x ** ((characteristic(x) - 1) // 2)
    return -1 if power == -1 else int(power)


@counted_as("legendre_symbols")
def is_square(x: Element) -> bool:
    """Return whether x is a square in its finite field, of odd characteristic. Zero is one.

    An element of F_{p^2} is a square exactly when its norm is a square in F_p (Nad24,
    Appendix A.3). There, quadratic reciprocity takes the place of the exponentiation.

    Cost: 1l in F_p, and 2s + 1a + 1l in F_p(i).

    >>> from isogeny_tools.arith import Fp, Fp2
    >>> is_square(Fp(7)(-1)), is_square(Fp2(7)(-1))
    (False, True)
    """
    degree = field_of(x).degree()
    if degree == 1:
        return gmpy2.legendre(int(x), characteristic(x)) >= 0
    return is_square(on_pairs(Pair.norm, x)) if degree == 2 else bool(x.is_square())


@counted_as("roots")
def square_root(x: Element) -> Element | None:
    """Return a square root of x in its finite field, of odd characteristic, or None.

    Of the two roots it is the one with the smaller leading coefficient in [0, p), so the result is
    the same in every version of Sage. For p = 3 mod 4 the method in F_p is that of BGS22,
    Appendix A. In F_{p^2} this is the twin of :func:`sqrt_fp2` that takes any p and spends no
    exponentiation on a non-square.

    Cost: 1r in F_p. In F_{p^2}, two of those and a few cheaper operations.

    >>> from isogeny_tools.arith import Fp, Fp2
    >>> square_root(Fp(11)(4)), square_root(Fp(11)(-1)), square_root(Fp2(11)(-1))
    (2, None, i)
    """
    field = field_of(x)
    p = characteristic(x)
    if field.degree() == 2:
        root = on_pairs(_root_of_pair, x)
    elif not is_square(x):
        root = None
    elif field.degree() > 2:
        root = x.sqrt()
    else:
        root = x ** ((p + 1) // 4) if p % 4 == 3 else field(int(pari(x).sqrt().lift()))
    return None if root is None else min(root, -root, key=size_key)


def _root_of_pair(x: Pair) -> Pair | None:
    a, b = x.re, x.im
    if not b:
        if is_square(a):
            return Pair(x.field, square_root(a), b)
        return Pair(x.field, b, square_root(a / x.field.nonresidue))
    rho = square_root(x.norm())
    if rho is None:
        return None
    # The two candidates multiply to a non-square, so exactly one is a square.
    gamma = (a + rho) / 2
    sigma = square_root(gamma if is_square(gamma) else gamma - rho)
    return Pair(x.field, sigma, b / (2 * sigma))


@counted_as("roots")
def sqrt_fp2(x: Element) -> Element | None:
    """Return a square root of x in F_{p^2}, or None, with two exponentiations and no inversion.

    Source: BGS22, Algorithm 7. It needs p = 3 mod 4; the field may have any modulus.

    Departure: only line 10 is under the condition of line 9.

    Cost: 6m + 5s + 4a + 2r in F_p for a square, and 1m + 3s + 1a + 1r for a non-square.

    >>> from isogeny_tools.arith import Fp2
    >>> i = Fp2(11).gen()
    >>> sqrt_fp2(5 + i), sqrt_fp2(1 + i)
    (9*i + 8, None)
    """
    field = field_of(x)
    if field.degree() != 2 or field.characteristic() % 4 != 3:
        raise ValueError("sqrt_fp2 needs an element of F_{p^2} with p = 3 mod 4; use square_root")
    return on_pairs(_algorithm_7, x)


def _algorithm_7(x: Pair) -> Pair | None:
    a, b = x.re, x.im
    delta = x.norm()
    rho = delta * progenitor(delta)
    if rho**2 != delta:
        return None
    gamma = (a + rho) / 2
    if not gamma:
        gamma = -rho
    mu = progenitor(gamma)
    sigma = gamma * mu
    gamma_inverse = sigma * mu**3
    tau = sigma * gamma_inverse
    omega = b / 2 * tau
    if sigma**2 == gamma:
        return Pair(x.field, sigma, omega)
    return Pair(x.field, omega, -sigma)


@counted_as("roots")
def progenitor(x: Element) -> Element:
    return x ** ((characteristic(x) - 3) // 4)
