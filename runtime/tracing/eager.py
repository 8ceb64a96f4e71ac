"""A trace that runs what it has so far whenever a value is read, as `grad` needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from lanefuse.generated.model import Op

from ..arrays.pending import Pending
from ..arrays.tensor import Tensor, parts_of
from .watched import WatchedRecorder


class EagerRecorder(WatchedRecorder):
    """A recorder that writes no outside array, so nothing can tell when its work runs."""

    runs_ahead = True

    @contextmanager
    def writing(self, culprit: Op, destination: Tensor) -> Iterator[None]:
        memory = parts_of(destination)[0]
        if type(memory) is not Pending or memory.trace is not self:
            raise TypeError(
                f"{culprit.title}: a function that is differentiated cannot write an array "
                "from outside; make one inside, as with np.zeros, and return it"
            )
        yield
