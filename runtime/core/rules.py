"""Each library's rules of promotion: an op's dtype, and what becomes of its numbers."""

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple, cast

import ml_dtypes
import numpy as np

from lanefuse.generated.model import Op, Parameter
from lanefuse.generated.packages import ALIASES

from . import dtypes, promotion
from .dtypes import DType, bool_, complex64, float16, float32, from_numpy, int64, uint64
from .layout import MAX_REMEMBERED
from .promotion import Number, common_dtype, fit_number, rank
from .symbols import as_float

# An operand is a Python number, one of NumPy's scalars, a 0-d array, or a larger one.
NUMBER, SCALAR, ZERO_D, ARRAY = range(4)

# Converts a number as it is given to what the lane gets, and raises if the library would.
Narrowing = Callable[..., Number]

_PYTHON_ONES = {"bool": True, "int": 1, "float": 1.0, "complex": 1j}
_NOT_NUMPYS = {dtypes.bfloat16, dtypes.float8_e4m3, dtypes.float8_e5m2}


class OperandType(NamedTuple):
    dtype: DType
    form: int


@dataclass(frozen=True)
class Rounding:
    """The narrowing of a number to a 16-bit float."""

    dtype: DType
    is_through_float32: bool

    def __call__(self, number: Number) -> float:
        if self.is_through_float32:
            number = rounded(number, float32)
        return rounded(number, self.dtype)


# One for each of an op's parameters, with None where it takes its default.
OperandTypes = Sequence[OperandType | None]


class Rules:
    """lanefuse's own rules: the array API standard's, and PyTorch's where that has none."""

    # By form. An operand of a lower priority counts only if it is of a higher category.
    priorities = 0, 0, 1, 1
    library = ""  # the name that specs use for it

    def __init__(self, default_float: DType = float32) -> None:
        self.default_float = default_float

    def among(self, operands: OperandTypes) -> "Rules":
        """The rules that hold for these operands."""
        return self

    def substitute(self, op: Op, common: DType) -> Op:
        """The op that gives this one's values in a dtype and for the library: usually itself."""
        return op.substitutes.get(common.name) or op.substitutes.get(self.library, op)

    def promote(self, operands: Sequence[OperandType]) -> DType:
        has_arrays = any(form >= ZERO_D for _, form in operands)
        groups: dict[int, list[DType]] = {}
        for dtype, form in operands:
            if form == SCALAR and not has_arrays:
                form = ARRAY
            elif form <= SCALAR:
                dtype = promotion.default_dtype(dtype.category, self.default_float)
            groups.setdefault(self.priorities[form], []).append(dtype)
        common, *others = (common_dtype(groups[key]) for key in sorted(groups)[::-1])
        for other in others:
            if (common.category, other.category) == ("float", "complex"):
                common = common_dtype([common, complex64])
            elif rank(other) > rank(common):
                common = other
        return common

    def dtypes(self, op: Op, operands: OperandTypes) -> tuple[DType, DType]:
        """The dtype that the op computes in, and its result's unless the spec names one."""
        given = _promoted(op, operands) or [OperandType(bool_, NUMBER)]
        common = promotion.accepted(op, self.promote(given), self.default_float)
        if op.accumulates and common.category in ("bool", "int"):
            common = uint64 if common.is_unsigned else int64
        # A traced scalar may be out of the lane's range, and cannot be checked.
        scalars = [dtype for dtype, form in given if form == SCALAR]
        is_narrow = common.category == "int" and common.block_bytes < 8
        is_wider = is_narrow and any(dtype.lane is not common.lane for dtype in scalars)
        return int64 if is_wider else common, common

    def narrowing(
        self, op: Op, at: int, common: DType, device: str
    ) -> Narrowing | None:
        """The conversion of a number in this place, besides its rounding to the lane type."""
        return None

    def narrows_arrays(self, op: Op) -> bool:
        """Whether an array is converted to the common dtype before the lane's."""
        return False

    def keeps_wide(self, op: Op, at: int, common: DType, device: str) -> bool:
        """Whether a number in this place is exempt from narrowing."""
        return False

    def compares_exactly(self, op: Op) -> bool:
        """Whether an integer that is out of its lane's range keeps its value there."""
        return op.compares

    def can_write(self, destination: DType, result: DType) -> bool:
        """Whether an op may put such a result into such an array."""
        return rank(destination) >= rank(result)


