"""The script for real hardware and its benchmark, rehearsed without any."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import lanefuse as lf
from benchmarks import gpu
from benchmarks.timing import Case

ROOT = Path(__file__).parents[2]


def python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, timeout=600
    )


def check_gpu(*arguments):
    return python("tools/check_gpu.py", "--stages=cuda", *arguments)


def test_a_missing_gpu_is_a_failure():
    if "cuda:0" in lf.devices():
        pytest.skip("there is a GPU")
    done = check_gpu()
    assert done.returncode == 1 and "FAILED to open the device" in done.stdout


@pytest.mark.thorough
def test_the_shards_share_the_tests_and_need_no_generator(tmp_path, monkeypatch):
    for name in ("pydantic", "mako", "yaml", "xdist", "black"):
        (tmp_path / f"{name}.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    options = "--rig=cuda-emulated", "--only=tests", "--jobs=2"
    done = check_gpu(*options, "-k", "test_a_nan_stays_one")
    assert done.returncode == 0, done.stdout
    assert sorted(re.findall(r"(\d+) passed", done.stdout)) == ["2", "2"]


@pytest.mark.thorough
def test_running_no_test_is_a_failure():
    done = check_gpu("--rig=cpu", "--only=tests", "--jobs=1", "-k", "no_such_test")
    assert done.returncode == 1 and done.stdout.count(": empty") == 3


def test_it_stops_on_time_and_keeps_what_it_has_found(tmp_path):
    out = tmp_path / "results.txt"
    done = check_gpu(
        "--rig=cuda-emulated", "--only=tests", "--minutes=0.01", f"--out={out}"
    )
    assert done.returncode == 1 and out.read_text() == done.stdout
    assert re.findall(r": ([a-z ]+) \(", done.stdout) == [
        "cut short",
        "no time",
        "no time",
    ]


def test_each_target_is_judged_on_its_worst_case():
    fine = gpu.Timing(100e-6, 300e-6, 110e-6, 96e-6, 5e-6, 9e-6)
    timings = {
        Case("x + g*y", gpu.BANDWIDTH_SHAPE, "float32"): fine,
        Case("x + g*y", (256, 1024), "float32"): fine._replace(copy=1e-6),
    }
    assert [line[:5] for line in gpu.verdicts(timings)] == ["- Met"] * 4

    slow = fine._replace(lanefuse=125e-6, host_from_torch=12e-6)
    timings[Case("x + s*v", gpu.BANDWIDTH_SHAPE, "float32")] = slow
    missed = [line for line in gpu.verdicts(timings) if "MISSED" in line]
    assert [line.split()[-1] for line in missed] == ["76.8%.", "0.880×.", "µs."]


@pytest.mark.thorough
def test_the_benchmark_runs_from_end_to_end_on_the_cpu(monkeypatch):
    pytest.importorskip("torch")
    # Compiling for the CPU would need a C++ compiler, and half a minute.
    monkeypatch.setenv("TORCHDYNAMO_DISABLE", "1")
    case = "--patterns", "h = x+r; rms_norm(h,g)", "--shapes=8x64", "--dtypes=bfloat16"
    done = python("-m", "benchmarks.gpu", "--device=cpu", *case)
    assert done.returncode == 0, done.stderr
    table = [line for line in done.stdout.splitlines() if line.startswith("|")]
    assert [line.count("|") for line in table] == [12] * 3
    assert "no slower than torch.compile" in done.stdout
