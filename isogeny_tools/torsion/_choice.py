"""A basis by any method."""

from typing import Any

from isogeny_tools._arguments import as_choice
from isogeny_tools._sage import Integer
from isogeny_tools.arith._integers import factors_of, read_order
from isogeny_tools.arith._towers import DEFAULT_MAX_DEGREE, require_degree_within
from isogeny_tools.arith._types import Curve
from isogeny_tools.torsion._basis import TorsionBasis
from isogeny_tools.torsion._cofactors import cofactor_basis, cyclotomic_basis, frobenius_basis
from isogeny_tools.torsion._degree import extension_degree
from isogeny_tools.torsion._endomorphisms import cornacchia_basis

ALGORITHMS = ("auto", "frobenius", "cofactor", "cyclotomic", "cornacchia")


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
    ``ALGORITHMS``: "cofactor" runs :func:`cofactor_basis`, and so on. The default is "frobenius".
    A field of degree above ``max_degree`` over the base field is refused at once. If n has several
    prime factors, :func:`torsion_basis_parts` needs much smaller fields.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(431)(0))
    >>> P, Q = torsion_basis(E, 28, seed=0)
    >>> P.weil_pairing(Q, P.order()).multiplicative_order()
    28
    >>> torsion_basis(E, 10007)
    Traceback (most recent call last):
    ValueError: this needs an extension of degree 5003, above the limit of 1000: raise max_degree to go on
    """
    algorithm = as_choice(algorithm, "algorithm", ALGORITHMS)
    if algorithm == "cornacchia":
        return cornacchia_basis(E, read_order(n, "n"), max_degree=max_degree)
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
