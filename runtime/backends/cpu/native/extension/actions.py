"""A script's instructions that touch objects and memory. scripts.py shows what each takes.

A function here that returns an object returns 0 if it fails, with an exception set.
"""

from ....host_dsl.arithmetic import sym_max, sym_min
from ....host_dsl.language import WORD_BYTES, Words, words
from ..scripts import POOLED_BYTES, Code
from ..structs import ALIGNMENT, WRITABLE
from . import capi
from .capi import PyObject, Tensor, counters, new_reference, settings
from .launch import as_word, run_launch

# How an instruction or a script ends.
DONE, DECLINED, RAISED = range(3)
# A span is an address, and the distances from there to its two ends.
SPAN_WORDS = 3


def act(code: int, given: Words, count: int, target: Words, scratch: Words) -> int:
    rest = given + WORD_BYTES
    if code == Code.ADDRESS:
        target[0] = as_word(given[0])
    elif code == Code.SCRATCH:
        target[0] = scratch + given[0]
    elif code == Code.EXPECT:
        return DONE if given[1] - given[0] == given[2] else DECLINED
    elif code == Code.APART:
        return DECLINED if any_overlap(rest, given[0], count // SPAN_WORDS) else DONE
    elif code == Code.LAUNCH:
        counters.hits += 1
        return DONE if run_launch(rest, rest + given[0] * WORD_BYTES) else RAISED
    elif code == Code.DROP:
        target[0] = 0
        capi.Py_DecRef(given[0])
    elif code == Code.HITS:
        counters.hits += given[0]
    elif code == Code.ITEM:
        target[0] = capi.PyTuple_GetItem(given[0], given[1])
    elif code == Code.ASSIGN:
        capi.PyCell_Set(capi.PyTuple_GetItem(given[0], given[1]), given[2])
    else:
        target[0] = make(code, given, count)
        return DONE if target[0] else RAISED
    return DONE


def make(code: int, given: Words, count: int) -> Words:
    if code == Code.MEMORY:
        return new_reference(given[0].memory)
    if code == Code.GIVE:
        return new_reference(given[0])
    if code == Code.CALL:
        return capi.PyObject_Vectorcall(given[0], given + WORD_BYTES, count - 1, 0)
    if code == Code.NEW:
        return new_array(given[0], given[1], given + 2 * WORD_BYTES)
    if code == Code.VIEW:
        base = new_reference(given[0])
        return array_over(base, given[1] + given[2], given[3], given + 4 * WORD_BYTES)
    if code == Code.TENSOR:
        return new_tensor(given)
    if code == Code.ADVANCE:
        return advance(given[0], given[1], given[2], given[3])
    if code == Code.TUPLE:
        return new_tuple(given, count)
    if code == Code.BOX_INTEGER:
        return capi.PyLong_FromLongLong(given[0])
    return capi.PyFloat_FromDouble(given[0])


def advance(cells: Words, source: int, target: int, otherwise: Words) -> Words:
    """Puts an iterator's next item in a cell, and gives True. The iterator may be None."""
    iterator = capi.PyCell_Get(capi.PyTuple_GetItem(cells, source))
    item = 0 if iterator == capi.none else capi.PyIter_Next(iterator)
    capi.Py_DecRef(iterator)
    if not item:
        return 0 if capi.PyErr_Occurred() else new_reference(otherwise)
    capi.PyCell_Set(capi.PyTuple_GetItem(cells, target), item)
    capi.Py_DecRef(item)
    return new_reference(capi.true)


def new_tuple(items: Words, count: int) -> Words:
    made = capi.PyTuple_New(count)
    for index in range(count if made else 0):
        capi.PyTuple_SetItem(made, index, new_reference(items[index]))
    return made


def any_overlap(spans: Words, written: int, count: int) -> int:
    """Whether one of the first spans, which are written, overlaps any other."""
    for first in range(written):
        a = spans + first * SPAN_WORDS * WORD_BYTES
        for second in range(first + 1, count):
            b = spans + second * SPAN_WORDS * WORD_BYTES
            if sym_max(a[0] + a[1], b[0] + b[1]) < sym_min(a[0] + a[2], b[0] + b[2]):
                return True
    return False


def new_array(lend: Words, nbytes: int, axes: Words) -> Words:
    """With nothing to lend it memory, the array gets its own from NumPy."""
    if not lend:
        return array_over(0, 0, 0, axes)
    if nbytes < POOLED_BYTES:
        buffer = capi.PyByteArray_FromStringAndSize(0, nbytes + ALIGNMENT)
        if not buffer:
            return 0
        counters.allocations += 1
        counters.allocated_bytes += nbytes
        data = capi.PyByteArray_AsString(buffer) + ALIGNMENT & -ALIGNMENT
        return array_over(buffer, data, WRITABLE, axes)
    size = words(1)
    size[0] = capi.PyLong_FromLongLong(nbytes)
    if not size[0]:
        return 0
    block: PyObject = capi.PyObject_Vectorcall(lend, size, 1, 0)
    capi.Py_DecRef(size[0])
    return array_over(block, block.data, WRITABLE, axes) if block else 0


def array_over(base: Words, data: Words, flags: int, axes: Words) -> Words:
    """It takes over a reference to the base. The axes are a dtype, a rank, sizes and strides."""
    dtype = new_reference(axes[0])
    shape = axes + 2 * WORD_BYTES
    strides = shape + axes[1] * WORD_BYTES
    array = capi.PyArray_NewFromDescr(
        capi.ndarray_type, dtype, axes[1], shape, strides, data, flags, 0
    )
    if array and base:
        capi.PyArray_SetBaseObject(array, base)
    else:
        capi.Py_DecRef(base)
    return array


def new_tensor(given: Words) -> Words:
    tensor: Tensor = capi.PyType_GenericAlloc(settings.tensor_type, 0)
    if tensor:
        tensor.memory = new_reference(given[0])
        tensor.layout = new_reference(given[1])
        tensor.offset = new_reference(given[2])
        tensor.capacity = new_reference(given[3])
    return tensor
