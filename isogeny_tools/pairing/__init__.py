"""Reduced Tate pairings of order 2^m and 3^n, and coordinates in a basis (ZSP+18, Sections 2, 5).

Most callers want :func:`tate_pairing` or :func:`coordinates`. The algorithms of the paper take Sage
points of one curve over F_{p^2}, in any Weierstrass form, and an order r that divides p + 1. The
order of the first point divides r, and the second is any point. The value is Sage's
``P.tate_pairing(Q, r, 1, q=p^2)``. With ``counting_field``, their steps are counted there.
"""

from isogeny_tools.pairing._basic import tate2, tate3
from isogeny_tools.pairing._choice import tate_pairing
from isogeny_tools.pairing._coordinates import coordinates
from isogeny_tools.pairing._decomposition import (
    five_pairing_decomposition,
    reverse_basis_decomposition,
)
from isogeny_tools.pairing._simultaneous import (
    entangled_tate2,
    simultaneous_tate2,
    simultaneous_tate3,
)

__all__ = [
    "coordinates",
    "entangled_tate2",
    "five_pairing_decomposition",
    "reverse_basis_decomposition",
    "simultaneous_tate2",
    "simultaneous_tate3",
    "tate2",
    "tate3",
    "tate_pairing",
]
