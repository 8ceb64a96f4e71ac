"""The launch record: all that a kernel learns at run time, as 64-bit words.

First comes what changes with each call: the operands' addresses, the address of a long
row's partial results, the scalars and the phase. Then come a Header, each operand's
offset, and each axis as its size and each operand's stride: the columns, and then the
outer axes, innermost first.
"""

import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...core import host
from ...core.dtypes import float32, float64
from ...ir.kernel import Kernel, Launch
from .tiling import Tiling

RECORD_WORD_BYTES = 8
# The most that CUDA and Metal take with a launch.
MAX_WORDS = 512
# Launches with up to this many outer axes share one kernel, which takes a short record.
USUAL_AXES = 4


class Header(NamedTuple):
    rows: int
    outer_axes: int
    team: int
    team_shift: int
    teams_per_group: int
    parts: int
    part_columns: int


# What is left for the planner, after the header and the phase.
PLANNED_WORDS = MAX_WORDS - len(Header._fields) - 1


class Positions:
    def __init__(self, kernel: Kernel) -> None:
        self.partials = len(kernel.operands)
        self.scalars = self.partials + 1
        self.phase = self.scalars + len(kernel.scalars)
        self.offsets = self.phase + 1 + len(Header._fields)
        self.columns = self.offsets + len(kernel.operands)
        self.axis_words = 1 + len(kernel.operands)
        self.outer = self.columns + self.axis_words

    def header(self, field: str) -> int:
        return self.phase + 1 + Header._fields.index(field)


def record_words(launch: Launch) -> int:
    positions = Positions(launch.kernel)
    if len(launch.outer) > USUAL_AXES:
        return MAX_WORDS
    return min(positions.outer + USUAL_AXES * positions.axis_words, MAX_WORDS)


class Record:
    def __init__(self, launch: Launch, tiling: Tiling) -> None:
        kernel = launch.kernel
        words = [*Header(launch.rows, len(launch.outer), *tiling[2:]), *launch.offsets]
        for size, strides in (launch.columns, *launch.outer):
            words += [size, *strides]
        self._fixed = struct.pack(f"<{len(words)}q", *words)
        self._scalar_types = kernel.scalars
        scalars = "".join(
            {float32: "f4x", float64: "d"}.get(dtype, "q") for dtype in kernel.scalars
        )
        self._format = struct.Struct(
            f"<{len(kernel.operands) + 1}Q{scalars}q{len(self._fixed)}s"
        )
        self.nbytes = self._format.size

    def write(
        self,
        buffer: Any,
        at: int,
        addresses: Sequence[int],
        scalars: Sequence[Any],
        phase: int,
    ) -> None:
        """The last address is that of the partial results, or 0."""
        try:
            self._format.pack_into(buffer, at, *addresses, *scalars, phase, self._fixed)
        except OverflowError:  # struct refuses a float that rounds to infinity
            rounded = (
                host.convert(*each).item()
                for each in zip(scalars, self._scalar_types, strict=True)
            )
            self._format.pack_into(buffer, at, *addresses, *rounded, phase, self._fixed)
