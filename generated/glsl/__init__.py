# Generated from the op specs by `make generate`. Do not edit.
"""The glsl snippets."""

from .. import tables

TABLE = tables.LaneTable(
    {
        "abs": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="uintBitsToFloat(floatBitsToUint($x) & 0x7FFFFFFFu)",
            ),
            tables.Snippet(
                lanes=("int32", "int64"), requires=None, temporaries=(), code="abs($x)"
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
                temporaries=("sign",),
                code="uint $sign = floatBitsToUint($b) & gl_NumWorkGroups.z << 31;\nuintBitsToFloat((floatBitsToUint($a) & 0x7FFFFFFFu) + $sign)",
            ),
        ],
        "divide": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="ieee",
                temporaries=(),
                code="$a / $b",
            ),
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=(
                    "bits",
                    "size",
                    "lift",
                    "digits",
                    "power",
                    "is_less",
                    "top",
                    "guess",
                    "missed",
                    "near",
                    "rest",
                    "quotient",
                    "exponent",
                    "drop",
                    "rounded",
                    "finite",
                    "is_zero",
                    "is_inf",
                    "is_nan",
                    "small",
                    "large",
                ),
                code="uvec2 $bits = floatBitsToUint(vec2($a, $b));\nivec2 $size = ivec2($bits & 0x7FFFFFFFu);\nivec2 $lift = max(23 - findMSB($size | 1), 0);\nivec2 $digits = $size << $lift & 0x7FFFFF | 0x800000;\nivec2 $power = max($size >> 23, 1) - $lift;\nint $is_less = int($digits.x < $digits.y);\nint $top = $digits.x << $is_less;\nint $guess = int(float($top) / float($digits.y) * 16777216.0);\nint $missed = ($top << 24) - $guess * $digits.y;\nint $near = $guess + int(roundEven(float($missed) / float($digits.y)));\nint $rest = ($top << 24) - $near * $digits.y;\nint $quotient = $near + ($rest >> 31) << 1 | int($rest != 0);\nint $exponent = $power.x - $power.y - $is_less + 126;\nint $drop = 2 + clamp(-$exponent, 0, 26);\nint $rounded = $quotient + (1 << $drop - 1) - 1 + ($quotient >> $drop & 1) >> $drop;\nuint $finite = min(uint(clamp($exponent, 0, 255) << 23) + uint($rounded), 0x7F800000u);\nbvec2 $is_zero = equal($size, ivec2(0));\nbvec2 $is_inf = equal($size, ivec2(0x7F800000));\nbool $is_nan = max($size.x, $size.y) > 0x7F800000 || all($is_zero) || all($is_inf);\nuint $small = $is_zero.x || $is_inf.y ? 0u : $finite;\nuint $large = $is_inf.x || $is_zero.y ? 0x7F800000u : $small;\nuintBitsToFloat(($is_nan ? 0x7FC00000u : $large) | ($bits.x ^ $bits.y) & 0x80000000u)",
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
                lanes=("float32",),
                requires="float64",
                temporaries=(
                    "product",
                    "sum",
                    "c_part",
                    "lost",
                    "bits",
                    "overshot",
                    "borrow",
                    "odd",
                ),
                code="double $product = double($a) * double($b);\ndouble $sum = $product + double($c);\ndouble $c_part = $sum - $product;\ndouble $lost = (double($c) - $c_part) + ($product - ($sum - $c_part));\nuvec2 $bits = unpackDouble2x32($sum);\nuint $overshot = ($bits.y ^ unpackDouble2x32($lost).y) >> 31;\nuint $borrow = $overshot & uint($bits.x == 0u);\ndouble $odd = packDouble2x32(uvec2($bits.x - $overshot | 1u, $bits.y - $borrow));\nfloat(abs($lost) > 0.0 ? $odd : $sum)",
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
                temporaries=("tie", "winner", "ordered"),
                code="$F $tie = uintBitsToFloat(floatBitsToUint($a) & floatBitsToUint($b));\n$F $winner = isnan($a) ? $a : $b;\n$F $ordered = $a > $b ? $a : $winner;\n$a == $b ? $tie : $ordered",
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
                temporaries=("tie", "winner", "ordered"),
                code="$F $tie = uintBitsToFloat(floatBitsToUint($a) | floatBitsToUint($b));\n$F $winner = isnan($a) ? $a : $b;\n$F $ordered = $a < $b ? $a : $winner;\n$a == $b ? $tie : $ordered",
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
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="uintBitsToFloat(floatBitsToUint($x) ^ 0x80000000u)",
            ),
            tables.Snippet(
                lanes=("int32", "int64"), requires=None, temporaries=(), code="-$x"
            ),
        ],
        "normal_exponent": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=(),
                code="float(floatBitsToInt($x) - 0x3F3504F4 >> 23)",
            ),
        ],
        "normal_significand": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=(),
                code="uintBitsToFloat((floatBitsToUint($x) - 0x3F3504F4u & 0x7FFFFFu) + 0x3F3504F4u)",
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
                code="!($a == $b)",
            ),
        ],
        "rough_reciprocal": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="1.0 / $x",
            ),
        ],
        "round": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="roundEven($x)",
            ),
        ],
        "scale_by_exp2": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=("shifted", "both", "partly"),
                code="$F $shifted = $n + 12583166.0;\nuint $both = floatBitsToUint($shifted);\n$F $partly = $x * uintBitsToFloat($both >> 1 << 23);\n$partly * uintBitsToFloat($both - ($both >> 1) << 23)",
            ),
        ],
        "sqrt": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="ieee",
                temporaries=(),
                code="sqrt($x)",
            ),
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=(
                    "bits",
                    "lift",
                    "power",
                    "digits",
                    "guess",
                    "missed",
                    "near",
                    "rest",
                    "root",
                    "finite",
                    "is_own_root",
                ),
                code="int $bits = floatBitsToInt($x);\nint $lift = max(23 - findMSB($bits | 1), 0);\nint $power = max($bits >> 23, 1) - $lift + 127;\nint $digits = ($bits << $lift & 0x7FFFFF | 0x800000) << ($power & 1);\nint $guess = int(sqrt(float($digits) * 8388608.0));\nint $missed = ($digits << 23) - $guess * $guess;\nint $near = $guess + int(roundEven(float($missed) / float(2 * $guess)));\nint $rest = ($digits << 23) - $near * $near;\nint $root = $near + int($rest > $near) - int($rest <= -$near);\nint $finite = (($power >> 1) - 1 << 23) + $root;\nbool $is_own_root = $bits << 1 == 0 || $bits >= 0x7F800000;\nintBitsToFloat($is_own_root ? $bits : $bits < 0 ? 0x7FC00000 : $finite)",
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
                requires="ieee",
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
