"""The cost of verification against f, by phase."""

from itertools import count
from math import ceil, log2

from gmpy2 import is_prime
from matplotlib.figure import Figure

from experiments.frame import Experiment, Record, Settings, Table
from experiments.nad24.chains import PHASES, counted_chain, phase_cost, total_cost

EXPONENTS = (50, 65, 75, 90, 110, 128, 145, 165, 195, 220, 244)
VARIANTS = ("nist", "lwxz", "unseeded", "seeded", "uncompressed")
LENGTH = 975


def prime_with(f: int) -> int:
    """Return the first p = 2^f 3^g c - 1 above 2^253, with just enough g for the challenge."""
    smooth = 2**f * 3 ** max(0, ceil((128 - f) / log2(3)))
    primes = (smooth * c - 1 for c in count(2**253 // smooth + 1) if c % 2 and c % 3)
    return next(filter(is_prime, primes))


def cases(settings: Settings) -> list[Record]:
    exponents, variants = ((244,), VARIANTS[-1:]) if settings.quick else (EXPONENTS, VARIANTS)
    return [{"f": f, "variant": variant} for f in exponents for variant in variants]


def measure(case: Record, settings: Settings) -> Record:
    p = prime_with(case["f"])
    return {"p": hex(p), **counted_chain(p, case["variant"], LENGTH, settings.seed)}


def _series(records: list[Record]) -> dict[str, list[Record]]:
    found = {v: [r for r in records if r["case"]["variant"] == v] for v in VARIANTS}
    return {variant: series for variant, series in found.items() if series}


def tables(records: list[Record]) -> list[Table]:
    series = _series(records)
    rows = [
        [str(row[0]["case"]["f"]), *(f"{total_cost([record]) / 1000:.0f}" for record in row)]
        for row in zip(*series.values(), strict=True)
    ]
    caption = (
        f"Thousands of products in F_p by AprèsSQI's weights, for one seeded chain of degree "
        f"2^{LENGTH} and its challenge, at a prime of 254 bits."
    )
    return [Table(caption, ["f", *series], rows)]


def figure(records: list[Record]) -> Figure:
    drawing, series = Figure(figsize=(11, 3.6), layout="constrained"), _series(records)
    panels = drawing.subplots(1, len(series), sharey=True, squeeze=False)[0]
    for axes, (variant, chosen) in zip(panels, series.items(), strict=True):
        layers = [[phase_cost([record], phase) / 1000 for record in chosen] for phase in PHASES]
        axes.stackplot([record["case"]["f"] for record in chosen], layers, labels=PHASES)
        axes.set(title=variant, xlabel="f")
    panels[0].set(ylabel="thousands of products in $F_p$")
    panels[-1].legend()
    return drawing


EXPERIMENT = Experiment("nad24-f", "Verification against f", cases, measure, tables, figure)
