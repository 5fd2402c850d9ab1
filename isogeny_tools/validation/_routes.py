"""Take a curve over F_p or F_{p^2} to the model that the chosen test needs, and run the test.

Supersingularity is shared by twists and by isogenous curves, so either may stand in for the curve.
"""

from dataclasses import dataclass
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools.arith._cubic import cubic_roots
from isogeny_tools.arith._fields import characteristic, quadratic_field
from isogeny_tools.arith._montgomery import j_invariant
from isogeny_tools.arith._roots import is_square, square_root
from isogeny_tools.arith._types import Element
from isogeny_tools.validation._descent import (
    descend_from_floor,
    find_floor,
    modified_sutherland_test,
)
from isogeny_tools.validation._doliskani import doliskani_original_test, doliskani_test
from isogeny_tools.validation._elementary import (
    annihilation_test,
    csidh_primes,
    product_tree_test,
    random_point_test,
    tuned_product_tree_test,
)
from isogeny_tools.validation._sutherland import (
    short_sutherland_test,
    sutherland_prime_field_test,
    sutherland_test,
)
from isogeny_tools.validation._verdict import Verdict, ordinary, read_error_bound, supersingular

_J_TESTS = {"sutherland": sutherland_test, "sutherland_prime_field": sutherland_prime_field_test}
_ORDER_TESTS = {"random_point": random_point_test, "product_tree": product_tree_test}
_MONTE_CARLO_TESTS = {
    "annihilation": annihilation_test,
    "doliskani": doliskani_test,
    "doliskani_original": doliskani_original_test,
}

#: The values of ``algorithm``. Each but "auto" names the function ``<algorithm>_test``.
ALGORITHMS = ("auto", *_ORDER_TESTS, *_J_TESTS, "modified_sutherland", *_MONTE_CARLO_TESTS)

# Up to these sizes of p, over F_p and F_{p^2}, a proof costs no more than enough random rounds.
_PROOF_BITS = {1: 64, 2: 20}
# Up to this size of p, a walk is too short for factoring p + 1 to pay.
_WALK_BITS = 32
# Each step stops half of the remaining ordinary curves, for a tenth of the cost of a ladder.
_FILTER_STEPS = 3


@dataclass(frozen=True)
class Request:
    """The caller's choices, checked before any shortcut can answer."""

    algorithm: str | None
    seed: int | None
    error_bound: Any
    proof: bool
    parameters: Any = None

    def __post_init__(self) -> None:
        if self.algorithm is not None and self.algorithm not in ALGORITHMS:
            raise ValueError(f"unknown algorithm {self.algorithm!r}: use {', '.join(ALGORITHMS)}")
        if self.seed is not None:
            as_integer(self.seed, "seed")
        read_error_bound(self.error_bound)


def decide_special_j(j: Element, p: int) -> Verdict | None:
    """Answer where j alone tells. All other supersingular curves have p^2-Frobenius +-p."""
    if p <= 3:
        is_supersingular, rule = j == 0, "in characteristic 2 and 3 only j = 0 is supersingular"
    elif j == 0:
        is_supersingular, rule = p % 3 == 2, f"j = 0 and p = {p % 3} mod 3"
    elif j == 1728:
        is_supersingular, rule = p % 4 == 3, f"j = 1728 and p = {p % 4} mod 4"
    else:
        return None
    return (supersingular if is_supersingular else ordinary)("j_invariant", rule)


def _decide_from_j(j: Element, request: Request) -> Verdict | None:
    verdict = decide_special_j(j, characteristic(j))
    if verdict is None and request.algorithm in _J_TESTS:
        return _J_TESTS[request.algorithm](j, seed=request.seed)
    return verdict


