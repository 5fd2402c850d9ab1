"""Each named test against point counting."""

from fractions import Fraction
from itertools import product

import pytest

from isogeny_tools._sage import GF, QQ, Integer, pari
from isogeny_tools.arith import CountingField, Fp, Fp2, j_invariant, to_sage_point
from isogeny_tools.parameters import CSIDH512, CSIDH1024
from isogeny_tools.validation import (
    annihilation_test,
    division_polynomial_by_recurrence,
    division_polynomials_by_ladder,
    doliskani_original_test,
    doliskani_round,
    doliskani_test,
    modified_sutherland_test,
    product_tree_round,
    product_tree_test,
    random_point_round,
    random_point_test,
    sutherland_prime_field_test,
    sutherland_test,
)
from isogeny_tools.validation._elementary import tuned_product_tree_test
from tests.truth import (
    counts_as_supersingular,
    curve,
    nonsingular,
    primes_between,
    quadratic_fields,
    supersingular_coefficients,
)

ODD_PRIMES = primes_between(3, 420)
CSIDH_PRIMES = [283, 307, 331, 347, 379, 419]
TESTS = {
    "random_point": (CSIDH_PRIMES, lambda A: random_point_test(A, seed=1)),
    "product_tree": (CSIDH_PRIMES, lambda A: product_tree_test(A, seed=1)),
    "annihilation": (primes_between(25, 420), lambda A: annihilation_test(A, seed=1)),
    "sutherland": (ODD_PRIMES, lambda A: sutherland_test(j_invariant(A), seed=1)),
    "prime_field": (ODD_PRIMES, lambda A: sutherland_prime_field_test(j_invariant(A), seed=1)),
    "modified_sutherland": (ODD_PRIMES, modified_sutherland_test),
    "doliskani": (ODD_PRIMES, lambda A: doliskani_test(A, seed=1)),
    "doliskani_original": (ODD_PRIMES, lambda A: doliskani_original_test(A, seed=1)),
}


@pytest.mark.parametrize("name", TESTS)
def test_every_coefficient_at_every_prime_below_420(name):
    accepted, test = TESTS[name]
    for p in ODD_PRIMES:
        if p in accepted:
            found = {int(A) for A in nonsingular(GF(p)) if test(A)}
            assert found == supersingular_coefficients(p), p
        else:
            with pytest.raises(ValueError, match=r"too small|needs p \+ 1"):
                test(GF(p)(0))


@pytest.mark.parametrize("name", TESTS)
def test_full_size_and_on_the_counting_field(name):
    test = TESTS[name][1]
    for A, expected in [(6, True), (7, False)]:
        verdict = test(CSIDH512.base_field(A))
        assert verdict == expected
        assert vars(verdict) == vars(test(CountingField(CSIDH512.base_field)(A)))


@pytest.mark.parametrize("one_round", [random_point_round, product_tree_round])
@pytest.mark.parametrize("p", [283, pytest.param(419, marks=pytest.mark.slow)])
def test_no_abscissa_gives_a_wrong_answer(one_round, p):
    sample = range(1, p) if p == 419 else [1, 2, 60, p - 1]
    for A, u in product(nonsingular(GF(p)), sample):
        assert one_round(A, u) in (None, int(A) in supersingular_coefficients(p))


@pytest.mark.parametrize("p", [3, 5, 7, 11, 13])
def test_coefficients_in_the_quadratic_field(p):
    for A in (A for field in quadratic_fields(p) for A in nonsingular(field)):
        expected = counts_as_supersingular(0, A, 0, 1, 0 * A)
        assert doliskani_test(A, seed=2) == expected
        assert doliskani_original_test(A, seed=2) == expected
        assert sutherland_test(j_invariant(A), seed=2) == expected


@pytest.mark.parametrize("p", [3, 5, 7, 11])
def test_doliskanis_bound_holds_for_every_curve(p):
    field = Fp2(p)
    bound = doliskani_test(field(0) if p % 4 == 3 else field(3).sqrt(), error_bound=0.9).error_bound
    for A in nonsingular(field):
        rounds = [doliskani_round(A, u) for u in field if u * (u * u - 1) * (u * u + A * u + 1)]
        if counts_as_supersingular(0, A, 0, 1, 0 * A):
            assert all(rounds)
        else:
            assert QQ(sum(rounds)) / len(rounds) <= bound


