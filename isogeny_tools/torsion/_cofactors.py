"""Bases from random points: three ways to multiply by the cofactor."""

from math import gcd, prod
from typing import Any

from isogeny_tools._sage import pari
from isogeny_tools.arith._residues import split
from isogeny_tools.arith._towers import DEFAULT_MAX_DEGREE
from isogeny_tools.arith._types import Curve
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.torsion._basis import TorsionBasis
from isogeny_tools.torsion._sampling import TorsionField


def by_cofactor(field: TorsionField, P: Point) -> Point:
    return field.curve.multiply(P, (field.scalar**field.k - field.sign) // field.n)


def cofactor_basis(
    E: Curve, n: Any, *, seed: int | None = None, max_degree: int = DEFAULT_MAX_DEGREE
) -> TorsionBasis:
    """Method 1: multiply random points by the cofactor until two are independent.

    Let lambda^k = e modulo n, with e = 1 or -1. The points come from E over F_{p^2k} if e = 1, and
    from its quadratic twist otherwise. The cofactor is (lambda^k - e)/n.

    Source: CCP24, Section 2.3, after EPSV23. The printed cofactor is squared, and kills every
    point (correction C3).

    Cost: O(k log p) operations in F_{p^2k}.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> P, Q = cofactor_basis(montgomery_curve(Fp2(11)(0)), 7, seed=0)
    >>> P.weil_pairing(Q, P.order()).multiplicative_order()
    7
    """
    field = TorsionField(E, n, seed, max_degree)
    return field.basis(lambda P: by_cofactor(field, P))


def cyclotomic_basis(
    E: Curve, n: Any, *, seed: int | None = None, max_degree: int = DEFAULT_MAX_DEGREE
) -> TorsionBasis:
    """Method 2: send random points into the kernel of Phi_k(pi), and multiply by Phi_k(lambda)/n.

    The first map is theta = (pi^k - 1)/Phi_k(pi). Here k is the order of lambda modulo n, and no
    twist is used, so the field can be twice as large as that of the other methods.

    Source: CCP24, Section 2.3, after BGDS23. The printed k and cofactor are wrong (correction C3).
    If n is not prime it need not divide Phi_k(lambda), so Phi_k stands for the product of all the
    Phi_d, with d dividing k, whose value at lambda shares a factor with n.

    Cost: O(phi(k) log p) operations in F_{p^2k}, and k - phi(k) Frobenius maps.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> cyclotomic_basis(montgomery_curve(Fp2(7)(0)), 5, seed=0)
    Basis of E[5], over an extension of degree 4
    """
    field = TorsionField(E, n, seed, max_degree, twist=False)
    curve, k, scalar = field.curve, field.k, field.scalar
    cyclotomic = [pari.polcyclo(d) for d in range(1, k + 1) if k % d == 0]
    theta = prod((f for f in cyclotomic if gcd(int(f(scalar)), field.n) == 1), start=pari("x^0"))
    cofactor = (scalar**k - 1) // int(theta.subst("x", scalar)) // field.n

    def project(P: Point) -> Point:
        image = None
        for coefficient in theta.Vec():
            image = curve.add(field.frobenius(image), curve.multiply(P, int(coefficient)))
        return curve.multiply(image, cofactor)

    return field.basis(project)


def _residue(field: TorsionField, i: int) -> int:
    """Return r_i, the least representative of lambda^i modulo n. The last one is the sign."""
    half = field.n // 2
    return field.sign if i == field.k else (pow(field.scalar, i, field.n) + half) % field.n - half


def _by_horner(field: TorsionField, P: Point) -> Point:
    curve, n, s = field.curve, field.n, _residue(field, 1)
    first = second = None
    for i in range(field.k):
        r = _residue(field, i) if i else 1
        t = (s * r - _residue(field, i + 1)) // n
        first = curve.add(field.frobenius(first), curve.multiply(P, r))
        second = curve.add(field.frobenius(second), curve.multiply(P, t))
    return curve.add(curve.multiply(first, (field.scalar - s) // n), second)


def by_doubling(field: TorsionField, P: Point) -> Point:
    curve, n = field.curve, field.n
    first = curve.multiply(P, (field.scalar - _residue(field, 1)) // n)

    def multiple(i: int) -> Point:
        """Return [(lambda^i - r_i)/n]P."""
        if i == 1:
            return first
        b, a = split(i)
        Q_a = multiple(a)
        r_a, r_b = _residue(field, a), _residue(field, b)
        return curve.add(
            field.frobenius(Q_a, b),
            curve.multiply(first if b == 1 else Q_a, r_a),
            curve.multiply(P, (r_a * r_b - _residue(field, i)) // n),
        )

    return multiple(field.k)


def frobenius_basis(
    E: Curve,
    n: Any,
    *,
    seed: int | None = None,
    max_degree: int = DEFAULT_MAX_DEGREE,
    doubling: bool = True,
) -> TorsionBasis:
    """Method 1 with one scalar of log p bits, in place of one of k log p bits. Not in the paper.

    Let r_i = lambda^i modulo n, with r_0 = 1 and r_k = 1 or -1. Write lambda = qn + s and
    t_i = (s r_i - r_(i+1))/n. Then, with sums over 0 <= i < k,

        [(lambda^k - r_k)/n]P = [q] sum r_i pi^(k-1-i)(P) + sum t_i pi^(k-1-i)(P).

    ``doubling=False`` follows this line by line. The default gets the same point from the one for
    k/2, and so the same basis. The manual proves both. If E has coefficients in F_p, the second
    point is nearly always the p-Frobenius of the first.

    Cost: O(log p + log k log n) operations in F_{p^2k}, and O(log k) Frobenius maps. Without
    doubling, k takes the place of log k.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> frobenius_basis(montgomery_curve(Fp2(2**127 - 1)(0)), 23, seed=0)
    Basis of E[23], over an extension of degree 11
    """
    field = TorsionField(E, n, seed, max_degree)
    project = by_doubling if doubling else _by_horner
    return field.basis(lambda P: project(field, P), conjugates=True)
