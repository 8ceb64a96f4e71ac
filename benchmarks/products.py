"""Times products, convolutions and other contractions beside the libraries that people use for them.

Each library runs in a process of its own, with two threads, and the processes take turns.
"""

import argparse
import contextlib
import importlib
import multiprocessing
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .quantised import random_blocks
from .timing import BATCH_SECONDS, BATCHES

THREADS = 2
# Idle threads spin for a while, and OpenBLAS's for a tenth of a second.
REST_SECONDS = 0.15
AVX2 = {
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "OPENBLAS_CORETYPE": "Haswell",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
}
BATCH_ROWS = 1, 8, 32, 128, 1024
# The inputs and outputs of each distinct dense layer.
LAYERS = {
    "MiniLM": [(384, 384), (384, 1536), (1536, 384)],
    "GPT-2": [(768, 2304), (768, 3072), (3072, 768)],
    "SmolLM2-135M": [(576, 576), (576, 1536), (1536, 576)],
}
# The image's side, channels, filters, the filter's side, the stride and the groups.
CONVOLUTIONS = {
    "ResNet-50": [
        (224, 3, 64, 7, 2, 1), (56, 64, 64, 3, 1, 1), (56, 64, 256, 1, 1, 1), (56, 256, 64, 1, 1, 1),
        (56, 128, 128, 3, 2, 1), (28, 128, 128, 3, 1, 1), (28, 128, 512, 1, 1, 1), (28, 512, 128, 1, 1, 1),
        (28, 512, 1024, 1, 2, 1), (14, 256, 256, 3, 1, 1), (14, 256, 1024, 1, 1, 1), (14, 1024, 256, 1, 1, 1),
        (7, 512, 512, 3, 1, 1), (7, 512, 2048, 1, 1, 1), (7, 2048, 512, 1, 1, 1),
    ],
    "MobileNetV2": [
        (224, 3, 32, 3, 2, 1), (112, 32, 32, 3, 1, 32), (112, 16, 96, 1, 1, 1), (112, 96, 96, 3, 2, 96),
        (56, 24, 144, 1, 1, 1), (56, 144, 144, 3, 1, 144), (56, 144, 24, 1, 1, 1), (28, 192, 192, 3, 1, 192),
        (14, 64, 384, 1, 1, 1), (14, 384, 384, 3, 1, 384), (14, 576, 96, 1, 1, 1), (7, 960, 960, 3, 1, 960),
        (7, 320, 1280, 1, 1, 1),
    ],
}  # fmt: skip
IMAGES = 2
# A function that makes the call to time, in the process of this engine.
Timed = Callable[[], Any]


class Case(NamedTuple):
    label: str
    make: Callable[..., Timed]
    arguments: tuple[Any, ...]


def _normal(*shape: int, dtype: str = "float32") -> Any:
    return np.random.default_rng(shape).standard_normal(shape).astype(dtype)


def _own(engine: str, *arrays: Any) -> list[Any]:
    """The arrays in memory that the engine allocated."""
    if engine.startswith("torch"):
        return [sys.modules["torch"].tensor(x, device=_device[0]) for x in arrays]
    if engine == "jax.jit":
        return [*map(sys.modules["jax"].numpy.asarray, arrays)]
    return (
        [*arrays]
        if engine == "numpy"
        else [sys.modules["lanefuse"].asarray(x).to(_device[0]).clone() for x in arrays]
    )


def _library(engine: str) -> Any:
    return sys.modules["torch.nn.functional" if engine == "torch" else "lanefuse"]


def linear(engine: str, m: int, k: int, n: int) -> Timed:
    return partial(
        _library(engine).linear, *_own(engine, _normal(m, k), _normal(n, k), _normal(n))
    )


def square(engine: str, side: int, dtype: str) -> Timed:
    a, b = _normal(2, side, side, dtype=dtype)
    return partial(sys.modules[engine].matmul, a, b)


