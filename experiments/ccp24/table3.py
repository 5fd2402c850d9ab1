"""Table 3 and Figure 2: kernel polynomials from an irrational abscissa."""

from matplotlib.figure import Figure

from experiments.ccp24.isolation import at_least_seconds, seconds, times_faster
from experiments.ccp24.kernel_contest import measure_kernels
from experiments.ccp24.peers import DEURING_FILE, has_peer
from experiments.frame import Experiment, Record, Settings, Table
from isogeny_tools.kernel_poly import good_pair, is_good_pair

#: (l, k), and the seconds of EPSV23 and of Algorithm 3, under Sage 10.1 on an Intel i9-12900K.
PUBLISHED = {
    (97, 24): (0.04, 0.09),
    (431, 43): (0.29, 0.56),
    (1499, 107): (1.67, 2.51),
    (1201, 200): (2.96, 3.04),
    (4423, 201): (10.03, 11.90),
    (1009, 252): (3.11, 4.31),
    (3461, 346): (12.05, 11.41),
    (10781, 385): (47.51, 26.50),
    (5641, 470): (31.96, 23.90),
    (2017, 504): (11.38, 10.29),
    (24001, 600): (146.88, 71.42),
    (28387, 747): (196.60, 78.25),
    (28201, 940): (306.89, 136.20),
}
CAPS = {"auto": 900, "orbits": 900, "algorithm 3": 180}
PEER_CAPS = {"deuring, helped": 900, "deuring": 15}
MEMORY_TARGET_MB = 2000


def cases(settings: Settings) -> list[Record]:
    rows = list(PUBLISHED)[: 1 if settings.quick else None]
    return [{"l": ell, "k": k, "peer": has_peer(settings.deuring, DEURING_FILE)} for ell, k in rows]


def measure(case: Record, settings: Settings) -> Record:
    caps = CAPS | PEER_CAPS if case["peer"] else CAPS
    return measure_kernels(caps, case["l"], case["k"], settings)


def _row(record: Record) -> tuple[int, int]:
    return record["case"]["l"], record["case"]["k"]


def _beside_the_paper(record: Record) -> list[str]:
    row = _row(record)
    marked = not any(is_good_pair((a, b), *row) for a in (2, -2) for b in (3, -3))
    return [
        *map(str, row),
        *(f"{published:.2f}" for published in PUBLISHED[row]),
        str(good_pair(*row)) + " †" * marked,
        *(seconds(record[name]) for name in ("orbits", "algorithm 3", "auto")),
        str(record["auto"]["mb"]),
    ]


def _beside_the_peer(record: Record) -> list[str]:
    target = 10 if record["case"]["l"] > 10000 else 1
    return [
        *map(str, _row(record)),
        *(seconds(record[name]) for name in ("deuring", "deuring, helped", "auto")),
        *times_faster(record["auto"], record["deuring, helped"], target),
    ]


def tables(records: list[Record]) -> list[Table]:
    bits, peak = int(records[0]["p"], 16).bit_length(), max(r["auto"]["mb"] for r in records)
    verdict = "met" if peak < MEMORY_TARGET_MB else "missed"
    caption = (
        f"Seconds at {bits} bits, with p = 2^24 f + 1. Ours include field construction, and the "
        "published ones come from another machine. A time after > is a cap. † marks rows where the "
        "paper's pair (2, 3) is not good (correction C1). The memory target of "
        f"{MEMORY_TARGET_MB} MB, Sage included, is {verdict}."
    )
    published = ["EPSV23, published", "Algorithm 3, published"]
    headers = ["l", "k", *published, "Pair", "our EPSV23", "our Algorithm 3", "default", "MB"]
    found = [Table(caption, headers, [*map(_beside_the_paper, records)])]
    if records[0]["case"]["peer"]:
        caption = "Seconds beside the code of EPSV23. The ratio is against its helped form."
        headers = ["l", "k", "as it is", "helped", "default", "Times faster", "Target"]
        found.append(Table(caption, headers, [*map(_beside_the_peer, records)]))
    return found


def figure(records: list[Record]) -> Figure:
    def measured(old: str, new: str) -> dict[tuple[int, int], tuple[float, float]]:
        return {_row(r): (at_least_seconds(r[old]), at_least_seconds(r[new])) for r in records}

    panels = {
        "Algorithm 3 against EPSV23, as published": PUBLISHED,
        "our Algorithm 3 against our EPSV23": measured("orbits", "algorithm 3"),
    }
    if records[0]["case"]["peer"]:
        panels["default against the code of EPSV23"] = measured("deuring, helped", "auto")
    else:
        panels["default against our EPSV23"] = measured("orbits", "auto")
    drawing = Figure(figsize=(12, 3.9), layout="constrained")
    row, ends = drawing.subplots(1, 3, sharex=True, sharey=True), [80, 35000]
    for axes, (title, times) in zip(row, panels.items(), strict=True):
        axes.loglog(ends, [ell ** (2 / 3) for ell in ends], "k:", label="$k^3 = l^2$")
        saved = [100 * (1 - new / old) for old, new in times.values()]
        colours = {"c": saved, "cmap": "coolwarm", "vmin": -100, "vmax": 100, "edgecolors": "k"}
        dots = axes.scatter(*zip(*times, strict=True), s=70, zorder=3, **colours)
        axes.set_title(title, fontsize="medium")
        axes.set_xlabel("l")
    row[0].set_ylabel("k")
    row[0].legend()
    drawing.colorbar(dots, ax=row, label="time saved, %", extend="min")
    return drawing


EXPERIMENT = Experiment(
    "ccp24-table3", "CCP24 Table 3 and Figure 2: kernel polynomials", cases, measure, tables, figure
)
