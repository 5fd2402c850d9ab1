"""SQIsign verification, on simulated signatures and on damaged ones."""

from collections.abc import Callable
from functools import partial
from random import Random

from isogeny_tools import sqisign
from isogeny_tools.oracle._operation import Edge, Operation
from isogeny_tools.oracle._operations.instances import Inputs
from isogeny_tools.oracle.kinds import BOOLEAN, BYTES

#: Changes the key, the message or the signature in place.
Damage = Callable[[int, Random, bytearray, bytearray, bytearray], None]
#: By length: where the first block's scalar ends, with its lowest spare bit, and the swap byte.
_LAYOUT = {177: (9, 8, 140), 157: (30, 128, 124), 285: (30, 128, 124)}
_COMPRESSED = ("p248 smart", "p248 compressed parallel")


def _require(p: int) -> None:
    if p not in (sqisign.P1973.p, sqisign.P248.p):
        raise ValueError("signatures have formats only at p1973 and p248")


def _case(damage: Damage | None, formats: tuple[str, ...], p: int, rng: Random) -> Inputs:
    format = "round 1" if p == sqisign.P1973.p else rng.choice(formats or [*sqisign.FORMATS][1:])
    message = b"" if damage is _none else rng.randbytes(33)
    parts = [
        *map(bytearray, sqisign.simulated_signature(message, format, seed=rng.getrandbits(32)))
    ]
    if damage:
        damage(p, rng, *parts)
    return dict(zip(sqisign.SignedMessage._fields, parts, strict=True))


def _none(*_: object) -> None:
    """Leave a signature of the empty message as it is."""


def _one_bit(p: int, rng: Random, *parts: bytearray) -> None:
    part = rng.choice(parts)
    part[rng.randrange(len(part))] ^= 1 << rng.randrange(8)


def _half_of_them(p: int, rng: Random, *parts: bytearray) -> None:
    if rng.getrandbits(1):
        _one_bit(p, rng, *parts)


def _unreduced(p: int, rng: Random, key: bytearray, *_: bytearray) -> None:
    key[:32] = (int.from_bytes(key[:32], "little") + p).to_bytes(32, "little")


def _singular(
    p: int, rng: Random, key: bytearray, message: bytearray, signature: bytearray
) -> None:
    key[:] = bytes([1 if len(signature) in (157, 285) else 2]) + bytes(63)


def _spare_bit(
    p: int, rng: Random, key: bytearray, message: bytearray, signature: bytearray
) -> None:
    place, bit, _ = _LAYOUT[len(signature)]
    signature[place] |= bit


def _wide_flag(
    p: int, rng: Random, key: bytearray, message: bytearray, signature: bytearray
) -> None:
    signature[_LAYOUT[len(signature)][2]] |= 2


def _zeros(p: int, rng: Random, key: bytearray, message: bytearray, signature: bytearray) -> None:
    signature[:] = bytes(len(signature))


OPERATIONS = (
    Operation(
        name="sqisign_verify",
        summary=(
            "Whether a signature is valid: NIST's first round at p1973, and at p248 the "
            "format that has its length."
        ),
        inputs=dict.fromkeys(sqisign.SignedMessage._fields, BYTES),
        outputs={"valid": BOOLEAN},
        reference=lambda p, **signed: sqisign.verify(**signed),
        random=partial(_case, _half_of_them, ()),
        edges=[
            Edge("empty_message", "a valid signature of no bytes", partial(_case, _none, ())),
            Edge("one_bit", "one changed bit", partial(_case, _one_bit, ())),
            Edge(
                "unreduced_key",
                "p added to the real part of a good key",
                partial(_case, _unreduced, ()),
            ),
            Edge("singular_key", "a key with A = 2 or -2", partial(_case, _singular, ())),
            Edge(
                "spare_bit",
                "a good scalar, with a bit set above it",
                partial(_case, _spare_bit, _COMPRESSED),
            ),
            Edge(
                "wide_flag", "a swap or order byte above 1", partial(_case, _wide_flag, _COMPRESSED)
            ),
            Edge("zeros", "a signature of zeros", partial(_case, _zeros, ())),
        ],
        primes=("p1973", "p248"),
        require=_require,
        rounds=1,
    ),
)
