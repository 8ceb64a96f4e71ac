"""Finds a thread's row, its part of that, and each operand's place there."""

import copy
import functools
from collections.abc import Collection

from ...core.dtypes import DType, bool_, int32
from ...ir.kernel import Stepping
from ...planner.long_rows import PARTIAL_BYTES
from ...planner.passes import Passes
from .code import Address, Code, Value
from .record import Positions
from .tiling import alignments, may_interleave, unit_width


class Frame:
    """One thread's place. Threads past the last row repeat it, so that they reach barriers."""

    def __init__(self, code: Code, passes: Passes) -> None:
        kernel = self.kernel = passes.kernel
        self.code, self._reductions = code, passes.reductions
        self._positions = Positions(kernel)
        self._origin = functools.partial(code.origin, kernel)
        self.team, self.parts = self._header("team"), self._header("parts")
        self.row_length, *self._column_strides = self._axis(self._positions.columns)
        self._starts: dict[int, Value] = {}
        interleaves = may_interleave(kernel)
        self.spacing_shift = self._header("spacing_shift") if interleaves else None
        if kernel.reduces:
            self._find_place(passes.is_long)
        else:
            self._find_elementwise_place()

    def copy(self) -> "Frame":
        """Returns a frame for one side of a branch, since the other cannot see what it locates."""
        twin = copy.copy(self)
        twin._starts = dict(self._starts)
        return twin

    def locate(self, operands: Collection[int]) -> None:
        """Finds where operands start, which `address` needs. Until then they take no register."""
        if new := sorted(set(operands) - self._starts.keys()):
            self._starts |= zip(new, self._part_starts(new), strict=True)

    def is_regular(self) -> Value:
        """Whether the part is whole units, aligned for vectors. A group's threads agree."""
        code = self.code
        low_bits = {unit_width(self.kernel): self.columns}
        for operand, alignment in alignments(self.kernel).items():
            start = code.cast(self._origin(operand), int32)
            others = low_bits.get(alignment)
            low_bits[alignment] = code.binary("or", others, start) if others else start
        odd_bits = self._header("is_misaligned")
        for alignment, bits in low_bits.items():
            excess = code.binary("and", bits, alignment - 1)
            odd_bits = code.binary("or", odd_bits, excess)
        return code.compare("eq", odd_bits, 0)

    def in_row(self, column: Value) -> Value:
        """Returns a column of the part, counted from the start of the row."""
        wide = self.code.cast(column, self.code.index)
        return self.code.advance(wide, self.part, self._header("part_columns"))

    def address(self, operand: int, column: Value | None) -> Address:
        start = self._starts[operand]
        if column:
            start = self.code.advance(start, column, self._stride(operand))
        return Address(operand, start)

    def further(self, address: Address, columns: int) -> Address:
        operand, at, displacement = address
        stride = self._stride(operand)
        if isinstance(stride, int):
            return Address(operand, at, displacement + columns * stride)
        return Address(operand, self.code.advance(at, stride, columns))

    def scalar(self, number: int) -> Value:
        position = self._positions.scalars + number
        return self.code.scalar(position, self.kernel.scalars[number])

    def bounds(self, number: int) -> list[Value]:
        """A lookup's count and stride."""
        first = self._positions.scalars + number
        return [self.code.argument(first + word, self.code.index) for word in (0, 1)]

    def phase(self) -> Value:
        return self.code.argument(self._positions.phase, int32)

    def partial(self, reduction: int, part: Value) -> Address:
        """Returns where a REDUCE node keeps its result for one part of this row."""
        code, operand = self.code, self._positions.partials
        row, number = self._row(code.index), self._reductions.index(reduction)
        if self.kernel.across:  # where neighbouring threads have neighbouring rows
            run = code.advance(part, self.parts, number)
            slot = code.advance(row, run, code.add(self._last_row, 1))
        else:
            run = code.add(code.mul(row, len(self._reductions)), number)
            slot = code.advance(code.cast(part, code.index), run, self.parts)
        return Address(operand, code.advance(code.base(operand), slot, PARTIAL_BYTES))

    def _find_place(self, may_be_cut: bool) -> None:
        code = self.code
        # Columns are int32, and count from the start of the part. It ends at `columns`.
        self.first = code.constant(int32, 0)
        self._row_group, self.part, self.columns = self._find_part(may_be_cut)
        self._team_number, self.member, self.thread = self._find_team()
        self._last_row = self._header("last_row", code.index)
        self.has_row = code.compare("sle", self._own_row(code.index), self._last_row)

    def _find_elementwise_place(self) -> None:
        """Contiguous operands make one row. Its columns then count from its own start."""
        code, operands = self.code, [*range(len(self.kernel.operands))]
        dtypes = int32, int32, int32, int32, bool_, *[code.index for _ in operands]
        variables = [*map(code.variable, dtypes)]

        def assign(*values: Value) -> None:
            for variable, value in zip(variables, values, strict=True):
                code.assign(variable, value)

        def in_one_row() -> None:
            thread, part_columns = code.thread(), self._header("part_columns")
            first = code.mul(code.group(), part_columns)
            end = code.add(first, part_columns)
            end = code.binary("smin", end, code.cast(self.row_length, int32))
            part = code.constant(int32, 0)
            has_row = code.compare("slt", thread, self.team)
            assign(part, first, end, thread, has_row, *map(self._origin, operands))

        def anywhere() -> None:
            self._find_place(may_be_cut=True)
            place = self.part, self.first, self.columns, self.member, self.has_row
            assign(*place, *self._part_starts(operands))

        code.branch(self._flag("is_flat"), in_one_row, anywhere)
        self.part, self.first, self.columns, self.member, self.has_row = variables[:5]
        self._starts = dict(enumerate(variables[5:]))

    def _find_part(self, may_be_cut: bool) -> tuple[Value, Value, Value]:
        """Returns which rows the thread's group has, its part, and that part's columns."""
        code, group = self.code, self.code.group()
        last_columns = self._header("last_columns")
        if not may_be_cut:
            return group, code.constant(int32, 0), last_columns
        doubled = code.binary("shl", group, 1)
        high = code.multiply_high(doubled, self._header("parts_inverse"))
        row_group = code.binary("lshr", high, self._header("parts_shift"))
        part = code.sub(group, code.mul(row_group, self.parts))
        is_last = code.compare("eq", code.add(part, 1), self.parts)
        columns = code.select(is_last, last_columns, self._header("part_columns"))
        return row_group, part, columns

    def _find_team(self) -> tuple[Value, Value, Value]:
        """Returns the thread's team, its place in that, and its number if teams count in turn."""
        code, thread, spacing = self.code, self.code.thread(), self.spacing_shift
        rank = code.binary("lshr", thread, spacing) if spacing else thread
        team = code.binary("lshr", rank, self._header("team_shift"))
        member = code.sub(rank, code.mul(team, self.team))
        if not spacing:
            return team, member, thread
        # The thread's lowest bits tell apart the teams that interleave.
        others = code.binary("shl", code.sub(rank, team), spacing)
        team = code.sub(thread, others)
        return team, member, code.advance(member, team, self.team)

    def _own_row(self, dtype: DType) -> Value:
        team = self.code.cast(self._team_number, dtype)
        teams = self._header("teams_per_group")
        return self.code.advance(team, self._row_group, teams)

    def _row(self, dtype: DType) -> Value:
        last = self.code.cast(self._last_row, dtype)
        return self.code.select(self.has_row, self._own_row(dtype), last)

    def _part_starts(self, operands: list[int]) -> list[Value]:
        code, positions = self.code, self._positions
        starts = [code.variable(code.index) for _ in operands]

        def start_at(column: Value) -> None:
            for operand, start in zip(operands, starts, strict=True):
                origin, stride = self._origin(operand), self._stride(operand)
                code.assign(start, code.advance(origin, column, stride))

        def add(digit: Value, strides: list[Value]) -> None:
            for start, stride in zip(starts, strides, strict=True):
                code.assign(start, code.advance(start, digit, stride))

        def in_32_bits() -> None:
            start_at(code.mul(self.part, self._header("part_columns")))
            first = positions.outermost + 1
            row = self._row(int32)
            add(row, [code.argument(first + operand, int32) for operand in operands])

        def by_digits() -> None:
            """The row's number has a digit for each axis. The outermost needs no division."""
            start_at(self.in_row(code.constant(int32, 0)))
            rest = code.variable_from(self._row(code.index))
            words, zero = self._header("middle_words"), code.constant(int32, 0)
            with code.loop(zero, words, positions.axis_words) as axis:
                size, *strides = self._axis(positions.middle, axis)
                higher, digit = code.divmod(rest, size)
                add(digit, [strides[operand] for operand in operands])
                code.assign(rest, higher)
            _, *strides = self._axis(positions.outermost)
            add(rest, [strides[operand] for operand in operands])

        code.branch(self._flag("is_simple"), in_32_bits, by_digits)
        return starts

    def _stride(self, operand: int) -> Value | int:
        """Returns an operand's bytes from one column to the next."""
        dtype, stepping = self.kernel.operands[operand]
        if stepping is Stepping.STRIDED:
            return self._column_strides[operand]
        return dtype.block_bytes if stepping is Stepping.CONTIGUOUS else 0

    def _axis(self, position: int, beyond: Value | None = None) -> list[Value]:
        places = range(position, position + self._positions.axis_words)
        return [self.code.argument(word, self.code.index, beyond) for word in places]

    def _flag(self, field: str) -> Value:
        return self.code.compare("ne", self._header(field), 0)

    def _header(self, field: str, dtype: DType = int32) -> Value:
        return self.code.argument(self._positions.header(field), dtype)
