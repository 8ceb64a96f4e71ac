"""What a backend provides. It spells a plan and launches it, and decides nothing else."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, Protocol

from ..core.layout import Layout
from ..ir.kernel import Launch
from ..planner.dialect import Dialect
from .allocator import Allocator, M, Memory


class DeviceError(RuntimeError, ValueError):
    """The named device does not exist, or its driver cannot be used."""


class Emitter(Protocol):
    """Writes kernels as text, which needs no device."""

    @property
    def dialect(self) -> Dialect: ...

    def source(self, launch: Launch) -> str: ...


class Run(Protocol):
    def __call__(self, *arguments: Memory) -> None: ...


Recipe = tuple[object, ...]


class Replayer(Protocol):
    def __call__(
        self, recipes: dict[bytes, Recipe], floats_matter: bool, /, *arguments: object
    ) -> object: ...


class ResultView(NamedTuple):
    of: int
    offset: int
    layout: Layout


class Repetition(NamedTuple):
    """A call. Numbers pick among its arguments, constants, outputs and views."""

    constants: tuple[object, ...]
    outputs: list[Layout]
    views: list[ResultView]
    gives_tensors: bool
    # Each function from `prepare`, and what it takes.
    launches: list[tuple[Run, list[int]]]
    results: int | list[int]  # one, or a tuple of them
    # Two objects, and the distances from one to the other between which they overlap.
    hazards: list[tuple[int, int, int, int]]


class Backend(ABC, Generic[M]):
    """One open device."""

    allocator: Allocator[M]
    emitter: Emitter
    # Whether its memory is NumPy's, and a launch has finished when it returns.
    is_synchronous = False
    keeps_subnormals = True
    description = ""

    @abstractmethod
    def prepare(self, launch: Launch) -> Run:
        """Compile, through the kernel cache, and return a function that launches.

        It takes the memory of each of the kernel's operands, then each scalar.
        """

    @abstractmethod
    def sync(self) -> None:
        """Wait for every launch so far."""

    def recipe(self, call: Repetition) -> Recipe | None:
        """How `replayer`'s function can repeat the call, if it can."""
        return None

    def replayer(self, tensor_type: type) -> Replayer:
        raise NotImplementedError("only the CPU has recipes")

    def set_num_threads(self, count: int) -> None:
        raise NotImplementedError("only the CPU has a thread count")


class BackendModule(Protocol):
    def device_names(self) -> list[str]:
        """At least one name, or a DeviceError that says what to install."""

    def open_device(self, name: str) -> Backend[Memory]: ...

    def offline_emitter(self) -> Emitter: ...
