import pytest

from lanefuse.runtime.frontends.numpy.jit import costs


@pytest.fixture
def all_deferred(monkeypatch):
    """Small arrays are deferred too."""
    monkeypatch.setattr(costs, "LARGE", 0)
