import pytest

from tests.support.numpy_programs import check_program
from tests.support.sweeps import sweep


@pytest.mark.parametrize("first", sweep(range(0, 200, 50), quick=[0]))
def test_programs_do_as_in_numpy(first):
    for seed in range(first, first + 50):
        check_program(seed)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 100_000, 5000))
def test_many_programs_do_as_in_numpy(first):
    for seed in range(first, first + 5000):
        check_program(seed)
