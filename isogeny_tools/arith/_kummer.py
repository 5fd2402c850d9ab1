"""x-only arithmetic on any Weierstrass curve, in any characteristic.

The formulas use the b-invariants, which a curve shares with its quadratic twists. They have no
exceptional inputs, and run on residues, on polynomials and on series alike.
"""

from collections.abc import Sequence
from typing import Any

from isogeny_tools.arith._tower import Tower
from isogeny_tools.arith._types import Curve, Poly, Residue

#: (X, Z) for the abscissa X/Z.
Projective = tuple[Any, Any]


class KummerLine:
    def __init__(self, b_invariants: Sequence[Any]) -> None:
        self.b2, self.b4, self.b6, self.b8 = b_invariants

    @classmethod
    def over(cls, E: Curve, tower: Tower) -> "KummerLine":
        return cls([tower.embed(b) for b in E.b_invariants()])

    def double(self, P: Projective) -> Projective:
        X, Z = P
        XX, ZZ, XZ = X * X, Z * Z, X * Z
        b4_XZ, b6_ZZ = XZ * self.b4, ZZ * self.b6
        return (
            XX * XX - XZ * (b4_XZ + b6_ZZ * 2) - ZZ * (ZZ * self.b8),
            XZ * (XX * 4 + XZ * self.b2) + ZZ * (b4_XZ * 2 + b6_ZZ),
        )

    def add(self, P: Projective, Q: Projective, difference: Any) -> Projective:
        """Return P + Q from the affine x(P - Q), by the formula for x(P + Q) + x(P - Q)."""
        (X1, Z1), (X2, Z2) = P, Q
        XX, ZZ, XZ, ZX = X1 * X2, Z1 * Z2, X1 * Z2, Z1 * X2
        both = (XZ + ZX) * (XX * 2 + ZZ * self.b4) + ZZ * (XX * self.b2 + ZZ * self.b6)
        Z = (XZ - ZX) ** 2
        return both - difference * Z, Z

    def ladder(self, x: Any, n: int) -> Projective:
        """Return [n](x : 1) for n > 0. For a variable x that is (phi_n, psi_n^2) exactly."""
        if n % 2 == 0:
            doublings = (n & -n).bit_length() - 1
            P = self.ladder(x, n >> doublings)
            for _ in range(doublings):
                P = self.double(P)
            return P
        P = (x, x * 0 + 1)
        if n == 1:
            return P
        Q = self.double(P)
        for bit in f"{n:b}"[1:-1]:
            total = self.add(P, Q, x)
            P, Q = (total, self.double(Q)) if bit == "1" else (self.double(P), total)
        return self.add(P, Q, x)

    def multiply(self, x: Residue | None, n: int) -> Residue | None:
        """Return x([n]P) in a field, where None stands for the point at infinity."""
        if x is None:
            return None
        X, Z = self.ladder(x, n)
        return None if Z == 0 else X * ~Z


def two_torsion_polynomial(E: Curve) -> Poly:
    """Return (2y + a1 x + a3)^2 as a polynomial in x."""
    b2, b4, b6, _ = E.b_invariants()
    return E.base_ring()["x"]([b6, 2 * b4, b2, 4])
