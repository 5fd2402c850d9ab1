"""Extension fields for users: Sage's elements outside, NTL's inside."""

from typing import Any

from isogeny_tools._arguments import as_integer, is_integer
from isogeny_tools._sage import Integer, Polynomial
from isogeny_tools.arith._sage_fields import is_sage_field
from isogeny_tools.arith._tower import Tower, offer_coercion
from isogeny_tools.arith._towers import (
    DEFAULT_MAX_DEGREE,
    read_polynomial,
    require_degree_within,
    standard_tower,
    tower_of,
    tower_with_root,
)
from isogeny_tools.arith._types import Element, Field, Poly, Residue


def _require_base(base: Any) -> None:
    if not is_sage_field(base):
        raise TypeError(f"the base must be a Sage finite field made by GF, not {base!r}")


class FieldExtension:
    """The extension of degree k of a Sage finite field, whatever its modulus.

    ``field`` is an ordinary Sage field, and ``base`` coerces into it. The same base and degree give
    the same field, and degree 1 gives ``base``. A degree above ``max_degree`` is refused.
    Costs below are in products in ``field``, of degree n over F_p.

    >>> from isogeny_tools.arith import Fp2
    >>> F = Fp2(431)
    >>> L = FieldExtension(F, 3)
    >>> L.field
    Finite Field in w6 of size 431^6
    >>> L.field(F.gen()) ** 2
    430
    """

    def __init__(self, base: Field, degree: int, *, max_degree: int = DEFAULT_MAX_DEGREE) -> None:
        _require_base(base)
        if (degree := as_integer(degree, "degree")) < 1:
            raise ValueError(f"degree must be positive, not {degree}")
        require_degree_within(degree, max_degree)
        self._tower = standard_tower(base, degree)

    @classmethod
    def _around(cls, tower: Tower) -> "FieldExtension":
        extension = cls.__new__(cls)
        extension._tower = tower
        return extension

    @classmethod
    def of(cls, base: Field, field: Field, *, embedding: Any = None) -> "FieldExtension":
        """Wrap a field of your own. It needs ``embedding`` if ``base`` does not coerce into it.

        >>> from isogeny_tools.arith import Fp, Fp2
        >>> FieldExtension.of(Fp(11), Fp2(11)).norm(Fp2(11).gen() + 2)
        5
        """
        _require_base(base)
        tower = tower_of(base, field, embedding)
        if tower.field is not field and field.order() < base.order():
            raise ValueError(f"{field} is no extension of {base}")
        tower.require_field()
        return cls._around(tower)

    @classmethod
    def with_root(cls, f: Poly) -> tuple["FieldExtension", Element]:
        """Return the field that a root of the irreducible polynomial f generates, and that root.

        >>> from isogeny_tools.arith import Fp2
        >>> f = Fp2(7)["x"]([3 + Fp2(7).gen(), 0, 1])
        >>> L, root = FieldExtension.with_root(f)
        >>> L.degree, f(root)
        (2, 0)
        """
        base = f.base_ring() if isinstance(f, Polynomial) else None
        if base is not None:
            _require_base(base)
        tower, root = tower_with_root(read_polynomial(f, base, "f"))
        tower.require_field()
        return cls._around(tower), tower.store(root)

    @property
    def base(self) -> Field:
        return self._tower.base

    @property
    def field(self) -> Field:
        return self._tower.field

    @property
    def degree(self) -> Integer:
        return Integer(self._tower.degree)

    @property
    def embedding(self) -> Any:
        """The Sage morphism from ``base`` to ``field``."""
        if self.base.degree() == 1:
            return self.field.coerce_map_from(self.base)
        return self.base.hom([self._tower.store(self._tower.root)], self.field, check=False)

    def __repr__(self) -> str:
        return f"Extension of degree {self.degree} of {self.base}"

    def _key(self) -> tuple[Field, Field, Element]:
        return self.base, self.field, self._tower.store(self._tower.root)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FieldExtension) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        coercion = self.field.coerce_map_from(self.base)
        coerces = coercion is not None and coercion(self.base.gen()) == self._key()[2]
        return _restore, (*self._key(), coerces)

    def _load(self, z: Element) -> Residue:
        if is_integer(z):
            return self._tower.top(int(z))
        parent = z.parent() if hasattr(z, "parent") else None
        if parent is self.field:
            return self._tower.load(z)
        if parent is not None and self.base.has_coerce_map_from(parent):
            return self._tower.embed(self.base(z))
        raise TypeError(f"expected an element of {self.field}, not of {parent or type(z).__name__}")

    def frobenius(self, z: Element, power: int = 1) -> Element:
        """Return z^(q^power), where q is the size of the base. The power may be negative.

        Cost: O(sqrt(n)), after O(log p + sqrt(n) log n) on the first use of a power.

        >>> from isogeny_tools.arith import Fp2
        >>> L = FieldExtension(Fp2(431), 3)
        >>> L.frobenius(L.field.gen()) == L.field.gen() ** (431**2)
        True
        """
        return self._tower.store(self._tower.frobenius(self._load(z), as_integer(power, "power")))

    def trace(self, z: Element) -> Element:
        """Return the sum of the k conjugates of z, in the base. Cost: O(n) operations in F_p.

        >>> from isogeny_tools.arith import Fp2
        >>> FieldExtension(Fp2(431), 3).trace(Fp2(431).gen())
        3*i
        """
        return self._tower.below.store(self._tower.trace(self._load(z)))

    def norm(self, z: Element) -> Element:
        """Return the product of the k conjugates of z, in the base. Cost: O(log k) Frobenius maps.

        >>> from isogeny_tools.arith import Fp2
        >>> FieldExtension(Fp2(431), 3).norm(2)
        8
        """
        return self._tower.below.store(self._tower.norm(self._load(z)))

    def minimal_polynomial(self, z: Element) -> Poly:
        """Return the minimal polynomial of z over the base, by Shoup's algorithm.

        Cost: O(sqrt(k)), and O(k^2) operations in the base. For p > k, Newton's identities stand in
        for the Berlekamp-Massey step.

        >>> from isogeny_tools.arith import Fp2
        >>> L = FieldExtension(Fp2(431), 3)
        >>> f = L.minimal_polynomial(L.field.gen())
        >>> f.degree(), f(L.field.gen())
        (3, 0)
        """
        return self._tower.below.store_polynomial(self._tower.minimal_polynomial(self._load(z)))

    def is_square(self, z: Element) -> bool:
        """Return whether z is a square in ``field``. Cost: one resultant.

        >>> from isogeny_tools.arith import Fp
        >>> [FieldExtension(Fp(431), k).is_square(-1) for k in (2, 3)]
        [True, False]
        """
        return self._tower.top.is_square(self._load(z))

    def square_root(self, z: Element) -> Element | None:
        """Return a square root of z in ``field``, always the same one; None if there is none.

        Source: Doliskani and Schost, Taking roots over high extensions of finite fields.
        Cost: O(log p), and O(log n) Frobenius maps.

        >>> from isogeny_tools.arith import Fp2
        >>> L = FieldExtension(Fp2(431), 3)
        >>> L.square_root(L.field.gen() ** 2)
        w6
        """
        root = self._tower.top.square_root(self._load(z))
        return None if root is None else self._tower.store(root)


def _restore(base: Field, field: Field, root: Element, coerces: bool) -> FieldExtension:
    """Sage saves a field without its coercions, so the image of the generator is saved too."""
    if is_sage_field(field) and base.degree() > 1:
        if coerces and field is not base:
            offer_coercion(base, root)
        return FieldExtension.of(base, field, embedding=base.hom([root], field, check=False))
    return FieldExtension.of(base, field)
