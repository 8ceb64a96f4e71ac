"""Lets NumPy reuse its large blocks, since fresh pages cost more than most kernels.

The arrays still own their memory. extension/allocator.py has the form that NEP 49 gives.
"""

import ctypes
import functools
from collections.abc import Callable
from typing import Any

from ..compiler import LoadedCode
from .structs import capsule_table, numpy_table

MIN_BYTES, MAX_IDLE = 128 << 10, 32
# What a call needed is remembered for so many calls, and for at most twice as many.
RECENT_CALLS = 32
EXPORTS = "recycler", "begin_call", "forget_idle", "recycled_malloc", "recycled_free"

_NAME = b"mem_handler"
# Places in NumPy's table of C functions.
_SET_HANDLER, _GET_HANDLER, _USUAL_HANDLER = 304, 305, 306
# A handler has a name of 127 bytes and a version, and then an allocator of five words.
_HEAD_WORDS, _CONTEXT, _MALLOC, _FREE = 16, 0, 1, 4


class RecyclerState(ctypes.Structure):
    _NAMES = (
        *("usual_context", "usual_malloc", "usual_free"),  # NumPy's own allocator
        *("is_entered", "idle_count", "idle_bytes", "idle_limit", "in_use"),
        "fresh",  # what this call asked for that no idle block could have served
        "refused",  # what the bound has freed, and no request has missed yet
        "need",  # the most in use in this period
        "earlier_need",  # and in the one before
        "calls",  # in this period
    )
    _fields_ = [(name, ctypes.c_int64) for name in _NAMES]


class Recycler:
    def __init__(self, library: LoadedCode, limit: int) -> None:
        table, py_object = numpy_table(), ctypes.py_object
        self._set = ctypes.PYFUNCTYPE(py_object, py_object)(table[_SET_HANDLER])
        self._get = ctypes.PYFUNCTYPE(py_object)(table[_GET_HANDLER])
        self._usual: Any = py_object.from_address(table[_USUAL_HANDLER]).value
        allocator = capsule_table(self._usual, _NAME)[_HEAD_WORDS : _HEAD_WORDS + 5]
        self._state = state = RecyclerState.from_address(library["recycler"])
        state.usual_context, state.idle_limit = allocator[_CONTEXT], limit
        state.usual_malloc, state.usual_free = allocator[_MALLOC], allocator[_FREE]
        allocator[_MALLOC] = library["recycled_malloc"]
        allocator[_FREE] = library["recycled_free"]
        head = memoryview(b"lanefuse".ljust(127, b"\0") + b"\1").cast("Q")
        handler = (ctypes.c_size_t * (_HEAD_WORDS + 5))(*head, *allocator)
        new = ctypes.PYFUNCTYPE(py_object, *[ctypes.c_void_p] * 3)
        self._handler = new(("PyCapsule_New", ctypes.pythonapi))(handler, _NAME, None)
        # An array may be freed as the process ends.
        ctypes.pythonapi.Py_IncRef(py_object((handler, _NAME)))
        self.forget = ctypes.PYFUNCTYPE(None)(library["forget_idle"])
        self._begin_call = ctypes.PYFUNCTYPE(None)(library["begin_call"])

    @property
    def idle_bytes(self) -> int:
        return int(self._state.idle_bytes)

    def switches(self) -> tuple[Callable[[], object], Callable[[], object]]:
        """What starts one call's recycling on this thread, and what stops it, with no Python.

        Neither does anything inside another call, or if the user has chosen an allocator.
        """
        if self._get() is not self._usual:
            return tuple, tuple
        return self._start, functools.partial(self._set, self._usual)

    def _start(self) -> None:
        self._begin_call()
        self._set(self._handler)
