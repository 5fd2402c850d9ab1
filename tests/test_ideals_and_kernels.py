"""Ideals to isogenies and back, and the action of an order on points."""

import pickle
from random import Random

import pytest

from isogeny_tools._sage import GF, EllipticCurve, Integer
from isogeny_tools.arith import FieldExtension
from isogeny_tools.deuring import (
    VARIANTS,
    DeuringContext,
    correspondence,
    curve_from_ideal,
    curve_from_order,
    ideal_to_isogeny,
    ideal_to_kernel_generators,
    kernel_to_ideal,
)
from isogeny_tools.isogeny import isogeny_from_generator, isogeny_from_generators
from isogeny_tools.quaternion import random_ideal
from isogeny_tools.torsion import torsion_basis
from tests.truth import (
    algebra,
    curve,
    field_with_i,
    in_another_presentation,
    left_ideal,
    multiples,
    polynomial_of,
    prime_in_class,
    quadratic_fields,
    random_point,
)

F = field_with_i(431)
s, x, E0 = F.gen(), F["x"].gen(), curve(F(0))
B, i, j, k = algebra(-1, -431)
O0 = B.quaternion_order([1, i, (i + j) / 2, (1 + k) / 2])

#: Every kind of starting curve: q is 1, 2, 3, 7, 11 and 23.
PRIMES = [2, 3, 5, 7, 11, 13, 17, 37, 73, 193, 431, 1021, 1873, prime_in_class(40, 1, 24)]


@pytest.fixture(scope="module")
def context():
    return DeuringContext(F)


def random_member(order, rng):
    return sum(b * rng.randrange(-50, 50) for b in order.basis())


@pytest.mark.parametrize(
    ("N", "alpha", "kernel", "j_invariant"),
    [
        (2, 1 + i, x, 4),
        (2, (3 * i + j) / 2, x - s, 19),
        (2, (3 + k) / 2, x + s, 19),
        (3, 2 * i + j, x - 5 * s, 102),
        (3, 2 + j, x + 170, 319),
        (16, (17 + k) / 2, x**2 + 186 * s * x + 187, 234),
    ],
)
def test_small_norms(N, alpha, kernel, j_invariant, context):
    I = left_ideal(O0, N, alpha)
    phi = ideal_to_isogeny(I, context=context)
    assert (phi.kernel_polynomial(), phi.codomain().j_invariant()) == (kernel, j_invariant)
    assert repr(ideal_to_isogeny(I).kernel_polynomial()) == repr(kernel).replace("s", "i")
    assert kernel_to_ideal(phi) == I


def test_an_ideal_that_is_not_cyclic(context):
    I = left_ideal(O0, 9, 6 * i + 3 * j)
    phi = ideal_to_isogeny(I, context=context)
    P, Q = torsion_basis(E0, 9, seed=0)
    kernel = [R + S for R in multiples(P) for S in multiples(Q) if not phi(R + S)]
    assert (phi.degree(), len(kernel), phi.codomain().j_invariant()) == (27, 27, 102)
    assert phi.kernel_polynomial() == polynomial_of(kernel)
    assert phi.scaling_factor() == 1
    assert kernel_to_ideal(phi) == kernel_to_ideal(kernel) == I


def test_a_norm_divisible_by_p(context):
    I = left_ideal(O0, 9, 1 + 3 * i + j)
    J = I.intersection(left_ideal(O0, j))
    phi, psi = (ideal_to_isogeny(ideal, context=context) for ideal in (I, J))
    assert phi.kernel_polynomial() == polynomial_of(multiples(E0(337 * s + 72, 310 * s + 162)))
    assert (psi.degree(), psi.inseparable_degree()) == (9 * 431, 431)
    assert [f.codomain().j_invariant() for f in (phi, psi)] == [125 * s + 426, 306 * s + 426]
    assert curve_from_ideal(J, context=context).j_invariant() == 306 * s + 426
    assert kernel_to_ideal(psi) == J


def test_another_left_order(context):
    I = B.ideal([3, 9 * i, (i + j) / 6, (5 + k) / 2])
    phi = ideal_to_isogeny(I, context=context)
    assert phi.domain() == EllipticCurve([310, 80 * s])
    assert (phi.kernel_polynomial(), phi.codomain().j_invariant()) == (x + 100 * s, 143)
    assert curve_from_ideal(I).j_invariant() == 143
    assert kernel_to_ideal(phi, left_order=I.left_order()) == I


