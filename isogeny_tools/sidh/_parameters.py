"""Parameter sets, and what each party derives from them once."""

from dataclasses import dataclass
from functools import cached_property
from math import gcd
from typing import Any

from isogeny_tools._arguments import as_choice, as_integer
from isogeny_tools._sage import Integer
from isogeny_tools.arith._chains import default_path
from isogeny_tools.arith._sage_fields import Fp2, is_probable_prime, quick_proof
from isogeny_tools.arith._types import Curve, Element, Field
from isogeny_tools.dlog._traversal import LogTable
from isogeny_tools.pairing._decomposition import alternating_pairings
from isogeny_tools.pairing._miller import ShortCurve
from isogeny_tools.sidh import _generators
from isogeny_tools.torsion._hinted import SmoothCurve

PARTIES = ("alice", "bob")
MAX_BITS = 2**13
_BASES: dict[str, Any] = {
    "sike": (6, _generators.on_curve_six),
    "zsp": (0, _generators.on_curve_zero),
    "sike compressed": (6, _generators.through_curve_zero),
}


class Torsion:
    """The public basis of E[l^e] on the starting curve."""

    def __init__(self, parameters: "SIDHParameters", ell: int, e: int) -> None:
        self._parameters, self.ell, self.e, self.order = parameters, ell, e, ell**e
        self._tables: dict[int | None, LogTable] = {}

    @cached_property
    def points(self) -> _generators.Basis:
        P, Q = _BASES[self._parameters.bases][1](self._parameters._start, self.ell)
        return P, Q

    @cached_property
    def abscissas(self) -> tuple[Element, Element, Element]:
        return self._parameters._start.abscissas(*self.points)

    @cached_property
    def path(self) -> list[int]:
        return default_path(self.ell, self.e)

    def table(self, window: int | None = None) -> LogTable:
        """Its base is h0, the pairing of the images of the basis in any key."""
        if window not in self._tables:
            parameters, (P, Q) = self._parameters, self.points
            curve = ShortCurve.of_montgomery(parameters._start.A)
            (g,) = alternating_pairings(curve, P, [Q], self.ell, self.e)
            degree = int((parameters.p + 1) // (parameters.f * self.order))
            self._tables[window] = LogTable(g**degree, self.ell, self.e, window=window)
        return self._tables[window]


@dataclass(frozen=True)
class SIDHParameters:
    """SIDH over F_{p^2} with the prime p = 2^e2 3^e3 f - 1, where e2 > 1, e3 > 0 and gcd(f, 6) = 1.

    ``bases`` chooses the starting curve and its public bases: "sike" or "sike compressed" for those
    of SIKE on A = 6, and "zsp" for those of ZSP+18 on A = 0. Bases and tables are found at their
    first use, and kept.

    >>> toy = SIDHParameters(4, 3)
    >>> toy, toy.p, toy.curve.a2()
    (SIDH with p = 2^4 3^3 - 1, 431, 6)
    """

    e2: int
    e3: int
    f: int = 1
    bases: str = "sike"

    def __post_init__(self) -> None:
        for name in ("e2", "e3", "f"):
            object.__setattr__(self, name, as_integer(getattr(self, name), name))
        object.__setattr__(self, "bases", as_choice(self.bases, "bases", _BASES))
        if self.e2 < 2 or self.e3 < 1 or self.f < 1 or gcd(self.f, 6) > 1:
            raise ValueError("it needs e2 > 1, e3 > 0, and a positive f that is prime to 6")
        if self.e2 + 2 * self.e3 + self.f.bit_length() > MAX_BITS:
            raise ValueError(f"p would be above the limit of about {MAX_BITS} bits")
        if not is_probable_prime(int(self.p)):
            raise ValueError(f"{self._formula()} is not prime")
        if self.bases == "sike compressed" and self.e2 < 3:
            raise ValueError("the bases of compressed SIKE need e2 > 2")

    def _formula(self) -> str:
        return f"2^{self.e2} 3^{self.e3}{f' {self.f}' * (self.f > 1)} - 1"

    def __repr__(self) -> str:
        return f"SIDH with p = {self._formula()}" + f" ({self.bases})" * (self.bases != "sike")

    def __reduce__(self) -> tuple[Any, ...]:
        return SIDHParameters, (self.e2, self.e3, self.f, self.bases)

    @property
    def p(self) -> int:
        """The characteristic, as a Sage integer."""
        return Integer(2**self.e2 * 3**self.e3 * self.f - 1)

    @cached_property
    def field(self) -> Field:
        """F_p(i). Above 128 bits it is made with ``proof=False``."""
        return Fp2(self.p, proof=quick_proof(int(self.p)))

    @property
    def curve(self) -> Curve:
        """The starting curve."""
        return self._start.sage_curve

    def basis(self, party: str) -> tuple[Any, ...]:
        """Return the Sage points P and Q from which this party makes its kernel."""
        own, _ = self._sides(party)
        return tuple(self._start.store(P, own.order) for P in own.points)

    def log_table(self, party: str, window: int | None = None) -> LogTable:
        """Return the table with which this party compresses its keys."""
        return self._sides(party)[1].table(window)

    @cached_property
    def _start(self) -> SmoothCurve:
        return SmoothCurve(self.field(_BASES[self.bases][0]))

    @cached_property
    def _torsion(self) -> tuple[Torsion, Torsion]:
        return Torsion(self, 2, self.e2), Torsion(self, 3, self.e3)

    def _sides(self, party: Any) -> tuple[Torsion, Torsion]:
        """Return the torsion of the party's kernel, and that of the points in its key."""
        two, three = self._torsion
        return (two, three) if read_party(party) == "alice" else (three, two)


def read_party(party: Any) -> str:
    return as_choice(str(party).lower(), "party", PARTIES)


P434, P503, P610, P751, P964 = (
    SIDHParameters(*exponents)
    for exponents in ((216, 137), (250, 159), (305, 192), (372, 239), (486, 301))
)
#: The parameters of ZSP+18, and of its authors' release 1.1.0.
P751_ZSP = SIDHParameters(372, 239, bases="zsp")
NAMED = {"p434": P434, "p503": P503, "p610": P610, "p751": P751, "p964": P964, "p751_zsp": P751_ZSP}


def read_parameters(parameters: Any) -> SIDHParameters:
    if isinstance(parameters, str):
        return NAMED[as_choice(parameters.lower(), "parameter set", NAMED)]
    if not isinstance(parameters, SIDHParameters):
        raise TypeError(f"expected SIDHParameters or a name, not {type(parameters).__name__}")
    return parameters
