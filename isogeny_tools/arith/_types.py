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

#: An element of a ``ResidueField``. It has ``+ - *``, ``~`` and small powers, but no ``/`` and no
#: truth value, and an integer may stand only on its right.
Residue: TypeAlias = Any

#: A polynomial or a truncated power series in NTL, with residues as coefficients.
Series: TypeAlias = Any

#: A univariate Sage polynomial, and a Sage elliptic curve.
Poly: TypeAlias = Any
Curve: TypeAlias = Any

#: An element of a Sage quaternion algebra over Q.
Quaternion: TypeAlias = Any
