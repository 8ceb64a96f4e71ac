"""Runs a function in each of the ways that must agree."""

import sys

import numpy as np

import lanefuse as lf
from lanefuse.runtime.core.threads import thread_count

from .oracle import assert_same_bits

# From its third call, a function may run in native code.
each_of_five = range(5)


def is_native(function, *args):
    """Whether the call gets by without the Python that runs a program."""
    seen = set()
    sys.setprofile(lambda frame, *_: seen.add(frame.f_code.co_qualname))
    try:
        function(*args)
    finally:
        sys.setprofile(None)
    return "Program.run" not in seen


def put(values, dtype=None):
    """A tensor on the default device that shares nothing with `values`."""
    return lf.asarray(np.array(values) if hasattr(values, "dtype") else values, dtype)


def op_by_op(function, *args):
    return function(*args)


def traced(function, *args):
    with lf.trace():
        return function(*args)


def fused(function, *args):
    return lf.fuse(function)(*args)


MODES = (op_by_op, traced, fused)


def every_way(function, *inputs):
    """The results, as arrays, once all modes give the same bits on a miss and a hit."""
    lf.empty_cache()
    replayed = lf.fuse(function)
    outcomes = []
    for run in (*MODES, traced, *[lambda _, *args: replayed(*args)] * 2):
        args = [put(each) if hasattr(each, "shape") else each for each in inputs]
        result = run(function, *args)
        results = result if isinstance(result, tuple) else (result,)
        outcomes.append(
            [each.numpy() for each in (*results, *args) if isinstance(each, lf.Tensor)]
        )
    for outcome in outcomes[1:]:
        for actual, expected in zip(outcome, outcomes[0], strict=True):
            assert_same_bits(actual, expected)
    return outcomes[0][: len(results)] if isinstance(result, tuple) else outcomes[0][0]


def handle_of(function, *args):
    with lf.trace() as handle:
        result = function(*args)
    return handle, result


def each_thread_count():
    usual = thread_count()
    try:
        for count in 1, 2, 5:
            lf.set_num_threads(count)
            yield count
    finally:
        lf.set_num_threads(usual)


class Counting:
    """The compiles and allocations inside a with block."""

    def __enter__(self):
        self._before = lf.cache_stats().compiles, lf.alloc_stats().count
        return self

    def __exit__(self, *_):
        self.compiles = lf.cache_stats().compiles - self._before[0]
        self.allocations = lf.alloc_stats().count - self._before[1]
