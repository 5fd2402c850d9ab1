"""Tables 1 to 3: operations in F_p, from the counting field."""

from collections.abc import Callable
from dataclasses import asdict
from statistics import mean
from typing import Any

from matplotlib.figure import Figure

from experiments.frame import Experiment, Record, Settings, Table, require
from isogeny_tools import dlog, pairing, sidh, torsion
from isogeny_tools.arith import CountingField
from isogeny_tools.cost import OperationCounts

#: The step of Costello et al., that of the paper, and their printed ratio.
MILLER = {
    "2, one": ("56m + 3s + 99a", "40m + 102a", 0.685),
    "2, two": ("75m + 5s + 131a", "57m + 136a", 0.722),
    "2, two entangled": ("75m + 5s + 131a", "55m + 126a", 0.696),
    "3, one": ("103m + 6s + 188a", "72m + 2s + 200a", 0.683),
    "3, two": ("137m + 6s + 248a", "104m + 2s + 266a", 0.756),
}
COSTELLO_STEP = {
    "2, one": 58.4,
    "2, two": 79,
    "2, two entangled": 79,
    "3, one": 107.8,
    "3, two": 141.8,
}
#: By l, and by the window; "nested" is Costello et al., and "3, single" has a single array.
LOGARITHMS = {
    2: {"nested": 8271.6, "1": 4958.4, "3": 3127.9, "6": 2103.7, "3, single": 4453.9},
    3: {"nested": 7999.2, "1": 4507.6, "3": 2638.1, "6": 1739.8},
}
CHALLENGES = 40


def parameters_of(settings: Settings) -> sidh.SIDHParameters:
    return sidh.SIDHParameters(33, 19) if settings.quick else sidh.P751


def owner_of(ell: int) -> str:
    """Return the party whose key holds points of order l^e."""
    return "bob" if ell == 2 else "alice"


def weighted(counts: Record) -> float:
    return float(counts["multiplications"] + 0.8 * counts["squarings"])


def counted(field: CountingField, call: Callable[[], Any]) -> tuple[Any, OperationCounts]:
    field.reset()
    return call(), field.prime_subfield().counts


def logarithm_cost(
    table: dlog.LogTable, solve: Callable[[Any], Any], case: Record, settings: Settings
) -> float:
    """Return the mean cost of ``solve`` in products, for a table whose base is counted."""
    rng, g, costs = settings.generator(case), table.g, []
    for _ in range(2 if settings.quick else CHALLENGES):
        c = g.parent()(g.value() ** (d := rng.randrange(table.ell**table.e)))
        found, counts = counted(g.parent(), lambda: solve(c))  # noqa: B023
        require(found == d, "a logarithm")
        costs.append(weighted(asdict(counts)))
    return round(mean(costs), 1)


def counted_table(ell: int, settings: Settings, **options: Any) -> dlog.LogTable:
    parameters = parameters_of(settings)
    own = parameters.log_table(owner_of(ell), 1)
    return dlog.LogTable(CountingField(parameters.field)(own.g), ell, own.e, **options)


def _step(case: Record, settings: Settings) -> Record:
    """The loop of [l]P has one step less, and l times the exponent of its last power."""
    parameters, (ell, kind) = parameters_of(settings), case["step"].split(", ")
    _, key = sidh.generate_key_pair(parameters, owner_of(int(ell)), seed=settings.seed)
    (P, _), field = key.points(), CountingField(parameters.field)
    e, points = (
        parameters.e2 if ell == "2" else parameters.e3,
        torsion.entangled_basis(key.A, clear_cofactor=False),
    )
    function: Any = pairing.simultaneous_tate2 if ell == "2" else pairing.simultaneous_tate3
    if "entangled" in kind:
        function = pairing.entangled_tate2
    others = list(points)[: 1 if kind == "one" else 2]
    whole, shorter = (
        counted(field, lambda R=R: function(R, others, e, counting_field=field))[1]  # type: ignore[misc]
        for R in (P, int(ell) * P)
    )
    power = dlog.cyclotomic_square if ell == "2" else dlog.cyclotomic_cube
    counts, extra = whole - shorter, counted(field, lambda: power(field(1)))[1]
    for _ in others:
        counts += extra
    return {"counts": asdict(counts), "r": points.hints[1]}


def cases(settings: Settings) -> list[Record]:
    logarithms = [{"l": ell, "method": method} for ell, row in LOGARITHMS.items() for method in row]
    return [{"step": step} for step in MILLER] + logarithms


def measure(case: Record, settings: Settings) -> Record:
    if "step" in case:
        return _step(case, settings)
    window, _, single = case["method"].replace("nested", "1").partition(", ")
    table = counted_table(case["l"], settings, window=int(window), single_array=bool(single))

    def nested(c: Any) -> Any:
        return dlog.nested_pohlig_hellman(c, table.g, table.ell, table.e)

    solve = nested if case["method"] == "nested" else table.log
    return {"e": table.e, "m": logarithm_cost(table, solve, case, settings)}


def _label(method: str) -> str:
    return (
        "Costello et al." if method == "nested" else f"w = {method}".replace("single", "one array")
    )


def tables(records: list[Record]) -> list[Table]:
    found = []
    for number, ell in ((1, "2"), (2, "3")):
        rows = [
            [
                name[3:],
                *map(str, MILLER[name]),
                str(OperationCounts(**r["counts"])),
                f"{weighted(r['counts']) / COSTELLO_STEP[name]:.3f}",
            ]
            for r in records
            if (name := r["case"].get("step", "")).startswith(ell)
        ]
        headers = ["Pairings", "Costello et al.", "printed", "printed ratio", "counted", "ratio"]
        caption = f"Table {number}: one step of Miller's loop for l = {ell}. Ratios take s = 0.8m."
        found.append(Table(caption, headers, rows))
    rows = [
        [
            f"{r['case']['l']}^{r['e']}",
            _label(r["case"]["method"]),
            f"{printed:.1f}",
            f"{r['m']:.1f}",
            f"{r['m'] / printed - 1:+.1%}",
        ]
        for r in records
        if (printed := LOGARITHMS.get(r["case"].get("l"), {}).get(r["case"].get("method")))
    ]
    caption = "Table 3: the mean cost of a random logarithm, in m, with s = 0.8m."
    return [*found, Table(caption, ["Order", "Method", "printed", "counted", "Difference"], rows)]


def figure(records: list[Record]) -> Figure:
    drawing = Figure(figsize=(10, 3.6), layout="constrained")
    for axes, (ell, printed) in zip(drawing.subplots(1, 2), LOGARITHMS.items(), strict=True):
        ours = [r["m"] for r in records if r["case"].get("l") == ell]
        axes.bar([i - 0.2 for i in range(len(ours))], list(printed.values()), 0.4, label="printed")
        axes.bar([i + 0.2 for i in range(len(ours))], ours, 0.4, label="counted")
        axes.set_xticks(range(len(ours)), map(_label, printed), fontsize="small")
        axes.set(title=f"A logarithm, for l = {ell}", ylabel="products in $F_p$")
        axes.legend()
    return drawing


EXPERIMENT = Experiment(
    "zsp18-counts", "ZSP+18 Tables 1 to 3: operations", cases, measure, tables, figure
)
