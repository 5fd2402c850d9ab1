"""Sutherland's walks on j-invariants (BGS22, Sections 4.3 and 4.4)."""

from random import Random

from isogeny_tools.arith._cubic import cubic_roots, quadratic_roots
from isogeny_tools.arith._fields import (
    characteristic,
    conjugate,
    field_of,
    generator_for,
    quadratic_field,
)
from isogeny_tools.arith._types import Element
from isogeny_tools.validation._inputs import in_prime_field, in_quadratic_field
from isogeny_tools.validation._verdict import Verdict, ordinary, supersingular

#: A vertex and the one before it.
_Walk = tuple[Element, Element]


def _modular_polynomial(j: Element) -> tuple[Element, Element, Element]:
    """Return (c2, c1, c0) with Phi_2(j, X) = X^3 + c2 X^2 + c1 X + c0."""
    j2 = j**2
    c2 = j * 1488 - j2 - 162000
    c1 = j2 * 1488 + j * 40773375 + 8748000000
    c0 = (j2 - j * 162000 + 8748000000) * j - 157464000000000
    return c2, c1, c0


def two_isogeny_neighbours(j: Element) -> list[Element]:
    """Return the roots of Phi_2(j, X) in the field of j, with multiplicity, in a fixed order.

    Source: BGS22, Section 4.3. Departure: the constant term of Phi_2 is -157464000000000; the
    paper drops a zero.

    >>> from isogeny_tools.arith import Fp2
    >>> two_isogeny_neighbours(Fp2(103)(24))
    [23, 24, 24]
    """
    field_of(j)
    return cubic_roots(*_modular_polynomial(j))


def onward_neighbours(j: Element, previous: Element) -> list[Element]:
    c2, c1, _ = _modular_polynomial(j)
    b = c2 + previous  # Phi_2(j, X)/(X - previous) = X^2 + bX + (b previous + c1)
    return quadratic_roots(b, b * previous + c1)


def _step(walk: _Walk, rng: Random) -> _Walk | None:
    """Algorithm 4, lines 11-16. None means that the walk has met the floor."""
    roots = onward_neighbours(*walk)
    return (rng.choice(roots), walk[0]) if roots else None


def _search_for_floor(
    algorithm: str, j: Element, steps: int, seed: int | None, *, leave_prime_field: bool = False
) -> Verdict:
    rng = generator_for(seed, j)
    j = quadratic_field(j.parent())(j)
    walks = [(neighbour, j) for neighbour in two_isogeny_neighbours(j)]
    if len(walks) < 3:
        return floor_found(algorithm, 0, j=j)
    distance = 1
    while distance <= steps:
        if leave_prime_field and (outside := [w for w in walks if conjugate(w[0]) != w[0]]):
            walks, leave_prime_field = outside[:1], False
            steps = distance - 1 + descent_length(characteristic(j))
        for index, walk in enumerate(walks):
            if (step := _step(walk, rng)) is None:
                return floor_found(algorithm, distance, j=j)
            walks[index] = step
        distance += 1
    return no_floor(algorithm, steps, j=j)


def floor_found(algorithm: str, distance: int, **start: Element) -> Verdict:
    explanation = f"the floor of a 2-isogeny volcano lies at distance {distance}"
    return ordinary(algorithm, explanation, **start, distance=distance)


def no_floor(algorithm: str, distance: int, **start: Element) -> Verdict:
    explanation = f"no floor within distance {distance}, deeper than any 2-isogeny volcano"
    return supersingular(algorithm, explanation, **start, distance=distance)


def descent_length(p: int) -> int:
    """Bound the part of a volcano outside F_p (BGS22, Lemma 1), and its whole height as well.

    For the height, one of the factors of t^2 - 4p^2 = (t - 2p)(t + 2p) is not divisible by 8, and
    the other is below 4p. So the conductor has 2-adic valuation below log2(p)/2 + 2.
    """
    return p.bit_length() // 2 + 2


def sutherland_test(j: Element, *, seed: int | None = None) -> Verdict:
    """Decide whether j in F_{p^2} is supersingular, by three walks in the 2-isogeny graph.

    On a volcano, one of three non-backtracking walks descends and meets the floor. Both answers
    are proved; the seed only chooses the walks. p may be any odd prime.

    Source: BGS22, Algorithm 4.

    Departures: roots count with multiplicity, and line 12 removes one copy of the previous vertex.
    For the constant term of Phi_2, see :func:`two_isogeny_neighbours`.

    Cost: one cubic and at most 3 len(p) square roots in F_{p^2}.

    >>> from isogeny_tools.arith import Fp2
    >>> [bool(sutherland_test(Fp2(103)(j))) for j in (24, 25)]
    [True, False]
    """
    (j,) = in_quadratic_field(j)
    return _search_for_floor("sutherland", j, characteristic(j).bit_length(), seed)


def short_sutherland_test(j: Element, seed: int | None) -> Verdict:
    """The tuned twin of :func:`sutherland_test`, with walks of half the length."""
    return _search_for_floor("sutherland", j, descent_length(characteristic(j)), seed)


def sutherland_prime_field_test(j: Element, *, seed: int | None = None) -> Verdict:
    """Decide whether j in F_p is supersingular, by the one walk that leaves F_p.

    On a volcano that walk descends, and Lemma 1 bounds its length. Both answers are proved. p may
    be any odd prime.

    Source: BGS22, Section 4.4: Sutherland's shortcut, with the bound of Lemma 1.

    Cost: about len(p)/2 square roots in F_{p^2}, a sixth of :func:`sutherland_test`.

    >>> from isogeny_tools.arith import Fp
    >>> [j for j in Fp(37) if sutherland_prime_field_test(j)]
    [8]
    """
    steps = characteristic(in_prime_field(j, "j")).bit_length()
    return _search_for_floor("sutherland_prime_field", j, steps, seed, leave_prime_field=True)
