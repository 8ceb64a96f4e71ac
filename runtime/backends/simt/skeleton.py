"""The kernel skeleton. An elementwise kernel is a row kernel with only its last sweep.

A row is *held* in registers from one sweep to the next, or *streamed* from memory in
each. A long row (planner/long_rows.py) has a team for each part, and a launch for each phase.

A kernel has two bodies, which give the same bits. A *regular* part, of whole and aligned
units, moves in vectors. Any other is streamed an element at a time.
"""

import itertools
from collections import ChainMap
from collections.abc import Collection, Iterable, Iterator, MutableMapping, Sequence
from contextlib import AbstractContextManager, nullcontext

from ...core.dtypes import int32
from ...ir.kernel import WRITES, Action
from ...planner.passes import Passes, Sweep, bytes_held, split_into_passes
from .code import Code, Value
from .frame import Frame
from .positions import POSITIONAL, Positional
from .teams import Accumulators, Scan, Team
from .tiling import Machine, unit_width
from .transfers import Transfers

# For each column. With any more, a held row would spill from the registers.
MAX_HELD_BYTES = 8
# So would a longer sweep, if it took all of a held row's units at once.
MAX_NODES_TOGETHER = 64

_NOT_COMPUTED = Action.LOAD, *WRITES

# One column's values, by node.
Lane = MutableMapping[int, Value]
# A column, as the start of its piece and its place in that.
Column = tuple[Value, int]


def write_kernel(code: Code, passes: Passes, machine: Machine) -> None:
    frame = Frame(code, passes)
    machine = machine.for_kernel(passes.kernel)
    frame.locate(_operands_of(passes, passes.sweeps[0]))

    def write(is_regular: bool) -> None:
        _Body(frame.copy(), passes, machine, is_regular).write()

    code.branch(frame.is_regular(), lambda: write(True), lambda: write(False))


def _operands_of(passes: Passes, sweep: Sweep) -> Collection[int]:
    """Returns the operands that a sweep may touch."""
    nodes = [passes.kernel.nodes[index] for index in sweep.uniform + sweep.body]
    if not sweep.reductions or any(node.action in POSITIONAL for node in nodes):
        return range(len(passes.kernel.operands))
    return [node.number for node in nodes if node.action is Action.LOAD]


