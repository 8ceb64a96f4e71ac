"""A kernel that meets a bad index sets a flag, which becomes an IndexError here."""

import weakref
from collections.abc import Sequence

import numpy as np

from ..core.dtypes import int32
from ..core.layout import contiguous
from .allocator import Allocator, Memory
from .interface import Backend, Run

_flags: weakref.WeakKeyDictionary[Backend[Memory], Memory] = weakref.WeakKeyDictionary()
# By device: the flags that a launch may have set since they were last read.
unread: dict[str, tuple[Allocator[Memory], Memory]] = {}


def bad_index() -> IndexError:
    return IndexError("an index is out of range")


def watched(
    run: Run,
    backend: Backend[Memory],
    device: str,
    position: int,
    bounds: Sequence[int],
) -> Run:
    """Passes a launch its flag at this position, and then its bounds."""

    def run_and_check(*arguments: Memory) -> None:
        flag = np.zeros(1, np.int32)
        run(*arguments[:position], flag, *bounds, *arguments[position:])
        if flag[0]:
            raise bad_index()

    if backend.is_synchronous:
        return run_and_check
    allocator = backend.allocator
    if backend not in _flags:
        _flags[backend] = allocator.allocate(contiguous((), int32, device))
        allocator.zero(_flags[backend], int32.block_bytes)
    flag = _flags[backend]

    def run_and_remember(*arguments: Memory) -> None:
        run(*arguments[:position], flag, *bounds, *arguments[position:])
        unread[device] = allocator, flag

    return run_and_remember


def check(device: str) -> None:
    if found := unread.pop(device, None):
        allocator, flag = found
        if allocator.copy_out(flag, int32.block_bytes).any():
            allocator.zero(flag, int32.block_bytes)
            raise bad_index()
