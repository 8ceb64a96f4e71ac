"""What a function stored in outside objects, so that it can be undone, and done again."""

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterator
from typing import Any, NamedTuple

from ..arrays import interop
from ..arrays.library import TENSORS, Library
from ..arrays.pending import current
from ..arrays.tensor import Tensor, is_traced, parts_of
from ..core import nesting
from . import purity
from .following import MISSING, Args, Function, Keywords, native_method
from .guards import Fetcher

# These containers can be written by key or by position.
INDEXED = dict, list, deque


class Store(NamedTuple):
    """A call that changes an object."""

    function: Function
    args: Args  # the first is what it changes
    kwargs: Keywords


class Reference:
    """Stands for an outside object, by its place among those that are fetched."""

    __slots__ = ("number",)

    def __init__(self, number: int) -> None:
        self.number = number


class Converted(NamedTuple):
    """An array that is to be converted to another library than the call's results."""

    array: object
    library: Library
    is_scalar: bool

    def value(self) -> object:
        array, library, is_scalar = self
        is_tracked = getattr(array, "requires_grad", False)
        if interop.library_of(array) is not library and not is_tracked:
            array = library.wrap(interop.as_tensor(array))
        return array[()] if is_scalar else array  # type: ignore[index]


class Outcome(NamedTuple):
    """What a trace returns in place of its result, if there is more to do after its kernels."""

    result: object
    stores: tuple[Store, ...]
    fetch: Fetcher
    error: BaseException | None = None  # to raise in place of the result

    def finish(self, args: Args, kwargs: Keywords, converts: bool = True) -> object:
        objects = self.fetch(args, kwargs)

        def resolved(value: Any) -> Any:
            if type(value) is Reference:
                return objects[value.number]
            if type(value) is Converted:
                return value.value() if converts else value.array
            return nesting.map_children(value, resolved)

        for function, given, named in self.stores:
            function(*map(resolved, given), **resolved(named))
        if self.error:
            raise self.error
        return resolved(self.result)


class Stores:
    """The log of a call's stores.

    A *keyed* store sets or deletes one item or attribute. Any other may change a whole container.
    """

    def __init__(self) -> None:
        self.log: list[Store] = []
        self.keys: set[Hashable] = set()  # of all keyed stores
        # It is called ahead of each change to a real object, and may refuse that.
        self.will_change: Callable[[], None] = lambda: None
        self.undoing: list[Store] = []
        # These are keyed on the id of what was changed.
        self._waiting: dict[int, list[Store]] = {}
        self._keyed: dict[int, tuple[object, dict[Hashable, Function]]] = {}
        self._originals: dict[int, tuple[Any, Any]] = {}

    def has_key(self, target: object, key: Hashable) -> bool:
        """Whether what is there now was stored by this call."""
        return id(target) in self._keyed and key in self._keyed[id(target)][1]

    def has_keys(self, target: object) -> bool:
        return id(target) in self._keyed

    def has_changed(self, container: object) -> bool:
        """Whether the container was changed other than by keyed stores."""
        return id(container) in self._originals

    def original(self, container: object) -> Any:
        """The container's items before any such change."""
        return self._originals.get(id(container), (None, container))[1]

    def set_item(self, container: Any, key: Hashable, value: object) -> None:
        if self.has_changed(container):
            setter = native_method(type(container), "__setitem__")
            self.change(setter, (container, key, value), {})
        else:
            self._set("item", container, key, _item_or_missing(container, key), value)

    def set_attribute(self, owner: object, name: str, value: object) -> None:
        """Sets an attribute that is in no dict of the owner's, or with MISSING deletes it."""
        self._set("attr", owner, name, getattr_or_missing(owner, name), value)

    def change(self, function: Function, args: Args, kwargs: Keywords) -> object:
        self._keep_original(args[0])
        result = function(*args, **kwargs)
        self.log.append(Store(function, args, kwargs))
        return result

    def defer(self, function: Function, args: Args) -> None:
        """Logs a change that need be made only if the container is read. Other threads may share it."""
        if self.has_changed(args[0]):
            self.change(function, args, {})
        else:
            self.log.append(store := Store(function, args, {}))
            self._waiting.setdefault(id(args[0]), []).append(store)

    def catch_up(self, container: object) -> None:
        for function, args, _ in self._waiting.pop(id(container), ()):
            self._keep_original(container)
            function(*args)

    def undo(self) -> None:
        while self.undoing:
            function, args, _ = self.undoing.pop()
            function(*args)

    def results(self) -> Iterator[Store]:
        """What the call has left in outside objects, each value as one keyed store."""
        for target, setters in self._keyed.values():
            is_container = isinstance(target, purity.CONTAINERS)
            read: Any = _item_or_missing if is_container else getattr_or_missing
            for key, setter in () if self.has_changed(target) else setters.items():
                yield Store(setter, (target, key, read(target, key)), {})
        for container, original in self._originals.values():
            if isinstance(container, INDEXED):
                # The old items are passed over, so that a long history is not searched.
                is_keyed = isinstance(container, dict) or self.has_keys(container)
                old = () if is_keyed else {*map(id, original)}
                yield from item_stores(container, old)

    def _keep_original(self, container: object) -> None:
        self.will_change()
        if not self.has_changed(container):
            self._originals[id(container)] = container, (items := _copied(container))
            self.undoing.append(Store(refill, (container, items), {}))

    def _set(
        self, part: str, target: object, key: Hashable, old: object, new: object
    ) -> None:
        """Makes a keyed store, where `part` is "item" or "attr"."""
        self.will_change()
        (store := keyed_store(part, target, key, new)).function(*store.args)
        self.log.append(store)
        self.keys.add(key)
        self.undoing.append(keyed_store(part, target, key, old))
        setter = native_method(type(target), f"__set{part}__")
        self._keyed.setdefault(id(target), (target, {}))[1][key] = setter


