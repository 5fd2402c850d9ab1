"""What the oracle must catch: the papers' faults, conventions, and faults in the examples."""

import shlex
import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest

from isogeny_tools import arith, csidh, oracle, pairing
from isogeny_tools.cli import main
from tests.printed import PRINTED
from tests.truth import curve

EXAMPLES = Path(__file__).parents[1] / "examples"
MISSED_AT_RANDOM = {"B2", "N2"}


@pytest.mark.parametrize("fault", PRINTED)
def test_the_printed_algorithm_is_caught_and_the_repaired_one_passes(fault):
    operation, algorithm = PRINTED[fault]
    report = oracle.crosscheck(operation, partial(algorithm, True), timeout=100)
    assert report.findings
    assert report.convention is None
    assert report.smallest.case.p < 2**11
    oracle.assert_agrees(operation, partial(algorithm, False), timeout=100)


@pytest.mark.slow
@pytest.mark.parametrize("fault", PRINTED)
def test_what_random_inputs_catch_at_full_size(fault):
    operation, algorithm = PRINTED[fault]
    options = {"primes": "real", "edges": False, "count": 40, "timeout": 100}
    report = oracle.crosscheck(operation, partial(algorithm, True), **options)
    assert bool(report) == (fault in MISSED_AT_RANDOM)


def radix(p):
    return 2 ** (64 * -(-p.nbits() // 64))


def reversed_bytes(x, p):
    return int.from_bytes(int(x).to_bytes((p.nbits() + 7) // 8, "little"), "big")


def inverse_pairing(p, A, ell, e, P, Q):
    return ~pairing.tate_pairing(*(curve(A)(R or 0) for R in (P, Q)), ell**e)


def conjugate_root(p, x):
    return (root := arith.square_root(x)) and root**p


def little_endian_root(p, x):
    return None if (root := arith.square_root(x)) is None else reversed_bytes(root, p)


def montgomery_action(p, primes, A, exponents):
    return csidh.action(A / radix(p), exponents, primes) * radix(p)


def model_of_sike(p, A, degree, K, Q):
    codomain, (X, Z) = oracle.operations()["isogeny_chain"].reference(p, A, degree, K, Q)
    return -codomain, (-X, Z)


@pytest.mark.parametrize(
    ("name", "where", "operation", "function"),
    [
        ("Montgomery factor", "inputs and outputs", "csidh_action", montgomery_action),
        ("Montgomery factor", "its inputs", "xdbl", lambda p, A, P: arith.xDBL(A / radix(p), P)),
        ("byte order", "its outputs", "sqrt_fp", little_endian_root),
        ("conjugate", "its outputs", "sqrt_fp2", conjugate_root),
        (
            "twist",
            "inputs and outputs",
            "csidh_action",
            lambda p, primes, A, exponents: csidh.action(A, [-e for e in exponents], primes),
        ),
        ("inverse pairing", "its outputs", "tate_pairing", inverse_pairing),
        ("sign of A", "its inputs", "ladder", lambda p, A, m, P: arith.ladder(-A, m, P)),
        (
            "sign of A",
            "its outputs",
            "csidh_action",
            lambda p, primes, A, exponents: -csidh.action(A, exponents, primes),
        ),
    ],
)
def test_conventions_are_named(name, where, operation, function):
    report = oracle.crosscheck(operation, function, primes="toy")
    assert (bool(report), report.convention) == (False, name)
    assert report.diagnosis.endswith(where)


def test_strict_mode_sees_another_model():
    assert oracle.crosscheck("isogeny_chain", model_of_sike, primes=431)
    assert (
        oracle.crosscheck("isogeny_chain", model_of_sike, primes=431, strict=True).convention
        == "twist"
    )


def built(name, tmp_path, old="", new=""):
    compiler = ["cc", "-O2"] if name.endswith(".c") else ["rustc", "-O"]
    if shutil.which(compiler[0]) is None:
        pytest.skip(f"{compiler[0]} is not installed")
    text = (EXAMPLES / name).read_text()
    assert old in text
    (source := tmp_path / name).write_text(text.replace(old, new))
    subprocess.run([*compiler, "-o", tmp_path / "the adapter", source], check=True)
    return [tmp_path / "the adapter"]


def test_the_examples_pass(tmp_path):
    program = built("adapter.c", tmp_path)
    assert [
        bool(r := oracle.crosscheck(op, program)) and not r.skipped for op in ("xdbl", "ladder")
    ] == [True] * 2
    program = built("adapter.rs", tmp_path)
    report = oracle.crosscheck("sqrt_fp2", program, primes=["toy", 2**61 - 1, "p434"])
    assert report
    assert report.passed == 3 * report.skipped


def test_a_program_that_reads_little_endian_elements(tmp_path):
    (program,) = built("adapter.c", tmp_path, "end[-1 - i]", "digits ? end[-1 - i] : start[i ^ 1]")
    report = oracle.crosscheck("xdbl", [program])
    assert (report.convention, report.diagnosis.endswith("in its inputs")) == ("byte order", True)


def test_a_fault_in_the_c_example_is_found_shrunk_and_replayed(tmp_path, capsys):
    (program,) = built("adapter.c", tmp_path, "is_zero(P.X) || ", "")
    report = oracle.crosscheck("ladder", [program])
    assert {finding.case.label for finding in report.findings} >= {"origin", "origin_odd"}
    assert report.smallest.case.p == 7
    assert oracle.crosscheck("ladder", [program], primes="real", edges=False)
    assert repr(report).splitlines()[-1] == f"Replay: {report.replay}"
    assert main(shlex.split(report.replay)[1:]) == 1
    assert "0 of 1 cases agree" in capsys.readouterr().out


def test_a_fault_in_the_rust_example_is_found(tmp_path):
    program = built("adapter.rs", tmp_path, "b == 0 && x == 0", "false")
    labels = {finding.case.label for finding in oracle.crosscheck("sqrt_fp2", program).findings}
    assert "real_nonsquare" in labels
    assert oracle.crosscheck("sqrt_fp2", program, primes=2**61 - 1, edges=False)
