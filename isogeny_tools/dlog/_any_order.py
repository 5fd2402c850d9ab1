"""One logarithm in a group of any smooth order."""

from typing import Any

from isogeny_tools._sage import Integer
from isogeny_tools.arith._fields import common_field, into
from isogeny_tools.arith._integers import factors_of, value_of
from isogeny_tools.arith._types import Element
from isogeny_tools.arith._units import Units, has_norm_one
from isogeny_tools.dlog._base import not_a_power
from isogeny_tools.dlog._traversal import LogTable


def discrete_log(c: Element, g: Element, order: Any) -> Integer:
    """Return the least d >= 0 with g^d = c, given any smooth multiple ``order`` of the order of g.

    Each prime power takes :func:`traverse`, on a table that is cheap to build.

    Cost: for each l^e, O(e log e log l + e sqrt(l)) products. A prime above 2^40 is refused.

    >>> from isogeny_tools.arith import Fp2
    >>> g = Fp2(431)([337, 94])
    >>> g.multiplicative_order(), discrete_log(-1, g, 16)
    (8, 4)
    """
    field, factors = common_field(g, c), factors_of(order, "the order")
    c, g = (field(into(field, x)) for x in (c, g))
    group, n = Units(field, has_norm_one(g) and has_norm_one(c)), value_of(factors)
    store, d, modulus = group.engine.store, 0, 1
    c, g = map(group.engine.load, (c, g))
    for ell, e in factors.items() or [(2, 0)]:
        challenge, base = (group.power(x, n // ell**e) for x in (c, g))
        power, exponent = base, 0
        while power != group.one and exponent < e:
            power, exponent = group.repeated_power(power, ell, 1), exponent + 1
        if power != group.one:
            raise ValueError(f"the order of the base does not divide {n}")
        if exponent:
            table = LogTable(store(base), ell, exponent, window=1, single_array=ell > 3)
            part = int(table.log(store(challenge)))
            d += modulus * ((part - d) * pow(modulus, -1, ell**exponent) % ell**exponent)
            modulus *= ell**exponent
        elif challenge != group.one:
            raise not_a_power()
    return Integer(d)
