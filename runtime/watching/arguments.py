"""The start and the end of a watched call: where its arguments are, and what it leaves behind."""

from collections.abc import Iterator
from typing import Any

from ..arrays import interop
from ..arrays.library import TENSORS, Library
from ..arrays.tensor import Tensor
from ..core import nesting
from . import purity
from .following import Args, Keywords
from .monitor import Monitor
from .stores import Converted, Outcome, Reference, Store, refill

Arguments = tuple[Args, Keywords]


class WatchedCall:
    """The function may see copies of the containers that it is given, with stand-ins in them."""

    def __init__(
        self, monitor: Monitor, function: object, seen: Arguments, real: Arguments
    ) -> None:
        self._monitor, self._guards = monitor, monitor.guards
        # By id: each copy that can be changed, its original, and its first items.
        self._copies: dict[int, tuple[object, object, dict[object, object]]] = {}
        self._referred: dict[int, tuple[object, Reference]] = {}
        self._guards.anchor(function)
        for number, value in enumerate(seen[0]):
            self._place(f"args[{number}]", value, real[0][number])
        for name, value in seen[1].items():
            self._place(f"kwargs[{name!r}]", value, real[1][name])

    def outcome(self, result: object, caller: Library) -> object:
        """What the trace is to return. A speculative one's stores are undone, to be made later."""
        monitor, stores = self._monitor, self._monitor.outside.stores
        tallies = monitor.outside.tallies()
        if monitor.tracer.is_speculative:
            logged = [store for store in stores.log if id(store.args[0]) not in tallies]
        else:
            logged = [*stores.of_traced_values()]
        made = tuple(
            [
                Store(
                    function,
                    self._portable(args, caller, True),
                    self._portable(dict(kwargs), caller, True),
                )
                for function, args, kwargs in (*logged, *self._changes_to_arguments())
            ]
        )
        self._is_plain = not made
        result = self._portable(result, caller, False)
        objects = tuple([value for value, _ in self._referred.values()])
        if not monitor.tracer.is_speculative:
            return (
                result if self._is_plain else Outcome(result, made, lambda *_: objects)
            )
        if monitor.operands.restore():
            monitor.tracer.cannot_replay(
                "it writes an outside array in a way that cannot be recorded"
            )
        stores.undo(tallies)
        return (
            result
            if self._is_plain
            else Outcome(result, made, self._guards.fetcher([*objects]))
        )

    def _place(self, path: str, seen: object, real: Any) -> None:
        monitor, guards = self._monitor, self._guards
        if isinstance(seen, Tensor):
            monitor.paths[id(seen)] = path
            monitor.operands.note_original(seen, real)
            return
        if purity.is_atom(seen) and not callable(seen) or interop.is_array(seen):
            return
        if seen is real or (items := nesting.children(seen)) is None:
            guards.offer(path, real)
            return
        if not isinstance(seen, tuple):
            guards.offer(path, real)
            monitor.paths[id(seen)] = path
            self._copies[id(seen)] = seen, real, dict(items)
        originals = nesting.children(real) or {}
        for key, item in items.items():
            is_item = isinstance(seen, purity.CONTAINERS)
            inner = (
                f"{path}[{guards.name(key)}]"
                if is_item
                else f"getattr({path}, {key!r})"
            )
            self._place(inner, item, originals[key])

    def _changes_to_arguments(self) -> Iterator[Store]:
        for seen, _, before in self._copies.values():
            after = nesting.children(seen) or {}
            if [*after] != [*before] or any(
                after[key] is not before[key] for key in after
            ):
                items = [*after.values()] if isinstance(seen, list) else dict(after)
                yield Store(refill, (seen, items), {})

    def _portable(self, value: Any, caller: Library, is_stored: bool) -> Any:
        """The value in terms that hold for a later call."""
        monitor = self._monitor
        value = monitor.operands.outside_original(value)
        if id(value) in self._copies:
            return self._reference(self._copies[id(value)][1])
        if value in self._guards and not (
            purity.is_atom(value) and not callable(value)
        ):
            return self._reference(value)
        if isinstance(value, Tensor) and id(value) not in monitor.paths:
            library, is_scalar = interop.origin_of(value), interop.is_scalar(value)
            is_apart = (
                is_stored or monitor.operands.sources(value) and library is not TENSORS
            )
            if is_apart and (library is not caller or is_scalar):
                self._is_plain = False
                return Converted(value, library, is_scalar)
        if nesting.children(value) is not None:
            return nesting.map_children(
                value, lambda it: self._portable(it, caller, is_stored)
            )
        if not (purity.is_atom(value) or interop.is_array(value)):
            verb = "stores" if is_stored else "returns"
            monitor.tracer.cannot_replay(
                f"it {verb} a {type(value).__name__} of its own making"
            )
        return value

    def _reference(self, value: object) -> Reference:
        self._is_plain = False
        made = Reference(len(self._referred))
        return self._referred.setdefault(id(value), (value, made))[1]
