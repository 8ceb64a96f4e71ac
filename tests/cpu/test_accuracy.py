"""The stated bounds, over large samples and at the hardest arguments.

The sweeps run with a fused multiply-add and without, which between them cover the
arithmetic of every backend.
"""

import mpmath as mp
import numpy as np
import pytest

import lanefuse as lf
from lanefuse.cli.accuracy import ulp
from lanefuse.generated.ops import OPS

from ..support import extended, rigs
from ..support.oracle import FLOATS, assert_accurate, cast, oracle
from ..support.sampling import (
    apply,
    assert_rounds_once,
    cases,
    sample_operands,
    special_operands,
)

# What the docs promise, in ULP. A spec may state less.
PROMISED = {
    2: "exp exp2 log cosh tanh erf acos pow rsqrt",
    3: "expm1 log2 log10 log1p sinh sin cos asin atan atan2 softplus",
    4: "tan sigmoid silu",
}
BOUNDS = {name: bound for bound, names in PROMISED.items() for name in names.split()}
APPROXIMATED = cases(lambda op: op.name in (*BOUNDS, "gelu"))
UNARY = [case for case in APPROXIMATED if len(case.values[0].parameters) == 1]
LANES = pytest.mark.parametrize("dtype", [lf.float32, lf.float64], ids=str)
BATCH = 1 << 18


@pytest.fixture(params=["cpu", "cpu-sse2"], scope="module")
def processor(request):
    try:
        with rigs.RIGS[request.param].open():
            yield
    except rigs.NotApplicable as reason:
        pytest.skip(str(reason))


def check(op, operands, attrs=()):
    assert_accurate(op, operands, apply(op, operands, attrs), attrs)


def sweep(op, attrs, step, first=0, last=1 << 32):
    for start in range(first, last, BATCH * step):
        bits = np.arange(start, min(start + BATCH * step, last), step)
        check(op, [bits.astype(np.uint32).view(np.float32)], attrs)


def test_no_spec_states_more_than_is_promised():
    for name, bound in BOUNDS.items():
        assert max(OPS[name].accuracy.ulp, OPS[name].float64_accuracy.ulp) <= bound


@pytest.mark.parametrize(("op", "attrs"), UNARY)
def test_a_sample_of_every_float32_binade(processor, op, attrs):
    sweep(op, attrs, step=16381)


@LANES
@pytest.mark.parametrize(("op", "attrs"), APPROXIMATED)
def test_a_large_sample(processor, op, attrs, dtype, random):
    check(op, sample_operands(op, dtype, random, 30_000), attrs)


def test_the_erf_form_of_gelu_is_within_9_ulp(processor):
    x = np.linspace(-12.9, 6, 100_001, dtype=np.float32)
    exact = oracle(OPS["gelu"], [x], ["none"])
    assert (abs(lf.gelu(x, "none") - exact) <= 9 * ulp(exact, lf.float32)).all()


def near_right_angles(dtype):
    """In each binade, floats that continued fractions put close to multiples of π/2."""
    info = np.finfo(dtype.numpy)
    for exponent in range(-info.nmant, info.maxexp - info.nmant):
        rest = mp.frac(mp.ldexp(2 / mp.pi, exponent))
        before, whole = 0, 1
        while whole < 2 ** (info.nmant + 1):
            yield float(mp.ldexp(whole, exponent))
            quotient = int(1 / rest)
            before, whole, rest = whole, quotient * whole + before, 1 / rest - quotient


@LANES
def test_angles_that_are_hard_to_reduce(processor, dtype, random):
    info = np.finfo(dtype.numpy)
    with mp.workprec(info.maxexp + 300):
        closest = [*near_right_angles(dtype)]
    multiples = np.round(2 ** random.uniform(0, 41, 50_000)) * extended.PI / 2
    huge = 2 ** random.uniform(17, info.maxexp, 200_000)
    x = cast(np.concatenate([closest, multiples, huge]), dtype)
    for name in ("sin", "cos", "tan"):
        check(OPS[name], [x])


@LANES
def test_powers_that_span_the_whole_range(processor, dtype, random):
    info = np.finfo(dtype.numpy)
    base = cast(
        2 ** (random.normal(size=50_000) * 8 ** random.uniform(-4, 1, 50_000)), dtype
    )
    base = base[base != 1]
    target = random.uniform(info.minexp - info.nmant, info.maxexp, len(base))
    check(OPS["pow"], [base, cast(target / np.log2(base), dtype)])


@pytest.mark.parametrize("dtype", FLOATS[1:], ids=str)
@pytest.mark.parametrize(
    ("op", "attrs"),
    cases(
        lambda op: "float" in op.accepts
        and not (op.reduces or "float16" in op.substitutes)
    ),
)
@pytest.mark.thorough
def test_half_types_compute_in_float32_and_round_once(op, attrs, dtype, random):
    assert_rounds_once(op, sample_operands(op, dtype, random), attrs, dtype)
    for operands in () if op.parameters[0].domain else special_operands(op, dtype):
        assert_rounds_once(op, operands, attrs, dtype)


@pytest.mark.parametrize(
    ("form", "exactly"),
    [
        (extended.erf, mp.erf),
        (lambda x: extended.gelu(x, "none"), lambda x: x * mp.ncdf(x)),
    ],
)
def test_the_long_double_oracles_agree_with_mpmath(form, exactly):
    x = np.concatenate([np.linspace(-37, 9, 150), np.linspace(-3, 3, 150)])
    with mp.workprec(100):
        for given, value in zip(x, form(extended.widen(x)), strict=True):
            top, bottom = value.as_integer_ratio()
            assert abs(mp.mpf(top) / bottom / exactly(mp.mpf(given)) - 1) < 2.0**-56


@pytest.mark.slow
@pytest.mark.parametrize("name", ["exp", "tanh", "sigmoid", "silu", "gelu"])
def test_every_float32_where_the_activations_are_not_flat(name):
    op = OPS[name]
    attrs = tuple(attr.choices[0] for attr in op.attrs)
    for ends in ([2.0**-26, 128], [-(2.0**-26), -128]):
        sweep(op, attrs, 1, *np.float32(ends).view(np.uint32).tolist())


@pytest.mark.slow
@pytest.mark.parametrize(("op", "attrs"), UNARY)
def test_a_dense_sample_of_every_float32_binade(processor, op, attrs):
    sweep(op, attrs, step=127)
