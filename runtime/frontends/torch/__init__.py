"""Code that was written for PyTorch, on tensors. Its modules import torch."""

import importlib
from collections.abc import Callable
from typing import Any


def _on_first_use(module: str, name: str) -> Callable[..., Any]:
    """A function of one of these modules, which is imported only when it is called."""
    path = f"{__name__}.{module}"
    return lambda *args: getattr(importlib.import_module(path), name)(*args)


call = _on_first_use("calls", "call")
attribute = _on_first_use("calls", "attribute")
is_pure = _on_first_use("purity", "is_pure")
tracked = _on_first_use("autograd", "Tracked")


def under_dynamo(
    function: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object]
) -> object:
    from . import dynamo  # Dynamo can follow this, and not importlib

    return dynamo.under_dynamo(function, args, kwargs)
