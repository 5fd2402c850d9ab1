"""The curve E0 whose endomorphism ring is O0, and the action of 1, i, j and k on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import gcd
from typing import Any

from isogeny_tools._frobenius import ScalarFrobenius
from isogeny_tools._sage import EllipticCurve, Integer, WeierstrassIsomorphism, pari
from isogeny_tools.arith._kohel import KohelStep, Step, without_repeats
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._roots import square_root
from isogeny_tools.arith._types import Curve, Field, Quaternion
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.isogeny._steps import IsomorphismStep, image_of_point
from isogeny_tools.kernel_poly._traces import denominator_from_codomain
from isogeny_tools.quaternion._standard import Standard
from isogeny_tools.torsion._cofactors import by_doubling
from isogeny_tools.torsion._sampling import TorsionField


def centred(a: int, n: int) -> int:
    return (a + n // 2) % n - n // 2


@dataclass(frozen=True)
class Start:
    """E0 has coefficients in F_p. There i is the chain ``iota``, and j is the p-Frobenius."""

    standard: Standard
    curve: Curve
    iota: list[Step]

    def level(self, ell: int, e: int) -> int:
        """Return l^(e + v), the torsion that it takes to act on E0[l^e] despite denominators."""
        return int(ell ** (e + int(Integer(self.standard.denominator).valuation(ell))))

    def torsion_field(self, n: int, seed: Any, max_degree: int, E: Curve = None) -> TorsionField:
        """Every curve that is isogenous to E0 over F_{p^2} has its Frobenius, -p."""
        frobenius = ScalarFrobenius(1, -self.standard.p)
        return TorsionField(
            self.curve if E is None else E, n, seed, max_degree, frobenius=frobenius
        )

    def images(self, model: CurveModel, P: Point) -> list[Point]:
        """Return the images of P under 1, i, j and k."""
        conjugate = model.frobenius(P, 1)
        return [R for Q in (P, conjugate) for R in (Q, image_of_point(self.iota, model, Q))]

    def numerator(self, x: Quaternion) -> list[int]:
        """Return the coefficients of tx, for x in O0 and its common denominator t."""
        return [int(c * self.standard.denominator) for c in x]

    def coefficients(self, x: Quaternion, level: int) -> list[int]:
        """Return those of l^v x modulo a level l^(e + v). They take P to x([l^v]P)."""
        t = self.standard.denominator
        unit = pow(t // gcd(t, level), -1, level)
        return [centred(c * unit, level) for c in self.numerator(x)]

    def has_the_order(self) -> bool:
        """Whether the numerators of O0 kill E0[t], so that all of O0 acts."""
        t = self.standard.denominator
        field = self.torsion_field(t, 0, t)
        basis = field.independent_points(lambda P: by_doubling(field, P))
        return all(
            field.curve.combination(self.numerator(x), images) is None
            for images in (self.images(field.model, P) for P in basis)
            for x in self.standard.order.basis
        )


def _curves_with_complex_multiplication(field: Field, q: int) -> Iterator[Curve]:
    """Yield both twists over F_p of each curve there that has the maximal order of Q(sqrt(-q))."""
    p = int(field.characteristic())
    nonsquare = next(d for d in count(2) if pari.kronecker(d, p) == -1)
    for root in pari.polclass(-8 if q == 2 else -q).polrootsmod(p):
        j = int(root.lift())
        a, b = (3 * j * (1728 - j), 2 * j * (1728 - j) ** 2) if j else (0, 1)
        yield from (EllipticCurve(field, [a * d**2, b * d**3]) for d in (1, nonsquare))


def _square_root_of(E: Curve, q: int) -> list[Step]:
    """Return sqrt(-q), from the codomain of its normalised form."""
    field = E.base_ring()
    if q == 3:
        kernel = field["x"].gen()
    else:
        _, b4, b6, _ = E.b_invariants()
        kernel = without_repeats(E, denominator_from_codomain(E, (0, b4 * q**2, -b6 * q**3), q))
    step, u = KohelStep(E, kernel), square_root(field(-q))
    return [step, IsomorphismStep(WeierstrassIsomorphism(step.codomain, (u, 0, 0, 0), E))]


def start_over(field: Field) -> Start:
    standard = Standard(int(field.characteristic()))
    if standard.q > 1:
        curves = _curves_with_complex_multiplication(field, standard.q)
        starts = (Start(standard, E, _square_root_of(E, standard.q)) for E in curves)
        return next(start for start in starts if start.has_the_order())
    if standard.p == 2:
        E, urst = EllipticCurve(field, [0, 0, 1, 0, 0]), (1, 1, 1, field.gen())
    else:
        E, urst = EllipticCurve(field, [1, 0]), (square_root(field(-1)), 0, 0, 0)
    iota = WeierstrassIsomorphism(E, tuple(map(field, urst)), E)
    return Start(standard, E, [IsomorphismStep(iota)])
