"""PyTorch's functions, called on tensors inside a trace. They follow lanefuse's rules."""

import functools
import inspect
import re
from typing import Any

import torch

from lanefuse.generated import functions

from ...arrays import interop
from ...arrays.tensor import Tensor
from ...core import nesting
from ...core.blame import blaming
from ...core.dtypes import bool_
from ..viewing import broadcast_to
from .nodes import is_builtin
from .translations import VIEWING, computing

# A function from anywhere else may mean something different by the same name.
_NAMESPACES = (
    torch._C._VariableFunctions,
    torch._C.TensorBase,
    torch._C._nn,
    torch._C._special,
    torch.Tensor,
    torch.nn.functional,
)
_REFUSAL = (
    "cannot take a lanefuse.Tensor, which every array is inside a fused "
    "function; call it outside, or write it with lanefuse's ops"
)


def call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """An operator that raises TypeError here goes on to the tensor's reflected one."""
    name = getattr(function, "__name__", str(function))
    operands, options = nesting.map_leaves((args, kwargs), interop.as_tensor_if_array)
    if not _is_torchs(function):
        is_op = isinstance(
            function, torch._ops.OpOverloadPacket | torch._ops.OpOverload
        )
        title = function if is_op else f"{getattr(function, '__module__', '')}.{name}"
        raise TypeError(f"{title}: {_REFUSAL}")
    with blaming(f"torch's {name}"):
        if re.fullmatch(r"__(setitem|i\w+)__", name) and hasattr(Tensor, name):
            getattr(operands[0], name)(*operands[1:])
        elif name == "copy_":
            functions.store(*operands)
        elif name == "masked_fill_":
            _fill_where(*operands, **options)
        elif re.fullmatch(r"\w*[^_]_", name):
            translation = computing(name[:-1]) or vars(functions).get(name[:-1])
            functions.store(operands[0], _result(translation, operands, options))
        else:
            # The method takes its condition second.
            is_method = name == "where" and hasattr(function, "__objclass__")
            translation = None if is_method else VIEWING.get(name) or computing(name)
            return _result(translation, operands, options)
    return args[0]


def _fill_where(x: Tensor, mask: Tensor, value: Any) -> None:
    if mask.dtype is not bool_:
        raise TypeError(f"the mask must be bool, not {mask.dtype}")
    x[broadcast_to(mask, x.shape)] = value


def _is_torchs(function: Any) -> bool:
    if isinstance(function, torch._ops.OpOverloadPacket):
        # Its arguments would choose the overload, so none may be another library's.
        overloads = [getattr(function, overload) for overload in function.overloads()]
        return all(op.namespace == "aten" and is_builtin(op) for op in overloads)
    return function in _torchs_functions()


@functools.cache
def _torchs_functions() -> frozenset[Any]:
    members = (
        getattr(space, name, None) for space in _NAMESPACES for name in dir(space)
    )
    return frozenset(filter(inspect.isroutine, members))


def _result(translation: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    try:
        result = translation and translation(*args, **kwargs)
    except TypeError as error:  # Python would name the translation
        raise TypeError(re.sub(r"^\S+\(\) ", "", str(error))) from None
    if result is None:
        raise TypeError(_REFUSAL)
    return result
