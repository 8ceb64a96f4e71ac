"""Times whole NumPy programs under `jit`, beside NumPy and rewrites for other compilers."""

import argparse
import importlib
import os
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np

import lanefuse as lf
from lanefuse.runtime.backends.devices import backend_for

from ..timing import in_new_process, in_turns, seconds_per_call
from .originals import PROGRAMS

# All but the last are given array code. numba_loops is rewritten as parallel loops.
PEERS = "numba", "numexpr", "jax", "numba_loops"
WARMING_CALLS = 100


class Figures(NamedTuple):
    numpy: float  # seconds a call
    ours: float
    first: float  # with no kernel compiled yet
    memory: float  # at its peak, against NumPy's

    @property
    def speedup(self) -> float:
        return self.numpy / self.ours


def arguments_of(name: str, is_small: bool = False) -> list[Any]:
    program = PROGRAMS[name]
    size = program.small_size if is_small else program.size
    return [*program.arguments(np.random.default_rng(0), size)]


def check(name: str, results: Any, is_small: bool = False) -> None:
    """Loosely, since the peers rearrange the arithmetic. The tests are strict."""
    expected = PROGRAMS[name].function(*arguments_of(name, is_small))
    pairs = (
        zip(results, expected, strict=True)
        if type(expected) is tuple
        else [(results, expected)]
    )
    for got, wanted in pairs:
        tolerance = np.finfo(np.result_type(wanted, 1.0)).eps ** 0.5
        np.testing.assert_allclose(got, wanted, tolerance, tolerance, err_msg=name)


def timed(function: Callable[..., Any], arguments: list[Any]) -> float:
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def peak_bytes(function: Callable[..., Any], arguments: list[Any]) -> int:
    tracemalloc.start()
    function(*arguments)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def pooled_bytes() -> int:
    """Not NumPy's recycled blocks, which the traced peak has counted already."""
    pool: Any = backend_for("cpu").allocator
    return int(pool.pooled_bytes)


def measure(name: str) -> Figures:
    plain, arguments = PROGRAMS[name].function, arguments_of(name)
    jitted = lf.jit(plain)
    first = timed(jitted, arguments)
    check(name, jitted(*arguments))
    jitted(*arguments)  # by which it has compiled all that it will
    if PROGRAMS[name].kind == "long":  # its steps are repeats enough
        numpy, ours = timed(plain, arguments), timed(jitted, arguments)
    else:
        numpy, ours = in_turns((plain, arguments), (jitted, arguments))
    held = peak_bytes(jitted, arguments) + pooled_bytes()
    return Figures(numpy, ours, first, held / peak_bytes(plain, arguments))


def measure_small(name: str) -> float:
    """The speed-up at the small size, once the program has been called for a while."""
    plain, arguments = PROGRAMS[name].function, arguments_of(name, is_small=True)
    jitted = lf.jit(plain)
    for _ in range(WARMING_CALLS):
        results = jitted(*arguments)
    check(name, results, is_small=True)
    numpy, ours = in_turns((plain, arguments), (jitted, arguments))
    return numpy / ours


def measure_peer(peer: str, name: str) -> float | None:
    module = importlib.import_module(f"{__package__}.with_{peer}")
    function, arguments = getattr(module, name, None), arguments_of(name)
    if function is None:
        return None
    if peer == "jax":
        function, arguments = module.prepared(function, arguments)
    try:
        check(name, function(*arguments))
    except getattr(module, "UNABLE", ()):
        return None
    return seconds_per_call(function, arguments)


def measure_growth(name: str) -> list[str]:
    """Of a program whose last argument is its number of steps."""
    jitted, (*others, steps) = lf.jit(PROGRAMS[name].function), arguments_of(name)
    jitted(*others, 4)
    rows = []
    for count in steps // 100, steps // 10, steps:
        before = lf.cache_stats().compiles
        micros = timed(jitted, [*others, count]) / count * 1e6
        held = peak_bytes(jitted, [*others, count]) + pooled_bytes()
        compiles = lf.cache_stats().compiles - before
        rows.append(f"| {count:,} | {micros:.0f} | {held / 2**20:.2f} | {compiles} |")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.programs", description=__doc__
    )
    parser.add_argument("--programs", nargs="+", choices=PROGRAMS, default=PROGRAMS)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    options = parser.parse_args()
    os.environ["LANEFUSE_CACHE_MB"] = "0"
    # A new process cannot import a package's __main__ by that name.
    this = importlib.import_module(f"{__package__}.__main__")

    print(
        "Milliseconds a call. The speed-up and the peak memory are against NumPy's.\n"
    )
    titles = "NumPy", "jit", "speed-up", *options.peers, "lead", "first call", "memory"
    titles += ("speed-up, small",)
    print(f"| program | kind | {' | '.join(titles)} |")
    print("| --- | --- |" + " ---: |" * len(titles))
    large, every, small, leads = [], [], [], defaultdict[str, list[float]](list)
    for name in options.programs:
        measured, kind = in_new_process(this.measure, name), PROGRAMS[name].kind
        cells = [
            name,
            kind,
            _millis(measured.numpy),
            _millis(measured.ours),
            f"{measured.speedup:.2f}×",
        ]
        best = measured.numpy
        for peer in options.peers:
            seconds = kind == "large" and in_new_process(this.measure_peer, peer, name)
            cells.append(_millis(seconds) if seconds else "")
            leads[peer] += [seconds / measured.ours] if seconds else []
            best = min(best, seconds) if seconds and peer != "numba_loops" else best
        cells.append(f"{best / measured.ours:.2f}×")
        leads["the best on array code"] += [best / measured.ours] * (kind == "large")
        small.append(in_new_process(this.measure_small, name))
        cells += _millis(measured.first), f"{measured.memory:.2f}", f"{small[-1]:.2f}×"
        print(f"| {' | '.join(cells)} |", flush=True)
        every.append(measured.speedup)
        large += [measured.speedup] * (kind == "large")

    print("\nGeometric means of jit's speed-up:\n")
    over_numpy = {"NumPy, all": every, "NumPy, large": large, "NumPy, small": small}
    for title, ratios in (over_numpy | leads).items():
        if ratios:
            print(
                f"- over {title}: {geometric_mean(ratios):.2f}×, of {len(ratios)}; least {min(ratios):.2f}×"
            )
    for name in options.programs:
        if PROGRAMS[name].kind == "long":
            print(
                f"\n| steps of {name} | µs a step | peak MiB | compiles |\n|"
                + " ---: |" * 4
            )
            print(*in_new_process(this.measure_growth, name), sep="\n")


def _millis(seconds: float) -> str:
    return f"{seconds * 1e3:.{0 if seconds >= 0.1 else 1 if seconds >= 1e-3 else 4}f}"


if __name__ == "__main__":
    main()
