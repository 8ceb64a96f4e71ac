"""Operators, and results that must be exact where a tolerance would let a fault pass."""

import operator
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest

import lanefuse as lf
from lanefuse.cli.accuracy import is_subnormal
from lanefuse.generated.ops import OPS
from lanefuse.runtime.backends.devices import backend_for

from ..support.oracle import assert_accurate, assert_same_bits, cast
from ..support.running import Counting, every_way, handle_of, put
from ..support.sampling import apply, require_lane, sample_operands, special_operands

NAN, INF, PI = np.nan, np.inf, np.pi
LANES = pytest.mark.parametrize("dtype", [lf.float32, lf.float64], ids=str)

# Operands and then the result. Most are special cases of the array API standard.
EXACT = {
    "sign": [(-0.0, 0), (-3, -1), (INF, 1), (NAN, NAN)],
    "round": [(0.5, 0), (1.5, 2), (2.5, 2), (-0.5, -0.0), (8388607.5, 8388608)],
    "ceil": [(-0.5, -0.0), (0.1, 1)],
    "floor": [(-0.0, -0.0), (-0.1, -1), (0.9, 0)],
    "trunc": [(-0.9, -0.0), (-1.5, -1)],
    "exp": [(0, 1), (-INF, 0)],
    "exp2": [(n, 2.0**n) for n in range(-126, 128)],
    "expm1": [(-0.0, -0.0), (-INF, -1)],
    "log": [(1, 0), (-0.0, -INF), (-1, NAN), (INF, INF)],
    "log2": [(2.0**n, n) for n in range(-126, 128)],
    "log10": [(10.0**n, n) for n in range(11)],
    "log1p": [(-1, -INF), (-0.0, -0.0), (-2, NAN), (INF, INF)],
    "sin": [(-0.0, -0.0), (INF, NAN), (PI / 2, 1)],
    "cos": [(0, 1), (-INF, NAN), (PI, -1)],
    "asin": [(1, PI / 2), (-0.0, -0.0), (1.5, NAN)],
    "acos": [(1, 0), (0, PI / 2), (-1, PI)],
    "atan": [(-INF, -PI / 2), (-0.0, -0.0)],
    "atan2": [(0, -0.0, PI), (-0.0, 0, -0.0), (-1, -INF, -PI), (1, -0.0, PI / 2)],
    "cosh": [(0, 1), (-INF, INF)],
    "erf": [(INF, 1), (-7, -1), (-0.0, -0.0)],
    "pow": [
        *[(NAN, 0, 1), (1, NAN, 1), (-1, INF, 1), (0.5, -INF, INF), (-8, 0.5, NAN)],
        *[(-0.0, -3, -INF), (-0.0, 3, -0.0), (-INF, 3, -INF), (-INF, -2, 0)],
        *[(a, n, float(a**n)) for a in (-3, 2, 5, 7, 10) for n in range(9)],
    ],
    "remainder": [(-0.0, 2, 0), (4, -2, -0.0), (1, 0, NAN), (-1, INF, INF), (-7, 2, 1)],
    "floor_divide": [(1, 0.1, 9), (-0.0, 2, -0.0), (1, -0.0, -INF), (-1, INF, -1)],
}


@LANES
@pytest.mark.parametrize("name", EXACT)
def test_exact_results(rig, name, dtype):
    require_lane(rig, dtype)
    *operands, expected = (
        np.resize(cast(each, dtype), 259) for each in zip(*EXACT[name], strict=True)
    )
    assert_same_bits(apply(OPS[name], operands).numpy(), expected)


