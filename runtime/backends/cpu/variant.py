"""The ways in which sizes and strides select a kernel's code."""

from collections import defaultdict
from typing import NamedTuple

from ...ir.kernel import Kernel, Launch, Stepping
from ...planner import long_rows
from ...planner.dialect import Dialect
from ...planner.unrolling import TINY
from . import fields, panels, tiles
from .reductions import chunk_columns
from .target import Target
from .tiles import Tiled


class Variant(NamedTuple):
    # If not, a row fits in one chunk.
    is_long: bool = False
    panels: tuple[int, ...] = ()
    # For each operand, 2 to 4 if it takes one element in so many, else 0.
    periods: tuple[int, ...] = ()
    # Such operands that take all the elements between them, in memory's order.
    braids: tuple[tuple[int, ...], ...] = ()
    # None unless the rows are short.
    tiles: tuple[Tiled, ...] | None = None
    # The operands that number blocks' elements in runs.
    runs: tuple[int, ...] = ()
    # If so, it has several vectors in flight.
    is_hot: bool = False

    @classmethod
    def of(cls, launch: Launch, target: Target, dialect: Dialect) -> "Variant":
        kernel, strides = launch.kernel, launch.columns.strides
        if (tiled := tiles.choose(launch, target, dialect)) is not None:
            return cls(tiles=tiled)
        is_long = long_rows.is_long(launch, chunk_columns(kernel, target))
        runs = fields.in_runs(launch, target.width)
        if kernel.across or all(
            it.stepping is not Stepping.STRIDED for it in kernel.operands
        ):
            return cls(is_long, runs=runs)
        periods = [
            next((it for it in TINY if stride == it * dtype.block_bytes), 0)
            * (stepping is Stepping.STRIDED)
            for (dtype, stepping), stride in zip(kernel.operands, strides, strict=True)
        ]
        paneled = () if is_long else panels.choose(launch, periods)
        return cls(
            is_long, paneled, tuple(periods), _braids(launch, periods), runs=runs
        )

    def takes_blocks(self, kernel: Kernel) -> bool:
        """Of a vector's worth of rows, which the record counts as one row."""
        return bool(kernel.across) or self.tiles is not None


def _braids(launch: Launch, periods: list[int]) -> tuple[tuple[int, ...], ...]:
    alike: defaultdict[object, dict[int, int]] = defaultdict(dict)
    for at, (dtype, _) in enumerate(launch.kernel.operands):
        if periods[at]:
            strides = [axis.strides[at] for axis in launch.outer]
            alike[launch.memories[at], dtype, periods[at], *strides][
                launch.offsets[at]
            ] = at
    braids = []
    for by_offset in alike.values():
        for start in sorted(by_offset):
            if (first := by_offset.get(start)) is not None:
                size = launch.kernel.operands[first].dtype.block_bytes
                offsets = [start + size * each for each in range(periods[first])]
                if all(each in by_offset for each in offsets):
                    braids.append(tuple(map(by_offset.pop, offsets)))
    return tuple(braids)
