"""Signals, small stacks and unknown interpreters. Each runs in a process of its own."""

import pytest

from lanefuse.runtime.backends.cpu import emitter, panels, record, skeleton
from lanefuse.runtime.backends.cpu.native import structs

from ..support.processes import run_python


def test_no_interrupt_is_lost_in_a_loop_that_frees_memory():
    code = """
        import signal, sys, numpy as np, lanefuse as lf

        lost = []
        sys.unraisablehook = lost.append
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        function, x = lf.fuse(lambda t: (y := lf.sin(t)) + y.T), np.ones((300, 300), "f")
        expected = [function(x).copy() for _ in range(5)][0]
        for number in range(100):
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.002 + number * 1e-5)
                while not lost:
                    function(x)
            except KeyboardInterrupt:
                pass
        print(len(lost), (function(x) == expected).all())
        """
    assert run_python(code) == "0 True"


@pytest.mark.thorough
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("shape", [(1 << 26, 8000), (64, 1 << 34)])
def test_a_kernel_that_would_run_for_minutes_is_interrupted(threads, shape):
    code = f"""
        import signal, numpy as np, lanefuse as lf

        lf.set_num_threads({threads})
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        function = lf.fuse(lambda x: lf.sin(x + lf.arange(x.shape[1])).sum(-1).max())
        for _ in range(5):
            # It repeats, since Python drops one that lands in any library's finaliser.
            signal.setitimer(signal.ITIMER_REAL, 0.4, 2)
            try:
                function(np.broadcast_to(np.float32(1), {shape}))
            except KeyboardInterrupt:
                signal.setitimer(signal.ITIMER_REAL, 0)
                print(lf.ones(1_000_000).sum().item())
        """
    assert run_python(code).split() == ["1000000.0"] * 5


def test_kernels_compile_and_run_on_a_stack_of_128_kib():
    code = """
        import threading, numpy as np, lanefuse as lf

        def work():
            function = lf.fuse(lambda t: lf.layernorm(lf.softmax(lf.exp(t) * 2)))
            wide, transposed = np.ones((4, 16000), "f"), np.ones((4000, 40), "f").T
            print(*(function(x).max() for x in (wide, transposed) for _ in range(5)))

        threading.stack_size(128 << 10)
        threading.Thread(target=work).start()
        """
    assert run_python(code).split() == ["0.0"] * 10


def test_the_largest_kernel_fits_its_scratch_memory():
    width, operands, chunk = 16, 128, 16384
    spare = emitter.SPARE_ROWS * chunk * skeleton.SLOT_BYTES
    padding = operands * (width * 8 + panels._SKEW_BYTES)
    assert spare + width * (panels.MAX_ROW_BYTES + padding) < record.SCRATCH_BYTES


@pytest.mark.parametrize("field", structs.OFFSETS)
def test_a_field_that_has_moved_is_noticed(field, monkeypatch):
    assert structs.are_as_expected()
    monkeypatch.setitem(structs.OFFSETS, field, structs.OFFSETS[field] + 8)
    assert not structs.are_as_expected()


def test_calls_go_through_python_if_a_field_has_moved():
    code = """
        import numpy as np, lanefuse as lf
        from lanefuse.runtime.backends.cpu.native import structs
        from tests.support.running import is_native

        structs.OFFSETS["data"] += 8
        function, x = lf.fuse(lambda x, s: lf.take(x * s + 1, [1, 0])), np.arange(2.0)
        plain = lf.fuse(lambda x, s: x.__imul__(s))
        print(*(function(x, 2.5)[0] for _ in range(5)))
        print(*(plain(x, 2.0)[1] for _ in range(5)), is_native(plain, x, 2.0))
        """
    assert run_python(code).split() == [
        *["3.5"] * 5,
        *["2.0", "4.0", "8.0", "16.0", "32.0", "False"],
    ]
