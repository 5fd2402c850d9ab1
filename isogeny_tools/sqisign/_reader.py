"""The fields of a key or a signature, read strictly and in order."""

from collections.abc import Callable

from isogeny_tools.arith._types import Element
from isogeny_tools.sqisign._curves import ChainCurve
from isogeny_tools.sqisign._run import Run


class Reader:
    def __init__(self, run: Run, data: bytes, root: Callable[[Element], Element]) -> None:
        self._run, self._rest, self._root = run, data, root

    def integer(self, name: str, size: int, bound: int | None = None) -> int:
        value, self._rest = int.from_bytes(self._rest[:size], "little"), self._rest[size:]
        if bound is not None and value >= bound:
            raise ValueError(f"{name} is out of range")
        return value

    def element(self, name: str) -> Element:
        parts = [self.integer(name, 32) for _ in range(2)]
        if max(parts) >= self._run.parameters.p:
            raise ValueError(f"{name} is not reduced modulo p")
        return self._run.field(parts)

    def curve(self, name: str) -> ChainCurve:
        return self._supersingular(name, self.element(name))

    def curve_with_alpha(self, name: str) -> tuple[ChainCurve, Element]:
        """Read the abscissa of a point of order 2, which fixes A = -alpha - 1/alpha."""
        if not (alpha := self.element(name)):
            raise ValueError(f"{name} is 0, which gives no curve")
        return self._supersingular(name, -alpha - ~alpha), alpha

    def _supersingular(self, name: str, A: Element) -> ChainCurve:
        try:
            (curve := ChainCurve(A, self._root)).uncounted.require_supersingular()
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        return curve