class _Body:
    """Writes a kernel's sweeps, for regular parts or for the others."""

    def __init__(
        self, frame: Frame, passes: Passes, machine: Machine, is_regular: bool
    ) -> None:
        code = self._code = frame.code
        self._frame, self._machine = frame, machine
        self._passes, self._is_regular = passes, is_regular
        self._kernel, self._nodes = passes.kernel, passes.kernel.nodes
        self._unit_width = unit_width(self._kernel)
        self._transfers = Transfers(frame, self._unit_width if is_regular else 1)
        self._positional = Positional(frame, self._transfers)
        self._team = Team(frame, machine)
        self._first = code.advance(frame.first, frame.member, self._unit_width)
        self._step = code.mul(frame.team, self._unit_width)
        # The values that are the same all along the row.
        self._uniform: dict[int, Value] = {}
        self._has_scans = bool(passes.scans)
        self._scans: dict[int, Scan] = {}
        units = 0
        if is_regular and not self._kernel.reduces:
            units = machine.elementwise_units(self._kernel)
        elif is_regular and machine.unrolls and not (passes.is_long or passes.scans):
            unlimited = len(self._nodes)
            holding = split_into_passes(self._kernel, unlimited, in_registers=True)
            if bytes_held(holding) <= MAX_HELD_BYTES:
                self._passes, units = holding, machine.depth
        # By each held unit's first column, and then by node. Empty if the row is streamed.
        self._held: dict[Value, dict[int, list[Value]]]
        starts = self._spaced(self._first, self._step, units)
        self._held = {start: {} for start in starts}

    def write(self) -> None:
        code, frame, (*reducing, last) = self._code, self._frame, self._passes.sweeps
        for number, sweep in enumerate(reducing):
            code.comment(f"sweep {number + 1}: reduce")
            self._compute_uniform(sweep)
            totals = self._reduce(sweep, number)
            self._uniform.update(zip(sweep.reductions, totals, strict=True))
        code.comment("last sweep: store")
        # A scan has barriers, which a thread with no row must reach too.
        entry = nullcontext() if self._has_scans else code.when(frame.has_row)
        with entry, self._in_phase(len(reducing)):
            self._compute_uniform(last)
            if last.stores:
                self._store(last, is_first=not reducing)
            place = code.binary("or", self._first, frame.part)
            is_first = code.binary("and", frame.has_row, code.compare("eq", place, 0))
            for operand, node in self._passes.row_stores:
                address, dtype = frame.address(operand, None), self._nodes[node].dtype
                with code.when(is_first):
                    self._code.store_element(address, dtype, self._uniform[node])

    def _spaced(self, first: Value, step: Value | int, count: int) -> list[Value]:
        columns = [first]
        while len(columns) < count:
            columns.append(self._code.add(columns[-1], step))
        return columns[:count]

    def _in_phase(self, number: int) -> AbstractContextManager[None]:
        if not self._passes.is_long:
            return nullcontext()
        return self._code.when(self._code.compare("eq", self._frame.phase(), number))

    # Evaluating

    def _compute_uniform(self, sweep: Sweep) -> None:
        """Computes a sweep's uniform values, and locates its operands as late as it can."""
        operands = _operands_of(self._passes, sweep)
        for index in sweep.uniform:
            node = self._nodes[index]
            if node.action is Action.LOAD or node.action in POSITIONAL:
                self._frame.locate(operands)
            if node.action is Action.SCALAR:
                value = self._frame.scalar(node.number)
            elif node.action is Action.ROW_LENGTH:
                value = self._code.cast(self._frame.row_length, node.dtype)
            elif node.action is Action.LOAD:
                address = self._frame.address(node.number, None)
                value = self._code.load_element(address, node.dtype)
            else:
                value = self._compute(index, self._uniform, None)
            self._uniform[index] = value
        self._frame.locate(operands)

    def _evaluate(self, sweep: Sweep, starts: Sequence[Value]) -> list[Lane]:
        """Returns the values of each column of the pieces that start there."""
        columns = [*itertools.product(starts, range(self._transfers.width))]
        lanes: list[Lane] = [ChainMap({}, self._uniform) for _ in columns]

        def deal(index: int, values: Iterable[Value]) -> None:
            for lane, value in zip(lanes, values, strict=True):
                lane[index] = value

        def compute(indices: list[int]) -> None:
            for lane, column in zip(lanes, columns, strict=True):
                for index in indices:
                    if self._nodes[index].action not in _NOT_COMPUTED:
                        lane[index] = self._compute(index, lane, column)

        for index in sweep.fetched.values():
            deal(index, self._fetch(index, starts))
        # A piece past the end repeats the last, so that no load needs a guard.
        places = [*map(self._transfers.within_row, starts)]
        # But the first is often known to be inside the row.
        if not (self._has_scans or self._held and sweep.reductions):
            places[0] = starts[0]
        for index in sweep.body:
            if (node := self._nodes[index]).action is Action.LOAD:
                deal(index, self._transfers.load(node.number, places))
        # A column's values are computed together, which keeps few alive. But these take
        # all of the columns at once.
        joint = {*self._scans, *sweep.held.values()}
        for is_joint, indices in itertools.groupby(sweep.body, joint.__contains__):
            if not is_joint:
                compute([*indices])
                continue
            for index in indices:
                if index in self._scans:
                    pieces = [start for start, _ in columns]
                    deal(index, self._scan(index, lanes, pieces))
                else:
                    compute([index])
                    self._hold(index, lanes, starts)
                    deal(index, self._fetch(index, starts))
        return lanes

    def _hold(self, index: int, lanes: list[Lane], starts: Sequence[Value]) -> None:
        dtype, width = self._nodes[index].dtype, self._transfers.width
        for number, start in enumerate(starts):
            values = [lane[index] for lane in lanes[number * width :][:width]]
            if dtype.block_bytes == 2:
                values = self._transfers.pack(values, dtype)
            self._held[start][index] = values

    def _fetch(self, index: int, starts: Sequence[Value]) -> list[Value]:
        dtype = self._nodes[index].dtype
        held = [value for start in starts for value in self._held[start][index]]
        is_packed = dtype.block_bytes == 2
        return self._transfers.unpack(held, dtype, 2 * len(held)) if is_packed else held

    def _scan(self, index: int, lanes: list[Lane], starts: list[Value]) -> list[Value]:
        scan, source = self._scans[index], self._nodes[index].args[0]
        pairs = zip(map(self._transfers.is_inside, starts), lanes, strict=True)
        select, identity = self._code.select, scan.identity
        terms = [select(inside, lane[source], identity) for inside, lane in pairs]
        return scan.next(terms)

    def _start_scans(self, sweep: Sweep) -> None:
        """In a long row, a scan starts from the totals of the parts before this one."""
        code, frame = self._code, self._frame
        for index in sweep.scans:
            node = self._nodes[index]
            scan = self._scans[index] = Scan(code, self._team, node)
            for reduction in node.args[1:]:
                with code.loop(code.constant(int32, 0), frame.part, 1) as part:
                    address = frame.partial(reduction, part)
                    scan.add_part(self._code.load_element(address, node.dtype))

    def _compute(self, index: int, lane: Lane, place: Column | None) -> Value:
        node = self._nodes[index]
        if node.action not in POSITIONAL:
            return self._code.compute(self._nodes, index, lane)
        column = self._code.add(*place) if place else None
        return self._positional.compute(node, [lane[arg] for arg in node.args], column)

    def _batches(self, sweep: Sweep, is_first: bool) -> Iterator[list[Value]]:
        """Yields pieces whose loads are in flight together, and which cover this thread's units.

        Only a short first sweep takes held units together. Later ones mostly load small,
        cached operands, and need their registers for what is held.
        """
        code, columns = self._code, self._frame.columns
        pieces = self._unit_width // self._transfers.width
        if self._has_scans:  # for which every member must take every turn
            self._start_scans(sweep)
            with code.loop(code.constant(int32, 0), columns, self._step) as turn:
                yield self._spaced(code.add(turn, self._first), 1, pieces)
        elif not self._held:
            with code.loop(self._first, columns, self._step) as start:
                yield self._spaced(start, 1, pieces)
        elif is_first and len(sweep.body) <= MAX_NODES_TOGETHER:
            yield list(self._held)
        else:
            yield from ([start] for start in self._held)

    def _interleaved(self) -> Iterator[list[Value]]:
        """Where order is free, neighbouring threads take neighbouring elements."""
        code, frame = self._code, self._frame
        count = self._machine.elements_in_flight(self._kernel)
        step = code.mul(frame.team, count)
        first = code.add(frame.first, frame.member)
        with code.loop(first, frame.columns, step) as start:
            yield self._spaced(start, frame.team, count)

    def _store(self, sweep: Sweep, is_first: bool) -> None:
        code, is_in_units = self._code, self._is_regular or self._has_scans
        batches = self._batches(sweep, is_first) if is_in_units else self._interleaved()
        for starts in batches:
            if self._has_scans:
                lanes = self._evaluate(sweep, starts)
                with code.when(self._frame.has_row):
                    self._store_lanes(sweep, lanes, starts)
            else:
                with code.when(self._transfers.is_inside(starts[0])):
                    self._store_lanes(sweep, self._evaluate(sweep, starts), starts)

    def _store_lanes(
        self, sweep: Sweep, lanes: list[Lane], starts: list[Value]
    ) -> None:
        values = {}
        for operand, index in sweep.stores:
            if (node := self._nodes[index]).action not in WRITES:
                values[operand] = [lane[index] for lane in lanes]
                continue
            places = itertools.product(starts, range(self._transfers.width))
            for lane, place in zip(lanes, places, strict=True):
                args = [lane[arg] for arg in node.args]
                column = self._code.add(*place)
                if node.action is Action.SCATTER:
                    self._positional.scatter(operand, node, args, column)
                else:
                    self._transfers.store_masked(operand, column, *args)
        if values:
            self._transfers.store(values, starts)

    # Reducing

    def _reduce(self, sweep: Sweep, number: int) -> list[Value]:
        nodes = (self._nodes[index] for index in sweep.reductions)
        shares = [Accumulators(self._code, node, self._unit_width) for node in nodes]
        with self._in_phase(number):
            for starts in self._batches(sweep, is_first=number == 0):
                lanes = self._evaluate(sweep, starts)
                are_inside = [*map(self._transfers.is_inside, starts)]
                for share in shares:
                    terms = [lane[share.node.args[0]] for lane in lanes]
                    if share.node.reduction.scans:
                        self._team.add_turn(share, terms, are_inside)
                    else:
                        share.add_pieces(terms, are_inside)
        if not self._passes.is_long:
            return self._team.totals(shares)
        return self._totals_of_parts(shares, number)

    def _totals_of_parts(self, sums: list[Accumulators], number: int) -> list[Value]:
        """Returns and stores the part's totals in this sweep's phase, and later the row's."""
        code, frame = self._code, self._frame
        by_node = dict(zip(self._passes.sweeps[number].reductions, sums, strict=True))
        # Every member has a scan's total already, and the scan itself combines the parts.
        unfinished = {
            index: own for index, own in by_node.items() if not own.node.reduction.scans
        }
        slots = len(sums[0].variables)
        with code.when(code.compare("sgt", frame.phase(), number)):
            for slot in range(slots):
                # The parts are dealt out to the team's accumulators in turn.
                first = code.add(code.mul(frame.member, slots), slot)
                step = code.mul(frame.team, slots)
                with code.loop(first, frame.parts, step) as part:
                    for index, own in unfinished.items():
                        address = frame.partial(index, part)
                        total = code.load_element(address, own.node.dtype)
                        own.add(own.variables[slot], total)
        totals = {index: own.variables[0] for index, own in by_node.items()}
        if unfinished:
            combined = self._team.totals([*unfinished.values()])
            totals.update(zip(unfinished, combined, strict=True))
        is_first = code.compare("eq", frame.member, 0)
        is_writer = code.binary("and", frame.has_row, is_first)
        with self._in_phase(number), code.when(is_writer):
            for index, total in totals.items():
                address = frame.partial(index, frame.part)
                code.store_element(address, total.dtype, total)
        return [*totals.values()]
