"""The instructions that a function records, with what is needed to go back through them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ..arrays.tensor import Tensor, layout_of
from ..core.layout import Layout
from ..ir.graph import Access, Blocks, Index, Instruction, Kind, Lookup, Scalar, Source
from ..planner.hazards import collide
from ..tracing.recorder import Recorder
from .partials import partial_of

# Beyond so many writes to one slot, each is taken to overwrite an earlier one.
MAX_TRACKED_WRITES = 16


@dataclass(eq=False)
class Entry:
    instruction: Instruction
    # Its operands, or copies of those that were written afterwards.
    operands: list[Source | None]
    active: list[int]  # the places of those that its results' gradients flow back to
    overwrites: bool  # whether it may write over a value that has a gradient
    at: int  # its place in the trace


class Tape:
    """Implements GradientTape. A slot is *active* if it depends smoothly on a followed tensor."""

    def __init__(
        self, recorder: Recorder, is_on: Callable[[], bool] = lambda: True
    ) -> None:
        self.recorder, self._is_on = recorder, is_on
        self.entries: list[Entry] = []  # those that gradients flow through
        # For each slot that one instruction could compute again, that instruction.
        self.producers: dict[int, Entry] = {}
        self._writes: dict[int, list[Access]] = {}  # of each active slot
        # By slot. Any two given slots may overlap, so they are all filed under None.
        self._readers: defaultdict[int | None, list[Entry]] = defaultdict(list)
        self._snapshots: list[int] = []
        self._updated: set[int] = set()  # slots that were written in place
        self._is_open, self._is_copying = True, False
        recorder.tapes.append(self)

    def follow(self, tensor: Tensor, is_active: bool = True) -> Tensor:
        """Follows a copy of the tensor, which tells it from the same array met in any other way."""
        copy = tensor.clone()
        self.recorder.copies.add(slot := self.recorder.slot_of(copy))
        self._updated.discard(slot)  # A complex one is copied part by part.
        if is_active:
            self._writes[slot] = [self.recorder.access(copy)]
        return copy

    def close(self) -> None:
        """Stops taking entries. The values that the earlier ones read are still saved from writes."""
        self._is_open = False

    def detach(self) -> None:
        self.recorder.tapes.remove(self)

    def is_active(self, slot: int) -> bool:
        return slot in self._writes

    def was_written(self, slot: int, followed: Tensor) -> bool:
        """Whether a tensor that `follow` gave, in this slot, has been written since."""
        return self.recorder.slot_of(followed) != slot or slot in self._updated

    def was_tracked(self, slot: int, followed: Tensor) -> bool:
        """Whether a write to a followed tensor became a part of its history."""
        taped = (entry.instruction for entry in self.entries)
        updates = (view for step in taped if not step.defines for view in step.results)
        is_moved = self.recorder.slot_of(followed) != slot
        return is_moved or any(view.slot == slot for view in updates)

    def depends(self, slot: int) -> bool:
        return self._is_open and slot in self._writes

    def ignores_writes(self, slot: int) -> bool:
        """Whether a write leaves the slot's history as it was, as under torch's no_grad."""
        return self.depends(slot) and not self._is_on()

    def before(self, instruction: Instruction) -> None:
        for written in () if instruction.defines else instruction.results:
            self.producers.pop(written.slot, None)
            self._updated.add(written.slot)
            self._spare(self._group(written.slot), partial(self._is_hit, written))

    def spare(self, is_changing: Callable[[int], bool]) -> None:
        """Saves what was read of these slots, ahead of a change that no instruction will show."""
        for group in [*self._readers]:
            self._spare(group, lambda read: is_changing(read.slot))

    def note(self, instruction: Instruction) -> None:
        if not self._is_open:
            return
        results, at = instruction.results, len(self.recorder.instructions)
        active = [*self._active_operands(instruction)]
        is_seen = not (instruction.defines or self.ignores_writes(results[0].slot))
        overwrites = is_seen and self._overwrites(results[0])
        entry = Entry(instruction, list(instruction.operands), active, overwrites, at)
        if active or overwrites:
            self.entries.append(entry)
        for result in results if active else ():
            if not self.recorder.slots[result.slot]:
                raise TypeError(
                    "a value that is written into an array from outside would lose its "
                    "gradient; write stop_gradient(x), or return it"
                )
            if result.layout.dtype.category in ("float", "complex"):
                self._writes.setdefault(result.slot, []).append(result)
        if self._is_copying:
            return
        for group in {self._group(read.slot) for read in instruction.reads()}:
            self._readers[group].append(entry)
        if instruction.defines:
            for slot in {result.slot for result in _cheaper_to_compute(instruction)}:
                if self.producers.setdefault(slot, entry) is not entry:
                    del self.producers[slot]

    def to_keep(self, held: set[int], since: int) -> set[int]:
        snapshots, self._snapshots = self._snapshots, []
        return self.needed(held, since).union(snapshots if since else ())

    def needed(self, at_hand: Iterable[int], since: int = 0) -> set[int]:
        """The slots that going back will read: those at hand, and all that it cannot compute."""
        at_hand, seen = set(at_hand), set[int]()
        entries = (entry for entry in self.entries if entry.at >= since)
        ahead = [slot for entry in entries for slot in slots_in(_values_read(entry))]
        while ahead:
            if (slot := ahead.pop()) not in seen:
                seen.add(slot)
                if slot not in at_hand and (producer := self.producers.get(slot)):
                    ahead += slots_in(producer.operands) if producer.at >= since else ()
        return {slot for slot in seen if slot in at_hand or slot not in self.producers}

    def sources_of(self, slots: Iterable[int]) -> set[int]:
        """These slots, and all that their gradients flow back to, if only through no element."""
        reached = set(slots)
        for entry in reversed(self.entries):
            operands, results = entry.instruction.operands, entry.instruction.results
            if any(result.slot in reached for result in results):
                reached.update(slots_in(operands[at] for at in entry.active))
        return reached

    def _active_operands(self, instruction: Instruction) -> Iterator[int]:
        dtypes = (result.layout.dtype for result in instruction.results)
        seeded = [dtype.category in ("float", "complex") for dtype in dtypes]
        for position, source in enumerate(instruction.operands):
            read = source.first if isinstance(source, Lookup) else source
            if not isinstance(read, Access) or read.slot not in self._writes:
                continue
            whole = self.recorder.slots[read.slot]
            if whole and whole.dtype.real is not read.layout.dtype.real:
                raise TypeError("a float that is read as bits would lose its gradient")
            if not (any(seeded) and self._is_on()):
                continue
            # One with no gradient is an error only if a gradient reaches it.
            with suppress(TypeError):
                is_scatter = instruction.kind is Kind.SCATTER
                if not (is_scatter or partial_of(instruction, position, seeded)):
                    continue
            yield position

    def _overwrites(self, access: Access) -> bool:
        earlier = self._writes.get(access.slot, ())
        if len(earlier) > MAX_TRACKED_WRITES:
            return True
        return any(write == access or collide(write, access) for write in earlier)

    def _group(self, slot: int) -> int | None:
        return slot if self.recorder.slots[slot] else None

    def _is_hit(self, written: Access, read: Access) -> bool:
        if read.slot == written.slot:
            return read == written or collide(read, written)
        return self._group(read.slot) == self._group(written.slot)

    def _spare(self, group: int | None, is_hit: Callable[[Access], bool]) -> None:
        spared = partial(self._spared, is_hit=is_hit, copies=[])
        for entry in self._readers[group]:
            entry.operands = [*map(spared, entry.operands)]

    def _spared(
        self,
        source: Source | None,
        is_hit: Callable[[Access], bool],
        copies: list[tuple[Access, Access]],
    ) -> Source | None:
        """The source, or a copy if the write may change it. A copy that is not used never runs."""
        if isinstance(source, Lookup):
            views = (index.positions for index in source.indices)
            positions = [self._spared(view, is_hit, copies) for view in views]
            table = self._spared(source.table, is_hit, copies)
            assert isinstance(table, Access)
            (shape, strides, dtype, device), count = table.layout, len(positions)
            first = Layout(shape[count:], strides[count:], dtype, device).canonical()
            indices = map(Index, positions, shape, strides)  # type: ignore[arg-type]
            return Lookup(table._replace(layout=first), tuple(indices))
        if isinstance(source, Blocks):
            extent = self._spared(source.extent, is_hit, copies)
            assert isinstance(extent, Access)
            return source.moved_to(extent)
        if not (isinstance(source, Access) and is_hit(source)):
            return source
        for original, copy in copies:
            if original == source:
                return copy
        copies.append((source, copy := self._snapshot(source)))
        return copy

    def _snapshot(self, source: Access) -> Access:
        self._is_copying = True
        try:
            copy = self.recorder.tensor(source).clone()
        finally:
            self._is_copying = False
        layout = layout_of(copy)
        is_canonical = source.layout == source.layout.canonical()
        self._snapshots.append(slot := self.recorder.slot_of(copy))
        return Access(slot, 0, layout.canonical() if is_canonical else layout)


def totals_of(instruction: Instruction) -> tuple[Access, ...]:
    """The results of a contraction with several values of state, which its gradient reads."""
    return (
        instruction.results if instruction.contraction and instruction.op.totals else ()
    )


def _cheaper_to_compute(instruction: Instruction) -> tuple[Access, ...]:
    """The results that are better computed again than kept. A carry's last states are checkpoints."""
    if instruction.kind is Kind.CARRY:
        return instruction.results[: len(instruction.results) // 2]
    is_costly = instruction.contraction and not instruction.contraction.is_inner
    return () if is_costly or instruction.kind is Kind.EXTERNAL else instruction.results


def slots_in(sources: Iterable[Source | None]) -> Iterator[int]:
    for source in sources:
        if isinstance(source, Lookup):
            yield source.first.slot
            yield from (index.positions.slot for index in source.indices)
        elif isinstance(source, Blocks):
            yield source.extent.slot
        elif isinstance(source, Access | Scalar):
            yield source.slot


def _values_read(entry: Entry) -> Iterator[Source | None]:
    instruction, operands = entry.instruction, entry.operands
    if isinstance(operands[0], Lookup):
        yield from (index.positions for index in operands[0].indices)
        return
    yield from totals_of(instruction)
    if instruction.kind is Kind.CARRY:
        yield from operands
    seeded = [view.layout.dtype.category == "float" for view in instruction.results]
    for position in entry.active:
        with suppress(TypeError):
            if found := partial_of(instruction, position, seeded):
                yield from (operands[at] for at in found.uses if at < len(operands))
