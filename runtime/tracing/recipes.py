"""Lets native code repeat a warm call on the CPU.

`replay` gives the call's result, or else a fingerprint of its arguments, under which a
recipe can be filed unless it is empty. It holds an array's layout, a number's bits and
any other object's identity, so equal fingerprints imply equal signatures.
"""

import functools
import sys
import weakref
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from lanefuse.generated.model import Op

from ..arrays import interop
from ..arrays.foreign import NUMPY
from ..arrays.library import TENSORS, unchanged
from ..arrays.tensor import Tensor, layout_of, parts_of
from ..arrays.torch_tensors import TORCH
from ..backends.devices import CPU, backend_for
from ..backends.interface import ALL_VARY, NONE_VARY, Recipe, Replayer, Script, Word
from ..core.bounded import BoundedDict
from ..core.dtypes import DType
from ..core.layout import Layout, contiguous
from ..core.overlap import overlaps_itself
from ..core.symbols import Ledger
from ..execution import external
from ..execution.aliasing import WriteGuard
from ..execution.program import Values
from ..ir.kernel import Launch
from ..planner.plan import Plan
from . import signatures
from .assumptions import Assumptions
from .results import Results, Returned

# For one fingerprint. They differ in their guards.
MAX_ALTERNATIVES = 32
SMALL_BYTES = 64 << 10

# A recipe keeps these alive, so the same identity means the same value.
_UNCHANGING = {bool, str, type, type(None), DType, Op}

# Until a call is learnt, it gives a fingerprint that no later call has.
replay: Replayer = lambda recipes, varies, /, *arguments: b"?"  # noqa: E731


class _NoRecipe(Exception):
    pass


class Lesson(NamedTuple):
    """A call's work. Its first slots are its arguments' arrays."""

    plan: Plan
    guard: WriteGuard | None
    values: Values  # with a symbol for each number that varies
    results: Results
    assumptions: Assumptions | None = None
    ledger: Ledger | None = None


class Recipes(BoundedDict[bytes, tuple[Recipe, ...]]):
    def learn(self, varies: int, arguments: tuple[object, ...], lesson: Lesson) -> bool:
        """From a call that has just run. False if no call like it can be learnt."""
        global replay
        backend = backend_for(CPU).serving(lesson.results.caller.owner)
        if (script := backend.script()) is None:
            return False
        replay = backend.replayer(Tensor)
        fingerprint, writer = cast(bytes, replay({}, varies, *arguments)), _Writer(
            script, lesson, varies
        )
        others = self.get(fingerprint, ())
        try:
            writer.read(arguments)
            if len(others) == MAX_ALTERNATIVES or not writer.agrees_with(fingerprint):
                return False
            recipe = writer.write()
        except _NoRecipe:
            return False
        forget = functools.partial(self.pop, fingerprint)
        watchers = [weakref.ref(each, forget) for each in writer.watched]
        self.remember(fingerprint, ((*recipe, watchers), *others))
        return True


