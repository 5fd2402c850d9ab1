import pickle
from itertools import combinations
from random import Random

import pytest

from isogeny_tools._sage import GF, EllipticCurve, EllipticCurveHom, WeierstrassIsomorphism
from isogeny_tools.arith import FieldExtension, Fp, Fp2
from isogeny_tools.isogeny import Isogeny, isogeny_from_generator, isogeny_from_kernel_polynomial
from isogeny_tools.torsion import torsion_basis
from tests.truth import (
    P3923,
    curve,
    disguised,
    field_with_i,
    multiples,
    polynomial_of,
    random_curve,
    random_element,
    supersingular_curves,
    velu_image,
)


def some_points(E, rng, count):
    lifts = (E.lift_x(random_element(E.base_ring(), rng), all=True) for _ in range(4 * count))
    return [E(0), *[rng.choice(points) for points in lifts if points][:count]]


def random_isomorphism(E, rng):
    u, r, s, t = (random_element(E.base_ring(), rng) for _ in range(4))
    return WeierstrassIsomorphism(E, (u or E.base_ring()(1), r, s, t))


def check_dual(phi, points):
    dual, n = phi.dual(), phi.degree()
    assert (dual.domain(), dual.codomain(), dual.degree()) == (phi.codomain(), phi.domain(), n)
    assert all(dual(phi(P)) == n * P for P in points)
    assert dual.scaling_factor() * phi.scaling_factor() == n
    assert dual.dual() == phi
    h = dual.kernel_polynomial()
    assert h.is_monic()
    assert h.is_squarefree()
    for R in filter(None, map(phi, points)):
        assert (h(R.x()) == 0) == dual(R).is_zero()


def check_isogeny(phi, subgroup, rng):
    E, top = phi.domain(), subgroup[0].curve()
    points, field = [*some_points(top, rng, 5), *subgroup[:3]], top.base_ring()
    assert phi.degree() == len(subgroup)
    assert phi.kernel_polynomial().change_ring(field) == polynomial_of(subgroup)
    X, Y = phi.rational_maps()
    for P in points:
        image, expected = phi(P), velu_image(P, subgroup)
        assert image.curve() == phi.codomain().change_ring(field)
        assert image.is_zero() if expected is None else image == image.curve()(*expected)
        if expected:
            assert (
                tuple(f.numerator()(*P.xy()) / f.denominator()(*P.xy()) for f in (X, Y)) == expected
            )
            assert phi.evaluate_x(P.x()) == expected[0]
    check_dual(phi, points)
    before, after = ~random_isomorphism(E, rng), random_isomorphism(phi.codomain(), rng)
    psi = after * phi * before
    assert isinstance(psi, Isogeny)
    moved = [(~before)._eval(P) for P in points]
    assert [psi(P) for P in moved] == [after._eval(phi(P)) for P in points]
    expected = polynomial_of([(~before)._eval(P) for P in subgroup])
    assert psi.kernel_polynomial().change_ring(field) == expected
    check_dual(psi, moved)


