"""Nad24, Tables 3.1, 3.2, 3.5 and 4.1: whole verifications, counted."""

from statistics import mean
from typing import Any

from matplotlib.figure import Figure

from experiments.ccp24.peers import has_peer
from experiments.frame import Experiment, Record, Settings, Table, require
from experiments.nad24 import peer
from experiments.nad24.chains import (
    PHASES,
    counted_chain,
    phase_cost,
    record_of,
    signatures_of,
    total_cost,
)
from experiments.nad24.ladders import CYCLES, thesis_ladders
from isogeny_tools import cost, sqisign

#: AprèsSQI's thousands of products in F_p, and the thesis's millions of cycles.
TABLE_3_5 = {
    ("p1973", "nist"): (500.4, 32.963),
    ("p1973", "lwxz"): (383.1, 28.273),
    ("p1973", "unseeded"): (276.1, 22.827),
    ("p1973", "seeded"): (226.8, 18.753),
    ("p7", "unseeded"): (211.0, 17.439),
    ("p7", "seeded"): (178.6, 14.760),
    ("p7", "uncompressed"): (103.7, 8.576),
    ("p4", "unseeded"): (185.2, 15.314),
    ("p4", "seeded"): (160.8, 13.291),
    ("p4", "uncompressed"): (112.2, 9.276),
}
#: The cycles of xMUL, and millions of cycles overall, at p3923.
TABLE_4_1 = {
    "nist": (383413, 32.963),
    "lwxz": (CYCLES[0], 28.273),
    "lwxz_additions": (CYCLES[1], 29.025),
}
CHAINS, TARGET = 5, 0.10
_PRIMES = {known.name: known for known in (sqisign.P3923, sqisign.P1973, sqisign.P7, sqisign.P4)}
_MODELS = (cost.APRESSQI, cost.NAD24, cost.NAD24_SOLVED_IN_FP)


def cases(settings: Settings) -> list[Record]:
    with_peer = has_peer(settings.apressqi, peer.FILE)
    rows = [*TABLE_3_5, *(("p3923", variant) for variant in TABLE_4_1)]
    return [
        {"prime": prime, "variant": variant, "index": n, "peer": with_peer and prime != "p3923"}
        for prime, variant in (rows[-4:-3] if settings.quick else rows)
        for n in range(1 if settings.quick else CHAINS)
    ] + [
        {"format": name, "index": n}
        for name, group in signatures_of(settings).items()
        for n in range(len(group))
    ]


def measure(case: Record, settings: Settings) -> Record:
    if "format" in case:
        found = sqisign.verify(*signatures_of(settings)[case["format"]][case["index"]], counts=True)
        require(found, "verify")
        return record_of(found.counts)
    # The variants of one prime share their seeds.
    parameters, seed = _PRIMES[case["prime"]], CHAINS * settings.seed + case["index"]
    record = counted_chain(parameters, case["variant"], 1000 if parameters.f == 65 else 975, seed)
    if case["peer"]:
        record["peer"] = peer.run_peer(settings.apressqi, case["variant"], parameters, seed)[
            "phases"
        ]
    return record


def _groups(records: list[Record]) -> dict[Any, list[Record]]:
    groups: dict[Any, list[Record]] = {}
    for record in records:
        case = record["case"]
        groups.setdefault(case.get("format") or (case["prime"], case["variant"]), []).append(record)
    return groups


def _megacycles(group: list[Record], model: cost.OperationModel) -> float:
    return total_cost(group, model.calibrated(thesis_ladders()[0], CYCLES[0])) / 1e6


def _table_3_5(groups: dict[Any, list[Record]]) -> Table:
    rows = []
    for row, (count, cycles) in TABLE_3_5.items():
        if group := groups.get(row):
            ours = total_cost(group) / 1000
            gap = f"{ours / count - 1:+.1%}" + " *" * (abs(ours / count - 1) > TARGET)
            predicted = (f"{_megacycles(group, model):.1f}" for model in _MODELS)
            rows.append(
                [" ".join(row), f"{count}", f"{ours:.1f}", gap, f"{cycles:.3f}", *predicted]
            )
    caption = (
        "Table 3.5, whose first two rows are Table 3.2, on seeded chains of degree 2^975 that sign "
        "nothing. Counts are means in thousands of products in F_p, by AprèsSQI's weights; * marks "
        f"a gap above {TARGET:.0%}. Predictions are in millions of cycles, with the unit of each "
        "model set by the thesis's xMUL*."
    )
    headers = ["Variant", "Count, published", "ours", "Gap", "Cycles, published"]
    return Table(caption, [*headers, *(model.name for model in _MODELS)], rows)


def _table_4_1(groups: dict[Any, list[Record]]) -> Table:
    rows, last = [], None
    for variant, (ladder, overall) in TABLE_4_1.items():
        values = [overall, *(_megacycles(groups["p3923", variant], model) for model in _MODELS)]
        rows.append([variant, f"{ladder:,}", *(f"{value:.2f}" for value in values)])
        if last:
            speedups = (f"{1 - new / old:.2%}" for new, old in zip(values, last, strict=True))
            rows.append(["its speedup", "", *speedups])
        last = values
    caption = (
        "Tables 3.1 and 4.1, and the last column of Table 3.4: the millions of cycles that the "
        "thesis measures at p3923, and our predictions from seeded chains of degree 2^1000."
    )
    headers = ["Variant", "xMUL, published", "Overall, published", *(m.name for m in _MODELS)]
    return Table(caption, headers, rows)


def _phase_row(name: str, group: list[Record]) -> list[str]:
    def cell(phases: tuple[str, ...]) -> str:
        text = f"{sum(phase_cost(group, phase) for phase in phases) / 1000:.1f}"
        if "peer" not in group[0]:
            return text
        theirs = mean(sum(record["peer"].get(phase, 0) for phase in phases) for record in group)
        return f"{text} / {theirs / 1000:.1f}"

    return [name, *(cell((phase,)) for phase in PHASES), cell(PHASES)]


def tables(records: list[Record]) -> list[Table]:
    groups = _groups(records)
    by_phase = Table(
        "Thousands of products in F_p, by phase. After a slash, that of AprèsSQI's own code.",
        ["Variant", *PHASES, "all"],
        [
            _phase_row(f"real: {row}" if isinstance(row, str) else " ".join(row), group)
            for row, group in groups.items()
        ],
    )
    at_p3923 = [_table_4_1(groups)] if ("p3923", "nist") in groups else []
    return [_table_3_5(groups), by_phase, *at_p3923]


def figure(records: list[Record]) -> Figure:
    drawing = Figure(figsize=(7, 4.5), layout="constrained")
    axes, groups = drawing.subplots(), _groups(records)
    rows = [row for row in TABLE_3_5 if row in groups]
    names, left = [" ".join(row) for row in rows], [0.0] * len(rows)
    for phase in PHASES:
        widths = [phase_cost(groups[row], phase) / 1000 for row in rows]
        axes.barh(names, widths, left=left, label=phase)
        left = [a + b for a, b in zip(left, widths, strict=True)]
    axes.plot([TABLE_3_5[row][0] for row in rows], names, "k|", markersize=16, label="published")
    axes.set(xlabel="thousands of products in $F_p$")
    axes.invert_yaxis()
    axes.legend()
    return drawing


EXPERIMENT = Experiment(
    "nad24-counts", "The cost of SQIsign verification", cases, measure, tables, figure
)
