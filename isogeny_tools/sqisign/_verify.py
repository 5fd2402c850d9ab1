"""``verify``, for real signatures."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from types import MappingProxyType

from isogeny_tools._arguments import as_bytes, as_choice
from isogeny_tools.sqisign import _p248
from isogeny_tools.sqisign._parameters import P248, P1973
from isogeny_tools.sqisign._round_1 import verify_round_1
from isogeny_tools.sqisign._run import PhaseCounts, Run, Trace

#: The length of a signature in each format. Every public key has 64 bytes.
FORMATS = MappingProxyType(
    {
        "round 1": 177,
        "p248 smart": 157,
        "p248 compressed parallel": 285,
        "p248 uncompressed": 320,
        "p248 parallel": 448,
    }
)
_KEY_BYTES = 64
_AT_P248: dict[str, Callable[[Run, bytes, bytes], bool]] = {
    "p248 smart": _p248.verify_smart,
    "p248 compressed parallel": _p248.verify_compressed_parallel,
    "p248 uncompressed": _p248.verify_uncompressed,
    "p248 parallel": _p248.verify_parallel,
}


@dataclass(frozen=True)
class Verification:
    """True exactly if the signature is valid.

    Otherwise ``step`` is "decoding", "block n" or "challenge", and ``reason`` says what failed.
    ``format`` is None if no format has the length of the signature.
    """

    format: str | None
    step: str | None = None
    reason: str = "valid"
    trace: Trace | None = None
    counts: PhaseCounts | None = None

    def __bool__(self) -> bool:
        return self.step is None

    def __repr__(self) -> str:
        return "valid" if self else f"rejected at {self.step}: {self.reason}"


def verify(
    public_key: bytes,
    message: bytes,
    signature: bytes,
    format: str | None = None,
    *,
    strategy: str = "nonsquare",
    trace: bool = False,
    counts: bool = False,
) -> Verification:
    """Verify a signature in one of the ``FORMATS``, by default the one that has its length.

    Any bytes get an answer: a malformed key or signature is rejected with its reason. Encodings are
    strict, and every curve in the input is tested to be supersingular. ``strategy`` is how round 1
    finds its bases, "nonsquare" or "search", which changes only the cost. On request the result
    has a ``trace``, and ``counts``, which leave out the decoding and its tests.

    Source: Nad24, Section 2.3.4, and the formats of the C libraries. Cost: about 400,000 products
    in F_p for round 1, and half that or less at p248.

    >>> verify(bytes(64), b"a message", bytes(177))
    rejected at challenge: the hash of the message does not match the signature
    >>> verify(bytes([5]) + bytes(63), b"a message", bytes(177))
    rejected at decoding: the public key: the curve is ordinary, and a supersingular one is needed
    """
    key, message = as_bytes(public_key, "the public key"), as_bytes(message, "the message")
    signature = as_bytes(signature, "the signature")
    strategy = as_choice(strategy, "strategy", ("nonsquare", "search"))
    names = [*FORMATS] if format is None else [as_choice(format, "format", FORMATS)]
    format = next((name for name in names if FORMATS[name] == len(signature)), format)
    if format is None or FORMATS[format] != len(signature):
        lengths = " or ".join(str(FORMATS[name]) for name in names)
        reason = f"wrong length: a signature has {lengths} bytes, not {len(signature)}"
        return Verification(format, "decoding", reason)
    if len(key) != _KEY_BYTES:
        reason = f"wrong length: a public key has {_KEY_BYTES} bytes, not {len(key)}"
        return Verification(format, "decoding", reason)
    run = Run(P248 if format in _AT_P248 else P1973, trace=trace, counts=counts)
    check = _AT_P248.get(format, partial(verify_round_1, strategy=strategy))
    try:
        if check(run, key + signature, message):
            return Verification(format, trace=run.trace, counts=run.counts)
        reason = "the hash of the message does not match the signature"
    except ValueError as error:
        reason = str(error)
    return Verification(format, run.step, reason, run.trace, run.counts)
