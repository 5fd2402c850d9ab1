"""Tables 4 to 7: times, beside the published cycles."""

from collections.abc import Callable
from functools import partial
from statistics import mean
from typing import Any

from matplotlib.figure import Figure

from experiments.frame import Experiment, Record, Settings, Table, figures, require, timed
from experiments.zsp18.counts import owner_of, parameters_of
from isogeny_tools import arith, dlog, pairing, sidh, torsion

#: Megacycles of C code on an Intel i5-6267U. In Table 4: SIDH v2.0 and the paper, for l = 2 and 3.
TABLE4 = {
    "one logarithm": {2: (5.88, 2.57), 3: (4.71, 1.17)},
    "pairing phase": {2: (33.23, 25.37), 3: (37.72, 29.04)},
    "compression": {2: (75.49, 37.07), 3: (79.33, 54.14)},
    "decompression": {2: (28.76, 8.97), 3: (25.95, 12.91)},
}
WINDOWS = {2: 2, 3: 6}
BASES = {
    3: {"3-descent": 19.98, "naive": 17.33, "shared Elligator": 13.63, "shared, and trusted": 7.26},
    2: {"2-descent": 23.77, "entangled": 1.60, "entangled, shared": 0.83},
}
#: Key generation, encapsulation, compression and decompression.
TABLE7 = {
    "p503": (9.1, 15.1, 10.2, 3.06),
    "p751": (27.5, 44.5, 31.7, 8.97),
    "p964": (13570.8, 19406.8, 294.7, 84.45),
}
KEYS = 40

Calls = dict[str, Callable[[], Any]]


def cases(settings: Settings) -> list[Record]:
    indices, primes = (
        range(1 if settings.quick else KEYS),
        list(TABLE7)[: 1 if settings.quick else None],
    )
    return [{"l": ell, "index": i} for ell in (2, 3) for i in indices] + [
        {"prime": prime, "index": i} for prime in primes for i in indices
    ]


def _bases(A: Any, ell: int, hints: Any) -> Calls:
    if ell == 2:
        options: Any = {"clear_cofactor": False, "validate": False}
        return {
            "2-descent": partial(torsion.two_descent_basis, A, validate=False),
            "entangled": partial(torsion.entangled_basis, A, **options),
            "entangled, shared": partial(
                torsion.entangled_basis_from_hints, A, hints, check="none", **options
            ),
        }
    shared = partial(torsion.ternary_basis_from_hints, A, hints, validate=False)
    return {
        "3-descent": partial(torsion.three_descent_basis, A, validate=False),
        "naive": partial(torsion.ternary_basis, A, validate=False),
        "shared Elligator": partial(shared, check="basis"),
        "shared, and trusted": partial(shared, check="none"),
    }


def _phases(key: sidh.PublicKey, ell: int, secret: int) -> tuple[Calls, Calls]:
    """Return each row of Table 4 by the route of Costello et al., and by that of the paper."""
    table, points = key.parameters.log_table(key.party, WINDOWS[ell]), key.points()
    e, c, small = table.e, table.g**secret, sidh.compress(key, window=WINDOWS[ell])
    descent = partial(
        torsion.two_descent_basis if ell == 2 else torsion.three_descent_basis,
        key.A,
        validate=False,
    )
    tate: Any = pairing.simultaneous_tate2 if ell == 2 else pairing.simultaneous_tate3
    R1, R2 = descent()
    own = torsion.entangled_basis(key.A, clear_cofactor=False) if ell == 2 else (R1, R2)

    def five_pairings(R1: Any, R2: Any) -> list[Any]:
        return [*tate(R1, [R2, *points], e), *tate(R2, points, e)]

    def compression() -> list[Any]:
        g, *values = five_pairings(*descent())
        return [dlog.nested_pohlig_hellman(value, g, ell, e) for value in values]

    def decompression() -> Any:
        P, Q = descent()
        return arith.three_point_ladder(key.A, secret, P.x(), Q.x(), difference)

    difference = (R1 - R2).x()
    old = [
        partial(dlog.nested_pohlig_hellman, c, table.g, ell, e),
        partial(five_pairings, R1, R2),
        compression,
        decompression,
    ]
    new = [
        partial(table.log, c),
        lambda: [(pairing.entangled_tate2 if ell == 2 else tate)(P, own, e) for P in points],
        partial(sidh.compress, key, window=WINDOWS[ell], validate=False),
        partial(sidh.shared_kernel, secret, small, check="none", validate=False),
    ]
    require(old[0]() == new[0]() == secret and new[2]() == small, "a route of Table 4")  # type: ignore[operator]
    return dict(zip(TABLE4, old, strict=True)), dict(zip(TABLE4, new, strict=True))  # type: ignore[arg-type]


def _times(calls: Calls) -> Record:
    return {name: timed(call)[1] for name, call in calls.items()}


