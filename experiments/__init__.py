"""The papers' tables and figures, regenerated. ``python -m experiments`` lists them."""

from experiments.catalogue import EXPERIMENTS
from experiments.frame import Experiment, Settings, Table
from experiments.results import load_results
from experiments.runner import run

__all__ = ["EXPERIMENTS", "Experiment", "Settings", "Table", "load_results", "run"]
