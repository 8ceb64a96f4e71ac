"""Keeps torch.compile out of the runtime, with no cost to other callers."""

from collections.abc import Callable
from typing import TypeVar

from lanefuse.generated import link

F = TypeVar("F", bound=Callable[..., object])


def opaque(function: F) -> F:
    """Dynamo reads another function in its place, which enters the call in its graph whole."""

    def itself(*args: object, **kwargs: object) -> object:
        return function(*args, **kwargs)

    def instead(*args: object, **kwargs: object) -> object:
        return link.under_dynamo(itself, args, kwargs)

    vars(function)["_torchdynamo_inline"] = instead
    return function
