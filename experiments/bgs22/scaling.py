"""The cost of the tests of BGS22 against the size of p."""

from functools import cache
from math import log, prod
from statistics import linear_regression, mean

from gmpy2 import is_prime, next_prime
from matplotlib.figure import Figure

from experiments.bgs22.measurement import (
    LABELS,
    measure_test,
    ordinary_key,
    products,
    time_pari,
    warm_up,
)
from experiments.frame import Experiment, Record, Settings, Table, figures
from isogeny_tools.csidh import CSIDHParameters, action

#: The numbers of F_p operations that Table 1 states, for n primes in p + 1.
PUBLISHED = {
    "random_point": "O(n log p)",
    "product_tree": "O(log n log p)",
    "modified_sutherland": "O(log^2 p)",
    "doliskani": "O(log p)",
}
TESTS = [*PUBLISHED, "auto"]
NAMES = {**{name: LABELS[name] for name in TESTS}, "pari": "PARI ellissupersingular"}


@cache
def parameters_of_size(bits: int) -> CSIDHParameters:
    """The first odd primes, and the least further one that gives a prime p of this length."""
    primes = [3]
    while (4 * prod(primes) * next_prime(primes[-1])).bit_length() <= bits - 12:
        primes.append(int(next_prime(primes[-1])))
    cofactor = 4 * prod(primes)
    last = next_prime(2 ** (bits - 1) // cofactor)
    while not is_prime(cofactor * last - 1):
        last = next_prime(last)
    return CSIDHParameters([*primes, int(last)])


def cases(settings: Settings) -> list[Record]:
    sizes = [64, 128] if settings.quick else [64, 128, 256, 512, 1024, 2048]
    numbers = {"valid": 1, "invalid": 2} if settings.quick else {"valid": 5, "invalid": 100}
    return [
        {"bits": bits, "kind": kind, "index": index}
        for bits in sizes
        for kind, number in numbers.items()
        for index in range(number)
    ]


def measure(case: Record, settings: Settings) -> Record:
    parameters, rng = parameters_of_size(case["bits"]), settings.generator(case)
    is_valid, seed = case["kind"] == "valid", rng.getrandbits(64)
    if is_valid:
        exponents = [rng.randint(-3, 3) if ell < 100 else 0 for ell in parameters.primes]
        A = action(0, exponents, parameters, seed=seed)
    else:
        A = ordinary_key(parameters, rng)
    measured = {name: measure_test(name, A, parameters, is_valid, seed) for name in TESTS}
    return {**measured, "pari": {"ms": time_pari(A, is_valid)}}


def _by_size(records: list[Record], kind: str, name: str) -> dict[int, list[Record]]:
    groups: dict[int, list[Record]] = {}
    for record in records:
        if record["case"]["kind"] == kind:
            groups.setdefault(record["case"]["bits"], []).append(record[name])
    return groups


def _times(records: list[Record], kind: str, name: str) -> dict[int, float]:
    return {b: mean(x["ms"] for x in xs) for b, xs in _by_size(records, kind, name).items()}


def _operations(records: list[Record], name: str) -> dict[int, float]:
    return {b: products(xs, b) for b, xs in _by_size(records, "valid", name).items()}


def _exponent(costs: dict[int, float]) -> str:
    """The slope on logarithmic axes over the four largest sizes."""
    sizes = sorted(costs)[-4:]
    return f"{linear_regression([*map(log, sizes)], [log(costs[b]) for b in sizes]).slope:.2f}"


def tables(records: list[Record]) -> list[Table]:
    sizes = [f"{bits} bits" for bits in _by_size(records, "valid", "auto")]
    result = []
    for kind in ("valid", "invalid"):
        number = len(_by_size(records, kind, "auto")[64])
        rows = [[NAMES[n], *map(figures, _times(records, kind, n).values())] for n in NAMES]
        result.append(Table(f"Mean time in ms, on {number} {kind} keys.", ["Test", *sizes], rows))
    rows = []
    for name in TESTS:
        costs = _operations(records, name)
        growth = [_exponent(costs), PUBLISHED.get(name, "-")]
        rows.append([NAMES[name], *map(figures, costs.values()), *growth])
    caption = (
        "Mean of m + s + len(p) r on valid keys, and the exponent of len(p) that fits the four "
        "largest sizes. The randomised tests repeat until their error is at most 2^-128, which "
        "takes more rounds at a small p."
    )
    return [*result, Table(caption, ["Test", *sizes, "Exponent", "Paper"], rows)]


def figure(records: list[Record]) -> Figure:
    result = Figure(figsize=(12, 4.8), layout="constrained")
    panels = {
        "Valid keys: mean time (ms)": {n: _times(records, "valid", n) for n in NAMES},
        "Invalid keys: mean time (ms)": {n: _times(records, "invalid", n) for n in NAMES},
        "Valid keys: m + s + len(p) r": {n: _operations(records, n) for n in TESTS},
    }
    for axes, (title, series) in zip(result.subplots(1, 3), panels.items(), strict=True):
        for name, costs in series.items():
            style = "o--" if name == "pari" else "o-"
            axes.loglog(list(costs), list(costs.values()), style, markersize=4, label=NAMES[name])
        axes.set(title=title, xlabel="Bits of p")
        axes.set_xticks(list(costs), list(map(str, costs)))
        axes.set_xticks([], minor=True)
        axes.grid(alpha=0.3)
    result.legend(*result.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return result


EXPERIMENT = Experiment(
    "bgs22-scaling",
    "The tests of BGS22 against the size of p",
    cases,
    measure,
    tables,
    figure,
    warm_up,
)
