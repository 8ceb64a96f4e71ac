"""The syntax that the rewriter knows, which is Python 3.13's. Any other may mean anything."""

import ast

from .nodes import walk

_NODE_NAMES = """
    FunctionDef AsyncFunctionDef ClassDef Return Delete Assign TypeAlias AugAssign AnnAssign
    For AsyncFor While If With AsyncWith Match Raise Try TryStar Assert Import ImportFrom
    Global Nonlocal Expr Pass Break Continue
    BoolOp NamedExpr BinOp UnaryOp Lambda IfExp Dict Set ListComp SetComp DictComp GeneratorExp
    Await Yield YieldFrom Compare Call FormattedValue JoinedStr Constant Attribute Subscript
    Starred Name List Tuple Slice Load Store Del
    And Or Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv
    Invert Not UAdd USub Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn
    comprehension ExceptHandler arguments arg keyword alias withitem match_case
    MatchValue MatchSingleton MatchSequence MatchMapping MatchClass MatchStar MatchAs MatchOr
    TypeVar ParamSpec TypeVarTuple
"""
_FIELD_NAMES = """
    annotation arg args asname attr bases body bound cases cause cls comparators context_expr
    conversion ctx decorator_list default_value defaults elt elts exc finalbody format_spec func
    generators guard handlers id ifs is_async items iter key keys keywords kind kw_defaults kwarg
    kwd_attrs kwd_patterns kwonlyargs left level lower module msg name names op operand ops
    optional_vars orelse pattern patterns posonlyargs rest returns right simple slice step
    subject target targets test type type_comment type_params upper value values vararg
"""
_NODES, _FIELDS = set(_NODE_NAMES.split()), set(_FIELD_NAMES.split())


def unknown_in(root: ast.AST) -> str | None:
    """The name of the first node, or of a field in use, that is not of that syntax."""
    for node in walk(root):
        if (name := type(node).__name__) not in _NODES:
            return name
        if type(operator := getattr(node, "op", node)).__name__ not in _NODES:
            return type(operator).__name__
        for field in node._fields:
            if field not in _FIELDS and getattr(node, field, None):
                return f"{name}.{field}"
    return None
