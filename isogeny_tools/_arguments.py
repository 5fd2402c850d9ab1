"""Integer arguments, which may come from Python, Sage, gmpy2 or NumPy."""

from collections.abc import Collection, Mapping, Set
from math import floor
from numbers import Integral, Rational
from typing import Any


def is_integer(value: Any) -> bool:
    """Tell an integer from a residue: Sage's elements of F_p also have ``__index__``."""
    return isinstance(value, (int, Integral))


def as_integer(value: Any, name: str) -> int:
    """Return ``value`` as a Python integer; ``name`` is what an error calls it.

    A whole rational will do, since that is what Sage gives for (p + 1)/4 or the norm of an ideal.
    """
    if not (is_integer(value) or (isinstance(value, Rational) and value == floor(value))):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return int(value)


def as_integers(values: Any, name: str) -> list[int]:
    """Read a list, a Sage vector or any other ordered collection of integers."""
    is_collection = hasattr(values, "__iter__") or hasattr(values, "__len__")
    if not is_collection or isinstance(values, (str, bytes, bytearray, Set, Mapping)):
        raise TypeError(f"the {name} must be a list of integers, not {type(values).__name__}")
    return [as_integer(value, f"each of the {name}") for value in values]


def as_choice(value: Any, name: str, choices: Collection[str]) -> str:
    """Read the name of an algorithm or the like. None stands for the first choice."""
    if value is None:
        return next(iter(choices))
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"unknown {name} {value!r}: choose from {', '.join(choices)}")
    return value


def as_bytes(data: Any, name: str) -> bytes:
    if not isinstance(data, (bytes, bytearray, memoryview)):
        raise TypeError(f"{name} must be bytes, not {type(data).__name__}")
    return bytes(data)
