import io
import json
import subprocess
import sys

import pytest

from isogeny_tools.cli import main
from isogeny_tools.csidh import CSIDH1024, encode_public_key

VALID, ORDINARY, SINGULAR = (encode_public_key(A).hex() for A in (6, 7, 2))


@pytest.fixture
def validate(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(["csidh", "validate", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def reasons(output):
    return [line.split(": ")[1] for line in output.splitlines()]


def test_arguments(validate):
    status, output, errors = validate(VALID, VALID.upper())
    assert (status, reasons(output), errors) == (0, ["valid", "valid"], "")
    status, output, _ = validate(ORDINARY, SINGULAR, "ff" * 64, VALID)
    assert (status, reasons(output)) == (1, ["ordinary", "singular", "out of range", "valid"])


def test_examples(validate):
    status, output, _ = validate("--examples", "--proof")
    assert (status, reasons(output)) == (0, ["valid"] * 5)
    assert "error at most" not in output


def test_coefficients_and_parameters(validate):
    status, output, _ = validate(
        "--coefficient", "--parameters", "3, 5, 7", 158, "0x9E", "0158", -6
    )
    assert (status, reasons(output)) == (1, ["valid"] * 3 + ["out of range"])
    assert validate("--parameters", "CSIDH-1024", encode_public_key(6, CSIDH1024).hex())[0] == 0


@pytest.mark.parametrize(
    "text",
    [
        f"{VALID}\n{ORDINARY}\n",
        f"\ufeff{VALID}\r\n\r\n{ORDINARY.upper()}",
        f"# keys\r \t{VALID}\u00a0 # first\r{bytes.fromhex(ORDINARY).hex(' ')}\r\r",
    ],
    ids=["clean", "windows", "untidy"],
)
def test_files_and_standard_input(validate, tmp_path, text):
    path = tmp_path / "keys.txt"
    path.write_bytes(text.encode())
    for arguments in (["--file", path], [], ["-"], ["-f", "-"]):
        status, output, _ = validate(*arguments, stdin=text.encode())
        assert (status, reasons(output)) == (1, ["valid", "ordinary"])


def test_json(validate):
    arguments = ("--json", "--seed", 1, "--algorithm", "doliskani", VALID, ORDINARY)
    status, output, _ = validate(*arguments)
    report = json.loads(output)
    assert (status, report["version"], report["all_valid"]) == (1, 1, False)
    good, bad = report["keys"]
    assert (good["valid"], good["reason"], good["key"]) == (True, "valid", VALID)
    assert (bad["valid"], bad["error_bound"], bad["witness"]["A"]) == (False, "0", "7")
    assert len(bad["witness"]["u"]) == 2
    assert validate(*arguments)[1] == output


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ([], b"\r\n", "stdin holds no key"),
        ([], f"{VALID}\n{VALID[:-1]}\n".encode(), "stdin:2: a key has 128 hex digits, not 127"),
        ([], VALID.encode("utf-16"), "not UTF-8"),
        (["keys.txt"], b"", "--file"),
        (["0x" + VALID], b"", "0x could mean"),
        (["158"], b"", "--coefficient"),
        (["--coefficient", "1e5"], b"", "not an integer"),
        (["--file", "no/such/file"], b"", "No such file"),
        (["--file", "."], b"", "directory"),
        (["--parameters", "3,5,11,13", VALID], b"", "no CSIDH prime"),
        (["--parameters", "SIDH", VALID], b"", "unknown parameter set"),
        (["--algorithm", "guess", VALID], b"", "unknown algorithm"),
        (["--parameters=3", "--algorithm=product_tree", "--coefficient", 2, 0], b"", "too small"),
        (["--parameters", "1024", VALID], b"", "256 hex digits"),
        (["--seed", "x"], b"", "--seed"),
        (["--frobnicate"], b"", "unrecognized"),
    ],
)
def test_bad_usage_is_one_line(validate, arguments, stdin, cause):
    status, output, errors = validate(*arguments, stdin=stdin)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_as_a_module():
    command = [sys.executable, "-m", "isogeny_tools", "csidh", "validate"]
    done = subprocess.run(command, input=ORDINARY, capture_output=True, text=True)
    assert (done.returncode, reasons(done.stdout), done.stderr) == (1, ["ordinary"], "")
