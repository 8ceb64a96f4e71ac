"""Times what is not a kernel's own work: calls, new signatures and first calls."""

import importlib
import itertools
import math
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import lanefuse as lf

from .engines import ENGINES
from .patterns import PATTERNS
from .timing import in_new_process, in_turns

# More than any cache remembers.
SHAPES = 8000


def ten_ops(x: Any, y: Any, s: float) -> Any:
    return ((x * y + x) * s - y) * (x + y) + (x - y) * x - y / 3


@lf.fuse(dynamic=True)
def adamw(states: list[Any], step: int, rate: float = 1e-3) -> None:
    beta1, beta2, eps, decay = 0.9, 0.999, 1e-8, 0.01
    for p, grad, m, v in states:
        m += (grad - m) * (1 - beta1)
        v[...] = beta2 * v + (1 - beta2) * grad * grad
        scale = lf.sqrt(v) / (1 - beta2**step) ** 0.5 + eps
        p[...] = p * (1 - rate * decay) - rate / (1 - beta1**step) * m / scale


def adamw_steps(torch: Any) -> tuple[Callable[[], None], Callable[[], None]]:
    """Ours and torch's, on the parameters of a small network of 25 blocks."""
    shapes = [(256, 256), (256,), (512, 256), (512,)] * 25
    theirs = [torch.randn(shape) for shape in shapes]
    for parameter in theirs:
        parameter.grad = torch.randn_like(parameter)
    states = [
        (parameter.clone(), parameter.grad.clone(), parameter * 0, parameter * 0)
        for parameter in theirs
    ]
    steps, optimizer = itertools.count(1), torch.optim.AdamW(theirs, fused=True)
    for _ in range(5):
        adamw(states, next(steps))
        optimizer.step()
    torch.testing.assert_close([state[0] for state in states], theirs)
    return lambda: adamw(states, next(steps)), optimizer.step


def ten_attributes(base: type, make: Callable[[Any], Any]) -> Any:
    """A model whose method reads five arrays, four numbers and a flag."""

    class Model(base):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            arrays = np.random.default_rng(0).random((5, 8), np.float32)
            self.mean, self.spread, self.weight, self.bias, self.gate = map(
                make, arrays
            )
            self.eps, self.rate, self.floor, self.mix = 1e-5, 0.5, 0.25, 0.1
            self.is_gated = True

        def forward(self, x: Any) -> Any:
            y = (x - self.mean) / (self.spread + self.eps) * (
                1 + self.weight
            ) + self.bias
            if self.is_gated:
                y = y * (self.gate + self.floor)
            return y * self.rate + x * self.mix

    return Model()


def method_calls(torch: Any) -> Iterator[tuple[str, float, str, float]]:
    """torch.compile is at its best on a module, so it is the peer for NumPy's arrays too."""
    module = ten_attributes(
        torch.nn.Module, lambda array: torch.nn.Parameter(torch.tensor(array))
    )
    plain, x = ten_attributes(object, np.array), np.ones(8, np.float32)
    calls = [
        (torch.compile(module.forward, fullgraph=True), [torch.tensor(x)]),
        (lf.fuse(module.forward), [torch.tensor(x)]),
        (lf.fuse(plain.forward), [x]),
    ]
    with torch.no_grad():
        for function, arguments in calls:
            np.testing.assert_allclose(function(*arguments), plain.forward(x), 1e-5)
        theirs, *ours = in_turns(*calls)
    for arrays, seconds in zip(("torch's", "NumPy's"), ours, strict=True):
        what = f"a warm method call that reads ten attributes, on {arrays} arrays"
        yield what, seconds, "torch.compile", theirs


def first_calls(name: str, cache: str) -> float:
    """The median over the patterns, once the engine has compiled something else."""
    os.environ["LANEFUSE_CACHE_DIR"] = cache
    engine, seconds = ENGINES[name](), []
    for pattern in [
        PATTERNS["x + g*y"]._replace(build=lambda _: lambda x, g, y: x - y / g),
        *PATTERNS.values(),
    ]:
        arguments = [
            value if isinstance(value, float) else engine.from_numpy(value)
            for value in pattern.inputs((256, 1024), "float32")
        ]
        function = engine.prepare(pattern)
        started = time.perf_counter()
        function(*arguments)
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds[1:])


