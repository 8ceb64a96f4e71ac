"""A trace that runs what it has so far whenever a value is read, as `grad` needs."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from lanefuse.generated.model import Op

from ..arrays.foreign import root_of
from ..arrays.pending import Pending
from ..arrays.tensor import Tensor, parts_of
from ..backends.allocator import Memory
from .recorder import Recorder


class EagerRecorder(Recorder):
    """It writes no array from outside, so nothing can tell when its work is done."""

    runs_ahead = True

    def __init__(self) -> None:
        super().__init__()
        self.admit = _as_it_is_now

    def reveal(self, pending: Pending) -> Memory:
        slot = pending.access.slot
        if any(each.depends(slot) for each in self.watchers):
            raise TypeError(
                "reading this value would lose its gradient. Compute with lanefuse's ops, "
                "or with NumPy functions that have one; to just look, read stop_gradient(x)"
            )
        self.run()
        return self.values[slot]

    def run(self) -> None:
        self.catch_up(self.values, [each.access.slot for each in self.held()])

    def finish(self) -> None:
        """Every tensor that is still held gets its value."""
        self.run()
        for each in self.held():
            each.memory = self.values[each.access.slot]

    @contextmanager
    def writing(self, blamed: Op, destination: Tensor) -> Iterator[None]:
        if (
            type(memory := parts_of(destination)[0]) is not Pending
            or memory.trace is not self
        ):
            raise TypeError(
                f"{blamed.title}: a function that is differentiated cannot write an array "
                "from outside; make one inside with zeros_like or lanefuse.zeros, and return it"
            )
        yield


def _as_it_is_now(array: object) -> object:
    """NumPy may write it before the work that reads it has run."""
    is_writable = type(array) is np.ndarray and root_of(array).flags.writeable
    return np.copy(array) if is_writable else array  # type: ignore[call-overload]
