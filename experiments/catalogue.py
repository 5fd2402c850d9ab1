"""Every experiment, by name."""

from experiments import commands
from experiments.bgs22 import benchmark, figure1, table1
from experiments.bgs22 import scaling as bgs22_scaling
from experiments.ccp24 import bases, deuring_benchmark, table2, table3, tables45
from experiments.ccp24 import scaling as ccp24_scaling
from experiments.nad24 import against_f, ladders
from experiments.nad24 import benchmark as sqisign_benchmark
from experiments.nad24 import counts as nad24_counts
from experiments.zsp18 import benchmark as sidh_benchmark
from experiments.zsp18 import counts, timings, windows

_ALL = (
    *(module.EXPERIMENT for module in (table1, figure1, bgs22_scaling, benchmark)),
    *(module.EXPERIMENT for module in (table2, table3, bases, ccp24_scaling)),
    *(tables45.TABLE4, tables45.TABLE5, deuring_benchmark.EXPERIMENT),
    *(module.EXPERIMENT for module in (counts, timings, windows, sidh_benchmark)),
    *(module.EXPERIMENT for module in (ladders, nad24_counts, against_f, sqisign_benchmark)),
    commands.EXPERIMENT,
)

EXPERIMENTS = {experiment.name: experiment for experiment in _ALL}