class _Writer:
    def __init__(self, script: Script, lesson: Lesson, varies: int) -> None:
        self._script, self._lesson, self._varies = script, lesson, varies
        self._variables: Iterator[object] = iter(
            lesson.ledger.symbols if lesson.ledger else ()
        )
        self._arrays: list[Any] = []
        self.watched: list[object] = []
        # By slot.
        self._objects: dict[int, Word] = {}
        self._addresses: dict[int, Word] = {}

    def read(self, value: Any) -> None:
        """As fingerprints.ll does."""
        script, kind = self._script, type(value)
        if kind is np.ndarray or kind is Tensor or kind in _torch_types():
            self._read_array(value)
        elif kind is float or kind is int:
            if self._varies == ALL_VARY or kind is float and self._varies != NONE_VARY:
                script.read(next(self._variables))
        elif kind is dict:
            for name, each in value.items():
                self._identify(name, type(name) is int)
                self.read(each)
        elif kind is list or isinstance(value, tuple):
            script.constant(kind)
            for each in value:
                self.read(each)
        else:
            self._identify(value)

    def agrees_with(self, fingerprint: bytes) -> bool:
        """Native code knows an older torch's tensors only by their identity."""
        words = set(memoryview(fingerprint).cast("Q"))
        return bool(words) and words.isdisjoint(map(id, self._arrays))

    def write(self) -> Recipe:
        script, (plan, guard, values, results, assumptions, ledger) = (
            self._script,
            self._lesson,
        )
        if (
            plan.untouched
            or results.numbers
            or any(it.group.device != CPU for it in plan.steps)
        ):
            raise _NoRecipe
        if not results.arrays and type(results.build()) is bytes:  # as a fingerprint is
            raise _NoRecipe
        if assumptions:
            script.expect(script.call(assumptions.hold), True)
        for library in {*map(interop.library_of, self._arrays)}:
            if not library or (conditions := library.conditions(self._arrays)) is None:
                raise _NoRecipe
            for ask, at, answer in conditions:
                given = [] if at is None else [self._objects[at]]
                script.expect(script.call(ask, *given), answer)
        if guard:
            self._guard(guard)
        reusable, idle = _small_intermediates(plan), defaultdict[int | None, list[int]](
            list
        )
        for step in plan.steps:
            for slot in step.allocates:
                if spares := idle[reusable.get(slot)]:
                    self._objects[slot] = self._object(earlier := spares.pop())
                    self._addresses[slot] = self._address(earlier)
                else:
                    self._objects[slot] = script.new(plan.slots[slot])  # type: ignore[arg-type]
            if isinstance(work := step.work, Launch):
                words: list[Any] = [
                    values[it] if self._is_number(it) else self._address(it)
                    for it in step.slots
                ]
                extras = (0, *step.bounds) if step.bounds else ()
                script.launch(work, step.arguments(words, extras))
            elif work.op.external:
                views = [self._view(*each, True) for each in external.views_of(work)]
                script.call(external.on_arrays(work, results.caller.owner), *views)
                for each in views:
                    script.drop(each)
            else:
                raise _NoRecipe
            for slot in step.releases:
                if slot in reusable:
                    idle[reusable[slot]].append(slot)
                else:
                    script.drop(self._objects[slot])
        made = [*map(self._result, results.arrays)]
        result = (
            made[0] if results.build is unchanged else script.call(results.build, *made)
        )
        return script.finish(result, ledger)

    def _read_array(self, array: Any) -> None:
        script, slot = self._script, len(self._arrays)
        self._arrays.append(array)
        self._objects[slot], self._addresses[slot] = script.read(), script.read()
        if self._varies == ALL_VARY:
            for _ in range(2 * array.ndim):
                script.read(next(self._variables))
        elif type(array) is Tensor:
            script.constant(layout_of(array))
        script.constant(array.dtype)

    def _identify(self, value: object, is_unchanging: bool = False) -> None:
        if is_unchanging or type(value) in _UNCHANGING or isinstance(value, np.dtype):
            self._script.constant(value)
        elif signatures.is_known_by_identity(value):
            self.watched.append(value)
        else:
            raise _NoRecipe

    def _guard(self, guard: WriteGuard) -> None:
        script, spans = self._script, guard.spans()
        for slot in guard.written:
            # An argument's flags are in the fingerprint, but a captured array's are not.
            if slot >= len(self._arrays):
                flags = getattr(self._lesson.values[slot], "flags", None)
                if flags is None:
                    raise _NoRecipe
                script.expect(script.call(_is_writable, self._object(slot)), True)
        written, others = (
            [
                (self._address(it), *spans[it])
                for it in spans
                if (it in guard.written) is wanted
            ]
            for wanted in (True, False)
        )
        script.expect_apart(written, others)
        arrays = enumerate(self._arrays)
        if torchs := [
            at
            for at, it in arrays
            if at in guard.written and type(it) in _torch_types()
        ]:
            assert TORCH.owner
            script.call(TORCH.owner.note_writes, *map(self._object, torchs))

    def _is_number(self, slot: int) -> bool:
        return slot not in self._objects and isinstance(
            self._lesson.values[slot], int | float
        )

    def _object(self, slot: int) -> Word:
        if slot not in self._objects:
            self._objects[slot] = self._script.constant(self._lesson.values[slot])
        return self._objects[slot]

    def _address(self, slot: int) -> Word:
        if slot not in self._addresses:
            self._addresses[slot] = self._script.address(self._object(slot))
        return self._addresses[slot]

    def _view(self, slot: int, offset: int, layout: Layout, writable: bool) -> Word:
        base = self._object(slot)
        if slot < len(self._arrays) and type(self._arrays[slot]) is Tensor:
            base = self._script.memory(base)
        return self._script.view(base, self._address(slot), offset, layout, writable)

    def _result(self, returned: Returned) -> Word:
        slot, offset, layout, is_whole, is_argument = returned
        script, caller, array = (
            self._script,
            self._lesson.results.caller,
            self._object(slot),
        )
        if is_argument:
            return array
        if layout.dtype.kind == "block":
            if self._varies == ALL_VARY:
                raise _NoRecipe
            caller = TENSORS
        if not is_whole:
            array = self._view(slot, offset, layout, self._can_write_view(returned))
        if caller is TENSORS and self._varies == ALL_VARY:
            return script.call(
                functools.partial(_as_tensor, layout.dtype, is_whole), array
            )
        if caller is TENSORS:
            return script.tensor(array, layout, layout.nbytes if is_whole else None)
        return array if caller is NUMPY else script.call(caller.wrapper(layout), array)

    def _can_write_view(self, returned: Returned) -> bool:
        """Only plain views of the call's own buffers and of NumPy's are made natively."""
        slot, layout = returned.slot, returned.layout.as_elements()
        is_backwards = (
            self._lesson.results.caller is TORCH and min(layout.strides, default=0) < 0
        )
        if not layout.size or overlaps_itself(layout) or is_backwards:
            raise _NoRecipe
        if self._lesson.plan.slots[slot]:
            return True
        array = self._arrays[slot] if slot < len(self._arrays) else None
        memory = parts_of(array)[0] if type(array) is Tensor else array
        if type(memory) is not np.ndarray:
            raise _NoRecipe
        return memory.flags.writeable


def _small_intermediates(plan: Plan) -> dict[int, int]:
    """With their sizes. Making one takes as long as a small kernel, so each is used again."""
    released = (slot for step in plan.steps for slot in step.releases)
    sizes = {slot: layout.nbytes for slot in released if (layout := plan.slots[slot])}
    return {
        slot: it for slot, it in sizes.items() if type(it) is int and it <= SMALL_BYTES
    }


def _torch_types() -> Sequence[type]:
    torch: Any = sys.modules.get("torch")
    return (torch.Tensor, torch.nn.Parameter) if hasattr(torch, "nn") else ()


def _is_writable(array: Any) -> object:
    return array.flags.writeable


def _as_tensor(dtype: DType, is_whole: bool, array: Any) -> Tensor:
    if is_whole:
        return Tensor(array, contiguous(array.shape, dtype, CPU), 0, array.nbytes)
    return Tensor(array, Layout(array.shape, array.strides, dtype, CPU))
