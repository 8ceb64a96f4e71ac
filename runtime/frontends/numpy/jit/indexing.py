"""Views and gathers."""

import operator
from functools import partial
from types import EllipsisType, NoneType
from typing import Any

import numpy as np

from ....arrays import interop
from ....arrays.tensor import Tensor, parts_of
from ....backends.devices import CPU
from ....core.layout import Shape
from ... import creation
from ..translations import TABLE, Rule
from . import costs
from .operations import ArrayRecorder, Declined, Unsized, dtype_of, is_array

GETTERS = {name: operator.attrgetter(name) for name in ("T", "mT", "real", "imag")}

_BASIC = {NoneType, EllipsisType, int, slice}
_WHOLE = slice(None)
_GATHER = Rule(operator.getitem, operator.getitem, "copy")


def as_key(trace: ArrayRecorder, key: Any) -> tuple[Any, ...]:
    """An index as a tuple, with a symbol in place of each of NumPy's integers that has one."""
    return _plain(trace, key if type(key) is tuple else (key,))  # type: ignore[no-any-return]


def _plain(trace: ArrayRecorder, item: Any) -> Any:
    if type(item) is tuple:
        return tuple(_plain(trace, part) for part in item)
    if type(item) is slice:
        return slice(*_plain(trace, (item.start, item.stop, item.step)))
    if isinstance(item, np.integer):
        return int(item)
    return trace.integers.get(id(item), item)


def is_basic(key: tuple[Any, ...]) -> bool:
    """Whether a key selects a view, or one element."""
    return all(item.__class__ in _BASIC for item in key)


def get_items(trace: ArrayRecorder, owner: Any, key: Any, /) -> Any:
    key = as_key(trace, key)
    if not is_array(owner):
        raise Declined(f"it indexes a {type(owner).__name__} by an array")
    if is_basic(key):
        return trace.view_of(owner, owner[key])
    owner, key = as_lookup(trace, owner, key)
    made = trace.record(_GATHER, owner, key)
    if note_indices(trace, owner, key):
        trace.keep(made)
    return made


def as_lookup(
    trace: ArrayRecorder, owner: Tensor, key: tuple[Any, ...]
) -> tuple[Tensor, tuple[Any, ...]]:
    """A view, and a key of whole axes and arrays of integers, which take the place of a list or a mask."""
    key = tuple(trace.record(TABLE[np.array], x) if type(x) is list else x for x in key)
    arrays = [item for item in key if type(item) is Tensor]
    if not all(type(x) is Tensor or type(x) is slice and x == _WHOLE for x in key):
        owner, key = _sliced(trace, owner, key)
    if len(arrays) == 1 and dtype_of(arrays[0]) == np.bool_:
        axis = [*map(type, key)].index(Tensor)
        found = _nonzero(trace, arrays[0], owner.shape[axis:])
        return owner, (*key[:axis], *found, *key[axis + 1 :])
    if not all(x.kind in "iu" and x != np.uint64 for x in map(dtype_of, arrays)):
        raise Declined("its indices are not all integers that fit in int64")
    if not any(array.ndim for array in arrays) and len(arrays) != owner.ndim:
        raise Declined("the place of its view depends on an array's values")
    return owner, key


def _sliced(
    trace: ArrayRecorder, owner: Tensor, key: tuple[Any, ...]
) -> tuple[Tensor, tuple[Any, ...]]:
    """The view that a key's numbers and slices select, and the key to its arrays' elements in that."""
    arrays = [x for x in key if type(x) is Tensor]
    basic = tuple(_WHOLE if type(x) is Tensor else x for x in key)
    takes_several = any(x.ndim != 1 and dtype_of(x) == np.bool_ for x in arrays)
    if takes_several or not (arrays and is_basic(basic)):
        raise Declined("its index mixes a mask or an object with numbers or slices")
    # NumPy counts numbers among the arrays, and moves their axes if anything parts them.
    places = [at for at, x in enumerate(key) if x.__class__ in (Tensor, int)]
    first, last = places[0], places[-1]
    if last - first >= len(places):
        raise Declined("its index has a slice between arrays or numbers")
    view = trace.view_of(owner, owner[basic])
    has_ellipsis = any(x is ... for x in key[:first])
    before = view.ndim - len(arrays) - len(key[last + 1 :]) if has_ellipsis else first
    return view, (*[_WHOLE] * before, *arrays)


def note_indices(trace: ArrayRecorder, owner: Tensor, key: tuple[Any, ...]) -> bool:
    """Notes the arrays in a key that may be out of range, and tells whether there are any."""
    before = len(trace.lookups)
    for axis, item in enumerate(key):
        if type(item) is Tensor and id(item) not in trace.in_range:
            trace.note_lookup(item, owner.shape[axis])
    return len(trace.lookups) > before


def check_mask(mask: Tensor, shape: Shape) -> None:
    if not mask.ndim or mask.shape != shape[: mask.ndim]:
        raise Declined("its mask is not of the array's shape")


def _nonzero(trace: ArrayRecorder, mask: Tensor, shape: Shape) -> list[Tensor]:
    """For each of a mask's axes, the positions at which it is true."""
    check_mask(mask, shape)
    if (flat := trace.positions_in(mask)) is None:
        raise Unsized
    found = [flat]
    for size in mask.shape[:0:-1]:
        found[:1] = found[0] // size, found[0] % size
    trace.in_range.update(map(trace.hold, found))
    trace.gain += costs.of_masking(mask.size)
    return found


def expect_false(trace: ArrayRecorder, condition: Tensor) -> None:
    """Has a replay start over as written if a bool is true, by making that a bad index."""
    index = condition.astype(np.int64)[None]
    trace.note_lookup(index, 1)
    trace.keep(creation.zeros(1, np.int8, CPU)[index])


def view(rule: Rule, trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Any:
    if not is_array(base := args[0]):
        raise Declined
    if any(map(is_array, (*args[1:], *kwargs.values()))):
        raise Declined("it is given a second array")
    if rule.category == "reshape" and kwargs:
        raise Declined(f"{min(kwargs)}= is not fused")
    made = rule.on_tensors(base, *_plain(trace, args[1:]), **kwargs)
    if not made.ndim or not base.ndim:
        raise Declined("it gives no view of several elements")
    made = made[...]  # which is another object, as NumPy's is
    if parts_of(made)[0] is not parts_of(base)[0]:
        return trace.laid_out(made, [*range(made.ndim)])
    if rule.function is np.broadcast_to:
        trace.read_only.add(trace.hold(made))
    return trace.view_of(base, made)


def squeeze(rule: Rule, trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Any:
    made = view(rule, trace, *args, **kwargs)
    return args[0] if made.ndim == args[0].ndim else made


def part(rule: Rule, trace: ArrayRecorder, x: Any, /) -> Any:
    """Records a view of an array's real or imaginary parts."""
    if dtype_of(x).kind != "c":
        if rule.function in (np.imag, GETTERS["imag"]):
            raise Declined("a real array has no imaginary parts to view")
        return x
    return trace.record(rule, x) if interop.is_scalar(x) else view(rule, trace, x)


ATTRIBUTES = {
    getter: partial(view if name.endswith("T") else part, Rule(getter, getter, "view"))
    for name, getter in GETTERS.items()
}
