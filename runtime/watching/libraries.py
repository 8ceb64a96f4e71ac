"""Calls of code that is not followed: Python's builtins, NumPy, torch and lanefuse itself."""

import functools
import itertools
import operator
import weakref
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import partial
from typing import Any, Protocol

import numpy as np

from lanefuse.generated import link

from ..arrays import interop
from ..arrays.pending import NeedsTorch
from ..arrays.tensor import Tensor, is_traced
from ..core import nesting
from . import purity
from .following import Args, Function, Keywords, Thunk, given
from .guards import Guards
from .operands import Operands, is_subclass, tensor_attribute
from .outside import Outside
from .speculation import NeedsValues, Tracer

_DICT_VIEWS = type({}.keys()), type({}.values()), type({}.items())
# For the same arguments, these give what they hold.
_HOLDERS = type(functools.cache(len)), weakref.ref
# An object of theirs that the call made runs none of the user's code unseen.
_PLAIN_PACKAGES = {"builtins", "collections", "itertools", "lanefuse", "numpy", "re"}


class Hooks(Protocol):
    tracer: Tracer
    outside: Outside
    guards: Guards
    operands: Operands

    def call(self, function: Any, /, *args: object, **kwargs: object) -> Any: ...
    def attribute(self, owner: object, name: str) -> Thunk: ...
    def callback(self, function: object) -> Function: ...
    def iterated(self, value: object) -> Any: ...
    def spread(self, mapping: object) -> object: ...
    def shown(self, value: object) -> object: ...
    def stop(self, reason: str) -> None: ...


