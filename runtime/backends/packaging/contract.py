"""What a backend provides for a kernel package, and what it is given."""

from collections.abc import Hashable, Sequence
from enum import IntEnum
from pathlib import Path
from string import Template
from types import ModuleType
from typing import NamedTuple, Protocol

from ...ir.kernel import Kernel, Launch
from ...planner.dialect import Dialect

# A number, which may be a symbol; an expression of the host DSL; or a sum of those two.
Expression = int | str | tuple[str, int]


class Failure(IntEnum):
    """The low bits of an error code. The rest number the parameter at fault, from 1."""

    NULL_POINTER = 1
    WRONG_DEVICE = 2
    WRONG_DTYPE = 3
    WRONG_RANK = 4
    WRONG_SHAPE = 5
    MISALIGNED = 6
    OVERLAP = 7
    NOT_SERVED = 8
    NO_MEMORY = 9
    BAD_INDEX = 10
    DRIVER_ERROR = 11
    NO_WEIGHTS = 12
    WRONG_WEIGHTS = 13


class Role(IntEnum):
    """What a function does with a parameter."""

    INPUT = 1
    WRITTEN = 2
    RESULT = 3
    INTEGER = 4
    REAL = 5


# The version of the manifest, of the list of files, and of the header's shared types.
FORMAT = 1
FAILURE_BITS = 4
# All memory that a call obtains has this alignment, and so has each constant.
ALIGNMENT = 256
# The endings of the C functions that each exported one gives.
COMPANIONS = "", "_with", "_packed", "_shapes", "_describe"


class LaunchContext(NamedTuple):
    """What a launch learns only as it runs."""

    threads: int
    cache_bytes: int
    arguments: Sequence[str]
    # The address of as much memory as the launch asked for.
    spare: str


class Packed(NamedTuple):
    """A launch, as the host's `launch` takes it."""

    kernel: int
    words: list[Expression]
    spare_bytes: int


class IsaLevel(Protocol):
    """An instruction set, or a generation of GPUs. A package picks one as it runs."""

    def sharing_key(self, kernel: Kernel) -> Hashable:
        """ISA levels that agree on this can share the kernel's launches."""

    def chunk(self, kernel: Kernel) -> int:
        """Rows with more columns are long."""

    def pack(
        self, launch: Launch, context: LaunchContext, is_long: bool | None
    ) -> Packed:
        """Returns the launch as words. Told whether the rows are long, it suits any such sizes."""


class Prototype(NamedTuple):
    """An exported function's interface. The host DSL has `run_NAME` and `describe_NAME`."""

    name: str
    # For each parameter: a C type, and a name.
    parameters: list[tuple[str, str]]
    comment: str
    manifest: dict[str, object]


class WeightsFile(NamedTuple):
    nbytes: int
    checksum: int


class Contents(NamedTuple):
    name: str
    prototypes: list[Prototype]
    # In the host DSL, with the modules and the data that it names.
    source: str
    modules: list[ModuleType]
    data: dict[str, bytes]
    # The arrays that the functions captured, which kernels read.
    constants: bytes
    weights: WeightsFile | None


class Packager(Protocol):
    """Collects the kernels that its ISA levels pack, for one package."""

    # The least that any of its ISA levels can do.
    dialect: Dialect
    isa_levels: Sequence[IsaLevel]
    # It ends each C name, after the package's or the function's own.
    suffix: str

    def files(self, contents: Contents) -> dict[str, bytes]: ...


def rendered(template: Path, **values: object) -> str:
    return Template(template.read_text()).substitute(values)
