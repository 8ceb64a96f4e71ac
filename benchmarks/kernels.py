"""Times the ops of examples/kernels beside torch, torch.compile and a copy."""

import argparse
import importlib
import itertools
import statistics
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import lanefuse as lf

from .patterns import EPS, SHAPES, as_list
from .timing import in_new_process, seconds_per_call

sys.path.append(str(Path(__file__).parents[1] / "examples/kernels"))
ops: Any = importlib.import_module("llm_ops")

Shape = tuple[int, int]
CHANNELS, GROUPS = 128, 32
PEERS = "torch", "torch.compile"


class Kernel(NamedTuple):
    # A letter for each argument; see `inputs_of`.
    arguments: str
    ours: Callable[..., Any]
    # How many bytes it must read and write, for each element of the shape.
    traffic: float


def _group_norm(x: Any, gamma: Any, beta: Any) -> Any:
    moments = ops.group_moments(x.reshape(len(x), GROUPS, -1))
    groups = x.reshape(len(x), GROUPS, -1, x.shape[-1])
    affine = (parameter.reshape(GROUPS, -1) for parameter in (gamma, beta))
    return ops.group_norm(groups, *moments, *affine).reshape(x.shape)


KERNELS = {
    "add_rms_norm": Kernel("mmr", ops.add_rms_norm, 16),
    "silu_and_mul": Kernel("m", ops.silu_and_mul, 6),
    "rotary_halves": Kernel("hcc", ops.rotary_halves, 8),
    "rotary_pairs": Kernel("hcc", ops.rotary_pairs, 8),
    "quantize_int8": Kernel("m", ops.quantize_int8, 5),
    "quantize_float8": Kernel("m", ops.quantize_float8, 5),
    "adamw": Kernel("mmmp", lambda *args: ops.adamw(*args, 10.0).param, 28),
    "dropout": Kernel("m", lambda x: ops.dropout(x, 7, 0.1), 8),
    "group_norm": Kernel("igg", lf.fuse(_group_norm), 8),
    "top_p_mask": Kernel("s", ops.top_p_mask, 5),
    "write_kv": Kernel("mmkkw", ops.write_kv, 16),
    "cross_entropy": Kernel("ml", lf.cross_entropy, 4),
}


