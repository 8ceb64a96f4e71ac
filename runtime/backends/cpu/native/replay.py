"""Python's side of replay.ll: what it must know of objects, and the recipes that it follows.

A recipe is a tuple: the launch records, some numbers, the constants, the outputs, and then
whatever it must keep alive. The numbers pick among a call's objects: its arguments, then
the constants, then the outputs, of which the last may be views.
"""

import array
import ctypes
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ....core.counters import counters
from ....core.layout import Layout
from ...interface import Repetition

MAX_ARGUMENTS = 32
MAX_OBJECTS = 256
# A type, a rank, a dtype and flags, and the sizes and strides of NumPy's highest rank.
_ARGUMENT_WORDS = 4 + 2 * 64
# Below this, malloc is as good as the pool and much quicker.
_POOLED_BYTES = 64 << 10
_WRITABLE = 0x400
# Places in NumPy's table of C functions, which its ABI fixes.
_NUMPY_FUNCTIONS = {"PyArray_NewFromDescr": 94, "PyArray_SetBaseObject": 282}
_SLOTS = ("_memory", "_layout", "_offset", "_capacity")


def placeholders(tensor_type: Any) -> dict[str, int]:
    fields = {"rank": 8, "shape": 16, "strides": 24, "dtype": 40, "flags": 48}
    return {
        **{f"{name}_offset": object.__basicsize__ + at for name, at in fields.items()},
        **{f"tensor{name}": _slot_offset(tensor_type, name) for name in _SLOTS},
        "writable": _WRITABLE,
        "max_arguments": MAX_ARGUMENTS,
        "max_argument_words": _ARGUMENT_WORDS,
        "max_objects": MAX_OBJECTS,
    }


def imports(tensor_type: type) -> dict[str, int]:
    prototype = ctypes.PYFUNCTYPE(
        ctypes.POINTER(ctypes.c_size_t), ctypes.py_object, ctypes.c_char_p
    )
    capsule = np._core._multiarray_umath._ARRAY_API  # type: ignore[attr-defined]
    table = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, None)
    return {
        **{name: table[place] for name, place in _NUMPY_FUNCTIONS.items()},
        "tensor_type": id(tensor_type),
        "python_true": id(True),
        "counters": ctypes.addressof(counters),
    }


def recipe(
    call: Repetition, reserve: Callable[[Layout], Any]
) -> tuple[Any, ...] | None:
    # A launch that needs more than its record and its arguments is wrapped in Python.
    records = tuple(getattr(run, "__self__", None) for run, _ in call.launches)
    objects = MAX_ARGUMENTS + len(call.constants) + len(call.outputs) + len(call.views)
    if not all(records) or objects > MAX_OBJECTS:
        return None
    is_single = isinstance(call.results, int)
    results: Sequence[int] = (
        [call.results] if isinstance(call.results, int) else call.results
    )
    numbers = [len(call.hazards), -1 if is_single else len(results)]
    numbers += (each for hazard in call.hazards for each in hazard)
    for _, words in call.launches:
        numbers += [len(words), *words]

    def output(source: Any, layout: Layout, nbytes: int | None) -> tuple[Any, ...]:
        shape, strides, *_ = layout.as_elements()
        axes = _packed([len(shape), *shape, *strides])
        return (
            source,
            layout.dtype.numpy,
            axes,
            nbytes,
            layout if call.gives_tensors else None,
            0,
        )

    outputs = [
        output(
            reserve(each) if each.nbytes >= _POOLED_BYTES else None, each, each.nbytes
        )
        for each in call.outputs
    ]
    outputs += (
        output(_packed([of, offset]), layout, None) for of, offset, layout in call.views
    )
    return records, _packed([*numbers, *results]), call.constants, tuple(outputs)


def _packed(numbers: list[int]) -> bytes:
    return array.array("q", numbers).tobytes()


def _slot_offset(kind: Any, name: str) -> int:
    """Found by looking, since Python does not say."""
    probe, marker = object.__new__(kind), object()
    setattr(probe, name, marker)
    words = (ctypes.c_size_t * (kind.__basicsize__ // 8)).from_address(id(probe))
    return 8 * list(words).index(id(marker))
