"""A field that counts the operations done in it."""

import operator
from collections import Counter
from collections.abc import Callable
from functools import cached_property, wraps
from sys import getrefcount
from typing import Any

from isogeny_tools._arguments import as_integer, is_integer
from isogeny_tools.arith._quadratic import Pair, QuadraticField, power
from isogeny_tools.arith._sage_fields import (
    Fp,
    PairModel,
    extension_of,
    is_sage_field,
    quick_proof,
    same_model,
    standard_nonresidue,
)
from isogeny_tools.arith._types import Element, Field
from isogeny_tools.cost import OperationCounts

_LARGEST_SMALL_CONSTANT = 16
#: To a field's token: that of the field, and the argument of getrefcount.
_OTHER_REFERENCES = 2


class CountingField:
    """F_p or F_{p^2}, with a tally of the operations done on its elements.

    ``field`` is a Sage field of degree 1 or 2, or a prime. Pass the elements to the functions of
    this package, or use them with ``+ - * / **``. An operation in F_{p^2} is counted once there,
    and its steps are counted in :meth:`prime_subfield`. The rules are:

    - ``x**2`` is a squaring and ``x * x`` a multiplication. Other powers count their steps.
    - A subtraction or a halving is an addition. A division is an inversion and a multiplication.
    - Multiplying by an integer up to 16 counts the additions of double-and-add.
    - A square root or Legendre symbol in F_p counts once, not as an exponentiation.
    - Negation, conjugation, comparison and the checking of arguments are free.

    >>> from isogeny_tools.arith import Fp2
    >>> K = CountingField(Fp2(419))
    >>> x = K([3, 5])
    >>> x * x + x**2
    60*i + 387
    >>> print(K.counts, "=", K.prime_subfield().counts)
    1M + 1S + 1A = 5m + 10a
    """

    _prime: "CountingField"
    _pairs: QuadraticField

    def __init__(self, field: Any) -> None:
        if is_integer(field):
            field = Fp(field, proof=quick_proof(int(field)))
        if not is_sage_field(field):
            raise TypeError(f"expected a Sage finite field or a prime, not {field!r}")
        if field.degree() > 2:
            raise ValueError(f"only F_p and F_{{p^2}} can be counted, not degree {field.degree()}")
        self._sage_field = field
        if field.degree() == 1:
            self._start(self)
        else:
            plain = self._model.pairs
            self._extend(CountingField(plain.base), plain.nonresidue)

    def _start(self, prime: "CountingField") -> None:
        self._prime = prime
        self._tally: Counter[str] = Counter()
        self._extension: CountingField | None = None
        # Each element holds it. A __del__ that counted them would swallow a KeyboardInterrupt.
        self._token, self._peak = object(), 0

    def _extend(self, prime: "CountingField", nonresidue: Element) -> None:
        self._start(prime)
        p = prime.characteristic()
        self._pairs = QuadraticField(prime, (int(nonresidue) + p // 2) % p - p // 2)
        prime._extension = self

    @cached_property
    def _sage_field(self) -> Field:
        # Only an extension made by quadratic_extension() gets here, and few need a Sage field.
        return extension_of(self._prime._sage_field)

    @cached_property
    def _model(self) -> PairModel:
        return PairModel(self._sage_field)

    def characteristic(self) -> int:
        """Return p."""
        return int(self._prime._sage_field.order())

    def degree(self) -> int:
        """Return 1 for F_p and 2 for F_{p^2}."""
        return 1 if self._prime is self else 2

    def prime_subfield(self) -> "CountingField":
        """Return the counting field F_p under this one."""
        return self._prime

    def quadratic_extension(self) -> "CountingField":
        """Return the counting field F_{p^2} over this F_p. It is the same object at each call."""
        if self.degree() != 1:
            raise ValueError("only F_p and F_{p^2} can be counted, not an extension of F_{p^2}")
        if self._extension is not None:
            return self._extension
        extension = CountingField.__new__(CountingField)
        extension._extend(self, standard_nonresidue(self.characteristic()))
        return extension

    @property
    def counts(self) -> OperationCounts:
        """The operations at this level since the field was made or reset."""
        return OperationCounts(degree=self.degree(), **self._tally)

    @property
    def peak_live_elements(self) -> int:
        """The most elements of this field that existed at once, since it was made or reset."""
        return self._peak

    def reset(self) -> None:
        """Start counting again, at both levels."""
        for field in (self._prime, self._prime._extension):
            if field is not None:
                field._tally.clear()
                field._peak = getrefcount(field._token) - _OTHER_REFERENCES

    def __call__(self, x: Any) -> "CountingElement":
        """Convert an integer, a Sage element or, in F_{p^2}, a list ``[a, b]`` meaning a + bi."""
        if isinstance(x, CountingElement):
            if x._field is self:
                return x
            if x._field is not self._prime:
                raise TypeError("the element belongs to another counting field")
        elif not (is_integer(x) or isinstance(x, list)):
            x = self._from_sage(x)
        inner = self._sage_field(x) if self._prime is self else self._pairs(x)
        return CountingElement(self, inner)

    def _from_sage(self, x: Element) -> Any:
        field = x.parent() if hasattr(x, "parent") else None
        if is_sage_field(field) and x.parent().characteristic() == self.characteristic():
            if x.parent().degree() == 1:
                return int(x)
            if self.degree() == 2 and same_model(x.parent(), self._sage_field):
                z = self._model.split(x)
                return [z.re, z.im]
        raise TypeError(f"{x!r} is not an element of {self._sage_field}")

    def __repr__(self) -> str:
        exponent = "" if self.degree() == 1 else "^2"
        return f"Counting field of size {self.characteristic()}{exponent}"


class CountingElement:
    """An element of a :class:`CountingField`."""

    __slots__ = ("_field", "_inner", "_token")

    def __init__(self, field: CountingField, inner: Element) -> None:
        self._field = field
        self._inner = inner  # a Sage element of F_p, or a pair of counting elements
        self._token = field._token
        if (live := getrefcount(field._token) - _OTHER_REFERENCES) > field._peak:
            field._peak = live

    def __reduce__(self) -> tuple[Any, ...]:
        return CountingElement, (self._field, self._inner)

    def parent(self) -> CountingField:
        """Return the counting field."""
        return self._field

    def value(self) -> Element:
        """Return the same element as a Sage object."""
        x = uncounted(self)
        return self._field._model.join(x) if isinstance(x, Pair) else x

    def __repr__(self) -> str:
        return repr(self.value())

    def __bool__(self) -> bool:
        return bool(self._inner)

    def __int__(self) -> int:
        return int(self.value())

    def __hash__(self) -> int:
        return hash(self.value())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CountingElement) and other._field is self._field:
            return self._inner == other._inner
        if is_integer(other):
            return self._inner == other
        return self.value() == sage_value(other)

    def _book(self, kind: str, number: int, inner: Element) -> "CountingElement":
        self._field._tally[kind] += number
        return CountingElement(self._field, inner)

    def _binary(self, operation: Callable[..., Element], other: Any, kind: str) -> Element:
        if isinstance(other, Pair):
            return NotImplemented
        if not isinstance(other, CountingElement):
            other = self._field._prime(other) if is_integer(other) else self._field(other)
        if other._field is self._field:
            return self._book(kind, 1, operation(self._inner, other._inner))
        if other._field is self._field._prime:
            return self._book(kind, 1, operation(self._inner, other))
        if self._field is other._field._prime:
            return other._book(kind, 1, operation(self, other._inner))
        raise TypeError("the elements belong to different counting fields")

    def __neg__(self) -> "CountingElement":
        return CountingElement(self._field, -self._inner)

    def __add__(self, other: Any) -> Element:
        return self._binary(operator.add, other, "additions")

    def __sub__(self, other: Any) -> Element:
        return self._binary(operator.sub, other, "additions")

    def __rsub__(self, other: Any) -> Element:
        return -(self - other)

    def __mul__(self, other: Any) -> Element:
        is_constant = not isinstance(other, CountingElement) and is_integer(other)
        if is_constant and abs(k := int(other)) <= _LARGEST_SMALL_CONSTANT:
            additions = max(k.bit_length() + k.bit_count() - 2, 0)
            return self._book("additions", additions, self._inner * k)
        return self._binary(operator.mul, other, "multiplications")

    __radd__ = __add__
    __rmul__ = __mul__

    def __pow__(self, exponent: int) -> Element:
        n = as_integer(exponent, "the exponent")
        if n == 2:
            return self._book("squarings", 1, self._inner**2)
        return power(self if n > 0 else ~self, abs(n)) if n else self._field(1)

    def __invert__(self) -> "CountingElement":
        return self._book("inversions", 1, ~self._inner)

    def __truediv__(self, other: Any) -> Element:
        if not is_integer(other):
            return self * ~(other if isinstance(other, CountingElement) else self._field(other))
        k = int(other)
        if k.bit_count() == 1 and abs(k) <= _LARGEST_SMALL_CONSTANT:
            return self._book("additions", k.bit_length() - 1, self._inner / k)
        return self * ~self._field._prime._sage_field(k)  # the inverse of a constant is stored

    def __rtruediv__(self, other: Any) -> Element:
        return ~self * other


def sage_value(x: Element) -> Element:
    return x.value() if isinstance(x, CountingElement) else x


def uncounted(x: Element) -> Element:
    """Return x as a Sage element or a pair of them, on which work is not counted."""
    if isinstance(x, CountingElement):
        x = x._inner
        if isinstance(x, Pair):
            re, im = x.re._inner, x.im._inner
            return Pair(QuadraticField(re.parent(), x.field.nonresidue), re, im)
    return x


def counted_as(kind: str) -> Callable[[Callable[[Element], Any]], Callable[[Element], Any]]:
    """Make a function of one element count as one operation of this kind, at the element's level.

    The function sees what the counting element holds, so in F_{p^2} its steps count in F_p.
    """

    def decorate(function: Callable[[Element], Any]) -> Callable[[Element], Any]:
        @wraps(function)
        def counted(x: Element) -> Any:
            if not isinstance(x, CountingElement):
                return function(x)
            result = function(x._inner)
            x._field._tally[kind] += 1
            is_element = not (result is None or isinstance(result, int))
            return CountingElement(x._field, result) if is_element else result

        return counted

    return decorate
