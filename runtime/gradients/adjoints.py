"""Gathers the gradient of each slot, from all the views that it was read through.

Where those are one view, or whole, the gradient is a sum that fuses. Otherwise the shares
are added into a buffer that is laid out as the slot is.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lanefuse.generated.ops import ADD_OP

from ..arrays.tensor import Tensor, layout_of, relaid, view_of
from ..core.layout import Layout, Shape, contiguous
from ..ir.graph import Access, Lookup
from ..planner.hazards import collide
from ..tracing import indexing
from ..tracing.recorder import Recorder
from .deriving import NO_COMPLEX
from .summing import summed

# With more shares than this, none are compared to see whether they tile their slot.
MAX_TILES = 8
# Each new share is compared with all the others, so more than this go into the buffer.
MAX_SHARES = 32

_Source = Access | Lookup


class _Shares:
    """A slot's gradient by each view that was read. Views may hold symbols, so none is hashed."""

    def __init__(self) -> None:
        self.sources: list[_Source] = []
        self.values: list[Tensor] = []

    def add(self, source: _Source, value: Tensor) -> None:
        if source in self.sources:
            at = self.sources.index(source)
            self.values[at] = self.values[at] + value
        else:
            self.sources.append(source)
            self.values.append(value)

    def pop(self, source: _Source) -> Tensor | None:
        if source not in self.sources:
            return None
        del self.sources[at := self.sources.index(source)]
        return self.values.pop(at)

    def items(self) -> Iterator[tuple[_Source, Tensor]]:
        return zip(self.sources, self.values, strict=True)


class Adjoints:
    """The gradients of a tape's slots. A lookup's indices and all tensors are the recorder's."""

    def __init__(self, recorder: Recorder, slots: Sequence[Layout | None]) -> None:
        self._recorder, self._slots = recorder, slots
        self._shares: defaultdict[int, _Shares] = defaultdict(_Shares)
        self._buffers: dict[int, Tensor] = {}

    def add(self, source: _Source, value: Tensor) -> None:
        """Adds a share, which has the shape that the source was read in, broadcast or not."""
        slot = source.first.slot if isinstance(source, Lookup) else source.slot
        whole = self._layout(slot)
        value = value.astype(whole.dtype.lane, copy=False)
        if isinstance(source, Access):
            source = source._replace(layout=source.layout.unbroadcast())
            value = summed(self._recorder, value, source.layout.shape)
            if source.layout.size == whole.size:
                value = _in_memory_order(value, source.layout)
                source = self._whole(slot)
                value = value.reshape(source.layout.shape)
        self._shares[slot].add(source, value)
        if len(self._shares[slot].sources) > MAX_SHARES:
            self.buffer(slot)

    def has(self, slot: int) -> bool:
        return slot in self._buffers or bool(self._shares[slot].sources)

    def take(self, written: Access, overwrites: bool = False) -> Tensor | None:
        """The gradient of what was written to a view. What it replaced there gets none of it."""
        slot, shares = written.slot, self._shares[written.slot]
        if slot not in self._buffers:
            view = written._replace(layout=written.layout.canonical())
            if not any(
                isinstance(source, Lookup) or collide(source, view)
                for source in shares.sources
            ):
                value = shares.pop(view)
                return None if value is None else value.reshape(written.layout.shape)
            if shares.sources == [self._whole(slot)] and not overwrites:
                if not layout_of(shares.values[0]).is_contiguous:
                    shares.values[0] = shares.values[0].clone()
                return self.mirrored(written, shares.values[0])
        place = self.mirrored(written, self.buffer(slot))
        value = place.clone()
        if overwrites:
            place[...] = 0
        return value

    def buffer(self, slot: int) -> Tensor:
        """A slot's gradient as one buffer, with all the shares so far added in."""
        shares, whole = self._shares.pop(slot, _Shares()), self._layout(slot)
        if (buffer := self._buffers.get(slot)) is None:
            layout = contiguous(whole.shape, whole.dtype.lane, whole.device)
            buffer = self._buffers[slot] = self._recorder.new(layout)
            if _are_tiles(shares.sources, whole.size):
                for source, value in shares.items():
                    self.mirrored(source, buffer)[...] = value  # type: ignore[arg-type]
                return buffer
            first = shares.pop(self._whole(slot))
            buffer[...] = 0 if first is None else first
        for source, value in shares.items():
            if isinstance(source, Lookup):
                selection = self.selection(source, buffer, value.shape)
                indexing.scatter(self._recorder, ADD_OP, selection, value, ADD_OP)
            else:
                place = self.mirrored(source, buffer)
                place += value
        return buffer

    def mirrored(self, access: Access, buffer: Tensor) -> Tensor:
        """The same elements of a dense tensor that has the slot's size, whatever its dtype."""
        slot, offset, layout = access
        old, new = self._layout(slot).dtype.block_bytes, buffer.dtype.block_bytes
        strides = tuple([stride // old * new for stride in layout.strides])
        layout = layout._replace(strides=strides, dtype=buffer.dtype)
        return relaid(buffer, layout, offset // old * new)

    def selection(
        self, lookup: Lookup, buffer: Tensor, shape: Shape
    ) -> indexing.Selection:
        strides = layout_of(self.mirrored(lookup.table, buffer)).strides
        indices = [
            (self._recorder.tensor(index.positions), index.size, stride)
            for index, stride in zip(lookup.indices, strides, strict=False)
        ]
        first = self.mirrored(lookup.first, buffer)
        return indexing.Selection(shape, buffer, first, indices)

    def _layout(self, slot: int) -> Layout:
        layout = self._slots[slot]
        assert layout
        if layout.dtype.category == "complex":
            raise TypeError(NO_COMPLEX)
        return layout

    def _whole(self, slot: int) -> Access:
        return Access(slot, 0, self._layout(slot).canonical())


def _in_memory_order(value: Tensor, layout: Layout) -> Tensor:
    """The value of a view that holds each element once, with its axes as in memory."""
    forwards = (slice(None, None, -1 if step < 0 else 1) for step in layout.strides)
    order = sorted(range(value.ndim), key=lambda axis: -abs(layout.strides[axis]))
    return view_of(value, tuple(forwards)).transpose(order)


def _are_tiles(sources: list[_Source], size: int) -> bool:
    views = [source for source in sources if isinstance(source, Access)]
    return (
        len(views) == len(sources) <= MAX_TILES
        and sum(view.layout.size for view in views) == size
        and not any(itertools.starmap(collide, itertools.combinations(views, 2)))
    )
