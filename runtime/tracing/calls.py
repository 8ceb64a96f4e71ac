"""Traces one call of a fused function: speculatively if it can, and else as it really runs."""

import sys
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple, TypeVar, cast

from lanefuse.generated.model import Op

from ..arrays import interop
from ..arrays.pending import NeedsTorch, Origin, Pending
from ..arrays.tensor import Tensor, is_traced, layout_of, parts_of, set_origin
from ..arrays.torch_tensors import TORCH
from ..backends import devices
from ..backends.allocator import Memory
from ..core import nesting
from ..core.layout import Layout
from ..core.symbols import ShapeEnv, is_variable, substituted
from ..execution.program import Program, Values, program_for
from ..ir.graph import Graph
from ..watching.following import Arguments as Arguments
from ..watching.guards import Guards
from ..watching.monitor import Monitor
from ..watching.outside import Outside
from ..watching.source import users_line
from ..watching.speculation import NeedsValues, Unreplayable
from .assumptions import Assumptions, can_shrink, check_inside_its_array
from .recorder import Body as Body
from .results import Results
from .watched import WatchedRecorder

T = TypeVar("T")
# It gives each array among the arguments as a tensor.
Admit = Callable[[object], object]

# After so many tries, no arithmetic on outside arrays is recorded.
MAX_ATTEMPTS = 4


class Traced(NamedTuple):
    """A finished trace. Its graph's slots are the arrays in the call, and then `rest`."""

    graph: Graph
    rest: Values
    results: Results
    assumptions: Assumptions
    outside_slots: list[int]  # those of `rest` that outside arrays fill

    def values(
        self, arguments: Values, outside: Values, table: Sequence[object] = ()
    ) -> Values:
        """The value of each slot, given the memory of a call's arrays and its symbols' values."""
        values = arguments + (substituted(self.rest, table) if table else self.rest)
        for slot, memory in zip(self.outside_slots, outside, strict=True):
            values[slot] = memory
        return values

    def program(self) -> Program:
        return program_for(self.graph, self.results.caller.owner)


class CallRecorder(WatchedRecorder):
    """Records a function that really runs. Its arguments are like any other arrays."""

    def __init__(self) -> None:
        super().__init__()
        self._arguments: list[Tensor] = []

    def trace(self, body: Body, call: Arguments, admit: Admit) -> Traced:
        arrays = interop.arrays_in(call)
        self.real_call, self.caller = call, interop.caller_of(arrays)
        seen = nesting.map_leaves(call, lambda leaf: self._argument(leaf, admit))
        count = len(self.values)
        with self.active():
            result = body(seen)
            leaves = nesting.leaves(result)
            if any(interop.is_array(leaf) and not is_traced(leaf) for leaf in leaves):
                self.cannot_replay("it returns or stores an array of its own making")
            tensors = [leaf for leaf in leaves if isinstance(leaf, Tensor)]
            slots = {tensor: self.slot_of(tensor) for tensor in tensors}
        graph = self.graph(slots.values())
        results = Results.of(result, slots, self._arguments, graph, self.caller)
        self._end([*slots.values()])
        stand_ins = self._arguments[len(arrays) :]
        outside = [cast(Pending, parts_of(x)[0]).access.slot for x in stand_ins]
        return Traced(graph, self.values[count:], results, self.assumptions, outside)

    def wrote_borrowed(self) -> None:
        if not self.sees_writes:  # NumPy may read it behind our back
            self.run()

    def _argument(self, leaf: object, admit: Admit) -> object:
        if not isinstance(tensor := admit(leaf), Tensor):
            return tensor
        if tensor is not leaf:
            self.borrow(leaf, *parts_of(tensor)[:2])
            set_origin(tensor, Origin(self.token, interop.origin_of(leaf)))
        self._arguments.append(tensor)
        return tensor

    def _end(self, kept: list[int]) -> None:
        self.finish(kept)


