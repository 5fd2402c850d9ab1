"""SIKE and release 1.1.0 against the output of their C libraries, and the check command."""

import json
import os
from hashlib import shake_256
from pathlib import Path
from random import Random

import pytest

from isogeny_tools.cli import main
from isogeny_tools.sidh import (
    P751_ZSP,
    SIKE,
    compress,
    decode_key,
    encode_key,
    public_key,
    shared_secret,
)

NAMES = [f"SIKEp{bits}{end}" for bits in (434, 503, 610, 751) for end in ("", "_compressed")]


def outside_file(name):
    return Path(os.environ["ISOGENY_TOOLS_VECTORS"]) / "sike" / f"{name}.rsp"


def records_of(path):
    blocks = path.read_text().split("count = ")[1:]
    pairs = ([line.split(" = ") for line in block.strip().splitlines()[1:]] for block in blocks)
    return [{name: bytes.fromhex(value) for name, value in block} for block in pairs]


def text_of(*records):
    return "# SIKE\n\n" + "".join(
        f"count = {count}\n"
        + "".join(f"{k} = {v.hex().upper()}\n" for k, v in record.items())
        + "\n"
        for count, record in enumerate(records)
    )


@pytest.fixture(scope="module", params=NAMES[:2])
def own(request):
    sike = SIKE(request.param)
    pk, sk = sike.generate_key_pair(seed=1)
    ct, ss = sike.encapsulate(pk, seed=1)
    return sike, {"pk": pk, "sk": sk, "ct": ct, "ss": ss}


def check(text, tmp_path, *options):
    (path := tmp_path / "answers.rsp").write_bytes(
        text if isinstance(text, bytes) else text.encode()
    )
    return main(["check", str(path), *options])


@pytest.mark.parametrize("name", NAMES)
def test_known_answers(name, vectors):
    sike = SIKE(name)
    derived = vectors("sike/derived.json")[name[4:8]][
        "compressed" if sike.compressed else "uncompressed"
    ]
    scalars = 4 * ((sike.parameters.e2 + 7) // 8) * sike.compressed
    for record, values in zip(records_of(outside_file(name)), derived, strict=True):
        message = bytes.fromhex(values["m"])
        assert sike.key_pair_of(record["sk"]) == (record["pk"], record["sk"])
        assert sike.decrypt(record["sk"], record["ct"]) == message
        assert sike.decapsulate(record["sk"], record["ct"]) == record["ss"]
        ct, ss = sike.encapsulate(record["pk"], message=message)
        assert ct[scalars:] == record["ct"][scalars:]
        assert (ct == record["ct"]) == (ss == record["ss"])


def test_release_1_1_0(vectors):
    data = vectors("sike/sidh_p751_release_1.1.0.json")
    for exchange in data["vectors"]:
        j = P751_ZSP.field([*map(int, exchange["shared_j"])])
        for party, other in (("alice", "bob"), ("bob", "alice")):
            sent, secret = exchange[party], int(exchange[other]["secret"])
            small = compress(key := public_key(int(sent["secret"]), P751_ZSP, party))
            assert encode_key(key, "release 1.1.0").hex() == sent["public_hex"]
            encoded = bytes.fromhex(sent["compressed_hex"]) + bytes(sent["hints"])
            assert encode_key(small, "release 1.1.0", hints=True) == encoded
            assert decode_key(encoded[:336], P751_ZSP, party, "release 1.1.0") == small
            assert shared_secret(secret, small) == j


@pytest.mark.parametrize("name", NAMES[:2])
def test_the_command_on_known_answers(name, vectors, capsys):
    assert main(["check", str(outside_file(name))]) == 0
    last = capsys.readouterr().out.splitlines()[-1]
    assert last.startswith("5 of 5 records agree")
    assert ("common sign" in last) == name.endswith("compressed")


@pytest.mark.parametrize("sample", [5, pytest.param(999, marks=pytest.mark.slow)])
def test_one_changed_byte_is_reported(own, sample, tmp_path, capsys):
    rng, changed, fields = Random(0), [], []
    for name, value in own[1].items():
        places = range(16 if name == "sk" else 0, len(value))
        for at in {places[0], places[-1], *rng.sample(places, min(sample, len(places)))}:
            byte = bytes([value[at] ^ rng.choice([1, 0x80, rng.randrange(1, 256)])])
            changed.append(own[1] | {name: value[:at] + byte + value[at + 1 :]})
            fields.append(name)
    changed += [own[1] | {"ct": own[1]["ct"][:-1]}, own[1]]
    assert check(text_of(*changed), tmp_path, "--json") == 1
    reported = json.loads(capsys.readouterr().out)["records"]
    assert [record["field"] for record in reported] == [*fields, "ct", None]


def test_a_wrong_ciphertext_gives_the_rejection_secret(own):
    sike, record = own
    ct = record["ct"][:-1] + bytes([record["ct"][-1] ^ 1])
    assert sike.decapsulate(record["sk"], ct) == shake_256(record["sk"][:16] + ct).digest(16)
    with pytest.raises(ValueError, match="wrong length"):
        sike.decapsulate(record["sk"], ct[1:])


def test_files_as_people_save_them(own, tmp_path):
    text = text_of(own[1])
    for saved in ("\ufeff" + text.replace("\n", " \r\n"), text.lower().replace(" = ", "=").strip()):
        assert check(saved, tmp_path) == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing\n", "holds no record"),
        ("count = 0\npk = 00\n", "has no sk"),
        ("count = 0\npk = 0G\n", "not whole bytes"),
        ("count = 0\npk = 00\n11\n", "on one line"),
        ("count = 0\npk = 00\npk = 00\n", "twice"),
        ("pk = 00\n", "must begin the record"),
        ("count = 0\npk = 00\nsk = 00\nct = 00\nss = 00\n", "no parameter set"),
        ("count = 0\n".encode("utf-16"), "not UTF-8"),
    ],
)
def test_unreadable_files(text, cause, tmp_path, capsys):
    assert check(text, tmp_path) == 2
    assert cause in capsys.readouterr().err
