"""Calls of code that is not followed: Python's own, NumPy's, torch's and lanefuse's.

A pure one is let run, once all that it can reach is guarded. If it is given outside arrays, it is
first tried on their stand-ins, so that its work is recorded.
"""

import functools
import sys
import weakref
from collections import deque
from collections.abc import Callable, Iterator, ValuesView
from contextvars import ContextVar
from functools import partial
from typing import Any

import numpy as np

from lanefuse.generated import link

from ..arrays import interop
from ..arrays.pending import NeedsTorch
from ..arrays.tensor import Tensor, is_traced
from ..core import nesting
from . import purity
from .following import Args, Function, Keywords, Thunk, given
from .hooks import Hooks
from .speculation import NeedsValues, Unreplayable

_CACHE = type(functools.cache(len))
_OF_ARRAYS = "numpy.", "torch.", "scipy.", "_operator.", "lanefuse."
_OWN_BACKWARD = "torch.autograd.function.", "torch.utils.hooks."
NO_OWN_BACKWARD = (
    "an autograd.Function or a backward hook cannot be fused, since its backward would be "
    "left out; call it outside the fused function"
)
# An object of theirs that the call made runs none of the user's code unseen.
_PLAIN_PACKAGES = {"builtins", "collections", "itertools", "lanefuse", "numpy", "re"}


def call(hooks: Hooks, function: Function, args: Args, kwargs: Keywords) -> Thunk:
    title, owner = purity.title_of(function), purity.owner_of(function)
    if function is print:
        return partial(hooks.operands.unrevealed, function, *args, **kwargs)
    if purity.is_setting(title) and not args:
        hooks.tracer.depends_on(function)
    if title == "numpy.errstate" and "raise" in kwargs.values():
        hooks.stop("it asks NumPy to raise floating-point errors, which no kernel does")
    is_printing = owner is not None and (owner is sys.stdout or owner is sys.stderr)
    if is_printing or id(function) in purity.BLIND or purity.is_unseen(title):
        return partial(function, *args, **kwargs)
    if title == "torch.is_tensor":
        return given(hooks.call(isinstance, *args, sys.modules["torch"].Tensor))
    if not kwargs and function in hooks.guards and _is_holder(hooks, function, args):
        return given(_held_by(hooks, function, args))
    return _Call(hooks, function, title, args, kwargs).start()


class _Call:
    """One call of unfollowed code, which is recorded on tensors or made on real values."""

    def __init__(
        self, hooks: Hooks, function: Function, title: str, args: Args, kwargs: Keywords
    ) -> None:
        self._hooks, self._function, self._title = hooks, function, title
        self._args, self._kwargs = args, dict(kwargs)
        self._is_ours = title.startswith("lanefuse.")
        owner = purity.owner_of(function)
        callee = function if owner is None and not purity.is_atom(function) else owner
        leaves = hooks.outside.leaves((callee, args, kwargs), self._is_ours)
        leaves = [*map(hooks.operands.outside_original, leaves)]
        self._arrays = [*filter(interop.is_array, leaves)]
        others = (leaf for leaf in leaves if not interop.is_array(leaf))
        self._objects = [leaf for leaf in others if not purity.is_plain(leaf)]
        self._outside = [*filter(hooks.operands.is_outside, self._arrays)]
        self._tensors = [array for array in self._arrays if isinstance(array, Tensor)]
        self._is_pure = purity.is_pure(function, title) or self._is_seeded()

    def start(self) -> Thunk:
        operands, outside, tensors = self._hooks.operands, self._outside, self._tensors
        self._hand_over_objects()
        # On a tensor, any of torch's functions is lanefuse's to translate or to refuse.
        is_torchs = self._title.startswith("torch.") and not self._objects
        # Another library's function may hand back a container, which must be the very one.
        is_flat = self._title.startswith(_OF_ARRAYS) or all(
            any(array is value for value in self._args) for array in outside
        )
        can_record = is_flat and all(map(operands.is_recorded, outside))
        is_recorded = self._is_ours or can_record
        if not ((self._is_pure or is_torchs) and (tensors or outside and is_recorded)):
            return self._on_values()
        if outside or any(map(operands.sources, tensors)):
            return self._attempt
        return self._on_tensors(self._args, self._kwargs)

    def _hand_over_objects(self) -> None:
        """Guards or wraps the arguments that are neither arrays nor constants."""
        hooks = self._hooks
        if self._is_ours:  # which calls a function through the recorder
            for value in self._objects:
                if value in hooks.guards and not purity.is_function(value):
                    hooks.guards.require_identity(hooks.guards.name(value), value)
        elif self._objects and self._is_pure:
            self._is_pure = all(_can_hand_over(hooks, value) for value in self._objects)
            if self._is_pure:
                self._map(partial(_handed_over, hooks))

    def _attempt(self) -> object:
        """Records a call on outside arrays if it can, and else makes it on their values."""
        operands = self._hooks.operands
        derived = frozenset[int]().union(*map(operands.sources, self._arrays))
        sources = derived.union(map(id, self._outside))
        is_derived = all(map(operands.sources, filter(is_traced, self._tensors)))
        try:
            call = mapped((self._args, self._kwargs), operands.as_operand)
            if any(map(operands.is_recordable, self._hooks.outside.leaves(call))):
                raise TypeError("an array lies in a container that cannot be rebuilt")
            result = self._on_tensors(*call)()
        except NeedsTorch:
            raise
        except Unreplayable:
            if is_derived:  # their library may be able to do it
                raise NeedsValues(sources) from None
            raise
        except Exception:
            if derived:
                raise NeedsValues(derived) from None
        else:
            if is_derived:
                operands.derive(nesting.leaves(result), sources)
            return operands.outside_original(result)
        self._map(operands.outside_original)
        return self._on_values()()

    def _on_tensors(self, args: Args, kwargs: dict[str, object]) -> Thunk:
        function = self._function
        name = sys.intern(getattr(function, "__name__", ""))
        is_method = args and isinstance(args[0], Tensor) and not self._is_ours
        class_of = self._hooks.operands.class_of
        if is_method and getattr(class_of(args[0]), name, None) is function:
            return partial(getattr(args[0], name), *args[1:], **kwargs)
        # NumPy asks no tensor that lies in a list, as in `np.mean([a, b])`.
        is_asked = purity.dispatches(function) and any(map(interop.is_array, args))
        if self._title.startswith(("numpy.", "scipy.special.")) and not is_asked:
            return partial(link.call_numpy, function, args, kwargs)
        return partial(function, *args, **kwargs)

    def _on_values(self) -> Thunk:
        hooks, function, title = self._hooks, self._function, self._title
        has_backward = title.startswith(_OWN_BACKWARD)
        if has_backward and any(map(hooks.tracer.needs_gradient, self._tensors)):
            raise TypeError(NO_OWN_BACKWARD)
        if not self._is_pure:
            are_generators = all(map(purity.is_generator, self._objects))
            is_contained = purity.is_contained(title) and are_generators
            give_up = hooks.tracer.cannot_replay if is_contained else hooks.stop
            give_up(purity.objection_to(title))
        for array in self._outside:
            hooks.operands.guard_values(array)
        if not self._is_ours:
            may_write = purity.may_write(function, self._args, self._kwargs)
            hooks.tracer.before_access(self._arrays, may_write)
        return partial(function, *self._args, **self._kwargs)

    def _is_seeded(self) -> bool:
        """Whether the call makes a generator from a seed, or draws from one that the call made."""
        generators = [*filter(purity.is_generator, self._objects)]
        if generators and self._title.startswith("numpy.random."):
            return not any(generator in self._hooks.guards for generator in generators)
        return purity.is_seeded(self._title, self._args)

    def _map(self, function: Callable[[object], object]) -> None:
        self._args, self._kwargs = mapped((self._args, self._kwargs), function)


