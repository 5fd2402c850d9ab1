import pickle
from random import Random

import pytest

from isogeny_tools._sage import GF, Integer
from isogeny_tools.arith import CountingField, Fp2
from isogeny_tools.dlog import (
    LogTable,
    cyclotomic_cube,
    cyclotomic_square,
    discrete_log,
    nested_pohlig_hellman,
    optimal_path,
    pohlig_hellman,
    traverse,
    traverse_windowed,
)
from tests.truth import field_with_i, quadratic_fields


def of_order(field, n):
    return field.multiplicative_generator() ** ((field.order() - 1) // n)


def cost_of(path, p, q, z):
    if z == 1:
        return 0
    return cost_of(path, p, q, t := path[z]) + cost_of(path, p, q, z - t) + (z - t) * p + t * q


@pytest.mark.parametrize(("p", "q"), [(1, 1), (1, 12), (12, 1), (5, 3), (16, 12), (0, 1)])
def test_paths_are_as_cheap_as_the_full_dynamic_programme(p, q):
    best = [0, 0]
    for k in range(2, 81):
        best.append(min(best[j] + best[k - j] + (k - j) * p + j * q for j in range(1, k)))
    path = optimal_path(p, q, 80)
    assert [cost_of(path, p, q, z) for z in range(1, 81)] == best[1:]


@pytest.mark.parametrize(
    ("field", "ell", "e"),
    [
        (Fp2(71), 2, 3),
        (Fp2(71), 3, 2),
        (Fp2(431), 2, 4),
        (Fp2(431), 2, 5),  # outside the circle
        (Fp2(127), 2, 7),
        (Fp2(647), 3, 4),
        (Fp2(499), 5, 3),
        (Fp2(97), 7, 2),
        (quadratic_fields(53)[1], 3, 3),
        (GF(163), 3, 4),
        (GF((7, 3), "z"), 3, 2),
    ],
)
def test_every_exponent_by_every_method(field, ell, e):
    g = of_order(field, ell**e)
    tables = [
        LogTable(g, Integer(ell), e, window=w, single_array=single)
        for w in range(1, e + 2)
        for single in (False, True)
    ]
    for d in range(ell**e):
        c, w = g**d, d % e + 1
        assert {traverse_windowed(c, table) for table in tables} == {d}
        assert pohlig_hellman(c, g, ell, e, window=w) == d == discrete_log(c, g, ell**e)
        assert nested_pohlig_hellman(c, g, ell, e, windows=[w, (w + 1) // 2]) == d
    outside = [x for x in field if x ** (ell**e) != 1]
    for c in Random(0).sample(outside, 20) + [x for x in outside if x ** (ell ** (e + 1)) == 1][:9]:
        for call in (*(t.log for t in tables), lambda c: pohlig_hellman(c, g, ell, e, window=2)):
            with pytest.raises(ValueError, match="outside the group"):
                call(c)


@pytest.mark.parametrize(("ell", "e"), [(2, 216), (3, 137)])
def test_long_logarithms(ell, e):
    p, rng = 2**216 * 3**137 - 1, Random(0)
    field = Fp2(p, proof=False)
    powers = (field([c, 1]) ** ((p * p - 1) // ell**e) for c in range(1, 99))
    g, d = next(g for g in powers if g**ell ** (e - 1) != 1), rng.randrange(ell**e)
    table = pickle.loads(pickle.dumps(LogTable(g, ell, e)))
    assert table.log(g**d) == nested_pohlig_hellman(g**d, g, ell, e) == d
    assert LogTable(g, ell, e, window=9, single_array=True).log(g**d) == d
    assert discrete_log(g**d, g, p + 1) == d


@pytest.mark.parametrize("field", [GF(61), Fp2(11), GF(2**61 - 1), Fp2(2**31 - 1)])
def test_any_order(field):
    rng, h, size = Random(1), field.multiplicative_generator(), field.order() - 1
    for _ in range(30):
        g, d = h ** rng.randrange(size), rng.randrange(size)
        assert discrete_log(g**d, g, size) == d % g.multiplicative_order()


def test_a_multiple_of_the_order():
    s = field_with_i(431).gen()
    g = 94 * s + 337
    assert discrete_log(-1, g, 16) == 4
    with pytest.raises(ValueError, match="outside the group"):
        discrete_log(302 * s + 13, g, 16)
    with pytest.raises(ValueError, match=r"is not 2\^4"):
        pohlig_hellman(-1, g, 2, 4)


@pytest.mark.parametrize("field", [Fp2(71), *quadratic_fields(13)])
def test_cyclotomic_powers(field):
    for x in (x for x in field if x.norm() == 1):
        assert (cyclotomic_square(x), cyclotomic_cube(x)) == (x**2, x**3)


def test_costs_of_cyclotomic_powers():
    K = CountingField(Fp2(71))
    for power, cost in ((cyclotomic_square, "2s + 4a"), (cyclotomic_cube, "2m + 1s + 3a")):
        K.reset()
        power(K([56, 29]))
        assert str(K.prime_subfield().counts) == cost


def test_bad_input_names_its_cause():
    g = Fp2(71)([65, 65])
    for call, error, cause in [
        (lambda: traverse(g, LogTable(g, 2, 3, window=2)), ValueError, "does not divide e"),
        (lambda: traverse(g, g), TypeError, "LogTable"),
        (lambda: LogTable(g, 4, 1), ValueError, "must be prime"),
        (lambda: LogTable(g, 2, 10**9), ValueError, "no element"),
        (lambda: LogTable(g, 2, 3, window=0), ValueError, "positive"),
        (lambda: LogTable(g, 2, 3, max_entries=3), ValueError, "higher max_entries"),
        (lambda: LogTable(g, 2, 3).log(Fp2(11)(1)), TypeError, "unrelated"),
        (lambda: discrete_log(g, g, 12), ValueError, "does not divide 12"),
        (lambda: discrete_log(0, g, 8), ValueError, "outside the group"),
        (lambda: discrete_log(g, g**8, 1), ValueError, "outside the group"),
        (lambda: nested_pohlig_hellman(g, g, 2, 3, windows=[1, 2]), ValueError, "decrease"),
        (lambda: cyclotomic_square(2 * g), ValueError, "norm 1"),
        (lambda: optimal_path(-1, 1, 5), ValueError, "not negative"),
    ]:
        with pytest.raises(error, match=cause):
            call()
