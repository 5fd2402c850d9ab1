"""Reading a generator, and checking its order and that its subgroup is rational."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from isogeny_tools._arguments import is_integer
from isogeny_tools._frobenius import has_scalar_frobenius
from isogeny_tools._sage import EllipticCurvePoint_field, Polynomial
from isogeny_tools.arith._integers import (
    least_primitive_root,
    order_up_to_sign,
    read_prime,
    require_order_within,
)
from isogeny_tools.arith._kummer import KummerLine
from isogeny_tools.arith._model import read_point
from isogeny_tools.arith._tower import Tower, components_of
from isogeny_tools.arith._towers import base_field_of, read_polynomial, tower_of, tower_with_root
from isogeny_tools.arith._types import Curve, Residue

DEFAULT_MAX_ORDER = 2**20

#: From this degree over F_p, a supersingularity test is cheaper than a minimal polynomial.
_LARGE_FIELD = 48


def read_abscissa(E: Curve, x: Any, embedding: Any) -> tuple[Tower, Residue]:
    if is_integer(x):
        x = E.base_ring()(int(x))
    if not hasattr(x, "parent") or isinstance(x, (Polynomial, EllipticCurvePoint_field)):
        raise TypeError(f"an abscissa must lie in a Sage finite field, not be a {type(x).__name__}")
    tower = tower_of(E.base_ring(), x.parent(), embedding)
    return tower, tower.load(x)


@dataclass(frozen=True)
class PrimeKernel:
    """A rational subgroup of prime order l, with a generator whose abscissa x has degree k."""

    E: Curve
    tower: Tower
    line: KummerLine
    x: Residue
    ell: int
    k: int

    @property
    def orbit_count(self) -> int:
        return self.ell // 2 // self.k

    def orbit_representatives(self) -> list[Residue]:
        """Return one abscissa from each orbit of the Frobenius.

        They are those of [a^j 2^i]P for a primitive root a, since a doubling costs less than [a].
        """
        count = self.orbit_count
        if count == 1:
            return [self.x]
        run = next(i for i in range(1, count + 1) if pow(4, i * self.k, self.ell) == 1)
        points, x, a = [], self.x, least_primitive_root(self.ell)
        for j in range(count // run):
            x = self.line.multiply(x, a) if j else x
            points.append((x, self.tower.top.one))
            for _ in range(run - 1):
                points.append(self.line.double(points[-1]))
        inverses = self.tower.top.inverses(Z for _, Z in points)
        return [X * inverse for (X, _), inverse in zip(points, inverses, strict=True)]


class Generator:
    """The abscissa x of a generator in the top of ``tower``; None for the point at infinity."""

    def __init__(self, E: Curve, generator: Any, embedding: Any) -> None:
        self.E, base = E, base_field_of(E)
        self.x: Residue | None
        if isinstance(generator, EllipticCurvePoint_field):
            model, P = read_point(E, generator, embedding)
            self.tower, self.x = model.tower, P and model.x_on_E(P[0])
        elif isinstance(generator, Polynomial):
            self.tower, self.x = tower_with_root(read_polynomial(generator, base, "the polynomial"))
        elif is_integer(generator) or hasattr(generator, "parent"):
            self.tower, self.x = read_abscissa(E, generator, embedding)
        else:
            raise TypeError(
                "the generator must be a point, an abscissa or a minimal polynomial, "
                f"not {type(generator).__name__}"
            )

    @cached_property
    def _known_scalar(self) -> bool:
        return self.tower.top.degree >= _LARGE_FIELD and has_scalar_frobenius(self.E)

    def require_field(self, primes: list[int]) -> None:
        """Check a modulus that the user gave, unless the check of the order will prove it.

        If the Frobenius is a scalar, every abscissa of order l has one degree. A ring of that
        degree in which x has order l is therefore a field.
        """
        p = self.tower.top.p
        has_one_degree = len(primes) == 1 and primes[0] != p and self._known_scalar
        if not has_one_degree or order_up_to_sign(p, primes[0]) != self.tower.degree:
            self.tower.require_field()

    def kernel(self, E: Curve, x: Residue | None, ell: int, order: int) -> PrimeKernel:
        """Check a subgroup of order l on E, which is isogenous to the curve of the generator."""
        line = KummerLine.over(E, self.tower)
        if x is None:
            raise ValueError(f"the order of the generator is not {order}, but a proper divisor")
        if line.ladder(x, ell)[1] != 0:
            raise ValueError(f"the order of the generator is not {order}, and does not divide it")
        return PrimeKernel(E, self.tower, line, x, ell, self._orbit_length(line, x, ell))

    def _orbit_length(self, line: KummerLine, x: Residue, ell: int) -> int:
        tower = self.tower
        if tower.degree == 1:
            return 1
        if self._known_scalar:
            return order_up_to_sign(tower.top.p, ell)
        if tower.descend(x) is not None:
            return 1
        # If the subgroup is rational, the Frobenius generates the one group of order k in
        # (Z/l)*/{1, -1}. It does so exactly if a generator s of that group takes x to a conjugate.
        f = tower.below.store_polynomial(tower.minimal_polynomial(x))
        if (ell // 2) % (k := int(f.degree())) == 0:
            s = pow(least_primitive_root(ell), ell // 2 // k, ell)
            if tower.evaluate(components_of(f), line.multiply(x, min(s, ell - s))) == 0:
                return k
        raise ValueError(
            f"the subgroup is not defined over {tower.base}: the Frobenius moves it. "
            "Extend the base field of the curve"
        )


def read_prime_kernel(
    E: Curve, generator: Any, ell: Any, embedding: Any, max_order: Any
) -> PrimeKernel:
    require_order_within(ell := read_prime(ell, "l"), max_order)
    source = Generator(E, generator, embedding)
    source.require_field([ell])
    return source.kernel(E, source.x, ell, ell)
