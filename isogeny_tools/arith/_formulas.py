"""The x-only formulas on y^2 = x^3 + Ax^2 + x, without checks. Here a24 = (A + 2)/4.

Each takes and returns a flat sequence of field elements, so that an ``Engine`` can compile it.
"""

from isogeny_tools.arith._types import Element

Two = tuple[Element, Element]
Four = tuple[Element, Element, Element, Element]


def double_from_sums(plus: Element, minus: Element, a24: Element, denominator: Element = 1) -> Two:
    """BGS22, equation (3), from X + Z and X - Z. It has T = R - S, printed as Q - R."""
    R, S = plus**2, minus**2
    T, S = R - S, S * denominator
    return R * S, T * (S + a24 * T)


def _cross(plus: Element, minus: Element, XQ: Element, ZQ: Element) -> Two:
    """U + V and U - V of BGS22, equation (2), from X_P + Z_P and X_P - Z_P."""
    U, V = minus * (XQ + ZQ), plus * (XQ - ZQ)
    return U + V, U - V


def add_from_sums(
    plus: Element, minus: Element, XQ: Element, ZQ: Element, XD: Element, ZD: Element
) -> Two:
    """BGS22, equation (2). The difference D must be neither O nor (0, 0)."""
    total, difference = _cross(plus, minus, XQ, ZQ)
    return total**2 * ZD, difference**2 * XD


def double(X: Element, Z: Element, a24: Element) -> Two:
    """[2]P. Cost: 3M + 2S + 4A."""
    return double_from_sums(X + Z, X - Z, a24)


def add(XP: Element, ZP: Element, XQ: Element, ZQ: Element, XD: Element, ZD: Element) -> Two:
    """P + Q, given D = P - Q. Cost: 4M + 2S + 6A."""
    return add_from_sums(XP + ZP, XP - ZP, XQ, ZQ, XD, ZD)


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
    return *double_from_sums(plus, minus, a24), *add_from_sums(
        plus, minus, XQ, ZQ, XD, 1 if affine else ZD
    )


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


def projective_double(X: Element, Z: Element, a: Element, c: Element) -> Two:
    """[2]P, where a24 = a/c. Cost: 4M + 2S + 4A."""
    return double_from_sums(X + Z, X - Z, a, c)


def triple(X: Element, Z: Element, a: Element, c: Element, *, affine: bool = False) -> Two:
    """[3]P, where 2A = a/c, by ZSP+18, Algorithm 7.1, with 4 t3 in line 3 (correction Z1).

    Cost: 7M + 6S + 9A, or 2M less if ``affine``: c = 1.
    """
    c = 1 if affine else c
    t1, t2 = X**2, Z**2
    t3 = t1 + t2
    t4 = a * ((X + Z) ** 2 - t3) + t3 * c * 4
    t3 = (t1 - t2) ** 2 * c
    return X * (t2 * t4 - t3) ** 2, Z * (t1 * t4 - t3) ** 2


# A codomain formula takes a kernel point, and returns the next curve and the constants of its map.


def two_codomain(XK: Element, ZK: Element) -> Four:
    """The next a24 = 1 - x_K^2, as a fraction. Cost: 2S + 3A."""
    square = ZK**2
    return square - XK**2, square, XK + ZK, XK - ZK


def two_image(X: Element, Z: Element, plus: Element, minus: Element) -> Two:
    """x (x x_K - 1)/(x - x_K). Cost: 4M + 4A."""
    total, difference = _cross(plus, minus, X, Z)
    return X * total, -(Z * difference)


def three_codomain(XK: Element, ZK: Element) -> Four:
    """The next 2A = (1 + 18 x_K^2 - 27 x_K^4)/(2 x_K), as a fraction."""
    XX, ZZ = XK**2, ZK**2
    nine = XX * 9
    return (ZZ + nine * 2) * ZZ - nine * 3 * XX, XK * ZK * ZZ * 2, XK + ZK, XK - ZK


def three_image(X: Element, Z: Element, plus: Element, minus: Element) -> Two:
    """x ((x x_K - 1)/(x - x_K))^2. Cost: 4M + 2S + 4A."""
    return times_square(X, Z, *_cross(plus, minus, X, Z))


def four_codomain(XK: Element, ZK: Element) -> tuple[Element, ...]:
    """Two steps of degree 2 at once: the next a24 = 1 - x_K^4. Cost: 4S + 5A."""
    square = ZK**2
    fourth = square**2
    return fourth - (XK**2) ** 2, fourth, XK + ZK, XK - ZK, square * 4


def four_image(X: Element, Z: Element, plus: Element, minus: Element, four_ZZ: Element) -> Two:
    """Cost: 6M + 2S + 6A."""
    total, difference = X + Z, X - Z
    U, V, t = total * minus, difference * plus, total * difference * four_ZZ
    S, D = (U + V) ** 2, (U - V) ** 2
    return S * (S + t), D * (t - D)


def special_four_codomain(k: Element, A: Element) -> Four:
    """For the kernel at x = k, which is 1 or -1, and holds (0, 0): the next a24 = 4/(2 - kA)."""
    return k**2 * 4, 2 - k * A, k + 0, A - k * 2


def special_four_image(X: Element, Z: Element, k: Element, scale: Element) -> Two:
    """(x^2 + Ax + 1)(x + k)^2/((A - 2k) x (x - k)^2), where ``scale`` is A - 2k."""
    kZ, scaled = Z * k, X * Z * scale
    outside = (X + kZ) ** 2
    return (outside + scaled) * outside, scaled * (X - kZ) ** 2
