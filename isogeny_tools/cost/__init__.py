"""Counts of field operations, models that weigh them, and the fit of a model to measurements.

Counts come from a :class:`~isogeny_tools.arith.CountingField`. Nothing here loads Sage.
"""

from isogeny_tools.cost._counts import OperationCounts
from isogeny_tools.cost._fit import Fit, fit_model
from isogeny_tools.cost._measurements import read_measurements
from isogeny_tools.cost._models import (
    APRESSQI,
    APRESSQI_CODE,
    NAD24,
    NAD24_SOLVED,
    NAD24_SOLVED_AFFINE,
    NAD24_SOLVED_IN_FP,
    OperationModel,
)

__all__ = [
    "APRESSQI",
    "APRESSQI_CODE",
    "NAD24",
    "NAD24_SOLVED",
    "NAD24_SOLVED_AFFINE",
    "NAD24_SOLVED_IN_FP",
    "Fit",
    "OperationCounts",
    "OperationModel",
    "fit_model",
    "read_measurements",
]
