"""The launch record: all that a kernel learns at run time, but for its arguments.

It is an array of int64: a Header, each operand's byte offset, and then each axis as its
size and each operand's stride. The columns come first, then the outer axes, innermost
first.
"""

import array
from typing import NamedTuple

from ...ir.kernel import Action, Launch
from ..axes import axis_words

ALL_PHASES = -1
# The grain of a launch so brief that the caller runs it whole, and keeps the GIL.
RUN_IN_PLACE = 0
# What each thread has for a kernel's spare rows and panels. Stacks may be too small.
SCRATCH_BYTES = 2 << 20


class Header(NamedTuple):
    cell: int  # the address of the kernel's Cell
    items: int  # the units of work: each is one part of one row
    grain: int  # how many items a thread claims at a time
    phases: int  # 1 runs all of a row's sweeps in one go; else each is a phase
    part_columns: int
    streams: int  # whether results should bypass the caches
    work: int  # in lane operations
    operands: int
    rows: int
    outer_axes: int
    block_rows: int  # the innermost outer axis's size, before it is cut into blocks
    flag: int  # the operand that a bad index sets, which the launcher supplies; or -1
    # Whether another library owns the arrays; or in a kernel package, the call's Host.
    context: int


class Division(NamedTuple):
    """How threads share a launch. These are fields of its Header."""

    items: int
    grain: int  # 0 is RUN_IN_PLACE
    phases: int
    part_columns: int
    streams: int
    work: int


def words_of(launch: Launch, division: Division, block_rows: int) -> list[int]:
    """Returns the record up to its last outer axis, less its cell and context."""
    operands = len(launch.offsets)
    flag = operands - 1 if launch.kernel.operands_of(Action.LOCATE) else -1
    counts = operands, launch.rows, len(launch.outer), block_rows
    header = Header(0, *division, *counts, flag, 0)
    return [*header, *launch.offsets, *axis_words(launch.columns, *launch.outer)]


def position(field: str) -> int:
    return Header._fields.index(field)


def axis_position(axis: int, operands: int) -> int:
    return len(Header._fields) + operands + axis * (1 + operands)


class Prepared(NamedTuple):
    """A compiled launch, which lacks only its arguments."""

    record: list[int]
    code: object  # which the record points into
    # If its rows are long, it also takes the address of so much memory.
    partial_bytes: int | None
    # Which of the launch's arguments it takes, if not each in turn.
    order: list[int] | None


class Record(bytes):
    """A packed record. It holds the code that it points into, which keeps that loaded."""

    code: object


def pack(prepared: Prepared) -> Record:
    record = Record(array.array("q", prepared.record))
    record.code = prepared.code
    return record