def _overheads(parameters: Any, seed: int) -> Record:
    """Encapsulation is the sender's key and shared secret. Its hashes are negligible."""
    (b, bob), (a, alice) = (
        sidh.generate_key_pair(parameters, x, seed=seed) for x in ("bob", "alice")
    )
    small, trusting = sidh.compress(bob, window=6), {"check": "none", "validate": False}
    require(sidh.shared_secret(a, small) == sidh.shared_secret(b, alice), "the exchange")
    calls: Calls = {
        "key generation": partial(sidh.public_key, b, parameters, "bob"),
        "encapsulation": lambda: (
            sidh.public_key(a, parameters, "alice"),
            sidh.shared_secret(a, bob, validate=False),
        ),
        "compression": partial(sidh.compress, bob, window=6, validate=False),
        "decompression": partial(sidh.shared_kernel, a, small, **trusting),  # type: ignore[arg-type]
    }
    return _times(calls)


def measure(case: Record, settings: Settings) -> Record:
    parameters, rng = parameters_of(settings), settings.generator(case)
    if "prime" in case:
        return {
            "ms": _overheads(parameters if settings.quick else case["prime"], rng.getrandbits(32))
        }
    ell = case["l"]
    _, key = sidh.generate_key_pair(parameters, owner_of(ell), seed=rng.getrandbits(32))
    old, new = _phases(
        key,
        ell,
        rng.randrange(parameters.log_table(key.party).ell ** parameters.log_table(key.party).e),
    )
    bases = _bases(key.A, ell, sidh.compress(key).hints)
    return {"old": _times(old), "new": _times(new), "bases": _times(bases)}


def _means(records: list[Record], part: str, **case: Any) -> dict[str, float]:
    chosen = [r[part] for r in records if case.items() <= r["case"].items()]
    return {name: mean(times[name] for times in chosen) for name in chosen[0]} if chosen else {}


def _beside(old: float, new: float) -> list[str]:
    return [figures(old), figures(new), f"{old / new:.1f}"]


def tables(records: list[Record]) -> list[Table]:
    rows = [
        [
            name,
            str(ell),
            *_beside(*TABLE4[name][ell]),
            *_beside(*(_means(records, part, l=ell)[name] for part in ("old", "new"))),
        ]
        for ell in (2, 3)
        for name in TABLE4
    ]
    keys = sum(r["case"].get("l") == 2 for r in records)
    headers = [
        "Operation",
        "l",
        "v2.0, Mcycles",
        "paper, Mcycles",
        "Ratio",
        "Costello et al., ms",
        "paper, ms",
        "Ratio",
    ]
    found = [
        Table(
            f"Table 4, as published and as measured. Our times are means over {keys} keys.",
            headers,
            rows,
        )
    ]
    for number, (ell, published) in enumerate(BASES.items(), start=5):
        ours, first = _means(records, "bases", l=ell), next(iter(published))
        rows = [
            [
                name,
                *_beside(published[first], published[name])[1:],
                *_beside(ours[first], ours[name])[1:],
            ]
            for name in published
        ]
        found.append(
            Table(
                f"Table {number}: a basis for l = {ell}.",
                ["Method", "Mcycles", "Ratio", "ms", "Ratio"],
                rows,
            )
        )
    rows = []
    for prime, cycles in TABLE7.items():
        if ours := _means(records, "ms", prime=prime):
            for unit, t in (("Mcycles, published", cycles), ("ms", list(ours.values()))):
                rows.append(
                    [
                        f"{prime}, {unit}",
                        *map(figures, t),
                        f"{t[2] / t[0]:.1%}",
                        f"{t[3] / t[1]:.1%}",
                    ]
                )
    headers = [
        "Prime",
        "Key generation",
        "Encapsulation",
        "Compression",
        "Decompression",
        "On key generation",
        "On encapsulation",
    ]
    return [*found, Table("Table 7: the overhead of compression, with w = 6.", headers, rows)]


def figure(records: list[Record]) -> Figure:
    ratios: dict[str, tuple[float, float]] = {}
    for ell in (2, 3):
        old, new, bases = (_means(records, part, l=ell) for part in ("old", "new", "bases"))
        ratios |= {
            f"{name}, l = {ell}": (row[ell][0] / row[ell][1], old[name] / new[name])
            for name, row in TABLE4.items()
        }
        first, *others = BASES[ell]
        ratios |= {
            f"basis: {name}": (BASES[ell][first] / BASES[ell][name], bases[first] / bases[name])
            for name in others
        }
    drawing = Figure(figsize=(8, 5), layout="constrained")
    axes = drawing.subplots()
    for index, (label, style) in enumerate((("published", "o"), ("measured", "x"))):
        axes.semilogx([pair[index] for pair in ratios.values()], list(ratios), style, label=label)
    axes.set(xlabel="times faster than the route of Costello et al.", xlim=0.9)
    axes.invert_yaxis()
    axes.grid(alpha=0.3, which="both")
    axes.legend()
    return drawing


EXPERIMENT = Experiment(
    "zsp18-times", "ZSP+18 Tables 4 to 7: times", cases, measure, tables, figure
)
