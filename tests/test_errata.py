"""The counterexample to each fault of the papers. docs/corrections.md describes them."""

from itertools import product

import pytest

from isogeny_tools._sage import GF
from isogeny_tools.arith import (
    Fp,
    Fp2,
    XPoint,
    ladder,
    legendre_symbol,
    montgomery_curve,
    random_point,
    sqrt_fp2,
    square_root,
    two_isogeny,
    xADD,
    xDBL,
    xMUL,
)
from isogeny_tools.parameters import CSIDH512
from isogeny_tools.validation import (
    division_polynomial_by_recurrence,
    division_polynomials_by_ladder,
    doliskani_round,
    doliskani_test,
    modified_sutherland_test,
    product_tree_round,
    product_tree_test,
    random_point_round,
    random_point_test,
    sutherland_test,
    two_isogeny_neighbours,
    validate_csidh_key,
)
from tests.truth import P3923, curve, supersingular_coefficients

F512 = CSIDH512.base_field


def test_b1_square_discriminant_when_p_is_7_mod_8():
    assert modified_sutherland_test(GF(7)(1))
    assert modified_sutherland_test(GF(7)(6))
    assert modified_sutherland_test(Fp(P3923, proof=False)(6))
    assert not modified_sutherland_test(GF(11)(3))


@pytest.mark.parametrize("one_round", [random_point_round, product_tree_round])
def test_b2_a_multiple_lands_on_the_origin(one_round):
    for A, u in [(GF(283)(4), 60), (F512(-31) / 16, 2)]:
        assert ladder(A, 4, u).x() == 0
        assert one_round(A, u) is False


def test_b3_the_tree_starts_from_four_times_the_point():
    assert product_tree_round(GF(283)(0), 2) is True
    assert all(product_tree_round(F512(0), u) for u in range(2, 12))
    with pytest.raises(ValueError, match="nonzero"):
        product_tree_round(GF(283)(0), 0)


def test_b4_degenerate_abscissas():
    root = (square_root(Fp2(CSIDH512.p, proof=False)(5)) - 3) / 2
    cases = [(GF(7)(3), 1), (3, root), *product(map(F512, (1, 3, 4, 5, 7)), (1, -1))]
    for A, u in cases:
        with pytest.raises(ValueError, match="degenerate"):
            doliskani_round(A, u)
    assert not any(doliskani_test(GF(7)(3), seed=seed) for seed in range(50))
    assert not any(doliskani_test(F512(A), seed=1) for A in (1, 3, 4, 5, 7))


@pytest.mark.parametrize(("p", "A", "printed_passes"), [(7, 3, 4), (23, 9, 16)])
def test_b5_false_accepts_exceed_the_printed_rate(p, A, printed_passes):
    passing = [u for u in Fp2(p) if u and division_polynomials_by_ladder(A, p, u) == (u, 1)]
    assert (p - 1) / 2 < len(passing) == printed_passes <= p - 1
    allowed = [u for u in Fp2(p) if u * (u * u - 1) * (u * u + A * u + 1)]
    assert [u for u in allowed if doliskani_round(A, u)] == [u for u in passing if u in allowed]
    one_round = doliskani_test(GF(p)(0), error_bound=0.5).error_bound
    assert one_round >= (printed_passes - 4) / len(allowed)
    assert doliskani_test(GF(p)(0)).error_bound <= 2**-128


@pytest.mark.parametrize("A", [GF(283)(2), F512(2), F512(-2)], ids=["small", "plus", "minus"])
def test_b6_singular_curves(A):
    tests = [random_point_test, product_tree_test, doliskani_test, modified_sutherland_test]
    for test in [*tests, lambda A: random_point_round(A, 4), lambda A: doliskani_round(A, 4)]:
        with pytest.raises(ValueError, match="singular"):
            test(A)


@pytest.mark.parametrize("p", [11, 19, 43, 59, 67, 83, 131, 139, 163, 211, 227])
def test_b7_small_primes_are_refused_but_their_keys_are_validated(p):
    for test in (random_point_test, product_tree_test):
        with pytest.raises(ValueError, match="too small"):
            test(GF(p)(0))
    primes = (GF(p).order() + 1).prime_divisors()[1:]
    valid = {A for A in range(p) if validate_csidh_key(A, primes, proof=True)}
    assert valid == supersingular_coefficients(p)


def test_b7_undecided_rounds():
    rounds = [random_point_round(GF(419)(A), u) for A in (0, 158) for u in range(1, 419)]
    assert set(rounds) == {True, None}
    assert round(100 * rounds.count(None) / len(rounds)) == 54


def test_b8_constant_term_of_the_modular_polynomial():
    assert sutherland_test(GF(7)(6))
    assert two_isogeny_neighbours(GF(2**61 - 1)(0)) == [54000] * 3


def test_b9_roots_count_with_multiplicity():
    for j, neighbour in [(GF(13)(5), 5), (GF(11)(0), 1)]:
        assert two_isogeny_neighbours(j) == [neighbour] * 3
        assert sutherland_test(j)


def test_b10_the_ladder_has_no_leading_zero():
    assert tuple(ladder(GF(7)(0), 7, 3)) == (1, 5)


def test_b11_place_of_the_pth_power():
    i = Fp2(7).gen()
    points = [(u**7, division_polynomial_by_recurrence(i, 7, u)) for u in Fp2(7)]
    psi_tilde = Fp2(7)["x"].lagrange_polynomial(points)
    assert (psi_tilde.degree(), psi_tilde.leading_coefficient()) == (3, 5 * i)


def test_b12_smaller_slips():
    assert tuple(xDBL(GF(11)(0), 2)) == (9, 7)
    assert square_root(GF(11)(4)) in (2, 9)
    i = Fp2(11).gen()
    assert [sqrt_fp2(x) ** 2 for x in (5 + i, Fp2(11)(-4))] == [5 + i, -4]
    assert "j = 1728" in modified_sutherland_test(GF(11)(0)).explanation


def test_n1_top_bit():
    assert xMUL(GF(11)(0), 1, 7).x() == 7
    assert xMUL(GF(11)(0), 0, 7).is_infinity()


def test_n2_exceptional_points():
    A = GF(11)(0)
    assert xMUL(A, 3, 0).x() == 0
    assert xADD(A, 7, 8, 0).x() == 5
    assert xADD(A, 7, 7, XPoint(GF(11)(1), 0)).x() == 9


def test_n3_kernel_at_the_origin():
    phi = two_isogeny(GF(11)(0), 0)
    assert phi.codomain_curve().a_invariants() == (0, 0, 0, 7, 0)
    assert montgomery_curve(phi.codomain).j_invariant() == 1728


def test_n9_abscissas_and_zero():
    field = Fp2(7)
    found = {random_point(field(0), seed=seed).x() for seed in range(300)}
    assert field([1, 1]).is_square()
    assert field([1, 1]) not in found
    assert found == {P[0] for P in curve(field(0)).points() if P} > {0, field.gen()}
    assert legendre_symbol(GF(7)(0)) == 0
