"""Explicit traces: `begin_trace`, `end_trace` and the handle that they give."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..arrays.pending import TraceError
from ..backends.kernel_cache import compile_time
from ..execution.program import Executable, Values, program_for
from ..ir.graph import Graph
from ..planner import describe
from ..planner.plan import Plan
from .recorder import Recorder, current


class ExplicitRecorder(Recorder):
    """The recorder of a trace that the user begins and ends."""

    runs_user_code = True


class TraceHandle:
    """A compiled trace, with the buffers that it ran on, which it keeps alive."""

    def __init__(self) -> None:
        self._executable: Executable | None = None
        self._values: Values = []
        self._compile_us = 0.0

    def execute(self) -> None:
        """Run again on the same buffers, with whatever they hold now."""
        executable = self._ended()
        if current.recorder is not None:
            raise TraceError("a handle cannot be executed inside a trace")
        self._check_arrays()
        if guard := self._program.guard:
            guard.check(self._values)
            guard.announce(self._values)
        executable.run(self._values.copy())

    def explain(self) -> str:
        """The kernels, their passes and bytes moved, and the reason for any split."""
        return describe.explain(self._plan)

    @property
    def launch_count(self) -> int:
        return len(self._plan.steps)

    @property
    def node_count(self) -> int:
        """The input buffers and the ops recorded."""
        self._ended()
        return _count_nodes(self._program.graph)

    @property
    def compile_us(self) -> float:
        """Microseconds that `end_trace` spent compiling."""
        self._ended()
        return self._compile_us

    @property
    def is_cache_hit(self) -> bool:
        return self.compile_us == 0

    @property
    def fusion_name(self) -> str:
        return describe.fusion_name(self._plan)

    @property
    def signature_hash(self) -> int:
        return describe.signature_hash(self._plan)

    @property
    def _plan(self) -> Plan:
        return self._ended().plan

    def _ended(self) -> Executable:
        if self._executable is None:
            raise TraceError("this trace has not ended, or was aborted")
        return self._executable

    def _check_arrays(self) -> None:
        if not self._assumptions.hold():
            raise TraceError(
                "an array of this trace has since been resized or reshaped"
            )

    def _end(self, recorder: Recorder) -> None:
        held = recorder.close()
        graph = recorder.graph(pending.access.slot for pending in held)
        if not any(map(graph.is_observable, graph.written())):
            raise TraceError(
                "the trace has no observable result: keep one, or store it"
            )
        self._assumptions = recorder.assumptions
        self._check_arrays()
        before = compile_time.microseconds
        self._program, self._values = program_for(graph), recorder.values
        self._executable = self._program.run(self._values)
        self._compile_us = compile_time.microseconds - before
        for pending in held:
            pending.memory = self._values[pending.access.slot]


def _count_nodes(graph: Graph) -> int:
    inputs = {
        access.slot
        for instruction in graph.instructions
        for access in (*instruction.results, *instruction.reads())
        if graph.slots[access.slot] is None
    }
    return len(inputs) + len(graph.instructions)


def is_tracing() -> bool:
    """Whether this thread is recording ops, in a trace or in a fused function."""
    return current.recorder is not None


def begin_trace() -> None:
    """Record this thread's ops, instead of running them, until `end_trace`."""
    if is_tracing():
        raise TraceError(
            "begin_trace: this thread is already tracing; traces do not nest"
        )
    current.recorder = ExplicitRecorder()


def end_trace() -> TraceHandle:
    """Compile the trace and run it once. Every tensor still held gets its value."""
    handle = TraceHandle()
    handle._end(_take_recorder("end_trace"))
    return handle


def abort_trace() -> None:
    """Drop this thread's trace, if it has one, with nothing written."""
    if is_tracing():
        _take_recorder("abort_trace").close()


@contextmanager
def trace() -> Iterator[TraceHandle]:
    """`begin_trace` and `end_trace` around a block. An exception aborts the trace."""
    handle = TraceHandle()
    begin_trace()
    try:
        yield handle
    except BaseException:
        abort_trace()
        raise
    handle._end(_take_recorder("trace"))


def _take_recorder(caller: str) -> Recorder:
    recorder = current.recorder
    if not isinstance(recorder, ExplicitRecorder):
        raise TraceError(f"{caller}: there is no matching begin_trace")
    current.recorder = None
    return recorder
