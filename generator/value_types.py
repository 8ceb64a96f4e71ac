"""The types of the values in a spec: what each accepts, and its short forms."""

import keyword
import re
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_core import PydanticCustomError

LANE_GROUPS: dict[str, tuple[str, ...]] = {
    "float": ("float32", "float64"),
    "int": ("int32", "int64"),
    "uint": ("uint32", "uint64"),
    "bool": ("bool",),
    "any": ("float32", "float64", "int32", "int64", "bool"),
}
# Two 16-bit floats in one register, which only a PTX snippet can take.
PAIRS = ("float16x2", "bfloat16x2")
_SIZED = "float32", "float64", "int32", "int64", "uint32", "uint64"
LANE_GROUPS |= {lane: (lane,) for lane in (*_SIZED, *PAIRS)}
LANE_TYPES = (*LANE_GROUPS["any"], *LANE_GROUPS["uint"])
DTYPE_NAMES = (
    *LANE_TYPES,
    *("float16", "bfloat16", "float8_e4m3", "float8_e5m2"),
    *("int8", "int16", "uint8", "uint16"),
)

# As a result's dtype: that of the operands' real parts.
REAL = "real"
# And that of a complex number with such parts.
COMPLEX = "complex"

# The key that a value written in short form is filed under.
DEFAULT_LANES = "default"


def refuse(message: str, remedy: str) -> PydanticCustomError:
    return PydanticCustomError("spec", "{what}", {"what": message, "remedy": remedy})


def is_name(name: str) -> bool:
    return bool(re.fullmatch(r"[a-z][a-z0-9_]*", name)) and not keyword.iskeyword(name)


def _check_name(name: str) -> str:
    if not is_name(name):
        remedy = "use lower-case letters, digits and _, and no Python keyword"
        raise refuse(f"'{name}' cannot be a Python name here", remedy)
    return name


def _check_axis(name: str) -> str:
    _check_name(name.removesuffix("?"))
    return name


def _check_kind_name(name: str) -> str:
    if not re.fullmatch(r"[A-Z][A-Za-z0-9]*", name) or keyword.iskeyword(name):
        raise refuse(f"'{name}' cannot name a kind", "use CamelCase, as in RMSNorm")
    return name


def _check_selector(selector: str) -> str:
    match = re.fullmatch(r"(\w+)( if \w+)?", selector, re.ASCII)
    if not match or match[1] not in (*LANE_GROUPS, DEFAULT_LANES):
        remedy = f"use one of {', '.join(LANE_GROUPS)}; a snippet may add 'if FEATURE'"
        raise refuse(f"'{selector}' selects no lane type", remedy)
    return selector


def _yaml_number(value: Any) -> Any:
    if isinstance(value, str):
        return re.sub(r"^([-+]?)\.(inf|nan)$", r"\1\2", value.lower())
    return value


def _selecting(value: Any) -> Any:
    try:
        number = float(_yaml_number(str(value).removeprefix("from ")))
    except ValueError:
        message = f"'{value}' selects no number"
        raise refuse(message, "write a number, or 'from' and a number") from None
    return (number,) if str(value).startswith("from ") else number


def _required_as_none(value: Any) -> Any:
    return None if value == "required" else _yaml_number(value)


def _check_alias(name: str) -> str:
    if not all(map(str.isidentifier, name.split("."))) or not name.isascii():
        remedy = "write it without the library's own name, as in arcsin or add.reduce"
        raise refuse(f"'{name}' cannot name a function", remedy)
    return name


def _attr_form(value: Any) -> Any:
    if value == "dtype":
        return ()
    if not isinstance(value, list) or not value:
        message = "an attr is a list of choices, or 'dtype'"
        raise refuse(message, "write [first, second]")
    return value


def _written_as(
    form: Any, convert: Callable[[Any], Any] = lambda raw: raw
) -> BeforeValidator:
    """A validator that converts a value. `form` is what an editor should accept."""
    return BeforeValidator(convert, json_schema_input_type=form)


def short_form(form: Any, key: str, short: type = str) -> BeforeValidator:
    """A validator for a mapping that may be written as just the value of one key."""
    return _written_as(form, lambda raw: {key: raw} if isinstance(raw, short) else raw)


Name = Annotated[str, AfterValidator(_check_name)]
KindName = Annotated[str, AfterValidator(_check_kind_name)]
AxisName = Annotated[str, AfterValidator(_check_axis)]
# To YAML, inf is a word, and to older parsers so is 1e-5.
Number = Annotated[float, _written_as(float | str, _yaml_number)]
Default = Annotated[float | None, _written_as(float | str, _required_as_none)]
# A number, or all from one on.
Selecting = Annotated[float | tuple[float], _written_as(float | str, _selecting)]
Tolerance = Annotated[float, Field(ge=0, allow_inf_nan=False), _written_as(float | str)]
Text = Annotated[str, Field(pattern=r"\S")]
Formula = Annotated[Text, _written_as(str | float)]
Aliases = list[Annotated[str, AfterValidator(_check_alias)]]
Selector = Annotated[str, AfterValidator(_check_selector)]
_Texts = str | float | dict[str, str | float]
ByLane = Annotated[dict[Selector, Text], short_form(_Texts, DEFAULT_LANES)]
Choices = Annotated[
    tuple[str, ...], _written_as(list[str] | Literal["dtype"], _attr_form)
]


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True
    )
