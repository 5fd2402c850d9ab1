"""The three procedures of a block (Nad24, Section 2.3.4), with checked arguments."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from isogeny_tools._arguments import as_choice, as_integer, as_integers
from isogeny_tools._sage import Integer
from isogeny_tools.arith._chains import prime_power_isogeny
from isogeny_tools.arith._counting import sage_value
from isogeny_tools.arith._points import XPoint, line_with_points, read_arguments, require_difference
from isogeny_tools.arith._roots import is_square
from isogeny_tools.arith._types import Element, RawPoint
from isogeny_tools.sqisign import _bases
from isogeny_tools.sqisign._curves import ChainCurve
from isogeny_tools.sqisign._parameters import read_parameters

_STRATEGIES = ("nonsquare", "search", "unseeded", "seeded")


@dataclass(frozen=True)
class ChainBasis:
    """x(P), x(Q) and x(P - Q) on E_A. Their multiples by ``cofactor`` are a basis of E[2^f].

    ``seeds`` is None, or the k of the abscissas 1 + ki of P and Q.
    """

    A: Element
    P: XPoint
    Q: XPoint
    difference: XPoint
    cofactor: int = 1
    seeds: tuple[int, ...] | None = None

    def swapped(self) -> "ChainBasis":
        """Exchange P and Q, so that :func:`find_kernel` reaches the other third of the kernels."""
        return replace(self, P=self.Q, Q=self.P, seeds=self.seeds and self.seeds[::-1])


def _read_curve(A: Any, validate: bool) -> ChainCurve:
    curve = ChainCurve(A)
    if validate:
        curve.uncounted.require_supersingular()
    return curve


def _read_point(curve: ChainCurve, Q: Any) -> tuple[RawPoint, Element]:
    """Return a point of order 2^f, and the abscissa of its multiple of order 2."""
    field, _, (point,) = read_arguments(curve.A, Q)
    if field is not curve.field:
        raise TypeError("the point must lie over the field of A")
    plain = curve.uncounted
    alpha = plain.lowest_multiple(plain.line.load(*map(sage_value, point)), 2, curve.f)
    if alpha is None:
        raise ValueError(f"the point does not have order 2^{curve.f}")
    return curve.line.load(*point), alpha


def _read_seeds(curve: ChainCurve, seeds: Any) -> tuple[int, int]:
    if seeds is None:
        return _bases.find_seeds(curve, {2: curve.f})
    if len(ks := as_integers(seeds, "seeds")) != 2 or min(ks) < 1:
        raise ValueError("the seeds are two positive integers")
    plain = curve.uncounted
    u, v = (_bases.abscissa_at(plain, k) for k in ks)
    if is_square(u) or not plain.has_abscissa(u):
        raise ValueError("the first seed gives no point with a non-square abscissa")
    if not _bases.lies_above_origin(plain, v, plain.alpha()):
        raise ValueError("the second seed gives no point of full order above (0, 0)")
    return ks[0], ks[1]


def find_basis(
    A: Element,
    strategy: str = "nonsquare",
    *,
    Q: Any = None,
    seeds: tuple[int, int] | None = None,
    validate: bool = True,
) -> ChainBasis:
    """FindBasis: return a deterministic basis of E_A[2^f], where 2^f is the 2-part of p + 1.

    E_A is supersingular, which ``validate`` checks, over F_{p^2} with p = 3 mod 4. The strategies:

    - ``"search"``: try each abscissa 1 + ki, and check its order and independence (Section 3.3.1).
    - ``"nonsquare"``: the same basis, with its second point by :func:`deterministic_second_point`.
    - ``"unseeded"``: AprèsSQI's implicit basis, which leaves the cofactor to :func:`find_kernel`.
      x(P) is a non-square 1 + ki. x(Q) is (2 + ki) alpha, so that Q lies above (0, 0).
    - ``"seeded"``: likewise, with two abscissas 1 + ki that the signer names in ``seeds``. Given
      seeds are checked, and missing ones are found. Neither is counted.

    The first two can complete a given Q of order 2^f, such as the image from the last block.

    Source: Nad24, Sections 2.3.4 and 3.3. Cost: a square root, and for each point that the search
    finds, three halves or more ladders of log p bits. A second point takes one by the cofactor.

    >>> from isogeny_tools.arith import Fp2
    >>> basis = find_basis(Fp2(431)(6))
    >>> basis.P.x(), basis.Q.x(), basis == find_basis(basis.A, "search")
    (328*i + 235, 322*i + 427, True)
    """
    strategy, curve = as_choice(strategy, "strategy", _STRATEGIES), _read_curve(A, validate)
    order = {2: curve.f}
    if seeds is not None and strategy != "seeded":
        raise ValueError("only the strategy 'seeded' takes seeds")
    if Q is not None:
        if strategy not in ("nonsquare", "search"):
            raise ValueError("only the strategies 'nonsquare' and 'search' complete a given Q")
        point, alpha = _read_point(curve, Q)
        basis = _bases.completed_basis(curve, point, strategy, alpha)
    elif strategy == "seeded":
        basis = _bases.seeded_basis(curve, order, seeds := _read_seeds(curve, seeds))
    elif strategy == "unseeded":
        basis = _bases.unseeded_basis(curve, order)
    else:
        basis = _bases.searched_basis(curve, order, shortcut=strategy == "nonsquare")
    P, Q, D = (XPoint(*curve.line.store(R)) for R in (basis.P, basis.Q, basis.difference))
    return ChainBasis(A, P, Q, D, Integer(basis.cofactor), seeds and tuple(map(Integer, seeds)))


def find_kernel(basis: ChainBasis, s: int) -> XPoint:
    """FindKernel: return K = P + [s]Q, for 0 <= s < 2^f, times the cofactor of an implicit basis.

    Source: Nad24, Section 2.3.4. Cost: len(s) steps of 7M + 4S + 8A, and a ladder by the cofactor.

    >>> from isogeny_tools.arith import Fp2
    >>> find_kernel(find_basis(Fp2(431)(6)), 5).x()
    306*i + 107
    """
    if not isinstance(basis, ChainBasis):
        raise TypeError(f"expected the result of find_basis, not {type(basis).__name__}")
    curve = ChainCurve(basis.A)
    if not 0 <= (s := as_integer(s, "s")) < 2**curve.f:
        raise ValueError(f"the scalar is out of range: it must be from 0 to 2^{curve.f} - 1")
    line, (P, Q, D) = line_with_points(basis.A, basis.P, basis.Q, basis.difference)
    require_difference(line, P, Q, D)
    return XPoint(*line.store(_bases.Basis(curve, P, Q, D, int(basis.cofactor)).kernel(s)))


def find_isogeny(
    A: Element, K: Any, Q: Any = None, *, e: int | None = None
) -> tuple[Element, XPoint | None]:
    """FindIsogeny: return the coefficient of E_A/<K>, and the image of Q if there is one.

    K has order 2^e, which is checked, and e is f by default. In AprèsSQI's uncompressed form the
    signature holds x(K), and this is the whole block.

    Source: Nad24, Section 2.3.4. Departure: the kernel may hold (0, 0) (correction N3).
    Cost: that of :func:`~isogeny_tools.arith.prime_power_isogeny`.

    >>> from isogeny_tools.arith import Fp2
    >>> basis = find_basis(Fp2(431)(6))
    >>> A, image = find_isogeny(basis.A, find_kernel(basis, 5), basis.Q)
    >>> A, find_basis(A, Q=image).P.x()
    (303*i + 412, 419*i + 385)
    """
    phi = prime_power_isogeny(A, K, 2, ChainCurve(sage_value(A)).f if e is None else e)
    return phi.codomain, None if Q is None else phi(Q)


def nonsquare_abscissas(parameters: Any) -> Iterator[Element]:
    """Algorithm 1: yield the non-squares among 1 + i, 1 + 2i, ..., for a prime or parameter set.

    Source: Nad24, Algorithm 1. Departure: it does not stop at 15, and after 1 + (p - 1)i it goes on
    to 2 + i (correction N5). Cost: about two Legendre symbols for each.

    >>> from itertools import islice
    >>> list(islice(nonsquare_abscissas("p3923"), 4))
    [9*i + 1, 10*i + 1, 11*i + 1, 15*i + 1]
    """
    read = read_parameters(parameters)
    p = int(read.p)
    candidates = (_bases.candidate(p, k) for k in range(1, p * (p - 1) + 1))  # lines 1 and 5
    return (read.field([a, b]) for a, b in candidates if _bases.is_nonsquare(p, a, b))  # line 2


def deterministic_second_point(
    A: Element, P: Any = None, *, additions: bool = False, validate: bool = True
) -> XPoint:
    """Algorithm 2: return a point that makes a basis of E_A[2^f] with P, and check no order.

    Without P, it does so with every point of order 2^f above (0, 0). With ``additions``, the ladder
    is :func:`small_ladder`. The curve is as for :func:`find_basis`.

    Source: Nad24, Algorithm 2. Departures: if P lies above (alpha, 0), the non-square must be
    x - alpha (correction N4), and the list does not end at 15 (correction N5).

    Cost: about two Legendre symbols, and a ladder by the cofactor.

    >>> from isogeny_tools.arith import Fp2
    >>> deterministic_second_point(Fp2(823)([421, 614])).x()
    531*i + 546
    """
    curve = _read_curve(A, validate)
    alpha = 0 if P is None else _read_point(curve, P)[1]
    return XPoint(*curve.line.store(_bases.second_point(curve, alpha, additions=additions)))
