"""`lanefuse export MODEL.pt2`, against eager torch."""

import copy
import sys
from contextlib import ExitStack, closing

import llm_ops
import numpy as np
import pytest
from click.testing import CliRunner

import lanefuse as lf
from lanefuse.cli.commands import main
from lanefuse.runtime.backends.packaging.contract import Failure

from ..support.packages import processes, tools
from ..support.packages.calls import Call
from ..support.packages.package import BACKENDS, Refused, poisoned
from ..support.processes import run_python

torch = pytest.importorskip("torch")
nn, Dim = torch.nn, torch.export.Dim
everywhere = pytest.mark.parametrize("backend", BACKENDS, indirect=True)


class Lambda(nn.Module):
    def __init__(self, function, **parts):
        super().__init__()
        self.function = function
        for name, part in parts.items():
            is_plain = type(part) is torch.Tensor
            (self.register_buffer if is_plain else self.__setattr__)(name, part)

    def forward(self, *args):
        return self.function(self, *args)


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def saved(folder, model, *args, sizes=None, change=lambda program: program):
    sizes = (sizes,) if sizes and isinstance(model, Lambda) else sizes
    program = torch.export.export(model, args, dynamic_shapes=sizes)
    torch.export.save(change(program), path := folder / "model.pt2")
    return path


def command(path, *options):
    words = "export", f"subject={path}", "--name=subject", f"--out={path.parent}"
    with lf.device_scope("cpu"):
        return CliRunner().invoke(main, [*words, *options], catch_exceptions=False)


class Model:
    """A model in torch, and the C program that holds it."""

    def __init__(self, module, caller):
        self.module, self.caller = module, caller

    def call(self, arrays):
        if (done := self.caller(Call.of(arrays))).code:
            raise Refused(done.message)

    def __call__(self, *args):
        """Ours must be within a few times eager's own distance from float64."""
        passed = [x.numpy().copy() for x in args if isinstance(x, torch.Tensor)]
        eager, exact = (
            outcome(self.module, args, x) for x in (torch.float32, torch.float64)
        )
        self.call(arrays := [*passed, *map(poisoned, eager[len(passed) :])])
        for ours, theirs, wanted in zip(arrays, eager, exact, strict=True):
            if ours.dtype.kind != "f":
                np.testing.assert_array_equal(ours, theirs)
                continue
            least = np.finfo(ours.dtype).eps * np.abs(wanted).max()
            bound = 4 * max(np.abs(theirs - wanted).max(), least)
            np.testing.assert_allclose(ours, wanted, 0, bound)


@pytest.fixture
def exported(tmp_path, backend):
    """From a model and an example to a Model."""
    with ExitStack() as callers:

        def export(model, *example, **others):
            options = [f"--backend={backend.language}"]
            options += [f"--target={backend.target}"] * bool(backend.target)
            path = saved(tmp_path, model.eval(), *example, **others)
            assert not (done := command(path, *options)).exit_code, done.output
            run = callers.enter_context(closing(backend.new_caller(tmp_path)))
            return Model(model, run)

        yield export


def outcome(model, args, dtype):
    """The tensors among the arguments after a call, and then its results."""
    args = [
        x.to(dtype if x.is_floating_point() else x.dtype, copy=True)
        for x in args
        if isinstance(x, torch.Tensor)
    ] + [x for x in args if not isinstance(x, torch.Tensor)]
    with torch.no_grad():
        results = copy.deepcopy(model).to(dtype)(*args)
    leaves = torch.utils._pytree.tree_leaves([args, results])
    return [x.numpy() for x in leaves if isinstance(x, torch.Tensor)]


def trained(model):
    """Gives the batch norms statistics that differ from channel to channel."""
    for name, value in model.state_dict().items():
        if "norm" in name or "running" in name:
            value.copy_(torch.rand(value.shape) + 0.5 * ("mean" not in name))
    return model


@everywhere
def test_weights_are_read_from_their_file(exported):
    model = nn.Sequential(nn.Embedding(50, 9), nn.Linear(9, 7), nn.GELU())
    run = exported(model, torch.randint(50, (4,)), sizes=({0: Dim.DYNAMIC},))
    for count in 1, 4, 33:
        run(torch.randint(50, (count,)))
    with pytest.raises(Refused, match="index"):
        run.call([np.array([50]), np.empty((1, 7), "float32")])


@pytest.mark.thorough
@pytest.mark.parametrize("backend", ["cpu", "vulkan"], indirect=True)
def test_resnet_18(exported):
    transformers = pytest.importorskip("transformers")
    config = transformers.ResNetConfig(
        layer_type="basic", depths=[2] * 4, hidden_sizes=[64, 128, 256, 512]
    )
    model = trained(transformers.ResNetForImageClassification(config))
    run = exported(model, torch.randn(2, 3, 64, 64), sizes=({0: Dim.DYNAMIC},))
    for count in 1, 3:
        run(torch.randn(count, 3, 64, 64))


