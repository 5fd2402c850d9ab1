"""Verification of one-dimensional SQIsign, and what it costs (Nad24).

There is no signing here. The current NIST submission is a different, two-dimensional scheme, whose
signatures this does not read. Most callers want :func:`verify` or :func:`response_chain`.
"""

from isogeny_tools.sqisign._ladders import (
    break_even_k,
    ladder_step_counts,
    multiply_by_additions,
    small_ladder,
)
from isogeny_tools.sqisign._parameters import P4, P7, P248, P1973, P3923, SQIsignParameters
from isogeny_tools.sqisign._procedures import (
    ChainBasis,
    deterministic_second_point,
    find_basis,
    find_isogeny,
    find_kernel,
    nonsquare_abscissas,
)
from isogeny_tools.sqisign._records import SignedMessage, read_signatures
from isogeny_tools.sqisign._run import Block, PhaseCounts, Trace
from isogeny_tools.sqisign._simulation import simulated_signature
from isogeny_tools.sqisign._variants import VARIANTS, ResponseChain, response_chain
from isogeny_tools.sqisign._verify import FORMATS, Verification, verify

__all__ = [
    "FORMATS",
    "P4",
    "P7",
    "P248",
    "P1973",
    "P3923",
    "VARIANTS",
    "Block",
    "ChainBasis",
    "PhaseCounts",
    "ResponseChain",
    "SQIsignParameters",
    "SignedMessage",
    "Trace",
    "Verification",
    "break_even_k",
    "deterministic_second_point",
    "find_basis",
    "find_isogeny",
    "find_kernel",
    "ladder_step_counts",
    "multiply_by_additions",
    "nonsquare_abscissas",
    "read_signatures",
    "response_chain",
    "simulated_signature",
    "small_ladder",
    "verify",
]
