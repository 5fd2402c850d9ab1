"""The weights that best explain measurements."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf, nan, sqrt
from numbers import Real
from typing import Any

from isogeny_tools.cost._counts import SYMBOLS, OperationCounts
from isogeny_tools.cost._models import OperationModel

Measurement = tuple[OperationCounts, float]

#: Below this share of the largest singular value, errors of measurement would set the weights.
_LEAST_SINGULAR_VALUE = 1e-6


@dataclass(frozen=True)
class Fit:
    """A fitted ``model``, in the unit of the measurements.

    ``residuals`` has predicted/measured - 1 for each measurement. ``standard_errors`` has one for
    each weight. They are NaN if no measurement is to spare, and only a guide for a weight of 0.
    """

    model: OperationModel
    residuals: tuple[float, ...]
    standard_errors: dict[str, float]

    def __repr__(self) -> str:
        lines = [
            f"{kind}: {weight:.4g} +- {self.standard_errors[kind]:.2g}"
            for kind, weight in self.model.weights().items()
        ]
        worst = max(map(abs, self.residuals))
        return "\n".join([*lines, f"largest of {len(self.residuals)} residuals: {worst:.1%}"])


def _read(measurements: Any) -> tuple[list[OperationCounts], list[float]]:
    counts, values = [], []
    for number, pair in enumerate(measurements, start=1):
        is_pair = isinstance(pair, (tuple, list)) and len(pair) == 2
        if not (is_pair and isinstance(pair[0], OperationCounts)):
            raise TypeError("each measurement must be a pair of OperationCounts and a number")
        if not (isinstance(pair[1], Real) and 0 < float(pair[1]) < inf):
            raise ValueError(f"measurement {number} must be a positive number, not {pair[1]!r}")
        if not any(getattr(pair[0], kind) for kind in SYMBOLS):
            raise ValueError(f"measurement {number} has no operations")
        counts.append(pair[0])
        values.append(float(pair[1]))
    if not counts:
        raise ValueError("there are no measurements")
    if len({c.degree for c in counts}) > 1:
        counts = [c.in_prime_field() for c in counts]
    return counts, values


def _require_full_rank(matrix: Any, kinds: list[str]) -> None:
    import numpy

    square = numpy.vstack([matrix, numpy.zeros((len(kinds), len(kinds)))])
    _, singular, directions = numpy.linalg.svd(square, full_matrices=False)
    free = abs(directions[singular < _LEAST_SINGULAR_VALUE * singular[0]]).sum(axis=0)
    if tied := [kind for kind, share in zip(kinds, free, strict=True) if share > 1e-4]:
        raise ValueError(
            f"the measurements cannot tell apart the weights of {', '.join(tied)}: measure other "
            "mixtures of them, or tie one to the multiplication with ratios"
        )


def fit_model(
    measurements: Iterable[Measurement], *, ratios: Mapping[str, float] | None = None
) -> Fit:
    """Fit a weight to each kind of operation that occurs, by non-negative least squares.

    A measurement is a pair of counts and their time or cycles. The fit minimises relative errors,
    so short and long measurements count alike. ``ratios`` fixes some weights as multiples of the
    multiplication's. If counts of both degrees occur, all are converted to F_p. Raises
    ``ValueError`` if the measurements do not determine the weights.

    The two ladders of Nad24, Table 3.4, give a = 0.254, and not its 0.23 (correction N7):

    >>> plain = OperationCounts(degree=2, multiplications=8, squarings=4, additions=8)
    >>> adding = OperationCounts(degree=2, multiplications=7, squarings=4, additions=20)
    >>> fit = fit_model([(188 * plain, 354623), (188 * adding, 409560)], ratios={"squarings": 0.8})
    >>> round(fit.model.additions / fit.model.multiplications, 3)
    0.254
    """
    import numpy
    from scipy.optimize import nnls

    counts, values = _read(measurements)
    tied = OperationModel(multiplications=1).weights()
    if unknown := [kind for kind in ratios or {} if kind not in SYMBOLS or kind in tied]:
        raise ValueError(f"ratios takes {', '.join([*SYMBOLS][1:])}, and not {unknown[0]!r}")
    tied = OperationModel(**tied, **(ratios or {})).weights()  # type: ignore[arg-type]
    # An unknown is a direction in the space of weights.
    unknowns = {"multiplications": tied} | {
        kind: {kind: 1.0} for kind in SYMBOLS if kind not in tied
    }
    columns = {
        name: [sum(w * int(getattr(c, kind)) for kind, w in direction.items()) for c in counts]
        for name, direction in unknowns.items()
    }
    names = [name for name in columns if any(columns[name])]
    if not names:
        raise ValueError("with these ratios, no operation in the measurements has a cost")
    matrix = numpy.array([columns[name] for name in names]).T / numpy.array(values)[:, None]
    scales = numpy.linalg.norm(matrix, axis=0)
    matrix /= scales
    _require_full_rank(matrix, names)
    solution, misfit = nnls(matrix, numpy.ones(len(values)))
    spare = len(values) - len(names)
    spread = numpy.linalg.norm(numpy.linalg.pinv(matrix), axis=1)
    errors = spread * (misfit / sqrt(spare) if spare else nan)

    def by_kind(vector: Any) -> dict[str, Any]:
        scaled = zip(names, vector / scales, strict=True)
        return {kind: float(x * w) for name, x in scaled for kind, w in unknowns[name].items()}

    model = OperationModel(name="the fitted model", degree=counts[0].degree, **by_kind(solution))
    return Fit(model, tuple(map(float, matrix @ solution - 1)), by_kind(errors))