@pytest.mark.thorough
def test_strided_convolutions_take_images_of_any_size(exported, random):
    layers = [nn.Conv2d(16, 16, 3, 2, 1) for _ in range(5)]
    sizes = ({2: Dim.DYNAMIC, 3: Dim.DYNAMIC},)
    run = exported(nn.Sequential(*layers), torch.randn(1, 16, 64, 64), sizes=sizes)
    for shape in (64, 64), (33, 33), *random.integers(33, 200, (30, 2)):
        run(torch.randn(1, 16, *shape))


@pytest.mark.thorough
def test_a_transformer_takes_any_length(exported):
    model = nn.TransformerEncoderLayer(32, 4, 64, batch_first=True)
    sizes = ({0: Dim.DYNAMIC, 1: Dim.DYNAMIC},)
    run = exported(model, torch.randn(2, 5, 32), sizes=sizes)
    for shape in (1, 1), (1, 70), (3, 1), (2, 300):
        run(torch.randn(*shape, 32))


@pytest.mark.thorough
def test_windows_of_a_program_that_is_decomposed_already(exported):
    model = Lambda(
        lambda m, x: m.line(m.up(m.pool(m.norm(m.down(x)).relu())).flatten(2)),
        down=nn.Conv2d(3, 16, 3, padding=1),
        norm=nn.BatchNorm2d(16),
        pool=nn.MaxPool2d(2),
        up=nn.ConvTranspose2d(16, 4, 3, 2, 1, 1),
        line=nn.Conv1d(4, 2, 5, 3),
    )
    with pytest.warns(FutureWarning):
        run = exported(
            trained(model),
            torch.randn(2, 3, 8, 8),
            sizes=({2: Dim.DYNAMIC, 3: Dim.DYNAMIC},),
            change=lambda program: program.run_decompositions(),
        )
    run(torch.randn(2, 3, 8, 8))
    run(torch.randn(2, 3, 13, 22))


def test_sizes_are_served_as_torch_would(exported):
    half = Dim("half", min=3, max=8)
    model = Lambda(lambda m, x, y: m.dense(x[::2] + y), dense=nn.Linear(5, 7))
    sizes = {0: 2 * half}, {0: half}
    run = exported(model, torch.randn(8, 5), torch.randn(4, 5), sizes=sizes)
    run(torch.randn(16, 5), torch.randn(8, 5))
    for rows in (18, 9), (4, 2), (7, 4), (8, 1):
        with pytest.raises(Refused):
            shapes = (rows[0], 5), (rows[1], 5), (rows[1], 7)
            run.call([np.zeros(shape, "float32") for shape in shapes])


def test_a_size_can_be_an_operand(exported):
    def scaled(_, x):
        return x * x.shape[0] ** -0.5 + torch.arange(x.shape[0]) // 2 % 3

    model = Lambda(scaled)
    run = exported(model, torch.randn(4), sizes=({0: Dim.DYNAMIC},))
    run(torch.randn(19))


def test_a_part_of_a_value_can_be_written(exported):
    def patched(_, x):
        y = x * 2
        y[0], y[1:, ::2] = x[1], 7
        return nn.functional.adaptive_avg_pool2d(y[None], 2)

    exported(Lambda(patched), torch.randn(4, 6))(torch.randn(4, 6))


def test_an_input_is_written_after_all_has_read_it(exported):
    def swap(_, a, b, scale):
        before = a.clone()
        a.copy_(b * scale)
        b.copy_(before)
        return {"before": before, "sum": (a + b,), "none": None}

    run = exported(Lambda(swap), torch.randn(4), torch.randn(4), 2.5)
    run(torch.randn(4), torch.randn(4), 2.5)


def test_the_file_is_safetensors_with_tied_weights_once(exported, tmp_path):
    model = Lambda(
        lambda m, x: m.head(m.table(x)) + m.order.sort()[0] + (m.flags[:11] > 0),
        table=nn.Embedding(11, 64),
        head=nn.Linear(64, 11, bias=False),
        order=torch.randn(11),
        flags=torch.randn(12),
    )
    model.head.weight = model.table.weight
    exported(model, torch.arange(3))(torch.tensor([10, 0, 4]))
    load = pytest.importorskip("safetensors.torch").load_file
    table, *others = load(tmp_path / "subject.safetensors").values()
    assert torch.equal(table, model.table.weight)
    assert sorted(x.nbytes for x in others) == [11, 44]


def test_weights_keep_their_dtypes(exported, tmp_path):
    dtypes = torch.bfloat16, torch.float16, torch.float8_e4m3fn, torch.int8, torch.bool
    parts = {f"w{at}": (9 * torch.rand(3, 4)).to(x) for at, x in enumerate(dtypes)}
    model = Lambda(lambda m, x: sum(x * getattr(m, w).float() for w in parts), **parts)
    exported(model, torch.randn(4))(torch.randn(4))
    load = pytest.importorskip("safetensors.torch").load_file
    for name, found in load(tmp_path / "subject.safetensors").items():
        assert found.dtype is parts[name].dtype
        assert torch.equal(found.float(), parts[name].float())


