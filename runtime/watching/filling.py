"""Lets a differentiated function fill an array that it made, as with `np.zeros`.

The array stays NumPy's until a traced value is written to it. From then on a tensor takes its
place in every operation. That is done only if nothing unseen may still refer to its memory.
"""

import operator
import weakref
from collections import deque
from functools import partial
from typing import Any

import numpy as np

from ..arrays import interop
from ..arrays.foreign import NUMPY, root_of
from ..arrays.tensor import Tensor, is_traced, layout_of, relaid
from ..core import nesting
from . import purity
from .following import Args, Function, Keywords, Thunk
from .outside import Outside
from .rewriting import BINARY
from .speculation import Tracer

_WRITERS = purity.ids(
    operator.setitem,
    np.copyto,
    np.fill_diagonal,
    np.ndarray.fill,
    *(getattr(operator, f"__i{name}__") for name in BINARY.values()),
)
# These keep no array that they are given, unless they return it.
_MAKERS = "numpy.", "lanefuse."
_TRUSTED = *_MAKERS, "_operator.", "builtins."


class Filling:
    def __init__(self, tracer: Tracer, outside: Outside) -> None:
        self._tracer, self._outside = tracer, outside
        # Both are by an array's id.
        self._made = weakref.WeakValueDictionary[int, Any]()
        self._tensors: dict[int, tuple[weakref.ref[Any], Tensor]] = {}

    def is_fillable(self, value: object) -> bool:
        return type(value) is np.ndarray and id(root_of(value)) in self._made

    def forget(self, value: Any) -> None:
        """Leaves an array NumPy's for good."""
        if self.is_fillable(value):
            del self._made[id(root_of(value))]

    def watched(self, function: Function, given: object, work: Thunk) -> Thunk:
        """A library's call, which notes the new arrays and forgets those that may be kept."""
        arrays = [x for x in nesting.leaves(given) if type(x) is np.ndarray]
        title = purity.title_of(function)
        if title.startswith(_MAKERS) or arrays and title.startswith(_TRUSTED):
            return partial(self._call, arrays, work)
        for array in arrays:
            self.forget(array)
        # It may look at its caller's frame, as `super` does, so none can come between.
        return work

    def _call(self, arrays: list[Any], work: Thunk) -> object:
        if not all(map(_is_plain, nesting.leaves(made := work()))):
            for array in arrays:
                self.forget(array)
        elif type(made) is np.ndarray and made.base is None and made.dtype.kind == "f":
            is_given = any(made is x or x.dtype.hasobject for x in arrays)
            if not is_given and made not in self._outside.guards:
                self._made[id(made)] = made
        return made

    def before(self, function: object, args: Args, kwargs: Keywords) -> None:
        """Replaces an array that this call is about to write a traced value into."""
        target = _target_of(function, args, kwargs)
        if not self.is_fillable(target) or self.current(target) is not target:
            return
        values = nesting.leaves(self.current((args, dict(kwargs))))
        stored = nesting.leaves([store.args[1:] for store in self._outside.stores.log])
        root = root_of(target)
        # One that was stored will outlive the call, as an outside array does.
        is_stored = any(type(x) is np.ndarray and root_of(x) is root for x in stored)
        if is_stored or not any(map(is_traced, values)):
            return
        flat = interop.as_tensor(root.flatten("K"))
        memory = interop.with_origin(flat, NUMPY).clone()
        self._tensors[id(root)] = weakref.ref(root), relaid(memory, _layout(root))
        # Should anything still read it, that must not be given a plausible value.
        self._tracer.before_access([root], may_write=True)
        root.fill(np.nan)

    def current(self, value: Any) -> Any:
        """The value, with a tensor in place of each array that has been replaced."""
        if not self._tensors:
            return value
        if isinstance(value, tuple | list | dict):
            return nesting.map_children(value, self.current)
        if isinstance(value, deque):
            items = [*value]
            mapped = self.current(items)
            return value if mapped is items else deque(mapped, value.maxlen)
        if type(value) is not np.ndarray:
            return value
        known = self._tensors.get(id(root := root_of(value)))
        if not known or known[0]() is not root:
            return value
        offset = value.ctypes.data - root.ctypes.data
        return known[1] if value is root else relaid(known[1], _layout(value), offset)


def _target_of(function: Any, args: Args, kwargs: Keywords) -> Any:
    is_at = getattr(function, "__name__", "") == "at" and purity.dispatches(function)
    if args and (is_at or id(function) in _WRITERS):
        return args[0]
    outs: Any = args[function.nin :] if type(function) is np.ufunc else ()
    outs = outs or kwargs.get("out")
    return outs[0] if type(outs) is tuple and outs else outs


def _is_plain(value: object) -> bool:
    """Whether a value refers to no array's memory, or to that of an array that can be found from it."""
    if type(value) is np.ndarray:
        return root_of(value).base is None and not value.dtype.hasobject
    return isinstance(value, Tensor) or purity.is_atom(value)


def _layout(array: Any) -> Any:
    return layout_of(NUMPY.as_tensor(array))
