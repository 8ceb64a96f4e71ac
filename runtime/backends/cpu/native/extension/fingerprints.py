"""Reads a call's arguments into two lists.

What selects a script goes into the *key*, whose bytes are the call's fingerprint.
What a script may use goes into the *inputs*: each array and its address, and each variable.
A cell stands for its contents, and one of NumPy's scalars for an array of shape ().
The tracer lists them in the same order as it writes a script.
A function here returns False if the call can have no script.
"""

from ....host_dsl.language import WORD_BYTES, Words, words
from ....interface import ALL_VARY, NONE_VARY
from ....packaging.checks import DlTensor
from ...host.libc import free, malloc, memcpy
from ..structs import OFFSETS, WRITABLE
from . import capi
from .capi import PyArray, PyObject, Tensor, settings

# Up to this length, a list lies on the stack. Two stay under a page, which Windows would need a
# probe to pass.
STACK_WORDS = 240
MAX_DEPTH = 16  # of containers
MAX_RANK = 64  # NumPy's
MAX_VALUE_WORDS = 6 + 2 * MAX_RANK
DATA_OFFSET = OFFSETS["data"]  # where one of NumPy's scalars has its value
TUPLE_SUBCLASS = 1 << 26  # among a type's flags


class List:
    items: Words
    count: int
    room: int


def start_list(target: List, stack: Words) -> None:
    target.items = stack
    target.count = 0
    target.room = STACK_WORDS


def free_list(target: List) -> None:
    if target.room != STACK_WORDS:
        free(target.items)


def make_room(target: List, more: int) -> int:
    return target.count + more <= target.room or grow(target, 2 * (target.count + more))


def grow(target: List, room: int) -> int:
    items = malloc(room * WORD_BYTES)
    if not items:
        return False
    memcpy(items, target.items, target.count * WORD_BYTES)
    free_list(target)
    target.items = items
    target.room = room
    return True


def push(target: List, word: Words) -> None:
    """It counts on there being room."""
    target.items[target.count] = word
    target.count += 1


def push_axes(target: List, rank: int, shape: Words, strides: Words, unit: int) -> None:
    for axis in range(rank):
        push(target, shape[axis])
        push(target, strides[axis] * unit)


def read_call(key: List, inputs: List, given: Words, count: int) -> int:
    """Reads what `replay` was given. Nothing varies in the last argument."""
    chosen = capi.PyLong_AsLongLong(given[1])
    for index in range(2, count):
        varies = chosen if index < count - 1 else NONE_VARY
        if not read_value(key, inputs, varies, given[index], 0):
            return False
    return True


def read_value(key: List, inputs: List, varies: int, value: Words, depth: int) -> int:
    has_room = make_room(key, MAX_VALUE_WORDS) and make_room(inputs, MAX_VALUE_WORDS)
    if not has_room or depth >= MAX_DEPTH:
        return False
    if value.type == capi.cell_type:
        push(key, capi.cell_type)
        # The cell keeps its contents alive.
        value = capi.PyCell_Get(value)
        capi.Py_DecRef(value)
        if not value:
            return False
    kind = value.type
    push(key, kind)
    sizes = inputs if varies == ALL_VARY else key
    if kind == capi.ndarray_type:
        return read_array(key, inputs, sizes, value)
    if kind == settings.tensor_type:
        return read_tensor(key, inputs, varies == ALL_VARY, value)
    if kind == capi.float_type:
        number: PyObject = value
        push(key if varies == NONE_VARY else inputs, number.data)
        return True
    if kind == capi.int_type:
        return read_integer(sizes, value)
    if kind == settings.torch_tensor or kind == settings.torch_parameter:
        return read_torch(key, inputs, sizes, value)
    if kind == capi.dict_type:
        return read_entries(key, inputs, varies, value, depth + 1)
    is_list = kind == capi.list_type
    if is_list or capi.PyType_GetFlags(kind) & TUPLE_SUBCLASS:
        count = capi.PyList_Size(value) if is_list else capi.PyTuple_Size(value)
        item_of = capi.PyList_GetItem if is_list else capi.PyTuple_GetItem
        push(key, count)
        for index in range(count):
            if not read_value(key, inputs, varies, item_of(value, index), depth + 1):
                return False
        return True
    if capi.PyType_IsSubtype(kind, capi.generic_type):
        push(inputs, value)
        push(inputs, value + DATA_OFFSET)
        is_integer = capi.PyType_IsSubtype(kind, capi.integer_type)
        return not is_integer or read_integer(inputs, value)
    push(key, value)
    return True


def read_integer(target: List, value: Words) -> int:
    overflow = words(1)
    overflow[0] = 0
    push(target, capi.PyLong_AsLongLongAndOverflow(value, overflow))
    if capi.PyErr_Occurred():  # NumPy counts a timedelta64 as an integer
        capi.PyErr_Clear()
        return False
    return not overflow[0]


def read_entries(
    key: List, inputs: List, varies: int, entries: Words, depth: int
) -> int:
    """A dict's keys never vary."""
    position = words(1)
    name = words(1)
    value = words(1)
    position[0] = 0
    push(key, capi.PyDict_Size(entries))
    while capi.PyDict_Next(entries, position, name, value):
        if not make_room(key, 1):
            return False
        push(key, name[0])
        if not read_value(key, inputs, varies, value[0], depth):
            return False
    return True


def read_array(key: List, inputs: List, sizes: List, array: PyArray) -> int:
    push(key, array.rank | array.flags & WRITABLE)
    push(key, array.dtype)
    push(inputs, array)
    push(inputs, array.data)
    push_axes(sizes, array.rank, array.shape, array.strides, 1)
    return True


def read_tensor(key: List, inputs: List, sizes_vary: int, tensor: Tensor) -> int:
    """A layout is known by its identity, unless sizes vary. Only NumPy's memory has an address."""
    memory: PyArray = tensor.memory
    is_here = memory.type == capi.ndarray_type
    push(key, memory.flags & WRITABLE if is_here else -1)
    push(inputs, tensor)
    push(inputs, memory.data + capi.PyLong_AsLongLong(tensor.offset) if is_here else 0)
    if not sizes_vary:
        push(key, tensor.layout)
        return True
    if not is_here:
        return False
    shape = capi.PyTuple_GetItem(tensor.layout, 0)
    strides = capi.PyTuple_GetItem(tensor.layout, 1)
    rank = capi.PyTuple_Size(shape)
    push(key, rank)
    push(key, capi.PyTuple_GetItem(tensor.layout, 2))
    for axis in range(rank):
        push(inputs, capi.PyLong_AsLongLong(capi.PyTuple_GetItem(shape, axis)))
        push(inputs, capi.PyLong_AsLongLong(capi.PyTuple_GetItem(strides, axis)))
    return True


def read_torch(key: List, inputs: List, sizes: List, tensor: Words) -> int:
    described: DlTensor = words(DlTensor)
    if settings.torch_describe(tensor, described) & 0xFFFFFFFF:
        capi.PyErr_Clear()
        return False
    # The rank has 32 bits, and then come 8 for the dtype's code and 8 for its width.
    rank = described.ndim_and_dtype & 0xFFFFFFFF
    element_bytes = (described.ndim_and_dtype >> 40 & 0xFF) // 8
    if not described.data or rank > MAX_RANK:
        return False
    push(key, tensor[settings.torch_implementation_index][settings.torch_keys_index])
    push(key, described.device)
    push(key, described.ndim_and_dtype)
    push(inputs, tensor)
    push(inputs, described.data + described.byte_offset)
    push_axes(sizes, rank, described.shape, described.strides, element_bytes)
    return True
