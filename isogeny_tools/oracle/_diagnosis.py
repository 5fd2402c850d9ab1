"""Differences of convention. One is named only if allowing for it makes every sampled case pass."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from isogeny_tools.oracle._answers import Answer, judge
from isogeny_tools.oracle._cases import Case
from isogeny_tools.oracle._operation import Operation
from isogeny_tools.oracle._subject import Ask
from isogeny_tools.oracle.kinds import FieldElement, Kind, Number, from_hex, to_hex

#: Takes p, whether it is undoing the convention, a kind without parts, and its JSON.
Translation = Callable[[int, bool, Kind, Any], Any]
_BOTH, _OUT, _IN = "in its inputs and outputs", "in its outputs", "in its inputs"


class _Convention(NamedTuple):
    name: str
    meaning: str
    translate: Translation
    sides: tuple[str, ...] = (_OUT, _IN, _BOTH)


def _each_number(function: Callable[[str], str], data: Any) -> Any:
    return [*map(function, data)] if isinstance(data, list) else function(data)


def _times(p: int, factor: int, data: Any) -> Any:
    """An integer that is out of range stays so."""
    return _each_number(lambda x: to_hex((n := from_hex(x)) * factor % p + n // p * p, p), data)


def _montgomery(word: int, sign: int, p: int, undo: bool, kind: Kind, data: Any) -> Any:
    exponent = -(-p.bit_length() // word) * word * (-sign if undo else sign)
    return _times(p, pow(2, exponent, p), data) if isinstance(kind, FieldElement) else data


def _byte_order(kinds: Any, p: int, undo: bool, kind: Kind, data: Any) -> Any:
    if not isinstance(kind, kinds):
        return data
    return _each_number(lambda x: bytes.fromhex(x)[::-1].hex(), data)


def _negated(roles: tuple[str, ...], p: int, undo: bool, kind: Kind, data: Any) -> Any:
    return _times(p, -1, data) if isinstance(kind, FieldElement) and kind.role in roles else data


def _conjugate(role: str | None, p: int, undo: bool, kind: Kind, data: Any) -> Any:
    applies = isinstance(kind, FieldElement) and kind.degree == 2 and role in (None, kind.role)
    return [data[0], _times(p, -1, data[1])] if applies else data


# Where two explain the same answers, the first is the likelier. A pairing's inverse is its conjugate.
_CONVENTIONS = (
    _Convention("inverse pairing", "it has 1/e(P, Q)", partial(_conjugate, "pairing"), (_OUT,)),
    _Convention("sign of A", "it has -A for A", partial(_negated, ("A",)), (_OUT, _IN)),
    _Convention("twist", "it has -A and -x for A and x", partial(_negated, ("A", "x"))),
    _Convention("sign of A", "it has -A for A", partial(_negated, ("A",)), (_BOTH,)),
    _Convention("conjugate", "it has -i for i", partial(_conjugate, None), (_OUT, _IN)),
    *(
        _Convention(
            "Montgomery factor",
            f"it has {form} for x, where R is the power of 2^{word} above p,",
            partial(_montgomery, word, sign),
        )
        for word in (64, 32)
        for sign, form in ((1, "xR"), (-1, "x/R"))
    ),
    _Convention("byte order", "field elements are little-endian", partial(_byte_order, FieldElement)),
    _Convention("byte order", "numbers are little-endian", partial(_byte_order, (FieldElement, Number))),
)


def _translated(kinds: Mapping[str, Kind], data: Any, change: Any) -> dict[str, Any]:
    return {name: kind.changed(data[name], change) for name, kind in kinds.items()}


def _outcomes(
    operation: Operation,
    samples: Sequence[tuple[Case, Answer]],
    ask: Ask | None,
    strict: bool,
    translate: Translation,
    side: str,
) -> Iterator[bool]:
    for case, answer in samples:
        try:
            if side != _OUT:
                data = _translated(operation.inputs, case.input, partial(translate, case.p, False))
                if data != case.input:
                    answer = ask(replace(case, input=data)) if ask else Answer("skip")
            if side != _IN and answer.kind == "output":
                change = partial(translate, case.p, True)
                answer = Answer("output", _translated(operation.outputs, answer.value, change))
        except (ValueError, TypeError, LookupError):  # nonsense has no convention
            yield False
        else:
            yield judge(operation, case, answer, strict)[0] == "pass"


def diagnose(
    operation: Operation, samples: Sequence[tuple[Case, Answer]], ask: Ask | None, strict: bool
) -> tuple[str, str] | None:
    """Return the name of a convention, and what it means. Without ``ask``, only outputs are tried."""
    for name, meaning, translate, sides in _CONVENTIONS:
        for side in sides:
            if all(_outcomes(operation, samples, ask, strict, translate, side)):
                return name, f"{meaning} {side}"
    return None
