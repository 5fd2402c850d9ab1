"""What changes when a program is built again, or a function is edited."""

import os
import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from inspect import getmodule, isclass, iscode, isfunction, ismethod, ismodule
from numbers import Number
from types import CellType, CodeType
from typing import Any

from isogeny_tools.oracle._operation import Operation


def _changed_at(path: Any) -> int | None:
    return os.stat(path).st_mtime_ns if path and os.path.isfile(path) else None


def of_program(command: Sequence[str]) -> list[Any]:
    return [(word, _changed_at(shutil.which(word) or word)) for word in command]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in filter(iscode, code.co_consts):
        yield from _names(inner)


def _parts(value: Any, home: Any) -> list[Any]:
    """Follow a function into the helpers of its own module. Another module counts by its file."""
    if isinstance(value, Operation):
        edges = [(edge.build, edge.invalid) for edge in value.families().values()]
        return [repr(value), value.reference, value.agrees, *edges]
    if isinstance(value, partial):
        return [value.func, *value.args, *value.keywords.items()]
    if ismethod(value):
        return [value.__func__]
    if iscode(value):
        return [value.co_code, value.co_names, *value.co_consts]
    if isfunction(value) and home in (None, value.__module__):
        used = [value.__globals__.get(name) for name in _names(value.__code__)]
        cells = [cell.cell_contents for cell in value.__closure__ or () if cell != CellType()]
        options = (value.__kwdefaults__ or {}).items()
        return [value.__code__, value.__defaults__, *options, *cells, *used]
    if ismodule(value) or isfunction(value) or isclass(value):
        return [_changed_at(getattr(getmodule(value), "__file__", None))]
    return [type(value).__call__] if callable(value) else []


def of_python(root: Any) -> list[Any]:
    """Describe a function or an operation, alike in any process. Mutable data is left out."""
    description, seen = [], {}
    waiting: list[tuple[Any, str | None]] = [(root, None)]
    while waiting:
        value, home = waiting.pop()
        if isinstance(value, frozenset):
            description.append(repr(sorted(map(repr, value))))
        elif isinstance(value, (Number, str, bytes)):
            description.append(repr(value))
        elif isinstance(value, tuple):
            waiting += [(part, home) for part in value]
        elif id(value) not in seen:
            seen[id(value)] = value
            home = home or (value.__module__ if isfunction(value) else None)
            waiting += [(part, home) for part in _parts(value, home)]
    return description
