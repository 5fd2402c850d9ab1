"""The classes of left ideals, by a walk on neighbours."""

from collections.abc import Iterator
from itertools import product
from math import isqrt
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools.quaternion._inputs import read_maximal_order
from isogeny_tools.quaternion._lattice import Lattice, combination

DEFAULT_MAX_P = 2**16


def shortened(ideal: Lattice) -> Lattice:
    return ideal.equivalent(ideal.reduced_basis[0])


def neighbours(ideal: Lattice, ell: int) -> Iterator[Lattice]:
    """Yield the l + 1 left ideals inside this one whose norm is l times as large."""
    found: list[Lattice] = []
    for coordinates in product(range(ell), repeat=4):
        x = combination(coordinates, ideal.basis)
        is_singular = any(coordinates) and int(x.reduced_norm() / ideal.norm) % ell == 0
        if is_singular and not any(x in other for other in found):
            found.append(ideal.left_order * x + ideal * ell)
            yield found[-1]


def _are_equivalent(first: Lattice, second: Lattice) -> bool:
    return bool((first.conjugate() * second).form.qfrep(2)[1])


def class_representatives(order: Lattice, max_p: Any) -> list[Lattice]:
    if (p := int(order.discriminant)) > as_integer(max_p, "max_p"):
        raise ValueError(
            f"there are about {p // 12} classes, and p is above the limit of {max_p}: "
            "raise max_p to go on"
        )
    count = 1 if p < 5 else p // 12 + (p % 3 == 2) + (p % 4 == 3)
    classes: list[Lattice] = []
    by_theta_series: dict[str, list[Lattice]] = {}

    def add(ideal: Lattice) -> None:
        similar = by_theta_series.setdefault(str(ideal.form.qfrep(4 * isqrt(p))), [])
        if not any(_are_equivalent(ideal, other) for other in similar):
            similar.append(ideal)
            classes.append(ideal)

    add(order)
    for ideal in classes:
        if len(classes) == count:
            break
        for neighbour in neighbours(ideal, 2):
            add(shortened(neighbour))
    return classes


def ideal_classes(order: Any, *, max_p: int = DEFAULT_MAX_P) -> list[Any]:
    """Return one left ideal of small norm from each class. The first is the order itself.

    Cost: about p/4 lattice reductions. A prime above ``max_p`` is refused.

    >>> from isogeny_tools.quaternion import standard_order
    >>> [I.norm() for I in ideal_classes(standard_order(37))]
    [1, 2, 2]
    """
    return [I.as_ideal() for I in class_representatives(read_maximal_order(order), max_p)]
