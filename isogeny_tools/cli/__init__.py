"""The ``isogeny-tools`` command. Sage is loaded only once there is work for it."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from isogeny_tools import __version__
from isogeny_tools.cli import _check, _csidh, _sqisign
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
    topics = parser.add_subparsers(required=True)
    csidh = topics.add_parser("csidh", help="work with CSIDH keys").add_subparsers(required=True)
    _csidh.add_validate(csidh.add_parser("validate", help="check public keys"))
    sqisign = topics.add_parser("sqisign", help="work with one-dimensional SQIsign")
    actions = sqisign.add_subparsers(required=True)
    _sqisign.add_verify(actions.add_parser("verify", help="verify the signatures in a .rsp file"))
    _check.add_check(topics.add_parser("check", help="recompute a SIKE file of known answers"))
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status: 0 for yes, 1 for no, 2 for no answer.

    >>> main(["csidh", "validate", "--parameters", "3,5,7", "--coefficient", "417"])
    argument 1: singular: A^2 = 4
    1
    """
    try:
        options = _parser().parse_args(arguments)
        status = options.run(options)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader has gone. Without this, Python reports the same error again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except (ValueError, OSError, ImportError, SearchExhaustedError) as error:
        print(f"{_PROGRAM}: error: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
