"""Fused modules beside eager ones, while their state changes, and inside torch's compilers."""

import copy
import operator

import pytest

import lanefuse as lf

from ..support.rigs import require_module

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

RATE = 2.0


@pytest.fixture
def torch():
    return require_module("torch")


def from_torch(torch, name):
    nn = torch.nn
    return {
        "mlp": lambda: nn.Sequential(
            nn.Linear(8, 16),
            nn.LayerNorm(16),
            nn.ReLU(True),
            nn.Linear(16, 8),
            nn.GELU(),
        ),
        "noisy": lambda: nn.Sequential(
            nn.Linear(8, 8),
            nn.Dropout(0.3),
            nn.BatchNorm1d(4),
            nn.Dropout1d(),
            nn.Flatten(),
        ),
        "encoder": lambda: nn.TransformerEncoderLayer(8, 2, 16, batch_first=True),
    }[name]()


def from_transformers(name):
    models = require_module("transformers").models
    sizes = {"hidden_size": 8, "intermediate_size": 16, "num_attention_heads": 2}
    llama, bert, gpt2 = models.llama, models.bert, models.gpt2
    return {
        "LlamaMLP": lambda: llama.modeling_llama.LlamaMLP(llama.LlamaConfig(**sizes)),
        "LlamaRMSNorm": lambda: llama.modeling_llama.LlamaRMSNorm(8),
        "GemmaRMSNorm": lambda: models.gemma.modeling_gemma.GemmaRMSNorm(8),
        "GPT2MLP": lambda: gpt2.modeling_gpt2.GPT2MLP(16, gpt2.GPT2Config(n_embd=8)),
        "BertLayer": lambda: bert.modeling_bert.BertLayer(
            bert.BertConfig(**sizes, attn_implementation="sdpa")
        ),
    }[name]()


def history(torch, module, call):
    """Of some training steps, with a validation after each."""
    torch.manual_seed(0)
    optimiser, seen = torch.optim.SGD(module.parameters(), 0.1), []
    for _ in range(5):
        x = torch.randn(3, 4, 8)
        module.train()
        optimiser.zero_grad()
        (y := call(x)).sin().mean().backward()
        optimiser.step()
        module.eval()
        with torch.no_grad():
            seen += y, call(x)
    return seen, module.state_dict()


def assert_trains_as_eager(torch, module, fuse):
    twin = copy.deepcopy(module)
    fused = fuse(module)
    torch.testing.assert_close(
        history(torch, module, fused), history(torch, twin, twin)
    )
    with torch.no_grad():
        text = fused.explain(torch.randn(3, 4, 8))
    assert "kernel:" in text
    # BERT's layer calls inspect.signature, which no guard covers.
    assert ("runs on every call" in text) == (type(module).__name__ == "BertLayer")


WAYS = [lf.fuse, lambda module: lf.fuse(module.forward)]


@pytest.mark.parametrize("fuse", WAYS, ids=["module", "forward"])
@pytest.mark.parametrize("name", ["mlp", "noisy", "encoder"])
@pytest.mark.thorough
def test_torchs_modules_train_as_eager(torch, name, fuse):
    assert_trains_as_eager(torch, from_torch(torch, name), fuse)


@pytest.mark.thorough
@pytest.mark.parametrize("fuse", WAYS, ids=["module", "forward"])
@pytest.mark.parametrize(
    "name", ["LlamaMLP", "LlamaRMSNorm", "GemmaRMSNorm", "GPT2MLP", "BertLayer"]
)
def test_transformers_modules_train_as_eager(torch, name, fuse):
    assert_trains_as_eager(torch, from_transformers(name), fuse)


def test_dropout_draws_eagers_mask_and_says_so(torch):
    def function(x):
        return torch.nn.functional.dropout(x.t() * 2, 0.5) + torch.randn_like(x).T

    fused, x, results = lf.fuse(function), torch.randn(9, 7), []
    for call in function, fused:
        torch.manual_seed(0)
        results.append([call(x) for _ in range(5)])
    torch.testing.assert_close(*results)
    assert "draws random numbers" in fused.explain(x)


