"""An exported function's signature in C, with the specialisations behind it, for one backend."""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ...backends import devices
from ...backends.packaging.contract import Prototype, Role
from ...core.dtypes import DType, float64, int64, uint8
from ...core.layout import Layout
from ...planner.dialect import Dialect
from . import names
from .broadcasting import broadcasting_axes
from .specialisations import Explorer, Specialisation
from .traces import Exported, is_passed, layouts_in
from .variables import Variables, find_variables

_C_TYPES = {
    Role.INPUT: "const DLTensor *",
    Role.WRITTEN: "DLTensor *",
    Role.RESULT: "DLTensor *",
    Role.INTEGER: "int64_t ",
    Role.REAL: "double ",
}
_ENDINGS = {Role.WRITTEN: ", read and written", Role.RESULT: ", written"}


class Size(NamedTuple):
    """The size of an axis as C passes it. A result's may be neither fixed nor a variable."""

    fixed: int | None
    variable: int | None = None
    may_broadcast: bool = False


class Parameter(NamedTuple):
    """A parameter of the C function."""

    label: str
    role: Role
    dtype: DType
    sizes: tuple[Size, ...] = ()
    # The one value that a number may have, if the function needed to know it.
    value: float | None = None

    @property
    def element(self) -> DType:
        """The dtype that C passes."""
        return uint8 if self.dtype.category == "block" else self.dtype

    @property
    def alignment(self) -> int:
        nbytes = self.dtype.real.block_bytes
        return math.gcd(nbytes, 4) if self.dtype.category == "block" else nbytes

    def shape_text(self) -> str:
        def text(size: Size) -> str:
            if size.variable is not None:
                return f"n{size.variable}{' or 1' * size.may_broadcast}"
            return "?" if size.fixed is None else str(size.fixed)

        texts = [*map(text, self.sizes)]
        if self.dtype.category == "block" and self.sizes[-1].variable is not None:
            texts[-1] += f" / {self.dtype.block_size} * {self.dtype.block_bytes}"
        return f"[{', '.join(texts)}]"

    def text(self) -> str:
        if self.role > Role.RESULT:
            return "a number" if self.value is None else f"must be {self.value!r}"
        is_blocks = self.dtype.category == "block"
        said = f"{self.element}{self.shape_text()}"
        said += f", rows of {self.dtype} blocks" * is_blocks
        return said + _ENDINGS.get(self.role, "")


class Signature(NamedTuple):
    exported: Exported
    parameters: list[Parameter]
    variables: Variables
    specialisations: list[Specialisation]  # in the order that a call tries them

    @property
    def name(self) -> str:
        return self.exported.name

    @property
    def first_axes(self) -> list[int]:
        """Where each parameter's axes start in a table of all axes; and then its length."""
        return [0, *accumulate(len(parameter.sizes) for parameter in self.parameters)]

    def having(self, *roles: Role) -> list[int]:
        """The numbers of the parameters that have these roles."""
        numbered = enumerate(self.parameters)
        return [at for at, parameter in numbered if parameter.role in roles]

    def prototype(self) -> Prototype:
        identifiers = names.identifiers(
            parameter.label for parameter in self.parameters
        )
        parameters = [
            (_C_TYPES[parameter.role], name)
            for parameter, name in zip(self.parameters, identifiers, strict=True)
        ]
        manifest = [
            {
                "name": parameter.label,
                "role": parameter.role.name.lower(),
                "dtype": parameter.dtype.name,
                "shape": [
                    size.fixed if size.variable is None else f"n{size.variable}"
                    for size in parameter.sizes
                ],
            }
            for parameter in self.parameters
        ]
        comment = names.comment(self._comment(identifiers))
        return Prototype(
            self.name, parameters, comment, {"name": self.name, "parameters": manifest}
        )

    def _comment(self, identifiers: list[str]) -> Iterator[str]:
        if doc := self.exported.doc:
            yield from (*doc.splitlines(), "")
        width = max(map(len, identifiers))
        for name, parameter in zip(identifiers, self.parameters, strict=True):
            yield f"  {name:<{width}}  {parameter.text()}"
        for label, leaf in self.exported.leaves():
            if not is_passed(leaf):
                is_plain = (
                    leaf is None
                    or isinstance(leaf, str | bool | complex | DType)
                    or hasattr(leaf, "dtype")
                )
                yield f"  {label} is built in{f', as {leaf!r}' * is_plain}."
        if any(
            size.fixed is None and size.variable is None
            for parameter in self.parameters
            for size in parameter.sizes
        ):
            yield from (
                "",
                "A size marked ? follows from the arguments: the _shapes function gives it.",
            )


def signature_of(exported: Exported, dialect: Dialect) -> Signature:
    labelled = exported.parameters()
    examples = [example for _, example in labelled]
    arrays = [*layouts_in(examples)]
    with devices.assuming(dialect):
        variables = find_variables(exported, examples)
        explorer = Explorer(exported, examples, variables, dialect)
        dense, strided = explorer.dense(), explorer.strided()
        written = {
            arrays[slot]
            for made in dense
            for slot in made.graph.written()
            if slot < len(arrays)
        }
        points = [made.point for made in dense]
        broadcasting = broadcasting_axes(exported, examples, variables, points, written)
    if not (written or dense[0].results):
        raise ValueError(f"export: {exported.name} returns no array, and writes none")

    def parameter(at: int, label: str) -> Parameter:
        example = examples[at]
        if not isinstance(example, Layout):
            is_fixed = all(
                variables.of_axes[at, 0] in made.specialised for made in dense
            )
            role, dtype = (
                (Role.INTEGER, int64) if type(example) is int else (Role.REAL, float64)
            )
            return Parameter(label, role, dtype, value=example if is_fixed else None)
        sizes = (
            (
                Size(None, variables.of_axes[at, axis], (at, axis) in broadcasting)
                if (at, axis) in variables.of_axes
                else Size(size)
            )
            for axis, size in enumerate(example.as_elements().shape)
        )
        role = Role.WRITTEN if at in written else Role.INPUT
        return Parameter(label, role, example.dtype, tuple(sizes))

    parameters = [parameter(at, label) for at, (label, _) in enumerate(labelled)]
    parameters += _results(dense, variables.sizes)
    return Signature(exported, parameters, variables, strided + dense)


def _results(dense: list[Specialisation], variables: int) -> Iterator[Parameter]:
    def size(sizes: tuple[int, ...]) -> Size:
        """What all specialisations agree on, given the size in each."""
        for at in range(variables):
            envs = zip((made.env for made in dense), sizes, strict=True)
            if all(
                env.polynomial(own) == env.polynomial(env.variables[at])
                for env, own in envs
            ):
                return Size(None, at)
        return Size(
            sizes[0]
            if all(type(own) is int and own == sizes[0] for own in sizes)
            else None
        )

    alike = zip(*(made.results.values() for made in dense), strict=True)
    for label, layouts in zip(dense[0].labels, alike, strict=True):
        axes = zip(*(layout.as_elements().shape for layout in layouts), strict=True)
        yield Parameter(label, Role.RESULT, layouts[0].dtype, tuple(map(size, axes)))
