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

from lanefuse.generated import functions

from ...arrays.entry_points import entry_point
from ...arrays.tensor import Tensor
from ...backends.devices import CPU
from ...core import nesting
from ...core.dtypes import float32, float64
from ...ir.graph import Instruction, Kind
from ...tracing.fuse import fuse
from . import results, rewrites, spelled_attention, thresholds, versions
from .aten import NodeTranslation, decompositions
from .interpreting import checked_translation, hinted_layout, interpreter, used
from .nodes import example, is_image, is_symbolic, order_of
from .partitioning import partition

aten = torch.ops.aten

# One op alone is no faster here than in torch, unless it is large.
MIN_OPS, MIN_ELEMENTS = 2, 1 << 15

_WINDOWED = (
    aten._adaptive_avg_pool2d.default,
    aten.avg_pool2d.default,
    aten.convolution.default,
    aten.max_pool2d_with_indices.default,
)

_Run = dict[Node, NodeTranslation]
_TranslationOf = Callable[[Node], NodeTranslation | None]


def backend(module: GraphModule, example_inputs: Sequence[Any]) -> Any:
    versions.check()
    thresholds.keep_softshrink_whole(module)
    compile = aot_autograd(
        fw_compiler=_compiled,
        inference_compiler=_compiled_for_inference,
        decompositions=decompositions(),
        partition_fn=partition,
        keep_inference_input_mutations=True,
    )
    return compile(module, example_inputs)


def _compiled_for_inference(module: GraphModule, example_inputs: Sequence[Any]) -> Any:
    spelled_attention.recognise(module.graph)
    rewrites.put_channels_last(module.graph)
    return _compiled(module, example_inputs)


def _compiled(module: GraphModule, example_inputs: Sequence[Any]) -> Any:
    translation_of = functools.cache(_worthwhile_translation)
    rewrites.detach_biases(
        module.graph, lambda node: getattr(translation_of(node), "computes", False)
    )
    results.mark_returned(module)
    results.allocate_for_fused_calls(module.graph)
    runs = [pair for pair in _runs(module, translation_of) if _is_worth_fusing(pair[0])]
    fused = {node for run, _ in runs for node in _computing(run)}
    for run, following in runs:
        for node in run:
            following.prepend(node)
        first = next(iter(run))
        _replace(module, _views_of_inputs(run, translation_of) | run, fused, first)
    return boxed_nop(module, example_inputs)


def _computing(run: _Run) -> list[Node]:
    """The nodes of a run that are no views."""
    return [node for node, translation in run.items() if translation.computes]


def _is_worth_fusing(run: _Run) -> bool:
    computed = [used(node, example(node)) for node in _computing(run)]
    sizes = (hinted_layout(tensor).size for tensor in nesting.leaves(computed))
    return len(computed) >= MIN_OPS or any(size >= MIN_ELEMENTS for size in sizes)


def _runs(
    module: GraphModule, translation_of: _TranslationOf
) -> Iterator[tuple[_Run, Node]]:
    """Yields each run with the first node that must follow it. Any other can as well come before."""
    run: _Run = {}
    for node in module.graph.nodes:
        is_user = any(source in run for source in node.all_input_nodes)
        translation = translation_of(node)
        if translation and (translation.computes or is_user):
            run[node] = translation
        elif run and (is_user or node.is_impure(impure_random=False)):
            yield run, node
            run = {}


def _views_of_inputs(run: _Run, translation_of: _TranslationOf) -> _Run:
    """The views of the graph's inputs that a run reads, and the sizes, which it can as well take itself."""
    found: _Run = {}

    def is_at_hand(node: Node) -> bool:
        if node.op != "placeholder" and node not in found:
            translation = translation_of(node)
            if not translation or translation.computes:
                return False
            if not all(map(is_at_hand, node.all_input_nodes)):
                return False
            found[node] = translation
        return True

    for node in run:
        for source in node.all_input_nodes:
            is_at_hand(source)
    return found


def _worthwhile_translation(node: Node) -> NodeTranslation | None:
    if isinstance(checked := checked_translation(node), Exception):
        return None
    translation, instructions = checked
    is_slower = _has_slow_windows(node) or any(map(_is_quicker_in_torch, instructions))
    return None if is_slower else translation


