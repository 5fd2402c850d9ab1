"""Table 2 and Figure 1: three ways to a basis of E0[l]."""

from matplotlib.figure import Figure

from experiments.ccp24.basis_contest import measure_basis
from experiments.ccp24.instances import E0, random_prime
from experiments.ccp24.isolation import seconds, times_faster
from experiments.ccp24.peers import ISOEXT_FILE, has_peer
from experiments.frame import Experiment, Record, Settings, Table

ORDERS = [5, 13, 17, 41, 97, 193]
#: Seconds, under Sage 10.0 on an Intel i7-12700H.
PUBLISHED = {
    "cofactor": [0.14, 1.26, 3.17, 16.50, 196.88, 737.17],
    "cyclotomic": [0.46, 5.30, 13.46, 109.73, 1080.62, 7369.61],
    "algorithm 1": [0.19, 0.86, 1.82, 6.86, 44.11, 190.90],
}
NAMES = {
    "cofactor": "Method 1",
    "cyclotomic": "Method 2",
    "algorithm 1": "Algorithm 1",
    "frobenius": "frobenius_basis",
    "auto": "default",
    "isoext": "the paper's code for Algorithm 1",
}
TARGETS = {97: 50}


def cases(settings: Settings) -> list[Record]:
    methods = [m for m in NAMES if m != "isoext" or has_peer(settings.isoext, ISOEXT_FILE)]
    orders = ORDERS[:1] if settings.quick else ORDERS
    return [{"l": ell, "k": ell // 2, "method": method} for ell in orders for method in methods]


def measure(case: Record, settings: Settings) -> Record:
    p = random_prime(case["l"], case["k"], E0, settings)
    return {"p": hex(p), **measure_basis(case["method"], p, case, settings)}


def _by_method(records: list[Record]) -> dict[str, dict[int, Record]]:
    measured: dict[str, dict[int, Record]] = {}
    for record in records:
        measured.setdefault(record["case"]["method"], {})[record["case"]["l"]] = record
    return measured


def tables(records: list[Record]) -> list[Table]:
    measured = _by_method(records)
    orders, bits = list(measured["auto"]), int(records[0]["p"], 16).bit_length()
    rows = [
        [f"{NAMES[method]}, as published", *(f"{s:.2f}" for s in published[: len(orders)])]
        for method, published in PUBLISHED.items()
    ]
    rows += [[NAMES[m], *map(seconds, by_order.values())] for m, by_order in measured.items()]
    if peer := measured.get("isoext"):
        cells = [times_faster(measured["auto"][n], peer[n], TARGETS.get(n)) for n in orders]
        rows.append(["default, times faster than that code", *(ratio for ratio, _ in cells)])
        rows.append(["target", *(verdict for _, verdict in cells)])
    caption = (
        f"Seconds for a basis of E0[l] at {bits} bits, field construction included. "
        "The published rows come from another machine."
    )
    return [Table(caption, ["Method", *(f"l = {ell}" for ell in orders)], rows)]


def figure(records: list[Record]) -> Figure:
    drawing = Figure(figsize=(10, 4.2), layout="constrained")
    paper, ours = drawing.subplots(1, 2, sharex=True, sharey=True)
    for method, published in PUBLISHED.items():
        paper.plot(ORDERS, published, "o-", label=NAMES[method])
    for method, by_order in _by_method(records).items():
        finished = {ell: r["ms"] / 1000 for ell, r in by_order.items() if r["ms"] is not None}
        ours.plot(finished.keys(), finished.values(), "o-", label=NAMES[method])
    paper.set(title="As published", ylabel="seconds", yscale="log")
    ours.set(title="Measured")
    for axes in (paper, ours):
        axes.set(xlabel="l")
        axes.grid(alpha=0.3)
        axes.legend(loc="upper left", fontsize="small")
    return drawing


EXPERIMENT = Experiment(
    "ccp24-table2", "CCP24 Table 2 and Figure 1: torsion bases", cases, measure, tables, figure
)
