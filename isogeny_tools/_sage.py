"""The only module that imports Sage. It works under SageMath and under passagemath."""

# Sage's modules import each other in cycles that resolve only from one of these entry points.
try:
    import sage.all
except ImportError:
    try:
        import sage.all__sagemath_schemes  # noqa: F401
    except ImportError as error:
        raise ImportError(
            "isogeny_tools needs SageMath. Run it with Sage's own Python or, in an environment "
            "without Sage, run pip install '.[passagemath]' in its source folder. "
            "Never install that extra inside Sage."
        ) from error

from cysignals.pysignals import changesignal
from cysignals.signals import SignalError
from sage.algebras.quatalg.quaternion_algebra import (
    QuaternionAlgebra,
    QuaternionAlgebra_ab,
    QuaternionFractionalIdeal,
    QuaternionOrder,
)
from sage.libs.ntl import all as ntl
from sage.libs.pari import pari
from sage.matrix.constructor import matrix
from sage.rings.finite_rings.finite_field_base import FiniteField
from sage.rings.finite_rings.finite_field_constructor import GF
from sage.rings.finite_rings.integer_mod_ring import IntegerModRing as Zmod
from sage.rings.finite_rings.integer_mod_ring import IntegerModRing_generic
from sage.rings.integer import Integer
from sage.rings.polynomial.polynomial_element import Polynomial
from sage.rings.polynomial.polynomial_quotient_ring import PolynomialQuotientRing_generic
from sage.rings.rational_field import QQ
from sage.schemes.elliptic_curves.constructor import EllipticCurve
from sage.schemes.elliptic_curves.ell_generic import EllipticCurve_generic
from sage.schemes.elliptic_curves.ell_point import EllipticCurvePoint_field
from sage.schemes.elliptic_curves.hom import EllipticCurveHom
from sage.schemes.elliptic_curves.hom_frobenius import EllipticCurveHom_frobenius
from sage.schemes.elliptic_curves.hom_scalar import EllipticCurveHom_scalar
from sage.schemes.elliptic_curves.weierstrass_morphism import WeierstrassIsomorphism
from sage.structure.factorization import Factorization
from sage.structure.richcmp import op_EQ

__all__ = [
    "GF",
    "QQ",
    "EllipticCurve",
    "EllipticCurveHom",
    "EllipticCurveHom_frobenius",
    "EllipticCurveHom_scalar",
    "EllipticCurvePoint_field",
    "EllipticCurve_generic",
    "Factorization",
    "FiniteField",
    "Integer",
    "IntegerModRing_generic",
    "Polynomial",
    "PolynomialQuotientRing_generic",
    "QuaternionAlgebra",
    "QuaternionAlgebra_ab",
    "QuaternionFractionalIdeal",
    "QuaternionOrder",
    "SignalError",
    "WeierstrassIsomorphism",
    "Zmod",
    "changesignal",
    "matrix",
    "ntl",
    "op_EQ",
    "pari",
]
