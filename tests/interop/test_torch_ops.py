"""Each op in `torch.ops`, and fused calls in graphs whose sizes are symbolic."""

import inspect
import io
import json
from pathlib import Path

import llm_ops
import numpy as np
import product_ops
import pytest

import lanefuse as lf
from lanefuse.cli import trials
from lanefuse.cli.packages import function_of
from lanefuse.generated.ops import OPS

from ..support.processes import run_python
from ..support.rigs import require_module
from ..support.sweeps import sampled, sweep

ROOT = Path(__file__).parents[2]
PACKAGES = {"lanefuse": OPS, "llm_ops": llm_ops.ops.OPS}
PACKAGES["product_ops"] = product_ops.ops.OPS
PUBLIC = [
    (namespace, op)
    for namespace, ops in PACKAGES.items()
    for op in ops.values()
    if function_of(op) and op.name != "store"
]


@pytest.fixture
def torch():
    torch = require_module("torch")
    torch.compiler.reset()
    torch.manual_seed(0)
    return torch


def arguments_of(torch, op, has_grad=True):
    attrs = tuple(attr.choices[0] if attr.choices else "float64" for attr in op.attrs)
    dtype = lf.float64 if "float" in op.accepts else lf.int32
    dtype = dtype if dtype.category in op.accepts else lf.bool
    if op.external and not op.formulas:
        operands = [
            np.eye(3) * (at + 2) + np.diag([1.0, 2, 3]) + 0.1
            for at in range(len(op.parameters))
        ]
    elif op.axes:
        operands = trials.typical(op, dtype, attrs, (2, 3, 4))
    else:
        shape = 3, trials.row_length(op, attrs, 4)
        operands = trials.drawn(op, dtype, shape, np.random.default_rng(0))
    named = dict(zip((role.name for role in op.parameters), operands, strict=True))
    for result in op.results:
        if result.at:
            named[result.into] = np.zeros((5, 4))
            named[result.at] = np.array([4, 0, 2])
    written = {result.into for result in op.results}
    for name, value in named.items():
        if isinstance(value, np.ndarray):
            named[name] = value = torch.tensor(value.clip(-9, 9).astype(value.dtype))
            value.requires_grad_(
                has_grad and value.is_floating_point() and not any(written)
            )
    for attr, choice in zip(op.attrs, attrs, strict=True):
        named[attr.name] = choice if attr.choices else torch.float64
    known = inspect.signature(function_of(op)).parameters
    return {name: value for name, value in named.items() if name in known}


def test_every_op_has_a_schema_with_its_functions_arguments(torch):
    for namespace, op in PUBLIC:
        schema = getattr(getattr(torch.ops, namespace), op.name).default._schema
        names = [argument.name for argument in schema.arguments]
        assert names == [*inspect.signature(function_of(op)).parameters]
        written = {x.name for x in schema.arguments if x.alias_info}
        assert written == {result.into for result in op.results} - {None}
    assert not hasattr(torch.ops.llm_ops, "absent")


@pytest.mark.parametrize(
    ("namespace", "op"),
    sampled(PUBLIC),
    ids=lambda value: getattr(value, "name", value),
)
def test_opcheck(torch, namespace, op):
    defined = getattr(getattr(torch.ops, namespace), op.name).default
    named, ours = arguments_of(torch, op), arguments_of(torch, op)
    made, expected = defined(**named), function_of(op)(**ours)
    kept = [value for result, value in op.paired(expected) if not result.into]
    made = [] if made is None else [made] if len(kept) == 1 else [*made]
    torch.testing.assert_close(made, kept, rtol=0, atol=0, equal_nan=True)
    written = [result.into for result in op.results if result.into]
    assert all(torch.equal(named[name], ours[name]) for name in written)
    # opcheck adds the results' sums into the first, and takes no NaN.
    is_summable = not made[1:] or made[0].dtype == torch.float64
    if all(value.double().isfinite().all() for value in made):
        torch.library.opcheck(defined, (), arguments_of(torch, op, is_summable))


def test_an_op_takes_its_functions_options(torch):
    x, ops = torch.randn(3, 4), torch.ops.lanefuse
    torch.testing.assert_close(ops.sum(x, [0, 1]), x.sum())
    torch.testing.assert_close(ops.softmax(x, 0), x.softmax(0))
    torch.testing.assert_close(ops.clamp(x, hi=torch.tensor(0.5)), x.clamp(max=0.5))
    assert ops.cast(x, torch.int8).dtype == torch.int8
    torch.library.opcheck(ops.store.default, (into := torch.zeros(3, 4), x))
    assert ops.store(into, x) is None and torch.equal(into, x)


