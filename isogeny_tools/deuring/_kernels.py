"""Reading a kernel, as points of prime power order."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from isogeny_tools._sage import EllipticCurveHom, EllipticCurvePoint_field, Integer
from isogeny_tools.arith._integers import (
    Factors,
    factors_of,
    order_up_to_sign,
    smooth_part,
    value_of,
)
from isogeny_tools.arith._model import CurveModel, read_point
from isogeny_tools.arith._relations import relations
from isogeny_tools.arith._residues import coordinates_of
from isogeny_tools.arith._sage_fields import same_model
from isogeny_tools.arith._towers import standard_tower
from isogeny_tools.arith._types import Curve
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.deuring._start import Start
from isogeny_tools.isogeny._morphism import Isogeny, known_order, without_scalars
from isogeny_tools.torsion._basis import TorsionBasis
from isogeny_tools.torsion._cofactors import by_doubling

#: A logarithm takes the square root of this many steps.
_LARGEST_PRIME = 2**40
_TRIAL_DIVISION = 2**20

OTHER_CURVE = (
    "For another curve than the starting one, give left_order, or use the Correspondence "
    "that made it"
)


class Part(NamedTuple):
    """A point that l^e kills."""

    model: CurveModel
    point: Point
    ell: int
    e: int


def group_exponent(model: CurveModel) -> int:
    return int(abs((-model.tower.top.p) ** model.tower.degree - (-1 if model.twisted else 1)))


def _require_small(factors: Factors) -> None:
    if (largest := max(factors, default=1)) > _LARGEST_PRIME:
        raise ValueError(f"the order has the factor {largest}, too large for a discrete logarithm")


def _parts_of_point(E: Curve, P: Any, embedding: Any) -> Iterator[Part]:
    try:
        model, point = read_point(E, P, embedding)
    except ValueError as error:
        if "twist" not in str(error):
            raise
        raise ValueError(f"the point does not lie on {E}. {OTHER_CURVE}") from None
    multiple, curve = known_order(P) or group_exponent(model), model.curve
    factors = smooth_part(multiple, _TRIAL_DIVISION)
    if curve.multiply(point, value_of(factors)) is not None:
        try:
            factors = factors_of(multiple, "the order")
        except ValueError:
            raise ValueError("the order of the point is too hard to factor") from None
    factors = curve.order(point, factors)
    _require_small(factors)
    for ell, e in factors.items():
        yield Part(model, curve.multiply(point, value_of(factors) // ell**e), ell, e)


def _images(phi: Any, basis: TorsionBasis) -> tuple[CurveModel, list[Point]]:
    if isinstance(phi, Isogeny):
        images = [phi.evaluate(P) for P in basis]
    else:
        images = [phi._eval(P) for P in basis.points_on_curve()]
    (model, P), (_, Q) = (read_point(phi.codomain(), R, None) for R in images)
    return model, [P, Q]


def _parts_of_isogeny(
    start: Start, E: Curve, phi: Any, ell: int, e: int, max_degree: int
) -> Iterator[Part]:
    """The kernel is the relations among the images of a basis. If not cyclic, it lies low."""
    p, domain = start.standard.p, E if phi.domain().base_ring().degree() == 1 else phi.domain()
    for a in range((e + 1) // 2, e + 1):
        if a < e and order_up_to_sign(p, ell ** (a + 1)) == order_up_to_sign(p, ell**a):
            continue
        field = start.torsion_field(ell**a, 0, max_degree, domain)
        points = field.independent_points(lambda P: by_doubling(field, P))  # noqa: B023
        model, images = _images(phi, TorsionBasis(field.model, points, ell**a))
        (r, s), (t, u) = rows = relations(model.curve, images, ell, a)
        if abs(r * u - s * t) == ell ** (2 * a - e):
            tower = standard_tower(E.base_ring(), field.model.tower.degree)
            own = CurveModel(E, tower, field.model.twisted)
            yield from (Part(own, field.curve.combination(v, points), ell, a) for v in rows)
            return


def _is_copy(first: Curve, second: Curve) -> bool:
    """Whether the first is the second, maybe over F_p, or over a field with another name."""
    field, other = first.base_ring(), second.base_ring()
    if field.characteristic() != other.characteristic():
        return False
    invariants = ([coordinates_of(a) or [0] for a in E.a_invariants()] for E in (first, second))
    return (field.degree() == 1 or same_model(field, other)) and next(invariants) == next(
        invariants
    )


def read_kernel(
    start: Start, E: Curve, kernel: Any, embedding: Any, max_degree: int
) -> tuple[list[Part], int, int]:
    """Return generators of a kernel, and n and m, where [n] and the p^m-Frobenius follow."""
    if not isinstance(kernel, EllipticCurveHom):
        return [part for P in points_of(kernel) for part in _parts_of_point(E, P, embedding)], 1, 0
    if (field := kernel.domain().base_ring()).degree() > 1 and not same_model(field, E.base_ring()):
        raise ValueError(f"the isogeny must be over F_p, or over the field of the curve: {E}")
    if not _is_copy(kernel.domain(), E):
        raise ValueError(f"the domain of the isogeny is not {E}. {OTHER_CURVE}")
    if kernel.degree() == 0:
        raise ValueError("the zero map is no isogeny")
    phi, n = without_scalars(kernel)
    factors = factors_of(Integer(phi.degree()), "the degree")
    m = factors.pop(start.standard.p, 0)
    _require_small(factors)
    parts = (_parts_of_isogeny(start, E, phi, *power, max_degree) for power in factors.items())
    return [part for some in parts for part in some], n, m


def points_of(kernel: Any) -> list[Any]:
    is_list = isinstance(kernel, (Sequence, TorsionBasis))
    points = list(kernel) if is_list else [kernel]
    if not all(isinstance(P, EllipticCurvePoint_field) for P in points):
        raise TypeError("the kernel must be a Sage point, a list of points, or an isogeny")
    return points
