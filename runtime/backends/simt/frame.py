"""Finds a thread's row, its part of that, and each operand's place there."""

from ...core.dtypes import DType, bool_, int32
from ...ir.kernel import Action, Kernel, Stepping
from .code import Address, Code, Value
from .record import Positions


class Frame:
    """Threads past the last row repeat it, so that they can keep their place at barriers."""

    def __init__(self, code: Code, kernel: Kernel) -> None:
        self._code, self._kernel = code, kernel
        self._positions = Positions(kernel)
        self.team, self.parts = self._header("team"), self._header("parts")
        self.thread, group = code.thread(), code.group()

        row_group = code.binary("udiv", group, self.parts)
        self.part = code.binary("sub", group, code.binary("mul", row_group, self.parts))
        team_number = code.binary("lshr", self.thread, self._header("team_shift"))
        self.member = code.binary(
            "sub", self.thread, code.binary("mul", team_number, self.team)
        )
        row = code.binary(
            "add",
            self._scale(row_group, self._header("teams_per_group", code.index)),
            code.cast(team_number, code.index),
        )
        last_row = code.binary("sub", self._header("rows", code.index), 1)
        self.has_row = code.compare("sle", row, last_row)
        self.row = code.binary("smin", row, last_row)

        self.row_length, *self._column_strides = self._axis(self._positions.columns)
        part_columns = self._header("part_columns", code.index)
        first = self.first_column = self._scale(self.part, part_columns)
        # From here on, columns are int32 and count from the start of the part.
        self.columns = code.cast(
            code.binary(
                "smin", code.binary("sub", self.row_length, first), part_columns
            ),
            int32,
        )
        self.starts = [
            (
                start
                if operand.stepping is Stepping.UNIFORM
                else self._advance(start, first, stride)
            )
            for operand, start, stride in zip(
                kernel.operands, self._row_starts(), self._column_strides, strict=True
            )
        ]

    def address(self, operand: int, column: Value | None) -> Address:
        code, (dtype, stepping) = self._code, self._kernel.operands[operand]
        if column is None or stepping is Stepping.UNIFORM:
            return Address(operand, self.starts[operand])
        if stepping is Stepping.STRIDED:
            offset = self._scale(column, self._column_strides[operand])
        else:
            offset = code.cast(
                code.binary("mul", column, dtype.block_bytes), code.index
            )
        return Address(operand, code.binary("add", self.starts[operand], offset))

    def next_column(self, address: Address) -> Address:
        operand, at, displacement = address
        dtype, stepping = self._kernel.operands[operand]
        if stepping is Stepping.STRIDED:
            return Address(
                operand, self._code.binary("add", at, self._column_strides[operand])
            )
        return Address(operand, at, displacement + dtype.block_bytes)

    def scalar(self, number: int) -> Value:
        code, dtype = self._code, self._kernel.scalars[number]
        position = self._positions.scalars + number
        if dtype is bool_:
            return code.compare("ne", code.argument(position, int32), 0)
        return code.argument(position, dtype)

    def bounds(self, number: int) -> list[Value]:
        """A lookup's count and stride."""
        first = self._positions.scalars + number
        return [
            self._code.argument(each, self._code.index) for each in (first, first + 1)
        ]

    def phase(self) -> Value:
        return self._code.argument(self._positions.phase, int32)

    def partial(
        self, reduction: int, reductions: int, part: Value, nbytes: int
    ) -> Address:
        """Where one of this row's reductions keeps its result for a part."""
        code, operand = self._code, self._positions.partials
        run = code.binary("add", code.binary("mul", self.row, reductions), reduction)
        slot = code.binary(
            "add", self._scale(self.parts, run), code.cast(part, code.index)
        )
        return Address(operand, self._advance(code.base(operand), slot, nbytes))

    def _row_starts(self) -> list[Value]:
        """The row's number has a digit for each outer axis. The last needs no division."""
        code, positions = self._code, self._positions
        ramps, starts = self._kernel.operands_of(Action.RAMP), []
        for operand in range(len(self._kernel.operands)):
            start = code.argument(positions.offsets + operand, code.index)
            if operand not in ramps:
                start = code.binary("add", code.base(operand), start)
            starts.append(code.variable_from(start))
        rest, step = code.variable_from(self.row), positions.axis_words
        last_axis = code.binary(
            "mul", code.binary("sub", self._header("outer_axes"), 1), step
        )
        with code.loop(code.constant(int32, 0), last_axis, step) as axis:
            size, *strides = self._axis(positions.outer, axis)
            higher = code.binary("udiv", rest, size)
            digit = code.binary("sub", rest, code.binary("mul", higher, size))
            for start, stride in zip(starts, strides, strict=True):
                code.assign(start, self._advance(start, digit, stride))
            code.assign(rest, higher)
        _, *strides = self._axis(positions.outer, last_axis)
        return [
            self._advance(start, rest, stride)
            for start, stride in zip(starts, strides, strict=True)
        ]

    def _axis(self, position: int, beyond: Value | None = None) -> list[Value]:
        return [
            self._code.argument(position + each, self._code.index, beyond)
            for each in range(self._positions.axis_words)
        ]

    def _header(self, field: str, dtype: DType = int32) -> Value:
        return self._code.argument(self._positions.header(field), dtype)

    def _scale(self, count: Value, size: Value) -> Value:
        return self._code.binary("mul", self._code.cast(count, size.dtype), size)

    def _advance(self, start: Value, index: Value, stride: Value | int) -> Value:
        return self._code.binary("add", start, self._code.binary("mul", index, stride))
