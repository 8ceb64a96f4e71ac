"""Turns a group of instructions into a kernel, and the slots to launch it on."""

from collections.abc import Callable

from ..core import host
from ..core.dtypes import DType, int32, int64
from ..core.layout import Layout
from ..ir.graph import Access, Instruction, Lookup, Ramp, Scalar, Source, View
from ..ir.kernel import Action, Call, Kernel, Node, Store


class Assembly:
    """A read of what the group wrote takes the value itself, and never memory.

    With any lookups, the kernel's last operand is a flag for faults, and its first
    scalars are `bounds`. Neither is among the slots.
    """

    def __init__(
        self, instructions: list[Instruction], needs_memory: Callable[[Access], bool]
    ) -> None:
        self._nodes: list[Node] = []
        self._operands: dict[View, int] = {}
        self._scalars: list[Scalar] = []
        self._values: dict[Source, int] = {}
        sources = (each.operands[0] for each in instructions)
        self._lookups = [each for each in sources if isinstance(each, Lookup)]
        self.bounds = tuple(n for it in self._lookups for n in (it.size, it.stride))
        self.loaded: list[Access] = []

        written = {}
        for instruction in instructions:
            _, op, attrs, lane, operands, results, *_ = instruction
            self.loaded += (it for it in instruction.reads() if it not in self._values)
            args = tuple(
                self._read(each) if each else self._constant(parameter.default, lane)
                for parameter, each in zip(op.parameters, operands, strict=True)
            )
            for number, result in enumerate(results):
                call = Call(op, lane, attrs, number)
                node = Node(Action.CALL, result.layout.dtype, args, call)
                self._values[result] = written[result] = self._add(node)
        needed = filter(needs_memory, written)
        self.stores = tuple(Store(self._operand(it), written[it]) for it in needed)

    def slots(self) -> tuple[int, ...]:
        # A ramp ignores its memory, so any will do.
        spare = next(each for each in self._operands if isinstance(each, Access))
        given = *self._operands, *self._scalars
        return tuple((spare if isinstance(it, Ramp) else it).slot for it in given)

    def views(self) -> tuple[View, ...]:
        """The kernel's operands."""
        views = tuple(self._operands)
        flag = Ramp(0, Layout((), (), int32, views[0].layout.device))
        return (*views, flag) if self._lookups else views

    def body(self) -> Kernel:
        """The kernel, less what `geometry.fit` gives it."""
        bounds = [int64] * len(self.bounds)
        scalars = *bounds, *(each.dtype.lane for each in self._scalars)
        return Kernel((), scalars, tuple(self._nodes), self.stores, reduces=False)

    def _read(self, source: Source) -> int:
        if isinstance(source, Scalar):
            number = len(self.bounds) + len(self._scalars)
            self._scalars.append(source)
            return self._add(Node(Action.SCALAR, source.dtype.lane, (), number))
        if isinstance(source, Lookup):
            bounds = 2 * self._lookups.index(source)
            index = self._read(source.indices)
            distance = self._add(Node(Action.LOCATE, int64, (index,), bounds))
            dtype, table = source.first.layout.dtype, self._operand(source.first)
            return self._add(Node(Action.GATHER, dtype, (distance,), table))
        if source not in self._values:
            action = Action.RAMP if isinstance(source, Ramp) else Action.LOAD
            node = Node(action, source.layout.dtype, (), self._operand(source))
            self._values[source] = self._add(node)
        return self._values[source]

    def _constant(self, number: float | None, lane: DType) -> int:
        assert number is not None
        return self._add(Node(Action.CONSTANT, lane, (), host.bits_of(number, lane)))

    def _operand(self, view: View) -> int:
        return self._operands.setdefault(view, len(self._operands))

    def _add(self, node: Node) -> int:
        self._nodes.append(node)
        return len(self._nodes) - 1
