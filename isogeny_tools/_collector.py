"""Pausing Python's garbage collector where it must not free an object of PARI.

That crashes in any thread but the main one. Between Sage's ``sig_on()`` and ``sig_off()`` it
raises ``SystemError``, and Python 3.11 may collect wherever Sage allocates an object there.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
