"""Logarithms digit by digit, with no table that depends on the base."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from isogeny_tools._arguments import as_integers
from isogeny_tools._sage import Integer
from isogeny_tools.arith._types import Element, Raw
from isogeny_tools.dlog._base import Base, Digits


def _by_digits(base: Base, e: int, w: int, find_digit: Callable[[Raw], int], c: Raw) -> int:
    """Algorithm 6.1 in the subgroup of order l^e. The last digit may be short."""
    group, ell, d, r = base.group, base.ell, 0, c  # line 2
    for done in range(0, e, w):  # line 3
        remaining = e - done - w
        v = group.repeated_power(r, ell, max(remaining, 0))  # line 4
        digit = find_digit(v) // ell ** max(-remaining, 0)  # line 5
        d += digit * ell**done  # line 6
        if digit and remaining > 0:
            power = group.power(base.ladder[base.e - e + done], digit)
            r = group.multiply(r, group.inverse(power))
    return d


def pohlig_hellman(c: Element, g: Element, ell: int, e: int, *, window: int = 1) -> Integer:
    """Algorithm 6.1: return the logarithm of c to a base g of order l^e, digit by digit.

    Source: ZSP+18, Algorithm 6.1, whose L is l^window. Departure: the window need not divide e.
    Cost: about e^2/(2 window) powers by l.

    >>> from isogeny_tools.arith import Fp2
    >>> g = Fp2(71)([56, 29])
    >>> pohlig_hellman(g**5, g, 3, 2)
    5
    """
    base = Base(g, ell, e)
    w = base.read_window(window)
    return Integer(_by_digits(base, base.e, w, Digits(base, w).find, base.load(c)))


def nested_logarithms(base: Base, windows: Sequence[int] | None = None) -> Callable[[Raw], int]:
    sizes = [base.e, *(windows or [])]
    while windows is None and sizes[-1] > 1:
        sizes.append(max(sizes[-1] // 4, 1))
    solve = Digits(base, base.read_window(sizes[-1])).find
    for e, w in reversed(list(pairwise(sizes))):
        solve = partial(_by_digits, base, e, w, solve)
    return solve


def nested_pohlig_hellman(
    c: Element, g: Element, ell: int, e: int, *, windows: Sequence[int] | None = None
) -> Integer:
    """Return the logarithm by Algorithm 6.1, with each digit found by Algorithm 6.1 in turn.

    ``windows`` gives the decreasing sizes of the digits. By default each is a quarter of the last.

    Source: Costello, Jao, Longa, Naehrig, Renes and Urbanik, Efficient compression of SIDH public
    keys, Section 5. It is the baseline of ZSP+18, Tables 3 and 4. Cost: O(e log e) products.

    >>> from isogeny_tools.arith import Fp2
    >>> g = Fp2(431)([337, 94])
    >>> nested_pohlig_hellman(g**5, g, 2, 3, windows=[2, 1])
    5
    """
    base = Base(g, ell, e)
    if windows is not None:
        windows = as_integers(windows, "windows")
        if not all(a >= b > 0 for a, b in zip([base.e, *windows], windows, strict=False)):
            raise ValueError(f"the windows must be positive, and decrease from e = {base.e}")
    return Integer(nested_logarithms(base, windows)(base.load(c)))
