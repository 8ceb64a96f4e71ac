"""What a CPU package does around its kernels: its checks, threads and memory."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.packaging.contract import Failure

from ..support import rigs
from ..support.float_modes import float_mode, needs_glibc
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


SQUARES = """
#include <stdio.h>
#include <stdlib.h>
#include "squares.h"

enum { COUNT = 1 << 20 };
static float x[COUNT], made[COUNT];
typedef int32_t function(const lanefuse_options *, const DLTensor *, double, DLTensor *);

static void call(function *squares, lanefuse_options options, int64_t count) {
  DLTensor a = {x, {kDLCPU, 0}, 1, {kDLFloat, 32, 1}, &count, NULL, 0}, b = a;
  b.data = made;
  if (squares(&options, &a, 1e-10, &b)) exit(2);
}
"""


def squares(x, scale):
    """It keeps a value of the size of `x` in scratch memory."""
    sums = lf.cumsum(x * 0, axis=0)
    return x * x + x * (scale * scale / 3) + sums[::-1]


def export_squares(folder, target=None):
    fused = lf.fuse(squares, dynamic=True)
    fused.export(folder, np.ones(64, np.float32), 0.5, target=target)
    return folder


@pytest.fixture(scope="module")
def squares_folder(tmp_path_factory):
    return export_squares(tmp_path_factory.mktemp("squares"))


@pytest.mark.parametrize(
    "target", [None, pytest.param("aarch64-linux", marks=pytest.mark.thorough)]
)
def test_a_threads_float_modes_change_no_bit(squares_folder, tmp_path, target):
    source = SQUARES + """
    #include <fenv.h>
    #include <fpu_control.h>
    #include <string.h>
    #ifdef __x86_64__
    #include <xmmintrin.h>
    #define GET(modes) (modes = _mm_getcsr() & ~63u)
    #define SET _mm_setcsr
    #define FLUSH 0x8040
    #else
    #define GET _FPU_GETCW
    #define SET _FPU_SETCW
    #define FLUSH (1 << 24)
    #endif

    int main(void) {
      static float first[COUNT];
      unsigned long usual, odd, after;
      for (int at = 0; at < COUNT; at++) x[at] = 1e-20f * (1 + at % 7);
      call(squares_with, (lanefuse_options){.threads = 1}, COUNT);
      memcpy(first, made, sizeof made);
      GET(usual);
      fesetround(FE_UPWARD);
      GET(odd);
      SET(odd | FLUSH);
      for (int turn = 0; turn < 6; turn++) {
        if (turn == 3) SET(usual);
        memset(made, 0, sizeof made);
        call(squares_with, (lanefuse_options){.threads = 3}, turn % 3 ? COUNT : 5);
        if (memcmp(first, made, turn % 3 ? sizeof made : 20)) return 3;
        GET(after);
        if (after != (turn < 3 ? odd | FLUSH : usual)) return 4;
      }
      fesetround(FE_TONEAREST);
      printf("%.2g", first[0]);
      return 0;
    }
    """
    if target:
        folder = export_squares(tmp_path, target)
        program = tools.c_program(
            folder, source, "-static", compiler="aarch64-linux-gnu-gcc"
        )
        assert tools.run("qemu-aarch64-static", program) == "1.3e-40"
    else:
        assert tools.run(tools.c_program(squares_folder, source)) == "1.3e-40"


@needs_glibc
@pytest.mark.parametrize("backend", ["cpu", "cuda"], indirect=True)
@pytest.mark.parametrize("mode", ["flush", "up"])
def test_numbers_are_computed_and_rounded_in_the_default_modes(export, mode):
    """The kernel only selects, since an emulated GPU computes in the caller's modes."""
    x, made = np.ones((2, 8), np.float32)
    package = export(lambda x, scale: lf.where(x > 0, scale * scale / 3, x), x, 0.5)
    for scale in 1e-20, 0.1, 0.3, 0.7:
        with float_mode(mode):
            outcome = package.run(Call.of([x, scale, made]))
        assert not outcome.code and (made == np.float32(scale * scale / 3)).all()


@pytest.mark.parametrize(
    ("ours", "openmp", "workers"), [("", "1", 0), ("", "4,2", 3), ("3", "1", 2)]
)
def test_a_shared_library_is_unloaded_with_its_threads(
    squares_folder, ours, openmp, workers
):
    """Its thread count is the environment's. It is released first on every other turn."""
    source = SQUARES + """
    #include <dirent.h>
    #include <dlfcn.h>
    #include <sys/wait.h>
    #include <unistd.h>

    static int workers(void) {
      int count = -3; /* two dots, and this thread */
      DIR *tasks = opendir("/proc/self/task");
      while (readdir(tasks)) count++;
      closedir(tasks);
      return count;
    }

    /* A thread that has been joined is still listed for a moment. */
    static void await_none(void) { while (workers()) usleep(100); }

    int main(int count, char **paths) {
      alarm(120);
      for (int turn = 0, status; turn < 10; turn++) {
        void *library = dlopen(paths[count - 1], RTLD_NOW);
        function *squares;
        void (*release)(void);
        *(void **)&squares = dlsym(library, "squares_with");
        *(void **)&release = dlsym(library, "squares_release");
        call(squares, (lanefuse_options){0}, COUNT);
        printf("%d ", workers()), fflush(stdout);
        if (!fork()) alarm(120), call(squares, (lanefuse_options){0}, COUNT), exit(dlclose(library));
        if (wait(&status) < 0 || status) return 3;
        if (turn % 4 == 1) release(), await_none();
        call(squares, (lanefuse_options){0}, COUNT);
        if (turn % 2) release();
        if (dlclose(library) || dlopen(paths[count - 1], RTLD_NOW | RTLD_NOLOAD)) return 4;
        await_none();
        if (!fork()) exit(0);
        if (wait(&status) < 0 || status) return 5;
      }
      return 0;
    }
    """
    shared = squares_folder / "libsquares.so"
    whole = "-Wl,--whole-archive", "libsquares.a", "-Wl,--no-whole-archive"
    tools.run("gcc", "-shared", *whole, "-lm", "-o", shared, cwd=squares_folder)
    settings = {"LANEFUSE_NUM_THREADS": ours, "OMP_NUM_THREADS": openmp}
    printed = tools.run(tools.c_program(squares_folder, source), shared, **settings)
    assert printed == f"{workers} " * 10


def test_scratch_memory_is_kept_for_a_loop_and_no_longer(squares_folder):
    source = SQUARES + """
    static size_t allocations, last_size;
    void *__real_malloc(size_t size);
    void *__wrap_malloc(size_t size) { return allocations++, __real_malloc(last_size = size); }

    int main(void) {
      lanefuse_options alone = {.threads = 1};
      size_t sizes[5], counts[5];
      for (int turn = 0; turn < 5; turn++) {
        call(squares_with, alone, COUNT);
        for (int small = 0; small < 100; small++) call(squares_with, alone, 100);
        sizes[turn] = last_size, counts[turn] = allocations;
      }
      printf("%d %d %zu", sizes[0] < sizeof x, sizes[1] > sizeof x, counts[4] - counts[1]);
      return 0;
    }
    """
    program = tools.c_program(squares_folder, source, "-Wl,--wrap=malloc")
    assert tools.run(program) == "1 1 0"
