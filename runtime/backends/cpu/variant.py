"""The ways in which sizes and strides select a kernel's code."""

from typing import NamedTuple

from ...ir.kernel import Launch, Stepping
from . import panels
from .reductions import chunk_columns
from .target import Target


class Variant(NamedTuple):
    # If not, a row fits in one chunk.
    is_long: bool
    panels: tuple[int, ...]
    # The operands that take every other element, and those of them that have a twin.
    alternating: tuple[int, ...]
    twins: tuple[int, ...]
    # If so, it has several vectors in flight.
    is_hot: bool = False

    @classmethod
    def of(cls, launch: Launch, target: Target) -> "Variant":
        kernel, (columns, strides) = launch.kernel, launch.columns
        is_long = kernel.reduces and columns > chunk_columns(kernel, target)
        paneled = () if is_long else panels.choose(launch)
        alternating = [
            at
            for at, (dtype, stepping) in enumerate(kernel.operands)
            if stepping is Stepping.STRIDED and strides[at] == 2 * dtype.block_bytes
            if not kernel.across and at not in paneled
        ]
        twins: list[int] = []
        for at in launch.twins:
            if at - 1 not in twins and {at, at + 1} <= {*alternating}:
                twins.append(at)
        return cls(is_long, paneled, tuple(alternating), tuple(twins))
