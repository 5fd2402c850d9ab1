"""Substitution of a rational map by evaluation at roots of unity (CCP24, Remark 14)."""

from isogeny_tools.arith._series import SeriesRing
from isogeny_tools.arith._types import Field, Poly, Residue, Series


def transform_length(degree: int) -> int:
    return 1 << int(degree).bit_length()


def has_roots_of_unity(field: Field, degree: int) -> bool:
    return bool((field.order() - 1) % transform_length(degree) == 0)


def _transform(values: list[Residue], roots: list[Residue]) -> list[Residue]:
    """Evaluate the polynomial with these coefficients at the roots of unity w^0, w^1, ..."""
    if len(values) == 1:
        return values
    even, odd = (_transform(values[start::2], roots[::2]) for start in (0, 1))
    terms = [(e, o * w) for e, o, w in zip(even, odd, roots, strict=False)]
    return [e + o for e, o in terms] + [e - o for e, o in terms]


class _PointTree:
    """Evaluation at fixed points, by remainders modulo their products."""

    _LEAF = 8

    def __init__(self, ring: SeriesRing, points: list[Residue]) -> None:
        self._ring, self._points = ring, points
        half = len(points) // 2
        parts = (points[:half], points[half:]) if len(points) > self._LEAF else ()
        self._children = [_PointTree(ring, part) for part in parts]
        self.product = ring([1])
        for factor in [c.product for c in self._children] or [ring([-y, 1]) for y in points]:
            self.product *= factor

    def values(self, f: Series) -> list[Residue]:
        f = f.quo_rem(self.product)[1]
        if self._children:
            return [value for child in self._children for value in child.values(f)]
        values = [self._ring.residues.zero] * len(self._points)
        for c in reversed(self._ring.terms(f, len(self._points))):
            values = [value * y + c for value, y in zip(values, self._points, strict=True)]
        return values


class FourierSubstitution:
    """The map from a monic f of degree k to denominator^k f(numerator/denominator)."""

    def __init__(self, numerator: Poly, denominator: Poly, k: int) -> None:
        self._ring = ring = SeriesRing(numerator.base_ring())
        field, length = ring.residues, transform_length(k * numerator.degree())
        root = field.power(field.obstruction, (field.p**field.degree - 1) // length)
        self._roots = [field.one]
        for _ in range(length - 1):
            self._roots.append(self._roots[-1] * root)
        tops, bottoms = (
            _transform(ring.terms(ring.load_polynomial(f), length), self._roots)
            for f in (numerator, denominator)
        )
        # At a pole only the leading term of f survives.
        self._poles = [bottom == 0 for bottom in bottoms]
        scales = [t if b == 0 else b for t, b in zip(tops, bottoms, strict=True)]
        self._weights = [ring.divide(scale**k, length) for scale in scales]
        Y = [top * inverse for top, inverse in zip(tops, field.inverses(scales), strict=True)]
        block = transform_length(k)
        self._trees = [_PointTree(ring, Y[i : i + block]) for i in range(0, length, block)]

    def __call__(self, f: Poly) -> Poly:
        ring, series = self._ring, self._ring.load_polynomial(f)
        at_Y = (value for tree in self._trees for value in tree.values(series))
        values = [
            weight if pole else weight * value
            for value, weight, pole in zip(at_Y, self._weights, self._poles, strict=True)
        ]
        inverse_roots = self._roots[:1] + self._roots[:0:-1]
        return ring.store_polynomial(ring(_transform(values, inverse_roots)))
