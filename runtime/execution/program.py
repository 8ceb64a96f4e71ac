"""A graph, planned and compiled, ready to run on a list of slot values."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..backends import devices, faults
from ..backends.allocator import Memory
from ..backends.devices import backend_for
from ..backends.interface import Run
from ..backends.pointer import Owner
from ..core.bounded import BoundedDict
from ..core.counters import counters
from ..core.float_modes import default_float_modes
from ..ir.graph import Graph
from ..ir.kernel import Launch
from ..planner.dialect import Dialect
from ..planner.hazards import Alias, merge_aliases
from ..planner.plan import Plan, Step, plan
from ..planner.refitting import refitted_plan
from ..planner.strips import in_strips
from . import external, fallback
from .aliasing import WriteGuard
from .stored_plans import stored_plan

MAX_PROGRAMS = 256
MAX_OVERLAP_PATTERNS = 16

# For each slot: its memory, its number, or None until it is allocated.
Values = list[Memory]


class ReadyStep(NamedTuple):
    allocations: list[tuple[int, Callable[[], Memory]]]
    run: Run
    slots: tuple[int, ...]  # that it is called with
    releases: tuple[int, ...]


class Executable:
    def __init__(self, plan: Plan, owner: Owner | None) -> None:
        self.plan, self._owner = plan, owner
        self.steps = [self._prepare(step) for step in plan.steps]
        self.kernels = sum(type(step.work) is Launch for step in plan.steps)
        if plan.untouched:
            allocations = self._reserve(plan.untouched)
            self.steps.append(ReadyStep(allocations, lambda *_: None, (), ()))

    def run(self, values: Values) -> None:
        """Runs the steps. Slots that hold None are allocated, and the kept ones stay in `values`."""
        values += [None] * (len(self.plan.slots) - len(values))
        with default_float_modes():
            for allocations, run, slots, releases in self.steps:
                for slot, allocate in allocations:
                    if values[slot] is None:
                        values[slot] = allocate()
                run(*[values[slot] for slot in slots])
                for slot in releases:
                    values[slot] = None

    def _prepare(self, step: Step) -> ReadyStep:
        if not isinstance(work := step.work, Launch):
            run = (
                external.prepare(work, self._owner)
                if work.op.external
                else fallback.prepare(work)
            )
        else:
            backend = backend_for(step.group.device)
            run = backend.serving(self._owner).prepare(work)
            if step.bounds:
                run = faults.watched(run, backend, step)
        return ReadyStep(self._reserve(step.allocates), run, step.slots, step.releases)

    def _reserve(self, slots: Sequence[int]) -> list[tuple[int, Callable[[], Memory]]]:
        layouts = ((slot, self.plan.slots[slot]) for slot in slots)
        return [
            (slot, devices.reserve(layout, self._owner))
            for slot, layout in layouts
            if layout
        ]


class Program:
    """Plans its graph once for each way in which the caller's buffers overlap."""

    def __init__(self, graph: Graph, owner: Owner | None) -> None:
        self.graph, self._owner = graph, owner
        self.guard = WriteGuard.of(graph)
        self.executables: dict[tuple[Alias, ...], Executable] = {}

    def run(self, values: Values) -> Executable:
        aliases = self.aliases(values)
        executable = self.executables.get(aliases)
        if executable is None:
            with default_float_modes():
                made = refitted_plan(
                    merge_aliases(self.graph, aliases), dialect_of_device, stored_plan
                )
                executable = Executable(in_strips(made), self._owner)
            if len(self.executables) >= MAX_OVERLAP_PATTERNS:
                self.executables.clear()
            self.executables[aliases] = executable
        else:
            counters.hits += executable.kernels
        if self.guard:
            self.guard.announce(values)
        executable.run(values)
        return executable

    def aliases(self, values: Values) -> tuple[Alias, ...]:
        """How the buffers overlap. Raises if one that is written is read-only."""
        return self.guard.check(values) if self.guard else ()

    def is_usual(self, executable: Executable) -> bool:
        """Whether the executable is the one for buffers that do not overlap."""
        return executable is self.executables.get(())

    def plan(self, values: Values | None, dialect: Dialect | None = None) -> Plan:
        """The plan that `run` would use, in any dialect. With no values, no buffers overlap."""
        aliases = () if values is None else self.aliases(values)
        dialect_of = dialect_of_device if dialect is None else lambda _: dialect
        return plan(merge_aliases(self.graph, aliases), dialect_of)


_programs: BoundedDict[tuple[Graph, Owner | None], Program] = BoundedDict(MAX_PROGRAMS)


def program_for(graph: Graph, owner: Owner | None = None) -> Program:
    """The graph's program. Its buffers on a GPU come from the owner's pool, if there is one."""
    key = graph, owner
    return _programs.get(key) or _programs.remember(key, Program(graph, owner))


def dialect_of_device(device: str) -> Dialect | None:
    if os.environ.get("LANEFUSE_EAGER", "").lower() in ("1", "true", "yes", "on"):
        return None
    return backend_for(device).emitter.dialect
