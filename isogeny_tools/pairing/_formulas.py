"""The steps of ZSP+18, Algorithms A.1 and A.2, on y^2 = x^3 + ax + b.

A point is (X, Y, Z, T, U), with x = X/Z^2, y = Y/Z^3, T = Z^2 and U = aZ^4. A step returns the next
point, and then what its function needs. The paper's primes are a trailing underscore.
"""

from functools import partial

from isogeny_tools.arith._fields import conjugate, on_pairs
from isogeny_tools.arith._quadratic import Pair
from isogeny_tools.arith._types import Element

Many = tuple[Element, ...]


def doubling(X: Element, Y: Element, Z: Element, T: Element, U: Element) -> Many:
    """Algorithm A.1, lines 6 to 10."""
    X2, Y2 = X**2, Y**2
    W = Y2 * 2
    W2 = W**2
    M, S = X2 * 3 + U, (X + W) ** 2 - X2 - W2
    X_, twice_W2 = M**2 - S * 2, W2 * 2
    Y_, Z_ = M * (S - X_) - twice_W2, (Y + Z) ** 2 - Y2 - T
    return X_, Y_, Z_, Z_**2, twice_W2 * 2 * U, M, W, Z_ * T


def _accumulate_line(
    f: Element, h: Element, x: Element, Ly: Element, X: Element, T: Element, M: Element, W: Element
) -> Many:
    g, h = M * h + W - Ly, T * x - X
    return f**2 * (g * conjugate(h)), h


def line(
    f: Element,
    h: Element,
    x: Element,
    y: Element,
    X: Element,
    T: Element,
    M: Element,
    W: Element,
    L: Element,
) -> Many:
    """Algorithm A.1, lines 16 to 18 and 22, for the point (x, y). Return f and h."""
    return _accumulate_line(f, h, x, L * y, X, T, M, W)


def _times_small(c: int, d: int, z: Pair) -> Pair:
    if c == d:
        return Pair(z.field, (z.re - z.im) * c, (z.re + z.im) * c)
    return Pair(z.field, z.re * c - z.im * d, z.re * d + z.im * c)


def entangled_lines(
    f1: Element,
    h1: Element,
    f2: Element,
    h2: Element,
    x1: Element,
    x2: Element,
    y1: Element,
    X: Element,
    T: Element,
    M: Element,
    W: Element,
    L: Element,
    *,
    t: tuple[int, int],
) -> Many:
    """Section 5.1.1: two lines, where y2 = t y1 for a small t = c + di."""
    Ly = L * y1
    return (
        *_accumulate_line(f1, h1, x1, Ly, X, T, M, W),
        *_accumulate_line(f2, h2, x2, on_pairs(partial(_times_small, *t), Ly), X, T, M, W),
    )


def tripling(X: Element, Y: Element, Z: Element, T: Element, U: Element) -> Many:
    """Algorithm A.2, lines 6 to 16."""
    X2, Y2 = X**2, Y**2
    Y4, M = Y2**2, X2 * 3 + U
    M2 = M**2
    F = ((X + Y2) ** 2 - X2 - Y4) * 6 - M2
    F2, W, S = F**2, Y2 * 2, Y4 * 16
    W_, G = W * 2, (M + F) ** 2 - M2 - F2 - S
    G_, H = S - G, F2 * 2
    H2, H_, F_ = H**2, G * 4, F * 2
    X_ = (X + H) ** 2 - X2 - H2 - W_ * H_
    Y_, Z_ = Y * 2 * (H_ * G_ - F_ * H), (Z + F) ** 2 - T - F2
    L = ((Y + Z) ** 2 - Y2 - T) * T
    return X_, Y_, Z_, Z_**2, H2 * 4 * U, M, W, L, F, F_, G_, W_


def _cube(z: Pair) -> Pair:
    """Cost: 2m + 2s + 5a in F_p(i)."""
    aa, dbb = z.re**2, z.im**2 * z.field.nonresidue
    total = aa + dbb
    return Pair(z.field, z.re * (total + dbb * 2), z.im * (total + aa * 2))


def parabola(
    f: Element,
    h: Element,
    x: Element,
    y: Element,
    X: Element,
    T: Element,
    M: Element,
    W: Element,
    L: Element,
    F: Element,
    F_: Element,
    G_: Element,
    W_: Element,
) -> Many:
    """Algorithm A.2, lines 21 to 24 and 28. The third factor is conjugated (correction Z10)."""
    d = W - L * y
    g = (M * h + d) * (G_ * h + F_ * d) * conjugate(W_ * h + F)
    h = T * x - X
    return on_pairs(_cube, f) * (g * conjugate(h)), h
