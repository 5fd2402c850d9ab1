from math import gcd
from random import Random

import pytest

from isogeny_tools._sage import GF, EllipticCurve, Integer
from isogeny_tools.arith import FieldExtension, Fp, Fp2
from isogeny_tools.kernel_poly import (
    ALGORITHMS,
    good_pair,
    is_good_pair,
    kernel_polynomial,
    kernel_polynomial_by_orbits,
    kernel_polynomial_by_traces,
    kernel_polynomial_from_irrational_x,
    kernel_polynomial_from_minimal_polynomial,
)
from isogeny_tools.torsion import extension_degree, torsion_basis
from tests.truth import (
    P3923,
    curve,
    disguised,
    field_with_i,
    multiples,
    polynomial_of,
    primes_between,
    quadratic_fields,
    random_curve,
    supersingular_curves,
)


def check_subgroup(E, P, L):
    """Every method, from every form of the generator, gives the product over the points."""
    points = multiples(P)
    order, expected, p = len(points), polynomial_of(points), E.base_ring().characteristic()
    if any(c ** E.base_ring().order() != c for c in expected):
        with pytest.raises(ValueError, match="not defined over"):
            kernel_polynomial(E, P, order)
        return None
    h = kernel_polynomial(E, P, order)
    assert h.parent() is E.base_ring()["x"]
    assert h.change_ring(L.field) == expected
    for algorithm in ALGORITHMS:
        if algorithm != "traces" or p > max(Integer(order).prime_divisors()):
            for generator in (P.x(), L.minimal_polynomial(P.x())):
                assert kernel_polynomial(E, generator, order, algorithm=algorithm) == h
    return h


def supersingular_sweep(p, orders, count):
    rng, rational = Random(p), 0
    for field in (GF(p), quadratic_fields(p)[1]):
        curves = supersingular_curves(field)
        for E in rng.sample(curves, min(count, len(curves))):
            E = disguised(E, rng)
            for n in (n for n in orders if n % p and extension_degree(E, n) <= 8):
                basis = torsion_basis(E, n, seed=0)
                P, _ = basis.points_on_curve()
                if (
                    h := check_subgroup(E, P, FieldExtension.of(field, P.x().parent()))
                ) is not None:
                    assert E.division_polynomial(n) % h == 0
                    assert kernel_polynomial(E, basis.P, n) == h
                    rational += 1
    assert rational


@pytest.mark.parametrize("p", [2, 3, 5, 7, 11, 13, 37, 47])
def test_methods_agree_on_supersingular_curves(p):
    supersingular_sweep(p, [2, 3, 4, 5, 7, 9, 12, 13], count=3)


@pytest.mark.slow
@pytest.mark.parametrize("p", primes_between(2, 75))
def test_methods_agree_on_many_supersingular_curves(p):
    supersingular_sweep(p, range(2, 32), count=6)


