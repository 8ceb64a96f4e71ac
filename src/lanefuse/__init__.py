"""Ops written once in YAML, fused into one kernel at run time."""

from .generated import functions as _functions
from .generated import link as _link
from .generated.functions import *  # noqa: F403
from .generated.kinds import TraceOpKind
from .runtime.arrays.pending import TraceError
from .runtime.arrays.tensor import Tensor
from .runtime.backends.devices import (
    default_device,
    device_scope,
    devices,
    set_default_device,
    set_num_threads,
    sync,
)
from .runtime.backends.interface import DeviceError
from .runtime.core.dtypes import (
    DType,
    bfloat16,
    float8_e4m3,
    float16,
    float32,
    float64,
    int8,
    int32,
    int64,
    q2_k,
    q3_k,
    q4_0,
    q4_1,
    q4_k,
    q5_0,
    q5_1,
    q5_k,
    q6_k,
    q8_0,
    q8_1,
    q8_k,
)
from .runtime.core.dtypes import bool_ as bool
from .runtime.frontends import axes as _axes
from .runtime.frontends import torch as _torch
from .runtime.frontends.accounting import alloc_stats, cache_stats, empty_cache
from .runtime.frontends.creation import (
    asarray,
    empty,
    from_bytes,
    from_dlpack,
    full,
    ones,
    zeros,
)
from .runtime.frontends.movement import (
    arange,
    broadcast_to,
    concat,
    permute_dims,
    reshape,
    stack,
    take,
)
from .runtime.frontends.numpy import calls as _numpy_calls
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

_link.apply, _link.along, _link.take = _dispatch.apply, _axes.along, _numpy_calls.take
_link.call_numpy, _link.call_torch = _numpy_calls.call, _torch.call

# fmt: off
__all__ = [
    "DType", "DeviceError", "Tensor", "TraceError", "TraceHandle", "TraceOpKind",
    "asarray", "empty", "from_bytes", "from_dlpack", "full", "ones", "zeros",
    "arange", "broadcast_to", "concat", "permute_dims", "reshape", "stack", "take",
    "abort_trace", "begin_trace", "end_trace", "fuse", "is_tracing", "trace",
    "bfloat16", "bool", "float8_e4m3", "float16", "float32", "float64",
    "int8", "int32", "int64",
    "q4_0", "q4_1", "q5_0", "q5_1", "q8_0", "q8_1",
    "q2_k", "q3_k", "q4_k", "q5_k", "q6_k", "q8_k",
    "default_device", "device_scope", "devices", "set_default_device",
    "set_num_threads", "sync",
    "alloc_stats", "cache_stats", "empty_cache",
]
# fmt: on
__all__ += _functions.__all__
