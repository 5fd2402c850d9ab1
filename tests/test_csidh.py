import dataclasses
import pickle
from importlib.resources import files
from itertools import product

import pytest
from sage.modules.free_module_element import vector

from isogeny_tools._sage import GF, Integer
from isogeny_tools.arith import Fp2
from isogeny_tools.csidh import (
    CSIDH512,
    CSIDH1024,
    CSIDHParameters,
    action,
    decode_private_key,
    decode_public_key,
    encode_private_key,
    encode_public_key,
    generate_key_pair,
    public_key,
    shared_secret,
)
from isogeny_tools.parameters import as_csidh_parameters
from isogeny_tools.validation import ALGORITHMS, validate_csidh_key
from tests.truth import curve, supersingular_coefficients

TOY = [3, 5, 7]
TOY_KEYS = {
    sign * A % 419
    for A in (0, 6, 9, 15, 29, 40, 51, 75, 124, 144, 158, 174, 191, 199)
    for sign in (1, -1)
}


def test_parameters_are_frozen_values():
    assert CSIDH512.p.is_prime(proof=True)
    assert [(len(s.primes), s.p.nbits()) for s in (CSIDH512, CSIDH1024)] == [(74, 511), (130, 1020)]
    assert CSIDHParameters(CSIDH512.primes) == CSIDH512 == pickle.loads(pickle.dumps(CSIDH512))
    assert len({CSIDHParameters(TOY), CSIDHParameters(map(Integer, TOY))}) == 1
    assert as_csidh_parameters("csidh1024") is CSIDH1024
    with pytest.raises(dataclasses.FrozenInstanceError):
        CSIDH512.max_exponent = 1


@pytest.mark.parametrize("primes", [[3], [41], [3, 11], TOY, CSIDH512.primes])
def test_default_exponent_range_is_the_least_that_suffices(primes):
    parameters = CSIDHParameters(primes)
    m, n = parameters.max_exponent, len(primes)
    assert (2 * m - 1) ** (2 * n) < parameters.p <= (2 * m + 1) ** (2 * n)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_all_keys_at_419(algorithm):
    reasons = {
        A: validate_csidh_key(A, TOY, algorithm=algorithm, seed=1).reason for A in range(419)
    }
    assert (
        {A for A in reasons if reasons[A] == "valid"} == TOY_KEYS == supersingular_coefficients(419)
    )
    assert [A for A in reasons if reasons[A] == "singular"] == [2, 417]
    assert list(reasons.values()).count("ordinary") == 419 - 27 - 2


def test_forms_of_a_key():
    data = encode_public_key(158, TOY)
    assert int.from_bytes(data, "little") == 158 * 2**64 % 419
    for key in (158, Integer(158), GF(419)(158), Fp2(419)(158), data, bytearray(data)):
        assert validate_csidh_key(key, TOY).reason == "valid"
        assert action(key, [-1, 0, 0], TOY) == 0
    for key in (-6, 419, 419 + 158, Fp2(419).gen(), (419).to_bytes(8, "little")):
        verdict = validate_csidh_key(key, TOY)
        assert (bool(verdict), verdict.reason) == (False, "out of range")


def test_verdicts_at_full_size():
    quick, proved = validate_csidh_key(6), validate_csidh_key(6, proof=True)
    assert 0 < quick.error_bound < 2**-128
    assert proved.error_bound == 0
    assert proved.witness["N"] ** 2 > 16 * CSIDH512.p
    assert vars(pickle.loads(pickle.dumps(proved))) == vars(proved)
    assert proved == quick != validate_csidh_key(7)
    assert validate_csidh_key(GF(CSIDH512.p)(6))
    assert validate_csidh_key(6, CSIDH1024)


@pytest.mark.parametrize(
    ("exponents", "expected"),
    [
        ((0, 0, 0), 0),
        ((1, 0, 0), 158),
        ((-1, 0, 0), 261),
        ((0, 1, 0), 199),
        ((0, 0, 1), 75),
        ((1, 1, 1), 6),
        ((2, 0, -1), 51),
    ],
)
def test_known_actions(exponents, expected):
    A = action(0, exponents, TOY)
    assert (A, A.parent()) == (expected, GF(419))
    assert action(0, vector(exponents), vector(TOY)) == expected
    assert action(Integer(0), map(Integer, exponents[::-1]), TOY[::-1]) == expected


