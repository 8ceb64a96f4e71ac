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
from .shape_envs import ExportEnv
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

    def manifest(self) -> dict[str, object]:
        role, dtype = self.role.name.lower(), self.dtype.name
        shape = [fixed if at is None else f"n{at}" for fixed, at, _ in self.sizes]
        return {"name": self.label, "role": role, "dtype": dtype, "shape": shape}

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
        labels = (parameter.label for parameter in self.parameters)
        identifiers = names.identifiers(labels)
        types = (_C_TYPES[parameter.role] for parameter in self.parameters)
        parameters = [*zip(types, identifiers, strict=True)]
        described = [parameter.manifest() for parameter in self.parameters]
        manifest: dict[str, object] = {"name": self.name, "parameters": described}
        comment = names.comment(self._comment(identifiers))
        return Prototype(self.name, parameters, comment, manifest)

    def _comment(self, identifiers: list[str]) -> Iterator[str]:
        if doc := self.exported.doc:
            yield from (*doc.splitlines(), "")
        width = max(map(len, identifiers))
        for name, parameter in zip(identifiers, self.parameters, strict=True):
            yield f"  {name:<{width}}  {parameter.text()}"
        for label, leaf in self.exported.leaves():
            if not is_passed(leaf):
                is_literal = isinstance(leaf, str | bool | complex | DType | None)
                is_plain = is_literal or hasattr(leaf, "dtype")
                yield f"  {label} is built in{f', as {leaf!r}' * is_plain}."
        if any(Size(None) in parameter.sizes for parameter in self.parameters):
            yield ""
            yield "A size marked ? follows from the arguments: the _shapes function gives it."


def signature_of(exported: Exported, dialect: Dialect) -> Signature:
    labelled = exported.parameters()
    examples = [example for _, example in labelled]
    arrays = [*layouts_in(examples)]
    with devices.assuming(dialect):
        variables = find_variables(exported, examples)
        explorer = Explorer(exported, examples, variables, dialect)
        dense, strided = explorer.dense(), explorer.strided()
        slots = {slot for made in dense for slot in made.graph.written()}
        written = {at for slot, at in enumerate(arrays) if slot in slots}
        points = [made.env.point for made in dense]
        broadcasting = broadcasting_axes(exported, examples, variables, points, written)
    if not (written or dense[0].results):
        raise ValueError(f"export: {exported.name} returns no array, and writes none")

    def parameter(at: int, label: str) -> Parameter:
        example = examples[at]
        if not isinstance(example, Layout):
            variable = variables.of_axes[at, 0]
            is_fixed = all(variable in made.specialised for made in dense)
            value = example if is_fixed else None
            if type(example) is int:
                return Parameter(label, Role.INTEGER, int64, value=value)
            return Parameter(label, Role.REAL, float64, value=value)
        sizes = [*map(Size, example.as_elements().shape)]
        for (owner, axis), variable in variables.of_axes.items():
            if owner == at:
                sizes[axis] = Size(None, variable, (at, axis) in broadcasting)
        role = Role.WRITTEN if at in written else Role.INPUT
        return Parameter(label, role, example.dtype, tuple(sizes))

    parameters = [parameter(at, label) for at, (label, _) in enumerate(labelled)]
    parameters += _results(dense, variables.sizes)
    return Signature(exported, parameters, variables, strided + dense)


def _results(dense: list[Specialisation], variables: int) -> Iterator[Parameter]:
    envs = [made.env for made in dense]

    def size(sizes: tuple[int, ...]) -> Size:
        """What all specialisations agree on, given the size in each."""
        polynomials = [*map(ExportEnv.polynomial, envs, sizes)]
        for at in range(variables):
            if polynomials == [env.polynomial(env.variables[at]) for env in envs]:
                return Size(None, at)
        is_fixed = all(type(own) is int and own == sizes[0] for own in sizes)
        return Size(sizes[0] if is_fixed else None)

    alike = zip(*(made.results.values() for made in dense), strict=True)
    for label, layouts in zip(dense[0].labels, alike, strict=True):
        axes = zip(*(layout.as_elements().shape for layout in layouts), strict=True)
        yield Parameter(label, Role.RESULT, layouts[0].dtype, tuple(map(size, axes)))
