"""Validation of CSIDH public keys."""

from dataclasses import replace
from typing import Any

from isogeny_tools._arguments import is_integer
from isogeny_tools._sage import Integer
from isogeny_tools.arith._counting import CountingField
from isogeny_tools.arith._fields import coordinates, field_of
from isogeny_tools.arith._types import Element
from isogeny_tools.parameters import CSIDH512, CSIDHParameters, as_csidh_parameters
from isogeny_tools.validation._routes import Request, decide_montgomery
from isogeny_tools.validation._verdict import DEFAULT_ERROR_BOUND, Verdict

BYTES = (bytes, bytearray, memoryview)


def montgomery_factor(parameters: CSIDHParameters) -> Element:
    """The reference encoding holds A times this power of 2."""
    return parameters.base_field(256) ** parameters.public_key_bytes


def read_key(key: Any, parameters: CSIDHParameters) -> Element | Verdict:
    """Return the coefficient in F_p, or the verdict on a key that is out of range."""
    if isinstance(key, BYTES):
        if len(bytes(key)) != parameters.public_key_bytes:
            raise ValueError(
                f"a key of {parameters.name} has {parameters.public_key_bytes} bytes, "
                f"not {len(bytes(key))}"
            )
        stored = Integer(int.from_bytes(key, "little"))
        if stored >= parameters.p:
            return _out_of_range("the stored integer is not below p", {"stored": stored})
        return parameters.base_field(stored) / montgomery_factor(parameters)
    if is_integer(key):
        if not 0 <= int(key) < parameters.p:
            return _out_of_range("A is not in [0, p)", {"A": Integer(int(key))})
        return parameters.base_field(int(key))
    try:
        field = field_of(key)
    except TypeError:
        hint = "; bytes.fromhex reads hexadecimal text" if isinstance(key, str) else ""
        raise TypeError(
            f"a key is an integer, a field element or bytes, not {type(key).__name__}{hint}"
        ) from None
    if field.characteristic() != parameters.p:
        raise ValueError(f"the key lies in a field of another characteristic than {parameters!r}")
    if field.degree() == 1:
        return key
    constant, *others = coordinates(key)
    if any(others):
        return _out_of_range("A is not in F_p", {})
    is_counted = isinstance(field, CountingField)
    prime_field = field.prime_subfield() if is_counted else parameters.base_field
    return prime_field(constant)


def _out_of_range(explanation: str, witness: dict[str, Any]) -> Verdict:
    return Verdict("out of range", "range", explanation, witness)


def validate_csidh_key(
    key: Any,
    parameters: Any = CSIDH512,
    *,
    algorithm: str | None = "auto",
    seed: int | None = None,
    error_bound: Any = DEFAULT_ERROR_BOUND,
    proof: bool = False,
) -> Verdict:
    """Check a CSIDH public key: A lies in [0, p), A^2 != 4, and E_A is supersingular.

    ``key`` is A as an integer or a field element, or bytes in the reference encoding.
    ``parameters`` is a named set or a list of primes. The options are those of
    :func:`is_supersingular`. The verdict is true or false in an ``if``, and its ``reason`` is
    "valid", "ordinary", "singular" or "out of range". Bytes of the wrong length, and primes that
    give no CSIDH prime, raise ``ValueError``.

    Source: BGS22, Section 1.

    Cost: by default, at CSIDH-512, three volcano steps and at most one ladder in F_p.

    >>> validate_csidh_key(6)
    valid: [p + 1]P = O at 1 random abscissa (error at most 2^-253)
    >>> [validate_csidh_key(A, [3, 5, 7]).reason for A in (158, 1, 417, 419)]
    ['valid', 'ordinary', 'singular', 'out of range']
    """
    parameters = as_csidh_parameters(parameters)
    request = Request(algorithm, seed, error_bound, proof, parameters)
    A = read_key(key, parameters)
    if isinstance(A, Verdict):
        return A
    if A in (2, -2):
        return Verdict("singular", "discriminant", "A^2 = 4", {"A": Integer(coordinates(A)[0])})
    verdict = decide_montgomery(A, request)
    return replace(verdict, reason="valid") if verdict else verdict
