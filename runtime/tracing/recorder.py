"""A graph as it is recorded, and the slots that tensors have in it."""

import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import filterfalse
from typing import Protocol, cast

from lanefuse.generated.model import Op
from lanefuse.generated.ops import STORE_OP

from ..arrays import interop, pending
from ..arrays.library import TENSORS, Library
from ..arrays.pending import Origin, Pending, TraceError
from ..arrays.tensor import Tensor, address_of, parts_of, resolve, set_origin
from ..backends.allocator import Memory
from ..backends.devices import backend_for
from ..core.dtypes import DType
from ..core.errors import error_context
from ..core.layout import Layout, as_accessed, contiguous
from ..core.overlap import may_overlap
from ..core.promotion import Number, fit_number
from ..core.rules import Narrowing
from ..core.symbols import known_equal
from ..execution.program import Values, program_for
from ..ir.graph import (
    Access,
    Graph,
    Instruction,
    Kind,
    Lookup,
    Ramp,
    Scalar,
    Source,
    dtype_of,
)
from ..planner.forwarding import without_copies
from ..watching.following import Args, Arguments, Function, Keywords
from ..watching.monitor import Monitor
from .assumptions import Assumptions, check_inside_its_array

Body = Callable[[Arguments], object]

# Planning this many takes a minute or so.
MAX_OPS = 200_000


class GradientTape(Protocol):
    """A tape, which follows a trace so as to differentiate it."""

    def before(self, instruction: Instruction) -> None: ...
    def note(self, instruction: Instruction) -> None: ...
    def depends(self, slot: int) -> bool: ...
    def ignores_writes(self, slot: int) -> bool: ...
    def is_active(self, slot: int) -> bool: ...
    def spare(self, is_changing: Callable[[int], bool]) -> None: ...
    def to_keep(self, held: set[int], since: int) -> set[int]: ...


