"""The answer of a test, and the repetition of tests that can err."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, log2
from numbers import Real
from typing import Any

from isogeny_tools._sage import QQ, Integer
from isogeny_tools.arith._counting import uncounted
from isogeny_tools.arith._quadratic import Pair
from isogeny_tools.arith._types import Element

DEFAULT_ERROR_BOUND = QQ(1) / 2**128


@dataclass(frozen=True, eq=False)
class Verdict:
    """What a test found. In an ``if``, and under ``==``, it is the answer itself.

    - ``reason`` is "supersingular" or "ordinary". For a key it is "valid", "ordinary", "singular"
      or "out of range".
    - ``algorithm`` names the test that decided, or one of the checks "range", "discriminant",
      "j_invariant" and "two_torsion". ``explanation`` says how.
    - ``witness`` holds the integers that the explanation speaks of. A pair (a, b) stands for
      a + bw in F_{p^2}, and the entry "w^2" defines w.
    - ``error_bound`` bounds the probability that an ordinary curve gets this answer. It is a Sage
      rational, and 0 for a proof. A negative answer is always proved.

    >>> from isogeny_tools.validation import validate_csidh_key
    >>> verdict = validate_csidh_key(2, [3, 5, 7])
    >>> bool(verdict), verdict.reason, verdict.error_bound
    (False, 'singular', 0)
    """

    reason: str
    algorithm: str
    explanation: str
    witness: dict[str, Any] = field(default_factory=dict)
    error_bound: Any = field(default_factory=QQ.zero)

    def __bool__(self) -> bool:
        return self.reason in ("supersingular", "valid")

    def __eq__(self, other: object) -> bool:
        return bool(self) == bool(other) if isinstance(other, (Verdict, bool)) else NotImplemented

    def __hash__(self) -> int:
        return hash(bool(self))

    def __repr__(self) -> str:
        if not self.error_bound:
            return f"{self.reason}: {self.explanation}"
        bits = (1 / self.error_bound).floor().bit_length() - 1
        bound = f"2^-{bits}" if bits else self.error_bound
        return f"{self.reason}: {self.explanation} (error at most {bound})"


def _witness(values: dict[str, Any]) -> dict[str, Any]:
    witness: dict[str, Any] = {}
    for name, x in values.items():
        x = uncounted(x)
        if isinstance(x, Pair):
            witness["w^2"] = Integer(x.field.nonresidue)
            witness[name] = (Integer(x.re), Integer(x.im))
        else:
            witness[name] = Integer(x)
    return witness


def ordinary(algorithm: str, explanation: str, **witness: Any) -> Verdict:
    return Verdict("ordinary", algorithm, explanation, _witness(witness))


def supersingular(algorithm: str, explanation: str, **witness: Any) -> Verdict:
    return Verdict("supersingular", algorithm, explanation, _witness(witness))


def read_error_bound(error_bound: Any) -> Fraction:
    if not isinstance(error_bound, Real):
        raise TypeError(f"error_bound must be a real number, not {type(error_bound).__name__}")
    bound: Any = error_bound
    if not 0 < bound < 1:
        raise ValueError(f"error_bound must lie strictly between 0 and 1, not {error_bound}")
    numerator, denominator = bound.as_integer_ratio()
    return Fraction(int(numerator), int(denominator))


def _bits(probability: Fraction) -> float:
    return log2(probability.denominator) - log2(probability.numerator)


def repeat(
    algorithm: str,
    A: Element,
    draw: Callable[[], Element],
    passes: Callable[[Element], bool],
    claim: str,
    round_error: Fraction,
    error_bound: Any,
) -> Verdict:
    """Check ``claim`` on random values u until the error is at most ``error_bound``.

    Every u passes on a supersingular curve, and at most the fraction ``round_error`` on another.
    """
    bound = read_error_bound(error_bound)
    rounds = max(ceil(_bits(bound) / _bits(round_error)), 1)
    if round_error**rounds > bound:  # the logarithms were rounded
        rounds += 1
    for _ in range(rounds):
        u = draw()
        if not passes(u):
            return ordinary(algorithm, f"{claim} fails at the abscissa u", A=A, u=u)
    explanation = f"{claim} at {rounds} random abscissa{'s' if rounds > 1 else ''}"
    error = (QQ(round_error.numerator) / round_error.denominator) ** rounds
    return Verdict("supersingular", algorithm, explanation, _witness({"A": A}), error)
