"""What a CPU package does around its kernels: its checks, threads and memory."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.packaging.contract import Failure

from ..support import rigs
from ..support.packages import tools
from ..support.packages.calls import Call
from ..support.packages.package import Package, poisoned

FLOAT16, CUDA = 2 | 16 << 8 | 1 << 16, 2


def step(x, total, scale):
    """Two kernels, with a buffer between."""
    total += lf.sum(x, axis=0)
    return lf.softmax(x * lf.sum(total) * scale), lf.sum(x, axis=1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("package")


@pytest.fixture(scope="module")
def package(folder):
    example = np.ones((4, 64), np.float32), np.ones(64, np.float32), 0.5
    with Package(folder, lf.fuse(step, dynamic=True), example) as made:
        yield made


@pytest.fixture
def call(normal):
    return Call.of([normal(4, 6), normal(6), 0.5, normal(4, 6), normal(4)])


@pytest.mark.parametrize(
    ("at", "change", "kind", "message"),
    [
        (0, {}, "NULL_POINTER", "x, its data or its shape is a null pointer"),
        (4, {}, "NULL_POINTER", "result/1, its data"),
        (1, {"block": None}, "NULL_POINTER", "total, its data"),
        (3, {"shape": None, "ndim": 2}, "NULL_POINTER", "result/0, its data"),
        (0, {"device": CUDA}, "WRONG_DEVICE", "x is on the wrong device"),
        (4, {"device": CUDA}, "WRONG_DEVICE", "result/1 is on the wrong device"),
        (1, {"dtype": FLOAT16}, "WRONG_DTYPE", "total must have the dtype float32"),
        (4, {"dtype": FLOAT16}, "WRONG_DTYPE", "result/1 must have the dtype"),
        (0, {"shape": (24,), "strides": None}, "WRONG_RANK", "x must have ndim 2"),
        (0, {"ndim": -1}, "WRONG_RANK", "x must have ndim 2"),
        (1, {"shape": (5,)}, "WRONG_SHAPE", "total must have the shape [n1]"),
        (3, {"shape": (4, 5)}, "WRONG_SHAPE", "result/0 must have the shape [n0, n1]"),
        (4, {"shape": (1,)}, "WRONG_SHAPE", "result/1 must have the shape [n0]"),
        (0, {"shape": (-4, 6)}, "WRONG_SHAPE", "x must have the shape"),
        (0, {"shape": (2**62, 6)}, "WRONG_SHAPE", "and under 4 TiB"),
        (0, {"strides": (-(2**63), 1)}, "WRONG_SHAPE", "and under 4 TiB"),
        (0, {"offset": 2}, "MISALIGNED", "x must be aligned to 4 bytes"),
        (3, {"strides": (0, 1)}, "OVERLAP", "result/0 is written, and overlaps"),
        (3, {"strides": (3, 1)}, "OVERLAP", "result/0 is written, and overlaps"),
    ],
)
def test_a_bad_argument_is_named_before_anything_is_written(
    package, call, at, change, kind, message
):
    before = [each.copy() for each in call.blocks]
    outcome = package.run(call.changed(at, **change))
    assert Failure(outcome.code & 15).name == kind and message in outcome.message
    assert all(map(np.array_equal, call.blocks, before))


def test_overlaps(package, normal):
    x, room = normal(4, 6), normal(4, 7)

    def message(*arrays):
        return package.run(Call.of([*arrays[:2], 0.5, *arrays[2:]])).message

    assert "total is written" in message(x, x[3], normal(4, 6), normal(4))
    assert "result/1 is written" in message(x, normal(6), room[:, :6], room[:, 5])
    # These interleave, and share no element.
    assert message(x, normal(6), room[:, :6], room[:, 6]) == "no error"
    package.check(
        room[:, :6],
        normal(6),
        0.5,
        into=lambda it: room[:, 6] if it.ndim == 1 else poisoned(it),
    )


def test_the_shapes_of_the_results_need_no_data(package, call):
    for at in 0, 1, 3, 4:
        call = call.changed(at, block=None)
    call = call.changed(0, shape=(9, 6)).changed(3, shape=(0, 0), ndim=0, dtype=0)
    assert package.run(call, wants_shapes=True).shapes[3:] == [(9, 6), (9,)]


def test_with_no_memory_nothing_is_written(package, call):
    before = [each.copy() for each in call.blocks]
    assert package.run(call, has_allocator=2).code == Failure.NO_MEMORY
    assert all(map(np.array_equal, call.blocks, before))


@pytest.mark.parametrize(
    "has_loop", [0, 1, 2], ids=["pool", "serial loop", "threaded loop"]
)
@pytest.mark.parametrize("threads", [1, 2, 7])
def test_threads_do_not_change_the_bits(package, normal, threads, has_loop):
    for rows, columns in (3000, 300), (2, 300_000):
        arguments = normal(rows, columns), normal(columns), 0.001
        package.check(
            *arguments, threads=threads, has_loop=has_loop, has_allocator=threads % 2
        )


@pytest.mark.parametrize(
    ("name", "bits"), [("sse2", 128), ("avx2", 256), ("avx512", 512)]
)
def test_each_instruction_set_gives_the_bits_of_python_with_it(
    package, normal, name, bits
):
    try:
        with rigs.older_cpu(name):
            twin = package.with_python(lf.fuse(step, dynamic=True))
            for columns in 3, 100, 70_000:
                twin.check(
                    normal(5, columns), normal(columns), 0.1, max_vector_bits=bits
                )
    except rigs.NotApplicable as reason:
        rigs.skip_or_fail(reason)


@pytest.mark.parametrize(
    ("cpu", "name"), [("qemu64", "sse2"), ("SandyBridge", "sse2"), ("Haswell", "avx2")]
)
def test_an_older_processor_gets_code_that_it_can_run(
    package, folder, normal, cpu, name
):
    with (
        rigs.older_cpu(name),
        package.with_python(lf.fuse(step, dynamic=True)).on_older_x86(
            folder, cpu
        ) as older,
    ):
        # The emulator reads all of a masked vector, even into a guard page.
        older.check(normal(5, 100), normal(100), 0.1, is_at_end=False)


def test_it_is_called_from_several_threads_and_after_a_fork(package, folder):
    source = """
    #include <pthread.h>
    #include <stdlib.h>
    #include <string.h>
    #include <sys/wait.h>
    #include <unistd.h>
    #include "subject.h"

    enum { ROWS = 1500, COLUMNS = 400, CALLERS = 4 };
    static float x[ROWS * COLUMNS], made[CALLERS + 1][ROWS * COLUMNS];

    static DLTensor tensor(float *data, int ndim, int64_t *shape) {
      return (DLTensor){data, {kDLCPU, 0}, ndim, {kDLFloat, 32, 1}, shape, NULL, 0};
    }

    static void *run(void *into) {
      for (int turn = 0; turn < 10; turn++) {
        int64_t shape[] = {ROWS, COLUMNS};
        float total[COLUMNS] = {0}, sums[ROWS];
        DLTensor a = tensor(x, 2, shape), b = tensor(total, 1, shape + 1);
        DLTensor c = tensor(into, 2, shape), d = tensor(sums, 1, shape);
        memset(into, 0, sizeof x);
        if (subject_with(&(lanefuse_options){.threads = 3}, &a, &b, 1e-6, &c, &d)) exit(2);
        if (memcmp(into, made[0], sizeof x) || !made[0][7]) exit(3);
        if (turn == 5) subject_release();
      }
      return NULL;
    }

    int main(void) {
      pthread_t callers[CALLERS];
      for (int at = 0; at < ROWS * COLUMNS; at++) x[at] = at % 13;
      alarm(120), run(made[0]);
      for (int at = 0; at < CALLERS; at++) pthread_create(&callers[at], NULL, run, made[at + 1]);
      for (int child = 0, status; child < 8; child++) {
        if (!fork()) alarm(120), run(made[1]), _exit(0);
        if (wait(&status) < 0 || status) return 4;
      }
      for (int at = 0; at < CALLERS; at++) pthread_join(callers[at], NULL);
      return 0;
    }
    """
    assert tools.run(tools.c_program(folder, source)) == ""
