"""Bases from the kernels of endomorphisms, with no work in an extension (CCP24, Section 3)."""

from collections.abc import Iterator
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools._sage import EllipticCurveHom, pari
from isogeny_tools.arith._integers import factors_of, order_test, read_order, require_order_within
from isogeny_tools.arith._kummer import KummerLine, two_torsion_polynomial
from isogeny_tools.arith._model import CurveModel, twisted_invariants
from isogeny_tools.arith._polynomials import root_of_square
from isogeny_tools.arith._roots import square_root
from isogeny_tools.arith._sage_fields import is_probable_prime
from isogeny_tools.arith._tower import Tower
from isogeny_tools.arith._towers import (
    DEFAULT_MAX_DEGREE,
    base_field_of,
    read_polynomial,
    require_degree_within,
    tower_with_root,
)
from isogeny_tools.arith._types import Curve, Element, Poly, Residue
from isogeny_tools.arith._weierstrass import Point, WeierstrassCurve
from isogeny_tools.torsion._basis import TorsionBasis
from isogeny_tools.torsion._degree import read_level

_DEFAULT_MAX_ORDER = 2**16


class _EndomorphismRing:
    """Z[tau] as multiples of the generic point (x, y), where p is odd.

    With y^2 = D(x), the map (x, y) -> (X(x), y W(x)) is the point (D X, D^2 W) of the twist of E by
    D over the field of rational functions in x. The group law there adds endomorphisms.
    """

    def __init__(self, E: Curve, X: Any, W: Any) -> None:
        quarter = ~E.base_ring()(4)
        functions = E.base_ring()["x"].fraction_field()
        self._D = D = functions(two_torsion_polynomial(E) * quarter)
        self._curve = WeierstrassCurve(twisted_invariants(E.b_invariants(), D, quarter))
        self._one, self._tau = (D * functions.gen(), D**2), (D * X, D**2 * W)

    def x_map(self, a: int, b: int) -> Any:
        """Return the abscissa of [a] + tau [b] in lowest terms; None if that map is zero."""
        curve = self._curve
        theta = curve.add(curve.double_and_add(self._one, a), curve.double_and_add(self._tau, b))
        return None if theta is None else theta[0] / self._D


def unmet_condition(E: Curve, ell: int) -> str | None:
    """Return the first condition of Algorithm 1 that fails, or None."""
    field = base_field_of(E)
    p = int(field.characteristic())
    if field.degree() != 2 or E.a_invariants() != (0, 0, 0, 1, 0):
        return "the curve y^2 = x^3 + x over F_{p^2}"
    if p % 4 != 3:
        return "p = 3 mod 4: for other p the curve is ordinary"
    if ell % 4 != 1 or not is_probable_prime(ell):
        return f"a prime l = 1 mod 4, not l = {ell}"
    if not order_test(ell - 1, ell)(p):
        return f"p to be a primitive root modulo {ell}: endomorphism_polynomials does without that"
    return None


def _read_conditions(E: Curve, ell: Any) -> int:
    if condition := unmet_condition(E, ell := read_order(ell, "l")):
        raise ValueError(f"Algorithm 1 needs {condition}")
    return ell


def algorithm_1(E: Curve, ell: int) -> Iterator[Poly]:
    x, i = E.base_ring()["x"].gen(), square_root(E.base_ring()(-1))
    a, b = map(int, pari.qfbcornacchia(1, ell))  # line 1
    endomorphisms = _EndomorphismRing(E, -x, i)
    for sign in (1, -1):
        F = endomorphisms.x_map(a, sign * b).denominator()  # line 2
        yield root_of_square(F)  # line 3


def cornacchia_polynomials(
    E: Curve, ell: int, *, max_order: int = _DEFAULT_MAX_ORDER
) -> tuple[Poly, Poly]:
    """Algorithm 1: return the minimal polynomials of the abscissas of a basis of E0[l].

    E0 is y^2 = x^3 + x over F_{p^2}, with p = 3 mod 4 and tau(x, y) = (-x, iy). The prime l is
    1 mod 4, and p has order l - 1 modulo l. Without that last condition the results are reducible
    (correction C6).

    Source: CCP24, Algorithm 1. Cost: quasi-linear in l, in F_{p^2}.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> cornacchia_polynomials(montgomery_curve(Fp2(7)(0)), 5)
    (x^2 + 6*i + 3, x^2 + i + 3)
    """
    require_order_within(ell := _read_conditions(E, ell), max_order)
    f_P, f_Q = algorithm_1(E, ell)
    return f_P, f_Q


def lift_abscissa(E: Curve, tower: Tower, x: Residue) -> tuple[CurveModel, Point]:
    model = CurveModel(E, tower, twisted=False)
    if (P := model.lift(x)) is not None:
        return model, P
    model = CurveModel(E, tower, twisted=True)
    return model, model.lift(model.x_on_model(x))


def point_from_minimal_polynomial(E: Curve, f: Poly) -> tuple[Any, Element]:
    """Return a point whose abscissa on E is a root of the irreducible f, and that root.

    The field is the one that the root generates. The point lies on E if it can, and otherwise on
    the quadratic twist. E is any curve over a finite field.

    Source: CCP24, Section 3.2. Cost: a test of irreducibility, and one square root in that field.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(7)(0))
    >>> f, _ = cornacchia_polynomials(E, 5)
    >>> P, x = point_from_minimal_polynomial(E, f)
    >>> P.order(), f(x)
    (5, 0)
    """
    tower, x = tower_with_root(read_polynomial(f, base_field_of(E), "f"))
    tower.require_field()
    model, P = lift_abscissa(E, tower, x)
    if model.twisted and model.sage_curve == E:  # over F_3, a point of it would pass for one of E
        model, (P,) = model.untwist([P])
    return model.store(P), tower.store(x)


