"""Short elements of an ideal, by their norms relative to that of the ideal."""

from collections.abc import Iterator
from itertools import product
from math import isqrt, prod

from gmpy2 import mpz

from isogeny_tools.arith._sage_fields import is_probable_prime
from isogeny_tools.arith._types import Quaternion
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.quaternion._lattice import Lattice, combination

#: A relative norm, and the coordinates on the reduced basis.
Vector = tuple[int, tuple[int, ...]]

#: Without a limit, the box of an ideal with a very short vector would be flat.
_LARGEST_ASPECT = 8
_BOXES_FOR_A_PRIME = (2**10, 2**13, 2**16, 2**19)


def _rows(ideal: Lattice, count: int) -> Iterator[tuple[range, tuple[int, ...], int, int, int]]:
    """Cover a box of about ``count`` vectors by rows, on which the norm is a x^2 + b x + c.

    Two coordinates are never negative, which leaves out most multiples by units.
    """
    G = [[int(entry) for entry in column] for column in ideal.form]
    aspects = [
        isqrt(min(256 * G[3][3] // G[i][i], 256 * _LARGEST_ASPECT**2)) / 16 for i in range(4)
    ]
    radius = (count / 4 / prod(aspects)) ** 0.25
    X, Y, Z, T = (max(1, round(radius * aspect)) for aspect in aspects)
    for z, t in product(range(Z + 1), range(T + 1)):
        b0, b1 = (G[i][2] * z + G[i][3] * t for i in (0, 1))
        c0 = (G[2][2] * z * z + G[3][3] * t * t) // 2 + G[2][3] * z * t
        for y in range(-Y if z or t else 0, Y + 1):
            c = (G[1][1] // 2 * y + b1) * y + c0
            yield range(-X if c else 1, X + 1), (y, z, t), G[0][0] // 2, G[0][1] * y + b0, c


def vectors_dividing(ideal: Lattice, count: int, multiple: int) -> list[Vector]:
    """Return those in the box whose norm divides ``multiple``, the shortest first."""
    T = mpz(multiple)
    return sorted(
        ((a * x + b) * x + c, (x, *rest))
        for xs, rest, a, b, c in _rows(ideal, count)
        for x in xs
        if not T % ((a * x + b) * x + c)
    )


def element_at(ideal: Lattice, coordinates: tuple[int, ...]) -> Quaternion:
    return combination(coordinates, ideal.reduced_basis)


def prime_elements(ideal: Lattice, coprime_to: int) -> Iterator[tuple[int, Quaternion]]:
    """Yield elements of distinct prime relative norms, in a box that grows, and those norms."""
    seen: set[int] = set()
    for count in _BOXES_FOR_A_PRIME:
        for n, coordinates in vectors_dividing(ideal, count, 0):
            if n not in seen and coprime_to % n and is_probable_prime(n):
                seen.add(n)
                yield n, element_at(ideal, coordinates)
    raise SearchExhaustedError(f"{count} short elements of the ideal held no suitable prime norm")
