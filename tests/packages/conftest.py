import itertools
from contextlib import ExitStack

import pytest

import lanefuse as lf

from ..support import rigs
from ..support.packages.package import BACKENDS, Package


def pytest_collection_modifyitems(config, items):
    """As with rigs, only the CPU's are run by default."""

    def is_wanted(item):
        is_ours = item.path.parent.name == "packages" and hasattr(item, "callspec")
        name = item.callspec.params.get("backend", "cpu") if is_ours else "cpu"
        return name == "cpu" or config.getoption("rigs") == "all"

    items[:] = filter(is_wanted, items)


@pytest.fixture
def backend(request):
    chosen = BACKENDS[getattr(request, "param", "cpu")]
    try:
        with chosen.open() as name, lf.device_scope(name):
            yield chosen
    except (rigs.Missing, rigs.NotApplicable) as reason:
        rigs.skip_or_fail(reason)


@pytest.fixture
def export(tmp_path, backend):
    """From a function and an example to a Package."""
    numbers = itertools.count()
    with ExitStack() as packages:

        def exported(function, *example, dynamic=True):
            folder = tmp_path / str(next(numbers))
            fused = lf.fuse(function, dynamic=dynamic)
            return packages.enter_context(Package(folder, fused, example, backend))

        yield exported


@pytest.fixture
def normal(random):
    return lambda *shape, dtype="float32": random.standard_normal(shape).astype(dtype)
