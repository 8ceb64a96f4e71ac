"""The work that one call has deferred, and running it as fused kernels."""

import functools
import operator
import weakref
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from ....arrays.tensor import Tensor
from ....backends.devices import CPU, backend_for
from ....core.bounded import BoundedDict
from ....core.host import HostArray
from ....tracing.fuse import FusedBuiltin
from . import costs
from .operations import Operation
from .ownership import foreign_owner
from .values import Bundle, Deferred, Term, arrays_read, cone, deferred_in, known

MAX_STRUCTURES = 256

# Each operation, with the number of each operand and of each array that it is stored in.
# Arrays count down from -1, and results up from 0.
_Structure = tuple[tuple[Operation, tuple[int, ...], tuple[int, ...]], ...]
_fused: BoundedDict[Hashable, FusedBuiltin[None]] = BoundedDict(MAX_STRUCTURES)
# The structures that have been compiled, less their sizes, which need no new code.
_compiled: BoundedDict[Hashable, bool] = BoundedDict(MAX_STRUCTURES)


class Backlog:
    def __init__(self, launch: Callable[..., None] = operator.call) -> None:
        self._launch = launch  # of a fused function, and its arrays
        # Those that read memory. One that nothing else holds will never be asked for.
        self.waiting: list[weakref.ref[Deferred]] = []
        self.length = 0  # the terms since it was last settled
        self._nodes = 0  # at least as many as the waiting work has
        # What it may still spend on compiling, and the work that it has been offered.
        self.budget: float = costs.of_compiling(costs.NODES_IN_A_CALL)
        self.offered = 0
        self.lenders: set[int] = (
            set()
        )  # the ids of the foreign owners of what those read
        self.is_used = False  # whether anything was ever deferred
        self.profit = 0  # what deferring has saved so far; see `costs`
        self.has_newcomers = False  # whether NumPy may have made arrays since then
        # From its first kernel to the call's end, NumPy reuses the memory of large arrays.
        # This ends that. It is never written in Python, where Ctrl-C could stop it on entry.
        self.stop_recycling: Callable[[], object] = tuple
        self._has_run = False

    def add(self, made: Deferred) -> None:
        if not made.parent:
            self.waiting.append(weakref.ref(made))
        self.length, self.is_used = self.length + 1, True
        self._nodes += made.term.operation.nodes
        for operand in made.term.operands:
            if (
                type(operand) is np.ndarray
                and (owner := foreign_owner(operand)) is not None
            ):
                self.lenders.add(id(owner))

    def is_full(self) -> bool:
        """Whether more would make too large a kernel."""
        if self._nodes >= costs.MAX_NODES:
            self._nodes = _nodes_in(cone(made.term for made in self._live()))
        return self.length >= costs.MAX_TERMS or self._nodes >= costs.MAX_NODES

    def real(self, value: Any) -> Any:
        """The value as NumPy would have it."""
        if type(value) is Deferred or type(value) is Bundle:
            self.compute(deferred_in([value]))
            return _unwrapped(value)
        return value

    def settle(self) -> None:
        """Computes everything that reads memory, which may then be changed."""
        self.compute(self._live())
        self.length, self._nodes, self.has_newcomers = 0, 0, False
        self.lenders.clear()

    def readers(self, arrays: Sequence[HostArray]) -> list[Deferred]:
        def reads(each: Deferred) -> bool:
            read = arrays_read(cone([each.term]))
            return any(
                np.may_share_memory(a, b) for a in read if a.ndim for b in arrays
            )

        return [*filter(reads, self._live())] if arrays else []

    def compute(self, wanted: Iterable[Deferred]) -> None:
        stored = []
        for each in wanted:
            while each.parent:
                each = each.parent
            if each.array is None and each.make:
                each.array = each.make()
            elif each.array is None:
                stored.append(each)
        if stored:
            self._run(stored)

    def store(self, term: Term, target: HostArray) -> HostArray:
        """The values that read the target are computed first, in the same kernel if they can be."""
        owner = foreign_owner(target) if self.lenders else None
        if owner is not None and self.lenders != {id(owner)}:
            # Two mappings of one file overlap, though their addresses do not.
            operands = (
                Deferred(operand)
                for operand in term.operands
                if type(operand) is Term and operand.array is None
            )
            self.compute([*self._live(), *operands])
        self._run(self.readers([target]), (term, target))
        return target

    def _live(self) -> list[Deferred]:
        live = [it for each in self.waiting if (it := each()) and it.array is None]
        self.waiting = [*map(weakref.ref, live)]
        return live

    def _run(self, wanted: list[Deferred], *writes: tuple[Term, HostArray]) -> None:
        terms = cone([*(each.term for each in wanted), *(term for term, _ in writes)])
        # Whatever shares costly terms with them is computed now, and not all over again.
        costly = {it for it in terms if it.weight * (it.runs + 1) > costs.RECOMPUTED}
        for each in self._live() if costly else ():
            if each not in wanted and not costly.isdisjoint(
                needed := cone([each.term])
            ):
                wanted.append(each)
                terms |= needed
        if not self._has_run:
            start, self.stop_recycling = backend_for(CPU).allocator.recycling()
            self._has_run = True
            start()
        results = {each: each.form.allocate() for each in wanted}
        stores = {each.term: array for each, array in results.items()} | dict(writes)
        structure, arrays = _numbered(terms, stores)
        key = structure, *(_overlaps(arrays, target) for _, target in writes)
        if (fused := _fused.get(key)) is None:
            fused = FusedBuiltin(functools.partial(_replay, structure))
            _fused.remember(key, fused)
            self.profit -= costs.of_planning(len(terms))
            code = tuple(
                [
                    (operation.rule, operation.form.dtype, *rest)
                    for operation, *rest in structure
                ]
            )
            if code not in _compiled:
                _compiled.remember(code, True)
                self.budget -= costs.of_compiling(_nodes_in(terms))
        self._launch(fused, *arrays)
        self.profit -= costs.of_launching()
        for term in terms:
            term.runs += 1
        for each, array in results.items():
            each.array = each.term.array = array
            each.term.operands = ()


