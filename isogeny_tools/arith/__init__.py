"""Finite fields and extensions, the counting field, and x-only arithmetic on Montgomery curves.

Functions on E_A : y^2 = x^3 + Ax^2 + x take A first. A and the points may lie in any Sage finite
field of odd characteristic, or in a counting field. A may lie in a subfield, and an integer is read
in the field of the other arguments. Costs use M, S, A, I, R, L for multiplications, squarings,
additions, inversions, roots and Legendre symbols, in lower case in F_p under F_{p^2}.
"""

from isogeny_tools.arith._chains import prime_power_isogeny
from isogeny_tools.arith._counting import CountingElement, CountingField
from isogeny_tools.arith._extension import FieldExtension
from isogeny_tools.arith._fields import fp2_div
from isogeny_tools.arith._isogenies import XIsogeny, odd_isogeny, two_isogeny
from isogeny_tools.arith._montgomery import (
    j_invariant,
    ladder,
    ladder_pair,
    random_point,
    right_hand_side,
    three_point_ladder,
    xADD,
    xDBL,
    xMUL,
    xTPL,
)
from isogeny_tools.arith._points import XPoint
from isogeny_tools.arith._roots import is_square, legendre_symbol, sqrt_fp2, square_root
from isogeny_tools.arith._sage_curves import (
    from_sage_point,
    montgomery_coefficient,
    montgomery_curve,
    montgomery_isomorphism,
    to_sage_point,
)
from isogeny_tools.arith._sage_fields import Fp, Fp2

__all__ = [
    "CountingElement",
    "CountingField",
    "FieldExtension",
    "Fp",
    "Fp2",
    "XIsogeny",
    "XPoint",
    "fp2_div",
    "from_sage_point",
    "is_square",
    "j_invariant",
    "ladder",
    "ladder_pair",
    "legendre_symbol",
    "montgomery_coefficient",
    "montgomery_curve",
    "montgomery_isomorphism",
    "odd_isogeny",
    "prime_power_isogeny",
    "random_point",
    "right_hand_side",
    "sqrt_fp2",
    "square_root",
    "three_point_ladder",
    "to_sage_point",
    "two_isogeny",
    "xADD",
    "xDBL",
    "xMUL",
    "xTPL",
]
