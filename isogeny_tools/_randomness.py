"""Random generators that belong to one call."""

from random import Random, SystemRandom
from typing import Any

from isogeny_tools._arguments import as_integer


def generator(seed: Any, *instance: int) -> Random:
    """Return a generator: the operating system's if ``seed`` is None, else a reproducible one.

    The seed is hashed with the integers that describe the instance. Otherwise whoever knows the
    seed could solve for an ordinary curve on which the first sample has small order.
    """
    if seed is None:
        return SystemRandom()
    return Random(" ".join(hex(n) for n in (as_integer(seed, "seed"), *instance)))
