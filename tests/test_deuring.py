"""Orders to curves and back, against the Hasse invariant, modular and class polynomials."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from math import prod
from pathlib import Path
from random import Random

import pytest

from experiments.ccp24.deuring_contest import Instance, measure_curve
from experiments.frame import Settings
from isogeny_tools._sage import GF, QQ, EllipticCurve, Integer, pari
from isogeny_tools.deuring import (
    DeuringContext,
    correspondence,
    correspondence_table,
    curve_from_ideal,
    curve_from_order,
    endomorphism_order,
)
from isogeny_tools.quaternion import CostModel, random_ideal, standard_order
from tests.truth import (
    algebra,
    curve,
    disguised,
    field_with_i,
    prime_in_class,
    primes_between,
    supersingular_curves,
    supersingular_polynomial,
)

CLASSES = [(1, 24), (13, 24), (17, 24), (5, 24), (7, 12), (11, 12)]


def slow(values):
    return [pytest.param(value, marks=pytest.mark.slow) for value in values]


def elements_of_norm(order, n):
    return order.unit_ideal().theta_series_vector(n + 1)[n]


def far_ideal(p, seed=0):
    return random_ideal(standard_order(p), prime_in_class(300, 1, 2), seed=seed)


@pytest.mark.parametrize(
    ("p", "j_invariant", "units"), [(2, 0, 24), (3, 0, 12), (5, 0, 6), (7, 6, 4), (13, 5, 2)]
)
def test_one_class(p, j_invariant, units):
    for order in (standard_order(p), far_ideal(p).right_order()):
        E = curve_from_order(order)
        assert (E.j_invariant(), len(E.automorphisms())) == (j_invariant, units)
        assert elements_of_norm(order, 1) == units


@pytest.mark.parametrize(
    ("a", "b", "basis", "j_invariant"),
    [
        (-1, -11, lambda i, j, k: [(1 + j) / 2, (i + k) / 2, j, k], 1),
        (-1, -11, lambda i, j, k: [(1 + j + 2 * k) / 2, (i + 2 * j + 5 * k) / 4, j, 2 * k], 0),
        (-1, -19, lambda i, j, k: [(1 + j) / 2, (i + k) / 2, j, k], 18),
        (-1, -19, lambda i, j, k: [(1 + j + 2 * k) / 2, (i + 2 * j + k) / 4, j, 2 * k], 7),
        (-2, -37, lambda i, j, k: [(1 + j + k) / 2, (i + 2 * j + k) / 4, j, k], 8),
        (-3, -431, lambda i, j, k: [1, (1 + i) / 2, (j + k) / 2, (i + k) / 3], 0),
        (-292, -732, None, 0),
        (-4, -28, None, 6),
    ],
)
def test_known_orders(a, b, basis, j_invariant):
    B, *units = algebra(a, b)
    order = B.quaternion_order(basis(*units)) if basis else B.maximal_order()
    assert curve_from_order(order).j_invariant() == j_invariant


def test_an_order_with_two_curves():
    (B, i, j, k), F = algebra(-2, -37), field_with_i(37, -2)
    order = B.quaternion_order([(1 + j + 3 * k) / 2, (i + 2 * j + 9 * k) / 8, j + k, 2 * k])
    E = curve_from_order(order, context=DeuringContext(F))
    assert E.j_invariant() in (3 + 14 * F.gen(), 3 - 14 * F.gen())


@pytest.mark.parametrize("p", primes_between(2, 140) + slow(primes_between(140, 500)))
def test_classes_map_onto_the_supersingular_invariants(p):
    table = correspondence_table(p)
    field = table[0].curve.base_ring()
    x = field["x"].gen()
    assert prod(x - c.curve.j_invariant() for c in table) == supersingular_polynomial(field)
    for ell in {2, 3, 5} - {p}:
        modular = [[*map(int, row.Vecrev())] for row in pari.polmodular(ell).Vecrev()]
        for c in table:
            j = c.curve.j_invariant()
            f = field["x"]([field["x"](row)(j) for row in modular])
            loops = f.valuation(x - j) * len(c.curve.automorphisms())
            assert elements_of_norm(c.order, ell) == loops
    assert c.curve.order() == c.curve.__pari__().ellcard() == (p + 1) ** 2


@pytest.mark.parametrize("p", [2, 3, 5, 11, 13, 17, 37])
def test_the_order_of_every_curve(p):
    for field in (GF(p), GF((p, 2), "z")):
        for E in supersingular_curves(field):
            order = endomorphism_order(disguised(E, Random(p)))
            assert curve_from_order(order).j_invariant().minpoly() == E.j_invariant().minpoly()


@pytest.mark.parametrize("bits", [10, 20, *slow([32])])
@pytest.mark.parametrize("congruence", CLASSES)
def test_curve_to_order_to_curve(bits, congruence):
    I = far_ideal(prime_in_class(bits, *congruence))
    E = curve_from_ideal(I)
    order = endomorphism_order(E)
    assert curve_from_order(order).j_invariant().minpoly() == E.j_invariant().minpoly()
    conjugator = order.isomorphism_to(I.right_order(), conjugator=True)
    assert all(~conjugator * x * conjugator in I.right_order() for x in order.basis())


def order_containing_root(p, d):
    """A maximal order that contains sqrt(-d), found by Sage in an algebra of its own."""
    primes = (r for r in primes_between(2, 999) if r != d)
    algebras = (algebra(-d, -p * r)[0] for r in (1, *primes))
    B = next(B for B in algebras if B.ramified_primes() == [p])
    return B.maximal_order(order_basis=B.basis())


@pytest.mark.parametrize("bits", [32, *slow([64, 128])])
@pytest.mark.parametrize("congruence", CLASSES)
def test_equivalent_ideals_and_class_polynomials(bits, congruence):
    context = DeuringContext(p := prime_in_class(bits, *congruence))
    I = far_ideal(p)
    i, j, _ = I.quaternion_algebra().gens()
    first = curve_from_ideal(I, context=context).j_invariant()
    other = DeuringContext(p, seed=1, cost_model=CostModel(per_step=1e-2))
    assert curve_from_ideal(I.scale(QQ(2) / 3 + i - 7 * j), context=other).j_invariant() == first
    assert first != context.start.curve.j_invariant()
    # The class number is above 1, and sqrt(-d) generates the maximal order.
    d = next(d for d in primes_between(100, 999) if d % 4 == 1 and pari.kronecker(-d, p) == -1)
    j = curve_from_order(order_containing_root(p, d), context=context).j_invariant()
    assert context.field["x"]([*map(int, pari.polclass(-4 * d).Vecrev())])(j) == 0


@pytest.mark.slow
@pytest.mark.parametrize("congruence", CLASSES)
@pytest.mark.parametrize("bits", [32, 64, 128])
def test_the_code_of_epsv23_gives_the_same_curve(bits, congruence):
    if not (folder := os.environ.get("ISOGENY_TOOLS_DEURING")):
        pytest.skip("ISOGENY_TOOLS_DEURING does not name a clone of the code of EPSV23")
    instance, settings = (
        Instance(prime_in_class(bits, *congruence), 0),
        Settings(deuring=Path(folder)),
    )
    ours, theirs = (
        measure_curve(name, instance, settings, 3000) for name in ("default", "deuring")
    )
    assert ours["j"] == theirs["j"] is not None


def test_klpt_and_short_vectors_give_one_curve():
    I = far_ideal(p := prime_in_class(64, 1, 24))
    short = correspondence(I)
    long = correspondence(I, context=DeuringContext(p, cost_model=CostModel(per_vector=9)))
    assert short.ideal.norm() < p < p**2 < long.ideal.norm()
    assert short.curve.j_invariant() == long.curve.j_invariant()


def test_progress_interruption_and_reuse():
    I, calls = far_ideal(p := 2**61 - 1), []

    def progress(stage, done, total):
        calls.append((stage, done, total))
        if len(calls) == 1:
            raise KeyboardInterrupt

    context = DeuringContext(p, progress=progress)
    with pytest.raises(KeyboardInterrupt):
        curve_from_ideal(I, context=context)
    assert curve_from_ideal(I, context=context) == curve_from_ideal(I)
    groups = calls[0][2]
    assert calls[: groups + 1] == [
        ("torsion", 1, groups),
        *(("torsion", done, groups - 1) for done in range(1, groups)),
        ("isogeny", 1, groups),
    ]
    calls[1:] = []
    curve_from_ideal(I, context=context)
    assert calls[1:] == [("isogeny", done, groups) for done in range(1, groups + 1)]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_executors_change_nothing():
    I = far_ideal(p := prime_in_class(48, 1, 24))
    for pool in (ProcessPoolExecutor(2, multiprocessing.get_context("fork")), ThreadPoolExecutor()):
        with pool:
            context = DeuringContext(Integer(p), executor=pool)
            assert curve_from_ideal(I, context=context) == curve_from_ideal(I)


def test_bad_input_names_its_cause():
    B, i, j, k = algebra(-1, -431)
    for call, error, cause in [
        (lambda: curve_from_order(B.quaternion_order([1, i, j, k])), ValueError, "not maximal"),
        (lambda: curve_from_order(algebra(-3, -10)[0].maximal_order()), ValueError, "ramified at"),
        (lambda: curve_from_order(algebra(-1, 3)[0].maximal_order()), ValueError, "indefinite"),
        (lambda: curve_from_order(B), TypeError, "quaternion order"),
        (lambda: curve_from_ideal(standard_order(7)), TypeError, "expected an ideal"),
        (lambda: endomorphism_order(EllipticCurve(GF(419), [1, 1])), ValueError, "ordinary"),
        (lambda: endomorphism_order(curve(GF(2**61 - 1)(6))), ValueError, "raise max_bits"),
        (lambda: correspondence_table(2**61 - 1), ValueError, "raise max_p"),
        (lambda: DeuringContext(91), ValueError, "must be prime"),
        (lambda: DeuringContext(GF(7)), ValueError, r"p\^2 elements"),
        (lambda: DeuringContext(7, executor=2), TypeError, "Executor"),
        (lambda: DeuringContext(7, seed=0.5), TypeError, "seed"),
    ]:
        with pytest.raises(error, match=cause):
            call()
