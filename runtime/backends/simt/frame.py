"""Finds a thread's row, its part of that, and each operand's place there."""

from ...core.dtypes import DType, bool_, int32
from ...ir.kernel import Action, Kernel, Stepping
from .code import Address, Code, Value
from .record import Positions
from .tiling import alignments, unit_width


class Frame:
    """Threads past the last row repeat it, so that they can keep their place at barriers."""

    def __init__(self, code: Code, kernel: Kernel) -> None:
        self._code, self._kernel = code, kernel
        self._positions = Positions(kernel)
        self.team, self.parts = self._header("team"), self._header("parts")
        self.thread, group = code.thread(), code.group()

        row_group = self._row_group(group)
        self.part = code.binary("sub", group, code.binary("mul", row_group, self.parts))
        team_number = code.binary("lshr", self.thread, self._header("team_shift"))
        first_member = code.binary("mul", team_number, self.team)
        self.member = code.binary("sub", self.thread, first_member)
        first_row = self._product(row_group, self._header("teams_per_group"))
        row = code.binary("add", first_row, code.as_index(team_number))
        rows = self._header("rows", code.index)
        last_row = code.binary("sub", rows, 1)
        self.has_row = code.compare("sle", row, last_row)
        self.row = code.binary("smin", row, last_row)

        self.row_length, *self._column_strides = self._axis(self._positions.columns)
        part_columns = self._header("part_columns")
        first = self.first_column = self._product(self.part, part_columns)
        # From here on, columns are int32 and count from the start of the part.
        left = code.binary("sub", self.row_length, first)
        in_part = code.binary("smin", left, code.as_index(part_columns))
        self.columns = code.cast(in_part, int32)
        self._origins = [self._origin(each) for each in range(len(kernel.operands))]
        starts = enumerate(self._row_starts())
        self._starts = [self._advance(it, first, self._stride(at)) for at, it in starts]

    def is_regular(self) -> Value:
        """Whether the part is whole units, aligned for vectors. A group's threads agree."""
        code = self._code
        ragged = code.binary("and", self.columns, unit_width(self._kernel) - 1)
        odd_bits = code.binary("or", self._header("is_staggered"), ragged)
        for operand, alignment in alignments(self._kernel).items():
            origin = code.cast(self._origins[operand], int32)
            excess = code.binary("and", origin, alignment - 1)
            odd_bits = code.binary("or", odd_bits, excess)
        return code.compare("eq", odd_bits, 0)

    def address(self, operand: int, column: Value | None) -> Address:
        code, at = self._code, self._starts[operand]
        if column:
            at = self._advance(at, code.as_index(column), self._stride(operand))
        return Address(operand, at)

    def further(self, address: Address, columns: int) -> Address:
        operand, at, displacement = address
        stride = self._stride(operand)
        if isinstance(stride, int):
            return Address(operand, at, displacement + columns * stride)
        return Address(operand, self._advance(at, stride, columns))

    def scalar(self, number: int) -> Value:
        code, dtype = self._code, self._kernel.scalars[number]
        position = self._positions.scalars + number
        if dtype is bool_:
            return code.compare("ne", code.argument(position, int32), 0)
        return code.argument(position, dtype)

    def bounds(self, number: int) -> list[Value]:
        """A lookup's count and stride."""
        first = self._positions.scalars + number
        return [self._code.argument(first + at, self._code.index) for at in (0, 1)]

    def phase(self) -> Value:
        return self._code.argument(self._positions.phase, int32)

    def partial(
        self, reduction: int, reductions: int, part: Value, nbytes: int
    ) -> Address:
        """Where one of this row's reductions keeps its result for a part."""
        code, operand = self._code, self._positions.partials
        run = code.binary("add", code.binary("mul", self.row, reductions), reduction)
        slot = self._advance(code.as_index(part), run, code.as_index(self.parts))
        return Address(operand, self._advance(code.base(operand), slot, nbytes))

    def _row_group(self, group: Value) -> Value:
        """Division is slow, and most launches have one part or one row."""
        code, zero = self._code, self._code.constant(int32, 0)
        is_cut = code.compare("sgt", self.parts, 1)
        row_group = code.variable_from(code.select(is_cut, zero, group))
        is_later = code.compare("sge", group, self.parts)
        with code.when(code.binary("and", is_cut, is_later)):
            code.assign(row_group, code.binary("udiv", group, self.parts))
        return row_group

    def _origin(self, operand: int) -> Value:
        """Where its first row starts. A ramp has no memory."""
        code = self._code
        offset = code.argument(self._positions.offsets + operand, code.index)
        if operand in self._kernel.operands_of(Action.RAMP):
            return offset
        return code.binary("add", code.base(operand), offset)

    def _row_starts(self) -> list[Value]:
        """The row's number has a digit for each axis. The outermost needs no division."""
        code, positions = self._code, self._positions
        starts = [*map(code.variable_from, self._origins)]
        rest, words = code.variable_from(self.row), self._header("middle_words")
        with code.loop(code.constant(int32, 0), words, positions.axis_words) as axis:
            size, *strides = self._axis(positions.middle, axis)
            higher = code.binary("udiv", rest, size)
            digit = code.binary("sub", rest, code.binary("mul", higher, size))
            for start, stride in zip(starts, strides, strict=True):
                code.assign(start, self._advance(start, digit, stride))
            code.assign(rest, higher)
        _, *strides = self._axis(positions.outermost)
        return [*map(self._advance, starts, [rest] * len(starts), strides)]

    def _stride(self, operand: int) -> Value | int:
        """From one column to the next."""
        dtype, stepping = self._kernel.operands[operand]
        if stepping is Stepping.STRIDED:
            return self._column_strides[operand]
        return dtype.block_bytes if stepping is Stepping.CONTIGUOUS else 0

    def _axis(self, position: int, beyond: Value | None = None) -> list[Value]:
        places = range(position, position + self._positions.axis_words)
        return [self._code.argument(at, self._code.index, beyond) for at in places]

    def _header(self, field: str, dtype: DType = int32) -> Value:
        return self._code.argument(self._positions.header(field), dtype)

    def _product(self, a: Value, b: Value) -> Value:
        return self._code.binary("mul", *map(self._code.as_index, (a, b)))

    def _advance(self, start: Value, index: Value, stride: Value | int) -> Value:
        return self._code.binary("add", start, self._code.binary("mul", index, stride))
