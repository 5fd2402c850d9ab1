"""Each operation: its cases, its comparison, and its files."""

import json
import shutil
import subprocess
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files

import jsonschema
import pytest

from isogeny_tools import arith, oracle
from isogeny_tools.cli import main
from isogeny_tools.oracle import kinds
from tests.truth import curve

OURS = oracle.operations()
SCHEMA = json.loads(files("isogeny_tools.oracle").joinpath("vectors.schema.json").read_text())
#: Of one round of each operation. The suite runs under Sage and passagemath, which must agree.
DIGESTS = {
    "sqrt_fp": "cb8c1c6c3034",
    "sqrt_fp2": "a9714e202ee9",
    "xdbl": "5c5be748b463",
    "xtpl": "67cbe7d7703b",
    "xadd": "b1e489926695",
    "ladder": "85d6f637a791",
    "three_point_ladder": "929c7e20d676",
    "isogeny_step": "f0cb73cf8a92",
    "isogeny_chain": "02a2226f1f1f",
    "supersingular": "0b624712769b",
    "supersingular_j": "3842740ead52",
    "csidh_validate": "41086beb2bf3",
    "csidh_action": "b27f9aec9f0c",
    "torsion_basis": "8d984721e444",
    "x_torsion_basis": "f31fb8ea338c",
    "kernel_polynomial": "1f111b0c8978",
    "tate_pairing": "931b7f8dd4d1",
    "discrete_log": "3557a4a6ee8b",
    "compress": "0dcfe01e1758",
    "decompress": "5a3fd94b3d0b",
    "sqisign_verify": "4d64b487e29d",
    "ideal_to_kernel": "8e28d98954f4",
    "order_to_curve": "348e172c9f90",
}


@pytest.mark.parametrize("name", OURS)
def test_files_fit_the_schema_and_are_the_same_in_every_sage(name, tmp_path):
    operation = replace(OURS[name], rounds=1)
    number = oracle.write_vectors(operation, path := tmp_path / "vectors.json", seed=7)
    jsonschema.validate(data := json.loads(path.read_text()), SCHEMA)
    tests = [test for group in data["testGroups"] for test in group["tests"]]
    assert {test["flags"][0] for test in tests} == set(operation.families())
    assert oracle.check_vectors(path, strict=True).passed == number == len(tests)
    assert [*tmp_path.iterdir()] == [path]
    assert sha256(json.dumps(tests).encode()).hexdigest()[:12] == DIGESTS[name]


def on(A, *points):
    return [curve(A)(P or 0) for P in points]


def by_sage_isogeny(p, A, degree, K, Q):
    phi = curve(A).isogeny(arith.to_sage_point(A, K), algorithm="factored")
    if not Q.is_infinity() and not curve(A).is_x_coord(Q.x()):
        raise NotImplementedError
    model = arith.montgomery_isomorphism(phi.codomain())
    return model.codomain().a2(), model(phi(arith.to_sage_point(A, Q)))


def by_sage_multiple(p, A, m, P):
    if not P.is_infinity() and not curve(A).is_x_coord(P.x()):
        raise NotImplementedError
    return m * arith.to_sage_point(A, P)


def by_sage_x_basis(p, A, n):
    P, Q = curve(A).torsion_basis(n)
    return P[0], Q[0], (P + Q)[0]


def other_generator(p, A, ell, e, R1, R2, flag, t, secret):
    R1, R2 = on(A, R1, R2)
    return 5 * ((t[0] * R1 + R2 if flag else R1 + t[0] * R2) + secret * (t[1] * R1 + t[2] * R2))


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("sqrt_fp2", lambda p, x: x.sqrt() if x.is_square() else None),
        ("ladder", by_sage_multiple),
        ("isogeny_step", by_sage_isogeny),
        ("isogeny_chain", by_sage_isogeny),
        ("supersingular", lambda p, A: A**2 != 4 and curve(A).order() == p + 1),
        ("torsion_basis", lambda p, A, n: curve(A).torsion_basis(n)),
        ("x_torsion_basis", by_sage_x_basis),
        ("tate_pairing", lambda p, A, ell, e, P, Q: on(A, P)[0].tate_pairing(*on(A, Q), ell**e, 2)),
        ("decompress", other_generator),
    ],
)
def test_other_right_answers_pass(name, function):
    oracle.assert_agrees(name, function, primes="toy")


