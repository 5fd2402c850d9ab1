"""Named parameter sets, as frozen values."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import Any

from isogeny_tools._arguments import as_integer, as_integers
from isogeny_tools._sage import Integer
from isogeny_tools.arith._sage_fields import Fp, is_probable_prime, quick_proof

__all__ = [
    "CCP24_P1",
    "CCP24_P2",
    "CCP24_P3",
    "CCP24_P4",
    "CCP24_P5",
    "CCP24_P3923",
    "CSIDH512",
    "CSIDH1024",
    "CSIDHParameters",
    "as_csidh_parameters",
]

# The primes of CCP24, Appendix A. Other papers use these short names for other primes.
CCP24_P3923 = Integer(23759399264157352358673788613307970528646815114090876784643387662192449945599)
CCP24_P1 = Integer(11956566944641502957704189594909498993478297403838643406058180334130656750161)
CCP24_P2 = Integer(37670568336551536389503919665937491111216122470333837677213877442445311999999)
CCP24_P3 = Integer(88881583528687251695085351202716893361162950661419911309645115899579883741851)
CCP24_P4 = Integer(82460884298062985073154572827668830392815810118105762484859341606469999173287)
CCP24_P5 = Integer(95008112981120315885997172640930988762706307039235815007466698894954688225259)


@dataclass(frozen=True, init=False)
class CSIDHParameters:
    """CSIDH over F_p with p = 4 l_1 ... l_n - 1, for distinct odd primes l_i.

    Exponent vectors follow the order of ``primes``. Key generation draws from [-``max_exponent``,
    ``max_exponent``]; the default is the least range with at least sqrt(p) vectors, about the size
    of the class group, but at most the 7 that a private key's bytes can hold. Raises
    ``ValueError`` unless p passes the Baillie-PSW primality test.

    >>> toy = CSIDHParameters([3, 5, 7])
    >>> toy.p, toy.max_exponent, toy.public_key_bytes
    (419, 1, 8)
    """

    primes: tuple[int, ...]
    max_exponent: int
    name: str = field(compare=False)

    def __init__(
        self, primes: Iterable[int], *, max_exponent: int | None = None, name: str | None = None
    ) -> None:
        ells = as_integers(primes, "primes")
        p = _csidh_prime(ells)
        if max_exponent is None:
            # p is no perfect power, so (2m + 1)^(2n) >= p means 2m + 1 > this root.
            root, _ = Integer(p).nth_root(2 * len(ells), truncate_mode=True)
            max_exponent = min((root + 1) // 2, 7)
        if as_integer(max_exponent, "max_exponent") < 1:
            raise ValueError(f"max_exponent must be positive, not {max_exponent}")
        object.__setattr__(self, "primes", tuple(map(Integer, ells)))
        object.__setattr__(self, "max_exponent", Integer(max_exponent))
        object.__setattr__(self, "name", name or f"CSIDH with {len(ells)} primes")

    @cached_property
    def p(self) -> int:
        """The characteristic, as a Sage integer."""
        return 4 * prod(self.primes) - 1

    @cached_property
    def base_field(self) -> Any:
        """F_p. Above 128 bits it is ``GF(p, proof=False)``, whose elements mix with ``GF(p)``'s."""
        return Fp(self.p, proof=quick_proof(int(self.p)))

    @property
    def public_key_bytes(self) -> int:
        """The length of a public key or shared secret: whole 64-bit words."""
        return 8 * ((int(self.p).bit_length() + 63) // 64)

    @property
    def private_key_bytes(self) -> int:
        """The length of a private key: two exponents to a byte."""
        return (len(self.primes) + 1) // 2

    def __repr__(self) -> str:
        return f"{self.name} ({int(self.p).bit_length()}-bit p)"


def _csidh_prime(ells: list[int]) -> int:
    if not ells:
        raise ValueError("the list of primes is empty")
    for ell in ells:
        if ell == 2 or not is_probable_prime(ell):
            raise ValueError(f"{ell} is not an odd prime")
        if ells.count(ell) > 1:
            raise ValueError(f"the prime {ell} is repeated")
    p = 4 * prod(ells) - 1
    if not is_probable_prime(p):
        value = f" = {p}" if p.bit_length() <= 64 else ""
        raise ValueError(f"these primes give no CSIDH prime: 4 * product - 1{value} is composite")
    return p


def _odd_primes_to(bound: int) -> list[int]:
    return [n for n in range(3, bound + 1, 2) if is_probable_prime(n)]


#: The parameters of the CSIDH paper and its reference code.
CSIDH512 = CSIDHParameters([*_odd_primes_to(373), 587], max_exponent=5, name="CSIDH-512")
#: The larger parameters of the reference code.
CSIDH1024 = CSIDHParameters([*_odd_primes_to(733), 983], max_exponent=2, name="CSIDH-1024")


def as_csidh_parameters(parameters: Any) -> CSIDHParameters:
    """Read a ``parameters`` argument: a parameter set, the name of one, or a list of primes.

    >>> as_csidh_parameters("csidh-512"), as_csidh_parameters([3, 5, 7]).p
    (CSIDH-512 (511-bit p), 419)
    """
    if isinstance(parameters, CSIDHParameters):
        return parameters
    if not isinstance(parameters, str):
        return CSIDHParameters(parameters)
    for named in (CSIDH512, CSIDH1024):
        if parameters.upper() in (named.name, named.name.replace("-", "")):
            return named
    raise ValueError(f"unknown parameter set {parameters!r}: use CSIDH-512 or CSIDH-1024")
