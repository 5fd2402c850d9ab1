"""From ideals to isogenies, and back."""

from typing import Any

from isogeny_tools._sage import EllipticCurveHom
from isogeny_tools.arith._sage_fields import is_sage_field
from isogeny_tools.arith._towers import DEFAULT_MAX_DEGREE, base_field_of
from isogeny_tools.arith._types import Field
from isogeny_tools.deuring._context import DeuringContext, context_for
from isogeny_tools.deuring._kernels import points_of
from isogeny_tools.isogeny._morphism import Isogeny
from isogeny_tools.kernel_poly._generator import DEFAULT_MAX_ORDER
from isogeny_tools.quaternion._inputs import read_ideal, read_maximal_order


def ideal_to_isogeny(
    ideal: Any,
    *,
    context: DeuringContext | None = None,
    seed: int | None = 0,
    max_prime: int = DEFAULT_MAX_ORDER,
    max_degree: int = DEFAULT_MAX_DEGREE,
) -> Isogeny:
    """Return the isogeny whose kernel is what an integral left ideal kills. Its degree is the norm.

    The domain is ``curve_from_order`` of the left order, which is E0 for O0. The separable part is
    normalised, and a factor p of the norm gives a Frobenius at the end. A norm is refused at once
    if its cyclic part has a prime above ``max_prime``, or needs a field above ``max_degree``.

    Source: CCP24, Section 2.4, after EPSV23. Cost: see :class:`CostModel`.

    >>> from isogeny_tools.quaternion import standard_order
    >>> O = standard_order(431)
    >>> i, j, k = O.quaternion_algebra().gens()
    >>> phi = ideal_to_isogeny(O.left_ideal([3 * i, 2 + j]))
    >>> phi.kernel_polynomial(), phi.codomain().j_invariant()
    (x + 170, 319)
    """
    order = read_ideal(ideal, integral=True).left_order
    source = context_for(context, int(order.discriminant), seed)._of_order(order)
    return source.ideal_to_isogeny(ideal, max_prime=max_prime, max_degree=max_degree)


def _quadratic_field_of(kernel: Any, embedding: Any) -> Field | int:
    """Return the F_{p^2} over which the kernel was made, or p if there is none."""
    if isinstance(kernel, EllipticCurveHom):
        fields = [base_field_of(kernel.domain())]
    elif not (fields := [base_field_of(P.curve()) for P in points_of(kernel)]):
        raise ValueError("an empty list does not tell p: pass a context")
    if hasattr(embedding, "domain"):
        return embedding.domain()
    if own := [field for field in fields if field.degree() == 2]:
        return own[0]
    # Sage lists the fields that coerce into an extension nowhere else.
    largest = max(fields, key=lambda field: field.degree())
    below = (f.domain() for f in largest._introspect_coerce()["_coerce_from_list"])
    found = [F for F in below if is_sage_field(F) and F.degree() == 2]
    found = [F for F in found if all(L.degree() == 1 or L.has_coerce_map_from(F) for L in fields)]
    if len({largest.coerce(F.gen()) for F in found}) > 1:
        raise ValueError(f"several models of F_{{p^2}} lie in {largest}: pass a context with one")
    return found[0] if found else int(largest.characteristic())


def kernel_to_ideal(
    kernel: Any,
    *,
    left_order: Any = None,
    context: DeuringContext | None = None,
    seed: int | None = 0,
    embedding: Any = None,
    max_degree: int = DEFAULT_MAX_DEGREE,
) -> Any:
    """Return the left ideal of all that kills a kernel. This inverts :func:`ideal_to_isogeny`.

    ``kernel`` is a point over any extension of F_{p^2}, a list of them, or a Sage isogeny over that
    field. Each may also be over F_p. It lies on E0, or with ``left_order``, on the curve of that
    order. Without a context, F_{p^2} is the field of the kernel, or the one that it extends.

    Cost: for each prime power l^e, four images, and logarithms of O(e sqrt(l)) steps.

    >>> from isogeny_tools.arith import Fp2, montgomery_curve
    >>> s = Fp2(431, "s").gen()
    >>> I = kernel_to_ideal(montgomery_curve(0 * s)(112 * s, 98 * s + 98))
    >>> i, j, k = I.quaternion_algebra().gens()
    >>> I.norm(), i + j in I
    (27, True)
    """
    is_empty = context is not None and isinstance(kernel, (list, tuple)) and not kernel
    field = getattr(context, "p", 0) if is_empty else _quadratic_field_of(kernel, embedding)
    context = context_for(context, field, seed)
    source = context.start
    if left_order is not None:
        order = read_maximal_order(left_order, "left_order")
        source = context_for(context, int(order.discriminant), seed)._of_order(order)
    return source.kernel_to_ideal(kernel, embedding=embedding, max_degree=max_degree)
