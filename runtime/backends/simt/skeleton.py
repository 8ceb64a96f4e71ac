"""The kernel skeleton. An elementwise kernel is a row kernel with only its last sweep.

A row is *held* in registers from one sweep to the next, or *streamed* from memory in
each. A *long* row has several teams, and one launch, or phase, for each sweep. A phase
leaves a partial result for each part, and every later phase combines those.
"""

import itertools
from collections import ChainMap
from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import AbstractContextManager, nullcontext

from ...ir.kernel import Action
from ...planner.passes import Passes, Sweep, words_carried
from .access import Access, Batch
from .code import Code, Value
from .elements import Elements
from .frame import Frame
from .positions import POSITIONAL, Positional
from .teams import Accumulators, Team
from .tiling import Machine

PARTIAL_BYTES = 8
# For each column. With any more, a held row would spill from the registers.
MAX_HELD_WORDS = 2

# One column's values, by node.
Lane = MutableMapping[int, Value]


class Skeleton:
    def __init__(
        self, code: Code, passes: Passes, is_long: bool, machine: Machine
    ) -> None:
        self._code, self._passes, self._machine = code, passes, machine
        self._kernel, self._nodes = passes.kernel, passes.kernel.nodes
        self._is_long = is_long
        self._frame = Frame(code, self._kernel)
        self._access = Access(code, self._frame, self._kernel)
        self._elements = Elements(code)
        self._positional = Positional(code, self._frame, self._access, self._kernel)
        self._team = Team(code, self._frame, machine)
        self._first = code.binary("mul", self._frame.member, self._access.width)
        self._step = code.binary("mul", self._frame.team, self._access.width)
        # The values that are the same all along the row.
        self._uniform: dict[int, Value] = {}
        # The units that stay in registers, by their first columns. Empty if streamed.
        self._held = {
            self._unit(number): self._new_lanes()
            for number in range(self._units_to_hold())
        }

    def write(self) -> None:
        code, frame, (*reducing, last) = self._code, self._frame, self._passes.sweeps
        for number, sweep in enumerate(reducing):
            code.comment(f"sweep {number + 1}: reduce")
            self._compute_uniform(sweep)
            self._uniform.update(
                zip(sweep.reductions, self._reduce(sweep, number), strict=True)
            )
        code.comment("last sweep: store")
        with code.when(frame.has_row), self._in_phase(len(reducing)):
            self._compute_uniform(last)
            if last.stores:
                self._store(last, together=not reducing)
            if self._passes.row_stores:
                with code.when(
                    code.compare("eq", code.binary("or", frame.member, frame.part), 0)
                ):
                    for operand, node in self._passes.row_stores:
                        dtype = self._nodes[node].dtype
                        self._access.store_one(
                            frame.address(operand, None), dtype, self._uniform[node]
                        )

    def _units_to_hold(self) -> int:
        if not self._kernel.reduces:
            return self._machine.elementwise_units(self._kernel)
        can_hold = (
            self._machine.unrolls
            and not self._is_long
            and words_carried(self._passes) <= MAX_HELD_WORDS
        )
        return self._machine.depth if can_hold else 0

    def _unit(self, number: int) -> Value:
        return self._code.binary(
            "add", self._first, self._code.binary("mul", self._step, number)
        )

    def _new_lanes(self) -> list[Lane]:
        return [ChainMap({}, self._uniform) for _ in range(self._access.width)]

    def _in_phase(self, number: int) -> AbstractContextManager[None]:
        if not self._is_long:
            return nullcontext()
        return self._code.when(self._code.compare("eq", self._frame.phase(), number))

    # Evaluating

    def _compute_uniform(self, sweep: Sweep) -> None:
        for index in sweep.uniform:
            node = self._nodes[index]
            if node.action is Action.SCALAR:
                value = self._frame.scalar(node.number)
            elif node.action is Action.ROW_LENGTH:
                value = self._code.cast(self._frame.row_length, node.dtype)
            elif node.action is Action.LOAD:
                value = self._access.load_one(
                    self._frame.address(node.number, None), node.dtype
                )
            else:
                value = self._compute(index, self._uniform, None)
            self._uniform[index] = value

    def _evaluate(
        self, sweep: Sweep, starts: Sequence[Value]
    ) -> tuple[Batch, list[Lane]]:
        """Load and compute whatever these units do not hold already."""
        batch = self._access.batch(starts)
        lanes = [
            lane
            for start in starts
            for lane in self._held.get(start) or self._new_lanes()
        ]
        missing = [index for index in sweep.body if index not in lanes[0]]
        loads = {
            self._nodes[index].number: index
            for index in missing
            if self._nodes[index].action is Action.LOAD
        }
        for operand, elements in self._access.load(loads, batch).items():
            for lane, element in zip(lanes, elements, strict=True):
                lane[loads[operand]] = element
        columns = itertools.product(starts, range(self._access.width))
        for lane, column in zip(lanes, columns, strict=True):
            for index in missing:
                if index not in lane:
                    lane[index] = self._compute(index, lane, column)
        return batch, lanes

    def _compute(
        self, index: int, lane: Lane, place: tuple[Value, int] | None
    ) -> Value:
        node = self._nodes[index]
        if node.action not in POSITIONAL:
            return self._elements.compute(self._nodes, index, lane)
        column = self._code.binary("add", *place) if place else None
        return self._positional.compute(node, [lane[arg] for arg in node.args], column)

    def _batches(self, together: bool) -> Iterator[list[Value]]:
        """The code written for each batch covers this thread's share of the part.

        Only the first sweep takes its units together. Later ones mostly load small,
        cached operands, and need their registers for what is held.
        """
        if not self._held:
            with self._code.loop(self._first, self._frame.columns, self._step) as start:
                yield [start]
        elif together:
            yield list(self._held)
        else:
            yield from ([start] for start in self._held)

    def _store(self, sweep: Sweep, together: bool) -> None:
        for starts in self._batches(together):
            with self._code.when(self._access.is_inside(starts[0])):
                batch, lanes = self._evaluate(sweep, starts)
                self._access.store(
                    {
                        operand: [lane[node] for lane in lanes]
                        for operand, node in sweep.stores
                    },
                    batch,
                )

    # Reducing

    def _reduce(self, sweep: Sweep, number: int) -> list[Value]:
        access = self._access
        reductions = [
            Accumulators(self._code, self._nodes[index], access.width)
            for index in sweep.reductions
        ]
        with self._in_phase(number):
            for starts in self._batches(together=number == 0):
                _, lanes = self._evaluate(sweep, starts)
                are_inside = [
                    each for start in starts for each in access.are_inside(start)
                ]
                for each in reductions:
                    each.add_units(
                        [lane[each.node.args[0]] for lane in lanes], are_inside
                    )
        if not self._is_long:
            return self._team.totals(reductions)
        return self._totals_of_parts(reductions, number)

    def _totals_of_parts(
        self, reductions: list[Accumulators], number: int
    ) -> list[Value]:
        """In this sweep's phase, the part's totals, which it keeps. After it, the row's."""
        code, frame, access = self._code, self._frame, self._access
        counts = [len(sweep.reductions) for sweep in self._passes.sweeps]
        places = list(enumerate(reductions, sum(counts[:number])))
        with code.when(code.compare("sgt", frame.phase(), number)):
            for slot in range(len(reductions[0].variables)):
                with self._parts_of(slot, len(reductions[0].variables)) as part:
                    for place, each in places:
                        address = frame.partial(place, sum(counts), part, PARTIAL_BYTES)
                        each.add(
                            each.variables[slot],
                            access.load_one(address, each.node.dtype),
                        )
        totals = self._team.totals(reductions)
        is_keeper = code.binary(
            "and", frame.has_row, code.compare("eq", frame.member, 0)
        )
        with self._in_phase(number), code.when(is_keeper):
            for (place, _), total in zip(places, totals, strict=True):
                access.store_one(
                    frame.partial(place, sum(counts), frame.part, PARTIAL_BYTES),
                    total.dtype,
                    total,
                )
        return totals

    def _parts_of(self, slot: int, slots: int) -> AbstractContextManager[Value]:
        """A loop over the parts that are dealt to one of this thread's accumulators."""
        code, frame = self._code, self._frame
        first = code.binary("add", code.binary("mul", frame.member, slots), slot)
        return code.loop(first, frame.parts, code.binary("mul", frame.team, slots))
