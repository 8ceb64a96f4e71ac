"""Traces a function's statements from some point on, on its variables' values now. Nothing runs."""

import ast
import gc
import weakref
from collections.abc import Callable, Sequence
from types import CellType, FunctionType, ModuleType
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ....arrays.tensor import Tensor
from ....backends.devices import CPU, device_scope
from ....core.layout import Layout
from ....core.symbols import ShapeEnv, Symbol, is_variable
from ....execution.program import Values
from ....ir.graph import Graph
from ....watching.following import MISSING, contents_of
from ....watching.nodes import HOOKS
from ....watching.speculation import Restart
from . import costs
from .effects import Effects, Ending
from .frames import DROPPED
from .hoisting import TEMPORARY
from .inputs import History, Inputs
from .monitor import StrictMonitor
from .operations import ArrayRecorder, Declined, Empty, Unsized
from .rewriting import Loop, Rewritten

Cells = Sequence[CellType]
Globals = dict[str, Any]


class Trace(NamedTuple):
    graph: Graph
    values: Values  # with no array of the caller's
    env: ShapeEnv
    reader: Callable[[Cells, None], Any]
    layouts: dict[int, Layout]  # by slot, of the arrays that the reader hands back
    effects: Effects
    passed: list[int]  # the statements that it went through
    gain: float  # what each replay saves
    work: int  # the most elements that an op goes through
    kernels: int  # roughly


class Refusal(NamedTuple):
    reason: str
    is_empty: bool  # if so, it may hold only for this call


def trace(
    function: Rewritten,
    scope: Globals,
    cells: Cells,
    start: int,
    history: History,
    account: costs.Account,
) -> Trace | Refusal:
    """The longest trace from a statement. A refusal ends it sooner, and it is traced again."""
    while True:
        tracer = _Tracer(function, scope, cells, history, account)
        try:
            with tracer.active(), tracer.outside.env.tracing(), device_scope(CPU):
                return tracer.trace(start)
        except (Restart, Exception) as error:
            is_first = tracer.position == start
            if is_first and type(error) is Declined:
                tracer.hooks.note_declined(error)
            if is_first and type(error) is Unsized and not history.needs_positions:
                history.needs_positions, history.stops = True, set()
                continue
            if is_first or isinstance(error, Empty):
                is_refusal = isinstance(error, Restart)
                reason = str(error) if is_refusal else f"it raises {error!r}"
                return Refusal(reason, isinstance(error, Empty))
            history.stops.add(tracer.position)
        finally:
            tracer.release()