class Libraries:
    def __init__(self, hooks: Hooks) -> None:
        self._hooks, self._tracer = hooks, hooks.tracer
        self._outside, self._guards = hooks.outside, hooks.guards
        self._operands = hooks.operands
        self.is_printing = False

    def call(self, function: Any, args: Args, kwargs: Keywords) -> Thunk:
        title = purity.title_of(function)
        if function is print:
            return partial(self._print, *args, **kwargs)
        if purity.is_setting(title) and not args:
            self._tracer.depends_on(function)
        if id(function) in purity.BLIND or purity.is_unseen(title):
            return partial(function, *args, **kwargs)
        if (
            type(function) in _HOLDERS
            or isinstance(purity.owner_of(function), ContextVar)
            and title.endswith(".get")
        ) and not (kwargs or any(map(interop.is_array, self.leaves(args)))):
            return given(self._held_by(function, args))
        if title in (
            "numpy.isscalar",
            "numpy._core.numeric.isscalar",
            "torch.is_tensor",
        ) and isinstance(args[0], Tensor):
            kind = self._operands.class_of(args[0])
            is_torchs = kind.__module__.startswith("torch")
            return given(
                is_torchs if title.startswith("torch") else issubclass(kind, np.generic)
            )
        if isinstance(function, operator.attrgetter | operator.itemgetter):
            return given(self._got(function, *args))
        if id(function) in purity.OF_PAIRS:
            return partial(function, *map(self.pairs, args), **kwargs)
        if id(function) in purity.ORDERING and kwargs.get("key"):
            named = {**kwargs, "key": self.key_function(kwargs["key"])}
            return partial(
                function,
                *(args if args[1:] else map(self._hooks.iterated, args)),
                **named,
            )
        if id(function) in purity.ITERATING:
            return self._iterate(function, args, kwargs)
        return self._compute(function, title, args, kwargs)

    def leaves(self, value: object, in_dataclasses: bool = False) -> list[object]:
        """All that C code can reach through containers, each of which is guarded."""
        found: list[object] = []
        seen, ahead = set[int](), [value]
        while ahead:
            item: Any = ahead.pop()
            if type(item) in purity.SCALARS or id(item) in seen:
                continue
            seen.add(id(item))
            if isinstance(item, purity.CONTAINERS) and not interop.is_array(item):
                self._outside.look(item)
                ahead += (
                    [*item, *item.values()]
                    if isinstance(item, purity.MAPPINGS)
                    else item
                )
            elif type(item) is slice:
                ahead += item.start, item.stop, item.step
            elif isinstance(item, _DICT_VIEWS) and item not in self._guards:
                found.append(held := [*item])
                ahead += held
                found[-1] = item
            elif in_dataclasses and (fields := nesting.children(item)) is not None:
                ahead += (self._outside.part(item, str(name)) for name in fields)
            else:
                found.append(self._operands.outside_original(item))
        return found

    def as_operands(self, value: object) -> Any:
        """With a stand-in for each outside array."""
        if not any(map(self._operands.is_outside, self.leaves(value, True))):
            return value
        return _mapped(value, self._as_operand)

    def look(self, array: object) -> None:
        """Before Python reads its values."""
        self._operands.look(array)
        self._before_access([array], False)

    def pairs(self, value: object) -> object:
        """An argument of `dict`."""
        hooks = self._hooks
        if callable(value) or value is None:
            return self._callable(value)
        if hasattr(type(value), "keys"):
            return hooks.spread(value)
        return [[*hooks.iterated(pair)] for pair in hooks.iterated(value)]

    def key_function(self, key: object) -> Function:
        return lambda item: self._hooks.shown(self._hooks.call(key, item))

    def _print(self, *args: Any, **kwargs: Any) -> None:
        """It shows a tensor as traced, and so needs no guard on the values."""
        try:
            self.is_printing = True
            print(*args, **kwargs)
        finally:
            self.is_printing = False

    def _held_by(self, holder: Function, args: Args) -> object:
        self._hooks.shown(args)
        if holder not in self._guards and purity.owner_of(holder) not in self._guards:
            self._hooks.stop("it calls a cache of its own making")
            return holder(*args)
        name, listed = self._guards.name, map(self._guards.name, args)
        return self._outside.read(
            f"{name(holder)}({', '.join(listed)})", holder(*args), False
        )

    def _got(self, getter: Any, owner: object) -> object:
        if getter in self._guards:
            self._guards.pin(self._guards.name(getter), getter)
        hooks, (_, keys) = self._hooks, getter.__reduce__()
        if isinstance(getter, operator.itemgetter):
            found = [hooks.call(operator.getitem, owner, key) for key in keys]
        else:
            get = partial(hooks.call, getattr)
            found = [functools.reduce(get, key.split("."), owner) for key in keys]
        return tuple(found) if found[1:] else found[0]

    def _iterate(self, function: Function, args: Args, kwargs: Keywords) -> Thunk:
        """The first argument of some is a function. The last of others is an item."""
        first = int(function in (map, filter, functools.reduce, tuple.__new__))
        stop = {itertools.repeat: 0, functools.reduce: 2}.get(function, len(args))  # type: ignore[call-overload]
        head = (
            args[:first]
            if function is tuple.__new__
            else map(self._callable, args[:first])
        )
        iterables = map(self._hooks.iterated, args[first:stop])
        return partial(function, *head, *iterables, *args[stop:], **kwargs)

    def _callable(self, function: object) -> object:
        is_plain = function is None or function in (list, dict, set, int, float, bool)
        return function if is_plain else self._hooks.callback(function)

    def _compute(
        self, function: Function, title: str, args: Args, kwargs: Keywords
    ) -> Thunk:
        is_ours, operands = title.startswith("lanefuse."), self._operands
        owner = purity.owner_of(function)
        callee = owner if purity.is_atom(function) or owner is not None else function
        leaves = self.leaves((callee, args, kwargs), is_ours)
        arrays = [*filter(interop.is_array, leaves)]
        others = [
            it for it in leaves if not (interop.is_array(it) or purity.is_plain(it))
        ]
        is_pure = purity.is_pure(function, title) or self._is_seeded(
            title, args, others
        )
        if is_ours:
            for leaf in others:
                if leaf in self._guards:
                    self._guards.pin(self._guards.name(leaf), leaf)
        elif others and is_pure:
            if is_pure := all(map(self._can_hand_over, others)):
                args, kwargs = _mapped((args, dict(kwargs)), self._handed_over)
        is_traceable = is_pure or title.startswith("torch.") and not others

        def directly() -> Thunk:
            if not is_pure:
                reason = purity.objection_to(title)
                is_contained = purity.is_contained(title) and all(
                    map(purity.is_generator, others)
                )
                (self._tracer.cannot_replay if is_contained else self._hooks.stop)(
                    reason
                )
            for array in arrays:
                operands.look(array) if operands.is_outside(array) else None
            if not is_ours:
                self._before_access(arrays, purity.may_write(function, args, kwargs))
            return partial(function, *args, **kwargs)

        outside = [*filter(operands.is_outside, arrays)]
        tensors = [it for it in arrays if isinstance(it, Tensor)]
        is_recorded = (
            tensors or outside and (is_ours or all(map(operands.is_recorded, outside)))
        )
        if not (is_traceable and is_recorded):
            return directly()
        if not (outside or any(map(operands.sources, tensors))):
            return self._on_tensors(function, title, args, kwargs)
        return partial(self._attempt, function, title, args, kwargs, arrays, directly)

    def _attempt(
        self,
        function: Function,
        title: str,
        args: Args,
        kwargs: Keywords,
        arrays: list[object],
        directly: Callable[[], Thunk],
    ) -> object:
        """Records a call on outside arrays if it can, and else makes it on their values."""
        operands = self._operands
        derived = frozenset[int]().union(*map(operands.sources, arrays))
        try:
            call = _mapped((args, dict(kwargs)), self._as_operand)
            result = self._on_tensors(function, title, *call)()
        except NeedsTorch:
            raise
        except Exception:
            if derived:
                raise NeedsValues(derived) from None
        else:
            if all(operands.sources(it) or not is_traced(it) for it in arrays):
                sources = derived.union(map(id, filter(operands.is_outside, arrays)))
                for leaf in nesting.leaves(result):
                    operands.derive(leaf, sources)
            return operands.outside_original(result)
        args, kwargs = _mapped((args, dict(kwargs)), operands.outside_original)
        return partial(directly().func, *args, **kwargs)()  # type: ignore[attr-defined]

    def _on_tensors(
        self, function: Any, title: str, args: Args, kwargs: Keywords
    ) -> Thunk:
        name = getattr(function, "__name__", "")
        if args and isinstance(args[0], Tensor) and not title.startswith("lanefuse."):
            if getattr(self._operands.class_of(args[0]), name, None) is function:
                return partial(tensor_attribute(args[0], name), *args[1:], **kwargs)  # type: ignore[arg-type]
        if title.startswith("numpy.") and not purity.dispatches(function):
            return partial(link.call_numpy, function, args, dict(kwargs))
        return partial(function, *args, **kwargs)

    def _as_operand(self, leaf: object) -> object:
        operands = self._operands
        is_plain = operands.is_outside(leaf) and not is_subclass(leaf)
        return operands.stand_in(leaf) if is_plain else leaf

    def _is_seeded(self, title: str, args: Args, others: list[object]) -> bool:
        """Whether it makes a generator from a seed, or draws from one that the call made."""
        generators = [*filter(purity.is_generator, others)]
        if generators and title.startswith("numpy.random."):
            return not any(generator in self._guards for generator in generators)
        return purity.is_seeded(title, args)

    def _can_hand_over(self, leaf: object) -> bool:
        is_plain = type(leaf).__module__.partition(".")[0] in _PLAIN_PACKAGES
        return (is_plain and leaf not in self._guards) or purity.is_function(leaf)

    def _handed_over(self, leaf: Any) -> object:
        """So that C code calls a function through the hooks, and gets items that are guarded."""
        if purity.is_function(leaf) and not purity.is_plain(leaf):
            return lambda *args, **kwargs: self._item(
                self._hooks.call(leaf, *args, **kwargs)
            )
        if isinstance(leaf, Iterator | type({}.values())):
            return map(self._item, leaf)
        return leaf

    def _item(self, value: object) -> object:
        for leaf in self.leaves(value):
            if self._operands.is_outside(leaf) and not self._operands.is_recorded(leaf):
                self._operands.look(leaf)
                return value
            if not (
                interop.is_array(leaf)
                or purity.is_atom(leaf)
                or self._can_hand_over(leaf)
            ):
                self._hooks.stop(f"Python looks into a {type(leaf).__name__}")
        return self.as_operands(value)

    def _before_access(self, arrays: list[object], may_write: bool) -> None:
        if not self._tracer.is_speculative:
            real = [array for array in arrays if not isinstance(array, Tensor)]
            self._tracer.before_access(real, may_write)


def _mapped(value: Any, function: Callable[[object], object]) -> Any:
    """A container is rebuilt only if something in it is replaced."""
    if type(value) is slice:
        return slice(*_mapped((value.start, value.stop, value.step), function))
    if interop.is_array(value) or (items := nesting.children(value)) is None:
        return function(value)
    made = nesting.map_children(value, partial(_mapped, function=function))
    pairs = zip(items.values(), (nesting.children(made) or {}).values(), strict=True)
    return value if all(old is new for old, new in pairs) else made
