"""The other side: a program, or a Python function in its place."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from isogeny_tools._sage import SignalError, changesignal
from isogeny_tools.oracle._answers import Answer, quoted
from isogeny_tools.oracle._cases import Case
from isogeny_tools.oracle._operation import Operation, decoded, encoded_result
from isogeny_tools.oracle._program import Program

Subject = Callable[..., Any] | Sequence[str]
Ask = Callable[[Case], Answer]


def read_subject(subject: Any) -> Subject:
    if callable(subject):
        return subject
    if not (isinstance(subject, (list, tuple)) and subject):
        raise TypeError("give a function, or a command as a list of words: no shell is used")
    return [os.fspath(word) for word in subject]


class _TimedOut(BaseException):
    """A function that catches every ``Exception`` lets this pass."""


def _time_out(*_: object) -> None:
    raise _TimedOut


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Sage's own alarm turns into a KeyboardInterrupt once Jupyter or asyncio has taken SIGINT."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    with changesignal(signal.SIGALRM, _time_out):
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


def _call(operation: Operation, function: Callable[..., Any], timeout: float, case: Case) -> Answer:
    inputs = decoded(operation.inputs, case.input, case.p)
    try:
        with _time_limit(timeout):
            result = function(**inputs)
    except _TimedOut:
        return Answer("hang", f"no result in {timeout:g} s")
    except NotImplementedError:
        return Answer("skip")
    except ValueError as error:
        return Answer("error", str(error))
    except (Exception, SignalError, SystemExit) as error:
        return Answer("crash", f"{type(error).__name__}: {quoted(error)}")
    try:
        return Answer("output", encoded_result(operation, result, case.p))
    except (ValueError, TypeError, KeyError) as error:
        return Answer("nonsense", f"it returned {quoted(repr(result), 80)}: {error}")


@contextmanager
def asking(operation: Operation, subject: Subject, timeout: float) -> Iterator[Ask]:
    if callable(subject):
        yield partial(_call, operation, subject, timeout)
    else:
        with closing(Program(subject, timeout)) as program:
            yield partial(program.ask, operation)
