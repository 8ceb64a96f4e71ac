"""PyTorch's functions and methods, called on tensors inside a trace."""

import functools
import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch

from ...arrays import interop
from ...arrays.entry_points import entry_point
from ...arrays.tensor import Tensor
from ...core import nesting
from ...core.errors import error_context
from ...core.symbols import is_symbol
from ...tracing.recorder import recording
from . import dispatching
from .ambiguous import Extremes, count_and_method, plain
from .conversions import as_torchs, torch_device, torch_dtype
from .dispatching import Untranslated
from .purity import is_pure, is_torchs
from .translations import translation_of
from .translations.arithmetic import op_of
from .translations.moving import VIEWS

_REFUSAL = (
    "cannot take a lanefuse.Tensor, which every array is inside a fused "
    "function; call it outside, or write it with lanefuse's ops"
)


@entry_point
def call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Records one of torch's functions. After a TypeError, Python tries the reflected operator."""
    name = getattr(function, "__name__", str(function))
    if not is_torchs(function):
        if isinstance(function, torch._ops.OpOverloadPacket | torch._ops.OpOverload):
            raise TypeError(f"{function}: {_REFUSAL}")
        raise TypeError(f"{getattr(function, '__module__', '')}.{name}: {_REFUSAL}")
    return _call(name, function, args, kwargs)


@entry_point
def attribute(tensor: Tensor, name: str) -> Any:
    """An attribute of a tensor that stands for torch's: torch's, or else Tensor's own."""
    if name in _ATTRIBUTES:
        return _ATTRIBUTES[name](tensor)
    if _is_method(name):
        return functools.partial(_method, name, tensor)
    return getattr(tensor, name)


def _is_method(name: str) -> bool:
    member = getattr(torch.Tensor, name, None)
    if name[0] == "_" or name in _OWN_METHODS or not is_torchs(member):
        return False
    # Others, such as `requires_grad_`, would act on a tensor that torch alone sees.
    return hasattr(torch.ops.aten, name.removesuffix("_")) or is_pure(member)


@entry_point
def _method(name: str, x: Tensor, /, *args: Any, **kwargs: Any) -> Any:
    own = getattr(Tensor, name, None)
    result = _call(name, getattr(torch.Tensor, name), (x, *args), kwargs, own)
    is_pair = isinstance(result, tuple) and name in ("max", "min")
    return Extremes(result) if is_pair else result


def _call(name: str, function: Any, args: Any, kwargs: Any, own: Any = None) -> Any:
    """Records a call. `own` is Tensor's method of that name, for a call that torch refuses."""
    args = tuple(map(plain, args))
    operands, options = nesting.map_leaves((args, kwargs), as_torchs)
    with error_context(f"torch's {name}"):
        try:
            result = _translated(name, function, operands, options)
        except Untranslated as error:
            reason = re.sub(r"^\S+\(\) ", "", str(error.__cause__ or _REFUSAL))
            is_bad_value = isinstance(error.__cause__, ValueError | IndexError)
            raise (ValueError if is_bad_value else TypeError)(reason) from None
        except (TypeError, RuntimeError, IndexError):
            if own is not None:
                with suppress(TypeError):
                    return own(*args, **kwargs)
            raise
    # A result that is one of the operands, as after a write, is that very object.
    given = [*nesting.leaves((operands, options))]
    originals = dict(zip(map(id, given), nesting.leaves((args, kwargs)), strict=True))
    origin = interop.caller_of([*filter(interop.is_array, originals.values())])

    def returned(leaf: object) -> object:
        if not isinstance(leaf, Tensor):
            return leaf
        if id(leaf) in originals:
            return originals[id(leaf)]
        return interop.with_origin(leaf, origin)

    return nesting.map_leaves(result, returned)


def _translated(name: str, function: Any, args: Any, kwargs: Any) -> Any:
    if re.fullmatch(r"__\w+__", name) and hasattr(Tensor, name):
        return getattr(args[0], name)(*args[1:])
    if name in _QUERIES:
        return _QUERIES[name](*args, **kwargs)
    if any(map(is_symbol, nesting.leaves((args, kwargs)))):
        with suppress(TypeError):
            if (result := _with_symbols(name, function, args, kwargs)) is not None:
                return result
    return dispatching.run(function, args, kwargs)


def _with_symbols(name: str, function: Any, args: Any, kwargs: Any) -> Any:
    """Translates a call whose arguments are ATen's own already, as torch would specialise symbols."""
    is_restated = inspect.isfunction(function) or function is torch.Tensor.where
    if is_restated and name not in ("layer_norm", "rms_norm"):
        return None
    # One that writes under a mask must leave the other elements alone.
    op = op_of(name[:-1]) if name.endswith("_") else None
    is_in_place = name == "fill_" or op and all(x.is_promoted for x in op.parameters)
    translation = translation_of(name[:-1] if is_in_place else name)
    if not translation or torch._C._is_any_autocast_enabled() and name not in VIEWS:
        return None
    if (result := translation(*args, **kwargs)) is None or not is_in_place:
        return result
    return dispatching.write(args[0], result)


def _shape(x: Tensor, dim: int | None = None) -> Any:
    if dim is not None:
        return x.shape[dim]
    return x.shape if any(map(is_symbol, x.shape)) else torch.Size(x.shape)


def _requires_grad(x: Tensor) -> object:
    """Whether x has a gradient. A stand-in answers as its original does, even to code that is not rewritten."""
    monitor = getattr(recorder := recording(), "monitor", None)
    if monitor and monitor.operands.original(x) is not x:
        return monitor.attribute(x, "requires_grad")()
    return recorder.needs_gradient(x)


# They read values, which a traced tensor refuses with the reason.
_OWN_METHODS = {"item", "numpy", "tolist"}
_QUERIES: dict[str, Callable[..., Any]] = {
    "dim": lambda x: x.ndim,
    "element_size": lambda x: x.dtype.block_bytes,
    "is_complex": lambda x: x.dtype.category == "complex",
    "is_floating_point": lambda x: x.dtype.category == "float",
    "ndimension": lambda x: x.ndim,
    "nelement": lambda x: x.size,
    "numel": lambda x: x.size,
}
_ATTRIBUTES: dict[str, Callable[[Tensor], Any]] = {
    "data": lambda x: _method("detach", x),
    "device": torch_device,
    "dtype": torch_dtype,
    "is_cpu": lambda x: torch_device(x).type == "cpu",
    "is_cuda": lambda x: torch_device(x).type == "cuda",
    "itemsize": _QUERIES["element_size"],
    "layout": lambda x: torch.strided,
    "requires_grad": _requires_grad,
    "shape": _shape,
    "size": lambda x: count_and_method(x.size, functools.partial(_shape, x)),
    **dict.fromkeys(("is_meta", "is_nested", "is_sparse"), lambda x: False),
}
