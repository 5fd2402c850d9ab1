"""The multiplicative group on raw values, and its faster subgroup of norm 1 in F_{p^2}."""

from gmpy2 import remove

from isogeny_tools.arith._counting import uncounted
from isogeny_tools.arith._engine import engine_for
from isogeny_tools.arith._fields import conjugate, on_pairs
from isogeny_tools.arith._quadratic import Pair
from isogeny_tools.arith._types import Element, Field, Raw


def _square_of_norm_one(x: Pair) -> Pair:
    a, b = x.re, x.im
    return Pair(x.field, a**2 * 2 - 1, (a + b) ** 2 - 1 if x.field.is_complex else a * b * 2)


def _cube_of_norm_one(x: Pair) -> Pair:
    t = (x.re * 2) ** 2 - 1
    return Pair(x.field, x.re * (t - 2), x.im * t)


def square(x: Element, *, circle: bool) -> tuple[Element]:
    return (on_pairs(_square_of_norm_one, x) if circle else x**2,)


def cube(x: Element, *, circle: bool) -> tuple[Element]:
    return (on_pairs(_cube_of_norm_one, x) if circle else x**2 * x,)


def _product(x: Element, y: Element) -> tuple[Element]:
    return (x * y,)


def _conjugate(x: Element) -> tuple[Element]:
    return (conjugate(x),)


def has_norm_one(x: Element) -> bool:
    return x.parent().degree() == 2 and bool(on_pairs(Pair.norm, uncounted(x)) == 1)


class Units:
    """With ``circle``, every element must have norm 1. Then an inverse is a conjugate."""

    def __init__(self, field: Field, circle: bool) -> None:
        self.engine, self.circle = (engine := engine_for(field)), circle
        self.one = engine.one
        self._product = engine.compile(_product)
        self._conjugate = engine.compile(_conjugate) if circle else None
        self._powers = {n: engine.compile(f, circle=circle) for n, f in ((2, square), (3, cube))}

    def multiply(self, x: Raw, y: Raw) -> Raw:
        return self._product(x, y)[0]

    def inverse(self, x: Raw) -> Raw:
        return self._conjugate(x)[0] if self._conjugate else self.engine.load(~self.engine.store(x))

    def repeated_power(self, x: Raw, ell: int, times: int) -> Raw:
        """Return x^(l^times)."""
        if (step := self._powers.get(ell)) is None:
            return self.power(x, ell**times)
        for _ in range(times):
            (x,) = step(x)
        return x

    def power(self, x: Raw, n: int) -> Raw:
        """Return x^n for n >= 0."""
        if n == 0:
            return self.one
        for ell in self._powers:
            n, times = remove(n, ell)
            x = self.repeated_power(x, ell, times)
        result, square, product = x, self._powers[2], self._product
        for bit in f"{int(n):b}"[1:]:
            (result,) = square(result)
            if bit == "1":
                (result,) = product(result, x)
        return result

    def onto_roots_of_unity(self, f: Element, n: int) -> Raw:
        """Return f^((p^2 - 1)/n) on the circle, for f != 0 and a divisor n of p + 1."""
        p = int(self.engine.field.characteristic())
        return self.power(self.engine.load(conjugate(f) / f), (p + 1) // n)
