"""Programs and functions that misbehave, and workers that die."""

import csv
import gc
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from time import sleep
from types import SimpleNamespace

import psutil
import pytest

from experiments import EXPERIMENTS, Settings, run
from isogeny_tools import arith, oracle, validation
from isogeny_tools._sage import changesignal
from isogeny_tools.cli import main
from isogeny_tools.workers import completed, open_executor

PROGRAM = """
import json, os, sys, time
for line in sys.stdin:
    case = json.loads(line)
    p, x = (int(case["input"][key], 16) for key in "px")
    root = pow(x, (p + 1) // 4, p)
    answer = {"id": case["id"], "output": {"root": f"{root:x}" if root * root % p == x else None}}
    if case["id"] == 3:
        exec(sys.argv[1])
    print(json.dumps(answer), flush=True)
"""
FEW = {"primes": 431, "count": 6, "timeout": 3}


def program(misdeed):
    return [sys.executable, "-S", "-c", PROGRAM, misdeed]


@pytest.mark.parametrize(
    ("misdeed", "kind", "reason"),
    [
        ("os.kill(os.getpid(), 11)", "crash", "Segmentation fault"),
        ("sys.exit('no \\x1b[2J luck')", "crash", r"exit status 1, after 'no \x1b[2J luck'"),
        ("time.sleep(999)", "hang", "no line in 3 s"),
        ("os.close(1), os.close(2), time.sleep(999)", "hang", "no line"),
        ("while True: print()", "hang", "no line"),
        ("while True: print('x' * 9999, end='')", "flood", "megabytes"),
        ("while True: os.write(2, bytes(2**16))", "flood", "megabytes"),
        ("print('debug: x =', x)", "nonsense", "debug: x"),
        ("os.write(1, b'\\xff\\xfe\\n')", "nonsense", ""),
        ("print('[' * 10**5)", "nonsense", "nested"),
        ("answer['id'] = 9", "nonsense", "answered case 9"),
        ("answer['output'] = {'root': 5}", "nonsense", "root: expected a string"),
        ("answer['output'] = []", "nonsense", "expected an object"),
        ("answer = {'id': 3, 'error': 'no'}", "refused", "no"),
        ("answer = {'id': 3, 'skip': False}", "nonsense", "expected one of"),
    ],
)
def test_one_bad_case_is_one_finding(misdeed, kind, reason):
    report = oracle.crosscheck("sqrt_fp", program(misdeed), **FEW)
    assert [(f.case.id, f.kind) for f in report.findings] == [(3, kind)]
    assert reason in report.findings[0].reason
    assert (report.passed, "\x1b" in repr(report)) == (5, False)


@pytest.mark.parametrize(
    "habit",
    [
        "print('\\r\\n')",
        "answer.update(error='', skip=False)",
        "print(json.dumps(answer), end=''), sys.exit()",
        "os.write(2, bytes(2**20))",
    ],
)
def test_harmless_habits(habit):
    assert oracle.crosscheck("sqrt_fp", program(habit), **FEW).passed == 6


@pytest.mark.parametrize("misdeed", ["os.abort()", "print('done', flush=True)"])
def test_a_failure_after_an_answer_names_that_case(misdeed):
    answered = f"print(json.dumps(answer), flush=True); {misdeed}; sys.exit(1)"
    command = program(f"if x == 1: {answered}")
    command[3] = PROGRAM.replace('case["id"] == 3', "True")
    report = oracle.crosscheck("sqrt_fp", command, **FEW)
    (finding,) = report.findings
    assert "not alone, but after 431/one/0" in finding.reason
    assert main(shlex.split(report.replay)[1:]) == 1


def test_yes_or_no():
    def ours(p, A):
        return validation.is_supersingular(arith.montgomery_curve(A))

    assert oracle.crosscheck("supersingular", ours, primes=71)
    report = oracle.crosscheck(
        "supersingular", lambda p, A: A**2 == 4 or ours(p, A), replay="7/singular/0"
    )
    assert (report.smallest.kind, report.convention) == ("wrong", None)
    for function, kind in (
        (lambda p, A: (False, ""), "nonsense"),
        (lambda p, A: sys.exit(), "crash"),
    ):
        assert oracle.crosscheck("supersingular", function, count=1).smallest.kind == kind


def test_outputs_are_checked_before_the_run_and_links_are_followed(tmp_path, capsys):
    os.mkfifo(tmp_path / "pipe")
    for path, cause in (("pipe", "not a regular file"), ("no/f.csv", "folder")):
        assert main(["crosscheck", "xdbl", f"--csv={tmp_path}/{path}", "--", "true"]) == 2
        assert cause in capsys.readouterr().err
    (tmp_path / "link").symlink_to(tmp_path / "target")
    oracle.write_vectors("xdbl", tmp_path / "link", count=1)
    assert oracle.check_vectors(tmp_path / "target")


