"""The counterexample to each fault of CCP24. docs/corrections.md describes them."""

from collections import Counter
from math import gcd

import pytest

from isogeny_tools._sage import EllipticCurve
from isogeny_tools.deuring import VARIANTS, DeuringContext, ideal_to_kernel_generators
from isogeny_tools.kernel_poly import (
    good_pair,
    is_good_pair,
    kernel_polynomial,
    kernel_polynomial_from_minimal_polynomial,
)
from isogeny_tools.parameters import CCP24_P5, CCP24_P3923
from isogeny_tools.quaternion import standard_order
from isogeny_tools.torsion import (
    cofactor_basis,
    cornacchia_polynomials,
    cyclotomic_basis,
    endomorphism_polynomials,
    extension_degree,
    torsion_basis,
)
from tests.truth import curve, exact_division_polynomial, field_with_i, left_ideal, multiples


def E0(p):
    return curve(field_with_i(p)(0))


def iota(E):
    return next(a for a in E.automorphisms() if a.trace() == 0)


def degrees_of_abscissas(E, n):
    return {f.degree() for f, _ in exact_division_polynomial(E, n).factor()}


@pytest.mark.parametrize(
    ("ell", "k", "valid", "strict"),
    [
        (97, 24, (5, 7), (5, 7)),
        (431, 43, (5, 13), (-5, 13)),
        (1009, 252, (11, 13), (11, 17)),
        (5641, 470, (17, 28), (14, 53)),
        (2017, 504, (5, 13), (5, 19)),
        (24001, 600, (21, 34), (34, 35)),
    ],
)
def test_C1_six_rows_need_other_pairs(ell, k, valid, strict):
    assert not any(is_good_pair((a, b), ell, k) for a in (2, -2) for b in (3, -3))
    assert (good_pair(ell, k), good_pair(ell, k, strict=True)) == (valid, strict)


def test_C1_the_printed_pair_finds_the_same_factor_again():
    E = E0(11)
    f, _ = endomorphism_polynomials(iota(E), 97)
    numerators = (f(E.multiplication_by_m(a, x_only=True)).numerator() for a in (2, 3))
    assert (f.degree(), next(numerators).gcd(next(numerators)).monic()) == (24, f)
    with pytest.raises(ValueError, match="does not have order 2"):
        kernel_polynomial_from_minimal_polynomial(E, f, 97, pair=(2, 3))
    h = kernel_polynomial_from_minimal_polynomial(E, f, 97, pair=(5, 7))
    assert h == kernel_polynomial(E, f, 97, algorithm="orbits")
    assert E.isogeny(h).codomain().j_invariant() == 1728


def test_C2_pairs_need_not_be_primitive_roots_and_can_be_large():
    E = E0(31)
    (f, _), *_ = E.division_polynomial(13).factor()
    assert good_pair(13, f.degree(), strict=True) == (6, 7)
    h = kernel_polynomial_from_minimal_polynomial(E, f, 13, pair=(2, 3))
    assert (h % f, E.isogeny(h).degree()) == (0, 13)
    assert good_pair(181, 45, strict=True) == (2, 21)


def test_C3_the_cofactors():
    E = E0(11)
    assert not any(48 * P for P in E)
    assert sum(bool(4 * P) for P in E) == 128
    assert [(bool(P), bool(3 * P)) for P in cofactor_basis(E, 3, seed=0)] == [(True, False)] * 2
    assert extension_degree(7, 5) == 2
    basis = cyclotomic_basis(E0(7), 5, seed=0)
    assert basis.extension.degree == 4
    assert [(bool(P), bool(5 * P)) for P in basis] == [(True, False)] * 2


def test_C6_algorithm_1_needs_a_primitive_root():
    with pytest.raises(ValueError, match="primitive root"):
        cornacchia_polynomials(E0(11), 5)
    s = field_with_i(11).gen()
    factors = endomorphism_polynomials(iota(E0(11)), 5)
    assert [f.degree() for f in factors] == [1, 1]
    assert {f[0] for f in factors} & {4 + 5 * s, 7 + 6 * s}
    s = field_with_i(7).gen()
    found = {tuple(f) for f in cornacchia_polynomials(E0(7), 5)}
    assert found == {(3 + s, 0, 1), (3 - s, 0, 1)}


def test_C7_lemma_1_needs_a_scalar_frobenius_and_an_odd_prime():
    E = EllipticCurve([2 + field_with_i(7).gen(), 0])
    assert (degrees_of_abscissas(E, 3), degrees_of_abscissas(E, 5)) == ({2}, {1, 2})
    assert [torsion_basis(E, n, seed=0).extension.degree for n in (3, 5)] == [2, 2]
    assert 11**2 % 8 == 1
    assert degrees_of_abscissas(E0(11), 8) == {extension_degree(11, 8)} == {2}


def orders_of_images(p, alpha, level):
    """The orders of the images of all points of exact order ``level``, under alpha(i, j, k)."""
    start = DeuringContext(p).start
    x, (P, Q) = alpha(*start.order.quaternion_algebra().gens()), start.torsion_basis(level)
    R, S = (start.evaluate(x, T) for T in (P, Q))
    pairs = [(a, b) for a in range(level) for b in range(level) if gcd(a, b, level) == 1]
    return Counter(len(multiples(a * R + b * S)) for a, b in pairs)


def test_c4_the_sampled_point_needs_the_full_order():
    assert max(orders_of_images(71, lambda i, j, k: 1 - j, 3)) == 3
    assert orders_of_images(71, lambda i, j, k: 1 - j, 9)[9] == 54
    assert max(orders_of_images(31, lambda i, j, k: 1 - k, 8)) == 4
    assert orders_of_images(31, lambda i, j, k: 1 - k, 16)[8] == 128


def test_c5_two_points_can_both_fail():
    assert orders_of_images(11, lambda i, j, k: 1 - j, 3) == {1: 2, 3: 6}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    ("p", "N", "alpha"),
    [
        (71, 9, lambda i, j, k: 1 + j),
        (31, 8, lambda i, j, k: (1 + k) / 2),
        (11, 3, lambda i, j, k: 1 + j),
        (11, 5, lambda i, j, k: 2 + i),  # C6: Algorithm 1 would give no field
        (11, 5, lambda i, j, k: 2 + j),
        (7, 5, lambda i, j, k: 2 + i),  # one of these two kills the first point of Algorithm 1
        (7, 5, lambda i, j, k: 2 - i),
    ],
)
def test_c4_to_c6_the_kernel_is_never_too_small(p, N, alpha, variant):
    O = standard_order(p)
    x = alpha(*O.quaternion_algebra().gens())
    for seed in range(24):
        context = DeuringContext(p, seed=seed)
        (G,) = ideal_to_kernel_generators(left_ideal(O, N, x), variant=variant, context=context)
        assert len(multiples(G)) == N
        assert not context.start.evaluate(x, G)


def test_c8_the_endomorphism_must_be_cyclic():
    assert orders_of_images(71, lambda i, j, k: 3, 9) == {3: 72}
    with pytest.raises(ValueError, match="must be cyclic"):
        ideal_to_kernel_generators(left_ideal(standard_order(71), 3))


def test_c9_degrees_of_the_costly_groups():
    assert [extension_degree(CCP24_P3923, 3**e) for e in (66, 68)] == [3, 27]
    assert [extension_degree(CCP24_P5, ell) for ell in (83, 89, 97)] == [41, 44, 48]
