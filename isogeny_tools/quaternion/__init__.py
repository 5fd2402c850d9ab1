"""Maximal orders and ideals of the quaternion algebra ramified at p and infinity, and KLPT.

Arguments and results are Sage's algebras, orders, ideals and elements, in any presentation. The
left order of an ideal must be maximal. Two left ideals I and J are *equivalent* if J = I b for a
quaternion b. The :func:`standard_order` O0 lies in the algebra with i^2 = -q and j^2 = -p.
"""

from isogeny_tools.quaternion._cheapest import cheapest_equivalent_ideal
from isogeny_tools.quaternion._classes import ideal_classes
from isogeny_tools.quaternion._costs import CostModel, smooth_number
from isogeny_tools.quaternion._ideals import (
    connecting_ideal,
    cyclic_part,
    equivalent_prime_ideal,
    random_ideal,
    two_element_form,
)
from isogeny_tools.quaternion._isomorphism import AlgebraIsomorphism, algebra_isomorphism
from isogeny_tools.quaternion._klpt import klpt, klpt_prime_power
from isogeny_tools.quaternion._norm_equations import (
    ideal_constraint,
    represent_integer,
    strong_approximation,
)
from isogeny_tools.quaternion._standard import standard_order

__all__ = [
    "AlgebraIsomorphism",
    "CostModel",
    "algebra_isomorphism",
    "cheapest_equivalent_ideal",
    "connecting_ideal",
    "cyclic_part",
    "equivalent_prime_ideal",
    "ideal_classes",
    "ideal_constraint",
    "klpt",
    "klpt_prime_power",
    "random_ideal",
    "represent_integer",
    "smooth_number",
    "standard_order",
    "strong_approximation",
    "two_element_form",
]
