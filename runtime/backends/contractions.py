"""Computes and stores a tiled kernel's nodes, in any backend's values."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from ..core.narrow_floats import V
from ..ir.kernel import OPERAND_READS, Action, Node, Store
from ..planner.stages import Carried, Nested, Stages, State
from .lanes import LaneRenderer

# A backend's way to say where the operands are read and written.
At = TypeVar("At")

_READS = *OPERAND_READS, Action.FIELD, Action.SCALAR


class Evaluator(ABC, Generic[V, At]):
    def __init__(self, lanes: LaneRenderer[V], stages: Stages) -> None:
        self.lanes, self.stages, self.nodes = lanes, stages, stages.kernel.nodes

    @abstractmethod
    def read(self, node: Node, args: list[V], at: At) -> V:
        """Renders a node that reads an operand or a scalar."""

    @abstractmethod
    def write(self, operand: int, value: V, at: At) -> None: ...

    def compute(
        self, indices: Iterable[int], known: dict[int, V], at: At
    ) -> dict[int, V]:
        values = dict(known)
        for index in (index for index in indices if index not in known):
            if (node := self.nodes[index]).action in _READS:
                values[index] = self.read(node, [values[arg] for arg in node.args], at)
            else:
                values[index] = self.lanes.compute(self.nodes, index, values)
        return values

    def store(self, stores: Sequence[Store], known: dict[int, V], at: At) -> None:
        """Computes these stores' values from the known ones, and stores them."""
        epilogue = self.stages.cone((node for _, node in stores), known)
        values = self.compute(epilogue, known, at)
        for operand, node in stores:
            self.write(operand, values[node], at)

    def first_values(self, states: Sequence[State], at: At) -> dict[int, V]:
        """Returns each state's value before its first step."""
        starts = {state.before: self.nodes[state.before].args[0] for state in states}
        values = self.compute(self.stages.cone(starts.values()), {}, at)
        return {state: values[start] for state, start in starts.items()}

    def read_by(self, indices: Iterable[int], pointers: dict[int, V]) -> dict[int, V]:
        """Returns just the pointers that these nodes read through."""
        nodes = (self.nodes[index] for index in indices)
        operands = {node.number for node in nodes if node.action in OPERAND_READS}
        return {operand: pointers[operand] for operand in sorted(operands)}

    def used_by(self, stores: Sequence[Store], pointers: dict[int, V]) -> dict[int, V]:
        """Returns just the pointers that these stores read and write through."""
        read = self.read_by(self.stages.cone(node for _, node in stores), pointers)
        return read | {operand: pointers[operand] for operand, _ in stores}


def main_stages(staged: Stages | Nested | Carried) -> Stages:
    """Returns the stages that have the kernel's own rows, columns and depth."""
    if isinstance(staged, Nested):
        return staged.product
    return staged.stages if isinstance(staged, Carried) else staged


def next_values(states: Sequence[State], values: dict[int, V]) -> dict[int, V]:
    """Returns what each state is in the next step."""
    return {state.before: values[state.after] for state in states}


def last_values(states: Sequence[State], values: dict[int, V]) -> dict[int, V]:
    """Returns the states as the epilogue knows them, once no step is left."""
    return {state.last: values[state.before] for state in states}
