"""Files of test vectors. vectors.schema.json describes the JSON."""

import json
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import astuple
from pathlib import Path
from typing import Any

from isogeny_tools._arguments import as_choice, as_integer
from isogeny_tools._files import require_writable, write_text
from isogeny_tools.oracle._answers import request_line
from isogeny_tools.oracle._c_header import header_lines
from isogeny_tools.oracle._cases import Case, Primes, Slot, build, in_chunks, plan
from isogeny_tools.oracle._fingerprint import of_python
from isogeny_tools.oracle._journal import journalled
from isogeny_tools.oracle._operation import Operation
from isogeny_tools.oracle._registry import portable, read_operation

FORMAT, VERSION = "isogeny_tools.vectors", 1
_SUFFIXES = {".h": "c", ".jsonl": "requests"}


def _build_chunk(operation: Any, seed: int, slots: Sequence[Slot]) -> list[Any]:
    return [astuple(build(read_operation(operation), seed, slot)) for slot in slots]


def _test(case: Case) -> str:
    test = {"tcId": case.id, "comment": case.name, "flags": [case.label], "input": case.input}
    result = "invalid" if case.output is None else "valid"
    return "      " + json.dumps({**test, "output": case.output, "result": result})


def _json_lines(operation: Operation, cases: Sequence[Case], seed: int) -> Iterator[str]:
    """One test to a line, so that two files can be compared line by line."""
    heading = {
        "format": FORMAT,
        "version": VERSION,
        "schema": "vectors.schema.json",
        "algorithm": operation.name,
        "header": repr(operation).splitlines()[:2],
        "seed": seed,
        "numberOfTests": len(cases),
        "notes": {label: {"description": e.probes} for label, e in operation.families().items()},
    }
    yield json.dumps(heading, indent=2).removesuffix("\n}") + ',\n  "testGroups": ['
    groups: dict[str, list[Case]] = {}
    for case in cases:
        groups.setdefault(case.input["p"], []).append(case)
    for place, (p, group) in enumerate(groups.items()):
        yield "," * (place > 0) + f'\n    {{"p": "{p}", "tests": ['
        yield from ("," * (n > 0) + "\n" + _test(case) for n, case in enumerate(group))
        yield "\n    ]}"
    yield "\n  ]\n}\n"


def _request_lines(operation: Operation, cases: Sequence[Case], seed: int) -> Iterator[str]:
    return (request_line(operation, case) for case in cases)


_WRITERS = {"json": _json_lines, "c": header_lines, "requests": _request_lines}


def vector_lines(
    operation: Operation,
    slots: list[Slot],
    format: str | None,
    seed: int,
    executor: Any,
    journal: Any,
) -> Iterator[str]:
    writer = _WRITERS[as_choice(format, "format", _WRITERS)]
    tasks = [(portable(operation), seed, chunk) for chunk in in_chunks(slots)]
    run = [of_python(portable(operation)), seed, slots]
    chunks = dict(journalled(_build_chunk, tasks, executor, journal, run))
    return writer(operation, [Case(*case) for n in sorted(chunks) for case in chunks[n]], seed)


def write_vectors(
    operation: Operation | str,
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    primes: Primes = None,
    count: int | None = None,
    edges: bool = True,
    seed: int = 0,
    executor: Executor | None = None,
) -> int:
    """Write the :func:`cases` of an operation to a file, and return their number.

    ``format`` is "json", "c" for a header, or "requests" for the lines that :func:`crosscheck`
    sends. By default the suffixes .h and .jsonl choose the last two. The file appears whole or not
    at all. Until then finished cases are kept beside it, and the same call goes on from them.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     write_vectors("xdbl", f"{folder}/xdbl.h", primes="p434", count=20)
    20
    """
    operation, seed, path = read_operation(operation), as_integer(seed, "seed"), Path(path)
    require_writable(path)
    slots, journal = plan(operation, primes, count, edges), Path(f"{path}.journal")
    format = format or _SUFFIXES.get(path.suffix, "json")
    write_text(path, vector_lines(operation, slots, format, seed, executor, journal))
    journal.unlink()
    return len(slots)
