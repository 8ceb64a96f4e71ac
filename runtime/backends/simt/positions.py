"""Spells the nodes that depend on where an element is."""

from ...core.dtypes import bool_, int32
from ...ir.kernel import Action, Kernel, Node
from .. import indices
from .code import Code, Value, held_as
from .frame import Frame
from .transfers import Transfers

POSITIONAL = (Action.COLUMN, Action.RAMP, Action.LOCATE, Action.GATHER)


class Positional:
    def __init__(
        self, code: Code, frame: Frame, transfers: Transfers, kernel: Kernel
    ) -> None:
        self._code, self._frame, self._transfers = code, frame, transfers
        self._flag = len(kernel.operands) - 1

    def compute(self, node: Node, args: list[Value], column: Value | None) -> Value:
        """The column is None for a value that is the same all along the row."""
        code, frame = self._code, self._frame
        if node.action is Action.COLUMN:
            assert column
            return code.binary("add", frame.first_column, code.cast(column, code.index))
        if node.action is Action.RAMP:
            return code.cast(frame.address(node.number, column).at, node.dtype)
        always = code.constant(bool_, 1)
        exists = self._transfers.is_inside(column) if column else always
        if node.action is Action.LOCATE:
            return self._locate(node.number, args[0], exists)
        address = frame.address(node.number, column)
        element = code.variable_from(code.constant(held_as(node.dtype), 0))
        with code.when(exists):
            address = address._replace(at=code.binary("add", address.at, args[0]))
            code.assign(element, self._transfers.load_one(address, node.dtype))
        return element

    def _locate(self, bounds: int, index: Value, exists: Value) -> Value:
        code, (count, stride) = self._code, self._frame.bounds(bounds)
        position, is_valid = indices.checked(code, code.cast(index, code.index), count)
        is_fault = code.binary("and", exists, code.binary("xor", is_valid, exists))
        with code.when(is_fault):
            flag = self._frame.address(self._flag, None)
            self._transfers.store_one(flag, int32, code.constant(int32, 1))
        return code.binary("mul", position, stride)
