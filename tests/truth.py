"""Answers that owe nothing to the package: point counting, and Sage's own group law."""

from functools import cache

from isogeny_tools._sage import GF, EllipticCurve, pari
from isogeny_tools.arith import XPoint

P3923 = 23759399264157352358673788613307970528646815114090876784643387662192449945599


def primes_between(low, high):
    return [int(p) for p in pari.primes([low, high - 1])]


def curve(A):
    return EllipticCurve(A.parent(), [0, A, 0, 1, 0])


def nonsingular(field):
    return [A for A in field if A * A != 4]


def x_of(P):
    field = P.curve().base_field()
    return XPoint(field(1), field(0)) if P.is_zero() else XPoint(P[0])


def counts_as_supersingular(*a_invariants):
    """p divides the trace of Frobenius, by PARI's point counting."""
    field = a_invariants[-1].parent()
    order = int(pari.ellinit([pari(field(a)) for a in a_invariants]).ellcard())
    return order % field.characteristic() == 1


@cache
def supersingular_coefficients(p):
    """The A in F_p for which E_A has p + 1 points, by adding up Legendre symbols."""
    symbol = [0] + [1 if pow(x, (p - 1) // 2, p) == 1 else -1 for x in range(1, p)]
    return {
        A
        for A in range(p)
        if (A * A - 4) % p and not sum(symbol[((x + A) * x + 1) * x % p] for x in range(p))
    }


def quadratic_fields(p):
    """F_{p^2} with Sage's modulus and with the last irreducible one, which is seldom special."""
    x = GF(p)["x"].gen()
    modulus = next(f for c in range(p - 1, -1, -1) if (f := x**2 - x + c).is_irreducible())
    return [GF((p, 2), "z"), GF((p, 2), "s", modulus=modulus)]
