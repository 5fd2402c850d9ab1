"""Corrections N4 to N8. N1 to N3 and N9 concern ``arith``, and are in test_errata.py."""

from dataclasses import replace
from itertools import islice

import pytest

from experiments.nad24.counts import TABLE_3_5
from isogeny_tools import arith, cost, sqisign

LADDERS = [sqisign.ladder_step_counts(11, additions=a, projective=True) for a in (False, True)]


def test_n4_two_non_squares_above_one_point():
    F = arith.Fp2(7)
    A, xs = F(0), [F([3, 1]), F([4, 5])]
    assert not any(x.is_square() for x in xs)
    assert [arith.ladder(A, 4, x).x() for x in xs] == [F.gen()] * 2
    second = sqisign.deterministic_second_point(A, xs[0])
    assert arith.ladder(A, 4, second).x() in (0, -F.gen())


@pytest.mark.parametrize(
    ("p", "A", "ks"),
    [
        (823, [421, 614], [2, 3, 4, 8, 9, 10, 11, 14, 20, 21, 22, 23, 24, 29, 30]),
        (
            sqisign.P3923.p,
            [
                8256352911140440644042123089735877183610151569591347726513668674833397318546,
                6557883965462598498226466424587443834435021806908302474803861062320326641211,
            ],
            [9, 10, 11, 15, 16, 19, 20, 22, 24, 25, 26, 29, 32, 34, 39],
        ),
    ],
    ids=["823", "p3923"],
)
def test_n5_fifteen_candidates_run_out(p, A, ks):
    parameters = sqisign.SQIsignParameters(p)
    A, listed = parameters.field(A), list(islice(sqisign.nonsquare_abscissas(p), 15))
    assert listed == [parameters.field([1, k]) for k in ks]
    assert not any(arith.right_hand_side(A, x).is_square() for x in listed)
    Q = sqisign.deterministic_second_point(A)
    lowest = arith.ladder(A, 2 ** (parameters.f - 1), Q).x()
    assert lowest**2 + A * lowest + 1 == 0
    assert sqisign.deterministic_second_point(A, additions=True) == Q


def test_n6_f_and_the_number_of_blocks():
    facts = [
        (known.f, known.cofactor.nbits(), len(known.block_exponents(1000)))
        for known in (sqisign.P3923, sqisign.P1973)
    ]
    assert facts == [(65, 189, 16), (75, 179, 14)]


def test_tables_3_3_and_4_2():
    models = replace(cost.APRESSQI, degree=2), cost.NAD24
    costs = [round(model.cost(188 * counts), 1) for model in models for counts in LADDERS]
    assert costs == [2105.6, 1917.6, 2451.5, 2782.4]


def test_n7_consistent_solutions():
    product = cost.OperationCounts(degree=2, multiplications=1)
    in_fp = [counts.in_prime_field() for counts in LADDERS]
    assert [*map(str, in_fp)] == ["32m + 68a", "29m + 87a"]
    assert round(cost.NAD24.cost(LADDERS[1]) / cost.NAD24.cost(LADDERS[0]), 3) == 1.135
    for model, counts, digits in (
        (cost.NAD24_SOLVED, LADDERS, 3),
        (cost.NAD24_SOLVED_AFFINE, [c - product for c in LADDERS], 3),
        (cost.NAD24_SOLVED_IN_FP, in_fp, 2),
    ):
        fitted = cost.fit_model(
            zip(counts, (354623, 409560), strict=True), ratios={"squarings": 0.8}
        ).model
        assert round(fitted.additions / fitted.multiplications, digits) == model.additions
        assert fitted.degree == model.degree


def test_n8_the_predictions_are_one_constant():
    ratios = [round(cycles / count, 4) for count, cycles in TABLE_3_5.values()]
    assert ratios[:2] == [0.0659, 0.0738]
    assert set(ratios[2:]) <= {0.0826, 0.0827}
