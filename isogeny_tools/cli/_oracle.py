"""``isogeny-tools operations``, ``vectors`` and ``crosscheck``."""

import argparse
import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import Any

from isogeny_tools._arguments import as_choice
from isogeny_tools._files import require_writable, write_text
from isogeny_tools.cli import _options

_EARLY_FINDINGS = 3


def add_operations(parser: argparse.ArgumentParser) -> None:
    parser.description = "List the operations, or describe one with its inputs and its edge cases."
    parser.add_argument("operation", nargs="?", metavar="OPERATION")
    parser.add_argument("--plugin", action="append", default=[], metavar="MODULE")
    parser.set_defaults(run=_operations)


def _add_cases(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("operation", metavar="OPERATION", help="isogeny-tools operations lists them")
    add(
        "--prime",
        action="append",
        metavar="P",
        help="a number, a name like p434, or toy or real for those default ones; repeatable",
    )
    add("--count", type=int, metavar="N", help="default: each family a few times at each prime")
    add("--no-edges", action="store_true", help="only random cases")
    add("--seed", type=int, default=0, metavar="N")
    _options.add_plugins_and_workers(parser)


def add_vectors(parser: argparse.ArgumentParser) -> None:
    parser.description = "Write test vectors. Repeat the command to go on with an interrupted file."
    _add_cases(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser.add_argument(
        "--format",
        choices=("json", "c", "requests"),
        help="default: c for a FILE.h, requests for a FILE.jsonl, else json",
    )
    parser.set_defaults(run=_vectors)


def add_crosscheck(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s OPERATION [options] -- PROGRAM [ARGUMENT ...]"
    parser.description = (
        'Send a program one line for each case, {"id":1,"operation":...,"input":{...}}, and check '
        'its line, {"id":1,"output":{...}}. For the output it may put an "error" or "skip".'
    )
    parser.epilog = "Exit status: 0 all agree, 1 some differ, 2 nothing could be checked."
    _add_cases(parser)
    add = parser.add_argument
    add("--timeout", type=float, default=10, metavar="SECONDS", help="for each case; default: 10")
    add(
        "--replay",
        action="append",
        metavar="CASE",
        help="run a case that a report names; repeatable",
    )
    add(
        "--journal", metavar="FILE", help="keep finished cases here, to go on after an interruption"
    )
    add("--csv", metavar="FILE", help="also write the findings here")
    _options.add_strict(parser)
    _options.add_json(parser)
    parser.set_defaults(run=_crosscheck)


def _operation(options: argparse.Namespace) -> Any:
    registry = _options.registry_of(options)
    return registry[as_choice(options.operation, "operation", registry)]


def _operations(options: argparse.Namespace) -> int:
    if options.operation:
        print(_operation(options))
    else:
        print(
            "\n".join(f"{op.name:<20}{op.summary}" for op in _options.registry_of(options).values())
        )
    return 0


def _choice_of_cases(options: argparse.Namespace) -> dict[str, Any]:
    return {"primes": options.prime, "count": options.count, "edges": not options.no_edges}


def _vectors(options: argparse.Namespace) -> int:
    from isogeny_tools.oracle._cases import plan
    from isogeny_tools.oracle._vectors import vector_lines, write_vectors

    operation, chosen = _operation(options), _choice_of_cases(options)
    with _options.executor_of(options) as executor:
        common = {"format": options.format, "seed": options.seed, "executor": executor}
        if options.output in (None, "-"):
            sys.stdout.writelines(
                vector_lines(operation, plan(operation, **chosen), journal=None, **common)
            )
        else:
            number = write_vectors(operation, options.output, **chosen, **common)
            print(f"Wrote {number} cases to {options.output}")
    return 0


@contextmanager
def _ending_tidily() -> Iterator[None]:
    """Take SIGTERM as an interruption, so that a program that loops does not outlive us."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous or signal.SIG_DFL)


def _crosscheck(options: argparse.Namespace) -> int:
    from isogeny_tools.oracle import crosscheck

    if not options.program:
        raise ValueError("name the program after --, as in: crosscheck xdbl -- ./adapter")
    operation, seen = _operation(options), count()
    if options.csv:
        require_writable(options.csv)

    def progress(finding: Any) -> None:
        if (
            finding.kind == "hang" and next(seen) < _EARLY_FINDINGS
        ):  # the report may be long in coming
            print(f"{finding.case.name}: hang: {finding.reason}", file=sys.stderr)

    settings = {
        key: getattr(options, key) for key in ("seed", "strict", "timeout", "replay", "journal")
    }
    with _ending_tidily(), _options.executor_of(options) as executor:
        settings |= {"executor": executor, "progress": progress, **_choice_of_cases(options)}
        report = crosscheck(operation, options.program, **settings)
    if report.replay:
        kept = [f"--plugin={name}" for name in options.plugin]
        kept += [f"--timeout={options.timeout:g}"] * (options.timeout != 10)
        report = replace(
            report, replay=report.replay.replace(" -- ", f" {shlex.join([*kept, '--'])} ", 1)
        )
    if options.csv:
        write_text(options.csv, [report.to_csv()])
    return _options.finish(report, options)
