"""One chain for several kernels of coprime orders, each in a field of its own."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from isogeny_tools.arith._kohel import Step
from isogeny_tools.arith._tower import Tower
from isogeny_tools.arith._types import Curve, Residue
from isogeny_tools.kernel_poly._chain import PolynomialOfStep, prime_steps

#: To push a point through a step of degree l costs as much as l plus this.
_OVERHEAD_OF_A_STEP = 300


@dataclass(frozen=True)
class PendingKernel:
    """The abscissa of a generator, and the primes of its order, with repeats."""

    tower: Tower
    x: Residue | None
    primes: list[int]
    polynomial: PolynomialOfStep

    def pushed(self, steps: Iterable[Step]) -> "PendingKernel":
        x = self.x
        for step in steps:
            x = step.x_image(self.tower, x)
        return replace(self, x=x)

    @property
    def length(self) -> int:
        return sum(ell + _OVERHEAD_OF_A_STEP for ell in self.primes)


def scheduled_steps(
    E: Curve,
    kernels: Sequence[PendingKernel],
    report: Callable[[int, int], object] = lambda done, total: None,
) -> list[Step]:
    """Take short chains and large fields first, which minimises the pushing (Smith's rule)."""
    kernels = sorted(kernels, key=lambda kernel: kernel.length / kernel.tower.degree)
    steps: list[Step] = []
    for done, kernel in enumerate(kernels, start=1):
        x, domain = kernel.pushed(steps).x, steps[-1].codomain if steps else E
        steps += prime_steps(domain, kernel.tower, x, kernel.primes, kernel.polynomial)
        report(done, len(kernels))
    return steps
