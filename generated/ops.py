# Generated from the op specs by `make generate`. Do not edit.
"""Each op's metadata, and its `expr` as a formula for the planner to replay."""

# ruff: noqa: F401
from typing import Any

from . import eager as _eager
from . import glsl, llvm, msl, ptx
from .kinds import TraceOpKind
from .model import (
    Accuracy,
    Attr,
    Complex,
    Domain,
    External,
    LaneBuilder,
    Op,
    Parameter,
    Reducer,
    Result,
    Split,
)

_PACKAGE = __name__.rpartition(".")[0]
_TABLES = {"llvm": llvm.TABLE, "ptx": ptx.TABLE, "glsl": glsl.TABLE, "msl": msl.TABLE}


# specs/arithmetic/abs.yaml
def _abs_0(_lane: LaneBuilder, x: Any) -> Any:
    return x


def _abs_1(_lane: LaneBuilder, x: Any) -> Any:
    return x


def _abs_complex(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(HYPOT_OP, _lane.part(x, 0), _lane.part(x, 1))


def _abs_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(MULTIPLY_OP, grad, _lane.call(SIGN_OP, x))


ABS_OP = Op(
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
def _absorbing_product_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(BITWISE_AND_OP, _lane.call(EQUAL_OP, a, 0), _lane.call(ISINF_OP, b))
    _1 = _lane.call(BITWISE_AND_OP, _lane.call(EQUAL_OP, b, 0), _lane.call(ISINF_OP, a))
    _2 = _lane.call(BITWISE_OR_OP, _0, _1)
    _3 = _lane.call(MULTIPLY_OP, a, b)
    return _lane.call(WHERE_OP, _2, 0, _3)


def _absorbing_product_gradient_a(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(ABSORBING_PRODUCT_OP, grad, b)


def _absorbing_product_gradient_b(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(ABSORBING_PRODUCT_OP, grad, a)


ABSORBING_PRODUCT_OP = Op(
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
def _acos_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(FOLDED_ASIN_OP, _lane.call(ABS_OP, x))
    angle = _lane.call(COPYSIGN_OP, _0, x)
    is_middle = _lane.call(LESS_EQUAL_OP, _lane.call(ABS_OP, x), 0.5)
    _3 = _lane.call(WHERE_OP, is_middle, -1, 2)
    _4 = _lane.call(MULTIPLY_OP, angle, _3)
    _5 = _lane.call(WHERE_OP, _lane.call(LESS_OP, x, 0), 2, 0)
    _6 = _lane.call(WHERE_OP, is_middle, 1, _5)
    return _lane.call(PLUS_RIGHT_ANGLES_OP, _4, _6)


def _acos_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, 1, _lane.part(x, 0))
    _1 = _lane.call(NEGATIVE_OP, _lane.part(x, 1))
    below = _lane.call(SQRT_OP, _lane.complex(_0, _1))
    _3 = _lane.call(ADD_OP, 1, _lane.part(x, 0))
    _4 = _lane.complex(_3, _lane.part(x, 1))
    above = _lane.call(SQRT_OP, _4)
    _6 = _lane.call(IS_FAR_OP, _lane.part(x, 0), _lane.part(x, 1))
    _7 = _lane.call(ABS_OP, _lane.part(x, 1))
    _8 = _lane.call(ATAN2_OP, _7, _lane.part(x, 0))
    _9 = _lane.call(ATAN2_OP, _lane.part(below, 0), _lane.part(above, 0))
    _10 = _lane.call(MULTIPLY_OP, 2, _9)
    real = _lane.call(WHERE_OP, _6, _8, _10)
    _12 = _lane.call(EQUAL_OP, _lane.part(x, 0), 0)
    _13 = _lane.call(DIVIDE_OP, 3.141592653589793, 2)
    _14 = _lane.call(WHERE_OP, _12, _13, real)
    _15 = _lane.part(_lane.call(ASIN_OP, x), 1)
    return _lane.complex(_14, _lane.call(NEGATIVE_OP, _15))


def _acos_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _3 = _lane.call(NEGATIVE_OP, grad)
    _4 = _lane.call(SUBTRACT_OP, 1, x)
    _5 = _lane.call(MULTIPLY_OP, _4, _lane.call(ADD_OP, 1, x))
    return _lane.call(MULTIPLY_OP, _3, _lane.call(RSQRT_OP, _5))


ACOS_OP = Op(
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
def _acosh_0(_lane: LaneBuilder, x: Any) -> Any:
    past = _lane.call(SUBTRACT_OP, x, 1)
    is_large = _lane.call(GREATER_OP, x, 1000000000.0)
    _2 = _lane.call(MULTIPLY_OP, past, _lane.call(ADD_OP, x, 1))
    _3 = _lane.call(ADD_OP, past, _lane.call(SQRT_OP, _2))
    _4 = _lane.call(WHERE_OP, is_large, past, _3)
    angle = _lane.call(LOG1P_OP, _4)
    _6 = _lane.call(WHERE_OP, is_large, 0.6931471805599453, 0)
    _7 = _lane.call(ADD_OP, angle, _6)
    return _lane.call(WHERE_OP, _lane.call(LESS_OP, x, 1), float("nan"), _7)


def _acosh_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.part(_lane.call(ACOS_OP, x), 1)
    _1 = _lane.part(_lane.call(ACOS_OP, x), 0)
    _2 = _lane.call(COPYSIGN_OP, _1, _lane.part(x, 1))
    return _lane.complex(_lane.call(ABS_OP, _0), _2)


def _acosh_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _6 = _lane.call(SUBTRACT_OP, x, 1)
    _7 = _lane.call(MULTIPLY_OP, grad, _lane.call(RSQRT_OP, _6))
    _8 = _lane.call(RSQRT_OP, _lane.call(ADD_OP, x, 1))
    return _lane.call(MULTIPLY_OP, _7, _8)


ACOSH_OP = Op(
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
def _add_complex(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(ADD_OP, _lane.part(a, 0), _lane.part(b, 0))
    _1 = _lane.call(ADD_OP, _lane.part(a, 1), _lane.part(b, 1))
    return _lane.complex(_0, _1)


def _add_gradient_a(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    return grad


def _add_gradient_b(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    return grad


ADD_OP = Op(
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
def _add_scalar_0(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(ADD_OP, x, value)


def _add_scalar_complex(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(ADD_OP, x, value)


ADD_SCALAR_OP = Op(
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
def _all_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(NOT_EQUAL_OP, x, 0)
    _1 = _lane.call(CAST_OP, _0, attrs=["int32"])
    return _lane.call(GREATER_OP, _lane.call(ROW_MIN_OP, _1), 0)


def _all_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(NOT_EQUAL_OP, x, 0)
    _1 = _lane.call(CAST_OP, _0, attrs=["int32"])
    return _lane.call(GREATER_OP, _lane.call(ROW_MIN_OP, _1), 0)


ALL_OP = Op(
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
def _any_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(NOT_EQUAL_OP, x, 0)
    _1 = _lane.call(CAST_OP, _0, attrs=["int32"])
    return _lane.call(GREATER_OP, _lane.call(ROW_MAX_OP, _1), 0)


def _any_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(NOT_EQUAL_OP, x, 0)
    _1 = _lane.call(CAST_OP, _0, attrs=["int32"])
    return _lane.call(GREATER_OP, _lane.call(ROW_MAX_OP, _1), 0)


ANY_OP = Op(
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
def _any_exponent_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, x, 18446744073709551616)
    _1 = _lane.call(NORMAL_EXPONENT_OP, _0)
    lifted = _lane.call(SUBTRACT_OP, _1, 64)
    _3 = _lane.call(IS_BELOW_NORMAL_OP, x)
    _4 = _lane.call(NORMAL_EXPONENT_OP, x)
    finite = _lane.call(WHERE_OP, _3, lifted, _4)
    _6 = _lane.call(LESS_OP, x, float("inf"))
    _7 = _lane.call(WHERE_OP, _6, finite, float("inf"))
    _8 = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, 0), float("-inf"), float("nan"))
    return _lane.call(WHERE_OP, _lane.call(GREATER_OP, x, 0), _7, _8)


ANY_EXPONENT_OP = Op(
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
def _any_floor_quotient_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(ANY_EXPONENT_OP, _lane.call(ABS_OP, a))
    _1 = _lane.call(ANY_EXPONENT_OP, _lane.call(ABS_OP, b))
    _2 = _lane.call(SUBTRACT_OP, _0, _1)
    gap = _lane.call(BOUND_OP, _2, -3, 60)
    _4 = _lane.call(SIGNIFICAND_OP, _lane.call(ABS_OP, a))
    _5 = _lane.call(SCALE_BY_EXP2_OP, _4, gap)
    _6 = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, a, 0), 0, _5)
    x = _lane.call(COPYSIGN_OP, _6, a)
    _8 = _lane.call(SIGNIFICAND_OP, _lane.call(ABS_OP, b))
    y = _lane.call(COPYSIGN_OP, _8, b)
    _10 = _lane.call(ABS_OP, _lane.call(DIVIDE_OP, a, b))
    _11 = _lane.call(BY_PRECISION_OP, 16777216, 9007199254740992)
    has_fraction = _lane.call(LESS_EQUAL_OP, _10, _11)
    _13 = _lane.call(FLOOR_QUOTIENT_OP, x, y)
    _14 = _lane.call(NOT_EQUAL_OP, b, 0)
    _15 = _lane.call(BITWISE_AND_OP, _lane.call(ISINF_OP, a), _14)
    _16 = _lane.call(WHERE_OP, _15, float("nan"), _lane.call(DIVIDE_OP, a, b))
    return _lane.call(WHERE_OP, has_fraction, _13, _16)


ANY_FLOOR_QUOTIENT_OP = Op(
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
def _any_remainder_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    m = _lane.call(SIGNIFICAND_OP, _lane.call(ABS_OP, b))
    _1 = _lane.call(BY_PRECISION_OP, 23, 52)
    _2 = _lane.call(WHERE_OP, _lane.call(LESS_OP, m, 1), 1, 0)
    places = _lane.call(ADD_OP, _1, _2)
    modulus = _lane.call(SCALE_BY_EXP2_OP, m, places)
    _5 = _lane.call(ANY_EXPONENT_OP, _lane.call(ABS_OP, b))
    unit = _lane.call(SUBTRACT_OP, _5, places)
    _7 = _lane.call(COPYSIGN_OP, 1, b)
    along = _lane.call(MULTIPLY_OP, a, _7)
    _9 = _lane.call(SIGNIFICAND_OP, _lane.call(ABS_OP, a))
    digits = _lane.call(COPYSIGN_OP, _9, along)
    _11 = _lane.call(ANY_EXPONENT_OP, _lane.call(ABS_OP, a))
    gap = _lane.call(SUBTRACT_OP, _11, unit)
    stride = _lane.call(BY_PRECISION_OP, 8, 32)
    _14 = _lane.call(SUBTRACT_OP, gap, places)
    _15 = _lane.call(SUBTRACT_OP, _14, 1)
    _16 = _lane.call(BY_PRECISION_OP, 0.125, 0.03125)
    _17 = _lane.call(MULTIPLY_OP, _15, _16)
    root = _lane.call(FLOOR_OP, _17)
    steps = _lane.call(WHERE_OP, _lane.call(LESS_OP, root, 0), 0, root)
    _20 = _lane.call(SCALE_BY_EXP2_OP, 1, steps)
    _21 = _lane.call(PRODUCT_MODULO_OP, _20, 1, modulus)
    power = _lane.call(STRIDE_POWER_MODULO_OP, _21, modulus)
    _23 = _lane.call(MULTIPLY_OP, steps, stride)
    _24 = _lane.call(SUBTRACT_OP, gap, _23)
    _25 = _lane.call(SCALE_BY_EXP2_OP, digits, _24)
    rest = _lane.call(PRODUCT_MODULO_OP, _25, 1, modulus)
    residue = _lane.call(PRODUCT_MODULO_OP, rest, power, modulus)
    _28 = _lane.call(LESS_OP, residue, 0)
    _29 = _lane.call(ADD_OP, residue, modulus)
    _30 = _lane.call(WHERE_OP, _28, _29, residue)
    reduced = _lane.call(SCALE_BY_EXP2_OP, _30, unit)
    _32 = _lane.call(LESS_OP, along, 0)
    _33 = _lane.call(ADD_OP, along, _lane.call(ABS_OP, b))
    unreduced = _lane.call(WHERE_OP, _32, _33, along)
    _35 = _lane.call(LESS_OP, _lane.call(ABS_OP, a), _lane.call(ABS_OP, b))
    _36 = _lane.call(GREATER_OP, _lane.call(ABS_OP, b), 0)
    _37 = _lane.call(BITWISE_AND_OP, _lane.call(ISFINITE_OP, a), _36)
    _38 = _lane.call(WHERE_OP, _37, reduced, float("nan"))
    return _lane.call(WHERE_OP, _35, unreduced, _38)


ANY_REMAINDER_OP = Op(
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
def _argmax_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(EQUAL_OP, x, _lane.call(ROW_MAX_OP, x))
    _1 = _lane.call(BITWISE_OR_OP, _0, _lane.call(ISNAN_OP, x))
    _2 = _lane.call(WHERE_OP, _1, _lane.column(), 9223372036854775807)
    return _lane.call(ROW_MIN_OP, _2)


ARGMAX_OP = Op(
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
)


# specs/reduction/argmin.yaml
def _argmin_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(EQUAL_OP, x, _lane.call(ROW_MIN_OP, x))
    _1 = _lane.call(BITWISE_OR_OP, _0, _lane.call(ISNAN_OP, x))
    _2 = _lane.call(WHERE_OP, _1, _lane.column(), 9223372036854775807)
    return _lane.call(ROW_MIN_OP, _2)


ARGMIN_OP = Op(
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
)


# specs/external/argsort_rows.yaml
ARGSORT_ROWS_OP = Op(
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


# specs/trigonometry/asin.yaml
def _asin_0(_lane: LaneBuilder, x: Any) -> Any:
    angle = _lane.call(FOLDED_ASIN_OP, _lane.call(ABS_OP, x))
    _1 = _lane.call(LESS_EQUAL_OP, _lane.call(ABS_OP, x), 0.5)
    _2 = _lane.call(MULTIPLY_OP, -2, angle)
    _3 = _lane.call(PLUS_RIGHT_ANGLES_OP, _2, 1)
    _4 = _lane.call(WHERE_OP, _1, angle, _3)
    return _lane.call(COPYSIGN_OP, _4, x)


def _asin_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, 1, _lane.part(x, 0))
    _1 = _lane.call(NEGATIVE_OP, _lane.part(x, 1))
    below = _lane.call(SQRT_OP, _lane.complex(_0, _1))
    _3 = _lane.call(ADD_OP, 1, _lane.part(x, 0))
    _4 = _lane.complex(_3, _lane.part(x, 1))
    above = _lane.call(SQRT_OP, _4)
    _6 = _lane.call(MULTIPLY_OP, _lane.part(below, 0), _lane.part(above, 0))
    _7 = _lane.call(MULTIPLY_OP, _lane.part(below, 1), _lane.part(above, 1))
    _8 = _lane.call(SUBTRACT_OP, _6, _7)
    real = _lane.call(ATAN2_OP, _lane.part(x, 0), _8)
    _10 = _lane.call(MULTIPLY_OP, _lane.part(below, 0), _lane.part(above, 1))
    _11 = _lane.call(MULTIPLY_OP, _lane.part(below, 1), _lane.part(above, 0))
    _12 = _lane.call(SUBTRACT_OP, _10, _11)
    imag = _lane.call(ASINH_OP, _12)
    _14 = _lane.call(ABS_OP, _lane.part(x, 1))
    _15 = _lane.call(ATAN2_OP, _lane.part(x, 0), _14)
    _16 = _lane.part(_lane.call(LOG_OP, x), 0)
    _17 = _lane.call(ADD_OP, _16, 0.6931471805599453)
    _18 = _lane.call(COPYSIGN_OP, _17, _lane.part(x, 1))
    far = _lane.complex(_15, _18)
    _20 = _lane.call(IS_FAR_OP, _lane.part(x, 0), _lane.part(x, 1))
    chosen = _lane.call(WHERE_OP, _20, far, _lane.complex(real, imag))
    _22 = _lane.call(EQUAL_OP, _lane.part(x, 0), 0)
    _23 = _lane.call(WHERE_OP, _22, _lane.part(x, 0), _lane.part(chosen, 0))
    return _lane.complex(_23, _lane.part(chosen, 1))


def _asin_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _1 = _lane.call(SUBTRACT_OP, 1, x)
    _2 = _lane.call(MULTIPLY_OP, _1, _lane.call(ADD_OP, 1, x))
    return _lane.call(MULTIPLY_OP, grad, _lane.call(RSQRT_OP, _2))


ASIN_OP = Op(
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
def _asinh_0(_lane: LaneBuilder, x: Any) -> Any:
    size = _lane.call(ABS_OP, x)
    is_large = _lane.call(GREATER_OP, size, 1000000000.0)
    _2 = _lane.call(DIVIDE_OP, 1, size)
    tail = _lane.call(SUBTRACT_OP, 0.6931471805599453, _2)
    _4 = _lane.call(MULTIPLY_OP, x, x)
    _5 = _lane.call(MULTIPLY_OP, x, x)
    _6 = _lane.call(SQRT_OP, _lane.call(ADD_OP, 1, _5))
    _7 = _lane.call(DIVIDE_OP, _4, _lane.call(ADD_OP, 1, _6))
    excess = _lane.call(ADD_OP, size, _7)
    _9 = _lane.call(WHERE_OP, is_large, size, excess)
    _10 = _lane.call(WHERE_OP, is_large, tail, 0)
    _11 = _lane.call(ADD_OP, _lane.call(LOG1P_OP, _9), _10)
    return _lane.call(COPYSIGN_OP, _11, x)


def _asinh_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.complex(_lane.part(x, 1), _lane.part(x, 0))
    turned = _lane.call(ASIN_OP, _0)
    return _lane.complex(_lane.part(turned, 1), _lane.part(turned, 0))


def _asinh_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(DIVIDE_OP, grad, _lane.call(HYPOT_OP, x, 1))


ASINH_OP = Op(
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
def _at_least_0(_lane: LaneBuilder, x: Any, low: Any) -> Any:
    return _lane.call(WHERE_OP, _lane.call(LESS_OP, x, low), low, x)


AT_LEAST_OP = Op(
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
def _atan_0(_lane: LaneBuilder, x: Any) -> Any:
    size = _lane.call(ABS_OP, x)
    _1 = _lane.call(GREATER_OP, size, 1)
    _2 = _lane.call(DIVIDE_OP, -1, size)
    _3 = _lane.call(WHERE_OP, _1, _2, size)
    angle = _lane.call(ATAN_NEAR_ZERO_OP, _3)
    _5 = _lane.call(GREATER_OP, size, 1)
    _6 = _lane.call(PLUS_RIGHT_ANGLES_OP, angle, 1)
    _7 = _lane.call(WHERE_OP, _5, _6, angle)
    return _lane.call(COPYSIGN_OP, _7, x)


def _atan_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.complex(_lane.part(x, 1), _lane.part(x, 0))
    turned = _lane.call(ATANH_OP, _0)
    return _lane.complex(_lane.part(turned, 1), _lane.part(turned, 0))


def _atan_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _5 = _lane.call(MULTIPLY_OP, x, x)
    return _lane.call(DIVIDE_OP, grad, _lane.call(ADD_OP, 1, _5))


ATAN_OP = Op(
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
def _atan2_0(_lane: LaneBuilder, y: Any, x: Any) -> Any:
    rise = _lane.call(ABS_OP, y)
    run = _lane.call(ABS_OP, x)
    is_steep = _lane.call(GREATER_OP, rise, run)
    _3 = _lane.call(COPYSIGN_OP, 1, x)
    is_left = _lane.call(LESS_OP, _3, 0)
    _5 = _lane.call(WHERE_OP, is_steep, run, rise)
    _6 = _lane.call(WHERE_OP, is_steep, rise, run)
    slope = _lane.call(DIVIDE_OP, _5, _6)
    _8 = _lane.call(EQUAL_OP, rise, run)
    _9 = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, run, 0), 0, 1)
    _10 = _lane.call(WHERE_OP, _8, _9, slope)
    angle = _lane.call(ATAN_NEAR_ZERO_OP, _10)
    _12 = _lane.call(WHERE_OP, is_left, 2, 0)
    right_angles = _lane.call(WHERE_OP, is_steep, 1, _12)
    _14 = _lane.call(BITWISE_XOR_OP, is_steep, is_left)
    _15 = _lane.call(NEGATIVE_OP, angle)
    _16 = _lane.call(WHERE_OP, _14, _15, angle)
    _17 = _lane.call(PLUS_RIGHT_ANGLES_OP, _16, right_angles)
    return _lane.call(COPYSIGN_OP, _17, y)


def _atan2_gradient_y(_lane: LaneBuilder, y: Any, x: Any, grad: Any, out: Any) -> Any:
    _14 = _lane.call(EQUAL_OP, _lane.call(HYPOT_OP, y, x), 0)
    _15 = _lane.call(DIVIDE_OP, x, _lane.call(HYPOT_OP, y, x))
    _16 = _lane.call(MULTIPLY_OP, grad, _15)
    _17 = _lane.call(DIVIDE_OP, _16, _lane.call(HYPOT_OP, y, x))
    return _lane.call(WHERE_OP, _14, 0, _17)


def _atan2_gradient_x(_lane: LaneBuilder, y: Any, x: Any, grad: Any, out: Any) -> Any:
    _18 = _lane.call(EQUAL_OP, _lane.call(HYPOT_OP, y, x), 0)
    _19 = _lane.call(NEGATIVE_OP, grad)
    _20 = _lane.call(DIVIDE_OP, y, _lane.call(HYPOT_OP, y, x))
    _21 = _lane.call(MULTIPLY_OP, _19, _20)
    _22 = _lane.call(DIVIDE_OP, _21, _lane.call(HYPOT_OP, y, x))
    return _lane.call(WHERE_OP, _18, 0, _22)


ATAN2_OP = Op(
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
def _atan_near_zero_0(_lane: LaneBuilder, t: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, t, t)
    single = _lane.horner(
        MUL_ADD_OP,
        _0,
        -0.333333,
        0.19998533,
        -0.14264074,
        0.10951306,
        -0.0840087,
        0.05791322,
        -0.031133402,
        0.010890607,
        -0.0017882227,
    )
    _4 = _lane.call(MULTIPLY_OP, t, t)
    _5 = _lane.call(MULTIPLY_OP, _4, t)
    return _lane.call(MUL_ADD_OP, _5, single, t)


def _atan_near_zero_1(_lane: LaneBuilder, t: Any) -> Any:
    _2 = _lane.call(MULTIPLY_OP, t, t)
    double = _lane.horner(
        MUL_ADD_OP,
        _2,
        -0.3333333333333303,
        0.19999999999945312,
        -0.14285714282209203,
        0.11111110995930844,
        -0.09090906800922058,
        0.07692277413044599,
        -0.06666383680755454,
        0.05880403249712273,
        -0.05252948854761705,
        0.047203358578095184,
        -0.042138341991585025,
        0.036530193571443326,
        -0.029722212789097494,
        0.021756066112093898,
        -0.013679724996928476,
        0.0070363313377115695,
        -0.002800495273483381,
        0.0008008095668305643,
        -0.0001454007704998513,
        1.2532986352231907e-05,
    )
    _6 = _lane.call(MULTIPLY_OP, t, t)
    _7 = _lane.call(MULTIPLY_OP, _6, t)
    return _lane.call(MUL_ADD_OP, _7, double, t)


ATAN_NEAR_ZERO_OP = Op(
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
def _atanh_0(_lane: LaneBuilder, x: Any) -> Any:
    size = _lane.call(ABS_OP, x)
    _1 = _lane.call(ADD_OP, size, size)
    _2 = _lane.call(SUBTRACT_OP, 1, size)
    _3 = _lane.call(DIVIDE_OP, _1, _2)
    _4 = _lane.call(MULTIPLY_OP, 0.5, _lane.call(LOG1P_OP, _3))
    return _lane.call(COPYSIGN_OP, _4, x)


def _atanh_complex(_lane: LaneBuilder, x: Any) -> Any:
    size = _lane.call(ABS_OP, _lane.part(x, 0))
    gap = _lane.call(SUBTRACT_OP, 1, size)
    _2 = _lane.call(ABS_OP, _lane.part(x, 1))
    _3 = _lane.call(LESS_OP, _2, 1e-09)
    is_at_pole = _lane.call(BITWISE_AND_OP, _lane.call(EQUAL_OP, gap, 0), _3)
    _5 = _lane.call(MULTIPLY_OP, 4, size)
    _6 = _lane.call(MULTIPLY_OP, gap, gap)
    _7 = _lane.call(MULTIPLY_OP, _lane.part(x, 1), _lane.part(x, 1))
    _8 = _lane.call(DIVIDE_OP, _5, _lane.call(ADD_OP, _6, _7))
    usual = _lane.call(MULTIPLY_OP, 0.25, _lane.call(LOG1P_OP, _8))
    _10 = _lane.call(ABS_OP, _lane.part(x, 1))
    _11 = _lane.call(SUBTRACT_OP, 0.6931471805599453, _lane.call(LOG_OP, _10))
    _12 = _lane.call(MULTIPLY_OP, 0.5, _11)
    near = _lane.call(WHERE_OP, is_at_pole, _12, usual)
    _14 = _lane.call(DIVIDE_OP, size, _lane.call(ABS_OP, x))
    _15 = _lane.call(DIVIDE_OP, _14, _lane.call(ABS_OP, x))
    far = _lane.call(WHERE_OP, _lane.call(ISINF_OP, x), 0, _15)
    _17 = _lane.call(IS_FAR_OP, _lane.part(x, 0), _lane.part(x, 1))
    _18 = _lane.call(EQUAL_OP, size, 0)
    _19 = _lane.call(WHERE_OP, _18, 0, near)
    real = _lane.call(WHERE_OP, _17, far, _19)
    _21 = _lane.call(MULTIPLY_OP, 2, _lane.part(x, 1))
    _22 = _lane.call(MULTIPLY_OP, gap, _lane.call(ADD_OP, 1, size))
    _23 = _lane.call(MULTIPLY_OP, _lane.part(x, 1), _lane.part(x, 1))
    _24 = _lane.call(SUBTRACT_OP, _22, _23)
    _25 = _lane.call(ATAN2_OP, _21, _24)
    angle = _lane.call(MULTIPLY_OP, 0.5, _25)
    _27 = _lane.call(IS_FAR_OP, _lane.part(x, 0), _lane.part(x, 1))
    _28 = _lane.call(ISNAN_OP, _lane.part(x, 1))
    _29 = _lane.call(BITWISE_INVERT_OP, _28)
    is_vertical = _lane.call(BITWISE_AND_OP, _27, _29)
    _31 = _lane.call(DIVIDE_OP, 3.141592653589793, 2)
    _32 = _lane.call(ABS_OP, _lane.part(x, 1))
    _33 = _lane.call(DIVIDE_OP, _32, _lane.call(ABS_OP, x))
    _34 = _lane.call(DIVIDE_OP, _33, _lane.call(ABS_OP, x))
    _35 = _lane.call(WHERE_OP, _lane.call(ISINF_OP, x), 0, _34)
    steep = _lane.call(SUBTRACT_OP, _31, _35)
    _37 = _lane.call(COPYSIGN_OP, real, _lane.part(x, 0))
    _38 = _lane.call(COPYSIGN_OP, steep, _lane.part(x, 1))
    _39 = _lane.call(WHERE_OP, is_vertical, _38, angle)
    return _lane.complex(_37, _39)


def _atanh_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _1 = _lane.call(SUBTRACT_OP, 1, x)
    _2 = _lane.call(MULTIPLY_OP, _1, _lane.call(ADD_OP, 1, x))
    return _lane.call(DIVIDE_OP, grad, _2)


ATANH_OP = Op(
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
def _atanh_curve_0(_lane: LaneBuilder, square: Any) -> Any:
    return _lane.horner(MUL_ADD_OP, square, 0.20000076, 0.14273547, 0.117097564)


def _atanh_curve_1(_lane: LaneBuilder, square: Any) -> Any:
    return _lane.horner(
        MUL_ADD_OP,
        square,
        0.20000000000001128,
        0.1428571428504978,
        0.11111111259969327,
        0.09090892182174604,
        0.07693378764094512,
        0.06628405754619038,
        0.06598200948532754,
    )


ATANH_CURVE_OP = Op(
    name="atanh_curve",
    kind=TraceOpKind.AtanhCurve,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("square"),),
    accepts=("float",),
    eager=_eager.atanh_curve_eager,
    formulas={"float32": _atanh_curve_0, "float64": _atanh_curve_1},
)


# specs/logic/bitwise_and.yaml
BITWISE_AND_OP = Op(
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
def _bitwise_invert_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(BITWISE_XOR_OP, x, -1)


BITWISE_INVERT_OP = Op(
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
BITWISE_LEFT_SHIFT_OP = Op(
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
BITWISE_OR_OP = Op(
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
BITWISE_RIGHT_SHIFT_OP = Op(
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
BITWISE_XOR_OP = Op(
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
def _bound_0(_lane: LaneBuilder, x: Any, low: Any, high: Any) -> Any:
    raised = _lane.call(WHERE_OP, _lane.call(LESS_OP, x, low), low, x)
    _1 = _lane.call(GREATER_OP, raised, high)
    return _lane.call(WHERE_OP, _1, high, raised)


BOUND_OP = Op(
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
def _by_precision_0(_lane: LaneBuilder, single: Any, double: Any) -> Any:
    return single


def _by_precision_1(_lane: LaneBuilder, single: Any, double: Any) -> Any:
    return double


BY_PRECISION_OP = Op(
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
def _cast_0(_lane: LaneBuilder, x: Any, dtype: Any) -> Any:
    return x


def _cast_complex(_lane: LaneBuilder, x: Any, dtype: Any) -> Any:
    return x


def _cast_gradient_x(
    _lane: LaneBuilder, x: Any, dtype: Any, grad: Any, out: Any
) -> Any:
    return grad


CAST_OP = Op(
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


# specs/rounding/ceil.yaml
def _ceil_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(FLOOR_OP, _lane.call(NEGATIVE_OP, x))
    return _lane.call(NEGATIVE_OP, _0)


def _ceil_1(_lane: LaneBuilder, x: Any) -> Any:
    return x


def _ceil_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return 0


CEIL_OP = Op(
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


# specs/trigonometry/parts/circular.yaml
def _circular_0(_lane: LaneBuilder, x: Any, function: Any) -> Any:
    n = _lane.call(ROUND_PRODUCT_OP, x, 0.6366197723675814)
    coarse = _lane.call(MUL_CANCEL_OP, n, -1.5707963267948966, x)
    _2 = _lane.call(BY_PRECISION_OP, 4.371139e-08, -6.123233995736766e-17)
    fine = _lane.call(MUL_CANCEL_OP, n, _2, coarse)
    _4 = _lane.call(BY_PRECISION_OP, 1.7151245e-15, 1.4973849048591698e-33)
    r = _lane.call(MUL_ADD_OP, n, _4, fine)
    _6 = _lane.call(BY_PRECISION_OP, 131072, 1000000000000.0)
    is_huge = _lane.call(GREATER_OP, _lane.call(ABS_OP, x), _6)
    _8 = _lane.call(IN_QUADRANT_OP, n, r, attrs=[function])
    return _lane.rarely(is_huge, _8, HUGE_CIRCULAR_OP, x, attrs=[function])


CIRCULAR_OP = Op(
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
def _clamp_0(_lane: LaneBuilder, x: Any, lo: Any, hi: Any) -> Any:
    _0 = _lane.call(MAXIMUM_OP, x, lo)
    return _lane.call(MINIMUM_OP, _0, hi)


def _clamp_gradient_x(
    _lane: LaneBuilder, x: Any, lo: Any, hi: Any, grad: Any, out: Any
) -> Any:
    _0 = _lane.call(GREATER_EQUAL_OP, x, lo)
    _1 = _lane.call(LESS_EQUAL_OP, x, hi)
    _2 = _lane.call(BITWISE_AND_OP, _0, _1)
    return _lane.call(WHERE_OP, _2, grad, 0)


def _clamp_gradient_lo(
    _lane: LaneBuilder, x: Any, lo: Any, hi: Any, grad: Any, out: Any
) -> Any:
    _3 = _lane.call(LESS_EQUAL_OP, lo, hi)
    _4 = _lane.call(BITWISE_AND_OP, _lane.call(LESS_OP, x, lo), _3)
    return _lane.call(WHERE_OP, _4, grad, 0)


def _clamp_gradient_hi(
    _lane: LaneBuilder, x: Any, lo: Any, hi: Any, grad: Any, out: Any
) -> Any:
    _5 = _lane.call(GREATER_OP, x, hi)
    _6 = _lane.call(GREATER_OP, lo, hi)
    _7 = _lane.call(BITWISE_OR_OP, _5, _6)
    return _lane.call(WHERE_OP, _7, grad, 0)


CLAMP_OP = Op(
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
def _clip_0(_lane: LaneBuilder, x: Any, min: Any, max: Any) -> Any:
    return _lane.call(CLAMP_OP, x, min, max)


CLIP_OP = Op(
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
def _code_below_0(_lane: LaneBuilder, x: Any, most: Any) -> Any:
    _0 = _lane.call(MINIMUM_OP, _lane.call(TRUNC_OP, x), most)
    return _lane.call(WHERE_OP, _lane.call(ISFINITE_OP, x), _0, 0)


CODE_BELOW_OP = Op(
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
def _conj_0(_lane: LaneBuilder, x: Any) -> Any:
    return x


def _conj_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(NEGATIVE_OP, _lane.part(x, 1))
    return _lane.complex(_lane.part(x, 0), _0)


CONJ_OP = Op(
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
)


# specs/arithmetic/copysign.yaml
def _copysign_gradient_a(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    _0 = _lane.call(MULTIPLY_OP, grad, _lane.call(SIGN_OP, a))
    _1 = _lane.call(COPYSIGN_OP, 1, b)
    return _lane.call(MULTIPLY_OP, _0, _1)


def _copysign_gradient_b(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return 0


COPYSIGN_OP = Op(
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
def _cos_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(CIRCULAR_OP, x, attrs=["cos"])


def _cos_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(NEGATIVE_OP, _lane.part(x, 1))
    _1 = _lane.complex(_0, _lane.part(x, 0))
    return _lane.call(COSH_OP, _1)


def _cos_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(NEGATIVE_OP, grad)
    return _lane.call(MULTIPLY_OP, _0, _lane.call(SIN_OP, x))


COS_OP = Op(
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
def _cos_near_zero_0(_lane: LaneBuilder, r: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, r, r)
    return _lane.horner(MUL_ADD_OP, _0, 1, -0.5, 0.04166664, -0.001388713, 2.441208e-05)


def _cos_near_zero_1(_lane: LaneBuilder, r: Any) -> Any:
    _1 = _lane.call(MULTIPLY_OP, r, r)
    return _lane.horner(
        MUL_ADD_OP,
        _1,
        1,
        -0.5,
        0.041666666666666595,
        -0.0013888888888873316,
        2.4801587288974398e-05,
        -2.7557314206537595e-07,
        2.0875703696359916e-09,
        -1.1358649518673934e-11,
    )


COS_NEAR_ZERO_OP = Op(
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
def _cosh_0(_lane: LaneBuilder, x: Any) -> Any:
    half = _lane.call(HALF_EXP_OP, _lane.call(ABS_OP, x))
    _1 = _lane.call(DIVIDE_OP, 0.25, half)
    return _lane.call(ADD_OP, half, _1)


def _cosh_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ISINF_OP, _lane.part(x, 0))
    _1 = _lane.call(ISFINITE_OP, _lane.part(x, 1))
    _2 = _lane.call(BITWISE_INVERT_OP, _1)
    _3 = _lane.call(BITWISE_AND_OP, _0, _2)
    _4 = _lane.call(COS_OP, _lane.part(x, 1))
    turn = _lane.call(WHERE_OP, _3, 1, _4)
    _6 = _lane.call(COSH_TIMES_OP, _lane.part(x, 0), turn)
    _7 = _lane.call(SIN_OP, _lane.part(x, 1))
    _8 = _lane.call(SINH_TIMES_OP, _lane.part(x, 0), _7)
    return _lane.complex(_6, _8)


def _cosh_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(MULTIPLY_OP, grad, _lane.call(SINH_OP, x))


COSH_OP = Op(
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
def _cosh_times_0(_lane: LaneBuilder, x: Any, factor: Any) -> Any:
    _0 = _lane.call(LESS_OP, _lane.call(ABS_OP, x), 80)
    _1 = _lane.call(BITWISE_INVERT_OP, _0)
    _2 = _lane.call(MULTIPLY_OP, _lane.call(COSH_OP, x), factor)
    return _lane.rarely(_1, _2, EXP_TIMES_OP, _lane.call(ABS_OP, x), factor, -1)


COSH_TIMES_OP = Op(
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
def _count_nonzero_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(NOT_EQUAL_OP, x, 0)
    _1 = _lane.call(CAST_OP, _0, attrs=["int64"])
    return _lane.call(ROW_SUM_OP, _1)


def _count_nonzero_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(NOT_EQUAL_OP, x, 0)
    _1 = _lane.call(CAST_OP, _0, attrs=["int64"])
    return _lane.call(ROW_SUM_OP, _1)


COUNT_NONZERO_OP = Op(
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


# specs/row/cross_entropy.yaml
def _cross_entropy_0(
    _lane: LaneBuilder, logits: Any, label: Any, ignore_index: Any
) -> Any:
    _0 = _lane.call(ROW_MAX_OP, logits)
    shifted = _lane.call(SUBTRACT_OP, logits, _0)
    _2 = _lane.call(EQUAL_OP, _lane.column(), label)
    _3 = _lane.call(WHERE_OP, _2, shifted, 0)
    picked = _lane.call(ROW_SUM_OP, _3)
    _5 = _lane.call(GREATER_EQUAL_OP, label, 0)
    _6 = _lane.call(ROW_MAX_OP, _lane.column())
    _7 = _lane.call(LESS_EQUAL_OP, label, _6)
    is_known = _lane.call(BITWISE_AND_OP, _5, _7)
    _9 = _lane.call(ROW_SUM_OP, _lane.call(EXP_OP, shifted))
    surprise = _lane.call(SUBTRACT_OP, _lane.call(LOG_OP, _9), picked)
    _11 = _lane.call(EQUAL_OP, label, ignore_index)
    _12 = _lane.call(WHERE_OP, is_known, surprise, float("nan"))
    return _lane.call(WHERE_OP, _11, 0, _12)


def _cross_entropy_gradient_logits(
    _lane: LaneBuilder, logits: Any, label: Any, ignore_index: Any, grad: Any, out: Any
) -> Any:
    _5 = _lane.call(GREATER_EQUAL_OP, label, 0)
    _6 = _lane.call(ROW_MAX_OP, _lane.column())
    _7 = _lane.call(LESS_EQUAL_OP, label, _6)
    is_known = _lane.call(BITWISE_AND_OP, _5, _7)
    _11 = _lane.call(EQUAL_OP, label, ignore_index)
    _12 = _lane.call(WHERE_OP, is_known, grad, float("nan"))
    _13 = _lane.call(SOFTMAX_OP, logits)
    _14 = _lane.call(EQUAL_OP, _lane.column(), label)
    _15 = _lane.call(WHERE_OP, _14, 1, 0)
    _16 = _lane.call(SUBTRACT_OP, _13, _15)
    _17 = _lane.call(MULTIPLY_OP, _12, _16)
    return _lane.call(WHERE_OP, _11, 0, _17)


CROSS_ENTROPY_OP = Op(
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
def _cube_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, x, x)
    return _lane.call(MULTIPLY_OP, _0, x)


def _cube_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, x, x)
    return _lane.call(MULTIPLY_OP, _0, x)


CUBE_OP = Op(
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
def _cumprod_gradient_0(_lane: LaneBuilder, value: Any, x: Any, weight: Any) -> Any:
    _0 = _lane.call(LESS_OP, _lane.column(), 0)
    return _lane.call(WHERE_OP, _0, 0, value)


def _cumprod_gradient_gradient_value(
    _lane: LaneBuilder, value: Any, x: Any, weight: Any, grad: Any, out: Any
) -> Any:
    return 0


def _cumprod_gradient_gradient_x(
    _lane: LaneBuilder, value: Any, x: Any, weight: Any, grad: Any, out: Any
) -> Any:
    _0 = _lane.call(SHIFT_ROWS_OP, x, 1)
    before = _lane.call(CUMPROD_OP, _0)
    backwards = _lane.call(FLIP_ROWS_OP, x)
    _3 = _lane.call(SHIFT_ROWS_OP, backwards, 0)
    _4 = _lane.call(FLIP_ROWS_OP, weight)
    after = _lane.call(RECUR_ROWS_OP, _3, _4)
    _6 = _lane.call(ABSORBING_PRODUCT_OP, grad, before)
    change = _lane.call(RECUR_ROWS_OP, x, _6)
    _8 = _lane.call(FLIP_ROWS_OP, grad)
    _9 = _lane.call(ABSORBING_PRODUCT_OP, _8, after)
    _10 = _lane.call(RECUR_ROWS_OP, backwards, _9)
    after_change = _lane.call(SHIFT_ROWS_OP, _10, 0)
    _12 = _lane.call(SHIFT_ROWS_OP, change, 0)
    _13 = _lane.call(FLIP_ROWS_OP, after)
    _14 = _lane.call(ABSORBING_PRODUCT_OP, _12, _13)
    _15 = _lane.call(FLIP_ROWS_OP, after_change)
    _16 = _lane.call(ABSORBING_PRODUCT_OP, before, _15)
    return _lane.call(ADD_OP, _14, _16)


def _cumprod_gradient_gradient_weight(
    _lane: LaneBuilder, value: Any, x: Any, weight: Any, grad: Any, out: Any
) -> Any:
    _0 = _lane.call(SHIFT_ROWS_OP, x, 1)
    before = _lane.call(CUMPROD_OP, _0)
    _17 = _lane.call(ABSORBING_PRODUCT_OP, grad, before)
    return _lane.call(RECUR_ROWS_OP, x, _17)


CUMPROD_GRADIENT_OP = Op(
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
def _decay_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(NEGATIVE_OP, _lane.call(ABS_OP, x))
    _1 = _lane.call(BY_PRECISION_OP, -104, -746)
    bounded = _lane.call(AT_LEAST_OP, _0, _1)
    _3 = _lane.call(EXP_RESIDUE_OP, bounded)
    _4 = _lane.call(EXPM1_NEAR_ZERO_OP, _3)
    factor = _lane.call(EXP_FACTOR_OP, _lane.call(ADD_OP, 1, _4), bounded)
    _6 = _lane.call(EXP_STEPS_OP, bounded)
    return _lane.call(SCALE_DOWN_BY_EXP2_OP, factor, _6)


DECAY_OP = Op(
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
def _degrees_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(MULTIPLY_OP, x, 57.29577951308232)


DEGREES_OP = Op(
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


# specs/gradient/detached.yaml
def _detached_0(_lane: LaneBuilder, x: Any) -> Any:
    return x


def _detached_complex(_lane: LaneBuilder, x: Any) -> Any:
    return x


def _detached_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return 0


DETACHED_OP = Op(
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


# specs/arithmetic/div_scalar.yaml
def _div_scalar_0(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(DIVIDE_OP, x, value)


def _div_scalar_complex(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(DIVIDE_OP, x, value)


DIV_SCALAR_OP = Op(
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
def _divide_complex(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    up = _lane.call(INTO_MIDRANGE_OP, _lane.part(a, 0), _lane.part(a, 1))
    down = _lane.call(INTO_MIDRANGE_OP, _lane.part(b, 0), _lane.part(b, 1))
    x = _lane.call(MULTIPLY_OP, _lane.part(a, 0), up)
    y = _lane.call(MULTIPLY_OP, _lane.part(a, 1), up)
    _4 = _lane.call(ABS_OP, _lane.part(b, 0))
    _5 = _lane.call(ABS_OP, _lane.part(b, 1))
    is_wide = _lane.call(GREATER_EQUAL_OP, _4, _5)
    _7 = _lane.call(WHERE_OP, is_wide, _lane.part(b, 0), _lane.part(b, 1))
    major = _lane.call(MULTIPLY_OP, _7, down)
    _9 = _lane.call(WHERE_OP, is_wide, _lane.part(b, 1), _lane.part(b, 0))
    minor = _lane.call(MULTIPLY_OP, _9, down)
    ratio = _lane.call(DIVIDE_OP, minor, major)
    _12 = _lane.call(MULTIPLY_OP, minor, ratio)
    whole = _lane.call(ADD_OP, major, _12)
    _14 = _lane.call(MULTIPLY_OP, y, ratio)
    _15 = _lane.call(MULTIPLY_OP, x, ratio)
    _16 = _lane.call(
        WHERE_OP, is_wide, _lane.call(ADD_OP, x, _14), _lane.call(ADD_OP, _15, y)
    )
    _17 = _lane.call(DIVIDE_OP, _16, whole)
    _18 = _lane.call(DIVIDE_OP, down, up)
    real = _lane.call(MULTIPLY_OP, _17, _18)
    _20 = _lane.call(MULTIPLY_OP, x, ratio)
    _21 = _lane.call(SUBTRACT_OP, y, _20)
    _22 = _lane.call(MULTIPLY_OP, y, ratio)
    _23 = _lane.call(SUBTRACT_OP, _22, x)
    _24 = _lane.call(WHERE_OP, is_wide, _21, _23)
    _25 = _lane.call(DIVIDE_OP, _24, whole)
    _26 = _lane.call(DIVIDE_OP, down, up)
    imag = _lane.call(MULTIPLY_OP, _25, _26)
    _44 = _lane.call(MULTIPLY_OP, _lane.part(a, 0), float("inf"))
    _45 = _lane.call(MULTIPLY_OP, _lane.part(a, 1), float("inf"))
    return _lane.call(
        WHERE_OP,
        _lane.call(EQUAL_OP, b, 0),
        _lane.complex(_44, _45),
        _lane.complex(real, imag),
    )


def _divide_numpy(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _4 = _lane.call(ABS_OP, _lane.part(b, 0))
    _5 = _lane.call(ABS_OP, _lane.part(b, 1))
    is_wide = _lane.call(GREATER_EQUAL_OP, _4, _5)
    _28 = _lane.call(WHERE_OP, is_wide, _lane.part(b, 1), _lane.part(b, 0))
    _29 = _lane.call(WHERE_OP, is_wide, _lane.part(b, 0), _lane.part(b, 1))
    slope = _lane.call(DIVIDE_OP, _28, _29)
    _31 = _lane.call(WHERE_OP, is_wide, _lane.part(b, 0), _lane.part(b, 1))
    _32 = _lane.call(WHERE_OP, is_wide, _lane.part(b, 1), _lane.part(b, 0))
    _33 = _lane.call(MULTIPLY_OP, _32, slope)
    inverse = _lane.call(DIVIDE_OP, 1, _lane.call(ADD_OP, _31, _33))
    _35 = _lane.call(MULTIPLY_OP, _lane.part(a, 1), slope)
    _36 = _lane.call(ADD_OP, _lane.part(a, 0), _35)
    _37 = _lane.call(MULTIPLY_OP, _lane.part(a, 0), slope)
    _38 = _lane.call(SUBTRACT_OP, _lane.part(a, 1), _37)
    _39 = _lane.call(MULTIPLY_OP, _lane.part(a, 0), slope)
    _40 = _lane.call(ADD_OP, _39, _lane.part(a, 1))
    _41 = _lane.call(MULTIPLY_OP, _lane.part(a, 1), slope)
    _42 = _lane.call(SUBTRACT_OP, _41, _lane.part(a, 0))
    turned = _lane.call(
        WHERE_OP, is_wide, _lane.complex(_36, _38), _lane.complex(_40, _42)
    )
    _46 = _lane.call(MULTIPLY_OP, _lane.part(a, 0), float("inf"))
    _47 = _lane.call(MULTIPLY_OP, _lane.part(a, 1), float("inf"))
    _48 = _lane.call(MULTIPLY_OP, _lane.part(turned, 0), inverse)
    _49 = _lane.call(MULTIPLY_OP, _lane.part(turned, 1), inverse)
    return _lane.call(
        WHERE_OP,
        _lane.call(EQUAL_OP, b, 0),
        _lane.complex(_46, _47),
        _lane.complex(_48, _49),
    )


def _divide_gradient_a(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    return _lane.call(DIVIDE_OP, grad, b)


def _divide_gradient_b(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(NEGATIVE_OP, grad)
    _1 = _lane.call(MULTIPLY_OP, _0, out)
    return _lane.call(DIVIDE_OP, _1, b)


DIVIDE_OP = Op(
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
def _dot_bytes_0(_lane: LaneBuilder, total: Any, a: Any, b: Any) -> Any:
    _0 = _lane.call(DOT_SEVENS_OP, total, a, b)
    _1 = _lane.call(BITWISE_RIGHT_SHIFT_OP, a, 7)
    _2 = _lane.call(BITWISE_AND_OP, _1, 16843009)
    _3 = _lane.call(DOT_SEVENS_OP, 0, _2, b)
    _4 = _lane.call(BITWISE_LEFT_SHIFT_OP, _3, 7)
    return _lane.call(ADD_OP, _0, _4)


DOT_BYTES_OP = Op(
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
def _dot_sevens_0(_lane: LaneBuilder, total: Any, a: Any, b: Any) -> Any:
    _0 = _lane.call(BITWISE_AND_OP, a, 127)
    _1 = _lane.call(BITWISE_AND_OP, b, 255)
    _2 = _lane.call(BITWISE_XOR_OP, _1, 128)
    _3 = _lane.call(SUBTRACT_OP, _2, 128)
    _4 = _lane.call(MULTIPLY_OP, _0, _3)
    _5 = _lane.call(ADD_OP, total, _4)
    _6 = _lane.call(BITWISE_RIGHT_SHIFT_OP, a, 8)
    _7 = _lane.call(BITWISE_AND_OP, _6, 127)
    _8 = _lane.call(BITWISE_RIGHT_SHIFT_OP, b, 8)
    _9 = _lane.call(BITWISE_AND_OP, _8, 255)
    _10 = _lane.call(BITWISE_XOR_OP, _9, 128)
    _11 = _lane.call(SUBTRACT_OP, _10, 128)
    _12 = _lane.call(MULTIPLY_OP, _7, _11)
    _13 = _lane.call(BITWISE_RIGHT_SHIFT_OP, a, 16)
    _14 = _lane.call(BITWISE_AND_OP, _13, 127)
    _15 = _lane.call(BITWISE_RIGHT_SHIFT_OP, b, 16)
    _16 = _lane.call(BITWISE_AND_OP, _15, 255)
    _17 = _lane.call(BITWISE_XOR_OP, _16, 128)
    _18 = _lane.call(SUBTRACT_OP, _17, 128)
    _19 = _lane.call(MULTIPLY_OP, _14, _18)
    _20 = _lane.call(ADD_OP, _lane.call(ADD_OP, _5, _12), _19)
    _21 = _lane.call(BITWISE_RIGHT_SHIFT_OP, a, 24)
    _22 = _lane.call(BITWISE_AND_OP, _21, 127)
    _23 = _lane.call(BITWISE_RIGHT_SHIFT_OP, b, 24)
    _24 = _lane.call(BITWISE_AND_OP, _23, 255)
    _25 = _lane.call(BITWISE_XOR_OP, _24, 128)
    _26 = _lane.call(SUBTRACT_OP, _25, 128)
    _27 = _lane.call(MULTIPLY_OP, _22, _26)
    return _lane.call(ADD_OP, _20, _27)


DOT_SEVENS_OP = Op(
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


# specs/arithmetic/parts/emulated_fma.yaml
def _emulated_fma_0(_lane: LaneBuilder, a: Any, b: Any, c: Any) -> Any:
    _0 = _lane.call(ANY_EXPONENT_OP, _lane.call(ABS_OP, a))
    _1 = _lane.call(ANY_EXPONENT_OP, _lane.call(ABS_OP, b))
    e = _lane.call(ADD_OP, _0, _1)
    _3 = _lane.call(ANY_EXPONENT_OP, _lane.call(ABS_OP, c))
    gap = _lane.call(SUBTRACT_OP, _3, e)
    _5 = _lane.call(SIGNIFICAND_OP, _lane.call(ABS_OP, a))
    x = _lane.call(COPYSIGN_OP, _5, a)
    _7 = _lane.call(SIGNIFICAND_OP, _lane.call(ABS_OP, b))
    y = _lane.call(COPYSIGN_OP, _7, b)
    _9 = _lane.call(SIGNIFICAND_OP, _lane.call(ABS_OP, c))
    _10 = _lane.call(BOUND_OP, gap, -200, 60)
    _11 = _lane.call(SCALE_BY_EXP2_OP, _9, _10)
    _12 = _lane.call(COPYSIGN_OP, _11, c)
    z = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, c, 0), c, _12)
    _14 = _lane.call(MULTIPLY_OP, x, y)
    high = _lane.call(ADD_OP, _14, z)
    _16 = _lane.call(MULTIPLY_OP, x, y)
    _17 = _lane.call(SUM_ERROR_OP, _16, z)
    _18 = _lane.call(PRODUCT_ERROR_OP, x, y)
    errors = _lane.call(ADD_OP, _17, _18)
    _20 = _lane.call(MULTIPLY_OP, x, y)
    _21 = _lane.call(SUM_ERROR_OP, _20, z)
    _22 = _lane.call(PRODUCT_ERROR_OP, x, y)
    lost = _lane.call(SUM_ERROR_OP, _21, _22)
    _24 = _lane.call(NOT_EQUAL_OP, lost, 0)
    _25 = _lane.call(HIGH_HALF_OP, errors)
    _26 = _lane.call(EQUAL_OP, _25, errors)
    _27 = _lane.call(BITWISE_AND_OP, _24, _26)
    _28 = _lane.call(MULTIPLY_OP, errors, 2.220446049250313e-16)
    _29 = _lane.call(COPYSIGN_OP, _28, lost)
    _30 = _lane.call(ADD_OP, errors, _29)
    low = _lane.call(WHERE_OP, _27, _30, errors)
    total = _lane.call(ADD_OP, high, low)
    n = _lane.call(BOUND_OP, e, -1200, 1200)
    _34 = _lane.call(SCALE_BY_EXP2_OP, total, n)
    _35 = _lane.call(SCALE_BY_EXP2_OP, _34, _lane.call(NEGATIVE_OP, n))
    dropped = _lane.call(SUBTRACT_OP, total, _35)
    _37 = _lane.call(BOUND_OP, n, -1200, -800)
    _38 = _lane.call(SUBTRACT_OP, -1075, _37)
    _39 = _lane.call(SCALE_BY_EXP2_OP, 1, _38)
    is_tie = _lane.call(EQUAL_OP, _lane.call(ABS_OP, dropped), _39)
    _41 = _lane.call(SUM_ERROR_OP, high, low)
    _42 = _lane.call(ADD_OP, _41, lost)
    _43 = _lane.call(MULTIPLY_OP, dropped, _42)
    _44 = _lane.call(GREATER_OP, _43, 0)
    _45 = _lane.call(BITWISE_AND_OP, is_tie, _44)
    _46 = _lane.call(ADD_OP, total, dropped)
    settled = _lane.call(WHERE_OP, _45, _46, total)
    _48 = _lane.call(LESS_EQUAL_OP, gap, 60)
    _49 = _lane.call(SCALE_BY_EXP2_OP, settled, n)
    _50 = _lane.call(WHERE_OP, _48, _49, c)
    _51 = _lane.call(MULTIPLY_OP, a, b)
    return _lane.call(
        WHERE_OP, _lane.call(ISFINITE_OP, e), _50, _lane.call(ADD_OP, _51, c)
    )


EMULATED_FMA_OP = Op(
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
def _equal_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(BITWISE_XOR_OP, a, b)
    return _lane.call(BITWISE_INVERT_OP, _0)


def _equal_complex(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(EQUAL_OP, _lane.part(a, 0), _lane.part(b, 0))
    _1 = _lane.call(EQUAL_OP, _lane.part(a, 1), _lane.part(b, 1))
    return _lane.call(BITWISE_AND_OP, _0, _1)


EQUAL_OP = Op(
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
def _erf_0(_lane: LaneBuilder, x: Any) -> Any:
    size = _lane.call(ABS_OP, x)
    _1 = _lane.call(MULTIPLY_OP, x, x)
    near_single = _lane.horner(
        MUL_ADD_OP,
        _1,
        0.12837917,
        -0.37612626,
        0.11283579,
        -0.026853347,
        0.005187162,
        -0.0007997853,
        7.806903e-05,
    )
    flat = _lane.call(BY_PRECISION_OP, 4, 6)
    _6 = _lane.call(GREATER_OP, size, flat)
    _7 = _lane.call(WHERE_OP, _6, flat, size)
    past_one = _lane.call(SUBTRACT_OP, _7, 1)
    far_single = _lane.horner(
        MUL_ADD_OP,
        past_one,
        -1.8496056,
        -2.638963,
        -0.8431683,
        -0.04128285,
        0.009495413,
        -0.001518781,
        0.00010182361,
    )
    _11 = _lane.call(MUL_ADD_OP, x, near_single, x)
    _12 = _lane.call(EXP_OP, far_single)
    _13 = _lane.call(SUBTRACT_OP, 1, _12)
    _14 = _lane.call(COPYSIGN_OP, _13, x)
    return _lane.call(WHERE_OP, _lane.call(LESS_OP, size, 1), _11, _14)


def _erf_1(_lane: LaneBuilder, x: Any) -> Any:
    size = _lane.call(ABS_OP, x)
    _3 = _lane.call(MULTIPLY_OP, x, x)
    near_double = _lane.horner(
        MUL_ADD_OP,
        _3,
        0.12837916709551256,
        -0.37612638903183343,
        0.11283791670936891,
        -0.026866170641937633,
        0.005223977596449332,
        -0.000854832546559748,
        0.00012055279738746561,
        -1.4924447562498272e-05,
        1.6443883272509087e-06,
        -1.6181601999647448e-07,
        1.360488311305496e-08,
        -7.583004405619476e-10,
    )
    flat = _lane.call(BY_PRECISION_OP, 4, 6)
    _6 = _lane.call(GREATER_OP, size, flat)
    _7 = _lane.call(WHERE_OP, _6, flat, size)
    past_one = _lane.call(SUBTRACT_OP, _7, 1)
    far_double = _lane.horner(
        MUL_ADD_OP,
        past_one,
        -1.8496055099332482,
        -2.6389675142347766,
        -0.8431072563595798,
        -0.04156109801943455,
        0.010033825104187365,
        -0.00197790067539214,
        0.00023731402382366534,
        2.63034709073269e-05,
        -2.721365700991367e-05,
        9.692890448279054e-06,
        -2.1547606501018984e-06,
        2.2245067422820782e-07,
        4.8105455893300854e-08,
        -2.94029509143664e-08,
        7.39999089024631e-09,
        -1.111945196004954e-09,
        9.66153124013167e-11,
        -3.750721337240776e-12,
    )
    _15 = _lane.call(MUL_ADD_OP, x, near_double, x)
    _16 = _lane.call(EXP_OP, far_double)
    _17 = _lane.call(SUBTRACT_OP, 1, _16)
    _18 = _lane.call(COPYSIGN_OP, _17, x)
    return _lane.call(WHERE_OP, _lane.call(LESS_OP, size, 1), _15, _18)


def _erf_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _11 = _lane.call(MULTIPLY_OP, grad, 1.1283791670955126)
    _12 = _lane.call(MULTIPLY_OP, _lane.call(NEGATIVE_OP, x), x)
    return _lane.call(MULTIPLY_OP, _11, _lane.call(EXP_OP, _12))


ERF_OP = Op(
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
def _erf_gelu_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(GREATER_OP, _lane.call(ABS_OP, x), 12.94)
    near = _lane.call(WHERE_OP, _0, 12.94, _lane.call(ABS_OP, x))
    _2 = _lane.horner(MUL_ADD_OP, near, 1, 0.25)
    t = _lane.call(DIVIDE_OP, 1, _2)
    single = _lane.horner(
        MUL_ADD_OP,
        t,
        0.09979284,
        0.098593175,
        0.10321854,
        0.03493918,
        0.19713962,
        -0.19922064,
        0.29047495,
        -0.15011294,
        0.025175245,
    )
    _5 = _lane.call(MULTIPLY_OP, -0.5, near)
    _6 = _lane.call(MULTIPLY_OP, _5, near)
    _7 = _lane.call(MULTIPLY_OP, -0.5, near)
    _8 = _lane.call(PRODUCT_ERROR_OP, _7, near)
    _9 = _lane.call(EXP_OF_SUM_OP, _6, _8)
    _10 = _lane.call(MULTIPLY_OP, t, single)
    tail = _lane.call(MULTIPLY_OP, _9, _10)
    _36 = _lane.call(LESS_OP, x, -12.94)
    _37 = _lane.call(WHERE_OP, _36, 0, tail)
    _38 = _lane.call(SUBTRACT_OP, 1, tail)
    _39 = _lane.call(WHERE_OP, _lane.call(LESS_OP, x, 0), _37, _38)
    return _lane.call(MULTIPLY_OP, x, _39)


def _erf_gelu_1(_lane: LaneBuilder, x: Any) -> Any:
    _12 = _lane.call(GREATER_OP, _lane.call(ABS_OP, x), 39)
    a = _lane.call(WHERE_OP, _12, 39, _lane.call(ABS_OP, x))
    _14 = _lane.call(SUBTRACT_OP, a, 4)
    _15 = _lane.call(DIVIDE_OP, _14, _lane.call(ADD_OP, a, 4))
    double = _lane.horner(
        MUL_ADD_OP,
        _15,
        -0.05589358698031067,
        -0.19340695465305113,
        0.027999269448861136,
        0.057200728107047315,
        -0.06439567485673676,
        0.03587219496107588,
        -0.01000475716994035,
        -0.0005712462203226265,
        0.0013897940736674222,
        -0.00018886032600083573,
        -0.00017570547512937737,
        4.2499327892632914e-05,
        2.7250032626021613e-05,
        -6.8625535108851065e-06,
        -5.215827072911531e-06,
        8.068909779325394e-07,
        1.0865615352892664e-06,
        2.4964446938652236e-09,
        -2.02958599633675e-07,
        -3.573503687537856e-08,
        2.3464798679024816e-08,
        8.12522241257371e-09,
        1.0703962614077217e-10,
    )
    ratio = _lane.call(DIVIDE_OP, a, _lane.call(ADD_OP, a, 1))
    _18 = _lane.call(NEGATIVE_OP, ratio)
    _19 = _lane.call(MUL_CANCEL_OP, _18, _lane.call(ADD_OP, a, 1), a)
    _20 = _lane.call(SUM_ERROR_OP, a, 1)
    _21 = _lane.call(MULTIPLY_OP, ratio, _20)
    _22 = _lane.call(SUBTRACT_OP, _19, _21)
    _23 = _lane.call(SUBTRACT_OP, 1, ratio)
    ratio_low = _lane.call(MULTIPLY_OP, _22, _23)
    _25 = _lane.call(MULTIPLY_OP, -0.5, a)
    power = _lane.call(MULTIPLY_OP, _25, a)
    _27 = _lane.call(EXP_RESIDUE_OP, power)
    _28 = _lane.call(MULTIPLY_OP, -0.5, a)
    _29 = _lane.call(PRODUCT_ERROR_OP, _28, a)
    growth = _lane.call(EXPM1_NEAR_ZERO_OP, _lane.call(ADD_OP, _27, _29))
    _31 = _lane.call(MUL_ADD_OP, double, growth, double)
    excess = _lane.call(ADD_OP, _31, growth)
    _33 = _lane.call(MUL_ADD_OP, ratio_low, excess, ratio_low)
    _34 = _lane.call(MUL_ADD_OP, ratio, excess, _33)
    scaled = _lane.call(ADD_OP, ratio, _34)
    _40 = _lane.call(WHERE_OP, _lane.call(LESS_OP, x, 0), 0, 1)
    _41 = _lane.call(MULTIPLY_OP, x, _40)
    _42 = _lane.call(EXP_STEPS_OP, power)
    _43 = _lane.call(SUBTRACT_OP, _42, 1)
    _44 = _lane.call(SCALE_BY_EXP2_OP, scaled, _43)
    return _lane.call(SUBTRACT_OP, _41, _44)


def _erf_gelu_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _36 = _lane.call(DIVIDE_OP, out, x)
    _37 = _lane.call(MULTIPLY_OP, x, 0.7071067811865476)
    _38 = _lane.call(MULTIPLY_OP, 0.5, _lane.call(ERF_OP, _37))
    _39 = _lane.call(
        WHERE_OP, _lane.call(LESS_OP, x, -1), _36, _lane.call(ADD_OP, 0.5, _38)
    )
    _40 = _lane.call(MULTIPLY_OP, x, 0.3989422804014327)
    _41 = _lane.call(MULTIPLY_OP, -0.5, x)
    _42 = _lane.call(MULTIPLY_OP, _41, x)
    _43 = _lane.call(MULTIPLY_OP, _40, _lane.call(EXP_OP, _42))
    return _lane.call(MULTIPLY_OP, grad, _lane.call(ADD_OP, _39, _43))


ERF_GELU_OP = Op(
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


# specs/exponential/exp.yaml
def _exp_0(_lane: LaneBuilder, x: Any) -> Any:
    bounded = _lane.call(EXP_ARGUMENT_OP, x)
    _1 = _lane.call(EXP_RESIDUE_OP, bounded)
    _2 = _lane.call(EXPM1_NEAR_ZERO_OP, _1)
    _3 = _lane.call(EXP_FACTOR_OP, _lane.call(ADD_OP, 1, _2), x)
    _4 = _lane.call(EXP_STEPS_OP, bounded)
    return _lane.call(SCALE_BY_EXP2_OP, _3, _4)


def _exp_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ISINF_OP, _lane.part(x, 0))
    _1 = _lane.call(ISFINITE_OP, _lane.part(x, 1))
    _2 = _lane.call(BITWISE_INVERT_OP, _1)
    is_lost = _lane.call(BITWISE_AND_OP, _0, _2)
    _4 = _lane.call(COS_OP, _lane.part(x, 1))
    _5 = _lane.call(WHERE_OP, is_lost, 1, _4)
    real = _lane.call(EXP_TIMES_OP, _lane.part(x, 0), _5, None)
    _7 = _lane.call(LESS_OP, _lane.part(x, 0), 0)
    _8 = _lane.call(BITWISE_AND_OP, is_lost, _7)
    _9 = _lane.call(COPYSIGN_OP, 0, _lane.part(x, 1))
    _10 = _lane.call(SIN_OP, _lane.part(x, 1))
    _11 = _lane.call(WHERE_OP, _8, _9, _10)
    _12 = _lane.call(EXP_TIMES_OP, _lane.part(x, 0), _11, None)
    return _lane.complex(real, _12)


def _exp_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(MULTIPLY_OP, grad, out)


EXP_OP = Op(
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
def _exp2_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(BY_PRECISION_OP, -151, -1076)
    _1 = _lane.call(BY_PRECISION_OP, 129, 1025)
    bounded = _lane.call(BOUND_OP, x, _0, _1)
    n = _lane.call(ROUND_OP, bounded)
    _4 = _lane.call(SUBTRACT_OP, bounded, n)
    _5 = _lane.call(MULTIPLY_OP, _4, 0.6931471805599453)
    _6 = _lane.call(EXPM1_NEAR_ZERO_OP, _5)
    return _lane.call(SCALE_BY_EXP2_OP, _lane.call(ADD_OP, 1, _6), n)


def _exp2_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _4 = _lane.call(MULTIPLY_OP, grad, out)
    return _lane.call(MULTIPLY_OP, _4, 0.6931471805599453)


EXP2_OP = Op(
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
def _exp_argument_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(BY_PRECISION_OP, -104, -746)
    _1 = _lane.call(BY_PRECISION_OP, 90, 711)
    return _lane.call(BOUND_OP, x, _0, _1)


EXP_ARGUMENT_OP = Op(
    name="exp_argument",
    kind=TraceOpKind.ExpArgument,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.exp_argument_eager,
    formulas={"float32": _exp_argument_0, "float64": _exp_argument_0},
)


# specs/exponential/parts/exp_factor.yaml
def _exp_factor_0(_lane: LaneBuilder, factor: Any, x: Any) -> Any:
    return factor


EXP_FACTOR_OP = Op(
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
def _exp_of_sum_0(_lane: LaneBuilder, x: Any, tail: Any) -> Any:
    bounded = _lane.call(EXP_ARGUMENT_OP, x)
    n = _lane.call(EXP_STEPS_OP, bounded)
    _2 = _lane.call(LESS_OP, _lane.call(ABS_OP, tail), 0.01)
    small = _lane.call(WHERE_OP, _2, tail, 0)
    _4 = _lane.call(BY_PRECISION_OP, -0.69314575, -0.6931471805598903)
    coarse = _lane.call(MUL_ADD_OP, n, _4, bounded)
    _6 = _lane.call(BY_PRECISION_OP, -1.4286068e-06, -5.497923018708371e-14)
    fine = _lane.call(MUL_ADD_OP, n, _6, small)
    _8 = _lane.call(ADD_OP, coarse, fine)
    _9 = _lane.call(EXPM1_NEAR_ZERO_OP, _8)
    _10 = _lane.call(EXP_FACTOR_OP, _lane.call(ADD_OP, 1, _9), x)
    return _lane.call(SCALE_BY_EXP2_OP, _10, n)


EXP_OF_SUM_OP = Op(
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
def _exp_residue_0(_lane: LaneBuilder, x: Any) -> Any:
    n = _lane.call(EXP_STEPS_OP, x)
    _1 = _lane.call(BY_PRECISION_OP, -0.69314575, -0.6931471805598903)
    coarse = _lane.call(MUL_ADD_OP, n, _1, x)
    _3 = _lane.call(BY_PRECISION_OP, -1.4286068e-06, -5.497923018708371e-14)
    return _lane.call(MUL_ADD_OP, n, _3, coarse)


EXP_RESIDUE_OP = Op(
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
def _exp_steps_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROUND_PRODUCT_OP, x, 1.4426950408889634)


EXP_STEPS_OP = Op(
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
def _exp_times_0(_lane: LaneBuilder, x: Any, factor: Any, n: Any) -> Any:
    _0 = _lane.call(BY_PRECISION_OP, -104, -746)
    _1 = _lane.call(BY_PRECISION_OP, 200, 1470)
    bounded = _lane.call(BOUND_OP, x, _0, _1)
    _3 = _lane.call(BY_PRECISION_OP, 80, 700)
    _4 = _lane.call(GREATER_OP, x, _3)
    _5 = _lane.call(BY_PRECISION_OP, 85, 600)
    lift = _lane.call(WHERE_OP, _4, _5, 0)
    _7 = _lane.call(EXP_RESIDUE_OP, bounded)
    _8 = _lane.call(EXPM1_NEAR_ZERO_OP, _7)
    _9 = _lane.call(EXP_STEPS_OP, bounded)
    _10 = _lane.call(MULTIPLY_OP, 2, lift)
    _11 = _lane.call(SUBTRACT_OP, _lane.call(ADD_OP, _9, n), _10)
    power = _lane.call(SCALE_BY_EXP2_OP, _lane.call(ADD_OP, 1, _8), _11)
    _13 = _lane.call(EQUAL_OP, factor, 0)
    _14 = _lane.call(SCALE_BY_EXP2_OP, 1, lift)
    _15 = _lane.call(MULTIPLY_OP, factor, _14)
    _16 = _lane.call(MULTIPLY_OP, power, _15)
    _17 = _lane.call(SCALE_BY_EXP2_OP, 1, lift)
    _18 = _lane.call(MULTIPLY_OP, _16, _17)
    return _lane.call(WHERE_OP, _13, factor, _18)


EXP_TIMES_OP = Op(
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
def _expm1_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(BY_PRECISION_OP, 90, 711)
    bounded = _lane.call(BOUND_OP, x, -40, _0)
    n = _lane.call(EXP_STEPS_OP, bounded)
    _3 = _lane.call(EXP_RESIDUE_OP, bounded)
    _4 = _lane.call(EXPM1_NEAR_ZERO_OP, _3)
    _5 = _lane.call(SCALE_BY_EXP2_OP, 1, _lane.call(NEGATIVE_OP, n))
    _6 = _lane.call(SUBTRACT_OP, 1, _5)
    scaled = _lane.call(ADD_OP, _4, _6)
    _8 = _lane.call(SCALE_BY_EXP2_OP, scaled, n)
    return _lane.call(COPYSIGN_OP, _8, x)


def _expm1_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(EXPM1_OP, _lane.part(x, 0))
    _1 = _lane.call(COS_OP, _lane.part(x, 1))
    _2 = _lane.call(MULTIPLY_OP, _0, _1)
    _3 = _lane.call(MULTIPLY_OP, 0.5, _lane.part(x, 1))
    _4 = _lane.call(SQUARE_OP, _lane.call(SIN_OP, _3))
    _5 = _lane.call(MULTIPLY_OP, 2, _4)
    near = _lane.call(SUBTRACT_OP, _2, _5)
    _7 = _lane.call(ABS_OP, _lane.part(x, 0))
    _8 = _lane.part(_lane.call(EXP_OP, x), 0)
    _9 = _lane.call(SUBTRACT_OP, _8, 1)
    _10 = _lane.call(WHERE_OP, _lane.call(LESS_OP, _7, 1), near, _9)
    _11 = _lane.part(_lane.call(EXP_OP, x), 1)
    return _lane.complex(_10, _11)


def _expm1_numpy(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(EXPM1_OP, _lane.part(x, 0))
    _1 = _lane.call(COS_OP, _lane.part(x, 1))
    _2 = _lane.call(MULTIPLY_OP, _0, _1)
    _3 = _lane.call(MULTIPLY_OP, 0.5, _lane.part(x, 1))
    _4 = _lane.call(SQUARE_OP, _lane.call(SIN_OP, _3))
    _5 = _lane.call(MULTIPLY_OP, 2, _4)
    near = _lane.call(SUBTRACT_OP, _2, _5)
    _12 = _lane.call(EXP_OP, _lane.part(x, 0))
    _13 = _lane.call(SIN_OP, _lane.part(x, 1))
    _14 = _lane.call(MULTIPLY_OP, _12, _13)
    return _lane.complex(near, _14)


def _expm1_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(MULTIPLY_OP, grad, _lane.call(EXP_OP, x))


EXPM1_OP = Op(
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
def _expm1_near_zero_0(_lane: LaneBuilder, r: Any) -> Any:
    single = _lane.horner(
        MUL_ADD_OP, r, 0.49999994, 0.16666521, 0.041668266, 0.008368676, 0.0013820744
    )
    _2 = _lane.call(MULTIPLY_OP, r, r)
    return _lane.call(MUL_ADD_OP, _2, single, r)


def _expm1_near_zero_1(_lane: LaneBuilder, r: Any) -> Any:
    double = _lane.horner(
        MUL_ADD_OP,
        r,
        0.5000000000000011,
        0.1666666666666646,
        0.04166666666652852,
        0.008333333333472779,
        0.0013888888943812583,
        0.00019841269542071095,
        2.4801493029890604e-05,
        2.7557561301417563e-06,
        2.7630251505524203e-07,
        2.5006551086061184e-08,
    )
    _3 = _lane.call(MULTIPLY_OP, r, r)
    return _lane.call(MUL_ADD_OP, _3, double, r)


EXPM1_NEAR_ZERO_OP = Op(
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
def _exponent_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(IS_BELOW_NORMAL_OP, x)
    _1 = _lane.call(LESS_OP, x, float("inf"))
    _2 = _lane.call(BITWISE_INVERT_OP, _1)
    _3 = _lane.call(BITWISE_OR_OP, _0, _2)
    _4 = _lane.call(NORMAL_EXPONENT_OP, x)
    return _lane.rarely(_3, _4, ANY_EXPONENT_OP, x)


EXPONENT_OP = Op(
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
def _flip_rows_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(FLIP_ROWS_OP, grad)


FLIP_ROWS_OP = Op(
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
def _floor_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(GREATER_OP, _lane.call(ROUND_OP, x), x)
    _1 = _lane.call(SUBTRACT_OP, _lane.call(ROUND_OP, x), 1)
    return _lane.call(WHERE_OP, _0, _1, _lane.call(ROUND_OP, x))


def _floor_1(_lane: LaneBuilder, x: Any) -> Any:
    return x


def _floor_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return 0


FLOOR_OP = Op(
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
def _floor_divide_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _8 = _lane.call(IS_PLAIN_DIVISION_OP, a, b)
    _9 = _lane.call(BITWISE_INVERT_OP, _8)
    _10 = _lane.call(FLOOR_QUOTIENT_OP, a, b)
    return _lane.rarely(_9, _10, ANY_FLOOR_QUOTIENT_OP, a, b)


def _floor_divide_1(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _11 = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, b, 0), 1, b)
    _12 = _lane.call(TRUNCATED_QUOTIENT_OP, a, _11)
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, b, 0), 0, _12)


def _floor_divide_2(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    is_unsafe = _lane.call(
        BITWISE_OR_OP, _lane.call(EQUAL_OP, b, 0), _lane.call(EQUAL_OP, b, -1)
    )
    divisor = _lane.call(WHERE_OP, is_unsafe, 1, b)
    truncated = _lane.call(TRUNCATED_QUOTIENT_OP, a, divisor)
    _3 = _lane.call(MULTIPLY_OP, truncated, divisor)
    rest = _lane.call(SUBTRACT_OP, a, _3)
    _5 = _lane.call(NOT_EQUAL_OP, rest, 0)
    _6 = _lane.call(BITWISE_XOR_OP, rest, b)
    is_high = _lane.call(BITWISE_AND_OP, _5, _lane.call(LESS_OP, _6, 0))
    _13 = _lane.call(MULTIPLY_OP, a, b)
    _14 = _lane.call(SUBTRACT_OP, truncated, 1)
    _15 = _lane.call(WHERE_OP, is_high, _14, truncated)
    return _lane.call(WHERE_OP, is_unsafe, _13, _15)


def _floor_divide_gradient_a(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return 0


def _floor_divide_gradient_b(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return 0


FLOOR_DIVIDE_OP = Op(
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
    opmath={"cpu": (1,), "gpu": (1,)},
    operator="floordiv",
)


# specs/division/parts/floor_quotient.yaml
def _floor_quotient_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(FLOOR_RESIDUE_OP, a, b)
    _1 = _lane.call(COPYSIGN_OP, 1, b)
    _2 = _lane.call(MULTIPLY_OP, _0, _1)
    _3 = _lane.call(FLOOR_OP, _lane.call(DIVIDE_OP, a, b))
    _4 = _lane.call(SUBTRACT_OP, _3, 1)
    _5 = _lane.call(FLOOR_OP, _lane.call(DIVIDE_OP, a, b))
    return _lane.call(WHERE_OP, _lane.call(LESS_OP, _2, 0), _4, _5)


FLOOR_QUOTIENT_OP = Op(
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
def _floor_residue_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(FLOOR_OP, _lane.call(DIVIDE_OP, a, b))
    return _lane.call(MUL_CANCEL_OP, _lane.call(NEGATIVE_OP, _0), b, a)


FLOOR_RESIDUE_OP = Op(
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
def _fma_0(_lane: LaneBuilder, a: Any, b: Any, c: Any) -> Any:
    return _lane.call(EMULATED_FMA_OP, a, b, c)


def _fma_gradient_a(
    _lane: LaneBuilder, a: Any, b: Any, c: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(MULTIPLY_OP, grad, b)


def _fma_gradient_b(
    _lane: LaneBuilder, a: Any, b: Any, c: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(MULTIPLY_OP, grad, a)


def _fma_gradient_c(
    _lane: LaneBuilder, a: Any, b: Any, c: Any, grad: Any, out: Any
) -> Any:
    return grad


FMA_OP = Op(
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
def _fmax_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(WHERE_OP, _lane.call(ISNAN_OP, b), a, _lane.call(MAXIMUM_OP, a, b))
    return _lane.call(WHERE_OP, _lane.call(ISNAN_OP, a), b, _0)


FMAX_OP = Op(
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
def _fmin_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(WHERE_OP, _lane.call(ISNAN_OP, b), a, _lane.call(MINIMUM_OP, a, b))
    return _lane.call(WHERE_OP, _lane.call(ISNAN_OP, a), b, _0)


FMIN_OP = Op(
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


# specs/trigonometry/parts/folded_asin.yaml
def _folded_asin_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(LESS_EQUAL_OP, x, 0.5)
    _1 = _lane.call(MULTIPLY_OP, x, x)
    _2 = _lane.call(MUL_ADD_OP, x, -0.5, 0.5)
    square = _lane.call(WHERE_OP, _0, _1, _2)
    _4 = _lane.call(LESS_EQUAL_OP, x, 0.5)
    s = _lane.call(WHERE_OP, _4, x, _lane.call(SQRT_OP, square))
    single = _lane.horner(
        MUL_ADD_OP,
        square,
        0.16666752,
        0.074953094,
        0.04546915,
        0.024184778,
        0.042158306,
    )
    _8 = _lane.call(MULTIPLY_OP, s, square)
    return _lane.call(MUL_ADD_OP, _8, single, s)


def _folded_asin_1(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(LESS_EQUAL_OP, x, 0.5)
    _1 = _lane.call(MULTIPLY_OP, x, x)
    _2 = _lane.call(MUL_ADD_OP, x, -0.5, 0.5)
    square = _lane.call(WHERE_OP, _0, _1, _2)
    _4 = _lane.call(LESS_EQUAL_OP, x, 0.5)
    s = _lane.call(WHERE_OP, _4, x, _lane.call(SQRT_OP, square))
    double = _lane.horner(
        MUL_ADD_OP,
        square,
        0.16666666666665408,
        0.07500000000337105,
        0.0446428568282671,
        0.030381959139114498,
        0.02237175800553608,
        0.017359705363451595,
        0.01388523015387388,
        0.012169243166057244,
        0.006527851028661205,
        0.019528577481072344,
        -0.01622470612107519,
        0.031912559112262665,
    )
    _9 = _lane.call(MULTIPLY_OP, s, square)
    return _lane.call(MUL_ADD_OP, _9, double, s)


FOLDED_ASIN_OP = Op(
    name="folded_asin",
    kind=TraceOpKind.FoldedAsin,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.folded_asin_eager,
    formulas={"float32": _folded_asin_0, "float64": _folded_asin_1},
)


# specs/activation/gelu.yaml
def _gelu_0(_lane: LaneBuilder, x: Any, approximate: Any) -> Any:
    return (
        _lane.call(TANH_GELU_OP, x)
        if approximate == "tanh"
        else _lane.call(ERF_GELU_OP, x)
    )


GELU_OP = Op(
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
)


# specs/compare/greater.yaml
def _greater_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(BITWISE_INVERT_OP, b)
    return _lane.call(BITWISE_AND_OP, a, _0)


GREATER_OP = Op(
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
def _greater_equal_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(BITWISE_INVERT_OP, b)
    return _lane.call(BITWISE_OR_OP, a, _0)


GREATER_EQUAL_OP = Op(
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
def _half_exp_0(_lane: LaneBuilder, x: Any) -> Any:
    bounded = _lane.call(EXP_ARGUMENT_OP, x)
    _1 = _lane.call(EXP_RESIDUE_OP, bounded)
    _2 = _lane.call(EXPM1_NEAR_ZERO_OP, _1)
    _3 = _lane.call(EXP_STEPS_OP, bounded)
    _4 = _lane.call(SUBTRACT_OP, _3, 1)
    return _lane.call(SCALE_BY_EXP2_OP, _lane.call(ADD_OP, 1, _2), _4)


HALF_EXP_OP = Op(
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
def _high_half_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(BY_PRECISION_OP, 4097, 134217729)
    scaled = _lane.call(MULTIPLY_OP, x, _0)
    _2 = _lane.call(SUBTRACT_OP, scaled, x)
    return _lane.call(SUBTRACT_OP, scaled, _2)


HIGH_HALF_OP = Op(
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
def _huge_circular_0(_lane: LaneBuilder, x: Any, function: Any) -> Any:
    width = _lane.call(BY_PRECISION_OP, 23, 52)
    unit = _lane.call(BY_PRECISION_OP, 1.1920929e-07, 2.220446049250313e-16)
    m = _lane.call(NORMAL_SIGNIFICAND_OP, _lane.call(ABS_OP, x))
    _3 = _lane.call(WHERE_OP, _lane.call(LESS_OP, m, 1), _lane.call(ADD_OP, m, m), m)
    _4 = _lane.call(BY_PRECISION_OP, 8388608, 4503599627370496)
    _5 = _lane.call(MULTIPLY_OP, _3, _4)
    whole = _lane.call(COPYSIGN_OP, _5, x)
    _7 = _lane.call(NORMAL_EXPONENT_OP, _lane.call(ABS_OP, x))
    _8 = _lane.call(WHERE_OP, _lane.call(LESS_OP, m, 1), 1, 0)
    e = _lane.call(SUBTRACT_OP, _7, _8)
    _10 = _lane.call(SUBTRACT_OP, e, 1.5)
    _11 = _lane.call(BY_PRECISION_OP, 0.04347826, 0.019230769230769232)
    _12 = _lane.call(MULTIPLY_OP, _10, _11)
    first = _lane.call(FLOOR_OP, _12)
    _14 = _lane.call(MULTIPLY_OP, first, width)
    shift = _lane.call(SUBTRACT_OP, e, _14)
    digit0 = _lane.call(TWO_OVER_PI_OP, first, attrs=["0"])
    digit1 = _lane.call(TWO_OVER_PI_OP, first, attrs=["1"])
    digit2 = _lane.call(TWO_OVER_PI_OP, first, attrs=["2"])
    digit3 = _lane.call(TWO_OVER_PI_OP, first, attrs=["3"])
    _20 = _lane.call(MULTIPLY_OP, whole, digit0)
    carry0 = _lane.call(ROUND_OP, _20)
    _22 = _lane.call(MULTIPLY_OP, whole, digit1)
    carry1 = _lane.call(ROUND_OP, _22)
    _24 = _lane.call(MULTIPLY_OP, whole, digit2)
    carry2 = _lane.call(ROUND_OP, _24)
    _26 = _lane.call(MULTIPLY_OP, whole, digit3)
    carry3 = _lane.call(ROUND_OP, _26)
    _28 = _lane.call(TWO_OVER_PI_OP, first, attrs=["4"])
    carry4 = _lane.call(MULTIPLY_OP, whole, _28)
    weight0 = _lane.call(SCALE_BY_EXP2_OP, 1, shift)
    weight1 = _lane.call(MULTIPLY_OP, weight0, unit)
    weight2 = _lane.call(MULTIPLY_OP, weight1, unit)
    _33 = _lane.call(NEGATIVE_OP, carry0)
    _34 = _lane.call(MUL_CANCEL_OP, whole, digit0, _33)
    _35 = _lane.call(MUL_ADD_OP, carry1, unit, _34)
    part0 = _lane.call(MULTIPLY_OP, _35, weight0)
    _37 = _lane.call(NEGATIVE_OP, carry1)
    _38 = _lane.call(MUL_CANCEL_OP, whole, digit1, _37)
    _39 = _lane.call(MUL_ADD_OP, carry2, unit, _38)
    part1 = _lane.call(MULTIPLY_OP, _39, weight1)
    _41 = _lane.call(NEGATIVE_OP, carry2)
    _42 = _lane.call(MUL_CANCEL_OP, whole, digit2, _41)
    _43 = _lane.call(MUL_ADD_OP, carry3, unit, _42)
    part2 = _lane.call(MULTIPLY_OP, _43, weight2)
    _45 = _lane.call(NEGATIVE_OP, carry3)
    _46 = _lane.call(MUL_CANCEL_OP, whole, digit3, _45)
    _47 = _lane.call(MUL_ADD_OP, carry4, unit, _46)
    _48 = _lane.call(MULTIPLY_OP, weight2, unit)
    part3 = _lane.call(MULTIPLY_OP, _47, _48)
    _50 = _lane.call(MULTIPLY_OP, part0, 0.25)
    _51 = _lane.call(MULTIPLY_OP, 4, _lane.call(ROUND_OP, _50))
    wrapped = _lane.call(SUBTRACT_OP, part0, _51)
    _53 = _lane.call(ADD_OP, wrapped, part1)
    n = _lane.call(ROUND_OP, _53)
    _55 = _lane.call(SUBTRACT_OP, wrapped, n)
    coarse = _lane.call(ADD_OP, _55, part1)
    fraction = _lane.call(ADD_OP, coarse, part2)
    _58 = _lane.call(SUBTRACT_OP, wrapped, n)
    _59 = _lane.call(SUM_ERROR_OP, _58, part1)
    _60 = _lane.call(SUM_ERROR_OP, coarse, part2)
    fraction_low = _lane.call(ADD_OP, _lane.call(ADD_OP, _59, _60), part3)
    right = _lane.call(BY_PRECISION_OP, 1.5707964, 1.5707963267948966)
    right_low = _lane.call(BY_PRECISION_OP, -4.371139e-08, 6.123233995736766e-17)
    _64 = _lane.call(PRODUCT_ERROR_OP, fraction, right)
    _65 = _lane.call(MUL_ADD_OP, fraction, right_low, _64)
    r_low = _lane.call(MUL_ADD_OP, fraction_low, right, _65)
    _67 = _lane.call(MULTIPLY_OP, fraction, right)
    _68 = _lane.call(ADD_OP, _67, r_low)
    _69 = _lane.call(IN_QUADRANT_OP, n, _68, attrs=[function])
    return _lane.call(WHERE_OP, _lane.call(ISINF_OP, x), float("nan"), _69)


HUGE_CIRCULAR_OP = Op(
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
def _hypot_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    size = _lane.call(LARGER_SIZE_OP, a, b)
    _1 = _lane.call(BY_PRECISION_OP, 1e18, 1e150)
    _2 = _lane.call(GREATER_OP, size, _1)
    _3 = _lane.call(BY_PRECISION_OP, 8.470329472543003e-22, 2.409919865102884e-181)
    _4 = _lane.call(BY_PRECISION_OP, 1e-18, 1e-150)
    _5 = _lane.call(LESS_OP, size, _4)
    _6 = _lane.call(BY_PRECISION_OP, 1.2379400392853803e27, 4.149515568880993e180)
    _7 = _lane.call(WHERE_OP, _5, _6, 1)
    scale = _lane.call(WHERE_OP, _2, _3, _7)
    x = _lane.call(MULTIPLY_OP, a, scale)
    y = _lane.call(MULTIPLY_OP, b, scale)
    _11 = _lane.call(MULTIPLY_OP, y, y)
    _12 = _lane.call(MUL_ADD_OP, x, x, _11)
    length = _lane.call(SQRT_OP, _12)
    _14 = _lane.call(BITWISE_OR_OP, _lane.call(ISINF_OP, a), _lane.call(ISINF_OP, b))
    _15 = _lane.call(DIVIDE_OP, length, scale)
    return _lane.call(WHERE_OP, _14, float("inf"), _15)


def _hypot_gradient_a(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    size = _lane.call(LARGER_SIZE_OP, a, b)
    _1 = _lane.call(BY_PRECISION_OP, 1e18, 1e150)
    _2 = _lane.call(GREATER_OP, size, _1)
    _3 = _lane.call(BY_PRECISION_OP, 8.470329472543003e-22, 2.409919865102884e-181)
    _4 = _lane.call(BY_PRECISION_OP, 1e-18, 1e-150)
    _5 = _lane.call(LESS_OP, size, _4)
    _6 = _lane.call(BY_PRECISION_OP, 1.2379400392853803e27, 4.149515568880993e180)
    _7 = _lane.call(WHERE_OP, _5, _6, 1)
    scale = _lane.call(WHERE_OP, _2, _3, _7)
    x = _lane.call(MULTIPLY_OP, a, scale)
    y = _lane.call(MULTIPLY_OP, b, scale)
    _11 = _lane.call(MULTIPLY_OP, y, y)
    _12 = _lane.call(MUL_ADD_OP, x, x, _11)
    length = _lane.call(SQRT_OP, _12)
    _14 = _lane.call(EQUAL_OP, length, 0)
    _15 = _lane.call(DIVIDE_OP, x, length)
    _16 = _lane.call(MULTIPLY_OP, grad, _15)
    return _lane.call(WHERE_OP, _14, 0, _16)


def _hypot_gradient_b(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    size = _lane.call(LARGER_SIZE_OP, a, b)
    _1 = _lane.call(BY_PRECISION_OP, 1e18, 1e150)
    _2 = _lane.call(GREATER_OP, size, _1)
    _3 = _lane.call(BY_PRECISION_OP, 8.470329472543003e-22, 2.409919865102884e-181)
    _4 = _lane.call(BY_PRECISION_OP, 1e-18, 1e-150)
    _5 = _lane.call(LESS_OP, size, _4)
    _6 = _lane.call(BY_PRECISION_OP, 1.2379400392853803e27, 4.149515568880993e180)
    _7 = _lane.call(WHERE_OP, _5, _6, 1)
    scale = _lane.call(WHERE_OP, _2, _3, _7)
    x = _lane.call(MULTIPLY_OP, a, scale)
    y = _lane.call(MULTIPLY_OP, b, scale)
    _11 = _lane.call(MULTIPLY_OP, y, y)
    _12 = _lane.call(MUL_ADD_OP, x, x, _11)
    length = _lane.call(SQRT_OP, _12)
    _17 = _lane.call(EQUAL_OP, length, 0)
    _18 = _lane.call(DIVIDE_OP, y, length)
    _19 = _lane.call(MULTIPLY_OP, grad, _18)
    return _lane.call(WHERE_OP, _17, 0, _19)


HYPOT_OP = Op(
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
def _imag_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.part(x, 1)


def _imag_complex(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.part(x, 1)


IMAG_OP = Op(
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
def _in_quadrant_0(_lane: LaneBuilder, n: Any, r: Any, function: Any) -> Any:
    _0 = _lane.call(ROUND_PRODUCT_OP, n, 0.25)
    turn = _lane.call(MUL_ADD_OP, n, 0.25, _lane.call(NEGATIVE_OP, _0))
    is_odd = _lane.call(EQUAL_OP, _lane.call(ABS_OP, turn), 0.25)
    s = _lane.call(SIN_NEAR_ZERO_OP, r)
    c = _lane.call(COS_NEAR_ZERO_OP, r)
    along = _lane.call(WHERE_OP, is_odd, c, s)
    across = _lane.call(WHERE_OP, is_odd, s, c)
    return (
        _lane.call(
            WHERE_OP,
            _lane.call(
                GREATER_OP,
                _lane.call(ABS_OP, _lane.call(SUBTRACT_OP, turn, 0.125)),
                0.25,
            ),
            _lane.call(NEGATIVE_OP, along),
            along,
        )
        if function == "sin"
        else (
            _lane.call(
                WHERE_OP,
                _lane.call(
                    GREATER_OP,
                    _lane.call(ABS_OP, _lane.call(ADD_OP, turn, 0.125)),
                    0.25,
                ),
                _lane.call(NEGATIVE_OP, across),
                across,
            )
            if function == "cos"
            else _lane.call(
                DIVIDE_OP,
                along,
                _lane.call(WHERE_OP, is_odd, _lane.call(NEGATIVE_OP, s), c),
            )
        )
    )


IN_QUADRANT_OP = Op(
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
def _in_steps_0(_lane: LaneBuilder, x: Any, step: Any) -> Any:
    _0 = _lane.call(EQUAL_OP, step, 0)
    _1 = _lane.call(DIVIDE_OP, 1, step)
    _2 = _lane.call(WHERE_OP, _0, 0, _1)
    return _lane.call(MULTIPLY_OP, x, _2)


IN_STEPS_OP = Op(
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


# specs/complex/parts/into_midrange.yaml
def _into_midrange_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    size = _lane.call(LARGER_SIZE_OP, a, b)
    _1 = _lane.call(BY_PRECISION_OP, 8.5e37, 4.4e307)
    _2 = _lane.call(GREATER_OP, size, _1)
    _3 = _lane.call(BY_PRECISION_OP, 1e-28, 1e-290)
    _4 = _lane.call(LESS_OP, size, _3)
    _5 = _lane.call(WHERE_OP, _4, 1152921504606846976, 1)
    return _lane.call(WHERE_OP, _2, 0.25, _5)


INTO_MIDRANGE_OP = Op(
    name="into_midrange",
    kind=TraceOpKind.IntoMidrange,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.into_midrange_eager,
    formulas={"float32": _into_midrange_0, "float64": _into_midrange_0},
)


# specs/parts/is_below_normal.yaml
def _is_below_normal_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(BY_PRECISION_OP, 1.1754944e-38, 2.2250738585072014e-308)
    return _lane.call(LESS_OP, x, _0)


IS_BELOW_NORMAL_OP = Op(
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
def _is_far_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(GREATER_OP, _lane.call(ABS_OP, a), 1000000000.0)
    _1 = _lane.call(GREATER_OP, _lane.call(ABS_OP, b), 1000000000.0)
    return _lane.call(BITWISE_OR_OP, _0, _1)


IS_FAR_OP = Op(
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
def _is_first_zero_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, 0), 1, 0)
    _1 = _lane.call(EQUAL_OP, _lane.call(CUMSUM_OP, _0), 1)
    return _lane.call(BITWISE_AND_OP, _lane.call(EQUAL_OP, x, 0), _1)


IS_FIRST_ZERO_OP = Op(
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
def _is_plain_division_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(ABS_OP, _lane.call(DIVIDE_OP, a, b))
    _1 = _lane.call(BY_PRECISION_OP, 4194304, 2251799813685248)
    _2 = _lane.call(GREATER_OP, _lane.call(ABS_OP, b), 1e-24)
    _3 = _lane.call(BITWISE_AND_OP, _lane.call(LESS_OP, _0, _1), _2)
    _4 = _lane.call(LESS_OP, _lane.call(ABS_OP, b), 1e24)
    return _lane.call(BITWISE_AND_OP, _3, _4)


IS_PLAIN_DIVISION_OP = Op(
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
def _isfinite_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(LESS_OP, _lane.call(ABS_OP, x), float("inf"))


def _isfinite_1(_lane: LaneBuilder, x: Any) -> Any:
    return 1


def _isfinite_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ISFINITE_OP, _lane.part(x, 0))
    _1 = _lane.call(ISFINITE_OP, _lane.part(x, 1))
    return _lane.call(BITWISE_AND_OP, _0, _1)


ISFINITE_OP = Op(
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
def _isinf_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(EQUAL_OP, _lane.call(ABS_OP, x), float("inf"))


def _isinf_1(_lane: LaneBuilder, x: Any) -> Any:
    return 0


def _isinf_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ISINF_OP, _lane.part(x, 0))
    _1 = _lane.call(ISINF_OP, _lane.part(x, 1))
    return _lane.call(BITWISE_OR_OP, _0, _1)


ISINF_OP = Op(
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
def _isnan_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(NOT_EQUAL_OP, x, x)


def _isnan_complex(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(NOT_EQUAL_OP, x, x)


ISNAN_OP = Op(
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


# specs/power/parts/large_power.yaml
def _large_power_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(SQUARE_OP, _lane.call(SQUARE_OP, a))
    _1 = _lane.call(SQUARE_OP, _lane.call(SQUARE_OP, _0))
    a5 = _lane.call(SQUARE_OP, _1)
    _3 = _lane.call(SQUARE_OP, _lane.call(SQUARE_OP, a5))
    _4 = _lane.call(SQUARE_OP, _lane.call(SQUARE_OP, _3))
    a10 = _lane.call(SQUARE_OP, _4)
    _6 = _lane.call(SQUARE_OP, _lane.call(SQUARE_OP, a10))
    _7 = _lane.call(SQUARE_OP, _lane.call(SQUARE_OP, _6))
    a15 = _lane.call(SQUARE_OP, _7)
    _9 = _lane.call(SQUARE_OP, _lane.call(SQUARE_OP, a15))
    _10 = _lane.call(SQUARE_OP, _lane.call(SQUARE_OP, _9))
    a20 = _lane.call(SQUARE_OP, _10)
    _12 = _lane.call(SMALL_POWER_OP, a, b)
    _13 = _lane.call(BITWISE_RIGHT_SHIFT_OP, b, 5)
    _14 = _lane.call(SMALL_POWER_OP, a5, _13)
    low = _lane.call(MULTIPLY_OP, _12, _14)
    _16 = _lane.call(BITWISE_RIGHT_SHIFT_OP, b, 10)
    _17 = _lane.call(SMALL_POWER_OP, a10, _16)
    _18 = _lane.call(BITWISE_RIGHT_SHIFT_OP, b, 15)
    _19 = _lane.call(SMALL_POWER_OP, a15, _18)
    middle = _lane.call(MULTIPLY_OP, _17, _19)
    t = _lane.call(SUBTRACT_OP, a20, 1)
    k = _lane.call(BITWISE_RIGHT_SHIFT_OP, b, 20)
    _23 = _lane.call(BITWISE_AND_OP, a, 1)
    _24 = _lane.call(MULTIPLY_OP, k, t)
    _25 = _lane.call(SUBTRACT_OP, k, 1)
    _26 = _lane.call(MULTIPLY_OP, k, _25)
    _27 = _lane.call(BITWISE_RIGHT_SHIFT_OP, _26, 1)
    _28 = _lane.call(MULTIPLY_OP, _27, t)
    _29 = _lane.call(MULTIPLY_OP, _28, t)
    _30 = _lane.call(ADD_OP, _lane.call(ADD_OP, 1, _24), _29)
    _31 = _lane.call(WHERE_OP, k, 0, 1)
    high = _lane.call(WHERE_OP, _23, _30, _31)
    _33 = _lane.call(NOT_EQUAL_OP, _lane.call(ABS_OP, a), 1)
    _34 = _lane.call(BITWISE_AND_OP, _lane.call(LESS_OP, b, 0), _33)
    _35 = _lane.call(MULTIPLY_OP, low, middle)
    _36 = _lane.call(MULTIPLY_OP, _35, high)
    return _lane.call(WHERE_OP, _34, 0, _36)


LARGE_POWER_OP = Op(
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
def _larger_size_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(GREATER_OP, _lane.call(ABS_OP, a), _lane.call(ABS_OP, b))
    return _lane.call(WHERE_OP, _0, _lane.call(ABS_OP, a), _lane.call(ABS_OP, b))


LARGER_SIZE_OP = Op(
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
def _layernorm_0(_lane: LaneBuilder, x: Any, gamma: Any, beta: Any, eps: Any) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, eps, attrs=["keep"])
    _1 = _lane.call(DIVIDE_OP, centered[1], _lane.row_length())
    _2 = _lane.call(MULTIPLY_OP, eps, centered[2])
    _3 = _lane.call(MULTIPLY_OP, _2, centered[2])
    spread = _lane.call(ADD_OP, _1, _3)
    _5 = _lane.call(IS_BELOW_NORMAL_OP, spread)
    _6 = _lane.call(LESS_OP, centered[2], 1)
    is_lost = _lane.call(BITWISE_AND_OP, _5, _6)
    _8 = _lane.call(WHERE_OP, is_lost, eps, spread)
    inverse = _lane.call(DIVIDE_OP, 1, _lane.call(SQRT_OP, _8))
    normed = _lane.call(MULTIPLY_OP, centered[0], inverse)
    _11 = _lane.call(MULTIPLY_OP, normed, gamma)
    return _lane.call(ADD_OP, _11, beta)


def _layernorm_gradient_x(
    _lane: LaneBuilder, x: Any, gamma: Any, beta: Any, eps: Any, grad: Any, out: Any
) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, eps, attrs=["keep"])
    _1 = _lane.call(DIVIDE_OP, centered[1], _lane.row_length())
    _2 = _lane.call(MULTIPLY_OP, eps, centered[2])
    _3 = _lane.call(MULTIPLY_OP, _2, centered[2])
    spread = _lane.call(ADD_OP, _1, _3)
    _5 = _lane.call(IS_BELOW_NORMAL_OP, spread)
    _6 = _lane.call(LESS_OP, centered[2], 1)
    is_lost = _lane.call(BITWISE_AND_OP, _5, _6)
    _8 = _lane.call(WHERE_OP, is_lost, eps, spread)
    inverse = _lane.call(DIVIDE_OP, 1, _lane.call(SQRT_OP, _8))
    normed = _lane.call(MULTIPLY_OP, centered[0], inverse)
    _11 = _lane.call(MULTIPLY_OP, grad, gamma)
    _12 = _lane.call(MULTIPLY_OP, grad, gamma)
    _13 = _lane.call(DIVIDE_OP, _lane.call(ROW_SUM_OP, _12), _lane.row_length())
    _14 = _lane.call(SUBTRACT_OP, _11, _13)
    _15 = _lane.call(MULTIPLY_OP, grad, gamma)
    _16 = _lane.call(MULTIPLY_OP, _15, normed)
    _17 = _lane.call(DIVIDE_OP, _lane.call(ROW_SUM_OP, _16), _lane.row_length())
    _18 = _lane.call(MULTIPLY_OP, normed, _17)
    _19 = _lane.call(SUBTRACT_OP, _14, _18)
    _20 = _lane.call(WHERE_OP, is_lost, 1, centered[2])
    return _lane.call(TIMES_PRODUCT_OP, _19, inverse, _20)


def _layernorm_gradient_gamma(
    _lane: LaneBuilder, x: Any, gamma: Any, beta: Any, eps: Any, grad: Any, out: Any
) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, eps, attrs=["keep"])
    _1 = _lane.call(DIVIDE_OP, centered[1], _lane.row_length())
    _2 = _lane.call(MULTIPLY_OP, eps, centered[2])
    _3 = _lane.call(MULTIPLY_OP, _2, centered[2])
    spread = _lane.call(ADD_OP, _1, _3)
    _5 = _lane.call(IS_BELOW_NORMAL_OP, spread)
    _6 = _lane.call(LESS_OP, centered[2], 1)
    is_lost = _lane.call(BITWISE_AND_OP, _5, _6)
    _8 = _lane.call(WHERE_OP, is_lost, eps, spread)
    inverse = _lane.call(DIVIDE_OP, 1, _lane.call(SQRT_OP, _8))
    normed = _lane.call(MULTIPLY_OP, centered[0], inverse)
    return _lane.call(MULTIPLY_OP, grad, normed)


def _layernorm_gradient_beta(
    _lane: LaneBuilder, x: Any, gamma: Any, beta: Any, eps: Any, grad: Any, out: Any
) -> Any:
    return grad


LAYERNORM_OP = Op(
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
def _leaky_relu_0(_lane: LaneBuilder, x: Any, negative_slope: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, x, negative_slope)
    return _lane.call(WHERE_OP, _lane.call(GREATER_OP, x, 0), x, _0)


LEAKY_RELU_OP = Op(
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
)


# specs/compare/less.yaml
def _less_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(BITWISE_INVERT_OP, a)
    return _lane.call(BITWISE_AND_OP, _0, b)


LESS_OP = Op(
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
def _less_equal_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(BITWISE_INVERT_OP, a)
    return _lane.call(BITWISE_OR_OP, _0, b)


LESS_EQUAL_OP = Op(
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


# specs/exponential/log.yaml
def _log_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(SIGNIFICAND_OP, x)
    _1 = _lane.call(SUBTRACT_OP, _0, 1)
    _2 = _lane.call(LOG1P_NEAR_ZERO_OP, _1)
    return _lane.call(MUL_ADD_OP, _lane.call(EXPONENT_OP, x), 0.6931471805599453, _2)


def _log_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(LOG_HYPOT_OP, _lane.part(x, 0), _lane.part(x, 1))
    _1 = _lane.call(ATAN2_OP, _lane.part(x, 1), _lane.part(x, 0))
    return _lane.complex(_0, _1)


def _log_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(DIVIDE_OP, grad, x)


LOG_OP = Op(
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
def _log10_0(_lane: LaneBuilder, x: Any) -> Any:
    e = _lane.call(EXPONENT_OP, x)
    _1 = _lane.call(BY_PRECISION_OP, 4.605039e-06, 2.8363394551044964e-14)
    fine = _lane.call(MULTIPLY_OP, e, _1)
    _3 = _lane.call(SIGNIFICAND_OP, x)
    _4 = _lane.call(SUBTRACT_OP, _3, 1)
    _5 = _lane.call(LOG1P_NEAR_ZERO_OP, _4)
    rest = _lane.call(MUL_ADD_OP, _5, 0.4342944819032518, fine)
    _7 = _lane.call(BY_PRECISION_OP, 0.3010254, 0.30102999566395283)
    return _lane.call(MUL_ADD_OP, e, _7, rest)


def _log10_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.part(_lane.call(LOG_OP, x), 0)
    _1 = _lane.call(MULTIPLY_OP, _0, 0.4342944819032518)
    _2 = _lane.part(_lane.call(LOG_OP, x), 1)
    _3 = _lane.call(MULTIPLY_OP, _2, 0.4342944819032518)
    return _lane.complex(_1, _3)


def _log10_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _7 = _lane.call(DIVIDE_OP, grad, x)
    return _lane.call(MULTIPLY_OP, _7, 0.4342944819032518)


LOG10_OP = Op(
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
def _log1p_0(_lane: LaneBuilder, x: Any) -> Any:
    total = _lane.call(ADD_OP, 1, x)
    _1 = _lane.call(SUBTRACT_OP, total, 1)
    lost = _lane.call(SUBTRACT_OP, x, _1)
    _3 = _lane.call(GREATER_OP, _lane.call(ABS_OP, lost), 0)
    _4 = _lane.call(DIVIDE_OP, lost, total)
    correction = _lane.call(WHERE_OP, _3, _4, 0)
    _6 = _lane.call(ADD_OP, _lane.call(LOG_OP, total), correction)
    return _lane.call(COPYSIGN_OP, _6, x)


def _log1p_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ADD_OP, 2, _lane.part(x, 0))
    _1 = _lane.call(MULTIPLY_OP, _lane.part(x, 1), _lane.part(x, 1))
    _2 = _lane.call(MUL_ADD_OP, _lane.part(x, 0), _0, _1)
    near = _lane.call(MULTIPLY_OP, 0.5, _lane.call(LOG1P_OP, _2))
    _4 = _lane.call(LARGER_SIZE_OP, _lane.part(x, 0), _lane.part(x, 1))
    _5 = _lane.call(ADD_OP, 1, _lane.part(x, 0))
    _6 = _lane.call(LOG_HYPOT_OP, _5, _lane.part(x, 1))
    real = _lane.call(WHERE_OP, _lane.call(LESS_OP, _4, 0.4), near, _6)
    _8 = _lane.call(ADD_OP, 1, _lane.part(x, 0))
    _9 = _lane.call(ATAN2_OP, _lane.part(x, 1), _8)
    return _lane.complex(real, _9)


def _log1p_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(DIVIDE_OP, grad, _lane.call(ADD_OP, 1, x))


LOG1P_OP = Op(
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
def _log1p_near_zero_0(_lane: LaneBuilder, f: Any) -> Any:
    single = _lane.horner(
        MUL_ADD_OP,
        f,
        -0.49999988,
        0.33333325,
        -0.25001606,
        0.20002013,
        -0.16608551,
        0.14180666,
        -0.13246258,
        0.12913656,
        -0.07625392,
    )
    _4 = _lane.call(MULTIPLY_OP, f, f)
    return _lane.call(MUL_ADD_OP, _4, single, f)


def _log1p_near_zero_1(_lane: LaneBuilder, f: Any) -> Any:
    s = _lane.call(DIVIDE_OP, f, _lane.call(ADD_OP, 2, f))
    _2 = _lane.call(MULTIPLY_OP, s, s)
    double = _lane.horner(
        MUL_ADD_OP,
        _2,
        0.3333333333333367,
        0.1999999999970837,
        0.14285714371004612,
        0.11111099302821992,
        0.09091781457321792,
        0.0765704026947634,
        0.07397852214310213,
    )
    _5 = _lane.call(MULTIPLY_OP, s, s)
    _6 = _lane.call(MULTIPLY_OP, 2, _5)
    _7 = _lane.call(MUL_ADD_OP, _6, double, _lane.call(NEGATIVE_OP, f))
    return _lane.call(MUL_ADD_OP, s, _7, f)


LOG1P_NEAR_ZERO_OP = Op(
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
def _log2_0(_lane: LaneBuilder, x: Any) -> Any:
    e = _lane.call(EXPONENT_OP, x)
    _1 = _lane.call(SIGNIFICAND_OP, x)
    _2 = _lane.call(SUBTRACT_OP, _1, 1)
    _3 = _lane.call(LOG1P_NEAR_ZERO_OP, _2)
    return _lane.call(MUL_ADD_OP, _3, 1.4426950408889634, e)


def _log2_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.part(_lane.call(LOG_OP, x), 0)
    _1 = _lane.call(MULTIPLY_OP, _0, 1.4426950408889634)
    _2 = _lane.part(_lane.call(LOG_OP, x), 1)
    _3 = _lane.call(MULTIPLY_OP, _2, 1.4426950408889634)
    return _lane.complex(_1, _3)


def _log2_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _1 = _lane.call(DIVIDE_OP, grad, x)
    return _lane.call(MULTIPLY_OP, _1, 1.4426950408889634)


LOG2_OP = Op(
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
def _log_hypot_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    size = _lane.call(LARGER_SIZE_OP, a, b)
    _1 = _lane.call(GREATER_OP, _lane.call(ABS_OP, a), _lane.call(ABS_OP, b))
    other = _lane.call(WHERE_OP, _1, b, a)
    _3 = _lane.call(SUBTRACT_OP, size, 1)
    _4 = _lane.call(MULTIPLY_OP, other, other)
    _5 = _lane.call(MUL_ADD_OP, _3, _lane.call(ADD_OP, size, 1), _4)
    near = _lane.call(MULTIPLY_OP, 0.5, _lane.call(LOG1P_OP, _5))
    _7 = _lane.call(GREATER_OP, size, 1e30)
    _8 = _lane.call(LESS_OP, size, 1e-30)
    _9 = _lane.call(WHERE_OP, _8, -1, 0)
    steps = _lane.call(WHERE_OP, _7, 1, _9)
    _11 = _lane.call(LESS_OP, _lane.call(ADD_OP, steps, 1), 1)
    _12 = _lane.call(LESS_OP, _lane.call(ADD_OP, steps, 1), 2)
    scale = _lane.first(
        WHERE_OP, [_11, _12], [1152921504606846976, 1, 8.673617379884035e-19]
    )
    _14 = _lane.call(MULTIPLY_OP, a, scale)
    _15 = _lane.call(MULTIPLY_OP, b, scale)
    _16 = _lane.call(HYPOT_OP, _14, _15)
    far = _lane.call(MUL_ADD_OP, steps, 41.58883083359672, _lane.call(LOG_OP, _16))
    _18 = _lane.call(GREATER_OP, size, 0.6)
    _19 = _lane.call(BITWISE_AND_OP, _18, _lane.call(LESS_OP, size, 2))
    return _lane.call(WHERE_OP, _19, near, far)


LOG_HYPOT_OP = Op(
    name="log_hypot",
    kind=TraceOpKind.LogHypot,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.log_hypot_eager,
    formulas={"float32": _log_hypot_0, "float64": _log_hypot_0},
)


# specs/row/log_softmax.yaml
def _log_softmax_0(_lane: LaneBuilder, x: Any) -> Any:
    shifted = _lane.call(SUBTRACT_OP, x, _lane.call(ROW_MAX_OP, x))
    _1 = _lane.call(ROW_SUM_OP, _lane.call(EXP_OP, shifted))
    return _lane.call(SUBTRACT_OP, shifted, _lane.call(LOG_OP, _1))


def _log_softmax_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _1 = _lane.call(
        MULTIPLY_OP, _lane.call(SOFTMAX_OP, x), _lane.call(ROW_SUM_OP, grad)
    )
    return _lane.call(SUBTRACT_OP, grad, _1)


LOG_SOFTMAX_OP = Op(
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
def _logaddexp_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, a, b)
    _1 = _lane.call(NEGATIVE_OP, _lane.call(ABS_OP, _0))
    _2 = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, a, b), 0, _1)
    return _lane.call(ADD_OP, _lane.call(MAXIMUM_OP, a, b), _lane.call(SOFTPLUS_OP, _2))


def _logaddexp_gradient_a(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    _0 = _lane.call(BITWISE_AND_OP, _lane.call(EQUAL_OP, a, b), _lane.call(ISINF_OP, a))
    _1 = _lane.call(SUBTRACT_OP, a, b)
    _2 = _lane.call(WHERE_OP, _0, 0, _1)
    return _lane.call(MULTIPLY_OP, grad, _lane.call(SIGMOID_OP, _2))


def _logaddexp_gradient_b(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    _3 = _lane.call(BITWISE_AND_OP, _lane.call(EQUAL_OP, a, b), _lane.call(ISINF_OP, a))
    _4 = _lane.call(SUBTRACT_OP, b, a)
    _5 = _lane.call(WHERE_OP, _3, 0, _4)
    return _lane.call(MULTIPLY_OP, grad, _lane.call(SIGMOID_OP, _5))


LOGADDEXP_OP = Op(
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
def _logical_and_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(CAST_OP, a, attrs=["bool"])
    _1 = _lane.call(CAST_OP, b, attrs=["bool"])
    return _lane.call(BITWISE_AND_OP, _0, _1)


LOGICAL_AND_OP = Op(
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
def _logical_not_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(CAST_OP, x, attrs=["bool"])
    return _lane.call(BITWISE_INVERT_OP, _0)


LOGICAL_NOT_OP = Op(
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
def _logical_or_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(CAST_OP, a, attrs=["bool"])
    _1 = _lane.call(CAST_OP, b, attrs=["bool"])
    return _lane.call(BITWISE_OR_OP, _0, _1)


LOGICAL_OR_OP = Op(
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
def _logical_xor_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(CAST_OP, a, attrs=["bool"])
    _1 = _lane.call(CAST_OP, b, attrs=["bool"])
    return _lane.call(BITWISE_XOR_OP, _0, _1)


LOGICAL_XOR_OP = Op(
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


# specs/external/matmul.yaml
def _matmul_gradient_a(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(TRANSPOSE_ROWS_OP, b)
    return _lane.call(MATMUL_OP, grad, _0)


def _matmul_gradient_b(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    _1 = _lane.call(TRANSPOSE_ROWS_OP, a)
    return _lane.call(MATMUL_OP, _1, grad)


MATMUL_OP = Op(
    name="matmul",
    kind=TraceOpKind.MatMul,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("bool", "int", "float", "complex"),
    eager=_eager.matmul_eager,
    gradients={"a": _matmul_gradient_a, "b": _matmul_gradient_b},
    external=External(
        (("n?", "k"), ("k", "m?")),
        ("n?", "m?"),
        numpy=_eager.matmul_numpy,
        torch=_eager.matmul_torch,
        autocast=True,
    ),
    operator="matmul",
)


# specs/reduction/max.yaml
def _max_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ANY_OP, x)


def _max_1(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_MAX_OP, x)


MAX_OP = Op(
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
def _maximum_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    return _lane.call(BITWISE_OR_OP, a, b)


def _maximum_gradient_a(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(DIVIDE_OP, grad, 2)
    _1 = _lane.call(WHERE_OP, _lane.call(LESS_OP, a, b), 0, grad)
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, a, b), _0, _1)


def _maximum_gradient_b(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    _2 = _lane.call(DIVIDE_OP, grad, 2)
    _3 = _lane.call(WHERE_OP, _lane.call(LESS_OP, b, a), 0, grad)
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, a, b), _2, _3)


MAXIMUM_OP = Op(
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
def _mean_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_MEAN_OP, x)


def _mean_complex(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_MEAN_OP, x)


MEAN_OP = Op(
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
def _min_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ALL_OP, x)


def _min_1(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_MIN_OP, x)


MIN_OP = Op(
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
def _minimum_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    return _lane.call(BITWISE_AND_OP, a, b)


def _minimum_gradient_a(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(DIVIDE_OP, grad, 2)
    _1 = _lane.call(WHERE_OP, _lane.call(GREATER_OP, a, b), 0, grad)
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, a, b), _0, _1)


def _minimum_gradient_b(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    _2 = _lane.call(DIVIDE_OP, grad, 2)
    _3 = _lane.call(WHERE_OP, _lane.call(GREATER_OP, b, a), 0, grad)
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, a, b), _2, _3)


MINIMUM_OP = Op(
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
def _modulate_0(_lane: LaneBuilder, x: Any, scale: Any, shift: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, x, _lane.call(ADD_OP, 1, scale))
    return _lane.call(ADD_OP, _0, shift)


MODULATE_OP = Op(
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
def _mul_add_0(_lane: LaneBuilder, a: Any, b: Any, c: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, a, b)
    return _lane.call(ADD_OP, _0, c)


def _mul_add_gradient_a(
    _lane: LaneBuilder, a: Any, b: Any, c: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(MULTIPLY_OP, grad, b)


def _mul_add_gradient_b(
    _lane: LaneBuilder, a: Any, b: Any, c: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(MULTIPLY_OP, grad, a)


def _mul_add_gradient_c(
    _lane: LaneBuilder, a: Any, b: Any, c: Any, grad: Any, out: Any
) -> Any:
    return grad


MUL_ADD_OP = Op(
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
def _mul_cancel_0(_lane: LaneBuilder, a: Any, b: Any, c: Any) -> Any:
    a_high = _lane.call(HIGH_HALF_OP, a)
    b_high = _lane.call(HIGH_HALF_OP, b)
    a_low = _lane.call(SUBTRACT_OP, a, a_high)
    b_low = _lane.call(SUBTRACT_OP, b, b_high)
    _4 = _lane.call(MULTIPLY_OP, a_high, b_high)
    _5 = _lane.call(MULTIPLY_OP, a, b)
    _6 = _lane.call(SUBTRACT_OP, _4, _5)
    _7 = _lane.call(MULTIPLY_OP, a_high, b_low)
    _8 = _lane.call(MULTIPLY_OP, a_low, b_high)
    _9 = _lane.call(ADD_OP, _lane.call(ADD_OP, _6, _7), _8)
    _10 = _lane.call(MULTIPLY_OP, a_low, b_low)
    lost = _lane.call(ADD_OP, _9, _10)
    _12 = _lane.call(MULTIPLY_OP, a, b)
    return _lane.call(ADD_OP, _lane.call(ADD_OP, _12, c), lost)


MUL_CANCEL_OP = Op(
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
def _mul_scalar_0(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(MULTIPLY_OP, x, value)


def _mul_scalar_complex(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(MULTIPLY_OP, x, value)


MUL_SCALAR_OP = Op(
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
def _multiply_complex(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, _lane.part(a, 0), _lane.part(b, 0))
    _1 = _lane.call(MULTIPLY_OP, _lane.part(a, 1), _lane.part(b, 1))
    _2 = _lane.call(SUBTRACT_OP, _0, _1)
    _3 = _lane.call(MULTIPLY_OP, _lane.part(a, 0), _lane.part(b, 1))
    _4 = _lane.call(MULTIPLY_OP, _lane.part(a, 1), _lane.part(b, 0))
    return _lane.complex(_2, _lane.call(ADD_OP, _3, _4))


def _multiply_numpy(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _5 = _lane.call(MULTIPLY_OP, _lane.part(a, 1), _lane.part(b, 1))
    _6 = _lane.call(
        MUL_ADD_OP, _lane.part(a, 0), _lane.part(b, 0), _lane.call(NEGATIVE_OP, _5)
    )
    _7 = _lane.call(MULTIPLY_OP, _lane.part(a, 1), _lane.part(b, 0))
    _8 = _lane.call(MUL_ADD_OP, _lane.part(a, 0), _lane.part(b, 1), _7)
    return _lane.complex(_6, _8)


def _multiply_gradient_a(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(MULTIPLY_OP, grad, b)


def _multiply_gradient_b(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(MULTIPLY_OP, grad, a)


MULTIPLY_OP = Op(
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
def _nanmax_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(GREATER_OP, _lane.call(ROW_COUNT_OP, x), 0)
    _1 = _lane.call(WHERE_OP, _lane.call(ISNAN_OP, x), float("-inf"), x)
    return _lane.call(WHERE_OP, _0, _lane.call(ROW_MAX_OP, _1), float("nan"))


def _nanmax_1(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_MAX_OP, x)


def _nanmax_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, out), 1, 0)
    _1 = _lane.call(DIVIDE_OP, grad, _lane.call(ROW_SUM_OP, _0))
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, out), _1, 0)


NANMAX_OP = Op(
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
def _nanmean_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(WHERE_OP, _lane.call(ISNAN_OP, x), 0, x)
    return _lane.call(ROW_AVERAGE_OP, _0, _lane.call(ROW_COUNT_OP, x))


NANMEAN_OP = Op(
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
def _nanmin_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(GREATER_OP, _lane.call(ROW_COUNT_OP, x), 0)
    _1 = _lane.call(WHERE_OP, _lane.call(ISNAN_OP, x), float("inf"), x)
    return _lane.call(WHERE_OP, _0, _lane.call(ROW_MIN_OP, _1), float("nan"))


def _nanmin_1(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_MIN_OP, x)


def _nanmin_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, out), 1, 0)
    _1 = _lane.call(DIVIDE_OP, grad, _lane.call(ROW_SUM_OP, _0))
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, out), _1, 0)


NANMIN_OP = Op(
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
def _nanstd_0(_lane: LaneBuilder, x: Any, correction: Any) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, None, attrs=["skip"])
    shrunk = _lane.call(SHRUNK_VAR_OP, x, correction, attrs=["skip"])
    root = _lane.call(SQRT_OP, shrunk[1])
    return _lane.call(DIVIDE_OP, root, centered[2])


def _nanstd_gradient_x(
    _lane: LaneBuilder, x: Any, correction: Any, grad: Any, out: Any
) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, None, attrs=["skip"])
    shrunk = _lane.call(SHRUNK_VAR_OP, x, correction, attrs=["skip"])
    root = _lane.call(SQRT_OP, shrunk[1])
    _3 = _lane.call(EQUAL_OP, root, 0)
    _4 = _lane.call(BITWISE_OR_OP, _lane.call(ISNAN_OP, x), _3)
    _5 = _lane.call(MULTIPLY_OP, root, shrunk[0])
    _6 = _lane.call(DIVIDE_OP, centered[0], _5)
    _7 = _lane.call(MULTIPLY_OP, grad, _6)
    return _lane.call(WHERE_OP, _4, 0, _7)


NANSTD_OP = Op(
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
def _nansum_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(WHERE_OP, _lane.call(ISNAN_OP, x), 0, x)
    return _lane.call(ROW_SUM_OP, _0)


NANSUM_OP = Op(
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
def _nanvar_0(_lane: LaneBuilder, x: Any, correction: Any) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, None, attrs=["skip"])
    shrunk = _lane.call(SHRUNK_VAR_OP, x, correction, attrs=["skip"])
    _2 = _lane.call(DIVIDE_OP, shrunk[1], centered[2])
    return _lane.call(DIVIDE_OP, _2, centered[2])


def _nanvar_gradient_x(
    _lane: LaneBuilder, x: Any, correction: Any, grad: Any, out: Any
) -> Any:
    shrunk = _lane.call(SHRUNK_VAR_OP, x, correction, attrs=["skip"])
    unlifted = _lane.call(ROW_CENTERED_OP, x, 1, attrs=["skip"])
    _3 = _lane.call(DIVIDE_OP, 2, shrunk[0])
    _4 = _lane.call(DIVIDE_OP, _3, unlifted[2])
    _5 = _lane.call(MULTIPLY_OP, unlifted[0], _4)
    _6 = _lane.call(MULTIPLY_OP, grad, _5)
    return _lane.call(WHERE_OP, _lane.call(ISNAN_OP, x), 0, _6)


NANVAR_OP = Op(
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


# specs/blocks/parts/nearest_code.yaml
def _nearest_code_0(_lane: LaneBuilder, x: Any) -> Any:
    whole = _lane.call(TRUNC_OP, x)
    _1 = _lane.call(SUBTRACT_OP, whole, x)
    _2 = _lane.call(MULTIPLY_OP, 2, _1)
    _3 = _lane.call(SUBTRACT_OP, whole, _lane.call(TRUNC_OP, _2))
    return _lane.call(WHERE_OP, _lane.call(ISFINITE_OP, x), _3, 0)


NEAREST_CODE_OP = Op(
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
def _nearest_half_0(_lane: LaneBuilder, x: Any, by_digits: Any, by_steps: Any) -> Any:
    _0 = _lane.call(LESS_OP, _lane.call(ABS_OP, x), 6.103515625e-05)
    _1 = _lane.call(COPYSIGN_OP, by_steps, x)
    _2 = _lane.call(LESS_OP, _lane.call(ABS_OP, x), 65536)
    _3 = _lane.call(WHERE_OP, _2, by_digits, x)
    return _lane.call(WHERE_OP, _0, _1, _3)


NEAREST_HALF_OP = Op(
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
def _negative_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(SUBTRACT_OP, 0, x)


def _negative_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(NEGATIVE_OP, _lane.part(x, 0))
    _1 = _lane.call(NEGATIVE_OP, _lane.part(x, 1))
    return _lane.complex(_0, _1)


def _negative_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(NEGATIVE_OP, grad)


NEGATIVE_OP = Op(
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


# specs/parts/normal_exponent.yaml
NORMAL_EXPONENT_OP = Op(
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
NORMAL_SIGNIFICAND_OP = Op(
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
def _not_equal_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    return _lane.call(BITWISE_XOR_OP, a, b)


def _not_equal_complex(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(NOT_EQUAL_OP, _lane.part(a, 0), _lane.part(b, 0))
    _1 = _lane.call(NOT_EQUAL_OP, _lane.part(a, 1), _lane.part(b, 1))
    return _lane.call(BITWISE_OR_OP, _0, _1)


NOT_EQUAL_OP = Op(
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


# specs/data/overwrite.yaml
def _overwrite_0(_lane: LaneBuilder, old: Any, new: Any) -> Any:
    return new


OVERWRITE_OP = Op(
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
def _plus_right_angles_0(_lane: LaneBuilder, angle: Any, n: Any) -> Any:
    coarse = _lane.call(MUL_ADD_OP, n, 1.5707963267948966, angle)
    _1 = _lane.call(BY_PRECISION_OP, -4.371139e-08, 6.123233995736766e-17)
    return _lane.call(MUL_ADD_OP, n, _1, coarse)


PLUS_RIGHT_ANGLES_OP = Op(
    name="plus_right_angles",
    kind=TraceOpKind.PlusRightAngles,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("angle"), Parameter("n")),
    accepts=("float",),
    eager=_eager.plus_right_angles_eager,
    formulas={"float32": _plus_right_angles_0, "float64": _plus_right_angles_0},
)


# specs/arithmetic/positive.yaml
def _positive_0(_lane: LaneBuilder, x: Any) -> Any:
    return x


def _positive_complex(_lane: LaneBuilder, x: Any) -> Any:
    return x


POSITIVE_OP = Op(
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
def _power_of_magnitude_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    e = _lane.call(EXPONENT_OP, a)
    m = _lane.call(SIGNIFICAND_OP, a)
    divisor = _lane.call(ADD_OP, m, 1)
    inverse = _lane.call(DIVIDE_OP, 1, divisor)
    _4 = _lane.call(SUBTRACT_OP, m, 1)
    s = _lane.call(MULTIPLY_OP, _4, inverse)
    _6 = _lane.call(SUBTRACT_OP, divisor, 1)
    _7 = _lane.call(SUBTRACT_OP, _6, m)
    _8 = _lane.call(SUBTRACT_OP, m, 1)
    _9 = _lane.call(MUL_CANCEL_OP, _lane.call(NEGATIVE_OP, s), divisor, _8)
    _10 = _lane.call(MUL_ADD_OP, s, _7, _9)
    s_low = _lane.call(MULTIPLY_OP, _10, inverse)
    square = _lane.call(MULTIPLY_OP, s, s)
    cube = _lane.call(MULTIPLY_OP, square, s)
    _14 = _lane.call(PRODUCT_ERROR_OP, s, s)
    _15 = _lane.call(PRODUCT_ERROR_OP, square, s)
    cube_low = _lane.call(MUL_ADD_OP, _14, s, _15)
    third = _lane.call(MULTIPLY_OP, cube, 0.3333333333333333)
    _18 = _lane.call(MUL_ADD_OP, third, -2, cube)
    _19 = _lane.call(SUBTRACT_OP, _18, third)
    _20 = _lane.call(ADD_OP, _19, cube_low)
    third_low = _lane.call(MULTIPLY_OP, _20, 0.3333333333333333)
    _22 = _lane.call(MUL_ADD_OP, square, square, square)
    slope = _lane.call(ADD_OP, _22, 1)
    head = _lane.call(ADD_OP, s, third)
    _25 = _lane.call(SUBTRACT_OP, s, head)
    _26 = _lane.call(ADD_OP, _25, third)
    _27 = _lane.call(ADD_OP, _26, third_low)
    head_low = _lane.call(MUL_ADD_OP, s_low, slope, _27)
    _29 = _lane.call(BY_PRECISION_OP, 0.69314575, 0.6931471805598903)
    octaves = _lane.call(MULTIPLY_OP, e, _29)
    coarse = _lane.call(MUL_ADD_OP, head, 2, octaves)
    _32 = _lane.call(SUBTRACT_OP, octaves, coarse)
    lost = _lane.call(MUL_ADD_OP, head, 2, _32)
    _34 = _lane.call(BY_PRECISION_OP, 1.4286068e-06, 5.497923018708371e-14)
    small = _lane.call(MUL_ADD_OP, e, _34, lost)
    _36 = _lane.call(MULTIPLY_OP, cube, square)
    _37 = _lane.call(ATANH_CURVE_OP, square)
    _38 = _lane.call(MUL_ADD_OP, _36, _37, head_low)
    fine = _lane.call(MUL_ADD_OP, _38, 2, small)
    logarithm = _lane.call(ADD_OP, coarse, fine)
    _41 = _lane.call(SUBTRACT_OP, coarse, logarithm)
    logarithm_low = _lane.call(ADD_OP, _41, fine)
    y = _lane.call(BOUND_OP, b, -1e20, 1e20)
    _44 = _lane.call(MULTIPLY_OP, y, logarithm)
    _45 = _lane.call(PRODUCT_ERROR_OP, y, logarithm)
    _46 = _lane.call(MUL_ADD_OP, y, logarithm_low, _45)
    return _lane.call(EXP_OF_SUM_OP, _44, _46)


POWER_OF_MAGNITUDE_OP = Op(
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
def _product_error_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, a, b)
    return _lane.call(MUL_CANCEL_OP, a, b, _lane.call(NEGATIVE_OP, _0))


PRODUCT_ERROR_OP = Op(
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
def _product_modulo_0(_lane: LaneBuilder, a: Any, b: Any, m: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, a, b)
    _1 = _lane.call(ROUND_OP, _lane.call(DIVIDE_OP, _0, m))
    _2 = _lane.call(MULTIPLY_OP, a, b)
    _3 = _lane.call(MUL_CANCEL_OP, _lane.call(NEGATIVE_OP, _1), m, _2)
    _4 = _lane.call(PRODUCT_ERROR_OP, a, b)
    near = _lane.call(ADD_OP, _3, _4)
    _6 = _lane.call(ADD_OP, near, near)
    _7 = _lane.call(GREATER_OP, _lane.call(ABS_OP, _6), m)
    _8 = _lane.call(COPYSIGN_OP, m, near)
    _9 = _lane.call(SUBTRACT_OP, near, _8)
    return _lane.call(WHERE_OP, _7, _9, near)


PRODUCT_MODULO_OP = Op(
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
def _quick_rms_norm_0(_lane: LaneBuilder, x: Any, gamma: Any, eps: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, x, x)
    plain = _lane.call(ROW_SUM_OP, _0)
    shrink = _lane.call(BY_PRECISION_OP, 8.271806125530277e-25, 2.6497349136889905e-169)
    _3 = _lane.call(MULTIPLY_OP, x, shrink)
    _4 = _lane.call(MULTIPLY_OP, x, shrink)
    _5 = _lane.call(BY_PRECISION_OP, 1e-36, 1e-300)
    _6 = _lane.call(MUL_ADD_OP, _3, _4, _5)
    shrunk = _lane.call(ROW_SUM_OP, _6)
    is_huge = _lane.call(EQUAL_OP, plain, float("inf"))
    _9 = _lane.call(WHERE_OP, is_huge, shrunk, plain)
    mean = _lane.call(DIVIDE_OP, _9, _lane.row_length())
    _11 = _lane.call(WHERE_OP, is_huge, shrink, 1)
    _12 = _lane.call(WHERE_OP, is_huge, 0, eps)
    _13 = _lane.call(ADD_OP, mean, _12)
    scale = _lane.call(DIVIDE_OP, _11, _lane.call(SQRT_OP, _13))
    normed = _lane.call(MULTIPLY_OP, x, scale)
    return _lane.call(MULTIPLY_OP, normed, gamma)


def _quick_rms_norm_gradient_x(
    _lane: LaneBuilder, x: Any, gamma: Any, eps: Any, grad: Any, out: Any
) -> Any:
    _0 = _lane.call(MULTIPLY_OP, x, x)
    plain = _lane.call(ROW_SUM_OP, _0)
    shrink = _lane.call(BY_PRECISION_OP, 8.271806125530277e-25, 2.6497349136889905e-169)
    _3 = _lane.call(MULTIPLY_OP, x, shrink)
    _4 = _lane.call(MULTIPLY_OP, x, shrink)
    _5 = _lane.call(BY_PRECISION_OP, 1e-36, 1e-300)
    _6 = _lane.call(MUL_ADD_OP, _3, _4, _5)
    shrunk = _lane.call(ROW_SUM_OP, _6)
    is_huge = _lane.call(EQUAL_OP, plain, float("inf"))
    _9 = _lane.call(WHERE_OP, is_huge, shrunk, plain)
    mean = _lane.call(DIVIDE_OP, _9, _lane.row_length())
    _11 = _lane.call(WHERE_OP, is_huge, shrink, 1)
    _12 = _lane.call(WHERE_OP, is_huge, 0, eps)
    _13 = _lane.call(ADD_OP, mean, _12)
    scale = _lane.call(DIVIDE_OP, _11, _lane.call(SQRT_OP, _13))
    normed = _lane.call(MULTIPLY_OP, x, scale)
    _16 = _lane.call(MULTIPLY_OP, grad, gamma)
    _17 = _lane.call(MULTIPLY_OP, grad, gamma)
    _18 = _lane.call(MULTIPLY_OP, _17, normed)
    _19 = _lane.call(DIVIDE_OP, _lane.call(ROW_SUM_OP, _18), _lane.row_length())
    _20 = _lane.call(MULTIPLY_OP, normed, _19)
    _21 = _lane.call(SUBTRACT_OP, _16, _20)
    return _lane.call(MULTIPLY_OP, scale, _21)


def _quick_rms_norm_gradient_gamma(
    _lane: LaneBuilder, x: Any, gamma: Any, eps: Any, grad: Any, out: Any
) -> Any:
    _0 = _lane.call(MULTIPLY_OP, x, x)
    plain = _lane.call(ROW_SUM_OP, _0)
    shrink = _lane.call(BY_PRECISION_OP, 8.271806125530277e-25, 2.6497349136889905e-169)
    _3 = _lane.call(MULTIPLY_OP, x, shrink)
    _4 = _lane.call(MULTIPLY_OP, x, shrink)
    _5 = _lane.call(BY_PRECISION_OP, 1e-36, 1e-300)
    _6 = _lane.call(MUL_ADD_OP, _3, _4, _5)
    shrunk = _lane.call(ROW_SUM_OP, _6)
    is_huge = _lane.call(EQUAL_OP, plain, float("inf"))
    _9 = _lane.call(WHERE_OP, is_huge, shrunk, plain)
    mean = _lane.call(DIVIDE_OP, _9, _lane.row_length())
    _11 = _lane.call(WHERE_OP, is_huge, shrink, 1)
    _12 = _lane.call(WHERE_OP, is_huge, 0, eps)
    _13 = _lane.call(ADD_OP, mean, _12)
    scale = _lane.call(DIVIDE_OP, _11, _lane.call(SQRT_OP, _13))
    normed = _lane.call(MULTIPLY_OP, x, scale)
    return _lane.call(MULTIPLY_OP, grad, normed)


QUICK_RMS_NORM_OP = Op(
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
def _radians_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(MULTIPLY_OP, x, 0.017453292519943295)


RADIANS_OP = Op(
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
def _random_bits_0(_lane: LaneBuilder, seed: Any, counter: Any) -> Any:
    _0 = _lane.call(BITWISE_RIGHT_SHIFT_OP, seed, 32)
    k0 = _lane.call(CAST_OP, _0, attrs=["uint32"])
    k1 = _lane.call(CAST_OP, seed, attrs=["uint32"])
    _3 = _lane.call(BITWISE_XOR_OP, k0, k1)
    k2 = _lane.call(BITWISE_XOR_OP, _3, 466688986)
    _5 = _lane.call(BITWISE_RIGHT_SHIFT_OP, counter, 32)
    c0 = _lane.call(CAST_OP, _5, attrs=["uint32"])
    c1 = _lane.call(CAST_OP, counter, attrs=["uint32"])
    s1 = _lane.call(
        THREEFRY_ROUNDS_OP,
        _lane.call(ADD_OP, c0, k0),
        _lane.call(ADD_OP, c1, k1),
        13,
        15,
        26,
        6,
    )
    _9 = _lane.call(ADD_OP, s1[0], k1)
    _10 = _lane.call(ADD_OP, s1[1], _lane.call(ADD_OP, k2, 1))
    s2 = _lane.call(THREEFRY_ROUNDS_OP, _9, _10, 17, 29, 16, 24)
    _12 = _lane.call(ADD_OP, s2[0], k2)
    _13 = _lane.call(ADD_OP, s2[1], _lane.call(ADD_OP, k0, 2))
    s3 = _lane.call(THREEFRY_ROUNDS_OP, _12, _13, 13, 15, 26, 6)
    _15 = _lane.call(ADD_OP, s3[0], k0)
    _16 = _lane.call(ADD_OP, s3[1], _lane.call(ADD_OP, k1, 3))
    s4 = _lane.call(THREEFRY_ROUNDS_OP, _15, _16, 17, 29, 16, 24)
    _18 = _lane.call(ADD_OP, s4[0], k1)
    _19 = _lane.call(ADD_OP, s4[1], _lane.call(ADD_OP, k2, 4))
    s5 = _lane.call(THREEFRY_ROUNDS_OP, _18, _19, 13, 15, 26, 6)
    _21 = _lane.call(ADD_OP, s5[0], k2)
    _22 = _lane.call(ADD_OP, s5[1], _lane.call(ADD_OP, k0, 5))
    return _lane.call(BITWISE_XOR_OP, _21, _22)


RANDOM_BITS_OP = Op(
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
def _random_uniform_0(_lane: LaneBuilder, seed: Any, counter: Any) -> Any:
    _0 = _lane.call(RANDOM_BITS_OP, seed, counter)
    _1 = _lane.call(BITWISE_RIGHT_SHIFT_OP, _0, 9)
    _2 = _lane.call(CAST_OP, _1, attrs=["int32"])
    return _lane.call(MULTIPLY_OP, _2, 1.1920928955078125e-07)


RANDOM_UNIFORM_OP = Op(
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
def _real_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.part(x, 0)


def _real_complex(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.part(x, 0)


REAL_OP = Op(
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
def _reciprocal_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(DIVIDE_OP, 1, x)


def _reciprocal_numpy(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ABS_OP, _lane.part(x, 0))
    _1 = _lane.call(ABS_OP, _lane.part(x, 1))
    is_wide = _lane.call(GREATER_EQUAL_OP, _0, _1)
    major = _lane.call(WHERE_OP, is_wide, _lane.part(x, 0), _lane.part(x, 1))
    minor = _lane.call(WHERE_OP, is_wide, _lane.part(x, 1), _lane.part(x, 0))
    slope = _lane.call(DIVIDE_OP, minor, major)
    _6 = _lane.call(MULTIPLY_OP, minor, slope)
    whole = _lane.call(ADD_OP, major, _6)
    _8 = _lane.call(WHERE_OP, is_wide, 1, slope)
    _9 = _lane.call(DIVIDE_OP, _8, whole)
    _10 = _lane.call(WHERE_OP, is_wide, slope, 1)
    _11 = _lane.call(DIVIDE_OP, _lane.call(NEGATIVE_OP, _10), whole)
    return _lane.complex(_9, _11)


def _reciprocal_complex(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(DIVIDE_OP, 1, x)


RECIPROCAL_OP = Op(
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
RECUR_ROWS_OP = Op(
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
def _relu_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(LESS_EQUAL_OP, x, 0)
    return _lane.call(WHERE_OP, _0, 0, x)


RELU_OP = Op(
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
def _remainder_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    rest = _lane.call(FLOOR_RESIDUE_OP, a, b)
    _1 = _lane.call(COPYSIGN_OP, 1, b)
    _2 = _lane.call(MULTIPLY_OP, rest, _1)
    plain = _lane.call(
        WHERE_OP, _lane.call(LESS_OP, _2, 0), _lane.call(ADD_OP, rest, b), rest
    )
    _4 = _lane.call(IS_PLAIN_DIVISION_OP, a, b)
    _5 = _lane.call(BITWISE_INVERT_OP, _4)
    _6 = _lane.rarely(_5, plain, ANY_REMAINDER_OP, a, b)
    return _lane.call(COPYSIGN_OP, _6, b)


def _remainder_1(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _7 = _lane.call(FLOOR_DIVIDE_OP, a, b)
    _8 = _lane.call(MULTIPLY_OP, _7, b)
    _9 = _lane.call(SUBTRACT_OP, a, _8)
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, b, 0), 0, _9)


def _remainder_gradient_a(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return grad


def _remainder_gradient_b(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    _4 = _lane.call(NEGATIVE_OP, grad)
    _5 = _lane.call(FLOOR_DIVIDE_OP, a, b)
    return _lane.call(MULTIPLY_OP, _4, _5)


REMAINDER_OP = Op(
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
    operator="mod",
)


# specs/random/parts/rotate_left.yaml
def _rotate_left_0(_lane: LaneBuilder, x: Any, count: Any) -> Any:
    _0 = _lane.call(BITWISE_LEFT_SHIFT_OP, x, count)
    _1 = _lane.call(SUBTRACT_OP, 32, count)
    _2 = _lane.call(BITWISE_RIGHT_SHIFT_OP, x, _1)
    return _lane.call(BITWISE_OR_OP, _0, _2)


ROTATE_LEFT_OP = Op(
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
def _rough_reciprocal_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(DIVIDE_OP, 1, x)


ROUGH_RECIPROCAL_OP = Op(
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
def _round_0(_lane: LaneBuilder, x: Any) -> Any:
    whole = _lane.call(BY_PRECISION_OP, 8388608, 4503599627370496)
    _1 = _lane.call(LESS_OP, _lane.call(ABS_OP, x), whole)
    _2 = _lane.call(ADD_OP, _lane.call(ABS_OP, x), whole)
    _3 = _lane.call(SUBTRACT_OP, _2, whole)
    _4 = _lane.call(COPYSIGN_OP, _3, x)
    return _lane.call(WHERE_OP, _1, _4, x)


def _round_1(_lane: LaneBuilder, x: Any) -> Any:
    return x


def _round_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ROUND_OP, _lane.part(x, 0))
    _1 = _lane.call(ROUND_OP, _lane.part(x, 1))
    return _lane.complex(_0, _1)


def _round_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return 0


ROUND_OP = Op(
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
def _round_product_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    shift = _lane.call(BY_PRECISION_OP, 12582912, 6755399441055744)
    _1 = _lane.call(MUL_ADD_OP, a, b, shift)
    return _lane.call(SUBTRACT_OP, _1, shift)


ROUND_PRODUCT_OP = Op(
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
def _row_average_0(_lane: LaneBuilder, x: Any, count: Any) -> Any:
    total = _lane.call(ROW_SUM_OP, x)
    _1 = _lane.call(MULTIPLY_OP, x, 9.094947017729282e-13)
    shrunk = _lane.call(ROW_SUM_OP, _1)
    fits = _lane.call(ISFINITE_OP, total)
    _4 = _lane.call(WHERE_OP, fits, total, shrunk)
    _5 = _lane.call(DIVIDE_OP, _4, count)
    _6 = _lane.call(WHERE_OP, fits, 1, 1099511627776)
    return _lane.call(MULTIPLY_OP, _5, _6)


def _row_average_gradient_x(
    _lane: LaneBuilder, x: Any, count: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(DIVIDE_OP, grad, count)


ROW_AVERAGE_OP = Op(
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
def _row_centered_0(_lane: LaneBuilder, x: Any, eps: Any, nans: Any) -> Any:
    kept = _lane.call(WHERE_OP, _lane.call(ISNAN_OP, x), 0, x) if nans == "skip" else x
    count = _lane.call(ROW_COUNT_OP, x) if nans == "skip" else _lane.row_length()
    _2 = _lane.call(DETACHED_OP, kept)
    total = _lane.call(ROW_SUM_OP, _2)
    _4 = _lane.call(DETACHED_OP, kept)
    _5 = _lane.call(MULTIPLY_OP, _4, 9.094947017729282e-13)
    size = _lane.call(ROW_SUM_OP, _lane.call(ABS_OP, _5))
    scale = _lane.call(ROW_HEADROOM_OP, size, _lane.call(ABS_OP, eps))
    fits = _lane.call(ISFINITE_OP, total)
    _9 = _lane.call(COPYSIGN_OP, size, total)
    _10 = _lane.call(WHERE_OP, _lane.call(ISNAN_OP, total), 0, _9)
    _11 = _lane.call(WHERE_OP, fits, total, _10)
    rough = _lane.call(DIVIDE_OP, _11, count)
    _13 = _lane.call(NEGATIVE_OP, rough)
    _14 = _lane.call(WHERE_OP, fits, 1, 1099511627776)
    _15 = _lane.call(MULTIPLY_OP, scale, _14)
    _16 = _lane.call(MULTIPLY_OP, _13, _15)
    shifted = _lane.call(MUL_ADD_OP, x, scale, _16)
    centered = (
        _lane.call(WHERE_OP, _lane.call(ISNAN_OP, x), 0, shifted)
        if nans == "skip"
        else shifted
    )
    _19 = _lane.call(ROW_SUM_OP, centered)
    drift = _lane.call(DIVIDE_OP, _19, count)
    _21 = _lane.call(MULTIPLY_OP, centered, centered)
    _22 = _lane.call(ROW_SUM_OP, centered)
    _23 = _lane.call(MULTIPLY_OP, _22, drift)
    squares = _lane.call(SUBTRACT_OP, _lane.call(ROW_SUM_OP, _21), _23)
    _25 = _lane.call(LESS_OP, squares, 0)
    return (
        (
            _lane.call(
                WHERE_OP,
                _lane.call(ISNAN_OP, x),
                0,
                _lane.call(SUBTRACT_OP, centered, drift),
            )
            if nans == "skip"
            else _lane.call(SUBTRACT_OP, centered, drift)
        ),
        _lane.call(WHERE_OP, _25, 0, squares),
        scale,
    )


ROW_CENTERED_OP = Op(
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
def _row_count_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(WHERE_OP, _lane.call(ISNAN_OP, x), 0, 1)
    return _lane.call(ROW_SUM_OP, _0)


ROW_COUNT_OP = Op(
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
def _row_dot_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, a, b)
    return _lane.call(ROW_SUM_OP, _0)


def _row_dot_complex(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, a, b)
    return _lane.call(ROW_SUM_OP, _0)


ROW_DOT_OP = Op(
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
def _row_headroom_0(_lane: LaneBuilder, size: Any, eps: Any) -> Any:
    _0 = _lane.call(GREATER_OP, size, 1e21)
    _1 = _lane.call(GREATER_OP, size, 1000.0)
    _2 = _lane.call(MULTIPLY_OP, eps, 10000.0)
    _3 = _lane.call(LESS_OP, _lane.call(ADD_OP, size, _2), 1e-33)
    _4 = _lane.call(MULTIPLY_OP, eps, 1000000000000000.0)
    _5 = _lane.call(LESS_OP, _lane.call(ADD_OP, size, _4), 1e-15)
    _6 = _lane.call(WHERE_OP, _5, 1.152921504606847e18, 1)
    _7 = _lane.call(WHERE_OP, _3, 1.329227995784916e36, _6)
    _8 = _lane.call(WHERE_OP, _1, 8.673617379884035e-19, _7)
    return _lane.call(WHERE_OP, _0, 7.52316384526264e-37, _8)


def _row_headroom_1(_lane: LaneBuilder, size: Any, eps: Any) -> Any:
    _9 = _lane.call(GREATER_OP, size, 1e123)
    _10 = _lane.call(MULTIPLY_OP, eps, 1e188)
    _11 = _lane.call(ADD_OP, size, _10)
    _12 = _lane.call(LESS_OP, _11, 1e-102)
    _13 = _lane.call(WHERE_OP, _12, 5.515652263101987e216, 1)
    return _lane.call(WHERE_OP, _9, 2.2982786799458352e-187, _13)


ROW_HEADROOM_OP = Op(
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
def _row_mean_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_AVERAGE_OP, x, _lane.row_length())


def _row_mean_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ROW_MEAN_OP, _lane.part(x, 0))
    _1 = _lane.call(ROW_MEAN_OP, _lane.part(x, 1))
    return _lane.complex(_0, _1)


ROW_MEAN_OP = Op(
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
def _row_peak_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ARGMAX_OP, _lane.call(ABS_OP, x))
    _1 = _lane.call(EQUAL_OP, _lane.column(), _0)
    _2 = _lane.call(WHERE_OP, _1, x, float("-inf"))
    return _lane.call(ROW_MAX_OP, _2)


ROW_PEAK_OP = Op(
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
def _row_squares_0(_lane: LaneBuilder, x: Any, eps: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, x, x)
    plain = _lane.call(ROW_SUM_OP, _0)
    shrink = _lane.call(BY_PRECISION_OP, 8.271806125530277e-25, 2.6497349136889905e-169)
    _3 = _lane.call(MULTIPLY_OP, x, shrink)
    _4 = _lane.call(MULTIPLY_OP, x, shrink)
    _5 = _lane.call(BY_PRECISION_OP, 1e-36, 1e-300)
    _6 = _lane.call(MUL_ADD_OP, _3, _4, _5)
    shrunk = _lane.call(ROW_SUM_OP, _6)
    lift = _lane.call(BY_PRECISION_OP, 7.922816251426434e28, 4.149515568880993e180)
    _9 = _lane.call(MULTIPLY_OP, x, lift)
    lifted = _lane.call(ROW_SUM_OP, _lane.call(SQUARE_OP, _9))
    is_huge = _lane.call(EQUAL_OP, plain, float("inf"))
    _12 = _lane.call(BY_PRECISION_OP, 1e-30, 1e-290)
    _13 = _lane.call(SUBTRACT_OP, _12, _lane.call(ABS_OP, eps))
    _14 = _lane.call(MULTIPLY_OP, _lane.row_length(), _13)
    is_tiny = _lane.call(LESS_OP, plain, _14)
    _16 = _lane.call(WHERE_OP, is_tiny, lifted, plain)
    _17 = _lane.call(WHERE_OP, is_tiny, lift, 1)
    return _lane.call(WHERE_OP, is_huge, shrunk, _16), _lane.call(
        WHERE_OP, is_huge, shrink, _17
    )


def _row_squares_gradient_x(
    _lane: LaneBuilder, x: Any, eps: Any, grad: Any, out: Any
) -> Any:
    _16 = _lane.call(MULTIPLY_OP, grad[0], 2)
    _17 = _lane.call(MULTIPLY_OP, x, out[1])
    _18 = _lane.call(MULTIPLY_OP, _16, _17)
    return _lane.call(MULTIPLY_OP, _18, out[1])


ROW_SQUARES_OP = Op(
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
ROW_UNIT_OP = Op(
    name="row_unit",
    kind=TraceOpKind.RowUnit,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"),),
    accepts=("float",),
    eager=_eager.row_unit_eager,
)


# specs/power/rsqrt.yaml
def _rsqrt_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(DIVIDE_OP, 1, _lane.call(SQRT_OP, x))


def _rsqrt_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, grad, -0.5)
    _1 = _lane.call(MULTIPLY_OP, _0, out)
    _2 = _lane.call(MULTIPLY_OP, _1, out)
    return _lane.call(MULTIPLY_OP, _2, out)


RSQRT_OP = Op(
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
def _running_exponent_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(NOT_EQUAL_OP, x, 0)
    _1 = _lane.call(BITWISE_AND_OP, _lane.call(ISFINITE_OP, x), _0)
    _2 = _lane.call(ABS_OP, _lane.call(DETACHED_OP, x))
    _3 = _lane.call(WHERE_OP, _1, _2, 1)
    _4 = _lane.call(CUMSUM_OP, _lane.call(LOG2_OP, _3))
    return _lane.call(ROUND_OP, _4)


RUNNING_EXPONENT_OP = Op(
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
def _scalar_div_0(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(DIVIDE_OP, value, x)


def _scalar_div_complex(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(DIVIDE_OP, value, x)


SCALAR_DIV_OP = Op(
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
def _scalar_sub_0(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(SUBTRACT_OP, value, x)


def _scalar_sub_complex(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(SUBTRACT_OP, value, x)


SCALAR_SUB_OP = Op(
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
SCALE_BY_EXP2_OP = Op(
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
def _scale_down_by_exp2_0(_lane: LaneBuilder, x: Any, n: Any) -> Any:
    return _lane.call(SCALE_BY_EXP2_OP, x, n)


SCALE_DOWN_BY_EXP2_OP = Op(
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
def _scaled_cumsum_0(_lane: LaneBuilder, x: Any, n: Any, divisor: Any) -> Any:
    span = _lane.call(BY_PRECISION_OP, 170, 1200)
    _1 = _lane.call(TIMES_EXP2_OP, x, _lane.call(ADD_OP, n, span))
    lifted = _lane.call(CUMSUM_OP, _1)
    _3 = _lane.call(TIMES_EXP2_OP, x, n)
    plain = _lane.call(CUMSUM_OP, _3)
    _5 = _lane.call(SUBTRACT_OP, n, span)
    _6 = _lane.call(TIMES_EXP2_OP, x, _5)
    shrunk = _lane.call(CUMSUM_OP, _6)
    _8 = _lane.call(ISFINITE_OP, lifted)
    _9 = _lane.call(ISFINITE_OP, plain)
    _10 = _lane.call(WHERE_OP, _9, plain, shrunk)
    total = _lane.call(WHERE_OP, _8, lifted, _10)
    _12 = _lane.call(ISFINITE_OP, lifted)
    _13 = _lane.call(ISFINITE_OP, plain)
    _14 = _lane.call(NEGATIVE_OP, span)
    _15 = _lane.call(WHERE_OP, _13, 0, _14)
    lift = _lane.call(WHERE_OP, _12, span, _15)
    _17 = _lane.call(EXPONENT_OP, _lane.call(ABS_OP, divisor))
    _18 = _lane.call(ADD_OP, lift, _17)
    power = _lane.call(SUBTRACT_OP, _18, 1)
    _20 = _lane.call(SIGNIFICAND_OP, _lane.call(ABS_OP, divisor))
    _21 = _lane.call(MULTIPLY_OP, 2, _20)
    _22 = _lane.call(COPYSIGN_OP, _21, divisor)
    _23 = _lane.call(DIVIDE_OP, total, _22)
    _24 = _lane.call(NEGATIVE_OP, power)
    return _lane.call(TIMES_EXP2_OP, _23, _24)


SCALED_CUMSUM_OP = Op(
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


# specs/gradient/scatter_rows.yaml
SCATTER_ROWS_OP = Op(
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
SEARCH_ROW_OP = Op(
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
SHIFT_ROWS_OP = Op(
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
def _shrunk_var_0(_lane: LaneBuilder, x: Any, correction: Any, nans: Any) -> Any:
    length = _lane.call(ROW_COUNT_OP, x) if nans == "skip" else _lane.row_length()
    _1 = _lane.call(GREATER_OP, length, correction)
    _2 = _lane.call(SUBTRACT_OP, length, correction)
    count = _lane.call(WHERE_OP, _1, _2, float("nan"))
    _4 = _lane.call(ROW_CENTERED_OP, x, 0, attrs=[nans])[1]
    return count, _lane.call(DIVIDE_OP, _4, count)


SHRUNK_VAR_OP = Op(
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
def _sigmoid_0(_lane: LaneBuilder, x: Any) -> Any:
    tail = _lane.call(DECAY_OP, x)
    _1 = _lane.call(WHERE_OP, _lane.call(LESS_OP, x, 0), tail, 1)
    return _lane.call(TAME_QUOTIENT_OP, _1, _lane.call(ADD_OP, 1, tail))


def _sigmoid_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _1 = _lane.call(SIGMOID_SLOPE_OP, x)
    return _lane.call(MULTIPLY_OP, grad, _1)


SIGMOID_OP = Op(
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
def _sigmoid_slope_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ADD_OP, 1, _lane.call(DECAY_OP, x))
    return _lane.call(
        TAME_QUOTIENT_OP, _lane.call(DECAY_OP, x), _lane.call(SQUARE_OP, _0)
    )


def _sigmoid_slope_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(NEGATIVE_OP, grad)
    _1 = _lane.call(MULTIPLY_OP, _0, out)
    _2 = _lane.call(TANH_OP, _lane.call(DIVIDE_OP, x, 2))
    return _lane.call(MULTIPLY_OP, _1, _2)


SIGMOID_SLOPE_OP = Op(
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
def _sign_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(WHERE_OP, _lane.call(LESS_OP, x, 0), -1, _lane.call(ABS_OP, x))
    return _lane.call(WHERE_OP, _lane.call(GREATER_OP, x, 0), 1, _0)


def _sign_complex(_lane: LaneBuilder, x: Any) -> Any:
    scale = _lane.call(INTO_MIDRANGE_OP, _lane.part(x, 0), _lane.part(x, 1))
    _1 = _lane.call(MULTIPLY_OP, _lane.part(x, 0), scale)
    _2 = _lane.call(MULTIPLY_OP, _lane.part(x, 1), scale)
    length = _lane.call(HYPOT_OP, _1, _2)
    _12 = _lane.call(MULTIPLY_OP, _lane.part(x, 0), scale)
    _13 = _lane.call(DIVIDE_OP, _12, length)
    _14 = _lane.call(MULTIPLY_OP, _lane.part(x, 1), scale)
    _15 = _lane.call(DIVIDE_OP, _14, length)
    return _lane.call(
        WHERE_OP,
        _lane.call(EQUAL_OP, x, 0),
        _lane.complex(0, 0),
        _lane.complex(_13, _15),
    )


def _sign_numpy(_lane: LaneBuilder, x: Any) -> Any:
    _4 = _lane.call(ISINF_OP, _lane.part(x, 0))
    _5 = _lane.call(ISINF_OP, _lane.part(x, 1))
    _6 = _lane.complex(float("nan"), float("nan"))
    _7 = _lane.call(SIGN_OP, _lane.part(x, 0))
    _8 = _lane.call(WHERE_OP, _5, _6, _lane.complex(_7, 0))
    _9 = _lane.call(GREATER_OP, _lane.part(x, 1), 0)
    _10 = _lane.call(WHERE_OP, _9, 1, -1)
    endless = _lane.call(WHERE_OP, _4, _8, _lane.complex(0, _10))
    _16 = _lane.call(ISINF_OP, _lane.call(ABS_OP, x))
    _17 = _lane.call(DIVIDE_OP, _lane.part(x, 0), _lane.call(ABS_OP, x))
    _18 = _lane.call(DIVIDE_OP, _lane.part(x, 1), _lane.call(ABS_OP, x))
    _19 = _lane.call(WHERE_OP, _16, endless, _lane.complex(_17, _18))
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, 0), _lane.complex(0, 0), _19)


def _sign_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return 0


SIGN_OP = Op(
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
def _signbit_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(COPYSIGN_OP, 1, x)
    return _lane.call(LESS_OP, _0, 0)


SIGNBIT_OP = Op(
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
def _significand_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(IS_BELOW_NORMAL_OP, x)
    _1 = _lane.call(MULTIPLY_OP, x, 18446744073709551616)
    _2 = _lane.call(WHERE_OP, _0, _1, x)
    return _lane.call(NORMAL_SIGNIFICAND_OP, _2)


SIGNIFICAND_OP = Op(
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
def _silu_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(MULTIPLY_OP, x, _lane.call(SIGMOID_OP, x))


def _silu_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(SIGMOID_SLOPE_OP, x)
    _1 = _lane.call(MULTIPLY_OP, x, _0)
    _2 = _lane.call(ADD_OP, _lane.call(SIGMOID_OP, x), _1)
    return _lane.call(MULTIPLY_OP, grad, _2)


SILU_OP = Op(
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
def _sin_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(CIRCULAR_OP, x, attrs=["sin"])
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, 0), x, _0)


def _sin_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.complex(_lane.part(x, 1), _lane.part(x, 0))
    turned = _lane.call(SINH_OP, _0)
    return _lane.complex(_lane.part(turned, 1), _lane.part(turned, 0))


def _sin_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(MULTIPLY_OP, grad, _lane.call(COS_OP, x))


SIN_OP = Op(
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
def _sin_near_zero_0(_lane: LaneBuilder, r: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, r, r)
    single = _lane.horner(MUL_ADD_OP, _0, -0.16666654, 0.008332095, -0.0001950554)
    _4 = _lane.call(MULTIPLY_OP, r, r)
    _5 = _lane.call(MULTIPLY_OP, _4, r)
    return _lane.call(MUL_ADD_OP, _5, single, r)


def _sin_near_zero_1(_lane: LaneBuilder, r: Any) -> Any:
    _2 = _lane.call(MULTIPLY_OP, r, r)
    double = _lane.horner(
        MUL_ADD_OP,
        _2,
        -0.1666666666666663,
        0.00833333333332185,
        -0.00019841269829369514,
        2.755731354328154e-06,
        -2.5050735247837607e-08,
        1.5895488233339118e-10,
    )
    _6 = _lane.call(MULTIPLY_OP, r, r)
    _7 = _lane.call(MULTIPLY_OP, _6, r)
    return _lane.call(MUL_ADD_OP, _7, double, r)


SIN_NEAR_ZERO_OP = Op(
    name="sin_near_zero",
    kind=TraceOpKind.SinNearZero,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("r"),),
    accepts=("float",),
    eager=_eager.sin_near_zero_eager,
    formulas={"float32": _sin_near_zero_0, "float64": _sin_near_zero_1},
)


# specs/exponential/sinh.yaml
def _sinh_0(_lane: LaneBuilder, x: Any) -> Any:
    size = _lane.call(ABS_OP, x)
    square = _lane.call(MULTIPLY_OP, x, x)
    single = _lane.horner(MUL_ADD_OP, square, 0.16666716, 0.008330273, 0.0002037294)
    half = _lane.call(HALF_EXP_OP, size)
    _5 = _lane.call(DIVIDE_OP, 0.25, half)
    far = _lane.call(SUBTRACT_OP, half, _5)
    _7 = _lane.call(MULTIPLY_OP, size, square)
    _8 = _lane.call(MUL_ADD_OP, _7, single, size)
    _9 = _lane.call(WHERE_OP, _lane.call(LESS_OP, size, 1), _8, far)
    return _lane.call(COPYSIGN_OP, _9, x)


def _sinh_1(_lane: LaneBuilder, x: Any) -> Any:
    size = _lane.call(ABS_OP, x)
    square = _lane.call(MULTIPLY_OP, x, x)
    double = _lane.horner(
        MUL_ADD_OP,
        square,
        0.16666666666666669,
        0.008333333333332912,
        0.0001984126984159368,
        2.755731910654735e-06,
        2.505213105512649e-08,
        1.6056652833354513e-10,
        7.776853435140931e-13,
    )
    half = _lane.call(HALF_EXP_OP, size)
    _5 = _lane.call(DIVIDE_OP, 0.25, half)
    far = _lane.call(SUBTRACT_OP, half, _5)
    _10 = _lane.call(MULTIPLY_OP, size, square)
    _11 = _lane.call(MUL_ADD_OP, _10, double, size)
    _12 = _lane.call(WHERE_OP, _lane.call(LESS_OP, size, 1), _11, far)
    return _lane.call(COPYSIGN_OP, _12, x)


def _sinh_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ISINF_OP, _lane.part(x, 0))
    _1 = _lane.call(ISFINITE_OP, _lane.part(x, 1))
    _2 = _lane.call(BITWISE_INVERT_OP, _1)
    _3 = _lane.call(BITWISE_AND_OP, _0, _2)
    _4 = _lane.call(SIGN_OP, _lane.part(x, 0))
    _5 = _lane.call(COS_OP, _lane.part(x, 1))
    turn = _lane.call(WHERE_OP, _3, _4, _5)
    _7 = _lane.call(SINH_TIMES_OP, _lane.part(x, 0), turn)
    _8 = _lane.call(SIN_OP, _lane.part(x, 1))
    _9 = _lane.call(COSH_TIMES_OP, _lane.part(x, 0), _8)
    return _lane.complex(_7, _9)


def _sinh_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(MULTIPLY_OP, grad, _lane.call(COSH_OP, x))


SINH_OP = Op(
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
def _sinh_times_0(_lane: LaneBuilder, x: Any, factor: Any) -> Any:
    _0 = _lane.call(
        BITWISE_AND_OP, _lane.call(EQUAL_OP, x, 0), _lane.call(ISNAN_OP, factor)
    )
    _1 = _lane.call(MULTIPLY_OP, _lane.call(SINH_OP, x), factor)
    near = _lane.call(WHERE_OP, _0, x, _1)
    _3 = _lane.call(LESS_OP, _lane.call(ABS_OP, x), 80)
    _4 = _lane.call(BITWISE_INVERT_OP, _3)
    _5 = _lane.call(COPYSIGN_OP, 1, x)
    _6 = _lane.call(MULTIPLY_OP, _5, factor)
    return _lane.rarely(_4, near, EXP_TIMES_OP, _lane.call(ABS_OP, x), _6, -1)


SINH_TIMES_OP = Op(
    name="sinh_times",
    kind=TraceOpKind.SinhTimes,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x"), Parameter("factor")),
    accepts=("float",),
    eager=_eager.sinh_times_eager,
    formulas={"float32": _sinh_times_0, "float64": _sinh_times_0},
)


# specs/power/parts/small_power.yaml
def _small_power_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    a2 = _lane.call(MULTIPLY_OP, a, a)
    a4 = _lane.call(MULTIPLY_OP, a2, a2)
    a8 = _lane.call(MULTIPLY_OP, a4, a4)
    _3 = _lane.call(BITWISE_AND_OP, b, 1)
    _4 = _lane.call(WHERE_OP, _3, a, 1)
    _5 = _lane.call(BITWISE_AND_OP, b, 2)
    _6 = _lane.call(WHERE_OP, _5, a2, 1)
    _7 = _lane.call(MULTIPLY_OP, _4, _6)
    _8 = _lane.call(BITWISE_AND_OP, b, 4)
    _9 = _lane.call(WHERE_OP, _8, a4, 1)
    _10 = _lane.call(MULTIPLY_OP, _7, _9)
    _11 = _lane.call(BITWISE_AND_OP, b, 8)
    _12 = _lane.call(WHERE_OP, _11, a8, 1)
    _13 = _lane.call(MULTIPLY_OP, _10, _12)
    _14 = _lane.call(BITWISE_AND_OP, b, 16)
    _15 = _lane.call(MULTIPLY_OP, a8, a8)
    _16 = _lane.call(WHERE_OP, _14, _15, 1)
    return _lane.call(MULTIPLY_OP, _13, _16)


SMALL_POWER_OP = Op(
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
def _softmax_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, x, _lane.call(ROW_MAX_OP, x))
    weight = _lane.call(SOFTMAX_WEIGHT_OP, _0)
    _2 = _lane.call(ROW_SUM_OP, weight)
    return _lane.call(MULTIPLY_OP, weight, _lane.call(DIVIDE_OP, 1, _2))


def _softmax_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _2 = _lane.call(MULTIPLY_OP, grad, out)
    _3 = _lane.call(SUBTRACT_OP, grad, _lane.call(ROW_SUM_OP, _2))
    return _lane.call(MULTIPLY_OP, out, _3)


SOFTMAX_OP = Op(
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
)


# specs/row/parts/softmax_weight.yaml
def _softmax_weight_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(EXP_OP, x)


def _softmax_weight_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(MULTIPLY_OP, grad, out)


SOFTMAX_WEIGHT_OP = Op(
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
def _softplus_0(_lane: LaneBuilder, x: Any) -> Any:
    tail = _lane.call(DECAY_OP, x)
    is_large = _lane.call(GREATER_OP, tail, 0.4142)
    _2 = _lane.call(MUL_ADD_OP, tail, 0.5, -0.5)
    _3 = _lane.call(WHERE_OP, is_large, _2, tail)
    curve = _lane.call(LOG1P_NEAR_ZERO_OP, _3)
    _5 = _lane.call(WHERE_OP, _lane.call(LESS_OP, x, 0), 0, x)
    _6 = _lane.call(WHERE_OP, is_large, 0.6931471805599453, 0)
    _7 = _lane.call(ADD_OP, curve, _6)
    return _lane.call(ADD_OP, _5, _7)


def _softplus_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(MULTIPLY_OP, grad, _lane.call(SIGMOID_OP, x))


SOFTPLUS_OP = Op(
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


# specs/external/sort_rows.yaml
def _sort_rows_gradient_x(
    _lane: LaneBuilder, x: Any, order: Any, grad: Any, out: Any
) -> Any:
    _0 = _lane.call(ARGSORT_ROWS_OP, x, attrs=[order])
    return _lane.call(SCATTER_ROWS_OP, _0, grad)


SORT_ROWS_OP = Op(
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
def _special_power_0(_lane: LaneBuilder, a: Any, b: Any, magnitude: Any) -> Any:
    is_extreme = _lane.call(
        BITWISE_OR_OP, _lane.call(EQUAL_OP, a, 0), _lane.call(ISINF_OP, a)
    )
    _1 = _lane.call(EQUAL_OP, _lane.call(EQUAL_OP, a, 0), _lane.call(LESS_OP, b, 0))
    _2 = _lane.call(WHERE_OP, _1, float("inf"), 0)
    size = _lane.call(WHERE_OP, is_extreme, _2, magnitude)
    is_whole = _lane.call(EQUAL_OP, _lane.call(ROUND_OP, b), b)
    _5 = _lane.call(MULTIPLY_OP, b, 0.5)
    _6 = _lane.call(MULTIPLY_OP, b, 0.5)
    _7 = _lane.call(NOT_EQUAL_OP, _lane.call(ROUND_OP, _5), _6)
    is_odd = _lane.call(BITWISE_AND_OP, is_whole, _7)
    _9 = _lane.call(BITWISE_INVERT_OP, is_extreme)
    _10 = _lane.call(BITWISE_AND_OP, _lane.call(LESS_OP, a, 0), _9)
    _11 = _lane.call(BITWISE_INVERT_OP, is_whole)
    _12 = _lane.call(BITWISE_AND_OP, _10, _11)
    is_undefined = _lane.call(BITWISE_OR_OP, _12, _lane.call(ISNAN_OP, b))
    _14 = _lane.call(COPYSIGN_OP, size, a)
    _15 = _lane.call(WHERE_OP, is_odd, _14, size)
    signed = _lane.call(WHERE_OP, is_undefined, float("nan"), _15)
    _17 = _lane.call(
        BITWISE_OR_OP, _lane.call(EQUAL_OP, a, 1), _lane.call(EQUAL_OP, b, 0)
    )
    return _lane.call(WHERE_OP, _17, 1, signed)


SPECIAL_POWER_OP = Op(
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
def _spread_nibble_0(_lane: LaneBuilder, x: Any, unit: Any) -> Any:
    _0 = _lane.call(BITWISE_AND_OP, x, 15)
    _1 = _lane.call(MULTIPLY_OP, _0, 2113665)
    _2 = _lane.call(BITWISE_AND_OP, _1, 16843009)
    return _lane.call(MULTIPLY_OP, _2, unit)


SPREAD_NIBBLE_OP = Op(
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
def _sqrt_complex(_lane: LaneBuilder, x: Any) -> Any:
    scale = _lane.call(INTO_MIDRANGE_OP, _lane.part(x, 0), _lane.part(x, 1))
    _1 = _lane.call(MULTIPLY_OP, _lane.part(x, 0), scale)
    _2 = _lane.call(MULTIPLY_OP, _lane.part(x, 1), scale)
    length = _lane.call(HYPOT_OP, _1, _2)
    _4 = _lane.call(ABS_OP, _lane.part(x, 0))
    _5 = _lane.call(MULTIPLY_OP, _4, scale)
    _6 = _lane.call(ADD_OP, length, _5)
    _7 = _lane.call(MULTIPLY_OP, 0.5, _6)
    major = _lane.call(DIVIDE_OP, _lane.call(SQRT_OP, _7), _lane.call(SQRT_OP, scale))
    _9 = _lane.call(ISINF_OP, _lane.part(x, 1))
    _10 = _lane.call(ABS_OP, _lane.part(x, 1))
    _11 = _lane.call(ADD_OP, major, major)
    _12 = _lane.call(DIVIDE_OP, _10, _11)
    _13 = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, 0), 0, _12)
    minor = _lane.call(WHERE_OP, _9, float("inf"), _13)
    _15 = _lane.call(ISINF_OP, _lane.part(x, 1))
    larger = _lane.call(WHERE_OP, _15, float("inf"), major)
    _17 = _lane.call(LESS_OP, _lane.part(x, 0), 0)
    _18 = _lane.call(WHERE_OP, _17, minor, larger)
    _19 = _lane.call(LESS_OP, _lane.part(x, 0), 0)
    _20 = _lane.call(WHERE_OP, _19, larger, minor)
    _21 = _lane.call(COPYSIGN_OP, _20, _lane.part(x, 1))
    return _lane.complex(_18, _21)


def _sqrt_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, grad, 0.5)
    return _lane.call(DIVIDE_OP, _0, out)


SQRT_OP = Op(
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
def _square_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(MULTIPLY_OP, x, x)


def _square_numpy(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, _lane.part(x, 1), _lane.part(x, 1))
    _1 = _lane.call(
        MUL_ADD_OP, _lane.part(x, 0), _lane.part(x, 0), _lane.call(NEGATIVE_OP, _0)
    )
    _2 = _lane.call(MULTIPLY_OP, _lane.part(x, 1), _lane.part(x, 0))
    _3 = _lane.call(MUL_ADD_OP, _lane.part(x, 0), _lane.part(x, 1), _2)
    return _lane.complex(_1, _3)


def _square_complex(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(MULTIPLY_OP, x, x)


SQUARE_OP = Op(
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
def _std_or_inf_0(_lane: LaneBuilder, x: Any, correction: Any) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, None, attrs=["keep"])
    _1 = _lane.call(SUBTRACT_OP, _lane.row_length(), correction)
    count = _lane.call(MAXIMUM_OP, _1, 0)
    _3 = _lane.call(DIVIDE_OP, centered[1], count)
    root = _lane.call(SQRT_OP, _3)
    return _lane.call(DIVIDE_OP, root, centered[2])


def _std_or_inf_gradient_x(
    _lane: LaneBuilder, x: Any, correction: Any, grad: Any, out: Any
) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, None, attrs=["keep"])
    _1 = _lane.call(SUBTRACT_OP, _lane.row_length(), correction)
    count = _lane.call(MAXIMUM_OP, _1, 0)
    _3 = _lane.call(DIVIDE_OP, centered[1], count)
    root = _lane.call(SQRT_OP, _3)
    _5 = _lane.call(EQUAL_OP, root, 0)
    _6 = _lane.call(MULTIPLY_OP, root, count)
    _7 = _lane.call(DIVIDE_OP, centered[0], _6)
    _8 = _lane.call(MULTIPLY_OP, grad, _7)
    return _lane.call(WHERE_OP, _5, 0, _8)


STD_OR_INF_OP = Op(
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
def _store_0(_lane: LaneBuilder, src: Any) -> Any:
    return src


def _store_complex(_lane: LaneBuilder, src: Any) -> Any:
    return src


STORE_OP = Op(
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
def _stride_power_modulo_0(_lane: LaneBuilder, x: Any, m: Any) -> Any:
    x2 = _lane.call(PRODUCT_MODULO_OP, x, x, m)
    x4 = _lane.call(PRODUCT_MODULO_OP, x2, x2, m)
    return _lane.call(PRODUCT_MODULO_OP, x4, x4, m)


def _stride_power_modulo_1(_lane: LaneBuilder, x: Any, m: Any) -> Any:
    x2 = _lane.call(PRODUCT_MODULO_OP, x, x, m)
    x4 = _lane.call(PRODUCT_MODULO_OP, x2, x2, m)
    x8 = _lane.call(PRODUCT_MODULO_OP, x4, x4, m)
    x16 = _lane.call(PRODUCT_MODULO_OP, x8, x8, m)
    return _lane.call(PRODUCT_MODULO_OP, x16, x16, m)


STRIDE_POWER_MODULO_OP = Op(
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
def _sub_scalar_0(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(SUBTRACT_OP, x, value)


def _sub_scalar_complex(_lane: LaneBuilder, x: Any, value: Any) -> Any:
    return _lane.call(SUBTRACT_OP, x, value)


SUB_SCALAR_OP = Op(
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
def _subtract_complex(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(SUBTRACT_OP, _lane.part(a, 0), _lane.part(b, 0))
    _1 = _lane.call(SUBTRACT_OP, _lane.part(a, 1), _lane.part(b, 1))
    return _lane.complex(_0, _1)


def _subtract_gradient_a(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return grad


def _subtract_gradient_b(
    _lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(NEGATIVE_OP, grad)


SUBTRACT_OP = Op(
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
def _sum_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_SUM_OP, x)


def _sum_complex(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(ROW_SUM_OP, x)


SUM_OP = Op(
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
def _sum_error_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    b_part = _lane.call(SUBTRACT_OP, _lane.call(ADD_OP, a, b), a)
    _1 = _lane.call(SUBTRACT_OP, _lane.call(ADD_OP, a, b), b_part)
    _2 = _lane.call(SUBTRACT_OP, a, _1)
    _3 = _lane.call(SUBTRACT_OP, b, b_part)
    return _lane.call(ADD_OP, _2, _3)


SUM_ERROR_OP = Op(
    name="sum_error",
    kind=TraceOpKind.SumError,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("float",),
    eager=_eager.sum_error_eager,
    formulas={"float32": _sum_error_0, "float64": _sum_error_0},
)


# specs/blocks/parts/table_byte.yaml
def _table_byte_0(
    _lane: LaneBuilder, code: Any, first: Any, second: Any, third: Any, fourth: Any
) -> Any:
    _0 = _lane.call(BITWISE_AND_OP, code, 8)
    _1 = _lane.call(BITWISE_AND_OP, code, 4)
    _2 = _lane.call(WHERE_OP, _1, fourth, third)
    _3 = _lane.call(BITWISE_AND_OP, code, 4)
    _4 = _lane.call(WHERE_OP, _3, second, first)
    word = _lane.call(WHERE_OP, _0, _2, _4)
    _6 = _lane.call(BITWISE_AND_OP, code, 3)
    _7 = _lane.call(MULTIPLY_OP, _6, 8)
    _8 = _lane.call(BITWISE_RIGHT_SHIFT_OP, word, _7)
    return _lane.call(BITWISE_AND_OP, _8, 255)


TABLE_BYTE_OP = Op(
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
def _table_bytes_0(
    _lane: LaneBuilder, codes: Any, first: Any, second: Any, third: Any, fourth: Any
) -> Any:
    _0 = _lane.call(TABLE_BYTE_OP, codes, first, second, third, fourth)
    _1 = _lane.call(BITWISE_RIGHT_SHIFT_OP, codes, 8)
    _2 = _lane.call(TABLE_BYTE_OP, _1, first, second, third, fourth)
    _3 = _lane.call(BITWISE_LEFT_SHIFT_OP, _2, 8)
    _4 = _lane.call(BITWISE_OR_OP, _0, _3)
    _5 = _lane.call(BITWISE_RIGHT_SHIFT_OP, codes, 16)
    _6 = _lane.call(TABLE_BYTE_OP, _5, first, second, third, fourth)
    _7 = _lane.call(BITWISE_LEFT_SHIFT_OP, _6, 16)
    _8 = _lane.call(BITWISE_OR_OP, _4, _7)
    _9 = _lane.call(BITWISE_RIGHT_SHIFT_OP, codes, 24)
    _10 = _lane.call(TABLE_BYTE_OP, _9, first, second, third, fourth)
    _11 = _lane.call(BITWISE_LEFT_SHIFT_OP, _10, 24)
    return _lane.call(BITWISE_OR_OP, _8, _11)


TABLE_BYTES_OP = Op(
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


# specs/activation/parts/tame_quotient.yaml
def _tame_quotient_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    inverse = _lane.call(ROUGH_RECIPROCAL_OP, b)
    rough = _lane.call(MULTIPLY_OP, a, inverse)
    _2 = _lane.call(MUL_CANCEL_OP, _lane.call(NEGATIVE_OP, b), rough, a)
    return _lane.call(MUL_ADD_OP, _2, inverse, rough)


TAME_QUOTIENT_OP = Op(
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
def _tan_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(CIRCULAR_OP, x, attrs=["tan"])
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, 0), x, _0)


def _tan_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.complex(_lane.part(x, 1), _lane.part(x, 0))
    turned = _lane.call(TANH_OP, _0)
    return _lane.complex(_lane.part(turned, 1), _lane.part(turned, 0))


def _tan_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, out, out)
    return _lane.call(MULTIPLY_OP, grad, _lane.call(ADD_OP, 1, _0))


TAN_OP = Op(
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
def _tanh_0(_lane: LaneBuilder, x: Any) -> Any:
    size = _lane.call(ABS_OP, x)
    square = _lane.call(MULTIPLY_OP, x, x)
    single = _lane.horner(
        MUL_ADD_OP,
        square,
        -0.33333316,
        0.1333272,
        -0.053894535,
        0.021457793,
        -0.0076658125,
        0.0017417567,
    )
    _4 = _lane.call(ADD_OP, size, size)
    _5 = _lane.call(ADD_OP, _lane.call(EXP_OP, _4), 1)
    far = _lane.call(SUBTRACT_OP, 1, _lane.call(DIVIDE_OP, 2, _5))
    _7 = _lane.call(LESS_OP, size, 0.75)
    _8 = _lane.call(MULTIPLY_OP, size, square)
    _9 = _lane.call(MUL_ADD_OP, _8, single, size)
    _10 = _lane.call(WHERE_OP, _7, _9, far)
    return _lane.call(COPYSIGN_OP, _10, x)


def _tanh_1(_lane: LaneBuilder, x: Any) -> Any:
    size = _lane.call(ABS_OP, x)
    square = _lane.call(MULTIPLY_OP, x, x)
    double = _lane.horner(
        MUL_ADD_OP,
        square,
        -0.3333333333333327,
        0.13333333333324343,
        -0.05396825396377886,
        0.02186948842393919,
        -0.008863233867026175,
        0.003592112151032815,
        -0.001455731379366798,
        0.0005895600388472752,
        -0.00023762147022142542,
        9.344524482029007e-05,
        -3.361951086968789e-05,
        9.493960142176498e-06,
        -1.4861017531988329e-06,
    )
    _4 = _lane.call(ADD_OP, size, size)
    _5 = _lane.call(ADD_OP, _lane.call(EXP_OP, _4), 1)
    far = _lane.call(SUBTRACT_OP, 1, _lane.call(DIVIDE_OP, 2, _5))
    _11 = _lane.call(LESS_OP, size, 0.75)
    _12 = _lane.call(MULTIPLY_OP, size, square)
    _13 = _lane.call(MUL_ADD_OP, _12, double, size)
    _14 = _lane.call(WHERE_OP, _11, _13, far)
    return _lane.call(COPYSIGN_OP, _14, x)


def _tanh_complex(_lane: LaneBuilder, x: Any) -> Any:
    slope = _lane.call(TAN_OP, _lane.part(x, 1))
    growth = _lane.call(SINH_OP, _lane.part(x, 0))
    _2 = _lane.call(MULTIPLY_OP, slope, slope)
    weight = _lane.call(ADD_OP, 1, _2)
    _4 = _lane.call(MULTIPLY_OP, weight, growth)
    _5 = _lane.call(MULTIPLY_OP, _4, growth)
    whole = _lane.call(ADD_OP, 1, _5)
    _7 = _lane.call(ABS_OP, _lane.part(x, 0))
    _8 = _lane.call(BY_PRECISION_OP, 10, 22)
    _9 = _lane.call(GREATER_OP, _7, _8)
    _10 = _lane.call(ISFINITE_OP, _lane.part(x, 1))
    _11 = _lane.call(ISINF_OP, _lane.part(x, 0))
    _12 = _lane.call(BITWISE_OR_OP, _10, _11)
    is_flat = _lane.call(BITWISE_AND_OP, _9, _12)
    _14 = _lane.call(COPYSIGN_OP, 1, _lane.part(x, 0))
    _15 = _lane.call(COSH_OP, _lane.part(x, 0))
    _16 = _lane.call(MULTIPLY_OP, weight, _15)
    _17 = _lane.call(MULTIPLY_OP, _16, growth)
    _18 = _lane.call(DIVIDE_OP, _17, whole)
    real = _lane.call(WHERE_OP, is_flat, _14, _18)
    _20 = _lane.call(ISINF_OP, _lane.part(x, 0))
    _21 = _lane.call(COPYSIGN_OP, 0, _lane.part(x, 1))
    _22 = _lane.call(MULTIPLY_OP, 4, slope)
    _23 = _lane.call(DIVIDE_OP, _22, weight)
    _24 = _lane.call(ABS_OP, _lane.part(x, 0))
    _25 = _lane.call(MULTIPLY_OP, -2, _24)
    _26 = _lane.call(MULTIPLY_OP, _23, _lane.call(EXP_OP, _25))
    tail = _lane.call(WHERE_OP, _20, _21, _26)
    _28 = _lane.call(DIVIDE_OP, slope, whole)
    imag = _lane.call(WHERE_OP, is_flat, tail, _28)
    _30 = _lane.call(EQUAL_OP, _lane.part(x, 0), 0)
    _31 = _lane.call(WHERE_OP, _30, _lane.part(x, 0), real)
    _32 = _lane.call(EQUAL_OP, _lane.part(x, 1), 0)
    _33 = _lane.call(WHERE_OP, _32, _lane.part(x, 1), imag)
    return _lane.complex(_31, _33)


def _tanh_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _7 = _lane.call(MULTIPLY_OP, grad, 4)
    _8 = _lane.call(MULTIPLY_OP, 2, x)
    _9 = _lane.call(SIGMOID_SLOPE_OP, _8)
    return _lane.call(MULTIPLY_OP, _7, _9)


TANH_OP = Op(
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
def _tanh_gelu_0(_lane: LaneBuilder, x: Any) -> Any:
    square = _lane.call(MULTIPLY_OP, x, x)
    _16 = _lane.horner(MUL_ADD_OP, square, 1.5957691216057308, 0.07135481627260025)
    u = _lane.call(MULTIPLY_OP, x, _16)
    return _lane.call(MULTIPLY_OP, x, _lane.call(SIGMOID_OP, u))


def _tanh_gelu_1(_lane: LaneBuilder, x: Any) -> Any:
    size = _lane.call(ABS_OP, x)
    square = _lane.call(MULTIPLY_OP, x, x)
    cubic = _lane.call(MULTIPLY_OP, square, 0.07135481627260025)
    _3 = _lane.call(PRODUCT_ERROR_OP, x, x)
    _4 = _lane.call(PRODUCT_ERROR_OP, square, 0.07135481627260025)
    _5 = _lane.call(MUL_ADD_OP, square, -6.175149918155315e-19, _4)
    cubic_low = _lane.call(MUL_ADD_OP, _3, 0.07135481627260025, _5)
    slope = _lane.call(ADD_OP, cubic, 1.5957691216057308)
    _8 = _lane.call(SUM_ERROR_OP, cubic, 1.5957691216057308)
    _9 = _lane.call(ADD_OP, _8, cubic_low)
    slope_low = _lane.call(SUBTRACT_OP, _9, 9.96930880911092e-17)
    _11 = _lane.call(PRODUCT_ERROR_OP, size, slope)
    u_low = _lane.call(MUL_ADD_OP, size, slope_low, _11)
    _13 = _lane.call(MULTIPLY_OP, size, slope)
    _14 = _lane.call(NEGATIVE_OP, u_low)
    decay = _lane.call(EXP_OF_SUM_OP, _lane.call(NEGATIVE_OP, _13), _14)
    _18 = _lane.call(WHERE_OP, _lane.call(LESS_OP, x, 0), decay, 1)
    _19 = _lane.call(MULTIPLY_OP, x, _18)
    return _lane.call(DIVIDE_OP, _19, _lane.call(ADD_OP, 1, decay))


def _tanh_gelu_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    square = _lane.call(MULTIPLY_OP, x, x)
    _16 = _lane.horner(MUL_ADD_OP, square, 1.5957691216057308, 0.07135481627260025)
    u = _lane.call(MULTIPLY_OP, x, _16)
    _18 = _lane.call(GREATER_OP, _lane.call(ABS_OP, x), 40)
    _19 = _lane.call(SIGMOID_SLOPE_OP, u)
    _20 = _lane.call(MULTIPLY_OP, x, _19)
    _21 = _lane.horner(MUL_ADD_OP, square, 1.5957691216057308, 0.21406444881780073)
    _22 = _lane.call(MULTIPLY_OP, _20, _21)
    _23 = _lane.call(WHERE_OP, _18, 0, _22)
    _24 = _lane.call(ADD_OP, _lane.call(SIGMOID_OP, u), _23)
    return _lane.call(MULTIPLY_OP, grad, _24)


TANH_GELU_OP = Op(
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
def _threefry_rounds_0(
    _lane: LaneBuilder, a: Any, b: Any, r1: Any, r2: Any, r3: Any, r4: Any
) -> Any:
    a1 = _lane.call(ADD_OP, a, b)
    _1 = _lane.call(ROTATE_LEFT_OP, b, r1)
    b1 = _lane.call(BITWISE_XOR_OP, _1, a1)
    a2 = _lane.call(ADD_OP, a1, b1)
    _4 = _lane.call(ROTATE_LEFT_OP, b1, r2)
    b2 = _lane.call(BITWISE_XOR_OP, _4, a2)
    a3 = _lane.call(ADD_OP, a2, b2)
    _7 = _lane.call(ROTATE_LEFT_OP, b2, r3)
    b3 = _lane.call(BITWISE_XOR_OP, _7, a3)
    _9 = _lane.call(ROTATE_LEFT_OP, b3, r4)
    return _lane.call(ADD_OP, a3, b3), _lane.call(
        BITWISE_XOR_OP, _9, _lane.call(ADD_OP, a3, b3)
    )


THREEFRY_ROUNDS_OP = Op(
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
def _times_exp2_0(_lane: LaneBuilder, x: Any, n: Any) -> Any:
    _0 = _lane.call(BY_PRECISION_OP, -300, -2200)
    _1 = _lane.call(BY_PRECISION_OP, 300, 2200)
    bounded = _lane.call(BOUND_OP, n, _0, _1)
    third = _lane.call(ROUND_PRODUCT_OP, bounded, 0.3333333333333333)
    factor = _lane.call(SCALE_BY_EXP2_OP, 1, third)
    _5 = _lane.call(MULTIPLY_OP, 2, third)
    _6 = _lane.call(SUBTRACT_OP, bounded, _5)
    _7 = _lane.call(SCALE_BY_EXP2_OP, 1, _6)
    _8 = _lane.call(MULTIPLY_OP, x, _7)
    _9 = _lane.call(MULTIPLY_OP, _8, factor)
    return _lane.call(MULTIPLY_OP, _9, factor)


def _times_exp2_gradient_x(
    _lane: LaneBuilder, x: Any, n: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(TIMES_EXP2_OP, grad, n)


def _times_exp2_gradient_n(
    _lane: LaneBuilder, x: Any, n: Any, grad: Any, out: Any
) -> Any:
    _5 = _lane.call(MULTIPLY_OP, grad, out)
    return _lane.call(MULTIPLY_OP, _5, 0.6931471805599453)


TIMES_EXP2_OP = Op(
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
def _times_product_0(_lane: LaneBuilder, x: Any, a: Any, b: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, a, b)
    fits = _lane.call(LESS_OP, _0, float("inf"))
    _2 = _lane.call(WHERE_OP, fits, 1, 5.421010862427522e-20)
    _3 = _lane.call(MULTIPLY_OP, b, _2)
    _4 = _lane.call(MULTIPLY_OP, a, _3)
    _5 = _lane.call(MULTIPLY_OP, x, _4)
    _6 = _lane.call(WHERE_OP, fits, 1, 1.8446744073709552e19)
    return _lane.call(MULTIPLY_OP, _5, _6)


TIMES_PRODUCT_OP = Op(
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
def _transpose_rows_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return _lane.call(TRANSPOSE_ROWS_OP, grad)


TRANSPOSE_ROWS_OP = Op(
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


# specs/rounding/trunc.yaml
def _trunc_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(FLOOR_OP, _lane.call(ABS_OP, x))
    return _lane.call(COPYSIGN_OP, _0, x)


def _trunc_1(_lane: LaneBuilder, x: Any) -> Any:
    return x


def _trunc_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return 0


TRUNC_OP = Op(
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
def _truncated_quotient_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    return _lane.call(UNSIGNED_QUOTIENT_OP, a, b)


def _truncated_quotient_1(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(BITWISE_XOR_OP, a, b)
    _1 = _lane.call(UNSIGNED_QUOTIENT_OP, _lane.call(ABS_OP, a), _lane.call(ABS_OP, b))
    _2 = _lane.call(UNSIGNED_QUOTIENT_OP, _lane.call(ABS_OP, a), _lane.call(ABS_OP, b))
    return _lane.call(
        WHERE_OP, _lane.call(LESS_OP, _0, 0), _lane.call(NEGATIVE_OP, _1), _2
    )


TRUNCATED_QUOTIENT_OP = Op(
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
def _two_over_pi_0(_lane: LaneBuilder, i: Any, ahead: Any) -> Any:
    return (
        _lane.first(
            WHERE_OP,
            [
                _lane.call(LESS_OP, i, 1),
                _lane.call(LESS_OP, i, 2),
                _lane.call(LESS_OP, i, 3),
                _lane.call(LESS_OP, i, 4),
                _lane.call(LESS_OP, i, 5),
            ],
            [
                1.1920929e-07,
                -0.3633802,
                -0.28455913,
                0.02066803,
                -0.48078954,
                0.12236488,
            ],
        )
        if ahead == "0"
        else (
            _lane.first(
                WHERE_OP,
                [
                    _lane.call(LESS_OP, i, 1),
                    _lane.call(LESS_OP, i, 2),
                    _lane.call(LESS_OP, i, 3),
                    _lane.call(LESS_OP, i, 4),
                    _lane.call(LESS_OP, i, 5),
                ],
                [
                    -0.3633802,
                    -0.28455913,
                    0.02066803,
                    -0.48078954,
                    0.12236488,
                    -0.070207834,
                ],
            )
            if ahead == "1"
            else (
                _lane.first(
                    WHERE_OP,
                    [
                        _lane.call(LESS_OP, i, 1),
                        _lane.call(LESS_OP, i, 2),
                        _lane.call(LESS_OP, i, 3),
                        _lane.call(LESS_OP, i, 4),
                        _lane.call(LESS_OP, i, 5),
                    ],
                    [
                        -0.28455913,
                        0.02066803,
                        -0.48078954,
                        0.12236488,
                        -0.070207834,
                        -0.45961928,
                    ],
                )
                if ahead == "2"
                else (
                    _lane.first(
                        WHERE_OP,
                        [
                            _lane.call(LESS_OP, i, 1),
                            _lane.call(LESS_OP, i, 2),
                            _lane.call(LESS_OP, i, 3),
                            _lane.call(LESS_OP, i, 4),
                            _lane.call(LESS_OP, i, 5),
                        ],
                        [
                            0.02066803,
                            -0.48078954,
                            0.12236488,
                            -0.070207834,
                            -0.45961928,
                            0.47081184,
                        ],
                    )
                    if ahead == "3"
                    else _lane.first(
                        WHERE_OP,
                        [
                            _lane.call(LESS_OP, i, 1),
                            _lane.call(LESS_OP, i, 2),
                            _lane.call(LESS_OP, i, 3),
                            _lane.call(LESS_OP, i, 4),
                            _lane.call(LESS_OP, i, 5),
                        ],
                        [
                            -0.48078954,
                            0.12236488,
                            -0.070207834,
                            -0.45961928,
                            0.47081184,
                            0.25778687,
                        ],
                    )
                )
            )
        )
    )


def _two_over_pi_1(_lane: LaneBuilder, i: Any, ahead: Any) -> Any:
    return (
        _lane.first(
            WHERE_OP,
            [
                _lane.call(LESS_OP, i, 1),
                _lane.call(LESS_OP, i, 2),
                _lane.call(LESS_OP, i, 3),
                _lane.call(LESS_OP, i, 4),
                _lane.call(LESS_OP, i, 5),
                _lane.call(LESS_OP, i, 6),
                _lane.call(LESS_OP, i, 7),
                _lane.call(LESS_OP, i, 8),
                _lane.call(LESS_OP, i, 9),
                _lane.call(LESS_OP, i, 10),
                _lane.call(LESS_OP, i, 11),
                _lane.call(LESS_OP, i, 12),
                _lane.call(LESS_OP, i, 13),
                _lane.call(LESS_OP, i, 14),
                _lane.call(LESS_OP, i, 15),
                _lane.call(LESS_OP, i, 16),
                _lane.call(LESS_OP, i, 17),
                _lane.call(LESS_OP, i, 18),
                _lane.call(LESS_OP, i, 19),
            ],
            [
                2.220446049250313e-16,
                -0.36338022763241873,
                0.3227502381170073,
                0.2065086875541824,
                -0.4227871289186671,
                0.3893412788796755,
                0.4463941837064922,
                -0.12490408520349017,
                0.09817218078996537,
                -0.3079581710257948,
                0.372359019769926,
                -0.38891370865213215,
                0.07655509644992686,
                0.2263887236763784,
                -0.12667061714497585,
                -0.0005184654001511024,
                -0.0582167132171707,
                0.42661278302675165,
                -0.39274666366107924,
                0.37466701612695896,
            ],
        )
        if ahead == "0"
        else (
            _lane.first(
                WHERE_OP,
                [
                    _lane.call(LESS_OP, i, 1),
                    _lane.call(LESS_OP, i, 2),
                    _lane.call(LESS_OP, i, 3),
                    _lane.call(LESS_OP, i, 4),
                    _lane.call(LESS_OP, i, 5),
                    _lane.call(LESS_OP, i, 6),
                    _lane.call(LESS_OP, i, 7),
                    _lane.call(LESS_OP, i, 8),
                    _lane.call(LESS_OP, i, 9),
                    _lane.call(LESS_OP, i, 10),
                    _lane.call(LESS_OP, i, 11),
                    _lane.call(LESS_OP, i, 12),
                    _lane.call(LESS_OP, i, 13),
                    _lane.call(LESS_OP, i, 14),
                    _lane.call(LESS_OP, i, 15),
                    _lane.call(LESS_OP, i, 16),
                    _lane.call(LESS_OP, i, 17),
                    _lane.call(LESS_OP, i, 18),
                    _lane.call(LESS_OP, i, 19),
                ],
                [
                    -0.36338022763241873,
                    0.3227502381170073,
                    0.2065086875541824,
                    -0.4227871289186671,
                    0.3893412788796755,
                    0.4463941837064922,
                    -0.12490408520349017,
                    0.09817218078996537,
                    -0.3079581710257948,
                    0.372359019769926,
                    -0.38891370865213215,
                    0.07655509644992686,
                    0.2263887236763784,
                    -0.12667061714497585,
                    -0.0005184654001511024,
                    -0.0582167132171707,
                    0.42661278302675165,
                    -0.39274666366107924,
                    0.37466701612695896,
                    0.49509233788177354,
                ],
            )
            if ahead == "1"
            else (
                _lane.first(
                    WHERE_OP,
                    [
                        _lane.call(LESS_OP, i, 1),
                        _lane.call(LESS_OP, i, 2),
                        _lane.call(LESS_OP, i, 3),
                        _lane.call(LESS_OP, i, 4),
                        _lane.call(LESS_OP, i, 5),
                        _lane.call(LESS_OP, i, 6),
                        _lane.call(LESS_OP, i, 7),
                        _lane.call(LESS_OP, i, 8),
                        _lane.call(LESS_OP, i, 9),
                        _lane.call(LESS_OP, i, 10),
                        _lane.call(LESS_OP, i, 11),
                        _lane.call(LESS_OP, i, 12),
                        _lane.call(LESS_OP, i, 13),
                        _lane.call(LESS_OP, i, 14),
                        _lane.call(LESS_OP, i, 15),
                        _lane.call(LESS_OP, i, 16),
                        _lane.call(LESS_OP, i, 17),
                        _lane.call(LESS_OP, i, 18),
                        _lane.call(LESS_OP, i, 19),
                    ],
                    [
                        0.3227502381170073,
                        0.2065086875541824,
                        -0.4227871289186671,
                        0.3893412788796755,
                        0.4463941837064922,
                        -0.12490408520349017,
                        0.09817218078996537,
                        -0.3079581710257948,
                        0.372359019769926,
                        -0.38891370865213215,
                        0.07655509644992686,
                        0.2263887236763784,
                        -0.12667061714497585,
                        -0.0005184654001511024,
                        -0.0582167132171707,
                        0.42661278302675165,
                        -0.39274666366107924,
                        0.37466701612695896,
                        0.49509233788177354,
                        0.2264334155651484,
                    ],
                )
                if ahead == "2"
                else (
                    _lane.first(
                        WHERE_OP,
                        [
                            _lane.call(LESS_OP, i, 1),
                            _lane.call(LESS_OP, i, 2),
                            _lane.call(LESS_OP, i, 3),
                            _lane.call(LESS_OP, i, 4),
                            _lane.call(LESS_OP, i, 5),
                            _lane.call(LESS_OP, i, 6),
                            _lane.call(LESS_OP, i, 7),
                            _lane.call(LESS_OP, i, 8),
                            _lane.call(LESS_OP, i, 9),
                            _lane.call(LESS_OP, i, 10),
                            _lane.call(LESS_OP, i, 11),
                            _lane.call(LESS_OP, i, 12),
                            _lane.call(LESS_OP, i, 13),
                            _lane.call(LESS_OP, i, 14),
                            _lane.call(LESS_OP, i, 15),
                            _lane.call(LESS_OP, i, 16),
                            _lane.call(LESS_OP, i, 17),
                            _lane.call(LESS_OP, i, 18),
                            _lane.call(LESS_OP, i, 19),
                        ],
                        [
                            0.2065086875541824,
                            -0.4227871289186671,
                            0.3893412788796755,
                            0.4463941837064922,
                            -0.12490408520349017,
                            0.09817218078996537,
                            -0.3079581710257948,
                            0.372359019769926,
                            -0.38891370865213215,
                            0.07655509644992686,
                            0.2263887236763784,
                            -0.12667061714497585,
                            -0.0005184654001511024,
                            -0.0582167132171707,
                            0.42661278302675165,
                            -0.39274666366107924,
                            0.37466701612695896,
                            0.49509233788177354,
                            0.2264334155651484,
                            -0.25112944422941363,
                        ],
                    )
                    if ahead == "3"
                    else _lane.first(
                        WHERE_OP,
                        [
                            _lane.call(LESS_OP, i, 1),
                            _lane.call(LESS_OP, i, 2),
                            _lane.call(LESS_OP, i, 3),
                            _lane.call(LESS_OP, i, 4),
                            _lane.call(LESS_OP, i, 5),
                            _lane.call(LESS_OP, i, 6),
                            _lane.call(LESS_OP, i, 7),
                            _lane.call(LESS_OP, i, 8),
                            _lane.call(LESS_OP, i, 9),
                            _lane.call(LESS_OP, i, 10),
                            _lane.call(LESS_OP, i, 11),
                            _lane.call(LESS_OP, i, 12),
                            _lane.call(LESS_OP, i, 13),
                            _lane.call(LESS_OP, i, 14),
                            _lane.call(LESS_OP, i, 15),
                            _lane.call(LESS_OP, i, 16),
                            _lane.call(LESS_OP, i, 17),
                            _lane.call(LESS_OP, i, 18),
                            _lane.call(LESS_OP, i, 19),
                        ],
                        [
                            -0.4227871289186671,
                            0.3893412788796755,
                            0.4463941837064922,
                            -0.12490408520349017,
                            0.09817218078996537,
                            -0.3079581710257948,
                            0.372359019769926,
                            -0.38891370865213215,
                            0.07655509644992686,
                            0.2263887236763784,
                            -0.12667061714497585,
                            -0.0005184654001511024,
                            -0.0582167132171707,
                            0.42661278302675165,
                            -0.39274666366107924,
                            0.37466701612695896,
                            0.49509233788177354,
                            0.2264334155651484,
                            -0.25112944422941363,
                            0.03256244591374191,
                        ],
                    )
                )
            )
        )
    )


TWO_OVER_PI_OP = Op(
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
def _unless_zero_0(_lane: LaneBuilder, source: Any, value: Any) -> Any:
    _0 = _lane.call(EQUAL_OP, source, 0)
    return _lane.call(WHERE_OP, _0, 0, value)


def _unless_zero_gradient_source(
    _lane: LaneBuilder, source: Any, value: Any, grad: Any, out: Any
) -> Any:
    return 0


def _unless_zero_gradient_value(
    _lane: LaneBuilder, source: Any, value: Any, grad: Any, out: Any
) -> Any:
    _0 = _lane.call(EQUAL_OP, source, 0)
    _1 = _lane.call(BITWISE_AND_OP, _0, _lane.call(ISNAN_OP, value))
    return _lane.call(WHERE_OP, _1, 0, grad)


UNLESS_ZERO_OP = Op(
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
UNSIGNED_QUOTIENT_OP = Op(
    name="unsigned_quotient",
    kind=TraceOpKind.UnsignedQuotient,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("a"), Parameter("b")),
    accepts=("int",),
    eager=_eager.unsigned_quotient_eager,
)


# specs/reduction/parts/var_or_inf.yaml
def _var_or_inf_0(_lane: LaneBuilder, x: Any, correction: Any) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, None, attrs=["keep"])
    _1 = _lane.call(SUBTRACT_OP, _lane.row_length(), correction)
    count = _lane.call(MAXIMUM_OP, _1, 0)
    _3 = _lane.call(DIVIDE_OP, centered[1], count)
    _4 = _lane.call(DIVIDE_OP, _3, centered[2])
    return _lane.call(DIVIDE_OP, _4, centered[2])


def _var_or_inf_gradient_x(
    _lane: LaneBuilder, x: Any, correction: Any, grad: Any, out: Any
) -> Any:
    _1 = _lane.call(SUBTRACT_OP, _lane.row_length(), correction)
    count = _lane.call(MAXIMUM_OP, _1, 0)
    unlifted = _lane.call(ROW_CENTERED_OP, x, 1, attrs=["keep"])
    _4 = _lane.call(DIVIDE_OP, 2, count)
    _5 = _lane.call(DIVIDE_OP, _4, unlifted[2])
    _6 = _lane.call(MULTIPLY_OP, unlifted[0], _5)
    return _lane.call(MULTIPLY_OP, grad, _6)


VAR_OR_INF_OP = Op(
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


# specs/reduction/vector_norm.yaml
def _vector_norm_0(_lane: LaneBuilder, x: Any) -> Any:
    squares = _lane.call(ROW_SQUARES_OP, x, None)
    root = _lane.call(SQRT_OP, squares[0])
    return _lane.call(DIVIDE_OP, root, squares[1])


def _vector_norm_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    squares = _lane.call(ROW_SQUARES_OP, x, None)
    root = _lane.call(SQRT_OP, squares[0])
    _2 = _lane.call(EQUAL_OP, root, 0)
    _3 = _lane.call(MULTIPLY_OP, x, squares[1])
    _4 = _lane.call(DIVIDE_OP, _3, root)
    _5 = _lane.call(MULTIPLY_OP, grad, _4)
    return _lane.call(WHERE_OP, _2, 0, _5)


VECTOR_NORM_OP = Op(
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


# specs/compare/where.yaml
def _where_complex(_lane: LaneBuilder, cond: Any, a: Any, b: Any) -> Any:
    _0 = _lane.call(WHERE_OP, cond, _lane.part(a, 0), _lane.part(b, 0))
    _1 = _lane.call(WHERE_OP, cond, _lane.part(a, 1), _lane.part(b, 1))
    return _lane.complex(_0, _1)


def _where_gradient_a(
    _lane: LaneBuilder, cond: Any, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(WHERE_OP, cond, grad, 0)


def _where_gradient_b(
    _lane: LaneBuilder, cond: Any, a: Any, b: Any, grad: Any, out: Any
) -> Any:
    return _lane.call(WHERE_OP, cond, 0, grad)


WHERE_OP = Op(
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


# specs/power/parts/half_power.yaml
def _half_power_0(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(EQUAL_OP, x, float("-inf"))
    _1 = _lane.call(ABS_OP, _lane.call(SQRT_OP, x))
    return _lane.call(WHERE_OP, _0, float("inf"), _1)


def _half_power_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, grad, 0.5)
    return _lane.call(DIVIDE_OP, _0, out)


HALF_POWER_OP = Op(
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
def _minus_half_power_0(_lane: LaneBuilder, x: Any) -> Any:
    return _lane.call(DIVIDE_OP, 1, _lane.call(HALF_POWER_OP, x))


MINUS_HALF_POWER_OP = Op(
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


# specs/reduction/std.yaml
def _std_0(_lane: LaneBuilder, x: Any, correction: Any) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, None, attrs=["keep"])
    shrunk = _lane.call(SHRUNK_VAR_OP, x, correction, attrs=["keep"])
    root = _lane.call(SQRT_OP, shrunk[1])
    return _lane.call(DIVIDE_OP, root, centered[2])


def _std_gradient_x(
    _lane: LaneBuilder, x: Any, correction: Any, grad: Any, out: Any
) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, None, attrs=["keep"])
    shrunk = _lane.call(SHRUNK_VAR_OP, x, correction, attrs=["keep"])
    root = _lane.call(SQRT_OP, shrunk[1])
    _3 = _lane.call(EQUAL_OP, root, 0)
    _4 = _lane.call(MULTIPLY_OP, root, shrunk[0])
    _5 = _lane.call(DIVIDE_OP, centered[0], _4)
    _6 = _lane.call(MULTIPLY_OP, grad, _5)
    return _lane.call(WHERE_OP, _3, 0, _6)


STD_OP = Op(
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
def _var_0(_lane: LaneBuilder, x: Any, correction: Any) -> Any:
    centered = _lane.call(ROW_CENTERED_OP, x, None, attrs=["keep"])
    shrunk = _lane.call(SHRUNK_VAR_OP, x, correction, attrs=["keep"])
    _2 = _lane.call(DIVIDE_OP, shrunk[1], centered[2])
    return _lane.call(DIVIDE_OP, _2, centered[2])


def _var_gradient_x(
    _lane: LaneBuilder, x: Any, correction: Any, grad: Any, out: Any
) -> Any:
    shrunk = _lane.call(SHRUNK_VAR_OP, x, correction, attrs=["keep"])
    unlifted = _lane.call(ROW_CENTERED_OP, x, 1, attrs=["keep"])
    _3 = _lane.call(DIVIDE_OP, 2, shrunk[0])
    _4 = _lane.call(DIVIDE_OP, _3, unlifted[2])
    _5 = _lane.call(MULTIPLY_OP, unlifted[0], _4)
    return _lane.call(MULTIPLY_OP, grad, _5)


VAR_OP = Op(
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
def _pow_0(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    magnitude = _lane.call(POWER_OF_MAGNITUDE_OP, _lane.call(ABS_OP, a), b)
    _1 = _lane.call(LESS_OP, a, float("inf"))
    _2 = _lane.call(BITWISE_AND_OP, _lane.call(GREATER_OP, a, 0), _1)
    is_usual = _lane.call(BITWISE_AND_OP, _2, _lane.call(EQUAL_OP, b, b))
    _4 = _lane.call(BITWISE_INVERT_OP, is_usual)
    return _lane.rarely(_4, magnitude, SPECIAL_POWER_OP, a, b, magnitude)


def _pow_1(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _5 = _lane.call(BITWISE_AND_OP, b, -32)
    _6 = _lane.call(NOT_EQUAL_OP, _5, 0)
    _7 = _lane.call(SMALL_POWER_OP, a, b)
    return _lane.rarely(_6, _7, LARGE_POWER_OP, a, b)


def _pow_complex(_lane: LaneBuilder, a: Any, b: Any) -> Any:
    _0 = _lane.call(MULTIPLY_OP, b, _lane.call(LOG_OP, a))
    return _lane.call(
        WHERE_OP,
        _lane.call(EQUAL_OP, b, 0),
        _lane.complex(1, 0),
        _lane.call(EXP_OP, _0),
    )


def _pow_gradient_a(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    _4 = _lane.call(SUBTRACT_OP, b, 1)
    lower = _lane.call(POW_OP, a, _4)
    _6 = _lane.call(ISFINITE_OP, lower)
    _7 = _lane.call(BITWISE_INVERT_OP, _6)
    _8 = _lane.call(BITWISE_AND_OP, _lane.call(EQUAL_OP, b, 0), _7)
    _9 = _lane.call(MULTIPLY_OP, grad, b)
    _10 = _lane.call(MULTIPLY_OP, _9, lower)
    return _lane.call(WHERE_OP, _8, 0, _10)


def _pow_gradient_b(_lane: LaneBuilder, a: Any, b: Any, grad: Any, out: Any) -> Any:
    _11 = _lane.call(GREATER_EQUAL_OP, b, 0)
    _12 = _lane.call(BITWISE_AND_OP, _lane.call(EQUAL_OP, a, 0), _11)
    _13 = _lane.call(MULTIPLY_OP, grad, out)
    _14 = _lane.call(MULTIPLY_OP, _13, _lane.call(LOG_OP, a))
    return _lane.call(WHERE_OP, _12, 0, _14)


POW_OP = Op(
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
def _rms_norm_0(_lane: LaneBuilder, x: Any, gamma: Any, eps: Any) -> Any:
    squares = _lane.call(ROW_SQUARES_OP, x, eps)
    _1 = _lane.call(DIVIDE_OP, squares[0], _lane.row_length())
    _2 = _lane.call(MULTIPLY_OP, eps, squares[1])
    _3 = _lane.call(MULTIPLY_OP, _2, squares[1])
    _4 = _lane.call(SQRT_OP, _lane.call(ADD_OP, _1, _3))
    inverse = _lane.call(DIVIDE_OP, 1, _4)
    _6 = _lane.call(MULTIPLY_OP, x, squares[1])
    normed = _lane.call(MULTIPLY_OP, _6, inverse)
    return _lane.call(MULTIPLY_OP, normed, gamma)


def _rms_norm_gradient_x(
    _lane: LaneBuilder, x: Any, gamma: Any, eps: Any, grad: Any, out: Any
) -> Any:
    squares = _lane.call(ROW_SQUARES_OP, x, eps)
    _1 = _lane.call(DIVIDE_OP, squares[0], _lane.row_length())
    _2 = _lane.call(MULTIPLY_OP, eps, squares[1])
    _3 = _lane.call(MULTIPLY_OP, _2, squares[1])
    _4 = _lane.call(SQRT_OP, _lane.call(ADD_OP, _1, _3))
    inverse = _lane.call(DIVIDE_OP, 1, _4)
    _6 = _lane.call(MULTIPLY_OP, x, squares[1])
    normed = _lane.call(MULTIPLY_OP, _6, inverse)
    _8 = _lane.call(MULTIPLY_OP, grad, gamma)
    _9 = _lane.call(MULTIPLY_OP, grad, gamma)
    _10 = _lane.call(MULTIPLY_OP, _9, normed)
    _11 = _lane.call(DIVIDE_OP, _lane.call(ROW_SUM_OP, _10), _lane.row_length())
    _12 = _lane.call(MULTIPLY_OP, normed, _11)
    _13 = _lane.call(SUBTRACT_OP, _8, _12)
    return _lane.call(TIMES_PRODUCT_OP, _13, inverse, squares[1])


def _rms_norm_gradient_gamma(
    _lane: LaneBuilder, x: Any, gamma: Any, eps: Any, grad: Any, out: Any
) -> Any:
    squares = _lane.call(ROW_SQUARES_OP, x, eps)
    _1 = _lane.call(DIVIDE_OP, squares[0], _lane.row_length())
    _2 = _lane.call(MULTIPLY_OP, eps, squares[1])
    _3 = _lane.call(MULTIPLY_OP, _2, squares[1])
    _4 = _lane.call(SQRT_OP, _lane.call(ADD_OP, _1, _3))
    inverse = _lane.call(DIVIDE_OP, 1, _4)
    _6 = _lane.call(MULTIPLY_OP, x, squares[1])
    normed = _lane.call(MULTIPLY_OP, _6, inverse)
    return _lane.call(MULTIPLY_OP, grad, normed)


RMS_NORM_OP = Op(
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
def _cummax_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(
        BITWISE_OR_OP, _lane.call(EQUAL_OP, x, out), _lane.call(ISNAN_OP, x)
    )
    _1 = _lane.call(WHERE_OP, _0, _lane.column(), 0)
    return _lane.call(SCATTER_ROWS_OP, _lane.call(CUMMAX_OP, _1), grad)


CUMMAX_OP = Op(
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
def _cummin_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(
        BITWISE_OR_OP, _lane.call(EQUAL_OP, x, out), _lane.call(ISNAN_OP, x)
    )
    _1 = _lane.call(WHERE_OP, _0, _lane.column(), 0)
    return _lane.call(SCATTER_ROWS_OP, _lane.call(CUMMAX_OP, _1), grad)


CUMMIN_OP = Op(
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
def _cumprod_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    held = _lane.call(DETACHED_OP, x)
    _1 = _lane.call(EQUAL_OP, held, 0)
    _2 = _lane.call(WHERE_OP, _1, 1, 0)
    zeros = _lane.call(CUMSUM_OP, _2)
    reach = _lane.call(RUNNING_EXPONENT_OP, held)
    _5 = _lane.call(IS_FIRST_ZERO_OP, held)
    _6 = _lane.call(WHERE_OP, _5, 1, held)
    _7 = _lane.call(SHIFT_ROWS_OP, reach, 0)
    _8 = _lane.call(SUBTRACT_OP, _7, reach)
    factor = _lane.call(TIMES_EXP2_OP, _6, _8)
    _10 = _lane.call(DETACHED_OP, grad)
    _11 = _lane.call(DETACHED_OP, grad)
    _12 = _lane.call(CUMPROD_OP, factor)
    _13 = _lane.call(MULTIPLY_OP, _11, _12)
    term = _lane.call(UNLESS_ZERO_OP, _10, _13)
    _15 = _lane.call(EQUAL_OP, zeros, 0)
    _16 = _lane.call(WHERE_OP, _15, term, 0)
    _17 = _lane.call(FLIP_ROWS_OP, _16)
    _18 = _lane.call(FLIP_ROWS_OP, reach)
    _19 = _lane.call(FLIP_ROWS_OP, held)
    _20 = _lane.call(SCALED_CUMSUM_OP, _17, _18, _19)
    early = _lane.call(FLIP_ROWS_OP, _20)
    _22 = _lane.call(EQUAL_OP, zeros, 0)
    _23 = _lane.call(TIMES_EXP2_OP, term, reach)
    _24 = _lane.call(WHERE_OP, _22, 0, _23)
    late = _lane.call(ROW_SUM_OP, _24)
    _26 = _lane.call(EQUAL_OP, zeros, 0)
    _27 = _lane.call(IS_FIRST_ZERO_OP, held)
    _28 = _lane.call(WHERE_OP, _27, late, 0)
    _29 = _lane.call(WHERE_OP, _26, early, _28)
    return _lane.call(CUMPROD_GRADIENT_OP, _29, x, grad)


CUMPROD_OP = Op(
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
def _cumsum_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(CUMSUM_OP, _lane.part(x, 0))
    _1 = _lane.call(CUMSUM_OP, _lane.part(x, 1))
    return _lane.complex(_0, _1)


def _cumsum_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(FLIP_ROWS_OP, grad)
    return _lane.call(FLIP_ROWS_OP, _lane.call(CUMSUM_OP, _0))


CUMSUM_OP = Op(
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


# specs/reduction/prod.yaml
def _prod_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    reach = _lane.call(RUNNING_EXPONENT_OP, x)
    _1 = _lane.call(SHIFT_ROWS_OP, reach, 0)
    step = _lane.call(SUBTRACT_OP, reach, _1)
    _3 = _lane.call(NEGATIVE_OP, step)
    factor = _lane.call(TIMES_EXP2_OP, x, _3)
    _5 = _lane.call(SHIFT_ROWS_OP, factor, 1)
    before = _lane.call(CUMPROD_OP, _5)
    _7 = _lane.call(FLIP_ROWS_OP, factor)
    _8 = _lane.call(SHIFT_ROWS_OP, _7, 1)
    after = _lane.call(FLIP_ROWS_OP, _lane.call(CUMPROD_OP, _8))
    _10 = _lane.call(MULTIPLY_OP, before, after)
    _11 = _lane.call(MULTIPLY_OP, _10, grad)
    _12 = _lane.call(SUBTRACT_OP, _lane.call(ROW_SUM_OP, step), step)
    return _lane.call(TIMES_EXP2_OP, _11, _12)


PROD_OP = Op(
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
)


# specs/row/row_max.yaml
def _row_max_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, out), 1, 0)
    _1 = _lane.call(DIVIDE_OP, grad, _lane.call(ROW_SUM_OP, _0))
    _2 = _lane.call(WHERE_OP, _lane.call(ISNAN_OP, out), float("nan"), 0)
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, out), _1, _2)


ROW_MAX_OP = Op(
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
def _row_min_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    _0 = _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, out), 1, 0)
    _1 = _lane.call(DIVIDE_OP, grad, _lane.call(ROW_SUM_OP, _0))
    _2 = _lane.call(WHERE_OP, _lane.call(ISNAN_OP, out), float("nan"), 0)
    return _lane.call(WHERE_OP, _lane.call(EQUAL_OP, x, out), _1, _2)


ROW_MIN_OP = Op(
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


# specs/row/row_sum.yaml
def _row_sum_complex(_lane: LaneBuilder, x: Any) -> Any:
    _0 = _lane.call(ROW_SUM_OP, _lane.part(x, 0))
    _1 = _lane.call(ROW_SUM_OP, _lane.part(x, 1))
    return _lane.complex(_0, _1)


def _row_sum_gradient_x(_lane: LaneBuilder, x: Any, grad: Any, out: Any) -> Any:
    return grad


ROW_SUM_OP = Op(
    name="row_sum",
    kind=TraceOpKind.RowSum,
    package=_PACKAGE,
    tables=_TABLES,
    parameters=(Parameter("x", domain=Domain(0.0, 100.0, whole=False)),),
    accepts=("int", "float", "complex"),
    eager=_eager.row_sum_eager,
    formulas={"complex": _row_sum_complex},
    gradients={"x": _row_sum_gradient_x},
    reducer=Reducer(0.0, ADD_OP),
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
    "asin": ASIN_OP,
    "asinh": ASINH_OP,
    "at_least": AT_LEAST_OP,
    "atan": ATAN_OP,
    "atan2": ATAN2_OP,
    "atan_near_zero": ATAN_NEAR_ZERO_OP,
    "atanh": ATANH_OP,
    "atanh_curve": ATANH_CURVE_OP,
    "bitwise_and": BITWISE_AND_OP,
    "bitwise_invert": BITWISE_INVERT_OP,
    "bitwise_left_shift": BITWISE_LEFT_SHIFT_OP,
    "bitwise_or": BITWISE_OR_OP,
    "bitwise_right_shift": BITWISE_RIGHT_SHIFT_OP,
    "bitwise_xor": BITWISE_XOR_OP,
    "bound": BOUND_OP,
    "by_precision": BY_PRECISION_OP,
    "cast": CAST_OP,
    "ceil": CEIL_OP,
    "circular": CIRCULAR_OP,
    "clamp": CLAMP_OP,
    "clip": CLIP_OP,
    "code_below": CODE_BELOW_OP,
    "conj": CONJ_OP,
    "copysign": COPYSIGN_OP,
    "cos": COS_OP,
    "cos_near_zero": COS_NEAR_ZERO_OP,
    "cosh": COSH_OP,
    "cosh_times": COSH_TIMES_OP,
    "count_nonzero": COUNT_NONZERO_OP,
    "cross_entropy": CROSS_ENTROPY_OP,
    "cube": CUBE_OP,
    "cumprod_gradient": CUMPROD_GRADIENT_OP,
    "decay": DECAY_OP,
    "degrees": DEGREES_OP,
    "detached": DETACHED_OP,
    "div_scalar": DIV_SCALAR_OP,
    "divide": DIVIDE_OP,
    "dot_bytes": DOT_BYTES_OP,
    "dot_sevens": DOT_SEVENS_OP,
    "emulated_fma": EMULATED_FMA_OP,
    "equal": EQUAL_OP,
    "erf": ERF_OP,
    "erf_gelu": ERF_GELU_OP,
    "exp": EXP_OP,
    "exp2": EXP2_OP,
    "exp_argument": EXP_ARGUMENT_OP,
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
    "folded_asin": FOLDED_ASIN_OP,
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
    "into_midrange": INTO_MIDRANGE_OP,
    "is_below_normal": IS_BELOW_NORMAL_OP,
    "is_far": IS_FAR_OP,
    "is_first_zero": IS_FIRST_ZERO_OP,
    "is_plain_division": IS_PLAIN_DIVISION_OP,
    "isfinite": ISFINITE_OP,
    "isinf": ISINF_OP,
    "isnan": ISNAN_OP,
    "large_power": LARGE_POWER_OP,
    "larger_size": LARGER_SIZE_OP,
    "layernorm": LAYERNORM_OP,
    "leaky_relu": LEAKY_RELU_OP,
    "less": LESS_OP,
    "less_equal": LESS_EQUAL_OP,
    "log": LOG_OP,
    "log10": LOG10_OP,
    "log1p": LOG1P_OP,
    "log1p_near_zero": LOG1P_NEAR_ZERO_OP,
    "log2": LOG2_OP,
    "log_hypot": LOG_HYPOT_OP,
    "log_softmax": LOG_SOFTMAX_OP,
    "logaddexp": LOGADDEXP_OP,
    "logical_and": LOGICAL_AND_OP,
    "logical_not": LOGICAL_NOT_OP,
    "logical_or": LOGICAL_OR_OP,
    "logical_xor": LOGICAL_XOR_OP,
    "matmul": MATMUL_OP,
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
    "nearest_code": NEAREST_CODE_OP,
    "nearest_half": NEAREST_HALF_OP,
    "negative": NEGATIVE_OP,
    "normal_exponent": NORMAL_EXPONENT_OP,
    "normal_significand": NORMAL_SIGNIFICAND_OP,
    "not_equal": NOT_EQUAL_OP,
    "overwrite": OVERWRITE_OP,
    "plus_right_angles": PLUS_RIGHT_ANGLES_OP,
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
    "sinh": SINH_OP,
    "sinh_times": SINH_TIMES_OP,
    "small_power": SMALL_POWER_OP,
    "softmax": SOFTMAX_OP,
    "softmax_weight": SOFTMAX_WEIGHT_OP,
    "softplus": SOFTPLUS_OP,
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
    "table_byte": TABLE_BYTE_OP,
    "table_bytes": TABLE_BYTES_OP,
    "tame_quotient": TAME_QUOTIENT_OP,
    "tan": TAN_OP,
    "tanh": TANH_OP,
    "tanh_gelu": TANH_GELU_OP,
    "threefry_rounds": THREEFRY_ROUNDS_OP,
    "times_exp2": TIMES_EXP2_OP,
    "times_product": TIMES_PRODUCT_OP,
    "transpose_rows": TRANSPOSE_ROWS_OP,
    "trunc": TRUNC_OP,
    "truncated_quotient": TRUNCATED_QUOTIENT_OP,
    "two_over_pi": TWO_OVER_PI_OP,
    "unless_zero": UNLESS_ZERO_OP,
    "unsigned_quotient": UNSIGNED_QUOTIENT_OP,
    "var_or_inf": VAR_OR_INF_OP,
    "vector_norm": VECTOR_NORM_OP,
    "where": WHERE_OP,
    "half_power": HALF_POWER_OP,
    "minus_half_power": MINUS_HALF_POWER_OP,
    "std": STD_OP,
    "var": VAR_OP,
    "pow": POW_OP,
    "rms_norm": RMS_NORM_OP,
    "cummax": CUMMAX_OP,
    "cummin": CUMMIN_OP,
    "cumprod": CUMPROD_OP,
    "cumsum": CUMSUM_OP,
    "prod": PROD_OP,
    "row_max": ROW_MAX_OP,
    "row_min": ROW_MIN_OP,
    "row_sum": ROW_SUM_OP,
}
