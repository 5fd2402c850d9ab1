from itertools import product
from random import Random

import pytest

from isogeny_tools._sage import GF, EllipticCurve, Integer
from isogeny_tools.arith import (
    CountingField,
    Fp2,
    XPoint,
    from_sage_point,
    j_invariant,
    ladder,
    ladder_pair,
    montgomery_coefficient,
    montgomery_curve,
    montgomery_isomorphism,
    random_point,
    right_hand_side,
    three_point_ladder,
    to_sage_point,
    two_isogeny,
    xADD,
    xDBL,
    xMUL,
)
from isogeny_tools.parameters import CSIDH512
from tests.truth import P3923, curve, nonsingular, quadratic_fields, x_of

F11 = GF(11)


@pytest.mark.parametrize("order", [3, 5, 7, 11, 9])
def test_group_law_on_every_pair_of_points(order):
    for A in nonsingular(GF(order, "z")):
        points = curve(A).points()
        for P in points:
            assert xDBL(A, P) == x_of(2 * P)
        for P, Q in product(points, points):
            assert xADD(A, P, Q, P - Q) == x_of(P + Q)
            for m in (-5, 0, 6):
                assert three_point_ladder(A, m, P, Q, P - Q) == x_of(P + m * Q)


@pytest.mark.parametrize("p", [3, 7, 11, 13])
def test_ladders_on_the_curve_and_its_twist(p):
    field, extension = GF(p), Fp2(p)
    for A, x in product(nonsingular(field), field):
        P = curve(extension(A)).lift_x(extension(x))
        for m in range(-9, 10):
            expected = x_of(m * P)
            assert ladder(A, m, x) == xMUL(A, Integer(m), XPoint(4 * x, 4)) == expected
            assert ladder_pair(A, m, x) == (expected, x_of((m + 1) * P))


@pytest.mark.parametrize("m", [-3, 0, 1, 2, 5])
def test_multiples_of_infinity(m):
    assert ladder(F11(0), m, XPoint(F11(4), 0)).is_infinity()
    assert xMUL(F11(0), m, XPoint(F11(4), 0)).is_infinity()


@pytest.mark.parametrize(
    "field",
    [
        CSIDH512.base_field,
        Fp2(CSIDH512.p, proof=False),
        Fp2(2**255 - 19, proof=False),
        *quadratic_fields(2**61 - 1),
        *quadratic_fields(1009),
        GF((101, 3), "z"),
    ],
    ids=lambda field: f"{field.characteristic().nbits()}bits-degree{field.degree()}",
)
def test_every_representation_agrees_with_sage(field):
    rng, A = Random(2), field.gen() + 7
    P, Q = (to_sage_point(A, random_point(A, seed=seed)) for seed in (1, 2))
    m = rng.getrandbits(100)
    assert ladder(A, m, P) == xMUL(A, -m, P) == x_of(m * P)
    assert three_point_ladder(A, -m, P, Q, P - Q) == x_of(P - m * Q)
    assert j_invariant(A) == P.curve().j_invariant()
    if field.degree() <= 2:
        # The formulas as written, on a counting field, give the very coordinates of compiled code.
        counted = ladder(CountingField(field)(A), m, XPoint(3 * P[0], 3))
        assert [c.value() for c in counted] == list(ladder(A, m, XPoint(3 * P[0], 3)))


def test_coefficient_in_a_subfield_or_an_integer():
    field = GF((11, 2), "z")
    P = curve(field(3)).points()[5]
    assert ladder(F11(3), 5, P[0]) == ladder(3, 5, P[0]) == ladder(Integer(3), 5, P) == x_of(5 * P)


def test_fields_that_differ_only_in_proof_or_name_mix():
    expected = ladder(Fp2(P3923)([6, 1]), 3, Fp2(P3923)([3, 5]))
    for other in (Fp2(P3923, proof=False), Fp2(P3923, "s")):
        assert ladder(Fp2(P3923)([6, 1]), 3, other([3, 5])) == expected
        assert ladder(other([6, 1]), 3, Fp2(P3923)([3, 5])) == expected
    assert ladder(Fp2(P3923)([6, 1]), 3, 5) != expected != XPoint(F11(1))
    assert two_isogeny(GF(P3923)(0), 0).codomain.parent() is Fp2(P3923)
    assert CountingField(GF(P3923)).quadratic_extension()(1).value().parent() is Fp2(P3923)


