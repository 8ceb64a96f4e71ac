"""Scripts for memory that native code does not know, such as a GPU's.

They call the very functions that an executable would, with nothing in between.
"""

from ...arrays import interop
from ...arrays.library import TENSORS
from ...arrays.tensor import first_element
from ...backends.interface import ScriptBuilder, Word
from ...core.symbols import is_symbol
from ...execution.aliasing import WriteGuard
from ..results import Returned
from .writer import CapturedCall, Writer


class CallingWriter(Writer):
    def __init__(
        self, builder: ScriptBuilder, captured: CapturedCall, varies: int
    ) -> None:
        super().__init__(builder, captured, varies)
        assert captured.executable
        self._executable = captured.executable
        self._values: dict[int, Word] = {}  # by slot

    def check_writes(self, guard: WriteGuard) -> None:
        builder, touched = self.builder, {*guard.spans(), *guard.written}
        slots = range(max(touched) + 1)
        given = [
            self._value(slot) if slot in touched else builder.constant(None)
            for slot in slots
        ]
        builder.expect(builder.call(guard.admits, *given), True)

    def allocate(self, slot: int) -> None:
        self._values[slot] = self.builder.call(self._executable.allocators[slot])

    def run(self, number: int) -> None:
        if number == 0:
            self.builder.count_hits(self._executable.kernels)
        slots = self.captured.plan.steps[number].slots
        self.builder.call(self._executable.runs[number], *map(self._value, slots))

    def release(self, slot: int) -> None:
        self.builder.drop(self._values[slot])

    def result(self, returned: Returned) -> Word:
        caller, layout = self.captured.results.caller, returned.layout
        memory = self._value(returned.slot)
        if returned.is_whole and caller is TENSORS:
            return self.builder.tensor(memory, layout, layout.nbytes)
        return self.builder.call(returned.wrapper(caller), memory)

    def _value(self, slot: int) -> Word:
        """The slot's memory or number."""
        if slot not in self._values:
            self._values[slot] = self._new_value(slot)
        return self._values[slot]

    def _new_value(self, slot: int) -> Word:
        builder, value = self.builder, self.captured.values[slot]
        if library := interop.library_of(self.arrays.get(slot)):
            memory_of = first_element if library is TENSORS else library.memory_of
            return builder.call(memory_of, self.objects[slot])
        return builder.boxed(value) if is_symbol(value) else builder.constant(value)
