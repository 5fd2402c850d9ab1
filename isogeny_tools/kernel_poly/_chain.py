"""Subgroups of any order, as chains of isogenies of prime degree."""

from collections.abc import Callable
from math import prod
from typing import Any

from isogeny_tools._arguments import as_choice
from isogeny_tools.arith._integers import (
    Factors,
    factors_of,
    primes_of,
    read_order,
    require_order_within,
    value_of,
)
from isogeny_tools.arith._kohel import KohelStep, kernel_polynomial_of
from isogeny_tools.arith._kummer import KummerLine
from isogeny_tools.arith._tower import Tower
from isogeny_tools.arith._types import Curve, Poly, Residue
from isogeny_tools.kernel_poly._gcds import by_gcds
from isogeny_tools.kernel_poly._generator import (
    DEFAULT_MAX_ORDER,
    Generator,
    PrimeKernel,
)
from isogeny_tools.kernel_poly._orbits import by_orbits
from isogeny_tools.kernel_poly._traces import by_traces

#: For each root, traces cost the same at any k, and orbits grow with k. They meet here, whatever l
#: and p are. Algorithm 3 is never cheaper than orbits. The experiment ccp24-scaling shows both.
_TRACES_FROM_DEGREE = 32


def by_cheapest(kernel: PrimeKernel) -> Poly:
    use_traces = kernel.tower.top.p > kernel.ell and kernel.tower.degree >= _TRACES_FROM_DEGREE
    return by_traces(kernel) if use_traces else by_orbits(kernel)


_METHODS = {"auto": by_cheapest, "traces": by_traces, "orbits": by_orbits, "gcds": by_gcds}
ALGORITHMS = tuple(_METHODS)

#: From a curve, the abscissa of a point of prime order, and that order, to the kernel polynomial.
PolynomialOfStep = Callable[[Curve, Residue | None, int], Poly]


def prime_steps(
    E: Curve,
    tower: Tower,
    x: Residue | None,
    primes: list[int],
    polynomial: PolynomialOfStep,
) -> list[KohelStep]:
    """Return the steps of these degrees for the kernel that x generates, in O(n log n) work."""
    if len(primes) == 1:
        return [KohelStep(E, polynomial(E, x, primes[0]))]
    first, rest = primes[: len(primes) // 2], primes[len(primes) // 2 :]
    head = prime_steps(
        E, tower, KummerLine.over(E, tower).multiply(x, prod(rest)), first, polynomial
    )
    for step in head:
        x = step.x_image(tower, x)
    return head + prime_steps(head[-1].codomain, tower, x, rest, polynomial)


def checked_polynomials(source: Generator, factors: Factors, algorithm: Any) -> PolynomialOfStep:
    """Return the way to each kernel polynomial that also checks the generator."""
    method, order = _METHODS[as_choice(algorithm, "algorithm", ALGORITHMS)], value_of(factors)
    source.require_field(primes_of(factors))
    if order == 1 and source.x is not None:
        raise ValueError("the order of the generator is not 1")
    return lambda E, x, ell: method(source.kernel(E, x, ell, order))


def chain_of(source: Generator, factors: Factors, algorithm: Any) -> list[KohelStep]:
    """Return the steps of prime degree, the smallest first."""
    polynomial, primes = checked_polynomials(source, factors, algorithm), primes_of(factors)
    return prime_steps(source.E, source.tower, source.x, primes, polynomial) if primes else []


def kernel_polynomial(
    E: Curve,
    generator: Any,
    order: Any,
    *,
    algorithm: str | None = "auto",
    embedding: Any = None,
    max_order: int = DEFAULT_MAX_ORDER,
) -> Poly:
    """Return the kernel polynomial of the cyclic subgroup with this generator and exact order.

    ``algorithm`` is one of ``ALGORITHMS``: "traces" for :func:`kernel_polynomial_by_traces`,
    "orbits" for :func:`kernel_polynomial_by_orbits`, and "gcds" for Algorithm 3. The default takes
    the cheapest by a measured model. An order that is not prime is split into primes, and the
    kernel of each step is pulled back to E.

    Cost: quasi-linear in the order, if p exceeds each of its primes.

    >>> from isogeny_tools.arith import Fp, Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp(11)(0))
    >>> P = E.change_ring(Fp2(11))(6, 3 * Fp2(11).gen())
    >>> kernel_polynomial(E, P, 3)
    x + 5
    >>> kernel_polynomial(E, 7, 12)
    x^6 + 5*x^5 + 7*x^4 + 7*x^3 + 5*x^2 + x
    """
    require_order_within(read_order(order, "the order"), max_order)
    steps = chain_of(Generator(E, generator, embedding), factors_of(order, "the order"), algorithm)
    return kernel_polynomial_of(steps, E)
