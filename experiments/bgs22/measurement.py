"""Keys to measure on, and the measurement of one test on one key."""

from random import Random
from statistics import mean
from typing import Any

from cypari2 import Pari

from experiments.frame import Record, require, timed
from isogeny_tools.arith import CountingField, j_invariant
from isogeny_tools.csidh import CSIDHParameters
from isogeny_tools.validation import ALGORITHMS, validate_csidh_key

LABELS = {
    "random_point": "Alg. 2 (random point)",
    "product_tree": "Alg. 3 (product tree)",
    "modified_sutherland": "Alg. 5 (modified Sutherland)",
    "doliskani": "Alg. 6 (Doliskani)",
    "sutherland": "Alg. 4 (Sutherland)",
    "sutherland_prime_field": "Section 4.4 (shortcut)",
    "doliskani_original": "Doliskani, recurrences",
    "annihilation": "Annihilation",
    "auto": "Default",
}


def ordinary_key(parameters: CSIDHParameters, rng: Random) -> Any:
    """A random coefficient. It is supersingular with probability about 1/sqrt(p)."""
    return parameters.base_field(rng.randrange(int(parameters.p)))


def measure_test(
    algorithm: str, A: Any, parameters: CSIDHParameters, is_valid: bool, seed: int
) -> Record:
    """Time one validation, then repeat it with the same random choices on a counting field."""
    verdict, ms = timed(validate_csidh_key, A, parameters, algorithm=algorithm, seed=seed)
    field = CountingField(parameters.base_field)
    counted = validate_csidh_key(field(A), parameters, algorithm=algorithm, seed=seed)
    require(verdict == is_valid and vars(counted) == vars(verdict), algorithm)
    counts = field.counts
    return {
        "ms": ms,
        "m": counts.multiplications,
        "s": counts.squarings,
        "a": counts.additions,
        "i": counts.inversions,
        "r": counts.roots,
        "l": counts.legendre_symbols,
        "live": field.peak_live_elements,
    }


def time_pari(A: Any, is_valid: bool) -> float:
    """Time ``ellissupersingular`` alone, on a j-invariant that is already a PARI object."""
    pari = Pari()
    answer, ms = timed(pari.ellissupersingular, pari(j_invariant(A)))
    require(bool(answer) == is_valid, "PARI")
    return ms


def products(measurements: list[Record], bits: int) -> float:
    """The mean of m + s + len(p) r: a root is an exponentiation."""
    return mean(x["m"] + x["s"] + bits * x["r"] for x in measurements)


def warm_up() -> None:
    for algorithm in ALGORITHMS:
        validate_csidh_key(158, [3, 5, 7], algorithm=algorithm)
