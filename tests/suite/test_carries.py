"""Values that pass along an axis: their results and gradients, their launches and their memory."""

import llm_ops
import numpy as np
import pytest

import lanefuse as lf

from ..support.beside_torch import assert_as_torch, largest_buffer, with_gradients
from ..support.oracle import assert_same_bits
from ..support.rigs import require_module
from ..support.running import each_thread_count, every_way, handle_of, put
from ..support.sources import plan_of


def normal(random, *shape):
    return random.standard_normal(shape, np.float32)


def mamba(random, steps, channels=19, size=8, batch=(2,)):
    x, delta = normal(random, 2, *batch, steps, channels)
    b, c = normal(random, 2, *batch, steps, size)
    a = -np.abs(normal(random, channels, size))
    start = normal(random, *batch, channels, size)
    return [x, np.abs(delta) / 4, a, b, c, normal(random, channels), start]


def scanned(x, delta, a, b, c, skip, h):
    ys = []
    for t in range(x.shape[-2]):
        step = delta[..., t, :, None]
        h = (step * a).exp() * h + step * x[..., t, :, None] * b[..., t, None, :]
        ys.append((h * c[..., t, None, :]).sum(-1))
    return require_module("torch").stack(ys, -2) + skip * x, h


@pytest.mark.parametrize("steps", [1, 9, 70])
def test_the_selective_scan_is_torchs(device, steps, random):
    assert_as_torch(llm_ops.selective_scan, scanned, mamba(random, steps), random)


@pytest.mark.parametrize(("channels", "size"), [(1, 1), (1, 300), (300, 3), (70, 64)])
def test_states_of_any_size(channels, size, random):
    assert_as_torch(
        llm_ops.selective_scan, scanned, mamba(random, 66, channels, size, ()), random
    )


def test_mambas_convolution_is_torchs(device, random):
    def theirs(x, w, bias):
        nn = require_module("torch").nn.functional
        return nn.silu(
            nn.conv1d(x.mT, w[:, None], bias, padding=3, groups=len(w))[..., :-3]
        ).mT

    arrays = normal(random, 2, 11, 19), normal(random, 19, 4), normal(random, 19)
    assert_as_torch(llm_ops.mamba_conv, theirs, arrays, random)


def test_gated_linear_attention_is_torchs(device, random):
    def theirs(q, k, v, gate):
        kept = gate.log().cumsum(-2).exp()
        return ((q * kept) @ (k / kept).mT).tril() @ v

    q, k = normal(random, 2, 2, 13, 6)
    arrays = (
        q,
        k,
        normal(random, 2, 13, 9),
        1 - random.random((2, 13, 6), np.float32) / 2,
    )
    assert_as_torch(llm_ops.gated_linear_attention, theirs, arrays, random)


def delta_rule(q, k, v, gate, rate):
    memory, outputs = 0, []
    for t in range(q.shape[-2]):
        key, memory = k[..., t, :, None], gate[..., t, None, None] * memory
        error = v[..., t, None, :] - (memory * key).sum(-2, keepdim=True)
        memory = memory + key * rate[..., t, None, None] * error
        outputs.append((q[..., t, :, None] * memory).sum(-2))
    return require_module("torch").stack(outputs, -2)


def delta_net(random, steps, size, width):
    q, k = normal(random, 2, 2, steps, size) / size**0.5
    return [
        q,
        k,
        normal(random, 2, steps, width),
        *random.random((2, 2, steps), np.float32),
    ]


@pytest.mark.parametrize(
    "sizes", [(1, 5, 3), (9, 1, 1), (13, 6, 19), (65, 8, 3)], ids=str
)
def test_a_step_that_reduces_its_state_is_one_launch(device, sizes, random):
    arrays = delta_net(random, *sizes)
    assert_as_torch(llm_ops.gated_delta_net, delta_rule, arrays, random)
    launches = handle_of(llm_ops.gated_delta_net, *map(put, arrays))[0].launch_count
    assert launches == 1 + (1 in sizes)


@pytest.mark.parametrize("size", [256, 257])
def test_a_step_that_reduces_a_long_axis(size, random):
    arrays = delta_net(random, 3, size, 20)
    assert_as_torch(llm_ops.gated_delta_net, delta_rule, arrays, random)


@pytest.mark.parametrize("channels", [1, 37])
def test_a_biquad_is_torchs(device, channels, random):
    def theirs(x, b0, b1, b2, a1, a2):
        xs, ys = [0, 0, *x], [0, 0]
        for now in range(2, len(xs)):
            ys.append(
                b0 * xs[now]
                + b1 * xs[now - 1]
                + b2 * xs[now - 2]
                - a1 * ys[-1]
                - a2 * ys[-2]
            )
        return require_module("torch").stack(ys[2:])

    arrays = normal(random, 50, channels), *(
        random.random((5, channels), np.float32) / 2
    )
    assert_as_torch(llm_ops.biquad, theirs, arrays, random)


