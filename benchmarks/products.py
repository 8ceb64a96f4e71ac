"""Times products, convolutions and other contractions beside the libraries that people use for them."""

import sys
from functools import partial
from typing import Any

import numpy as np

from .quantised import random_blocks
from .races import Case, Tables, Timed, main, normal, own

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


def _library(engine: str) -> Any:
    return sys.modules["torch.nn.functional" if engine == "torch" else "lanefuse"]


def linear(engine: str, m: int, k: int, n: int) -> Timed:
    return partial(
        _library(engine).linear, *own(engine, normal(m, k), normal(n, k), normal(n))
    )


def square(engine: str, side: int, dtype: str) -> Timed:
    a, b = normal(2, side, side, dtype=dtype)
    return partial(sys.modules[engine].matmul, a, b)


def convolution(engine: str, *sizes: int) -> Timed:
    side, channels, filters, taps, stride, groups = sizes
    arrays = normal(IMAGES, side, side, channels), normal(
        filters, taps, taps, channels // groups
    )
    x, w, bias = own(engine, *arrays, normal(filters))
    x, w = (y.swapaxes(1, 3).swapaxes(2, 3) for y in (x, w))
    return partial(_library(engine).conv2d, x, w, bias, stride, taps // 2, 1, groups)


def epilogue(engine: str, name: str, m: int, k: int, n: int) -> Timed:
    """The second engine stands for lanefuse's bare products."""
    lf, ops = sys.modules["lanefuse"], sys.modules["product_ops"]
    x, w, up, bias = own(engine, normal(m, k), *normal(2, n, k) / k**0.5, normal(n))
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
    dtype, (x,) = getattr(lf, kind), own(engine, normal(m, k))
    w = random_blocks(dtype, n * k // dtype.block_size * dtype.block_bytes, k)
    if engine != "lanefuse":
        return partial(lf.linear, x, w.astype(lf.float32))
    return partial(lf.fuse(lambda x, w: lf.linear(lf.quantize(x, "q8_0"), w)), x, w)


def pairs(engine: str, name: str, count: int, width: int) -> Timed:
    x, y = normal(2, count, width) / width**0.5
    arrays = {
        "distances": (x, y),
        "min_plus": (x, y.T.copy()),
        "kernel_sum": (x, y, y[:, 0] ** 2),
    }
    given = own(engine, *arrays[name])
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


def _tables() -> Tables:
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
                Case(f"{name}, M={m}", epilogue, (name, m, 768, 3072), None)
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
                # Quantising the vectors changes them by a few thousandths.
                Case(kind, quantised, (kind, 256, 2048, 2048), 3e-2)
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


if __name__ == "__main__":
    main(_tables(), __doc__)
