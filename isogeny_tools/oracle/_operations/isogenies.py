"""Isogenies between x-lines: one step, and a chain of degree 2^e or 3^e."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from isogeny_tools import arith
from isogeny_tools.arith._integers import smooth_part
from isogeny_tools.arith._types import Element
from isogeny_tools.oracle._operation import Edge, Operation
from isogeny_tools.oracle._operations import instances
from isogeny_tools.oracle._operations.instances import Inputs, scaled
from isogeny_tools.oracle.kinds import COEFFICIENT, INTEGER, X_POINT, field

Degree = Callable[[int, Random], tuple[int, int]]


def _isogeny(p: int, A: Element, degree: int, K: Any, Q: Any) -> tuple[Element, arith.XPoint]:
    instances.require_divisor(degree, p)
    (ell, e), *more = smooth_part(int(degree), 2**10).items()
    is_chain = ell < 5 and not more
    phi = arith.prime_power_isogeny(A, K, ell, e) if is_chain else arith.odd_isogeny(A, K, degree)
    return phi.codomain, instances.affine(phi(Q))


def _up_to_isomorphism(inputs: Any, expected: Any, given: Any) -> bool:
    """An isomorphism scales 3x + A, 3 - A^2 and 2A^3 - 9A by the powers 1, 2 and 3 of a factor."""
    (A, P), (B, Q) = expected, given
    if Q is None or arith.j_invariant(A) != arith.j_invariant(B):
        return False
    if P.is_infinity() or Q.is_infinity():
        return P.is_infinity() and Q.is_infinity()
    (u, a, b), (v, c, d) = (
        (3 * R.x() + C, 3 - C**2, 2 * C**3 - 9 * C) for C, R in (expected, given)
    )
    return v**2 * a == u**2 * c and v**3 * b == u**3 * d


def _step(p: int, rng: Random) -> tuple[int, int]:
    return rng.choice([(2, 2), *((ell, 1) for ell in instances.small_primes(p, 200))])


def _chain(p: int, rng: Random) -> tuple[int, int]:
    return rng.choice(list(instances.small_primes(p, 3).items()))


def _shorter(p: int, rng: Random) -> tuple[int, int]:
    ell, e = _chain(p, rng)
    return ell, rng.randint(1, e)


def _case(degree: Degree, special: str, p: int, rng: Random) -> Inputs:
    A, (ell, e) = (
        field(p, 2)(0) if special == "A" else instances.supersingular(p, rng),
        degree(p, rng),
    )
    K, other = instances.basis(A, ell, e, rng)
    if ell == 2:
        origin, other = instances.above_origin(K, other, 2**e)
        K = (
            origin + 2 * rng.getrandbits(e) * other
            if special == "K"
            else other + rng.getrandbits(e) * origin
        )
    images = {"kernel": rng.randrange(1, ell**e) * K, "O": None, "origin": 0}
    Q = images.get(special, instances.element(p, rng))
    return {"A": A, "degree": ell**e, "K": scaled(K, p, rng), "Q": scaled(Q, p, rng)}


def _operation(
    name: str, summary: str, degree: Degree, edges: list[Edge], primes: Any
) -> Operation:
    return Operation(
        name=name,
        summary=(
            f"{summary} with kernel <K>: its codomain in any Montgomery model, and the image of Q."
        ),
        inputs={"A": COEFFICIENT, "degree": INTEGER, "K": X_POINT, "Q": X_POINT},
        outputs={"codomain": COEFFICIENT, "image": X_POINT},
        reference=_isogeny,
        agrees=_up_to_isomorphism,
        random=partial(_case, degree, ""),
        edges=[
            *edges,
            Edge("Q_in_kernel", "an image that is O", partial(_case, degree, "kernel")),
            Edge("Q_infinity", "Q = O", partial(_case, degree, "O")),
            Edge("Q_origin", "Q = (0, 0)", partial(_case, degree, "origin")),
            Edge("A_zero", "A = 0", partial(_case, degree, "A")),
        ],
        primes=primes,
        require=instances.require_i,
        rounds=2,
    )


OPERATIONS = (
    _operation(
        "isogeny_step",
        "The isogeny of prime degree or degree 4",
        _step,
        [
            Edge("kernel_origin", "the kernel (0, 0) (N3)", partial(_case, lambda *_: (2, 1), "K")),
            Edge(
                "kernel_at_one",
                "degree 4, with x(K) = 1 or -1",
                partial(_case, lambda *_: (2, 2), "K"),
            ),
        ],
        (71, 419, "p3923", "p434"),
    ),
    _operation(
        "isogeny_chain",
        "The isogeny of degree 2^e or 3^e",
        _chain,
        [
            Edge(
                "kernel_above_origin",
                "a kernel that holds (0, 0) (N3)",
                partial(_case, lambda p, rng: (2, instances.small_primes(p, 2)[2]), "K"),
            ),
            Edge(
                "shorter",
                "less than the full power, with e odd or even",
                partial(_case, _shorter, ""),
            ),
        ],
        (71, 431, "p1973", "p434"),
    ),
)
