import ctypes
import itertools
import mmap

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.cpu import backend, division
from lanefuse.runtime.backends.cpu.allocator import CpuAllocator
from lanefuse.runtime.backends.cpu.native.launcher import shared_launcher
from lanefuse.runtime.core.dtypes import ELEMENT_TYPES
from lanefuse.runtime.core.layout import contiguous

from ..support.oracle import FLOATS, assert_same_bits, cast
from ..support.processes import run_python

# To a kernel, a complex operand is two strided ones.
REAL_TYPES = [each for each in ELEMENT_TYPES if each.category != "complex"]


def address(tensor):
    return tensor.numpy().ctypes.data


@pytest.mark.parametrize("size", [1, 1000, 100_000, 3_000_000])
def test_buffers_are_aligned_and_reused_once_free(size):
    first, second = lf.empty(size), lf.empty(size)
    assert address(first) % 64 == 0 and address(first) != address(second)
    freed = address(first)
    del first
    assert address(lf.empty(size)) == freed


def test_the_pool_is_bounded_and_can_be_emptied():
    allocator = CpuAllocator(shared_launcher())
    allocator.limit = 10 << 20
    for size in (*range(1 << 18, 1 << 22, 99_999), 1 << 24):
        held = [
            allocator.allocate(contiguous((size,), lf.int8, "cpu")) for _ in range(3)
        ]
        del held
        idle = sum(size * len(blocks) for size, blocks in allocator._idle.items())
        assert idle == allocator.pooled_bytes <= allocator.limit
        assert idle or size > allocator.limit
    allocator.allocate(contiguous((1,), lf.int8, "cpu"))
    allocator.trim()
    assert not any(allocator._idle.values())


def test_alloc_stats_count_what_was_asked_for():
    before = lf.alloc_stats()
    lf.empty(10), lf.empty(3, lf.int8)
    assert (
        lf.alloc_stats().count - before.count,
        lf.alloc_stats()["bytes"] - before["bytes"],
    ) == (2, 43)


@pytest.fixture(scope="module")
def fenced_pages():
    """Two pages, each between pages that cannot be touched."""
    pages = np.frombuffer(mmap.mmap(-1, 5 * mmap.PAGESIZE), np.uint8).reshape(5, -1)
    for fence in pages[::2]:
        assert (
            ctypes.CDLL(None).mprotect(
                ctypes.c_void_p(fence.ctypes.data), mmap.PAGESIZE, 0
            )
            == 0
        )
    return lambda: (pages[1], pages[3])


@pytest.mark.parametrize("dtype", REAL_TYPES, ids=str)
@pytest.mark.thorough
def test_kernels_stay_inside_their_operands(rig, fenced_pages, dtype):
    if lf.default_device() != "cpu":
        pytest.skip("only the CPU can be given host pages")
    function = lf.fuse(lambda x: lf.rms_norm(x + 1, eps=0).astype(dtype))
    source, destination = (page.view(dtype.numpy) for page in fenced_pages())
    source[:] = 0
    for length in range(1, 140):
        for part in (
            slice(length),
            slice(-length, None),
            slice(length - 1, None, -1),
            slice(1 - 2 * length, None, 2),
        ):
            destination[:] = 0
            function(source[part], out=destination[part])
            assert cast(destination, lf.float32).sum() == length


@pytest.mark.parametrize("dtype", [*FLOATS, lf.int8], ids=str)
def test_streaming_stores_at_any_alignment(monkeypatch, dtype):
    monkeypatch.setattr(backend, "last_cache_bytes", lambda: 0)
    monkeypatch.setattr(division, "MIN_CLAIMS", 1)
    monkeypatch.setattr(division, "CLAIM_WORK", 1)
    lf.empty_cache()
    x = cast(np.arange(9 * 131).reshape(9, 131) % 50, dtype)
    out = lf.empty((9, 134), dtype).numpy()
    for start in range(3):
        assert_same_bits(
            lf.fuse(lambda x, g: x + g)(x, x[0], out=out[:, start : start + 131]),
            x + x[0],
        )
    lf.empty_cache()


