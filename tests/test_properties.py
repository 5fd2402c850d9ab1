"""Seeded property tests: every decoder gives a value or a ``ValueError``, and the laws hold."""

import json
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from isogeny_tools import arith, cost, csidh, dlog, oracle, pairing, quaternion, sidh, sqisign
from isogeny_tools._notation import read_prime, read_sum
from isogeny_tools.cli import main
from isogeny_tools.oracle import kinds

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
F, TOY, PRIMES = arith.Fp2(431), sidh.SIDHParameters(4, 3), [3, 5, 7]
elements, scalars = st.tuples(*[st.integers(0, 430)] * 2).map(list).map(F), st.integers(-999, 999)
hexes = st.text("0123456789abcdef", max_size=5)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | hexes | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=6,
)


@st.composite
def damaged(draw, data, alphabet=None):
    """Replace a few short pieces."""
    for _ in range(draw(st.integers(0, 2))):
        start, size = draw(st.integers(0, len(data))), draw(st.integers(0, 2))
        new = st.text(alphabet, max_size=3) if alphabet else st.binary(min_size=size, max_size=size)
        data = data[:start] + draw(new) + data[start + size :]
    return data


@given(damaged(csidh.encode_public_key(158, PRIMES)), st.binary(max_size=3))
def test_csidh_keys_have_one_encoding(public, private):
    with suppress(ValueError):
        assert csidh.encode_public_key(csidh.decode_public_key(public, PRIMES), PRIMES) == public
    with suppress(ValueError):
        assert (
            csidh.encode_private_key(csidh.decode_private_key(private, PRIMES), PRIMES) == private
        )


@given(
    st.data(),
    st.sampled_from(["alice", "bob"]),
    st.sampled_from(["packed", "release 1.1.0"]),
    st.booleans(),
)
def test_sidh_keys_have_one_encoding(data, party, format, compressed):
    key = sidh.public_key(6, TOY, party)
    encoded = data.draw(
        damaged(
            sidh.encode_key(sidh.compress(key) if compressed else key, format, hints=compressed)
        )
    )
    with suppress(ValueError):
        key = sidh.decode_key(encoded, TOY, party, format, compressed=compressed, hints=compressed)
        assert sidh.encode_key(key, format, hints=compressed) == encoded
        assert sidh.shared_secret(5, key) in F


@pytest.mark.parametrize("name", ["SIKEp434", "SIKEp434_compressed"])
def test_a_changed_sike_ciphertext_never_gives_the_secret(name):
    scheme = sidh.SIKE(name)
    pk, sk = scheme.generate_key_pair(seed=0)
    ct, ss = scheme.encapsulate(pk, seed=0)

    @settings(max_examples=15)
    @given(damaged(ct))
    def check(changed):
        with suppress(ValueError):
            assert (scheme.decapsulate(sk, changed) == ss) == (changed == ct)

    check()


@pytest.mark.parametrize("format", sqisign.FORMATS)
def test_only_the_signed_bytes_verify(format):
    key, message, signature = sqisign.simulated_signature(b"text", format, seed=0)

    @settings(max_examples=10)
    @given(damaged(key + signature))
    def check(both):
        assert bool(sqisign.verify(both[:64], message, both[64:])) == (both == key + signature)

    check()


KINDS = [getattr(kinds, name) for name in kinds.__all__ if name.isupper()]


@settings(max_examples=300)
@given(
    st.sampled_from([*KINDS, kinds.list_of(kinds.FP2), kinds.optional(kinds.FP)]),
    values | st.lists(st.lists(hexes, min_size=2, max_size=2), max_size=2),
)
def test_kinds_read_what_they_write(kind, data):
    try:
        value = kind.decode(data, 431)
    except ValueError:
        return
    assume(value is not None)
    assert kind.decode(json.loads(json.dumps(kind.encode(value, 431))), 431) == value


def places(data):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    return [place for key in keys for place in [(data, key), *places(data[key])]]


