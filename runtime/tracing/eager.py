"""A trace that runs what it has so far whenever a value is read, as `grad` needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from lanefuse.generated.model import Op

from ..arrays.pending import Pending
from ..arrays.tensor import Tensor, parts_of
from ..backends.allocator import Memory
from .watched import WatchedRecorder


class EagerRecorder(WatchedRecorder):
    """A recorder that writes no outside array, so nothing can tell when its work runs."""

    runs_ahead = True

    def reveal(self, pending: Pending) -> Memory:
        slot = pending.access.slot
        if any(tape.depends(slot) for tape in self.tapes):
            raise TypeError(
                "reading this value would lose its gradient. Compute with lanefuse's ops, "
                "or with NumPy functions that have one; to just look, read stop_gradient(x)"
            )
        self.run()
        return self.values[slot]

    @contextmanager
    def writing(self, culprit: Op, destination: Tensor) -> Iterator[None]:
        memory = parts_of(destination)[0]
        if type(memory) is not Pending or memory.trace is not self:
            raise TypeError(
                f"{culprit.title}: a function that is differentiated cannot write an array "
                "from outside; make one inside with zeros_like or lanefuse.zeros, and return it"
            )
        yield
