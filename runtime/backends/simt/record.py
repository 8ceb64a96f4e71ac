"""The launch record: all that a kernel learns at run time, as 64-bit words.

First comes what changes with each call: the address of each operand's first element (for
a ramp, its first value), that of a long row's partial results, the scalars and the phase.
Then come the header, and each axis as its size and each operand's stride: the columns, the
outermost axis, and then any middle axes, innermost first.
"""

import functools
import operator
import struct
from collections.abc import Sequence
from typing import Any

from ...core import host
from ...core.dtypes import float32, float64
from ...core.symbols import sym_lt, sym_max, sym_min
from ...ir.kernel import Action, Kernel, Launch
from ..axes import axis_words
from .tiling import Tiling, alignments

RECORD_WORD_BYTES = 8
# The most that CUDA and Metal take with a launch.
MAX_WORDS = 512
# Launches with up to this many outer axes share one kernel, which takes a short record.
USUAL_AXES = 4


# `middle_words` is what the middle axes take. `is_misaligned` says that some operand's rows
# are not a whole number of vectors apart, or are empty and so have no vector to read.
# `is_simple` says that there are no middle axes, and that sizes and strides fit 32 bits.
# `is_flat` says that there is one row, of under 2**30 columns.
_FLAGS = "is_misaligned", "is_simple", "is_flat"
HEADER = "last_row", "middle_words", *_FLAGS, *Tiling._fields[2:]
# What is left for the planner, after the header and the phase.
PLANNED_WORDS = MAX_WORDS - len(HEADER) - 1


class Positions:
    """Where each part of a kernel's record starts, in words."""

    def __init__(self, kernel: Kernel) -> None:
        self.partials = len(kernel.operands)
        self.scalars = self.partials + 1
        self.phase = self.scalars + len(kernel.scalars)
        self.columns = self.phase + 1 + len(HEADER)
        self.axis_words = 1 + len(kernel.operands)
        self.outermost = self.columns + self.axis_words
        self.middle = self.outermost + self.axis_words

    def header(self, field: str) -> int:
        return self.phase + 1 + HEADER.index(field)


def record_words(launch: Launch) -> int:
    positions = Positions(launch.kernel)
    if launch.kernel.tiled:
        axes = 1 + len(launch.tile_rows + launch.depth + launch.inner + launch.outer)
        return positions.columns + axes * positions.axis_words
    if len(launch.outer) > USUAL_AXES:
        return MAX_WORDS
    return min(positions.outermost + USUAL_AXES * positions.axis_words, MAX_WORDS)


def fixed_words(launch: Launch, tiling: Tiling) -> list[int]:
    """Returns the words that no call changes, from the header on."""
    kernel, (*middle, outermost) = launch.kernel, launch.outer
    misalignment = sym_lt(launch.columns.size, 1) + sum(
        axis.strides[operand] % alignment
        for operand, alignment in alignments(kernel).items()
        for axis in launch.outer
    )
    middle_words = len(middle) * Positions(kernel).axis_words
    sizes = launch.rows, launch.columns.size, *map(abs, outermost.strides)
    is_simple = 0 if middle else sym_lt(functools.reduce(sym_max, sizes), 2**31)
    last_row, is_misaligned = launch.rows - 1, sym_min(misalignment, 1)
    is_flat = sym_lt(launch.rows, 2) * sym_lt(launch.columns.size, 2**30)
    words = [last_row, middle_words, is_misaligned, is_simple, is_flat, *tiling[2:]]
    return words + axis_words(launch.columns, outermost, *middle)


class Record:
    def __init__(self, launch: Launch, words: Sequence[int]) -> None:
        """The words are those that no call changes."""
        kernel = launch.kernel
        self._fixed = struct.pack(f"<{len(words)}q", *words)
        self._scalar_types = kernel.scalars
        self._ramps = kernel.operands_of(Action.RAMP)
        has_offsets = self._ramps or any(launch.offsets)
        self._offsets = (*launch.offsets, 0) if has_offsets else ()
        codes = {float32: "f4x", float64: "d"}
        scalars = "".join(codes.get(dtype, "q") for dtype in kernel.scalars)
        layout = f"<{len(kernel.operands) + 1}q{scalars}q{len(self._fixed)}s"
        self._format = struct.Struct(layout)
        self.nbytes = self._format.size

    def write(
        self,
        buffer: Any,
        at: int,
        addresses: Sequence[int],
        scalars: Sequence[Any],
        phase: int,
    ) -> None:
        """Packs the record. The last address is that of the partial results, or 0."""
        if self._offsets:
            addresses = [*map(operator.add, addresses, self._offsets)]
            for ramp in self._ramps:
                addresses[ramp] = self._offsets[ramp]
        try:
            self._format.pack_into(buffer, at, *addresses, *scalars, phase, self._fixed)
        except OverflowError:  # struct refuses a float that rounds to infinity
            converted = map(host.convert, scalars, self._scalar_types)
            rounded = (scalar.item() for scalar in converted)
            self._format.pack_into(buffer, at, *addresses, *rounded, phase, self._fixed)