@pytest.mark.parametrize("first", ["import llm_ops", "import torch"])
@pytest.mark.thorough
def test_the_imports_may_come_in_either_order(torch, first):
    code = f"""
        import sys
        {first}
        print("torch" in sys.modules)
        import llm_ops, torch
        print(torch.ops.llm_ops.silu_and_mul(torch.zeros(2, 6)).shape[1])
    """
    printed = run_python(code, PYTHONPATH=str(ROOT / "examples/kernels"))
    assert printed.split() == [str(first == "import torch"), "3"]


TABLE = np.linspace(0, 1, 8, dtype=np.float32)


def functions(torch):
    """Functions of x, of [batch, length, 8], and w, of [8, 8]."""
    F = torch.nn.functional

    def sizes(x, w):
        batch, length, _ = x.shape
        heads = (x @ w).view(batch, length, 2, -1).transpose(1, 2)
        return heads.reshape(batch * 2, -1) / length + x.size(0)

    def stopped(x, w):
        with torch.no_grad():
            scale = lf.exp(x)
        return scale * x, scale, (x @ w).detach()

    def written(x, w):
        y = lf.zeros(x.shape)
        y[:, 1:] = x[:, :-1]
        y += w[0]
        return lf.concat([y, x], 1).sum(1) / y.shape[1]

    inner = lf.fuse(lambda x: lf.silu(x) * 2)
    return {
        "ops": lambda x, w: lf.silu(lf.rms_norm(x + 1, w[0])),
        "own op": lambda x, w: llm_ops.silu_and_mul(lf.linear(x, w)),
        "sums": lambda x, w: (
            lf.sum(x, (0, 1)),
            lf.max(x),
            lf.argmax(x, 1),
            lf.var(x, 0),
        ),
        "torch": lambda x, w: F.softmax(F.silu(F.linear(x, w)), 1).max(0),
        "loss": lambda x, w: F.mse_loss(x @ w, x),
        "numpy": lambda x, w: np.tanh(x * TABLE).mean(1) * np.arange(8, dtype="f"),
        "attention": lambda x, w: lf.attention(x, x @ w, x, causal=True),
        "window": lambda x, w: lf.conv1d(x.mT, w.reshape(4, 8, 2), padding=1),
        "einsum": lambda x, w: lf.einsum("btc,bsc->bts", x, x @ w),
        "positions": lambda x, w: x * lf.arange(x.shape[1])[:, None].astype(lf.float32),
        "nested": lambda x, w: [inner(x) + w[1], (x,)],
        "parts": lambda x, w: x.chunk(2, -1)[1][:, -1].to(torch.float64),
        "sizes": sizes,
        "stopped": stopped,
        "written": written,
    }


NAMES = "ops,own op,sums,torch,loss,numpy,attention,window,einsum,positions,nested,parts,sizes,stopped,written"


