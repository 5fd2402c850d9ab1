"""Names for Sage's objects, which have no static types."""

from typing import Any, TypeAlias

#: A Sage finite field, a counting field or, inside the package, a ``QuadraticField``.
Field: TypeAlias = Any
#: An element of such a field.
Element: TypeAlias = Any
#: A field element in the form that an ``Engine`` computes with.
Raw: TypeAlias = Any
#: Projective coordinates (X, Z) in that form.
RawPoint: TypeAlias = tuple[Raw, Raw]
