"""Doliskani's test of the identity psi_p^2 = 1 (BGS22, Section 5)."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any

from isogeny_tools.arith._counting import uncounted
from isogeny_tools.arith._fields import (
    characteristic,
    conjugate,
    generator_for,
    quadratic_field,
    random_element,
)
from isogeny_tools.arith._montgomery import ladder, right_hand_side
from isogeny_tools.arith._points import require_nonsingular
from isogeny_tools.arith._types import Element
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.validation._division_polynomials import division_window
from isogeny_tools.validation._inputs import in_quadratic_field
from isogeny_tools.validation._verdict import DEFAULT_ERROR_BOUND, Verdict, repeat

# At most 5 of the p^2 >= 9 values are degenerate.
_ATTEMPTS = 200


def _is_degenerate(A: Element, u: Element) -> bool:
    """Whether u is +-1 or the abscissa of a point of order 2. Ordinary curves pass at those."""
    return u in (1, -1) or not right_hand_side(uncounted(u.parent()(A)), uncounted(u))


def _draw(A: Element, rng: Random) -> Element:
    field = quadratic_field(A.parent())
    for _ in range(_ATTEMPTS):
        if not _is_degenerate(A, u := random_element(field, rng)):
            return u
    raise SearchExhaustedError(f"{_ATTEMPTS} random abscissas in a row were degenerate")


def _passes_by_ladder(A: Element, u: Element) -> bool:
    """Algorithm 6, lines 3-9."""
    p = characteristic(u)
    Xp, Zp = ladder(A, p, u)
    if Xp != u * Zp:
        return False
    return 4 * u * Zp == (4 * conjugate(u)) ** (2 ** p.bit_length())


def _passes_by_recurrence(A: Element, u: Element) -> bool:
    below, psi_p, above = division_window(u.parent()(A), characteristic(u), u)
    return not (below and above) and psi_p**2 == 1


def _identity_test(
    algorithm: str,
    passes: Callable[[Element, Element], bool],
    A: Element,
    seed: int | None,
    error_bound: Any,
) -> Verdict:
    (A,) = in_quadratic_field(A)
    require_nonsingular(A)
    p, rng = characteristic(A), generator_for(seed, A)
    return repeat(
        algorithm,
        A,
        draw=lambda: _draw(A, rng),
        passes=lambda u: passes(A, u),
        claim="[p]P = +-P with psi_p^2 = 1",
        round_error=Fraction(p - 1, p**2 - 5),
        error_bound=error_bound,
    )


def doliskani_test(
    A: Element, *, seed: int | None = None, error_bound: Any = DEFAULT_ERROR_BOUND
) -> Verdict:
    """Test whether E_A is supersingular, by checking psi_p(u)^2 = 1 with one ladder over F_{p^2}.

    A lies in F_p or F_{p^2}, for any odd p. A supersingular curve always passes. The test repeats
    until an ordinary one would pass with probability at most ``error_bound``.

    Source: BGS22, Algorithm 6 and Remark 3.

    Departures: u is drawn again if u^2 = 1 or u^2 + Au + 1 = 0, where ordinary curves pass. The
    error of a round is up to (p - 1)/(p^2 - 5), about twice the 1/(2p + 2) of Proposition 3,
    since psi_p(u) may be 1 or -1. A = +-2 is refused.

    Cost: for each round, len(p) (6M + 5S + 8A) + 2M + 4A, and 3a for (A + 2)/4; O(1) elements.

    >>> from isogeny_tools.arith import Fp
    >>> doliskani_test(Fp(419)(158), seed=1)
    supersingular: [p]P = +-P with psi_p^2 = 1 at 15 random abscissas (error at most 2^-130)
    """
    return _identity_test("doliskani", _passes_by_ladder, A, seed, error_bound)


def doliskani_round(A: Element, u: Element) -> bool:
    """Run :func:`doliskani_test` once, on u in F_{p^2}. A degenerate u raises ``ValueError``.

    False is a proof. True means little unless u is random.

    >>> from isogeny_tools.arith import Fp2
    >>> doliskani_round(3, Fp2(7).gen())
    False
    """
    A, u = in_quadratic_field(A, u)
    require_nonsingular(A)
    u = quadratic_field(u.parent())(u)
    if _is_degenerate(A, u):
        raise ValueError("u is degenerate: it must not be 0, 1, -1 or a root of x^2 + Ax + 1")
    return _passes_by_ladder(A, u)


def doliskani_original_test(
    A: Element, *, seed: int | None = None, error_bound: Any = DEFAULT_ERROR_BOUND
) -> Verdict:
    """Test as :func:`doliskani_test` does, with the recurrences in place of the ladder.

    A round passes if psi_(p+1)(u) psi_(p-1)(u) = 0 and psi_p(u)^2 = 1.

    Source: BGS22, Sections 5.1 and 5.3, after Doliskani. The departures are those of
    :func:`doliskani_test`.

    Cost: one :func:`division_polynomial_by_recurrence` with m = p over F_{p^2} for each round.

    >>> from isogeny_tools.arith import Fp
    >>> [bool(doliskani_original_test(Fp(419)(A))) for A in (158, 1)]
    [True, False]
    """
    return _identity_test("doliskani_original", _passes_by_recurrence, A, seed, error_bound)
