"""A block spec, checked, and its formulas resolved against the ops."""

from collections.abc import Mapping
from typing import NamedTuple

from . import expressions, layouts
from .block_schema import FLOATS
from .definition import SpecFile
from .document import Document, Location
from .expressions import Call, Expression, Literal, Name
from .formulas import FindOp, Formula
from .operators import BY_SYMBOL, Operator
from .problems import TextError
from .schema import Input, Spec
from .translator import Translator
from .validation import validate_block

# A coefficient of a line. None stands for zero.
_Coefficient = Expression | None

_ONE = Literal(0, 1)
_ADD, _SUBTRACT, _MULTIPLY, _DIVIDE = (BY_SYMBOL[symbol, 2] for symbol in "+-*/")
_NEGATE = BY_SYMBOL["-", 1]


class Stage(NamedTuple):
    """A Stage of generated/model.py."""

    name: str
    formula: Formula
    arguments: tuple[str, ...]
    span: int = 1
    is_level: bool = False


class BlockDefinition(SpecFile):
    """A block's spec. It raises SpecError if the file breaks the schema, or else fills `problems`."""

    def __init__(self, document: Document, label: str) -> None:
        super().__init__(document, label)
        self.spec = spec = validate_block(document)
        # `decode`, and if that is scale * code + offset, those two.
        self.readers: dict[str, Stage] = {}
        self.code: str | None = None
        self.encoder: list[Stage] = []

        self.report_all(layouts.mistakes(spec))
        self.parse({("decode",): spec.decode})
        self.parse({("encode", name): text for name, text in spec.encode.items()})
        for name in (spec.encode.keys() - spec.fields.keys()) & layouts.RESERVED:
            message = f"the name '{name}' is reserved"
            self.report_key(("encode", name), message, "rename it")
        missing = [field for field in spec.fields if field not in spec.encode]
        if spec.encode and missing:
            message = f"nothing encodes the field '{missing[0]}'"
            self.report_key(("encode",), message, f"add '{missing[0]}: ...'")

    @property
    def stages(self) -> list[Stage]:
        return [*self.readers.values(), *self.encoder]

    def resolve(self, callee: FindOp) -> None:
        self._callee, spec = callee, self.spec
        spans = {name: layouts.values_span(x, spec) for name, x in spec.fields.items()}
        with self.reporting(("decode",)):
            self._resolve_decode(spans)
        known = {FLOATS: 1}
        for name in spec.encode:
            where, shared = ("encode", name), spans.get(name, 1)
            row = shared if shared > 1 else spec.block.elements
            varying = {earlier: span < row for earlier, span in known.items()}
            known[name] = shared
            with self.reporting(where):
                stage, _ = self._stage(where, name, self.expressions[where], varying)
                self.encoder.append(stage._replace(span=row))
                known[name] = row if stage.is_level else 1
                if known[name] < shared:
                    message = f"{shared} elements share each '{name}', but this differs among them"
                    raise TextError(0, message, "reduce them, as with row_max(...)")

    def _resolve_decode(self, spans: Mapping[str, int]) -> None:
        where, varying = ("decode",), dict.fromkeys(spans, True)
        whole = self.expressions[where]
        self.readers["decode"], reduces = self._stage(where, "decode", whole, varying)
        if reduces:
            message = "an element is decoded on its own, with no row op"
            raise TextError(0, message, "use only lane ops")
        own = [used for used in self.readers["decode"].arguments if spans[used] == 1]
        if len(own) == 1 and (line := _as_line(whole, own[0])):
            self.code = own[0]
            for name, part in zip(("scale", "offset"), line, strict=True):
                if part:
                    self.readers[name], _ = self._stage(where, name, part, varying)

    def _stage(
        self, where: Location, name: str, whole: Expression, varying: Mapping[str, bool]
    ) -> tuple[Stage, bool]:
        """An expression's stage, and whether it uses a row op. `varying` has the names in scope."""
        inputs = [
            Input(name=key, per=None if varying[key] else "row") for key in varying
        ]
        scope = Spec(op="Block", doc="-", inputs=inputs)
        suffix = "_".join(map(str, where)) if where[1:] else name
        translator = Translator(self, scope, self._callee)
        translator.where = where
        used = [key for key in varying if _mentions(whole, key)]
        formula = translator.formula(suffix, term := translator.term(whole), used)
        return Stage(name, formula, tuple(used), is_level=not term.varies), term.reduces


def _mentions(whole: Expression, name: str) -> bool:
    return name in (node.name for node in expressions.walk(whole) if type(node) is Name)


def _as_line(whole: Expression, name: str) -> tuple[_Coefficient, _Coefficient] | None:
    """An expression's slope and intercept, if it is linear in the name."""
    if not _mentions(whole, name):
        return None, whole
    if isinstance(whole, Name):
        return _ONE, None
    if not isinstance(whole, Call):
        return None
    lines = [line for arg in whole.args if (line := _as_line(arg, name))]
    if len(lines) < len(whole.args) or not lines:
        return None
    operator, (slope, intercept), last = whole.callee, lines[0], lines[-1]
    if operator in (_ADD, _SUBTRACT):
        return _sum(operator, slope, last[0]), _sum(operator, intercept, last[1])
    if operator == _NEGATE:
        return _sum(_SUBTRACT, None, slope), _sum(_SUBTRACT, None, intercept)
    if operator == _MULTIPLY and not slope:
        factor, (slope, intercept) = intercept, last
        return _scaled(operator, slope, factor), _scaled(operator, intercept, factor)
    if operator in (_MULTIPLY, _DIVIDE) and not last[0]:
        return _scaled(operator, slope, last[1]), _scaled(operator, intercept, last[1])
    return None


def _sum(operator: str | Operator, a: _Coefficient, b: _Coefficient) -> _Coefficient:
    if a and b:
        return Call(0, operator, (a, b))
    return Call(0, _NEGATE, (b,)) if b and operator == _SUBTRACT else a or b


def _scaled(
    operator: str | Operator, a: _Coefficient, by: _Coefficient
) -> _Coefficient:
    if a is _ONE and operator == _MULTIPLY:
        return by
    return a and by and Call(0, operator, (a, by))
