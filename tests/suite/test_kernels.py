"""The package of examples/kernels, against the same kernels written with torch."""

import llm_ops
import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.devices import backend_for

from ..support.oracle import assert_same_bits
from ..support.rigs import require_module
from ..support.running import every_way, handle_of, put

SHAPE = 3, 5, 136


@pytest.fixture
def torch():
    return require_module("torch")


@pytest.fixture
def normal(random):
    return lambda *shape: random.standard_normal(shape or SHAPE, np.float32)


def run(function, *inputs, launches=1):
    """Its results, once every way to run it agrees."""
    handle, _ = handle_of(function, *map(put, inputs))
    if lf.int64 in backend_for(lf.default_device()).emitter.dialect.dtypes:
        assert handle.launch_count == launches and "NumPy" not in handle.explain()
    return every_way(function, *inputs)


def assert_close(actual, expected, tolerance=2e-6):
    expected = expected.detach().numpy()
    np.testing.assert_allclose(actual, expected, tolerance, tolerance, strict=True)


def test_add_rms_norm(device, torch, normal):
    inputs = normal(), normal(), normal(SHAPE[-1])
    total, normed = run(llm_ops.add_rms_norm, *inputs)
    x, residual, gamma = map(torch.tensor, inputs)
    assert_same_bits(total, (x + residual).numpy())
    assert_close(normed, torch.rms_norm(x + residual, gamma.shape, gamma, 1e-5))
    assert llm_ops.add_rms_norm(*inputs)._fields == ("total", "normed")


def test_silu_and_mul(device, torch, normal):
    gate, up = torch.tensor(x := normal()).chunk(2, -1)
    assert_close(run(llm_ops.silu_and_mul, x), torch.nn.functional.silu(gate) * up)
    with pytest.raises(ValueError, match=r"silu_and_mul: .* \(2, 7\).* 2 equal pieces"):
        llm_ops.silu_and_mul(lf.ones((2, 7)))


def test_rotary_halves(device, torch, normal):
    x, angles = normal(), normal(5, 68)
    actual = run(llm_ops.rotary_halves, x, np.cos(angles), np.sin(angles))
    x, angles = torch.tensor(x), torch.tensor(angles).repeat(1, 2)
    turned = torch.cat([-x[..., 68:], x[..., :68]], -1)
    assert_close(actual, x * angles.cos() + turned * angles.sin())


def test_rotary_pairs(device, torch, normal):
    x, angles = normal(), normal(5, 68)
    actual = run(llm_ops.rotary_pairs, x, np.cos(angles), np.sin(angles))
    pairs = torch.view_as_complex(torch.tensor(x).unflatten(-1, (-1, 2)))
    turned = pairs * torch.polar(torch.ones(()), torch.tensor(angles))
    assert_close(actual, torch.view_as_real(turned).flatten(-2))


@pytest.mark.parametrize("name", ["int8", "float8"])
def test_quantize(device, torch, normal, name):
    x = normal()
    x[1, 2] = 0
    values, scale = run(getattr(llm_ops, f"quantize_{name}"), x)
    x = torch.tensor(x)
    step = x.abs().amax(-1, keepdim=True) / torch.tensor(127 if name == "int8" else 448)
    step[1, 2] = 1
    narrow = (
        (x / step).round() if name == "int8" else (x / step).to(torch.float8_e4m3fn)
    )
    assert values.dtype.name.startswith(name)
    assert_same_bits(scale, step.numpy())
    np.testing.assert_array_equal(values.astype(np.float32), narrow.float().numpy())


