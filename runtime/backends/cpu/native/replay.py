"""Python's side of replay.ll: the recipes that it follows.

A recipe is a tuple: the launch records, some numbers, the constants, the outputs, and then
whatever it must keep alive. The numbers pick among a call's objects: its arguments, then
the constants, then the outputs, of which the last may be views.
"""

import array
from collections.abc import Callable
from typing import Any

from ....core.layout import Layout
from ...interface import Recipe, Repetition

MAX_ARGUMENTS = 32
MAX_OBJECTS = 256
# Below this, malloc is as good as the pool and much quicker.
_POOLED_BYTES = 64 << 10


def recipe(call: Repetition, reserve: Callable[[Layout], Any]) -> Recipe | None:
    # A launch that needs more than its record and its arguments is wrapped in Python.
    records = tuple(getattr(run, "__self__", None) for run, _ in call.launches)
    objects = MAX_ARGUMENTS + len(call.constants) + len(call.outputs) + len(call.views)
    if not all(records) or objects > MAX_OBJECTS:
        return None
    is_single = isinstance(call.results, int)
    results = [call.results] if isinstance(call.results, int) else call.results
    numbers = [len(call.hazards), -1 if is_single else len(results)]
    numbers += (each for hazard in call.hazards for each in hazard)
    for _, words in call.launches:
        numbers += [len(words), *words]

    def output(source: Any, layout: Layout, nbytes: int | None) -> tuple[Any, ...]:
        shape, strides, *_ = layout.as_elements()
        axes = _packed([len(shape), *shape, *strides])
        of_tensor = layout if call.gives_tensors else None
        return source, layout.dtype.numpy, axes, nbytes, of_tensor, 0

    sources = [
        reserve(it) if it.nbytes >= _POOLED_BYTES else None for it in call.outputs
    ]
    outputs = [*map(output, sources, call.outputs, (it.nbytes for it in call.outputs))]
    outputs += (output(_packed([of, at]), it, None) for of, at, it in call.views)
    return records, _packed([*numbers, *results]), call.constants, tuple(outputs)


def _packed(numbers: list[int]) -> bytes:
    return array.array("q", numbers).tobytes()
