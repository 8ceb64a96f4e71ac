"""Attention over several heads. A spec does the computing."""

from typing import Any

from lanefuse.generated import link, ops

from ..arrays.tensor import Tensor
from ..core.dtypes import bool_
from .builtins import fused

__all__ = ["attention"]


@fused
def attention(
    q: Any,
    k: Any,
    v: Any,
    mask: Any = None,
    *,
    causal: bool = False,
    scale: float | None = None,
) -> Any:
    """`softmax(q @ k.mT * scale) @ v` for arrays of `[..., heads, length, size]`, with no scores in memory.

    `k` and `v` may have fewer heads, each of which then serves several neighbouring ones of `q`.
    A `mask` of bools says which keys each query sees, and one of floats is added to the scores.
    `causal` lets each query see no later key, and the last query the last key. A query that sees
    no key gives zeros. The default scale is `1 / sqrt(size)`.
    """
    for name, x in ("q", q), ("k", k), ("v", v):
        if not isinstance(x, Tensor) or x.ndim < 2:
            raise ValueError(f"{name} must be an array of [..., length, size]")
    if q.shape[-1] != k.shape[-1] or k.shape[-2] != v.shape[-2]:
        raise ValueError(
            f"q and k must have one size, and k and v one length, but their shapes are {q.shape}, {k.shape} and {v.shape}"
        )
    kind, masks = "none", [None, None]
    if mask is not None:
        if not isinstance(mask, Tensor) or mask.dtype.category not in ("bool", "float"):
            raise TypeError("mask must be an array of bools or of floats")
        mask = mask.reshape(*[1] * (2 - mask.ndim), *mask.shape)
        pairs = zip(mask.shape[-2:], (q.shape[-2], k.shape[-2]), strict=True)
        if any(size != whole and size != 1 for size, whole in pairs):
            raise ValueError(
                f"a mask of shape {mask.shape} does not fit {q.shape[-2]} queries and {k.shape[-2]} keys"
            )
        kind = "bool" if mask.dtype is bool_ else "float"
    heads, shared = (x.shape[-3] if x.ndim > 2 else 1 for x in (q, k))
    is_grouped = shared != heads and shared != 1 and heads != 1
    if is_grouped:
        if not shared or heads % shared:
            raise ValueError(f"{shared} heads of keys cannot serve {heads} of queries")
        q, k, v, mask = (_in_groups(x, heads, shared) for x in (q, k, v, mask))
    masks[kind == "float"] = mask
    if scale is None:
        scale = q.shape[-1] ** -0.5 if q.shape[-1] else 1
    attrs = kind, "causal" if causal else "any"
    made: Tensor = link.apply(ops.ATTEND_OP, (q, k, v, *masks, scale, 0), attrs, None)
    return (
        made.reshape(*made.shape[:-4], heads, *made.shape[-2:]) if is_grouped else made
    )


def _in_groups(x: Tensor | None, heads: int, groups: int) -> Tensor | None:
    """Its heads as two axes: the group, and the head within it."""
    if x is None or x.ndim < 3:
        return x
    own = (groups, heads // groups) if x.shape[-3] == heads else (x.shape[-3], 1)
    return x.reshape(*x.shape[:-3], *own, *x.shape[-2:])
