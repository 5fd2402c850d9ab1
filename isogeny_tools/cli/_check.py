"""``isogeny-tools check``, which tells the kinds of file apart."""

import argparse

from isogeny_tools._files import read_text
from isogeny_tools._rsp import records_in
from isogeny_tools.cli import _options
from isogeny_tools.cli._sike import check_records
from isogeny_tools.cli._sqisign import verify_records


def add_check(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Recompute a JSON file of our vectors, or a file of known answers (.rsp) of SIKE or of "
        "SQIsign. In SIKE's, the seed and the rejection string of sk cannot be checked."
    )
    parser.epilog = "Exit status: 0 all agree, 1 some differ, 2 unreadable, or no record."
    parser.add_argument("file", metavar="FILE", help="- for standard input")
    parser.add_argument(
        "--answers", metavar="FILE", help="a program's lines, to check against FILE"
    )
    _options.add_strict(parser)
    _options.add_plugins_and_workers(parser)
    _options.add_json(parser)
    parser.set_defaults(run=_check)


def _check(options: argparse.Namespace) -> int:
    text = read_text(options.file)
    if options.file.lower().endswith(".json") or text.lstrip().startswith("{"):
        from isogeny_tools.oracle._check import check_text

        registry = _options.registry_of(options)
        with _options.executor_of(options) as executor:
            report = check_text(
                text, options.file, options.answers, options.strict, registry, executor
            )
        return _options.finish(report, options)
    if options.answers or options.strict:
        raise ValueError("--answers and --strict go with a JSON file of vectors")
    records = records_in(text, options.file)
    return (verify_records if "sm" in records[0].values else check_records)(records, options.json)
