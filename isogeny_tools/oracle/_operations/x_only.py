"""Doubling, tripling, addition and ladders on the x-line of y^2 = x^3 + Ax^2 + x over F_{p^2}."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from isogeny_tools import arith
from isogeny_tools.oracle._operation import Builder, Edge, Operation
from isogeny_tools.oracle._operations.instances import (
    Inputs,
    affine,
    coefficient,
    element,
    first,
    point,
    require_i,
    scaled,
    tries,
    unit,
)
from isogeny_tools.oracle.kinds import COEFFICIENT, INTEGER, X_POINT, field


def _at(abscissa: Callable[[int, Random], Any], p: int, rng: Random) -> Inputs:
    return {"A": coefficient(p, rng), "P": scaled(abscissa(p, rng), p, rng)}


def _solved(curve_at: Callable[[Any], Any], p: int, rng: Random) -> Inputs:
    """Draw x, and solve for the curve on which it has the order that we want."""
    pairs = ((curve_at(x), x) for x in (unit(p, rng) for _ in tries()))
    A, x = first(A**2 != 4 and (A, x) for A, x in pairs)
    return {"A": A, "P": scaled(x, p, rng)}


def _extreme(p: int, rng: Random) -> Inputs:
    def draw() -> Any:
        return field(p, 2)([rng.choice((0, 1, p - 1, p // 2)) for _ in range(2)])

    return {"A": draw(), "P": arith.XPoint(draw(), first(draw() for _ in tries()))}


_random_point = partial(_at, element)
_POINTS = [
    Edge("infinity", "P = O", partial(_at, lambda p, rng: None)),
    Edge("origin", "P = (0, 0)", partial(_at, lambda p, rng: 0)),
    Edge("order_two", "another P of order 2", partial(_solved, lambda x: -x - ~x)),
    Edge(
        "order_three",
        "P of order 3",
        partial(_solved, lambda x: (1 - 6 * x**2 - 3 * x**4) / (4 * x**3)),
    ),
    Edge(
        "order_four",
        "x = 1 or -1, whose double is (0, 0)",
        partial(_at, lambda p, rng: rng.choice((1, -1))),
    ),
    Edge("A_zero", "A = 0", lambda p, rng: {**_random_point(p, rng), "A": 0}),
    Edge("affine", "Z = 1", lambda p, rng: {"A": coefficient(p, rng), "P": element(p, rng)}),
    Edge("extreme_parts", "parts that are 0, 1, p - 1 or (p - 1)/2", _extreme),
]


def _with_scalar(build: Builder, scalar: Callable[[int, Random], int]) -> Builder:
    return lambda p, rng: {**(build(p, rng) or {}), "m": scalar(p, rng)}


def _any_scalar(p: int, rng: Random) -> int:
    return rng.randrange(2, 2 ** p.bit_length())


def _scalar_edges(build: Builder) -> list[Edge]:
    scalars: list[tuple[str, str, Callable[[int, Random], int]]] = [
        ("m_zero", "m = 0", lambda p, rng: 0),
        ("m_one", "m = 1, which has only its top bit (N1)", lambda p, rng: 1),
        ("m_power_of_two", "m = 2^k", lambda p, rng: 2 ** rng.randrange(1, p.bit_length())),
        ("m_all_ones", "m = 2^k - 1", lambda p, rng: 2 ** p.bit_length() - 1),
    ]
    return [Edge(label, probes, _with_scalar(build, scalar)) for label, probes, scalar in scalars]


def _triple(choose: Callable[[Any, Any, Any], tuple[Any, Any]], p: int, rng: Random) -> Inputs:
    """``choose`` makes P and Q from two random points and (0, 0)."""
    A = coefficient(p, rng)
    R, S = point(A, rng), point(A, rng)
    P, Q = choose(R, S, R.curve()(0, 0))
    return {
        "A": A,
        **{k: scaled(X, p, rng) for k, X in (("P", P), ("Q", Q), ("difference", P - Q))},
    }


_random_triple = partial(_triple, lambda R, S, T: (R, S))
_TRIPLES = [
    Edge(label, probes, partial(_triple, choose))
    for label, probes, choose in [
        ("equal_points", "P - Q = O (N2)", lambda R, S, T: (R, R)),
        ("difference_origin", "P - Q = (0, 0) (N2)", lambda R, S, T: (R, R + T)),
        ("sum_infinity", "P + Q = O", lambda R, S, T: (R, -R)),
        ("sum_origin", "P + Q = (0, 0)", lambda R, S, T: (R, T - R)),
        ("P_infinity", "P = O", lambda R, S, T: (0 * R, S)),
        ("Q_infinity", "Q = O", lambda R, S, T: (R, 0 * S)),
        ("P_origin", "P = (0, 0)", lambda R, S, T: (T, S)),
        ("Q_origin", "Q = (0, 0)", lambda R, S, T: (R, T)),
    ]
]


def _operation(
    name: str, summary: str, function: Any, keys: str, random: Builder, edges: list[Edge]
) -> Operation:
    kinds = {key: {"A": COEFFICIENT, "m": INTEGER}.get(key, X_POINT) for key in keys.split()}
    return Operation(
        name=name,
        summary=f"{summary} on the curve of A or on its twist, with any scaling of X and Z.",
        inputs=kinds,
        outputs={"R": X_POINT},
        reference=lambda **inputs: affine(function(*(inputs[key] for key in kinds))),
        random=random,
        edges=edges,
        primes=(11, 431, "p3923", "p434"),
        require=require_i,
    )


def _ladder_edges(build: Builder, edges: list[Edge]) -> list[Edge]:
    with_any = (Edge(e.label, e.probes, _with_scalar(e.build, _any_scalar)) for e in edges)
    return [*with_any, *_scalar_edges(build)]


OPERATIONS = (
    _operation("xdbl", "[2]P", arith.xDBL, "A P", _random_point, _POINTS),
    _operation("xtpl", "[3]P", arith.xTPL, "A P", _random_point, _POINTS),
    _operation(
        "xadd", "P + Q, given P - Q,", arith.xADD, "A P Q difference", _random_triple, _TRIPLES
    ),
    _operation(
        "ladder",
        "[m]P",
        arith.ladder,
        "A m P",
        _with_scalar(_random_point, _any_scalar),
        [
            *_ladder_edges(_random_point, _POINTS),
            Edge(
                "origin_odd",
                "an odd multiple of (0, 0), which is not O (N2, B2)",
                _with_scalar(_POINTS[1].build, lambda p, rng: _any_scalar(p, rng) | 1),
            ),
        ],
    ),
    _operation(
        "three_point_ladder",
        "P + [m]Q, given P - Q,",
        arith.three_point_ladder,
        "A m P Q difference",
        _with_scalar(_random_triple, _any_scalar),
        _ladder_edges(_random_triple, _TRIPLES),
    ),
)
