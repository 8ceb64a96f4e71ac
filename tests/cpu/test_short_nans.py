import numpy as np
import pytest

import lanefuse as lf
from lanefuse.generated.ops import OPS
from lanefuse.runtime.backends.cpu.ir import Value
from lanefuse.runtime.backends.cpu.short_nans import ShortNans


@pytest.mark.parametrize(
    ("name", "is_short"), [("multiply", True), ("fma", True), ("scale_by_exp2", False)]
)
def test_only_an_op_that_propagates_nans_is_trusted(name, is_short):
    a, other, first, second = (Value("<4 x float>", name) for name in "abcd")
    found = ShortNans([a])
    found.add_result(first, OPS[name], [a, a])
    found.add_result(second, OPS[name], [a, other])
    assert (first in found, second in found) == (is_short, False)


def test_only_the_op_that_takes_a_number_tests_for_nan():
    x = lf.ones(4, lf.bfloat16)
    (source,) = lf.fuse(lambda x, s: (x * s + x) * x).source(x, np.pi)
    assert source.count("fcmp ord") == 2  # in the body, and in the tail
