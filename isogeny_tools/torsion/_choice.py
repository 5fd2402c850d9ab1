"""A basis by any method."""

from typing import Any

from gmpy2 import remove

from isogeny_tools._arguments import as_choice, as_integer
from isogeny_tools._randomness import generator
from isogeny_tools._sage import Integer
from isogeny_tools.arith._fields import generator_for
from isogeny_tools.arith._integers import factors_of, read_order
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._towers import (
    DEFAULT_MAX_DEGREE,
    base_field_of,
    require_degree_within,
    standard_tower,
)
from isogeny_tools.arith._types import Curve
from isogeny_tools.torsion import _ternary
from isogeny_tools.torsion._basis import TorsionBasis
from isogeny_tools.torsion._cofactors import cofactor_basis, cyclotomic_basis, frobenius_basis
from isogeny_tools.torsion._degree import extension_degree
from isogeny_tools.torsion._endomorphisms import cornacchia_basis, eigenbasis, unmet_condition
from isogeny_tools.torsion._entangled import Entangler
from isogeny_tools.torsion._hinted import read_curve

ALGORITHMS = ("auto", "frobenius", "cofactor", "cyclotomic", "cornacchia")


def _shuffled_eigenbasis(E: Curve, ell: int, seed: Any) -> TorsionBasis:
    """Move the basis of Algorithm 1 by a uniform invertible matrix, so that the seed matters."""
    rng = generator(seed, int(E.base_ring().characteristic()), ell)
    model, (P, Q) = eigenbasis(E, ell)
    curve, (a, b) = model.curve, divmod(rng.randrange(1, ell**2), ell)
    R = curve.add(curve.multiply(P, a), curve.multiply(Q, b))
    outside = curve.multiply(Q if a else P, rng.randrange(1, ell))
    return TorsionBasis(model, [R, curve.add(outside, curve.multiply(R, rng.randrange(ell)))], ell)


def _suits_zsp18(E: Curve, level: int) -> bool:
    field = base_field_of(E)
    p, is_montgomery = int(field.characteristic()), E.a_invariants() == (0, E.a2(), 0, 1, 0)
    is_power = level > 1 and any(remove(level, ell)[0] == 1 for ell in (2, 3))
    return (
        is_power and is_montgomery and field.degree() == 2 and p % 4 == 3 and (p + 1) % level == 0
    )


def _basis_of_zsp18(E: Curve, level: int, seed: Any) -> TorsionBasis:
    """Start the search at a random counter."""
    curve = read_curve(E, validate=True)
    rng = generator_for(seed, curve.A)
    first = rng.randrange(1, curve.p // 2 + 1)
    if level % 2:
        points, cofactor = _ternary.search(curve, first)[0], 3 ** curve.exponent(3) // level
    else:
        # Neither entangled point lies above (0, 0), but their sum does.
        (S1, S2), _ = Entangler(curve).search(first)
        three: list[Any] = [S1, S2, curve.add(S1, S2)]
        points, cofactor = rng.sample(three, 2), (curve.p + 1) // level
    model = CurveModel(E, standard_tower(E.base_ring(), 1), False)
    multiples = (curve.multiply(P, cofactor) for P in points)
    return TorsionBasis(model, [P and (*map(model.tower.load, P),) for P in multiples], level)


def torsion_basis(
    E: Curve,
    n: Any,
    *,
    algorithm: str | None = "auto",
    seed: int | None = None,
    max_degree: int = DEFAULT_MAX_DEGREE,
) -> TorsionBasis:
    """Return a basis of E[n] over the least field, on the quadratic twist if that is smaller.

    E is any supersingular curve over F_p or F_{p^2}, and n is prime to p. ``algorithm`` is one of
    ``ALGORITHMS``: "cofactor" runs :func:`cofactor_basis`, and so on. The default is "frobenius",
    except that it randomises Algorithm 1, :func:`entangled_basis` or :func:`ternary_basis` where
    one applies. A field of degree above
    ``max_degree`` over the base field is refused at once. If n has several prime factors,
    :func:`torsion_basis_parts` needs much smaller fields.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(431)(0))
    >>> P, Q = torsion_basis(E, 28, seed=0)
    >>> P.weil_pairing(Q, P.order()).multiplicative_order()
    28
    >>> torsion_basis(E, 10007)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ValueError: this needs an extension of degree 5003, above the limit of 1000: ...
    """
    algorithm = as_choice(algorithm, "algorithm", ALGORITHMS)
    level, max_degree = read_order(n, "n"), as_integer(max_degree, "max_degree")
    if algorithm == "cornacchia":
        return cornacchia_basis(E, level, max_degree=max_degree)
    if algorithm == "auto" and max_degree > 0 and _suits_zsp18(E, level):
        return _basis_of_zsp18(E, level, seed)
    if algorithm == "auto" and level // 2 <= max_degree and not unmet_condition(E, level):
        return _shuffled_eigenbasis(E, level, seed)
    methods: dict[str, Any] = {"cofactor": cofactor_basis, "cyclotomic": cyclotomic_basis}
    return methods.get(algorithm, frobenius_basis)(E, n, seed=seed, max_degree=max_degree)


def torsion_basis_parts(
    E: Curve,
    n: Any,
    *,
    algorithm: str | None = "auto",
    seed: int | None = None,
    max_degree: int = DEFAULT_MAX_DEGREE,
) -> dict[Integer, TorsionBasis]:
    """Return a :func:`torsion_basis` for each prime power in n, each over its own least field.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> parts = torsion_basis_parts(montgomery_curve(Fp2(431)(0)), 16 * 7 * 11, seed=0)
    >>> {power: basis.extension.degree for power, basis in parts.items()}
    {16: 1, 7: 3, 11: 5}
    """
    algorithm = as_choice(algorithm, "algorithm", ALGORITHMS)
    powers = [Integer(ell**e) for ell, e in factors_of(n, "n").items()]
    require_degree_within(max(int(extension_degree(E, m)) for m in powers or [1]), max_degree)
    return {
        m: torsion_basis(E, m, algorithm=algorithm, seed=seed, max_degree=max_degree)
        for m in powers
    }
