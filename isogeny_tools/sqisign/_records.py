"""Signatures in NIST's files of known answers."""

import os
from typing import NamedTuple

from isogeny_tools._rsp import Record, read_records
from isogeny_tools.sqisign._verify import FORMATS


class SignedMessage(NamedTuple):
    """The first three arguments of :func:`verify`."""

    public_key: bytes
    message: bytes
    signature: bytes


def signed_message(record: Record) -> SignedMessage:
    key, message, both = map(record.bytes_of, ("pk", "msg", "sm"))
    length = len(both) - len(message)
    if length not in FORMATS.values() or both[length:] != message:
        raise ValueError(f"{record.place}: sm is not a signature of a known length and then msg")
    for name, actual in (("mlen", len(message)), ("smlen", len(both))):
        if record.values.get(name, str(actual)).lstrip("0") != str(actual).lstrip("0"):
            raise ValueError(f"{record.places[name]}: {name} is not the true length, {actual}")
    return SignedMessage(key, message, both[:length])


def read_signatures(path: str | os.PathLike[str]) -> list[SignedMessage]:
    """Read the ``pk``, ``msg`` and ``sm`` of each record in a ``.rsp`` file.

    Public files are in the KAT folders of github.com/SQISign/the-sqisign, at the tag nist-v1, and
    of github.com/Crypto-TII/the-sqisign-1d.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     text = f"count = 0\\nmsg = 6869\\npk = {'00' * 64}\\nsm = {'00' * 177}6869"
    ...     _ = (path := Path(folder, "one.rsp")).write_text(text)
    ...     [(signed.message, len(signed.signature)) for signed in read_signatures(path)]
    [(b'hi', 177)]
    """
    return [*map(signed_message, read_records(os.fspath(path)))]