def sweep(q, curves, limit):
    field, rng, checked = GF(q), Random(q), 0
    special = supersingular_curves(field)
    for index in range(curves):
        E = disguised(rng.choice(special), rng) if index % 3 == 0 else random_curve(field, rng)
        L = FieldExtension(field, 2 + index % 3)
        generators = E.change_ring(L.field).abelian_group().gens()
        exponent = generators[0].element().order() if generators else 1
        for n in [n for n in range(2, limit) if exponent % n == 0][-3:]:
            # The cyclic subgroup of order n, and all of the n-torsion over this field.
            P, *others = (g.order() // g.order().gcd(n) * g.element() for g in generators)
            full = [R + S for R in multiples(P) for Q in others for S in multiples(Q)]
            for subgroup in [multiples(P), full][: 1 + (n < len(full) < 2 * limit)]:
                h = polynomial_of(subgroup)
                if any(c**q != c for c in h):
                    continue
                h = field["x"]([-L.minimal_polynomial(c)[0] for c in h])
                phi = isogeny_from_kernel_polynomial(E, h)
                check_isogeny(phi, subgroup, rng)
                if len(subgroup) == n:
                    check_isogeny(chain := isogeny_from_generator(E, P), subgroup, rng)
                    assert chain == phi
                    assert hash(chain) == hash(phi)
                checked += 1
    assert checked


@pytest.mark.parametrize("q", [2, 3, 4, 5, 9, 13, 101])
def test_against_the_definition_of_velu(q):
    sweep(q, curves=3, limit=14)


@pytest.mark.slow
@pytest.mark.parametrize("q", [2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 25, 27, 31, 49, 101])
def test_against_the_definition_of_velu_on_many_curves(q):
    sweep(q, curves=18, limit=33)


@pytest.mark.parametrize("q", [2, 3, 4, 5, 7, 9])
def test_exactly_the_polynomials_of_subgroups_are_accepted(q):
    field, rng = GF(q), Random(q)
    x = field["x"].gen()
    for _ in range(4):
        E = random_curve(field, rng)
        top = E.change_ring(FieldExtension(field, 2).field)
        for roots in (c for size in (1, 2, 3) for c in combinations(field, size)):
            points = {top(0), *(P for a in roots for P in top.lift_x(top.base_ring()(a), all=True))}
            h = field["x"].prod(x - a for a in roots)
            if all(P + Q in points for P in points for Q in points):
                assert isogeny_from_kernel_polynomial(E, h).degree() == len(points)
            else:
                with pytest.raises(ValueError, match="no subgroup"):
                    isogeny_from_kernel_polynomial(E, h)


def test_U1_two_isogenies_to_one_curve_have_their_own_duals():
    field = field_with_i(13, -2)
    E, s = EllipticCurve(field, [1, 4]), field.gen()
    for kernel, dual_kernel in [
        ([10 * s + 1, 2 * s + 5, 1], [3 * s + 12, 3 * s + 1, 1]),
        ([3 * s + 1, 11 * s + 5, 1], [10 * s + 12, 10 * s + 1, 1]),
    ]:
        phi = isogeny_from_kernel_polynomial(E, field["x"](kernel))
        assert phi.codomain() == EllipticCurve(field, [12, 7])
        assert phi.dual().kernel_polynomial().list() == dual_kernel
        check_dual(phi, E.points())


def test_U4_even_kernel_polynomial():
    field = field_with_i(127)
    phi = isogeny_from_kernel_polynomial(curve(field(0)), field["x"]([0, -1, 1]))
    assert (phi.degree(), phi.codomain()) == (4, EllipticCurve(field, [83, 15]))
    assert phi.codomain().j_invariant() == 95


def test_U5_dual_of_even_degree():
    E = curve(GF(419)(0))
    chain = isogeny_from_generator(E, E(215, 76))
    for phi in (chain, isogeny_from_kernel_polynomial(E, chain.kernel_polynomial())):
        assert phi.codomain() == EllipticCurve(GF(419), [70, 6])
        assert phi.dual().kernel_polynomial().list() == [404, 394, 83, 10, 44, 374, 248, 1]


def test_U6_all_isogenies_in_a_characteristic_of_31_bits():
    E = curve(field_with_i(2**31 - 1)(0))
    P, Q = torsion_basis(E, 13, seed=0)
    isogenies = [isogeny_from_generator(E, R, 13) for R in [Q, *(P + c * Q for c in range(13))]]
    assert len({phi.kernel_polynomial() for phi in isogenies}) == 14
    invariants = [phi.codomain().j_invariant() for phi in isogenies]
    assert (len(set(invariants)), invariants.count(1728)) == (7, 2)
    assert isogenies[0].rational_maps()[1].numerator().degree() == 19


def test_U7_long_chain_of_undeclared_order():
    field = field_with_i(2**31 - 1)
    E, s = curve(field(0)), field.gen()
    phi = isogeny_from_generator(E, E(s + 9, 1315093766 * s + 338114001))
    assert phi.degree() == 2**31
    assert phi.codomain().j_invariant() == 860372514 * s + 1657732550
    assert phi.dual() * phi == E.scalar_multiplication(2**31)
    with pytest.raises(ValueError, match="max_order"):
        phi.kernel_polynomial()


@pytest.mark.parametrize("p", [2, 3, 431])
def test_points_of_a_twisted_basis_are_mapped(p):
    E = disguised(EllipticCurve(GF(p * p), [0, 0, 1, 0, 0] if p == 2 else [1, 0]), Random(p))
    basis = torsion_basis(E, 5, seed=0)
    assert basis.is_twisted
    phi = isogeny_from_generator(E, torsion_basis(E, 7, seed=0).P, 7)
    P, Q = basis
    assert phi(P).curve().is_on_curve(*phi(P).xy())
    assert phi(P + Q) == phi(P) + phi(Q)
    assert phi.dual()(phi(P)) == 7 * P


def test_large_prime_and_degree():
    E = curve(Fp2(P3923)(6))
    n = 2**2 * 3**2 * 79
    phi = isogeny_from_generator(E, torsion_basis(E, n, seed=0).P, n)
    check_dual(phi, some_points(E, Random(0), 2))


def test_it_is_a_sage_morphism():
    E = curve(Fp(419)(0))
    phi, P = isogeny_from_generator(E, E(215, 76)), E(349, 133)
    sage_step = phi.codomain().isogeny(phi(P))
    assert isinstance(phi, EllipticCurveHom)
    assert (sage_step * phi)(P).is_zero()
    assert (phi * E.scalar_multiplication(3))(P) == 3 * phi(P)
    assert (-phi)(P) == -phi(P)
    assert (phi + phi)(P) == 2 * phi(P)
    assert -phi != phi == E.isogeny(E(215, 76)) == phi
    assert (phi.is_separable(), phi.is_normalized(), phi.is_injective()) == (True, True, False)
    assert phi.x_rational_map()(P.x()) == phi(P).x()
    assert (phi.dual() * phi).trace() == 28
    first, second = phi.factors()
    assert second * first == phi
    assert pickle.loads(pickle.dumps(phi.dual())) == phi.dual()
    assert isogeny_from_generator(E, E(0)) == E.identity_morphism()


E0 = curve(Fp(419)(0))
X = Fp(419)["x"].gen()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: isogeny_from_kernel_polynomial(E0, X**2), ValueError, "repeated root"),
        (lambda: isogeny_from_kernel_polynomial(E0, X - 349), ValueError, "no subgroup"),
        (lambda: isogeny_from_kernel_polynomial(E0, X**2 + 1), ValueError, "no subgroup"),
        (lambda: isogeny_from_kernel_polynomial(E0, X * 0), ValueError, "zero"),
        (lambda: isogeny_from_kernel_polynomial(E0, [0, 1]), TypeError, "polynomial"),
        (lambda: isogeny_from_kernel_polynomial(E0, Fp(11)["x"].gen()), ValueError, "coefficients"),
        (lambda: isogeny_from_generator(E0, E0(349, 133), 7), ValueError, "order"),
        (lambda: isogeny_from_generator(E0, E0(349, 133), 0), ValueError, "positive"),
        (lambda: isogeny_from_generator(E0, E0(349, 133), max_prime=3), ValueError, "max_prime"),
        (lambda: isogeny_from_generator(E0, 349, 5, max_prime=3), ValueError, "max_prime"),
        (lambda: isogeny_from_generator(E0, 0)(curve(Fp(419)(6))(0, 0)), ValueError, "neither on"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("q", [7, 9, 11, 25, 8])
def test_products_with_integers_and_frobenius_maps(q):
    field, rng = GF(q), Random(q)
    top, p, checked = FieldExtension(field, 3).field, field.characteristic(), 0
    for E in (random_curve(field, rng) for _ in range(4)):
        points = some_points(E.change_ring(top), rng, 4)
        phi = isogeny_from_generator(E, some_points(E, rng, 1)[-1])
        frobenius = phi.codomain().frobenius_isogeny()
        psi = frobenius * phi
        assert [psi(P) for P in points] == [frobenius._eval(phi(P)) for P in points]
        assert psi.kernel_polynomial() == phi.kernel_polynomial()
        check_dual(psi, points)
        for n in (n for n in (-2, 3, 4) if p != 2 and n % p):
            for psi in (n * phi, phi * E.scalar_multiplication(n)):
                assert [psi(P) for P in points] == [n * phi(P) for P in points]
                kernel = psi.kernel_polynomial()
                assert isogeny_from_kernel_polynomial(E, kernel).degree() == psi.degree()
                check_dual(psi, points)
                maps, P = psi.rational_maps(), points[-1]
                if psi(P):
                    image = (f.numerator()(*P.xy()) / f.denominator()(*P.xy()) for f in maps)
                    assert tuple(image) == psi(P).xy()
        checked += len(points)
    assert checked > 12


def test_frobenius_and_integers_at_full_size_on_a_twist():
    E = EllipticCurve(Fp2(P3923, proof=False), [1, 0])
    basis = torsion_basis(E, 43, seed=0)
    phi = isogeny_from_generator(E, torsion_basis(E, 4, seed=0).P)
    psi = 1009 * (phi.codomain().frobenius_isogeny() * phi)
    assert basis.is_twisted
    assert psi.dual()(psi(basis.P)) == psi.degree() * basis.P


def test_known_orders_carry_over():
    E = EllipticCurve(Fp2(P3923, proof=False), [1, 0])
    P, Q = torsion_basis(E, 4 * 7 * 11, seed=0)
    phi = isogeny_from_generator(E, 22 * P)
    assert [phi(R).order() for R in (P, Q)] == [22, 308]


def test_dual_over_a_large_binary_field():
    E = EllipticCurve(GF(2**16), [0, 0, 1, 0, 0])
    check_dual(isogeny_from_generator(E, 0, 3), some_points(E, Random(0), 4))
