"""Traces a fused function once within another's trace, and copies its graph for each call.

The callee is traced as if it were called alone. Its reader then becomes one of the caller's
guards, so one trace serves every object that the reader accepts, such as each layer of a model.
"""

import functools
from collections.abc import Container, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple, cast

from lanefuse.generated.ops import STORE_OP

from ..arrays import interop
from ..arrays.library import unchanged
from ..arrays.pending import origin_in_trace
from ..arrays.tensor import Tensor, is_permuted, layout_of, parts_of, set_origin
from ..core import nesting
from ..core.symbols import ShapeEnv, Symbol, hint, substituted
from ..ir.graph import Access, AnyView, Scalar
from ..watching import purity
from ..watching.following import MISSING
from ..watching.guards import Reads
from ..watching.monitor import Monitor
from ..watching.stores import Outcome
from . import signatures
from .calls import Admit, Arguments, Body, Speculator, Traced, speculate
from .recorder import recording
from .results import Returned
from .traces import Surroundings, Trace


class _Callee(NamedTuple):
    trace: Trace
    kept: set[int]  # the slots that it asks to have in memory, arguments included
    # By the caller's symbols that it was given, the trace in the caller's terms.
    instances: dict[object, Traced]


class _Instance(NamedTuple):
    """A callee's trace, for one call."""

    traced: Traced
    kept: set[int]
    outside: list[Tensor]  # the caller's stand-ins for its outside arrays


class _CalleeRecorder(Speculator):
    """Records a callee. Its variables stand for the caller's symbols, and the rest is fixed."""

    def __init__(
        self,
        caller: Speculator,
        symbols: Sequence[Symbol],
        kept: set[int],
        env: ShapeEnv | None,
        unrecorded: Container[int] | None,
    ) -> None:
        super().__init__(env, unrecorded)
        assert caller.monitor
        self.token, self._original = caller.token, caller.monitor.operands.original
        numbers = (symbol.number for symbol in symbols)
        self._table: Any = dict(zip(numbers, env.variables if env else (), strict=True))
        self._kept = kept
        kept.clear()

    def vary(self, given: Any) -> Any:
        return substituted(given, self._table)

    def watch(self, function: object, call: Arguments, run: Body) -> object:
        assert self.real_call
        self.real_call = nesting.map_leaves(self.real_call, self._original)
        if type(result := super().watch(function, call, run)) is Outcome:
            self.cannot_replay("its stores must be made in the caller's order")
        return result

    def will_read(self, array: object) -> None:
        self.cannot_replay("the caller may have written the array")

    def keep(self, tensor: Tensor) -> None:
        self._kept.add(self.slot_of(tensor))

    def _argument(self, leaf: object, admit: Admit) -> object:
        seen, origin = super()._argument(leaf, admit), origin_in_trace(leaf)
        return set_origin(seen, origin) if origin else seen  # type: ignore[arg-type]


def inline(body: Body, call: Arguments) -> object:
    """Records a call and gives its result, or MISSING if it must be traced in place.

    The first argument is the fused function. A tape or an earlier store could change what
    that does, unseen by its reader.
    """
    caller = recording()
    if type(caller) is not Speculator and type(caller) is not _CalleeRecorder:
        return MISSING
    if not (monitor := caller.monitor) or caller.tapes or monitor.outside.stores.log:
        return MISSING
    caller.inliner = caller.inliner or _Inliner(caller, monitor)
    return caller.inliner(body, call)


