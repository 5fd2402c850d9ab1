"""What a verification records as it goes: its step, its trace, and its counts by phase."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from isogeny_tools.arith._counting import CountingField, sage_value
from isogeny_tools.arith._types import Element, RawPoint
from isogeny_tools.cost import OperationCounts, OperationModel
from isogeny_tools.cost._counts import require_degree
from isogeny_tools.sqisign._bases import Basis
from isogeny_tools.sqisign._curves import ChainCurve
from isogeny_tools.sqisign._parameters import SQIsignParameters

_PHASES = ("basis", "kernel", "isogeny", "challenge")


@dataclass(frozen=True)
class Block:
    """The isogeny from E_A to ``codomain`` with kernel K, and the basis in which K was written.

    The uncompressed formats have no basis. ``alpha`` is set where it stands for the curve.
    """

    A: Element
    xK: Element
    codomain: Element
    xP: Element | None = None
    xQ: Element | None = None
    alpha: Element | None = None


@dataclass(frozen=True)
class Trace:
    """The ``blocks`` and the named ``values`` of the challenge, as far as verification came."""

    blocks: list[Block] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)


class PhaseCounts:
    """The operations of one verification, in the phases basis, kernel, isogeny and challenge."""

    def __init__(self) -> None:
        self._counts = {d: dict.fromkeys(_PHASES, OperationCounts(degree=d)) for d in (1, 2)}

    def by_phase(self, degree: int = 1) -> dict[str, OperationCounts]:
        """Return the counts in F_p, or with ``degree`` 2 those in F_{p^2}."""
        require_degree(degree)
        return dict(self._counts[degree])

    def total(self, degree: int = 1) -> OperationCounts:
        """Return their sum."""
        return sum(self.by_phase(degree).values(), OperationCounts(degree=degree))

    def cost(self, model: OperationModel) -> float:
        """Return what a model predicts, from the counts of its own degree."""
        return model.cost(self.total(model.degree))

    def __repr__(self) -> str:
        return "\n".join(f"{phase}: {counts}" for phase, counts in self.by_phase().items())


class Run:
    def __init__(self, parameters: SQIsignParameters, *, trace: bool, counts: bool) -> None:
        self.parameters, self.step = parameters, "decoding"
        self.field = CountingField(parameters.field) if counts else parameters.field
        self.trace = Trace() if trace else None
        self.counts = PhaseCounts() if counts else None

    @contextmanager
    def phase(self, phase: str, step: str | None = None) -> Iterator[None]:
        """Book what happens inside. What happens outside every phase is not counted."""
        self.step = step or self.step
        if self.counts is None:
            yield
            return
        self.field.reset()
        try:
            yield
        finally:
            for level in (self.field, self.field.prime_subfield()):
                self.counts._counts[level.degree()][phase] += level.counts

    def note(self, curve: ChainCurve, **values: Any) -> None:
        """Add to the trace. A raw point of this curve is noted by its abscissa."""
        if self.trace is not None:
            self.trace.values.update({name: _plain(curve, x) for name, x in values.items()})

    def note_block(
        self,
        curve: ChainCurve,
        K: RawPoint,
        codomain: ChainCurve,
        basis: Basis | None = None,
        alpha: Element | None = None,
    ) -> None:
        if self.trace is not None:
            values = curve.A, K, codomain.A, basis and basis.P, basis and basis.Q, alpha
            self.trace.blocks.append(Block(*(_plain(curve, x) for x in values)))


def _plain(curve: ChainCurve, x: Any) -> Any:
    if not isinstance(x, tuple):
        return sage_value(x)
    X, Z = map(sage_value, curve.line.store(x))
    return X / Z if Z else None
