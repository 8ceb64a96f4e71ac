"""Turns the slots of a finished run into what the caller gets back."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..arrays import interop
from ..arrays.library import TENSORS, Library, unchanged
from ..arrays.tensor import Tensor, is_traced, is_whole, parts_of
from ..backends.allocator import Memory
from ..core import nesting
from ..core.layout import Layout
from ..core.symbols import is_symbol
from ..execution.program import Values
from ..ir.graph import Graph

# A function of the slots' values and the call's arguments.
Finisher = Callable[[Values, Any], object]


class Returned(NamedTuple):
    """An array that a trace returns."""

    slot: int
    offset: int
    layout: Layout
    is_whole: bool  # a buffer that the call allocates
    # Its place among the call's arrays, if it comes back as the caller's own object.
    argument: int | None

    def maker(self, caller: Library) -> Finisher:
        slot, argument = self.slot, self.argument
        if argument is not None:
            return lambda _, arrays: arrays[argument]
        wrap = self.wrapper(caller)
        return lambda values, _: wrap(values[slot])

    def wrapper(self, caller: Library) -> Callable[[Memory], object]:
        """A function from the slot's memory to the array that the caller gets."""
        _, offset, layout, *_ = self
        if layout.dtype.kind == "block":  # which no other library has
            caller = TENSORS
        if self.is_whole:
            return caller.wrapper(layout)
        return lambda memory: caller.wrap(Tensor(memory, layout, offset))


class Results(NamedTuple):
    arrays: tuple[Returned, ...]
    numbers: tuple[object, ...]  # those that were symbols
    # Puts those, given in that order, in the containers that the function returned.
    build: Callable[..., object]
    caller: Library

    @classmethod
    def of(
        cls,
        result: object,
        slots: Mapping[Tensor, int],
        stand_ins: Sequence[Tensor],
        graph: Graph,
        caller: Library,
    ) -> "Results":
        arguments = {id(tensor): at for at, tensor in enumerate(stand_ins)}

        def returned(tensor: Tensor, slot: int) -> Returned:
            _, layout, offset = parts_of(tensor)
            is_own = is_whole(tensor) and graph.slots[slot] == layout
            return Returned(slot, offset, layout, is_own, arguments.get(id(tensor)))

        arrays = tuple(map(returned, slots, slots.values()))
        if isinstance(result, Tensor):
            return cls(arrays, (), unchanged, caller)
        _refuse_hidden_tensors(result)
        numbers = tuple(filter(is_symbol, nesting.leaves(result)))
        keys = [*map(id, (*slots, *numbers))]
        if type(result) is tuple and [*map(id, result)] == keys:
            return cls(arrays, numbers, lambda *made: made, caller)

        def build(*made: object) -> object:
            by_key = dict(zip(keys, made, strict=True))
            return nesting.map_leaves(result, lambda leaf: by_key.get(id(leaf), leaf))

        return cls(arrays, numbers, build, caller)

    def finisher(self) -> Finisher:
        _, numbers, build, caller = self
        makers = [array.maker(caller) for array in self.arrays]
        gives_arguments = any(array.argument is not None for array in self.arrays)

        def finish(values: Values, call: object) -> object:
            if gives_arguments:
                call = [*filter(interop.is_array, nesting.leaves(call))]
            return build(*[make(values, call) for make in makers], *numbers)

        return makers[0] if build is unchanged and not gives_arguments else finish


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
