"""SIKE: SIDH as a key encapsulation, with and without compression."""

from hashlib import shake_256
from typing import Any

from isogeny_tools._arguments import as_choice
from isogeny_tools._randomness import generator
from isogeny_tools.arith._types import Element
from isogeny_tools.sidh._bits import elements, integers, length_of, pack, read_bytes, unpack, whole
from isogeny_tools.sidh._compression import CompressedKey, compress, decomposed, normalised
from isogeny_tools.sidh._encoding import coordinate_width, decode_key, encode_key
from isogeny_tools.sidh._exchange import kernel_point, public_key, shared_secret
from isogeny_tools.sidh._parameters import NAMED, SIDHParameters
from isogeny_tools.torsion._entangled import Entangler
from isogeny_tools.torsion._hinted import SmoothCurve

#: The bytes of a message, and the bits of a compressed ephemeral secret before its factor 3.
_SIZES = {"p434": (16, 215), "p503": (24, 250), "p610": (24, 299), "p751": (32, 376)}
NAMES = tuple(f"SIKE{prime}{suffix}" for prime in _SIZES for suffix in ("", "_compressed"))


def _xor(first: bytes, second: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(first, second, strict=True))


class SIKE:
    """One scheme of the last NIST submission, by name: "SIKEp434" to "SIKEp751_compressed".

    **It is broken.** ``parameters`` are its SIDH parameters, and ``lengths`` those in bytes of
    "pk", "sk", "ct" and "ss". Malformed input raises ``ValueError``.

    The four scalars of a compressed ciphertext are determined only up to a common sign. Ours may be
    the negatives of the C library's, which gives another shared secret. Both signs decapsulate.

    >>> sike = SIKE("SIKEp434_compressed")
    >>> pk, sk = sike.generate_key_pair(seed=0)
    >>> ct, ss = sike.encapsulate(pk, seed=0)
    >>> sike.decapsulate(sk, ct) == ss, sike.lengths
    (True, {'pk': 197, 'sk': 350, 'ct': 236, 'ss': 16})
    """

    def __init__(self, name: str) -> None:
        self.name = as_choice(name, "scheme", NAMES)
        self.compressed, plain = self.name.endswith("_compressed"), NAMED[self.name[4:8]]
        bases = "sike compressed"
        self.parameters = SIDHParameters(plain.e2, plain.e3, 1, bases) if self.compressed else plain
        self._receiver, self._sender = ("alice", "bob") if self.compressed else ("bob", "alice")
        self._message_bytes, self._ephemeral_bits = _SIZES[self.name[4:8]]
        three = (3**plain.e3).bit_length()
        self._secret_bits = {"alice": plain.e2, "bob": three - 1}
        self._coordinates = [coordinate_width(plain, "sike")] * 2
        self._ciphertext_widths = [whole(plain.e2)] * 4 + self._coordinates + [8, 8]
        element, message = length_of(self._coordinates), self._message_bytes
        pk = 3 * whole(three) // 8 + element + 3 if self.compressed else 3 * element
        key_part = length_of(self._ciphertext_widths) if self.compressed else pk
        sk = message + self._secret_bytes(self._receiver) + pk + element * self.compressed
        self.lengths = {"pk": pk, "sk": sk, "ct": key_part + message, "ss": message}

    def __repr__(self) -> str:
        return self.name

    def _secret_bytes(self, party: str) -> int:
        return whole(self._secret_bits[party]) // 8

    def _hash(self, data: bytes) -> bytes:
        return shake_256(data).digest(self._message_bytes)

    def _element(self, x: Element) -> bytes:
        return pack(integers(x), self._coordinates)

    def _key_pair(self, rejection: bytes, secret: int) -> tuple[bytes, bytes]:
        key, tail = public_key(secret, self.parameters, self._receiver), b""
        pk = encode_key(compress(key, validate=False) if self.compressed else key, "sike")
        if self.compressed:
            curve, (own, _) = self.parameters._start, self.parameters._sides(self._receiver)
            tail = self._element(curve.abscissa(kernel_point(curve, own.abscissas, secret)))
        return pk, rejection + secret.to_bytes(
            self._secret_bytes(self._receiver), "little"
        ) + pk + tail

    def generate_key_pair(self, *, seed: int | None = None) -> tuple[bytes, bytes]:
        """Return the public key and the secret key. The seed is not that of NIST's generator."""
        rng = generator(seed, NAMES.index(self.name))
        secret = rng.getrandbits(self._secret_bits[self._receiver])
        return self._key_pair(
            rng.randbytes(self._message_bytes), secret - secret % 2 * self.compressed
        )

    def _split(self, sk: Any) -> tuple[bytes, int, bytes]:
        """Return the rejection string, the secret and the public key."""
        sk, start = read_bytes(sk, "a secret key", self.lengths["sk"]), self._message_bytes
        end = start + self._secret_bytes(self._receiver)
        return (
            sk[:start],
            int.from_bytes(sk[start:end], "little"),
            sk[end : end + self.lengths["pk"]],
        )

    def key_pair_of(self, sk: bytes) -> tuple[bytes, bytes]:
        """Return both keys, recomputed from the rejection string and the secret in ``sk``."""
        return self._key_pair(*self._split(sk)[:2])

    def _ephemeral(self, message: bytes, pk: bytes) -> int:
        digest = shake_256(message + pk).digest(self._secret_bytes(self._sender))
        bits, factor = (self._ephemeral_bits, 3) if self.compressed else (self.parameters.e2, 1)
        return factor * (int.from_bytes(digest, "little") % 2**bits)

    def _key_parts(self, ephemeral: int) -> list[bytes]:
        """Return the ephemeral key as it is sent: if compressed, with each of the two signs."""
        key = public_key(ephemeral, self.parameters, self._sender)
        if not self.compressed:
            return [encode_key(key, "sike")]
        matrix, hints = decomposed(key, "reverse", None, validate=False)
        rest = [*integers(key.A), hints[0], Entangler(SmoothCurve(key.A)).index_of(hints)]
        scalars = ([sign * c % key._torsion.order for c in matrix] for sign in (1, -1))
        return sorted(pack([*four, *rest], self._ciphertext_widths) for four in scalars)

    def _read_key_part(self, data: bytes) -> Any:
        if not self.compressed:
            return decode_key(data, self.parameters, self._sender, "sike", compressed=False)
        a0, b0, a1, b1, *coefficient, bit, index = unpack(data, self._ciphertext_widths)
        if max(a0, b0, a1, b1) >= (order := 2**self.parameters.e2):
            raise ValueError(f"a scalar is out of range: it must be below 2^{self.parameters.e2}")
        (A,) = elements(self.parameters, coefficient)
        flag, scalars = normalised((a0, b0, a1, b1), 2, order)
        hints = Entangler(SmoothCurve(A)).hints_at(bit, index)
        return CompressedKey(self.parameters, self._sender, A, flag, scalars, hints)

    def _masked(self, message: bytes, secret: int, key: Any) -> bytes:
        return _xor(message, self._hash(self._element(shared_secret(secret, key))))

    def encapsulate(
        self, pk: bytes, *, message: bytes | None = None, seed: int | None = None
    ) -> tuple[bytes, bytes]:
        """Return a ciphertext and its shared secret, for a message that is random unless given."""
        pk = read_bytes(pk, "a public key", self.lengths["pk"])
        if message is None:
            message = generator(seed, int.from_bytes(pk, "little")).randbytes(self._message_bytes)
        message = read_bytes(message, "a message", self._message_bytes)
        key = decode_key(pk, self.parameters, self._receiver, "sike", compressed=self.compressed)
        ephemeral = self._ephemeral(message, pk)
        ct = self._key_parts(ephemeral)[0] + self._masked(message, ephemeral, key)
        return ct, self._hash(message + ct)

    def decrypt(self, sk: bytes, ct: bytes) -> bytes | None:
        """Return the message of a ciphertext, or None if that message would not give it."""
        _, secret, pk = self._split(sk)
        ct, end = read_bytes(ct, "a ciphertext", self.lengths["ct"]), -self._message_bytes
        message = self._masked(ct[end:], secret, self._read_key_part(ct[:end]))
        return message if ct[:end] in self._key_parts(self._ephemeral(message, pk)) else None

    def decapsulate(self, sk: bytes, ct: bytes) -> bytes:
        """Return the shared secret, or if :meth:`decrypt` fails, the rejection secret."""
        return self._hash((self.decrypt(sk, ct) or self._split(sk)[0]) + bytes(ct))
