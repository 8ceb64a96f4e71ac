"""Recipes for memory that native code does not know, such as a GPU's.

They call the very functions that an executable would, with nothing in between.
"""

from ...arrays import interop
from ...arrays.library import TENSORS
from ...arrays.tensor import first_element
from ...backends.interface import Script, Word
from ...core.symbols import is_symbol
from ...execution.aliasing import WriteGuard
from ..results import Returned
from .writer import Lesson, Writer


class CallingWriter(Writer):
    def __init__(self, script: Script, lesson: Lesson, varies: int) -> None:
        super().__init__(script, lesson, varies)
        self._values: dict[int, Word] = {}  # by slot

    def check_writes(self, guard: WriteGuard) -> None:
        script, touched = self.script, {*guard.spans(), *guard.written}
        slots = range(max(touched) + 1)
        given = [
            self._value(it) if it in touched else script.constant(None) for it in slots
        ]
        script.expect(script.call(guard.admits, *given), True)

    def run_steps(self) -> None:
        script, executable = self.script, self.lesson.executable
        assert executable
        script.count_hits(executable.kernels)
        for allocations, run, slots, releases in executable.steps:
            for slot, allocate in allocations:
                self._values[slot] = script.call(allocate)
            script.call(run, *map(self._value, slots))
            for slot in releases:
                script.drop(self._values[slot])

    def result(self, returned: Returned) -> Word:
        caller, layout = self.lesson.results.caller, returned.layout
        memory = self._value(returned.slot)
        if returned.is_whole and caller is TENSORS:
            return self.script.tensor(memory, layout, layout.nbytes)
        return self.script.call(returned.wrapper(caller), memory)

    def _value(self, slot: int) -> Word:
        """Its memory or its number."""
        if slot not in self._values:
            script, value = self.script, self.lesson.values[slot]
            if library := interop.library_of(self.arrays.get(slot)):
                self._values[slot] = script.call(
                    first_element if library is TENSORS else library.memory_of,
                    self.objects[slot],
                )
            else:
                self._values[slot] = (
                    script.boxed(value) if is_symbol(value) else script.constant(value)
                )
        return self._values[slot]
