"""The command itself: how fast its help comes, and how it grows with a file of vectors."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from matplotlib.figure import Figure

from experiments.frame import Experiment, Record, Settings, Table, figures, require, timed
from experiments.memory import measure_memory, with_our_package

COUNTS, HELP_TARGET = (1000, 10000, 100000), 4
_STARTS = {
    "help": ["-m", "isogeny_tools", "--help"],
    "import": ["-c", "import isogeny_tools.arith"],
}
_JOBS = ("vectors", "check")


def cases(settings: Settings) -> list[Record]:
    return [{"count": count} for count in (0, *((10,) if settings.quick else COUNTS))]


def _start_ms(words: list[str], repeats: int) -> float:
    command, options = [sys.executable, *words], {"check": True, "capture_output": True}
    runs = (
        timed(subprocess.run, command, env=with_our_package(), **options) for _ in range(repeats)
    )
    return median(ms for _, ms in runs)


def measure(case: Record, settings: Settings) -> Record:
    if not case["count"]:
        return {
            name: _start_ms(words, 1 if settings.quick else 9) for name, words in _STARTS.items()
        }
    record: Record = {}
    with TemporaryDirectory() as folder:
        path = f"{folder}/xdbl.json"
        options = ["--prime=p434", f"--count={case['count']}", f"--seed={settings.seed}"]
        for words in (["vectors", "xdbl", *options, "-o", path], ["check", path]):
            memory, ms = timed(measure_memory, "command", [word.encode().hex() for word in words])
            require(memory["accepted"], words[0])
            record[words[0]] = {"ms": ms, "mb": round(memory["total_mb"] - memory["sage_mb"])}
        return {"file_mb": Path(path).stat().st_size / 1e6, **record}


def tables(records: list[Record]) -> list[Table]:
    start, *files = records
    ratio = start["import"] / start["help"]
    verdict = f"{HELP_TARGET}: {'met' if ratio >= HELP_TARGET else 'missed'}"
    rows = [
        [str(r["case"]["count"]), figures(r["file_mb"])]
        + [cell for job in _JOBS for cell in (figures(r[job]["ms"] / 1000), str(r[job]["mb"]))]
        for r in files
    ]
    return [
        Table(
            "Median milliseconds of a new process.",
            ["The help", "Importing Sage", "Times faster", "Target"],
            [[figures(start["help"]), figures(start["import"]), figures(ratio), verdict]],
        ),
        Table(
            "Vectors of xdbl at p434. Seconds include the start of Sage, and memory does not.",
            ["Cases", "File, MB", "vectors, s", "MB", "check, s", "MB"],
            rows,
        ),
    ]


def figure(records: list[Record]) -> Figure:
    drawing, files = Figure(figsize=(6, 3.5), layout="constrained"), records[1:]
    axes = drawing.subplots()
    for job in _JOBS:
        seconds = [record[job]["ms"] / 1000 for record in files]
        axes.loglog([record["case"]["count"] for record in files], seconds, "o-", label=job)
    axes.set(xlabel="cases", ylabel="seconds")
    axes.legend()
    return drawing


EXPERIMENT = Experiment(
    "commands", "The command line, small and large", cases, measure, tables, figure
)
