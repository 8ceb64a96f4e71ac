"""What a trace leaves behind, in variables and in outside objects, as values that a script can make."""

from collections.abc import Callable
from types import BuiltinFunctionType, MethodType
from typing import Any, NamedTuple

from ....arrays import interop
from ....arrays.tensor import Tensor, is_traced, parts_of
from ....core.layout import Layout
from ....core.symbols import Symbol
from ....watching import purity
from ....watching.monitor import Monitor, is_only_its_dict
from ....watching.stores import Reference, Store
from .frames import DROPPED
from .operations import ArrayRecorder, Declined, Unsized


class Array(NamedTuple):
    slot: int
    offset: int
    layout: Layout
    # The slot's own object, a view of that, a view that cannot be written, or one element.
    form: str


class Constant:
    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value


class Call(NamedTuple):
    function: Callable[..., object] | None  # or else it makes a tuple
    operands: tuple[Any, ...]


Value = Array | Reference | Constant | Call | Symbol


class Effects(NamedTuple):
    stores: tuple[Call, ...]
    assignments: tuple[tuple[int, Value], ...]  # each to a cell
    arrays: tuple[Array, ...]  # those that own their slots
    end: int  # the statement that comes next
    # If so, that ends a loop's body, and the next step follows at once.
    repeats: bool
    counter: tuple[int, int] | None  # the cells of that loop's iterator and its item


class Ending:
    """Restates the objects that outlive a trace as values, and notes what those need."""

    def __init__(self, trace: ArrayRecorder, monitor: Monitor) -> None:
        self._trace, self._monitor = trace, monitor
        self._made: dict[int, tuple[object, Value]] = {}  # by id
        self.owned: tuple[Array, ...] = ()
        self.slots: set[int] = set()
        self.places: list[str] = []

    def store(self, store: Store) -> Call:
        if store.kwargs:
            raise Declined("it sorts an outside list")
        return self._call(store.function, *store.args)

    def value(self, value: Any) -> Value:
        """One object becomes one value, wherever it is met."""
        value = self._monitor.operands.outside_original(value)
        if id(value) not in self._made:
            self._made[id(value)] = value, self._new_value(value)
        return self._made[id(value)][1]

    def _new_value(self, value: Any) -> Value:
        guards = self._monitor.guards
        kind: Any = type(value)
        if kind is Symbol:
            return value  # type: ignore[no-any-return]
        if kind is Tensor and is_traced(value):
            return self._array(value)
        if value in guards:
            self.places.append(guards.name(value))
            return Reference(len(self.places) + 1)
        if kind is slice:
            return self._call(slice, value.start, value.stop, value.step)
        if value is DROPPED or purity.is_atom(value):
            return Constant(value)
        if kind is tuple:
            return self._call(None, *value)
        if kind is list or kind is dict:
            return self._call(kind, tuple(value.items() if kind is dict else value))
        if kind is BuiltinFunctionType:
            return self._call(getattr, value.__self__, value.__name__)
        if kind is MethodType:
            return self._call(kind, value.__func__, value.__self__)
        is_named_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
        if is_named_tuple and not hasattr(value, "__dict__"):
            return self._call(tuple.__new__, kind, tuple(value))
        if kind.__new__ is object.__new__ and is_only_its_dict(kind):
            return self._call(_instance, kind, dict(vars(value)))
        raise Declined(f"it keeps a {kind.__name__} of its own making")

    def _call(self, function: Callable[..., object] | None, *operands: object) -> Call:
        return Call(function, tuple(map(self.value, operands)))

    def _array(self, tensor: Tensor) -> Array:
        trace, (_, layout, offset) = self._trace, parts_of(tensor)
        if masked := trace.masked.get(id(tensor)):
            trace.position = masked.position
            raise Unsized
        self.slots.add(slot := trace.slot_of(tensor))
        if slot in trace.zeros:
            trace.position = trace.zeros[slot]
            raise Declined("NumPy's zeros take no memory until they are used")
        if id(tensor) in trace.inputs:
            return Array(slot, offset, layout, "whole")
        if interop.is_scalar(tensor):
            return Array(slot, offset, layout, "scalar")
        if id(tensor) not in trace.owners:
            is_read_only = id(tensor) in trace.read_only
            return Array(slot, offset, layout, "read-only" if is_read_only else "view")
        self.owned += (made := Array(slot, offset, layout, "whole"),)
        return made


def _instance(kind: type, members: dict[str, object]) -> object:
    made: object = object.__new__(kind)
    made.__dict__.update(members)
    return made
