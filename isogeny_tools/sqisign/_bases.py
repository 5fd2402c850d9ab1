"""The ways to a basis, on raw points.

They rest on 2-descent: if x - alpha is a non-square, for a point (alpha, 0), then the point at x
has the full power of 2 in its order, and does not lie above (alpha, 0).
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import prod

from gmpy2 import legendre

from isogeny_tools.arith._integers import Factors, value_of
from isogeny_tools.arith._roots import is_square
from isogeny_tools.arith._types import Element, RawPoint
from isogeny_tools.sqisign._curves import ChainCurve
from isogeny_tools.sqisign._ladders import small_multiple

#: A candidate succeeds with probability above 1/16, so a search fails with less than 2^-380.
MAX_CANDIDATES = 4096
_EXHAUSTED = "no candidate gives a basis: the curve is ordinary, or p is too small"


@dataclass(frozen=True)
class Basis:
    """P, Q and P - Q. Their multiples by ``cofactor`` are the basis, so above 1 it is implicit."""

    curve: ChainCurve
    P: RawPoint
    Q: RawPoint
    difference: RawPoint
    cofactor: int = 1

    def swapped(self, condition: object = True) -> "Basis":
        return replace(self, P=self.Q, Q=self.P) if condition else self

    def kernel(self, s: int, times: int = 1) -> RawPoint:
        """Return [times](P + [s]Q)."""
        line = self.curve.line
        K = line.three_point_ladder(s, self.P, self.Q, self.difference)
        return line.multiply(K, times * self.cofactor)

    def combination(self, a: int, b: int) -> RawPoint:
        """Return [a]P + [b]Q for b > 0, as [b]Q + [a]P with the difference P - [b]Q."""
        line, P, Q = self.curve.line, self.P, self.Q
        difference = line.three_point_ladder(b, P, Q, line.add(P, Q, self.difference))
        R = line.three_point_ladder(a, line.multiply(Q, b), P, difference)
        return line.multiply(R, self.cofactor)


def candidate(p: int, k: int) -> tuple[int, int]:
    """Return the parts of 1 + ki. Only a tiny p has to go on to 2 + i."""
    turn, b = divmod(k - 1, p - 1)
    return (1 + turn) % p, 1 + b


def is_nonsquare(p: int, a: int, b: int) -> bool:
    """This does not depend on the curve, so it stands for a stored list and is not counted."""
    return legendre(a * a + b * b, p) == -1


def _candidates(curve: ChainCurve, first: int = 1) -> Iterator[tuple[int, int, int]]:
    for k in range(first, min(MAX_CANDIDATES, curve.p * (curve.p - 1)) + 1):
        yield k, *candidate(curve.p, k)
    raise ValueError(_EXHAUSTED)


def implicit(curve: ChainCurve, u: Element, v: Element, cofactor: int = 1) -> Basis:
    return Basis(curve, curve.line.load(u), curve.line.load(v), curve.difference(u, v), cofactor)


def explicit(curve: ChainCurve, P: RawPoint, Q: RawPoint) -> Basis:
    return implicit(curve, curve.abscissa(P), curve.abscissa(Q))


def lowest_multiples(curve: ChainCurve, R: RawPoint, order: Factors) -> list[RawPoint]:
    """Return [N/l]R for each prime l of N, or nothing if one of them is O."""
    line, radical = curve.line, prod(order)
    base = line.multiply(R, value_of(order) // radical)
    lowest = [line.multiply(base, radical // ell) for ell in order]
    return [] if any(map(line.is_infinity, lowest)) else lowest


def searched_point(
    curve: ChainCurve, order: Factors, avoid: list[RawPoint], first: int = 1
) -> tuple[int, RawPoint, list[RawPoint]]:
    """Nad24, Section 3.3.1: return k, a multiple of 1 + ki of order N, and its lowest ones."""
    line, cofactor = curve.line, (curve.p + 1) // value_of(order)
    for k, a, b in _candidates(curve, first):
        if curve.has_abscissa(x := curve.element(a, b)):  # step 1
            R = line.multiply(line.load(x), cofactor)  # step 2
            lowest = lowest_multiples(curve, R, order)
            if lowest and not any(map(curve.same, lowest, avoid)):  # step 3
                return k, R, lowest
    raise ValueError(_EXHAUSTED)


def first_nonsquare(curve: ChainCurve, alpha: Element = 0, first: int = 1) -> int:
    """Return the first k for which x = 1 + ki is an abscissa, and x - alpha a non-square."""
    return next(
        k
        for k, a, b in _candidates(curve, first)
        if (not is_square(curve.element(a, b) - alpha) if alpha else is_nonsquare(curve.p, a, b))
        and curve.has_abscissa(curve.element(a, b))
    )


def abscissa_at(curve: ChainCurve, k: int) -> Element:
    return curve.element(*candidate(curve.p, k))


def second_point(
    curve: ChainCurve, alpha: Element = 0, first: int = 1, *, additions: bool = False
) -> RawPoint:
    """Nad24, Algorithm 2: return a point of order 2^f that does not lie above (alpha, 0)."""
    k = first_nonsquare(curve, alpha, first)
    if additions and k < curve.p:
        return curve.line.load(*small_multiple(curve.A, curve.cofactor(2), k))
    return curve.line.multiply(curve.line.load(abscissa_at(curve, k)), curve.cofactor(2))


def searched_basis(curve: ChainCurve, order: Factors, *, shortcut: bool = False) -> Basis:
    """Return the basis of NIST's first round. For the order 2^f, ``shortcut`` finds the same Q."""
    k, P, lowest = searched_point(curve, order, [])
    if shortcut:
        return explicit(curve, P, second_point(curve, curve.abscissa(lowest[0]), k + 1))
    return explicit(curve, P, searched_point(curve, order, lowest, k + 1)[1])


