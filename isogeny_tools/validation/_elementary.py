"""Tests by the order of a random point (BGS22, Section 3)."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import isqrt, prod
from random import Random
from typing import Any

from isogeny_tools._sage import Integer
from isogeny_tools.arith._engine import engine_for
from isogeny_tools.arith._fields import characteristic, coerce, generator_for
from isogeny_tools.arith._line import XLine
from isogeny_tools.arith._sage_fields import is_probable_prime
from isogeny_tools.arith._types import Element, RawPoint
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.parameters import as_csidh_parameters
from isogeny_tools.validation._inputs import prime_field_coefficient
from isogeny_tools.validation._verdict import (
    DEFAULT_ERROR_BOUND,
    Verdict,
    ordinary,
    repeat,
    supersingular,
)

_TRIAL_DIVISION_LIMIT = 2**16
# The worst case is p = 419, where 54% of the points leave a supersingular curve undecided.
_ATTEMPTS = 200

#: From u, finds a divisor of the order of the point; or 0, if that order does not divide p + 1.
_OrderSearch = Callable[[XLine, Element, list[int]], int]


def csidh_primes(p: int, parameters: Any) -> list[int] | None:
    """Return the l_i of p + 1 = 4 l_1 ... l_n in increasing order, or None if none are known."""
    if parameters is not None:
        parameters = as_csidh_parameters(parameters)
        if parameters.p != p:
            raise ValueError("the parameters belong to another prime than the curve")
        return sorted(map(int, parameters.primes))
    if p % 8 != 3:
        return None
    factors = Integer((p + 1) // 4).factor(limit=_TRIAL_DIVISION_LIMIT)
    if all(e == 1 and is_probable_prime(int(ell)) for ell, e in factors):
        return [int(ell) for ell, _ in factors]
    return None


def exceeds_hasse_width(N: int, p: int) -> bool:
    """Whether N > 4 sqrt(p), so that at most one multiple of N can be the order of a curve."""
    return 16 * p < N * N


def _required_primes(p: int, parameters: Any) -> list[int]:
    primes = csidh_primes(p, parameters)
    if primes is None:
        raise ValueError(
            "this test needs p + 1 = 4 l_1 ... l_n with distinct odd primes l_i, and trial "
            f"division to {_TRIAL_DIVISION_LIMIT} finds no such form; if p has one, call "
            "random_point_test or product_tree_test with the l_i as parameters"
        )
    if not exceeds_hasse_width(prod(primes), p):
        raise ValueError(f"p = {p} is too small for this test: (p + 1)/4 must exceed 4 sqrt(p)")
    return primes


def _random_abscissa(A: Element, rng: Random) -> Element:
    return A.parent()(rng.randrange(1, characteristic(A)))


def _order_prime_by_prime(line: XLine, u: Element, primes: list[int]) -> int:
    """Algorithm 2, lines 3-13."""
    p, P = characteristic(u), line.load(u)
    N = 1
    for ell in reversed(primes):
        Q = line.ladder((p + 1) // ell, P)
        if not line.is_infinity(line.ladder(ell, Q)):
            return 0
        if not line.is_infinity(Q):
            N *= ell
        if exceeds_hasse_width(N, p):
            break
    return N


def _order_by_product_tree(
    line: XLine, u: Element, primes: list[int], *, check_once: bool = False
) -> int:
    """Algorithm 3, lines 2-19. Line 7 tests [p + 1]P = O at every leaf, or if asked at only one."""
    p = characteristic(u)

    def order_rec(Q: RawPoint, L: int, U: int, m: int) -> int:
        if U - L == 1:
            if line.is_infinity(Q):
                return m
            if check_once and m > 1:
                return primes[L] * m
            return primes[L] * m if line.is_infinity(line.ladder(primes[L], Q)) else 0
        middle = (U + L) // 2
        m = order_rec(line.ladder(prod(primes[L:middle]), Q), middle, U, m)
        if m == 0 or exceeds_hasse_width(m, p):
            return m
        return order_rec(line.ladder(prod(primes[middle:U]), Q), L, middle, m)

    return order_rec(line.double(line.double(line.load(u))), 0, len(primes), 1)


def _one_round(search: _OrderSearch, A: Element, u: Element, parameters: Any) -> bool | None:
    A, u = coerce(prime_field_coefficient(A), u)
    if u.parent().degree() != 1 or not u:
        raise ValueError("u must be a nonzero element of F_p")
    p = characteristic(A)
    N = search(XLine(engine_for(A.parent()), A), u, _required_primes(p, parameters))
    if N == 0:
        return False
    return True if exceeds_hasse_width(N, p) else None


def _until_decided(
    algorithm: str, search: _OrderSearch, A: Element, parameters: Any, seed: int | None
) -> Verdict:
    p = characteristic(prime_field_coefficient(A))
    primes = _required_primes(p, parameters)
    line, rng = XLine(engine_for(A.parent()), A), generator_for(seed, A)
    for _ in range(_ATTEMPTS):
        u = _random_abscissa(A, rng)
        N = search(line, u, primes)
        if N == 0:
            return ordinary(algorithm, "[p + 1]P = O fails at the abscissa u", A=A, u=u)
        if exceeds_hasse_width(N, p):
            explanation = "N > 4 sqrt(p) divides p + 1 and the order of the point with abscissa u"
            return supersingular(algorithm, explanation, A=A, u=u, N=N)
    raise SearchExhaustedError(f"{_ATTEMPTS} random points in a row had too small an order")


def random_point_test(A: Element, parameters: Any = None, *, seed: int | None = None) -> Verdict:
    """Decide whether E_A over F_p is supersingular, from the order of a point, prime by prime.

    If a divisor N > 4 sqrt(p) of p + 1 divides that order, the curve has p + 1 points. Both
    answers are proved. It needs p + 1 = 4 l_1 ... l_n with distinct odd primes, which it finds by
    trial division unless ``parameters`` gives them.

    Source: BGS22, Algorithm 2.

    Departures: the ladder is right on O and (0, 0), without which some ordinary curves pass;
    A = +-2 is refused; so is p < 254, where the answer could never be yes; and an undecided round
    is repeated with a new point.

    Cost: about n/2 ladders of len(p) steps, and O(1) elements.

    >>> from isogeny_tools.arith import Fp
    >>> [bool(random_point_test(Fp(419)(A), seed=1)) for A in (158, 1)]
    [True, False]
    """
    return _until_decided("random_point", _order_prime_by_prime, A, parameters, seed)


def random_point_round(A: Element, u: Element, parameters: Any = None) -> bool | None:
    """Run :func:`random_point_test` once, from the abscissa u. None means undecided.

    >>> from isogeny_tools.arith import Fp
    >>> random_point_round(Fp(283)(4), 60), random_point_round(Fp(283)(0), 1)
    (False, None)
    """
    return _one_round(_order_prime_by_prime, A, u, parameters)


def product_tree_test(A: Element, parameters: Any = None, *, seed: int | None = None) -> Verdict:
    """Decide as :func:`random_point_test` does, sharing the multiples of the point in a tree.

    Source: BGS22, Algorithm 3.

    Departures: those of :func:`random_point_test`; the recursion starts from [4](u : 1), not from
    (4u : 1), with u != 0; the product in line 15 ends at U; and m = 0 returns at once.

    Cost: O(len(p) log n) ladder steps, and O(log n) elements.

    >>> from isogeny_tools.arith import Fp
    >>> product_tree_test(Fp(419)(158), seed=1).witness["N"]
    105
    """
    return _until_decided("product_tree", _order_by_product_tree, A, parameters, seed)


def tuned_product_tree_test(A: Element, parameters: Any, seed: int | None) -> Verdict:
    """The twin of :func:`product_tree_test` that leaves out the ladders that can tell nothing."""
    search = partial(_order_by_product_tree, check_once=True)
    return _until_decided("product_tree", search, A, parameters, seed)


def product_tree_round(A: Element, u: Element, parameters: Any = None) -> bool | None:
    """Run :func:`product_tree_test` once, from the abscissa u. None means undecided.

    >>> from isogeny_tools.arith import Fp
    >>> product_tree_round(Fp(283)(0), 2)
    True
    """
    return _one_round(_order_by_product_tree, A, u, parameters)


def annihilation_test(
    A: Element, *, seed: int | None = None, error_bound: Any = DEFAULT_ERROR_BOUND
) -> Verdict:
    """Test whether E_A over F_p is supersingular, by checking [p + 1]P = O at random abscissas.

    On an ordinary curve of trace t and on its twist, p + 1 kills at most 2|t| < 4 sqrt(p) points
    each. So a round errs with probability below 4/sqrt(p), and from 261 bits one round is enough
    for 2^-128. It needs p > 25, and no factors of p + 1.

    Source: not in BGS22. It is the check of line 7 of Algorithm 2 alone; docs/validation.md proves
    the bound.

    Cost: one ladder of len(p + 1) steps in F_p for each round.

    >>> from isogeny_tools.parameters import CSIDH512
    >>> annihilation_test(CSIDH512.base_field(6))
    supersingular: [p + 1]P = O at 1 random abscissa (error at most 2^-253)
    """
    p = characteristic(prime_field_coefficient(A))
    if p < 25:
        raise ValueError(f"p = {p} is too small for this test: its error bound needs p > 25")
    line, rng = XLine(engine_for(A.parent()), A), generator_for(seed, A)
    return repeat(
        "annihilation",
        A,
        draw=lambda: _random_abscissa(A, rng),
        passes=lambda u: line.is_infinity(line.ladder(p + 1, line.load(u))),
        claim="[p + 1]P = O",
        round_error=Fraction(4, isqrt(p)),
        error_bound=error_bound,
    )
