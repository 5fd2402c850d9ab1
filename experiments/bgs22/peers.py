"""What the benchmark compares with: stock Sage, and the CSIDH reference code."""

import ctypes
from collections.abc import Callable, Sequence
from math import prod
from pathlib import Path
from typing import Any

from sage.structure.proof.proof import WithProof

from isogeny_tools.arith import montgomery_curve


def textbook_action(A: Any, exponents: Sequence[int], primes: Sequence[int]) -> Any:
    """The CSIDH action on Sage's ``E.isogeny``.

    It has every advantage short of other formulas: it stays over F_p by twisting, gets a batch of
    kernels from each random point, tells Sage the order of each, and skips the checks.
    """
    p = A.parent().order()
    for sign in (1, -1):
        E = montgomery_curve(A)
        remaining = {ell: sign * e for ell, e in zip(primes, exponents, strict=True)}
        while batch := sorted((ell for ell in primes if remaining[ell] > 0), reverse=True):
            k = prod(batch)
            Q = (p + 1) // k * E.random_point()
            for ell in batch:
                k //= ell
                if K := k * Q:
                    K.set_order(ell, check=False)
                    phi = E.isogeny(K, check=False)
                    E, Q = phi.codomain(), phi(Q)
                    remaining[ell] -= 1
        with WithProof("arithmetic", False):  # or Sage would prove p prime again, twice
            A = -E.montgomery_model().a2()  # the twist, on which negative exponents are positive
    return A


def reference_validator(library: Path) -> Callable[[bytes], bool]:
    """Return ``bool validate(public_key const *)`` of a shared library."""
    validate = getattr(ctypes.CDLL(str(library.resolve())), "validate", None)
    if validate is None:
        raise ValueError(f"{library} has no function validate")
    validate.argtypes, validate.restype = [ctypes.c_char_p], ctypes.c_bool
    return validate
