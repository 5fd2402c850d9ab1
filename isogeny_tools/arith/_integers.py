"""Orders of points: reading them, factoring them with bounded effort, and their unit groups."""

from collections.abc import Callable
from math import lcm, prod
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools._sage import Factorization, pari
from isogeny_tools.arith._sage_fields import is_probable_prime

#: Primes in increasing order, each with its exponent.
Factors = dict[int, int]

_TRIAL_DIVISION = 2**20
_EASY_BITS = 160
_SCANNED_ORDERS = 4096


def read_order(n: Any, name: str) -> int:
    """Read a positive integer, which may come as a Sage ``Factorization``."""
    if isinstance(n, Factorization):
        n = n.value()
    if (n := as_integer(n, name)) < 1:
        raise ValueError(f"{name} must be positive, not {n}")
    return n


def require_order_within(order: int, limit: Any, name: str = "max_order") -> None:
    if order > (limit := as_integer(limit, name)):
        raise ValueError(f"the order {order} is above the limit of {limit}: raise {name} to go on")


def read_prime(ell: Any, name: str) -> int:
    if not is_probable_prime(ell := as_integer(ell, name)):
        raise ValueError(f"{name} must be prime, not {ell}")
    return ell


def _as_factors(matrix: Any) -> Factors:
    return {int(ell): int(e) for ell, e in zip(matrix[0], matrix[1], strict=True)}


def smooth_part(n: int, bound: int) -> Factors:
    """Return the primes up to ``bound`` in n."""
    found = _as_factors(pari(n).factor(limit=bound + 1, proof=False))
    return {ell: e for ell, e in found.items() if ell <= bound and is_probable_prime(ell)}


def value_of(factors: Factors) -> int:
    return prod(ell**e for ell, e in factors.items())


def primes_of(factors: Factors) -> list[int]:
    return [ell for ell, e in factors.items() for _ in range(e)]


def factors_of(n: Any, name: str) -> Factors:
    """Factor what :func:`read_order` reads, or raise ``ValueError`` if that could take long."""
    value = read_order(n, name)
    parts = [*n, (abs(n.unit()), 1)] if isinstance(n, Factorization) else [(value, 1)]
    factors: Factors = {}
    for part, multiplicity in parts:
        found = smooth_part(abs(int(part)), _TRIAL_DIVISION)
        rest = abs(int(part)) // value_of(found)
        power, root = map(int, pari(rest).ispower()) if rest > 1 else (1, 1)
        if root.bit_length() > _EASY_BITS and not is_probable_prime(root):
            raise ValueError(
                f"{name} has a composite factor of {root.bit_length()} bits that is too hard to "
                "split: pass a Sage Factorization"
            )
        found |= {ell: e * power for ell, e in _as_factors(pari(root).factor(proof=False)).items()}
        for ell, e in found.items():
            factors[ell] = factors.get(ell, 0) + e * int(multiplicity)
    return dict(sorted(factors.items()))


def order_up_to_sign(a: int, n: Any) -> int:
    """Return the least k > 0 with a^k = 1 or -1 modulo n, for a unit a."""
    modulus, power = read_order(n, "n"), 1
    for k in range(1, _SCANNED_ORDERS + 1):
        power = power * a % modulus
        if power in (1, modulus - 1):
            return k
    try:
        k = lcm(*(_order_modulo_prime_power(a, *part) for part in factors_of(n, "n").items()))
    except ValueError:
        raise ValueError(
            f"the extension degree is above {_SCANNED_ORDERS}, and to find it would take a hard "
            "factorisation"
        ) from None
    return k // 2 if k % 2 == 0 and pow(a, k // 2, modulus) == modulus - 1 else k


def _order_modulo_prime_power(a: int, ell: int, e: int) -> int:
    order = (ell - 1) * ell ** (e - 1)
    for prime in [*factors_of(ell - 1, "n"), ell]:
        while order % prime == 0 and pow(a, order // prime, ell**e) == 1:
            order //= prime
    return order


def order_test(order: int, ell: int) -> Callable[[int], bool]:
    """Return the test whether an integer has exactly this multiplicative order modulo ell."""
    try:
        divisors = [order // prime for prime in factors_of(order, "the order")]
    except ValueError:
        raise ValueError(f"l - 1 is too hard to factor, for l = {ell}") from None
    return lambda a: pow(a, order, ell) == 1 and all(pow(a, d, ell) != 1 for d in divisors)


def least_primitive_root(ell: int) -> int:
    return next(filter(order_test(ell - 1, ell), range(1, ell)))
