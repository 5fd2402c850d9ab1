"""Check another implementation, on random cases and on cases built to break it.

:func:`crosscheck` talks to a program or calls a function. :func:`write_vectors` writes the same
cases to a file, and :func:`check_vectors` reads one. :func:`operations` lists what can be checked.
"""

from isogeny_tools.oracle import kinds
from isogeny_tools.oracle._cases import Case, cases
from isogeny_tools.oracle._check import check_vectors
from isogeny_tools.oracle._crosscheck import assert_agrees, crosscheck
from isogeny_tools.oracle._operation import Edge, Operation
from isogeny_tools.oracle._registry import operations
from isogeny_tools.oracle._report import Finding, Report
from isogeny_tools.oracle._vectors import write_vectors

__all__ = [
    "Case",
    "Edge",
    "Finding",
    "Operation",
    "Report",
    "assert_agrees",
    "cases",
    "check_vectors",
    "crosscheck",
    "kinds",
    "operations",
    "write_vectors",
]
