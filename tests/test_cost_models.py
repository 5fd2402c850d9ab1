"""Models, their fit, and measurements as spreadsheets save them."""

from math import isnan
from random import Random
from statistics import mean, stdev

import pytest

from isogeny_tools import arith, cost, sqisign
from isogeny_tools._sage import Integer

C = cost.OperationCounts
TRUTH = cost.OperationModel(multiplications=40, squarings=31, additions=9)
MIXTURES = [
    C(multiplications=m, squarings=s, additions=a)
    for m, s, a in [(9, 0, 1), (1, 7, 0), (0, 1, 20), (3, 0, 5), (5, 5, 5), (2, 9, 30)]
]


@pytest.mark.parametrize(
    "operation",
    [
        lambda x: x * x,
        lambda x: x**2,
        lambda x: x - x,
        lambda x: ~x,
        arith.is_square,
        arith.sqrt_fp2,
    ],
)
def test_conversion_is_what_the_counting_field_does(operation):
    F = arith.CountingField(arith.Fp2(431))
    x = F([3, 5]) ** 2
    F.reset()
    operation(x)
    assert F.counts.in_prime_field() == F.prime_subfield().counts


def test_models_know_their_degree_and_their_gaps():
    assert TRUTH.cost(C(degree=2, multiplications=Integer(1))) == 3 * 40 + 5 * 9
    assert TRUTH.calibrated(C(additions=2), Integer(36)).multiplications == 80
    with pytest.raises(ValueError, match="these are in F_p"):
        cost.NAD24.cost(C(additions=1))
    with pytest.raises(ValueError, match="no weight for roots"):
        TRUTH.cost(C(roots=1))
    with pytest.raises(ValueError, match="not negative"):
        cost.OperationModel(additions=-1)


@pytest.mark.parametrize("addition", [0.01, 0.1, 0.25, 0.3, 1, 3])
def test_break_even_k_by_trial(addition):
    model = cost.OperationModel(degree=2, multiplications=1, squarings=0.5, additions=addition)
    plain = model.cost(sqisign.ladder_step_counts(0, additions=False))
    first = next(k for k in range(200) if model.cost(sqisign.ladder_step_counts(k)) >= plain - 1e-9)
    assert sqisign.break_even_k(model) == first


def test_exact_measurements_give_the_weights():
    fit = cost.fit_model([(counts, TRUTH.cost(counts)) for counts in MIXTURES[:3]])
    assert fit.model.weights() == pytest.approx(TRUTH.weights())
    assert fit.residuals == pytest.approx([0] * 3, abs=1e-9)
    assert all(map(isnan, fit.standard_errors.values()))


def test_standard_errors_are_the_spread_of_repeated_fits():
    rng = Random(1)
    fits = [
        cost.fit_model([(c, TRUTH.cost(c) * rng.gauss(1, 0.02)) for c in MIXTURES * 3])
        for _ in range(200)
    ]
    for kind in TRUTH.weights():
        spread = stdev(fit.model.weights()[kind] for fit in fits)
        assert mean(fit.standard_errors[kind] for fit in fits) == pytest.approx(spread, rel=0.2)


def test_no_weight_is_negative():
    fit = cost.fit_model([(C(multiplications=1), 10), (C(multiplications=1, additions=1), 9)])
    assert fit.model.additions == 0
    assert fit.residuals[0] < 0 < fit.residuals[1]


@pytest.mark.parametrize(
    ("measurements", "cause"),
    [
        ([], "no measurements"),
        ([(MIXTURES[0], 5)], "cannot tell apart the weights of multiplications, additions"),
        (
            [(n * C(multiplications=2, squarings=1) + C(additions=n * n), n) for n in (1, 2, 3, 4)],
            "of multiplications, squarings:",
        ),
        ([(MIXTURES[0], 0)], "positive"),
        ([(MIXTURES[0], float("nan"))], "positive"),
        ([(C(), 1)], "no operations"),
    ],
)
def test_measurements_that_determine_nothing(measurements, cause):
    with pytest.raises(ValueError, match=cause):
        cost.fit_model(measurements)


def read(tmp_path, text, **options):
    (path := tmp_path / "times.csv").write_bytes(text.encode())
    return cost.read_measurements(path, degree=1, **options)


@pytest.mark.parametrize(
    "text",
    [
        "name,m,a,cycles\nmul,1,0,41.5\nladder,6016,12784,354623\n",
        "\ufeffName;M;A;Cycles\r\nmul;1;;41,5\r\n;;;\r\nladder;6 016;12 784;354623,00\r\n",
        'Laptop,,\n\nMultiplications, A ,Time (ns),\n1,0,4.15E+01,\n6016,12784,"354,623.0",\n',
        "sep=\t\nwhat\tm\ta\ttime\nmul\t1\t0\t41.5\nladder\t6016.0\t12784\t354623\nTotal\t6017\t12784\t354664.5\n",
    ],
)
def test_files_as_spreadsheets_save_them(text, tmp_path):
    ladder = C(multiplications=6016, additions=12784)
    assert read(tmp_path, text) == [(C(multiplications=1), 41.5), (ladder, 354623)]


def test_a_total_is_known_by_its_value(tmp_path):
    text = "name,m,a,cycles\nproduct,1,0,41\nsum,0,1,11\nTotals,1,1,52"
    assert [cycles for _, cycles in read(tmp_path, text)] == [41, 11]


def test_a_number_with_two_readings(tmp_path):
    text = "m;cycles\n1;354,623"
    with pytest.raises(ValueError, match=r"times.csv:2: '354,623' can be read in two ways"):
        read(tmp_path, text)
    assert [read(tmp_path, text, decimal=mark)[0][1] for mark in ".,"] == [354623, 354.623]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no row of headings"),
        ("m,cycles\n", "no measurement"),
        ("m,adds,cycles\n1,2,3", "unknown column 'adds'"),
        ("mul,a,cycles\n1,2,3", "unknown column 'mul'"),
        ("m,,cycles\n1,2,3", "unknown column ''"),
        ("m,cycles,notes\n1,354,623", "unknown column 'notes'"),
        ("m,M,cycles\n1,2,3", "two columns"),
        ("m,cycles\n1,354,623", "3 cells"),
        ("m,a,cycles\n1,2", "2 cells"),
        ("m,cycles\n1.5,3", "not whole"),
        ("m,cycles\n1,=A2*3", "not a number"),
        ("m,cycles\n-1,3", "not a number"),
    ],
)
def test_unreadable_files(text, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, text)
