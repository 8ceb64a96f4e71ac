"""Runs a function with and without `jit`, and compares all that a caller can see."""

import copy
import itertools
import linecache
import math
import warnings
from unittest import mock

import numpy as np

import lanefuse as lf
from lanefuse.runtime.frontends.numpy.jit import costs


def tracing_everything():
    """A context in which `jit` compiles any work at once, however small."""
    names = "LARGE FROM_PYTHON FROM_LOOP LAUNCH GUARD SYMBOL PLANNING KERNEL ELEMENT"
    free = dict.fromkeys(names.split(), 0)
    return mock.patch.multiple(costs, **free, BUDGET=math.inf)


def defined(text, name="f", **names):
    """The function that some text defines, with a source that can be found."""
    file = f"<program {hash(text)}>"
    linecache.cache[file] = len(text), None, text.splitlines(True), file
    module = {"np": np, "__name__": "program", **names}
    exec(compile(text, file, "exec"), module)
    return module[name]


def outcome(function, args):
    try:
        with warnings.catch_warnings(action="ignore"):
            return function(*args), args
    except Exception as error:
        return (type(error), str(error)), args


def assert_same(function, make_args, tolerance=0, jitted=None):
    """A result under the key "loose" is always held to a tolerance."""
    expected = outcome(function, make_args())
    assert_alike(outcome(jitted or lf.jit(function), make_args()), expected, tolerance)
    return expected[0]


def check(function, *args, tolerance=0):
    """Of a call that must not fail: as it is traced, and as it is replayed."""
    jitted = lf.jit(function)
    for _ in range(2):
        expected = function(*(theirs := copy.deepcopy(args))), theirs
        got = jitted(*(ours := copy.deepcopy(args))), ours
        assert_alike(got, expected, tolerance)


def assert_alike(got, expected, tolerance=0):
    pairs = [*_arrays(got, expected, tolerance)]
    for (a, b), (c, d) in itertools.combinations(pairs[:200], 2):
        assert (a is c) == (b is d), "which arrays are the same object"
        assert np.shares_memory(a, c) == np.shares_memory(b, d), "which share memory"


def _arrays(got, expected, tolerance):
    assert type(got) is type(expected), (got, expected)
    if isinstance(got, dict):
        assert [*got] == [*expected]
        for key in got:
            yield from _arrays(
                got[key], expected[key], 1 if key == "loose" else tolerance
            )
    elif isinstance(got, list | tuple):
        assert len(got) == len(expected), (got, expected)
        for a, b in zip(got, expected, strict=True):
            yield from _arrays(a, b, tolerance)
    elif isinstance(got, np.ndarray | np.number | float | complex):
        _assert_values(np.asarray(got), np.asarray(expected), tolerance)
        if isinstance(got, np.ndarray):
            assert _layout(got) == _layout(expected), (_layout(got), _layout(expected))
            # NumPy may return a view of an array that nothing else can reach.
            assert got.flags.owndata or not expected.flags.owndata
            yield got, expected
    else:
        assert got == expected, (got, expected)


def _assert_values(got, expected, tolerance):
    assert (got.shape, got.dtype) == (expected.shape, expected.dtype)
    if tolerance and got.dtype.kind in "fc":
        bound = tolerance * 64 * np.finfo(got.dtype).eps
        np.testing.assert_allclose(got, expected, bound, bound)
    elif got.tobytes() != expected.tobytes():
        np.testing.assert_array_equal(got, expected)


def _layout(array):
    strides = [
        it for it, size in zip(array.strides, array.shape, strict=True) if size > 1
    ]
    return strides if array.size else [], array.flags.writeable
