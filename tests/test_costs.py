"""The counting field, and each cost that a docstring states."""

import copy
import operator
from itertools import product

import pytest

from isogeny_tools import arith, csidh, validation
from isogeny_tools._sage import GF, Integer
from isogeny_tools.arith import CountingField, Fp2, _formulas
from isogeny_tools.cost import OperationCounts
from isogeny_tools.parameters import CSIDH512
from tests.truth import curve, quadratic_fields

P = 2**61 - 1
LEN_P = 511


def cost(field, function, *arguments, **options):
    field.reset()
    function(*arguments, **options)
    return field.counts


def counts(M=0, S=0, A=0, I=0, R=0, L=0, degree=2):
    return OperationCounts(
        degree=degree,
        multiplications=M,
        squarings=S,
        additions=A,
        inversions=I,
        roots=R,
        legendre_symbols=L,
    )


@pytest.fixture
def K():
    return CountingField(Fp2(P))


@pytest.mark.parametrize(
    "field", [GF(7), Fp2(3), Fp2(5), *quadratic_fields(5), *quadratic_fields(3)]
)
def test_counting_field_computes_as_sage_does(field):
    K = CountingField(field)
    for a, b in product(field, field):
        for operation in (operator.add, operator.sub, operator.mul, operator.truediv)[
            : 3 + bool(b)
        ]:
            expected = operation(a, b)
            assert operation(K(a), K(b)).value() == expected
            assert operation(a, K(b)) == operation(K(a), b) == expected
    for a, k in product(field, (-2, 1, 2, 4, 17, Integer(8))):
        assert [K(a) * k, k * K(a), k - K(a), K(a) / k] == [a * k, a * k, k - a, a / k]
        assert not a or [K(a) ** k, k / K(a), K(a) ** 0] == [a**k, k / a, 1]
        assert hash(K(a)) == hash(a)


@pytest.mark.parametrize(
    ("operation", "upper", "lower"),
    [
        (lambda x: x * x, "1M", "3m + 5a"),
        (lambda x: x**2, "1S", "2m + 3a"),
        (lambda x: x - x + 1, "2A", "3a"),
        (lambda x: ~x, "1I", "2m + 2s + 1a + 1i"),
        (lambda x: x**5, "1M + 2S", "7m + 11a"),
        (lambda x: 3 * x / 4, "4A", "8a"),
        (lambda x: 1488 * x, "1M", "2m"),
        (lambda x: x.parent().prime_subfield()(5) * x, "1M", "2m"),
        (lambda x: -x == x, "0", "0"),
        (arith.is_square, "1L", "2s + 1a + 1l"),
        (lambda x: arith.fp2_div(x, x), "2M", "5m + 2s + 6a + 1i"),
    ],
)
def test_both_levels(K, operation, upper, lower):
    assert str(cost(K, operation, K([3, 5]))) == upper
    assert str(K.prime_subfield().counts) == lower


def test_roots(K):
    F, square, nonsquare = K.prime_subfield(), K([3, 5]) ** 2, K([1, 4])
    assert not nonsquare.value().is_square()
    assert str(cost(F, arith.sqrt_fp2, square)) == "6m + 5s + 4a + 2r"
    assert str(K.counts) == "1R"
    assert str(cost(F, arith.sqrt_fp2, nonsquare)) == "1m + 3s + 1a + 1r"
    assert cost(F, arith.square_root, square).roots == 2
    assert str(cost(F, arith.square_root, F(4))) == "1r"
    assert str(cost(F, arith.legendre_symbol, F(4))) == str(cost(F, arith.is_square, F(4))) == "1l"


def test_tally_belongs_to_the_field():
    F, other = CountingField(P), CountingField(P)
    F(2) * F(3)
    assert (str(F.counts), str(other.counts)) == ("1m", "0")
    assert F.quadratic_extension() is F.quadratic_extension()
    assert F.quadratic_extension().prime_subfield() is F
    with pytest.raises(TypeError, match="different counting fields"):
        F(2) * other(3)


