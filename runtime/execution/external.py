"""Runs an external instruction in the library that its arrays belong to."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..backends.allocator import Memory
from ..backends.devices import backend_for
from ..backends.interface import Run
from ..backends.pointer import Owner, Pointer
from ..core.layout import Layout
from ..ir.graph import Access, Instruction


def prepare(instruction: Instruction, owner: Owner | None) -> Run:
    """A function of the operands' memory, then the result's."""
    op, result = instruction.op, instruction.result
    allocator, external = backend_for(instruction.device).allocator, op.external
    assert external
    attrs = [getattr(each, "name", each) for each in instruction.attrs]
    views = [each for each in (*instruction.operands, result) if type(each) is Access]

    def seen_by(view: Callable[..., Any], values: Sequence[Memory]) -> list[Any]:
        return [view(it, *each[1:]) for each, it in zip(views, values, strict=True)]

    def as_in_numpy(arguments: list[Any], out: Any) -> Any:
        if external.numpy and out is not None:
            return external.numpy(*arguments, *attrs, out)
        return op.eager(*arguments, *attrs)

    def through_the_host(*values: Memory) -> None:
        *arguments, _ = seen_by(allocator.read, values)
        with np.errstate(all="ignore"):
            allocator.write(values[-1], *result[1:], as_in_numpy(arguments, None))

    def in_place(*values: Memory) -> None:
        """On NumPy's arrays or CuPy's, which takes the same calls."""
        with np.errstate(all="ignore"), allocator.natively(values):
            *arguments, out = seen_by(allocator.native_array, values)
            if (made := as_in_numpy(arguments, out)) is not out:
                out[...] = made

    def by_the_owner(*values: Memory) -> None:
        assert owner and external.torch
        *arguments, out = arrays = seen_by(owner_view, values)
        if any(each is None for each in arrays) or not owner.call(
            external.torch, arguments, attrs, out
        ):
            usual(*values)

    def owner_view(memory: Memory, offset: int, layout: Layout) -> Any:
        assert owner
        if backend_for(instruction.device).is_synchronous:
            return owner.of_host(allocator.read(memory, offset, layout))
        if isinstance(memory, Pointer) and memory.owner is owner:
            return owner.view(memory, offset, layout)
        return None

    usual = in_place if allocator.dlpack_device else through_the_host
    return (
        by_the_owner if owner and external.torch and allocator.dlpack_device else usual
    )
