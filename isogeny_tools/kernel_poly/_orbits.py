"""The method of EPSV23: one minimal polynomial for each orbit of the Frobenius."""

from typing import Any

from isogeny_tools.arith._polynomials import product_tree
from isogeny_tools.arith._types import Curve, Poly
from isogeny_tools.kernel_poly._generator import DEFAULT_MAX_ORDER, PrimeKernel, read_prime_kernel


def by_orbits(kernel: PrimeKernel) -> Poly:
    tower = kernel.tower
    factors = [tower.minimal_polynomial(x, kernel.k) for x in kernel.orbit_representatives()]
    return tower.below.store_polynomial(product_tree(factors))


def kernel_polynomial_by_orbits(
    E: Curve, generator: Any, ell: int, *, embedding: Any = None, max_order: int = DEFAULT_MAX_ORDER
) -> Poly:
    """Return the kernel polynomial of prime order l, as a product of m minimal polynomials.

    Source: EPSV23, Algorithm 4, and CCP24, Equation (1). The orbits are reached by doublings where
    possible, and not only by powers of a primitive root.

    Cost: m runs of Shoup's algorithm, which is O(l k) in the base field.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(419)(0))
    >>> kernel_polynomial_by_orbits(E, E(349, 133), 5)
    x^2 + 304*x + 39
    """
    return by_orbits(read_prime_kernel(E, generator, ell, embedding, max_order))
