"""All that is known of an exported function for one backend, and how its header says it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ...backends import devices
from ...backends.packaging.contract import Prototype, Role
from ...core.dtypes import DType, float64, int64
from ...core.layout import Layout
from ...core.symbols import Symbol
from ...planner.dialect import Dialect
from . import names
from .cases import Case, Explorer
from .sizes import Variables, find_variables
from .stretching import stretching_axes
from .traces import Exported, PortAxis, is_passed, layouts_in

_C_TYPES = {
    Role.INPUT: "const DLTensor *",
    Role.WRITTEN: "DLTensor *",
    Role.RESULT: "DLTensor *",
    Role.INTEGER: "int64_t ",
    Role.REAL: "double ",
}


class Size(NamedTuple):
    """Of an axis as C passes it. A result's may be neither fixed nor a variable."""

    fixed: int | None
    variable: int | None = None
    may_stretch: bool = False


class Port(NamedTuple):
    """A parameter of the C function."""

    label: str
    role: Role
    dtype: DType
    sizes: tuple[Size, ...] = ()
    # The one value that a number may have, if the function needed to know it.
    value: float | None = None

    @property
    def alignment(self) -> int:
        nbytes = self.dtype.real.block_bytes
        return math.gcd(nbytes, 4) if self.dtype.category == "block" else nbytes

    def shape_text(self) -> str:
        def text(size: Size) -> str:
            if size.variable is not None:
                return f"n{size.variable}{' or 1' * size.may_stretch}"
            return "?" if size.fixed is None else str(size.fixed)

        texts = [*map(text, self.sizes)]
        if self.dtype.category == "block" and self.sizes[-1].variable is not None:
            texts[-1] += f" / {self.dtype.block_size} * {self.dtype.block_bytes}"
        return f"[{', '.join(texts)}]"

    def text(self) -> str:
        if self.role > Role.RESULT:
            return "a number" if self.value is None else f"must be {self.value!r}"
        is_blocks = self.dtype.category == "block"
        said = f"{'uint8' if is_blocks else self.dtype}{self.shape_text()}"
        said += f", rows of {self.dtype} blocks" * is_blocks
        return said + {
            Role.WRITTEN: ", read and written",
            Role.RESULT: ", written",
        }.get(self.role, "")


class Survey(NamedTuple):
    exported: Exported
    ports: list[Port]
    variables: Variables
    dense_cases: list[Case]
    strided_case: Case | None
    strided_ports: list[int]
    free_strides: list[PortAxis]

    @property
    def name(self) -> str:
        return self.exported.name

    @property
    def all_cases(self) -> list[Case]:
        return [*filter(None, [self.strided_case]), *self.dense_cases]

    def prototype(self) -> Prototype:
        identifiers = names.identifiers(each.label for each in self.ports)
        parameters = [
            (_C_TYPES[it.role], name)
            for it, name in zip(self.ports, identifiers, strict=True)
        ]
        manifest = [
            {
                "name": each.label,
                "role": each.role.name.lower(),
                "dtype": each.dtype.name,
                "shape": [
                    it.fixed if it.variable is None else f"n{it.variable}"
                    for it in each.sizes
                ],
            }
            for each in self.ports
        ]
        comment = names.comment(self._comment(identifiers))
        return Prototype(
            self.name, parameters, comment, {"name": self.name, "parameters": manifest}
        )

    def _comment(self, identifiers: list[str]) -> Iterator[str]:
        if doc := self.exported.doc:
            yield from (*doc.splitlines(), "")
        width = max(map(len, identifiers))
        for name, port in zip(identifiers, self.ports, strict=True):
            yield f"  {name:<{width}}  {port.text()}"
        for label, leaf in self.exported.leaves():
            if not is_passed(leaf):
                is_plain = (
                    leaf is None
                    or isinstance(leaf, str | bool | complex | DType)
                    or hasattr(leaf, "dtype")
                )
                yield f"  {label} is built in{f', as {leaf!r}' * is_plain}."
        if any(
            it.fixed is None and it.variable is None
            for port in self.ports
            for it in port.sizes
        ):
            yield from (
                "",
                "A size marked ? follows from the arguments: the _shapes function gives it.",
            )


def survey(exported: Exported, dialect: Dialect) -> Survey:
    labelled = exported.ports()
    examples = [each for _, each in labelled]
    arrays = [*layouts_in(examples)]
    with devices.assuming(dialect):
        variables = find_variables(exported, examples)
        explorer = Explorer(exported, examples, variables, dialect)
        cases, strided = explorer.dense_cases(), explorer.strided_case()
        written = {
            arrays[slot]
            for case in cases
            for slot in case.graph.written()
            if slot < len(arrays)
        }
        stretching = stretching_axes(exported, examples, variables, cases, written)
    if not (written or cases[0].results):
        raise ValueError(f"export: {exported.name} returns no array, and writes none")

    def port(at: int, label: str) -> Port:
        example = examples[at]
        if not isinstance(example, Layout):
            is_specialised = all(
                variables.of_axes[at, 0] in each.specialised for each in cases
            )
            role, dtype = (
                (Role.INTEGER, int64) if type(example) is int else (Role.REAL, float64)
            )
            return Port(label, role, dtype, value=example if is_specialised else None)
        sizes = (
            (
                Size(None, variables.of_axes[at, axis], (at, axis) in stretching)
                if (at, axis) in variables.of_axes
                else Size(size)
            )
            for axis, size in enumerate(example.as_elements().shape)
        )
        return Port(
            label,
            Role.WRITTEN if at in written else Role.INPUT,
            example.dtype,
            tuple(sizes),
        )

    ports = [port(at, label) for at, (label, _) in enumerate(labelled)]
    ports += _result_ports(cases)
    return Survey(exported, ports, variables, cases, *strided)


def _result_ports(cases: list[Case]) -> Iterator[Port]:
    def size(each: object, others: tuple[object, ...]) -> Size:
        if type(each) is Symbol:
            return Size(None, None if each.operation else each.number)
        is_fixed = all(type(it) is int and it == each for it in others)
        return Size(each if is_fixed and isinstance(each, int) else None)

    alike = zip(*(each.results.values() for each in cases), strict=True)
    for label, layouts in zip(cases[0].labels, alike, strict=True):
        axes = zip(*(each.as_elements().shape for each in layouts), strict=True)
        yield Port(
            label, Role.RESULT, layouts[0].dtype, tuple(size(it[0], it) for it in axes)
        )
