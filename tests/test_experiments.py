import dataclasses
import json
import shutil
from pathlib import Path

import nbclient
import nbformat
import pytest
from matplotlib.figure import Figure

from experiments import EXPERIMENTS, Experiment, Settings, Table, load_results, run
from experiments.__main__ import main
from experiments.bgs22.scaling import parameters_of_size

ROOT = Path(__file__).parents[1]


def test_listing(capsys):
    assert main([]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(EXPERIMENTS)


def test_quick_run_of_everything(tmp_path):
    assert main(["all", "--quick", "--seed", "3", "--output", str(tmp_path)]) == 0
    for name in EXPERIMENTS:
        folder = tmp_path / f"{name}-quick"
        results = load_results(folder / "results.json")
        assert (results["seed"], results["complete"]) == (3, True)
        assert results["software"]["Sage"].startswith("10.")
        assert (folder / "figure.png").read_bytes().startswith(b"\x89PNG")
        assert r"\begin{tabular}" in (folder / "table.tex").read_text()
    assert "63.4 / 62.2" in (tmp_path / "bgs22-table1-quick" / "table.md").read_text()


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_published_tables_follow_from_the_stored_results(name, tmp_path):
    stored = ROOT / "docs" / "results" / name
    (tmp_path / name).mkdir()
    shutil.copy(stored / "results.json", tmp_path / name)
    assert main([name, "--redraw", "--output", str(tmp_path)]) == 0
    assert (tmp_path / name / "table.md").read_text() == (stored / "table.md").read_text()


@pytest.mark.parametrize("bits", [64, 128, 256, 512])
def test_primes_have_the_stated_size(bits):
    assert parameters_of_size(bits).p.nbits() == bits


class Dice:
    """An experiment that can be interrupted."""

    def __init__(self, stop_at=None):
        self.measured, self.stop_at = [], stop_at
        self.experiment = Experiment(
            "dice",
            "Dice",
            lambda settings: [{"index": index} for index in range(5)],
            self.measure,
            lambda records: [Table("Throws", ["50% & more"], [[str(r["x"])] for r in records])],
            lambda records: Figure(),
        )

    def measure(self, case, settings):
        if case["index"] == self.stop_at:
            raise KeyboardInterrupt
        self.measured.append(case["index"])
        return {"x": settings.generator(case).getrandbits(32)}


def test_an_interrupted_run_resumes(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run(Dice(stop_at=3).experiment, Settings(), tmp_path)
    assert not load_results(tmp_path / "dice" / "results.json")["complete"]
    second, third = Dice(), Dice()
    resumed = run(second.experiment, Settings(), tmp_path)
    assert resumed == run(third.experiment, Settings(), tmp_path, fresh=True)
    assert (second.measured, third.measured) == ([3, 4], [0, 1, 2, 3, 4])
    assert r"50\% \& more" in (tmp_path / "dice" / "table.tex").read_text()


def test_other_settings_never_mix_with_saved_results(tmp_path):
    experiment = Dice().experiment
    saved = run(experiment, Settings(), tmp_path)
    with pytest.raises(ValueError, match="another seed"):
        run(experiment, Settings(seed=1), tmp_path)
    with pytest.raises(ValueError, match="other peers"):
        run(dataclasses.replace(experiment, cases=lambda settings: [{}]), Settings(), tmp_path)
    assert load_results(tmp_path / "dice" / "results.json") == saved


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        ("[]", "does not hold"),
        (json.dumps({"format": "isogeny_tools.experiment", "version": 2}), "version 2"),
        (json.dumps({"format": "isogeny_tools.experiment", "version": 1}), "lacks"),
    ],
)
def test_damaged_results_are_named_and_kept(text, cause, tmp_path, capsys):
    path = tmp_path / "bgs22-figure1" / "results.json"
    path.parent.mkdir()
    path.write_text(text)
    assert main(["bgs22-figure1", "--output", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err
    assert path.read_text() == text


def outputs_of(path):
    notebook = nbformat.read(path, as_version=4)
    nbclient.NotebookClient(notebook, timeout=600).execute(cwd=path.parent)
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebook_runs_and_draws(path, monkeypatch):
    monkeypatch.delenv("SQISIGN_RSP", raising=False)
    assert any("image/png" in output.get("data", {}) for output in outputs_of(path))


def test_notebook_verifies_a_real_signature(vector_folder, monkeypatch):
    monkeypatch.setenv("SQISIGN_RSP", str(vector_folder / "sqisign" / "round1_lvl1.rsp"))
    outputs = outputs_of(ROOT / "notebooks" / "sqisign.ipynb")
    assert any("round 1: valid" in output.get("text", "") for output in outputs)


def test_real_signatures_in_the_experiments(vector_folder, tmp_path):
    options = ["--quick", "--signatures", str(vector_folder / "sqisign"), "--output", str(tmp_path)]
    assert main(["sqisign-benchmark", *options]) == 0
    assert "real signatures" in (tmp_path / "sqisign-benchmark-quick" / "table.md").read_text()
