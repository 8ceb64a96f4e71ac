"""What the tests of the backend of torch.compile share."""

import pytest

import lanefuse as lf

from .rigs import require_module

IGNORING_WARNINGS = pytest.mark.filterwarnings(
    "ignore::DeprecationWarning", "ignore::FutureWarning", "ignore:The .grad attribute"
)


def fresh_torch(monkeypatch):
    module = require_module("torch")
    module.compiler.reset()
    module.manual_seed(0)
    monkeypatch.setenv("CXX", "/no/compiler")
    return module


def launches(function, *args, **kwargs):
    function(*args, **kwargs)
    before = lf.cache_stats().hits
    return function(*args, **kwargs), lf.cache_stats().hits - before


def compiled_by_us(torch, function, **options):
    return torch.compile(function, backend="lanefuse", fullgraph=True, **options)


def small_model():
    torch = require_module("torch")
    nn = torch.nn

    class Network(nn.Module):
        def __init__(self):
            super().__init__()
            self.stem = nn.Conv2d(3, 16, 3, stride=2, padding=1)
            self.inner, self.head = nn.Linear(16, 48), nn.Linear(16, 4)

        def forward(self, images):
            x = self.stem(images).tanh().flatten(2).mT
            q, k, v = self.inner(x).unflatten(-1, (3, 2, 8)).permute(2, 0, 3, 1, 4)
            y = nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
            return self.head((x + y.transpose(1, 2).flatten(2)).mean(1))

    torch.manual_seed(0)
    return Network()
