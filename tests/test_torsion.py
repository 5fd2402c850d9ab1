import pickle
import subprocess
import sys
from math import lcm
from random import Random

import pytest

from isogeny_tools._sage import GF, EllipticCurve, Factorization, Integer
from isogeny_tools.arith import FieldExtension, Fp, Fp2
from isogeny_tools.isogeny import isogeny_from_generator
from isogeny_tools.kernel_poly import kernel_polynomial
from isogeny_tools.torsion import (
    ALGORITHMS,
    cornacchia_basis,
    cornacchia_polynomials,
    endomorphism_polynomials,
    extension_degree,
    frobenius_basis,
    point_from_minimal_polynomial,
    torsion_basis,
    torsion_basis_parts,
)
from tests.truth import (
    P3923,
    curve,
    disguised,
    exact_division_polynomial,
    primes_between,
    quadratic_fields,
    supersingular_curves,
)

#: With 2 and 3, one prime from each class modulo 12.
PRIMES = [2, 3, 5, 7, 11, 13]
RANDOM_METHODS = ["frobenius", "cofactor", "cyclotomic"]


def splitting_degree(f):
    """Without factor(), which can hang in characteristic 2."""
    x = f.parent().gen()
    power, degree = pow(x, f.base_ring().order(), f), 1
    while power != x % f:
        power, degree = pow(power, f.base_ring().order(), f), degree + 1
    return degree


