"""Nad24, Tables 3.3, 3.4 and 4.2: the two ladders, counted, and timed by a C program."""

import operator
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib.figure import Figure

from experiments.frame import Experiment, Record, Settings, Table, figures, require
from isogeny_tools import arith, cost, sqisign

#: The thesis's length of the ladder and mean k, and its cycles for xMUL* and xMUL+.
STEPS, K, CYCLES = 188, 11, (354623, 409560)
TARGET = 0.10
_KS, _ROUNDS = (1, 2, 3, 4, 6, 8, K, 15, 20), 2000
_OPERATIONS = {"m": (1, operator.mul), "a": (1, operator.add), "subtraction": (1, operator.sub)}
_OPERATIONS |= {"M": (2, operator.mul), "S": (2, lambda x, _: x**2), "A": (2, operator.add)}


def thesis_ladders(k: int = K, steps: int = STEPS) -> list[cost.OperationCounts]:
    """Return the counts of xMUL* and xMUL+, under the conventions of the thesis."""
    return [
        steps * sqisign.ladder_step_counts(k, additions=a, projective=True) for a in (False, True)
    ]


def cases(settings: Settings) -> list[Record]:
    return [{"compiled": shutil.which("cc") is not None}]


def _run_program(arguments: list[str]) -> list[list[str]]:
    with TemporaryDirectory() as folder:
        program, source = Path(folder, "ladders"), Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-O2", "-Wall", "-o", program, source], check=True)
        done = subprocess.run([program, *arguments], check=True, capture_output=True, text=True)
    return [line.split() for line in done.stdout.splitlines()]


def measure(case: Record, settings: Settings) -> Record:
    if not case["compiled"]:
        return {}
    F, p, scalar = sqisign.P3923.field, int(sqisign.P3923.p), int(sqisign.P3923.cofactor)
    A = sqisign.response_chain(sqisign.P3923, length=2, seed=settings.seed).trace.blocks[0].A

    def montgomery(x: int) -> str:
        return f"{(int(x) << 256) % p:064x}"

    arguments = [str(3 if settings.quick else _ROUNDS), f"{p:064x}", montgomery(1)]
    arguments += [*map(montgomery, ((A + 2) / F(4)).polynomial().padded_list(2)), f"{scalar:064x}"]
    lines = _run_program(arguments + [word for k in _KS for word in (str(k), montgomery(k))])
    for name, _, *words in lines:
        if words:
            X, Z = (F([int(word, 16) for word in words[n : n + 2]]) for n in (0, 2))
            expected = arith.ladder(A, scalar, F([1, int(name[:-1])]))
            require(arith.XPoint(X, Z) == expected, "the C program")
    return {"steps": scalar.bit_length(), "ns": {line[0]: float(line[1]) for line in lines}}


def _counts_of(name: str) -> cost.OperationCounts:
    degree, operation = _OPERATIONS[name]
    F = arith.CountingField(arith.Fp2(431) if degree == 2 else 431)
    operation(F(2), F(3))
    return F.prime_subfield().counts


def _fit(record: Record) -> cost.Fit:
    return cost.fit_model([(_counts_of(name), record["ns"][name]) for name in _OPERATIONS])


def _ratio(model: cost.OperationModel, k: int = K) -> float:
    plain, adding = map(model.cost, thesis_ladders(k))
    return adding / plain


def _measured_ratio(record: Record, k: int = K) -> float:
    return float(record["ns"][f"{k}+"] / record["ns"][f"{k}*"])


def _counted_table() -> Table:
    # The thesis applies AprèsSQI's weights to counts in F_{p^2}.
    models = replace(cost.APRESSQI, degree=2), cost.NAD24
    printed = ("2105.6", "1917.6", "8.92%"), ("2451.5", "2782.4", "-13.5%")
    columns = [["xMUL*", "xMUL+", "Speedup"], [*map(str, thesis_ladders(steps=1)), ""]]
    for model, published in zip(models, printed, strict=True):
        ours = [f"{model.cost(counts):.1f}" for counts in thesis_ladders()]
        columns += [list(published), [*ours, f"{1 - _ratio(model):.2%}"]]
    columns.append([*(f"{n:,}" for n in CYCLES), f"{1 - CYCLES[1] / CYCLES[0]:.1%}"])
    headers = ["", "One step", "AprèsSQI, printed", "ours", "a = 0.23, printed", "ours", "Cycles"]
    caption = f"Tables 3.3 and 4.2: {STEPS} steps with k = {K}, in the conventions of the thesis."
    return Table(caption, headers, list(zip(*columns, strict=True)))


def tables(records: list[Record]) -> list[Table]:
    (record,) = records
    if "ns" not in record:
        return [_counted_table()]
    fit, measured = _fit(record), _measured_ratio(record)
    times = [record["ns"][f"{K}{sign}"] / 1000 for sign in "*+"]
    rows = [
        [name, f"{n:,}", figures(t)]
        for name, n, t in zip(("xMUL*", "xMUL+"), CYCLES, times, strict=True)
    ]
    rows.append(["Speedup", f"{1 - CYCLES[1] / CYCLES[0]:.1%}", f"{1 - measured:.1%}"])
    weights = ", ".join(
        f"{kind} {weight:.2f} ± {fit.standard_errors[kind]:.2f} ns"
        for kind, weight in fit.model.weights().items()
    )
    met = abs(_ratio(fit.model) / measured - 1) <= TARGET
    predictions = [
        [
            m.name,
            f"{_ratio(m):.3f}",
            f"{_ratio(m) / measured - 1:+.1%}",
            str(sqisign.break_even_k(m)),
        ]
        for m in (fit.model, cost.NAD24, cost.NAD24_SOLVED, cost.NAD24_SOLVED_IN_FP, cost.APRESSQI)
    ]
    return [
        _counted_table(),
        Table(
            f"Table 3.4, beside our C program, whose ladder has {record['steps']} steps.",
            ["", "Cycles, published", "Microseconds, ours"],
            rows,
        ),
        Table(
            f"Predictions of the ratio of our two ladders, which is {measured:.3f}. The fit uses "
            f"field operations alone: {weights}, with residuals up to "
            f"{max(map(abs, fit.residuals)):.1%}. Its target of {TARGET:.0%} is "
            f"{'met' if met else 'missed'}.",
            ["Model", "xMUL+ / xMUL*", "Error", "Additions stop paying at k"],
            predictions,
        ),
    ]


def figure(records: list[Record]) -> Figure:
    (record,) = records
    drawing = Figure(figsize=(7, 4), layout="constrained")
    axes = drawing.subplots()
    models = [cost.APRESSQI, cost.NAD24]
    if "ns" in record:
        models.append(_fit(record).model)
        axes.plot(_KS, [_measured_ratio(record, k) for k in _KS], "ko", label="our C program")
    for model in models:
        axes.plot(_KS, [_ratio(model, k) for k in _KS], label=model.name)
    axes.axhline(1, color="grey", linewidth=0.5)
    axes.set(xlabel="k", ylabel="cost of xMUL+ over that of xMUL*", xticks=_KS)
    axes.legend()
    return drawing


EXPERIMENT = Experiment(
    "nad24-ladders", "The ladder with multiplication by additions", cases, measure, tables, figure
)
