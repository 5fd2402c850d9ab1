"""``supersingular``, ``curve-of-order``, and the limit on p."""

import json

import pytest

from isogeny_tools import arith, parameters, quaternion, sidh, sqisign
from isogeny_tools.cli import main


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("--prime p434 --montgomery 6", 0),
        ("--prime 5*2^248-1 --montgomery 5 --proof", 1),
        ("--prime 431 --montgomery 410+55i", 0),
        ("--prime 0x1af --j-invariant 125*i+426", 0),
        ("--prime 431 --weierstrass=-1,0", 0),
        ("--prime 13 --weierstrass 1,0", 1),
        ("--prime 2 --j-invariant 0", 0),
    ],
)
def test_supersingular(words, status, capsys):
    assert main(["supersingular", *words.split(), "--json"]) == status
    assert json.loads(capsys.readouterr().out)["supersingular"] == (status == 0)


@pytest.mark.parametrize(
    ("algebra", "basis", "j"),
    [
        ("--prime=19", "(1+j+2k)/2, (i+2j+k)/4, j, 2k", ["7", "0"]),
        ("--prime=11", "[1/2 + 1/2*j, 1/2*i + 1/2*k, j, k]", ["1", "0"]),
        ("--algebra=-3,-431", "1, (1+i)/2, (j+k)/2, (i+k)/3", ["0", "0"]),
    ],
)
def test_curve_of_order(algebra, basis, j, capsys):
    assert main(["curve-of-order", algebra, basis, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["j"] == j


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("supersingular --prime 15 --montgomery 6", "not prime"),
        ("supersingular --prime 9^99999 --montgomery 6", "above the limit"),
        ("supersingular --prime exit() --montgomery 6", "is not a number"),
        ("supersingular --prime 431 --montgomery 2", "singular"),
        ("supersingular --prime 431 --weierstrass 0,0", "singular"),
        ("supersingular --prime 431 --montgomery 1/431", "denominator"),
        ("supersingular --prime 431 --j-invariant i*i", "is not a sum"),
        ("curve-of-order --prime 431 1,i,j,k", "maximal"),
        ("curve-of-order --prime 431 1,i,j", "4 values"),
        ("curve-of-order --prime 431 1,i,j/5,k", "ring"),
        ("curve-of-order --algebra=0,-1 1,i,j,k", "negative"),
    ],
)
def test_bad_input(words, cause, capsys):
    assert main(words.split()) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    "call",
    [
        arith.Fp2,
        quaternion.standard_order,
        sqisign.SQIsignParameters,
        lambda p: parameters.CSIDHParameters([p]),
        lambda p: sidh.SIDHParameters(10**12, 3),
    ],
)
def test_a_huge_p_is_refused_at_once(call):
    with pytest.raises(ValueError, match="above the limit"):
        call(2**44497 - 1)
