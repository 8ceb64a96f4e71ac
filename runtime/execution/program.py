"""A tape, planned and compiled, ready to run on a list of slot values."""

import os
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from ..backends import devices, faults
from ..backends.allocator import Memory
from ..backends.devices import backend_for
from ..core.bounded import BoundedDict
from ..core.counters import counters
from ..core.layout import Layout
from ..ir.kernel import Launch
from ..ir.tape import Tape
from ..planner.dialect import Dialect
from ..planner.hazards import Alias, merge_aliases
from ..planner.plan import Plan, Step, plan
from ..planner.refitting import plan_tape
from . import fallback
from .aliasing import WriteGuard

MAX_PROGRAMS = 256
MAX_OVERLAP_PATTERNS = 16

# Where a program's buffers come from.
Reserve = Callable[[Layout], Callable[[], Memory]]


class _Action(NamedTuple):
    allocations: list[tuple[int, Callable[[], Memory]]]
    run: Callable[..., None]
    pick: Callable[[list[Any]], Sequence[Any]]
    releases: list[int]


class Executable:
    def __init__(self, plan: Plan, reserve: Reserve) -> None:
        self.plan, self._reserve_one = plan, reserve
        self.slot_count = len(plan.slots)
        self.kernels = sum([isinstance(step.work, Launch) for step in plan.steps])
        self._actions = [self._prepare(step) for step in plan.steps]
        if plan.untouched:
            self._actions.insert(
                0,
                _Action(self._reserve(plan.untouched), lambda: None, lambda _: (), []),
            )

    @property
    def launches(self) -> list[Callable[..., None]] | None:
        """The function of each step, if they are all kernels and there is no more to do."""
        runs = [action.run for action in self._actions]
        return runs if len(runs) == self.kernels else None

    def run(self, values: list[Any]) -> None:
        """Slots that hold None are allocated; the kept ones stay in `values`."""
        for allocations, run, pick, releases in self._actions:
            for slot, allocate in allocations:
                if values[slot] is None:
                    values[slot] = allocate()
            run(*pick(values))
            for slot in releases:
                values[slot] = None

    def _prepare(self, step: Step) -> _Action:
        if not isinstance(step.work, Launch):
            run = fallback.prepare(step.work)
        else:
            device = step.group.device
            run = backend_for(device).prepare(step.work)
            if step.bounds:
                flag_at = len(step.work.offsets) - 1
                run = faults.watched(
                    run, backend_for(device), device, flag_at, step.bounds
                )
        first, *others = step.slots
        pick = (
            itemgetter(*step.slots) if others else itemgetter(slice(first, first + 1))
        )
        return _Action(self._reserve(step.allocates), run, pick, step.releases)

    def _reserve(self, slots: list[int]) -> list[tuple[int, Callable[[], Memory]]]:
        return [
            (slot, self._reserve_one(layout))
            for slot in slots
            if (layout := self.plan.slots[slot])
        ]


class Program:
    """Plans its graph once for each way in which the caller's buffers overlap."""

    def __init__(self, tape: Tape, reserve: Reserve) -> None:
        self.tape, self._reserve = tape, reserve
        self.guard = WriteGuard(tape.graph()) if tape.outline.writes_given else None
        self._executables: dict[tuple[Alias, ...], Executable] = {}

    @property
    def unaliased(self) -> Executable | None:
        return self._executables.get(())

    def run(self, values: list[Any]) -> Executable:
        aliases = self.guard.check(values) if self.guard else ()
        executable = self._executables.get(aliases)
        if executable is None:
            made = self.plan(values) if aliases else plan_tape(self.tape, _dialect_of)
            executable = Executable(made, self._reserve)
            if len(self._executables) >= MAX_OVERLAP_PATTERNS:
                self._executables.clear()
            self._executables[aliases] = executable
        else:
            counters.hits += executable.kernels
        if len(values) < executable.slot_count:
            values += [None] * (executable.slot_count - len(values))
        executable.run(values)
        return executable

    def plan(self, values: list[Any], dialect: Dialect | None = None) -> Plan:
        """What `run` would do, or would on a device of another dialect."""
        aliases = self.guard.check(values) if self.guard else ()
        return plan(
            merge_aliases(self.tape.graph(), aliases),
            _dialect_of if dialect is None else lambda _: dialect,
        )


_programs: BoundedDict[tuple[Tape, Reserve], Program] = BoundedDict(MAX_PROGRAMS)


def program_for(tape: Tape, reserve: Reserve = devices.reserve) -> Program:
    key = tape, reserve
    return _programs.get(key) or _programs.remember(key, Program(tape, reserve))


def _dialect_of(device: str) -> Dialect | None:
    if os.environ.get("LANEFUSE_EAGER", "").lower() in ("1", "true", "yes", "on"):
        return None
    return backend_for(device).emitter.dialect