def test_a_kernel_in_every_form():
    P, I = E0(112 * s, 98 * s + 98), left_ideal(O0, 27, i + j)
    assert curve_from_ideal(I).j_invariant() == 234
    over_extensions = (E0.change_ring(L)(P) for L in (F.extension(3), FieldExtension(F, 2).field))
    for kernel in (P, [3 * P, P], E0.isogeny(P), *over_extensions):
        assert kernel_to_ideal(kernel) == I
    assert kernel_to_ideal(E0(0)) == O0.unit_ideal()
    assert kernel_to_ideal(E0.scalar_multiplication(6)) == left_ideal(O0, 6)
    assert kernel_to_ideal(E0.frobenius_isogeny()) == left_ideal(O0, j)
    R = curve(GF(431)(0))(0, 0)
    assert kernel_to_ideal(R) == kernel_to_ideal(R.curve().isogeny(R)) == left_ideal(O0, 1 + i)


def test_a_denominator_on_the_two_torsion():
    start = DeuringContext(1021).start
    e, frobenius, _ = start.order.quaternion_algebra().gens()
    assert start.curve.j_invariant() == EllipticCurve(GF(1021), [791, 230]).j_invariant()
    f = (1 + frobenius + e * frobenius) / 2
    g = next(g for y in (e, e * frobenius, 0) if (g := (1 + y + frobenius) / 2) in start.order)
    assert (e.reduced_norm(), g.reduced_norm()) == (2, 256)
    for element in (f, g):
        M = start.action_matrix(element, 2)
        assert (M * M, M.rank()) == (M, 1)


@pytest.mark.parametrize("p", [3, 7, 11, 31, 431])
def test_the_conventions_by_sage_alone(p):
    field, rng = field_with_i(p), Random(p)
    start, E = DeuringContext(field).start, curve(field(0)).change_ring(field.extension(2))
    for _ in range(12):
        R, element = random_point(E, rng), random_member(start.order, rng)
        Q = E([c**p for c in R])
        images = [T for S in (R, Q) for T in (S, E(-S[0], field.gen() * S[1], S[2]))]
        expected = sum(Integer(2 * c) * T for c, T in zip(element, images, strict=True))
        assert start.evaluate(element, 2 * R) == expected


@pytest.mark.parametrize("p", PRIMES)
def test_orders_act_as_rings(p):
    context, rng = DeuringContext(quadratic_fields(p)[1] if p < 999 else p), Random(p)
    far = in_another_presentation(
        random_ideal(context.start.order, 10**9 + 7, seed=0).right_order()
    )
    for c in (context.start, correspondence(far, context=context)):
        for degree in (1, 2):
            E = c.curve.change_ring(FieldExtension(context.field, degree).field)
            P, Q, y, z = (
                f(a, rng) for f, a in [(random_point, E)] * 2 + [(random_member, c.order)] * 2
            )
            assert c.evaluate(y, P + Q) == c.evaluate(y, P) + c.evaluate(y, Q)
            assert c.evaluate(y + z, P) == c.evaluate(y, P) + c.evaluate(z, P)
            assert c.evaluate(y * z, P) == c.evaluate(y, c.evaluate(z, P))
            assert c.evaluate(-7, P) == -7 * P
        for n in (8, 9, 35):
            if Integer(n).gcd(p) == 1:
                M, (P, Q) = c.action_matrix(y, n), c.torsion_basis(n)
                assert (M.trace(), M.det()) == (y.reduced_trace() % n, y.reduced_norm() % n)
                assert c.evaluate(y, Q) == int(M[0, 1]) * P + int(M[1, 1]) * Q
                # The isogeny carries the action of the starting curve.
                w, R = y * c.isogeny.degree(), context.start.torsion_basis(n).P
                assert c.evaluate(w, c.isogeny(R)) == c.isogeny(
                    context.start.evaluate(c.isomorphism(w), R)
                )


@pytest.mark.parametrize("p", PRIMES)
def test_round_trips(p):
    context, rng = DeuringContext(p), Random(p)
    far = in_another_presentation(
        random_ideal(context.start.order, 10**9 + 7, seed=0).right_order()
    )
    for order in (context.start.order, far):
        for norm in (1, 2, 8 * 9, 5 * 7 * 11 * 23, 4 * p, 3 * p**2):
            I = random_ideal(order, norm, seed=rng.getrandbits(32)).scale(rng.choice([1, 1, 2, 3]))
            phi = ideal_to_isogeny(I, context=context)
            assert (phi.degree(), phi.domain()) == (I.norm(), curve_from_order(order))
            assert phi.codomain().j_invariant() == curve_from_ideal(I).j_invariant()
            assert kernel_to_ideal(phi, left_order=order, context=context) == I


@pytest.mark.parametrize("p", PRIMES)
def test_the_variants_agree(p):
    context = DeuringContext(p)
    I = random_ideal(context.start.order, Integer(8 * 9 * 5 * 7 * 13).prime_to_m_part(p), seed=1)
    phi = ideal_to_isogeny(I)
    for variant in VARIANTS:
        for sampling in ("frobenius", "cofactor"):
            points = ideal_to_kernel_generators(I, variant=variant, sampling=sampling)
            assert [len(multiples(G)) for G in points] == [q**e for q, e in I.norm().factor()]
            assert kernel_to_ideal(points, context=context if p == 2 else None) == I
            assert isogeny_from_generators(context.start.curve, points) == phi
    assert not any(phi(G) for G in points)


