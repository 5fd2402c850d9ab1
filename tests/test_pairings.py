"""Pairings and coordinates, against Sage's."""

from itertools import product
from random import Random

import pytest

from isogeny_tools._sage import GF, EllipticCurve, Integer
from isogeny_tools.arith import CountingField, Fp2
from isogeny_tools.dlog import LogTable
from isogeny_tools.pairing import (
    coordinates,
    entangled_tate2,
    five_pairing_decomposition,
    reverse_basis_decomposition,
    simultaneous_tate2,
    simultaneous_tate3,
    tate2,
    tate3,
    tate_pairing,
)
from isogeny_tools.sidh import P434
from isogeny_tools.torsion import entangled_basis, ternary_basis, torsion_basis
from tests.truth import curve, disguised, field_with_i, quadratic_fields, random_curve, random_point

METHODS = {2: (tate2, simultaneous_tate2), 3: (tate3, simultaneous_tate3)}


def sage_tate(P, Q, n):
    return P.tate_pairing(Q, Integer(n), 1, q=P.curve().base_ring().order())


def curves(p):
    """Supersingular and ordinary ones, in long forms, over a field with an odd modulus."""
    field, rng = quadratic_fields(p)[1], Random(p)
    special = curve(field(6)) if p % 4 == 3 else EllipticCurve(field, [0, 1])
    others = (random_curve(field, rng) for _ in range(999))
    return [
        disguised(special, rng),
        *(next(E for E in others if E.order() % n == 0) for n in (8, 27)),
    ]


