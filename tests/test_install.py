"""Install the package outside the checkout, and run its main job there."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip"]

pytestmark = pytest.mark.install


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def copy_of_the_source(folder):
    # setuptools builds inside the source folder and would pack what earlier builds left there.
    leftovers = shutil.ignore_patterns(
        ".git", ".venv", ".*_cache", ".hypothesis", "build", "*.egg-info"
    )
    return shutil.copytree(ROOT, folder / "source", ignore=leftovers)


def wheel(folder):
    output(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, copy_of_the_source(folder))
    (built,) = folder.glob("*-py3-none-any.whl")
    return built


def git_url(folder):
    source = copy_of_the_source(folder)
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Source"]):
        output("git", "-c", "user.name=test", "-c", "user.email=test@invalid", *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_package_validates_keys(source, tmp_path):
    target = tmp_path / "site"
    output(*PIP, "install", "--target", target, source(tmp_path))
    assert {path.name.partition("-")[0] for path in target.iterdir()} == {"bin", "isogeny_tools"}
    elsewhere = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(target)}}
    where = output(
        sys.executable, "-c", "import isogeny_tools as t; print(t.__file__)", **elsewhere
    )
    assert Path(where.strip()).is_relative_to(target)
    report = output(
        target / "bin" / "isogeny-tools", "csidh", "validate", "--examples", **elsewhere
    )
    assert report.count(": valid: ") == 5
    assert "agree" in output(
        target / "bin" / "isogeny-tools",
        "check",
        "-",
        input=output(target / "bin" / "isogeny-tools", "vectors", "xdbl", **elsewhere),
        **elsewhere,
    )
    assert (target / "isogeny_tools" / "oracle" / "vectors.schema.json").is_file()
