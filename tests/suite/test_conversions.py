import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.core import host
from lanefuse.runtime.core.dtypes import ELEMENT_TYPES

from ..support.oracle import assert_same_bits, cast, wide
from ..support.running import every_way, put

NARROW = [lf.float16, lf.bfloat16, lf.float8_e4m3, lf.float8_e5m2]


def every_value(dtype):
    return np.arange(256**dtype.block_bytes, dtype=f"u{dtype.block_bytes}").view(
        dtype.numpy
    )


@pytest.mark.parametrize("dtype", NARROW, ids=str)
def test_every_bit_pattern_widens_exactly(device, dtype):
    values = every_value(dtype)
    assert_same_bits(put(values).astype(lf.float32).numpy(), cast(values, lf.float32))


@pytest.mark.parametrize("source", [lf.float32, lf.float64], ids=str)
@pytest.mark.parametrize("dtype", NARROW, ids=str)
def test_narrowing_rounds_every_midpoint_to_even(device, dtype, source):
    values = every_value(dtype)
    values = values[: np.argmin(np.isfinite(wide(values)))]
    below, above = values[:-1], values[1:]
    middle = cast((wide(below) + wide(above)) / 2, source)
    even = np.where(np.arange(len(below)) % 2, above, below)
    inputs = np.stack(
        [
            cast(below, source),
            np.nextafter(middle, -np.inf),
            middle,
            np.nextafter(middle, np.inf),
        ]
    )
    expected = np.stack([below, below, even, above])
    for given, right in ((inputs, expected), (-inputs, -expected)):
        assert_same_bits(put(given).astype(dtype).numpy(), right)
        assert_same_bits(host.convert(given, dtype), right)


@pytest.mark.parametrize(
    ("dtype", "given", "expected"),
    [
        (
            lf.float8_e4m3,
            [465, np.inf, -1e30, 448, np.nan],
            [448, 448, -448, 448, np.nan],
        ),
        (
            lf.float16,
            [65519.996, 65520, -1e30, np.inf, np.nan],
            [65504, np.inf, -np.inf, np.inf, np.nan],
        ),
        (
            lf.float8_e5m2,
            [61439, 61440, -np.inf, np.nan],
            [57344, np.inf, -np.inf, np.nan],
        ),
        (lf.uint32, [2.9, -2.9, 3e9, 5e9, np.nan], [2, 0, 3 * 10**9, 2**32 - 1, 0]),
        (lf.uint64, [2.0**63, np.inf, -1, np.nan], [2**63, 2**64 - 1, 0, 0]),
        (lf.bfloat16, [3.4e38, -np.inf, np.nan], [np.inf, -np.inf, np.nan]),
        (lf.int32, [2.9, -2.9, 3e9, -np.inf, np.nan], [2, -2, 2**31 - 1, -(2**31), 0]),
        (lf.int64, [3e9, np.inf, -1e30, np.nan], [3 * 10**9, 2**63 - 1, -(2**63), 0]),
        (lf.bool, [0, -0.0, 0.25, np.nan], [False, False, True, True]),
    ],
    ids=str,
)
def test_casts_at_the_ends_of_the_range(device, dtype, given, expected):
    result = every_way(lambda x: lf.cast(x, dtype), np.resize(np.float32(given), 45))
    assert_same_bits(result, np.resize(np.array(expected, dtype.numpy), 45))


@pytest.mark.parametrize("dtype", NARROW, ids=str)
def test_a_nan_stays_one_whatever_its_payload(device, dtype):
    nans = np.uint32([0x7F800001, 0x7FFFFFFF, 0xFFFFFFFF, 0xFF800001, 0x7FC00000]).view(
        np.float32
    )
    assert np.isnan(wide(put(nans).astype(dtype).numpy())).all()


@pytest.mark.parametrize("source", ELEMENT_TYPES, ids=str)
def test_kernels_and_the_numpy_fallback_cast_alike(device, source, random):
    real, imag = random.standard_normal((2, 75)) * 10.0 ** random.integers(-3, 21, 75)
    is_complex = source.kind == "complex"
    values = host.convert(real + 1j * imag if is_complex else real, source)
    kinds = ("bool", "complex") if is_complex else ("bool", "int", "float", "complex")
    targets = [each for each in ELEMENT_TYPES if each.kind in kinds]
    results = lf.fuse(lambda x: [*map(x.astype, targets)])(put(values))
    for target, result in zip(targets, results, strict=True):
        assert_same_bits(result.numpy(), host.convert(values, target))


def test_a_round_trip_inside_one_kernel_still_rounds(device):
    result = every_way(
        lambda x: x.astype(lf.bfloat16).astype(lf.float32),
        np.full(37, 1.00390625, np.float32),
    )
    assert (result == 1).all()


@pytest.mark.parametrize(
    "bits", [0x7FFFFFFF, 0xFFFF8000, 0x7F800001, 0x7FC00000], ids=hex
)
def test_no_nan_is_rounded_into_a_number(device, bits):
    nan, x = np.array(bits, np.uint32).view(np.float32), put(
        cast(np.ones(19), lf.bfloat16)
    )
    for function in (
        lambda x, y: y.astype(lf.bfloat16),
        lambda x, y: (x * y + x).astype(lf.bfloat16),
        lambda x, y: -lf.where(x > 0, y, x).astype(lf.bfloat16),
        lambda x, y: (x.astype(lf.float32) + y).astype(lf.bfloat16),
        lambda x, y: x - x * float(nan),
    ):
        for result in function(x, put(nan)), lf.fuse(function)(x, put(nan)):
            assert result.dtype is lf.bfloat16 and np.isnan(wide(result.numpy())).all()


def test_bfloat16_arithmetic_keeps_every_nan_and_makes_its_own(device):
    x = every_value(lf.bfloat16)
    with np.errstate(all="ignore"):
        for function in (lambda x: -x * x, lambda x: x - x, lambda x: x / x):
            result = lf.fuse(function)(put(x)).numpy()
            is_normal = ~(np.abs(wide(x)) < 1e-37)
            expected = np.isnan(function(cast(x, lf.float32)))
            assert (np.isnan(wide(result)) == expected)[is_normal].all()


def test_fusing_does_not_change_the_sign_of_a_nan_that_is_only_moved(device):
    x = np.array([0xFFC0, 0x7FC1, 0xFF81], np.uint16).view(lf.bfloat16.numpy)

    def sign(x, one):
        moved = lf.where(one > 0, x.astype(lf.float32), one.astype(lf.float32))
        return lf.copysign(one, moved.astype(lf.bfloat16))

    assert (np.abs(wide(every_way(sign, x, np.ones_like(x)))) == 1).all()
