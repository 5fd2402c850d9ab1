"""Bases of E[n] on supersingular curves, over the least extension field (CCP24, Sections 2 and 3).

E lies over F_p or F_{p^2}, and n is prime to p. It may be a Sage ``Factorization``. Below, pi is
the Frobenius of E over F_{p^2}, which acts as lambda = p or -p on all but a few twists, and k is
the :func:`extension_degree`. A degree above ``max_degree`` is refused at once. The same ``seed``
gives the same basis.
"""

from isogeny_tools.torsion._basis import TorsionBasis
from isogeny_tools.torsion._choice import ALGORITHMS, torsion_basis, torsion_basis_parts
from isogeny_tools.torsion._cofactors import cofactor_basis, cyclotomic_basis, frobenius_basis
from isogeny_tools.torsion._degree import extension_degree
from isogeny_tools.torsion._descents import three_descent_basis, two_descent_basis
from isogeny_tools.torsion._endomorphisms import (
    cornacchia_basis,
    cornacchia_polynomials,
    endomorphism_polynomials,
    point_from_minimal_polynomial,
)
from isogeny_tools.torsion._entangled import entangled_basis, entangled_basis_from_hints
from isogeny_tools.torsion._hinted import HintedBasis
from isogeny_tools.torsion._ternary import ternary_basis, ternary_basis_from_hints

__all__ = [
    "ALGORITHMS",
    "HintedBasis",
    "TorsionBasis",
    "cofactor_basis",
    "cornacchia_basis",
    "cornacchia_polynomials",
    "cyclotomic_basis",
    "endomorphism_polynomials",
    "entangled_basis",
    "entangled_basis_from_hints",
    "extension_degree",
    "frobenius_basis",
    "point_from_minimal_polynomial",
    "ternary_basis",
    "ternary_basis_from_hints",
    "three_descent_basis",
    "torsion_basis",
    "torsion_basis_parts",
    "two_descent_basis",
]
