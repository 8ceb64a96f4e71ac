"""All that can be reached from a program's state, as flat data to compare."""

import collections
import contextvars
import functools
import itertools
import random
import sys
import threading
import types
import weakref
from typing import NamedTuple

import numpy as np

import lanefuse as lf

TOLERANCE = 1e-5


class Array(NamedTuple):
    type: str
    dtype: str
    shape: tuple
    requires_grad: bool
    # The first path that led to this very object.
    identity: str
    values: list


def is_torch(value, name):
    return "torch" in sys.modules and isinstance(
        value, functools.reduce(getattr, name.split("."), sys.modules["torch"])
    )


def children(value):
    """Pairs of a label and what it holds."""
    match value:
        case list() | dict() if type(value).__module__ == "program":
            return [("items", value.copy()), *public(value)]
        case dict() | collections.ChainMap():
            return value.items()
        case list() | tuple() | collections.deque():
            return enumerate(value)
        case set():
            return enumerate(sorted(value))
        case functools.partial():
            return [("args", value.args), ("keywords", value.keywords)]
        case types.FunctionType():
            cells = zip(
                value.__code__.co_freevars, value.__closure__ or (), strict=True
            )
            return [
                ("defaults", (value.__defaults__, value.__kwdefaults__)),
                *(
                    (name, cell.cell_contents)
                    for name, cell in cells
                    if name == "value"
                ),
                *public(value),
            ]
        case weakref.ref():
            return [("referent", value())]
        case contextvars.ContextVar():
            return [("value", value.get())]
        case np.random.Generator():
            return [("state", value.bit_generator.state["state"]["state"])]
        case np.random.RandomState():
            return [("position", value.get_state()[2])]
        case random.Random():
            return [("position", value.getstate()[1][-1])]
        case itertools.count():
            return [("next", repr(value))]
        case types.ModuleType() | types.SimpleNamespace() | threading.local():
            return public(value)
    if is_torch(value, "nn.Module"):
        members = value._parameters | value._buffers | value._modules
        return [
            *members.items(),
            *(pair for pair in public(value) if pair[0][0] != "_"),
        ]
    if type(value).__module__ != "program":
        return []
    slots = [(name, getattr(value, name)) for name in getattr(value, "__slots__", ())]
    owners = [owner for owner in type(value).__mro__ if "v" in vars(owner)]
    inherited = [(owner.__name__, vars(owner)["v"]) for owner in owners]
    return [*slots, *inherited, *([] if slots else public(value))]


def public(value):
    return [pair for pair in vars(value).items() if not pair[0].startswith("__")]


def walk(value, path="", seen=None):
    """Yields each object with its path, and the path that first led to it."""
    seen = {} if seen is None else seen
    first, _ = seen.setdefault(id(value), (path, value))
    yield path, value, first
    if isinstance(value, int | float | str | np.ndarray | None):
        return
    if is_torch(value, "Tensor"):
        if value.is_leaf and value.grad is not None:
            yield from walk(value.grad, f"{path}.grad", seen)
    elif first == path or isinstance(value, tuple):
        for label, child in children(value):
            yield from walk(child, f"{path}/{label}", seen)


def describe(value, first):
    kind = lf.Tensor if isinstance(value, lf.Tensor) else type(value)
    kind = f"{kind.__module__}.{kind.__name__}"
    if isinstance(value, np.ndarray | np.generic | lf.Tensor):
        array = np.asarray(value)
        identity = "" if isinstance(value, np.generic) else first
        values = array.ravel().tolist()
        return Array(kind, array.dtype.name, array.shape, False, identity, values)
    if is_torch(value, "Tensor"):
        array = value.detach().numpy()
        values, tracked = array.ravel().tolist(), value.requires_grad
        return Array(kind, array.dtype.name, array.shape, tracked, first, values)
    return (kind, value) if isinstance(value, int | float | str) else kind


def snapshot(**roots):
    return {path: describe(value, first) for path, value, first in walk(roots)}


def difference(got, expected, allows_tensors):
    """The first place where two snapshots differ, in words, or None."""
    for path in expected | got:
        ours, theirs = got.get(path, "nothing"), expected.get(path, "nothing")
        if ours == theirs:
            continue
        if isinstance(ours, Array) and isinstance(theirs, Array):
            alike = ours._replace(values=theirs.values)
            if allows_tensors:
                alike = alike._replace(identity=theirs.identity)
                if ours.type == "lanefuse.Tensor":
                    alike = alike._replace(
                        type=theirs.type, requires_grad=theirs.requires_grad
                    )
            if alike == theirs and np.allclose(
                ours.values, theirs.values, TOLERANCE, 0
            ):
                continue
        return f"{path} is {ours}, and should be {theirs}"
    return None
