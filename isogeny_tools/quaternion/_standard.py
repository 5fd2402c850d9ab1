"""The presentation and the maximal order from which every computation starts."""

from itertools import count
from typing import Any

from isogeny_tools._sage import QQ, QuaternionAlgebra, pari
from isogeny_tools.arith._integers import read_prime
from isogeny_tools.arith._sage_fields import is_probable_prime
from isogeny_tools.arith._types import Quaternion
from isogeny_tools.quaternion._lattice import Lattice


def _least_q(p: int) -> int:
    if p % 4 != 1:
        return 1
    if p % 3 == 1 and p % 8 == 5:
        return 2
    return next(q for q in count(3, 4) if is_probable_prime(q) and pari.kronecker(-q, p) == -1)


class Standard:
    """O0, which contains R + Rj. The ring R = Z[omega] is the maximal order of Q(i)."""

    def __init__(self, p: int) -> None:
        self.p, self.q = p, _least_q(p)
        self.algebra = QuaternionAlgebra(QQ, -self.q, -p)
        (i, j, k), q = self.algebra.gens(), self.q
        self.omega, self.j = (1 + i) / 2 if q > 2 else i, j
        if p == 2:
            others = [(1 + i + j) / 2, (1 + i + k) / 2]
        elif q == 1:
            others = [(i + j) / 2, (1 + k) / 2]
        elif q == 2:
            others = [(1 + j + k) / 2, (i + 2 * j + k) / 4]
        else:
            c = next(c for c in range(q) if (c * c + p) % q == 0)
            others = [(c * i + k) / q]
        self.order = Lattice([self.algebra(1), self.omega, j, self.omega * j, *others])
        #: The least t for which t O0 lies in the span of 1, i, j, k.
        self.denominator = 2 * q
        self._trace, self._norm = int(self.omega.reduced_trace()), int(self.omega.reduced_norm())
        self.form = pari.Qfb(1, self._trace, self._norm)
        self.discriminant = self._trace**2 - 4 * self._norm

    @classmethod
    def of(cls, order: Lattice) -> "Standard":
        return cls(int(order.discriminant))

    def element(self, x: int, y: int) -> Quaternion:
        return self.omega * y + x

    def norm(self, x: int, y: int) -> int:
        """Return the norm of x + y omega."""
        return (x + self._trace * y) * x + self._norm * y * y

    def gradient(self, x: int, y: int) -> tuple[int, int]:
        return 2 * x + self._trace * y, self._trace * x + 2 * self._norm * y


def standard_order(p: int) -> Any:
    """Return the maximal order O0 in the algebra with i^2 = -q and j^2 = -p, for any prime p.

    ================  =============================  ==========================================
    p                 q                              O0 is spanned by Z[omega] + Z[omega]j and
    ================  =============================  ==========================================
    2                 1                              (1 + i + j)/2, (1 + i + k)/2
    3 mod 4           1                              (i + j)/2, (1 + k)/2
    13 mod 24         2                              (1 + j + k)/2, (i + 2j + k)/4
    any other         the least prime q = 3 mod 4    (ci + k)/q, for the least c > 0 with
                      with -q no square modulo p     c^2 = -p modulo q
    ================  =============================  ==========================================

    Here omega is i if q < 3, and (1 + i)/2 otherwise. Source: Pizer, An algorithm for computing
    modular forms on Gamma_0(N).

    >>> standard_order(431).basis()
    (1, i, 1/2*i + 1/2*j, 1/2 + 1/2*k)
    >>> standard_order(73).quaternion_algebra().invariants()
    (-7, -73)
    """
    return Standard(read_prime(p, "p")).order.as_order()
