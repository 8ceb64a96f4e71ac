# Generated from the op specs by `make generate`. Do not edit.
"""Each op's metadata and formulas."""

# ruff: noqa: F401
from . import eager as _eager
from . import glsl, llvm, msl, ptx
from .kinds import TraceOpKind
from .model import (
    Accuracy,
    Attr,
    Axes,
    Complex,
    Domain,
    External,
    Formula,
    LaneBuilder,
    Op,
    Parameter,
    Reducer,
    Result,
    Split,
    Totals,
)

_PACKAGE = __name__.rpartition(".")[0]
_TABLES = {"llvm": llvm.TABLE, "ptx": ptx.TABLE, "glsl": glsl.TABLE, "msl": msl.TABLE}

# specs/arithmetic/abs.yaml
_abs_0 = Formula(lambda: (("argument", (), 0),))  # 0
_abs_1 = Formula(lambda: (("argument", (), 0),))  # 0
_abs_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("part", (0,), 1),  # 2
        ("call", (1, 2), HYPOT_OP),  # 3
    )
)
_abs_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), SIGN_OP),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
    )
)
ABS_OP: Op = Op(
    name="abs",
    kind=TraceOpKind.Abs,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.abs_eager,
    result="real",
    formulas={
        "bool": _abs_0,
        "uint32": _abs_1,
        "uint64": _abs_1,
        "complex": _abs_complex,
    },
    gradients={"x": _abs_gradient_x},
    complex=Complex(
        accuracy=Accuracy(2.0, 0, 0), float64_accuracy=Accuracy(2.0, 0.0, 0.0)
    ),
    propagates_nans=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="abs",
)

# specs/gradient/parts/absorbing_product.yaml
_absorbing_product_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        ("call", (0, 2), EQUAL_OP),  # 3
        ("call", (1,), ISINF_OP),  # 4
        ("call", (3, 4), BITWISE_AND_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (1, 6), EQUAL_OP),  # 7
        ("call", (0,), ISINF_OP),  # 8
        ("call", (7, 8), BITWISE_AND_OP),  # 9
        ("call", (5, 9), BITWISE_OR_OP),  # 10
        ("constant", (), 0),  # 11
        ("call", (0, 1), MULTIPLY_OP),  # 12
        ("call", (10, 11, 12), WHERE_OP),  # 13
    )
)
_absorbing_product_gradient_a = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (1, 0), ABSORBING_PRODUCT_OP),  # 2
    )
)
_absorbing_product_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("call", (1, 0), ABSORBING_PRODUCT_OP),  # 2
    )
)
ABSORBING_PRODUCT_OP: Op = Op(
    name="absorbing_product",
    kind=TraceOpKind.AbsorbingProduct,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.absorbing_product_eager,
    formulas={"float32": _absorbing_product_0, "float64": _absorbing_product_0},
    gradients={"a": _absorbing_product_gradient_a, "b": _absorbing_product_gradient_b},
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
)

# specs/trigonometry/acos.yaml
_acos_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (1,), FOLDED_ASIN_OP),  # 2
        ("call", (2, 0), COPYSIGN_OP),  # 3
        ("call", (0,), ABS_OP),  # 4
        ("constant", (), 0.5),  # 5
        ("call", (4, 5), LESS_EQUAL_OP),  # 6
        ("constant", (), -1),  # 7
        ("constant", (), 2),  # 8
        ("call", (6, 7, 8), WHERE_OP),  # 9
        ("call", (3, 9), MULTIPLY_OP),  # 10
        ("constant", (), 1),  # 11
        ("constant", (), 0),  # 12
        ("call", (0, 12), LESS_OP),  # 13
        ("constant", (), 2),  # 14
        ("constant", (), 0),  # 15
        ("call", (13, 14, 15), WHERE_OP),  # 16
        ("call", (6, 11, 16), WHERE_OP),  # 17
        ("call", (10, 17), PLUS_RIGHT_ANGLES_OP),  # 18
    )
)
_acos_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("part", (0,), 0),  # 2
        ("call", (1, 2), SUBTRACT_OP),  # 3
        ("part", (0,), 1),  # 4
        ("call", (4,), NEGATIVE_OP),  # 5
        ("complex", (3, 5), None),  # 6
        ("call", (6,), SQRT_OP),  # 7
        ("constant", (), 1),  # 8
        ("part", (0,), 0),  # 9
        ("call", (8, 9), ADD_OP),  # 10
        ("part", (0,), 1),  # 11
        ("complex", (10, 11), None),  # 12
        ("call", (12,), SQRT_OP),  # 13
        ("part", (0,), 0),  # 14
        ("part", (0,), 1),  # 15
        ("call", (14, 15), IS_FAR_OP),  # 16
        ("part", (0,), 1),  # 17
        ("call", (17,), ABS_OP),  # 18
        ("part", (0,), 0),  # 19
        ("call", (18, 19), ATAN2_OP),  # 20
        ("constant", (), 2),  # 21
        ("part", (7,), 0),  # 22
        ("part", (13,), 0),  # 23
        ("call", (22, 23), ATAN2_OP),  # 24
        ("call", (21, 24), MULTIPLY_OP),  # 25
        ("call", (16, 20, 25), WHERE_OP),  # 26
        ("part", (0,), 0),  # 27
        ("constant", (), 0),  # 28
        ("call", (27, 28), EQUAL_OP),  # 29
        ("constant", (), 3.141592653589793),  # 30
        ("constant", (), 2),  # 31
        ("call", (30, 31), DIVIDE_OP),  # 32
        ("call", (29, 32, 26), WHERE_OP),  # 33
        ("call", (0,), ASIN_OP),  # 34
        ("part", (34,), 1),  # 35
        ("call", (35,), NEGATIVE_OP),  # 36
        ("complex", (33, 36), None),  # 37
    )
)
_acos_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1,), NEGATIVE_OP),  # 2
        ("constant", (), 1),  # 3
        ("call", (3, 0), SUBTRACT_OP),  # 4
        ("constant", (), 1),  # 5
        ("call", (5, 0), ADD_OP),  # 6
        ("call", (4, 6), MULTIPLY_OP),  # 7
        ("call", (7,), RSQRT_OP),  # 8
        ("call", (2, 8), MULTIPLY_OP),  # 9
    )
)
ACOS_OP: Op = Op(
    name="acos",
    kind=TraceOpKind.Acos,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.acos_eager,
    formulas={"float32": _acos_0, "float64": _acos_0, "complex": _acos_complex},
    gradients={"x": _acos_gradient_x},
    complex=Complex(
        accuracy=Accuracy(10.0, 0, 0), float64_accuracy=Accuracy(10.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(2.0, 0, 0),
    float64_accuracy=Accuracy(2.0, 0.0, 0.0),
)

# specs/exponential/acosh.yaml
_acosh_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("call", (0, 1), SUBTRACT_OP),  # 2
        ("constant", (), 1000000000.0),  # 3
        ("call", (0, 3), GREATER_OP),  # 4
        ("constant", (), 1),  # 5
        ("call", (0, 5), ADD_OP),  # 6
        ("call", (2, 6), MULTIPLY_OP),  # 7
        ("call", (7,), SQRT_OP),  # 8
        ("call", (2, 8), ADD_OP),  # 9
        ("call", (4, 2, 9), WHERE_OP),  # 10
        ("call", (10,), LOG1P_OP),  # 11
        ("constant", (), 1),  # 12
        ("call", (0, 12), LESS_OP),  # 13
        ("constant", (), float("nan")),  # 14
        ("constant", (), 0.6931471805599453),  # 15
        ("constant", (), 0),  # 16
        ("call", (4, 15, 16), WHERE_OP),  # 17
        ("call", (11, 17), ADD_OP),  # 18
        ("call", (13, 14, 18), WHERE_OP),  # 19
    )
)
_acosh_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ACOS_OP),  # 1
        ("part", (1,), 1),  # 2
        ("call", (2,), ABS_OP),  # 3
        ("call", (0,), ACOS_OP),  # 4
        ("part", (4,), 0),  # 5
        ("part", (0,), 1),  # 6
        ("call", (5, 6), COPYSIGN_OP),  # 7
        ("complex", (3, 7), None),  # 8
    )
)
_acosh_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("call", (0, 2), SUBTRACT_OP),  # 3
        ("call", (3,), RSQRT_OP),  # 4
        ("call", (1, 4), MULTIPLY_OP),  # 5
        ("constant", (), 1),  # 6
        ("call", (0, 6), ADD_OP),  # 7
        ("call", (7,), RSQRT_OP),  # 8
        ("call", (5, 8), MULTIPLY_OP),  # 9
    )
)
ACOSH_OP: Op = Op(
    name="acosh",
    kind=TraceOpKind.Acosh,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.acosh_eager,
    formulas={"float32": _acosh_0, "float64": _acosh_0, "complex": _acosh_complex},
    gradients={"x": _acosh_gradient_x},
    complex=Complex(
        accuracy=Accuracy(10.0, 0, 0), float64_accuracy=Accuracy(10.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(4.0, 0, 0),
    float64_accuracy=Accuracy(4.0, 0.0, 0.0),
)

# specs/arithmetic/add.yaml
_add_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("part", (0,), 0),  # 2
        ("part", (1,), 0),  # 3
        ("call", (2, 3), ADD_OP),  # 4
        ("part", (0,), 1),  # 5
        ("part", (1,), 1),  # 6
        ("call", (5, 6), ADD_OP),  # 7
        ("complex", (4, 7), None),  # 8
    )
)
_add_gradient_a = Formula(lambda: (("argument", (), 2),))  # 0
_add_gradient_b = Formula(lambda: (("argument", (), 2),))  # 0
ADD_OP: Op = Op(
    name="add",
    kind=TraceOpKind.Add,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.add_eager,
    formulas={"complex": _add_complex},
    gradients={"a": _add_gradient_a, "b": _add_gradient_b},
    propagates_nans=True,
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    opmath={"gpu": (0, 1)},
    operator="add",
)

# specs/arithmetic/add_scalar.yaml
_add_scalar_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), ADD_OP),  # 2
    )
)
_add_scalar_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), ADD_OP),  # 2
    )
)
ADD_SCALAR_OP: Op = Op(
    name="add_scalar",
    kind=TraceOpKind.AddScalar,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("value", is_scalar=True)),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.add_scalar_eager,
    formulas={
        "bool": _add_scalar_0,
        "int32": _add_scalar_0,
        "int64": _add_scalar_0,
        "float32": _add_scalar_0,
        "float64": _add_scalar_0,
        "complex": _add_scalar_complex,
    },
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    opmath={"gpu": (0, 1)},
    operator="add",
    stands_for="add",
)

# specs/reduction/all.yaml
_all_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), NOT_EQUAL_OP),  # 2
        ("constant", (), "int32"),  # 3
        ("call", (2, 3), CAST_OP),  # 4
        ("call", (4,), ROW_MIN_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (5, 6), GREATER_OP),  # 7
    )
)
_all_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), NOT_EQUAL_OP),  # 2
        ("constant", (), "int32"),  # 3
        ("call", (2, 3), CAST_OP),  # 4
        ("call", (4,), ROW_MIN_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (5, 6), GREATER_OP),  # 7
    )
)
ALL_OP: Op = Op(
    name="all",
    kind=TraceOpKind.All,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.all_eager,
    result="bool",
    formulas={
        "bool": _all_0,
        "int32": _all_0,
        "int64": _all_0,
        "float32": _all_0,
        "float64": _all_0,
        "complex": _all_complex,
    },
    reduces=True,
    per_row=True,
    regroups=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/reduction/any.yaml
_any_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), NOT_EQUAL_OP),  # 2
        ("constant", (), "int32"),  # 3
        ("call", (2, 3), CAST_OP),  # 4
        ("call", (4,), ROW_MAX_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (5, 6), GREATER_OP),  # 7
    )
)
_any_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), NOT_EQUAL_OP),  # 2
        ("constant", (), "int32"),  # 3
        ("call", (2, 3), CAST_OP),  # 4
        ("call", (4,), ROW_MAX_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (5, 6), GREATER_OP),  # 7
    )
)
ANY_OP: Op = Op(
    name="any",
    kind=TraceOpKind.Any,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.any_eager,
    result="bool",
    formulas={
        "bool": _any_0,
        "int32": _any_0,
        "int64": _any_0,
        "float32": _any_0,
        "float64": _any_0,
        "complex": _any_complex,
    },
    reduces=True,
    per_row=True,
    regroups=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/parts/any_exponent.yaml
_any_exponent_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 18446744073709551616),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
        ("call", (2,), NORMAL_EXPONENT_OP),  # 3
        ("constant", (), 64),  # 4
        ("call", (3, 4), SUBTRACT_OP),  # 5
        ("call", (0,), IS_BELOW_NORMAL_OP),  # 6
        ("call", (0,), NORMAL_EXPONENT_OP),  # 7
        ("call", (6, 5, 7), WHERE_OP),  # 8
        ("constant", (), 0),  # 9
        ("call", (0, 9), GREATER_OP),  # 10
        ("constant", (), float("inf")),  # 11
        ("call", (0, 11), LESS_OP),  # 12
        ("constant", (), float("inf")),  # 13
        ("call", (12, 8, 13), WHERE_OP),  # 14
        ("constant", (), 0),  # 15
        ("call", (0, 15), EQUAL_OP),  # 16
        ("constant", (), float("-inf")),  # 17
        ("constant", (), float("nan")),  # 18
        ("call", (16, 17, 18), WHERE_OP),  # 19
        ("call", (10, 14, 19), WHERE_OP),  # 20
    )
)
ANY_EXPONENT_OP: Op = Op(
    name="any_exponent",
    kind=TraceOpKind.AnyExponent,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.any_exponent_eager,
    formulas={"float32": _any_exponent_0, "float64": _any_exponent_0},
)

# specs/division/parts/any_floor_quotient.yaml
_any_floor_quotient_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ABS_OP),  # 2
        ("call", (2,), ANY_EXPONENT_OP),  # 3
        ("call", (1,), ABS_OP),  # 4
        ("call", (4,), ANY_EXPONENT_OP),  # 5
        ("call", (3, 5), SUBTRACT_OP),  # 6
        ("constant", (), -3),  # 7
        ("constant", (), 60),  # 8
        ("call", (6, 7, 8), BOUND_OP),  # 9
        ("constant", (), 0),  # 10
        ("call", (0, 10), EQUAL_OP),  # 11
        ("constant", (), 0),  # 12
        ("call", (0,), ABS_OP),  # 13
        ("call", (13,), SIGNIFICAND_OP),  # 14
        ("call", (14, 9), SCALE_BY_EXP2_OP),  # 15
        ("call", (11, 12, 15), WHERE_OP),  # 16
        ("call", (16, 0), COPYSIGN_OP),  # 17
        ("call", (1,), ABS_OP),  # 18
        ("call", (18,), SIGNIFICAND_OP),  # 19
        ("call", (19, 1), COPYSIGN_OP),  # 20
        ("call", (0, 1), DIVIDE_OP),  # 21
        ("call", (21,), ABS_OP),  # 22
        ("constant", (), 16777216),  # 23
        ("constant", (), 9007199254740992),  # 24
        ("call", (23, 24), BY_PRECISION_OP),  # 25
        ("call", (22, 25), LESS_EQUAL_OP),  # 26
        ("call", (17, 20), FLOOR_QUOTIENT_OP),  # 27
        ("call", (0,), ISINF_OP),  # 28
        ("constant", (), 0),  # 29
        ("call", (1, 29), NOT_EQUAL_OP),  # 30
        ("call", (28, 30), BITWISE_AND_OP),  # 31
        ("constant", (), float("nan")),  # 32
        ("call", (0, 1), DIVIDE_OP),  # 33
        ("call", (31, 32, 33), WHERE_OP),  # 34
        ("call", (26, 27, 34), WHERE_OP),  # 35
    )
)
ANY_FLOOR_QUOTIENT_OP: Op = Op(
    name="any_floor_quotient",
    kind=TraceOpKind.AnyFloorQuotient,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.any_floor_quotient_eager,
    formulas={"float32": _any_floor_quotient_0, "float64": _any_floor_quotient_0},
)

# specs/division/parts/any_remainder.yaml
_any_remainder_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1,), ABS_OP),  # 2
        ("call", (2,), SIGNIFICAND_OP),  # 3
        ("constant", (), 23),  # 4
        ("constant", (), 52),  # 5
        ("call", (4, 5), BY_PRECISION_OP),  # 6
        ("constant", (), 1),  # 7
        ("call", (3, 7), LESS_OP),  # 8
        ("constant", (), 1),  # 9
        ("constant", (), 0),  # 10
        ("call", (8, 9, 10), WHERE_OP),  # 11
        ("call", (6, 11), ADD_OP),  # 12
        ("call", (3, 12), SCALE_BY_EXP2_OP),  # 13
        ("call", (1,), ABS_OP),  # 14
        ("call", (14,), ANY_EXPONENT_OP),  # 15
        ("call", (15, 12), SUBTRACT_OP),  # 16
        ("constant", (), 1),  # 17
        ("call", (17, 1), COPYSIGN_OP),  # 18
        ("call", (0, 18), MULTIPLY_OP),  # 19
        ("call", (0,), ABS_OP),  # 20
        ("call", (20,), SIGNIFICAND_OP),  # 21
        ("call", (21, 19), COPYSIGN_OP),  # 22
        ("call", (0,), ABS_OP),  # 23
        ("call", (23,), ANY_EXPONENT_OP),  # 24
        ("call", (24, 16), SUBTRACT_OP),  # 25
        ("constant", (), 8),  # 26
        ("constant", (), 32),  # 27
        ("call", (26, 27), BY_PRECISION_OP),  # 28
        ("call", (25, 12), SUBTRACT_OP),  # 29
        ("constant", (), 1),  # 30
        ("call", (29, 30), SUBTRACT_OP),  # 31
        ("constant", (), 0.125),  # 32
        ("constant", (), 0.03125),  # 33
        ("call", (32, 33), BY_PRECISION_OP),  # 34
        ("call", (31, 34), MULTIPLY_OP),  # 35
        ("call", (35,), FLOOR_OP),  # 36
        ("constant", (), 0),  # 37
        ("call", (36, 37), LESS_OP),  # 38
        ("constant", (), 0),  # 39
        ("call", (38, 39, 36), WHERE_OP),  # 40
        ("constant", (), 1),  # 41
        ("call", (41, 40), SCALE_BY_EXP2_OP),  # 42
        ("constant", (), 1),  # 43
        ("call", (42, 43, 13), PRODUCT_MODULO_OP),  # 44
        ("call", (44, 13), STRIDE_POWER_MODULO_OP),  # 45
        ("call", (40, 28), MULTIPLY_OP),  # 46
        ("call", (25, 46), SUBTRACT_OP),  # 47
        ("call", (22, 47), SCALE_BY_EXP2_OP),  # 48
        ("constant", (), 1),  # 49
        ("call", (48, 49, 13), PRODUCT_MODULO_OP),  # 50
        ("call", (50, 45, 13), PRODUCT_MODULO_OP),  # 51
        ("constant", (), 0),  # 52
        ("call", (51, 52), LESS_OP),  # 53
        ("call", (51, 13), ADD_OP),  # 54
        ("call", (53, 54, 51), WHERE_OP),  # 55
        ("call", (55, 16), SCALE_BY_EXP2_OP),  # 56
        ("constant", (), 0),  # 57
        ("call", (19, 57), LESS_OP),  # 58
        ("call", (1,), ABS_OP),  # 59
        ("call", (19, 59), ADD_OP),  # 60
        ("call", (58, 60, 19), WHERE_OP),  # 61
        ("call", (0,), ABS_OP),  # 62
        ("call", (1,), ABS_OP),  # 63
        ("call", (62, 63), LESS_OP),  # 64
        ("call", (0,), ISFINITE_OP),  # 65
        ("call", (1,), ABS_OP),  # 66
        ("constant", (), 0),  # 67
        ("call", (66, 67), GREATER_OP),  # 68
        ("call", (65, 68), BITWISE_AND_OP),  # 69
        ("constant", (), float("nan")),  # 70
        ("call", (69, 56, 70), WHERE_OP),  # 71
        ("call", (64, 61, 71), WHERE_OP),  # 72
    )
)
ANY_REMAINDER_OP: Op = Op(
    name="any_remainder",
    kind=TraceOpKind.AnyRemainder,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.any_remainder_eager,
    formulas={"float32": _any_remainder_0, "float64": _any_remainder_0},
)

# specs/reduction/argmax.yaml
_argmax_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("column", (), None),  # 1
        ("call", (0,), ROW_MAX_OP),  # 2
        ("call", (0, 2), EQUAL_OP),  # 3
        ("call", (0,), ISNAN_OP),  # 4
        ("call", (3, 4), BITWISE_OR_OP),  # 5
        ("constant", (), 9223372036854775807),  # 6
        ("call", (5, 1, 6), WHERE_OP),  # 7
        ("call", (7,), ROW_MIN_OP),  # 8
    )
)
ARGMAX_OP: Op = Op(
    name="argmax",
    kind=TraceOpKind.ArgMax,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.argmax_eager,
    result="int64",
    formulas={
        "int32": _argmax_0,
        "int64": _argmax_0,
        "float32": _argmax_0,
        "float64": _argmax_0,
    },
    reduces=True,
    per_row=True,
    locates="max",
    refuses_empty=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    overridable=("torch",),
)

# specs/reduction/argmin.yaml
_argmin_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("column", (), None),  # 1
        ("call", (0,), ROW_MIN_OP),  # 2
        ("call", (0, 2), EQUAL_OP),  # 3
        ("call", (0,), ISNAN_OP),  # 4
        ("call", (3, 4), BITWISE_OR_OP),  # 5
        ("constant", (), 9223372036854775807),  # 6
        ("call", (5, 1, 6), WHERE_OP),  # 7
        ("call", (7,), ROW_MIN_OP),  # 8
    )
)
ARGMIN_OP: Op = Op(
    name="argmin",
    kind=TraceOpKind.ArgMin,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.argmin_eager,
    result="int64",
    formulas={
        "int32": _argmin_0,
        "int64": _argmin_0,
        "float32": _argmin_0,
        "float64": _argmin_0,
    },
    reduces=True,
    per_row=True,
    locates="min",
    refuses_empty=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    overridable=("torch",),
)

# specs/external/argsort_rows.yaml
ARGSORT_ROWS_OP: Op = Op(
    name="argsort_rows",
    kind=TraceOpKind.ArgSortRows,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float"),
    eager=_eager.argsort_rows_eager,
    attrs=(Attr("order", ("ascending", "descending")),),
    result="int64",
    external=External((("n",),), ("n",), torch=_eager.argsort_rows_torch),
)

# specs/linalg/parts/as_column.yaml
_as_column_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("call", (0,), FROM_COLUMN_OP),  # 1
    )
)
AS_COLUMN_OP: Op = Op(
    name="as_column",
    kind=TraceOpKind.AsColumn,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.as_column_eager,
    gradients={"x": _as_column_gradient_x},
    axes=Axes(((),), (("i",),), sizes={"i": lambda _sizes: 1}),
    external=External(((),), ("i",), inline=True),
)

# specs/trigonometry/asin.yaml
_asin_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (1,), FOLDED_ASIN_OP),  # 2
        ("call", (0,), ABS_OP),  # 3
        ("constant", (), 0.5),  # 4
        ("call", (3, 4), LESS_EQUAL_OP),  # 5
        ("constant", (), -2),  # 6
        ("call", (6, 2), MULTIPLY_OP),  # 7
        ("constant", (), 1),  # 8
        ("call", (7, 8), PLUS_RIGHT_ANGLES_OP),  # 9
        ("call", (5, 2, 9), WHERE_OP),  # 10
        ("call", (10, 0), COPYSIGN_OP),  # 11
    )
)
_asin_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("part", (0,), 0),  # 2
        ("call", (1, 2), SUBTRACT_OP),  # 3
        ("part", (0,), 1),  # 4
        ("call", (4,), NEGATIVE_OP),  # 5
        ("complex", (3, 5), None),  # 6
        ("call", (6,), SQRT_OP),  # 7
        ("constant", (), 1),  # 8
        ("part", (0,), 0),  # 9
        ("call", (8, 9), ADD_OP),  # 10
        ("part", (0,), 1),  # 11
        ("complex", (10, 11), None),  # 12
        ("call", (12,), SQRT_OP),  # 13
        ("part", (0,), 0),  # 14
        ("part", (7,), 0),  # 15
        ("part", (13,), 0),  # 16
        ("call", (15, 16), MULTIPLY_OP),  # 17
        ("part", (7,), 1),  # 18
        ("part", (13,), 1),  # 19
        ("call", (18, 19), MULTIPLY_OP),  # 20
        ("call", (17, 20), SUBTRACT_OP),  # 21
        ("call", (14, 21), ATAN2_OP),  # 22
        ("part", (7,), 0),  # 23
        ("part", (13,), 1),  # 24
        ("call", (23, 24), MULTIPLY_OP),  # 25
        ("part", (7,), 1),  # 26
        ("part", (13,), 0),  # 27
        ("call", (26, 27), MULTIPLY_OP),  # 28
        ("call", (25, 28), SUBTRACT_OP),  # 29
        ("call", (29,), ASINH_OP),  # 30
        ("part", (0,), 0),  # 31
        ("part", (0,), 1),  # 32
        ("call", (32,), ABS_OP),  # 33
        ("call", (31, 33), ATAN2_OP),  # 34
        ("call", (0,), LOG_OP),  # 35
        ("part", (35,), 0),  # 36
        ("constant", (), 0.6931471805599453),  # 37
        ("call", (36, 37), ADD_OP),  # 38
        ("part", (0,), 1),  # 39
        ("call", (38, 39), COPYSIGN_OP),  # 40
        ("complex", (34, 40), None),  # 41
        ("part", (0,), 0),  # 42
        ("part", (0,), 1),  # 43
        ("call", (42, 43), IS_FAR_OP),  # 44
        ("complex", (22, 30), None),  # 45
        ("call", (44, 41, 45), WHERE_OP),  # 46
        ("part", (0,), 0),  # 47
        ("constant", (), 0),  # 48
        ("call", (47, 48), EQUAL_OP),  # 49
        ("part", (0,), 0),  # 50
        ("part", (46,), 0),  # 51
        ("call", (49, 50, 51), WHERE_OP),  # 52
        ("part", (46,), 1),  # 53
        ("complex", (52, 53), None),  # 54
    )
)
_asin_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("call", (2, 0), SUBTRACT_OP),  # 3
        ("constant", (), 1),  # 4
        ("call", (4, 0), ADD_OP),  # 5
        ("call", (3, 5), MULTIPLY_OP),  # 6
        ("call", (6,), RSQRT_OP),  # 7
        ("call", (1, 7), MULTIPLY_OP),  # 8
    )
)
ASIN_OP: Op = Op(
    name="asin",
    kind=TraceOpKind.Asin,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.asin_eager,
    formulas={"float32": _asin_0, "float64": _asin_0, "complex": _asin_complex},
    gradients={"x": _asin_gradient_x},
    complex=Complex(
        accuracy=Accuracy(10.0, 0, 0), float64_accuracy=Accuracy(10.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(3.0, 0, 0),
    float64_accuracy=Accuracy(3.0, 0.0, 0.0),
)

# specs/exponential/asinh.yaml
_asinh_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("constant", (), 1000000000.0),  # 2
        ("call", (1, 2), GREATER_OP),  # 3
        ("constant", (), 0.6931471805599453),  # 4
        ("constant", (), 1),  # 5
        ("call", (5, 1), DIVIDE_OP),  # 6
        ("call", (4, 6), SUBTRACT_OP),  # 7
        ("call", (0, 0), MULTIPLY_OP),  # 8
        ("constant", (), 1),  # 9
        ("constant", (), 1),  # 10
        ("call", (0, 0), MULTIPLY_OP),  # 11
        ("call", (10, 11), ADD_OP),  # 12
        ("call", (12,), SQRT_OP),  # 13
        ("call", (9, 13), ADD_OP),  # 14
        ("call", (8, 14), DIVIDE_OP),  # 15
        ("call", (1, 15), ADD_OP),  # 16
        ("call", (3, 1, 16), WHERE_OP),  # 17
        ("call", (17,), LOG1P_OP),  # 18
        ("constant", (), 0),  # 19
        ("call", (3, 7, 19), WHERE_OP),  # 20
        ("call", (18, 20), ADD_OP),  # 21
        ("call", (21, 0), COPYSIGN_OP),  # 22
    )
)
_asinh_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 1),  # 1
        ("part", (0,), 0),  # 2
        ("complex", (1, 2), None),  # 3
        ("call", (3,), ASIN_OP),  # 4
        ("part", (4,), 1),  # 5
        ("part", (4,), 0),  # 6
        ("complex", (5, 6), None),  # 7
    )
)
_asinh_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("call", (0, 2), HYPOT_OP),  # 3
        ("call", (1, 3), DIVIDE_OP),  # 4
    )
)
ASINH_OP: Op = Op(
    name="asinh",
    kind=TraceOpKind.Asinh,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.asinh_eager,
    formulas={"float32": _asinh_0, "float64": _asinh_0, "complex": _asinh_complex},
    gradients={"x": _asinh_gradient_x},
    complex=Complex(
        accuracy=Accuracy(10.0, 0, 0), float64_accuracy=Accuracy(10.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(4.0, 0, 0),
    float64_accuracy=Accuracy(4.0, 0.0, 0.0),
)

# specs/parts/at_least.yaml
_at_least_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), LESS_OP),  # 2
        ("call", (2, 1, 0), WHERE_OP),  # 3
    )
)
AT_LEAST_OP: Op = Op(
    name="at_least",
    kind=TraceOpKind.AtLeast,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("low")),
    accepts=("float",),
    eager=_eager.at_least_eager,
    formulas={"float32": _at_least_0, "float64": _at_least_0},
)

# specs/trigonometry/atan.yaml
_atan_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("constant", (), 1),  # 2
        ("call", (1, 2), GREATER_OP),  # 3
        ("constant", (), -1),  # 4
        ("call", (4, 1), DIVIDE_OP),  # 5
        ("call", (3, 5, 1), WHERE_OP),  # 6
        ("call", (6,), ATAN_NEAR_ZERO_OP),  # 7
        ("constant", (), 1),  # 8
        ("call", (1, 8), GREATER_OP),  # 9
        ("constant", (), 1),  # 10
        ("call", (7, 10), PLUS_RIGHT_ANGLES_OP),  # 11
        ("call", (9, 11, 7), WHERE_OP),  # 12
        ("call", (12, 0), COPYSIGN_OP),  # 13
    )
)
_atan_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 1),  # 1
        ("part", (0,), 0),  # 2
        ("complex", (1, 2), None),  # 3
        ("call", (3,), ATANH_OP),  # 4
        ("part", (4,), 1),  # 5
        ("part", (4,), 0),  # 6
        ("complex", (5, 6), None),  # 7
    )
)
_atan_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("call", (0, 0), MULTIPLY_OP),  # 3
        ("call", (2, 3), ADD_OP),  # 4
        ("call", (1, 4), DIVIDE_OP),  # 5
    )
)
ATAN_OP: Op = Op(
    name="atan",
    kind=TraceOpKind.Atan,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.atan_eager,
    formulas={"float32": _atan_0, "float64": _atan_0, "complex": _atan_complex},
    gradients={"x": _atan_gradient_x},
    complex=Complex(
        accuracy=Accuracy(8.0, 0, 0), float64_accuracy=Accuracy(8.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(3.0, 0, 0),
    float64_accuracy=Accuracy(3.0, 0.0, 0.0),
)

# specs/trigonometry/atan2.yaml
_atan2_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ABS_OP),  # 2
        ("call", (1,), ABS_OP),  # 3
        ("call", (2, 3), GREATER_OP),  # 4
        ("constant", (), 1),  # 5
        ("call", (5, 1), COPYSIGN_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 7), LESS_OP),  # 8
        ("call", (4, 3, 2), WHERE_OP),  # 9
        ("call", (4, 2, 3), WHERE_OP),  # 10
        ("call", (9, 10), DIVIDE_OP),  # 11
        ("call", (2, 3), EQUAL_OP),  # 12
        ("constant", (), 0),  # 13
        ("call", (3, 13), EQUAL_OP),  # 14
        ("constant", (), 0),  # 15
        ("constant", (), 1),  # 16
        ("call", (14, 15, 16), WHERE_OP),  # 17
        ("call", (12, 17, 11), WHERE_OP),  # 18
        ("call", (18,), ATAN_NEAR_ZERO_OP),  # 19
        ("constant", (), 1),  # 20
        ("constant", (), 2),  # 21
        ("constant", (), 0),  # 22
        ("call", (8, 21, 22), WHERE_OP),  # 23
        ("call", (4, 20, 23), WHERE_OP),  # 24
        ("call", (4, 8), BITWISE_XOR_OP),  # 25
        ("call", (19,), NEGATIVE_OP),  # 26
        ("call", (25, 26, 19), WHERE_OP),  # 27
        ("call", (27, 24), PLUS_RIGHT_ANGLES_OP),  # 28
        ("call", (28, 0), COPYSIGN_OP),  # 29
    )
)
_atan2_gradient_y = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), HYPOT_OP),  # 3
        ("constant", (), 0),  # 4
        ("call", (3, 4), EQUAL_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (0, 1), HYPOT_OP),  # 7
        ("call", (1, 7), DIVIDE_OP),  # 8
        ("call", (2, 8), MULTIPLY_OP),  # 9
        ("call", (0, 1), HYPOT_OP),  # 10
        ("call", (9, 10), DIVIDE_OP),  # 11
        ("call", (5, 6, 11), WHERE_OP),  # 12
    )
)
_atan2_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), HYPOT_OP),  # 3
        ("constant", (), 0),  # 4
        ("call", (3, 4), EQUAL_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (2,), NEGATIVE_OP),  # 7
        ("call", (0, 1), HYPOT_OP),  # 8
        ("call", (0, 8), DIVIDE_OP),  # 9
        ("call", (7, 9), MULTIPLY_OP),  # 10
        ("call", (0, 1), HYPOT_OP),  # 11
        ("call", (10, 11), DIVIDE_OP),  # 12
        ("call", (5, 6, 12), WHERE_OP),  # 13
    )
)
ATAN2_OP: Op = Op(
    name="atan2",
    kind=TraceOpKind.Atan2,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("y"), Parameter("x")),
    accepts=("float",),
    eager=_eager.atan2_eager,
    formulas={"float32": _atan2_0, "float64": _atan2_0},
    gradients={"y": _atan2_gradient_y, "x": _atan2_gradient_x},
    accuracy=Accuracy(3.0, 0, 0),
    float64_accuracy=Accuracy(3.0, 0.0, 0.0),
)

# specs/trigonometry/parts/atan_near_zero.yaml
_atan_near_zero_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), MULTIPLY_OP),  # 1
        ("constant", (), -0.333333),  # 2
        ("constant", (), 0.19998533),  # 3
        ("constant", (), -0.14264074),  # 4
        ("constant", (), 0.10951306),  # 5
        ("constant", (), -0.0840087),  # 6
        ("constant", (), 0.05791322),  # 7
        ("constant", (), -0.031133402),  # 8
        ("constant", (), 0.010890607),  # 9
        ("constant", (), -0.0017882227),  # 10
        ("call", (10, 1, 9), MUL_ADD_OP),  # 11
        ("call", (11, 1, 8), MUL_ADD_OP),  # 12
        ("call", (12, 1, 7), MUL_ADD_OP),  # 13
        ("call", (13, 1, 6), MUL_ADD_OP),  # 14
        ("call", (14, 1, 5), MUL_ADD_OP),  # 15
        ("call", (15, 1, 4), MUL_ADD_OP),  # 16
        ("call", (16, 1, 3), MUL_ADD_OP),  # 17
        ("call", (17, 1, 2), MUL_ADD_OP),  # 18
        ("call", (0, 0), MULTIPLY_OP),  # 19
        ("call", (19, 0), MULTIPLY_OP),  # 20
        ("call", (20, 18, 0), MUL_ADD_OP),  # 21
    )
)
_atan_near_zero_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), MULTIPLY_OP),  # 1
        ("constant", (), -0.3333333333333303),  # 2
        ("constant", (), 0.19999999999945312),  # 3
        ("constant", (), -0.14285714282209203),  # 4
        ("constant", (), 0.11111110995930844),  # 5
        ("constant", (), -0.09090906800922058),  # 6
        ("constant", (), 0.07692277413044599),  # 7
        ("constant", (), -0.06666383680755454),  # 8
        ("constant", (), 0.05880403249712273),  # 9
        ("constant", (), -0.05252948854761705),  # 10
        ("constant", (), 0.047203358578095184),  # 11
        ("constant", (), -0.042138341991585025),  # 12
        ("constant", (), 0.036530193571443326),  # 13
        ("constant", (), -0.029722212789097494),  # 14
        ("constant", (), 0.021756066112093898),  # 15
        ("constant", (), -0.013679724996928476),  # 16
        ("constant", (), 0.0070363313377115695),  # 17
        ("constant", (), -0.002800495273483381),  # 18
        ("constant", (), 0.0008008095668305643),  # 19
        ("constant", (), -0.0001454007704998513),  # 20
        ("constant", (), 1.2532986352231907e-05),  # 21
        ("call", (21, 1, 20), MUL_ADD_OP),  # 22
        ("call", (22, 1, 19), MUL_ADD_OP),  # 23
        ("call", (23, 1, 18), MUL_ADD_OP),  # 24
        ("call", (24, 1, 17), MUL_ADD_OP),  # 25
        ("call", (25, 1, 16), MUL_ADD_OP),  # 26
        ("call", (26, 1, 15), MUL_ADD_OP),  # 27
        ("call", (27, 1, 14), MUL_ADD_OP),  # 28
        ("call", (28, 1, 13), MUL_ADD_OP),  # 29
        ("call", (29, 1, 12), MUL_ADD_OP),  # 30
        ("call", (30, 1, 11), MUL_ADD_OP),  # 31
        ("call", (31, 1, 10), MUL_ADD_OP),  # 32
        ("call", (32, 1, 9), MUL_ADD_OP),  # 33
        ("call", (33, 1, 8), MUL_ADD_OP),  # 34
        ("call", (34, 1, 7), MUL_ADD_OP),  # 35
        ("call", (35, 1, 6), MUL_ADD_OP),  # 36
        ("call", (36, 1, 5), MUL_ADD_OP),  # 37
        ("call", (37, 1, 4), MUL_ADD_OP),  # 38
        ("call", (38, 1, 3), MUL_ADD_OP),  # 39
        ("call", (39, 1, 2), MUL_ADD_OP),  # 40
        ("call", (0, 0), MULTIPLY_OP),  # 41
        ("call", (41, 0), MULTIPLY_OP),  # 42
        ("call", (42, 40, 0), MUL_ADD_OP),  # 43
    )
)
ATAN_NEAR_ZERO_OP: Op = Op(
    name="atan_near_zero",
    kind=TraceOpKind.AtanNearZero,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("t"),),
    accepts=("float",),
    eager=_eager.atan_near_zero_eager,
    formulas={"float32": _atan_near_zero_0, "float64": _atan_near_zero_1},
)

# specs/exponential/atanh.yaml
_atanh_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("constant", (), 0.5),  # 2
        ("call", (1, 1), ADD_OP),  # 3
        ("constant", (), 1),  # 4
        ("call", (4, 1), SUBTRACT_OP),  # 5
        ("call", (3, 5), DIVIDE_OP),  # 6
        ("call", (6,), LOG1P_OP),  # 7
        ("call", (2, 7), MULTIPLY_OP),  # 8
        ("call", (8, 0), COPYSIGN_OP),  # 9
    )
)
_atanh_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), ABS_OP),  # 2
        ("constant", (), 1),  # 3
        ("call", (3, 2), SUBTRACT_OP),  # 4
        ("constant", (), 0),  # 5
        ("call", (4, 5), EQUAL_OP),  # 6
        ("part", (0,), 1),  # 7
        ("call", (7,), ABS_OP),  # 8
        ("constant", (), 1e-09),  # 9
        ("call", (8, 9), LESS_OP),  # 10
        ("call", (6, 10), BITWISE_AND_OP),  # 11
        ("constant", (), 0.25),  # 12
        ("constant", (), 4),  # 13
        ("call", (13, 2), MULTIPLY_OP),  # 14
        ("call", (4, 4), MULTIPLY_OP),  # 15
        ("part", (0,), 1),  # 16
        ("part", (0,), 1),  # 17
        ("call", (16, 17), MULTIPLY_OP),  # 18
        ("call", (15, 18), ADD_OP),  # 19
        ("call", (14, 19), DIVIDE_OP),  # 20
        ("call", (20,), LOG1P_OP),  # 21
        ("call", (12, 21), MULTIPLY_OP),  # 22
        ("constant", (), 0.5),  # 23
        ("constant", (), 0.6931471805599453),  # 24
        ("part", (0,), 1),  # 25
        ("call", (25,), ABS_OP),  # 26
        ("call", (26,), LOG_OP),  # 27
        ("call", (24, 27), SUBTRACT_OP),  # 28
        ("call", (23, 28), MULTIPLY_OP),  # 29
        ("call", (11, 29, 22), WHERE_OP),  # 30
        ("call", (0,), ISINF_OP),  # 31
        ("constant", (), 0),  # 32
        ("call", (0,), ABS_OP),  # 33
        ("call", (2, 33), DIVIDE_OP),  # 34
        ("call", (0,), ABS_OP),  # 35
        ("call", (34, 35), DIVIDE_OP),  # 36
        ("call", (31, 32, 36), WHERE_OP),  # 37
        ("part", (0,), 0),  # 38
        ("part", (0,), 1),  # 39
        ("call", (38, 39), IS_FAR_OP),  # 40
        ("constant", (), 0),  # 41
        ("call", (2, 41), EQUAL_OP),  # 42
        ("constant", (), 0),  # 43
        ("call", (42, 43, 30), WHERE_OP),  # 44
        ("call", (40, 37, 44), WHERE_OP),  # 45
        ("constant", (), 0.5),  # 46
        ("constant", (), 2),  # 47
        ("part", (0,), 1),  # 48
        ("call", (47, 48), MULTIPLY_OP),  # 49
        ("constant", (), 1),  # 50
        ("call", (50, 2), ADD_OP),  # 51
        ("call", (4, 51), MULTIPLY_OP),  # 52
        ("part", (0,), 1),  # 53
        ("part", (0,), 1),  # 54
        ("call", (53, 54), MULTIPLY_OP),  # 55
        ("call", (52, 55), SUBTRACT_OP),  # 56
        ("call", (49, 56), ATAN2_OP),  # 57
        ("call", (46, 57), MULTIPLY_OP),  # 58
        ("part", (0,), 0),  # 59
        ("part", (0,), 1),  # 60
        ("call", (59, 60), IS_FAR_OP),  # 61
        ("part", (0,), 1),  # 62
        ("call", (62,), ISNAN_OP),  # 63
        ("call", (63,), BITWISE_INVERT_OP),  # 64
        ("call", (61, 64), BITWISE_AND_OP),  # 65
        ("constant", (), 3.141592653589793),  # 66
        ("constant", (), 2),  # 67
        ("call", (66, 67), DIVIDE_OP),  # 68
        ("call", (0,), ISINF_OP),  # 69
        ("constant", (), 0),  # 70
        ("part", (0,), 1),  # 71
        ("call", (71,), ABS_OP),  # 72
        ("call", (0,), ABS_OP),  # 73
        ("call", (72, 73), DIVIDE_OP),  # 74
        ("call", (0,), ABS_OP),  # 75
        ("call", (74, 75), DIVIDE_OP),  # 76
        ("call", (69, 70, 76), WHERE_OP),  # 77
        ("call", (68, 77), SUBTRACT_OP),  # 78
        ("part", (0,), 0),  # 79
        ("call", (45, 79), COPYSIGN_OP),  # 80
        ("part", (0,), 1),  # 81
        ("call", (78, 81), COPYSIGN_OP),  # 82
        ("call", (65, 82, 58), WHERE_OP),  # 83
        ("complex", (80, 83), None),  # 84
    )
)
_atanh_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("call", (2, 0), SUBTRACT_OP),  # 3
        ("constant", (), 1),  # 4
        ("call", (4, 0), ADD_OP),  # 5
        ("call", (3, 5), MULTIPLY_OP),  # 6
        ("call", (1, 6), DIVIDE_OP),  # 7
    )
)
ATANH_OP: Op = Op(
    name="atanh",
    kind=TraceOpKind.Atanh,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.atanh_eager,
    formulas={"float32": _atanh_0, "float64": _atanh_0, "complex": _atanh_complex},
    gradients={"x": _atanh_gradient_x},
    complex=Complex(
        accuracy=Accuracy(8.0, 0, 0), float64_accuracy=Accuracy(8.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(4.0, 0, 0),
    float64_accuracy=Accuracy(4.0, 0.0, 0.0),
)

# specs/power/parts/atanh_curve.yaml
_atanh_curve_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.20000076),  # 1
        ("constant", (), 0.14273547),  # 2
        ("constant", (), 0.117097564),  # 3
        ("call", (3, 0, 2), MUL_ADD_OP),  # 4
        ("call", (4, 0, 1), MUL_ADD_OP),  # 5
    )
)
_atanh_curve_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.20000000000001128),  # 1
        ("constant", (), 0.1428571428504978),  # 2
        ("constant", (), 0.11111111259969327),  # 3
        ("constant", (), 0.09090892182174604),  # 4
        ("constant", (), 0.07693378764094512),  # 5
        ("constant", (), 0.06628405754619038),  # 6
        ("constant", (), 0.06598200948532754),  # 7
        ("call", (7, 0, 6), MUL_ADD_OP),  # 8
        ("call", (8, 0, 5), MUL_ADD_OP),  # 9
        ("call", (9, 0, 4), MUL_ADD_OP),  # 10
        ("call", (10, 0, 3), MUL_ADD_OP),  # 11
        ("call", (11, 0, 2), MUL_ADD_OP),  # 12
        ("call", (12, 0, 1), MUL_ADD_OP),  # 13
    )
)
ATANH_CURVE_OP: Op = Op(
    name="atanh_curve",
    kind=TraceOpKind.AtanhCurve,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("square"),),
    accepts=("float",),
    eager=_eager.atanh_curve_eager,
    formulas={"float32": _atanh_curve_0, "float64": _atanh_curve_1},
)

# specs/attention/parts/attend.yaml
_attend_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("argument", (), 5),  # 5
        ("argument", (), 6),  # 6
        ("axis", (), "i"),  # 7
        ("axis", (), "j"),  # 8
        ("call", (0, 1), MULTIPLY_OP),  # 9
        ("over", (9,), (SUM_OP, ("d",))),  # 10
        ("call", (10, 5), MULTIPLY_OP),  # 11
        ("argument", (), 7),  # 12
        ("constant", (), float("-inf")),  # 13
        ("call", (4, 13), EQUAL_OP),  # 14
        ("constant", (), float("-inf")),  # 15
        ("call", (11, 4), ADD_OP),  # 16
        ("call", (14, 15, 16), WHERE_OP),  # 17
        ("choice", (12, 17, 11), "float"),  # 18
        ("argument", (), 7),  # 19
        ("constant", (), float("-inf")),  # 20
        ("call", (3, 18, 20), WHERE_OP),  # 21
        ("choice", (19, 21, 18), "bool"),  # 22
        ("argument", (), 7),  # 23
        ("call", (11, 4), ADD_OP),  # 24
        ("call", (3, 24, 6), WHERE_OP),  # 25
        ("choice", (23, 25, 22), "filled"),  # 26
        ("argument", (), 8),  # 27
        ("size", (), "j"),  # 28
        ("call", (8, 28), SUBTRACT_OP),  # 29
        ("size", (), "i"),  # 30
        ("call", (7, 30), SUBTRACT_OP),  # 31
        ("call", (29, 31), LESS_EQUAL_OP),  # 32
        ("constant", (), float("-inf")),  # 33
        ("call", (32, 26, 33), WHERE_OP),  # 34
        ("choice", (27, 34, 26), "causal"),  # 35
        ("over", (35, 2), (SOFTMAX_TOTALS_OP, ("j",))),  # 36
        ("item", (36,), 2),  # 37
        ("item", (36,), 1),  # 38
        ("call", (37, 38), DIVIDE_OP),  # 39
        ("argument", (), 7),  # 40
        ("item", (36,), 1),  # 41
        ("constant", (), 0),  # 42
        ("call", (41, 42), EQUAL_OP),  # 43
        ("constant", (), 0),  # 44
        ("call", (43, 44, 39), WHERE_OP),  # 45
        ("choice", (40, 39, 45), "filled"),  # 46
    )
)
ATTEND_OP: Op = Op(
    name="attend",
    kind=TraceOpKind.Attend,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("q", domain=Domain(0.0, 0.5, whole=False)),
        Parameter("k", domain=Domain(0.0, 0.5, whole=False)),
        Parameter("v", domain=Domain(1.0, 2.0, whole=False)),
        Parameter("sees", is_condition=True, default=1.0),
        Parameter("bias", default=0.0, domain=Domain(-4.0, 4.0, whole=False)),
        Parameter(
            "scale", is_scalar=True, default=1.0, domain=Domain(0.0, 1.0, whole=False)
        ),
        Parameter(
            "fill", is_scalar=True, default=0.0, domain=Domain(-4.0, 4.0, whole=False)
        ),
    ),
    accepts=("float",),
    eager=_eager.attend_eager,
    attrs=(
        Attr("mask", ("none", "bool", "float", "filled")),
        Attr("order", ("any", "causal")),
    ),
    formulas={"float32": _attend_0, "float64": _attend_0},
    axes=Axes(
        (("i?", "d"), ("j?", "d"), ("j?", "e"), ("i?", "j?"), ("i?", "j?")),
        (("i?", "e"),),
    ),
    accuracy=Accuracy(0, 0.0001, 0),
    float64_accuracy=Accuracy(0.0, 1.862645149230957e-13, 0.0),
)

# specs/logic/bitwise_and.yaml
BITWISE_AND_OP: Op = Op(
    name="bitwise_and",
    kind=TraceOpKind.BitwiseAnd,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int"),
    eager=_eager.bitwise_and_eager,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="and",
)

# specs/logic/bitwise_invert.yaml
_bitwise_invert_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), -1),  # 1
        ("call", (0, 1), BITWISE_XOR_OP),  # 2
    )
)
BITWISE_INVERT_OP: Op = Op(
    name="bitwise_invert",
    kind=TraceOpKind.BitwiseInvert,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int"),
    eager=_eager.bitwise_invert_eager,
    formulas={"int32": _bitwise_invert_0, "int64": _bitwise_invert_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="invert",
)

# specs/logic/bitwise_left_shift.yaml
BITWISE_LEFT_SHIFT_OP: Op = Op(
    name="bitwise_left_shift",
    kind=TraceOpKind.LeftShift,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int",),
    eager=_eager.bitwise_left_shift_eager,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="lshift",
)

# specs/logic/bitwise_or.yaml
BITWISE_OR_OP: Op = Op(
    name="bitwise_or",
    kind=TraceOpKind.BitwiseOr,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int"),
    eager=_eager.bitwise_or_eager,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="or",
)

# specs/logic/bitwise_right_shift.yaml
BITWISE_RIGHT_SHIFT_OP: Op = Op(
    name="bitwise_right_shift",
    kind=TraceOpKind.RightShift,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int",),
    eager=_eager.bitwise_right_shift_eager,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="rshift",
)

# specs/logic/bitwise_xor.yaml
BITWISE_XOR_OP: Op = Op(
    name="bitwise_xor",
    kind=TraceOpKind.BitwiseXor,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int"),
    eager=_eager.bitwise_xor_eager,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="xor",
)

# specs/parts/bound.yaml
_bound_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), LESS_OP),  # 3
        ("call", (3, 1, 0), WHERE_OP),  # 4
        ("call", (4, 2), GREATER_OP),  # 5
        ("call", (5, 2, 4), WHERE_OP),  # 6
    )
)
BOUND_OP: Op = Op(
    name="bound",
    kind=TraceOpKind.Bound,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("low"), Parameter("high")),
    accepts=("float",),
    eager=_eager.bound_eager,
    formulas={"float32": _bound_0, "float64": _bound_0},
)

# specs/parts/by_precision.yaml
_by_precision_0 = Formula(lambda: (("argument", (), 0),))  # 0
_by_precision_1 = Formula(lambda: (("argument", (), 1),))  # 0
BY_PRECISION_OP: Op = Op(
    name="by_precision",
    kind=TraceOpKind.ByPrecision,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("single"), Parameter("double")),
    accepts=("float",),
    eager=_eager.by_precision_eager,
    formulas={"float32": _by_precision_0, "float64": _by_precision_1},
)

# specs/data/cast.yaml
_cast_0 = Formula(lambda: (("argument", (), 0),))  # 0
_cast_complex = Formula(lambda: (("argument", (), 0),))  # 0
_cast_gradient_x = Formula(lambda: (("argument", (), 2),))  # 0
CAST_OP: Op = Op(
    name="cast",
    kind=TraceOpKind.Cast,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.cast_eager,
    attrs=(Attr("dtype", ()),),
    result="dtype",
    formulas={
        "bool": _cast_0,
        "int32": _cast_0,
        "int64": _cast_0,
        "float32": _cast_0,
        "float64": _cast_0,
        "complex": _cast_complex,
    },
    gradients={"x": _cast_gradient_x},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/power/cbrt.yaml
_cbrt_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (1,), LOG_OP),  # 2
        ("constant", (), 3),  # 3
        ("call", (2, 3), DIVIDE_OP),  # 4
        ("call", (4,), EXP_OP),  # 5
        ("call", (1, 5), DIVIDE_OP),  # 6
        ("call", (6, 5), DIVIDE_OP),  # 7
        ("call", (7, 5), SUBTRACT_OP),  # 8
        ("constant", (), 3),  # 9
        ("call", (8, 9), DIVIDE_OP),  # 10
        ("call", (5, 10), ADD_OP),  # 11
        ("constant", (), 0),  # 12
        ("call", (0, 12), EQUAL_OP),  # 13
        ("call", (0,), ISINF_OP),  # 14
        ("call", (13, 14), BITWISE_OR_OP),  # 15
        ("call", (11, 0), COPYSIGN_OP),  # 16
        ("call", (15, 0, 16), WHERE_OP),  # 17
    )
)
_cbrt_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("constant", (), 3),  # 2
        ("call", (2, 1), MULTIPLY_OP),  # 3
        ("call", (3, 1), MULTIPLY_OP),  # 4
        ("call", (0, 4), DIVIDE_OP),  # 5
    )
)
CBRT_OP: Op = Op(
    name="cbrt",
    kind=TraceOpKind.Cbrt,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.cbrt_eager,
    formulas={"float32": _cbrt_0, "float64": _cbrt_0},
    gradients={"x": _cbrt_gradient_x},
    accuracy=Accuracy(2.0, 0, 0),
    float64_accuracy=Accuracy(2.0, 0.0, 0.0),
    overridable=("numpy",),
)

# specs/rounding/ceil.yaml
_ceil_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), NEGATIVE_OP),  # 1
        ("call", (1,), FLOOR_OP),  # 2
        ("call", (2,), NEGATIVE_OP),  # 3
    )
)
_ceil_1 = Formula(lambda: (("argument", (), 0),))  # 0
_ceil_gradient_x = Formula(lambda: (("constant", (), 0),))  # 0
CEIL_OP: Op = Op(
    name="ceil",
    kind=TraceOpKind.Ceil,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.ceil_eager,
    formulas={
        "float32": _ceil_0,
        "float64": _ceil_0,
        "int32": _ceil_1,
        "int64": _ceil_1,
    },
    gradients={"x": _ceil_gradient_x},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/linalg/cholesky.yaml
_cholesky_gradient_a = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (1,), TRANSPOSE_ROWS_OP),  # 2
        ("call", (2, 0), MATMUL_OP),  # 3
        ("call", (3,), LOWER_HALF_OP),  # 4
        ("call", (2, 4), SOLVE_OP),  # 5
        ("call", (5,), TRANSPOSE_ROWS_OP),  # 6
        ("call", (2, 6), SOLVE_OP),  # 7
        ("call", (7,), TRANSPOSE_ROWS_OP),  # 8
        ("call", (7, 8), ADD_OP),  # 9
        ("call", (9,), LOWER_HALF_OP),  # 10
    )
)
CHOLESKY_OP: Op = Op(
    name="cholesky",
    kind=TraceOpKind.Cholesky,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"),),
    accepts=("float",),
    eager=_eager.cholesky_eager,
    gradients={"a": _cholesky_gradient_a},
    external=External((("n", "n"),), ("n", "n"), torch=_eager.cholesky_torch),
    overridable=("numpy",),
)

# specs/trigonometry/parts/circular.yaml
_circular_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.6366197723675814),  # 1
        ("call", (0, 1), ROUND_PRODUCT_OP),  # 2
        ("constant", (), -1.5707963267948966),  # 3
        ("call", (2, 3, 0), MUL_CANCEL_OP),  # 4
        ("constant", (), 4.371139e-08),  # 5
        ("constant", (), -6.123233995736766e-17),  # 6
        ("call", (5, 6), BY_PRECISION_OP),  # 7
        ("call", (2, 7, 4), MUL_CANCEL_OP),  # 8
        ("constant", (), 1.7151245e-15),  # 9
        ("constant", (), 1.4973849048591698e-33),  # 10
        ("call", (9, 10), BY_PRECISION_OP),  # 11
        ("call", (2, 11, 8), MUL_ADD_OP),  # 12
        ("call", (0,), ABS_OP),  # 13
        ("constant", (), 131072),  # 14
        ("constant", (), 1000000000000.0),  # 15
        ("call", (14, 15), BY_PRECISION_OP),  # 16
        ("call", (13, 16), GREATER_OP),  # 17
        ("argument", (), 1),  # 18
        ("call", (2, 12, 18), IN_QUADRANT_OP),  # 19
        ("argument", (), 1),  # 20
        ("rarely", (17, 19, 0, 20), HUGE_CIRCULAR_OP),  # 21
    )
)
CIRCULAR_OP: Op = Op(
    name="circular",
    kind=TraceOpKind.Circular,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.circular_eager,
    attrs=(Attr("function", ("sin", "cos", "tan")),),
    formulas={"float32": _circular_0, "float64": _circular_0},
)

# specs/compare/clamp.yaml
_clamp_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), MAXIMUM_OP),  # 3
        ("call", (3, 2), MINIMUM_OP),  # 4
    )
)
_clamp_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("call", (0, 1), GREATER_EQUAL_OP),  # 4
        ("call", (0, 2), LESS_EQUAL_OP),  # 5
        ("call", (4, 5), BITWISE_AND_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 3, 7), WHERE_OP),  # 8
    )
)
_clamp_gradient_lo = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("call", (0, 1), LESS_OP),  # 4
        ("call", (1, 2), LESS_EQUAL_OP),  # 5
        ("call", (4, 5), BITWISE_AND_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 3, 7), WHERE_OP),  # 8
    )
)
_clamp_gradient_hi = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("call", (0, 2), GREATER_OP),  # 4
        ("call", (1, 2), GREATER_OP),  # 5
        ("call", (4, 5), BITWISE_OR_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 3, 7), WHERE_OP),  # 8
    )
)
CLAMP_OP: Op = Op(
    name="clamp",
    kind=TraceOpKind.Clamp,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x"),
        Parameter("lo", default=float("-inf")),
        Parameter("hi", default=float("inf")),
    ),
    accepts=("int", "float"),
    eager=_eager.clamp_eager,
    formulas={
        "int32": _clamp_0,
        "int64": _clamp_0,
        "float32": _clamp_0,
        "float64": _clamp_0,
    },
    gradients={
        "x": _clamp_gradient_x,
        "lo": _clamp_gradient_lo,
        "hi": _clamp_gradient_hi,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/compare/clip.yaml
_clip_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1, 2), CLAMP_OP),  # 3
    )
)
CLIP_OP: Op = Op(
    name="clip",
    kind=TraceOpKind.Clip,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x"),
        Parameter("min", default=float("-inf")),
        Parameter("max", default=float("inf")),
    ),
    accepts=("int", "float"),
    eager=_eager.clip_eager,
    formulas={
        "int32": _clip_0,
        "int64": _clip_0,
        "float32": _clip_0,
        "float64": _clip_0,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    keywords={"a_min": "min", "a_max": "max"},
)

# specs/blocks/parts/code_below.yaml
_code_below_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ISFINITE_OP),  # 2
        ("call", (0,), TRUNC_OP),  # 3
        ("call", (3, 1), MINIMUM_OP),  # 4
        ("constant", (), 0),  # 5
        ("call", (2, 4, 5), WHERE_OP),  # 6
    )
)
CODE_BELOW_OP: Op = Op(
    name="code_below",
    kind=TraceOpKind.CodeBelow,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(0.0, 1000000.0, whole=False)),
        Parameter("most", domain=Domain(1.0, 255.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.code_below_eager,
    formulas={"float32": _code_below_0, "float64": _code_below_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/complex/conj.yaml
_conj_0 = Formula(lambda: (("argument", (), 0),))  # 0
_conj_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("part", (0,), 1),  # 2
        ("call", (2,), NEGATIVE_OP),  # 3
        ("complex", (1, 3), None),  # 4
    )
)
CONJ_OP: Op = Op(
    name="conj",
    kind=TraceOpKind.Conj,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.conj_eager,
    formulas={
        "bool": _conj_0,
        "int32": _conj_0,
        "int64": _conj_0,
        "float32": _conj_0,
        "float64": _conj_0,
        "complex": _conj_complex,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    overridable=("torch",),
)

# specs/numerical/convolve.yaml
_convolve_0 = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("axis", (), "r"),  # 1
        ("axis", (), "t"),  # 2
        ("argument", (), 2),  # 3
        ("constant", (), 0),  # 4
        ("argument", (), 2),  # 5
        ("size", (), "r"),  # 6
        ("constant", (), 1),  # 7
        ("call", (6, 7), SUBTRACT_OP),  # 8
        ("constant", (), 2),  # 9
        ("call", (8, 9), FLOOR_DIVIDE_OP),  # 10
        ("size", (), "r"),  # 11
        ("constant", (), 1),  # 12
        ("call", (11, 12), SUBTRACT_OP),  # 13
        ("choice", (5, 10, 13), "same"),  # 14
        ("choice", (3, 4, 14), "full"),  # 15
        ("call", (2, 15), ADD_OP),  # 16
        ("call", (16, 1), SUBTRACT_OP),  # 17
        ("constant", (), 0),  # 18
        ("call", (17, 18), GREATER_EQUAL_OP),  # 19
        ("size", (), "n"),  # 20
        ("call", (17, 20), LESS_OP),  # 21
        ("call", (19, 21), BITWISE_AND_OP),  # 22
        ("argument", (), 0),  # 23
        ("index", (23, 17), None),  # 24
        ("call", (24, 0), MULTIPLY_OP),  # 25
        ("constant", (), 0),  # 26
        ("call", (22, 25, 26), WHERE_OP),  # 27
        ("over", (27,), (SUM_OP, ("r",))),  # 28
    )
)
CONVOLVE_OP: Op = Op(
    name="convolve",
    kind=TraceOpKind.Convolve,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("a", domain=Domain(0.0, 10.0, whole=False), outside=0.0),
        Parameter("v", domain=Domain(0.0, 10.0, whole=False)),
    ),
    accepts=("int", "float"),
    eager=_eager.convolve_eager,
    attrs=(Attr("mode", ("full", "same", "valid")),),
    formulas={
        "int32": _convolve_0,
        "int64": _convolve_0,
        "float32": _convolve_0,
        "float64": _convolve_0,
    },
    axes=Axes(
        (("n",), ("r",)),
        (("t",),),
        sizes={
            "t": lambda _sizes, mode: _sizes["n"]
            + (_sizes["r"] - 1) * ((mode == "full") - (mode == "valid"))
        },
        requires={
            "size(r) >= 1": lambda _sizes, mode: _sizes["r"] >= 1,
            "size(n) >= size(r)": lambda _sizes, mode: _sizes["n"] >= _sizes["r"],
        },
    ),
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
    overridable=("numpy",),
)

# specs/windows/parts/convolve_groups.yaml
_convolve_groups_0 = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("argument", (), 5),  # 2
        ("argument", (), 6),  # 3
        ("argument", (), 7),  # 4
        ("argument", (), 8),  # 5
        ("argument", (), 9),  # 6
        ("argument", (), 10),  # 7
        ("axis", (), "g"),  # 8
        ("axis", (), "c"),  # 9
        ("axis", (), "r"),  # 10
        ("axis", (), "s"),  # 11
        ("axis", (), "i"),  # 12
        ("axis", (), "j"),  # 13
        ("call", (12, 2), MULTIPLY_OP),  # 14
        ("call", (10, 6), MULTIPLY_OP),  # 15
        ("call", (14, 15), ADD_OP),  # 16
        ("call", (16, 4), SUBTRACT_OP),  # 17
        ("call", (13, 3), MULTIPLY_OP),  # 18
        ("call", (11, 7), MULTIPLY_OP),  # 19
        ("call", (18, 19), ADD_OP),  # 20
        ("call", (20, 5), SUBTRACT_OP),  # 21
        ("argument", (), 0),  # 22
        ("index", (22, 8, 9, 17, 21), None),  # 23
        ("call", (23, 0), MULTIPLY_OP),  # 24
        ("over", (24,), (SUM_OP, ("r", "s", "c"))),  # 25
        ("call", (25, 1), ADD_OP),  # 26
    )
)
CONVOLVE_GROUPS_OP: Op = Op(
    name="convolve_groups",
    kind=TraceOpKind.ConvolveGroups,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(0.0, 10.0, whole=False), outside=0.0),
        Parameter("w", domain=Domain(0.0, 10.0, whole=False)),
        Parameter("bias", default=0.0, domain=Domain(0.0, 10.0, whole=False)),
        Parameter("rows", is_scalar=True, is_integer=True),
        Parameter("columns", is_scalar=True, is_integer=True),
        Parameter("down", is_scalar=True, is_integer=True),
        Parameter("right", is_scalar=True, is_integer=True),
        Parameter("top", is_scalar=True, is_integer=True),
        Parameter("left", is_scalar=True, is_integer=True),
        Parameter("row_gap", is_scalar=True, is_integer=True),
        Parameter("column_gap", is_scalar=True, is_integer=True),
    ),
    accepts=("int", "float"),
    eager=_eager.convolve_groups_eager,
    formulas={
        "int32": _convolve_groups_0,
        "int64": _convolve_groups_0,
        "float32": _convolve_groups_0,
        "float64": _convolve_groups_0,
    },
    axes=Axes(
        (("g", "c", "u", "v"), ("g", "o", "c", "r", "s"), ("g", "o")),
        (("g", "o", "i", "j"),),
        sizes={
            "i": lambda _sizes, rows, columns, down, right, top, left, row_gap, column_gap: rows,
            "j": lambda _sizes, rows, columns, down, right, top, left, row_gap, column_gap: columns,
        },
    ),
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/arithmetic/copysign.yaml
_copysign_gradient_a = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0,), SIGN_OP),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
        ("constant", (), 1),  # 5
        ("call", (5, 1), COPYSIGN_OP),  # 6
        ("call", (4, 6), MULTIPLY_OP),  # 7
    )
)
_copysign_gradient_b = Formula(lambda: (("constant", (), 0),))  # 0
COPYSIGN_OP: Op = Op(
    name="copysign",
    kind=TraceOpKind.CopySign,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.copysign_eager,
    gradients={"a": _copysign_gradient_a, "b": _copysign_gradient_b},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/trigonometry/cos.yaml
_cos_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), "cos"),  # 1
        ("call", (0, 1), CIRCULAR_OP),  # 2
    )
)
_cos_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 1),  # 1
        ("call", (1,), NEGATIVE_OP),  # 2
        ("part", (0,), 0),  # 3
        ("complex", (2, 3), None),  # 4
        ("call", (4,), COSH_OP),  # 5
    )
)
_cos_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1,), NEGATIVE_OP),  # 2
        ("call", (0,), SIN_OP),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
    )
)
COS_OP: Op = Op(
    name="cos",
    kind=TraceOpKind.Cos,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.cos_eager,
    formulas={"float32": _cos_0, "float64": _cos_0, "complex": _cos_complex},
    gradients={"x": _cos_gradient_x},
    complex=Complex(
        accuracy=Accuracy(7.0, 0, 0), float64_accuracy=Accuracy(7.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(3.0, 0, 0),
    float64_accuracy=Accuracy(3.0, 0.0, 0.0),
)

# specs/trigonometry/parts/cos_near_zero.yaml
_cos_near_zero_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), MULTIPLY_OP),  # 1
        ("constant", (), 1),  # 2
        ("constant", (), -0.5),  # 3
        ("constant", (), 0.04166664),  # 4
        ("constant", (), -0.001388713),  # 5
        ("constant", (), 2.441208e-05),  # 6
        ("call", (6, 1, 5), MUL_ADD_OP),  # 7
        ("call", (7, 1, 4), MUL_ADD_OP),  # 8
        ("call", (8, 1, 3), MUL_ADD_OP),  # 9
        ("call", (9, 1, 2), MUL_ADD_OP),  # 10
    )
)
_cos_near_zero_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), MULTIPLY_OP),  # 1
        ("constant", (), 1),  # 2
        ("constant", (), -0.5),  # 3
        ("constant", (), 0.041666666666666595),  # 4
        ("constant", (), -0.0013888888888873316),  # 5
        ("constant", (), 2.4801587288974398e-05),  # 6
        ("constant", (), -2.7557314206537595e-07),  # 7
        ("constant", (), 2.0875703696359916e-09),  # 8
        ("constant", (), -1.1358649518673934e-11),  # 9
        ("call", (9, 1, 8), MUL_ADD_OP),  # 10
        ("call", (10, 1, 7), MUL_ADD_OP),  # 11
        ("call", (11, 1, 6), MUL_ADD_OP),  # 12
        ("call", (12, 1, 5), MUL_ADD_OP),  # 13
        ("call", (13, 1, 4), MUL_ADD_OP),  # 14
        ("call", (14, 1, 3), MUL_ADD_OP),  # 15
        ("call", (15, 1, 2), MUL_ADD_OP),  # 16
    )
)
COS_NEAR_ZERO_OP: Op = Op(
    name="cos_near_zero",
    kind=TraceOpKind.CosNearZero,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("r"),),
    accepts=("float",),
    eager=_eager.cos_near_zero_eager,
    formulas={"float32": _cos_near_zero_0, "float64": _cos_near_zero_1},
)

# specs/exponential/cosh.yaml
_cosh_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (1,), HALF_EXP_OP),  # 2
        ("constant", (), 0.25),  # 3
        ("call", (3, 2), DIVIDE_OP),  # 4
        ("call", (2, 4), ADD_OP),  # 5
    )
)
_cosh_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), ISINF_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), ISFINITE_OP),  # 4
        ("call", (4,), BITWISE_INVERT_OP),  # 5
        ("call", (2, 5), BITWISE_AND_OP),  # 6
        ("constant", (), 1),  # 7
        ("part", (0,), 1),  # 8
        ("call", (8,), COS_OP),  # 9
        ("call", (6, 7, 9), WHERE_OP),  # 10
        ("part", (0,), 0),  # 11
        ("call", (11, 10), COSH_TIMES_OP),  # 12
        ("part", (0,), 0),  # 13
        ("part", (0,), 1),  # 14
        ("call", (14,), SIN_OP),  # 15
        ("call", (13, 15), SINH_TIMES_OP),  # 16
        ("complex", (12, 16), None),  # 17
    )
)
_cosh_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), SINH_OP),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
    )
)
COSH_OP: Op = Op(
    name="cosh",
    kind=TraceOpKind.Cosh,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.cosh_eager,
    formulas={"float32": _cosh_0, "float64": _cosh_0, "complex": _cosh_complex},
    gradients={"x": _cosh_gradient_x},
    complex=Complex(
        accuracy=Accuracy(7.0, 0, 0), float64_accuracy=Accuracy(7.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(2.0, 0, 0),
    float64_accuracy=Accuracy(2.0, 0.0, 0.0),
)

# specs/complex/parts/cosh_times.yaml
_cosh_times_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ABS_OP),  # 2
        ("constant", (), 80),  # 3
        ("call", (2, 3), LESS_OP),  # 4
        ("call", (4,), BITWISE_INVERT_OP),  # 5
        ("call", (0,), COSH_OP),  # 6
        ("call", (6, 1), MULTIPLY_OP),  # 7
        ("call", (0,), ABS_OP),  # 8
        ("constant", (), -1),  # 9
        ("rarely", (5, 7, 8, 1, 9), EXP_TIMES_OP),  # 10
    )
)
COSH_TIMES_OP: Op = Op(
    name="cosh_times",
    kind=TraceOpKind.CoshTimes,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("factor")),
    accepts=("float",),
    eager=_eager.cosh_times_eager,
    formulas={"float32": _cosh_times_0, "float64": _cosh_times_0},
)

# specs/reduction/count_nonzero.yaml
_count_nonzero_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), NOT_EQUAL_OP),  # 2
        ("constant", (), "int64"),  # 3
        ("call", (2, 3), CAST_OP),  # 4
        ("call", (4,), ROW_SUM_OP),  # 5
    )
)
_count_nonzero_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), NOT_EQUAL_OP),  # 2
        ("constant", (), "int64"),  # 3
        ("call", (2, 3), CAST_OP),  # 4
        ("call", (4,), ROW_SUM_OP),  # 5
    )
)
COUNT_NONZERO_OP: Op = Op(
    name="count_nonzero",
    kind=TraceOpKind.CountNonzero,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.count_nonzero_eager,
    result="int64",
    formulas={
        "bool": _count_nonzero_0,
        "int32": _count_nonzero_0,
        "int64": _count_nonzero_0,
        "float32": _count_nonzero_0,
        "float64": _count_nonzero_0,
        "complex": _count_nonzero_complex,
    },
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/linalg/cross.yaml
_cross_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("item", (0,), 1),  # 2
        ("item", (1,), 2),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
        ("item", (0,), 2),  # 5
        ("item", (1,), 1),  # 6
        ("call", (5, 6), MULTIPLY_OP),  # 7
        ("call", (4, 7), SUBTRACT_OP),  # 8
        ("item", (0,), 2),  # 9
        ("item", (1,), 0),  # 10
        ("call", (9, 10), MULTIPLY_OP),  # 11
        ("item", (0,), 0),  # 12
        ("item", (1,), 2),  # 13
        ("call", (12, 13), MULTIPLY_OP),  # 14
        ("call", (11, 14), SUBTRACT_OP),  # 15
        ("item", (0,), 0),  # 16
        ("item", (1,), 1),  # 17
        ("call", (16, 17), MULTIPLY_OP),  # 18
        ("item", (0,), 1),  # 19
        ("item", (1,), 0),  # 20
        ("call", (19, 20), MULTIPLY_OP),  # 21
        ("call", (18, 21), SUBTRACT_OP),  # 22
        ("list", (8, 15, 22), None),  # 23
    )
)
CROSS_OP: Op = Op(
    name="cross",
    kind=TraceOpKind.Cross,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter(
            "a",
            domain=Domain(-1.0, 1.0, whole=False),
            split=Split(pieces=3, is_interleaved=True),
        ),
        Parameter(
            "b",
            domain=Domain(-1.0, 1.0, whole=False),
            split=Split(pieces=3, is_interleaved=True),
        ),
    ),
    accepts=("int", "float"),
    eager=_eager.cross_eager,
    formulas={
        "int32": _cross_0,
        "int64": _cross_0,
        "float32": _cross_0,
        "float64": _cross_0,
    },
    results=(Result(split=Split(pieces=3, is_interleaved=True)),),
    requires={"3 * row_length == 3": lambda _sizes: 3 * _sizes["row_length"] == 3},
    accuracy=Accuracy(0, 0, 2.4e-07),
    float64_accuracy=Accuracy(0.0, 0.0, 4.470348358154296e-16),
    overridable=("numpy", "torch"),
)

# specs/row/cross_entropy.yaml
_cross_entropy_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("column", (), None),  # 3
        ("call", (0,), ROW_MAX_OP),  # 4
        ("call", (0, 4), SUBTRACT_OP),  # 5
        ("call", (3, 1), EQUAL_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 5, 7), WHERE_OP),  # 8
        ("call", (8,), ROW_SUM_OP),  # 9
        ("constant", (), 0),  # 10
        ("call", (1, 10), GREATER_EQUAL_OP),  # 11
        ("call", (3,), ROW_MAX_OP),  # 12
        ("call", (1, 12), LESS_EQUAL_OP),  # 13
        ("call", (11, 13), BITWISE_AND_OP),  # 14
        ("call", (5,), EXP_OP),  # 15
        ("call", (15,), ROW_SUM_OP),  # 16
        ("call", (16,), LOG_OP),  # 17
        ("call", (17, 9), SUBTRACT_OP),  # 18
        ("call", (1, 2), EQUAL_OP),  # 19
        ("constant", (), 0),  # 20
        ("constant", (), float("nan")),  # 21
        ("call", (14, 18, 21), WHERE_OP),  # 22
        ("call", (19, 20, 22), WHERE_OP),  # 23
    )
)
_cross_entropy_gradient_logits = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("column", (), None),  # 3
        ("argument", (), 3),  # 4
        ("constant", (), 0),  # 5
        ("call", (1, 5), GREATER_EQUAL_OP),  # 6
        ("call", (3,), ROW_MAX_OP),  # 7
        ("call", (1, 7), LESS_EQUAL_OP),  # 8
        ("call", (6, 8), BITWISE_AND_OP),  # 9
        ("call", (1, 2), EQUAL_OP),  # 10
        ("constant", (), 0),  # 11
        ("constant", (), float("nan")),  # 12
        ("call", (9, 4, 12), WHERE_OP),  # 13
        ("call", (0,), SOFTMAX_OP),  # 14
        ("call", (3, 1), EQUAL_OP),  # 15
        ("constant", (), 1),  # 16
        ("constant", (), 0),  # 17
        ("call", (15, 16, 17), WHERE_OP),  # 18
        ("call", (14, 18), SUBTRACT_OP),  # 19
        ("call", (13, 19), MULTIPLY_OP),  # 20
        ("call", (10, 11, 20), WHERE_OP),  # 21
    )
)
CROSS_ENTROPY_OP: Op = Op(
    name="cross_entropy",
    kind=TraceOpKind.CrossEntropy,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("logits", domain=Domain(-10000.0, 10000.0, whole=False)),
        Parameter("label", is_integer=True, per_row=True),
        Parameter("ignore_index", is_scalar=True, default=-100, is_integer=True),
    ),
    accepts=("float",),
    eager=_eager.cross_entropy_eager,
    formulas={"float32": _cross_entropy_0, "float64": _cross_entropy_0},
    gradients={"logits": _cross_entropy_gradient_logits},
    results=(Result("loss", per_row=True, drops_axis=True),),
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 1e-06),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 1.862645149230957e-15),
)

# specs/power/parts/cube.yaml
_cube_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), MULTIPLY_OP),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
_cube_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), MULTIPLY_OP),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
CUBE_OP: Op = Op(
    name="cube",
    kind=TraceOpKind.Cube,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float", "complex"),
    eager=_eager.cube_eager,
    formulas={
        "int32": _cube_0,
        "int64": _cube_0,
        "float32": _cube_0,
        "float64": _cube_0,
        "complex": _cube_complex,
    },
    complex=Complex(
        eager=_eager.cube_complex,
        domains={"x": Domain(-1000000000000.0, 1000000000000.0, whole=False)},
        accuracy=Accuracy(6.0, 0, 0),
        float64_accuracy=Accuracy(6.0, 0.0, 0.0),
    ),
    accuracy=Accuracy(1.5, 0, 0),
    float64_accuracy=Accuracy(1.5, 0.0, 0.0),
)

# specs/scan/parts/cumprod_gradient.yaml
_cumprod_gradient_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("column", (), None),  # 1
        ("constant", (), 0),  # 2
        ("call", (1, 2), LESS_OP),  # 3
        ("constant", (), 0),  # 4
        ("call", (3, 4, 0), WHERE_OP),  # 5
    )
)
_cumprod_gradient_gradient_value = Formula(lambda: (("constant", (), 0),))  # 0
_cumprod_gradient_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("argument", (), 3),  # 2
        ("constant", (), 1),  # 3
        ("call", (0, 3), SHIFT_ROWS_OP),  # 4
        ("call", (4,), CUMPROD_OP),  # 5
        ("call", (0,), FLIP_ROWS_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 7), SHIFT_ROWS_OP),  # 8
        ("call", (1,), FLIP_ROWS_OP),  # 9
        ("call", (8, 9), RECUR_ROWS_OP),  # 10
        ("call", (2, 5), ABSORBING_PRODUCT_OP),  # 11
        ("call", (0, 11), RECUR_ROWS_OP),  # 12
        ("call", (2,), FLIP_ROWS_OP),  # 13
        ("call", (13, 10), ABSORBING_PRODUCT_OP),  # 14
        ("call", (6, 14), RECUR_ROWS_OP),  # 15
        ("constant", (), 0),  # 16
        ("call", (15, 16), SHIFT_ROWS_OP),  # 17
        ("constant", (), 0),  # 18
        ("call", (12, 18), SHIFT_ROWS_OP),  # 19
        ("call", (10,), FLIP_ROWS_OP),  # 20
        ("call", (19, 20), ABSORBING_PRODUCT_OP),  # 21
        ("call", (17,), FLIP_ROWS_OP),  # 22
        ("call", (5, 22), ABSORBING_PRODUCT_OP),  # 23
        ("call", (21, 23), ADD_OP),  # 24
    )
)
_cumprod_gradient_gradient_weight = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 3),  # 1
        ("constant", (), 1),  # 2
        ("call", (0, 2), SHIFT_ROWS_OP),  # 3
        ("call", (3,), CUMPROD_OP),  # 4
        ("call", (1, 4), ABSORBING_PRODUCT_OP),  # 5
        ("call", (0, 5), RECUR_ROWS_OP),  # 6
    )
)
CUMPROD_GRADIENT_OP: Op = Op(
    name="cumprod_gradient",
    kind=TraceOpKind.CumProdGradient,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("value"), Parameter("x"), Parameter("weight")),
    accepts=("float",),
    eager=_eager.cumprod_gradient_eager,
    formulas={"float32": _cumprod_gradient_0, "float64": _cumprod_gradient_0},
    gradients={
        "value": _cumprod_gradient_gradient_value,
        "x": _cumprod_gradient_gradient_x,
        "weight": _cumprod_gradient_gradient_weight,
    },
    reduces=True,
)

# specs/exponential/parts/decay.yaml
_decay_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (1,), NEGATIVE_OP),  # 2
        ("constant", (), -104),  # 3
        ("constant", (), -746),  # 4
        ("call", (3, 4), BY_PRECISION_OP),  # 5
        ("call", (2, 5), AT_LEAST_OP),  # 6
        ("constant", (), 1),  # 7
        ("call", (6,), EXP_RESIDUE_OP),  # 8
        ("call", (8,), EXPM1_NEAR_ZERO_OP),  # 9
        ("call", (7, 9), ADD_OP),  # 10
        ("call", (10, 6), EXP_FACTOR_OP),  # 11
        ("call", (6,), EXP_STEPS_OP),  # 12
        ("call", (11, 12), SCALE_DOWN_BY_EXP2_OP),  # 13
    )
)
DECAY_OP: Op = Op(
    name="decay",
    kind=TraceOpKind.Decay,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.decay_eager,
    formulas={"float32": _decay_0, "float64": _decay_0},
    accuracy=Accuracy(2.0, 0, 0),
    float64_accuracy=Accuracy(2.0, 0.0, 0.0),
)

# specs/trigonometry/degrees.yaml
_degrees_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 57.29577951308232),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
DEGREES_OP: Op = Op(
    name="degrees",
    kind=TraceOpKind.Degrees,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.degrees_eager,
    formulas={"float32": _degrees_0, "float64": _degrees_0},
    accuracy=Accuracy(1.5, 0, 0),
    float64_accuracy=Accuracy(1.5, 0.0, 0.0),
)

# specs/linalg/det.yaml
_det_gradient_a = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
        ("call", (3,), AS_COLUMN_OP),  # 4
        ("call", (4,), AS_COLUMN_OP),  # 5
        ("call", (0,), INV_OP),  # 6
        ("call", (6,), TRANSPOSE_ROWS_OP),  # 7
        ("call", (5, 7), MULTIPLY_OP),  # 8
    )
)
DET_OP: Op = Op(
    name="det",
    kind=TraceOpKind.Det,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"),),
    accepts=("float", "complex"),
    eager=_eager.det_eager,
    gradients={"a": _det_gradient_a},
    external=External((("n", "n"),), (), torch=_eager.det_torch),
    overridable=("numpy",),
)

# specs/gradient/detached.yaml
_detached_0 = Formula(lambda: (("argument", (), 0),))  # 0
_detached_complex = Formula(lambda: (("argument", (), 0),))  # 0
_detached_gradient_x = Formula(lambda: (("constant", (), 0),))  # 0
DETACHED_OP: Op = Op(
    name="detached",
    kind=TraceOpKind.Detached,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.detached_eager,
    formulas={
        "bool": _detached_0,
        "int32": _detached_0,
        "int64": _detached_0,
        "float32": _detached_0,
        "float64": _detached_0,
        "complex": _detached_complex,
    },
    gradients={"x": _detached_gradient_x},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/linalg/diag.yaml
_diag_0 = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("axis", (), "i"),  # 1
        ("axis", (), "j"),  # 2
        ("call", (1, 0), ADD_OP),  # 3
        ("call", (2, 3), EQUAL_OP),  # 4
        ("call", (1, 2), MINIMUM_OP),  # 5
        ("argument", (), 0),  # 6
        ("index", (6, 5), None),  # 7
        ("constant", (), 0),  # 8
        ("call", (4, 7, 8), WHERE_OP),  # 9
    )
)
DIAG_OP: Op = Op(
    name="diag",
    kind=TraceOpKind.Diag,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("v", outside=0.0),
        Parameter(
            "k",
            is_scalar=True,
            default=0,
            domain=Domain(-3.0, 3.0, whole=False),
            is_integer=True,
        ),
    ),
    accepts=("bool", "int", "float"),
    eager=_eager.diag_eager,
    formulas={
        "bool": _diag_0,
        "int32": _diag_0,
        "int64": _diag_0,
        "float32": _diag_0,
        "float64": _diag_0,
    },
    axes=Axes(
        (("n",),),
        (("i", "j"),),
        sizes={
            "i": lambda _sizes, k: _sizes["n"] + abs(k),
            "j": lambda _sizes, k: _sizes["n"] + abs(k),
        },
    ),
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    overridable=("numpy", "torch"),
)

# specs/special/digamma.yaml
_digamma_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), LESS_OP),  # 2
        ("constant", (), 1),  # 3
        ("call", (3, 0), SUBTRACT_OP),  # 4
        ("call", (2, 4, 0), WHERE_OP),  # 5
        ("constant", (), 10),  # 6
        ("call", (5, 6), ADD_OP),  # 7
        ("constant", (), 1),  # 8
        ("constant", (), 9),  # 9
        ("call", (5, 9), ADD_OP),  # 10
        ("call", (8, 10), DIVIDE_OP),  # 11
        ("constant", (), 1),  # 12
        ("constant", (), 8),  # 13
        ("call", (5, 13), ADD_OP),  # 14
        ("call", (12, 14), DIVIDE_OP),  # 15
        ("call", (11, 15), ADD_OP),  # 16
        ("constant", (), 1),  # 17
        ("constant", (), 7),  # 18
        ("call", (5, 18), ADD_OP),  # 19
        ("call", (17, 19), DIVIDE_OP),  # 20
        ("call", (16, 20), ADD_OP),  # 21
        ("constant", (), 1),  # 22
        ("constant", (), 6),  # 23
        ("call", (5, 23), ADD_OP),  # 24
        ("call", (22, 24), DIVIDE_OP),  # 25
        ("call", (21, 25), ADD_OP),  # 26
        ("constant", (), 1),  # 27
        ("constant", (), 5),  # 28
        ("call", (5, 28), ADD_OP),  # 29
        ("call", (27, 29), DIVIDE_OP),  # 30
        ("call", (26, 30), ADD_OP),  # 31
        ("constant", (), 1),  # 32
        ("constant", (), 4),  # 33
        ("call", (5, 33), ADD_OP),  # 34
        ("call", (32, 34), DIVIDE_OP),  # 35
        ("call", (31, 35), ADD_OP),  # 36
        ("constant", (), 1),  # 37
        ("constant", (), 3),  # 38
        ("call", (5, 38), ADD_OP),  # 39
        ("call", (37, 39), DIVIDE_OP),  # 40
        ("call", (36, 40), ADD_OP),  # 41
        ("constant", (), 1),  # 42
        ("constant", (), 2),  # 43
        ("call", (5, 43), ADD_OP),  # 44
        ("call", (42, 44), DIVIDE_OP),  # 45
        ("call", (41, 45), ADD_OP),  # 46
        ("constant", (), 1),  # 47
        ("constant", (), 1),  # 48
        ("call", (5, 48), ADD_OP),  # 49
        ("call", (47, 49), DIVIDE_OP),  # 50
        ("call", (46, 50), ADD_OP),  # 51
        ("constant", (), 1),  # 52
        ("call", (7, 7), MULTIPLY_OP),  # 53
        ("call", (52, 53), DIVIDE_OP),  # 54
        ("constant", (), 0.08333333333333333),  # 55
        ("constant", (), -0.008333333333333333),  # 56
        ("constant", (), 0.003968253968253968),  # 57
        ("constant", (), -0.004166666666666667),  # 58
        ("constant", (), 0.007575757575757576),  # 59
        ("constant", (), -0.021092796092796094),  # 60
        ("constant", (), 0.08333333333333333),  # 61
        ("call", (61, 54, 60), MUL_ADD_OP),  # 62
        ("call", (62, 54, 59), MUL_ADD_OP),  # 63
        ("call", (63, 54, 58), MUL_ADD_OP),  # 64
        ("call", (64, 54, 57), MUL_ADD_OP),  # 65
        ("call", (65, 54, 56), MUL_ADD_OP),  # 66
        ("call", (66, 54, 55), MUL_ADD_OP),  # 67
        ("call", (7,), LOG_OP),  # 68
        ("constant", (), 0.5),  # 69
        ("call", (69, 7), DIVIDE_OP),  # 70
        ("call", (54, 67), MULTIPLY_OP),  # 71
        ("call", (70, 71), ADD_OP),  # 72
        ("call", (68, 72), SUBTRACT_OP),  # 73
        ("call", (73, 51), SUBTRACT_OP),  # 74
        ("constant", (), 1),  # 75
        ("call", (75, 5), DIVIDE_OP),  # 76
        ("call", (74, 76), SUBTRACT_OP),  # 77
        ("call", (0,), ROUND_OP),  # 78
        ("call", (0, 78), SUBTRACT_OP),  # 79
        ("constant", (), 0),  # 80
        ("call", (0, 80), LESS_OP),  # 81
        ("constant", (), 0),  # 82
        ("call", (79, 82), EQUAL_OP),  # 83
        ("constant", (), float("nan")),  # 84
        ("constant", (), 3.141592653589793),  # 85
        ("constant", (), 3.141592653589793),  # 86
        ("call", (86, 79), MULTIPLY_OP),  # 87
        ("call", (87,), TAN_OP),  # 88
        ("call", (85, 88), DIVIDE_OP),  # 89
        ("call", (77, 89), SUBTRACT_OP),  # 90
        ("call", (83, 84, 90), WHERE_OP),  # 91
        ("call", (81, 91, 77), WHERE_OP),  # 92
    )
)
DIGAMMA_OP: Op = Op(
    name="digamma",
    kind=TraceOpKind.Digamma,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.digamma_eager,
    formulas={"float32": _digamma_0, "float64": _digamma_0},
    accuracy=Accuracy(8.0, 0, 3e-06),
    float64_accuracy=Accuracy(8.0, 0.0, 5.587935447692871e-15),
    overridable=("scipy", "torch"),
)

# specs/arithmetic/div_scalar.yaml
_div_scalar_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), DIVIDE_OP),  # 2
    )
)
_div_scalar_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), DIVIDE_OP),  # 2
    )
)
DIV_SCALAR_OP: Op = Op(
    name="div_scalar",
    kind=TraceOpKind.DivScalar,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("value", is_scalar=True)),
    accepts=("float", "complex"),
    eager=_eager.div_scalar_eager,
    formulas={
        "float32": _div_scalar_0,
        "float64": _div_scalar_0,
        "complex": _div_scalar_complex,
    },
    complex=Complex(
        accuracy=Accuracy(5.0, 0, 0), float64_accuracy=Accuracy(5.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    opmath={"cpu": (1,), "gpu": (1,)},
    operator="truediv",
    stands_for="divide",
)

# specs/arithmetic/divide.yaml
_divide_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("part", (0,), 0),  # 2
        ("part", (0,), 1),  # 3
        ("call", (2, 3), INTO_MIDRANGE_OP),  # 4
        ("part", (1,), 0),  # 5
        ("part", (1,), 1),  # 6
        ("call", (5, 6), INTO_MIDRANGE_OP),  # 7
        ("part", (0,), 0),  # 8
        ("call", (8, 4), MULTIPLY_OP),  # 9
        ("part", (0,), 1),  # 10
        ("call", (10, 4), MULTIPLY_OP),  # 11
        ("part", (1,), 0),  # 12
        ("call", (12,), ABS_OP),  # 13
        ("part", (1,), 1),  # 14
        ("call", (14,), ABS_OP),  # 15
        ("call", (13, 15), GREATER_EQUAL_OP),  # 16
        ("part", (1,), 0),  # 17
        ("part", (1,), 1),  # 18
        ("call", (16, 17, 18), WHERE_OP),  # 19
        ("call", (19, 7), MULTIPLY_OP),  # 20
        ("part", (1,), 1),  # 21
        ("part", (1,), 0),  # 22
        ("call", (16, 21, 22), WHERE_OP),  # 23
        ("call", (23, 7), MULTIPLY_OP),  # 24
        ("call", (24, 20), DIVIDE_OP),  # 25
        ("call", (24, 25), MULTIPLY_OP),  # 26
        ("call", (20, 26), ADD_OP),  # 27
        ("call", (11, 25), MULTIPLY_OP),  # 28
        ("call", (9, 28), ADD_OP),  # 29
        ("call", (9, 25), MULTIPLY_OP),  # 30
        ("call", (30, 11), ADD_OP),  # 31
        ("call", (16, 29, 31), WHERE_OP),  # 32
        ("call", (32, 27), DIVIDE_OP),  # 33
        ("call", (7, 4), DIVIDE_OP),  # 34
        ("call", (33, 34), MULTIPLY_OP),  # 35
        ("call", (9, 25), MULTIPLY_OP),  # 36
        ("call", (11, 36), SUBTRACT_OP),  # 37
        ("call", (11, 25), MULTIPLY_OP),  # 38
        ("call", (38, 9), SUBTRACT_OP),  # 39
        ("call", (16, 37, 39), WHERE_OP),  # 40
        ("call", (40, 27), DIVIDE_OP),  # 41
        ("call", (7, 4), DIVIDE_OP),  # 42
        ("call", (41, 42), MULTIPLY_OP),  # 43
        ("constant", (), 0),  # 44
        ("call", (1, 44), EQUAL_OP),  # 45
        ("part", (0,), 0),  # 46
        ("constant", (), float("inf")),  # 47
        ("call", (46, 47), MULTIPLY_OP),  # 48
        ("part", (0,), 1),  # 49
        ("constant", (), float("inf")),  # 50
        ("call", (49, 50), MULTIPLY_OP),  # 51
        ("complex", (48, 51), None),  # 52
        ("complex", (35, 43), None),  # 53
        ("call", (45, 52, 53), WHERE_OP),  # 54
    )
)
_divide_numpy = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("part", (1,), 0),  # 2
        ("call", (2,), ABS_OP),  # 3
        ("part", (1,), 1),  # 4
        ("call", (4,), ABS_OP),  # 5
        ("call", (3, 5), GREATER_EQUAL_OP),  # 6
        ("part", (1,), 1),  # 7
        ("part", (1,), 0),  # 8
        ("call", (6, 7, 8), WHERE_OP),  # 9
        ("part", (1,), 0),  # 10
        ("part", (1,), 1),  # 11
        ("call", (6, 10, 11), WHERE_OP),  # 12
        ("call", (9, 12), DIVIDE_OP),  # 13
        ("constant", (), 1),  # 14
        ("part", (1,), 0),  # 15
        ("part", (1,), 1),  # 16
        ("call", (6, 15, 16), WHERE_OP),  # 17
        ("part", (1,), 1),  # 18
        ("part", (1,), 0),  # 19
        ("call", (6, 18, 19), WHERE_OP),  # 20
        ("call", (20, 13), MULTIPLY_OP),  # 21
        ("call", (17, 21), ADD_OP),  # 22
        ("call", (14, 22), DIVIDE_OP),  # 23
        ("part", (0,), 0),  # 24
        ("part", (0,), 1),  # 25
        ("call", (25, 13), MULTIPLY_OP),  # 26
        ("call", (24, 26), ADD_OP),  # 27
        ("part", (0,), 1),  # 28
        ("part", (0,), 0),  # 29
        ("call", (29, 13), MULTIPLY_OP),  # 30
        ("call", (28, 30), SUBTRACT_OP),  # 31
        ("complex", (27, 31), None),  # 32
        ("part", (0,), 0),  # 33
        ("call", (33, 13), MULTIPLY_OP),  # 34
        ("part", (0,), 1),  # 35
        ("call", (34, 35), ADD_OP),  # 36
        ("part", (0,), 1),  # 37
        ("call", (37, 13), MULTIPLY_OP),  # 38
        ("part", (0,), 0),  # 39
        ("call", (38, 39), SUBTRACT_OP),  # 40
        ("complex", (36, 40), None),  # 41
        ("call", (6, 32, 41), WHERE_OP),  # 42
        ("constant", (), 0),  # 43
        ("call", (1, 43), EQUAL_OP),  # 44
        ("part", (0,), 0),  # 45
        ("constant", (), float("inf")),  # 46
        ("call", (45, 46), MULTIPLY_OP),  # 47
        ("part", (0,), 1),  # 48
        ("constant", (), float("inf")),  # 49
        ("call", (48, 49), MULTIPLY_OP),  # 50
        ("complex", (47, 50), None),  # 51
        ("part", (42,), 0),  # 52
        ("call", (52, 23), MULTIPLY_OP),  # 53
        ("part", (42,), 1),  # 54
        ("call", (54, 23), MULTIPLY_OP),  # 55
        ("complex", (53, 55), None),  # 56
        ("call", (44, 51, 56), WHERE_OP),  # 57
    )
)
_divide_gradient_a = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (1, 0), DIVIDE_OP),  # 2
    )
)
_divide_gradient_b = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("argument", (), 3),  # 2
        ("call", (1,), NEGATIVE_OP),  # 3
        ("call", (3, 2), MULTIPLY_OP),  # 4
        ("call", (4, 0), DIVIDE_OP),  # 5
    )
)
DIVIDE_OP: Op = Op(
    name="divide",
    kind=TraceOpKind.Div,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float", "complex"),
    eager=_eager.divide_eager,
    formulas={"complex": _divide_complex, "numpy": _divide_numpy},
    gradients={"a": _divide_gradient_a, "b": _divide_gradient_b},
    complex=Complex(
        accuracy=Accuracy(5.0, 0, 0), float64_accuracy=Accuracy(5.0, 0.0, 0.0)
    ),
    propagates_nans=True,
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    opmath={"cpu": (1,), "gpu": (1,)},
    operator="truediv",
)

# specs/blocks/parts/dot_bytes.yaml
_dot_bytes_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1, 2), DOT_SEVENS_OP),  # 3
        ("constant", (), 0),  # 4
        ("constant", (), 7),  # 5
        ("call", (1, 5), BITWISE_RIGHT_SHIFT_OP),  # 6
        ("constant", (), 16843009),  # 7
        ("call", (6, 7), BITWISE_AND_OP),  # 8
        ("call", (4, 8, 2), DOT_SEVENS_OP),  # 9
        ("constant", (), 7),  # 10
        ("call", (9, 10), BITWISE_LEFT_SHIFT_OP),  # 11
        ("call", (3, 11), ADD_OP),  # 12
    )
)
DOT_BYTES_OP: Op = Op(
    name="dot_bytes",
    kind=TraceOpKind.DotBytes,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("total"), Parameter("a"), Parameter("b")),
    accepts=("int",),
    eager=_eager.dot_bytes_eager,
    formulas={"int32": _dot_bytes_0, "int64": _dot_bytes_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/blocks/parts/dot_sevens.yaml
_dot_sevens_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), 127),  # 3
        ("call", (1, 3), BITWISE_AND_OP),  # 4
        ("constant", (), 255),  # 5
        ("call", (2, 5), BITWISE_AND_OP),  # 6
        ("constant", (), 128),  # 7
        ("call", (6, 7), BITWISE_XOR_OP),  # 8
        ("constant", (), 128),  # 9
        ("call", (8, 9), SUBTRACT_OP),  # 10
        ("call", (4, 10), MULTIPLY_OP),  # 11
        ("call", (0, 11), ADD_OP),  # 12
        ("constant", (), 8),  # 13
        ("call", (1, 13), BITWISE_RIGHT_SHIFT_OP),  # 14
        ("constant", (), 127),  # 15
        ("call", (14, 15), BITWISE_AND_OP),  # 16
        ("constant", (), 8),  # 17
        ("call", (2, 17), BITWISE_RIGHT_SHIFT_OP),  # 18
        ("constant", (), 255),  # 19
        ("call", (18, 19), BITWISE_AND_OP),  # 20
        ("constant", (), 128),  # 21
        ("call", (20, 21), BITWISE_XOR_OP),  # 22
        ("constant", (), 128),  # 23
        ("call", (22, 23), SUBTRACT_OP),  # 24
        ("call", (16, 24), MULTIPLY_OP),  # 25
        ("call", (12, 25), ADD_OP),  # 26
        ("constant", (), 16),  # 27
        ("call", (1, 27), BITWISE_RIGHT_SHIFT_OP),  # 28
        ("constant", (), 127),  # 29
        ("call", (28, 29), BITWISE_AND_OP),  # 30
        ("constant", (), 16),  # 31
        ("call", (2, 31), BITWISE_RIGHT_SHIFT_OP),  # 32
        ("constant", (), 255),  # 33
        ("call", (32, 33), BITWISE_AND_OP),  # 34
        ("constant", (), 128),  # 35
        ("call", (34, 35), BITWISE_XOR_OP),  # 36
        ("constant", (), 128),  # 37
        ("call", (36, 37), SUBTRACT_OP),  # 38
        ("call", (30, 38), MULTIPLY_OP),  # 39
        ("call", (26, 39), ADD_OP),  # 40
        ("constant", (), 24),  # 41
        ("call", (1, 41), BITWISE_RIGHT_SHIFT_OP),  # 42
        ("constant", (), 127),  # 43
        ("call", (42, 43), BITWISE_AND_OP),  # 44
        ("constant", (), 24),  # 45
        ("call", (2, 45), BITWISE_RIGHT_SHIFT_OP),  # 46
        ("constant", (), 255),  # 47
        ("call", (46, 47), BITWISE_AND_OP),  # 48
        ("constant", (), 128),  # 49
        ("call", (48, 49), BITWISE_XOR_OP),  # 50
        ("constant", (), 128),  # 51
        ("call", (50, 51), SUBTRACT_OP),  # 52
        ("call", (44, 52), MULTIPLY_OP),  # 53
        ("call", (40, 53), ADD_OP),  # 54
    )
)
DOT_SEVENS_OP: Op = Op(
    name="dot_sevens",
    kind=TraceOpKind.DotSevens,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("total"), Parameter("a"), Parameter("b")),
    accepts=("int",),
    eager=_eager.dot_sevens_eager,
    formulas={"int32": _dot_sevens_0, "int64": _dot_sevens_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/linalg/eigh.yaml
_eigh_gradient_a = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("item", (1,), 1),  # 2
        ("item", (1,), 0),  # 3
        ("call", (3,), AS_COLUMN_OP),  # 4
        ("call", (4,), TRANSPOSE_ROWS_OP),  # 5
        ("item", (1,), 0),  # 6
        ("call", (6,), AS_COLUMN_OP),  # 7
        ("call", (5, 7), SUBTRACT_OP),  # 8
        ("call", (2,), TRANSPOSE_ROWS_OP),  # 9
        ("item", (0,), 1),  # 10
        ("call", (9, 10), MATMUL_OP),  # 11
        ("call", (11, 8), DIVIDE_OP),  # 12
        ("call", (12,), OFF_DIAGONAL_OP),  # 13
        ("item", (0,), 0),  # 14
        ("call", (14,), AS_COLUMN_OP),  # 15
        ("call", (15,), TRANSPOSE_ROWS_OP),  # 16
        ("call", (2, 16), MULTIPLY_OP),  # 17
        ("call", (2, 13), MATMUL_OP),  # 18
        ("call", (18, 17), ADD_OP),  # 19
        ("call", (2,), TRANSPOSE_ROWS_OP),  # 20
        ("call", (19, 20), MATMUL_OP),  # 21
        ("call", (21,), TRANSPOSE_ROWS_OP),  # 22
        ("call", (21, 22), ADD_OP),  # 23
        ("call", (23,), LOWER_HALF_OP),  # 24
    )
)
EIGH_OP: Op = Op(
    name="eigh",
    kind=TraceOpKind.Eigh,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"),),
    accepts=("float",),
    eager=_eager.eigh_eager,
    gradients={"a": _eigh_gradient_a},
    results=(Result("eigenvalues"), Result("eigenvectors")),
    axes=Axes((("n", "n"),), (("n",), ("n", "n"))),
    external=External((("n", "n"),), ("n",)),
    overridable=("numpy",),
)

# specs/arithmetic/parts/emulated_fma.yaml
_emulated_fma_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0,), ABS_OP),  # 3
        ("call", (3,), ANY_EXPONENT_OP),  # 4
        ("call", (1,), ABS_OP),  # 5
        ("call", (5,), ANY_EXPONENT_OP),  # 6
        ("call", (4, 6), ADD_OP),  # 7
        ("call", (2,), ABS_OP),  # 8
        ("call", (8,), ANY_EXPONENT_OP),  # 9
        ("call", (9, 7), SUBTRACT_OP),  # 10
        ("call", (0,), ABS_OP),  # 11
        ("call", (11,), SIGNIFICAND_OP),  # 12
        ("call", (12, 0), COPYSIGN_OP),  # 13
        ("call", (1,), ABS_OP),  # 14
        ("call", (14,), SIGNIFICAND_OP),  # 15
        ("call", (15, 1), COPYSIGN_OP),  # 16
        ("constant", (), 0),  # 17
        ("call", (2, 17), EQUAL_OP),  # 18
        ("call", (2,), ABS_OP),  # 19
        ("call", (19,), SIGNIFICAND_OP),  # 20
        ("constant", (), -200),  # 21
        ("constant", (), 60),  # 22
        ("call", (10, 21, 22), BOUND_OP),  # 23
        ("call", (20, 23), SCALE_BY_EXP2_OP),  # 24
        ("call", (24, 2), COPYSIGN_OP),  # 25
        ("call", (18, 2, 25), WHERE_OP),  # 26
        ("call", (13, 16), MULTIPLY_OP),  # 27
        ("call", (27, 26), ADD_OP),  # 28
        ("call", (13, 16), MULTIPLY_OP),  # 29
        ("call", (29, 26), SUM_ERROR_OP),  # 30
        ("call", (13, 16), PRODUCT_ERROR_OP),  # 31
        ("call", (30, 31), ADD_OP),  # 32
        ("call", (13, 16), MULTIPLY_OP),  # 33
        ("call", (33, 26), SUM_ERROR_OP),  # 34
        ("call", (13, 16), PRODUCT_ERROR_OP),  # 35
        ("call", (34, 35), SUM_ERROR_OP),  # 36
        ("constant", (), 0),  # 37
        ("call", (36, 37), NOT_EQUAL_OP),  # 38
        ("call", (32,), HIGH_HALF_OP),  # 39
        ("call", (39, 32), EQUAL_OP),  # 40
        ("call", (38, 40), BITWISE_AND_OP),  # 41
        ("constant", (), 2.220446049250313e-16),  # 42
        ("call", (32, 42), MULTIPLY_OP),  # 43
        ("call", (43, 36), COPYSIGN_OP),  # 44
        ("call", (32, 44), ADD_OP),  # 45
        ("call", (41, 45, 32), WHERE_OP),  # 46
        ("call", (28, 46), ADD_OP),  # 47
        ("constant", (), -1200),  # 48
        ("constant", (), 1200),  # 49
        ("call", (7, 48, 49), BOUND_OP),  # 50
        ("call", (47, 50), SCALE_BY_EXP2_OP),  # 51
        ("call", (50,), NEGATIVE_OP),  # 52
        ("call", (51, 52), SCALE_BY_EXP2_OP),  # 53
        ("call", (47, 53), SUBTRACT_OP),  # 54
        ("call", (54,), ABS_OP),  # 55
        ("constant", (), 1),  # 56
        ("constant", (), -1075),  # 57
        ("constant", (), -1200),  # 58
        ("constant", (), -800),  # 59
        ("call", (50, 58, 59), BOUND_OP),  # 60
        ("call", (57, 60), SUBTRACT_OP),  # 61
        ("call", (56, 61), SCALE_BY_EXP2_OP),  # 62
        ("call", (55, 62), EQUAL_OP),  # 63
        ("call", (28, 46), SUM_ERROR_OP),  # 64
        ("call", (64, 36), ADD_OP),  # 65
        ("call", (54, 65), MULTIPLY_OP),  # 66
        ("constant", (), 0),  # 67
        ("call", (66, 67), GREATER_OP),  # 68
        ("call", (63, 68), BITWISE_AND_OP),  # 69
        ("call", (47, 54), ADD_OP),  # 70
        ("call", (69, 70, 47), WHERE_OP),  # 71
        ("call", (7,), ISFINITE_OP),  # 72
        ("constant", (), 60),  # 73
        ("call", (10, 73), LESS_EQUAL_OP),  # 74
        ("call", (71, 50), SCALE_BY_EXP2_OP),  # 75
        ("call", (74, 75, 2), WHERE_OP),  # 76
        ("call", (0, 1), MULTIPLY_OP),  # 77
        ("call", (77, 2), ADD_OP),  # 78
        ("call", (72, 76, 78), WHERE_OP),  # 79
    )
)
EMULATED_FMA_OP: Op = Op(
    name="emulated_fma",
    kind=TraceOpKind.EmulatedFMA,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b"), Parameter("c")),
    accepts=("float",),
    eager=_eager.emulated_fma_eager,
    formulas={"float64": _emulated_fma_0},
)

# specs/compare/equal.yaml
_equal_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), BITWISE_XOR_OP),  # 2
        ("call", (2,), BITWISE_INVERT_OP),  # 3
    )
)
_equal_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("part", (0,), 0),  # 2
        ("part", (1,), 0),  # 3
        ("call", (2, 3), EQUAL_OP),  # 4
        ("part", (0,), 1),  # 5
        ("part", (1,), 1),  # 6
        ("call", (5, 6), EQUAL_OP),  # 7
        ("call", (4, 7), BITWISE_AND_OP),  # 8
    )
)
EQUAL_OP: Op = Op(
    name="equal",
    kind=TraceOpKind.Equal,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.equal_eager,
    result="bool",
    formulas={"bool": _equal_0, "complex": _equal_complex},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="eq",
    compares=True,
)

# specs/exponential/erf.yaml
_erf_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (0, 0), MULTIPLY_OP),  # 2
        ("constant", (), 0.12837917),  # 3
        ("constant", (), -0.37612626),  # 4
        ("constant", (), 0.11283579),  # 5
        ("constant", (), -0.026853347),  # 6
        ("constant", (), 0.005187162),  # 7
        ("constant", (), -0.0007997853),  # 8
        ("constant", (), 7.806903e-05),  # 9
        ("call", (9, 2, 8), MUL_ADD_OP),  # 10
        ("call", (10, 2, 7), MUL_ADD_OP),  # 11
        ("call", (11, 2, 6), MUL_ADD_OP),  # 12
        ("call", (12, 2, 5), MUL_ADD_OP),  # 13
        ("call", (13, 2, 4), MUL_ADD_OP),  # 14
        ("call", (14, 2, 3), MUL_ADD_OP),  # 15
        ("constant", (), 4),  # 16
        ("constant", (), 6),  # 17
        ("call", (16, 17), BY_PRECISION_OP),  # 18
        ("call", (1, 18), GREATER_OP),  # 19
        ("call", (19, 18, 1), WHERE_OP),  # 20
        ("constant", (), 1),  # 21
        ("call", (20, 21), SUBTRACT_OP),  # 22
        ("constant", (), -1.8496056),  # 23
        ("constant", (), -2.638963),  # 24
        ("constant", (), -0.8431683),  # 25
        ("constant", (), -0.04128285),  # 26
        ("constant", (), 0.009495413),  # 27
        ("constant", (), -0.001518781),  # 28
        ("constant", (), 0.00010182361),  # 29
        ("call", (29, 22, 28), MUL_ADD_OP),  # 30
        ("call", (30, 22, 27), MUL_ADD_OP),  # 31
        ("call", (31, 22, 26), MUL_ADD_OP),  # 32
        ("call", (32, 22, 25), MUL_ADD_OP),  # 33
        ("call", (33, 22, 24), MUL_ADD_OP),  # 34
        ("call", (34, 22, 23), MUL_ADD_OP),  # 35
        ("constant", (), 1),  # 36
        ("call", (1, 36), LESS_OP),  # 37
        ("call", (0, 15, 0), MUL_ADD_OP),  # 38
        ("constant", (), 1),  # 39
        ("call", (35,), EXP_OP),  # 40
        ("call", (39, 40), SUBTRACT_OP),  # 41
        ("call", (41, 0), COPYSIGN_OP),  # 42
        ("call", (37, 38, 42), WHERE_OP),  # 43
    )
)
_erf_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (0, 0), MULTIPLY_OP),  # 2
        ("constant", (), 0.12837916709551256),  # 3
        ("constant", (), -0.37612638903183343),  # 4
        ("constant", (), 0.11283791670936891),  # 5
        ("constant", (), -0.026866170641937633),  # 6
        ("constant", (), 0.005223977596449332),  # 7
        ("constant", (), -0.000854832546559748),  # 8
        ("constant", (), 0.00012055279738746561),  # 9
        ("constant", (), -1.4924447562498272e-05),  # 10
        ("constant", (), 1.6443883272509087e-06),  # 11
        ("constant", (), -1.6181601999647448e-07),  # 12
        ("constant", (), 1.360488311305496e-08),  # 13
        ("constant", (), -7.583004405619476e-10),  # 14
        ("call", (14, 2, 13), MUL_ADD_OP),  # 15
        ("call", (15, 2, 12), MUL_ADD_OP),  # 16
        ("call", (16, 2, 11), MUL_ADD_OP),  # 17
        ("call", (17, 2, 10), MUL_ADD_OP),  # 18
        ("call", (18, 2, 9), MUL_ADD_OP),  # 19
        ("call", (19, 2, 8), MUL_ADD_OP),  # 20
        ("call", (20, 2, 7), MUL_ADD_OP),  # 21
        ("call", (21, 2, 6), MUL_ADD_OP),  # 22
        ("call", (22, 2, 5), MUL_ADD_OP),  # 23
        ("call", (23, 2, 4), MUL_ADD_OP),  # 24
        ("call", (24, 2, 3), MUL_ADD_OP),  # 25
        ("constant", (), 4),  # 26
        ("constant", (), 6),  # 27
        ("call", (26, 27), BY_PRECISION_OP),  # 28
        ("call", (1, 28), GREATER_OP),  # 29
        ("call", (29, 28, 1), WHERE_OP),  # 30
        ("constant", (), 1),  # 31
        ("call", (30, 31), SUBTRACT_OP),  # 32
        ("constant", (), -1.8496055099332482),  # 33
        ("constant", (), -2.6389675142347766),  # 34
        ("constant", (), -0.8431072563595798),  # 35
        ("constant", (), -0.04156109801943455),  # 36
        ("constant", (), 0.010033825104187365),  # 37
        ("constant", (), -0.00197790067539214),  # 38
        ("constant", (), 0.00023731402382366534),  # 39
        ("constant", (), 2.63034709073269e-05),  # 40
        ("constant", (), -2.721365700991367e-05),  # 41
        ("constant", (), 9.692890448279054e-06),  # 42
        ("constant", (), -2.1547606501018984e-06),  # 43
        ("constant", (), 2.2245067422820782e-07),  # 44
        ("constant", (), 4.8105455893300854e-08),  # 45
        ("constant", (), -2.94029509143664e-08),  # 46
        ("constant", (), 7.39999089024631e-09),  # 47
        ("constant", (), -1.111945196004954e-09),  # 48
        ("constant", (), 9.66153124013167e-11),  # 49
        ("constant", (), -3.750721337240776e-12),  # 50
        ("call", (50, 32, 49), MUL_ADD_OP),  # 51
        ("call", (51, 32, 48), MUL_ADD_OP),  # 52
        ("call", (52, 32, 47), MUL_ADD_OP),  # 53
        ("call", (53, 32, 46), MUL_ADD_OP),  # 54
        ("call", (54, 32, 45), MUL_ADD_OP),  # 55
        ("call", (55, 32, 44), MUL_ADD_OP),  # 56
        ("call", (56, 32, 43), MUL_ADD_OP),  # 57
        ("call", (57, 32, 42), MUL_ADD_OP),  # 58
        ("call", (58, 32, 41), MUL_ADD_OP),  # 59
        ("call", (59, 32, 40), MUL_ADD_OP),  # 60
        ("call", (60, 32, 39), MUL_ADD_OP),  # 61
        ("call", (61, 32, 38), MUL_ADD_OP),  # 62
        ("call", (62, 32, 37), MUL_ADD_OP),  # 63
        ("call", (63, 32, 36), MUL_ADD_OP),  # 64
        ("call", (64, 32, 35), MUL_ADD_OP),  # 65
        ("call", (65, 32, 34), MUL_ADD_OP),  # 66
        ("call", (66, 32, 33), MUL_ADD_OP),  # 67
        ("constant", (), 1),  # 68
        ("call", (1, 68), LESS_OP),  # 69
        ("call", (0, 25, 0), MUL_ADD_OP),  # 70
        ("constant", (), 1),  # 71
        ("call", (67,), EXP_OP),  # 72
        ("call", (71, 72), SUBTRACT_OP),  # 73
        ("call", (73, 0), COPYSIGN_OP),  # 74
        ("call", (69, 70, 74), WHERE_OP),  # 75
    )
)
_erf_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1.1283791670955126),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
        ("call", (0,), NEGATIVE_OP),  # 4
        ("call", (4, 0), MULTIPLY_OP),  # 5
        ("call", (5,), EXP_OP),  # 6
        ("call", (3, 6), MULTIPLY_OP),  # 7
    )
)
ERF_OP: Op = Op(
    name="erf",
    kind=TraceOpKind.Erf,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.erf_eager,
    formulas={"float32": _erf_0, "float64": _erf_1},
    gradients={"x": _erf_gradient_x},
    accuracy=Accuracy(2.0, 0, 0),
    float64_accuracy=Accuracy(2.0, 0.0, 0.0),
)

# specs/activation/parts/erf_gelu.yaml
_erf_gelu_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("constant", (), 12.94),  # 2
        ("call", (1, 2), GREATER_OP),  # 3
        ("constant", (), 12.94),  # 4
        ("call", (0,), ABS_OP),  # 5
        ("call", (3, 4, 5), WHERE_OP),  # 6
        ("constant", (), 1),  # 7
        ("constant", (), 1),  # 8
        ("constant", (), 0.25),  # 9
        ("call", (9, 6, 8), MUL_ADD_OP),  # 10
        ("call", (7, 10), DIVIDE_OP),  # 11
        ("call", (11,), TAIL_CURVE_OP),  # 12
        ("constant", (), -0.5),  # 13
        ("call", (13, 6), MULTIPLY_OP),  # 14
        ("call", (14, 6), MULTIPLY_OP),  # 15
        ("constant", (), -0.5),  # 16
        ("call", (16, 6), MULTIPLY_OP),  # 17
        ("call", (17, 6), PRODUCT_ERROR_OP),  # 18
        ("call", (15, 18), EXP_OF_SUM_OP),  # 19
        ("call", (11, 12), MULTIPLY_OP),  # 20
        ("call", (19, 20), MULTIPLY_OP),  # 21
        ("constant", (), 0),  # 22
        ("call", (0, 22), LESS_OP),  # 23
        ("constant", (), -12.94),  # 24
        ("call", (0, 24), LESS_OP),  # 25
        ("constant", (), 0),  # 26
        ("call", (25, 26, 21), WHERE_OP),  # 27
        ("constant", (), 1),  # 28
        ("call", (28, 21), SUBTRACT_OP),  # 29
        ("call", (23, 27, 29), WHERE_OP),  # 30
        ("call", (0, 30), MULTIPLY_OP),  # 31
    )
)
_erf_gelu_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("constant", (), 39),  # 2
        ("call", (1, 2), GREATER_OP),  # 3
        ("constant", (), 39),  # 4
        ("call", (0,), ABS_OP),  # 5
        ("call", (3, 4, 5), WHERE_OP),  # 6
        ("constant", (), 4),  # 7
        ("call", (6, 7), SUBTRACT_OP),  # 8
        ("constant", (), 4),  # 9
        ("call", (6, 9), ADD_OP),  # 10
        ("call", (8, 10), DIVIDE_OP),  # 11
        ("call", (11,), TAIL_CURVE_OP),  # 12
        ("constant", (), 1),  # 13
        ("call", (6, 13), ADD_OP),  # 14
        ("call", (6, 14), DIVIDE_OP),  # 15
        ("call", (15,), NEGATIVE_OP),  # 16
        ("constant", (), 1),  # 17
        ("call", (6, 17), ADD_OP),  # 18
        ("call", (16, 18, 6), MUL_CANCEL_OP),  # 19
        ("constant", (), 1),  # 20
        ("call", (6, 20), SUM_ERROR_OP),  # 21
        ("call", (15, 21), MULTIPLY_OP),  # 22
        ("call", (19, 22), SUBTRACT_OP),  # 23
        ("constant", (), 1),  # 24
        ("call", (24, 15), SUBTRACT_OP),  # 25
        ("call", (23, 25), MULTIPLY_OP),  # 26
        ("constant", (), -0.5),  # 27
        ("call", (27, 6), MULTIPLY_OP),  # 28
        ("call", (28, 6), MULTIPLY_OP),  # 29
        ("call", (29,), EXP_RESIDUE_OP),  # 30
        ("constant", (), -0.5),  # 31
        ("call", (31, 6), MULTIPLY_OP),  # 32
        ("call", (32, 6), PRODUCT_ERROR_OP),  # 33
        ("call", (30, 33), ADD_OP),  # 34
        ("call", (34,), EXPM1_NEAR_ZERO_OP),  # 35
        ("call", (12, 35, 12), MUL_ADD_OP),  # 36
        ("call", (36, 35), ADD_OP),  # 37
        ("call", (26, 37, 26), MUL_ADD_OP),  # 38
        ("call", (15, 37, 38), MUL_ADD_OP),  # 39
        ("call", (15, 39), ADD_OP),  # 40
        ("constant", (), 0),  # 41
        ("call", (0, 41), LESS_OP),  # 42
        ("constant", (), 0),  # 43
        ("constant", (), 1),  # 44
        ("call", (42, 43, 44), WHERE_OP),  # 45
        ("call", (0, 45), MULTIPLY_OP),  # 46
        ("call", (29,), EXP_STEPS_OP),  # 47
        ("constant", (), 1),  # 48
        ("call", (47, 48), SUBTRACT_OP),  # 49
        ("call", (40, 49), SCALE_BY_EXP2_OP),  # 50
        ("call", (46, 50), SUBTRACT_OP),  # 51
    )
)
_erf_gelu_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), -1),  # 3
        ("call", (0, 3), LESS_OP),  # 4
        ("call", (2, 0), DIVIDE_OP),  # 5
        ("constant", (), 0.5),  # 6
        ("constant", (), 0.5),  # 7
        ("constant", (), 0.7071067811865476),  # 8
        ("call", (0, 8), MULTIPLY_OP),  # 9
        ("call", (9,), ERF_OP),  # 10
        ("call", (7, 10), MULTIPLY_OP),  # 11
        ("call", (6, 11), ADD_OP),  # 12
        ("call", (4, 5, 12), WHERE_OP),  # 13
        ("constant", (), 0.3989422804014327),  # 14
        ("call", (0, 14), MULTIPLY_OP),  # 15
        ("constant", (), -0.5),  # 16
        ("call", (16, 0), MULTIPLY_OP),  # 17
        ("call", (17, 0), MULTIPLY_OP),  # 18
        ("call", (18,), EXP_OP),  # 19
        ("call", (15, 19), MULTIPLY_OP),  # 20
        ("call", (13, 20), ADD_OP),  # 21
        ("call", (1, 21), MULTIPLY_OP),  # 22
    )
)
ERF_GELU_OP: Op = Op(
    name="erf_gelu",
    kind=TraceOpKind.ErfGELU,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.erf_gelu_eager,
    formulas={"float32": _erf_gelu_0, "float64": _erf_gelu_1},
    gradients={"x": _erf_gelu_gradient_x},
)

# specs/special/erfc.yaml
_erfc_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("constant", (), 28),  # 2
        ("call", (1, 2), GREATER_OP),  # 3
        ("constant", (), 28),  # 4
        ("call", (0,), ABS_OP),  # 5
        ("call", (3, 4, 5), WHERE_OP),  # 6
        ("constant", (), 2),  # 7
        ("constant", (), 1.4142135623730951),  # 8
        ("call", (6, 8), MULTIPLY_OP),  # 9
        ("call", (9,), SCALED_TAIL_OP),  # 10
        ("call", (7, 10), MULTIPLY_OP),  # 11
        ("call", (6,), NEGATIVE_OP),  # 12
        ("call", (12, 6), MULTIPLY_OP),  # 13
        ("call", (6,), NEGATIVE_OP),  # 14
        ("call", (14, 6), PRODUCT_ERROR_OP),  # 15
        ("call", (13, 15), EXP_OF_SUM_OP),  # 16
        ("call", (11, 16), MULTIPLY_OP),  # 17
        ("call", (0,), ABS_OP),  # 18
        ("constant", (), 0.5),  # 19
        ("call", (18, 19), LESS_OP),  # 20
        ("constant", (), 1),  # 21
        ("call", (0,), ERF_OP),  # 22
        ("call", (21, 22), SUBTRACT_OP),  # 23
        ("constant", (), 0),  # 24
        ("call", (0, 24), LESS_OP),  # 25
        ("constant", (), 2),  # 26
        ("call", (26, 17), SUBTRACT_OP),  # 27
        ("call", (25, 27, 17), WHERE_OP),  # 28
        ("call", (20, 23, 28), WHERE_OP),  # 29
    )
)
_erfc_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), -1.1283791670955126),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
        ("call", (0,), NEGATIVE_OP),  # 4
        ("call", (4, 0), MULTIPLY_OP),  # 5
        ("call", (5,), EXP_OP),  # 6
        ("call", (3, 6), MULTIPLY_OP),  # 7
    )
)
ERFC_OP: Op = Op(
    name="erfc",
    kind=TraceOpKind.Erfc,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.erfc_eager,
    formulas={"float32": _erfc_0, "float64": _erfc_0},
    gradients={"x": _erfc_gradient_x},
    accuracy=Accuracy(8.0, 0, 0),
    float64_accuracy=Accuracy(8.0, 0.0, 0.0),
    overridable=("scipy", "torch"),
)

# specs/exponential/exp.yaml
_exp_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), EXP_ARGUMENT_OP),  # 1
        ("constant", (), 1),  # 2
        ("call", (1,), EXP_RESIDUE_OP),  # 3
        ("call", (3,), EXPM1_NEAR_ZERO_OP),  # 4
        ("call", (2, 4), ADD_OP),  # 5
        ("call", (5, 0), EXP_FACTOR_OP),  # 6
        ("call", (1,), EXP_STEPS_OP),  # 7
        ("call", (6, 7), SCALE_BY_EXP2_OP),  # 8
    )
)
_exp_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), ISINF_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), ISFINITE_OP),  # 4
        ("call", (4,), BITWISE_INVERT_OP),  # 5
        ("call", (2, 5), BITWISE_AND_OP),  # 6
        ("part", (0,), 0),  # 7
        ("constant", (), 1),  # 8
        ("part", (0,), 1),  # 9
        ("call", (9,), COS_OP),  # 10
        ("call", (6, 8, 10), WHERE_OP),  # 11
        ("constant", (), None),  # 12
        ("call", (7, 11, 12), EXP_TIMES_OP),  # 13
        ("part", (0,), 0),  # 14
        ("part", (0,), 0),  # 15
        ("constant", (), 0),  # 16
        ("call", (15, 16), LESS_OP),  # 17
        ("call", (6, 17), BITWISE_AND_OP),  # 18
        ("constant", (), 0),  # 19
        ("part", (0,), 1),  # 20
        ("call", (19, 20), COPYSIGN_OP),  # 21
        ("part", (0,), 1),  # 22
        ("call", (22,), SIN_OP),  # 23
        ("call", (18, 21, 23), WHERE_OP),  # 24
        ("constant", (), None),  # 25
        ("call", (14, 24, 25), EXP_TIMES_OP),  # 26
        ("complex", (13, 26), None),  # 27
    )
)
_exp_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
EXP_OP: Op = Op(
    name="exp",
    kind=TraceOpKind.Exp,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.exp_eager,
    formulas={"float32": _exp_0, "float64": _exp_0, "complex": _exp_complex},
    gradients={"x": _exp_gradient_x},
    complex=Complex(
        accuracy=Accuracy(6.0, 0, 0), float64_accuracy=Accuracy(6.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(2.0, 0, 0),
    float64_accuracy=Accuracy(2.0, 0.0, 0.0),
)

# specs/exponential/exp2.yaml
_exp2_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), -151),  # 1
        ("constant", (), -1076),  # 2
        ("call", (1, 2), BY_PRECISION_OP),  # 3
        ("constant", (), 129),  # 4
        ("constant", (), 1025),  # 5
        ("call", (4, 5), BY_PRECISION_OP),  # 6
        ("call", (0, 3, 6), BOUND_OP),  # 7
        ("call", (7,), ROUND_OP),  # 8
        ("constant", (), 1),  # 9
        ("call", (7, 8), SUBTRACT_OP),  # 10
        ("constant", (), 0.6931471805599453),  # 11
        ("call", (10, 11), MULTIPLY_OP),  # 12
        ("call", (12,), EXPM1_NEAR_ZERO_OP),  # 13
        ("call", (9, 13), ADD_OP),  # 14
        ("call", (14, 8), SCALE_BY_EXP2_OP),  # 15
    )
)
_exp2_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
        ("constant", (), 0.6931471805599453),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
    )
)
EXP2_OP: Op = Op(
    name="exp2",
    kind=TraceOpKind.Exp2,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.exp2_eager,
    formulas={"float32": _exp2_0, "float64": _exp2_0},
    gradients={"x": _exp2_gradient_x},
    accuracy=Accuracy(2.0, 0, 0),
    float64_accuracy=Accuracy(2.0, 0.0, 0.0),
)

# specs/exponential/parts/exp_argument.yaml
_exp_argument_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), -104),  # 1
        ("constant", (), -746),  # 2
        ("call", (1, 2), BY_PRECISION_OP),  # 3
        ("constant", (), 90),  # 4
        ("constant", (), 711),  # 5
        ("call", (4, 5), BY_PRECISION_OP),  # 6
        ("call", (0, 3, 6), BOUND_OP),  # 7
    )
)
EXP_ARGUMENT_OP: Op = Op(
    name="exp_argument",
    kind=TraceOpKind.ExpArgument,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.exp_argument_eager,
    formulas={"float32": _exp_argument_0, "float64": _exp_argument_0},
)

# specs/attention/parts/exp_below.yaml
_exp_below_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), float("-inf")),  # 2
        ("call", (0, 2), EQUAL_OP),  # 3
        ("constant", (), 0),  # 4
        ("call", (0, 1), SUBTRACT_OP),  # 5
        ("call", (5,), SOFTMAX_WEIGHT_OP),  # 6
        ("call", (3, 4, 6), WHERE_OP),  # 7
    )
)
EXP_BELOW_OP: Op = Op(
    name="exp_below",
    kind=TraceOpKind.ExpBelow,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-20.0, 0.0, whole=False)),
        Parameter("peak", domain=Domain(0.0, 20.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.exp_below_eager,
    formulas={"float32": _exp_below_0, "float64": _exp_below_0},
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/exponential/parts/exp_factor.yaml
_exp_factor_0 = Formula(lambda: (("argument", (), 0),))  # 0
EXP_FACTOR_OP: Op = Op(
    name="exp_factor",
    kind=TraceOpKind.ExpFactor,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("factor"), Parameter("x")),
    accepts=("float",),
    eager=_eager.exp_factor_eager,
    formulas={"float32": _exp_factor_0, "float64": _exp_factor_0},
)

# specs/exponential/parts/exp_of_sum.yaml
_exp_of_sum_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), EXP_ARGUMENT_OP),  # 2
        ("call", (2,), EXP_STEPS_OP),  # 3
        ("call", (1,), ABS_OP),  # 4
        ("constant", (), 0.01),  # 5
        ("call", (4, 5), LESS_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 1, 7), WHERE_OP),  # 8
        ("constant", (), -0.69314575),  # 9
        ("constant", (), -0.6931471805598903),  # 10
        ("call", (9, 10), BY_PRECISION_OP),  # 11
        ("call", (3, 11, 2), MUL_ADD_OP),  # 12
        ("constant", (), -1.4286068e-06),  # 13
        ("constant", (), -5.497923018708371e-14),  # 14
        ("call", (13, 14), BY_PRECISION_OP),  # 15
        ("call", (3, 15, 8), MUL_ADD_OP),  # 16
        ("constant", (), 1),  # 17
        ("call", (12, 16), ADD_OP),  # 18
        ("call", (18,), EXPM1_NEAR_ZERO_OP),  # 19
        ("call", (17, 19), ADD_OP),  # 20
        ("call", (20, 0), EXP_FACTOR_OP),  # 21
        ("call", (21, 3), SCALE_BY_EXP2_OP),  # 22
    )
)
EXP_OF_SUM_OP: Op = Op(
    name="exp_of_sum",
    kind=TraceOpKind.ExpOfSum,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("tail")),
    accepts=("float",),
    eager=_eager.exp_of_sum_eager,
    formulas={"float32": _exp_of_sum_0, "float64": _exp_of_sum_0},
)

# specs/exponential/parts/exp_residue.yaml
_exp_residue_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), EXP_STEPS_OP),  # 1
        ("constant", (), -0.69314575),  # 2
        ("constant", (), -0.6931471805598903),  # 3
        ("call", (2, 3), BY_PRECISION_OP),  # 4
        ("call", (1, 4, 0), MUL_ADD_OP),  # 5
        ("constant", (), -1.4286068e-06),  # 6
        ("constant", (), -5.497923018708371e-14),  # 7
        ("call", (6, 7), BY_PRECISION_OP),  # 8
        ("call", (1, 8, 5), MUL_ADD_OP),  # 9
    )
)
EXP_RESIDUE_OP: Op = Op(
    name="exp_residue",
    kind=TraceOpKind.ExpResidue,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.exp_residue_eager,
    formulas={"float32": _exp_residue_0, "float64": _exp_residue_0},
)

# specs/exponential/parts/exp_steps.yaml
_exp_steps_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1.4426950408889634),  # 1
        ("call", (0, 1), ROUND_PRODUCT_OP),  # 2
    )
)
EXP_STEPS_OP: Op = Op(
    name="exp_steps",
    kind=TraceOpKind.ExpSteps,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.exp_steps_eager,
    formulas={"float32": _exp_steps_0, "float64": _exp_steps_0},
)

# specs/complex/parts/exp_times.yaml
_exp_times_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), -104),  # 3
        ("constant", (), -746),  # 4
        ("call", (3, 4), BY_PRECISION_OP),  # 5
        ("constant", (), 200),  # 6
        ("constant", (), 1470),  # 7
        ("call", (6, 7), BY_PRECISION_OP),  # 8
        ("call", (0, 5, 8), BOUND_OP),  # 9
        ("constant", (), 80),  # 10
        ("constant", (), 700),  # 11
        ("call", (10, 11), BY_PRECISION_OP),  # 12
        ("call", (0, 12), GREATER_OP),  # 13
        ("constant", (), 85),  # 14
        ("constant", (), 600),  # 15
        ("call", (14, 15), BY_PRECISION_OP),  # 16
        ("constant", (), 0),  # 17
        ("call", (13, 16, 17), WHERE_OP),  # 18
        ("constant", (), 1),  # 19
        ("call", (9,), EXP_RESIDUE_OP),  # 20
        ("call", (20,), EXPM1_NEAR_ZERO_OP),  # 21
        ("call", (19, 21), ADD_OP),  # 22
        ("call", (9,), EXP_STEPS_OP),  # 23
        ("call", (23, 2), ADD_OP),  # 24
        ("constant", (), 2),  # 25
        ("call", (25, 18), MULTIPLY_OP),  # 26
        ("call", (24, 26), SUBTRACT_OP),  # 27
        ("call", (22, 27), SCALE_BY_EXP2_OP),  # 28
        ("constant", (), 0),  # 29
        ("call", (1, 29), EQUAL_OP),  # 30
        ("constant", (), 1),  # 31
        ("call", (31, 18), SCALE_BY_EXP2_OP),  # 32
        ("call", (1, 32), MULTIPLY_OP),  # 33
        ("call", (28, 33), MULTIPLY_OP),  # 34
        ("constant", (), 1),  # 35
        ("call", (35, 18), SCALE_BY_EXP2_OP),  # 36
        ("call", (34, 36), MULTIPLY_OP),  # 37
        ("call", (30, 1, 37), WHERE_OP),  # 38
    )
)
EXP_TIMES_OP: Op = Op(
    name="exp_times",
    kind=TraceOpKind.ExpTimes,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("factor"), Parameter("n", default=0.0)),
    accepts=("float",),
    eager=_eager.exp_times_eager,
    formulas={"float32": _exp_times_0, "float64": _exp_times_0},
)

# specs/exponential/expm1.yaml
_expm1_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), -40),  # 1
        ("constant", (), 90),  # 2
        ("constant", (), 711),  # 3
        ("call", (2, 3), BY_PRECISION_OP),  # 4
        ("call", (0, 1, 4), BOUND_OP),  # 5
        ("call", (5,), EXP_STEPS_OP),  # 6
        ("call", (5,), EXP_RESIDUE_OP),  # 7
        ("call", (7,), EXPM1_NEAR_ZERO_OP),  # 8
        ("constant", (), 1),  # 9
        ("constant", (), 1),  # 10
        ("call", (6,), NEGATIVE_OP),  # 11
        ("call", (10, 11), SCALE_BY_EXP2_OP),  # 12
        ("call", (9, 12), SUBTRACT_OP),  # 13
        ("call", (8, 13), ADD_OP),  # 14
        ("call", (14, 6), SCALE_BY_EXP2_OP),  # 15
        ("call", (15, 0), COPYSIGN_OP),  # 16
    )
)
_expm1_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), EXPM1_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), COS_OP),  # 4
        ("call", (2, 4), MULTIPLY_OP),  # 5
        ("constant", (), 2),  # 6
        ("constant", (), 0.5),  # 7
        ("part", (0,), 1),  # 8
        ("call", (7, 8), MULTIPLY_OP),  # 9
        ("call", (9,), SIN_OP),  # 10
        ("call", (10,), SQUARE_OP),  # 11
        ("call", (6, 11), MULTIPLY_OP),  # 12
        ("call", (5, 12), SUBTRACT_OP),  # 13
        ("part", (0,), 0),  # 14
        ("call", (14,), ABS_OP),  # 15
        ("constant", (), 1),  # 16
        ("call", (15, 16), LESS_OP),  # 17
        ("call", (0,), EXP_OP),  # 18
        ("part", (18,), 0),  # 19
        ("constant", (), 1),  # 20
        ("call", (19, 20), SUBTRACT_OP),  # 21
        ("call", (17, 13, 21), WHERE_OP),  # 22
        ("call", (0,), EXP_OP),  # 23
        ("part", (23,), 1),  # 24
        ("complex", (22, 24), None),  # 25
    )
)
_expm1_numpy = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), EXPM1_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), COS_OP),  # 4
        ("call", (2, 4), MULTIPLY_OP),  # 5
        ("constant", (), 2),  # 6
        ("constant", (), 0.5),  # 7
        ("part", (0,), 1),  # 8
        ("call", (7, 8), MULTIPLY_OP),  # 9
        ("call", (9,), SIN_OP),  # 10
        ("call", (10,), SQUARE_OP),  # 11
        ("call", (6, 11), MULTIPLY_OP),  # 12
        ("call", (5, 12), SUBTRACT_OP),  # 13
        ("part", (0,), 0),  # 14
        ("call", (14,), EXP_OP),  # 15
        ("part", (0,), 1),  # 16
        ("call", (16,), SIN_OP),  # 17
        ("call", (15, 17), MULTIPLY_OP),  # 18
        ("complex", (13, 18), None),  # 19
    )
)
_expm1_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), EXP_OP),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
    )
)
EXPM1_OP: Op = Op(
    name="expm1",
    kind=TraceOpKind.Expm1,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.expm1_eager,
    formulas={
        "float32": _expm1_0,
        "float64": _expm1_0,
        "complex": _expm1_complex,
        "numpy": _expm1_numpy,
    },
    gradients={"x": _expm1_gradient_x},
    complex=Complex(
        eager=_eager.expm1_complex,
        accuracy=Accuracy(10.0, 0, 0),
        float64_accuracy=Accuracy(10.0, 0.0, 0.0),
    ),
    accuracy=Accuracy(3.0, 0, 0),
    float64_accuracy=Accuracy(3.0, 0.0, 0.0),
)

# specs/exponential/parts/expm1_near_zero.yaml
_expm1_near_zero_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.49999994),  # 1
        ("constant", (), 0.16666521),  # 2
        ("constant", (), 0.041668266),  # 3
        ("constant", (), 0.008368676),  # 4
        ("constant", (), 0.0013820744),  # 5
        ("call", (5, 0, 4), MUL_ADD_OP),  # 6
        ("call", (6, 0, 3), MUL_ADD_OP),  # 7
        ("call", (7, 0, 2), MUL_ADD_OP),  # 8
        ("call", (8, 0, 1), MUL_ADD_OP),  # 9
        ("call", (0, 0), MULTIPLY_OP),  # 10
        ("call", (10, 9, 0), MUL_ADD_OP),  # 11
    )
)
_expm1_near_zero_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.5000000000000011),  # 1
        ("constant", (), 0.1666666666666646),  # 2
        ("constant", (), 0.04166666666652852),  # 3
        ("constant", (), 0.008333333333472779),  # 4
        ("constant", (), 0.0013888888943812583),  # 5
        ("constant", (), 0.00019841269542071095),  # 6
        ("constant", (), 2.4801493029890604e-05),  # 7
        ("constant", (), 2.7557561301417563e-06),  # 8
        ("constant", (), 2.7630251505524203e-07),  # 9
        ("constant", (), 2.5006551086061184e-08),  # 10
        ("call", (10, 0, 9), MUL_ADD_OP),  # 11
        ("call", (11, 0, 8), MUL_ADD_OP),  # 12
        ("call", (12, 0, 7), MUL_ADD_OP),  # 13
        ("call", (13, 0, 6), MUL_ADD_OP),  # 14
        ("call", (14, 0, 5), MUL_ADD_OP),  # 15
        ("call", (15, 0, 4), MUL_ADD_OP),  # 16
        ("call", (16, 0, 3), MUL_ADD_OP),  # 17
        ("call", (17, 0, 2), MUL_ADD_OP),  # 18
        ("call", (18, 0, 1), MUL_ADD_OP),  # 19
        ("call", (0, 0), MULTIPLY_OP),  # 20
        ("call", (20, 19, 0), MUL_ADD_OP),  # 21
    )
)
EXPM1_NEAR_ZERO_OP: Op = Op(
    name="expm1_near_zero",
    kind=TraceOpKind.Expm1NearZero,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("r"),),
    accepts=("float",),
    eager=_eager.expm1_near_zero_eager,
    formulas={"float32": _expm1_near_zero_0, "float64": _expm1_near_zero_1},
)

# specs/parts/exponent.yaml
_exponent_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), IS_BELOW_NORMAL_OP),  # 1
        ("constant", (), float("inf")),  # 2
        ("call", (0, 2), LESS_OP),  # 3
        ("call", (3,), BITWISE_INVERT_OP),  # 4
        ("call", (1, 4), BITWISE_OR_OP),  # 5
        ("call", (0,), NORMAL_EXPONENT_OP),  # 6
        ("rarely", (5, 6, 0), ANY_EXPONENT_OP),  # 7
    )
)
EXPONENT_OP: Op = Op(
    name="exponent",
    kind=TraceOpKind.Exponent,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.exponent_eager,
    formulas={"float32": _exponent_0, "float64": _exponent_0},
)

# specs/gradient/flip_rows.yaml
_flip_rows_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("call", (0,), FLIP_ROWS_OP),  # 1
    )
)
FLIP_ROWS_OP: Op = Op(
    name="flip_rows",
    kind=TraceOpKind.FlipRows,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.flip_rows_eager,
    gradients={"x": _flip_rows_gradient_x},
    external=External((("n",),), ("n",), inline=True),
)

# specs/rounding/floor.yaml
_floor_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROUND_OP),  # 1
        ("call", (1, 0), GREATER_OP),  # 2
        ("call", (0,), ROUND_OP),  # 3
        ("constant", (), 1),  # 4
        ("call", (3, 4), SUBTRACT_OP),  # 5
        ("call", (0,), ROUND_OP),  # 6
        ("call", (2, 5, 6), WHERE_OP),  # 7
    )
)
_floor_1 = Formula(lambda: (("argument", (), 0),))  # 0
_floor_gradient_x = Formula(lambda: (("constant", (), 0),))  # 0
FLOOR_OP: Op = Op(
    name="floor",
    kind=TraceOpKind.Floor,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.floor_eager,
    formulas={
        "float32": _floor_0,
        "float64": _floor_0,
        "int32": _floor_1,
        "int64": _floor_1,
    },
    gradients={"x": _floor_gradient_x},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/division/floor_divide.yaml
_floor_divide_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), IS_PLAIN_DIVISION_OP),  # 2
        ("call", (2,), BITWISE_INVERT_OP),  # 3
        ("call", (0, 1), FLOOR_QUOTIENT_OP),  # 4
        ("rarely", (3, 4, 0, 1), ANY_FLOOR_QUOTIENT_OP),  # 5
    )
)
_floor_divide_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        ("call", (1, 2), EQUAL_OP),  # 3
        ("constant", (), 0),  # 4
        ("constant", (), 0),  # 5
        ("call", (1, 5), EQUAL_OP),  # 6
        ("constant", (), 1),  # 7
        ("call", (6, 7, 1), WHERE_OP),  # 8
        ("call", (0, 8), TRUNCATED_QUOTIENT_OP),  # 9
        ("call", (3, 4, 9), WHERE_OP),  # 10
    )
)
_floor_divide_2 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        ("call", (1, 2), EQUAL_OP),  # 3
        ("constant", (), -1),  # 4
        ("call", (1, 4), EQUAL_OP),  # 5
        ("call", (3, 5), BITWISE_OR_OP),  # 6
        ("constant", (), 1),  # 7
        ("call", (6, 7, 1), WHERE_OP),  # 8
        ("call", (0, 8), TRUNCATED_QUOTIENT_OP),  # 9
        ("call", (9, 8), MULTIPLY_OP),  # 10
        ("call", (0, 10), SUBTRACT_OP),  # 11
        ("constant", (), 0),  # 12
        ("call", (11, 12), NOT_EQUAL_OP),  # 13
        ("call", (11, 1), BITWISE_XOR_OP),  # 14
        ("constant", (), 0),  # 15
        ("call", (14, 15), LESS_OP),  # 16
        ("call", (13, 16), BITWISE_AND_OP),  # 17
        ("call", (0, 1), MULTIPLY_OP),  # 18
        ("constant", (), 1),  # 19
        ("call", (9, 19), SUBTRACT_OP),  # 20
        ("call", (17, 20, 9), WHERE_OP),  # 21
        ("call", (6, 18, 21), WHERE_OP),  # 22
    )
)
_floor_divide_gradient_a = Formula(lambda: (("constant", (), 0),))  # 0
_floor_divide_gradient_b = Formula(lambda: (("constant", (), 0),))  # 0
FLOOR_DIVIDE_OP: Op = Op(
    name="floor_divide",
    kind=TraceOpKind.FloorDiv,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int", "float"),
    eager=_eager.floor_divide_eager,
    formulas={
        "float32": _floor_divide_0,
        "float64": _floor_divide_0,
        "uint32": _floor_divide_1,
        "uint64": _floor_divide_1,
        "int32": _floor_divide_2,
        "int64": _floor_divide_2,
    },
    gradients={"a": _floor_divide_gradient_a, "b": _floor_divide_gradient_b},
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    overridable=("torch",),
    opmath={"cpu": (1,), "gpu": (1,)},
    operator="floordiv",
)

# specs/division/parts/floor_quotient.yaml
_floor_quotient_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), FLOOR_RESIDUE_OP),  # 2
        ("constant", (), 1),  # 3
        ("call", (3, 1), COPYSIGN_OP),  # 4
        ("call", (2, 4), MULTIPLY_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (5, 6), LESS_OP),  # 7
        ("call", (0, 1), DIVIDE_OP),  # 8
        ("call", (8,), FLOOR_OP),  # 9
        ("constant", (), 1),  # 10
        ("call", (9, 10), SUBTRACT_OP),  # 11
        ("call", (0, 1), DIVIDE_OP),  # 12
        ("call", (12,), FLOOR_OP),  # 13
        ("call", (7, 11, 13), WHERE_OP),  # 14
    )
)
FLOOR_QUOTIENT_OP: Op = Op(
    name="floor_quotient",
    kind=TraceOpKind.FloorQuotient,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.floor_quotient_eager,
    formulas={"float32": _floor_quotient_0, "float64": _floor_quotient_0},
)

# specs/division/parts/floor_residue.yaml
_floor_residue_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), DIVIDE_OP),  # 2
        ("call", (2,), FLOOR_OP),  # 3
        ("call", (3,), NEGATIVE_OP),  # 4
        ("call", (4, 1, 0), MUL_CANCEL_OP),  # 5
    )
)
FLOOR_RESIDUE_OP: Op = Op(
    name="floor_residue",
    kind=TraceOpKind.FloorResidue,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.floor_residue_eager,
    formulas={"float32": _floor_residue_0, "float64": _floor_residue_0},
)

# specs/arithmetic/fma.yaml
_fma_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1, 2), EMULATED_FMA_OP),  # 3
    )
)
_fma_gradient_a = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 3),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
_fma_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 3),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
_fma_gradient_c = Formula(lambda: (("argument", (), 3),))  # 0
FMA_OP: Op = Op(
    name="fma",
    kind=TraceOpKind.FMA,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b"), Parameter("c")),
    accepts=("float",),
    eager=_eager.fma_eager,
    formulas={"float64": _fma_0},
    gradients={"a": _fma_gradient_a, "b": _fma_gradient_b, "c": _fma_gradient_c},
    propagates_nans=True,
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
)

# specs/compare/fmax.yaml
_fmax_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ISNAN_OP),  # 2
        ("call", (1,), ISNAN_OP),  # 3
        ("call", (0, 1), MAXIMUM_OP),  # 4
        ("call", (3, 0, 4), WHERE_OP),  # 5
        ("call", (2, 1, 5), WHERE_OP),  # 6
    )
)
FMAX_OP: Op = Op(
    name="fmax",
    kind=TraceOpKind.FMax,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int", "float"),
    eager=_eager.fmax_eager,
    formulas={
        "int32": _fmax_0,
        "int64": _fmax_0,
        "float32": _fmax_0,
        "float64": _fmax_0,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/compare/fmin.yaml
_fmin_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ISNAN_OP),  # 2
        ("call", (1,), ISNAN_OP),  # 3
        ("call", (0, 1), MINIMUM_OP),  # 4
        ("call", (3, 0, 4), WHERE_OP),  # 5
        ("call", (2, 1, 5), WHERE_OP),  # 6
    )
)
FMIN_OP: Op = Op(
    name="fmin",
    kind=TraceOpKind.FMin,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int", "float"),
    eager=_eager.fmin_eager,
    formulas={
        "int32": _fmin_0,
        "int64": _fmin_0,
        "float32": _fmin_0,
        "float64": _fmin_0,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/arithmetic/fold_batch_norm.yaml
_fold_batch_norm_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("call", (1, 4), ADD_OP),  # 5
        ("call", (5,), RSQRT_OP),  # 6
        ("call", (6, 2), MULTIPLY_OP),  # 7
        ("call", (0, 7), MULTIPLY_OP),  # 8
        ("call", (3, 8), SUBTRACT_OP),  # 9
        ("list", (7, 9), None),  # 10
    )
)
FOLD_BATCH_NORM_OP: Op = Op(
    name="fold_batch_norm",
    kind=TraceOpKind.FoldBatchNorm,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("mean", domain=Domain(-2.0, 2.0, whole=False)),
        Parameter("variance", domain=Domain(0.25, 4.0, whole=False)),
        Parameter("weight", default=1.0, domain=Domain(-2.0, 2.0, whole=False)),
        Parameter("bias", default=0.0, domain=Domain(-2.0, 2.0, whole=False)),
        Parameter(
            "eps", is_scalar=True, default=1e-05, domain=Domain(0.0, 0.1, whole=False)
        ),
    ),
    accepts=("float",),
    eager=_eager.fold_batch_norm_eager,
    formulas={"float32": _fold_batch_norm_0, "float64": _fold_batch_norm_0},
    results=(
        Result("scale"),
        Result(
            "shift",
            accuracy=Accuracy(0, 1e-06, 1e-05),
            float64_accuracy=Accuracy(
                0.0, 1.862645149230957e-15, 1.8626451492309572e-14
            ),
        ),
    ),
    accuracy=Accuracy(4.0, 0, 0),
    float64_accuracy=Accuracy(4.0, 0.0, 0.0),
)

# specs/trigonometry/parts/folded_asin.yaml
_folded_asin_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.5),  # 1
        ("call", (0, 1), LESS_EQUAL_OP),  # 2
        ("call", (0, 0), MULTIPLY_OP),  # 3
        ("constant", (), -0.5),  # 4
        ("constant", (), 0.5),  # 5
        ("call", (0, 4, 5), MUL_ADD_OP),  # 6
        ("call", (2, 3, 6), WHERE_OP),  # 7
        ("constant", (), 0.5),  # 8
        ("call", (0, 8), LESS_EQUAL_OP),  # 9
        ("call", (7,), SQRT_OP),  # 10
        ("call", (9, 0, 10), WHERE_OP),  # 11
        ("constant", (), 0.16666752),  # 12
        ("constant", (), 0.074953094),  # 13
        ("constant", (), 0.04546915),  # 14
        ("constant", (), 0.024184778),  # 15
        ("constant", (), 0.042158306),  # 16
        ("call", (16, 7, 15), MUL_ADD_OP),  # 17
        ("call", (17, 7, 14), MUL_ADD_OP),  # 18
        ("call", (18, 7, 13), MUL_ADD_OP),  # 19
        ("call", (19, 7, 12), MUL_ADD_OP),  # 20
        ("call", (11, 7), MULTIPLY_OP),  # 21
        ("call", (21, 20, 11), MUL_ADD_OP),  # 22
    )
)
_folded_asin_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.5),  # 1
        ("call", (0, 1), LESS_EQUAL_OP),  # 2
        ("call", (0, 0), MULTIPLY_OP),  # 3
        ("constant", (), -0.5),  # 4
        ("constant", (), 0.5),  # 5
        ("call", (0, 4, 5), MUL_ADD_OP),  # 6
        ("call", (2, 3, 6), WHERE_OP),  # 7
        ("constant", (), 0.5),  # 8
        ("call", (0, 8), LESS_EQUAL_OP),  # 9
        ("call", (7,), SQRT_OP),  # 10
        ("call", (9, 0, 10), WHERE_OP),  # 11
        ("constant", (), 0.16666666666665408),  # 12
        ("constant", (), 0.07500000000337105),  # 13
        ("constant", (), 0.0446428568282671),  # 14
        ("constant", (), 0.030381959139114498),  # 15
        ("constant", (), 0.02237175800553608),  # 16
        ("constant", (), 0.017359705363451595),  # 17
        ("constant", (), 0.01388523015387388),  # 18
        ("constant", (), 0.012169243166057244),  # 19
        ("constant", (), 0.006527851028661205),  # 20
        ("constant", (), 0.019528577481072344),  # 21
        ("constant", (), -0.01622470612107519),  # 22
        ("constant", (), 0.031912559112262665),  # 23
        ("call", (23, 7, 22), MUL_ADD_OP),  # 24
        ("call", (24, 7, 21), MUL_ADD_OP),  # 25
        ("call", (25, 7, 20), MUL_ADD_OP),  # 26
        ("call", (26, 7, 19), MUL_ADD_OP),  # 27
        ("call", (27, 7, 18), MUL_ADD_OP),  # 28
        ("call", (28, 7, 17), MUL_ADD_OP),  # 29
        ("call", (29, 7, 16), MUL_ADD_OP),  # 30
        ("call", (30, 7, 15), MUL_ADD_OP),  # 31
        ("call", (31, 7, 14), MUL_ADD_OP),  # 32
        ("call", (32, 7, 13), MUL_ADD_OP),  # 33
        ("call", (33, 7, 12), MUL_ADD_OP),  # 34
        ("call", (11, 7), MULTIPLY_OP),  # 35
        ("call", (35, 34, 11), MUL_ADD_OP),  # 36
    )
)
FOLDED_ASIN_OP: Op = Op(
    name="folded_asin",
    kind=TraceOpKind.FoldedAsin,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.folded_asin_eager,
    formulas={"float32": _folded_asin_0, "float64": _folded_asin_1},
)

# specs/linalg/parts/from_column.yaml
_from_column_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("call", (0,), AS_COLUMN_OP),  # 1
    )
)
FROM_COLUMN_OP: Op = Op(
    name="from_column",
    kind=TraceOpKind.FromColumn,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.from_column_eager,
    gradients={"x": _from_column_gradient_x},
    external=External((("n",),), (), inline=True),
)

# specs/special/gammaln.yaml
_gammaln_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (1,), ROUND_OP),  # 2
        ("call", (1, 2), SUBTRACT_OP),  # 3
        ("constant", (), 2),  # 4
        ("call", (2, 4), GREATER_OP),  # 5
        ("constant", (), 2),  # 6
        ("call", (3, 6), ADD_OP),  # 7
        ("constant", (), 1),  # 8
        ("call", (5, 7, 8), WHERE_OP),  # 9
        ("constant", (), 3),  # 10
        ("call", (2, 10), GREATER_OP),  # 11
        ("constant", (), 3),  # 12
        ("call", (3, 12), ADD_OP),  # 13
        ("constant", (), 1),  # 14
        ("call", (11, 13, 14), WHERE_OP),  # 15
        ("call", (9, 15), MULTIPLY_OP),  # 16
        ("constant", (), 4),  # 17
        ("call", (2, 17), GREATER_OP),  # 18
        ("constant", (), 4),  # 19
        ("call", (3, 19), ADD_OP),  # 20
        ("constant", (), 1),  # 21
        ("call", (18, 20, 21), WHERE_OP),  # 22
        ("call", (16, 22), MULTIPLY_OP),  # 23
        ("constant", (), 5),  # 24
        ("call", (2, 24), GREATER_OP),  # 25
        ("constant", (), 5),  # 26
        ("call", (3, 26), ADD_OP),  # 27
        ("constant", (), 1),  # 28
        ("call", (25, 27, 28), WHERE_OP),  # 29
        ("call", (23, 29), MULTIPLY_OP),  # 30
        ("constant", (), 6),  # 31
        ("call", (2, 31), GREATER_OP),  # 32
        ("constant", (), 6),  # 33
        ("call", (3, 33), ADD_OP),  # 34
        ("constant", (), 1),  # 35
        ("call", (32, 34, 35), WHERE_OP),  # 36
        ("call", (30, 36), MULTIPLY_OP),  # 37
        ("constant", (), 7),  # 38
        ("call", (2, 38), GREATER_OP),  # 39
        ("constant", (), 7),  # 40
        ("call", (3, 40), ADD_OP),  # 41
        ("constant", (), 1),  # 42
        ("call", (39, 41, 42), WHERE_OP),  # 43
        ("call", (37, 43), MULTIPLY_OP),  # 44
        ("constant", (), 2),  # 45
        ("call", (2, 45), LESS_OP),  # 46
        ("call", (1,), LOG_OP),  # 47
        ("call", (47,), NEGATIVE_OP),  # 48
        ("call", (44,), LOG_OP),  # 49
        ("call", (46, 48, 49), WHERE_OP),  # 50
        ("constant", (), 0),  # 51
        ("call", (2, 51), EQUAL_OP),  # 52
        ("call", (1,), LOG1P_OP),  # 53
        ("constant", (), 0),  # 54
        ("call", (52, 53, 54), WHERE_OP),  # 55
        ("call", (50, 55), SUBTRACT_OP),  # 56
        ("constant", (), 1),  # 57
        ("call", (1, 1), MULTIPLY_OP),  # 58
        ("call", (57, 58), DIVIDE_OP),  # 59
        ("constant", (), 0.08333333333333333),  # 60
        ("constant", (), -0.002777777777777778),  # 61
        ("constant", (), 0.0007936507936507937),  # 62
        ("constant", (), -0.0005952380952380953),  # 63
        ("constant", (), 0.0008417508417508417),  # 64
        ("constant", (), -0.0019175269175269176),  # 65
        ("constant", (), 0.00641025641025641),  # 66
        ("call", (66, 59, 65), MUL_ADD_OP),  # 67
        ("call", (67, 59, 64), MUL_ADD_OP),  # 68
        ("call", (68, 59, 63), MUL_ADD_OP),  # 69
        ("call", (69, 59, 62), MUL_ADD_OP),  # 70
        ("call", (70, 59, 61), MUL_ADD_OP),  # 71
        ("call", (71, 59, 60), MUL_ADD_OP),  # 72
        ("constant", (), 0.5),  # 73
        ("call", (1, 73), SUBTRACT_OP),  # 74
        ("call", (1,), LOG_OP),  # 75
        ("constant", (), 1),  # 76
        ("call", (75, 76), SUBTRACT_OP),  # 77
        ("call", (74, 77), MULTIPLY_OP),  # 78
        ("constant", (), 0.4189385332046727),  # 79
        ("call", (72, 1), DIVIDE_OP),  # 80
        ("call", (79, 80), ADD_OP),  # 81
        ("call", (78, 81), ADD_OP),  # 82
        ("constant", (), 8),  # 83
        ("call", (2, 83), GREATER_OP),  # 84
        ("call", (3,), GAMMALN_NEAR_TWO_OP),  # 85
        ("call", (85, 56), ADD_OP),  # 86
        ("call", (84, 82, 86), WHERE_OP),  # 87
        ("constant", (), 3.141592653589793),  # 88
        ("call", (88, 3), MULTIPLY_OP),  # 89
        ("call", (89,), SIN_OP),  # 90
        ("call", (90,), ABS_OP),  # 91
        ("call", (1, 91), MULTIPLY_OP),  # 92
        ("constant", (), 3.141592653589793),  # 93
        ("call", (92, 93), DIVIDE_OP),  # 94
        ("call", (94,), LOG_OP),  # 95
        ("call", (95,), NEGATIVE_OP),  # 96
        ("call", (96, 87), SUBTRACT_OP),  # 97
        ("call", (0,), ISINF_OP),  # 98
        ("constant", (), 0),  # 99
        ("call", (0, 99), LESS_OP),  # 100
        ("constant", (), 0),  # 101
        ("call", (3, 101), EQUAL_OP),  # 102
        ("call", (100, 102), BITWISE_AND_OP),  # 103
        ("constant", (), float("inf")),  # 104
        ("constant", (), -1e-17),  # 105
        ("call", (0, 105), LESS_OP),  # 106
        ("call", (106, 97, 87), WHERE_OP),  # 107
        ("call", (103, 104, 107), WHERE_OP),  # 108
        ("call", (98, 0, 108), WHERE_OP),  # 109
    )
)
_gammaln_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), DIGAMMA_OP),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
    )
)
GAMMALN_OP: Op = Op(
    name="gammaln",
    kind=TraceOpKind.GammaLn,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.gammaln_eager,
    formulas={"float32": _gammaln_0, "float64": _gammaln_0},
    gradients={"x": _gammaln_gradient_x},
    accuracy=Accuracy(16.0, 0, 5e-06),
    float64_accuracy=Accuracy(16.0, 0.0, 9.313225746154786e-15),
    overridable=("scipy",),
)

# specs/special/parts/gammaln_near_two.yaml
_gammaln_near_two_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.42278433),  # 1
        ("constant", (), 0.32246703),  # 2
        ("constant", (), -0.067351475),  # 3
        ("constant", (), 0.020581366),  # 4
        ("constant", (), -0.0074017686),  # 5
        ("constant", (), 0.0028802208),  # 6
        ("constant", (), -0.0010892103),  # 7
        ("constant", (), 0.0005687252),  # 8
        ("constant", (), -0.0004411509),  # 9
        ("call", (9, 0, 8), MUL_ADD_OP),  # 10
        ("call", (10, 0, 7), MUL_ADD_OP),  # 11
        ("call", (11, 0, 6), MUL_ADD_OP),  # 12
        ("call", (12, 0, 5), MUL_ADD_OP),  # 13
        ("call", (13, 0, 4), MUL_ADD_OP),  # 14
        ("call", (14, 0, 3), MUL_ADD_OP),  # 15
        ("call", (15, 0, 2), MUL_ADD_OP),  # 16
        ("call", (16, 0, 1), MUL_ADD_OP),  # 17
        ("call", (0, 17), MULTIPLY_OP),  # 18
    )
)
_gammaln_near_two_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.42278433509846713),  # 1
        ("constant", (), 0.3224670334241132),  # 2
        ("constant", (), -0.06735230105319524),  # 3
        ("constant", (), 0.020580808427788495),  # 4
        ("constant", (), -0.007385551028946094),  # 5
        ("constant", (), 0.002890510330493119),  # 6
        ("constant", (), -0.001192753901691018),  # 7
        ("constant", (), 0.0005096695308596804),  # 8
        ("constant", (), -0.00022315494297969442),  # 9
        ("constant", (), 9.945744658302676e-05),  # 10
        ("constant", (), -4.492433165361808e-05),  # 11
        ("constant", (), 2.0507444771747622e-05),  # 12
        ("constant", (), -9.450952787359993e-06),  # 13
        ("constant", (), 4.3762020931690114e-06),  # 14
        ("constant", (), -1.9997699192515977e-06),  # 15
        ("constant", (), 9.405237026091902e-07),  # 16
        ("constant", (), -5.185042386673592e-07),  # 17
        ("constant", (), 2.586090413552444e-07),  # 18
        ("constant", (), -6.231398014364583e-08),  # 19
        ("call", (19, 0, 18), MUL_ADD_OP),  # 20
        ("call", (20, 0, 17), MUL_ADD_OP),  # 21
        ("call", (21, 0, 16), MUL_ADD_OP),  # 22
        ("call", (22, 0, 15), MUL_ADD_OP),  # 23
        ("call", (23, 0, 14), MUL_ADD_OP),  # 24
        ("call", (24, 0, 13), MUL_ADD_OP),  # 25
        ("call", (25, 0, 12), MUL_ADD_OP),  # 26
        ("call", (26, 0, 11), MUL_ADD_OP),  # 27
        ("call", (27, 0, 10), MUL_ADD_OP),  # 28
        ("call", (28, 0, 9), MUL_ADD_OP),  # 29
        ("call", (29, 0, 8), MUL_ADD_OP),  # 30
        ("call", (30, 0, 7), MUL_ADD_OP),  # 31
        ("call", (31, 0, 6), MUL_ADD_OP),  # 32
        ("call", (32, 0, 5), MUL_ADD_OP),  # 33
        ("call", (33, 0, 4), MUL_ADD_OP),  # 34
        ("call", (34, 0, 3), MUL_ADD_OP),  # 35
        ("call", (35, 0, 2), MUL_ADD_OP),  # 36
        ("call", (36, 0, 1), MUL_ADD_OP),  # 37
        ("call", (0, 37), MULTIPLY_OP),  # 38
    )
)
GAMMALN_NEAR_TWO_OP: Op = Op(
    name="gammaln_near_two",
    kind=TraceOpKind.GammaLnNearTwo,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("z"),),
    accepts=("float",),
    eager=_eager.gammaln_near_two_eager,
    formulas={"float32": _gammaln_near_two_0, "float64": _gammaln_near_two_1},
)

# specs/activation/gelu.yaml
_gelu_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), TANH_GELU_OP),  # 2
        ("call", (0,), ERF_GELU_OP),  # 3
        ("choice", (1, 2, 3), "tanh"),  # 4
    )
)
GELU_OP: Op = Op(
    name="gelu",
    kind=TraceOpKind.GELU,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.gelu_eager,
    attrs=(Attr("approximate", ("tanh", "none")),),
    formulas={"float32": _gelu_0, "float64": _gelu_0},
    accuracy=Accuracy(0, 2e-05, 1e-36),
    float64_accuracy=Accuracy(4.0, 0, 1e-320),
    overridable=("torch",),
)

# specs/compare/greater.yaml
_greater_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1,), BITWISE_INVERT_OP),  # 2
        ("call", (0, 2), BITWISE_AND_OP),  # 3
    )
)
GREATER_OP: Op = Op(
    name="greater",
    kind=TraceOpKind.Greater,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float"),
    eager=_eager.greater_eager,
    result="bool",
    formulas={"bool": _greater_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="gt",
    compares=True,
)

# specs/compare/greater_equal.yaml
_greater_equal_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1,), BITWISE_INVERT_OP),  # 2
        ("call", (0, 2), BITWISE_OR_OP),  # 3
    )
)
GREATER_EQUAL_OP: Op = Op(
    name="greater_equal",
    kind=TraceOpKind.GreaterEqual,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float"),
    eager=_eager.greater_equal_eager,
    result="bool",
    formulas={"bool": _greater_equal_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="ge",
    compares=True,
)

# specs/exponential/parts/half_exp.yaml
_half_exp_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), EXP_ARGUMENT_OP),  # 1
        ("constant", (), 1),  # 2
        ("call", (1,), EXP_RESIDUE_OP),  # 3
        ("call", (3,), EXPM1_NEAR_ZERO_OP),  # 4
        ("call", (2, 4), ADD_OP),  # 5
        ("call", (1,), EXP_STEPS_OP),  # 6
        ("constant", (), 1),  # 7
        ("call", (6, 7), SUBTRACT_OP),  # 8
        ("call", (5, 8), SCALE_BY_EXP2_OP),  # 9
    )
)
HALF_EXP_OP: Op = Op(
    name="half_exp",
    kind=TraceOpKind.HalfExp,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.half_exp_eager,
    formulas={"float32": _half_exp_0, "float64": _half_exp_0},
)

# specs/parts/high_half.yaml
_high_half_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 4097),  # 1
        ("constant", (), 134217729),  # 2
        ("call", (1, 2), BY_PRECISION_OP),  # 3
        ("call", (0, 3), MULTIPLY_OP),  # 4
        ("call", (4, 0), SUBTRACT_OP),  # 5
        ("call", (4, 5), SUBTRACT_OP),  # 6
    )
)
HIGH_HALF_OP: Op = Op(
    name="high_half",
    kind=TraceOpKind.HighHalf,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.high_half_eager,
    formulas={"float32": _high_half_0, "float64": _high_half_0},
)

# specs/trigonometry/parts/huge_circular.yaml
_huge_circular_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 23),  # 1
        ("constant", (), 52),  # 2
        ("call", (1, 2), BY_PRECISION_OP),  # 3
        ("constant", (), 1.1920929e-07),  # 4
        ("constant", (), 2.220446049250313e-16),  # 5
        ("call", (4, 5), BY_PRECISION_OP),  # 6
        ("call", (0,), ABS_OP),  # 7
        ("call", (7,), NORMAL_SIGNIFICAND_OP),  # 8
        ("constant", (), 1),  # 9
        ("call", (8, 9), LESS_OP),  # 10
        ("call", (8, 8), ADD_OP),  # 11
        ("call", (10, 11, 8), WHERE_OP),  # 12
        ("constant", (), 8388608),  # 13
        ("constant", (), 4503599627370496),  # 14
        ("call", (13, 14), BY_PRECISION_OP),  # 15
        ("call", (12, 15), MULTIPLY_OP),  # 16
        ("call", (16, 0), COPYSIGN_OP),  # 17
        ("call", (0,), ABS_OP),  # 18
        ("call", (18,), NORMAL_EXPONENT_OP),  # 19
        ("constant", (), 1),  # 20
        ("call", (8, 20), LESS_OP),  # 21
        ("constant", (), 1),  # 22
        ("constant", (), 0),  # 23
        ("call", (21, 22, 23), WHERE_OP),  # 24
        ("call", (19, 24), SUBTRACT_OP),  # 25
        ("constant", (), 1.5),  # 26
        ("call", (25, 26), SUBTRACT_OP),  # 27
        ("constant", (), 0.04347826),  # 28
        ("constant", (), 0.019230769230769232),  # 29
        ("call", (28, 29), BY_PRECISION_OP),  # 30
        ("call", (27, 30), MULTIPLY_OP),  # 31
        ("call", (31,), FLOOR_OP),  # 32
        ("call", (32, 3), MULTIPLY_OP),  # 33
        ("call", (25, 33), SUBTRACT_OP),  # 34
        ("constant", (), "0"),  # 35
        ("call", (32, 35), TWO_OVER_PI_OP),  # 36
        ("constant", (), "1"),  # 37
        ("call", (32, 37), TWO_OVER_PI_OP),  # 38
        ("constant", (), "2"),  # 39
        ("call", (32, 39), TWO_OVER_PI_OP),  # 40
        ("constant", (), "3"),  # 41
        ("call", (32, 41), TWO_OVER_PI_OP),  # 42
        ("call", (17, 36), MULTIPLY_OP),  # 43
        ("call", (43,), ROUND_OP),  # 44
        ("call", (17, 38), MULTIPLY_OP),  # 45
        ("call", (45,), ROUND_OP),  # 46
        ("call", (17, 40), MULTIPLY_OP),  # 47
        ("call", (47,), ROUND_OP),  # 48
        ("call", (17, 42), MULTIPLY_OP),  # 49
        ("call", (49,), ROUND_OP),  # 50
        ("constant", (), "4"),  # 51
        ("call", (32, 51), TWO_OVER_PI_OP),  # 52
        ("call", (17, 52), MULTIPLY_OP),  # 53
        ("constant", (), 1),  # 54
        ("call", (54, 34), SCALE_BY_EXP2_OP),  # 55
        ("call", (55, 6), MULTIPLY_OP),  # 56
        ("call", (56, 6), MULTIPLY_OP),  # 57
        ("call", (44,), NEGATIVE_OP),  # 58
        ("call", (17, 36, 58), MUL_CANCEL_OP),  # 59
        ("call", (46, 6, 59), MUL_ADD_OP),  # 60
        ("call", (60, 55), MULTIPLY_OP),  # 61
        ("call", (46,), NEGATIVE_OP),  # 62
        ("call", (17, 38, 62), MUL_CANCEL_OP),  # 63
        ("call", (48, 6, 63), MUL_ADD_OP),  # 64
        ("call", (64, 56), MULTIPLY_OP),  # 65
        ("call", (48,), NEGATIVE_OP),  # 66
        ("call", (17, 40, 66), MUL_CANCEL_OP),  # 67
        ("call", (50, 6, 67), MUL_ADD_OP),  # 68
        ("call", (68, 57), MULTIPLY_OP),  # 69
        ("call", (50,), NEGATIVE_OP),  # 70
        ("call", (17, 42, 70), MUL_CANCEL_OP),  # 71
        ("call", (53, 6, 71), MUL_ADD_OP),  # 72
        ("call", (57, 6), MULTIPLY_OP),  # 73
        ("call", (72, 73), MULTIPLY_OP),  # 74
        ("constant", (), 4),  # 75
        ("constant", (), 0.25),  # 76
        ("call", (61, 76), MULTIPLY_OP),  # 77
        ("call", (77,), ROUND_OP),  # 78
        ("call", (75, 78), MULTIPLY_OP),  # 79
        ("call", (61, 79), SUBTRACT_OP),  # 80
        ("call", (80, 65), ADD_OP),  # 81
        ("call", (81,), ROUND_OP),  # 82
        ("call", (80, 82), SUBTRACT_OP),  # 83
        ("call", (83, 65), ADD_OP),  # 84
        ("call", (84, 69), ADD_OP),  # 85
        ("call", (80, 82), SUBTRACT_OP),  # 86
        ("call", (86, 65), SUM_ERROR_OP),  # 87
        ("call", (84, 69), SUM_ERROR_OP),  # 88
        ("call", (87, 88), ADD_OP),  # 89
        ("call", (89, 74), ADD_OP),  # 90
        ("constant", (), 1.5707964),  # 91
        ("constant", (), 1.5707963267948966),  # 92
        ("call", (91, 92), BY_PRECISION_OP),  # 93
        ("constant", (), -4.371139e-08),  # 94
        ("constant", (), 6.123233995736766e-17),  # 95
        ("call", (94, 95), BY_PRECISION_OP),  # 96
        ("call", (85, 93), PRODUCT_ERROR_OP),  # 97
        ("call", (85, 96, 97), MUL_ADD_OP),  # 98
        ("call", (90, 93, 98), MUL_ADD_OP),  # 99
        ("call", (0,), ISINF_OP),  # 100
        ("constant", (), float("nan")),  # 101
        ("call", (85, 93), MULTIPLY_OP),  # 102
        ("call", (102, 99), ADD_OP),  # 103
        ("argument", (), 1),  # 104
        ("call", (82, 103, 104), IN_QUADRANT_OP),  # 105
        ("call", (100, 101, 105), WHERE_OP),  # 106
    )
)
HUGE_CIRCULAR_OP: Op = Op(
    name="huge_circular",
    kind=TraceOpKind.HugeCircular,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.huge_circular_eager,
    attrs=(Attr("function", ("sin", "cos", "tan")),),
    formulas={"float32": _huge_circular_0, "float64": _huge_circular_0},
)

# specs/power/hypot.yaml
_hypot_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), LARGER_SIZE_OP),  # 2
        ("constant", (), 1e18),  # 3
        ("constant", (), 1e150),  # 4
        ("call", (3, 4), BY_PRECISION_OP),  # 5
        ("call", (2, 5), GREATER_OP),  # 6
        ("constant", (), 8.470329472543003e-22),  # 7
        ("constant", (), 2.409919865102884e-181),  # 8
        ("call", (7, 8), BY_PRECISION_OP),  # 9
        ("constant", (), 1e-18),  # 10
        ("constant", (), 1e-150),  # 11
        ("call", (10, 11), BY_PRECISION_OP),  # 12
        ("call", (2, 12), LESS_OP),  # 13
        ("constant", (), 1.2379400392853803e27),  # 14
        ("constant", (), 4.149515568880993e180),  # 15
        ("call", (14, 15), BY_PRECISION_OP),  # 16
        ("constant", (), 1),  # 17
        ("call", (13, 16, 17), WHERE_OP),  # 18
        ("call", (6, 9, 18), WHERE_OP),  # 19
        ("call", (0, 19), MULTIPLY_OP),  # 20
        ("call", (1, 19), MULTIPLY_OP),  # 21
        ("call", (21, 21), MULTIPLY_OP),  # 22
        ("call", (20, 20, 22), MUL_ADD_OP),  # 23
        ("call", (23,), SQRT_OP),  # 24
        ("call", (0,), ISINF_OP),  # 25
        ("call", (1,), ISINF_OP),  # 26
        ("call", (25, 26), BITWISE_OR_OP),  # 27
        ("constant", (), float("inf")),  # 28
        ("call", (24, 19), DIVIDE_OP),  # 29
        ("call", (27, 28, 29), WHERE_OP),  # 30
    )
)
_hypot_gradient_a = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), LARGER_SIZE_OP),  # 3
        ("constant", (), 1e18),  # 4
        ("constant", (), 1e150),  # 5
        ("call", (4, 5), BY_PRECISION_OP),  # 6
        ("call", (3, 6), GREATER_OP),  # 7
        ("constant", (), 8.470329472543003e-22),  # 8
        ("constant", (), 2.409919865102884e-181),  # 9
        ("call", (8, 9), BY_PRECISION_OP),  # 10
        ("constant", (), 1e-18),  # 11
        ("constant", (), 1e-150),  # 12
        ("call", (11, 12), BY_PRECISION_OP),  # 13
        ("call", (3, 13), LESS_OP),  # 14
        ("constant", (), 1.2379400392853803e27),  # 15
        ("constant", (), 4.149515568880993e180),  # 16
        ("call", (15, 16), BY_PRECISION_OP),  # 17
        ("constant", (), 1),  # 18
        ("call", (14, 17, 18), WHERE_OP),  # 19
        ("call", (7, 10, 19), WHERE_OP),  # 20
        ("call", (0, 20), MULTIPLY_OP),  # 21
        ("call", (1, 20), MULTIPLY_OP),  # 22
        ("call", (22, 22), MULTIPLY_OP),  # 23
        ("call", (21, 21, 23), MUL_ADD_OP),  # 24
        ("call", (24,), SQRT_OP),  # 25
        ("constant", (), 0),  # 26
        ("call", (25, 26), EQUAL_OP),  # 27
        ("constant", (), 0),  # 28
        ("call", (21, 25), DIVIDE_OP),  # 29
        ("call", (2, 29), MULTIPLY_OP),  # 30
        ("call", (27, 28, 30), WHERE_OP),  # 31
    )
)
_hypot_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), LARGER_SIZE_OP),  # 3
        ("constant", (), 1e18),  # 4
        ("constant", (), 1e150),  # 5
        ("call", (4, 5), BY_PRECISION_OP),  # 6
        ("call", (3, 6), GREATER_OP),  # 7
        ("constant", (), 8.470329472543003e-22),  # 8
        ("constant", (), 2.409919865102884e-181),  # 9
        ("call", (8, 9), BY_PRECISION_OP),  # 10
        ("constant", (), 1e-18),  # 11
        ("constant", (), 1e-150),  # 12
        ("call", (11, 12), BY_PRECISION_OP),  # 13
        ("call", (3, 13), LESS_OP),  # 14
        ("constant", (), 1.2379400392853803e27),  # 15
        ("constant", (), 4.149515568880993e180),  # 16
        ("call", (15, 16), BY_PRECISION_OP),  # 17
        ("constant", (), 1),  # 18
        ("call", (14, 17, 18), WHERE_OP),  # 19
        ("call", (7, 10, 19), WHERE_OP),  # 20
        ("call", (0, 20), MULTIPLY_OP),  # 21
        ("call", (1, 20), MULTIPLY_OP),  # 22
        ("call", (22, 22), MULTIPLY_OP),  # 23
        ("call", (21, 21, 23), MUL_ADD_OP),  # 24
        ("call", (24,), SQRT_OP),  # 25
        ("constant", (), 0),  # 26
        ("call", (25, 26), EQUAL_OP),  # 27
        ("constant", (), 0),  # 28
        ("call", (22, 25), DIVIDE_OP),  # 29
        ("call", (2, 29), MULTIPLY_OP),  # 30
        ("call", (27, 28, 30), WHERE_OP),  # 31
    )
)
HYPOT_OP: Op = Op(
    name="hypot",
    kind=TraceOpKind.Hypot,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.hypot_eager,
    formulas={"float32": _hypot_0, "float64": _hypot_0},
    gradients={"a": _hypot_gradient_a, "b": _hypot_gradient_b},
    accuracy=Accuracy(2.0, 0, 0),
    float64_accuracy=Accuracy(2.0, 0.0, 0.0),
)

# specs/complex/imag.yaml
_imag_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 1),  # 1
    )
)
_imag_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 1),  # 1
    )
)
IMAG_OP: Op = Op(
    name="imag",
    kind=TraceOpKind.Imag,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.imag_eager,
    result="real",
    formulas={
        "bool": _imag_0,
        "int32": _imag_0,
        "int64": _imag_0,
        "float32": _imag_0,
        "float64": _imag_0,
        "complex": _imag_complex,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/trigonometry/parts/in_quadrant.yaml
_in_quadrant_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0.25),  # 2
        ("constant", (), 0.25),  # 3
        ("call", (0, 3), ROUND_PRODUCT_OP),  # 4
        ("call", (4,), NEGATIVE_OP),  # 5
        ("call", (0, 2, 5), MUL_ADD_OP),  # 6
        ("call", (6,), ABS_OP),  # 7
        ("constant", (), 0.25),  # 8
        ("call", (7, 8), EQUAL_OP),  # 9
        ("call", (1,), SIN_NEAR_ZERO_OP),  # 10
        ("call", (1,), COS_NEAR_ZERO_OP),  # 11
        ("call", (9, 11, 10), WHERE_OP),  # 12
        ("call", (9, 10, 11), WHERE_OP),  # 13
        ("argument", (), 2),  # 14
        ("constant", (), 0.125),  # 15
        ("call", (6, 15), SUBTRACT_OP),  # 16
        ("call", (16,), ABS_OP),  # 17
        ("constant", (), 0.25),  # 18
        ("call", (17, 18), GREATER_OP),  # 19
        ("call", (12,), NEGATIVE_OP),  # 20
        ("call", (19, 20, 12), WHERE_OP),  # 21
        ("argument", (), 2),  # 22
        ("constant", (), 0.125),  # 23
        ("call", (6, 23), ADD_OP),  # 24
        ("call", (24,), ABS_OP),  # 25
        ("constant", (), 0.25),  # 26
        ("call", (25, 26), GREATER_OP),  # 27
        ("call", (13,), NEGATIVE_OP),  # 28
        ("call", (27, 28, 13), WHERE_OP),  # 29
        ("call", (10,), NEGATIVE_OP),  # 30
        ("call", (9, 30, 11), WHERE_OP),  # 31
        ("call", (12, 31), DIVIDE_OP),  # 32
        ("choice", (22, 29, 32), "cos"),  # 33
        ("choice", (14, 21, 33), "sin"),  # 34
    )
)
IN_QUADRANT_OP: Op = Op(
    name="in_quadrant",
    kind=TraceOpKind.InQuadrant,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("n"), Parameter("r")),
    accepts=("float",),
    eager=_eager.in_quadrant_eager,
    attrs=(Attr("function", ("sin", "cos", "tan")),),
    formulas={"float32": _in_quadrant_0, "float64": _in_quadrant_0},
)

# specs/blocks/parts/in_steps.yaml
_in_steps_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        ("call", (1, 2), EQUAL_OP),  # 3
        ("constant", (), 0),  # 4
        ("constant", (), 1),  # 5
        ("call", (5, 1), DIVIDE_OP),  # 6
        ("call", (3, 4, 6), WHERE_OP),  # 7
        ("call", (0, 7), MULTIPLY_OP),  # 8
    )
)
IN_STEPS_OP: Op = Op(
    name="in_steps",
    kind=TraceOpKind.InSteps,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-1000000.0, 1000000.0, whole=False)),
        Parameter("step", domain=Domain(1e-06, 1000000.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.in_steps_eager,
    formulas={"float32": _in_steps_0, "float64": _in_steps_0},
    accuracy=Accuracy(1.5, 0, 0),
    float64_accuracy=Accuracy(1.5, 0.0, 0.0),
)

# specs/numerical/interpolate.yaml
_interpolate_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("call", (4, 3), SUBTRACT_OP),  # 5
        ("call", (2, 1), SUBTRACT_OP),  # 6
        ("call", (5, 6), DIVIDE_OP),  # 7
        ("call", (0, 1), SUBTRACT_OP),  # 8
        ("call", (7, 8), MULTIPLY_OP),  # 9
        ("call", (9, 3), ADD_OP),  # 10
        ("call", (0, 1), EQUAL_OP),  # 11
        ("call", (3, 4), EQUAL_OP),  # 12
        ("call", (11, 12), BITWISE_OR_OP),  # 13
        ("call", (10,), ISNAN_OP),  # 14
        ("call", (0, 2), SUBTRACT_OP),  # 15
        ("call", (7, 15), MULTIPLY_OP),  # 16
        ("call", (16, 4), ADD_OP),  # 17
        ("call", (14, 17, 10), WHERE_OP),  # 18
        ("call", (13, 3, 18), WHERE_OP),  # 19
        ("call", (7,), ISFINITE_OP),  # 20
        ("call", (20, 10, 19), WHERE_OP),  # 21
    )
)
INTERPOLATE_OP: Op = Op(
    name="interpolate",
    kind=TraceOpKind.Interpolate,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(1.0, 2.0, whole=False)),
        Parameter("x0", domain=Domain(0.0, 1.0, whole=False)),
        Parameter("x1", domain=Domain(2.0, 3.0, whole=False)),
        Parameter("f0", domain=Domain(1.0, 2.0, whole=False)),
        Parameter("f1", domain=Domain(1.0, 2.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.interpolate_eager,
    formulas={"float32": _interpolate_0, "float64": _interpolate_0},
    accuracy=Accuracy(0, 1e-06, 0),
    float64_accuracy=Accuracy(0.0, 1.862645149230957e-15, 0.0),
)

# specs/complex/parts/into_midrange.yaml
_into_midrange_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), LARGER_SIZE_OP),  # 2
        ("constant", (), 8.5e37),  # 3
        ("constant", (), 4.4e307),  # 4
        ("call", (3, 4), BY_PRECISION_OP),  # 5
        ("call", (2, 5), GREATER_OP),  # 6
        ("constant", (), 0.25),  # 7
        ("constant", (), 1e-28),  # 8
        ("constant", (), 1e-290),  # 9
        ("call", (8, 9), BY_PRECISION_OP),  # 10
        ("call", (2, 10), LESS_OP),  # 11
        ("constant", (), 1152921504606846976),  # 12
        ("constant", (), 1),  # 13
        ("call", (11, 12, 13), WHERE_OP),  # 14
        ("call", (6, 7, 14), WHERE_OP),  # 15
    )
)
INTO_MIDRANGE_OP: Op = Op(
    name="into_midrange",
    kind=TraceOpKind.IntoMidrange,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.into_midrange_eager,
    formulas={"float32": _into_midrange_0, "float64": _into_midrange_0},
)

# specs/linalg/inv.yaml
_inv_gradient_a = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (1,), TRANSPOSE_ROWS_OP),  # 2
        ("call", (2,), NEGATIVE_OP),  # 3
        ("call", (3, 0), MATMUL_OP),  # 4
        ("call", (1,), TRANSPOSE_ROWS_OP),  # 5
        ("call", (4, 5), MATMUL_OP),  # 6
    )
)
INV_OP: Op = Op(
    name="inv",
    kind=TraceOpKind.Inv,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"),),
    accepts=("float", "complex"),
    eager=_eager.inv_eager,
    gradients={"a": _inv_gradient_a},
    external=External((("n", "n"),), ("n", "n"), torch=_eager.inv_torch),
    overridable=("numpy",),
)

# specs/parts/is_below_normal.yaml
_is_below_normal_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1.1754944e-38),  # 1
        ("constant", (), 2.2250738585072014e-308),  # 2
        ("call", (1, 2), BY_PRECISION_OP),  # 3
        ("call", (0, 3), LESS_OP),  # 4
    )
)
IS_BELOW_NORMAL_OP: Op = Op(
    name="is_below_normal",
    kind=TraceOpKind.IsBelowNormal,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.is_below_normal_eager,
    result="bool",
    formulas={"float32": _is_below_normal_0, "float64": _is_below_normal_0},
)

# specs/complex/parts/is_far.yaml
_is_far_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ABS_OP),  # 2
        ("constant", (), 1000000000.0),  # 3
        ("call", (2, 3), GREATER_OP),  # 4
        ("call", (1,), ABS_OP),  # 5
        ("constant", (), 1000000000.0),  # 6
        ("call", (5, 6), GREATER_OP),  # 7
        ("call", (4, 7), BITWISE_OR_OP),  # 8
    )
)
IS_FAR_OP: Op = Op(
    name="is_far",
    kind=TraceOpKind.IsFar,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.is_far_eager,
    result="bool",
    formulas={"float32": _is_far_0, "float64": _is_far_0},
)

# specs/scan/parts/is_first_zero.yaml
_is_first_zero_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), EQUAL_OP),  # 2
        ("constant", (), 0),  # 3
        ("call", (0, 3), EQUAL_OP),  # 4
        ("constant", (), 1),  # 5
        ("constant", (), 0),  # 6
        ("call", (4, 5, 6), WHERE_OP),  # 7
        ("call", (7,), CUMSUM_OP),  # 8
        ("constant", (), 1),  # 9
        ("call", (8, 9), EQUAL_OP),  # 10
        ("call", (2, 10), BITWISE_AND_OP),  # 11
    )
)
IS_FIRST_ZERO_OP: Op = Op(
    name="is_first_zero",
    kind=TraceOpKind.IsFirstZero,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.is_first_zero_eager,
    result="bool",
    formulas={"float32": _is_first_zero_0, "float64": _is_first_zero_0},
    reduces=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/division/parts/is_plain_division.yaml
_is_plain_division_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), DIVIDE_OP),  # 2
        ("call", (2,), ABS_OP),  # 3
        ("constant", (), 4194304),  # 4
        ("constant", (), 2251799813685248),  # 5
        ("call", (4, 5), BY_PRECISION_OP),  # 6
        ("call", (3, 6), LESS_OP),  # 7
        ("call", (1,), ABS_OP),  # 8
        ("constant", (), 1e-24),  # 9
        ("call", (8, 9), GREATER_OP),  # 10
        ("call", (7, 10), BITWISE_AND_OP),  # 11
        ("call", (1,), ABS_OP),  # 12
        ("constant", (), 1e24),  # 13
        ("call", (12, 13), LESS_OP),  # 14
        ("call", (11, 14), BITWISE_AND_OP),  # 15
    )
)
IS_PLAIN_DIVISION_OP: Op = Op(
    name="is_plain_division",
    kind=TraceOpKind.IsPlainDivision,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.is_plain_division_eager,
    result="bool",
    formulas={"float32": _is_plain_division_0, "float64": _is_plain_division_0},
)

# specs/compare/isfinite.yaml
_isfinite_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("constant", (), float("inf")),  # 2
        ("call", (1, 2), LESS_OP),  # 3
    )
)
_isfinite_1 = Formula(lambda: (("constant", (), 1),))  # 0
_isfinite_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), ISFINITE_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), ISFINITE_OP),  # 4
        ("call", (2, 4), BITWISE_AND_OP),  # 5
    )
)
ISFINITE_OP: Op = Op(
    name="isfinite",
    kind=TraceOpKind.IsFinite,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.isfinite_eager,
    result="bool",
    formulas={
        "float32": _isfinite_0,
        "float64": _isfinite_0,
        "int32": _isfinite_1,
        "int64": _isfinite_1,
        "bool": _isfinite_1,
        "complex": _isfinite_complex,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/compare/isinf.yaml
_isinf_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("constant", (), float("inf")),  # 2
        ("call", (1, 2), EQUAL_OP),  # 3
    )
)
_isinf_1 = Formula(lambda: (("constant", (), 0),))  # 0
_isinf_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), ISINF_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), ISINF_OP),  # 4
        ("call", (2, 4), BITWISE_OR_OP),  # 5
    )
)
ISINF_OP: Op = Op(
    name="isinf",
    kind=TraceOpKind.IsInf,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.isinf_eager,
    result="bool",
    formulas={
        "float32": _isinf_0,
        "float64": _isinf_0,
        "int32": _isinf_1,
        "int64": _isinf_1,
        "bool": _isinf_1,
        "complex": _isinf_complex,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/compare/isnan.yaml
_isnan_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), NOT_EQUAL_OP),  # 1
    )
)
_isnan_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), NOT_EQUAL_OP),  # 1
    )
)
ISNAN_OP: Op = Op(
    name="isnan",
    kind=TraceOpKind.IsNaN,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.isnan_eager,
    result="bool",
    formulas={
        "bool": _isnan_0,
        "int32": _isnan_0,
        "int64": _isnan_0,
        "float32": _isnan_0,
        "float64": _isnan_0,
        "complex": _isnan_complex,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/attention/parts/join_label_totals.yaml
_join_label_totals_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("argument", (), 5),  # 5
        ("constant", (), 0),  # 6
        ("constant", (), 0),  # 7
        ("call", (0, 1, 6, 3, 4, 7), JOIN_SOFTMAX_TOTALS_OP),  # 8
        ("item", (8,), 0),  # 9
        ("item", (8,), 1),  # 10
        ("call", (2, 5), ADD_OP),  # 11
        ("list", (9, 10, 11), None),  # 12
    )
)
JOIN_LABEL_TOTALS_OP: Op = Op(
    name="join_label_totals",
    kind=TraceOpKind.JoinLabelTotals,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("peak_a"),
        Parameter("total_a"),
        Parameter("picked_a"),
        Parameter("peak_b"),
        Parameter("total_b"),
        Parameter("picked_b"),
    ),
    accepts=("float",),
    eager=_eager.join_label_totals_eager,
    formulas={"float32": _join_label_totals_0, "float64": _join_label_totals_0},
    results=(Result("peak"), Result("total"), Result("picked")),
)

# specs/attention/parts/join_softmax_totals.yaml
_join_softmax_totals_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("argument", (), 5),  # 5
        ("call", (0, 3), MAXIMUM_OP),  # 6
        ("call", (0, 6), EXP_BELOW_OP),  # 7
        ("call", (3, 6), EXP_BELOW_OP),  # 8
        ("call", (1, 7), MULTIPLY_OP),  # 9
        ("call", (4, 8), MULTIPLY_OP),  # 10
        ("call", (9, 10), ADD_OP),  # 11
        ("call", (2, 7), MULTIPLY_OP),  # 12
        ("call", (5, 8), MULTIPLY_OP),  # 13
        ("call", (12, 13), ADD_OP),  # 14
        ("list", (6, 11, 14), None),  # 15
    )
)
JOIN_SOFTMAX_TOTALS_OP: Op = Op(
    name="join_softmax_totals",
    kind=TraceOpKind.JoinSoftmaxTotals,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("peak_a"),
        Parameter("total_a"),
        Parameter("weighted_a"),
        Parameter("peak_b"),
        Parameter("total_b"),
        Parameter("weighted_b"),
    ),
    accepts=("float",),
    eager=_eager.join_softmax_totals_eager,
    formulas={"float32": _join_softmax_totals_0, "float64": _join_softmax_totals_0},
    results=(Result("peak"), Result("total"), Result("weighted")),
)

# specs/power/parts/large_power.yaml
_large_power_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), SQUARE_OP),  # 2
        ("call", (2,), SQUARE_OP),  # 3
        ("call", (3,), SQUARE_OP),  # 4
        ("call", (4,), SQUARE_OP),  # 5
        ("call", (5,), SQUARE_OP),  # 6
        ("call", (6,), SQUARE_OP),  # 7
        ("call", (7,), SQUARE_OP),  # 8
        ("call", (8,), SQUARE_OP),  # 9
        ("call", (9,), SQUARE_OP),  # 10
        ("call", (10,), SQUARE_OP),  # 11
        ("call", (11,), SQUARE_OP),  # 12
        ("call", (12,), SQUARE_OP),  # 13
        ("call", (13,), SQUARE_OP),  # 14
        ("call", (14,), SQUARE_OP),  # 15
        ("call", (15,), SQUARE_OP),  # 16
        ("call", (16,), SQUARE_OP),  # 17
        ("call", (17,), SQUARE_OP),  # 18
        ("call", (18,), SQUARE_OP),  # 19
        ("call", (19,), SQUARE_OP),  # 20
        ("call", (20,), SQUARE_OP),  # 21
        ("call", (0, 1), SMALL_POWER_OP),  # 22
        ("constant", (), 5),  # 23
        ("call", (1, 23), BITWISE_RIGHT_SHIFT_OP),  # 24
        ("call", (6, 24), SMALL_POWER_OP),  # 25
        ("call", (22, 25), MULTIPLY_OP),  # 26
        ("constant", (), 10),  # 27
        ("call", (1, 27), BITWISE_RIGHT_SHIFT_OP),  # 28
        ("call", (11, 28), SMALL_POWER_OP),  # 29
        ("constant", (), 15),  # 30
        ("call", (1, 30), BITWISE_RIGHT_SHIFT_OP),  # 31
        ("call", (16, 31), SMALL_POWER_OP),  # 32
        ("call", (29, 32), MULTIPLY_OP),  # 33
        ("constant", (), 1),  # 34
        ("call", (21, 34), SUBTRACT_OP),  # 35
        ("constant", (), 20),  # 36
        ("call", (1, 36), BITWISE_RIGHT_SHIFT_OP),  # 37
        ("constant", (), 1),  # 38
        ("call", (0, 38), BITWISE_AND_OP),  # 39
        ("constant", (), 1),  # 40
        ("call", (37, 35), MULTIPLY_OP),  # 41
        ("call", (40, 41), ADD_OP),  # 42
        ("constant", (), 1),  # 43
        ("call", (37, 43), SUBTRACT_OP),  # 44
        ("call", (37, 44), MULTIPLY_OP),  # 45
        ("constant", (), 1),  # 46
        ("call", (45, 46), BITWISE_RIGHT_SHIFT_OP),  # 47
        ("call", (47, 35), MULTIPLY_OP),  # 48
        ("call", (48, 35), MULTIPLY_OP),  # 49
        ("call", (42, 49), ADD_OP),  # 50
        ("constant", (), 0),  # 51
        ("constant", (), 1),  # 52
        ("call", (37, 51, 52), WHERE_OP),  # 53
        ("call", (39, 50, 53), WHERE_OP),  # 54
        ("constant", (), 0),  # 55
        ("call", (1, 55), LESS_OP),  # 56
        ("call", (0,), ABS_OP),  # 57
        ("constant", (), 1),  # 58
        ("call", (57, 58), NOT_EQUAL_OP),  # 59
        ("call", (56, 59), BITWISE_AND_OP),  # 60
        ("constant", (), 0),  # 61
        ("call", (26, 33), MULTIPLY_OP),  # 62
        ("call", (62, 54), MULTIPLY_OP),  # 63
        ("call", (60, 61, 63), WHERE_OP),  # 64
    )
)
LARGE_POWER_OP: Op = Op(
    name="large_power",
    kind=TraceOpKind.LargePower,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int",),
    eager=_eager.large_power_eager,
    formulas={"int32": _large_power_0, "int64": _large_power_0},
)

# specs/parts/larger_size.yaml
_larger_size_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ABS_OP),  # 2
        ("call", (1,), ABS_OP),  # 3
        ("call", (2, 3), GREATER_OP),  # 4
        ("call", (0,), ABS_OP),  # 5
        ("call", (1,), ABS_OP),  # 6
        ("call", (4, 5, 6), WHERE_OP),  # 7
    )
)
LARGER_SIZE_OP: Op = Op(
    name="larger_size",
    kind=TraceOpKind.LargerSize,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.larger_size_eager,
    formulas={"float32": _larger_size_0, "float64": _larger_size_0},
)

# specs/row/layernorm.yaml
_layernorm_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("row_length", (), None),  # 4
        ("constant", (), "keep"),  # 5
        ("call", (0, 3, 5), ROW_CENTERED_OP),  # 6
        ("item", (6,), 1),  # 7
        ("call", (7, 4), DIVIDE_OP),  # 8
        ("item", (6,), 2),  # 9
        ("call", (3, 9), MULTIPLY_OP),  # 10
        ("item", (6,), 2),  # 11
        ("call", (10, 11), MULTIPLY_OP),  # 12
        ("call", (8, 12), ADD_OP),  # 13
        ("call", (13,), IS_BELOW_NORMAL_OP),  # 14
        ("item", (6,), 2),  # 15
        ("constant", (), 1),  # 16
        ("call", (15, 16), LESS_OP),  # 17
        ("call", (14, 17), BITWISE_AND_OP),  # 18
        ("constant", (), 1),  # 19
        ("call", (18, 3, 13), WHERE_OP),  # 20
        ("call", (20,), SQRT_OP),  # 21
        ("call", (19, 21), DIVIDE_OP),  # 22
        ("item", (6,), 0),  # 23
        ("call", (23, 22), MULTIPLY_OP),  # 24
        ("call", (24, 1), MULTIPLY_OP),  # 25
        ("call", (25, 2), ADD_OP),  # 26
    )
)
_layernorm_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 3),  # 2
        ("row_length", (), None),  # 3
        ("argument", (), 4),  # 4
        ("constant", (), "keep"),  # 5
        ("call", (0, 2, 5), ROW_CENTERED_OP),  # 6
        ("item", (6,), 1),  # 7
        ("call", (7, 3), DIVIDE_OP),  # 8
        ("item", (6,), 2),  # 9
        ("call", (2, 9), MULTIPLY_OP),  # 10
        ("item", (6,), 2),  # 11
        ("call", (10, 11), MULTIPLY_OP),  # 12
        ("call", (8, 12), ADD_OP),  # 13
        ("call", (13,), IS_BELOW_NORMAL_OP),  # 14
        ("item", (6,), 2),  # 15
        ("constant", (), 1),  # 16
        ("call", (15, 16), LESS_OP),  # 17
        ("call", (14, 17), BITWISE_AND_OP),  # 18
        ("constant", (), 1),  # 19
        ("call", (18, 2, 13), WHERE_OP),  # 20
        ("call", (20,), SQRT_OP),  # 21
        ("call", (19, 21), DIVIDE_OP),  # 22
        ("item", (6,), 0),  # 23
        ("call", (23, 22), MULTIPLY_OP),  # 24
        ("call", (4, 1), MULTIPLY_OP),  # 25
        ("call", (4, 1), MULTIPLY_OP),  # 26
        ("call", (26,), ROW_SUM_OP),  # 27
        ("call", (27, 3), DIVIDE_OP),  # 28
        ("call", (25, 28), SUBTRACT_OP),  # 29
        ("call", (4, 1), MULTIPLY_OP),  # 30
        ("call", (30, 24), MULTIPLY_OP),  # 31
        ("call", (31,), ROW_SUM_OP),  # 32
        ("call", (32, 3), DIVIDE_OP),  # 33
        ("call", (24, 33), MULTIPLY_OP),  # 34
        ("call", (29, 34), SUBTRACT_OP),  # 35
        ("constant", (), 1),  # 36
        ("item", (6,), 2),  # 37
        ("call", (18, 36, 37), WHERE_OP),  # 38
        ("call", (35, 22, 38), TIMES_PRODUCT_OP),  # 39
    )
)
_layernorm_gradient_gamma = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 3),  # 1
        ("row_length", (), None),  # 2
        ("argument", (), 4),  # 3
        ("constant", (), "keep"),  # 4
        ("call", (0, 1, 4), ROW_CENTERED_OP),  # 5
        ("item", (5,), 1),  # 6
        ("call", (6, 2), DIVIDE_OP),  # 7
        ("item", (5,), 2),  # 8
        ("call", (1, 8), MULTIPLY_OP),  # 9
        ("item", (5,), 2),  # 10
        ("call", (9, 10), MULTIPLY_OP),  # 11
        ("call", (7, 11), ADD_OP),  # 12
        ("call", (12,), IS_BELOW_NORMAL_OP),  # 13
        ("item", (5,), 2),  # 14
        ("constant", (), 1),  # 15
        ("call", (14, 15), LESS_OP),  # 16
        ("call", (13, 16), BITWISE_AND_OP),  # 17
        ("constant", (), 1),  # 18
        ("call", (17, 1, 12), WHERE_OP),  # 19
        ("call", (19,), SQRT_OP),  # 20
        ("call", (18, 20), DIVIDE_OP),  # 21
        ("item", (5,), 0),  # 22
        ("call", (22, 21), MULTIPLY_OP),  # 23
        ("call", (3, 23), MULTIPLY_OP),  # 24
    )
)
_layernorm_gradient_beta = Formula(lambda: (("argument", (), 4),))  # 0
LAYERNORM_OP: Op = Op(
    name="layernorm",
    kind=TraceOpKind.LayerNorm,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-10000.0, 10000.0, whole=False)),
        Parameter("gamma", default=1.0, domain=Domain(-2.0, 2.0, whole=False)),
        Parameter("beta", default=-0.0, domain=Domain(-2.0, 2.0, whole=False)),
        Parameter(
            "eps", is_scalar=True, default=1e-05, domain=Domain(0.0, 0.1, whole=False)
        ),
    ),
    accepts=("float",),
    eager=_eager.layernorm_eager,
    formulas={"float32": _layernorm_0, "float64": _layernorm_0},
    gradients={
        "x": _layernorm_gradient_x,
        "gamma": _layernorm_gradient_gamma,
        "beta": _layernorm_gradient_beta,
    },
    reduces=True,
    fusion_names={
        "layernorm-modulate": [
            ["layernorm", "modulate"],
            ["layernorm", "multiply", "add"],
        ]
    },
    accuracy=Accuracy(0, 1e-05, 1e-06),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 1.862645149230957e-15),
)

# specs/activation/leaky_relu.yaml
_leaky_relu_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        ("call", (0, 2), GREATER_OP),  # 3
        ("call", (0, 1), MULTIPLY_OP),  # 4
        ("call", (3, 0, 4), WHERE_OP),  # 5
    )
)
LEAKY_RELU_OP: Op = Op(
    name="leaky_relu",
    kind=TraceOpKind.LeakyReLU,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x"),
        Parameter("negative_slope", is_scalar=True, default=0.01),
    ),
    accepts=("float",),
    eager=_eager.leaky_relu_eager,
    formulas={"float32": _leaky_relu_0, "float64": _leaky_relu_0},
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    overridable=("torch",),
)

# specs/compare/less.yaml
_less_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), BITWISE_INVERT_OP),  # 2
        ("call", (2, 1), BITWISE_AND_OP),  # 3
    )
)
LESS_OP: Op = Op(
    name="less",
    kind=TraceOpKind.Less,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float"),
    eager=_eager.less_eager,
    result="bool",
    formulas={"bool": _less_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="lt",
    compares=True,
)

# specs/compare/less_equal.yaml
_less_equal_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), BITWISE_INVERT_OP),  # 2
        ("call", (2, 1), BITWISE_OR_OP),  # 3
    )
)
LESS_EQUAL_OP: Op = Op(
    name="less_equal",
    kind=TraceOpKind.LessEqual,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float"),
    eager=_eager.less_equal_eager,
    result="bool",
    formulas={"bool": _less_equal_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="le",
    compares=True,
)

# specs/products/linear.yaml
_linear_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), MULTIPLY_OP),  # 3
        ("over", (3,), (SUM_OP, ("k",))),  # 4
        ("call", (4, 2), ADD_OP),  # 5
    )
)
LINEAR_OP: Op = Op(
    name="linear",
    kind=TraceOpKind.Linear,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(0.0, 10.0, whole=False)),
        Parameter("w", domain=Domain(0.0, 10.0, whole=False)),
        Parameter("bias", default=0.0, domain=Domain(0.0, 10.0, whole=False)),
    ),
    accepts=("int", "float"),
    eager=_eager.linear_eager,
    formulas={
        "int32": _linear_0,
        "int64": _linear_0,
        "float32": _linear_0,
        "float64": _linear_0,
    },
    axes=Axes((("m?", "k"), ("n", "k"), ("m?", "n")), (("m?", "n"),)),
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/attention/linear_cross_entropy.yaml
_linear_cross_entropy_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("axis", (), "n"),  # 4
        ("call", (0, 1), MULTIPLY_OP),  # 5
        ("over", (5,), (SUM_OP, ("k",))),  # 6
        ("call", (4, 2), EQUAL_OP),  # 7
        ("over", (6, 7), (LABEL_TOTALS_OP, ("n",))),  # 8
        ("item", (8,), 1),  # 9
        ("call", (9,), LOG_OP),  # 10
        ("item", (8,), 0),  # 11
        ("item", (8,), 2),  # 12
        ("call", (11, 12), SUBTRACT_OP),  # 13
        ("call", (10, 13), ADD_OP),  # 14
        ("call", (2, 3), EQUAL_OP),  # 15
        ("constant", (), 0),  # 16
        ("constant", (), 0),  # 17
        ("call", (2, 17), GREATER_EQUAL_OP),  # 18
        ("size", (), "n"),  # 19
        ("call", (2, 19), LESS_OP),  # 20
        ("call", (18, 20), BITWISE_AND_OP),  # 21
        ("constant", (), 1),  # 22
        ("constant", (), float("nan")),  # 23
        ("call", (21, 22, 23), WHERE_OP),  # 24
        ("call", (14, 24), MULTIPLY_OP),  # 25
        ("call", (15, 16, 25), WHERE_OP),  # 26
    )
)
LINEAR_CROSS_ENTROPY_OP: Op = Op(
    name="linear_cross_entropy",
    kind=TraceOpKind.LinearCrossEntropy,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-1.0, 1.0, whole=False)),
        Parameter("w", domain=Domain(-1.0, 1.0, whole=False)),
        Parameter("label", domain=Domain(0.0, 2.0, whole=True), is_integer=True),
        Parameter("ignore_index", is_scalar=True, default=-100, is_integer=True),
    ),
    accepts=("float",),
    eager=_eager.linear_cross_entropy_eager,
    formulas={"float32": _linear_cross_entropy_0, "float64": _linear_cross_entropy_0},
    axes=Axes((("m?", "k"), ("n", "k"), ("m?",)), (("m?",),)),
    accuracy=Accuracy(0, 0.0001, 1e-05),
    float64_accuracy=Accuracy(0.0, 1.862645149230957e-13, 1.8626451492309572e-14),
)

# specs/exponential/log.yaml
_log_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), EXPONENT_OP),  # 1
        ("constant", (), 0.6931471805599453),  # 2
        ("call", (0,), SIGNIFICAND_OP),  # 3
        ("constant", (), 1),  # 4
        ("call", (3, 4), SUBTRACT_OP),  # 5
        ("call", (5,), LOG1P_NEAR_ZERO_OP),  # 6
        ("call", (1, 2, 6), MUL_ADD_OP),  # 7
    )
)
_log_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("part", (0,), 1),  # 2
        ("call", (1, 2), LOG_HYPOT_OP),  # 3
        ("part", (0,), 1),  # 4
        ("part", (0,), 0),  # 5
        ("call", (4, 5), ATAN2_OP),  # 6
        ("complex", (3, 6), None),  # 7
    )
)
_log_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1, 0), DIVIDE_OP),  # 2
    )
)
LOG_OP: Op = Op(
    name="log",
    kind=TraceOpKind.Log,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.log_eager,
    formulas={"float32": _log_0, "float64": _log_0, "complex": _log_complex},
    gradients={"x": _log_gradient_x},
    complex=Complex(
        accuracy=Accuracy(5.0, 0, 0), float64_accuracy=Accuracy(5.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(2.0, 0, 0),
    float64_accuracy=Accuracy(2.0, 0.0, 0.0),
)

# specs/exponential/log10.yaml
_log10_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), EXPONENT_OP),  # 1
        ("constant", (), 4.605039e-06),  # 2
        ("constant", (), 2.8363394551044964e-14),  # 3
        ("call", (2, 3), BY_PRECISION_OP),  # 4
        ("call", (1, 4), MULTIPLY_OP),  # 5
        ("call", (0,), SIGNIFICAND_OP),  # 6
        ("constant", (), 1),  # 7
        ("call", (6, 7), SUBTRACT_OP),  # 8
        ("call", (8,), LOG1P_NEAR_ZERO_OP),  # 9
        ("constant", (), 0.4342944819032518),  # 10
        ("call", (9, 10, 5), MUL_ADD_OP),  # 11
        ("constant", (), 0.3010254),  # 12
        ("constant", (), 0.30102999566395283),  # 13
        ("call", (12, 13), BY_PRECISION_OP),  # 14
        ("call", (1, 14, 11), MUL_ADD_OP),  # 15
    )
)
_log10_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), LOG_OP),  # 1
        ("part", (1,), 0),  # 2
        ("constant", (), 0.4342944819032518),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
        ("call", (0,), LOG_OP),  # 5
        ("part", (5,), 1),  # 6
        ("constant", (), 0.4342944819032518),  # 7
        ("call", (6, 7), MULTIPLY_OP),  # 8
        ("complex", (4, 8), None),  # 9
    )
)
_log10_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1, 0), DIVIDE_OP),  # 2
        ("constant", (), 0.4342944819032518),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
    )
)
LOG10_OP: Op = Op(
    name="log10",
    kind=TraceOpKind.Log10,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.log10_eager,
    formulas={"float32": _log10_0, "float64": _log10_0, "complex": _log10_complex},
    gradients={"x": _log10_gradient_x},
    complex=Complex(
        accuracy=Accuracy(7.0, 0, 0), float64_accuracy=Accuracy(7.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(3.0, 0, 0),
    float64_accuracy=Accuracy(3.0, 0.0, 0.0),
)

# specs/exponential/log1p.yaml
_log1p_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("call", (1, 0), ADD_OP),  # 2
        ("constant", (), 1),  # 3
        ("call", (2, 3), SUBTRACT_OP),  # 4
        ("call", (0, 4), SUBTRACT_OP),  # 5
        ("call", (5,), ABS_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 7), GREATER_OP),  # 8
        ("call", (5, 2), DIVIDE_OP),  # 9
        ("constant", (), 0),  # 10
        ("call", (8, 9, 10), WHERE_OP),  # 11
        ("call", (2,), LOG_OP),  # 12
        ("call", (12, 11), ADD_OP),  # 13
        ("call", (13, 0), COPYSIGN_OP),  # 14
    )
)
_log1p_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.5),  # 1
        ("part", (0,), 0),  # 2
        ("constant", (), 2),  # 3
        ("part", (0,), 0),  # 4
        ("call", (3, 4), ADD_OP),  # 5
        ("part", (0,), 1),  # 6
        ("part", (0,), 1),  # 7
        ("call", (6, 7), MULTIPLY_OP),  # 8
        ("call", (2, 5, 8), MUL_ADD_OP),  # 9
        ("call", (9,), LOG1P_OP),  # 10
        ("call", (1, 10), MULTIPLY_OP),  # 11
        ("part", (0,), 0),  # 12
        ("part", (0,), 1),  # 13
        ("call", (12, 13), LARGER_SIZE_OP),  # 14
        ("constant", (), 0.4),  # 15
        ("call", (14, 15), LESS_OP),  # 16
        ("constant", (), 1),  # 17
        ("part", (0,), 0),  # 18
        ("call", (17, 18), ADD_OP),  # 19
        ("part", (0,), 1),  # 20
        ("call", (19, 20), LOG_HYPOT_OP),  # 21
        ("call", (16, 11, 21), WHERE_OP),  # 22
        ("part", (0,), 1),  # 23
        ("constant", (), 1),  # 24
        ("part", (0,), 0),  # 25
        ("call", (24, 25), ADD_OP),  # 26
        ("call", (23, 26), ATAN2_OP),  # 27
        ("complex", (22, 27), None),  # 28
    )
)
_log1p_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("call", (2, 0), ADD_OP),  # 3
        ("call", (1, 3), DIVIDE_OP),  # 4
    )
)
LOG1P_OP: Op = Op(
    name="log1p",
    kind=TraceOpKind.Log1p,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.log1p_eager,
    formulas={"float32": _log1p_0, "float64": _log1p_0, "complex": _log1p_complex},
    gradients={"x": _log1p_gradient_x},
    complex=Complex(
        eager=_eager.log1p_complex,
        accuracy=Accuracy(6.0, 0, 0),
        float64_accuracy=Accuracy(6.0, 0.0, 0.0),
    ),
    accuracy=Accuracy(3.0, 0, 0),
    float64_accuracy=Accuracy(3.0, 0.0, 0.0),
)

# specs/exponential/parts/log1p_near_zero.yaml
_log1p_near_zero_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), -0.49999988),  # 1
        ("constant", (), 0.33333325),  # 2
        ("constant", (), -0.25001606),  # 3
        ("constant", (), 0.20002013),  # 4
        ("constant", (), -0.16608551),  # 5
        ("constant", (), 0.14180666),  # 6
        ("constant", (), -0.13246258),  # 7
        ("constant", (), 0.12913656),  # 8
        ("constant", (), -0.07625392),  # 9
        ("call", (9, 0, 8), MUL_ADD_OP),  # 10
        ("call", (10, 0, 7), MUL_ADD_OP),  # 11
        ("call", (11, 0, 6), MUL_ADD_OP),  # 12
        ("call", (12, 0, 5), MUL_ADD_OP),  # 13
        ("call", (13, 0, 4), MUL_ADD_OP),  # 14
        ("call", (14, 0, 3), MUL_ADD_OP),  # 15
        ("call", (15, 0, 2), MUL_ADD_OP),  # 16
        ("call", (16, 0, 1), MUL_ADD_OP),  # 17
        ("call", (0, 0), MULTIPLY_OP),  # 18
        ("call", (18, 17, 0), MUL_ADD_OP),  # 19
    )
)
_log1p_near_zero_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 2),  # 1
        ("call", (1, 0), ADD_OP),  # 2
        ("call", (0, 2), DIVIDE_OP),  # 3
        ("call", (3, 3), MULTIPLY_OP),  # 4
        ("constant", (), 0.3333333333333367),  # 5
        ("constant", (), 0.1999999999970837),  # 6
        ("constant", (), 0.14285714371004612),  # 7
        ("constant", (), 0.11111099302821992),  # 8
        ("constant", (), 0.09091781457321792),  # 9
        ("constant", (), 0.0765704026947634),  # 10
        ("constant", (), 0.07397852214310213),  # 11
        ("call", (11, 4, 10), MUL_ADD_OP),  # 12
        ("call", (12, 4, 9), MUL_ADD_OP),  # 13
        ("call", (13, 4, 8), MUL_ADD_OP),  # 14
        ("call", (14, 4, 7), MUL_ADD_OP),  # 15
        ("call", (15, 4, 6), MUL_ADD_OP),  # 16
        ("call", (16, 4, 5), MUL_ADD_OP),  # 17
        ("constant", (), 2),  # 18
        ("call", (3, 3), MULTIPLY_OP),  # 19
        ("call", (18, 19), MULTIPLY_OP),  # 20
        ("call", (0,), NEGATIVE_OP),  # 21
        ("call", (20, 17, 21), MUL_ADD_OP),  # 22
        ("call", (3, 22, 0), MUL_ADD_OP),  # 23
    )
)
LOG1P_NEAR_ZERO_OP: Op = Op(
    name="log1p_near_zero",
    kind=TraceOpKind.Log1pNearZero,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("f"),),
    accepts=("float",),
    eager=_eager.log1p_near_zero_eager,
    formulas={"float32": _log1p_near_zero_0, "float64": _log1p_near_zero_1},
)

# specs/exponential/log2.yaml
_log2_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), EXPONENT_OP),  # 1
        ("call", (0,), SIGNIFICAND_OP),  # 2
        ("constant", (), 1),  # 3
        ("call", (2, 3), SUBTRACT_OP),  # 4
        ("call", (4,), LOG1P_NEAR_ZERO_OP),  # 5
        ("constant", (), 1.4426950408889634),  # 6
        ("call", (5, 6, 1), MUL_ADD_OP),  # 7
    )
)
_log2_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), LOG_OP),  # 1
        ("part", (1,), 0),  # 2
        ("constant", (), 1.4426950408889634),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
        ("call", (0,), LOG_OP),  # 5
        ("part", (5,), 1),  # 6
        ("constant", (), 1.4426950408889634),  # 7
        ("call", (6, 7), MULTIPLY_OP),  # 8
        ("complex", (4, 8), None),  # 9
    )
)
_log2_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1, 0), DIVIDE_OP),  # 2
        ("constant", (), 1.4426950408889634),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
    )
)
LOG2_OP: Op = Op(
    name="log2",
    kind=TraceOpKind.Log2,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.log2_eager,
    formulas={"float32": _log2_0, "float64": _log2_0, "complex": _log2_complex},
    gradients={"x": _log2_gradient_x},
    complex=Complex(
        accuracy=Accuracy(7.0, 0, 0), float64_accuracy=Accuracy(7.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(3.0, 0, 0),
    float64_accuracy=Accuracy(3.0, 0.0, 0.0),
)

# specs/complex/parts/log_hypot.yaml
_log_hypot_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), LARGER_SIZE_OP),  # 2
        ("call", (0,), ABS_OP),  # 3
        ("call", (1,), ABS_OP),  # 4
        ("call", (3, 4), GREATER_OP),  # 5
        ("call", (5, 1, 0), WHERE_OP),  # 6
        ("constant", (), 0.5),  # 7
        ("constant", (), 1),  # 8
        ("call", (2, 8), SUBTRACT_OP),  # 9
        ("constant", (), 1),  # 10
        ("call", (2, 10), ADD_OP),  # 11
        ("call", (6, 6), MULTIPLY_OP),  # 12
        ("call", (9, 11, 12), MUL_ADD_OP),  # 13
        ("call", (13,), LOG1P_OP),  # 14
        ("call", (7, 14), MULTIPLY_OP),  # 15
        ("constant", (), 1e30),  # 16
        ("call", (2, 16), GREATER_OP),  # 17
        ("constant", (), 1),  # 18
        ("constant", (), 1e-30),  # 19
        ("call", (2, 19), LESS_OP),  # 20
        ("constant", (), -1),  # 21
        ("constant", (), 0),  # 22
        ("call", (20, 21, 22), WHERE_OP),  # 23
        ("call", (17, 18, 23), WHERE_OP),  # 24
        ("constant", (), 1),  # 25
        ("call", (24, 25), ADD_OP),  # 26
        ("constant", (), 1),  # 27
        ("call", (26, 27), LESS_OP),  # 28
        ("constant", (), 1),  # 29
        ("call", (24, 29), ADD_OP),  # 30
        ("constant", (), 2),  # 31
        ("call", (30, 31), LESS_OP),  # 32
        ("constant", (), 1152921504606846976),  # 33
        ("constant", (), 1),  # 34
        ("constant", (), 8.673617379884035e-19),  # 35
        ("call", (32, 34, 35), WHERE_OP),  # 36
        ("call", (28, 33, 36), WHERE_OP),  # 37
        ("constant", (), 41.58883083359672),  # 38
        ("call", (0, 37), MULTIPLY_OP),  # 39
        ("call", (1, 37), MULTIPLY_OP),  # 40
        ("call", (39, 40), HYPOT_OP),  # 41
        ("call", (41,), LOG_OP),  # 42
        ("call", (24, 38, 42), MUL_ADD_OP),  # 43
        ("constant", (), 0.6),  # 44
        ("call", (2, 44), GREATER_OP),  # 45
        ("constant", (), 2),  # 46
        ("call", (2, 46), LESS_OP),  # 47
        ("call", (45, 47), BITWISE_AND_OP),  # 48
        ("call", (48, 15, 43), WHERE_OP),  # 49
    )
)
LOG_HYPOT_OP: Op = Op(
    name="log_hypot",
    kind=TraceOpKind.LogHypot,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.log_hypot_eager,
    formulas={"float32": _log_hypot_0, "float64": _log_hypot_0},
)

# specs/special/log_ndtr.yaml
_log_ndtr_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), LESS_OP),  # 2
        ("call", (0,), ABS_OP),  # 3
        ("call", (3,), SCALED_TAIL_OP),  # 4
        ("call", (4,), LOG_OP),  # 5
        ("constant", (), 0.5),  # 6
        ("call", (6, 0), MULTIPLY_OP),  # 7
        ("call", (7, 0), MULTIPLY_OP),  # 8
        ("call", (5, 8), SUBTRACT_OP),  # 9
        ("call", (0,), NEGATIVE_OP),  # 10
        ("call", (10,), NDTR_OP),  # 11
        ("call", (11,), NEGATIVE_OP),  # 12
        ("call", (12,), LOG1P_OP),  # 13
        ("call", (2, 9, 13), WHERE_OP),  # 14
    )
)
_log_ndtr_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0.3989422804014327),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
        ("constant", (), 0),  # 4
        ("call", (0, 4), LESS_OP),  # 5
        ("constant", (), 1),  # 6
        ("call", (0,), ABS_OP),  # 7
        ("call", (7,), SCALED_TAIL_OP),  # 8
        ("call", (6, 8), DIVIDE_OP),  # 9
        ("constant", (), -0.5),  # 10
        ("call", (10, 0), MULTIPLY_OP),  # 11
        ("call", (11, 0), MULTIPLY_OP),  # 12
        ("call", (12,), EXP_OP),  # 13
        ("call", (0,), NDTR_OP),  # 14
        ("call", (13, 14), DIVIDE_OP),  # 15
        ("call", (5, 9, 15), WHERE_OP),  # 16
        ("call", (3, 16), MULTIPLY_OP),  # 17
    )
)
LOG_NDTR_OP: Op = Op(
    name="log_ndtr",
    kind=TraceOpKind.LogNdtr,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.log_ndtr_eager,
    formulas={"float32": _log_ndtr_0, "float64": _log_ndtr_0},
    gradients={"x": _log_ndtr_gradient_x},
    accuracy=Accuracy(10.0, 0, 0),
    float64_accuracy=Accuracy(10.0, 0.0, 0.0),
    overridable=("scipy",),
)

# specs/row/log_softmax.yaml
_log_softmax_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_MAX_OP),  # 1
        ("call", (0, 1), SUBTRACT_OP),  # 2
        ("call", (2,), EXP_OP),  # 3
        ("call", (3,), ROW_SUM_OP),  # 4
        ("call", (4,), LOG_OP),  # 5
        ("call", (2, 5), SUBTRACT_OP),  # 6
    )
)
_log_softmax_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), SOFTMAX_OP),  # 2
        ("call", (1,), ROW_SUM_OP),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
        ("call", (1, 4), SUBTRACT_OP),  # 5
    )
)
LOG_SOFTMAX_OP: Op = Op(
    name="log_softmax",
    kind=TraceOpKind.LogSoftmax,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(-10000.0, 10000.0, whole=False)),),
    accepts=("float",),
    eager=_eager.log_softmax_eager,
    formulas={"float32": _log_softmax_0, "float64": _log_softmax_0},
    gradients={"x": _log_softmax_gradient_x},
    reduces=True,
    accuracy=Accuracy(0, 1e-05, 1e-06),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 1.862645149230957e-15),
)

# specs/exponential/logaddexp.yaml
_logaddexp_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MAXIMUM_OP),  # 2
        ("call", (0, 1), EQUAL_OP),  # 3
        ("constant", (), 0),  # 4
        ("call", (0, 1), SUBTRACT_OP),  # 5
        ("call", (5,), ABS_OP),  # 6
        ("call", (6,), NEGATIVE_OP),  # 7
        ("call", (3, 4, 7), WHERE_OP),  # 8
        ("call", (8,), SOFTPLUS_OP),  # 9
        ("call", (2, 9), ADD_OP),  # 10
    )
)
_logaddexp_gradient_a = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), EQUAL_OP),  # 3
        ("call", (0,), ISINF_OP),  # 4
        ("call", (3, 4), BITWISE_AND_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (0, 1), SUBTRACT_OP),  # 7
        ("call", (5, 6, 7), WHERE_OP),  # 8
        ("call", (8,), SIGMOID_OP),  # 9
        ("call", (2, 9), MULTIPLY_OP),  # 10
    )
)
_logaddexp_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), EQUAL_OP),  # 3
        ("call", (0,), ISINF_OP),  # 4
        ("call", (3, 4), BITWISE_AND_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (1, 0), SUBTRACT_OP),  # 7
        ("call", (5, 6, 7), WHERE_OP),  # 8
        ("call", (8,), SIGMOID_OP),  # 9
        ("call", (2, 9), MULTIPLY_OP),  # 10
    )
)
LOGADDEXP_OP: Op = Op(
    name="logaddexp",
    kind=TraceOpKind.LogAddExp,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.logaddexp_eager,
    formulas={"float32": _logaddexp_0, "float64": _logaddexp_0},
    gradients={"a": _logaddexp_gradient_a, "b": _logaddexp_gradient_b},
    accuracy=Accuracy(2.0, 0, 3e-07),
    float64_accuracy=Accuracy(2.0, 0.0, 5.587935447692871e-16),
)

# specs/logic/logical_and.yaml
_logical_and_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), "bool"),  # 2
        ("call", (0, 2), CAST_OP),  # 3
        ("constant", (), "bool"),  # 4
        ("call", (1, 4), CAST_OP),  # 5
        ("call", (3, 5), BITWISE_AND_OP),  # 6
    )
)
LOGICAL_AND_OP: Op = Op(
    name="logical_and",
    kind=TraceOpKind.LogicalAnd,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float"),
    eager=_eager.logical_and_eager,
    result="bool",
    formulas={
        "bool": _logical_and_0,
        "int32": _logical_and_0,
        "int64": _logical_and_0,
        "float32": _logical_and_0,
        "float64": _logical_and_0,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/logic/logical_not.yaml
_logical_not_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), "bool"),  # 1
        ("call", (0, 1), CAST_OP),  # 2
        ("call", (2,), BITWISE_INVERT_OP),  # 3
    )
)
LOGICAL_NOT_OP: Op = Op(
    name="logical_not",
    kind=TraceOpKind.LogicalNot,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float"),
    eager=_eager.logical_not_eager,
    result="bool",
    formulas={
        "bool": _logical_not_0,
        "int32": _logical_not_0,
        "int64": _logical_not_0,
        "float32": _logical_not_0,
        "float64": _logical_not_0,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/logic/logical_or.yaml
_logical_or_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), "bool"),  # 2
        ("call", (0, 2), CAST_OP),  # 3
        ("constant", (), "bool"),  # 4
        ("call", (1, 4), CAST_OP),  # 5
        ("call", (3, 5), BITWISE_OR_OP),  # 6
    )
)
LOGICAL_OR_OP: Op = Op(
    name="logical_or",
    kind=TraceOpKind.LogicalOr,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float"),
    eager=_eager.logical_or_eager,
    result="bool",
    formulas={
        "bool": _logical_or_0,
        "int32": _logical_or_0,
        "int64": _logical_or_0,
        "float32": _logical_or_0,
        "float64": _logical_or_0,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/logic/logical_xor.yaml
_logical_xor_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), "bool"),  # 2
        ("call", (0, 2), CAST_OP),  # 3
        ("constant", (), "bool"),  # 4
        ("call", (1, 4), CAST_OP),  # 5
        ("call", (3, 5), BITWISE_XOR_OP),  # 6
    )
)
LOGICAL_XOR_OP: Op = Op(
    name="logical_xor",
    kind=TraceOpKind.LogicalXor,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float"),
    eager=_eager.logical_xor_eager,
    result="bool",
    formulas={
        "bool": _logical_xor_0,
        "int32": _logical_xor_0,
        "int64": _logical_xor_0,
        "float32": _logical_xor_0,
        "float64": _logical_xor_0,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/special/logit.yaml
_logit_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.25),  # 1
        ("call", (0, 1), LESS_OP),  # 2
        ("constant", (), 1),  # 3
        ("call", (3, 0), SUBTRACT_OP),  # 4
        ("call", (0, 4), DIVIDE_OP),  # 5
        ("call", (5,), LOG_OP),  # 6
        ("constant", (), 2),  # 7
        ("constant", (), 2),  # 8
        ("call", (8, 0), MULTIPLY_OP),  # 9
        ("constant", (), 1),  # 10
        ("call", (9, 10), SUBTRACT_OP),  # 11
        ("call", (11,), ATANH_OP),  # 12
        ("call", (7, 12), MULTIPLY_OP),  # 13
        ("call", (2, 6, 13), WHERE_OP),  # 14
    )
)
_logit_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("call", (2, 0), SUBTRACT_OP),  # 3
        ("call", (0, 3), MULTIPLY_OP),  # 4
        ("call", (1, 4), DIVIDE_OP),  # 5
    )
)
LOGIT_OP: Op = Op(
    name="logit",
    kind=TraceOpKind.Logit,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.logit_eager,
    formulas={"float32": _logit_0, "float64": _logit_0},
    gradients={"x": _logit_gradient_x},
    accuracy=Accuracy(5.0, 0, 0),
    float64_accuracy=Accuracy(5.0, 0.0, 0.0),
    overridable=("scipy",),
)

# specs/reduction/logsumexp.yaml
_logsumexp_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), SOFTMAX_TOTALS_OP),  # 2
        ("item", (2,), 0),  # 3
        ("call", (3,), ISINF_OP),  # 4
        ("item", (2,), 0),  # 5
        ("item", (2,), 0),  # 6
        ("item", (2,), 1),  # 7
        ("call", (7,), LOG_OP),  # 8
        ("call", (6, 8), ADD_OP),  # 9
        ("call", (4, 5, 9), WHERE_OP),  # 10
    )
)
LOGSUMEXP_OP: Op = Op(
    name="logsumexp",
    kind=TraceOpKind.LogSumExp,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(-10000.0, 10000.0, whole=False)),),
    accepts=("float",),
    eager=_eager.logsumexp_eager,
    formulas={"float32": _logsumexp_0, "float64": _logsumexp_0},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 1e-06),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 1.862645149230957e-15),
    overridable=("numpy", "scipy"),
)

# specs/linalg/parts/lower_half.yaml
_lower_half_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("call", (0,), LOWER_HALF_OP),  # 1
    )
)
LOWER_HALF_OP: Op = Op(
    name="lower_half",
    kind=TraceOpKind.LowerHalf,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.lower_half_eager,
    gradients={"x": _lower_half_gradient_x},
    external=External((("n", "n"),), ("n", "n"), inline=True),
)

# specs/compare/masked_fill.yaml
_masked_fill_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (1, 2, 0), WHERE_OP),  # 3
    )
)
_masked_fill_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (1, 2, 0), WHERE_OP),  # 3
    )
)
MASKED_FILL_OP: Op = Op(
    name="masked_fill",
    kind=TraceOpKind.MaskedFill,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x"),
        Parameter("mask", is_condition=True),
        Parameter("value", is_weak=True),
    ),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.masked_fill_eager,
    formulas={
        "bool": _masked_fill_0,
        "int32": _masked_fill_0,
        "int64": _masked_fill_0,
        "float32": _masked_fill_0,
        "float64": _masked_fill_0,
        "complex": _masked_fill_complex,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    overridable=("torch",),
)

# specs/products/matmul.yaml
_matmul_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
        ("over", (2,), (SUM_OP, ("k",))),  # 3
    )
)
_matmul_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
        ("over", (2,), (SUM_OP, ("k",))),  # 3
    )
)
_matmul_gradient_a = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (0,), TRANSPOSE_ROWS_OP),  # 2
        ("call", (1, 2), MATMUL_OP),  # 3
    )
)
_matmul_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("call", (0,), TRANSPOSE_ROWS_OP),  # 2
        ("call", (2, 1), MATMUL_OP),  # 3
    )
)
MATMUL_OP: Op = Op(
    name="matmul",
    kind=TraceOpKind.MatMul,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("a", domain=Domain(0.0, 10.0, whole=False)),
        Parameter("b", domain=Domain(0.0, 10.0, whole=False)),
    ),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.matmul_eager,
    formulas={
        "float32": _matmul_0,
        "float64": _matmul_0,
        "int32": _matmul_1,
        "int64": _matmul_1,
    },
    gradients={"a": _matmul_gradient_a, "b": _matmul_gradient_b},
    axes=Axes((("m?", "k"), ("k", "n?")), (("m?", "n?"),)),
    external=External(
        (("m?", "k"), ("k", "n?")),
        ("m?", "n?"),
        numpy=_eager.matmul_numpy,
        torch=_eager.matmul_torch,
        autocast=True,
    ),
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
    overridable=("torch",),
    operator="matmul",
)

# specs/linalg/matrix_trace.yaml
_matrix_trace_0 = Formula(
    lambda: (
        ("axis", (), "d"),  # 0
        ("argument", (), 0),  # 1
        ("index", (1, 0, 0), None),  # 2
        ("over", (2,), (SUM_OP, ("d",))),  # 3
    )
)
MATRIX_TRACE_OP: Op = Op(
    name="matrix_trace",
    kind=TraceOpKind.MatrixTrace,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a", domain=Domain(0.0, 10.0, whole=False)),),
    accepts=("int", "float"),
    eager=_eager.matrix_trace_eager,
    formulas={
        "int32": _matrix_trace_0,
        "int64": _matrix_trace_0,
        "float32": _matrix_trace_0,
        "float64": _matrix_trace_0,
    },
    axes=Axes(
        (("i", "j"),), ((),), sizes={"d": lambda _sizes: min(_sizes["i"], _sizes["j"])}
    ),
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/reduction/max.yaml
_max_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ANY_OP),  # 1
    )
)
_max_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_MAX_OP),  # 1
    )
)
MAX_OP: Op = Op(
    name="max",
    kind=TraceOpKind.Max,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float"),
    eager=_eager.max_eager,
    formulas={
        "bool": _max_0,
        "float32": _max_1,
        "float64": _max_1,
        "int32": _max_1,
        "int64": _max_1,
    },
    reduces=True,
    per_row=True,
    regroups=True,
    refuses_empty=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/compare/maximum.yaml
_maximum_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), BITWISE_OR_OP),  # 2
    )
)
_maximum_gradient_a = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), EQUAL_OP),  # 3
        ("constant", (), 2),  # 4
        ("call", (2, 4), DIVIDE_OP),  # 5
        ("call", (0, 1), LESS_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 7, 2), WHERE_OP),  # 8
        ("call", (3, 5, 8), WHERE_OP),  # 9
    )
)
_maximum_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), EQUAL_OP),  # 3
        ("constant", (), 2),  # 4
        ("call", (2, 4), DIVIDE_OP),  # 5
        ("call", (1, 0), LESS_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 7, 2), WHERE_OP),  # 8
        ("call", (3, 5, 8), WHERE_OP),  # 9
    )
)
MAXIMUM_OP: Op = Op(
    name="maximum",
    kind=TraceOpKind.Maximum,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float"),
    eager=_eager.maximum_eager,
    formulas={"bool": _maximum_0},
    gradients={"a": _maximum_gradient_a, "b": _maximum_gradient_b},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/reduction/mean.yaml
_mean_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_MEAN_OP),  # 1
    )
)
_mean_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_MEAN_OP),  # 1
    )
)
MEAN_OP: Op = Op(
    name="mean",
    kind=TraceOpKind.Mean,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.0, 100.0, whole=False)),),
    accepts=("float", "complex"),
    eager=_eager.mean_eager,
    formulas={"float32": _mean_0, "float64": _mean_0, "complex": _mean_complex},
    reduces=True,
    per_row=True,
    regroups=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/reduction/min.yaml
_min_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ALL_OP),  # 1
    )
)
_min_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_MIN_OP),  # 1
    )
)
MIN_OP: Op = Op(
    name="min",
    kind=TraceOpKind.Min,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float"),
    eager=_eager.min_eager,
    formulas={
        "bool": _min_0,
        "float32": _min_1,
        "float64": _min_1,
        "int32": _min_1,
        "int64": _min_1,
    },
    reduces=True,
    per_row=True,
    regroups=True,
    refuses_empty=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/compare/minimum.yaml
_minimum_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), BITWISE_AND_OP),  # 2
    )
)
_minimum_gradient_a = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), EQUAL_OP),  # 3
        ("constant", (), 2),  # 4
        ("call", (2, 4), DIVIDE_OP),  # 5
        ("call", (0, 1), GREATER_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 7, 2), WHERE_OP),  # 8
        ("call", (3, 5, 8), WHERE_OP),  # 9
    )
)
_minimum_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), EQUAL_OP),  # 3
        ("constant", (), 2),  # 4
        ("call", (2, 4), DIVIDE_OP),  # 5
        ("call", (1, 0), GREATER_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 7, 2), WHERE_OP),  # 8
        ("call", (3, 5, 8), WHERE_OP),  # 9
    )
)
MINIMUM_OP: Op = Op(
    name="minimum",
    kind=TraceOpKind.Minimum,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float"),
    eager=_eager.minimum_eager,
    formulas={"bool": _minimum_0},
    gradients={"a": _minimum_gradient_a, "b": _minimum_gradient_b},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/arithmetic/modulate.yaml
_modulate_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), 1),  # 3
        ("call", (3, 1), ADD_OP),  # 4
        ("call", (0, 4), MULTIPLY_OP),  # 5
        ("call", (5, 2), ADD_OP),  # 6
    )
)
MODULATE_OP: Op = Op(
    name="modulate",
    kind=TraceOpKind.Modulate,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-4.0, 4.0, whole=False)),
        Parameter("scale", domain=Domain(-2.0, 2.0, whole=False)),
        Parameter("shift", domain=Domain(-4.0, 4.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.modulate_eager,
    formulas={"float32": _modulate_0, "float64": _modulate_0},
    accuracy=Accuracy(0, 1e-06, 1e-06),
    float64_accuracy=Accuracy(0.0, 1.862645149230957e-15, 1.862645149230957e-15),
)

# specs/arithmetic/mul_add.yaml
_mul_add_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), MULTIPLY_OP),  # 3
        ("call", (3, 2), ADD_OP),  # 4
    )
)
_mul_add_gradient_a = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 3),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
_mul_add_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 3),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
_mul_add_gradient_c = Formula(lambda: (("argument", (), 3),))  # 0
MUL_ADD_OP: Op = Op(
    name="mul_add",
    kind=TraceOpKind.MulAdd,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("a", domain=Domain(0.0, 1000000.0, whole=False)),
        Parameter("b", domain=Domain(0.0, 1000000.0, whole=False)),
        Parameter("c", domain=Domain(0.0, 1000000.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.mul_add_eager,
    formulas={"float32": _mul_add_0, "float64": _mul_add_0},
    gradients={
        "a": _mul_add_gradient_a,
        "b": _mul_add_gradient_b,
        "c": _mul_add_gradient_c,
    },
    propagates_nans=True,
    accuracy=Accuracy(1.5, 0, 0),
    float64_accuracy=Accuracy(1.5, 0.0, 0.0),
)

# specs/parts/mul_cancel.yaml
_mul_cancel_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0,), HIGH_HALF_OP),  # 3
        ("call", (1,), HIGH_HALF_OP),  # 4
        ("call", (0, 3), SUBTRACT_OP),  # 5
        ("call", (1, 4), SUBTRACT_OP),  # 6
        ("call", (3, 4), MULTIPLY_OP),  # 7
        ("call", (0, 1), MULTIPLY_OP),  # 8
        ("call", (7, 8), SUBTRACT_OP),  # 9
        ("call", (3, 6), MULTIPLY_OP),  # 10
        ("call", (9, 10), ADD_OP),  # 11
        ("call", (5, 4), MULTIPLY_OP),  # 12
        ("call", (11, 12), ADD_OP),  # 13
        ("call", (5, 6), MULTIPLY_OP),  # 14
        ("call", (13, 14), ADD_OP),  # 15
        ("call", (0, 1), MULTIPLY_OP),  # 16
        ("call", (16, 2), ADD_OP),  # 17
        ("call", (17, 15), ADD_OP),  # 18
    )
)
MUL_CANCEL_OP: Op = Op(
    name="mul_cancel",
    kind=TraceOpKind.MulCancel,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b"), Parameter("c")),
    accepts=("float",),
    eager=_eager.mul_cancel_eager,
    formulas={"float32": _mul_cancel_0, "float64": _mul_cancel_0},
    propagates_nans=True,
)

# specs/arithmetic/mul_scalar.yaml
_mul_scalar_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
_mul_scalar_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
MUL_SCALAR_OP: Op = Op(
    name="mul_scalar",
    kind=TraceOpKind.MulScalar,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("value", is_scalar=True)),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.mul_scalar_eager,
    formulas={
        "bool": _mul_scalar_0,
        "int32": _mul_scalar_0,
        "int64": _mul_scalar_0,
        "float32": _mul_scalar_0,
        "float64": _mul_scalar_0,
        "complex": _mul_scalar_complex,
    },
    complex=Complex(
        domains={
            "x": Domain(-1e18, 1e18, whole=False),
            "value": Domain(-1e18, 1e18, whole=False),
        },
        accuracy=Accuracy(3.0, 0, 0),
        float64_accuracy=Accuracy(3.0, 0.0, 0.0),
    ),
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    opmath={"cpu": (0, 1), "gpu": (0, 1)},
    operator="mul",
    stands_for="multiply",
)

# specs/arithmetic/multiply.yaml
_multiply_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("part", (0,), 0),  # 2
        ("part", (1,), 0),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
        ("part", (0,), 1),  # 5
        ("part", (1,), 1),  # 6
        ("call", (5, 6), MULTIPLY_OP),  # 7
        ("call", (4, 7), SUBTRACT_OP),  # 8
        ("part", (0,), 0),  # 9
        ("part", (1,), 1),  # 10
        ("call", (9, 10), MULTIPLY_OP),  # 11
        ("part", (0,), 1),  # 12
        ("part", (1,), 0),  # 13
        ("call", (12, 13), MULTIPLY_OP),  # 14
        ("call", (11, 14), ADD_OP),  # 15
        ("complex", (8, 15), None),  # 16
    )
)
_multiply_numpy = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("part", (0,), 0),  # 2
        ("part", (1,), 0),  # 3
        ("part", (0,), 1),  # 4
        ("part", (1,), 1),  # 5
        ("call", (4, 5), MULTIPLY_OP),  # 6
        ("call", (6,), NEGATIVE_OP),  # 7
        ("call", (2, 3, 7), MUL_ADD_OP),  # 8
        ("part", (0,), 0),  # 9
        ("part", (1,), 1),  # 10
        ("part", (0,), 1),  # 11
        ("part", (1,), 0),  # 12
        ("call", (11, 12), MULTIPLY_OP),  # 13
        ("call", (9, 10, 13), MUL_ADD_OP),  # 14
        ("complex", (8, 14), None),  # 15
    )
)
_multiply_gradient_a = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
_multiply_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
MULTIPLY_OP: Op = Op(
    name="multiply",
    kind=TraceOpKind.Mul,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.multiply_eager,
    formulas={"complex": _multiply_complex, "numpy": _multiply_numpy},
    gradients={"a": _multiply_gradient_a, "b": _multiply_gradient_b},
    complex=Complex(
        domains={
            "a": Domain(-1e18, 1e18, whole=False),
            "b": Domain(-1e18, 1e18, whole=False),
        },
        accuracy=Accuracy(3.0, 0, 0),
        float64_accuracy=Accuracy(3.0, 0.0, 0.0),
    ),
    propagates_nans=True,
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    opmath={"cpu": (0, 1), "gpu": (0, 1)},
    operator="mul",
)

# specs/reduction/nanmax.yaml
_nanmax_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_COUNT_OP),  # 1
        ("constant", (), 0),  # 2
        ("call", (1, 2), GREATER_OP),  # 3
        ("call", (0,), ISNAN_OP),  # 4
        ("constant", (), float("-inf")),  # 5
        ("call", (4, 5, 0), WHERE_OP),  # 6
        ("call", (6,), ROW_MAX_OP),  # 7
        ("constant", (), float("nan")),  # 8
        ("call", (3, 7, 8), WHERE_OP),  # 9
    )
)
_nanmax_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_MAX_OP),  # 1
    )
)
_nanmax_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 2), EQUAL_OP),  # 3
        ("call", (0, 2), EQUAL_OP),  # 4
        ("constant", (), 1),  # 5
        ("constant", (), 0),  # 6
        ("call", (4, 5, 6), WHERE_OP),  # 7
        ("call", (7,), ROW_SUM_OP),  # 8
        ("call", (1, 8), DIVIDE_OP),  # 9
        ("constant", (), 0),  # 10
        ("call", (3, 9, 10), WHERE_OP),  # 11
    )
)
NANMAX_OP: Op = Op(
    name="nanmax",
    kind=TraceOpKind.NanMax,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.nanmax_eager,
    formulas={
        "float32": _nanmax_0,
        "float64": _nanmax_0,
        "int32": _nanmax_1,
        "int64": _nanmax_1,
    },
    gradients={"x": _nanmax_gradient_x},
    reduces=True,
    per_row=True,
    regroups=True,
    refuses_empty=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/reduction/nanmean.yaml
_nanmean_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ISNAN_OP),  # 1
        ("constant", (), 0),  # 2
        ("call", (1, 2, 0), WHERE_OP),  # 3
        ("call", (0,), ROW_COUNT_OP),  # 4
        ("call", (3, 4), ROW_AVERAGE_OP),  # 5
    )
)
NANMEAN_OP: Op = Op(
    name="nanmean",
    kind=TraceOpKind.NanMean,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.0, 100.0, whole=False)),),
    accepts=("float",),
    eager=_eager.nanmean_eager,
    formulas={"float32": _nanmean_0, "float64": _nanmean_0},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/reduction/nanmin.yaml
_nanmin_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_COUNT_OP),  # 1
        ("constant", (), 0),  # 2
        ("call", (1, 2), GREATER_OP),  # 3
        ("call", (0,), ISNAN_OP),  # 4
        ("constant", (), float("inf")),  # 5
        ("call", (4, 5, 0), WHERE_OP),  # 6
        ("call", (6,), ROW_MIN_OP),  # 7
        ("constant", (), float("nan")),  # 8
        ("call", (3, 7, 8), WHERE_OP),  # 9
    )
)
_nanmin_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_MIN_OP),  # 1
    )
)
_nanmin_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 2), EQUAL_OP),  # 3
        ("call", (0, 2), EQUAL_OP),  # 4
        ("constant", (), 1),  # 5
        ("constant", (), 0),  # 6
        ("call", (4, 5, 6), WHERE_OP),  # 7
        ("call", (7,), ROW_SUM_OP),  # 8
        ("call", (1, 8), DIVIDE_OP),  # 9
        ("constant", (), 0),  # 10
        ("call", (3, 9, 10), WHERE_OP),  # 11
    )
)
NANMIN_OP: Op = Op(
    name="nanmin",
    kind=TraceOpKind.NanMin,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.nanmin_eager,
    formulas={
        "float32": _nanmin_0,
        "float64": _nanmin_0,
        "int32": _nanmin_1,
        "int64": _nanmin_1,
    },
    gradients={"x": _nanmin_gradient_x},
    reduces=True,
    per_row=True,
    regroups=True,
    refuses_empty=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/reduction/nanstd.yaml
_nanstd_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), None),  # 2
        ("constant", (), "skip"),  # 3
        ("call", (0, 2, 3), ROW_CENTERED_OP),  # 4
        ("constant", (), "skip"),  # 5
        ("call", (0, 1, 5), SHRUNK_VAR_OP),  # 6
        ("item", (6,), 1),  # 7
        ("call", (7,), SQRT_OP),  # 8
        ("item", (4,), 2),  # 9
        ("call", (8, 9), DIVIDE_OP),  # 10
    )
)
_nanstd_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), None),  # 3
        ("constant", (), "skip"),  # 4
        ("call", (0, 3, 4), ROW_CENTERED_OP),  # 5
        ("constant", (), "skip"),  # 6
        ("call", (0, 1, 6), SHRUNK_VAR_OP),  # 7
        ("item", (7,), 1),  # 8
        ("call", (8,), SQRT_OP),  # 9
        ("call", (0,), ISNAN_OP),  # 10
        ("constant", (), 0),  # 11
        ("call", (9, 11), EQUAL_OP),  # 12
        ("call", (10, 12), BITWISE_OR_OP),  # 13
        ("constant", (), 0),  # 14
        ("item", (5,), 0),  # 15
        ("item", (7,), 0),  # 16
        ("call", (9, 16), MULTIPLY_OP),  # 17
        ("call", (15, 17), DIVIDE_OP),  # 18
        ("call", (2, 18), MULTIPLY_OP),  # 19
        ("call", (13, 14, 19), WHERE_OP),  # 20
    )
)
NANSTD_OP: Op = Op(
    name="nanstd",
    kind=TraceOpKind.NanStd,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-100.0, 100.0, whole=False)),
        Parameter(
            "correction",
            is_scalar=True,
            default=0.0,
            domain=Domain(0.0, 1.0, whole=False),
        ),
    ),
    accepts=("float",),
    eager=_eager.nanstd_eager,
    formulas={"float32": _nanstd_0, "float64": _nanstd_0},
    gradients={"x": _nanstd_gradient_x},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
    keywords={"ddof": "correction"},
)

# specs/reduction/nansum.yaml
_nansum_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ISNAN_OP),  # 1
        ("constant", (), 0),  # 2
        ("call", (1, 2, 0), WHERE_OP),  # 3
        ("call", (3,), ROW_SUM_OP),  # 4
    )
)
NANSUM_OP: Op = Op(
    name="nansum",
    kind=TraceOpKind.NanSum,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.0, 100.0, whole=False)),),
    accepts=("int", "float"),
    eager=_eager.nansum_eager,
    formulas={
        "int32": _nansum_0,
        "int64": _nansum_0,
        "float32": _nansum_0,
        "float64": _nansum_0,
    },
    reduces=True,
    per_row=True,
    accumulates=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/reduction/nanvar.yaml
_nanvar_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), None),  # 2
        ("constant", (), "skip"),  # 3
        ("call", (0, 2, 3), ROW_CENTERED_OP),  # 4
        ("constant", (), "skip"),  # 5
        ("call", (0, 1, 5), SHRUNK_VAR_OP),  # 6
        ("item", (6,), 1),  # 7
        ("item", (4,), 2),  # 8
        ("call", (7, 8), DIVIDE_OP),  # 9
        ("item", (4,), 2),  # 10
        ("call", (9, 10), DIVIDE_OP),  # 11
    )
)
_nanvar_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), "skip"),  # 3
        ("call", (0, 1, 3), SHRUNK_VAR_OP),  # 4
        ("constant", (), 1),  # 5
        ("constant", (), "skip"),  # 6
        ("call", (0, 5, 6), ROW_CENTERED_OP),  # 7
        ("call", (0,), ISNAN_OP),  # 8
        ("constant", (), 0),  # 9
        ("item", (7,), 0),  # 10
        ("constant", (), 2),  # 11
        ("item", (4,), 0),  # 12
        ("call", (11, 12), DIVIDE_OP),  # 13
        ("item", (7,), 2),  # 14
        ("call", (13, 14), DIVIDE_OP),  # 15
        ("call", (10, 15), MULTIPLY_OP),  # 16
        ("call", (2, 16), MULTIPLY_OP),  # 17
        ("call", (8, 9, 17), WHERE_OP),  # 18
    )
)
NANVAR_OP: Op = Op(
    name="nanvar",
    kind=TraceOpKind.NanVar,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-100.0, 100.0, whole=False)),
        Parameter(
            "correction",
            is_scalar=True,
            default=0.0,
            domain=Domain(0.0, 1.0, whole=False),
        ),
    ),
    accepts=("float",),
    eager=_eager.nanvar_eager,
    formulas={"float32": _nanvar_0, "float64": _nanvar_0},
    gradients={"x": _nanvar_gradient_x},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
    keywords={"ddof": "correction"},
)

# specs/special/ndtr.yaml
_ndtr_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("constant", (), 39),  # 2
        ("call", (1, 2), GREATER_OP),  # 3
        ("constant", (), 39),  # 4
        ("call", (0,), ABS_OP),  # 5
        ("call", (3, 4, 5), WHERE_OP),  # 6
        ("call", (6,), SCALED_TAIL_OP),  # 7
        ("constant", (), -0.5),  # 8
        ("call", (8, 6), MULTIPLY_OP),  # 9
        ("call", (9, 6), MULTIPLY_OP),  # 10
        ("constant", (), -0.5),  # 11
        ("call", (11, 6), MULTIPLY_OP),  # 12
        ("call", (12, 6), PRODUCT_ERROR_OP),  # 13
        ("call", (10, 13), EXP_OF_SUM_OP),  # 14
        ("call", (7, 14), MULTIPLY_OP),  # 15
        ("constant", (), 0.5),  # 16
        ("call", (6, 16), LESS_OP),  # 17
        ("constant", (), 0.5),  # 18
        ("constant", (), 0.5),  # 19
        ("constant", (), 0.7071067811865476),  # 20
        ("call", (0, 20), MULTIPLY_OP),  # 21
        ("call", (21,), ERF_OP),  # 22
        ("call", (19, 22), MULTIPLY_OP),  # 23
        ("call", (18, 23), ADD_OP),  # 24
        ("constant", (), 0),  # 25
        ("call", (0, 25), LESS_OP),  # 26
        ("constant", (), 1),  # 27
        ("call", (27, 15), SUBTRACT_OP),  # 28
        ("call", (26, 15, 28), WHERE_OP),  # 29
        ("call", (17, 24, 29), WHERE_OP),  # 30
    )
)
_ndtr_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0.3989422804014327),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
        ("constant", (), -0.5),  # 4
        ("call", (4, 0), MULTIPLY_OP),  # 5
        ("call", (5, 0), MULTIPLY_OP),  # 6
        ("call", (6,), EXP_OP),  # 7
        ("call", (3, 7), MULTIPLY_OP),  # 8
    )
)
NDTR_OP: Op = Op(
    name="ndtr",
    kind=TraceOpKind.Ndtr,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.ndtr_eager,
    formulas={"float32": _ndtr_0, "float64": _ndtr_0},
    gradients={"x": _ndtr_gradient_x},
    accuracy=Accuracy(8.0, 0, 0),
    float64_accuracy=Accuracy(8.0, 0.0, 0.0),
    overridable=("scipy",),
)

# specs/blocks/parts/nearest_code.yaml
_nearest_code_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), TRUNC_OP),  # 1
        ("call", (0,), ISFINITE_OP),  # 2
        ("constant", (), 2),  # 3
        ("call", (1, 0), SUBTRACT_OP),  # 4
        ("call", (3, 4), MULTIPLY_OP),  # 5
        ("call", (5,), TRUNC_OP),  # 6
        ("call", (1, 6), SUBTRACT_OP),  # 7
        ("constant", (), 0),  # 8
        ("call", (2, 7, 8), WHERE_OP),  # 9
    )
)
NEAREST_CODE_OP: Op = Op(
    name="nearest_code",
    kind=TraceOpKind.NearestCode,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.nearest_code_eager,
    formulas={"float32": _nearest_code_0, "float64": _nearest_code_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/parts/nearest_half.yaml
_nearest_half_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0,), ABS_OP),  # 3
        ("constant", (), 6.103515625e-05),  # 4
        ("call", (3, 4), LESS_OP),  # 5
        ("call", (2, 0), COPYSIGN_OP),  # 6
        ("call", (0,), ABS_OP),  # 7
        ("constant", (), 65536),  # 8
        ("call", (7, 8), LESS_OP),  # 9
        ("call", (9, 1, 0), WHERE_OP),  # 10
        ("call", (5, 6, 10), WHERE_OP),  # 11
    )
)
NEAREST_HALF_OP: Op = Op(
    name="nearest_half",
    kind=TraceOpKind.NearestHalf,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("by_digits"), Parameter("by_steps")),
    accepts=("float",),
    eager=_eager.nearest_half_eager,
    result="float16",
    formulas={"float32": _nearest_half_0, "float64": _nearest_half_0},
)

# specs/arithmetic/negative.yaml
_negative_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (1, 0), SUBTRACT_OP),  # 2
    )
)
_negative_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), NEGATIVE_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), NEGATIVE_OP),  # 4
        ("complex", (2, 4), None),  # 5
    )
)
_negative_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("call", (0,), NEGATIVE_OP),  # 1
    )
)
NEGATIVE_OP: Op = Op(
    name="negative",
    kind=TraceOpKind.Neg,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float", "complex"),
    eager=_eager.negative_eager,
    formulas={
        "uint32": _negative_0,
        "uint64": _negative_0,
        "complex": _negative_complex,
    },
    gradients={"x": _negative_gradient_x},
    propagates_nans=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="neg",
)

# specs/rounding/parts/next_bfloat16.yaml
_next_bfloat16_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), "bfloat16"),  # 2
        ("call", (0, 2), CAST_OP),  # 3
        ("constant", (), "bfloat16"),  # 4
        ("call", (1, 4), CAST_OP),  # 5
        ("constant", (), 0.0078125),  # 6
        ("constant", (), 9.183549615799121e-41),  # 7
        ("constant", (), 3.3895313892515355e38),  # 8
        ("call", (3, 5, 6, 7, 8), NEXT_FLOAT_OP),  # 9
    )
)
NEXT_BFLOAT16_OP: Op = Op(
    name="next_bfloat16",
    kind=TraceOpKind.NextBFloat16,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x1"), Parameter("x2")),
    accepts=("float",),
    eager=_eager.next_bfloat16_eager,
    formulas={"float32": _next_bfloat16_0, "float64": _next_bfloat16_0},
)

# specs/rounding/parts/next_float.yaml
_next_float_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("call", (0,), ABS_OP),  # 5
        ("constant", (), 1),  # 6
        ("call", (5, 6), LESS_OP),  # 7
        ("constant", (), 1.152921504606847e18),  # 8
        ("constant", (), 1),  # 9
        ("call", (7, 8, 9), WHERE_OP),  # 10
        ("call", (0,), ABS_OP),  # 11
        ("call", (11, 10), MULTIPLY_OP),  # 12
        ("constant", (), 0.625),  # 13
        ("call", (13, 2), MULTIPLY_OP),  # 14
        ("call", (12, 14), MULTIPLY_OP),  # 15
        ("call", (3, 10), MULTIPLY_OP),  # 16
        ("call", (15, 16), MAXIMUM_OP),  # 17
        ("call", (0, 10), MULTIPLY_OP),  # 18
        ("call", (1, 0), GREATER_OP),  # 19
        ("call", (17,), NEGATIVE_OP),  # 20
        ("call", (19, 17, 20), WHERE_OP),  # 21
        ("call", (18, 21), ADD_OP),  # 22
        ("call", (22, 10), DIVIDE_OP),  # 23
        ("call", (0,), ISINF_OP),  # 24
        ("call", (24, 4, 23), WHERE_OP),  # 25
        ("call", (1,), ISNAN_OP),  # 26
        ("call", (0, 1), EQUAL_OP),  # 27
        ("call", (26, 27), BITWISE_OR_OP),  # 28
        ("constant", (), 0),  # 29
        ("call", (0, 29), EQUAL_OP),  # 30
        ("call", (25, 0), COPYSIGN_OP),  # 31
        ("call", (30, 23, 31), WHERE_OP),  # 32
        ("call", (28, 1, 32), WHERE_OP),  # 33
    )
)
_next_float_gradient_x = Formula(lambda: (("argument", (), 5),))  # 0
_next_float_gradient_goal = Formula(lambda: (("constant", (), 0),))  # 0
NEXT_FLOAT_OP: Op = Op(
    name="next_float",
    kind=TraceOpKind.NextFloat,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x"),
        Parameter("goal"),
        Parameter("eps", is_scalar=True),
        Parameter("least", is_scalar=True),
        Parameter("greatest", is_scalar=True),
    ),
    accepts=("float",),
    eager=_eager.next_float_eager,
    formulas={"float32": _next_float_0, "float64": _next_float_0},
    gradients={"x": _next_float_gradient_x, "goal": _next_float_gradient_goal},
)

# specs/rounding/parts/next_float16.yaml
_next_float16_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), "float16"),  # 2
        ("call", (0, 2), CAST_OP),  # 3
        ("constant", (), "float16"),  # 4
        ("call", (1, 4), CAST_OP),  # 5
        ("constant", (), 0.0009765625),  # 6
        ("constant", (), 5.960464477539063e-08),  # 7
        ("constant", (), 65504),  # 8
        ("call", (3, 5, 6, 7, 8), NEXT_FLOAT_OP),  # 9
    )
)
NEXT_FLOAT16_OP: Op = Op(
    name="next_float16",
    kind=TraceOpKind.NextFloat16,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x1"), Parameter("x2")),
    accepts=("float",),
    eager=_eager.next_float16_eager,
    formulas={"float32": _next_float16_0, "float64": _next_float16_0},
)

# specs/rounding/parts/next_float8_e4m3.yaml
_next_float8_e4m3_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), "float8_e4m3"),  # 2
        ("call", (0, 2), CAST_OP),  # 3
        ("constant", (), "float8_e4m3"),  # 4
        ("call", (1, 4), CAST_OP),  # 5
        ("constant", (), 0.125),  # 6
        ("constant", (), 0.001953125),  # 7
        ("constant", (), 448),  # 8
        ("call", (3, 5, 6, 7, 8), NEXT_FLOAT_OP),  # 9
    )
)
NEXT_FLOAT8_E4M3_OP: Op = Op(
    name="next_float8_e4m3",
    kind=TraceOpKind.NextFloat8E4M3,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x1"), Parameter("x2")),
    accepts=("float",),
    eager=_eager.next_float8_e4m3_eager,
    formulas={"float32": _next_float8_e4m3_0, "float64": _next_float8_e4m3_0},
)

# specs/rounding/parts/next_float8_e5m2.yaml
_next_float8_e5m2_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), "float8_e5m2"),  # 2
        ("call", (0, 2), CAST_OP),  # 3
        ("constant", (), "float8_e5m2"),  # 4
        ("call", (1, 4), CAST_OP),  # 5
        ("constant", (), 0.25),  # 6
        ("constant", (), 1.52587890625e-05),  # 7
        ("constant", (), 57344),  # 8
        ("call", (3, 5, 6, 7, 8), NEXT_FLOAT_OP),  # 9
    )
)
NEXT_FLOAT8_E5M2_OP: Op = Op(
    name="next_float8_e5m2",
    kind=TraceOpKind.NextFloat8E5M2,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x1"), Parameter("x2")),
    accepts=("float",),
    eager=_eager.next_float8_e5m2_eager,
    formulas={"float32": _next_float8_e5m2_0, "float64": _next_float8_e5m2_0},
)

# specs/parts/normal_exponent.yaml
NORMAL_EXPONENT_OP: Op = Op(
    name="normal_exponent",
    kind=TraceOpKind.NormalExponent,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.001, 60000.0, whole=False)),),
    accepts=("float",),
    eager=_eager.normal_exponent_eager,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/parts/normal_significand.yaml
NORMAL_SIGNIFICAND_OP: Op = Op(
    name="normal_significand",
    kind=TraceOpKind.NormalSignificand,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.001, 60000.0, whole=False)),),
    accepts=("float",),
    eager=_eager.normal_significand_eager,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/compare/not_equal.yaml
_not_equal_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), BITWISE_XOR_OP),  # 2
    )
)
_not_equal_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("part", (0,), 0),  # 2
        ("part", (1,), 0),  # 3
        ("call", (2, 3), NOT_EQUAL_OP),  # 4
        ("part", (0,), 1),  # 5
        ("part", (1,), 1),  # 6
        ("call", (5, 6), NOT_EQUAL_OP),  # 7
        ("call", (4, 7), BITWISE_OR_OP),  # 8
    )
)
NOT_EQUAL_OP: Op = Op(
    name="not_equal",
    kind=TraceOpKind.NotEqual,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.not_equal_eager,
    result="bool",
    formulas={"bool": _not_equal_0, "complex": _not_equal_complex},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="ne",
    compares=True,
)

# specs/linalg/parts/off_diagonal.yaml
_off_diagonal_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("call", (0,), OFF_DIAGONAL_OP),  # 1
    )
)
OFF_DIAGONAL_OP: Op = Op(
    name="off_diagonal",
    kind=TraceOpKind.OffDiagonal,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.off_diagonal_eager,
    gradients={"x": _off_diagonal_gradient_x},
    external=External((("n", "n"),), ("n", "n"), inline=True),
)

# specs/data/overwrite.yaml
_overwrite_0 = Formula(lambda: (("argument", (), 1),))  # 0
OVERWRITE_OP: Op = Op(
    name="overwrite",
    kind=TraceOpKind.Overwrite,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("old"), Parameter("new")),
    accepts=("bool", "int", "float"),
    eager=_eager.overwrite_eager,
    formulas={
        "bool": _overwrite_0,
        "int32": _overwrite_0,
        "int64": _overwrite_0,
        "float32": _overwrite_0,
        "float64": _overwrite_0,
    },
)

# specs/trigonometry/parts/plus_right_angles.yaml
_plus_right_angles_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1.5707963267948966),  # 2
        ("call", (1, 2, 0), MUL_ADD_OP),  # 3
        ("constant", (), -4.371139e-08),  # 4
        ("constant", (), 6.123233995736766e-17),  # 5
        ("call", (4, 5), BY_PRECISION_OP),  # 6
        ("call", (1, 6, 3), MUL_ADD_OP),  # 7
    )
)
PLUS_RIGHT_ANGLES_OP: Op = Op(
    name="plus_right_angles",
    kind=TraceOpKind.PlusRightAngles,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("angle"), Parameter("n")),
    accepts=("float",),
    eager=_eager.plus_right_angles_eager,
    formulas={"float32": _plus_right_angles_0, "float64": _plus_right_angles_0},
)

# specs/numerical/polyval.yaml
_polyval_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        (
            "carry",
            (2, 0, 1),
            (
                "k",
                1,
                Formula(
                    lambda: (
                        ("argument", (), 0),  # 0
                        ("argument", (), 1),  # 1
                        ("argument", (), 2),  # 2
                        ("call", (0, 2), MULTIPLY_OP),  # 3
                        ("call", (3, 1), ADD_OP),  # 4
                        ("list", (4,), None),  # 5
                    )
                ),
            ),
        ),  # 3
        ("item", (3,), 1),  # 4
    )
)
POLYVAL_OP: Op = Op(
    name="polyval",
    kind=TraceOpKind.Polyval,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("p", domain=Domain(0.0, 10.0, whole=False)),
        Parameter("x", domain=Domain(0.0, 1.0, whole=False)),
    ),
    accepts=("int", "float"),
    eager=_eager.polyval_eager,
    formulas={
        "int32": _polyval_0,
        "int64": _polyval_0,
        "float32": _polyval_0,
        "float64": _polyval_0,
    },
    axes=Axes((("k",), ()), ((),)),
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/arithmetic/positive.yaml
_positive_0 = Formula(lambda: (("argument", (), 0),))  # 0
_positive_complex = Formula(lambda: (("argument", (), 0),))  # 0
POSITIVE_OP: Op = Op(
    name="positive",
    kind=TraceOpKind.Pos,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float", "complex"),
    eager=_eager.positive_eager,
    formulas={
        "int32": _positive_0,
        "int64": _positive_0,
        "float32": _positive_0,
        "float64": _positive_0,
        "complex": _positive_complex,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
    operator="pos",
)

# specs/power/parts/power_of_magnitude.yaml
_power_of_magnitude_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), EXPONENT_OP),  # 2
        ("call", (0,), SIGNIFICAND_OP),  # 3
        ("constant", (), 1),  # 4
        ("call", (3, 4), ADD_OP),  # 5
        ("constant", (), 1),  # 6
        ("call", (6, 5), DIVIDE_OP),  # 7
        ("constant", (), 1),  # 8
        ("call", (3, 8), SUBTRACT_OP),  # 9
        ("call", (9, 7), MULTIPLY_OP),  # 10
        ("constant", (), 1),  # 11
        ("call", (5, 11), SUBTRACT_OP),  # 12
        ("call", (12, 3), SUBTRACT_OP),  # 13
        ("call", (10,), NEGATIVE_OP),  # 14
        ("constant", (), 1),  # 15
        ("call", (3, 15), SUBTRACT_OP),  # 16
        ("call", (14, 5, 16), MUL_CANCEL_OP),  # 17
        ("call", (10, 13, 17), MUL_ADD_OP),  # 18
        ("call", (18, 7), MULTIPLY_OP),  # 19
        ("call", (10, 10), MULTIPLY_OP),  # 20
        ("call", (20, 10), MULTIPLY_OP),  # 21
        ("call", (10, 10), PRODUCT_ERROR_OP),  # 22
        ("call", (20, 10), PRODUCT_ERROR_OP),  # 23
        ("call", (22, 10, 23), MUL_ADD_OP),  # 24
        ("constant", (), 0.3333333333333333),  # 25
        ("call", (21, 25), MULTIPLY_OP),  # 26
        ("constant", (), -2),  # 27
        ("call", (26, 27, 21), MUL_ADD_OP),  # 28
        ("call", (28, 26), SUBTRACT_OP),  # 29
        ("call", (29, 24), ADD_OP),  # 30
        ("constant", (), 0.3333333333333333),  # 31
        ("call", (30, 31), MULTIPLY_OP),  # 32
        ("call", (20, 20, 20), MUL_ADD_OP),  # 33
        ("constant", (), 1),  # 34
        ("call", (33, 34), ADD_OP),  # 35
        ("call", (10, 26), ADD_OP),  # 36
        ("call", (10, 36), SUBTRACT_OP),  # 37
        ("call", (37, 26), ADD_OP),  # 38
        ("call", (38, 32), ADD_OP),  # 39
        ("call", (19, 35, 39), MUL_ADD_OP),  # 40
        ("constant", (), 0.69314575),  # 41
        ("constant", (), 0.6931471805598903),  # 42
        ("call", (41, 42), BY_PRECISION_OP),  # 43
        ("call", (2, 43), MULTIPLY_OP),  # 44
        ("constant", (), 2),  # 45
        ("call", (36, 45, 44), MUL_ADD_OP),  # 46
        ("constant", (), 2),  # 47
        ("call", (44, 46), SUBTRACT_OP),  # 48
        ("call", (36, 47, 48), MUL_ADD_OP),  # 49
        ("constant", (), 1.4286068e-06),  # 50
        ("constant", (), 5.497923018708371e-14),  # 51
        ("call", (50, 51), BY_PRECISION_OP),  # 52
        ("call", (2, 52, 49), MUL_ADD_OP),  # 53
        ("call", (21, 20), MULTIPLY_OP),  # 54
        ("call", (20,), ATANH_CURVE_OP),  # 55
        ("call", (54, 55, 40), MUL_ADD_OP),  # 56
        ("constant", (), 2),  # 57
        ("call", (56, 57, 53), MUL_ADD_OP),  # 58
        ("call", (46, 58), ADD_OP),  # 59
        ("call", (46, 59), SUBTRACT_OP),  # 60
        ("call", (60, 58), ADD_OP),  # 61
        ("constant", (), -1e20),  # 62
        ("constant", (), 1e20),  # 63
        ("call", (1, 62, 63), BOUND_OP),  # 64
        ("call", (64, 59), MULTIPLY_OP),  # 65
        ("call", (64, 59), PRODUCT_ERROR_OP),  # 66
        ("call", (64, 61, 66), MUL_ADD_OP),  # 67
        ("call", (65, 67), EXP_OF_SUM_OP),  # 68
    )
)
POWER_OF_MAGNITUDE_OP: Op = Op(
    name="power_of_magnitude",
    kind=TraceOpKind.PowerOfMagnitude,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.power_of_magnitude_eager,
    formulas={"float32": _power_of_magnitude_0, "float64": _power_of_magnitude_0},
)

# specs/parts/product_error.yaml
_product_error_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
        ("call", (2,), NEGATIVE_OP),  # 3
        ("call", (0, 1, 3), MUL_CANCEL_OP),  # 4
    )
)
PRODUCT_ERROR_OP: Op = Op(
    name="product_error",
    kind=TraceOpKind.ProductError,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.product_error_eager,
    formulas={"float32": _product_error_0, "float64": _product_error_0},
)

# specs/division/parts/product_modulo.yaml
_product_modulo_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 1), MULTIPLY_OP),  # 3
        ("call", (3, 2), DIVIDE_OP),  # 4
        ("call", (4,), ROUND_OP),  # 5
        ("call", (5,), NEGATIVE_OP),  # 6
        ("call", (0, 1), MULTIPLY_OP),  # 7
        ("call", (6, 2, 7), MUL_CANCEL_OP),  # 8
        ("call", (0, 1), PRODUCT_ERROR_OP),  # 9
        ("call", (8, 9), ADD_OP),  # 10
        ("call", (10, 10), ADD_OP),  # 11
        ("call", (11,), ABS_OP),  # 12
        ("call", (12, 2), GREATER_OP),  # 13
        ("call", (2, 10), COPYSIGN_OP),  # 14
        ("call", (10, 14), SUBTRACT_OP),  # 15
        ("call", (13, 15, 10), WHERE_OP),  # 16
    )
)
PRODUCT_MODULO_OP: Op = Op(
    name="product_modulo",
    kind=TraceOpKind.ProductModulo,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b"), Parameter("m")),
    accepts=("float",),
    eager=_eager.product_modulo_eager,
    formulas={"float32": _product_modulo_0, "float64": _product_modulo_0},
)

# specs/row/parts/quick_rms_norm.yaml
_quick_rms_norm_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("row_length", (), None),  # 3
        ("call", (0, 0), MULTIPLY_OP),  # 4
        ("call", (4,), ROW_SUM_OP),  # 5
        ("constant", (), 8.271806125530277e-25),  # 6
        ("constant", (), 2.6497349136889905e-169),  # 7
        ("call", (6, 7), BY_PRECISION_OP),  # 8
        ("call", (0, 8), MULTIPLY_OP),  # 9
        ("call", (0, 8), MULTIPLY_OP),  # 10
        ("constant", (), 1e-36),  # 11
        ("constant", (), 1e-300),  # 12
        ("call", (11, 12), BY_PRECISION_OP),  # 13
        ("call", (9, 10, 13), MUL_ADD_OP),  # 14
        ("call", (14,), ROW_SUM_OP),  # 15
        ("constant", (), float("inf")),  # 16
        ("call", (5, 16), EQUAL_OP),  # 17
        ("call", (17, 15, 5), WHERE_OP),  # 18
        ("call", (18, 3), DIVIDE_OP),  # 19
        ("constant", (), 1),  # 20
        ("call", (17, 8, 20), WHERE_OP),  # 21
        ("constant", (), 0),  # 22
        ("call", (17, 22, 2), WHERE_OP),  # 23
        ("call", (19, 23), ADD_OP),  # 24
        ("call", (24,), SQRT_OP),  # 25
        ("call", (21, 25), DIVIDE_OP),  # 26
        ("call", (0, 26), MULTIPLY_OP),  # 27
        ("call", (27, 1), MULTIPLY_OP),  # 28
    )
)
_quick_rms_norm_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("row_length", (), None),  # 3
        ("argument", (), 3),  # 4
        ("call", (0, 0), MULTIPLY_OP),  # 5
        ("call", (5,), ROW_SUM_OP),  # 6
        ("constant", (), 8.271806125530277e-25),  # 7
        ("constant", (), 2.6497349136889905e-169),  # 8
        ("call", (7, 8), BY_PRECISION_OP),  # 9
        ("call", (0, 9), MULTIPLY_OP),  # 10
        ("call", (0, 9), MULTIPLY_OP),  # 11
        ("constant", (), 1e-36),  # 12
        ("constant", (), 1e-300),  # 13
        ("call", (12, 13), BY_PRECISION_OP),  # 14
        ("call", (10, 11, 14), MUL_ADD_OP),  # 15
        ("call", (15,), ROW_SUM_OP),  # 16
        ("constant", (), float("inf")),  # 17
        ("call", (6, 17), EQUAL_OP),  # 18
        ("call", (18, 16, 6), WHERE_OP),  # 19
        ("call", (19, 3), DIVIDE_OP),  # 20
        ("constant", (), 1),  # 21
        ("call", (18, 9, 21), WHERE_OP),  # 22
        ("constant", (), 0),  # 23
        ("call", (18, 23, 2), WHERE_OP),  # 24
        ("call", (20, 24), ADD_OP),  # 25
        ("call", (25,), SQRT_OP),  # 26
        ("call", (22, 26), DIVIDE_OP),  # 27
        ("call", (0, 27), MULTIPLY_OP),  # 28
        ("call", (4, 1), MULTIPLY_OP),  # 29
        ("call", (4, 1), MULTIPLY_OP),  # 30
        ("call", (30, 28), MULTIPLY_OP),  # 31
        ("call", (31,), ROW_SUM_OP),  # 32
        ("call", (32, 3), DIVIDE_OP),  # 33
        ("call", (28, 33), MULTIPLY_OP),  # 34
        ("call", (29, 34), SUBTRACT_OP),  # 35
        ("call", (27, 35), MULTIPLY_OP),  # 36
    )
)
_quick_rms_norm_gradient_gamma = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("row_length", (), None),  # 2
        ("argument", (), 3),  # 3
        ("call", (0, 0), MULTIPLY_OP),  # 4
        ("call", (4,), ROW_SUM_OP),  # 5
        ("constant", (), 8.271806125530277e-25),  # 6
        ("constant", (), 2.6497349136889905e-169),  # 7
        ("call", (6, 7), BY_PRECISION_OP),  # 8
        ("call", (0, 8), MULTIPLY_OP),  # 9
        ("call", (0, 8), MULTIPLY_OP),  # 10
        ("constant", (), 1e-36),  # 11
        ("constant", (), 1e-300),  # 12
        ("call", (11, 12), BY_PRECISION_OP),  # 13
        ("call", (9, 10, 13), MUL_ADD_OP),  # 14
        ("call", (14,), ROW_SUM_OP),  # 15
        ("constant", (), float("inf")),  # 16
        ("call", (5, 16), EQUAL_OP),  # 17
        ("call", (17, 15, 5), WHERE_OP),  # 18
        ("call", (18, 2), DIVIDE_OP),  # 19
        ("constant", (), 1),  # 20
        ("call", (17, 8, 20), WHERE_OP),  # 21
        ("constant", (), 0),  # 22
        ("call", (17, 22, 1), WHERE_OP),  # 23
        ("call", (19, 23), ADD_OP),  # 24
        ("call", (24,), SQRT_OP),  # 25
        ("call", (21, 25), DIVIDE_OP),  # 26
        ("call", (0, 26), MULTIPLY_OP),  # 27
        ("call", (3, 27), MULTIPLY_OP),  # 28
    )
)
QUICK_RMS_NORM_OP: Op = Op(
    name="quick_rms_norm",
    kind=TraceOpKind.QuickRMSNorm,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-10000.0, 10000.0, whole=False)),
        Parameter("gamma", default=1.0, domain=Domain(-2.0, 2.0, whole=False)),
        Parameter(
            "eps", is_scalar=True, default=1e-05, domain=Domain(1e-30, 0.1, whole=False)
        ),
    ),
    accepts=("float",),
    eager=_eager.quick_rms_norm_eager,
    formulas={"float32": _quick_rms_norm_0, "float64": _quick_rms_norm_0},
    gradients={
        "x": _quick_rms_norm_gradient_x,
        "gamma": _quick_rms_norm_gradient_gamma,
    },
    reduces=True,
)

# specs/trigonometry/radians.yaml
_radians_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.017453292519943295),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
RADIANS_OP: Op = Op(
    name="radians",
    kind=TraceOpKind.Radians,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.radians_eager,
    formulas={"float32": _radians_0, "float64": _radians_0},
    accuracy=Accuracy(1.5, 0, 0),
    float64_accuracy=Accuracy(1.5, 0.0, 0.0),
)

# specs/random/random_bits.yaml
_random_bits_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 32),  # 2
        ("call", (0, 2), BITWISE_RIGHT_SHIFT_OP),  # 3
        ("constant", (), "uint32"),  # 4
        ("call", (3, 4), CAST_OP),  # 5
        ("constant", (), "uint32"),  # 6
        ("call", (0, 6), CAST_OP),  # 7
        ("call", (5, 7), BITWISE_XOR_OP),  # 8
        ("constant", (), 466688986),  # 9
        ("call", (8, 9), BITWISE_XOR_OP),  # 10
        ("constant", (), 32),  # 11
        ("call", (1, 11), BITWISE_RIGHT_SHIFT_OP),  # 12
        ("constant", (), "uint32"),  # 13
        ("call", (12, 13), CAST_OP),  # 14
        ("constant", (), "uint32"),  # 15
        ("call", (1, 15), CAST_OP),  # 16
        ("call", (14, 5), ADD_OP),  # 17
        ("call", (16, 7), ADD_OP),  # 18
        ("constant", (), 13),  # 19
        ("constant", (), 15),  # 20
        ("constant", (), 26),  # 21
        ("constant", (), 6),  # 22
        ("call", (17, 18, 19, 20, 21, 22), THREEFRY_ROUNDS_OP),  # 23
        ("item", (23,), 0),  # 24
        ("call", (24, 7), ADD_OP),  # 25
        ("item", (23,), 1),  # 26
        ("constant", (), 1),  # 27
        ("call", (10, 27), ADD_OP),  # 28
        ("call", (26, 28), ADD_OP),  # 29
        ("constant", (), 17),  # 30
        ("constant", (), 29),  # 31
        ("constant", (), 16),  # 32
        ("constant", (), 24),  # 33
        ("call", (25, 29, 30, 31, 32, 33), THREEFRY_ROUNDS_OP),  # 34
        ("item", (34,), 0),  # 35
        ("call", (35, 10), ADD_OP),  # 36
        ("item", (34,), 1),  # 37
        ("constant", (), 2),  # 38
        ("call", (5, 38), ADD_OP),  # 39
        ("call", (37, 39), ADD_OP),  # 40
        ("constant", (), 13),  # 41
        ("constant", (), 15),  # 42
        ("constant", (), 26),  # 43
        ("constant", (), 6),  # 44
        ("call", (36, 40, 41, 42, 43, 44), THREEFRY_ROUNDS_OP),  # 45
        ("item", (45,), 0),  # 46
        ("call", (46, 5), ADD_OP),  # 47
        ("item", (45,), 1),  # 48
        ("constant", (), 3),  # 49
        ("call", (7, 49), ADD_OP),  # 50
        ("call", (48, 50), ADD_OP),  # 51
        ("constant", (), 17),  # 52
        ("constant", (), 29),  # 53
        ("constant", (), 16),  # 54
        ("constant", (), 24),  # 55
        ("call", (47, 51, 52, 53, 54, 55), THREEFRY_ROUNDS_OP),  # 56
        ("item", (56,), 0),  # 57
        ("call", (57, 7), ADD_OP),  # 58
        ("item", (56,), 1),  # 59
        ("constant", (), 4),  # 60
        ("call", (10, 60), ADD_OP),  # 61
        ("call", (59, 61), ADD_OP),  # 62
        ("constant", (), 13),  # 63
        ("constant", (), 15),  # 64
        ("constant", (), 26),  # 65
        ("constant", (), 6),  # 66
        ("call", (58, 62, 63, 64, 65, 66), THREEFRY_ROUNDS_OP),  # 67
        ("item", (67,), 0),  # 68
        ("call", (68, 10), ADD_OP),  # 69
        ("item", (67,), 1),  # 70
        ("constant", (), 5),  # 71
        ("call", (5, 71), ADD_OP),  # 72
        ("call", (70, 72), ADD_OP),  # 73
        ("call", (69, 73), BITWISE_XOR_OP),  # 74
    )
)
RANDOM_BITS_OP: Op = Op(
    name="random_bits",
    kind=TraceOpKind.RandomBits,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("seed", is_integer=True),
        Parameter("counter", is_integer=True),
    ),
    accepts=("int",),
    eager=_eager.random_bits_eager,
    result="uint32",
    formulas={"int32": _random_bits_0, "int64": _random_bits_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/random/random_uniform.yaml
_random_uniform_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), RANDOM_BITS_OP),  # 2
        ("constant", (), 9),  # 3
        ("call", (2, 3), BITWISE_RIGHT_SHIFT_OP),  # 4
        ("constant", (), "int32"),  # 5
        ("call", (4, 5), CAST_OP),  # 6
        ("constant", (), 1.1920928955078125e-07),  # 7
        ("call", (6, 7), MULTIPLY_OP),  # 8
    )
)
RANDOM_UNIFORM_OP: Op = Op(
    name="random_uniform",
    kind=TraceOpKind.RandomUniform,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("seed", is_integer=True),
        Parameter("counter", is_integer=True),
    ),
    accepts=("float",),
    eager=_eager.random_uniform_eager,
    result="float32",
    formulas={"float32": _random_uniform_0, "float64": _random_uniform_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/complex/real.yaml
_real_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
    )
)
_real_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
    )
)
REAL_OP: Op = Op(
    name="real",
    kind=TraceOpKind.Real,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.real_eager,
    result="real",
    formulas={
        "bool": _real_0,
        "int32": _real_0,
        "int64": _real_0,
        "float32": _real_0,
        "float64": _real_0,
        "complex": _real_complex,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/power/reciprocal.yaml
_reciprocal_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("call", (1, 0), DIVIDE_OP),  # 2
    )
)
_reciprocal_numpy = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), ABS_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), ABS_OP),  # 4
        ("call", (2, 4), GREATER_EQUAL_OP),  # 5
        ("part", (0,), 0),  # 6
        ("part", (0,), 1),  # 7
        ("call", (5, 6, 7), WHERE_OP),  # 8
        ("part", (0,), 1),  # 9
        ("part", (0,), 0),  # 10
        ("call", (5, 9, 10), WHERE_OP),  # 11
        ("call", (11, 8), DIVIDE_OP),  # 12
        ("call", (11, 12), MULTIPLY_OP),  # 13
        ("call", (8, 13), ADD_OP),  # 14
        ("constant", (), 1),  # 15
        ("call", (5, 15, 12), WHERE_OP),  # 16
        ("call", (16, 14), DIVIDE_OP),  # 17
        ("constant", (), 1),  # 18
        ("call", (5, 12, 18), WHERE_OP),  # 19
        ("call", (19,), NEGATIVE_OP),  # 20
        ("call", (20, 14), DIVIDE_OP),  # 21
        ("complex", (17, 21), None),  # 22
    )
)
_reciprocal_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("call", (1, 0), DIVIDE_OP),  # 2
    )
)
RECIPROCAL_OP: Op = Op(
    name="reciprocal",
    kind=TraceOpKind.Reciprocal,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.reciprocal_eager,
    formulas={
        "float32": _reciprocal_0,
        "float64": _reciprocal_0,
        "numpy": _reciprocal_numpy,
        "complex": _reciprocal_complex,
    },
    complex=Complex(
        eager=_eager.reciprocal_complex,
        accuracy=Accuracy(5.0, 0, 0),
        float64_accuracy=Accuracy(5.0, 0.0, 0.0),
    ),
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
)

# specs/gradient/parts/recur_rows.yaml
RECUR_ROWS_OP: Op = Op(
    name="recur_rows",
    kind=TraceOpKind.RecurRows,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.recur_rows_eager,
    external=External((("n",), ("n",)), ("n",)),
)

# specs/activation/relu.yaml
_relu_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), LESS_EQUAL_OP),  # 2
        ("constant", (), 0),  # 3
        ("call", (2, 3, 0), WHERE_OP),  # 4
    )
)
RELU_OP: Op = Op(
    name="relu",
    kind=TraceOpKind.ReLU,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.relu_eager,
    formulas={
        "int32": _relu_0,
        "int64": _relu_0,
        "float32": _relu_0,
        "float64": _relu_0,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/division/remainder.yaml
_remainder_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), FLOOR_RESIDUE_OP),  # 2
        ("constant", (), 1),  # 3
        ("call", (3, 1), COPYSIGN_OP),  # 4
        ("call", (2, 4), MULTIPLY_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (5, 6), LESS_OP),  # 7
        ("call", (2, 1), ADD_OP),  # 8
        ("call", (7, 8, 2), WHERE_OP),  # 9
        ("call", (0, 1), IS_PLAIN_DIVISION_OP),  # 10
        ("call", (10,), BITWISE_INVERT_OP),  # 11
        ("rarely", (11, 9, 0, 1), ANY_REMAINDER_OP),  # 12
        ("call", (12, 1), COPYSIGN_OP),  # 13
    )
)
_remainder_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        ("call", (1, 2), EQUAL_OP),  # 3
        ("constant", (), 0),  # 4
        ("call", (0, 1), FLOOR_DIVIDE_OP),  # 5
        ("call", (5, 1), MULTIPLY_OP),  # 6
        ("call", (0, 6), SUBTRACT_OP),  # 7
        ("call", (3, 4, 7), WHERE_OP),  # 8
    )
)
_remainder_gradient_a = Formula(lambda: (("argument", (), 2),))  # 0
_remainder_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (2,), NEGATIVE_OP),  # 3
        ("call", (0, 1), FLOOR_DIVIDE_OP),  # 4
        ("call", (3, 4), MULTIPLY_OP),  # 5
    )
)
REMAINDER_OP: Op = Op(
    name="remainder",
    kind=TraceOpKind.Remainder,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int", "float"),
    eager=_eager.remainder_eager,
    formulas={
        "float32": _remainder_0,
        "float64": _remainder_0,
        "int32": _remainder_1,
        "int64": _remainder_1,
    },
    gradients={"a": _remainder_gradient_a, "b": _remainder_gradient_b},
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    overridable=("torch",),
    operator="mod",
)

# specs/random/parts/rotate_left.yaml
_rotate_left_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), BITWISE_LEFT_SHIFT_OP),  # 2
        ("constant", (), 32),  # 3
        ("call", (3, 1), SUBTRACT_OP),  # 4
        ("call", (0, 4), BITWISE_RIGHT_SHIFT_OP),  # 5
        ("call", (2, 5), BITWISE_OR_OP),  # 6
    )
)
ROTATE_LEFT_OP: Op = Op(
    name="rotate_left",
    kind=TraceOpKind.RotateLeft,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("count")),
    accepts=("int",),
    eager=_eager.rotate_left_eager,
    formulas={"int32": _rotate_left_0, "int64": _rotate_left_0},
)

# specs/activation/parts/rough_reciprocal.yaml
_rough_reciprocal_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("call", (1, 0), DIVIDE_OP),  # 2
    )
)
ROUGH_RECIPROCAL_OP: Op = Op(
    name="rough_reciprocal",
    kind=TraceOpKind.RoughReciprocal,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(1.0, 2.0, whole=False)),),
    accepts=("float",),
    eager=_eager.rough_reciprocal_eager,
    formulas={"float32": _rough_reciprocal_0, "float64": _rough_reciprocal_0},
    accuracy=Accuracy(2.5, 0, 0),
    float64_accuracy=Accuracy(2.5, 0.0, 0.0),
)

# specs/rounding/round.yaml
_round_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 8388608),  # 1
        ("constant", (), 4503599627370496),  # 2
        ("call", (1, 2), BY_PRECISION_OP),  # 3
        ("call", (0,), ABS_OP),  # 4
        ("call", (4, 3), LESS_OP),  # 5
        ("call", (0,), ABS_OP),  # 6
        ("call", (6, 3), ADD_OP),  # 7
        ("call", (7, 3), SUBTRACT_OP),  # 8
        ("call", (8, 0), COPYSIGN_OP),  # 9
        ("call", (5, 9, 0), WHERE_OP),  # 10
    )
)
_round_1 = Formula(lambda: (("argument", (), 0),))  # 0
_round_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), ROUND_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), ROUND_OP),  # 4
        ("complex", (2, 4), None),  # 5
    )
)
_round_gradient_x = Formula(lambda: (("constant", (), 0),))  # 0
ROUND_OP: Op = Op(
    name="round",
    kind=TraceOpKind.Round,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float", "complex"),
    eager=_eager.round_eager,
    formulas={
        "float32": _round_0,
        "float64": _round_0,
        "int32": _round_1,
        "int64": _round_1,
        "complex": _round_complex,
    },
    gradients={"x": _round_gradient_x},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/parts/round_product.yaml
_round_product_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 12582912),  # 2
        ("constant", (), 6755399441055744),  # 3
        ("call", (2, 3), BY_PRECISION_OP),  # 4
        ("call", (0, 1, 4), MUL_ADD_OP),  # 5
        ("call", (5, 4), SUBTRACT_OP),  # 6
    )
)
ROUND_PRODUCT_OP: Op = Op(
    name="round_product",
    kind=TraceOpKind.RoundProduct,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.round_product_eager,
    formulas={"float32": _round_product_0, "float64": _round_product_0},
)

# specs/row/parts/row_average.yaml
_row_average_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ROW_SUM_OP),  # 2
        ("constant", (), 9.094947017729282e-13),  # 3
        ("call", (0, 3), MULTIPLY_OP),  # 4
        ("call", (4,), ROW_SUM_OP),  # 5
        ("call", (2,), ISFINITE_OP),  # 6
        ("call", (6, 2, 5), WHERE_OP),  # 7
        ("call", (7, 1), DIVIDE_OP),  # 8
        ("constant", (), 1),  # 9
        ("constant", (), 1099511627776),  # 10
        ("call", (6, 9, 10), WHERE_OP),  # 11
        ("call", (8, 11), MULTIPLY_OP),  # 12
    )
)
_row_average_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (1, 0), DIVIDE_OP),  # 2
    )
)
ROW_AVERAGE_OP: Op = Op(
    name="row_average",
    kind=TraceOpKind.RowAverage,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(0.0, 100.0, whole=False)),
        Parameter("count", is_scalar=True, domain=Domain(1.0, 100.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.row_average_eager,
    formulas={"float32": _row_average_0, "float64": _row_average_0},
    gradients={"x": _row_average_gradient_x},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/row/parts/row_centered.yaml
_row_centered_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("row_length", (), None),  # 2
        ("argument", (), 2),  # 3
        ("call", (0,), ISNAN_OP),  # 4
        ("constant", (), 0),  # 5
        ("call", (4, 5, 0), WHERE_OP),  # 6
        ("choice", (3, 6, 0), "skip"),  # 7
        ("argument", (), 2),  # 8
        ("call", (0,), ROW_COUNT_OP),  # 9
        ("choice", (8, 9, 2), "skip"),  # 10
        ("call", (7,), DETACHED_OP),  # 11
        ("call", (11,), ROW_SUM_OP),  # 12
        ("call", (7,), DETACHED_OP),  # 13
        ("constant", (), 9.094947017729282e-13),  # 14
        ("call", (13, 14), MULTIPLY_OP),  # 15
        ("call", (15,), ABS_OP),  # 16
        ("call", (16,), ROW_SUM_OP),  # 17
        ("call", (1,), ABS_OP),  # 18
        ("call", (17, 18), ROW_HEADROOM_OP),  # 19
        ("call", (12,), ISFINITE_OP),  # 20
        ("call", (12,), ISNAN_OP),  # 21
        ("constant", (), 0),  # 22
        ("call", (17, 12), COPYSIGN_OP),  # 23
        ("call", (21, 22, 23), WHERE_OP),  # 24
        ("call", (20, 12, 24), WHERE_OP),  # 25
        ("call", (25, 10), DIVIDE_OP),  # 26
        ("call", (26,), NEGATIVE_OP),  # 27
        ("constant", (), 1),  # 28
        ("constant", (), 1099511627776),  # 29
        ("call", (20, 28, 29), WHERE_OP),  # 30
        ("call", (19, 30), MULTIPLY_OP),  # 31
        ("call", (27, 31), MULTIPLY_OP),  # 32
        ("call", (0, 19, 32), MUL_ADD_OP),  # 33
        ("argument", (), 2),  # 34
        ("call", (0,), ISNAN_OP),  # 35
        ("constant", (), 0),  # 36
        ("call", (35, 36, 33), WHERE_OP),  # 37
        ("choice", (34, 37, 33), "skip"),  # 38
        ("call", (38,), ROW_SUM_OP),  # 39
        ("call", (39, 10), DIVIDE_OP),  # 40
        ("call", (38, 38), MULTIPLY_OP),  # 41
        ("call", (41,), ROW_SUM_OP),  # 42
        ("call", (38,), ROW_SUM_OP),  # 43
        ("call", (43, 40), MULTIPLY_OP),  # 44
        ("call", (42, 44), SUBTRACT_OP),  # 45
        ("argument", (), 2),  # 46
        ("call", (0,), ISNAN_OP),  # 47
        ("constant", (), 0),  # 48
        ("call", (38, 40), SUBTRACT_OP),  # 49
        ("call", (47, 48, 49), WHERE_OP),  # 50
        ("call", (38, 40), SUBTRACT_OP),  # 51
        ("choice", (46, 50, 51), "skip"),  # 52
        ("constant", (), 0),  # 53
        ("call", (45, 53), LESS_OP),  # 54
        ("constant", (), 0),  # 55
        ("call", (54, 55, 45), WHERE_OP),  # 56
        ("list", (52, 56, 19), None),  # 57
    )
)
ROW_CENTERED_OP: Op = Op(
    name="row_centered",
    kind=TraceOpKind.RowCentered,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("eps", is_scalar=True, default=0.0)),
    accepts=("float",),
    eager=_eager.row_centered_eager,
    attrs=(Attr("nans", ("keep", "skip")),),
    formulas={"float32": _row_centered_0, "float64": _row_centered_0},
    results=(
        Result("deviation"),
        Result("squares", per_row=True),
        Result("scale", per_row=True),
    ),
    reduces=True,
)

# specs/reduction/parts/row_count.yaml
_row_count_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ISNAN_OP),  # 1
        ("constant", (), 0),  # 2
        ("constant", (), 1),  # 3
        ("call", (1, 2, 3), WHERE_OP),  # 4
        ("call", (4,), ROW_SUM_OP),  # 5
    )
)
ROW_COUNT_OP: Op = Op(
    name="row_count",
    kind=TraceOpKind.RowCount,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.row_count_eager,
    formulas={"float32": _row_count_0, "float64": _row_count_0},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/reduction/parts/row_dot.yaml
_row_dot_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
        ("call", (2,), ROW_SUM_OP),  # 3
    )
)
_row_dot_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
        ("call", (2,), ROW_SUM_OP),  # 3
    )
)
ROW_DOT_OP: Op = Op(
    name="row_dot",
    kind=TraceOpKind.RowDot,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("a", domain=Domain(0.0, 100.0, whole=False)),
        Parameter("b", domain=Domain(0.0, 100.0, whole=False)),
    ),
    accepts=("int", "float", "complex"),
    eager=_eager.row_dot_eager,
    formulas={
        "int32": _row_dot_0,
        "int64": _row_dot_0,
        "float32": _row_dot_0,
        "float64": _row_dot_0,
        "complex": _row_dot_complex,
    },
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/row/parts/row_headroom.yaml
_row_headroom_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1e21),  # 2
        ("call", (0, 2), GREATER_OP),  # 3
        ("constant", (), 7.52316384526264e-37),  # 4
        ("constant", (), 1000.0),  # 5
        ("call", (0, 5), GREATER_OP),  # 6
        ("constant", (), 8.673617379884035e-19),  # 7
        ("constant", (), 10000.0),  # 8
        ("call", (1, 8), MULTIPLY_OP),  # 9
        ("call", (0, 9), ADD_OP),  # 10
        ("constant", (), 1e-33),  # 11
        ("call", (10, 11), LESS_OP),  # 12
        ("constant", (), 1.329227995784916e36),  # 13
        ("constant", (), 1000000000000000.0),  # 14
        ("call", (1, 14), MULTIPLY_OP),  # 15
        ("call", (0, 15), ADD_OP),  # 16
        ("constant", (), 1e-15),  # 17
        ("call", (16, 17), LESS_OP),  # 18
        ("constant", (), 1.152921504606847e18),  # 19
        ("constant", (), 1),  # 20
        ("call", (18, 19, 20), WHERE_OP),  # 21
        ("call", (12, 13, 21), WHERE_OP),  # 22
        ("call", (6, 7, 22), WHERE_OP),  # 23
        ("call", (3, 4, 23), WHERE_OP),  # 24
    )
)
_row_headroom_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1e123),  # 2
        ("call", (0, 2), GREATER_OP),  # 3
        ("constant", (), 2.2982786799458352e-187),  # 4
        ("constant", (), 1e188),  # 5
        ("call", (1, 5), MULTIPLY_OP),  # 6
        ("call", (0, 6), ADD_OP),  # 7
        ("constant", (), 1e-102),  # 8
        ("call", (7, 8), LESS_OP),  # 9
        ("constant", (), 5.515652263101987e216),  # 10
        ("constant", (), 1),  # 11
        ("call", (9, 10, 11), WHERE_OP),  # 12
        ("call", (3, 4, 12), WHERE_OP),  # 13
    )
)
ROW_HEADROOM_OP: Op = Op(
    name="row_headroom",
    kind=TraceOpKind.RowHeadroom,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("size"), Parameter("eps")),
    accepts=("float",),
    eager=_eager.row_headroom_eager,
    formulas={"float32": _row_headroom_0, "float64": _row_headroom_1},
)

# specs/row/row_mean.yaml
_row_mean_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("row_length", (), None),  # 1
        ("call", (0, 1), ROW_AVERAGE_OP),  # 2
    )
)
_row_mean_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), ROW_MEAN_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), ROW_MEAN_OP),  # 4
        ("complex", (2, 4), None),  # 5
    )
)
ROW_MEAN_OP: Op = Op(
    name="row_mean",
    kind=TraceOpKind.RowMean,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.0, 100.0, whole=False)),),
    accepts=("float", "complex"),
    eager=_eager.row_mean_eager,
    formulas={
        "float32": _row_mean_0,
        "float64": _row_mean_0,
        "complex": _row_mean_complex,
    },
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/blocks/parts/row_peak.yaml
_row_peak_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("column", (), None),  # 1
        ("call", (0,), ABS_OP),  # 2
        ("call", (2,), ARGMAX_OP),  # 3
        ("call", (1, 3), EQUAL_OP),  # 4
        ("constant", (), float("-inf")),  # 5
        ("call", (4, 0, 5), WHERE_OP),  # 6
        ("call", (6,), ROW_MAX_OP),  # 7
    )
)
ROW_PEAK_OP: Op = Op(
    name="row_peak",
    kind=TraceOpKind.RowPeak,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.row_peak_eager,
    formulas={"float32": _row_peak_0, "float64": _row_peak_0},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/row/parts/row_squares.yaml
_row_squares_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("row_length", (), None),  # 2
        ("call", (0, 0), MULTIPLY_OP),  # 3
        ("call", (3,), ROW_SUM_OP),  # 4
        ("constant", (), 8.271806125530277e-25),  # 5
        ("constant", (), 2.6497349136889905e-169),  # 6
        ("call", (5, 6), BY_PRECISION_OP),  # 7
        ("call", (0, 7), MULTIPLY_OP),  # 8
        ("call", (0, 7), MULTIPLY_OP),  # 9
        ("constant", (), 1e-36),  # 10
        ("constant", (), 1e-300),  # 11
        ("call", (10, 11), BY_PRECISION_OP),  # 12
        ("call", (8, 9, 12), MUL_ADD_OP),  # 13
        ("call", (13,), ROW_SUM_OP),  # 14
        ("constant", (), 7.922816251426434e28),  # 15
        ("constant", (), 4.149515568880993e180),  # 16
        ("call", (15, 16), BY_PRECISION_OP),  # 17
        ("call", (0, 17), MULTIPLY_OP),  # 18
        ("call", (18,), SQUARE_OP),  # 19
        ("call", (19,), ROW_SUM_OP),  # 20
        ("constant", (), float("inf")),  # 21
        ("call", (4, 21), EQUAL_OP),  # 22
        ("constant", (), 1e-30),  # 23
        ("constant", (), 1e-290),  # 24
        ("call", (23, 24), BY_PRECISION_OP),  # 25
        ("call", (1,), ABS_OP),  # 26
        ("call", (25, 26), SUBTRACT_OP),  # 27
        ("call", (2, 27), MULTIPLY_OP),  # 28
        ("call", (4, 28), LESS_OP),  # 29
        ("call", (29, 20, 4), WHERE_OP),  # 30
        ("call", (22, 14, 30), WHERE_OP),  # 31
        ("constant", (), 1),  # 32
        ("call", (29, 17, 32), WHERE_OP),  # 33
        ("call", (22, 7, 33), WHERE_OP),  # 34
        ("list", (31, 34), None),  # 35
    )
)
_row_squares_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("argument", (), 3),  # 2
        ("item", (1,), 0),  # 3
        ("constant", (), 2),  # 4
        ("call", (3, 4), MULTIPLY_OP),  # 5
        ("item", (2,), 1),  # 6
        ("call", (0, 6), MULTIPLY_OP),  # 7
        ("call", (5, 7), MULTIPLY_OP),  # 8
        ("item", (2,), 1),  # 9
        ("call", (8, 9), MULTIPLY_OP),  # 10
    )
)
ROW_SQUARES_OP: Op = Op(
    name="row_squares",
    kind=TraceOpKind.RowSquares,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-100.0, 100.0, whole=False)),
        Parameter(
            "eps", is_scalar=True, default=0.0, domain=Domain(0.0, 0.1, whole=False)
        ),
    ),
    accepts=("float",),
    eager=_eager.row_squares_eager,
    formulas={"float32": _row_squares_0, "float64": _row_squares_0},
    gradients={"x": _row_squares_gradient_x},
    results=(Result("total", per_row=True), Result("scale", per_row=True)),
    reduces=True,
)

# specs/row/parts/row_unit.yaml
ROW_UNIT_OP: Op = Op(
    name="row_unit",
    kind=TraceOpKind.RowUnit,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.row_unit_eager,
)

# specs/power/rsqrt.yaml
_rsqrt_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("call", (0,), SQRT_OP),  # 2
        ("call", (1, 2), DIVIDE_OP),  # 3
    )
)
_rsqrt_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("constant", (), -0.5),  # 2
        ("call", (0, 2), MULTIPLY_OP),  # 3
        ("call", (3, 1), MULTIPLY_OP),  # 4
        ("call", (4, 1), MULTIPLY_OP),  # 5
        ("call", (5, 1), MULTIPLY_OP),  # 6
    )
)
RSQRT_OP: Op = Op(
    name="rsqrt",
    kind=TraceOpKind.Rsqrt,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.rsqrt_eager,
    formulas={"float32": _rsqrt_0, "float64": _rsqrt_0},
    gradients={"x": _rsqrt_gradient_x},
    accuracy=Accuracy(1.5, 0, 0),
    float64_accuracy=Accuracy(1.5, 0.0, 0.0),
)

# specs/scan/parts/running_exponent.yaml
_running_exponent_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ISFINITE_OP),  # 1
        ("constant", (), 0),  # 2
        ("call", (0, 2), NOT_EQUAL_OP),  # 3
        ("call", (1, 3), BITWISE_AND_OP),  # 4
        ("call", (0,), DETACHED_OP),  # 5
        ("call", (5,), ABS_OP),  # 6
        ("constant", (), 1),  # 7
        ("call", (4, 6, 7), WHERE_OP),  # 8
        ("call", (8,), LOG2_OP),  # 9
        ("call", (9,), CUMSUM_OP),  # 10
        ("call", (10,), ROUND_OP),  # 11
    )
)
RUNNING_EXPONENT_OP: Op = Op(
    name="running_exponent",
    kind=TraceOpKind.RunningExponent,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.running_exponent_eager,
    formulas={"float32": _running_exponent_0, "float64": _running_exponent_0},
    reduces=True,
)

# specs/arithmetic/scalar_div.yaml
_scalar_div_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1, 0), DIVIDE_OP),  # 2
    )
)
_scalar_div_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1, 0), DIVIDE_OP),  # 2
    )
)
SCALAR_DIV_OP: Op = Op(
    name="scalar_div",
    kind=TraceOpKind.ScalarDiv,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("value", is_scalar=True)),
    accepts=("float", "complex"),
    eager=_eager.scalar_div_eager,
    formulas={
        "float32": _scalar_div_0,
        "float64": _scalar_div_0,
        "complex": _scalar_div_complex,
    },
    complex=Complex(
        accuracy=Accuracy(5.0, 0, 0), float64_accuracy=Accuracy(5.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    opmath={"cpu": (1,), "gpu": (1,)},
    operator="truediv",
    stands_for="divide",
)

# specs/arithmetic/scalar_sub.yaml
_scalar_sub_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1, 0), SUBTRACT_OP),  # 2
    )
)
_scalar_sub_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1, 0), SUBTRACT_OP),  # 2
    )
)
SCALAR_SUB_OP: Op = Op(
    name="scalar_sub",
    kind=TraceOpKind.ScalarSub,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("value", is_scalar=True)),
    accepts=("int", "float", "complex"),
    eager=_eager.scalar_sub_eager,
    formulas={
        "int32": _scalar_sub_0,
        "int64": _scalar_sub_0,
        "float32": _scalar_sub_0,
        "float64": _scalar_sub_0,
        "complex": _scalar_sub_complex,
    },
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    opmath={"gpu": (1,)},
    operator="sub",
    stands_for="subtract",
)

# specs/parts/scale_by_exp2.yaml
SCALE_BY_EXP2_OP: Op = Op(
    name="scale_by_exp2",
    kind=TraceOpKind.ScaleByExp2,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(0.5, 2.0, whole=False)),
        Parameter("n", domain=Domain(-250.0, 250.0, whole=True)),
    ),
    accepts=("float",),
    eager=_eager.scale_by_exp2_eager,
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
)

# specs/parts/scale_down_by_exp2.yaml
_scale_down_by_exp2_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), SCALE_BY_EXP2_OP),  # 2
    )
)
SCALE_DOWN_BY_EXP2_OP: Op = Op(
    name="scale_down_by_exp2",
    kind=TraceOpKind.ScaleDownByExp2,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(0.5, 2.0, whole=False)),
        Parameter("n", domain=Domain(-189.0, 0.0, whole=True)),
    ),
    accepts=("float",),
    eager=_eager.scale_down_by_exp2_eager,
    formulas={"float32": _scale_down_by_exp2_0, "float64": _scale_down_by_exp2_0},
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
)

# specs/scan/parts/scaled_cumsum.yaml
_scaled_cumsum_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), 170),  # 3
        ("constant", (), 1200),  # 4
        ("call", (3, 4), BY_PRECISION_OP),  # 5
        ("call", (1, 5), ADD_OP),  # 6
        ("call", (0, 6), TIMES_EXP2_OP),  # 7
        ("call", (7,), CUMSUM_OP),  # 8
        ("call", (0, 1), TIMES_EXP2_OP),  # 9
        ("call", (9,), CUMSUM_OP),  # 10
        ("call", (1, 5), SUBTRACT_OP),  # 11
        ("call", (0, 11), TIMES_EXP2_OP),  # 12
        ("call", (12,), CUMSUM_OP),  # 13
        ("call", (8,), ISFINITE_OP),  # 14
        ("call", (10,), ISFINITE_OP),  # 15
        ("call", (15, 10, 13), WHERE_OP),  # 16
        ("call", (14, 8, 16), WHERE_OP),  # 17
        ("call", (8,), ISFINITE_OP),  # 18
        ("call", (10,), ISFINITE_OP),  # 19
        ("constant", (), 0),  # 20
        ("call", (5,), NEGATIVE_OP),  # 21
        ("call", (19, 20, 21), WHERE_OP),  # 22
        ("call", (18, 5, 22), WHERE_OP),  # 23
        ("call", (2,), ABS_OP),  # 24
        ("call", (24,), EXPONENT_OP),  # 25
        ("call", (23, 25), ADD_OP),  # 26
        ("constant", (), 1),  # 27
        ("call", (26, 27), SUBTRACT_OP),  # 28
        ("constant", (), 2),  # 29
        ("call", (2,), ABS_OP),  # 30
        ("call", (30,), SIGNIFICAND_OP),  # 31
        ("call", (29, 31), MULTIPLY_OP),  # 32
        ("call", (32, 2), COPYSIGN_OP),  # 33
        ("call", (17, 33), DIVIDE_OP),  # 34
        ("call", (28,), NEGATIVE_OP),  # 35
        ("call", (34, 35), TIMES_EXP2_OP),  # 36
    )
)
SCALED_CUMSUM_OP: Op = Op(
    name="scaled_cumsum",
    kind=TraceOpKind.ScaledCumSum,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("n"), Parameter("divisor")),
    accepts=("float",),
    eager=_eager.scaled_cumsum_eager,
    formulas={"float32": _scaled_cumsum_0, "float64": _scaled_cumsum_0},
    reduces=True,
)

# specs/special/parts/scaled_tail.yaml
_scaled_tail_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("constant", (), 0.25),  # 3
        ("call", (3, 0, 2), MUL_ADD_OP),  # 4
        ("call", (1, 4), DIVIDE_OP),  # 5
        ("constant", (), 1),  # 6
        ("call", (0, 0), MULTIPLY_OP),  # 7
        ("call", (6, 7), DIVIDE_OP),  # 8
        ("constant", (), 1),  # 9
        ("constant", (), -1),  # 10
        ("constant", (), 3),  # 11
        ("constant", (), -15),  # 12
        ("constant", (), 105),  # 13
        ("constant", (), -945),  # 14
        ("constant", (), 10395),  # 15
        ("constant", (), -135135),  # 16
        ("call", (16, 8, 15), MUL_ADD_OP),  # 17
        ("call", (17, 8, 14), MUL_ADD_OP),  # 18
        ("call", (18, 8, 13), MUL_ADD_OP),  # 19
        ("call", (19, 8, 12), MUL_ADD_OP),  # 20
        ("call", (20, 8, 11), MUL_ADD_OP),  # 21
        ("call", (21, 8, 10), MUL_ADD_OP),  # 22
        ("call", (22, 8, 9), MUL_ADD_OP),  # 23
        ("constant", (), 0.3989422804014327),  # 24
        ("call", (24, 0), DIVIDE_OP),  # 25
        ("call", (25, 23), MULTIPLY_OP),  # 26
        ("constant", (), 14.4),  # 27
        ("call", (0, 27), GREATER_OP),  # 28
        ("call", (5,), TAIL_CURVE_OP),  # 29
        ("call", (5, 29), MULTIPLY_OP),  # 30
        ("call", (28, 26, 30), WHERE_OP),  # 31
    )
)
_scaled_tail_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("call", (0, 0), MULTIPLY_OP),  # 2
        ("call", (1, 2), DIVIDE_OP),  # 3
        ("constant", (), 1),  # 4
        ("constant", (), -1),  # 5
        ("constant", (), 3),  # 6
        ("constant", (), -15),  # 7
        ("constant", (), 105),  # 8
        ("constant", (), -945),  # 9
        ("constant", (), 10395),  # 10
        ("constant", (), -135135),  # 11
        ("call", (11, 3, 10), MUL_ADD_OP),  # 12
        ("call", (12, 3, 9), MUL_ADD_OP),  # 13
        ("call", (13, 3, 8), MUL_ADD_OP),  # 14
        ("call", (14, 3, 7), MUL_ADD_OP),  # 15
        ("call", (15, 3, 6), MUL_ADD_OP),  # 16
        ("call", (16, 3, 5), MUL_ADD_OP),  # 17
        ("call", (17, 3, 4), MUL_ADD_OP),  # 18
        ("constant", (), 0.3989422804014327),  # 19
        ("call", (19, 0), DIVIDE_OP),  # 20
        ("call", (20, 18), MULTIPLY_OP),  # 21
        ("constant", (), 39),  # 22
        ("call", (0, 22), GREATER_OP),  # 23
        ("constant", (), 1),  # 24
        ("constant", (), 4),  # 25
        ("call", (0, 25), SUBTRACT_OP),  # 26
        ("constant", (), 4),  # 27
        ("call", (0, 27), ADD_OP),  # 28
        ("call", (26, 28), DIVIDE_OP),  # 29
        ("call", (29,), TAIL_CURVE_OP),  # 30
        ("call", (24, 30), ADD_OP),  # 31
        ("constant", (), 2),  # 32
        ("constant", (), 1),  # 33
        ("call", (0, 33), ADD_OP),  # 34
        ("call", (32, 34), MULTIPLY_OP),  # 35
        ("call", (31, 35), DIVIDE_OP),  # 36
        ("call", (23, 21, 36), WHERE_OP),  # 37
    )
)
_scaled_tail_gradient_a = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 2), MULTIPLY_OP),  # 3
        ("constant", (), 0.3989422804014327),  # 4
        ("call", (3, 4), SUBTRACT_OP),  # 5
        ("call", (1, 5), MULTIPLY_OP),  # 6
    )
)
SCALED_TAIL_OP: Op = Op(
    name="scaled_tail",
    kind=TraceOpKind.ScaledTail,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a", domain=Domain(0.0, float("inf"), whole=False)),),
    accepts=("float",),
    eager=_eager.scaled_tail_eager,
    formulas={"float32": _scaled_tail_0, "float64": _scaled_tail_1},
    gradients={"a": _scaled_tail_gradient_a},
)

# specs/gradient/scatter_rows.yaml
SCATTER_ROWS_OP: Op = Op(
    name="scatter_rows",
    kind=TraceOpKind.ScatterRows,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("columns", is_integer=True), Parameter("values")),
    accepts=("float",),
    eager=_eager.scatter_rows_eager,
    external=External((("n",), ("n",)), ("n",)),
)

# specs/external/search_row.yaml
SEARCH_ROW_OP: Op = Op(
    name="search_row",
    kind=TraceOpKind.SearchRow,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("row"), Parameter("value")),
    accepts=("bool", "int", "float"),
    eager=_eager.search_row_eager,
    attrs=(Attr("side", ("left", "right")),),
    result="int64",
    external=External((("n",), ()), ()),
)

# specs/gradient/shift_rows.yaml
SHIFT_ROWS_OP: Op = Op(
    name="shift_rows",
    kind=TraceOpKind.ShiftRows,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("fill")),
    accepts=("float",),
    eager=_eager.shift_rows_eager,
    external=External((("n",), ("n",)), ("n",), inline=True),
)

# specs/row/parts/shrunk_var.yaml
_shrunk_var_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("row_length", (), None),  # 2
        ("argument", (), 2),  # 3
        ("call", (0,), ROW_COUNT_OP),  # 4
        ("choice", (3, 4, 2), "skip"),  # 5
        ("call", (5, 1), GREATER_OP),  # 6
        ("call", (5, 1), SUBTRACT_OP),  # 7
        ("constant", (), float("nan")),  # 8
        ("call", (6, 7, 8), WHERE_OP),  # 9
        ("constant", (), 0),  # 10
        ("argument", (), 2),  # 11
        ("call", (0, 10, 11), ROW_CENTERED_OP),  # 12
        ("item", (12,), 1),  # 13
        ("call", (13, 9), DIVIDE_OP),  # 14
        ("list", (9, 14), None),  # 15
    )
)
SHRUNK_VAR_OP: Op = Op(
    name="shrunk_var",
    kind=TraceOpKind.ShrunkVar,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("correction", is_scalar=True, default=0.0)),
    accepts=("float",),
    eager=_eager.shrunk_var_eager,
    attrs=(Attr("nans", ("keep", "skip")),),
    formulas={"float32": _shrunk_var_0, "float64": _shrunk_var_0},
    results=(Result("count", per_row=True), Result("variance", per_row=True)),
    reduces=True,
)

# specs/activation/sigmoid.yaml
_sigmoid_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), DECAY_OP),  # 1
        ("constant", (), 0),  # 2
        ("call", (0, 2), LESS_OP),  # 3
        ("constant", (), 1),  # 4
        ("call", (3, 1, 4), WHERE_OP),  # 5
        ("constant", (), 1),  # 6
        ("call", (6, 1), ADD_OP),  # 7
        ("call", (5, 7), TAME_QUOTIENT_OP),  # 8
    )
)
_sigmoid_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), SIGMOID_SLOPE_OP),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
    )
)
SIGMOID_OP: Op = Op(
    name="sigmoid",
    kind=TraceOpKind.Sigmoid,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.sigmoid_eager,
    formulas={"float32": _sigmoid_0, "float64": _sigmoid_0},
    gradients={"x": _sigmoid_gradient_x},
    accuracy=Accuracy(4.0, 0, 0),
    float64_accuracy=Accuracy(4.0, 0.0, 0.0),
)

# specs/activation/parts/sigmoid_slope.yaml
_sigmoid_slope_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), DECAY_OP),  # 1
        ("constant", (), 1),  # 2
        ("call", (0,), DECAY_OP),  # 3
        ("call", (2, 3), ADD_OP),  # 4
        ("call", (4,), SQUARE_OP),  # 5
        ("call", (1, 5), TAME_QUOTIENT_OP),  # 6
    )
)
_sigmoid_slope_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (1,), NEGATIVE_OP),  # 3
        ("call", (3, 2), MULTIPLY_OP),  # 4
        ("constant", (), 2),  # 5
        ("call", (0, 5), DIVIDE_OP),  # 6
        ("call", (6,), TANH_OP),  # 7
        ("call", (4, 7), MULTIPLY_OP),  # 8
    )
)
SIGMOID_SLOPE_OP: Op = Op(
    name="sigmoid_slope",
    kind=TraceOpKind.SigmoidSlope,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.sigmoid_slope_eager,
    formulas={"float32": _sigmoid_slope_0, "float64": _sigmoid_slope_0},
    gradients={"x": _sigmoid_slope_gradient_x},
    accuracy=Accuracy(6.0, 0, 0),
    float64_accuracy=Accuracy(6.0, 0.0, 0.0),
)

# specs/arithmetic/sign.yaml
_sign_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), GREATER_OP),  # 2
        ("constant", (), 1),  # 3
        ("constant", (), 0),  # 4
        ("call", (0, 4), LESS_OP),  # 5
        ("constant", (), -1),  # 6
        ("call", (0,), ABS_OP),  # 7
        ("call", (5, 6, 7), WHERE_OP),  # 8
        ("call", (2, 3, 8), WHERE_OP),  # 9
    )
)
_sign_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("part", (0,), 1),  # 2
        ("call", (1, 2), INTO_MIDRANGE_OP),  # 3
        ("part", (0,), 0),  # 4
        ("call", (4, 3), MULTIPLY_OP),  # 5
        ("part", (0,), 1),  # 6
        ("call", (6, 3), MULTIPLY_OP),  # 7
        ("call", (5, 7), HYPOT_OP),  # 8
        ("constant", (), 0),  # 9
        ("call", (0, 9), EQUAL_OP),  # 10
        ("constant", (), 0),  # 11
        ("constant", (), 0),  # 12
        ("complex", (11, 12), None),  # 13
        ("part", (0,), 0),  # 14
        ("call", (14, 3), MULTIPLY_OP),  # 15
        ("call", (15, 8), DIVIDE_OP),  # 16
        ("part", (0,), 1),  # 17
        ("call", (17, 3), MULTIPLY_OP),  # 18
        ("call", (18, 8), DIVIDE_OP),  # 19
        ("complex", (16, 19), None),  # 20
        ("call", (10, 13, 20), WHERE_OP),  # 21
    )
)
_sign_numpy = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), ISINF_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), ISINF_OP),  # 4
        ("constant", (), float("nan")),  # 5
        ("constant", (), float("nan")),  # 6
        ("complex", (5, 6), None),  # 7
        ("part", (0,), 0),  # 8
        ("call", (8,), SIGN_OP),  # 9
        ("constant", (), 0),  # 10
        ("complex", (9, 10), None),  # 11
        ("call", (4, 7, 11), WHERE_OP),  # 12
        ("constant", (), 0),  # 13
        ("part", (0,), 1),  # 14
        ("constant", (), 0),  # 15
        ("call", (14, 15), GREATER_OP),  # 16
        ("constant", (), 1),  # 17
        ("constant", (), -1),  # 18
        ("call", (16, 17, 18), WHERE_OP),  # 19
        ("complex", (13, 19), None),  # 20
        ("call", (2, 12, 20), WHERE_OP),  # 21
        ("constant", (), 0),  # 22
        ("call", (0, 22), EQUAL_OP),  # 23
        ("constant", (), 0),  # 24
        ("constant", (), 0),  # 25
        ("complex", (24, 25), None),  # 26
        ("call", (0,), ABS_OP),  # 27
        ("call", (27,), ISINF_OP),  # 28
        ("part", (0,), 0),  # 29
        ("call", (0,), ABS_OP),  # 30
        ("call", (29, 30), DIVIDE_OP),  # 31
        ("part", (0,), 1),  # 32
        ("call", (0,), ABS_OP),  # 33
        ("call", (32, 33), DIVIDE_OP),  # 34
        ("complex", (31, 34), None),  # 35
        ("call", (28, 21, 35), WHERE_OP),  # 36
        ("call", (23, 26, 36), WHERE_OP),  # 37
    )
)
_sign_gradient_x = Formula(lambda: (("constant", (), 0),))  # 0
SIGN_OP: Op = Op(
    name="sign",
    kind=TraceOpKind.Sign,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float", "complex"),
    eager=_eager.sign_eager,
    formulas={
        "int32": _sign_0,
        "int64": _sign_0,
        "float32": _sign_0,
        "float64": _sign_0,
        "complex": _sign_complex,
        "numpy": _sign_numpy,
    },
    gradients={"x": _sign_gradient_x},
    complex=Complex(
        domains={"x": Domain(-1e308, 1e308, whole=False)},
        accuracy=Accuracy(3.0, 0, 0),
        float64_accuracy=Accuracy(3.0, 0.0, 0.0),
    ),
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/compare/signbit.yaml
_signbit_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("call", (1, 0), COPYSIGN_OP),  # 2
        ("constant", (), 0),  # 3
        ("call", (2, 3), LESS_OP),  # 4
    )
)
SIGNBIT_OP: Op = Op(
    name="signbit",
    kind=TraceOpKind.SignBit,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.signbit_eager,
    result="bool",
    formulas={"float32": _signbit_0, "float64": _signbit_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/parts/significand.yaml
_significand_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), IS_BELOW_NORMAL_OP),  # 1
        ("constant", (), 18446744073709551616),  # 2
        ("call", (0, 2), MULTIPLY_OP),  # 3
        ("call", (1, 3, 0), WHERE_OP),  # 4
        ("call", (4,), NORMAL_SIGNIFICAND_OP),  # 5
    )
)
SIGNIFICAND_OP: Op = Op(
    name="significand",
    kind=TraceOpKind.Significand,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.significand_eager,
    formulas={"float32": _significand_0, "float64": _significand_0},
)

# specs/activation/silu.yaml
_silu_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), SIGMOID_OP),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
_silu_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), SIGMOID_OP),  # 2
        ("call", (0,), SIGMOID_SLOPE_OP),  # 3
        ("call", (0, 3), MULTIPLY_OP),  # 4
        ("call", (2, 4), ADD_OP),  # 5
        ("call", (1, 5), MULTIPLY_OP),  # 6
    )
)
SILU_OP: Op = Op(
    name="silu",
    kind=TraceOpKind.SiLU,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.silu_eager,
    formulas={"float32": _silu_0, "float64": _silu_0},
    gradients={"x": _silu_gradient_x},
    accuracy=Accuracy(4.0, 0, 1e-36),
    float64_accuracy=Accuracy(4.0, 0, 1e-320),
)

# specs/trigonometry/sin.yaml
_sin_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), EQUAL_OP),  # 2
        ("constant", (), "sin"),  # 3
        ("call", (0, 3), CIRCULAR_OP),  # 4
        ("call", (2, 0, 4), WHERE_OP),  # 5
    )
)
_sin_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 1),  # 1
        ("part", (0,), 0),  # 2
        ("complex", (1, 2), None),  # 3
        ("call", (3,), SINH_OP),  # 4
        ("part", (4,), 1),  # 5
        ("part", (4,), 0),  # 6
        ("complex", (5, 6), None),  # 7
    )
)
_sin_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), COS_OP),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
    )
)
SIN_OP: Op = Op(
    name="sin",
    kind=TraceOpKind.Sin,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.sin_eager,
    formulas={"float32": _sin_0, "float64": _sin_0, "complex": _sin_complex},
    gradients={"x": _sin_gradient_x},
    complex=Complex(
        accuracy=Accuracy(7.0, 0, 0), float64_accuracy=Accuracy(7.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(3.0, 0, 0),
    float64_accuracy=Accuracy(3.0, 0.0, 0.0),
)

# specs/trigonometry/parts/sin_near_zero.yaml
_sin_near_zero_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), MULTIPLY_OP),  # 1
        ("constant", (), -0.16666654),  # 2
        ("constant", (), 0.008332095),  # 3
        ("constant", (), -0.0001950554),  # 4
        ("call", (4, 1, 3), MUL_ADD_OP),  # 5
        ("call", (5, 1, 2), MUL_ADD_OP),  # 6
        ("call", (0, 0), MULTIPLY_OP),  # 7
        ("call", (7, 0), MULTIPLY_OP),  # 8
        ("call", (8, 6, 0), MUL_ADD_OP),  # 9
    )
)
_sin_near_zero_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), MULTIPLY_OP),  # 1
        ("constant", (), -0.1666666666666663),  # 2
        ("constant", (), 0.00833333333332185),  # 3
        ("constant", (), -0.00019841269829369514),  # 4
        ("constant", (), 2.755731354328154e-06),  # 5
        ("constant", (), -2.5050735247837607e-08),  # 6
        ("constant", (), 1.5895488233339118e-10),  # 7
        ("call", (7, 1, 6), MUL_ADD_OP),  # 8
        ("call", (8, 1, 5), MUL_ADD_OP),  # 9
        ("call", (9, 1, 4), MUL_ADD_OP),  # 10
        ("call", (10, 1, 3), MUL_ADD_OP),  # 11
        ("call", (11, 1, 2), MUL_ADD_OP),  # 12
        ("call", (0, 0), MULTIPLY_OP),  # 13
        ("call", (13, 0), MULTIPLY_OP),  # 14
        ("call", (14, 12, 0), MUL_ADD_OP),  # 15
    )
)
SIN_NEAR_ZERO_OP: Op = Op(
    name="sin_near_zero",
    kind=TraceOpKind.SinNearZero,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("r"),),
    accepts=("float",),
    eager=_eager.sin_near_zero_eager,
    formulas={"float32": _sin_near_zero_0, "float64": _sin_near_zero_1},
)

# specs/special/sinc.yaml
_sinc_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), EQUAL_OP),  # 2
        ("constant", (), 1),  # 3
        ("constant", (), 3.141592653589793),  # 4
        ("call", (4, 0), MULTIPLY_OP),  # 5
        ("call", (5,), SIN_OP),  # 6
        ("constant", (), 3.141592653589793),  # 7
        ("call", (7, 0), MULTIPLY_OP),  # 8
        ("call", (6, 8), DIVIDE_OP),  # 9
        ("call", (2, 3, 9), WHERE_OP),  # 10
    )
)
_sinc_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 3.141592653589793),  # 1
        ("part", (0,), 0),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
        ("constant", (), 3.141592653589793),  # 4
        ("part", (0,), 1),  # 5
        ("call", (4, 5), MULTIPLY_OP),  # 6
        ("complex", (3, 6), None),  # 7
        ("call", (7,), SIN_OP),  # 8
        ("call", (8, 7), DIVIDE_OP),  # 9
        ("part", (0,), 0),  # 10
        ("constant", (), 0),  # 11
        ("call", (10, 11), EQUAL_OP),  # 12
        ("part", (0,), 1),  # 13
        ("constant", (), 0),  # 14
        ("call", (13, 14), EQUAL_OP),  # 15
        ("call", (12, 15), BITWISE_AND_OP),  # 16
        ("constant", (), 1),  # 17
        ("part", (9,), 0),  # 18
        ("call", (16, 17, 18), WHERE_OP),  # 19
        ("constant", (), 0),  # 20
        ("part", (9,), 1),  # 21
        ("constant", (), 0),  # 22
        ("call", (21, 22), ADD_OP),  # 23
        ("call", (16, 20, 23), WHERE_OP),  # 24
        ("complex", (19, 24), None),  # 25
    )
)
_sinc_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), 3.141592653589793),  # 3
        ("call", (0,), ABS_OP),  # 4
        ("constant", (), 0.15),  # 5
        ("call", (4, 5), LESS_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 0, 7), WHERE_OP),  # 8
        ("call", (3, 8), MULTIPLY_OP),  # 9
        ("call", (0,), ABS_OP),  # 10
        ("constant", (), 0.15),  # 11
        ("call", (10, 11), LESS_OP),  # 12
        ("constant", (), 1),  # 13
        ("call", (12, 13, 0), WHERE_OP),  # 14
        ("call", (9, 9), MULTIPLY_OP),  # 15
        ("constant", (), -0.3333333333333333),  # 16
        ("constant", (), 0.03333333333333333),  # 17
        ("constant", (), -0.0011904761904761906),  # 18
        ("constant", (), 2.2045855379188714e-05),  # 19
        ("constant", (), -2.505210838544172e-07),  # 20
        ("constant", (), 1.9270852604185937e-09),  # 21
        ("constant", (), -1.0706029224547743e-11),  # 22
        ("call", (22, 15, 21), MUL_ADD_OP),  # 23
        ("call", (23, 15, 20), MUL_ADD_OP),  # 24
        ("call", (24, 15, 19), MUL_ADD_OP),  # 25
        ("call", (25, 15, 18), MUL_ADD_OP),  # 26
        ("call", (26, 15, 17), MUL_ADD_OP),  # 27
        ("call", (27, 15, 16), MUL_ADD_OP),  # 28
        ("call", (0,), ABS_OP),  # 29
        ("constant", (), 0.15),  # 30
        ("call", (29, 30), LESS_OP),  # 31
        ("constant", (), 3.141592653589793),  # 32
        ("call", (32, 9), MULTIPLY_OP),  # 33
        ("call", (33, 28), MULTIPLY_OP),  # 34
        ("constant", (), 3.141592653589793),  # 35
        ("call", (35, 14), MULTIPLY_OP),  # 36
        ("call", (36,), COS_OP),  # 37
        ("call", (37, 2), SUBTRACT_OP),  # 38
        ("call", (38, 14), DIVIDE_OP),  # 39
        ("call", (31, 34, 39), WHERE_OP),  # 40
        ("call", (1, 40), MULTIPLY_OP),  # 41
    )
)
SINC_OP: Op = Op(
    name="sinc",
    kind=TraceOpKind.Sinc,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(-1e30, 1e30, whole=False)),),
    accepts=("float", "complex"),
    eager=_eager.sinc_eager,
    formulas={"float32": _sinc_0, "float64": _sinc_0, "complex": _sinc_complex},
    gradients={"x": _sinc_gradient_x},
    complex=Complex(
        eager=_eager.sinc_complex,
        domains={"x": Domain(-5.0, 5.0, whole=False)},
        accuracy=Accuracy(0, 4e-06, 2e-07),
        float64_accuracy=Accuracy(0.0, 7.450580596923828e-15, 3.725290298461914e-16),
    ),
    accuracy=Accuracy(0, 0, 2.5e-07),
    float64_accuracy=Accuracy(0.0, 0.0, 4.656612873077392e-16),
    overridable=("numpy", "torch"),
)

# specs/exponential/sinh.yaml
_sinh_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (0, 0), MULTIPLY_OP),  # 2
        ("constant", (), 0.16666716),  # 3
        ("constant", (), 0.008330273),  # 4
        ("constant", (), 0.0002037294),  # 5
        ("call", (5, 2, 4), MUL_ADD_OP),  # 6
        ("call", (6, 2, 3), MUL_ADD_OP),  # 7
        ("call", (1,), HALF_EXP_OP),  # 8
        ("constant", (), 0.25),  # 9
        ("call", (9, 8), DIVIDE_OP),  # 10
        ("call", (8, 10), SUBTRACT_OP),  # 11
        ("constant", (), 1),  # 12
        ("call", (1, 12), LESS_OP),  # 13
        ("call", (1, 2), MULTIPLY_OP),  # 14
        ("call", (14, 7, 1), MUL_ADD_OP),  # 15
        ("call", (13, 15, 11), WHERE_OP),  # 16
        ("call", (16, 0), COPYSIGN_OP),  # 17
    )
)
_sinh_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (0, 0), MULTIPLY_OP),  # 2
        ("constant", (), 0.16666666666666669),  # 3
        ("constant", (), 0.008333333333332912),  # 4
        ("constant", (), 0.0001984126984159368),  # 5
        ("constant", (), 2.755731910654735e-06),  # 6
        ("constant", (), 2.505213105512649e-08),  # 7
        ("constant", (), 1.6056652833354513e-10),  # 8
        ("constant", (), 7.776853435140931e-13),  # 9
        ("call", (9, 2, 8), MUL_ADD_OP),  # 10
        ("call", (10, 2, 7), MUL_ADD_OP),  # 11
        ("call", (11, 2, 6), MUL_ADD_OP),  # 12
        ("call", (12, 2, 5), MUL_ADD_OP),  # 13
        ("call", (13, 2, 4), MUL_ADD_OP),  # 14
        ("call", (14, 2, 3), MUL_ADD_OP),  # 15
        ("call", (1,), HALF_EXP_OP),  # 16
        ("constant", (), 0.25),  # 17
        ("call", (17, 16), DIVIDE_OP),  # 18
        ("call", (16, 18), SUBTRACT_OP),  # 19
        ("constant", (), 1),  # 20
        ("call", (1, 20), LESS_OP),  # 21
        ("call", (1, 2), MULTIPLY_OP),  # 22
        ("call", (22, 15, 1), MUL_ADD_OP),  # 23
        ("call", (21, 23, 19), WHERE_OP),  # 24
        ("call", (24, 0), COPYSIGN_OP),  # 25
    )
)
_sinh_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), ISINF_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), ISFINITE_OP),  # 4
        ("call", (4,), BITWISE_INVERT_OP),  # 5
        ("call", (2, 5), BITWISE_AND_OP),  # 6
        ("part", (0,), 0),  # 7
        ("call", (7,), SIGN_OP),  # 8
        ("part", (0,), 1),  # 9
        ("call", (9,), COS_OP),  # 10
        ("call", (6, 8, 10), WHERE_OP),  # 11
        ("part", (0,), 0),  # 12
        ("call", (12, 11), SINH_TIMES_OP),  # 13
        ("part", (0,), 0),  # 14
        ("part", (0,), 1),  # 15
        ("call", (15,), SIN_OP),  # 16
        ("call", (14, 16), COSH_TIMES_OP),  # 17
        ("complex", (13, 17), None),  # 18
    )
)
_sinh_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), COSH_OP),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
    )
)
SINH_OP: Op = Op(
    name="sinh",
    kind=TraceOpKind.Sinh,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.sinh_eager,
    formulas={"float32": _sinh_0, "float64": _sinh_1, "complex": _sinh_complex},
    gradients={"x": _sinh_gradient_x},
    complex=Complex(
        accuracy=Accuracy(7.0, 0, 0), float64_accuracy=Accuracy(7.0, 0.0, 0.0)
    ),
    accuracy=Accuracy(3.0, 0, 0),
    float64_accuracy=Accuracy(3.0, 0.0, 0.0),
)

# specs/complex/parts/sinh_times.yaml
_sinh_times_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        ("call", (0, 2), EQUAL_OP),  # 3
        ("call", (1,), ISNAN_OP),  # 4
        ("call", (3, 4), BITWISE_AND_OP),  # 5
        ("call", (0,), SINH_OP),  # 6
        ("call", (6, 1), MULTIPLY_OP),  # 7
        ("call", (5, 0, 7), WHERE_OP),  # 8
        ("call", (0,), ABS_OP),  # 9
        ("constant", (), 80),  # 10
        ("call", (9, 10), LESS_OP),  # 11
        ("call", (11,), BITWISE_INVERT_OP),  # 12
        ("call", (0,), ABS_OP),  # 13
        ("constant", (), 1),  # 14
        ("call", (14, 0), COPYSIGN_OP),  # 15
        ("call", (15, 1), MULTIPLY_OP),  # 16
        ("constant", (), -1),  # 17
        ("rarely", (12, 8, 13, 16, 17), EXP_TIMES_OP),  # 18
    )
)
SINH_TIMES_OP: Op = Op(
    name="sinh_times",
    kind=TraceOpKind.SinhTimes,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("factor")),
    accepts=("float",),
    eager=_eager.sinh_times_eager,
    formulas={"float32": _sinh_times_0, "float64": _sinh_times_0},
)

# specs/linalg/slogdet.yaml
_slogdet_gradient_a = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("item", (1,), 1),  # 2
        ("call", (2,), AS_COLUMN_OP),  # 3
        ("call", (3,), AS_COLUMN_OP),  # 4
        ("call", (0,), INV_OP),  # 5
        ("call", (5,), TRANSPOSE_ROWS_OP),  # 6
        ("call", (4, 6), MULTIPLY_OP),  # 7
    )
)
SLOGDET_OP: Op = Op(
    name="slogdet",
    kind=TraceOpKind.SLogDet,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"),),
    accepts=("float",),
    eager=_eager.slogdet_eager,
    gradients={"a": _slogdet_gradient_a},
    results=(Result("sign"), Result("logabsdet")),
    axes=Axes((("n", "n"),), ((), ())),
    external=External((("n", "n"),), (), torch=_eager.slogdet_torch),
    overridable=("numpy",),
)

# specs/power/parts/small_power.yaml
_small_power_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 0), MULTIPLY_OP),  # 2
        ("call", (2, 2), MULTIPLY_OP),  # 3
        ("call", (3, 3), MULTIPLY_OP),  # 4
        ("constant", (), 1),  # 5
        ("call", (1, 5), BITWISE_AND_OP),  # 6
        ("constant", (), 1),  # 7
        ("call", (6, 0, 7), WHERE_OP),  # 8
        ("constant", (), 2),  # 9
        ("call", (1, 9), BITWISE_AND_OP),  # 10
        ("constant", (), 1),  # 11
        ("call", (10, 2, 11), WHERE_OP),  # 12
        ("call", (8, 12), MULTIPLY_OP),  # 13
        ("constant", (), 4),  # 14
        ("call", (1, 14), BITWISE_AND_OP),  # 15
        ("constant", (), 1),  # 16
        ("call", (15, 3, 16), WHERE_OP),  # 17
        ("call", (13, 17), MULTIPLY_OP),  # 18
        ("constant", (), 8),  # 19
        ("call", (1, 19), BITWISE_AND_OP),  # 20
        ("constant", (), 1),  # 21
        ("call", (20, 4, 21), WHERE_OP),  # 22
        ("call", (18, 22), MULTIPLY_OP),  # 23
        ("constant", (), 16),  # 24
        ("call", (1, 24), BITWISE_AND_OP),  # 25
        ("call", (4, 4), MULTIPLY_OP),  # 26
        ("constant", (), 1),  # 27
        ("call", (25, 26, 27), WHERE_OP),  # 28
        ("call", (23, 28), MULTIPLY_OP),  # 29
    )
)
SMALL_POWER_OP: Op = Op(
    name="small_power",
    kind=TraceOpKind.SmallPower,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int",),
    eager=_eager.small_power_eager,
    formulas={"int32": _small_power_0, "int64": _small_power_0},
)

# specs/row/softmax.yaml
_softmax_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_MAX_OP),  # 1
        ("call", (0, 1), SUBTRACT_OP),  # 2
        ("call", (2,), SOFTMAX_WEIGHT_OP),  # 3
        ("constant", (), 1),  # 4
        ("call", (3,), ROW_SUM_OP),  # 5
        ("call", (4, 5), DIVIDE_OP),  # 6
        ("call", (3, 6), MULTIPLY_OP),  # 7
    )
)
_softmax_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
        ("call", (2,), ROW_SUM_OP),  # 3
        ("call", (0, 3), SUBTRACT_OP),  # 4
        ("call", (1, 4), MULTIPLY_OP),  # 5
    )
)
SOFTMAX_OP: Op = Op(
    name="softmax",
    kind=TraceOpKind.Softmax,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(-40.0, 40.0, whole=False)),),
    accepts=("float",),
    eager=_eager.softmax_eager,
    formulas={"float32": _softmax_0, "float64": _softmax_0},
    gradients={"x": _softmax_gradient_x},
    reduces=True,
    accuracy=Accuracy(0, 1e-05, 1e-36),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 1.862645149230957e-45),
    overridable=("scipy",),
)

# specs/attention/parts/softmax_sum.yaml
_softmax_sum_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), SOFTMAX_TOTALS_OP),  # 2
        ("item", (2,), 2),  # 3
        ("item", (2,), 1),  # 4
        ("call", (3, 4), DIVIDE_OP),  # 5
    )
)
SOFTMAX_SUM_OP: Op = Op(
    name="softmax_sum",
    kind=TraceOpKind.SoftmaxSum,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("score", domain=Domain(-20.0, 20.0, whole=False)),
        Parameter("value", domain=Domain(1.0, 2.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.softmax_sum_eager,
    formulas={"float32": _softmax_sum_0, "float64": _softmax_sum_0},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/row/parts/softmax_weight.yaml
_softmax_weight_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), EXP_OP),  # 1
    )
)
_softmax_weight_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
    )
)
SOFTMAX_WEIGHT_OP: Op = Op(
    name="softmax_weight",
    kind=TraceOpKind.SoftmaxWeight,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(-87.0, 0.0, whole=False)),),
    accepts=("float",),
    eager=_eager.softmax_weight_eager,
    formulas={"float32": _softmax_weight_0, "float64": _softmax_weight_0},
    gradients={"x": _softmax_weight_gradient_x},
    accuracy=Accuracy(0, 5e-06, 0),
    float64_accuracy=Accuracy(2.0, 0, 0),
)

# specs/activation/softplus.yaml
_softplus_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), DECAY_OP),  # 1
        ("constant", (), 0.4142),  # 2
        ("call", (1, 2), GREATER_OP),  # 3
        ("constant", (), 0.5),  # 4
        ("constant", (), -0.5),  # 5
        ("call", (1, 4, 5), MUL_ADD_OP),  # 6
        ("call", (3, 6, 1), WHERE_OP),  # 7
        ("call", (7,), LOG1P_NEAR_ZERO_OP),  # 8
        ("constant", (), 0),  # 9
        ("call", (0, 9), LESS_OP),  # 10
        ("constant", (), 0),  # 11
        ("call", (10, 11, 0), WHERE_OP),  # 12
        ("constant", (), 0.6931471805599453),  # 13
        ("constant", (), 0),  # 14
        ("call", (3, 13, 14), WHERE_OP),  # 15
        ("call", (8, 15), ADD_OP),  # 16
        ("call", (12, 16), ADD_OP),  # 17
    )
)
_softplus_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), SIGMOID_OP),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
    )
)
SOFTPLUS_OP: Op = Op(
    name="softplus",
    kind=TraceOpKind.Softplus,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.softplus_eager,
    formulas={"float32": _softplus_0, "float64": _softplus_0},
    gradients={"x": _softplus_gradient_x},
    accuracy=Accuracy(3.0, 0, 0),
    float64_accuracy=Accuracy(3.0, 0.0, 0.0),
)

# specs/linalg/solve.yaml
_solve_gradient_a = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("argument", (), 3),  # 2
        ("call", (0,), TRANSPOSE_ROWS_OP),  # 3
        ("call", (3, 1), SOLVE_OP),  # 4
        ("call", (4,), NEGATIVE_OP),  # 5
        ("call", (2,), TRANSPOSE_ROWS_OP),  # 6
        ("call", (5, 6), MATMUL_OP),  # 7
    )
)
_solve_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("call", (0,), TRANSPOSE_ROWS_OP),  # 2
        ("call", (2, 1), SOLVE_OP),  # 3
    )
)
SOLVE_OP: Op = Op(
    name="solve",
    kind=TraceOpKind.Solve,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float", "complex"),
    eager=_eager.solve_eager,
    gradients={"a": _solve_gradient_a, "b": _solve_gradient_b},
    external=External((("n", "n"), ("n", "k?")), ("n", "k?"), torch=_eager.solve_torch),
    overridable=("numpy",),
)

# specs/external/sort_rows.yaml
_sort_rows_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("argument", (), 1),  # 2
        ("call", (0, 2), ARGSORT_ROWS_OP),  # 3
        ("call", (3, 1), SCATTER_ROWS_OP),  # 4
    )
)
SORT_ROWS_OP: Op = Op(
    name="sort_rows",
    kind=TraceOpKind.SortRows,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("bool", "int", "float"),
    eager=_eager.sort_rows_eager,
    attrs=(Attr("order", ("ascending", "descending")),),
    gradients={"x": _sort_rows_gradient_x},
    external=External((("n",),), ("n",), torch=_eager.sort_rows_torch),
)

# specs/power/parts/special_power.yaml
_special_power_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), 0),  # 3
        ("call", (0, 3), EQUAL_OP),  # 4
        ("call", (0,), ISINF_OP),  # 5
        ("call", (4, 5), BITWISE_OR_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (0, 7), EQUAL_OP),  # 8
        ("constant", (), 0),  # 9
        ("call", (1, 9), LESS_OP),  # 10
        ("call", (8, 10), EQUAL_OP),  # 11
        ("constant", (), float("inf")),  # 12
        ("constant", (), 0),  # 13
        ("call", (11, 12, 13), WHERE_OP),  # 14
        ("call", (6, 14, 2), WHERE_OP),  # 15
        ("call", (1,), ROUND_OP),  # 16
        ("call", (16, 1), EQUAL_OP),  # 17
        ("constant", (), 0.5),  # 18
        ("call", (1, 18), MULTIPLY_OP),  # 19
        ("call", (19,), ROUND_OP),  # 20
        ("constant", (), 0.5),  # 21
        ("call", (1, 21), MULTIPLY_OP),  # 22
        ("call", (20, 22), NOT_EQUAL_OP),  # 23
        ("call", (17, 23), BITWISE_AND_OP),  # 24
        ("constant", (), 0),  # 25
        ("call", (0, 25), LESS_OP),  # 26
        ("call", (6,), BITWISE_INVERT_OP),  # 27
        ("call", (26, 27), BITWISE_AND_OP),  # 28
        ("call", (17,), BITWISE_INVERT_OP),  # 29
        ("call", (28, 29), BITWISE_AND_OP),  # 30
        ("call", (1,), ISNAN_OP),  # 31
        ("call", (30, 31), BITWISE_OR_OP),  # 32
        ("constant", (), float("nan")),  # 33
        ("call", (15, 0), COPYSIGN_OP),  # 34
        ("call", (24, 34, 15), WHERE_OP),  # 35
        ("call", (32, 33, 35), WHERE_OP),  # 36
        ("constant", (), 1),  # 37
        ("call", (0, 37), EQUAL_OP),  # 38
        ("constant", (), 0),  # 39
        ("call", (1, 39), EQUAL_OP),  # 40
        ("call", (38, 40), BITWISE_OR_OP),  # 41
        ("constant", (), 1),  # 42
        ("call", (41, 42, 36), WHERE_OP),  # 43
    )
)
SPECIAL_POWER_OP: Op = Op(
    name="special_power",
    kind=TraceOpKind.SpecialPower,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b"), Parameter("magnitude")),
    accepts=("float",),
    eager=_eager.special_power_eager,
    formulas={"float32": _special_power_0, "float64": _special_power_0},
)

# specs/blocks/parts/spread_nibble.yaml
_spread_nibble_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 15),  # 2
        ("call", (0, 2), BITWISE_AND_OP),  # 3
        ("constant", (), 2113665),  # 4
        ("call", (3, 4), MULTIPLY_OP),  # 5
        ("constant", (), 16843009),  # 6
        ("call", (5, 6), BITWISE_AND_OP),  # 7
        ("call", (7, 1), MULTIPLY_OP),  # 8
    )
)
SPREAD_NIBBLE_OP: Op = Op(
    name="spread_nibble",
    kind=TraceOpKind.SpreadNibble,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("unit", is_scalar=True, default=1.0)),
    accepts=("int",),
    eager=_eager.spread_nibble_eager,
    formulas={"int32": _spread_nibble_0, "int64": _spread_nibble_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/power/sqrt.yaml
_sqrt_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("part", (0,), 1),  # 2
        ("call", (1, 2), INTO_MIDRANGE_OP),  # 3
        ("part", (0,), 0),  # 4
        ("call", (4, 3), MULTIPLY_OP),  # 5
        ("part", (0,), 1),  # 6
        ("call", (6, 3), MULTIPLY_OP),  # 7
        ("call", (5, 7), HYPOT_OP),  # 8
        ("constant", (), 0.5),  # 9
        ("part", (0,), 0),  # 10
        ("call", (10,), ABS_OP),  # 11
        ("call", (11, 3), MULTIPLY_OP),  # 12
        ("call", (8, 12), ADD_OP),  # 13
        ("call", (9, 13), MULTIPLY_OP),  # 14
        ("call", (14,), SQRT_OP),  # 15
        ("call", (3,), SQRT_OP),  # 16
        ("call", (15, 16), DIVIDE_OP),  # 17
        ("part", (0,), 1),  # 18
        ("call", (18,), ISINF_OP),  # 19
        ("constant", (), float("inf")),  # 20
        ("constant", (), 0),  # 21
        ("call", (0, 21), EQUAL_OP),  # 22
        ("constant", (), 0),  # 23
        ("part", (0,), 1),  # 24
        ("call", (24,), ABS_OP),  # 25
        ("call", (17, 17), ADD_OP),  # 26
        ("call", (25, 26), DIVIDE_OP),  # 27
        ("call", (22, 23, 27), WHERE_OP),  # 28
        ("call", (19, 20, 28), WHERE_OP),  # 29
        ("part", (0,), 1),  # 30
        ("call", (30,), ISINF_OP),  # 31
        ("constant", (), float("inf")),  # 32
        ("call", (31, 32, 17), WHERE_OP),  # 33
        ("part", (0,), 0),  # 34
        ("constant", (), 0),  # 35
        ("call", (34, 35), LESS_OP),  # 36
        ("call", (36, 29, 33), WHERE_OP),  # 37
        ("part", (0,), 0),  # 38
        ("constant", (), 0),  # 39
        ("call", (38, 39), LESS_OP),  # 40
        ("call", (40, 33, 29), WHERE_OP),  # 41
        ("part", (0,), 1),  # 42
        ("call", (41, 42), COPYSIGN_OP),  # 43
        ("complex", (37, 43), None),  # 44
    )
)
_sqrt_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("constant", (), 0.5),  # 2
        ("call", (0, 2), MULTIPLY_OP),  # 3
        ("call", (3, 1), DIVIDE_OP),  # 4
    )
)
SQRT_OP: Op = Op(
    name="sqrt",
    kind=TraceOpKind.Sqrt,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.sqrt_eager,
    formulas={"complex": _sqrt_complex},
    gradients={"x": _sqrt_gradient_x},
    complex=Complex(
        accuracy=Accuracy(3.0, 0, 0), float64_accuracy=Accuracy(3.0, 0.0, 0.0)
    ),
    propagates_nans=True,
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
)

# specs/power/square.yaml
_square_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), MULTIPLY_OP),  # 1
    )
)
_square_numpy = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("part", (0,), 0),  # 2
        ("part", (0,), 1),  # 3
        ("part", (0,), 1),  # 4
        ("call", (3, 4), MULTIPLY_OP),  # 5
        ("call", (5,), NEGATIVE_OP),  # 6
        ("call", (1, 2, 6), MUL_ADD_OP),  # 7
        ("part", (0,), 0),  # 8
        ("part", (0,), 1),  # 9
        ("part", (0,), 1),  # 10
        ("part", (0,), 0),  # 11
        ("call", (10, 11), MULTIPLY_OP),  # 12
        ("call", (8, 9, 12), MUL_ADD_OP),  # 13
        ("complex", (7, 13), None),  # 14
    )
)
_square_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), MULTIPLY_OP),  # 1
    )
)
SQUARE_OP: Op = Op(
    name="square",
    kind=TraceOpKind.Square,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float", "complex"),
    eager=_eager.square_eager,
    formulas={
        "int32": _square_0,
        "int64": _square_0,
        "float32": _square_0,
        "float64": _square_0,
        "numpy": _square_numpy,
        "complex": _square_complex,
    },
    complex=Complex(
        domains={"x": Domain(-1e18, 1e18, whole=False)},
        accuracy=Accuracy(3.0, 0, 0),
        float64_accuracy=Accuracy(3.0, 0.0, 0.0),
    ),
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
)

# specs/reduction/parts/std_or_inf.yaml
_std_or_inf_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("row_length", (), None),  # 2
        ("constant", (), None),  # 3
        ("constant", (), "keep"),  # 4
        ("call", (0, 3, 4), ROW_CENTERED_OP),  # 5
        ("call", (2, 1), SUBTRACT_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 7), MAXIMUM_OP),  # 8
        ("item", (5,), 1),  # 9
        ("call", (9, 8), DIVIDE_OP),  # 10
        ("call", (10,), SQRT_OP),  # 11
        ("item", (5,), 2),  # 12
        ("call", (11, 12), DIVIDE_OP),  # 13
    )
)
_std_or_inf_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("row_length", (), None),  # 2
        ("argument", (), 2),  # 3
        ("constant", (), None),  # 4
        ("constant", (), "keep"),  # 5
        ("call", (0, 4, 5), ROW_CENTERED_OP),  # 6
        ("call", (2, 1), SUBTRACT_OP),  # 7
        ("constant", (), 0),  # 8
        ("call", (7, 8), MAXIMUM_OP),  # 9
        ("item", (6,), 1),  # 10
        ("call", (10, 9), DIVIDE_OP),  # 11
        ("call", (11,), SQRT_OP),  # 12
        ("constant", (), 0),  # 13
        ("call", (12, 13), EQUAL_OP),  # 14
        ("constant", (), 0),  # 15
        ("item", (6,), 0),  # 16
        ("call", (12, 9), MULTIPLY_OP),  # 17
        ("call", (16, 17), DIVIDE_OP),  # 18
        ("call", (3, 18), MULTIPLY_OP),  # 19
        ("call", (14, 15, 19), WHERE_OP),  # 20
    )
)
STD_OR_INF_OP: Op = Op(
    name="std_or_inf",
    kind=TraceOpKind.StdOrInf,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-100.0, 100.0, whole=False)),
        Parameter(
            "correction",
            is_scalar=True,
            default=0.0,
            domain=Domain(0.0, 1.0, whole=False),
        ),
    ),
    accepts=("float",),
    eager=_eager.std_or_inf_eager,
    formulas={"float32": _std_or_inf_0, "float64": _std_or_inf_0},
    gradients={"x": _std_or_inf_gradient_x},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/data/store.yaml
_store_0 = Formula(lambda: (("argument", (), 0),))  # 0
_store_complex = Formula(lambda: (("argument", (), 0),))  # 0
STORE_OP: Op = Op(
    name="store",
    kind=TraceOpKind.Copy,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("src"),),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.store_eager,
    formulas={
        "bool": _store_0,
        "int32": _store_0,
        "int64": _store_0,
        "float32": _store_0,
        "float64": _store_0,
        "complex": _store_complex,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/division/parts/stride_power_modulo.yaml
_stride_power_modulo_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 0, 1), PRODUCT_MODULO_OP),  # 2
        ("call", (2, 2, 1), PRODUCT_MODULO_OP),  # 3
        ("call", (3, 3, 1), PRODUCT_MODULO_OP),  # 4
    )
)
_stride_power_modulo_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 0, 1), PRODUCT_MODULO_OP),  # 2
        ("call", (2, 2, 1), PRODUCT_MODULO_OP),  # 3
        ("call", (3, 3, 1), PRODUCT_MODULO_OP),  # 4
        ("call", (4, 4, 1), PRODUCT_MODULO_OP),  # 5
        ("call", (5, 5, 1), PRODUCT_MODULO_OP),  # 6
    )
)
STRIDE_POWER_MODULO_OP: Op = Op(
    name="stride_power_modulo",
    kind=TraceOpKind.StridePowerModulo,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("m")),
    accepts=("float",),
    eager=_eager.stride_power_modulo_eager,
    formulas={"float32": _stride_power_modulo_0, "float64": _stride_power_modulo_1},
)

# specs/arithmetic/sub_scalar.yaml
_sub_scalar_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), SUBTRACT_OP),  # 2
    )
)
_sub_scalar_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), SUBTRACT_OP),  # 2
    )
)
SUB_SCALAR_OP: Op = Op(
    name="sub_scalar",
    kind=TraceOpKind.SubScalar,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("value", is_scalar=True)),
    accepts=("int", "float", "complex"),
    eager=_eager.sub_scalar_eager,
    formulas={
        "int32": _sub_scalar_0,
        "int64": _sub_scalar_0,
        "float32": _sub_scalar_0,
        "float64": _sub_scalar_0,
        "complex": _sub_scalar_complex,
    },
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    opmath={"gpu": (1,)},
    operator="sub",
    stands_for="subtract",
)

# specs/arithmetic/subtract.yaml
_subtract_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("part", (0,), 0),  # 2
        ("part", (1,), 0),  # 3
        ("call", (2, 3), SUBTRACT_OP),  # 4
        ("part", (0,), 1),  # 5
        ("part", (1,), 1),  # 6
        ("call", (5, 6), SUBTRACT_OP),  # 7
        ("complex", (4, 7), None),  # 8
    )
)
_subtract_gradient_a = Formula(lambda: (("argument", (), 2),))  # 0
_subtract_gradient_b = Formula(
    lambda: (
        ("argument", (), 2),  # 0
        ("call", (0,), NEGATIVE_OP),  # 1
    )
)
SUBTRACT_OP: Op = Op(
    name="subtract",
    kind=TraceOpKind.Sub,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int", "float", "complex"),
    eager=_eager.subtract_eager,
    formulas={"complex": _subtract_complex},
    gradients={"a": _subtract_gradient_a, "b": _subtract_gradient_b},
    propagates_nans=True,
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
    opmath={"gpu": (1,)},
    operator="sub",
)

# specs/reduction/sum.yaml
_sum_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_SUM_OP),  # 1
    )
)
_sum_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ROW_SUM_OP),  # 1
    )
)
SUM_OP: Op = Op(
    name="sum",
    kind=TraceOpKind.Sum,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.0, 100.0, whole=False)),),
    accepts=("int", "float", "complex"),
    eager=_eager.sum_eager,
    formulas={
        "int32": _sum_0,
        "int64": _sum_0,
        "float32": _sum_0,
        "float64": _sum_0,
        "complex": _sum_complex,
    },
    reduces=True,
    per_row=True,
    accumulates=True,
    regroups=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/parts/sum_error.yaml
_sum_error_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), ADD_OP),  # 2
        ("call", (2, 0), SUBTRACT_OP),  # 3
        ("call", (0, 1), ADD_OP),  # 4
        ("call", (4, 3), SUBTRACT_OP),  # 5
        ("call", (0, 5), SUBTRACT_OP),  # 6
        ("call", (1, 3), SUBTRACT_OP),  # 7
        ("call", (6, 7), ADD_OP),  # 8
    )
)
SUM_ERROR_OP: Op = Op(
    name="sum_error",
    kind=TraceOpKind.SumError,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.sum_error_eager,
    formulas={"float32": _sum_error_0, "float64": _sum_error_0},
)

# specs/products/parts/sum_of_squares.yaml
_sum_of_squares_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), SUM_OF_PRODUCTS_OP),  # 1
    )
)
SUM_OF_SQUARES_OP: Op = Op(
    name="sum_of_squares",
    kind=TraceOpKind.SumOfSquares,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.0, 100.0, whole=False)),),
    accepts=("float",),
    eager=_eager.sum_of_squares_eager,
    formulas={"float32": _sum_of_squares_0, "float64": _sum_of_squares_0},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/blocks/parts/table_byte.yaml
_table_byte_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("constant", (), 8),  # 5
        ("call", (0, 5), BITWISE_AND_OP),  # 6
        ("constant", (), 4),  # 7
        ("call", (0, 7), BITWISE_AND_OP),  # 8
        ("call", (8, 4, 3), WHERE_OP),  # 9
        ("constant", (), 4),  # 10
        ("call", (0, 10), BITWISE_AND_OP),  # 11
        ("call", (11, 2, 1), WHERE_OP),  # 12
        ("call", (6, 9, 12), WHERE_OP),  # 13
        ("constant", (), 3),  # 14
        ("call", (0, 14), BITWISE_AND_OP),  # 15
        ("constant", (), 8),  # 16
        ("call", (15, 16), MULTIPLY_OP),  # 17
        ("call", (13, 17), BITWISE_RIGHT_SHIFT_OP),  # 18
        ("constant", (), 255),  # 19
        ("call", (18, 19), BITWISE_AND_OP),  # 20
    )
)
TABLE_BYTE_OP: Op = Op(
    name="table_byte",
    kind=TraceOpKind.TableByte,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("code"),
        Parameter("first", is_scalar=True),
        Parameter("second", is_scalar=True),
        Parameter("third", is_scalar=True),
        Parameter("fourth", is_scalar=True),
    ),
    accepts=("int",),
    eager=_eager.table_byte_eager,
    formulas={"int32": _table_byte_0, "int64": _table_byte_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/blocks/parts/table_bytes.yaml
_table_bytes_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("call", (0, 1, 2, 3, 4), TABLE_BYTE_OP),  # 5
        ("constant", (), 8),  # 6
        ("call", (0, 6), BITWISE_RIGHT_SHIFT_OP),  # 7
        ("call", (7, 1, 2, 3, 4), TABLE_BYTE_OP),  # 8
        ("constant", (), 8),  # 9
        ("call", (8, 9), BITWISE_LEFT_SHIFT_OP),  # 10
        ("call", (5, 10), BITWISE_OR_OP),  # 11
        ("constant", (), 16),  # 12
        ("call", (0, 12), BITWISE_RIGHT_SHIFT_OP),  # 13
        ("call", (13, 1, 2, 3, 4), TABLE_BYTE_OP),  # 14
        ("constant", (), 16),  # 15
        ("call", (14, 15), BITWISE_LEFT_SHIFT_OP),  # 16
        ("call", (11, 16), BITWISE_OR_OP),  # 17
        ("constant", (), 24),  # 18
        ("call", (0, 18), BITWISE_RIGHT_SHIFT_OP),  # 19
        ("call", (19, 1, 2, 3, 4), TABLE_BYTE_OP),  # 20
        ("constant", (), 24),  # 21
        ("call", (20, 21), BITWISE_LEFT_SHIFT_OP),  # 22
        ("call", (17, 22), BITWISE_OR_OP),  # 23
    )
)
TABLE_BYTES_OP: Op = Op(
    name="table_bytes",
    kind=TraceOpKind.TableBytes,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("codes"),
        Parameter("first", is_scalar=True),
        Parameter("second", is_scalar=True),
        Parameter("third", is_scalar=True),
        Parameter("fourth", is_scalar=True),
    ),
    accepts=("int",),
    eager=_eager.table_bytes_eager,
    formulas={"int32": _table_bytes_0, "int64": _table_bytes_0},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/special/parts/tail_curve.yaml
_tail_curve_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0.09979284),  # 1
        ("constant", (), 0.098593175),  # 2
        ("constant", (), 0.10321854),  # 3
        ("constant", (), 0.03493918),  # 4
        ("constant", (), 0.19713962),  # 5
        ("constant", (), -0.19922064),  # 6
        ("constant", (), 0.29047495),  # 7
        ("constant", (), -0.15011294),  # 8
        ("constant", (), 0.025175245),  # 9
        ("call", (9, 0, 8), MUL_ADD_OP),  # 10
        ("call", (10, 0, 7), MUL_ADD_OP),  # 11
        ("call", (11, 0, 6), MUL_ADD_OP),  # 12
        ("call", (12, 0, 5), MUL_ADD_OP),  # 13
        ("call", (13, 0, 4), MUL_ADD_OP),  # 14
        ("call", (14, 0, 3), MUL_ADD_OP),  # 15
        ("call", (15, 0, 2), MUL_ADD_OP),  # 16
        ("call", (16, 0, 1), MUL_ADD_OP),  # 17
    )
)
_tail_curve_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), -0.05589358698031067),  # 1
        ("constant", (), -0.19340695465305113),  # 2
        ("constant", (), 0.027999269448861136),  # 3
        ("constant", (), 0.057200728107047315),  # 4
        ("constant", (), -0.06439567485673676),  # 5
        ("constant", (), 0.03587219496107588),  # 6
        ("constant", (), -0.01000475716994035),  # 7
        ("constant", (), -0.0005712462203226265),  # 8
        ("constant", (), 0.0013897940736674222),  # 9
        ("constant", (), -0.00018886032600083573),  # 10
        ("constant", (), -0.00017570547512937737),  # 11
        ("constant", (), 4.2499327892632914e-05),  # 12
        ("constant", (), 2.7250032626021613e-05),  # 13
        ("constant", (), -6.8625535108851065e-06),  # 14
        ("constant", (), -5.215827072911531e-06),  # 15
        ("constant", (), 8.068909779325394e-07),  # 16
        ("constant", (), 1.0865615352892664e-06),  # 17
        ("constant", (), 2.4964446938652236e-09),  # 18
        ("constant", (), -2.02958599633675e-07),  # 19
        ("constant", (), -3.573503687537856e-08),  # 20
        ("constant", (), 2.3464798679024816e-08),  # 21
        ("constant", (), 8.12522241257371e-09),  # 22
        ("constant", (), 1.0703962614077217e-10),  # 23
        ("call", (23, 0, 22), MUL_ADD_OP),  # 24
        ("call", (24, 0, 21), MUL_ADD_OP),  # 25
        ("call", (25, 0, 20), MUL_ADD_OP),  # 26
        ("call", (26, 0, 19), MUL_ADD_OP),  # 27
        ("call", (27, 0, 18), MUL_ADD_OP),  # 28
        ("call", (28, 0, 17), MUL_ADD_OP),  # 29
        ("call", (29, 0, 16), MUL_ADD_OP),  # 30
        ("call", (30, 0, 15), MUL_ADD_OP),  # 31
        ("call", (31, 0, 14), MUL_ADD_OP),  # 32
        ("call", (32, 0, 13), MUL_ADD_OP),  # 33
        ("call", (33, 0, 12), MUL_ADD_OP),  # 34
        ("call", (34, 0, 11), MUL_ADD_OP),  # 35
        ("call", (35, 0, 10), MUL_ADD_OP),  # 36
        ("call", (36, 0, 9), MUL_ADD_OP),  # 37
        ("call", (37, 0, 8), MUL_ADD_OP),  # 38
        ("call", (38, 0, 7), MUL_ADD_OP),  # 39
        ("call", (39, 0, 6), MUL_ADD_OP),  # 40
        ("call", (40, 0, 5), MUL_ADD_OP),  # 41
        ("call", (41, 0, 4), MUL_ADD_OP),  # 42
        ("call", (42, 0, 3), MUL_ADD_OP),  # 43
        ("call", (43, 0, 2), MUL_ADD_OP),  # 44
        ("call", (44, 0, 1), MUL_ADD_OP),  # 45
    )
)
TAIL_CURVE_OP: Op = Op(
    name="tail_curve",
    kind=TraceOpKind.TailCurve,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("t"),),
    accepts=("float",),
    eager=_eager.tail_curve_eager,
    formulas={"float32": _tail_curve_0, "float64": _tail_curve_1},
)

# specs/activation/parts/tame_quotient.yaml
_tame_quotient_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (1,), ROUGH_RECIPROCAL_OP),  # 2
        ("call", (0, 2), MULTIPLY_OP),  # 3
        ("call", (1,), NEGATIVE_OP),  # 4
        ("call", (4, 3, 0), MUL_CANCEL_OP),  # 5
        ("call", (5, 2, 3), MUL_ADD_OP),  # 6
    )
)
TAME_QUOTIENT_OP: Op = Op(
    name="tame_quotient",
    kind=TraceOpKind.TameQuotient,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("a", domain=Domain(1e-20, 1.0, whole=False)),
        Parameter("b", domain=Domain(1.0, 2.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.tame_quotient_eager,
    formulas={"float32": _tame_quotient_0, "float64": _tame_quotient_0},
    propagates_nans=True,
    accuracy=Accuracy(0.501, 0, 0),
    float64_accuracy=Accuracy(0.501, 0.0, 0.0),
)

# specs/trigonometry/tan.yaml
_tan_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 0),  # 1
        ("call", (0, 1), EQUAL_OP),  # 2
        ("constant", (), "tan"),  # 3
        ("call", (0, 3), CIRCULAR_OP),  # 4
        ("call", (2, 0, 4), WHERE_OP),  # 5
    )
)
_tan_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 1),  # 1
        ("part", (0,), 0),  # 2
        ("complex", (1, 2), None),  # 3
        ("call", (3,), TANH_OP),  # 4
        ("part", (4,), 1),  # 5
        ("part", (4,), 0),  # 6
        ("complex", (5, 6), None),  # 7
    )
)
_tan_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("constant", (), 1),  # 2
        ("call", (1, 1), MULTIPLY_OP),  # 3
        ("call", (2, 3), ADD_OP),  # 4
        ("call", (0, 4), MULTIPLY_OP),  # 5
    )
)
TAN_OP: Op = Op(
    name="tan",
    kind=TraceOpKind.Tan,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.tan_eager,
    formulas={"float32": _tan_0, "float64": _tan_0, "complex": _tan_complex},
    gradients={"x": _tan_gradient_x},
    complex=Complex(
        eager=_eager.tan_complex,
        accuracy=Accuracy(14.0, 0, 0),
        float64_accuracy=Accuracy(14.0, 0.0, 0.0),
    ),
    accuracy=Accuracy(4.0, 0, 0),
    float64_accuracy=Accuracy(4.0, 0.0, 0.0),
)

# specs/exponential/tanh.yaml
_tanh_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (0, 0), MULTIPLY_OP),  # 2
        ("constant", (), -0.33333316),  # 3
        ("constant", (), 0.1333272),  # 4
        ("constant", (), -0.053894535),  # 5
        ("constant", (), 0.021457793),  # 6
        ("constant", (), -0.0076658125),  # 7
        ("constant", (), 0.0017417567),  # 8
        ("call", (8, 2, 7), MUL_ADD_OP),  # 9
        ("call", (9, 2, 6), MUL_ADD_OP),  # 10
        ("call", (10, 2, 5), MUL_ADD_OP),  # 11
        ("call", (11, 2, 4), MUL_ADD_OP),  # 12
        ("call", (12, 2, 3), MUL_ADD_OP),  # 13
        ("constant", (), 1),  # 14
        ("constant", (), 2),  # 15
        ("call", (1, 1), ADD_OP),  # 16
        ("call", (16,), EXP_OP),  # 17
        ("constant", (), 1),  # 18
        ("call", (17, 18), ADD_OP),  # 19
        ("call", (15, 19), DIVIDE_OP),  # 20
        ("call", (14, 20), SUBTRACT_OP),  # 21
        ("constant", (), 0.75),  # 22
        ("call", (1, 22), LESS_OP),  # 23
        ("call", (1, 2), MULTIPLY_OP),  # 24
        ("call", (24, 13, 1), MUL_ADD_OP),  # 25
        ("call", (23, 25, 21), WHERE_OP),  # 26
        ("call", (26, 0), COPYSIGN_OP),  # 27
    )
)
_tanh_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (0, 0), MULTIPLY_OP),  # 2
        ("constant", (), -0.3333333333333327),  # 3
        ("constant", (), 0.13333333333324343),  # 4
        ("constant", (), -0.05396825396377886),  # 5
        ("constant", (), 0.02186948842393919),  # 6
        ("constant", (), -0.008863233867026175),  # 7
        ("constant", (), 0.003592112151032815),  # 8
        ("constant", (), -0.001455731379366798),  # 9
        ("constant", (), 0.0005895600388472752),  # 10
        ("constant", (), -0.00023762147022142542),  # 11
        ("constant", (), 9.344524482029007e-05),  # 12
        ("constant", (), -3.361951086968789e-05),  # 13
        ("constant", (), 9.493960142176498e-06),  # 14
        ("constant", (), -1.4861017531988329e-06),  # 15
        ("call", (15, 2, 14), MUL_ADD_OP),  # 16
        ("call", (16, 2, 13), MUL_ADD_OP),  # 17
        ("call", (17, 2, 12), MUL_ADD_OP),  # 18
        ("call", (18, 2, 11), MUL_ADD_OP),  # 19
        ("call", (19, 2, 10), MUL_ADD_OP),  # 20
        ("call", (20, 2, 9), MUL_ADD_OP),  # 21
        ("call", (21, 2, 8), MUL_ADD_OP),  # 22
        ("call", (22, 2, 7), MUL_ADD_OP),  # 23
        ("call", (23, 2, 6), MUL_ADD_OP),  # 24
        ("call", (24, 2, 5), MUL_ADD_OP),  # 25
        ("call", (25, 2, 4), MUL_ADD_OP),  # 26
        ("call", (26, 2, 3), MUL_ADD_OP),  # 27
        ("constant", (), 1),  # 28
        ("constant", (), 2),  # 29
        ("call", (1, 1), ADD_OP),  # 30
        ("call", (30,), EXP_OP),  # 31
        ("constant", (), 1),  # 32
        ("call", (31, 32), ADD_OP),  # 33
        ("call", (29, 33), DIVIDE_OP),  # 34
        ("call", (28, 34), SUBTRACT_OP),  # 35
        ("constant", (), 0.75),  # 36
        ("call", (1, 36), LESS_OP),  # 37
        ("call", (1, 2), MULTIPLY_OP),  # 38
        ("call", (38, 27, 1), MUL_ADD_OP),  # 39
        ("call", (37, 39, 35), WHERE_OP),  # 40
        ("call", (40, 0), COPYSIGN_OP),  # 41
    )
)
_tanh_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 1),  # 1
        ("call", (1,), TAN_OP),  # 2
        ("part", (0,), 0),  # 3
        ("call", (3,), SINH_OP),  # 4
        ("constant", (), 1),  # 5
        ("call", (2, 2), MULTIPLY_OP),  # 6
        ("call", (5, 6), ADD_OP),  # 7
        ("constant", (), 1),  # 8
        ("call", (7, 4), MULTIPLY_OP),  # 9
        ("call", (9, 4), MULTIPLY_OP),  # 10
        ("call", (8, 10), ADD_OP),  # 11
        ("part", (0,), 0),  # 12
        ("call", (12,), ABS_OP),  # 13
        ("constant", (), 10),  # 14
        ("constant", (), 22),  # 15
        ("call", (14, 15), BY_PRECISION_OP),  # 16
        ("call", (13, 16), GREATER_OP),  # 17
        ("part", (0,), 1),  # 18
        ("call", (18,), ISFINITE_OP),  # 19
        ("part", (0,), 0),  # 20
        ("call", (20,), ISINF_OP),  # 21
        ("call", (19, 21), BITWISE_OR_OP),  # 22
        ("call", (17, 22), BITWISE_AND_OP),  # 23
        ("constant", (), 1),  # 24
        ("part", (0,), 0),  # 25
        ("call", (24, 25), COPYSIGN_OP),  # 26
        ("part", (0,), 0),  # 27
        ("call", (27,), COSH_OP),  # 28
        ("call", (7, 28), MULTIPLY_OP),  # 29
        ("call", (29, 4), MULTIPLY_OP),  # 30
        ("call", (30, 11), DIVIDE_OP),  # 31
        ("call", (23, 26, 31), WHERE_OP),  # 32
        ("part", (0,), 0),  # 33
        ("call", (33,), ISINF_OP),  # 34
        ("constant", (), 0),  # 35
        ("part", (0,), 1),  # 36
        ("call", (35, 36), COPYSIGN_OP),  # 37
        ("constant", (), 4),  # 38
        ("call", (38, 2), MULTIPLY_OP),  # 39
        ("call", (39, 7), DIVIDE_OP),  # 40
        ("constant", (), -2),  # 41
        ("part", (0,), 0),  # 42
        ("call", (42,), ABS_OP),  # 43
        ("call", (41, 43), MULTIPLY_OP),  # 44
        ("call", (44,), EXP_OP),  # 45
        ("call", (40, 45), MULTIPLY_OP),  # 46
        ("call", (34, 37, 46), WHERE_OP),  # 47
        ("call", (2, 11), DIVIDE_OP),  # 48
        ("call", (23, 47, 48), WHERE_OP),  # 49
        ("part", (0,), 0),  # 50
        ("constant", (), 0),  # 51
        ("call", (50, 51), EQUAL_OP),  # 52
        ("part", (0,), 0),  # 53
        ("call", (52, 53, 32), WHERE_OP),  # 54
        ("part", (0,), 1),  # 55
        ("constant", (), 0),  # 56
        ("call", (55, 56), EQUAL_OP),  # 57
        ("part", (0,), 1),  # 58
        ("call", (57, 58, 49), WHERE_OP),  # 59
        ("complex", (54, 59), None),  # 60
    )
)
_tanh_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 4),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
        ("constant", (), 2),  # 4
        ("call", (4, 0), MULTIPLY_OP),  # 5
        ("call", (5,), SIGMOID_SLOPE_OP),  # 6
        ("call", (3, 6), MULTIPLY_OP),  # 7
    )
)
TANH_OP: Op = Op(
    name="tanh",
    kind=TraceOpKind.Tanh,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float", "complex"),
    eager=_eager.tanh_eager,
    formulas={"float32": _tanh_0, "float64": _tanh_1, "complex": _tanh_complex},
    gradients={"x": _tanh_gradient_x},
    complex=Complex(
        eager=_eager.tanh_complex,
        accuracy=Accuracy(14.0, 0, 0),
        float64_accuracy=Accuracy(14.0, 0.0, 0.0),
    ),
    accuracy=Accuracy(2.0, 0, 0),
    float64_accuracy=Accuracy(2.0, 0.0, 0.0),
)

# specs/activation/parts/tanh_gelu.yaml
_tanh_gelu_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0, 0), MULTIPLY_OP),  # 1
        ("constant", (), 1.5957691216057308),  # 2
        ("constant", (), 0.07135481627260025),  # 3
        ("call", (3, 1, 2), MUL_ADD_OP),  # 4
        ("call", (0, 4), MULTIPLY_OP),  # 5
        ("call", (5,), SIGMOID_OP),  # 6
        ("call", (0, 6), MULTIPLY_OP),  # 7
    )
)
_tanh_gelu_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (0, 0), MULTIPLY_OP),  # 2
        ("constant", (), 0.07135481627260025),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
        ("call", (0, 0), PRODUCT_ERROR_OP),  # 5
        ("constant", (), 0.07135481627260025),  # 6
        ("constant", (), -6.175149918155315e-19),  # 7
        ("constant", (), 0.07135481627260025),  # 8
        ("call", (2, 8), PRODUCT_ERROR_OP),  # 9
        ("call", (2, 7, 9), MUL_ADD_OP),  # 10
        ("call", (5, 6, 10), MUL_ADD_OP),  # 11
        ("constant", (), 1.5957691216057308),  # 12
        ("call", (4, 12), ADD_OP),  # 13
        ("constant", (), 1.5957691216057308),  # 14
        ("call", (4, 14), SUM_ERROR_OP),  # 15
        ("call", (15, 11), ADD_OP),  # 16
        ("constant", (), 9.96930880911092e-17),  # 17
        ("call", (16, 17), SUBTRACT_OP),  # 18
        ("call", (1, 13), PRODUCT_ERROR_OP),  # 19
        ("call", (1, 18, 19), MUL_ADD_OP),  # 20
        ("call", (1, 13), MULTIPLY_OP),  # 21
        ("call", (21,), NEGATIVE_OP),  # 22
        ("call", (20,), NEGATIVE_OP),  # 23
        ("call", (22, 23), EXP_OF_SUM_OP),  # 24
        ("constant", (), 0),  # 25
        ("call", (0, 25), LESS_OP),  # 26
        ("constant", (), 1),  # 27
        ("call", (26, 24, 27), WHERE_OP),  # 28
        ("call", (0, 28), MULTIPLY_OP),  # 29
        ("constant", (), 1),  # 30
        ("call", (30, 24), ADD_OP),  # 31
        ("call", (29, 31), DIVIDE_OP),  # 32
    )
)
_tanh_gelu_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 0), MULTIPLY_OP),  # 2
        ("constant", (), 1.5957691216057308),  # 3
        ("constant", (), 0.07135481627260025),  # 4
        ("call", (4, 2, 3), MUL_ADD_OP),  # 5
        ("call", (0, 5), MULTIPLY_OP),  # 6
        ("call", (6,), SIGMOID_OP),  # 7
        ("call", (0,), ABS_OP),  # 8
        ("constant", (), 40),  # 9
        ("call", (8, 9), GREATER_OP),  # 10
        ("constant", (), 0),  # 11
        ("call", (6,), SIGMOID_SLOPE_OP),  # 12
        ("call", (0, 12), MULTIPLY_OP),  # 13
        ("constant", (), 1.5957691216057308),  # 14
        ("constant", (), 0.21406444881780073),  # 15
        ("call", (15, 2, 14), MUL_ADD_OP),  # 16
        ("call", (13, 16), MULTIPLY_OP),  # 17
        ("call", (10, 11, 17), WHERE_OP),  # 18
        ("call", (7, 18), ADD_OP),  # 19
        ("call", (1, 19), MULTIPLY_OP),  # 20
    )
)
TANH_GELU_OP: Op = Op(
    name="tanh_gelu",
    kind=TraceOpKind.TanhGELU,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.tanh_gelu_eager,
    formulas={"float32": _tanh_gelu_0, "float64": _tanh_gelu_1},
    gradients={"x": _tanh_gelu_gradient_x},
)

# specs/random/parts/threefry_rounds.yaml
_threefry_rounds_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("argument", (), 4),  # 4
        ("argument", (), 5),  # 5
        ("call", (0, 1), ADD_OP),  # 6
        ("call", (1, 2), ROTATE_LEFT_OP),  # 7
        ("call", (7, 6), BITWISE_XOR_OP),  # 8
        ("call", (6, 8), ADD_OP),  # 9
        ("call", (8, 3), ROTATE_LEFT_OP),  # 10
        ("call", (10, 9), BITWISE_XOR_OP),  # 11
        ("call", (9, 11), ADD_OP),  # 12
        ("call", (11, 4), ROTATE_LEFT_OP),  # 13
        ("call", (13, 12), BITWISE_XOR_OP),  # 14
        ("call", (12, 14), ADD_OP),  # 15
        ("call", (14, 5), ROTATE_LEFT_OP),  # 16
        ("call", (12, 14), ADD_OP),  # 17
        ("call", (16, 17), BITWISE_XOR_OP),  # 18
        ("list", (15, 18), None),  # 19
    )
)
THREEFRY_ROUNDS_OP: Op = Op(
    name="threefry_rounds",
    kind=TraceOpKind.ThreefryRounds,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("a"),
        Parameter("b"),
        Parameter("r1"),
        Parameter("r2"),
        Parameter("r3"),
        Parameter("r4"),
    ),
    accepts=("int",),
    eager=_eager.threefry_rounds_eager,
    formulas={"int32": _threefry_rounds_0, "int64": _threefry_rounds_0},
    results=(Result("a"), Result("b")),
)

# specs/parts/times_exp2.yaml
_times_exp2_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), -300),  # 2
        ("constant", (), -2200),  # 3
        ("call", (2, 3), BY_PRECISION_OP),  # 4
        ("constant", (), 300),  # 5
        ("constant", (), 2200),  # 6
        ("call", (5, 6), BY_PRECISION_OP),  # 7
        ("call", (1, 4, 7), BOUND_OP),  # 8
        ("constant", (), 0.3333333333333333),  # 9
        ("call", (8, 9), ROUND_PRODUCT_OP),  # 10
        ("constant", (), 1),  # 11
        ("call", (11, 10), SCALE_BY_EXP2_OP),  # 12
        ("constant", (), 1),  # 13
        ("constant", (), 2),  # 14
        ("call", (14, 10), MULTIPLY_OP),  # 15
        ("call", (8, 15), SUBTRACT_OP),  # 16
        ("call", (13, 16), SCALE_BY_EXP2_OP),  # 17
        ("call", (0, 17), MULTIPLY_OP),  # 18
        ("call", (18, 12), MULTIPLY_OP),  # 19
        ("call", (19, 12), MULTIPLY_OP),  # 20
    )
)
_times_exp2_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (1, 0), TIMES_EXP2_OP),  # 2
    )
)
_times_exp2_gradient_n = Formula(
    lambda: (
        ("argument", (), 2),  # 0
        ("argument", (), 3),  # 1
        ("call", (0, 1), MULTIPLY_OP),  # 2
        ("constant", (), 0.6931471805599453),  # 3
        ("call", (2, 3), MULTIPLY_OP),  # 4
    )
)
TIMES_EXP2_OP: Op = Op(
    name="times_exp2",
    kind=TraceOpKind.TimesExp2,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x"),
        Parameter("n", domain=Domain(-400.0, 400.0, whole=True)),
    ),
    accepts=("float",),
    eager=_eager.times_exp2_eager,
    formulas={"float32": _times_exp2_0, "float64": _times_exp2_0},
    gradients={"x": _times_exp2_gradient_x, "n": _times_exp2_gradient_n},
)

# specs/parts/times_product.yaml
_times_product_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (1, 2), MULTIPLY_OP),  # 3
        ("constant", (), float("inf")),  # 4
        ("call", (3, 4), LESS_OP),  # 5
        ("constant", (), 1),  # 6
        ("constant", (), 5.421010862427522e-20),  # 7
        ("call", (5, 6, 7), WHERE_OP),  # 8
        ("call", (2, 8), MULTIPLY_OP),  # 9
        ("call", (1, 9), MULTIPLY_OP),  # 10
        ("call", (0, 10), MULTIPLY_OP),  # 11
        ("constant", (), 1),  # 12
        ("constant", (), 1.8446744073709552e19),  # 13
        ("call", (5, 12, 13), WHERE_OP),  # 14
        ("call", (11, 14), MULTIPLY_OP),  # 15
    )
)
TIMES_PRODUCT_OP: Op = Op(
    name="times_product",
    kind=TraceOpKind.TimesProduct,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.times_product_eager,
    formulas={"float32": _times_product_0, "float64": _times_product_0},
)

# specs/gradient/transpose_rows.yaml
_transpose_rows_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("call", (0,), TRANSPOSE_ROWS_OP),  # 1
    )
)
TRANSPOSE_ROWS_OP: Op = Op(
    name="transpose_rows",
    kind=TraceOpKind.TransposeRows,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.transpose_rows_eager,
    gradients={"x": _transpose_rows_gradient_x},
    external=External((("n", "m"),), ("m", "n"), inline=True),
)

# specs/numerical/trapezoid.yaml
_trapezoid_0 = Formula(
    lambda: (
        ("axis", (), "s"),  # 0
        ("constant", (), 1),  # 1
        ("call", (0, 1), ADD_OP),  # 2
        ("argument", (), 1),  # 3
        ("index", (3, 2), None),  # 4
        ("argument", (), 1),  # 5
        ("index", (5, 0), None),  # 6
        ("call", (4, 6), SUBTRACT_OP),  # 7
        ("constant", (), 1),  # 8
        ("call", (0, 8), ADD_OP),  # 9
        ("argument", (), 0),  # 10
        ("index", (10, 9), None),  # 11
        ("argument", (), 0),  # 12
        ("index", (12, 0), None),  # 13
        ("call", (11, 13), ADD_OP),  # 14
        ("call", (7, 14), MULTIPLY_OP),  # 15
        ("constant", (), 2),  # 16
        ("call", (15, 16), DIVIDE_OP),  # 17
        ("over", (17,), (SUM_OP, ("s",))),  # 18
    )
)
TRAPEZOID_OP: Op = Op(
    name="trapezoid",
    kind=TraceOpKind.Trapezoid,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("y", domain=Domain(0.0, 1.0, whole=False)),
        Parameter("x", domain=Domain(0.0, 1.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.trapezoid_eager,
    formulas={"float32": _trapezoid_0, "float64": _trapezoid_0},
    axes=Axes(
        (("n",), ("n",)), ((),), sizes={"s": lambda _sizes: max(_sizes["n"] - 1, 0)}
    ),
    accuracy=Accuracy(0, 0, 1e-05),
    float64_accuracy=Accuracy(0.0, 0.0, 1.8626451492309572e-14),
)

# specs/rounding/trunc.yaml
_trunc_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("call", (0,), ABS_OP),  # 1
        ("call", (1,), FLOOR_OP),  # 2
        ("call", (2, 0), COPYSIGN_OP),  # 3
    )
)
_trunc_1 = Formula(lambda: (("argument", (), 0),))  # 0
_trunc_gradient_x = Formula(lambda: (("constant", (), 0),))  # 0
TRUNC_OP: Op = Op(
    name="trunc",
    kind=TraceOpKind.Trunc,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.trunc_eager,
    formulas={
        "float32": _trunc_0,
        "float64": _trunc_0,
        "int32": _trunc_1,
        "int64": _trunc_1,
    },
    gradients={"x": _trunc_gradient_x},
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/division/parts/truncated_quotient.yaml
_truncated_quotient_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), UNSIGNED_QUOTIENT_OP),  # 2
    )
)
_truncated_quotient_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0, 1), BITWISE_XOR_OP),  # 2
        ("constant", (), 0),  # 3
        ("call", (2, 3), LESS_OP),  # 4
        ("call", (0,), ABS_OP),  # 5
        ("call", (1,), ABS_OP),  # 6
        ("call", (5, 6), UNSIGNED_QUOTIENT_OP),  # 7
        ("call", (7,), NEGATIVE_OP),  # 8
        ("call", (0,), ABS_OP),  # 9
        ("call", (1,), ABS_OP),  # 10
        ("call", (9, 10), UNSIGNED_QUOTIENT_OP),  # 11
        ("call", (4, 8, 11), WHERE_OP),  # 12
    )
)
TRUNCATED_QUOTIENT_OP: Op = Op(
    name="truncated_quotient",
    kind=TraceOpKind.TruncatedQuotient,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int",),
    eager=_eager.truncated_quotient_eager,
    formulas={"uint64": _truncated_quotient_0, "int64": _truncated_quotient_1},
)

# specs/trigonometry/parts/two_over_pi.yaml
_two_over_pi_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("call", (0, 2), LESS_OP),  # 3
        ("constant", (), 2),  # 4
        ("call", (0, 4), LESS_OP),  # 5
        ("constant", (), 3),  # 6
        ("call", (0, 6), LESS_OP),  # 7
        ("constant", (), 4),  # 8
        ("call", (0, 8), LESS_OP),  # 9
        ("constant", (), 5),  # 10
        ("call", (0, 10), LESS_OP),  # 11
        ("constant", (), 1.1920929e-07),  # 12
        ("constant", (), -0.3633802),  # 13
        ("constant", (), -0.28455913),  # 14
        ("constant", (), 0.02066803),  # 15
        ("constant", (), -0.48078954),  # 16
        ("constant", (), 0.12236488),  # 17
        ("call", (11, 16, 17), WHERE_OP),  # 18
        ("call", (9, 15, 18), WHERE_OP),  # 19
        ("call", (7, 14, 19), WHERE_OP),  # 20
        ("call", (5, 13, 20), WHERE_OP),  # 21
        ("call", (3, 12, 21), WHERE_OP),  # 22
        ("argument", (), 1),  # 23
        ("constant", (), 1),  # 24
        ("call", (0, 24), LESS_OP),  # 25
        ("constant", (), 2),  # 26
        ("call", (0, 26), LESS_OP),  # 27
        ("constant", (), 3),  # 28
        ("call", (0, 28), LESS_OP),  # 29
        ("constant", (), 4),  # 30
        ("call", (0, 30), LESS_OP),  # 31
        ("constant", (), 5),  # 32
        ("call", (0, 32), LESS_OP),  # 33
        ("constant", (), -0.3633802),  # 34
        ("constant", (), -0.28455913),  # 35
        ("constant", (), 0.02066803),  # 36
        ("constant", (), -0.48078954),  # 37
        ("constant", (), 0.12236488),  # 38
        ("constant", (), -0.070207834),  # 39
        ("call", (33, 38, 39), WHERE_OP),  # 40
        ("call", (31, 37, 40), WHERE_OP),  # 41
        ("call", (29, 36, 41), WHERE_OP),  # 42
        ("call", (27, 35, 42), WHERE_OP),  # 43
        ("call", (25, 34, 43), WHERE_OP),  # 44
        ("argument", (), 1),  # 45
        ("constant", (), 1),  # 46
        ("call", (0, 46), LESS_OP),  # 47
        ("constant", (), 2),  # 48
        ("call", (0, 48), LESS_OP),  # 49
        ("constant", (), 3),  # 50
        ("call", (0, 50), LESS_OP),  # 51
        ("constant", (), 4),  # 52
        ("call", (0, 52), LESS_OP),  # 53
        ("constant", (), 5),  # 54
        ("call", (0, 54), LESS_OP),  # 55
        ("constant", (), -0.28455913),  # 56
        ("constant", (), 0.02066803),  # 57
        ("constant", (), -0.48078954),  # 58
        ("constant", (), 0.12236488),  # 59
        ("constant", (), -0.070207834),  # 60
        ("constant", (), -0.45961928),  # 61
        ("call", (55, 60, 61), WHERE_OP),  # 62
        ("call", (53, 59, 62), WHERE_OP),  # 63
        ("call", (51, 58, 63), WHERE_OP),  # 64
        ("call", (49, 57, 64), WHERE_OP),  # 65
        ("call", (47, 56, 65), WHERE_OP),  # 66
        ("argument", (), 1),  # 67
        ("constant", (), 1),  # 68
        ("call", (0, 68), LESS_OP),  # 69
        ("constant", (), 2),  # 70
        ("call", (0, 70), LESS_OP),  # 71
        ("constant", (), 3),  # 72
        ("call", (0, 72), LESS_OP),  # 73
        ("constant", (), 4),  # 74
        ("call", (0, 74), LESS_OP),  # 75
        ("constant", (), 5),  # 76
        ("call", (0, 76), LESS_OP),  # 77
        ("constant", (), 0.02066803),  # 78
        ("constant", (), -0.48078954),  # 79
        ("constant", (), 0.12236488),  # 80
        ("constant", (), -0.070207834),  # 81
        ("constant", (), -0.45961928),  # 82
        ("constant", (), 0.47081184),  # 83
        ("call", (77, 82, 83), WHERE_OP),  # 84
        ("call", (75, 81, 84), WHERE_OP),  # 85
        ("call", (73, 80, 85), WHERE_OP),  # 86
        ("call", (71, 79, 86), WHERE_OP),  # 87
        ("call", (69, 78, 87), WHERE_OP),  # 88
        ("constant", (), 1),  # 89
        ("call", (0, 89), LESS_OP),  # 90
        ("constant", (), 2),  # 91
        ("call", (0, 91), LESS_OP),  # 92
        ("constant", (), 3),  # 93
        ("call", (0, 93), LESS_OP),  # 94
        ("constant", (), 4),  # 95
        ("call", (0, 95), LESS_OP),  # 96
        ("constant", (), 5),  # 97
        ("call", (0, 97), LESS_OP),  # 98
        ("constant", (), -0.48078954),  # 99
        ("constant", (), 0.12236488),  # 100
        ("constant", (), -0.070207834),  # 101
        ("constant", (), -0.45961928),  # 102
        ("constant", (), 0.47081184),  # 103
        ("constant", (), 0.25778687),  # 104
        ("call", (98, 103, 104), WHERE_OP),  # 105
        ("call", (96, 102, 105), WHERE_OP),  # 106
        ("call", (94, 101, 106), WHERE_OP),  # 107
        ("call", (92, 100, 107), WHERE_OP),  # 108
        ("call", (90, 99, 108), WHERE_OP),  # 109
        ("choice", (67, 88, 109), "3"),  # 110
        ("choice", (45, 66, 110), "2"),  # 111
        ("choice", (23, 44, 111), "1"),  # 112
        ("choice", (1, 22, 112), "0"),  # 113
    )
)
_two_over_pi_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1),  # 2
        ("call", (0, 2), LESS_OP),  # 3
        ("constant", (), 2),  # 4
        ("call", (0, 4), LESS_OP),  # 5
        ("constant", (), 3),  # 6
        ("call", (0, 6), LESS_OP),  # 7
        ("constant", (), 4),  # 8
        ("call", (0, 8), LESS_OP),  # 9
        ("constant", (), 5),  # 10
        ("call", (0, 10), LESS_OP),  # 11
        ("constant", (), 6),  # 12
        ("call", (0, 12), LESS_OP),  # 13
        ("constant", (), 7),  # 14
        ("call", (0, 14), LESS_OP),  # 15
        ("constant", (), 8),  # 16
        ("call", (0, 16), LESS_OP),  # 17
        ("constant", (), 9),  # 18
        ("call", (0, 18), LESS_OP),  # 19
        ("constant", (), 10),  # 20
        ("call", (0, 20), LESS_OP),  # 21
        ("constant", (), 11),  # 22
        ("call", (0, 22), LESS_OP),  # 23
        ("constant", (), 12),  # 24
        ("call", (0, 24), LESS_OP),  # 25
        ("constant", (), 13),  # 26
        ("call", (0, 26), LESS_OP),  # 27
        ("constant", (), 14),  # 28
        ("call", (0, 28), LESS_OP),  # 29
        ("constant", (), 15),  # 30
        ("call", (0, 30), LESS_OP),  # 31
        ("constant", (), 16),  # 32
        ("call", (0, 32), LESS_OP),  # 33
        ("constant", (), 17),  # 34
        ("call", (0, 34), LESS_OP),  # 35
        ("constant", (), 18),  # 36
        ("call", (0, 36), LESS_OP),  # 37
        ("constant", (), 19),  # 38
        ("call", (0, 38), LESS_OP),  # 39
        ("constant", (), 2.220446049250313e-16),  # 40
        ("constant", (), -0.36338022763241873),  # 41
        ("constant", (), 0.3227502381170073),  # 42
        ("constant", (), 0.2065086875541824),  # 43
        ("constant", (), -0.4227871289186671),  # 44
        ("constant", (), 0.3893412788796755),  # 45
        ("constant", (), 0.4463941837064922),  # 46
        ("constant", (), -0.12490408520349017),  # 47
        ("constant", (), 0.09817218078996537),  # 48
        ("constant", (), -0.3079581710257948),  # 49
        ("constant", (), 0.372359019769926),  # 50
        ("constant", (), -0.38891370865213215),  # 51
        ("constant", (), 0.07655509644992686),  # 52
        ("constant", (), 0.2263887236763784),  # 53
        ("constant", (), -0.12667061714497585),  # 54
        ("constant", (), -0.0005184654001511024),  # 55
        ("constant", (), -0.0582167132171707),  # 56
        ("constant", (), 0.42661278302675165),  # 57
        ("constant", (), -0.39274666366107924),  # 58
        ("constant", (), 0.37466701612695896),  # 59
        ("call", (39, 58, 59), WHERE_OP),  # 60
        ("call", (37, 57, 60), WHERE_OP),  # 61
        ("call", (35, 56, 61), WHERE_OP),  # 62
        ("call", (33, 55, 62), WHERE_OP),  # 63
        ("call", (31, 54, 63), WHERE_OP),  # 64
        ("call", (29, 53, 64), WHERE_OP),  # 65
        ("call", (27, 52, 65), WHERE_OP),  # 66
        ("call", (25, 51, 66), WHERE_OP),  # 67
        ("call", (23, 50, 67), WHERE_OP),  # 68
        ("call", (21, 49, 68), WHERE_OP),  # 69
        ("call", (19, 48, 69), WHERE_OP),  # 70
        ("call", (17, 47, 70), WHERE_OP),  # 71
        ("call", (15, 46, 71), WHERE_OP),  # 72
        ("call", (13, 45, 72), WHERE_OP),  # 73
        ("call", (11, 44, 73), WHERE_OP),  # 74
        ("call", (9, 43, 74), WHERE_OP),  # 75
        ("call", (7, 42, 75), WHERE_OP),  # 76
        ("call", (5, 41, 76), WHERE_OP),  # 77
        ("call", (3, 40, 77), WHERE_OP),  # 78
        ("argument", (), 1),  # 79
        ("constant", (), 1),  # 80
        ("call", (0, 80), LESS_OP),  # 81
        ("constant", (), 2),  # 82
        ("call", (0, 82), LESS_OP),  # 83
        ("constant", (), 3),  # 84
        ("call", (0, 84), LESS_OP),  # 85
        ("constant", (), 4),  # 86
        ("call", (0, 86), LESS_OP),  # 87
        ("constant", (), 5),  # 88
        ("call", (0, 88), LESS_OP),  # 89
        ("constant", (), 6),  # 90
        ("call", (0, 90), LESS_OP),  # 91
        ("constant", (), 7),  # 92
        ("call", (0, 92), LESS_OP),  # 93
        ("constant", (), 8),  # 94
        ("call", (0, 94), LESS_OP),  # 95
        ("constant", (), 9),  # 96
        ("call", (0, 96), LESS_OP),  # 97
        ("constant", (), 10),  # 98
        ("call", (0, 98), LESS_OP),  # 99
        ("constant", (), 11),  # 100
        ("call", (0, 100), LESS_OP),  # 101
        ("constant", (), 12),  # 102
        ("call", (0, 102), LESS_OP),  # 103
        ("constant", (), 13),  # 104
        ("call", (0, 104), LESS_OP),  # 105
        ("constant", (), 14),  # 106
        ("call", (0, 106), LESS_OP),  # 107
        ("constant", (), 15),  # 108
        ("call", (0, 108), LESS_OP),  # 109
        ("constant", (), 16),  # 110
        ("call", (0, 110), LESS_OP),  # 111
        ("constant", (), 17),  # 112
        ("call", (0, 112), LESS_OP),  # 113
        ("constant", (), 18),  # 114
        ("call", (0, 114), LESS_OP),  # 115
        ("constant", (), 19),  # 116
        ("call", (0, 116), LESS_OP),  # 117
        ("constant", (), -0.36338022763241873),  # 118
        ("constant", (), 0.3227502381170073),  # 119
        ("constant", (), 0.2065086875541824),  # 120
        ("constant", (), -0.4227871289186671),  # 121
        ("constant", (), 0.3893412788796755),  # 122
        ("constant", (), 0.4463941837064922),  # 123
        ("constant", (), -0.12490408520349017),  # 124
        ("constant", (), 0.09817218078996537),  # 125
        ("constant", (), -0.3079581710257948),  # 126
        ("constant", (), 0.372359019769926),  # 127
        ("constant", (), -0.38891370865213215),  # 128
        ("constant", (), 0.07655509644992686),  # 129
        ("constant", (), 0.2263887236763784),  # 130
        ("constant", (), -0.12667061714497585),  # 131
        ("constant", (), -0.0005184654001511024),  # 132
        ("constant", (), -0.0582167132171707),  # 133
        ("constant", (), 0.42661278302675165),  # 134
        ("constant", (), -0.39274666366107924),  # 135
        ("constant", (), 0.37466701612695896),  # 136
        ("constant", (), 0.49509233788177354),  # 137
        ("call", (117, 136, 137), WHERE_OP),  # 138
        ("call", (115, 135, 138), WHERE_OP),  # 139
        ("call", (113, 134, 139), WHERE_OP),  # 140
        ("call", (111, 133, 140), WHERE_OP),  # 141
        ("call", (109, 132, 141), WHERE_OP),  # 142
        ("call", (107, 131, 142), WHERE_OP),  # 143
        ("call", (105, 130, 143), WHERE_OP),  # 144
        ("call", (103, 129, 144), WHERE_OP),  # 145
        ("call", (101, 128, 145), WHERE_OP),  # 146
        ("call", (99, 127, 146), WHERE_OP),  # 147
        ("call", (97, 126, 147), WHERE_OP),  # 148
        ("call", (95, 125, 148), WHERE_OP),  # 149
        ("call", (93, 124, 149), WHERE_OP),  # 150
        ("call", (91, 123, 150), WHERE_OP),  # 151
        ("call", (89, 122, 151), WHERE_OP),  # 152
        ("call", (87, 121, 152), WHERE_OP),  # 153
        ("call", (85, 120, 153), WHERE_OP),  # 154
        ("call", (83, 119, 154), WHERE_OP),  # 155
        ("call", (81, 118, 155), WHERE_OP),  # 156
        ("argument", (), 1),  # 157
        ("constant", (), 1),  # 158
        ("call", (0, 158), LESS_OP),  # 159
        ("constant", (), 2),  # 160
        ("call", (0, 160), LESS_OP),  # 161
        ("constant", (), 3),  # 162
        ("call", (0, 162), LESS_OP),  # 163
        ("constant", (), 4),  # 164
        ("call", (0, 164), LESS_OP),  # 165
        ("constant", (), 5),  # 166
        ("call", (0, 166), LESS_OP),  # 167
        ("constant", (), 6),  # 168
        ("call", (0, 168), LESS_OP),  # 169
        ("constant", (), 7),  # 170
        ("call", (0, 170), LESS_OP),  # 171
        ("constant", (), 8),  # 172
        ("call", (0, 172), LESS_OP),  # 173
        ("constant", (), 9),  # 174
        ("call", (0, 174), LESS_OP),  # 175
        ("constant", (), 10),  # 176
        ("call", (0, 176), LESS_OP),  # 177
        ("constant", (), 11),  # 178
        ("call", (0, 178), LESS_OP),  # 179
        ("constant", (), 12),  # 180
        ("call", (0, 180), LESS_OP),  # 181
        ("constant", (), 13),  # 182
        ("call", (0, 182), LESS_OP),  # 183
        ("constant", (), 14),  # 184
        ("call", (0, 184), LESS_OP),  # 185
        ("constant", (), 15),  # 186
        ("call", (0, 186), LESS_OP),  # 187
        ("constant", (), 16),  # 188
        ("call", (0, 188), LESS_OP),  # 189
        ("constant", (), 17),  # 190
        ("call", (0, 190), LESS_OP),  # 191
        ("constant", (), 18),  # 192
        ("call", (0, 192), LESS_OP),  # 193
        ("constant", (), 19),  # 194
        ("call", (0, 194), LESS_OP),  # 195
        ("constant", (), 0.3227502381170073),  # 196
        ("constant", (), 0.2065086875541824),  # 197
        ("constant", (), -0.4227871289186671),  # 198
        ("constant", (), 0.3893412788796755),  # 199
        ("constant", (), 0.4463941837064922),  # 200
        ("constant", (), -0.12490408520349017),  # 201
        ("constant", (), 0.09817218078996537),  # 202
        ("constant", (), -0.3079581710257948),  # 203
        ("constant", (), 0.372359019769926),  # 204
        ("constant", (), -0.38891370865213215),  # 205
        ("constant", (), 0.07655509644992686),  # 206
        ("constant", (), 0.2263887236763784),  # 207
        ("constant", (), -0.12667061714497585),  # 208
        ("constant", (), -0.0005184654001511024),  # 209
        ("constant", (), -0.0582167132171707),  # 210
        ("constant", (), 0.42661278302675165),  # 211
        ("constant", (), -0.39274666366107924),  # 212
        ("constant", (), 0.37466701612695896),  # 213
        ("constant", (), 0.49509233788177354),  # 214
        ("constant", (), 0.2264334155651484),  # 215
        ("call", (195, 214, 215), WHERE_OP),  # 216
        ("call", (193, 213, 216), WHERE_OP),  # 217
        ("call", (191, 212, 217), WHERE_OP),  # 218
        ("call", (189, 211, 218), WHERE_OP),  # 219
        ("call", (187, 210, 219), WHERE_OP),  # 220
        ("call", (185, 209, 220), WHERE_OP),  # 221
        ("call", (183, 208, 221), WHERE_OP),  # 222
        ("call", (181, 207, 222), WHERE_OP),  # 223
        ("call", (179, 206, 223), WHERE_OP),  # 224
        ("call", (177, 205, 224), WHERE_OP),  # 225
        ("call", (175, 204, 225), WHERE_OP),  # 226
        ("call", (173, 203, 226), WHERE_OP),  # 227
        ("call", (171, 202, 227), WHERE_OP),  # 228
        ("call", (169, 201, 228), WHERE_OP),  # 229
        ("call", (167, 200, 229), WHERE_OP),  # 230
        ("call", (165, 199, 230), WHERE_OP),  # 231
        ("call", (163, 198, 231), WHERE_OP),  # 232
        ("call", (161, 197, 232), WHERE_OP),  # 233
        ("call", (159, 196, 233), WHERE_OP),  # 234
        ("argument", (), 1),  # 235
        ("constant", (), 1),  # 236
        ("call", (0, 236), LESS_OP),  # 237
        ("constant", (), 2),  # 238
        ("call", (0, 238), LESS_OP),  # 239
        ("constant", (), 3),  # 240
        ("call", (0, 240), LESS_OP),  # 241
        ("constant", (), 4),  # 242
        ("call", (0, 242), LESS_OP),  # 243
        ("constant", (), 5),  # 244
        ("call", (0, 244), LESS_OP),  # 245
        ("constant", (), 6),  # 246
        ("call", (0, 246), LESS_OP),  # 247
        ("constant", (), 7),  # 248
        ("call", (0, 248), LESS_OP),  # 249
        ("constant", (), 8),  # 250
        ("call", (0, 250), LESS_OP),  # 251
        ("constant", (), 9),  # 252
        ("call", (0, 252), LESS_OP),  # 253
        ("constant", (), 10),  # 254
        ("call", (0, 254), LESS_OP),  # 255
        ("constant", (), 11),  # 256
        ("call", (0, 256), LESS_OP),  # 257
        ("constant", (), 12),  # 258
        ("call", (0, 258), LESS_OP),  # 259
        ("constant", (), 13),  # 260
        ("call", (0, 260), LESS_OP),  # 261
        ("constant", (), 14),  # 262
        ("call", (0, 262), LESS_OP),  # 263
        ("constant", (), 15),  # 264
        ("call", (0, 264), LESS_OP),  # 265
        ("constant", (), 16),  # 266
        ("call", (0, 266), LESS_OP),  # 267
        ("constant", (), 17),  # 268
        ("call", (0, 268), LESS_OP),  # 269
        ("constant", (), 18),  # 270
        ("call", (0, 270), LESS_OP),  # 271
        ("constant", (), 19),  # 272
        ("call", (0, 272), LESS_OP),  # 273
        ("constant", (), 0.2065086875541824),  # 274
        ("constant", (), -0.4227871289186671),  # 275
        ("constant", (), 0.3893412788796755),  # 276
        ("constant", (), 0.4463941837064922),  # 277
        ("constant", (), -0.12490408520349017),  # 278
        ("constant", (), 0.09817218078996537),  # 279
        ("constant", (), -0.3079581710257948),  # 280
        ("constant", (), 0.372359019769926),  # 281
        ("constant", (), -0.38891370865213215),  # 282
        ("constant", (), 0.07655509644992686),  # 283
        ("constant", (), 0.2263887236763784),  # 284
        ("constant", (), -0.12667061714497585),  # 285
        ("constant", (), -0.0005184654001511024),  # 286
        ("constant", (), -0.0582167132171707),  # 287
        ("constant", (), 0.42661278302675165),  # 288
        ("constant", (), -0.39274666366107924),  # 289
        ("constant", (), 0.37466701612695896),  # 290
        ("constant", (), 0.49509233788177354),  # 291
        ("constant", (), 0.2264334155651484),  # 292
        ("constant", (), -0.25112944422941363),  # 293
        ("call", (273, 292, 293), WHERE_OP),  # 294
        ("call", (271, 291, 294), WHERE_OP),  # 295
        ("call", (269, 290, 295), WHERE_OP),  # 296
        ("call", (267, 289, 296), WHERE_OP),  # 297
        ("call", (265, 288, 297), WHERE_OP),  # 298
        ("call", (263, 287, 298), WHERE_OP),  # 299
        ("call", (261, 286, 299), WHERE_OP),  # 300
        ("call", (259, 285, 300), WHERE_OP),  # 301
        ("call", (257, 284, 301), WHERE_OP),  # 302
        ("call", (255, 283, 302), WHERE_OP),  # 303
        ("call", (253, 282, 303), WHERE_OP),  # 304
        ("call", (251, 281, 304), WHERE_OP),  # 305
        ("call", (249, 280, 305), WHERE_OP),  # 306
        ("call", (247, 279, 306), WHERE_OP),  # 307
        ("call", (245, 278, 307), WHERE_OP),  # 308
        ("call", (243, 277, 308), WHERE_OP),  # 309
        ("call", (241, 276, 309), WHERE_OP),  # 310
        ("call", (239, 275, 310), WHERE_OP),  # 311
        ("call", (237, 274, 311), WHERE_OP),  # 312
        ("constant", (), 1),  # 313
        ("call", (0, 313), LESS_OP),  # 314
        ("constant", (), 2),  # 315
        ("call", (0, 315), LESS_OP),  # 316
        ("constant", (), 3),  # 317
        ("call", (0, 317), LESS_OP),  # 318
        ("constant", (), 4),  # 319
        ("call", (0, 319), LESS_OP),  # 320
        ("constant", (), 5),  # 321
        ("call", (0, 321), LESS_OP),  # 322
        ("constant", (), 6),  # 323
        ("call", (0, 323), LESS_OP),  # 324
        ("constant", (), 7),  # 325
        ("call", (0, 325), LESS_OP),  # 326
        ("constant", (), 8),  # 327
        ("call", (0, 327), LESS_OP),  # 328
        ("constant", (), 9),  # 329
        ("call", (0, 329), LESS_OP),  # 330
        ("constant", (), 10),  # 331
        ("call", (0, 331), LESS_OP),  # 332
        ("constant", (), 11),  # 333
        ("call", (0, 333), LESS_OP),  # 334
        ("constant", (), 12),  # 335
        ("call", (0, 335), LESS_OP),  # 336
        ("constant", (), 13),  # 337
        ("call", (0, 337), LESS_OP),  # 338
        ("constant", (), 14),  # 339
        ("call", (0, 339), LESS_OP),  # 340
        ("constant", (), 15),  # 341
        ("call", (0, 341), LESS_OP),  # 342
        ("constant", (), 16),  # 343
        ("call", (0, 343), LESS_OP),  # 344
        ("constant", (), 17),  # 345
        ("call", (0, 345), LESS_OP),  # 346
        ("constant", (), 18),  # 347
        ("call", (0, 347), LESS_OP),  # 348
        ("constant", (), 19),  # 349
        ("call", (0, 349), LESS_OP),  # 350
        ("constant", (), -0.4227871289186671),  # 351
        ("constant", (), 0.3893412788796755),  # 352
        ("constant", (), 0.4463941837064922),  # 353
        ("constant", (), -0.12490408520349017),  # 354
        ("constant", (), 0.09817218078996537),  # 355
        ("constant", (), -0.3079581710257948),  # 356
        ("constant", (), 0.372359019769926),  # 357
        ("constant", (), -0.38891370865213215),  # 358
        ("constant", (), 0.07655509644992686),  # 359
        ("constant", (), 0.2263887236763784),  # 360
        ("constant", (), -0.12667061714497585),  # 361
        ("constant", (), -0.0005184654001511024),  # 362
        ("constant", (), -0.0582167132171707),  # 363
        ("constant", (), 0.42661278302675165),  # 364
        ("constant", (), -0.39274666366107924),  # 365
        ("constant", (), 0.37466701612695896),  # 366
        ("constant", (), 0.49509233788177354),  # 367
        ("constant", (), 0.2264334155651484),  # 368
        ("constant", (), -0.25112944422941363),  # 369
        ("constant", (), 0.03256244591374191),  # 370
        ("call", (350, 369, 370), WHERE_OP),  # 371
        ("call", (348, 368, 371), WHERE_OP),  # 372
        ("call", (346, 367, 372), WHERE_OP),  # 373
        ("call", (344, 366, 373), WHERE_OP),  # 374
        ("call", (342, 365, 374), WHERE_OP),  # 375
        ("call", (340, 364, 375), WHERE_OP),  # 376
        ("call", (338, 363, 376), WHERE_OP),  # 377
        ("call", (336, 362, 377), WHERE_OP),  # 378
        ("call", (334, 361, 378), WHERE_OP),  # 379
        ("call", (332, 360, 379), WHERE_OP),  # 380
        ("call", (330, 359, 380), WHERE_OP),  # 381
        ("call", (328, 358, 381), WHERE_OP),  # 382
        ("call", (326, 357, 382), WHERE_OP),  # 383
        ("call", (324, 356, 383), WHERE_OP),  # 384
        ("call", (322, 355, 384), WHERE_OP),  # 385
        ("call", (320, 354, 385), WHERE_OP),  # 386
        ("call", (318, 353, 386), WHERE_OP),  # 387
        ("call", (316, 352, 387), WHERE_OP),  # 388
        ("call", (314, 351, 388), WHERE_OP),  # 389
        ("choice", (235, 312, 389), "3"),  # 390
        ("choice", (157, 234, 390), "2"),  # 391
        ("choice", (79, 156, 391), "1"),  # 392
        ("choice", (1, 78, 392), "0"),  # 393
    )
)
TWO_OVER_PI_OP: Op = Op(
    name="two_over_pi",
    kind=TraceOpKind.TwoOverPi,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("i"),),
    accepts=("float",),
    eager=_eager.two_over_pi_eager,
    attrs=(Attr("ahead", ("0", "1", "2", "3", "4")),),
    formulas={"float32": _two_over_pi_0, "float64": _two_over_pi_1},
)

# specs/gradient/parts/unless_zero.yaml
_unless_zero_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        ("call", (0, 2), EQUAL_OP),  # 3
        ("constant", (), 0),  # 4
        ("call", (3, 4, 1), WHERE_OP),  # 5
    )
)
_unless_zero_gradient_source = Formula(lambda: (("constant", (), 0),))  # 0
_unless_zero_gradient_value = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), 0),  # 3
        ("call", (0, 3), EQUAL_OP),  # 4
        ("call", (1,), ISNAN_OP),  # 5
        ("call", (4, 5), BITWISE_AND_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 7, 2), WHERE_OP),  # 8
    )
)
UNLESS_ZERO_OP: Op = Op(
    name="unless_zero",
    kind=TraceOpKind.UnlessZero,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("source"), Parameter("value")),
    accepts=("float",),
    eager=_eager.unless_zero_eager,
    formulas={"float32": _unless_zero_0, "float64": _unless_zero_0},
    gradients={
        "source": _unless_zero_gradient_source,
        "value": _unless_zero_gradient_value,
    },
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/division/parts/unsigned_quotient.yaml
UNSIGNED_QUOTIENT_OP: Op = Op(
    name="unsigned_quotient",
    kind=TraceOpKind.UnsignedQuotient,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int",),
    eager=_eager.unsigned_quotient_eager,
)

# specs/reduction/parts/var_or_inf.yaml
_var_or_inf_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("row_length", (), None),  # 2
        ("constant", (), None),  # 3
        ("constant", (), "keep"),  # 4
        ("call", (0, 3, 4), ROW_CENTERED_OP),  # 5
        ("call", (2, 1), SUBTRACT_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 7), MAXIMUM_OP),  # 8
        ("item", (5,), 1),  # 9
        ("call", (9, 8), DIVIDE_OP),  # 10
        ("item", (5,), 2),  # 11
        ("call", (10, 11), DIVIDE_OP),  # 12
        ("item", (5,), 2),  # 13
        ("call", (12, 13), DIVIDE_OP),  # 14
    )
)
_var_or_inf_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("row_length", (), None),  # 2
        ("argument", (), 2),  # 3
        ("call", (2, 1), SUBTRACT_OP),  # 4
        ("constant", (), 0),  # 5
        ("call", (4, 5), MAXIMUM_OP),  # 6
        ("constant", (), 1),  # 7
        ("constant", (), "keep"),  # 8
        ("call", (0, 7, 8), ROW_CENTERED_OP),  # 9
        ("item", (9,), 0),  # 10
        ("constant", (), 2),  # 11
        ("call", (11, 6), DIVIDE_OP),  # 12
        ("item", (9,), 2),  # 13
        ("call", (12, 13), DIVIDE_OP),  # 14
        ("call", (10, 14), MULTIPLY_OP),  # 15
        ("call", (3, 15), MULTIPLY_OP),  # 16
    )
)
VAR_OR_INF_OP: Op = Op(
    name="var_or_inf",
    kind=TraceOpKind.VarOrInf,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-100.0, 100.0, whole=False)),
        Parameter(
            "correction",
            is_scalar=True,
            default=0.0,
            domain=Domain(0.0, 1.0, whole=False),
        ),
    ),
    accepts=("float",),
    eager=_eager.var_or_inf_eager,
    formulas={"float32": _var_or_inf_0, "float64": _var_or_inf_0},
    gradients={"x": _var_or_inf_gradient_x},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/reduction/vecdot.yaml
_vecdot_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), CONJ_OP),  # 2
        ("call", (2, 1), MULTIPLY_OP),  # 3
        ("call", (3,), ROW_SUM_OP),  # 4
    )
)
_vecdot_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), CONJ_OP),  # 2
        ("call", (2, 1), MULTIPLY_OP),  # 3
        ("call", (3,), ROW_SUM_OP),  # 4
    )
)
VECDOT_OP: Op = Op(
    name="vecdot",
    kind=TraceOpKind.VecDot,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x1", domain=Domain(0.0, 100.0, whole=False)),
        Parameter("x2", domain=Domain(0.0, 100.0, whole=False)),
    ),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.vecdot_eager,
    formulas={
        "bool": _vecdot_0,
        "int32": _vecdot_0,
        "int64": _vecdot_0,
        "float32": _vecdot_0,
        "float64": _vecdot_0,
        "complex": _vecdot_complex,
    },
    complex=Complex(
        domains={
            "x1": Domain(1.0, 2.0, whole=False),
            "x2": Domain(1.0, 2.0, whole=False),
        }
    ),
    reduces=True,
    per_row=True,
    contracts=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
    overridable=("numpy",),
)

# specs/reduction/vector_norm.yaml
_vector_norm_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), None),  # 1
        ("call", (0, 1), ROW_SQUARES_OP),  # 2
        ("item", (2,), 0),  # 3
        ("call", (3,), SQRT_OP),  # 4
        ("item", (2,), 1),  # 5
        ("call", (4, 5), DIVIDE_OP),  # 6
    )
)
_vector_norm_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), None),  # 2
        ("call", (0, 2), ROW_SQUARES_OP),  # 3
        ("item", (3,), 0),  # 4
        ("call", (4,), SQRT_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (5, 6), EQUAL_OP),  # 7
        ("constant", (), 0),  # 8
        ("item", (3,), 1),  # 9
        ("call", (0, 9), MULTIPLY_OP),  # 10
        ("call", (10, 5), DIVIDE_OP),  # 11
        ("call", (1, 11), MULTIPLY_OP),  # 12
        ("call", (7, 8, 12), WHERE_OP),  # 13
    )
)
VECTOR_NORM_OP: Op = Op(
    name="vector_norm",
    kind=TraceOpKind.VectorNorm,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(-100.0, 100.0, whole=False)),),
    accepts=("float",),
    eager=_eager.vector_norm_eager,
    formulas={"float32": _vector_norm_0, "float64": _vector_norm_0},
    gradients={"x": _vector_norm_gradient_x},
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/attention/parts/weighted_step.yaml
_weighted_step_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), 0),  # 3
        ("call", (0, 3), NOT_EQUAL_OP),  # 4
        ("call", (0, 1, 2), MUL_ADD_OP),  # 5
        ("call", (4, 5, 2), WHERE_OP),  # 6
    )
)
WEIGHTED_STEP_OP: Op = Op(
    name="weighted_step",
    kind=TraceOpKind.WeightedStep,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("weight", domain=Domain(0.0, 1000000.0, whole=False)),
        Parameter("value", domain=Domain(0.0, 1000000.0, whole=False)),
        Parameter("total", domain=Domain(0.0, 1000000.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.weighted_step_eager,
    formulas={"float32": _weighted_step_0, "float64": _weighted_step_0},
    accuracy=Accuracy(1.5, 0, 0),
    float64_accuracy=Accuracy(1.5, 0.0, 0.0),
)

# specs/compare/where.yaml
_where_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("part", (1,), 0),  # 3
        ("part", (2,), 0),  # 4
        ("call", (0, 3, 4), WHERE_OP),  # 5
        ("part", (1,), 1),  # 6
        ("part", (2,), 1),  # 7
        ("call", (0, 6, 7), WHERE_OP),  # 8
        ("complex", (5, 8), None),  # 9
    )
)
_where_gradient_a = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 3),  # 1
        ("constant", (), 0),  # 2
        ("call", (0, 1, 2), WHERE_OP),  # 3
    )
)
_where_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 3),  # 1
        ("constant", (), 0),  # 2
        ("call", (0, 2, 1), WHERE_OP),  # 3
    )
)
WHERE_OP: Op = Op(
    name="where",
    kind=TraceOpKind.Where,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("cond", is_condition=True), Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.where_eager,
    formulas={"complex": _where_complex},
    gradients={"a": _where_gradient_a, "b": _where_gradient_b},
    propagates_nans=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/windows/parts/window_max.yaml
_window_max_0 = Formula(
    lambda: (
        ("argument", (), 5),  # 0
        ("argument", (), 6),  # 1
        ("argument", (), 7),  # 2
        ("argument", (), 8),  # 3
        ("argument", (), 9),  # 4
        ("argument", (), 10),  # 5
        ("axis", (), "i"),  # 6
        ("axis", (), "j"),  # 7
        ("axis", (), "r"),  # 8
        ("axis", (), "s"),  # 9
        ("call", (6, 0), MULTIPLY_OP),  # 10
        ("call", (8, 4), MULTIPLY_OP),  # 11
        ("call", (10, 11), ADD_OP),  # 12
        ("call", (12, 2), SUBTRACT_OP),  # 13
        ("call", (7, 1), MULTIPLY_OP),  # 14
        ("call", (9, 5), MULTIPLY_OP),  # 15
        ("call", (14, 15), ADD_OP),  # 16
        ("call", (16, 3), SUBTRACT_OP),  # 17
        ("argument", (), 0),  # 18
        ("index", (18, 13, 17), None),  # 19
        ("over", (19,), (FIRST_MAX_OP, ("r", "s"))),  # 20
    )
)
WINDOW_MAX_OP: Op = Op(
    name="window_max",
    kind=TraceOpKind.WindowMax,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", outside=float("-inf")),
        Parameter("height", is_scalar=True, is_integer=True),
        Parameter("width", is_scalar=True, is_integer=True),
        Parameter("rows", is_scalar=True, is_integer=True),
        Parameter("columns", is_scalar=True, is_integer=True),
        Parameter("down", is_scalar=True, is_integer=True),
        Parameter("right", is_scalar=True, is_integer=True),
        Parameter("top", is_scalar=True, is_integer=True),
        Parameter("left", is_scalar=True, is_integer=True),
        Parameter("row_gap", is_scalar=True, is_integer=True),
        Parameter("column_gap", is_scalar=True, is_integer=True),
    ),
    accepts=("int", "float"),
    eager=_eager.window_max_eager,
    formulas={
        "int32": _window_max_0,
        "int64": _window_max_0,
        "float32": _window_max_0,
        "float64": _window_max_0,
    },
    axes=Axes(
        (("u", "v"),),
        (("i", "j"),),
        sizes={
            "i": lambda _sizes, height, width, rows, columns, down, right, top, left, row_gap, column_gap: rows,
            "j": lambda _sizes, height, width, rows, columns, down, right, top, left, row_gap, column_gap: columns,
            "r": lambda _sizes, height, width, rows, columns, down, right, top, left, row_gap, column_gap: height,
            "s": lambda _sizes, height, width, rows, columns, down, right, top, left, row_gap, column_gap: width,
        },
        requires={
            "height >= 1": lambda _sizes, height, width, rows, columns, down, right, top, left, row_gap, column_gap: height
            >= 1,
            "width >= 1": lambda _sizes, height, width, rows, columns, down, right, top, left, row_gap, column_gap: width
            >= 1,
        },
    ),
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/windows/parts/window_mean.yaml
_window_mean_0 = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("argument", (), 5),  # 2
        ("argument", (), 6),  # 3
        ("argument", (), 7),  # 4
        ("argument", (), 8),  # 5
        ("axis", (), "i"),  # 6
        ("axis", (), "j"),  # 7
        ("axis", (), "r"),  # 8
        ("axis", (), "s"),  # 9
        ("call", (6, 2), MULTIPLY_OP),  # 10
        ("call", (10, 8), ADD_OP),  # 11
        ("call", (11, 4), SUBTRACT_OP),  # 12
        ("call", (7, 3), MULTIPLY_OP),  # 13
        ("call", (13, 9), ADD_OP),  # 14
        ("call", (14, 5), SUBTRACT_OP),  # 15
        ("argument", (), 0),  # 16
        ("index", (16, 12, 15), None),  # 17
        ("over", (17,), (SUM_OP, ("r", "s"))),  # 18
        ("call", (0, 1), MULTIPLY_OP),  # 19
        ("call", (18, 19), DIVIDE_OP),  # 20
    )
)
WINDOW_MEAN_OP: Op = Op(
    name="window_mean",
    kind=TraceOpKind.WindowMean,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(0.0, 10.0, whole=False), outside=0.0),
        Parameter("row_count", domain=Domain(1.0, 9.0, whole=False), is_integer=True),
        Parameter(
            "column_count", domain=Domain(1.0, 9.0, whole=False), is_integer=True
        ),
        Parameter("height", is_scalar=True, is_integer=True),
        Parameter("width", is_scalar=True, is_integer=True),
        Parameter("down", is_scalar=True, is_integer=True),
        Parameter("right", is_scalar=True, is_integer=True),
        Parameter("top", is_scalar=True, is_integer=True),
        Parameter("left", is_scalar=True, is_integer=True),
    ),
    accepts=("float",),
    eager=_eager.window_mean_eager,
    formulas={"float32": _window_mean_0, "float64": _window_mean_0},
    axes=Axes(
        (("u", "v"), ("i",), ("j",)),
        (("i", "j"),),
        sizes={
            "r": lambda _sizes, height, width, down, right, top, left: height,
            "s": lambda _sizes, height, width, down, right, top, left: width,
        },
    ),
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/special/xlogy.yaml
_xlogy_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        ("call", (0, 2), EQUAL_OP),  # 3
        ("call", (1,), ISNAN_OP),  # 4
        ("call", (4,), BITWISE_INVERT_OP),  # 5
        ("call", (3, 5), BITWISE_AND_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (1,), LOG_OP),  # 8
        ("call", (0, 8), MULTIPLY_OP),  # 9
        ("call", (6, 7, 9), WHERE_OP),  # 10
    )
)
_xlogy_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), 0),  # 3
        ("call", (0, 3), EQUAL_OP),  # 4
        ("constant", (), 0),  # 5
        ("call", (1, 5), LESS_EQUAL_OP),  # 6
        ("call", (4, 6), BITWISE_AND_OP),  # 7
        ("constant", (), 0),  # 8
        ("call", (1,), LOG_OP),  # 9
        ("call", (2, 9), MULTIPLY_OP),  # 10
        ("call", (7, 8, 10), WHERE_OP),  # 11
    )
)
_xlogy_gradient_y = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), 0),  # 3
        ("call", (0, 3), EQUAL_OP),  # 4
        ("constant", (), 0),  # 5
        ("call", (2, 0), MULTIPLY_OP),  # 6
        ("call", (6, 1), DIVIDE_OP),  # 7
        ("call", (4, 5, 7), WHERE_OP),  # 8
    )
)
XLOGY_OP: Op = Op(
    name="xlogy",
    kind=TraceOpKind.XLogY,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("y")),
    accepts=("float",),
    eager=_eager.xlogy_eager,
    formulas={"float32": _xlogy_0, "float64": _xlogy_0},
    gradients={"x": _xlogy_gradient_x, "y": _xlogy_gradient_y},
    accuracy=Accuracy(4.0, 0, 0),
    float64_accuracy=Accuracy(4.0, 0.0, 0.0),
    overridable=("scipy",),
)

# specs/power/parts/half_power.yaml
_half_power_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), float("-inf")),  # 1
        ("call", (0, 1), EQUAL_OP),  # 2
        ("constant", (), float("inf")),  # 3
        ("call", (0,), SQRT_OP),  # 4
        ("call", (4,), ABS_OP),  # 5
        ("call", (2, 3, 5), WHERE_OP),  # 6
    )
)
_half_power_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("constant", (), 0.5),  # 2
        ("call", (0, 2), MULTIPLY_OP),  # 3
        ("call", (3, 1), DIVIDE_OP),  # 4
    )
)
HALF_POWER_OP: Op = Op(
    name="half_power",
    kind=TraceOpKind.HalfPower,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.half_power_eager,
    formulas={"float32": _half_power_0, "float64": _half_power_0},
    gradients={"x": _half_power_gradient_x},
    substitutes={"numpy": SQRT_OP, "torch": SQRT_OP},
    accuracy=Accuracy(0.5, 0, 0),
    float64_accuracy=Accuracy(0.5, 0.0, 0.0),
)

# specs/power/parts/minus_half_power.yaml
_minus_half_power_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("constant", (), 1),  # 1
        ("call", (0,), HALF_POWER_OP),  # 2
        ("call", (1, 2), DIVIDE_OP),  # 3
    )
)
MINUS_HALF_POWER_OP: Op = Op(
    name="minus_half_power",
    kind=TraceOpKind.MinusHalfPower,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.minus_half_power_eager,
    formulas={"float32": _minus_half_power_0, "float64": _minus_half_power_0},
    substitutes={"torch": RSQRT_OP},
    accuracy=Accuracy(1.5, 0, 0),
    float64_accuracy=Accuracy(1.5, 0.0, 0.0),
)

# specs/rounding/nextafter.yaml
_nextafter_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 1.1920928955078125e-07),  # 2
        ("constant", (), 1.401298464324817e-45),  # 3
        ("constant", (), 3.4028234663852886e38),  # 4
        ("call", (0, 1, 2, 3, 4), NEXT_FLOAT_OP),  # 5
    )
)
_nextafter_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 2.220446049250313e-16),  # 2
        ("constant", (), 5e-324),  # 3
        ("constant", (), 1.7976931348623157e308),  # 4
        ("call", (0, 1, 2, 3, 4), NEXT_FLOAT_OP),  # 5
    )
)
NEXTAFTER_OP: Op = Op(
    name="nextafter",
    kind=TraceOpKind.NextAfter,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x1", domain=Domain(-1e38, 1e38, whole=False)),
        Parameter("x2"),
    ),
    accepts=("float",),
    eager=_eager.nextafter_eager,
    formulas={"float32": _nextafter_0, "float64": _nextafter_1},
    substitutes={
        "float16": NEXT_FLOAT16_OP,
        "bfloat16": NEXT_BFLOAT16_OP,
        "float8_e4m3": NEXT_FLOAT8_E4M3_OP,
        "float8_e5m2": NEXT_FLOAT8_E5M2_OP,
    },
    accuracy=Accuracy(1.0, 0, 0),
    float64_accuracy=Accuracy(1.0, 0.0, 0.0),
    overridable=("numpy", "torch"),
)

# specs/reduction/std.yaml
_std_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), None),  # 2
        ("constant", (), "keep"),  # 3
        ("call", (0, 2, 3), ROW_CENTERED_OP),  # 4
        ("constant", (), "keep"),  # 5
        ("call", (0, 1, 5), SHRUNK_VAR_OP),  # 6
        ("item", (6,), 1),  # 7
        ("call", (7,), SQRT_OP),  # 8
        ("item", (4,), 2),  # 9
        ("call", (8, 9), DIVIDE_OP),  # 10
    )
)
_std_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), None),  # 3
        ("constant", (), "keep"),  # 4
        ("call", (0, 3, 4), ROW_CENTERED_OP),  # 5
        ("constant", (), "keep"),  # 6
        ("call", (0, 1, 6), SHRUNK_VAR_OP),  # 7
        ("item", (7,), 1),  # 8
        ("call", (8,), SQRT_OP),  # 9
        ("constant", (), 0),  # 10
        ("call", (9, 10), EQUAL_OP),  # 11
        ("constant", (), 0),  # 12
        ("item", (5,), 0),  # 13
        ("item", (7,), 0),  # 14
        ("call", (9, 14), MULTIPLY_OP),  # 15
        ("call", (13, 15), DIVIDE_OP),  # 16
        ("call", (2, 16), MULTIPLY_OP),  # 17
        ("call", (11, 12, 17), WHERE_OP),  # 18
    )
)
STD_OP: Op = Op(
    name="std",
    kind=TraceOpKind.Std,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-100.0, 100.0, whole=False)),
        Parameter(
            "correction",
            is_scalar=True,
            default=0.0,
            domain=Domain(0.0, 1.0, whole=False),
        ),
    ),
    accepts=("float",),
    eager=_eager.std_eager,
    formulas={"float32": _std_0, "float64": _std_0},
    gradients={"x": _std_gradient_x},
    reduces=True,
    per_row=True,
    substitutes={"numpy": STD_OR_INF_OP, "torch": STD_OR_INF_OP},
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
    keywords={"ddof": "correction"},
)

# specs/reduction/var.yaml
_var_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), None),  # 2
        ("constant", (), "keep"),  # 3
        ("call", (0, 2, 3), ROW_CENTERED_OP),  # 4
        ("constant", (), "keep"),  # 5
        ("call", (0, 1, 5), SHRUNK_VAR_OP),  # 6
        ("item", (6,), 1),  # 7
        ("item", (4,), 2),  # 8
        ("call", (7, 8), DIVIDE_OP),  # 9
        ("item", (4,), 2),  # 10
        ("call", (9, 10), DIVIDE_OP),  # 11
    )
)
_var_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), "keep"),  # 3
        ("call", (0, 1, 3), SHRUNK_VAR_OP),  # 4
        ("constant", (), 1),  # 5
        ("constant", (), "keep"),  # 6
        ("call", (0, 5, 6), ROW_CENTERED_OP),  # 7
        ("item", (7,), 0),  # 8
        ("constant", (), 2),  # 9
        ("item", (4,), 0),  # 10
        ("call", (9, 10), DIVIDE_OP),  # 11
        ("item", (7,), 2),  # 12
        ("call", (11, 12), DIVIDE_OP),  # 13
        ("call", (8, 13), MULTIPLY_OP),  # 14
        ("call", (2, 14), MULTIPLY_OP),  # 15
    )
)
VAR_OP: Op = Op(
    name="var",
    kind=TraceOpKind.Var,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-100.0, 100.0, whole=False)),
        Parameter(
            "correction",
            is_scalar=True,
            default=0.0,
            domain=Domain(0.0, 1.0, whole=False),
        ),
    ),
    accepts=("float",),
    eager=_eager.var_eager,
    formulas={"float32": _var_0, "float64": _var_0},
    gradients={"x": _var_gradient_x},
    reduces=True,
    per_row=True,
    substitutes={"numpy": VAR_OR_INF_OP, "torch": VAR_OR_INF_OP},
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
    keywords={"ddof": "correction"},
)

# specs/power/pow.yaml
_pow_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ABS_OP),  # 2
        ("call", (2, 1), POWER_OF_MAGNITUDE_OP),  # 3
        ("constant", (), 0),  # 4
        ("call", (0, 4), GREATER_OP),  # 5
        ("constant", (), float("inf")),  # 6
        ("call", (0, 6), LESS_OP),  # 7
        ("call", (5, 7), BITWISE_AND_OP),  # 8
        ("call", (1, 1), EQUAL_OP),  # 9
        ("call", (8, 9), BITWISE_AND_OP),  # 10
        ("call", (10,), BITWISE_INVERT_OP),  # 11
        ("rarely", (11, 3, 0, 1, 3), SPECIAL_POWER_OP),  # 12
    )
)
_pow_1 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), -32),  # 2
        ("call", (1, 2), BITWISE_AND_OP),  # 3
        ("constant", (), 0),  # 4
        ("call", (3, 4), NOT_EQUAL_OP),  # 5
        ("call", (0, 1), SMALL_POWER_OP),  # 6
        ("rarely", (5, 6, 0, 1), LARGE_POWER_OP),  # 7
    )
)
_pow_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("constant", (), 0),  # 2
        ("call", (1, 2), EQUAL_OP),  # 3
        ("constant", (), 1),  # 4
        ("constant", (), 0),  # 5
        ("complex", (4, 5), None),  # 6
        ("call", (0,), LOG_OP),  # 7
        ("call", (1, 7), MULTIPLY_OP),  # 8
        ("call", (8,), EXP_OP),  # 9
        ("call", (3, 6, 9), WHERE_OP),  # 10
    )
)
_pow_gradient_a = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("constant", (), 1),  # 3
        ("call", (1, 3), SUBTRACT_OP),  # 4
        ("call", (0, 4), POW_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (1, 6), EQUAL_OP),  # 7
        ("call", (5,), ISFINITE_OP),  # 8
        ("call", (8,), BITWISE_INVERT_OP),  # 9
        ("call", (7, 9), BITWISE_AND_OP),  # 10
        ("constant", (), 0),  # 11
        ("call", (2, 1), MULTIPLY_OP),  # 12
        ("call", (12, 5), MULTIPLY_OP),  # 13
        ("call", (10, 11, 13), WHERE_OP),  # 14
    )
)
_pow_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("constant", (), 0),  # 4
        ("call", (0, 4), EQUAL_OP),  # 5
        ("constant", (), 0),  # 6
        ("call", (1, 6), GREATER_EQUAL_OP),  # 7
        ("call", (5, 7), BITWISE_AND_OP),  # 8
        ("constant", (), 0),  # 9
        ("call", (2, 3), MULTIPLY_OP),  # 10
        ("call", (0,), LOG_OP),  # 11
        ("call", (10, 11), MULTIPLY_OP),  # 12
        ("call", (8, 9, 12), WHERE_OP),  # 13
    )
)
POW_OP: Op = Op(
    name="pow",
    kind=TraceOpKind.Pow,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int", "float", "complex"),
    eager=_eager.pow_eager,
    formulas={
        "float32": _pow_0,
        "float64": _pow_0,
        "int32": _pow_1,
        "int64": _pow_1,
        "complex": _pow_complex,
    },
    gradients={"a": _pow_gradient_a, "b": _pow_gradient_b},
    complex=Complex(
        eager=_eager.pow_complex,
        domains={
            "a": Domain(0.1, 10.0, whole=False),
            "b": Domain(-3.0, 3.0, whole=False),
        },
        accuracy=Accuracy(0, 5e-06, 0),
        float64_accuracy=Accuracy(0.0, 9.313225746154786e-15, 0.0),
    ),
    shortcuts={
        (1, 2.0): SQUARE_OP,
        (1, 3.0): CUBE_OP,
        (1, 0.5): HALF_POWER_OP,
        (1, -0.5): MINUS_HALF_POWER_OP,
        (1, -1.0): RECIPROCAL_OP,
    },
    accuracy=Accuracy(2.0, 0, 0),
    float64_accuracy=Accuracy(2.0, 0.0, 0.0),
    operator="pow",
)

# specs/row/rms_norm.yaml
_rms_norm_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("row_length", (), None),  # 3
        ("call", (0, 2), ROW_SQUARES_OP),  # 4
        ("constant", (), 1),  # 5
        ("item", (4,), 0),  # 6
        ("call", (6, 3), DIVIDE_OP),  # 7
        ("item", (4,), 1),  # 8
        ("call", (2, 8), MULTIPLY_OP),  # 9
        ("item", (4,), 1),  # 10
        ("call", (9, 10), MULTIPLY_OP),  # 11
        ("call", (7, 11), ADD_OP),  # 12
        ("call", (12,), SQRT_OP),  # 13
        ("call", (5, 13), DIVIDE_OP),  # 14
        ("item", (4,), 1),  # 15
        ("call", (0, 15), MULTIPLY_OP),  # 16
        ("call", (16, 14), MULTIPLY_OP),  # 17
        ("call", (17, 1), MULTIPLY_OP),  # 18
    )
)
_rms_norm_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("row_length", (), None),  # 3
        ("argument", (), 3),  # 4
        ("call", (0, 2), ROW_SQUARES_OP),  # 5
        ("constant", (), 1),  # 6
        ("item", (5,), 0),  # 7
        ("call", (7, 3), DIVIDE_OP),  # 8
        ("item", (5,), 1),  # 9
        ("call", (2, 9), MULTIPLY_OP),  # 10
        ("item", (5,), 1),  # 11
        ("call", (10, 11), MULTIPLY_OP),  # 12
        ("call", (8, 12), ADD_OP),  # 13
        ("call", (13,), SQRT_OP),  # 14
        ("call", (6, 14), DIVIDE_OP),  # 15
        ("item", (5,), 1),  # 16
        ("call", (0, 16), MULTIPLY_OP),  # 17
        ("call", (17, 15), MULTIPLY_OP),  # 18
        ("call", (4, 1), MULTIPLY_OP),  # 19
        ("call", (4, 1), MULTIPLY_OP),  # 20
        ("call", (20, 18), MULTIPLY_OP),  # 21
        ("call", (21,), ROW_SUM_OP),  # 22
        ("call", (22, 3), DIVIDE_OP),  # 23
        ("call", (18, 23), MULTIPLY_OP),  # 24
        ("call", (19, 24), SUBTRACT_OP),  # 25
        ("item", (5,), 1),  # 26
        ("call", (25, 15, 26), TIMES_PRODUCT_OP),  # 27
    )
)
_rms_norm_gradient_gamma = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("row_length", (), None),  # 2
        ("argument", (), 3),  # 3
        ("call", (0, 1), ROW_SQUARES_OP),  # 4
        ("constant", (), 1),  # 5
        ("item", (4,), 0),  # 6
        ("call", (6, 2), DIVIDE_OP),  # 7
        ("item", (4,), 1),  # 8
        ("call", (1, 8), MULTIPLY_OP),  # 9
        ("item", (4,), 1),  # 10
        ("call", (9, 10), MULTIPLY_OP),  # 11
        ("call", (7, 11), ADD_OP),  # 12
        ("call", (12,), SQRT_OP),  # 13
        ("call", (5, 13), DIVIDE_OP),  # 14
        ("item", (4,), 1),  # 15
        ("call", (0, 15), MULTIPLY_OP),  # 16
        ("call", (16, 14), MULTIPLY_OP),  # 17
        ("call", (3, 17), MULTIPLY_OP),  # 18
    )
)
RMS_NORM_OP: Op = Op(
    name="rms_norm",
    kind=TraceOpKind.RMSNorm,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("x", domain=Domain(-10000.0, 10000.0, whole=False)),
        Parameter("gamma", default=1.0, domain=Domain(-2.0, 2.0, whole=False)),
        Parameter(
            "eps", is_scalar=True, default=1e-05, domain=Domain(0.0, 0.1, whole=False)
        ),
    ),
    accepts=("float",),
    eager=_eager.rms_norm_eager,
    formulas={"float32": _rms_norm_0, "float64": _rms_norm_0},
    gradients={"x": _rms_norm_gradient_x, "gamma": _rms_norm_gradient_gamma},
    reduces=True,
    shortcuts={(2, Domain(1e-30, float("inf"), False)): QUICK_RMS_NORM_OP},
    fusion_names={"residual-rmsnorm": [["add", "rms_norm"]]},
    accuracy=Accuracy(0, 1e-05, 1e-06),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 1.862645149230957e-15),
)

# specs/scan/cummax.yaml
_cummax_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("column", (), None),  # 1
        ("argument", (), 1),  # 2
        ("argument", (), 2),  # 3
        ("call", (0, 3), EQUAL_OP),  # 4
        ("call", (0,), ISNAN_OP),  # 5
        ("call", (4, 5), BITWISE_OR_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 1, 7), WHERE_OP),  # 8
        ("call", (8,), CUMMAX_OP),  # 9
        ("call", (9, 2), SCATTER_ROWS_OP),  # 10
    )
)
CUMMAX_OP: Op = Op(
    name="cummax",
    kind=TraceOpKind.CumMax,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.cummax_eager,
    gradients={"x": _cummax_gradient_x},
    reducer=Reducer(float("-inf"), MAXIMUM_OP, scans=True),
    reduces=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/scan/cummin.yaml
_cummin_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("column", (), None),  # 1
        ("argument", (), 1),  # 2
        ("argument", (), 2),  # 3
        ("call", (0, 3), EQUAL_OP),  # 4
        ("call", (0,), ISNAN_OP),  # 5
        ("call", (4, 5), BITWISE_OR_OP),  # 6
        ("constant", (), 0),  # 7
        ("call", (6, 1, 7), WHERE_OP),  # 8
        ("call", (8,), CUMMAX_OP),  # 9
        ("call", (9, 2), SCATTER_ROWS_OP),  # 10
    )
)
CUMMIN_OP: Op = Op(
    name="cummin",
    kind=TraceOpKind.CumMin,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.cummin_eager,
    gradients={"x": _cummin_gradient_x},
    reducer=Reducer(float("inf"), MINIMUM_OP, scans=True),
    reduces=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/scan/cumprod.yaml
_cumprod_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), DETACHED_OP),  # 2
        ("constant", (), 0),  # 3
        ("call", (2, 3), EQUAL_OP),  # 4
        ("constant", (), 1),  # 5
        ("constant", (), 0),  # 6
        ("call", (4, 5, 6), WHERE_OP),  # 7
        ("call", (7,), CUMSUM_OP),  # 8
        ("call", (2,), RUNNING_EXPONENT_OP),  # 9
        ("call", (2,), IS_FIRST_ZERO_OP),  # 10
        ("constant", (), 1),  # 11
        ("call", (10, 11, 2), WHERE_OP),  # 12
        ("constant", (), 0),  # 13
        ("call", (9, 13), SHIFT_ROWS_OP),  # 14
        ("call", (14, 9), SUBTRACT_OP),  # 15
        ("call", (12, 15), TIMES_EXP2_OP),  # 16
        ("call", (1,), DETACHED_OP),  # 17
        ("call", (1,), DETACHED_OP),  # 18
        ("call", (16,), CUMPROD_OP),  # 19
        ("call", (18, 19), MULTIPLY_OP),  # 20
        ("call", (17, 20), UNLESS_ZERO_OP),  # 21
        ("constant", (), 0),  # 22
        ("call", (8, 22), EQUAL_OP),  # 23
        ("constant", (), 0),  # 24
        ("call", (23, 21, 24), WHERE_OP),  # 25
        ("call", (25,), FLIP_ROWS_OP),  # 26
        ("call", (9,), FLIP_ROWS_OP),  # 27
        ("call", (2,), FLIP_ROWS_OP),  # 28
        ("call", (26, 27, 28), SCALED_CUMSUM_OP),  # 29
        ("call", (29,), FLIP_ROWS_OP),  # 30
        ("constant", (), 0),  # 31
        ("call", (8, 31), EQUAL_OP),  # 32
        ("constant", (), 0),  # 33
        ("call", (21, 9), TIMES_EXP2_OP),  # 34
        ("call", (32, 33, 34), WHERE_OP),  # 35
        ("call", (35,), ROW_SUM_OP),  # 36
        ("constant", (), 0),  # 37
        ("call", (8, 37), EQUAL_OP),  # 38
        ("call", (2,), IS_FIRST_ZERO_OP),  # 39
        ("constant", (), 0),  # 40
        ("call", (39, 36, 40), WHERE_OP),  # 41
        ("call", (38, 30, 41), WHERE_OP),  # 42
        ("call", (42, 0, 1), CUMPROD_GRADIENT_OP),  # 43
    )
)
CUMPROD_OP: Op = Op(
    name="cumprod",
    kind=TraceOpKind.CumProd,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.999, 1.001, whole=False)),),
    accepts=("int", "float", "complex"),
    eager=_eager.cumprod_eager,
    gradients={"x": _cumprod_gradient_x},
    reducer=Reducer(1.0, MULTIPLY_OP, scans=True),
    complex=Complex(domains={"x": Domain(0.707, 0.7072, whole=False)}),
    reduces=True,
    accumulates=True,
    accuracy=Accuracy(0, 0.0001, 0),
    float64_accuracy=Accuracy(0.0, 1.862645149230957e-13, 0.0),
)

# specs/scan/cumsum.yaml
_cumsum_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), CUMSUM_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), CUMSUM_OP),  # 4
        ("complex", (2, 4), None),  # 5
    )
)
_cumsum_gradient_x = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("call", (0,), FLIP_ROWS_OP),  # 1
        ("call", (1,), CUMSUM_OP),  # 2
        ("call", (2,), FLIP_ROWS_OP),  # 3
    )
)
CUMSUM_OP: Op = Op(
    name="cumsum",
    kind=TraceOpKind.CumSum,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.0, 100.0, whole=False)),),
    accepts=("int", "float", "complex"),
    eager=_eager.cumsum_eager,
    formulas={"complex": _cumsum_complex},
    gradients={"x": _cumsum_gradient_x},
    reducer=Reducer(-0.0, ADD_OP, scans=True),
    reduces=True,
    accumulates=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/windows/parts/first_max.yaml
_first_max_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("column", (), None),  # 1
        ("argument", (), 1),  # 2
        ("argument", (), 2),  # 3
        ("call", (0, 3), EQUAL_OP),  # 4
        ("call", (0,), ISNAN_OP),  # 5
        ("call", (4, 5), BITWISE_OR_OP),  # 6
        ("constant", (), 9223372036854775807),  # 7
        ("call", (6, 1, 7), WHERE_OP),  # 8
        ("call", (8,), ROW_MIN_OP),  # 9
        ("call", (1, 9), EQUAL_OP),  # 10
        ("constant", (), 0),  # 11
        ("call", (10, 2, 11), WHERE_OP),  # 12
    )
)
FIRST_MAX_OP: Op = Op(
    name="first_max",
    kind=TraceOpKind.FirstMax,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.first_max_eager,
    gradients={"x": _first_max_gradient_x},
    reducer=Reducer(float("-inf"), MAXIMUM_OP),
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/attention/parts/label_totals.yaml
_label_totals_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ROW_MAX_OP),  # 2
        ("call", (0, 2), EXP_BELOW_OP),  # 3
        ("call", (3,), ROW_SUM_OP),  # 4
        ("constant", (), 0),  # 5
        ("call", (1, 0, 5), WHERE_OP),  # 6
        ("call", (6,), ROW_SUM_OP),  # 7
        ("list", (2, 4, 7), None),  # 8
    )
)
_label_totals_gradient_logit = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("item", (3,), 0),  # 4
        ("call", (0, 4), EXP_BELOW_OP),  # 5
        ("item", (2,), 1),  # 6
        ("call", (5, 6), MULTIPLY_OP),  # 7
        ("item", (2,), 2),  # 8
        ("constant", (), 0),  # 9
        ("call", (1, 8, 9), WHERE_OP),  # 10
        ("call", (7, 10), ADD_OP),  # 11
    )
)
LABEL_TOTALS_OP: Op = Op(
    name="label_totals",
    kind=TraceOpKind.LabelTotals,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("logit"), Parameter("is_label", is_condition=True)),
    accepts=("float",),
    eager=_eager.label_totals_eager,
    formulas={"float32": _label_totals_0, "float64": _label_totals_0},
    gradients={"logit": _label_totals_gradient_logit},
    results=(
        Result("peak", per_row=True),
        Result("total", per_row=True),
        Result("picked", per_row=True),
    ),
    totals=Totals((float("-inf"), 0.0, 0.0), JOIN_LABEL_TOTALS_OP),
    reduces=True,
)

# specs/reduction/prod.yaml
_prod_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), RUNNING_EXPONENT_OP),  # 2
        ("constant", (), 0),  # 3
        ("call", (2, 3), SHIFT_ROWS_OP),  # 4
        ("call", (2, 4), SUBTRACT_OP),  # 5
        ("call", (5,), NEGATIVE_OP),  # 6
        ("call", (0, 6), TIMES_EXP2_OP),  # 7
        ("constant", (), 1),  # 8
        ("call", (7, 8), SHIFT_ROWS_OP),  # 9
        ("call", (9,), CUMPROD_OP),  # 10
        ("call", (7,), FLIP_ROWS_OP),  # 11
        ("constant", (), 1),  # 12
        ("call", (11, 12), SHIFT_ROWS_OP),  # 13
        ("call", (13,), CUMPROD_OP),  # 14
        ("call", (14,), FLIP_ROWS_OP),  # 15
        ("call", (10, 15), MULTIPLY_OP),  # 16
        ("call", (16, 1), MULTIPLY_OP),  # 17
        ("call", (5,), ROW_SUM_OP),  # 18
        ("call", (18, 5), SUBTRACT_OP),  # 19
        ("call", (17, 19), TIMES_EXP2_OP),  # 20
    )
)
PROD_OP: Op = Op(
    name="prod",
    kind=TraceOpKind.Prod,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.999, 1.001, whole=False)),),
    accepts=("int", "float", "complex"),
    eager=_eager.prod_eager,
    gradients={"x": _prod_gradient_x},
    reducer=Reducer(1.0, MULTIPLY_OP),
    complex=Complex(domains={"x": Domain(0.707, 0.7072, whole=False)}),
    reduces=True,
    per_row=True,
    accumulates=True,
    regroups=True,
    accuracy=Accuracy(0, 0.0001, 0),
    float64_accuracy=Accuracy(0.0, 1.862645149230957e-13, 0.0),
    overridable=("torch",),
)

# specs/row/row_max.yaml
_row_max_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 2), EQUAL_OP),  # 3
        ("call", (0, 2), EQUAL_OP),  # 4
        ("constant", (), 1),  # 5
        ("constant", (), 0),  # 6
        ("call", (4, 5, 6), WHERE_OP),  # 7
        ("call", (7,), ROW_SUM_OP),  # 8
        ("call", (1, 8), DIVIDE_OP),  # 9
        ("call", (2,), ISNAN_OP),  # 10
        ("constant", (), float("nan")),  # 11
        ("constant", (), 0),  # 12
        ("call", (10, 11, 12), WHERE_OP),  # 13
        ("call", (3, 9, 13), WHERE_OP),  # 14
    )
)
ROW_MAX_OP: Op = Op(
    name="row_max",
    kind=TraceOpKind.RowMax,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.row_max_eager,
    gradients={"x": _row_max_gradient_x},
    reducer=Reducer(float("-inf"), MAXIMUM_OP),
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/row/row_min.yaml
_row_min_gradient_x = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("call", (0, 2), EQUAL_OP),  # 3
        ("call", (0, 2), EQUAL_OP),  # 4
        ("constant", (), 1),  # 5
        ("constant", (), 0),  # 6
        ("call", (4, 5, 6), WHERE_OP),  # 7
        ("call", (7,), ROW_SUM_OP),  # 8
        ("call", (1, 8), DIVIDE_OP),  # 9
        ("call", (2,), ISNAN_OP),  # 10
        ("constant", (), float("nan")),  # 11
        ("constant", (), 0),  # 12
        ("call", (10, 11, 12), WHERE_OP),  # 13
        ("call", (3, 9, 13), WHERE_OP),  # 14
    )
)
ROW_MIN_OP: Op = Op(
    name="row_min",
    kind=TraceOpKind.RowMin,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("int", "float"),
    eager=_eager.row_min_eager,
    gradients={"x": _row_min_gradient_x},
    reducer=Reducer(float("inf"), MINIMUM_OP),
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0.0, 0, 0),
    float64_accuracy=Accuracy(0.0, 0.0, 0.0),
)

# specs/attention/parts/softmax_totals.yaml
_softmax_totals_0 = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("call", (0,), ROW_MAX_OP),  # 2
        ("call", (0, 2), EXP_BELOW_OP),  # 3
        ("call", (3,), ROW_SUM_OP),  # 4
        ("call", (3, 1), WEIGHTED_SUM_OP),  # 5
        ("list", (2, 4, 5), None),  # 6
    )
)
_softmax_totals_gradient_score = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 1),  # 1
        ("argument", (), 2),  # 2
        ("argument", (), 3),  # 3
        ("item", (3,), 0),  # 4
        ("call", (0, 4), EXP_BELOW_OP),  # 5
        ("item", (2,), 1),  # 6
        ("item", (2,), 2),  # 7
        ("call", (7, 1), MULTIPLY_OP),  # 8
        ("call", (6, 8), ADD_OP),  # 9
        ("call", (5, 9), MULTIPLY_OP),  # 10
    )
)
_softmax_totals_gradient_value = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("argument", (), 3),  # 2
        ("item", (2,), 0),  # 3
        ("call", (0, 3), EXP_BELOW_OP),  # 4
        ("item", (1,), 2),  # 5
        ("call", (4, 5), MULTIPLY_OP),  # 6
    )
)
SOFTMAX_TOTALS_OP: Op = Op(
    name="softmax_totals",
    kind=TraceOpKind.SoftmaxTotals,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("score"), Parameter("value")),
    accepts=("float",),
    eager=_eager.softmax_totals_eager,
    formulas={"float32": _softmax_totals_0, "float64": _softmax_totals_0},
    gradients={
        "score": _softmax_totals_gradient_score,
        "value": _softmax_totals_gradient_value,
    },
    results=(
        Result("peak", per_row=True),
        Result("total", per_row=True),
        Result("weighted", per_row=True),
    ),
    totals=Totals((float("-inf"), 0.0, 0.0), JOIN_SOFTMAX_TOTALS_OP),
    reduces=True,
)

# specs/attention/parts/weighted_sum.yaml
_weighted_sum_gradient_weight = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
_weighted_sum_gradient_value = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
WEIGHTED_SUM_OP: Op = Op(
    name="weighted_sum",
    kind=TraceOpKind.WeightedSum,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("weight", domain=Domain(0.0, 100.0, whole=False)),
        Parameter("value", domain=Domain(0.0, 100.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.weighted_sum_eager,
    gradients={
        "weight": _weighted_sum_gradient_weight,
        "value": _weighted_sum_gradient_value,
    },
    reducer=Reducer(0.0, ADD_OP, step=WEIGHTED_STEP_OP, quick_step=MUL_ADD_OP),
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/products/parts/sum_of_products.yaml
_sum_of_products_gradient_a = Formula(
    lambda: (
        ("argument", (), 1),  # 0
        ("argument", (), 2),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
_sum_of_products_gradient_b = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("argument", (), 2),  # 1
        ("call", (1, 0), MULTIPLY_OP),  # 2
    )
)
SUM_OF_PRODUCTS_OP: Op = Op(
    name="sum_of_products",
    kind=TraceOpKind.SumOfProducts,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(
        Parameter("a", domain=Domain(0.0, 100.0, whole=False)),
        Parameter("b", domain=Domain(0.0, 100.0, whole=False)),
    ),
    accepts=("float",),
    eager=_eager.sum_of_products_eager,
    gradients={"a": _sum_of_products_gradient_a, "b": _sum_of_products_gradient_b},
    reducer=Reducer(0.0, ADD_OP, step=MUL_ADD_OP, fuses={SOFTMAX_OP: SOFTMAX_SUM_OP}),
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

# specs/row/row_sum.yaml
_row_sum_complex = Formula(
    lambda: (
        ("argument", (), 0),  # 0
        ("part", (0,), 0),  # 1
        ("call", (1,), ROW_SUM_OP),  # 2
        ("part", (0,), 1),  # 3
        ("call", (3,), ROW_SUM_OP),  # 4
        ("complex", (2, 4), None),  # 5
    )
)
_row_sum_gradient_x = Formula(lambda: (("argument", (), 1),))  # 0
ROW_SUM_OP: Op = Op(
    name="row_sum",
    kind=TraceOpKind.RowSum,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.0, 100.0, whole=False)),),
    accepts=("int", "float", "complex"),
    eager=_eager.row_sum_eager,
    formulas={"complex": _row_sum_complex},
    gradients={"x": _row_sum_gradient_x},
    reducer=Reducer(
        0.0,
        ADD_OP,
        fuses={MULTIPLY_OP: SUM_OF_PRODUCTS_OP, SQUARE_OP: SUM_OF_SQUARES_OP},
    ),
    reduces=True,
    per_row=True,
    accuracy=Accuracy(0, 1e-05, 0),
    float64_accuracy=Accuracy(0.0, 1.8626451492309572e-14, 0.0),
)

OPS = {
    "abs": ABS_OP,
    "absorbing_product": ABSORBING_PRODUCT_OP,
    "acos": ACOS_OP,
    "acosh": ACOSH_OP,
    "add": ADD_OP,
    "add_scalar": ADD_SCALAR_OP,
    "all": ALL_OP,
    "any": ANY_OP,
    "any_exponent": ANY_EXPONENT_OP,
    "any_floor_quotient": ANY_FLOOR_QUOTIENT_OP,
    "any_remainder": ANY_REMAINDER_OP,
    "argmax": ARGMAX_OP,
    "argmin": ARGMIN_OP,
    "argsort_rows": ARGSORT_ROWS_OP,
    "as_column": AS_COLUMN_OP,
    "asin": ASIN_OP,
    "asinh": ASINH_OP,
    "at_least": AT_LEAST_OP,
    "atan": ATAN_OP,
    "atan2": ATAN2_OP,
    "atan_near_zero": ATAN_NEAR_ZERO_OP,
    "atanh": ATANH_OP,
    "atanh_curve": ATANH_CURVE_OP,
    "attend": ATTEND_OP,
    "bitwise_and": BITWISE_AND_OP,
    "bitwise_invert": BITWISE_INVERT_OP,
    "bitwise_left_shift": BITWISE_LEFT_SHIFT_OP,
    "bitwise_or": BITWISE_OR_OP,
    "bitwise_right_shift": BITWISE_RIGHT_SHIFT_OP,
    "bitwise_xor": BITWISE_XOR_OP,
    "bound": BOUND_OP,
    "by_precision": BY_PRECISION_OP,
    "cast": CAST_OP,
    "cbrt": CBRT_OP,
    "ceil": CEIL_OP,
    "cholesky": CHOLESKY_OP,
    "circular": CIRCULAR_OP,
    "clamp": CLAMP_OP,
    "clip": CLIP_OP,
    "code_below": CODE_BELOW_OP,
    "conj": CONJ_OP,
    "convolve": CONVOLVE_OP,
    "convolve_groups": CONVOLVE_GROUPS_OP,
    "copysign": COPYSIGN_OP,
    "cos": COS_OP,
    "cos_near_zero": COS_NEAR_ZERO_OP,
    "cosh": COSH_OP,
    "cosh_times": COSH_TIMES_OP,
    "count_nonzero": COUNT_NONZERO_OP,
    "cross": CROSS_OP,
    "cross_entropy": CROSS_ENTROPY_OP,
    "cube": CUBE_OP,
    "cumprod_gradient": CUMPROD_GRADIENT_OP,
    "decay": DECAY_OP,
    "degrees": DEGREES_OP,
    "det": DET_OP,
    "detached": DETACHED_OP,
    "diag": DIAG_OP,
    "digamma": DIGAMMA_OP,
    "div_scalar": DIV_SCALAR_OP,
    "divide": DIVIDE_OP,
    "dot_bytes": DOT_BYTES_OP,
    "dot_sevens": DOT_SEVENS_OP,
    "eigh": EIGH_OP,
    "emulated_fma": EMULATED_FMA_OP,
    "equal": EQUAL_OP,
    "erf": ERF_OP,
    "erf_gelu": ERF_GELU_OP,
    "erfc": ERFC_OP,
    "exp": EXP_OP,
    "exp2": EXP2_OP,
    "exp_argument": EXP_ARGUMENT_OP,
    "exp_below": EXP_BELOW_OP,
    "exp_factor": EXP_FACTOR_OP,
    "exp_of_sum": EXP_OF_SUM_OP,
    "exp_residue": EXP_RESIDUE_OP,
    "exp_steps": EXP_STEPS_OP,
    "exp_times": EXP_TIMES_OP,
    "expm1": EXPM1_OP,
    "expm1_near_zero": EXPM1_NEAR_ZERO_OP,
    "exponent": EXPONENT_OP,
    "flip_rows": FLIP_ROWS_OP,
    "floor": FLOOR_OP,
    "floor_divide": FLOOR_DIVIDE_OP,
    "floor_quotient": FLOOR_QUOTIENT_OP,
    "floor_residue": FLOOR_RESIDUE_OP,
    "fma": FMA_OP,
    "fmax": FMAX_OP,
    "fmin": FMIN_OP,
    "fold_batch_norm": FOLD_BATCH_NORM_OP,
    "folded_asin": FOLDED_ASIN_OP,
    "from_column": FROM_COLUMN_OP,
    "gammaln": GAMMALN_OP,
    "gammaln_near_two": GAMMALN_NEAR_TWO_OP,
    "gelu": GELU_OP,
    "greater": GREATER_OP,
    "greater_equal": GREATER_EQUAL_OP,
    "half_exp": HALF_EXP_OP,
    "high_half": HIGH_HALF_OP,
    "huge_circular": HUGE_CIRCULAR_OP,
    "hypot": HYPOT_OP,
    "imag": IMAG_OP,
    "in_quadrant": IN_QUADRANT_OP,
    "in_steps": IN_STEPS_OP,
    "interpolate": INTERPOLATE_OP,
    "into_midrange": INTO_MIDRANGE_OP,
    "inv": INV_OP,
    "is_below_normal": IS_BELOW_NORMAL_OP,
    "is_far": IS_FAR_OP,
    "is_first_zero": IS_FIRST_ZERO_OP,
    "is_plain_division": IS_PLAIN_DIVISION_OP,
    "isfinite": ISFINITE_OP,
    "isinf": ISINF_OP,
    "isnan": ISNAN_OP,
    "join_label_totals": JOIN_LABEL_TOTALS_OP,
    "join_softmax_totals": JOIN_SOFTMAX_TOTALS_OP,
    "large_power": LARGE_POWER_OP,
    "larger_size": LARGER_SIZE_OP,
    "layernorm": LAYERNORM_OP,
    "leaky_relu": LEAKY_RELU_OP,
    "less": LESS_OP,
    "less_equal": LESS_EQUAL_OP,
    "linear": LINEAR_OP,
    "linear_cross_entropy": LINEAR_CROSS_ENTROPY_OP,
    "log": LOG_OP,
    "log10": LOG10_OP,
    "log1p": LOG1P_OP,
    "log1p_near_zero": LOG1P_NEAR_ZERO_OP,
    "log2": LOG2_OP,
    "log_hypot": LOG_HYPOT_OP,
    "log_ndtr": LOG_NDTR_OP,
    "log_softmax": LOG_SOFTMAX_OP,
    "logaddexp": LOGADDEXP_OP,
    "logical_and": LOGICAL_AND_OP,
    "logical_not": LOGICAL_NOT_OP,
    "logical_or": LOGICAL_OR_OP,
    "logical_xor": LOGICAL_XOR_OP,
    "logit": LOGIT_OP,
    "logsumexp": LOGSUMEXP_OP,
    "lower_half": LOWER_HALF_OP,
    "masked_fill": MASKED_FILL_OP,
    "matmul": MATMUL_OP,
    "matrix_trace": MATRIX_TRACE_OP,
    "max": MAX_OP,
    "maximum": MAXIMUM_OP,
    "mean": MEAN_OP,
    "min": MIN_OP,
    "minimum": MINIMUM_OP,
    "modulate": MODULATE_OP,
    "mul_add": MUL_ADD_OP,
    "mul_cancel": MUL_CANCEL_OP,
    "mul_scalar": MUL_SCALAR_OP,
    "multiply": MULTIPLY_OP,
    "nanmax": NANMAX_OP,
    "nanmean": NANMEAN_OP,
    "nanmin": NANMIN_OP,
    "nanstd": NANSTD_OP,
    "nansum": NANSUM_OP,
    "nanvar": NANVAR_OP,
    "ndtr": NDTR_OP,
    "nearest_code": NEAREST_CODE_OP,
    "nearest_half": NEAREST_HALF_OP,
    "negative": NEGATIVE_OP,
    "next_bfloat16": NEXT_BFLOAT16_OP,
    "next_float": NEXT_FLOAT_OP,
    "next_float16": NEXT_FLOAT16_OP,
    "next_float8_e4m3": NEXT_FLOAT8_E4M3_OP,
    "next_float8_e5m2": NEXT_FLOAT8_E5M2_OP,
    "normal_exponent": NORMAL_EXPONENT_OP,
    "normal_significand": NORMAL_SIGNIFICAND_OP,
    "not_equal": NOT_EQUAL_OP,
    "off_diagonal": OFF_DIAGONAL_OP,
    "overwrite": OVERWRITE_OP,
    "plus_right_angles": PLUS_RIGHT_ANGLES_OP,
    "polyval": POLYVAL_OP,
    "positive": POSITIVE_OP,
    "power_of_magnitude": POWER_OF_MAGNITUDE_OP,
    "product_error": PRODUCT_ERROR_OP,
    "product_modulo": PRODUCT_MODULO_OP,
    "quick_rms_norm": QUICK_RMS_NORM_OP,
    "radians": RADIANS_OP,
    "random_bits": RANDOM_BITS_OP,
    "random_uniform": RANDOM_UNIFORM_OP,
    "real": REAL_OP,
    "reciprocal": RECIPROCAL_OP,
    "recur_rows": RECUR_ROWS_OP,
    "relu": RELU_OP,
    "remainder": REMAINDER_OP,
    "rotate_left": ROTATE_LEFT_OP,
    "rough_reciprocal": ROUGH_RECIPROCAL_OP,
    "round": ROUND_OP,
    "round_product": ROUND_PRODUCT_OP,
    "row_average": ROW_AVERAGE_OP,
    "row_centered": ROW_CENTERED_OP,
    "row_count": ROW_COUNT_OP,
    "row_dot": ROW_DOT_OP,
    "row_headroom": ROW_HEADROOM_OP,
    "row_mean": ROW_MEAN_OP,
    "row_peak": ROW_PEAK_OP,
    "row_squares": ROW_SQUARES_OP,
    "row_unit": ROW_UNIT_OP,
    "rsqrt": RSQRT_OP,
    "running_exponent": RUNNING_EXPONENT_OP,
    "scalar_div": SCALAR_DIV_OP,
    "scalar_sub": SCALAR_SUB_OP,
    "scale_by_exp2": SCALE_BY_EXP2_OP,
    "scale_down_by_exp2": SCALE_DOWN_BY_EXP2_OP,
    "scaled_cumsum": SCALED_CUMSUM_OP,
    "scaled_tail": SCALED_TAIL_OP,
    "scatter_rows": SCATTER_ROWS_OP,
    "search_row": SEARCH_ROW_OP,
    "shift_rows": SHIFT_ROWS_OP,
    "shrunk_var": SHRUNK_VAR_OP,
    "sigmoid": SIGMOID_OP,
    "sigmoid_slope": SIGMOID_SLOPE_OP,
    "sign": SIGN_OP,
    "signbit": SIGNBIT_OP,
    "significand": SIGNIFICAND_OP,
    "silu": SILU_OP,
    "sin": SIN_OP,
    "sin_near_zero": SIN_NEAR_ZERO_OP,
    "sinc": SINC_OP,
    "sinh": SINH_OP,
    "sinh_times": SINH_TIMES_OP,
    "slogdet": SLOGDET_OP,
    "small_power": SMALL_POWER_OP,
    "softmax": SOFTMAX_OP,
    "softmax_sum": SOFTMAX_SUM_OP,
    "softmax_weight": SOFTMAX_WEIGHT_OP,
    "softplus": SOFTPLUS_OP,
    "solve": SOLVE_OP,
    "sort_rows": SORT_ROWS_OP,
    "special_power": SPECIAL_POWER_OP,
    "spread_nibble": SPREAD_NIBBLE_OP,
    "sqrt": SQRT_OP,
    "square": SQUARE_OP,
    "std_or_inf": STD_OR_INF_OP,
    "store": STORE_OP,
    "stride_power_modulo": STRIDE_POWER_MODULO_OP,
    "sub_scalar": SUB_SCALAR_OP,
    "subtract": SUBTRACT_OP,
    "sum": SUM_OP,
    "sum_error": SUM_ERROR_OP,
    "sum_of_squares": SUM_OF_SQUARES_OP,
    "table_byte": TABLE_BYTE_OP,
    "table_bytes": TABLE_BYTES_OP,
    "tail_curve": TAIL_CURVE_OP,
    "tame_quotient": TAME_QUOTIENT_OP,
    "tan": TAN_OP,
    "tanh": TANH_OP,
    "tanh_gelu": TANH_GELU_OP,
    "threefry_rounds": THREEFRY_ROUNDS_OP,
    "times_exp2": TIMES_EXP2_OP,
    "times_product": TIMES_PRODUCT_OP,
    "transpose_rows": TRANSPOSE_ROWS_OP,
    "trapezoid": TRAPEZOID_OP,
    "trunc": TRUNC_OP,
    "truncated_quotient": TRUNCATED_QUOTIENT_OP,
    "two_over_pi": TWO_OVER_PI_OP,
    "unless_zero": UNLESS_ZERO_OP,
    "unsigned_quotient": UNSIGNED_QUOTIENT_OP,
    "var_or_inf": VAR_OR_INF_OP,
    "vecdot": VECDOT_OP,
    "vector_norm": VECTOR_NORM_OP,
    "weighted_step": WEIGHTED_STEP_OP,
    "where": WHERE_OP,
    "window_max": WINDOW_MAX_OP,
    "window_mean": WINDOW_MEAN_OP,
    "xlogy": XLOGY_OP,
    "half_power": HALF_POWER_OP,
    "minus_half_power": MINUS_HALF_POWER_OP,
    "nextafter": NEXTAFTER_OP,
    "std": STD_OP,
    "var": VAR_OP,
    "pow": POW_OP,
    "rms_norm": RMS_NORM_OP,
    "cummax": CUMMAX_OP,
    "cummin": CUMMIN_OP,
    "cumprod": CUMPROD_OP,
    "cumsum": CUMSUM_OP,
    "first_max": FIRST_MAX_OP,
    "label_totals": LABEL_TOTALS_OP,
    "prod": PROD_OP,
    "row_max": ROW_MAX_OP,
    "row_min": ROW_MIN_OP,
    "softmax_totals": SOFTMAX_TOTALS_OP,
    "weighted_sum": WEIGHTED_SUM_OP,
    "sum_of_products": SUM_OF_PRODUCTS_OP,
    "row_sum": ROW_SUM_OP,
}
