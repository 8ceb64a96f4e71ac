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
from .schema import Reduce, Spec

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
        is_own = callee in self.definitions or callee in self._broken
        if is_own and callee != caller.name:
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
                resolved = self._resolved[name] = self._resolver(definition).resolve()
                self._check_rows(resolved)
                self._check_shortcuts(definition)
                self._check_substitutes(resolved)
        # These come last, since a sum fuses with a softmax, which is made of sums.
        for name in self._resolved:
            definition = self.definitions[name]
            if self._can_resolve(self._needs(definition, "fuses")):
                self._check_fuses(definition)

    def _resolver(self, definition: Definition, is_complex: bool = False) -> Resolver:
        callee = functools.partial(self.callee, definition)
        return Resolver(definition, callee, is_complex)

    def _resolve_complex(self) -> None:
        """Resolves complex formulas after real ones, since the complex `exp` calls the real one."""
        calls: dict[str, set[str]] = {}
        own = {*self.definitions.values()}
        for name, resolved in self._resolved.items():
            definition = resolved.definition
            is_ready = self._can_resolve(self._needs(definition, "complex"))
            is_ready &= not definition.spec.axes
            if "complex" in definition.spec.accepts and is_ready:
                resolver = self._resolver(definition, is_complex=True)
                resolver.resolve_complex(resolved)
                calls[name] = {callee.name for callee in resolver.complex_callees & own}
        self._callees_first(calls)

    def _resolve_gradients(self) -> None:
        """Resolves gradients last, since that of `sin` calls `cos`, and the other way round."""
        for resolved in self._resolved.values():
            definition = resolved.definition
            is_ready = self._can_resolve(self._needs(definition, "gradient"))
            if definition.spec.gradient and is_ready and not definition.problems:
                self._resolver(definition).resolve_gradients(resolved)

    def _resolve_blocks(self) -> None:
        builtin = self.library.blocks.values() if self.library else ()
        owners = {owner.spec.gguf: owner for owner in builtin}
        for block in self.blocks.values():
            self._check_calls(block)
            if not block.problems and self._can_resolve(self._needs(block)):
                block.resolve(functools.partial(self.callee, block))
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

    def _check_rows(self, resolved: Resolved) -> None:
        definition, spec = resolved.definition, resolved.definition.spec
        if spec.axes:
            return
        if spec.lanes and (resolved.reduces or resolved.has_pieces):
            what = "a row op" if resolved.reduces else "an op that slices or joins rows"
            remedy = "move them to a lane op, and call it"
            definition.report_key(("lanes",), f"{what} cannot have snippets", remedy)
        if spec.requires and not (resolved.reduces or resolved.has_pieces):
            remedy = "name them, as in axes: {x: [m, k], out: [m]}"
            definition.report_key(
                ("requires",), "'requires' needs 'axes' or rows", remedy
            )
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
        if "complex" in spec.types and not (resolved.is_plain or spec.external):
            message = "only an op of whole inputs and one plain result can be complex"
            definition.report(("types",), message, "drop 'complex'")
        is_along = (resolved.per_row or spec.scan) and spec.python.axis
        if spec.rows.model_fields_set and not is_along:
            message = "'rows' describes an op that reduces an axis to one value"
            remedy = "drop it, or give 'python' an 'axis'"
            definition.report_key(("rows",), message, remedy)
        if reduce := spec.combines:
            combine = self.callee(definition, reduce.combine)
            spec = combine.definition.spec
            is_lane_op = combine.is_plain and not combine.reduces
            if not is_lane_op or spec.result or spec.attrs or len(spec.defaults) != 2:
                message = f"'{reduce.combine}' cannot combine two partial results"
                remedy = "name a lane op of two inputs, such as add"
                definition.report(definition.combine_place, message, remedy)
            wanted = len(definition.spec.defaults) + 1
            for key, step in ("step", reduce.step), ("quick_step", reduce.quick_step):
                if step and self._arity(definition, step) != wanted:
                    message = f"'{step}' cannot take the inputs and a total"
                    remedy = "name a lane op of one more input, such as mul_add"
                    definition.report(("reduce", key), message, remedy)
        elif spec.reduce:
            self._check_totals(resolved, spec.reduce)

    def _arity(self, caller: Definition, name: str) -> int:
        return len(self.callee(caller, name).definition.spec.defaults)

    def _check_totals(self, op: Resolved, reduce: Reduce) -> None:
        definition, count = op.definition, len(op.outputs)
        for name, result in definition.spec.results.items():
            is_total = op.outputs[[*definition.spec.results].index(name)].per_row
            if not is_total or result.dtype or result.into:
                message = f"'{name}' is no total of a row, in the lane type"
                remedy = "make its 'expr' a reduction, with no 'dtype' or 'into'"
                definition.report_key(("results", name), message, remedy)
        combine = self.callee(definition, reduce.combine)
        counts = len(combine.outputs), self._arity(definition, reduce.combine)
        if (
            combine.reduces
            or combine.definition.spec.attrs
            or counts != (count, 2 * count)
        ):
            message = f"'{reduce.combine}' cannot combine the totals of two parts"
            remedy = f"name a lane op of {2 * count} inputs and {count} results"
            definition.report(definition.combine_place, message, remedy)

    def _check_fuses(self, definition: Definition) -> None:
        spec = definition.spec
        for term, fused in spec.reduce.fuses.items() if spec.reduce else ():
            wanted = self._arity(definition, term) + len(spec.defaults) - 1
            is_reduction = self.callee(definition, fused).per_row
            if self._arity(definition, fused) != wanted or not is_reduction:
                message = f"'{fused}' cannot reduce the operands of '{term}'"
                remedy = "name a reduction that has the same inputs"
                definition.report(("reduce", "fuses", term), message, remedy)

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
        """Checks that each substitute can stand in. Only a shortcut reaches an internal op."""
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


def _place_in_module(op: Resolved) -> tuple[object, ...]:
    """A sort key, by which an entry that refers to other ops' entries goes after them."""
    spec = op.definition.spec
    fuses = spec.reduce and spec.reduce.fuses
    refers = map(bool, (spec.reduce or spec.scan, spec.shortcuts, spec.substitutes))
    # What a reducer fuses into has more inputs than it has.
    return bool(fuses), -len(spec.inputs) * bool(fuses), *refers, op.definition.name


def _is_simpler(spec: Spec, other: Resolved) -> bool:
    theirs = other.definition.spec
    is_odd = other.reduces or theirs.attrs or theirs.shortcuts or not other.is_plain
    return not is_odd and len(theirs.defaults) == len(spec.defaults) - 1


def _are_alike(op: Resolved, other: Resolved) -> bool:
    """Whether one's formulas can take the place of the other's, in every lane type."""
    ours, theirs = op.definition.spec, other.definition.spec
    same_lanes = (ours.accepts, [*ours.expr]) == (theirs.accepts, [*theirs.expr])
    same_interface = _interface(op) == _interface(other)
    return same_lanes and same_interface and _are_formulas(op, other)


def _interface(op: Resolved) -> tuple[object, ...]:
    """All that a caller sees of an op."""
    spec = op.definition.spec
    operands = spec.inputs, spec.scalars, spec.attrs
    return *operands, op.reduces, op.outputs, op.splits, spec.result


def _are_formulas(*ops: Resolved) -> bool:
    return all(op.definition.spec.expr and not op.definition.spec.lanes for op in ops)
