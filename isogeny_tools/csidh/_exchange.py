"""Key generation and shared secrets."""

from typing import Any

from isogeny_tools._randomness import generator
from isogeny_tools._sage import Integer
from isogeny_tools.arith._types import Element
from isogeny_tools.csidh._action import action
from isogeny_tools.csidh._encoding import decode_private_key
from isogeny_tools.parameters import CSIDH512, as_csidh_parameters
from isogeny_tools.validation._csidh_key import BYTES


def generate_key_pair(
    parameters: Any = CSIDH512, *, seed: int | None = None
) -> tuple[tuple[int, ...], Element]:
    """Return uniform exponents in [-``max_exponent``, ``max_exponent``], and their public key.

    Without a seed the exponents come from the operating system. A seed gives the same pair under
    every version of Sage.

    >>> exponents, A = generate_key_pair([3, 5, 7], seed=1)
    >>> A == public_key(exponents, [3, 5, 7])
    True
    """
    parameters = as_csidh_parameters(parameters)
    rng, bound = generator(seed, int(parameters.p)), int(parameters.max_exponent)
    exponents = tuple(Integer(rng.randint(-bound, bound)) for _ in parameters.primes)
    return exponents, public_key(exponents, parameters, seed=seed)


def public_key(private_key: Any, parameters: Any = CSIDH512, *, seed: int | None = None) -> Element:
    """Return the coefficient A of the public key, for exponents or their bytes.

    >>> public_key([1, 0, 0], [3, 5, 7])
    158
    """
    return shared_secret(private_key, 0, parameters, seed=seed)


def shared_secret(
    private_key: Any, other_key: Any, parameters: Any = CSIDH512, *, seed: int | None = None
) -> Element:
    """Validate the other side's public key and return the shared coefficient, not hashed.

    Either key may be given as bytes. An invalid public key raises ``ValueError`` with the reason.

    >>> toy = [3, 5, 7]
    >>> shared_secret([1, 0, 0], 199, toy) == shared_secret([0, 1, 0], 158, toy)
    True
    """
    parameters = as_csidh_parameters(parameters)
    if isinstance(private_key, BYTES):
        private_key = decode_private_key(bytes(private_key), parameters)
    return action(other_key, private_key, parameters, seed=seed)
