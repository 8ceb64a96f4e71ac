"""The backend of torch.compile: what it fuses, and that its results are eager's."""

import importlib.util
import re

import pytest

import lanefuse as lf

from ..support.models import SMOLLM, model_folder
from ..support.rigs import require_module
from ..support.torch_backend import (
    IGNORING_WARNINGS,
    compiled_by_us,
    fresh_torch,
    launches,
    small_model,
)

pytestmark = IGNORING_WARNINGS
torch = pytest.fixture(fresh_torch, name="torch")


def test_runs_are_fused_and_the_rest_is_left_to_torch(torch):
    functional = torch.nn.functional

    def function(x, weight):
        h = functional.layer_norm(x + 1, x.shape[-1:], weight[0])
        view = h.transpose(0, 1)
        y = functional.gelu(h) @ weight
        h.add_(1)  # which the view must see
        half = y.shape[-1] // 2
        turned = torch.cat((-y[..., half:], y[..., :half]), dim=-1).T * 2
        return (
            view,
            turned,
            torch.add(y, y, alpha=3).max(1).values,
            (y.half() * y).softmax(-1),
        )

    compiled = torch.compile(function, backend="lanefuse", fullgraph=True)
    for rows in (3, 5, 9):  # from the second, the size is symbolic
        inputs = torch.randn(rows, 8), torch.randn(8, 8)
        results, count = launches(compiled, *inputs)
        for actual, expected in zip(results, function(*inputs), strict=True):
            torch.testing.assert_close(
                actual, expected, rtol=1e-3, atol=1e-3, check_stride=True
            )
        assert count >= 3


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["distilbert/distilgpt2", SMOLLM])
def test_real_models_give_eagers_logits(torch, name):
    models = require_module("transformers").AutoModelForCausalLM
    model = models.from_pretrained(model_folder(name), dtype=torch.float32).eval()
    tokens = torch.arange(100, 116)[None]
    with torch.no_grad():
        output, count = launches(torch.compile(model, backend="lanefuse"), tokens)
        assert (output.logits - model(tokens).logits).abs().max() < 1e-3
    assert count >= 3 * model.config.num_hidden_layers


def agrees(torch, function, *calls, dynamic=False, tolerance=1e-4):
    """Gives the ops that were left to torch."""
    compiled = torch.compile(
        function, backend="lanefuse", fullgraph=True, dynamic=dynamic
    )
    with torch.no_grad():
        for given in calls:
            for _ in range(3):
                ours, theirs = ([it.clone() for it in given] for _ in range(2))
                pairs = (compiled(*ours), ours), (function(*theirs), theirs)
                torch.testing.assert_close(
                    *pairs, rtol=tolerance, atol=tolerance, check_stride=True
                )
        with torch.profiler.profile() as profile:
            compiled(*given)
    return {each.key.removeprefix("aten::") for each in profile.key_averages()}


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("dynamic", [False, True])
def test_a_convolutional_network_keeps_eagers_strides(torch, dynamic):
    nn = torch.nn
    stem = nn.Sequential(
        nn.Conv2d(3, 16, 3, padding=1),
        nn.BatchNorm2d(16),
        nn.ReLU(True),
        nn.MaxPool2d(3, 2, 1),
    )
    block = nn.Sequential(
        nn.Conv2d(16, 160, 1),
        nn.BatchNorm2d(160),
        nn.SiLU(),
        nn.Conv2d(160, 16, 3, padding=1),
    )
    for each in stem, block:
        each(
            torch.randn(4, each[0].in_channels, 6, 6)
        )  # so that the statistics are not trivial
        each.eval()

    def network(x):
        h = stem(x)
        y = block(h)
        y += h
        return (
            y,
            y.view(len(x), -1).sum(1),
            nn.functional.avg_pool2d(y, 2),
            torch.cat([y, h], 1),
            y.mean((2, 3)),
        )

    images = torch.randn(2, 3, 12, 10), torch.randn(3, 3, 9, 15)
    last = images[0].contiguous(memory_format=torch.channels_last)
    left = agrees(torch, network, *zip(images), dynamic=dynamic)
    assert not left & {
        "native_batch_norm",
        "relu",
        "add",
        "silu",
        "max_pool2d_with_indices",
    }
    agrees(torch, lambda x: stem(x), [last])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_embeddings_masks_norms_and_writes_fuse_at_any_size(torch):
    nn = torch.nn
    table, norm, linear = nn.Embedding(50, 8), nn.LayerNorm(8), nn.Linear(8, 8)

    def layer(tokens, mask, total):
        h = norm(table(tokens) * 2)
        h = nn.functional.gelu(linear(h)).masked_fill(mask[..., None] == 0, 0)
        total += h.sum(0)
        return h

    calls = [
        (torch.randint(50, it), torch.randint(2, it), torch.zeros(it[1], 8))
        for it in ((3, 5), (4, 7), (6, 9))
    ]
    left = agrees(torch, layer, *calls, dynamic=True)
    assert not left & {
        "embedding",
        "native_layer_norm",
        "gelu",
        "masked_fill",
        "add",
        "copy_",
        "sum",
    }
    with torch.no_grad(), pytest.raises(IndexError):
        torch.compile(layer, backend="lanefuse")(calls[0][0] - 50, *calls[0][1:])


