"""Real signatures, their traces, and what must be rejected."""

import json
from random import Random

import pytest

from isogeny_tools import arith, cost, sqisign
from isogeny_tools.cli import main

FILES = {
    "round1_lvl1": "round 1",
    "p248_smart": "p248 smart",
    "p248_compressed_parallel": "p248 compressed parallel",
    "p248_uncompressed": "p248 uncompressed",
    "p248_parallel": "p248 parallel",
}
F = sqisign.P248.field


@pytest.fixture(scope="module")
def signatures(vector_folder):
    return {name: sqisign.read_signatures(vector_folder / f"sqisign/{name}.rsp") for name in FILES}


def written(x):
    if isinstance(x, (int, list)):
        return x if isinstance(x, list) else str(x)
    return [str(c) for c in x.polynomial().padded_list(2)]


def encoded(x):
    return b"".join(int(c).to_bytes(32, "little") for c in x.polynomial().padded_list(2))


def patched(data, offset, new):
    return data[:offset] + new + data[offset + len(new) :]


def flipped(data, bit):
    return patched(data, bit // 8, bytes([data[bit // 8] ^ 1 << bit % 8]))


@pytest.mark.parametrize("name", FILES)
def test_signatures_verify_with_their_traces(name, signatures, vectors):
    traces = vectors("sqisign/traces.json")[name]
    assert len(traces) == 5
    for signed, expected in zip(signatures[name], traces, strict=True):
        result = sqisign.verify(*signed, trace=True)
        assert (bool(result), result.format, result.step) == (True, FILES[name], None)
        blocks = result.trace.blocks
        ours = {key: written(x) for key, x in result.trace.values.items()}
        ours["A_after_block"] = [written(block.codomain) for block in blocks]
        ours["j_after_block"] = [written(arith.j_invariant(block.codomain)) for block in blocks]
        keys = expected["blocks"][0] if "blocks" in expected else ()
        ours["blocks"] = [{key: written(getattr(block, key)) for key in keys} for block in blocks]
        assert {key: ours[key] for key in expected if key != "count"} == {
            key: value for key, value in expected.items() if key != "count"
        }


def test_the_search_and_the_counting_field_change_nothing(signatures):
    signed = signatures["round1_lvl1"][1]
    assert sqisign.verify(*signed, strategy="search", trace=True) == sqisign.verify(
        *signed, trace=True
    )
    signed = signatures["p248_smart"][0]
    counted = sqisign.verify(*signed, trace=True, counts=True)
    assert counted
    assert counted.trace == sqisign.verify(*signed, trace=True).trace
    assert all(cost.APRESSQI.cost(counts) > 1000 for counts in counted.counts.by_phase().values())


def test_altered_signatures(signatures, vectors):
    altered = vectors("sqisign/altered.json")
    assert len(altered) == 22
    for change in altered:
        key, message, signature = signatures[change["file"].removesuffix(".rsp")][change["count"]]
        both, at = signature + message, change["sm_byte_offset"]
        both = patched(both, at, bytes([both[at] ^ change["xor"]]))
        assert not sqisign.verify(key, both[len(signature) :], both[: len(signature)])


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("samples", [3, pytest.param(100, marks=pytest.mark.slow)])
def test_one_changed_bit(name, samples, signatures):
    rng = Random(f"{name} {samples}")
    for part in [0, 1, 2, 2] * samples:
        parts = list(rng.choice(signatures[name]))
        parts[part] = flipped(parts[part], rng.randrange(8 * len(parts[part])))
        assert not sqisign.verify(*parts)


@pytest.mark.parametrize(
    ("length", "offset", "new", "cause"),
    [
        (177, 9, b"\x08", "scalar of block 0 is out of range"),
        (177, 139, b"\x08", "scalar of block 13 is out of range"),
        (177, 140, b"\x02", "swap byte"),
        (177, 157, b"\xff", "r is out of range"),
        (177, 158, b"\x04", "b2 and b3"),
        (177, 168, b"\x08", "s2"),
        (177, 169, (3**36).to_bytes(8, "little"), "s3"),
        (157, 30, b"\x80", "scalar of block 0"),
        (157, 124, b"\x02", "order byte"),
        (285, 0, b"", "alpha1 is 0"),
        (285, 157, b"\x01", "alpha1: the curve is singular"),
        (320, 64, int(sqisign.P248.p).to_bytes(32, "little"), "block 1 is not reduced"),
        (320, 256, b"\x05", "the commitment: the curve is ordinary"),
        (448, 384, b"\x02", "A3: the curve is singular"),
    ],
)
def test_strict_decoding(length, offset, new, cause):
    key = encoded(F.gen()) if length in (157, 285) else bytes(64)
    result = sqisign.verify(key, b"", patched(bytes(length), offset, new))
    assert (bool(result), result.step) == (False, "decoding")
    assert cause in result.reason


@pytest.mark.parametrize(
    ("key", "length", "cause"),
    [
        (bytes(63), 177, "64 bytes, not 63"),
        (bytes(64), 176, "not 176"),
        (b"\xff" * 64, 177, "not reduced"),
        (b"\x02" + bytes(63), 177, "singular"),
        (b"\x05" + bytes(63), 320, "ordinary"),
        (bytes(64), 157, "is 0"),
    ],
)
def test_bad_keys_and_lengths(key, length, cause):
    result = sqisign.verify(key, b"", bytes(length))
    assert not result
    assert cause in result.reason


def test_bad_arguments():
    with pytest.raises(TypeError, match="the message must be bytes"):
        sqisign.verify(bytes(64), "text", bytes(177))
    with pytest.raises(ValueError, match="unknown format"):
        sqisign.verify(bytes(64), b"", bytes(177), "round 2")
    assert "157 bytes" in sqisign.verify(bytes(64), b"", bytes(177), "p248 smart").reason


def test_kernels_of_the_wrong_order_and_backtracking():
    basis = sqisign.find_basis(A := F(6), "unseeded")
    full = sqisign.find_kernel(basis, 1)
    K = arith.xDBL(A, full)
    codomain, back = sqisign.find_isogeny(A, K, arith.ladder(A, 10, basis.Q), e=247)

    def outcome(*kernels, rest=b""):
        signature = b"".join(encoded(R.x()) for R in kernels).ljust(320, b"\0") + rest
        result = sqisign.verify(encoded(A), b"", signature)
        return result.step, result.reason.split(":")[0]

    for wrong in (full, arith.xDBL(A, K), arith.random_point(A, twist=True, seed=1)):
        assert outcome(wrong) == ("block 0", "the kernel point does not have order 2^247")
    assert outcome(K, back) == ("block 1", "backtracking")
    same_start = arith.xDBL(A, sqisign.find_kernel(basis, 3))
    assert outcome(K, same_start, rest=encoded(A) + encoded(codomain)) == (
        "block 1",
        "backtracking",
    )


def test_a_challenge_that_goes_back():
    signatures = [patched(bytes(177), 158, bytes([b2, s2])) for b2, s2 in ((0, 0), (1, 0), (1, 1))]
    reasons = [sqisign.verify(bytes(64), b"", signature).reason for signature in signatures]
    assert sum(reason.startswith("backtracking") for reason in reasons) == 1


def test_command(vector_folder, tmp_path, capsys):
    path, copy = vector_folder / "sqisign/p248_smart.rsp", tmp_path / "copy.rsp"
    assert main(["sqisign", "verify", str(path)]) == 0
    assert "p248 smart, count 4: valid\n5 of 5" in capsys.readouterr().out
    text = path.read_text().replace("sm = 72", "sm = 73").replace("mlen = 66", "mlen = 67")
    copy.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert main(["sqisign", "verify", "--json", str(copy)]) == 1
    records = json.loads(capsys.readouterr().out)["records"]
    assert [record["step"] for record in records] == ["challenge", "decoding", None, None, None]


@pytest.mark.parametrize(
    "text", ["", "count = 0\npk = 00\nmsg = 00", "count = 0\npk = 0g\nmsg =\nsm ="]
)
def test_unreadable_files(text, tmp_path, capsys):
    (path := tmp_path / "bad.rsp").write_text(text)
    assert main(["sqisign", "verify", str(path)]) == 2
    assert "bad.rsp" in capsys.readouterr().err
