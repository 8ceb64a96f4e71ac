"""Lets a differentiated function fill an array that it made with `np.zeros` or its kin.

The array stays NumPy's until something with a gradient is written to it. From then on a tensor
takes its place in every operation. The array itself holds NaNs meanwhile, so that code which is
not followed cannot read a plausible value from it.
"""

import operator
import weakref
from typing import Any

import numpy as np

from ..arrays import interop
from ..arrays.foreign import NUMPY, root_of
from ..arrays.tensor import Tensor, is_traced, layout_of, relaid
from ..core import nesting
from . import purity
from .following import Args, Keywords
from .rewriting import BINARY
from .speculation import Tracer
from .stores import Stores

MAKERS = purity.ids(
    np.empty, np.zeros, np.ones, np.full, np.eye, np.identity, np.array,
    np.empty_like, np.zeros_like, np.ones_like, np.full_like,
)  # fmt: skip
_WRITERS = purity.ids(
    operator.setitem,
    np.copyto,
    *(getattr(operator, f"__i{name}__") for name in BINARY.values()),
)


class Filling:
    def __init__(self, tracer: Tracer, stores: Stores) -> None:
        self._tracer, self._stores = tracer, stores
        # Both are by an array's id.
        self._made: weakref.WeakValueDictionary[int, Any] = (
            weakref.WeakValueDictionary()
        )
        self._tensors: dict[int, tuple[weakref.ref[Any], Tensor]] = {}

    def note(self, array: Any, *given: object) -> Any:
        """Notes what one of the `MAKERS` gave for these arguments."""
        is_new = type(array) is np.ndarray and all(array is not x for x in given)
        if is_new and array.flags.owndata and array.flags.c_contiguous:
            self._made[id(array)] = array
        return array

    def before(self, function: object, args: Args, kwargs: Keywords) -> None:
        """Replaces an array that this call is about to write a gradient into."""
        is_at = getattr(function, "__name__", "") == "at" and purity.dispatches(
            function
        )
        target = (
            args[0]
            if args and (is_at or id(function) in _WRITERS)
            else kwargs.get("out")
        )
        if type(target) is not np.ndarray or target.dtype.kind != "f":
            return
        if (
            self._made.get(id(root := root_of(target))) is not root
            or self.current(root) is not root
        ):
            return
        stored = nesting.leaves([store.args[1:] for store in self._stores.log])
        if any(type(x) is np.ndarray and root_of(x) is root for x in stored):
            return  # it will outlive the call, as an outside array does
        values: Any = filter(is_traced, nesting.leaves((args, kwargs)))
        if any(map(self._tracer.needs_gradient, values)):
            made = interop.with_origin(interop.as_tensor(root.copy()), NUMPY).clone()
            self._tensors[id(root)] = weakref.ref(root), made
            root.fill(np.nan)

    def current(self, value: Any) -> Any:
        """The value, with a tensor in place of each array that has been replaced."""
        if not self._tensors:
            return value
        if type(value) in (tuple, list, dict):
            return nesting.map_children(value, self.current)
        if type(value) is not np.ndarray:
            return value
        reference, tensor = self._tensors.get(id(root := root_of(value)), (None, None))
        if not (reference and reference() is root) or tensor is None:
            return value
        if value is root:
            return tensor
        offset = value.ctypes.data - root.ctypes.data
        return relaid(tensor, layout_of(NUMPY.as_tensor(value)), offset)
