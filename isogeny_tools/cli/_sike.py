"""``isogeny-tools check``, on SIKE's known answers."""

import json
from typing import TYPE_CHECKING, Any

from isogeny_tools._rsp import Record

if TYPE_CHECKING:
    from isogeny_tools.sidh import SIKE

_JSON_VERSION = 1
_FIELDS = ("pk", "sk", "ct", "ss")
_UP_TO_SIGN = "the four scalars of each ct are compared up to their common sign, which is arbitrary"


def _recognise(schemes: list["SIKE"], record: dict[str, bytes], place: str) -> "SIKE":
    """Two lengths of pk, sk and ct suffice, so that a wrong third is a difference."""
    for scheme in schemes:
        if sum(len(record[name]) == scheme.lengths[name] for name in _FIELDS[:3]) >= 2:
            return scheme
    lengths = ", ".join(f"{len(record[name])} bytes of {name}" for name in _FIELDS[:3])
    raise ValueError(f"{place}: no parameter set of SIKE has {lengths}")


def _first_difference(scheme: "SIKE", record: dict[str, bytes]) -> tuple[str, str] | None:
    """Return a field, and what is wrong with it."""
    for name in _FIELDS:
        if len(record[name]) != scheme.lengths[name]:
            return name, f"it has {len(record[name])} bytes, not {scheme.lengths[name]}"
    field = "sk"
    try:
        pk, sk = scheme.key_pair_of(record["sk"])
        if record["pk"] != pk and record["pk"] in record["sk"]:
            return "sk", "its secret does not give pk, which sk repeats: one of them is wrong"
        for name, expected in (("pk", pk), ("sk", sk)):
            if record[name] != expected:
                return name, _first_byte(record[name], expected)
        field = "ct"
        if scheme.decrypt(sk, record["ct"]) is None:
            return "ct", "the message in it encrypts to another ciphertext"
    except ValueError as error:
        return field, str(error)
    ss = scheme.decapsulate(sk, record["ct"])
    return None if record["ss"] == ss else ("ss", _first_byte(record["ss"], ss))


def _first_byte(given: bytes, expected: bytes) -> str:
    at = next(i for i, (a, b) in enumerate(zip(given, expected, strict=True)) if a != b)
    return f"byte {at} is {given[at]:02X}, not {expected[at]:02X}"


def check_records(records: list[Record], as_json: bool) -> int:
    read = [(r, {name: r.bytes_of(name) for name in _FIELDS}) for r in records]
    from isogeny_tools.sidh._sike import NAMES, SIKE

    schemes = [*map(SIKE, NAMES)]
    chosen = [_recognise(schemes, values, record.place) for record, values in read]
    results: list[dict[str, Any]] = []
    for (record, values), scheme in zip(read, chosen, strict=True):
        field, reason = _first_difference(scheme, values) or (None, None)
        results.append(
            {"count": record.count, "scheme": scheme.name, "field": field, "reason": reason}
        )
        if not as_json:
            verdict = f"{field} differs: {reason}" if field else "agrees"
            print(f"{scheme}, count {record.count}: {verdict}", flush=True)
    notes = [_UP_TO_SIGN] if any(scheme.compressed for scheme in chosen) else []
    agreeing = sum(result["field"] is None for result in results)
    if as_json:
        print(json.dumps({"version": _JSON_VERSION, "records": results, "notes": notes}))
    else:
        print("; ".join([f"{agreeing} of {len(results)} records agree", *notes]))
    return int(agreeing < len(results))
