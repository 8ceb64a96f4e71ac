"""What a kernel's code is specialised on, beyond its structure."""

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
    interleaved_groups: tuple[tuple[int, ...], ...] = ()
    # None unless the rows are short.
    tiles: tuple[Tiled, ...] | None = None
    # The operands that number blocks' elements in runs.
    runs: tuple[int, ...] = ()
    # If so, it has several vectors in flight, and whole blocks of rows take no mask.
    is_hot: bool = False

    @classmethod
    def of(cls, launch: Launch, target: Target, dialect: Dialect) -> "Variant":
        kernel, strides = launch.kernel, launch.columns.strides
        if kernel.tiled:
            # Where a vector would span several blocks, its lanes are gathered from different rows.
            blocks, width = kernel.block_operands(), target.width
            runs = fields.in_runs(launch, width)
            wide = (ramp for ramp in runs if blocks[ramp].dtype.block_size >= width)
            return cls(runs=tuple(wide))
        if (tiled := tiles.choose(launch, target, dialect)) is not None:
            return cls(tiles=tiled)
        is_long = long_rows.is_long(launch, chunk_columns(kernel, target))
        runs = fields.in_runs(launch, target.width)
        strided = kernel.operands_that_step(Stepping.STRIDED)
        if kernel.across or not strided:
            return cls(is_long, runs=runs)
        periods = [0] * len(strides)
        for operand in sorted(strided):
            size = kernel.operands[operand].dtype.block_bytes
            fitting = (period for period in TINY if strides[operand] == period * size)
            periods[operand] = next(fitting, 0)
        paneled = () if is_long else panels.choose(launch, periods)
        groups = _interleaved_groups(launch, periods)
        return cls(is_long, paneled, tuple(periods), groups, runs=runs)

    def takes_blocks(self, kernel: Kernel) -> bool:
        """Whether it takes a vector's worth of rows at once, which the record counts as one."""
        return bool(kernel.across) or self.tiles is not None

    def masks_slowly(self, kernel: Kernel, target: Target) -> bool:
        """Whether it masks each access for the last block's sake, and pays for that."""
        is_masked = bool(kernel.across) and self.tiles is None
        return is_masked and not target.masks_freely


def _interleaved_groups(
    launch: Launch, periods: list[int]
) -> tuple[tuple[int, ...], ...]:
    operands, groups = launch.kernel.operands, []
    alike: defaultdict[object, dict[int, int]] = defaultdict(dict)
    for number, (dtype, _) in enumerate(operands):
        if periods[number]:
            strides = [axis.strides[number] for axis in launch.outer]
            key = launch.memories[number], dtype, periods[number], *strides
            alike[key][launch.offsets[number]] = number
    for by_offset in alike.values():
        for start in sorted(by_offset):
            if (first := by_offset.get(start)) is not None:
                size = operands[first].dtype.block_bytes
                offsets = [start + size * place for place in range(periods[first])]
                if all(offset in by_offset for offset in offsets):
                    groups.append(tuple(map(by_offset.pop, offsets)))
    return tuple(groups)
