import gc
import os

import hypothesis
import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.cpu.backend import CpuBackend
from lanefuse.runtime.backends.cuda.backend import CudaBackend

from .support import rigs, spare_device, verifying
from .support.cuda import library

# Tests count compiles, and must not fill the user's own cache.
os.environ["LANEFUSE_CACHE_MB"] = "0"

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")
verifying.install()
if not library.has_real_driver():
    library.install()


def pytest_addoption(parser):
    parser.addoption(
        "--rigs",
        default="default",
        help=f"where tests/suite runs: default, all, or some of {', '.join(rigs.RIGS)}",
    )
    parser.addoption(
        "--rigs-only",
        action="store_true",
        help="run only the tests that take a rig, and fail if the rig cannot be had",
    )
    parser.addoption("--shard", default="0/1", help="I/N: every Nth test, from the Ith")


def pytest_generate_tests(metafunc):
    if "rig" in metafunc.fixturenames:
        names = rigs.select(metafunc.config.getoption("rigs"), metafunc.definition.path)
        metafunc.parametrize("rig", names, indirect=True, scope="module")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        # Every warning is an error here, and jit defers nothing while this one is.
        if "jit" in item.nodeid:
            item.add_marker(pytest.mark.filterwarnings("ignore::RuntimeWarning"))
    if config.getoption("rigs_only"):
        items[:] = [item for item in items if "rig" in item.fixturenames]
    if config.getoption("rigs") == "all":
        items[:] = rigs.sample(items)
    index, count = map(int, config.getoption("shard").split("/"))
    items[:] = items[index::count]


@pytest.fixture(scope="module", autouse=True)
def _small_heap():
    """Otherwise each full collection goes through every test and library that is loaded."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="module")
def rig(request):
    chosen = rigs.RIGS[request.param]
    try:
        with chosen.open() as name, lf.device_scope(name):
            yield chosen
    except (rigs.NotApplicable, rigs.Missing) as reason:
        if request.config.getoption("rigs_only"):
            pytest.fail(str(reason))
        rigs.skip_or_fail(reason)


@pytest.fixture
def device(rig):
    """The device under test, which is also the default device."""
    return lf.default_device()


@pytest.fixture
def other_device():
    with spare_device.installed() as name:
        yield name


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def without_kernels(monkeypatch):
    """Every op runs through its NumPy form, so nothing is compiled."""
    lf.empty_cache()
    monkeypatch.setenv("LANEFUSE_EAGER", "1")
    yield
    lf.empty_cache()


@pytest.fixture
def own_products(monkeypatch):
    """`@` is lanefuse's kernel, even where cuBLAS or Accelerate would take it."""
    lf.empty_cache()
    for backend in CpuBackend, CudaBackend:
        monkeypatch.setattr(backend, "has_matrix_units", lambda *_: False)
    yield
    lf.empty_cache()


@pytest.fixture(autouse=True)
def _no_trace_is_left_open():
    yield
    was_tracing = lf.is_tracing()
    lf.abort_trace()
    assert not was_tracing
