"""Valid signatures without a secret: the public key is chosen last, as the end of a walk back."""

from dataclasses import dataclass
from random import Random
from typing import Any

from isogeny_tools._arguments import as_bytes, as_choice
from isogeny_tools._randomness import generator
from isogeny_tools.arith._integers import Factors, value_of
from isogeny_tools.arith._types import Element, RawPoint
from isogeny_tools.pairing import coordinates
from isogeny_tools.sqisign import _bases, _p248
from isogeny_tools.sqisign._curves import ChainCurve, p248_root, parts, round_1_root
from isogeny_tools.sqisign._parameters import P248, P1973
from isogeny_tools.sqisign._records import SignedMessage
from isogeny_tools.sqisign._round_1 import BLOCKS
from isogeny_tools.sqisign._run import Run
from isogeny_tools.sqisign._steps import hashed
from isogeny_tools.sqisign._variants import random_curve
from isogeny_tools.sqisign._verify import FORMATS, verify


@dataclass(frozen=True)
class _Kernel:
    curve: ChainCurve
    point: RawPoint

    def on(self, model: ChainCurve) -> RawPoint:
        return self.curve.moved(self.point, model)


def _written(*values: Any) -> bytes:
    """Write field elements, and pairs of an integer and its size."""
    pairs = [
        x
        for v in values
        for x in ([v] if isinstance(v, tuple) else zip(parts(v), (32, 32), strict=True))
    ]
    return b"".join(int(n).to_bytes(size, "little") for n, size in pairs)


