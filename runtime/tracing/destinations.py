"""`out=`: writes a fused function's results into the caller's arrays."""

from lanefuse.generated.ops import STORE_OP

from ..arrays import interop
from ..arrays.tensor import Tensor
from ..core import nesting
from ..core.errors import error_context
from . import applying
from .recorder import recording


def store_results(result: object, out: object) -> object:
    sources, destinations = nesting.leaves(result), nesting.leaves(out)
    if isinstance(result, dict) and isinstance(out, dict) and {*out} == {*result}:
        destinations = nesting.leaves([out[name] for name in result])
    if len(sources) != len(destinations):
        raise ValueError(
            f"out has {len(destinations)} array(s) for {len(sources)} result(s)"
        )
    for source, destination in zip(sources, destinations, strict=True):
        if not isinstance(source, Tensor) or not isinstance(destination, Tensor):
            odd = destination if isinstance(source, Tensor) else source
            raise TypeError(
                f"out: results and their destinations are arrays, not {type(odd).__name__}"
            )
        if source.shape != destination.shape:
            raise ValueError(
                f"out has shape {destination.shape}, and the result {source.shape}"
            )
        if source.dtype is not destination.dtype:
            raise TypeError(
                f"out is {destination.dtype}, and the result {source.dtype}"
            )
    # A result may be a view of another's destination: read them all before writing any.
    copies = [interop.as_tensor(source).clone() for source in sources]
    for copy, destination in zip(copies, destinations, strict=True):
        with error_context("out"):
            applying.record(recording(), STORE_OP, (copy,), (), destination)
    return out
