"""Isogenies as four polynomials in x, and the formulas of Vélu and Kohel in any characteristic."""

from collections.abc import Callable, Sequence
from functools import cached_property

from isogeny_tools._sage import EllipticCurve
from isogeny_tools.arith._kummer import two_torsion_polynomial
from isogeny_tools.arith._polynomials import root_of_square, substitute
from isogeny_tools.arith._tower import Components, Tower, components_of
from isogeny_tools.arith._types import Curve, Element, Poly, Residue


def linear_part(E: Curve) -> Poly:
    return E.base_ring()["x"]([E.a3(), E.a1()])


def cubic_part(E: Curve) -> Poly:
    return E.base_ring()["x"]([E.a6(), E.a4(), E.a2(), 1])


def velu_terms(E: Curve) -> tuple[Poly, Poly]:
    """Return Vélu's t and u, as polynomials in the abscissa of a point that is not of order 2."""
    b2, b4, _, _ = E.b_invariants()
    return E.base_ring()["x"]([b4, b2, 6]), two_torsion_polynomial(E)


def velu_invariants(E: Curve, t: Element, w: Element) -> list[Element]:
    """Return the normalised codomain, from the sums over the kernel of t and of u + x t."""
    a1, a2, a3, a4, a6 = E.a_invariants()
    return [a1, a2, a3, a4 - 5 * t, a6 - E.b2() * t - 7 * w]


