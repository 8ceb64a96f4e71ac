"""Times kernel packages, called from C, against the Python calls that they came from; and exporting."""

import argparse
import ctypes
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import lanefuse as lf

from .patterns import PATTERNS, SHAPES, Functions, as_list
from .timing import in_turns

# So that the time of calling C from Python does not count.
LOOP = """
#include "timed.h"
int repeat(const void *const *arguments, int count) {
  int code = 0;
  while (count--) code |= timed_packed(NULL, arguments);
  return code;
}
"""


class InC:
    def __init__(self, fused: Any, example: list[Any], folder: Path) -> None:
        started = time.perf_counter()
        fused.export(folder, *example, name="timed")
        self.export_seconds = time.perf_counter() - started
        self.nbytes = (folder / "libtimed.a").stat().st_size
        (folder / "loop.c").write_text(LOOP)
        command = "cc -O2 -shared -fPIC loop.c libtimed.a -lm -pthread -o loop.so"
        subprocess.run(command.split(), cwd=folder, check=True)
        self._library = ctypes.CDLL(f"{folder}/loop.so")

    def calling(self, arguments: list[Any], count: int) -> Callable[[], None]:
        get = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
        pointer = get(("PyCapsule_GetPointer", ctypes.pythonapi))
        kept = [
            (
                ctypes.c_double(argument)
                if type(argument) is float
                else argument.__dlpack__()
            )
            for argument in arguments
        ]
        addresses = (
            (
                ctypes.addressof(tensor)
                if type(tensor) is ctypes.c_double
                else pointer(tensor, b"dltensor")
            )
            for tensor in kept
        )
        packed = (ctypes.c_void_p * len(kept))(*addresses)

        def call(_: object = kept) -> None:
            if self._library.repeat(packed, count):
                raise RuntimeError("the package refused the call")

        return call


def compared(fused: Any, package: InC, inputs: list[Any]) -> tuple[float, float]:
    """Seconds in C and in Python, each into results that exist already."""
    given = [
        value if type(value) is float else lf.asarray(value).clone() for value in inputs
    ]
    expected = as_list(fused(*given))
    results = [lf.zeros_like(result) for result in expected]
    count = max(1, 100_000 // results[0].size)
    (in_c := package.calling(given + results, count))()
    assert all(
        a.numpy().tobytes() == b.numpy().tobytes()
        for a, b in zip(results, expected, strict=True)
    )
    ours, python = in_turns((in_c, []), (lambda: fused(*given, out=results), []))
    return ours / count, python


def convolution(image: Any, filters: Any) -> Any:
    height, width, _ = image.shape
    padded = np.pad(image, ((1, 1), (1, 1), (0, 0)))
    shifts = [padded[i : i + height, j : j + width] for i in range(3) for j in range(3)]
    return lf.matvec(filters, lf.concat(shifts, axis=-1))


def transformer_block(x: Any, gains: Any, attention: Any, mlp: Any) -> Any:
    """Attention with four heads, and then a gated MLP."""
    length, (*projections, output), (gate, up, down) = x.shape[0], attention, mlp
    normed = lf.rms_norm(x, gains[0])
    q, k, v = (
        lf.matvec(w, normed).reshape(length, 4, -1).transpose(1, 0, 2)
        for w in projections
    )
    scores = lf.softmax(lf.matvec(k[:, None], q) * 0.25)
    mixed = lf.matvec(v.transpose(0, 2, 1)[:, None], scores)
    x = x + lf.matvec(output, mixed.transpose(1, 0, 2).reshape(length, -1))
    normed = lf.rms_norm(x, gains[1])
    return x + lf.matvec(down, lf.silu(lf.matvec(gate, normed)) * lf.matvec(up, normed))


def ones(*shape: int) -> Any:
    return np.ones(shape, np.float32)


def time_exports() -> None:
    """Each export is the best of three, static and dynamic in turns."""
    mlp = ones(128, 64), ones(128, 64), ones(64, 128)
    examples: dict[Callable[..., Any], Any] = {
        convolution: (ones(16, 16, 8), ones(12, 72)),
        transformer_block: (ones(10, 64), [ones(64)] * 2, [ones(64, 64)] * 4, mlp),
    }
    print("| function | static | dynamic | ratio |\n| --- | --- | --- | --- |")
    for function, example in examples.items():
        runs: dict[bool, list[tuple[float, int]]] = {False: [], True: []}
        for dynamic in (False, True) * 3:
            with tempfile.TemporaryDirectory() as folder:
                package = InC(lf.fuse(function, dynamic=dynamic), example, Path(folder))
            runs[dynamic].append((package.export_seconds, package.nbytes >> 10))
        static, dynamic_best = map(min, runs.values())
        cells = (
            f"{seconds:.1f} s, {kib} KiB |" for seconds, kib in (static, dynamic_best)
        )
        print(
            f"| `{function.__name__}` |",
            *cells,
            f"{dynamic_best[0] / static[0]:.1f} |",
            flush=True,
        )


def time_calls() -> None:
    shapes = (1, 8), *SHAPES
    print("| pattern | export | library |", *(f"{a}×{b} |" for a, b in shapes))
    print("| --- " * (3 + len(shapes)) + "|")
    for name, pattern in PATTERNS.items():
        fused = lf.fuse(pattern.build(Functions.of(lf)), dynamic=True)
        with tempfile.TemporaryDirectory() as folder:
            package = InC(fused, pattern.inputs((64, 512), "float32"), Path(folder))
            (tiny, _), *pairs = (
                compared(fused, package, pattern.inputs(shape, "float32"))
                for shape in shapes
            )
        sizes = f"{package.export_seconds:.1f} s | {package.nbytes >> 10} KiB"
        ratios = (f"{ours / python:.2f} |" for ours, python in pairs)
        print(f"| `{name}` | {sizes} | {tiny * 1e9:.0f} ns |", *ratios, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.packages", description=__doc__
    )
    parser.add_argument("--exports", action="store_true", help="time only the exports")
    if not parser.parse_args().exports:
        time_calls()
        print()
    time_exports()


if __name__ == "__main__":
    main()
