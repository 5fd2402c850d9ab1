"""Primes and curves on which the l-torsion has a given extension degree."""

from math import prod
from random import Random
from typing import Any

from gmpy2 import is_prime
from sage.schemes.elliptic_curves.constructor import EllipticCurve

from experiments.frame import Settings
from isogeny_tools.arith import Fp2
from isogeny_tools.isogeny import isogeny_from_generator
from isogeny_tools.torsion import extension_degree, torsion_basis

#: p = 2^r f + 1 has the roots of unity of Remark 14, and p = 2 mod 3 a curve with j = 0.
FOURIER = {2**24: 1, 3: 2}
#: y^2 = x^3 + x is supersingular.
E0 = {4: 3}

_CANDIDATES = 10**5
_STEPS_OF_THE_WALK = 8


def bits_of(settings: Settings) -> int:
    return 64 if settings.quick else 256


def random_prime(ell: int, k: int, congruences: dict[int, int], settings: Settings) -> int:
    """Return p with these residues, for which the l-torsion has degree k."""
    rng, bits = settings.generator({"l": ell, "k": k}), bits_of(settings)
    modulus = ell * prod(congruences)
    for _ in range(_CANDIDATES):
        residues = {**congruences, ell: pow(rng.randrange(1, ell), ell // 2 // k, ell)}
        p = sum(r * (modulus // m) * pow(modulus // m, -1, m) for m, r in residues.items())
        p += (rng.randrange(2 ** (bits - 1), 2**bits) - p) // modulus * modulus
        if p.bit_length() == bits and is_prime(p) and extension_degree(p, ell) == k:
            return p
    raise ValueError(f"found no prime with degree {k} at l = {ell}")


def special_curve(p: int) -> Any:
    """Return y^2 = x^3 + x or y^2 = x^3 + 1 over F_{p^2}, with (p + 1)^2 points."""
    return EllipticCurve(Fp2(p, proof=False), [1, 0] if p % 4 == 3 else [0, 1])


def random_curve(p: int) -> Any:
    """Return a short Weierstrass curve of the same order, with no special structure."""
    E, rng = special_curve(p), Random(p)
    for _ in range(_STEPS_OF_THE_WALK):
        kernel = torsion_basis(E, 3, seed=rng.getrandbits(32)).P
        E = isogeny_from_generator(E, kernel, 3).codomain()
    return E
