"""Traces one call of a fused function."""

import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from ..arrays import interop
from ..arrays.tensor import Tensor, address_of, layout_of
from ..arrays.torch_tensors import TORCH
from ..backends import devices
from ..core import nesting
from ..execution.program import Program, Values, program_for
from ..ir.graph import Graph
from .assumptions import Assumptions
from .recorder import Recorder
from .results import Results, is_traced

T = TypeVar("T")
Arguments = tuple[tuple[object, ...], dict[str, object]]


class Traced(NamedTuple):
    """The graph's slots are the arrays in the call, then `rest`."""

    graph: Graph
    rest: Values
    results: Results
    assumptions: Assumptions
    # Addresses and ids of whatever may be made anew by each call, and so cannot be kept.
    doubts: list[int]
    doubted: object  # which keeps those from being reused

    def program(self) -> Program:
        return program_for(self.graph, self.results.caller.owner)


class CallRecorder(Recorder):
    """A write to a plain array runs at once, since NumPy may read it behind our back."""

    def __init__(self, memories: Values | None) -> None:
        """Without the memory of the call's arrays, nothing runs."""
        super().__init__()
        self._slots_run = memories
        self._kept: Iterable[int] = ()
        # How many slots and numbers there were at the first such write.
        self._marks: tuple[int, int] | None = None

    def trace(
        self,
        function: Callable[[Arguments], object],
        call: Arguments,
        admit: Callable[[object], object],
    ) -> Traced:
        """`admit` gives each array among the arguments as a tensor."""
        arrays: list[object] = []
        stand_ins: list[Tensor] = []

        def stand_in(leaf: object) -> object:
            if not isinstance(admitted := admit(leaf), Tensor):
                return self.vary(leaf)
            arrays.append(leaf)
            layout = self.vary(layout_of(admitted))
            stand_ins.append(self.parameter(layout, interop.origin_of(leaf)))
            return stand_ins[-1]

        call, defaults = nesting.map_leaves(call, stand_in), devices.defaults_read
        self.caller = interop.caller_of(arrays)
        with self.active():
            result = function(call)
            leaves = nesting.leaves(result)
            slots = {it: self.slot_of(it) for it in leaves if isinstance(it, Tensor)}
        if devices.defaults_read != defaults:
            self.assumptions.add(devices.default_device)
        if TORCH in self.lenders:
            # It decides whether what torch computed for the function needs a gradient.
            self.assumptions.add(sys.modules["torch"].is_grad_enabled)
        self._kept = slots.values()
        graph = self.graph(self._kept)
        return Traced(
            graph,
            self.values[len(stand_ins) :],
            Results.of(result, slots, stand_ins, graph, self.caller),
            self.assumptions,
            doubts := self._doubts(leaves),
            doubts and (leaves, self.numbers),
        )

    def vary(self, given: T) -> T:
        """What the function sees of an argument, or of an array's layout."""
        return given

    def run(self, program: Program, rest: Values) -> Values:
        """Whatever of the call has not run yet."""
        assert self._slots_run is not None
        if self._marks:
            self.catch_up(self._slots_run, self._kept)
        else:
            self._slots_run += rest
            program.run(self._slots_run)
        return self._slots_run

    def wrote_borrowed(self) -> None:
        if self._slots_run is not None:
            self._marks = self._marks or (len(self.values), len(self.numbers))
            self.catch_up(self._slots_run, [each.access.slot for each in self.held()])

    def _doubts(self, leaves: list[object]) -> list[int]:
        """The outside arrays that it writes or returns, and all that it met after a write."""
        doubts = [address for address, _ in self.written]
        for leaf in leaves:
            if not interop.is_array(leaf):
                doubts += [id(leaf)] * bool(self._marks)
            elif not is_traced(leaf):
                doubts.append(address_of(interop.as_tensor(leaf)))
        if self._marks:
            slots, numbers = self._marks
            doubts += (at for slot, at in self.addresses.items() if slot >= slots)
            doubts += map(id, self.numbers[numbers:])
        return doubts