def _coordinates(basis: _bases.Basis, K: RawPoint, n: int) -> tuple[int, int]:
    """Write K, of order n, in the multiples of the basis that have that order."""
    curve = basis.curve
    points = curve.from_abscissas(*map(curve.abscissa, (basis.P, basis.Q, basis.difference)))
    P, Q, R = (curve.store(point) for point in (*points, curve.lift(curve.abscissa(K))))
    order = next(m for m in (n, 2**curve.f, value_of(P1973.challenge)) if not m * P)
    a, b = coordinates(R, (order // n * P, order // n * Q), n)
    return int(a), int(b)


def _scalar(basis: _bases.Basis, K: RawPoint, ell: int, n: int) -> tuple[int, int]:
    """Return 1 and s if <K> is <P + sQ>, and else 0 and the s of <Q + sP>."""
    a, b = _coordinates(basis, K, n)
    return (1, b * pow(a, -1, n) % n) if a % ell else (0, a * pow(b, -1, n) % n)


def _walk_back(curve: ChainCurve, e: int, blocks: int, rng: Random) -> list[list[_Kernel]]:
    """Return the kernel of each block and of its dual, from the public key on."""
    path = []
    for _ in range(blocks):
        basis, rest = _bases.unseeded_basis(curve, {2: curve.f}), 2 ** (curve.f - e)
        K, Q = basis.kernel(rng.getrandbits(e), rest), basis.swapped().kernel(0, rest)
        earlier, (forward,) = curve.quotient(K, 2, e, Q)
        path.append([_Kernel(earlier, forward), _Kernel(curve, K)])
        curve = earlier
    return path[::-1]


def _challenge(curve: ChainCurve, H: RawPoint, order: Factors) -> tuple[_bases.Basis, _Kernel]:
    """Return a basis that starts with H, and the kernel of the dual of the quotient by H."""
    other = _bases.searched_point(curve, order, _bases.lowest_multiples(curve, H, order))[1]
    end, points = curve.quotient(
        curve.line.multiply(H, 3 ** order.get(3, 0)), 2, order[2], H, other
    )
    if 3 in order:
        end, points = end.quotient(points[0], 3, order[3], *points)
    return _bases.explicit(curve, H, other), _Kernel(end, points[1])


def _round_1(path: list[list[_Kernel]], dual: _Kernel) -> tuple[Element, bytes, bytes]:
    """Return the key, and the bytes before and after r."""
    curve, two, three = path[0][0].curve, 2 ** int(P1973.f), 3 ** int(P1973.g)
    key, basis, scalars = curve.A, _bases.searched_basis(curve, {2: curve.f}), []
    swap = _scalar(basis, path[0][0].point, 2, two)[0]
    basis = basis.swapped(not swap)
    for forward, _ in path:
        scalars.append(_scalar(basis, forward.on(curve), 2, two)[1])
        curve, (pushed,) = curve.quotient(basis.kernel(scalars[-1]), 2, curve.f, basis.Q)
        basis = _bases.completed_basis(curve, pushed, "nonsquare")
    curve, _ = curve.normalised(pushed)
    basis, K = _bases.searched_basis(curve, P1973.challenge), dual.on(curve)
    b2, s2 = _scalar(basis, curve.line.multiply(K, three), 2, two)
    b3, s3 = _scalar(basis, curve.line.multiply(K, two), 3, three)
    before = _written(*((z, 10) for z in scalars), (swap, 1))
    return key, before, _written((b2 + 2 * b3, 1), (s2, 10), (s3, 8))


def _fork(one: _Kernel, other: _Kernel) -> _p248.Marked:
    """Return the model on which neither kernel lies above (0, 0)."""
    curve = one.curve
    t, alpha = (_order_two(curve, kernel.on(curve)) for kernel in (one, other))
    third = -curve.A - t - alpha
    scale = curve.root((third - t) * (third - alpha))
    return ChainCurve((curve.A + 3 * third) / scale, curve.root), (alpha - third) / scale


def _order_two(curve: ChainCurve, K: RawPoint) -> Element:
    while not curve.line.is_infinity(doubled := curve.line.double(K)):
        K = doubled
    return curve.abscissa(K)


def _compressed(
    path: list[list[_Kernel]], dual: _Kernel, parallel: bool
) -> tuple[Element, bytes, bytes]:
    def scalar(start: _p248.Marked, kernel: _Kernel, e: int = _p248.E) -> tuple[int, int]:
        return _scalar(_p248.basis_at(*start), kernel.on(start[0]), 2, 2**e)

    reached = (curve := path[0][0].curve), (key := curve.alpha())
    order, z = scalar(reached, path[0][0])
    if parallel:
        first, reached = _fork(path[1][1], path[2][0]), _fork(path[3][1], dual)
        pairs = (first, path[1][1]), (first, path[2][0]), (reached, path[3][1])
        scalars = [z, *(scalar(*pair)[1] for pair in pairs)]
    else:
        scalars, run = [], Run(P248, trace=False, counts=False)
        for n, (forward, _) in enumerate(path):
            scalars.append(scalar(reached, forward)[1])
            reached = _p248.block(run, n, reached, scalars[-1], n == 0 and not order)
    after = _written((scalar(reached, dual, _p248.CHALLENGE)[1], 16))
    alphas = _written(first[1], reached[1]) if parallel else b""
    return key, _written(*((z, 31) for z in scalars), (order, 1)), after + alphas


def _uncompressed(path: list[list[_Kernel]], commitment: Element, parallel: bool) -> bytes:
    if parallel:
        first, third = path[1][0].curve, path[3][0].curve
        pairs = (first, path[0][1]), (first, path[1][0]), (third, path[2][1]), (third, path[3][0])
        return _written(*(c.abscissa(k.on(c)) for c, k in pairs), commitment, first.A, third.A)
    curve, abscissas = path[0][0].curve, []
    for forward, _ in path:
        abscissas.append(curve.abscissa(K := forward.on(curve)))
        curve, _ = curve.quotient(K, 2, _p248.E)
    return _written(*abscissas, commitment)


def simulated_signature(
    message: bytes, format: str = "round 1", *, seed: int | None = None
) -> SignedMessage:
    """Return a public key, the message and a valid signature, to test a verifier with.

    It draws the commitment, takes the challenge, and walks back at random. Where it ends is the
    public key. So it needs no secret, and cannot sign for a given key. Cost: a few verifications.

    >>> verify(*simulated_signature(b"a message", "p248 smart", seed=1))
    valid
    """
    message, format = as_bytes(message, "the message"), as_choice(format, "format", FORMATS)
    parameters, root = (P1973, round_1_root) if format == "round 1" else (P248, p248_root)
    rng, order = generator(seed, parameters.p), parameters.challenge
    start = ChainCurve(random_curve(parameters, rng), root)
    commitment, _ = start.normalised(start.line.infinity)
    if format == "round 1":
        H = _bases.searched_basis(commitment, order).kernel(hashed(commitment, message))
    else:
        H = _p248.hash_point(Run(P248, trace=False, counts=False), commitment, message)
    basis, dual = _challenge(commitment, H, order)
    e, blocks = (commitment.f, BLOCKS) if format == "round 1" else (_p248.E, _p248.BLOCKS)
    path = _walk_back(dual.curve, e, blocks, rng)
    if format in ("p248 uncompressed", "p248 parallel"):
        signature = _uncompressed(path, commitment.A, format == "p248 parallel")
        return SignedMessage(_written(path[0][0].curve.A), message, signature)
    key, before, after = (
        _round_1(path, dual)
        if format == "round 1"
        else _compressed(path, dual, "parallel" in format)
    )
    size, n = FORMATS[format] - len(before + after), value_of(order)
    trace = verify(_written(key), message, before + bytes(size) + after, trace=True).trace
    r = pow(_coordinates(basis, commitment.line.load(trace.values["xR"]), n)[0], -1, n)  # type: ignore[union-attr]
    return SignedMessage(_written(key), message, before + _written((r, size)) + after)
