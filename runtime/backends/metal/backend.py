"""Compiles MSL, and queues its launches."""

import functools
from typing import Any

from ...ir.kernel import Launch
from ..interface import Run
from ..simt.backend import Dispatch, SimtBackend
from .allocator import MetalAllocator, Place
from .driver import Gpu
from .emitter import GROUP, SIMD_WIDTH, MslEmitter
from .msl import OFFSET_BITS, SHUFFLE
from .queue import Command, Queue


class _CannotShuffle(RuntimeError):
    pass


class MetalBackend(SimtBackend[Place, Any]):
    allocator: MetalAllocator
    keeps_subnormals = False
    description = "the system's default GPU"

    def __init__(self, gpu: Gpu) -> None:
        self._gpu, self._queue = gpu, Queue(gpu)
        self.allocator = MetalAllocator(gpu, self._queue)
        self.emitter = MslEmitter()
        # For a slot whose operand is in an earlier one's buffer, and that must have something.
        self._spare = functools.cache(lambda _: gpu.new_buffer(1))

    def prepare(self, launch: Launch) -> Run:
        try:
            return super().prepare(launch)
        except _CannotShuffle:
            # Intel's GPUs choose a SIMD width for each pipeline, so it cannot be asked
            # beforehand. Threadgroup memory gives the same order of summation.
            self.emitter = MslEmitter(can_shuffle=False)
        return super().prepare(launch)

    def compile(self, source: str) -> Any:
        pipeline = self._gpu.new_pipeline(source)
        threads = pipeline.maxTotalThreadsPerThreadgroup()
        if threads < GROUP:
            raise RuntimeError(
                f"this GPU runs a kernel in groups of at most {threads} threads, "
                f"and lanefuse needs {GROUP}"
            )
        width = pipeline.threadExecutionWidth()
        if SHUFFLE in source and width % SIMD_WIDTH:
            raise _CannotShuffle(f"a kernel shuffles beyond its {width} SIMD lanes")
        return pipeline

    def launcher(self, kernel: Any, dispatch: Dispatch) -> Run:
        count, record, groups, threads, phases, partial_bytes = dispatch
        enqueue, scratch = self._queue.enqueue, self.allocator.scratch

        def run(*arguments: Any) -> None:
            places, scalars = arguments[:count], arguments[count:]
            buffers = [place.buffer for place in places]
            if partial_bytes:
                buffers.append(scratch(partial_bytes))
            slots = [*map(buffers.index, buffers)]
            pairs = zip(slots, places, strict=False)
            offsets = [slot << OFFSET_BITS | place.offset for slot, place in pairs]
            offsets.append(count << OFFSET_BITS)
            for slot, first in enumerate(slots):
                if slot != first:
                    buffers[slot] = self._spare(slot)
            words, commands = bytearray(record.nbytes), []
            for phase in range(phases):
                record.write(words, 0, offsets, scalars, phase)
                commands.append(Command(kernel, buffers, bytes(words), groups, threads))
            enqueue(commands)

        return run

    def sync(self) -> None:
        self._queue.drain()
