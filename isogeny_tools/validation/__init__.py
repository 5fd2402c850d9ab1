"""Supersingularity tests and CSIDH key validation, after BGS22.

Most callers want :func:`is_supersingular` or :func:`validate_csidh_key`. Each test of the paper is
also here under its own name. Those take elements of a Sage field or of a counting field, return a
:class:`Verdict`, and raise ``ValueError`` for a singular curve.
"""

from isogeny_tools.validation._any_curve import is_supersingular, supersingularity_verdict
from isogeny_tools.validation._csidh_key import validate_csidh_key
from isogeny_tools.validation._descent import modified_sutherland_test
from isogeny_tools.validation._division_polynomials import (
    division_polynomial_by_recurrence,
    division_polynomials_by_ladder,
)
from isogeny_tools.validation._doliskani import (
    doliskani_original_test,
    doliskani_round,
    doliskani_test,
)
from isogeny_tools.validation._elementary import (
    annihilation_test,
    product_tree_round,
    product_tree_test,
    random_point_round,
    random_point_test,
)
from isogeny_tools.validation._models import edwards_test, surface_test, weierstrass_test
from isogeny_tools.validation._routes import ALGORITHMS
from isogeny_tools.validation._sutherland import (
    sutherland_prime_field_test,
    sutherland_test,
    two_isogeny_neighbours,
)
from isogeny_tools.validation._verdict import Verdict

__all__ = [
    "ALGORITHMS",
    "Verdict",
    "annihilation_test",
    "division_polynomial_by_recurrence",
    "division_polynomials_by_ladder",
    "doliskani_original_test",
    "doliskani_round",
    "doliskani_test",
    "edwards_test",
    "is_supersingular",
    "modified_sutherland_test",
    "product_tree_round",
    "product_tree_test",
    "random_point_round",
    "random_point_test",
    "supersingularity_verdict",
    "surface_test",
    "sutherland_prime_field_test",
    "sutherland_test",
    "two_isogeny_neighbours",
    "validate_csidh_key",
    "weierstrass_test",
]
