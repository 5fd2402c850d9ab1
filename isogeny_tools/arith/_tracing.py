"""Turn a formula into straight-line code on GMP integers.

A formula is a function of field elements that uses only ``+ - *``, powers and integer constants.
Running it once on symbolic terms records its steps in F_p. They are written out as one Python
function, which has no calls and no objects besides integers, and reduces mod p only where needed.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from isogeny_tools.arith._quadratic import Pair, QuadraticField, power

Formula = Callable[..., tuple[Any, ...]]


class _Term:
    """One step of a formula in F_p. The operands are earlier terms or integers."""

    def __init__(self, steps: list["_Term"], symbol: str = "", *operands: Any) -> None:
        self.steps = steps
        self.symbol = symbol
        self.operands = operands
        self.name = f"v{len(steps)}"
        self.is_factor = self.is_result = False
        steps.append(self)

    def __str__(self) -> str:
        return self.name

    def __add__(self, other: Any) -> "_Term":
        return _Term(self.steps, "+", self, other)

    def __sub__(self, other: Any) -> "_Term":
        return _Term(self.steps, "-", self, other)

    def __rsub__(self, other: int) -> "_Term":
        return _Term(self.steps, "-", other, self)

    def __neg__(self) -> "_Term":
        return 0 - self

    def __mul__(self, other: Any) -> "_Term":
        if isinstance(other, _Term):
            self.is_factor = other.is_factor = True
        elif other in (1, -1):
            return self if other == 1 else -self
        return _Term(self.steps, "*", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __pow__(self, n: int) -> "_Term":
        return self * self if n == 2 else power(self, n)


def _without_negations(term: _Term) -> None:
    """Rewrite a + (0 - b) as a - b, which is how a product in F_p(i) comes to cost 5 additions."""
    if term.symbol == "+":
        left, right = term.operands
        if isinstance(right, _Term) and right.symbol == "-" and right.operands[0] == 0:
            term.symbol, term.operands = "-", (left, right.operands[1])


def _statements(steps: list[_Term]) -> list[str]:
    """Write out the steps that the results need, reducing results and double-length factors."""
    needed = {term for term in steps if term.is_result}
    for term in reversed(steps):
        if term in needed:
            _without_negations(term)
            needed.update(x for x in term.operands if isinstance(x, _Term))
    double_length: set[_Term] = set()
    lines = []
    for term in steps:
        if term not in needed or not term.symbol:
            continue
        left, right = term.operands
        is_product = term.symbol == "*" and isinstance(right, _Term)
        is_long = is_product or left in double_length or right in double_length
        if term.is_result or (is_long and term.is_factor):
            lines.append(f"{term} = ({left} {term.symbol} {right}) % p")
        else:
            lines.append(f"{term} = {left} {term.symbol} {right}")
            if is_long:
                double_length.add(term)
    return lines


def _parts(x: _Term | Pair) -> list[_Term]:
    return [x.re, x.im] if isinstance(x, Pair) else [x]


def _spelled(values: list[_Term | Pair]) -> str:
    return "".join(f"({x.re}, {x.im}), " if isinstance(x, Pair) else f"{x}, " for x in values)


def source(formula: Formula, degree: int, is_complex: bool, options: tuple[Any, ...]) -> str:
    """Return the text of ``bind(p, d)``, which returns the formula for F_p or for F_p(sqrt d)."""
    steps: list[_Term] = []
    nonresidue = _Term(steps)
    pairs = QuadraticField(None, -1 if is_complex else nonresidue)
    inputs: list[_Term | Pair] = [
        Pair(pairs, _Term(steps), _Term(steps)) if degree == 2 else _Term(steps)
        for _ in range(formula.__code__.co_argcount)
    ]
    results = list(formula(*inputs, **dict(options)))
    for result in results:
        for term in _parts(result):
            term.is_result = True
    names = [f"z{k}" if isinstance(x, Pair) else str(x) for k, x in enumerate(inputs)]
    unpacking = [f"{x.re}, {x.im} = z{k}" for k, x in enumerate(inputs) if isinstance(x, Pair)]
    body = [*unpacking, *_statements(steps), f"return {_spelled(results)}"]
    return "\n".join(
        [
            f"def bind(p, {nonresidue}):",
            f"    def run({', '.join(names)}):",
            *(f"        {line}" for line in body),
            "    return run",
        ]
    )


@cache
def compiled(
    formula: Formula, degree: int, is_complex: bool, options: tuple[Any, ...]
) -> Callable[..., Formula]:
    """Return ``bind`` of :func:`source`. The text depends on no prime and no input."""
    namespace: dict[str, Any] = {}
    exec(source(formula, degree, is_complex, options), namespace)
    return namespace["bind"]
