"""The group law on any Weierstrass curve, over residues or over a field of rational functions."""

from collections.abc import Sequence
from math import prod
from typing import Any

#: (x, y), or None for the point at infinity.
Point = tuple[Any, Any] | None

#: (X, Y, Z, a2 Z^2, a4 Z^4) for the point (X/Z^2, Y/Z^3).
_Jacobian = tuple[Any, Any, Any, Any, Any]


def _signed_digits(n: int, width: int) -> list[int]:
    """Return n > 0 in the non-adjacent form of this width, from the highest digit down."""
    digits = []
    while n:
        digit = (n + 2 ** (width - 1)) % 2**width - 2 ** (width - 1) if n & 1 else 0
        digits.append(digit)
        n = (n - digit) >> 1
    return digits[::-1]


class WeierstrassCurve:
    """y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6."""

    def __init__(self, a_invariants: Sequence[Any]) -> None:
        self.a_invariants = list(a_invariants)
        self.a1, self.a2, self.a3, self.a4, self.a6 = a_invariants

    def linear_part(self, x: Any) -> Any:
        return self.a1 * x + self.a3

    def cubic_part(self, x: Any) -> Any:
        return ((x + self.a2) * x + self.a4) * x + self.a6

    def negate(self, P: Point) -> Point:
        return None if P is None else (P[0], -P[1] - self.linear_part(P[0]))

    def chord(self, P: tuple[Any, Any], Q: tuple[Any, Any]) -> tuple[Any, Point]:
        """Return the slope of the line through P and Q, or None if it is vertical, and P + Q."""
        (x1, y1), (x2, y2) = P, Q
        if x1 != x2:
            slope = (y2 - y1) * ~(x2 - x1)
        elif (denominator := y1 + y2 + self.linear_part(x1)) == 0:
            return None, None
        else:
            slope = ((x1 * 3 + self.a2 * 2) * x1 + self.a4 - self.a1 * y1) * ~denominator
        x3 = (slope + self.a1) * slope - self.a2 - x1 - x2
        return slope, self.negate((x3, y1 + slope * (x3 - x1)))

    def add(self, *points: Point) -> Point:
        total = None
        for P in points:
            total = (total or P) if total is None or P is None else self.chord(total, P)[1]
        return total

    def double_and_add(self, P: Point, n: int) -> Point:
        """Return [n]P in affine coordinates. :meth:`multiply` is its tuned twin."""
        total, P = None, P if n >= 0 else self.negate(P)
        for bit in f"{abs(n):b}":
            total = self.add(total, total, P if bit == "1" else None)
        return total

    def multiply(self, P: Point, n: int) -> Point:
        """Return [n]P, with a signed window in Jacobian coordinates where a1 = a3 = 0."""
        if P is None or abs(n) < 4 or self.a1 != 0 or self.a3 != 0:
            return self.double_and_add(P, n)
        width = 2 if n.bit_length() < 32 else 4 if n.bit_length() < 512 else 6
        table: dict[int, Point] = {0: None, 1: P if n > 0 else self.negate(P)}
        twice = self.add(table[1], table[1]) if width > 2 else None
        for digit in range(3, 2 ** (width - 1), 2):
            table[digit] = self.add(table[digit - 2], twice)
        table |= {-digit: self.negate(multiple) for digit, multiple in table.items()}
        total = self._jacobian(None)
        for digit in _signed_digits(abs(n), width):
            total = self._add_affine(self._double(total), table[digit])
        X, Y, Z, _, _ = total
        if Z == 0:
            return None
        inverse = ~Z
        square = inverse**2
        return X * square, Y * square * inverse

    def _jacobian(self, P: Point) -> _Jacobian:
        zero = self.a1
        return (zero,) * 5 if P is None else (*P, zero + 1, self.a2, self.a4)

    @staticmethod
    def _double(P: _Jacobian) -> _Jacobian:
        X, Y, Z, V, W = P
        YY = Y**2 * 2
        M, S, U, V = X**2 * 3 + X * V * 2 + W, X * YY * 2, YY**2 * 2, V * YY * 2
        X = M**2 - V - S - S
        return X, M * (S - X) - U, Y * Z * 2, V, W * U * 2

    def _add_affine(self, P: _Jacobian, Q: Point) -> _Jacobian:
        X, Y, Z, _, _ = P
        if Q is None:
            return P
        if Z == 0:
            return self._jacobian(Q)
        ZZ = Z**2
        H, R = Q[0] * ZZ - X, Q[1] * ZZ * Z - Y
        if H == 0:
            return self._double(P) if R == 0 else self._jacobian(None)
        HH, Z = H**2, Z * H
        XHH, HHH, ZZ = X * HH, H * HH, Z**2
        V = self.a2 * ZZ
        X = R**2 - V - XHH - XHH - HHH
        return X, R * (XHH - X) - Y * HHH, Z, V, self.a4 * ZZ**2

    def _miller(self, P: tuple[Any, Any], Q: tuple[Any, Any], ell: int) -> tuple[Any, Any]:
        """Return f(Q) as a fraction, where div f = ell (P) - ell (O). Only Q in <P> gives a 0."""
        numerator = denominator = self.a1 * 0 + 1
        T: Any = P
        for bit in f"{ell:b}"[1:]:
            numerator, denominator = numerator**2, denominator**2
            for other in (T, P) if bit == "1" else (T,):
                (x, y), (slope, T) = T, self.chord(T, other)
                numerator *= Q[0] - x if T is None else Q[1] - y - slope * (Q[0] - x)
                denominator *= 1 if T is None else Q[0] - T[0]
        return numerator, denominator

    def weil_pairing(self, P: Point, Q: Point, ell: int) -> Any:
        """Return the pairing of two points that the prime ell kills."""
        if P is not None and Q is not None and P[0] != Q[0]:
            (a, b), (c, d) = self._miller(P, Q, ell), self._miller(Q, P, ell)
            if a * b * c * d != 0:
                return a * d * ~(b * c) * (-1) ** ell
        return self.a1 * 0 + 1

    def are_independent(self, P: Point, Q: Point, ell: int) -> bool:
        return bool(self.weil_pairing(P, Q, ell) != self.a1 * 0 + 1)

    def combination(self, coefficients: Sequence[int], points: Sequence[Point]) -> Point:
        return self.add(*(self.multiply(P, c) for c, P in zip(coefficients, points, strict=True)))

    def order(self, P: Point, factors: dict[int, int]) -> dict[int, int]:
        """Return the factored order of P, given that of a multiple."""
        multiple, found = prod(ell**e for ell, e in factors.items()), {}
        for ell, e in factors.items():
            part = self.multiply(P, multiple // ell**e)
            for exponent in range(1, e + 1):
                if part is None:
                    break
                found[ell], part = exponent, self.multiply(part, ell) if exponent < e else None
        return found
