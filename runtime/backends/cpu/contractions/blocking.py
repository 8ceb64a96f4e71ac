"""Sizes a tile for the registers, and a block of tiles for the caches. No size affects a result."""

from typing import NamedTuple

from ....core.layout import ceil_divide
from ....core.symbols import sym_lt, sym_max, sym_min, sym_select
from ....ir.kernel import Axis, Launch
from ....planner.stages import Along, Carried, Nested, Stages
from ....planner.tiles import CHUNK_TERMS
from ...axes import axis_words, rows_and_depth
from ..record import SCRATCH_BYTES, Division, words_of
from ..target import Target
from .sweeps import sweeps_of

# A whole vector may be stored at the last place of a packed row or a table.
SLACK = 16
PITCH = CHUNK_TERMS + SLACK
# The rows that are left after the whole tiles go so many at a time.
FEW_ROWS = 2
# Enough that packing the right side is a small share of the work.
MAX_BLOCK_ROWS, MIN_BLOCK_ROWS = 384, 48
TOTALS_BYTES = 512 << 10
# In lane operations: the least that is worth another thread, and a finer share for each.
SHARED_WORK, ITEM_WORK, MAX_ITEMS_PER_THREAD = 1 << 20, 1 << 25, 4
# Packing a value of the right side takes as long as so many rows of products.
_PACKING_ROWS = 8
# The scratch memory for a carry's states, and for the columns' share of a nested contraction's.
CARRY_BYTES, SWEEP_BYTES = 256 << 10, 896 << 10
# About the lane operations of a term that has an exponential.
INNER_WORK = 32
# So many queries share each key that is read.
PANEL_COLUMNS = 64


