"""Code that was written for PyTorch, on tensors. Its modules import torch."""

import importlib
from collections.abc import Callable

from lanefuse.generated.link import Recorded, Tracked


def call(
    function: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object]
) -> object:
    calls = importlib.import_module(f"{__name__}.calls")
    return calls.call(function, args, kwargs)


def attribute(tensor: object, name: str) -> object:
    return importlib.import_module(f"{__name__}.calls").attribute(tensor, name)


def is_pure(function: object) -> bool:
    return bool(importlib.import_module(f"{__name__}.purity").is_pure(function))


def tracked(record: Recorded, public: Callable[..., object] | None) -> Tracked:
    autograd = importlib.import_module(f"{__name__}.autograd")
    made: Tracked = autograd.Tracked(record, public)
    return made


def under_dynamo(
    function: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object]
) -> object:
    from . import dynamo  # Dynamo can follow this, and not importlib

    return dynamo.under_dynamo(function, args, kwargs)