class _Tracer(ArrayRecorder):
    """Implements Tracer. A private variable has a cell of its own here, which holds a stand-in."""

    is_speculative, sees_writes = True, True

    def __init__(
        self,
        function: Rewritten,
        scope: Globals,
        cells: Cells,
        history: History,
        account: costs.Account,
    ) -> None:
        super().__init__()
        self._function, self._scope, self._cells = function, scope, cells
        self._history, self.outside = history, Inputs(self, history)
        self.may_speculate = not history.has_started_over
        self._guards = self.outside.guards
        self.hooks = StrictMonitor(self, self.outside, account)
        self._own: dict[str, CellType] = {}
        self._assigned: dict[str, int] = {}  # by which statement
        self._loops: tuple[Loop, ...] = ()

    def trace(self, start: int) -> Trace:
        statements, passed = self._function.statements, list[int]()
        self._loops, self.position = statements[start].loops, start
        while (after := statements[self.position].after) is not None:
            is_stop = self.position in self._history.stops
            if passed and (is_stop or self.nodes >= costs.MAX_NODES):
                break
            passed.append(self.position)
            otherwise = statements[self.position].otherwise
            self.position = otherwise if self._run() == 0 else after
        return self._ended(passed)

    def release(self) -> None:
        """Undoes the stores, and lets go of the user's objects at once, though it is in cycles."""
        self.outside.stores.undo()
        self.hooks.is_over = True
        for part in self.outside, self._guards, self.hooks.operands, self:
            vars(part).clear()

    def cannot_replay(self, reason: str) -> NoReturn:
        raise Declined(reason)

    def outside_array(self, array: Any) -> Tensor:
        return self.outside.array(self._guards.name(array), array)

    def positions_in(self, mask: Tensor) -> Tensor | None:
        if self.writes_outside or not self._history.needs_positions:
            return None
        operands = self.hooks.operands
        place = operands.expression_for(mask)
        return self.outside.positions(place, operands.original(mask)) if place else None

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
        function, undoing = self._function, self.outside.stores.undoing
        statement, stores = function.statements[self.position], len(undoing)
        if isinstance(statement.node, ast.Pass):
            return None
        code = function.watched(self.position)
        names = code.co_freevars
        closure = tuple([self._cell(name, name in statement.live) for name in names])
        before = {x: contents_of(self._own[x]) for x in names if x in self._own}
        run = FunctionType(code, self._scope, None, None, closure)
        result = run(**{HOOKS: self.hooks})
        replaced = [store.args[-1] for store in undoing[stores:] if store.args[2:]]
        for name, old in before.items():
            # A temporary is emptied after its last read.
            if name.startswith(TEMPORARY) or contents_of(self._own[name]) is not old:
                self._assigned[name] = self.position
                replaced.append(contents_of(self._cells[function.cells[name]]))
        if any(map(_may_be_finalised, replaced)):
            raise Declined("it lets go of an object that may have a finaliser")
        if self.writes_outside and len(self.outside.foreign_owners) > 1:
            # Two mappings of one file overlap, though their addresses do not.
            raise Declined("it writes beside two buffers that are not NumPy's")
        return result

    def _cell(self, name: str, is_read: bool) -> CellType:
        index, guards = self._function.cells[name], self._guards
        place, real = f"args[{index}]", self._cells[index]
        if name not in self._function.private:
            guards.read(place, real)
            return real
        if name not in self._own:
            self._own[name] = cell = CellType()
            if is_read and (value := contents_of(real)) is not MISSING:
                cell.cell_contents = self._seen(name, place, value)
            elif is_read:
                contents = f"{guards.constant(contents_of)}({place})"
                guards.require(f"{contents} is {guards.constant(MISSING)}")
        return self._own[name]

    def _seen(self, name: str, place: str, value: Any) -> object:
        """What the trace sees of a variable. Native code reads an array or a number from its cell."""
        contents = f"{place}.cell_contents"
        if type(value) is np.ndarray:
            tensor = self.outside.array(place, value)
            self.hooks.operands.note_argument(tensor, value, contents)
            if name.startswith(TEMPORARY) and value.flags.owndata:
                self.owners.add(id(tensor))
            return tensor
        may_change = any(name in loop.bound for loop in self._loops)
        changes = any(name == loop.target for loop in self._loops)
        seen = self.outside.number(place, value, may_change, changes)
        if seen is not value:
            return seen
        if not is_variable(value):
            return self.outside.read(contents, value, may_vary=False)
        self._guards.scalars[place] = value
        return value

    def _ended(self, passed: list[int]) -> Trace:
        """If something cannot outlive the trace, this raises, with `position` at the statement that made it."""
        cells, end = self._function.cells, self.position
        live, ending = self._function.statements[end].live, Ending(self, self.hooks)
        self.position = passed[-1]
        stores, assignments = tuple(map(ending.store, self.outside.stores.log)), []
        for name, position in self._assigned.items():
            self.position, value = position, contents_of(self._own[name])
            # A variable may be there to keep alive what came from outside.
            is_given = value in self._guards or id(value) in self.inputs
            is_wanted = name in live or is_given and not name.startswith(TEMPORARY)
            assignments.append(
                (cells[name], ending.value(value if is_wanted else DROPPED))
            )
        loop = self._loops[-1]
        repeats = (passed[0], end) == (loop.first, loop.last) and self._can_repeat(loop)
        counter = None
        if repeats and loop.iterator and loop.target:
            counter = cells[loop.iterator], cells[loop.target]
        graph, reader = self.graph(ending.slots), self._guards.reader(*ending.places)
        reductions = sum(bool(x.axis) for x in graph.instructions)
        kernels = len(graph.kept) + self.writes + reductions
        gain = self.gain if graph.instructions else 0
        symbols = len(self.outside.env.symbols)
        gain -= costs.of_replaying(kernels, self._guards.count, symbols, repeats)
        read = self.outside.env, reader, self.outside.layouts()
        effects = Effects(stores, (*assignments,), ending.owned, end, repeats, counter)
        return Trace(graph, self.values, *read, effects, passed, gain, self.work, kernels)  # type: ignore[arg-type]

    def _can_repeat(self, loop: Loop) -> bool:
        """Whether a loop's steps may follow one another with no word from the reader."""
        names = *self._assigned, *filter(None, [loop.target])
        changed = (f"args[{self._function.cells[name]}]" for name in names)
        is_stale = self.outside.stores.log or any(map(self._guards.mentions, changed))
        can_advance = bool(loop.is_endless or loop.target)
        return can_advance and not (is_stale or self.outside.found)


def _may_be_finalised(root: object) -> bool:
    """Whether freeing a value may run code, which may write what later statements read."""
    ahead: list[Any] = [root]
    for value in ahead:
        if isinstance(value, type | ModuleType | FunctionType | Tensor | Symbol):
            continue
        if hasattr(type(value), "__del__") or weakref.getweakrefcount(value):
            return True
        if len(ahead) < 4 * costs.MAX_ITEMS:
            is_array = type(value) is np.ndarray
            parts = [value.base] if is_array else gc.get_referents(value)
            ahead += parts[: costs.MAX_ITEMS]
    return False
