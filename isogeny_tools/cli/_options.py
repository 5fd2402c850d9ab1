"""The options that several commands share."""

import argparse
import json
from collections.abc import Mapping
from importlib import import_module
from typing import Any


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_plugins_and_workers(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--plugin", action="append", default=[], metavar="MODULE", help="also use its OPERATIONS")
    workers = parser.add_mutually_exclusive_group().add_argument
    workers("--jobs", type=int, metavar="N", help="use N local processes")
    workers("--scheduler", metavar="ADDRESS", help="use the workers of this Dask scheduler")


def add_strict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="compare bytes, not mathematics")


def registry_of(options: argparse.Namespace) -> Mapping[str, Any]:
    from isogeny_tools.oracle import operations

    modules = [*map(import_module, options.plugin)]
    if lacking := [module.__name__ for module in modules if not hasattr(module, "OPERATIONS")]:
        raise ValueError(f"the module {lacking[0]} has no OPERATIONS")
    return operations(*(operation for module in modules for operation in module.OPERATIONS))


def executor_of(options: argparse.Namespace) -> Any:
    from isogeny_tools.workers import open_executor

    return open_executor(jobs=options.jobs, scheduler=options.scheduler)


def finish(report: Any, options: argparse.Namespace) -> int:
    """Print a report of the oracle, and return the exit status."""
    print(json.dumps(report.to_json()) if options.json else report)
    if not report.passed and not report.findings:
        raise ValueError("every case was skipped: choose other primes with --prime")
    return int(not report)
