"""The Frobenius endomorphism of a curve over a finite field."""

from dataclasses import dataclass
from itertools import count

from isogeny_tools._randomness import generator
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._towers import base_field_of, standard_tower
from isogeny_tools.arith._types import Curve
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.validation import is_supersingular

_COUNTED_BELOW = 2**8
_POINTS_TO_TRY = 128


@dataclass(frozen=True)
class ScalarFrobenius:
    """The least power ``degree`` of the Frobenius over the base field that is an integer."""

    degree: int
    value: int


def _has_known_trace(E: Curve) -> bool:
    return E.base_ring().degree() <= 2 and is_supersingular(E, seed=0)


def _counted_trace(E: Curve) -> int:
    return int(E.base_ring().order() + 1 - E.__pari__().ellcard())


def _supersingular_trace(E: Curve) -> int:
    """Over F_p it is 0, and over F_{p^2} it is tp with |t| <= 2, which one point of E tells."""
    p = int(E.base_ring().characteristic())
    if p < _COUNTED_BELOW:
        return _counted_trace(E)
    if E.base_ring().degree() == 1:
        return 0
    model, rng = CurveModel(E, standard_tower(E.base_ring(), 1), False), generator(0, p)
    curve = model.curve
    for _ in range(_POINTS_TO_TRY):
        R = model.random_point(rng)
        S = curve.multiply(R, p)
        # The order p^2 + 1 - tp kills R, so [p]S + R = [t]S. If S = R or -R, then [p]S = R.
        total = curve.add(R if S in (R, curve.negate(R)) else curve.multiply(S, p), R)
        if len(fits := [t for t in range(-2, 3) if curve.multiply(S, t) == total]) == 1:
            return fits[0] * p
    raise SearchExhaustedError(
        f"{_POINTS_TO_TRY} random points did not tell the order of the curve"
    )


def trace_of_power(trace: int, q: int, power: int) -> int:
    before, current = 2, trace
    for _ in range(power - 1):
        before, current = current, trace * current - q * before
    return current


def frobenius_trace(E: Curve) -> int:
    """Return the trace for any curve. Only an ordinary one, or a larger field, needs counting."""
    return _supersingular_trace(E) if _has_known_trace(E) else _counted_trace(E)


def scalar_frobenius(E: Curve) -> ScalarFrobenius:
    """Raise ``ValueError`` unless E is supersingular, over F_p or F_{p^2}."""
    field = base_field_of(E)
    if field.degree() > 2:
        raise ValueError(f"the curve must be over F_p or F_{{p^2}}, not over {field}")
    if not is_supersingular(E, seed=0):
        raise ValueError("the curve is ordinary, and a supersingular one is needed")
    trace, q = _supersingular_trace(E), int(field.order())
    degree = next(d for d in count(1) if trace_of_power(trace, q, d) ** 2 == 4 * q**d)
    return ScalarFrobenius(degree, trace_of_power(trace, q, degree) // 2)


def has_scalar_frobenius(E: Curve) -> bool:
    """Whether E lies over F_{p^2} and its Frobenius is p or -p. Then every subgroup is rational."""
    if E.base_ring().degree() != 2 or not _has_known_trace(E):
        return False
    if E.j_invariant() not in (0, 1728):
        return True
    return bool(abs(_supersingular_trace(E)) == 2 * E.base_ring().characteristic())
