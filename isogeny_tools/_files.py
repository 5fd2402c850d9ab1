"""Users' text files, read within a limit, and files that are never left half written."""

import os
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from io import BytesIO
from pathlib import Path

MAX_BYTES = 2**28


def read_text(name: str | os.PathLike[str], max_bytes: int = MAX_BYTES) -> str:
    """Read a UTF-8 file, or standard input for -."""
    with (
        nullcontext(sys.stdin.buffer if sys.stdin else BytesIO())
        if name == "-"
        else open(name, "rb") as file
    ):
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise ValueError(f"{name} is above the limit of {max_bytes >> 20} MB: split it")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{name} is not UTF-8 text: save it as UTF-8") from None


def require_writable(path: str | os.PathLike[str]) -> Path:
    """Return the regular file, old or new, that a path or a link leads to."""
    target = Path(path).resolve()
    if os.fspath(path) == "-" or (Path(path).exists() and not target.is_file()):
        raise ValueError(f"{path} is not a regular file")
    if not os.access(target.parent, os.W_OK):
        raise ValueError(f"the folder of {path} is missing, or cannot be written to")
    return target


def write_text(path: str | os.PathLike[str], pieces: Iterable[str]) -> None:
    """Replace the file in one step, so that an interruption leaves the old one or the new one."""
    partial = Path(f"{(path := require_writable(path))}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
