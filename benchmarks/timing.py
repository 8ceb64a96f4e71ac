"""Checks and times every case on one engine."""

import itertools
import multiprocessing
import statistics
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple, TypeVar

from .engines import ENGINES
from .patterns import (
    ALL_PATTERNS,
    DTYPES,
    FLOAT64_PATTERNS,
    MODEL_PATTERNS,
    PATTERNS,
    SHAPES,
    as_list,
    check,
)

T = TypeVar("T")
Call = tuple[Callable[..., Any], list[Any]]

BATCH_SECONDS = 0.03
BATCHES = 11


class Case(NamedTuple):
    pattern: str
    shape: tuple[int, int]
    dtype: str


def _cases(
    patterns: Iterable[str], shapes: Iterable[tuple[int, int]], dtypes: Iterable[str]
) -> list[Case]:
    return [
        Case(pattern, shape, dtype)
        for dtype, shape, pattern in itertools.product(dtypes, shapes, patterns)
    ]


TABLES = {
    "patterns": _cases(PATTERNS, SHAPES, DTYPES),
    "models": _cases(MODEL_PATTERNS, SHAPES[1:], ["float32"]),
    "float64": _cases(FLOAT64_PATTERNS, SHAPES[1:], ["float64"]),
}


def in_new_process(function: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def parse_shape(text: str) -> tuple[int, int]:
    rows, columns = map(int, text.split("x"))
    return rows, columns


def seconds_per_call(
    function: Callable[..., Any],
    arguments: list[Any],
    sync: Callable[[], object] = lambda: None,
) -> float:
    return in_turns((function, arguments), sync=sync)[0]


def in_turns(*calls: Call, sync: Callable[[], object] = lambda: None) -> list[float]:
    """Seconds for each call: the median over batches, which alternate so as to share drift."""

    def batch(call: Call, count: int) -> float:
        function, arguments = call
        sync()
        started = time.perf_counter()
        for _ in range(count):
            function(*arguments)
        sync()
        return (time.perf_counter() - started) / count

    def warm_count(call: Call) -> int:
        count = 1
        batch(call, 3)  # A derivative compiles on its second call too.
        while batch(call, count) * count < BATCH_SECONDS:
            count *= 2
        return count

    counts = [*map(warm_count, calls)]
    turns = [[*map(batch, calls, counts)] for _ in range(BATCHES)]
    return [*map(statistics.median, zip(*turns, strict=True))]


def measure(name: str, cases: list[Case]) -> tuple[str, dict[Case, float]]:
    """The engine's version, and its seconds a call for each case that it can run."""
    engine = ENGINES[name]()
    seconds = {}
    for case in cases:
        pattern = ALL_PATTERNS[case.pattern]
        if engine.only_formulas and not pattern.formula:
            continue
        inputs = pattern.inputs(case.shape, case.dtype)
        arguments = [
            value if isinstance(value, float) else engine.from_numpy(value.copy())
            for value in inputs
        ]
        function = engine.prepare(pattern)
        results = as_list(function(*arguments))
        check(pattern, inputs, [*map(engine.to_numpy, results)], case.dtype)
        seconds[case] = seconds_per_call(function, arguments)
    return engine.version, seconds