def eigenbasis(E: Curve, ell: int) -> tuple[CurveModel, list[Point]]:
    model, P = lift_abscissa(E, *tower_with_root(next(algorithm_1(E, ell))))
    return model, [P, model.frobenius(P, 1)]


def cornacchia_basis(E: Curve, ell: int, *, max_degree: int = DEFAULT_MAX_DEGREE) -> TorsionBasis:
    """Run Algorithm 1 and recover its points, under the conditions of that algorithm.

    Source: CCP24, Section 3.2, which builds a field for each point. Here both lie in the field of
    the first: the p-Frobenius swaps the two kernels, so it gives the second point.

    Cost: half of Algorithm 1, and one square root in F_{p^(l-1)}.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> P, Q = cornacchia_basis(montgomery_curve(Fp2(7)(0)), 13)
    >>> P.weil_pairing(Q, P.order()).multiplicative_order()
    13
    """
    require_degree_within((ell := _read_conditions(E, ell)) // 2, max_degree)
    return TorsionBasis(*eigenbasis(E, ell), ell)


def _read_endomorphism(tau: Any, max_order: Any) -> tuple[Curve, _EndomorphismRing]:
    if not isinstance(tau, EllipticCurveHom):
        raise TypeError(f"tau must be a Sage morphism of elliptic curves, not {type(tau).__name__}")
    E = tau.domain()
    if base_field_of(E).characteristic() == 2:
        raise ValueError("the characteristic must be odd, not 2")
    if tau.codomain() != E or tau.degree() == 0:
        raise ValueError("tau must be a nonzero endomorphism")
    if tau.degree() > as_integer(max_order, "max_order"):
        raise ValueError(
            f"tau has degree {tau.degree()}, above the limit of {max_order}: "
            "raise max_order to go on"
        )
    ring, x_map = E.base_ring()["x"], tau.x_rational_map()
    X = ring(x_map.numerator().list()) / ring(x_map.denominator().list())
    if scaling_factor := tau.scaling_factor():
        return E, _EndomorphismRing(E, X, X.derivative() / scaling_factor)
    # An inseparable map is known only up to sign from X, and -tau has the same eigenspaces.
    cubic = two_torsion_polynomial(E)
    return E, _EndomorphismRing(E, X, (cubic(X) / cubic).sqrt())


def _short_annihilator(eigenvalues: list[int], n: int, ell: int, gram: Any) -> tuple[int, int]:
    """Return a + b tau of small degree that kills the first eigenspace, and none of the second."""
    lattice = pari.matrix(2, 2, [n, -eigenvalues[0], 0, 1])
    reduced = lattice * (lattice.mattranspose() * gram * lattice).qflllgram()
    vectors = [(int(a), int(b)) for a, b in reduced]
    return next((a, b) for a, b in vectors if (a + b * eigenvalues[1]) % ell)


def endomorphism_polynomials(
    tau: Any, n: int, *, max_order: int = _DEFAULT_MAX_ORDER
) -> tuple[Poly, Poly]:
    """Algorithm 1 for any curve, any extension degree and any prime power n = l^e.

    Return the minimal polynomials of the abscissas of a basis of E[n] made of eigenvectors of tau.
    tau is a Sage endomorphism, p is odd, and l splits in Z[tau]. ``max_order`` limits both n and
    the degree of tau.

    Source: the sketch at the end of CCP24, Section 3.1. As Z[tau] may have no element of norm n,
    line 1 takes a short vector of an ideal of norm n. Line 3 keeps the points of exact order n, and
    factors.

    Cost: that of factoring a polynomial of degree n/2 over the base field.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(11)(0))
    >>> tau = next(a for a in E.automorphisms() if a.trace() == 0)
    >>> [f.degree() for f in endomorphism_polynomials(tau, 25)]
    [5, 5]
    """
    E, endomorphisms = _read_endomorphism(tau, max_order)
    require_order_within(n := read_level(n, int(E.base_ring().characteristic())), max_order)
    if len(factors := factors_of(n, "n")) != 1:
        raise ValueError(f"n must be a prime power, not {n}")
    (ell,) = factors
    norm, one_plus_tau = int(tau.degree()), endomorphisms.x_map(1, 1)
    trace = int(0 if one_plus_tau is None else one_plus_tau.numerator().degree()) - 1 - norm
    eigenvalues = [m for m in range(n) if (m * m - trace * m + norm) % n == 0]
    if (trace**2 - 4 * norm) % ell == 0 or not eigenvalues:
        raise ValueError(
            f"{ell} does not split in Z[tau], whose discriminant is {trace**2 - 4 * norm}"
        )
    gram, line = pari.matrix(2, 2, [2, trace, trace, 2 * norm]), KummerLine(E.b_invariants())

    def minimal_polynomial(eigenvalues: list[int]) -> Poly:
        F = endomorphisms.x_map(*_short_annihilator(eigenvalues, n, ell, gram)).denominator()
        x = F.parent().quotient(F.monic()).gen()
        killed, killed_early = (F.gcd(line.ladder(x, m)[1].lift()) for m in (n, n // ell))
        return min(f for f, _ in killed.factor() if killed_early % f)

    return minimal_polynomial(eigenvalues), minimal_polynomial(eigenvalues[::-1])
