"""Kernel polynomials of subgroups whose points lie in an extension field (CCP24, Section 4).

E is any curve over a finite field F. A *generator* of a cyclic subgroup is a point of E over an
extension, a point of a :class:`~isogeny_tools.torsion.TorsionBasis`, an abscissa, or the minimal
polynomial of an abscissa over F. If F does not coerce into the extension, pass ``embedding``.

Every function checks the order of the generator, and that the subgroup is defined over F. The
result is monic, lies in ``F["x"]``, and has one root for each abscissa in the subgroup. An order
above ``max_order`` is refused. In costs, l is a prime order, the abscissa has degree k over F,
and m = (l - 1)/2k is the number of irreducible factors of the result.
"""

from isogeny_tools.kernel_poly._chain import ALGORITHMS, kernel_polynomial
from isogeny_tools.kernel_poly._gcds import (
    kernel_polynomial_from_irrational_x,
    kernel_polynomial_from_minimal_polynomial,
)
from isogeny_tools.kernel_poly._orbits import kernel_polynomial_by_orbits
from isogeny_tools.kernel_poly._pairs import good_pair, is_good_pair
from isogeny_tools.kernel_poly._traces import kernel_polynomial_by_traces

__all__ = [
    "ALGORITHMS",
    "good_pair",
    "is_good_pair",
    "kernel_polynomial",
    "kernel_polynomial_by_orbits",
    "kernel_polynomial_by_traces",
    "kernel_polynomial_from_irrational_x",
    "kernel_polynomial_from_minimal_polynomial",
]
