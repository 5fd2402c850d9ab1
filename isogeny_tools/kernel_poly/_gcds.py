"""Algorithms 2 and 3 of CCP24: each irreducible factor as a greatest common divisor."""

from collections.abc import Callable
from math import isqrt
from typing import Any

from isogeny_tools._arguments import as_choice, as_integer, as_integers
from isogeny_tools.arith._kummer import KummerLine
from isogeny_tools.arith._polynomials import product_tree, substitute
from isogeny_tools.arith._towers import base_field_of, read_polynomial
from isogeny_tools.arith._types import Curve, Element, Poly
from isogeny_tools.kernel_poly._fourier import (
    FourierSubstitution,
    has_roots_of_unity,
    transform_length,
)
from isogeny_tools.kernel_poly._generator import DEFAULT_MAX_ORDER, PrimeKernel, read_prime_kernel
from isogeny_tools.kernel_poly._pairs import fault_of_pair, least_pair

_EVALUATIONS = ("auto", "fft", "substitution")
_DEFAULT_MAX_LENGTH = 2**21


def _substitution(E: Curve, a: int, k: int, evaluation: str) -> Callable[[Poly], Poly]:
    """Return the map from f to a_2^k f([a]_x), where [a]_x = a_1/a_2."""
    field = E.base_ring()
    available = has_roots_of_unity(field, k * a**2)
    if evaluation == "fft" and not available:
        raise ValueError(f"{field} has no root of unity of order {transform_length(k * a**2)}")
    a_1, a_2 = KummerLine(E.b_invariants()).ladder(field["x"].gen(), abs(a))
    if available and evaluation != "substitution":
        return FourierSubstitution(a_1, a_2, k)
    return lambda f: substitute(f, a_1, a_2)


def _algorithm_2(E: Curve, f: Poly, ell: int, pair: Any, evaluation: Any, max_length: Any) -> Poly:
    evaluation, k = as_choice(evaluation, "evaluation", _EVALUATIONS), int(f.degree())
    if pair is not None and (fault := fault_of_pair(pair, ell, k)):
        raise ValueError(f"the pair is not good for l = {ell} and k = {k}: {fault}")
    m, factors = ell // 2 // k, [f]  # line 1
    if m == 1:
        return f
    max_size = isqrt(max(as_integer(max_length, "max_length") // k, 0))
    pair = least_pair(ell, k, False, max_size) if pair is None else as_integers(pair, "pair")
    if pair is None or max(map(abs, pair)) > max_size:
        raise ValueError(
            f"the pair needs polynomials of a degree above the limit of {max_length}: "
            "choose another method, or raise max_length of Algorithm 2"
        )
    a, b = pair  # line 2
    d_a, d_b = _substitution(E, a, k, evaluation), _substitution(E, b, k, evaluation)  # line 4
    for _ in range(m - 1):  # line 3
        factors.append(d_a(factors[-1]).gcd(d_b(factors[-1])))  # lines 5 and 6
    return product_tree(factors)  # lines 8 and 9


def by_gcds(
    kernel: PrimeKernel,
    pair: Any = None,
    evaluation: Any = "auto",
    max_length: Any = _DEFAULT_MAX_LENGTH,
) -> Poly:
    """Algorithm 3."""
    tower = kernel.tower
    f = tower.below.store_polynomial(tower.minimal_polynomial(kernel.x, kernel.k))  # line 1
    return _algorithm_2(kernel.E, f, kernel.ell, pair, evaluation, max_length)  # line 2


def kernel_polynomial_from_minimal_polynomial(
    E: Curve,
    f: Poly,
    ell: int,
    *,
    pair: tuple[int, int] | None = None,
    evaluation: str | None = "auto",
    max_order: int = DEFAULT_MAX_ORDER,
    max_length: int = _DEFAULT_MAX_LENGTH,
) -> Poly:
    """Algorithm 2: return the kernel polynomial of <P>, from the minimal polynomial f of x(P).

    P has prime order l. For a good pair (a, b), the numerators of f([a]_x) and f([b]_x) have the
    minimal polynomial of x([1/a]P) as their gcd, and m - 1 such steps give every factor.
    A ``pair`` of your own is checked by :func:`is_good_pair`.

    ``evaluation="fft"`` finds the numerators from their values at roots of unity, as in Remark 14.
    "substitution" finds them by products of polynomials, in any field. The default follows the
    paper if the field has those roots. Numerators of degree above ``max_length`` are refused.

    Source: CCP24, Algorithm 2. Line 2 takes the least pair that works, which is often smaller than
    that of Definition 9 (corrections C1 and C2). Line 4 is moved out of the loop.

    Cost: quasi-linear in m k B^2, in the base field, where B = max(abs(a), abs(b)).

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> F = Fp2(11)
    >>> f = F["x"]([4 + 5 * F.gen(), 1])
    >>> kernel_polynomial_from_minimal_polynomial(montgomery_curve(F(0)), f, 5)
    x^2 + 4*i + 9
    """
    f = read_polynomial(f, base_field_of(E), "f")
    kernel = read_prime_kernel(E, f, ell, None, max_order)
    return _algorithm_2(E, f, kernel.ell, pair, evaluation, max_length)


def kernel_polynomial_from_irrational_x(
    E: Curve,
    x: Element,
    ell: int,
    *,
    pair: tuple[int, int] | None = None,
    evaluation: str | None = "auto",
    embedding: Any = None,
    max_order: int = DEFAULT_MAX_ORDER,
    max_length: int = _DEFAULT_MAX_LENGTH,
) -> Poly:
    """Algorithm 3: return the kernel polynomial of <P>, from the abscissa x of P in an extension.

    P has prime order l. Shoup's algorithm gives the minimal polynomial of x, and Algorithm 2 does
    the rest: see :func:`kernel_polynomial_from_minimal_polynomial` for the options.

    Source: CCP24, Algorithm 3. Cost: O(k^2) in the base field, and Algorithm 2.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> from isogeny_tools.torsion import torsion_basis
    >>> E = montgomery_curve(Fp2(31)(0))
    >>> x, _ = torsion_basis(E, 13, seed=0).abscissas
    >>> h = kernel_polynomial_from_irrational_x(E, x, 13)
    >>> h.degree(), h(x), E.division_polynomial(13) % h
    (6, 0, 0)
    """
    return by_gcds(read_prime_kernel(E, x, ell, embedding, max_order), pair, evaluation, max_length)
