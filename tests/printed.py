"""The algorithms that the papers get wrong, typed in as printed. With ``printed`` false, repaired.

Each has the repairs of the other faults near it, so that it shows one fault alone.
"""

from math import prod
from random import Random

from isogeny_tools import arith, kernel_poly, pairing
from isogeny_tools._sage import Integer
from tests.truth import curve


def double(A, P):
    X, Z = P
    return (X**2 - Z**2) ** 2, 4 * X * Z * (X**2 + A * X * Z + Z**2)


def add(P, Q, D):
    return D[1] * (P[0] * Q[0] - P[1] * Q[1]) ** 2, D[0] * (P[0] * Q[1] - P[1] * Q[0]) ** 2


def climb(A, bits, P, R0, R1):
    for bit in bits:
        R0, R1 = (double(A, R0), add(R0, R1, P)) if bit == "0" else (add(R0, R1, P), double(A, R1))
    return R0


def ladder(A, m, P, special_cases=True):
    if special_cases and 0 in P:
        return P if m % 2 else (1, 0)
    return climb(A, f"{int(m):b}", P, (1, 0), P)


def b1(printed, p, A):
    """BGS22, Algorithm 5."""
    if A == 0 or A**2 == 4:
        return A == 0
    F = arith.Fp2(p, proof=False)
    a2, D = A, A**2 - 4
    if D.is_square():
        if printed:
            return False
        d = next(d for d in D.sqrt(all=True) if not (8 * (D - d * A)).is_square())
        a2, D = A - 3 * d, 8 * (D - d * A)
    a2, D = F(int(a2)), F(int(D))
    delta = arith.sqrt_fp2(D)
    for _ in range(p.nbits() // 2 + 2):
        a2, D = a2 - 3 * delta, 8 * (D - delta * a2)
        if (delta := arith.sqrt_fp2(D)) is None:
            return False
    return True


def repeated(one_round, p, A, u):
    A, rng = u.parent()(A) if p > A else u.parent()(2), Random(0)
    for _ in range(100 * (A**2 != 4)):
        if (verdict := one_round(A, u)) is not None:
            return verdict
        u = u.parent()(rng.randrange(1, p))
    if A**2 == 4:
        return False
    raise NotImplementedError("p is too small")


def b2(printed, p, primes, A, u):
    """BGS22, Algorithm 2."""

    def one_round(A, u):
        N = 1
        for ell in reversed(primes):
            Q = ladder(A, (p + 1) // ell, (u, 1), not printed)
            if ladder(A, ell, Q, not printed)[1] != 0:
                return False
            N *= ell if Q[1] != 0 else 1
            if 16 * p < N**2:
                return True

    return repeated(one_round, p, A, u)


def b3(printed, p, primes, A, u):
    """BGS22, Algorithm 3."""

    def order(A, Q, ells, m):
        if len(ells) == 1:
            return m if Q[1] == 0 else ells[0] * m if ladder(A, ells[0], Q)[1] == 0 else 0
        low, high = ells[: len(ells) // 2], ells[len(ells) // 2 :]
        m = order(A, ladder(A, prod(low), Q), high, m)
        return m if m**2 > 16 * p else order(A, ladder(A, prod(high), Q), low, m)

    def one_round(A, u):
        m = order(A, (4 * u, 1) if printed else ladder(A, 4, (u, 1)), primes, 1)
        return False if m == 0 else True if m**2 > 16 * p else None

    return repeated(one_round, p, A, u)


def b8(printed, p, j):
    """BGS22, Algorithm 4."""
    constant, X = -15746400000000 * (1 if printed else 10), j.parent()["X"].gen()

    def phi(j):
        mixed = -(X**2) * j**2 + 1488 * X * j * (X + j) + 40773375 * X * j
        return X**3 + j**3 + mixed - 162000 * (X**2 + j**2) + 8748000000 * (X + j) + constant

    walks = [(root, j) for root, times in phi(j).roots() for _ in range(times)]
    for here, last in walks:
        for _ in range(p.nbits()):
            c, b, _ = (phi(here) // (X - last)).list()
            if (root := arith.square_root(b**2 - 4 * c)) is None:
                return False
            here, last = (root - b) / j.parent()(2), here
    return len(walks) == 3


def c1(printed, p, A, ell, f):
    """CCP24, Algorithm 2, with the pair of its Section 4.2."""
    E, k = curve(A), len(f) - 1
    factors = [A.parent()["x"](f)]
    for _ in range((ell - 1) // (2 * k) - 1):
        pulled = []
        for a in (2, 3) if printed else kernel_poly.good_pair(ell, k):
            top, bottom = E._multiple_x_numerator(abs(a)), E._multiple_x_denominator(abs(a))
            pulled.append(sum(c * top**n * bottom ** (k - n) for n, c in enumerate(factors[-1])))
        factors.append(pulled[0].gcd(pulled[1]).monic())
    return prod(factors).list()


def points(A):
    rng = Random(str(A))
    for _ in range(100):
        yield arith.to_sage_point(A, arith.random_point(A, seed=rng.getrandbits(32)))


def c3(printed, p, A, n):
    """CCP24, Method 1, for k = 1."""
    cofactor, ell = (p + 1) ** (2 if printed else 1) // n, n.prime_factors()[0]
    full = (P for P in (cofactor * R for R in points(A)) if n // ell * P)
    P = next(full)
    return P, next(Q for Q in full if P.weil_pairing(Q, n) ** (n // ell) != 1)


def algorithm_4(p, N, alpha, small_points, draws):
    """CCP24, Algorithm 4, on the rational points of E0."""
    F, generators = arith.Fp2(p, proof=p < 2**128), []
    E, t = curve(F(0)), 2 if any(c % 2 for c in alpha) else 1
    c = [sign * x * t // 2 for sign, x in zip((1, -1, -1, -1), alpha, strict=True)]

    def gamma(P):
        Q = E(P[0] ** p, P[1] ** p) if P else P
        iota = [E(-R[0], F.gen() * R[1]) if R else R for R in (P, Q)]
        return c[0] * P + c[1] * iota[0] + c[2] * Q + c[3] * iota[1]

    for ell, e in N.factor():
        if (p + 1) % (needed := ell ** (e + Integer(t).valuation(ell))):
            raise NotImplementedError("the points lie in an extension")
        order, rng = ell if small_points else needed, Random(str(alpha))
        drawn = (arith.random_point(F(0), seed=rng.getrandbits(32)) for _ in range(500))
        multiples = ((p + 1) // order * arith.to_sage_point(F(0), R) for R in drawn)
        exact = (P for P in multiples if order // ell * P)
        for _ in range(draws):
            if ell ** (e - 1) * (G := gamma(next(exact))):
                break
        generators.append(G)
    return sum(generators)


def c4(printed, p, N, alpha):
    return algorithm_4(p, N, alpha, printed, 20)


def c5(printed, p, N, alpha):
    return algorithm_4(p, N, alpha, False, 2 if printed else 20)


def n1(printed, p, A, m, P):
    """Nad24, Algorithm 6."""
    if m == 0 or 0 in (P := tuple(P)):
        return ladder(A, m, (P := tuple(P)))
    return climb(A, f"{int(m):b}"[0 if printed else 1 :], P, P, double(A, P))


def n2(printed, p, A, P, Q, difference):
    """Nad24, Algorithm 4."""
    P, Q, D = map(tuple, (P, Q, difference))
    if 0 not in D:
        return add(P, Q, D)
    return (1, 0) if printed else double(A, P)[:: 1 if D[0] else -1]


def z1(printed, p, A, P):
    """ZSP+18, Algorithm 7.1."""
    x, z = P
    t1, t2 = x**2, z**2
    t3 = t1 + t2
    t4 = 2 * A * ((x + z) ** 2 - t3) + (1 if printed else 4) * t3
    t3 = (t1 - t2) ** 2
    return x * (t2 * t4 - t3) ** 2, z * (t1 * t4 - t3) ** 2


def table(g, exponents, size):
    return [[base**d for d in range(size)] for base in (~(g**n) for n in exponents)]


def z2(printed, p, ell, e, g, c):
    """ZSP+18, Algorithm 6.3, with w = 1."""
    T, d = table(g, [ell**u for u in range(e)], ell), {}

    def traverse(r, j, k, z):
        if z == 1:
            d[k] = T[e - 1].index(r if printed else ~r)
            return
        t = z // 2
        traverse(r**ell ** (z - t), j + z - t, k, t)
        traverse(r * prod(T[j + h][d[h]] for h in range(k, k + t)), j, k + t, z - t)

    traverse(c, 0, 0, e)
    return sum(digit * ell**k for k, digit in d.items())


def z3(printed, p, ell, e, g, c):
    """ZSP+18, Algorithm 6.4, with the least w that does not divide m."""
    m, w = e, next(w for w in range(2, 9) if e % w)
    rows, d = -(-m // w), {}
    T1 = table(g, [ell ** (w * u) for u in range(rows)], ell**w)
    T2 = table(g, [ell ** max(m % w + (u - 1) * w, 0) for u in range(rows)], ell**w)

    def traverse(r, j, k, z):
        if z == 1:
            d[k] = (T1 if (j, k) == (0, rows - 1) else T2)[rows - 1].index(~r)
            return
        t, T = z // 2, T2 if j else T1
        traverse(r**ell ** (w * (z - t) if j else m % w + (z - t - 1) * w), j + z - t, k, t)
        traverse(r * prod(T[j + h][d[h]] for h in range(k, k + t)), j, k + t, z - t)

    traverse(c, 0, 0, m if printed else rows)
    return sum(digit * ell ** (w * k) for k, digit in d.items())


def z5(printed, p, A, n):
    """ZSP+18, Algorithm 3.1."""
    F, a = A.parent(), A.polynomial()[0]
    i, u0 = F.gen(), F([2 if (A**2).polynomial()[0] == 2 else 1, 1])
    xs = ((r, -A / (1 + u0**2 * r**2)) for r in range(1, min(p, 200)))
    found = ((r, x) for r, x in xs if not x.is_square() and curve(A).is_x_coord(x))
    r, x = next(found, (None, None))
    if n % 2 or x is None:
        raise NotImplementedError
    c, d = (x * (x**2 + A * x + 1)).polynomial().padded_list(2)
    s = (c**2 + d**2) ** ((p + 1) // 4)
    z = (c + s) / 2 or (c - s) / 2
    alpha = z ** ((p + 1) // 4)
    beta, a = d / (2 * alpha), a if printed else alpha
    y = alpha + beta * i if a**2 == z else -beta - a * i
    return [(p + 1) // n * curve(A)(*S) for S in ((x, y), (u0**2 * r**2 * x, u0 * r * y))]


def z8(printed, p, A, ell, e, R1, R2, P, Q):
    """ZSP+18, Section 3.1."""
    E, n = curve(A), ell**e
    (c0, d0), (c1, d1) = (pairing.coordinates(E(*R), (E(*P), E(*Q)), n) for R in (R1, R2))
    first, second, *rest = (c0, d0, c1, d1) if printed else (d1, -d0, -c1, c0)
    flag = int(first % ell == 0)
    unit = (second if flag else first).inverse_mod(n)
    return flag, [x * unit % n for x in (first if flag else second, *rest)]


def z10(printed, p, A, ell, e, P, Q):
    """ZSP+18, Section 5.2. PARI takes the inputs on which a line vanishes (Z9)."""
    if ell != 3:
        raise NotImplementedError
    one, shift = A.parent()(1), A / A.parent()(3)
    if P is None or Q is None:
        return one
    (X, Y), (x, y) = ((R[0] + shift, R[1]) for R in (P, Q))
    f, Z, T, U = one, one, one, 1 - A * shift
    for _ in range(e):
        f = f**3
        if Z == 0:
            continue
        M, W = 3 * X**2 + U, 2 * Y**2
        F = 12 * X * Y**2 - M**2
        G = 2 * M * F - 16 * Y**4
        G1, H, L = 16 * Y**4 - G, 2 * F**2, 2 * Y * Z * T
        h, d, R = T * x - X, W - L * y, F * T**p
        X, Y, Z = 2 * X * H - 8 * W * G, 2 * Y * (4 * G * G1 - 2 * F * H), 2 * Z * F
        T, U, below = Z**2, 4 * H**2 * U, 2 * W * h + F
        rest = (G1 * h + 2 * F * d) * (below if printed else below**p) * R * (T * x - X) ** p
        f *= (M * h + d) * (rest if Z else L**p)
    return f ** ((p * p - 1) // 3**e) if f else curve(A)(*P).tate_pairing(curve(A)(*Q), 3**e, 2)


PRINTED = {
    "B1": ("supersingular", b1),
    "B2": ("csidh_validate", b2),
    "B3": ("csidh_validate", b3),
    "B8": ("supersingular_j", b8),
    "C1": ("kernel_polynomial", c1),
    "C3": ("torsion_basis", c3),
    "C4": ("ideal_to_kernel", c4),
    "C5": ("ideal_to_kernel", c5),
    "N1": ("ladder", n1),
    "N2": ("xadd", n2),
    "Z1": ("xtpl", z1),
    "Z2": ("discrete_log", z2),
    "Z3": ("discrete_log", z3),
    "Z5": ("torsion_basis", z5),
    "Z8": ("compress", z8),
    "Z10": ("tate_pairing", z10),
}
