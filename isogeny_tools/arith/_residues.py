"""F_p[X]/(g) in NTL: the representation of every extension field in the hot loops.

With 256-bit p a product here is 3 to 9 times faster than in Sage's own field, for any modulus.
Coefficients packed into one GMP integer gain up to 1.5 times more below degree 100, but only with a
sparse modulus, and a user's field or a minimal polynomial has none.
"""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from random import Random
from typing import Any

from gmpy2 import legendre

from isogeny_tools._collector import collector_paused
from isogeny_tools._sage import Integer, ntl, pari
from isogeny_tools.arith._types import Element, Field, Residue


def coordinates_of(z: Element) -> list[int]:
    """Return the coefficients of an element of a Sage finite field, on powers of the generator."""
    return [int(z)] if z.parent().degree() == 1 else [int(c) for c in z.polynomial().list()]


@collector_paused()
def element_of(field: Field, coordinates: list[int]) -> Element:
    return field(sum(coordinates)) if field.degree() == 1 else field(coordinates or 0)


def integers_of(polynomial: Any) -> list[int]:
    """Return the coefficients of NTL's polynomial over F_p."""
    # Without the lift, Sage cuts each to a C integer.
    return [int(c.lift()) for c in polynomial.list()]


@collector_paused()
def compose_mod(f: Any, g: Any, modulus: Any) -> Any:
    """Return f(g) modulo a third of NTL's polynomials over F_p."""
    return f.compose_mod(g, modulus)


