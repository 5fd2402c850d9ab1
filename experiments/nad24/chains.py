"""Counts of whole verifications, as records."""

from dataclasses import asdict
from statistics import mean
from typing import Any

from experiments.frame import Record, Settings
from isogeny_tools import cost, sqisign

PHASES = ("basis", "kernel", "isogeny", "challenge")


def record_of(counts: Any) -> Record:
    phases = {phase: asdict(found) for phase, found in counts.by_phase().items()}
    return {"phases": phases, "in_fp2": asdict(counts.total(2))}


def counted_chain(parameters: Any, variant: str, length: int, seed: int) -> Record:
    chain = sqisign.response_chain(parameters, variant, length=length, seed=seed, counts=True)
    return record_of(chain.counts)


def phase_cost(
    group: list[Record], phase: str, model: cost.OperationModel = cost.APRESSQI
) -> float:
    return mean(model.cost(cost.OperationCounts(**record["phases"][phase])) for record in group)


def total_cost(group: list[Record], model: cost.OperationModel = cost.APRESSQI) -> float:
    if model.degree == 2:
        return mean(model.cost(cost.OperationCounts(**record["in_fp2"])) for record in group)
    return sum(phase_cost(group, phase, model) for phase in PHASES)


def signatures_of(settings: Settings) -> dict[str, list[sqisign.SignedMessage]]:
    """Return the first five signatures of each format in the folder of ``--signatures``."""
    if settings.signatures is None:
        return {}
    read = [
        s
        for path in sorted(settings.signatures.glob("*.rsp"))
        for s in sqisign.read_signatures(path)
    ]
    if not read:
        raise ValueError(f"{settings.signatures.absolute()} is not a folder with a .rsp file")
    found = {
        name: [s for s in read if len(s.signature) == n] for name, n in sqisign.FORMATS.items()
    }
    return {name: group[: 1 if settings.quick else 5] for name, group in found.items() if group}
