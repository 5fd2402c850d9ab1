"""The ``isogeny-tools`` command. Sage is loaded only once there is work for it."""

import argparse
import os
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from typing import NoReturn

from isogeny_tools import __version__
from isogeny_tools.cli import _check, _csidh, _curves, _oracle, _sqisign
from isogeny_tools.errors import SearchExhaustedError

__all__ = ["main"]

_PROGRAM = "isogeny-tools"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog=_PROGRAM,
        description="Tools for research in isogeny-based cryptography. Not constant-time.",
    )
    parser.add_argument("--version", action="version", version=f"{_PROGRAM} {__version__}")
    topics = parser.add_subparsers(required=True, metavar="COMMAND")
    csidh = topics.add_parser("csidh", help="work with CSIDH keys").add_subparsers(required=True)
    _csidh.add_validate(csidh.add_parser("validate", help="check public keys"))
    sqisign = topics.add_parser("sqisign", help="work with one-dimensional SQIsign")
    actions = sqisign.add_subparsers(required=True)
    _sqisign.add_verify(actions.add_parser("verify", help="verify the signatures in a .rsp file"))
    for name, add_arguments, summary in (
        ("supersingular", _curves.add_supersingular, "test a curve for supersingularity"),
        ("curve-of-order", _curves.add_curve_of_order, "compute the curve of a maximal order"),
        ("operations", _oracle.add_operations, "list what the oracle can check"),
        ("vectors", _oracle.add_vectors, "write test vectors, as JSON or as a C header"),
        ("check", _check.add_check, "check a file of vectors, of answers, or a .rsp file"),
        ("crosscheck", _oracle.add_crosscheck, "compare another program with ours"),
    ):
        add_arguments(topics.add_parser(name, help=summary))
    return parser


def _parsed(words: list[str]) -> argparse.Namespace:
    """The words of a program are cut off first, since argparse would drop a second -- in them."""
    cut = words.index("--") if words[:1] == ["crosscheck"] and "--" in words else len(words)
    return _parser().parse_args(words[:cut], argparse.Namespace(program=words[cut + 1 :]))


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status: 0 for yes, 1 for no, 2 for no answer.

    >>> main(["csidh", "validate", "--parameters", "3,5,7", "--coefficient", "417"])
    argument 1: singular: A^2 = 4
    1
    """
    try:
        options = _parsed(list(sys.argv[1:] if arguments is None else arguments))
        status = options.run(options)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader has gone. Without this, Python reports the same error again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except (
        ValueError,
        TypeError,
        OSError,
        ImportError,
        SearchExhaustedError,
        BrokenExecutor,
    ) as error:
        print(f"{_PROGRAM}: error: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
