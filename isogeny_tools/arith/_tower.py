"""A residue field L over a Sage field F: embedding, traces, minimal polynomials, and Sage's L."""

from functools import cached_property
from math import isqrt
from operator import mul
from typing import Any

from isogeny_tools._sage import GF
from isogeny_tools.arith._residues import ResidueField, coordinates_of, element_of, integers_of
from isogeny_tools.arith._sage_fields import proof_of
from isogeny_tools.arith._series import SeriesRing
from isogeny_tools.arith._types import Element, Field, Poly, Residue, Series

#: A polynomial over F as polynomials over F_p, one for each power of the generator of F.
Components = list[Any]

_NAMES_TO_TRY = 32


def components_of(f: Poly) -> Components:
    residues = ResidueField.of(f.base_ring())
    rows = [coordinates_of(c) + [0] * residues.degree for c in f.list()]
    return [residues.polynomial([row[j] for row in rows]) for j in range(residues.degree)]


def _name(top: ResidueField, base: Field, root: Residue) -> str:
    """Each embedding of the base has its own name, so a saved point keeps its meaning."""
    if base.degree() == 2:
        conjugates = [-root - int(base.modulus().monic()[1])]
    else:
        conjugates = [top.frobenius(root, count) for count in range(1, base.degree())]
    rank = sum(top.coordinates(other) > top.coordinates(root) for other in conjugates)
    return f"w{top.degree}" + f"_{rank}" * (rank > 0)


def sage_field(top: ResidueField, subfields: list[tuple[Field, Residue]]) -> Field:
    """Return Sage's field for ``top``, into which each subfield coerces by the given generator."""
    modulus, stem = integers_of(top.modulus), _name(top, *subfields[0]) if subfields else "w"
    options = {"check_irreducible": False, "proof": bool(subfields) and proof_of(subfields[0][0])}
    # Sage shares fields of one name and modulus, and a coercion cannot be replaced.
    for clashes in range(_NAMES_TO_TRY):
        field = GF((top.p, top.degree), stem + "_" * clashes, modulus, **options)
        images = [(sub, element_of(field, top.coordinates(root))) for sub, root in subfields]
        if all(sub.degree() == 1 or offer_coercion(sub, image) for sub, image in images):
            return field
    raise ValueError(f"the names {stem}, {stem}_, ... all belong to other fields")


def offer_coercion(subfield: Field, image: Element) -> bool:
    """Let the generator of the subfield coerce to this image, and return whether it now does."""
    field = image.parent()
    try:
        field.register_coercion(subfield.hom([image], codomain=field, check=False))
    except AssertionError:  # Sage's way to say that it has looked for this coercion before
        return field.has_coerce_map_from(subfield) and field.coerce(subfield.gen()) == image
    return True


