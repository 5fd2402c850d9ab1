"""What the benchmarks compare with: stock Sage, and the code of CCP24 and of EPSV23.

These change the state of Sage, so they run only in a process of their own.
"""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from sage.categories.homset import Hom
from sage.categories.morphism import SetMorphism
from sage.categories.sets_cat import Sets
from sage.misc.randstate import set_random_seed
from sage.rings.finite_rings.finite_field_constructor import GF
from sage.rings.integer import Integer
from sage.schemes.elliptic_curves.constructor import EllipticCurve
from sage.structure.proof import all as proof

from isogeny_tools.quaternion import algebra_isomorphism, connecting_ideal

ISOEXT_FILE, DEURING_FILE = "src/torsionbasis.py", "xonly.py"


def has_peer(folder: Path | None, file: str) -> bool:
    if folder is not None and not (folder / file).is_file():
        raise ValueError(f"{folder} is not a clone of that peer: it has no {file}")
    return folder is not None


def _load(folder: Path | None, file: str) -> ModuleType:
    proof.all(False)  # before any field is built: Sage keeps fields with and without proof apart
    path = Path(folder or "") / file
    sys.path.insert(0, str(path.parent))
    return import_module(path.stem)


def _give_every_advantage(E: Any, seed: int) -> None:
    proof.all(False)
    set_random_seed(seed)
    E.set_order((E.base_ring().characteristic() + 1) ** 2, check=False)


def sage_method_1(E: Any, ell: int, k: int, seed: int) -> tuple[Any, Any]:
    """Method 1 on Sage's fields and curves, on the twist where that halves the field."""
    _give_every_advantage(E, seed)
    field = E.base_ring().extension(k, "z")
    a, b, power = field(E.a4()), field(E.a6()), (-field.characteristic()) ** k
    sign = 1 if power % ell == 1 else -1
    if sign == -1:
        D = next(D for c in range(field.characteristic()) if not (D := field.gen() + c).is_square())
        a, b = a * D**2, b * D**3
    curve, cofactor = EllipticCurve([a, b]), abs(power - sign) // ell
    points = filter(None, (cofactor * curve.random_point() for _ in range(100)))
    P = next(points)
    return P, next(Q for Q in points if P.weil_pairing(Q, Integer(ell)) != 1)


def isoext_algorithm_1(folder: Path | None) -> Callable[[Any, int, int, int], Any]:
    module = _load(folder, ISOEXT_FILE)

    def basis(E: Any, ell: int, k: int, seed: int) -> Any:
        _give_every_advantage(E, seed)
        iota = next(a for a in E.automorphisms() if a.trace() == 0)
        return module.torsiongen_new(E, module.BinaryQF([1, 0, 1]), iota, Integer(ell), Integer(k))

    return basis


def spare_deuring_its_conversions(field: Any, modulus: Any) -> None:
    """Replace two calls of Sage that cost the code of EPSV23 far more than its algorithm does.

    They are the test whether x lies in the base field, and ``field.over(base)``. ``modulus`` is the
    minimal polynomial of the generator of ``field`` over the base.
    """
    base = modulus.base_ring()

    def refuse(z: Any) -> Any:
        raise ValueError("not in the base field")

    class Relative(SimpleNamespace):
        def __call__(self, z: Any) -> Any:
            return SimpleNamespace(vector=lambda: modulus.parent()(z.polynomial().list()) % modulus)

    base.register_conversion(SetMorphism(Hom(field, base, Sets()), refuse))
    field.over = lambda _: Relative(modulus=lambda: modulus)


def deuring_kernel_polynomial(folder: Path | None) -> Callable[[Any, Any, int], Any]:
    module = _load(folder, DEURING_FILE)

    def kernel_polynomial(E: Any, x: Any, ell: int) -> Any:
        _give_every_advantage(E, 0)
        return module.kernel_polynomial_from_x(E, x, Integer(ell))

    return kernel_polynomial


def deuring_correspondence(folder: Path | None) -> Callable[[Any, int], Callable[[], Any]]:
    """Return a function that readies the call for an ideal. Its starting curve is not timed."""
    proof.all(False)
    package = Path(folder or "").resolve()
    sys.path.insert(0, str(package.parent))
    broker, module = (import_module(f"{package.name}.{m}") for m in ("broker", "correspondence"))

    def prepare(ideal: Any, seed: int) -> Callable[[], Any]:
        set_random_seed(seed)
        order = ideal.right_order()
        E0, iota, O0 = broker.starting_curve(GF((order.discriminant(), 2), "z"))
        own_ideal = connecting_ideal(O0, algebra_isomorphism(order, O0)(order))

        def call() -> Any:
            with redirect_stdout(StringIO()):
                return module.constructive_deuring(own_ideal, E0, iota)[0]

        return call

    return prepare
