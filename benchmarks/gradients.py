"""Times forward plus backward through torch's autograd, beside torch, torch.compile and jax.jit."""

import argparse
import importlib
import statistics
from collections.abc import Callable
from typing import Any

import numpy as np

import lanefuse as lf

from .patterns import EPS, as_list
from .timing import in_new_process, seconds_per_call

Shape = tuple[int, int]
PEERS = "torch", "torch.compile", "jax.jit"
# A letter for each argument: a matrix, a row, or labels. And the large shape.
PATTERNS = {
    "residual_rms_norm": ("mmr", (2048, 4096)),
    "layernorm_modulate": ("mrrrr", (2048, 4096)),
    "swiglu": ("mm", (2048, 4096)),
    "cross_entropy": ("ml", (512, 32000)),
}
SMALL = 256, 1024


def written_with(
    rms_norm: Any, layernorm: Any, silu: Any, losses: Any
) -> dict[str, Any]:
    def residual_rms_norm(x: Any, residual: Any, gamma: Any) -> Any:
        h = x + residual
        return h, rms_norm(h, gamma)

    def layernorm_modulate(
        x: Any, gamma: Any, beta: Any, scale: Any, shift: Any
    ) -> Any:
        return layernorm(x, gamma, beta) * (1 + scale) + shift

    def swiglu(gate: Any, up: Any) -> Any:
        return silu(gate) * up

    def cross_entropy(logits: Any, label: Any) -> Any:
        return losses(logits, label).mean()

    functions = residual_rms_norm, layernorm_modulate, swiglu, cross_entropy
    return {function.__name__: function for function in functions}


def inputs_of(name: str, shape: Shape) -> tuple[list[Any], Any]:
    """Its arguments, and the gradient of each result that is a matrix."""
    random, (rows, columns) = np.random.default_rng(0), shape
    shapes = {"m": shape, "r": (columns,)}
    arguments = [
        (
            random.standard_normal(shapes[letter], np.float32)
            if letter in shapes
            else random.integers(0, columns, rows)
        )
        for letter in PATTERNS[name][0]
    ]
    return arguments, random.standard_normal((2, *shape), np.float32)


def in_torch(
    engine: str, name: str, shape: Shape
) -> tuple[Callable[[], Any], int | None]:
    torch = importlib.import_module("torch")
    nn = torch.nn.functional
    function = written_with(
        lambda x, gamma: nn.rms_norm(x, gamma.shape, gamma, EPS),
        lambda x, gamma, beta: nn.layer_norm(x, gamma.shape, gamma, beta, EPS),
        nn.silu,
        lambda logits, label: nn.cross_entropy(logits, label, reduction="none"),
    )[name]
    if engine == "lanefuse":
        function = lf.fuse(
            written_with(lf.rms_norm, lf.layernorm, lf.silu, lf.cross_entropy)[name]
        )
    elif engine == "torch.compile":
        torch.compiler.reset()
        function = torch.compile(function, dynamic=False, fullgraph=True)
    arrays, seeds = inputs_of(name, shape)
    arguments = [
        torch.tensor(array, requires_grad=array.dtype.kind == "f") for array in arrays
    ]
    floats, saved = [argument for argument in arguments if argument.requires_grad], []
    with torch.autograd.graph.saved_tensors_hooks(
        lambda tensor: saved.append(tensor), lambda tensor: tensor
    ):
        results = as_list(function(*arguments))
    sizes = {
        tensor.untyped_storage().data_ptr(): tensor.untyped_storage().nbytes()
        for tensor in saved
    }
    given = [
        torch.tensor(seed if result.ndim else 1.0)
        for result, seed in zip(results, seeds, strict=False)
    ]
    return lambda: torch.autograd.grad(function(*arguments), floats, given), sum(
        sizes.values()
    )


def in_jax(
    engine: str, name: str, shape: Shape
) -> tuple[Callable[[], Any], int | None]:
    """One compiled function holds both ways, so it need save nothing between them."""
    jax, jnp = map(importlib.import_module, ("jax", "jax.numpy"))
    function = written_with(
        lambda x, gamma: x
        * jax.lax.rsqrt((x * x).mean(-1, keepdims=True) + EPS)
        * gamma,
        lambda x, gamma, beta: jax.nn.standardize(x, epsilon=EPS) * gamma + beta,
        jax.nn.silu,
        lambda logits, label: jax.nn.logsumexp(logits, -1)
        - jnp.take_along_axis(logits, label[:, None], -1)[:, 0],
    )[name]

    def both_ways(arguments: list[Any], seeds: list[Any]) -> Any:
        results, pullback = jax.vjp(lambda *args: as_list(function(*args)), *arguments)
        given = [
            seed if result.ndim else jnp.ones(())
            for result, seed in zip(results, seeds, strict=False)
        ]
        pairs = zip(pullback(given), arguments, strict=True)
        return [grad for grad, argument in pairs if argument.dtype.kind == "f"], results

    compiled = jax.jit(both_ways)
    arguments, seeds = (
        [*map(jnp.asarray, arrays)] for arrays in inputs_of(name, shape)
    )
    return lambda: jax.block_until_ready(compiled(arguments, seeds))[0], None


def measure(
    engine: str, cases: list[tuple[str, Shape]]
) -> list[tuple[float, Any, Any]]:
    """For each case: seconds, the bytes saved for backward, and a sample of the gradients."""
    figures = []
    for case in cases:
        step, saved = (in_jax if engine == "jax.jit" else in_torch)(engine, *case)
        sample = [np.asarray(grad).ravel()[::61].copy() for grad in step()]
        figures.append((seconds_per_call(step, []), saved, sample))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.gradients", description=__doc__
    )
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=PEERS)
    engines = "lanefuse", *parser.parse_args().peers
    cases = [
        (name, shape)
        for name, (_, large) in PATTERNS.items()
        for shape in (SMALL, large)
    ]
    runs = [in_new_process(measure, engine, cases) for engine in engines]

    print(
        "Milliseconds, in float32. Then the MB that each saves for backward, in that order.\n"
    )
    print(f"| pattern | shape | {' | '.join(engines)} | lead | saved |")
    print("| --- | --- |" + " ---: |" * (len(engines) + 2))
    leads = []
    for (name, (rows, columns)), *figures in zip(cases, *runs, strict=True):
        seconds, saved, samples = zip(*figures, strict=True)
        for sample in samples[1:]:
            for ours, theirs in zip(samples[0], sample, strict=True):
                np.testing.assert_allclose(ours, theirs, 0, 1e-4 * np.abs(theirs).max())
        leads.append(min(seconds[1:]) / seconds[0])
        times = " | ".join(
            f"{duration * 1e3:.{2 if duration < 0.01 else 1}f}" for duration in seconds
        )
        sizes = ", ".join(
            f"{nbytes / 1e6:.2f}" for nbytes in saved if nbytes is not None
        )
        print(f"| {name} | {rows}×{columns} | {times} | {leads[-1]:.2f}× | {sizes} |")
    mean = statistics.geometric_mean(leads)
    print(
        f"\nLead over the best peer: geometric mean {mean:.2f}×, least {min(leads):.2f}×."
    )


if __name__ == "__main__":
    main()
