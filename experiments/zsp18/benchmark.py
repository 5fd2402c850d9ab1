"""The tools of key compression beside stock Sage."""

from collections.abc import Callable
from statistics import mean
from typing import Any

from matplotlib.figure import Figure
from sage.rings.integer import Integer

from experiments.frame import Experiment, Record, Settings, Table, figures, require, timed
from experiments.zsp18.counts import parameters_of
from isogeny_tools import arith, dlog, pairing, sidh, torsion

#: Each job, with our call, Sage's, and the target.
JOBS = {
    "basis": ("torsion_basis", "E.abelian_group, then E.torsion_basis", 10),
    "logarithm": ("discrete_log, with no table", "c.log(g, order)", 10),
    "isogeny": ("prime_power_isogeny", "E.isogeny(K, algorithm='factored')", 10),
    "Bob's compression": ("compress", "that basis, and log of two points", 8),
    "Alice's compression": ("compress", "the same, for l = 3", 8),
    "coordinates": ("coordinates", "R.log([P, Q])", None),
    "pairing": ("tate_pairing", "PARI's, by P.tate_pairing", 1),
}
KEYS = 10


def cases(settings: Settings) -> list[Record]:
    return [{"index": index} for index in range(1 if settings.quick else KEYS)]


def _curve(key: sidh.PublicKey) -> Any:
    """Sage is told the order, and every point knows its own."""
    E = arith.montgomery_curve(key.A)
    E.set_order((Integer(key.parameters.p) + 1) ** 2, check=False)
    E.__pari__().ellcard()  # PARI is not told, and would count the points in the timed call
    return E


def _basis_by_sage(E: Any, n: Integer) -> Any:
    """Sage's fastest way, several times its default. E must be new: PARI keeps its generators."""
    E.abelian_group()
    return E.torsion_basis(n)


def _compression_by_sage(E: Any, points: Any, n: Integer) -> Any:
    basis = _basis_by_sage(E, n)
    return basis, [P.log(basis) for P in points]


def _contest(parameters: sidh.SIDHParameters, seed: int) -> Record:
    (_, bob), (secret, alice) = (
        sidh.generate_key_pair(parameters, x, seed=seed) for x in ("bob", "alice")
    )
    E, n, e, (P, Q), record = (
        _curve(bob),
        Integer(2) ** parameters.e2,
        parameters.e2,
        bob.points(),
        {},
    )

    def both(job: str, ours: Callable[[], Any], sage: Callable[[], Any]) -> tuple[Any, Any]:
        (first, ours_ms), (second, sage_ms) = timed(ours), timed(sage)
        record[job] = {"ours": ours_ms, "sage": sage_ms}
        return first, second

    for R, S in both(
        "basis", lambda: torsion.torsion_basis(E, n, seed=seed), lambda: _basis_by_sage(E, n)
    ):
        require(R.weil_pairing(S, n) ** (n // 2) == -1, "a basis")
    g, other = both(
        "pairing", lambda: pairing.tate_pairing(P, Q, n), lambda: P.tate_pairing(Q, n, 2)
    )
    c, K = g**secret, P + secret * Q
    K.set_order(n, check=False)
    logs = both("logarithm", lambda: dlog.discrete_log(c, g, n), lambda: c.log(g, n))
    pairs = both("coordinates", lambda: pairing.coordinates(K, (P, Q)), lambda: K.log([P, Q]))
    phi, psi = both(
        "isogeny",
        lambda: arith.prime_power_isogeny(bob.A, K, 2, e),
        lambda: E.isogeny(K, algorithm="factored"),
    )
    require(g == other and logs == (secret, secret), "a pairing or a logarithm")
    require(tuple(pairs[0]) == tuple(pairs[1]) == (1, secret), "coordinates")
    require(arith.j_invariant(phi.codomain) == psi.codomain().j_invariant(), "an isogeny")
    _, other_bob = sidh.generate_key_pair(parameters, "bob", seed=seed + 2**32)
    for job, key in (("Bob's compression", other_bob), ("Alice's compression", alice)):
        curve, points = _curve(key), key.points()
        small, (basis, rows) = both(
            job,
            lambda: sidh.compress(key),  # noqa: B023
            lambda: _compression_by_sage(curve, points, points[0].order()),  # noqa: B023
        )
        require([a * basis[0] + b * basis[1] for a, b in rows] == list(points), "Sage's log")
        require(sidh.shared_secret(5, small) == sidh.shared_secret(5, key), "compress")
    return record


def measure(case: Record, settings: Settings) -> Record:
    parameters = parameters_of(settings)
    if case["index"] == 0:
        _contest(parameters, -1)  # imports, coercions, Sage's proof that p is prime, and our tables
    bits = int(parameters.p).bit_length()
    return {"bits": bits, "ms": _contest(parameters, settings.generator(case).getrandbits(32))}


def _means(records: list[Record], job: str) -> tuple[float, float]:
    return mean(r["ms"][job]["ours"] for r in records), mean(r["ms"][job]["sage"] for r in records)


def tables(records: list[Record]) -> list[Table]:
    rows = []
    for job, (our_call, sage_call, target) in JOBS.items():
        ours, sage = _means(records, job)
        verdict = f"{target}: {'met' if sage >= target * ours else 'missed'}" if target else ""
        rows.append(
            [job, our_call, figures(ours), sage_call, figures(sage), figures(sage / ours), verdict]
        )
    caption = (
        f"Mean milliseconds over {len(records)} keys at {records[0]['bits']} bits, for the "
        "order 2^e2 unless it says otherwise. Our calls make all their checks."
    )
    return [Table(caption, ["Job", "Ours", "ms", "Sage", "ms", "Times faster", "Target"], rows)]


def figure(records: list[Record]) -> Figure:
    drawing = Figure(figsize=(7, 3.6), layout="constrained")
    axes = drawing.subplots()
    for index, label in enumerate(("ours", "Sage")):
        axes.semilogx([_means(records, job)[index] for job in JOBS], list(JOBS), "o", label=label)
    axes.set(xlabel="milliseconds")
    axes.invert_yaxis()
    axes.grid(alpha=0.3)
    axes.legend()
    return drawing


EXPERIMENT = Experiment(
    "sidh-benchmark", "Key compression beside Sage", cases, measure, tables, figure
)
