"""The kinds of value that an operation takes and gives, and how each is written in JSON.

Numbers are big-endian hex without 0x. An element of F_p has as many bytes as p. F_{p^2} is F_p(i).
"""

import re
from collections.abc import Callable, Sized
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from isogeny_tools._arguments import as_integer, is_integer
from isogeny_tools._sage import EllipticCurvePoint_field, Integer
from isogeny_tools.arith._fields import as_pair_if_quadratic, coordinates, field_of
from isogeny_tools.arith._points import XPoint
from isogeny_tools.arith._sage_fields import Fp, Fp2, quick_proof

__all__ = [
    "BOOLEAN",
    "BYTES",
    "COUNT",
    "FP",
    "FP2",
    "INTEGER",
    "POINT",
    "X_POINT",
    "Kind",
    "list_of",
    "optional",
]

_MAX_DIGITS, _MAX_COUNT, _MAX_ITEMS = 2**13, 2**16, 2**12
#: Takes a kind that has no parts and its JSON, and returns other JSON.
Change = Callable[["Kind", Any], Any]


@lru_cache(maxsize=16)
def field(p: int, degree: int) -> Any:
    return (Fp if degree == 1 else Fp2)(p, proof=quick_proof(int(p)))


def to_hex(n: int, like: int = 0) -> str:
    """Write whole bytes, and at least as many as ``like`` has."""
    size = (max(abs(int(n)), int(like), 1).bit_length() + 7) // 8
    return "-" * (n < 0) + f"{abs(int(n)):0{2 * size}x}"


def from_hex(data: Any) -> int:
    if not (isinstance(data, str) and re.fullmatch(r"-?(0x)?[0-9a-fA-F]+", data)):
        raise ValueError(f"expected a string of hex digits, not {ascii(data)[:40]}")
    if len(data) > _MAX_DIGITS:
        raise ValueError(f"a number is above the limit of {_MAX_DIGITS} digits")
    return int(data, 16)


def _items(data: Any, length: int | None) -> list[Any]:
    if not isinstance(data, (list, tuple)) or len(data) != (length or min(len(data), _MAX_ITEMS)):
        size = length or f"at most {_MAX_ITEMS}"
        raise ValueError(f"expected a list of {size} values, not {ascii(data)[:40]}")
    return list(data)


class Kind:
    """``encode`` and ``decode`` pass between a Sage value and JSON. Both raise ``ValueError``."""

    def encode(self, value: Any, p: int) -> Any:
        """Return the JSON of a value."""
        raise NotImplementedError

    def decode(self, data: Any, p: int) -> Any:
        """Return the value that some JSON stands for."""
        raise NotImplementedError

    def changed(self, data: Any, change: Change) -> Any:
        """Apply a change to each part that has no parts."""
        return change(self, data)


class Number(Kind):
    def encode(self, value: Any, p: int) -> Any:
        return to_hex(as_integer(value, "the value"))

    def decode(self, data: Any, p: int) -> Any:
        return Integer(from_hex(data))

    def __repr__(self) -> str:
        return "integer"


class _Count(Kind):
    def encode(self, value: Any, p: int) -> Any:
        return as_integer(value, "the value")

    def decode(self, data: Any, p: int) -> Any:
        if type(data) is not int or abs(data) > _MAX_COUNT:
            raise ValueError(f"expected a JSON integer up to {_MAX_COUNT}, not {ascii(data)[:40]}")
        return Integer(data)

    def __repr__(self) -> str:
        return "count"


class _Boolean(Kind):
    def encode(self, value: Any, p: int) -> Any:
        if value is None or isinstance(value, Sized):
            raise ValueError("expected true or false")
        return bool(value)

    def decode(self, data: Any, p: int) -> Any:
        if not isinstance(data, bool):
            raise ValueError(f"expected true or false, not {ascii(data)[:40]}")
        return data

    def __repr__(self) -> str:
        return "boolean"


class _Bytes(Kind):
    def encode(self, value: Any, p: int) -> Any:
        return memoryview(value).hex()

    def decode(self, data: Any, p: int) -> Any:
        if not (isinstance(data, str) and re.fullmatch("[0-9a-fA-F]*", data)) or len(data) % 2:
            raise ValueError(f"expected whole bytes in hex, not {ascii(data)[:40]}")
        return bytes.fromhex(data)

    def __repr__(self) -> str:
        return "bytes"


