"""What is kept for one prime."""

from concurrent.futures import Executor
from typing import Any

from isogeny_tools._arguments import as_integer, is_integer
from isogeny_tools._randomness import generator
from isogeny_tools._sage import GF, Integer
from isogeny_tools.arith._integers import read_prime
from isogeny_tools.arith._sage_fields import Fp2, is_sage_field
from isogeny_tools.arith._types import Field
from isogeny_tools.deuring._correspondence import Correspondence
from isogeny_tools.deuring._routes import Routes
from isogeny_tools.deuring._start import start_over
from isogeny_tools.deuring._torsion import Progress, TorsionCache, silent
from isogeny_tools.quaternion._costs import CostModel, read_cost_model
from isogeny_tools.quaternion._ideals import connect
from isogeny_tools.quaternion._isomorphism import to_standard
from isogeny_tools.quaternion._lattice import Lattice


def _read_field(value: Any) -> Field:
    if is_integer(value):
        return GF((2, 2), "i") if (p := read_prime(value, "p")) == 2 else Fp2(p)
    if not is_sage_field(value):
        raise TypeError(f"expected a prime or a Sage field F_{{p^2}}, not {type(value).__name__}")
    if value.degree() != 2:
        raise ValueError(f"the field must have p^2 elements, unlike {value}")
    return value


class DeuringContext:
    """The ``field`` F_{p^2}, the starting curve, and all that is computed for one prime ``p``.

    Give p, for ``Fp2(p)``, or a field of your own. ``start`` is the :class:`Correspondence` of E0
    and O0. Fields, torsion points and their images are kept, and so is the curve of each order.
    An interrupted call loses only the point that it was working on. A pickle keeps the curves and
    their isogenies, without the points, the executor and ``progress``.

    ``progress(stage, done, total)`` is called in the stages "torsion" and "isogeny". A process pool
    as ``executor`` shares out the first. A thread pool is left idle, as PARI cannot run in it.
    Equal seeds and cost models give equal curves. With ``seed=None``, one is drawn.

    >>> context = DeuringContext(73)
    >>> context.start.curve.j_invariant(), context.start.order.discriminant()
    (56, 73)
    """

    def __init__(
        self,
        p_or_field: Any,
        *,
        cost_model: CostModel | None = None,
        seed: int | None = 0,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> None:
        if executor is not None and not isinstance(executor, Executor):
            raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function, not {type(progress).__name__}")
        seed = generator(None).getrandbits(128) if seed is None else as_integer(seed, "seed")
        self.field, self.cost_model = _read_field(p_or_field), read_cost_model(cost_model)
        self.p = Integer(self.field.characteristic())
        self._torsion = TorsionCache(start_over(self.field), seed, executor, progress or silent)
        self._standard = self._torsion.start.standard
        self._of_orders: dict[tuple[Any, Lattice], Correspondence] = {}
        self.start = self._of_order(self._standard.order)

    def __repr__(self) -> str:
        return f"Deuring context over {self.field}"

    def _of_ideal(self, ideal: Lattice) -> Correspondence:
        isomorphism = to_standard(ideal.left_order, self._standard)
        image = isomorphism(ideal)
        link = connect(self._standard.order, image.left_order)
        routes = Routes(self._torsion, self.cost_model, link * image)
        return Correspondence(routes, ideal.right_order, isomorphism)

    def _of_order(self, order: Lattice) -> Correspondence:
        if (key := (order.algebra, order)) not in self._of_orders:
            self._of_orders[key] = self._of_ideal(order)
        return self._of_orders[key]


def context_for(context: Any, p_or_field: Any, seed: Any) -> DeuringContext:
    """Return the user's context if it fits, and else a new one."""
    if context is None:
        return DeuringContext(p_or_field, seed=seed)
    if not isinstance(context, DeuringContext):
        raise TypeError(f"context must be a DeuringContext, not {type(context).__name__}")
    p = p_or_field if is_integer(p_or_field) else p_or_field.characteristic()
    if p != context.p:
        raise ValueError(f"the context is for p = {context.p}, and the input for p = {p}")
    return context