def measures() -> Iterator[tuple[str, float, str, float]]:
    """What is timed and its seconds, then the peer and its seconds."""
    torch, jax = map(importlib.import_module, ("torch", "jax"))
    arrays = list(np.ones((3, 8), np.float32))

    def product_sum(a: Any, b: Any, c: Any) -> Any:
        return a * b + c

    def add(a: Any, b: Any) -> Any:
        return a + b

    ours, theirs = in_turns((lf.fuse(product_sum), arrays), (product_sum, arrays))
    yield "a warm `fuse` call of `a*b+c`, 8 elements", ours, "NumPy", theirs
    ours, theirs = in_turns(
        *((add, [*map(make, arrays[:2])]) for make in (lf.asarray, torch.tensor))
    )
    yield "one eager `+`, 8 elements", ours, "torch", theirs

    tensors = [*map(torch.tensor, arrays)]
    ours, theirs = in_turns((lf.fuse(product_sum), tensors), (product_sum, tensors))
    yield "a warm `fuse` call of `a*b+c` on torch's tensors", ours, "torch", theirs

    def through_modules(a: Any, b: Any, c: Any) -> Any:
        return np.maximum(a * math.pi, b) + np.abs(c)

    ours, theirs = in_turns(
        (lf.fuse(through_modules), arrays), (through_modules, arrays)
    )
    yield "a warm call that reads only its arguments and modules", ours, "NumPy", theirs
    yield from method_calls(torch)
    ours, theirs = in_turns(*((step, []) for step in adamw_steps(torch)))
    yield "AdamW over 100 tensors, `dynamic=True`", ours, "torch's fused AdamW", theirs

    jitted, x = jax.jit(ten_ops), np.ones(SHAPES + 8, np.float32)
    fused, dynamic = lf.fuse(ten_ops), lf.fuse(ten_ops, dynamic=True)
    # Made beforehand, and as small as jax's, near enough.
    small = itertools.cycle([x[:size] for size in range(8, 500)])
    scalars, sizes = itertools.count(0.5), itertools.cycle(range(8, SHAPES + 8))
    fused(x, x, 0.0)
    compiles = lf.cache_stats().compiles
    warm, *news = in_turns(
        (
            lambda *args: jitted(*args).block_until_ready(),
            [*map(jax.numpy.array, arrays[:2]), 0.5],
        ),
        (lambda: fused(arrays[0], arrays[1], next(scalars)), []),
        (lambda: fused(y := x[: next(sizes)], y, 0.5), []),
        (lambda: dynamic(arrays[0], arrays[1], next(scalars)), []),
        (lambda: dynamic(y := next(small), y, 0.5), []),
    )
    assert lf.cache_stats().compiles == compiles
    kinds = "scalar", "shape", "scalar, `dynamic=True`", "shape, `dynamic=True`"
    for what, ours in zip(kinds, news, strict=True):
        yield f"ten ops with a new {what}", ours, "a warm jax.jit", warm

    def rosenbrock(x: Any) -> Any:
        return (100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2).sum()

    gradient = jax.jit(jax.grad(rosenbrock))
    ours, theirs = in_turns(
        (lf.grad(rosenbrock), [x[:10]]),
        (lambda x: gradient(x).block_until_ready(), [jax.numpy.array(x[:10])]),
    )
    yield "`grad` of Rosenbrock's function, 10 variables", ours, "a warm jax.jit", theirs

    with tempfile.TemporaryDirectory() as cache:
        peer = in_new_process(first_calls, "jax.jit", cache)
        for what in ("the first call of a new kernel", "the same, from the disk cache"):
            yield what, in_new_process(first_calls, "lanefuse", cache), "jax.jit", peer


def main() -> None:
    print(
        "| measure | lanefuse, µs | peer | its µs | ratio |\n| --- | ---: | --- | ---: | ---: |"
    )
    for what, ours, peer, theirs in measures():
        print(
            f"| {what} | {ours * 1e6:,.1f} | {peer} | {theirs * 1e6:,.1f} | {ours / theirs:.3g} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
