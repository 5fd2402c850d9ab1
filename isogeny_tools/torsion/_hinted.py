"""What the deterministic bases of ZSP+18 share: their curve, their root, and their result."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from gmpy2 import remove

from isogeny_tools._arguments import as_integers
from isogeny_tools._sage import EllipticCurve_generic
from isogeny_tools.arith._fields import field_of, on_pairs
from isogeny_tools.arith._full_points import Affine, MontgomeryCurve
from isogeny_tools.arith._quadratic import Pair
from isogeny_tools.arith._roots import progenitor
from isogeny_tools.arith._types import Element, RawPoint
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.validation import is_supersingular

#: How far hints are checked: by the whole search, only that they name a basis, or not at all.
CHECKS = ("search", "basis", "none")
#: No search goes beyond this counter. Each one fails with probability below 7/8.
LAST_COUNTER = 2**12

Hints = tuple[int, int]


@dataclass(frozen=True)
class HintedBasis:
    """Sage points ``P`` and ``Q``, and the ``hints`` that find them again. It unpacks as ``P, Q``.

    >>> from isogeny_tools.arith import Fp2
    >>> from isogeny_tools.torsion import entangled_basis
    >>> entangled_basis(Fp2(71)(68)).hints
    (1, 4)
    """

    P: Any
    Q: Any
    hints: Hints

    def __iter__(self) -> Iterator[Any]:
        return iter((self.P, self.Q))

    def __len__(self) -> int:
        return 2

    def __getitem__(self, index: int) -> Any:
        return (self.P, self.Q)[index]


class SmoothCurve(MontgomeryCurve):
    """A Montgomery curve over F_{p^2}, p = 3 mod 4. If supersingular, it has (p + 1)^2 points."""

    def __init__(self, A: Element) -> None:
        if field_of(A).degree() != 2 or A.parent().characteristic() % 4 != 3:
            raise ValueError("this needs F_{p^2} with p = 3 mod 4: torsion_basis takes any field")
        super().__init__(A)

    def element(self, a: int, b: int) -> Element:
        """Return a + bi, whatever the modulus of the field."""
        return on_pairs(lambda one: one.field([a, b]), self.field(1))

    def exponent(self, ell: int) -> int:
        if not (e := int(remove(self.p + 1, ell)[1])):
            raise ValueError(f"{ell} does not divide p + 1: torsion_basis takes any order")
        return e

    def cofactor(self, ell: int) -> int:
        return int((self.p + 1) // ell ** self.exponent(ell))

    def require_supersingular(self) -> None:
        if not is_supersingular(self.sage_curve, seed=0):
            raise ValueError("the curve is ordinary, and a supersingular one is needed")

    def lowest_of_cleared(self, R: RawPoint, ell: int) -> Element | None:
        """Return :meth:`lowest_multiple` of a multiple of the cofactor, which l^e must kill."""
        low = self.line.multiply(R, ell ** (self.exponent(ell) - 1))
        if not self.line.is_infinity(self.line.multiply(low, ell)):
            raise ValueError("the curve is ordinary, and a supersingular one is needed")
        return None if self.line.is_infinity(low) else self.abscissa(low)

    def counter(self, r: int) -> tuple[int, int]:
        """Split a counter into its round and its value. Only a tiny p gets past round 0."""
        turn, value = divmod(r - 1, self.p // 2)
        return turn, value + 1

    def lift(self, x: Element) -> Affine | None:
        y = root(self.cubic_part(x))
        return None if y is None else (x, y)

    def lift_multiple(self, X: Element, Z: Element) -> Affine:
        """Return a point above (X : Z). Its sign is that of the authors' code."""
        XZ = X * Z
        if (y := root(XZ * (X**2 + self.A * XZ + Z**2), other_sign=True)) is None:
            raise ValueError("the point lies on the twist")
        inverse = ~Z
        return X * inverse, y * inverse**2

    def abscissas(self, P: Point, Q: Point) -> tuple[Element, Element, Element]:
        """Return those of P, Q and P - Q. For O it is 0, which no key may hold."""
        u, v, w = (R[0] if R else self.field(0) for R in (P, Q, self.add(P, self.negate(Q))))
        return u, v, w

    def from_abscissas(self, u: Element, v: Element, w: Element) -> tuple[Affine, Affine]:
        if (P := self.lift(u)) is None or not P[1]:
            raise ValueError("a point lies on the twist, or has order 2")
        x, y = self.with_sum(P, v, w)
        return P, (x, -y)

    def hinted(self, points: Any, order: int | None, hints: Hints) -> HintedBasis:
        P, Q = (self.store(R, order) for R in points)
        return HintedBasis(P, Q, hints)


def read_curve(E: Any, validate: bool) -> SmoothCurve:
    if isinstance(E, EllipticCurve_generic):
        if E.a_invariants() != (0, E.a2(), 0, 1, 0):
            raise ValueError(
                "the curve must be y^2 = x^3 + Ax^2 + x: montgomery_isomorphism finds that form"
            )
        E = E.a2()
    curve = SmoothCurve(E)
    if validate:
        curve.require_supersingular()
    return curve


def read_hints(hints: Any) -> Hints:
    if len(hints := as_integers(hints, "hints")) != 2:
        raise ValueError(f"there must be two hints, not {len(hints)}")
    return hints[0], hints[1]


def require_counter(r: int) -> None:
    if not 1 <= r <= LAST_COUNTER:
        raise ValueError(f"wrong hint: a counter is from 1 to {LAST_COUNTER}, not {r}")


def counters(first: int = 1) -> Iterator[int]:
    yield from range(first, first + LAST_COUNTER)
    raise SearchExhaustedError(f"{LAST_COUNTER} candidates held no basis: is the curve ordinary?")


def _root_of_pair(other_sign: bool, t: Pair) -> Pair | None:
    """Algorithm 3.1, lines 7 to 10."""
    c, d = t.re, t.im
    z = t.norm()
    s = z * progenitor(z)
    if s**2 != z:
        return None
    z = (c + s) / 2 or (c - s) / 2  # correction Z6
    if not z:
        return t
    alpha = z * progenitor(z)
    beta = d / (alpha * 2)
    if alpha**2 == z:  # correction Z5
        return Pair(t.field, alpha, beta)
    return Pair(t.field, beta, alpha) if other_sign else Pair(t.field, -beta, -alpha)


def root(t: Element, *, other_sign: bool = False) -> Element | None:
    return on_pairs(partial(_root_of_pair, other_sign), t)
