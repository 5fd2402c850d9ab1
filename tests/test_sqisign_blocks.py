"""The procedures of a block and the variants, against Sage's points and isogenies."""

from itertools import pairwise

import pytest

from isogeny_tools import arith, cost, sqisign
from isogeny_tools._sage import GF, Integer
from isogeny_tools.sqisign._curves import ChainCurve, p248_root, round_1_root
from tests.truth import curve


def supersingular(F):
    return [A for A in F if A**2 != 4 and curve(A).order() == (F.characteristic() + 1) ** 2]


def points_of(basis):
    P, Q = (arith.to_sage_point(basis.A, R) for R in (basis.P, basis.Q))
    Q = Q if (P - Q)[0] == basis.difference.x() else -Q
    assert (P - Q)[0] == basis.difference.x()
    return basis.cofactor * P, basis.cofactor * Q


@pytest.mark.parametrize("F", [arith.Fp2(47), GF(71**2, "z")], ids=str)
def test_every_strategy_on_every_curve(F):
    n = Integer(F.characteristic() + 1) // Integer(F.characteristic() + 1).odd_part()
    for A in supersingular(F):
        assert sqisign.find_basis(A) == sqisign.find_basis(A, "search")
        for strategy in ("search", "unseeded", "seeded"):
            P, Q = points_of(basis := sqisign.find_basis(A, strategy))
            assert P.weil_pairing(Q, n).multiplicative_order() == n
            assert strategy == "search" or (n // 2 * Q)[0] == 0
            assert sqisign.find_kernel(basis, 3).x() == (P + 3 * Q)[0]
            assert sqisign.find_kernel(basis.swapped(), 2).x() == (Q + 2 * P)[0]
        assert sqisign.find_basis(A, "seeded", seeds=basis.seeds) == basis
        for K, other in ((P, Q), (Q, P), (P + Q, Q)):
            codomain, image = sqisign.find_isogeny(A, K, other)
            assert arith.j_invariant(codomain) == curve(A).isogeny(K).codomain().j_invariant()
            assert arith.ladder(codomain, n // 2, image).x() == 0 or K is Q
            completed = sqisign.find_basis(A, Q=K)
            assert completed == sqisign.find_basis(A, "search", Q=K)
            assert K.weil_pairing(points_of(completed)[0], n).multiplicative_order() == n


def test_normalisation_is_one_model_and_an_isomorphism():
    F, models = arith.Fp2(71), {}
    for A in supersingular(F):
        P = arith.random_point(A, seed=1)
        start = ChainCurve(A)
        normal, image = start.normalised(start.line.load(*P))
        assert models.setdefault(arith.j_invariant(A), normal.A) == normal.A
        point = arith.to_sage_point(A, P)
        images = {phi(point)[0] for phi in curve(A).isomorphisms(curve(normal.A))}
        assert normal.abscissa(image) in images
    assert {F(0), F(1728)} <= set(models)


def test_the_two_rules_for_roots():
    F = arith.Fp2(p := 47)
    for x in {y**2 for y in F if y}:
        re, im = round_1_root(x).polynomial().padded_list(2)
        assert round_1_root(x) ** 2 == x
        assert (re or im).is_square()
        a, b = x.polynomial().padded_list(2)
        w, t = a + (a**2 + b**2) ** ((p + 1) // 4), a ** ((p + 1) // 4)
        u = (2 * w) ** ((p - 3) // 4)
        general = [w * u, b * u] if (2 * w).is_square() else [b * u, -w * u]
        assert p248_root(x) == F(general if b else [t, 0] if t**2 == a else [0, t])


@pytest.mark.parametrize("variant", sqisign.VARIANTS)
@pytest.mark.parametrize("p", [2**13 * 3**7 * 7 - 1, 2**31 - 1])
def test_variants_walk_a_cyclic_chain(p, variant):
    parameters = sqisign.SQIsignParameters(p)
    length = 2 * parameters.f + 1
    chain = sqisign.response_chain(parameters, variant, length=length, seed=Integer(3), counts=True)
    assert chain.trace == sqisign.response_chain(p, variant, length=length, seed=3).trace
    js = [arith.j_invariant(chain.trace.blocks[0].A)]
    for block in chain.trace.blocks:
        K = arith.to_sage_point(block.A, block.xK)
        js += [
            step.codomain().j_invariant()
            for step in curve(block.A).isogeny(K, algorithm="factored").factors()
        ]
        assert js[-1] == arith.j_invariant(block.codomain)
    assert len(set(js)) == len(js) == length + 1
    assert all(one.codomain == other.A for one, other in pairwise(chain.trace.blocks))
    basis_cost = cost.APRESSQI.cost(chain.counts.by_phase()["basis"])
    assert (basis_cost == 0) == (variant == "uncompressed")


def test_counts_by_phase_are_those_of_the_procedures():
    chain = sqisign.response_chain(2**31 - 1, "unseeded", length=31, seed=0, counts=True)
    (block,), F = chain.trace.blocks, arith.CountingField(arith.Fp2(2**31 - 1))
    sqisign.find_basis(F(block.A), "unseeded")
    ours, theirs = chain.counts.by_phase()["basis"], F.prime_subfield().counts
    assert (ours.multiplications, ours.roots) == (theirs.multiplications, theirs.roots)


@pytest.mark.parametrize("k", [0, 1, 11])
def test_small_ladders(k):
    F = arith.Fp2(431)
    assert all(sqisign.multiply_by_additions(S, k) == S * F([1, k]) for S in (F(0), F([7, 430])))
    for m in (0, 1, -5, 432, 1000):
        for options in ({}, {"additions": False}, {"projective": True}):
            assert sqisign.small_ladder(F(6), m, k, **options) == arith.ladder(F(6), m, F([1, k]))
    counting = arith.CountingField(F)
    sqisign.multiply_by_additions(counting([3, 4]), k)
    assert str(counting.prime_subfield().counts) == f"{2 * k + 2}a"
    counting.reset()
    sqisign.small_ladder(counting(6), 1000, k)
    assert str(counting.counts - 10 * sqisign.ladder_step_counts(k)) == "3A"


def test_named_primes(vectors):
    for name, facts in vectors("sqisign/primes.json").items():
        parameters = getattr(sqisign, name.upper())
        assert (parameters.p, parameters.f, parameters.g) == (
            int(facts["p"]),
            facts["f"],
            facts["g"],
        )


A6 = arith.Fp2(431)(6)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sqisign.find_basis(A6 - 1), "ordinary"),
        (lambda: sqisign.find_basis(A6 - 4), "singular"),
        (lambda: sqisign.find_basis(arith.Fp(431)(6)), "needs F_"),
        (lambda: sqisign.find_basis(A6, "fast"), "unknown strategy"),
        (lambda: sqisign.find_basis(A6, Q=0), "order 2\\^4"),
        (lambda: sqisign.find_basis(A6, "unseeded", Q=0), "complete"),
        (lambda: sqisign.find_basis(A6, seeds=(1, 2)), "takes seeds"),
        (lambda: sqisign.find_basis(A6, "seeded", seeds=(1, 1)), "seed gives no point"),
        (lambda: sqisign.find_kernel(sqisign.find_basis(A6), 16), "out of range"),
        (lambda: sqisign.find_isogeny(A6, 0), "order 2\\^4"),
        (lambda: sqisign.SQIsignParameters(13), "3 mod 4"),
        (lambda: sqisign.response_chain("p5"), "unknown parameter set"),
        (lambda: sqisign.response_chain("p4", length=0), "length"),
        (lambda: sqisign.small_ladder(A6, 3, -1), "k must be"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
