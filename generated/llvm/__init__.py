# Generated from the op specs by `make generate`. Do not edit.
"""The llvm snippets."""

from .. import tables

TABLE = tables.LaneTable(
    {
        "abs": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = call $F @llvm.fabs($F $x)",
            ),
            tables.Snippet(
                lanes=("int32", "int64"),
                requires=None,
                temporaries=(),
                code="$out = call $F @llvm.abs($F $x, i1 false)",
            ),
        ],
        "add": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fadd $F $a, $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = add $F $a, $b",
            ),
            tables.Snippet(
                lanes=("bool",),
                requires=None,
                temporaries=(),
                code="$out = or $F $a, $b",
            ),
        ],
        "bitwise_and": [
            tables.Snippet(
                lanes=("bool", "int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = and $F $a, $b",
            ),
        ],
        "bitwise_invert": [
            tables.Snippet(
                lanes=("bool",),
                requires=None,
                temporaries=(),
                code="$out = xor $F $x, splat (i1 true)",
            ),
        ],
        "bitwise_left_shift": [
            tables.Snippet(
                lanes=("int32", "uint32"),
                requires=None,
                temporaries=("fits", "shifted"),
                code="$fits = icmp ult $F $b, splat (i32 32)\n$shifted = shl $F $a, $b\n$out = select $B $fits, $F $shifted, $F zeroinitializer",
            ),
            tables.Snippet(
                lanes=("int64", "uint64"),
                requires=None,
                temporaries=("fits", "shifted"),
                code="$fits = icmp ult $F $b, splat (i64 64)\n$shifted = shl $F $a, $b\n$out = select $B $fits, $F $shifted, $F zeroinitializer",
            ),
        ],
        "bitwise_or": [
            tables.Snippet(
                lanes=("bool", "int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = or $F $a, $b",
            ),
        ],
        "bitwise_right_shift": [
            tables.Snippet(
                lanes=("uint32",),
                requires=None,
                temporaries=("fits", "shifted"),
                code="$fits = icmp ult $F $b, splat (i32 32)\n$shifted = lshr $F $a, $b\n$out = select $B $fits, $F $shifted, $F zeroinitializer",
            ),
            tables.Snippet(
                lanes=("uint64",),
                requires=None,
                temporaries=("fits", "shifted"),
                code="$fits = icmp ult $F $b, splat (i64 64)\n$shifted = lshr $F $a, $b\n$out = select $B $fits, $F $shifted, $F zeroinitializer",
            ),
            tables.Snippet(
                lanes=("int32", "uint32"),
                requires=None,
                temporaries=("count",),
                code="$count = call $F @llvm.umin($F $b, $F splat (i32 31))\n$out = ashr $F $a, $count",
            ),
            tables.Snippet(
                lanes=("int64", "uint64"),
                requires=None,
                temporaries=("count",),
                code="$count = call $F @llvm.umin($F $b, $F splat (i64 63))\n$out = ashr $F $a, $count",
            ),
        ],
        "bitwise_xor": [
            tables.Snippet(
                lanes=("bool", "int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = xor $F $a, $b",
            ),
        ],
        "ceil": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="avx2",
                temporaries=(),
                code="$out = call $F @llvm.ceil($F $x)",
            ),
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="aarch64",
                temporaries=(),
                code="$out = call $F @llvm.ceil($F $x)",
            ),
        ],
        "copysign": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = call $F @llvm.copysign($F $a, $F $b)",
            ),
        ],
        "divide": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fdiv $F $a, $b",
            ),
        ],
        "dot_bytes": [
            tables.Snippet(
                lanes=("int32",),
                requires="avx512_vnni",
                temporaries=("left", "right"),
                code="$left = bitcast $F $a to <64 x i8>\n$right = bitcast $F $b to <64 x i8>\n$out = call $F @llvm.x86.avx512.vpdpbusd.512($F $total, <64 x i8> $left, <64 x i8> $right)",
            ),
            tables.Snippet(
                lanes=("int32",),
                requires="avx512",
                temporaries=(
                    "left",
                    "right",
                    "sevens",
                    "tops",
                    "low_pairs",
                    "top_pairs",
                    "low",
                    "top",
                    "fours",
                ),
                code="$left = bitcast $F $a to <64 x i8>\n$right = bitcast $F $b to <64 x i8>\n$sevens = and <64 x i8> $left, splat (i8 127)\n$tops = and <64 x i8> $left, splat (i8 -128)\n$low_pairs = call <32 x i16> @llvm.x86.avx512.pmaddubs.w.512(<64 x i8> $sevens, <64 x i8> $right)\n$top_pairs = call <32 x i16> @llvm.x86.avx512.pmaddubs.w.512(<64 x i8> $tops, <64 x i8> $right)\n$low = call $F @llvm.x86.avx512.pmaddw.d.512(<32 x i16> $low_pairs, <32 x i16> splat (i16 1))\n$top = call $F @llvm.x86.avx512.pmaddw.d.512(<32 x i16> $top_pairs, <32 x i16> splat (i16 1))\n$fours = add $F $low, $top\n$out = add $F $total, $fours",
            ),
            tables.Snippet(
                lanes=("int32",),
                requires="avx_vnni",
                temporaries=("left", "right"),
                code="$left = bitcast $F $a to <32 x i8>\n$right = bitcast $F $b to <32 x i8>\n$out = call $F @llvm.x86.avx512.vpdpbusd.256($F $total, <32 x i8> $left, <32 x i8> $right)",
            ),
            tables.Snippet(
                lanes=("int32",),
                requires="avx2",
                temporaries=(
                    "left",
                    "right",
                    "sevens",
                    "tops",
                    "low_pairs",
                    "top_pairs",
                    "low",
                    "top",
                    "fours",
                ),
                code="$left = bitcast $F $a to <32 x i8>\n$right = bitcast $F $b to <32 x i8>\n$sevens = and <32 x i8> $left, splat (i8 127)\n$tops = and <32 x i8> $left, splat (i8 -128)\n$low_pairs = call <16 x i16> @llvm.x86.avx2.pmadd.ub.sw(<32 x i8> $sevens, <32 x i8> $right)\n$top_pairs = call <16 x i16> @llvm.x86.avx2.pmadd.ub.sw(<32 x i8> $tops, <32 x i8> $right)\n$low = call $F @llvm.x86.avx2.pmadd.wd(<16 x i16> $low_pairs, <16 x i16> splat (i16 1))\n$top = call $F @llvm.x86.avx2.pmadd.wd(<16 x i16> $top_pairs, <16 x i16> splat (i16 1))\n$fours = add $F $low, $top\n$out = add $F $total, $fours",
            ),
            tables.Snippet(
                lanes=("int32",),
                requires="dotprod",
                temporaries=("lowered", "left", "right", "most", "rest"),
                code="$lowered = xor $F $a, splat (i32 -2139062144)\n$left = bitcast $F $lowered to <16 x i8>\n$right = bitcast $F $b to <16 x i8>\n$most = call $F @llvm.aarch64.neon.sdot($F $total, <16 x i8> $left, <16 x i8> $right)\n$rest = call $F @llvm.aarch64.neon.sdot($F zeroinitializer, <16 x i8> splat (i8 -128), <16 x i8> $right)\n$out = sub $F $most, $rest",
            ),
        ],
        "dot_sevens": [
            tables.Snippet(
                lanes=("int32",),
                requires="avx512_vnni",
                temporaries=("sevens", "left", "right"),
                code="$sevens = and $F $a, splat (i32 2139062143)\n$left = bitcast $F $sevens to <64 x i8>\n$right = bitcast $F $b to <64 x i8>\n$out = call $F @llvm.x86.avx512.vpdpbusd.512($F $total, <64 x i8> $left, <64 x i8> $right)",
            ),
            tables.Snippet(
                lanes=("int32",),
                requires="avx512",
                temporaries=("sevens", "left", "right", "pairs", "fours"),
                code="$sevens = and $F $a, splat (i32 2139062143)\n$left = bitcast $F $sevens to <64 x i8>\n$right = bitcast $F $b to <64 x i8>\n$pairs = call <32 x i16> @llvm.x86.avx512.pmaddubs.w.512(<64 x i8> $left, <64 x i8> $right)\n$fours = call $F @llvm.x86.avx512.pmaddw.d.512(<32 x i16> $pairs, <32 x i16> splat (i16 1))\n$out = add $F $total, $fours",
            ),
            tables.Snippet(
                lanes=("int32",),
                requires="avx_vnni",
                temporaries=("sevens", "left", "right"),
                code="$sevens = and $F $a, splat (i32 2139062143)\n$left = bitcast $F $sevens to <32 x i8>\n$right = bitcast $F $b to <32 x i8>\n$out = call $F @llvm.x86.avx512.vpdpbusd.256($F $total, <32 x i8> $left, <32 x i8> $right)",
            ),
            tables.Snippet(
                lanes=("int32",),
                requires="avx2",
                temporaries=("sevens", "left", "right", "pairs", "fours"),
                code="$sevens = and $F $a, splat (i32 2139062143)\n$left = bitcast $F $sevens to <32 x i8>\n$right = bitcast $F $b to <32 x i8>\n$pairs = call <16 x i16> @llvm.x86.avx2.pmadd.ub.sw(<32 x i8> $left, <32 x i8> $right)\n$fours = call $F @llvm.x86.avx2.pmadd.wd(<16 x i16> $pairs, <16 x i16> splat (i16 1))\n$out = add $F $total, $fours",
            ),
            tables.Snippet(
                lanes=("int32",),
                requires="dotprod",
                temporaries=("sevens", "left", "right"),
                code="$sevens = and $F $a, splat (i32 2139062143)\n$left = bitcast $F $sevens to <16 x i8>\n$right = bitcast $F $b to <16 x i8>\n$out = call $F @llvm.aarch64.neon.sdot($F $total, <16 x i8> $left, <16 x i8> $right)",
            ),
        ],
        "equal": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fcmp oeq $F $a, $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = icmp eq $F $a, $b",
            ),
        ],
        "exp_factor": [
            tables.Snippet(
                lanes=("float32",),
                requires="x86",
                temporaries=("vanishes",),
                code="$vanishes = fcmp ole $F $x, splat (float -104.0)\n$out = select $B $vanishes, $F zeroinitializer, $F $factor",
            ),
            tables.Snippet(
                lanes=("float64",),
                requires="x86",
                temporaries=("vanishes",),
                code="$vanishes = fcmp ole $F $x, splat (double -746.0)\n$out = select $B $vanishes, $F zeroinitializer, $F $factor",
            ),
        ],
        "floor": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="avx2",
                temporaries=(),
                code="$out = call $F @llvm.floor($F $x)",
            ),
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="aarch64",
                temporaries=(),
                code="$out = call $F @llvm.floor($F $x)",
            ),
        ],
        "fma": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="fma",
                temporaries=(),
                code="$out = call $F @llvm.fma($F $a, $F $b, $F $c)",
            ),
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=(
                    "x",
                    "y",
                    "z",
                    "product",
                    "sum",
                    "z_part",
                    "product_part",
                    "z_lost",
                    "product_lost",
                    "lost",
                    "inexact",
                    "bits",
                    "lost_bits",
                    "signs",
                    "overshot",
                    "truncated",
                    "odd",
                    "chosen",
                    "wide",
                ),
                code="$x = fpext $F $a to <$N x double>\n$y = fpext $F $b to <$N x double>\n$z = fpext $F $c to <$N x double>\n$product = fmul <$N x double> $x, $y\n$sum = fadd <$N x double> $product, $z\n$z_part = fsub <$N x double> $sum, $product\n$product_part = fsub <$N x double> $sum, $z_part\n$z_lost = fsub <$N x double> $z, $z_part\n$product_lost = fsub <$N x double> $product, $product_part\n$lost = fadd <$N x double> $z_lost, $product_lost\n$inexact = fcmp one <$N x double> $lost, zeroinitializer\n$bits = bitcast <$N x double> $sum to <$N x i64>\n$lost_bits = bitcast <$N x double> $lost to <$N x i64>\n$signs = xor <$N x i64> $bits, $lost_bits\n$overshot = lshr <$N x i64> $signs, splat (i64 63)\n$truncated = sub <$N x i64> $bits, $overshot\n$odd = or <$N x i64> $truncated, splat (i64 1)\n$chosen = select $B $inexact, <$N x i64> $odd, <$N x i64> $bits\n$wide = bitcast <$N x i64> $chosen to <$N x double>\n$out = fptrunc <$N x double> $wide to $F",
            ),
        ],
        "greater": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fcmp ogt $F $a, $b",
            ),
            tables.Snippet(
                lanes=("uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = icmp ugt $F $a, $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = icmp sgt $F $a, $b",
            ),
        ],
        "greater_equal": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fcmp oge $F $a, $b",
            ),
            tables.Snippet(
                lanes=("uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = icmp uge $F $a, $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = icmp sge $F $a, $b",
            ),
        ],
        "less": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fcmp olt $F $a, $b",
            ),
            tables.Snippet(
                lanes=("uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = icmp ult $F $a, $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = icmp slt $F $a, $b",
            ),
        ],
        "less_equal": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fcmp ole $F $a, $b",
            ),
            tables.Snippet(
                lanes=("uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = icmp ule $F $a, $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = icmp sle $F $a, $b",
            ),
        ],
        "maximum": [
            tables.Snippet(
                lanes=("float32",),
                requires="avx512",
                temporaries=("chosen", "has_nan"),
                code="$chosen = call $F @llvm.x86.avx512.mask.range.ps.512($F $a, $F $b, i32 5, $F poison, i16 -1, i32 4)\n$has_nan = fcmp uno $F $a, $b\n$out = select $B $has_nan, $F bitcast ($I splat (i32 2143289344) to $F), $F $chosen",
            ),
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = call $F @llvm.maximum($F $a, $F $b)",
            ),
            tables.Snippet(
                lanes=("uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = call $F @llvm.umax($F $a, $F $b)",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = call $F @llvm.smax($F $a, $F $b)",
            ),
        ],
        "minimum": [
            tables.Snippet(
                lanes=("float32",),
                requires="avx512",
                temporaries=("chosen", "has_nan"),
                code="$chosen = call $F @llvm.x86.avx512.mask.range.ps.512($F $a, $F $b, i32 4, $F poison, i16 -1, i32 4)\n$has_nan = fcmp uno $F $a, $b\n$out = select $B $has_nan, $F bitcast ($I splat (i32 2143289344) to $F), $F $chosen",
            ),
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = call $F @llvm.minimum($F $a, $F $b)",
            ),
            tables.Snippet(
                lanes=("uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = call $F @llvm.umin($F $a, $F $b)",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = call $F @llvm.smin($F $a, $F $b)",
            ),
        ],
        "mul_add": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="fma",
                temporaries=(),
                code="$out = call $F @llvm.fma($F $a, $F $b, $F $c)",
            ),
        ],
        "mul_cancel": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="fma",
                temporaries=(),
                code="$out = call $F @llvm.fma($F $a, $F $b, $F $c)",
            ),
        ],
        "multiply": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fmul $F $a, $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = mul $F $a, $b",
            ),
            tables.Snippet(
                lanes=("bool",),
                requires=None,
                temporaries=(),
                code="$out = and $F $a, $b",
            ),
        ],
        "negative": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fneg $F $x",
            ),
            tables.Snippet(
                lanes=("int32", "int64"),
                requires=None,
                temporaries=(),
                code="$out = sub $F zeroinitializer, $x",
            ),
        ],
        "normal_exponent": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=("bits", "moved", "whole"),
                code="$bits = bitcast $F $x to $I\n$moved = sub $I $bits, splat (i32 1060439284)\n$whole = ashr $I $moved, splat (i32 23)\n$out = sitofp $I $whole to $F",
            ),
            tables.Snippet(
                lanes=("float64",),
                requires=None,
                temporaries=("bits", "moved", "field", "joined", "biased"),
                code="$bits = bitcast $F $x to $I\n$moved = add $I $bits, splat (i64 2638147582215219)\n$field = lshr $I $moved, splat (i64 52)\n$joined = or $I $field, splat (i64 4841369599423283200)\n$biased = bitcast $I $joined to $F\n$out = fsub $F $biased, splat (double 4503599627371519.0)",
            ),
        ],
        "normal_significand": [
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=("bits", "moved", "fraction", "back"),
                code="$bits = bitcast $F $x to $I\n$moved = sub $I $bits, splat (i32 1060439284)\n$fraction = and $I $moved, splat (i32 8388607)\n$back = add $I $fraction, splat (i32 1060439284)\n$out = bitcast $I $back to $F",
            ),
            tables.Snippet(
                lanes=("float64",),
                requires=None,
                temporaries=("bits", "moved", "fraction", "back"),
                code="$bits = bitcast $F $x to $I\n$moved = add $I $bits, splat (i64 2638147582215219)\n$fraction = and $I $moved, splat (i64 4503599627370495)\n$back = add $I $fraction, splat (i64 4604544271217802189)\n$out = bitcast $I $back to $F",
            ),
        ],
        "not_equal": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fcmp une $F $a, $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = icmp ne $F $a, $b",
            ),
        ],
        "round": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="avx2",
                temporaries=(),
                code="$out = call $F @llvm.roundeven($F $x)",
            ),
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="aarch64",
                temporaries=(),
                code="$out = call $F @llvm.roundeven($F $x)",
            ),
        ],
        "scale_by_exp2": [
            tables.Snippet(
                lanes=("float32",),
                requires="avx512",
                temporaries=(),
                code="$out = call $F @llvm.x86.avx512.mask.scalef.ps.512($F $x, $F $n, $F poison, i16 -1, i32 4)",
            ),
            tables.Snippet(
                lanes=("float64",),
                requires="avx512",
                temporaries=("x0", "x1", "n0", "n1", "y0", "y1", "low"),
                code="$x0 = call <8 x double> @llvm.vector.extract($F $x, i64 0)\n$x1 = call <8 x double> @llvm.vector.extract($F $x, i64 8)\n$n0 = call <8 x double> @llvm.vector.extract($F $n, i64 0)\n$n1 = call <8 x double> @llvm.vector.extract($F $n, i64 8)\n$y0 = call <8 x double> @llvm.x86.avx512.mask.scalef.pd.512(<8 x double> $x0, <8 x double> $n0, <8 x double> poison, i8 -1, i32 4)\n$y1 = call <8 x double> @llvm.x86.avx512.mask.scalef.pd.512(<8 x double> $x1, <8 x double> $n1, <8 x double> poison, i8 -1, i32 4)\n$low = call $F @llvm.vector.insert($F poison, <8 x double> $y0, i64 0)\n$out = call $F @llvm.vector.insert($F $low, <8 x double> $y1, i64 8)",
            ),
            tables.Snippet(
                lanes=("float32",),
                requires=None,
                temporaries=(
                    "shifted",
                    "both",
                    "half",
                    "rest",
                    "half_bits",
                    "rest_bits",
                    "first",
                    "second",
                    "partly",
                ),
                code="$shifted = fadd $F $n, splat (float 12583166.0)\n$both = bitcast $F $shifted to $I\n$half = lshr $I $both, splat (i32 1)\n$rest = sub $I $both, $half\n$half_bits = shl $I $half, splat (i32 23)\n$rest_bits = shl $I $rest, splat (i32 23)\n$first = bitcast $I $half_bits to $F\n$second = bitcast $I $rest_bits to $F\n$partly = fmul $F $x, $first\n$out = fmul $F $partly, $second",
            ),
            tables.Snippet(
                lanes=("float64",),
                requires=None,
                temporaries=(
                    "shifted",
                    "both",
                    "half",
                    "rest",
                    "half_bits",
                    "rest_bits",
                    "first",
                    "second",
                    "partly",
                ),
                code="$shifted = fadd $F $n, splat (double 6755399441057790.0)\n$both = bitcast $F $shifted to $I\n$half = lshr $I $both, splat (i64 1)\n$rest = sub $I $both, $half\n$half_bits = shl $I $half, splat (i64 52)\n$rest_bits = shl $I $rest, splat (i64 52)\n$first = bitcast $I $half_bits to $F\n$second = bitcast $I $rest_bits to $F\n$partly = fmul $F $x, $first\n$out = fmul $F $partly, $second",
            ),
        ],
        "spread_nibble": [
            tables.Snippet(
                lanes=("int32",),
                requires="avx512",
                temporaries=("table",),
                code="$table = mul $F $unit,\n  <i32 0, i32 1, i32 256, i32 257, i32 65536, i32 65537, i32 65792, i32 65793,\n   i32 16777216, i32 16777217, i32 16777472, i32 16777473, i32 16842752, i32 16842753, i32 16843008, i32 16843009>\n$out = call $F @llvm.x86.avx512.permvar.si.512($F $table, $F $x)",
            ),
        ],
        "sqrt": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = call $F @llvm.sqrt($F $x)",
            ),
        ],
        "subtract": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fsub $F $a, $b",
            ),
            tables.Snippet(
                lanes=("int32", "int64", "uint32", "uint64"),
                requires=None,
                temporaries=(),
                code="$out = sub $F $a, $b",
            ),
        ],
        "table_bytes": [
            tables.Snippet(
                lanes=("int32",),
                requires="avx512",
                temporaries=(
                    "nibbles",
                    "picks",
                    "low",
                    "high",
                    "words",
                    "table",
                    "bytes",
                ),
                code="$nibbles = and $F $codes, splat (i32 252645135)\n$picks = bitcast $F $nibbles to <64 x i8>\n$low = shufflevector $F $first, $F $second, <2 x i32> <i32 0, i32 16>\n$high = shufflevector $F $third, $F $fourth, <2 x i32> <i32 0, i32 16>\n$words = shufflevector <2 x i32> $low, <2 x i32> $high, $F\n  <i32 0, i32 1, i32 2, i32 3, i32 0, i32 1, i32 2, i32 3, i32 0, i32 1, i32 2, i32 3, i32 0, i32 1, i32 2, i32 3>\n$table = bitcast $F $words to <64 x i8>\n$bytes = call <64 x i8> @llvm.x86.avx512.pshuf.b.512(<64 x i8> $table, <64 x i8> $picks)\n$out = bitcast <64 x i8> $bytes to $F",
            ),
            tables.Snippet(
                lanes=("int32",),
                requires="avx2",
                temporaries=(
                    "nibbles",
                    "picks",
                    "low",
                    "high",
                    "words",
                    "table",
                    "bytes",
                ),
                code="$nibbles = and $F $codes, splat (i32 252645135)\n$picks = bitcast $F $nibbles to <32 x i8>\n$low = shufflevector $F $first, $F $second, <2 x i32> <i32 0, i32 8>\n$high = shufflevector $F $third, $F $fourth, <2 x i32> <i32 0, i32 8>\n$words = shufflevector <2 x i32> $low, <2 x i32> $high, $F\n  <i32 0, i32 1, i32 2, i32 3, i32 0, i32 1, i32 2, i32 3>\n$table = bitcast $F $words to <32 x i8>\n$bytes = call <32 x i8> @llvm.x86.avx2.pshuf.b(<32 x i8> $table, <32 x i8> $picks)\n$out = bitcast <32 x i8> $bytes to $F",
            ),
            tables.Snippet(
                lanes=("int32",),
                requires="aarch64",
                temporaries=(
                    "nibbles",
                    "picks",
                    "low",
                    "high",
                    "words",
                    "table",
                    "bytes",
                ),
                code="$nibbles = and $F $codes, splat (i32 252645135)\n$picks = bitcast $F $nibbles to <16 x i8>\n$low = shufflevector $F $first, $F $second, <2 x i32> <i32 0, i32 4>\n$high = shufflevector $F $third, $F $fourth, <2 x i32> <i32 0, i32 4>\n$words = shufflevector <2 x i32> $low, <2 x i32> $high, $F\n  <i32 0, i32 1, i32 2, i32 3>\n$table = bitcast $F $words to <16 x i8>\n$bytes = call <16 x i8> @llvm.aarch64.neon.tbl1(<16 x i8> $table, <16 x i8> $picks)\n$out = bitcast <16 x i8> $bytes to $F",
            ),
        ],
        "tame_quotient": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires=None,
                temporaries=(),
                code="$out = fdiv $F $a, $b",
            ),
        ],
        "trunc": [
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="avx2",
                temporaries=(),
                code="$out = call $F @llvm.trunc($F $x)",
            ),
            tables.Snippet(
                lanes=("float32", "float64"),
                requires="aarch64",
                temporaries=(),
                code="$out = call $F @llvm.trunc($F $x)",
            ),
        ],
        "truncated_quotient": [
            tables.Snippet(
                lanes=("uint32",),
                requires=None,
                temporaries=("x", "y", "quotient"),
                code="$x = uitofp $F $a to <$N x double>\n$y = uitofp $F $b to <$N x double>\n$quotient = fdiv <$N x double> $x, $y\n$out = fptoui <$N x double> $quotient to $F",
            ),
            tables.Snippet(
                lanes=("int32", "uint32"),
                requires=None,
                temporaries=("x", "y", "quotient"),
                code="$x = sitofp $F $a to <$N x double>\n$y = sitofp $F $b to <$N x double>\n$quotient = fdiv <$N x double> $x, $y\n$out = fptosi <$N x double> $quotient to $F",
            ),
        ],
        "unsigned_quotient": [
            tables.Snippet(
                lanes=("int64", "uint64"),
                requires=None,
                temporaries=(
                    "y",
                    "inverse",
                    "x",
                    "estimate",
                    "scaled",
                    "lowered",
                    "biased",
                    "bits",
                    "high",
                    "taken",
                    "rest",
                    "z",
                    "ratio",
                    "narrow",
                    "low",
                    "more",
                    "left",
                    "fits",
                    "one",
                    "nearly",
                ),
                code="$y = uitofp $F $b to <$N x double>\n$inverse = fdiv <$N x double> splat (double 0x3FEFFFFFFFFFE000), $y\n$x = uitofp $F $a to <$N x double>\n$estimate = fmul <$N x double> $x, $inverse\n$scaled = fmul <$N x double> $estimate, splat (double 0x3EB0000000000000)\n$lowered = fsub <$N x double> $scaled, splat (double 0.5)\n$biased = fadd <$N x double> $lowered, splat (double 0x4338000000000000)\n$bits = bitcast <$N x double> $biased to $F\n$high = shl $F $bits, splat (i64 20)\n$taken = mul $F $high, $b\n$rest = sub $F $a, $taken\n$z = uitofp $F $rest to <$N x double>\n$ratio = fmul <$N x double> $z, $inverse\n$narrow = fptosi <$N x double> $ratio to <$N x i32>\n$low = zext <$N x i32> $narrow to $F\n$more = mul $F $low, $b\n$left = sub $F $rest, $more\n$fits = icmp uge $F $left, $b\n$one = zext $B $fits to $F\n$nearly = add $F $high, $low\n$out = add $F $nearly, $one",
            ),
        ],
        "where": [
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
                code="$out = select $B $cond, $F $a, $F $b",
            ),
        ],
    }
)
emit_lane_op = TABLE.emit
