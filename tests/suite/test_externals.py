"""Matrix products and sorts, which the arrays' own library runs between kernels."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.devices import backend_for

from ..support.oracle import assert_same_bits, cast
from ..support.rigs import require_module
from ..support.running import Counting, each_of_five, every_way, put


def whole(random, shape, dtype="float32"):
    """Small whole numbers add exactly in any order."""
    return random.integers(-3, 4, shape).astype(dtype)


@pytest.mark.parametrize(
    "shapes",
    [
        ((3, 4), (4, 5)),
        ((4,), (4, 5)),
        ((2, 3, 4), (4,)),
        ((4,), (4,)),
        ((2, 1, 3, 4), (5, 4, 2)),
        ((3, 0), (0, 2)),
        ((0, 4), (4, 2)),
    ],
    ids=str,
)
def test_matmul_takes_numpys_shapes(device, shapes, random):
    a, b = (whole(random, each) for each in shapes)
    np.testing.assert_array_equal(
        every_way(lambda a, b: (a + 1) @ b * 2, a, b), (a + 1) @ b * 2, strict=True
    )


@pytest.mark.parametrize(
    "dtype", ["bool", "uint8", "int32", "float16", "bfloat16", "complex64"]
)
def test_matmul_takes_any_dtype_and_view(device, dtype, random):
    a, b = (cast(whole(random, (6, 6), int), getattr(lf, dtype)) for _ in "ab")
    expected = (a[::-1, 1:].T @ b[:, ::2]).astype(a.dtype)
    actual = (put(a)[::-1, 1:].T @ put(b)[:, ::2]).numpy()
    np.testing.assert_array_equal(actual, expected, strict=True)


def test_a_product_may_overwrite_its_operand(device, random):
    def square(x):
        x @= x
        return x

    x = whole(random, (5, 5))
    np.testing.assert_array_equal(every_way(square, x), x @ x)


def test_shapes_that_do_not_match_are_named(device):
    with pytest.raises(ValueError, match=r"matmul: in shapes \(2, 3\) and \(4, 2\)"):
        lf.ones((2, 3)) @ lf.ones((4, 2))


@pytest.mark.parametrize(
    ("subscripts", "shapes"),
    [
        ("ij,jk", [(3, 4), (4, 5)]),
        ("bhqd,bhkd->bqhk", [(2, 3, 4, 5), (2, 3, 6, 5)]),
        ("...ij,j...->...", [(2, 1, 3, 4), (4, 5)]),
        ("ii", [(4, 4)]),
        ("iij->ji", [(3, 3, 2)]),
        ("i,j->ji", [(3,), (4,)]),
        ("ij,jk,kl,l->i", [(2, 3), (3, 4), (4, 5), (5,)]),
    ],
)
def test_einsum(device, subscripts, shapes, random):
    operands = [whole(random, each) for each in shapes]
    actual = every_way(lambda *it: np.einsum(subscripts, *it), *operands)
    np.testing.assert_array_equal(actual, np.einsum(subscripts, *operands), strict=True)


CALLS = {
    "dot": lambda a, b: np.dot(a, b.transpose(0, 2, 1)),
    "tensordot": lambda a, b: np.tensordot(a, b, ([0, 2], [0, 2])),
    "vecdot": lambda a, b: np.vecdot(a, b, axis=1),
    "sort": lambda a, b: np.sort(a * 2, axis=1) + b,
    "sort, flattened": lambda a, b: np.sort(a, None),
    "argsort": lambda a, b: np.argsort(a, 0, kind="stable"),
    "searchsorted": lambda a, b: np.searchsorted(np.sort(a[0, 0]), b, side="right"),
    "isin": lambda a, b: np.isin(a, b[0, 0, :2]),
}


@pytest.mark.filterwarnings("ignore:numpy.dot received arrays")
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_numpys_calls_are_recorded(device, call, random):
    a, b = whole(random, (2, 3, 4, 9))
    np.testing.assert_array_equal(every_way(call, a, b), call(a, b), strict=True)


def test_a_descending_sort_is_stable_and_puts_nan_first(device):
    x = put(np.float32([1, np.nan, 3, 1, 3]))
    assert lf.argsort(x, descending=True).numpy().tolist() == [1, 2, 4, 0, 3]
    assert_same_bits(
        lf.sort(x, descending=True).numpy(), np.float32([np.nan, 3, 3, 1, 1])
    )


def block(x, qkv, out, up, down):
    length, heads = len(x), 2
    q, k, v = (lf.rms_norm(x) @ qkv).reshape(length, 3, heads, -1).transpose(1, 2, 0, 3)
    at = lf.arange(length, dtype=lf.int32, device=x.device)
    scores = lf.where(at <= at[:, None], q @ k.mT * 0.25, -np.inf)
    x = x + (lf.softmax(scores) @ v).transpose(1, 0, 2).reshape(x.shape) @ out
    return x + lf.gelu(lf.rms_norm(x) @ up) @ down


def block_inputs(random):
    shapes = (7, 32), (32, 96), (32, 32), (32, 64), (64, 32)
    return [random.standard_normal(each, np.float32) / 4 for each in shapes]


def test_a_transformer_block_is_one_fused_function(device, random):
    torch, inputs = require_module("torch"), block_inputs(random)
    nn, (x, qkv, out, up, down) = torch.nn.functional, map(torch.tensor, inputs)
    heads = (nn.rms_norm(x, [32], eps=1e-5) @ qkv).view(7, 3, 2, 16).permute(1, 2, 0, 3)
    attended = nn.scaled_dot_product_attention(*heads, is_causal=True)
    x = x + attended.transpose(0, 1).flatten(1) @ out
    x = x + nn.gelu(nn.rms_norm(x, [32], eps=1e-5) @ up, approximate="tanh") @ down
    np.testing.assert_allclose(every_way(block, *inputs), x.numpy(), atol=2e-5)

    text = lf.fuse(block).explain(*map(put, inputs))
    has_units = backend_for(device).has_matrix_units(lf.float32, None)
    assert text.count(". external on") == 6 * has_units
    assert text.startswith("13 launches" if has_units else "10 launches")
    assert "through the host" not in text


def test_a_product_writes_straight_into_its_planned_buffer():
    a = np.ones((64, 64), np.float32)
    with Counting() as counted:
        assert lf.matmul(a, a)[0, 0] == 64
    assert counted.allocations == 1


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "int16"])
def test_torchs_tensors_are_sorted_by_torch(dtype, random):
    torch = require_module("torch")
    a, b = torch.tensor(whole(random, (2, 8, 8))).to(getattr(torch, dtype))
    function = lf.fuse(lambda a, b: lf.sort((a + 1) @ b.T) * 2)
    for _ in each_of_five:
        with torch.profiler.profile(acc_events=True) as profile:
            actual = function(a, b)
        assert torch.equal(actual, ((a + 1) @ b.T).sort().values * 2)
        assert "aten::sort" in {event.name for event in profile.events()}
