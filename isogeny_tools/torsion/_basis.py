"""The result of every method."""

from collections.abc import Iterator
from typing import Any

from isogeny_tools._sage import Integer
from isogeny_tools.arith._extension import FieldExtension
from isogeny_tools.arith._model import CurveModel, read_point
from isogeny_tools.arith._types import Curve, Element
from isogeny_tools.arith._weierstrass import Point


def with_order(model: CurveModel, P: Point, order: int) -> Any:
    point = model.store(P)
    point.set_order(Integer(order), check=False)
    return point


class TorsionBasis:
    """A basis of E[n], as :func:`torsion_basis` returns it. It unpacks as ``P, Q``.

    ``P`` and ``Q`` are Sage points of exact order n, over ``extension.field``. If ``is_twisted``,
    they lie on a quadratic twist of E. The other modules take them as they are.
    ``abscissas`` are their x-coordinates on E itself, in the same field, and are None for n = 1.
    ``curve`` is E, and ``order`` is n.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> from isogeny_tools.torsion import torsion_basis
    >>> basis = torsion_basis(montgomery_curve(Fp2(431)(0)), 5, seed=0)
    >>> basis
    Basis of E[5] on the twist, over an extension of degree 1
    >>> [basis.curve.division_polynomial(5)(x) for x in basis.abscissas]
    [0, 0]
    """

    def __init__(self, model: CurveModel, points: list[Point], order: int) -> None:
        self._model, self._points = model, points
        self.curve: Curve = model.E
        self.order = Integer(order)
        self.is_twisted = model.twisted
        self.extension = FieldExtension._around(model.tower)
        self.P, self.Q = (with_order(model, P, order) for P in points)
        self.abscissas: tuple[Element, ...] = tuple(
            P and model.tower.store(model.x_on_E(P[0])) for P in points
        )

    def points_on_curve(self) -> tuple[Any, ...]:
        """Return the basis on E itself. If it is twisted, that takes a field twice as large.

        Both the base field and ``extension.field`` coerce into that field.

        >>> from isogeny_tools.arith import Fp2, montgomery_curve
        >>> from isogeny_tools.torsion import torsion_basis
        >>> basis = torsion_basis(montgomery_curve(Fp2(431)(0)), 5, seed=0)
        >>> P, Q = basis.points_on_curve()
        >>> P.curve()
        Elliptic Curve defined by y^2 = x^3 + x over Finite Field in w4 of size 431^4
        >>> P.x() == basis.abscissas[0]
        True
        """
        model, points = self._model.untwist(self._points)
        return tuple(with_order(model, P, int(self.order)) for P in points)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.P, self.Q))

    def __len__(self) -> int:
        return 2

    def __getitem__(self, index: int) -> Any:
        return (self.P, self.Q)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TorsionBasis) and (self.curve, *self) == (other.curve, *other)

    def __hash__(self) -> int:
        return hash((self.curve, *self))

    def __repr__(self) -> str:
        where = " on the twist" * self.is_twisted
        return (
            f"Basis of E[{self.order}]{where}, over an extension of degree {self.extension.degree}"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.curve, self.extension, self.P, self.Q, self.order)


def _restore(E: Curve, extension: FieldExtension, P: Any, Q: Any, order: int) -> TorsionBasis:
    (model, first), (_, second) = (read_point(E, R, extension.embedding) for R in (P, Q))
    return TorsionBasis(model, [first, second], int(order))
