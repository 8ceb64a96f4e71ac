"""NVIDIA's assembler takes every kernel, for every target."""

import itertools
import re

import pytest

import lanefuse as lf
from benchmarks import patterns
from lanefuse.runtime.backends.cuda.emitter import TARGETS, PtxEmitter
from lanefuse.runtime.core.dtypes import ELEMENT_TYPES

from ..support import rigs
from ..support.cuda.assembler import assemble, find_ptxas
from ..support.sources import contractions, every_op, sources_of
from ..support.sweeps import sweep

FUNCTIONS = patterns.Functions.of(lf)
# The other dtypes compute in these, and their casts are assembled too.
LANES = {each.lane: None for each in ELEMENT_TYPES}


@pytest.fixture(params=sweep(TARGETS, quick=[90]), ids="sm_{}".format)
def emitter(request):
    if not find_ptxas():
        rigs.skip_or_fail(rigs.Missing("needs ptxas, from nvidia-cuda-nvcc-cu12"))
    return PtxEmitter(request.param)


@pytest.mark.parametrize("dtype", sweep(LANES, quick=[lf.float32]), ids=str)
def test_every_op_assembles(emitter, dtype):
    # With one value for each row, the code of an op is not repeated for every lane.
    arguments = [lf.broadcast_to(lf.empty((3, 1), dtype), (3, 50)) for _ in range(3)]
    assert assemble(sources_of(emitter, every_op, *arguments))


@pytest.mark.parametrize("block_type", ["q4_k", "q8_0", "mxfp4"])
def test_a_product_of_blocks_assembles_with_dp4a(emitter, block_type):
    def product(w, x):
        return lf.matvec(w, lf.quantize(x, "q8_0"))

    sources = sources_of(
        emitter, product, lf.empty((3, 512), block_type), lf.empty(512)
    )
    assert "dp4a" in sources[-1] and assemble(sources)


@pytest.mark.parametrize(
    "dtype", sweep(["float32", "bfloat16", "float64"], quick=["float32"])
)
def test_tiles_spill_nothing(emitter, dtype):
    sources = [sources_of(emitter, *call)[-1] for call in contractions(dtype).values()]
    assert [usage.stack_bytes for usage in assemble(sources)] == [0] * len(sources)


def test_every_cast_assembles(emitter):
    def casts(*tensors):
        return [x.astype(y.dtype) for x, y in itertools.permutations(tensors, 2)]

    tensors = [lf.empty(9, dtype) for dtype in ELEMENT_TYPES if dtype.real is dtype]
    assert assemble(sources_of(emitter, casts, *tensors))


def test_long_rows_strides_and_high_ranks_assemble(emitter):
    long, transposed = lf.empty((2, 100_000)), lf.empty((40, 30), lf.float16).T
    deep = lf.empty((3,) * 8)[(slice(None, None, 2),) * 8]
    arguments = itertools.product((lf.layernorm, lf.silu), (long, transposed, deep))
    assert assemble([text for each in arguments for text in sources_of(emitter, *each)])


@pytest.mark.parametrize("dtype", patterns.DTYPES)
def test_the_patterns_move_16_bytes_at_a_time_and_spill_nothing(emitter, dtype):
    sources = [
        source
        for pattern in patterns.PATTERNS.values()
        for source in sources_of(
            emitter, pattern.build(FUNCTIONS), *pattern.inputs((2, 12288), dtype)
        )
    ]
    assert [usage.stack_bytes for usage in assemble(sources)] == [0] * 7
    for source in sources:
        assert {*re.findall(r"(ld|st)\.global\.v4\.b32", source)} == {"ld", "st"}


def test_the_assembler_can_refuse(emitter):
    (source,) = sources_of(emitter, lf.sqrt, lf.empty(4))
    with pytest.raises(AssertionError, match="ptxas"):
        assemble([source.replace("sqrt.rn.f32", "sqrt.f32")])