class Tile(NamedTuple):
    rows: int = 0
    columns: int = 0
    work: int = 0  # the lane operations of a term
    # Of each element: of the left side, of the right, and of the totals.
    left_bytes: int = 0
    right_bytes: int = 0
    total_bytes: int = 0

    @property
    def row_bytes(self) -> int:
        """The size of one row's totals."""
        return self.columns * self.total_bytes

    @property
    def kept_terms(self) -> int:
        """So much of an inner right side's depth stays packed from one chunk to the next."""
        return 4 * CHUNK_TERMS if self.right_bytes <= 4 else CHUNK_TERMS

    @classmethod
    def of_kernel(cls, staged: Stages | Nested | Carried, target: Target) -> "Tile":
        if isinstance(staged, Stages):
            return cls.of(staged, target)
        if isinstance(staged, Carried):
            return cls._of_carry(staged, target)
        return cls._of_nest(staged, target)

    @classmethod
    def _of_carry(cls, carried: Carried, target: Target) -> "Tile":
        stages, states, sweeps, *_ = carried
        words = max(stages.words([state.before for state in states] + stages.right), 1)
        vector_bytes = 4 * words * target.width * (PITCH if carried.is_deep else SLACK)
        vectors = min(max(CARRY_BYTES // vector_bytes, 1), 64)
        return cls(1, vectors * target.width, sum(len(x.nodes) for x in sweeps) + 1)

    @classmethod
    def _of_nest(cls, nested: Nested, target: Target) -> "Tile":
        """A whole panel. Its `work` counts an inner term as a lane operation, and its totals are the states."""
        product, sweeps = nested.product, sweeps_of(nested)
        inner = [cls.of(stages, target) for stages in nested.inner]
        outer = [cls.of(product, target)] if product.reductions else []
        swept = sweeps.kept + sweeps.loads + product.right
        column_bytes = 4 * PITCH * product.words(swept)
        for tile in inner:
            column_bytes += (tile.kept_terms + SLACK) * tile.right_bytes
            column_bytes += PITCH * tile.total_bytes
        most = min(SWEEP_BYTES // max(column_bytes, 1), PANEL_COLUMNS)
        fitting = [tile.columns for tile in inner + outer if tile.columns <= most]
        whole = max([target.width, *fitting])
        columns = max(most // whole, 1) * whole
        states = [state.before for state in nested.states]
        nbytes = 4 * product.words(product.reductions + states)
        rows = max(TOTALS_BYTES // (nbytes * columns) - SLACK, FEW_ROWS)
        return cls(rows, columns, INNER_WORK, total_bytes=nbytes)

    @classmethod
    def of(cls, stages: Stages, target: Target) -> "Tile":
        """The tile whose totals fill three quarters of the registers, unless a term needs more."""
        assert stages.kernel.tiled
        sides = stages.left, stages.right, stages.reductions
        left, right, totals = map(stages.words, sides)
        registers = 32 if {"avx512", "aarch64"} & target.features else 16
        share = registers * 3 // 4 if "fma" in target.features else registers // 2
        work = len(stages.inner) + len(stages.reductions)
        most = share if work <= 8 else 6 if work <= 16 else 4
        vectors = max(min(share // max(totals, 1), most), 1)
        rows = 1
        if stages.kernel.tiled.row_axes:
            even = max(vectors - vectors % 2, FEW_ROWS)
            rows = min(6 if vectors % 6 == 0 else 4, even)
        across = min(vectors // rows, 8, registers // 4 // max(right, 1))
        if rows == 1 and stages.is_read_along_depth(stages.right, Along.COLUMNS):
            across = 1  # which reads each row of weights from end to end
        columns = max(across, 1) * target.width
        return cls(rows, columns, max(work, 1), 4 * left, 4 * right, 4 * max(totals, 1))


class _Block(NamedTuple):
    """An item is a block: some rows and columns, of one matrix of the batch."""

    work: int
    block_rows: int
    part_columns: int
    # How much of the depth the left side is packed for at once.
    block_depth: int = CHUNK_TERMS


def record_of(launch: Launch, tile: Tile, threads: int) -> list[int]:
    """The outer axes are followed by the rows, the depth and the block's depth, and then by their axes."""
    assert launch.kernel.tiled
    rows, depth = rows_and_depth(launch)
    divide = _in_panels if launch.kernel.nest else _in_blocks
    divide = _in_strips if launch.kernel.tiled.is_carry else divide
    work, block_rows, columns, block_depth = divide(launch, tile, threads, rows, depth)
    row_blocks = Axis(ceil_divide(rows, block_rows), (0,) * len(launch.offsets))
    launch = launch._replace(outer=(row_blocks, *launch.outer))
    items = launch.rows * ceil_divide(launch.columns.size, columns)
    grain = ceil_divide(SHARED_WORK // 2, sym_max(work // items, 1))
    grain *= sym_lt(SHARED_WORK - 1, work)
    words = words_of(launch, Division(items, grain, 1, columns, 0, work), block_rows)
    axes = axis_words(*launch.tile_rows, *launch.depth, *launch.inner)
    return [*words, rows, depth, block_depth, *axes]


def _in_strips(
    launch: Launch, tile: Tile, threads: int, rows: int, depth: int
) -> _Block:
    """A carry's item takes all the steps. Threads get whole cache lines of columns."""
    columns, batch = launch.columns.size, launch.rows
    work = batch * rows * sym_max(columns, SLACK) * sym_max(depth, 1) * tile.work
    parts = ceil_divide(threads, batch)
    return _Block(work, rows, ceil_divide(columns, parts * SLACK) * SLACK)


def _in_panels(
    launch: Launch, tile: Tile, threads: int, rows: int, depth: int
) -> _Block:
    """Each block of rows would compute the inner contractions again, so there are as few as fit."""
    term = rows + sum(axis.size for axis in launch.inner) + tile.work
    work = launch.rows * sym_max(launch.columns.size, SLACK) * sym_max(depth, 1) * term
    row_blocks = ceil_divide(rows, tile.rows)
    return _Block(work, ceil_divide(rows, row_blocks), tile.columns)


def _in_blocks(
    launch: Launch, tile: Tile, threads: int, rows: int, depth: int
) -> _Block:
    columns, batch, operands = launch.columns.size, launch.rows, len(launch.offsets)
    work = batch * (rows * tile.work + _PACKING_ROWS) * columns * sym_max(depth, 1)
    is_shared = sym_lt(SHARED_WORK - 1, work) * sym_lt(1, threads)
    per_thread = sym_min(ceil_divide(work, ITEM_WORK * threads), MAX_ITEMS_PER_THREAD)
    wanted = sym_select(is_shared, ceil_divide(per_thread * threads, batch), 1)

    # The right side, and the table of a chunk's offsets. The last term is for what is small.
    fixed = PITCH * (tile.right_bytes * tile.columns + 8 * (operands + 1))
    room = SCRATCH_BYTES - TOTALS_BYTES - fixed - (64 << 10)
    row_bytes = PITCH * max(tile.left_bytes, 1) + 8 * (operands + 1)
    totals_rows = TOTALS_BYTES // tile.row_bytes
    most_rows = min(room // row_bytes - SLACK, totals_rows, MAX_BLOCK_ROWS)
    most_rows -= most_rows % tile.rows

    is_tall = sym_lt(columns, rows)
    row_blocks = sym_min(wanted, ceil_divide(rows, MIN_BLOCK_ROWS)) * is_tall
    row_blocks = sym_max(ceil_divide(rows, most_rows), row_blocks)
    row_blocks += -row_blocks % threads * is_tall * sym_lt(1, row_blocks)
    block_rows = ceil_divide(rows, row_blocks * tile.rows) * tile.rows
    row_blocks = ceil_divide(rows, block_rows)
    chunks = room // ((block_rows + SLACK) * row_bytes)
    block_depth = CHUNK_TERMS * sym_max(chunks, 1)

    # The totals of all of a block's columns are kept only if the depth has several blocks.
    panels = ceil_divide(columns, tile.columns)
    parts = ceil_divide(panels, totals_rows // block_rows) * sym_lt(block_depth, depth)
    parts = sym_max(parts, ceil_divide(wanted, row_blocks))
    is_uneven = sym_lt(0, parts * row_blocks * batch % threads) * is_shared
    parts += -parts % threads * is_uneven
    part_columns = ceil_divide(panels, parts) * tile.columns
    return _Block(work, block_rows, part_columns, block_depth)
