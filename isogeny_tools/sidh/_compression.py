"""Compressed keys: a curve, and three scalars for its two points (ZSP+18, Sections 2 to 4)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from isogeny_tools._arguments import as_choice, as_integer, as_integers
from isogeny_tools.arith._full_points import Affine
from isogeny_tools.arith._integers import read_order
from isogeny_tools.arith._types import Element
from isogeny_tools.pairing._decomposition import Entries, by_five_pairings, by_four_pairings
from isogeny_tools.pairing._miller import ShortCurve
from isogeny_tools.pairing._simultaneous import small_ratio
from isogeny_tools.sidh._keys import Key, PublicKey, read_element
from isogeny_tools.torsion import _ternary
from isogeny_tools.torsion._entangled import Entangler
from isogeny_tools.torsion._hinted import CHECKS, Hints, SmoothCurve, read_hints, require_counter

METHODS = ("reverse", "five pairings")


@dataclass(frozen=True)
class CompressedKey(Key):
    """A key as its curve ``A``, a ``flag``, three ``scalars``, and the ``hints`` of a basis R1, R2.

    The basis is ``ternary_basis`` for Alice and ``entangled_basis`` for Bob. Up to one common unit,
    P is R1 + t1 R2 if the flag is 0, and t1 R1 + R2 if it is 1; and Q is t2 R1 + t3 R2.

    >>> from isogeny_tools.sidh import SIDHParameters, compress, public_key
    >>> key = compress(public_key(5, SIDHParameters(4, 3), "bob"))
    >>> key.flag, key.scalars
    (1, (14, 13, 1))
    """

    A: Element
    flag: int
    scalars: tuple[int, int, int]
    hints: Hints

    def __post_init__(self) -> None:
        super().__post_init__()
        read = {
            "A": read_element(self.parameters, self.A),
            "flag": as_integer(self.flag, "the flag"),
            "scalars": tuple(as_integers(self.scalars, "scalars")),
            "hints": read_hints(self.hints),
        }
        for name, value in read.items():
            object.__setattr__(self, name, value)
        ell, e = self._torsion.ell, self._torsion.e
        if len(self.scalars) != 3 or not all(0 <= t < ell**e for t in self.scalars):
            raise ValueError(f"a scalar is out of range: there are three, each below {ell}^{e}")
        if self.flag not in (0, 1) or (self.flag and self.scalars[0] % ell):
            raise ValueError(f"wrong flag: it is 0, or 1 if {ell} divides the first scalar")
        require_invertible(self._matrix, ell)
        if ell == 2 and self.hints[0] not in (0, 1):
            raise ValueError(f"wrong hint: the quadraticity bit is 0 or 1, not {self.hints[0]}")
        for r in self.hints[ell == 2 :]:
            require_counter(r)

    @property
    def _matrix(self) -> Entries:
        return entries_of(self.flag, self.scalars)


def entries_of(flag: int, scalars: Sequence[int]) -> Entries:
    t1, t2, t3 = scalars
    return (t1, 1, t2, t3) if flag else (1, t1, t2, t3)


def require_invertible(matrix: Entries, ell: int) -> None:
    a0, b0, a1, b1 = matrix
    if (a0 * b1 - a1 * b0) % ell == 0:
        raise ValueError("the points of the key are dependent")


def normalised(matrix: Entries, ell: int, order: int) -> tuple[int, tuple[int, int, int]]:
    """Divide by a0 if it is a unit, else by b0 (correction Z8). Return the flag and the rest."""
    require_invertible(matrix, ell)
    a0, b0, a1, b1 = matrix
    flag = int(a0 % ell == 0)
    unit = pow(b0 if flag else a0, -1, order)
    return flag, ((a0 if flag else b0) * unit % order, a1 * unit % order, b1 * unit % order)


def searched_basis(curve: SmoothCurve, ell: int) -> tuple[Any, Hints]:
    """The binary basis still has its cofactor (Section 3.1)."""
    return Entangler(curve).search() if ell == 2 else _ternary.search(curve)


def decomposed(key: PublicKey, method: str, window: Any, validate: bool) -> tuple[Entries, Hints]:
    """Return (a0, b0, a1, b1), exact up to the sign of the points, and the hints of their basis."""
    curve, torsion = key._curve(validate), key._torsion
    ell, n = torsion.ell, torsion.order
    points, (basis, hints) = curve.from_abscissas(*key.abscissas), searched_basis(curve, ell)
    short, cofactor = ShortCurve.of_montgomery(curve.A), curve.cofactor(2) if ell == 2 else 1
    if method == "five pairings":
        basis = [curve.multiply(S, cofactor) for S in basis]
        return by_five_pairings(short, points, basis, ell, torsion.e), hints
    t = small_ratio(basis[0][1], basis[1][1]) if ell == 2 else None
    c0, d0, c1, d1 = inverse = by_four_pairings(short, points, basis, torsion.table(window), t)
    require_invertible(inverse, ell)
    unit = pow((c0 * d1 - c1 * d0) * cofactor, -1, n)
    return (d1 * unit % n, -d0 * unit % n, -c1 * unit % n, c0 * unit % n), hints


def compress(
    key: PublicKey,
    *,
    algorithm: str | None = "reverse",
    window: int | None = None,
    validate: bool = True,
) -> CompressedKey:
    """Return the key in 3.5 log p bits, in place of 6 log p.

    1. Find the basis of its curve. The binary one keeps its cofactor.
    2. Write that basis in the points of the key, by four pairings, and logarithms to a fixed base.
    3. Invert that matrix, and divide it by a unit in its first row.

    ``window`` is that of the logarithms. ``algorithm="five pairings"`` gives the same result by
    the route of Costello et al.

    Source: ZSP+18, Sections 2 and 3.1. Departure: both parties send the triple of Section 2
    (correction Z8). Cost: four pairings, mostly.

    >>> from isogeny_tools.sidh import generate_key_pair, shared_secret
    >>> (a, alice), (b, bob) = (generate_key_pair("p434", x, seed=0) for x in ("alice", "bob"))
    >>> shared_secret(a, compress(bob)) == shared_secret(b, compress(alice))
    True
    """
    if not isinstance(key, PublicKey):
        raise TypeError(f"expected a PublicKey, not {type(key).__name__}")
    window = None if window is None else read_order(window, "the window")
    matrix, hints = decomposed(key, as_choice(algorithm, "algorithm", METHODS), window, validate)
    flag, scalars = normalised(matrix, key._torsion.ell, key._torsion.order)
    return CompressedKey(key.parameters, key.party, key.A, flag, scalars, hints)


def hinted_basis(
    key: CompressedKey, check: Any, validate: bool
) -> tuple[SmoothCurve, list[Affine], int]:
    """Return the curve, two points, and the cofactor that takes them to the basis."""
    curve, check = SmoothCurve(key.A), as_choice(check, "check", CHECKS)
    if validate:
        curve.require_supersingular()
    if key._torsion.ell == 3:
        return curve, _ternary.from_hints(curve, key.hints, check), 1
    return curve, list(Entangler(curve).from_hints(key.hints, check)), curve.cofactor(2)


def decompress(
    key: CompressedKey, *, check: str | None = "search", validate: bool = True
) -> PublicKey:
    """Return a key with the same curve and kernels. Its points are the original ones times a unit.

    ``check`` is that of ``entangled_basis_from_hints``: by default the search runs again, and
    "none" **trusts the hints**. For one kernel, :func:`shared_kernel` is cheaper.

    Source: ZSP+18, Section 2. Cost: the basis, and three ladders.

    >>> from isogeny_tools.sidh import SIDHParameters, public_key
    >>> small = compress(public_key(5, SIDHParameters(4, 3), "alice"))
    >>> compress(decompress(small)) == small
    True
    """
    if not isinstance(key, CompressedKey):
        raise TypeError(f"expected a CompressedKey, not {type(key).__name__}")
    curve, points, cofactor = hinted_basis(key, check, validate)
    basis = [curve.multiply(S, cofactor) for S in points]
    P, Q = (curve.combination(row, basis) for row in (key._matrix[:2], key._matrix[2:]))
    return PublicKey(key.parameters, key.party, curve.abscissas(P, Q))
