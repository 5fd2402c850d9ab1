"""The equivalent ideal with the cheapest isogeny: among short vectors, or else by KLPT."""

from math import inf
from typing import Any

from isogeny_tools.arith._integers import read_order
from isogeny_tools.arith._types import Quaternion
from isogeny_tools.quaternion._costs import CostModel, Prices, read_cost_model
from isogeny_tools.quaternion._inputs import read_ideal
from isogeny_tools.quaternion._klpt import smooth_element_of_any_size
from isogeny_tools.quaternion._lattice import Lattice
from isogeny_tools.quaternion._standard import Standard
from isogeny_tools.quaternion._vectors import element_at, vectors_dividing

_FIRST_BOX, _LARGEST_BOX = 2**8, 2**24
_PRICED_IN_EACH_BOX = 256
#: An ideal this cheap is kept, so that a small isogeny has the equation that one expects.
_STEPS_NOT_WORTH_A_SEARCH = 25
#: The next box may take this share of the cheapest isogeny so far.
_SHARE_OF_SEARCH = 1 / 3
#: Beyond this size of p, the search and its large fields were measured to cost more than KLPT.
_SEARCHED_BITS = 116


def _price_of_klpt(prices: Prices) -> float:
    try:
        return prices.of_factors(prices.smooth_number(prices.standard.p**3 << 30))
    except ValueError:  # max_degree is too low for KLPT, but a short vector may still do
        return inf


def _short_element(prices: Prices, ideal: Lattice) -> Quaternion | None:
    """Search boxes that grow, for norms made of powers that the time spent would pay for."""
    model, p = prices.model, prices.standard.p
    best, best_price = ideal.algebra(ideal.norm), prices.of_norm(int(ideal.norm))
    if best_price <= _STEPS_NOT_WORTH_A_SEARCH * model.per_step:
        return best
    if (price := prices.of_norm(int(ideal.form[0, 0]) // 2)) < best_price:
        best, best_price = ideal.reduced_basis[0], price
    count, klpt_price = _FIRST_BOX, _price_of_klpt(prices)
    while count <= (_LARGEST_BOX if p.bit_length() <= _SEARCHED_BITS else _FIRST_BOX):
        seconds = count * model.per_vector
        if seconds > _SHARE_OF_SEARCH * min(best_price, klpt_price):
            break
        budget = min(best_price, klpt_price, 6 * seconds + 8 * model.per_step)
        multiple = prices.all_within(budget, int(ideal.form[3, 3]) * count)
        largest = prices.largest_prime_within(budget)
        for n, coordinates in vectors_dividing(ideal, count, multiple)[:_PRICED_IN_EACH_BOX]:
            if (price := prices.of_norm(n, largest)) < best_price:
                best, best_price = element_at(ideal, coordinates), price
        count *= 4
    return best if best_price < klpt_price else None


def cheapest_multiplier(prices: Prices, ideal: Lattice, seed: Any) -> Quaternion:
    """Return b for which Ib is cyclic and cheap, for a left ideal I of O0."""
    standard, J = prices.standard, ideal.primitive()
    if (x := _short_element(prices, J)) is None:
        x = smooth_element_of_any_size(standard, J, prices.smooth_number, J.generator(seed))
    multiplier = x.conjugate()
    return multiplier / standard.order.content_of((ideal * multiplier).basis)


def cheapest_equivalent_ideal(
    ideal: Any, *, cost_model: CostModel | None = None, coprime_to: int = 1, seed: int | None = None
) -> Any:
    """Return an equivalent cyclic ideal whose isogeny is cheap, for a left ideal of O0.

    Short vectors give norms near sqrt(p), against p^3 for :func:`klpt`, but few are smooth. They
    are searched for as long as the cost model says that it pays, which finds one up to about
    110 bits. Otherwise KLPT runs, on a :func:`smooth_number` that grows until it works.

    >>> from isogeny_tools.quaternion import random_ideal, standard_order
    >>> I = random_ideal(standard_order(2**61 - 1), 1009**9, seed=0)
    >>> J = cheapest_equivalent_ideal(I, seed=0)
    >>> J.norm() < 2**45, J.is_left_equivalent(I)
    (True, True)
    """
    lattice = read_ideal(ideal)
    if (standard := Standard.of(lattice.left_order)).order != lattice.left_order:
        raise ValueError("the left order must be standard_order(p)")
    prices = Prices(standard, read_cost_model(cost_model), read_order(coprime_to, "coprime_to"))
    return (lattice * cheapest_multiplier(prices, lattice, seed)).as_ideal()
