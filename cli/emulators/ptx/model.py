"""A loaded kernel."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

# A value for each thread, or one for all. NumPy's stubs lose track of such arithmetic.
Array = Any
# Which threads are active. None is all.
Mask = Array | None
# A register or a constant, and the dtype that it is read as.
Source = tuple[str, np.dtype[Any]]

WARP = 32
# Repeated, it is a large number in every type.
POISON = 0x7A

DTYPES: dict[str, np.dtype[Any]] = {
    "pred": np.dtype(bool),
    **{
        f"{letter}{bits}": np.dtype(f"{kind}{bits // 8}")
        for letter, kind in ("bu", "uu", "si")
        for bits in (8, 16, 32, 64)
    },
    "f16": np.dtype(np.float16),
    "bf16": np.dtype(np.uint16),
    "f32": np.dtype(np.float32),
    "f64": np.dtype(np.float64),
}


class Rejected(Exception):
    """The text is not a kernel that the interpreter accepts."""


class Fault(Exception):
    """A running kernel did something illegal or undefined."""


class Operation(NamedTuple):
    """What an opcode means. The types are PTX's names, or an address in a space."""

    function: Callable[..., Array]
    results: tuple[str, ...]
    sources: tuple[str, ...]
    # If so, the function first takes the running threads and a mask of the active.
    has_effects: bool = False
    # It moves floats without looking at them, so they come as bits.
    moves_bits: bool = False
    # An integer may sit in a register wider than its type.
    is_relaxed: bool = False
    min_target: int = 75


@dataclass(slots=True)
class Step:
    text: str
    # A predicate register, and the value that it must have.
    guard: tuple[str, bool] | None
    function: Callable[..., Array]
    has_effects: bool
    results: list[str]
    sources: list[Source]
    # Registers that nothing reads after this.
    dead: tuple[str, ...] = ()


@dataclass(slots=True)
class BasicBlock:
    steps: list[Step] = field(default_factory=list)
    # Threads that pass the guard then go to the label, and the rest to the next block.
    label: str | None = None
    guard: tuple[str, bool] | None = None


class Variable(NamedTuple):
    address: int
    size: int


class Kernel(NamedTuple):
    name: str
    target: int
    max_threads: int
    parameter: Variable
    shared: list[Variable]
    tables: dict[int, Array]  # by address
    blocks: list[BasicBlock]
    labels: dict[str, int]
    # Immediates and symbols are read as registers are.
    constants: dict[str, Array]
    # The registers whose values outlive a basic block.
    lasting: set[str]