def completed_basis(curve: ChainCurve, Q: RawPoint, strategy: str, alpha: Element = 0) -> Basis:
    """Return a basis with this Q, of order 2^f, which lies above (alpha, 0)."""
    if strategy == "search":
        order = {2: curve.f}
        P = searched_point(curve, order, lowest_multiples(curve, Q, order))[1]
    else:
        P = second_point(curve, alpha, additions=strategy == "additions")
    return explicit(curve, P, Q)


def unseeded_abscissas(curve: ChainCurve, alpha: Element) -> tuple[Element, Element]:
    """Return a non-square 1 + ki, and a square (2 + ki) alpha whose point lies above (0, 0)."""
    above_origin = (
        curve.element(a + 1, b) * alpha
        for _, a, b in _candidates(curve)
        if is_nonsquare(curve.p, a, b) and not is_nonsquare(curve.p, a + 1, b)
    )
    return abscissa_at(curve, first_nonsquare(curve)), next(
        filter(curve.has_abscissa, above_origin)
    )


def find_seeds(curve: ChainCurve, order: Factors) -> tuple[int, int]:
    """Do the signer's search. For a power of 2, the second point lies above (0, 0)."""
    curve = curve.uncounted
    if 3 in order:
        k, _, lowest = searched_point(curve, order, [])
        return k, searched_point(curve, order, lowest, k + 1)[0]
    alpha = curve.alpha()
    return first_nonsquare(curve), next(
        k for k, a, b in _candidates(curve) if lies_above_origin(curve, curve.element(a, b), alpha)
    )


def lies_above_origin(curve: ChainCurve, x: Element, alpha: Element) -> bool:
    return is_square(x) and not is_square(x - alpha) and curve.has_abscissa(x)


def seeded_basis(curve: ChainCurve, order: Factors, seeds: tuple[int, int]) -> Basis:
    u, v = (abscissa_at(curve, k) for k in seeds)
    return implicit(curve, u, v, (curve.p + 1) // value_of(order))


def unseeded_basis(curve: ChainCurve, order: Factors) -> Basis:
    """Squares say nothing of the 3-torsion, so an order with a factor 3 takes the search."""
    if 3 in order:
        return searched_basis(curve, order)
    u, v = unseeded_abscissas(curve, curve.alpha())
    return implicit(curve, u, v, (curve.p + 1) // value_of(order))
