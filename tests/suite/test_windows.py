"""Convolutions and pools, with their gradients, beside torch's."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.rigs import require_module
from ..support.running import handle_of, put

# A function, the shapes of its arrays, and its options.
CASES = {
    "plain": ("conv2d", [(2, 3, 7, 8), (5, 3, 3, 2), (5,)], {}),
    "strided": ("conv2d", [(1, 4, 9, 8), (6, 4, 3, 3)], {"stride": 2, "padding": 1}),
    "dilated": ("conv2d", [(2, 11, 12), (3, 2, 3, 3)], {"stride": (2, 3), "dilation": (2, 2), "padding": (0, 3)}),
    "grouped": ("conv2d", [(2, 6, 5, 5), (4, 3, 2, 3), (4,)], {"groups": 2, "padding": "same"}),
    "depthwise": ("conv2d", [(2, 18, 6, 7), (18, 1, 3, 3), (18,)], {"groups": 18, "padding": 1, "stride": 2}),
    "pointwise": ("conv2d", [(2, 9, 5, 6), (17, 9, 1, 1)], {"stride": 2}),
    "patches": ("conv2d", [(1, 3, 8, 9), (5, 3, 4, 4)], {"stride": 4}),
    "a line": ("conv1d", [(2, 4, 19), (6, 2, 5), (6,)], {"stride": 3, "padding": 4, "groups": 2}),
    "transposed": ("conv_transpose2d", [(2, 4, 3, 5), (4, 3, 3, 4), (6,)], {"stride": (2, 3), "padding": 1, "output_padding": 1, "groups": 2}),
    "transposed, dilated": ("conv_transpose2d", [(3, 4, 4), (3, 2, 2, 3)], {"dilation": 3, "output_padding": 2}),
    "max": ("max_pool2d", [(2, 5, 9, 8)], {"kernel_size": 3, "stride": 2, "padding": 1}),
    "max, tiny": ("max_pool2d", [(2, 5, 7, 8)], {"kernel_size": 2, "ceil_mode": True}),
    "max, dilated": ("max_pool2d", [(3, 9, 9)], {"kernel_size": (2, 3), "stride": 1, "dilation": 2}),
    "mean": ("avg_pool2d", [(2, 3, 8, 7)], {"kernel_size": 3, "stride": 2, "padding": 1, "ceil_mode": True}),
    "mean, of the inside": ("avg_pool2d", [(3, 6, 7)], {"kernel_size": (2, 3), "padding": 1, "count_include_pad": False}),
    "sum": ("avg_pool2d", [(1, 2, 6, 6)], {"kernel_size": 2, "divisor_override": 1}),
}  # fmt: skip


def with_channels_last(x):
    return lf.moveaxis(lf.moveaxis(x, -3, -1).clone(), -1, -3) if x.ndim > 2 else x


@pytest.mark.filterwarnings("ignore:Using padding='same'")
@pytest.mark.parametrize(
    "order", [lambda x: x, with_channels_last], ids=["first", "last"]
)
@pytest.mark.parametrize(("name", "shapes", "options"), CASES.values(), ids=CASES)
def test_values_and_gradients_are_torchs(device, name, shapes, options, order, random):
    torch = require_module("torch")
    # Whole numbers add exactly, and tie often.
    arrays = [random.integers(-3, 4, shape).astype(np.float32) for shape in shapes]
    leaves = [torch.tensor(x, requires_grad=True) for x in arrays]
    expected = getattr(torch.nn.functional, name)(*leaves, **options)
    seed = random.integers(-3, 4, expected.shape).astype(np.float32)
    gradients = torch.autograd.grad(expected, leaves, torch.tensor(seed))

    def both(seed, *arrays):
        made, pullback = lf.vjp(
            lambda *given: getattr(lf, name)(*given, **options), *arrays
        )
        return made, *pullback(seed)

    actual = lf.fuse(both)(put(seed), *(order(put(x)) for x in arrays))
    for ours, theirs in zip(actual, (expected, *gradients), strict=True):
        np.testing.assert_allclose(
            ours.numpy(), theirs.detach().numpy(), 1e-6, 1e-6, strict=True
        )


@pytest.mark.parametrize(
    "name", ["conv2d", "conv_transpose2d", "max_pool2d", "avg_pool2d"]
)
def test_the_result_has_the_inputs_order(name):
    torch = require_module("torch")
    for order in torch.contiguous_format, torch.channels_last:
        x = torch.ones(2, 6, 8, 8).contiguous(memory_format=order)
        made = getattr(lf, name)(x, 2 if "pool" in name else torch.ones(6, 6, 3, 3))
        assert made.is_contiguous(memory_format=order)


def test_a_layer_is_one_kernel(device):
    x, w, b = lf.ones((2, 8, 9, 9)), lf.ones((16, 8, 3, 3)), lf.ones(16)
    for image in x, with_channels_last(x):
        handle, _ = handle_of(lambda x=image: lf.relu(lf.conv2d(x, w, b, 2)))
        assert handle.launch_count == 1


def test_a_strided_gradient_wastes_no_term():
    x, w = np.ones((1, 8, 33, 33), np.float32), np.ones((16, 8, 3, 3), np.float32)
    gradient = lf.fuse(lf.grad(lambda x: lf.conv2d(x, w, stride=2).sum()))
    text = gradient.explain(x)
    assert text.count(". contraction") == 4 and "gather" not in text


def test_second_derivatives_are_torchs(random):
    torch = require_module("torch")
    x, w = (
        torch.tensor(random.standard_normal(s), requires_grad=True)
        for s in ((1, 2, 7, 6), (3, 2, 3, 2))
    )
    found = []
    for conv in lf.conv2d, torch.nn.functional.conv2d:
        first = torch.autograd.grad(
            conv(x, w, None, 2, 1).pow(3).sum(), (x, w), create_graph=True
        )
        found.append(torch.autograd.grad(sum(g.square().sum() for g in first), (x, w)))
    torch.testing.assert_close(*found)


def test_a_module_of_torchs_is_fused_and_trained():
    torch = require_module("torch")
    nn = torch.nn
    torch.manual_seed(0)
    layers = (
        nn.Conv2d(3, 8, 3, 2, 1),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.ConvTranspose2d(8, 4, 3, 2),
    )
    model, x = nn.Sequential(
        *layers, nn.AvgPool2d(3), nn.Flatten(2), nn.Conv1d(4, 2, 2)
    ), torch.randn(2, 3, 12, 12)
    found = []
    for run in model, lf.fuse(lambda x: model(x)):
        y = run(x)
        found.append([y, *torch.autograd.grad(y.square().sum(), [*model.parameters()])])
    torch.testing.assert_close(*found)


def test_dynamic_sizes_share_one_trace(random):
    traces, w = [], random.standard_normal((4, 3, 3, 3), np.float32)

    def layer(x, w):
        traces.append(0)
        return lf.max_pool2d(lf.conv2d(x, w, None, 1, 1), 3, 2, 1)

    images = [
        random.standard_normal(s, np.float32) for s in ((2, 3, 9, 11), (5, 3, 21, 13))
    ]
    expected, dynamic = [layer(x, w) for x in images], lf.fuse(layer, dynamic=True)
    traces.clear()
    for x, wanted in zip(images, expected, strict=True):
        np.testing.assert_array_equal(dynamic(x, w), wanted)
    assert len(traces) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda x: lf.conv2d(x, x[:, :2]),
            "1 group.s. of 2 channels take 2, and the input has 4",
        ),
        (lambda x: lf.conv2d(x[..., :2], x), "a window of 5 does not fit an axis of 2"),
        (lambda x: lf.conv2d(x, x, stride=0), "stride is one number or two, from 1 up"),
        (
            lambda x: lf.conv2d(x, x, stride=2, padding="same"),
            "with a stride of 1 'same'",
        ),
        (lambda x: lf.conv2d(x, x, x[0, 0, 0]), r"bias must have shape \(2,\)"),
        (lambda x: lf.conv1d(x, x), "input needs 2 or 3 axes"),
        (lambda x: lf.max_pool2d(x, 2, padding=2), "over half of the kernel_size"),
    ],
)
def test_a_bad_call_says_what_is_wrong(call, message):
    with pytest.raises(ValueError, match=message):
        call(np.ones((2, 4, 5, 5), np.float32))
