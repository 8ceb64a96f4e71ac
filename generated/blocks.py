# Generated from the op specs by `make generate`. Do not edit.
"""The block types, each with its formulas for the planner to replay."""

# ruff: noqa: F401, F403, F405
from typing import Any

from . import link as _link
from .model import Block, Field, LaneBuilder, Piece, Stage
from .ops import *

__all__ = [
    "iq4_nl",
    "mxfp4",
    "q2_k",
    "q3_k",
    "q4_0",
    "q4_1",
    "q4_k",
    "q5_0",
    "q5_1",
    "q5_k",
    "q6_k",
    "q8_0",
    "q8_1",
    "q8_k",
]

_PACKAGE = __name__.rpartition(".")[0]


# specs/blocks/iq4_nl.yaml
def _iq4_nl_decode(_lane: LaneBuilder, d: Any, q: Any) -> Any:
    return _lane.call(MULTIPLY_OP, d, q)


def _iq4_nl_scale(_lane: LaneBuilder, d: Any) -> Any:
    return d


iq4_nl = _link.block_type(
    Block(
        name="iq4_nl",
        package=_PACKAGE,
        elements=32,
        nbytes=18,
        fields={
            "d": Field(32, (Piece(16, 0, (0, 0, 0, 0, 0)),), dtype="float16"),
            "q": Field(
                1,
                (Piece(4, 16, (8, 16, 32, 64, 4)),),
                table=(
                    0,
                    23,
                    44,
                    62,
                    78,
                    92,
                    105,
                    117,
                    128,
                    140,
                    152,
                    165,
                    180,
                    196,
                    216,
                    240,
                ),
                zero=127,
            ),
        },
        decode=Stage("decode", _iq4_nl_decode, ("d", "q")),
        scale=Stage("scale", _iq4_nl_scale, ("d",)),
        code="q",
        gguf=20,
    )
)


# specs/blocks/mxfp4.yaml
def _mxfp4_decode(_lane: LaneBuilder, e: Any, q: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, e, 128)
    _1 = _lane.call(SCALE_BY_EXP2_OP, 1, _0)
    return _lane.call(MULTIPLY_OP, _1, q)


def _mxfp4_scale(_lane: LaneBuilder, e: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, e, 128)
    return _lane.call(SCALE_BY_EXP2_OP, 1, _0)


def _mxfp4_encode_peak(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_MAX_OP, _lane.call(ABS_OP, x))


def _mxfp4_encode_near(_lane: LaneBuilder, peak: Any) -> Any:
    return _lane.call(ROUND_OP, _lane.call(LOG2_OP, peak))


def _mxfp4_encode_power(_lane: LaneBuilder, peak: Any, near: Any) -> Any:
    _0 = _lane.call(NEGATIVE_OP, near)
    _1 = _lane.call(SCALE_BY_EXP2_OP, peak, _0)
    _2 = _lane.call(ADD_OP, near, _lane.call(LOG2_OP, _1))
    return _lane.call(FLOOR_OP, _2)


def _mxfp4_encode_e(_lane: LaneBuilder, peak: Any, power: Any) -> Any:
    _0 = _lane.call(GREATER_OP, peak, 0)
    _1 = _lane.call(ADD_OP, power, 125)
    _2 = _lane.call(REMAINDER_OP, _1, 256)
    return _lane.call(WHERE_OP, _0, _2, 0)


def _mxfp4_encode_q(_lane: LaneBuilder, x: Any, e: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, e, 128)
    _1 = _lane.call(SCALE_BY_EXP2_OP, 1, _0)
    return _lane.call(DIVIDE_OP, x, _1)


mxfp4 = _link.block_type(
    Block(
        name="mxfp4",
        package=_PACKAGE,
        elements=32,
        nbytes=17,
        fields={
            "e": Field(32, (Piece(8, 0, (0, 0, 0, 0, 0)),)),
            "q": Field(
                1,
                (Piece(4, 8, (8, 16, 32, 64, 4)),),
                table=(12, 13, 14, 15, 16, 18, 20, 24, 12, 11, 10, 9, 8, 6, 4, 0),
                zero=12,
            ),
        },
        decode=Stage("decode", _mxfp4_decode, ("e", "q")),
        scale=Stage("scale", _mxfp4_scale, ("e",)),
        code="q",
        encoder=(
            Stage("peak", _mxfp4_encode_peak, ("x",), span=32, is_level=True),
            Stage("near", _mxfp4_encode_near, ("peak",), span=32, is_level=True),
            Stage(
                "power", _mxfp4_encode_power, ("peak", "near"), span=32, is_level=True
            ),
            Stage("e", _mxfp4_encode_e, ("peak", "power"), span=32, is_level=True),
            Stage("q", _mxfp4_encode_q, ("x", "e"), span=32),
        ),
        gguf=39,
    )
)


