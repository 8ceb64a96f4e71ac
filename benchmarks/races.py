"""Races libraries. Each runs in a process of its own, with two threads, and the processes take turns."""

import argparse
import contextlib
import importlib
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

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
# A function that makes the call to time, in the process of this engine.
Timed = Callable[[], Any]


class Case(NamedTuple):
    label: str
    make: Callable[..., Timed]
    arguments: tuple[Any, ...]
    # By this share of the largest value, ours may differ from the first peer's. None if it computes another thing.
    tolerance: float | None = 1e-3


# Each table's peers and cases.
Tables = dict[str, tuple[list[str], list[Case]]]


def normal(*shape: int, dtype: str = "float32") -> Any:
    return np.random.default_rng(shape).standard_normal(shape).astype(dtype)


def own(engine: str, *arrays: Any) -> list[Any]:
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
    elif engine not in ("numpy", "onnxruntime"):
        for folder, package in ("products", "product_ops"), ("kernels", "llm_ops"):
            sys.path.append(str(Path(__file__).parents[1] / "examples" / folder))
            importlib.import_module(package)
        sys.modules["lanefuse"].set_num_threads(THREADS)
        sys.modules["lanefuse"].set_default_device(device)
        _device[0] = device
        if is_avx2:
            hold_to_avx2()


def hold_to_avx2() -> None:
    from lanefuse.runtime.backends.cpu import backend, target
    from lanefuse.runtime.backends.devices import _open

    triple = target.host_target().triple
    _open["cpu"] = backend.CpuBackend(
        target.make_target(triple, "haswell", "+avx2,+fma,+f16c")
    )


def _prepare(engine: str, case: Case) -> tuple[float, Any]:
    """Returns the seconds of the first call, and its result."""
    _current[:] = [case.make(engine, *case.arguments)]
    started = time.perf_counter()
    result = _current[0]()
    seconds = time.perf_counter() - started
    result = result[0] if isinstance(result, tuple) else result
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
) -> Iterator[tuple[list[float], list[float]]]:
    """Yields each engine's seconds a call, ours first, and those of its first call."""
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
            time.sleep(
                REST_SECONDS
                if engine in ("numpy", "onnxruntime")
                else REST_SECONDS / 10
            )
            return seconds

        for case in cases:
            prepared = (
                pool.submit(_prepare, x, case).result()
                for pool, x in zip(pools, engines, strict=True)
            )
            firsts, (ours, theirs, *_) = zip(*prepared, strict=True)
            if case.tolerance:
                bound = case.tolerance * np.abs(theirs).max()
                np.testing.assert_allclose(ours, theirs, 0, bound)
            turns = [[*map(timed, pools, engines)] for _ in range(BATCHES)]
            yield [*map(statistics.median, zip(*turns, strict=True))], [*firsts]


def main(tables: Tables, description: str) -> None:
    # The peers' processes import this file, and should not load lanefuse.
    from lanefuse.runtime.backends.cpu import target

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("tables", nargs="*", default=[*tables], help=", ".join(tables))
    parser.add_argument(
        "--avx2", action="store_true", help="hold every library to AVX2"
    )
    parser.add_argument("--only", default="", help="text that a case's label must have")
    parser.add_argument("--device", default="cpu", help="ours; torch then takes CUDA")
    options = parser.parse_args()
    has_avx512 = "avx512" in target.host_target().features
    if options.avx2 and not has_avx512:
        print("This processor has no AVX-512 for --avx2 to leave out.")
        return
    # OpenBLAS takes a processor that is newer than itself for one with only AVX2.
    best = {"OPENBLAS_CORETYPE": "SkylakeX"} if has_avx512 else {}
    cache = tempfile.TemporaryDirectory()  # so that a first call compiles
    os.environ.update(
        AVX2 if options.avx2 else best,
        OPENBLAS_NUM_THREADS=str(THREADS),
        LANEFUSE_CACHE_MB="0",
        TORCHINDUCTOR_CACHE_DIR=cache.name,
    )
    for name in options.tables:
        peers, cases = tables[name]
        cases = [case for case in cases if options.only in case.label]
        leads, firsts = [], []
        print(
            f"| {name} | lanefuse, µs | {' | '.join(peers)} | lead |\n| --- |{' ---: |' * (len(peers) + 2)}"
        )
        for case, (seconds, first) in zip(
            cases, _race(peers, cases, options.avx2, options.device), strict=True
        ):
            leads.append(min(seconds[1:]) / seconds[0])
            firsts.append([a - b for a, b in zip(first, seconds, strict=True)])
            times = " | ".join(
                f"{x * 1e6:,.0f}" if x > 1e-4 else f"{x * 1e6:.1f}" for x in seconds
            )
            print(f"| {case.label} | {times} | {leads[-1]:.2f}× |", flush=True)
        summary = f"Geometric mean {statistics.geometric_mean(leads):.2f}×, least {min(leads):.2f}×."
        # The very first call also starts a library's compiler, so it counts only if it is alone.
        waits = map(max, zip(*firsts[1:] or firsts, strict=True))
        named = (
            f"{x} {wait * 1e3:,.0f} ms"
            for x, wait in zip(["lanefuse", *peers], waits, strict=True)
        )
        print(f"\n{summary} Slowest first call: {', '.join(named)}.\n")
