"""Resolves an op's `let`, `expr` and `gradient` against the other ops, into its formulas."""

from . import expressions
from .definition import Definition
from .document import Location
from .expressions import GRAD, OUT, Call, Expression, Join, Name, Split
from .formulas import LANGUAGES, FindOp, Output, Resolved, Term
from .problems import TextError
from .translator import Translator
from .value_types import DEFAULT_LANES, LANE_GROUPS

MAX_EXPANSION = 10_000


class Resolver(Translator):
    """Resolves one of three: an op's real formulas, its complex ones, or its gradients."""

    _file: Definition

    def __init__(
        self, definition: Definition, callee: FindOp, is_complex: bool = False
    ) -> None:
        super().__init__(definition, definition.spec, callee, is_complex)
        self._arguments = [*self.spec.defaults, *self.spec.attrs]
        # Each carry's last value, once it is defined.
        self._lasts: dict[str, Term] = {}

    def resolve(self) -> Resolved:
        spec = self.spec
        resolved = Resolved(self._file, reduces=spec.combines is not None)
        resolved.languages = LANGUAGES if spec.combines else frozenset(spec.lanes)
        found = self._terms("let", "expr", "results")
        terms = [term for term, _ in found.values()]
        is_unread = spec.carry and spec.carry.keys().isdisjoint(self.scope)
        if is_unread and not self._file.problems:
            remedy = "use it in 'expr', or drop it"
            self._file.report_key(("carry",), "nothing reads a carry", remedy)
        resolved.reduces |= any(term.reduces for term in terms)
        resolved.splits = {name: cut for name, cut in self.splits.items() if cut}
        if spec.results and terms:
            whole = self.add("list", terms) if terms[1:] else terms[0]
            self._add_formula(resolved, DEFAULT_LANES, whole)
            resolved.outputs = [
                Output(resolved.reduces and not term.varies and not split, split)
                for term, split in found.values()
            ]
            return resolved
        for where, (term, _) in found.items():
            self._add_formula(resolved, str(where[1]), term)
        splits = {split for _, split in found.values()} or {None}
        if len(splits) > 1:
            message = "these do not all join their pieces alike"
            self._file.report_key(("expr",), message, "use one kind of join")
        is_level = bool(terms) and not any(term.varies for term in terms)
        split = splits.pop()
        per_row = bool(spec.reduce) or resolved.reduces and is_level and not split
        resolved.outputs = [Output(per_row, split)] * len(spec.outputs)
        return resolved

    def resolve_complex(self, resolved: Resolved) -> None:
        """Adds the op's formula for complex numbers, or else its `expr` for all types."""
        found = self._terms("complex")
        terms = {str(where[1]): term for where, (term, _) in found.items()}
        for lane, key in ("complex", "expr"), ("numpy", "numpy"):
            if key in terms:
                self._add_complex(resolved, lane, terms[key])
        if "expr" not in terms and DEFAULT_LANES in self.spec.expr:
            term, _ = self._terms("let", "expr")["expr", DEFAULT_LANES]
            self._add_complex(resolved, "complex", term)

    def _add_complex(self, resolved: Resolved, lane: str, term: Term) -> None:
        if term.reduces and not resolved.reduces:
            message = "it works along rows, and the op does not"
            self._file.report(self.where, message, "drop the row ops")
        formula = self.formula(lane, term, self._arguments)
        resolved.formulas.append(formula._replace(lanes=(lane,)))

    def resolve_gradients(self, resolved: Resolved) -> None:
        if resolved.has_pieces:
            message = (
                "the gradient of an op that slices or joins rows is always derived"
            )
            remedy = "move 'gradient' to a lane op, and call that"
            self._file.report_key(("gradient",), message, remedy)
            return
        # With axes, it is for the library's call, and so works on whole arrays.
        self.axes = []
        several = resolved if resolved.outputs[1:] else None
        for name in GRAD, OUT:
            term = self.add("argument", (), name)._replace(several=several)
            self.scope[name] = term._replace(varies=not resolved.per_row)
            self._arguments.append(name)
        for where, (term, split) in self._terms("let", "gradient").items():
            name = str(where[1])
            has_rows = resolved.reduces or self.spec.external or self.spec.axes
            if split or term.reduces and not has_rows:
                message = "it works along rows or joins them, and the op does not"
                self._file.report(where, message, "drop the row ops")
            formula = self.formula(f"gradient_{name}", term, self._arguments)
            resolved.gradients[name] = formula

    def _terms(self, *sections: str) -> dict[Location, tuple[Term, Split | None]]:
        """The terms of the results in these sections, whose lets join the scope."""
        found = {}
        for where, expression in self._file.expressions.items():
            if self._file.section_of(where) not in sections:
                continue
            # This stands in for an expression that has a mistake.
            term, self.where = self.add("constant")._replace(varies=True), where
            is_let = where[-2] == "let" and where[0] != "results"
            with self._file.reporting(where):
                term = self.any_term(expression) if is_let else self._whole(expression)
                if self.axes and not is_let:
                    self._check_axes(term, str(where[1]) if self.spec.results else OUT)
            if is_let:
                self.scope[str(where[-1])] = term
            else:
                split = expression.split if isinstance(expression, Join) else None
                found[where] = term, split
        return found

    def _whole(self, expression: Expression) -> Term:
        """The term of a whole result, which may join pieces."""
        if isinstance(expression, Join) and not (self._is_complex or self.axes):
            return self.add("list", [*map(self.term, expression.args)])
        return self.term(expression)

    def _check_axes(self, term: Term, result: str) -> None:
        left = sorted(term.axes.difference(self.spec.axes_of(result)))
        if left and result in self.spec.axes:
            message = f"this varies along '{left[0]}', which is no axis of '{result}'"
            remedy = f"reduce it, as in sum(..., over={left[0]}), or add it to 'axes'"
            raise TextError(0, message, remedy)

    def _add_formula(self, resolved: Resolved, selector: str, result: Term) -> None:
        formula = self.formula(str(len(resolved.formulas)), result, self._arguments)
        if (size := sum(node.size for node in formula.nodes)) > MAX_EXPANSION:
            message = f"the expr expands to more than {MAX_EXPANSION} primitives"
            self._file.report(("expr",), message, "split it into several ops")
        else:
            resolved.size = max(resolved.size, size)
        taken = {lane for earlier in resolved.formulas for lane in earlier.lanes}
        lanes = self.spec.lanes_of(selector)
        lanes = tuple(lane for lane in lanes if lane not in taken)
        self._check_fractions(lanes, result)
        resolved.languages |= result.languages
        resolved.formulas.append(formula._replace(lanes=lanes))

    def _check_fractions(self, lanes: tuple[str, ...], result: Term) -> None:
        kinds = [kind for kind in self.spec.types if kind in ("bool", "int")]
        if not any(lane in lanes for kind in kinds for lane in LANE_GROUPS[kind]):
            return
        remedy = (
            "write 'types: [float]', or give each kind its own formula, "
            "as in expr: {float: ..., int: ...}"
        )
        for where, offset, text in result.loose | result.truncated:
            message = f"an integer or bool lane cannot hold {text}"
            self._file.report_text(where, TextError(offset, message, remedy))

    def any_term(self, expression: Expression) -> Term:
        match expression:
            case Call(callee=expressions.LAST) if self.spec.carry:
                return self._last(expression)
        return super().any_term(expression)

    def _name(self, expression: Name, split: Split | None = None) -> Term:
        if expression.name in self.spec.carry and not self._lasts:
            self._define_carries()
        return super()._name(expression, split)

    def _last(self, call: Call) -> Term:
        axis, is_outside = self._carried_axis, self.where[0] != "carry"
        match call.args, call.keywords:
            case [Name() as carry], [(expressions.OVER, Name() as over)]:
                if carry.name in self.spec.carry and over.name == axis and is_outside:
                    self._name(carry)
                    return self._lasts[carry.name]
        remedy = f"outside 'carry', write last({[*self.spec.carry][0]}, over={axis})"
        raise TextError(call.offset, "last takes a carry and its axis", remedy)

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
            if remaining:
                del self._file.problems[reported:]
        self.where = outer
        carry = self.dag.add_carry(axis, starts, states, self.add("list", nexts))
        for number, (name, own) in enumerate(zip(names, axes, strict=True)):
            self.scope[name] = self.add("item", [carry], str(number))._replace(axes=own)
            last = self.add("item", [carry], str(len(names) + number))
            self._lasts[name] = last._replace(axes=own - {axis})
