"""From a left ideal of O0 to the steps of its isogeny."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools._sage import WeierstrassIsomorphism
from isogeny_tools.arith._integers import Factors, factors_of, order_up_to_sign, primes_of
from isogeny_tools.arith._kohel import KohelStep, Step
from isogeny_tools.arith._kummer import KummerLine
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._tower import Tower
from isogeny_tools.arith._types import Curve, Poly, Residue
from isogeny_tools.deuring._start import Start
from isogeny_tools.deuring._torsion import TorsionCache
from isogeny_tools.isogeny._schedule import PendingKernel, scheduled_steps
from isogeny_tools.isogeny._steps import FrobeniusStep, IsomorphismStep, ScalarStep
from isogeny_tools.kernel_poly._chain import by_cheapest
from isogeny_tools.kernel_poly._generator import PrimeKernel
from isogeny_tools.quaternion._lattice import Lattice

#: In characteristic 2, multiplication by l is held as a polynomial of degree l^2/2.
_LARGEST_SCALAR_FOR_P_2 = 2**8


def usable_factors(start: Start, norm: Any, max_prime: Any, max_degree: Any) -> Factors:
    """Factor the norm of a cyclic ideal, and refuse at once what is beyond the limits."""
    max_prime, max_degree = as_integer(max_prime, "max_prime"), as_integer(max_degree, "max_degree")

    def too_rough(cause: str) -> ValueError:
        return ValueError(f"the norm is too rough: {cause}. curve_from_ideal takes any norm")

    try:
        factors = factors_of(int(norm), "the norm")
    except ValueError:
        raise too_rough("it is too hard to factor") from None
    if (largest := max(factors, default=1)) > max_prime:
        raise too_rough(f"its factor {largest} is above max_prime = {max_prime}")
    for ell, e in factors.items():
        if (k := order_up_to_sign(start.standard.p, start.level(ell, e))) > max_degree:
            raise too_rough(
                f"its factor {ell}^{e} needs an extension of degree {k}, "
                f"above max_degree = {max_degree}"
            )
    return factors


def _polynomial(tower: Tower, E: Curve, x: Residue | None, ell: int) -> Poly:
    k = order_up_to_sign(tower.top.p, ell)
    return by_cheapest(PrimeKernel(E, tower, KummerLine.over(E, tower), x, ell, k))


def cyclic_steps(
    torsion: TorsionCache,
    ideal: Lattice,
    factors: Factors,
    after: Sequence[Step] = (),
    left: Factors | None = None,
) -> list[Step]:
    """Return the isogeny of a cyclic ideal, or what is ``left`` of it ``after`` some steps."""
    generators = torsion.generators(ideal, factors)
    groups: dict[CurveModel, Factors] = defaultdict(dict)
    for ell, (model, _) in generators.items():
        groups[model][ell] = (left or factors)[ell]
    kernels = []
    for model, powers in groups.items():
        total: Any = model.curve.add(*(generators[ell][1] for ell in powers))
        polynomial = partial(_polynomial, model.tower)
        kernel = PendingKernel(model.tower, model.x_on_E(total[0]), primes_of(powers), polynomial)
        kernels.append(kernel.pushed(after))
    E = after[-1].codomain if after else torsion.start.curve
    return scheduled_steps(E, kernels, partial(torsion.progress, "isogeny"))


def two_sided_steps(E: Curve, n: int, m: int) -> list[Step]:
    """Return the normalised isogeny with kernel E[n], followed by the p^m-Frobenius."""
    field, steps = E.base_ring(), list[Step]()
    p = int(field.characteristic())
    if p == 2:
        for ell in primes_of(factors_of(n, "the content of the ideal")):
            if ell > _LARGEST_SCALAR_FOR_P_2:
                raise ValueError(
                    f"the ideal is divisible by {ell}, and for p = 2 the limit is "
                    f"{_LARGEST_SCALAR_FOR_P_2}: take its cyclic_part"
                )
            x = field["x"].gen()
            steps.append(KohelStep(E, E.division_polynomial(ell, x).monic()))
            E = steps[-1].codomain
    elif n > 1:
        scaling = IsomorphismStep(WeierstrassIsomorphism(E, (~field(n), 0, 0, 0)))
        steps, E = [ScalarStep(E, n), scaling], scaling.codomain
    return [*steps, FrobeniusStep(E, p**m)] if m else steps
