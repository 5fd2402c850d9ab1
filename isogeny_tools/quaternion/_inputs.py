"""Reading Sage's algebras, orders and ideals, and naming what is wrong with them."""

from math import prod
from typing import Any

from isogeny_tools._sage import (
    QQ,
    QuaternionAlgebra,
    QuaternionAlgebra_ab,
    QuaternionFractionalIdeal,
    QuaternionOrder,
    pari,
)
from isogeny_tools.arith._integers import factors_of
from isogeny_tools.arith._sage_fields import is_probable_prime
from isogeny_tools.arith._types import Quaternion
from isogeny_tools.quaternion._lattice import Lattice, combination


def _require_definite(algebra: Any) -> None:
    if algebra.base_ring() is not QQ:
        raise ValueError(f"the algebra must be over Q, not over {algebra.base_ring()}")
    if max(algebra.invariants()) > 0:
        raise ValueError("the algebra is indefinite: it must be ramified at infinity")


def _ramified_prime(algebra: Any, multiple: int, advice: str) -> int:
    """Return the one finite ramified prime, given a multiple of them all."""
    try:
        primes = factors_of(multiple, "the discriminant")
    except ValueError:
        raise ValueError(advice) from None
    ramified = [ell for ell in primes if pari.hilbert(*algebra.invariants(), ell) == -1]
    if len(ramified) != 1:
        raise ValueError(f"the algebra is ramified at the primes {ramified}, and not at just one")
    return ramified[0]


def read_maximal_order(order: Any, name: str = "the order") -> Lattice:
    """Its ``discriminant`` is p."""
    if not isinstance(order, QuaternionOrder):
        raise TypeError(f"{name} must be a Sage quaternion order, not {type(order).__name__}")
    _require_definite(order.quaternion_algebra())
    lattice = Lattice(order.basis())
    if len(lattice.basis) != 4 or lattice * lattice != lattice:
        raise ValueError(f"{name} is a lattice, but no ring")
    if not is_probable_prime(discriminant := int(lattice.discriminant)):
        either = f"{name} is not maximal, or its algebra is ramified at several primes"
        p = _ramified_prime(lattice.algebra, discriminant, either)
        raise ValueError(f"{name} is not maximal: its discriminant is {discriminant}, not {p}")
    return lattice


def read_order_or_algebra(value: Any) -> Lattice:
    """Return the order, or some maximal order of the algebra."""
    if not isinstance(value, QuaternionAlgebra_ab):
        return read_maximal_order(value, "an argument that is no algebra")
    _require_definite(value)
    multiple = 2 * prod(int(c.numerator() * c.denominator()) for c in value.invariants())
    _ramified_prime(value, multiple, "the invariants are too hard to factor: pass a maximal order")
    # Sage finds an order only if the invariants are integers.
    (a, b), (i, j, _) = value.invariants(), value.gens()
    i, j = i * a.denominator(), j * b.denominator()
    order = QuaternionAlgebra(QQ, (i * i)[0], (j * j)[0]).maximal_order()
    return Lattice(combination(x, [value(1), i, j, i * j]) for x in order.basis())


def read_ideal(ideal: Any, *, integral: bool = False) -> Lattice:
    if not isinstance(ideal, QuaternionFractionalIdeal):
        raise TypeError(f"expected an ideal of a quaternion order, not {type(ideal).__name__}")
    _require_definite(ideal.quaternion_algebra())
    if not any(ideal.basis()) or len((lattice := Lattice(ideal.basis())).basis) != 4:
        raise ValueError("the ideal must have rank 4")
    order = read_maximal_order(ideal.left_order(), "the left order")
    if order * lattice != lattice:
        raise ValueError("the lattice is no left ideal of its stated order")
    if integral and order + lattice != order:
        raise ValueError("the ideal is not integral: it does not lie in its left order")
    return lattice


def read_element(x: Any, order: Lattice) -> Quaternion:
    """Read an element of the order. An integer is one."""
    try:
        x = order.algebra.coerce(x)
    except TypeError:
        raise TypeError(f"expected an element of {order.algebra}, not {x!r}") from None
    if x not in order:
        raise ValueError(f"{x} does not lie in the order")
    return x
