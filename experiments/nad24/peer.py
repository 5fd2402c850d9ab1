"""AprèsSQI's Python verifiers, each run in a process of its own, since they keep global state.

As a script it takes a clone, a variant, a prime and a seed, and prints the costs and the time.
"""

import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any

FILE = "BenchmarkVerification/Apres/ApresSQI.py"
_NAMES = {"nist": "NIST", "lwxz": "LWXZ", "unseeded": "APRESnsnp", "seeded": "APRESwsnp"}
_PHASES = {
    "kernel": ("ladder_3pt", "xMULaffs", "xDBLe", "xDBLe_aff"),
    "isogeny": ("four_iso_chain_opt", "four_iso_chain_nist"),
}


def run_peer(folder: Path | None, variant: str, parameters: Any, seed: int) -> dict[str, Any]:
    numbers = parameters.p, parameters.f, *(parameters.challenge.get(ell, 0) for ell in (2, 3))
    command = [sys.executable, "-P", __file__, str(folder), variant, *map(str, (*numbers, seed))]
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    return json.loads(done.stdout.splitlines()[-1])


class _Ledger:
    """Books the peer's own cost to the phase of the function that it is in."""

    def __init__(self, cost: Callable[[], float]) -> None:
        self.costs: Counter[str] = Counter()
        self._cost, self._booked, self._phase = cost, cost(), "basis"

    def switch(self, phase: str) -> None:
        self.costs[self._phase] += round(self._cost() - self._booked)
        self._booked = self._cost()
        if self._phase != "challenge":  # which lasts to the end
            self._phase = phase

    def watch(self, owner: Any, name: str, phase: str) -> None:
        def watched(*arguments: Any, **options: Any) -> Any:
            self.switch(phase)
            result = function(*arguments, **options)
            self.switch("basis")
            return result

        if function := getattr(owner, name, None):
            setattr(owner, name, watched)


def main(folder: str, variant: str, *numbers: str) -> None:
    *sizes, seed = map(int, numbers)
    is_apres = variant not in ("nist", "lwxz")
    sys.path.insert(0, f"{folder}/BenchmarkVerification/{'Apres' if is_apres else 'NISTandLWXZ'}")
    random.seed(seed)
    field, tools = import_module("fp_arith"), import_module("benchmark")
    module, name = (
        import_module("ApresSQI" if is_apres else "SQIsign"),
        _NAMES.get(variant, variant),
    )
    field.update_p(sizes[0])
    verifier = module.ApresSQI_verifier(*sizes) if is_apres else module.Verifier(*sizes, name)
    key = tools.random_walk(verifier, [[6, 0], [1, 0]])
    signature = tools.fake_sig_gen(verifier, key, name)
    ledger = _Ledger(field.get_cost)
    for phase, functions in _PHASES.items():
        for function in functions:
            ledger.watch(module, function, phase)
    for method in ("decompress_and_check_chall", "hash_to_point"):
        ledger.watch(verifier, method, "challenge")
    start = perf_counter()
    verifier.verify("message", signature, key, **({"push": False} if is_apres else {}))
    ms = round(1000 * (perf_counter() - start), 2)
    ledger.switch("challenge")
    json.dump({"ms": ms, "phases": ledger.costs}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
