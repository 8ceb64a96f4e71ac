"""Times kernel packages, called from C, against the Python calls that they came from."""

import ctypes
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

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


def main() -> None:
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


if __name__ == "__main__":
    main()
