"""The x-line of a Montgomery curve on raw coordinates: the loops, and the exceptional points."""

from functools import cached_property
from typing import Any

from gmpy2 import remove

from isogeny_tools.arith import _formulas
from isogeny_tools.arith._engine import Engine
from isogeny_tools.arith._fields import over
from isogeny_tools.arith._types import Element, Raw, RawPoint


class XLine:
    """Arithmetic on E_A and its twist, in the field of an engine that contains A."""

    def __init__(self, engine: Engine, A: Element) -> None:
        self.engine = engine
        self.A = A
        self.infinity = (engine.one, engine.zero)
        self._a24 = engine.load(over(A + 2, 4))
        self._double = engine.compile(_formulas.double)
        self._add = engine.compile(_formulas.add)
        self._step = engine.compile(_formulas.double_and_add)
        self._affine_step = engine.compile(_formulas.double_and_add, affine=True)

    def load(self, X: Element, Z: Element = 1) -> RawPoint:
        return self.engine.load(X), self.engine.load(Z)

    def store(self, P: RawPoint) -> tuple[Element, Element]:
        return self.engine.store(P[0]), self.engine.store(P[1])

    def is_infinity(self, P: RawPoint) -> bool:
        return P[1] == self.engine.zero

    def is_exceptional(self, P: RawPoint) -> bool:
        """Whether P is O or (0, 0), the two differences on which the addition formula fails."""
        return self.engine.zero in P

    def double(self, P: RawPoint) -> RawPoint:
        X, Z = self._double(*P, self._a24)
        return X, Z

    @cached_property
    def _tripling(self) -> tuple[Any, Raw]:
        return self.engine.compile(_formulas.triple, affine=True), self.engine.load(self.A * 2)

    def multiply(self, P: RawPoint, n: int) -> RawPoint:
        """Return [n]P for n > 0: by a ladder for its part prime to 6, then by 2 and by 3."""
        rest, doublings = remove(n, 2)
        rest, triplings = remove(rest, 3)
        X, Z = self.climb(f"{int(rest):b}"[1:], P, P, self.double(P))[0] if rest > 1 else P
        for _ in range(doublings):
            X, Z = self._double(X, Z, self._a24)
        if triplings:
            triple, twice_A = self._tripling
            for _ in range(triplings):
                X, Z = triple(X, Z, twice_A, self.engine.one)
        return X, Z

    def add(self, P: RawPoint, Q: RawPoint, difference: RawPoint) -> RawPoint:
        if self.is_exceptional(difference):
            # P + Q = [2]P - difference, and adding (0, 0) inverts x.
            X, Z = self.double(P)
            return (X, Z) if self.is_infinity(difference) else (Z, X)
        X, Z = self._add(*P, *Q, *difference)
        return X, Z

    def ladder(self, m: int, P: RawPoint) -> RawPoint:
        """Return [m]P for m >= 0, by BGS22 Algorithm 1."""
        return self.climb(f"{m:b}" if m else "", P, self.infinity, P)[0]

    def climb(
        self, bits: str, P: RawPoint, R0: RawPoint, R1: RawPoint
    ) -> tuple[RawPoint, RawPoint]:
        """From R0 = [k]P and R1 = [k + 1]P, do the ladder steps that append ``bits`` to k."""
        if bits and self.is_exceptional(P):
            return (P, self.infinity) if bits[-1] == "1" else (self.infinity, P)
        (XP, ZP), (X0, Z0), (X1, Z1), a24 = P, R0, R1, self._a24
        step = self._affine_step if self.engine.one == ZP else self._step
        for bit in bits:
            if bit == "0":
                X0, Z0, X1, Z1 = step(X0, Z0, X1, Z1, XP, ZP, a24)
            else:
                X1, Z1, X0, Z0 = step(X1, Z1, X0, Z0, XP, ZP, a24)
        return (X0, Z0), (X1, Z1)

    def three_point_ladder(self, m: int, P: RawPoint, Q: RawPoint, D: RawPoint) -> RawPoint:
        """Return P + [m]Q for m >= 0, given D = P - Q, which stays true of the three variables."""
        for position in range(m.bit_length()):
            if m >> position & 1:
                Q, P = self._double_and_add(Q, P, D)
            else:
                Q, D = self._double_and_add(Q, D, P)
        return P

    def _double_and_add(self, P: RawPoint, Q: RawPoint, D: RawPoint) -> tuple[RawPoint, RawPoint]:
        if self.is_exceptional(D):
            return self.double(P), self.add(P, Q, D)
        X0, Z0, X1, Z1 = self._step(*P, *Q, *D, self._a24)
        return (X0, Z0), (X1, Z1)
