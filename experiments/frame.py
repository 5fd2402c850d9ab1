"""What an experiment consists of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from matplotlib.figure import Figure
from tabulate import tabulate

#: A case, or a case together with what was measured on it. It must survive JSON unchanged.
Record = dict[str, Any]


@dataclass(frozen=True)
class Settings:
    """The paths are peers: a shared library of the CSIDH-512 reference code, and three clones.

    ``signatures`` is a folder of SQIsign's ``.rsp`` files.
    """

    seed: int = 0
    quick: bool = False
    csidh_reference: Path | None = None
    isoext: Path | None = None
    deuring: Path | None = None
    apressqi: Path | None = None
    signatures: Path | None = None

    def generator(self, case: Record) -> Random:
        """Return a generator that depends on the case, and not on which cases ran before it."""
        return Random(f"{self.seed} {sorted(case.items())}")


@dataclass(frozen=True)
class Table:
    """A table of text cells. The first column is aligned left and the others right."""

    caption: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]

    def _render(self, style: str) -> str:
        alignment = ["left"] + ["right"] * (len(self.headers) - 1)
        return tabulate(self.rows, self.headers, style, colalign=alignment, disable_numparse=True)

    def markdown(self) -> str:
        return f"{self.caption}\n\n{self._render('pipe')}\n"

    def latex(self) -> str:
        return f"% {' '.join(self.caption.split())}\n{self._render('latex_booktabs')}\n"

    _repr_markdown_ = markdown


@dataclass(frozen=True)
class Experiment:
    """Independent cases, how to measure one, and how to present all the records."""

    name: str
    title: str
    cases: Callable[[Settings], list[Record]]
    measure: Callable[[Record, Settings], Record]
    tables: Callable[[list[Record]], list[Table]]
    figure: Callable[[list[Record]], Figure]
    #: Runs before the first measurement of a process, so that no case pays for lazy imports.
    warm_up: Callable[[], object] = lambda: None


def timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    """Return the result of one call, and its wall-clock time in milliseconds."""
    start = perf_counter()
    result = function(*arguments, **options)
    return result, round(1000 * (perf_counter() - start), 4)


def require(condition: object, what: str) -> None:
    """Refuse to record a measurement of a wrong answer."""
    if not condition:
        raise RuntimeError(f"wrong answer from {what}")


def figures(x: float) -> str:
    """Round to three significant figures, but keep every digit before the point."""
    return f"{x:,.0f}" if x >= 99.95 or x == 0 else f"{x:#.3g}"
