"""All the specs together: the checks that span files, and the order of resolution."""

import graphlib
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Literal

from . import callee_rules
from .block_schema import BLOCK
from .blocks import BlockDefinition
from .definition import Definition, SpecFile
from .document import Document, Location
from .expressions import FORMS
from .formulas import FindOp, Resolved
from .operators import Operator
from .problems import Position, Problem, SpecError, TextError, suggest
from .resolver import Resolver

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
        """Reads the files, each of which comes with the label that generated code names it by."""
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
        self.ops = sorted(self._resolved.values(), key=_place_in_module)

    def checked(self) -> "Catalog":
        if self.problems:
            raise SpecError(*self.problems)
        return self

    def finder(self, caller: SpecFile) -> FindOp:
        """The function that finds the ops that this spec names."""
        return lambda x: self._borrowed(caller, x) or self._resolved[self._name_of(x)]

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
        is_own = callee in self.definitions or callee in self._broken
        if is_own and callee != caller.name:
            return None
        found = self.library._resolved.get(callee)
        return found if found and not found.spec.internal else None

    def _known_names(self) -> Iterator[str]:
        yield from self.definitions
        if self.library:
            yield from (op.name for op in self.library.ops if not op.spec.internal)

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
                remedy = "drop 'operator' and 'method'"
                definition.report_key(("python",), message, remedy)
            elif definition.operator:
                self._add_overload(definition, definition.operator)
        for (operator, _), definition in self.overloads.items():
            if (operator, None) not in self.overloads and not self._broken:
                message = f"no op overloads '{operator.symbol}' for tensors"
                definition.report(("python", "operator"), message, "add one first")

    def _check_aliases(self) -> None:
        builtin = self.library.definitions.values() if self.library else ()
        owners = {
            (library, name): owner
            for owner in builtin
            for library, name in owner.aliases
            if library not in owner.spec.aliases.overridable
        }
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
        """Each op that a spec names and that must be in this package, with where it does."""
        for where, offset, callee in definition.callees():
            if not self._borrowed(definition, callee):
                yield where, offset, self._name_of(callee)

    def _resolve(self) -> None:
        for caller in self.definitions.values():
            self._check_uses(caller)
        needs = {name: self._needs(caller) for name, caller in self.definitions.items()}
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
                callee = self.finder(definition)
                op = self._resolved[name] = Resolver(definition, callee).resolve()
                definition.report_all(callee_rules.mistakes(op, callee))
        # These come last, since a sum fuses with a softmax, which is made of sums.
        for op, callee in self._ready_for("fuses"):
            op.definition.report_all(callee_rules.fusion_mistakes(op, callee))

    def _ready_for(self, section: str) -> Iterator[tuple[Resolved, FindOp]]:
        """The resolved ops for which all that one of the later sections calls is resolved."""
        for op in self._resolved.values():
            if self._can_resolve(self._needs(op.definition, section)):
                yield op, self.finder(op.definition)

    def _resolve_complex(self) -> None:
        """Resolves complex formulas after real ones, since the complex `exp` calls the real one."""
        calls: dict[str, set[str]] = {}
        own = {*self.definitions.values()}
        for op, callee in self._ready_for("complex"):
            if "complex" in op.spec.accepts and not op.spec.axes:
                resolver = Resolver(op.definition, callee, is_complex=True)
                resolver.resolve_complex(op)
                calls[op.name] = {
                    other.name for other in resolver.complex_callees & own
                }
        self._callees_first(calls)

    def _resolve_gradients(self) -> None:
        """Resolves gradients last, since that of `sin` calls `cos`, and the other way round."""
        for op, callee in self._ready_for("gradient"):
            if op.spec.gradient and not op.definition.problems:
                Resolver(op.definition, callee).resolve_gradients(op)

    def _resolve_blocks(self) -> None:
        builtin = self.library.blocks.values() if self.library else ()
        owners = {owner.spec.gguf: owner for owner in builtin}
        for block in self.blocks.values():
            self._check_calls(block)
            if not block.problems and self._can_resolve(self._needs(block)):
                block.resolve(self.finder(block))
            number = block.spec.gguf
            if number is not None and owners.setdefault(number, block) is not block:
                message = f"GGUF's type {number} is '{owners[number].name}' already"
                block.report(("gguf",), message, "give another number, or none")

    def _needs(self, definition: SpecFile, section: str = "") -> set[str]:
        """The ops that a spec's real formulas call, and those that one later section does."""
        later = {"complex", "gradient", "fuses"} - {section}
        uses = self._uses(definition)
        return {name for at, _, name in uses if definition.section_of(at) not in later}

    def _can_resolve(self, needs: set[str]) -> bool:
        return needs <= self._resolved.keys() and needs.isdisjoint(self._broken)

    def _check_uses(self, definition: Definition) -> None:
        builtin = (self.library or self).definitions
        for where, offset, name in definition.borrowed:
            if name not in builtin:
                message = f"there is no built-in op '{name}'"
                remedy = suggest(name, builtin, otherwise="name one from the reference")
                definition.report_text(where, TextError(offset, message, remedy))
        self._check_calls(definition)
        for title, chains in definition.spec.fusion_names.items():
            named = {name for chain in chains for name in chain}
            for name in named.difference(self._known_names(), self._broken):
                message = f"undefined op '{name}'"
                remedy = suggest(name, self._known_names())
                definition.report(("fusion_names", title), message, remedy)

    def _check_calls(self, definition: SpecFile) -> None:
        for where, offset, name in self._uses(definition):
            # A broken spec may be the one that overloads the operator.
            excused = name in self._broken or (self._broken and not name.isidentifier())
            if name not in self.definitions and not excused:
                otherwise = "define it, or call an op from the reference"
                remedy = suggest(name, self._known_names(), otherwise)
                error = TextError(offset, f"undefined op '{name}'", remedy)
                definition.report_text(where, error)

    def _callees_first(self, needs: dict[str, set[str]]) -> list[str]:
        graph = {name: sorted(callees) for name, callees in needs.items()}
        while True:
            try:
                return list(graphlib.TopologicalSorter(graph).static_order())
            except graphlib.CycleError as error:
                cycle = error.args[1][::-1]
                definition = self.definitions[cycle[0]]
                uses = self._uses(definition)
                where, offset, _ = next(use for use in uses if use[2] == cycle[1])
                message = f"ops are defined in a cycle: {' -> '.join(cycle)}"
                remedy = "define one of them without the others"
                definition.report_text(where, TextError(offset, message, remedy))
                graph[cycle[0]] = []


def _place_in_module(op: Resolved) -> tuple[object, ...]:
    """A sort key, by which an entry that refers to other ops' entries goes after them."""
    spec = op.spec
    fuses = spec.reduce and spec.reduce.fuses
    refers = map(bool, (spec.reduce or spec.scan, spec.shortcuts, spec.substitutes))
    # What a reducer fuses into has more inputs than it has.
    return bool(fuses), -len(spec.inputs) * bool(fuses), *refers, op.name
