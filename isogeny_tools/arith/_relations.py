"""Linear relations among points whose orders are powers of one prime (Pohlig and Hellman)."""

from collections.abc import Callable, Sequence
from math import isqrt
from operator import mul
from typing import Any

from isogeny_tools.arith._weierstrass import Point, WeierstrassCurve


def _logarithm(operation: Callable[[Any, Any], Any], base: Any, target: Any, ell: int) -> int:
    """Return n with target = base^n, in a group of order l, by baby steps and giant steps."""
    stride, baby_steps = isqrt(ell) + 1, {}
    giant_step = base
    for i in range(stride):
        baby_steps[repr(target)], target = i, operation(target, base)
        giant_step = operation(giant_step, base) if i else base
    power = giant_step
    for j in range(1, stride + 2):
        if (i := baby_steps.get(repr(power), -1)) >= 0:
            return (j * stride - i) % ell
        power = operation(power, giant_step)
    raise ValueError(f"the order of a point is not a power of {ell}")


def _express(curve: WeierstrassCurve, R: Point, basis: list[Point], ell: int) -> list[int] | None:
    """Write a point of E[l] on independent ones; None if it is independent of them."""
    if R is None:
        return [0] * len(basis)
    if len(basis) == 2:
        P, Q = basis
        base, *targets = (curve.weil_pairing(*pair, ell) for pair in ((P, Q), (R, Q), (P, R)))
        return [_logarithm(mul, base, target, ell) for target in targets]
    if not basis or curve.are_independent(basis[0], R, ell):
        return None
    return [_logarithm(curve.add, basis[0], R, ell)]


def relations(
    curve: WeierstrassCurve, points: Sequence[Point], ell: int, e: int
) -> list[list[int]]:
    """Return a basis of the integer vectors that combine these points of E[l^e] to zero.

    If the first two are a basis of E[l^e], each later row ends in a unit vector.
    """
    points = list(points)
    rows = [[int(i == j) for j in range(len(points))] for i in range(len(points))]
    for level in reversed(range(e)):
        lowest, pivots = [curve.multiply(P, ell**level) for P in points], list[int]()
        for i, R in enumerate(lowest):
            if (digits := _express(curve, R, [lowest[j] for j in pivots], ell)) is None:
                pivots.append(i)
                continue
            for digit, j in zip(digits, pivots, strict=True):
                points[i] = curve.add(points[i], curve.multiply(points[j], -digit))
                rows[i] = [a - digit * b for a, b in zip(rows[i], rows[j], strict=True)]
        for j in pivots:
            points[j], rows[j] = curve.multiply(points[j], ell), [ell * a for a in rows[j]]
    return rows


def logarithms(
    curve: WeierstrassCurve, basis: Sequence[Point], points: Sequence[Point], ell: int, e: int
) -> list[tuple[int, int]]:
    """Return the coordinates of each point on a basis of E[l^e]."""
    rows = relations(curve, [*basis, *points], ell, e)[2:]
    return [(-a % ell**e, -b % ell**e) for a, b, *_ in rows]
