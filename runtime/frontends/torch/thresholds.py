"""Ops that jump where their input meets a bound, such as `threshold`.

Whether eager torch first rounds the bound to a narrow input's dtype differs from op to op,
from forward to backward and from device to device. torch's decompositions do not follow
it. So wherever the rounding could matter, the op stays whole, and torch's kernel runs it.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch.fx import GraphModule

aten = torch.ops.aten

_BOUNDED = {"hardtanh", "logit", "softplus", "softshrink", "threshold"}
# Every dtype holds the whole numbers up to this.
MAX_EXACT = 127


def guarded(op: Any, decomposition: Callable[..., Any]) -> Callable[..., Any]:
    """The decomposition of an op, made to decline any call whose bound may be rounded."""

    def decompose(x: torch.Tensor, *args: Any, **kwargs: Any) -> Any:
        if _may_round(x, *args, *kwargs.values()):
            return NotImplemented
        return decomposition(x, *args, **kwargs)

    is_bounded = op.overloadpacket.__name__.removesuffix("_backward") in _BOUNDED
    return decompose if is_bounded else decomposition


def keep_softshrink_whole(module: GraphModule) -> None:
    """Replaces softshrink in Dynamo's graph, since AOTAutograd would take it apart regardless."""
    for part in module.modules():
        if isinstance(part, GraphModule):
            for node in part.graph.nodes:
                if node.target is torch.nn.functional.softshrink:
                    node.target = softshrink
                    part.recompile()


def softshrink(input: torch.Tensor, lambd: Any = 0.5) -> Any:
    if _may_round(input, lambd):
        return _Softshrink.apply(input, lambd)
    return torch.nn.functional.softshrink(input, lambd)


class _Softshrink(torch.autograd.Function):  # type: ignore[misc]
    generate_vmap_rule = True

    @staticmethod
    def forward(x: torch.Tensor, bound: Any) -> Any:
        with torch._C._AutoDispatchBelowAutograd():
            return aten.softshrink(x, bound)

    @staticmethod
    def setup_context(context: Any, inputs: Any, output: Any) -> None:
        x, context.bound = inputs
        context.save_for_backward(x)

    @staticmethod
    def backward(context: Any, grad: torch.Tensor) -> Any:
        (x,) = context.saved_tensors
        return aten.softshrink_backward(grad, x, context.bound), None


def _may_round(x: torch.Tensor, *arguments: Any) -> bool:
    def is_exact(value: Any) -> bool:
        if isinstance(value, int | float):
            return value in range(-MAX_EXACT, MAX_EXACT + 1)
        return isinstance(value, torch.Tensor | None)

    is_wide = x.dtype in (torch.float32, torch.float64)
    return not (is_wide or all(map(is_exact, arguments)))
