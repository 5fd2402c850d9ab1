"""Good pairs (CCP24, Definition 9)."""

from math import gcd
from typing import Any

from isogeny_tools._arguments import as_integer, as_integers
from isogeny_tools._sage import Integer
from isogeny_tools.arith._integers import has_order, read_prime


def _read_row(ell: Any, k: Any) -> tuple[int, int]:
    ell, k = read_prime(ell, "l"), as_integer(k, "k")
    if ell == 2 or k < 1 or (ell // 2) % k:
        raise ValueError(f"l must be odd and k must divide (l - 1)/2, not l = {ell} and k = {k}")
    return ell, k


def _single_fault(a: int, ell: int, k: int, strict: bool) -> str | None:
    if strict:
        return None if has_order(a, ell - 1, ell) else f"{a} is no primitive root modulo {ell}"
    if has_order(pow(a, 2 * k, ell), m := ell // 2 // k, ell):
        return None
    return f"{a}^{2 * k} does not have order {m} modulo {ell}, so some factors are never reached"


def fault_of_pair(pair: Any, ell: int, k: int, strict: bool = False) -> str | None:
    """Return the first condition that the pair misses, or None."""
    if len(pair := as_integers(pair, "pair")) != 2:
        raise ValueError(f"a pair has two integers, not {len(pair)}")
    a, b = pair
    if gcd(a, b) != 1:
        return f"{a} and {b} are not coprime"
    if pow(a, 2 * k, ell) != pow(b, 2 * k, ell):
        return f"{a} and {b} lie in different cosets: their {2 * k}-th powers differ modulo {ell}"
    return _single_fault(a, ell, k, strict) or _single_fault(b, ell, k, strict)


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


def good_pair(ell: int, k: int, *, strict: bool = False) -> tuple[Integer, Integer]:
    """Return the good pair with |a| < |b| and the least |b|, then the least |a|.

    Source: CCP24, Algorithm 2, line 2. The search goes past the bound of Heuristic 11 (correction
    C2). It ends below 2l, since (g, g + l) is good for the least primitive root g.

    Cost: O(|b|) powers modulo l.

    >>> good_pair(431, 43), good_pair(431, 43, strict=True)
    ((5, 13), (-5, 13))
    """
    ell, k = _read_row(ell, k)
    cosets: dict[int, list[int]] = {}
    candidates = (sign * size for size in range(1, 2 * ell) for sign in (1, -1))

    def partner(b: int) -> int | None:
        if _single_fault(b, ell, k, strict):
            return None
        (coset := cosets.setdefault(pow(b, 2 * k, ell), [])).append(b)
        return next((a for a in coset if abs(a) < abs(b) and gcd(a, b) == 1), None)

    return next((Integer(a), Integer(b)) for b in candidates if (a := partner(b)) is not None)
