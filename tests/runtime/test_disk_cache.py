import dataclasses
import errno
import itertools
import os
import shutil
import stat
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

import lanefuse as lf
from lanefuse.cli import main
from lanefuse.generated import link, ops
from lanefuse.generated.model import Op
from lanefuse.generated.tables import LaneTable, Snippet
from lanefuse.runtime.backends import disk_cache
from lanefuse.runtime.backends.devices import backend_for
from lanefuse.runtime.core.revision import Snapshot
from lanefuse.runtime.planner.cache_keys import cache_key

from ..support import rigs
from ..support.processes import run_python
from ..support.running import Counting
from ..support.sampling import is_simple
from ..support.sources import plan_of

WORK = """
    import lanefuse as lf
    x = lf.ones(4)
    print(lf.softmax(x).numpy()[0], (x + x).numpy()[0], lf.cache_stats().compiles)
"""


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    lf.sync("cpu")  # so that the launcher is not among the entries
    monkeypatch.setenv("LANEFUSE_CACHE_DIR", str(tmp_path))
    monkeypatch.delenv("LANEFUSE_CACHE_MB")


def is_compiled(source="source", compiler="compiler"):
    calls = []
    code = disk_cache.compiled(
        compiler, source, lambda text: calls.append(1) or text.encode()
    )
    assert code == source.encode()
    return bool(calls)


@pytest.mark.parametrize("device", ["cpu", "vulkan"])
def test_a_second_process_compiles_nothing(device):
    rigs.require(device)
    assert [run_python(WORK, LANEFUSE_DEVICE=device) for _ in range(2)] == [
        "0.25 2.0 3",
        "0.25 2.0 0",
    ]


@pytest.mark.thorough
def test_eight_processes_fill_one_empty_cache():
    with ThreadPoolExecutor(8) as pool:
        assert {each[:8] for each in pool.map(run_python, [WORK] * 8)} == {"0.25 2.0"}
    assert run_python(WORK).endswith(" 0") and len([*disk_cache.entries()]) == 4


def test_the_key_holds_the_source_and_the_compiler():
    assert [
        is_compiled(),
        is_compiled(),
        is_compiled("other"),
        is_compiled(compiler="newer"),
    ] == [True, False, True, True]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-1], lambda data: b"", lambda data: data[:-1] + b"!"]
)
def test_a_corrupt_entry_is_compiled_again(damage):
    is_compiled()
    (entry,) = disk_cache.entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [is_compiled(), is_compiled()] == [True, False]


@pytest.mark.parametrize(
    ("function", "error"), [("mkdir", errno.EROFS), ("replace", errno.ENOSPC)]
)
def test_a_read_only_or_full_disk_only_costs_speed(monkeypatch, function, error):
    def refuse(*_):
        raise OSError(error, os.strerror(error))

    monkeypatch.setattr(os, function, refuse)
    assert is_compiled() and is_compiled() and not [*disk_cache.entries()]


def test_it_is_private_and_distrusts_a_folder_that_is_not():
    is_compiled()
    (entry,) = disk_cache.entries()
    assert [
        stat.S_IMODE(each.stat().st_mode) for each in (entry, disk_cache.folder())
    ] == [0o600, 0o700]
    disk_cache.folder().chmod(0o777)
    assert is_compiled()


def test_it_is_bounded_and_keeps_what_is_used(monkeypatch):
    monkeypatch.setenv("LANEFUSE_CACHE_MB", "1")
    is_compiled()
    for number in range(1000):
        is_compiled(f"{number:>3000}")
        assert not is_compiled()
    assert (
        1 << 19 < sum(each.stat().st_size for each in disk_cache.entries()) <= 1 << 20
    )


def test_the_command_shows_it_and_clears_only_it():
    is_compiled()
    (entry,) = disk_cache.entries()
    entry.with_name("notes").touch()
    assert "1 kernel, 0.0 of 128 MiB" in CliRunner().invoke(main, ["cache"]).output
    assert "1 kernel removed" in CliRunner().invoke(main, ["cache", "clear"]).output
    assert os.listdir(entry.parent) == ["notes"]


