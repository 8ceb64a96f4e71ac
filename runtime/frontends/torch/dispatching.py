"""Runs one of torch's functions on tensors of a trace, as the ATen ops that it comes to.

So torch itself parses the arguments, fills in defaults, applies autocast and takes apart
whatever has no translation.
"""

import importlib
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Any

import torch
from torch._decomp import decomposition_table

from lanefuse.generated import functions
from lanefuse.generated.ops import STORE_OP

from ...arrays.interop import with_origin
from ...arrays.tensor import Tensor, layout_of
from ...arrays.torch_tensors import TORCH
from ...core import nesting
from ...core.dtypes import DType, bool_
from ...core.layout import contiguous
from ...core.symbols import hint, specialised
from ...tracing import checking
from ..viewing import broadcast_to
from . import thresholds
from .conversions import constant, torch_device, torch_dtype
from .nodes import is_builtin
from .translations import translation_of

# torch's decompositions are written for values. The gradients of these are eager's too.
_DECOMPOSED = {
    "addcdiv", "addcmul", "binary_cross_entropy_with_logits", "celu", "elu", "glu",
    "hardshrink", "huber_loss", "isneginf", "isposinf", "lerp", "logsumexp", "mish", "mse_loss",
    "nan_to_num", "nll_loss2d_forward", "nll_loss_forward", "prelu_kernel", "rsub", "smooth_l1_loss",
    "softshrink", "threshold",
}  # fmt: skip
# torch takes these apart without reading a size, so a dynamic trace holds for any.
_FOR_ANY_SIZE = {
    "concat", "concatenate", "contiguous", "max", "min", "movedim", "relu6", "softmax",
    "std", "swapaxes", "to", "type_as", "var",
}  # fmt: skip


class Untranslated(Exception):
    """A call that torch takes, or may, and that lanefuse does not."""