# specs/blocks/q2_k.yaml
def _q2_k_decode(
    _lane: LaneBuilder, scale: Any, offset: Any, q: Any, d: Any, d_offset: Any
) -> Any:
    _0 = _lane.call(MULTIPLY_OP, d, scale)
    _1 = _lane.call(MULTIPLY_OP, _0, q)
    _2 = _lane.call(MULTIPLY_OP, d_offset, offset)
    return _lane.call(SUBTRACT_OP, _1, _2)


def _q2_k_scale(_lane: LaneBuilder, scale: Any, d: Any) -> Any:
    return _lane.call(MULTIPLY_OP, d, scale)


def _q2_k_offset(_lane: LaneBuilder, offset: Any, d_offset: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, d_offset, offset)
    return _lane.call(NEGATIVE_OP, _0)


q2_k = _link.block_type(
    Block(
        name="q2_k",
        package=_PACKAGE,
        elements=256,
        nbytes=84,
        fields={
            "scale": Field(16, (Piece(4, 0, (0, 0, 0, 0, 8, 16, 32, 64)),)),
            "offset": Field(16, (Piece(4, 4, (0, 0, 0, 0, 8, 16, 32, 64)),)),
            "q": Field(1, (Piece(2, 128, (8, 16, 32, 64, 128, 2, 4, 256)),)),
            "d": Field(
                256, (Piece(16, 640, (0, 0, 0, 0, 0, 0, 0, 0)),), dtype="float16"
            ),
            "d_offset": Field(
                256, (Piece(16, 656, (0, 0, 0, 0, 0, 0, 0, 0)),), dtype="float16"
            ),
        },
        decode=Stage("decode", _q2_k_decode, ("scale", "offset", "q", "d", "d_offset")),
        scale=Stage("scale", _q2_k_scale, ("scale", "d")),
        offset=Stage("offset", _q2_k_offset, ("offset", "d_offset")),
        code="q",
        gguf=10,
    )
)


# specs/blocks/q3_k.yaml
def _q3_k_decode(_lane: LaneBuilder, q: Any, scale: Any, d: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, d, scale)
    return _lane.call(MULTIPLY_OP, _0, q)


def _q3_k_scale(_lane: LaneBuilder, scale: Any, d: Any) -> Any:
    return _lane.call(MULTIPLY_OP, d, scale)


q3_k = _link.block_type(
    Block(
        name="q3_k",
        package=_PACKAGE,
        elements=256,
        nbytes=110,
        fields={
            "q": Field(
                1,
                (
                    Piece(2, 256, (8, 16, 32, 64, 128, 2, 4, 256)),
                    Piece(1, 0, (8, 16, 32, 64, 128, 1, 2, 4)),
                ),
                zero=4,
            ),
            "scale": Field(
                16,
                (
                    Piece(4, 768, (0, 0, 0, 0, 8, 16, 32, 4)),
                    Piece(2, 832, (0, 0, 0, 0, 8, 16, 2, 4)),
                ),
                zero=32,
            ),
            "d": Field(
                256, (Piece(16, 864, (0, 0, 0, 0, 0, 0, 0, 0)),), dtype="float16"
            ),
        },
        decode=Stage("decode", _q3_k_decode, ("q", "scale", "d")),
        scale=Stage("scale", _q3_k_scale, ("scale", "d")),
        code="q",
        gguf=11,
    )
)


# specs/blocks/q4_0.yaml
def _q4_0_decode(_lane: LaneBuilder, d: Any, q: Any) -> Any:
    return _lane.call(MULTIPLY_OP, d, q)


def _q4_0_scale(_lane: LaneBuilder, d: Any) -> Any:
    return d


