"""Shares a launch's work out among threads. None of these choices affects a result."""

import math
from typing import NamedTuple

from ...core.layout import ceil_divide
from ...core.symbols import sym_lt, sym_max, sym_min, sym_select
from ...ir.kernel import Launch
from ...planner.geometry import may_meet
from ...planner.long_rows import Phases
from ...planner.passes import Passes
from . import panels
from .contractions.blocking import Tile
from .ir import CACHE_LINE
from .record import Division
from .reductions import chunk_columns
from .target import Target
from .variant import Variant

# Work is counted in lane operations. This much takes a few microseconds.
CLAIM_WORK = 1 << 16
# With fewer claims than this in all, waking a worker costs more than it saves.
MIN_CLAIMS = 4
CLAIMS_PER_THREAD = 32
# With fewer rows than this for each thread, threads share each long row instead.
ROWS_PER_THREAD = 4
# Every part of a row combines the results of all its chunks.
MAX_PARTS = 64
# Signals are heard between claims, so a claim and a part of a row stay under these.
MAX_CLAIM_WORK, MAX_PART_WORK = 1 << 24, 1 << 28


class Cost(NamedTuple):
    """What dividing a launch needs to know of its kernel."""

    work_per_element: int
    scans: int
    phases: Phases
    tile: Tile = Tile()  # of a contraction

    @classmethod
    def of(cls, passes: Passes) -> "Cost":
        kernel, sweeps = passes.kernel, passes.sweeps
        dtypes = [kernel.nodes[index].dtype for sweep in sweeps for index in sweep.body]
        dtypes += (operand.dtype for operand in kernel.operands)
        words = sum(ceil_divide(dtype.block_bytes, 4) for dtype in dtypes)
        return cls(2 * len(sweeps) + words, len(passes.scans), Phases.of(passes))


class Cores(NamedTuple):
    threads: int
    cache_bytes: int  # of the last level


def divide(
    launch: Launch,
    variant: Variant,
    cost: Cost,
    traffic: int,
    target: Target,
    cores: Cores,
) -> Division:
    """Returns how threads share a launch. Choices are 0 or 1, so that none puts a guard on a symbol."""
    kernel, rows, columns = launch.kernel, launch.rows, launch.columns.size
    chunk, threads = chunk_columns(kernel, target), cores.threads
    block_rows = target.width if variant.takes_blocks(kernel) else 1
    column_work = cost.work_per_element * block_rows
    work = rows * columns * column_work
    is_shared, is_phased = sym_lt(MIN_CLAIMS * CLAIM_WORK - 1, work), 0
    # One thread takes, in order, all the elements that a scatter may send to one place.
    tables = kernel.scattered_operands()
    together = math.prod(axis.size for axis in launch.outer if may_meet(axis, tables))
    is_whole = kernel.reduces or may_meet(launch.columns, tables)
    if variant.is_long and not (cost.scans or tables):
        least_parts = columns * column_work // MAX_PART_WORK
        has_few_rows = sym_lt(rows, ROWS_PER_THREAD * threads)
        is_wanted = sym_max(has_few_rows, sym_lt(0, least_parts))
        # Along an outer axis, parts also keep the walk within a few pages.
        is_phased = is_shared * (1 if kernel.across else is_wanted)
        # With any more, combining the chunks would take a share of the time.
        most_parts = chunk * cost.work_per_element // 4
        parts = sym_max(sym_min(least_parts, most_parts), MAX_PARTS)
        cut = chunk * ceil_divide(columns, chunk * parts)
        part_columns, is_whole = sym_select(is_phased, cut, columns), False
    elif is_whole:
        part_columns = columns
    elif tables:
        is_cut = sym_lt(1, together) * sym_lt(rows, together * threads) * is_shared
        cut = ceil_divide(columns, threads * CACHE_LINE) * CACHE_LINE
        part_columns = sym_min(sym_min(columns, chunk), sym_select(is_cut, cut, chunk))
    elif variant.panels:
        part_columns = sym_min(columns, panels.part_columns(kernel, variant.panels))
    else:
        part_columns = sym_min(columns, chunk)
    items = rows if is_whole else rows * ceil_divide(columns, part_columns)
    vector_work = target.width * cost.work_per_element
    item_work = sym_max(part_columns * column_work, vector_work)
    share = sym_min(items // (CLAIMS_PER_THREAD * threads), MAX_CLAIM_WORK // item_work)
    grain = sym_max(ceil_divide(CLAIM_WORK, item_work), share)
    grain += -grain % (target.width if variant.panels else together)
    phases = sym_select(is_phased, cost.phases.number, 1)
    streams = sym_lt(cores.cache_bytes, traffic) * is_shared
    return Division(items, grain * is_shared, phases, part_columns, streams, work)
