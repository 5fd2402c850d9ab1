import pickle
from math import prod
from random import Random

import pytest

from isogeny_tools._sage import GF, Integer
from isogeny_tools.arith import FieldExtension, Fp, Fp2
from tests.truth import P3923, quadratic_fields, random_element

BASES = [GF(2), GF(3), GF(4), GF(8), GF(9), GF(125), GF(13), *quadratic_fields(7)]
LARGE = [Fp2(2**31 - 1), Fp2(2**64 - 59), Fp2(2**127 - 1), Fp(P3923), Fp2(P3923)]


def check_against_powers(L, z):
    F, q = L.base, L.base.order()
    conjugates = [z]
    for _ in range(L.degree - 1):
        conjugates.append(conjugates[-1] ** q)
    for i in (0, 1, -1, 2, 7):
        assert L.frobenius(z, i) == conjugates[i % L.degree]
    trace, norm, f = L.trace(z), L.norm(z), L.minimal_polynomial(z)
    assert (trace.parent(), norm.parent(), f.parent()) == (F, F, F["x"])
    assert (L.embedding(trace), L.embedding(norm)) == (sum(conjugates), prod(conjugates))
    assert f.is_monic()
    assert f.degree() == len(set(conjugates))
    assert sum(L.embedding(c) * z**i for i, c in enumerate(f)) == 0
    assert L.is_square(z) == z.is_square()
    root = L.square_root(z)
    assert root**2 == z if z.is_square() else root is None
    assert L.square_root(z**2) == L.square_root((-z) ** 2) in (z, -z)


@pytest.mark.parametrize("degree", [1, 2, 3, 4, 6, 9])
@pytest.mark.parametrize("base", BASES + LARGE, ids=lambda F: f"{F.order().nbits()}-bit")
def test_operations_agree_with_sage(base, degree):
    L, rng = FieldExtension(base, degree), Random(degree)
    assert L.field.order() == base.order() ** degree
    assert L.field.modulus().is_irreducible()
    a, b = random_element(base, rng), random_element(base, rng)
    assert L.field(a) * L.field(b) + L.field(a) == L.field(a * b + a)
    z = random_element(L.field, rng)
    in_subfield = z + z ** (base.order() ** (degree // 2))
    for element in (z, in_subfield, L.field(a), L.field(0), L.field(-1), L.field.gen()):
        check_against_powers(L, element)


@pytest.mark.parametrize("p", [3, 5, 7])
def test_moduli_over_tiny_quadratic_fields_are_irreducible(p):
    for base in quadratic_fields(p):
        for degree in range(2, 41):
            L = FieldExtension(base, degree)
            assert L.field.modulus().is_irreducible()
            assert base.modulus()(L.field(base.gen())) == 0


@pytest.mark.parametrize(("p", "degree"), [(3, 4), (5, 3), (7, 2), (3, 6), (2, 5)])
def test_every_square_root(p, degree):
    L = FieldExtension(GF(p), degree)
    roots = {z: L.square_root(z) for z in L.field}
    assert {z for z in roots if roots[z] is not None} == {z**2 for z in L.field}
    assert all(root is None or root**2 == z for z, root in roots.items())


def test_fields_of_two_moduli_and_two_primes_can_be_used_in_turn():
    bases = [*quadratic_fields(1019), Fp2(P3923), GF((1019, 2), "z", modulus=[1, 0, 1])]
    extensions, rng = [FieldExtension(base, 3) for base in bases], Random(0)
    for L in extensions * 2:
        assert L.base.modulus()(L.field(L.base.gen())) == 0
        assert L.base["x"]([1, L.base.gen(), 1, 1]).is_squarefree()
        check_against_powers(L, random_element(L.field, rng))


@pytest.mark.parametrize("base", [GF(2), GF(4), GF(7), GF(27), *quadratic_fields(5), Fp2(P3923)])
def test_adjoining_a_root(base):
    rng, found = Random(1), set()
    while len(found) < 4:
        # Coefficients in F_p are a case of their own.
        field = base if rng.getrandbits(1) else base.prime_subfield()
        f = base["x"]([random_element(field, rng) for _ in range(rng.randint(1, 4))] + [1])
        if f.is_irreducible():
            L, root = FieldExtension.with_root(f)
            assert L.minimal_polynomial(root) == f
            check_against_powers(L, root)
            found.add(f.degree())
        else:
            with pytest.raises(ValueError, match="reducible"):
                FieldExtension.with_root(f)


def test_a_field_of_the_user_needs_an_embedding():
    base, field = GF((7, 2), "s", modulus=[1, 0, 1]), GF((7, 6), "t", modulus="adleman-lenstra")
    with pytest.raises(ValueError, match="pass embedding"):
        FieldExtension.of(base, field)
    for root in field["x"]([1, 0, 1]).roots(multiplicities=False):
        L = FieldExtension.of(base, field, embedding=base.hom([root], field))
        assert L.trace(root) == 3 * base.gen()
        check_against_powers(L, field.gen())


@pytest.mark.parametrize("coefficients", [[3, 0, 0, 1], [[3, 1], 0, 1]])
def test_a_quotient_ring_is_a_field_too(coefficients):
    base = Fp2(7)
    ring = base["x"].quotient(base["x"](coefficients))
    L, z = FieldExtension.of(base, ring), ring.gen() * base.gen() + 2
    assert L.frobenius(z) == z**49
    assert L.square_root(z**2) in (z, -z)
    assert L.minimal_polynomial(ring.gen()) == ring.modulus()


def test_saving_keeps_the_embedding():
    L = FieldExtension(Fp2(431), Integer(3))
    copy = pickle.loads(pickle.dumps(L))
    assert copy.embedding(L.base.gen()) == L.embedding(L.base.gen())


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: FieldExtension(7, 2), TypeError, "finite field"),
        (lambda: FieldExtension(Fp(7), 0), ValueError, "positive"),
        (lambda: FieldExtension(Fp(7), 2.0), TypeError, "integer"),
        (lambda: FieldExtension(Fp(7), 10**9), ValueError, "degree 1000000000, above the limit"),
        (lambda: FieldExtension(Fp(7), 3, max_degree=2), ValueError, "raise max_degree"),
        (lambda: FieldExtension.of(Fp2(7), GF(7**3)), ValueError, "no extension"),
        (lambda: FieldExtension.of(Fp2(7), Fp(7)), ValueError, "no extension"),
        (lambda: FieldExtension.of(Fp(7), Fp2(11)), ValueError, "no finite extension"),
        (lambda: FieldExtension(Fp(7), 2).trace(Fp2(11).gen()), TypeError, "element of"),
        (lambda: FieldExtension.with_root(Fp(7)["x"](3)), ValueError, "constant"),
        (lambda: FieldExtension.with_root([1, 0, 1]), TypeError, "polynomial"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("proof", [None, False])
def test_sage_sees_one_prime_field_under_base_and_extension(proof):
    F = Fp2(431, proof=proof)
    L = FieldExtension(F, 3)
    assert L.field.base_ring() is F.base_ring()
    assert L == FieldExtension(F, 3) != FieldExtension(F, 2)
    z = L.field.gen() + F.gen()
    if hasattr(z, "minpoly_over"):
        assert z.minpoly_over(F) == L.minimal_polynomial(z)
