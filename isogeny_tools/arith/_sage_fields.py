"""Sage's F_p and F_{p^2}, and the passage between Sage's elements and pairs."""

from itertools import count
from typing import Any

from gmpy2 import is_strong_bpsw_prp, legendre

from isogeny_tools._arguments import as_integer
from isogeny_tools._sage import GF, FiniteField, IntegerModRing_generic
from isogeny_tools.arith._quadratic import Pair, QuadraticField
from isogeny_tools.arith._types import Element, Field

MAX_PRIME_BITS = 2**14


def Fp(p: int, *, proof: bool | None = None) -> Field:
    """Return Sage's ``GF(p)``. With ``proof=False``, p is only tested to be a probable prime.

    >>> Fp(419)
    Finite Field of size 419
    """
    p = as_integer(p, "p")
    if not is_probable_prime(p):
        raise ValueError(f"p = {p} is not prime")
    return GF(p, proof=proof)


def Fp2(p: int, name: str = "i", *, proof: bool | None = None) -> Field:
    """Return Sage's F_{p^2} for an odd prime p, in the model that the papers use.

    Its generator squares to -1 if p = 3 mod 4, and to the least positive non-square otherwise.

    >>> Fp2(419).gen() ** 2 == -1
    True
    >>> Fp2(13, "s").gen() ** 2
    2
    """
    p = int(Fp(p, proof=False).order())
    return GF((p, 2), name, modulus=[-standard_nonresidue(p), 0, 1], proof=proof)


def is_probable_prime(n: int) -> bool:
    """The Baillie-PSW test, which is exact below 2^64."""
    if int(n).bit_length() > MAX_PRIME_BITS:
        raise ValueError(
            f"a prime of {int(n).bit_length()} bits is above the limit of {MAX_PRIME_BITS}"
        )
    return n >= 2 and is_strong_bpsw_prp(n)


def quick_proof(p: int) -> bool:
    """Whether to prove p prime. That gives the user's own ``GF(p)``, but is slow for large p."""
    return p.bit_length() <= 128


def require_odd_characteristic(p: int) -> None:
    if p == 2:
        raise ValueError("the characteristic must be odd, not 2")


def standard_nonresidue(p: int) -> int:
    require_odd_characteristic(p)
    return -1 if p % 4 == 3 else next(d for d in count(2) if legendre(d, p) == -1)


def is_sage_field(field: Any) -> bool:
    if isinstance(field, FiniteField):
        return True
    return isinstance(field, IntegerModRing_generic) and is_probable_prime(int(field.order()))


def same_model(one: Field, other: Field) -> bool:
    """Whether two Sage fields of one characteristic differ only in a name or in ``proof``."""
    return [*map(int, one.modulus())] == [*map(int, other.modulus())]


def proof_of(field: Field) -> bool:
    """The ``proof`` with which a field was made. Sage mistakes fields that differ in it."""
    return field.base_ring() is not GF(field.characteristic(), proof=False)


def extension_of(prime_field: Field) -> Field:
    return Fp2(int(prime_field.order()), proof=proof_of(prime_field))


def root_of_quadratic(c1: Element, c0: Element) -> Pair:
    """Return a root of x^2 + c1 x + c0, which must be irreducible over a Sage field F_p, p odd."""
    base = c1.parent()
    p = int(base.order())
    require_odd_characteristic(p)
    re = -c1 / 2
    square = re**2 - c0
    if p % 4 == 1:
        return Pair(QuadraticField(base, square), re, base(1))
    im = (-square) ** ((p + 1) // 4) if square != -1 else base(1)
    return Pair(QuadraticField(base, -1), re, im)


class PairModel:
    """An isomorphism between a Sage field F_{p^2}, whatever its modulus, and a field of pairs."""

    def __init__(self, sage_field: Field) -> None:
        c0, c1, _ = sage_field.modulus().monic().list()
        self._generator = root_of_quadratic(c1, c0)
        self._sage_field = sage_field
        self.pairs = self._generator.field

    def split(self, x: Element) -> Pair:
        c0, c1 = map(self.pairs.base, x.polynomial().padded_list(2))
        return self._generator * c1 + c0

    def join(self, z: Pair) -> Element:
        c1 = z.im / self._generator.im
        c0 = z.re - c1 * self._generator.re
        return self._sage_field([int(c0), int(c1)])
