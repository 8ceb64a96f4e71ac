"""Turns one expression into a term, checking each name and call in it."""

from collections.abc import Callable, Mapping

from .definition import Definition, SpecFile
from .document import Location
from .expressions import (
    COLUMN,
    FORMS,
    GRAD,
    LESS,
    OUT,
    POLYNOMIAL,
    RARELY,
    ROW_LENGTH,
    TABLE,
    Call,
    Choice,
    Expression,
    Field,
    Join,
    Literal,
    Name,
    Pair,
    Slice,
    Split,
)
from .formulas import Formula, Fraction, Resolved, Term, combine, python_number
from .operators import Operator
from .problems import TextError, suggest
from .schema import DTYPE_NAMES, Spec, is_fraction

# A longer argument gets a line of its own. Splitting nested calls is most of black's time.
MAX_INLINE = 28
_PARTS = ["real", "imag"]


class Translator:
    """From expressions over a spec's inputs to code."""

    def __init__(
        self,
        file: SpecFile,
        spec: Spec,
        callee: Callable[[str | Operator], Resolved],
        is_complex: bool = False,
    ):
        self._file = file
        self.spec, self._resolve_callee, self._is_complex = spec, callee, is_complex
        self.where: Location = ()
        self.lets: dict[str, Term] = {}
        self._is_conditional = False
        # How each input that has been used was: sliced, or with None, whole.
        self.splits: dict[str, Split | None] = {}
        # The ops that it calls on complex numbers.
        self.complex_callees: list[Resolved] = []
        rows = {each.name for each in spec.inputs if not each.per}
        self.scope = {
            name: Term(name, name in rows, is_complex=is_complex and not each.type)
            for name, each in spec.parameters.items()
            if name in spec.defaults
        }
        self.scope[ROW_LENGTH] = Term("_lane.row_length()", reduces=True)
        self.scope[COLUMN] = Term("_lane.column()", varies=True, reduces=True)

    def alone(
        self, where: Location, expression: Expression, suffix: str
    ) -> tuple[Formula, Term]:
        self.where = where
        term = self._term(expression)
        return self.formula(suffix, (), term), term

    def whole(self, expression: Expression) -> Term:
        if not isinstance(expression, Join) or self._is_complex:
            return self._term(expression)
        terms = [*map(self._argument, expression.args)]
        return combine(f"[{', '.join(term.code for term in terms)}]", terms)

    def _callee(self, call: Call) -> Resolved:
        return self._resolve_callee(call.callee)

    def let(self, name: str, term: Term) -> Term:
        self.lets[name] = term
        return term._replace(code=name, lets=term.lets | {name}, size=0)

    def _argument(self, expression: Expression) -> Term:
        term = self._term(expression)
        if (
            len(term.code) <= MAX_INLINE
            or self._is_conditional
            or isinstance(expression, Name)
        ):
            return term
        return self.let(f"_{len(self.lets)}", term)

    def formula(self, suffix: str, lanes: tuple[str, ...], result: Term) -> Formula:
        lets = {name: it.code for name, it in self.lets.items() if name in result.lets}
        return Formula(f"_{self._file.name}_{suffix}", lanes, lets, result.code)

    def _fraction(self, at: Expression, text: str) -> frozenset[Fraction]:
        return frozenset({Fraction(self.where, at.offset, text)})

    def _term(self, expression: Expression) -> Term:
        term = self.any_term(expression)
        if term.several:
            callee = term.several.definition
            whole = term.code if term.code in (GRAD, OUT) else f"{callee.name}(...)"
            message = f"'{callee.name}' has several results"
            remedy = f"pick one, as in {whole}.{[*callee.spec.results][0]}"
            raise TextError(expression.offset, message, remedy)
        return term

    def any_term(self, expression: Expression) -> Term:
        match expression:
            case Slice(of=Name(name=name), split=split, piece=piece):
                term = self._name(expression.of, name, split)
                return term._replace(code=f"{name}[{piece}]")
            case Field():
                return self._field(expression)
            case Pair() if self._is_complex:
                terms = [*map(self._argument, expression.args)]
                if any(each.is_complex for each in terms):
                    message = "the parts of a complex number are real"
                    raise TextError(expression.offset, message, "take .real or .imag")
                code = f"_lane.complex({terms[0].code}, {terms[1].code})"
                return combine(code, terms)._replace(is_complex=True)
            case Pair():
                message = "a pair makes a complex number, so it belongs under 'complex'"
                raise TextError(
                    expression.offset, message, "for several, use 'results'"
                )
            case Join():
                message = "a join must be the whole of a real result"
                raise TextError(expression.offset, message, "compute each piece first")
            case Literal(value=int() | float() as number):
                if isinstance(number, int) and abs(number) > 2**64:
                    raise TextError(
                        expression.offset, "too large", "write it as a float"
                    )
                term = Term(python_number(number))
                if number % 1 != 0:  # as for inf and nan
                    return term._replace(loose=self._fraction(expression, str(number)))
                return term
            case Name(name=name):
                return self._name(expression, name)
            case Call(callee=callee) if callee == POLYNOMIAL:
                return self._polynomial(expression)
            case Call(callee=callee) if callee == TABLE:
                return self._table(expression)
            case Call(callee=callee) if callee == RARELY:
                return self._rarely(expression)
            case Call():
                return self._call(expression)
            case Choice(attr=attr, value=value):
                choices = {name: each for name, each in self.spec.attrs.items() if each}
                if attr.name not in choices:
                    message = f"'{attr.name}' is not an attr with choices"
                    raise TextError(attr.offset, message, suggest(attr.name, choices))
                test = f"{attr.name} == {_choice(value, choices[attr.name])}"
                outer, self._is_conditional = self._is_conditional, True
                then, otherwise = map(
                    self._term, (expression.then, expression.otherwise)
                )
                self._is_conditional = outer
                code = f"({then.code} if {test} else {otherwise.code})"
                return combine(code, [then, otherwise])
        raise TextError(expression.offset, "text where a value belongs", "unquote it")

    def _field(self, field: Field) -> Term:
        term, name = self.any_term(field.of), field.name
        names = [*term.several.definition.spec.results] if term.several else _PARTS
        if name not in names:
            raise TextError(field.offset, f"it has no '{name}'", suggest(name, names))
        number = names.index(name)
        if term.several is None:
            code = f"_lane.part({term.code}, {number})"
            return term._replace(code=code, is_complex=False)
        varies = term.varies and not term.several.outputs[number].per_row
        return term._replace(code=f"{term.code}[{number}]", varies=varies, several=None)

    def _note_use(self, expression: Name, split: Split | None) -> None:
        name, inputs = expression.name, self.spec.inputs
        if split and not any(
            it.name == name and not it.per and it.type != "position" for it in inputs
        ):
            message = f"'{name}' is not an input with a row to slice"
            remedy = "slice the inputs, and compute from those"
            raise TextError(expression.offset, message, remedy)
        if split and "complex" in self.spec.accepts:
            message = "a complex op cannot slice its inputs"
            raise TextError(expression.offset, message, "slice them in Python")
        if self.splits.setdefault(name, split) != split:
            message = f"'{name}' is used whole, or sliced in another way, elsewhere"
            remedy = "use only its halves, or only its columns at one step"
            raise TextError(expression.offset, message, remedy)

    def _name(self, expression: Name, name: str, split: Split | None = None) -> Term:
        if name in self.scope:
            self._note_use(expression, split)
            return self.scope[name]
        if name in self.spec.addresses:
            message = f"'{name}' says where a result goes, and has no value here"
            raise TextError(
                expression.offset, message, "pass it again as another input"
            )
        form = self.spec.complex
        if name in (form.let if form and self.where[0] == "complex" else self.spec.let):
            message = f"'{name}' is used before it is defined"
            raise TextError(expression.offset, message, "a let sees only earlier lets")
        message = f"undefined name '{name}'"
        raise TextError(expression.offset, message, suggest(name, self.scope))

    def _polynomial(self, call: Call) -> Term:
        if len(call.args) < 3 or call.keywords:
            message = "polynomial takes a variable and two or more coefficients"
            raise TextError(call.offset, message, "write polynomial(x, c0, c1, ...)")
        step = self._callee(call).definition
        terms = [_received(self._argument(arg), step.spec) for arg in call.args]
        code = (
            f"_lane.horner({step.constant}, {', '.join(term.code for term in terms)})"
        )
        return combine(code, terms, size=len(terms))

    def _table(self, call: Call) -> Term:
        if len(call.args) < 3 or call.keywords:
            message = "table takes an index and two or more entries"
            raise TextError(call.offset, message, "write table(i, first, second, ...)")
        where, (index, *entries) = self._callee(call).definition, call.args
        ladder = [
            self._argument(Call(call.offset, LESS, (index, Literal(call.offset, n))))
            for n in range(1, len(entries))
        ]
        terms = [_received(self._term(entry), where.spec) for entry in entries]
        tests, values = (
            ", ".join(term.code for term in each) for each in (ladder, terms)
        )
        code = f"_lane.first({where.constant}, [{tests}], [{values}])"
        return combine(code, [*ladder, *terms], size=len(terms))

    def _rarely(self, call: Call) -> Term:
        match call:
            case Call(
                args=(condition, Call(callee=str() as name) as rare, usual), keywords=()
            ) if (name not in FORMS and not self._callee(rare).reduces):
                terms = [self._argument(each) for each in (condition, usual)]
                detour = self._call(
                    rare, f"_lane.rarely({terms[0].code}, {terms[1].code}, "
                )
                return combine(detour.code, [detour, *terms])
        message = "rarely takes a condition, a call of a lane op, and the usual value"
        raise TextError(call.offset, message, "write rarely(x > 1e4, slow(x), quick)")

    def _call(self, call: Call, opening: str = "_lane.call(") -> Term:
        callee = self._callee(call)
        spec = callee.definition.spec
        _check_callable(call, callee, self._file.section_of(self.where) == "gradient")
        given = _bind(call, callee.definition)
        terms = [
            self._argument(given[name]) if name in given else self._omitted(call, name)
            for name in spec.defaults
        ]
        for input, term in zip(spec.inputs, terms, strict=False):
            if input.per and term.varies:
                message = f"'{input.name}' takes one value for each row"
                remedy = "pass an input with 'per: row', a scalar or a reduction"
                raise TextError(given[input.name].offset, message, remedy)
        terms = [_received(term, spec) for term in terms]
        arguments = [callee.definition.constant, *(term.code for term in terms)]
        if spec.attrs:
            attrs = [
                self._attr(given.get(name), spec.attrs[name]) for name in spec.attrs
            ]
            arguments.append(f"attrs=[{', '.join(attrs)}]")
        term = combine(f"{opening}{', '.join(arguments)})", terms, callee.size)
        term = term._replace(languages=term.languages & callee.languages)
        if term.is_complex:
            self._call_on_complex(call, callee)
        term = term._replace(
            is_complex=term.is_complex and not spec.result,
            several=callee if len(spec.results) > 1 else None,
        )
        if callee.reduces:
            return term._replace(reduces=True, varies=not callee.per_row)
        return term

    def _call_on_complex(self, call: Call, callee: Resolved) -> None:
        if "complex" not in callee.definition.spec.accepts:
            message = f"'{callee.definition.name}' takes no complex numbers"
            remedy = "under 'complex', pass it x.real or x.imag"
            raise TextError(call.offset, message, remedy)
        self.complex_callees.append(callee)

    def _omitted(self, call: Call, name: str) -> Term:
        default = self._callee(call).definition.spec.defaults[name]
        if not is_fraction(default):
            return Term("None")
        text = f"{default}, the default of '{name}'"
        return Term("None", loose=self._fraction(call, text))

    def _attr(self, given: Expression | None, choices: tuple[str, ...]) -> str:
        if given is None:
            return repr(choices[0])
        if isinstance(given, Name) and self.spec.attrs.get(given.name) == choices:
            return given.name
        return _choice(given, choices or DTYPE_NAMES)


