"""Local worker processes, which outlive each other and do not outlive their work."""

import gc
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from multiprocessing import Pipe
from typing import Any, Literal


class _Ended(BaseException):
    """Unwinds a call, so that it closes any program that it started."""


def _end(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one must not cut that short
    raise _Ended


def _call(function: Any, arguments: Any, options: Any) -> Any:
    try:
        signal.signal(signal.SIGTERM, _end)
        try:
            return function(*arguments, **options)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
    except _Ended:
        os._exit(1)


def _watch(lifeline: Any, main_thread: int) -> None:
    os.read(lifeline.fileno(), 1)  # returns once the parent closes its end, or dies
    signal.pthread_kill(main_thread, signal.SIGTERM)


def _start_worker(lifeline: Any, end_of_parent: Any) -> None:
    end_of_parent.close()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # Sage must get every signal in the main thread, and a new thread inherits this mask.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    threading.Thread(target=_watch, args=(lifeline, threading.get_ident()), daemon=True).start()
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    gc.enable()  # a fork inherits the parent's pause


class LocalPool(Executor):
    """One killed worker breaks a ``ProcessPoolExecutor`` for good, so this starts another.

    An exception that leaves its ``with`` ends the running calls, as does the death of this process.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs, self._lifeline = jobs, Pipe(duplex=False)
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._jobs, initializer=_start_worker, initargs=self._lifeline)

    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        try:
            return self._pool.submit(_call, fn, args, kwargs)
        except BrokenExecutor:
            self._pool.shutdown()
            self._pool = self._new_pool()
            return self._pool.submit(_call, fn, args, kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=True)

    def __exit__(self, exception: Any, *_: object) -> Literal[False]:
        # The pool must drop its cancelled calls before its workers end, and a shutdown that does
        # not wait forgets the thread, which must not be left to collect garbage.
        manager: Any = self._pool._executor_manager_thread
        self.shutdown(wait=not exception)
        for end in self._lifeline:
            end.close()
        if manager is not None:
            manager.join()
        return False
