"""The byte encodings of the CSIDH reference code, which CIRCL shares."""

from collections.abc import Iterable
from typing import Any

from isogeny_tools._sage import Integer
from isogeny_tools.arith._fields import coordinates
from isogeny_tools.arith._types import Element
from isogeny_tools.csidh._action import read_exponents
from isogeny_tools.parameters import CSIDH512, as_csidh_parameters
from isogeny_tools.validation._csidh_key import BYTES, montgomery_factor, read_key
from isogeny_tools.validation._verdict import Verdict


def _coefficient(key: Any, parameters: Any) -> Element:
    A = read_key(key, parameters)
    if isinstance(A, Verdict):
        raise ValueError(f"the key is {A}")
    return A


def _require_bytes(data: Any) -> None:
    if not isinstance(data, BYTES):
        raise TypeError(f"expected bytes, not {type(data).__name__}")


def encode_public_key(A: Any, parameters: Any = CSIDH512) -> bytes:
    """Encode a public key or shared secret: A R mod p, little-endian, where R = 256^length.

    >>> encode_public_key(158, [3, 5, 7]).hex()
    '6000000000000000'
    """
    parameters = as_csidh_parameters(parameters)
    (value,) = coordinates(_coefficient(A, parameters))
    return int(montgomery_factor(parameters) * value).to_bytes(
        parameters.public_key_bytes, "little"
    )


def decode_public_key(data: bytes, parameters: Any = CSIDH512) -> Element:
    """Return A in F_p. It checks the length and the range, but does not validate the curve.

    >>> decode_public_key(encode_public_key(6))
    6
    """
    _require_bytes(data)
    return _coefficient(data, as_csidh_parameters(parameters))


def encode_private_key(exponents: Iterable[int], parameters: Any = CSIDH512) -> bytes:
    """Encode exponents in [-8, 7] as 4-bit two's complement, the high half of each byte first.

    >>> encode_private_key([2, 0, -1], [3, 5, 7]).hex()
    '20f0'
    """
    values = read_exponents(exponents, as_csidh_parameters(parameters))
    for e in values:
        if not -8 <= e <= 7:
            raise ValueError(f"the exponent {e} does not fit the encoding, which holds -8 to 7")
    return bytes.fromhex("".join(f"{e % 16:x}" for e in values) + "0" * (len(values) % 2))


def decode_private_key(data: bytes, parameters: Any = CSIDH512) -> tuple[int, ...]:
    """Return the exponents. With an odd number of primes, the spare half of a byte must be 0.

    >>> decode_private_key(bytes.fromhex("20f0"), [3, 5, 7])
    (2, 0, -1)
    """
    _require_bytes(data)
    parameters = as_csidh_parameters(parameters)
    if len(bytes(data)) != parameters.private_key_bytes:
        raise ValueError(
            f"a private key of {parameters.name} has {parameters.private_key_bytes} bytes, "
            f"not {len(bytes(data))}"
        )
    values = [Integer((int(digit, 16) + 8) % 16 - 8) for digit in data.hex()]
    if any(values[len(parameters.primes) :]):
        raise ValueError("the private key has an exponent beyond the last prime")
    return tuple(values[: len(parameters.primes)])
