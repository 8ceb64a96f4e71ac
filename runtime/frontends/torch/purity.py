"""Which functions are torch's own, and which of those only compute from their arguments."""

import functools
import inspect
import re
from typing import Any

import torch

from .nodes import is_builtin, overloads_of

# A function from anywhere else may mean something different by the same name.
_NAMESPACES = (
    torch._C._VariableFunctions,
    torch._C.TensorBase,
    torch._C._linalg,
    torch._C._nn,
    torch._C._special,
    torch.Tensor,
    torch.functional,
    torch.nn.functional,
)
# These draw numbers or have effects, though no tag of ATen's says so.
_IMPURE = re.compile(
    r".*(dropout|batch_norm|instance_norm|embedding|fractional|gumbel|multi_head).*"
    r"|from_file|backward|retain_grad|record_stream|_.*[^_]|.*[^_]_"
    r"|__(i(?!n[tv]|ndex|ter)\w+|set\w+|del\w+)__"
)
# These only compute, but are no ATen ops and so have no tags.
_PURE = re.compile(
    r"as_tensor|asarray|from_numpy|tensor|bfloat16|bool|byte|char|cpu|cuda|double|float|half"
    r"|int|long|short|type|new_tensor|ndimension|nelement|tolist|normalize|softmin|softsign"
    r"|tanhshrink|cross_entropy|__\w+__"
)
_OTHERS = (
    torch.Size, torch.broadcast_shapes, torch.device, torch.finfo, torch.iinfo, torch.is_tensor,
    torch.overrides.has_torch_function,
)  # fmt: skip


def is_torchs(function: Any) -> bool:
    if isinstance(function, torch._ops.OpOverloadPacket):
        # Its arguments would choose the overload, so none may be another library's.
        overloads = (getattr(function, name) for name in function.overloads())
        return all(op.namespace == "aten" and is_builtin(op) for op in overloads)
    return id(function) in _functions()


def is_pure(function: Any) -> bool:
    """Whether a function neither draws random numbers, nor reads or writes anything else.

    It may read torch's default dtype and device, its grad mode and autocast.
    """
    name = getattr(function, "__name__", "")
    if isinstance(getattr(function, "__self__", None), torch.Tensor):
        function = getattr(function, "__func__", getattr(torch.Tensor, name, None))
    if not is_torchs(function) or _IMPURE.fullmatch(name):
        return any(function is other for other in _OTHERS)
    if _PURE.fullmatch(name):
        return True
    draws = [torch.Tag.nondeterministic_seeded in op.tags for op in overloads_of(name)]
    return bool(draws) and not any(draws)


@functools.cache
def _functions() -> dict[int, Any]:
    members = (getattr(home, name, None) for home in _NAMESPACES for name in dir(home))
    return {id(member): member for member in members if inspect.isroutine(member)}
