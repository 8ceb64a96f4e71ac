import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import lanefuse as lf

from ..support.processes import run_python

ROOT = Path(__file__).parents[2]

KINDS = """Input Add Sub Mul Div AddScalar SubScalar MulScalar DivScalar ScalarSub ScalarDiv
FMA SiLU GELU ReLU Tanh Sigmoid Modulate Where Clamp Cast Copy RMSNorm LayerNorm Softmax"""


def test_the_public_names_exist_and_are_documented():
    assert set(KINDS.split()) <= lf.TraceOpKind.__members__.keys()
    assert len(set(lf.__all__)) == len(lf.__all__)
    assert all(getattr(lf, name).__doc__ for name in {*lf.__all__} - {"newaxis"})
    assert not hasattr(lf, "add_scalar")


def test_importing_is_light_and_running_needs_no_generator():
    printed = run_python("""
        import sys, lanefuse as lf
        print("llvmlite" in sys.modules, (lf.ones(1) + 1).item())
        print({"yaml", "pydantic", "mako", "black", "torch"} & sys.modules.keys())
        """)
    assert printed.split() == ["False", "2.0", "set()"]


@pytest.mark.parametrize(
    ("name", "value"), [("LANEFUSE_NUM_THREADS", "many"), ("LANEFUSE_DEVICE", "abacus")]
)
def test_a_bad_setting_is_a_clear_error(name, value):
    code = "import lanefuse as lf\ntry: lf.ones(1)\nexcept ValueError as error: print(error)"
    assert repr(value) in run_python(code, **{name: value})


def run(*command, cwd=None):
    subprocess.run(
        [str(part) for part in command], cwd=cwd, check=True, capture_output=True
    )


def assert_works_from(site, monkeypatch):
    assert {path.name.split("-")[0] for path in site.iterdir()} <= {"lanefuse", "bin"}
    assert (site / "lanefuse/py.typed").exists()
    monkeypatch.chdir(site.parent)
    code = (
        "import lanefuse as lf; print(lf.__file__, lf.softmax(lf.ones(4)).numpy()[0])"
    )
    assert (
        run_python(code, PYTHONPATH=str(site), PATH="")
        == f"{site}/lanefuse/__init__.py 0.25"
    )
    code = "from lanefuse.generator.__main__ import main; main(['--check']) or print('fresh')"
    assert run_python(code, PYTHONPATH=str(site)).endswith("fresh")
    code = """
        from lanefuse.cli import main
        for line in ("new mine", "generate mine.yaml --out my_ops"):
            main(line.split(), standalone_mode=False)
        import lanefuse, my_ops
        print(my_ops.mine(lanefuse.zeros(1)).item())
    """
    assert run_python(code, PYTHONPATH=str(site), PATH="").endswith("0.0")
    code = "from lanefuse.cli import main; main('export exp --rank 1 --out ops --backend cpu --backend cuda --backend metal'.split())"
    assert run_python(code, PYTHONPATH=str(site), PATH="").endswith(
        "ops_exp_float32_1d"
    )


@pytest.mark.thorough
def test_a_wheel_built_from_the_sdist_works_outside_the_checkout(tmp_path, monkeypatch):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert_works_from(tmp_path / "site", monkeypatch)


@pytest.mark.thorough
@pytest.mark.skipif(
    not (shutil.which("git") and (ROOT / ".git").exists()),
    reason="needs a git checkout",
)
def test_a_git_install_works_outside_the_checkout(tmp_path, monkeypatch):
    options = "--no-deps", "--no-build-isolation", "--target", tmp_path / "site"
    run(sys.executable, "-m", "pip", "install", *options, f"git+{ROOT.as_uri()}")
    assert_works_from(tmp_path / "site", monkeypatch)
