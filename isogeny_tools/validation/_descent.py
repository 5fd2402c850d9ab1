"""Descending a volcano by explicit 2-isogenies (BGS22, Lemma 2 and Algorithm 5)."""

from collections.abc import Callable

from isogeny_tools.arith._fields import characteristic, quadratic_field
from isogeny_tools.arith._roots import is_square, sqrt_fp2, square_root
from isogeny_tools.arith._types import Element
from isogeny_tools.validation._inputs import prime_field_coefficient
from isogeny_tools.validation._sutherland import descent_length, floor_found, no_floor
from isogeny_tools.validation._verdict import Verdict, ordinary, supersingular

_ALGORITHM = "modified_sutherland"
_SquareRoot = Callable[[Element], Element | None]


def _next_curve(a2: Element, D: Element, delta: Element) -> tuple[Element, Element]:
    """Lemma 2 for y^2 = x(x^2 + a2 x + a4), on the pair (a2, D) with D = a2^2 - 4 a4 = delta^2."""
    return a2 - 3 * delta, 8 * (D - delta * a2)


def distance_to_floor(a2: Element, D: Element, steps: int, sqrt: _SquareRoot) -> int | None:
    """Walk away from the kernel (0, 0). Return where the walk ends, or None if not in ``steps``."""
    field = quadratic_field(a2.parent())
    a2, D = field(a2), field(D)
    for distance in range(steps):
        delta = sqrt(D)
        if delta is None:
            return distance
        a2, D = _next_curve(a2, D, delta)
    return None if is_square(D) else steps


def find_floor(A: Element, steps: int, sqrt: _SquareRoot = square_root) -> Verdict | None:
    """Lines 6-14 for a given number of steps: the proof that E_A is ordinary, or None.

    A lies in F_p with p = 3 mod 4, and then the walk descends; or in F_{p^2}, and then it may not.
    """
    a2, D, start = A, A**2 - 4, 0
    if A.parent().degree() == 1 and is_square(D):
        if characteristic(A) % 8 == 3:
            explanation = "A^2 - 4 is a square, so 8 divides the order of the curve or its twist"
            return ordinary(_ALGORITHM, explanation, A=A)
        delta = square_root(D)
        # The two new discriminants multiply to -256 D: one neighbour is on the floor over F_p.
        neighbours = (_next_curve(a2, D, root) for root in (delta, -delta))
        (a2, D), start = next(curve for curve in neighbours if not is_square(curve[1])), 1
    distance = distance_to_floor(a2, D, steps, sqrt)
    return None if distance is None else floor_found(_ALGORITHM, start + distance, A=A)


def modified_sutherland_test(A: Element) -> Verdict:
    """Decide whether E_A over F_p is supersingular, by one descending walk of 2-isogenies.

    It is deterministic, and both answers are proved. p may be any odd prime.

    Source: BGS22, Algorithm 5.

    Departures: line 8 rejects a square A^2 - 4, which is right only for p = 3 mod 8. For
    p = 7 mod 8 the walk first steps to the neighbour on the floor over F_p. The last root is not
    computed, only tested to exist. A = +-2 is refused.

    Cost: at most len(p)/2 + 2 square roots in F_{p^2}, and O(1) elements. An ordinary curve of
    trace t takes at most v_2(t) + 1.

    >>> from isogeny_tools.arith import Fp
    >>> [A for A in (0, 1, 3, 4, 6) if modified_sutherland_test(Fp(7)(A))]
    [0, 1, 6]
    """
    p = characteristic(prime_field_coefficient(A))
    if p % 4 != 3:
        return ordinary(_ALGORITHM, "4 divides the order of a Montgomery curve, but not p + 1", A=A)
    if not A:
        return supersingular(_ALGORITHM, "j = 1728 and p = 3 mod 4", A=A)
    steps = descent_length(p)
    verdict = find_floor(A, steps, sqrt_fp2)
    return no_floor(_ALGORITHM, steps, A=A) if verdict is None else verdict


def descend_from_floor(a2: Element, a4: Element) -> Verdict:
    """Algorithm 5 for y^2 = x(x^2 + a2 x + a4) over any F_p, if (0, 0) is its only 2-torsion."""
    steps = descent_length(characteristic(a2))
    distance = distance_to_floor(a2, a2**2 - 4 * a4, steps, square_root)
    if distance is None:
        return no_floor(_ALGORITHM, steps, a2=a2, a4=a4)
    return floor_found(_ALGORITHM, distance, a2=a2, a4=a4)
