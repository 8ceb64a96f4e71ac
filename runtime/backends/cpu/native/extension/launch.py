"""Runs a launch for Python. Through ctypes, one would cost more than most small kernels do.

A function here that fails returns 0, with an exception set.
"""

import ctypes

from .....core.system import MONOTONIC_CLOCK
from ....host_dsl.arithmetic import sym_min
from ....host_dsl.language import Words, atomic_load, static, words
from ...host import libc
from ...host.pool import share_out
from ...host.walk import walk
from ...ir import CACHE_LINE
from ...loading import Cell
from ...record import ALL_PHASES, RUN_IN_PLACE, SCRATCH_BYTES, Header
from . import capi
from .capi import PyObject, settings

# A launch of no more lane operations ends too soon to be worth interrupting.
BRIEF_WORK = 1 << 24
# How long a kernel may keep Ctrl-C waiting.
SIGNAL_NANOSECONDS = 50_000_000
# A thread's identity is a C long, which on Windows is half a word.
SPARE_LONG_BITS = 64 - 8 * ctypes.sizeof(ctypes.c_long)

scratch_key = static(1)


def address(module: Words, array: PyObject) -> Words:
    """Python's `address(array)`."""
    return capi.PyLong_FromVoidPtr(array.data)


def launch(module: Words, given: Words, count: int) -> Words:
    """Python's `launch(record, *arguments)`."""
    arguments = words(count)
    for index in range(count - 1):
        arguments[index] = as_word(given[1 + index])
    has_run = run_launch(capi.PyBytes_AsString(given[0]), arguments)
    return capi.new_reference(capi.none) if has_run else 0


def as_word(value: PyObject) -> Words:
    """An array's address, a float's bits, or the value of whatever has an index."""
    if value.type == capi.ndarray_type or value.type == capi.float_type:
        return value.data
    return capi.PyLong_AsLongLong(value)


def run_launch(record: Header, arguments: Words) -> int:
    """It fails for a bad index, for want of memory, or if a signal's handler raises."""
    if not spend(record):
        return False
    scratch = scratch_for(record, 0)
    if not scratch:
        capi.PyErr_NoMemory()
        return False
    flag = words(1)
    flag[0] = 0
    if record.flag >= 0:
        arguments[record.flag] = flag
    if record.grain == RUN_IN_PLACE:
        walk(record, arguments, scratch, 0, record.items, ALL_PHASES)
    elif not run_without_gil(record, arguments):
        return False
    if flag[0]:
        capi.PyErr_SetObject(capi.index_error, capi.bad_index)
    return not flag[0]


def spend(record: Words) -> int:
    """Takes a launch's work from its kernel's allowance. As that runs out, Python tunes it."""
    cell: Cell = record.cell
    allowance = cell.allowance
    if allowance <= 0:
        return True
    cell.allowance = allowance - record.work
    if allowance > record.work:
        return True
    result = capi.PyObject_Vectorcall(cell.kernel, 0, 0, 0)
    capi.Py_DecRef(result)
    return 1 if result else 0


def run_without_gil(record: Header, arguments: Words) -> int:
    limit = atomic_load(capi.thread_setting[0])
    threads = limit
    if record.context:
        # Work on another library's arrays takes no more threads than that library would. Its
        # count may change at any time, and differ between threads.
        answer = capi.PyObject_Vectorcall(settings.owner_threads, 0, 0, 0)
        if not answer:
            return False
        threads = sym_min(capi.PyLong_AsLongLong(answer), limit)
        capi.Py_DecRef(answer)
        if threads < 0:
            return False
    difference = capi.PyThread_get_thread_ident() ^ settings.main_thread
    is_main = difference << SPARE_LONG_BITS == 0
    state = capi.PyEval_SaveThread()
    listener = state if is_main and record.work > BRIEF_WORK else 0
    has_run = 1
    for phase in range(record.phases):
        if has_run:
            has_run = share_out(record, arguments, phase, threads, limit, listener)
    capi.PyEval_RestoreThread(state)
    return has_run and not capi.PyErr_CheckSignals()


def listen(state: Words, deadline: Words) -> int:
    """Runs the handlers of any signals, if they are due. It fails if one raises."""
    time = words(2)
    libc.clock_gettime(MONOTONIC_CLOCK, time)
    now = time[0] * 1_000_000_000 + time[1]
    if now <= deadline[0]:
        return True
    is_first = deadline[0] == 0
    deadline[0] = now + SIGNAL_NANOSECONDS
    if is_first:
        return True
    capi.PyEval_RestoreThread(state)
    has_raised = capi.PyErr_CheckSignals()
    capi.PyEval_SaveThread()
    return not has_raised


def make_scratch_key() -> int:
    """Returns the system's error code."""
    return libc.pthread_key_create(scratch_key, libc.free)


def scratch_for(record: Header, thread: int) -> Words:
    """This thread's scratch memory, which lasts as long as it does; or 0 if there is none."""
    block = libc.pthread_getspecific(scratch_key[0])
    if not block:
        block = libc.malloc(SCRATCH_BYTES + CACHE_LINE)
        libc.pthread_setspecific(scratch_key[0], block)
    return block + CACHE_LINE - 1 & -CACHE_LINE
