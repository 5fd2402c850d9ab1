"""One point of each prime power order on E0, with its images, kept for later calls."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from math import prod
from typing import Any, NamedTuple

from isogeny_tools.arith._integers import Factors, order_up_to_sign
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._towers import standard_tower
from isogeny_tools.arith._types import Field
from isogeny_tools.arith._weierstrass import Point, WeierstrassCurve
from isogeny_tools.deuring._start import Start, start_over
from isogeny_tools.quaternion._lattice import Lattice
from isogeny_tools.torsion._cofactors import by_doubling

Progress = Callable[[str, int, int], object]


def silent(stage: str, done: int, total: int) -> None:
    """Report nothing."""


class _Group(NamedTuple):
    """E0, or its twist, over the extension of this degree."""

    degree: int
    twisted: bool


class _Level(NamedTuple):
    """The highest power of l that a group holds."""

    ell: int
    order: int


def _parts(curve: WeierstrassCurve, P: Point, levels: Sequence[_Level]) -> list[Point]:
    if len(levels) == 1:
        return [P]
    halves = levels[: len(levels) // 2], levels[len(levels) // 2 :]
    multiples = (curve.multiply(P, prod(level.order for level in half)) for half in halves[::-1])
    return [R for Q, half in zip(multiples, halves, strict=True) for R in _parts(curve, Q, half)]


def _sample(
    start: Start, group: _Group, levels: list[_Level], seed: int
) -> tuple[CurveModel, dict[_Level, list[Point]]]:
    """One random point, and one multiplication by the cofactor, serve every prime of the group."""
    torsion = start.torsion_field(prod(level.order for level in levels), seed, group.degree)
    samples = torsion.samples(lambda P: by_doubling(torsion, P))
    found: dict[_Level, list[Point]] = {}
    while len(found) < len(levels):
        for level, P in zip(levels, _parts(torsion.curve, next(samples), levels), strict=True):
            if level not in found and torsion.curve.multiply(P, level.order // level.ell):
                found[level] = start.images(torsion.model, P)
    return torsion.model, found


def _sample_coordinates(base: Field, *task: Any) -> dict[_Level, list[Any]]:
    """Run in another process, whose residues cannot travel."""
    model, found = _sample(start_over(base), *task)
    coordinates = model.tower.top.coordinates
    return {key: [P and [*map(coordinates, P)] for P in images] for key, images in found.items()}


@dataclass
class TorsionCache:
    start: Start
    seed: int
    executor: Executor | None
    progress: Progress
    _models: dict[_Group, CurveModel] = field(default_factory=dict)
    _images: dict[_Level, list[Point]] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        return TorsionCache, (self.start, self.seed, None, silent)

    def _place(self, ell: int, e: int) -> tuple[_Group, _Level]:
        p, order = self.start.standard.p, self.start.level(ell, e)
        k = order_up_to_sign(p, order)
        sign = 1 if pow(-p, k, order) == 1 else -1
        while (pow(-p, k, order * ell) - sign) % (order * ell) == 0:
            order *= ell
        return _Group(k, sign == -1), _Level(ell, order)

    def _sampled(
        self, missing: dict[_Group, list[_Level]]
    ) -> Iterator[tuple[_Group, CurveModel, dict[_Level, list[Point]]]]:
        E, groups = self.start.curve, sorted(missing, reverse=True)
        # PARI crashes in any thread but the one that loaded it.
        if self.executor is None or isinstance(self.executor, ThreadPoolExecutor):
            yield from ((g, *_sample(self.start, g, missing[g], self.seed)) for g in groups)
            return
        tasks = {
            self.executor.submit(_sample_coordinates, E.base_ring(), g, missing[g], self.seed): g
            for g in groups
        }
        try:
            for task in as_completed(tasks):
                group = tasks[task]
                model = CurveModel(E, standard_tower(E.base_ring(), group.degree), group.twisted)
                found = {
                    level: [P and (model.tower.top(P[0]), model.tower.top(P[1])) for P in images]
                    for level, images in task.result().items()
                }
                yield group, model, found
        finally:
            for task in tasks:
                task.cancel()

    def _fill(self, places: list[tuple[_Group, _Level]]) -> None:
        missing = defaultdict(list)
        for group, level in places:
            if level not in self._images:
                missing[group].append(level)
        for done, (group, model, found) in enumerate(self._sampled(missing), start=1):
            self._models.setdefault(group, model)
            self._images |= found
            self.progress("torsion", done, len(missing))

    def generators(self, ideal: Lattice, factors: Factors) -> dict[int, tuple[CurveModel, Point]]:
        """Return a generator for each prime power in the kernel of a cyclic left ideal of O0.

        A point P of order l^e generates E0[l^e] under O0. So the conjugate of the ideal maps P
        onto that part of the kernel, and one of four basis elements gives a generator.
        """
        places, found = [self._place(ell, e) for ell, e in factors.items()], {}
        self._fill(places)
        for (group, level), (ell, e) in zip(places, factors.items(), strict=True):
            curve, order = self._models[group].curve, self.start.level(ell, e)
            images = [curve.multiply(P, level.order // order) for P in self._images[level]]
            rows = (self.start.coefficients(x.conjugate(), order) for x in ideal.basis)
            points = (curve.combination(row, images) for row in rows)
            generator = next(G for G in points if curve.multiply(G, ell ** (e - 1)))
            found[ell] = self._models[group], generator
        return found
