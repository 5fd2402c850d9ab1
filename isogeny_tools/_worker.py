"""A process that runs pickled calls for one thread. Sage works only in a main thread."""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import BrokenExecutor
from typing import Any

_of_thread = threading.local()


def _outcome(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        return pickle.dumps((None, error))


def _process() -> Any:
    """It ends when its input closes, so it does not outlive the thread or the worker."""
    if getattr(_of_thread, "process", None) is None or _of_thread.process.poll() is not None:
        _of_thread.process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
    return _of_thread.process


def run_pickled(call: bytes) -> bytes:
    """Return a pickled pair of a result and an exception. Only a main thread unpickles."""
    if threading.current_thread() is threading.main_thread():
        return _outcome(call)
    process = _process()
    try:
        pickle.dump(call, process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        process.kill()
        process.wait()
        return pickle.dumps((None, BrokenExecutor("a worker was killed")))


def _serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a call prints must not mix with the answers
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        pickle.dump(_outcome(pickle.load(sys.stdin.buffer)), answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
