# Generated from the op specs by `make generate`. Do not edit.
"""The ptx snippets."""

from .. import tables

TABLE = tables.LaneTable(
    {
        "abs": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="abs.$F $out, $x;",
            ),
            tables.Snippet(
                lanes=("int32", "int64"),
                requires=None,
                temporaries=(),
                code="abs.$F $out, $x;",
            ),
        ],
        "add": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="add.rn.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("float16x2",),
                requires=None,
                temporaries=(),
                code="add.rn.f16x2 $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("bfloat16x2",),
                requires="sm_90",
                temporaries=(),
                code="add.rn.bf16x2 $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="add.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("bool",),
                requires=None,
                temporaries=(),
                code="or.pred $out, $a, $b;",
            ),
        ],
        "at_least": [
            tables.Snippet(
                lanes=("float32",),
                requires="sm_80",
                temporaries=(),
                code="max.NaN.f32 $out, $x, $low;",
            ),
        ],
        "bitwise_and": [
            tables.Snippet(
                lanes=("bool",),
                requires=None,
                temporaries=(),
                code="and.pred $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="and.$I $out, $a, $b;",
            ),
        ],
        "bitwise_invert": [
            tables.Snippet(
                lanes=("bool",),
                requires=None,
                temporaries=(),
                code="not.pred $out, $x;",
            ),
        ],
        "bitwise_left_shift": [
            tables.Snippet(
                lanes=("int32", "uint32"),
                requires=None,
                temporaries=(),
                code="shl.b32 $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int64", "uint64"),
                requires=None,
                temporaries=("limited", "count"),
                code=".reg .b64 $limited;\n.reg .b32 $count;\nmin.u64 $limited, $b, 64;\ncvt.u32.u64 $count, $limited;\nshl.b64 $out, $a, $count;",
            ),
        ],
        "bitwise_or": [
            tables.Snippet(
                lanes=("bool",),
                requires=None,
                temporaries=(),
                code="or.pred $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="or.$I $out, $a, $b;",
            ),
        ],
        "bitwise_right_shift": [
            tables.Snippet(
                lanes=("int32", "uint32"),
                requires=None,
                temporaries=(),
                code="shr.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int64", "uint64"),
                requires=None,
                temporaries=("limited", "count"),
                code=".reg .b64 $limited;\n.reg .b32 $count;\nmin.u64 $limited, $b, 64;\ncvt.u32.u64 $count, $limited;\nshr.$F $out, $a, $count;",
            ),
        ],
        "bitwise_xor": [
            tables.Snippet(
                lanes=("bool",),
                requires=None,
                temporaries=(),
                code="xor.pred $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="xor.$I $out, $a, $b;",
            ),
        ],
        "bound": [
            tables.Snippet(
                lanes=("float32",),
                requires="sm_80",
                temporaries=(),
                code="max.NaN.f32 $out, $x, $low;\nmin.NaN.f32 $out, $out, $high;",
            ),
        ],
        "ceil": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="cvt.rpi.$F.$F $out, $x;",
            ),
        ],
        "copysign": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="copysign.$F $out, $b, $a;",
            ),
        ],
        "divide": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="div.rn.$F $out, $a, $b;",
            ),
        ],
        "dot_bytes": [
            tables.Snippet(
                lanes=("int32",),
                requires=None,
                temporaries=(),
                code="dp4a.u32.s32 $out, $a, $b, $total;",
            ),
        ],
        "dot_sevens": [
            tables.Snippet(
                lanes=("int32",),
                requires=None,
                temporaries=("sevens",),
                code=".reg .b32 $sevens;\nand.b32 $sevens, $a, 0x7F7F7F7F;\ndp4a.u32.s32 $out, $sevens, $b, $total;",
            ),
        ],
        "equal": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="setp.eq.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="setp.eq.$F $out, $a, $b;",
            ),
        ],
        "floor": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="cvt.rmi.$F.$F $out, $x;",
            ),
        ],
        "fma": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="fma.rn.$F $out, $a, $b, $c;",
            ),
        ],
        "greater": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="setp.gt.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="setp.gt.$F $out, $a, $b;",
            ),
        ],
        "greater_equal": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="setp.ge.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="setp.ge.$F $out, $a, $b;",
            ),
        ],
        "less": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="setp.lt.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="setp.lt.$F $out, $a, $b;",
            ),
        ],
        "less_equal": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="setp.le.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="setp.le.$F $out, $a, $b;",
            ),
        ],
        "maximum": [
            tables.Snippet(
                lanes=("float32",),
                requires="sm_80",
                temporaries=(),
                code="max.NaN.f32 $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=("either",),
                code=".reg .pred $either;\nsetp.nan.$F $either, $a, $b;\nmax.$F $out, $a, $b;\n@$either add.rn.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="max.$F $out, $a, $b;",
            ),
        ],
        "minimum": [
            tables.Snippet(
                lanes=("float32",),
                requires="sm_80",
                temporaries=(),
                code="min.NaN.f32 $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=("either",),
                code=".reg .pred $either;\nsetp.nan.$F $either, $a, $b;\nmin.$F $out, $a, $b;\n@$either add.rn.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="min.$F $out, $a, $b;",
            ),
        ],
        "mul_add": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="fma.rn.$F $out, $a, $b, $c;",
            ),
        ],
        "mul_cancel": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="fma.rn.$F $out, $a, $b, $c;",
            ),
        ],
        "multiply": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="mul.rn.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("float16x2",),
                requires=None,
                temporaries=(),
                code="mul.rn.f16x2 $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("bfloat16x2",),
                requires="sm_90",
                temporaries=(),
                code="mul.rn.bf16x2 $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="mul.lo.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("bool",),
                requires=None,
                temporaries=(),
                code="and.pred $out, $a, $b;",
            ),
        ],
        "negative": [
            tables.Snippet(
                lanes=("int32", "int64", "float32", "float64"),
                requires=None,
                temporaries=(),
                code="neg.$F $out, $x;",
            ),
        ],
        "normal_exponent": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=("bits",),
                code=".reg .b32 $bits;\nmov.b32 $bits, $x;\nsub.s32 $bits, $bits, 0x3F3504F4;\nshr.s32 $bits, $bits, 23;\ncvt.rn.f32.s32 $out, $bits;",
            ),
            tables.Snippet(
                lanes=("float64",),
                requires=None,
                temporaries=("bits",),
                code=".reg .b64 $bits;\nmov.b64 $bits, $x;\nsub.s64 $bits, $bits, 0x3FE6A09E667F3BCD;\nshr.s64 $bits, $bits, 52;\ncvt.rn.f64.s64 $out, $bits;",
            ),
        ],
        "normal_significand": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=("bits",),
                code=".reg .b32 $bits;\nmov.b32 $bits, $x;\nsub.s32 $bits, $bits, 0x3F3504F4;\nand.b32 $bits, $bits, 0x7FFFFF;\nadd.s32 $bits, $bits, 0x3F3504F4;\nmov.b32 $out, $bits;",
            ),
            tables.Snippet(
                lanes=("float64",),
                requires=None,
                temporaries=("bits",),
                code=".reg .b64 $bits;\nmov.b64 $bits, $x;\nsub.s64 $bits, $bits, 0x3FE6A09E667F3BCD;\nand.b64 $bits, $bits, 0xFFFFFFFFFFFFF;\nadd.s64 $bits, $bits, 0x3FE6A09E667F3BCD;\nmov.b64 $out, $bits;",
            ),
        ],
        "not_equal": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="setp.neu.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="setp.ne.$F $out, $a, $b;",
            ),
        ],
        "rough_reciprocal": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=(),
                code="rcp.approx.ftz.f32 $out, $x;",
            ),
        ],
        "round": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="cvt.rni.$F.$F $out, $x;",
            ),
        ],
        "scale_by_exp2": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=("both", "first", "second"),
                code=".reg .b32 $both;\n.reg .b32 $first;\n.reg .b32 $second;\nadd.rn.f32 $both, $n, 0f4B4000FE;\nshr.u32 $first, $both, 1;\nsub.s32 $second, $both, $first;\nshl.b32 $first, $first, 23;\nshl.b32 $second, $second, 23;\nmul.rn.f32 $out, $x, $first;\nmul.rn.f32 $out, $out, $second;",
            ),
            tables.Snippet(
                lanes=("float64",),
                requires=None,
                temporaries=("both", "first", "second"),
                code=".reg .b64 $both;\n.reg .b64 $first;\n.reg .b64 $second;\nadd.rn.f64 $both, $n, 0d43380000000007FE;\nshr.u64 $first, $both, 1;\nsub.s64 $second, $both, $first;\nshl.b64 $first, $first, 52;\nshl.b64 $second, $second, 52;\nmul.rn.f64 $out, $x, $first;\nmul.rn.f64 $out, $out, $second;",
            ),
        ],
        "scale_down_by_exp2": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=("factor",),
                code=".reg .b32 $factor;\nadd.rn.f32 $factor, $n, 0f4B4000BF;\nshl.b32 $factor, $factor, 23;\nmul.rn.f32 $out, $x, $factor;\nmul.rn.f32 $out, $out, 0f1F800000;",
            ),
        ],
        "softmax_weight": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=(),
                code="mul.rn.f32 $out, $x, 0f3F38AA3B;\nex2.approx.ftz.f32 $out, $out;\nmul.rn.f32 $out, $out, $out;",
            ),
        ],
        "sqrt": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="sqrt.rn.$F $out, $x;",
            ),
        ],
        "subtract": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="sub.rn.$F $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("float16x2",),
                requires=None,
                temporaries=(),
                code="sub.rn.f16x2 $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("bfloat16x2",),
                requires="sm_90",
                temporaries=(),
                code="sub.rn.bf16x2 $out, $a, $b;",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="sub.$F $out, $a, $b;",
            ),
        ],
        "tame_quotient": [
            tables.Snippet(
                lanes=("float64",),
                requires=None,
                temporaries=(),
                code="div.rn.f64 $out, $a, $b;",
            ),
        ],
        "trunc": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="cvt.rzi.$F.$F $out, $x;",
            ),
        ],
        "truncated_quotient": [
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="div.$F $out, $a, $b;",
            ),
        ],
        "where": [
            tables.Snippet(
                lanes=("bool",),
                requires=None,
                temporaries=(),
                code="mov.pred $out, $b;\n@$cond mov.pred $out, $a;",
            ),
            tables.Snippet(
                lanes=(
                    "float32",
                    "float64",
                    "int32",
                    "int64",
                    "bool",
                    "uint32",
                    "uint64",
                ),
                requires=None,
                temporaries=(),
                code="selp.$F $out, $a, $b, $cond;",
            ),
        ],
    }
)
emit_lane_op = TABLE.emit