@pytest.mark.parametrize("name", OURS)
def test_the_answer_to_another_case_fails(name):
    operation, answers = OURS[name], []

    def one_behind(**inputs):
        answers.append(operation.reference(**inputs))
        return answers[max(len(answers) - 2, 0)]

    report = oracle.crosscheck(
        operation, one_behind, primes=operation.primes[-2], count=8, edges=False
    )
    assert {finding.kind for finding in report.findings} == {"wrong"}


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("torsion_basis", lambda inputs, P, Q: (P, 3 * P + inputs["n"].prime_factors()[0] * Q)),
        ("x_torsion_basis", lambda inputs, u, v, w: (u, v, u)),
        ("isogeny_chain", lambda inputs, A, R: (A, arith.XPoint(R.X + 1, R.Z + 1))),
        ("decompress", lambda inputs, X, Z: arith.ladder(inputs["A"], inputs["ell"], X / Z)),
        ("xdbl", lambda inputs, X, Z: (0, 0)),
    ],
)
def test_nearly_right_answers_fail(name, spoil):
    def spoiled(**inputs):
        return spoil(inputs, *OURS[name].reference(**inputs))

    assert oracle.crosscheck(name, spoiled, primes="p434", count=4, edges=False).passed == 0


def test_edge_cases_are_what_their_labels_say():
    def inputs(name, label, primes):
        found = [c for c in oracle.cases(name, primes=primes, count=11) if c.label == label]
        return {
            key: kind.decode(found[0].input[key], found[0].p)
            for key, kind in OURS[name].inputs.items()
        }

    key = inputs("csidh_validate", "u_lands_on_origin", "csidh-512")
    assert arith.ladder(key["u"].parent()(key["A"]), 4, key["u"]).x() == 0
    A = inputs("torsion_basis", "real_part_two", 431)["A"]
    assert ((A**2).polynomial()[0], curve(A).order()) == (2, 432**2)
    for p in (823, "p3923"):
        A = inputs("torsion_basis", "list_runs_out", p)["A"]
        xs = [x for k in range(1, 60) if not (x := A.parent()([1, k])).is_square()]
        assert not any(map(curve(A).is_x_coord, xs[:15]))
    verdicts = {
        c.label: c.output["valid"] for c in oracle.cases("sqisign_verify", primes="p248", count=8)
    }
    assert {label for label in verdicts if verdicts[label]} - {"random"} == {"empty_message"}


OPERATIONS = [
    oracle.Operation(
        name="inverse",
        summary='1/x. */ "quotes" ??/',
        inputs={"x": kinds.FP},
        outputs={"y": kinds.FP},
        reference=lambda p, x: pow(int(x), -1, int(p)),
        random=lambda p, rng: {"x": rng.randrange(1, p)},
        edges=[
            oracle.Edge("zero", 'ends */ "here"\n\\ ??/ é', lambda p, rng: {"x": 0}, invalid=True)
        ],
        primes=[13, "p434"],
    )
]


def test_an_operation_of_ones_own(tmp_path, capsys):
    report = oracle.crosscheck(OPERATIONS[0], lambda p, x: x ** (p - 2))
    assert {(finding.kind, finding.case.label) for finding in report.findings} == {
        ("accepted", "zero")
    }
    path, plugin = str(tmp_path / "inverse.json"), f"--plugin={__name__}"
    assert main(["vectors", "inverse", plugin, "-o", path]) == main(["check", path, plugin]) == 0
    assert main(["check", path]) == 2
    assert "unknown operation 'inverse'" in capsys.readouterr().err
    with pytest.raises(ValueError, match="two operations named xdbl"):
        oracle.operations(replace(OPERATIONS[0], name="xdbl"))
    with pytest.raises(ValueError, match="must match"):
        replace(OPERATIONS[0], name="a; b")