def _has_slow_windows(node: Node) -> bool:
    """torch's are quicker, unless the channels come last and a convolution is not transposed."""
    if node.target is aten.convolution.default and node.args[6]:
        return True
    return node.target in _WINDOWED and not is_image(example(node.args[0]))


def _is_quicker_in_torch(instruction: Instruction) -> bool:
    """torch may as well make an external call itself, and it has matrix units for other contractions."""
    if not instruction.depth:
        return instruction.kind is Kind.EXTERNAL
    dtypes = {view.layout.dtype for view in instruction.results}
    return instruction.device != CPU or not dtypes <= {float32, float64}


def _replace(module: GraphModule, run: _Run, fused: set[Node], first: Node) -> None:
    """Replaces a run by one call. `fused` has every run's computing nodes, which take any strides."""
    graph, computed = module.graph, {*_computing(run)}
    # One of several results is as good as computed, if they are.
    items = (node for node in run if node.target is operator.getitem)
    computed |= {item for item in items if item.args[0] in computed}
    # Those that torch's graph still needs: as views of its own, or as results of the call.
    views, wanted = set[Node](), set[Node]()
    for node in reversed(run):
        if any(user not in run or user in views for user in node.users):
            (wanted if node in computed else views).add(node)
    outputs = [node for node in run if node in wanted]
    needed = {*outputs, *(node for node in run if node.is_impure())}
    for node in reversed(run):
        if node in needed:
            needed.update(node.all_input_nodes)
    inside = {node: run[node].function for node in run if node in needed}
    if not inside:
        return
    sources = (source for node in inside for source in node.all_input_nodes)
    inputs = [source for source in dict.fromkeys(sources) if source not in run]
    if not any(isinstance(example(node), torch.Tensor) for node in inputs):
        return  # Its results would not be torch's.
    created = [node for node in outputs if not node.is_impure()]
    spare = (node for node in inputs if computed >= {*node.users})
    donors = _donors([*filter(rewrites.is_fresh, spare)], created)
    with graph.inserting_before(first):
        for node in created:
            if node.meta.get("is_returned") and node not in donors:
                donors[node] = results.add_empty_like(graph, node)
                inputs.append(donors[node])
        # Channels last is kept, since it is what the other operands will have.
        orders = {
            node: order_of(example(node))
            for node in computed - donors.keys()
            if is_image(example(node)) or node in created and not fused >= {*node.users}
        }
        function = _fuse(interpreter(inside, orders), inputs, outputs, donors)
        call = graph.call_function(function, tuple(inputs))
        for number, node in enumerate(outputs):
            result = graph.call_function(operator.getitem, (call, number))
            result.meta.update(node.meta)
            node.replace_all_uses_with(result)
    for node in reversed(run):
        if node not in views:
            graph.erase_node(node)


def _donors(spare: list[Node], outputs: list[Node]) -> dict[Node, Node]:
    """For some outputs, an input to write over, whose memory is in cache already."""

    def kind(node: Node) -> object:
        tensor = example(node)
        return str(tensor.shape), str(tensor.stride()), tensor.dtype, tensor.device

    by_kind = {kind(node): node for node in spare}
    return {node: by_kind.pop(kind(node)) for node in outputs if kind(node) in by_kind}


def _fuse(
    record: Callable[[dict[Node, Any]], None],
    inputs: list[Node],
    outputs: list[Node],
    donors: dict[Node, Node],
) -> Callable[..., Any]:
    sizes = [getattr(value, "shape", value) for value in map(example, inputs)]
    is_dynamic = any(map(is_symbolic, nesting.leaves(sizes)))

    @fuse(dynamic=is_dynamic)
    @entry_point
    def fused(*arguments: Any) -> tuple[Tensor, ...]:
        record(values := dict(zip(inputs, arguments, strict=True)))
        for output, donor in donors.items():
            values[output] = functions.store(values[donor], values[output])
        return tuple(map(values.__getitem__, outputs))

    def lanefuse_kernel(*arguments: Any) -> Any:
        if not torch.is_grad_enabled():
            return fused(*arguments)
        # The graph has its own backward, though an argument may still require a gradient.
        with torch.no_grad():
            return fused(*arguments)

    return lanefuse_kernel
