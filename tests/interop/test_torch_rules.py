"""On torch's tensors, results have torch's dtypes and values."""

import random

import numpy as np
import pytest

import lanefuse as lf

from ..support import promoting
from ..support.promoting import NUMBERS, OPERATORS, outcome, sample
from ..support.rigs import require_module


@pytest.fixture
def torch():
    return require_module("torch")


def every_call(torch):
    arrays = [torch.from_numpy(sample(code)) for code in "?bBiqefF"]
    arrays += arrays[-2].bfloat16(), torch.tensor([301, 2049, 7])
    others = [
        *NUMBERS,
        torch.tensor(301),
        torch.tensor(0.1),
        torch.tensor(0.1).double(),
    ]
    operators = [(name, lf.fuse(f), f, 2) for name, f in OPERATORS.items()]
    for name, ours, theirs, count in *promoting.aliased("torch", torch), *operators:
        for operands in promoting.operand_lists(count, arrays, others):
            # For these operators, torch multiplies a number by a rounded reciprocal.
            # And `torch.mul(2, x)` rounds a number that `2 * x` does not.
            is_odd = name.endswith("truediv") or name == "multiply"
            if torch.is_tensor(operands[0]) or not is_odd:
                yield name, ours, theirs, operands


def on_host(torch, x):
    return (
        x.float().numpy().astype("bfloat16")
        if x.dtype is torch.bfloat16
        else x.resolve_conj().numpy()
    )


@pytest.mark.usefixtures("without_kernels")
@pytest.mark.parametrize("share", [0.03, pytest.param(1, marks=pytest.mark.thorough)])
def test_every_op_and_operator_gives_what_torch_gives(torch, share):
    draw, checked = random.Random(0), 0
    for name, ours, theirs, operands in every_call(torch):
        if draw.random() > share and operands[1:]:
            continue
        expected = outcome(theirs, operands)
        if not torch.is_tensor(expected) or expected.dtype is torch.complex32:
            continue
        found = outcome(ours, operands)
        where = name, operands, found, expected
        if isinstance(found, Exception):
            assert any(why in str(found) for why in ("complex", "bools", "fit")), where
        else:
            assert found.dtype == expected.dtype, where
            pair = on_host(torch, found), on_host(torch, expected)
            promoting.assert_same_values(name, *pair, where)
            checked += 1
    assert checked > 5_000 * share


@pytest.mark.parametrize("wrap", [lambda f: f, lf.fuse, lf.fuse(dynamic=True)])
def test_numbers_are_rounded_and_wrapped_cold_and_warm(torch, wrap):
    add, less = wrap(lf.add), wrap(lf.less)
    x, small = torch.linspace(0, 1, 64).bfloat16(), torch.tensor([1, 100]).char()
    for number, whole in [(0.1, 3), (0.3, 300), (-0.7, 256), (0.9, -300)] * 4:
        assert torch.equal(add(x, number), x + number)
        assert torch.equal(less(small, whole), small < whole)


def test_a_half_power_is_a_root(torch):
    x = torch.tensor([-torch.inf, -0.0, 4])
    for power in 0.5, -0.5:
        np.testing.assert_array_equal(lf.pow(x, power), x**power)


def test_a_new_default_dtype_is_followed(torch):
    x, fused = torch.tensor([1, 2]), lf.fuse(lambda x: x / 3)
    try:
        for dtype in torch.float32, torch.float64, torch.float32:
            torch.set_default_dtype(dtype)
            for _ in range(5):
                for found in fused(x), lf.divide(x, 3):
                    torch.testing.assert_close(found, x / 3, rtol=0, atol=0)
    finally:
        torch.set_default_dtype(torch.float32)


def test_one_of_numpys_scalars_is_a_number_beside_a_tensor(torch):
    x, weights = torch.ones(2).half(), np.array([0.1, 0.2])
    found = lf.fuse(lambda x, w: x * w.sum())(x, weights)
    np.testing.assert_array_equal(found, (x * weights.sum()).numpy(), strict=True)


def test_a_dtype_and_a_device_are_torchs_own(torch):
    text = """lambda x: (
        x.dtype is torch.float16, x.dtype == lf.float16, x.dtype.is_floating_point,
        torch.finfo(x.dtype).min, {torch.float16: 1}.get(x.dtype), str(x.dtype),
        x.device == torch.device("cpu"), x.device.type, lf.zeros(1, x.dtype, x.device).dtype,
    )"""
    answers, seen = eval(text, {"torch": torch, "lf": lf}), []
    x = torch.ones(2).half()
    lf.fuse(lambda x: seen.append(answers(x)) or x + 1)(x)
    assert seen[0] == answers(x)


@pytest.mark.filterwarnings("ignore:.*degrees of freedom")
@pytest.mark.parametrize("name", ["var", "std"])
def test_a_variance_with_no_count_left_is_torchs(torch, name):
    def spread(x):
        return getattr(x, name)(-1, correction=2)

    x, fused = torch.tensor([[1.0, 3.0], [2.0, 2.0]]), lf.fuse(spread)
    for _ in range(5):
        torch.testing.assert_close(fused(x), spread(x), equal_nan=True)
