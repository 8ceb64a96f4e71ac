"""Outside arrays, as the operands of recorded ops or else as values that are guarded."""

import sys
from collections.abc import Container
from typing import Any, cast

import numpy as np

from ..arrays import interop
from ..arrays.entry_points import entry_point
from ..arrays.foreign import NUMPY
from ..arrays.pending import NeedsTorch, Pending
from ..arrays.tensor import Tensor, first_element, layout_of, parts_of, to_host
from ..arrays.torch_tensors import TORCH
from ..backends.allocator import Memory
from ..backends.devices import backend_for
from .following import Function
from .guards import Guards
from .speculation import NeedsValues, Tracer

# Comparing more on each call would cost as much as running the function.
MAX_GUARDED_BYTES = 1 << 20
UNRECORDED_WRITE = "it writes an outside array in a way that cannot be recorded"


class Operands:
    """The stand-ins for a trace's outside arrays, and the tensors derived from them.

    A tensor is *derived* if it was computed from outside arrays and from no argument.
    """

    def __init__(
        self, tracer: Tracer, guards: Guards, unrecorded: Container[int] | None
    ) -> None:
        """Arithmetic on the `unrecorded` arrays, by id, is left to their library. None is all."""
        self._tracer, self._guards, self._unrecorded = tracer, guards, unrecorded
        self.max_guarded_bytes: float = MAX_GUARDED_BYTES
        self._stand_ins: dict[int, Tensor] = {}  # by the array's id
        self._is_revealing = True
        # By the id of what the function sees, which each entry holds.
        self._originals: dict[int, tuple[object, object]] = {}
        self._paths: dict[int, str] = {}
        self._sources: dict[int, tuple[Tensor, frozenset[int]]] = {}
        self._looked_at: dict[int, tuple[object, np.ndarray[Any, Any]]] = {}

    def is_outside(self, value: object) -> bool:
        """Whether the value is an outside array, which a trace must not take for a constant."""
        is_array = self._tracer.is_speculative and interop.is_array(value)
        return is_array and value in self._guards

    def is_recordable(self, value: object) -> bool:
        return self.is_outside(value) and not _is_subclass(value)

    def is_recorded(self, array: object) -> bool:
        is_left = self._unrecorded is None or id(array) in self._unrecorded
        return not (is_left or _is_subclass(array))

    @property
    def has_recorded(self) -> bool:
        """Whether the function may have been given a tensor where it would have had an array."""
        return self._unrecorded is not None and bool(self._stand_ins)

    @entry_point
    def stand_in(self, array: object) -> Tensor:
        if id(array) in self._looked_at and _has_changed(*self._looked_at[id(array)]):
            self._tracer.cannot_replay(UNRECORDED_WRITE)
        if id(array) not in self._stand_ins:
            self._stand_ins[id(array)] = tensor = self._tracer.outside_array(array)
            self._originals[id(tensor)] = tensor, array
            self._sources[id(tensor)] = tensor, frozenset([id(array)])
        return self._stand_ins[id(array)]

    def as_operand(self, value: object) -> object:
        """The value, or its stand-in if it is an outside array that an op can take."""
        return self.stand_in(value) if self.is_recordable(value) else value

    def note_argument(self, seen: object, real: object, path: str) -> None:
        """Notes that the function sees a stand-in or a copy, in place of an argument."""
        self._originals[id(seen)], self._paths[id(seen)] = (seen, real), path

    def is_argument(self, value: object) -> bool:
        return id(value) in self._paths

    def expression_for(self, value: object) -> str | None:
        """A guard's expression for the value's original, unless the call made that."""
        if path := self._paths.get(id(value)):
            return path
        real = self.original(value)
        return self._guards.name(real) if real in self._guards else None

    def original(self, value: object) -> object:
        """What the value stands in for, or else the value."""
        return self._originals.get(id(value), (None, value))[1]

    def outside_original(self, value: object) -> object:
        """The outside array that the value stands in for, or else the value."""
        return self.original(value) if id(value) in self._sources else value

    def sources(self, value: object) -> frozenset[int]:
        """The ids of the arrays that the value is derived from, if any."""
        known = self._sources.get(id(value))
        return known[1] if known else frozenset()

    def derive(self, results: list[object], sources: frozenset[int]) -> None:
        for result in results:
            if isinstance(result, Tensor):
                self._sources.setdefault(id(result), (result, sources))

    def class_of(self, value: object) -> type:
        """The class that the value would have if the function ran unfused."""
        if not isinstance(value := self.original(value), Tensor):
            return value.__class__
        if interop.is_scalar(value):
            return value.dtype.numpy.type
        if (origin := interop.origin_of(value)) is NUMPY:
            return np.ndarray
        if origin is TORCH:
            return sys.modules["torch"].Tensor  # type: ignore[no-any-return]
        originals = (real for _, real in self._originals.values())
        kin = (type(real) for real in originals if interop.library_of(real) is origin)
        return next(kin, Tensor)

    def guard_values(self, value: object) -> None:
        """Guards an array's values, before anything but an op reads them."""
        if self.is_outside(array := self.outside_original(value)):
            self._guard_bytes(array)
        elif sources := self.sources(value):
            raise NeedsValues(sources)

    def reveal(self, pending: Pending) -> Memory | None:
        """The real memory of a traced value, if that is an outside array's."""
        for tensor, sources in [*self._sources.values()] if self._is_revealing else ():
            if parts_of(tensor)[0] is pending:
                self.guard_values(tensor)
                real = as_real_tensor(self.original(tensor))
                if layout_of(real) != layout_of(tensor):  # autograd works on a copy
                    raise NeedsValues(sources)
                return first_element(real)
        return None

    def unrevealed(
        self, function: Function, /, *args: object, **kwargs: object
    ) -> object:
        """Makes a call that sees no tensor's values, so that printing one needs no guard."""
        try:
            self._is_revealing = False
            return function(*args, **kwargs)
        finally:
            self._is_revealing = True

    def restore(self) -> bool:
        """Undoes what was written to the arrays that were looked at. False if there was nothing."""
        changed = [pair for pair in self._looked_at.values() if _has_changed(*pair)]
        for array, old in changed:
            if isinstance(array, np.ndarray):
                array[...] = old
            else:
                memory, layout, offset = parts_of(as_real_tensor(array))
                backend_for(layout.device).allocator.write(memory, offset, layout, old)
        return bool(changed)

    def _guard_bytes(self, array: Any) -> None:
        self._tracer.will_read(array)
        if id(array) in self._looked_at:
            return
        try:
            self.stand_in(array)  # which guards its layout, and what torch tracks
        except NeedsTorch:
            raise
        except TypeError:
            pass  # NumPy has dtypes that no op takes
        if _is_subclass(array):
            self._tracer.cannot_replay(
                f"it computes with an outside {type(array).__name__}"
            )
        has_objects = getattr(array.dtype, "hasobject", False)
        if has_objects or array.nbytes > self.max_guarded_bytes:
            self._tracer.cannot_replay(
                "it looks at the values of an outside array that is too large to compare on each call"
            )
        self._looked_at[id(array)] = array, _on_host(array).copy()
        now = self._guards.call(_contents, array)
        self._guards.require(f"{now} == {self._guards.constant(_contents(array))}")


def as_real_tensor(array: object) -> Tensor:
    """A tensor over the array's own memory, unseen by the trace and by autograd."""
    library = interop.library_of(array)
    assert library
    return library.as_tensor(cast(Any, array).detach() if library is TORCH else array)


def _is_subclass(array: object) -> bool:
    """Whether the array may mean more by an operation than its elements say, as a masked array does."""
    return isinstance(array, np.ndarray) and type(array) not in (np.ndarray, np.memmap)


def _on_host(array: object) -> np.ndarray[Any, Any]:
    return array if isinstance(array, np.ndarray) else to_host(as_real_tensor(array))


def _has_changed(array: object, old: np.ndarray[Any, Any]) -> bool:
    return _on_host(array).tobytes() != old.tobytes()


def _contents(array: object) -> bytes:
    values = _on_host(array)
    return f"{values.dtype.str}{values.shape}".encode() + values.tobytes()
