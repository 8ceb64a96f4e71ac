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
from . import costs, values
from .effects import foreign_owner
from .operations import Operation
from .values import LazyArray, LazySequence, Term, dependencies

MAX_STRUCTURES = 256

# Each operation, with the number of each operand and of each array that it is stored in.
# Arrays count down from -1, and results up from 0.
_Structure = tuple[tuple[Operation, tuple[int, ...], tuple[int, ...]], ...]
_fused: BoundedDict[Hashable, FusedBuiltin[None]] = BoundedDict(MAX_STRUCTURES)
# The structures that have been compiled, less their sizes, which need no new code.
_compiled: BoundedDict[Hashable, bool] = BoundedDict(MAX_STRUCTURES)


class LazyGraph:
    """The lazy arrays of one jitted call, and its account of what deferring them gains."""

    def __init__(self, launch: Callable[..., None] = operator.call) -> None:
        self._launch = launch  # of a fused function, and its arrays
        # The lazy arrays that read memory. One that nothing else holds will never be asked for.
        self.pending: list[weakref.ref[LazyArray]] = []
        self.foreign_owners: set[int] = set()  # by id, of the memory that those read
        self.length = 0  # the terms since the last flush
        self.has_new_arrays = False  # whether NumPy may have made arrays since then
        self.has_deferred = False  # whether any term was ever added
        self._nodes = 0  # at least as many as the pending work's kernels have
        # In the unit of `costs`: what may still be spent on compiling, the work that has
        # come up, and what deferring has saved so far.
        self.budget: float = costs.of_compiling(costs.NODES_IN_A_CALL)
        self.work_seen = self.profit = 0.0
        # From its first kernel to the call's end, NumPy reuses the memory of large arrays.
        # This ends that. It is never written in Python, where Ctrl-C could stop it on entry.
        self.stop_recycling: Callable[[], object] = tuple
        self._has_run = False

    def add(self, made: LazyArray) -> None:
        if not made.parent:
            self.pending.append(weakref.ref(made))
        self.length, self.has_deferred = self.length + 1, True
        self._nodes += made.term.operation.nodes
        for operand in made.term.operands:
            owner = foreign_owner(operand) if type(operand) is np.ndarray else None
            if owner is not None:
                self.foreign_owners.add(id(owner))

    def charge(self, overhead: float) -> None:
        self.profit -= overhead * costs.LARGE

    def is_full(self) -> bool:
        """Whether more terms would make too large a kernel."""
        if self._nodes >= costs.MAX_NODES:
            self._nodes = _nodes_in(dependencies(lazy.term for lazy in self._live()))
        return self.length >= costs.MAX_TERMS or self._nodes >= costs.MAX_NODES

    def materialize(self, value: Any) -> Any:
        """The value as NumPy would have it, computed now if it is lazy."""
        if type(value) is LazyArray or type(value) is LazySequence:
            self.compute(values.lazy_arrays_in([value]))
            return _unwrapped(value)
        return value

    def flush(self) -> None:
        """Computes everything that reads memory, which may then be changed."""
        self.compute(self._live())
        self.length, self._nodes, self.has_new_arrays = 0, 0, False
        self.foreign_owners.clear()

    def readers(self, arrays: Sequence[HostArray]) -> list[LazyArray]:
        """The lazy arrays whose values a write to these arrays could change."""

        def reads(lazy: LazyArray) -> bool:
            read = (x for x in values.arrays_read(dependencies([lazy.term])) if x.ndim)
            return any(np.may_share_memory(x, y) for x in read for y in arrays)

        return [*filter(reads, self._live())] if arrays else []

    def compute(self, wanted: Iterable[LazyArray]) -> None:
        """Gives these arrays memory and values. A view has them once its parent does."""
        stored = []
        for lazy in wanted:
            while lazy.parent:
                lazy = lazy.parent
            if lazy.array is None and lazy.make:
                lazy.array = lazy.make()
            elif lazy.array is None:
                stored.append(lazy)
        if stored:
            self._run(stored)

    def store(self, term: Term, target: HostArray) -> HostArray:
        """Writes a term into an array, whose readers come first, in the same kernel if they can."""
        owner = foreign_owner(target) if self.foreign_owners else None
        if owner is not None and self.foreign_owners != {id(owner)}:
            # Two mappings of one file overlap, though their addresses do not.
            operands = (x for x in term.operands if type(x) is Term and x.array is None)
            self.compute([*self._live(), *map(LazyArray, operands)])
        self._run(self.readers([target]), (term, target))
        return target

    def _live(self) -> list[LazyArray]:
        held = map(operator.call, self.pending)
        live = [lazy for lazy in held if lazy and lazy.array is None]
        self.pending = [*map(weakref.ref, live)]
        return live

    def _run(self, wanted: list[LazyArray], *writes: tuple[Term, HostArray]) -> None:
        terms = dependencies([*(lazy.term for lazy in wanted), *dict(writes)])
        # Whatever shares costly terms with them is computed now, and not all over again.
        costly = {*filter(_is_costly, terms)}
        for lazy in self._live() if costly else ():
            if lazy not in wanted and costly & (needed := dependencies([lazy.term])):
                wanted.append(lazy)
                terms |= needed
        if not self._has_run:
            start, self.stop_recycling = backend_for(CPU).allocator.recycling()
            self._has_run = True
            start()
        results = {lazy: lazy.meta.allocate() for lazy in wanted}
        stores = {lazy.term: array for lazy, array in results.items()} | dict(writes)
        structure, arrays = _numbered(terms, stores)
        key = structure, *(_overlaps(arrays, target) for _, target in writes)
        if (fused := _fused.get(key)) is None:
            fused = FusedBuiltin(functools.partial(_replay, structure))
            _fused.remember(key, fused)
            self.charge(costs.PLANNING * len(terms))
            code = tuple([(op.rule, op.meta.dtype, *rest) for op, *rest in structure])
            if code not in _compiled:
                _compiled.remember(code, True)
                self.budget -= costs.of_compiling(_nodes_in(terms))
        self._launch(fused, *arrays)
        self.charge(costs.LAUNCHING)
        for term in terms:
            term.runs += 1
        for lazy, array in results.items():
            lazy.array = lazy.term.array = array
            lazy.term.operands = ()


