"""Square roots in F_p and F_{p^2}."""

from random import Random
from typing import Any

from isogeny_tools.arith import is_square, square_root
from isogeny_tools.oracle._operation import Edge, Operation
from isogeny_tools.oracle._operations.instances import element, first, require_i, tries, unit
from isogeny_tools.oracle.kinds import FP, FP2, optional


def _either_root(inputs: Any, expected: Any, given: Any) -> bool:
    return given is None if expected is None else given in (expected, -expected)


def _nonsquare(p: int, rng: Random, degree: int) -> Any:
    return first(not is_square(x) and x for x in (unit(p, rng, degree) for _ in tries()))


def _require_odd(p: int) -> None:
    if p == 2:
        raise ValueError("it needs an odd p")


def _operation(name: str, degree: int, edges: list[Edge], **options: Any) -> Operation:
    kind = FP if degree == 1 else FP2
    return Operation(
        name=name,
        summary=f"Either square root of x in {kind}, or null if it has none.",
        inputs={"x": kind},
        outputs={"root": optional(kind)},
        reference=lambda p, x: square_root(x),
        agrees=_either_root,
        random=lambda p, rng: {"x": element(p, rng, degree)},
        edges=[
            Edge("zero", "0, which is a square", lambda p, rng: {"x": 0}),
            Edge("one", "1", lambda p, rng: {"x": 1}),
            Edge("minus_one", "p - 1, the largest element", lambda p, rng: {"x": p - 1}),
            Edge("square", "a square", lambda p, rng: {"x": unit(p, rng, degree) ** 2}),
            Edge("nonsquare", "a non-square", lambda p, rng: {"x": _nonsquare(p, rng, degree)}),
            *edges,
        ],
        **options,
    )


OPERATIONS = (
    _operation("sqrt_fp", 1, [], primes=(11, 13, 17, 431, "p3923", "p434"), require=_require_odd),
    _operation(
        "sqrt_fp2",
        2,
        [
            Edge("real_square", "a square of F_p", lambda p, rng: {"x": unit(p, rng, 1) ** 2}),
            Edge(
                "real_nonsquare",
                "a non-square of F_p, where the usual formula divides by 0 (Z6)",
                lambda p, rng: {"x": _nonsquare(p, rng, 1)},
            ),
            Edge("imaginary", "a real part of 0", lambda p, rng: {"x": [0, unit(p, rng, 1)]}),
        ],
        primes=(11, 431, "p3923", "p434"),
        require=require_i,
    ),
)
