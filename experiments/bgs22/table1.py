"""BGS22, Table 1: the tests on 500 valid and 500 invalid CSIDH-512 keys."""

from statistics import mean, median

from matplotlib.figure import Figure

from experiments.bgs22.measurement import LABELS, measure_test, ordinary_key, products, warm_up
from experiments.frame import Experiment, Record, Settings, Table, figures
from isogeny_tools.csidh import CSIDH512, generate_key_pair

#: Mean and median in millions of cycles, and stack in bytes, of the authors' C code.
PUBLISHED = {
    "valid": {
        "random_point": (63.4, 62.2, 2890),
        "product_tree": (6.7, 6.1, 4344),
        "modified_sutherland": (35.4, 35.1, 2696),
        "doliskani": (4.5, 4.7, 3280),
    },
    "invalid": {
        "random_point": (65.3, 62.9, 2890),
        "product_tree": (1.7, 1.6, 3896),
        "modified_sutherland": (0.8, 0.4, 2696),
        "doliskani": (2.9, 2.8, 3264),
    },
}
NOTES = {
    "valid": "The counts of Algorithm 4 and Section 4.4 leave out their one cubic.",
    "invalid": "Algorithm 2 stops at its first prime, as printed; the paper gives it the "
    "same time as on valid keys.",
}


def cases(settings: Settings) -> list[Record]:
    number = 1 if settings.quick else 500
    return [{"kind": kind, "index": index} for index in range(number) for kind in PUBLISHED]


def measure(case: Record, settings: Settings) -> Record:
    rng, is_valid = settings.generator(case), case["kind"] == "valid"
    seed = rng.getrandbits(64)
    A = generate_key_pair(seed=seed)[1] if is_valid else ordinary_key(CSIDH512, rng)
    return {name: measure_test(name, A, CSIDH512, is_valid, seed) for name in LABELS}


def _of_kind(records: list[Record], kind: str) -> dict[str, list[Record]]:
    return {name: [r[name] for r in records if r["case"]["kind"] == kind] for name in LABELS}


def _table(records: list[Record], kind: str) -> Table:
    rows, measured = [], _of_kind(records, kind)
    for name, measurements in measured.items():
        times = [x["ms"] for x in measurements]
        paper_mean, paper_median, stack = PUBLISHED[kind].get(name, ("-", "-", "-"))
        operations = (mean(x[symbol] for x in measurements) for symbol in "msairl")
        rows.append(
            [
                LABELS[name],
                f"{figures(mean(times))} / {figures(median(times))}",
                f"{paper_mean} / {paper_median}" if name in PUBLISHED[kind] else "-",
                *(f"{n:,.0f}" if n >= 10 else f"{n:.2g}" for n in operations),
                str(max(x["live"] for x in measurements)),
                str(stack),
            ]
        )
    return Table(
        f"{len(measured['auto'])} {kind} keys. Times are mean / median. Columns m, s, a, i, r, l "
        "are mean multiplications, squarings, additions, inversions, roots and Legendre symbols in "
        f"F_p, and Live is the most elements of F_p alive at once. {NOTES[kind]}",
        ["Test", "Time (ms)", "Paper (Mcycles)", *"msairl", "Live", "Paper stack (B)"],
        rows,
    )


def tables(records: list[Record]) -> list[Table]:
    return [_table(records, kind) for kind in PUBLISHED]


def figure(records: list[Record]) -> Figure:
    result = Figure(figsize=(10, 5), layout="constrained")
    valid_doliskani = _of_kind(records, "valid")["doliskani"]
    bits = int(CSIDH512.p).bit_length()
    time_unit, count_unit = mean(x["ms"] for x in valid_doliskani), products(valid_doliskani, bits)
    for axes, kind in zip(result.subplots(1, 2, sharex=True, sharey=True), PUBLISHED, strict=True):
        measured = _of_kind(records, kind)
        series = {
            "paper: cycles": [
                row[0] / PUBLISHED["valid"]["doliskani"][0] for row in PUBLISHED[kind].values()
            ],
            "ours: time": [mean(x["ms"] for x in xs) / time_unit for xs in measured.values()],
            "ours: m + s + len(p) r": [products(xs, bits) / count_unit for xs in measured.values()],
        }
        for offset, (label, values) in enumerate(series.items(), start=-1):
            axes.barh([k + 0.27 * offset for k in range(len(values))], values, 0.27, label=label)
        axes.set(xscale="log", title=f"{kind.capitalize()} keys")
        axes.set_yticks(range(len(LABELS)), list(LABELS.values()))
        axes.axvline(1, color="black", linewidth=0.6)
    axes.invert_yaxis()
    axes.legend(loc="lower right")
    result.supxlabel("Mean cost, relative to Algorithm 6 on a valid key")
    return result


EXPERIMENT = Experiment(
    "bgs22-table1",
    "BGS22 Table 1: supersingularity tests at CSIDH-512",
    cases,
    measure,
    tables,
    figure,
    warm_up,
)
