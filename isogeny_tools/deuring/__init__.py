"""The Deuring correspondence in both directions, for every prime p.

The starting curve E0 has the endomorphism ring O0 of ``quaternion.standard_order``. For p = 3 mod 4
it is y^2 = x^3 + x over F_p(s) with s^2 = -1, and i is (x, y) -> (-x, sy). For every p, j is the
p-Frobenius, and k is j followed by i. The kernel of an ideal is what all its elements kill.

Each function takes a ``context``, which keeps its work for the next call, and fixes the field.
Without one it makes ``DeuringContext(p, seed=seed)``. The default seed is 0, so that an order has
the same curve in every call.
"""

from isogeny_tools.deuring._context import DeuringContext
from isogeny_tools.deuring._correspondence import Correspondence
from isogeny_tools.deuring._curves import (
    correspondence,
    correspondence_table,
    curve_from_ideal,
    curve_from_order,
)
from isogeny_tools.deuring._generators import VARIANTS, ideal_to_kernel_generators
from isogeny_tools.deuring._translation import ideal_to_isogeny, kernel_to_ideal
from isogeny_tools.deuring._walk import endomorphism_order

__all__ = [
    "VARIANTS",
    "Correspondence",
    "DeuringContext",
    "correspondence",
    "correspondence_table",
    "curve_from_ideal",
    "curve_from_order",
    "endomorphism_order",
    "ideal_to_isogeny",
    "ideal_to_kernel_generators",
    "kernel_to_ideal",
]