class Tower:
    """The field ``top``, of degree k over the Sage field ``base``, whose generator is ``root``.

    ``field`` is the Sage field in which the user sees it. ``below`` holds residues of the base.
    """

    def __init__(self, base: Field, top: ResidueField, root: Residue, field: Field = None) -> None:
        self.base, self.top, self.root, self._field = base, top, root, field
        self.below = SeriesRing(base)
        self.base_degree = int(base.degree())
        self.degree = top.degree // self.base_degree

    @property
    def field(self) -> Field:
        if self._field is None:
            self._field = sage_field(self.top, [(self.base, self.root)])
        return self._field

    def load(self, z: Element) -> Residue:
        return self.top(coordinates_of(z))

    def store(self, a: Residue) -> Element:
        return element_of(self.field, self.top.coordinates(a))

    def require_field(self) -> None:
        """Raise ``ValueError`` if the user gave a modulus that is reducible."""

    def _combine(self, coefficients: list[Any]) -> Residue:
        result = self.top.zero
        for c in reversed(coefficients):
            result = result * self.root + c
        return result

    def embed(self, c: Element) -> Residue:
        return self._combine(coordinates_of(c))

    def evaluate(self, f: Components, a: Residue) -> Residue:
        return self._combine([self.top.evaluate(component, a) for component in f])

    def roots(self, f: Poly) -> list[Residue]:
        """Return the roots of a polynomial over the base or F_p, in a fixed order. This is slow."""
        g = self.field["x"]([self.store(self.embed(c)) for c in f.list()])
        return sorted(map(self.load, g.roots(multiplicities=False)), key=self.top.coordinates)

    def frobenius(self, a: Residue, count: int = 1) -> Residue:
        return self.top.frobenius(a, count * self.base_degree)

    @cached_property
    def _dual_basis(self) -> list[Residue]:
        """The traces to F_p against these are the coordinates of a trace to the base (Euler)."""
        below, partial, basis = self.below.residues, self.top.zero, []
        for c in reversed(integers_of(below.modulus)[1:]):
            partial = partial * self.root + c
            basis.append(partial)
        scale = self._combine(below.coordinates(~below(below.modulus.derivative())))
        return [b * scale for b in reversed(basis)]

    def _trace_forms(self, weight: Residue) -> list[list[int]]:
        return [self.top.trace_form(weight * b) for b in self._dual_basis]

    def _apply(self, forms: list[list[int]], coordinates: list[int]) -> Residue:
        return self.below.residues([sum(map(mul, form, coordinates)) for form in forms])

    @cached_property
    def _plain_forms(self) -> list[list[int]]:
        return self._trace_forms(self.top.one)

    def trace(self, a: Residue) -> Residue:
        """Return the trace to the base, as a residue of the base."""
        return self._apply(self._plain_forms, self.top.coordinates(a))

    @cached_property
    def _of_trace_one(self) -> Residue:
        powers = (self.top.generator**i for i in range(self.top.degree))
        a = next(a for a in powers if self.trace(a) != 0)
        return a * self._combine(self.below.residues.coordinates(~self.trace(a)))

    def descend(self, a: Residue) -> Residue | None:
        """Return a as a residue of the base, or None if it does not lie there."""
        c = self.trace(a * self._of_trace_one)
        return c if self._combine(self.below.residues.coordinates(c)) == a else None

    def subfield_trace(self, a: Residue, degree: int) -> Residue:
        """Return the trace from the subfield of this degree over the base, in which a lies."""
        index = self.degree // degree
        if index % self.top.p:
            return self.below.divide(self.trace(a), index)
        return self.descend(sum((self.frobenius(a, i) for i in range(degree)), self.top.zero))

    def norm(self, a: Residue) -> Residue:
        return self.descend(self.top.conjugate_products(a, self.base_degree)(self.degree))

    def _power_projections(self, a: Residue, weight: Residue, count: int) -> list[Residue]:
        """Return Tr(weight a^i) for i < count, in O(sqrt(count)) products (Shoup)."""
        stride = min(count, isqrt(count * (2 * self.base_degree + 1)))
        baby_steps, giant_step = [], self.top.one
        for _ in range(stride):
            baby_steps.append(self.top.coordinates(giant_step))
            giant_step *= a
        traces: list[Residue] = []
        while len(traces) < count:
            forms = self._trace_forms(weight)
            traces += [self._apply(forms, step) for step in baby_steps[: count - len(traces)]]
            weight *= giant_step
        return traces

    def minimal_polynomial(self, a: Residue, degree: int | None = None) -> Series:
        """Return the minimal polynomial over the base. It helps to know its degree."""
        ring, k = self.below, degree or self.degree
        if k == 1:
            return ring([-self.subfield_trace(a, 1), 1])
        if self.top.p > self.degree:
            # Traces of powers are power sums, so k terms do, where a recurrence needs 2k.
            weight = a * pow(self.degree // k, -1, self.top.p)
            f = ring.from_power_sums(self._power_projections(a, weight, k))
            return f if degree else f.quo_rem(f.gcd(f.derivative()))[0]
        sequence = self._power_projections(a, self._of_trace_one, 2 * k)
        return ring.monic(ring.pade(ring(reversed(sequence)), 2 * k, k - 1)[1])
