"""Runs many blocks of threads at once, always at the lowest program counter.

A register is an array with an element for each thread, or with one that they share.
"""

from typing import Any

import numpy as np

from .memory import AddressSpace, Port, Region, SharedPort
from .model import DTYPES, POISON, WARP, Array, Fault, Kernel, Mask, Step
from .numerics import bits_of

BATCH_THREADS = 1 << 14
MAX_BLOCK = 1024
MAX_GRID = 2**31 - 1, 65535


def launch(
    kernel: Kernel,
    grid: tuple[int, int],
    width: int,
    parameter: bytes | bytearray,
    memory: AddressSpace,
) -> None:
    """Run a grid of (x, y) blocks of `width` threads, on the global `memory`."""
    if not 0 < width <= min(kernel.max_threads, MAX_BLOCK):
        raise Fault(f"a block of {width} threads is not allowed")
    if not all(0 < size <= limit for size, limit in zip(grid, MAX_GRID, strict=True)):
        raise Fault(f"a grid of {grid} blocks is not allowed")
    if len(parameter) != kernel.parameter.size:
        raise Fault(f"the parameter has {kernel.parameter.size} bytes")
    record = Region(kernel.parameter.address, np.frombuffer(parameter, np.uint8))
    parameters = AddressSpace("param", [record])
    total, batch = grid[0] * grid[1], BATCH_THREADS // width
    with np.errstate(all="ignore"):
        for first in range(0, total, batch):
            blocks = np.arange(first, min(first + batch, total))
            Threads(kernel, grid, blocks, width, parameters, memory).run()


class Threads:
    def __init__(
        self,
        kernel: Kernel,
        grid: tuple[int, int],
        blocks: Array,
        width: int,
        parameters: AddressSpace,
        memory: AddressSpace,
    ) -> None:
        self.kernel, self.width, self.count = kernel, width, len(blocks) * width
        tables = (Region(at, x.view(np.uint8)) for at, x in kernel.tables.items())
        self.spaces: dict[str, Any] = {
            "global.nc": Port(AddressSpace("table", tables), self.count),
            "param": Port(parameters, self.count),
            "global": Port(memory, self.count),
            "shared": SharedPort(kernel.shared, len(blocks), width),
        }
        special = {
            "%tid.x": np.tile(np.arange(width), len(blocks)),
            "%ctaid.x": np.repeat(blocks % grid[0], width),
            "%ctaid.y": np.repeat(blocks // grid[0], width),
            "%ntid.x": [width],
            "%nctaid.x": [grid[0]],
            "%nctaid.y": [grid[1]],
        }
        self.registers = kernel.constants | {
            name: np.array(values, np.uint32) for name, values in special.items()
        }

    def run(self) -> None:
        blocks, labels = self.kernel.blocks, self.kernel.labels
        waiting = {0: np.ones(self.count, bool)}
        while (at := min(waiting)) < len(blocks):
            block, here = blocks[at], waiting.pop(at)
            self.run_steps(block.steps, here if waiting else None)
            if block.guard and block.label:
                taken = self.passing(block.guard, here)
                moves = [(labels[block.label], taken), (at + 1, here & ~taken)]
            else:
                moves = [(labels[block.label] if block.label else at + 1, here)]
            for to, movers in moves:
                if movers.any():
                    waiting[to] = waiting[to] | movers if to in waiting else movers

    def run_steps(self, steps: list[Step], here: Mask) -> None:
        """`here` masks the threads that are in this basic block. None means all."""
        registers, read, lasting = self.registers, self.read, self.kernel.lasting
        for step in steps:
            active = self.passing(step.guard, here) if step.guard else here
            operands = [read(name, dtype) for name, dtype in step.sources]
            if step.has_effects:
                try:
                    values = step.function(self, active, *operands)
                except Fault as fault:
                    raise Fault(f"{fault}, in `{step.text}`") from None
            else:
                values = step.function(*operands)
            for index, name in enumerate(step.results):
                value = values if len(step.results) == 1 else values[index]
                if active is not None and (step.guard or name in lasting):
                    value = bits_of(value) if value.dtype.kind == "f" else value
                    value = np.where(active, value, read(name, value.dtype))
                registers[name] = value
            for name in step.dead:
                del registers[name]

    def read(self, name: str, dtype: np.dtype[Any]) -> Array:
        """Only arithmetic leaves a float array in a register. Moves leave bits."""
        value = self.registers.get(name)
        if value is None:
            return np.full(dtype.itemsize, POISON, np.uint8).view(dtype)
        if value.dtype is dtype:
            return value
        if value.dtype.kind == "f":
            value = bits_of(value)
        if value.itemsize == dtype.itemsize:
            return value.view(dtype)
        return value.astype(dtype)

    def passing(self, guard: tuple[str, bool], here: Mask) -> Array:
        passes = self.read(guard[0], DTYPES["pred"])
        passes = passes if guard[1] else ~passes
        return np.broadcast_to(passes, self.count) if here is None else passes & here

    def converged(self, active: Mask, size: int, what: str) -> Array:
        """Which groups of `size` threads are here. Each is whole or absent."""
        if active is None:
            return slice(None)
        groups = active.reshape(-1, size)
        if (groups != groups[:, :1]).any():
            raise Fault(f"{what} is reached divergently")
        return groups[:, 0]

    def barrier(self, active: Mask) -> None:
        self.spaces["shared"].barrier(self.converged(active, self.width, "a barrier"))

    def butterfly(
        self, active: Mask, values: Array, distance: Array, clamp: Array, members: Array
    ) -> Array:
        is_whole_warp = (clamp == WARP - 1) & (members == 2**WARP - 1)
        if self.width % WARP or not is_whole_warp.all():
            raise Fault("only whole warps can shuffle")
        self.converged(active, WARP, "a shuffle")
        if len(values) == 1:
            return values
        return values[np.arange(self.count) ^ distance % WARP]
