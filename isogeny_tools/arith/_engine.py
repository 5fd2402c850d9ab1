"""Run formulas in the fastest form that a field allows."""

from functools import partial
from typing import Any

from gmpy2 import mpz

from isogeny_tools.arith._counting import CountingField
from isogeny_tools.arith._fields import into
from isogeny_tools.arith._quadratic import Pair, QuadraticField
from isogeny_tools.arith._sage_fields import PairModel
from isogeny_tools.arith._tracing import Formula, compiled
from isogeny_tools.arith._types import Element, Field, Raw


class Engine:
    """Runs formulas as they are written: for counting fields and for degrees above 2.

    A loop loads its elements, calls compiled formulas on them, and stores the results. Raw values
    may only be passed on, or compared with ``==``.
    """

    def __init__(self, field: Field) -> None:
        self.field = field
        self.zero = self.load(0)
        self.one = self.load(1)

    def load(self, x: Element) -> Raw:
        return into(self.field, x)

    def store(self, x: Raw) -> Element:
        return self.field(x)

    def compile(self, formula: Formula, **options: Any) -> Formula:
        """Return the formula on raw values, with its keyword-only options fixed."""
        return partial(formula, **options)


class _PrimeEngine(Engine):
    """F_p as GMP integers."""

    def __init__(self, field: Field) -> None:
        self._p = mpz(field.characteristic())
        super().__init__(field)

    def load(self, x: Element) -> Raw:
        return int(x) % self._p

    def store(self, x: Raw) -> Element:
        return self.field(int(x))

    def compile(self, formula: Formula, **options: Any) -> Formula:
        return compiled(formula, 1, False, tuple(options.items()))(self._p, None)


class _QuadraticEngine(Engine):
    """F_{p^2} as pairs of GMP integers."""

    def __init__(self, field: Field) -> None:
        self._p = mpz(field.characteristic())
        self._model = None if isinstance(field, QuadraticField) else PairModel(field)
        self._pairs = self._model.pairs if self._model else field
        super().__init__(field)

    def load(self, x: Element) -> Raw:
        if not isinstance(x, Pair):
            if self._model is None or isinstance(x, int):
                return int(x) % self._p, mpz(0)
            x = self._model.split(into(self.field, x))
        return mpz(int(x.re)), mpz(int(x.im))

    def store(self, x: Raw) -> Element:
        pair = self._pairs([int(x[0]), int(x[1])])
        return self._model.join(pair) if self._model else pair

    def compile(self, formula: Formula, **options: Any) -> Formula:
        bind = compiled(formula, 2, self._pairs.is_complex, tuple(options.items()))
        return bind(self._p, mpz(int(self._pairs.nonresidue)))


def engine_for(field: Field) -> Engine:
    if isinstance(field, CountingField) or field.degree() > 2:
        return Engine(field)
    return _PrimeEngine(field) if field.degree() == 1 else _QuadraticEngine(field)
