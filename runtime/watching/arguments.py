"""The start and the end of a watched call: where its arguments are, and what it leaves behind."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..arrays import interop
from ..arrays.library import TENSORS, Library
from ..arrays.tensor import Tensor
from ..core import nesting
from ..core.symbols import hint, specialised
from . import purity
from .following import Arguments, native_method
from .monitor import Monitor
from .operands import UNRECORDED_WRITE
from .stores import (
    Converted,
    Outcome,
    Reference,
    Store,
    is_stand_in,
    members_of,
    refill,
)


class _Copy(NamedTuple):
    """Of a container among the arguments, which has stand-ins in place of its arrays."""

    seen: object
    real: object
    path: str
    first_items: dict[object, object]


class WatchedCall:
    def __init__(
        self, monitor: Monitor, function: object, seen: Arguments, real: Arguments
    ) -> None:
        self._monitor, self._guards = monitor, monitor.guards
        # Each is by the id of what the function sees.
        self._copies: dict[int, _Copy] = {}
        self._references: dict[int, tuple[object, Reference]] = {}
        self._rebuilt: dict[int, tuple[object, object]] = {}
        self._patched: set[int] = set()
        self._converts = False
        self._guards.anchor(function)
        args = zip(seen[0], real[0], strict=True)
        # What the function is to be given.
        self.arguments: Arguments = (
            tuple([self._placed(f"args[{at}]", *pair) for at, pair in enumerate(args)]),
            {
                name: self._placed(f"kwargs[{name!r}]", it, real[1][name])
                for name, it in seen[1].items()
            },
        )

    def outcome(
        self, result: object, caller: Library, error: BaseException | None = None
    ) -> object:
        """What the trace is to return. A speculative one's stores are undone, to be made later."""
        monitor, stores = self._monitor, self._monitor.outside.stores
        is_speculative, tallies = (
            monitor.tracer.is_speculative,
            monitor.outside.tallies(),
        )
        if is_speculative:
            tallied = {*map(id, tallies)}
            made = [store for store in stores.log if id(store) not in tallied]
        else:
            made = [
                patch for store in stores.results() for patch in self._patches(store)
            ]
        for change in self._changes_to_arguments():
            for item in (
                ()
                if is_speculative
                else (nesting.children(change.args[1]) or {}).values()
            ):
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
        is_dataclass, originals = (
            not isinstance(seen, purity.CONTAINERS),
            nesting.children(real) or {},
        )
        for at, key in enumerate(items):
            if not purity.is_value(key):
                guards.offer(f"[*{path}][{at}]", key)
        placed = [
            self._placed(
                (
                    f"getattr({path}, {key!r})"
                    if is_dataclass
                    else f"{path}[{guards.name(key)}]"
                ),
                item,
                originals[key],
            )
            for key, item in items.items()
        ]
        seen = nesting.with_children(seen, placed)
        if isinstance(seen, tuple):
            self._monitor.operands.note_argument(seen, real, path)
        else:
            self._note_copy(
                _Copy(seen, real, path, dict(zip(items, placed, strict=True)))
            )
        # The signature lacks these.
        if isinstance(seen, defaultdict) and not purity.is_plain(
            outside.part(real, "default_factory")
        ):
            seen.default_factory = self._monitor.callback(real.default_factory)
        if not is_dataclass and (members := members_of(real)):
            outside.look(outside.part(real, "__dict__"))
            self._note_copy(_Copy(vars(seen), members, f"{path}.__dict__", {**members}))  # type: ignore[dict-item]
        return seen

    def _note_copy(self, copy: _Copy) -> None:
        self._copies[id(copy.seen)] = copy
        self._monitor.operands.note_argument(copy.seen, copy.real, copy.path)
        self._monitor.outside.copies[id(copy.real)] = copy.seen

    def _changes_to_arguments(self) -> Iterator[Store]:
        for seen, _, _, before in self._copies.values():
            after = nesting.children(seen) or {}
            if [*after] == [*before] and all(
                after[key] is before[key] for key in after
            ):
                continue
            items = [*after.values()] if isinstance(seen, list) else dict(after)
            yield Store(refill, (seen, items), {})

    def _tell_arguments_apart(self) -> None:
        """A container that is changed must not turn out to be one that was read."""
        for copy in self._copies.values():
            self._guards.read(copy.path, copy.real)
            self._guards.tell_apart(copy.real)

    def _patches(self, store: Store) -> Iterator[Store]:
        """After a real run: the stores that put real arrays where this one left traced ones."""
        if isinstance(value := store.args[-1], Tensor | tuple):
            if any(map(is_stand_in, nesting.leaves(value))):
                yield store
        else:
            yield from self._patches_within(value)

    def _patches_within(self, value: Any) -> Iterator[Store]:
        """Of a container or an object that the call made, which then stays as it is."""
        is_known = (
            value in self._guards
            or id(value) in self._copies
            or id(value) in self._patched
        )
        if (
            is_known
            or isinstance(value, tuple)
            or purity.is_atom(value)
            or interop.is_array(value)
        ):
            return
        self._patched.add(id(value))
        container = (
            value if isinstance(value, dict | list | deque) else members_of(value)
        )
        if container is not None:
            setter = native_method(type(container), "__setitem__")
            self._patched.add(id(container))
            for key, item in [
                *(
                    container.items()
                    if isinstance(container, dict)
                    else enumerate(container)
                )
            ]:
                yield from self._patches(Store(setter, (container, key, item), {}))

    def _portable_store(self, store: Store, caller: Library) -> Store:
        call = self._portable((store.args, dict(store.kwargs)), caller, is_stored=True)
        return Store(store.function, *call)

    def _portable(self, value: Any, caller: Library, is_stored: bool) -> Any:
        """The value in terms that hold for a later call."""
        operands = self._monitor.operands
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
                made = nesting.map_children(
                    value, lambda it: self._portable(it, caller, is_stored)
                )
                self._rebuilt[id(value)] = value, made
            elif not isinstance(value, tuple):
                self._monitor.tracer.cannot_replay(
                    f"it leaves one new {type(value).__name__} in two places"
                )
            return self._rebuilt[id(value)][1]
        if not (purity.is_atom(value) or interop.is_array(value)):
            verb = "stores" if is_stored else "returns"
            self._monitor.tracer.cannot_replay(
                f"it {verb} a {type(value).__name__} of its own making"
            )
        return value

    def _reference(self, value: object) -> Reference:
        made = Reference(len(self._references))
        return self._references.setdefault(id(value), (value, made))[1]