def _is_holder(hooks: Hooks, function: Any, args: Args) -> bool:
    """Whether the call gives what the function holds, and will go on holding."""
    if type(function) is _CACHE:
        _, _, limit, size = function.cache_info()
        has_room = limit is None or size < limit - 1
        return has_room and not any(map(interop.is_array, hooks.outside.leaves(args)))
    is_variable = type(purity.owner_of(function)) is ContextVar
    return type(function) is weakref.ref or is_variable and function.__name__ == "get"


def _held_by(hooks: Hooks, holder: Function, args: Args) -> object:
    """Calls the holder, with a guard that calls it again."""
    hooks.shown(args)
    name, *listed = map(hooks.guards.name, (holder, *args))
    expression = f"{name}({', '.join(listed)})"
    return hooks.outside.read(expression, holder(*args), may_vary=False)


def _can_hand_over(hooks: Hooks, value: object) -> bool:
    package = type(value).__module__.partition(".")[0]
    is_plain = package in _PLAIN_PACKAGES and not isinstance(value, type)
    return (is_plain and value not in hooks.guards) or purity.is_function(value)


def _handed_over(hooks: Hooks, value: object) -> object:
    """Wraps a function or an iterator, so that C code gets only what is guarded."""
    if purity.is_function(value) and not purity.is_plain(value):
        return lambda *args, **kwargs: _item(hooks, hooks.call(value, *args, **kwargs))
    if isinstance(value, Iterator | ValuesView) and type(value) is not np.flatiter:
        return map(partial(_item, hooks), value)
    return value


def _item(hooks: Hooks, value: object) -> object:
    """Guards a value that C code is about to compute with."""
    operands, leaves = hooks.operands, hooks.outside.leaves(value)
    for leaf in leaves:
        is_data = interop.is_array(leaf) or purity.is_atom(leaf)
        if not (is_data or _can_hand_over(hooks, leaf)):
            hooks.refuse(leaf)
    if operands.is_outside(value) and operands.is_recorded(value):
        return operands.as_operand(value)
    for array in filter(operands.is_outside, leaves):
        operands.guard_values(array)
    hooks.tracer.before_access([*filter(interop.is_array, leaves)], may_write=False)
    return value


def mapped(value: Any, function: Callable[[object], object]) -> Any:
    """Maps over leaves, and rebuilds a container only if something in it is replaced."""
    if type(value) is slice:
        return slice(*mapped((value.start, value.stop, value.step), function))
    if type(value) is deque and any(map(interop.is_array, value)):
        return [mapped(item, function) for item in value]
    if interop.is_array(value) or nesting.children(value) is None:
        return function(value)
    return nesting.map_children(value, partial(mapped, function=function))
