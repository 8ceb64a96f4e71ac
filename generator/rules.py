"""The rules that tie a spec's keys to each other."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from . import eager, expressions, schema, snippets
from .document import Location
from .operators import BY_SYMBOL, Operator
from .problems import suggest
from .schema import Result, Spec
from .value_types import COMPLEX, DTYPE_NAMES, LANE_TYPES, PAIRS, REAL

_RESERVED = {*expressions.RESERVED, *eager.MODULES, snippets.RESULT}
# For a key, those that it leaves no room for.
_EXCLUDES = {
    "results": "eager expr result lanes scan complex shortcuts substitutes",
    "external": "expr lanes reduce scan complex shortcuts substitutes",
    "scan": "reduce expr lanes",
    "axes": "lanes reduce scan complex shortcuts substitutes",
}
# Beyond this, a default would lose digits on its way through a float.
_MAX_WHOLE = 2**53


class Mistake(NamedTuple):
    where: Location
    message: str
    remedy: str
    is_key: bool = False


def mistakes(spec: Spec, operator: Operator | None) -> Iterator[Mistake]:
    for rule in (_names, _inputs, _defaults, _forms, _results, _gradient, _selectors):
        yield from rule(spec)
    yield from _surface(spec, operator)


def at_key(where: Location, message: str, remedy: str) -> Mistake:
    """A mistake that is reported at its key, and not at its value."""
    return Mistake(where, message, remedy, is_key=True)


def _parameter_places(spec: Spec) -> list[tuple[Location, str]]:
    inputs = ((("inputs", at), input.name) for at, input in enumerate(spec.inputs))
    return [*inputs, *((("scalars", name), name) for name in spec.scalars)]


def _names(spec: Spec) -> Iterator[Mistake]:
    declared = _parameter_places(spec)
    for section in ("attrs", "let", "carry"):
        declared += [((section, name), name) for name in getattr(spec, section)]
    if spec.complex:
        own = (name for name in spec.complex.let if name not in spec.let)
        declared += [(("complex", "let", name), name) for name in own]
    if spec.python.destination:
        declared.append((("python", "destination"), spec.python.destination))
    seen = set()
    reserved = _RESERVED | {*spec.axis_parameters, *["torch"] * bool(spec.external)}
    for where, name in declared:
        if name in reserved:
            yield at_key(where, f"the name '{name}' is reserved", "rename it")
        elif name in seen:
            yield at_key(where, f"'{name}' is declared twice", "rename one")
        seen.add(name)
    keys: list[Location] = [("domain", name) for name in spec.domain]
    keys += [("shortcuts", name) for name in spec.shortcuts]
    if spec.complex:
        keys += [("complex", "domain", name) for name in spec.complex.domain]
    for where in keys:
        if (name := str(where[-1])) not in spec.defaults:
            message = f"'{name}' is not an input or a scalar"
            yield at_key(where, message, suggest(name, spec.defaults))
    arguments = [*spec.parameters, *spec.attrs, *spec.axis_parameters]
    for theirs, ours in spec.aliases.keywords.items():
        if ours not in arguments:
            where = "aliases", "keywords", theirs
            yield Mistake(where, f"no argument is '{ours}'", suggest(ours, arguments))
    for device, operands in spec.aliases.opmath:
        for name in {*operands} - spec.defaults.keys():
            message = f"'{name}' is not an input or a scalar"
            where = "aliases", "opmath", device
            yield Mistake(where, message, suggest(name, spec.defaults))


def _inputs(spec: Spec) -> Iterator[Mistake]:
    given = [(at, input) for at, input in enumerate(spec.inputs) if input.is_passed]
    for (_, before), (index, input) in pairwise(given):
        if before.default is not None and input.default is None:
            message = f"required input '{input.name}' follows an optional one"
            yield Mistake(("inputs", index), message, "put required inputs first")
    first = spec.inputs[0]
    if first.default is not None:
        yield Mistake(("inputs", 0), "the first input is optional", "drop its default")
    computed = [input for input in spec.inputs if input.name in spec.defaults]
    if not any(input.has_rows for input in computed):
        yield Mistake(("inputs",), "no input gives the op its shape", "add a plain one")
    dtypes = [result.dtype for result in spec.outputs.values()]
    if all(input.type or input.weak for input in computed) and not all(dtypes):
        remedy = "drop 'type' and write 'types: [bool]' or [int], or state the 'result'"
        yield Mistake(("inputs",), "no input gives the op its type", remedy)
    for index, input in enumerate(spec.inputs):
        if input.type == "position" and (input.per or input.default is not None):
            message = "a position is no argument, so it has no 'per' or 'default'"
            yield Mistake(("inputs", index), message, "drop that")
        if input.weak and input.type:
            message = "a weak input has no type of its own"
            yield Mistake(("inputs", index), message, "drop 'weak' or 'type'")


def _defaults(spec: Spec) -> Iterator[Mistake]:
    for place, name in _parameter_places(spec):
        parameter = spec.parameters[name]
        where, default = (*place, "default"), parameter.default
        # A scalar is an operand of the call, so it promotes an op that takes floats.
        may_be_whole = "float" not in spec.types
        if place[0] == "inputs":
            may_be_whole = not {"bool", "int"}.isdisjoint(spec.types)
        if parameter.type == "int":
            if default is not None and (default % 1 != 0 or abs(default) > _MAX_WHOLE):
                message = f"the default {default} is not a whole number within 2**53"
                yield Mistake(where, message, "change it, or drop 'type: int'")
        elif may_be_whole and schema.is_fraction(default):
            message = f"only a float lane can hold the default {default}"
            yield Mistake(where, message, "use a whole number, or 'types: [float]'")


def _forms(spec: Spec) -> Iterator[Mistake]:
    if not (spec.eager or spec.results):
        yield Mistake(("eager",), "'eager' is missing", "add 'eager'")
    for key, others in _EXCLUDES.items():
        for other in others.split():
            is_either = spec.axes and (key, other) == ("external", "expr")
            if getattr(spec, key) and getattr(spec, other) and not is_either:
                message = f"an op with '{key}' has no '{other}'"
                yield at_key((other,), message, "drop one of them")
    has_expr = spec.expr or any(result.expr for result in spec.results.values())
    if spec.let and not (has_expr or spec.gradient):
        yield at_key(("let",), "'let' without 'expr'", "add 'expr', or drop 'let'")
    if spec.lanes and spec.attrs:
        message = "a snippet cannot depend on attrs"
        yield at_key(("lanes",), message, "choose between ops in 'expr' instead")
    if spec.lanes and spec.result not in (None, REAL, *LANE_TYPES, *spec.attrs):
        message = f"a snippet cannot give {spec.result}"
        yield Mistake(("result",), message, "call it from an op with that 'result'")
    if spec.reduce and (spec.lanes or spec.expr):
        message = "a reducer has no 'lanes' or 'expr'"
        yield at_key(("reduce",), message, "its code is the 'combine' op's")
    if spec.scan and (spec.scan.step or spec.scan.fuses):
        yield at_key(("scan",), "a scan has no 'step' or 'fuses'", "drop that")
    if reduce := spec.reduce or spec.scan:
        given = len(reduce.identity) if isinstance(reduce.identity, list) else 0
        where = "reduce" if spec.reduce else "scan", "identity"
        if given != len(spec.results) or given == 1:
            remedy = (
                "give one number, or for several 'results' a list with one for each"
            )
            yield Mistake(where, "it does not have one identity for each total", remedy)
        if spec.results and (reduce.step or reduce.fuses):
            message = "a reducer with several results has no 'step' or 'fuses'"
            yield at_key(("reduce",), message, "drop that")
        if reduce.quick_step and not reduce.step:
            message = "'quick_step' without 'step'"
            yield Mistake((where[0], "quick_step"), message, "call it 'step'")
    is_unary = len(spec.defaults) + len(spec.attrs) == 1
    if spec.combines and not (is_unary or spec.combines.step):
        what = "a scan" if spec.scan else "a reducer"
        yield Mistake(("inputs",), f"{what} takes one input", "drop the others")
    if "complex" in spec.accepts and "float" not in spec.types:
        message = "a complex op computes in floats"
        yield Mistake(("types",), message, "add 'float' to 'types'")
    are_plain = all(input.has_rows and input.default is None for input in spec.inputs)
    if spec.external and not (are_plain or spec.axes):
        message = "an external op's inputs are all plain arrays"
        yield Mistake(("inputs",), message, "drop 'per', 'default' and positions")
    if spec.propagates_nans and not spec.lanes:
        message = "'propagates_nans' describes snippets, and there are none"
        yield at_key(("propagates_nans",), message, "drop it")


def _selectors(spec: Spec) -> Iterator[Mistake]:
    places: list[Location] = [("expr", selector) for selector in spec.expr]
    for where in places:
        if " " in str(where[-1]):
            yield at_key(where, "an expr is the same on every target", "drop the 'if'")
    for language in spec.lanes.keys() - {"ptx"}:
        places += [("lanes", language, selector) for selector in spec.lanes[language]]
    for where in places:
        if str(where[-1]).startswith(PAIRS):
            yield at_key(where, "only a PTX snippet can take pairs", "drop it")
    known = *DTYPE_NAMES, "numpy", "torch"
    for selector in spec.substitutes.keys() - {*known}:
        message = f"'{selector}' is not a dtype, 'numpy' or 'torch'"
        yield at_key(("substitutes", selector), message, suggest(selector, known))


def _results(spec: Spec) -> Iterator[Mistake]:
    stated: dict[Location, str | None] = {("result",): spec.result}
    for name, result in spec.results.items():
        stated["results", name, "dtype"] = result.dtype
    dtypes = [*DTYPE_NAMES, REAL, *[COMPLEX] * bool(spec.external)]
    dtypes += (key for key in spec.attrs if not spec.attrs[key])
    for where, dtype in stated.items():
        if dtype == COMPLEX and dtype not in dtypes:
            remedy = "give its parts as two results, or define it under 'complex'"
            yield Mistake(where, "only an external op's result is made complex", remedy)
        elif dtype and dtype not in dtypes:
            message = f"'{dtype}' is not a dtype or a dtype attr"
            yield Mistake(where, message, suggest(dtype, dtypes))
    written: list[str] = []
    for name, result in spec.results.items():
        where = "results", name
        if not result.expr and any(other.expr for other in spec.results.values()):
            message = f"'{name}' has no 'expr', and another result has"
            yield at_key(where, message, "give every result one")
        for key in ("expr", "per", "into") if spec.external else ():
            if getattr(result, key):
                message = f"an external op's result has no '{key}'"
                yield at_key((*where, key), message, "drop it")
        if result.into in written:
            message = f"'{result.into}' is written twice"
            yield Mistake((*where, "into"), message, "write each input once")
        written += filter(None, [result.into])
        yield from _destination(spec, where, result)


def _destination(spec: Spec, where: Location, result: Result) -> Iterator[Mistake]:
    if result.at and not result.into:
        yield at_key((*where, "at"), "'at' without 'into'", "name the input to write")
    if result.into and result.dtype:
        message = "a result takes the dtype of the input that it is written into"
        yield at_key((*where, "dtype"), message, "drop 'dtype'")
    required = (input for input in spec.inputs if input.default is None)
    inputs = [input.name for input in required if input.is_passed]
    for key in ("into", "at"):
        if (name := getattr(result, key)) and name not in inputs:
            message = f"'{name}' is not a required input"
            yield Mistake((*where, key), message, suggest(name, inputs))


def _gradient(spec: Spec) -> Iterator[Mistake]:
    if not spec.gradient:
        return
    floats = [name for name in spec.defaults if not spec.parameters[name].type]
    for name in spec.gradient:
        if name not in floats:
            message = f"'{name}' is not a float input or scalar"
            yield at_key(("gradient", name), message, suggest(name, floats))
    is_named = spec.gradient.keys() <= {*floats}
    for name in floats:
        if is_named and name not in spec.gradient and name not in spec.scalars:
            remedy = f"add it; if no result changes smoothly with it, write {name}: 0"
            yield at_key(("gradient",), f"'{name}' has no gradient", remedy)
    if "float" not in spec.types:
        message = "only an op that computes in floats has a gradient"
        remedy = "drop 'gradient', or add 'float' to 'types'"
        yield at_key(("gradient",), message, remedy)
    if expressions.GRAD in (*spec.parameters, *spec.attrs, *spec.let):
        message = (
            "here 'grad' is the result's gradient, so nothing else can be named that"
        )
        yield at_key(("gradient",), message, "rename the other")


def _surface(spec: Spec, operator: Operator | None) -> Iterator[Mistake]:
    python, arity = spec.python, len(spec.defaults)
    where = "python", "operator"
    if python.operator is not None:
        if operator is None:
            message = f"'{python.operator}' is no operator of {arity} operand(s)"
            symbols = [symbol for symbol, count in BY_SYMBOL if count == arity]
            remedy = suggest(python.operator, symbols)
            yield Mistake(where, message, f"change the inputs, or {remedy}")
            return
        if spec.attrs:
            yield Mistake(where, "an operator cannot pass attrs", "drop one of them")
    is_arithmetic = operator is not None and operator.is_arithmetic
    if python.reflected and not (is_arithmetic and spec.scalars):
        message = "only an arithmetic operator with a scalar can be reflected"
        yield at_key(("python", "reflected"), message, "drop 'reflected'")
    if python.axis and (python.inplace or python.destination or python.operator):
        message = "an op with an axis has no operator, destination or in-place form"
        yield at_key(("python", "axis"), message, "drop one of them")
    if python.method and not spec.has_function:
        message = "there is no function to make a method of"
        yield at_key(("python", "method"), message, "drop 'method'")
    if python.inplace and not (is_arithmetic or spec.has_function):
        message = "there is no operator or function to give an in-place form"
        yield at_key(("python", "inplace"), message, "drop 'inplace'")
    if spec.results and (python.inplace or python.destination or python.operator):
        message = "an op with 'results' has no operator, destination or in-place form"
        yield at_key(("python",), message, "to write an input, give a result 'into'")
    if spec.aliases.model_fields_set and not spec.has_function:
        message = "there is no function for an alias to call"
        yield at_key(("aliases",), message, "drop 'aliases'")
