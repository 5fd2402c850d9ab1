"""Timing the ways to a kernel polynomial, from the coordinates of one abscissa."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any

from sage.schemes.elliptic_curves.constructor import EllipticCurve

from experiments.ccp24 import peers
from experiments.ccp24.instances import FOURIER, random_curve, random_prime
from experiments.ccp24.isolation import in_new_process, measure_alone
from experiments.frame import Record, Settings, require
from isogeny_tools.arith import FieldExtension, Fp2
from isogeny_tools.isogeny import isogeny_from_kernel_polynomial
from isogeny_tools.kernel_poly import kernel_polynomial, kernel_polynomial_from_irrational_x
from isogeny_tools.torsion import torsion_basis

#: A small l and k.
_WARM_UP = 17, 2


def _integers(z: Any) -> list[int]:
    return [int(c) for c in z.polynomial().list()] or [0]


@dataclass(frozen=True)
class Kernel:
    """An instance as plain integers, so that no contestant inherits a field or a cache."""

    p: int
    ell: int
    k: int
    curve: list[list[int]]
    x: list[int]
    minimal_polynomial: list[list[int]]
    relative_modulus: list[list[int]]

    @classmethod
    def random(cls, ell: int, k: int, settings: Settings) -> "Kernel":
        E = random_curve(p := random_prime(ell, k, FOURIER, settings))
        basis = torsion_basis(E, ell, algorithm="frobenius", seed=settings.seed)
        L, x = basis.extension, basis.abscissas[0]
        f, modulus = ([*map(_integers, L.minimal_polynomial(z))] for z in (x, L.field.gen()))
        return cls(p, ell, k, [_integers(E.a4()), _integers(E.a6())], _integers(x), f, modulus)

    def sage_curve(self) -> Any:
        return EllipticCurve(Fp2(self.p, proof=False), self.curve)


def _call(name: str, kernel: Kernel, settings: Settings) -> Callable[[], Any]:
    contestant: Callable[[Any, Any, int], Any] = partial(kernel_polynomial, algorithm=name)
    if name.startswith("deuring"):
        contestant = peers.deuring_kernel_polynomial(settings.deuring)
    elif name == "algorithm 3":
        contestant = partial(kernel_polynomial_from_irrational_x, evaluation="fft")
    E = kernel.sage_curve()
    modulus = E.base_ring()["X"](kernel.relative_modulus)

    def call() -> Any:
        field = FieldExtension(E.base_ring(), kernel.k).field
        if name == "deuring, helped":
            peers.spare_deuring_its_conversions(field, modulus)
        return contestant(E, field(kernel.x), kernel.ell)

    return call


def _digest(h: Any) -> str:
    return sha256(repr([_integers(c) for c in h]).encode()).hexdigest()[:16]


def _proved_digest(kernel: Kernel) -> str:
    """Kohel's formulas prove that h belongs to a subgroup, which has order l and contains x."""
    h, E = _call("auto", kernel, Settings())(), kernel.sage_curve()
    require(h % h.parent()(kernel.minimal_polynomial) == 0, "kernel_polynomial")
    require(isogeny_from_kernel_polynomial(E, h).degree() == kernel.ell, "kernel_polynomial")
    return _digest(h)


def measure_kernels(caps: dict[str, int], ell: int, k: int, settings: Settings) -> Record:
    """Time each named contestant under its cap in seconds. All must give the proved answer."""
    kernel, small = (
        in_new_process(partial(Kernel.random, *row, settings)) for row in ((ell, k), _WARM_UP)
    )
    digest = in_new_process(partial(_proved_digest, kernel))

    def prepare(name: str, run: int) -> Callable[[], Any]:
        _call(name, small, settings)()  # lazy imports
        return _call(name, kernel, settings)

    def check(name: str, h: Any) -> None:
        require(_digest(h) == digest, name)

    measured = {
        name: measure_alone(partial(prepare, name), partial(check, name), cap, quick=settings.quick)
        for name, cap in caps.items()
    }
    return {"p": hex(kernel.p), "digest": digest, **measured}
