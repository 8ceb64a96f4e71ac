"""The start and the end of a watched call: where its arguments are, and what it leaves behind."""

import operator
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ..arrays import interop
from ..arrays.library import TENSORS, Library
from ..arrays.tensor import Tensor
from ..core import nesting
from ..core.symbols import hint, specialised
from . import purity
from .following import Arguments
from .monitor import Monitor
from .operands import UNRECORDED_WRITE
from .stores import (
    INDEXED,
    Converted,
    Outcome,
    Reference,
    Store,
    is_stand_in,
    item_stores,
    members_of,
    refill,
)


class _Copy(NamedTuple):
    """A copy of a container among the arguments, with stand-ins in place of its arrays."""

    seen: object
    real: object
    path: str
    first_items: dict[object, object]


class WatchedCall:
    """Tells the monitor where a call's arguments are, and collects the call's effects."""

    def __init__(
        self, monitor: Monitor, function: object, seen: Arguments, real: Arguments
    ) -> None:
        self._monitor, self._guards = monitor, monitor.guards
        # Each of these is keyed on the id of what the function sees.
        self._copies: dict[int, _Copy] = {}
        self._references: dict[int, tuple[object, Reference]] = {}
        self._rebuilt: dict[int, tuple[object, object]] = {}
        self._patched: set[int] = set()
        self._converts = False
        self._guards.anchor(function)
        pairs = enumerate(zip(seen[0], real[0], strict=True))
        args = tuple([self._placed(f"args[{at}]", *pair) for at, pair in pairs])
        kwargs = {
            name: self._placed(f"kwargs[{name!r}]", value, real[1][name])
            for name, value in seen[1].items()
        }
        self.arguments: Arguments = args, kwargs  # what the function is to be given

    def outcome(
        self, result: object, caller: Library, error: BaseException | None = None
    ) -> object:
        """What the trace is to return. A speculative one's stores are undone, to be made later."""
        monitor, stores = self._monitor, self._monitor.outside.stores
        is_speculative = monitor.tracer.is_speculative
        tallies = monitor.outside.tallies()
        if is_speculative:
            tallied = {*map(id, tallies)}
            made = [store for store in stores.log if id(store) not in tallied]
        else:
            made = self._patches(stores.results())
        for change in self._changes_to_arguments():
            if not is_speculative:
                for item in _items_of(change.args[1]).values():
                    made += self._patches_within(item)
            made.append(change)
        if made:
            self._tell_arguments_apart()
        made = [self._portable_store(store, caller) for store in made]
        result = self._portable(result, caller, is_stored=False)
        if is_speculative:
            if monitor.operands.restore():
                monitor.tracer.cannot_replay(UNRECORDED_WRITE)
            stores.undo()
            for append, (target, value), _ in tallies:
                append(target, nesting.map_leaves(value, hint))
        objects = [value for value, _ in self._references.values()]
        if not (made or objects or self._converts or error):
            return result
        fetch = self._guards.fetcher(objects) if is_speculative else lambda *_: objects
        return Outcome(result, tuple(made), fetch, error)

    def _placed(self, path: str, seen: Any, real: Any) -> object:
        """Notes where an argument, or a part of one, lies. A container has one copy, wherever it is."""
        guards, outside = self._guards, self._monitor.outside
        if isinstance(seen, Tensor):
            self._monitor.operands.note_argument(seen, real, path)
        if purity.is_value(seen) or seen is None or interop.is_array(seen):
            return seen
        if id(real) in outside.copies:
            return outside.read(path, real)
        items = nesting.children(seen)
        if seen is real or items is None or type(seen) is not tuple:
            guards.offer(path, real)
        if seen is real or items is None:
            return seen
        is_dataclass = not isinstance(seen, purity.CONTAINERS)
        originals = _items_of(real)
        for at, key in enumerate(items):
            if not purity.is_value(key):
                guards.offer(f"[*{path}][{at}]", key)
        step = "getattr({}, {})" if is_dataclass else "{}[{}]"
        placed = [
            self._placed(step.format(path, guards.name(key)), item, originals[key])
            for key, item in items.items()
        ]
        seen = nesting.with_children(seen, placed)
        if isinstance(seen, tuple):
            self._monitor.operands.note_argument(seen, real, path)
        else:
            self._note_copy(seen, real, path)
        # The signature lacks these.
        if isinstance(seen, defaultdict):
            factory = outside.part(real, "default_factory")
            if not purity.is_plain(factory):
                seen.default_factory = self._monitor.callback(factory)
        if not is_dataclass and (members := members_of(real)):
            outside.guard_items(outside.part(real, "__dict__"))
            self._note_copy(vars(seen), members, f"{path}.__dict__")
        return seen

    def _note_copy(self, seen: object, real: object, path: str) -> None:
        self._copies[id(seen)] = _Copy(seen, real, path, {**_items_of(seen)})
        self._monitor.operands.note_argument(seen, real, path)
        self._monitor.outside.copies[id(real)] = seen

    def _changes_to_arguments(self) -> Iterator[Store]:
        for seen, _, _, before in self._copies.values():
            after = _items_of(seen)
            is_same = all(map(operator.is_, after.values(), before.values()))
            if not is_same or [*after] != [*before]:
                items = [*after.values()] if isinstance(seen, list) else dict(after)
                yield Store(refill, (seen, items), {})

    def _tell_arguments_apart(self) -> None:
        """Guards that a container which is changed is not also one that was read."""
        for copy in self._copies.values():
            self._guards.read(copy.path, copy.real)
            self._guards.tell_apart(copy.real)

    def _patches(self, stores: Iterable[Store]) -> list[Store]:
        """The stores that put real arrays where these, of a real run, left traced ones."""
        patches = []
        for store in stores:
            if not isinstance(value := store.args[-1], Tensor | tuple):
                patches += self._patches_within(value)
            elif any(map(is_stand_in, nesting.leaves(value))):
                patches.append(store)
        return patches

    def _patches_within(self, value: Any) -> list[Store]:
        """The patches inside a container or object that the call made, which keeps its id."""
        is_leaf = purity.is_atom(value) or interop.is_array(value)
        is_met = id(value) in self._copies or id(value) in self._patched
        if is_leaf or is_met or isinstance(value, tuple) or value in self._guards:
            return []
        self._patched.add(id(value))
        if not isinstance(value, INDEXED) and (value := members_of(value)) is None:
            return []
        self._patched.add(id(value))
        return self._patches(item_stores(value))

    def _portable_store(self, store: Store, caller: Library) -> Store:
        call = self._portable((store.args, dict(store.kwargs)), caller, is_stored=True)
        return Store(store.function, *call)

    def _portable(self, value: Any, caller: Library, is_stored: bool) -> Any:
        """Restates a value in terms that hold for a later call."""
        operands, refuse = self._monitor.operands, self._monitor.tracer.cannot_replay
        value = operands.outside_original(value)
        if type(value) is slice:
            return slice(*map(specialised, (value.start, value.stop, value.step)))
        if id(value) in self._copies:
            return self._reference(self._copies[id(value)].real)
        is_outside = value in self._guards and not purity.is_singleton(value)
        if is_outside or id(value) in self._patched:
            return self._reference(value)
        if isinstance(value, Tensor) and not operands.is_argument(value):
            library, is_scalar = interop.origin_of(value), interop.is_scalar(value)
            is_own = is_stored or operands.sources(value) and library is not TENSORS
            if is_own and (library is not caller or is_scalar):
                self._converts = True
                return Converted(value, library, is_scalar)
        if nesting.children(value) is not None:
            if id(value) not in self._rebuilt:
                restate = partial(self._portable, caller=caller, is_stored=is_stored)
                self._rebuilt[id(value)] = value, nesting.map_children(value, restate)
            elif not isinstance(value, tuple):
                refuse(f"it leaves one new {type(value).__name__} in two places")
            return self._rebuilt[id(value)][1]
        if not (purity.is_atom(value) or interop.is_array(value)):
            verb = "stores" if is_stored else "returns"
            refuse(f"it {verb} a {type(value).__name__} of its own making")
        return value

    def _reference(self, value: object) -> Reference:
        made = Reference(len(self._references))
        return self._references.setdefault(id(value), (value, made))[1]


def _items_of(container: object) -> dict[object, object]:
    return nesting.children(container) or {}
