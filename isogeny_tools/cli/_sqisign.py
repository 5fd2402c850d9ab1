"""``isogeny-tools sqisign verify``."""

import argparse
import json
from collections.abc import Mapping
from typing import Any

from isogeny_tools.cli._rsp import Record, read_records

_JSON_VERSION = 1


def add_verify(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Verify each signature in a file of known answers (.rsp) of one-dimensional SQIsign: NIST's "
        "first round at level 1, or one of the four p248 formats. The length tells which."
    )
    parser.epilog = "Exit status: 0 all valid, 1 some invalid, 2 unreadable, or no record."
    parser.add_argument("file", metavar="FILE", help="- for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=lambda options: verify_records(read_records(options.file), options.json))


def _signed(record: Record, formats: Mapping[str, int]) -> tuple[bytes, bytes, bytes, str | None]:
    """Return the key, the message and the signature, and how the fields disagree, if they do."""
    key, message, both = map(record.bytes_of, ("pk", "msg", "sm"))
    length = len(both) - len(message)
    if length not in formats.values() or both[length:] != message:
        return key, message, b"", "sm is not a signature of a known length, followed by msg"
    for name, actual in (("mlen", len(message)), ("smlen", len(both))):
        if record.values.get(name, str(actual)).lstrip("0") != str(actual).lstrip("0"):
            return key, message, b"", f"{name} is not {actual}, the length of its field"
    return key, message, both[:length], None


def verify_records(records: list[Record], as_json: bool) -> int:
    from isogeny_tools.sqisign import FORMATS, Verification, verify

    results: list[dict[str, Any]] = []
    for record, (key, message, signature, flaw) in [(r, _signed(r, FORMATS)) for r in records]:
        found = Verification(None, "decoding", flaw) if flaw else verify(key, message, signature)
        result = {"count": record.count, "format": found.format, "valid": bool(found)}
        results.append(result | {"step": found.step, "reason": found.reason})
        if not as_json:
            print(f"{found.format or 'unknown format'}, count {record.count}: {found}", flush=True)
    valid = sum(result["valid"] for result in results)
    if as_json:
        print(json.dumps({"version": _JSON_VERSION, "records": results}))
    else:
        print(f"{valid} of {len(results)} signatures verify")
    return int(valid < len(results))
