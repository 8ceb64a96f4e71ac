"""Split reductions, which let several workers share a long row.

A backend says how many columns make a chunk, and in what order one is summed. A reduced
row that is longer than that is *long*. Each of its sweeps can then run as a *phase*, which
starts once the last has finished on every chunk. A phase leaves a partial result for each
chunk and reduction, and later phases combine those. Nothing else passes between phases.
"""

from typing import NamedTuple

from ..ir.kernel import Launch
from .passes import Passes

# Room for a partial result of any lane type.
PARTIAL_BYTES = 8


def is_long(launch: Launch, chunk_columns: int) -> bool:
    return bool(launch.kernel.reduces and launch.columns.size > chunk_columns)


class Phases(NamedTuple):
    """What a kernel asks of its launches."""

    number: int
    # The partial results of one chunk, which are in the order of `Passes.reductions`.
    partials: int

    @classmethod
    def of(cls, passes: Passes) -> "Phases":
        if not passes.is_long:
            return cls(1, 0)
        return cls(len(passes.sweeps), len(passes.reductions))

    def partial_bytes(self, rows: int, chunks: int) -> int:
        """Returns the size of the memory that the phases share."""
        return self.partials and rows * chunks * (self.partials * PARTIAL_BYTES)
