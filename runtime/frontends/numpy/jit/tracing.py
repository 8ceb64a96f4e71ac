"""Traces a function's statements from some point on, on its variables' values now. Nothing runs."""

import ast
import gc
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, field
from types import CellType, FunctionType, ModuleType
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ....arrays import interop
from ....arrays.foreign import NUMPY
from ....arrays.tensor import Tensor, layout_of
from ....backends.devices import CPU, device_scope
from ....core.overlap import overlaps_itself
from ....core.symbols import ShapeEnv, Symbol, is_variable, steps_to
from ....core.system import PrivatePages
from ....execution.program import Values
from ....ir.graph import Graph
from ....watching.following import MISSING
from ....watching.guards import Reader
from ....watching.nodes import HOOKS
from ....watching.speculation import Restart
from ....watching.stores import getattr_or_missing
from . import costs, effects
from .frames import DROPPED
from .hoisting import TEMPORARY
from .monitor import StrictMonitor, StrictOutside
from .operations import SCALARS, ArrayRecorder, Declined, Empty, check, check_filled
from .rewriting import Rewritten

Cells = Sequence[CellType]

# The second stands between a view from `as_strided` and its array.
_VIEWS = np.ndarray, type(np.lib.stride_tricks.as_strided(np.empty(0)).base)
_PRIVATE = bytes, bytearray, PrivatePages


@dataclass
class History:
    """What the earlier traces from one statement found."""

    # Why a trace is to end ahead of a statement.
    stops: dict[int, str] = field(default_factory=dict)
    # By where it was read, a number or an array's axes as first seen, and the parts that have differed.
    firsts: dict[str, tuple[object, ...]] = field(default_factory=dict)
    changes: dict[str, set[int]] = field(default_factory=dict)
    may_specialise: bool = False  # whether a trace for each value of a number would pay

    def changing(self, place: str, parts: tuple[object, ...]) -> set[int]:
        first = self.firsts.setdefault(place, parts)
        changes = self.changes.setdefault(place, set())
        if len(first) == len(parts):
            changes.update(at for at, part in enumerate(parts) if part != first[at])
        else:
            self.firsts[place] = parts
        return changes


class Trace(NamedTuple):
    graph: Graph
    values: Values  # with no array of the caller's
    env: ShapeEnv
    reader: Reader
    slots: list[int]  # of the arrays that the reader hands back, in order
    effects: effects.Effects
    passed: list[int]  # the statements that it went through
    gain: float  # what each replay saves
    work: int  # the most elements that an op goes through
    kernels: int  # roughly


class Refusal(NamedTuple):
    position: int
    reason: str
    may_pass: bool = False  # on another call


class _Env(ShapeEnv):
    def __init__(self) -> None:
        super().__init__([])
        self.changing: set[int] = set()  # the variables that are not to be specialised

    def specialise(self, symbol: Symbol) -> None:
        if any(step.number in self.changing for step in steps_to(symbol)):
            raise Declined("it needs the value of a number that changes")
        super().specialise(symbol)


def trace(
    function: Rewritten,
    scope: dict[str, Any],
    cells: Cells,
    start: int,
    history: History,
    account: costs.Account,
) -> Trace | Refusal:
    """The longest trace from a statement. A refusal ends it sooner, and it is traced again."""
    while True:
        tracer = _Tracer(function, scope, cells, history, account)
        try:
            with tracer.active(), tracer.env.tracing(), device_scope(CPU):
                return tracer.trace(start)
        except (Restart, Exception) as error:
            reason = (
                str(error) if isinstance(error, Restart) else f"it raises {error!r}"
            )
            position = getattr(error, "position", tracer.position)
            if position == start or isinstance(error, Empty):
                return Refusal(position, reason, isinstance(error, Empty))
            history.stops[position] = reason
        finally:
            tracer.release()


