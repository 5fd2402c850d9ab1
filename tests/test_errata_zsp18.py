"""The counterexample to each fault of ZSP+18. docs/corrections.md describes them."""

from itertools import product

import pytest

from isogeny_tools.arith import Fp2, xTPL
from isogeny_tools.dlog import LogTable, optimal_path, traverse, traverse_windowed
from isogeny_tools.pairing import simultaneous_tate2, simultaneous_tate3, tate3
from isogeny_tools.sidh import (
    P751_ZSP,
    PublicKey,
    SIDHParameters,
    compress,
    encode_key,
    public_key,
    shared_secret,
)
from isogeny_tools.torsion import entangled_basis, entangled_basis_from_hints
from tests.test_hinted_bases import is_basis
from tests.test_logarithms import cost_of
from tests.truth import curve, multiples

F = Fp2(71)
i, E0 = F.gen(), curve(F(0))


def test_z1_tripling():
    assert xTPL(F(0), 3).x() == 12


def test_z2_the_sign_at_the_leaves():
    g = 56 + 29 * i
    assert [traverse(g, LogTable(g, 3, 2, window=w)) for w in (1, 2)] == [1, 1]


def test_z3_windows_that_do_and_do_not_divide():
    for g, e in ((65 + 65 * i, 3), (Fp2(431)([13, 302]), 4)):
        table = LogTable(g, 2, e, window=2)
        assert [traverse_windowed(g**d, table) for d in range(2**e)] == list(range(2**e))


@pytest.mark.parametrize("A", [Fp2(431)([410, 55]), Fp2(2591)(72)])
def test_z4_curves_on_which_the_printed_search_never_ends(A):
    i, p = A.parent().gen(), A.parent().characteristic()
    candidates = (-A / (1 + 2 * i * r * r) for r in range(1, p))
    assert not any(curve(A).is_x_coord(x) for x in candidates if not x.is_square())
    assert is_basis(entangled_basis(A), (p + 1) & -(p + 1))


def test_z5_alpha_for_a():
    basis = entangled_basis(F(68), clear_cofactor=False)
    assert (basis.hints, basis.P.xy()) == ((1, 4), (23 + 45 * i, 17 + 68 * i))


def test_z6_a_root_of_a_nonsquare_of_the_prime_field():
    def first(A, r):
        hints = int(A.is_square()), r
        return entangled_basis_from_hints(A, hints, check="basis", clear_cofactor=False).P

    assert first(F(52), 8).xy() in [(21 + 10 * i, 36 * i), (21 + 10 * i, -36 * i)]
    assert first(Fp2(383)(54), 3).y() ** 2 == 240
    assert is_basis(entangled_basis(E0), 8)


def test_z7_a_wrong_bit():
    trusted = entangled_basis_from_hints(F(68), (0, 5), check="none")
    assert [len(multiples(P)) for P in trusted] == [4, 4]
    for check, hints in product(("search", "basis"), [(0, 5), (1, 5)]):
        with pytest.raises(ValueError, match="wrong hint"):
            entangled_basis_from_hints(F(68), hints, check=check)


def test_z8_the_triple_and_the_unit():
    toy = SIDHParameters(4, 3)
    R1, R2 = entangled_basis(toy.curve)
    for P, Q, triple in ((R1 + 2 * R2, R2, (2, 0, 1)), (R1, R1 + R2, (0, 1, 1))):
        key = PublicKey(toy, "bob", (P.x(), Q.x(), (P - Q).x()))
        assert compress(key).scalars == triple
        assert shared_secret(1, compress(key)) == shared_secret(1, key)


def test_z9_multiples_of_the_first_point():
    P, Q = E0(53, 16), E0(30, 11)
    assert simultaneous_tate2(P, multiples(P), 3) == [1] * 8
    assert simultaneous_tate3(Q, multiples(Q), 2) == [1] * 9


def test_z10_the_conjugation():
    P, Q = E0(69 * i, 28 + 28 * i), E0(65 + 69 * i, 59 + 62 * i)
    assert simultaneous_tate3(P, [Q], 2) == [tate3(P, Q, 2)] == [35 + 57 * i]


def test_z11_the_sizes_of_keys():
    keys = (compress(public_key(12, P751_ZSP, party)) for party in ("alice", "bob"))
    sizes = [[len(encode_key(key, hints=hints)) for hints in (False, True)] for key in keys]
    assert sizes == [[330, 332], [328, 329]]


@pytest.mark.parametrize(
    ("power", "ell", "e", "printed", "flat"),
    [(1.6, 2, 372, 4958.4, 7097.0), (2.8, 3, 239, 4507.6, 5488.6)],
)
def test_z12_table_3_skips_the_digit_zero(power, ell, e, printed, flat):
    for q, expected in ((3 * (1 - 1 / ell), printed), (3, flat)):
        assert cost_of(optimal_path(power, q, e), power, q, e) == pytest.approx(expected, abs=0.05)


def test_z13_several_minimisers_and_the_span_of_a_real_point():
    path = optimal_path(1, 1, 6)
    costs = [cost_of([*path[:6], j], 1, 1, 6) for j in range(1, 6)]
    assert [j for j, cost in enumerate(costs, 1) if cost == min(costs)] == [2, 3, 4]
    assert len({R + S for R in multiples(E0(53, 16)) for S in multiples(E0(-53, 16 * i))}) == 32


def test_z14_the_short_form_loses_the_ratio_of_the_abscissas():
    S1, S2 = entangled_basis(A := F(68), clear_cofactor=False)
    t = S2.y() / S1.y()
    assert (S2.x(), A / 3) == (t**2 * S1.x(), 70)
    assert S2.x() + 70 != t**2 * (S1.x() + 70)
