"""The backend of torch.compile. It replaces each run of nodes that lanefuse can do by a fused call.

AOTAutograd gives it the forward and backward graphs, in which no node writes another's
value. A run's views stay in torch's graph too, for as long as anything there uses them.
"""

import functools
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch._dynamo.backends.common import aot_autograd
from torch._dynamo.backends.debugging import boxed_nop
from torch.fx import GraphModule, Node
from torch.fx.node import map_aggregate

from lanefuse.generated import functions

from ...arrays.tensor import Tensor, layout_of
from ...arrays.torch_tensors import TORCH, layout_of_torch
from ...core import nesting
from ...tracing.fuse import fuse
from ...tracing.recorder import Recorder
from . import bounds, results, rewrites, versions
from .aten import Translation, decompositions, translate
from .nodes import example, hint, order_of
from .partitioning import partition

# One op alone is no faster here than in torch, unless it is large.
MIN_OPS, MIN_ELEMENTS = 2, 1 << 15

_BAD_ARGUMENTS = TypeError, ValueError, OverflowError
_UNTRANSLATED = *_BAD_ARGUMENTS, AttributeError, LookupError, RuntimeError

_Nodes = dict[Node, Translation]


def backend(module: GraphModule, example_inputs: Sequence[Any]) -> Any:
    versions.check()
    bounds.keep_softshrink_whole(module)
    compile = aot_autograd(
        fw_compiler=_compiled,
        inference_compiler=_compiled_for_inference,
        decompositions=decompositions(),
        partition_fn=partition,
        keep_inference_input_mutations=True,
    )
    return compile(module, example_inputs)


def _compiled_for_inference(module: GraphModule, example_inputs: Sequence[Any]) -> Any:
    rewrites.drop_pooled_indices(module.graph)
    rewrites.put_channels_last(module.graph)
    return _compiled(module, example_inputs)


def _compiled(module: GraphModule, example_inputs: Sequence[Any]) -> Any:
    translation_of = functools.cache(_checked_translation)
    rewrites.detach_biases(
        module.graph, lambda it: bool((found := translation_of(it)) and found.computes)
    )
    results.mark_returned(module)
    results.allocate_for_fused_calls(module.graph)
    runs = [each for each in _runs(module, translation_of) if _is_worth_fusing(each[0])]
    fused = {node for run, _ in runs for node, each in run.items() if each.computes}
    for run, following in runs:
        for node in run:
            following.prepend(node)
        _replace(module, run, fused)
    return boxed_nop(module, example_inputs)


def _is_worth_fusing(run: _Nodes) -> bool:
    computed = [example(node) for node, each in run.items() if each.computes]
    kinds: list[Any] = nesting.leaves(_described(computed))
    return len(computed) >= MIN_OPS or any(
        it.layout.size >= MIN_ELEMENTS for it in kinds
    )


def _runs(
    module: GraphModule, translation_of: Callable[[Node], Translation | None]
) -> Iterator[tuple[_Nodes, Node]]:
    """Each with the first node that must follow it. Any other can as well come before."""
    run: _Nodes = {}
    for node in module.graph.nodes:
        is_user = any(each in run for each in node.all_input_nodes)
        translation = translation_of(node)
        if translation and (translation.computes or is_user):
            run[node] = translation
        elif run and (is_user or node.is_impure(impure_random=False)):
            yield run, node
            run = {}


def _checked_translation(node: Node) -> Translation | None:
    """It is tried on stand-ins, and must give what torch says that the node gives."""
    try:
        result = example(node)
        translation = translate(node, result)
        if translation is None:
            return None
        recorder = Recorder()

        def stand_in(source: Node) -> Any:
            def parameter(each: Any) -> Any:
                is_tensor = type(each) is _Kind
                return recorder.parameter(each.layout, TORCH) if is_tensor else each

            return map_aggregate(_described(example(source)), parameter)

        with recorder.active():
            args, kwargs = _arguments(node.args, node.kwargs, stand_in)
            ours = translation.function(*args, **kwargs)
        return translation if _outline(ours) == _outline(_described(result)) else None
    except _UNTRANSLATED:
        return None


def _arguments(
    args: Any, kwargs: Any, value_of: Callable[[Node], Any]
) -> tuple[Any, dict[str, Any]]:
    """With tuples for the graph's lists, which refuse to be copied and filled."""

    def plain(each: Any) -> Any:
        if isinstance(each, list | tuple):
            return tuple(map(plain, each))
        return value_of(each) if isinstance(each, Node) else each

    return plain(args), {name: plain(each) for name, each in kwargs.items()}


class _Kind:
    def __init__(self, tensor: torch.Tensor) -> None:
        if tensor.layout != torch.strided or type(tensor).__name__ != "FakeTensor":
            raise TypeError("not a plain tensor")
        shape, steps = _described((tensor.shape, tensor.stride()))
        self.layout = layout_of_torch(shape, steps, tensor.dtype, tensor.device)


