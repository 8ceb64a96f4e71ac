"""Finds each run of adjacent rows in a launch, and calls the kernel on it.

An item numbers the outer axes and then the part, as digits. Dividing them out here keeps it out
of every kernel, where it would be a third of the time to compile.
"""

from ...host_dsl.arithmetic import sym_min
from ...host_dsl.language import WORD_BYTES, Words, atomic_load, words, words_in
from ..loading import Cell
from ..record import Header
from .processor import restore_modes, set_default_modes, store_fence

HEADER_BYTES = words_in(Header) * WORD_BYTES


def walk(
    record: Words, arguments: Words, scratch: int, begin: int, end: int, phase: int
) -> None:
    """Runs the items from `begin` to `end`."""
    modes = set_default_modes()
    cell: Cell = record.cell
    kernel = atomic_load(cell.entry)
    operands = record.operands
    rows = words(operands)
    # Each axis is its size, and then each operand's stride.
    axis_bytes = (1 + operands) * WORD_BYTES
    offsets = record + HEADER_BYTES
    columns = offsets + operands * WORD_BYTES
    innermost = columns + axis_bytes
    while begin < end:
        for operand in range(operands):
            rows[operand] = arguments[operand] + offsets[operand]
        part = begin
        for number in range(record.outer_axes):
            axis = innermost + number * axis_bytes
            digit = part % axis[0]
            part //= axis[0]
            for operand in range(operands):
                rows[operand] += digit * axis[1 + operand]
        first = part * record.part_columns
        last = sym_min(first + record.part_columns, columns[0])
        run_start = begin - begin % innermost[0]
        stop = sym_min(run_start + innermost[0], end)
        kernel(
            record, arguments, rows, scratch, begin, stop, run_start, first, last, phase
        )
        begin = stop
    store_fence()
    restore_modes(modes)
