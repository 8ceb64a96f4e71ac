"""Takes a fused call past Dynamo, which is to put it in its graph unread."""

import ctypes
import weakref
from collections.abc import Callable
from contextlib import ExitStack
from types import MethodType
from typing import Any

import torch
from torch._guards import active_fake_mode
from torch.nn.utils.stateless import _reparametrize_module

from lanefuse.generated.model import Op

from ...arrays.torch_tensors import has_no_memory
from ...core import nesting
from ...tracing.fuse import Fused
from . import guarding, versions

versions.check()

# Dynamo's graph holds only numbers, text and tensors, so other objects go by name.
_named: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()


def under_dynamo(function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    """Makes a fused call that Dynamo has met. Dynamo reads this function, and none that it calls."""
    given, named = list(args), []
    for at, arg in enumerate(args):
        if isinstance(arg, (torch.nn.Module, Op)):  # Dynamo 2.8 cannot read a union
            given[at] = f"{_name_of(id(arg))}"
            named.append((at, _state_of(arg)))
    name = f"{_name_of(id(function))}"
    return _unread(name, given, kwargs, named, _state_of(_owner_of(function)))


def _owner_of(function: Any) -> object:
    """The module, if a module or a method of one was fused."""
    inner = function.__wrapped__ if isinstance(function, Fused) else None  # type: ignore[attr-defined]
    return inner.__self__ if isinstance(inner, MethodType) else inner


def _state_of(module: object) -> dict[str, torch.Tensor]:
    if not isinstance(module, torch.nn.Module):
        return {}
    return dict([*module.named_parameters(), *module.named_buffers()])


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def _name_of(identity: int) -> str:
    """A name for an object that Dynamo holds and guards. Before 2.12 it can pass on only the id."""
    _named[name := str(identity)] = ctypes.cast(identity, ctypes.py_object).value
    return name


@torch.compiler.allow_in_graph  # type: ignore[untyped-decorator]
def _unread(name: str, given: Any, kwargs: Any, named: Any, own_state: Any) -> Any:
    args, kwargs, named = _mutable((given, kwargs, named))
    function = _named[name]
    for at, _ in named:
        args[at] = _named[args[at]]
    states = [(args[at], state) for at, state in named]
    states.append((_owner_of(function), dict(own_state)))
    with ExitStack() as stack:
        if active_fake_mode() or any(map(has_no_memory, nesting.leaves(given))):
            stack.enter_context(guarding.GraphState(states).active())
        else:
            for module, state in states:
                if state:
                    swap = _reparametrize_module(module, state, tie_weights=True)
                    stack.enter_context(swap)
        return function(*args, **kwargs)


def _mutable(value: Any) -> Any:
    """A value with plain lists and dicts in place of a graph's immutable ones."""
    if isinstance(value, dict):
        return {key: _mutable(item) for key, item in value.items()}
    if isinstance(value, list) or type(value) is tuple:
        items = [*map(_mutable, value)]
        return items if isinstance(value, list) else tuple(items)
    return value