@pytest.mark.parametrize(
    ("jobs", "ending"),
    [(1, signal.SIGTERM), (2, signal.SIGTERM), (2, signal.SIGINT), (2, signal.SIGKILL)],
)
def test_an_ended_command_takes_its_workers_and_programs_along(jobs, ending, tmp_path):
    looping = program(f"open({str(tmp_path / 'asleep')!r}, 'w'); time.sleep(999)")
    words = ["crosscheck", "sqrt_fp", "--timeout=999", f"--jobs={jobs}", "--", *looping]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with psutil.Popen([sys.executable, "-m", "isogeny_tools", *words], **pipes) as command:
        while not (tmp_path / "asleep").exists():
            assert command.poll() is None
            sleep(0.1)
        family = command.children(recursive=True)
        command.send_signal(ending)
        assert command.communicate(timeout=120) == (b"", b"")
    assert family
    _, left = psutil.wait_procs(family, timeout=10)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)


@pytest.fixture
def interrupts_as_in_jupyter():
    with changesignal(signal.SIGINT, signal.default_int_handler):
        yield


def test_functions_that_misbehave(interrupts_as_in_jupyter):
    def function(p, x):
        while x == 0:
            pass
        return {1: "<b>", 430: 1}[int(x)]

    report = oracle.crosscheck("sqrt_fp", function, primes=431, count=4, timeout=0.5)
    assert [finding.kind for finding in report.findings] == ["crash", "hang", "nonsense", "wrong"]
    assert "<b>'" not in report._repr_html_()
    with pytest.raises(AssertionError, match=r"Replay: oracle.crosscheck.'sqrt_fp', function"):
        oracle.assert_agrees("sqrt_fp", function, primes=431, count=1)


def test_command(tmp_path, capsys):
    words = ["crosscheck", "sqrt_fp", "--prime", "431", "--count", "6"]
    assert main([*words, "--", *program("pass"), "--", "--json"]) == 0
    assert capsys.readouterr().out == "sqrt_fp: 6 of 6 cases agree\n"
    assert (
        main([*words, "--json", f"--csv={tmp_path}/f.csv", "--", *program("answer['id'] = 9")]) == 1
    )
    assert json.loads(capsys.readouterr().out)["findings"][0]["kind"] == "nonsense"
    assert len((tmp_path / "f.csv").read_text().splitlines()) == 2
    for rest, cause in (
        ([], "after --"),
        (["--", "echo a; echo b"], "cannot start"),
        (["--prime=15", "--", "x"], "not prime"),
    ):
        assert main([*words, *rest]) == 2
        assert cause in capsys.readouterr().err


def test_no_cell_is_a_formula():
    (case,) = oracle.cases("sqrt_fp", count=1)
    findings = tuple(oracle.Finding(case, "", "crash", text) for text in ("=1+1", " @A1", 'a,"b'))
    rows = csv.reader(oracle.Report("sqrt_fp", 0, 0, findings).to_csv().splitlines())
    assert [row[-1] for row in rows] == ["reason", "'=1+1", "' @A1", 'a,"b']


class Interrupting:
    """A right function, whose 20th call is interrupted."""

    calls = 0

    def __call__(self, p, x):
        self.calls += 1
        if self.calls == 20:
            raise KeyboardInterrupt
        return x.sqrt() if x.is_square() else None


def test_an_interrupted_run_goes_on(tmp_path):
    function, options = (
        Interrupting(),
        {"primes": 431, "count": 40, "journal": tmp_path / "journal"},
    )
    with pytest.raises(ValueError, match="cannot start"):
        oracle.crosscheck("sqrt_fp", ["./mistyped"], **options)
    with pytest.raises(KeyboardInterrupt):
        oracle.crosscheck("sqrt_fp", function, **options)
    with pytest.raises(ValueError, match="not from this run"):
        oracle.crosscheck("sqrt_fp", function, seed=1, **options)
    with pytest.raises(ValueError, match="not from this run"):
        oracle.crosscheck("sqrt_fp", lambda p, x: 5, **options)
    with options["journal"].open("a") as journal:
        journal.write('[2, [["half a line')
    assert oracle.crosscheck("sqrt_fp", function, **options).passed == 40
    assert (function.calls, options["journal"].exists()) == (20 + 24, False)


PLUGIN = """
import os
from isogeny_tools import oracle
from isogeny_tools.oracle.kinds import INTEGER
calls = []

def helper(n):
    calls.append(n)
    if len(calls) == 20 and os.environ["PYTHONHASHSEED"] == "1":
        raise KeyboardInterrupt
    return FACTOR * n * ("b" in {"a", "b", "c", "d", "e"})

kinds = {"inputs": {"n": INTEGER}, "outputs": {"m": INTEGER}, "primes": [7]}
functions = {"reference": lambda p, n: helper(n), "random": lambda p, rng: {"n": rng.randrange(99)}}
OPERATIONS = [oracle.Operation(name="double", summary="", **kinds, **functions)]
"""