def test_points_compare_and_hash_projectively():
    assert len({XPoint(F11(3), F11(2)), XPoint(F11(7)), XPoint(F11(6), 4)}) == 1
    assert XPoint(F11(2), 0) == XPoint(F11(1), 0) != XPoint(F11(0))


@pytest.mark.parametrize("field", [GF(3), GF(11), Fp2(7), GF(27, "z")], ids=str)
def test_random_points_cover_the_right_curve(field):
    A = field(0)
    for twist in (False, True):
        expected = {x for x in field if not x**3 + x or (x**3 + x).is_square() != twist}
        assert {random_point(A, twist=twist, seed=seed).x() for seed in range(300)} == expected
    assert random_point(A, seed=5) == random_point(A, seed=Integer(5))


def test_right_hand_side():
    for A, x in product(F11, F11):
        assert right_hand_side(A, x) == x**3 + A * x**2 + x


@pytest.mark.parametrize("field", [GF(3), GF(11), GF(13), Fp2(7), GF(27, "z")], ids=str)
def test_montgomery_model_is_found_exactly_when_there_is_one(field):
    rng, elements = Random(3), list(field)
    models = [curve(A) for A in nonsingular(field)]
    outcomes = set()
    for _ in range(80):
        try:
            E = EllipticCurve(field, [rng.choice(elements) for _ in range(5)])
        except ArithmeticError:
            continue
        fits = [model.a2() for model in models if model.is_isomorphic(E)]
        outcomes.add(bool(fits))
        if not fits:
            with pytest.raises(ValueError, match="no model"):
                montgomery_coefficient(E)
            continue
        least = min(fits, key=lambda A: [*map(int, A.polynomial().padded_list(3))][::-1])
        assert montgomery_coefficient(E) == (E.a2() if E in models else least)
        isomorphism = montgomery_isomorphism(E)
        assert {isomorphism(P) for P in E.points()} == set(isomorphism.codomain().points())
    assert outcomes == {True, False}


def test_coefficient_survives_the_short_weierstrass_form():
    for field in (GF(419), Fp2(419), GF((419, 2), "z")):
        assert montgomery_coefficient(montgomery_curve(field(158)).short_weierstrass_model()) == 158
        assert montgomery_coefficient(montgomery_curve(field(261))) == 261
    assert montgomery_coefficient(montgomery_curve(GF(419)(261)).short_weierstrass_model()) == 261


def test_points_go_to_sage_and_back():
    for P in curve(Fp2(7)(1)).points():
        assert to_sage_point(1, from_sage_point(P)) in (P, -P)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: xDBL(F11(2), 3), ValueError, "singular"),
        (lambda: ladder(9, 3, F11(3)), ValueError, "singular"),
        (lambda: j_invariant(F11(-2)), ValueError, "singular"),
        (lambda: random_point(F11(2)), ValueError, "singular"),
        (lambda: montgomery_curve(F11(2)), ValueError, "singular"),
        (lambda: xDBL(0, 3), TypeError, "finite field"),
        (lambda: xDBL(GF(4, "z").gen(), 1), ValueError, "odd"),
        (lambda: xDBL(F11(0), GF(13)(3)), TypeError, "unrelated"),
        (lambda: xDBL(Fp2(11).gen(), GF((11, 2), "z").gen()), TypeError, "unrelated"),
        (lambda: XPoint(F11(0), 0), ValueError, "not a point"),
        (lambda: xDBL(F11(0), curve(F11(0))(7, 3).xy()), TypeError, "could mean"),
        (lambda: xDBL(CountingField(11)(0), CountingField(11)(3)), TypeError, "own tally"),
        (lambda: xDBL(F11(1), curve(F11(0))(7, 3)), ValueError, "lies on"),
        (lambda: ladder(F11(0), F11(3), 7), TypeError, "integer"),
        (lambda: xADD(F11(0), 7, 8, 1), ValueError, "not the difference"),
        (lambda: three_point_ladder(F11(0), 2, 7, 8, 1), ValueError, "not the difference"),
        (lambda: random_point(F11(0), seed="one"), TypeError, "seed"),
        (lambda: to_sage_point(F11(0), 1), ValueError, "twist"),
        (lambda: from_sage_point(EllipticCurve(F11, [1, 1])(0)), ValueError, "lies on"),
        (lambda: from_sage_point(7), TypeError, "point"),
        (lambda: montgomery_coefficient(7), TypeError, "curve"),
        (lambda: XPoint(F11(1), 0).x(), ValueError, "infinity"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