def test_adamw(device, torch, normal):
    start, options = normal(), {"lr": 0.01, "weight_decay": 0.1}
    param, mean, square = put(start), lf.zeros(SHAPE), lf.zeros(SHAPE)
    theirs = torch.tensor(start)
    optimizer = torch.optim.AdamW([theirs], **options)
    for step in range(1, 6):
        theirs.grad = torch.tensor(gradient := normal())
        optimizer.step()
        made = llm_ops.adamw(param, put(gradient), mean, square, step, **options)
        assert made.param is param and made.mean is mean and made.square is square
    assert_close(param.numpy(), theirs)
    assert_close(mean.numpy(), optimizer.state[theirs]["exp_avg"])
    assert_close(square.numpy(), optimizer.state[theirs]["exp_avg_sq"])
    run(lambda *it: llm_ops.adamw(*it, 3), start, normal(), normal(), normal() ** 2)


def test_dropout(device, torch, normal):
    """torch draws its mask from another generator, so only the rate can be the same."""
    x = normal(64, 256)
    ours = run(lambda x: llm_ops.dropout(x, 7, 0.25), x)
    torch.manual_seed(0)
    theirs = torch.nn.functional.dropout(torch.tensor(x), 0.25)
    both = (ours != 0) & (theirs != 0).numpy()
    assert_close(ours[both], theirs[both])
    # Four standard deviations.
    assert abs((ours != 0).mean() - 0.75) < 0.014 and abs(both.mean() - 0.75**2) < 0.016
    assert_same_bits(ours != 0, llm_ops.dropout(x, 7, 0.25) != 0)  # on the CPU


@pytest.mark.parametrize("seed", [2**30, 2**53, 2**63 - 1, 2**64 - 2])
def test_neighbouring_seeds_give_unrelated_masks(device, seed):
    a, b = (llm_ops.dropout(lf.ones(4096), it).numpy() for it in (seed, seed + 1))
    assert 0.45 < (a == b).mean() < 0.55


def test_group_norm(device, torch, normal):
    inputs = normal(2, 12, 7, 9) + 3, normal(12), normal(12)

    def group_norm(x, *affine):
        moments = llm_ops.group_moments(x.reshape(2, 4, -1))
        affine = (each.reshape(4, 3) for each in affine)
        groups = llm_ops.group_norm(x.reshape(2, 4, 3, 63), *moments, *affine)
        return groups.reshape(x.shape)

    x, gamma, beta = map(torch.tensor, inputs)
    # A group's moments run along all its channels, and gamma along the pixels of one.
    actual = run(group_norm, *inputs, launches=2)
    assert_close(actual, torch.group_norm(x, 4, gamma, beta))


def test_top_p_mask(device, torch, normal):
    logits = torch.tensor(normal() * 3).sort(descending=True).values
    chances = logits.double().softmax(-1)
    kept = run(lambda x: llm_ops.top_p_mask(x, 0.8), logits.numpy())
    assert_same_bits(kept, (chances.cumsum(-1) - chances < 0.8).numpy())
    assert kept[..., 0].all() and not kept[..., -1].any()


def test_write_kv(device, torch, normal):
    slot = np.array([9, 0, 4])
    inputs = normal(), normal(), normal(10, *SHAPE[1:]), normal(10, *SHAPE[1:]), slot
    caches = run(llm_ops.write_kv, *inputs)
    *tensors, slot = map(torch.tensor, inputs)
    for actual, new, cache in zip(caches, tensors, tensors[2:], strict=False):
        assert_same_bits(actual, cache.index_copy(0, slot, new).numpy())


@pytest.mark.parametrize("shape", [(2, 3, 203), (2, 20_000)])
def test_the_built_in_cross_entropy(device, torch, normal, random, shape):
    logits, label = normal(*shape) * 5, random.integers(0, shape[-1], shape[:-1])
    label.flat[1] = -100
    expected = torch.nn.functional.cross_entropy(
        torch.tensor(logits).movedim(-1, 1), torch.tensor(label), reduction="none"
    )
    assert_close(run(lf.cross_entropy, logits, label), expected)
    label.flat[0] = shape[-1]
    assert np.isnan(lf.cross_entropy(put(logits), put(label)).numpy().flat[0])