def _nodes_in(terms: set[Term]) -> int:
    return sum(term.operation.nodes for term in terms)


def _numbered(
    terms: set[Term], stores: dict[Term, HostArray]
) -> tuple[_Structure, list[HostArray]]:
    numbers: dict[int, int] = {}
    arrays: list[HostArray] = []

    def number(each: Any) -> int:
        if type(each) is Term and each.array is not None:
            each = each.array
        if id(each) not in numbers:
            arrays.append(each)
            numbers[id(each)] = -len(arrays)
        return numbers[id(each)]

    steps = []
    for at, term in enumerate(sorted(terms, key=operator.attrgetter("serial"))):
        targets = (number(stores[term]),) if term in stores else ()
        steps.append((term.operation, tuple(map(number, term.operands)), targets))
        numbers[id(term)] = at
    return tuple(steps), arrays


def _overlaps(arrays: list[HostArray], target: HostArray) -> tuple[int, ...]:
    """Where operands lie in the target, as each way needs a plan. Thin ones become copies."""
    distances = []
    for at, each in enumerate(arrays):
        if each is not target and each.ndim and np.may_share_memory(each, target):
            if each.size * costs.SPARSE <= target.size:
                arrays[at] = each.copy()
            else:
                distances.append(each.ctypes.data - target.ctypes.data)
    return tuple(distances)


def _replay(structure: _Structure, *arrays: Tensor) -> None:
    """An array that is read as well can be the target of the last step alone."""
    results: list[Tensor] = []
    for operation, operands, targets in structure:
        result = operation.on_tensors(
            [results[it] if it >= 0 else arrays[~it] for it in operands]
        )
        for target in targets:
            arrays[~target][...] = result
            result = arrays[~target]
        results.append(result)


def _unwrapped(value: Any) -> Any:
    if type(value) is Bundle:
        return type(value.items)(map(_unwrapped, value.items))  # type: ignore[call-arg]
    return known(value)
