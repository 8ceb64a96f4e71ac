"""Turns expressions into the nodes of formulas, checking each name and call in them."""

from collections.abc import Sequence

from . import calls, expressions, formulas
from .definition import Definition, SpecFile
from .document import Location
from .expressions import Call, Choice, Expression, Field, Literal, Name, Split
from .formulas import Dag, FindOp, Formula, Fraction, Resolved, Term
from .problems import TextError, suggest
from .schema import Spec, is_fraction
from .value_types import DTYPE_NAMES

_PARTS = ["real", "imag"]
_GRADIENT_NAMES = expressions.GRAD, expressions.OUT


class Translator:
    """Translates the expressions of one spec. `where` is the one at hand."""

    def __init__(
        self, file: SpecFile, spec: Spec, callee: FindOp, is_complex: bool = False
    ) -> None:
        self._file, self.spec = file, spec
        self.axes = spec.axis_names
        self._callee, self._is_complex = callee, is_complex
        self.where: Location = ()
        self.dag = Dag()
        self.add = self.dag.add
        # For each input that has been used: how it was sliced, or None if it was whole.
        self.splits: dict[str, Split | None] = {}
        # The ops that it calls on complex numbers.
        self.complex_callees: set[Definition] = set()
        rows = {input.name for input in spec.inputs if not input.per}
        self.scope: dict[str, Term] = {}
        # Whether some values' axes are still being found, so that a lack of one is no mistake.
        self._is_guessing = False
        for name in spec.defaults:
            term = self.add("argument", (), name)._replace(varies=name in rows)
            is_promoted = not spec.parameters[name].type
            term = term._replace(axes=frozenset(spec.axes_of(name)))
            self.scope[name] = term._replace(is_complex=is_complex and is_promoted)
        for axis in self.axes:
            position = self.add("axis", (), repr(axis))
            self.scope[axis] = position._replace(axes=frozenset([axis]))
        of_rows = (expressions.ROW_LENGTH, False), (expressions.COLUMN, True)
        for name, varies in () if self.axes else of_rows:
            self.scope[name] = self.add(name)._replace(varies=varies, reduces=True)

    def formula(self, suffix: str, result: Term, arguments: list[str]) -> Formula:
        return self.dag.formula(f"_{self._file.name}_{suffix}", result, arguments)

    def _fraction(self, at: Expression, text: str) -> frozenset[Fraction]:
        return frozenset({Fraction(self.where, at.offset, text)})

    def term(self, expression: Expression) -> Term:
        """The term of a single value."""
        term = self.any_term(expression)
        if term.several:
            callee = term.several
            whole = f"{callee.name}(...)"
            if isinstance(expression, Name) and expression.name in _GRADIENT_NAMES:
                whole = expression.name
            message = f"'{callee.name}' has several results"
            remedy = f"pick one, as in {whole}.{[*callee.spec.results][0]}"
            raise TextError(expression.offset, message, remedy)
        return term

    def any_term(self, expression: Expression) -> Term:
        """The term of a value, or of all the results of an op."""
        offset = expression.offset
        match expression:
            case Name():
                return self._name(expression)
            case expressions.Slice() | expressions.Join() if self.axes:
                message = "an op with 'axes' does not slice or join rows"
                raise TextError(offset, message, "index by axes, as in x[m, 2 * k + 1]")
            case expressions.Index():
                return self._index(expression)
            case Call(callee=expressions.SIZE) if self.axes:
                if len(expression.args) != 1 or expression.keywords:
                    raise TextError(offset, "size takes one axis", "write size(k)")
                return self.add("size", (), repr(self._axis(expression.args[0])))
            case expressions.Slice(of=name, split=split, piece=piece):
                return self.add("item", [self._name(name, split)], str(piece))
            case Field():
                return self._field(expression)
            case expressions.Tuple(args=[_, _]) if self._is_complex:
                parts = [*map(self.term, expression.args)]
                if any(part.is_complex for part in parts):
                    message = "the parts of a complex number are real"
                    raise TextError(offset, message, "take .real or .imag")
                return self.add("complex", parts)._replace(is_complex=True)
            case expressions.Tuple():
                message = "a pair makes a complex number, so it belongs under 'complex'"
                raise TextError(offset, message, "for several, use 'results'")
            case expressions.Join():
                message = "a join must be the whole of a real result"
                raise TextError(offset, message, "compute each piece first")
            case Literal(value=int() | float() as number):
                if isinstance(number, int) and abs(number) > 2**64:
                    raise TextError(offset, "too large", "write it as a float")
                term = self.add("constant", (), formulas.python_number(number))
                if number % 1 != 0:  # So are inf and nan.
                    return term._replace(loose=self._fraction(expression, str(number)))
                return term
            case Call(callee=expressions.POLYNOMIAL):
                return self._polynomial(expression)
            case Call(callee=expressions.TABLE):
                return self._table(expression)
            case Call(callee=expressions.RARELY):
                return self._rarely(expression)
            case Call():
                return self._call(expression)
            case Choice():
                return self._choice(expression)
        raise TextError(offset, "text where a value belongs", "unquote it")

    def _axis(self, given: Expression) -> str:
        if not isinstance(given, Name):
            remedy = f"write one of: {', '.join(self.axes)}"
            raise TextError(given.offset, "an axis's name belongs here", remedy)
        if given.name not in self.axes:
            remedy = suggest(given.name, self.axes)
            raise TextError(given.offset, f"'{given.name}' is not an axis", remedy)
        return given.name

    def _index(self, index: expressions.Index) -> Term:
        name, offset = index.of.name, index.offset
        if not self.axes:
            remedy = "name its axes under 'axes'; for a row's pieces, write x[:half] or x[0::2]"
            raise TextError(offset, f"'{name}' has no axes to index", remedy)
        self._name(index.of)
        axes = self.spec.axes_of(name)
        if name not in (input.name for input in self.spec.inputs):
            remedy = "index the inputs, and compute from those"
            raise TextError(offset, "only an input can be indexed", remedy)
        if len(index.args) != len(axes):
            message = f"'{name}' has {len(axes)} named axes, not {len(index.args)}"
            raise TextError(offset, message, f"write {name}[{', '.join(axes)}]")
        positions = [*map(self.term, index.args)]
        # The array is a node of its own, which a carry's step takes whole.
        return self.add("index", [self.add("argument", (), name), *positions])

    @property
    def _carried_axis(self) -> str:
        axis = next(iter(self.spec.carry.values())).over
        # One that is misspelt has been reported.
        return axis if axis in self.axes or not self.axes else self.axes[0]

    def _over(self, call: Call, callee: Resolved) -> tuple[Call, list[str]]:
        """Takes `over=` out of a call, and returns the axes that it names."""
        name, others = callee.name, dict(call.keywords)
        is_own = expressions.OVER in callee.spec.defaults
        given = None if is_own else others.pop(expressions.OVER, None)
        if given is None:
            if self.axes and callee.reduces:
                message = f"'{name}' works along an axis, and none is named"
                raise TextError(call.offset, message, f"add over={self.axes[-1]}")
            return call, []
        if not self.axes:
            remedy = "name the inputs' axes under 'axes', or drop it"
            raise TextError(given.offset, "'over' needs 'axes'", remedy)
        if not callee.reduces:
            message = f"'{name}' works element by element"
            raise TextError(given.offset, message, "drop 'over'")
        items = given.args if isinstance(given, expressions.Tuple) else [given]
        axes = [*map(self._axis, items)]
        if not axes or len({*axes}) < len(axes):
            message = "'over' takes distinct axes"
            raise TextError(given.offset, message, "name each once")
        is_step = self.where[0] == "carry" and self.where[-1] == "next"
        if is_step and self._carried_axis in axes:
            message = f"a step sees just one position along '{self._carried_axis}'"
            remedy = "move this to a 'let' that reads no carry"
            raise TextError(given.offset, message, remedy)
        return call._replace(keywords=tuple(others.items())), axes

    def _choice(self, choice: Choice) -> Term:
        attr = choice.attr
        attrs = {name: choices for name, choices in self.spec.attrs.items() if choices}
        if attr.name in self.scope and attr.name not in attrs:
            message = f"'{attr.name}' is a value, and `if` chooses only by an attr"
            raise TextError(attr.offset, message, f"write where({attr.name}, a, b)")
        if attr.name not in attrs:
            message = f"'{attr.name}' is not an attr with choices"
            raise TextError(attr.offset, message, suggest(attr.name, attrs))
        if choice.value.offset == attr.offset:
            choices = attrs[attr.name]
            likely = "true" if "true" in choices else choices[-1]
            message = f"'{attr.name}' is text, so it must be compared with a choice"
            raise TextError(attr.offset, message, f'write {attr.name} == "{likely}"')
        tested = calls.one_of(choice.value, attrs[attr.name])
        given = self.add("argument", (), attr.name)
        branches = map(self.term, (choice.then, choice.otherwise))
        return self.add("choice", [given, *branches], tested)

    def _field(self, field: Field) -> Term:
        term, name = self.any_term(field.of), field.name
        names = [*term.several.spec.results] if term.several else _PARTS
        if name not in names:
            raise TextError(field.offset, f"it has no '{name}'", suggest(name, names))
        number = names.index(name)
        if term.several is None:
            return self.add("part", [term], str(number))._replace(is_complex=False)
        item = self.add("item", [term], str(number))
        if not term.several.outputs[number].per_row:
            return item
        return item._replace(varies=False, axes=term.axes - term.over)

    def _note_use(self, expression: Name, split: Split | None) -> None:
        name = expression.name
        rows = (input.name for input in self.spec.inputs if input.has_rows)
        if split and name not in rows:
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

    def _name(self, expression: Name, split: Split | None = None) -> Term:
        if (name := expression.name) in self.scope:
            self._note_use(expression, split)
            return self.scope[name]
        if name in self.spec.addresses:
            message = f"'{name}' says where a result goes, and has no value here"
            remedy = "pass it again as another input"
            raise TextError(expression.offset, message, remedy)
        form = self.spec.complex
        if name in (form.let if form and self.where[0] == "complex" else self.spec.let):
            message = f"'{name}' is used before it is defined"
            remedy = "a let sees only earlier lets"
            if self.where[0] == "carry":
                remedy = (
                    "a carry sees only the lets above the first one that reads a carry"
                )
            raise TextError(expression.offset, message, remedy)
        if name in self.spec.carry:
            message = f"'{name}' has no value before it starts"
            raise TextError(expression.offset, message, "start from inputs and numbers")
        if self.spec.axes and name in (expressions.ROW_LENGTH, expressions.COLUMN):
            message = f"an op with 'axes' has no '{name}'"
            remedy = "an axis k is its own position, and size(k) is its length"
            raise TextError(expression.offset, message, remedy)
        message = f"undefined name '{name}'"
        raise TextError(expression.offset, message, suggest(name, self.scope))

    def _polynomial(self, call: Call) -> Term:
        if len(call.args) < 3 or call.keywords:
            message = "polynomial takes a variable and two or more coefficients"
            raise TextError(call.offset, message, "write polynomial(x, c0, c1, ...)")
        step = self._callee(expressions.POLYNOMIAL).definition
        x, *lower, total = [
            calls.received(self.term(arg), step.spec) for arg in call.args
        ]
        for coefficient in reversed(lower):
            total = self.add("call", [total, x, coefficient], step.constant, size=1)
        return total

    def _table(self, call: Call) -> Term:
        if len(call.args) < 3 or call.keywords:
            message = "table takes an index and two or more entries"
            raise TextError(call.offset, message, "write table(i, first, second, ...)")
        where = self._callee(expressions.TABLE).definition
        (index, *entries), at = call.args, call.offset
        pairs = ((index, Literal(at, bound)) for bound in range(1, len(entries)))
        tests = [self.term(Call(at, expressions.LESS, pair)) for pair in pairs]
        *earlier, chosen = [
            calls.received(self.term(arg), where.spec) for arg in entries
        ]
        for test, entry in zip(tests[::-1], earlier[::-1], strict=True):
            chosen = self.add("call", [test, entry, chosen], where.constant, size=1)
        return chosen

    def _rarely(self, call: Call) -> Term:
        match call.args:
            case condition, Call(callee=str() as name) as rare, usual:
                is_op = name not in expressions.FORMS
                if is_op and not (call.keywords or self._callee(name).reduces):
                    return self._call(rare, [self.term(condition), self.term(usual)])
        message = "rarely takes a condition, a call of a lane op, and the usual value"
        raise TextError(call.offset, message, "write rarely(x > 1e4, slow(x), quick)")

    def _call(self, call: Call, guard: Sequence[Term] = ()) -> Term:
        """The term of a call. That of a rare one has a guard: its condition and usual value."""
        callee = self._callee(call.callee)
        spec = callee.spec
        calls.check_callable(
            call, callee, self._file.section_of(self.where) == "gradient"
        )
        call, over = self._over(call, callee)
        given = calls.bind(call, callee)
        args = [
            self.term(given[name]) if name in given else self._omitted(call, name, spec)
            for name in spec.defaults
        ]
        for input, arg in zip(spec.inputs, args, strict=False):
            if input.per and (arg.axes & {*over} if self.axes else arg.varies):
                message = f"'{input.name}' takes one value for each row"
                remedy = "pass an input with 'per: row', a scalar or a reduction"
                raise TextError(given[input.name].offset, message, remedy)
        args = [calls.received(arg, spec) for arg in args]
        args += (self._attr(given.get(name), spec.attrs[name]) for name in spec.attrs)
        if is_complex := any(arg.is_complex for arg in args):
            self._call_on_complex(call, callee)
        form, constant = "rarely" if guard else "call", callee.definition.constant
        if over:
            form, constant = "over", f"({constant}, {tuple(over)})"
        term = self.add(form, [*guard, *args], constant, callee.size)
        strays = [axis for axis in over if axis not in term.axes]
        if strays and not self._is_guessing:
            message = f"nothing in this call varies along '{strays[0]}'"
            listed = ", ".join(sorted(term.axes)) or "it has none"
            raise TextError(call.offset, message, f"name one of its axes: {listed}")
        is_complex = is_complex and not spec.result
        return term._replace(
            varies=not callee.per_row if callee.reduces else term.varies,
            reduces=term.reduces or callee.reduces and not over,
            axes=term.axes - {*over} if callee.per_row else term.axes,
            languages=term.languages & callee.languages,
            is_complex=is_complex or any(arg.is_complex for arg in guard),
            several=callee if len(spec.results) > 1 and not guard else None,
            over=frozenset(over),
        )

    def _call_on_complex(self, call: Call, callee: Resolved) -> None:
        if "complex" not in callee.spec.accepts:
            message = f"'{callee.name}' takes no complex numbers"
            remedy = "under 'complex', pass it x.real or x.imag"
            raise TextError(call.offset, message, remedy)
        self.complex_callees.add(callee.definition)

    def _omitted(self, call: Call, name: str, callee: Spec) -> Term:
        term, default = self.add("constant"), callee.defaults[name]
        if not is_fraction(default):
            return term
        text = f"{default}, the default of '{name}'"
        return term._replace(loose=self._fraction(call, text))

    def _attr(self, given: Expression | None, choices: tuple[str, ...]) -> Term:
        if isinstance(given, Name) and self.spec.attrs.get(given.name) == choices:
            return self.add("argument", (), given.name)
        text = (
            calls.one_of(given, choices or DTYPE_NAMES) if given else repr(choices[0])
        )
        return self.add("constant", (), text)
