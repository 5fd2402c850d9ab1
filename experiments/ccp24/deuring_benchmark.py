"""The constructive correspondence against the size of p, beside the code of EPSV23."""

from itertools import groupby
from statistics import mean

from gmpy2 import is_prime
from matplotlib.figure import Figure

from experiments.ccp24.deuring_contest import Instance, measure_curve, warm_up
from experiments.ccp24.isolation import at_least_seconds
from experiments.ccp24.peers import DEURING_FILE, has_peer
from experiments.frame import Experiment, Record, Settings, Table, figures, require
from isogeny_tools.parameters import CCP24_P4, CCP24_P3923

#: The bits of a random p = 3 mod 4, or a named prime, with the number of instances.
SIZES = {"16": 3, "32": 3, "48": 3, "61": 5, "96": 1, "128": 1, "192": 1, "p3923": 1, "p4": 1}
NAMED = {"p3923": int(CCP24_P3923), "p4": int(CCP24_P4)}
TARGETS = {"61": 20, "p3923": 10, "p4": 10}
#: Each kind of starting curve. Below 2^16, 12433 has the largest q, which is 59.
SMALL = [2, 3, 5, 37, 12433, 57457, 65413, 65519, 65521]
SMALL_TARGET_S, MEMORY_TARGET_MB = 1, 4000
#: The peer is stopped at the larger of these: seconds, and a multiple of our time.
_LEAST_CAP_S, _CAP_RATIO = 200, 13
_OUR_CAP_S = 3600


def cases(settings: Settings) -> list[Record]:
    sizes, small = ({"16": 1, "32": 1}, SMALL[:1]) if settings.quick else (SIZES, SMALL)
    peer = has_peer(settings.deuring, DEURING_FILE)
    return [{"small": p} for p in small] + [
        {"size": size, "index": index, "peer": peer}
        for size, count in sizes.items()
        for index in range(count)
    ]


def measure(case: Record, settings: Settings) -> Record:
    rng = settings.generator({**case, "peer": None})
    if not (p := case.get("small") or NAMED.get(case["size"])):
        bits = int(case["size"])
        candidates = (rng.getrandbits(bits) | 2 ** (bits - 1) | 3 for _ in range(10**5))
        p = next(filter(is_prime, candidates))
    instance = Instance(p, rng.getrandbits(32))
    record = {
        "p": hex(p),
        "default": (ours := measure_curve("default", instance, settings, _OUR_CAP_S)),
    }
    if case.get("peer"):
        cap_s = max(_LEAST_CAP_S, round(_CAP_RATIO * at_least_seconds(ours)))
        record["deuring"] = theirs = measure_curve("deuring", instance, settings, cap_s)
        require(theirs["j"] in (None, ours["j"]), "curve_from_ideal, or from its peer")
    return record


def _by_size(records: list[Record]) -> dict[str, list[Record]]:
    sized = (record for record in records if "size" in record["case"])
    return {size: list(group) for size, group in groupby(sized, lambda r: r["case"]["size"])}


def _mean_seconds(group: list[Record], name: str) -> float:
    return mean(at_least_seconds(record[name]) for record in group)


def _is_capped(group: list[Record]) -> bool:
    return any(record["deuring"]["ms"] is None for record in group)


def _bits(group: list[Record]) -> int:
    return int(group[0]["p"], 16).bit_length()


def _row(size: str, group: list[Record]) -> list[str]:
    ours, second = _mean_seconds(group, "default"), mean(r["default"]["second_ms"] for r in group)
    name = f"{_bits(group)} ({size} of CCP24)" if size in NAMED else size
    megabytes = max(record["default"]["mb"] for record in group)
    row = [name, str(len(group)), figures(ours), figures(second / 1000), str(megabytes)]
    if "deuring" not in group[0]:
        return row
    theirs, above, target = (
        _mean_seconds(group, "deuring"),
        "> " * _is_capped(group),
        TARGETS.get(size),
    )
    verdict = f"{target}: {'met' if theirs >= target * ours else 'missed'}" if target else ""
    return [*row, above + figures(theirs), above + figures(theirs / ours), verdict]


def tables(records: list[Record]) -> list[Table]:
    rows = [_row(*item) for item in _by_size(records).items()]
    headers = ["Bits", "Instances", "ours", "second call", "MB", "EPSV23", "Times faster", "Target"]
    peak = max(record["default"]["mb"] for record in records)
    small = {
        r["case"]["small"]: at_least_seconds(r["default"]) for r in records if "small" in r["case"]
    }
    return [
        Table(
            "Mean CPU seconds from a random ideal to its curve, with empty caches. The second call "
            "takes another ideal, in the same context. A time after > is a cap. The memory target "
            f"of {MEMORY_TARGET_MB} MB, Sage included, is "
            f"{'met' if peak < MEMORY_TARGET_MB else 'missed'}.",
            headers[: len(rows[0])],
            rows,
        ),
        Table(
            f"The same for small primes. The target of {SMALL_TARGET_S} s is "
            f"{'met' if max(small.values()) < SMALL_TARGET_S else 'missed'}.",
            ["p", *map(str, small)],
            [["ours", *map(figures, small.values())]],
        ),
    ]


def figure(records: list[Record]) -> Figure:
    drawing = Figure(figsize=(7, 4.5), layout="constrained")
    axes, groups = drawing.subplots(), list(_by_size(records).values())

    def draw(name: str, chosen: list[list[Record]], style: str, label: str) -> None:
        if chosen:
            times = [_mean_seconds(group, name) for group in chosen]
            axes.semilogy([*map(_bits, chosen)], times, style, label=label)

    with_peer = [group for group in groups if "deuring" in group[0]]
    draw("deuring", [g for g in with_peer if not _is_capped(g)], "C1o-", "the code of EPSV23")
    draw("deuring", [*filter(_is_capped, with_peer)], "C1^", "the same, when it was stopped")
    draw("default", groups, "C0o-", "curve_from_ideal")
    axes.set(xlabel="bits of p", ylabel="CPU seconds")
    axes.grid(alpha=0.3)
    axes.legend()
    return drawing


EXPERIMENT = Experiment(
    "deuring-benchmark",
    "The Deuring correspondence beside the code of EPSV23",
    cases,
    measure,
    tables,
    figure,
    warm_up,
)
