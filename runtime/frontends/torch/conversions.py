"""Conversions between torch's tensors, dtypes and devices, and those of a trace."""

from collections.abc import Callable
from typing import Any

import torch

from ...arrays.interop import as_tensor, is_array, with_origin
from ...arrays.tensor import Tensor
from ...arrays.torch_tensors import TORCH
from .. import creation

# It takes an ATen op's arguments, and records the op.
Translation = Callable[..., Any]


def as_torchs(leaf: object) -> object:
    """An array as a tensor that stands for torch's. Any other value is itself."""
    return with_origin(as_tensor(leaf), TORCH) if is_array(leaf) else leaf


def converted(x: Tensor, dtype: Any) -> Tensor:
    return x if dtype is None else creation.asarray(x, dtype)


def torch_dtype(x: Tensor) -> torch.dtype:
    if x.dtype.category == "block":
        raise TypeError(f"torch has no {x.dtype}")
    return getattr(torch, x.dtype.numpy.name)


def torch_device(x: Tensor) -> torch.device:
    """A tensor's device to torch, which is the CPU if torch cannot reach the real one."""
    is_cuda = x.device.startswith("cuda") and torch.cuda.is_available()
    return torch.device(x.device if is_cuda else "cpu")


def constant(values: torch.Tensor, device: str) -> Tensor:
    """A copy of a tensor that torch made on the way, which no caller can change."""
    data = values.cpu().reshape(-1).contiguous().view(torch.uint8).numpy()
    copy = creation.from_bytes(data, values.shape, values.dtype, device)
    return with_origin(copy, TORCH)