@pytest.mark.parametrize("length", [40, 300])
def test_sparsemax_is_torchs(device, length, random):
    def theirs(x):
        sums = x.sort(descending=True).values.cumsum(-1)
        level = (sums - 1) / require_module("torch").arange(1, x.shape[-1] + 1)
        return (x - level.amax(-1, keepdim=True)).relu()

    assert_as_torch(llm_ops.sparsemax, theirs, [normal(random, 5, length)], random)


def test_a_scan_and_what_follows_it_are_one_launch(device, random):
    def gated(*given):
        y, state = llm_ops.selective_scan(*given)
        return y * lf.silu(given[0]), state

    arrays = mamba(random, 9)
    every_way(lambda *given: gated(*given)[0], *arrays)
    assert handle_of(gated, *map(put, arrays))[0].launch_count == 1
    assert (
        handle_of(llm_ops.biquad, put(arrays[0]), *[put(arrays[5])] * 5)[0].launch_count
        == 1
    )


def test_a_last_state_is_not_read_before_the_end(device, random):
    def function(*given):
        y, state = llm_ops.selective_scan(*given)
        return y + state[:, 0]

    every_way(function, *mamba(random, 9, size=1, batch=()))


def test_a_stream_goes_on_from_its_state(device, random):
    x, delta, a, b, c, skip, state = map(put, mamba(random, 20))
    whole = llm_ops.selective_scan(x, delta, a, b, c, skip, state)
    for part in slice(7), slice(7, 7), slice(7, 8), slice(8, None):
        y, state = llm_ops.selective_scan(
            x[:, part], delta[:, part], a, b[:, part], c[:, part], skip, state
        )
        assert_same_bits(y.numpy(), whole.y[:, part].numpy())
    assert_same_bits(state.numpy(), whole.state.numpy())


def test_threads_strides_and_a_gradient_change_no_bit(random):
    arrays = mamba(random, 200, 150, 16)
    expected = llm_ops.selective_scan(*arrays)
    transposed = [np.asfortranarray(x) for x in arrays]
    for _ in each_thread_count():
        assert_same_bits(llm_ops.selective_scan(*transposed).y, expected.y)
    assert_same_bits(
        lf.vjp(lambda x: llm_ops.selective_scan(x, *arrays[1:]).y, arrays[0])[0],
        expected.y,
    )


def test_a_gradient_keeps_only_checkpoints(random):
    arrays = mamba(random, 1024, 128, 64, ())
    seeds = [arrays[0], arrays[-1]]
    states = arrays[0].nbytes * 64
    assert (
        largest_buffer(
            with_gradients(llm_ops.selective_scan), seeds, *map(lf.asarray, arrays)
        )
        <= states / 16
    )
    plan = plan_of(
        lf.fuse(with_gradients(llm_ops.selective_scan)), seeds, *map(lf.asarray, arrays)
    )
    live = peak = 0
    for step in plan.steps:
        peak = max(
            peak, live := live + sum(plan.slots[x].nbytes for x in step.allocates)
        )
        live -= sum(plan.slots[x].nbytes for x in step.releases)
    assert peak < states / 2


def test_dynamic_sizes(random):
    traces = []

    @lf.fuse(dynamic=True)
    def layer(*given):
        traces.append(0)
        return llm_ops.selective_scan(*given)

    for sizes in (9, 19, 8), (300, 70, 16), (2, 5, 3), (11, 6, 400):
        arrays = mamba(random, *sizes)
        for found, wanted in zip(
            layer(*arrays), llm_ops.selective_scan(*arrays), strict=True
        ):
            assert_same_bits(found, wanted)
    assert len(traces) == 1


def test_checkpoints_need_no_trace_for_each_length(random):
    traces = []

    def gradient(x, *others):
        traces.append(0)
        return lf.grad(lambda x: llm_ops.selective_scan(x, *others).y.sum())(x)

    dynamic = lf.fuse(gradient, dynamic=True)
    for steps in 100, 77, 301:
        found = dynamic(*(arrays := mamba(random, steps)))
    assert len(traces) == 1
    assert_same_bits(found, gradient(*arrays))


@pytest.mark.thorough
def test_torchs_autograd_to_second_order(random):
    torch = require_module("torch")
    given = [
        torch.tensor(x, dtype=float, requires_grad=True)
        for x in mamba(random, 4, 3, 2, ())
    ]
    assert torch.autograd.gradcheck(llm_ops.selective_scan, given, fast_mode=True)
    assert torch.autograd.gradgradcheck(llm_ops.selective_scan, given, fast_mode=True)


def test_the_numpy_fallback_agrees(without_kernels, random):
    assert_as_torch(llm_ops.selective_scan, scanned, mamba(random, 5), random)
    arrays = delta_net(random, 5, 3, 4)
    assert_as_torch(llm_ops.gated_delta_net, delta_rule, arrays, random)
