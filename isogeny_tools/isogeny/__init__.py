"""Isogenies over the base field, from kernels whose points lie in any extension.

They are Sage morphisms of elliptic curves, for every kernel and in every characteristic. See
:mod:`isogeny_tools.kernel_poly` for what a generator may be.
"""

from isogeny_tools.isogeny._constructors import (
    isogeny_from_generator,
    isogeny_from_generators,
    isogeny_from_kernel_polynomial,
)
from isogeny_tools.isogeny._morphism import Isogeny

__all__ = [
    "Isogeny",
    "isogeny_from_generator",
    "isogeny_from_generators",
    "isogeny_from_kernel_polynomial",
]
