"""Each measurement in a process of its own, so that it builds its own fields and can be stopped."""

import multiprocessing
import resource
import signal
import sys
from collections.abc import Callable
from statistics import median
from typing import Any

from experiments.frame import Record, figures, timed

_REPEATS = 5
_REPEAT_FOR_MS = 5000


def peak_megabytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


def cpu_ms() -> float:
    """Return the CPU time of this process, and of the children that it has waited for."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return 1000 * sum(usage.ru_utime + usage.ru_stime for usage in usages)


def in_new_process(function: Callable[[], Any]) -> Any:
    """Return ``function()`` from a fork of this process, or None if its alarm stopped it."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=lambda: sender.send(function()), daemon=True)
    process.start()
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        process.join()
        if process.exitcode != -signal.SIGALRM:
            raise RuntimeError("a measurement failed, with the error above") from None
        return None
    finally:
        process.kill()
        process.join()


def measure_alone(
    prepare: Callable[[int], Callable[[], Any]],
    check: Callable[[Any], None],
    cap_s: int,
    *,
    quick: bool,
) -> Record:
    """Time the call that ``prepare(run)`` returns, and ``check`` its result.

    A short call is repeated, and ``ms`` is the median. It is None if a run reached the cap.
    """

    def once(run: int) -> Record:
        call = prepare(run)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(cap_s)
        result, ms = timed(call)
        signal.alarm(0)
        megabytes = peak_megabytes()
        check(result)
        return {"ms": ms, "mb": megabytes}

    runs: list[Record] = []
    while (
        len(runs) < (1 if quick else _REPEATS) and sum(run["ms"] for run in runs) < _REPEAT_FOR_MS
    ):
        if (run := in_new_process(lambda: once(len(runs)))) is None:
            return {"ms": None, "cap_s": cap_s}
        runs.append(run)
    ms, megabytes = median(run["ms"] for run in runs), max(run["mb"] for run in runs)
    return {"ms": ms, "mb": megabytes, "runs": len(runs), "cap_s": cap_s}


def at_least_seconds(measured: Record) -> float:
    return float(measured["cap_s"] if measured["ms"] is None else measured["ms"] / 1000)


def seconds(measured: Record) -> str:
    return f"> {measured['cap_s']}" if measured["ms"] is None else figures(measured["ms"] / 1000)


def times_faster(ours: Record, peer: Record, target: float | None = None) -> list[str]:
    """Return the cells of a ratio, and of its target."""
    if ours["ms"] is None:
        return ["", "missed" if target else ""]
    ratio = at_least_seconds(peer) / at_least_seconds(ours)
    verdict = f"{target}: {'met' if ratio >= target else 'missed'}" if target else ""
    return ["> " * (peer["ms"] is None) + figures(ratio), verdict]
