"""Records ops on a tape."""

import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from lanefuse.generated.model import Op
from lanefuse.generated.ops import STORE_OP

from ..arrays.pending import Pending, TraceError, current
from ..arrays.tensor import Tensor
from ..core.dtypes import DType, bool_
from ..core.layout import Layout, Shape, as_accessed, strip_leading_ones
from ..core.overlap import may_overlap
from ..core.promotion import Number, fit_number
from ..ir.graph import Access, Lookup, Ramp, Scalar
from ..ir.tape import Place, Tape, TapeWriter
from . import checking
from .checking import Operand

# Planning this many takes a minute or so.
MAX_OPS = 200_000


class Recorder:
    def __init__(self, is_explicit: bool = False) -> None:
        self.is_explicit = is_explicit  # begun by the user, who must also end it
        # Each slot's value so far: a caller's memory, a number, or None.
        # Holding the memory also keeps its id from being reused.
        self.values: list[Any] = []
        self._writer = TapeWriter()
        # For each layout of a new tensor, the number of its view and its bytes.
        self._wholes: dict[Layout, tuple[int, int]] = {}
        self._slot_of_memory: dict[int, int] = {}
        self._written: dict[tuple[int, Layout], None] = {}
        self._pending: list[weakref.ref[Pending]] = []

    @contextmanager
    def active(self) -> Iterator[None]:
        """Record this thread's ops until the block ends, which also ends the trace."""
        outer = current.recorder
        try:
            current.recorder = self
            yield
        finally:
            current.recorder = outer
            self.close()

    def parameter(self, layout: Layout) -> Tensor:
        """A stand-in for an argument, whose memory comes with each call."""
        return self._new_tensor(layout, is_given=True)

    def empty(self, layout: Layout) -> Tensor:
        return self._new_tensor(layout, is_given=False)

    def record(
        self, op: Op, values: Sequence[Any], attrs: tuple[Any, ...], into: Any
    ) -> Any:
        operands = checking.as_operands(op, values)
        if into is None and op is not STORE_OP:
            return self.compute(op, operands, attrs)
        destination, source = checking.as_tensor(op, into), operands[0]
        if op is STORE_OP and source is not None:
            checking.check_store(op, destination, source)
        else:
            source = self.compute(op, operands, attrs)
            checking.check_in_place(op, destination, source)
        self._store(op, destination, source)
        return into

    def compute(
        self,
        op: Op,
        operands: Sequence[Operand],
        attrs: tuple[Any, ...],
        axis: int = -1,
    ) -> Tensor:
        """A row op works along the axis, which counts from the end."""
        attrs, lane, domain, layout = checking.check_call(op, operands, attrs, axis)
        inputs: list[Place | Scalar | None] = []
        for at, operand in enumerate(operands):
            if isinstance(operand, Tensor):
                inputs.append(self._place(operand))
            elif operand is None:
                inputs.append(None)
            else:
                dtype = bool_ if op.parameters[at].is_condition else lane
                inputs.append(self._scalar(op, operand, dtype))
        if op.shortcuts and (shortcut := checking.shortcut_for(op, operands, lane)):
            position, op = shortcut
            del inputs[position]
        result = self._new_tensor(layout, False)
        self._add(
            op,
            attrs,
            lane,
            tuple(inputs),
            result._memory.place,
            strip_leading_ones(domain),
            True,
            axis if op.reduces else None,
        )
        return result

    def materialize(self, source: Ramp | Lookup, layout: Layout) -> Tensor:
        tensor = self.empty(layout)
        shape, _, dtype, _ = as_accessed(layout)
        given = (
            (None, self._writer.views[source]) if isinstance(source, Ramp) else source
        )
        self._add(STORE_OP, (), dtype.lane, (given,), self._place(tensor), shape, True)
        return tensor

    def slot_of(self, tensor: Tensor) -> int:
        memory = tensor._memory
        if type(memory) is Pending and memory.trace is self:
            return memory.slot
        memory = tensor._resolved()
        if id(memory) not in self._slot_of_memory:
            self._slot_of_memory[id(memory)] = self._new_slot(None, memory)
        return self._slot_of_memory[id(memory)]

    def access(self, tensor: Tensor) -> Access:
        return Access(self.slot_of(tensor), tensor._offset, as_accessed(tensor._layout))

    def has_written(self, tensor: Tensor) -> bool:
        """Whether a recorded store will change this tensor, which has real memory."""
        start, layout = tensor._address(), tensor._layout.as_elements()
        return any(
            may_overlap(layout, written, at - start) for at, written in self._written
        )

    def written_addresses(self) -> list[int]:
        """Of the tensors with real memory that it writes."""
        return [address for address, _ in self._written]

    def tape(self, kept: Iterable[int]) -> Tape:
        slots = self._writer.slots
        return self._writer.tape(frozenset([slot for slot in kept if slots[slot]]))

    def close(self) -> list[Pending]:
        """End the trace, and return the values that someone still holds."""
        held = [pending for reference in self._pending if (pending := reference())]
        for pending in held:
            pending.trace = None
        return held

    def _store(self, blamed: Op, destination: Tensor, source: Tensor | Number) -> None:
        given: Place | Scalar
        if isinstance(source, Tensor):
            given, dtype = self._place(source), as_accessed(source._layout).dtype
        else:
            dtype = destination.dtype
            given = self._scalar(blamed, source, dtype)
        slot, view = self._place(destination)
        memory, layout = destination._memory, destination._layout
        defines = False
        if type(memory) is not Pending:
            if not destination._allocator.is_writable(memory):
                raise ValueError(
                    f"{blamed.name}: the {layout.dtype} array of shape {layout.shape} is read-only"
                )
            self._written[destination._address(), layout.as_elements()] = None
        elif not memory.is_given and memory.layout.canonical() == layout.canonical():
            # Nothing of the old value survives, so the new one can have a slot of its own.
            slot, defines = self._new_slot(memory.layout), True
            memory.place = slot, memory.place[1]
        self._add(
            STORE_OP,
            (),
            dtype.lane,
            (given,),
            (slot, view),
            as_accessed(layout).shape,
            defines,
        )

    def _add(
        self,
        op: Op,
        attrs: tuple[Any, ...],
        lane: DType,
        operands: tuple[Place | Scalar | Lookup | None, ...],
        result: Place,
        domain: Shape,
        defines: bool,
        axis: int | None = None,
    ) -> None:
        entries, shapes = self._writer.entries, self._writer.shapes
        if len(entries) == MAX_OPS:
            raise TraceError(
                f"a trace holds at most {MAX_OPS:,} ops; end it sooner, or fuse the body of its loop"
            )
        entries.append(
            (op, attrs, lane, operands, result, shapes[domain], defines, axis)
        )

    def _place(self, tensor: Tensor) -> Place:
        memory, layout, offset = tensor._memory, tensor._layout, tensor._offset
        is_ours = type(memory) is Pending and memory.trace is self
        if is_ours and layout is memory.layout and not offset:
            return memory.place  # type: ignore[no-any-return]
        return self.slot_of(tensor), self._writer.views[offset, as_accessed(layout)]

    def _scalar(self, op: Op, operand: Number, dtype: DType) -> Scalar:
        with checking.blaming(op):
            return Scalar(self._new_slot(None, fit_number(operand, dtype)), dtype)

    def _new_slot(self, layout: Layout | None, value: Any = None) -> int:
        self._writer.slots.append(layout)
        self.values.append(value)
        return len(self.values) - 1

    def _new_tensor(self, layout: Layout, is_given: bool) -> Tensor:
        if (whole := self._wholes.get(layout)) is None:
            whole = self._writer.views[0, as_accessed(layout)], layout.nbytes
            self._wholes[layout] = whole
        view, nbytes = whole
        slot = self._new_slot(None if is_given else layout)
        pending = Pending(self, (slot, view), layout, is_given)
        self._pending.append(weakref.ref(pending))
        return Tensor(pending, layout, 0, None if is_given else nbytes)
