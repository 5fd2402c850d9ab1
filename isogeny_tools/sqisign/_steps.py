"""The parts of a verification that the formats and the variants share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import shake_256

from isogeny_tools.arith._integers import Factors, value_of
from isogeny_tools.arith._montgomery import j_invariant
from isogeny_tools.arith._types import RawPoint
from isogeny_tools.sqisign._bases import Basis, completed_basis, searched_basis
from isogeny_tools.sqisign._curves import ChainCurve, parts
from isogeny_tools.sqisign._run import Run

BasisFinder = Callable[[ChainCurve, Factors], Basis]


@dataclass(frozen=True)
class Challenge:
    """The kernels P + [s]Q of the dual of the challenge, or Q + [s]P where the bit b is 0."""

    r: int
    s2: int
    s3: int = 0
    b2: int = 1
    b3: int = 1


def hashed(curve: ChainCurve, data: bytes) -> int:
    """Return SHAKE256 of the j-invariant and the data, as an integer of 32 bytes."""
    size = max(32, (curve.p.bit_length() + 7) // 8)
    j = b"".join(part.to_bytes(size, "little") for part in parts(j_invariant(curve.A)))
    return int.from_bytes(shake_256(j + data).digest(32), "little")


def pushing_response(
    run: Run, curve: ChainCurve, blocks: Sequence[tuple[int, int]], swap: int, strategy: str
) -> tuple[ChainCurve, RawPoint]:
    """Take blocks (z, e) as NIST's first round does. The last point generates the last dual.

    That format calls the pushed point P, where the thesis and ``Basis`` call it Q.
    """
    pushed = None
    for n, (z, e) in enumerate(blocks):
        with run.phase("basis", f"block {n}"):
            if pushed is None:
                basis = searched_basis(curve, {2: curve.f}, shortcut=strategy != "search")
                basis = basis.swapped(not swap)
            else:
                basis = completed_basis(curve, pushed, strategy)
        with run.phase("kernel"):
            K = basis.kernel(z, 2 ** (curve.f - e))
        with run.phase("isogeny"):
            codomain, (pushed,) = curve.quotient(K, 2, e, basis.Q)
        run.note_block(curve, K, codomain, basis.swapped())
        curve = codomain
    return curve, pushed or curve.line.infinity


def uncompressed_response(
    run: Run, curve: ChainCurve, kernels: Sequence[tuple[RawPoint, int]]
) -> ChainCurve:
    """Take blocks (K, e), each given on the model that the last one reached."""
    for n, (K, e) in enumerate(kernels):
        with run.phase("isogeny", f"block {n}"):
            codomain, _ = curve.quotient(K, 2, e, onward=n > 0)
        run.note_block(curve, K, codomain)
        curve = codomain
    return curve


def _independent_point(basis: Basis, challenge: Challenge, two: int, three: int) -> RawPoint:
    """Return R, which generates the torsion together with the two kernels."""
    if challenge.b2 == challenge.b3:
        return basis.curve.line.multiply(basis.Q if challenge.b2 else basis.P, basis.cofactor)
    return basis.combination(two, three) if challenge.b2 else basis.combination(three, two)


def challenge_matches(
    run: Run,
    curve: ChainCurve,
    back: RawPoint | None,
    challenge: Challenge,
    message: bytes,
    find_basis: BasisFinder,
) -> bool:
    """Walk back to the commitment, and tell whether the hash leads forward the same way.

    ``back`` generates the dual of the last block. It is None if that is still above (0, 0).
    """
    order = run.parameters.challenge
    two, three = 2 ** order[2], 3 ** order.get(3, 0)
    basis, line = find_basis(curve, order), curve.line
    K2 = basis.swapped(not challenge.b2).kernel(challenge.s2, three)
    points = [_independent_point(basis, challenge, two, three)]
    run.note(curve, A2=curve.A, xK2=K2, select=[challenge.b2, challenge.b3])
    if 3 in order:
        points.append(basis.swapped(not challenge.b3).kernel(challenge.s3, two))
        run.note(curve, xK3=points[1])
    if back and curve.same(line.multiply(K2, two // 2), line.multiply(back, 2 ** (curve.f - 1))):
        raise ValueError("backtracking: the challenge begins with the last step's dual")
    curve, points = curve.quotient(K2, 2, order[2], *points, onward=back is None and 3 not in order)
    if 3 in order:
        curve, points = curve.quotient(points[1], 3, order[3], points[0])
    curve, R = curve.normalised(points[0])
    H = find_basis(curve, order).kernel((h := hashed(curve, message)) % value_of(order))
    run.note(curve, A1=curve.A, h=h, xR=R, x_challenge=H)
    return curve.same(H, curve.line.ladder(challenge.r, R))
