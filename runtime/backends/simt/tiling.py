"""How a launch is dealt out to threads.

A row is cut into parts, and a team of threads takes each part. A thread takes units of
adjacent columns, a team's worth apart. Several small teams make up one group.

A reduction adds up each quad of four columns, and deals the quads in turn to some
accumulators, which it then combines pairwise. How many there are follows from the row's
length. A thread has one or two of them, as its unit is wide, so dtypes change the size
of the team and never the order.
"""

from typing import NamedTuple

from ...core.dtypes import DType
from ...core.layout import ceil_divide
from ...core.symbols import below, bit_length, least, most, picked, two_to
from ...ir.kernel import Kernel, Launch

QUAD = 4
VECTOR_BYTES = 16
# Beyond this a row's chunks grow, since every group reads the totals of them all.
MAX_CHUNKS = 1024
# More operands than this keep memory busy with one unit each.
FEW_OPERANDS = 8
# Each takes two registers.
ADDRESSES_IN_FLIGHT = 16


class Machine(NamedTuple):
    # The threads in a group, unless one team needs more.
    group: int
    # The threads that can shuffle with each other; 0 if none can.
    warp: int
    # If that is more than a group, groups vary in size, and need not be powers of two.
    max_accumulators: int
    # The quads for each accumulator, in a row of `chunk` columns.
    depth: int
    # Whether a thread should take several units at once, and hold a row in registers.
    unrolls: bool

    @property
    def chunk(self) -> int:
        """Longer rows are cut into chunks, and take one launch for each sweep."""
        return self.max_accumulators * self.depth * QUAD

    def accumulators(self, columns: int) -> int:
        wanted = least(ceil_divide(columns, self.depth * QUAD), self.max_accumulators)
        usual = most(2, _power_of_two(wanted))
        if self.max_accumulators <= self.group:
            return usual
        pair = 2 * self.warp
        return picked(below(pair, wanted), _round_up(wanted, pair), usual)

    def is_long(self, launch: Launch) -> bool:
        return launch.kernel.reduces and launch.columns.size > self.chunk

    def elementwise_units(self, kernel: Kernel) -> int:
        return 2 if self.unrolls and len(kernel.operands) <= FEW_OPERANDS else 1

    def elements_in_flight(self, kernel: Kernel) -> int:
        """Of each operand, where they move singly."""
        count = min(ADDRESSES_IN_FLIGHT // len(kernel.operands), QUAD)
        return max(count, 1) if self.unrolls else 1

    def max_threads(self, kernel: Kernel) -> int:
        team = self.max_accumulators * QUAD // unit_width(kernel) * kernel.reduces
        return max(self.group, team)


class Tiling(NamedTuple):
    groups: int
    threads: int
    team: int
    # A thread's number shifted by this is its team's.
    team_shift: int
    teams_per_group: int
    parts: int
    part_columns: int


def unit_width(kernel: Kernel) -> int:
    """The columns in a unit: enough for a 16-bit operand to fill a vector."""
    dtypes = (kernel.operands[at].dtype for at in kernel.contiguous_operands())
    is_narrow = any(each.block_bytes <= 2 for each in dtypes)
    return 2 * QUAD if is_narrow else QUAD


def vector_bytes(dtype: DType, width: int) -> int:
    """How much of this many adjacent columns moves at once, if aligned to as much."""
    return min(width * dtype.block_bytes, VECTOR_BYTES)


def alignments(kernel: Kernel) -> dict[int, int]:
    """For each operand that can move in vectors, what its rows must be aligned to."""
    width = unit_width(kernel)
    dtypes = {at: kernel.operands[at].dtype for at in kernel.contiguous_operands()}
    return {at: vector_bytes(dtype, width) for at, dtype in dtypes.items()}


def tile(launch: Launch, machine: Machine) -> Tiling:
    """It puts no guard on a symbol."""
    columns, width = most(launch.columns.size, 1), unit_width(launch.kernel)
    if launch.kernel.reduces:
        part_columns = _round_up(ceil_divide(columns, MAX_CHUNKS), machine.chunk)
        team = machine.accumulators(columns) * QUAD // width
    else:
        each = width * machine.elementwise_units(launch.kernel)
        team = least(_power_of_two(ceil_divide(columns, each)), machine.group)
        part_columns = team * each
    teams = picked(below(team, _power_of_two(team)), 1, most(machine.group // team, 1))
    parts = ceil_divide(columns, part_columns)
    groups = ceil_divide(launch.rows, teams) * parts
    shift = bit_length(team - 1)
    return Tiling(groups, teams * team, team, shift, teams, parts, part_columns)


def _round_up(a: int, multiple: int) -> int:
    return ceil_divide(a, multiple) * multiple


def _power_of_two(at_least: int) -> int:
    return two_to(bit_length(at_least - 1))
