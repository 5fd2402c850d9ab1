"""The bases of ZSP+18, and chains of degree 2^e and 3^e, against Sage."""

from functools import cache
from random import Random

import pytest

from isogeny_tools._sage import GF, Integer
from isogeny_tools.arith import CountingField, Fp2, XPoint, prime_power_isogeny, xTPL
from isogeny_tools.sidh import P434
from isogeny_tools.torsion import (
    entangled_basis,
    entangled_basis_from_hints,
    ternary_basis,
    ternary_basis_from_hints,
    three_descent_basis,
    torsion_basis,
    two_descent_basis,
)
from tests.truth import (
    curve,
    field_with_i,
    nonsingular,
    quadratic_fields,
    random_point,
    supersingular_polynomial,
    x_of,
)

METHODS = {2: (entangled_basis, two_descent_basis), 3: (ternary_basis, three_descent_basis)}


@cache
def supersingular_coefficients(field):
    x = field["x"].gen()
    equations = (
        256 * (x**2 - 3) ** 3 - j * (x**2 - 4) for j, _ in supersingular_polynomial(field).roots()
    )
    return [A for f in equations for A, _ in f.roots()]


def is_basis(points, n):
    P, Q = (R.curve()(*R) for R in points)
    return P.order() == Q.order() == n == P.weil_pairing(Q, Integer(n)).multiplicative_order()


@pytest.mark.parametrize(
    "p",
    [
        3,
        7,
        11,
        23,
        47,
        59,
        71,
        107,
        431,
        *(pytest.param(p, marks=pytest.mark.slow) for p in (383, 647, 2591)),
    ],
)
def test_a_basis_on_every_curve(p):
    field = Fp2(p) if p in (71, 431) else quadratic_fields(p)[1]
    coefficients = supersingular_coefficients(field)
    assert len(coefficients) == (p - 1) // 2
    for A in coefficients:
        for ell, from_hints in ((2, entangled_basis_from_hints), (3, ternary_basis_from_hints)):
            if (n := ell ** Integer(p + 1).valuation(ell)) > 1:
                first, baseline = (method(A) for method in METHODS[ell])
                assert is_basis(first, n)
                assert is_basis(baseline, n)
                assert is_basis(torsion_basis(curve(A), m := max(n // ell, ell), seed=p), m)
                for check in ("search", "basis", "none"):
                    assert from_hints(curve(A), first.hints, check=check) == first


def test_wrong_hints():
    for A in supersingular_coefficients(Fp2(71)):
        for n, find, from_hints, all_hints in (
            (
                8,
                entangled_basis,
                entangled_basis_from_hints,
                [(b, r) for b in (0, 1) for r in range(9)],
            ),
            (
                9,
                ternary_basis,
                ternary_basis_from_hints,
                [(a, b) for a in range(4) for b in range(4)],
            ),
        ):
            for hints in set(all_hints) - {find(A).hints}:
                with pytest.raises(ValueError, match="wrong hint"):
                    from_hints(A, hints, validate=False)
                try:
                    basis = from_hints(A, hints, check="basis", validate=False)
                except ValueError as error:
                    basis = str(error)
                assert "wrong hint" in basis if isinstance(basis, str) else is_basis(basis, n)


def test_one_family_of_candidates_is_not_enough():
    E = curve(field_with_i(431)(0))
    assert is_basis(two_descent_basis(E), 16)
    assert is_basis(entangled_basis(E), 16)


def test_the_default_basis_reaches_every_subgroup():
    E = curve(Fp2(71)(6))
    for ell, n in ((2, 8), (3, 9)):
        lowest = {(n // ell * torsion_basis(E, n, seed=seed).P).x() for seed in range(40)}
        assert len(lowest) == ell + 1


def test_bases_can_be_counted():
    K = CountingField(Fp2(431))
    for method in (*METHODS[2], *METHODS[3]):
        K.reset()
        assert method(K(6)) == method(Fp2(431)(6))
        assert K.prime_subfield().counts.multiplications > 50


def test_trust_leaves_no_false_order_and_no_long_search():
    assert entangled_basis_from_hints(Fp2(431)(6), (1, 14), check="none")[0].order() == 4
    for method in (ternary_basis, two_descent_basis, three_descent_basis):
        with pytest.raises(ValueError, match="is ordinary"):
            method(P434.field(5), validate=False)


def test_bad_curves():
    F = Fp2(431)
    for method in (*METHODS[2], *METHODS[3]):
        for E, cause in [
            (F(2), "singular"),
            (F(1), "ordinary"),
            (Fp2(53)(3), "p = 3 mod 4"),
            (GF(431)(6), r"F_\{p\^2\}"),
            (curve(F(6)).short_weierstrass_model(), "montgomery_isomorphism"),
        ]:
            with pytest.raises(ValueError, match=cause):
                method(E)
    with pytest.raises(ValueError, match="3 does not divide"):
        ternary_basis(Fp2(31)(0))


def test_tripling():
    for A in nonsingular(GF(23)):
        for P in curve(A):
            assert xTPL(A, P) == x_of(3 * P)
    K = CountingField(Fp2(71))
    xTPL(K(6), XPoint(K([3, 1]), K(5)))
    assert str(K.counts) == "5M + 6S + 13A"


@pytest.mark.parametrize(("ell", "e"), [(2, 1), (2, 2), (2, 3), (2, 4), (3, 1), (3, 3)])
def test_chains_equal_those_of_sage(ell, e):
    rng = Random(e)
    for A in rng.sample(supersingular_coefficients(Fp2(431)), 12):
        K, _ = torsion_basis(E := curve(A), ell**e, seed=rng.getrandbits(9))
        expected = E.isogeny(K, algorithm="factored")
        path = [0, 0, *(rng.randrange(1, z) for z in range(2, e + 1))]
        phi = prime_power_isogeny(A, K, ell, e)
        assert prime_power_isogeny(A, K.x(), ell, e, path=path).codomain == phi.codomain
        assert phi.codomain_curve().is_isomorphic(expected.codomain())
        P = random_point(E, rng)
        isomorphisms = expected.codomain().isomorphisms(curve(phi.codomain))
        assert phi(P) in [x_of(f(expected(P))) for f in isomorphisms]
        assert phi(K).is_infinity()


@pytest.mark.parametrize("p", [47, 97, 109])
def test_chains_over_the_prime_field(p):
    for A in nonsingular(GF(p)):
        for ell, e in ((2, 2), (2, 3), (3, 2)):
            for K in [P for P in curve(A) if P.order() == ell**e][:4]:
                phi = prime_power_isogeny(A, K, ell, e)
                assert phi.codomain_curve().is_isomorphic(curve(A).isogeny(K).codomain())
                assert phi(Fp2(p)(K.x())).is_infinity()


def test_bad_kernels():
    A = Fp2(431)(6)
    (P, Q), (T, _) = entangled_basis(A), ternary_basis(A)
    for K, ell, e in (
        (P, 2, 3),
        (2 * P, 2, 4),
        (2 * (P + Q), 2, 4),
        (T, 2, 4),
        (P, 3, 3),
        (0 * T, 3, 1),
    ):
        with pytest.raises(ValueError, match="does not have order"):
            prime_power_isogeny(A, K, ell, e)
    with pytest.raises(ValueError, match="2 or 3"):
        prime_power_isogeny(A, P, 4, 2)
    with pytest.raises(ValueError, match="a path needs"):
        prime_power_isogeny(A, P, 2, 4, path=[0, 0, 2])
