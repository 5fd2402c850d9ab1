"""Isogenies of degree 2^e and 3^e between x-lines, by an optimal strategy."""

from collections.abc import Sequence
from typing import Any

from isogeny_tools._arguments import as_integer, as_integers
from isogeny_tools.arith import _formulas
from isogeny_tools.arith._counting import sage_value
from isogeny_tools.arith._engine import Engine, engine_for
from isogeny_tools.arith._fields import common_field, over
from isogeny_tools.arith._isogenies import XIsogeny, two_isogeny
from isogeny_tools.arith._line import XLine
from isogeny_tools.arith._points import XPoint, line_with_points
from isogeny_tools.arith._strategy import optimal_path
from isogeny_tools.arith._types import Element, Raw, RawPoint

#: The cost in F_p of a multiple and of an image, for steps of degree 4 and 3.
_COSTS = {2: (32, 22), 3: (33, 16)}
_MULTIPLES: dict[int, Any] = {2: _formulas.projective_double, 3: _formulas.triple}
#: By degree: what gives the next curve and the constants of the map, and that map.
_STEPS: dict[int, Any] = {
    2: (_formulas.two_codomain, _formulas.two_image),
    3: (_formulas.three_codomain, _formulas.three_image),
    4: (_formulas.four_codomain, _formulas.four_image),
}


def step_count(ell: int, e: int) -> int:
    return (e + 1) // 2 if ell == 2 else e


def default_path(ell: int, e: int) -> list[int]:
    return optimal_path(*_COSTS[ell], step_count(ell, e))


