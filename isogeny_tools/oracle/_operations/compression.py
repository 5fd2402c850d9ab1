"""A key written in a basis, and the kernel that the other party makes of that."""

from functools import partial
from random import Random
from typing import Any

from isogeny_tools import arith, pairing
from isogeny_tools.arith._types import Element
from isogeny_tools.oracle._operation import Edge, Operation
from isogeny_tools.oracle._operations import instances
from isogeny_tools.oracle._operations.groups import full_power, order_of_inputs
from isogeny_tools.oracle._operations.instances import Inputs, first, tries
from isogeny_tools.oracle.kinds import COEFFICIENT, COUNT, INTEGER, POINT, X_POINT, list_of
from isogeny_tools.sidh._compression import entries_of, normalised, require_invertible

#: For each of (a0, b0, a1, b1): any value, a unit, a multiple of l, or 0.
_PATTERNS = [
    ("a0_not_a_unit", "l divides a0, so the flag is 1", "m???"),
    ("a0_zero", "a0 = 0", "0???"),
    ("b0_zero", "b0 = 0", "?0??"),
    ("b1_not_a_unit", "l divides b1, which is a0 of the inverse matrix (Z8)", "u??m"),
    ("a1_unit", "1 + secret a1/a0 may be no unit (Z8)", "u?u?"),
]
_KEY = {"A": COEFFICIENT, "ell": COUNT, "e": COUNT, "R1": POINT, "R2": POINT}
_SCALARS = {"flag": COUNT, "t": list_of(INTEGER, 3)}


def _points(A: Element, *points: Any) -> list[Any]:
    return [instances.on_curve(arith.montgomery_curve(A), P) for P in points]


def _compress(p: int, A: Element, ell: int, e: int, R1: Any, R2: Any, P: Any, Q: Any) -> Any:
    n, (*basis, P, Q) = order_of_inputs(p, ell, e), _points(A, R1, R2, P, Q)
    a0, b0, a1, b1 = (int(c) for R in (P, Q) for c in pairing.coordinates(R, basis, n))
    return normalised((a0, b0, a1, b1), int(ell), int(n))


def _same_kernels(inputs: Any, expected: Any, given: Any) -> bool:
    flag, t = given
    matrix = entries_of(flag, [*map(int, t)])
    return flag in (0, 1) and normalised(matrix, int(inputs.ell), int(inputs.ell**inputs.e)) == (
        expected[0],
        tuple(expected[1]),
    )


def _decompress(
    p: int, A: Element, ell: int, e: int, R1: Any, R2: Any, flag: int, t: list[int], secret: int
) -> arith.XPoint:
    n, (R1, R2), (a0, b0, a1, b1) = (
        order_of_inputs(p, ell, e),
        _points(A, R1, R2),
        entries_of(flag, t),
    )
    require_invertible((a0, b0, a1, b1), ell)
    return arith.from_sage_point((a0 + secret * a1) % n * R1 + (b0 + secret * b1) % n * R2)


def same_subgroup(P: Any, Q: Any, n: int) -> bool:
    return instances.has_order(Q, n) and P.weil_pairing(Q, n) == 1


def _any_generator(inputs: Any, expected: Any, given: Any) -> bool:
    if given is None:
        return False
    P, Q = (arith.to_sage_point(inputs.A, K) for K in (expected, given))
    return same_subgroup(P, Q, inputs.ell**inputs.e)


def _case(compressed: bool, pattern: str, p: int, rng: Random) -> Inputs:
    A, (ell, e) = instances.supersingular(p, rng), full_power(p, rng)
    R1, R2 = instances.basis(A, ell, e, rng)

    def entry(letter: str) -> int:
        low = {"?": rng.randrange(ell), "u": rng.randrange(1, ell)}.get(letter, 0)
        return 0 if letter == "0" else low + ell * rng.randrange(ell ** (e - 1))

    matrices = ([*map(entry, pattern)] for _ in tries())
    a0, b0, a1, b1 = first((m[0] * m[3] - m[1] * m[2]) % ell and m for m in matrices)
    key = {"A": A, "ell": ell, "e": e, "R1": R1, "R2": R2}
    if not compressed:
        return {**key, "P": a0 * R1 + b0 * R2, "Q": a1 * R1 + b1 * R2}
    flag, t = normalised((a0, b0, a1, b1), ell, ell**e)
    secret = -pow(t[1], -1, ell**e) % ell**e if pattern == "u?u?" else entry("?")
    return {**key, "flag": flag, "t": t, "secret": secret}


def _operation(name: str, compressed: bool, **parts: Any) -> Operation:
    return Operation(
        name=name,
        random=partial(_case, compressed, "????"),
        edges=[
            Edge(label, probes, partial(_case, compressed, m)) for label, probes, m in _PATTERNS
        ],
        primes=(71, 431, "p434"),
        require=instances.require_i,
        rounds=2,
        **parts,
    )


OPERATIONS = (
    _operation(
        "compress",
        False,
        summary=(
            "(P, Q) in the basis (R1, R2) of E[ell^e], up to a unit: P is R1 + t1 R2, or with"
            " the flag 1 it is t1 R1 + R2, and Q is t2 R1 + t3 R2."
        ),
        inputs={**_KEY, "P": POINT, "Q": POINT},
        outputs=_SCALARS,
        reference=_compress,
        agrees=_same_kernels,
    ),
    _operation(
        "decompress",
        True,
        summary="Any generator of <P + [secret]Q>, for a key as compress gives it.",
        inputs={**_KEY, **_SCALARS, "secret": INTEGER},
        outputs={"K": X_POINT},
        reference=_decompress,
        agrees=_any_generator,
    ),
)