@pytest.mark.parametrize("p", [53, 71, 107, 431])
@pytest.mark.parametrize("ell", [2, 3])
def test_every_method_equals_sage(p, ell):
    (basic, simultaneous), rng, e = METHODS[ell], Random(p), Integer(p + 1).valuation(ell)
    for E, _ in product(curves(p), range(8)):
        R = random_point(E, rng)
        P = R * (R.order() // R.order().gcd(ell**e)) * rng.choice([1, 1, ell])
        points = [random_point(E, rng), random_point(E, rng), E(0), P, 2 * P, -3 * P]
        expected = [sage_tate(P, Q, ell**e) for Q in points]
        assert simultaneous(P, points, e) == expected
        assert [basic(P, Q, e) for Q in points] == expected
        assert [tate_pairing(P, Q, ell**e) for Q in points] == expected
    assert tate_pairing(P, R, ell**e, algorithm="pari") == sage_tate(P, R, ell**e)


def test_at_p434():
    for party, ell, e in (("alice", 2, 216), ("bob", 3, 137)):
        P, Q = P434.basis(party)
        assert tate_pairing(P, Q, ell**e) == METHODS[ell][0](P, Q, e) == sage_tate(P, Q, ell**e)
        assert coordinates(5**80 * P + 7**60 * Q, (P, Q)) == (5**80, 7**60)
    P, basis = P434.basis("alice")[0], entangled_basis(P434.curve, clear_cofactor=False)
    assert entangled_tate2(P, basis, 216) == [sage_tate(P, S, 2**216) for S in basis]


def test_conventions():
    s = field_with_i(431).gen()
    E = curve(0 * s)
    P, Q = E(195 * s + 291, 368 * s + 28), E(283 * s + 220, 126 * s + 16)
    assert tate_pairing(P, Q, 16) == 13 * s + 129
    assert coordinates(E(44 * s + 118, 426 * s + 48), (P, Q), 16) == (5, 11)
    with pytest.raises(ValueError, match="dependent"):
        coordinates(Q, (P, 2 * Q), 16)


@pytest.mark.parametrize(
    ("E", "orders"),
    [
        (curve(Fp2(431)(6)), [1, 2, 4, 9, 16, 27, 432, 5, 32, 7 * 16]),
        (EllipticCurve(GF((2, 2), "z"), [0, 0, 1, 0, 0]), [3, 9, 35]),
        (EllipticCurve(GF(3), [1, 0]), [4, 8, 5]),
    ],
)
def test_coordinates(E, orders):
    rng = Random(0)
    for n in orders:
        P, Q = basis = torsion_basis(E, n, seed=0)
        for a, b in [(0, 0), (1 % n, 0), *((rng.randrange(n), rng.randrange(n)) for _ in range(6))]:
            assert coordinates(a * P + b * Q, basis) == (a, b)


def test_coordinates_on_ordinary_curves():
    field, rng = Fp2(71), Random(0)
    candidates = (random_curve(field, rng) for _ in range(9999))
    full = (E for E in candidates if E.order() % 64 == 0 and not E.is_supersingular())
    full = (
        E
        for E in full
        if E.abelian_group().invariants()[0] % 8 == 0 < E.abelian_group().ngens() - 1
    )
    for _ in range(3):
        P, Q = (R.element() * (R.order() // 8) for R in next(full).abelian_group().gens())
        for a, b in product(range(8), repeat=2):
            assert coordinates(a * P + b * Q, (P, Q), 8) == (a, b)


@pytest.mark.parametrize(("find", "ell", "e"), [(entangled_basis, 2, 4), (ternary_basis, 3, 3)])
def test_decompositions(find, ell, e):
    (R1, R2), rng = find(Fp2(431)(6)), Random(0)
    for _ in range(25):
        rows = [[rng.randrange(ell**e) for _ in range(2)] for _ in range(2)]
        P, Q = points = [a * R1 + b * R2 for a, b in rows]
        M = five_pairing_decomposition(points, (R1, R2), ell, e)
        assert [*map(list, M)] == rows
        if M.is_unit():
            table = LogTable(sage_tate(P, Q, ell**e), ell, e)
            assert reverse_basis_decomposition(points, (R1, R2), ell, e) == ~M
            assert reverse_basis_decomposition(points, (R1, R2), ell, e, table=table) == ~M
        else:
            with pytest.raises(ValueError, match="dependent"):
                reverse_basis_decomposition(points, (R1, R2), ell, e)


def test_multiplications_in_one_step():
    def step(function, P, points, ell, e):
        totals = []
        for R in (P, ell * P):
            K = CountingField(Fp2(431))
            function(R, points, e, counting_field=K)
            totals.append(K.prime_subfield().counts)
        return totals[0] - totals[1]

    E = curve(Fp2(431)(6))
    S, P, T = entangled_basis(E, clear_cofactor=False), entangled_basis(E).Q, ternary_basis(E).Q
    P, points = P + entangled_basis(E).P, list(S)
    assert [step(simultaneous_tate2, P, points[:t], 2, 4).multiplications for t in range(3)] == [
        23,
        40,
        57,
    ]
    assert step(entangled_tate2, P, S, 2, 4).multiplications == 54
    assert step(simultaneous_tate3, T, [], 3, 3).multiplications == 42


def test_bad_input_names_its_cause():
    E = curve(Fp2(431)(6))
    (P, Q), (T, _) = entangled_basis(E), ternary_basis(E)
    for call, error, cause in [
        (lambda: tate2(P, Q, 3), ValueError, r"does not divide 2\^3"),
        (lambda: simultaneous_tate2(T, [Q], 4), ValueError, r"does not divide 2\^4"),
        (lambda: simultaneous_tate3(P, [Q], 3), ValueError, r"does not divide 3\^3"),
        (lambda: simultaneous_tate3(8 * P, [Q], 3), ValueError, r"does not divide 3\^3"),
        (lambda: simultaneous_tate2(P, [Q], 5), ValueError, "divisible by"),
        (lambda: simultaneous_tate2(P, Q, 4), TypeError, "list of points"),
        (lambda: tate_pairing(P, Q, 7), ValueError, "no root of unity"),
        (lambda: tate_pairing(P, Q, 12), ValueError, "does not divide 12"),
        (lambda: tate_pairing(P, curve(Fp2(431)(0))(0, 0), 16), ValueError, "different curves"),
        (lambda: entangled_tate2(P, (Q, E(0)), 4), ValueError, "not entangled"),
        (lambda: coordinates(T, (P, Q), 16), ValueError, "order of the point"),
        (lambda: coordinates(P, (E(*P), Q)), ValueError, "pass n"),
        (lambda: coordinates(P, (P,), 16), ValueError, "2 points"),
        (lambda: five_pairing_decomposition((P, Q), (P, 3 * P), 2, 4), ValueError, "dependent"),
        (lambda: five_pairing_decomposition((P, Q), (P, Q), 2, 3), ValueError, "full power"),
    ]:
        with pytest.raises(error, match=cause):
            call()
