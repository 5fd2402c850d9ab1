"""The extension degree (CCP24, Lemma 1 and Definition 2)."""

from typing import Any

from isogeny_tools._arguments import is_integer
from isogeny_tools._frobenius import ScalarFrobenius, scalar_frobenius
from isogeny_tools._sage import Integer
from isogeny_tools.arith._integers import order_up_to_sign, read_order, read_prime
from isogeny_tools.arith._kummer import two_torsion_polynomial
from isogeny_tools.arith._types import Curve


def read_level(n: Any, p: int) -> int:
    if (level := read_order(n, "n")) % p == 0:
        raise ValueError(
            f"n must be prime to the characteristic: no supersingular curve has a {p}-torsion point"
        )
    return level


def needs_no_scalar(E: Curve, level: int) -> bool:
    """Whether a Frobenius that is no integer may fix E[level]. Then the field is a special case."""
    return level == 1 or (level == 2 and E.base_ring().degree() == 1)


def degree_over_base(E: Curve, n: Any, frobenius: ScalarFrobenius) -> int:
    level = read_level(n, int(E.base_ring().characteristic()))
    if not needs_no_scalar(E, level):
        return frobenius.degree * order_up_to_sign(frobenius.value, n)
    return 1 if level == 1 else max(int(f.degree()) for f, _ in two_torsion_polynomial(E).factor())


def extension_degree(p_or_curve: Any, n: Any) -> Integer:
    """Return the degree of the least field over which E or its quadratic twist has all n-torsion.

    That is the field of the abscissas of E[n]. Given p, it is the degree k over F_{p^2} on a curve
    whose Frobenius is p or -p: the least k with p^k = 1 or -1 modulo n. Given a supersingular
    curve, it is the degree over the base field of that curve, whatever its Frobenius.

    Source: CCP24, Lemma 1 and Definition 2. The order of p^2 modulo n, as printed, can be half of k
    if n is even or composite, and the lemma fails if the Frobenius is no scalar (correction C7).

    Cost: k products modulo n for a small k, and otherwise a factorisation of bounded effort.

    >>> extension_degree(11, 5), extension_degree(11, 8)
    (1, 2)
    >>> from isogeny_tools.arith import Fp, montgomery_curve
    >>> extension_degree(montgomery_curve(Fp(11)(0)), 3)
    2
    """
    if not is_integer(p_or_curve):
        return Integer(degree_over_base(p_or_curve, n, scalar_frobenius(p_or_curve)))
    read_level(n, p := read_prime(p_or_curve, "p"))
    return Integer(order_up_to_sign(p, n))
