"""Uncompressed public keys, and their checks."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from isogeny_tools.arith._fields import common_field, into
from isogeny_tools.arith._types import Element
from isogeny_tools.sidh._parameters import SIDHParameters, Torsion, read_parameters, read_party
from isogeny_tools.torsion._hinted import SmoothCurve


def read_element(parameters: SIDHParameters, x: Any) -> Element:
    common_field(parameters.field(1), x)
    return into(parameters.field, x)


@dataclass(frozen=True)
class Key:
    parameters: SIDHParameters
    party: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "parameters", read_parameters(self.parameters))
        object.__setattr__(self, "party", read_party(self.party))

    @property
    def _torsion(self) -> Torsion:
        return self.parameters._sides(self.party)[1]


@dataclass(frozen=True)
class PublicKey(Key):
    """The ``abscissas`` of P, Q and P - Q, the images of the other party's basis.

    ``party`` is the owner, "alice" or "bob". ``A`` is the coefficient of the curve.

    >>> from isogeny_tools.sidh import SIDHParameters, public_key
    >>> key = public_key(5, SIDHParameters(4, 3), "bob")
    >>> [P.order() for P in key.points()]
    [16, 16]
    """

    abscissas: tuple[Element, Element, Element]

    def __post_init__(self) -> None:
        super().__post_init__()
        abscissas = tuple(read_element(self.parameters, x) for x in self.abscissas)
        if len(abscissas) != 3 or not all(abscissas):
            raise ValueError("a key has three abscissas, and none is 0, which has order 2")
        object.__setattr__(self, "abscissas", abscissas)

    @cached_property
    def A(self) -> Element:
        u, v, w = self.abscissas
        return (1 - u * v - u * w - v * w) ** 2 / (4 * u * v * w) - u - v - w

    def points(self) -> tuple[Any, ...]:
        """Check the key, and return P and Q as Sage points. Their common sign is arbitrary."""
        curve = self._curve(validate=True)
        return tuple(
            curve.store(P, self._torsion.order) for P in curve.from_abscissas(*self.abscissas)
        )

    def _curve(self, validate: bool) -> SmoothCurve:
        curve, ell, e = SmoothCurve(self.A), self._torsion.ell, self._torsion.e
        if validate:
            curve.require_supersingular()
            lowest = {curve.lowest_multiple(curve.line.load(x), ell, e) for x in self.abscissas[:2]}
            if None in lowest:
                raise ValueError(f"a point of the key does not have order {ell}^{e}")
            if len(lowest) == 1:
                raise ValueError("the points of the key are dependent")
        return curve
