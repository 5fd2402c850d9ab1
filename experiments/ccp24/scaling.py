"""The cost of a kernel polynomial against l at a fixed k, and against k at a fixed l."""

from math import log
from statistics import linear_regression

from matplotlib.figure import Figure

from experiments.ccp24.isolation import at_least_seconds, seconds
from experiments.ccp24.kernel_contest import measure_kernels
from experiments.frame import Experiment, Record, Settings, Table

FIXED_DEGREE, ORDERS = 50, [1201, 3001, 10301, 31601, 100501, 300301]
FIXED_ORDER, DEGREES = 5281, [1, 4, 12, 24, 40, 80, 165, 330]
CAPS = {
    "l": {"auto": 900, "orbits": 900},
    "k": {"auto": 900, "traces": 900, "orbits": 900, "gcds": 15},
}
NAMES = {"auto": "default", "traces": "traces", "orbits": "orbits", "gcds": "gcds"}


def cases(settings: Settings) -> list[Record]:
    if settings.quick:
        by_order, by_degree = [(101, 2), (401, 2)], [(13, 2), (13, 6)]
    else:
        by_order = [(ell, FIXED_DEGREE) for ell in ORDERS]
        by_degree = [(FIXED_ORDER, k) for k in DEGREES]
    series = {"l": by_order, "k": by_degree}
    return [{"varies": key, "l": ell, "k": k} for key in series for ell, k in series[key]]


def measure(case: Record, settings: Settings) -> Record:
    # For a small k the pair of Algorithm 3 is huge, and at k = 1 it is refused.
    caps = {n: cap for n, cap in CAPS[case["varies"]].items() if n != "gcds" or case["k"] > 4}
    return measure_kernels(caps, case["l"], case["k"], settings)


def _series(records: list[Record], key: str) -> list[Record]:
    return [record for record in records if record["case"]["varies"] == key]


def tables(records: list[Record]) -> list[Table]:
    bits, found = int(records[0]["p"], 16).bit_length(), []
    for key, fixed in ("lk", "kl"):
        series = _series(records, key)
        caption = (
            f"Seconds at {bits} bits and {fixed} = {series[0]['case'][fixed]}, field included."
        )
        if key == "l":
            sizes = [log(r["case"]["l"]) for r in series[-4:]]
            fit = linear_regression(sizes, [log(at_least_seconds(r["auto"])) for r in series[-4:]])
            caption += f" On the last {len(sizes)} rows the default grows as l^{fit.slope:.2f}."
        rows = [
            [
                str(r["case"][key]),
                *(seconds(r[name]) if name in r else "" for name in CAPS[key]),
                str(r["auto"]["mb"]),
            ]
            for r in series
        ]
        found.append(Table(caption, [key, *(NAMES[name] for name in CAPS[key]), "MB"], rows))
    return found


def figure(records: list[Record]) -> Figure:
    drawing = Figure(figsize=(10, 4), layout="constrained")
    for axes, key in zip(drawing.subplots(1, 2), CAPS, strict=True):
        for name in CAPS[key]:
            finished = [r for r in _series(records, key) if r.get(name, {}).get("ms")]
            times = [r[name]["ms"] / 1000 for r in finished]
            axes.loglog([r["case"][key] for r in finished], times, "o-", label=NAMES[name])
        axes.set(xlabel=key, ylabel="seconds")
        axes.legend()
    return drawing


EXPERIMENT = Experiment(
    "ccp24-scaling", "Kernel polynomials against l and k", cases, measure, tables, figure
)
