import importlib
import inspect
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.generator.reference import as_markdown_text

from ..support.running import every_way, handle_of

X = np.linspace(-2, 2, 74, dtype=np.float32).reshape(2, 37)
SCALED = "lanes:\n  llvm:\n    float32: $out = fmul $F $x, splat (float {}.0)"


def test_two_packages_with_one_name_fuse_with_each_other_and_the_built_ins(project):
    project.add("one/gelu.yaml", "expr: gelu(x) + twice(x)")
    project.add("one/twice.yaml", SCALED.format(2))
    project.add("two/twice.yaml", "expr: x - row_mean(x)\npython: {axis: last}")
    one, two = project.package("one_ops", "one"), project.package("two_ops", "two")

    def function(x):
        return two.twice(lf.tanh(one.gelu(x)), axis=0)

    inner = np.tanh(lf.gelu(X) + 2 * X)
    np.testing.assert_allclose(every_way(function, X), inner - inner.mean(0), atol=1e-6)
    assert handle_of(function, X)[0].launch_count == 1


def test_an_edited_spec_never_runs_its_old_kernel(project):
    for factor in (2, 3, 4):
        project.add("scaled", SCALED.format(factor))
        package = importlib.reload(project.package())
        assert package.scaled(X).tolist() == (factor * X).tolist()


def test_check_fails_until_the_package_is_generated(project):
    line = "generate specs --out my_ops --check"
    project.add("mine")
    assert project.run(line)[0] == 1 and not Path("my_ops").exists()
    project.package()
    assert project.run(line) == (0, "my_ops is up to date\n")
    project.add("mine", "expr: -x")
    assert "my_ops/ops.py: changed" in project.run(line)[1]


def test_nothing_of_the_users_is_lost(project):
    project.add("mine")
    Path("my_ops").mkdir()
    for name in ("notes.py", "ops.py"):
        Path("my_ops", name).write_text("mine")
    status, output = project.run("generate specs --out my_ops")
    assert status == 1 and "ops.py" in output and "did not write" in output
    assert [each.read_text() for each in Path("my_ops").iterdir()] == ["mine"] * 2

    Path("my_ops/ops.py").unlink()
    project.package()
    edited = Path("my_ops/ops.py").read_text() + "# mine\n"
    Path("my_ops/ops.py").write_text(edited)
    assert "kept as ops.py.edited" in project.run("generate specs --out my_ops")[1]
    assert Path("my_ops/ops.py.edited").read_text() == edited
    assert Path("my_ops/notes.py").read_text() == "mine"
    assert "cannot be imported" in project.run("generate specs --out my-ops")[1]


def test_a_newer_package_is_refused(project):
    project.add("mine")
    project.run("generate specs --out my_ops")
    init = Path("my_ops/__init__.py")
    init.write_text(
        init.read_text()
        .replace("version=3", "version=4")
        .replace("Format 3", "Format 4")
    )
    with pytest.raises(ImportError, match="my_ops has format 4.*upgrade"):
        importlib.import_module("my_ops")
    assert "format 4 is newer" in project.run("generate specs --out my_ops")[1]


def test_a_stored_package_of_format_1_still_works(project):
    """The archive must never be made again: it stands for what users have kept."""
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"))
    stored, again = importlib.import_module("stored_ops"), project.package()
    mish = X * np.tanh(np.logaddexp(0, X))
    blend = mish + 0.25 * (X - mish)
    for ops in (stored, again):
        result = lf.fuse(
            lambda x, ops=ops: ops.l2_normalize(ops.lerp(ops.mish(x), x, 0.25))
        )(X)
        np.testing.assert_allclose(
            result, blend / np.linalg.norm(blend, axis=-1, keepdims=True), 1e-5
        )
        x, step = X.astype(float), 1e-6
        slope = (ops.mish(x + step) - ops.mish(x - step)) / (2 * step)
        gradient = lf.grad(lambda x, ops=ops: ops.mish(x).sum())(x)
        np.testing.assert_allclose(gradient, slope, atol=1e-7)


@pytest.mark.thorough
def test_the_package_is_typed_and_formatted(project):
    project.add("mine", "scalars: {k: 2}\nexpr: x * k")
    project.package()
    Path("use.py").write_text(
        "import lanefuse, my_ops\nreveal_type(my_ops.mine(lanefuse.ones(1)))"
    )
    for command, expected in (
        ("mypy --strict use.py", 'tensor.Tensor"'),
        ("black --check my_ops", ""),
    ):
        done = subprocess.run(
            [sys.executable, "-m", *command.split()], capture_output=True, text=True
        )
        assert done.returncode == 0 and expected in done.stdout, (
            done.stdout + done.stderr
        )


def test_a_doc_stays_text(project):
    doc = 'Zoë\'s """ \\n ${1 + 1} <b> | *x*'
    project.add("mine", doc=f"|\n  {doc}")
    assert inspect.getdoc(project.package().mine) == doc
    assert as_markdown_text("a | <b> ${x} \\n") == r"a \| \<b\> \${x} \\n"