def test_a_journal_belongs_to_the_code_of_its_operation(tmp_path):
    def write(factor, hash_seed):
        (tmp_path / "plugin.py").write_text(PLUGIN.replace("FACTOR", factor))
        words = ["vectors", "double", "--plugin=plugin", "--count=40", f"-o{tmp_path}/v.json"]
        environment = {**os.environ, "PYTHONPATH": str(tmp_path), "PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-B", "-m", "isogeny_tools", *words]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    assert write("3", "1").returncode == 130
    assert "the code has changed" in write("2", "2").stderr
    assert write("3", "2").returncode == 0


@pytest.mark.parametrize(
    "edit", ["def helper(x): return x", "LIMIT = 4", "root = made(2)", "root.__defaults__ = (9,)"]
)
def test_a_journal_belongs_to_what_a_function_uses(edit, tmp_path):
    def stop(finding):
        raise KeyboardInterrupt

    cell = {"__name__": "notebook"}
    exec("LIMIT = 3\ndef helper(x): return x * LIMIT", cell)
    exec("def made(n): return lambda p, x, more=0: helper(x) + n + more\nroot = made(1)", cell)
    options = {"primes": 431, "journal": tmp_path / "journal", "progress": stop}
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            oracle.crosscheck("sqrt_fp", cell["root"], **options)
    exec(edit, cell)
    with pytest.raises(ValueError, match="the code has changed"):
        oracle.crosscheck("sqrt_fp", cell["root"], **options)


CLUSTER = """
import sys
from distributed import LocalCluster
if __name__ == "__main__":
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as cluster:
        print(cluster.scheduler_address, cluster.workers[0].pid, flush=True)
        sys.stdin.read()
"""


@pytest.fixture(scope="module")
def cluster():
    """A scheduler with two workers, in a process of its own, since it runs threads."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", CLUSTER], **pipes) as process:
        address, worker = process.stdout.readline().split()
        yield SimpleNamespace(scheduler_address=address, worker=psutil.Process(int(worker)))


@pytest.mark.parametrize("count", [800, pytest.param(10000, marks=pytest.mark.slow)])
def test_workers_change_nothing_even_when_killed(count, cluster, tmp_path):
    path, journal = tmp_path / "keys.json", tmp_path / "keys.json.journal"
    words = ["vectors", "csidh_validate", "--prime=csidh-512", f"--count={count}", "-o", path]

    def written(option, victim=None):
        path.unlink(missing_ok=True)
        with psutil.Popen([sys.executable, "-m", "isogeny_tools", *words, option]) as command:
            while victim and not (journal.exists() and journal.read_bytes().count(b"\n") > 3):
                assert command.poll() is None
                sleep(0.005)
            if victim:
                victim(command).kill()
                assert not path.exists()
        return path.read_bytes() if path.exists() else None

    alone, dask = written("--jobs=1"), f"--scheduler={cluster.scheduler_address}"
    assert json.loads(alone)["numberOfTests"] == count
    assert written("--jobs=2") == written(dask) == alone
    assert written("--jobs=2", lambda command: command.children(recursive=True)[-1]) == alone
    assert written(dask, lambda command: cluster.worker) == alone
    assert written("--jobs=1", lambda command: command) is None
    assert written("--jobs=1") == alone


def test_garbage_is_not_collected_in_the_threads_of_an_executor():
    with ThreadPoolExecutor(1) as threads:
        assert [gc.isenabled() for _ in completed(abs, [(1,)], threads)] == [False]
    assert gc.isenabled()
    with open_executor(jobs=2) as pool:
        assert list(completed(gc.isenabled, [()], pool)) == [(0, True)]


def test_an_error_ends_running_calls_and_leaves_no_thread():
    before = set(threading.enumerate())
    with pytest.raises(ValueError, match="non-negative"), open_executor(jobs=2) as pool:
        list(completed(sleep, [(-1,), *[(999,)] * 20], pool))
    assert set(threading.enumerate()) <= before


def test_crosschecks_and_experiments_take_executors(cluster, tmp_path):
    def results(executor):
        report = oracle.crosscheck(
            "sqrt_fp", program("answer['id'] = 9"), primes=431, executor=executor
        )
        saved = run(EXPERIMENTS["zsp18-counts"], Settings(quick=True), tmp_path, executor=executor)
        return report, saved

    with (
        ThreadPoolExecutor(2) as threads,
        open_executor(scheduler=cluster.scheduler_address) as dask,
    ):
        assert results(None) == results(threads) == results(dask)
        with pytest.raises(TypeError, match="functions that a module defines"):
            oracle.crosscheck("sqrt_fp", lambda p, x: x, executor=threads)
        with pytest.raises(ZeroDivisionError):
            list(completed(divmod, [(1, 0)], dask))


def test_a_task_that_always_kills_its_worker_ends_the_run():
    with open_executor(jobs=2) as pool, pytest.raises(RuntimeError, match="terminated abruptly"):
        list(completed(os._exit, [(1,)], pool))


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)


def test_many_separate_kills_do_not(tmp_path):
    tasks = [(tmp_path / str(n // 10),) for n in range(80)]
    with open_executor(jobs=2) as pool:
        assert sorted(dict(completed(die_once, tasks, pool))) == list(range(80))