@pytest.mark.skipif(shutil.which("cc") is None, reason="cc is not installed")
def test_a_header_compiles_and_its_text_stays_text(tmp_path):
    oracle.write_vectors(OPERATIONS[0], tmp_path / "inverse.h", primes=13)
    oracle.write_vectors("xdbl", tmp_path / "xdbl.h", count=5)
    (tmp_path / "main.c").write_text(
        '#include <stdio.h>\n#include "inverse.h"\n#include "xdbl.h"\nint main(void) {\n'
        '  printf("%s|%d|%s", isogeny_tools_inverse[1].probes, isogeny_tools_inverse[1].valid,\n'
        "         isogeny_tools_xdbl[ISOGENY_TOOLS_XDBL_COUNT - 1].in_P[3]);\n  return 0;\n}\n"
    )
    subprocess.run(
        ["cc", "-std=c99", "-pedantic", "-Wall", "-Werror", "main.c"], cwd=tmp_path, check=True
    )
    printed = subprocess.run([tmp_path / "a.out"], capture_output=True, check=True).stdout.decode()
    *_, last = oracle.cases("xdbl", count=5)
    assert printed == f"{OPERATIONS[0].edges[0].probes}|0|{last.input['P'][1][1]}"


@pytest.fixture
def small_file(tmp_path):
    oracle.write_vectors("sqrt_fp", path := tmp_path / "roots.json", primes=431, count=9)
    return path


def test_answers_in_a_file(small_file, tmp_path):
    lines = [
        json.dumps({"id": c.id, "output": c.output})
        for c in oracle.cases("sqrt_fp", primes=431, count=9)
    ]
    (answers := tmp_path / "answers").write_bytes(
        ("\ufeff" + "\r\n\r\n".join(lines[::-1])).encode()
    )
    assert oracle.check_vectors(small_file, answers=answers).passed == 9
    answers.write_text("\n".join([lines[0], '{"id": 2, "output": {"root": "05"}}', *lines[3:]]))
    findings = oracle.check_vectors(small_file, answers=answers).findings
    assert [(finding.case.id, finding.kind) for finding in findings] == [
        (2, "wrong"),
        (3, "missing"),
    ]
    oracle.write_vectors("sqrt_fp", requests := tmp_path / "requests.jsonl", primes=431, count=9)
    assert oracle.check_vectors(requests, answers=answers).passed == 7
    with pytest.raises(ValueError, match="name the answers with --answers"):
        oracle.check_vectors(answers)
    answers.write_text("\n\n".join([*lines, lines[0]]))
    with pytest.raises(ValueError, match="answers:19: case 1 is answered twice"):
        oracle.check_vectors(small_file, answers=answers)


def test_a_convention_is_named_from_a_file_of_answers(tmp_path):
    oracle.write_vectors("xdbl", path := tmp_path / "xdbl.json", primes=431)
    with (answers := tmp_path / "answers").open("w") as file:
        for case in oracle.cases("xdbl", primes=431):
            A, P = (
                kinds.FP2.decode(case.input["A"], 431),
                kinds.X_POINT.decode(case.input["P"], 431),
            )
            output = {"R": kinds.X_POINT.encode(arith.xDBL(-A, P), 431)}
            print(json.dumps({"id": case.id, "output": output}), file=file)
    assert oracle.check_vectors(path, answers=answers).convention == "sign of A"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "format version is 2,"),
        ('"numberOfTests": 9', '"numberOfTests": 10', "holds 9 tests"),
        ('"tcId": 2', '"tcId": 1', "one tcId"),
        ('{"p": "01af", "x"', '{"p": "0190", "x"', "is not prime"),
        ('{"p": "01af", "x"', '{"p": "' + "f" * 2000 + '", "x"', "limit of 4096 bits"),
        ('"x": "0000"', '"x": "__import__(1)"', "test 2: x: expected a string of hex digits"),
        ('"seed": 0', '"seed": ' + "[" * 40 + "]" * 40, "nested deeper"),
        ('"seed": 0', '"seed": ' + "[" * 10**6, "nested deeper"),
        ("]\n}", "", "roots.json: not plain JSON"),
    ],
    ids=lambda text: text[:20],
)
def test_unreadable_files(old, new, cause, small_file, capsys):
    assert old in (text := small_file.read_text())
    small_file.write_text(text.replace(old, new))
    assert main(["check", str(small_file)]) == 2
    assert cause in capsys.readouterr().err
