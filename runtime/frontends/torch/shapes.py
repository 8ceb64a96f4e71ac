"""The shapes of a program's results, in torch's symbols, for tensors that have no memory."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import torch

from ...arrays import interop
from ...arrays.tensor import Tensor, layout_of
from ...arrays.torch_tensors import TORCH
from ...core import nesting, symbols
from ...core.layout import Layout, contiguous
from ...core.symbols import Symbol, exact_float, steps_to, substituted, sym_max, sym_min
from ...tracing.recorder import Recorder, recording
from ...watching.operands import as_real_tensor
from ..export.shape_envs import ExportEnv
from .conversions import torch_dtype
from .nodes import hint, is_symbolic
from .programs import Program, Step, mapped, tensors_in
from .speculating import dense_layout, outside_torchs_graph

HUGE = 2**31 - 1

_Shape = Sequence[Any]
_IN_TORCH: dict[Any, Any] = {
    exact_float: torch.sym_float,
    sym_max: torch.sym_max,
    sym_min: torch.sym_min,
}


def stand_in(tensor: torch.Tensor) -> Tensor:
    return recording().parameter(dense_layout(tensor), TORCH)


@contextmanager
def dry_run(
    program: Program, tensors: Sequence[torch.Tensor]
) -> Iterator[tuple[list[Tensor], list[Tensor]]]:
    """A trace that never runs. Gives its parameters for a program's tensors, and for the arrays that it holds."""
    with outside_torchs_graph(), (recorder := Recorder()).active():
        recorder.caller = TORCH
        held = [
            recorder.parameter(layout_of(as_real_tensor(x)), interop.origin_of(x))
            for x in program.arrays_held()
        ]
        yield [*map(stand_in, tensors)], held


def empty_results(
    program: Program, tensors: Sequence[torch.Tensor], integers: Sequence[Any]
) -> list[torch.Tensor]:
    inference = _Inference(tensors[0] if tensors else None)
    with dry_run(program, tensors) as (parameters, held):
        inference.note(seen := program.seen(parameters), [x.shape for x in tensors])
        results = program.evaluate(seen, held, integers, inference.perform)
    is_meta = any(tensor.is_meta for tensor in tensors)
    return [
        torch.empty(
            inference.shape_of(x),
            dtype=torch_dtype(x),
            device="meta" if is_meta else layout_of(x).device,
        )
        for x in results
    ]


class _Inference:
    """Records each step at this call's sizes, and keeps each tensor's symbolic shape beside it."""

    def __init__(self, like: torch.Tensor | None) -> None:
        self._like = like
        self._shapes: dict[int, tuple[Tensor, _Shape]] = {}

    def note(self, tensors: Sequence[Tensor], shapes: Sequence[_Shape]) -> None:
        for tensor, shape in zip(tensors, shapes, strict=True):
            self._shapes.setdefault(id(tensor), (tensor, shape))

    def shape_of(self, tensor: Tensor) -> _Shape:
        return self._shapes.get(id(tensor), (tensor, tensor.shape))[1]

    def perform(self, step: Step, *given: Any) -> Any:
        if step.name == "size" and step.mode is None:
            return self.shape_of(given[0][0])[given[0][1]]
        if step.mode is None:
            return step.perform(*given)
        numbers: list[Any] = []
        mapped(given, lambda x: numbers.extend(self._numbers_in(x)))
        made = step.perform(*mapped(given, hint))
        if any(map(is_symbolic, numbers)) and (tensors := tensors_in(made)):
            shapes = self._by_torch(step, given)
            if [(*map(hint, shape),) for shape in shapes] != [x.shape for x in tensors]:
                shapes = self._by_tracing(step, given, numbers)
            self.note(tensors, shapes)
        return made

    def _numbers_in(self, leaf: Any) -> _Shape:
        return self.shape_of(leaf) if isinstance(leaf, Tensor) else [leaf]

    def _by_torch(self, step: Step, given: Any) -> list[_Shape]:
        """torch's own shapes, if it takes the call. Our trace of it may need plain sizes."""

        def fake(leaf: Any) -> Any:
            if not isinstance(leaf, Tensor):
                return leaf
            return self._like.new_empty(self.shape_of(leaf), dtype=torch_dtype(leaf))  # type: ignore[union-attr]

        # torch's indexing would specialise a symbolic index.
        is_method = step.kind in ("method", "attribute") and step.name != "__getitem__"
        is_torchs_method = is_method and interop.origin_of(given[0][0]) is TORCH
        if step.kind == "torch" or is_torchs_method:
            with suppress(AttributeError, TypeError, IndexError, RuntimeError):
                args, kwargs = mapped(given, fake)
                made = nesting.leaves(step.function()(*args, **kwargs))
                return [x.shape for x in made if isinstance(x, torch.Tensor)]
        return []

    def _by_tracing(self, step: Step, given: Any, numbers: list[Any]) -> list[_Shape]:
        """The shapes from a trace in symbols. Its guards become torch's."""
        variables = {x.node.expr: x for x in numbers if is_symbolic(x)}
        values = [*map(hint, variables.values())]
        sizes = (x for x in variables.values() if x.node.expr.is_nonnegative)
        env = _ShapesOnly(values, [[*variables].index(x.node.expr) for x in sizes])
        twins = dict(zip(variables, env.variables, strict=True))

        def ours(leaf: Any) -> Any:
            if not isinstance(leaf, Tensor):
                return twins[leaf.node.expr] if is_symbolic(leaf) else leaf
            shape = tuple(map(ours, shapes[id(leaf)]))
            layout: Layout = contiguous(shape, leaf.dtype, leaf.device)
            return recorder.parameter(layout, origins[id(leaf)])

        tensors = tensors_in(given)
        shapes = {id(x): self.shape_of(x) for x in tensors}
        origins = {id(x): interop.origin_of(x) for x in tensors}
        with env.tracing(), (recorder := Recorder()).active():
            recorder.caller, recorder.wants_only_shapes = TORCH, True
            made = [x.shape for x in tensors_in(step.perform(*mapped(given, ours)))]
        table: dict[int, Any] = dict(enumerate(variables.values()))
        for symbol in steps_to([made, env.guards], table):
            operation: Any = _IN_TORCH.get(symbol.operation, symbol.operation)
            table[symbol.number] = operation(*substituted(symbol.operands, table))
        return [*substituted(made, table)]


class _ShapesOnly(ExportEnv):
    """It adds no guard that only chooses how to compute, or that only the largest sizes fail."""

    def test(self, operation: Any, *operands: Any) -> bool:
        if self.is_short_cut:
            holds = self.add(operation, *operands)
            return type(holds) is not Symbol and bool(holds)
        if any(type(x) is not Symbol and abs(x) >= HUGE for x in operands):
            return bool(operation(*map(symbols.hint, operands)))
        return super().test(operation, *operands)