class Speculator(CallRecorder):
    """Records a function and runs nothing. Each outside array is one more parameter."""

    is_speculative = True

    def __init__(self, env: ShapeEnv | None, unrecorded: Container[int] | None) -> None:
        """Sizes and numbers are symbols of `env`, if there is one. `Operands` explains `unrecorded`."""
        super().__init__()
        self.env, self._unrecorded = env, unrecorded
        self._variables: Iterator[Any] = iter([*env.variables] if env else ())
        self._defaults_read = devices.defaults_read
        self._settings: set[Callable[[], Hashable]] = set()
        # By id, the memory of outside arrays' stand-ins, and the arrays that were looked at.
        self._outside: dict[int, object] = {}
        self._looked_at: set[int] = set()
        self._has_written = self._has_written_outside = False
        self._function: object = None
        self.admit = self._as_stand_in
        self.inliner: Callable[[Body, Arguments], object] | None = None

    def vary(self, given: T) -> T:
        """What the function sees of an argument, or of an array's layout."""
        if self.env and isinstance(given, Layout):
            axes = [next(self._variables) for _ in range(2 * len(given.shape))]
            return given._replace(shape=tuple(axes[::2]), strides=tuple(axes[1::2]))
        return next(self._variables) if self.env and is_variable(given) else given

    def watch(self, function: object, call: Arguments, run: Body) -> object:
        self._function = function
        return super().watch(function, call, run)

    def cannot_replay(self, reason: str) -> None:
        raise self.refusal(reason)

    def refusal(self, reason: str) -> Unreplayable:
        line = users_line(self._function, Speculator.watch.__code__)
        return Unreplayable(f"{line}: {reason}")

    def outside_array(self, array: object) -> Tensor:
        assert self.monitor
        guards, library = self.monitor.guards, interop.library_of(array)
        assert library
        try:
            layout = layout_of(self.view_outside(array))
        except NeedsTorch:
            # The next call then knows at once.
            guards.arrays[guards.name(array)] = array
            raise
        guards.arrays[name := guards.name(array)] = array
        if isinstance(array, Tensor) and can_shrink(array):
            check_inside_its_array(array)
            guards.require(f"{guards.constant(check_inside_its_array)}({name})", False)
        self._arguments.append(parameter := self.parameter(layout, library))
        tensor = self.follow_outside(array, parameter)
        self._outside[id(parts_of(tensor)[0])] = array
        return tensor

    def outside_of(self, tensor: Tensor) -> object:
        """The outside array whose stand-in it is a view of, or None."""
        return self._outside.get(id(parts_of(tensor)[0]))

    def will_read(self, array: object) -> None:
        if self._has_written:  # perhaps to that very array, through another name
            self.cannot_replay("it looks at an outside array's values after a write")
        self._looked_at.add(id(array))

    def depends_on(self, setting: Callable[[], Hashable]) -> None:
        self._settings.add(setting)

    def reveal(self, pending: Pending) -> Memory:
        memory = self.monitor and self.monitor.operands.reveal(pending)
        return super().reveal(pending) if memory is None else memory

    @contextmanager
    def writing(self, culprit: Op, destination: Tensor) -> Iterator[None]:
        if not is_traced(destination):
            self.cannot_replay("it writes an array of its own making")
        array = self.outside_of(destination)
        if id(array) in self._looked_at:
            self.cannot_replay(
                "it writes an outside array whose values it has looked at"
            )
        self._has_written_outside |= array is not None
        self._has_written |= array is not None or not self.allocates(destination)
        with super().writing(culprit, destination):
            yield

    def has_effects(self) -> bool:
        """Whether a run of the function as far as this would have changed anything outside."""
        assert self.monitor
        outside, operands = self.monitor.outside, self.monitor.operands
        has_stored = len(outside.stores.log) > len(outside.tallies())
        return has_stored or self._has_written_outside or operands.restore()

    def undo(self) -> None:
        if self.monitor:
            self.monitor.operands.restore()
            self.monitor.outside.stores.undo()

    def release(self) -> None:
        super().release()
        self._function, self.inliner, self._outside = None, None, {}

    def _argument(self, leaf: object, admit: Admit) -> object:
        if not interop.is_array(leaf):
            return self.vary(admit(leaf))
        layout = self.vary(layout_of(admit(leaf)))  # type: ignore[arg-type]
        self._arguments.append(self.parameter(layout, interop.origin_of(leaf)))
        return self._arguments[-1]

    def _new_monitor(self) -> Monitor:
        as_symbol = self.env.variable if self.env else None
        return Monitor(self, Outside(as_symbol, True), self._unrecorded)

    def _as_stand_in(self, array: object) -> object:
        operands = self.monitor and self.monitor.operands
        if operands and operands.is_outside(array):
            return operands.stand_in(array)
        return array

    def _end(self, kept: list[int]) -> None:
        for key in [*self.snapshots]:
            self.use_snapshot(key)
        if devices.defaults_read != self._defaults_read:
            self.depends_on(devices.default_device)
        if TORCH in self.lenders:  # which computed something for the function
            torch = sys.modules["torch"]
            self._settings |= {torch.is_grad_enabled, torch.get_default_dtype}
        for setting in self._settings:
            self.assumptions.add(setting)


class Speculation(NamedTuple):
    traced: Traced | Unreplayable | NeedsTorch
    # These cover what it read before it ended. lanefuse's own functions have none.
    guards: Guards | None
    env: ShapeEnv | None


def speculate(
    body: Body,
    call: Arguments,
    admit: Admit,
    variables: list[float] | None,
    kind: Callable[[ShapeEnv | None, Container[int] | None], Speculator] = Speculator,
) -> Speculation:
    """Traces a call, as often as it must restart. With `variables`, the trace is symbolic."""
    unrecorded: frozenset[int] | None = frozenset()
    attempt = 0
    while True:
        attempt += 1
        env = None if variables is None else ShapeEnv(variables)
        recorder = kind(env, unrecorded)
        outcome: Traced | Unreplayable | NeedsTorch | None = None
        try:
            with env.tracing() if env else nullcontext():
                outcome = recorder.trace(body, call, admit)
        except (Unreplayable, NeedsTorch) as refusal:
            outcome = type(refusal)(*refusal.args)  # without the frames
        except NeedsValues as need:
            if unrecorded is None:
                outcome = recorder.refusal("it needs the values of an outside array")
            elif attempt < MAX_ATTEMPTS and not need.arrays <= unrecorded:
                unrecorded |= need.arrays
            else:
                unrecorded = None
        except Exception as error:
            # The fault may lie in a tensor, a symbol or a proxy that stood for something else.
            monitor = recorder.monitor
            if monitor and monitor.operands.has_recorded:
                unrecorded = None
            elif not monitor or env:
                raise
            elif monitor.substitution or recorder.has_effects():
                reason = monitor.substitution or f"it raises {error!r}"
                outcome = recorder.refusal(reason)
            else:
                raise
        finally:
            guards = recorder.monitor.guards if recorder.monitor else None
            if not isinstance(outcome, Traced):
                recorder.undo()
            recorder.release()
        if outcome is not None:
            return Speculation(outcome, guards, env)
