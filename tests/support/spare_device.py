"""A second device on any machine: private memory, and no kernels at all."""

from contextlib import contextmanager
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from lanefuse.runtime.backends.allocator import Allocator
from lanefuse.runtime.backends.interface import Backend
from lanefuse.runtime.planner.dialect import Dialect

from .rigs import standing_in


class Pointer(NamedTuple):
    data: np.ndarray
    start: int

    def bytes(self, count):
        assert 0 <= self.start <= self.data.size - count
        return self.data[self.start : self.start + count]


class SpareAllocator(Allocator):
    def reserve(self, layout):
        return lambda: Pointer(np.full(layout.nbytes, 0xA5, np.uint8), 0)

    def trim(self):
        pass

    def address(self, memory):
        return memory.data.ctypes.data + memory.start

    def advance(self, memory, offset):
        return Pointer(memory.data, memory.start + offset)

    def zero(self, memory, nbytes):
        memory.bytes(nbytes)[:] = 0

    def copy_in(self, memory, data):
        memory.bytes(data.size)[:] = data

    def copy_out(self, memory, nbytes):
        return memory.bytes(nbytes).copy()


class SpareBackend(Backend):
    allocator = SpareAllocator()
    emitter = SimpleNamespace(dialect=Dialect("llvm", dtypes=frozenset()))

    def prepare(self, launch):
        raise AssertionError("its dialect can express no kernel")

    def sync(self):
        pass


@contextmanager
def installed():
    with standing_in("spare:0", SpareBackend()):
        yield "spare:0"
