"""The constructive correspondence: from orders and ideals to curves."""

from typing import Any

from isogeny_tools._sage import QuaternionFractionalIdeal
from isogeny_tools.arith._integers import read_prime
from isogeny_tools.arith._types import Curve
from isogeny_tools.deuring._context import DeuringContext, context_for
from isogeny_tools.deuring._correspondence import Correspondence
from isogeny_tools.quaternion._classes import DEFAULT_MAX_P, class_representatives
from isogeny_tools.quaternion._inputs import read_ideal, read_maximal_order
from isogeny_tools.quaternion._standard import Standard


def _of_order(order: Any, context: Any, seed: Any) -> Correspondence:
    lattice = read_maximal_order(order)
    return context_for(context, int(lattice.discriminant), seed)._of_order(lattice)


def _of_ideal(ideal: Any, context: Any, seed: Any) -> Correspondence:
    lattice = read_ideal(ideal)
    return context_for(context, int(lattice.left_order.discriminant), seed)._of_ideal(lattice)


def correspondence(
    order_or_ideal: Any, *, context: DeuringContext | None = None, seed: int | None = 0
) -> Correspondence:
    """Return the curve of an order or of an ideal, with its isogeny and the action of the order.

    For an ideal, that is its right order.

    1. Move it to the algebra of O0, and connect it to O0.
    2. Take the :func:`~isogeny_tools.quaternion.cheapest_equivalent_ideal`.
    3. Compute the isogeny of that ideal, from E0.

    Source: CCP24, Section 2.4, after EPSV23. Departure: KLPT runs only if no short vector
    will do. Cost: polynomial in log p, heuristically.

    >>> from isogeny_tools.quaternion import random_ideal, standard_order
    >>> c = correspondence(random_ideal(standard_order(431), 1009, seed=0))
    >>> x, P = sum(c.order.basis()), c.torsion_basis(35).P
    >>> c.evaluate(x.conjugate(), c.evaluate(x, P)) == x.reduced_norm().numerator() * P
    True
    """
    is_ideal = isinstance(order_or_ideal, QuaternionFractionalIdeal)
    return (_of_ideal if is_ideal else _of_order)(order_or_ideal, context, seed)


def curve_from_order(
    order: Any, *, context: DeuringContext | None = None, seed: int | None = 0
) -> Curve:
    """Return a curve over F_{p^2} whose endomorphism ring is this maximal order.

    The algebra may have any presentation. The order fixes the j-invariant up to conjugation.
    :func:`correspondence` gives the method.

    >>> from isogeny_tools.quaternion import standard_order
    >>> B = standard_order(11).quaternion_algebra()
    >>> i, j, k = B.gens()
    >>> O = B.quaternion_order([(1 + j + 2 * k) / 2, (i + 2 * j + 5 * k) / 4, j, 2 * k])
    >>> curve_from_order(O).j_invariant()
    0
    """
    return _of_order(order, context, seed).curve


def curve_from_ideal(
    ideal: Any, *, context: DeuringContext | None = None, seed: int | None = 0
) -> Curve:
    """Return a curve isomorphic to the codomain of :func:`ideal_to_isogeny`, for any norm.

    The ideal may be fractional. Equivalent ideals give one j-invariant.

    >>> from isogeny_tools.quaternion import standard_order
    >>> O = standard_order(431)
    >>> i, j, k = O.quaternion_algebra().gens()
    >>> curve_from_ideal(O.left_ideal([9 * i, 1 + 3 * i + j])).j_invariant()
    125*i + 426
    """
    return _of_ideal(ideal, context, seed).curve


def correspondence_table(
    p: int,
    *,
    context: DeuringContext | None = None,
    seed: int | None = 0,
    max_p: int = DEFAULT_MAX_P,
) -> list[Correspondence]:
    """Return one :class:`Correspondence` for each supersingular j-invariant, from E0 on.

    Cost: about p/12 small isogenies. A prime above ``max_p`` is refused.

    >>> [c.curve.j_invariant() for c in correspondence_table(23)]
    [3, 19, 0]
    """
    classes = class_representatives(Standard(p := read_prime(p, "p")).order, max_p)
    return [*map(context_for(context, p, seed)._of_ideal, classes)]
