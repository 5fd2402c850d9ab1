"""Little-endian fields of given widths in bits."""

from collections.abc import Iterable, Sequence
from typing import Any

from isogeny_tools._arguments import as_bytes
from isogeny_tools.arith._fields import coordinates
from isogeny_tools.arith._types import Element
from isogeny_tools.sidh._parameters import SIDHParameters


def whole(bits: int, unit: int = 8) -> int:
    """Round up to whole bytes or words."""
    return -(-bits // unit) * unit


def length_of(widths: Iterable[int]) -> int:
    return whole(sum(widths)) // 8


def pack(values: Sequence[int], widths: Sequence[int]) -> bytes:
    number = 0
    for value, width in zip(reversed(values), reversed(widths), strict=True):
        if value >> width:
            raise ValueError(
                f"the format has {width} bits for the number {value}, which are too few"
            )
        number = number << width | value
    return number.to_bytes(length_of(widths), "little")


def read_bytes(data: Any, name: str, *lengths: int) -> bytes:
    if len(data := as_bytes(data, name)) not in lengths:
        allowed = " or ".join(map(str, sorted(set(lengths))))
        raise ValueError(f"wrong length: {name} has {allowed} bytes, not {len(data)}")
    return bytes(data)


def unpack(data: bytes, widths: Sequence[int]) -> list[int]:
    number, values = int.from_bytes(data, "little"), []
    for width in widths:
        number, value = divmod(number, 1 << width)
        values.append(value)
    if number:
        raise ValueError("a spare bit is set")
    return values


def integers(*elements: Element) -> list[int]:
    return [c for x in elements for c in coordinates(x)]


def elements(parameters: SIDHParameters, values: Sequence[int]) -> list[Element]:
    if max(values) >= parameters.p:
        raise ValueError("a coordinate is out of range: it must be below p")
    return [parameters.field(list(values[i : i + 2])) for i in range(0, len(values), 2)]
