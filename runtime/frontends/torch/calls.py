"""PyTorch's functions, called on lanefuse's tensors."""

from typing import Any

from lanefuse.generated import functions

from ...arrays import interop
from ...core import nesting
from ...core.blame import blaming
from .translations import COMPUTING, VIEWING


def call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """An operator that raises TypeError here goes on to the tensor's reflected one."""
    name = getattr(function, "__name__", str(function))
    args, kwargs = nesting.map_leaves((args, kwargs), interop.as_tensor_if_array)
    plain = name.removeprefix("__i").removesuffix("_" if name[-2:] != "__" else "__")
    translation = (COMPUTING | VIEWING).get(plain)
    with blaming(f"torch's {name}"):
        if name == "__setitem__":
            return args[0].__setitem__(*args[1:])
        if name == "copy_":
            return functions.store(*args)
        result = translation and translation(*args, **kwargs)
        if result is None:
            raise TypeError(
                "cannot take a lanefuse.Tensor, which every array is inside a fused "
                "function; call it outside, or write it with lanefuse's ops"
            )
        return result if plain == name else functions.store(args[0], result)
