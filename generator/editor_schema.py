"""The JSON Schema of a spec, with those of the linter's rules that an editor can hold."""

import json
from typing import Any

from .block_schema import BLOCK, BlockSpec
from .schema import FEATURES, Spec
from .value_types import COMPLEX, DTYPE_NAMES, LANE_GROUPS, REAL


def json_schema() -> str:
    op, block = Spec.model_json_schema(), BlockSpec.model_json_schema()
    lanes = {language: _selectors(*features) for language, features in FEATURES.items()}
    dtype = {"enum": [*DTYPE_NAMES, REAL, COMPLEX]}
    results = {"additionalProperties": {"properties": {"dtype": dtype}}}
    op["allOf"] = [
        {"properties": {"lanes": {"properties": lanes}, "expr": _selectors()}},
        # An attr may give a dtype any name.
        {
            "if": {"not": {"required": ["attrs"]}},
            "then": {"properties": {"result": dtype, "results": results}},
        },
    ]
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$defs": op.pop("$defs") | block.pop("$defs"),
        "if": {"required": [BLOCK]},
        "then": block,
        "else": op,
    }
    return json.dumps(schema, indent=2) + "\n"


def _selectors(*features: str) -> dict[str, Any]:
    endings = ["", *(f" if {feature}" for feature in features)]
    names = [group + ending for group in LANE_GROUPS for ending in endings]
    return {"propertyNames": {"enum": names}}
