"""The one place that builds extension fields, and that recognises the user's."""

from collections.abc import Callable
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools._sage import Polynomial, PolynomialQuotientRing_generic, pari
from isogeny_tools.arith._polynomials import substitute
from isogeny_tools.arith._residues import ResidueField, compose_mod, coordinates_of, integers_of
from isogeny_tools.arith._roots import is_square
from isogeny_tools.arith._sage_curves import require_curve
from isogeny_tools.arith._sage_fields import is_sage_field, same_model
from isogeny_tools.arith._tower import Tower, components_of, sage_field
from isogeny_tools.arith._types import Element, Field, Poly, Residue

DEFAULT_MAX_DEGREE = 1000

_SHIFTS_TO_TRY = 64


def require_degree_within(degree: int, max_degree: Any) -> None:
    if degree > (limit := as_integer(max_degree, "max_degree")):
        raise ValueError(
            f"this needs an extension of degree {degree}, above the limit of {limit}: "
            "raise max_degree to go on"
        )


def base_field_of(E: Any) -> Field:
    require_curve(E)
    if not is_sage_field(E.base_ring()):
        raise ValueError(
            f"the curve must be over a finite field made by GF, not over {E.base_ring()}"
        )
    return E.base_ring()


def standard_tower(base: Field, degree: int) -> Tower:
    """Return the extension of this degree. It depends on nothing but the modulus of the base."""
    below = ResidueField.of(base)
    if degree == 1:
        return Tower(base, below, below.generator, base)
    if below.degree == 2 and below.p != 2 and (f := _irreducible_over_quadratic(base, degree)):
        adjunction = _Adjunction(f)
        return Tower(base, adjunction.top, adjunction.root)
    top = ResidueField(below.p, _irreducible(below.p, below.degree * degree))
    return Tower(base, top, _root_of_modulus(below, top))


def _irreducible(p: int, degree: int) -> list[int]:
    # PARI's construction, by Adleman and Lenstra, is deterministic and needs no search.
    return [int(c) for c in pari(p).ffinit(degree).lift().Vecrev()]


def _shifted(f: Poly, c: Element) -> Poly:
    return substitute(f, f.parent()([c, 1]), f.parent()(1))


