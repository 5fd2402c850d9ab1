"""The codomain from traces, and the kernel polynomial from the codomain by power series."""

from collections.abc import Sequence
from typing import Any

from isogeny_tools._sage import EllipticCurve
from isogeny_tools.arith._kohel import velu_invariants, velu_terms
from isogeny_tools.arith._series import SeriesRing, newton_steps
from isogeny_tools.arith._types import Curve, Element, Poly, Residue, Series
from isogeny_tools.kernel_poly._generator import DEFAULT_MAX_ORDER, PrimeKernel, read_prime_kernel


def _cubic(ring: SeriesRing, b_invariants: Sequence[Element]) -> list[Residue]:
    """Return 1, c2, c1, c0, where the curve is y^2 = x^3 + c2 x^2 + c1 x + c0."""
    b2, b4, b6 = map(ring.load, b_invariants[:3])
    return [ring.load(1), ring.divide(b2, 4), ring.divide(b4, 2), ring.divide(b6, 4)]


def _x_map(
    ring: SeriesRing, source: list[Residue], target: list[Residue], precision: int
) -> Series:
    """Expand the normalised isogeny as X = x Y(w), with w = 1/x, by Newton's iteration.

    With V = dX/dx = Y - wY' and the reversed cubic f of the source, the equation of the target is
    f V^2 = Y^3 + c2 w Y^2 + c1 w^2 Y + c0 w^3. If its two sides differ by f^(3/2) V^2 sum e_j w^j,
    then adding f^(1/2) V sum e_j w^j/(2j + 1) to Y doubles the number of right terms.
    """
    f, Y = ring(source), ring([1])
    c2, c1, c0 = (ring([0] * i + [target[i]]) for i in (1, 2, 3))
    root = ring.square_root(f, (precision + 1) // 2)
    for known, wanted in newton_steps(2, precision):
        new = wanted - known
        V = Y - Y.derivative().left_shift(1)
        left = f * V.square()
        right = (Y.square() + c2 * Y + c1).multiply_and_truncate(Y, wanted) + c0
        slope = root.truncate(new).multiply_and_truncate(left.truncate(new), new)
        e = ring.quotient((left - right).right_shift(known), slope, new)
        integral = ring.divide_terms(e, range(2 * known + 1, 2 * wanted, 2))
        factor = root.truncate(new).multiply_and_truncate(V, new)
        Y += factor.multiply_and_truncate(integral, new).left_shift(known)
    return Y


def denominator_from_codomain(E: Curve, codomain: Sequence[Element], degree: int) -> Poly:
    """Return the denominator of the normalised isogeny to these b-invariants, for p > 4 degree."""
    ring = SeriesRing(E.base_ring())
    Y = _x_map(ring, _cubic(ring, E.b_invariants()), _cubic(ring, codomain), 2 * degree)
    return ring.store_polynomial(ring.pade(Y, 2 * degree, degree)[1].reverse(degree - 1))


def polynomial_from_codomain(
    E: Curve, codomain: Sequence[Element], degree: int, first_sum: Element, multiplicity: int = 1
) -> Poly:
    """Return a kernel polynomial from the b-invariants of the normalised codomain, by BMSS.

    ``first_sum`` is the sum of its roots. With ``multiplicity`` 2 it is the denominator of the
    isogeny, which has a root for each nonzero point of the kernel. It needs p > 2 degree + 1.
    """
    ring = SeriesRing(E.base_ring())
    Y = _x_map(ring, _cubic(ring, E.b_invariants()), _cubic(ring, codomain), degree + 1)
    b2, b4, b6, _ = map(ring.load, E.b_invariants())
    # By Vélu's formula, the coefficient of x^-i in X is linear in the power sums i - 2, ..., i + 1.
    sums = [ring.load(0), ring.load(degree), ring.load(first_sum)]
    for i, c in enumerate(ring.terms(Y, degree + 1)[2:], start=1):
        lower = b2 * sums[-1] * i + b4 * sums[-2] * (2 * i - 1) + b6 * sums[-3] * (i - 1)
        sums.append(ring.divide(c * multiplicity - lower, 4 * i + 2))
    return ring.store_polynomial(ring.from_power_sums(sums[2:]))


def by_traces(kernel: PrimeKernel) -> Poly:
    E, tower, degree = kernel.E, kernel.tower, kernel.ell // 2
    if tower.top.p <= kernel.ell:
        raise ValueError(
            f"the method of traces needs p > l, not p = {tower.top.p} and l = {kernel.ell}"
        )
    totals = [tower.top.zero] * 3
    for x in kernel.orbit_representatives():
        square = x**2
        totals = [a + b for a, b in zip(totals, (x, square, square * x), strict=True)]
    sums = [degree, *(tower.below.store(tower.subfield_trace(a, kernel.k)) for a in totals)]
    if degree == 1:
        return E.base_ring()["x"]([-sums[1], 1])
    t, u = velu_terms(E)
    t_sum, w_sum = (sum(c[i] * sums[i] for i in range(4)) for c in (t, u + t.shift(1)))
    codomain = EllipticCurve(E.base_ring(), velu_invariants(E, t_sum, w_sum))
    return polynomial_from_codomain(E, codomain.b_invariants(), degree, sums[1])


def kernel_polynomial_by_traces(
    E: Curve, generator: Any, ell: int, *, embedding: Any = None, max_order: int = DEFAULT_MAX_ORDER
) -> Poly:
    """Return the kernel polynomial of prime order l < p, with no minimal polynomials.

    The sums of x, x^2 and x^3 over the kernel are traces of sums over m abscissas, one from each
    orbit of the Frobenius. Vélu's formulas turn them into the normalised codomain. The isogeny then
    solves a differential equation, and its expansion gives the other power sums of the roots.

    Source: not in CCP24. The last part follows Bostan, Morain, Salvy and Schost, Fast algorithms
    for computing isogenies between elliptic curves (BMSS).

    Cost: O(m + log l) operations in the extension, and O(1) products of series of l terms.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> E = montgomery_curve(Fp2(419)(0))
    >>> kernel_polynomial_by_traces(E, E(349, 133), 5)
    x^2 + 304*x + 39
    """
    return by_traces(read_prime_kernel(E, generator, ell, embedding, max_order))
