import pytest

from tests.support.sameness import tracing_everything


@pytest.fixture
def all_traced():
    with tracing_everything():
        yield