def module_of(torch, function):
    class Model(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.w = torch.nn.Parameter(torch.randn(8, 8) / 3)

        def forward(self, x):
            return torch.utils._pytree.tree_leaves(function(x * 1, self.w))

    return Model()


def assert_agree(torch, ours, theirs, shape):
    x, found = torch.randn(shape, requires_grad=True), []
    for module in ours, theirs:
        made = module(x)
        loss = sum(y.sin().sum() for y in made if y.requires_grad)
        inputs = [x, *module.parameters()]
        found.append((made, torch.autograd.grad(loss, inputs, allow_unused=True)))
    torch.testing.assert_close(*found, rtol=1e-5, atol=1e-5)


def reloaded(torch, model, strict=False):
    sizes = {0: torch.export.Dim("batch"), 1: torch.export.Dim("length", min=3)}
    example = (torch.randn(8, 5, 8),)
    program = torch.export.export(model, example, dynamic_shapes=[sizes], strict=strict)
    torch.export.save(program, file := io.BytesIO())
    return torch.export.load(file)


@pytest.mark.parametrize("name", NAMES.split(","))
@pytest.mark.thorough
def test_a_fused_call_is_exported_for_any_size(torch, name):
    model = module_of(torch, lf.fuse(functions(torch)[name]))
    program = reloaded(torch, model)
    assert "lanefuse.call" in str(program.graph)
    for shape in (1, 3, 8), (8, 8, 8), (40, 33, 8):
        assert_agree(torch, program.module(), model, shape)


@pytest.mark.parametrize("strict", [False, True])
def test_an_export_names_each_op(torch, strict):
    def function(x, w):
        y = llm_ops.silu_and_mul(lf.concat([x, x], -1))
        return lf.softmax(lf.linear(y, w), 1), lf.maximum(y, 0.5), lf.sum(y, -1)

    model = module_of(torch, function)
    program = reloaded(torch, model, strict)
    for name in "llm_ops.silu_and_mul", "lanefuse.softmax", "lanefuse.sum":
        assert f"torch.ops.{name}.default" in str(program.graph)
    assert_agree(torch, program.module(), model, (3, 4, 8))


@pytest.mark.parametrize("name", sweep(NAMES.split(","), ["ops", "sizes"]))
def test_one_compilation_serves_every_size(torch, name):
    from torch._dynamo.testing import CompileCounterWithBackend

    model = module_of(torch, lf.fuse(functions(torch)[name]))
    counter = CompileCounterWithBackend("aot_eager")
    compiled = torch.compile(model, backend=counter, dynamic=True, fullgraph=True)
    for shape in (4, 5, 8), (8, 8, 8), (40, 33, 8), (3, 3, 8):
        assert_agree(torch, compiled, model, shape)
    assert counter.frame_count == 1


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore:`torch.jit.script_method`")
@pytest.mark.parametrize("backend", ["inductor", "lanefuse"])
def test_a_loaded_program_compiles(torch, backend):
    fused = lf.fuse(functions(torch)["torch"])
    model = module_of(torch, lambda x, w: (fused(lf.gelu(x), w), lf.softmax(x, 0)))
    module = reloaded(torch, model).module()
    compiled = torch.compile(module, backend=backend, dynamic=True, fullgraph=True)
    for shape in (4, 5, 8), (6, 7, 8):
        assert_agree(torch, compiled, model, shape)
        with torch.no_grad():
            made = compiled(x := torch.randn(shape))
            torch.testing.assert_close(made, model(x))
            assert backend == "inductor" or all(len(y.resize_(999)) for y in made)


@pytest.mark.parametrize("name", NAMES.split(","))
def test_meta_tensors(torch, name):
    model = module_of(torch, lf.fuse(functions(torch)[name]))
    x = torch.randn(4, 5, 8, requires_grad=True)
    expected = [(y.shape, y.dtype, y.requires_grad) for y in model(x)]
    made = model.to("meta")(x := x.detach().to("meta").requires_grad_())
    assert [(y.shape, y.dtype, y.requires_grad) for y in made] == expected
    made[0].sum().backward()
    assert all(y.is_meta for y in made) and x.grad.shape == x.shape
    assert torch.ops.llm_ops.silu_and_mul(x).shape == (4, 5, 4)


def test_a_branch_on_a_size_is_a_guard(torch):
    fused = lf.fuse(lambda x, w: x * 2 if x.shape[0] > 5 else x @ w)
    model = module_of(torch, fused)
    compiled = torch.compile(model, backend="aot_eager", dynamic=True, fullgraph=True)
    for batch in 7, 3, 9:
        assert_agree(torch, compiled, model, (batch, 4, 8))
    with pytest.raises(Exception, match="Constraints violated"):
        reloaded(torch, model)


@pytest.mark.parametrize("backend", ["aot_eager", "lanefuse"])
def test_a_size_is_an_argument_and_an_outside_array_is_read_anew(torch, backend):
    table = np.ones(8, np.float32)
    fused = lf.fuse(lambda x, rows: (x * table).reshape(rows, -1))
    model = module_of(torch, lambda x, w: fused(x, x.shape[1]))
    compiled = torch.compile(model, backend=backend, dynamic=True, fullgraph=True)
    for length in 4, 6:
        table += 1
        assert_agree(torch, compiled, model, (3, length, 8))


def test_an_index_may_be_a_size_and_max_is_pythons(torch):
    fused = lf.fuse(lambda x, w: x[x.shape[0] - 1] @ w * max(2, 3))
    model = module_of(torch, fused)
    assert_agree(torch, reloaded(torch, model).module(), model, (3, 4, 8))


@pytest.mark.parametrize("dynamic", [False, True])
def test_a_compiled_product_with_blocks_has_its_gradient(torch, dynamic):
    blocks = lf.quantize(lf.asarray(np.tile(TABLE, (4, 4))), lf.q8_0)
    fused = lf.fuse(lambda x, w: lf.linear(x.repeat(1, 1, 4), blocks))
    model = module_of(torch, fused)
    compiled = torch.compile(model, backend="aot_eager", dynamic=dynamic)
    assert_agree(torch, compiled, model, (3, 4, 8))


def test_autocast_reaches_a_compiled_op_and_its_backward(torch):
    model = module_of(torch, lambda x, w: torch.ops.lanefuse.matmul(x, w))
    compiled = torch.compile(model, backend="aot_eager", dynamic=True, fullgraph=True)
    with torch.autocast("cpu", torch.bfloat16):
        assert compiled(torch.randn(3, 4, 8))[0].dtype == torch.bfloat16
        assert_agree(torch, compiled, model, (3, 4, 8))
        with torch.inference_mode():
            assert compiled(torch.randn(3, 4, 8))[0].dtype == torch.bfloat16


def test_a_fused_module_keeps_its_parameters_and_writes_its_buffers(torch):
    class Counted(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.layers = torch.nn.Sequential(
                torch.nn.Linear(8, 8), torch.nn.LayerNorm(8), torch.nn.ReLU()
            )
            self.register_buffer("seen", torch.zeros(()))

        @lf.fuse
        def body(self, x):
            self.seen.add_(x.shape[0])
            return self.layers(x) + self.seen

        def forward(self, x):
            return [self.body(x)]

    model = Counted()
    module = reloaded(torch, model).module()
    for batch in 2, 7:
        assert_agree(torch, module, model, (batch, 4, 8))
    assert module.seen == 9


@pytest.mark.thorough
def test_a_saved_model_trains_in_a_process_without_its_source(torch, tmp_path):
    fused = [lf.fuse(functions(torch)[name]) for name in ("own op", "numpy")]
    slope = lf.fuse(lf.grad(lambda x: lf.sin(x).sum()))
    model = module_of(
        torch, lambda x, w: [llm_ops.silu_and_mul(x), *(f(x, w) for f in fused)]
    )
    torch.export.save(reloaded(torch, model), tmp_path / "model.pt2")
    local = module_of(torch, lambda x, w: slope(x))
    program = torch.export.export(local, (x := torch.randn(2, 3, 8),))
    torch.testing.assert_close(program.module()(x), [x.cos()])
    torch.export.save(program, tmp_path / "local.pt2")
    made = model(x)
    sum(y.sum() for y in made).backward()
    torch.save((x, made, model.w.grad), tmp_path / "expected.pt")
    code = f"""
        import os, torch, llm_ops
        os.chdir({str(tmp_path)!r})
        x, expected, gradient = torch.load("expected.pt")
        model = torch.export.load("model.pt2").module()
        sum(y.sum() for y in model(x)).backward()
        torch.testing.assert_close((model(x), model.w.grad), (expected, gradient))
        try:
            torch.export.load("local.pt2").module()(x)
        except RuntimeError as error:
            print(error)
    """
    printed = run_python(code, PYTHONPATH=str(ROOT / "examples/kernels"))
    assert "only in the process that traced it, since it calls" in printed


@pytest.mark.parametrize("name", NAMES.split(","))
def test_a_program_of_format_1_still_runs(torch, name):
    """Never regenerate this file. It holds what saved models hold."""
    stored = json.loads((ROOT / "tests/released/torch_calls_1.json").read_text())[name]
    x, w = torch.randn(3, 4, 8), torch.randn(8, 8)
    named = {"x": x, "w": w, "table": torch.tensor(TABLE), "range": torch.arange(8.0)}
    tensors = [named[key] for key in stored["tensors"]]
    made = torch.ops.lanefuse.call(stored["program"], tensors, [])
    expected = torch.utils._pytree.tree_leaves(lf.fuse(functions(torch)[name])(x, w))
    torch.testing.assert_close(made, [y for y in expected if y is not x])


def test_a_program_of_a_later_format_is_refused(torch):
    with pytest.raises(RuntimeError, match="format 99.*upgrade lanefuse"):
        torch.ops.lanefuse.call(json.dumps({"format": 99}), [torch.ones(1)], [])
