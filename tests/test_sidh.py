import pickle
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from isogeny_tools._sage import Integer
from isogeny_tools.pairing import coordinates
from isogeny_tools.sidh import (
    FORMATS,
    P434,
    P964,
    PublicKey,
    SIDHParameters,
    compress,
    decode_key,
    decompress,
    encode_key,
    generate_key_pair,
    public_key,
    shared_kernel,
    shared_secret,
)
from isogeny_tools.torsion import entangled_basis, ternary_basis
from tests.truth import curve, multiples, x_of

TOY = SIDHParameters(4, 3)
OTHER = {"alice": "bob", "bob": "alice"}


def quotient(E, *points):
    return E.isogeny(list(points), algorithm="factored").codomain().j_invariant()


def layouts(key):
    return [
        (f, hints) for f in FORMATS for hints in (False, True) if (f, key.party) != ("sike", "bob")
    ]


@pytest.mark.parametrize("bases", ["sike", "zsp"])
@pytest.mark.parametrize("exponents", [(2, 1), (3, 1), (2, 3), (3, 2), (4, 3), (2, 2, 5)])
@pytest.mark.parametrize("party", OTHER)
def test_every_secret(exponents, bases, party):
    parameters = SIDHParameters(*exponents, bases=bases)
    (P, Q), (R, S) = parameters.basis(party), parameters.basis(OTHER[party])
    for secret in range(P.order()):
        key = public_key(secret, parameters, party)
        small = compress(key)
        assert curve(key.A).j_invariant() == quotient(parameters.curve, P + secret * Q)
        assert small == compress(key, algorithm="five pairings") == compress(key, window=2)
        assert small == compress(restored := decompress(small))
        basis = (ternary_basis if party == "alice" else entangled_basis)(key.A)
        (a0, b0), (a1, b1) = (coordinates(T, basis) for T in key.points())
        unit, rest = (b0, (a0, a1, b1)) if small.flag else (a0, (b0, a1, b1))
        assert tuple(t * unit % R.order() for t in small.scalars) == rest
        for format, hints in layouts(key):
            data = encode_key(small, format, hints=hints)
            assert (
                decode_key(data, parameters, party, format, compressed=True, hints=hints) == small
            )
            assert (
                decode_key(encode_key(key, format), parameters, party, format, compressed=False)
                == key
            )
        for other in range(R.order()):
            j = shared_secret(other, key, validate=False)
            assert j == shared_secret(other, small, validate=False, check="none")
        assert j == shared_secret(other, restored) == shared_secret(other, small)
        assert j == quotient(parameters.curve, P + secret * Q, R + other * S)


def test_an_even_leading_coefficient():
    F = TOY.field
    s, E = F.gen(), curve(F(375))
    S, T = E(257 * s + 405, 251 * s + 146), E(187 * s + 381, 275 * s + 116)
    basis = E(30 * s + 136, 197 * s + 146), E(398 * s + 300, 388 * s + 155)
    assert [coordinates(R, basis, 16) for R in (S, T)] == [(8, 5), (5, 2)]
    flags = set()
    for P, Q, secret in ((S, T, 3), (T, S, 11), (S + T, T, 2)):
        key = PublicKey(TOY, "bob", (P.x(), Q.x(), (P - Q).x()))
        flags.add((small := compress(key)).flag)
        assert shared_secret(secret, key) == shared_secret(secret, small) == 389 * s + 141
        assert shared_kernel(secret, small) in [*map(x_of, multiples(S + 3 * T))]
    assert flags == {0, 1}


@pytest.mark.parametrize(
    ("parameters", "count"),
    [(P434, 4), (P964, 1), pytest.param(P434, 1000, marks=pytest.mark.slow)],
)
def test_round_trips(parameters, count):
    for seed in range(count):
        pairs = [generate_key_pair(parameters, party, seed=Integer(seed)) for party in OTHER]
        expected = shared_secret(pairs[0][0], pairs[1][1], validate=False)
        for (secret, _), (_, key) in zip(pairs, pairs[::-1], strict=True):
            format, hints = Random(seed).choice(layouts(key))
            data = encode_key(small := compress(key), format, hints=hints)
            assert decode_key(data, parameters, key.party, format) == small
            assert shared_secret(secret, decompress(small) if seed % 2 else small) == expected
    assert pickle.loads(pickle.dumps((key, small))) == (key, small)


