"""Making ideals, and changing their form."""

from math import gcd
from random import Random
from typing import Any

from isogeny_tools._sage import Integer, pari
from isogeny_tools.arith._integers import factors_of, read_order, value_of
from isogeny_tools.arith._types import Quaternion
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.quaternion._inputs import read_ideal, read_maximal_order
from isogeny_tools.quaternion._lattice import Lattice, ramified_ideal
from isogeny_tools.quaternion._vectors import prime_elements

_ELEMENTS_TO_TRY = 4096


def connect(left: Lattice, right: Lattice) -> Lattice:
    return (left * right).primitive()


def connecting_ideal(left_order: Any, right_order: Any) -> Any:
    """Return the least integral ideal with these left and right orders. It is cyclic.

    >>> from isogeny_tools.quaternion import random_ideal, standard_order
    >>> O = standard_order(431)
    >>> connecting_ideal(O, random_ideal(O, 15, seed=0).right_order()).norm()
    15
    """
    left, right = read_maximal_order(left_order), read_maximal_order(right_order)
    if left.algebra != right.algebra:
        raise ValueError("the orders lie in different algebras: move one by algebra_isomorphism")
    return connect(left, right).as_ideal()


def decompose(ideal: Lattice) -> tuple[Lattice, Any, int]:
    """Write an ideal as n P^m J, where P has norm p, n is prime to p, and J is cyclic."""
    order = ideal.left_order
    p, content = int(order.discriminant), order.content_of(ideal.basis)
    cyclic, m = ideal * ~content, int(ideal.norm.valuation(p))
    if m % 2:
        cyclic = cyclic.part(cyclic.norm / p)
    return cyclic, content / Integer(p) ** (m // 2), m


def cyclic_part(ideal: Any) -> Any:
    """Return the ideal without its two-sided factor. Its isogeny is separable and cyclic.

    >>> from isogeny_tools.quaternion import standard_order
    >>> O = standard_order(431)
    >>> i, j, k = O.quaternion_algebra().gens()
    >>> cyclic_part(O.left_ideal([9 * j, j * (6 * i + 3 * j)])).norm()
    3
    """
    return decompose(read_ideal(ideal))[0].as_ideal()


def second_generator(ideal: Lattice) -> Quaternion:
    rng, norm = ideal.generator(0), int(ideal.norm)
    for tries in range(_ELEMENTS_TO_TRY):
        alpha = ideal.random_element(rng, 2 + tries)
        if alpha and gcd(int(alpha.reduced_norm()) // norm, norm) == 1:
            return alpha
    raise SearchExhaustedError(f"{_ELEMENTS_TO_TRY} elements of the ideal held no generator")


def two_element_form(ideal: Any) -> tuple[Integer, Quaternion]:
    """Return N and alpha with I = ON + O alpha, for an integral left ideal I of O.

    N is the norm of I, and N(alpha)/N is prime to N.

    >>> from isogeny_tools.quaternion import random_ideal, standard_order
    >>> O = standard_order(431)
    >>> I = random_ideal(O, 72, seed=0)
    >>> N, alpha = two_element_form(I)
    >>> N, O.left_ideal([alpha.parent()(N), alpha]) == I
    (72, True)
    """
    lattice = read_ideal(ideal, integral=True)
    return Integer(lattice.norm), second_generator(lattice)


def _zero_divisor(order: Lattice, ell: int, e: int, rng: Random) -> Quaternion:
    """Return x - r, where r is a simple root modulo l^e of the polynomial of a random x."""
    power = ell**e
    for _ in range(_ELEMENTS_TO_TRY):
        x = order.random_element(rng, power)
        trace, norm = int(x.reduced_trace()), int(x.reduced_norm())
        if pari.kronecker(trace**2 - 4 * norm, ell) == 1:
            r = int(pari.Pol([1, -trace, norm]).polrootsmod(ell)[0].lift())
            while (value := (r - trace) * r + norm) % power:
                r = (r - value * pow(2 * r - trace, -1, power)) % power
            return x - r
    raise SearchExhaustedError(f"{_ELEMENTS_TO_TRY} elements held no zero divisor modulo {ell}")


def random_ideal(order: Any, norm: Any, *, seed: int | None = None) -> Any:
    """Return a left ideal of this norm, uniform among those whose part prime to p is cyclic.

    ``norm`` may be a Sage ``Factorization``, and may be divisible by p.

    >>> from isogeny_tools.quaternion import standard_order
    >>> random_ideal(standard_order(431), 4 * 431, seed=0).norm()
    1724
    """
    lattice, factors = read_maximal_order(order), factors_of(norm, "the norm")
    rng, m = lattice.generator(seed), factors.pop(int(lattice.discriminant), 0)
    N = value_of(factors)
    alpha = sum(_zero_divisor(lattice, ell, e, rng) * (N // ell**e) for ell, e in factors.items())
    ideal = Lattice([*(lattice * N).basis, *(x * alpha for x in lattice.basis)])
    ideal *= lattice.discriminant ** (m // 2)
    return (ramified_ideal(lattice) * ideal if m % 2 else ideal).as_ideal()


def equivalent_prime_ideal(ideal: Any, *, coprime_to: int = 1) -> Any:
    """Return an equivalent ideal of small prime norm, which is usually about sqrt(p) log p.

    The norm is not p, and does not divide ``coprime_to``.

    Source: Kohel, Lauter, Petit and Tignol, On the quaternion l-isogeny path problem (KLPT).
    Cost: one reduction, and O(log p) tests of primality.

    >>> from isogeny_tools.quaternion import random_ideal, standard_order
    >>> I = random_ideal(standard_order(2**31 - 1), 2**100, seed=0)
    >>> N = equivalent_prime_ideal(I).norm()
    >>> N.numerator().is_prime(), N < 2**20
    (True, True)
    """
    lattice = read_ideal(ideal)
    excluded = read_order(coprime_to, "coprime_to") * int(lattice.left_order.discriminant)
    return lattice.equivalent(next(prime_elements(lattice, excluded))[1]).as_ideal()
