"""A curve on the verifier's path. Signatures depend on its model, and on the sign of each root."""

from collections.abc import Callable
from functools import cached_property

from gmpy2 import legendre

from isogeny_tools.arith._chains import Chain
from isogeny_tools.arith._counting import sage_value, uncounted
from isogeny_tools.arith._fields import as_pair_if_quadratic, characteristic, coordinates, over
from isogeny_tools.arith._montgomery import right_hand_side
from isogeny_tools.arith._roots import is_square, sqrt_fp2
from isogeny_tools.arith._types import Element, RawPoint
from isogeny_tools.torsion._hinted import SmoothCurve


def parts(x: Element) -> tuple[int, ...]:
    """Return a and b of a + bi, whatever the modulus of the field."""
    return coordinates(as_pair_if_quadratic(uncounted(x)))


def _some_root(x: Element) -> Element:
    if (root := sqrt_fp2(x)) is None:
        raise ValueError("a square root is missing: the curve is ordinary, or a point is not on it")
    return root


def round_1_root(x: Element) -> Element:
    """Return the root whose first part that is not 0 is a square in F_p."""
    a, b = parts(root := _some_root(x))
    return root if legendre(a or b, characteristic(x)) >= 0 else -root


def p248_root(x: Element) -> Element:
    """Return the root of BGS22 Algorithm 7, except for a non-square of F_p, where it is negated."""
    return root if parts(root := _some_root(x))[0] else -root


class ChainCurve(SmoothCurve):
    def __init__(self, A: Element, root: Callable[[Element], Element] = round_1_root) -> None:
        super().__init__(A)
        self.root = root
        self.f = self.exponent(2)

    @cached_property
    def uncounted(self) -> "ChainCurve":
        """The same curve, for checks and for the signer's work."""
        return ChainCurve(sage_value(self.A), self.root)

    def has_abscissa(self, x: Element) -> bool:
        return is_square(right_hand_side(self.A, x))

    def same(self, P: RawPoint, Q: RawPoint) -> bool:
        (XP, ZP), (XQ, ZQ) = self.line.store(P), self.line.store(Q)
        return XP * ZQ == XQ * ZP

    def alpha(self) -> Element:
        """Return the abscissa of a point of order 2 other than (0, 0)."""
        return over(self.root(self.A**2 - 4) - self.A, 2)

    def difference(self, u: Element, v: Element) -> RawPoint:
        """Return the one of x(P + Q) and x(P - Q) that the root selects, for u = x(P), v = x(Q)."""
        uv, square = u * v, (u - v) ** 2
        b = (u + v) * (uv + 1) + 2 * self.A * uv
        return self.line.load(b + self.root(b**2 - square * (uv - 1) ** 2), square)

    def quotient(
        self, K: RawPoint, ell: int, e: int, *points: RawPoint, onward: bool = False
    ) -> tuple["ChainCurve", list[RawPoint]]:
        """Return E/<K> and the images of the points.

        After a step of degree 2 the way back has kernel (0, 0), which ``onward`` refuses.
        """
        chain = Chain(self.line, K, ell, e)
        if onward and chain.holds_origin:
            raise ValueError("backtracking: the kernel holds that of the last step's dual")
        return ChainCurve(chain.codomain, self.root), [*map(chain.image, points)]

    def previous_j_invariant(self) -> Element:
        """Return the j-invariant one step of degree 2 earlier, which is that of E/<(0, 0)>."""
        square = self.A**2
        return (square + 12) ** 3 * 16 / (square - 4) ** 2

    def normalised(self, P: RawPoint) -> tuple["ChainCurve", RawPoint]:
        """Return the Montgomery model with the least A^2, and the point on it."""
        A, square = self.A, self.A**2
        d = A * (square - 3) / (2 * self.root(square - 4))
        middle = over(9 - square, 2)
        least = min(square, middle + d, middle - d, key=parts)
        model = ChainCurve(self.root(least), self.root)
        return model, self.moved(P, model)

    def moved(self, P: RawPoint, model: "ChainCurve") -> RawPoint:
        """Carry a point to an isomorphic curve, by x -> scale (x + A/3) - B/3."""
        A, B = self.A, model.A
        if A in (B, -B):
            scale = self.field(1 if A == B else -1)
        elif A and B:
            AA, BB = A**2, B**2
            scale = B * (2 * BB - 9) * (3 - AA) / (A * (2 * AA - 9) * (3 - BB))
        else:  # j = 1728, where that is 0/0
            scale = self.root((3 - B**2) / (3 - A**2))
        X, Z = self.line.store(P)
        return self.line.load(scale * (3 * X + A * Z) - B * Z, 3 * Z)
