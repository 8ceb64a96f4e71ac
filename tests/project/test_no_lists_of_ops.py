"""No hand-written file lists ops or tells them apart. What it would know belongs in their specs."""

import ast
from pathlib import Path

import pytest

from lanefuse.generated.ops import OPS

ROOT = Path(__file__).parents[2]
# These are part of the IR, as an instruction's kind is: its moves and its masked store.
OF_THE_IR = {"STORE_OP", "CAST_OP", "OVERWRITE_OP", "WHERE_OP"}
# These are the primitives of differentiation, which no formula can state.
OF_GRADIENTS = {"DETACHED_OP", "UNLESS_ZERO_OP", "SCATTER_ROWS_OP", "RECUR_ROWS_OP"}


def name_of(node):
    return getattr(node, "attr", getattr(node, "id", ""))


def is_op(node):
    node = (
        node.value
        if name_of(node) in ("kind", "name") and hasattr(node, "attr")
        else node
    )
    return (
        name_of(node).endswith("_OP") and name_of(node) not in OF_THE_IR | OF_GRADIENTS
    )


def is_ops_name(node):
    return isinstance(node, ast.Constant) and node.value in OPS


def is_ops_function(node):
    is_member = isinstance(node, ast.Attribute) and name_of(node.value) == "functions"
    return is_member and node.attr in OPS


def is_foreign_name(node):
    owner = getattr(node, "value", None)
    return isinstance(owner, str) or name_of(owner) in ("np", "torch", "aten")


def is_special_case(node):
    match node:
        case ast.Compare(left, _, rights):
            sides = [left, *rights]
            items = [item for side in sides for item in getattr(side, "elts", [side])]
            owners = [side.value for side in sides if isinstance(side, ast.Attribute)]
            reads_op = any(name_of(owner) == "op" for owner in owners)
            return any(map(is_op, items)) or reads_op and any(map(is_ops_name, items))
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            are_names = len(items) > 2 and all(map(is_ops_name, items))
            return are_names or sum(map(is_op, items)) > 1
        case ast.Dict(keys, values):
            # A foreign name that only maps to an op is one of that op's aliases.
            pairs = zip(keys, values, strict=True)
            aliases = (value for key, value in pairs if is_foreign_name(key))
            return any(map(is_op, keys)) or any(map(is_ops_function, aliases))
        case ast.MatchValue(value):
            return is_op(value)
    return False


def special_cases(source):
    return [
        node.lineno for node in ast.walk(ast.parse(source)) if is_special_case(node)
    ]


@pytest.mark.parametrize(
    ("source", "is_special"),
    [
        ("op is ops.POW_OP", True),
        ("rule.op in (PROD_OP, other)", True),
        ("op.kind is POW_OP.kind", True),
        ("call.op.name in ('add', 'subtract')", True),
        ("SCANS = CUMSUM_OP, CUMPROD_OP", True),
        ("{'multiply', 'divide', 'floor_divide'}", True),
        ("{ADD_OP: 'add'}", True),
        ("{np.where: functions.where}", True),
        ("{'conj': functions.conj}", True),
        ("compute(recorder, LESS_OP, [x, 0])", False),
        ("op is STORE_OP", False),
    ],
)
def test_a_special_case_would_be_noticed(source, is_special):
    assert bool(special_cases(source)) == is_special


def test_no_hand_written_file_has_one():
    folders = "runtime", "generator", "cli"
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in paths
        for line in special_cases(path.read_text(encoding="utf-8"))
    ]
    assert len(paths) > 200 and found == []
