import pytest

import lanefuse as lf

from ..support.models import SMOLLM, model_folder
from ..support.rigs import require_module

pytestmark = pytest.mark.filterwarnings(
    "ignore::DeprecationWarning", "ignore::FutureWarning"
)


@pytest.fixture
def torch(monkeypatch):
    module = require_module("torch")
    module.compiler.reset()
    monkeypatch.setenv("CXX", "/no/compiler")
    return module


def launches(function, *args, **kwargs):
    function(*args, **kwargs)
    before = lf.cache_stats().hits
    return function(*args, **kwargs), lf.cache_stats().hits - before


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
