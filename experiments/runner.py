"""Measure an experiment, resumably, and write its tables and figure."""

from bisect import insort
from concurrent.futures import Executor
from io import BytesIO
from pathlib import Path
from time import monotonic

from tqdm import tqdm

from experiments.catalogue import EXPERIMENTS
from experiments.frame import Experiment, Record, Settings
from experiments.results import Results, load_results, new_results, replace_file, save_results
from isogeny_tools.workers import completed

_SECONDS_BETWEEN_SAVES = 2


def folder_of(experiment: Experiment, settings: Settings, output: Path | str) -> Path:
    return Path(output) / (experiment.name + ("-quick" if settings.quick else ""))


def _resume(path: Path, started: Results) -> Results:
    saved = load_results(path)
    for key in ("experiment", "seed", "quick", "machine", "software"):
        if saved[key] != started[key]:
            raise ValueError(
                f"{path} was measured with another {key}: "
                "choose another --output, or pass --fresh to replace it"
            )
    return saved


def _record(experiment: Experiment | str, case: Record, settings: Settings, cold: bool) -> Record:
    experiment = EXPERIMENTS[experiment] if isinstance(experiment, str) else experiment
    if cold:
        experiment.warm_up()
    return {"case": case, **experiment.measure(case, settings)}


def run(
    experiment: Experiment,
    settings: Settings,
    output: Path | str,
    *,
    fresh: bool = False,
    progress: bool = True,
    executor: Executor | None = None,
) -> Results:
    """Measure the cases that the folder under ``output`` lacks, write the report, return it all.

    A quick run, and a ``fresh`` one, start from nothing. An ``executor`` measures cases side by
    side, which changes no count, but disturbs times.
    """
    folder = folder_of(experiment, settings, output)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "results.json"
    results = new_results(experiment.name, settings)
    if path.exists() and not (fresh or settings.quick):
        results = _resume(path, results)
    cases, records = experiment.cases(settings), results["records"]
    done = [record["case"] for record in records]
    if any(case not in cases for case in done):
        raise ValueError(f"{path} was measured with other peers: pass them, or pass --fresh")
    if (pending := [case for case in cases if case not in done]) and executor is None:
        experiment.warm_up()
    # Ours travel to a worker by name, since some hold functions that do not pickle.
    sent = experiment.name if EXPERIMENTS.get(experiment.name) is experiment else experiment
    tasks = [(sent, case, settings, executor is not None) for case in pending]
    measured, last_save = completed(_record, tasks, executor), monotonic()
    try:
        for _, record in tqdm(
            measured, experiment.name, len(cases), initial=len(done), disable=not progress
        ):
            insort(records, record, key=lambda record: cases.index(record["case"]))
            results["complete"] = len(records) == len(cases)
            if monotonic() - last_save > _SECONDS_BETWEEN_SAVES:
                save_results(results, path)
                last_save = monotonic()
    finally:
        save_results(results, path)
    write_report(experiment, results, folder)
    return results


def write_report(experiment: Experiment, results: Results, folder: Path) -> None:
    """Write ``table.md``, ``table.tex`` and ``figure.png``."""
    if not results["complete"]:
        raise ValueError(f"the run in {folder} is not complete")
    tables = experiment.tables(results["records"])
    machine = "{processor}, {cores} cores, {system}".format(**results["machine"])
    software = ", ".join(f"{name} {version}" for name, version in results["software"].items())
    command = f"python -m experiments {experiment.name} --seed {results['seed']}"
    command += " --quick" * results["quick"]
    parts = [
        f"# {experiment.title}\n",
        *(table.markdown() for table in tables),
        f"![{experiment.title}](figure.png)\n",
        f"From `{command}` on {machine}, with {software}.\n",
    ]
    replace_file(folder / "table.md", "\n".join(parts).encode())
    replace_file(folder / "table.tex", "\n".join(table.latex() for table in tables).encode())
    experiment.figure(results["records"]).savefig(image := BytesIO(), format="png", dpi=110)
    replace_file(folder / "figure.png", image.getvalue())