def convolution(engine: str, *sizes: int) -> Timed:
    side, channels, filters, taps, stride, groups = sizes
    arrays = _normal(IMAGES, side, side, channels), _normal(
        filters, taps, taps, channels // groups
    )
    x, w, bias = _own(engine, *arrays, _normal(filters))
    x, w = (y.swapaxes(1, 3).swapaxes(2, 3) for y in (x, w))
    return partial(_library(engine).conv2d, x, w, bias, stride, taps // 2, 1, groups)


def epilogue(engine: str, name: str, m: int, k: int, n: int) -> Timed:
    """The second engine stands for lanefuse's bare products."""
    lf, ops = sys.modules["lanefuse"], sys.modules["product_ops"]
    x, w, up, bias = _own(engine, _normal(m, k), *_normal(2, n, k) / k**0.5, _normal(n))
    if name == "linear_gelu":
        return (
            partial(ops.linear_gelu, x, w, bias)
            if engine == "lanefuse"
            else partial(lf.linear, x, w)
        )
    if engine == "lanefuse":
        return partial(ops.gated_linear, x, w, up)
    return lambda: (lf.linear(x, w), lf.linear(x, up))


def quantised(engine: str, kind: str, m: int, k: int, n: int) -> Timed:
    """The second engine stands for lanefuse's float32 product. The first also quantises its vectors."""
    lf = sys.modules["lanefuse"]
    dtype, (x,) = getattr(lf, kind), _own(engine, _normal(m, k))
    w = random_blocks(dtype, n * k // dtype.block_size * dtype.block_bytes, k)
    if engine != "lanefuse":
        return partial(lf.linear, x, w.astype(lf.float32))
    return partial(lf.fuse(lambda x, w: lf.linear(lf.quantize(x, "q8_0"), w)), x, w)


def pairs(engine: str, name: str, count: int, width: int) -> Timed:
    x, y = _normal(2, count, width) / width**0.5
    arrays = {
        "distances": (x, y),
        "min_plus": (x, y.T.copy()),
        "kernel_sum": (x, y, y[:, 0] ** 2),
    }
    given = _own(engine, *arrays[name])
    if engine == "lanefuse":
        return partial(getattr(sys.modules["product_ops"], name), *given)
    xp = sys.modules[
        {"torch.compile": "torch", "jax.jit": "jax.numpy"}.get(engine, engine)
    ]

    def squares(x: Any, y: Any) -> Any:
        if engine == "numpy":  # which would store every difference
            return np.maximum(
                (x * x).sum(1)[:, None] + (y * y).sum(1) - 2 * (x @ y.T), 0
            )
        return ((x[:, None] - y) ** 2).sum(-1)

    def min_plus(a: Any, b: Any) -> Any:
        if engine == "numpy":
            return np.stack([(row[:, None] + b).min(0) for row in a])
        return xp.amin(a[:, :, None] + b, 1)

    functions: dict[str, Any] = {
        "distances": lambda x, y: xp.sqrt(squares(x, y)),
        "min_plus": min_plus,
        "kernel_sum": lambda x, y, weight: (xp.exp(squares(x, y) * -0.5) * weight).sum(
            1
        ),
    }
    if engine == "jax.jit":
        jitted = sys.modules["jax"].jit(functions[name])
        return lambda: jitted(*given).block_until_ready()
    wrap = xp.compile if engine == "torch.compile" else lambda function: function
    return partial(wrap(functions[name]), *given)


def _tables() -> dict[str, tuple[list[str], list[Case]]]:
    """Each table's peers and cases."""
    layers = [(model, k, n) for model, sizes in LAYERS.items() for k, n in sizes]
    sides, names = (64, 128, 256, 512, 1024, 2048), ("linear_gelu", "gated_linear")
    return {
        "linear": (
            ["torch"],
            [
                Case(f"{model} {k}→{n}, M={m}", linear, (m, k, n))
                for m in BATCH_ROWS
                for model, k, n in layers
            ],
        ),
        "square": (
            ["numpy"],
            [
                Case(f"{n}² {dtype}", square, (n, dtype))
                for dtype in ("float32", "float64")
                for n in sides
            ],
        ),
        "epilogues": (
            ["bare"],
            [
                Case(f"{name}, M={m}", epilogue, (name, m, 768, 3072))
                for name in names
                for m in (128, 1024)
            ],
        ),
        "convolutions": (
            ["torch"],
            [
                Case(f"{model} {sizes}", convolution, sizes)
                for model in CONVOLUTIONS
                for sizes in CONVOLUTIONS[model]
            ],
        ),
        "quantised": (
            ["float32"],
            [
                Case(kind, quantised, (kind, 256, 2048, 2048))
                for kind in ("q8_0", "q4_0", "q4_k", "q6_k")
            ],
        ),
        "pairs": (
            ["numpy", "torch.compile", "jax.jit"],
            [
                Case(
                    "distances, 2,048 points in 64 dimensions",
                    pairs,
                    ("distances", 2048, 64),
                ),
                Case("min-plus, 512²", pairs, ("min_plus", 512, 512)),
                Case(
                    "kernel sum, 4,096 points in 3 dimensions",
                    pairs,
                    ("kernel_sum", 4096, 3),
                ),
            ],
        ),
    }


_current: list[Timed] = []
_device = ["cpu"]


def _sync() -> None:
    if _device[0] != "cpu":
        torch = sys.modules.get("torch")
        (torch.cuda.synchronize if torch else sys.modules["lanefuse"].sync)()


def _start(engine: str, is_avx2: bool, device: str) -> None:
    if engine.startswith("torch"):
        importlib.import_module("torch.nn.functional")
        torch = sys.modules["torch"]
        torch.set_num_threads(THREADS)
        _device[0] = "cuda" if device != "cpu" and torch.cuda.is_available() else "cpu"
    elif engine == "jax.jit":
        importlib.import_module("jax.numpy")
    elif engine != "numpy":
        from lanefuse.runtime.backends.cpu import backend, target
        from lanefuse.runtime.backends.devices import _open

        sys.path.append(str(Path(__file__).parents[1] / "examples/products"))
        importlib.import_module("product_ops")
        sys.modules["lanefuse"].set_num_threads(THREADS)
        sys.modules["lanefuse"].set_default_device(device)
        _device[0] = device
        if is_avx2:
            older = target.make_target(
                target.host_target().triple, "haswell", "+avx2,+fma,+f16c"
            )
            _open["cpu"] = backend.CpuBackend(older)


def _prepare(engine: str, case: Case) -> tuple[float, Any]:
    """Returns the seconds of the first call, and its result."""
    _current[:] = [case.make(engine, *case.arguments)]
    started = time.perf_counter()
    result = _current[0]()
    seconds = time.perf_counter() - started
    result = result[0] if type(result) is tuple else result
    return seconds, np.asarray(result if _device[0] == "cpu" else result.to("cpu"))


def _batch() -> float:
    _current[0]()  # which wakes the threads
    _sync()
    started, count = time.perf_counter(), 0
    while time.perf_counter() - started < BATCH_SECONDS:
        _current[0]()
        count += 1
    _sync()
    return (time.perf_counter() - started) / count


def _race(
    peers: list[str], cases: list[Case], is_avx2: bool, device: str
) -> Iterator[tuple[list[float], float]]:
    """Yields each engine's seconds a call, ours first, and the seconds of our first call."""
    engines, spawn = ["lanefuse", *peers], multiprocessing.get_context("spawn")
    with contextlib.ExitStack() as stack:
        pools = [
            stack.enter_context(
                ProcessPoolExecutor(1, spawn, _start, (x, is_avx2, device))
            )
            for x in engines
        ]

        def timed(pool: ProcessPoolExecutor, engine: str) -> float:
            seconds = pool.submit(_batch).result()
            time.sleep(REST_SECONDS if engine == "numpy" else REST_SECONDS / 10)
            return seconds

        for case in cases:
            prepared = (
                pool.submit(_prepare, x, case).result()
                for pool, x in zip(pools, engines, strict=True)
            )
            (first, ours), (_, theirs), *_ = prepared
            if case.make is not epilogue:
                # Quantising the vectors changes them by a few thousandths.
                share = 3e-2 if case.make is quantised else 1e-3
                np.testing.assert_allclose(
                    ours, theirs, 0, share * np.abs(theirs).max()
                )
            turns = [[*map(timed, pools, engines)] for _ in range(BATCHES)]
            yield [*map(statistics.median, zip(*turns, strict=True))], first


def main() -> None:
    tables = _tables()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=[*tables], help=", ".join(tables))
    parser.add_argument(
        "--avx2", action="store_true", help="hold every library to AVX2"
    )
    parser.add_argument("--only", default="", help="text that a case's label must have")
    parser.add_argument("--device", default="cpu", help="ours; torch then takes CUDA")
    options = parser.parse_args()
    os.environ.update(
        AVX2 if options.avx2 else {},
        OPENBLAS_NUM_THREADS=str(THREADS),
        LANEFUSE_CACHE_MB="0",
    )
    for name in options.tables:
        peers, cases = tables[name]
        cases, leads, firsts = (
            [case for case in cases if options.only in case.label],
            [],
            [],
        )
        print(
            f"| {name} | lanefuse, µs | {' | '.join(peers)} | lead |\n| --- |{' ---: |' * (len(peers) + 2)}"
        )
        for case, (seconds, first) in zip(
            cases, _race(peers, cases, options.avx2, options.device), strict=True
        ):
            leads.append(min(seconds[1:]) / seconds[0])
            firsts.append(first - seconds[0])
            times = " | ".join(
                f"{x * 1e6:,.0f}" if x > 1e-4 else f"{x * 1e6:.1f}" for x in seconds
            )
            print(f"| {case.label} | {times} | {leads[-1]:.2f}× |", flush=True)
        summary = f"Geometric mean {statistics.geometric_mean(leads):.2f}×, least {min(leads):.2f}×."
        # The very first call also starts the backend.
        slowest = (
            f" Slowest later first call: {max(firsts[1:]) * 1e3:.0f} ms."
            if firsts[1:]
            else ""
        )
        print(f"\n{summary}{slowest}\n")


if __name__ == "__main__":
    main()
