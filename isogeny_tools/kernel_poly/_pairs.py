"""Good pairs (CCP24, Definition 9)."""

from collections.abc import Callable
from math import gcd
from typing import Any

from isogeny_tools._arguments import as_integer, as_integers
from isogeny_tools._sage import Integer
from isogeny_tools.arith._integers import order_test, read_prime


def _read_row(ell: Any, k: Any) -> tuple[int, int]:
    ell, k = read_prime(ell, "l"), as_integer(k, "k")
    if ell == 2 or k < 1 or (ell // 2) % k:
        raise ValueError(f"l must be odd and k must divide (l - 1)/2, not l = {ell} and k = {k}")
    return ell, k


def _member_test(ell: int, k: int, strict: bool) -> Callable[[int], bool]:
    if strict:
        return order_test(ell - 1, ell)
    has_full_order = order_test(ell // 2 // k, ell)
    return lambda a: has_full_order(pow(a, 2 * k, ell))


def fault_of_pair(pair: Any, ell: int, k: int, strict: bool = False) -> str | None:
    """Return the first condition that the pair misses, or None."""
    if len(pair := as_integers(pair, "pair")) != 2:
        raise ValueError(f"a pair has two integers, not {len(pair)}")
    a, b = pair
    if gcd(a, b) != 1:
        return f"{a} and {b} are not coprime"
    if pow(a, 2 * k, ell) != pow(b, 2 * k, ell):
        return f"{a} and {b} lie in different cosets: their {2 * k}-th powers differ modulo {ell}"
    if not (unfit := [c for c in pair if not _member_test(ell, k, strict)(c)]):
        return None
    if strict:
        return f"{unfit[0]} is no primitive root modulo {ell}"
    return (
        f"{unfit[0]}^{2 * k} does not have order {ell // 2 // k} modulo {ell}, "
        "so some factors are never reached"
    )


def is_good_pair(pair: tuple[int, int], ell: int, k: int, *, strict: bool = False) -> bool:
    """Return whether Algorithm 2 is right with the pair (a, b), for an abscissa of degree k.

    That needs gcd(a, b) = 1, and a^2k = b^2k of order exactly (l - 1)/2k modulo the odd prime l.
    With ``strict``, a and b must also be primitive roots.

    Source: CCP24, Definition 9, which is the strict form. It asks more than is needed, and the
    pairs of Section 4.2 meet less (corrections C1 and C2).

    >>> is_good_pair((2, 3), 13, 2), is_good_pair((2, 3), 13, 2, strict=True)
    (True, False)
    >>> is_good_pair((2, 3), 97, 24)
    False
    """
    return fault_of_pair(pair, *_read_row(ell, k), strict) is None


def least_pair(ell: int, k: int, strict: bool, max_size: int) -> tuple[int, int] | None:
    cosets: dict[int, list[int]] = {}
    candidates = (sign * size for size in range(1, max_size + 1) for sign in (1, -1))
    for b in filter(_member_test(ell, k, strict), candidates):
        (coset := cosets.setdefault(pow(b, 2 * k, ell), [])).append(b)
        for a in coset:
            if abs(a) < abs(b) and gcd(a, b) == 1:
                return a, b
    return None


def good_pair(
    ell: int, k: int, *, strict: bool = False, max_size: int = 2**18
) -> tuple[Integer, Integer]:
    """Return the good pair with abs(a) < abs(b) and the least abs(b), then the least abs(a).

    Source: CCP24, Algorithm 2, line 2. The search goes past the bound of Heuristic 11 (correction
    C2). It ends below 2l, since (g, g + l) is good for the least primitive root g, or with an
    error at ``max_size``.

    Cost: O(abs(b)) powers modulo l.

    >>> good_pair(431, 43), good_pair(431, 43, strict=True)
    ((5, 13), (-5, 13))
    """
    if (pair := least_pair(*_read_row(ell, k), strict, as_integer(max_size, "max_size"))) is None:
        raise ValueError(f"no good pair has |b| <= {max_size}: raise max_size to go on")
    return Integer(pair[0]), Integer(pair[1])
