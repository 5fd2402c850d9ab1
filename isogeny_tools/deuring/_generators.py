"""Generators of the kernel of an ideal (CCP24, Algorithm 4), and the variants of its Table 5."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from isogeny_tools._arguments import as_choice
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._towers import DEFAULT_MAX_DEGREE, tower_with_root
from isogeny_tools.arith._types import Quaternion
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.deuring._chain import usable_factors
from isogeny_tools.deuring._context import DeuringContext, context_for
from isogeny_tools.deuring._torsion import TorsionCache
from isogeny_tools.kernel_poly._generator import DEFAULT_MAX_ORDER
from isogeny_tools.quaternion._ideals import decompose, second_generator
from isogeny_tools.quaternion._inputs import read_ideal
from isogeny_tools.torsion._basis import with_order
from isogeny_tools.torsion._cofactors import by_cofactor, by_doubling
from isogeny_tools.torsion._endomorphisms import algorithm_1, lift_abscissa, unmet_condition

VARIANTS = ("algorithm 4", "one point", "full basis", "shared")
_SAMPLINGS = {"frobenius": by_doubling, "cofactor": by_cofactor}


def _points(
    torsion: TorsionCache, level: int, variant: str, sampling: str
) -> Iterator[tuple[CurveModel, Point]]:
    """Yield points of E0[level], each only when it is needed."""
    E = torsion.start.curve
    if variant == "algorithm 4" and not unmet_condition(E, level):  # line 8
        for f in algorithm_1(E, level):  # line 9
            yield lift_abscissa(E, *tower_with_root(f))  # lines 10 and 13
        return
    field = torsion.start.torsion_field(level, torsion.seed, level)
    draw = field.independent_points if variant == "full basis" else field.samples
    for P in draw(partial(_SAMPLINGS[sampling], field)):  # lines 17 and 20
        yield field.model, P


def _generator(
    torsion: TorsionCache, alpha: Quaternion, ell: int, e: int, variant: str, sampling: str
) -> tuple[CurveModel, Point]:
    start = torsion.start
    level = start.level(ell, e)  # line 5
    gamma = start.coefficients(alpha.conjugate(), level)  # lines 2, 3, 6 and 7
    images = (
        (model, model.curve.combination(gamma, start.images(model, P)))  # lines 11, 14, 18 and 21
        for model, P in _points(torsion, level, variant, sampling)
    )
    return next(
        (model, G)
        for model, G in (list(images) if variant == "full basis" else images)
        if model.curve.multiply(G, ell ** (e - 1)) is not None  # lines 12 and 19
    )


def ideal_to_kernel_generators(
    ideal: Any,
    *,
    variant: str | None = "algorithm 4",
    sampling: str | None = "frobenius",
    context: DeuringContext | None = None,
    seed: int | None = 0,
    max_prime: int = DEFAULT_MAX_ORDER,
    max_degree: int = DEFAULT_MAX_DEGREE,
) -> list[Any]:
    """Algorithm 4, IdealToKerGens: return a generator for each prime power in the kernel.

    The ideal is a cyclic left ideal of O0, of norm prime to p. The points come by increasing prime,
    and know their orders. Each lies on E0 or its twist, over a field of its own.

    ===============  ===========================================================================
    ``variant``      maps into the kernel
    ===============  ===========================================================================
    "algorithm 4"    a point of Algorithm 1 where that applies, and otherwise one random point
    "one point"      one random point, and another if that fails (Lemma 17)
    "full basis"     a basis (EPSV23, Algorithm 2)
    "shared"         the points that the context keeps, one for all the primes of each field
    ===============  ===========================================================================

    The first three draw by ``sampling``: "frobenius" is the cofactor identity, and "cofactor" is
    Method 1, as in the paper. :func:`ideal_to_isogeny` uses "shared".

    Source: CCP24, Algorithm 4. Departures: points have order l^(e + v), not l (correction C4); they
    are drawn until one works (C5); line 8 also asks that p be a primitive root modulo l (C6); and
    the ideal must be cyclic (C8).

    Cost: for each prime, O(log p) operations in F_{p^2k}, or O(k log p) by Method 1.

    >>> from isogeny_tools.quaternion import random_ideal, standard_order
    >>> I = random_ideal(standard_order(431), 8 * 13 * 49, seed=0)
    >>> [(G.order(), G.curve().base_ring().degree()) for G in ideal_to_kernel_generators(I)]
    [(8, 2), (49, 42), (13, 12)]
    """
    variant = as_choice(variant, "variant", VARIANTS)
    sampling, J = as_choice(sampling, "sampling", _SAMPLINGS), read_ideal(ideal, integral=True)
    torsion = context_for(context, int(J.left_order.discriminant), seed)._torsion
    if J.algebra != torsion.start.standard.algebra or J.left_order != torsion.start.standard.order:
        raise ValueError("the left order must be standard_order(p): ideal_to_isogeny takes any")
    if decompose(J)[0] != J:
        raise ValueError(
            "the ideal must be cyclic, with a norm prime to p: take its cyclic_part, "
            "or use ideal_to_isogeny"
        )
    factors = usable_factors(torsion.start, J.norm, max_prime, max_degree)
    if variant == "shared":
        found = torsion.generators(J, factors)
    else:
        alpha, found = second_generator(J), {}  # line 1
        for ell, e in factors.items():  # line 4
            found[ell] = _generator(torsion, alpha, ell, e, variant, sampling)
            torsion.progress("torsion", len(found), len(factors))
    return [with_order(*found[ell], ell**e) for ell, e in factors.items()]
