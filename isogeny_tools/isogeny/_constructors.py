"""Isogenies from a generator or from a kernel polynomial."""

from collections.abc import Iterable
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools._frobenius import frobenius_trace, trace_of_power
from isogeny_tools.arith._integers import (
    Factors,
    factors_of,
    primes_of,
    require_order_within,
    smooth_part,
    value_of,
)
from isogeny_tools.arith._kohel import KohelStep
from isogeny_tools.arith._kummer import KummerLine
from isogeny_tools.arith._towers import base_field_of, read_polynomial
from isogeny_tools.arith._types import Curve, Poly
from isogeny_tools.isogeny._morphism import Isogeny, known_order
from isogeny_tools.isogeny._schedule import PendingKernel, scheduled_steps
from isogeny_tools.kernel_poly._chain import chain_of, checked_polynomials
from isogeny_tools.kernel_poly._generator import DEFAULT_MAX_ORDER, Generator

_LARGEST_SEARCHED_PRIME = 2**28


def _smooth_order(source: Generator, max_prime: int) -> Factors:
    """Find the order among the small primes in the group orders of the curve and its twist."""
    source.tower.require_field()
    q, k = int(source.tower.base.order()), source.tower.degree
    trace = trace_of_power(frobenius_trace(source.E), q, k)
    candidates = smooth_part((q**k + 1) ** 2 - trace**2, max_prime)
    line, multiple = KummerLine.over(source.E, source.tower), value_of(candidates)
    if line.multiply(source.x, multiple) is not None:
        raise ValueError(
            f"the order of the generator has a prime factor above the limit of {max_prime}: "
            "pass the order, or raise max_prime"
        )
    factors: Factors = {}
    for ell, e in candidates.items():
        multiple //= ell**e
        x = line.multiply(source.x, multiple)
        while x is not None:
            x, multiple = line.multiply(x, ell), multiple * ell
            factors[ell] = factors.get(ell, 0) + 1
    return factors


def _read(
    E: Curve, generator: Any, order: Any, embedding: Any, max_prime: Any
) -> tuple[Generator, Factors]:
    source, max_prime = Generator(E, generator, embedding), as_integer(max_prime, "max_prime")
    if (order := known_order(generator) if order is None else order) is None:
        factors = _smooth_order(source, min(max(max_prime, 1), _LARGEST_SEARCHED_PRIME))
    else:
        factors = factors_of(order, "the order")
    require_order_within(max(factors, default=1), max_prime, "max_prime")
    return source, factors


def isogeny_from_generator(
    E: Curve,
    generator: Any,
    order: Any = None,
    *,
    algorithm: str | None = "auto",
    embedding: Any = None,
    max_prime: int = DEFAULT_MAX_ORDER,
) -> Isogeny:
    """Return the normalised isogeny with this cyclic kernel, as a chain of steps of prime degree.

    The subgroup must be defined over the base field, but its points need not be. ``algorithm``
    is that of :func:`~isogeny_tools.kernel_poly.kernel_polynomial`. A prime factor of the order
    above ``max_prime`` is refused. If ``order`` is None it is found, which on an ordinary curve
    takes a count of points.

    Cost: a kernel polynomial for each of the n prime factors, and O(n log n) evaluations.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> F = Fp2(2**31 - 1)
    >>> E, i = montgomery_curve(F(0)), F.gen()
    >>> phi = isogeny_from_generator(E, E(i + 9, 1315093766 * i + 338114001))
    >>> phi.degree().factor(), phi.codomain().j_invariant()
    (2^31, 860372514*i + 1657732550)
    """
    return Isogeny(E, chain_of(*_read(E, generator, order, embedding, max_prime), algorithm))


def isogeny_from_generators(
    E: Curve, generators: Iterable[Any], *, max_prime: int = DEFAULT_MAX_ORDER
) -> Isogeny:
    """Return the normalised isogeny whose kernel has these generators, of coprime orders.

    Each is read as in :func:`isogeny_from_generator`, and stays in its own field.

    Cost: that of each isogeny, and of pushing each generator through the earlier ones. Large
    degrees come last, where they carry few points.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> from isogeny_tools.torsion import torsion_basis
    >>> E = montgomery_curve(Fp2(431)(0))
    >>> isogeny_from_generators(E, [torsion_basis(E, n, seed=0).P for n in (16, 7, 11)]).degree()
    1232
    """
    base_field_of(E)
    if hasattr(generators, "parent") or not isinstance(generators, Iterable):
        raise TypeError("generators must be a list: for one, use isogeny_from_generator")
    kernels, seen = [], set[int]()
    for generator in generators:
        source, factors = _read(E, generator, None, None, max_prime)
        if shared := seen.intersection(factors):
            raise ValueError(f"the orders must be coprime, but two are divisible by {min(shared)}")
        seen.update(factors)
        polynomial = checked_polynomials(source, factors, None)
        if factors:
            kernels.append(PendingKernel(source.tower, source.x, primes_of(factors), polynomial))
    return Isogeny(E, scheduled_steps(E, kernels))


def isogeny_from_kernel_polynomial(E: Curve, h: Poly) -> Isogeny:
    """Return the normalised isogeny whose kernel has the roots of h as its abscissas.

    The subgroup may have even order, and need not be cyclic. A polynomial that belongs to no
    subgroup is refused: the check is that Kohel's formulas satisfy the equation of their codomain.

    Source: Kohel, Endomorphism rings of elliptic curves over finite fields, Section 2.4.
    Cost: one gcd and O(1) products of polynomials of degree O(deg h).

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> x = Fp2(127)["x"].gen()
    >>> phi = isogeny_from_kernel_polynomial(montgomery_curve(Fp2(127)(0)), x * (x - 1))
    >>> phi.degree(), phi.codomain().a_invariants()
    (4, (0, 0, 0, 83, 15))
    """
    h = read_polynomial(h, base_field_of(E), "the kernel polynomial")
    if h.degree() == 0:
        return Isogeny(E, [])
    if h.gcd(h.derivative()) != 1:
        raise ValueError("the polynomial has a repeated root, so it is no kernel polynomial")
    if not (step := KohelStep(E, h)).is_isogeny():
        raise ValueError(
            "the polynomial defines no subgroup: its roots are not the abscissas of one. "
            "For a minimal polynomial, use isogeny_from_generator"
        )
    return Isogeny(E, [step])
