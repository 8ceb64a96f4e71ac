"""Runs an external instruction in the library that its arrays belong to."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lanefuse.generated.model import Op

from ..backends.allocator import Memory
from ..backends.devices import backend_for
from ..backends.interface import Run
from ..backends.pointer import Owner, Pointer
from ..core.layout import Layout
from ..ir.graph import Access, Instruction


def views_of(instruction: Instruction) -> list[Access]:
    """The views of an instruction's operands, then of its results."""
    sources = *instruction.operands, *instruction.results
    return [source for source in sources if type(source) is Access]


def _split(op: Op, arrays: Sequence[Any]) -> tuple[list[Any], Any]:
    """A form's arguments, and its `out`: one array, or a tuple of several."""
    count = len(op.parameters)
    arguments, results = [*arrays[:count]], tuple(arrays[count:])
    for at, role in enumerate(op.parameters) if op.axes else ():
        if role.is_scalar and role.is_integer:  # It may be a size.
            arguments[at] = int(arguments[at])
    return arguments, results if results[1:] else results[0]


def on_arrays(instruction: Instruction, owner: Owner | None) -> Callable[..., None]:
    """A function that runs the instruction on its views, as NumPy's or CuPy's arrays."""
    op, external, attrs = instruction.op, instruction.op.external, _attrs(instruction)
    assert external

    def in_numpy(*arrays: Any) -> None:
        arguments, out = _split(op, arrays)
        with np.errstate(all="ignore"):
            if external.numpy:
                made = external.numpy(*arguments, *attrs, out)
            else:
                made = op.eager(*arguments, *attrs)
            for (_, values), (_, into) in zip(
                op.paired(made), op.paired(out), strict=True
            ):
                if values is not into:
                    into[...] = values

    def by_the_owner(*arrays: Any) -> None:
        assert owner and external.torch
        arguments, out = _split(op, [*map(owner.of_host, arrays)])
        if not call_owner(external.torch, arguments, attrs, out):
            # NumPy does little in the 16-bit floats that were kept for the owner.
            wide = [x.astype("f4") if _is_narrow(x) else x for x in arrays]
            in_numpy(*wide)
            for array, made in [*zip(arrays, wide, strict=True)][len(arguments) :]:
                array[...] = made

    if not (owner and external.torch):
        return in_numpy
    call_owner = backend_for(instruction.device).calling(owner)
    return by_the_owner


def prepare(instruction: Instruction, owner: Owner | None) -> Run:
    """A function that runs the instruction on its operands' memory, then its results'."""
    op, attrs = instruction.op, _attrs(instruction)
    backend, views = backend_for(instruction.device), views_of(instruction)
    allocator, external = backend.allocator, op.external
    call = on_arrays(instruction, owner if backend.is_synchronous else None)
    assert external

    def seen_by(view: Callable[..., Any], values: Sequence[Memory]) -> list[Any]:
        pairs = zip(views, values, strict=True)
        return [view(memory, offset, layout) for (_, offset, layout), memory in pairs]

    def through_the_host(*values: Memory) -> None:
        arguments, _ = _split(op, seen_by(allocator.read, values))
        places = zip(values[len(arguments) :], instruction.results, strict=True)
        with np.errstate(all="ignore"):
            made = op.paired(op.eager(*arguments, *attrs))
            for (memory, result), (_, array) in zip(places, made, strict=True):
                allocator.write(memory, *result[1:], array)

    def in_place(*values: Memory) -> None:
        with allocator.natively(values):
            call(*seen_by(allocator.native_array, values))

    def on_the_owners_gpu(*values: Memory) -> None:
        assert owner and external.torch
        arrays = seen_by(owner_view, values)
        if all(array is not None for array in arrays):
            arguments, out = _split(op, arrays)
            if owner.call(external.torch, arguments, attrs, out):
                return
        in_place(*values)

    def owner_view(memory: Memory, offset: int, layout: Layout) -> Any:
        if owner and isinstance(memory, Pointer) and memory.owner is owner:
            return owner.view(memory, offset, layout)
        return None

    if not allocator.dlpack_device:
        return through_the_host
    if owner and external.torch and not backend.is_synchronous:
        return on_the_owners_gpu
    return in_place


def _is_narrow(array: Any) -> bool:
    return array.itemsize == 2 and array.dtype.kind not in "iu"


def _attrs(instruction: Instruction) -> list[object]:
    return [getattr(attr, "name", attr) for attr in instruction.attrs]
