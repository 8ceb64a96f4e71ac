"""A graph, planned and compiled, ready to run on a list of slot values."""

import os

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
from ..planner.plan import Event, Plan, Step, plan
from ..planner.refitting import refitted_plan
from ..planner.strips import in_strips
from . import external, fallback
from .aliasing import WriteGuard
from .stored_plans import stored_plan

MAX_PROGRAMS = 256
MAX_OVERLAP_PATTERNS = 16
# An enum's members are slow to look up.
_ALLOCATE, _RUN = Event.ALLOCATE, Event.RUN

# For each slot: its memory, its number, or None until it is allocated.
Values = list[Memory]


class Executable:
    """A plan, with a function that allocates each slot and one that runs each step."""

    def __init__(self, plan: Plan, owner: Owner | None) -> None:
        self.plan = plan
        self.runs = [_prepare(step, owner) for step in plan.steps]
        self.kernels = sum(type(step.work) is Launch for step in plan.steps)
        self._events = [*plan.walk()]
        self.allocators = {
            slot: devices.reserve(layout, owner)
            for event, slot in self._events
            if event is _ALLOCATE and (layout := plan.slots[slot])
        }

    def run(self, values: Values) -> None:
        """Slots that hold None are allocated; the kept ones stay in `values`."""
        values += [None] * (len(self.plan.slots) - len(values))
        with default_float_modes():
            for event, at in self._events:
                if event is _RUN:
                    self.runs[at](*[values[slot] for slot in self.plan.steps[at].slots])
                elif event is not _ALLOCATE:
                    values[at] = None
                elif values[at] is None:
                    values[at] = self.allocators[at]()


def _prepare(step: Step, owner: Owner | None) -> Run:
    if not isinstance(work := step.work, Launch):
        is_external = work.op.external
        return external.prepare(work, owner) if is_external else fallback.prepare(work)
    backend = backend_for(step.group.device)
    run = backend.serving(owner).prepare(work)
    return faults.watched(run, backend, step) if step.bounds else run


class Program:
    """Plans its graph once for each way in which the caller's buffers overlap."""

    def __init__(self, graph: Graph, owner: Owner | None = None) -> None:
        self.graph, self._owner = graph, owner
        self.guard = WriteGuard.of(graph)
        self.executables: dict[tuple[Alias, ...], Executable] = {}

    def run(self, values: Values) -> Executable:
        aliases = self.aliases(values)
        executable = self.executables.get(aliases)
        if executable is None:
            with default_float_modes():
                graph = merge_aliases(self.graph, aliases)
                made = refitted_plan(graph, dialect_of_device, stored_plan)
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
