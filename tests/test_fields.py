from itertools import product
from random import Random

import pytest

from isogeny_tools._sage import GF, QQ, Integer
from isogeny_tools.arith import (
    CountingField,
    Fp,
    Fp2,
    fp2_div,
    is_square,
    legendre_symbol,
    sqrt_fp2,
    square_root,
)
from isogeny_tools.arith._cubic import cubic_roots
from isogeny_tools.parameters import CSIDH512
from tests.truth import quadratic_fields


def test_named_fields_are_sages_own():
    assert Fp(419) is GF(419) is Fp(Integer(419))
    assert Fp2(419) is GF((419, 2), "i", modulus=[1, 0, 1])
    assert Fp2(73).gen() ** 2 == 5


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Fp(15), ValueError, "not prime"),
        (lambda: Fp(-7), ValueError, "not prime"),
        (lambda: Fp(7.0), TypeError, "integer"),
        (lambda: Fp2(2), ValueError, "odd"),
        (lambda: is_square(4), TypeError, "finite field"),
        (lambda: square_root(QQ(4)), TypeError, "finite field"),
        (lambda: square_root(GF(2)(1)), ValueError, "odd"),
        (lambda: legendre_symbol(Fp2(7)(1)), ValueError, "F_p"),
        (lambda: sqrt_fp2(Fp2(13)(1)), ValueError, "3 mod 4"),
        (lambda: sqrt_fp2(Fp(7)(1)), ValueError, "3 mod 4"),
        (lambda: fp2_div(Fp2(7)(1), 0), ZeroDivisionError, "zero"),
        (lambda: fp2_div(Fp2(7)(1), Fp2(11)(1)), TypeError, "unrelated"),
        (lambda: fp2_div(Fp(7)(1), 2), ValueError, "expected elements"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("p", [3, 5, 7, 11, 13, 17, 41])
def test_squares_and_roots_in_every_model(p):
    fields = [GF(p), Fp2(p), *quadratic_fields(p)] + ([GF((p, 3), "z")] if p < 11 else [])
    for field in fields:
        squares = {x * x for x in field}
        for x in field:
            root = square_root(x)
            assert is_square(x) == (x in squares) == (root is not None)
            if root is not None:
                assert root.parent() is field
                assert root * root == x
                lead = root.polynomial().leading_coefficient()
                assert int(lead) < p / 2


@pytest.mark.parametrize("p", [3, 7, 11, 19, 23, 31])
def test_algorithm_7_on_the_whole_field(p):
    for field in [Fp2(p), *quadratic_fields(p)]:
        squares = {x * x for x in field}
        for x in field:
            root = sqrt_fp2(x)
            assert root * root == x if x in squares else root is None


@pytest.mark.parametrize("p", [CSIDH512.p, 2**255 - 19, 2**64 - 2**32 + 1])
def test_roots_at_large_primes(p):
    rng, field = Random(1), Fp2(p, proof=False)
    for _ in range(10):
        x = field([rng.randrange(p), rng.randrange(p)])
        assert square_root(x * x) in (x, -x)
        assert is_square(x) == x.is_square()
        assert p % 4 == 1 or sqrt_fp2(x * x) in (x, -x)


@pytest.mark.parametrize("p", [3, 5, 7, 101])
def test_legendre_symbol(p):
    assert [legendre_symbol(x) for x in GF(p)] == [Integer(x).kronecker(p) for x in range(p)]


@pytest.mark.parametrize("p", [3, 5, 7])
def test_division(p):
    for field in [Fp2(p), *quadratic_fields(p)]:
        for a, b in product(field, field):
            assert not b or fp2_div(a, b) == a / b
        assert fp2_div(1, field.gen()) == ~field.gen()
        assert fp2_div(field.gen(), GF(p)(2)) == field.gen() / 2


# 17, 19, 37 and 53 have 9 | p +- 1, where a cube root is not a single power.
@pytest.mark.parametrize("order", [3, 5, 7, 11, 13, 17, 19, 37, 53, 9, 25, 49, 27, 125, 289])
def test_cubic_roots_with_multiplicity(order):
    field, rng = GF(order, "z"), Random(order)
    x, elements = field["x"].gen(), list(field)
    for _ in range(120):
        a, b, c = (rng.choice(elements) for _ in range(3))
        for f in (x**3 + a * x**2 + b * x + c, (x - a) * (x - b) * (x - c), (x - a) ** 2 * (x - b)):
            expected = sorted(r for r, times in f.roots() for _ in range(times))
            assert sorted(cubic_roots(f[2], f[1], f[0])) == expected
            if field.degree() <= 2:
                counted = cubic_roots(*map(CountingField(field), (f[2], f[1], f[0])))
                assert sorted(r.value() for r in counted) == expected
