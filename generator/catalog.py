"""All the specs together: the checks that span files, and the order of resolution."""

import functools
import graphlib
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Literal

from .block_schema import BLOCK
from .blocks import BlockDefinition
from .definition import Definition, SpecFile
from .document import Document, Location
from .expressions import FORMS
from .formulas import Resolved
from .operators import Operator
from .problems import Position, Problem, SpecError, TextError, suggest
from .resolver import Resolver
from .schema import Spec

INPUT_KIND = "Input"
RESERVED_NAMES = (*FORMS, "float")
MAX_NESTING = 50

# Which operand of an operator is a number, for ops that specialise on that.
NumberSide = Literal["left", "right", None]


def read_spec(path: Path, label: str, prefix: str = "") -> Definition | BlockDefinition:
    document = Document(path)
    if isinstance(data := document.data, dict) and BLOCK in data and "op" not in data:
        return BlockDefinition(document, label)
    return Definition(document, label, prefix)


class Catalog:
    """The ops and block types of one package. Its specs may call the public ops of a `library`."""

    def __init__(
        self,
        files: Mapping[Path, str],
        reserved: Collection[str] = (),
        library: "Catalog | None" = None,
        prefix: str = "",
    ) -> None:
        """Each file comes with the label that generated code names it by."""
        self.library = library
        self.overloads: dict[tuple[Operator, NumberSide], Definition] = {}
        self.definitions: dict[str, Definition] = {}
        self.blocks: dict[str, BlockDefinition] = {}
        self.problems: list[Problem] = []
        self._resolved: dict[str, Resolved] = {}
        # Ops that are broken, but exist: calling one is not a second error.
        self._broken: set[str] = set()

        for path, label in files.items():
            self._load(path, label, prefix)
        self._check_clashes({*reserved, *RESERVED_NAMES})
        self._check_aliases()
        self._resolve()
        self._resolve_complex()
        self._resolve_gradients()
        self._resolve_blocks()
        for definition in (*self.definitions.values(), *self.blocks.values()):
            self.problems += definition.problems
        self.ops = [self._resolved[name] for name in sorted(self._resolved)]
        # An entry that refers to other ops' entries goes after them.
        self.ops.sort(
            key=lambda op: (
                bool(op.definition.spec.combines),
                bool(op.definition.spec.shortcuts),
                bool(op.definition.spec.substitutes),
            )
        )

    def checked(self) -> "Catalog":
        if self.problems:
            raise SpecError(*self.problems)
        return self

    def callee(self, caller: SpecFile, callee: str | Operator) -> Resolved:
        return self._borrowed(caller, callee) or self._resolved[self._name_of(callee)]

    def _load(self, path: Path, label: str, prefix: str) -> None:
        try:
            definition = read_spec(path, label, prefix)
        except SpecError as error:
            self.problems += error.problems
            self._broken.add(path.stem)
            return
        if definition.excused is not None:
            self._broken.add(path.stem)
        if first := self.definitions.get(path.stem) or self.blocks.get(path.stem):
            message = f"'{definition.name}' is also defined by {first.label}"
            self.problems.append(Problem(Position(path), message, "rename one file"))
        elif isinstance(definition, Definition):
            self.definitions[path.stem] = definition
        else:
            self.blocks[path.stem] = definition

    def _borrowed(self, caller: SpecFile, callee: str | Operator) -> Resolved | None:
        """The library's op, if that is the one meant.

        A package's own names come first, so a new built-in op never changes its meaning.
        """
        if self.library is None:
            return None
        if isinstance(callee, Operator) or callee in FORMS:
            return self.library._resolved.get(self.library._name_of(callee))
        if callee != caller.name and (
            callee in self.definitions or callee in self._broken
        ):
            return None
        found = self.library._resolved.get(callee)
        return found if found and not found.definition.spec.internal else None

    def _known_names(self) -> Iterator[str]:
        yield from self.definitions
        for op in self.library.ops if self.library else ():
            if not op.definition.spec.internal:
                yield op.definition.name

    def _check_clashes(self, reserved: set[str]) -> None:
        kinds = {INPUT_KIND: "the trace's own inputs"}
        functions = dict.fromkeys(reserved, "lanefuse itself")
        for name in reserved & self.blocks.keys():
            message = f"the name '{name}' clashes with lanefuse itself"
            self.blocks[name].report((), message, "rename the file")
        for definition in self.definitions.values():
            spec, label = definition.spec, definition.label
            if definition.excused is not None:
                continue
            if (owner := kinds.setdefault(spec.op, label)) != label:
                message = f"the kind '{spec.op}' clashes with {owner}"
                definition.report(("op",), message, "choose another name")
            names = [definition.name]
            if spec.python.inplace and not definition.operator:
                names.append(f"{definition.name}_")
            for name in names:
                if (owner := functions.setdefault(name, label)) != label:
                    message = f"the name '{name}' clashes with {owner}"
                    definition.report((), message, "rename the file")
            if self.library and (definition.operator or spec.python.method):
                message = "only a built-in op can be an operator or a method of tensors"
                definition.report_key(
                    ("python",), message, "drop 'operator' and 'method'"
                )
            elif definition.operator:
                self._add_overload(definition, definition.operator)
        for (operator, _), definition in self.overloads.items():
            if (operator, None) not in self.overloads and not self._broken:
                message = f"no op overloads '{operator.symbol}' for tensors"
                definition.report(("python", "operator"), message, "add one first")

    def _check_aliases(self) -> None:
        builtin = self.library.definitions.values() if self.library else ()
        owners = {alias: each for each in builtin for alias in each.aliases}
        for definition in self.definitions.values():
            for alias, where in definition.aliases.items():
                if (first := owners.setdefault(alias, definition)) is not definition:
                    kind = "built-in op" if first in builtin else "op"
                    message = f"{'.'.join(alias)} is the {kind} '{first.name}' already"
                    definition.report(where, message, "drop this alias")

    def _add_overload(self, definition: Definition, operator: Operator) -> None:
        side: NumberSide = None
        if definition.spec.scalars:
            side = "left" if definition.spec.python.reflected else "right"
        first = self.overloads.setdefault((operator, side), definition)
        if first is not definition:
            message = f"the operator '{operator.symbol}' clashes with {first.label}"
            definition.report(("python", "operator"), message, "drop one of the two")

    def _name_of(self, callee: str | Operator) -> str:
        if isinstance(callee, str):
            return FORMS.get(callee, callee)
        overload = self.overloads.get((callee, None))
        return overload.name if overload else callee.symbol

    def _uses(self, definition: SpecFile) -> Iterator[tuple[Location, int, str]]:
        """Where it names each op that must be in this package."""
        for where, offset, callee in definition.callees():
            if not self._borrowed(definition, callee):
                yield where, offset, self._name_of(callee)

    def _resolve(self) -> None:
        for each in self.definitions.values():
            self._check_uses(each)
        needs = {name: self._needs(d) for name, d in self.definitions.items()}
        depth: dict[str, int] = {}
        for name in self._callees_first(needs):
            definition = self.definitions.get(name)
            if definition is None or not self._can_resolve(needs[name]):
                continue
            depth[name] = 1 + max((depth[callee] for callee in needs[name]), default=0)
            if depth[name] > MAX_NESTING:
                message = f"ops are nested more than {MAX_NESTING} deep"
                definition.report(("expr",), message, "write some of them out")
            elif definition.is_parsed:
                resolver = Resolver(
                    definition, functools.partial(self.callee, definition)
                )
                self._resolved[name] = resolver.resolve()
                self._check_rows(self._resolved[name])
                self._check_shortcuts(definition)
                self._check_substitutes(self._resolved[name])

    def _resolve_complex(self) -> None:
        """After the real formulas, since the complex `exp` calls the real one."""
        calls: dict[str, set[str]] = {}
        for name, resolved in self._resolved.items():
            definition = resolved.definition
            is_ready = self._can_resolve(self._needs(definition, "complex"))
            if "complex" in definition.spec.accepts and is_ready:
                callee = functools.partial(self.callee, definition)
                resolver = Resolver(definition, callee, is_complex=True)
                resolver.resolve_complex(resolved)
                others = (each.definition for each in resolver.complex_callees)
                calls[name] = {
                    it.name for it in others if it is self.definitions.get(it.name)
                }
        self._callees_first(calls)

    def _resolve_gradients(self) -> None:
        """Last, since that of `sin` calls `cos`, and the other way round."""
        for resolved in self._resolved.values():
            definition = resolved.definition
            is_ready = self._can_resolve(self._needs(definition, "gradient"))
            if definition.spec.gradient and is_ready and not definition.problems:
                callee = functools.partial(self.callee, definition)
                Resolver(definition, callee).resolve_gradients(resolved)

    def _resolve_blocks(self) -> None:
        builtin = self.library.blocks.values() if self.library else ()
        owners = {each.spec.gguf: each for each in builtin}
        for block in self.blocks.values():
            self._check_calls(block)
            if not block.problems and self._can_resolve(self._needs(block)):
                block.resolve(functools.partial(self.callee, block))
            number = block.spec.gguf
            if number is not None and owners.setdefault(number, block) is not block:
                message = f"GGUF's type {number} is '{owners[number].name}' already"
                block.report(("gguf",), message, "give another number, or none")

    def _needs(self, definition: SpecFile, section: str = "") -> set[str]:
        """The ops that its real formulas call, and those that one later section does."""
        later = {"complex", "gradient"} - {section}
        uses = self._uses(definition)
        return {name for at, _, name in uses if definition.section_of(at) not in later}

    def _can_resolve(self, needs: set[str]) -> bool:
        return needs <= self._resolved.keys() and needs.isdisjoint(self._broken)

    def _check_uses(self, definition: Definition) -> None:
        builtin = (self.library or self).definitions
        for where, offset, name in definition.borrowed:
            if name not in builtin:
                with definition.reporting(where):
                    remedy = suggest(
                        name, builtin, otherwise="name one from the reference"
                    )
                    raise TextError(offset, f"there is no built-in op '{name}'", remedy)
        self._check_calls(definition)
        for title, chains in definition.spec.fusion_names.items():
            named = {name for chain in chains for name in chain}
            for name in named.difference(self._known_names(), self._broken):
                remedy = suggest(name, self._known_names())
                definition.report(
                    ("fusion_names", title), f"undefined op '{name}'", remedy
                )

    def _check_calls(self, definition: SpecFile) -> None:
        for where, offset, name in self._uses(definition):
            # A broken spec may be the one that overloads the operator.
            excused = name in self._broken or (self._broken and not name.isidentifier())
            if name not in self.definitions and not excused:
                with definition.reporting(where):
                    remedy = suggest(
                        name,
                        self._known_names(),
                        otherwise="define it, or call an op from the reference",
                    )
                    raise TextError(offset, f"undefined op '{name}'", remedy)

    def _callees_first(self, needs: dict[str, set[str]]) -> list[str]:
        graph = {name: sorted(callees) for name, callees in needs.items()}
        while True:
            try:
                return list(graphlib.TopologicalSorter(graph).static_order())
            except graphlib.CycleError as error:
                cycle = error.args[1][::-1]
                definition = self.definitions[cycle[0]]
                where, offset, _ = next(
                    u for u in self._uses(definition) if u[2] == cycle[1]
                )
                with definition.reporting(where):
                    message = f"ops are defined in a cycle: {' -> '.join(cycle)}"
                    remedy = "define one of them without the others"
                    raise TextError(offset, message, remedy) from None
                graph[cycle[0]] = []

    def _check_rows(self, resolved: Resolved) -> None:
        definition = resolved.definition
        if resolved.reduces and definition.spec.lanes:
            message = "a row op cannot have snippets"
            definition.report_key(
                ("lanes",), message, "move them to a lane op, and call it"
            )
        spec = definition.spec
        if spec.python.axis and not resolved.reduces:
            message = "only a row op works along an axis"
            definition.report_key(("python", "axis"), message, "drop 'axis'")
        if spec.python.axis and not resolved.is_plain:
            message = "only an op of whole inputs and one plain result takes an axis"
            definition.report_key(("python", "axis"), message, "drop 'axis'")
        for name, output in zip(spec.results, resolved.outputs, strict=False):
            if spec.results[name].per and not output.per_row:
                message = f"'{name}' is not the same all along a row"
                remedy = "drop 'per', or make its 'expr' a reduction"
                definition.report_key(("results", name, "per"), message, remedy)
        if resolved.has_pieces and spec.lanes:
            message = "an op that slices or joins rows cannot have snippets"
            remedy = "move them to a lane op, and call it"
            definition.report_key(("lanes",), message, remedy)
        if "complex" in spec.types and not (resolved.is_plain or spec.external):
            message = "only an op of whole inputs and one plain result can be complex"
            definition.report(("types",), message, "drop 'complex'")
        is_along = (resolved.per_row or spec.scan) and spec.python.axis
        if spec.rows.model_fields_set and not is_along:
            message = "'rows' describes an op that reduces an axis to one value"
            definition.report_key(
                ("rows",), message, "drop it, or give 'python' an 'axis'"
            )
        if reduce := spec.combines:
            combine = self.callee(definition, reduce.combine)
            spec = combine.definition.spec
            is_lane_op = combine.is_plain and not combine.reduces
            if not is_lane_op or spec.result or spec.attrs or len(spec.defaults) != 2:
                message = f"'{reduce.combine}' cannot combine two partial results"
                remedy = "name a lane op of two inputs, such as add"
                definition.report(definition.combine_place, message, remedy)

    def _check_shortcuts(self, definition: Definition) -> None:
        for operand, ops in definition.spec.shortcuts.items():
            for numbers, name in ops.items():
                other = self.callee(definition, name)
                if isinstance(numbers, tuple):
                    fits = _are_alike(self._resolved[definition.name], other)
                    remedy = "give both an 'expr', and the same operands and results"
                else:
                    fits = _is_simpler(definition.spec, other)
                    remedy = (
                        f"name a plain lane op that takes all operands but '{operand}'"
                    )
                if not fits:
                    message = f"'{name}' cannot stand in for this op"
                    definition.report(("shortcuts", operand), message, remedy)

    def _check_substitutes(self, op: Resolved) -> None:
        """An internal op is reached by a shortcut, which can run any other in its place."""
        definition = op.definition
        for selector, name in definition.spec.substitutes.items():
            other = self.callee(definition, name)
            theirs, is_internal = other.definition.spec, definition.spec.internal
            takes_all = {*theirs.accepts} >= {*definition.spec.accepts}
            fits = takes_all and _interface(op) == _interface(other)
            fits &= is_internal or _are_formulas(op, other)
            if not fits or theirs.substitutes or theirs.shortcuts or theirs.combines:
                message = f"'{name}' cannot stand in for this op"
                remedy = "give both an 'expr', and the same operands and results; it can have no substitutes or shortcuts"
                definition.report(("substitutes", selector), message, remedy)


def _is_simpler(spec: Spec, other: Resolved) -> bool:
    theirs = other.definition.spec
    is_plain = other.is_plain and not (
        other.reduces or theirs.attrs or theirs.shortcuts
    )
    return is_plain and len(theirs.defaults) == len(spec.defaults) - 1


def _are_alike(op: Resolved, other: Resolved) -> bool:
    """Whether one's formulas can take the place of the other's, in every lane type."""
    ours, theirs = op.definition.spec, other.definition.spec
    same_lanes = (ours.accepts, [*ours.expr]) == (theirs.accepts, [*theirs.expr])
    return (
        same_lanes and _interface(op) == _interface(other) and _are_formulas(op, other)
    )


def _interface(op: Resolved) -> tuple[object, ...]:
    """All that a caller sees of an op."""
    spec = op.definition.spec
    operands = spec.inputs, spec.scalars, spec.attrs
    return *operands, op.reduces, op.outputs, op.splits, spec.result


def _are_formulas(*ops: Resolved) -> bool:
    return all(op.definition.spec.expr and not op.definition.spec.lanes for op in ops)