@dataclass(frozen=True, repr=False)
class FieldElement(Kind):
    """``role`` is "A", "x" or "pairing" where a convention treats it so. A key is not reduced."""

    degree: int
    role: str = ""
    is_key: bool = False

    def encode(self, value: Any, p: int) -> Any:
        if is_integer(value):
            numbers = [value if value >= 0 else value % p]
        elif isinstance(value, (list, tuple)):
            numbers = [int(part) for part in _items(value, self.degree)]
        elif field_of(value).characteristic() == p:
            numbers = list(coordinates(as_pair_if_quadratic(value)))
        else:
            raise ValueError(f"{value} lies in another characteristic")
        if any(numbers[self.degree :]):
            raise ValueError(f"{value} lies outside the field")
        digits = [to_hex(n, p) for n in [*numbers, 0][: self.degree]]
        return digits if self.degree == 2 else digits[0]

    def decode(self, data: Any, p: int) -> Any:
        if self.degree == 2:
            return field(p, 2)([from_hex(part) % p for part in _items(data, 2)])
        return Integer(from_hex(data)) if self.is_key else field(p, 1)(from_hex(data))

    def __repr__(self) -> str:
        return "F_p" if self.degree == 1 else "F_p^2"


@dataclass(frozen=True, repr=False)
class _List(Kind):
    kind: Kind
    length: int | None = None

    def encode(self, value: Any, p: int) -> Any:
        return [self.kind.encode(item, p) for item in _items(list(value), self.length)]

    def decode(self, data: Any, p: int) -> Any:
        return [self.kind.decode(item, p) for item in _items(data, self.length)]

    def changed(self, data: Any, change: Change) -> Any:
        return [self.kind.changed(item, change) for item in data]

    def __repr__(self) -> str:
        return f"list of {self.length} {self.kind}" if self.length else f"list of {self.kind}"


@dataclass(frozen=True, repr=False)
class _Optional(Kind):
    kind: Kind

    def encode(self, value: Any, p: int) -> Any:
        return None if value is None else self.kind.encode(value, p)

    def decode(self, data: Any, p: int) -> Any:
        return None if data is None else self.kind.decode(data, p)

    def changed(self, data: Any, change: Change) -> Any:
        return None if data is None else self.kind.changed(data, change)

    def __repr__(self) -> str:
        return f"{self.kind} or null"


class _XPoint(Kind):
    def encode(self, value: Any, p: int) -> Any:
        if isinstance(value, EllipticCurvePoint_field):
            value = (value[0], 1) if value else (1, 0)
        pair = tuple(value) if isinstance(value, (XPoint, list, tuple)) else (value, 1)
        return [FP2.encode(part, p) for part in _items(pair, 2)]

    def decode(self, data: Any, p: int) -> Any:
        X, Z = (FP2.decode(part, p) for part in _items(data, 2))
        return XPoint(X, Z) if X or Z else None  # (0 : 0) is a wrong answer, and not nonsense

    def changed(self, data: Any, change: Change) -> Any:
        return data and [change(ABSCISSA, data[0]), change(FP2, data[1])]

    def __repr__(self) -> str:
        return "[X, Z]"


class _Point(_XPoint):
    def encode(self, value: Any, p: int) -> Any:
        if isinstance(value, EllipticCurvePoint_field):
            value = value.xy() if value else None
        return None if value is None else [FP2.encode(part, p) for part in _items(value, 2)]

    def decode(self, data: Any, p: int) -> Any:
        return None if data is None else tuple(FP2.decode(part, p) for part in _items(data, 2))

    def __repr__(self) -> str:
        return "[x, y] or null"


#: An integer of any size, as a string. A small one, as a JSON number.
INTEGER, COUNT = Number(), _Count()
BOOLEAN, BYTES = _Boolean(), _Bytes()
#: A string, and a list of two: the real part, then the imaginary part.
FP, FP2 = FieldElement(1), FieldElement(2)
#: An ``XPoint``. A point as a pair (x, y), or None for O.
X_POINT, POINT = _XPoint(), _Point()
COEFFICIENT, ABSCISSA = FieldElement(2, "A"), FieldElement(2, "x")


def list_of(kind: Kind, length: int | None = None) -> Kind:
    """Return the kind of lists, of one length or of any up to 4096.

    >>> list_of(FP).encode([1, -1], 431)
    ['0001', '01ae']
    """
    return _List(kind, length)


def optional(kind: Kind) -> Kind:
    """Return the kind that also takes None, which is null.

    >>> [optional(INTEGER).decode(data, 431) for data in ("ff", None)]
    [255, None]
    """
    return _Optional(kind)
