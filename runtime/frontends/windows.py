"""Convolutions and pools, with the arguments of `torch.nn.functional`. Specs do the computing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lanefuse.generated import functions, link, ops

from ..arrays.tensor import Tensor, layout_of
from ..core.layout import as_integers
from ..core.symbols import hint, specialised
from . import creation, ranges
from .builtins import as_callers, fused
from .dtypes import result_type
from .gradients import vjp

__all__ = ["avg_pool2d", "conv1d", "conv2d", "conv_transpose2d", "max_pool2d"]

Pair = int | Sequence[int]


class _Windows(NamedTuple):
    """The windows along one axis of an image."""

    number: int
    stride: int
    padding: int  # before the first element
    dilation: int


@fused
def conv1d(
    input: Any,
    weight: Any,
    bias: Any = None,
    stride: Pair = 1,
    padding: Pair | str = 0,
    dilation: Pair = 1,
    groups: int = 1,
) -> Any:
    """Filters `[batch, channels, length]` by `[filters, channels / groups, taps]`."""
    _check_rank("input", input, 2, 3)
    _check_rank("weight", weight, 3)

    def in_two(name: str, given: Any, first: int) -> Any:
        return (
            given if isinstance(given, str) else (first, *_sizes(name, given, first, 1))
        )

    options = in_two("stride", stride, 1), in_two("padding", padding, 0)
    gaps = in_two("dilation", dilation, 1)
    made = _convolved(
        input[..., None, :], weight[..., None, :], bias, *options, gaps, groups
    )
    return made[..., 0, :]


@fused
def conv2d(
    input: Any,
    weight: Any,
    bias: Any = None,
    stride: Pair = 1,
    padding: Pair | str = 0,
    dilation: Pair = 1,
    groups: int = 1,
) -> Any:
    """Filters `[batch, channels, height, width]` by `[filters, channels / groups, rows, columns]`.

    The batch may be absent. If the input's channels come last in memory, so do the result's.
    """
    _check_rank("input", input, 3, 4)
    _check_rank("weight", weight, 4)
    return _convolved(input, weight, bias, stride, padding, dilation, groups)


@fused
def conv_transpose2d(
    input: Any,
    weight: Any,
    bias: Any = None,
    stride: Pair = 1,
    padding: Pair = 0,
    output_padding: Pair = 0,
    groups: int = 1,
    dilation: Pair = 1,
) -> Any:
    """The gradient of `conv2d` for its input. The weight is `[channels, filters / groups, rows, columns]`."""
    _check_rank("input", input, 3, 4)
    _check_rank("weight", weight, 4)
    _check_groups(weight.shape[0], groups)
    if input.shape[-3] != weight.shape[0]:
        raise ValueError(
            f"a weight of shape {weight.shape} takes {weight.shape[0]} channels, "
            f"and the input of shape {input.shape} has {input.shape[-3]}"
        )
    options = _sizes("stride", stride, 1), _sizes("padding", padding, 0)
    windows = [
        *map(_Windows, input.shape[-2:], *options, _sizes("dilation", dilation, 1))
    ]
    shape = [*input.shape[:-3], weight.shape[1] * groups]
    extras = _sizes("output_padding", output_padding, 0)
    for (count, step, before, gap), taps, extra in zip(
        windows, weight.shape[2:], extras, strict=True
    ):
        if extra >= max(step, gap):
            raise ValueError(
                "output_padding must be less than the stride or the dilation"
            )
        shape.append((count - 1) * step - 2 * before + gap * (taps - 1) + 1 + extra)
        if shape[-1] < 1:
            raise ValueError(f"padding {padding} leaves nothing of the result")
    dtype = result_type(input, weight, *[bias] * (bias is not None))
    lane = dtype.lane if dtype.category == "float" else result_type(dtype, 1.0)
    zeros = creation.zeros(shape, lane, input.device)
    if _has_channels_last(input):
        zeros = _with_channels_last(zeros, 1)
    _, pullback = vjp(
        lambda x: _filtered(x, weight, None, windows, groups).astype(lane), zeros
    )
    (made,) = pullback(input.astype(lane))
    if bias is not None:
        made = made + _checked_bias(bias, shape[-3])[:, None, None]
    made = made.astype(dtype if dtype.category == "float" else lane)
    return as_callers(
        _with_channels_last(made, 1) if _has_channels_last(input) else made, input
    )


@fused
def max_pool2d(
    input: Any,
    kernel_size: Pair,
    stride: Pair | None = None,
    padding: Pair = 0,
    dilation: Pair = 1,
    ceil_mode: bool = False,
) -> Any:
    """The greatest value in each window of `[batch, channels, height, width]`."""
    size, windows = _pooled(input, kernel_size, stride, padding, dilation, ceil_mode)
    made: Tensor = link.apply(
        ops.WINDOW_MAX_OP, (input, *size, *_scalars(windows)), (), None
    )
    return _with_channels_last(made, 1) if _has_channels_last(input) else made


@fused
def avg_pool2d(
    input: Any,
    kernel_size: Pair,
    stride: Pair | None = None,
    padding: Pair = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Any:
    """The mean of each window of `[batch, channels, height, width]`."""
    size, windows = _pooled(input, kernel_size, stride, padding, 1, ceil_mode)
    if divisor_override == 0:
        raise ValueError("divisor_override must not be 0")
    counts = []
    for (count, step, before, _), taps, length in zip(
        windows, size, input.shape[-2:], strict=True
    ):
        starts = ranges.arange(count, device=input.device) * step - before
        margin = before if count_include_pad else 0
        ends = functions.minimum(starts + taps, length + margin)
        counts.append(ends - functions.maximum(starts, -margin))
    if divisor_override is not None:
        counts = [counts[0] * 0 + divisor_override, counts[1] * 0 + 1]
    operands = input, *counts, *size, *_scalars(windows)[2:6]
    made: Tensor = link.apply(ops.WINDOW_MEAN_OP, operands, (), None)
    return _with_channels_last(made, 1) if _has_channels_last(input) else made


def _convolved(
    x: Tensor,
    w: Tensor,
    bias: Any,
    stride: Pair,
    padding: Pair | str,
    dilation: Pair,
    groups: int,
) -> Tensor:
    _check_groups(w.shape[0], groups)
    if x.shape[-3] != w.shape[1] * groups:
        raise ValueError(
            f"{groups} group(s) of {w.shape[1]} channels take {w.shape[1] * groups}, "
            f"and the input has {x.shape[-3]}"
        )
    strides, gaps = _sizes("stride", stride, 1), _sizes("dilation", dilation, 1)
    if not isinstance(padding, str):
        margins = [2 * before for before in _sizes("padding", padding, 0)]
    elif padding == "valid":
        margins = [0, 0]
    elif padding == "same" and strides == (1, 1):
        margins = [
            gap * (taps - 1) for gap, taps in zip(gaps, w.shape[2:], strict=True)
        ]
    else:
        raise ValueError("padding is a number, 'valid', or with a stride of 1 'same'")
    windows = [*map(_along, x.shape[-2:], w.shape[2:], strides, margins, gaps)]
    return _filtered(x, w, bias, windows, groups)


def _filtered(
    x: Tensor, w: Tensor, bias: Any, windows: list[_Windows], groups: int
) -> Tensor:
    *batch, channels, height, width = x.shape
    filters = groups, w.shape[0] // groups
    grouped = x.reshape(*batch, groups, channels // groups, height, width)
    bias = None if bias is None else _checked_bias(bias, w.shape[0]).reshape(filters)
    operands = grouped, w.reshape(*filters, *w.shape[1:]), bias, *_scalars(windows)
    made: Tensor = link.apply(ops.CONVOLVE_GROUPS_OP, operands, (), None)
    made = _with_channels_last(made, 2) if _has_channels_last(x) else made
    return made.reshape(*batch, w.shape[0], *made.shape[-2:])


def _pooled(
    x: Any,
    size: Pair,
    stride: Pair | None,
    padding: Pair,
    dilation: Pair,
    is_ceiled: bool,
) -> tuple[tuple[int, ...], list[_Windows]]:
    _check_rank("input", x, 3, 4)
    size, paddings = _sizes("kernel_size", size, 1), _sizes("padding", padding, 0)
    strides = (
        size if stride is None or stride in ((), []) else _sizes("stride", stride, 1)
    )
    if any(before > taps // 2 for before, taps in zip(paddings, size, strict=True)):
        raise ValueError(f"padding {padding} is over half of the kernel_size {size}")
    margins, gaps = [2 * before for before in paddings], _sizes("dilation", dilation, 1)
    return size, [
        *map(_along, x.shape[-2:], size, strides, margins, gaps, [is_ceiled] * 2)
    ]


def _along(
    length: int,
    taps: int,
    stride: int,
    margin: int,
    dilation: int,
    is_ceiled: bool = False,
) -> _Windows:
    """`margin` is the padding at both ends together. A ceiled last window may reach past that."""
    reach = dilation * (taps - 1) + 1
    count = (length + margin - reach + (stride - 1) * is_ceiled) // stride + 1
    if is_ceiled and (count - 1) * stride >= length + margin // 2:
        count -= 1
    if count < 1 or taps < 1:
        raise ValueError(
            f"a window of {reach} does not fit an axis of {length}, padded by {margin}"
        )
    return _Windows(count, stride, margin // 2, dilation)


def _scalars(windows: list[_Windows]) -> list[int]:
    return [number for pair in zip(*windows, strict=True) for number in pair]


def _sizes(name: str, given: Pair, least: int, count: int = 2) -> tuple[int, ...]:
    sizes = tuple(map(specialised, as_integers(given)))
    if len(sizes) not in (1, count) or min(sizes) < least:
        wanted = f"one number{' or two' * (count > 1)}, from {least} up"
        raise ValueError(f"{name} is {wanted}, not {given}")
    return sizes * (count // len(sizes))


def _check_rank(name: str, array: object, *ranks: int) -> None:
    if not isinstance(array, Tensor):
        raise TypeError(f"{name} must be an array, not {type(array).__name__}")
    if array.ndim not in ranks:
        wanted = " or ".join(map(str, ranks))
        raise ValueError(f"{name} needs {wanted} axes, and has shape {array.shape}")


def _check_groups(filters: int, groups: int) -> None:
    if groups < 1 or filters % groups:
        raise ValueError(
            f"the weight's first axis, of {filters}, cannot make {groups} groups"
        )


def _checked_bias(bias: Any, filters: int) -> Any:
    if not isinstance(bias, Tensor) or bias.shape != (filters,):
        found = (
            f"shape {bias.shape}" if isinstance(bias, Tensor) else type(bias).__name__
        )
        raise ValueError(f"bias must have shape ({filters},), not {found}")
    return bias


def _has_channels_last(x: Tensor) -> bool:
    channels, *others = (abs(hint(stride)) for stride in layout_of(x).strides[-3:])
    return hint(x.shape[-3]) > 1 and channels < others[1]


def _with_channels_last(x: Tensor, axes: int) -> Tensor:
    """The same values, with so many axes before the last two innermost in memory."""
    first = x.ndim - 2 - axes
    order = [*range(first), x.ndim - 2, x.ndim - 1, *range(first, x.ndim - 2)]
    return x.transpose(order).clone().transpose([*map(order.index, range(x.ndim))])
