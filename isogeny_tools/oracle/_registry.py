"""The operations, by name."""

from collections.abc import Mapping
from types import MappingProxyType

from isogeny_tools._arguments import as_choice
from isogeny_tools.oracle._operation import Operation
from isogeny_tools.oracle._operations import (
    bases,
    compression,
    correspondence,
    groups,
    isogenies,
    roots,
    signatures,
    supersingularity,
    x_only,
)

_MODULES = roots, x_only, isogenies, supersingularity, bases, groups, compression, signatures
_OURS = {op.name: op for module in (*_MODULES, correspondence) for op in module.OPERATIONS}


def operations(*more: Operation) -> Mapping[str, Operation]:
    """Return the registry of operations, extended by any of your own. Printing one describes it.

    >>> list(operations())[:4]
    ['sqrt_fp', 'sqrt_fp2', 'xdbl', 'xtpl']
    """
    registry = dict(_OURS)
    for operation in more:
        if not isinstance(operation, Operation):
            raise TypeError(f"expected an Operation, not {type(operation).__name__}")
        if registry.setdefault(operation.name, operation) is not operation:
            raise ValueError(f"there are two operations named {operation.name}")
    return MappingProxyType(registry)


def read_operation(operation: Operation | str) -> Operation:
    if isinstance(operation, Operation):
        return operation
    return _OURS[as_choice(str(operation), "operation", _OURS)]


def portable(operation: Operation) -> Operation | str:
    """Ours travel to a worker by name, since they hold functions that do not pickle."""
    return operation.name if _OURS.get(operation.name) is operation else operation
