"""The CPU time from an ideal to its curve, in a new process with empty caches."""

import signal
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from gmpy2 import next_prime

from experiments.ccp24 import peers
from experiments.ccp24.isolation import cpu_ms, in_new_process, peak_megabytes
from experiments.frame import Record, Settings
from isogeny_tools.deuring import DeuringContext, curve_from_ideal
from isogeny_tools.quaternion import random_ideal, standard_order

_WARM_UP_PRIME = 431


@dataclass(frozen=True)
class Instance:
    p: int
    seed: int

    def ideal(self, index: int = 0) -> Any:
        """Return an ideal of prime norm about p^2, whose class is close to uniform."""
        rng = Random(f"{self} {index}")
        norm = int(next_prime(rng.getrandbits(2 * self.p.bit_length() + 32)))
        return random_ideal(standard_order(self.p), norm, seed=rng.getrandbits(64))


def invariant_of(E: Any) -> list[str]:
    """Name the j-invariant up to conjugation, in any model of the field."""
    return [hex(int(c)) for c in (E.j_invariant().trace(), E.j_invariant().norm())]


def cpu_timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    start = cpu_ms()
    return function(*arguments, **options), round(cpu_ms() - start, 1)


class _CapReached(BaseException):
    """Nothing in a peer catches this."""


def _under_cap(call: Callable[[], Any], cap_s: int) -> Record:
    start = cpu_ms()

    def check(*_: Any) -> None:
        if cpu_ms() - start > 1000 * cap_s:
            raise _CapReached  # and again at the next tick, if Python has to ignore it

    signal.signal(signal.SIGPROF, check)  # not SIGALRM, which Sage's @parallel cancels
    signal.setitimer(signal.ITIMER_PROF, 0.2, 0.2)
    try:
        E, ms = cpu_timed(call)
    except _CapReached:
        return {"ms": None, "cap_s": cap_s, "j": None}
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return {"ms": ms, "cap_s": cap_s, "mb": peak_megabytes(), "j": invariant_of(E)}


def warm_up() -> None:
    curve_from_ideal(Instance(_WARM_UP_PRIME, 0).ideal())


def _ours(instance: Instance, cap_s: int) -> Record:
    warm_up()
    first, second, contexts = instance.ideal(), instance.ideal(1), []

    def call() -> Any:
        contexts.append(DeuringContext(instance.p))
        return curve_from_ideal(first, context=contexts[0])

    record = _under_cap(call, cap_s)
    return record | {"second_ms": cpu_timed(curve_from_ideal, second, context=contexts[0])[1]}


def _theirs(instance: Instance, settings: Settings, cap_s: int) -> Record:
    prepare = peers.deuring_correspondence(settings.deuring)
    prepare(Instance(_WARM_UP_PRIME, 0).ideal(), 0)()  # lazy imports
    return _under_cap(prepare(instance.ideal(), instance.seed), cap_s)


def measure_curve(name: str, instance: Instance, settings: Settings, cap_s: int) -> Record:
    """Time "default" or "deuring". The record has ``j``, so that their answers can be compared."""
    if name == "default":
        return dict(in_new_process(lambda: _ours(instance, cap_s)))
    return dict(in_new_process(lambda: _theirs(instance, settings, cap_s)))
