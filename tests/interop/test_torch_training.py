"""Gradients under the backend of torch.compile: what backward sees, and whole steps of training."""

import copy
import multiprocessing

import pytest

import lanefuse as lf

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


def test_a_model_trains_with_fused_backward_and_torchs_own_dropout(torch):
    nn = torch.nn
    layers = nn.Linear(8, 16), nn.LayerNorm(16), nn.GELU(), nn.Dropout(0.3), nn.SiLU()
    model, x = nn.Sequential(*layers, nn.Linear(16, 4), nn.LogSoftmax(-1)), torch.randn(
        5, 8
    )

    def gradients(function):
        torch.manual_seed(0)
        loss = function(x)[:, 0].sum()
        before = lf.cache_stats().hits
        return (
            torch.autograd.grad(loss, model.parameters()),
            lf.cache_stats().hits - before,
        )

    compiled = torch.compile(model, backend="lanefuse", fullgraph=True)
    gradients(compiled)
    got, count = gradients(compiled)
    torch.testing.assert_close(got, gradients(model)[0])
    assert count >= 2


@pytest.mark.parametrize("case", ["buffer", "view", "input", "custom", "read"])
def test_backward_sees_values_as_they_were(torch, case):
    class Scale(torch.autograd.Function):
        @staticmethod
        def forward(context, x, state):
            context.save_for_backward(state.sqrt())
            return x * 2

        @staticmethod
        def backward(context, grad):
            return grad * context.saved_tensors[0], None

    def function(h, state):
        if case == "view":
            state[1:].mul_(2)
            y = (h[:, 1:] * state[1:].log()).sin()
        else:
            y = Scale.apply(h, state) if case == "custom" else h / state.sqrt()
        if case == "input":
            y = y + (h * 2).sin()
            h.add_(1)
        if case != "read":
            state.lerp_(h.detach().square().mean(0), 0.5)
        return y * 2, (y + 1).sigmoid()

    def gradient(call):
        state, total = torch.arange(1.0, 5), 0
        for _ in range(5):
            results = call(h := x * 1, state)
            total = total + results[0].sum() + results[1].sum()
            # Eager has saved none of these.
            state += 1
            h.detach().zero_()
        return torch.autograd.grad(total, x), state

    x = torch.randn(5, 4, requires_grad=True)
    compiled = compiled_by_us(torch, function)
    got, count = launches(gradient, compiled)
    torch.testing.assert_close(got, gradient(function))
    assert count >= 10


def test_a_result_may_be_written_before_backward(torch):
    def function(x, y):
        h = x * 2 + y
        return h, h.exp().sin()

    def gradient(call):
        h, z = call(x, torch.ones(64))
        h += 1
        return torch.autograd.grad((h + z).sum(), x)

    # The cosine of a large exponential would magnify its last bit.
    x = torch.linspace(-1, 0, 64, requires_grad=True)
    compiled = compiled_by_us(torch, function)
    torch.testing.assert_close(gradient(compiled), gradient(function))


def test_an_input_that_eager_saves_is_not_copied_and_a_write_to_it_is_caught(torch):
    x = torch.randn(8, requires_grad=True)
    compiled = compiled_by_us(torch, lambda x: x.sin() * 2 + 1)
    y = compiled(h := x * 1)
    saved = y.grad_fn.saved_tensors
    assert [tensor.data_ptr() for tensor in saved] == [h.data_ptr()]
    h += 1
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        y.sum().backward()


def test_a_lone_convolution_has_only_the_gradients_that_are_asked_for(torch):
    layer, images = torch.nn.Conv2d(3, 16, 3, bias=False), torch.randn(2, 3, 6, 6)
    compiled = torch.compile(layer, backend="lanefuse", fullgraph=True)
    torch.testing.assert_close(
        *(torch.autograd.grad(f(images).sum(), layer.weight) for f in (compiled, layer))
    )


def train(rank, store):
    torch = require_module("torch")
    torch.set_num_threads(1)
    torch.distributed.init_process_group("gloo", store, rank=rank, world_size=2)
    initial, weights = small_model(), []
    for compiles in (False, True):
        model = torch.nn.parallel.DistributedDataParallel(copy.deepcopy(initial))
        step = torch.compile(model, backend="lanefuse", disable=not compiles)
        optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
        torch.manual_seed(rank)
        for _ in range(5):
            optimizer.zero_grad()
            (step(torch.randn(2, 3, 12, 10)) - 1).square().mean().backward()
            optimizer.step()
        weights.append(torch.nn.utils.parameters_to_vector(model.parameters()).detach())
    torch.distributed.destroy_process_group()
    return [each.numpy() for each in weights]


@pytest.mark.thorough
def test_two_processes_train_to_eagers_weights(monkeypatch, tmp_path):
    torch = require_module("torch")
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    ranks = [(rank, (tmp_path / "store").as_uri()) for rank in range(2)]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        (eager, ours), (_, others) = pool.starmap_async(train, ranks, 1).get(300)
    torch.testing.assert_close(ours, eager)
    assert (ours == others).all()
    initial = torch.nn.utils.parameters_to_vector(small_model().parameters())
    assert abs(ours - initial.detach().numpy()).max() > 0.1
