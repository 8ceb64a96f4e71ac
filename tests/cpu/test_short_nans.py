import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.cpu.ir import Value
from lanefuse.runtime.backends.cpu.short_nans import ShortNans


@pytest.mark.parametrize(
    ("snippet", "is_short"),
    [
        ("$out = fmul $F $a, $b", True),
        ("$out = call $F @llvm.fma($F $a, $F $a, $F $b)\n", True),
        ("$out = fadd $F $a, splat (float 0x7FFFFFFFE0000000)", False),
        ("$t = bitcast $I $n to $F\n$out = fadd $F $a, $t", False),
        ("$out = call $F @llvm.pow($F $a, $F $b)", False),
    ],
)
def test_only_plain_arithmetic_is_trusted(snippet, is_short):
    a, other, first, second = (Value("<4 x float>", name) for name in "abcd")
    found = ShortNans([a])
    found.add_result(first, snippet, [a, a])
    found.add_result(second, snippet, [a, other])
    assert (first in found, second in found) == (is_short, False)


def test_only_the_op_that_takes_a_number_tests_for_nan():
    x = lf.ones(4, lf.bfloat16)
    (source,) = lf.fuse(lambda x, s: (x * s + x) * x).source(x, np.pi)
    assert source.count("fcmp ord") == 2  # in the body, and in the tail