def test_a_long_chain():
    P = curve(field_with_i(2**127 - 1)(0)).lift_x(field_with_i(2**127 - 1)([2, 1]), all=True)
    P = P[0] if P else torsion_basis(curve(field_with_i(2**127 - 1)(0)), 2**127, seed=0).P
    I, context = kernel_to_ideal(P), DeuringContext(P.curve().base_ring())
    assert I.norm() > 2**120
    assert ideal_to_isogeny(I, context=context) == isogeny_from_generator(P.curve(), P)


def test_a_large_content_and_a_renamed_field(context):
    I = random_ideal(O0, 4 * 431, seed=0).scale(2**89 - 1)
    assert kernel_to_ideal(ideal_to_isogeny(I)) == I
    phi = E0.isogenies_prime_degree(7)[2]
    assert kernel_to_ideal(phi, context=DeuringContext(431)) == kernel_to_ideal(phi)


def test_a_walk_that_repeats_a_prime():
    context = DeuringContext(2**61 - 1)
    first = random_ideal(context.start.order, 27, seed=0)
    phi = ideal_to_isogeny(first, context=context)
    for seed in range(3):
        second = random_ideal(first.right_order(), 3 * 5, seed=seed)
        both = ideal_to_isogeny(second, context=context) * phi
        assert kernel_to_ideal(both, context=context) == first * second


def test_results_can_be_saved():
    c = correspondence(random_ideal(O0, 1009, seed=0))
    y, P = sum(c.order.basis()), c.torsion_basis(35).P
    image, matrix = c.evaluate(y, P), c.action_matrix(y, 35)
    copy = pickle.loads(pickle.dumps(c))
    assert (copy.isogeny, copy.evaluate(y, P), copy.action_matrix(y, 35)) == (
        c.isogeny,
        image,
        matrix,
    )


def test_the_denominator_respects_the_limit():
    start = DeuringContext(12433).start
    P, y = start.torsion_basis(59).P, start.order.basis()[3]
    for call in (
        start.kernel_to_ideal,
        lambda P: start.evaluate(y, P),
        lambda P: start.action_matrix(y, 59),
    ):
        with pytest.raises(ValueError, match="degree 1711"):
            call(P)


def test_bad_input_names_its_cause(context):
    I, other = left_ideal(O0, 3, 2 + j), curve(F(6))
    not_an_ideal = B.ideal([1, i, j, k], left_order=O0)
    for call, error, cause in [
        (lambda: ideal_to_isogeny(not_an_ideal), ValueError, "no left ideal of its stated"),
        (lambda: ideal_to_isogeny(B.ideal([1, i, j, k])), ValueError, "not maximal"),
        (lambda: ideal_to_isogeny(left_ideal(O0, i / 3)), ValueError, "not integral"),
        (lambda: ideal_to_isogeny(random_ideal(O0, 10007)), ValueError, "5003.*curve_from_ideal"),
        (lambda: ideal_to_isogeny(random_ideal(O0, 2**31 - 1)), ValueError, "max_prime.*curve_f"),
        (lambda: ideal_to_isogeny(I, context=DeuringContext(7)), ValueError, "context is for"),
        (lambda: ideal_to_kernel_generators(I.conjugate()), ValueError, "standard_order"),
        (lambda: ideal_to_kernel_generators(I, variant="fast"), ValueError, "unknown variant"),
        (lambda: context.start.ideal_to_isogeny(I.conjugate()), ValueError, "not the order"),
        (lambda: context.start.evaluate(i / 2, E0(0, 0)), ValueError, "not lie in the order"),
        (lambda: context.start.action_matrix(i, 431), ValueError, "prime to the char"),
        (lambda: kernel_to_ideal(other(0, 0)), ValueError, "give left_order"),
        (lambda: kernel_to_ideal(other.isogeny(other(0, 0))), ValueError, "give left_order"),
        (lambda: kernel_to_ideal(E0.scalar_multiplication(0)), ValueError, "zero map"),
        (
            lambda: kernel_to_ideal(E0.change_ring(F.extension(2)).scalar_multiplication(2)),
            ValueError,
            "must be over",
        ),
        (lambda: isogeny_from_generators(E0, F(50)), TypeError, "must be a list"),
        (lambda: kernel_to_ideal(x), TypeError, "must be a Sage point"),
        (lambda: kernel_to_ideal([]), ValueError, "pass a context"),
        (lambda: isogeny_from_generators(E0, [E0(0, 0), E0(s, 0)]), ValueError, "coprime"),
    ]:
        with pytest.raises(error, match=cause):
            call()
