"""Times the patterns on a GPU, beside torch and a plain copy, and prints Markdown."""

import argparse
import importlib
import itertools
import multiprocessing
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

import lanefuse as lf

from .engines import Engine, lanefuse_engine, torch_engine
from .patterns import DTYPES, PATTERNS, as_list, check
from .timing import Case, parse_shape, seconds_per_call

SHAPES = ((256, 1024), (4096, 4096), (4096, 12288), (1_000_000, 128))

BANDWIDTH_SHAPE = (4096, 12288)
MIN_SHARE_OF_COPY = 0.95
MAX_HOST_SECONDS = 10e-6

CHECKED_ROWS = 64
# Few enough that the driver's queue never fills and blocks the host.
QUEUED_CALLS = 100
BYTES_PER_WARMER = 6 << 30


class Timing(NamedTuple):
    """Seconds a call."""

    lanefuse: float
    eager: float
    compiled: float
    # A copy that reads and writes as many bytes as the pattern must.
    copy: float
    # Until the call returns, given lanefuse's tensors and given torch's.
    host: float
    host_from_torch: float

    @property
    def share_of_copy(self) -> float:
        return self.copy / self.lanefuse

    @property
    def lead(self) -> float:
        return self.compiled / self.lanefuse


class Bench:
    def __init__(self, device: str) -> None:
        self.device = device
        self.torch = torch = importlib.import_module("torch")
        self.sync = torch.get_device_module(device).synchronize
        # A choice tuned while other processes were compiling must not be reused.
        config: Any = importlib.import_module("torch._inductor.config")
        config.autotune_local_cache = False
        self.fused = lanefuse_engine()
        self.eager = torch_engine(device=device)
        self.compiled = torch_engine(compiled=True, device=device)

    def arguments(self, case: Case) -> list[Any]:
        """Made on the device, since the host would take longer than the timing."""
        self.torch.manual_seed(0)
        sizes = {"m": case.shape, "r": case.shape[-1:]}
        like = {"dtype": getattr(self.torch, case.dtype), "device": self.device}
        return [
            0.3 if kind == "n" else self.torch.randn(sizes[kind], **like)
            for kind in PATTERNS[case.pattern].arguments
        ]

    def checked(self, engine: Engine, case: Case, arguments: list[Any]) -> Any:
        """The engine's function, once its results have been found right."""
        count = case.shape[0]
        rows = [
            (count - 1) * number // (CHECKED_ROWS - 1) for number in range(CHECKED_ROWS)
        ]

        def sample(value: Any) -> Any:
            if isinstance(value, float):
                return value
            return self.eager.to_numpy(value[rows] if value.ndim == 2 else value)

        pattern = PATTERNS[case.pattern]
        function = engine.prepare(pattern)
        results = as_list(function(*arguments))
        check(pattern, [*map(sample, arguments)], [*map(sample, results)], case.dtype)
        return function

    def measure(self, case: Case) -> Timing:
        theirs = self.arguments(case)
        # Copies: torch's memory would make each launch wait on torch's stream too.
        ours = [
            result if isinstance(result, float) else lf.asarray(result).clone()
            for result in theirs
        ]
        fused, eager, compiled = (
            self.checked(engine, case, theirs)
            for engine in (self.fused, self.eager, self.compiled)
        )
        moved = [*theirs, *as_list(fused(*theirs))]
        nbytes = sum(getattr(array, "nbytes", 0) for array in moved)
        source = self.torch.randn(nbytes // 8, device=self.device)
        return Timing(
            seconds_per_call(fused, ours, self.sync),
            seconds_per_call(eager, theirs, self.sync),
            seconds_per_call(compiled, theirs, self.sync),
            seconds_per_call(self.torch.empty_like(source).copy_, [source], self.sync),
            self.host_seconds(fused, ours),
            self.host_seconds(fused, theirs),
        )

    def host_seconds(self, function: Callable[..., Any], arguments: list[Any]) -> float:
        def batch() -> float:
            self.sync()
            started = time.perf_counter()
            for _ in range(QUEUED_CALLS):
                function(*arguments)
            return (time.perf_counter() - started) / QUEUED_CALLS

        return statistics.median(batch() for _ in range(3))


def compile_ahead(device: str, case: Case) -> None:
    """Leaves the case in torch.compile's cache on disk."""
    bench = Bench(device)
    bench.compiled.prepare(PATTERNS[case.pattern])(*bench.arguments(case))


def compile_all_ahead(bench: Bench, cases: Sequence[Case]) -> None:
    workers = min(len(cases), os.cpu_count() or 1)
    if bench.device != "cpu":
        free, _ = bench.torch.cuda.mem_get_info(bench.device)
        workers = max(1, min(workers, free // BYTES_PER_WARMER))
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        list(pool.map(compile_ahead, itertools.repeat(bench.device), cases))


HEADING = (
    "| pattern | shape | dtype | lanefuse | torch | torch.compile | copy "
    "| share of copy | lead | host | host, from torch |\n"
    + "| --- " * 3
    + "| ---: " * 8
    + "|"
)


def table_row(case: Case, timing: Timing) -> str:
    times = [f"{seconds * 1e6:,.1f}" for seconds in timing]
    ratios = f"{timing.share_of_copy:.0%}", f"{timing.lead:.2f}×"
    cells = f"`{case.pattern}`", _size(case.shape), case.dtype, *times[:4], *ratios
    return f"| {' | '.join([*cells, *times[4:]])} |"


def verdicts(timings: dict[Case, Timing]) -> Iterator[str]:
    """A line for each target that these cases bear on, with its worst case."""

    def verdict(target: str, is_met: bool, worst: str) -> str:
        return f"- {'Met' if is_met else 'MISSED'}: {target}. The worst is {worst}."

    large = [
        timing for case, timing in timings.items() if case.shape == BANDWIDTH_SHAPE
    ]
    if large:
        share = min(timing.share_of_copy for timing in large)
        target = (
            f"{MIN_SHARE_OF_COPY:.0%} of copy bandwidth at {_size(BANDWIDTH_SHAPE)}"
        )
        yield verdict(target, share >= MIN_SHARE_OF_COPY, f"{share:.1%}")
    lead = min(timing.lead for timing in timings.values())
    yield verdict("no slower than torch.compile", lead >= 1, f"a lead of {lead:.3f}×")
    for owner, seconds in (
        ("lanefuse", max(timing.host for timing in timings.values())),
        ("torch", max(timing.host_from_torch for timing in timings.values())),
    ):
        target = (
            f"under {MAX_HOST_SECONDS * 1e6:.0f} µs of host time on {owner} tensors"
        )
        yield verdict(target, seconds < MAX_HOST_SECONDS, f"{seconds * 1e6:.1f} µs")


def _size(shape: tuple[int, int]) -> str:
    return "×".join(map(str, shape))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.gpu", description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--patterns", nargs="+", choices=PATTERNS, default=PATTERNS)
    parser.add_argument("--dtypes", nargs="+", choices=DTYPES, default=DTYPES)
    parser.add_argument("--shapes", nargs="+", type=parse_shape, default=SHAPES)
    options = parser.parse_args()
    cases = [
        Case(pattern, shape, dtype)
        for dtype, shape, pattern in itertools.product(
            options.dtypes, options.shapes, options.patterns
        )
    ]
    try:
        lf.set_default_device(options.device)
    except lf.DeviceError as error:
        sys.exit(str(error))

    # The cases are spread over the cores already.
    os.environ.setdefault("TORCHINDUCTOR_COMPILE_THREADS", "1")
    bench = Bench(options.device)
    print(f"compiling {len(cases)} cases with torch.compile ...", file=sys.stderr)
    compile_all_ahead(bench, cases)

    name = options.device
    if name != "cpu":
        name = bench.torch.cuda.get_device_name(name)
    print(f"Microseconds a call on {name}, with torch {bench.eager.version}.\n")
    print(HEADING)
    timings = {}
    for case in cases:
        timings[case] = bench.measure(case)
        print(table_row(case, timings[case]), flush=True)
    print("", *verdicts(timings), sep="\n")


if __name__ == "__main__":
    main()