def _q4_0_encode_d(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(DIVIDE_OP, _lane.call(ROW_PEAK_OP, x), -8)


def _q4_0_encode_q(_lane: LaneBuilder, x: Any, d: Any) -> Any:
    _0 = _lane.call(IN_STEPS_OP, x, d)
    _1 = _lane.call(CODE_BELOW_OP, _lane.call(ADD_OP, _0, 8.5), 15)
    return _lane.call(SUBTRACT_OP, _1, 8)


q4_0 = _link.block_type(
    Block(
        name="q4_0",
        package=_PACKAGE,
        elements=32,
        nbytes=18,
        fields={
            "d": Field(32, (Piece(16, 0, (0, 0, 0, 0, 0)),), dtype="float16"),
            "q": Field(1, (Piece(4, 16, (8, 16, 32, 64, 4)),), zero=8),
        },
        decode=Stage("decode", _q4_0_decode, ("d", "q")),
        scale=Stage("scale", _q4_0_scale, ("d",)),
        code="q",
        encoder=(
            Stage("d", _q4_0_encode_d, ("x",), span=32, is_level=True),
            Stage("q", _q4_0_encode_q, ("x", "d"), span=32),
        ),
        gguf=2,
    )
)


# specs/blocks/q4_1.yaml
def _q4_1_decode(_lane: LaneBuilder, d: Any, least: Any, q: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, d, q)
    return _lane.call(ADD_OP, _0, least)


def _q4_1_scale(_lane: LaneBuilder, d: Any) -> Any:
    return d


def _q4_1_offset(_lane: LaneBuilder, least: Any) -> Any:
    return least


def _q4_1_encode_least(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_MIN_OP, x)


def _q4_1_encode_d(_lane: LaneBuilder, x: Any, least: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, _lane.call(ROW_MAX_OP, x), least)
    return _lane.call(DIVIDE_OP, _0, 15)


def _q4_1_encode_q(_lane: LaneBuilder, x: Any, least: Any, d: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, x, least)
    _1 = _lane.call(IN_STEPS_OP, _0, d)
    return _lane.call(CODE_BELOW_OP, _lane.call(ADD_OP, _1, 0.5), 15)


q4_1 = _link.block_type(
    Block(
        name="q4_1",
        package=_PACKAGE,
        elements=32,
        nbytes=20,
        fields={
            "d": Field(32, (Piece(16, 0, (0, 0, 0, 0, 0)),), dtype="float16"),
            "least": Field(32, (Piece(16, 16, (0, 0, 0, 0, 0)),), dtype="float16"),
            "q": Field(1, (Piece(4, 32, (8, 16, 32, 64, 4)),)),
        },
        decode=Stage("decode", _q4_1_decode, ("d", "least", "q")),
        scale=Stage("scale", _q4_1_scale, ("d",)),
        offset=Stage("offset", _q4_1_offset, ("least",)),
        code="q",
        encoder=(
            Stage("least", _q4_1_encode_least, ("x",), span=32, is_level=True),
            Stage("d", _q4_1_encode_d, ("x", "least"), span=32, is_level=True),
            Stage("q", _q4_1_encode_q, ("x", "least", "d"), span=32),
        ),
        gguf=3,
    )
)


# specs/blocks/q4_k.yaml
def _q4_k_decode(
    _lane: LaneBuilder, d: Any, d_offset: Any, scale: Any, offset: Any, q: Any
) -> Any:
    _0 = _lane.call(MULTIPLY_OP, d, scale)
    _1 = _lane.call(MULTIPLY_OP, _0, q)
    _2 = _lane.call(MULTIPLY_OP, d_offset, offset)
    return _lane.call(SUBTRACT_OP, _1, _2)


def _q4_k_scale(_lane: LaneBuilder, d: Any, scale: Any) -> Any:
    return _lane.call(MULTIPLY_OP, d, scale)


def _q4_k_offset(_lane: LaneBuilder, d_offset: Any, offset: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, d_offset, offset)
    return _lane.call(NEGATIVE_OP, _0)


q4_k = _link.block_type(
    Block(
        name="q4_k",
        package=_PACKAGE,
        elements=256,
        nbytes=144,
        fields={
            "d": Field(256, (Piece(16, 0, (0, 0, 0, 0, 0, 0, 0, 0)),), dtype="float16"),
            "d_offset": Field(
                256, (Piece(16, 16, (0, 0, 0, 0, 0, 0, 0, 0)),), dtype="float16"
            ),
            "scale": Field(
                32,
                (
                    Piece(4, 32, (0, 0, 0, 0, 0, 8, 16, 64)),
                    Piece(2, 36, (0, 0, 0, 0, 0, 8, 16, 2)),
                ),
            ),
            "offset": Field(
                32,
                (
                    Piece(4, 64, (0, 0, 0, 0, 0, 8, 16, 36)),
                    Piece(2, 68, (0, 0, 0, 0, 0, 8, 16, 2)),
                ),
            ),
            "q": Field(1, (Piece(4, 128, (8, 16, 32, 64, 128, 4, 256, 512)),)),
        },
        decode=Stage("decode", _q4_k_decode, ("d", "d_offset", "scale", "offset", "q")),
        scale=Stage("scale", _q4_k_scale, ("d", "scale")),
        offset=Stage("offset", _q4_k_offset, ("d_offset", "offset")),
        code="q",
        gguf=12,
    )
)


# specs/blocks/q5_0.yaml
def _q5_0_decode(_lane: LaneBuilder, d: Any, q: Any) -> Any:
    return _lane.call(MULTIPLY_OP, d, q)


def _q5_0_scale(_lane: LaneBuilder, d: Any) -> Any:
    return d


def _q5_0_encode_d(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(DIVIDE_OP, _lane.call(ROW_PEAK_OP, x), -16)


def _q5_0_encode_q(_lane: LaneBuilder, x: Any, d: Any) -> Any:
    _0 = _lane.call(IN_STEPS_OP, x, d)
    _1 = _lane.call(CODE_BELOW_OP, _lane.call(ADD_OP, _0, 16.5), 31)
    return _lane.call(SUBTRACT_OP, _1, 16)


q5_0 = _link.block_type(
    Block(
        name="q5_0",
        package=_PACKAGE,
        elements=32,
        nbytes=22,
        fields={
            "d": Field(32, (Piece(16, 0, (0, 0, 0, 0, 0)),), dtype="float16"),
            "q": Field(
                1,
                (Piece(4, 48, (8, 16, 32, 64, 4)), Piece(1, 16, (1, 2, 4, 8, 16))),
                zero=16,
            ),
        },
        decode=Stage("decode", _q5_0_decode, ("d", "q")),
        scale=Stage("scale", _q5_0_scale, ("d",)),
        code="q",
        encoder=(
            Stage("d", _q5_0_encode_d, ("x",), span=32, is_level=True),
            Stage("q", _q5_0_encode_q, ("x", "d"), span=32),
        ),
        gguf=6,
    )
)


# specs/blocks/q5_1.yaml
def _q5_1_decode(_lane: LaneBuilder, d: Any, least: Any, q: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, d, q)
    return _lane.call(ADD_OP, _0, least)


def _q5_1_scale(_lane: LaneBuilder, d: Any) -> Any:
    return d


def _q5_1_offset(_lane: LaneBuilder, least: Any) -> Any:
    return least


def _q5_1_encode_least(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_MIN_OP, x)


def _q5_1_encode_d(_lane: LaneBuilder, x: Any, least: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, _lane.call(ROW_MAX_OP, x), least)
    return _lane.call(DIVIDE_OP, _0, 31)


def _q5_1_encode_q(_lane: LaneBuilder, x: Any, least: Any, d: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, x, least)
    _1 = _lane.call(IN_STEPS_OP, _0, d)
    return _lane.call(CODE_BELOW_OP, _lane.call(ADD_OP, _1, 0.5), 31)


q5_1 = _link.block_type(
    Block(
        name="q5_1",
        package=_PACKAGE,
        elements=32,
        nbytes=24,
        fields={
            "d": Field(32, (Piece(16, 0, (0, 0, 0, 0, 0)),), dtype="float16"),
            "least": Field(32, (Piece(16, 16, (0, 0, 0, 0, 0)),), dtype="float16"),
            "q": Field(
                1, (Piece(4, 64, (8, 16, 32, 64, 4)), Piece(1, 32, (1, 2, 4, 8, 16)))
            ),
        },
        decode=Stage("decode", _q5_1_decode, ("d", "least", "q")),
        scale=Stage("scale", _q5_1_scale, ("d",)),
        offset=Stage("offset", _q5_1_offset, ("least",)),
        code="q",
        encoder=(
            Stage("least", _q5_1_encode_least, ("x",), span=32, is_level=True),
            Stage("d", _q5_1_encode_d, ("x", "least"), span=32, is_level=True),
            Stage("q", _q5_1_encode_q, ("x", "least", "d"), span=32),
        ),
        gguf=7,
    )
)


# specs/blocks/q5_k.yaml
def _q5_k_decode(
    _lane: LaneBuilder, d: Any, d_offset: Any, scale: Any, offset: Any, q: Any
) -> Any:
    _0 = _lane.call(MULTIPLY_OP, d, scale)
    _1 = _lane.call(MULTIPLY_OP, _0, q)
    _2 = _lane.call(MULTIPLY_OP, d_offset, offset)
    return _lane.call(SUBTRACT_OP, _1, _2)


def _q5_k_scale(_lane: LaneBuilder, d: Any, scale: Any) -> Any:
    return _lane.call(MULTIPLY_OP, d, scale)


def _q5_k_offset(_lane: LaneBuilder, d_offset: Any, offset: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, d_offset, offset)
    return _lane.call(NEGATIVE_OP, _0)


q5_k = _link.block_type(
    Block(
        name="q5_k",
        package=_PACKAGE,
        elements=256,
        nbytes=176,
        fields={
            "d": Field(256, (Piece(16, 0, (0, 0, 0, 0, 0, 0, 0, 0)),), dtype="float16"),
            "d_offset": Field(
                256, (Piece(16, 16, (0, 0, 0, 0, 0, 0, 0, 0)),), dtype="float16"
            ),
            "scale": Field(
                32,
                (
                    Piece(4, 32, (0, 0, 0, 0, 0, 8, 16, 64)),
                    Piece(2, 36, (0, 0, 0, 0, 0, 8, 16, 2)),
                ),
            ),
            "offset": Field(
                32,
                (
                    Piece(4, 64, (0, 0, 0, 0, 0, 8, 16, 36)),
                    Piece(2, 68, (0, 0, 0, 0, 0, 8, 16, 2)),
                ),
            ),
            "q": Field(
                1,
                (
                    Piece(4, 384, (8, 16, 32, 64, 128, 4, 256, 512)),
                    Piece(1, 128, (8, 16, 32, 64, 128, 1, 2, 4)),
                ),
            ),
        },
        decode=Stage("decode", _q5_k_decode, ("d", "d_offset", "scale", "offset", "q")),
        scale=Stage("scale", _q5_k_scale, ("d", "scale")),
        offset=Stage("offset", _q5_k_offset, ("d_offset", "offset")),
        code="q",
        gguf=13,
    )
)


# specs/blocks/q6_k.yaml
def _q6_k_decode(_lane: LaneBuilder, q: Any, scale: Any, d: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, d, scale)
    return _lane.call(MULTIPLY_OP, _0, q)


def _q6_k_scale(_lane: LaneBuilder, scale: Any, d: Any) -> Any:
    return _lane.call(MULTIPLY_OP, d, scale)


q6_k = _link.block_type(
    Block(
        name="q6_k",
        package=_PACKAGE,
        elements=256,
        nbytes=210,
        fields={
            "q": Field(
                1,
                (
                    Piece(4, 0, (8, 16, 32, 64, 128, 256, 4, 512)),
                    Piece(2, 1024, (8, 16, 32, 64, 128, 2, 4, 256)),
                ),
                zero=32,
            ),
            "scale": Field(
                16, (Piece(8, 1536, (0, 0, 0, 0, 8, 16, 32, 64)),), flip=128, zero=128
            ),
            "d": Field(
                256, (Piece(16, 1664, (0, 0, 0, 0, 0, 0, 0, 0)),), dtype="float16"
            ),
        },
        decode=Stage("decode", _q6_k_decode, ("q", "scale", "d")),
        scale=Stage("scale", _q6_k_scale, ("scale", "d")),
        code="q",
        gguf=14,
    )
)


# specs/blocks/q8_0.yaml
def _q8_0_decode(_lane: LaneBuilder, d: Any, q: Any) -> Any:
    return _lane.call(MULTIPLY_OP, d, q)


def _q8_0_scale(_lane: LaneBuilder, d: Any) -> Any:
    return d


def _q8_0_encode_d(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ROW_MAX_OP, _lane.call(ABS_OP, x))
    return _lane.call(DIVIDE_OP, _0, 127)


def _q8_0_encode_q(_lane: LaneBuilder, x: Any, d: Any) -> Any:
    _0 = _lane.call(IN_STEPS_OP, x, d)
    return _lane.call(NEAREST_CODE_OP, _0)


q8_0 = _link.block_type(
    Block(
        name="q8_0",
        package=_PACKAGE,
        elements=32,
        nbytes=34,
        fields={
            "d": Field(32, (Piece(16, 0, (0, 0, 0, 0, 0)),), dtype="float16"),
            "q": Field(1, (Piece(8, 16, (8, 16, 32, 64, 128)),), flip=128, zero=128),
        },
        decode=Stage("decode", _q8_0_decode, ("d", "q")),
        scale=Stage("scale", _q8_0_scale, ("d",)),
        code="q",
        encoder=(
            Stage("d", _q8_0_encode_d, ("x",), span=32, is_level=True),
            Stage("q", _q8_0_encode_q, ("x", "d"), span=32),
        ),
        gguf=8,
    )
)


# specs/blocks/q8_1.yaml
def _q8_1_decode(_lane: LaneBuilder, d: Any, q: Any) -> Any:
    return _lane.call(MULTIPLY_OP, d, q)


def _q8_1_scale(_lane: LaneBuilder, d: Any) -> Any:
    return d


def _q8_1_encode_d(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ROW_MAX_OP, _lane.call(ABS_OP, x))
    return _lane.call(DIVIDE_OP, _0, 127)


def _q8_1_encode_q(_lane: LaneBuilder, x: Any, d: Any) -> Any:
    _0 = _lane.call(IN_STEPS_OP, x, d)
    return _lane.call(NEAREST_CODE_OP, _0)


def _q8_1_encode_total(_lane: LaneBuilder, d: Any, q: Any) -> Any:
    return _lane.call(MULTIPLY_OP, _lane.call(ROW_SUM_OP, q), d)


q8_1 = _link.block_type(
    Block(
        name="q8_1",
        package=_PACKAGE,
        elements=32,
        nbytes=36,
        fields={
            "d": Field(32, (Piece(16, 0, (0, 0, 0, 0, 0)),), dtype="float16"),
            "total": Field(32, (Piece(16, 16, (0, 0, 0, 0, 0)),), dtype="float16"),
            "q": Field(1, (Piece(8, 32, (8, 16, 32, 64, 128)),), flip=128, zero=128),
        },
        decode=Stage("decode", _q8_1_decode, ("d", "q")),
        scale=Stage("scale", _q8_1_scale, ("d",)),
        code="q",
        encoder=(
            Stage("d", _q8_1_encode_d, ("x",), span=32, is_level=True),
            Stage("q", _q8_1_encode_q, ("x", "d"), span=32),
            Stage("total", _q8_1_encode_total, ("d", "q"), span=32, is_level=True),
        ),
        gguf=9,
    )
)


# specs/blocks/q8_k.yaml
def _q8_k_decode(_lane: LaneBuilder, d: Any, q: Any) -> Any:
    return _lane.call(MULTIPLY_OP, d, q)


def _q8_k_scale(_lane: LaneBuilder, d: Any) -> Any:
    return d


def _q8_k_encode_steps(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(DIVIDE_OP, -127, _lane.call(ROW_PEAK_OP, x))


def _q8_k_encode_d(_lane: LaneBuilder, steps: Any) -> Any:
    _0 = _lane.call(DIVIDE_OP, 1, steps)
    return _lane.call(WHERE_OP, _lane.call(ISINF_OP, steps), 0, _0)


def _q8_k_encode_q(_lane: LaneBuilder, x: Any, steps: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, steps, x)
    return _lane.call(
        WHERE_OP, _lane.call(ISINF_OP, steps), 0, _lane.call(ROUND_OP, _0)
    )


def _q8_k_encode_totals(_lane: LaneBuilder, q: Any) -> Any:
    return _lane.call(ROW_SUM_OP, q)


q8_k = _link.block_type(
    Block(
        name="q8_k",
        package=_PACKAGE,
        elements=256,
        nbytes=292,
        fields={
            "d": Field(256, (Piece(32, 0, (0, 0, 0, 0, 0, 0, 0, 0)),), dtype="float32"),
            "q": Field(
                1,
                (Piece(8, 32, (8, 16, 32, 64, 128, 256, 512, 1024)),),
                flip=128,
                zero=128,
            ),
            "totals": Field(
                16,
                (Piece(16, 2080, (0, 0, 0, 0, 16, 32, 64, 128)),),
                flip=32768,
                zero=32768,
            ),
        },
        decode=Stage("decode", _q8_k_decode, ("d", "q")),
        scale=Stage("scale", _q8_k_scale, ("d",)),
        code="q",
        encoder=(
            Stage("steps", _q8_k_encode_steps, ("x",), span=256, is_level=True),
            Stage("d", _q8_k_encode_d, ("steps",), span=256, is_level=True),
            Stage("q", _q8_k_encode_q, ("x", "steps"), span=256),
            Stage("totals", _q8_k_encode_totals, ("q",), span=16, is_level=True),
        ),
        gguf=15,
    )
)
