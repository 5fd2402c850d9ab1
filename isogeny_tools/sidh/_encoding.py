"""Keys as bytes. docs/sidh.md gives each layout."""

from dataclasses import replace
from typing import Any

from isogeny_tools._arguments import as_choice
from isogeny_tools.arith._fields import coordinates
from isogeny_tools.arith._types import Element
from isogeny_tools.sidh._bits import elements, integers, length_of, pack, read_bytes, unpack, whole
from isogeny_tools.sidh._compression import CompressedKey, normalised, searched_basis
from isogeny_tools.sidh._keys import Key, PublicKey
from isogeny_tools.sidh._parameters import SIDHParameters
from isogeny_tools.torsion import _ternary
from isogeny_tools.torsion._entangled import Entangler
from isogeny_tools.torsion._hinted import Hints, SmoothCurve

#: The unit, in bits, to which each format rounds a field.
_UNITS = {"packed": 1, "release 1.1.0": 64, "sike": 8}
FORMATS = tuple(_UNITS)


def coordinate_width(parameters: SIDHParameters, format: str) -> int:
    return whole(int(parameters.p).bit_length(), _UNITS[format])


def _widths(key: Key, format: str, hints: bool) -> list[int]:
    """Those of t1, t2, t3, the two coordinates of A and the flag, and of the hints."""
    bits, ell = (key._torsion.order - 1).bit_length(), key._torsion.ell
    curve = [coordinate_width(key.parameters, format)] * 2
    if format == "sike":
        if ell == 2:
            raise ValueError("SIKE sends Bob's compressed key only inside a ciphertext")
        return [whole(bits)] * 3 + curve + [7, 1, 8, 8]
    if format == "release 1.1.0":
        scalar = whole(bits + 1, 64)
        return [scalar, scalar, scalar - 1, 1, *curve] + [8, 8] * hints
    fields = [bits] * 3 + [1, *curve] + [1] * (hints and ell == 2)
    if hints:
        fields[-1] += -sum(fields) % 8  # counters start at a whole byte
    return fields + [8] * (ell - 1) * hints


def _sike_basis(A: Element, hints: Hints) -> tuple[int, int]:
    """Return the two bits of Elligator, and the sign by which SIKE's R2 differs from ours."""
    curve = SmoothCurve(A)
    found: Any = [_ternary.elligator(curve, r) for r in hints]
    R1, R2 = _ternary.from_hints(curve, hints, "none")
    T1, T2 = (curve.lift(x) for x, _ in found)
    if T1 is None or T2 is None or not T1[1] * T2[1]:
        raise ValueError(f"wrong hint: the counters {hints} give no basis")
    # SIKE takes the signs for which 4 y1 y2 begins with an even coordinate.
    is_even = next(filter(None, coordinates(4 * T1[1] * T2[1]))) % 2 == 0
    difference = curve.add(T1, curve.negate(T2) if is_even else T2)
    X, Z = curve.line.store(curve.line.multiply(curve.on_line(difference), curve.cofactor(3)))
    ours = curve.add(R1, curve.negate(R2))
    return found[0][1] + 2 * found[1][1], 1 if ours and ours[0] * Z == X else -1


def _with_sign(key: CompressedKey, sign: int) -> CompressedKey:
    """Rewrite the key in the basis (R1, sign R2)."""
    (a0, b0, a1, b1), torsion = key._matrix, key._torsion
    _, scalars = normalised((a0, sign * b0, a1, sign * b1), torsion.ell, torsion.order)
    return replace(key, scalars=scalars)


def encode_key(
    key: PublicKey | CompressedKey, format: str | None = "packed", *, hints: bool = False
) -> bytes:
    """Return a key, compressed or not, in one of the ``FORMATS``.

    "packed" has the sizes of ZSP+18, Section 4.1 (correction Z11). "release 1.1.0" is that of its
    authors' code. Both append the hints on request. "sike" always has them.

    >>> from isogeny_tools.sidh import P751_ZSP, compress, public_key
    >>> alice, bob = (compress(public_key(6, P751_ZSP, party)) for party in ("alice", "bob"))
    >>> [len(encode_key(key, hints=hints)) for key in (alice, bob) for hints in (False, True)]
    [330, 332, 328, 329]
    """
    format = as_choice(format, "format", FORMATS)
    if isinstance(key, PublicKey):
        return pack(integers(*key.abscissas), [coordinate_width(key.parameters, format)] * 6)
    if not isinstance(key, CompressedKey):
        raise TypeError(f"expected a key, not {type(key).__name__}")
    widths, (first, second) = _widths(key, format, bool(hints)), key.hints
    if format == "sike":
        bits, sign = _sike_basis(key.A, key.hints)
        return pack(
            [*_with_sign(key, sign).scalars, *integers(key.A), first, key.flag, second, bits],
            widths,
        )
    if hints and key._torsion.ell == 2:
        second = Entangler(SmoothCurve(key.A)).index_of(key.hints)
    return pack([*key.scalars, key.flag, *integers(key.A), *[first, second] * bool(hints)], widths)


def _decode_compressed(owner: Key, values: list[int], format: str) -> CompressedKey:
    if format == "sike":
        t1, t2, t3, *coefficient, first, flag, second, bits = values
        sent = [first, second]
    else:
        t1, t2, t3, flag, *coefficient = values[:6]
        sent = values[6:]
    (A,) = elements(owner.parameters, coefficient)
    curve = SmoothCurve(A)
    if not sent:
        curve.require_supersingular()
        hints = searched_basis(curve, owner._torsion.ell)[1]
    elif owner._torsion.ell == 3:
        hints = sent[0], sent[1]
    else:
        hints = Entangler(curve).hints_at(*sent)
    key = CompressedKey(owner.parameters, owner.party, A, flag, (t1, t2, t3), hints)
    if format != "sike":
        return key
    expected, sign = _sike_basis(A, hints)
    if bits != expected:
        raise ValueError(f"wrong hint: the bits of Elligator are {expected}, not {bits}")
    return _with_sign(key, sign)


def decode_key(
    data: bytes,
    parameters: Any,
    party: str,
    format: str | None = "packed",
    *,
    compressed: bool | None = None,
    hints: bool | None = None,
) -> PublicKey | CompressedKey:
    """Return the key of this party from the bytes of :func:`encode_key`.

    The length tells whether it is compressed, and has hints. Only for a toy prime can it be
    ambiguous, and then ``compressed`` and ``hints`` must say. Missing hints are searched for.
    Ranges are checked here, and the mathematics where the key is used.

    >>> from isogeny_tools.sidh import compress, public_key
    >>> key = compress(public_key(6, "p434", "alice"))
    >>> decode_key(encode_key(key, "sike"), "p434", "alice", "sike") == key
    True
    """
    owner, format = Key(parameters, party), as_choice(format, "format", FORMATS)
    layouts = [] if compressed else [(False, [coordinate_width(owner.parameters, format)] * 6)]
    if compressed or (compressed is None and (format, owner.party) != ("sike", "bob")):
        options = [bool(hints)] if hints is not None or format == "sike" else [False, True]
        layouts += [(True, _widths(owner, format, option)) for option in options]
    data = read_bytes(data, "this key", *(length_of(widths) for _, widths in layouts))
    (is_compressed, widths), *others = (x for x in layouts if length_of(x[1]) == len(data))
    if others:
        raise ValueError(f"two layouts have {len(data)} bytes at this prime: pass compressed")
    if is_compressed:
        return _decode_compressed(owner, unpack(data, widths), format)
    abscissas: Any = elements(owner.parameters, unpack(data, widths))
    return PublicKey(owner.parameters, owner.party, abscissas)
