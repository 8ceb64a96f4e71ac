"""What a fused function remembers, and how it runs a call that no script takes."""

import functools

from ..arrays import interop, torch_tensors
from ..arrays.pending import NeedsTorch
from ..backends.devices import CPU
from ..backends.interface import ALL_VARY
from ..core import nesting
from ..core.bounded import BoundedDict
from ..execution.program import Values
from ..ir.graph import Graph
from ..watching.guards import Reader
from . import scripts, signatures
from .calls import Admit, Arguments, Body, CallRecorder, speculate
from .scripts import CapturedCall
from .signatures import Signature
from .traces import Match, Trace, Traces

MAX_SIGNATURES, MAX_READERS = 256, 16


class Cache:
    """The traces and scripts of one function. `varies` tells which numbers are symbols."""

    def __init__(self, varies: int, is_watched: bool) -> None:
        self.varies, self._is_watched = varies, is_watched
        self.traces: BoundedDict[Signature, Traces] = BoundedDict(MAX_SIGNATURES)
        self.scripts = scripts.Scripts(MAX_SIGNATURES)
        self.readers: tuple[Reader, ...] = ()  # those of the scripts, the latest first
        self.last_graph: Graph | None = None  # of a call that could not be replayed

    def run(self, call: Arguments, body: Body, admit: Admit) -> object:
        signature, arguments = signatures.of_call(*call)
        match, symbolic = None, None
        if self.varies == ALL_VARY:
            rest, variables = signatures.in_symbols(call)
            symbolic = self._traces_for(signatures.of_call(*rest)[0], rest)
            if symbolic.takes_symbols:
                match = symbolic.find(call, variables)
                match = match or _add_symbolic(symbolic, call, body, admit, variables)
        # Native code takes all of a dynamic function's sizes for variables.
        may_learn = match is not None or symbolic is None
        if match is None:
            traces = self._traces_for(signature, call)
            match = traces.find(call, [])
            match = match or traces.add(speculate(body, call, admit, None))
            if symbolic:
                symbolic.note_refusal()
        if match.trace.traced is None:
            return self._run_body(call, body, admit)
        return self._replay(match, call, arguments, may_learn)

    def _traces_for(self, signature: Signature, call: Arguments) -> Traces:
        try:
            known = self.traces.get(signature)
        except TypeError:
            if not self._is_watched:
                return Traces([])
            # Guards cover all that is read of an argument that cannot be hashed.
            call = nesting.map_leaves(call, signatures.hashable)
            known = self.traces.get(signature := signatures.of_call(*call)[0])
        if known is None:
            forget = functools.partial(self.traces.pop, signature)
            known = Traces(signatures.watch(signature, forget))
            self.traces.remember(signature, known)
        return known

    def _replay(
        self, match: Match, call: Arguments, arguments: Values, may_learn: bool
    ) -> object:
        trace, surroundings, _, table, is_new = match
        given = *call, *surroundings.reads
        may_learn = may_learn and trace.may_learn and not is_new
        if may_learn and self.varies == ALL_VARY and _suits_a_script(match, arguments):
            # Learning first saves planning for these very sizes as well.
            self._learn(trace, given, match.capture(arguments, None))
            result = scripts.replay(self.scripts, ALL_VARY, *given)
            if type(result) is not bytes:
                return result
        program, finish = trace.fitted(table)
        values = match.values(arguments, table)
        executable = program.run(values)
        is_static = self.varies != ALL_VARY
        if may_learn and is_static and program.is_usual(executable):
            self._learn(trace, given, match.capture(arguments, executable))
        return finish(values, given)

    def _run_body(self, call: Arguments, body: Body, admit: Admit) -> object:
        """Really runs the function. That cannot be undone, so torch follows it if it may have to."""
        arrays = interop.arrays_in(call)
        if interop.caller_of(arrays).is_torch and torch_tensors.may_track(arrays):
            raise NeedsTorch
        recorder = CallRecorder()
        try:
            traced = recorder.trace(body, call, admit)
        except NeedsTorch:
            if recorder.written:  # those writes are done, and would be done again
                raise TypeError(
                    "a fused function cannot write a captured array before it has met a "
                    "tensor that requires a gradient; pass one of them as an argument"
                ) from None
            raise
        finally:
            recorder.release()
        self.last_graph = traced.graph
        return traced.results.finisher()(recorder.values, call)

    def _learn(
        self, trace: Trace, given: tuple[object, ...], captured: CapturedCall
    ) -> None:
        trace.may_learn = self.scripts.learn(self.varies, given, captured)
        if trace.may_learn:
            others = (read for read in self.readers if read is not trace.reader)
            self.readers = (trace.reader, *others)[:MAX_READERS]


def _suits_a_script(match: Match, arguments: Values) -> bool:
    """Whether a call can be planned in symbols. A first script finds any overlap by itself."""
    trace, table = match.trace, match.table
    assert trace.traced
    instructions = trace.traced.graph.instructions
    if any(instruction.device != CPU for instruction in instructions):
        return False
    values = match.values(arguments, table)
    return not trace.is_captured or not trace.fitted(table)[0].aliases(values)


def _add_symbolic(
    traces: Traces, call: Arguments, body: Body, admit: Admit, variables: list[float]
) -> Match | None:
    """Adds a symbolic trace, or gives None if the function needs plain numbers to go on or to fail."""
    try:
        speculation = speculate(body, call, admit, variables)
    except Exception:
        return None
    new = traces.add(speculation)
    # Only its reader can tell what a script's fingerprint must hold.
    found = traces.find(call, variables)
    return found if found and found.trace is new.trace else new