@LANES
def test_float_division_is_numpys_to_the_bit(rig, dtype, random):
    require_lane(rig, dtype)
    a, b = sample_operands(OPS["remainder"], dtype, random, 6000)
    with np.errstate(all="ignore"):
        # Next to a multiple of b, a quotient rounds to the wrong side.
        multiples = cast(np.round(2 ** random.uniform(0, 56, 3000)), dtype) * b[::2]
        a[::2] = np.nextafter(
            multiples, multiples * cast(random.integers(0, 3, 3000), dtype)
        )
        quotient, rest = np.divmod(a, b)
    kept = rig.keeps_subnormals | ~is_subnormal([a, b, rest]).any(0)
    assert_same_bits((put(a) % put(b)).numpy()[kept], rest[kept])
    # Beyond this, NumPy's own quotient is rounded twice.
    small = kept & (abs(quotient) < 2.0 ** (np.finfo(dtype.numpy).nmant - 2))
    result = put(a) // put(b)
    assert_same_bits(result.numpy()[small], quotient[small])
    assert_accurate(OPS["floor_divide"], [a, b], result, where=kept)


def test_float64_fma_rounds_once(rig, random):
    require_lane(rig, lf.float64)
    # Short significands make ties, which a far smaller or nearly equal addend must break.
    a, b = 1 + np.ldexp(
        random.integers(-9, 9, (2, 4000)), random.integers(-52, -22, (2, 4000))
    )
    c = np.ldexp(random.integers(-3, 4, 4000), random.integers(-160, 56, 4000))
    c[::4] -= (a * b)[::4]
    scale = random.choice([0, -1022, -1024, -1050, -1075, 960], 4000)
    operands = (
        np.ldexp(a, scale // 2),
        np.ldexp(b, scale - scale // 2),
        np.ldexp(c, scale),
    )
    from_fractions = np.vectorize(
        lambda a, b, c: float(Fraction(a) * Fraction(b) + Fraction(c))
    )
    assert_same_bits(apply(OPS["fma"], operands).numpy(), from_fractions(*operands))


def test_fma_is_a_kernel(rig, device):
    if device.startswith("vulkan"):
        pytest.skip("GLSL has an exact fma only on a device with doubles")
    for dtype in (lf.float32, lf.float64)[: 1 + rig.has_float64]:
        handle, _ = handle_of(lf.fma, *[lf.ones(5, dtype)] * 3)
        assert "NumPy" not in handle.explain()


@pytest.mark.parametrize("exponent", [2, 3, 0.5, -0.5, -1])
def test_common_exponents_select_code_with_the_same_special_cases(rig, exponent):
    ((x,),) = special_operands(OPS["square"], lf.float32)
    assert "rare" not in "".join(
        lf.fuse(lambda x: x**exponent).source(x, backend="llvm")
    )
    result = lf.asarray(every_way(lambda x: x**exponent, x))
    assert_accurate(OPS["pow"], [x, exponent], result, (), True, rig.keeps_subnormals)


def test_other_exponents_share_one_kernel(device):
    x = put(np.float32([0.25, 4, 16]))
    assert_same_bits((x**1.5).numpy(), np.float32([0.125, 8, 64]))
    with Counting() as counted:
        assert_same_bits((x**-2.0).numpy(), np.float32([16, 2**-4, 2**-8]))
    assert counted.compiles == 0


def test_integer_powers(device):
    base = np.int32([-2, -1, 0, 1, 3, 2000])
    results = every_way(lambda x: (x**3, x**-1, x**-2, x**0), base)
    expected = base**3, [0, -1, 0, 1, 0, 0], [0, 1, 0, 1, 0, 0], [1] * 6
    assert_same_bits(results, np.int32(expected))


@pytest.mark.parametrize(
    "name", ["pow", "mod", "floordiv", "and", "or", "xor", "lshift", "rshift"]
)
def test_an_operator_in_all_its_forms(device, name):
    plain, in_place = (getattr(operator, f"__{each}{name}__") for each in ("", "i"))

    def forms(a, b):
        return plain(a, b), plain(a, 5), plain(5, b), in_place(a, b)

    a, b = np.int32([-7, -1, 0, 6, 2**31 - 1]), np.int32([2, 31, 3, 4, 1])
    tensors = put(a), put(b)
    with lf.trace():
        results = forms(*tensors)
    assert results[-1] is tensors[0]
    assert_same_bits([each.numpy() for each in results], forms(a, b))


def test_unary_operators_and_masks(device):
    def function(x):
        return +x, ~x, ~(x > 0) | (x == 5), lf.maximum(x > 0, x < -1), abs(x > 0)

    x = np.int32([-2, -1, 0, 1, 5])
    expected = x, ~x, ~(x > 0) | (x == 5), (x > 0) | (x < -1), x > 0
    for actual, right in zip(every_way(function, x), expected, strict=True):
        assert_same_bits(actual, right)


def test_clip_and_leaky_relu_take_keywords(device):
    def function(x):
        return (
            lf.clip(x, min=-1),
            lf.clip(x, max=1),
            lf.leaky_relu(x),
            lf.leaky_relu(x, negative_slope=0.5),
        )

    results = every_way(function, np.float32([-2, 2]))
    assert_same_bits(results, np.float32([[-1, 2], [-2, 1], [-0.02, 2], [-1, 2]]))


def test_bitwise_ops_refuse_floats(device):
    with pytest.raises(TypeError, match="bitwise_and: takes bool or int operands"):
        lf.ones(3) & 1


@pytest.mark.parametrize("dtype", [np.int64, np.uint64])
def test_long_division_is_exact_at_every_size(device, random, dtype):
    if lf.int64 not in backend_for(device).emitter.dialect.dtypes:
        pytest.skip("the device has no 64-bit integers")
    count = 200_000 if device == "cpu" else 200
    a, b = random.integers(0, 2**64, (2, count), np.uint64).view(
        dtype
    ) >> random.integers(0, 64, (2, count)).astype(dtype)
    b[b == 0] = 1
    with np.errstate(over="ignore"):
        # A multiple, or one either side of it, is where an estimate goes wrong.
        a[::2] = (a // b * b + random.integers(-1, 2, count).astype(dtype))[::2]
        a[:4], b[:4] = np.iinfo(dtype).min, np.array([1, -1, 3, -(2**63)]).astype(dtype)
        a[4:7], b[4:7] = np.iinfo(dtype).max, [1, 2, np.iinfo(dtype).max]
        np.testing.assert_array_equal((put(a) // put(b)).numpy(), a // b)
        np.testing.assert_array_equal((put(a) % put(b)).numpy(), a % b)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_a_chain_of_16_bit_ops_rounds_after_each(rig, random, dtype):
    """A GPU may do these on pairs, and never in float32."""
    a, b, c = random.integers(0, 1 << 16, (3, 8192), np.uint16).view(dtype)
    if not rig.keeps_subnormals:
        a, b, c = random.standard_normal((3, 8192)).astype(dtype)

    def chain(a, b, c):
        return a * b, a + b, (a - c) * (a - c) + b * c

    with np.errstate(all="ignore"):
        expected = chain(a, b, c)
    for made, wanted in zip(
        lf.fuse(chain)(put(a), put(b), put(c)), expected, strict=True
    ):
        assert_same_bits(made.numpy(), wanted)


@pytest.mark.parametrize(
    "dtype",
    [lf.float32, lf.float16, lf.bfloat16, lf.float8_e4m3, lf.float8_e5m2],
    ids=str,
)
def test_nextafter_steps_in_its_own_dtype(rig, dtype):
    bits, info = 8 * dtype.block_bytes, ml_dtypes.finfo(dtype.numpy)
    # Every value of a narrow float. Of float32, those next to each power of two, and more.
    codes = np.arange(1 << min(bits, 16)) << max(bits - 16, 0)
    x = np.concatenate([codes - 1, codes]).astype(f"u{bits // 8}").view(dtype.numpy)
    with np.errstate(all="ignore"):
        if not rig.keeps_subnormals:
            x = x[np.abs(x.astype(float)) > 2.0**-125]
        for goal in np.full_like(x, info.max), np.full_like(x, -info.max):
            assert_same_bits(
                lf.nextafter(put(x), put(goal)).numpy(), np.nextafter(x, goal)
            )
