"""Renders the nodes that depend on where an element is."""

from ...core.dtypes import bool_, int32, int64
from ...core.pieces import alignment_of, bytes_of
from ...ir.kernel import Action, Node
from ..fields import block_start, byte_and_shift
from ..indices import Distances
from .code import WORD_BYTES, Address, Code, Value
from .frame import Frame
from .transfers import Transfers

POSITIONAL = (
    *(Action.COLUMN, Action.RAMP, Action.LOCATE, Action.GATHER),
    *(Action.BLOCKS, Action.FIELD),
)


def load_field(
    code: Code, node: Node, blocks: Node, start: Address, number: Value
) -> Value:
    """Loads a piece of the element with this number, among the blocks that start there."""
    piece, dtype = node.piece, blocks.dtype
    byte, shift = byte_and_shift(code, code.cast(number, int32), piece, int32)
    block = block_start(code, code.cast(number, code.index), dtype)
    distance = code.add(block, code.cast(byte, code.index))
    address = start._replace(at=code.add(start.at, distance))
    if node.dtype is not int32:
        return code.load_element(address, node.dtype)
    size = alignment_of(piece, dtype.block_bytes)
    word, *others = (
        code.load(address._replace(displacement=offset), size)[0]
        for offset in range(0, bytes_of(piece), size)
    )
    for count, other in enumerate(others, 1):
        word = code.binary("or", word, code.binary("shl", other, 8 * size * count))
    return code.binary("lshr", word, shift)


class Positional:
    def __init__(self, frame: Frame, transfers: Transfers) -> None:
        self._code, self._frame, self._transfers = frame.code, frame, transfers

    def compute(self, node: Node, args: list[Value], column: Value | None) -> Value:
        """Computes a node. The column is None for a value that is the same all along the row."""
        code, frame = self._code, self._frame
        if node.action is Action.COLUMN:
            assert column
            return frame.in_row(column)
        if node.action is Action.RAMP:
            return code.cast(frame.address(node.number, column).at, node.dtype)
        if node.action is Action.LOCATE:
            return self._locate(node.number, args, column)
        if node.action is Action.BLOCKS:  # a column past the end reads the first block
            is_inside = self._if_inside(code.constant(bool_, 1), column)
            return code.select(is_inside, args[0], 0)
        if node.action is Action.FIELD:
            blocks = frame.kernel.nodes[node.args[0]]
            start = frame.address(blocks.number, None)
            return load_field(code, node, blocks, start, args[0])
        element = code.variable_from(code.constant(node.dtype, 0))
        with code.when(self._reaches(args[0], column)):
            address = self._address(node.number, args[0], column)
            code.assign(element, self._code.load_element(address, node.dtype))
        return element

    def scatter(
        self, operand: int, node: Node, args: list[Value], column: Value
    ) -> None:
        """Threads that meet at one address do so in any order."""
        code, (value, distance) = self._code, args
        with code.when(self._reaches(distance, column)):
            address = self._address(operand, distance, column)
            if not node.detail:
                return self._code.store_element(address, node.dtype, value)
            bits = int32 if node.dtype.block_bytes == WORD_BYTES else int64
            seen = code.variable_from(self._code.load_element(address, bits))
            is_pending = code.variable_from(code.constant(bool_, 1))
            with code.repeat_while(lambda: is_pending):
                old = code.join(code.split(seen), node.dtype)
                total = node.routine.run([old, value], code.compute)
                is_done = code.swap(address, seen, code.join(code.split(total), bits))
                code.assign(is_pending, code.binary("xor", is_done, is_pending))
        return None

    def _address(self, operand: int, distance: Value, column: Value | None) -> Address:
        address = self._frame.address(operand, column)
        return address._replace(at=self._code.add(address.at, distance))

    def _if_inside(self, condition: Value, column: Value | None) -> Value:
        if column is None:
            return condition
        return self._code.binary("and", condition, self._transfers.is_inside(column))

    def _reaches(self, distance: Value, column: Value | None) -> Value:
        distances = Distances(self._code, self._code.index)
        return self._if_inside(distances.is_good(distance), column)

    def _locate(self, bounds: int, args: list[Value], column: Value | None) -> Value:
        code, (count, stride) = self._code, self._frame.bounds(bounds)
        distances, (index, *before) = Distances(code, code.index), args
        wide = code.cast(index, code.index)
        distance = distances.locate(wide, count, stride, *before)
        with code.when(self._if_inside(distances.is_bad(distance), column)):
            # The last operand is the flag for bad indices.
            flag = self._frame.address(len(self._frame.kernel.operands) - 1, None)
            self._code.store_element(flag, int32, code.constant(int32, 1))
        return distance
