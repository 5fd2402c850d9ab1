"""Every experiment, by name."""

from experiments.bgs22 import benchmark, figure1, scaling, table1

EXPERIMENTS = {
    module.EXPERIMENT.name: module.EXPERIMENT for module in (table1, figure1, scaling, benchmark)
}
