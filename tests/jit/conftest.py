import warnings

import pytest

from lanefuse.runtime.frontends.numpy.jit import costs


@pytest.fixture(autouse=True)
def lenient_about_arithmetic():
    """The project makes every warning an error, under which jit defers nothing."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        yield


@pytest.fixture
def all_deferred(monkeypatch):
    """Small arrays are deferred too."""
    monkeypatch.setattr(costs, "LARGE", 0)