LOADING = """
#include <stdio.h>
#include "subject.h"
int main(int count, char **paths) {
  float x = 2, y = 0;
  int64_t one = 1;
  DLTensor a = {&x, {kDLCPU, 0}, 1, {kDLFloat, 32, 1}, &one, 0, 0}, b = a;
  b.data = &y;
  printf("%d %d", subject_shapes(&a, &b), subject(&a, &b) == LANEFUSE_NO_WEIGHTS);
  for (int at = 1; at < count; at++) printf(" %d", subject_load(paths[at]));
  printf(" %d", subject(&a, &b));
  subject_unload();
  printf(" %d %d %g", subject(&a, &b), subject_load(NULL), y);
  return 0;
}
"""


def test_only_its_own_weights_are_loaded(tmp_path):
    model = Lambda(lambda m, x: x * m.scale, scale=torch.tensor([1.5]))
    assert not command(saved(tmp_path, model, torch.ones(1))).exit_code
    data = (right := tmp_path / "subject.safetensors").read_bytes()
    wrong = [data[:-1], data + b"\0", data[:-1] + b"\0", b"\1" + data[1:], b""]
    for number, content in enumerate(wrong):
        (tmp_path / str(number)).write_bytes(content)
    paths = ["missing", *range(len(wrong)), right, 2, right]
    said = tools.run(tools.c_program(tmp_path, LOADING), *paths, cwd=tmp_path)
    absent, other = Failure.NO_WEIGHTS, Failure.WRONG_WEIGHTS
    codes = 0, 1, absent, *[other] * 5, 0, other, 0, 0, absent, Failure.NULL_POINTER, 3
    assert [*map(int, said.split())] == [*codes]


SPEC = """
op: MyDigamma
doc: The derivative of the gamma function's logarithm, from 100 up.
inputs: [x]
eager: np.log(x) - 0.5 / x - 1 / (12 * x * x)
expr: log(x) - 0.5 / x - 1 / (12 * x * x)
aliases: {torch: [digamma]}
"""


@pytest.mark.thorough
def test_a_spec_adds_an_op(tmp_path):
    (spec := tmp_path / "my_digamma.yaml").write_text(SPEC)
    model = Lambda(lambda _, x: x.digamma())
    path = saved(tmp_path, model, x := 100 + 100 * torch.rand(8))
    # The alias lasts as long as the process.
    words = "export", f"subject={path}", "--name=subject", f"--specs={spec}"
    tools.run(sys.executable, "-m", "lanefuse", *words, f"--out={tmp_path}")
    with closing(processes.on_cpu(tmp_path)) as run:
        Model(model, run)(x)


def test_each_op_that_we_lack_is_named_with_its_module(tmp_path):
    inner = Lambda(lambda _, x: torch.fft.rfft(x.erfinv()).abs())
    model = Lambda(lambda m, x: m.head(x).sum() + x.nonzero().sum(), head=inner)
    done = command(saved(tmp_path, model, torch.rand(4)))
    assert done.exit_code and "aliases: {torch: [NAME]}" in done.output
    assert "  erfinv, in head (Lambda): there is no such op" in done.output
    assert "  _fft_r2c, in head" in done.output
    assert "  nonzero, in the model (Lambda): the size of its result" in done.output
    assert [path.name for path in tmp_path.iterdir()] == ["model.pt2"]


def test_a_model_that_is_training_is_refused(tmp_path):
    done = command(saved(tmp_path, nn.BatchNorm1d(3), torch.rand(4, 3)))
    assert done.exit_code and "call eval()" in done.output


@pytest.mark.parametrize("content", [b"", b"PK\5\6" + bytes(18)])
def test_another_file_is_refused(tmp_path, content):
    (path := tmp_path / "model.pt2").write_bytes(content)
    done = command(path)
    assert done.exit_code == 1 and "model.pt2" in done.output


@pytest.mark.thorough
def test_a_model_with_ops_and_a_fused_call(exported, tmp_path):
    fused = lf.fuse(lambda x, w: lf.softmax(x @ w, 0).reshape(x.shape[0] * 2, -1))
    model = Lambda(
        lambda self, x: fused(llm_ops.silu_and_mul(x), self.w), w=torch.randn(4, 6)
    )
    run = exported(model, torch.randn(5, 8), sizes=({0: Dim("batch")},))
    run(torch.randn(9, 8))
    code = f"""
        from lanefuse.cli import main
        main(["export", {str(tmp_path / "model.pt2")!r}, "--out", {str(tmp_path / "again")!r}])
    """
    assert "again_forward" in run_python(code, PYTHONPATH=llm_ops.__path__[0] + "/..")
