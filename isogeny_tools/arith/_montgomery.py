"""x-only arithmetic on E_A : y^2 = x^3 + Ax^2 + x and on its twist, with checked arguments."""

from random import Random
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools.arith._fields import coerce, field_of, generator_for, random_element
from isogeny_tools.arith._points import (
    XPoint,
    line_with_points,
    require_difference,
    require_nonsingular,
)
from isogeny_tools.arith._roots import is_square
from isogeny_tools.arith._types import Element
from isogeny_tools.errors import SearchExhaustedError

# A draw succeeds with probability at least 1/5, if any can.
_POINT_ATTEMPTS = 500


def xDBL(A: Element, P: Any) -> XPoint:
    """Return x([2]P).

    Source: BGS22, equation (3), where T is R - S; Nad24, Algorithm 5. The formula is right on O
    and (0, 0) without the special case of lines 1-2.

    Cost: 3M + 2S + 4A, and 3A for (A + 2)/4.

    >>> from isogeny_tools.arith import Fp
    >>> xDBL(Fp(11)(0), 7).x()
    9
    """
    line, (R,) = line_with_points(A, P)
    return XPoint(*line.store(line.double(R)))


def xTPL(A: Element, P: Any) -> XPoint:
    """Return x([3]P).

    Source: ZSP+18, Algorithm 7.1. Departure: line 3 ends in 4 t3, not in t3 (correction Z1).

    Cost: 5M + 6S + 9A, and 4A for (A + 2)/4 and 2A.

    >>> from isogeny_tools.arith import Fp
    >>> xTPL(Fp(71)(0), 3).x()
    12
    """
    line, (R,) = line_with_points(A, P)
    return XPoint(*line.store(line.multiply(R, 3)))


def xADD(A: Element, P: Any, Q: Any, difference: Any) -> XPoint:
    """Return x(P + Q), given ``difference`` = x(P - Q), which is checked.

    Source: BGS22, equation (2); Nad24, Algorithm 4.

    Departure: when P - Q is O or (0, 0), the sum is [2]P or [2]P + (0, 0). Nad24 returns O.

    Cost: 4M + 2S + 6A, and 3A for (A + 2)/4.

    >>> from isogeny_tools.arith import Fp
    >>> xADD(Fp(11)(0), 7, 8, 0).x()
    5
    """
    line, points = line_with_points(A, P, Q, difference)
    require_difference(line, *points)
    return XPoint(*line.store(line.add(*points)))


def ladder_pair(A: Element, m: int, P: Any) -> tuple[XPoint, XPoint]:
    """Return x([m]P) and x([m + 1]P), the two outputs of BGS22 Algorithm 1. See :func:`ladder`.

    >>> from isogeny_tools.arith import Fp
    >>> [R.x() for R in ladder_pair(Fp(11)(0), 2, 7)]
    [9, 10]
    """
    m = as_integer(m, "the scalar")
    if m < 0:
        R1, R0 = ladder_pair(A, -m - 1, P)
        return R0, R1
    line, (R,) = line_with_points(A, P)
    S0, S1 = line.climb(f"{m:b}" if m else "", R, line.infinity, R)
    return XPoint(*line.store(S0)), XPoint(*line.store(S1))


def ladder(A: Element, m: int, P: Any) -> XPoint:
    """Return x([m]P) by the Montgomery ladder, for any integer m.

    Source: BGS22, Algorithm 1. It takes exactly len(m) steps from (O, P) and never rescales, so X
    and Z carry the factor that Proposition 2 predicts.

    Departure: P may be O or (0, 0), for which the printed steps give the pair (0, 0).

    Cost: len(m) steps of 7M + 4S + 8A, or of 6M + 4S + 8A if Z = 1; and 3A for (A + 2)/4.

    >>> from isogeny_tools.arith import Fp
    >>> ladder(Fp(7)(0), 7, 3)
    (1 : 5)
    >>> ladder(Fp(7)(0), -3, 0)
    (0 : 1)
    """
    return ladder_pair(A, abs(as_integer(m, "the scalar")), P)[0]


