"""Orders, ideals and KLPT, against Sage's own lattice arithmetic."""

from collections import Counter

import pytest

from isogeny_tools._sage import QQ, Factorization, Integer
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.quaternion import (
    CostModel,
    algebra_isomorphism,
    cheapest_equivalent_ideal,
    connecting_ideal,
    cyclic_part,
    equivalent_prime_ideal,
    ideal_classes,
    ideal_constraint,
    klpt,
    klpt_prime_power,
    random_ideal,
    represent_integer,
    smooth_number,
    standard_order,
    strong_approximation,
    two_element_form,
)
from isogeny_tools.torsion import extension_degree
from tests.truth import algebra, in_another_presentation, left_ideal, prime_in_class, primes_between

CLASSES = [(1, 24), (13, 24), (5, 12), (7, 12), (11, 12)]
PRIMES = [2, 3, 5, 7, 13, 17, 73, 431, 1021] + [prime_in_class(48, *c) for c in CLASSES]


def far_ideal(order, seed=0):
    return random_ideal(order, prime_in_class(110, 1, 2), seed=seed)


def is_cyclic(I):
    O, N = I.left_order(), Integer(I.norm())
    divisible = (all(x / ell in O for x in I.basis()) for ell in N.prime_divisors())
    return all(x in O for x in I.basis()) and not any(divisible)


def are_equivalent(I, J):
    return I.left_order() == J.left_order() and I.is_left_equivalent(J)


def test_the_standard_order_is_a_maximal_ring():
    for p in [*primes_between(2, 1500), *PRIMES]:
        O = standard_order(p)
        assert O.quaternion_algebra().quaternion_order(O.basis()).discriminant() == p


@pytest.mark.parametrize("p", PRIMES)
def test_isomorphisms_between_presentations(p):
    O = far_ideal(standard_order(p)).right_order()
    moved = in_another_presentation(O)
    f = algebra_isomorphism(moved, O)
    x, y = moved.basis()[1] + 3, moved.basis()[2] - moved.basis()[3]
    assert (f(x * y), f(x + y), (~f)(f(x))) == (f(x) * f(y), f(x) + f(y), x)
    assert f(moved).discriminant() == p
    assert f(random_ideal(moved, 11, seed=0)).norm() == 11


@pytest.mark.parametrize("p", PRIMES)
def test_forms_of_ideals(p):
    O = far_ideal(standard_order(p)).right_order()
    for norm in (1, 2, 8 * 27 * 25, p, 9 * p**2, 35 * p**3):
        I = random_ideal(O, norm, seed=norm)
        assert I == random_ideal(O, Integer(norm), seed=Integer(norm)) == left_ideal(O, *I.basis())
        assert I.norm() == norm
        assert left_ideal(O, *two_element_form(I)) == I
        J = cyclic_part(I.scale(QQ(6) / 11))
        assert J.norm() == Integer(norm).prime_to_m_part(p)
        assert is_cyclic(J)
        assert connecting_ideal(O, I.right_order()) == J
    L = equivalent_prime_ideal(I, coprime_to=210)
    assert are_equivalent(I, L)
    assert Integer(L.norm()).is_prime()
    assert 210 * p % Integer(L.norm())


def test_rational_invariants():
    B, i, j, _ = algebra(QQ(-1) / 4, QQ(-431) / 9)
    f = algebra_isomorphism(B)
    assert (f(i) ** 2, f(j) ** 2, f(i * j)) == (*B.invariants(), -f(j) * f(i))


def test_klpt_keeps_a_given_factorisation():
    T = Factorization([(Integer(prime_in_class(bits, 1, 2)), 1) for bits in (100, 200)])
    J = klpt(far_ideal(standard_order(2**61 - 1)), T, seed=0)
    assert J.norm() == T.value()


def test_random_ideals_are_uniform():
    O = standard_order(431)
    counts = Counter(random_ideal(O, 12, seed=seed).basis() for seed in range(720))
    assert len(counts) == 24
    assert 12 <= min(counts.values()) <= max(counts.values()) <= 52


@pytest.mark.parametrize("p", PRIMES[-5:])
def test_the_steps_of_klpt_compose(p):
    O = standard_order(p)
    L = equivalent_prime_ideal(far_ideal(O), coprime_to=210)
    N, (i, j, _) = Integer(L.norm()), O.quaternion_algebra().gens()
    omega = i if i * i in (-1, -2) else (1 + i) / 2
    gamma = represent_integer(p, N * 3**30, seed=0)
    C, D = ideal_constraint(L, gamma)
    assert gamma in O
    assert gamma * (C + D * omega) * j in L
    sign = Integer((C + D * omega).reduced_norm() * p).kronecker(N)
    n = next(c * 2**160 for c in range(1, 99) if Integer(c).kronecker(N) == sign)
    mu = strong_approximation(p, N, (C, D), n, seed=0)
    assert (gamma * mu).reduced_norm() == N * 3**30 * n
    assert gamma * mu in L


