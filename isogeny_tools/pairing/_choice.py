"""One pairing of any order."""

from typing import Any

from gmpy2 import remove

from isogeny_tools._arguments import as_choice
from isogeny_tools.arith._integers import read_order
from isogeny_tools.arith._types import Element
from isogeny_tools.pairing._inputs import by_pari, curve_of, suits_the_paper
from isogeny_tools.pairing._simultaneous import simultaneous

_PARI_IS_FASTER_BELOW = 2**128


def tate_pairing(P: Any, Q: Any, n: Any, *, algorithm: str | None = "auto") -> Element:
    """Return the reduced Tate pairing of order n, over a field F_q with n dividing q - 1.

    n kills P, and the final exponent is (q - 1)/n. ``algorithm`` is "auto" or "pari". The first
    takes Algorithm A.1 or A.2 where they apply and are faster, from 128 bits on. Else it is PARI.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(431)(0))
    >>> tate_pairing(E([291, 195], [28, 368]), E([220, 283], [16, 126]), 16)
    13*i + 129
    """
    field, n = curve_of([P, Q]).base_ring(), read_order(n, "n")
    is_auto = as_choice(algorithm, "algorithm", ("auto", "pari")) == "auto"
    if is_auto and field.characteristic() > _PARI_IS_FASTER_BELOW and suits_the_paper(field, n):
        for ell in (2, 3):
            rest, e = remove(n, ell)
            if rest == 1 and e:
                return simultaneous(P, [Q], ell, int(e))[0]
    if (field.order() - 1) % n:
        raise ValueError(f"the field has no root of unity of order {n}: extend it")
    if n * P:
        raise ValueError(f"the order of the first point does not divide {n}")
    return by_pari(P, Q, n)