def keyed_store(part: str, target: object, key: Hashable, value: object) -> Store:
    """The store that sets an "item" or an "attr" natively, or with MISSING deletes it."""
    verb, values = ("del", ()) if value is MISSING else ("set", (value,))
    method = native_method(type(target), f"__{verb}{part}__")
    return Store(method, (target, key, *values), {})


def item_stores(container: Any, skipped: Container[int] = ()) -> list[Store]:
    """The stores that put each item where it is, but for those whose ids are skipped."""
    items = container.items() if isinstance(container, dict) else enumerate(container)
    kept = ((key, item) for key, item in items if id(item) not in skipped)
    return [keyed_store("item", container, key, item) for key, item in kept]


def holds_traced(value: object) -> bool:
    """Whether the value holds a tensor of this thread's trace."""
    memories = (parts_of(leaf)[0] for leaf in nesting.leaves(value) if is_traced(leaf))  # type: ignore[arg-type]
    return any(memory.trace in (None, current.recorder) for memory in memories)  # type: ignore[attr-defined]


def is_stand_in(value: object) -> bool:
    """Whether the value is a traced tensor, or one that would be another library's array unfused."""
    return isinstance(value, Tensor) and (
        holds_traced(value) or interop.origin_of(value) is not TENSORS
    )


def getattr_or_missing(owner: object, name: str) -> object:
    """An attribute, or else MISSING. A class's counts only if it is not inherited."""
    if isinstance(owner, type):
        return vars(owner).get(name, MISSING)
    try:
        return native_method(type(owner), "__getattribute__")(owner, name)
    except (AttributeError, ValueError):  # the second, of an empty cell
        return MISSING


def members_of(owner: object) -> dict[str, object] | None:
    """An object's own dict, if it has one that can be written."""
    members = getattr_or_missing(owner, "__dict__")
    return members if type(members) is dict else None


def refill(container: Any, items: Any) -> None:
    """Gives a container, or a dataclass, these items and no others."""
    if not isinstance(container, purity.CONTAINERS):
        for name, item in items.items():
            object.__setattr__(container, name, item)
        return
    kind = type(container)
    native_method(kind, "clear")(container)
    if isinstance(container, dict):
        for key, item in items.items():
            native_method(kind, "__setitem__")(container, key, item)
    else:
        extend = "update" if isinstance(container, set) else "extend"
        native_method(kind, extend)(container, items)


def _copied(container: Any) -> object:
    if isinstance(container, dict):
        return dict(native_method(type(container), "items")(container))  # type: ignore[call-overload]
    return set(container) if isinstance(container, set) else [*container]


def _item_or_missing(container: Any, key: Hashable) -> object:
    if key not in (container if isinstance(container, dict) else range(len(container))):
        return MISSING
    return native_method(type(container), "__getitem__")(container, key)
