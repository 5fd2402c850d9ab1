"""Another program, which reads a line for each case and answers with a line."""

import os
import re
import selectors
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import Any

from isogeny_tools.oracle._answers import Answer, quoted, read_answer, request_line
from isogeny_tools.oracle._cases import Case
from isogeny_tools.oracle._operation import Operation

MAX_ANSWER_BYTES, _MAX_ERROR_BYTES = 2**22, 2**26
_ANSWERED = ("output", "error", "skip")
_AFTER = "not alone, but after "


def earlier_cases(reason: str) -> list[str]:
    """Return the names of the cases that must run first, for this failure to come again."""
    return re.findall(rf"^{_AFTER}(\S+): ", reason)


class Program:
    """It starts when first asked, and again after each failure."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = list(command), timeout
        self._process: Any = None
        self._unread, self._last = b"", ""

    def ask(self, operation: Operation, case: Case) -> Answer:
        request, last = request_line(operation, case).encode(), self._process and self._last
        answer, self._last = self._exchange(request, case.id), case.name
        if last and answer.kind in ("crash", "flood", "nonsense"):  # perhaps of the last case
            takes_one_case = answer.kind == "crash" and self._process.returncode == 0
            self.close()
            alone = self._exchange(request, case.id)
            if takes_one_case or alone.kind not in _ANSWERED:
                answer = alone
            else:
                answer = Answer(answer.kind, f"{_AFTER}{last}: {answer.value}")
        if answer.kind not in _ANSWERED:
            self.close()
        return answer

    def close(self) -> None:
        if process := self._process:
            self._process, self._unread = None, b""
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # with any children of its own
            with process:
                pass

    def _start(self) -> None:
        pipes: Any = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        try:
            self._process = subprocess.Popen(
                self._command, bufsize=0, start_new_session=True, **pipes
            )
        except OSError as error:
            raise ValueError(
                f"cannot start {self._command[0]!r} in {os.getcwd()}: {error.strerror}"
            ) from None
        os.set_blocking(self._process.stdin.fileno(), False)

    def _exchange(self, request: bytes, number: int) -> Answer:
        if self._process is None:
            self._start()
        process, deadline, errors, error_bytes = self._process, monotonic() + self._timeout, b"", 0
        with selectors.DefaultSelector() as selector:
            selector.register(process.stdin, selectors.EVENT_WRITE)
            for pipe in (process.stdout, process.stderr):
                selector.register(pipe, selectors.EVENT_READ)
            while (line := self._next_line()) is None:
                if len(self._unread) > MAX_ANSWER_BYTES or error_bytes > _MAX_ERROR_BYTES:
                    return Answer("flood", "it wrote megabytes, and no answer")
                if not selector.get_map() or monotonic() > deadline:
                    return self._silence(deadline, errors)
                for key, _ in selector.select(deadline - monotonic()):
                    if key.fileobj is process.stdin:
                        remains = request = _after_writing(key.fd, request)
                    elif key.fileobj is process.stdout:
                        remains = os.read(key.fd, 2**16)
                        self._unread += remains or b"\n"
                    else:
                        remains = os.read(key.fd, 2**16)
                        errors, error_bytes = (errors + remains)[-200:], error_bytes + len(remains)
                    if not remains:
                        selector.unregister(key.fileobj)
        return _understood(line, number)

    def _next_line(self) -> bytes | None:
        line, newline, rest = self._unread.partition(b"\n")
        if newline and not line.strip():
            line, newline, rest = rest.lstrip().partition(b"\n")
            self._unread = line + newline + rest
        if newline:
            self._unread = rest
        return line if newline else None

    def _silence(self, deadline: float, errors: bytes) -> Answer:
        try:
            status = self._process.wait(max(0, deadline - monotonic()))
        except subprocess.TimeoutExpired:
            return Answer("hang", f"no line in {self._timeout:g} s: it loops, or does not flush")
        ending = f"exit status {status}" if status >= 0 else signal.strsignal(-status)
        last_words = f", after {quoted(errors.decode(errors='replace'))}" if errors else ""
        return Answer("crash", f"{ending}{last_words}")


def _after_writing(descriptor: int, request: bytes) -> bytes:
    try:
        return request[os.write(descriptor, request) :]
    except BlockingIOError:
        return request
    except BrokenPipeError:
        return b""


def _understood(line: bytes, number: int) -> Answer:
    try:
        answered, answer = read_answer(line)
    except ValueError as error:
        return Answer("nonsense", f"{quoted(line.decode(errors='replace'), 80)}: {error}")
    return answer if answered == number else Answer("nonsense", f"it answered case {answered}")
