"""Finished work, kept in a file until the run ends, so that an interrupted run can go on."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from hashlib import sha256
from pathlib import Path
from typing import Any

from isogeny_tools import __version__
from isogeny_tools.workers import completed

_FORMAT = {"format": "isogeny_tools.journal", "version": 1}


def _finished(path: Path, heading: dict[str, Any]) -> dict[int, Any]:
    """Read the whole lines, and cut off one that was being written."""
    first_line = json.dumps(heading).encode() + b"\n"
    size = path.stat().st_size if path.exists() else 0
    if not size or (size == len(first_line) and path.read_bytes()[:40] == first_line[:40]):
        path.write_bytes(first_line)  # a journal with no case in it is free for any run
    with path.open("rb+") as file:
        if file.readline(len(first_line)) != first_line:
            raise ValueError(
                f"{path} is not from this run, or the code has changed since: "
                "repeat that run, or delete the file"
            )
        finished, end = {}, file.tell()
        try:
            for line in file:
                if line.endswith(b"\n"):
                    number, finished[number] = json.loads(line)
                    end += len(line)
        except (ValueError, TypeError, RecursionError):
            raise ValueError(f"{path} is damaged: delete it to start again") from None
        file.truncate(end)
    return finished


def journalled(
    function: Callable[..., Any],
    tasks: Sequence[tuple[Any, ...]],
    executor: Executor | None,
    path: Path | None,
    run: list[Any],
) -> Iterator[tuple[int, Any]]:
    """Yield as :func:`completed` does. The results are JSON, and ``run`` describes the tasks."""
    heading = {**_FORMAT, "run": sha256(repr([__version__, *run]).encode()).hexdigest()}
    finished = _finished(path, heading) if path else {}
    yield from finished.items()
    pending = [number for number in range(len(tasks)) if number not in finished]
    with path.open("a", encoding="utf-8") if path else nullcontext() as file:
        for place, result in completed(function, (tasks[n] for n in pending), executor):
            if file:
                file.write(json.dumps([pending[place], result]) + "\n")
                file.flush()
            yield pending[place], result
