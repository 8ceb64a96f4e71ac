"""Ops on complex numbers, and those that take integers or give several results."""

import itertools
import os

import llm_ops.ops
import numpy as np
import pytest

import lanefuse as lf
from lanefuse.cli import trials
from lanefuse.cli.subjects import Subject
from lanefuse.generated.ops import OPS

from ..support.oracle import assert_same_bits, wide
from ..support.processes import run_python
from ..support.rigs import require_module
from ..support.running import every_way, handle_of, put
from ..support.sampling import COLUMNS, is_simple, require_lane

OTHERS = [it for it in OPS.values() if it.accuracy and not (is_simple(it) or it.axes)]
EXAMPLES = [op for op in llm_ops.ops.OPS.values() if not op.axes]
COMPLEX = [
    op
    for op in OPS.values()
    if "complex" in op.accepts
    and op.accuracy
    and op.name not in ("cast", "store")
    and not op.axes
]


def assert_passes(subject, operands):
    actual = subject.results(operands)
    for found in subject.judged(operands, actual, subject.expected(operands, actual)):
        assert found.count and not found.misses, found.worst_miss.text


@pytest.mark.parametrize("op", [*OTHERS, *EXAMPLES], ids=repr)
def test_op_is_within_its_stated_accuracy(device, op, random):
    dtype = lf.float32 if "float" in op.accepts else lf.int32
    subject = Subject.of(op, (), dtype, device)
    shape = 9, trials.row_length(op, (), COLUMNS)
    assert_passes(subject, trials.drawn(subject.op, dtype, shape, random))


@pytest.mark.parametrize("dtype", [lf.complex64, lf.complex128], ids=str)
@pytest.mark.parametrize("op", COMPLEX, ids=repr)
def test_complex_op_is_within_its_stated_accuracy(rig, device, op, dtype, random):
    require_lane(rig, dtype.real)
    subject = Subject.of(op, (), dtype, device)
    assert_passes(subject, trials.drawn(subject.op, dtype, (5, COLUMNS), random))
    # NumPy 2.1's special values, and those of Windows's C library, are not all the standard's.
    with np.errstate(all="ignore"):
        is_standard = np.isfinite(np.arccosh(complex(0, np.nan)).imag)
    assert is_standard or not os.environ.get("CI")
    if (
        not op.reduces
        and dtype is lf.complex64
        and rig.keeps_subnormals
        and is_standard
    ):
        for operands in trials.special_complex(subject.op, dtype):
            assert_passes(subject, operands)


@pytest.mark.parametrize("op", [*OTHERS, *EXAMPLES, *COMPLEX], ids=repr)
def test_the_numpy_fallback_takes_the_same_operands(op, random, monkeypatch):
    dtype = lf.complex64 if op in COMPLEX else lf.float32
    subject = Subject.of(op, (), dtype if "float" in op.accepts else lf.int32, "cpu")
    shape = 2, trials.row_length(op, (), 6)
    operands = trials.drawn(subject.op, subject.dtype, shape, random)
    kernels = subject.results(operands)
    monkeypatch.setenv("LANEFUSE_EAGER", "1")
    lf.empty_cache()
    fallbacks = subject.results(operands)
    lf.empty_cache()
    for ours, numpys in zip(kernels, fallbacks, strict=True):
        np.testing.assert_allclose(wide(numpys), wide(ours), 1e-4, 1e-5, strict=True)


def test_complex_ops_do_not_overflow_needlessly(device):
    z = put(np.complex64([3e37 + 4e37j, 3e-30 - 4e-30j, 2e38 + 2e38j]))
    wide = z.numpy().astype(complex)
    for name in "abs", "sqrt", "log":
        expected = getattr(np, name)(wide)
        np.testing.assert_allclose(getattr(lf, name)(z).numpy(), expected, 1e-6)
    np.testing.assert_allclose((z / z.conj()).numpy(), wide / wide.conj(), 1e-6)


def test_the_sign_of_a_zero_picks_the_side_of_a_branch_cut(device):
    z = put(np.complex64([complex(-4, 0.0), complex(-4, -0.0)]))
    assert lf.sqrt(z).numpy().tolist() == [2j, -2j]
    assert lf.log(z).imag.numpy().tolist() == [np.float32(np.pi), -np.float32(np.pi)]
    assert np.signbit(z.conj().imag.numpy()).tolist() == [True, False]


def test_complex_arithmetic_fuses_with_real(device, random):
    z = random.standard_normal((3, 2 * COLUMNS), np.float32).view(np.complex64)

    def spectrum(z, window):
        power = abs(z * window * z.conj() + 0.5j)
        return power / power.sum(-1, keepdims=True)

    window = random.random(COLUMNS, np.float32)
    np.testing.assert_allclose(
        every_way(spectrum, z, window), spectrum(z, window), 1e-5
    )
    assert handle_of(spectrum, put(z), put(window))[0].launch_count == 1


def test_the_parts_of_a_complex_tensor_are_views(device):
    def swap(z):
        z.real, z.imag = z.imag.clone(), z.real.clone()
        z *= 1j
        return z

    assert every_way(swap, np.complex64([1 + 2j, 3 - 4j])).tolist() == [
        -1 + 2j,
        -3 - 4j,
    ]
    with pytest.raises(TypeError, match="float32 cannot hold a complex number"):
        lf.ones(2)[...] = put(np.complex64([1, 2]))


INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]


def test_integers_promote_among_themselves_as_in_numpy():
    for a, b in itertools.product(INTEGERS, repeat=2):
        x, y = (np.array([np.iinfo(it).max, np.iinfo(it).min], it) for it in (a, b))
        assert_same_bits(lf.add(x, y), x + y)


@pytest.mark.parametrize("name", INTEGERS[4:])
def test_unsigned_integers_sum_as_uint64(device, name):
    x = np.full((2, COLUMNS), np.iinfo(name).max, name)
    assert_same_bits(lf.sum(put(x), -1).numpy(), x.sum(-1, np.uint64))
    assert_same_bits(lf.cumsum(put(x), -1).numpy(), x.cumsum(-1, np.uint64))


# From jax.random.bits(jax.random.key(seed), (3,)), with 64-bit seeds enabled.
KNOWN_BITS = {
    0: [4070199207, 4202968722, 1427181096],
    42: [2098992034, 2919706841, 2646866425],
    1311768467294899695: [4187368636, 1577528368, 2555753523],
}


@pytest.mark.parametrize("seed", KNOWN_BITS)
def test_random_bits_are_the_same_on_every_device(device, seed):
    bits = every_way(lambda counter: lf.random_bits(seed, counter), np.arange(3))
    assert bits.tolist() == KNOWN_BITS[seed]


def test_random_numbers_are_jaxs_for_any_thread_count():
    require_module("jaxlib")
    # In a process of its own, since JAX objects to the forks of other tests.
    code = """
        import jax, lanefuse as lf
        expected = jax.random.uniform(jax.random.key(5), (1 << 19,)).tobytes()
        draw = lf.fuse(lambda: lf.random_uniform(5, lf.arange(1 << 19)))
        for threads in 1, 2, 5:
            lf.set_num_threads(threads)
            print(draw().tobytes() == expected)
    """
    assert run_python(code).split() == ["True"] * 3
