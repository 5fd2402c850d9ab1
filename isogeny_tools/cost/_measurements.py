"""Measurements in a CSV file, as a spreadsheet saves it."""

import csv
import os
import re
from collections.abc import Iterator
from decimal import Decimal
from io import StringIO
from math import isclose

from isogeny_tools._files import read_text
from isogeny_tools.cost._counts import SYMBOLS, OperationCounts, require_degree

_MAX_BYTES = 2**24
_KINDS = {word: kind for kind, symbol in SYMBOLS.items() for word in (kind, kind[:-1], symbol)}
_VALUES = ("cycles", "time")


def _word(heading: str) -> str:
    """Drop a unit in brackets, as in Time (ns)."""
    return "_".join(re.split(r"[(\[]", heading)[0].lower().split())


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    for row in reader:
        if any(cells := [cell.strip() for cell in row]):
            yield reader.line_num, cells


def _table(text: str, name: str) -> tuple[str, list[str], list[tuple[int, list[str]]]]:
    """Return the delimiter, the headings and the rows below them. A title may stand above."""
    for delimiter in ",;\t|":
        rows = _rows(text, delimiter)
        for _, cells in rows:
            words = [_word(cell) for cell in cells]
            if any(word in _KINDS for word in words) and any(word in _VALUES for word in words):
                return delimiter, words, [row for row in rows if row[1] != cells]
    raise ValueError(f"{name} has no row of headings, such as: name, m, s, a, cycles")


def _number(cell: str, marks: str) -> Decimal:
    """Read a number whose decimal mark is one of ``marks``. The other one may group digits."""
    readings = set()
    for mark in marks:
        group = "[ \u00a0\u202f'_" + ".,".replace(mark, "") + "]"
        whole = rf"[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+"
        if re.fullmatch(rf"\+?({whole})([{mark}][0-9]+)?([eE][+-]?[0-9]{{1,2}})?", cell):
            readings.add(Decimal(re.sub(group, "", cell).replace(mark, ".")))
    if not readings:
        raise ValueError(f"{cell[:30]!a} is not a number of 0 or more")
    if len(readings) > 1:
        raise ValueError(f"{cell!a} can be read in two ways: pass decimal='.' or decimal=','")
    return readings.pop()


def _measurement(
    cells: dict[str, str], degree: int, decimal: str | None, delimiter: str
) -> tuple[OperationCounts, float]:
    def number(cell: str) -> Decimal:
        is_plain = delimiter == "," and "," not in cell
        return _number(cell, decimal or ("." if is_plain else ".,"))

    counts = {}
    for word, cell in cells.items():
        if word in _KINDS:
            if (count := number(cell or "0")) != int(count):
                raise ValueError(f"the count {cell!a} is not whole: pass decimal=',' if it is")
            counts[_KINDS[word]] = int(count)
    value = next(cell for word, cell in cells.items() if word in _VALUES)
    return OperationCounts(degree=degree, **counts), float(number(value))


def _require_known_columns(words: list[str], rows: list[list[str]], name: str) -> None:
    """A column that we would pass over must not hold numbers, which may be counts."""
    meant = [_KINDS.get(word, "cycles or time") for word in words if word in (*_KINDS, *_VALUES)]
    if twice := [kind for kind in meant if meant.count(kind) > 1]:
        raise ValueError(f"{name} has two columns of {twice[0]}")
    for place, word in enumerate(words):
        cells = (row[place] for row in rows if place < len(row))
        is_label = word in (*_KINDS, *_VALUES, "name") or (place, word) == (0, "")
        if not is_label and any(re.fullmatch("[0-9][0-9.,]*", cell) for cell in cells):
            raise ValueError(f"{name} has numbers in the unknown column {word[:30]!a}")


def read_measurements(
    path: str | os.PathLike[str], *, degree: int, decimal: str | None = None
) -> list[tuple[OperationCounts, float]]:
    """Read the measurements for :func:`fit_model` from a CSV file.

    One column is headed ``cycles`` or ``time``. Others are headed by a kind of operation, or by its
    letter: m, s, a, i, r, l. Any other holds labels, and no numbers unless it is headed ``name``.
    An empty count is 0. ``degree`` says whether the counts are in F_p (1) or
    F_{p^2} (2), whatever the case of the letters. ``decimal`` is needed only for a number like
    354,623, which has two readings.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = (path := Path(folder, "laptop.csv")).write_text("name;m;a;cycles\\nmul;3;5;212,5")
    ...     [(str(counts), cycles) for counts, cycles in read_measurements(path, degree=1)]
    [('3m + 5a', 212.5)]
    """
    require_degree(degree)
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}")
    name = os.fspath(path)
    try:
        delimiter, words, rows = _table(read_text(name, _MAX_BYTES), name)
    except csv.Error as error:
        raise ValueError(f"{name} is not CSV: {error}") from None
    _require_known_columns(words, [cells for _, cells in rows], name)
    width = max(n for n, word in enumerate(words, start=1) if word in (*_KINDS, *_VALUES))
    measurements: list[tuple[OperationCounts, float]] = []
    for line, cells in rows:
        try:
            if len(cells) < width or any(cells[len(words) :]):
                raise ValueError(f"the row has {len(cells)} cells under {len(words)} headings")
            row = dict(zip(words, cells, strict=False))
            counts, value = _measurement(row, degree, decimal, delimiter)
        except ValueError as error:
            raise ValueError(f"{name}:{line}: {error}") from None
        is_labelled_total = re.search("total|sum", cells[0].lower())
        if not (
            is_labelled_total and isclose(value, sum(v for _, v in measurements), rel_tol=1e-3)
        ):
            measurements.append((counts, value))
    if not measurements:
        raise ValueError(f"{name} holds no measurement")
    return measurements
