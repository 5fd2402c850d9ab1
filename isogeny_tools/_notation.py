"""Primes and sums as people type them. They are matched against patterns, and never evaluated."""

import re
from fractions import Fraction
from math import prod
from typing import Any

from isogeny_tools._arguments import as_integer
from isogeny_tools.arith._sage_fields import MAX_PRIME_BITS, is_probable_prime
from isogeny_tools.parameters import CSIDH512, CSIDH1024
from isogeny_tools.sidh import P434, P503, P610, P751
from isogeny_tools.sqisign import P4, P7, P248, P1973, P3923

NAMED_PRIMES = {
    **{
        known.name.lower(): int(known.p)
        for known in (CSIDH512, CSIDH1024, P3923, P1973, P7, P4, P248)
    },
    **{f"p{int(known.p).bit_length()}": int(known.p) for known in (P434, P503, P610, P751)},
}
_NUMBER = "0x[0-9a-f]{1,4096}|[0-9]{1,4000}"


def _integer(text: str) -> int:
    return int(text, 16 if "x" in text else 10)


def _value(text: str) -> int:
    power = rf"(?:{_NUMBER})(?:\^[0-9]{{1,5}})?"
    found = re.fullmatch(rf"({power}(?:\*{power}){{0,200}})([+-][0-9]{{1,4000}})?", text)
    if found is None:
        names = ", ".join(NAMED_PRIMES)
        raise ValueError(f"{text[:40]!a} is not a number, a form like 5*2^248-1, or one of {names}")
    factors = [[*map(_integer, f"{factor}^1".split("^")[:2])] for factor in found[1].split("*")]
    if sum((base.bit_length() - 1) * e for base, e in factors) > MAX_PRIME_BITS:
        raise ValueError(f"p is above the limit of {MAX_PRIME_BITS} bits")
    return prod(base**e for base, e in factors) + int(found[2] or 0)


def read_prime(p: Any) -> int:
    """Read an integer, a name such as p434, or text such as 5*2^248-1."""
    if isinstance(p, str):
        text = "".join(p.lower().split()).replace("**", "^")
        p = NAMED_PRIMES.get(text) or _value(text)
    if not is_probable_prime(p := as_integer(p, "p")):
        raise ValueError(f"p = {p if p.bit_length() < 200 else hex(p)} is not prime")
    return p


def name_of_prime(p: int) -> str:
    unnamed = str(p) if p.bit_length() <= 64 else hex(p)
    return next((name for name, known in NAMED_PRIMES.items() if known == p), unnamed)


def read_sum(text: str, symbols: str) -> list[Fraction]:
    """Return the coefficients of 1 and of each symbol in text like 3 + 5i or (1 - 2*k)/4."""
    compact = re.sub(r"\s*([-+*/()])\s*", r"\1", text.strip().lower())
    whole = re.fullmatch(r"\((.+)\)/([1-9][0-9]{0,4000})", compact)
    body, denominator = (whole[1], int(whole[2])) if whole else (compact, 1)
    over = "(?:/([1-9][0-9]{0,4000}))?"
    term = re.compile(rf"([+-]?)(?:({_NUMBER}){over})?(?:(?(2)\*?)([{symbols}]){over})?")
    coefficients = dict.fromkeys([None, *symbols], Fraction(0))
    for piece in re.split("(?<!^)(?=[+-])", body):
        if not (found := term.fullmatch(piece)) or not (found[2] or found[4]):
            raise ValueError(f"{text[:40]!a} is not a sum like 3 + 5*{symbols[-1]}")
        size = Fraction(_integer(found[2] or "1"), int(found[3] or 1) * int(found[5] or 1))
        coefficients[found[4]] += (-size if found[1] == "-" else size) / denominator
    return list(coefficients.values())
