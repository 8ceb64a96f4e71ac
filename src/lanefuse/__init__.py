"""Ops written once in YAML, fused into one kernel at run time."""

from math import e, inf, nan, pi

from .generated import functions as _functions
from .generated import link as _link
from .generated.functions import *  # noqa: F403
from .generated.kinds import TraceOpKind
from .runtime import released as _released
from .runtime.arrays.pending import TraceError
from .runtime.arrays.tensor import Tensor
from .runtime.backends.devices import (
    default_device,
    device_scope,
    devices,
    set_default_device,
    sync,
)
from .runtime.backends.interface import DeviceError
from .runtime.core.dtypes import (
    DType,
    bfloat16,
    complex64,
    complex128,
    float8_e4m3,
    float8_e5m2,
    float16,
    float32,
    float64,
    int8,
    int16,
    int32,
    int64,
    uint8,
    uint16,
    uint32,
    uint64,
)
from .runtime.core.dtypes import block_type as _block_type
from .runtime.core.dtypes import bool_ as bool
from .runtime.core.threads import set_num_threads
from .runtime.frontends import attending as _attending
from .runtime.frontends import axes as _axes
from .runtime.frontends import composites as _composites
from .runtime.frontends import creation as _creation
from .runtime.frontends import dtypes as _dtypes
from .runtime.frontends import export as _export
from .runtime.frontends import gradients as _gradients
from .runtime.frontends import movement as _movement
from .runtime.frontends import products as _products
from .runtime.frontends import ranges as _ranges
from .runtime.frontends import selecting as _selecting
from .runtime.frontends import sorting as _sorting
from .runtime.frontends import torch as _torch
from .runtime.frontends import viewing as _viewing
from .runtime.frontends import windows as _windows
from .runtime.frontends.accounting import (
    AllocStats,
    CacheStats,
    alloc_stats,
    cache_stats,
    empty_cache,
)
from .runtime.frontends.attending import *  # noqa: F403
from .runtime.frontends.blocks import load_gguf, matvec, quantize
from .runtime.frontends.composites import *  # noqa: F403
from .runtime.frontends.creation import *  # noqa: F403
from .runtime.frontends.dtypes import *  # noqa: F403
from .runtime.frontends.gradients import *  # noqa: F403
from .runtime.frontends.movement import *  # noqa: F403
from .runtime.frontends.numpy import calls as _numpy_calls
from .runtime.frontends.numpy.jit import jit
from .runtime.frontends.products import *  # noqa: F403
from .runtime.frontends.ranges import *  # noqa: F403
from .runtime.frontends.selecting import *  # noqa: F403
from .runtime.frontends.sorting import *  # noqa: F403
from .runtime.frontends.torch import namespaces as _namespaces
from .runtime.frontends.viewing import *  # noqa: F403
from .runtime.frontends.windows import *  # noqa: F403
from .runtime.tracing import (
    TraceHandle,
    abort_trace,
    begin_trace,
    end_trace,
    is_tracing,
    trace,
)
from .runtime.tracing import dispatch as _dispatch
from .runtime.tracing.fuse import fuse

__array_api_version__ = "2025.12"
__array_namespace_info__ = _dtypes.NamespaceInfo
newaxis = None

_link.apply, _link.along = _dispatch.apply, _axes.along
_link.get_items, _link.set_items = _selecting.get_items, _selecting.set_items
_link.call_numpy, _link.call_torch = _numpy_calls.call, _torch.call
_link.torch_attribute, _link.is_pure_torch = _torch.attribute, _torch.is_pure
_link.tracked, _link.under_dynamo = _torch.tracked, _torch.under_dynamo
_link.add_package = _namespaces.add_package
_link.add_package(_namespaces.BUILT_IN)
_link.block_type, _link.export = _block_type, _export.export

from .generated import blocks as _blocks  # noqa: E402
from .generated.blocks import *  # noqa: E402, F403

# fmt: off
__all__ = [
    "DType", "DeviceError", "Tensor", "TraceError", "TraceHandle", "TraceOpKind",
    "e", "inf", "nan", "newaxis", "pi",
    "abort_trace", "begin_trace", "end_trace", "fuse", "is_tracing", "jit", "trace",
    "bfloat16", "bool", "float8_e4m3", "float8_e5m2", "float16", "float32", "float64",
    "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64",
    "complex64", "complex128",
    "load_gguf", "matvec", "quantize",
    "default_device", "device_scope", "devices", "set_default_device",
    "set_num_threads", "sync",
    "AllocStats", "CacheStats", "alloc_stats", "cache_stats", "empty_cache",
]
# fmt: on
__all__ += _functions.__all__
__all__ += _blocks.__all__
__all__ += _composites.__all__
__all__ += _creation.__all__
__all__ += _dtypes.__all__
__all__ += _gradients.__all__
__all__ += _movement.__all__
__all__ += _products.__all__
__all__ += _ranges.__all__
__all__ += _selecting.__all__
__all__ += _sorting.__all__
__all__ += _viewing.__all__
__all__ += _attending.__all__
__all__ += _windows.__all__

# A pickle holds a function or a class by its module and its name, so those must be public.
for _name in (*__all__, "__array_namespace_info__"):
    if callable(_value := globals()[_name]):
        _value.__module__, _value.__qualname__ = __name__, _name
_released.restore_names(globals())
