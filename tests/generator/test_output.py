import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from .conftest import ROOT


def test_the_committed_output_is_fresh(checkout):
    assert checkout.run("--check") == (0, "")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("state", "path", "damage"),
    [
        ("changed", "ops.py", lambda path: path.write_text("broken(")),
        ("missing", "llvm/__init__.py", Path.unlink),
        ("orphaned", "llvm/extra.py", Path.touch),
    ],
)
def test_check_names_what_is_stale_and_generating_mends_it(
    checkout, state, path, damage
):
    before = checkout.generated()
    damage(checkout.root / "generated" / path)
    damaged = checkout.generated()
    status, errors = checkout.run("--check")
    assert status == 1 and f"generated/{path}: {state}" in errors
    assert checkout.generated() == damaged
    assert checkout.run() == (0, "")
    assert checkout.generated() == before


def test_a_bad_spec_leaves_the_output_as_it_was(checkout):
    before = checkout.generated()
    checkout.add("fine.yaml", "{op: Fine, doc: d, inputs: [x], eager: x}")
    checkout.add("bad.yaml", "op: Bad")
    assert checkout.run()[0] == 1
    assert checkout.generated() == before


@pytest.mark.thorough
@pytest.mark.parametrize("method", ["write_bytes", "rename"])
def test_a_failed_write_leaves_the_output_as_it_was(checkout, monkeypatch, method):
    before, real, calls = checkout.generated(), getattr(Path, method), []
    checkout.add("fine.yaml", "{op: Fine, doc: d, inputs: [x], eager: x}")

    def fail_the_second(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise OSError("No space left on device")
        return real(*arguments)

    monkeypatch.setattr(Path, method, fail_the_second)
    status, errors = checkout.run()
    assert status == 1 and "No space left" in errors
    assert checkout.generated() == before
    assert not list(checkout.root.glob(".generating*"))


@pytest.mark.thorough
def test_it_generates_the_same_bytes_from_nothing_under_any_hash_seed(checkout):
    before = checkout.generated()
    shutil.copytree(ROOT / "generator", checkout.root / "generator")
    (checkout.root / "runtime").symlink_to(ROOT / "runtime")
    for seed in "12":
        shutil.rmtree(checkout.root / "generated")
        subprocess.run(
            [sys.executable, "-m", "generator"],
            env=os.environ | {"PYTHONHASHSEED": seed},
            check=True,
        )
        assert checkout.generated() == before


@pytest.mark.thorough
def test_a_spec_saved_on_windows_generates_the_same(checkout):
    for path in (checkout.root / "specs").rglob("*.yaml"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert checkout.run("--check") == (0, "")
