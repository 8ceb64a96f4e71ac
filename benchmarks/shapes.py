"""How short axes, integer work and scattered axes fare against long rows of floats."""

import importlib
from collections.abc import Callable
from typing import Any

import numpy as np

import lanefuse as lf

from .timing import in_turns

ELEMENTS = 1 << 24
LONG, SHORT = 4096, (2, 3, 4, 5, 8, 9, 12, 17, 24, 32)

# Each takes a matrix and a row.
ON_ROWS: dict[str, Callable[..., Any]] = {
    "x * g + g": lambda x, g: x * g + g,
    "rms_norm(x, g)": lf.rms_norm,
    "softmax(x)": lambda x, g: lf.softmax(x),
    "(x * g).sum(-1)": lambda x, g: (x * g).sum(-1),
    "(x * x).sum(0)": lambda x, g: (x * x).sum(0),
    "x.T.clone()": lambda x, g: x.T.clone(),
}


def _floats(*shape: int) -> Any:
    return np.random.default_rng(0).standard_normal(shape, np.float32)


def short_rows(function: Callable[..., Any]) -> list[float]:
    """The time for each byte read or written, against that of long rows."""
    fused, flat = lf.fuse(function), lf.asarray(_floats(ELEMENTS)).clone().numpy()
    calls: list[Any] = [
        (
            fused,
            [flat[: ELEMENTS // length * length].reshape(-1, length), _floats(length)],
        )
        for length in (LONG, *SHORT)
    ]
    moved = [given[0].nbytes + fused(*given).nbytes for _, given in calls]
    long, *short = (a / b for a, b in zip(in_turns(*calls), moved, strict=True))
    return [duration / long for duration in short]


def others() -> dict[str, list[float]]:
    """Our seconds, and then those of what we are set against."""
    torch = importlib.import_module("torch")
    x, image = _floats(LONG, LONG), _floats(8, 56, 56, 32, 8)
    whole = np.random.default_rng(0).integers(-(2**62), 2**62, 1 << 20)
    channels_last = torch.from_numpy(image.reshape(8, 56, 56, -1)).permute(0, 3, 1, 2)

    def group_norm(x: Any) -> Any:
        centred = x - x.mean((1, 2, 4), keepdims=True)
        return centred * lf.rsqrt(
            (centred * centred).mean((1, 2, 4), keepdims=True) + 1e-5
        )

    pairs: dict[str, Any] = {
        "a cast to int8, against one to bfloat16": ((lf.cast, [x, "int8"]), (lf.cast, [x, "bfloat16"])),
        "argmax of one row, against NumPy": ((lf.argmax, [x.ravel()]), (np.argmax, [x.ravel()])),
        "int64 `// 1000`, against NumPy": ((lf.floor_divide, [whole, 1000]), (np.floor_divide, [whole, 1000])),
        "int64 `% 1000`, against NumPy": ((lf.remainder, [whole, 1000]), (np.remainder, [whole, 1000])),
        "group norm, channels last, against torch": ((lf.fuse(group_norm), [image]), (torch.nn.functional.group_norm, [channels_last, 32])),
    }  # fmt: skip
    return {name: in_turns(*pair) for name, pair in pairs.items()}


def main() -> None:
    print(
        f"| last axis | {' | '.join(map(str, SHORT))} |\n| --- |{' ---: |' * len(SHORT)}"
    )
    for name, function in ON_ROWS.items():
        ratios = " | ".join(f"{ratio:.2f}" for ratio in short_rows(function))
        print(f"| `{name}` | {ratios} |", flush=True)
    print("\n| case | ms | the other's | ratio |\n| --- | ---: | ---: | ---: |")
    for name, (ours, theirs) in others().items():
        print(
            f"| {name} | {ours * 1e3:.2f} | {theirs * 1e3:.2f} | {ours / theirs:.2f} |"
        )


if __name__ == "__main__":
    main()
