"""A script: print the peak memory in MB of Sage alone, and after validating the keys on stdin.

It runs in a new process, and imports nothing of the experiments, so that nothing else is counted.
"""

import json
import re
import resource
import sys
from importlib import import_module
from pathlib import Path


def _peak() -> float:
    if sys.platform == "linux":
        # Linux lets ru_maxrss start from the size of the parent process, which would hide ours.
        status = Path("/proc/self/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def main() -> None:
    try:
        import_module("sage.all")
    except ImportError:
        import_module("sage.all__sagemath_schemes")
    sage_alone = _peak()
    from isogeny_tools.validation import validate_csidh_key

    keys = [bytes.fromhex(line) for line in sys.stdin]
    valid = sum(bool(validate_csidh_key(key, proof=p)) for key in keys for p in (False, True))
    json.dump({"sage_mb": sage_alone, "total_mb": _peak(), "accepted": valid}, sys.stdout)


if __name__ == "__main__":
    main()
