"""Test vectors as a C99 header."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from isogeny_tools.oracle._cases import Case
from isogeny_tools.oracle._operation import Operation


def _string(text: str) -> str:
    """Octal escapes leave no quote, trigraph or end of a comment."""
    plain = re.sub(rb"[^A-Za-z0-9 _.,:;()+=^-]", lambda c: b"\\%03o" % c[0][0], text.encode())
    return f'"{plain.decode()}"'


def _flat(data: Any) -> list[str]:
    if isinstance(data, list):
        return [text for item in data for text in _flat(item)]
    return [] if data is None else [data if isinstance(data, str) else str(int(data))]


def _member(name: str, data: Any) -> str:
    return (
        f"     .{name} = (const char *const[]){{{', '.join([*map(_string, _flat(data)), '0'])}}},\n"
    )


def header_lines(operation: Operation, cases: Sequence[Case], seed: int) -> Iterator[str]:
    name, families = f"isogeny_tools_{operation.name}", operation.families()
    members = [f"in_{key}" for key in operation.inputs] + [
        f"out_{key}" for key in operation.outputs
    ]
    yield (
        f"/* Test vectors for {operation.name}, from the seed {seed}. Each value is its\n"
        " * strings in the order of the JSON, and then a null pointer. Counts are decimal. */\n"
        f"#ifndef {name.upper()}_VERSION\n#define {name.upper()}_VERSION 1\n"
        f"#define {name.upper()}_COUNT {len(cases)}\n\n"
        f"static const struct {name}_case {{\n    int id, valid;\n    const char *name, *probes;\n"
    )
    yield from (f"    const char *const *{member};\n" for member in members)
    yield f"}} {name}[] = {{\n"
    for case in cases:
        yield f"    {{.id = {case.id}, .valid = {int(case.output is not None)},"
        yield f" .name = {_string(case.name)}, .probes = {_string(families[case.label].probes)},\n"
        values = [
            *case.input.values(),
            *((case.output or {}).get(key) for key in operation.outputs),
        ]
        yield from map(_member, members, values)
        yield "    },\n"
    yield "};\n\n#endif\n"