class _Tracer(ArrayRecorder):
    """Implements Tracer. A private variable has a cell of its own here, which holds a stand-in."""

    is_speculative, sees_writes = True, True

    def __init__(
        self,
        function: Rewritten,
        scope: dict[str, Any],
        cells: Cells,
        history: History,
        account: costs.Account,
    ) -> None:
        super().__init__()
        self._function, self._scope, self._cells = function, scope, cells
        self._history, self.env = history, _Env()
        self._outside = StrictOutside(self._vary)
        self._guards = self._outside.guards
        self._monitor = StrictMonitor(self, self._outside, account)
        self._own: dict[str, CellType] = {}
        self._first: dict[str, object] = (
            {}
        )  # what each variable held as it was first read
        self._assigned: dict[str, int] = {}  # by which statement
        self._varying: dict[str, object] = {}
        self._slots: tuple[list[int], list[int]] = (
            [],
            [],
        )  # of those that vary, and the rest
        self._foreign: set[int] = set()  # the owners of memory that is not NumPy's
        self._bound: frozenset[str] = frozenset()
        self._targets: set[str | None] = set()

    def trace(self, start: int) -> Trace:
        statements, passed = self._function.statements, []
        loops = statements[start].loops
        self._bound = loops[1].bound if loops[1:] else frozenset()
        self._targets = {loop.target for loop in loops}
        self.position = start
        while (after := statements[self.position].after) is not None:
            if self.position in self._history.stops or self.nodes >= costs.MAX_NODES:
                break
            passed.append(self.position)
            self.position = (
                statements[self.position].otherwise if self._run() == 0 else after
            )
        return self._ended(start, passed)

    def release(self) -> None:
        """Undoes the stores, and lets go of the user's objects at once, though it is in cycles."""
        self._outside.stores.undo()
        self._monitor.is_over = True
        for part in self._outside, self._guards, self._monitor.operands, self:
            vars(part).clear()

    def cannot_replay(self, reason: str) -> NoReturn:
        raise Declined(reason)

    def outside_array(self, array: Any) -> Tensor:
        return self._stand_in(self._guards.name(array), array)

    def will_read(self, array: object) -> NoReturn:
        raise Declined("Python looks at an array's values")

    def depends_on(self, setting: Any) -> NoReturn:
        raise Declined("it reads a setting of another library's")

    def settle(self) -> None:
        """Nothing runs."""

    def before_access(self, arrays: Sequence[object], may_write: bool) -> None:
        """Nothing runs."""

    def _run(self) -> object:
        """Traces the statement at `position`. An `if` gives 1 or 0."""
        function = self._function
        statement = function.statements[self.position]
        if isinstance(statement.node, ast.Pass):
            return None
        code = function.watched(self.position)
        closure = tuple(
            [self._cell(name, name in statement.live) for name in code.co_freevars]
        )
        own = {x: self._own[x] for x in code.co_freevars if x in self._own}
        before = {name: _contents(cell) for name, cell in own.items()}
        stores, done = self._outside.stores, len(self._outside.stores.undoing)
        result = FunctionType(code, self._scope, None, None, closure)(
            **{HOOKS: self._monitor}
        )
        replaced = [store.args[-1] for store in stores.undoing[done:] if store.args[2:]]
        for name, cell in own.items():
            is_spent = name.startswith(TEMPORARY) and name in self._first
            if is_spent or _contents(cell) is not before[name]:
                self._assigned[name] = self.position
                replaced.append(_contents(self._cells[function.cells[name]]))
        if any(map(_may_be_finalised, replaced)):
            raise Declined("it lets go of an object that may have a finaliser")
        if self.writes_outside and len(self._foreign) > 1:
            # Two mappings of one file overlap, though their addresses do not.
            raise Declined("it writes beside two buffers that are not NumPy's")
        return result

    def _cell(self, name: str, is_read: bool) -> CellType:
        index = self._function.cells[name]
        place, real = f"args[{index}]", self._cells[index]
        if name not in self._function.private:
            self._guards.read(place, real)
            return real
        if name not in self._own:
            self._own[name] = cell = CellType()
            if is_read and (value := _contents(real)) is not MISSING:
                self._first[name] = cell.cell_contents = self._seen(name, place, value)
            elif is_read:
                guards = self._guards
                guards.require(
                    f"{guards.constant(_contents)}({place}) is {guards.constant(MISSING)}"
                )
        return self._own[name]

    def _seen(self, name: str, place: str, value: Any) -> object:
        """What the trace sees of a variable. Native code reads an array or a number from its cell."""
        if type(value) is np.ndarray:
            tensor = self._stand_in(place, value)
            self._monitor.operands.note_argument(
                tensor, value, f"{place}.cell_contents"
            )
            if name.startswith(TEMPORARY) and value.flags.owndata:
                self.owners.add(self.hold(tensor))
            return tensor
        if is_variable(value) or type(value) in SCALARS:
            seen = self._vary(place, value, name in self._bound, name in self._targets)
            if seen is not value:
                return seen
        if is_variable(value):
            self._guards.scalars[place] = value
            return value
        return self._outside.read(f"{place}.cell_contents", value, may_vary=False)

    def _vary(
        self,
        place: str,
        value: Any,
        may_change: bool = False,
        does_change: bool = False,
    ) -> Any:
        """A symbol or a tensor for a number that has changed or is likely to, or else the number."""
        if place not in self._varying:
            does_change |= bool(self._history.changing(place, (repr(value),)))
            is_wide = type(value) is int and not is_variable(value)
            if is_wide or not (may_change or does_change):
                return value
            self._guards.numbers[place] = value
            self._varying[place] = self._variable(value, does_change)
        return self._varying[place]

    def _variable(self, value: Any, does_change: bool) -> object:
        if type(value) in SCALARS:
            made = self.parameter(layout_of(NUMPY.as_tensor(np.asarray(value))), NUMPY)
            self._slots[0].append(self.slot_of(made))
            made = interop.with_origin(made, NUMPY, scalar=True)
            self.inputs.add(self.hold(made))
            if isinstance(value, np.integer):
                self.integers[self.hold(made)] = self._variable(int(value), does_change)  # type: ignore[assignment]
            return made
        symbol: Any = self.env.variable(value)
        if does_change and not self._history.may_specialise:
            self.env.changing.add(symbol.number)
        return symbol

    def _stand_in(self, place: str, array: Any) -> Tensor:
        check(array)
        layout = layout_of(NUMPY.as_tensor(array))
        axes = [part for axis in zip(*layout[:2], strict=True) for part in axis]
        if changes := self._history.changing(place, tuple(axes)):
            for at, part in enumerate(axes):
                symbol = self.env.variable(part)
                axes[at] = symbol if at in changes else int(symbol)
            layout = layout._replace(shape=tuple(axes[::2]), strides=tuple(axes[1::2]))
        check_filled(layout.shape)
        (self._guards.numbers if changes else self._guards.arrays)[place] = array
        made = self.parameter(layout, NUMPY)
        self._slots[not changes].append(self.slot_of(made))
        self.inputs.add(self.hold(made))
        if not array.flags.writeable or overlaps_itself(layout):
            self.read_only.add(self.hold(made))
        if (owner := _foreign_owner(array)) is not None:
            self._foreign.add(id(owner))
        return made

    def _ended(self, start: int, passed: list[int]) -> Trace:
        function, end = self._function, self.position
        statement = function.statements[end]
        ending = effects.Ending(self, self._monitor)
        for store in self._outside.stores.log:
            self.position = passed[-1]
            ending.store(store)
        for name, self.position in self._assigned.items():
            value = _contents(self._own[name]) if name in statement.live else DROPPED
            ending.assign(function.cells[name], value)
        loop = statement.loops[-1]
        # The reader is not asked again between the steps of a loop that runs natively.
        changed = (
            f"args[{function.cells[x]}]" for x in (*self._assigned, loop.target) if x
        )
        is_whole = (start, end) == (loop.first, loop.last) and (
            loop.is_endless or bool(loop.target)
        )
        repeats = (
            is_whole
            and not self._outside.stores.log
            and not any(map(self._guards.mentions, changed))
        )
        counter = None
        if repeats and loop.iterator and loop.target:
            counter = function.cells[loop.iterator], function.cells[loop.target]
        graph = self.graph(ending.slots)
        reader = self._guards.reader(*ending.places)
        kernels = (
            len(graph.kept)
            + self.writes
            + sum(bool(x.axis) for x in graph.instructions)
        )
        cost = costs.FROM_LOOP if repeats else costs.FROM_PYTHON
        cost += costs.LAUNCH * kernels + costs.GUARD * self._guards.count * (
            not repeats
        )
        made = ending.finished(end, repeats, counter)
        slots = [*self._slots[0], *self._slots[1]]
        return Trace(
            graph,
            self.values,
            self.env,
            reader,
            slots,
            made,
            passed,
            self.gain - cost,
            self.work,
            kernels,
        )


def _contents(cell: CellType) -> object:
    return getattr_or_missing(cell, "cell_contents")


def _foreign_owner(array: Any) -> object:
    """What owns an array's memory if NumPy does not, such as a mapped file or a C library."""
    owner = array
    while issubclass(type(owner), _VIEWS):
        if (base := owner.base) is None:
            return None if owner.flags.owndata else owner
        owner = base
    return None if type(owner) in _PRIVATE else owner


def _may_be_finalised(root: object) -> bool:
    """Whether freeing a value may run code, which may write what later statements read."""
    ahead = [root]
    for value in ahead:
        if isinstance(value, type | ModuleType | FunctionType | Tensor | Symbol):
            continue
        if hasattr(type(value), "__del__") or weakref.getweakrefcount(value):
            return True
        if len(ahead) < 4 * costs.MAX_ITEMS:
            ahead += (
                [value.base]
                if type(value) is np.ndarray
                else gc.get_referents(value)[: costs.MAX_ITEMS]
            )
    return False
