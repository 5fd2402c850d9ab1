"""``isogeny-tools sqisign verify``."""

import argparse
import json
from typing import Any

from isogeny_tools._rsp import Record, read_records
from isogeny_tools.cli._options import add_json

_JSON_VERSION = 1


def add_verify(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Verify each signature in a .rsp file of known answers of one-dimensional SQIsign: NIST's "
        "first round at level 1, or one of the four p248 formats. The length tells which."
    )
    parser.epilog = "Exit status: 0 all valid, 1 some invalid, 2 unreadable, or no record."
    parser.add_argument("file", metavar="FILE", help="- for standard input")
    add_json(parser)
    parser.set_defaults(
        run=lambda options: verify_records(read_records(options.file), options.json)
    )


def _verification(record: Record) -> Any:
    from isogeny_tools.sqisign import Verification, verify
    from isogeny_tools.sqisign._records import signed_message

    try:
        return verify(*signed_message(record))
    except ValueError as error:
        return Verification(None, "decoding", str(error))


def verify_records(records: list[Record], as_json: bool) -> int:
    for record in records:  # an unreadable file gets no partial report
        for name in ("pk", "msg", "sm"):
            record.bytes_of(name)
    results: list[dict[str, Any]] = []
    for record in records:
        found = _verification(record)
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
