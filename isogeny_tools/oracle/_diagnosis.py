"""Differences of convention. One is named only if allowing for it makes every sampled case pass."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from isogeny_tools.oracle._answers import Answer, judge
from isogeny_tools.oracle._cases import Case, expected_output
from isogeny_tools.oracle._operation import Operation
from isogeny_tools.oracle._subject import Ask
from isogeny_tools.oracle.kinds import FieldElement, Kind, Number, from_hex, to_hex

#: Takes p, whether it is undoing the convention, a kind without parts, and its JSON.
Translation = Callable[[int, bool, Kind, Any], Any]
_LEAST_SAMPLES = 8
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


# If two explain the answers, the first is the likelier. A pairing's inverse is its conjugate.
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
    _Convention(
        "byte order", "field elements are little-endian", partial(_byte_order, FieldElement)
    ),
    _Convention(
        "byte order", "numbers are little-endian", partial(_byte_order, (FieldElement, Number))
    ),
)


def _translated(kinds: Mapping[str, Kind], data: Any, change: Any) -> dict[str, Any]:
    return {name: kind.changed(data[name], change) for name, kind in kinds.items()}


class _Hypothesis:
    """That the other side has one convention, on one side or on both."""

    def __init__(
        self, operation: Operation, translate: Translation, side: str, strict: bool
    ) -> None:
        self._operation, self._translate, self._side = operation, translate, side
        self._strict = strict

    def _with_input(self, case: Case, undo: bool) -> Case:
        change = partial(self._translate, case.p, undo)
        data = _translated(self._operation.inputs, case.input, change)
        return case if self._side == _OUT else replace(case, input=data)

    def _passes(self, case: Case, answer: Answer) -> bool:
        if self._side != _IN and answer.kind == "output":
            change = partial(self._translate, case.p, True)
            answer = Answer("output", _translated(self._operation.outputs, answer.value, change))
        return judge(self._operation, case, answer, self._strict)[0] == "pass"

    def _predicts(self, case: Case, answer: Answer) -> bool | None:
        """Whether the answer fits the input as it would read it. None if that is invalid."""
        if getattr(self._translate, "func", None) is _byte_order:
            return None  # reversed bytes are mostly out of range, where programs differ
        read = self._with_input(case, True)
        try:
            read = replace(read, output=expected_output(self._operation, read.input, case.p))
        except (ValueError, TypeError, ArithmeticError):
            return None
        return self._passes(read, answer)

    def explains(self, case: Case, answer: Answer, ask: Ask | None) -> bool:
        """Asking again is not enough: another input may just miss the edge that failed."""
        try:
            if (theirs := self._with_input(case, False)) == case:
                return self._passes(case, answer)
            if ask is None:
                return bool(self._predicts(case, answer))
            return self._passes(case, ask(theirs)) and self._predicts(case, answer) is not False
        except (ValueError, TypeError, LookupError):  # nonsense has no convention
            return False


def diagnose(
    operation: Operation, samples: Sequence[tuple[Case, Answer]], ask: Ask | None, strict: bool
) -> tuple[str, str] | None:
    """Return the name of a convention, and what it means. A few answers would fit one by chance."""
    if len(samples) < _LEAST_SAMPLES or all(c.output == samples[0][0].output for c, _ in samples):
        return None
    for name, meaning, translate, sides in _CONVENTIONS:
        for side in sides:
            hypothesis = _Hypothesis(operation, translate, side, strict)
            if all(hypothesis.explains(case, answer, ask) for case, answer in samples):
                return name, f"{meaning} {side}"
    return None
