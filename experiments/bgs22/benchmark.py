"""CSIDH-512 side by side with Sage, PARI and the reference code."""

from functools import cache
from random import Random
from statistics import mean, median
from typing import Any

from matplotlib.figure import Figure

from experiments.bgs22 import measurement
from experiments.bgs22.measurement import ordinary_key, time_pari
from experiments.bgs22.peers import reference_validator, textbook_action
from experiments.frame import Experiment, Record, Settings, Table, figures, require, timed
from experiments.memory import measure_memory
from isogeny_tools.arith import Fp, montgomery_curve
from isogeny_tools.csidh import CSIDH512, action, encode_public_key, generate_key_pair
from isogeny_tools.validation import is_supersingular, validate_csidh_key

NAMES = {
    "validate": "validate_csidh_key",
    "proof": "validate_csidh_key, proof=True",
    "curve": "is_supersingular, short Weierstrass",
    "action": "action",
    "sage": "E.is_supersingular()",
    "sage_no_proof": "E.is_supersingular(proof=False)",
    "pari": "PARI ellissupersingular",
    "reference": "reference code",
    "textbook": "loop over E.isogeny",
}
#: The job, our contestant, the peer, and the least ratio that we aim at.
COMPARISONS = [
    ("valid", "validate", "sage", 20),
    ("valid", "validate", "sage_no_proof", None),
    ("valid", "validate", "pari", None),
    ("valid", "validate", "reference", None),
    ("valid", "proof", "sage", None),
    ("valid", "proof", "reference", None),
    ("valid", "curve", "sage", None),
    ("ordinary", "validate", "pari", 1),
    ("ordinary", "validate", "sage", None),
    ("ordinary", "validate", "reference", None),
    ("ordinary", "curve", "pari", None),
    ("action", "action", "textbook", 5),
]
MEMORY_TARGET_MB = 50


def cases(settings: Settings) -> list[Record]:
    numbers = {"valid": 100, "ordinary": 500, "action": 10, "memory": 1}
    return [
        {"job": job, "index": index, "reference": settings.csidh_reference is not None}
        for job, number in numbers.items()
        for index in range(1 if settings.quick else number)
    ]


@cache
def _proved_field() -> Any:
    """Sage's own GF(p). Unless it is kept alive, Sage proves p prime again while being timed."""
    return Fp(CSIDH512.p)


def _validation(is_valid: bool, rng: Random, settings: Settings) -> Record:
    A = generate_key_pair(seed=rng.getrandbits(64))[1] if is_valid else ordinary_key(CSIDH512, rng)
    key, E = encode_public_key(A), montgomery_curve(_proved_field()(A))
    short = E.short_weierstrass_model()
    # Sage remembers a point count, so the call that makes one comes last.
    outcomes = {
        "validate": timed(validate_csidh_key, key),
        "proof": timed(validate_csidh_key, key, proof=True),
        "curve": timed(is_supersingular, short),
        "sage_no_proof": timed(E.is_supersingular, proof=False),
        "sage": timed(E.is_supersingular),
    }
    if settings.csidh_reference:
        outcomes["reference"] = timed(reference_validator(settings.csidh_reference), key)
    for name, (answer, _) in outcomes.items():
        require(bool(answer) == is_valid, NAMES[name])
    return {**{name: ms for name, (_, ms) in outcomes.items()}, "pari": time_pari(A, is_valid)}


def _action(rng: Random) -> Record:
    exponents = [rng.randint(-5, 5) for _ in CSIDH512.primes]
    ours, our_ms = timed(action, 0, exponents)
    theirs, their_ms = timed(textbook_action, _proved_field()(0), exponents, CSIDH512.primes)
    require(ours == theirs, "one of the two actions")
    return {"action": our_ms, "textbook": their_ms}


