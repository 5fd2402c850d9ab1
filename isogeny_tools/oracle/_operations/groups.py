"""Tate pairings, and logarithms in the group of their values."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from isogeny_tools import arith, dlog, pairing
from isogeny_tools.arith._types import Element
from isogeny_tools.oracle._operation import Edge, Operation
from isogeny_tools.oracle._operations import instances
from isogeny_tools.oracle._operations.instances import Inputs, first, tries
from isogeny_tools.oracle.kinds import COEFFICIENT, COUNT, FP2, INTEGER, POINT, FieldElement


def order_of_inputs(p: int, ell: int, e: int) -> int:
    if ell not in (2, 3) or not 0 < e <= int(p).bit_length() + 1 or (p + 1) % ell**e:
        raise ValueError("ell is 2 or 3, and ell^e divides p + 1")
    return ell**e


def full_power(p: int, rng: Random) -> tuple[int, int]:
    return rng.choice(list(instances.small_primes(p, 3).items()))


def _pairing(p: int, A: Element, ell: int, e: int, P: Any, Q: Any) -> Element:
    P, Q = (instances.on_curve(arith.montgomery_curve(A), R) for R in (P, Q))
    return pairing.tate_pairing(P, Q, order_of_inputs(p, ell, e))


def _pairing_case(choose: Callable[..., tuple[Any, Any]], p: int, rng: Random) -> Inputs:
    """``choose`` makes the two points from one of order l^e, a random one, l, and a scalar."""
    A, (ell, e) = instances.supersingular(p, rng), full_power(p, rng)
    R, S = instances.point_of_order(A, ell, e, rng), instances.point(A, rng)
    P, Q = choose(R, S, ell, ell ** rng.randrange(e) * rng.choice((1, -2)))
    return {"A": A, "ell": ell, "e": e, "P": P, "Q": Q}


def _logarithm_case(exponent: Callable[[int, int, Random], Any], p: int, rng: Random) -> Inputs:
    ell, e = full_power(p, rng)
    powers = (instances.unit(p, rng) ** ((p * p - 1) // ell**e) for _ in tries())
    g = first(x**ell ** (e - 1) != 1 and x for x in powers)
    if (d := exponent(ell, e, rng)) is None:
        c = first(x**ell**e != 1 and x for x in (instances.unit(p, rng) for _ in tries()))
    return {"ell": ell, "e": e, "g": g, "c": c if d is None else g**d}


def _logarithm(p: int, ell: int, e: int, g: Element, c: Element) -> int:
    return dlog.discrete_log(c, g, order_of_inputs(p, ell, e))


OPERATIONS = (
    Operation(
        name="tate_pairing",
        summary="The reduced Tate pairing f_P(Q)^((p^2 - 1)/n) of order n = ell^e, where [n]P = O.",
        inputs={"A": COEFFICIENT, "ell": COUNT, "e": COUNT, "P": POINT, "Q": POINT},
        outputs={"value": FieldElement(2, "pairing")},
        reference=_pairing,
        random=partial(_pairing_case, lambda R, S, ell, k: (R, S)),
        edges=[
            Edge(label, probes, partial(_pairing_case, choose))
            for label, probes, choose in [
                ("Q_equals_P", "Q = P (Z9)", lambda R, S, ell, k: (R, R)),
                (
                    "Q_on_a_line",
                    "a multiple of P that Miller's loop meets (Z9)",
                    lambda R, S, ell, k: (R, k * R),
                ),
                ("P_lower_order", "P of order below n", lambda R, S, ell, k: (ell * R, S)),
                ("P_infinity", "P = O", lambda R, S, ell, k: (0 * R, S)),
                ("Q_infinity", "Q = O", lambda R, S, ell, k: (R, 0 * S)),
                ("Q_origin", "Q = (0, 0)", lambda R, S, ell, k: (R, R.curve()(0, 0))),
            ]
        ],
        primes=(71, 431, "p434"),
        require=instances.require_i,
        rounds=2,
    ),
    Operation(
        name="discrete_log",
        summary="The d below ell^e with g^d = c, where g has norm 1 and order ell^e.",
        inputs={"ell": COUNT, "e": COUNT, "g": FP2, "c": FP2},
        outputs={"d": INTEGER},
        reference=_logarithm,
        random=partial(_logarithm_case, lambda ell, e, rng: rng.randrange(ell**e)),
        edges=[
            *(
                Edge(label, probes, partial(_logarithm_case, exponent))
                for label, probes, exponent in [
                    ("d_zero", "c = 1", lambda ell, e, rng: 0),
                    ("d_one", "c = g (Z2)", lambda ell, e, rng: 1),
                    ("d_largest", "every digit at its largest", lambda ell, e, rng: ell**e - 1),
                    (
                        "d_top_digit",
                        "only the top digit, in the short window (Z3)",
                        lambda ell, e, rng: ell ** (e - 1),
                    ),
                ]
            ),
            Edge(
                "outside",
                "c outside the group of g",
                partial(_logarithm_case, lambda *_: None),
                invalid=True,
            ),
        ],
        primes=(71, 431, 863, "p434", "p751"),
        require=instances.require_i,
    ),
)
