"""The default basis beside Method 1 on Sage's own arithmetic, where Algorithm 1 does not apply."""

from matplotlib.figure import Figure

from experiments.ccp24.basis_contest import measure_basis
from experiments.ccp24.instances import E0, random_prime
from experiments.ccp24.isolation import at_least_seconds, seconds, times_faster
from experiments.frame import Experiment, Record, Settings, Table

ROWS = [(19, 3), (199, 9), (43, 21), (83, 41)]
NAMES = {"sage": "Method 1 on Sage", "cofactor": "our Method 1", "auto": "default"}
TARGET, TARGET_FROM_DEGREE = 8, 21


def cases(settings: Settings) -> list[Record]:
    rows = ROWS[:1] if settings.quick else ROWS
    return [{"l": ell, "k": k, "curve": curve} for ell, k in rows for curve in ("E0", "random")]


def measure(case: Record, settings: Settings) -> Record:
    p = random_prime(case["l"], case["k"], E0, settings)
    return {"p": hex(p), **{name: measure_basis(name, p, case, settings) for name in NAMES}}


def tables(records: list[Record]) -> list[Table]:
    rows = [
        [
            *(str(r["case"][key]) for key in ("curve", "l", "k")),
            *(seconds(r[name]) for name in NAMES),
            *times_faster(r["auto"], r["sage"], TARGET * (r["case"]["k"] >= TARGET_FROM_DEGREE)),
        ]
        for r in records
    ]
    bits = int(records[0]["p"], 16).bit_length()
    caption = f"Seconds for a basis of E[l] at {bits} bits, field construction included."
    return [Table(caption, ["Curve", "l", "k", *NAMES.values(), "Times faster", "Target"], rows)]


def figure(records: list[Record]) -> Figure:
    drawing = Figure(figsize=(6, 4), layout="constrained")
    axes, records = drawing.subplots(), [r for r in records if r["case"]["curve"] == "random"]
    for name, label in NAMES.items():
        times = [at_least_seconds(r[name]) for r in records]
        axes.loglog([r["case"]["k"] for r in records], times, "o-", label=label)
    axes.set(xlabel="extension degree k", ylabel="seconds", title="A basis on a random curve")
    axes.legend()
    return drawing


EXPERIMENT = Experiment(
    "ccp24-bases", "Torsion bases beside Sage's own arithmetic", cases, measure, tables, figure
)
