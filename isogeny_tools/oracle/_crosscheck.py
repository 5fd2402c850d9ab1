"""Run cases past another implementation."""

import os
import shlex
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools.oracle._answers import Answer, judge
from isogeny_tools.oracle._cases import (
    TOY_BITS,
    Case,
    Primes,
    Slot,
    build,
    in_chunks,
    named_slot,
    plan,
    read_primes,
)
from isogeny_tools.oracle._fingerprint import of_program, of_python
from isogeny_tools.oracle._journal import journalled
from isogeny_tools.oracle._operation import Operation
from isogeny_tools.oracle._program import earlier_cases
from isogeny_tools.oracle._registry import portable, read_operation
from isogeny_tools.oracle._report import Finding, Outcome, Report, finding_of, report_of, size_of
from isogeny_tools.oracle._subject import Ask, Subject, asking, read_subject

_SMALL_PRIMES = (7, 11, 19, 23, 31, 43, 47, 59, 71)
_TRIES_AT_A_PRIME, _MAX_TIMEOUT = 12, 10**6


def _outcome(operation: Operation, case: Case, ask: Ask, strict: bool) -> Outcome:
    answer = ask(case)
    return case, answer, *judge(operation, case, answer, strict)


def _run_chunk(
    operation: Any, subject: Subject, seed: int, strict: bool, timeout: float, slots: Sequence[Slot]
) -> list[Any]:
    operation = read_operation(operation)
    with asking(operation, subject, timeout) as ask:
        outcomes = [_outcome(operation, build(operation, seed, s), ask, strict) for s in slots]
    return [(astuple(case), *rest) for case, *rest in outcomes]


def _shrunk(operation: Operation, found: Finding, ask: Ask, seed: int, strict: bool) -> Finding:
    """Draw from the same family at ever larger toy primes, until a case fails in the same way."""
    toys = [p for p in read_primes(operation, None) if p.bit_length() <= TOY_BITS]
    for p in sorted({*_SMALL_PRIMES, *toys}) if found.kind != "hang" else ():
        if p > found.case.p:
            break
        try:
            operation.require(p)
            drawn = [
                build(operation, seed, Slot(1, p, found.case.label, n))
                for n in range(_TRIES_AT_A_PRIME)
            ]
        except ValueError:
            continue
        for case in sorted(drawn, key=size_of):
            outcome = _outcome(operation, case, ask, strict)
            if outcome[2] == found.kind:
                return finding_of(operation, outcome)
            if outcome[2] in ("skip", "hang"):
                break
    return found


def _fingerprints(operation: Operation, subject: Subject) -> list[Any]:
    of_subject = of_python(subject) if callable(subject) else of_program(subject)
    return [of_python(portable(operation)), of_subject]


def _replay(operation: Operation, subject: Subject, found: Finding, seed: int, strict: bool) -> str:
    name = found.case.name
    if callable(subject):
        function = getattr(subject, "__name__", "<>")
        words = [repr(operation.name) if portable(operation) is not operation else "operation"]
        words += ["function" if "<" in function else function, f"replay={name!r}", f"seed={seed}"]
        return f"oracle.crosscheck({', '.join(words + ['strict=True'] * strict)})"
    earlier = [word for case in earlier_cases(found.reason) for word in ("--replay", case)]
    options = [*earlier, "--replay", name, f"--seed={seed}", *["--strict"] * strict]
    return shlex.join(["isogeny-tools", "crosscheck", operation.name, *options, "--", *subject])


def crosscheck(
    operation: Operation | str,
    subject: Subject,
    *,
    primes: Primes = None,
    count: int | None = None,
    edges: bool = True,
    seed: int = 0,
    strict: bool = False,
    timeout: float = 10,
    replay: str | Sequence[str] | None = None,
    executor: Executor | None = None,
    journal: str | os.PathLike[str] | None = None,
    progress: Callable[[Finding], object] | None = None,
) -> Report:
    """Compare a function or a program with ours, on the :func:`cases` of an operation.

    A function gets the inputs by name, as Sage objects, and returns the output, or a tuple of
    them. It refuses an input with ``ValueError``, and skips a case with ``NotImplementedError``. A
    program is a list of words, and is started without a shell. Each case has ``timeout`` seconds.

    Answers are compared as mathematics, or if ``strict`` as text. Unless ``primes`` are given, a
    finding is shrunk to a small prime. ``replay`` names a case to run alone, or several to run in
    turn. ``journal`` is a file that keeps finished cases until the run ends, so that an interrupted
    one can go on. ``progress`` is called with each finding as it comes.

    >>> def root(p, x):
    ...     return r if (r := x ** ((p + 1) // 4)) ** 2 == x else None
    >>> crosscheck("sqrt_fp", root, primes=[431, "p434"])
    sqrt_fp: 48 of 48 cases agree
    >>> crosscheck("sqrt_fp", root).smallest.case.p
    13
    """
    operation, subject = read_operation(operation), read_subject(subject)
    seed, strict, timeout = as_integer(seed, "seed"), bool(strict), float(timeout)
    if not 0 < timeout <= _MAX_TIMEOUT:
        raise ValueError(f"the timeout must be positive, and at most {_MAX_TIMEOUT} s")
    names = [replay] if isinstance(replay, str) else replay or []
    slots = [named_slot(operation, name)._replace(id=n) for n, name in enumerate(names, start=1)]
    slots = slots or plan(operation, primes, count, edges)
    tasks = [(portable(operation), subject, seed, strict, timeout, c) for c in in_chunks(slots)]
    run = [*_fingerprints(operation, subject), seed, strict, timeout, slots] if journal else []
    path, outcomes = Path(journal) if journal else None, []
    for _, chunk in journalled(_run_chunk, tasks, executor, path, run):
        for case, answer, kind, reason in chunk:
            outcomes.append((Case(*case), Answer(*answer), kind, reason))
            if progress and kind not in ("pass", "skip"):
                progress(finding_of(operation, outcomes[-1]))
    outcomes.sort(key=lambda outcome: outcome[0].id)
    with asking(operation, subject, timeout) as ask:
        report = report_of(operation, outcomes, ask, strict)
        if found := report.smallest:
            if primes is None and not replay:
                found = _shrunk(operation, found, ask, seed, strict)
            command = _replay(operation, subject, found, seed, strict)
            report = replace(report, smallest=found, replay=command)
    if path:
        path.unlink()
    return report


def assert_agrees(operation: Operation | str, subject: Subject, **options: Any) -> None:
    """Run :func:`crosscheck` in a test: raise ``AssertionError`` with the report if it fails.

    >>> assert_agrees("sqrt_fp", lambda p, x: x.sqrt() if x.is_square() else None, primes="toy")
    """
    __tracebackhide__ = True  # pytest then points at the caller
    if not (report := crosscheck(operation, subject, **options)):
        raise AssertionError(repr(report))