class _Inliner:
    """The callees of one trace. The outside does not change while it is in use."""

    def __init__(self, caller: Speculator, monitor: Monitor) -> None:
        self._caller, self._monitor = caller, monitor
        # By signature. None is for a function that could not be traced alone.
        self._callees: dict[object, list[_Callee] | None] = {}
        self._reads: dict[str, Reads] = {}  # by the guard's expression

    def __call__(self, body: Body, call: Arguments) -> object:
        if not all(map(self._can_pass, (*call[0], *call[1].values()))):
            return MISSING
        try:
            call = cast(Arguments, self._caller.as_operands(call))
            instance = self._instance(body, call)
        except TypeError:  # of an array that no op takes, or that torch must follow
            return MISSING
        return _copy_into(self._caller, call, instance) if instance else MISSING

    def _can_pass(self, value: object) -> bool:
        """Whether a signature and a reader can tell all that the callee depends on in it."""
        if nesting.children(value) is None and not interop.is_array(value):
            return not _is_object(value) or value in self._monitor.guards
        return all(
            leaf is None
            or self._monitor.operands.is_recordable(leaf)
            or (isinstance(leaf, Tensor) and not is_permuted(leaf))
            for leaf in nesting.leaves(value)
        )

    def _instance(self, body: Body, call: Arguments) -> _Instance | None:
        signature, symbols = self._signature(call)
        if (callees := self._callees.setdefault(signature, [])) is None:
            return None
        for callee in callees:
            if instance := self._match(callee, call, symbols):
                return instance
        self._callees[signature], kept = None, set[int]()
        recorder = functools.partial(_CalleeRecorder, self._caller, symbols, kept)
        variables = [cast(float, hint(symbol)) for symbol in symbols]
        given = variables if self._caller.env else None
        try:
            traced, guards, env = speculate(body, call, unchanged, given, recorder)
        except Exception:  # tracing in place will tell what is wrong
            return None
        if not isinstance(traced, Traced):
            return None
        callee = _Callee(Trace(traced, guards, env), kept, {})
        callee.trace.require_surroundings(guards)
        if instance := self._match(callee, call, symbols):
            self._callees[signature] = [callee, *callees]
        return instance

    def _signature(self, call: Arguments) -> tuple[object, list[Symbol]]:
        """A key for the call, and the caller's symbols in it. An object counts by its class."""
        places: dict[int, tuple[int, Symbol]] = {}
        tensors = []

        def placed(number: Any) -> object:
            if type(number) is not Symbol:
                return number
            place, _ = places.setdefault(number.number, (len(places), number))
            return Symbol, number.__class__, place

        def described(leaf: object) -> object:
            if not isinstance(leaf, Tensor):
                return type(leaf) if _is_object(leaf) else placed(leaf)
            shape, strides, dtype, device = layout_of(leaf)
            product = interop.origin_of(leaf).product_dtype(dtype, device)
            origin, kind = origin_in_trace(leaf), self._monitor.operands.class_of(leaf)
            sizes = map(placed, shape + strides)
            tensors.append((*sizes, dtype, device, product, origin, kind))
            return Tensor

        others, _ = signatures.of_call(*nesting.map_leaves(call, described))
        name = getattr(call[0][0], "__qualname__", None)
        return (name, others, *tensors), [symbol for _, symbol in places.values()]

    def _match(
        self, callee: _Callee, call: Arguments, symbols: list[Symbol]
    ) -> _Instance | None:
        """The callee's trace for this call, if its guards hold. They become the caller's."""
        trace, outside = callee.trace, self._monitor.outside
        # A reader that asks for any other argument fails.
        objects: list[Any] = [
            {place: value for place, value in given if _is_object(value)}
            for given in (enumerate(call[0]), call[1].items())
        ]
        now = Surroundings.of(trace.reader(*objects))
        assert trace.traced
        if not (now and trace.accepts(now)):
            return None
        listed = ", ".join(map(self._as_expression, objects))
        expression = f"{outside.guards.constant(trace.reader)}({listed})"
        reads = outside.read(expression, self._reads.setdefault(expression, now.reads))
        numbers, fixed = outside.item(reads, 0), outside.item(reads, 1)
        found = [outside.item(numbers, at) for at in range(len(reads[0] or ()))]
        variables: list[Any] = [*symbols, *found]
        key = (*(x.number if type(x) is Symbol else repr(x) for x in variables),)
        if key not in callee.instances:
            if (table := trace.env.evaluate(variables)) is None:
                return None
            callee.instances[key] = substituted(trace.traced, table)
        outside.leaves(fixed)
        stand_ins = [*map(self._monitor.operands.stand_in, interop.arrays_in(fixed))]
        return _Instance(callee.instances[key], callee.kept, stand_ins)

    def _as_expression(self, objects: dict[object, object]) -> str:
        name = self._monitor.guards.name
        items = (f"{place!r}: {name(value)}" for place, value in objects.items())
        return f"{{{', '.join(items)}}}"


def _is_object(value: object) -> bool:
    """Whether an argument is for the reader to look into, and not for the signature."""
    is_data = interop.is_array(value) or nesting.children(value) is not None
    return not (is_data or value is None or purity.is_value(value))


def _copy_into(caller: Speculator, call: Arguments, instance: _Instance) -> object:
    """Adds the callee's instructions, in the caller's slots, and gives its result."""
    graph, rest, results, assumptions, outside_slots = instance.traced
    arguments = [leaf for leaf in nesting.leaves(call) if isinstance(leaf, Tensor)]
    tensors = dict(enumerate(arguments))
    tensors.update(zip(outside_slots, instance.outside, strict=True))
    written = [tensors[slot] for slot in sorted(graph.written() & tensors.keys())]
    # For each of the callee's slots, the caller's slot and an offset in it.
    places: list[tuple[int, int]] = []
    for slot, layout in enumerate(graph.slots):
        if layout and (slot in graph.kept or slot in instance.kept):
            tensors[slot] = caller.new(layout)
        if slot in tensors:
            places.append(caller.access(tensors[slot])[:2])
        else:
            places.append((caller.new_slot(layout, rest[slot - len(arguments)]), 0))

    def moved(view: AnyView) -> AnyView:
        if not isinstance(view, Access):
            return view
        slot, offset = places[view.slot]
        return Access(slot, offset + view.offset, view.layout)

    with ExitStack() as writes:
        for tensor in written:
            writes.enter_context(caller.writing(STORE_OP, tensor))
        for instruction in graph.instructions:
            instruction = instruction.with_views(moved)
            operands = [*instruction.operands]
            for at, operand in enumerate(operands):
                if type(operand) is Scalar:
                    operands[at] = Scalar(places[operand.slot][0], operand.dtype)
            caller.add(instruction._replace(operands=tuple(operands)))
    for slot in instance.kept & tensors.keys():
        caller.keep(tensors[slot])
    for setting, _ in assumptions:
        caller.depends_on(setting)

    def result(returned: Returned) -> Tensor:
        tensor = tensors[returned.slot]
        if returned.is_whole or returned.argument is not None:
            return tensor
        memory, _, offset = parts_of(tensor)
        return Tensor(memory, returned.layout, offset + returned.offset)

    return results.build(*map(result, results.arrays), *results.numbers)
