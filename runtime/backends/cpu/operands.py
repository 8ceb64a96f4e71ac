"""Renders the nodes that read an operand or a position, and the stores.

A vector's lanes are adjacent columns of one row or, if it is vectorised along an outer
axis, one column of adjacent rows.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from ...core.dtypes import int64
from ...ir.kernel import OPERAND_READS, Action, Node, Stepping, Store
from ..indices import Distances
from .fields import Fields
from .frame import Frame, RowPart
from .ir import ZERO, Value, Values, i64
from .variant import Variant
from .vectors import Tail

READS = (*OPERAND_READS, Action.FIELD, Action.LOCATE, Action.COLUMN)


class Cursor(NamedTuple):
    row: RowPart
    # None for what is the same all along the row.
    column: Value | None = None
    tail: Tail | None = None


class Operands:
    def __init__(self, frame: Frame, variant: Variant) -> None:
        kernel = self._kernel = frame.kernel
        self._ir, self._vectors, self._frame = frame.ir, frame.vectors, frame
        self._distances = Distances(frame.lanes, int64)
        stored = kernel.stored_operands() - kernel.scattered_operands()
        self._periods = variant.periods or (0,) * len(kernel.operands)
        self._fields = Fields(frame, variant.runs)
        if kernel.masked_operands():  # room for an element that a mask leaves out
            self._sink = self._ir.value("ptr", "alloca i64")
        self._tiles = [tiled.operand for tiled in variant.tiles or () if kernel.across]
        groups = variant.interleaved_groups
        self._groups = {operand: group for group in groups for operand in group}
        # By their first operand, the interleaved groups that are stored whole.
        self.stored_groups = {group[0]: group for group in groups if {*group} <= stored}

    def read(
        self, node: Node, args: list[Value], are_uniform: bool, at: Cursor
    ) -> Value:
        """Renders a read. `are_uniform` says that its args are the same all along the row."""
        ir, vectors = self._ir, self._vectors
        if node.action is Action.COLUMN:
            assert at.column
            return vectors.ramp(at.column, 0 if self._kernel.across else 1)
        if node.action is Action.LOCATE:
            return self._locate(node.number, args, at)
        if node.action in (Action.BLOCKS, Action.FIELD):
            pointer_of = partial(self._block_pointer, at)
            return self._fields.read(node, args[0], pointer_of, self._tail(at))
        pointer, stepping, stride = self._place(node.number, at)
        tail = self._tail(at, node.number)
        if node.action is Action.GATHER:
            distance = self._distances.safe(args[0])
            arguments = node.dtype, pointer, tail, stride, distance
            gather = partial(vectors.gather, *arguments)
            if self._kernel.across or not are_uniform:
                if stepping is Stepping.UNIFORM and not tail:
                    return self._load_or_gather(gather, node, pointer, distance)
                return gather()
            pointer = ir.offset(pointer, vectors.lane(distance))
        is_whole = node.action is Action.LOAD and not tail
        if is_whole and stepping is Stepping.STRIDED and self._periods[node.number]:
            return self._deinterleave(node.number, at)
        return vectors.read(node, pointer, stepping, stride, tail)

    def write(
        self, values: Values, masks: Values, at: Cursor, streamed: Collection[int] = ()
    ) -> None:
        """Stores the values, which like the masks are by operand. Streamed ones bypass the caches."""
        ir, vectors = self._ir, self._vectors
        groups = {} if self._tail(at) else self.stored_groups
        firsts = groups.keys() & values.keys()
        followers = {operand for first in firsts for operand in groups[first][1:]}
        for operand, value in values.items():
            if operand in followers:
                continue
            tail = self._tail(at, operand)
            pointer, stepping, stride = self._place(operand, at)
            dtype, mask = self._kernel.operands[operand].dtype, vectors.mask(tail)
            if operand in masks:
                mask = ir.binary("and", mask, masks[operand])
            # Each vector that is contiguous in memory, with its mask if it has one.
            dense: list[tuple[Value, Value | None]] = []
            if group := groups.get(operand):
                parts = vectors.interleave(*(values[member] for member in group))
                dense = [(part, None) for part in parts]
                if not masks.keys().isdisjoint(group):
                    lanes = (masks.get(member, vectors.mask(None)) for member in group)
                    dense = [*zip(parts, vectors.interleave(*lanes), strict=True)]
            elif stepping is Stepping.CONTIGUOUS:
                dense = [(value, mask if operand in masks else None)]
            elif operand in masks:
                vectors.store_masked(dtype, value, pointer, mask, self._sink, stride)
            elif stepping is Stepping.STRIDED:
                vectors.scatter(dtype, value, pointer, mask, stride)
            else:
                vectors.store_uniform(dtype, value, pointer)
            for number, (part, selected) in enumerate(dense):
                first = i64(number * vectors.width)
                place = ir.offset(pointer, first, dtype.block_bytes)
                if selected:
                    vectors.store_masked(dtype, part, place, selected, self._sink)
                elif operand in streamed:
                    vectors.stream(dtype, part, place)
                else:
                    vectors.store(dtype, part, place, tail)

    def scatter(
        self, store: Store, values: Values, is_uniform: bool, at: Cursor, streams: bool
    ) -> None:
        """Renders a scatter. `is_uniform` says that its distance is the same all along the row."""
        ir, vectors, node = self._ir, self._vectors, self._kernel.nodes[store.node]
        value, distance = (values[arg] for arg in node.args)
        pointer, stepping, stride = self._place(store.operand, at)
        is_good, dtype = self._distances.is_good(distance), node.dtype
        mask = ir.binary("and", is_good, vectors.mask(at.tail))

        def combined(old: Value, new: Value) -> Value:
            return node.routine.run([old, new], self._frame.lanes.compute)

        if is_uniform and stepping is Stepping.CONTIGUOUS:
            with ir.when("scatter", vectors.lane(is_good)):
                place = ir.offset(pointer, vectors.lane(distance))
                if node.detail:
                    value = combined(vectors.load(dtype, place, at.tail), value)
                cached = partial(vectors.store, dtype, value, place, at.tail)
                if streams and not node.detail:
                    stream = partial(vectors.stream, dtype, value, place)
                    ir.branch(
                        "stream", vectors.is_aligned(dtype, place), stream, cached
                    )
                else:
                    cached()
        elif not node.detail:
            vectors.scatter(dtype, value, pointer, mask, stride, distance)
        else:
            with (
                ir.loop("lane", ZERO, i64(vectors.width)) as lane,
                ir.when("scatter", vectors.lane(mask, lane.index)),
            ):
                start = ir.offset(pointer, lane.index, stride)
                place = ir.offset(start, vectors.lane(distance, lane.index))
                new = vectors.splat(vectors.lane(value, lane.index))
                total = combined(vectors.load_uniform(dtype, place), new)
                vectors.store_uniform(dtype, total, place)

    def pointer(self, operand: int, at: Cursor) -> Value:
        dtype, stepping = self._kernel.operands[operand]
        if at.column is None:
            return at.row.pointers[operand]
        stride: Value | int = self._frame.column_strides[operand]
        if operand in self._tiles:
            stride = dtype.block_bytes * self._vectors.width
        elif stepping is Stepping.CONTIGUOUS or self._periods[operand]:
            stride = dtype.block_bytes * (self._periods[operand] or 1)
        return self._ir.offset(at.row.pointers[operand], at.column, stride)

    def _block_pointer(self, at: Cursor, operand: int) -> Value:
        """Returns where some blocks start, or the first number of a ramp that counts in runs."""
        if operand not in self._fields.spares or not at.column:
            return at.row.pointers[operand]
        if self._kernel.across:
            return self.pointer(operand, at)
        return self._ir.offset(at.row.pointers[operand], at.column)  # its stride is 1

    def _load_or_gather(
        self, gather: Callable[[], Value], node: Node, table: Value, distance: Value
    ) -> Value:
        """Positions often count up, as those of a roll or a padding do, and then one load serves."""
        ir, vectors, first = self._ir, self._vectors, self._vectors.lane(distance)
        run = vectors.ramp(first, node.dtype.block_bytes)
        strays = vectors.any(ir.compare("ne", distance, run))

        def load() -> Value:
            return vectors.load(node.dtype, ir.offset(table, first))

        return ir.either(strays, gather, load)

    def _deinterleave(self, operand: int, at: Cursor) -> Value:
        """Picks an operand out of a few whole vectors, which its interleaved group shares.

        With no group, the last vector ends with the operand's last element.
        """
        ir, vectors, period = self._ir, self._vectors, self._periods[operand]
        dtype, width = self._kernel.operands[operand].dtype, vectors.width
        group = self._groups.get(operand, (operand,))
        start = self.pointer(group[0], at)
        overlap, last = period - len(group), (period - 1) * width
        firsts = *range(0, last, width), last - overlap
        places = (ir.offset(start, i64(first), dtype.block_bytes) for first in firsts)
        whole = vectors.joined([vectors.load(dtype, place) for place in places])
        lanes = range(group.index(operand), period * width, period)
        order = [lane + overlap * (lane >= last) for lane in lanes]
        return vectors.shuffle(whole, order)

    def _place(self, operand: int, at: Cursor) -> tuple[Value, Stepping, Value]:
        """Returns an operand's address, and its stepping and stride from one lane to the next."""
        if self._kernel.across:
            stepping = self._kernel.across[operand]
        else:
            along = self._kernel.operands[operand].stepping
            stepping = along if at.column else Stepping.UNIFORM
        return self.pointer(operand, at), stepping, self._frame.lane_strides[operand]

    def _tail(self, at: Cursor, operand: int | None = None) -> Tail | None:
        return None if operand in self._tiles else at.row.tail or at.tail

    def _locate(self, bounds: int, args: list[Value], at: Cursor) -> Value:
        ir, vectors, (index, *before) = self._ir, self._vectors, args
        scalars = map(self._frame.scalar, (bounds, bounds + 1))
        count, stride = map(vectors.splat, scalars)
        wide = ir.cast("sext", index, vectors.type(int64))
        distance = self._distances.locate(wide, count, stride, *before)
        is_bad, mask = self._distances.is_bad(distance), vectors.mask(self._tail(at))
        with ir.when("fault", vectors.any(ir.binary("and", is_bad, mask))):
            ir.do(f"store i32 1, {at.row.pointers[-1]}")
        return distance