class NumPyRules(Rules):
    """NumPy 2's rules. For an op with an alias, NumPy itself is asked."""

    library = "numpy"

    def among(self, operands: OperandTypes) -> Rules:
        is_known = _NOT_NUMPYS.isdisjoint(given.dtype for given in operands if given)
        return self if is_known else STANDARD

    def promote(self, operands: Sequence[OperandType]) -> DType:
        return from_numpy(np.result_type(*map(_sample, operands)))

    def dtypes(self, op: Op, operands: OperandTypes) -> tuple[DType, DType]:
        pairs = list(zip(op.parameters, operands, strict=True))
        inputs = [None if is_setting(op, role) else given for role, given in pairs]
        if not (given := _promoted(op, inputs)):
            return super().dtypes(op, operands)
        if _takes_truths(op):
            given = [OperandType(self.promote([operand]), ARRAY) for operand in given]
        common = usual = self._as_ufunc(op, given)
        if not (op.result or op.results):
            samples = [given for role, given in pairs if not is_setting(op, role)]
            usual = _ask_numpy(op, samples) or common
            common = usual if usual.category in op.accepts else common
        # A setting counts only if the op would otherwise lose its fraction.
        joined = self.promote(_promoted(op, operands))
        if rank(joined) > rank(common):
            common = usual = promotion.accepted(op, joined)
        return common, usual

    def _as_ufunc(self, op: Op, operands: Sequence[OperandType]) -> DType:
        """The dtype of a ufunc's narrowest loop that holds every operand."""
        joined = self.promote(operands)
        category = promotion.accepted(op, joined).category
        if category == "int" and op.accumulates:
            return uint64 if joined.is_unsigned else int64
        if category == joined.category:
            return joined
        if category == "int":
            return int64 if op.reduces else dtypes.int8
        strong = [dtype for dtype, form in operands if form != NUMBER]
        is_enough = strong and max(map(rank, strong)) == rank(joined)
        least = float16 if category == "float" else complex64
        held = (dtype.numpy for dtype in (strong if is_enough else [joined]))
        return from_numpy(functools.reduce(np.promote_types, held, least.numpy))

    def narrowing(
        self, op: Op, at: int, common: DType, device: str
    ) -> Narrowing | None:
        if common is float16:
            return Rounding(float16, is_through_float32=False)
        if common.category != "int" or op.compares:
            return None
        if _refuses_negatives(op, at):
            return lambda number: _fitted(op.parameters[at], common, _natural(number))
        if common.lane is common:  # it is checked as it enters the lane
            return None
        return functools.partial(_fitted, op.parameters[at], common)

    def can_write(self, destination: DType, result: DType) -> bool:
        if _NOT_NUMPYS.isdisjoint((destination, result)):
            return np.can_cast(result.numpy, destination.numpy, "same_kind")
        return super().can_write(destination, result)


class TorchRules(Rules):
    """PyTorch's rules, under one default dtype."""

    priorities = 0, 0, 1, 2
    library = "torch"

    def dtypes(self, op: Op, operands: OperandTypes) -> tuple[DType, DType]:
        _, common = super().dtypes(op, operands)
        if op.accumulates and common.category == "int":
            return int64, int64
        is_bools = all(dtype is bool_ for dtype, _ in _promoted(op, operands))
        if is_bools and common is int64 and not op.result and _aliases(op, "torch"):
            raise TypeError(f"{op.title}: takes no bools of torch's; convert them")
        return common, common

    def narrowing(
        self, op: Op, at: int, common: DType, device: str
    ) -> Narrowing | None:
        if not _is_common(op) or op.result and not op.compares:
            return None
        if common.category == "int":
            is_bound = op.parameters[at].default is not None
            return functools.partial(fit_number if is_bound else _wrapped, dtype=common)
        is_half = common in (float16, dtypes.bfloat16)
        if is_half and not self.keeps_wide(op, at, common, device):
            return Rounding(common, is_through_float32=True)
        return None

    def narrows_arrays(self, op: Op) -> bool:
        return _is_common(op)

    def keeps_wide(self, op: Op, at: int, common: DType, device: str) -> bool:
        positions = op.opmath.get("cpu" if device == "cpu" else "gpu", ())
        return common.category == "float" and at in positions

    def compares_exactly(self, op: Op) -> bool:
        return False


STANDARD, NUMPY_RULES = Rules(), NumPyRules()


def is_setting(op: Op, parameter: Parameter) -> bool:
    """Whether the parameter is a number such as `eps`, and no operand of an operator."""
    return parameter.is_scalar and not op.stands_for


