"""The seam by which ops and tensors reach the layers above, which they cannot import."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

import ml_dtypes
import numpy as np

from .model import Block, Op

Number = complex | np.number[Any] | np.bool_
Axes = int | tuple[int, ...] | None
Flag = bool
NUMBER_TYPES = (float, int, np.integer, np.floating, np.bool_, complex, np.complexfloating, ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e5m2)


class Array(Protocol):
    """A Tensor, or another library's array."""

    @property
    def shape(self) -> tuple[int, ...]: ...


A = TypeVar("A", bound=Array)
# The result is of the arrays' own kind.
Operands = tuple[A | Array | Number | None, ...]


class Apply(Protocol):
    def __call__(self, op: Op, operands: Operands[A], attrs: tuple[object, ...], into: A | None, /) -> A: ...


class Along(Protocol):
    def __call__(self, op: Op, operands: Operands[A], attrs: tuple[object, ...], axis: Axes, keepdims: bool = False, dtype: object = None) -> A: ...


# From another library's function, and its arguments, to its result.
Translate = Callable[[Callable[..., object], tuple[object, ...], dict[str, object]], object]

# The same call as it would be recorded, to be run under torch's autograd.
Recorded = Callable[[tuple[tuple[object, ...], dict[str, object]]], object]


class Tracked(Protocol):
    def __call__(self, /, *args: object, **kwargs: object) -> object: ...


# `import lanefuse` assigns these.
apply: Apply
along: Along
block_type: Callable[[Block], Any]
get_items: Callable[[Any, tuple[object, ...]], Any]
set_items: Callable[[Any, tuple[object, ...], object], None]
export: Callable[..., list[Any]]
call_numpy: Translate
call_torch: Translate
torch_attribute: Callable[[Any, str], Any]
is_pure_torch: Callable[[object], bool]
under_dynamo: Translate
tracked: Callable[[Recorded, Callable[..., object] | None], Tracked]
add_package: Callable[[str], None]
