"""Validates a document against the schema, and words pydantic's errors for authors."""

import difflib
import re
from collections.abc import Iterator
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from .block_schema import BlockSpec
from .document import Data, Document, Location
from .problems import Problem, SpecError, suggest
from .schema import FORMAT_VERSION, Language, Spec

_M = TypeVar("_M", bound=BaseModel)
_STAND_INS: dict[str, Any] = {"op": "Op", "doc": "-", "inputs": ["an_input"]}
_DISPENSABLE = "accuracy", "aliases", "doc", "domain", "fusion_names", "lanes"
_EXPECTED = {
    "dict_type": "a mapping, as in {name: value}",
    "model_type": "a mapping, as in {name: value}",
    "list_type": "a list, as in [a, b]",
    "tuple_type": "a list, as in [low, high]",
    "string_type": "text; quote it if it starts with [ or {",
    "string_pattern_mismatch": "text that is not blank",
    "float_parsing": "a number, such as 1e-5 or -inf",
    "float_type": "a number, such as 1e-5 or -inf",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
}


def validate(document: Document) -> tuple[Spec, list[Problem], set[str] | None]:
    """Reads an op's spec. A faulty key is left out, so that the rest can still be checked.

    If others depend on such a key, the last result holds the words in it.
    """
    spec, problems, places = _validate(document, Spec)
    if spec:
        return spec, [], None
    data = document.data
    if not isinstance(data, dict) or not all(places):
        raise SpecError(*problems)
    faulty = {str(where[0]) for where in places}
    rest = {key: value for key, value in data.items() if key not in faulty}
    if not ({*rest, *faulty} & {"eager", "results"} or faulty - {*Spec.model_fields}):
        missing = document.problem(("eager",), "'eager' is missing", "add 'eager'")
        problems.append(missing)
    words = set(re.findall(r"\w+", repr([data.get(key) for key in faulty])))
    if "inputs" in faulty and not data.get("inputs"):  # Then any name may be one.
        words = set(re.findall(r"\w+", repr(data)))
    excused = None if all(map(_is_dispensable, faulty)) else words
    return Spec.model_validate(_STAND_INS | rest), problems, excused


def validate_block(document: Document) -> BlockSpec:
    spec, problems, _ = _validate(document, BlockSpec)
    if spec is None:
        raise SpecError(*problems)
    return spec


def _validate(
    document: Document, model: type[_M]
) -> tuple[_M | None, list[Problem], list[Location]]:
    """The spec if it is valid, and else its problems and their places."""
    _refuse_newer_format(document)
    # The schema would take some of these for an omitted key, and misname the rest.
    empty, problems = list(_empty_values(document.data, ())), []
    for where in empty:
        message = f"the value of '{_dotted(where)}' is empty"
        remedy = "fill it in, or remove it"
        problems.append(document.problem(where, message, remedy, is_key=True))
    try:
        spec = model.model_validate(document.data)
    except ValidationError as error:
        problems += (
            _reword(document, model, detail)
            for detail in error.errors()
            if not any(detail["loc"][: len(where)] == where for where in empty)
        )
        return None, problems, [*empty, *(detail["loc"] for detail in error.errors())]
    return None if empty else spec, problems, empty


def _is_dispensable(key: str) -> bool:
    """Whether no other key depends on this one, or on the one that it may have been meant for."""
    meant = difflib.get_close_matches(key, Spec.model_fields, n=1)
    return not meant or meant[0] in _DISPENSABLE


def _empty_values(data: Data, where: Location) -> Iterator[Location]:
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _empty_values(value, (*where, key))
    elif data is None or not data.strip():
        yield where


def _dotted(where: Location) -> str:
    return ".".join(map(str, where)) or "the spec"


def _refuse_newer_format(document: Document) -> None:
    version = str(isinstance(document.data, dict) and document.data.get("format"))
    if version.isdecimal() and float(version) > FORMAT_VERSION:
        message = f"format {version} is newer than this lanefuse's {FORMAT_VERSION}"
        raise SpecError(document.problem(("format",), message, "upgrade lanefuse"))


def _reword(document: Document, model: type[BaseModel], error: ErrorDetails) -> Problem:
    is_key = error["loc"][-1:] == ("[key]",)
    where: Location = error["loc"][:-1] if is_key else error["loc"]
    # A scalar's short form is filed under a key that its author never wrote.
    is_short = where[:1] + where[2:] == ("scalars", "default")
    name = _dotted(where[:2] if is_short else where)
    message, remedy = f"'{name}' is not valid", error["msg"].replace("Input", "it")
    match error["type"]:
        case "spec":
            message, remedy = error["msg"], error["ctx"]["remedy"]
        case "extra_forbidden":
            message, is_key = f"unknown key '{where[-1]}'", True
            remedy = suggest(str(where[-1]), _keys_beside(model, where))
        case "literal_error" if not is_key:
            choices = re.findall(r"'(\w+)'", error["ctx"]["expected"])
            remedy = suggest(str(error["input"]), choices)
        case "literal_error":
            message = f"unknown backend '{where[-1]}'"
            remedy = suggest(str(where[-1]), get_args(Language))
        case "missing":
            message, remedy = f"'{name}' is missing", f"add '{name}'"
        case kind if kind in _EXPECTED:
            message, remedy = f"'{name}' has a wrong form", f"write {_EXPECTED[kind]}"
    return document.problem(where, message, remedy, is_key)


def _keys_beside(model: type[BaseModel], where: Location) -> list[str]:
    for key in where[:-1]:
        if field := model.model_fields.get(str(key)):
            model = next(_models_in(field.annotation), model)
    return list(model.model_fields)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _models_in(argument)
    if type(annotation) is type(BaseModel):
        yield annotation
