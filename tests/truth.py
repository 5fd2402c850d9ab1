"""Answers that owe nothing to the package: point counting, and Sage's own group law."""

from functools import cache
from itertools import count
from math import comb, prod

from gmpy2 import is_prime

from isogeny_tools._sage import GF, QQ, EllipticCurve, QuaternionAlgebra, matrix, pari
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


def field_with_i(p, square=-1):
    """F_{p^2} with s^2 = square."""
    return GF((p, 2), "s", modulus=[-square, 0, 1])


def random_element(field, rng):
    return (
        field.from_integer(rng.randrange(field.order()))
        if field.degree() > 1
        else field(rng.randrange(field.order()))
    )


def random_curve(field, rng):
    """Any long Weierstrass form."""
    while True:
        try:
            return EllipticCurve(field, [random_element(field, rng) for _ in range(5)])
        except ArithmeticError:
            continue


def disguised(E, rng):
    """An isomorphic curve with five arbitrary coefficients."""
    field = E.base_ring()
    u, r, s, t = (random_element(field, rng) for _ in range(4))
    return E.change_weierstrass_model(u or field(1), r, s, t)


@cache
def supersingular_curves(field):
    """One for each class of isomorphism over a small field, twists included."""
    curves = (EllipticCurve(j=j) for j in field)
    found = [E for E in curves if counts_as_supersingular(*E.a_invariants())]
    return [twist for E in found for twist in E.twists()]


def multiples(P):
    points = [P]
    while points[-1]:
        points.append(points[-1] + P)
    return points


def polynomial_of(points):
    """The monic polynomial with one root for each abscissa, over the field of the points."""
    x = points[0].curve().base_ring()["x"].gen()
    return prod((x - a for a in {P.x() for P in points if P}), start=x**0)


def velu_image(P, subgroup):
    """The coordinates of the image of P, by Vélu's definition. None stands for O."""
    if P in subgroup:
        return None
    return tuple(P[i] + sum((P + Q)[i] - Q[i] for Q in subgroup if Q) for i in (0, 1))


def exact_division_polynomial(E, n):
    """The monic polynomial of the abscissas of the points of exact order n > 1."""
    f = E.division_polynomial(n).monic()
    for d in range(2, n):
        if n % d == 0:
            f //= f.gcd(E.division_polynomial(d))
    return f


def algebra(a, b):
    """Return B(a, b), and its i, j and k."""
    B = QuaternionAlgebra(QQ, a, b)
    return B, *B.gens()


def left_ideal(order, *generators):
    B = order.quaternion_algebra()
    return order.left_ideal([b * B(g) for b in order.basis() for g in generators])


def prime_in_class(bits, residue, modulus):
    start = 2**bits - 2 ** (bits // 2)
    return next(p for p in count(start + (residue - start) % modulus, -modulus) if is_prime(p))


def supersingular_polynomial(field):
    """The monic polynomial of the supersingular j-invariants, from the Hasse invariant."""
    p, x = int(field.characteristic()), field["x"].gen()
    if p == 2:
        return x
    hasse = field["x"]([comb(p // 2, i) ** 2 for i in range(p // 2 + 1)])
    roots = {256 * (t * t - t + 1) ** 3 / (t * t - t) ** 2 for t, _ in hasse.roots()}
    return prod(x - j for j in roots)


def in_another_presentation(order):
    """An isomorphic order, in an algebra with large invariants that are not squarefree."""
    B = order.quaternion_algebra()
    i, j, k = B.gens()
    u = 6 * i + j - 10 * k
    v = u * (i + 2 * k) - (i + 2 * k) * u
    other = QuaternionAlgebra(QQ, (u * u)[0], (v * v)[0])
    old, new = (matrix(QQ, [*map(list, rows)]) for rows in (order.basis(), (B(1), u, v, u * v)))
    return other.quaternion_order([other(list(row)) for row in old * ~new])


def random_point(E, rng):
    for _ in range(200):
        if points := E.lift_x(random_element(E.base_ring(), rng), all=True):
            return rng.choice(sorted(points))
    return E(0)
