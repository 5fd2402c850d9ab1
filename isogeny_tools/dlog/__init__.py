"""Discrete logarithms in groups of smooth order (ZSP+18, Section 6).

Most callers want :func:`discrete_log`, or a :class:`LogTable` for many logarithms to one base. In
every function c is the challenge and g the base. They lie in a Sage finite field of odd
characteristic, or in a counting field. Elements of norm 1 in F_{p^2}, such as the values of
pairings, take the faster cyclotomic formulas. A c that is no power of g raises ``ValueError``.
"""

from isogeny_tools.arith._strategy import optimal_path
from isogeny_tools.dlog._any_order import discrete_log
from isogeny_tools.dlog._cyclotomic import cyclotomic_cube, cyclotomic_square
from isogeny_tools.dlog._pohlig_hellman import nested_pohlig_hellman, pohlig_hellman
from isogeny_tools.dlog._traversal import LogTable, traverse, traverse_windowed

__all__ = [
    "LogTable",
    "cyclotomic_cube",
    "cyclotomic_square",
    "discrete_log",
    "nested_pohlig_hellman",
    "optimal_path",
    "pohlig_hellman",
    "traverse",
    "traverse_windowed",
]