def _is_costly(term: Term) -> bool:
    return term.weight * (term.runs + 1) > costs.RECOMPUTED


def _nodes_in(terms: set[Term]) -> int:
    return sum(term.operation.nodes for term in terms)


def _numbered(
    terms: set[Term], stores: dict[Term, HostArray]
) -> tuple[_Structure, list[HostArray]]:
    """Some terms as a key that is the same on every call, and the arrays that it numbers."""
    numbers: dict[int, int] = {}
    arrays: list[HostArray] = []

    def number(value: Any) -> int:
        if type(value) is Term and value.array is not None:
            value = value.array
        if id(value) not in numbers:
            arrays.append(value)
            numbers[id(value)] = -len(arrays)
        return numbers[id(value)]

    steps = []
    for at, term in enumerate(sorted(terms, key=operator.attrgetter("serial"))):
        targets = (number(stores[term]),) if term in stores else ()
        steps.append((term.operation, tuple(map(number, term.operands)), targets))
        numbers[id(term)] = at
    return tuple(steps), arrays


def _overlaps(arrays: list[HostArray], target: HostArray) -> tuple[int, ...]:
    """Where operands lie in the target, as each overlap needs a plan. Thin ones become copies."""
    distances = []
    for at, array in enumerate(arrays):
        if array is not target and array.ndim and np.may_share_memory(array, target):
            if array.size * costs.SPARSE <= target.size:
                arrays[at] = array.copy()
            else:
                distances.append(array.ctypes.data - target.ctypes.data)
    return tuple(distances)


def _replay(structure: _Structure, *arrays: Tensor) -> None:
    """Records a structure in a trace. Only its last step may write an array that is also read."""
    results: list[Tensor] = []
    for operation, numbers, targets in structure:
        operands = [results[at] if at >= 0 else arrays[~at] for at in numbers]
        result = operation.on_tensors(operands)
        for target in targets:
            arrays[~target][...] = result
            result = arrays[~target]
        results.append(result)


def _unwrapped(value: Any) -> Any:
    if type(value) is LazySequence:
        return type(value.items)(map(_unwrapped, value.items))  # type: ignore[call-arg]
    return values.resolved(value)
