"""Turns the slots of a finished run into what the caller gets back."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter

from ..arrays import interop
from ..arrays.library import Library, unchanged
from ..arrays.pending import Pending
from ..arrays.tensor import Tensor, is_whole, parts_of
from ..backends.interface import ResultView
from ..core import nesting
from ..execution.program import Values
from ..ir.graph import Graph
from .recipes import Returned

Maker = Callable[[Values], object]
# It also takes the call's arguments.
Finisher = Callable[[Values, object], object]


def _maker_for(traced: Tensor, slot: int, graph: Graph, caller: Library) -> Maker:
    """A function from slot values to the real counterpart of a traced tensor."""
    _, layout, offset = parts_of(traced)
    if not _is_whole(traced, slot, graph):
        return lambda values: caller.wrap(Tensor(values[slot], layout, offset))
    wrap = caller.wrapper(layout)
    return itemgetter(slot) if wrap is unchanged else lambda values: wrap(values[slot])


def finisher(
    result: object,
    slots: Mapping[Tensor, int],
    stand_ins: Sequence[Tensor],
    graph: Graph,
    caller: Library,
) -> Finisher:
    """A function from slot values and a call's arguments to the counterpart of `result`.

    An argument that the function returned comes back as the caller's own object.
    """
    if not isinstance(result, Tensor):
        _refuse_hidden_tensors(result)
    arguments = {id(tensor): index for index, tensor in enumerate(stand_ins)}
    makers = {
        id(leaf): _maker_for(leaf, slot, graph, caller)
        for leaf, slot in slots.items()
        if id(leaf) not in arguments
    }
    if id(result) in makers:
        make = makers[id(result)]
        return lambda values, _: make(values)
    if type(result) is tuple and [*map(id, result)] == [*makers]:
        each = list(makers.values())
        return lambda values, _: tuple([make(values) for make in each])

    def finish(values: Values, call: object) -> object:
        made = {key: make(values) for key, make in makers.items()}
        if len(makers) < len(slots):
            arrays = [leaf for leaf in nesting.leaves(call) if interop.is_array(leaf)]
            made |= zip(map(id, stand_ins), arrays, strict=True)
        return nesting.map_leaves(result, lambda leaf: made.get(id(leaf), leaf))

    return finish


def places_of(
    result: object,
    slots: Mapping[Tensor, int],
    stand_ins: Sequence[Tensor],
    graph: Graph,
) -> Returned | list[Returned] | None:
    """Where a result that is one tensor lies; for a tuple of tensors, where each does."""

    def place(each: Tensor) -> Returned:
        slot = slots[each]
        if _is_whole(each, slot, graph) or any(each is other for other in stand_ins):
            return slot
        _, layout, offset = parts_of(each)
        return ResultView(slot, offset, layout)

    if type(result) is tuple and all(isinstance(each, Tensor) for each in result):
        places = {each: place(each) for each in slots}
        return [places[each] for each in result]
    return place(result) if isinstance(result, Tensor) else None


def _is_whole(traced: Tensor, slot: int, graph: Graph) -> bool:
    return is_whole(traced) and graph.slots[slot] == parts_of(traced)[1]


def is_traced(value: object) -> bool:
    return isinstance(value, Tensor) and type(parts_of(value)[0]) is Pending


def _refuse_hidden_tensors(result: object) -> None:
    for leaf in nesting.leaves(result):
        inside = getattr(leaf, "__dict__", None)
        if isinstance(leaf, set | frozenset | deque):
            inside = list(leaf)
        if any(map(is_traced, nesting.leaves(inside))):
            raise TypeError(
                "a fused function returns arrays in tuples, lists, dicts or dataclasses, "
                f"not in a {type(leaf).__name__}"
            )
