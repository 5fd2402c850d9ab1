"""Which cases a run has. Each depends on its seed, prime, family and index, and on nothing else."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count as counter
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from isogeny_tools._arguments import as_choice, as_integer, is_integer
from isogeny_tools._notation import name_of_prime, read_prime
from isogeny_tools.oracle._operation import Operation, decoded, encoded, encoded_result
from isogeny_tools.oracle._registry import read_operation
from isogeny_tools.oracle.kinds import from_hex

MAX_CASES, MAX_BITS, TOY_BITS = 10**6, 4096, 32
Primes = Iterable[int | str] | int | str | None


@dataclass(frozen=True)
class Case:
    """``input`` and ``output`` are JSON. An output of None means that the input must be refused.

    ``name`` is "prime/label/index", and ``label`` names the family that the case is from.
    """

    id: int
    name: str
    label: str
    input: dict[str, Any]
    output: dict[str, Any] | None

    @property
    def p(self) -> int:
        """The prime."""
        return from_hex(self.input["p"])


class Slot(NamedTuple):
    id: int
    p: int
    label: str
    number: int


def require_prime(operation: Operation, p: Any) -> int:
    if (is_integer(p) and int(p).bit_length() > MAX_BITS) or (
        p := read_prime(p)
    ).bit_length() > MAX_BITS:
        raise ValueError(f"p is above the oracle's limit of {MAX_BITS} bits")
    try:
        operation.require(p)
    except ValueError as error:
        raise ValueError(f"{operation.name} cannot take p = {name_of_prime(p)}: {error}") from None
    return p


def read_primes(operation: Operation, primes: Primes) -> list[int]:
    """Read primes, their names, or "toy" and "real" for those among the default ones."""
    if primes is None:
        primes = operation.primes
    found = []
    for p in [primes] if isinstance(primes, str) or is_integer(primes) else primes:  # type: ignore[union-attr]
        if isinstance(p, str) and p in ("toy", "real"):
            defaults = read_primes(operation, None)
            found += [q for q in defaults if (q.bit_length() <= TOY_BITS) == (p == "toy")]
        else:
            found.append(require_prime(operation, p))
    if not found:
        raise ValueError(f"{operation.name} has no such prime")
    return list(dict.fromkeys(found))


def plan(operation: Operation, primes: Primes, count: int | None, edges: bool) -> list[Slot]:
    """Go round the families, of which the random one has a third of the turns, at each prime."""
    ps, labels = read_primes(operation, primes), [edge.label for edge in operation.edges]
    share = len(labels) // 2 + 1
    turn = ["random", *labels * edges, *["random"] * (share - 1 + len(labels) * (not edges))]
    count = len(ps) * len(turn) * operation.rounds if count is None else as_integer(count, "count")
    if not 1 <= count <= MAX_CASES:
        raise ValueError(f"the number of cases must be from 1 to {MAX_CASES}, not {count}")
    numbers = {(p, label): counter() for p in ps for label in turn}
    pairs = ((p, label) for _ in counter() for label in turn for p in ps)
    return [Slot(n, *pair, next(numbers[pair])) for n, pair in enumerate(islice(pairs, count), 1)]


def named_slot(operation: Operation, name: str) -> Slot:
    if len(parts := name.split("/")) != 3 or not parts[2].isdecimal():
        raise ValueError(f"the name of a case is prime/label/index, not {name[:60]!a}")
    label = as_choice(parts[1], "label", operation.families())
    return Slot(1, require_prime(operation, parts[0]), label, int(parts[2]))


def expected_output(operation: Operation, data: dict[str, Any], p: int) -> dict[str, Any]:
    return encoded_result(operation, operation.reference(**decoded(operation.inputs, data, p)), p)


def build(operation: Operation, seed: int, slot: Slot) -> Case:
    """Where a family has no case at this prime, a random one takes its place."""
    rng = Random(f"{operation.name} {seed} {slot.p:x} {slot.label} {slot.number}")
    family = operation.families()[slot.label]
    if (values := family.build(slot.p, rng)) is None:
        values = (family := operation.families()["random"]).build(slot.p, rng)
    data = encoded(operation.inputs, {"p": slot.p, **(values or {})}, slot.p)
    try:
        output = expected_output(operation, data, slot.p)
    except ValueError:
        if not family.invalid:
            raise
        output = None
    name = f"{name_of_prime(slot.p)}/{slot.label}/{slot.number}"
    return Case(slot.id, name, family.label, data, output)


def in_chunks(items: Sequence[Any]) -> list[Sequence[Any]]:
    """The size does not depend on the number of workers, and so no result does."""
    size = 8 if len(items) < 1000 else 40
    return [items[start : start + size] for start in range(0, len(items), size)]


def cases(
    operation: Operation | str,
    *,
    primes: Primes = None,
    count: int | None = None,
    edges: bool = True,
    seed: int = 0,
) -> Iterator[Case]:
    """Yield the cases of an operation, the same under every version of Sage.

    ``primes`` holds integers, names such as "p434", or "toy" and "real", which select among the
    operation's own. By default each family comes a few times at each prime. Without ``edges``, all
    cases are random.

    >>> [(case.name, case.input["x"], case.output) for case in cases("sqrt_fp", primes=13, count=2)]
    [('13/random/0', '09', {'root': '03'}), ('13/zero/0', '00', {'root': '00'})]
    """
    operation, seed = read_operation(operation), as_integer(seed, "seed")
    return (build(operation, seed, slot) for slot in plan(operation, primes, count, edges))
