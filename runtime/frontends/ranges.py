"""Arrays that follow from their elements' positions. Fused, they take no memory."""

import math
import operator
from typing import Any

from lanefuse.generated import functions
from lanefuse.generated.link import NUMBER_TYPES, Number

from ..arrays.entry_points import entry_point
from ..arrays.tensor import Tensor
from ..backends import devices
from ..core import promotion
from ..core.dtypes import as_dtype, complex64, float32, float64, int32, int64
from ..core.errors import error_context
from ..core.layout import Layout, as_shape, ceil_divide
from ..core.promotion import as_number
from ..core.symbols import as_index
from ..tracing.fuse import FusedBuiltin
from ..tracing.recorder import recording
from . import creation
from .builtins import fused
from .viewing import broadcast_to

__all__ = ["arange", "eye", "linspace", "meshgrid", "tril", "triu"]


@entry_point
def arange(
    start: Number,
    stop: Number | None = None,
    step: Number = 1,
    dtype: object = None,
    device: str | None = None,
) -> Tensor:
    """Evenly spaced numbers from start, or 0, to before stop: int64 or float32 by default."""
    bounds = (0, start, step) if stop is None else (start, stop, step)
    numbers = [as_number(bound) for bound in bounds if isinstance(bound, NUMBER_TYPES)]
    reals = [number for number in numbers if not isinstance(number, complex)]
    if len(reals) < len(bounds):
        raise TypeError(f"arange: start, stop and step must be numbers, not {bounds}")
    first, end, stride = reals
    is_whole = all(isinstance(number, int) for number in reals)
    if not stride or not (is_whole or all(map(math.isfinite, reals))):
        raise ValueError(f"arange: cannot count from {first} to {end} by {stride}")
    dtype = (int64 if is_whole else float32) if dtype is None else dtype
    span = end - first
    count = ceil_divide(span, stride) if is_whole else math.ceil(span / stride)  # type: ignore[arg-type]
    name, device = as_dtype(dtype).name, devices.resolve(device)
    return _arange(first, stride, max(as_index(count), 0), name, device)


@fused
def linspace(
    start: Any,
    stop: Any,
    num: int,
    *,
    dtype: object = None,
    device: str | None = None,
    endpoint: bool = True,
) -> Tensor:
    """So many evenly spaced numbers from start to stop, float32 or complex64 by default."""
    (count,), device = as_shape(num), devices.resolve(device)
    is_complex = complex in map(type, map(as_number, (start, stop)))
    wanted = as_dtype(dtype or (complex64 if is_complex else float32))
    has_float64 = float64 in devices.dialect_for(device).dtypes
    steps = _arange(0, 1, count, "float64" if has_float64 else "float32", device)
    last = max(count - endpoint, 1)
    # From the nearer end, which keeps both exact. Their difference could overflow.
    step = stop / last - start / last
    is_early, upward = steps + steps <= last, start + steps * step
    numbers = functions.where(is_early, upward, stop - (last - steps) * step)
    numbers = functions.where(steps == last, stop, numbers)
    return creation.asarray(functions.where(steps == 0, start, numbers), wanted)


@fused
def eye(
    n_rows: int,
    n_cols: int | None = None,
    *,
    k: int = 0,
    dtype: object = None,
    device: str | None = None,
) -> Tensor:
    """Ones on the diagonal that is k above the main one, and zeros elsewhere."""
    rows, columns = as_shape((n_rows, n_rows if n_cols is None else n_cols))
    diagonals = _diagonals(rows, columns, devices.resolve(device))
    return creation.asarray(diagonals == operator.index(k), dtype or float32)


@fused
def tril(x: Any, *, k: int = 0) -> Any:
    """x with zeros above the diagonal that is k above the main one."""
    return functions.where(_diagonals_of(x) <= k, x, False)


@fused
def triu(x: Any, *, k: int = 0) -> Any:
    """x with zeros below the diagonal that is k above the main one."""
    return functions.where(_diagonals_of(x) >= k, x, False)


@fused
def meshgrid(*arrays: Any, indexing: str = "xy") -> tuple[Any, ...]:
    """Each vector repeated over a grid with an axis for each. "xy" swaps the first two."""
    if indexing not in ("xy", "ij"):
        raise ValueError(f"indexing must be 'xy' or 'ij', not {indexing!r}")
    axes = [*range(len(arrays))]
    if indexing == "xy":
        axes[:2] = axes[1::-1]
    shape = [arrays[axis].size for axis in axes]
    lines = (
        vector.reshape([vector.size if axis == at else 1 for axis in axes])
        for at, vector in enumerate(arrays)
    )
    return tuple(broadcast_to(line, shape).clone() for line in lines)


def _diagonals_of(x: Tensor) -> Tensor:
    if x.ndim < 2:
        raise ValueError(f"shape {x.shape} has no matrices")
    return _diagonals(x.shape[-2], x.shape[-1], x.device)


def _diagonals(rows: int, columns: int, device: str) -> Tensor:
    """Each element's column less its row."""
    counter = int32 if rows + columns < 2**31 else int64
    return recording().ramp(0, Layout((rows, columns), (-1, 1), counter, device))


def _as_int64(number: float) -> int:
    """Wraps a whole number round into int64. A symbol stays one."""
    whole = number if isinstance(number, int) else int(number)
    return whole if abs(whole) < 2**63 else (whole + 2**63) % 2**64 - 2**63


@FusedBuiltin
def _arange(start: float, step: float, count: int, name: str, device: str) -> Tensor:
    dtype, last = as_dtype(name), start + max(count - 1, 0) * step
    reach = max(abs(start), abs(last))
    if start % 1 or step % 1 or dtype.category == "float" and reach >= 2**62:
        if dtype.category != "float":
            raise TypeError(f"arange: {dtype} cannot count from {start} by {step}")
        steps = _arange(0, 1, count, dtype.lane.name, device)
        return creation.asarray(steps * step + start, dtype)
    with error_context("arange"):
        for end in (start, last) if count else ():
            promotion.fit_number(end, dtype)
    # Some GPUs have no int64.
    counter = int64 if dtype is int64 or reach >= 2**31 else int32
    layout = Layout((count,), (_as_int64(step),), counter, device)
    numbers = recording().ramp(_as_int64(start), layout)
    return creation.asarray(numbers, dtype)