def rounded(number: Number, dtype: DType) -> float:
    """The nearest float of the dtype, by arithmetic that a symbol can follow."""
    value = as_float(number)  # type: ignore[arg-type]
    _, _, least_normal, overflow = _rounding_constants(dtype)
    if value < 0:
        return -rounded(-value, dtype)
    if 0 < value < overflow:
        by_digits, by_steps = roundings(value, dtype)
        return by_steps if value < least_normal else by_digits
    return math.inf if value >= overflow else value


def roundings(value: float, dtype: DType) -> tuple[float, float]:
    """The value rounded as a normal float of the dtype, and as a subnormal one."""
    splitter, shifter, _, _ = _rounding_constants(dtype)
    scaled = value * splitter  # Veltkamp's method
    return scaled - (scaled - value), value + shifter - shifter


@functools.cache
def _rounding_constants(dtype: DType) -> tuple[float, float, float, float]:
    info: Any = ml_dtypes.finfo(dtype.numpy)  # type: ignore[no-untyped-call]
    digits, low, high = int(info.nmant), int(info.minexp), int(info.maxexp)
    splitter, shifter = 2.0 ** (52 - digits) + 1, 1.5 * 2.0 ** (52 + low - digits)
    return splitter, shifter, 2.0**low, 2.0**high - 2.0 ** (high - digits - 2)


def _wrapped(number: int, dtype: DType) -> int:
    low, high = dtype.limits
    if low <= number <= high:
        return number
    fit_number(number, int64)
    return (int(number) - low) % (high + 1 - low) + low


def _fitted(parameter: Parameter, dtype: DType, number: int) -> int:
    """Checks that an integer fits, unless it is a bound past the end of the range."""
    low, high = dtype.limits
    if not (low <= number <= high or parameter.default == math.inf * number):
        fit_number(number, dtype)
    return number


def _natural(number: int) -> int:
    if number < 0:
        raise ValueError(f"NumPy's integers cannot take {number} here; use a float")
    return number


def _is_common(op: Op) -> bool:
    """Whether NumPy or torch has the op too."""
    return bool(_aliases(op, "torch") or _aliases(op, "numpy"))


def _takes_truths(op: Op) -> bool:
    """Whether the op is one of NumPy's logical functions, which ask only if a number is zero."""
    return op.result == "bool" and not op.compares and bool(_aliases(op, "numpy"))


def _promoted(op: Op, operands: OperandTypes) -> list[OperandType]:
    counts = (role.is_promoted and not role.is_weak for role in op.parameters)
    return [given for given in itertools.compress(operands, counts) if given]


@functools.lru_cache(MAX_REMEMBERED)
def _aliases(op: Op, library: str) -> list[str]:
    """The library's names for the op, or for the one whose operator it serves."""
    return [
        name
        for (owner, name), (known, _) in ALIASES.items()
        if (owner, known.package, known.name) == (library, op.package, op.title)
    ]


def _sample(operand: OperandType | None) -> Any:
    if operand and operand.form == NUMBER:
        return _PYTHON_ONES[operand.dtype.category]
    return operand and np.ones(1, operand.dtype.numpy)


def numpy_alias(op: Op) -> Callable[..., object]:
    """NumPy's function for an op: the first that its spec names."""
    return cast(Callable[..., object], attrgetter(_aliases(op, "numpy")[0])(np))


def _run_alias(op: Op, samples: Sequence[object]) -> Any:
    with np.errstate(all="ignore"):
        return numpy_alias(op)(*samples)


def _ask_numpy(op: Op, operands: OperandTypes) -> DType | None:
    """The dtype that the op's alias gives, if it has one that takes these operands."""
    try:
        return from_numpy(_run_alias(op, [*map(_sample, operands)]).dtype)
    except (AttributeError, IndexError, TypeError, ValueError) as error:
        are_bools = all(given and given.dtype is bool_ for given in operands)
        if are_bools and isinstance(error, TypeError):
            raise TypeError(
                f"{op.title}: takes no bools of NumPy's; convert them, or use ^ or ~"
            ) from None
        return None


@functools.lru_cache(MAX_REMEMBERED)
def _refuses_negatives(op: Op, at: int) -> bool:
    """Whether the op's alias takes an integer in this place only if it is not negative."""

    def takes(number: int) -> bool:
        places = range(len(op.parameters))
        try:
            _run_alias(op, [number if place == at else 1 for place in places])
        except (AttributeError, IndexError, TypeError, ValueError):
            return False
        return True

    return not op.reduces and takes(1) and not takes(-1)
