"""What can be checked: an operation, with its reference, its cases and its comparison."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from isogeny_tools.oracle.kinds import INTEGER, Kind

#: Returns the inputs other than p, or None if it has no case at this prime.
Builder = Callable[[int, Random], dict[str, Any] | None]


def _require_name(name: str, pattern: str) -> None:
    if not (isinstance(name, str) and re.fullmatch(pattern, name)):
        raise ValueError(f"the name {name!a} must match {pattern}")


@dataclass(frozen=True)
class Edge:
    """A family of cases. ``build(p, rng)`` returns the inputs other than p, or None if p has none.

    ``probes`` says what it aims at. If it is ``invalid``, the reference must refuse the inputs.
    """

    label: str
    probes: str
    build: Builder
    invalid: bool = False

    def __post_init__(self) -> None:
        _require_name(self.label, "[A-Za-z0-9_]+")


def equal(inputs: Any, expected: Any, given: Any) -> bool:
    return bool(expected == given)


def any_prime(p: int) -> None:
    """Make no demand."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Operation:
    """A function of a prime p and of other ``inputs``, each with its kind.

    - ``reference(p=..., ...)`` returns the one output, or a tuple of them. It refuses invalid
      inputs with ``ValueError``.
    - ``random`` builds ordinary cases, as ``Edge.build`` does, and ``edges`` the others.
    - ``agrees(inputs, expected, given)`` compares outputs; ``inputs`` has each as an attribute.
    - ``primes`` are the default ones, as integers or by name. ``require(p)`` raises ``ValueError``
      for a prime that will not do.
    - By default each family has ``rounds`` cases at each prime.
    """

    name: str
    summary: str
    inputs: Mapping[str, Kind]
    outputs: Mapping[str, Kind]
    reference: Callable[..., Any]
    random: Builder
    primes: Sequence[int | str]
    edges: Sequence[Edge] = ()
    agrees: Callable[[Any, Any, Any], bool] = equal
    require: Callable[[int], object] = any_prime
    rounds: int = 3

    def __post_init__(self) -> None:
        for name in (self.name, *self.inputs, *self.outputs):
            _require_name(name, "[A-Za-z][A-Za-z0-9_]*")
        object.__setattr__(self, "inputs", {"p": INTEGER, **self.inputs})
        if len(self.families()) <= len(self.edges):
            raise ValueError("each edge needs a label of its own, other than 'random'")

    def families(self) -> dict[str, Edge]:
        """Return the random family and the edges, by label."""
        return {e.label: e for e in (Edge("random", "nothing special", self.random), *self.edges)}

    def __repr__(self) -> str:
        inputs, outputs = (
            ", ".join(f"{name}: {kind}" for name, kind in side.items())
            for side in (self.inputs, self.outputs)
        )
        edges = (f"  {edge.label}: {edge.probes}" for edge in self.edges)
        return "\n".join([f"{self.name}({inputs}) -> {outputs}", self.summary, *edges])


def encoded(kinds: Mapping[str, Kind], values: Mapping[str, Any], p: int) -> dict[str, Any]:
    return {name: kind.encode(values[name], p) for name, kind in kinds.items()}


def decoded(kinds: Mapping[str, Kind], data: Any, p: int) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise ValueError(f"expected an object with {', '.join(kinds)}, not {ascii(data)[:40]}")
    values = {}
    for name, kind in kinds.items():
        if name not in data:
            raise ValueError(f"{name} is missing")
        try:
            values[name] = kind.decode(data[name], p)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return values


def encoded_result(operation: Operation, result: Any, p: int) -> dict[str, Any]:
    """Write what a function returned: one value, a tuple, or a dictionary."""
    if not isinstance(result, dict):
        values = [result] if len(operation.outputs) == 1 else list(result)
        if len(values) != len(operation.outputs):
            raise ValueError(f"expected {', '.join(operation.outputs)}")
        result = dict(zip(operation.outputs, values, strict=True))
    return encoded(operation.outputs, result, p)


def decoded_result(operation: Operation, data: Any, p: int) -> Any:
    values = tuple(decoded(operation.outputs, data, p).values())
    return values if len(values) > 1 else values[0]
