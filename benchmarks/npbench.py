"""Times NPBench's NumPy programs with and without `jit`, from a checkout of spcl/npbench."""

import argparse
import importlib
import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, median
from types import ModuleType
from typing import Any

import numpy as np

import lanefuse as lf

from .timing import in_new_process

# As NPBench's own harness does, after one call.
REPEATS = 10


def measure(checkout: Path, name: str, preset: str) -> tuple[float, float, float]:
    """The seconds of NumPy's call and of ours, and how much longer our first call takes than its."""
    # The package's own __init__ imports its harness, and all that that needs.
    sys.modules["npbench"] = package = ModuleType("npbench")
    package.__path__ = [str(checkout / "npbench")]
    info = json.loads((checkout / "bench_info" / f"{name}.json").read_text())[
        "benchmark"
    ]
    module = f"npbench.benchmarks.{info['relative_path'].replace('/', '.')}.{info['module_name']}"
    data = info["parameters"][preset]
    if setup := info.get("init"):
        initialise = getattr(importlib.import_module(module), setup["func_name"])
        made, names = (
            initialise(*map(data.get, setup["input_args"])),
            setup["output_args"],
        )
        data.update(zip(names, made if names[1:] else [made], strict=True))
    plain = getattr(importlib.import_module(f"{module}_numpy"), info["func_name"])

    def run(function: Callable[..., Any]) -> tuple[float, list[Any]]:
        arguments = [
            np.copy(data[x]) if x in info["array_args"] else data[x]
            for x in info["input_args"]
        ]
        started = time.perf_counter()
        result = function(*arguments)
        seconds = time.perf_counter() - started
        return seconds, [*(result if type(result) is tuple else [result]), *arguments]

    def repeated(function: Callable[..., Any]) -> tuple[list[float], list[Any]]:
        times = [run(function)[0] for _ in range(REPEATS)]
        seconds, values = run(function)
        return [*times, seconds], values

    with warnings.catch_warnings(action="ignore"):
        (theirs, wanted), (ours, found) = map(repeated, (plain, lf.jit(plain)))
    for got, expected in zip(found, wanted, strict=True):
        if expected is not None and not np.allclose(got, expected, equal_nan=True):
            # NPBench's own second test.
            assert np.linalg.norm(got - expected) < 1e-5 * np.linalg.norm(
                expected
            ), name
    return median(theirs[1:]), median(ours[1:]), ours[0] - theirs[0]


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.npbench", description=__doc__
    )
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--preset", default="S", choices=["S", "M", "L", "paper"])
    options = parser.parse_args()
    print("| program | NumPy, ms | jit, ms | speed-up | first call, ms more |")
    print("| --- |" + " ---: |" * 4)
    ratios, delays = [], []
    for path in sorted(options.checkout.glob("bench_info/*.json")):
        numpy, ours, delay = in_new_process(
            measure, options.checkout, path.stem, options.preset
        )
        ratios.append(numpy / ours)
        delays.append(delay * 1e3)
        print(
            f"| {path.stem} | {numpy * 1e3:.2f} | {ours * 1e3:.2f} | {ratios[-1]:.2f}× | {delays[-1]:.0f} |",
            flush=True,
        )
    print(
        f"\nGeometric mean {geometric_mean(ratios):.2f}×, of {len(ratios)}; least {min(ratios):.2f}×."
    )
    print(
        f"A first call takes {median(delays):.0f} ms more at the median, and {max(delays):.0f} at most."
    )


if __name__ == "__main__":
    main()
