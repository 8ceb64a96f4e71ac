# Generated from the op specs by `make generate`. Do not edit.
"""The block types, each with its formulas."""

# ruff: noqa: F401, F403, F405
from . import link as _link
from .model import Block, Field, Formula, Piece, Stage
from .ops import *

__all__ = [
    "iq4_nl",
    "iq4_xs",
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
_iq4_nl_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
_iq4_nl_scale = Formula(lambda: (("argument", (), 0),))  # 0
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

# specs/blocks/iq4_xs.yaml
_iq4_xs_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), MULTIPLY_OP),  # 3
        ("call", (3, 2), MULTIPLY_OP),  # 4
    )
)
_iq4_xs_scale = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
iq4_xs = _link.block_type(
    Block(
        name="iq4_xs",
        package=_PACKAGE,
        elements=256,
        nbytes=136,
        fields={
            "d": Field(256, (Piece(16, 0, (0, 0, 0, 0, 0, 0, 0, 0)),), dtype="float16"),
            "scale": Field(
                32,
                (
                    Piece(4, 32, (0, 0, 0, 0, 0, 4, 8, 16)),
                    Piece(2, 16, (0, 0, 0, 0, 0, 2, 4, 8)),
                ),
                zero=32,
            ),
            "q": Field(
                1,
                (Piece(4, 64, (8, 16, 32, 64, 4, 128, 256, 512)),),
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
        decode=Stage("decode", _iq4_xs_decode, ("d", "scale", "q")),
        scale=Stage("scale", _iq4_xs_scale, ("d", "scale")),
        code="q",
        gguf=23,
    )
)

# specs/blocks/mxfp4.yaml
_mxfp4_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("constant", (), 128),  # 3
        ("call", (0, 3), SUBTRACT_OP),  # 4
        ("call", (2, 4), SCALE_BY_EXP2_OP),  # 5
        ("call", (5, 1), MULTIPLY_OP),  # 6
    )
)
_mxfp4_scale = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("constant", (), 128),  # 2
        ("call", (0, 2), SUBTRACT_OP),  # 3
        ("call", (1, 3), SCALE_BY_EXP2_OP),  # 4
    )
)
_mxfp4_encode_peak = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (1,), ROW_MAX_OP),  # 2
    )
)
_mxfp4_encode_near = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), LOG2_OP),  # 1
        ("call", (1,), ROUND_OP),  # 2
    )
)
_mxfp4_encode_power = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1,), NEGATIVE_OP),  # 2
        ("call", (0, 2), SCALE_BY_EXP2_OP),  # 3
        ("call", (3,), LOG2_OP),  # 4
        ("call", (1, 4), ADD_OP),  # 5
        ("call", (5,), FLOOR_OP),  # 6
    )
)
_mxfp4_encode_e = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        ("call", (0, 2), GREATER_OP),  # 3
        ("constant", (), 125),  # 4
        ("call", (1, 4), ADD_OP),  # 5
        ("constant", (), 256),  # 6
        ("call", (5, 6), REMAINDER_OP),  # 7
        ("constant", (), 0),  # 8
        ("call", (3, 7, 8), WHERE_OP),  # 9
    )
)
_mxfp4_encode_q = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("constant", (), 128),  # 3
        ("call", (1, 3), SUBTRACT_OP),  # 4
        ("call", (2, 4), SCALE_BY_EXP2_OP),  # 5
        ("call", (0, 5), DIVIDE_OP),  # 6
    )
)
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
_q2_k_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("call", (3, 0), MULTIPLY_OP),  # 5
        ("call", (5, 2), MULTIPLY_OP),  # 6
        ("call", (4, 1), MULTIPLY_OP),  # 7
        ("call", (6, 7), SUBTRACT_OP),  # 8
    )
)
_q2_k_scale = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
_q2_k_offset = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
        ("call", (2,), NEGATIVE_OP),  # 3
    )
)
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
_q3_k_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (2, 1), MULTIPLY_OP),  # 3
        ("call", (3, 0), MULTIPLY_OP),  # 4
    )
)
_q3_k_scale = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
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
_q4_0_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
_q4_0_scale = Formula(lambda: (("argument", (), 0),))  # 0
_q4_0_encode_d = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_PEAK_OP),  # 1
        ("constant", (), -8),  # 2
        ("call", (1, 2), DIVIDE_OP),  # 3
    )
)
_q4_0_encode_q = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), IN_STEPS_OP),  # 2
        ("constant", (), 8.5),  # 3
        ("call", (2, 3), ADD_OP),  # 4
        ("constant", (), 15),  # 5
        ("call", (4, 5), CODE_BELOW_OP),  # 6
        ("constant", (), 8),  # 7
        ("call", (6, 7), SUBTRACT_OP),  # 8
    )
)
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
_q4_1_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 2), MULTIPLY_OP),  # 3
        ("call", (3, 1), ADD_OP),  # 4
    )
)
_q4_1_scale = Formula(lambda: (("argument", (), 0),))  # 0
_q4_1_offset = Formula(lambda: (("argument", (), 0),))  # 0
_q4_1_encode_least = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_MIN_OP),  # 1
    )
)
_q4_1_encode_d = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ROW_MAX_OP),  # 2
        ("call", (2, 1), SUBTRACT_OP),  # 3
        ("constant", (), 15),  # 4
        ("call", (3, 4), DIVIDE_OP),  # 5
    )
)
_q4_1_encode_q = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), SUBTRACT_OP),  # 3
        ("call", (3, 2), IN_STEPS_OP),  # 4
        ("constant", (), 0.5),  # 5
        ("call", (4, 5), ADD_OP),  # 6
        ("constant", (), 15),  # 7
        ("call", (6, 7), CODE_BELOW_OP),  # 8
    )
)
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
_q4_k_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("call", (0, 2), MULTIPLY_OP),  # 5
        ("call", (5, 4), MULTIPLY_OP),  # 6
        ("call", (1, 3), MULTIPLY_OP),  # 7
        ("call", (6, 7), SUBTRACT_OP),  # 8
    )
)
_q4_k_scale = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
_q4_k_offset = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
        ("call", (2,), NEGATIVE_OP),  # 3
    )
)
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
_q5_0_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
_q5_0_scale = Formula(lambda: (("argument", (), 0),))  # 0
_q5_0_encode_d = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_PEAK_OP),  # 1
        ("constant", (), -16),  # 2
        ("call", (1, 2), DIVIDE_OP),  # 3
    )
)
_q5_0_encode_q = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), IN_STEPS_OP),  # 2
        ("constant", (), 16.5),  # 3
        ("call", (2, 3), ADD_OP),  # 4
        ("constant", (), 31),  # 5
        ("call", (4, 5), CODE_BELOW_OP),  # 6
        ("constant", (), 16),  # 7
        ("call", (6, 7), SUBTRACT_OP),  # 8
    )
)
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
_q5_1_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 2), MULTIPLY_OP),  # 3
        ("call", (3, 1), ADD_OP),  # 4
    )
)
_q5_1_scale = Formula(lambda: (("argument", (), 0),))  # 0
_q5_1_offset = Formula(lambda: (("argument", (), 0),))  # 0
_q5_1_encode_least = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_MIN_OP),  # 1
    )
)
_q5_1_encode_d = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ROW_MAX_OP),  # 2
        ("call", (2, 1), SUBTRACT_OP),  # 3
        ("constant", (), 31),  # 4
        ("call", (3, 4), DIVIDE_OP),  # 5
    )
)
_q5_1_encode_q = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), SUBTRACT_OP),  # 3
        ("call", (3, 2), IN_STEPS_OP),  # 4
        ("constant", (), 0.5),  # 5
        ("call", (4, 5), ADD_OP),  # 6
        ("constant", (), 31),  # 7
        ("call", (6, 7), CODE_BELOW_OP),  # 8
    )
)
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
_q5_k_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("call", (0, 2), MULTIPLY_OP),  # 5
        ("call", (5, 4), MULTIPLY_OP),  # 6
        ("call", (1, 3), MULTIPLY_OP),  # 7
        ("call", (6, 7), SUBTRACT_OP),  # 8
    )
)
_q5_k_scale = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
_q5_k_offset = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
        ("call", (2,), NEGATIVE_OP),  # 3
    )
)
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
_q6_k_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (2, 1), MULTIPLY_OP),  # 3
        ("call", (3, 0), MULTIPLY_OP),  # 4
    )
)
_q6_k_scale = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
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
_q8_0_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
_q8_0_scale = Formula(lambda: (("argument", (), 0),))  # 0
_q8_0_encode_d = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (1,), ROW_MAX_OP),  # 2
        ("constant", (), 127),  # 3
        ("call", (2, 3), DIVIDE_OP),  # 4
    )
)
_q8_0_encode_q = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), IN_STEPS_OP),  # 2
        ("call", (2,), NEAREST_CODE_OP),  # 3
    )
)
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
_q8_1_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
_q8_1_scale = Formula(lambda: (("argument", (), 0),))  # 0
_q8_1_encode_d = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (1,), ROW_MAX_OP),  # 2
        ("constant", (), 127),  # 3
        ("call", (2, 3), DIVIDE_OP),  # 4
    )
)
_q8_1_encode_q = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), IN_STEPS_OP),  # 2
        ("call", (2,), NEAREST_CODE_OP),  # 3
    )
)
_q8_1_encode_total = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1,), ROW_SUM_OP),  # 2
        ("call", (2, 0), MULTIPLY_OP),  # 3
    )
)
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
_q8_k_decode = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
_q8_k_scale = Formula(lambda: (("argument", (), 0),))  # 0
_q8_k_encode_steps = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), -127),  # 1
        ("call", (0,), ROW_PEAK_OP),  # 2
        ("call", (1, 2), DIVIDE_OP),  # 3
    )
)
_q8_k_encode_d = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ISINF_OP),  # 1
        ("constant", (), 0),  # 2
        ("constant", (), 1),  # 3
        ("call", (3, 0), DIVIDE_OP),  # 4
        ("call", (1, 2, 4), WHERE_OP),  # 5
    )
)
_q8_k_encode_q = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1,), ISINF_OP),  # 2
        ("constant", (), 0),  # 3
        ("call", (1, 0), MULTIPLY_OP),  # 4
        ("call", (4,), ROUND_OP),  # 5
        ("call", (2, 3, 5), WHERE_OP),  # 6
    )
)
_q8_k_encode_totals = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_SUM_OP),  # 1
    )
)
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