class _Wrapper(torch.Tensor):  # type: ignore[misc]
    """A torch tensor with no memory. Under `dynamic=True`, reading its sizes specialises them."""

    traced: Tensor
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, traced: Tensor) -> "_Wrapper":
        layout = layout_of(traced)
        shape, strides = ([*map(hint, numbers)] for numbers in layout[:2])
        if min(strides, default=0) < 0:  # which torch does not have
            strides = [*contiguous(tuple(shape), *layout[2:]).strides]
        steps = [stride // layout.dtype.block_bytes for stride in strides]
        wrapper: _Wrapper = cls._make_wrapper_subclass(
            cls, shape, steps, dtype=torch_dtype(traced), device=torch_device(traced)
        )
        wrapper.traced = with_origin(traced, TORCH)
        return wrapper

    @property
    def shape(self) -> torch.Size:
        return torch.Size(self.traced.shape)

    def size(self, dim: int | None = None) -> Any:
        return self.shape if dim is None else specialised(self.traced.shape[dim])

    def numel(self) -> int:
        return specialised(self.traced.size)

    def __getitem__(self, key: Any) -> Any:
        return _wrapped(self.traced[_unwrapped(key, self.traced.device)])

    def __repr__(self) -> str:
        return repr(self.traced)

    @classmethod
    def __torch_dispatch__(cls, *_: Any, **__: Any) -> Any:
        raise Untranslated  # only outside the mode


class _Mode:
    """A mode that gets every ATen op. A TorchDispatchMode would have torch import its compiler."""

    def __enter__(self) -> None:
        torch._C._push_on_torch_dispatch_stack(self)

    def __exit__(self, *_: object) -> None:
        torch._C._pop_torch_dispatch_stack(None)

    def __torch_dispatch__(self, op: Any, _: Any, args: Any, kwargs: Any = None) -> Any:
        return _dispatch(op, args, kwargs or {})


def run(function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    """Records a call of one of torch's functions, or raises what torch does if it refuses it."""
    with (
        torch._C.DisableTorchFunction(),  # so that torch.export sees none of this
        # Autograd would take composite ops apart before they could be translated.
        torch._C._AutoDispatchBelowADInplaceOrView(),
    ):
        given = _wrapped((args, kwargs))
        with _Mode():
            result = function(*given[0], **given[1])
        if not any(map(torch.is_tensor, nesting.leaves(result))):
            raise Untranslated  # such as an address, which would be the wrapper's
        return _unwrapped(result, _device_of(given))


def _wrapped(value: Any) -> Any:
    def wrapped(leaf: object) -> object:
        if isinstance(leaf, DType):
            return getattr(torch, leaf.numpy.name)
        return _Wrapper(leaf) if isinstance(leaf, Tensor) else specialised(leaf)

    return nesting.map_leaves(value, wrapped)


def _unwrapped(value: Any, device: str) -> Any:
    def unwrapped(leaf: object) -> object:
        if isinstance(leaf, _Wrapper):
            return leaf.traced
        return constant(leaf, device) if isinstance(leaf, torch.Tensor) else leaf

    return nesting.map_leaves(value, unwrapped)


def _traced_in(value: Any) -> list[Tensor]:
    return [x.traced for x in nesting.leaves(value) if isinstance(x, _Wrapper)]


def _device_of(value: Any) -> str:
    return _traced_in(value)[0].device


def _dispatch(op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    if not _traced_in((args, kwargs)):  # it makes a constant
        if torch.Tag.nondeterministic_seeded in op.tags:
            raise Untranslated
        return op(*args, **kwargs)
    if not is_builtin(op) or torch.Tag.inplace_view in op.tags or "out" in kwargs:
        raise Untranslated
    if op.namespace == "prims":
        with _Mode():
            return op.impl_aten(*args, **kwargs)
    name, failure = op.overloadpacket.__name__.lstrip("_"), None
    if op._schema.is_mutable and name.endswith("_") and not name.endswith("__"):
        return _in_place(name, args, kwargs)
    if translation := translation_of(name):
        operands, options = _unwrapped((args, kwargs), _device_of((args, kwargs)))
        try:
            if (result := translation(*operands, **options)) is not None:
                return _wrapped(result)
        except (TypeError, ValueError, IndexError) as error:
            failure = error
    if name in _DECOMPOSED:  # which would import it with torch half switched off
        with torch._C._EnableTorchFunction():
            importlib.import_module("torch._dynamo")
    # The translation's own complaint says more than that some part has no translation.
    with suppress(*[Untranslated] * bool(failure)), _Mode():
        if (result := _decomposed(op, name, args, kwargs)) is not NotImplemented:
            return result
    raise Untranslated from failure


def _decomposed(op: Any, name: str, args: Any, kwargs: dict[str, Any]) -> Any:
    if name in _DECOMPOSED and op in decomposition_table:
        return thresholds.guarded(op, decomposition_table[op])(*args, **kwargs)
    tensors, keys = _traced_in((args, kwargs)), torch._C.DispatchKey
    has_kernel = torch._C._dispatch_has_kernel_for_dispatch_key
    if not has_kernel(op.name(), keys.CompositeImplicitAutograd):
        return NotImplemented
    for tensor in () if name in _FOR_ANY_SIZE else tensors:
        torch.Size(tensor.shape)  # which specialises it
    # Autocast applies to the parts of an op, unless it has a rule for the whole.
    is_cuda = torch_device(tensors[0]).type == "cuda"
    is_cast = has_kernel(op.name(), keys.AutocastCUDA if is_cuda else keys.AutocastCPU)
    with nullcontext() if is_cast else torch.overrides.enable_reentrant_dispatch():
        return op._op_dk(keys.CompositeImplicitAutograd, *args, **kwargs)


def write(x: Tensor, result: Tensor) -> Tensor:
    checking.check_in_place(STORE_OP, x, result)
    return functions.store(x, result)


def _in_place(name: str, args: Any, kwargs: dict[str, Any]) -> Any:
    if not isinstance(args[0], _Wrapper):
        raise Untranslated
    x, *operands = _unwrapped(args, args[0].traced.device)
    if name == "copy_":
        functions.store(x, operands[0])
    elif name == "masked_fill_":
        mask, value = operands
        if mask.dtype is not bool_:
            raise TypeError(f"the mask must be bool, not {mask.dtype}")
        x[broadcast_to(mask, x.shape)] = value
    elif functional := getattr(torch.ops.aten, name[:-1], None):
        with _Mode():
            result = functional(*args, **kwargs)
        write(x, result.traced)
    else:
        raise Untranslated
    return args[0]
