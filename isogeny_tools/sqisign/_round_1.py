"""The format of NIST's first round, at level 1."""

from isogeny_tools.sqisign._bases import searched_basis
from isogeny_tools.sqisign._curves import round_1_root
from isogeny_tools.sqisign._reader import Reader
from isogeny_tools.sqisign._run import Run
from isogeny_tools.sqisign._steps import Challenge, challenge_matches, pushing_response

BLOCKS = 14


def verify_round_1(run: Run, data: bytes, message: bytes, strategy: str) -> bool:
    f, read = int(run.parameters.f), Reader(run, data, round_1_root)
    two, three = 2**f, 3 ** int(run.parameters.g)
    curve = read.curve("the public key")
    blocks = [(read.integer(f"the scalar of block {n}", 10, two), f) for n in range(BLOCKS)]
    swap, r = read.integer("the swap byte", 1, 2), read.integer("r", 17, two * three)
    b3, b2 = divmod(read.integer("the byte of b2 and b3", 1, 4), 2)
    challenge = Challenge(r, read.integer("s2", 10, two), read.integer("s3", 8, three), b2, b3)
    curve, back = pushing_response(run, curve, blocks, swap, strategy)
    with run.phase("challenge", "challenge"):
        return challenge_matches(run, *curve.normalised(back), challenge, message, searched_basis)
