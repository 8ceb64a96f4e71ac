"""Turns the slots of a finished run into what the caller gets back."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any

from ..arrays import interop
from ..arrays.library import Library, unchanged
from ..arrays.pending import Pending
from ..arrays.tensor import Tensor
from ..backends.interface import View
from ..core import nesting
from ..execution.recipes import Returned
from ..ir.tape import Tape

Maker = Callable[[Sequence[Any]], Any]


def maker_for(traced: Tensor, slot: int, tape: Tape, caller: Library) -> Maker:
    """A function from slot values to the real counterpart of a traced tensor."""
    layout, offset = traced._layout, traced._offset
    if not _is_whole(traced, slot, tape):
        return lambda values: caller.wrap(Tensor(values[slot], layout, offset))
    wrap = caller.wrapper(layout)
    return itemgetter(slot) if wrap is unchanged else lambda values: wrap(values[slot])


def finisher(
    result: Any,
    slots: Mapping[Tensor, int],
    stand_ins: Sequence[Tensor],
    tape: Tape,
    caller: Library,
) -> Callable[[Sequence[Any], Any], Any]:
    """A function from slot values and a call's arguments to the counterpart of `result`.

    An argument that the function returned comes back as the caller's own object.
    """
    if not isinstance(result, Tensor):
        _refuse_hidden_tensors(result)
    arguments = {id(tensor): index for index, tensor in enumerate(stand_ins)}
    makers = {
        id(leaf): maker_for(leaf, slot, tape, caller)
        for leaf, slot in slots.items()
        if id(leaf) not in arguments
    }
    if id(result) in makers:
        make = makers[id(result)]
        return lambda values, _: make(values)
    if type(result) is tuple and [*map(id, result)] == [*makers]:
        each = list(makers.values())
        return lambda values, _: tuple([make(values) for make in each])

    def finish(values: Sequence[Any], call: Any) -> Any:
        made = {key: make(values) for key, make in makers.items()}
        if len(makers) < len(slots):
            arrays = [leaf for leaf in nesting.leaves(call) if interop.is_array(leaf)]
            made |= {
                id(tensor): array
                for tensor, array in zip(stand_ins, arrays, strict=True)
            }
        return nesting.map_leaves(result, lambda leaf: made.get(id(leaf), leaf))

    return finish


def places_of(
    result: Any, slots: Mapping[Tensor, int], stand_ins: Sequence[Tensor], tape: Tape
) -> Returned | list[Returned] | None:
    """Where a result that is one tensor lies; for a tuple of tensors, where each does."""

    def place(each: Tensor) -> Returned:
        slot = slots[each]
        if _is_whole(each, slot, tape) or any(each is other for other in stand_ins):
            return slot
        return View(slot, each._offset, each._layout)

    if type(result) is tuple and all(isinstance(each, Tensor) for each in result):
        places = {each: place(each) for each in slots}
        return [places[each] for each in result]
    return place(result) if isinstance(result, Tensor) else None


def real_addresses(result: Any) -> list[int]:
    """Of the arrays in a traced function's result that have memory already."""
    return [
        interop.as_tensor(leaf)._address()
        for leaf in nesting.leaves(result)
        if not _is_traced(leaf) and interop.is_array(leaf)
    ]


def _is_whole(traced: Tensor, slot: int, tape: Tape) -> bool:
    return traced._capacity is not None and tape.slots[slot] == traced._layout


def _is_traced(value: object) -> bool:
    return isinstance(value, Tensor) and type(value._memory) is Pending


def _refuse_hidden_tensors(result: Any) -> None:
    for leaf in nesting.leaves(result):
        inside = (
            list(leaf)
            if isinstance(leaf, set | frozenset | deque)
            else getattr(leaf, "__dict__", None)
        )
        if any(map(_is_traced, nesting.leaves(inside))):
            raise TypeError(
                "a fused function returns arrays in tuples, lists, dicts or dataclasses, "
                f"not in a {type(leaf).__name__}"
            )
