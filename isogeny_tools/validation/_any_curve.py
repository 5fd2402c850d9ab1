"""Supersingularity of any Sage curve over any finite field."""

from typing import Any

from isogeny_tools.arith._fields import as_pair_if_quadratic
from isogeny_tools.arith._sage_curves import require_curve
from isogeny_tools.arith._sage_fields import is_sage_field, root_of_quadratic
from isogeny_tools.arith._types import Element
from isogeny_tools.validation._routes import (
    Request,
    decide_special_j,
    decide_two_torsion_form,
    decide_weierstrass,
)
from isogeny_tools.validation._verdict import DEFAULT_ERROR_BOUND, Verdict, ordinary


def _in_prime_field(x: Element, p: int) -> Element:
    """Return x, which lies in F_p, as an element of F_p. Its field may be a tower of quotients."""
    while x.parent().cardinality() != p or not is_sage_field(x.parent()):
        x = (x.polynomial() if is_sage_field(x.parent()) else x.lift())[0]
    return x


def _in_least_field(j: Element, p: int) -> Element | None:
    """Return j or its conjugate in F_p or in pairs over F_p; None if j is not in F_{p^2}."""
    field = j.parent()
    if is_sage_field(field) and field.degree() <= 2:
        if field.degree() == 1:
            return j
        pair = as_pair_if_quadratic(j)
        return pair if pair.im else pair.re
    conjugate = j**p
    if conjugate == j:
        return _in_prime_field(j, p)
    if conjugate**p != j:
        return None
    return root_of_quadratic(-_in_prime_field(j + conjugate, p), _in_prime_field(j * conjugate, p))


def supersingularity_verdict(
    E: Any,
    *,
    algorithm: str | None = "auto",
    seed: int | None = None,
    error_bound: Any = DEFAULT_ERROR_BOUND,
    proof: bool = False,
) -> Verdict:
    """Answer as :func:`is_supersingular` does, with the reason, the witness and the error bound.

    The witness may speak of a twist of E, or of an isogenous curve.

    >>> from isogeny_tools.arith import Fp, montgomery_curve
    >>> supersingularity_verdict(montgomery_curve(Fp(419)(1)))
    ordinary: the floor of a 2-isogeny volcano lies at distance 2
    """
    request = Request(algorithm, seed, error_bound, proof)
    require_curve(E)
    field = E.base_ring()
    if not (is_sage_field(field) or (field.is_finite() and field.is_field())):
        raise ValueError(f"the curve must be over a finite field, not over {field}")
    p = int(field.characteristic())
    if (verdict := decide_special_j(E.j_invariant(), p)) is not None:
        return verdict
    j = _in_least_field(E.j_invariant(), p)
    if j is None:
        return ordinary("j_invariant", "j is not in F_{p^2}")
    a1, a2, a3, a4, a6 = E.a_invariants()
    if is_sage_field(field) and field.degree() == j.parent().degree() and not (a1 or a3 or a6):
        return decide_two_torsion_form(as_pair_if_quadratic(a2), as_pair_if_quadratic(a4), request)
    k = j * (1728 - j)
    return decide_weierstrass(3 * k, 2 * k * (1728 - j), request)


def is_supersingular(
    E: Any,
    *,
    algorithm: str | None = "auto",
    seed: int | None = None,
    error_bound: Any = DEFAULT_ERROR_BOUND,
    proof: bool = False,
) -> bool:
    """Return whether the Sage curve E, over any finite field, is supersingular.

    False is always proved. An ordinary curve gets True with probability at most ``error_bound``,
    2^-128 by default, and never with ``proof=True``. ``seed`` makes a run reproducible.

    ``algorithm`` is one of ``ALGORITHMS``. The default throws out most ordinary curves by their
    2-torsion and three volcano steps. It then runs :func:`annihilation_test` if j lies in F_p and
    p = 3 mod 4, and :func:`doliskani_test` otherwise. For a proof, and for a small p, it walks
    on down the volcano, or runs :func:`product_tree_test` if p is a large CSIDH prime.

    Whatever the algorithm, j = 0, j = 1728, j outside F_{p^2}, characteristics 2 and 3 and an
    impossible 2-torsion are settled at once. Otherwise a test that does not apply to the field of
    j raises ``ValueError``.

    Cost: O(len(p)) field operations, and O(len(p)^2) for a proof by walking.

    >>> from isogeny_tools.arith import Fp, Fp2, montgomery_curve
    >>> is_supersingular(montgomery_curve(Fp(2**127 - 1)(6)))
    True
    >>> is_supersingular(montgomery_curve(Fp2(431).gen()), algorithm="sutherland")
    False
    """
    return bool(
        supersingularity_verdict(
            E, algorithm=algorithm, seed=seed, error_bound=error_bound, proof=proof
        )
    )
