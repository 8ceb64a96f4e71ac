"""Other views of an array's memory. None of these launches a kernel, unless it must copy."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from lanefuse.generated.link import A

from ..arrays import interop
from ..arrays.entry_points import entry_point
from ..arrays.tensor import Tensor, layout_of, relaid, view_of
from ..core import nesting, views
from ..core.errors import error_context
from ..core.layout import Shape, as_axes, as_integers, as_shape
from ..core.layout import broadcast_shapes as common_shape
from .builtins import as_callers

__all__ = [
    "broadcast_arrays", "broadcast_shapes", "broadcast_to", "expand_dims", "flip", "matrix_transpose",
    "moveaxis", "permute_dims", "reshape", "squeeze", "unstack",
]  # fmt: skip

_AXES_ONLY = np.expand_dims, np.matrix_transpose, np.moveaxis, np.squeeze, np.swapaxes


@entry_point
def broadcast_to(x: A, shape: Any) -> A:
    """A view of x, repeated to fill a shape. It cannot be written."""
    with error_context("broadcast_to"):
        tensor = interop.as_tensor(x)
        layout = views.broadcast(layout_of(tensor), as_shape(shape))
        view = as_callers(relaid(tensor, layout), x)
    if isinstance(view, np.ndarray):
        view.flags.writeable = False
    return view


def broadcast_shapes(*shapes: Any) -> Shape:
    """The shape that arrays of these shapes broadcast to."""
    given = [*map(as_shape, shapes)]
    if (shape := common_shape(given)) is None:
        raise ValueError(f"shapes {' and '.join(map(str, given))} do not broadcast")
    return shape


def broadcast_arrays(*arrays: A) -> tuple[A, ...]:
    """Views of the arrays, all in their common shape."""
    shape = broadcast_shapes(*(x.shape for x in arrays))
    return tuple(broadcast_to(x, shape) for x in arrays)


@entry_point
def reshape(x: A, shape: Any, *, copy: bool | None = None) -> A:
    """x in another shape: a view where strides allow that, unless `copy` says otherwise."""
    tensor = interop.as_tensor(x)
    if copy is False:
        layout = layout_of(tensor)
        if not views.reshape(layout, views.complete_shape(layout, as_integers(shape))):
            raise ValueError(
                f"reshape: these strides cannot take shape {shape} without a copy"
            )
    return as_callers((tensor.clone() if copy else tensor).reshape(shape), x)


@entry_point
def permute_dims(x: A, axes: Sequence[int]) -> A:
    """A view of x with its axes in the given order."""
    return as_callers(interop.as_tensor(x).transpose(axes), x)


@entry_point
def matrix_transpose(x: A) -> A:
    """A view of x with its last two axes swapped."""
    return _as_numpy_would(np.matrix_transpose, x)


@entry_point
def moveaxis(x: A, source: int | Sequence[int], destination: int | Sequence[int]) -> A:
    """A view of x with some axes moved, and the others in their order."""
    return _as_numpy_would(np.moveaxis, x, source, destination)


@entry_point
def expand_dims(x: A, axis: int | tuple[int, ...] = 0) -> A:
    """A view of x with an axis of size 1 at each of these places."""
    return _as_numpy_would(np.expand_dims, x, axis)


@entry_point
def squeeze(x: A, axis: int | tuple[int, ...] | None = None) -> A:
    """A view of x without these axes of size 1, or without all such."""
    return _as_numpy_would(np.squeeze, x, axis)


@entry_point
def flip(x: A, axis: int | tuple[int, ...] | None = None) -> A:
    """A view of x, reversed along these axes or along all."""
    with error_context("flip"):
        tensor = interop.as_tensor(x)
        axes = as_axes(axis, tensor.shape)
        key = (slice(None, None, -1 if at in axes else 1) for at in range(tensor.ndim))
        return as_callers(view_of(tensor, tuple(key)), x)


@entry_point
def unstack(x: A, *, axis: int = 0) -> tuple[A, ...]:
    """A view of x at each position along an axis."""
    with error_context("unstack"):
        tensor = interop.as_tensor(x)
        (axis,) = as_axes(axis, tensor.shape)
        positions = range(tensor.shape[axis])
        return tuple(as_callers(along(tensor, axis, at), x) for at in positions)


def along(x: Tensor, axis: int, item: object) -> Tensor:
    """x indexed along one axis, which is not negative."""
    return view_of(x, (*[slice(None)] * axis, item))


def restrided(
    function: Callable[..., Any], tensor: Tensor, *args: Any, **kwargs: Any
) -> Any:
    """The views that one of NumPy's functions gives, found by running it on a meta array."""
    layout = layout_of(tensor)
    if tensor.dtype.category == "block":
        raise TypeError(
            f"{function.__name__}: cannot take {tensor.dtype}; use slices and transpose"
        )

    if function in _AXES_ONLY:
        # Each stride stands for its axis, so that no symbol is specialised.
        sizes = [1 if size == 1 else 2 for size in layout.shape]
        moved = function(_meta_array(sizes, range(len(sizes))), *args, **kwargs)
        axes = [
            (1, 0) if size == 1 else (layout.shape[at], layout.strides[at])
            for size, at in zip(moved.shape, moved.strides, strict=True)
        ]
        return relaid(tensor, layout.with_axes(axes))

    def as_tensor(array: Any) -> Tensor:
        laid = layout._replace(shape=array.shape, strides=array.strides)
        return relaid(tensor, laid, array.ctypes.data - meta.ctypes.data)

    meta = _meta_array(tensor.shape, layout.strides)
    return nesting.map_leaves(function(meta, *args, **kwargs), as_tensor)


def _meta_array(shape: Sequence[int], strides: Sequence[int]) -> Any:
    """An array whose elements have no bytes, so nothing can read through its strides."""
    return as_strided(np.empty(1, []), shape, strides)


def _as_numpy_would(function: Callable[..., Any], x: A, *args: object) -> A:
    return as_callers(restrided(function, interop.as_tensor(x), *args), x)
