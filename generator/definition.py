"""One spec file, parsed and checked as far as is possible without the others."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, get_args

from . import axes, eager, expressions, rules, snippets
from .document import Document, Location
from .expressions import Expression
from .operators import BY_SYMBOL, Operator
from .problems import Problem, SpecError, TextError, suggest
from .rules import Mistake, at_key
from .schema import FEATURES, External, Language, Library, Spec
from .validation import validate
from .value_types import is_name

_AXES = r"\(((?:[a-z]\w*\??(?:,[a-z]\w*\??)*)?)\)"
# The arguments that some of an op's functions take after its own.
_FURTHER = {"numpy": ["out"], "torch": ["out", "torch"]}


class Snippet(NamedTuple):
    lanes: tuple[str, ...]
    requires: str | None
    temporaries: tuple[str, ...]
    code: str


class SpecFile:
    """What the spec of an op and that of a block have in common."""

    def __init__(self, document: Document, label: str) -> None:
        self.name, self.label, self.document = document.path.stem, label, document
        self.problems: list[Problem] = []
        # None unless a key that others depend on had to be left out.
        self.excused: set[str] | None = None
        self.expressions: dict[Location, Expression] = {}
        self.is_parsed = True
        if not is_name(self.name):
            message = f"the file name '{self.name}' cannot name a Python function"
            remedy = "rename it with lower-case letters, digits and _, and no keyword"
            raise SpecError.at(document.path, message, remedy)

    def callees(self) -> Iterator[tuple[Location, int, str | Operator]]:
        """Each op that the spec names, with the value and the offset at which it does."""
        for where, expression in self.expressions.items():
            for call in expressions.walk(expression):
                if isinstance(call, expressions.Call):
                    yield where, call.offset, call.callee
                    if call.callee == expressions.TABLE:
                        yield where, call.offset, expressions.LESS

    def parse(self, texts: Mapping[Location, str | None]) -> None:
        for where, text in texts.items():
            if text is not None:
                with self.reporting(where):
                    self.expressions[where] = expressions.parse(text)
                self.is_parsed &= where in self.expressions

    def section_of(self, where: Location) -> str:
        """The key that an expression belongs to."""
        return str(where[0])

    def report(self, where: Location, message: str, remedy: str) -> None:
        self.report_all([Mistake(where, message, remedy)])

    def report_key(self, where: Location, message: str, remedy: str) -> None:
        self.report_all([at_key(where, message, remedy)])

    def report_all(self, mistakes: Iterable[Mistake]) -> None:
        if self.excused is None:
            self.problems += (self.document.problem(*mistake) for mistake in mistakes)

    def report_text(self, where: Location, error: TextError) -> None:
        quoted = re.findall(r"'\$?(\w+)'", error.message)
        if not (self.excused and self.excused.intersection(quoted)):
            self.problems.append(self.document.text_problem(where, error))

    @contextmanager
    def reporting(self, where: Location) -> Iterator[None]:
        try:
            yield
        except TextError as error:
            self.report_text(where, error)


class Definition(SpecFile):
    """An op's spec. It raises SpecError if the file is no spec at all, or else fills `problems`."""

    def __init__(self, document: Document, label: str, prefix: str = "") -> None:
        super().__init__(document, label)
        # How the generated `ops` module refers to its entry.
        self.constant = f"{prefix}{self.name.upper()}_OP"
        self.spec, self.problems, self.excused = validate(self.document)
        # Python source, by the suffix of its function's name.
        self.functions: dict[str, str] = {}
        self.borrowed: list[tuple[Location, int, str]] = []
        self.aliases: dict[tuple[Library, str], Location] = {}
        self.snippets: dict[Language, dict[str, Snippet]] = {}
        # The source of a function for each of `sizes` and `requires`, by its axis or its text.
        self.sizes: dict[str, str] = {}
        self.conditions: dict[str, str] = {}
        spec = self.spec
        # The named axes of each input and then of each result.
        owners = (*(input.name for input in spec.inputs), *spec.outputs)
        self.core_axes = [tuple(spec.axes.get(owner, ())) for owner in owners]
        self.operator = BY_SYMBOL.get((spec.python.operator or "", len(spec.defaults)))

        self.report_all(rules.mistakes(spec, self.operator))
        if spec.external and not spec.axes:
            self._read_signature(spec.external, owners)
        for mistake in axes.mistakes(self.spec):
            is_restated = mistake.where[0] == "axes" and not spec.axes
            where = ("external", "signature") if is_restated else mistake.where
            self.report_all([mistake._replace(where=where)])
        self._read_python()
        self._read_formulas()
        self._read_snippets()
        self._read_aliases()
        self._read_sizes()

    def callees(self) -> Iterator[tuple[Location, int, str | Operator]]:
        for where, offset, callee in super().callees():
            is_size = self.spec.axes and callee == expressions.SIZE
            if not (is_size or self.spec.carry and callee == expressions.LAST):
                yield where, offset, callee
        if combines := self.spec.reduce or self.spec.scan:
            names = combines.combine, combines.step, combines.quick_step
            yield from ((self.combine_place, 0, name) for name in names if name)
            for term, fused in combines.fuses.items():
                yield from ((("reduce", "fuses", term), 0, x) for x in (term, fused))
        for operand, ops in self.spec.shortcuts.items():
            for name in ops.values():
                yield ("shortcuts", operand), 0, name
        for selector, name in self.spec.substitutes.items():
            yield ("substitutes", selector), 0, name

    def section_of(self, where: Location) -> str:
        if where[:2] == ("reduce", "fuses"):
            return "fuses"
        is_gradients = where[0] == "let" and where[1] in self.spec.gradient_lets
        return "gradient" if is_gradients else str(where[0])

    @property
    def combine_place(self) -> Location:
        return "scan" if self.spec.scan else "reduce", "combine"

    def _read_python(self) -> None:
        spec = self.spec
        eagers = self._of_results("eager") or {("eager",): spec.eager}
        self._read_function("eager", eagers)
        if spec.complex:
            self._read_function("complex", {("complex", "eager"): spec.complex.eager})
        if external := spec.external:
            self._read_function("numpy", {("external", "numpy"): external.numpy})
            self._read_function("torch", {("external", "torch"): external.torch})

    def _of_results(self, key: str) -> dict[Location, str | None]:
        results = self.spec.results
        return {("results", name, key): getattr(results[name], key) for name in results}

    def arguments_of(self, suffix: str) -> list[str]:
        return [*self.spec.defaults, *self.spec.attrs, *_FURTHER.get(suffix, ())]

    def _read_function(self, suffix: str, texts: dict[Location, str | None]) -> None:
        """Reads a NumPy form. Several texts give a tuple, and each sees what earlier ones name."""
        known, functions = {*self.arguments_of(suffix)}, []
        for where, text in texts.items():
            if text is None:
                return
            with self.reporting(where):
                function, uses = eager.read(text, known)
                functions.append(function)
                self.borrowed += ((where, *use) for use in uses)
        self.functions[suffix] = eager.body(functions)

    def _read_formulas(self) -> None:
        spec = self.spec
        texts: dict[Location, str | None] = {}
        texts |= {("let", name): text for name, text in spec.let.items()}
        texts |= {("expr", lanes): text for lanes, text in spec.expr.items()}
        texts |= self._of_results("expr")
        for name, carry in spec.carry.items():
            texts["carry", name, "start"] = carry.start
            texts["carry", name, "next"] = carry.next
        if form := spec.complex:
            texts |= {("complex", "let", key): text for key, text in form.let.items()}
            texts["complex", "expr"] = form.expr
            texts["complex", "numpy"] = form.numpy
        texts |= {("gradient", name): text for name, text in spec.gradient.items()}
        self.parse(texts)

    def _read_snippets(self) -> None:
        spec = self.spec
        for language, variants in spec.lanes.items():
            for selector, code in variants.items():
                requires = self._read_feature(language, selector)
                with self.reporting(("lanes", language, selector)):
                    names = snippets.temporaries(language, code, spec.defaults)
                    self.snippets.setdefault(language, {})[selector] = Snippet(
                        spec.snippet_lanes(selector), requires, (*names,), code.strip()
                    )

    def _read_feature(self, language: Language, selector: str) -> str | None:
        feature, known = selector.partition(" if ")[2], FEATURES[language]
        if feature and feature not in known:
            message = f"{language} has no feature '{feature}'"
            remedy = suggest(feature, known) if known else "drop the 'if'"
            self.report_key(("lanes", language, selector), message, remedy)
        return feature or None

    def _read_aliases(self) -> None:
        for library in get_args(Library):
            for index, name in enumerate(getattr(self.spec.aliases, library)):
                with self.reporting(where := ("aliases", library, index)):
                    if library == "numpy":
                        self.aliases[library, eager.numpy_name(name)] = where
                    else:
                        self.aliases[library, name.rpartition(".")[2]] = where

    def _read_sizes(self) -> None:
        spec = self.spec
        known = [axis for axis in spec.axis_names if axis not in spec.sizes]
        for axis, text in spec.sizes.items() if spec.axes else ():
            with self.reporting(("sizes", axis)):
                self.sizes[axis] = axes.read_function(text, spec, known)
            known.append(axis)
        for index, text in enumerate(spec.requires):
            with self.reporting(("requires", index)):
                self.conditions[text] = axes.read_function(text, spec, known)

    def _read_signature(self, external: External, owners: Sequence[str]) -> None:
        """Reads an external op's axes. With sizes or several results, they become its `axes`."""
        spec, where = self.spec, ("external", "signature")
        counts = len(spec.inputs), len(spec.outputs)
        signature = (external.signature or "").replace(" ", "")
        pattern = "->".join(",".join([_AXES] * count) for count in counts)
        if not (found := re.fullmatch(pattern, signature, re.ASCII)):
            message = "this does not give the axes of {} input(s) and {} result(s)"
            remedy = "write it as in (n,k),(k,m)->(n,m)"
            self.report(where, message.format(*counts), remedy)
            self.spec = spec.model_copy(update={"sizes": {}, "requires": []})
            return
        self.core_axes = [tuple(re.findall(r"[\w?]+", axes)) for axes in found.groups()]
        inputs, results = self.core_axes[: counts[0]], self.core_axes[counts[0] :]
        if spec.sizes or spec.requires or spec.results:
            named = dict(zip(owners, map(list, self.core_axes), strict=True))
            external = external.model_copy(update={"signature": None})
            fields: dict[str, Any] = dict(spec) | {"axes": named, "external": external}
            self.spec = Spec.model_construct(**fields)
            return
        for axis in set().union(*results).difference(*inputs):
            message = f"no input gives the size of '{axis}'"
            self.report(where, message, f"state it, as in sizes: {{{axis}: ...}}")