@pytest.mark.slow
def test_a_row_kernel_over_more_than_two_billion_elements():
    x = lf.ones(((1 << 19) + 3, 4096), lf.float16)
    x[-1] = lf.asarray(np.arange(4096, dtype=np.float16))
    assert x.size > 2**31
    assert_same_bits(lf.rms_norm(x)[-1].numpy(), lf.rms_norm(x[-1]).numpy())
    total = np.sum(np.square(x[-1].numpy(), dtype=np.float64)) + x.size - 4096
    assert lf.rms_norm(x.reshape(-1))[-1].item() == pytest.approx(
        4096 / np.sqrt(total / x.size), 1e-3
    )


def test_kernels_load_in_a_fragmented_address_space():
    """The only free pages are left gigabytes apart."""
    code = """
        import mmap, numpy as np, lanefuse as lf

        def pages(count):
            return [mmap.mmap(-1, mmap.PAGESIZE) for _ in range(count)]

        x = np.zeros(9, np.float32)
        lf.exp(x)
        kept, holes = pages(20000), []
        for _ in range(16):
            holes += pages(1)
            kept += [*pages(1), mmap.mmap(-1, 3 << 30, mmap.MAP_PRIVATE, 0), *pages(600)]
        del holes
        print(*(each(x)[0] for each in (lf.tanh, lf.silu, lf.gelu, lf.sigmoid)))
    """
    assert run_python(code) == "0.0 0.0 0.0 0.5"


@pytest.mark.parametrize("dtype", REAL_TYPES, ids=str)
@pytest.mark.thorough
def test_lane_ops_lookups_and_columns_stay_inside_their_operands(
    rig, fenced_pages, dtype
):
    functions = [
        lf.fuse(function)
        for function in (
            lambda x, at: lf.maximum(x[0], x[1]),
            lambda x, at: lf.max(x, 0),
            lambda x, at: lf.take(x, at[0], 0),
            lambda x, at: lf.take(x[1], at),
        )
    ]
    source, destination = (page.view(dtype.numpy) for page in fenced_pages())
    source[:] = 1
    for length, function in itertools.product(range(1, 70), functions):
        for x, out in (
            (source[-2 * length :], destination[-length:]),
            (source[: 2 * length], destination[:length]),
        ):
            out[:] = 0
            function(x.reshape(2, -1), np.full(length, -1, np.int32), out=out)
            assert (out == 1).all()


@pytest.mark.parametrize("dtype", REAL_TYPES, ids=str)
@pytest.mark.thorough
def test_transposed_inputs_of_any_size_stay_inside_too(
    rig, fenced_pages, dtype, random
):
    source = fenced_pages()[0].view(dtype.numpy)
    source[:] = cast(random.integers(0, 9, source.size), dtype)
    for rows, columns in itertools.product((2, 15, 16, 17), (2, 16, 19, 30)):
        for x in (source[: rows * columns], source[-rows * columns :]):
            x = x.reshape(columns, rows).T
            assert_same_bits(lf.maximum(x, x[0]), np.maximum(x, x[0]))
            assert_same_bits(lf.max(x, -1), x.max(-1))


def test_large_transposed_inputs(rig, random):
    x, y = random.standard_normal((2, 3, 2100, 301), np.float32).swapaxes(-1, -2)
    assert_same_bits(lf.subtract(x, y), x - y)
    assert_same_bits(lf.layernorm(x), lf.layernorm(x.copy()))


@pytest.mark.parametrize("count", [1, 5, 16])
@pytest.mark.parametrize("skipped", [0, 1, 7, 15])
def test_panels_start_anywhere_in_a_cache_line(rig, random, count, skipped):
    shape = count, 1100, 64
    buffers = lf.asarray(random.integers(-9, 9, shape).astype(np.float32)).clone()
    inputs = [each[:, skipped : skipped + 41].T for each in buffers.numpy()]
    np.testing.assert_array_equal(lf.fuse(lambda *xs: sum(xs))(*inputs), sum(inputs))


@pytest.mark.parametrize("dtype", [lf.complex64, lf.complex128], ids=str)
def test_alternate_elements_stay_inside_too(rig, fenced_pages, dtype):
    source, destination = (page.view(dtype.numpy) for page in fenced_pages())
    source[:] = 1 + 2j
    double = lf.fuse(lambda z: z + z)
    for length in range(1, 70):
        for part in slice(length), slice(-length, None):
            destination[:] = 0
            double(source[part], out=destination[part])
            double(source[part].imag, out=destination[part].real)
            assert destination.sum() == length * (4 + 4j)
