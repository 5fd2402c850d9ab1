"""Every experiment, by name."""

from experiments.bgs22 import benchmark, figure1, table1
from experiments.bgs22 import scaling as bgs22_scaling
from experiments.ccp24 import bases, table2, table3
from experiments.ccp24 import scaling as ccp24_scaling

_MODULES = (table1, figure1, bgs22_scaling, benchmark, table2, table3, bases, ccp24_scaling)

EXPERIMENTS = {module.EXPERIMENT.name: module.EXPERIMENT for module in _MODULES}
