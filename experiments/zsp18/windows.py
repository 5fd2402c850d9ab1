"""The cost of a logarithm, and the size of its table, against the window."""

import sys
from statistics import median

from gmpy2 import mpz
from matplotlib.figure import Figure

from experiments.frame import Experiment, Record, Settings, Table, figures, require, timed
from experiments.zsp18.counts import counted_table, logarithm_cost, owner_of, parameters_of
from isogeny_tools.dlog import LogTable

WINDOWS = {2: range(1, 11), 3: range(1, 7)}
MEMORY_TARGET_MB = 50
_TIMED = 21


def cases(settings: Settings) -> list[Record]:
    return [
        {"l": ell, "w": w}
        for ell, windows in WINDOWS.items()
        for w in windows[: 5 if settings.quick else None]
    ]


def measure(case: Record, settings: Settings) -> Record:
    parameters, rng, ell, w = (
        parameters_of(settings),
        settings.generator(case),
        case["l"],
        case["w"],
    )
    default = parameters.log_table(owner_of(ell))
    table, build_ms = timed(LogTable, default.g, ell, default.e, window=w)
    times = []
    for _ in range(1 if settings.quick else _TIMED):
        found, ms = timed(table.log, default.g ** (d := rng.randrange(ell**default.e)))
        require(found == d, "LogTable.log")
        times.append(ms)
    # An entry is a pair of integers, each of which keeps the room of an unreduced product.
    entry_bytes = 8 + sys.getsizeof((0, 0)) + 2 * sys.getsizeof(mpz(int(parameters.p) ** 2))
    record = {"e": default.e, "default": w == default.window, "entries": table.entries}
    record |= {
        "mb": round(table.entries * entry_bytes / 1e6, 3),
        "build_ms": build_ms,
        "ms": median(times),
    }
    for name, single in (("m", False), ("single_array_m", True)):
        counting = counted_table(ell, settings, window=w, single_array=single)
        record[name] = logarithm_cost(counting, counting.log, case, settings)
    return record


def tables(records: list[Record]) -> list[Table]:
    size = sum(r["mb"] for r in records if r["default"])
    caption = (
        f"One logarithm, with s = 0.8m. The two default tables, marked *, take at most "
        f"{figures(size)} MB. The target of {MEMORY_TARGET_MB} MB is "
        f"{'met' if size < MEMORY_TARGET_MB else 'missed'}."
    )
    headers = ["Order", "w", "m", "m with one array", "ms", "Elements", "MB", "ms to build"]
    keys = ("m", "single_array_m", "ms", "entries", "mb", "build_ms")
    rows = [
        [
            f"{r['case']['l']}^{r['e']}",
            str(r["case"]["w"]) + " *" * r["default"],
            *(figures(r[key]) for key in keys),
        ]
        for r in records
    ]
    return [Table(caption, headers, rows)]


def figure(records: list[Record]) -> Figure:
    drawing = Figure(figsize=(10, 4), layout="constrained")
    cost, size = drawing.subplots(1, 2)
    for ell in WINDOWS:
        series = [r for r in records if r["case"]["l"] == ell]
        w, label, colour = (
            [r["case"]["w"] for r in series],
            f"${ell}^{{{series[0]['e']}}}$",
            f"C{ell - 2}",
        )
        cost.plot(w, [r["m"] for r in series], "o-", color=colour, label=label)
        cost.plot(
            w,
            [r["single_array_m"] for r in series],
            "x:",
            color=colour,
            label=f"{label}, one array",
        )
        size.semilogy(w, [r["entries"] for r in series], "o-", color=colour, label=label)
    cost.set(xlabel="window", ylabel="products in $F_p$", ylim=0)
    size.set(xlabel="window", ylabel="elements in the tables")
    cost.legend()
    return drawing


EXPERIMENT = Experiment(
    "zsp18-windows", "Logarithms against the window", cases, measure, tables, figure
)
