import pytest

from isogeny_tools._sage import GF
from isogeny_tools.arith import CountingField, Fp2, XPoint, odd_isogeny, two_isogeny
from tests.truth import curve, nonsingular, x_of


def isogeny(A, K, degree):
    return two_isogeny(A, K) if degree == 2 else odd_isogeny(A, K, degree)


def agrees_with_velu(phi, velu, target):
    """Some isomorphism carries every image under Sage's isogeny to ours."""
    points = velu.domain().points()
    images = [phi(P) for P in points]
    return any(
        images == [x_of(iso(velu(P))) for P in points]
        for iso in velu.codomain().isomorphisms(target)
    )


@pytest.mark.parametrize("field", [GF(23), GF(29), GF(41), Fp2(5), GF(27, "z")], ids=str)
def test_odd_degrees_agree_with_velu(field):
    degrees = set()
    for A in nonsingular(field):
        E = curve(A)
        for degree, K in {K.order(): K for K in E.points() if K.order() % 2}.items():
            phi = odd_isogeny(A, K, degree)
            assert (phi.domain, phi.degree) == (A, degree)
            assert phi.codomain_curve() == curve(phi.codomain)
            assert agrees_with_velu(phi, E.isogeny(K), curve(phi.codomain))
            degrees.add(degree)
    assert {1, 3, 5, 7} & degrees > {1}


def test_composite_degree_kernel_on_the_twist_and_points_of_an_extension():
    p, field = 419, Fp2(419)
    E = curve(field(0))
    K = next(
        K for x in range(2, p) if (K := 28 * E.lift_x(field(x))).order() == 15 and K[1] ** p != K[1]
    )
    phi = odd_isogeny(GF(p)(0), GF(p)(K[0]), 15)
    velu = E.isogeny(K)
    assert phi.codomain.parent() is GF(p)
    points = [P for k in range(40) for P in E.lift_x(field([k, 1]), all=True)]
    assert any(
        all(phi(P[0]) == x_of(iso(velu(P))) for P in points)
        for iso in velu.codomain().isomorphisms(curve(field(phi.codomain)))
    )


@pytest.mark.parametrize("p", [3, 5, 7, 11, 13])
def test_every_two_isogeny_agrees_with_velu(p):
    field = GF(p)
    for A in nonsingular(field):
        E = curve(A)
        for K in E(0).division_points(2):
            if K.is_zero():
                continue
            phi, velu = two_isogeny(A, K), E.isogeny(K)
            assert phi.codomain_curve().is_isomorphic(velu.codomain())
            top = Fp2(p)
            target = curve(top(phi.codomain))
            big = curve(top(A)).isogeny(curve(top(A))(K[0], 0))
            assert target.j_invariant() == big.codomain().j_invariant()
            assert_affine_related(phi, big)


def assert_affine_related(phi, velu):
    """Our map is Velu's followed by an affine map that sends 2-torsion to the 2-torsion of E_A'."""
    field = velu.domain().base_field()
    f = velu.x_rational_map()
    pairs = []
    for x in field:
        image = phi(x)
        assert image.is_infinity() == (f.denominator()(x) == 0)
        if not image.is_infinity():
            pairs.append((f(x), image.x()))
    (u0, v0), (u1, v1) = pairs[0], next(pair for pair in pairs if pair[0] != pairs[0][0])
    line = v0 + (field["x"].gen() - u0) * (v1 - v0) / (u1 - u0)
    assert all(line(u) == v for u, v in pairs)
    cubic = line**3 + field(phi.codomain) * line**2 + line
    assert cubic.monic() == velu.codomain().division_polynomial(2).monic()
    assert phi(XPoint(field(1), 0)).is_infinity()


@pytest.mark.parametrize("field", [Fp2(7), GF(27, "z")], ids=str)
def test_quotient_by_the_origin_over_larger_fields(field):
    extended = set()
    for A in nonsingular(field):
        phi, velu = two_isogeny(A, 0), curve(A).isogeny(curve(A)(0, 0))
        top = phi.codomain.parent()
        extended.add(top is not field)
        assert phi.codomain_curve().is_isomorphic(velu.codomain())
        assert curve(phi.codomain).j_invariant() == top(velu.codomain().j_invariant())
        assert phi(0).is_infinity()
        assert phi(1).x() ** 2 == top((A + 2) / (A - 2))
    assert extended == {True, False}


@pytest.mark.parametrize(("A", "K", "degree"), [(0, 178, 3), (0, 0, 2), (3, 0, 2), (212, 417, 2)])
def test_counting_field_gives_the_same_isogeny(A, K, degree):
    plain, counted = (isogeny(F(A), K, degree) for F in (GF(419), CountingField(419)))
    assert counted.codomain.value() == plain.codomain
    assert counted.codomain_curve() == plain.codomain_curve()
    assert counted(5) == plain(5) != XPoint(GF(419)(5))


def test_only_the_exact_order_is_accepted():
    A = GF(59)(0)
    for K in curve(A).points():
        for degree in (1, 2, 3, 5, 9, 15, 45):
            if K.order() == degree:
                assert isogeny(A, K, degree)(K).is_infinity()
            else:
                with pytest.raises(ValueError, match=f"does not have order {degree}"):
                    isogeny(A, K, degree)


@pytest.mark.parametrize(("degree", "cause"), [(4, "odd"), (-3, "odd"), (2**61 - 1, "limit")])
def test_bad_degree(degree, cause):
    with pytest.raises(ValueError, match=cause):
        odd_isogeny(GF(419)(0), 178, degree)
