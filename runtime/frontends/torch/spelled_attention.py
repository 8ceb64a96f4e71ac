"""Finds attention that a graph spells out, as a product, a softmax and a product, and makes it one node."""

import math
from typing import Any, NamedTuple

import torch
from torch.fx import Graph, Node

from lanefuse.generated import link, ops

from ...arrays.tensor import Tensor
from .nodes import calls_of, example

aten = torch.ops.aten

_PRODUCTS = aten.bmm.default, aten.matmul.default, aten.mm.default
_SOFTMAXES = aten._softmax.default, aten.softmax.int
_COPIES = (
    aten._to_copy.default, aten._unsafe_view.default, aten.alias.default,
    aten.clone.default, aten.expand.default, aten.reshape.default, aten.view.default,
)  # fmt: skip


class _Scores(NamedTuple):
    """`q @ kt * scale + bias`, but `fill` where `mask` is not `is_kept`. The bias and the mask may be None."""

    q: Node
    kt: Node
    scale: float = 1.0
    bias: Node | None = None
    mask: Node | None = None
    is_kept: bool = True
    fill: float = -math.inf


def in_torch(v: torch.Tensor, rank: int, *scores: Any) -> torch.Tensor:
    q, kt, scale, bias, mask, is_kept, fill = scores
    made = q @ kt * scale if bias is None else q @ kt * scale + bias
    made = made if mask is None else made.masked_fill(mask != is_kept, fill)
    return (made.softmax(-1) @ v).flatten(0, -rank)


def translation(v: Tensor, rank: int, *scores: Any) -> Any:
    q, kt, scale, bias, mask, is_kept, fill = scores
    mask = mask if mask is None or is_kept else ~mask
    masks = (x if x is None else x[(None,) * (2 - x.ndim)] for x in (mask, bias))
    operands = q, kt.mT, v, *masks, scale, fill
    made: Tensor = link.apply(ops.ATTEND_OP, operands, ("filled", "any"), None)
    kept = made.ndim - rank + 1
    return made.reshape(math.prod(made.shape[:kept]), *made.shape[kept:])


def recognise(graph: Graph) -> None:
    """Nothing else may read the scores or the weights, so a graph that saves them for backward keeps them."""
    for product in [node for target in _PRODUCTS for node in calls_of(graph, target)]:
        softmax, *between = _copied(product.args[0])
        if softmax.target not in _SOFTMAXES or not _are_private(softmax, *between):
            continue
        weights = example(softmax)
        is_ours = weights.is_cpu and weights.dtype in (torch.float32, torch.float64)
        if not is_ours or softmax.args[1] not in (-1, weights.ndim - 1):
            continue
        scores, v = _scores(softmax.args[0], weights), _in_batch(
            product.args[1], weights
        )
        if scores and v and example(product).ndim <= weights.ndim:
            product.target, product.args = in_torch, (v, example(product).ndim, *scores)
    graph.eliminate_dead_code()


def _scores(node: Any, like: torch.Tensor) -> _Scores | None:
    """What a node is, if it is scores of this shape and dtype."""
    if not isinstance(node, Node) or _kind(example(node)) != _kind(like):
        return None
    source, *between = _copied(node)
    target, args = source.target, source.args
    if not _are_private(source, *between) or source.kwargs:
        return None
    if target in _PRODUCTS:
        q, kt = (_in_batch(operand, like) for operand in args)
        return _Scores(q, kt) if q and kt else None
    if target in (aten.mul.Tensor, aten.div.Tensor):
        inner, factor = _scores(args[0], like), _number(args[1], like.dtype)
        if inner and factor and not (inner.bias or inner.mask):
            factor = factor if target is aten.mul.Tensor else 1 / factor
            return inner._replace(scale=inner.scale * factor)
    if target is aten.add.Tensor:
        for own, bias in args, args[::-1]:
            inner = _scores(own, like)
            if inner and isinstance(bias, Node) and not (inner.bias or inner.mask):
                is_alike = getattr(example(bias), "dtype", None) is like.dtype
                return inner._replace(bias=bias) if is_alike else None
    choices: list[tuple[Any, ...]] = []
    if target is aten.masked_fill.Scalar:
        choices = [(args[1], False, args[0], args[2])]
    elif target is aten.where.self:
        choices = [(args[0], True, *args[1:]), (args[0], False, *args[:0:-1])]
    for mask, is_kept, own, other in choices:
        inner, fill = _scores(own, like), _number(other, like.dtype)
        if inner and fill is not None and not inner.mask:
            return inner._replace(mask=mask, is_kept=is_kept, fill=fill)
    return None


def _number(value: Any, dtype: torch.dtype) -> float | None:
    """An operand's value, if the graph fixes it, and holds it in this dtype."""
    if isinstance(value, Node):
        is_full = value.target in (aten.scalar_tensor.default, aten.full.default)
        if not is_full or example(value).dtype is not dtype:
            return None
        value = value.args[-1]
    return float(value) if type(value) in (int, float) else None


def _copied(node: Node) -> list[Node]:
    """A node's source, and then the copies and views that lead to it, all of the same matrices in order."""
    if node.target in _COPIES:
        own, source = example(node), example(node.args[0])
        is_same = _kind(own, -2) == _kind(source, -2)
        if is_same and str(own.numel()) == str(source.numel()):
            return [*_copied(node.args[0]), node]
    return [node]


def _in_batch(node: Node, like: torch.Tensor) -> Node | None:
    """The earliest form of these matrices whose batch has the axes of `like`'s."""
    batch = like.ndim, str(like.shape[:-2])
    forms = ((x, example(x)) for x in _copied(node))
    return next((x for x, y in forms if (y.ndim, str(y.shape[:-2])) == batch), None)


def _kind(value: Any, first_axis: int = 0) -> object:
    """What two values must share. Comparing symbolic sizes as text adds no guard."""
    if not isinstance(value, torch.Tensor):
        return None
    return value.dtype, value.device, str(value.shape[first_axis:])


def _are_private(*nodes: Node) -> bool:
    return all(len(node.users) == 1 for node in nodes)
