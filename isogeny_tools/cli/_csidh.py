"""``isogeny-tools csidh validate``."""

import argparse
import json
import re
from importlib.resources import files
from typing import Any

from isogeny_tools._files import read_text
from isogeny_tools.cli._key_text import KeyText, keys_in
from isogeny_tools.cli._options import add_json

_JSON_VERSION = 1


def add_validate(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Check CSIDH public keys, and print a verdict with its reason for each. "
        "With no KEY, --file or --examples, read standard input."
    )
    parser.epilog = "Exit status: 0 all valid, 1 some invalid, 2 bad usage or unreadable input."
    add = parser.add_argument
    add("keys", nargs="*", metavar="KEY", help="the reference bytes in hex; - for standard input")
    add("-f", "--file", action="append", default=[], help="a file with one key to a line")
    add("--examples", action="store_true", help="check the bundled CSIDH-512 keys")
    add("--coefficient", action="store_true", help="keys are A itself, in decimal or after 0x")
    add(
        "--parameters",
        default="CSIDH-512",
        help="CSIDH-512 (the default), CSIDH-1024, or primes such as 3,5,7",
    )
    add("--algorithm", default="auto", help="a test by name, such as product_tree or doliskani")
    add("--proof", action="store_true", help="prove validity; the default errs below 2^-128")
    add("--seed", type=int, help="make the random choices reproducible")
    add_json(parser)
    parser.set_defaults(run=_validate)


def _read_file(name: str) -> list[KeyText]:
    return keys_in(read_text(name), "stdin" if name == "-" else name)


def _collect(options: argparse.Namespace) -> list[KeyText]:
    keys = []
    if options.examples:
        keys += keys_in(
            files(__package__).joinpath("csidh512_keys.txt").read_text("utf-8"), "examples"
        )
    for number, text in enumerate(options.keys, 1):
        keys += _read_file(text) if text == "-" else [KeyText(f"argument {number}", text.strip())]
    for name in options.file:
        keys += _read_file(name)
    return keys or _read_file("-")


def _parse(key: KeyText, options: argparse.Namespace, length: int) -> int | bytes:
    try:
        return key.coefficient() if options.coefficient else key.encoded(length)
    except ValueError as error:
        raise ValueError(f"{key.source}: {error}") from None


def _record(key: KeyText, verdict: Any) -> dict[str, Any]:
    witness = {
        name: list(map(str, value)) if isinstance(value, tuple) else str(value)
        for name, value in verdict.witness.items()
    }
    return {
        "source": key.source,
        "key": key.text,
        "valid": bool(verdict),
        "reason": verdict.reason,
        "algorithm": verdict.algorithm,
        "explanation": verdict.explanation,
        "witness": witness,
        "error_bound": str(verdict.error_bound),
    }


def _name_or_primes(text: str) -> str | list[int]:
    if text in ("512", "1024"):
        return f"CSIDH-{text}"
    is_list = re.fullmatch(r"[\[\]0-9, ]+", text)
    return list(map(int, re.findall("[0-9]+", text))) if is_list else text


def _validate(options: argparse.Namespace) -> int:
    from isogeny_tools.parameters import as_csidh_parameters
    from isogeny_tools.validation import validate_csidh_key

    parameters = as_csidh_parameters(_name_or_primes(options.parameters))
    keys = _collect(options)
    values = [_parse(key, options, parameters.public_key_bytes) for key in keys]
    choices = {"algorithm": options.algorithm, "seed": options.seed, "proof": options.proof}
    # Nothing is printed before the last verdict, so that an error never follows half a report.
    verdicts = [validate_csidh_key(value, parameters, **choices) for value in values]
    if options.json:
        report = {"version": _JSON_VERSION, "parameters": parameters.name, "p": str(parameters.p)}
        records = list(map(_record, keys, verdicts))
        print(json.dumps({**report, "all_valid": all(verdicts), "keys": records}, indent=2))
    else:
        for key, verdict in zip(keys, verdicts, strict=True):
            print(f"{key.source}: {verdict}")
    return 0 if all(verdicts) else 1
