"""Isogenies of degree 2^e and 3^e between x-lines, by an optimal strategy."""

from collections.abc import Sequence
from math import prod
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
from isogeny_tools.arith._types import Element, RawPoint

#: For each degree: its multiple, its image and its codomain, and the cost in F_p of the first two.
_STEPS: dict[int, Any] = {
    2: (_formulas.projective_double, _formulas.two_image, _formulas.two_codomain, 16, 12),
    3: (_formulas.triple, _formulas.three_image, _formulas.three_codomain, 33, 16),
}


class Chain:
    """The isogeny with a kernel K of order l^e. For l = 2 and a K above (0, 0), e is at least 2."""

    def __init__(
        self, line: XLine, K: RawPoint, ell: int, e: int, path: Sequence[int] | None = None
    ) -> None:
        engine, self._line, self._ell, self._e = line.engine, line, ell, e
        self._multiple, self._image, self._codomain = map(engine.compile, _STEPS[ell][:3])
        self._path = path or default_path(ell, e)
        self._kernels: list[RawPoint] = []
        #: The abscissa, 1 or -1, of the kernel of a first step of degree 4.
        self._four: int | None = None
        self._enter(line.A)
        if not self._walk(K, e, []):
            self._start_with_degree_four(K)
        A, C = map(engine.store, self._curve)
        self.codomain: Element = 4 * A / C - 2 if ell == 2 else A / (C * 2)

    def _enter(self, A: Element) -> None:
        """Hold the curve as the fraction (A + 2)/4 for l = 2, and as 2A for l = 3."""
        engine = self._line.engine
        self._curve = engine.load(over(A + 2, 4) if self._ell == 2 else 2 * A), engine.one

    def _walk(self, K: RawPoint, leaves: int, waiting: list[RawPoint]) -> bool:
        """Take these steps, and push the waiting points. False if the first kernel is (0, 0)."""
        multiple, image = self._multiple, self._image
        while leaves > 1:
            left, (X, Z), (A, C) = self._path[leaves], K, self._curve
            for _ in range(leaves - left):
                X, Z = multiple(X, Z, A, C)
            waiting.append(K)
            if not self._walk((X, Z), left, waiting):
                return False
            K, leaves = waiting.pop(), leaves - left
        if not self._kernels and not self._is_ordinary_kernel(K):
            return False
        self._kernels.append(K)
        self._curve = self._codomain(*K, *self._curve)
        waiting[:] = [image(*P, *K) for P in waiting]
        return True

    def _is_ordinary_kernel(self, K: RawPoint) -> bool:
        line = self._line
        if line.is_infinity(K) or not line.is_infinity(self._multiple(*K, *self._curve)):
            raise ValueError(f"the kernel point does not have order {self._ell}^{self._e}")
        return not line.is_exceptional(K)

    def _start_with_degree_four(self, K: RawPoint) -> None:
        line = self._line
        X, Z = line.multiply(K, 2 ** (self._e - 2))
        self._four = k = 1 if X == Z else -1
        self._enter(2 * (6 + k * line.A) / (2 - k * line.A))
        if self._e > 2:
            self._walk(self.image(K), self._e - 2, [])

    def image(self, P: RawPoint, engine: Engine | None = None) -> RawPoint:
        """Return the image of a point, which may belong to the engine of an extension."""
        line, kernels = self._line, self._kernels
        if engine is not None:
            kernels = [(engine.load(X), engine.load(Z)) for X, Z in map(line.store, kernels)]
        engine = engine or line.engine
        if self._four:
            P = engine.compile(_formulas.four_image, k=self._four)(*P, engine.load(line.A))
        image = engine.compile(_STEPS[self._ell][1])
        for K in kernels:
            P = image(*P, *K)
        return P

    def twisting_factor(self) -> Element:
        """Return B, for the quotient By^2 = x^3 + Ax^2 + x. It is the slope of x at infinity."""
        kernels = (map(sage_value, self._line.store(K)) for K in self._kernels if self._ell == 2)
        slope = prod((X / Z for X, Z in kernels), start=sage_value(self.codomain) ** 0)
        return slope / (sage_value(self._line.A) - 2 * self._four) if self._four else slope


def default_path(ell: int, e: int) -> list[int]:
    return optimal_path(*_STEPS[ell][3:], e)  # type: ignore[call-arg]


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

    Its steps are those of :func:`two_isogeny` and :func:`odd_isogeny`, with a projective
    coefficient. If the kernel holds (0, 0) and e > 1, the first two are one step of degree 4, which
    needs no root. The order is checked. ``path`` is a strategy, by default an :func:`optimal_path`.

    Source: De Feo, Jao and Plût, Towards quantum-resistant cryptosystems from supersingular
    elliptic curve isogenies, Section 4.2.2. Cost: O(e log e) multiples and images, and a division.

    >>> from isogeny_tools.arith import Fp2, j_invariant
    >>> i = Fp2(2**31 - 1).gen()
    >>> j_invariant(prime_power_isogeny(0, i + 9, 2, 31).codomain)
    860372514*i + 1657732550
    """
    ell, e = as_integer(ell, "l"), as_integer(e, "e")
    if ell not in _STEPS or e < 1:
        raise ValueError(
            f"l must be 2 or 3, and e positive, unlike {ell}^{e}: "
            "isogeny.isogeny_from_generator takes any order"
        )
    if (ell, e) == (2, 1):
        return two_isogeny(A, K)
    line, (generator,) = line_with_points(A, K)
    if line.engine.field.characteristic() == ell:
        raise ValueError("l must differ from the characteristic")
    chain = Chain(line, generator, ell, e, _read_path(path, e))

    def image(P: XPoint) -> XPoint:
        field = common_field(chain.codomain, P.X)
        other = None if field is line.engine.field else engine_for(field)
        engine = other or line.engine
        return XPoint(*map(engine.store, chain.image((engine.load(P.X), engine.load(P.Z)), other)))

    def equation() -> tuple[Element, Element]:
        B = chain.twisting_factor()
        return B * sage_value(chain.codomain), B**2

    return XIsogeny(line.A, chain.codomain, ell**e, image, equation)