class Chain:
    """The isogeny with a kernel K of order l^e. For l = 2 its steps have degree 4, and e > 1.

    If e is odd, the last has degree 2. ``holds_origin`` tells whether (0, 0) is in the kernel.
    """

    def __init__(
        self, line: XLine, K: RawPoint, ell: int, e: int, path: Sequence[int] | None = None
    ) -> None:
        engine, self._line, self._ell, self._e = line.engine, line, ell, e
        self._multiple, self._path = engine.compile(_MULTIPLES[ell]), path or default_path(ell, e)
        self._exponents = [2] * (e // 2) + [1] * (e % 2) if ell == 2 else [1] * e
        self._compiled = {
            n: [*map(engine.compile, _STEPS[n])] for n in {ell**x for x in self._exponents}
        }
        #: For each step: its map as a formula and compiled, the constants of that, and its kernel.
        self._steps: list[tuple[Any, Any, list[Raw], RawPoint]] = []
        # The curve is the fraction (A + 2)/4 for l = 2, and 2A for l = 3.
        self._curve = engine.load(over(line.A + 2, 4) if ell == 2 else 2 * line.A), engine.one
        self.holds_origin = False
        self._walk(K, len(self._exponents), [])
        A, C = map(engine.store, self._curve)
        self.codomain: Element = 4 * A / C - 2 if ell == 2 else A / (C * 2)

    def _times(self, P: RawPoint, count: int) -> RawPoint:
        multiple, (X, Z), (A, C) = self._multiple, P, self._curve
        for _ in range(count):
            X, Z = multiple(X, Z, A, C)
        return X, Z

    def _walk(self, K: RawPoint, leaves: int, waiting: list[RawPoint]) -> None:
        """Take this many steps, and push the waiting points through them."""
        while leaves > 1:
            done, left = len(self._steps), self._path[leaves]
            waiting.append(K)
            self._walk(
                self._times(K, sum(self._exponents[done + left : done + leaves])), left, waiting
            )
            K, leaves = waiting.pop(), leaves - left
        degree = self._ell ** self._exponents[len(self._steps)]
        formula, (codomain, image) = _STEPS[degree][1], self._compiled[degree]
        if not self._steps and self._first_holds_origin(K):
            self.holds_origin, formula = True, _formulas.special_four_image
            compile = self._line.engine.compile
            k = self._line.engine.load(1 if K[0] == K[1] else -1)
            A, C, *constants = compile(_formulas.special_four_codomain)(
                k, self._line.engine.load(self._line.A)
            )
            image = compile(formula)
        else:
            A, C, *constants = codomain(*K)
        self._curve = A, C
        self._steps.append((formula, image, constants, K))
        waiting[:] = [image(*P, *constants) for P in waiting]

    def _first_holds_origin(self, K: RawPoint) -> bool:
        """Check the order. The later kernels then have theirs, and never hold (0, 0)."""
        line, lowest = self._line, self._times(K, self._exponents[0] - 1)
        if line.is_infinity(lowest) or not line.is_infinity(self._times(lowest, 1)):
            raise ValueError(f"the kernel point does not have order {self._ell}^{self._e}")
        return line.is_exceptional(lowest)

    def image(self, P: RawPoint, engine: Engine | None = None) -> RawPoint:
        """Return the image of a point, which may belong to the engine of an extension."""
        for formula, image, constants, _ in self._steps:
            if engine is not None:
                image = engine.compile(formula)
                constants = [engine.load(self._line.engine.store(c)) for c in constants]
            P = image(*P, *constants)
        return P

    def twisting_factor(self) -> Element:
        """Return B, for the quotient By^2 = x^3 + Ax^2 + x. It is the slope of x at infinity."""
        slope = sage_value(self.codomain) ** 0
        for formula, _, _, K in self._steps:
            X, Z = map(sage_value, self._line.store(K))
            if formula is _formulas.special_four_image:
                slope /= sage_value(self._line.A) - 2 * X / Z
            elif self._ell == 2:
                slope *= (
                    X / Z * (over((X / Z) ** 2 + 1, 2) if formula is _formulas.four_image else 1)
                )
        return slope


def _read_path(path: Any, e: int) -> list[int] | None:
    if path is None:
        return None
    path = as_integers(path, "entries of the path")
    if len(path) <= e or not all(0 < path[z] < z for z in range(2, e + 1)):
        raise ValueError(f"a path needs 0 < path[z] < z, for each z from 2 to {e}")
    return list(path)


def prime_power_isogeny(
    A: Element, K: Any, ell: int, e: int, *, path: Sequence[int] | None = None
) -> XIsogeny:
    """Return the isogeny from E_A with kernel <K>, where K has order l^e, and l is 2 or 3.

    Its model is that of a chain of :func:`two_isogeny` or :func:`odd_isogeny`. For l = 2 it takes
    two steps at once, and the first two need no root if the kernel holds (0, 0). The order is
    checked. ``path`` is a strategy for those steps, by default an ``optimal_path``.

    Source: De Feo, Jao and Plût, Towards quantum-resistant cryptosystems from supersingular
    elliptic curve isogenies, Section 4.2.2. Cost: O(e log e) multiples and images, and a division.

    >>> from isogeny_tools.arith import Fp2, j_invariant
    >>> i = Fp2(2**31 - 1).gen()
    >>> j_invariant(prime_power_isogeny(0, i + 9, 2, 31).codomain)
    860372514*i + 1657732550
    """
    ell, e = as_integer(ell, "l"), as_integer(e, "e")
    if ell not in _MULTIPLES or e < 1:
        raise ValueError(
            f"l must be 2 or 3, and e positive, unlike {ell}^{e}: "
            "isogeny.isogeny_from_generator takes any order"
        )
    line, (generator,) = line_with_points(A, K)
    p, path = int(line.engine.field.characteristic()), _read_path(path, step_count(ell, e))
    if p == ell:
        raise ValueError("l must differ from the characteristic")
    if e > p.bit_length() * line.engine.field.degree() + 1:
        raise ValueError(f"the kernel point does not have order {ell}^{e}: the field is too small")
    if (ell, e) == (2, 1):
        return two_isogeny(A, K)
    chain = Chain(line, generator, ell, e, path)

    def image(P: XPoint) -> XPoint:
        field = common_field(chain.codomain, P.X)
        other = None if field is line.engine.field else engine_for(field)
        engine = other or line.engine
        return XPoint(*map(engine.store, chain.image((engine.load(P.X), engine.load(P.Z)), other)))

    def equation() -> tuple[Element, Element]:
        B = chain.twisting_factor()
        return B * sage_value(chain.codomain), B**2

    return XIsogeny(line.A, chain.codomain, ell**e, image, equation)
