"""Work spread over a ``concurrent.futures.Executor``: local processes, Dask, or your own."""

import gc
import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools._collector import collector_paused
from isogeny_tools._pool import LocalPool
from isogeny_tools._worker import run_pickled

__all__ = ["completed", "open_executor"]

_IN_FLIGHT, _ATTEMPTS, _MAX_JOBS, _CONNECT_S = 512, 5, 1024, 10


@contextmanager
def open_executor(
    *, jobs: int | None = None, scheduler: str | None = None
) -> Iterator[Executor | None]:
    """Open ``jobs`` local processes, or the Dask scheduler at an address. Neither gives None.

    Both outlive a killed worker. Dask's workers need this package, and so Sage. While one is open,
    Python's garbage collector runs only inside :func:`completed`: Sage needs it in the main thread.

    >>> with open_executor(jobs=2) as executor:
    ...     executor.submit(pow, 2, 10).result()
    1024
    """
    if scheduler is not None:
        if jobs is not None:
            raise ValueError("choose local jobs or a scheduler, not both")
        try:
            from distributed import Client
        except ImportError:
            raise ImportError("a scheduler needs Dask: pip install distributed") from None
        with (
            collector_paused(),
            Client(scheduler, timeout=_CONNECT_S, set_as_default=False) as client,
        ):
            yield client.get_executor(pure=False)
    elif jobs is None or as_integer(jobs, "jobs") == 1:
        yield None
    elif 1 < jobs <= _MAX_JOBS:
        with collector_paused(), LocalPool(int(jobs)) as pool:
            yield pool
    else:
        raise ValueError(f"jobs must be from 1 to {_MAX_JOBS}, not {jobs}")


def _pickled(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((function, arguments))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise TypeError(
            f"an executor takes only functions that a module defines: {error}"
        ) from None


def completed(
    function: Callable[..., Any], tasks: Iterable[tuple[Any, ...]], executor: Executor | None = None
) -> Iterator[tuple[int, Any]]:
    """Yield the number of each task with ``function(*task)``, in the order in which they finish.

    A task whose worker was killed runs again, until five such rounds finish nothing. Sage does not
    work in threads, so an executor's thread hands its tasks to a process.

    >>> from concurrent.futures import ThreadPoolExecutor
    >>> with ThreadPoolExecutor(2) as threads:
    ...     sorted(completed(pow, [(2, 3), (3, 2)], threads))
    [(0, 8), (1, 9)]
    """
    if executor is None:
        yield from ((number, function(*task)) for number, task in enumerate(tasks))
        return
    with collector_paused():
        yield from _spread(function, tasks, executor)


def _spread(
    function: Callable[..., Any], tasks: Iterable[tuple[Any, ...]], executor: Executor
) -> Iterator[tuple[int, Any]]:
    waiting = ((number, _pickled(function, task)) for number, task in enumerate(tasks))
    running: dict[Future[bytes], tuple[int, bytes]] = {}
    again: list[tuple[int, bytes]] = []
    losses: Counter[int] = Counter()
    try:
        while True:
            for task in [*sorted(again), *islice(waiting, _IN_FLIGHT - len(running) - len(again))]:
                running[executor.submit(run_pickled, task[1])] = task
            if not running:
                return
            again = []
            gc.collect(1)
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                (number, call), failure = running.pop(future), future.exception()
                result, error = (None, failure) if failure else pickle.loads(future.result())
                losses[number] += 1
                if error is None:
                    losses.clear()  # a broken pool also fails the tasks that it never started
                    yield number, result
                elif isinstance(error, BrokenExecutor) and losses[number] < _ATTEMPTS:
                    again.append((number, call))
                else:
                    raise error
    finally:
        for future in running:
            future.cancel()
