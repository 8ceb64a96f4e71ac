"""Every op against its oracle. The cases come from the specs, so a new op needs no test."""

import itertools

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.devices import backend_for
from lanefuse.runtime.core.dtypes import ELEMENT_TYPES
from lanefuse.runtime.core.promotion import result_dtype

from ..support.oracle import FLOATS, assert_accurate, assert_same_bits
from ..support.running import handle_of, put
from ..support.sampling import (
    COLUMNS,
    apply,
    assert_rounds_once,
    cases,
    require_lane,
    sample_operands,
    special_operands,
)

LANES = pytest.mark.parametrize("dtype", [lf.float32, lf.float64], ids=str)
# The planner widens and rounds alike for every op, so tests/cpu tries the others.
IN_HALF_TYPES = ("add", "add_scalar", "fma", "where", "maximum", "gelu", "pow")


@LANES
@pytest.mark.parametrize(("op", "attrs"), cases(lambda op: "float" in op.accepts))
def test_op_is_within_its_stated_accuracy(rig, op, attrs, dtype, random):
    require_lane(rig, dtype)
    operands = sample_operands(op, dtype, random)
    result = apply(op, operands, attrs)
    assert result.dtype is result_dtype(op, op.outputs[0], dtype)
    assert_accurate(op, operands, result, attrs, True, rig.keeps_subnormals)


@LANES
@pytest.mark.parametrize(
    ("op", "attrs"),
    cases(
        lambda op: "float" in op.accepts and not (op.parameters[0].domain or op.reduces)
    ),
)
def test_special_values(rig, op, attrs, dtype):
    require_lane(rig, dtype)
    for operands in special_operands(op, dtype):
        assert_accurate(
            op, operands, apply(op, operands, attrs), attrs, True, rig.keeps_subnormals
        )


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
@pytest.mark.parametrize(("op", "attrs"), cases(lambda op: op.reduces))
def test_special_values_in_rows(rig, op, attrs, dtype, random):
    operands = sample_operands(op, dtype, random)
    rows = operands[0]
    rows[0], rows[1], rows[2] = 0, 1, -np.inf
    for row, (column, value) in enumerate(
        itertools.product((5, -1), (np.nan, np.inf, -np.inf)), 3
    ):
        rows[row, column] = value
    assert_accurate(
        op, operands, apply(op, operands, attrs), attrs, True, rig.keeps_subnormals
    )


@pytest.mark.parametrize("dtype", FLOATS[1:], ids=str)
@pytest.mark.parametrize(
    ("op", "attrs"),
    cases(lambda op: op.name in IN_HALF_TYPES or op.reduces and op.result is None),
)
def test_half_types_compute_in_float32_and_round_once(device, op, attrs, dtype, random):
    assert_rounds_once(op, sample_operands(op, dtype, random), attrs, dtype)


@LANES
@pytest.mark.parametrize(
    ("op", "attrs"),
    # Without doubles, GLSL has no exact fma.
    cases(lambda op: "float" in op.accepts and op.name != "fma"),
)
def test_float_ops_are_kernels_and_not_fallbacks(rig, op, attrs, dtype, random):
    require_lane(rig, dtype)
    if (
        op.result == "int64" or op.name == "row_peak"
    ) and lf.int64 not in backend_for(  # which calls argmax
        lf.default_device()
    ).emitter.dialect.dtypes:
        pytest.skip("this device has no int64")
    handle, _ = handle_of(apply, op, sample_operands(op, dtype, random), attrs)
    assert handle.launch_count == 1
    assert "NumPy" not in handle.explain()


def whole_operands(dtype, random):
    """Three arrays. Between them, the first two hold every pair of awkward values."""
    if dtype is lf.bool:
        return random.random((3, COLUMNS)) < 0.5
    limits = np.iinfo(dtype.numpy)
    edges = [limits.min, limits.min + 1, limits.max, -33, -7, -2, -1, 0, 1, 2, 3]
    edges += [7, 8, 31, 32, 33, 63, 64, 65]
    edges = [each % 2**64 for each in (*edges, limits.max // 2 + 1)]
    pairs = np.array([*itertools.product(edges, repeat=2)], np.uint64).T.astype(
        dtype.numpy
    )
    values = random.integers(limits.min, limits.max, (3, 1003), dtype.numpy, True)
    values[:, ::2] >>= random.integers(0, limits.bits, (3, 502), dtype.numpy)
    values[:2, : pairs.shape[1]] = pairs
    return values


@pytest.mark.parametrize(
    "dtype", [it for it in ELEMENT_TYPES if it.kind in ("bool", "int")], ids=str
)
def test_integer_and_bool_ops_match_numpy(device, dtype, random):
    arrays = whole_operands(dtype, random)
    number = True if dtype is lf.bool else 7
    calls = [case.values for case in cases(lambda op: dtype.kind in op.accepts)]

    def operands(op, given):
        return [
            number if parameter.is_scalar else given[at % 3]
            for at, parameter in enumerate(op.parameters)
        ]

    tensors = [put(array) for array in arrays]
    with lf.trace():  # to share kernels, which are slow to build on some rigs
        results = [apply(op, operands(op, tensors), attrs) for op, attrs in calls]
    for (op, attrs), result in zip(calls, results, strict=True):
        with np.errstate(all="ignore"):
            expected = op.eager(*operands(op, arrays), *attrs)
        np.testing.assert_array_equal(result.numpy(), expected, op.name, strict=True)


def test_fma_rounds_once(device):
    # The product is a hair short of half a unit, which float64 would round up to a tie.
    a, b, c = (
        np.full(COLUMNS, each, np.float32)
        for each in (1 + 2.0**-23, 2.0**-24 - 2.0**-47, 1 + 2.0**-23)
    )
    assert_same_bits(lf.fma(put(a), put(b), put(c)).numpy(), c)
