"""Builds the record of an arranged launch."""

from ...core.layout import ceil_divide
from ...ir.kernel import Axis, Launch
from .contractions import blocking
from .division import Cores, Cost, divide
from .record import words_of
from .reductions import chunk_columns
from .target import Target
from .variant import Variant


def record_of(
    launch: Launch, variant: Variant, cost: Cost, target: Target, cores: Cores
) -> tuple[list[int], int | None]:
    """Returns the record, less its cell and context; and for long rows, the partials' bytes."""
    if launch.kernel.tiled:
        return blocking.record_of(launch, cost.tile, cores.threads), None
    kernel, block_rows, width = launch.kernel, launch.outer[0].size, 1
    traffic = sum(launch.operand_bytes())
    if variant.takes_blocks(kernel):
        launch = _in_blocks(launch, width := target.width)
    division = divide(launch, variant, cost, traffic, target, cores)
    words = words_of(launch, division, block_rows)
    if not variant.is_long:
        return words, None
    chunks = ceil_divide(launch.columns.size, chunk_columns(kernel, target))
    return words, cost.phases.partial_bytes(launch.rows * width, chunks)


def _in_blocks(launch: Launch, count: int) -> Launch:
    """Returns the launch with this many adjacent rows taken as one."""
    (size, strides), *others = launch.outer
    blocks = Axis(ceil_divide(size, count), tuple(stride * count for stride in strides))
    return launch._replace(outer=(blocks, *others))