def split(count: int) -> tuple[int, int]:
    """Write count > 1 as a sum, so that repeated splitting meets O(log count) numbers."""
    return (1, count - 1) if count % 2 else (count // 2, count // 2)


class ResidueField:
    """The field F_p[X]/(g) of degree n. Below, s is its p-power Frobenius."""

    def __init__(self, p: int, modulus: Any) -> None:
        self.p = p
        self._prime_context = ntl.ZZ_pContext(p)
        self.modulus = self.polynomial(modulus)
        self.degree = int(self.modulus.degree())
        self.context = ntl.ZZ_pEContext(self.modulus)
        self.zero, self.one, self.generator = self(0), self(1), self([0, 1])
        self._conjugates_of_generator: dict[int, Residue] = {}

    @classmethod
    def of(cls, field: Field) -> "ResidueField":
        """Return the twin of a Sage field, with the same coordinates."""
        modulus = [0, 1] if field.degree() == 1 else [*map(int, field.modulus().monic().list())]
        return cls(int(field.characteristic()), modulus)

    def __call__(self, value: Any) -> Residue:
        """Reduce an integer, a list of integers or a polynomial of NTL over F_p."""
        if isinstance(value, list):
            value = self.polynomial(value)
        return ntl.ZZ_pE(value, self.context)

    def polynomial(self, coefficients: Any) -> Any:
        """Return NTL's polynomial over F_p."""
        return ntl.ZZ_pX(coefficients, self._prime_context)

    @staticmethod
    def lift(a: Residue) -> Any:
        # Despite its name, this is Sage's one accessor for the representative.
        return a.get_as_ZZ_pX_doctest()

    def coordinates(self, a: Residue) -> list[int]:
        """Return the coefficients of a, from the constant term up to the last nonzero one."""
        return integers_of(self.lift(a))

    def random_element(self, rng: Random) -> Residue:
        return self([rng.randrange(self.p) for _ in range(self.degree)])

    def evaluate(self, polynomial: Any, a: Residue) -> Residue:
        """Evaluate a polynomial over F_p of degree d in 2 sqrt(d) products (Brent and Kung)."""
        if a == self.generator:
            return self(polynomial)
        return self(compose_mod(polynomial, self.lift(a), self.modulus))

    def power(self, a: Residue, exponent: int) -> Residue:
        table = [self.one]
        for _ in range(min(15, exponent)):
            table.append(table[-1] * a)
        result = self.one
        for digit in f"{exponent:x}":
            result = result**16 * table[int(digit, 16)]
        return result

    def inverses(self, values: Iterable[Residue]) -> list[Residue]:
        """Invert them all with one inversion (Montgomery's trick)."""
        values, products = list(values), [self.one]
        for value in values:
            products.append(products[-1] * value)
        inverse, result = ~products.pop(), []
        for value in reversed(values):
            result.append(inverse * products.pop())
            inverse *= value
        return result[::-1]

    def frobenius(self, a: Residue, count: int = 1) -> Residue:
        """Return s^count(a) = a(s^count(X)), by one evaluation."""
        if (count := count % self.degree) == 0:
            return a
        known = self._conjugates_of_generator
        if count not in known:
            if count == 1:
                known[1] = self.power(self.generator, self.p)
            else:
                i, j = split(count)
                known[count] = self.frobenius(self.frobenius(self.generator, j), i)
        return self.evaluate(self.lift(a), known[count])

    def conjugate_products(self, a: Residue, step: int = 1) -> Callable[[int], Residue]:
        """Return the function from j > 0 to a t(a) ... t^(j-1)(a), where t = s^step."""

        @cache
        def product(count: int) -> Residue:
            if count == 1:
                return a
            i, j = split(count)
            return product(i) * self.frobenius(product(j), i * step)

        return product

    @cached_property
    def _trace_series(self) -> tuple[Residue, Any]:
        reciprocal = self.modulus.reverse().invert_and_truncate(self.degree)
        return self(self.modulus.derivative()), reciprocal

    def trace_form(self, c: Residue) -> list[int]:
        """Return the traces to F_p of c X^i, which are the coefficients of (c g' mod g)/g."""
        derivative, reciprocal = self._trace_series
        numerator = self.lift(c * derivative).reverse(self.degree - 1)
        return integers_of(numerator.multiply_and_truncate(reciprocal, self.degree))

    def trace(self, a: Residue) -> int:
        return int(self.lift(a).trace_mod(self.modulus).lift())

    def is_square(self, a: Residue) -> bool:
        if self.p == 2 or a == 0:
            return True
        return bool(legendre(int(self.lift(a).norm_mod(self.modulus).lift()), self.p) == 1)

    def square_root(self, a: Residue) -> Residue | None:
        """Return the root whose last nonzero coordinate is below p/2; None for a non-square.

        This follows Doliskani and Schost. If b^2 = a, then s(b) = u b with u = a^((p-1)/2). So the
        trace of c b to F_p is b times a sum that needs only u, and one root in F_p gives b.
        """
        if not self.is_square(a):
            return None
        if a == 0 or self.p == 2:
            return self.frobenius(a, -1)
        ratio = self.conjugate_products(self.power(a, self.p // 2))

        def trace_over_root(c: Residue, count: int) -> Residue:
            if count == 1:
                return c
            i, j = split(count)
            tail = trace_over_root(c, j)
            return (c if i == 1 else tail) + ratio(i) * self.frobenius(tail, i)

        # The trace is nonzero on some element of a basis. For a root of an element of F_p it is
        # zero on most powers of X if g is sparse, so the basis here is powers of X + 1.
        basis = ((self.generator + 1) ** (i % self.degree) for i in range(1, self.degree + 1))
        scale = next(t for c in basis if (t := trace_over_root(c, self.degree)) != 0)
        (square,) = self.coordinates(a * scale**2)
        root = ~scale * int(pari.Mod(square, self.p).sqrt().lift())
        return root if 2 * self.coordinates(root)[-1] < self.p else -root

    @cached_property
    def obstruction(self) -> Residue:
        """A fixed non-square, of the form X + c if possible. For p = 2, an element of trace 1."""
        if self.p == 2:
            powers = (self.generator**i for i in range(self.degree))
            return next(a for a in powers if self.trace(a))
        p, numbers = self.p, range(self.p, self.p ** (self.degree + 1))
        elements = (self([int(d) for d in Integer(m).digits(p)]) for m in numbers)
        return next(a for a in elements if not self.is_square(a))

    def artin_schreier_root(self, a: Residue) -> Residue | None:
        """For p = 2, solve z^2 + z = a by the additive form of Hilbert's Theorem 90."""
        if self.trace(a):
            return None
        root, partial_trace, c = self.zero, self.zero, self.obstruction
        for _ in range(self.degree):
            root += c * partial_trace
            partial_trace, c = partial_trace**2 + a, c**2
        return root