def with_snippet(op, code):
    snippets = {op.name: [Snippet(("float32",), None, (), code)]}
    return dataclasses.replace(op, tables={"llvm": LaneTable(snippets)})


def around(inner):
    def formula(lane, a, b):
        return lane.call(inner, a, b)

    tables = {"llvm": LaneTable({})}
    return dataclasses.replace(ops.ADD_OP, tables=tables, formulas={"float32": formula})


@pytest.mark.parametrize("wrap", [lambda op: op, around])
def test_an_edited_op_never_finds_the_code_of_its_older_self(wrap):
    a, b = lf.full(3, 6.0), lf.full(3, 2.0)

    def run(opcode):
        op = wrap(with_snippet(ops.ADD_OP, f"$out = {opcode} $F $a, $b"))
        with Counting() as counted:
            return link.apply(op, (a, b), (), None).numpy()[0], counted

    results = [*map(run, ("fadd", "fdiv", "fadd"))]
    assert [(value, each.compiles) for value, each in results] == [
        (8, 1),
        (3, 1),
        (8, 0),
    ]


def test_no_two_kernels_of_a_key_differ_in_their_code():
    emitter, codes = backend_for("cpu").emitter, {}
    every = [op for op in vars(ops).values() if isinstance(op, Op) and not op.attrs]
    for op, dtype in itertools.product(every, (lf.float32, lf.bfloat16, lf.float64)):
        if "float" in op.accepts and is_simple(op) and op is not ops.STORE_OP:
            x = lf.ones((2, 3), dtype)
            operands = tuple(1.5 if each.is_scalar else x for each in op.parameters)
            function = lf.fuse(lambda *args, op=op: link.apply(op, args, (), None))
            (step,) = plan_of(function, *operands).steps
            if step.group.dialect:
                code = emitter.source(step.work)
                key = cache_key(step.work.kernel)
                assert codes.setdefault(key, code) == code
    assert len(codes) > 200


def release(folder, text):
    folder.mkdir()
    (folder / "skeleton.py").write_text(text)
    return folder


def test_the_runtimes_revision_follows_its_code(tmp_path):
    a, b, c = map(release, (tmp_path / name for name in "abc"), ("1", "2", "1"))
    (c / ".#skeleton.py").symlink_to("an editor's lock")
    digests = [Snapshot(each).digest() for each in (a, b, c)]
    assert digests[0] == digests[2] != digests[1] and all(digests)
    assert Snapshot(tmp_path / "absent").digest() is None


def test_code_that_changed_after_its_import_has_no_revision(tmp_path):
    a, b, c = map(release, (tmp_path / name for name in "abc"), "123")
    edited, swapped = Snapshot(a), Snapshot(b)
    time.sleep(0.05)  # a file's times are coarse
    (a / "skeleton.py").write_text("4")
    b.rename(tmp_path / "old")
    c.rename(b)
    assert edited.digest() is None and swapped.digest() is None


@pytest.mark.thorough
def test_another_runtime_compiles_its_own_kernels():
    other = "import lanefuse.runtime.core.revision as r; r.revision = lambda: 'other'"
    counts = [
        run_python(each + textwrap.dedent(WORK))[-1] for each in ("", other, other)
    ]
    assert counts == ["3", "3", "0"]


@pytest.mark.parametrize(
    "name", ["runtime/backends/cpu/host/x86_64.ll", "generated/llvm/__init__.py"]
)
@pytest.mark.thorough
def test_the_revision_covers_the_package_wherever_it_is(tmp_path, name):
    copy = tmp_path / "site" / "lanefuse"
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(lf.__path__[0], copy, ignore=ignored)
    code = "from lanefuse.runtime.core.revision import revision; print(revision())"
    before, again = (run_python(code, PYTHONPATH=str(copy.parent)) for _ in range(2))
    with open(copy / name, "a") as file:
        file.write("\n")
    assert before == again != run_python(code, PYTHONPATH=str(copy.parent))