@pytest.mark.parametrize("party", OTHER)
def test_a_changed_bit_is_refused_or_is_another_valid_key(party):
    key = public_key(7, TOY, party)
    for sent, compressed in ((key, False), (compress(key), True)):
        for format, hints in layouts(key):
            data, accepted = encode_key(sent, format, hints=hints), []
            for bit in Random(0).sample(range(8 * len(data)), 32):
                changed = (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")
                with suppress(ValueError):
                    read = decode_key(
                        changed, TOY, party, format, compressed=compressed, hints=hints
                    )
                    accepted.append(
                        (changed, read, (decompress(read) if compressed else read).points())
                    )
            assert len(accepted) < 20
            for changed, read, (P, Q) in accepted:
                assert encode_key(read, format, hints=hints) == changed
                assert (
                    P.weil_pairing(Q, P.order()).multiplicative_order() == key.points()[0].order()
                )
                assert P.curve().order() == 432**2


def test_bad_input_names_its_cause():
    F, key = TOY.field, public_key(7, TOY, "bob")
    small, (P, Q), alice = compress(key), key.points(), compress(public_key(7, TOY, "alice"))

    def of(P, Q):
        return PublicKey(TOY, "bob", (P.x(), Q.x(), (P - Q).x()))

    for call, error, cause in [
        (lambda: SIDHParameters(4, 2), ValueError, "not prime"),
        (lambda: SIDHParameters(1, 1), ValueError, "e2 > 1"),
        (lambda: SIDHParameters(2, 3, bases="sike compressed"), ValueError, "e2 > 2"),
        (lambda: public_key(1, "p999", "bob"), ValueError, "unknown parameter set"),
        (lambda: public_key(1, TOY, "eve"), ValueError, "unknown party"),
        (lambda: public_key(27, TOY, "bob"), ValueError, "out of range"),
        (lambda: shared_secret(-1, key), ValueError, "out of range"),
        (lambda: shared_secret(1, b"key"), TypeError, "decode_key"),
        (lambda: compress(of(2 * P, Q)), ValueError, r"order 2\^4"),
        (lambda: compress(of(P, 3 * P)), ValueError, "dependent"),
        (lambda: compress(replace(key, party="alice")), ValueError, r"order 3\^3"),
        (lambda: compress(PublicKey(TOY, "bob", (1, 2, 3))), ValueError, "ordinary"),
        (lambda: compress(PublicKey(TOY, "bob", (1, 1, 1))), ValueError, "singular"),
        (lambda: PublicKey(TOY, "bob", (1, 0, 3)), ValueError, "none is 0"),
        (lambda: compress(small), TypeError, "PublicKey"),
        (lambda: decompress(replace(small, A=F(1))), ValueError, "ordinary"),
        (lambda: decompress(replace(small, A=F(-2))), ValueError, "singular"),
        (
            lambda: decompress(replace(small, hints=(1 - small.hints[0], 1))),
            ValueError,
            "quadraticity",
        ),
        (lambda: decompress(replace(alice, hints=alice.hints[::-1])), ValueError, "wrong hint"),
        (lambda: replace(small, hints=(0, 10**9)), ValueError, "a counter is from"),
        (
            lambda: encode_key(
                replace(small, hints=(1 - small.hints[0], small.hints[1])), hints=True
            ),
            ValueError,
            "lacks",
        ),
        (lambda: replace(small, scalars=(0, 0, 16)), ValueError, "scalar is out of range"),
        (lambda: replace(small, scalars=(0, 2, 2)), ValueError, "dependent"),
        (lambda: replace(small, scalars=(1, 0, 1), flag=1), ValueError, "wrong flag"),
        (lambda: encode_key(small, "sike"), ValueError, "inside a ciphertext"),
        (lambda: decode_key(bytes(100), P434, "bob"), ValueError, "wrong length"),
        (lambda: decode_key(b"\xff" * 330, P434, "bob", "sike"), ValueError, "coordinate is out"),
        (lambda: decode_key("00", P434, "bob"), TypeError, "must be bytes"),
    ]:
        with pytest.raises(error, match=cause):
            call()
