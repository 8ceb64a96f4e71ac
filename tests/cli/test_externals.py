"""External ops with computed sizes, several results and complex results."""

from pathlib import Path

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.cli.emulators.backends import open_emulator

from ..support.rigs import require_module

TOP_K = """
scalars: {k: {type: int}}
sizes: {m: k}
requires: [k <= size(n)]
results:
  values: {eager: "np.take_along_axis(x, (at := np.argsort(-x)[..., :k]), -1)"}
  indices: {eager: at, dtype: int64}
external:
  signature: (n)->(m),(m)
  torch: torch.topk(x, k, out=out)
gradient: {x: "scatter_rows(out.indices, grad.values)"}
"""
RFFT = """
sizes: {f: size(n) // 2 + 1}
result: complex
eager: np.fft.rfft(x)
external: {signature: (n)->(f), torch: torch.fft.rfft(x)}
"""
SORT = "eager: np.sort(x)\nexternal: {{signature: (n)->(n), {}}}"
X = np.random.default_rng(0).standard_normal((3, 10), np.float32)


def write(name, text):
    Path("specs").mkdir(exist_ok=True)
    head = f"op: {name.title().replace('_', '')}\ndoc: Mine.\ninputs: [x]\n"
    Path(f"specs/{name}.yaml").write_text(head + text)


@pytest.fixture
def ops(project):
    write("top_k", TOP_K)
    write("rfft", RFFT)
    return project.package()


@pytest.mark.parametrize("dynamic", [False, True])
@pytest.mark.parametrize("device", ["cpu", "emulated"])
def test_they_run_alone_and_between_kernels(ops, device, dynamic):
    device = open_emulator("cuda") if device == "emulated" else device

    def function(x, k):
        values, indices = ops.top_k(abs(ops.rfft(x * 2)), k)
        return values + 1, indices

    fused = lf.fuse(function, dynamic=dynamic)
    for x, k in (X, 2), (X, 3), (X[:2, :7], 1), (X, 3), (X, 0):
        sizes = abs(np.fft.rfft(x * 2))
        for call in function, fused, fused:
            values, indices = call(lf.asarray(x, device=device), k)
            assert indices.tolist() == np.argsort(-sizes)[:, :k].tolist()
            expected = -np.sort(-sizes)[:, :k] + 1
            np.testing.assert_allclose(values.numpy(), expected, 1e-5, strict=True)
    assert ops.rfft(np.ones(4)).dtype == np.complex128
    with pytest.raises(ValueError, match=r"requires k <= size\(n\)"):
        ops.top_k(X, 11)


@pytest.mark.parametrize("k", [1, 4])
def test_with_torch(ops, k):
    torch = require_module("torch")
    x = torch.tensor(X, requires_grad=True)
    ours, theirs = ops.top_k(x, k), torch.topk(x, k)
    torch.testing.assert_close((*ours,), (*theirs,))
    grads = (torch.autograd.grad(y.values.sin().sum(), x) for y in (ours, theirs))
    torch.testing.assert_close(*grads)
    torch.library.opcheck(torch.ops.my_ops.top_k.default, (x, k))
    torch.library.opcheck(torch.ops.my_ops.rfft.default, (x := x.detach(),))
    torch.testing.assert_close(ops.rfft(x), torch.fft.rfft(x))
    assert ops.rfft(x.half()).dtype == torch.complex64


def test_check_runs_each_form(project, ops):
    require_module("torch")
    status, output = project.run("check")
    assert status == 0 and "4 passed, 0 failed, 0 not run" in output
    assert "gradient of x: ok" in output


@pytest.mark.parametrize(
    "form",
    [
        "torch: 'torch.sort(x, descending=True).values'",
        "torch: torch.srot(x)",
        "numpy: -np.sort(-x)",
    ],
)
def test_a_wrong_form_fails(project, form):
    require_module("torch")
    write("mine", SORT.format(form))
    status, output = project.run("check")
    assert status == 1 and f"mine on {form[:5]}, float64: FAILED" in output


def test_an_integer_scalar_takes_large_values_too(project):
    require_module("torch")
    form = "torch.topk(x, k)[0], torch.topk(x, k)[1] * (k < 4)"
    write("top_k", TOP_K.replace("torch.topk(x, k, out=out)", f"({form})"))
    assert "top_k on torch, float64: FAILED" in project.run("check")[1]


def test_a_dtype_that_torch_lacks_goes_to_numpy_in_float32(project):
    torch = require_module("torch")
    forms = "{signature: '(n,n)->(n)', torch: torch.linalg.svdvals(x)}"
    write("mine", f"eager: np.linalg.svdvals(x)\nexternal: {forms}")
    assert project.package().mine(torch.eye(2).half() * 3).tolist() == [3, 3]
    assert "torch lacks float16" in project.run("check --dtype float16")[1]


def test_an_eager_that_belies_its_signature_fails(project):
    write("rfft", RFFT.replace("// 2 + 1", "// 2"))
    assert project.run("check")[0] == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("->(m),(m)", "->(m)", "1 input(s) and 2 result(s)"),
        ("->(m),(m)", "->(m),(j)", "gives the size of 'j'"),
        ("eager: at,", "eager: at, per: row,", "has no 'per'"),
    ],
)
def test_mistakes(project, old, new, message):
    write("top_k", TOP_K.replace(old, new))
    status, output = project.run("lint")
    assert status == 1 and message in output