def test_python_that_is_not_followed_gets_torchs_methods(torch):
    def function(x):
        return operator.methodcaller("prod", dim=1)(x).sum()

    x = torch.randn(3, 3)
    torch.testing.assert_close(lf.fuse(function)(x), function(x))


def gated_model(torch):
    class Gated(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.linear, self.scale = torch.nn.Linear(8, 8), 0.5
            self.register_buffer("total", torch.zeros(8))
            self.shift = torch.ones(8)  # which is no buffer

        def inner(self, x):
            y = self.linear(x).tanh() * (1 + self.linear.bias) * self.scale * RATE
            if self.training:
                self.total.add_(y.detach().flatten(0, 1).mean(0))
            return y + self.total + self.shift

        fused = lf.fuse(inner)

    return Gated()


@pytest.mark.parametrize(
    "backend",
    [
        "aot_eager",
        *(
            pytest.param(name, marks=pytest.mark.thorough)
            for name in ("eager", "inductor", "lanefuse")
        ),
    ],
)
@pytest.mark.parametrize(
    "whole", [False, pytest.param(True, marks=pytest.mark.thorough)]
)
def test_a_compiled_call_follows_what_it_reads(torch, monkeypatch, backend, whole):
    torch.compiler.reset()
    model, x = gated_model(torch), torch.randn(3, 4, 8)
    twin, fused = copy.deepcopy(model), lf.fuse(model.inner)
    function = (lambda x: fused(x) + 1) if whole else lambda x: model.fused(x) + 1
    compiled = torch.compile(function, backend=backend, fullgraph=True)
    for change in (
        lambda module: None,
        lambda module: module.linear.bias.data.add_(1),
        lambda module: module.shift.mul_(3),
        lambda module: setattr(module, "scale", 0.25),
        lambda module: setattr(module, "shift", torch.zeros(8)),
        lambda module: monkeypatch.setitem(globals(), "RATE", 3.0),
        lambda module: module.eval(),
    ):
        seen = []
        for module, call in (model, compiled), (twin, lambda x: twin.inner(x) + 1):
            change(module)
            y = call(x)
            seen.append((y, torch.autograd.grad(y.sum(), module.linear.bias)))
        torch.testing.assert_close(*seen)


def test_what_no_graph_can_repeat_breaks_it_or_is_refused(torch):
    model, x, log = gated_model(torch).eval(), torch.randn(3, 4, 8), []
    noisy = lf.fuse(lambda x: torch.nn.functional.dropout(x))
    logging = lf.fuse(lambda x: log.append(x + 1) or x * 2)

    def rescaling(x):
        model.scale += 1
        return model.fused(x)

    for function in (lambda x: noisy(x)), (lambda x: logging(x) + log[-1]), rescaling:
        torch.compiler.reset()
        with pytest.raises(Exception, match="cannot be a part of torch's graph"):
            torch.compile(function, backend="aot_eager", fullgraph=True)(x)
        results = []
        for call in function, torch.compile(function, backend="aot_eager"):
            torch.manual_seed(0)
            model.scale = 0.5
            results.append([call(x * step) for step in range(3)])
        torch.testing.assert_close(*results)


def test_an_export_takes_parameters_and_builds_in_the_rest(torch):
    model, x = gated_model(torch).eval(), torch.randn(3, 4, 8)
    type(model).forward = lambda self, x: self.fused(x)
    exported = torch.export.export(model, (x,), strict=False).module()
    for module in model, exported:
        module.linear.bias.data.fill_(3)
    torch.testing.assert_close(exported(x), model.inner(x))
    noisy = lf.fuse(lambda x: torch.nn.functional.dropout(x))
    type(model).forward = lambda _, x: noisy(x)
    with pytest.raises(NotImplementedError, match="draws random numbers"):
        torch.export.export(model, (x,), strict=False)
