"""CSIDH: the group action, key exchange, and the byte encodings of the reference code.

This is an oracle for other implementations. It is not constant-time: do not give it real secrets.
"""

from isogeny_tools.csidh._action import action
from isogeny_tools.csidh._encoding import (
    decode_private_key,
    decode_public_key,
    encode_private_key,
    encode_public_key,
)
from isogeny_tools.csidh._exchange import generate_key_pair, public_key, shared_secret
from isogeny_tools.parameters import CSIDH512, CSIDH1024, CSIDHParameters

__all__ = [
    "CSIDH512",
    "CSIDH1024",
    "CSIDHParameters",
    "action",
    "decode_private_key",
    "decode_public_key",
    "encode_private_key",
    "encode_public_key",
    "generate_key_pair",
    "public_key",
    "shared_secret",
]
