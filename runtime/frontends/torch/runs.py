"""The backend of torch.compile. It replaces each run of nodes that lanefuse can do by a fused call.

AOTAutograd gives it the forward and backward graphs, in which no node writes another's
value. A run's views stay in torch's graph too, for as long as anything there uses them.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch._dynamo.backends.common import aot_autograd
from torch._dynamo.backends.debugging import boxed_nop
from torch._functorch.partitioners import min_cut_rematerialization_partition
from torch.fx import GraphModule, Node
from torch.fx.node import map_aggregate, map_arg

from ...arrays.tensor import Tensor, layout_of
from ...arrays.torch_tensors import layout_of_torch
from ...tracing.fuse import Fused
from ...tracing.recorder import Recorder
from .. import creation
from .aten import Translation, decompositions, translate

# One op alone is no faster here than in torch.
MIN_OPS = 2

_BAD_ARGUMENTS = TypeError, ValueError, OverflowError
_UNTRANSLATED = *_BAD_ARGUMENTS, AttributeError, LookupError, RuntimeError

_Nodes = dict[Node, Translation]


def backend(module: GraphModule, example_inputs: Sequence[Any]) -> Any:
    compile = aot_autograd(
        fw_compiler=_compiled,
        decompositions=decompositions(),
        partition_fn=min_cut_rematerialization_partition,
        keep_inference_input_mutations=True,
    )
    return compile(module, example_inputs)


def _compiled(module: GraphModule, example_inputs: Sequence[Any]) -> Any:
    for run, following in list(_runs(module)):
        if sum(each.computes for each in run.values()) >= MIN_OPS:
            for node in run:
                following.prepend(node)
            _replace(module, run)
    return boxed_nop(module, example_inputs)


def _runs(module: GraphModule) -> Iterator[tuple[_Nodes, Node]]:
    """Each with the first node that must follow it. Any other can as well come before."""
    run: _Nodes = {}
    for node in module.graph.nodes:
        is_user = any(each in run for each in node.all_input_nodes)
        translation = _checked_translation(node)
        if translation and (translation.computes or is_user):
            run[node] = translation
        elif run and (is_user or node.is_impure(impure_random=False)):
            yield run, node
            run = {}


def _example(node: Node) -> Any:
    return node.meta["val"]


def _checked_translation(node: Node) -> Translation | None:
    """It is tried on stand-ins, and must give what torch says that the node gives."""
    try:
        result = _example(node)
        translation = translate(node, result)
        if translation is None:
            return None
        recorder = Recorder()

        def stand_in(source: Node) -> Any:
            def parameter(each: Any) -> Any:
                return recorder.parameter(each.layout) if type(each) is _Kind else each

            return map_aggregate(_described(_example(source)), parameter)

        with recorder.active():
            args, kwargs = map_arg((node.args, node.kwargs), stand_in)
            ours = translation.function(*args, **kwargs)
        return translation if _outline(ours) == _outline(_described(result)) else None
    except _UNTRANSLATED:
        return None


class _Kind:
    def __init__(self, example: torch.Tensor) -> None:
        if example.layout != torch.strided or type(example).__name__ != "FakeTensor":
            raise TypeError("not a plain tensor")
        shape, steps = _described((example.shape, example.stride()))
        self.layout = layout_of_torch(shape, steps, example.dtype, example.device)


def _described(example: Any) -> Any:
    """With the sizes of this call, read so that Dynamo adds no guard on them."""
    if isinstance(example, torch.Tensor):
        return _Kind(example)
    if isinstance(example, tuple | list):
        return tuple(map(_described, example))
    if isinstance(example, torch.SymInt | torch.SymFloat):
        return example.node.pytype(example.node.hint)
    return example


def _outline(value: Any) -> Any:
    if isinstance(value, Tensor | _Kind):
        layout = layout_of(value) if isinstance(value, Tensor) else value.layout
        return layout.shape, layout.dtype, layout.device
    return tuple(map(_outline, value)) if isinstance(value, tuple | list) else value


def _replace(module: GraphModule, run: _Nodes) -> None:
    graph, stays = module.graph, set()
    for node in reversed(run):
        users = node.users
        if any(it not in run or it in stays and not run[it].computes for it in users):
            stays.add(node)
    outputs = [node for node in run if node in stays and run[node].computes]
    needed = set(outputs)
    for node in reversed(run):
        if node in needed:
            needed.update(node.all_input_nodes)
    inside = {node: each for node, each in run.items() if node in needed}
    sources = (source for node in inside for source in node.all_input_nodes)
    inputs = [each for each in dict.fromkeys(sources) if each not in run]
    if not outputs:
        return

    with graph.inserting_before(next(iter(run))):
        call = graph.call_function(_fuse(inside, inputs, outputs), tuple(inputs))
        for number, node in enumerate(outputs):
            result = graph.call_function(operator.getitem, (call, number))
            result.meta.update(node.meta)
            node.replace_all_uses_with(result)
    for node in reversed(run):
        if run[node].computes or node not in stays:
            graph.erase_node(node)


def _fuse(run: _Nodes, inputs: list[Node], outputs: list[Node]) -> Callable[..., Any]:
    # Erasing a node clears its arguments.
    steps = [(node, it.function, node.args, node.kwargs) for node, it in run.items()]
    orders = [_described(_example(node)).layout.strides for node in outputs]

    @Fused
    def fused(*arguments: Any) -> tuple[Tensor, ...]:
        values = dict(zip(inputs, arguments, strict=True))
        for node, function, args, kwargs in steps:
            args, kwargs = map_arg((args, kwargs), values.__getitem__)
            values[node] = function(*args, **kwargs)
        return tuple(map(_in_memory_order, map(values.__getitem__, outputs), orders))

    def lanefuse_kernel(*arguments: Any) -> Any:
        # The graph has its own backward, though an argument may still require a gradient.
        with torch.no_grad():
            return fused(*arguments)

    return lanefuse_kernel


def _in_memory_order(result: Tensor, strides: tuple[int, ...]) -> Tensor:
    """As torch would lay it out, since a later `view` may count on that."""
    axes = range(result.ndim)
    order = sorted(axes, key=lambda axis: -strides[axis])
    moved = [axis for axis in order if result.shape[axis] != 1]
    if moved == sorted(moved):
        return result
    shape = [result.shape[axis] for axis in order]
    laid_out = creation.empty(shape, result.dtype, result.device)
    laid_out = laid_out.transpose([*map(order.index, axes)])
    laid_out[...] = result
    return laid_out
