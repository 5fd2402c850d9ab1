"""SageMath tools for research in isogeny-based cryptography.

This is research software. Nothing in it runs in constant time: do not give it real secrets.

    arith        finite fields and extensions, the counting field, x-only Montgomery arithmetic
    parameters   CSIDH parameter sets, and the primes of the papers
    validation   supersingularity tests and CSIDH key validation
    csidh        the CSIDH group action, keys and byte encodings
    torsion      bases of E[n] over extension fields
    kernel_poly  kernel polynomials from points over extension fields
    isogeny      isogenies from such kernels, as Sage morphisms
    quaternion   maximal orders, ideals and KLPT
    deuring      the Deuring correspondence, in both directions
    dlog         logarithms in groups of smooth order
    pairing      Tate pairings, and coordinates in a basis
    sidh         SIDH with key compression, and SIKE, which are broken
    sqisign      verification of one-dimensional SQIsign, and its variants
    oracle       test vectors, and cross-checks of other implementations
    workers      local processes and Dask, for long runs
    cost         operation counts, cost models, and their fit to measurements
    errors       exceptions

>>> import isogeny_tools
>>> isogeny_tools.validation.validate_csidh_key(158, [3, 5, 7]).reason
'valid'
"""

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType

__version__ = "0.1.0"

__all__ = [
    "arith",
    "cost",
    "csidh",
    "deuring",
    "dlog",
    "errors",
    "isogeny",
    "kernel_poly",
    "oracle",
    "pairing",
    "parameters",
    "quaternion",
    "sidh",
    "sqisign",
    "torsion",
    "validation",
    "workers",
]


def __getattr__(name: str) -> _ModuleType:
    # Subpackages load on first use, so that the command can print its help without Sage.
    if name in __all__:
        return _import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