def test_another_librarys_op_is_never_replaced(torch):
    x, names = torch.tensor([1.0, 2]), ["gelu", "clone", "view", "_softmax"]
    with (
        torch.library._scoped_library("mylib", "FRAGMENT") as own,
        torch.library._scoped_library("aten", "FRAGMENT") as aten,
    ):
        for library, name in [*((own, name) for name in names), (aten, "erf.mine")]:
            library.define(f"{name}(Tensor x) -> Tensor")
            library.impl(name, lambda x: x + 100, "CompositeExplicitAutograd")
            torch.library.register_fake(
                f"{library.ns}::{name}", torch.empty_like, lib=library
            )
        ops = [
            *(getattr(torch.ops.mylib, name) for name in names),
            torch.ops.aten.erf.mine,
        ]
        compiled = compiled_by_us(
            torch, lambda x: [op(x * 2 + 1) * 2 + 1 for op in ops]
        )
        results, count = launches(compiled, x)
        assert [result.tolist() for result in results] == [[207, 211]] * 5 and count

        def tanh(x):
            return torch.overrides.handle_torch_function(tanh, [x], x)

        for function in *ops, tanh, torch.ops.prims.sin:
            with pytest.raises(TypeError, match="cannot take a lanefuse.Tensor"):
                lf.fuse(lambda x, function=function: function(x))(x)
    torch.testing.assert_close(lf.fuse(lambda x: torch.ops.aten.sin(x))(x), x.sin())


@pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
def test_bounds_are_rounded_as_in_eager(torch, dtype):
    functional = torch.nn.functional
    ops = [
        lambda x: functional.threshold(x, 0.3, 0),
        lambda x: functional.hardtanh(x, -0.3, 0.3),
        lambda x: functional.softplus(x, 1, 0.3),
        lambda x: functional.softshrink(x, 0.3),
        lambda x: functional.hardshrink(x, 0.3),
        lambda x: x.clamp(-0.3, 0.3),
        lambda x: x.clamp_min(0.3),
        lambda x: x.abs().logit(0.3),
        lambda x: x % 0.3,
        lambda x: x.fmod(torch.tensor(0.3)),
        functional.relu6,
    ]

    def function(inputs):
        return [op(x * 2) * 2 for op, x in zip(ops, inputs, strict=True)]

    def values_and_gradients(call):
        inputs = [(near / 2).requires_grad_() for _ in ops]
        results = call(inputs)
        return results, torch.autograd.grad(results, inputs, [near * 0 + 1] * len(ops))

    at = torch.tensor([0.3, -0.3, 0.7, 6], dtype=getattr(torch, dtype))
    near = torch.cat([at, at.nextafter(at + 1), at.nextafter(at - 1)])
    got, count = launches(values_and_gradients, compiled_by_us(torch, function))
    torch.testing.assert_close(got, values_and_gradients(function), rtol=0, atol=0)
    assert count >= 2


@pytest.mark.thorough
@pytest.mark.parametrize("trains", [False, True])
def test_sizes_may_depend_on_data(torch, trains):
    functional = torch.nn.functional
    wide, narrow, dense = (
        torch.randn(16, 3, 3, 3),
        torch.randn(32, 16, 1, 1),
        torch.randn(4, 32),
    )
    wide.requires_grad_(trains)

    def function(x, mask):
        h = functional.conv2d(x[mask], wide).tanh() * 2
        h = functional.conv2d(functional.max_pool2d(h, 2), narrow).relu() + 1
        y = functional.linear(h.mean((2, 3)), dense, dense[:, 0]).sin() * 2
        return h, torch.cat([y, y * 2]), y.sum(0) + 1

    compiled, x = compiled_by_us(torch, function), torch.randn(5, 3, 8, 8) / 8
    with torch._dynamo.config.patch(capture_dynamic_output_shape_ops=True):
        for chosen in 3, 5, 1, 0, 2, 4:
            got, count = launches(compiled, x, mask := torch.arange(5) < chosen)
            expected = function(x, mask)
            torch.testing.assert_close(got, expected, rtol=1e-4, atol=1e-4)
            assert count and (chosen < 2 or got[0].stride() == expected[0].stride())
            if trains:
                grads = (
                    torch.autograd.grad(out[0].sum(), wide) for out in (got, expected)
                )
                torch.testing.assert_close(*grads, rtol=1e-4, atol=1e-3)


