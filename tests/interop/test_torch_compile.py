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


@pytest.mark.parametrize("name", ["distilbert/distilgpt2", SMOLLM])
def test_real_models_give_eagers_logits(torch, name):
    models = require_module("transformers").AutoModelForCausalLM
    model = models.from_pretrained(model_folder(name), dtype=torch.float32).eval()
    tokens = torch.arange(100, 116)[None]
    with torch.no_grad():
        output, count = launches(torch.compile(model, backend="lanefuse"), tokens)
        assert (output.logits - model(tokens).logits).abs().max() < 1e-3
    assert count >= 3 * model.config.num_hidden_layers
