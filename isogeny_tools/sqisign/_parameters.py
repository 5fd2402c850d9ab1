"""The primes of one-dimensional SQIsign."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from isogeny_tools._arguments import as_choice, as_integer
from isogeny_tools._sage import Integer
from isogeny_tools.arith._sage_fields import Fp2, is_probable_prime, quick_proof
from isogeny_tools.parameters import CCP24_P3923

_CHALLENGE_BITS = 128


@dataclass(frozen=True)
class SQIsignParameters:
    """A prime p = 3 mod 4, with p + 1 = 2^f times an odd ``cofactor``, in which 3 has exponent g.

    >>> P1973.f, P1973.g, P1973.cofactor.nbits(), P1973.block_exponents(1000)[-2:]
    (75, 36, 179, [75, 25])
    """

    p: int
    name: str = field(default="SQIsign", compare=False)

    def __post_init__(self) -> None:
        if (p := as_integer(self.p, "p")) % 4 != 3 or not is_probable_prime(p):
            raise ValueError(f"p must be a prime that is 3 mod 4, not {p}")
        object.__setattr__(self, "p", Integer(p))

    @property
    def f(self) -> int:
        """The exponent of 2 in p + 1."""
        return Integer(self.p + 1).valuation(2)

    @property
    def g(self) -> int:
        """The exponent of 3 in p + 1."""
        return Integer(self.p + 1).valuation(3)

    @property
    def cofactor(self) -> int:
        """The odd part of p + 1."""
        return (self.p + 1) >> self.f

    @property
    def challenge(self) -> dict[int, int]:
        """The factored degree of the challenge: 2^128 if f allows it, and else 2^f 3^g."""
        if self.f >= _CHALLENGE_BITS:
            return {2: _CHALLENGE_BITS}
        return {ell: int(e) for ell, e in ((2, self.f), (3, self.g)) if e}

    @cached_property
    def field(self) -> Any:
        """F_p(i). Above 128 bits it is made with ``proof=False``."""
        return Fp2(self.p, proof=quick_proof(int(self.p)))

    def block_exponents(self, length: int) -> list[int]:
        """Split an isogeny of degree 2^length into blocks of degree 2^f, and a shorter last one."""
        if not 2 <= (length := as_integer(length, "length")) <= 2**20:
            raise ValueError(f"the length of a chain must be from 2 to 2^20, not {length}")
        whole, rest = divmod(length, int(self.f))
        return [int(self.f)] * whole + [rest] * (rest > 0)

    def __repr__(self) -> str:
        return f"{self.name} ({int(self.p).bit_length()}-bit p, f = {self.f})"


#: The prime on which Nad24 measures. Its f is 65, not 75 (correction N6).
P3923 = SQIsignParameters(CCP24_P3923, "p3923")
#: The prime of NIST's first round, at level 1. The C sources call it p1913.
P1973 = SQIsignParameters(
    2**75 * 3**36 * (23 * 59 * 101 * 109 * 197 * 491 * 743 * 1913) ** 2 - 1, "p1973"
)
#: The primes of AprèsSQI. This p4 is not ``parameters.CCP24_P4``.
P7 = SQIsignParameters(2**145 * 3**9 * (59 * 311 * 317 * 503) ** 3 - 1, "p7")
P4 = SQIsignParameters(2**246 * 3 * 67 - 1, "p4")
#: The prime of the four p248 formats.
P248 = SQIsignParameters(5 * 2**248 - 1, "p248")


def read_parameters(parameters: Any) -> SQIsignParameters:
    """Read a parameter set, the name of one, or a prime."""
    if isinstance(parameters, SQIsignParameters):
        return parameters
    if isinstance(parameters, str):
        named = {known.name: known for known in (P3923, P1973, P7, P4, P248)}
        return named[as_choice(parameters.lower(), "parameter set", named)]
    return SQIsignParameters(parameters)
