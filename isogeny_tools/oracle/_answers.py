"""What the other side said about a case, and whether that is right."""

import json
from types import SimpleNamespace
from typing import Any, NamedTuple

from isogeny_tools.oracle._cases import Case
from isogeny_tools.oracle._operation import Operation, decoded, decoded_result

MAX_DEPTH = 32


class Answer(NamedTuple):
    """``kind`` is output, error or skip, or a failure: crash, hang, flood, nonsense or missing."""

    kind: str
    value: Any = None


def parsed(text: str | bytes) -> Any:
    """Read JSON, whose nesting is limited."""
    too_deep = ValueError(f"the JSON is nested deeper than the limit of {MAX_DEPTH}")
    try:
        level = [data := json.loads(text)]
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise ValueError(f"not plain JSON: {error}") from None
    for _ in range(MAX_DEPTH + 1):
        inner = (
            x.values() if isinstance(x, dict) else x for x in level if isinstance(x, (dict, list))
        )
        if not (level := [item for items in inner for item in items]):
            return data
    raise too_deep


def request_line(operation: Operation, case: Case) -> str:
    request = {"id": case.id, "operation": operation.name, "input": case.input}
    return json.dumps(request, separators=(",", ":")) + "\n"


def read_answer(line: str | bytes) -> tuple[int, Answer]:
    """Return the number of a case, and the answer to it."""
    data = parsed(line)
    if not isinstance(data, dict) or type(data.get("id")) is not int:
        raise ValueError("expected one object to a line, whose id is an integer")
    said = [kind for kind in ("output", "error", "skip") if data.get(kind) not in (None, False, "")]
    if len(said) != 1:
        raise ValueError("expected one of output, error and skip")
    return data["id"], Answer(said[0], data[said[0]])


def quoted(text: Any, length: int = 200) -> str:
    """Shorten another program's text, and let none of it steer a terminal."""
    text = str(text).strip()
    return ascii(text if len(text) <= length else f"{text[:length]}...")


def judge(operation: Operation, case: Case, answer: Answer, strict: bool) -> tuple[str, str]:
    """Return "pass", "skip" or the kind of finding, and a reason."""
    if answer.kind == "error":
        is_no = case.output is None or all(value is False for value in case.output.values())
        return ("pass", "") if is_no else ("refused", quoted(answer.value))
    if answer.kind != "output":
        return answer.kind, str(answer.value)
    if case.output is None:
        return "accepted", "the input is invalid, and should be refused"
    try:
        given = decoded_result(operation, answer.value, case.p)
    except ValueError as error:
        return "nonsense", str(error)
    if all(answer.value[name] == value for name, value in case.output.items()):
        return "pass", ""
    inputs = SimpleNamespace(**decoded(operation.inputs, case.input, case.p))
    try:
        right = operation.agrees(inputs, decoded_result(operation, case.output, case.p), given)
    except (ValueError, TypeError, ArithmeticError) as error:  # such as a point off the curve
        return "wrong", str(error)[:200]
    if right and strict:
        return "wrong", "the mathematics agrees, and the bytes differ"
    return ("pass", "") if right else ("wrong", "")
