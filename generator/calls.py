"""Checks a call in a formula against the op that it names."""

from collections.abc import Mapping

from .expressions import Call, Expression, Literal
from .formulas import Resolved, Term
from .problems import TextError
from .schema import Spec


def check_callable(call: Call, callee: Resolved, is_gradient: bool) -> None:
    spec = callee.spec
    reasons = {
        "slices or joins rows": callee.has_pieces,
        "writes an input": any(result.into for result in spec.results.values()),
        "has named axes": spec.axes and not (spec.external and is_gradient),
        "runs in another library": spec.external and not is_gradient,
    }
    for reason in filter(reasons.get, reasons):
        message = f"'{callee.name}' {reason}, so a spec cannot call it"
        raise TextError(call.offset, message, "call both ops from one fused function")


def received(term: Term, callee: Spec) -> Term:
    """The term as an operand. Numbers take the caller's lane, unless the op needs floats."""
    lost = term.loose if {"bool", "int"} & {*callee.types} else frozenset()
    return term._replace(loose=frozenset(), truncated=term.truncated | lost)


def one_of(given: Expression, choices: tuple[str, ...]) -> str:
    if isinstance(given, Literal) and given.value in choices:
        return repr(given.value)
    remedy = f"write one of: {', '.join(map(repr, choices))}"
    raise TextError(given.offset, "not one of the attr's choices", remedy)


def bind(call: Call, callee: Resolved) -> Mapping[str, Expression]:
    """Matches a call's arguments to the callee's inputs, scalars and attrs."""
    spec = callee.spec
    names = [*spec.defaults, *spec.attrs]
    usage = f"write {callee.name}({', '.join(names)})"
    if len(call.args) > len(names):
        count = len(call.args)
        message = f"'{callee.name}' takes {len(names)} argument(s), not {count}"
        ufuncs = (x for x in spec.aliases.numpy if x.endswith(".reduce"))
        if count == 2 and (ufunc := next(ufuncs, "").removesuffix(".reduce")):
            usage = f"it reduces a row; for two values, write {ufunc}(a, b)"
        raise TextError(call.offset, message, usage)
    given = dict(zip(names, call.args, strict=False))
    for name, value in call.keywords:
        if name in given or name not in names:
            message = f"'{callee.name}' has no further argument '{name}'"
            raise TextError(call.offset, message, usage)
        given[name] = value
    required = [name for name, default in spec.defaults.items() if default is None]
    required += [name for name, choices in spec.attrs.items() if not choices]
    if missing := [name for name in required if name not in given]:
        message = f"'{callee.name}' is missing the argument '{missing[0]}'"
        raise TextError(call.offset, message, usage)
    return given
