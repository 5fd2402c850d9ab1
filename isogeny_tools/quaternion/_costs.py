"""What each prime power in a norm costs, and the cheapest smooth number of a given size."""

import heapq
from dataclasses import dataclass, fields
from math import inf, log2
from numbers import Real
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools._sage import Factorization, Integer, pari
from isogeny_tools.arith._integers import (
    Factors,
    order_test,
    read_order,
    read_prime,
    smooth_part,
    value_of,
)
from isogeny_tools.arith._towers import DEFAULT_MAX_DEGREE
from isogeny_tools.quaternion._standard import Standard

LARGEST_PRIME = 2**20


@dataclass(frozen=True, kw_only=True)
class CostModel:
    """The estimated seconds that a factor l^e of a norm adds to its isogeny.

    With k the extension degree, and c = ``per_product`` k^1.1 (len(p) + 56)/312 for one product
    in the extension, it is e (``per_step`` + ``per_degree`` l + 50 c len(l)) + c len(p) times
    ``products_per_bit``. Only ratios matter, and the defaults are measured. ``per_vector`` is the
    cost of testing one short vector. No degree above ``max_degree`` is used.

    ``method_1`` charges k scalar multiplications for a torsion point, as in EPSV23, Section 4.2.
    Primes below ``algorithm_1_bound`` to which Algorithm 1 applies are taken first: CCP24 uses
    150 for its Table 5.

    >>> model, p = CostModel(), 2**127 - 1
    >>> model.seconds(p, 73, 1) < model.seconds(p, 59, 1)  # their degrees are 1 and 29
    True
    """

    per_step: float = 2e-3
    per_degree: float = 1e-4
    per_product: float = 2.6e-6
    products_per_bit: float = 26
    per_vector: float = 6e-7
    max_degree: int = DEFAULT_MAX_DEGREE
    method_1: bool = False
    algorithm_1_bound: int = 0

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self) if field.type is float):
            if not isinstance(value := getattr(self, name), Real) or not 0 < float(value) < inf:
                raise ValueError(f"{name} must be a positive number, not {value!r}")
            object.__setattr__(self, name, float(value))
        if self.method_1 not in (False, True):
            raise TypeError(f"method_1 must be True or False, not {self.method_1!r}")
        for name, read in (("max_degree", read_order), ("algorithm_1_bound", as_integer)):
            object.__setattr__(self, name, read(getattr(self, name), name))

    def seconds(self, p: int, ell: int, e: int) -> float:
        """Return the cost of l^e, which is infinite if it cannot be used."""
        prices = Prices(Standard(read_prime(p, "p")), self)
        return prices.of_power(read_prime(ell, "l"), read_order(e, "e"))


def read_cost_model(model: Any) -> CostModel:
    if model is not None and not isinstance(model, CostModel):
        raise TypeError(f"cost_model must be a CostModel, not {type(model).__name__}")
    return model or CostModel()


class Prices:
    """A cost model at one prime p, for norms that are prime to ``avoid``."""

    def __init__(self, standard: Standard, model: CostModel, avoid: int = 1) -> None:
        self.standard, self.model, self._avoid = standard, model, avoid * standard.p
        self._known: dict[tuple[int, int], float] = {}

    def _degree(self, ell: int, e: int) -> int:
        p, level = self.standard.p, ell ** (e + Integer(self.standard.denominator).valuation(ell))
        order = int(pari.Mod(p, level).znorder())
        return order // 2 if order % 2 == 0 and pow(p, order // 2, level) == level - 1 else order

    def of_power(self, ell: int, e: int) -> float:
        if e and (ell, e) not in self._known:
            usable = self._avoid % ell and ell <= LARGEST_PRIME
            self._known[ell, e] = self._estimate(ell, e) if usable else inf
        return self._known[ell, e] if e else 0

    def _estimate(self, ell: int, e: int) -> float:
        model, bits = self.model, self.standard.p.bit_length()
        if (k := self._degree(ell, e)) > model.max_degree:
            return inf
        product = model.per_product * k**1.1 * (bits + 56) / 312
        step = model.per_step + model.per_degree * ell + 50 * product * ell.bit_length()
        return e * step + product * bits * (model.products_per_bit + 10 * k * model.method_1)

    def of_norm(self, n: int, largest: int = LARGEST_PRIME) -> float:
        factors = smooth_part(n, largest)
        return self.of_factors(factors) if value_of(factors) == n else inf

    def of_factors(self, factors: Factors) -> float:
        return sum(self.of_power(ell, e) for ell, e in factors.items())

    def largest_prime_within(self, seconds: float) -> int:
        return int(min(seconds / self.model.per_degree, LARGEST_PRIME))

    def all_within(self, seconds: float, bound: int) -> int:
        """Return the lcm of the prime powers up to ``bound`` that each cost at most this."""
        powers: Factors = {}
        for ell in map(int, pari.primes([2, min(self.largest_prime_within(seconds), bound)])):
            e = 0
            while ell ** (e + 1) <= bound and self.of_power(ell, e + 1) <= seconds:
                e += 1
            powers[ell] = e
        return value_of(powers)

    def _rate(self, ell: int, e: int) -> float:
        """Return the cost of each bit that is gained by raising the exponent to e."""
        p, bound = self.standard.p, self.model.algorithm_1_bound
        price = self.of_power(ell, e)
        if e == 1 and ell < bound and price < inf and ell % 4 == 1 and order_test(ell - 1, ell)(p):
            return 0
        return (price - self.of_power(ell, e - 1)) / log2(ell)

    def smooth_number(self, bound: int) -> Factors:
        """Take the cheapest bits first, among more primes while a larger one could be cheaper."""
        largest = max(256, self.model.algorithm_1_bound)
        while True:
            heap = [(self._rate(ell, 1), ell) for ell in map(int, pari.primes([2, largest]))]
            heapq.heapify(heap)
            factors: Factors = {}
            value, highest = 1, 0.0
            while value < bound and (highest := max(highest, heap[0][0])) < inf:
                ell = heap[0][1]
                factors[ell], value = factors.get(ell, 0) + 1, value * ell
                heapq.heapreplace(heap, (self._rate(ell, factors[ell] + 1), ell))
            if largest >= self.largest_prime_within(highest * log2(largest)):
                break
            largest *= 2
        if value < bound:
            raise ValueError(
                f"degrees up to {self.model.max_degree} give no smooth number of "
                f"{bound.bit_length()} bits: raise max_degree of the cost model"
            )
        return dict(sorted(factors.items()))


def smooth_number(
    p: int, bound: int, *, cost_model: CostModel | None = None, coprime_to: int = 1
) -> Any:
    """Return, as a Sage ``Factorization``, a number above ``bound`` whose torsion is cheap.

    Source: the greedy choice of EPSV23, Section 4.2, with the costs of :class:`CostModel`.

    >>> smooth_number(431, 10**6)
    5 * 7 * 11 * 13 * 29 * 43
    """
    model, avoid = read_cost_model(cost_model), read_order(coprime_to, "coprime_to")
    prices = Prices(Standard(read_prime(p, "p")), model, avoid)
    factors = prices.smooth_number(read_order(bound, "bound"))
    return Factorization([(Integer(ell), e) for ell, e in factors.items()])
