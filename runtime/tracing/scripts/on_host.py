"""Scripts for the CPU, in which native code also makes the results and launches."""

import functools
import math
import operator
from collections import defaultdict
from typing import Any

import numpy as np

from ...arrays.foreign import NUMPY
from ...arrays.library import TENSORS
from ...arrays.tensor import Tensor, parts_of
from ...arrays.torch_tensors import TORCH
from ...backends.devices import CPU
from ...backends.interface import ALL_VARY, ScriptBuilder, Word
from ...core.dtypes import DType
from ...core.layout import Layout, contiguous
from ...core.overlap import overlaps_itself
from ...execution import external
from ...execution.aliasing import WriteGuard
from ...ir.kernel import Launch
from ...planner.plan import Plan
from ..results import Returned
from .writer import CapturedCall, NoScript, Writer, torch_types

TINY_BYTES, SMALL_BYTES = 1 << 10, 64 << 10
_is_writable = operator.attrgetter("flags.writeable")


class HostWriter(Writer):
    def __init__(
        self, builder: ScriptBuilder, captured: CapturedCall, varies: int
    ) -> None:
        super().__init__(builder, captured, varies)
        self._reusable = _small_intermediates(captured.plan)
        steps = captured.plan.steps
        self._has_only_launches = all(type(step.work) is Launch for step in steps)
        self._idle = defaultdict[int | None, list[int]](list)  # slots, by size

    def allocate(self, slot: int) -> None:
        plan = self.captured.plan
        if idle := self._idle[self._reusable.get(slot)]:
            self.addresses[slot] = self.address_in(earlier := idle.pop())
            if earlier in self.objects:
                self.objects[slot] = self.objects[earlier]
        elif self._is_scratch(slot) and (
            address := self.builder.scratch(self._reusable[slot])
        ):
            self.addresses[slot] = address
        elif slot not in plan.untouched and (layout := plan.slots[slot]):
            self.objects[slot] = self.builder.new(layout)
        else:
            raise NoScript

    def run(self, number: int) -> None:
        builder, captured = self.builder, self.captured
        step = captured.plan.steps[number]
        if isinstance(work := step.work, Launch):
            words = [*map(self._launch_argument, step.slots)]
            bounds = (0, *step.bounds) if step.bounds else ()
            builder.launch(work, step.arguments(words, bounds))
        elif work.op.external:
            views = [self.view_of(*view, True) for view in external.views_of(work)]
            function = external.on_arrays(work, captured.results.caller.owner)
            builder.call(function, *views)
            for view in views:
                builder.drop(view)
        else:
            raise NoScript

    def release(self, slot: int) -> None:
        if slot in self._reusable:
            self._idle[self._reusable[slot]].append(slot)
        else:
            self.builder.drop(self.objects[slot])

    def check_writes(self, guard: WriteGuard) -> None:
        builder, spans = self.builder, guard.spans()
        for slot in guard.written:
            # An argument's flags are in the fingerprint, but a captured array's are not.
            if slot not in self.arrays:
                if not hasattr(self.captured.values[slot], "flags"):
                    raise NoScript
                builder.expect(builder.call(_is_writable, self.object_in(slot)), True)
        extents = {slot: (self.address_in(slot), *spans[slot]) for slot in spans}
        written = [extents.pop(slot) for slot in spans if slot in guard.written]
        builder.expect_apart(written, [*extents.values()])
        given = (slot for slot in self.arrays if slot in guard.written)
        if torchs := [x for x in given if type(self.arrays[x]) in torch_types()]:
            assert TORCH.owner
            builder.call(TORCH.owner.note_writes, *map(self.object_in, torchs))

    def _is_scratch(self, slot: int) -> bool:
        """Whether a slot may do without an array. An external call needs one, and slots share them."""
        is_tiny = self._reusable.get(slot, math.inf) <= TINY_BYTES
        return is_tiny and self._has_only_launches

    def _launch_argument(self, slot: int) -> Any:
        """The slot's number, or else its address."""
        if slot in self.objects or slot in self.addresses:
            return self.address_in(slot)
        value = self.captured.values[slot]
        return value if isinstance(value, int | float) else self.address_in(slot)

    def address_in(self, slot: int) -> Word:
        if slot not in self.addresses:
            self.addresses[slot] = self.builder.address(self.object_in(slot))
        return self.addresses[slot]

    def view_of(self, slot: int, offset: int, layout: Layout, writable: bool) -> Word:
        base = self.object_in(slot)
        if type(self.arrays.get(slot)) is Tensor:
            base = self.builder.memory(base)
        return self.builder.view(base, self.address_in(slot), offset, layout, writable)

    def result(self, returned: Returned) -> Word:
        slot, offset, layout, is_whole, _ = returned
        builder, caller = self.builder, self.captured.results.caller
        array = self.object_in(slot)
        if layout.dtype.kind == "block":
            if self.varies == ALL_VARY:
                raise NoScript
            caller = TENSORS
        if not is_whole:
            array = self.view_of(slot, offset, layout, self._can_write_view(returned))
        if caller is TENSORS and self.varies == ALL_VARY:
            wrap = functools.partial(_as_tensor, layout.dtype, is_whole)
            return builder.call(wrap, array)
        if caller is TENSORS:
            return builder.tensor(array, layout, layout.nbytes if is_whole else None)
        return array if caller is NUMPY else builder.call(caller.wrapper(layout), array)

    def _can_write_view(self, returned: Returned) -> bool:
        """Whether a returned view is writable. Raises unless native code can make it."""
        slot, layout = returned.slot, returned.layout.as_elements()
        is_torchs = self.captured.results.caller is TORCH
        is_backwards = is_torchs and min(layout.strides, default=0) < 0
        if not layout.size or overlaps_itself(layout) or is_backwards:
            raise NoScript
        if self.captured.plan.slots[slot]:
            return True
        array = self.arrays.get(slot)
        memory = parts_of(array)[0] if type(array) is Tensor else array
        if type(memory) is not np.ndarray:
            raise NoScript
        return memory.flags.writeable


def _small_intermediates(plan: Plan) -> dict[int, int]:
    """The small buffers, with their sizes. Making one takes as long as a small kernel, so each is reused."""
    released = (slot for step in plan.steps for slot in step.releases)
    sizes = {slot: layout.nbytes for slot in released if (layout := plan.slots[slot])}
    return {
        slot: nbytes
        for slot, nbytes in sizes.items()
        if type(nbytes) is int and nbytes <= SMALL_BYTES
    }


def _as_tensor(dtype: DType, is_whole: bool, array: Any) -> Tensor:
    if is_whole:
        return Tensor(array, contiguous(array.shape, dtype, CPU), 0, array.nbytes)
    return Tensor(array, Layout(array.shape, array.strides, dtype, CPU))
