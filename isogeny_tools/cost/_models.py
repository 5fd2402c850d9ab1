"""Weights for the kinds of operation."""

from dataclasses import dataclass, field, replace
from math import inf
from numbers import Real

from isogeny_tools.cost._counts import SYMBOLS, OperationCounts, require_degree


@dataclass(frozen=True, kw_only=True)
class OperationModel:
    """The cost of each operation in F_p (``degree`` 1) or F_{p^2} (``degree`` 2), in any one unit.

    A weight is None where the model knows none. It then refuses counts that have that operation.

    >>> step = OperationCounts(degree=2, multiplications=8, squarings=4, additions=8)
    >>> round(NAD24.cost(step), 2), APRESSQI.cost(step)
    (13.04, 32.0)
    """

    degree: int = 1
    multiplications: float | None = None
    squarings: float | None = None
    additions: float | None = None
    inversions: float | None = None
    roots: float | None = None
    legendre_symbols: float | None = None
    name: str = field(default="model", compare=False)

    def __post_init__(self) -> None:
        require_degree(self.degree)
        for kind, weight in self.weights().items():
            if not (isinstance(weight, Real) and 0 <= weight < inf):
                raise ValueError(f"the weight of {kind} must be a number that is not negative")
            object.__setattr__(self, kind, float(weight))

    def weights(self) -> dict[str, float]:
        """Return the weights that the model knows."""
        return {kind: w for kind in SYMBOLS if (w := getattr(self, kind)) is not None}

    def cost(self, counts: OperationCounts) -> float:
        """Return the weighted sum. Counts in F_{p^2} are converted for a model of F_p."""
        if not isinstance(counts, OperationCounts):
            raise TypeError(f"expected OperationCounts, not {type(counts).__name__}")
        if counts.degree < self.degree:
            raise ValueError(f"{self.name} weighs operations in F_{{p^2}}, and these are in F_p")
        if counts.degree > self.degree:
            counts = counts.in_prime_field()
        weights = self.weights()
        if unknown := [kind for kind in SYMBOLS if getattr(counts, kind) and kind not in weights]:
            raise ValueError(
                f"{self.name} has no weight for {' or '.join(unknown)}: measure them too, or set "
                "them with dataclasses.replace"
            )
        return float(sum(weight * int(getattr(counts, kind)) for kind, weight in weights.items()))

    def calibrated(self, counts: OperationCounts, measured: float) -> "OperationModel":
        """Return the multiple of this model that gives ``measured``, say cycles, for ``counts``."""
        if not (cost := self.cost(counts)):
            raise ValueError("these counts cost nothing, so they cannot set the unit")
        scaled = {kind: w * float(measured) / cost for kind, w in self.weights().items()}
        return replace(self, **scaled)  # type: ignore[arg-type]

    def __str__(self) -> str:
        text = ", ".join(f"{SYMBOLS[kind]} = {w:.4g}" for kind, w in self.weights().items())
        return f"{self.name}: {text.upper() if self.degree == 2 else text}"


def _named(name: str, degree: int, squarings: float, additions: float) -> OperationModel:
    """AprèsSQI takes an exponentiation as log2(p) = 254 products in F_p, a third of that in M."""
    power = 254 if degree == 1 else 85
    return OperationModel(
        name=name,
        degree=degree,
        multiplications=1,
        squarings=squarings,
        additions=additions,
        inversions=power,
        roots=power * degree,
        legendre_symbols=power,
    )


#: AprèsSQI's model, as Nad24 states it.
APRESSQI = _named("AprèsSQI", 1, 0.8, 0)
#: The weights in AprèsSQI's code, where a squaring is a multiplication.
APRESSQI_CODE = _named("AprèsSQI's code", 1, 1, 0)
#: The proposal of Nad24. Its counts are in F_{p^2}, although it labels them F_p (correction N7).
NAD24 = _named("Nad24", 2, 0.8, 0.23)
#: The weight that does give the measured ratio of the two ladders: with the counts of Nad24, with
#: a base point whose Z is 1, and with the counts converted to F_p.
NAD24_SOLVED = _named("Nad24, solved", 2, 0.8, 0.254)
NAD24_SOLVED_AFFINE = _named("Nad24, solved for Z = 1", 2, 0.8, 0.240)
NAD24_SOLVED_IN_FP = _named("Nad24, solved in F_p", 1, 0.8, 0.94)
