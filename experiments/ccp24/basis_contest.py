"""Timing one way to find a basis of E[l], from the curve over F_{p^2} to the two points."""

from collections.abc import Callable
from typing import Any

from sage.rings.integer import Integer

from experiments.ccp24 import peers
from experiments.ccp24.instances import random_curve, special_curve
from experiments.ccp24.isolation import measure_alone
from experiments.frame import Record, Settings, require
from isogeny_tools.arith import FieldExtension
from isogeny_tools.torsion import (
    cornacchia_polynomials,
    point_from_minimal_polynomial,
    torsion_basis,
)

#: Algorithm 1 applies at l = 5, and the prime is large enough for the code paths of any other.
_WARM_UP_PRIME = 2**107 - 1


def _contestant(name: str, settings: Settings) -> Callable[[Any, int, int, int], Any]:
    if name == "isoext":
        return peers.isoext_algorithm_1(settings.isoext)
    if name == "sage":
        return peers.sage_method_1
    if name == "algorithm 1":
        return lambda E, ell, k, seed: [
            point_from_minimal_polynomial(E, f)[0] for f in cornacchia_polynomials(E, ell)
        ]
    return lambda E, ell, k, seed: torsion_basis(E, ell, algorithm=name, seed=seed)


def _is_basis(points: Any, ell: int) -> bool:
    """Check with Sage's arithmetic, on copies that have not been told their order."""
    P, Q = (R.curve()(*R) for R in points)
    if not (P and Q) or ell * P or ell * Q:
        return False
    if P.curve() == Q.curve():
        return bool(P.weil_pairing(Q, Integer(ell)) != 1)
    # Algorithm 1 gives each point a field and a twist of its own, so there is no pairing. But each
    # subgroup is one orbit of the Frobenius, and x^2/a4 does not depend on the twist.
    base = special_curve(int(P.x().parent().characteristic())).base_ring()
    f, g = (
        FieldExtension.of(base, R.x().parent()).minimal_polynomial(R.x() ** 2 / R.curve().a4())
        for R in (P, Q)
    )
    return bool(f != g)


def measure_basis(name: str, p: int, case: Record, settings: Settings) -> Record:
    ell, k = case["l"], case["k"]

    def prepare(run: int) -> Callable[[], Any]:
        contestant = _contestant(name, settings)
        contestant(special_curve(_WARM_UP_PRIME), 5, 2, 0)  # lazy imports
        E = random_curve(p) if case.get("curve") == "random" else special_curve(p)
        return lambda: contestant(E, ell, k, settings.seed + run)

    def check(points: Any) -> None:
        require(_is_basis(points, ell), name)

    return measure_alone(prepare, check, cap_s=240, quick=settings.quick)
