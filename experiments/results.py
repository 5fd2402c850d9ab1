"""The file of raw results. docs/experiments.md describes its format."""

import json
import os
import platform
import re
from pathlib import Path
from typing import Any

import gmpy2
import sage.version
from cypari2 import Pari

import isogeny_tools
from experiments.frame import Settings

FORMAT = "isogeny_tools.experiment"
VERSION = 1
_ENTRIES = ("experiment", "seed", "quick", "machine", "software", "complete", "records")

Results = dict[str, Any]


def _processor() -> str:
    # On Linux, platform.processor() gives no model.
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    return model[1] if model else platform.processor()


def new_results(experiment: str, settings: Settings) -> Results:
    return {
        "format": FORMAT,
        "version": VERSION,
        "experiment": experiment,
        "seed": int(settings.seed),
        "quick": settings.quick,
        "machine": {
            "processor": _processor(),
            "cores": os.cpu_count(),
            "system": f"{platform.system()} {platform.machine()}",
        },
        "software": {
            "isogeny_tools": isogeny_tools.__version__,
            "Sage": sage.version.version,
            "Python": platform.python_version(),
            "PARI": ".".join(map(str, Pari().version()[:3])),
            "gmpy2": gmpy2.version(),
        },
        "complete": False,
        "records": [],
    }


def load_results(path: Path | str) -> Results:
    """Read a ``results.json``. Raises ``ValueError`` for another file or a later format."""
    try:
        results = json.loads(Path(path).read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is not JSON: {error}") from None
    if not isinstance(results, dict) or results.get("format") != FORMAT:
        raise ValueError(f"{path} does not hold the results of an experiment")
    if results.get("version") != VERSION:
        raise ValueError(f"{path} has format version {results.get('version')}, not {VERSION}")
    if missing := [key for key in _ENTRIES if key not in results]:
        raise ValueError(f"{path} lacks the entry {missing[0]!r}")
    return results


def replace_file(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that an interruption leaves the old one or the new one."""
    (partial := path.with_suffix(".partial")).write_bytes(content)
    partial.replace(path)


def save_results(results: Results, path: Path) -> None:
    replace_file(path, json.dumps(results, separators=(",", ":")).encode() + b"\n")