def decide_weierstrass(a: Element, b: Element, request: Request) -> Verdict:
    """Test the nonsingular curve y^2 = x^3 + ax + b."""
    four_a3 = 4 * a**3
    discriminant = -four_a3 - 27 * b**2
    if (verdict := _decide_from_j(four_a3 * -1728 / discriminant, request)) is not None:
        return verdict
    # A supersingular curve has 3 points of order 2 over F_{p^2}, and 1 over F_p if p = 1 mod 4.
    if a.parent().degree() == 2:
        is_possible = is_square(discriminant)
    else:
        is_possible = characteristic(a) % 4 == 3 or not is_square(discriminant)
    roots = cubic_roots(a.parent()(0), a, b) if is_possible else []
    if not roots:
        return ordinary("two_torsion", "it has the wrong number of points of order 2", a=a, b=b)
    return _decide_through_montgomery(3 * roots[0], 3 * roots[0] ** 2 + a, request)


def decide_two_torsion_form(a2: Element, a4: Element, request: Request) -> Verdict:
    """Test the nonsingular curve y^2 = x(x^2 + a2 x + a4)."""
    j = (a2**2 - 3 * a4) ** 3 * 256 / (a4**2 * (a2**2 - 4 * a4))
    verdict = _decide_from_j(j, request)
    return _decide_through_montgomery(a2, a4, request) if verdict is None else verdict


def _decide_through_montgomery(a2: Element, a4: Element, request: Request) -> Verdict:
    p, over_prime_field = characteristic(a2), a2.parent().degree() == 1
    D = a2**2 - 4 * a4
    # Over F_p, 4 divides the order exactly when a4 or D is a square.
    if over_prime_field and p % 4 == 1:
        if not (is_square(a4) or is_square(D)):
            return _decide_without_rational_model(a2, a4, request)
    elif is_square(a4):
        return decide_montgomery(a2 if a4 == 1 else a2 / square_root(a4), request)
    elif over_prime_field and is_square(D):
        return decide_montgomery(-2 * a2 / square_root(D), request)  # the quotient by (0, 0)
    return ordinary(
        "two_torsion", "its 4-torsion is not that of a supersingular curve", a2=a2, a4=a4
    )


def _decide_without_rational_model(a2: Element, a4: Element, request: Request) -> Verdict:
    """For p = 1 mod 4, where no supersingular curve has a Montgomery model over F_p."""
    is_automatic = request.algorithm in ("auto", None)
    if request.algorithm == "modified_sutherland" or (is_automatic and _wants_proof(a2, request)):
        return descend_from_floor(a2, a4)
    if request.algorithm in (*_ORDER_TESTS, "annihilation"):
        raise ValueError(f"the test {request.algorithm!r} needs p = 3 mod 4")
    field = quadratic_field(a2.parent())
    return decide_montgomery(field(a2) / square_root(field(a4)), request)


def _wants_proof(x: Element, request: Request) -> bool:
    return request.proof or characteristic(x).bit_length() <= _PROOF_BITS[x.parent().degree()]


def decide_montgomery(A: Element, request: Request) -> Verdict:
    """Test the nonsingular curve E_A, over F_{p^2} or, for p = 3 mod 4, over F_p."""
    algorithm, seed = request.algorithm, request.seed
    if algorithm in _J_TESTS:
        return _J_TESTS[algorithm](j_invariant(A), seed=seed)
    if algorithm in _ORDER_TESTS:
        return _ORDER_TESTS[algorithm](A, request.parameters, seed=seed)
    if algorithm == "modified_sutherland":
        return modified_sutherland_test(A)
    if algorithm not in _MONTE_CARLO_TESTS:
        if (verdict := find_floor(A, _FILTER_STEPS)) is not None:
            return verdict
        if _wants_proof(A, request):
            return _prove(A, request)
        algorithm = "annihilation" if A.parent().degree() == 1 else "doliskani"
    verdict = _MONTE_CARLO_TESTS[algorithm](A, seed=seed, error_bound=request.error_bound)
    return _prove(A, request) if verdict and request.proof else verdict


def _prove(A: Element, request: Request) -> Verdict:
    if A.parent().degree() == 2:
        return short_sutherland_test(j_invariant(A), request.seed)
    p = characteristic(A)
    if p.bit_length() > _WALK_BITS and csidh_primes(p, request.parameters):
        return tuned_product_tree_test(A, request.parameters, request.seed)
    return modified_sutherland_test(A)
