"""PyTorch's functions, called on tensors inside a trace. They follow lanefuse's rules."""

import re
from typing import Any

from lanefuse.generated import functions

from ...arrays import interop
from ...arrays.tensor import Tensor
from ...core import nesting
from ...core.blame import blaming
from .translations import VIEWING, computing


def call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """An operator that raises TypeError here goes on to the tensor's reflected one."""
    name = getattr(function, "__name__", str(function))
    operands, options = nesting.map_leaves((args, kwargs), interop.as_tensor_if_array)
    with blaming(f"torch's {name}"):
        if re.fullmatch(r"__(setitem|i\w+)__", name) and hasattr(Tensor, name):
            getattr(operands[0], name)(*operands[1:])
        elif name == "copy_":
            functions.store(*operands)
        elif re.fullmatch(r"\w*[^_]_", name):
            translation = computing(name[:-1]) or vars(functions).get(name[:-1])
            functions.store(operands[0], _result(translation, operands, options))
        else:
            # The method takes its condition second.
            is_method = name == "where" and hasattr(function, "__objclass__")
            translation = None if is_method else VIEWING.get(name) or computing(name)
            return _result(translation, operands, options)
    return args[0]


def _result(translation: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    try:
        result = translation and translation(*args, **kwargs)
    except TypeError as error:  # Python would name the translation
        raise TypeError(re.sub(r"^\S+\(\) ", "", str(error))) from None
    if result is None:
        raise TypeError(
            "cannot take a lanefuse.Tensor, which every array is inside a fused "
            "function; call it outside, or write it with lanefuse's ops"
        )
    return result
