"""What a backend provides. It renders a plan and launches it, and decides nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, Protocol

from ..core.dtypes import DType
from ..core.layout import Layout
from ..core.symbols import ShapeEnv
from ..ir.kernel import Launch
from ..planner.dialect import Dialect
from .allocator import Allocator, M, Memory
from .pointer import Owner


class DeviceError(RuntimeError, ValueError):
    """The named device does not exist, or its driver cannot be used."""


class Emitter(Protocol):
    """Writes kernels as text, which needs no device."""

    @property
    def dialect(self) -> Dialect: ...

    def source(self, launch: Launch) -> str: ...


class Run(Protocol):
    def __call__(self, *arguments: Memory) -> None: ...


# A launch script: its instructions, and then whatever they need kept alive.
Script = tuple[object, ...]
# By fingerprint, the scripts to try in turn.
ScriptTable = dict[bytes, tuple[Script, ...]]

# Which of a call's numbers are a script's variables, and no part of its fingerprint.
NONE_VARY, FLOATS_VARY, ALL_VARY = range(3)


class Replayer(Protocol):
    def __call__(self, table: ScriptTable, varies: int, /, *given: object) -> object:
        """Returns a call's result if a script applies, or else the call's fingerprint."""


class Word:
    """A number or an object that a script has as it runs."""

    __slots__ = ()


# An address, and the distances from it to the lowest byte and to the one after the highest.
Span = tuple[Word, int, int]


class ScriptBuilder(Protocol):
    """Writes a script. Any number that it is given may be a symbol."""

    def read(self, variable: object = None) -> Word:
        """Returns the next word that comes with the call."""

    def constant(self, value: object) -> Word: ...
    def boxed(self, number: object) -> Word:
        """Makes a Python int or float of a number."""

    def packed(self, *items: Word) -> Word:
        """Makes a tuple."""

    def item(self, items: Word, index: int) -> Word: ...
    def assign(self, cells: Word, index: int, value: Word) -> None: ...
    def advance(self, cells: Word, iterator: int, target: int, otherwise: Word) -> Word:
        """Gives True after putting the next item of one cell's iterator in another cell."""

    def address(self, memory: Word) -> Word: ...
    def memory(self, tensor: Word) -> Word: ...

    def expect(self, word: Word, value: object) -> None:
        """Makes the script decline unless the word is that very object."""

    def expect_apart(self, written: Sequence[Span], others: Sequence[Span]) -> None: ...
    def expect_distance(self, start: Word, end: Word, nbytes: int) -> None: ...
    def new(self, layout: Layout, is_numpys: bool = False) -> Word:
        """Makes an array, over the pool's memory or else over its own from NumPy."""

    def scratch(self, nbytes: int) -> Word | None:
        """Gives the address of memory that lasts as long as the script runs, if it has room."""

    def view(
        self, base: Word, address: Word, offset: int, layout: Layout, writable: bool
    ) -> Word: ...
    def tensor(self, memory: Word, layout: Layout, capacity: int | None) -> Word: ...
    def call(self, function: Callable[..., object], *arguments: Word) -> Word: ...
    def launch(self, launch: Launch, arguments: Sequence[Word | float]) -> None: ...
    def count_hits(self, count: int) -> None: ...
    def drop(self, made: Word) -> None: ...
    def finish(self, result: Word, env: ShapeEnv | None) -> Script: ...


class Backend(ABC, Generic[M]):
    """One open device."""

    allocator: Allocator[M]
    emitter: Emitter
    # Whether its memory is NumPy's, and a launch has finished when it returns.
    is_synchronous = False
    keeps_subnormals = True
    is_software = False  # whether a program stands in for the device
    description = ""
    # The CPU's alone: it follows the scripts of `jit`, for as many steps of a loop as they serve.
    resume: Callable[[ScriptTable, object, object], Any]

    @abstractmethod
    def prepare(self, launch: Launch) -> Run:
        """Compiles, through the kernel cache, and returns a function that launches.

        It takes the memory of each of the kernel's operands, then each scalar.
        """

    @abstractmethod
    def sync(self) -> None:
        """Waits for every launch so far."""

    def has_matrix_units(self, dtype: DType, owner: Owner | None) -> bool:
        """Whether the arrays' library multiplies such matrices on hardware that no kernel uses."""
        return False

    def serving(self, owner: Owner | None) -> "Backend[M]":
        """Returns the backend for arrays that another library owns, whose ops come in between."""
        return self

    def calling(self, owner: Owner) -> Callable[..., bool]:
        """Returns the function that makes the owner's external calls on this device."""
        return owner.call

    def script_builder(self) -> ScriptBuilder | None:
        """Starts a launch script, which `replayer`'s function follows."""
        return None

    def replayer(self, tensor_type: type) -> Replayer:
        raise NotImplementedError("only the CPU follows scripts")


class BackendModule(Protocol):
    def device_names(self) -> list[str]:
        """Returns at least one name, or raises a DeviceError that says what to install."""

    def open_device(self, name: str) -> Backend[Memory]: ...

    def offline_emitter(self) -> Emitter: ...
