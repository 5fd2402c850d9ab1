"""The class group action."""

from collections.abc import Iterable
from math import prod
from random import Random
from typing import Any

from isogeny_tools._arguments import as_integer, as_integers
from isogeny_tools.arith._engine import Engine, engine_for
from isogeny_tools.arith._fields import generator_for
from isogeny_tools.arith._isogenies import MAX_DEGREE, kernel_multiples, odd_codomain, odd_image
from isogeny_tools.arith._line import XLine
from isogeny_tools.arith._montgomery import random_abscissa
from isogeny_tools.arith._types import Element
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.parameters import CSIDH512, CSIDHParameters, as_csidh_parameters
from isogeny_tools.validation._csidh_key import read_key, validate_csidh_key

# A round finds a kernel with probability at least 1/2.
_IDLE_ROUNDS = 200


def read_exponents(exponents: Any, parameters: CSIDHParameters) -> list[int]:
    values = as_integers(exponents, "exponents")
    if len(values) != len(parameters.primes):
        raise ValueError(f"expected {len(parameters.primes)} exponents, not {len(values)}")
    return values


def action(
    A: Any,
    exponents: Iterable[int],
    parameters: Any = CSIDH512,
    *,
    seed: int | None = None,
    max_degree: int = MAX_DEGREE,
) -> Element:
    """Return the coefficient in F_p of [l_1^e_1 ... l_n^e_n] E_A.

    A positive exponent takes its kernels in E_A(F_p), and a negative one on the twist. A is given
    as to ``validate_csidh_key``, and an invalid one raises ``ValueError``. The result does not
    depend on ``seed``; only the work does. A prime above ``max_degree`` must have exponent 0.

    Source: Castryck, Lange, Martindale, Panny and Renes, "CSIDH", Algorithm 2. It is not
    constant-time.

    Cost: O(sum abs(e_i) (l_i + len(p))) operations in F_p.

    >>> action(0, [2, 0, -1], [3, 5, 7])
    51
    """
    parameters = as_csidh_parameters(parameters)
    primes = map(int, parameters.primes)
    remaining = dict(zip(primes, read_exponents(exponents, parameters), strict=True))
    max_degree = as_integer(max_degree, "max_degree")
    verdict = validate_csidh_key(A, parameters, seed=seed)
    if not verdict:
        raise ValueError(f"the key is {verdict}")
    A = read_key(A, parameters)
    engine, rng = engine_for(A.parent()), generator_for(seed, A)
    idle = 0
    while any(remaining.values()):
        sign = rng.choice(sorted({1 if e > 0 else -1 for e in remaining.values() if e}))
        batch = sorted((ell for ell, e in remaining.items() if e * sign > 0), reverse=True)
        A, done = _round(engine, A, batch, sign, rng, max_degree)
        for ell in done:
            remaining[ell] -= sign
        idle = 0 if done else idle + 1
        if idle == _IDLE_ROUNDS:
            raise SearchExhaustedError(f"{idle} random points in a row gave no kernel")
    return A


def _round(
    engine: Engine, A: Element, batch: list[int], sign: int, rng: Random, max_degree: int
) -> tuple[Element, list[int]]:
    """Take one step for each prime of the batch that divides the order of one random point."""
    line, k = XLine(engine, A), prod(batch)
    P = line.load(random_abscissa(A, sign < 0, rng))
    Q = line.ladder((int(engine.field.characteristic()) + 1) // k, P)
    done = []
    for ell in batch:
        k //= ell
        K = line.ladder(k, Q)
        if line.is_infinity(K):
            continue
        multiples = kernel_multiples(line, K, ell, max_degree)
        if k > 1:
            Q = odd_image(engine, multiples, Q)
        line = XLine(engine, odd_codomain(line, multiples))
        done.append(ell)
    return line.A, done