def inputs_of(kernel: Kernel, shape: Shape) -> list[Any]:
    random, (rows, columns) = np.random.default_rng(0), shape

    def normal(*shape: int) -> Any:
        return random.standard_normal(shape, np.float32)

    makers: dict[str, Callable[[], Any]] = {
        "m": lambda: normal(rows, columns),
        "p": lambda: normal(rows, columns) ** 2 + 0.1,
        "s": lambda: -np.sort(normal(rows, columns) * 3),
        "r": lambda: normal(columns),
        # Tokens of heads 128 wide, and the cosines or sines of each token.
        "h": lambda: normal(rows, columns // 128, 128),
        "c": lambda: normal(rows, 1, 64),
        # Images, and a weight for each channel.
        "i": lambda: normal(rows // CHANNELS, CHANNELS, columns),
        "g": lambda: normal(CHANNELS),
        # A cache, where in it to write, and labels.
        "k": lambda: normal(2 * rows, columns),
        "w": lambda: random.permutation(2 * rows)[:rows],
        "l": lambda: random.integers(0, columns, rows),
    }
    return [makers[letter]() for letter in kernel.arguments]


def in_torch(name: str, is_compiled: bool) -> Callable[..., Any]:
    """As vLLM's and torch's own plain forms are written."""
    torch = importlib.import_module("torch")
    nn, step = torch.nn.functional, torch.tensor(10.0)

    def add_rms_norm(x: Any, residual: Any, gamma: Any) -> Any:
        return (total := x + residual), nn.rms_norm(total, gamma.shape, gamma, EPS)

    def silu_and_mul(x: Any) -> Any:
        gate, up = x.chunk(2, -1)
        return nn.silu(gate) * up

    def rotary_halves(x: Any, cos: Any, sin: Any) -> Any:
        a, b = x.chunk(2, -1)
        return torch.cat([a * cos - b * sin, b * cos + a * sin], -1)

    def rotary_pairs(x: Any, cos: Any, sin: Any) -> Any:
        if not is_compiled:  # Inductor has no code for complex numbers
            pairs = torch.view_as_complex(x.unflatten(-1, (-1, 2)))
            return torch.view_as_real(pairs * torch.complex(cos, sin)).flatten(-2)
        a, b = x[..., 0::2], x[..., 1::2]
        return torch.stack([a * cos - b * sin, b * cos + a * sin], -1).flatten(-2)

    def quantize_int8(x: Any) -> Any:
        scale = x.abs().amax(-1, keepdim=True).clamp_min(1e-30) / 127
        return (x / scale).round().to(torch.int8), scale

    def quantize_float8(x: Any) -> Any:
        scale = x.abs().amax(-1, keepdim=True).clamp_min(1e-30) / 448
        return (x / scale).to(torch.float8_e4m3fn), scale

    def adamw(param: Any, gradient: Any, mean: Any, square: Any) -> Any:
        if not is_compiled:  # what torch.optim.AdamW(fused=True) calls
            torch._fused_adamw_(
                [param], [gradient], [mean], [square], [], [step], lr=1e-3, beta1=0.9,
                beta2=0.999, weight_decay=1e-2, eps=1e-8, amsgrad=False, maximize=False,
            )  # fmt: skip
            return param
        mean.lerp_(gradient, 0.1)
        square.mul_(0.999).addcmul_(gradient, gradient, value=0.001)
        size = square.sqrt() / (1 - 0.999**10) ** 0.5 + 1e-8
        return param.mul_(1 - 1e-5).addcdiv_(mean, size, value=-1e-3 / (1 - 0.9**10))

    def dropout(x: Any) -> Any:
        return nn.dropout(x, 0.1)

    def group_norm(x: Any, gamma: Any, beta: Any) -> Any:
        return nn.group_norm(x, GROUPS, gamma, beta, EPS)

    def top_p_mask(logits: Any) -> Any:
        chances = logits.softmax(-1)
        return chances.cumsum(-1) - chances < 0.9

    def write_kv(key: Any, value: Any, keys: Any, values: Any, slot: Any) -> Any:
        return keys.index_copy_(0, slot, key), values.index_copy_(0, slot, value)

    def cross_entropy(logits: Any, label: Any) -> Any:
        return nn.cross_entropy(logits, label, reduction="none")

    torch.set_grad_enabled(False)
    torch.compiler.reset()
    function: Callable[..., Any] = locals()[name]
    compiled: Callable[..., Any] = torch.compile(
        function, dynamic=False, fullgraph=True
    )
    return compiled if is_compiled else function


def measure(engine: str, name: str, shape: Shape) -> tuple[float, list[Any]]:
    """Seconds a call, and a sample of its first results."""
    function, arguments = KERNELS[name].ours, inputs_of(KERNELS[name], shape)
    if engine in PEERS:
        function = in_torch(name, engine == "torch.compile")
        arguments = [*map(sys.modules["torch"].tensor, arguments)]
    else:
        arguments = [lf.asarray(argument, copy=True) for argument in arguments]
    results = (
        lf.asarray(result).reshape(-1)[::61] for result in as_list(function(*arguments))
    )
    sample = [result.astype(lf.float32).numpy() for result in results]
    return seconds_per_call(function, arguments), sample


def measure_all(
    engine: str, cases: list[tuple[str, Shape]]
) -> list[tuple[float, list[Any]]]:
    return [measure(engine, *case) for case in cases]


def copy_seconds(name: str, shape: Shape) -> float:
    """Of as many bytes as the kernel moves, into memory that exists."""
    source = np.ones(int(KERNELS[name].traffic * shape[0] * shape[1]) // 8, np.float32)
    return seconds_per_call(lf.store, [np.empty_like(source), source])


def check(name: str, ours: list[Any], theirs: list[Any]) -> None:
    for a, b in zip(ours, theirs, strict=True):
        agree = np.isclose(a, b, 1e-4, 1e-4)
        # Masks differ, as does the rounding of what lies at a threshold.
        least = {"dropout": 0.79, "top_p_mask": 0.999}.get(name, 1)
        assert agree.mean() >= (0.999 if "quantize" in name else least), name


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.kernels", description=__doc__
    )
    parser.add_argument("--ops", nargs="+", choices=KERNELS, default=KERNELS)
    names = parser.parse_args().ops
    cases = [(name, shape) for shape, name in itertools.product(SHAPES[1:], names)]
    runs = [
        in_new_process(measure_all, engine, cases) for engine in ("lanefuse", *PEERS)
    ]

    print("Microseconds a call, in float32.\n")
    print(f"| op | shape | lanefuse | {' | '.join(PEERS)} | copy | lead |")
    print("| --- | --- |" + " ---: |" * 5)
    leads = []
    for (name, shape), ours, *theirs in zip(cases, *runs, strict=True):
        for _, sample in theirs:
            check(name, ours[1], sample)
        seconds = [run[0] for run in (ours, *theirs)]
        leads.append(min(seconds[1:]) / seconds[0])
        times = (
            f"{duration * 1e6:,.0f}"
            for duration in (*seconds, copy_seconds(name, shape))
        )
        print(
            f"| `{name}` | {shape[0]}×{shape[1]} | {' | '.join(times)} | {leads[-1]:.2f}× |"
        )
    mean = statistics.geometric_mean(leads)
    print(
        f"\nLead over the better peer: geometric mean {mean:.2f}×, least {min(leads):.2f}×."
    )


if __name__ == "__main__":
    main()
