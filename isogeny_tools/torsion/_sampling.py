"""The field of E[n], and the choice of a basis among random points of E[n]."""

from collections.abc import Callable, Iterator
from typing import Any

from isogeny_tools._frobenius import ScalarFrobenius, scalar_frobenius
from isogeny_tools._randomness import generator
from isogeny_tools.arith._integers import factors_of
from isogeny_tools.arith._kummer import two_torsion_polynomial
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._residues import coordinates_of
from isogeny_tools.arith._towers import require_degree_within, standard_tower
from isogeny_tools.arith._types import Curve
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.torsion._basis import TorsionBasis
from isogeny_tools.torsion._degree import degree_over_base, needs_no_scalar, read_level

#: A sample helps with probability at least 1/2 for each prime.
_SAMPLES = 256


class TorsionField:
    """The least field of E[n], where pi^k = sign on E[n], and the curve or twist that has E[n].

    pi is the least power of the Frobenius that is an integer, ``scalar``. The group of ``model`` is
    the kernel of pi^k - sign, which is (Z/m)^2 with m = |scalar^k - sign|.
    """

    def __init__(
        self,
        E: Curve,
        n: Any,
        seed: Any,
        max_degree: Any,
        *,
        twist: bool = True,
        frobenius: ScalarFrobenius | None = None,
    ) -> None:
        frobenius = frobenius or scalar_frobenius(E)
        base, degree = E.base_ring(), degree_over_base(E, n, frobenius)
        p = int(base.characteristic())
        self.n, self.scalar = read_level(n, p), frobenius.value
        self.k = degree // frobenius.degree
        self.sign = 1 if (pow(self.scalar, self.k, self.n) - 1) % self.n == 0 else -1
        if self.sign == -1 and not twist:
            degree, self.k, self.sign = 2 * degree, 2 * self.k, 1
        require_degree_within(degree, max_degree)
        self._factors = factors_of(n, "n")
        self._rng = generator(seed, p, self.n, *coordinates_of(E.j_invariant()))
        self._frobenius_count = int(base.degree()) * frobenius.degree
        self.model = CurveModel(E, standard_tower(base, degree), twisted=self.sign == -1)
        self.curve = self.model.curve

    def frobenius(self, P: Point, power: int = 1) -> Point:
        """Return pi^power(P), which is [scalar^power]P, with no arithmetic on the curve."""
        return self.model.frobenius(P, power * self._frobenius_count)

    def samples(self, project: Callable[[Point], Point]) -> Iterator[Point]:
        """Yield the images of random points. To ask for too many is an error."""
        for _ in range(_SAMPLES):
            yield project(self.model.random_point(self._rng))
        raise SearchExhaustedError(f"{_SAMPLES} random points did not generate E[{self.n}]")

    def basis(self, project: Callable[[Point], Point], *, conjugates: bool = False) -> TorsionBasis:
        points = self.independent_points(project, conjugates=conjugates)
        return TorsionBasis(self.model, points, self.n)

    def independent_points(
        self, project: Callable[[Point], Point], *, conjugates: bool = False
    ) -> list[Point]:
        """Pick a basis among the images of random points under a map onto E[n].

        With ``conjugates``, a curve with coefficients in F_p also offers the p-Frobenius of each.
        """
        model = self.model
        if self.n == 1:
            return [None, None]
        if needs_no_scalar(model.E, self.n):
            roots = model.tower.roots(two_torsion_polynomial(model.E))
            return [model.lift(x) for x in self._rng.sample(roots, 2)]
        conjugates &= all(len(coordinates_of(a)) <= 1 for a in model.E.a_invariants())

        def samples() -> Iterator[Point]:
            for T in self.samples(project):
                yield T
                if conjugates:
                    yield model.frobenius(T, 1)

        return self._choose(samples())

    def _choose(self, samples: Iterator[Point]) -> list[Point]:
        """For each prime, keep the parts of the first two samples that are independent there."""
        curve = self.curve
        basis: list[Point] = [None, None]
        kept: dict[int, list[Point]] = {ell: [] for ell in self._factors}
        while kept:
            T = next(samples)
            for ell, lowest in list(kept.items()):
                power = ell ** self._factors[ell]
                part = curve.multiply(T, self.n // power)
                low = curve.multiply(part, power // ell)
                if curve.are_independent(lowest[0], low, ell) if lowest else low is not None:
                    basis[len(lowest)] = curve.add(basis[len(lowest)], part)
                    lowest.append(low)
                    if len(lowest) == 2:
                        del kept[ell]
        return basis