def without_repeats(E: Curve, f: Poly) -> Poly:
    """Return the radical of f, whose roots are double except at points of order 2."""
    simple = f.gcd(two_torsion_polynomial(E))
    return simple * root_of_square(f // simple)


class Step:
    """The isogeny (x, y) -> (N/D, (y M + Z)/D^2). A subclass gives ``x_map`` and ``y_map``."""

    domain: Curve
    codomain: Curve
    degree: int
    x_map: tuple[Poly, Poly]
    y_map: tuple[Poly, Poly]
    kernel_polynomial: Poly
    scaling_factor: Element = 1
    inseparable_degree = 1

    @cached_property
    def _x_components(self) -> list[Components]:
        return [components_of(f) for f in self.x_map]

    @cached_property
    def _y_components(self) -> list[Components]:
        return [components_of(f) for f in self.y_map]

    def _offset(self, M: Poly) -> Poly:
        """Return Z for odd p, where 2y + a1 x + a3 is only multiplied by M/D^2."""
        E, (N, D) = self.codomain, self.x_map
        return (linear_part(self.domain) * M - (E.a1() * N + E.a3() * D) * D) * ~E.base_ring()(2)

    def x_image(self, tower: Tower, x: Residue | None) -> Residue | None:
        if x is None:
            return None
        N, D = (tower.evaluate(f, x) for f in self._x_components)
        return None if D == 0 else N * ~D

    def image(self, tower: Tower, x: Residue) -> tuple[Residue, Residue, Residue] | None:
        """Return X, m and z, where (x, y) goes to (X, m y + z); None for a point of the kernel."""
        N, D = (tower.evaluate(f, x) for f in self._x_components)
        if D == 0:
            return None
        M, Z = (tower.evaluate(f, x) for f in self._y_components)
        inverse = ~D
        square = inverse**2
        return N * inverse, M * square, Z * square

    def pull_back(self, h: Poly) -> Poly:
        """Return the kernel polynomial of the preimage of the subgroup that h defines."""
        of_order_two = h.gcd(two_torsion_polynomial(self.codomain))
        halves, rest = (
            substitute(f, *self.x_map).monic() for f in (of_order_two, h // of_order_two)
        )
        return self.kernel_polynomial * without_repeats(self.domain, halves) * rest


def _second_hasse_derivative(f: Poly) -> Poly:
    return f.parent()([c * (i * (i - 1) // 2) for i, c in enumerate(f.list())][2:])


def _sum_over_roots(c: Poly, h: Poly) -> Element:
    """For c of degree at most 3, Newton's identities need only the top of the monic h."""
    d = h.degree()
    a1, a2, a3 = (h[d - i] if i <= d else 0 for i in (1, 2, 3))
    squares = a1**2 - 2 * a2
    return c[0] * d - c[1] * a1 + c[2] * squares + c[3] * (a1 * (a2 - squares) - 3 * a3)


class KohelStep(Step):
    """The normalised isogeny with the monic kernel polynomial h, of any subgroup.

    With h = h1 h2, where h2 has the points of order 2, Vélu's map is x plus the sum of
    t/(x - x_Q) + u/(x - x_Q)^2 over the roots. For a polynomial c, the sum of c(x_Q)/(x - x_Q) over
    the roots of h is (c h' mod h)/h, and its derivatives give the higher powers.
    """

    def __init__(self, E: Curve, h: Poly) -> None:
        self.domain, self.kernel_polynomial = E, h
        self._h2 = h.gcd(two_torsion_polynomial(E))
        self._h1 = h // self._h2
        self.degree = int(2 * self._h1.degree() + self._h2.degree() + 1)

    @cached_property
    def _y_of_order_two(self) -> Poly:
        """The ordinate of the points of order 2, as a polynomial in their abscissa."""
        field = self.domain.base_ring()
        if field.characteristic() != 2:
            return -linear_part(self.domain) / field(2)
        return field["x"](cubic_part(self.domain)(self._h2[0]) ** (field.order() // 2))

    @cached_property
    def _t_of_order_two(self) -> Poly:
        return cubic_part(self.domain).derivative() - self.domain.a1() * self._y_of_order_two

    @staticmethod
    def _fractions(h: Poly) -> Callable[[Poly], Poly]:
        derivative = h.derivative()
        return lambda c: c * derivative % h

    @cached_property
    def codomain_invariants(self) -> list[Element]:
        (t, u), t2, x = velu_terms(self.domain), self._t_of_order_two, self._h1.parent().gen()
        sum_of_t = _sum_over_roots(t, self._h1) + _sum_over_roots(t2, self._h2)
        sum_of_w = _sum_over_roots(u + x * t, self._h1) + _sum_over_roots(x * t2, self._h2)
        return velu_invariants(self.domain, sum_of_t, sum_of_w)

    @cached_property
    def codomain(self) -> Curve:
        return EllipticCurve(self.domain.base_ring(), self.codomain_invariants)

    @cached_property
    def x_map(self) -> tuple[Poly, Poly]:  # type: ignore[override]
        h1, h2 = self._h1, self._h2
        T, U = map(self._fractions(h1), velu_terms(self.domain))
        square = h1**2
        N = (square.shift(1) + (T - U.derivative()) * h1 + U * h1.derivative()) * h2
        return N + self._fractions(h2)(self._t_of_order_two) * square, square * h2

    @cached_property
    def _derivatives(self) -> list[Components]:
        h = components_of(self._h1)
        first = [f.derivative() for f in h]
        return [h, first, [f.derivative() for f in first]]

    def x_image(self, tower: Tower, x: Residue | None) -> Residue | None:
        """For an odd degree n, this is nx - 2s - t h'/h - u (h'/h)', where s sums the roots."""
        if x is None or self.degree % 2 == 0:
            return super().x_image(tower, x)
        h, first, second = (tower.evaluate(f, x) for f in self._derivatives)
        if h == 0:
            return None
        t, u = (tower.evaluate(f, x) for f in self._velu_components)
        inverse, minus_s = ~h, tower.embed(self._h1[self.degree // 2 - 1])
        ratio = first * inverse
        return x * self.degree + minus_s * 2 - t * ratio - u * (second * inverse - ratio**2)

    @cached_property
    def _velu_components(self) -> list[Components]:
        return [components_of(f) for f in velu_terms(self.domain)]

    @cached_property
    def y_map(self) -> tuple[Poly, Poly]:  # type: ignore[override]
        # The isogeny is normalised: 2Y + a1 X + a3 = (2y + a1 x + a3) dX/dx.
        E, (N, D) = self.domain, self.x_map
        M = N.derivative() * D - N * D.derivative()
        if E.base_ring().characteristic() == 2:
            return M, self._offset_in_characteristic_two()
        return M, self._offset(M)

    def _offset_in_characteristic_two(self) -> Poly:
        """Return Z from Vélu's sum for Y: u L(x)/(x - x_Q)^3 + c/(x - x_Q)^2 + a1 t/(x - x_Q)."""
        E, h1, h2 = self.domain, self._h1, self._h2
        L, a1, (t, u), over_h1 = linear_part(E), E.a1(), velu_terms(E), self._fractions(self._h1)
        U, C = over_h1(u), over_h1(a1 * u + cubic_part(E).derivative() * L)
        dh, hasse = h1.derivative(), _second_hasse_derivative
        cubes = hasse(U) * h1**2 + U.derivative() * dh * h1 + U * (dh**2 + h1 * hasse(h1))
        odd = L * cubes + (C.derivative() * h1 + C * dh) * h1 + a1 * over_h1(t) * h1**2
        t2 = self._fractions(h2)(self._t_of_order_two)
        return odd * h1 * h2**2 + t2 * (self._y_of_order_two + a1 * h2) * h1**4

    def is_isogeny(self) -> bool:
        """Whether the maps land on a curve. That makes a squarefree h a kernel polynomial."""
        try:
            target = self.codomain
        except ArithmeticError:
            return False
        (N, D), (M, Z) = self.x_map, self.y_map
        linear = (target.a1() * N + target.a3() * D) * D
        if 2 * Z + linear != linear_part(self.domain) * M:
            return False
        left = cubic_part(self.domain) * M**2 + (Z + linear) * Z
        return bool(left == substitute(cubic_part(target), N, D) * D)


def kernel_polynomial_of(steps: Sequence[Step], E: Curve) -> Poly:
    """Return the kernel polynomial of a chain of steps that starts at E."""
    h = E.base_ring()["x"](1)
    for step in reversed(steps):
        h = step.kernel_polynomial if h.degree() == 0 else step.pull_back(h)
    return h