def check_points(P, Q, n):
    """By Sage's group law and pairing, on copies that have not been told their order."""
    E, n = P.curve(), Integer(n)
    P, Q = E(*P), E(*Q)
    assert (n * P).is_zero()
    assert (n * Q).is_zero()
    pairing = P.weil_pairing(Q, n)
    assert all(pairing ** (n // ell) != 1 for ell in n.prime_divisors())


def check_basis(basis, E, n):
    check_points(*basis, n)
    assert (basis.curve, basis.order, basis.P.order()) == (E, n, n)
    assert basis.P.curve().base_ring() is basis.extension.field
    assert basis.is_twisted == (basis.P.curve() != E.change_ring(basis.extension.field))
    f = exact_division_polynomial(E, n)
    assert [f(x) for x in basis.abscissas] == [0, 0]


def sweep(p, orders, max_degree, count):
    rng = Random(p)
    for field in (GF(p), *quadratic_fields(p)):
        curves = supersingular_curves(field)
        for E in rng.sample(curves, min(count, len(curves))):
            E = disguised(E, rng) if rng.getrandbits(1) else E
            for n in (n for n in orders if n % p):
                least = splitting_degree(exact_division_polynomial(E, n))
                assert extension_degree(E, n) == least
                if least > max_degree:
                    continue
                for algorithm in RANDOM_METHODS:
                    basis = torsion_basis(E, n, algorithm=algorithm, seed=n)
                    check_basis(basis, E, n)
                    assert basis.extension.degree == least or algorithm == "cyclotomic"
                by_horner = frobenius_basis(E, n, seed=n, doubling=False)
                assert tuple(by_horner) == tuple(frobenius_basis(E, n, seed=n))
                check_basis(basis := torsion_basis(E, n, seed=n), E, n)
                P, Q = basis.points_on_curve()
                check_points(P, Q, n)
                assert P.curve() == E.change_ring(P.curve().base_ring())
                assert (P.x(), Q.x()) == basis.abscissas


@pytest.mark.parametrize("p", PRIMES)
def test_every_method_against_division_polynomials(p):
    sweep(p, [2, 3, 4, 5, 6, 7, 8], max_degree=6, count=3)


@pytest.mark.slow
@pytest.mark.parametrize("p", [*primes_between(2, 24), 257])
def test_every_method_on_every_twist(p):
    sweep(p, range(2, 17), max_degree=16, count=8)


@pytest.mark.parametrize("p", [1019, 1031, 2**61 - 1])
def test_all_twists_of_the_special_curves_at_a_prime_where_points_are_not_counted(p):
    field = Fp2(p)
    g = field.gen() + next(
        c for c in range(99) if all((field.gen() + c) ** ((p * p - 1) // r) != 1 for r in (2, 3))
    )
    curves = [EllipticCurve([g**i, 0]) for i in range(4)]
    curves += [EllipticCurve([0, g**i]) for i in range(6) if p % 3 == 2]
    for E in curves:
        for n in (3, 4, 5):
            least = splitting_degree(exact_division_polynomial(E, n))
            basis = torsion_basis(E, n, seed=0)
            assert basis.extension.degree == least
            check_basis(basis, E, n)


@pytest.mark.parametrize("n", [7, 13, 2**66, 3**67, 11 * 5])
def test_large_prime(n):
    E = disguised(curve(Fp2(P3923)(6)), Random(n))
    check_points(*torsion_basis(E, n, seed=0), n)


def test_extension_degree_from_the_prime_alone():
    for p in (2, 11, 13, 431):
        for n in (n for n in range(1, 130) if n % p):
            least = next(k for k in range(1, n + 1) if (p**k - 1) % n == 0 or (p**k + 1) % n == 0)
            assert extension_degree(p, n) == least
    assert extension_degree(11, 2**200) == 2**198
    assert extension_degree(3, 2**127 - 1) == GF(2**127 - 1)(9).multiplicative_order()


def test_U2_full_three_torsion_over_the_prime_field():
    basis = torsion_basis(curve(Fp(11)(0)), 3, seed=0)
    P, Q = basis.points_on_curve()
    assert P.curve().base_ring().order() == 11**2
    assert len({a * P + b * Q for a in range(3) for b in range(3)}) == 9


@pytest.mark.parametrize("algorithm", RANDOM_METHODS)
def test_U17_the_search_ends_for_every_seed(algorithm):
    for seed in range(12):
        check_points(*torsion_basis(curve(Fp2(431)(0)), 16, algorithm=algorithm, seed=seed), 16)


def test_the_default_is_a_basis_for_every_seed_where_algorithm_1_applies():
    E = curve(Fp2(7)(0))
    for seed in range(40):
        check_basis(torsion_basis(E, 5, seed=seed), E, 5)


@pytest.mark.parametrize("n", [11, 13])
def test_the_seed_decides_the_basis(n):
    E = curve(Fp2(7)(0))
    first, again, other = (torsion_basis(E, n, seed=seed) for seed in (1, Integer(1), 2))
    assert tuple(first) == tuple(again) != tuple(other)
    assert first.P.curve() is again.P.curve()


def test_order_one():
    basis = torsion_basis(curve(Fp2(431)(0)), 1)
    assert [P.is_zero() for P in (*basis, *basis.points_on_curve())] == [True] * 4
    assert basis.abscissas == (None, None)


def test_parts_of_an_order_whose_common_field_is_huge():
    E, n = curve(Fp2(431)(0)), 32 * 11 * 13 * 17 * 19 * 23 * 29
    with pytest.raises(ValueError, match=f"degree {extension_degree(E, n)},"):
        torsion_basis(E, n)
    parts = torsion_basis_parts(E, Integer(n).factor(), seed=0)
    assert list(parts) == [32, 11, 13, 17, 19, 23, 29]
    for power, basis in parts.items():
        assert basis.extension.degree == extension_degree(431, power)
        check_points(*basis, power)


@pytest.mark.parametrize("n", [5, 7, 16])
def test_a_saved_basis_opens(n):
    basis = torsion_basis(curve(Fp2(431)(0)), n, seed=0)
    copy = pickle.loads(pickle.dumps(basis))
    assert (tuple(copy), copy.abscissas) == (tuple(basis), basis.abscissas)


@pytest.mark.parametrize("p", [3, 7, 11, 19, 23, 43, 2**31 - 1, P3923])
def test_algorithm_1(p):
    E = curve((quadratic_fields(p)[1] if p < 50 else Fp2(p))(0))
    ells = [ell for ell in (5, 13, 17, 29, 37, 41) if GF(ell)(p).multiplicative_order() == ell - 1]
    assert ells
    for ell in ells[:2]:
        f, g = cornacchia_polynomials(E, ell)
        assert f != g
        for h in (f, g):
            assert (h.degree(), h.is_irreducible(), E.division_polynomial(ell) % h) == (
                ell // 2,
                True,
                0,
            )
            P, x = point_from_minimal_polynomial(E, h)
            assert (h(x), P.is_zero(), (ell * P).is_zero()) == (0, False, True)
        basis = cornacchia_basis(E, ell)
        check_basis(basis, E, ell)
        assert [*map(basis.extension.minimal_polynomial, basis.abscissas)] == [f, g]
        assert tuple(torsion_basis(E, ell, algorithm="cornacchia")) == tuple(basis)


def endomorphisms():
    E = curve(Fp2(11)(0))
    yield next(a for a in E.automorphisms() if a.trace() == 0), [5, 13, 25]
    E = disguised(EllipticCurve(Fp2(17), [0, 1]), Random(0))
    yield next(a for a in E.automorphisms() if a.trace() == 1), [7, 13]
    # j = 8000 has an endomorphism whose square is -2, and j = -3375 one of discriminant -7.
    for j, orders in ((8000, [3, 9, 11]), (-3375, [2, 4, 8, 11])):
        E = EllipticCurve(j=Fp2(47)(j))
        steps = [isogeny_from_generator(E, x, 2) for x, _ in E.division_polynomial(2).roots()]
        step = next(f for f in steps if f.codomain().j_invariant() == j)
        yield step.codomain().isomorphism_to(E) * step, orders
    yield curve(Fp(7)(0)).frobenius_isogeny(), [11]


@pytest.mark.parametrize("index", range(5))
def test_algorithm_1_for_other_endomorphisms(index):
    tau, orders = list(endomorphisms())[index]
    E = tau.domain()
    for n in orders:
        polynomials = endomorphism_polynomials(tau, n)
        field = FieldExtension(E.base_ring(), 2 * lcm(*(f.degree() for f in polynomials))).field
        assert all(f.is_irreducible() for f in polynomials)
        roots = (f.change_ring(field).roots()[0][0] for f in polynomials)
        P, Q = map(E.change_ring(field).lift_x, roots)
        check_points(P, Q, n)
        assert [R.weil_pairing(tau._eval(R), Integer(n)) for R in (P, Q)] == [1, 1]


E0, ORDINARY = curve(Fp2(11)(0)), curve(Fp2(419)(1))
IOTA = next(a for a in E0.automorphisms() if a.trace() == 0)
HARD = (2**89 - 1) * (2**107 - 1)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        *[
            (lambda a=a: torsion_basis(ORDINARY, 5, algorithm=a), ValueError, "ordinary")
            for a in ALGORITHMS[:4]
        ],
        (lambda: extension_degree(ORDINARY, 5), ValueError, "ordinary"),
        (lambda: extension_degree(15, 7), ValueError, "prime"),
        (lambda: torsion_basis(E0, 22), ValueError, "prime to the characteristic"),
        (lambda: torsion_basis(E0, 0), ValueError, "positive"),
        (lambda: torsion_basis_parts(E0, Integer(-6).factor()), ValueError, "positive"),
        (lambda: torsion_basis_parts(E0, Factorization([(2, -1)])), TypeError, "integer"),
        (lambda: torsion_basis(E0, 2.0), TypeError, "integer"),
        (lambda: torsion_basis(11, 3), TypeError, "elliptic curve"),
        (lambda: torsion_basis(curve(GF(11**3)(0)), 3), ValueError, "over F_p or"),
        (lambda: torsion_basis(E0, 3, algorithm="fast"), ValueError, "choose from"),
        (lambda: torsion_basis(E0, 3, seed="a"), TypeError, "seed"),
        (lambda: torsion_basis(E0, 7, max_degree=2), ValueError, "degree 3, above"),
        (lambda: torsion_basis(E0, 2**100), ValueError, f"degree {2**98}, above"),
        (lambda: torsion_basis(E0, HARD), ValueError, "hard"),
        (lambda: torsion_basis_parts(E0, 3 * 10007), ValueError, "above the limit"),
        (lambda: cornacchia_polynomials(curve(Fp2(11)(6)), 13), ValueError, "x\\^3 \\+ x"),
        (lambda: cornacchia_polynomials(curve(Fp2(13)(0)), 5), ValueError, "p = 3 mod 4"),
        (lambda: cornacchia_polynomials(E0, 7), ValueError, "l = 1 mod 4"),
        (lambda: cornacchia_polynomials(E0, 25), ValueError, "prime"),
        (lambda: cornacchia_polynomials(E0, 13, max_order=12), ValueError, "max_order"),
        (lambda: cornacchia_basis(E0, 13, max_degree=5), ValueError, "degree 6"),
        (lambda: endomorphism_polynomials(IOTA, 7), ValueError, "does not split"),
        (lambda: endomorphism_polynomials(IOTA, 2), ValueError, "does not split"),
        (lambda: endomorphism_polynomials(IOTA, 65), ValueError, "prime power"),
        (lambda: endomorphism_polynomials(E0.scalar_multiplication(2), 5), ValueError, "split"),
        (lambda: endomorphism_polynomials(E0.identity_morphism(), 5), ValueError, "split"),
        (lambda: endomorphism_polynomials(E0.isogeny(E0(0, 0)), 5), ValueError, "endomorphism"),
        (
            lambda: point_from_minimal_polynomial(E0, Fp(11)["x"]([1, 0, 1])),
            ValueError,
            "reducible",
        ),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_twist_with_the_equation_of_the_curve():
    E = EllipticCurve(GF(3), [1, 0])
    P, x = point_from_minimal_polynomial(E, GF(3)["x"]([-1, 1]))
    assert P.x() == x == 1
    assert isogeny_from_generator(E, P) == isogeny_from_generator(E, x)


def test_an_endomorphism_of_large_degree_is_refused():
    E = EllipticCurve(Fp2(2**127 - 1), [1, 0])
    with pytest.raises(ValueError, match="tau has degree"):
        endomorphism_polynomials(E.frobenius_isogeny(), 5)


def test_saved_bases_keep_their_meaning_in_a_new_process(tmp_path):
    E = EllipticCurve(Fp2(7), [1, 0])
    _, f = cornacchia_polynomials(E, 5)
    basis, (P, _) = torsion_basis(E, 11, seed=0), point_from_minimal_polynomial(E, f)
    (tmp_path / "saved").write_bytes(
        pickle.dumps((basis, f, P, kernel_polynomial(E, basis[1], 11)))
    )
    script = """
import pickle
from isogeny_tools import arith, kernel_poly, torsion
E = arith.montgomery_curve(arith.Fp2(7)(0))
for g in torsion.cornacchia_polynomials(E, 5)[::ORDER]:
    torsion.point_from_minimal_polynomial(E, g)
basis, f, P, h = pickle.load(open(PATH, "rb"))
kernel = kernel_poly.kernel_polynomial
print(kernel(E, P, 5) == f, kernel(E, basis.Q, 11) == h)
"""
    for order in (1, -1):
        code = f"ORDER, PATH = {order}, {str(tmp_path / 'saved')!r}" + script
        assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True True\n"
