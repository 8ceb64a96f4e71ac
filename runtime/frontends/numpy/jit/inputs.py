"""What a trace reads, as stand-ins. A number or a size is a symbol once it is seen to change."""

import threading
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ....arrays import interop
from ....arrays.foreign import NUMPY
from ....arrays.tensor import Tensor, layout_of
from ....core.layout import Layout
from ....core.overlap import overlaps_itself
from ....core.symbols import ShapeEnv, Symbol, is_variable, steps_to
from ....core.system import PrivatePages
from ....watching.outside import Outside
from . import costs
from .operations import SCALARS, ArrayRecorder, Declined, check, check_filled

# The second stands between a view from `as_strided` and its array.
_VIEWS = np.ndarray, type(np.lib.stride_tricks.as_strided(np.empty(0)).base)
_PRIVATE = bytes, bytearray, PrivatePages


@dataclass
class History:
    """What the earlier traces from one statement found."""

    # The statements that a trace is to end ahead of.
    stops: set[int] = field(default_factory=set)
    # By where it was read, a number or an array's axes as first seen, and the parts that have differed.
    firsts: dict[str, tuple[object, ...]] = field(default_factory=dict)
    changes: dict[str, set[int]] = field(default_factory=dict)
    may_specialise: bool = False  # whether a trace for each value of a number would pay
    needs_positions: bool = False  # whether what a mask selects must be moved together
    has_started_over: bool = False  # whether a replay has met a bad index

    def changing(self, place: str, parts: tuple[object, ...]) -> set[int]:
        first = self.firsts.setdefault(place, parts)
        changes = self.changes.setdefault(place, set())
        if len(first) == len(parts):
            changes.update(at for at, part in enumerate(parts) if part != first[at])
        else:
            self.firsts[place] = parts
        return changes


class _Env(ShapeEnv):
    def __init__(self) -> None:
        super().__init__([])
        self.changing: set[int] = set()  # the variables that are not to be specialised

    def specialise(self, symbol: Symbol) -> None:
        if any(step.number in self.changing for step in steps_to(symbol)):
            raise Declined("it needs the value of a number that changes")
        super().specialise(symbol)


def _refuse_beside_threads() -> None:
    if threading.active_count() > 1:
        raise Declined("another thread might see what it stores while it is traced")


class Inputs(Outside):
    """Each *place* is an expression of the reader's, which hands its value to native code."""

    def __init__(self, trace: ArrayRecorder, history: History) -> None:
        super().__init__(None, True)
        self.stores.will_change, self.env = _refuse_beside_threads, _Env()
        self._trace, self._history = trace, history
        self._varying: dict[str, object] = {}
        # By slot: the arrays and scalars that vary, and then the other arrays.
        self._layouts: list[dict[int, Layout]] = [{}, {}]
        self.found: dict[str, Tensor] = {}  # the positions in masks, by place
        self.foreign_owners: set[int] = set()  # of memory that is not NumPy's

    def layouts(self) -> dict[int, Layout]:
        """By slot, in the order in which native code reads them."""
        return self._layouts[0] | self._layouts[1]

    def read(self, expression: str, value: Any, may_vary: bool = True) -> Any:
        seen = self.number(expression, value) if may_vary else value
        return super().read(expression, value) if seen is value else seen

    def guard_items(self, container: Any) -> None:
        if container in self.guards and len(container) > costs.MAX_ITEMS:
            raise Declined(f"it goes through a long {type(container).__name__}")
        super().guard_items(container)

    def number(
        self, place: str, value: Any, may_change: bool = False, changes: bool = False
    ) -> Any:
        """A symbol or a tensor for a number that has changed or is likely to. Any other value is itself."""
        if not (is_variable(value) or type(value) in SCALARS):
            return value
        if place not in self._varying:
            changes |= bool(self._history.changing(place, (repr(value),)))
            if not (may_change or changes):
                return value
            self.guards.numbers[place] = value
            self._varying[place] = self._variable(value, changes)
        return self._varying[place]

    def positions(self, place: str, mask: Any) -> Tensor:
        """Has the reader find where a mask is true, so that a kernel's sizes are known."""
        found = f"{self.guards.constant(_positions)}({place})"
        if found not in self.found:
            positions = _positions(mask)
            runs = 1 + np.count_nonzero(np.diff(positions) > 1)
            if positions.size >= runs * costs.LONG_RUN:
                raise Declined("NumPy copies a mask's long runs as quickly")
            self._history.changes[found] = {0}
            self.found[found] = self.array(found, positions)
            self._trace.gain -= costs.FROM_PYTHON
        return self.found[found]

    def array(self, place: str, array: Any) -> Tensor:
        check(array)
        trace, layout = self._trace, layout_of(NUMPY.as_tensor(array))
        axes: list[Any] = [
            part for axis in zip(*layout[:2], strict=True) for part in axis
        ]
        if changes := self._history.changing(place, tuple(axes)):
            for at, part in enumerate(axes):
                symbol = self.env.variable(part)
                axes[at] = symbol if at in changes else int(symbol)
            layout = layout._replace(shape=tuple(axes[::2]), strides=tuple(axes[1::2]))
        check_filled(layout.shape)
        (self.guards.numbers if changes else self.guards.arrays)[place] = array
        made = self._parameter(layout, bool(changes))
        if not array.flags.writeable or overlaps_itself(layout):
            trace.read_only.add(id(made))
        if (owner := _foreign_owner(array)) is not None:
            self.foreign_owners.add(id(owner))
        return made

    def _variable(self, value: Any, changes: bool) -> Any:
        if type(value) not in SCALARS:
            symbol: Any = self.env.variable(value)
            if changes and not self._history.may_specialise:
                self.env.changing.add(symbol.number)
            return symbol
        layout = layout_of(NUMPY.as_tensor(np.asarray(value)))
        made = self._parameter(layout, varies=True, is_scalar=True)
        if isinstance(value, np.integer):
            self._trace.integers[id(made)] = self._variable(int(value), changes)
        return made

    def _parameter(
        self, layout: Layout, varies: bool, is_scalar: bool = False
    ) -> Tensor:
        trace = self._trace
        made = interop.with_origin(trace.parameter(layout, NUMPY), NUMPY, is_scalar)
        self._layouts[not varies][trace.slot_of(made)] = layout
        trace.inputs.add(trace.hold(made))
        return made


def _positions(mask: Any) -> Any:
    is_mask = type(mask) is np.ndarray and mask.dtype == np.bool_
    return mask.ravel().nonzero()[0] if is_mask else None


def _foreign_owner(array: Any) -> object:
    """What owns an array's memory if NumPy does not, such as a mapped file or a C library."""
    owner = array
    while issubclass(type(owner), _VIEWS):
        if (base := owner.base) is None:
            return None if owner.flags.owndata else owner
        owner = base
    return None if type(owner) in _PRIVATE else owner
