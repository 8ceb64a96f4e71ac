# Generated from the op specs by `make generate`. Do not edit.
"""The msl snippets."""

from .. import tables

TABLE = tables.LaneTable(
    {
        "abs": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="fabs($x)",
            ),
            tables.Snippet(
                lanes=("int32", "int64"),
                requires=None,
                temporaries=(),
                code="$x < 0 ? $F(-$I($x)) : $x",
            ),
        ],
        "add": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$a + $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$F($I($a) + $I($b))",
            ),
            tables.Snippet(
                lanes=("bool",), requires=None, temporaries=(), code="$a || $b"
            ),
        ],
        "bitwise_and": [
            tables.Snippet(
                lanes=("bool",), requires=None, temporaries=(), code="$a && $b"
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$a & $b",
            ),
        ],
        "bitwise_invert": [
            tables.Snippet(lanes=("bool",), requires=None, temporaries=(), code="!$x"),
        ],
        "bitwise_left_shift": [
            tables.Snippet(
                lanes=("int32", "uint32"),
                requires=None,
                temporaries=(),
                code="$I($b) < $I(32) ? $F($I($a) << ($I($b) & $I(31))) : $F(0)",
            ),
            tables.Snippet(
                lanes=("int64", "uint64"),
                requires=None,
                temporaries=(),
                code="$I($b) < $I(64) ? $F($I($a) << ($I($b) & $I(63))) : $F(0)",
            ),
        ],
        "bitwise_or": [
            tables.Snippet(
                lanes=("bool",), requires=None, temporaries=(), code="$a || $b"
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$a | $b",
            ),
        ],
        "bitwise_right_shift": [
            tables.Snippet(
                lanes=("uint32",),
                requires=None,
                temporaries=(),
                code="$b < $F(32) ? $a >> ($b & $F(31)) : $F(0)",
            ),
            tables.Snippet(
                lanes=("uint64",),
                requires=None,
                temporaries=(),
                code="$b < $F(64) ? $a >> ($b & $F(63)) : $F(0)",
            ),
            tables.Snippet(
                lanes=("int32", "uint32"),
                requires=None,
                temporaries=(),
                code="$a >> min($I($b), $I(31))",
            ),
            tables.Snippet(
                lanes=("int64", "uint64"),
                requires=None,
                temporaries=(),
                code="$a >> min($I($b), $I(63))",
            ),
        ],
        "bitwise_xor": [
            tables.Snippet(
                lanes=("bool",), requires=None, temporaries=(), code="$a != $b"
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$a ^ $b",
            ),
        ],
        "ceil": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="ceil($x)",
            ),
        ],
        "copysign": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="copysign($a, $b)",
            ),
        ],
        "divide": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$a / $b",
            ),
        ],
        "equal": [
            tables.Snippet(
                lanes=(
                    "bool",
                    "int32",
                    "int64",
                    "float32",
                    "float64",
                    "uint32",
                    "uint64",
                ),
                requires=None,
                temporaries=(),
                code="$a == $b",
            ),
        ],
        "floor": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="floor($x)",
            ),
        ],
        "fma": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="fma($a, $b, $c)",
            ),
        ],
        "greater": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$a > $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$a > $b",
            ),
        ],
        "greater_equal": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$a >= $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$a >= $b",
            ),
        ],
        "less": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$a < $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$a < $b",
            ),
        ],
        "less_equal": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$a <= $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$a <= $b",
            ),
        ],
        "maximum": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=("tie",),
                code="$F $tie = as_type<$F>(as_type<$I>($a) & as_type<$I>($b));\n$a == $b ? $tie : $a > $b || isnan($a) ? $a : $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="max($a, $b)",
            ),
        ],
        "minimum": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=("tie",),
                code="$F $tie = as_type<$F>(as_type<$I>($a) | as_type<$I>($b));\n$a == $b ? $tie : $a < $b || isnan($a) ? $a : $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="min($a, $b)",
            ),
        ],
        "mul_add": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="fma($a, $b, $c)",
            ),
        ],
        "mul_cancel": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="fma($a, $b, $c)",
            ),
        ],
        "multiply": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$a * $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$F($I($a) * $I($b))",
            ),
            tables.Snippet(
                lanes=("bool",), requires=None, temporaries=(), code="$a && $b"
            ),
        ],
        "negative": [
            tables.Snippet(
                lanes=("float32", "float64"), requires=None, temporaries=(), code="-$x"
            ),
            tables.Snippet(
                lanes=("int32", "int64"),
                requires=None,
                temporaries=(),
                code="$F(-$I($x))",
            ),
        ],
        "normal_exponent": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=(),
                code="float(int(as_type<uint>($x) - 0x3F3504F4u) >> 23)",
            ),
        ],
        "normal_significand": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=(),
                code="as_type<$F>(((as_type<uint>($x) - 0x3F3504F4u) & 0x7FFFFFu) + 0x3F3504F4u)",
            ),
        ],
        "not_equal": [
            tables.Snippet(
                lanes=(
                    "bool",
                    "int32",
                    "int64",
                    "float32",
                    "float64",
                    "uint32",
                    "uint64",
                ),
                requires=None,
                temporaries=(),
                code="$a != $b",
            ),
        ],
        "round": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="rint($x)",
            ),
        ],
        "scale_by_exp2": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=("both", "partly"),
                code="uint $both = as_type<uint>($n + 12583166.0f);\n$F $partly = $x * as_type<$F>($both >> 1 << 23);\n$partly * as_type<$F>(($both - ($both >> 1)) << 23)",
            ),
        ],
        "sqrt": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="sqrt($x)",
            ),
        ],
        "subtract": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$a - $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$F($I($a) - $I($b))",
            ),
        ],
        "tame_quotient": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$a / $b",
            ),
        ],
        "trunc": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="trunc($x)",
            ),
        ],
        "truncated_quotient": [
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$a / $b",
            ),
        ],
        "where": [
            tables.Snippet(
                lanes=(
                    "bool",
                    "int32",
                    "int64",
                    "float32",
                    "float64",
                    "uint32",
                    "uint64",
                ),
                requires=None,
                temporaries=(),
                code="$cond ? $a : $b",
            ),
        ],
    }
)
emit_lane_op = TABLE.emit
