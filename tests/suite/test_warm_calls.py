"""On every device, a script does what the first call did."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.running import Counting, each_of_five, is_native, put

pytestmark = pytest.mark.usefixtures("device")
VALUES = np.arange(12, dtype=np.float32)


def test_views_numbers_and_intermediates():
    function = lf.fuse(lambda x, s: ((y := x * s)[1:], y + lf.sum(y[::-1]), x))
    whole = put(VALUES)
    for start in each_of_five:
        x, expected = whole[start : start + 6], VALUES[start : start + 6] * 2
        view, total, same = function(x, 2.0)
        assert view.tolist() == expected[1:].tolist() and same is x
        assert total.tolist() == (expected + expected.sum()).tolist()
        assert (
            lf.multiply(x, start + 0.5).tolist()
            == (expected / 2 * (start + 0.5)).tolist()
        )
    assert is_native(function, whole[5:11], 2.0)
    assert is_native(lf.multiply, whole[5:11], 0.25)


def test_launches_and_allocations_are_counted():
    function, x, counts = lf.fuse(lambda x: x * 2 + 1), put(VALUES), []
    function(x)
    for _ in each_of_five:
        hits = lf.cache_stats().hits
        with Counting() as counted:
            function(x)
        counts.append((counted.allocations, lf.cache_stats().hits - hits))
    assert counts == [(1, 1)] * 5 and is_native(function, x)


def test_a_new_overlap_is_noticed():
    function, x, y = lf.fuse(lambda x: x + 1), put(VALUES), put(VALUES)
    for _ in each_of_five:
        function(x[:-1], out=y[1:])
    assert is_native(lambda: function(x[:-1], out=y[1:]))
    assert not is_native(lambda: function(x[:-1], out=x[1:]))
    assert x.tolist() == y.tolist() == VALUES.tolist()