@pytest.mark.parametrize("q", [2, 3, 4, 5, 8, 9, 23, 27])
def test_methods_agree_on_any_curve(q):
    """Ordinary curves have kernels of order p, and subgroups that the Frobenius moves."""
    field, rng, rational = GF(q), Random(q), 0
    for degree in (1, 2, 2, 3, 3, 4):
        E, L = random_curve(field, rng), FieldExtension(field, degree)
        for generator in E.change_ring(L.field).gens():
            order = generator.order()
            for n in [n for n in order.divisors() if 1 < n <= 40][-3:]:
                rational += check_subgroup(E, order // n * generator, L) is not None
    assert rational


@pytest.mark.parametrize(
    ("p", "ell"), [(P3923, 3923), (2**127 - 1, 617), (2**61 - 1, 937), (223, 211), (199, 211)]
)
def test_tuned_methods_at_larger_orders(p, ell):
    E = curve(Fp2(p)(6))
    basis = torsion_basis(E, ell, seed=0)
    x = basis.abscissas[0]
    h = kernel_polynomial_by_orbits(E, x, ell)
    assert (h.degree(), h(x)) == (ell // 2, 0)
    assert h == (kernel_polynomial_by_traces if p > ell else kernel_polynomial)(E, x, ell)


@pytest.mark.parametrize(("p", "ell"), [(31, 13), (127, 7), (127, 41), (257, 17), (8191, 13)])
def test_both_evaluations_of_algorithm_2(p, ell):
    field = Fp2(p)
    E = EllipticCurve(field, [1, 0] if p % 4 == 3 else [0, 1])
    basis = torsion_basis(E, ell, seed=0)
    x = basis.abscissas[0]
    f, h = basis.extension.minimal_polynomial(x), kernel_polynomial_by_orbits(E, x, ell)
    assert f != h
    for evaluation in ("fft", "substitution", "auto"):
        assert kernel_polynomial_from_minimal_polynomial(E, f, ell, evaluation=evaluation) == h
        assert kernel_polynomial_from_irrational_x(E, x, ell, evaluation=evaluation) == h
    pair = good_pair(ell, f.degree(), strict=True)
    assert kernel_polynomial_from_minimal_polynomial(E, f, ell, pair=pair) == h


def test_good_pairs_against_the_definition():
    for ell in primes_between(5, 70):
        units = GF(ell)
        for k in Integer(ell // 2).divisors():

            def good(a, b, strict, ell=ell, k=k, units=units):
                if gcd(a, b) != 1 or a * b % ell == 0 or units(a) ** (2 * k) != units(b) ** (2 * k):
                    return False
                if strict:
                    return (
                        units(a).multiplicative_order()
                        == units(b).multiplicative_order()
                        == ell - 1
                    )
                return (units(a) ** (2 * k)).multiplicative_order() == ell // 2 // k

            for strict in (False, True):
                a, b = good_pair(ell, k, strict=strict)
                assert good(a, b, strict)
                smaller = [
                    (c, d) for d in range(1 - abs(b), abs(b)) for c in range(1 - abs(d), abs(d))
                ]
                assert not any(good(*pair, strict) for pair in smaller)
                for pair in [(a, b), (2, 3), (-3, 2), (0, 1), (2, 4), (ell, 2), (a, a + ell)]:
                    assert is_good_pair(pair, ell, k, strict=strict) == good(*pair, strict)


def test_U9_U10_irrational_points():
    F2 = field_with_i(11)
    E, s, x = curve(GF(11)(0)), F2.gen(), GF(11)["x"].gen()
    assert kernel_polynomial(E, E.change_ring(F2)(6, 3 * s), 3) == x + 5
    with pytest.raises(ValueError, match="not defined over"):
        kernel_polynomial(E, E.change_ring(F2)(7 * s, 5 * s + 6), 3)


def test_U11_rational_point():
    E = curve(field_with_i(419)(0))
    for algorithm in ALGORITHMS:
        assert kernel_polynomial(E, E(349, 133), 5, algorithm=algorithm).list() == [39, 304, 1]


def test_U12_every_five_kernel():
    F2 = field_with_i(11)
    E, s = curve(F2(0)), F2.gen()
    P, Q = torsion_basis(E, 5, seed=0).points_on_curve()
    assert P.curve().base_ring().order() == 11**4
    found = {kernel_polynomial(E, R, 5) for R in [Q, *(P + c * Q for c in range(5))]}
    lower_terms = [(4 * s + 9, 0), (7 * s + 9, 0), (2, 5), (2, 6), (5, s), (5, 10 * s)]
    assert found == {F2["x"]([*c, 1]) for c in lower_terms}


def test_fields_that_the_user_built():
    F2 = field_with_i(11)
    E = curve(F2(0))
    basis = torsion_basis(E, 7, seed=0)
    h = kernel_polynomial(E, basis.P, 7)
    assert kernel_polynomial(E, F2["x"].quotient(h).gen(), 7) == h
    assert kernel_polynomial(E, F2["t"](h.list()) * 3, Integer(7).factor()) == h
    own = GF((11, 12), "u", modulus="adleman-lenstra")
    embedding = F2.hom([own(-1).sqrt()], own)
    P = curve(own(0)).lift_x(h.map_coefficients(embedding).roots()[0][0])
    assert kernel_polynomial(E, P, 7, embedding=embedding) == h
    with pytest.raises(ValueError, match="pass embedding"):
        kernel_polynomial(E, P, 7)


def test_a_reducible_polynomial_is_refused_where_no_test_of_irreducibility_runs():
    E = curve(Fp2(11)(0))
    basis = torsion_basis(E, 97, seed=0)
    f = basis.extension.minimal_polynomial(basis.abscissas[0])
    h, x = kernel_polynomial(E, f, 97), f.parent().gen()
    assert (f.degree(), h % f) == (24, 0)
    for wrong in (h, f + 1, (x + 1) ** 24, x**24 - 1, (x**12 + E.base_ring().gen()) * (x**12 + 3)):
        with pytest.raises(ValueError, match=r"reducible|order of the generator"):
            kernel_polynomial(E, wrong, 97)


E0 = curve(Fp(11)(0))
P12 = E0.lift_x(Fp(11)(7))
LARGE = curve(Fp2(31)(0))
X13 = torsion_basis(LARGE, 13, seed=0).abscissas[0]


def test_order_one():
    assert kernel_polynomial(E0, E0(0), 1) == 1


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        *[
            (lambda n=n: kernel_polynomial(E0, P12, n), ValueError, "order")
            for n in (1, 2, 4, 5, 6, 24, 36)
        ],
        (lambda: kernel_polynomial(E0, E0(0), 3), ValueError, "proper divisor"),
        (lambda: kernel_polynomial(E0, P12, -12), ValueError, "positive"),
        (lambda: kernel_polynomial(E0, P12, 2**40), ValueError, "max_order"),
        (lambda: kernel_polynomial(E0, P12, 12, algorithm="velu"), ValueError, "choose from"),
        (lambda: kernel_polynomial(E0, "7", 12), TypeError, "generator must be"),
        (lambda: kernel_polynomial(E0, Fp(13)(7), 12), ValueError, "no finite extension"),
        (lambda: kernel_polynomial(E0, curve(Fp(11)(5))(0, 0), 2), ValueError, "neither on"),
        (lambda: kernel_polynomial(E0, Fp(11)["x"]([0, 1, 1]), 4), ValueError, "reducible"),
        (lambda: kernel_polynomial(E0, Fp(11)["x"](0), 4), ValueError, "zero"),
        (lambda: kernel_polynomial(EllipticCurve([1, 0]), 0, 2), ValueError, "finite field"),
        (lambda: kernel_polynomial_by_orbits(E0, P12, 12), ValueError, "prime"),
        (
            lambda: kernel_polynomial_by_traces(
                curve(Fp2(3)(0)), torsion_basis(curve(Fp2(3)(0)), 5).P, 5
            ),
            ValueError,
            "p > l",
        ),
        (
            lambda: kernel_polynomial_from_irrational_x(LARGE, X13, 13, pair=(2, 4)),
            ValueError,
            "coprime",
        ),
        (
            lambda: kernel_polynomial_from_irrational_x(LARGE, X13, 13, pair=(2, 5)),
            ValueError,
            "cosets",
        ),
        (
            lambda: kernel_polynomial_from_irrational_x(LARGE, X13, 13, pair=(1, 5)),
            ValueError,
            "order 3",
        ),
        (
            lambda: kernel_polynomial_from_irrational_x(LARGE, X13, 13, pair=(2,)),
            ValueError,
            "two integers",
        ),
        (
            lambda: kernel_polynomial_from_irrational_x(LARGE, X13, 13, max_length=9),
            ValueError,
            "max_length",
        ),
        (
            lambda: kernel_polynomial_from_irrational_x(
                LARGE, X13, 13, pair=(6, 7), evaluation="fft"
            ),
            ValueError,
            "root of unity",
        ),
        (lambda: good_pair(13, 4), ValueError, "must divide"),
        (lambda: good_pair(15, 1), ValueError, "prime"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_the_search_for_a_pair_is_bounded():
    with pytest.raises(ValueError, match="max_size"):
        good_pair(2**61 - 1, 1, max_size=100)