def _memory(rng: Random, settings: Settings) -> Record:
    number = 1 if settings.quick else 500
    valid = [generate_key_pair(seed=rng.getrandbits(64))[1] for _ in range(min(number, 10))]
    keys = [A for k in range(number) for A in (valid[k % 10], ordinary_key(CSIDH512, rng))]
    report = measure_memory("csidh", [encode_public_key(A).hex() for A in keys])
    require(report.pop("accepted") == 2 * number, "validate_csidh_key")
    return {**report, "keys": len(keys)}


def measure(case: Record, settings: Settings) -> Record:
    # Whether the reference code takes part must not change the keys.
    rng = settings.generator({**case, "reference": None})
    if case["job"] in ("valid", "ordinary"):
        return _validation(case["job"] == "valid", rng, settings)
    return _action(rng) if case["job"] == "action" else _memory(rng, settings)


def _times(records: list[Record], job: str, name: str) -> list[float]:
    return [r[name] for r in records if r["case"]["job"] == job and name in r]


def _outcome(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else 'missed'}"


def tables(records: list[Record]) -> list[Table]:
    rows = []
    for job, ours, peer, target in COMPARISONS:
        a, b = _times(records, job, ours), _times(records, job, peer)
        if b:
            ratios = (mean(b) / mean(a), median(b) / median(a))
            outcome = _outcome(str(target), min(ratios) >= target) if target else ""
            times = [NAMES[ours], figures(mean(a)), NAMES[peer], figures(mean(b))]
            rows.append([f"{job} ({len(a)})", *times, *map(figures, ratios), outcome])
    speed = Table(
        "Each input goes to every contestant in turn. A ratio is the peer's time over ours, so "
        "above 1 we are faster. Sage's default, PARI and the reference code prove that a key is "
        "valid. We do so with proof=True, and otherwise err with probability at most 2^-253.",
        ["Job (inputs)", "Ours", "Mean ms", "Peer", "Mean ms", "Ratio", "Of medians", "Target"],
        rows,
    )
    (memory,) = (r for r in records if r["case"]["job"] == "memory")
    extra = memory["total_mb"] - memory["sage_mb"]
    sizes = [f"{mb:.1f}" for mb in (memory["sage_mb"], memory["total_mb"], extra)]
    space = Table(
        "Peak resident memory in MB of a new process, which validates each key with and without "
        "proof.",
        ["Keys", "Sage alone", "After validating", "Beyond Sage", "Target"],
        [[str(memory["keys"]), *sizes, _outcome(str(MEMORY_TARGET_MB), extra < MEMORY_TARGET_MB)]],
    )
    return [speed, space]


def figure(records: list[Record]) -> Figure:
    result = Figure(figsize=(9, 7), layout="constrained")
    ours = {name for _, name, _, _ in COMPARISONS}
    titles = {"valid": "Valid key", "ordinary": "Ordinary key", "action": "Group action"}
    panels = result.subplots(3, sharex=True, height_ratios=[7, 7, 2])
    for axes, (job, title) in zip(panels, titles.items(), strict=True):
        means = {name: mean(ms) for name in NAMES if (ms := _times(records, job, name))}
        colours = ["C0" if name in ours else "C7" for name in means]
        bars = axes.barh([NAMES[name] for name in means], list(means.values()), color=colours)
        axes.bar_label(bars, list(map(figures, means.values())), padding=3)
        axes.set(xscale="log", title=title, xmargin=0.1)
        axes.invert_yaxis()
    axes.set_xlabel("Mean time at CSIDH-512 (ms); isogeny_tools in blue")
    return result


def warm_up() -> None:
    measurement.warm_up()
    A = _proved_field()(generate_key_pair(seed=-1)[1])
    E = montgomery_curve(A)
    E.is_supersingular()
    is_supersingular(E.short_weierstrass_model())
    textbook_action(A, [1], [3])


EXPERIMENT = Experiment(
    "csidh-benchmark",
    "CSIDH-512 beside Sage, PARI and the reference code",
    cases,
    measure,
    tables,
    figure,
    warm_up,
)
