"""The work of each variant of verification, on seeded chains where there are no signatures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from isogeny_tools._arguments import as_choice
from isogeny_tools._randomness import generator
from isogeny_tools.arith._integers import Factors, value_of
from isogeny_tools.arith._montgomery import j_invariant
from isogeny_tools.errors import SearchExhaustedError
from isogeny_tools.sqisign import _bases
from isogeny_tools.sqisign._curves import ChainCurve
from isogeny_tools.sqisign._parameters import SQIsignParameters, read_parameters
from isogeny_tools.sqisign._run import PhaseCounts, Run, Trace
from isogeny_tools.sqisign._steps import (
    BasisFinder,
    Challenge,
    challenge_matches,
    hashed,
    pushing_response,
    uncompressed_response,
)

VARIANTS = ("nist", "lwxz", "lwxz_additions", "unseeded", "seeded", "uncompressed")
_PUSHING = {"nist": "search", "lwxz": "nonsquare", "lwxz_additions": "additions"}
_MESSAGE, _ATTEMPTS = b"isogeny_tools", 100


@dataclass(frozen=True)
class ResponseChain:
    """The ``trace`` of a seeded chain, and its ``counts`` if they were asked for."""

    parameters: SQIsignParameters
    variant: str
    trace: Trace
    counts: PhaseCounts | None

    def __repr__(self) -> str:
        return f"{len(self.trace.blocks)} blocks of the variant {self.variant} at {self.parameters}"


def _seeded_basis(curve: ChainCurve, order: Factors) -> _bases.Basis:
    return _bases.seeded_basis(curve, order, _bases.find_seeds(curve, order))


def _implicit_response(
    run: Run, curve: ChainCurve, blocks: Sequence[tuple[int, int]], find_basis: BasisFinder
) -> ChainCurve:
    """AprèsSQI pushes no point: Q lies above (0, 0), so P + [z]Q cannot go back."""
    for n, (z, e) in enumerate(blocks):
        with run.phase("basis", f"block {n}"):
            basis = find_basis(curve, {2: curve.f})
        with run.phase("kernel"):
            K = basis.kernel(z, 2 ** (curve.f - e))
        with run.phase("isogeny"):
            codomain, _ = curve.quotient(K, 2, e, onward=True)
        run.note_block(curve, K, codomain, basis)
        curve = codomain
    return curve


def _forward_challenge(run: Run, commitment: ChainCurve, end: ChainCurve) -> bool:
    """An uncompressed signature holds the commitment, so the challenge runs forward."""
    order, line = run.parameters.challenge, commitment.line
    H = _seeded_basis(commitment, order).kernel(hashed(commitment, _MESSAGE) % value_of(order))
    K2, rest = line.multiply(H, 3 ** order.get(3, 0)), [H] * (3 in order)
    curve, images = commitment.quotient(K2, 2, order[2], *rest)
    if images:
        curve, _ = curve.quotient(images[0], 3, order[3])
    return j_invariant(curve.A) == j_invariant(end.A)


def _walk(
    run: Run, variant: str, A: Any, blocks: Sequence[tuple[int, int]], challenge: Challenge
) -> None:
    curve, back = ChainCurve(run.field(A)), None
    find_basis: BasisFinder
    if variant in _PUSHING:
        curve, back = pushing_response(run, curve, blocks, 0, _PUSHING[variant])
        find_basis = _bases.searched_basis
    else:
        find_basis = _seeded_basis if variant == "seeded" else _bases.unseeded_basis
        curve = _implicit_response(run, curve, blocks, find_basis)
    with run.phase("challenge", "challenge"):
        if back:
            curve, back = curve.normalised(back)
        challenge_matches(run, curve, back, challenge, _MESSAGE, find_basis)


def _walk_uncompressed(run: Run, signed: Trace, exponents: list[int]) -> None:
    start, commitment = (
        ChainCurve(run.field(A)) for A in (signed.blocks[0].A, signed.values["A1"])
    )
    kernels = [start.line.load(run.field(block.xK)) for block in signed.blocks]
    end = uncompressed_response(run, start, list(zip(kernels, exponents, strict=True)))
    with run.phase("challenge", "challenge"):
        _forward_challenge(run, commitment, end)


def random_curve(parameters: SQIsignParameters, rng: Random) -> Any:
    curve = ChainCurve(parameters.field(0 if parameters.p < 11 else 6))
    K = _bases.searched_basis(curve, {2: curve.f}).kernel(rng.getrandbits(curve.f))
    return curve.quotient(K, 2, curve.f)[0].A


def response_chain(
    parameters: Any,
    variant: str = "nist",
    *,
    length: int = 975,
    seed: int | None = None,
    counts: bool = False,
) -> ResponseChain:
    """Do all the work of a verification, on a random chain of degree 2^length that signs nothing.

    A random challenge follows the chain, and only the last comparison would fail. ``parameters`` is
    a set, its name, or a prime. The default length is AprèsSQI's. The ``VARIANTS`` are:

    - ``"nist"``: the search of :func:`find_basis`, with one point pushed through each block.
    - ``"lwxz"``: its second point from a non-square. ``"lwxz_additions"`` takes xMUL+ for that.
    - ``"unseeded"``, ``"seeded"``: AprèsSQI's implicit bases, with no point pushed.
    - ``"uncompressed"``: the kernels and the commitment are given.

    Source: Nad24, Tables 3.5 and 4.1. The signer's work, such as finding seeds, is not counted.

    >>> chain = response_chain(2**31 - 1, "seeded", length=100, seed=1, counts=True)
    >>> chain, chain.counts.by_phase(degree=2)["basis"].roots
    (4 blocks of the variant seeded at SQIsign (31-bit p, f = 31), 4)
    """
    parameters, variant = read_parameters(parameters), as_choice(variant, "variant", VARIANTS)
    rng, order = generator(seed, parameters.p), parameters.challenge
    exponents, A = parameters.block_exponents(length), random_curve(parameters, rng)
    blocks = [(rng.getrandbits(exponent), exponent) for exponent in exponents]
    bounds = value_of(order), 2 ** order[2], 3 ** order.get(3, 0)
    challenge = Challenge(*map(rng.randrange, bounds))
    signer = "seeded" if variant == "uncompressed" else variant
    for _ in range(_ATTEMPTS):
        try:
            _walk(run := Run(parameters, trace=True, counts=False), signer, A, blocks, challenge)
            break
        except ValueError as error:
            if not str(error).startswith("backtracking"):
                raise
            challenge = replace(challenge, s2=rng.randrange(bounds[1]))
    else:
        raise SearchExhaustedError("every challenge that was drawn went back along the chain")
    signed = run.trace or Trace()
    if variant == "uncompressed":
        _walk_uncompressed(run := Run(parameters, trace=True, counts=counts), signed, exponents)
    elif counts:
        _walk(run := Run(parameters, trace=True, counts=True), variant, A, blocks, challenge)
    return ResponseChain(parameters, variant, run.trace or signed, run.counts)
