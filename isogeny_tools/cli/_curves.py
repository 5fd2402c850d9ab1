"""``isogeny-tools supersingular`` and ``curve-of-order``."""

import argparse
import json
from typing import Any

from isogeny_tools.cli._options import add_json

_JSON_VERSION = 1
_FIELD = "Elements are written as 3+5i, where i^2 is -1 if p = 3 mod 4, else the least non-square."


def add_supersingular(parser: argparse.ArgumentParser) -> None:
    parser.description = f"Test a curve over F_p or F_p^2 for supersingularity. {_FIELD}"
    parser.epilog = "Exit status: 0 supersingular, 1 ordinary, 2 bad input."
    add = parser.add_argument
    add("--prime", required=True, metavar="P", help="a number, 5*2^248-1, or a name such as p434")
    curve = parser.add_mutually_exclusive_group(required=True).add_argument
    curve("--montgomery", metavar="A", help="y^2 = x^3 + Ax^2 + x")
    curve("--weierstrass", metavar="a,b", help="y^2 = x^3 + ax + b")
    curve("--j-invariant", metavar="J")
    add("--proof", action="store_true", help="prove a yes; the default errs below 2^-128")
    add("--seed", type=int, metavar="N", help="make the random choices reproducible")
    add_json(parser)
    parser.set_defaults(run=_supersingular)


def add_curve_of_order(parser: argparse.ArgumentParser) -> None:
    parser.description = f"Compute a curve whose endomorphism ring is a maximal order. {_FIELD}"
    add = parser.add_argument
    add("basis", metavar="BASIS", help="four quaternions, as in '1, i, (i+j)/2, (1+k)/2'")
    algebra = parser.add_mutually_exclusive_group(required=True).add_argument
    algebra("--prime", metavar="P", help="the algebra with j^2 = -p, and i^2 = -1 if p = 3 mod 4")
    algebra("--algebra", metavar="a,b", help="i^2 and j^2, as in --algebra=-3,-431")
    add("--seed", type=int, default=0, metavar="N")
    add_json(parser)
    parser.set_defaults(run=_curve_of_order)


def _sums(text: str, number: int, symbols: str) -> list[list[Any]]:
    from isogeny_tools._notation import read_sum
    from isogeny_tools._sage import QQ

    if len(pieces := text.strip().strip("[]").split(",")) != number:
        raise ValueError(f"expected {number} values with commas between, not {text[:40]!a}")
    return [[QQ(c.numerator) / c.denominator for c in read_sum(piece, symbols)] for piece in pieces]


def _supersingular(options: argparse.Namespace) -> int:
    from isogeny_tools import arith, validation
    from isogeny_tools._notation import read_prime
    from isogeny_tools._sage import EllipticCurve

    p, text = (
        read_prime(options.prime),
        options.weierstrass or options.montgomery or options.j_invariant,
    )
    sums = _sums(text or "", 2 if options.weierstrass else 1, "i")
    if any(c.denominator() % p == 0 for pair in sums for c in pair):
        raise ValueError("p divides a denominator")
    base = arith.Fp(p, proof=False)
    F = arith.Fp2(p, proof=False) if any(im for _, im in sums) else base
    values = [F([*map(base, pair)]) if F is not base else base(pair[0]) for pair in sums]
    try:
        if options.montgomery:
            E = arith.montgomery_curve(*values)
        else:
            E = EllipticCurve(F, values) if options.weierstrass else EllipticCurve(j=values[0])
    except ArithmeticError:
        raise ValueError("the curve is singular") from None
    verdict = validation.supersingularity_verdict(E, seed=options.seed, proof=options.proof)
    record = {"version": _JSON_VERSION, "p": str(p), "supersingular": bool(verdict)}
    record |= {
        key: str(getattr(verdict, key)) for key in ("algorithm", "explanation", "error_bound")
    }
    print(json.dumps(record) if options.json else verdict)
    return int(not verdict)


def _curve_of_order(options: argparse.Namespace) -> int:
    from isogeny_tools import deuring, quaternion
    from isogeny_tools._notation import read_prime
    from isogeny_tools._sage import QQ, QuaternionAlgebra
    from isogeny_tools.arith._fields import coordinates

    if options.prime is not None:
        B = quaternion.standard_order(read_prime(options.prime)).quaternion_algebra()
    else:
        pairs = _sums(options.algebra, 2, "i")
        if any(a >= 0 or rest for a, rest in pairs):
            raise ValueError("i^2 and j^2 must be negative numbers")
        B = QuaternionAlgebra(QQ, *(a for a, _ in pairs))
    E = deuring.curve_from_order(
        B.quaternion_order([*map(B, _sums(options.basis, 4, "ijk"))]), seed=options.seed
    )
    F = E.base_ring()
    if not options.json:
        print(
            f"{E}, where {F.modulus()(F['x'].gen())} vanishes at {F.gen()}\nj = {E.j_invariant()}"
        )
        return 0

    def written(x: Any) -> list[str]:
        return [*map(str, coordinates(x))]

    record = {
        "version": _JSON_VERSION,
        "p": str(F.characteristic()),
        "modulus": [*map(str, F.modulus())],
    }
    print(
        json.dumps(
            {
                **record,
                "a_invariants": [*map(written, E.a_invariants())],
                "j": written(E.j_invariant()),
            }
        )
    )
    return 0
