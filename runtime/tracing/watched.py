"""A recorder whose function is watched, so that its ops and its plain Python stay in order."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress

import numpy as np

from ..arrays import interop
from ..arrays.entry_points import entry_point
from ..arrays.foreign import root_of
from ..arrays.pending import NeedsTorch, Pending
from ..arrays.tensor import Tensor, address_of, layout_of
from ..backends.allocator import Memory
from ..core.layout import Layout
from ..watching.arguments import WatchedCall
from ..watching.following import Arguments
from ..watching.monitor import Monitor
from ..watching.operands import as_real_tensor
from ..watching.outside import Outside
from .recorder import Body, Recorder
from .snapshots import Snapshot


class WatchedRecorder(Recorder):
    """Implements Tracer, for a function that really runs. It catches up when it must."""

    is_speculative = False

    def __init__(self) -> None:
        super().__init__()
        self.sees_writes = True
        self.real_call: Arguments | None = None  # if the function sees stand-ins
        self._spans: set[tuple[int, int]] = set()  # of the real memory that it uses
        # These are keyed on the id of borrowed memory that can change.
        self._layouts: dict[int, Layout] = {}
        self.snapshots: dict[int, Snapshot] = {}

    def watch(self, function: object, call: Arguments, run: Body) -> object:
        self.monitor = monitor = self._new_monitor()
        watched = WatchedCall(monitor, function, call, self.real_call or call)
        try:
            return watched.outcome(run(watched.arguments), self.caller)
        except BaseException as error:
            if self.is_speculative or isinstance(error, NeedsTorch):
                raise
            # What it did until then stands, so its ops must run before the error goes on.
            return watched.outcome(None, self.caller, error)
        finally:
            monitor.is_over = True

    def release(self) -> None:
        """Lets go of the user's objects. A remembered trace may hold the recorder."""
        self.monitor = self.real_call = None
        self.admit = lambda array: array

    def outside_array(self, array: object) -> Tensor:
        raise NotImplementedError("only a speculative trace has stand-ins for these")

    def will_read(self, array: object) -> None:
        pass

    def depends_on(self, setting: Callable[[], Hashable]) -> None:
        pass

    def reveal(self, pending: Pending) -> Memory:
        if self.is_speculative:
            return super().reveal(pending)
        slot = pending.access.slot
        if any(tape.depends(slot) for tape in self.tapes):
            raise TypeError(
                "reading this value would lose its gradient. Compute with lanefuse's ops, "
                "or with NumPy functions that have one; to just look, read stop_gradient(x)"
            )
        if not self.runs_ahead:  # the function may write what has been read
            self.settle()
        self.run()
        return self.values[slot]

    def has_written(self, address: int, layout: Layout) -> bool:
        will_change = super().has_written(address, layout)
        if will_change and not self.is_speculative:
            self.settle()
        return will_change and self.is_speculative

    def before_access(self, arrays: Sequence[object], may_write: bool) -> None:
        real = (array for array in arrays if not isinstance(array, Tensor))
        has_met = not self.is_speculative and any(map(self._has_met, real))
        if has_met and (may_write or self.unrun_writes()):
            self.settle()

    @entry_point
    def settle(self) -> None:
        if self.instructions_run < len(self.instructions):
            for tape in self.tapes[::-1]:
                tape.spare(lambda slot: not self.slots[slot])
            self.run()

    def run(self, kept: Iterable[int] = ()) -> None:
        """Computes these slots, and every value that is still held."""
        for key in [*self.snapshots]:
            self._check_snapshot(key)
        self.catch_up([*kept, *(pending.access.slot for pending in self.held())])

    def finish(self, kept: Iterable[int] = ()) -> None:
        """Gives each tensor that is still held its value, unless that would lose a gradient."""
        self.run(kept)
        for pending in self.held():
            slot = pending.access.slot
            is_active = any(tape.is_active(slot) for tape in self.tapes)
            if self.runs_ahead or not is_active:
                pending.memory = self.values[slot]

    def borrow(self, array: object, memory: Memory, layout: Layout) -> None:
        self.lenders.add(interop.library_of(array))
        self.borrowed |= {id(array): array, id(memory): memory}
        is_fixed = isinstance(array, np.ndarray) and not root_of(array).flags.writeable
        if layout.size and not is_fixed:
            self._layouts[id(memory)] = layout

    def _slot_of_real(self, tensor: Tensor, memory: Memory) -> int:
        key = id(memory)
        if not self.is_speculative:
            self._spans.add(_span_of(tensor))
        if key in self.snapshots:
            self._check_snapshot(key)
        is_at_risk = self.is_speculative or not self.sees_writes
        if is_at_risk and key in self._layouts and key not in self.snapshots:
            self.snapshots[key] = Snapshot(memory, self._layouts[key])
        return super()._slot_of_real(tensor, memory)

    def _new_monitor(self) -> Monitor:
        return Monitor(self, Outside(None, self.is_speculative))

    def _check_snapshot(self, key: int) -> None:
        if self.snapshots[key].is_current():
            return
        # Another thread may have changed it, and a write to the copy would be lost.
        if self.slot_of_memory[key] not in self.unrun_writes():
            self.use_snapshot(key)

    def use_snapshot(self, key: int) -> None:
        """Makes the ops so far read the copy. Any later one gets another slot."""
        slot = self.slot_of_memory.pop(key)
        self.values[slot] = self.snapshots.pop(key).as_memory()

    def _has_met(self, array: object) -> bool:
        with suppress(TypeError):  # no op takes it
            low, high = _span_of(as_real_tensor(array))
            return any(low < end and start < high for start, end in self._spans)
        return False


def _span_of(tensor: Tensor) -> tuple[int, int]:
    low, high = layout_of(tensor).span()
    return address_of(tensor) + low, address_of(tensor) + high
