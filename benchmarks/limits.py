"""How near large kernels come to the memory's speed, and how awkward shapes fare."""

import functools
import importlib
import operator
import statistics
import tracemalloc
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import lanefuse as lf

from .engines import torch_engine
from .patterns import PATTERNS, Functions, Pattern, as_list
from .timing import Call, in_turns

SQUARE = (4096, 4096)
ELEMENTWISE, ROWS = "(a*b+c)*silu(d)", "silu(rms_norm(x,g))"


def _fused(pattern: Pattern) -> Callable[..., Any]:
    return lf.fuse(pattern.build(Functions.of(lf)))


def _speeds(*calls: Call) -> list[float]:
    """For each call, the gigabytes that must move, a second."""

    def moved(function: Callable[..., Any], arguments: list[Any]) -> int:
        arrays = {
            id(array): array for array in (*arguments, *as_list(function(*arguments)))
        }
        return sum(getattr(array, "nbytes", 0) for array in arrays.values())

    return [
        moved(*call) / seconds / 1e9
        for call, seconds in zip(calls, in_turns(*calls), strict=True)
    ]


def _copies() -> list[Call]:
    """NumPy's, torch's, and lanefuse's own, which is threaded and non-temporal."""
    torch = importlib.import_module("torch")
    arrays = [lf.ones(SQUARE).numpy() for _ in range(2)]
    return [
        (np.copyto, arrays),
        (torch.Tensor.copy_, [*map(torch.from_numpy, arrays)]),
        (lf.store, arrays),
    ]


def _into_buffers(pattern: Pattern, count: int) -> Pattern:
    """The same, with its first `count` arguments replaced by the results."""

    def build(functions: Functions) -> Callable[..., Any]:
        compute = pattern.build(functions)
        return lambda *arguments: as_list(compute(*arguments[count:]))

    return Pattern("m" * count + pattern.arguments, build, updates=True)


def bandwidth_rows() -> Iterator[str]:
    peer, copies, leads = torch_engine(compiled=True), _copies(), []
    for name, pattern in PATTERNS.items():
        fused, inputs = _fused(pattern), pattern.inputs(SQUARE, "float32")
        speed, *copy_speeds = _speeds((fused, inputs), *copies)
        out = as_list(fused(*inputs))
        theirs = [
            array if isinstance(array, float) else peer.from_numpy(array)
            for array in (*out, *inputs)
        ]
        seconds = in_turns(
            (peer.prepare(_into_buffers(pattern, len(out))), theirs),
            (functools.partial(fused, out=out), inputs),
        )
        leads.append(seconds[0] / seconds[1])
        yield f"| `{name}` | {speed:.1f} | {max(copy_speeds):.1f} | {speed / max(copy_speeds):.0%} | {leads[-1]:.2f}× |"
    yield f"| geometric mean | | | | {statistics.geometric_mean(leads):.2f}× |"


def awkward_inputs(pattern: Pattern) -> Iterator[tuple[str, list[Any]]]:
    for shape in ((1_000_000, 32), (1, 1 << 24), (4096, 4099)):
        yield "×".join(f"{size:,}" for size in shape), pattern.inputs(shape, "float32")
    first, second, *others = pattern.inputs(SQUARE, "float32")
    yield "a column broadcast", [first, first[:, :1].copy(), *others]
    yield "one input transposed", [first.T, second, *others]
    yield "ten times the rows", [
        np.tile(x, (10, 1)) if x.ndim == 2 else x for x in (first, second, *others)
    ]


def spare_memory() -> float:
    """What a call allocates besides its results, as a share of its inputs and results."""
    pattern = PATTERNS[ELEMENTWISE]
    fused, inputs = _fused(pattern), pattern.inputs(SQUARE, "float32")
    before = lf.alloc_stats().bytes
    tracemalloc.start()
    result = fused(*inputs)
    spare = (
        tracemalloc.get_traced_memory()[1]
        + lf.alloc_stats().bytes
        - before
        - result.nbytes
    )
    tracemalloc.stop()
    return float(spare / sum(array.nbytes for array in (*inputs, result)))


def main() -> None:
    print(
        "| pattern | GB/s | fastest copy | share | lead over torch.compile, both in place |\n| --- | ---: | ---: | ---: | ---: |"
    )
    print(*bandwidth_rows(), sep="\n")

    columns = {}
    for name in (ELEMENTWISE, ROWS):
        pattern, fused = PATTERNS[name], _fused(PATTERNS[name])
        usual = fused, pattern.inputs(SQUARE, "float32")
        columns[name] = {
            label: operator.truediv(*_speeds(usual, (fused, inputs)))
            for label, inputs in awkward_inputs(pattern)
        }
    print(
        f"\n| time a byte, against 4096×4096 | `{ELEMENTWISE}` | `{ROWS}` |\n| --- | ---: | ---: |"
    )
    for label in columns[ROWS]:
        print(
            f"| {label} | {' | '.join(f'{column[label]:.2f}×' for column in columns.values())} |"
        )
    print(
        f"\nA first call allocates {spare_memory():.2%} beyond its inputs and results."
    )


if __name__ == "__main__":
    main()