@pytest.mark.parametrize("p", PRIMES)
def test_klpt(p):
    O = standard_order(p)
    for order, bound in ((O, 2**45 * p**3), (far_ideal(O, 1).right_order(), 2**90 * p**6)):
        I, T = far_ideal(order), smooth_number(p, bound)
        J = klpt(I, T, seed=0)
        assert are_equivalent(I, J)
        assert is_cyclic(J)
        assert T.value() % Integer(J.norm()) == 0
        for ell in {2, 3, 7} - {p}:
            J = klpt_prime_power(I, ell, seed=0)
            assert are_equivalent(I, J)
            assert set(J.norm().support()) <= {ell}


@pytest.mark.parametrize("p", [*PRIMES, 2**127 - 1])
def test_the_cheapest_ideal_respects_its_limits(p):
    I, model = far_ideal(standard_order(p)), CostModel(max_degree=60)
    J = cheapest_equivalent_ideal(I, cost_model=model, coprime_to=15, seed=0)
    N = Integer(J.norm())
    assert are_equivalent(I, J)
    assert is_cyclic(J)
    assert N.gcd(15 * p) == 1
    assert all(extension_degree(p, ell**e) <= 60 for ell, e in N.factor())


def test_the_adjusted_model_takes_the_primes_of_algorithm_1():
    p = 2**127 - 1
    suited = {ell for ell in primes_between(5, 150) if ell % 4 == 1}
    suited = {ell for ell in suited if len({pow(p, e, ell) for e in range(ell)}) == ell - 1}
    plain, adjusted = (
        {ell for ell, _ in smooth_number(p, p, cost_model=CostModel(algorithm_1_bound=bound))}
        for bound in (0, 150)
    )
    assert suited - plain
    assert suited <= adjusted


def test_classes_obey_the_mass_formula():
    for p in primes_between(2, 200):
        ideals = ideal_classes(standard_order(p))
        units = (I.right_order().unit_ideal().theta_series_vector(2)[1] for I in ideals)
        assert sum(1 / QQ(count) for count in units) == QQ(p - 1) / 24


def test_bad_input_names_its_cause():
    O = standard_order(431)
    B, i, j, k = algebra(-1, -431)
    I = far_ideal(standard_order(2**61 - 1))
    for call, error, cause in [
        (lambda: standard_order(15), ValueError, "must be prime"),
        (lambda: random_ideal(B.quaternion_order([1, i, j, k]), 3), ValueError, "not maximal"),
        (lambda: random_ideal(O, 0), ValueError, "positive"),
        (lambda: random_ideal(B, 3), TypeError, "quaternion order"),
        (lambda: algebra_isomorphism(algebra(-1, 3)[0]), ValueError, "indefinite"),
        (lambda: algebra_isomorphism(algebra(-3, -10)[0]), ValueError, r"primes \[2, 3, 5\]"),
        (lambda: algebra_isomorphism(B, algebra(-1, -7)[0]), ValueError, "at 431, one at 7"),
        (lambda: connecting_ideal(O, standard_order(7)), ValueError, "different algebras"),
        (lambda: two_element_form(left_ideal(O, i / 3)), ValueError, "not integral"),
        (lambda: cyclic_part(O), TypeError, "expected an ideal"),
        (lambda: klpt(I, 2**40, seed=0), SearchExhaustedError, "should have"),
        (lambda: klpt_prime_power(O.unit_ideal(), 431), ValueError, "differ from p"),
        (lambda: represent_integer(431, 3), SearchExhaustedError, "well above p"),
        (lambda: ideal_classes(I.left_order()), ValueError, "raise max_p"),
        (lambda: CostModel(per_step=0), ValueError, "per_step"),
        (lambda: smooth_number(431, 2**99, cost_model=CostModel(max_degree=1)), ValueError, "max_"),
    ]:
        with pytest.raises(error, match=cause):
            call()


def test_a_whole_rational_is_an_integer():
    O = standard_order(431)
    norm = random_ideal(O, 35, seed=0).norm()
    assert random_ideal(O, QQ(norm), seed=1).norm() == 35
    with pytest.raises(TypeError, match="must be an integer"):
        random_ideal(O, QQ(norm) / 2)
