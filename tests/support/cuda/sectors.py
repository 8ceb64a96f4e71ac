"""Counts the 32-byte sectors of global memory that the emulated GPU touches."""

from contextlib import contextmanager
from unittest import mock

import numpy as np

from lanefuse.cli.emulators.ptx.execution import Threads
from lanefuse.cli.emulators.ptx.memory import Port
from lanefuse.cli.emulators.ptx.model import WARP

SECTOR_BYTES = 32


class Sectors:
    def __init__(self):
        # Each instruction of each warp counts afresh; and each group, as if it had a cache.
        self.by_warps = self.by_groups = 0


@contextmanager
def counting():
    count, touched, run, read, write = Sectors(), [], Threads.run, Port.read, Port.write

    def note(port, active, addresses):
        if port.space.name == "global":
            threads = (
                np.arange(port.count) if active is None else np.flatnonzero(active)
            )
            sectors = np.broadcast_to(
                addresses.astype(np.int64) // SECTOR_BYTES, threads.shape
            )
            touched.append((threads, sectors))

    def distinct(owners, sectors):
        return len(np.unique(owners << 48 | sectors))

    def counted_run(threads):
        run(threads)
        count.by_warps += sum(distinct(who // WARP, where) for who, where in touched)
        if touched:
            who, where = map(np.concatenate, zip(*touched, strict=True))
            count.by_groups += distinct(who // threads.width, where)
        touched.clear()

    with (
        mock.patch.object(Threads, "run", counted_run),
        mock.patch.object(Port, "read", lambda *it: note(*it[:3]) or read(*it)),
        mock.patch.object(Port, "write", lambda *it: note(*it[:3]) or write(*it)),
    ):
        yield count
