"""Tables 4 and 5: the kernel step and the whole correspondence, for each variant."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from statistics import mean
from typing import Any

from matplotlib.figure import Figure

from experiments.ccp24.deuring_contest import Instance, cpu_timed, invariant_of, warm_up
from experiments.ccp24.isolation import in_new_process
from experiments.frame import Experiment, Record, Settings, Table, figures, require
from isogeny_tools import parameters
from isogeny_tools.deuring import DeuringContext, ideal_to_isogeny, ideal_to_kernel_generators
from isogeny_tools.isogeny import isogeny_from_generators
from isogeny_tools.quaternion import CostModel, cheapest_equivalent_ideal, two_element_form

VARIANTS = ("full basis", "one point", "algorithm 4")
#: Seconds for the kernel step and for the whole, under Sage 10.0 on an Intel i7-12700H.
PUBLISHED: dict[str, dict[str, tuple[float, float]]] = {
    "p3923": {"full basis": (274.97, 520.07), "algorithm 4": (167.05, 404.60)},
    "p1": {"full basis": (174.07, 352.42), "algorithm 4": (107.83, 266.92)},
    "p2": {"full basis": (477.32, 689.76), "algorithm 4": (299.57, 512.63)},
    "p3": dict(
        zip(VARIANTS, [(2217.06, 3205.94), (1801.41, 2614.69), (1144.33, 1957.88)], strict=True)
    ),
    "p4": dict(
        zip(VARIANTS, [(1424.43, 2007.57), (1086.72, 1608.23), (832.24, 1353.75)], strict=True)
    ),
    "p5": dict(
        zip(VARIANTS, [(1371.94, 2318.64), (928.96, 1823.63), (787.53, 1678.88)], strict=True)
    ),
}
REPETITIONS = 1
_QUICK_PRIME = 2**31 - 1


def _cases(names: list[str], bound: int, settings: Settings) -> list[Record]:
    return [
        {"prime": name, "algorithm_1_bound": bound, "index": index}
        for name in names[: 1 if settings.quick else None]
        for index in range(REPETITIONS)
    ]


def _paper(instance: Instance, bound: int, variant: str) -> Record:
    """Each variant gets the same ideal. The chain does not depend on it, so it runs once."""
    ideal, model = instance.ideal(), CostModel(algorithm_1_bound=bound)
    context, set_up_ms = cpu_timed(DeuringContext, instance.p)
    J, ideal_ms = cpu_timed(cheapest_equivalent_ideal, ideal, cost_model=model, seed=0)
    points, kernel_ms = cpu_timed(ideal_to_kernel_generators, J, variant=variant, context=context)
    N, alpha = two_element_form(J)
    orders = [ell**e for ell, e in N.factor()]
    require([G.order() for G in points] == orders, variant)
    require(not any(context.start.evaluate(alpha, G) for G in points), variant)
    record: Record = {"ideal_ms": round(set_up_ms + ideal_ms, 1), "kernel_ms": kernel_ms}
    if variant == VARIANTS[-1]:
        phi, record["chain_ms"] = cpu_timed(isogeny_from_generators, context.start.curve, points)
        record["j"] = invariant_of(phi.codomain())
    return record


def _default(instance: Instance) -> Record:
    """These are the steps of curve_from_ideal."""
    ideal = instance.ideal()
    context, set_up_ms = cpu_timed(DeuringContext, instance.p)
    J, ideal_ms = cpu_timed(cheapest_equivalent_ideal, ideal, seed=0)
    _, kernel_ms = cpu_timed(ideal_to_kernel_generators, J, variant="shared", context=context)
    phi, chain_ms = cpu_timed(ideal_to_isogeny, J, context=context)
    times = {"ideal_ms": round(set_up_ms + ideal_ms, 1), "kernel_ms": kernel_ms}
    return times | {"chain_ms": chain_ms, "j": invariant_of(phi.codomain())}


def measure(case: Record, settings: Settings) -> Record:
    p = (
        _QUICK_PRIME
        if settings.quick
        else int(getattr(parameters, f"CCP24_{case['prime'].upper()}"))
    )
    instance = Instance(p, settings.generator(case).getrandbits(32))
    calls: dict[str, Callable[[], Any]] = {
        variant: partial(_paper, instance, case["algorithm_1_bound"], variant)
        for variant in VARIANTS
    }
    record = {name: in_new_process(call) for name, call in calls.items()}
    record["default"] = in_new_process(partial(_default, instance))
    require(record["default"]["j"] == record[VARIANTS[-1]]["j"], "the default, or from Algorithm 4")
    return {"p": hex(p), **record}


def _measured(records: list[Record]) -> dict[str, dict[str, tuple[float, float]]]:
    def seconds(record: Record, name: str) -> tuple[float, float]:
        own = record[name]
        chain_ms = own.get("chain_ms", record[VARIANTS[-1]]["chain_ms"])
        return own["kernel_ms"] / 1000, (own["ideal_ms"] + own["kernel_ms"] + chain_ms) / 1000

    def means(group: list[Record], name: str) -> tuple[float, float]:
        kernel, whole = zip(*(seconds(record, name) for record in group), strict=True)
        return mean(kernel), mean(whole)

    groups = {key: list(group) for key, group in groupby(records, lambda r: r["case"]["prime"])}
    return {key: {n: means(g, n) for n in (*VARIANTS, "default")} for key, g in groups.items()}


def tables(records: list[Record]) -> list[Table]:
    measured, rows = _measured(records), []
    for source, times in ((", as published", PUBLISHED), ("", measured)):
        names = list(times[next(iter(measured))])
        cells = {name: [t for prime in measured for t in times[prime][name]] for name in names}
        rows += [[name + source, *map(figures, cells[name])] for name in names]
        for name in names[1:]:
            saved = (1 - t / full for t, full in zip(cells[name], cells[names[0]], strict=True))
            rows.append([f"saved by {name}{source}", *(f"{share:.0%}" for share in saved)])
    caption = (
        f"CPU seconds at {int(records[0]['p'], 16).bit_length()} bits, from "
        f"{len(records) // len(measured)} random ideal for each prime. Published rows are means "
        "of 10, from another machine. Savings are against the full basis. Our variants draw "
        "their points by the cofactor identity, and the paper's by Method 1."
    )
    headers = ["Variant", *(f"{p}, {part}" for p in measured for part in ("kernel", "whole"))]
    return [Table(caption, headers, rows)]


def figure(records: list[Record]) -> Figure:
    drawing, measured = Figure(figsize=(10, 4), layout="constrained"), _measured(records)
    panels = {"As published": PUBLISHED, "Measured": measured}
    for axes, (title, times) in zip(drawing.subplots(1, 2), panels.items(), strict=True):
        for offset, name in enumerate((*VARIANTS, "default")):
            places = {
                i + offset / 5: times[p][name] for i, p in enumerate(measured) if name in times[p]
            }
            if places:
                kernel, whole = zip(*places.values(), strict=True)
                axes.bar(list(places), whole, 0.18, color=f"C{offset}", alpha=0.35)
                axes.bar(list(places), kernel, 0.18, color=f"C{offset}", label=name)
        axes.set_xticks([i + 0.3 for i in range(len(measured))], list(measured))
        axes.set(title=title, ylabel="seconds; the kernel step is dark")
    drawing.legend(*axes.get_legend_handles_labels(), loc="outside right upper")
    return drawing


def _experiment(number: int, names: list[str], bound: int, subject: str) -> Experiment:
    title, cases = f"CCP24 Table {number}: {subject}", partial(_cases, names, bound)
    return Experiment(f"ccp24-table{number}", title, cases, measure, tables, figure, warm_up)


TABLE4 = _experiment(4, ["p3923", "p1", "p2"], 0, "the Deuring correspondence")
TABLE5 = _experiment(5, ["p3", "p4", "p5"], 150, "the same, with more primes for Algorithm 1")