def xMUL(A: Element, m: int, P: Any) -> XPoint:
    """Return x([m]P) by the ladder that starts from (P, [2]P), for any integer m.

    Source: Nad24, Algorithm 6.

    Departures: the loop leaves out the top bit, which the start has used; m may be 0; and an odd
    multiple of (0, 0) is (0, 0), not O.

    Cost: one :func:`xDBL` and len(m) - 1 steps of :func:`ladder`.

    >>> from isogeny_tools.arith import Fp
    >>> [xMUL(Fp(11)(0), m, 7).x() for m in (1, 2, 3)]
    [7, 9, 10]
    """
    m = abs(as_integer(m, "the scalar"))
    line, (R,) = line_with_points(A, P)
    multiple = line.climb(f"{m:b}"[1:], R, R, line.double(R))[0] if m else line.infinity
    return XPoint(*line.store(multiple))


def three_point_ladder(A: Element, m: int, P: Any, Q: Any, difference: Any) -> XPoint:
    """Return x(P + [m]Q) for any integer m, given ``difference`` = x(P - Q), which is checked.

    It reads m from the lowest bit. Any of the points on the way may be O or (0, 0).

    Cost: len(m) steps of 7M + 4S + 8A, and 3A for (A + 2)/4. If m < 0, one more addition of points.

    >>> from isogeny_tools.arith import Fp
    >>> three_point_ladder(Fp(11)(0), 1, 7, 8, 0).x()
    5
    """
    m = as_integer(m, "the scalar")
    line, (R, S, D) = line_with_points(A, P, Q, difference)
    require_difference(line, R, S, D)
    if m < 0:
        D = line.add(R, S, D)  # the difference of P and -Q
    return XPoint(*line.store(line.three_point_ladder(abs(m), R, S, D)))


def right_hand_side(A: Element, x: Element) -> Element:
    """Return x^3 + Ax^2 + x.

    Source: Nad24, Algorithm 8. Line 3 reuses the square of line 1.

    Cost: 2M + 1S + 2A.

    >>> from isogeny_tools.arith import Fp
    >>> right_hand_side(Fp(11)(0), 7)
    9
    """
    A, x = coerce(A, x)
    x2 = x**2
    return x2 * x + A * x2 + x


def j_invariant(A: Element) -> Element:
    """Return j(E_A) = 256 (A^2 - 3)^3 / (A^2 - 4).

    Source: Nad24, Appendix A.1.

    >>> from isogeny_tools.arith import Fp
    >>> j_invariant(Fp(10007)(0))
    1728
    """
    field_of(A)
    require_nonsingular(A)
    A2 = A**2
    return (A2 - 3) ** 3 * 256 / (A2 - 4)


def random_point(A: Element, *, twist: bool = False, seed: int | None = None) -> XPoint:
    """Return a point of E_A, or of its twist, with a uniformly random abscissa in the field of A.

    Source: Nad24, Section 2.2.3. It is never O. Points of order 2 lie on both curves.

    Departure: the test is whether x^3 + Ax^2 + x is a square, not whether x is.

    Cost: about two draws, each one :func:`right_hand_side` and one :func:`is_square`.

    >>> from isogeny_tools.arith import Fp2
    >>> A = Fp2(419)(158)
    >>> right_hand_side(A, random_point(A, seed=1).x()).is_square()
    True
    """
    field_of(A)
    require_nonsingular(A)
    return XPoint(random_abscissa(A, twist, generator_for(seed, A)))


def random_abscissa(A: Element, twist: bool, rng: Random) -> Element:
    for _ in range(_POINT_ATTEMPTS):
        x = random_element(A.parent(), rng)
        y2 = right_hand_side(A, x)
        if not y2 or is_square(y2) != bool(twist):
            return x
    raise SearchExhaustedError(f"found no point in {_POINT_ATTEMPTS} draws")
