"""A kernel's structure, which is its cache key, and the sizes it is launched with."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from lanefuse.generated.model import Op

from ..core.dtypes import DType

V = TypeVar("V")

# To float32, on the way to a narrower float: truncate, and set the lowest bit if that
# lost anything. The narrowing that follows is then the only rounding.
ROUND_TO_ODD = "odd"


class _Tag(Enum):
    # Kernels are hashed on every new shape, and Enum's own hash runs in Python.
    __hash__ = object.__hash__


class Stepping(_Tag):
    """How an operand moves along an axis."""

    CONTIGUOUS = auto()
    UNIFORM = auto()
    STRIDED = auto()


class Operand(NamedTuple):
    dtype: DType
    stepping: Stepping


class Action(_Tag):
    """What a node does. The comments give the meaning of its `detail`."""

    LOAD = auto()  # an operand's index
    RAMP = auto()  # the index of an operand whose offsets are its values
    # From an index to a distance in bytes. A bad index gives 0, and sets the last operand.
    LOCATE = (
        auto()
    )  # the index of the scalar that holds the count; the next is the stride
    GATHER = auto()  # an operand's index; it is loaded from that distance further on
    SCALAR = auto()  # a scalar's index
    CALL = auto()  # a Call. Lowering replaces these by the actions below
    CONSTANT = auto()  # the bit pattern
    ROW_LENGTH = auto()
    COLUMN = auto()
    # Between two lane types, or between a narrow type and its own lane.
    CONVERT = auto()  # None, or ROUND_TO_ODD
    PRIMITIVE = auto()  # a Call of an op that has a snippet
    REDUCE = auto()  # a Reduction
    # A Routine. Where the first arg is true, that of the args after the second; else the second.
    RARELY = auto()


class Node(NamedTuple):
    """A value. `args` are earlier nodes; in a CALL, None takes the op's default."""

    action: Action
    dtype: DType
    args: tuple[Any, ...] = ()
    detail: Any = None


class Call(NamedTuple):
    op: Op
    lane: DType
    attrs: tuple[Any, ...] = ()


class Routine(NamedTuple):
    """Lane code of its own. Its first nodes stand for its arguments."""

    nodes: tuple[Node, ...]
    result: int

    def run(
        self,
        arguments: Sequence[V],
        compute: Callable[[Sequence[Node], int, dict[int, V]], V],
    ) -> V:
        values = dict(enumerate(arguments))
        for index in range(len(arguments), len(self.nodes)):
            values[index] = compute(self.nodes, index, values)
        return values[self.result]


class Reduction(NamedTuple):
    identity: int  # a bit pattern
    combine: Routine  # of two partial results


class Store(NamedTuple):
    operand: int
    node: int


class Kernel(NamedTuple):
    """In each lane, every load comes before any store."""

    operands: tuple[Operand, ...]
    scalars: tuple[DType, ...]
    nodes: tuple[Node, ...]
    stores: tuple[Store, ...]
    reduces: bool
    # If rows lie side by side in memory: how each operand steps from one to the next.
    across: tuple[Stepping, ...] = ()

    def operands_of(self, *actions: Action) -> set[int]:
        return {node.detail for node in self.nodes if node.action in actions}


class Axis(NamedTuple):
    size: int
    strides: tuple[int, ...]  # in bytes, for each operand


class Launch(NamedTuple):
    """A kernel runs over rows of `columns`. No size is zero."""

    kernel: Kernel
    columns: Axis
    outer: tuple[Axis, ...]  # innermost first; there is at least one
    offsets: tuple[int, ...]  # in bytes, from each operand's memory

    @property
    def rows(self) -> int:
        return math.prod(axis.size for axis in self.outer)

    def operand_bytes(self, operand: int) -> int:
        """The size of an operand, not counting what broadcasting repeats."""
        sizes = (
            axis.size for axis in (self.columns, *self.outer) if axis.strides[operand]
        )
        return math.prod(sizes) * self.kernel.operands[operand].dtype.block_bytes
