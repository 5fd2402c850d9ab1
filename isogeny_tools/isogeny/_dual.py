"""The dual of one step, from the equation dual(step(P)) = [n]P. No torsion point is needed."""

from collections.abc import Callable

from isogeny_tools._randomness import generator
from isogeny_tools._sage import WeierstrassIsomorphism
from isogeny_tools.arith._fields import over
from isogeny_tools.arith._kohel import KohelStep, Step, without_repeats
from isogeny_tools.arith._kummer import KummerLine, two_torsion_polynomial
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._series import SeriesRing
from isogeny_tools.arith._towers import standard_tower
from isogeny_tools.arith._types import Curve, Poly, Series
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.isogeny._steps import FrobeniusStep, IsomorphismStep, ScalarStep, image_of_point
from isogeny_tools.kernel_poly._generator import DEFAULT_MAX_ORDER
from isogeny_tools.kernel_poly._traces import polynomial_from_codomain
from isogeny_tools.validation import is_supersingular

_POINTS_TO_TRY = 64


def generic_model(E: Curve, size: int) -> CurveModel:
    """Return E over an extension with more than ``size`` elements."""
    bits = int(E.base_ring().order()).bit_length() - 1
    return CurveModel(E, standard_tower(E.base_ring(), size.bit_length() // bits + 1), False)


def _dual_in_large_characteristic(step: Step) -> list[Step]:
    """The normalised [n] scales c4 and c6 by n^4 and n^6, and its poles have a known sum.

    That gives the codomain of the dual and the sum of its roots, which is what BMSS needs.
    """
    E, middle, n, h = step.domain, step.codomain, step.degree, step.kernel_polynomial
    b2, (c4, c6) = E.b2(), E.c_invariants()
    b4 = over(b2**2 - c4 * n**4, 24)
    target = b2, b4, over(36 * b2 * b4 - b2**3 - c6 * n**6, 216)
    D = h**2 // h.gcd(two_torsion_polynomial(E))
    total = n * D[n - 2] - over((n**2 - 1) * b2, 12)
    if n % 2:
        kernel = polynomial_from_codomain(middle, target, n // 2, over(total, 2))
    else:
        denominator = polynomial_from_codomain(middle, target, n - 1, total, multiplicity=2)
        kernel = without_repeats(middle, denominator)
    normalised, u = KohelStep(middle, kernel), E.base_ring()(n)
    a1, a2, a3 = E.a1(), E.a2(), E.a3()
    s = over((u - 1) * a1, 2)
    r = over((u**2 - 1) * a2 + s * a1 + s**2, 3)
    t = over((u**3 - 1) * a3 - r * a1, 2)
    isomorphism = WeierstrassIsomorphism(normalised.codomain, (u, r, s, t), E)
    return [normalised, IsomorphismStep(isomorphism)]


def _inverse_abscissa_of_multiple(ring: SeriesRing, E: Curve, n: int, precision: int) -> Series:
    """Expand 1/x([n]P) in w = 1/x(P), by a ladder on the reversed division polynomials."""
    line, w = KummerLine(E.b_invariants()), E.base_ring()["w"].gen()
    terms = precision + 2 * n.bit_length()  # each addition loses two
    P = w**0, w
    Q = line.double(P)
    for bit in f"{n:b}"[1:]:
        both, Z = line.add(P, Q, 0)
        total = (both >> 1) - (Z >> 2), Z >> 1
        pair = (total, line.double(Q)) if bit == "1" else (line.double(P), total)
        P, Q = ((X.truncate(terms), Z.truncate(terms)) for X, Z in pair)
    return ring.quotient(ring.load_polynomial(P[1]), ring.load_polynomial(P[0]), precision)


def _denominator_of_dual(step: Step) -> Poly:
    """Expand 1/x([n]P) in powers of W = 1/x(step(P)), and recognise the rational function."""
    n, field = step.degree, step.domain.base_ring()
    ring, precision = SeriesRing(field), 2 * n + 1
    rest = _inverse_abscissa_of_multiple(ring, step.domain, n, precision)
    N, D = (ring.load_polynomial(f).reverse(n) for f in step.x_map)
    W, power, coefficients = ring.quotient(D, N, precision), ring([1]), []
    for i in range(precision):
        coefficients.append(rest.right_shift(i).constant_term())
        rest -= power * ring(coefficients[-1:])
        power = power.multiply_and_truncate(W, precision)
    numerator, _ = ring.pade(ring(coefficients), precision, n)
    return ring.store_polynomial(numerator.reverse(n))


def _denominator_of_verschiebung(step: Step) -> Poly:
    """That of [q] is a polynomial in x^q."""
    E, q = step.domain, step.degree
    if q**2 > DEFAULT_MAX_ORDER:
        raise ValueError(f"on an ordinary curve, a Frobenius of degree {q} has too large a dual")
    x = E.base_ring()["x"].gen()
    return x.parent()(KummerLine(E.b_invariants()).ladder(x, q)[1].list()[::q])


def _dual_in_small_characteristic(step: Step) -> list[Step]:
    middle, n = step.codomain, step.degree
    is_frobenius = isinstance(step, FrobeniusStep)
    denominator = _denominator_of_verschiebung(step) if is_frobenius else _denominator_of_dual(step)
    steps: list[Step] = []
    if (q := n - int(denominator.degree())) > 1:
        steps.append(FrobeniusStep(middle, q))
        middle, denominator = steps[0].codomain, denominator.parent()(denominator.list()[::q])
    return _completed(step, [*steps, KohelStep(middle, without_repeats(middle, denominator))])


def matching_isomorphism(
    start: Curve, end: Curve, model: CurveModel, images: Callable[[Point], tuple[Point, Point]]
) -> Step:
    """Return the isomorphism that takes the first image of each random point to the second."""
    candidates, rng = [IsomorphismStep(f) for f in start.isomorphisms(end)], generator(0)
    for _ in range(_POINTS_TO_TRY):
        first, second = images(model.random_point(rng))
        candidates = [f for f in candidates if image_of_point([f], model, first) == second]
        if len(candidates) == 1:
            return candidates[0]
    raise SearchExhaustedError(f"{_POINTS_TO_TRY} random points did not single out an isomorphism")


def _completed(step: Step, steps: list[Step]) -> list[Step]:
    """Append the isomorphism that turns ``steps`` into the dual of ``step``."""
    # Up to 24 isomorphisms end at the domain. Two of them agree on at most 4 n^2 points.
    model = generic_model(step.domain, 2**16 * step.degree**2)

    def images(P: Point) -> tuple[Point, Point]:
        return image_of_point([step, *steps], model, P), model.curve.multiply(P, step.degree)

    return [*steps, matching_isomorphism(steps[-1].codomain, step.domain, model, images)]


def dual_steps(step: Step) -> list[Step]:
    if isinstance(step, ScalarStep):
        return [step]
    if isinstance(step, FrobeniusStep) and is_supersingular(step.domain, seed=0):
        return _completed(step, [FrobeniusStep(step.codomain, step.degree)])
    if isinstance(step, IsomorphismStep):
        return [IsomorphismStep(~step.isomorphism)]
    if step.domain.base_ring().characteristic() > 2 * step.degree:
        return _dual_in_large_characteristic(step)
    return _dual_in_small_characteristic(step)