def _irreducible_over_quadratic(base: Field, degree: int) -> Poly | None:
    """Return g(Y^(2^a) + c), which spares the search for the base inside the extension.

    An irreducible g over F_p of odd degree stays irreducible over F_{p^2}. If g(c) is no square,
    neither is a root of g(Y + c), and since -1 is a square, its 2^a-th root has the full degree.
    A tiny field may have no such c.
    """
    two_power = degree & -degree
    g = base["x"](_irreducible(int(base.characteristic()), degree // two_power))
    for c in (base.gen() + j for j in range(_SHIFTS_TO_TRY)):
        if two_power == 1 or not is_square(g(c)):
            coefficients = [base(0)] * (degree + 1)
            coefficients[::two_power] = _shifted(g, c).list()
            return base["x"](coefficients)
    return None


def _root_of_modulus(below: ResidueField, top: ResidueField) -> Residue:
    coefficients = integers_of(below.modulus)
    if below.degree == 1:
        return top.zero
    if below.degree == 2 and below.p != 2:
        c0, c1, _ = coefficients
        root: Residue = top.square_root(top(c1**2 - 4 * c0))
        return (root - c1) * ((below.p + 1) // 2)
    roots = sage_field(top, [])["x"](coefficients).roots(multiplicities=False)
    return top(min(map(coordinates_of, roots)))


def _reducible(f: Poly) -> ValueError:
    return ValueError(
        f"the polynomial of degree {f.degree()} is reducible, so it is no minimal polynomial"
    )


class _Adjunction(Tower):
    """F[Y]/(f) for F of degree 1 or 2 and a monic f of degree above 1, with no root finding.

    The modulus over F_p is the norm of f, and f(X) = 0 is a linear equation for the generator of F.
    If f lies over F_p its norm is a square, so Y is X plus that generator.
    """

    def __init__(self, f: Poly) -> None:
        base = f.base_ring()
        p, parts = int(base.characteristic()), components_of(f)
        self.polynomial, self._shift = f, base(0)
        if len(parts) == 1:
            top = ResidueField(p, parts[0])
            root = top.zero
        else:
            if parts[1].is_zero():
                self._shift = base.gen()
                parts = components_of(_shifted(f, self._shift))
            below = ResidueField.of(base)
            c0, c1, _ = (below.polynomial([c]) for c in integers_of(below.modulus))
            f0, f1 = parts
            top = ResidueField(p, f0 * (f0 - f1 * c1) + f1 * f1 * c0)
            if f0.gcd(f1).degree() > 0:  # NTL aborts on a zero divisor
                raise _reducible(f)
            root = -top(f0) * ~top(f1)
        super().__init__(base, top, root)
        self.adjoined = top.generator + self.embed(self._shift)

    def require_field(self) -> None:
        if not self.polynomial.is_irreducible():
            raise _reducible(self.polynomial)


class _Quotient(_Adjunction):
    """The same field, where the user sees it as Sage's quotient ring."""

    def __init__(self, ring: Field) -> None:
        super().__init__(ring.modulus().monic())
        self._field = ring

    def load(self, z: Element) -> Residue:
        return self.evaluate(components_of(z.lift()), self.adjoined)

    def store(self, a: Residue) -> Element:
        lift = self.polynomial.parent()(self.top.coordinates(a))
        return self.field(_shifted(lift, -self._shift) if self._shift and lift else lift)


def read_polynomial(f: Any, base: Field, name: str) -> Poly:
    """Return f as a monic polynomial in x over ``base``. It may come over F_p."""
    if not isinstance(f, Polynomial):
        raise TypeError(f"{name} must be a univariate Sage polynomial, not {type(f).__name__}")
    ring = f.base_ring()
    if ring is not base and is_sage_field(ring) and _is_copy_inside(ring, base):
        below = standard_tower(base, 1)
        f = base["x"]([below.store(below.load(c)) for c in f.list()])
    elif not base.has_coerce_map_from(ring):
        raise ValueError(f"{name} must have coefficients in {base}, not in {ring}")
    if (f := base["x"](f if ring is base else f.list())).is_zero():
        raise ValueError(f"{name} is zero")
    return f.monic()


def tower_with_root(f: Poly) -> tuple[Tower, Residue]:
    """Adjoin a root of the monic f. Call ``require_field`` unless f is known to be irreducible."""
    base = f.base_ring()
    if f.degree() < 1:
        raise ValueError("a minimal polynomial cannot be constant")
    if f.degree() == 1:
        tower = standard_tower(base, 1)
        return tower, tower.embed(-f[0])
    if base.degree() <= 2:
        adjunction = _Adjunction(f)
        return adjunction, adjunction.adjoined
    if not f.is_irreducible():
        raise _reducible(f)
    tower = standard_tower(base, int(f.degree()))
    return tower, tower.roots(f)[0]


def _is_copy_inside(field: Field, base: Field) -> bool:
    """Whether ``field`` is F_p, or is ``base`` but for a name, so that coordinates carry over."""
    if field.characteristic() != base.characteristic():
        return False
    return field.degree() == 1 or same_model(field, base)


def tower_of(base: Field, field: Field, embedding: Any = None) -> Tower:
    """Recognise the user's extension of ``base``. For F_p it returns ``base`` itself."""
    if isinstance(field, PolynomialQuotientRing_generic) and field.base_ring() is base:
        if base.degree() > 2 or field.degree() == 1:
            raise ValueError("a quotient ring must have degree above 1, over F_p or F_{p^2}")
        return _Quotient(field)
    if not is_sage_field(field) or field.characteristic() != base.characteristic():
        raise ValueError(f"{field} is no finite extension of {base}")
    if field.degree() == 1:
        return standard_tower(base, 1)
    if field.degree() % base.degree():
        raise ValueError(f"{field} is no extension of {base}")
    top = ResidueField.of(field)
    if embedding is not None:
        if not hasattr(embedding, "codomain"):
            raise TypeError(f"embedding must be a Sage morphism, not {type(embedding).__name__}")
        if (embedding.domain(), embedding.codomain()) != (base, field):
            raise ValueError(f"embedding must go from {base} to {field}")
    elif base.degree() > 1 and same_model(field, base):
        return Tower(base, top, top.generator, field)
    elif base.degree() > 1 and (embedding := field.coerce_map_from(base)) is None:
        raise ValueError(
            f"{base} embeds in {field} in {base.degree()} ways, and Sage has no coercion to choose "
            "one: pass embedding, or build the field with FieldExtension"
        )
    root = top.zero if base.degree() == 1 else top(coordinates_of(embedding(base.gen())))
    return Tower(base, top, root, field)


def twisting_extension(tower: Tower) -> tuple[Tower, Callable[[Residue], Residue], Residue]:
    """Return the quadratic extension of the top, the embedding, and a root of the obstruction D.

    That root has T^2 = D or, for p = 2, T^2 + T = D.
    """
    top, D = tower.top, tower.top.obstruction
    shift = top.coordinates(D - top.generator)
    if top.p != 2 and len(shift) <= 1:
        inner = top.polynomial([-sum(shift), 0, 1])
        unreduced = top.polynomial([0] * (2 * top.degree + 1) + [1])
        upper = ResidueField(top.p, compose_mod(top.modulus, inner, unreduced))
        image, T = upper(inner), upper.generator
    else:
        upper = ResidueField(top.p, _irreducible(top.p, 2 * top.degree))
        image = _root_of_modulus(top, upper)
        root_of = upper.artin_schreier_root if top.p == 2 else upper.square_root
        T = root_of(upper.evaluate(top.lift(D), image))

    def embed(a: Residue) -> Residue:
        return upper.evaluate(top.lift(a), image)

    root = embed(tower.root)
    field = sage_field(upper, [(tower.base, root), (tower.field, image)])
    return Tower(tower.base, upper, root, field), embed, T
