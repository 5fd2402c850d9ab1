"""is_supersingular and the other curve models."""

from itertools import product
from random import Random

import pytest
from sage.rings.finite_rings.integer_mod_ring import Zmod

from isogeny_tools._sage import GF, QQ, EllipticCurve, Integer, pari
from isogeny_tools.arith import CountingField, Fp, Fp2, montgomery_curve
from isogeny_tools.parameters import CSIDH512
from isogeny_tools.validation import (
    ALGORITHMS,
    edwards_test,
    is_supersingular,
    supersingularity_verdict,
    surface_test,
    two_isogeny_neighbours,
    weierstrass_test,
)
from tests.truth import P3923, counts_as_supersingular, primes_between

ANY_FIELD = ["auto", "sutherland", "doliskani", "doliskani_original"]
PRIME_FIELD = [*ANY_FIELD, "sutherland_prime_field", "modified_sutherland"]


@pytest.mark.parametrize("p", primes_between(2, 50))
def test_every_j_in_the_quadratic_field(p):
    found = 0
    for j in GF((p, 2), "z"):
        E = EllipticCurve(j=j)
        expected = counts_as_supersingular(*E.a_invariants())
        found += expected
        for algorithm in ANY_FIELD:
            assert is_supersingular(E, algorithm=algorithm, seed=1) is expected, (j, algorithm)
    assert found == (1 if p < 5 else p // 12 + {1: 0, 5: 1, 7: 1, 11: 2}[p % 12])


@pytest.mark.parametrize("p", [*primes_between(5, 140), 283, 419])
def test_every_j_in_the_prime_field(p):
    algorithms = PRIME_FIELD + ["annihilation"] * (p > 25 and p % 4 == 3)
    for j in GF(p):
        E = EllipticCurve(j=j)
        expected = counts_as_supersingular(*E.a_invariants())
        for algorithm in ALGORITHMS if p in (283, 419) else algorithms:
            assert is_supersingular(E, algorithm=algorithm, seed=1) is expected, (j, algorithm)


@pytest.mark.parametrize("order", [2, 4, 8, 3, 9, 27, 5, 25, 125, 625, 49, 13, 121, 7**4])
def test_general_weierstrass_equations(order):
    field, rng = GF(order, "z"), Random(order)
    elements, answers = list(field), set()
    subfield = [x for x in elements if x ** field.characteristic() ** 2 == x]
    for choices, keep in product((elements, subfield), ([1] * 5, [0, 1, 0, 1, 0], [0, 0, 1, 1, 1])):
        for _ in range(40):
            invariants = [k * rng.choice(choices) for k in keep]
            if pari.ellinit([pari(a) for a in invariants]):
                expected = counts_as_supersingular(*invariants)
                assert is_supersingular(EllipticCurve(field, invariants)) is expected
                answers.add(expected)
    assert answers == {True, False}


def test_repeated_roots_and_a_large_extension():
    assert is_supersingular(EllipticCurve(j=GF((103, 2), "z")(24)))
    assert is_supersingular(EllipticCurve(j=GF((103, 2), "z")(24)), algorithm="sutherland")
    assert is_supersingular(EllipticCurve(j=GF((15485863, 4), "z")(1728)))


def test_fields_given_as_quotient_rings():
    residues = Zmod(13)
    assert residues.is_field()  # passagemath builds no curve over it until it has been asked
    assert is_supersingular(EllipticCurve(residues, [1, 4]))
    base = GF((37, 2), "s", modulus=[2, 0, 1])
    x = base["x"].gen()
    tower = base["x"].quotient(next(f for c in base if (f := x**2 - c).is_irreducible()))
    for j, expected in [(8, True), (9, False), (base([3, 14]), True), (base([4, 1]), False)]:
        assert is_supersingular(EllipticCurve(j=tower(j))) is expected
    assert not is_supersingular(EllipticCurve(j=tower.gen()))


def class_polynomial_roots(field, symbol):
    """j-invariants with small complex multiplication: supersingular exactly if p is inert."""
    p = field.characteristic()
    cm = {-7: -3375, -8: 8000, -11: -32768, -19: -884736, -43: -884736000, -67: -147197952000}
    return [field(j) for D, j in cm.items() if Integer(D).kronecker(p) == symbol]


LARGE_PRIMES = [2**40 + 15, 2**64 + 13, 2**89 - 1, 2**130 - 5, 2**255 - 19, P3923]


@pytest.mark.parametrize("p", LARGE_PRIMES, ids=lambda p: f"{p.bit_length()}bits-{p % 8}mod8")
@pytest.mark.parametrize("proof", [False, True])
def test_large_primes(p, proof):
    field, rng = Fp2(p, proof=False), Random(p)
    for symbol in (-1, 1):
        for j in class_polynomial_roots(Fp(p, proof=False), symbol)[:2]:
            neighbour = field(j)
            for _ in range(12 if symbol == -1 else 0):
                neighbour = rng.choice(two_isogeny_neighbours(neighbour))
            for value in (j, neighbour):
                verdict = supersingularity_verdict(EllipticCurve(j=value), proof=proof, seed=1)
                assert verdict == (symbol == -1)
                assert verdict.error_bound <= (0 if proof else 2**-128)
    for _ in range(20):
        j = field([rng.randrange(p), rng.randrange(p)])
        assert is_supersingular(EllipticCurve(j=j), proof=proof) == pari(j).ellissupersingular()


@pytest.mark.parametrize(("b", "residue"), [(7, 7), (3, 3), (5, 5)])
def test_tall_volcanoes_over_the_prime_field(b, residue):
    """p = 4^40 + b v^2 has a curve of trace 2^41, whose volcano is as tall as Lemma 1 allows."""
    p = first_prime(4**40, b)
    E = EllipticCurve(j=GF(p)(pari.polclass(-4 * b).polrootsmod(p)[0]))
    assert (p % 8, abs(E.trace_of_frobenius())) == (residue, 2**41)
    for algorithm in PRIME_FIELD:
        assert not is_supersingular(E, algorithm=algorithm, seed=1, proof=True)
    assert supersingularity_verdict(E, proof=True).witness["distance"] >= 40


def test_a_tall_volcano_outside_the_prime_field():
    field = Fp2(first_prime(3 * 4**40, 5))
    j = (-191025 + 85995 * field(5).sqrt()) / 2  # complex multiplication of discriminant -15
    verdict = supersingularity_verdict(EllipticCurve(j=j), proof=True)
    assert (verdict.reason, verdict.algorithm) == ("ordinary", "sutherland")
    assert verdict.witness["distance"] == 42


def first_prime(constant, b):
    return next(p for v in range(1, 2000, 2) if (p := Integer(constant + b * v * v)).is_prime())


def test_a_proof_overrides_a_randomised_test():
    E = montgomery_curve(CSIDH512.base_field(6))
    assert supersingularity_verdict(E, algorithm="doliskani").error_bound > 0
    assert supersingularity_verdict(E, algorithm="doliskani", proof=True).error_bound == 0
    assert supersingularity_verdict(E, proof=True).algorithm == "product_tree"


@pytest.mark.parametrize("algorithm", PRIME_FIELD)
@pytest.mark.parametrize("p", [3, 5, 7, 11, 13, 17, 23])
def test_other_models(p, algorithm):
    field, options = GF(p), {"algorithm": algorithm, "seed": 1, "error_bound": 2**-40}
    for a, b in product(field, field):
        if 4 * a**3 + 27 * b**2:
            assert weierstrass_test(a, b, **options) == counts_as_supersingular(a, b)
        if a * b * (a - b):
            assert edwards_test(a, b, **options) == (edwards_order(a, b) % p == 1)
    for A in field:
        if A * A + 4:
            assert surface_test(A, **options) == counts_as_supersingular(0, A, 0, -1, field(0))


def edwards_order(a, d):
    """The affine points of ax^2 + y^2 = 1 + dx^2y^2, and those at infinity."""
    p, a, d = int(a.parent().order()), int(a), int(d)
    affine = sum(
        (a * x * x + y * y - 1 - d * x * x * y * y) % p == 0 for x, y in product(range(p), repeat=2)
    )
    return affine + 2 + Integer(d).kronecker(p) + Integer(a * d).kronecker(p)


@pytest.mark.parametrize("algorithm", ["random_point", "product_tree", "annihilation"])
def test_order_tests_on_the_surface(algorithm):
    for A in GF(419):
        assert surface_test(A, algorithm=algorithm) == counts_as_supersingular(0, A, 0, -1, 0 * A)


def test_other_models_over_the_quadratic_and_counting_fields():
    field = Fp2(7)
    for a, b in product(field, list(field)[::5]):
        if 4 * a**3 + 27 * b**2:
            expected = counts_as_supersingular(a, b)
            assert (
                weierstrass_test(a, b) == weierstrass_test(CountingField(field)(a), b) == expected
            )


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: is_supersingular(GF(7)(1)), TypeError, "elliptic curve"),
        (lambda: is_supersingular(EllipticCurve(QQ, [1, 0])), ValueError, "finite field"),
        (lambda: is_supersingular(EllipticCurve(j=GF(2)(0)), algorithm="x"), ValueError, "unknown"),
        (lambda: is_supersingular(EllipticCurve(j=GF(2)(0)), seed=0.5), TypeError, "seed"),
        (lambda: weierstrass_test(GF(13)(1), 4, algorithm="annihilation"), ValueError, "3 mod 4"),
        (lambda: weierstrass_test(GF(7)(-3), 2), ValueError, "singular"),
        (lambda: edwards_test(GF(7)(3), 3), ValueError, "singular"),
        (lambda: surface_test(GF(5)(1)), ValueError, "singular"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
