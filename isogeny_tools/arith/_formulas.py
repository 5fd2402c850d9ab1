"""The x-only formulas on y^2 = x^3 + Ax^2 + x, without checks. Here a24 = (A + 2)/4.

Each takes and returns a flat sequence of field elements, so that an ``Engine`` can compile it.
"""

from isogeny_tools.arith._types import Element

Two = tuple[Element, Element]
Four = tuple[Element, Element, Element, Element]


def _double(plus: Element, minus: Element, a24: Element) -> Two:
    """BGS22, equation (3), from X + Z and X - Z. It has T = R - S, printed as Q - R."""
    R, S = plus**2, minus**2
    T = R - S
    return R * S, T * (S + a24 * T)


def _cross(plus: Element, minus: Element, XQ: Element, ZQ: Element) -> Two:
    """U + V and U - V of BGS22, equation (2), from X_P + Z_P and X_P - Z_P."""
    U, V = minus * (XQ + ZQ), plus * (XQ - ZQ)
    return U + V, U - V


def _add(plus: Element, minus: Element, XQ: Element, ZQ: Element, XD: Element, ZD: Element) -> Two:
    """BGS22, equation (2). The difference D must be neither O nor (0, 0)."""
    total, difference = _cross(plus, minus, XQ, ZQ)
    return total**2 * ZD, difference**2 * XD


def double(X: Element, Z: Element, a24: Element) -> Two:
    """[2]P. Cost: 3M + 2S + 4A."""
    return _double(X + Z, X - Z, a24)


def add(XP: Element, ZP: Element, XQ: Element, ZQ: Element, XD: Element, ZD: Element) -> Two:
    """P + Q, given D = P - Q. Cost: 4M + 2S + 6A."""
    return _add(XP + ZP, XP - ZP, XQ, ZQ, XD, ZD)


def double_and_add(
    XP: Element,
    ZP: Element,
    XQ: Element,
    ZQ: Element,
    XD: Element,
    ZD: Element,
    a24: Element,
    *,
    affine: bool = False,
) -> Four:
    """[2]P and P + Q, given D = P - Q. Cost: 7M + 4S + 8A, or 1M less if ``affine``: ZD = 1."""
    plus, minus = XP + ZP, XP - ZP
    return *_double(plus, minus, a24), *_add(plus, minus, XQ, ZQ, XD, 1 if affine else ZD)


def sum_and_difference(X: Element, Z: Element) -> Two:
    """Cost: 2A."""
    return X + Z, X - Z


def codomain_factor(pi_plus: Element, pi_minus: Element, XK: Element, ZK: Element) -> Two:
    """Extend the products of X + Z and of X - Z by a kernel point K. Cost: 2M + 2A."""
    return pi_plus * (XK + ZK), pi_minus * (XK - ZK)


def image_factor(
    numerator: Element,
    denominator: Element,
    plus: Element,
    minus: Element,
    XK: Element,
    ZK: Element,
) -> Two:
    """Multiply a fraction by (x x_K - 1)/(x - x_K), given X + Z and X - Z. Cost: 4M + 4A."""
    total, difference = _cross(plus, minus, XK, ZK)
    return numerator * total, denominator * difference


def times_square(X: Element, Z: Element, numerator: Element, denominator: Element) -> Two:
    """Multiply X/Z by the square of a fraction. Cost: 2M + 2S."""
    return X * numerator**2, Z * denominator**2
