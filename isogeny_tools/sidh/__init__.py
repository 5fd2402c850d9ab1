"""SIDH with key compression (ZSP+18), and SIKE, byte for byte with their C libraries.

**SIDH and SIKE are broken.** Since the attack of Castryck and Decru in 2022, a public key gives
away its secret in seconds. They are here for study, and to check implementations of their parts.

Alice's secret isogeny has degree 2^e2, and her public key holds points of order 3^e3. Bob's is the
other way round. A secret s selects the kernel <P + sQ>. A function that takes a key checks it,
unless it is given ``validate=False``.
"""

from isogeny_tools.sidh._compression import CompressedKey, compress, decompress
from isogeny_tools.sidh._encoding import FORMATS, decode_key, encode_key
from isogeny_tools.sidh._exchange import generate_key_pair, public_key, shared_kernel, shared_secret
from isogeny_tools.sidh._keys import PublicKey
from isogeny_tools.sidh._parameters import P434, P503, P610, P751, P751_ZSP, P964, SIDHParameters
from isogeny_tools.sidh._sike import SIKE

__all__ = [
    "FORMATS",
    "P434",
    "P503",
    "P610",
    "P751",
    "P751_ZSP",
    "P964",
    "SIKE",
    "CompressedKey",
    "PublicKey",
    "SIDHParameters",
    "compress",
    "decode_key",
    "decompress",
    "encode_key",
    "generate_key_pair",
    "public_key",
    "shared_kernel",
    "shared_secret",
]
