"""The three steps of KLPT in the suborder R + Rj of O0, where R = Z[omega].

There the norm of r + sj is f(r) + p f(s), for the norm form f of R.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import gcd, isqrt
from random import Random
from typing import Any

from isogeny_tools._arguments import as_integers
from isogeny_tools._randomness import generator
from isogeny_tools._sage import pari
from isogeny_tools.arith._integers import read_order, read_prime, smooth_part, value_of
from isogeny_tools.arith._sage_fields import is_probable_prime
from isogeny_tools.arith._types import Quaternion
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.quaternion._inputs import read_element, read_ideal
from isogeny_tools.quaternion._lattice import Lattice
from isogeny_tools.quaternion._standard import Standard

Pair = Sequence[int]

DEFAULT_TRIES = 2**16
_TRIAL_DIVISION = 1000
_ROWS = 256


def _cornacchia(standard: Standard, n: int) -> Quaternion | None:
    """Return r in R of norm n, if there is one and n is easy to factor."""
    if n == 0:
        return standard.algebra(0)
    factors = smooth_part(n, _TRIAL_DIVISION)
    if (rest := n // value_of(factors)) > 1:
        if pari.kronecker(standard.discriminant, rest) < 0 or not is_probable_prime(rest):
            return None
        factors[rest] = 1
    matrix = pari.matrix(len(factors), 2, [entry for item in factors.items() for entry in item])
    solution = pari.qfbsolve(standard.form, [n, matrix], 2)
    return standard.element(*map(int, solution)) if len(solution) else None


def _cycle(low: int, high: int, count: int, rng: Random) -> Iterator[int]:
    """Yield up to ``count`` distinct integers from low to high, from a random start."""
    if (length := high - low + 1) > 0:
        start = rng.randrange(length)
        yield from (low + (start + i) % length for i in range(min(count, length)))


def _interval(a: int, b: int, c: int) -> tuple[int, int]:
    """Return the first and last integers with a x^2 + b x + c <= 0, for a > 0."""
    if (discriminant := b * b - 4 * a * c) < 0:
        return 1, 0
    return -((b + isqrt(discriminant)) // (2 * a)), (isqrt(discriminant) - b) // (2 * a)


def _points_within(
    standard: Standard, origin: Pair, basis: Sequence[Pair], bound: int, rng: Random, tries: int
) -> Iterator[Pair]:
    """Yield distinct points s = origin + xu + yv with f(s) <= bound; all, if they are few."""
    u, v = basis

    def product(s: Pair, t: Pair) -> int:
        return sum(g * c for g, c in zip(standard.gradient(*s), t, strict=True))

    a, b, c = standard.norm(*u), product(u, v), standard.norm(*v)
    d, e, g = product(origin, u), product(origin, v), standard.norm(*origin) - bound
    low, high = _interval(4 * a * c - b * b, 4 * a * e - 2 * b * d, 4 * a * g - d * d)
    row_length = max(_ROWS, tries // max(high - low + 1, 1))
    points = (
        [o + x * s + y * t for o, s, t in zip(origin, u, v, strict=True)]
        for y in _cycle(low, high, tries, rng)
        for x in _cycle(*_interval(a, b * y + d, (c * y + e) * y + g), row_length, rng)
    )
    return islice(points, tries)


def representations(standard: Standard, n: int, rng: Random, tries: int) -> Iterator[Quaternion]:
    for s in _points_within(standard, (0, 0), [(1, 0), (0, 1)], n // standard.p, rng, tries):
        if (r := _cornacchia(standard, n - standard.p * standard.norm(*s))) is not None:
            yield r + standard.element(*s) * standard.j


def represent_integer(
    p: int, n: int, *, seed: int | None = None, tries: int = DEFAULT_TRIES
) -> Quaternion:
    """Return an element of ``standard_order(p)`` with reduced norm n, which should be >> p.

    It draws s in R until n - p f(s) is easy to factor, and is the norm of some r in R.

    Source: KLPT. Cost: O(log n) tests of primality, and Cornacchia's algorithm.
    After ``tries`` values of s it raises ``SearchExhaustedError``.

    >>> represent_integer(2**61 - 1, 3**50, seed=0).reduced_norm() == 3**50
    True
    """
    standard, n = Standard(read_prime(p, "p")), read_order(n, "n")
    for gamma in representations(standard, n, generator(seed, n), read_order(tries, "tries")):
        return gamma
    raise SearchExhaustedError(
        f"found no element of norm {n}: it should be well above p, and prime to it"
    )


def constraint(standard: Standard, ideal: Lattice, gamma: Quaternion) -> Pair | None:
    N, elements = int(ideal.norm), [gamma * standard.j, gamma * standard.omega * standard.j]
    for C, D in (ideal.coordinates(elements) * N).matkermod(N):
        if standard.norm(int(C), int(D)) % N:
            return int(C), int(D)
    return None


def ideal_constraint(ideal: Any, gamma: Quaternion) -> tuple[int, int]:
    """Return (C, D) modulo N for which gamma (C + D omega) j lies in the ideal.

    The ideal is a left ideal of O0 of prime norm N, and N divides the norm of gamma. For a few
    gamma there is no solution with f(C, D) prime to N, which raises ``ValueError``.

    Source: KLPT. Cost: linear algebra modulo N.

    >>> from isogeny_tools.quaternion import random_ideal, standard_order
    >>> I = random_ideal(standard_order(431), 103, seed=0)
    >>> gamma = represent_integer(431, 103 * 2**8, seed=0)
    >>> C, D = ideal_constraint(I, gamma)
    >>> i, j, k = gamma.parent().gens()
    >>> gamma * (C + D * i) * j in I
    True
    """
    lattice = read_ideal(ideal, integral=True)
    standard, N = Standard.of(lattice.left_order), read_prime(int(lattice.norm), "the norm")
    if lattice.left_order != standard.order:
        raise ValueError("the left order must be standard_order(p)")
    if int((gamma := read_element(gamma, standard.order)).reduced_norm()) % N:
        raise ValueError(f"the norm of gamma must be divisible by that of the ideal, {N}")
    if (pair := constraint(standard, lattice, gamma)) is None:
        raise ValueError("there is no solution for this gamma: try another")
    return pair[0], pair[1]


def is_liftable(standard: Standard, N: int, pair: Pair, n: int) -> bool:
    return bool(pari.kronecker(n * standard.p * standard.norm(*pair), N) == 1)


def approximation(
    standard: Standard, N: int, pair: Pair, n: int, rng: Random, tries: int
) -> Quaternion | None:
    p, (C, D) = standard.p, pair
    scalar = int((pari.Mod(n, N) / (p * standard.norm(C, D))).sqrt().lift())
    C, D = scalar * C % N, scalar * D % N
    # With s = (C, D) + N(z, t), the norm is right modulo N^2 if az + bt = c modulo N.
    (a, b), c = standard.gradient(C, D), (n - p * standard.norm(C, D)) // N * pow(p, -1, N)
    (z, t), kernel = pari.matsolvemod(pari.matrix(1, 2, [a, b]), N, pari([c]).Col(), 1)
    gram = pari.matrix(2, 2, [*standard.gradient(1, 0), *standard.gradient(0, 1)])
    kernel *= (kernel.mattranspose() * gram * kernel).qflllgram()
    origin, basis = (C + N * int(z), D + N * int(t)), [[N * int(x) for x in v] for v in kernel]
    for s in _points_within(standard, origin, basis, n // p, rng, tries):
        if (r := _cornacchia(standard, (n - p * standard.norm(*s)) // N**2)) is not None:
            return r * N + standard.element(*s) * standard.j
    return None


def strong_approximation(
    p: int, N: int, pair: Pair, n: int, *, seed: int | None = None, tries: int = DEFAULT_TRIES
) -> Quaternion:
    """Return mu of norm n that is a multiple of (C + D omega) j modulo N O0, for pair = (C, D).

    N is an odd prime that does not divide pq, and n p f(C, D) is a nonzero square modulo N.

    Source: KLPT. The coefficient of j is drawn from the close vectors of a lattice,
    as in Petit and Smith, An improvement to the quaternion analogue of the l-isogeny problem.
    So n need only be >> p N^3, and not p N^4.

    Cost: O(log n) tests of primality. After ``tries`` it raises ``SearchExhaustedError``.

    >>> mu = strong_approximation(431, 103, (1, 5), 2**41, seed=0)
    >>> mu.reduced_norm() == 2**41, [c % 103 for c in (mu[0], mu[1], mu[3] - 5 * mu[2])]
    (True, [0, 0, 0])
    """
    standard, N, n = Standard(read_prime(p, "p")), read_prime(N, "N"), read_order(n, "n")
    if len(pair := as_integers(pair, "pair")) != 2:
        raise ValueError(f"a pair has two integers, not {len(pair)}")
    if gcd(N, 2 * standard.p * standard.q) > 1:
        raise ValueError(f"N must be odd, and differ from p and from q = {standard.q}")
    if not is_liftable(standard, N, pair, n):
        raise ValueError("n p f(C, D) must be a nonzero square modulo N: change n")
    mu = approximation(standard, N, pair, n, generator(seed, N, n), read_order(tries, "tries"))
    if mu is None:
        raise SearchExhaustedError(f"found no element of norm {n}: it should be well above p N^3")
    return mu
