"""The peak memory in MB of Sage alone, and after one of our jobs.

It runs in a new process, and imports nothing of the experiments, so that nothing else is counted.
"""

import json
import os
import re
import resource
import subprocess
import sys
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path

import isogeny_tools


def _peak() -> float:
    if sys.platform == "linux":
        # Linux lets ru_maxrss start from the size of the parent process, which would hide ours.
        status = Path("/proc/self/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def _csidh(keys: list[bytes]) -> int:
    from isogeny_tools.validation import validate_csidh_key

    return sum(bool(validate_csidh_key(key, proof=p)) for key in keys for p in (False, True))


def _sqisign(inputs: list[bytes]) -> int:
    from isogeny_tools.sqisign import verify

    key, message, signature = inputs
    return int(bool(verify(key, message, signature)))


def _command(words: list[bytes]) -> int:
    from isogeny_tools.cli import main

    with redirect_stdout(StringIO()):
        return int(main([word.decode() for word in words]) == 0)


def with_our_package() -> dict[str, str]:
    """Return an environment in which a new Python imports this very package."""
    return {**os.environ, "PYTHONPATH": str(Path(isogeny_tools.__file__).parents[1])}


def measure_memory(job: str, inputs: list[str]) -> dict[str, float]:
    """Run the job "csidh", "sqisign" or "command" on byte strings in hex."""
    environment = with_our_package()
    command, text = [sys.executable, "-P", __file__, job], json.dumps(inputs).encode()
    done = subprocess.run(command, input=text, env=environment, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def main() -> None:
    try:
        import_module("sage.all")
    except ImportError:
        import_module("sage.all__sagemath_schemes")
    sage_alone = _peak()
    job = {"csidh": _csidh, "sqisign": _sqisign, "command": _command}[sys.argv[1]]
    accepted = job([*map(bytes.fromhex, json.load(sys.stdin))])
    json.dump({"sage_mb": sage_alone, "total_mb": _peak(), "accepted": accepted}, sys.stdout)


if __name__ == "__main__":
    main()
