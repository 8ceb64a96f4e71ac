"""The kernel skeleton. An elementwise kernel is a row kernel with only its last sweep."""

import itertools
from functools import partial

from ...ir.kernel import WRITES, Action, Node
from ...planner.long_rows import PARTIAL_BYTES
from ...planner.passes import Passes, Sweep
from . import record
from .batches import Batches
from .frame import PHASE, Frame, RowPart
from .ir import ZERO, Value, Values, i64
from .lanes import Lanes
from .operands import READS, Cursor, Operands
from .panels import Panel
from .reductions import Reductions, chunk_columns, vector_columns
from .scans import Scan
from .tiles import FlatTile, TransposedTile
from .variant import Variant
from .vectors import Tail

# Room for one element of any lane type, in a spare row.
SLOT_BYTES = 8
# Shared among the inputs: with more on its way, a core only waits longer for each line.
PREFETCH_BYTES = 4096
# The vectors whose ops take turns in a hot kernel, so that none waits on its own last result.
IN_FLIGHT = 4


class Skeleton:
    """Writes a kernel's body: its loops and addressing, around the lane code."""

    def __init__(self, lanes: Lanes, passes: Passes, variant: Variant) -> None:
        vectors, kernel = self._vectors, self._kernel = lanes.vectors, passes.kernel
        ir = self._ir = vectors.ir
        self._lanes, self._passes, self._is_long = lanes, passes, passes.is_long
        takes_blocks, tiles = variant.takes_blocks(kernel), variant.tiles or ()
        frame = self._frame = Frame(lanes, kernel, takes_blocks)
        self._operands = Operands(frame, variant)
        # The columns that a vector covers, and the rows.
        self._step = vector_columns(kernel, vectors.target)
        self._vector_rows = vectors.width // self._step
        # The values that are the same all along the current row.
        self._uniform: Values = {}
        may_batch = not (passes.is_long or variant.panels or takes_blocks)
        self._batches = Batches(frame, passes, may_batch)
        columns = ir.round_up(frame.columns, self._step)
        self._spare_bytes = ir.mul(columns, SLOT_BYTES * self._vector_rows)
        batch_bytes, rows = self._batches.times(self._spare_bytes), passes.spare_rows
        self._spare_memory = [frame.allocate(batch_bytes) for _ in range(rows)]
        self._spare_rows: list[Value] = []
        self._panels = [Panel(frame, operand) for operand in variant.panels]
        periods = enumerate(variant.periods)
        self._periodic = {operand for operand, period in periods if period}
        new_tile = TransposedTile if kernel.across else FlatTile
        self._tiles = [new_tile(frame, tiled) for tiled in tiles]
        self._copied = {*variant.panels, *(tiled.operand for tiled in tiles)}
        self._is_transposed = variant.tiles is not None and bool(kernel.across)
        self._in_flight = IN_FLIGHT if variant.is_hot else 1
        masks_slowly = variant.masks_slowly(kernel, vectors.target)
        self._peels_last_block = variant.is_hot and masks_slowly
        self._scans = {
            index: Scan(lanes, kernel.nodes[index], self._step)
            for index in passes.scans
        }
        self._streams = ir.compare("ne", frame.header("streams"), 0)

    def write(self) -> None:
        ir, width = self._ir, self._vectors.width
        arguments = {
            index: self._frame.argument(node)
            for index, node in enumerate(self._kernel.nodes)
            if node.action in (Action.SCALAR, Action.ROW_LENGTH)
        }

        def write_row(stage: range, row: RowPart) -> None:
            self._uniform = arguments | self._batches.recall(stage, row)
            self._stage(stage, row)
            self._batches.keep(stage, row, self._uniform)

        with self._batches.loop() as rows:
            for stage in self._batches.stages:
                with self._frame.each_row_part(rows) as row:
                    masked = partial(write_row, stage, row)
                    if row.tail and self._peels_last_block:
                        whole = partial(write_row, stage, row._replace(tail=None))
                        is_whole = ir.compare("eq", row.tail.size, width)
                        ir.branch("block", is_whole, whole, masked)
                    else:
                        masked()

    def _stage(self, stage: range, row: RowPart) -> None:
        sweeps, in_memory = self._passes.sweeps, row
        for buffer in (*self._panels, *self._tiles):
            row = buffer.copy_in(row)
        share, size = self._batches.share, self._spare_bytes
        self._spare_rows = [share(memory, row, size) for memory in self._spare_memory]
        self._compute(sweeps[0].uniform, self._uniform, Cursor(row))
        for number in stage:
            sweep = sweeps[number]
            for index in sweep.scans:
                self._scans[index].start()
            if sweep.reductions:
                totals = self._reduce(sweep, number, row)
                self._uniform.update(zip(sweep.reductions, totals, strict=True))
                self._compute(sweeps[number + 1].uniform, self._uniform, Cursor(row))
                continue
            if sweep.stores:
                self._store_sweep(sweep, self._in_phase(row, number))
            stores = self._passes.row_stores
            values = {operand: self._uniform[index] for operand, index in stores}
            self._operands.write(values, {}, Cursor(row))
        for tile in self._tiles:
            tile.copy_out(in_memory, self._streams)

    # One vector of a sweep

    def _compute(self, indices: list[int], values: Values, at: Cursor) -> None:
        for index in indices:
            node = self._kernel.nodes[index]
            if node.action in READS:
                args = [values[arg] for arg in node.args]
                are_uniform = self._uniform.keys() >= set(node.args)
                values[index] = self._operands.read(node, args, are_uniform, at)
            elif node.action is Action.SCAN:
                values[index] = self._scans[index].next(values[node.args[0]])
            elif index not in values and node.action not in WRITES:
                values[index] = self._lanes.compute(self._kernel.nodes, index, values)

    def _evaluate(
        self, sweep: Sweep, row: RowPart, columns: list[Value], tail: Tail | None
    ) -> list[Values]:
        """The values of a vector at each column."""
        if len(columns) > self._in_flight:
            return [self._evaluate(sweep, row, [column], tail)[0] for column in columns]
        nodes, uniform = self._kernel.nodes, self._uniform
        vectors = [(dict(uniform), Cursor(row, column, tail)) for column in columns]
        fetched, held = sweep.fetched.items(), sweep.held.items()
        for (number, index), (values, cursor) in itertools.product(fetched, vectors):
            spare = self._slot(self._spare_rows[number], cursor.column, nodes[index])
            values[index] = self._vectors.load(nodes[index].dtype, spare)
        for index, (values, cursor) in itertools.product(sweep.body, vectors):
            self._compute([index], values, cursor)
        for (number, index), (values, cursor) in itertools.product(held, vectors):
            spare = self._slot(self._spare_rows[number], cursor.column, nodes[index])
            self._vectors.store(nodes[index].dtype, values[index], spare)
        return [values for values, _ in vectors]

    def _slot(self, start: Value, number: Value | None, node: Node) -> Value:
        """Returns an element's address in a spare row, or among the partials."""
        assert number
        slot_bytes = node.dtype.block_bytes * self._vector_rows
        return self._ir.offset(start, number, slot_bytes)

    # Reducing sweeps

    def _reduce(self, sweep: Sweep, number: int, row: RowPart) -> list[Value]:
        nodes = [self._kernel.nodes[index] for index in sweep.reductions]
        reductions = Reductions(self._lanes, nodes, self._step)

        def terms(columns: list[Value], tail: Tail | None) -> list[list[Value]]:
            vectors = self._evaluate(sweep, row, columns, tail)
            return [[values[node.args[0]] for node in nodes] for values in vectors]

        if self._is_transposed:
            nbytes = i64(SLOT_BYTES * self._vectors.width**2)
            memory = [self._frame.allocate(nbytes) for _ in nodes]
            return reductions.over_short_rows(self._frame.columns, terms, memory)
        if not self._is_long:
            return reductions.over(ZERO, self._frame.columns, terms)

        ir, size = self._ir, chunk_columns(self._kernel, self._vectors.target)
        raised = ir.add(self._frame.columns, size - 1)
        chunks = ir.binary("udiv", raised, size)
        partials = list(zip(nodes, self._partials(sweep, row, chunks), strict=True))
        part = self._in_phase(row, number)
        with ir.loop("chunk", part.first, part.last, size) as loop:
            last = ir.minimum(ir.add(loop.index, size), part.last)
            totals = reductions.over(loop.index, last, terms)
            chunk = ir.binary("udiv", loop.index, size)
            for (node, start), total in zip(partials, totals, strict=True):
                slot = self._slot(start, chunk, node)
                if self._kernel.across:
                    self._vectors.store(node.dtype, total, slot)
                else:
                    self._vectors.store_uniform(node.dtype, total, slot)

        def chunk_totals(chunks: list[Value], tail: Tail | None) -> list[list[Value]]:
            def load(node: Node, start: Value, chunk: Value) -> Value:
                slot = self._slot(start, chunk, node)
                return self._vectors.load(node.dtype, slot, tail)

            return [[load(*pair, chunk) for pair in partials] for chunk in chunks]

        # Unsigned, ALL_PHASES comes after every phase. Before then the result goes unused.
        is_complete = ir.compare("ugt", PHASE, number)
        return reductions.over(ZERO, ir.select(is_complete, chunks, 0), chunk_totals)

    def _partials(self, sweep: Sweep, row: RowPart, chunks: Value) -> list[Value]:
        """Returns where each of a sweep's reductions keeps this row's partial results."""
        ir, reductions = self._ir, self._passes.reductions
        row_number = ir.binary("urem", row.item, self._frame.header("rows"))
        first = ir.mul(row_number, len(reductions))
        size = ir.mul(chunks, PARTIAL_BYTES * self._vector_rows)
        start, numbers = self._frame.partials(), map(reductions.index, sweep.reductions)
        slots = (ir.add(first, number) for number in numbers)
        return [ir.offset(start, slot, size) for slot in slots]

    def _in_phase(self, row: RowPart, number: int) -> RowPart:
        """The part, or none of it if this phase belongs to another sweep."""
        if not self._is_long:
            return row
        ir = self._ir
        phases = number, record.ALL_PHASES
        tests = (ir.compare("eq", PHASE, phase) for phase in phases)
        is_active = ir.binary("or", *tests)
        return row._replace(last=ir.select(is_active, row.last, row.first))

    # The last sweep

    def _store_sweep(self, sweep: Sweep, row: RowPart) -> None:
        ir, vectors, width = self._ir, self._vectors, self._step
        streamable = self._streamable(sweep)
        can_stream = self._streams
        for operand in streamable:
            start = self._operands.pointer(operand, Cursor(row, row.first))
            dtype = self._kernel.operands[operand].dtype
            can_stream = ir.binary("and", can_stream, vectors.is_aligned(dtype, start))

        def write(values: Values, at: Cursor, streams: bool = False) -> None:
            plain, masks = {}, {}
            for store in sweep.stores:
                operand, node = store.operand, self._kernel.nodes[store.node]
                if node.action is Action.SCATTER:
                    is_uniform = node.args[1] in self._uniform
                    self._operands.scatter(store, values, is_uniform, at, streams)
                elif node.action is Action.MASKED:
                    plain[operand], masks[operand] = (values[arg] for arg in node.args)
                else:
                    plain[operand] = values[store.node]
            self._operands.write(plain, masks, at, streamable * streams)

        def store_whole(first: Value, count: int) -> Value:
            """Stores so many vectors at a time, and returns the column that it stops at."""
            stop = ir.sub(row.last, count * width - 1)
            with ir.loop("store", first, stop, count * width) as loop:
                offsets = range(0, count * width, width)
                columns = [ir.add(loop.index, offset) for offset in offsets]
                computed = self._evaluate(sweep, row, columns, None)

                def store_all(streams: bool = False) -> None:
                    for values, column in zip(computed, columns, strict=True):
                        if streams:
                            self._prefetch(row, column)
                        write(values, Cursor(row, column), streams)

                if self._is_transposed:
                    store_all()
                else:
                    ir.branch("stream", can_stream, lambda: store_all(True), store_all)
            return loop.index

        done = row.first
        if self._in_flight > 1:
            done = store_whole(done, self._in_flight)
        done = store_whole(done, 1)

        if width > 1:
            with ir.when("store.tail", ir.compare("slt", done, row.last)):
                tail = vectors.tail(ir.sub(row.last, done))
                (values,) = self._evaluate(sweep, row, [done], tail)
                write(values, Cursor(row, done, tail))

    def _prefetch(self, row: RowPart, column: Value) -> None:
        """A row's last sweep leaves memory idle, so it asks for the next row or batch."""
        for panel in self._panels:
            self._vectors.prefetch(panel.upcoming(column))
        loaded = self._kernel.operands_of(Action.LOAD) - self._copied
        streams = sorted(loaded & (self._kernel.contiguous_operands() | self._periodic))
        is_by_rows = self._panels or self._kernel.reduces and not self._is_long
        for operand in streams:
            ahead = i64(PREFETCH_BYTES // max(len(streams), 2))
            if is_by_rows:
                ahead = self._batches.times(self._frame.row_strides[operand])
            pointer = self._operands.pointer(operand, Cursor(row, column))
            self._vectors.prefetch(self._ir.offset(pointer, ahead))

    def _streamable(self, sweep: Sweep) -> list[int]:
        """The results that could bypass the caches. One that is also read is in them anyway."""
        kernel = self._kernel
        fit = kernel.contiguous_operands() | self._operands.stored_groups.keys()
        fit -= kernel.operands_of(Action.LOAD) | kernel.scattered_operands()
        stored = (store.operand for store in sweep.stores)
        return [operand for operand in stored if operand in fit and not kernel.across]
