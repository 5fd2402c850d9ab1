import importlib
import inspect
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import isogeny_tools
from experiments import EXPERIMENTS

PUBLIC = {
    f"{module_name}.{name}": getattr(module, name)
    for module_name in isogeny_tools.__all__
    for module in [importlib.import_module(f"isogeny_tools.{module_name}")]
    for name in module.__all__
}


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_import_and_use_are_silent_and_leave_sage_alone():
    done = python(
        """
try:
    import sage.all
except ImportError:
    import sage.all__sagemath_schemes
import logging, random, sys, warnings
from sage.misc.randstate import current_randstate
from sage.rings.finite_rings.finite_field_base import FiniteField
from sage.schemes.elliptic_curves.ell_finite_field import EllipticCurve_finite_field
from sage.structure.proof import all as proof

def state():
    return (
        proof.all(), random.getstate(), current_randstate().python_random().getstate(),
        list(sys.path), list(logging.root.handlers), list(warnings.filters),
        dict(vars(FiniteField)), dict(vars(EllipticCurve_finite_field)),
    )

before = state()
from isogeny_tools import *
csidh.generate_key_pair([3, 5, 7])
validation.validate_csidh_key(6)
sys.exit(state() != before)
"""
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_without_sage_help_works_and_work_names_the_cause():
    hide_sage = "import sys; sys.modules['sage'] = None; from isogeny_tools.cli import main; "
    assert "--coefficient" in python(hide_sage + "main(['csidh', 'validate', '--help'])").stdout
    done = python(hide_sage + "sys.exit(main(['csidh', 'validate', '--examples']))")
    assert done.returncode == 2
    assert "Never install that extra inside Sage" in done.stderr


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isfunction(PUBLIC[name])])
def test_public_functions_have_an_example(name):
    assert ">>> " in PUBLIC[name].__doc__


def test_no_example_has_a_prompt_that_doctest_ignores():
    sources = list(Path(isogeny_tools.__file__).parent.rglob("*.py"))
    lines = [line for path in sources for line in path.read_text().splitlines()]
    assert lines
    assert not [line for line in lines if line.lstrip().startswith("sage:")]


def test_no_coercion_proves_p_prime():
    done = python(
        """
import sys
from isogeny_tools import *
from sage.structure.proof import all as proof

def watch(frame, event, _):
    if event == "call" and frame.f_code.co_name == "is_prime" and proof.arithmetic():
        proved.append(frame.f_locals["n"])

def work():
    secret, key = sidh.generate_key_pair("p434", "bob", seed=0)
    P, Q = sidh.decompress(sidh.compress(key)).points()
    pairing.coordinates(P + Q, (P, Q)), torsion.torsion_basis(P.curve(), 9, seed=0)
    arith.montgomery_coefficient(P.curve()), arith.prime_power_isogeny(key.A, P, 2, 216)

proved = []
sys.setprofile(watch)
work()
sys.exit(sidh.P434.p in proved)
"""
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_no_garbage_is_collected_inside_our_calls_to_ntl():
    """If it held an object of PARI, Sage would raise a SystemError."""
    done = python(
        """
import gc, sys
from isogeny_tools import *
from cysignals.signals import sig_on_reset

def watch(phase, _):
    if phase == "start" and sig_on_reset():
        callers.add(sys._getframe(1).f_globals["__name__"])

def work():
    E = arith.montgomery_curve(arith.Fp2(2**13 - 1)(0))
    for ell in (11, 13):
        basis = torsion.torsion_basis(E, ell, seed=0)
        for algorithm in kernel_poly.ALGORITHMS:
            isogeny.isogeny_from_generator(E, basis.P, algorithm=algorithm).dual()
        x, _ = basis.abscissas
        kernel_poly.kernel_polynomial_from_irrational_x(E, x, ell, evaluation="fft")
        basis.points_on_curve()

callers = set()
gc.callbacks.append(watch)
gc.set_threshold(1, 10**6, 10**6)
work()
print([name for name in callers if name.startswith("isogeny_tools")])
"""
    )
    assert (done.returncode, done.stdout) == (0, "[]\n")


def test_the_map_of_the_papers_names_what_exists():
    text = (Path(__file__).parents[1] / "docs" / "papers.md").read_text()
    names = re.findall(r"`([^` ]+)`", text)
    assert len(names) > 50
    assert set(names) <= {*PUBLIC, *EXPERIMENTS}


@pytest.mark.parametrize("page", ["README.md", "docs/conventions.md"])
def test_commands_run_as_written(page, tmp_path):
    """Those after a $ prompt. The installation has its own tests."""
    root = Path(__file__).parents[1]
    (tmp_path / "examples").symlink_to(root / "examples")
    lines = re.findall(r"^\$ (.*)", (root / page).read_text(), re.MULTILINE)
    assert lines
    for line in lines:
        words = shlex.split(line, comments=True)
        command = (
            [sys.executable, "-m", "isogeny_tools"] if words[0] == "isogeny-tools" else words[:1]
        )
        environment = {**os.environ, "PYTHONPATH": str(root)}
        subprocess.run([*command, *words[1:]], cwd=tmp_path, env=environment, check=True)