@pytest.mark.parametrize("p", [31, 127, 239, 383])
def test_annihilation_bound_holds_for_every_curve(p):
    bound = annihilation_test(GF(p)(0), error_bound=0.9).error_bound
    assert bound == QQ(4) / Integer(p).isqrt()
    for A in nonsingular(GF(p)):
        if int(A) not in supersingular_coefficients(p):
            groups = (pari.ellinit([0, sign * A.lift(), 0, 1, 0], p).ellgroup() for sign in (1, -1))
            killed = sum(pari.vecprod([pari.gcd(n, p + 1) for n in group]) for group in groups)
            assert QQ(int(killed) // 2 - 2) / (p - 1) <= bound


@pytest.mark.parametrize("bound", [0.5, 2**-20, QQ(1) / 5**7, Fraction(1, 2**2000)])
def test_rounds_just_reach_the_error_bound(bound):
    error = annihilation_test(GF(419)(0), error_bound=bound, seed=1).error_bound
    exact = QQ(bound.numerator) / bound.denominator if isinstance(bound, Fraction) else QQ(bound)
    assert error <= exact < 5 * error


def test_tuned_product_tree_finds_the_same_witness():
    for A in [*nonsingular(GF(419)), *map(CSIDH512.base_field, (0, 6, 7))]:
        assert vars(tuned_product_tree_test(A, None, 1)) == vars(product_tree_test(A, seed=1))


def test_witnesses_can_be_checked_in_sage():
    p, field = CSIDH512.p, CSIDH512.base_field

    def point(witness):
        A, u = field(witness["A"]), witness["u"]
        return to_sage_point(A, u) if curve(A).is_x_coord(u) else to_sage_point(-A, -u)

    for test in (random_point_test, product_tree_test):
        witness = test(field(6), seed=3).witness
        P, N = point(witness), witness["N"]
        assert 16 * p < N * N
        assert not (p + 1) * P
        assert all((p + 1) // ell * P for ell in N.prime_divisors())
    for test in (random_point_test, product_tree_test, annihilation_test):
        assert (p + 1) * point(test(field(7), seed=3).witness)
    witness = doliskani_test(field(7), seed=3).witness
    assert witness["w^2"] == -1
    assert not doliskani_round(7, Fp2(p, proof=False)(list(witness["u"])))


def test_a_known_seed_does_not_fix_the_abscissa():
    field = CSIDH512.base_field
    u = field(annihilation_test(field(7), seed=1).witness["u"])
    crafted = (1 - 6 * u**2 - 3 * u**4) / (4 * u**3)
    assert division_polynomial_by_recurrence(crafted, 3, u) == 0
    assert not annihilation_test(crafted, seed=1)


def test_primes_beyond_trial_division_come_from_the_parameters():
    primes = next(
        [65537, q] for q in primes_between(65538, 70000) if Integer(4 * 65537 * q - 1).is_prime()
    )
    A = Fp(4 * primes[0] * primes[1] - 1)(0)
    assert product_tree_test(A, primes[::-1])
    with pytest.raises(ValueError, match="as parameters"):
        product_tree_test(A)


@pytest.mark.parametrize("field", [GF(3), GF(7), GF(13), Fp2(5), GF(27, "z")], ids=str)
def test_division_polynomials_agree_with_sage(field):
    for A in nonsingular(field)[:6]:
        E = curve(A)
        for m in range(1, 14):
            f, (phi, psi2) = E.division_polynomial(m, None, 0), multiplication_by(E, m)
            for x in field:
                assert division_polynomial_by_recurrence(A, m, x) == f(x)
                assert division_polynomial_by_recurrence(A, -m, x) == -f(x)
                assert division_polynomials_by_ladder(A, Integer(-m), x) == (phi(x), psi2(x))
        assert division_polynomial_by_recurrence(A, 0, 1) == 0
        assert division_polynomials_by_ladder(A, 0, 1) == (1, 0)


def multiplication_by(E, m):
    """Equation (7), from Sage's division polynomials without their factor psi_2."""
    x, psi2_squared = E.division_polynomial(2).parent().gen(), E.division_polynomial(2)
    below, at, above = (E.division_polynomial(n, None, 0) if n else 0 for n in (m - 1, m, m + 1))
    square = at**2 * (1 if m % 2 else psi2_squared)
    return x * square - below * above * (psi2_squared if m % 2 else 1), square


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: doliskani_test(6), TypeError, r"write F\(x\)"),
        (lambda: doliskani_test(GF(27, "z").gen()), ValueError, "is_supersingular takes any"),
        (lambda: doliskani_test(GF(7)(0), error_bound=0), ValueError, "between 0 and 1"),
        (lambda: doliskani_test(GF(7)(0), error_bound=128), ValueError, "between 0 and 1"),
        (lambda: doliskani_test(GF(7)(0), error_bound="0.1"), TypeError, "real number"),
        (lambda: sutherland_test(GF(2)(0)), ValueError, "odd"),
        (lambda: sutherland_prime_field_test(Fp2(7).gen()), ValueError, "in F_p"),
        (lambda: modified_sutherland_test(Fp2(7).gen()), ValueError, "in F_p"),
        (lambda: product_tree_test(GF(419)(0), CSIDH1024), ValueError, "another prime"),
        (lambda: random_point_round(GF(419)(0), Fp2(419).gen()), ValueError, "element of F_p"),
        (lambda: division_polynomial_by_recurrence(GF(7)(2), 3, 1), ValueError, "singular"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