def _check_callable(call: Call, callee: Resolved, is_gradient: bool) -> None:
    spec = callee.definition.spec
    reasons = {
        "slices or joins rows": callee.has_pieces,
        "writes an input": any(each.into for each in spec.results.values()),
        "runs in another library": spec.external and not is_gradient,
    }
    for reason in filter(reasons.get, reasons):
        message = f"'{callee.definition.name}' {reason}, so a spec cannot call it"
        raise TextError(call.offset, message, "call both ops from one fused function")


def _received(term: Term, callee: Spec) -> Term:
    """An op converts numbers to the caller's lane, unless it must promote to float."""
    lost = term.loose if {"bool", "int"} & {*callee.types} else frozenset()
    return term._replace(loose=frozenset(), truncated=term.truncated | lost)


def _choice(given: Expression, choices: tuple[str, ...]) -> str:
    if isinstance(given, Literal) and given.value in choices:
        return repr(given.value)
    remedy = f"write one of: {', '.join(map(repr, choices))}"
    raise TextError(given.offset, "not one of the attr's choices", remedy)


def _bind(call: Call, callee: Definition) -> Mapping[str, Expression]:
    """Match a call's arguments to the callee's inputs, scalars and attrs."""
    spec = callee.spec
    names = [*spec.defaults, *spec.attrs]
    usage = f"write {callee.name}({', '.join(names)})"
    if len(call.args) > len(names):
        message = (
            f"'{callee.name}' takes {len(names)} argument(s), not {len(call.args)}"
        )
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
