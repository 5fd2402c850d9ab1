"""The outcome of a check, and how it prints."""

import csv
import html
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from io import StringIO
from typing import Any

from isogeny_tools.oracle._answers import Answer
from isogeny_tools.oracle._cases import Case
from isogeny_tools.oracle._diagnosis import diagnose
from isogeny_tools.oracle._operation import Operation
from isogeny_tools.oracle._subject import Ask

#: A case, the answer to it, and what ``judge`` said.
Outcome = tuple[Case, Answer, str, str]
_SAMPLES, _SHOWN_GROUPS, _SHOWN_LENGTH = 24, 12, 600


@dataclass(frozen=True)
class Finding:
    """A case that failed, what it ``probes``, and the JSON that was ``given``, if any was.

    ``kind`` is wrong, refused, accepted, crash, hang, flood, nonsense or missing.
    """

    case: Case
    probes: str
    kind: str
    reason: str
    given: Any = None


def finding_of(operation: Operation, outcome: Outcome) -> Finding:
    case, answer, kind, reason = outcome
    family = operation.families().get(case.label)
    given = answer.value if answer.kind == "output" else None
    return Finding(case, family.probes if family else "", kind, reason, given)


def size_of(case: Case) -> tuple[int, int, str]:
    text = json.dumps(case.input)
    return case.p, len(text.replace("0", "")), text


def _as_text(cell: Any) -> str:
    """A spreadsheet runs a cell that begins like a formula."""
    text = str(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _json(data: Any) -> str:
    text = json.dumps(data)
    return text if len(text) <= _SHOWN_LENGTH else f"{text[:_SHOWN_LENGTH]}..."


@dataclass(frozen=True)
class Report:
    """True exactly if some case passed and none failed.

    ``convention`` names a difference of convention that explains the findings, and ``diagnosis``
    describes it. ``smallest`` is the least finding of the family that fails most, perhaps shrunk,
    and ``replay`` runs it again.
    """

    operation: str
    passed: int
    skipped: int
    findings: tuple[Finding, ...]
    convention: str | None = None
    diagnosis: str | None = None
    smallest: Finding | None = None
    replay: str | None = None

    def __bool__(self) -> bool:
        return self.passed > 0 and not self.findings

    def to_json(self) -> dict[str, Any]:
        """Return all of it, with a ``version``, for ``json.dumps``."""
        return {"version": 1, "agrees": bool(self), **asdict(self)}

    def to_csv(self) -> str:
        """Return a row for each finding. No cell is a formula."""
        rows = [(f.case.id, f.case.name, f.case.label, f.kind, f.reason) for f in self.findings]
        writer = csv.writer(text := StringIO(), lineterminator="\n")
        writer.writerow(("id", "case", "label", "kind", "reason"))
        writer.writerows([*map(_as_text, row)] for row in rows)
        return text.getvalue()

    def _headline(self) -> str:
        text = f"{self.operation}: {self.passed} of {self.passed + len(self.findings)} cases agree"
        return text + f", and {self.skipped} were skipped" * (self.skipped > 0)

    def _groups(self) -> list[tuple[str, ...]]:
        groups = Counter((f.kind, f.case.label, f.probes) for f in self.findings)
        return [(str(n), *group) for group, n in groups.most_common(_SHOWN_GROUPS)]

    def _details(self) -> list[str]:
        lines = [f"Diagnosis: {self.convention}: {self.diagnosis}."] if self.convention else []
        if found := self.smallest:
            expected = "a refusal" if found.case.output is None else _json(found.case.output)
            lines += [
                f"Smallest: {found.case.name}: {found.kind}"
                + f": {found.reason}" * bool(found.reason),
                f"  input     {_json(found.case.input)}",
                f"  expected  {expected}",
                *[f"  given     {_json(found.given)}"] * (found.given is not None),
            ]
        return lines + [f"Replay: {self.replay}"] * bool(self.replay)

    def __repr__(self) -> str:
        rows = (f"{n:>5} {kind:<8} {label}: {probes}" for n, kind, label, probes in self._groups())
        return "\n".join([self._headline(), *rows, *self._details()])

    def _repr_html_(self) -> str:
        cells = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in self._groups())
        table = "".join(f"<tr>{row}</tr>" for row in cells)
        details = html.escape("\n".join(self._details()))
        return f"<b>{html.escape(self._headline())}</b><table>{table}</table><pre>{details}</pre>"


def _spread(outcomes: Iterable[Outcome]) -> list[tuple[Case, Answer]]:
    """Take the first of each prime and family, then the second, with the largest primes first."""
    seen: Counter[tuple[int, str]] = Counter()
    ranked = []
    for case, answer, *_ in outcomes:
        seen[case.p, case.label] += 1
        ranked.append((seen[case.p, case.label], -case.p, case.id, (case, answer)))
    return [sample for *_, sample in sorted(ranked)[:_SAMPLES]]


def report_of(
    operation: Operation, outcomes: Sequence[Outcome], ask: Ask | None, strict: bool
) -> Report:
    failed = [outcome for outcome in outcomes if outcome[2] not in ("pass", "skip")]
    passed = [outcome for outcome in outcomes if outcome[2] == "pass"]
    findings = tuple(finding_of(operation, outcome) for outcome in failed)
    found = None
    if any(finding.kind in ("wrong", "refused") for finding in findings):
        answering = (outcome for outcome in failed if outcome[2] != "hang")
        found = diagnose(operation, _spread(answering) + _spread(passed), ask, strict)
    convention, diagnosis = found or (None, None)
    # Random cases at a tiny prime also stray onto an edge, and their label would not name it.
    often = Counter(finding.case.label for finding in findings)
    smallest = min(findings, key=lambda f: (-often[f.case.label], size_of(f.case)), default=None)
    skipped = len(outcomes) - len(passed) - len(failed)
    return Report(operation.name, len(passed), skipped, findings, convention, diagnosis, smallest)