class Recorder:
    """Collects the instructions of one trace, and gives each buffer and number a slot."""

    # Whether it can run what it has so far, to show a value.
    runs_ahead = False
    # Whether the graph is for a package, which has no other library to call.
    is_exported = False
    wants_only_shapes = False  # its graph will never run
    runs_user_code = False  # as `entry_points` explains
    monitor: Monitor | None = None  # while it watches a function
    intercept: Callable[..., object] | None = None
    admit: Callable[[object], object]
    # An outside array as a tensor, and what the function gets for the parameter that stands for it.
    view_outside: Callable[[object], Tensor]
    follow_outside: Callable[[object, Tensor], Tensor]

    def __init__(self) -> None:
        self.token = object()
        self.instructions: list[Instruction] = []
        self.slots: list[Layout | None] = []
        # Each slot's value so far. Holding memory also keeps its id from being reused.
        self.values: Values = []
        # The views of real memory that it writes, each with its address.
        self.written: list[tuple[int, Layout]] = []
        self.assumptions = Assumptions()
        self.caller = TENSORS  # the library that gets the results
        self.lenders: set[Library | None] = set()
        self.admit = lambda array: array
        self.view_outside = lambda array: interop.origin_of(array).as_tensor(array)
        self.follow_outside = lambda _, parameter: parameter
        self.tapes: list[GradientTape] = []  # the outermost first
        self.copies: set[int] = set()  # slots made only to tell a value from its source
        self.dropped: set[int] = set()  # slots that have been computed, and not kept
        self._shared: list[tuple[weakref.ref[Pending], weakref.ref[Pending], str]] = []
        self._kept_too: set[int] = set()
        self.is_open = True
        self.instructions_run = 0
        self.borrowed: dict[int, object] = {}
        self.slot_of_memory: dict[int, int] = {}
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

    def pending(self, layout: Layout, is_given: bool = False) -> Pending:
        slot = self.new_slot(None if is_given else layout)
        made = Pending(self, Access(slot, 0, as_accessed(layout)), layout, is_given)
        self._pending.append(weakref.ref(made))
        return made

    def parameter(self, layout: Layout, origin: Library = TENSORS) -> Tensor:
        """A stand-in for an argument, whose memory comes with each call."""
        made = Tensor(self.pending(layout, is_given=True), layout)
        return set_origin(made, Origin(self.token, origin))

    def tensor(self, access: Access) -> Tensor:
        """A tensor that reads the view."""
        slot, offset, layout = access
        made = Pending(self, Access(slot, 0, as_accessed(layout)), layout, True)
        self._pending.append(weakref.ref(made))
        return Tensor(made, layout, offset)

    def reveal(self, pending: Pending) -> Memory:
        raise TraceError(
            "a traced value cannot be read before its trace ends; return it from the "
            "fused function, and read it there, or use jit in place of fuse"
        )

    def watch(self, function: object, call: Arguments, run: Body) -> object:
        """Watches the whole of a user's function, which `run` calls with the arguments."""
        return run(call)

    def is_watching(self) -> bool:
        return self.monitor is not None

    def call(self, function: Function, args: Args, kwargs: Keywords) -> object:
        """Calls a function of the user's."""
        was_running = self.runs_user_code
        try:
            self.runs_user_code = True
            return (self.monitor or partial)(function, *args, **kwargs)()
        finally:
            self.runs_user_code = was_running

    def as_operands(self, value: object) -> object:
        """The value with what the trace is to use in place of each outside array in it."""
        return self.monitor.as_operands(value) if self.monitor else value

    def cannot_replay(self, reason: str) -> None:
        """Notes that what comes next must happen on each call, as a random draw must."""

    def borrow(self, array: object, memory: Memory, layout: Layout) -> None:
        """Notes another library's array, which user code can change unseen."""
        if id(array) not in self.borrowed:
            self.assumptions.add_array(array)
            self.lenders.add(interop.library_of(array))
        self.borrowed |= {id(array): array, id(memory): memory}

    def note_reshape(self, source: Tensor, copy: Tensor) -> None:
        """Called when a reshape copies, where at other sizes it might give a view."""

    def wrote_borrowed(self) -> None:
        """Called after recording a write to a borrowed array."""

    def new(self, layout: Layout) -> Tensor:
        return Tensor(self.pending(layout), layout, 0, layout.nbytes)

    def scalar(
        self, culprit: Op, number: Number, dtype: DType, narrow: Narrowing | None = None
    ) -> Scalar:
        with error_context(culprit.title):
            number = narrow(number) if narrow else number
            return Scalar(self.new_slot(None, fit_number(number, dtype)), dtype)

    def add(self, instruction: Instruction) -> None:
        if len(self.instructions) == MAX_OPS:
            raise TraceError(
                f"a trace holds at most {MAX_OPS:,} ops; end it sooner, or fuse the body of its loop"
            )
        if self.tapes:
            for tape in reversed(self.tapes):
                tape.before(instruction)
            for tape in self.tapes:
                tape.note(instruction)
        self.instructions.append(instruction)

    def add_store(self, source: Source, result: Access, defines: bool = True) -> None:
        kind = Kind.GATHER if isinstance(source, Lookup) else Kind.MAP
        call = kind, STORE_OP, (), dtype_of(source).lane, (source,), (result,)
        self.add(Instruction(*call, result.layout.shape, defines))

    def ramp(self, start: int, steps: Layout) -> Tensor:
        """Integers that count from `start`, along each axis by its stride in `steps`."""
        made = self.new(contiguous(steps.shape, steps.dtype, steps.device))
        self.add_store(Ramp(start, steps.canonical()), self.access(made))
        return made

    def allocates(self, tensor: Tensor) -> bool:
        """Whether this trace makes the tensor's memory, so that nothing else sees it yet."""
        memory = parts_of(tensor)[0]
        return type(memory) is Pending and memory.trace is self and not memory.is_given

    def store(self, destination: Tensor, source: Access | Scalar) -> None:
        memory, layout, _ = parts_of(destination)
        result, defines = self.access(destination), False
        if (
            type(memory) is Pending
            and self.allocates(destination)
            and known_equal(memory.layout.canonical(), layout.canonical())
            and not any(tape.ignores_writes(result.slot) for tape in self.tapes)
        ):
            # Nothing of the old value survives, so the new one can have a slot of its own.
            memory.access = memory.access._replace(slot=self.new_slot(memory.layout))
            result, defines = result._replace(slot=memory.access.slot), True
        self.add_store(source, result, defines)

    def pretend_shared(self, tensor: Tensor, copy: Tensor, refusal: str) -> None:
        """Notes that a copy stands for a view, so neither may be written while both are held."""
        first, second = (cast(Pending, parts_of(x)[0]) for x in (tensor, copy))
        self._shared.append((weakref.ref(first), weakref.ref(second), refusal))

    @contextmanager
    def writing(self, culprit: Op, destination: Tensor) -> Iterator[None]:
        """A context for the instructions that write a tensor which exists already."""
        memory, layout, _ = parts_of(destination)
        for first, second, refusal in self._shared:
            if first() and second() and (memory is first() or memory is second()):
                raise TypeError(refusal)
        if not (type(memory) is Pending and memory.trace is self):
            memory = resolve(destination)
            with error_context(culprit.title):
                backend_for(layout.device).allocator.check_writable(memory, layout)
            self.written.append((address_of(destination), layout.as_elements()))
        yield
        if id(memory) in self.borrowed:
            self.wrote_borrowed()

    def access(self, tensor: Tensor) -> Access:
        memory, layout, offset = parts_of(tensor)
        if type(memory) is Pending and memory.trace is self:  # noqa: SIM102
            if layout is memory.layout and not offset:
                return memory.access
        return Access(self.slot_of(tensor), offset, as_accessed(layout))

    def exact_access(self, tensor: Tensor) -> Access:
        """As `access`, in the tensor's own layout and not the canonical one."""
        _, layout, offset = parts_of(tensor)
        return Access(self.slot_of(tensor), offset, layout)

    def slot_of(self, tensor: Tensor) -> int:
        memory = parts_of(tensor)[0]
        if type(memory) is Pending and memory.trace is self:
            return memory.access.slot
        return self._slot_of_real(tensor, resolve(tensor))

    def _slot_of_real(self, tensor: Tensor, memory: Memory) -> int:
        check_inside_its_array(tensor)
        if id(memory) not in self.slot_of_memory:
            self.slot_of_memory[id(memory)] = self.new_slot(None, memory)
            if id(memory) not in self.borrowed:
                self.assumptions.add_memory(memory)
        return self.slot_of_memory[id(memory)]

    def has_written(self, address: int, layout: Layout) -> bool:
        """Whether a recorded store will change this view of real memory."""
        return any(
            may_overlap(layout, written, at - address) for at, written in self.written
        )

    def is_differentiating(self) -> bool:
        return bool(self.tapes)

    def needs_gradient(self, tensor: Tensor) -> bool:
        """Whether a gradient may flow back through the tensor."""
        return any(tape.depends(self.slot_of(tensor)) for tape in self.tapes)

    def keep(self, tensor: Tensor) -> None:
        """Has the tensor computed once and stored, whoever reads it."""
        self._kept_too.add(self.slot_of(tensor))

    def graph(self, kept: Iterable[int]) -> Graph:
        wanted = *kept, *self._kept_too
        allocated = frozenset([slot for slot in wanted if self.slots[slot]])
        graph = Graph(tuple(self.instructions), tuple(self.slots), allocated)
        return without_copies(graph, self.copies) if self.copies else graph

    def unrun_writes(self) -> set[int]:
        """The slots of the caller's memory that instructions which have not run yet write."""
        unrun = self.instructions[self.instructions_run :]
        results = (view for instruction in unrun for view in instruction.results)
        return {view.slot for view in results if not self.slots[view.slot]}

    def catch_up(self, kept: list[int]) -> None:
        """Runs what has not run yet. The slots that have a value by now count as given."""
        values, wanted = self.values, {*kept, *self._kept_too}
        for tape in self.tapes:
            wanted |= tape.to_keep(wanted, self.instructions_run)
        pairs = zip(self.slots, values, strict=True)
        slots = tuple([layout if value is None else None for layout, value in pairs])
        instructions = tuple(self.instructions[self.instructions_run :])
        allocated = frozenset([slot for slot in wanted if slots[slot]])
        graph = Graph(instructions, slots, allocated)
        self.instructions_run = len(self.instructions)
        self.dropped.update(filterfalse(graph.is_observable, graph.written()))
        program_for(without_copies(graph, self.copies), self.caller.owner).run(values)
        del values[len(slots) :]

    def held(self) -> list[Pending]:
        """The values that someone still holds."""
        return [value for reference in self._pending if (value := reference())]

    def close(self) -> list[Pending]:
        held, self.is_open = self.held(), False
        for value in held:
            value.trace = None
        return held

    def new_slot(self, layout: Layout | None, value: Memory = None) -> int:
        self.slots.append(layout)
        self.values.append(value)
        return len(self.values) - 1


current = cast(pending.Current[Recorder], pending.current)


def recording() -> Recorder:
    """This thread's recorder, for code that runs only inside a trace."""
    assert current.recorder is not None
    return current.recorder
