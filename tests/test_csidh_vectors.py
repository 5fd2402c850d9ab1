"""Output of the CSIDH reference code and of CIRCL."""

import pytest

from isogeny_tools.csidh import (
    CSIDH512,
    CSIDH1024,
    decode_private_key,
    decode_public_key,
    encode_private_key,
    encode_public_key,
    public_key,
    shared_secret,
)
from isogeny_tools.validation import ALGORITHMS, validate_csidh_key


@pytest.fixture(params=[CSIDH512, CSIDH1024], ids=lambda parameters: parameters.name)
def reference(request, vectors):
    return request.param, vectors(f"csidh/csidh{8 * request.param.public_key_bytes}.json")


def test_parameters(reference):
    parameters, data = reference
    assert (parameters.p, list(parameters.primes)) == (int(data["p"]), data["primes"])
    assert parameters.max_exponent == data["max_exponent"]


def test_public_keys(reference):
    parameters, data = reference
    parties = [exchange[name] for exchange in data["exchanges"] for name in ("alice", "bob")]
    for record in data["actions_from_base"] + parties:
        private, public = (bytes.fromhex(record[name]) for name in ("private_hex", "public_hex"))
        assert list(decode_private_key(private, parameters)) == record["exponents"]
        assert encode_private_key(record["exponents"], parameters) == private
        A = public_key(private, parameters)
        assert A == int(record["public_A"]) == decode_public_key(public, parameters)
        assert encode_public_key(A, parameters) == public


def test_shared_secrets(reference):
    parameters, data = reference
    for exchange in data["exchanges"]:
        for own, other in [("alice", "bob"), ("bob", "alice")]:
            public = bytes.fromhex(exchange[other]["public_hex"])
            secret = shared_secret(exchange[own]["exponents"], public, parameters)
            assert secret == int(exchange["shared_A"])
            assert encode_public_key(secret, parameters).hex() == exchange["shared_hex"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_verdicts(reference, algorithm):
    parameters, data = reference
    for record in data["validation"]:
        key = bytes.fromhex(record["public_hex"])
        if record["A"] is None:
            expected = "out of range"
        elif int(record["A"]) in (2, parameters.p - 2):
            expected = "singular"
        else:
            expected = "valid" if record["valid"] else "ordinary"
        verdict = validate_csidh_key(key, parameters, algorithm=algorithm, seed=1)
        assert (bool(verdict), verdict.reason) == (record["valid"], expected), record["kind"]


def circl_status(record):
    private, own, other = (bytes.fromhex(record[name]) for name in ("Pr1", "Pk1", "Pk2"))
    if encode_public_key(public_key(private)) != own:
        return "invalid_public_key1"
    if not validate_csidh_key(other):
        return "invalid_public_key2"
    if encode_public_key(shared_secret(private, other)).hex() != record["Ss"]:
        return "invalid_shared_secret"
    return "valid"


def test_circl(vectors):
    records = vectors("csidh/circl_excerpt.json")["Vectors"]
    assert len(records) == 12
    assert [circl_status(record) for record in records] == [record["status"] for record in records]
