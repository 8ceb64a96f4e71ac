"""From `lanefuse init` to a wheel: the project, its docs, its types and its timings."""

import importlib
import os
import pydoc
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import yaml

import lanefuse as lf
from lanefuse.cli import benchmarking

from ..support.processes import run_python
from ..support.rigs import require_module

DOCUMENTED = """
op: Peak
doc: The peak of each row.
inputs: [{name: x, doc: "Heights, in */ metres."}]
scalars: {floor: {default: 0, doc: The least peak.}}
results:
  height: {doc: How high it is., expr: "maximum(row_max(x), floor)", eager: "np.maximum(x.max(-1, keepdims=True), floor)"}
  place: {doc: Where it is., dtype: int64, expr: argmax(x), eager: "x.argmax(-1, keepdims=True)"}
"""


def python(*arguments, cwd="."):
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=cwd, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def test_a_new_project_works_as_it_stands(project, monkeypatch):
    assert project.run("init My-Ops")[0] == 0
    monkeypatch.chdir("My-Ops")
    monkeypatch.syspath_prepend(".")
    for line in "lint", "generate specs --out my_ops --reference OPS.md --check":
        assert project.run(line)[0] == 0
    assert importlib.import_module("my_ops").swish(np.zeros(1)) == 0
    steps = yaml.safe_load(Path(".github/workflows/ci.yml").read_text())["jobs"][
        "check"
    ]["steps"]
    assert {"lanefuse lint --format github", "pytest"} <= {x.get("run") for x in steps}
    project.run("new specs/deep/other")
    for spec in Path("specs").rglob("*.yaml"):
        (schema,) = re.findall(r"\$schema=(.*)", spec.read_text())
        assert (spec.parent / schema).read_text() == project.run("schema")[1]


@pytest.mark.thorough
def test_its_tests_pass_and_its_wheel_installs(project, tmp_path):
    project.run("init my_ops")
    assert python("pytest", cwd="my_ops")[0] == 0
    options = "--no-deps", "--no-build-isolation", "--target", "site"
    assert python("pip", "install", *options, "./my_ops")[0] == 0
    code = "import os; os.chdir('site'); import my_ops, numpy; print(my_ops.swish(numpy.zeros(1)))"
    assert run_python(code, PYTHONPATH=str(tmp_path / "site")) == "[0.]"
    spec = Path("my_ops/specs/swish.yaml")
    spec.write_text(spec.read_text().replace("expr: x * sig", "expr: x + sig"))
    assert "2 failed" in python("pytest", cwd="my_ops")[1].splitlines()[-1]


@pytest.mark.parametrize("name", ["pyproject.toml", "specs/swish.yaml", "my_ops/x"])
def test_init_replaces_nothing(project, name):
    (mine := Path("my_ops", name)).parent.mkdir(parents=True, exist_ok=True)
    mine.write_text("mine")
    status, output = project.run("init my_ops")
    assert status == 1 and "nothing was written" in output
    assert [x for x in Path("my_ops").rglob("*") if x.is_file()] == [mine]


def test_init_keeps_a_readme_and_refuses_a_bad_name(project):
    Path("my_ops").mkdir()
    Path("my_ops/README.md").write_text("mine")
    assert project.run("init my_ops")[0] == 0
    assert Path("my_ops/README.md").read_text() == "mine"
    line = "generate my_ops/specs --out my_ops/my_ops --reference my_ops/README.md"
    assert "will not replace it" in project.run(line)[1]
    for name in "3d", "class", "torch", "json", "specs":
        assert project.run(f"init {name}")[0] == 2 and not os.path.exists(name)


@pytest.fixture
def documented(project):
    Path("specs").mkdir()
    Path("specs/peak.yaml").write_text(DOCUMENTED)
    return project.package()


def test_a_doc_reaches_help_the_reference_and_the_header(project, documented):
    assert project.run("generate specs --out my_ops --reference OPS.md")[0] == 0
    assert project.run("export specs --out peaks")[0] == 0
    text = pydoc.render_doc(documented.peak, renderer=pydoc.plaintext)
    assert "x: 'ArrayT | Number'" in text and "place: Where it is. (int64)" in text
    header = next(Path("peaks").rglob("peaks.h")).read_text()
    for page in text, Path("OPS.md").read_text(), header:
        assert all(doc in page for doc in ("Heights", "The least peak.", "How high"))
    assert "*/ metres" not in header


def test_help_shows_a_fused_functions_signature():
    @lf.fuse
    def scaled(x, by=2):
        """Its doc."""

    text = pydoc.render_doc(scaled, renderer=pydoc.plaintext)
    assert "scaled(x, by=2)" in text and "Its doc." in text


@pytest.mark.thorough
def test_mypy_knows_each_results_type(documented):
    Path("use.py").write_text("""
import numpy as np, lanefuse as lf, my_ops
from numpy.typing import NDArray
from typing import assert_type

@lf.fuse
def scaled(x: NDArray[np.float32], by: float) -> NDArray[np.float32]: return x

def use(x: NDArray[np.float32], t: lf.Tensor) -> None:
    assert_type(my_ops.peak(x).place, NDArray[np.int64])
    assert_type(my_ops.peak(x).height, NDArray[np.float32])
    assert_type(lf.argmax(x), NDArray[np.int64])
    assert_type(my_ops.peak(t).place, lf.Tensor)
    assert_type(scaled(x, 2, out=x), NDArray[np.float32])
    scaled(x, "two")  # type: ignore[call-overload]
""")
    status, output = python("mypy", "--strict", "--follow-imports=silent", "use.py")
    assert status == 0, output


def test_a_reloaded_package_has_its_new_torch_op(project):
    torch = require_module("torch")
    project.add("mine", "expr: x + 1")
    ops, x = project.package(), torch.zeros(1)
    assert torch.ops.my_ops.mine(x) == 1
    project.add("mine", "scalars: {by: 2}\nexpr: x + by")
    importlib.reload(project.package())
    assert torch.ops.my_ops.mine(x, 3) == ops.mine(x, 3) == 3


@pytest.mark.parametrize(
    ("subject", "limit"),
    [
        ("rms_norm(float32[8,64],float32[64],1e-3)", "a copy"),
        ("matmul(float32[512,512],float32[512,512])", "the peak rate"),
        ("linear(float32[1,64],q8_0[8,64])", "a copy"),
        pytest.param("softmax", "a copy", marks=pytest.mark.thorough),
    ],
)
def test_bench(project, monkeypatch, subject, limit):
    """Each call runs, but is said to take the same time, so that the counts decide the limit."""
    seconds = benchmarking._Call.seconds
    monkeypatch.setattr(benchmarking, "BATCHES", 1)
    monkeypatch.setattr(
        benchmarking._Call, "seconds", lambda x, _: seconds(x, 1) and 1e-3
    )
    status, output = project.run(f"bench {subject}")
    assert status == 0 and "software" not in output
    assert re.search(rf"forward +1.00 ms +1.00 ms, 1.0x .*% +{limit}", output)
    assert re.search(rf"backward +1.00 ms .*% +{limit}", output)


def test_bench_explains_a_bad_example(project):
    assert "missing a required argument" in project.run("bench matmul(float32[2])")[1]
    assert "the axis k is 2" in project.run("bench matmul(float32[2],float32[3])")[1]
