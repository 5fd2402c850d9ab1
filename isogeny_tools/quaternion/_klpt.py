"""Equivalent ideals of smooth norm, by the algorithm of Kohel, Lauter, Petit and Tignol."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from math import log2
from random import Random
from typing import Any

from isogeny_tools.arith._integers import Factors, factors_of, read_order, read_prime, value_of
from isogeny_tools.arith._types import Quaternion
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.quaternion._ideals import connect
from isogeny_tools.quaternion._inputs import read_ideal
from isogeny_tools.quaternion._isomorphism import to_standard
from isogeny_tools.quaternion._lattice import Lattice
from isogeny_tools.quaternion._norm_equations import (
    approximation,
    constraint,
    is_liftable,
    representations,
)
from isogeny_tools.quaternion._standard import Standard
from isogeny_tools.quaternion._vectors import element_at, prime_elements, vectors_dividing

DEFAULT_ATTEMPTS = 64
_ELEMENTS_FOR_EACH_ATTEMPT = 8
_ATTEMPTS_FOR_EACH_PRIME = 4
_ENLARGEMENTS = 12
_SMALL_BOX = 256


def _room(standard: Standard) -> int:
    """Return the factor by which a norm must exceed its bound, to leave enough candidates."""
    return (standard.p.bit_length() + 8) * -standard.discriminant


def _divisor_above(factors: Factors, bound: int, rng: Random) -> Factors:
    """Return a random divisor that is not much above the bound, or all there is."""
    kept, value = Counter(factors), value_of(factors)
    for ell in sorted(kept.elements(), key=lambda ell: -log2(ell) - 6 * rng.random()):
        if value // ell >= bound:
            kept[ell], value = kept[ell] - 1, value // ell
    return +kept


def _attempt(
    standard: Standard, ideal: Lattice, factors: Factors, room: int, rng: Random
) -> Quaternion | None:
    """Return gamma mu in an ideal of prime norm N, whose norm divides N times the smooth number."""
    p, N, tries = standard.p, int(ideal.norm), 16 * _room(standard)
    available = Counter({ell: e for ell, e in factors.items() if ell != N})
    first = _divisor_above(available, p * room // N, rng)
    rest = available - Counter(first)
    gammas = representations(standard, N * value_of(first), rng, tries)
    for gamma in islice(gammas, _ELEMENTS_FOR_EACH_ATTEMPT):
        if (pair := constraint(standard, ideal, gamma)) is None:
            continue
        second = Counter(_divisor_above(rest, p * N**3 * room, rng))
        n = value_of(second)
        nearby = [n, *(n * ell for ell in sorted(rest - second)), *(n // e for e in sorted(second))]
        for n in islice((n for n in nearby if is_liftable(standard, N, pair, n)), 1):
            if (mu := approximation(standard, N, pair, n, rng, tries)) is not None:
                return gamma * mu
    return None


def _primes(standard: Standard, ideal: Lattice) -> Any:
    return prime_elements(ideal, 2 * standard.p * standard.q)


def sufficient_size(standard: Standard, ideal: Lattice) -> int:
    """Return the size of a smooth number with which KLPT nearly always works, about p^3."""
    N, _ = next(_primes(standard, ideal))
    p, room = standard.p, _room(standard)
    return max(p * room // N, 1) * p * N**3 * room * 4


def smooth_element(
    standard: Standard, ideal: Lattice, factors: Factors, rng: Random, attempts: int
) -> Quaternion:
    """Return an element of a left ideal of O0 whose relative norm divides the smooth number."""
    factors = {ell: e for ell, e in factors.items() if ell != standard.p}
    for _, coordinates in vectors_dividing(ideal, _SMALL_BOX, T := value_of(factors)):
        return element_at(ideal, coordinates)
    primes, size = _primes(standard, ideal), sufficient_size(standard, ideal)
    for attempt in range(attempts):
        if attempt % _ATTEMPTS_FOR_EACH_PRIME == 0:
            N, delta = next(primes)
        # Later attempts use up what the smooth number has to spare.
        room = _room(standard) << min(attempt // 2, max((T // size).bit_length() // 2, 1))
        if (beta := _attempt(standard, ideal.equivalent(delta), factors, room, rng)) is not None:
            return beta * delta / N
    raise SearchExhaustedError(
        f"KLPT gave up after {attempts} attempts with a smooth number of {T.bit_length()} bits. "
        f"For this ideal it should have {size.bit_length()} or more, and several primes"
    )


def smooth_element_of_any_size(
    standard: Standard, ideal: Lattice, choose: Callable[[int], Factors], rng: Random
) -> Quaternion:
    """Run KLPT on ``choose(size)``, with larger and larger sizes until it works."""
    size = sufficient_size(standard, ideal)
    for enlargements in range(_ENLARGEMENTS):
        try:
            return smooth_element(standard, ideal, choose(size), rng, 8 << min(enlargements, 4))
        except SearchExhaustedError:
            size <<= 2 << enlargements // 2
    raise SearchExhaustedError(f"KLPT gave up, with sizes of up to {size.bit_length()} bits")


def _for_any_order(ideal: Any, find: Callable[[Standard, list[Lattice]], list[Quaternion]]) -> Any:
    """For a left order O other than O0, join two paths from O0: to O, and to the right order."""
    lattice = read_ideal(ideal)
    standard = Standard.of(lattice.left_order)
    isomorphism = to_standard(lattice.left_order, standard)
    image = isomorphism(lattice)
    if image.left_order == standard.order:
        (beta,) = find(standard, [image])
    else:
        link = connect(standard.order, image.left_order)
        first, second = find(standard, [link, link * image])
        beta = first.conjugate() * second / link.norm
    return lattice.equivalent((~isomorphism)(beta)).primitive().as_ideal()


def klpt(
    ideal: Any, smooth: Any, *, seed: int | None = None, attempts: int = DEFAULT_ATTEMPTS
) -> Any:
    """Return an equivalent cyclic ideal whose norm divides ``smooth``, an integer or Factorization.

    1. Pass to an :func:`equivalent_prime_ideal`, of norm N.
    2. :func:`represent_integer` gives gamma of norm N T1.
    3. :func:`ideal_constraint` gives mu0 with gamma mu0 in that ideal.
    4. :func:`strong_approximation` lifts it to mu of norm T2, where T1 T2 divides ``smooth``.
    5. The element gamma mu of the ideal gives an equivalent one of norm T1 T2.

    For a left ideal of O0, ``smooth`` should be about 2^30 p^3. Very near O0 it is up to p^4.
    Any other left order takes two runs, and the square. :func:`smooth_number` chooses a cheap one.
    If ``attempts`` run out, ``SearchExhaustedError`` gives the size that this ideal needs.

    Source: Kohel, Lauter, Petit and Tignol, On the quaternion l-isogeny path problem (KLPT), with
    the lattice of Petit and Smith. Cost: O(log p) tests of primality.

    >>> from isogeny_tools.quaternion import random_ideal, smooth_number, standard_order
    >>> p = 2**61 - 1
    >>> I, T = random_ideal(standard_order(p), 1009**9, seed=0), smooth_number(p, 2**30 * p**3)
    >>> J = klpt(I, T, seed=0)
    >>> T.value() % J.norm().numerator(), J.is_left_equivalent(I)
    (0, True)
    """
    factors, attempts = factors_of(smooth, "smooth"), read_order(attempts, "attempts")

    def find(standard: Standard, ideals: list[Lattice]) -> list[Quaternion]:
        rng, left, elements = ideals[-1].generator(seed), Counter(factors), []
        for I in ideals:
            elements.append(smooth_element(standard, I, left, rng, attempts))
            norm = elements[-1].reduced_norm() / I.norm
            left -= Counter({ell: int(norm.valuation(ell)) for ell in left})
        return elements

    return _for_any_order(ideal, find)


def klpt_prime_power(ideal: Any, ell: int, *, seed: int | None = None) -> Any:
    """Return an equivalent cyclic ideal whose norm is a power of the prime l, by :func:`klpt`.

    >>> from isogeny_tools.quaternion import random_ideal, standard_order
    >>> I = random_ideal(standard_order(2**61 - 1), 1009**9, seed=0)
    >>> klpt_prime_power(I, 2, seed=0).norm().support()
    [2]
    """
    ell = read_prime(ell, "l")

    def power_above(size: int) -> Factors:
        return {ell: int(size.bit_length() / log2(ell)) + 3}

    def find(standard: Standard, ideals: list[Lattice]) -> list[Quaternion]:
        if ell == standard.p:
            raise ValueError("l must differ from p: an ideal of norm p is two-sided")
        rng = ideals[-1].generator(seed)
        return [smooth_element_of_any_size(standard, I, power_above, rng) for I in ideals]

    return _for_any_order(ideal, find)
