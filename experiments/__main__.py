"""``python -m experiments``."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from tabulate import tabulate

from experiments import EXPERIMENTS, Settings, load_results, run
from experiments.runner import folder_of, write_report
from isogeny_tools.workers import open_executor


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m experiments",
        description="Regenerate tables and figures. With no name, list them. "
        "A full run continues from the results that its folder already holds.",
    )
    add = parser.add_argument
    add("name", nargs="?", choices=[*EXPERIMENTS, "all"])
    add("--quick", action="store_true", help="a few small cases, in seconds")
    add("--seed", type=int, default=0)
    add("--output", type=Path, default=Path("build/experiments"), help="default: %(default)s")
    workers = parser.add_mutually_exclusive_group().add_argument
    workers("--jobs", type=int, metavar="N", help="use N local processes, which disturbs times")
    workers("--scheduler", metavar="ADDRESS", help="use the workers of this Dask scheduler")
    saved = parser.add_mutually_exclusive_group().add_argument
    saved("--fresh", action="store_true", help="discard the saved results and measure again")
    saved("--redraw", action="store_true", help="only write the report from the saved results")
    add(
        "--csidh-reference",
        type=Path,
        metavar="LIBRARY",
        help="a shared library of the CSIDH-512 reference code, to time its validate()",
    )
    add("--isoext", type=Path, metavar="FOLDER", help="a clone of the code of CCP24, to time it")
    add("--deuring", type=Path, metavar="FOLDER", help="a clone of the code of EPSV23, to time it")
    add(
        "--apressqi", type=Path, metavar="FOLDER", help="a clone of the code of AprèsSQI, to run it"
    )
    add("--signatures", type=Path, metavar="FOLDER", help="real SQIsign signatures, in .rsp files")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if options.name is None:
        print(tabulate([(e.name, e.title) for e in EXPERIMENTS.values()], tablefmt="plain"))
        return 0
    peers = options.csidh_reference, options.isoext, options.deuring, options.apressqi
    settings = Settings(options.seed, options.quick, *peers, options.signatures)
    try:
        for name in EXPERIMENTS if options.name == "all" else [options.name]:
            experiment = EXPERIMENTS[name]
            folder = folder_of(experiment, settings, options.output)
            if options.redraw:
                write_report(experiment, load_results(folder / "results.json"), folder)
            else:
                with open_executor(jobs=options.jobs, scheduler=options.scheduler) as executor:
                    run(
                        experiment, settings, options.output, fresh=options.fresh, executor=executor
                    )
            print(f"{(folder / 'table.md').read_text(encoding='utf-8')}\nWritten to {folder}\n")
    except (ValueError, OSError, ImportError) as error:
        print(f"experiments: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. Run it again, without --fresh, to continue.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
