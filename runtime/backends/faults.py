"""A kernel that meets a bad index sets a flag, which becomes an IndexError here."""

import weakref

from ..core.dtypes import int32
from ..core.layout import contiguous
from ..planner.plan import Step
from .allocator import Allocator, Memory
from .interface import Backend, Run

BAD_INDEX = "an index is out of range"

_flags: weakref.WeakKeyDictionary[Backend[Memory], Memory] = weakref.WeakKeyDictionary()
# By device: the flags that a launch may have set since they were last read.
unread: dict[str, tuple[Allocator[Memory], Memory]] = {}


def watched(run: Run, backend: Backend[Memory], step: Step) -> Run:
    """Wraps the launch of a step that has lookups, to pass it the flag and the bounds too."""
    device, bounds = step.group.device, step.bounds
    if backend.is_synchronous:  # it has a flag of its own, and raises for itself
        return lambda *given: run(*step.arguments(given, (0, *bounds)))
    allocator = backend.allocator
    if backend not in _flags:
        _flags[backend] = allocator.allocate(contiguous((), int32, device))
        allocator.zero(_flags[backend], int32.block_bytes)
    flag = _flags[backend]

    def run_and_remember(*arguments: Memory) -> None:
        run(*step.arguments(arguments, (flag, *bounds)))
        unread[device] = allocator, flag

    return run_and_remember


def check(device: str) -> None:
    if found := unread.pop(device, None):
        allocator, flag = found
        if allocator.copy_out(flag, int32.block_bytes).any():
            allocator.zero(flag, int32.block_bytes)
            raise IndexError(BAD_INDEX)
