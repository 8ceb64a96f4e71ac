"""NumPy's functions, called on tensors.

One that a spec names among its aliases runs or records that op. So do those that lanefuse
has a function for. Any other runs in NumPy, which it cannot do on a traced value.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ...arrays.pending import TraceError, current
from ...arrays.tensor import Tensor, parts_of
from ...core import nesting
from ...core.blame import blaming
from .. import creation
from .composites import Unsupported
from .translations import name_of, translation_of


def call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    name, argument = name_of(function), ""
    try:
        if translation := translation_of(function):
            return translation(*args, **kwargs)
    except Unsupported as error:
        argument = f" with {error}"
    except (TypeError, ValueError) as error:
        # NumPy takes more than lanefuse does, such as complex numbers to sort.
        if current.recorder or len({it.device for it in _tensors_in(args, kwargs)}) > 1:
            raise
        try:
            return _in_numpy(function, name, args, kwargs)
        except (TypeError, ValueError):
            raise error from None
    return _in_numpy(function, name.replace("numpy", "np") + argument, args, kwargs)


def _tensors_in(*arguments: object) -> list[Tensor]:
    return [each for each in nesting.leaves(arguments) if type(each) is Tensor]


def _in_numpy(
    function: Any, what: str, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    tensors = _tensors_in(args, kwargs)
    try:
        with blaming(what):
            arrays: dict[int, object] = {id(each): np.asarray(each) for each in tensors}
    except TraceError:
        raise TypeError(
            f"{what} cannot be fused. Call it outside the fused function, write it with lanefuse's ops, "
            "or use jit in place of fuse"
        ) from None
    args, kwargs = nesting.map_leaves((args, kwargs), lambda it: arrays.get(id(it), it))
    apart = (it for it in tensors if type(parts_of(it)[0]) is not np.ndarray)
    with _written_back([(it, arrays[id(it)]) for it in apart]):
        return function(*args, **kwargs)


@contextmanager
def _written_back(copies: list[tuple[Tensor, Any]]) -> Iterator[None]:
    """What NumPy writes must reach a tensor on a GPU, and torch must hear of it."""
    before = [array.tobytes() for _, array in copies]
    yield
    for (tensor, array), old in zip(copies, before, strict=True):
        if array.tobytes() != old:
            tensor[...] = creation.asarray(array, device=tensor.device)