def test_live_elements():
    F = CountingField(P)
    kept = [F(k) for k in range(5)]
    kept.append(copy.copy(kept[0]))
    del kept[1:]
    assert F.peak_live_elements == 6
    F.reset()
    assert F.peak_live_elements == 1


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: CountingField(15), ValueError, "not prime"),
        (lambda: CountingField("F"), TypeError, "finite field"),
        (lambda: CountingField(GF(27, "z")), ValueError, "degree 3"),
        (lambda: CountingField(7)(GF(11)(1)), TypeError, "not an element"),
        (lambda: CountingField(Fp2(7))(GF(49, "z").gen()), TypeError, "not an element"),
        (lambda: CountingField(Fp2(7)).quadratic_extension(), ValueError, "extension"),
        (lambda: counts(degree=1) + counts(), ValueError, "cannot combine"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize(
    "formula",
    [f for f in vars(_formulas).values() if callable(f) and "Cost:" in (f.__doc__ or "")],
    ids=lambda f: f.__name__,
)
def test_bare_formulas_cost_what_they_say(K, formula):
    arguments = [K([k, 2]) for k in range(formula.__code__.co_argcount)]
    stated = formula.__doc__.partition("Cost: ")[2].replace(",", ".").partition(".")[0]
    assert str(cost(K, formula, *arguments)) == stated


def test_curve_arithmetic(K):
    A = K([6, 1])
    R, S = (arith.to_sage_point(A.value(), arith.random_point(A.value(), seed=k)) for k in (1, 2))
    x, y, d = (K(T[0]) for T in (R, S, R - S))
    m, steps = 1000, 10
    constant = counts(A=3)
    assert cost(K, arith.xDBL, A, x) == counts(3, 2, 4) + constant
    assert cost(K, arith.xADD, A, x, y, d) == counts(4, 2, 6) + constant
    assert cost(K, arith.ladder, A, m, x) == counts(6 * steps, 4 * steps, 8 * steps) + constant
    projective = counts(7 * steps, 4 * steps, 8 * steps) + constant
    assert cost(K, arith.ladder, A, m, arith.XPoint(x, 2)) == projective
    assert cost(K, arith.three_point_ladder, A, m, x, y, d) == projective
    assert cost(K, arith.three_point_ladder, A, -m, x, y, d) == projective + counts(4, 2, 6)
    assert cost(K, arith.xMUL, A, m, x) == counts(3 + 6 * 9, 2 + 4 * 9, 4 + 8 * 9) + constant
    assert cost(K, arith.right_hand_side, A, x) == counts(2, 1, 2)
    draws = cost(K, arith.random_point, A, seed=1).legendre_symbols
    assert K.counts == counts(2 * draws, draws, 2 * draws, L=draws) != counts()


@pytest.mark.parametrize("degree", [3, 5, 7, 15])
def test_odd_isogeny(degree):
    K, d = CountingField(Fp2(419)), degree // 2
    x = K(int(next(T for T in curve(GF(419)(0)).points() if T.order() == degree)[0]))
    phi = arith.odd_isogeny(K(0), x, degree)
    total = K.counts
    kernel = counts(3 + 4 * (d - 1), 2 + 2 * (d - 1), 4 + 6 * (d - 1) + 3)
    powers = cost(K, lambda: (x**degree, x**degree, x**8, x**8))
    assert total == kernel + counts(M=2 * d, A=2 * d) + powers + counts(M=3, A=5, I=1)
    assert cost(K, phi, x) == counts(4 * d + 2, 2, 4 * d + 2)


def test_two_isogeny():
    K = CountingField(Fp2(11))
    assert cost(K, arith.two_isogeny, K(3), 2) == counts(S=1, A=3)
    assert cost(K, arith.two_isogeny(K(3), 2), 5) == counts(M=4, A=2)


def test_division_polynomials(K):
    A, x, m = K([6, 1]), K([3, 5]), 1000
    exponent = m * (2 ** m.bit_length() - m)
    rest = cost(K, lambda: (arith.ladder(A, m, x), (4 * x) ** exponent)) + counts(M=2, I=1)
    assert cost(K, validation.division_polynomials_by_ladder, A, m, x) == rest
    short, long = (cost(K, validation.division_polynomial_by_recurrence, A, n, x) for n in (5, 46))
    assert long - short == counts(3 * 26, 3 * 6, 3 * 8)


@pytest.fixture
def F():
    return CountingField(CSIDH512.base_field)


def test_doliskani(F):
    K = F.quadratic_extension()
    assert cost(K, validation.doliskani_test, F(6), seed=1) == counts(
        6 * LEN_P + 2, 5 * LEN_P, 8 * LEN_P + 4
    )
    assert F.peak_live_elements < 60
    assert cost(K, validation.doliskani_original_test, F(6), seed=1).squarings < 6 * LEN_P + 10


def test_order_tests(F):
    def ladder_steps(test):
        return cost(F, test, F(6), seed=1).squarings / 4

    assert ladder_steps(validation.annihilation_test) == LEN_P
    assert 74 / 2 * 0.8 < ladder_steps(validation.random_point_test) / LEN_P < 74 / 2 * 1.1
    live_without_tree = F.peak_live_elements
    assert ladder_steps(validation.product_tree_test) < LEN_P * (74).bit_length()
    assert live_without_tree < F.peak_live_elements <= live_without_tree + 2 * (74).bit_length()
    assert ladder_steps(validation.validate_csidh_key) < LEN_P + 10
    assert F.quadratic_extension().counts.roots == 3


def test_walks(F):
    K, j = F.quadratic_extension(), F(287496)
    assert cost(K, validation.modified_sutherland_test, F(6)).roots == LEN_P // 2 + 2
    assert F.peak_live_elements < 40
    assert cost(K, validation.sutherland_test, j).roots == 2 + 3 * LEN_P
    assert LEN_P // 2 < cost(K, validation.sutherland_prime_field_test, j).roots < LEN_P // 2 + 12


def test_an_ordinary_curve_ends_the_walk_early():
    F = CountingField(1031)
    for A in range(3, 300):
        if trace := curve(GF(1031)(A)).trace_of_frobenius():
            roots = cost(F.quadratic_extension(), validation.modified_sutherland_test, F(A)).roots
            assert roots <= trace.valuation(2) + 1


def test_a_key_given_in_the_quadratic_field_is_counted():
    F = CountingField(419)
    both = [
        cost(F, csidh.action, K(0), [1, 1, -1], [3, 5, 7], seed=1)
        for K in (F, F.quadratic_extension())
    ]
    assert both[0] == both[1] != counts(degree=1)


def test_action_is_linear_in_degrees_and_size(F):
    exponents = [1, -2] + [0] * 71 + [3]
    total = cost(F, csidh.action, F(0), exponents, seed=1)
    size = sum(abs(e) * (ell + LEN_P) for e, ell in zip(exponents, CSIDH512.primes, strict=True))
    assert size < total.multiplications + total.squarings < 20 * size
