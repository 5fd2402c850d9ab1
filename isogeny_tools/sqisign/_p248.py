"""The four formats at p248. Each takes the public key followed by the signature."""

from isogeny_tools.arith._montgomery import j_invariant
from isogeny_tools.arith._types import Element, RawPoint
from isogeny_tools.sqisign._bases import Basis, explicit, unseeded_abscissas
from isogeny_tools.sqisign._curves import ChainCurve, p248_root
from isogeny_tools.sqisign._reader import Reader
from isogeny_tools.sqisign._run import Run
from isogeny_tools.sqisign._steps import Challenge, hashed, uncompressed_response

BLOCKS, E, CHALLENGE = 4, 247, 128
#: A curve, and the abscissa of a point of order 2 on it other than (0, 0).
Marked = tuple[ChainCurve, Element]


def basis_at(curve: ChainCurve, alpha: Element) -> Basis:
    line, abscissas = curve.line, unseeded_abscissas(curve, alpha)
    return explicit(curve, *(line.multiply(line.load(x), curve.cofactor(2)) for x in abscissas))


def block(run: Run, n: int, start: Marked, z: int, swap: bool = False) -> Marked:
    """The block stops one step short, so that the image of K is the next alpha."""
    curve, alpha = start
    with run.phase("basis", f"block {n}"):
        basis = basis_at(curve, alpha).swapped(swap)
    with run.phase("kernel"):
        K = basis.kernel(z)
    with run.phase("isogeny"):
        codomain, (image,) = curve.quotient(curve.line.double(K), 2, E, K)
        next_alpha = codomain.abscissa(image)
    run.note_block(curve, K, codomain, basis, alpha)
    return codomain, next_alpha


def hash_point(run: Run, curve: ChainCurve, message: bytes) -> RawPoint:
    """1 + 5i is a non-square, so the point has order 2^128."""
    for counter in range(256):
        h = hashed(curve, message + bytes([counter]))
        if curve.has_abscissa(x := curve.element(h, 5 * h)):
            H = curve.line.multiply(curve.line.load(x), (curve.p + 1) >> CHALLENGE)
            run.note(curve, x_challenge=H)
            return H
    raise ValueError("the message hashes to no point")


def _challenge_matches(run: Run, end: Marked, challenge: Challenge, message: bytes) -> bool:
    curve, alpha = end
    with run.phase("challenge", "challenge"):
        basis, rest = basis_at(curve, alpha), 2 ** (curve.f - CHALLENGE)
        K, R = basis.kernel(challenge.s2, rest), curve.line.multiply(basis.Q, rest)
        run.note(curve, alpha2=alpha, xK2=K)
        curve, (R,) = curve.quotient(K, 2, CHALLENGE, R)
        curve, R = curve.normalised(R)
        run.note(curve, A1=curve.A, xR=R)
        return curve.same(hash_point(run, curve, message), curve.line.ladder(challenge.r, R))


def _meet(run: Run, one: ChainCurve, other: ChainCurve, step: str, phase: str) -> bool:
    """Tell whether two chains end on one curve. They must not share their last step."""
    with run.phase(phase, step):
        if j_invariant(one.A) != j_invariant(other.A):
            return False
        if one.previous_j_invariant() == other.previous_j_invariant():
            raise ValueError("backtracking: the two chains end with the same step")
    return True


def _require_meeting(run: Run, one: ChainCurve, other: ChainCurve, n: int) -> None:
    if not _meet(run, one, other, f"block {n}", "isogeny"):
        raise ValueError(f"blocks {n - 1} and {n} end on different curves")


def _commitment_meets(run: Run, commitment: ChainCurve, end: ChainCurve, message: bytes) -> bool:
    with run.phase("challenge", "challenge"):
        curve, _ = commitment.quotient(hash_point(run, commitment, message), 2, CHALLENGE)
    run.note(curve, j2=j_invariant(curve.uncounted.A))
    return _meet(run, curve, end, "challenge", "challenge")


def _read_compressed(read: Reader) -> tuple[Marked, list[int], bool, Challenge]:
    start = read.curve_with_alpha("the public key")
    scalars = [read.integer(f"the scalar of block {n}", 31, 2**E) for n in range(BLOCKS)]
    swap = not read.integer("the order byte", 1, 2)
    return start, scalars, swap, Challenge(read.integer("r", 16), read.integer("s", 16))


def _read_uncompressed(read: Reader) -> tuple[ChainCurve, list[RawPoint], ChainCurve]:
    start = read.curve("the public key")
    kernels = [start.line.load(read.element(f"the kernel of block {n}")) for n in range(BLOCKS)]
    return start, kernels, read.curve("the commitment")


def verify_smart(run: Run, data: bytes, message: bytes) -> bool:
    reached, scalars, swap, challenge = _read_compressed(Reader(run, data, p248_root))
    for n, z in enumerate(scalars):
        reached = block(run, n, reached, z, swap and n == 0)
    return _challenge_matches(run, reached, challenge, message)


def verify_compressed_parallel(run: Run, data: bytes, message: bytes) -> bool:
    start, z, swap, challenge = _read_compressed(read := Reader(run, data, p248_root))
    first, third = read.curve_with_alpha("alpha1"), read.curve_with_alpha("alpha3")
    # P + zQ and P + z'Q have one multiple of order 2 exactly if z - z' is even.
    for run.step, difference in (("block 2", z[1] - z[2]), ("challenge", z[3] - challenge.s2)):
        if difference % 2 == 0:
            raise ValueError("backtracking: two chains from one curve begin with the same step")
    _require_meeting(run, block(run, 0, start, z[0], swap)[0], block(run, 1, first, z[1])[0], 1)
    _require_meeting(run, block(run, 2, first, z[2])[0], block(run, 3, third, z[3])[0], 3)
    return _challenge_matches(run, third, challenge, message)


def verify_uncompressed(run: Run, data: bytes, message: bytes) -> bool:
    start, kernels, commitment = _read_uncompressed(Reader(run, data, p248_root))
    end = uncompressed_response(run, start, [(K, E) for K in kernels])
    return _commitment_meets(run, commitment, end, message)


def _fork(run: Run, n: int, curve: ChainCurve, kernels: list[RawPoint]) -> list[ChainCurve]:
    """Take blocks n and n + 1, which start on one curve."""
    ends = []
    for number, K in enumerate(kernels, start=n):
        with run.phase("isogeny", f"block {number}"):
            ends.append(curve.quotient(K, 2, E)[0])
        run.note_block(curve, K, ends[-1])
    with run.phase("isogeny"):
        if curve.same(*(curve.line.multiply(K, 2 ** (E - 1)) for K in kernels)):
            raise ValueError("backtracking: two chains from one curve begin with the same step")
    return ends


def verify_parallel(run: Run, data: bytes, message: bytes) -> bool:
    start, kernels, commitment = _read_uncompressed(read := Reader(run, data, p248_root))
    first, third = read.curve("A1"), read.curve("A3")
    back, middle = _fork(run, 0, first, kernels[:2])
    with run.phase("isogeny", "block 0"):
        if j_invariant(back.A) != j_invariant(start.A):
            raise ValueError("block 0 does not end on the public key")
    other_middle, end = _fork(run, 2, third, kernels[2:])
    _require_meeting(run, middle, other_middle, 2)
    return _commitment_meets(run, commitment, end, message)
