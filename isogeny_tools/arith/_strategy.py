"""Optimal strategies, for logarithms and for chains of isogenies."""

from math import inf
from numbers import Real

from isogeny_tools._arguments import as_integer

MAX_LEAVES = 2**20


def optimal_path(p: float, q: float, e: int) -> list[int]:
    """Algorithm 6.2, OptPath: return a cheapest way to the e leaves of a triangle.

    A left edge costs p, and a right edge q. Of z leaves, the left subtree has ``path[z]``. For a
    logarithm, p is the cost of a power and q that of a product. For a chain of isogenies, they are
    those of a multiple and of an image.

    Source: ZSP+18, Algorithm 6.2. There can be more than two cheapest splits (correction Z13); this
    takes the least. Cost: O(e log e).

    >>> optimal_path(2, 1, 8)[1:]
    [0, 1, 2, 2, 3, 3, 4, 5]
    """
    if not all(isinstance(cost, Real) and 0 <= cost < inf for cost in (p, q)):
        raise ValueError(f"the costs of edges must be numbers that are not negative: {p}, {q}")
    if not 1 <= (e := as_integer(e, "e")) <= MAX_LEAVES:
        raise ValueError(f"the number of leaves must be from 1 to {MAX_LEAVES}, not {e}")
    C, P, p, q = [0.0] * (e + 1), [0] * (e + 1), float(p), float(q)

    def cost(k: int, j: int) -> float:
        return C[j] + C[k - j] + (k - j) * p + j * q

    for k in range(2, e + 1):
        j, z = 1, k - 1
        while j < z:
            m = (j + z) // 2
            j, z = (j, m) if cost(k, m) <= cost(k, m + 1) else (m + 1, z)
        C[k], P[k] = cost(k, j), j
    return P
