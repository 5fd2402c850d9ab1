"""From a curve to its order, by a path of 2-isogenies that is found from both ends."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools.arith._towers import base_field_of
from isogeny_tools.arith._types import Curve, Element
from isogeny_tools.deuring._context import DeuringContext, context_for
from isogeny_tools.deuring._torsion import Progress
from isogeny_tools.quaternion._classes import neighbours, shortened
from isogeny_tools.validation import is_supersingular
from isogeny_tools.validation._sutherland import onward_neighbours, two_isogeny_neighbours

DEFAULT_MAX_BITS = 44
_REPORT_EVERY = 2**10


def _key(j: Element) -> int:
    """Name j and its conjugate, which have one order, by their trace and norm."""
    return int(j.trace()) * int(j.parent().characteristic()) + int(j.norm())


def _explore(j: Element, parents: dict[int, int | None]) -> Iterator[int]:
    """Yield the keys of the graph, the nearest first, and note the parent of each."""
    parents[key := _key(j)] = None
    yield key
    layer = [(j, key, None)]
    while layer:
        layer, earlier = [], layer
        for j, key, before in earlier:
            for after in (
                two_isogeny_neighbours(j) if before is None else onward_neighbours(j, before)
            ):
                if (new := _key(after)) not in parents:
                    parents[new] = key
                    layer.append((after, new, j))
                    yield new


def _ancestors(key: int | None, parents: dict[int, int | None]) -> Iterator[int]:
    while key is not None:
        yield key
        key = parents[key]


def _path(start: Element, end: Element, progress: Progress) -> list[int]:
    """Return the keys after the start, up to the end. The graph is finite and connected."""
    left: dict[int, int | None] = {}
    right: dict[int, int | None] = {}
    expected = int((start.parent().characteristic() // 24 + 1).isqrt())
    for done, pair in zip(count(), zip(_explore(start, left), _explore(end, right), strict=False)):
        if met := [key for key in pair if key in left and key in right]:
            return [*_ancestors(met[0], left)][-2::-1] + [*_ancestors(met[0], right)][1:]
        if done % _REPORT_EVERY == 0:
            progress("walk", done, max(expected, done + 1))
    raise ArithmeticError("the 2-isogeny graph is not connected, so p is no prime")


def endomorphism_order(
    E: Curve,
    *,
    context: DeuringContext | None = None,
    seed: int | None = 0,
    max_bits: int = DEFAULT_MAX_BITS,
) -> Any:
    """Return a maximal order that is isomorphic to the endomorphism ring of a supersingular curve.

    It lies in the algebra of O0. Two searches of the 2-isogeny graph, from E and from E0, run until
    they meet. The path then becomes an ideal: at each step, of three, the one with the right curve.

    Cost: time and memory for about sqrt(p/6) j-invariants. A prime of more than ``max_bits`` bits
    is refused at once. The context reports the search as the stage "walk".

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> from isogeny_tools.deuring import curve_from_order
    >>> E = montgomery_curve(Fp2(419)(158))
    >>> curve_from_order(endomorphism_order(E)).j_invariant() == E.j_invariant()
    True
    """
    p = int(base_field_of(E).characteristic())
    if not is_supersingular(E, seed=0):
        raise ValueError("the curve is ordinary: its endomorphism ring is no quaternion order")
    if p.bit_length() > as_integer(max_bits, "max_bits"):
        raise ValueError(
            f"p has {p.bit_length()} bits, above the limit of {max_bits}, and the search would "
            f"visit about 2^{p.bit_length() // 2 - 1} curves: raise max_bits to go on"
        )
    context = context_for(context, p, seed)
    j, _ = context.field["x"](E.j_invariant().minpoly().list()).roots()[0]
    ideal = context._standard.order
    for key in _path(context.start.curve.j_invariant(), j, context._torsion.progress):
        candidates = map(shortened, neighbours(ideal, 2))
        ideal = next(I for I in candidates if _key(context._of_ideal(I).curve.j_invariant()) == key)
    return ideal.right_order.as_order()
