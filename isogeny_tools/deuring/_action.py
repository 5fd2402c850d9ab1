"""The action of O0 on any point of E0, denominators included."""

from collections.abc import Sequence
from math import gcd
from typing import Any

from isogeny_tools.arith._integers import factors_of
from isogeny_tools.arith._model import CurveModel
from isogeny_tools.arith._relations import logarithms
from isogeny_tools.arith._tower import Tower, components_of
from isogeny_tools.arith._towers import tower_with_root
from isogeny_tools.arith._types import Poly, Quaternion, Residue
from isogeny_tools.arith._weierstrass import Point
from isogeny_tools.deuring._start import Start, centred
from isogeny_tools.torsion._cofactors import by_doubling


def _as_polynomial(tower: Tower, z: Residue, root: Residue, f: Poly) -> Poly:
    """Return g with g(root) = z, where f is the minimal polynomial of the root (Euler's basis)."""
    weight = z * ~tower.evaluate(components_of(f.derivative()), root)
    partial, traces = tower.top.zero, []
    for c in reversed(f.list()[1:]):
        partial = partial * root + tower.embed(c)
        traces.append(tower.below.store(tower.subfield_trace(weight * partial, f.degree())))
    return f.parent()(traces[::-1])


def _root_beside(tower: Tower, x: Residue, f: Poly) -> Residue:
    """Return a root of f in the subfield that x generates, where root finding is cheaper."""
    if f.degree() == 1:
        return tower.embed(-f[0])
    g = tower.below.store_polynomial(tower.minimal_polynomial(x, f.degree()))
    small, generator = tower_with_root(g)
    return tower.evaluate(components_of(_as_polynomial(small, small.roots(f)[0], generator, g)), x)


def _images_by_division(
    start: Start,
    elements: Sequence[Quaternion],
    model: CurveModel,
    P: Point,
    ell: int,
    e: int,
    max_degree: int,
) -> list[Point]:
    """Act on a point of order l^e, where l divides the denominator.

    The field of P may lack P/l^v. So a conjugate of P is divided in a field that has it. The
    abscissa of an image, and the ratio of the ordinates, are polynomials in x(P), which carry back.
    """
    if P is None:
        return [None] * len(elements)
    level, x = start.level(ell, e), model.x_on_E(P[0])
    field = start.torsion_field(level, 0, max_degree)
    other, f = field.model, model.tower.below.store_polynomial(model.tower.minimal_polynomial(x))
    basis = field.independent_points(lambda R: by_doubling(field, R), conjugates=True)
    low: Any = other.curve.multiply(basis[0], excess := level // ell**e)
    root = _root_beside(other.tower, other.x_on_E(low[0]), f)
    twin = other.lift(other.x_on_model(root))
    (pair,) = logarithms(other.curve, basis, [twin], ell, factors_of(level, "the level")[ell])
    images = start.images(other, other.curve.combination([c // excess for c in pair], basis))

    def carried_back(z: Residue) -> Residue:
        return model.tower.evaluate(components_of(_as_polynomial(other.tower, z, root, f)), x)

    def image(element: Quaternion) -> Point:
        R = other.curve.combination(start.coefficients(element, level), images)
        if R is None or twin is None:
            return None
        y = P[1] * carried_back(R[1] * ~twin[1]) if R[1] != 0 else model.tower.top.zero
        return model.x_on_model(carried_back(other.x_on_E(R[0]))), y

    return [*map(image, elements)]


def images_on_start(
    start: Start,
    elements: Sequence[Quaternion],
    model: CurveModel,
    P: Point,
    multiple: int,
    max_degree: int,
) -> list[Point]:
    """Return the image of P under each element of O0, given a multiple of the order of P."""
    curve, t = model.curve, start.standard.denominator
    shared = gcd(multiple, t ** multiple.bit_length())
    coprime = multiple // shared
    divided = curve.multiply(P, shared * pow(t * shared, -1, coprime))
    images = start.images(model, divided)
    rows = ([centred(c, coprime) for c in start.numerator(x)] for x in elements)
    parts = [[curve.combination(row, images) for row in rows]]
    rest = curve.add(P, curve.multiply(divided, -t))
    for ell, e in curve.order(rest, factors_of(shared, "the order")).items():
        cofactor = shared // gcd(shared, ell ** shared.bit_length())
        part = curve.multiply(rest, cofactor * pow(cofactor, -1, ell**e))
        parts.append(_images_by_division(start, elements, model, part, ell, e, max_degree))
    return [curve.add(*points) for points in zip(*parts, strict=True)]