@pytest.mark.parametrize("primes", [[3], [5], [3, 5], TOY])
def test_single_steps_agree_with_sages_isogenies(primes):
    p = CSIDHParameters(primes).p
    for A, (index, ell) in product(supersingular_coefficients(p), enumerate(primes)):
        E = curve(GF(p)(A))
        K = next(K for P in E.points() if (K := (p + 1) // ell * P))
        step = [int(k == index) for k in range(len(primes))]
        B = action(A, step, primes, seed=A)
        assert curve(B).is_isomorphic(E.isogeny(K).codomain())
        assert action(B, [-e for e in step], primes) == A


def test_class_group_of_order_27():
    assert action(0, [27, 0, 0], TOY) == 0
    assert {action(0, [e, 0, 0], TOY) for e in range(27)} == TOY_KEYS


def test_key_exchange_and_the_bundled_keys():
    (a, A), (b, B) = (generate_key_pair(seed=seed) for seed in (1, Integer(2)))
    assert set(a + b) == set(range(-5, 6))
    assert shared_secret(a, B) == shared_secret(encode_private_key(b), encode_public_key(A))
    bundled = files("isogeny_tools.cli").joinpath("csidh512_keys.txt").read_text().splitlines()
    assert bundled[1:3] == [encode_public_key(key).hex() for key in (A, B)]
    assert generate_key_pair()[0] != generate_key_pair()[0]


def test_encodings_round_trip():
    assert CSIDHParameters(CSIDH1024.primes).max_exponent == 7
    for exponents in product((-8, -1, 0, 7), repeat=3):
        assert decode_private_key(encode_private_key(exponents, TOY), TOY) == exponents
    assert all(decode_public_key(encode_public_key(A, TOY), TOY) == A for A in range(419))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: validate_csidh_key(bytes(63)), ValueError, "64 bytes, not 63"),
        (lambda: validate_csidh_key(bytes(64), CSIDH1024), ValueError, "128 bytes"),
        (lambda: validate_csidh_key("00" * 64), TypeError, "fromhex"),
        (lambda: validate_csidh_key(6.0), TypeError, "float"),
        (lambda: validate_csidh_key(GF(419)(0)), ValueError, "another characteristic"),
        (lambda: validate_csidh_key(0, [3, 5, 11, 13]), ValueError, "no CSIDH prime"),
        (lambda: validate_csidh_key(0, [3, 3, 5]), ValueError, "repeated"),
        (lambda: validate_csidh_key(0, [2, 3]), ValueError, "2 is not an odd prime"),
        (lambda: validate_csidh_key(0, [15, 7]), ValueError, "15 is not an odd prime"),
        (lambda: validate_csidh_key(0, []), ValueError, "empty"),
        (lambda: validate_csidh_key(0, 419), TypeError, "primes must be a list"),
        (lambda: validate_csidh_key(0, "CSIDH-2048"), ValueError, "unknown parameter set"),
        (lambda: CSIDHParameters(TOY, max_exponent=0), ValueError, "positive"),
        (lambda: action(1, [0, 0, 0], TOY), ValueError, "ordinary"),
        (lambda: action(2, [1, 0, 0], TOY), ValueError, "singular"),
        (lambda: shared_secret([1, 0, 0], 419, TOY), ValueError, "out of range"),
        (lambda: action(0, [1, 0], TOY), ValueError, "3 exponents, not 2"),
        (lambda: action(0, [1, 0, 0.5], TOY), TypeError, "exponent"),
        (lambda: action(0, b"\x01\x00\x00", TOY), TypeError, "list of integers"),
        (lambda: action(0, {1, 0, -1}, TOY), TypeError, "not set"),
        (lambda: validate_csidh_key(Integer(12) / 2), TypeError, "integer, a field element or"),
        (lambda: action(0, [0, 0, 1], TOY, max_degree=5), ValueError, "limit"),
        (lambda: public_key(bytes(36)), ValueError, "37 bytes"),
        (lambda: encode_private_key([8, 0, 0], TOY), ValueError, "does not fit"),
        (lambda: decode_private_key(b"\x00\x01", TOY), ValueError, "beyond the last prime"),
        (lambda: decode_public_key(b"\xff" * 64), ValueError, "out of range"),
        (lambda: decode_public_key(6), TypeError, "bytes"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
