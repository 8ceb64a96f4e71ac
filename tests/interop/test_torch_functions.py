"""torch's functions and methods inside fused functions, each beside eager torch."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.generated import link

from ..support.rigs import require_module


@pytest.fixture(scope="module")
def torch():
    return require_module("torch")


def outcome(torch, function, inputs):
    """Its results, their gradients, and its arguments afterwards."""
    given = [x.clone().requires_grad_(x.is_floating_point()) for x in inputs]
    torch.manual_seed(0)
    results = function(*given)
    results = [*results] if isinstance(results, tuple | list) else [results]
    outputs = [y for y in results if getattr(y, "requires_grad", False)]
    seeds = [torch.randn(y.shape, dtype=y.dtype) for y in outputs]
    torch.autograd.backward(outputs, seeds)
    grads = [x.detach() * 0 if x.grad is None else x.grad for x in given]
    return results, grads, given


def assert_as_eager(torch, function, *inputs, calls=1, **tolerances):
    fused, expected = lf.fuse(function), outcome(torch, function, inputs)
    for _ in range(calls):
        actual = outcome(torch, fused, inputs)
        torch.testing.assert_close(actual, expected, equal_nan=True, **tolerances)


def function_of(torch, expression):
    names = {"torch": torch, "F": torch.nn.functional, "lf": lf, "np": np}
    return eval(f"lambda x, w, i: {expression}", names)


def inputs_of(torch):
    generator = torch.Generator().manual_seed(1)
    x, w = (torch.randn(shape, generator=generator) for shape in ((2, 4, 6), (5, 6)))
    return x, w, torch.tensor([[0, 3, 3, 1], [4, 1, 0, 2]])


FUNCTIONS = [
    "F.linear(x, w, w[:, 0])",
    "torch.addmm(w[:, 0], x[0], w.T, beta=2, alpha=3), torch.bmm(x, x.mT)",
    "torch.einsum('bld,od->bol', x, w)",
    "F.embedding(i, w), F.embedding(i, w, padding_idx=3)",
    "F.layer_norm(x, (4, 6), w[:4], w[1:]), F.rms_norm(x * 1e-4, [6], w[0])",
    "F.group_norm(x, 2, w[0, :4], w[1, :4])",
    "F.batch_norm(x, None, None, w[0, :4], training=True)",
    "F.relu(x + 1, inplace=True), F.silu(x * 2, True), F.glu(x), F.dropout(x, 0.5, False)",
    "F.softmax(x, 1), F.log_softmax(x, -1, dtype=torch.float64), F.normalize(x)",
    "torch.flatten(x, 1), torch.stack([x, x], 1), torch.cat([x[0], w]), *torch.split(x, 4, 2)",
    "F.pad(x, (1, -2, 0, 1), value=2.0), F.pad(i, (2, 0))",
    "F.mse_loss(x[0], w[:4]), F.l1_loss(x[0], w[:4]), F.huber_loss(x[0], w[:4])",
    "F.binary_cross_entropy(x[0].clamp(0, 1), w[:4].sigmoid().detach(), reduction='none')",
    "F.cross_entropy(x[0], i[0], ignore_index=3, label_smoothing=0.1)",
    "F.kl_div(x[0], F.relu(w[:4]) + 0.1, reduction='sum'), F.cosine_similarity(x[0], w[:4])",
    "F.scaled_dot_product_attention(x, x * 2, x + 1, is_causal=True)",
    "F.scaled_dot_product_attention(x, x, x, i[0, :, None] > i[1])",
    "torch.var(x, 1), *torch.var_mean(x, 1, False), *torch.max(x.round(), 1)",
    "x[0, :, i[0]], x[None, 1, ..., i[0]], x[i[0] % 2, :, 1]",
]
METHODS = [
    "x.view(x.size(0), -1), x.reshape(x.size()[::-1]), x.flatten(1), x.unflatten(2, (2, 3))",
    "w.t(), w.transpose(0, 1), x.transpose(-1, 0).contiguous(), x.permute(2, 0, 1)",
    "x.unsqueeze(1).expand(-1, 3, -1, -1), x[:1].squeeze(), x.squeeze(0), x.narrow(2, 1, 3)",
    "x.dim(), x.numel(), x.size().numel(), x.size(dim=-1), x.is_floating_point(), x.is_cuda",
    "x.double(), x.to(torch.float64).float(), i.type_as(x), (x * 9).long(), i.to(x.device, x.dtype)",
    "x.detach() * x, x.data + 1, x.pow(2).mean(-1, keepdim=True).rsqrt()",
    "x.var(-1), x.std(), x.var(1, False), x.std(axis=1, keepdims=True)",
    "*x.max(1), x.min(dim=2, keepdim=True).indices, x.max(axis=0)[0], x.max(), x.min(x * x)",
    "x.softmax(-1), x.masked_fill(x > 0, -1e9), x.clamp(min=0), x.round(decimals=1)",
    "*x.chunk(4, 2), *x.split([1, 3], 1), *x.unbind(), w[0].repeat(2), w.repeat(2, 1)",
    "x.take(i), x.gather(2, i[..., None]), x.argsort(1, True), x.cumsum(1), i.byte().sum()",
    "x.clone().mul_(2).add_(w[0], alpha=3).lerp_(w[1], 0.25), x.clone().copy_(w[0]), x.clone().zero_()",
    "x.new_zeros(2, 3), x.new_full((2,), 7), x.new_tensor([1, 2]), x.where(x > 0, w[0])",
]


@pytest.mark.parametrize("expression", FUNCTIONS + METHODS)
def test_results_and_gradients_are_eagers(torch, expression):
    assert_as_eager(torch, function_of(torch, f"({expression})"), *inputs_of(torch))


@pytest.mark.parametrize(
    "name",
    [
        "relu6",
        "elu",
        "selu",
        "mish",
        "hardswish",
        "hardsigmoid",
        "hardtanh",
        "leaky_relu",
        "logsigmoid",
        "softplus",
        "softshrink",
    ],
)
def test_activations_are_eagers_at_their_corners(torch, name):
    x = torch.tensor([-1e4, -6, -3, -1, -0.5, 0, 0.5, 1, 3, 6, 21, 1e4])
    assert_as_eager(torch, lambda x: getattr(torch.nn.functional, name)(x), x)


@pytest.mark.parametrize(
    ("ours", "torchs"),
    [
        ("x.astype(lf.float64)", "x.double()"),
        ("x.transpose(1, 0, 2)", "x.permute(1, 0, 2)"),
        ("x.sum() / x.size", "x.mean()"),
        ("x - x.max(axis=-1, keepdims=True)", "x - x.amax(-1, True)"),
        ("lf.exp(x.min(1)) + np.sum(x.max(1))", "x.amin(1).exp() + x.amax(1).sum()"),
        (
            "x.max(-1)[..., None] + x.max(-1).sum()",
            "x.amax(-1, True) + x.amax(-1).sum()",
        ),
        (
            "x.max((0, 1)) + x.var((0, 1), ddof=0)",
            "x.amax((0, 1)) + x.var((0, 1), False)",
        ),
        (
            "w.repeat(2) + w.cumsum().sum()",
            "w.repeat_interleave(2) + w.flatten().cumsum(0).sum()",
        ),
        ("w.take(i, 0).dot(w.T)", "w[i] @ w.T"),
    ],
)
def test_tensors_own_methods_serve_where_torch_refuses(torch, ours, torchs):
    inputs = inputs_of(torch)
    expected = function_of(torch, torchs)(*inputs)
    for dynamic in False, True:
        fused = lf.fuse(function_of(torch, ours), dynamic=dynamic)
        torch.testing.assert_close(fused(*inputs), expected)


@pytest.mark.parametrize(
    ("expression", "error", "message"),
    [
        ("torch.fft.rfft(x)", TypeError, "rfft: cannot take"),
        (
            "F.conv1d(x, w[:, :1, None])",
            ValueError,
            "1 channels take 1, and the input has",
        ),
        ("x.stride()", TypeError, "torch's stride: cannot take"),
        ("x.data_ptr()", AttributeError, "data_ptr"),
        ("x.requires_grad_(False)", AttributeError, "requires_grad_"),
        ("(x + 1).unsqueeze_(0)", TypeError, "torch's unsqueeze_: cannot take"),
        ("(x + 1).normal_()", TypeError, "torch's normal_: cannot take"),
        ("x.data.clamp_(0, 1)", TypeError, "cannot share a write"),
        ("x.gather(2, -i[..., None])", IndexError, "out of range"),
        ("w[i[0].byte()]", TypeError, "uint8 for a mask"),
    ],
)
def test_what_would_differ_is_refused(torch, expression, error, message):
    with pytest.raises(error, match=message):
        outcome(torch, lf.fuse(function_of(torch, expression)), inputs_of(torch))


def test_a_write_under_no_grad_leaves_the_gradient_alone(torch):
    def function(x):
        y = x * 2
        with torch.no_grad():
            y += 1
            y[0] = 5
        return y * y

    assert_as_eager(torch, function, torch.arange(3.0), calls=5)


def test_autocast_applies_as_in_eager(torch):
    function = function_of(
        torch, "(F.mse_loss(y := F.linear(x, w), y * 2), y, x @ w.T)"
    )
    with torch.autocast("cpu"), torch.no_grad():
        inputs = inputs_of(torch)
        torch.testing.assert_close(lf.fuse(function)(*inputs), function(*inputs))


def test_one_dynamic_trace_serves_every_size(torch):
    functional, traces = torch.nn.functional, []

    def block(x, w, rate):
        traces.append(0)
        y = functional.layer_norm(functional.linear(x.float(), w), w.shape[:1])
        y = functional.silu(y).transpose(0, 1).reshape(x.size(1), -1)
        return y.softmax(-1).mul_(rate).add(y.max(-1, True).values, alpha=rate)

    fused = lf.fuse(block, dynamic=True)
    for size in range(7, 12):
        inputs = torch.randn(size, size + 5, 6), torch.randn(5, 6), size / 10
        torch.testing.assert_close(fused(*inputs), block(*inputs))
    assert len(traces) == 5 + 1


@pytest.mark.parametrize(
    "expression",
    [
        "x.roll(i, 0), torch.roll(x, 1, dims=i - 2), x.roll((i,), (0,)), x.roll(i)",
        "x.sum(i - 2), x.var(i - 2), x.any(i - 2), x.flip(i - 2), x.squeeze(i - 2)",
        "x.new_zeros(i, i), x.new_ones((i,), dtype=torch.int8), torch.full_like(x, i)",
    ],
)
def test_a_symbol_among_the_arguments_changes_no_meaning(torch, expression):
    function, (x, w, _) = function_of(torch, f"({expression})"), inputs_of(torch)
    fused = lf.fuse(function, dynamic=True)
    torch.testing.assert_close(fused(x, w, 2), function(x, w, 2))


def test_what_torch_takes_apart_is_traced_for_each_size(torch):
    def function(x):
        return torch.nn.functional.mse_loss(x, x * 2), x.tile(2), x.narrow(0, -2, 2)

    fused = lf.fuse(function, dynamic=True)
    for x in map(torch.randn, range(5, 8)):
        torch.testing.assert_close(fused(x), function(x))


def test_pure_functions_are_told_from_the_rest(torch):
    functional, x = torch.nn.functional, torch.ones(1)
    pure = torch.arange, torch.tensor, torch.finfo, functional.silu, x.float, x.size
    impure = (
        *(torch.randn, torch.rand_like, torch.manual_seed, torch.load, torch.from_file),
        *(torch.set_default_dtype, functional.dropout, functional.gumbel_softmax),
        *(x.normal_, x.bernoulli, x.add_, x.__iadd__, x.backward, x.data_ptr),
    )
    assert [*filter(link.is_pure_torch, (*pure, *impure))] == [*pure]
