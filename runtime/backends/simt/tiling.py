"""How a launch is dealt out to threads.

A row is cut into parts, and a team of threads takes each part. A thread takes units of
adjacent columns, a team's worth apart. Several small teams make up one group.

A reduction adds up each quad of four columns, and deals the quads in turn to some
accumulators, which it then combines pairwise. How many there are follows from the row's
length. A thread has one or two of them, as its unit is wide, so dtypes change the size
of the team and never the order.

Memory is read in sectors, so neighbouring threads should take neighbouring elements. Where
those lie in different rows, a warp holds several teams: small ones if the order is free, and
otherwise parts of teams that *interleave*.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...core.dtypes import DType
from ...core.layout import ceil_divide
from ...core.symbols import bit_length, sym_lt, sym_max, sym_min, sym_select, two_to
from ...ir.kernel import Action, Kernel, Launch, Stepping
from ...planner import long_rows

QUAD = 4
VECTOR_BYTES = 16
# Beyond this a row's chunks grow, since every group reads the totals of them all.
MAX_CHUNKS = 1024
# More operands than this keep memory busy with one unit each.
FEW_OPERANDS = 8
# An address takes two registers.
ADDRESSES_IN_FLIGHT = 16
SECTOR_BYTES = 32
# For a reduction along an outer axis.
OUTER_ACCUMULATORS, OUTER_DEPTH = 8, 16


class Machine(NamedTuple):
    # The threads in a group, unless one team needs more.
    group: int
    # The threads that can shuffle with each other; 0 if none can.
    warp: int
    # A row's most. If over `group`, groups vary in size, and need not be powers of two.
    max_accumulators: int
    # The quads for each accumulator, in a row of `chunk` columns.
    depth: int
    # Whether a thread should take several units at once, and hold a row in registers.
    unrolls: bool

    @property
    def chunk(self) -> int:
        """The most columns that a row can have without being long."""
        return self.max_accumulators * self.depth * QUAD

    def for_kernel(self, kernel: Kernel) -> "Machine":
        if not kernel.across:
            return self
        return Machine(self.group, 0, OUTER_ACCUMULATORS, OUTER_DEPTH, unrolls=False)

    def accumulators(self, columns: int) -> int:
        wanted = sym_min(ceil_divide(columns, self.depth * QUAD), self.max_accumulators)
        usual = sym_max(2, _power_of_two(wanted))
        if self.max_accumulators <= self.group:
            return usual
        pair = 2 * self.warp
        return sym_select(sym_lt(pair, wanted), _round_up(wanted, pair), usual)

    def is_long(self, launch: Launch) -> bool:
        chunk = self.for_kernel(launch.kernel).chunk
        return not launch.kernel.tiled and long_rows.is_long(launch, chunk)

    def elementwise_units(self, kernel: Kernel) -> int:
        return 2 if self.unrolls and len(kernel.operands) <= FEW_OPERANDS else 1

    def elements_in_flight(self, kernel: Kernel) -> int:
        """Returns how many of an operand's elements load together, where they move singly."""
        count = min(ADDRESSES_IN_FLIGHT // len(kernel.operands), QUAD)
        return max(count, 1) if self.unrolls else 1

    def max_threads(self, kernel: Kernel) -> int:
        accumulators = self.for_kernel(kernel).max_accumulators
        team = accumulators * QUAD // unit_width(kernel) * kernel.reduces
        return self.group if kernel.tiled else max(self.group, team)


class Tiling(NamedTuple):
    groups: int
    threads: int
    team: int
    # The bits of a member's number in its team.
    team_shift: int
    # Two to this power is how many teams interleave, and so how far apart members are.
    spacing_shift: int
    teams_per_group: int
    parts: int
    part_columns: int
    last_columns: int
    # A group's number times this, over 2 ** (31 + parts_shift), is that number over `parts`.
    parts_inverse: int
    parts_shift: int


def unit_width(kernel: Kernel) -> int:
    """The columns in a unit: enough for a 16-bit operand to fill a vector.

    But not if a wider result would then be stored in halves of sectors.
    """
    contiguous, operands = kernel.contiguous_operands(), kernel.operands
    narrow = {number for number in contiguous if operands[number].dtype.block_bytes < 4}
    stored = contiguous & kernel.stored_operands()
    return 2 * QUAD if narrow and stored <= narrow else QUAD


def vector_bytes(dtype: DType, width: int) -> int:
    """Returns how many bytes of `width` adjacent columns move at once, if so aligned."""
    return min(width * dtype.block_bytes, VECTOR_BYTES)


def alignments(kernel: Kernel) -> dict[int, int]:
    """Maps each operand that can move in vectors to what its rows must be aligned to."""
    width, contiguous = unit_width(kernel), kernel.contiguous_operands()
    dtypes = {number: kernel.operands[number].dtype for number in contiguous}
    return {number: vector_bytes(dtype, width) for number, dtype in dtypes.items()}


def may_interleave(kernel: Kernel) -> bool:
    """Whether neighbouring threads can be of different teams. A row's scan shuffles."""
    has_scan = any(node.action is Action.SCAN for node in kernel.nodes)
    is_free = kernel.across or kernel.reduces and not has_scan
    return bool(is_free and _strided_operands(kernel))


def tile(launch: Launch, machine: Machine) -> Tiling:
    """Deals a launch out to threads, and puts no guard on a symbol."""
    kernel, machine = launch.kernel, machine.for_kernel(launch.kernel)
    columns, width = sym_max(launch.columns.size, 1), unit_width(kernel)
    if kernel.reduces:
        chunks = MAX_CHUNKS
        if kernel.across:  # so that their totals are a few hundredths of what is read
            chunks = sym_min(ceil_divide(two_to(bit_length(columns) // 2), 8), chunks)
        part_columns = _round_up(ceil_divide(columns, chunks), machine.chunk)
        team = machine.accumulators(columns) * QUAD // width
    else:
        per_thread = width * machine.elementwise_units(kernel)
        wanted = _power_of_two(ceil_divide(columns, per_thread))
        team = sym_min(wanted, _widest_team(launch, machine))
        part_columns = team * per_thread
    is_alone, spacing = sym_lt(team, _power_of_two(team)), 1
    teams = sym_select(is_alone, 1, sym_max(machine.group // team, 1))
    if may_interleave(kernel) and kernel.across:
        spacing = teams
    elif may_interleave(kernel):
        room = machine.max_threads(kernel) // team
        rows = sym_min(_rows_to_interleave(launch, team), room)
        spacing = sym_select(is_alone, 1, rows)
        teams = sym_max(teams, spacing)
    parts = ceil_divide(columns, part_columns)
    parts_shift = bit_length(parts - 1)
    return Tiling(
        ceil_divide(launch.rows, teams) * parts,
        teams * team,
        team,
        bit_length(team - 1),
        bit_length(spacing - 1),
        teams,
        parts,
        part_columns,
        launch.columns.size - (parts - 1) * part_columns,
        ceil_divide(two_to(31 + parts_shift), parts),
        parts_shift,
    )


def _widest_team(launch: Launch, machine: Machine) -> int:
    """Returns the largest team with which a warp's rows of a transposed operand fill a sector."""
    widest = machine.group
    for is_transposed, nbytes in _transpositions(launch):
        widest = sym_min(widest, sym_select(is_transposed, max(nbytes, 2), widest))
    return widest


def _rows_to_interleave(launch: Launch, team: int) -> int:
    """Returns how many wider teams must interleave to fill such a sector."""
    rows = 1
    for is_transposed, nbytes in _transpositions(launch):
        in_sector = _power_of_two(ceil_divide(SECTOR_BYTES, nbytes))
        must_interleave = is_transposed * sym_lt(nbytes, team)
        rows = sym_max(rows, sym_select(must_interleave, in_sector, 1))
    return rows


def _transpositions(launch: Launch) -> Iterator[tuple[int, int]]:
    """Yields whether each strided operand has rows side by side, and its element's size."""
    rows, strides = launch.outer[0]
    for operand in _strided_operands(launch.kernel):
        nbytes = launch.kernel.operands[operand].dtype.block_bytes
        step = abs(strides[operand])
        is_dense = sym_lt(0, step) * sym_lt(step, nbytes + 1)
        yield is_dense * sym_lt(SECTOR_BYTES - 1, rows * nbytes), nbytes


def _strided_operands(kernel: Kernel) -> list[int]:
    strided = kernel.operands_that_step(Stepping.STRIDED)
    return sorted(strided - kernel.operands_of(Action.RAMP))


def _round_up(a: int, multiple: int) -> int:
    return ceil_divide(a, multiple) * multiple


def _power_of_two(at_least: int) -> int:
    return two_to(bit_length(at_least - 1))
