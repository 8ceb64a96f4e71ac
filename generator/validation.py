"""Validates a document against the schema, and words pydantic's errors for authors."""

import difflib
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from .block_schema import BlockSpec
from .document import Data, Document, Location
from .problems import Problem, SpecError, suggest
from .schema import FORMAT_VERSION, Language, Spec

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


class Validated(NamedTuple):
    spec: Spec
    problems: list[Problem]
    # If a key that others depend on was left out: the words in it. Else None.
    excused: set[str] | None


def validate(document: Document) -> Validated:
    """Reads an op's spec. A faulty key is left out, so that the rest can still be checked."""
    _refuse_newer_format(document)
    data = document.data
    # The schema would take some of these for an omitted key, and misname the rest.
    empty = list(_empty_values(data, ()))
    problems = [_empty(document, where) for where in empty]
    places = list(empty)
    try:
        spec = Spec.model_validate(data)
        if not problems:
            return Validated(spec, [], None)
    except ValidationError as error:
        places += (detail["loc"] for detail in error.errors())
        problems += [
            _reword(document, Spec, detail)
            for detail in error.errors()
            if not any(detail["loc"][: len(where)] == where for where in empty)
        ]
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
    return Validated(Spec.model_validate(_STAND_INS | rest), problems, excused)


def validate_block(document: Document) -> BlockSpec:
    _refuse_newer_format(document)
    if empty := list(_empty_values(document.data, ())):
        raise SpecError(*(_empty(document, where) for where in empty))
    try:
        return BlockSpec.model_validate(document.data)
    except ValidationError as error:
        problems = (_reword(document, BlockSpec, detail) for detail in error.errors())
        raise SpecError(*problems) from None


def _empty(document: Document, where: Location) -> Problem:
    message = f"the value of '{_dotted(where)}' is empty"
    return document.key_problem(where, message, "fill it in, or remove it")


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
    locate = document.key_problem if is_key else document.problem
    match error["type"]:
        case "spec":
            return locate(where, error["msg"], error["ctx"]["remedy"])
        case "extra_forbidden":
            remedy = suggest(str(where[-1]), _keys_beside(model, where))
            return document.key_problem(where, f"unknown key '{where[-1]}'", remedy)
        case "literal_error" if not is_key:
            choices = re.findall(r"'(\w+)'", error["ctx"]["expected"])
            remedy = suggest(str(error["input"]), choices)
            return locate(where, f"'{name}' is not valid", remedy)
        case "literal_error":
            remedy = suggest(str(where[-1]), get_args(Language))
            return locate(where, f"unknown backend '{where[-1]}'", remedy)
        case "missing":
            return locate(where, f"'{name}' is missing", f"add '{name}'")
        case kind if kind in _EXPECTED:
            remedy = f"write {_EXPECTED[kind]}"
            return locate(where, f"'{name}' has a wrong form", remedy)
    return locate(where, f"'{name}' is not valid", error["msg"].replace("Input", "it"))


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
