"""Turns expressions into the nodes of formulas, checking each name and call in them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from . import expressions, formulas
from .definition import Definition, SpecFile
from .document import Location
from .expressions import Call, Choice, Expression, Field, Literal, Name, Split
from .formulas import FindOp, Formula, Fraction, Node, Resolved, Term
from .problems import TextError, suggest
from .schema import DTYPE_NAMES, Spec, is_fraction

_PARTS = ["real", "imag"]
_GRADIENT_NAMES = expressions.GRAD, expressions.OUT


class Translator:
    """Keeps one DAG for all the expressions of a spec. Each formula is a part of it."""

    def __init__(
        self, file: SpecFile, spec: Spec, callee: FindOp, is_complex: bool = False
    ) -> None:
        self._file, self.spec = file, spec
        self.axes = spec.axis_names
        self._callee, self._is_complex = callee, is_complex
        self.where: Location = ()
        self.nodes: list[Node] = []
        # For each input that has been used: how it was sliced, or None if it was whole.
        self.splits: dict[str, Split | None] = {}
        # For each call's node, the axes that it runs over.
        self._reduced: defaultdict[int, set[str]] = defaultdict(set)
        # The ops that it calls on complex numbers.
        self.complex_callees: set[Definition] = set()
        rows = {input.name for input in spec.inputs if not input.per}
        self.scope: dict[str, Term] = {}
        # Each carry's last value, once it is defined.
        self._lasts: dict[str, Term] = {}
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

    def add(
        self, form: str, args: Sequence[Term] = (), detail: str = "", size: int = 0
    ) -> Term:
        self.nodes.append(Node(form, tuple(arg.number for arg in args), detail, size))
        return formulas.combine(len(self.nodes) - 1, args)

    def formula(self, suffix: str, result: Term, arguments: list[str]) -> Formula:
        """The nodes that the result needs, for a formula that takes these arguments."""
        numbers = {old: new for new, old in enumerate(sorted(result.cone))}
        nodes = []
        for form, args, detail, size in map(self.nodes.__getitem__, numbers):
            detail = str(arguments.index(detail)) if form == "argument" else detail
            nodes.append(Node(form, tuple(numbers[arg] for arg in args), detail, size))
        return Formula(f"_{self._file.name}_{suffix}", nodes)

    def whole(self, expression: Expression) -> Term:
        """The term of a whole result, which may join pieces."""
        is_join = isinstance(expression, expressions.Join)
        if not is_join or self._is_complex or self.axes:
            return self.term(expression)
        assert isinstance(expression, expressions.Join)
        return self.add("list", [*map(self.term, expression.args)])

    def _fraction(self, at: Expression, text: str) -> frozenset[Fraction]:
        return frozenset({Fraction(self.where, at.offset, text)})

    def term(self, expression: Expression) -> Term:
        """The term of a single value."""
        term = self.any_term(expression)
        if term.several:
            callee = term.several.definition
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
            case Call(callee=expressions.LAST) if self.spec.carry:
                return self._last(expression)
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

    def _last(self, call: Call) -> Term:
        axis, is_outside = self._carried_axis, self.where[0] != "carry"
        match call.args, call.keywords:
            case [Name() as carry], [(expressions.OVER, Name() as over)]:
                if carry.name in self.spec.carry and over.name == axis and is_outside:
                    self._name(carry)
                    return self._lasts[carry.name]
        remedy = f"outside 'carry', write last({[*self.spec.carry][0]}, over={axis})"
        raise TextError(call.offset, "last takes a carry and its axis", remedy)

    @property
    def _carried_axis(self) -> str:
        axis = next(iter(self.spec.carry.values())).over
        # One that is misspelt has been reported.
        return axis if axis in self.axes or not self.axes else self.axes[0]

    def _define_carries(self) -> None:
        """Puts the carries in scope, with their values after a step."""
        names, axis, outer = [*self.spec.carry], self._carried_axis, self.where

        def parts(key: str) -> list[Term]:
            found = []
            for name in names:
                self.where, term = ("carry", name, key), self.add("constant")
                with self._file.reporting(self.where):
                    term = self.term(self._file.expressions[self.where])
                    if key == "start" and axis in term.axes:
                        message = f"a start cannot vary along '{axis}'"
                        raise TextError(0, message, "index or reduce that axis")
                found.append(term)
            return found

        self._lasts = dict.fromkeys(names, self.add("constant"))
        starts = parts("start")
        axes = [start.axes | {axis} for start in starts]
        # Each round passes a state's axes on to those that read it. The last reports mistakes.
        for remaining in reversed(range(len(names) + 2)):
            self._is_guessing, reported = bool(remaining), len(self._file.problems)
            states = [self.add("argument")._replace(axes=own) for own in axes]
            self.scope |= dict(zip(names, states, strict=True))
            nexts = parts("next")
            axes = [own | term.axes for own, term in zip(axes, nexts, strict=True)]
            del self._file.problems[
                reported if remaining else len(self._file.problems) :
            ]
        self.where = outer
        carry = self._carry(axis, starts, states, self.add("list", nexts))
        for number, (name, own) in enumerate(zip(names, axes, strict=True)):
            self.scope[name] = self.add("item", [carry], str(number))._replace(axes=own)
            last = self.add("item", [carry], str(len(names) + number))
            self._lasts[name] = last._replace(axes=own - {axis})

    def _carry(
        self, axis: str, starts: list[Term], states: list[Term], step: Term
    ) -> Term:
        """Moves what depends on the states into a formula, whose other arguments are the rest."""
        inside = {state.number for state in states} | {step.number}
        for number in sorted(step.cone):
            if not inside.isdisjoint(self.nodes[number].args):
                inside.add(number)
        body = sorted(inside - {state.number for state in states})
        captured = sorted({arg for at in body for arg in self.nodes[at].args} - inside)
        arguments = [state.number for state in states] + captured
        places = {old: new for new, old in enumerate(arguments + body)}
        nodes = [Node("argument", (), str(at)) for at in range(len(arguments))]
        for node in map(self.nodes.__getitem__, body):
            nodes.append(node._replace(args=tuple(places[arg] for arg in node.args)))
        detail = f"({axis!r}, {len(states)}, {Formula('', nodes).code})"
        carry = self.add("carry", [*starts, step], detail, sum(x.size for x in nodes))
        args = *(start.number for start in starts), *captured
        self.nodes[-1] = self.nodes[-1]._replace(args=args)
        return carry._replace(cone=carry.cone - inside)

    def _over(self, call: Call, callee: Resolved) -> tuple[Call, list[str]]:
        """Takes `over=` out of a call, and returns the axes that it names."""
        name, others = callee.definition.name, dict(call.keywords)
        is_own = expressions.OVER in callee.definition.spec.defaults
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
            raise TextError(
                given.offset, "'over' takes distinct axes", "name each once"
            )
        is_step = self.where[0] == "carry" and self.where[-1] == "next"
        if is_step and self._carried_axis in axes:
            message = f"a step sees just one position along '{self._carried_axis}'"
            raise TextError(
                given.offset, message, "move this to a 'let' that reads no carry"
            )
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
        tested = _one_of(choice.value, attrs[attr.name])
        given = self.add("argument", (), attr.name)
        branches = map(self.term, (choice.then, choice.otherwise))
        return self.add("choice", [given, *branches], tested)

    def _field(self, field: Field) -> Term:
        term, name = self.any_term(field.of), field.name
        names = [*term.several.definition.spec.results] if term.several else _PARTS
        if name not in names:
            raise TextError(field.offset, f"it has no '{name}'", suggest(name, names))
        number = names.index(name)
        if term.several is None:
            return self.add("part", [term], str(number))._replace(is_complex=False)
        item = self.add("item", [term], str(number))
        if not term.several.outputs[number].per_row:
            return item
        return item._replace(varies=False, axes=term.axes - self._reduced[term.number])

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
        if expression.name in self.spec.carry and not self._lasts:
            self._define_carries()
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
        x, *lower, total = [_received(self.term(arg), step.spec) for arg in call.args]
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
        *earlier, chosen = [_received(self.term(arg), where.spec) for arg in entries]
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
        spec = callee.definition.spec
        _check_callable(call, callee, self._file.section_of(self.where) == "gradient")
        call, over = self._over(call, callee)
        given = _bind(call, callee.definition)
        args = [
            self.term(given[name]) if name in given else self._omitted(call, name, spec)
            for name in spec.defaults
        ]
        for input, arg in zip(spec.inputs, args, strict=False):
            if input.per and (arg.axes & {*over} if self.axes else arg.varies):
                message = f"'{input.name}' takes one value for each row"
                remedy = "pass an input with 'per: row', a scalar or a reduction"
                raise TextError(given[input.name].offset, message, remedy)
        args = [_received(arg, spec) for arg in args]
        args += (self._attr(given.get(name), spec.attrs[name]) for name in spec.attrs)
        if is_complex := any(arg.is_complex for arg in args):
            self._call_on_complex(call, callee)
        form, constant = "rarely" if guard else "call", callee.definition.constant
        if over:
            form, constant = "over", f"({constant}, {tuple(over)})"
        term = self.add(form, [*guard, *args], constant, callee.size)
        for axis in (
            () if self._is_guessing else (x for x in over if x not in term.axes)
        ):
            message = f"nothing in this call varies along '{axis}'"
            remedy = (
                f"name one of its axes: {', '.join(sorted(term.axes)) or 'it has none'}"
            )
            raise TextError(call.offset, message, remedy)
        self._reduced[term.number] = {*over}
        is_complex = is_complex and not spec.result
        return term._replace(
            varies=not callee.per_row if callee.reduces else term.varies,
            reduces=term.reduces or callee.reduces and not over,
            axes=term.axes - {*over} if callee.per_row else term.axes,
            languages=term.languages & callee.languages,
            is_complex=is_complex or any(arg.is_complex for arg in guard),
            several=callee if len(spec.results) > 1 and not guard else None,
        )

    def _call_on_complex(self, call: Call, callee: Resolved) -> None:
        if "complex" not in callee.definition.spec.accepts:
            message = f"'{callee.definition.name}' takes no complex numbers"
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
        text = _one_of(given, choices or DTYPE_NAMES) if given else repr(choices[0])
        return self.add("constant", (), text)


def _check_callable(call: Call, callee: Resolved, is_gradient: bool) -> None:
    spec = callee.definition.spec
    reasons = {
        "slices or joins rows": callee.has_pieces,
        "writes an input": any(result.into for result in spec.results.values()),
        "has named axes": spec.axes and not (spec.external and is_gradient),
        "runs in another library": spec.external and not is_gradient,
    }
    for reason in filter(reasons.get, reasons):
        message = f"'{callee.definition.name}' {reason}, so a spec cannot call it"
        raise TextError(call.offset, message, "call both ops from one fused function")


def _received(term: Term, callee: Spec) -> Term:
    """The term as an operand. Numbers take the caller's lane, unless the op needs floats."""
    lost = term.loose if {"bool", "int"} & {*callee.types} else frozenset()
    return term._replace(loose=frozenset(), truncated=term.truncated | lost)


def _one_of(given: Expression, choices: tuple[str, ...]) -> str:
    if isinstance(given, Literal) and given.value in choices:
        return repr(given.value)
    remedy = f"write one of: {', '.join(map(repr, choices))}"
    raise TextError(given.offset, "not one of the attr's choices", remedy)


def _bind(call: Call, callee: Definition) -> Mapping[str, Expression]:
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
