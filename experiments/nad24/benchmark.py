"""A verification of NIST's first round, beside AprèsSQI's Python verifier and Sage's isogenies."""

from statistics import mean
from typing import Any

from matplotlib.figure import Figure
from sage.rings.integer import Integer

from experiments.ccp24.peers import has_peer
from experiments.frame import Experiment, Record, Settings, Table, figures, require, timed
from experiments.memory import measure_memory
from experiments.nad24 import peer
from experiments.nad24.chains import signatures_of
from isogeny_tools import arith, sqisign

#: Each peer, with its target.
PEERS = {
    "sage": ("Sage's E.isogeny(K, algorithm='factored'), for the blocks alone", 5),
    "nist": ("AprèsSQI's Python verifier, variant NIST", 1),
    "lwxz": ("the same, variant LWXZ", 1),
}
MEMORY_TARGET_MB, _LENGTH = 100, 14 * 75


def cases(settings: Settings) -> list[Record]:
    real = len(signatures_of(settings).get("round 1", []))
    number = real or (1 if settings.quick else 5)
    # A quick run without signatures has one block, and the peer always runs a whole chain.
    with_peer = has_peer(settings.apressqi, peer.FILE) and (real > 0 or not settings.quick)
    return [{"index": n, "real": real > 0, "peer": with_peer} for n in range(number)]


def _by_sage(block: sqisign.Block) -> float:
    E = arith.montgomery_curve(block.A)
    E.set_order((sqisign.P1973.p + 1) ** 2, check=False)
    K = arith.to_sage_point(block.A, block.xK)
    K.set_order(Integer(2) ** sqisign.P1973.f, check=False)
    codomain, ms = timed(lambda: E.isogeny(K, algorithm="factored").codomain())
    require(codomain.j_invariant() == arith.j_invariant(block.codomain), "Sage, or from our block")
    return ms


def measure(case: Record, settings: Settings) -> Record:
    seed, length = settings.generator(case).getrandbits(32), 75 if settings.quick else _LENGTH
    signed = signatures_of(settings)["round 1"][case["index"]] if case["real"] else None

    def ours(trace: bool) -> Any:
        if signed:
            return sqisign.verify(*signed, trace=trace)
        return sqisign.response_chain(sqisign.P1973, "lwxz", length=length, seed=seed)

    blocks = ours(True).trace.blocks
    _by_sage(blocks[0])  # imports, and Sage's proof that p is prime
    found, ms = timed(ours, False)
    require(found, "verify")
    times = {"ours": ms, "sage": round(sum(map(_by_sage, blocks)), 2)}
    for variant in ("nist", "lwxz") if case["peer"] else ():
        times[variant] = peer.run_peer(settings.apressqi, variant, sqisign.P1973, seed)["ms"]
    if case["index"] > 0:
        return {"ms": times}
    inputs = signed or (bytes(64), b"", bytes(177))  # well formed, so it is checked to the end
    return {"ms": times, "memory": measure_memory("sqisign", [part.hex() for part in inputs])}


def _means(records: list[Record]) -> dict[str, float]:
    return {name: mean(record["ms"][name] for record in records) for name in records[0]["ms"]}


def tables(records: list[Record]) -> list[Table]:
    means = _means(records)
    ours, memory = means.pop("ours"), records[0]["memory"]
    rows = [["sqisign.verify" if records[0]["case"]["real"] else "ours", figures(ours), "", ""]]
    for name, ms in means.items():
        label, target = PEERS[name]
        verdict = f"{target}: {'met' if ms >= target * ours else 'missed'}"
        rows.append([label, figures(ms), figures(ms / ours), verdict])
    extra = memory["total_mb"] - memory["sage_mb"]
    inputs = "real signatures" if records[0]["case"]["real"] else "seeded chains"
    caption = (
        f"Mean milliseconds over {len(records)} {inputs} at p1973. A verification takes "
        f"{figures(extra)} MB beyond Sage, so the target of {MEMORY_TARGET_MB} MB is "
        f"{'met' if extra < MEMORY_TARGET_MB else 'missed'}."
    )
    return [Table(caption, ["", "ms", "Times ours", "Target"], rows)]


def figure(records: list[Record]) -> Figure:
    drawing, means = Figure(figsize=(6, 2.6), layout="constrained"), _means(records)
    axes = drawing.subplots()
    labels = {"ours": "ours", "sage": "Sage", "nist": "AprèsSQI, NIST", "lwxz": "AprèsSQI, LWXZ"}
    axes.barh([labels[name] for name in means], list(means.values()))
    axes.set(xlabel="milliseconds")
    axes.invert_yaxis()
    return drawing


EXPERIMENT = Experiment(
    "sqisign-benchmark", "SQIsign verification beside its peers", cases, measure, tables, figure
)
