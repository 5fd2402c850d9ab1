"""Check a file of vectors, or another program's answers to one."""

import os
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from io import StringIO
from typing import Any

from isogeny_tools._arguments import as_choice
from isogeny_tools._files import read_text
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.oracle._answers import Answer, judge, parsed, quoted, read_answer
from isogeny_tools.oracle._cases import Case, expected_output, in_chunks, require_prime
from isogeny_tools.oracle._operation import Operation, decoded
from isogeny_tools.oracle._registry import operations, portable, read_operation
from isogeny_tools.oracle._report import Outcome, Report, report_of
from isogeny_tools.oracle._vectors import FORMAT, VERSION
from isogeny_tools.oracle.kinds import from_hex
from isogeny_tools.workers import completed


def _entry(data: Any, key: str, kind: type) -> Any:
    if not isinstance(data, dict) or type(data.get(key)) is not kind:
        raise ValueError(f"{key} is missing, or is no {kind.__name__}")
    return data[key]


def _read_test(operation: Operation, test: Any, primes: set[int]) -> tuple[Case, Answer]:
    number, data = _entry(test, "tcId", int), _entry(test, "input", dict)
    try:
        if (p := from_hex(data.get("p"))) not in primes:
            primes.add(require_prime(operation, p))
        decoded(operation.inputs, data, p)
        is_valid = as_choice(_entry(test, "result", str), "result", ("valid", "invalid")) == "valid"
    except ValueError as error:
        raise ValueError(f"test {number}: {error}") from None
    flags = test.get("flags")
    label = quoted(flags[0], 40)[1:-1] if isinstance(flags, list) and flags else "unlabelled"
    answer = Answer("output", test.get("output")) if is_valid else Answer("error", "invalid")
    return Case(number, f"test {number}", label, data, None), answer


def _from_requests(text: str, has_answers: bool) -> dict[str, Any]:
    lines = [parsed(line) for line in StringIO(text, newline=None) if line.strip()]
    if not has_answers or "input" not in lines[0]:
        raise ValueError("check the requests or the vectors, and name the answers with --answers")
    if len(names := {_entry(line, "operation", str) for line in lines}) > 1:
        raise ValueError("it has requests for several operations")
    tests = [{**line, "tcId": line.get("id"), "result": "valid"} for line in lines]
    heading = {"format": FORMAT, "version": VERSION, "algorithm": names.pop()}
    return {**heading, "numberOfTests": len(tests), "testGroups": [{"tests": tests}]}


def _read_file(
    text: str, registry: Mapping[str, Operation], has_answers: bool
) -> tuple[Operation, list[tuple[Case, Answer]]]:
    data = _from_requests(text, has_answers) if re.match(r'\s*\{\s*"id"', text) else parsed(text)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError("it is no file of vectors")
    if data.get("version") != VERSION:
        raise ValueError(f"its format version is {data.get('version')!a:.20}, not {VERSION}")
    operation = registry[as_choice(_entry(data, "algorithm", str)[:80], "operation", registry)]
    primes: set[int] = set()
    tests = [
        _read_test(operation, test, primes)
        for group in _entry(data, "testGroups", list)
        for test in _entry(group, "tests", list)
    ]
    if not tests or len({case.id for case, _ in tests}) != len(tests):
        raise ValueError("two tests have one tcId" if tests else "it holds no test")
    if _entry(data, "numberOfTests", int) != len(tests):
        raise ValueError(f"it holds {len(tests)} tests, which is not its numberOfTests")
    return operation, sorted(tests, key=lambda test: test[0].id)


def _read_answers(name: str, numbers: set[int]) -> dict[int, Answer]:
    answers: dict[int, Answer] = {}
    for place, line in enumerate(StringIO(read_text(name), newline=None), 1):
        try:
            if line.strip():
                number, answer = read_answer(line)
                if number in answers or number not in numbers:
                    raise ValueError(f"case {number} is answered twice, or was never asked")
                answers[number] = answer
        except ValueError as error:
            raise ValueError(f"{name}:{place}: {error}") from None
    return answers


def _check_chunk(operation: Any, strict: bool, tests: Sequence[Any]) -> list[Outcome]:
    operation, outcomes = read_operation(operation), []
    for case, answer in tests:
        try:
            case = replace(case, output=expected_output(operation, case.input, case.p))
        except (ValueError, TypeError, ArithmeticError, SearchExhaustedError):
            case = replace(case, output=None)
        outcomes.append((case, answer, *judge(operation, case, answer, strict)))
    return outcomes


def check_text(
    text: str, name: str, answers: Any, strict: bool, registry: Any, executor: Executor | None
) -> Report:
    try:
        operation, tests = _read_file(text, registry, answers is not None)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    if answers is not None:
        found = _read_answers(os.fspath(answers), {case.id for case, _ in tests})
        tests = [(case, found.get(case.id, Answer("missing", "no answer"))) for case, _ in tests]
    tasks = [(portable(operation), strict, chunk) for chunk in in_chunks(tests)]
    chunks = dict(completed(_check_chunk, tasks, executor))
    return report_of(operation, [o for n in sorted(chunks) for o in chunks[n]], None, strict)


def check_vectors(
    path: str | os.PathLike[str],
    *,
    answers: str | os.PathLike[str] | None = None,
    strict: bool = False,
    registry: Mapping[str, Operation] | None = None,
    executor: Executor | None = None,
) -> Report:
    """Compute each test of a JSON file of vectors again, and compare the file's outputs with that.

    With ``answers``, a file with a program's line for each test, compare those. Then ``path`` may
    also hold the requests. A file that cannot be read raises ``ValueError``.
    ``registry`` is a result of :func:`operations`.

    >>> from tempfile import TemporaryDirectory
    >>> from isogeny_tools.oracle import write_vectors
    >>> with TemporaryDirectory() as folder:
    ...     _ = write_vectors("xdbl", f"{folder}/xdbl.json", count=20)
    ...     check_vectors(f"{folder}/xdbl.json")
    xdbl: 20 of 20 cases agree
    """
    name = os.fspath(path)
    return check_text(read_text(name), name, answers, strict, registry or operations(), executor)
