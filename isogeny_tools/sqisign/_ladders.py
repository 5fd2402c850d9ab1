"""The ladder from a small abscissa 1 + ki, with its product by that abscissa done by additions."""

from math import ceil

from isogeny_tools._arguments import as_integer
from isogeny_tools.arith._counting import CountingField
from isogeny_tools.arith._fields import field_of, on_pairs, over
from isogeny_tools.arith._formulas import Four, Two, add_from_sums, double_from_sums
from isogeny_tools.arith._points import XPoint, require_nonsingular
from isogeny_tools.arith._quadratic import Pair
from isogeny_tools.arith._sage_fields import Fp2
from isogeny_tools.arith._types import Element
from isogeny_tools.cost import OperationCounts, OperationModel

_MAX_K = 2**16


def _read_k(x: Element, k: int) -> int:
    if field_of(x).degree() != 2 or x.parent().characteristic() % 4 != 3:
        raise ValueError("this needs F_{p^2} with p = 3 mod 4")
    if not 0 <= (k := as_integer(k, "k")) <= _MAX_K:
        raise ValueError(f"k must be from 0 to {_MAX_K}, not {k}")
    return k


def multiply_by_additions(S: Element, k: int) -> Element:
    """Algorithm 3: return S (1 + ki) = (a - bk) + (b + ak)i, for S = a + bi.

    Source: Nad24, Algorithm 3. Its two sums are the parts of one sum here.
    Cost: (k + 1)A, which is (2k + 2)a.

    >>> from isogeny_tools.arith import Fp2
    >>> multiply_by_additions(Fp2(431)([2, 3]), 5)
    13*i + 418
    """
    k = _read_k(S, k)
    total = S.parent()(0)  # lines 1 and 2
    for _ in range(k):
        total = total + S  # lines 4 and 5
    return S + on_pairs(lambda z: Pair(z.field, -z.im, z.re), total)  # lines 7 to 9


class _Step:
    """xDBLADD, with the difference (1 + ki : 1). A product by the integer 1 is free."""

    def __init__(self, A: Element, k: int, additions: bool, projective: bool) -> None:
        self._k, self._additions, self._a24 = k, additions, over(A + 2, 4)
        self._one = A.parent()(1) if projective else 1
        self.x = on_pairs(lambda z: z.field([1, k]), A)

    def __call__(self, XP: Element, ZP: Element, XQ: Element, ZQ: Element) -> Four:
        plus, minus = XP + ZP, XP - ZP
        X, Z = add_from_sums(plus, minus, XQ, ZQ, 1 if self._additions else self.x, self._one)
        if self._additions:
            Z = multiply_by_additions(Z, self._k)
        return *double_from_sums(plus, minus, self._a24, self._one), X, Z


def small_multiple(
    A: Element, m: int, k: int, additions: bool = True, projective: bool = False
) -> Two:
    step, one = _Step(A, k, additions, projective), A.parent()(1)
    X0, Z0, X1, Z1 = one, A.parent()(0), step.x, one
    for bit in f"{m:b}":
        if bit == "0":
            X0, Z0, X1, Z1 = step(X0, Z0, X1, Z1)
        else:
            X1, Z1, X0, Z0 = step(X1, Z1, X0, Z0)
    return X0, Z0


def small_ladder(
    A: Element, m: int, k: int, *, additions: bool = True, projective: bool = False
) -> XPoint:
    """Return x([m]P) for x(P) = 1 + ki: by xMUL+, or without ``additions`` by xMUL*.

    With ``projective`` it also multiplies by the denominators of x(P) and of (A + 2)/4, although
    they are 1. That is how Nad24 counts.

    Source: Nad24, Section 3.4. Cost: len(m) times :func:`ladder_step_counts`, and 3A.

    >>> from isogeny_tools.arith import Fp2, ladder
    >>> A = Fp2(431)(6)
    >>> small_ladder(A, 27, 5) == ladder(A, 27, A.parent()([1, 5]))
    True
    """
    k = _read_k(A, k)
    require_nonsingular(A)
    return XPoint(*small_multiple(A, abs(as_integer(m, "the scalar")), k, additions, projective))


def ladder_step_counts(
    k: int, *, additions: bool = True, projective: bool = False
) -> OperationCounts:
    """Count one step of :func:`small_ladder`, in F_{p^2}, by running it on a counting field.

    Source: Nad24, Section 3.4.3, which takes k = 11 and ``projective``.

    >>> [str(ladder_step_counts(11, additions=adds, projective=True)) for adds in (False, True)]
    ['8M + 4S + 8A', '7M + 4S + 20A']
    """
    field = CountingField(Fp2(431))
    step = _Step(field(6), _read_k(field(6), k), additions, projective)
    field.reset()
    step(*map(field, (2, 3, 5, 7)))
    return field.counts


def break_even_k(model: OperationModel) -> int | None:
    """Return the least k at which additions cost no less than the product, or None if none does.

    >>> from isogeny_tools import cost
    >>> [break_even_k(m) for m in (cost.NAD24, cost.NAD24_SOLVED_IN_FP, cost.APRESSQI)]
    [4, 4, None]
    """
    if not isinstance(model, OperationModel):
        raise TypeError(f"expected an OperationModel, not {type(model).__name__}")
    start = ladder_step_counts(0)
    saving = model.cost(ladder_step_counts(0, additions=False) - start)
    if saving <= 0:
        return 0
    slope = model.cost(ladder_step_counts(1) - start)
    return ceil(round(saving / slope, 9)) if slope else None
