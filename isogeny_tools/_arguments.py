"""Integer arguments, which may come from Python, Sage, gmpy2 or NumPy."""

from numbers import Integral
from typing import Any


def is_integer(value: Any) -> bool:
    """Tell an integer from a residue: Sage's elements of F_p also have ``__index__``."""
    return isinstance(value, (int, Integral))


def as_integer(value: Any, name: str) -> int:
    """Return ``value`` as a Python integer; ``name`` is what an error calls it."""
    if not is_integer(value):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return int(value)
