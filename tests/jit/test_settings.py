"""The places that a jitted function is used from."""

import inspect
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lanefuse as lf
from tests.support.rigs import require_module

X = np.random.default_rng(0).uniform(-1, 1, (256, 256))


def plain(x, gain=2.0):
    """Its doc."""
    return np.abs(x) * gain + x * x


@lf.jit
def decorated(x):
    return plain(x)


class Base:
    def scaled(self, x):
        return x * 3


class Field(Base):
    def __init__(self):
        self.u, self.__rate = X.copy(), 0.5

    @lf.jit
    def step(self):
        self.u += self.__rate * super().scaled(self.u) ** 2
        return self.u

    @classmethod
    @lf.jit
    def of_class(cls, x):
        return cls, x * 2 + 1


def test_it_looks_like_the_function():
    jitted = lf.jit(plain)
    assert (jitted.__name__, jitted.__doc__) == ("plain", "Its doc.")
    assert inspect.signature(jitted) == inspect.signature(plain)
    np.testing.assert_array_equal(jitted(gain=3, x=X), plain(X, 3))


def test_a_method_fuses_over_the_arrays_of_its_object():
    field = Field()
    assert field.step() is field.u
    np.testing.assert_array_equal(field.u, X + 0.5 * (X * 3) ** 2)
    assert "ops: multiply, square, multiply, add" in field.step.explain()
    assert Field.of_class(X)[0] is Field


def test_threads_may_share_it():
    jitted = lf.jit(plain)
    with ThreadPoolExecutor(4) as pool:
        for gain, got in enumerate(pool.map(lambda it: jitted(X, it), range(40))):
            np.testing.assert_array_equal(got, plain(X, gain))


def test_it_pickles():
    assert pickle.loads(pickle.dumps(decorated)) is decorated
    np.testing.assert_array_equal(
        pickle.loads(pickle.dumps(lf.jit(plain)))(X), plain(X)
    )
    step = pickle.loads(pickle.dumps(Field().step))
    np.testing.assert_array_equal(step(), Field().step())


def test_it_runs_inside_fuse():
    np.testing.assert_array_equal(lf.fuse(lambda x: decorated(x))(X), plain(X))


def test_pandas_objects_come_back():
    pd = require_module("pandas")
    frame = pd.DataFrame(X).add_prefix("column ")
    pd.testing.assert_frame_equal(decorated(frame), plain(frame))
    series = frame.stack()
    pd.testing.assert_series_equal(decorated(series), plain(series))


def test_xarray_objects_come_back_and_apply_ufunc_takes_it():
    xr = require_module("xarray")
    array = xr.DataArray(X, {"lat": np.arange(256)}, ("lat", "lon"))
    xr.testing.assert_identical(decorated(array), plain(array))
    xr.testing.assert_identical(xr.apply_ufunc(decorated, array), plain(array))


@pytest.mark.parametrize("scheduler", ["threads", "processes"])
def test_dask_maps_it_over_blocks(scheduler):
    blocks = require_module("dask.array").from_array(X, (128, 256))
    got = blocks.map_blocks(lf.jit(plain)).compute(scheduler=scheduler, num_workers=2)
    np.testing.assert_array_equal(got, plain(X))
