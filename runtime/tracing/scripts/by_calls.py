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
        self._values: dict[int, Word] = {}  # by slot

    def check_writes(self, guard: WriteGuard) -> None:
        builder, touched = self.builder, {*guard.spans(), *guard.written}
        slots = range(max(touched) + 1)
        given = [
            self._value(it) if it in touched else builder.constant(None) for it in slots
        ]
        builder.expect(builder.call(guard.admits, *given), True)

    def run_steps(self) -> None:
        builder, executable = self.builder, self.captured.executable
        assert executable
        builder.count_hits(executable.kernels)
        for allocations, run, slots, releases in executable.steps:
            for slot, allocate in allocations:
                self._values[slot] = builder.call(allocate)
            builder.call(run, *map(self._value, slots))
            for slot in releases:
                builder.drop(self._values[slot])

    def result(self, returned: Returned) -> Word:
        caller, layout = self.captured.results.caller, returned.layout
        memory = self._value(returned.slot)
        if returned.is_whole and caller is TENSORS:
            return self.builder.tensor(memory, layout, layout.nbytes)
        return self.builder.call(returned.wrapper(caller), memory)

    def _value(self, slot: int) -> Word:
        """Its memory or its number."""
        if slot not in self._values:
            builder, value = self.builder, self.captured.values[slot]
            if library := interop.library_of(self.arrays.get(slot)):
                self._values[slot] = builder.call(
                    first_element if library is TENSORS else library.memory_of,
                    self.objects[slot],
                )
            else:
                self._values[slot] = (
                    builder.boxed(value)
                    if is_symbol(value)
                    else builder.constant(value)
                )
        return self._values[slot]