@pytest.mark.parametrize("name", [name for name in oracle.operations() if name != "sqisign_verify"])
def test_a_damaged_file_of_vectors_gets_an_exit_status(name, tmp_path):
    oracle.write_vectors(
        name, path := tmp_path / "v.json", primes=oracle.operations()[name].primes[1], count=1
    )
    text = path.read_text()

    @settings(max_examples=40)
    @given(st.randoms(use_true_random=True), values | hexes | st.integers(-2, 9))
    def check(rng, value):
        data = json.loads(text)
        holder, key = rng.choice(places(data["testGroups"]) * 9 + places(data))
        holder[key] = value
        path.write_text(json.dumps(data))
        assert main(["check", str(path)]) in (0, 1, 2)

    check()


@given(
    damaged("# a\ncount = 0\nmsg = 00\npk = 00\nsm = 0000\n", "0aG=#[\n\r é"),
    damaged("158\n6 # b\n", "0x-#\n é"),
)
def test_damaged_text_files_get_an_exit_status(tmp_path, records, keys):
    (path := tmp_path / "file").write_text(records)
    assert main(["check", str(path)]) in (1, 2)
    path.write_text(keys)
    assert main(["csidh", "validate", "--parameters=3,5,7", "--coefficient", f"--file={path}"]) in (
        0,
        1,
        2,
    )


@given(damaged("name,m,a,cycles\nx,3,5,212.5\n", '019,.;"e-\n\0 é'))
def test_measurements_are_counts_and_numbers(tmp_path, text):
    (path := tmp_path / "file").write_text(text)
    with suppress(ValueError):
        assert all(c.additions >= 0 and t >= 0 for c, t in cost.read_measurements(path, degree=1))


@given(
    st.lists(st.fractions(max_denominator=9), min_size=4, max_size=4),
    damaged("5*2^248-1", "09^*x-( "),
)
def test_notation(coefficients, prime):
    B = quaternion.standard_order(431).quaternion_algebra()
    x = B([B.base_ring()(str(c)) for c in coefficients])
    assert read_sum(str(x), "ijk") == coefficients
    assert read_sum(f"({x})/3", "ijk") == [c * Fraction(1, 3) for c in coefficients]
    with suppress(ValueError):
        assert pow(3, (p := read_prime(prime)), p) == 3 % p


@given(elements, elements, scalars, scalars)
def test_ladders_compose_and_add(A, x, m, n):
    assume(A**2 != 4)
    P, Q, D = (arith.ladder(A, k, x) for k in (m, n, m - n))
    assert arith.ladder(A, n, P) == arith.ladder(A, m * n, x)
    assert arith.xADD(A, P, Q, D) == arith.ladder(A, m + n, x)
    assert arith.three_point_ladder(A, n, P, Q, D) == arith.ladder(A, m + n * n, x)


@given(st.sampled_from([("alice", 2, 4), ("bob", 3, 3)]), scalars, scalars, elements)
def test_pairings_logarithms_and_isogenies_are_linear(side, a, b, x):
    party, ell, e = side
    (P, Q), n = TOY.basis(party), ell**e
    g = pairing.tate_pairing(P, Q, n)
    assert dlog.discrete_log(pairing.tate_pairing(a * P, b * Q, n), g, n) == a * b % n
    assert pairing.coordinates(a * P + b * Q, (P, Q), n) == (a % n, b % n)
    phi = arith.prime_power_isogeny(F(6), P + b * Q, ell, e)
    assert phi(arith.ladder(F(6), a, x)) == arith.ladder(phi.codomain, a, phi(x))


@given(*[st.lists(st.integers(-3, 3), min_size=3, max_size=3)] * 2)
def test_the_class_group_acts(u, v):
    both = [a + b for a, b in zip(u, v, strict=True)]
    assert csidh.action(csidh.action(0, u, PRIMES), v, PRIMES) == csidh.action(0, both, PRIMES)
    assert csidh.action(0, [-a for a in u], PRIMES) == -csidh.action(0, u, PRIMES)


@given(st.integers(1, 200), st.integers(0, 99))
def test_an_ideal_is_its_two_generators(norm, seed):
    order = quaternion.standard_order(431)
    N, alpha = quaternion.two_element_form(ideal := quaternion.random_ideal(order, norm, seed=seed))
    assert order.left_ideal([b * x for b in order.basis() for x in (N, alpha)]) == ideal