@pytest.mark.parametrize("dynamic", [False, True])
def test_results_and_gradients_are_resizable(torch, dynamic):
    def function(x):
        h = x.sin() * 2
        return h.T, torch.cat([h, h + 1]), h.bfloat16().sum(), h > 0

    compiled = compiled_by_us(torch, function, dynamic=dynamic)
    for rows in range(4, 9) if dynamic else [4] * 5:
        x = torch.randn(rows, 3, requires_grad=True)
        got, count = launches(compiled, x)
        expected = function(x)
        got, expected = (
            [*out, *torch.autograd.grad(out[1].sum(), x)] for out in (got, expected)
        )
        torch.testing.assert_close(got, expected, check_stride=True)
        for result, other in zip(got, expected, strict=True):
            kept = [
                tensor.detach().resize_(1000)[: other.numel()]
                for tensor in (result, other)
            ]
            torch.testing.assert_close(*kept)
        assert count
    with torch.no_grad():
        fused = lf.fuse(lambda x: (x @ x.T, x + 1))
        own = compiled_by_us(torch, lambda x: fused(x))(x)
        torch.testing.assert_close(own, fused(x))
        assert [len(result.resize_(1000)) for result in own] == [1000, 1000]
        first, second, *_ = compiled(x)
    assert torch.ones(500, out=second.resize_(0)).sum() == 500
    assert first.share_memory_().is_shared()


@pytest.mark.parametrize("version", ["2.7.1+cpu", "1.13.0"])
def test_an_older_torch_is_refused_by_name(torch, monkeypatch, version):
    compiling = "lanefuse.runtime.frontends.torch.dynamo"
    message = f"needs torch 2.8 or later .* this is torch {re.escape(version)}"
    compiled = compiled_by_us(torch, lambda x: x.sin() * 2)
    monkeypatch.setattr(torch, "__version__", type(torch.__version__)(version))
    with pytest.raises(RuntimeError, match=message):
        compiled(torch.ones(2))
    # A fused call in any of torch's compilers begins by loading this module.
    spec = importlib.util.find_spec(compiling)
    with pytest.raises(RuntimeError, match=message):
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


def test_a_result_on_huge_pages_is_right_and_resizable(torch):
    x = torch.arange(2**23 + 5, dtype=torch.float32)
    y = torch.compile(lambda x: x * 2 + 1, backend="lanefuse")(x)
    assert torch.equal(y.resize_(x.numel() + 1)[:-1], x * 2 + 1)


def test_an_alias_takes_atens_defaults_and_dtypes(torch):
    def function(x, z, whole):
        y, mask = x * 2, x > 0
        return (
            (y.argmax(1), y.prod(1), y.mean(0, dtype=torch.float64), y.nextafter(x)),
            (torch.nn.functional.gelu(y), (z * 2).conj() * z, (whole + 1).sum(1)),
            (whole.masked_fill(mask, 2.5), whole.masked_fill(mask, x[0, 0].abs())),
        )

    inputs = (
        torch.randn(5, 7),
        torch.randn(4, dtype=torch.cfloat),
        torch.ones(5, 7).byte(),
    )
    for fused in torch.compile(function, backend="lanefuse"), lf.fuse(function):
        torch.testing.assert_close(fused(*inputs), function(*inputs))


def test_torch_still_refuses_to_divide_an_integer_by_zero(torch):
    compiled = torch.compile(lambda n: (n + 1) // (n * 0) + 1, backend="lanefuse")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        compiled(torch.arange(4))


@pytest.mark.parametrize(
    "dynamic", [False, pytest.param(True, marks=pytest.mark.thorough)]
)
def test_no_product_is_left_to_torch(torch, dynamic):
    images = torch.randn(2, 3, 12, 10), torch.randn(4, 3, 8, 14)
    left = agrees(torch, small_model(), *zip(images), dynamic=dynamic)
    assert not [op for op in left if any(map(op.count, ("mm", "conv", "attention")))]


def test_weights_that_change_are_seen(torch):
    model, images = small_model(), torch.randn(2, 3, 12, 10)
    compiled = torch.compile(model, backend="lanefuse", fullgraph=True)
    for _ in range(4):
        with torch.no_grad():
            torch.testing.assert_close(compiled(images), model(images))
        # torch does not count this as a write.
        for weight in model.parameters():
            weight.detach().numpy()[...] *= -1.25