def _described(value: Any) -> Any:
    """With the sizes of this call, read so that Dynamo adds no guard on them."""
    if isinstance(value, torch.Tensor):
        return _Kind(value)
    if isinstance(value, tuple | list):
        return tuple(map(_described, value))
    return hint(value)


def _outline(value: Any) -> Any:
    if isinstance(value, Tensor | _Kind):
        layout = layout_of(value) if isinstance(value, Tensor) else value.layout
        return layout.shape, layout.dtype, layout.device
    return tuple(map(_outline, value)) if isinstance(value, tuple | list) else value


def _replace(module: GraphModule, run: _Nodes, fused: set[Node]) -> None:
    """`fused` has the computing nodes of every run, which take any strides."""
    graph, stays = module.graph, set()
    # One of several results is as good as computed, if they are.
    computed = {node for node, each in run.items() if each.computes}
    computed |= {
        it for it in run if it.target is operator.getitem and it.args[0] in computed
    }
    for node in reversed(run):
        if any(
            it not in run or it in stays and it not in computed for it in node.users
        ):
            stays.add(node)
    outputs = [node for node in run if node in stays and node in computed]
    needed = {*outputs, *(node for node in run if node.is_impure())}
    for node in reversed(run):
        if node in needed:
            needed.update(node.all_input_nodes)
    inside = {node: each for node, each in run.items() if node in needed}
    sources = (source for node in inside for source in node.all_input_nodes)
    inputs = [each for each in dict.fromkeys(sources) if each not in run]
    if not inside:
        return

    spare = [
        it
        for it in inputs
        if rewrites.is_fresh(it) and all(user in computed for user in it.users)
    ]
    with graph.inserting_before(next(iter(run))):
        orders = {it: order_of(example(it)) for it in outputs if not it.is_impure()}
        # Channels last is kept, since it is what the other operands will have.
        orders = {
            it: order
            for it, order in orders.items()
            if len(order) == 4 or not fused >= {*it.users}
        }
        heirs = _heirs(spare, outputs)
        for node in outputs:
            if node.meta.get("is_returned") and not (node in heirs or node.is_impure()):
                heirs[node] = results.add_empty_like(graph, node)
                inputs.append(heirs[node])
        function = _fuse(inside, inputs, outputs, orders, heirs)
        call = graph.call_function(function, tuple(inputs))
        for number, node in enumerate(outputs):
            result = graph.call_function(operator.getitem, (call, number))
            result.meta.update(node.meta)
            node.replace_all_uses_with(result)
    for node in reversed(run):
        if node in computed or node not in stays:
            graph.erase_node(node)


def _heirs(spare: list[Node], outputs: list[Node]) -> dict[Node, Node]:
    """For some outputs, an input to write over, whose memory is in cache already."""

    def kind(node: Node) -> object:
        tensor = example(node)
        return str(tensor.shape), str(tensor.stride()), tensor.dtype, tensor.device

    donors = {kind(each): each for each in spare}
    return {
        it: donors.pop(kind(it))
        for it in outputs
        if not it.is_impure() and kind(it) in donors
    }


def _fuse(
    run: _Nodes,
    inputs: list[Node],
    outputs: list[Node],
    orders: dict[Node, tuple[int, ...]],
    heirs: dict[Node, Node],
) -> Callable[..., Any]:
    # Erasing a node clears its arguments.
    steps = [(node, it.function, node.args, node.kwargs) for node, it in run.items()]
    given = nesting.leaves(
        [getattr(example(it), "shape", example(it)) for it in inputs]
    )
    is_dynamic = any(isinstance(each, torch.SymInt | torch.SymFloat) for each in given)

    @fuse(dynamic=is_dynamic)
    def fused(*arguments: Any) -> tuple[Tensor, ...]:
        values = dict(zip(inputs, arguments, strict=True))
        for node, function, args, kwargs in steps:
            args, kwargs = _arguments(args, kwargs, values.__getitem__)
            values[node] = function(*args, **kwargs)
            if node in orders and node not in heirs:
                values[node] = _in_memory_order(values[node], orders[node])
        for heir, donor in heirs.items():
            values[heir] = functions.store(values[donor], values[heir])
        return tuple(map(values.__getitem__, outputs))

    def lanefuse_kernel(*arguments: Any) -> Any:
        if not torch.is_grad_enabled():
            return fused(*arguments)
        # The graph has its own backward, though an argument may still require a gradient.
        with torch.no_grad():
            return fused(*arguments)

    return lanefuse_kernel


def _in_memory_order(result: Tensor, order: tuple[int, ...]) -> Tensor:
    """As torch would lay it out, since a later `view` may count on that."""
    moved = result.transpose(order)
    if layout_of(moved).is_contiguous:
        return result
    return moved.clone().transpose([*map(order.index, range(result.ndim))])
