"""A short tour of all that differs between systems, processors and Pythons."""

import gc
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lanefuse as lf

from ..support.processes import run_python
from ..support.running import each_thread_count, every_way, is_native


def softmax(x):
    weights = np.exp(x - x.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_ops_agree_fused_and_unfused(random, dtype):
    x = random.standard_normal((5, 300)).astype(dtype)
    made = every_way(lambda x: lf.softmax(lf.sin(x) % 0.75), x)
    expected = softmax((np.sin(x) % x.dtype.type(0.75)).astype(np.float64))
    assert np.allclose(made, expected, rtol=5 * np.finfo(dtype).resolution, atol=0)


def test_a_warm_call_runs_in_native_code_and_takes_64_bit_numbers():
    function, x = lf.fuse(lambda x, n: (x + n, x[::2] // 3), dynamic=True), np.arange(9)
    for number in range(2**40, 2**40 + 4):
        assert function(x, number)[0].tolist() == [*range(number, number + 9)]
    assert is_native(function, x, 2**41)


def test_jit_and_gradients(random):
    x = random.standard_normal((400, 400))
    assert np.allclose(lf.jit(softmax)(x), softmax(x))
    assert np.allclose(lf.grad(lambda x: lf.sum(lf.tanh(x)))(x), 1 - np.tanh(x) ** 2)


def test_the_thread_count_changes_no_bit(random):
    x = random.standard_normal((3, 300_000), np.float32)
    assert len({lf.layernorm(x).tobytes() for _ in each_thread_count()}) == 1


def test_threads_call_while_others_forget_and_collect():
    function = lf.fuse(lambda x, more: x * 2 + more["y"][0], dynamic=True)

    def work(number):
        for turn in range(150):
            x = np.full(1 + turn % 5 * 9000, number, np.float32)
            assert (function(x, {"y": [x]}) == 3 * number).all()
            assert (lf.asarray(x) + 1).numpy()[-1] == number + 1
            if turn % 50 == number:
                function._cache.scripts.clear()
                gc.collect()

    with ThreadPoolExecutor(4) as pool:
        assert len([*pool.map(work, range(4))]) == 4
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        assert not sys._is_gil_enabled()


def test_the_disk_cache_and_the_generator_work_from_any_path(tmp_path):
    (folder := tmp_path / "my prójects 日本").mkdir()
    spec = "op: Halve\r\ndoc: Größe ÷ 2.\r\ninputs: [x]\r\neager: x / 2\r\nexpr: x * 0.5\r\n"
    (folder / "halve.yaml").write_bytes(spec.encode())
    settings = {
        "LANEFUSE_CACHE_DIR": str(folder),
        "LANEFUSE_CACHE_MB": "8",
        "PYTHONPATH": str(folder),
    }
    generate = """
        import os
        from lanefuse.cli import main
        os.chdir(os.environ["PYTHONPATH"])
        for more in [], ["--check"]:
            main(["generate", "halve.yaml", "--out", "my_ops", *more], standalone_mode=False)
    """
    assert run_python(generate, **settings).endswith("up to date")
    use = """
        import lanefuse as lf, my_ops, numpy as np
        print(my_ops.halve(np.float32([3])), ascii(my_ops.halve.__doc__), lf.cache_stats().compiles)
    """
    printed = [run_python(use, **settings) for _ in range(2)]
    assert printed == [f"[1.5] {'Größe ÷ 2.'!a} {compiles}" for compiles in (1, 0)]
