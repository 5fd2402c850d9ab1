"""Keys and shared secrets."""

from typing import Any

from isogeny_tools._arguments import as_choice, as_integer
from isogeny_tools._randomness import generator
from isogeny_tools._sage import Integer
from isogeny_tools.arith._chains import Chain
from isogeny_tools.arith._montgomery import j_invariant
from isogeny_tools.arith._points import XPoint
from isogeny_tools.arith._types import Element, RawPoint
from isogeny_tools.sidh._compression import CompressedKey, hinted_basis
from isogeny_tools.sidh._keys import PublicKey
from isogeny_tools.sidh._parameters import Torsion, read_parameters
from isogeny_tools.torsion._hinted import CHECKS, SmoothCurve


def _read_secret(secret: Any, torsion: Torsion) -> int:
    if not 0 <= (secret := as_integer(secret, "the secret")) < torsion.order:
        raise ValueError(
            f"the secret is out of range: it must be from 0 to {torsion.ell}^{torsion.e} - 1"
        )
    return int(secret)


def kernel_point(curve: SmoothCurve, abscissas: Any, secret: int) -> RawPoint:
    return curve.line.three_point_ladder(secret, *map(curve.line.load, abscissas))


def public_key(secret: int, parameters: Any, party: str) -> PublicKey:
    """Return the key of "alice" or "bob" for this secret. ``parameters`` may be a name, as "p434".

    After a chain of degree 2^e2 every abscissa is negated, which gives the model of SIKE.

    Source: De Feo, Jao and Plût; ZSP+18, Section 1. Cost: a ladder, a chain, and three images.

    >>> from isogeny_tools.sidh import SIDHParameters
    >>> public_key(5, SIDHParameters(4, 3), "bob").A
    183*i + 421
    """
    parameters = read_parameters(parameters)
    curve, (own, other) = parameters._start, parameters._sides(party)
    K = kernel_point(curve, own.abscissas, _read_secret(secret, own))
    chain, sign = Chain(curve.line, K, own.ell, own.e, own.path), -1 if own.ell == 2 else 1
    images: Any = [sign * curve.abscissa(chain.image(curve.line.load(x))) for x in other.abscissas]
    return PublicKey(parameters, party, images)


def generate_key_pair(
    parameters: Any, party: str, *, seed: int | None = None
) -> tuple[Integer, PublicKey]:
    """Return a uniform secret, and its :func:`public_key`.

    >>> secret, key = generate_key_pair("p434", "alice", seed=0)
    >>> secret < 2**216, key.party
    (True, 'alice')
    """
    own, _ = read_parameters(parameters)._sides(party)
    secret = generator(seed, own.order).randrange(own.order)
    return Integer(secret), public_key(secret, parameters, party)


def _kernel(secret: Any, key: Any, check: Any, validate: bool) -> tuple[SmoothCurve, RawPoint]:
    if not isinstance(key, (PublicKey, CompressedKey)):
        raise TypeError(f"expected a key, not {type(key).__name__}: decode_key reads bytes")
    check = as_choice(check, "check", CHECKS)
    secret, n = _read_secret(secret, key._torsion), key._torsion.order
    if isinstance(key, PublicKey):
        return (curve := key._curve(validate)), kernel_point(curve, key.abscissas, secret)
    curve, (S1, S2), cofactor = hinted_basis(key, check, validate)
    a0, b0, a1, b1 = key._matrix
    a, b = a0 + secret * a1, b0 + secret * b1
    if a % key._torsion.ell == 0:
        a, b, S1, S2 = b, a, S2, S1
    three = map(curve.on_line, (S1, S2, curve.add(S1, curve.negate(S2))))
    T = curve.line.three_point_ladder(b * pow(a, -1, n) % n, *three)
    return curve, curve.line.multiply(T, cofactor)


def shared_kernel(
    secret: int,
    key: PublicKey | CompressedKey,
    *,
    check: str | None = "search",
    validate: bool = True,
) -> XPoint:
    """Return a generator of <P + secret Q> on the curve of the other party's key.

    A compressed key takes one ladder on its basis, and then one multiplication by the cofactor.
    ``check`` is that of :func:`decompress`.

    Source: ZSP+18, Section 3.1. Departure: it divides by whichever coefficient is a unit
    (correction Z8).

    >>> from isogeny_tools.arith import ladder
    >>> from isogeny_tools.sidh import SIDHParameters, compress
    >>> key = compress(public_key(5, SIDHParameters(4, 3), "bob"))
    >>> [ladder(key.A, n, shared_kernel(3, key)).is_infinity() for n in (8, 16)]
    [False, True]
    """
    curve, K = _kernel(secret, key, check, validate)
    return XPoint(*curve.line.store(K))


def shared_secret(
    secret: int,
    key: PublicKey | CompressedKey,
    *,
    check: str | None = "search",
    validate: bool = True,
) -> Element:
    """Return the j-invariant of the quotient by the :func:`shared_kernel`.

    >>> (a, alice), (b, bob) = (generate_key_pair("p434", x, seed=0) for x in ("alice", "bob"))
    >>> shared_secret(a, bob) == shared_secret(b, alice)
    True
    """
    curve, K = _kernel(secret, key, check, validate)
    own = key._torsion
    return j_invariant(Chain(curve.line, K, own.ell, own.e, own.path).codomain)
