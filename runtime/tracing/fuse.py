"""`fuse`: traces a function once for each signature, and replays the trace after."""

import functools
import inspect
import os
import pkgutil
import types
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar, overload

import numpy as np

from lanefuse.generated import link
from lanefuse.generated.ops import STORE_OP

from .. import backends
from ..arrays import interop, subclasses, torch_tensors
from ..arrays.pending import NeedsTorch
from ..arrays.tensor import Tensor
from ..arrays.torch_tensors import TORCH
from ..backends.devices import CPU, backend_for, device_scope
from ..backends.interface import ALL_VARY, NONE_VARY
from ..core import nesting
from ..core.blame import blaming
from ..core.bounded import BoundedDict
from ..core.float_modes import default_float_modes
from ..execution.program import Values
from ..ir.graph import Graph
from ..ir.kernel import Launch
from ..planner import describe
from ..planner.dialect import Dialect
from ..planner.plan import Plan
from ..watching.following import Args, Keywords, Wrapper
from ..watching.guards import Reader
from ..watching.stores import Outcome
from . import applying, recipes, signatures
from .calls import Arguments, CallRecorder, Traced, speculate
from .recipes import Lesson
from .recorder import current, recording
from .signatures import Signature
from .traces import Match, Trace, Traces

R = TypeVar("R")

MAX_SIGNATURES, MAX_READERS = 256, 16
_NEEDS_TORCH = object()


class Fused(Wrapper, Generic[R]):
    """A function that runs as fused kernels. `fuse` makes one."""

    parts: ClassVar[tuple[str, ...]] = ("_function",)
    _varies = NONE_VARY

    def __init__(self, function: Callable[..., R]) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function = function
        self._has_own_out = _has_parameter(function, "out")
        self._traces: BoundedDict[Signature, Traces] = BoundedDict(MAX_SIGNATURES)
        self._recipes = recipes.Recipes(MAX_SIGNATURES)
        self._readers: tuple[Reader, ...] = ()  # those of the recipes, the latest first

    def __call__(self, /, *args: Any, **kwargs: Any) -> R:
        if current.recorder is not None:
            return self._record_within((args, kwargs))  # type: ignore[return-value]
        result: Any
        try:
            for read in self._readers:
                if reads := read(args, kwargs):
                    numbers, fixed = reads
                    result = recipes.replay(
                        self._recipes, self._varies, args, kwargs, numbers, fixed
                    )
                    if type(result) is not bytes:
                        break
            else:
                with default_float_modes():
                    result = self._run((args, kwargs))
        except NeedsTorch:
            result = _NEEDS_TORCH
        if result is _NEEDS_TORCH:
            result = self._tracked(*args, **kwargs)
        if type(result) is Outcome:
            result = result.finish(args, kwargs)
        return result if not kwargs or self._out(kwargs) is None else kwargs["out"]  # type: ignore[no-any-return]

    def _under_dynamo(self, /, *args: Any, **kwargs: Any) -> object:
        return link.under_dynamo(self, args, kwargs)

    # As `dynamo.opaque` does for a function. Dynamo cannot guard a method's closure.
    vars(__call__)["_torchdynamo_inline"] = _under_dynamo

    def explain(self, /, *args: Any, **kwargs: Any) -> str:
        """What this call would run: kernels, passes, bytes moved, and why any split.

        If the function cannot be replayed, the last line says where and why.
        """
        with default_float_modes():
            _, plan, refusal = _stages(self, (args, kwargs), None)
        note = (
            f"\nThe function runs on every call, because of {refusal}"
            if refusal
            else ""
        )
        return describe.explain(plan) + note

    def source(
        self, /, *args: Any, backend: str | None = None, **kwargs: Any
    ) -> list[str]:
        """The text of each kernel of this call, for its device or in the given language."""
        emitter = None if backend is None else backends.emitter_for(backend)
        dialect = emitter.dialect if emitter else None
        with default_float_modes():
            _, plan = stages_of(self, (args, kwargs), dialect)
            return [
                (emitter or backend_for(step.group.device).emitter).source(step.work)
                for step in plan.steps
                if isinstance(step.work, Launch)
            ]

    def export(
        self,
        folder: str | os.PathLike[str],
        /,
        *example_args: Any,
        name: str | None = None,
        backends: Iterable[str] = ("llvm",),
        target: str | None = None,
    ) -> list[Path]:
        """Write a kernel package that C can call, for arguments like these. Gives its files.

        `target` is the CPU library's system, such as "aarch64-linux"; by default this one.
        """
        with default_float_modes():
            return link.export(self, example_args, folder, name, backends, target)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else Bound(self, instance)

    def __reduce__(self) -> str | tuple[Any, ...]:
        return pickled(self, fuse)

    @functools.cached_property
    def _tracked(self) -> link.Tracked:
        return link.tracked(self._watched)

    def _run(self, call: Arguments, may_learn: bool = True) -> object:
        signature, arguments = signatures.of_call(*call)
        traces = self._traces_for(signature, call)
        if match := traces.find(call, []):
            return self._replay(match, call, arguments, may_learn)
        return self._replay(self._speculate(traces, call, None), call, arguments, False)

    def _traces_for(self, signature: Signature, call: Arguments) -> Traces:
        try:
            known = self._traces.get(signature)
        except TypeError:
            if not self.parts:
                return Traces([])
            # Guards cover all that is read of an argument that cannot be hashed.
            call = nesting.map_leaves(call, signatures.hashable)
            known = self._traces.get(signature := signatures.of_call(*call)[0])
        if known is None:
            forget = functools.partial(self._traces.pop, signature)
            known = Traces(signatures.watch(signature, forget))
            self._traces.remember(signature, known)
        return known

    def _speculate(
        self, traces: Traces, call: Arguments, variables: list[float] | None
    ) -> Match:
        traced, guards, ledger = speculate(self._watched, call, self._admit, variables)
        match = traces.add(
            traced if isinstance(traced, Traced) else None, guards, ledger
        )
        if isinstance(traced, NeedsTorch):
            match.trace.signature = None
            raise NeedsTorch
        return match

    def _replay(
        self, match: Match, call: Arguments, arguments: Values, may_learn: bool
    ) -> object:
        trace, surroundings, _, table = match
        if trace.traced is None:
            return self._run_body(call)
        program, finish = trace.fitted(table)
        values = trace.traced.values(arguments, surroundings.memories, table)
        given, may_learn = (*call, *surroundings.reads), may_learn and trace.may_learn
        if may_learn and self._varies == ALL_VARY and not program.aliases(values):
            # Learning first saves planning for these very sizes as well.
            self._learn(trace, given, trace.lesson(match, arguments, program, None))
            result = recipes.replay(self._recipes, ALL_VARY, *given)
            if type(result) is not bytes:
                return result
        executable = program.run(values)
        if may_learn and self._varies != ALL_VARY and program.is_usual(executable):
            self._learn(
                trace, given, trace.lesson(match, arguments, program, executable)
            )
        return finish(values, given)

    def _learn(self, trace: Trace, given: tuple[object, ...], lesson: Lesson) -> None:
        trace.may_learn = self._recipes.learn(self._varies, given, lesson)
        if trace.may_learn:
            others = (read for read in self._readers if read is not trace.reader)
            self._readers = (trace.reader, *others)[:MAX_READERS]

    def _run_body(self, call: Arguments) -> object:
        """It cannot be run twice, so torch follows it from the start if it may have to."""
        arrays = [*filter(interop.is_array, nesting.leaves(call))]
        if interop.caller_of(arrays) is TORCH and torch_tensors.may_track(arrays):
            raise NeedsTorch
        recorder = CallRecorder()
        try:
            traced = recorder.trace(self._watched, call, self._admit)
        except NeedsTorch:
            if recorder.written:  # those writes are done, and would be done again
                raise TypeError(
                    "a fused function cannot write a captured array before it has met a "
                    "tensor that requires a gradient; pass one of them as an argument"
                ) from None
            raise
        finally:
            recorder.release()
        return traced.results.finisher()(recorder.values, call)

    def _admit(self, leaf: object) -> object:
        """The function will apply our operators to its arrays, and not their own."""
        if type(leaf) not in (np.ndarray, Tensor) and interop.is_array(leaf):
            subclasses.refuse_overriding(type(leaf), subclasses.OPERATORS)
        return interop.as_tensor_if_array(leaf)

    def _out(self, kwargs: Keywords) -> Any:
        return None if self._has_own_out else kwargs.get("out")

    def _watched(self, call: Arguments) -> object:
        """The whole of a trace."""
        return recording().watch(self._function, call, self._record)

    def _record_within(self, call: Arguments) -> object:
        """As a part of another trace, whose monitor must see the very containers."""

        def admitted(value: object) -> object:
            if interop.is_array(value):
                return recording().as_operands(self._admit(value))
            is_kept = (
                self.parts
                and recording().is_watching()
                and not isinstance(value, tuple)
            )
            return value if is_kept else nesting.map_children(value, admitted)

        args, kwargs = call
        call = (*map(admitted, args),), {
            name: admitted(it) for name, it in kwargs.items()
        }
        return interop.as_returned(self._record(call), call)

    def _call(self, args: Args, kwargs: Keywords) -> object:
        return recording().call(self._function, args, kwargs)

    def _record(self, call: Arguments) -> object:
        args, kwargs = call
        passed = dict(kwargs)
        if not self._has_own_out:
            passed.pop("out", None)
        try:
            with _on_their_gpu(call):
                result = self._call(args, passed)
        except AttributeError as error:
            if isinstance(error.obj, Tensor):
                error.add_note("in a fused function, every array is a lanefuse.Tensor")
            raise
        out = self._out(kwargs)
        if out is None:
            return result
        return _store_results(
            recording().as_operands(result), recording().as_operands(out)
        )


class Dynamic(Fused[R]):
    """One trace serves every call that meets its guards."""

    _varies = ALL_VARY

    def __reduce__(self) -> str | tuple[Any, ...]:
        return pickled(self, functools.partial(fuse, dynamic=True))

    def _run(self, call: Arguments, may_learn: bool = True) -> object:
        rest, variables = signatures.in_symbols(*call)
        traces = self._traces_for(signatures.of_call(*rest)[0], rest)
        if not traces.takes_symbols:
            return super()._run(call, False)
        _, arguments = signatures.of_call(*call)
        if match := traces.find(call, variables):
            return self._replay(match, call, arguments, True)
        try:
            match = self._speculate(traces, call, variables)
        except NeedsTorch:
            raise
        except Exception:  # it takes plain numbers to go on, or to say what is wrong
            match = None
        if match:
            return self._replay(match, call, arguments, False)
        result = super()._run(call, False)
        traces.note_refusal()
        return result


class FusedBuiltin(Fused[R]):
    """One of lanefuse's own, which is not watched, and applies no operator to what it is given."""

    parts: ClassVar[tuple[str, ...]] = ()

    def _watched(self, call: Arguments) -> object:
        return self._record(call)

    def _call(self, args: Args, kwargs: Keywords) -> object:
        return self._function(*args, **kwargs)

    def _admit(self, leaf: object) -> object:
        return interop.as_tensor_if_array(leaf)


class Bound(Wrapper):
    """A fused function as a method."""

    parts = "_function", "_instance"

    def __init__(self, function: Fused[Any], instance: object) -> None:
        self._function, self._instance = function, instance

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._function(self._instance, *args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._function.__get__, (self._instance,)

    def explain(self, /, *args: Any, **kwargs: Any) -> str:
        return self._function.explain(self._instance, *args, **kwargs)

    def source(self, /, *args: Any, **kwargs: Any) -> list[str]:
        return self._function.source(self._instance, *args, **kwargs)

    def export(
        self, folder: str | os.PathLike[str], /, *example_args: Any, **options: Any
    ) -> list[Path]:
        method = types.MethodType(self._function._function, self._instance)
        return type(self._function)(method).export(folder, *example_args, **options)


def tracing_of(
    fused: Fused[R],
) -> tuple[Callable[..., R], bool, Callable[[object], object]]:
    """Its function, whether that is traced in symbols, and how it is given each leaf."""
    return fused._function, fused._varies == ALL_VARY, fused._admit


def stages_of(
    fused: Fused[R], call: Arguments, dialect: Dialect | None = None
) -> tuple[Graph, Plan]:
    """What a call would run, on its own devices or on one of this dialect."""
    return _stages(fused, call, dialect)[:2]


def _stages(
    fused: Fused[R], call: Arguments, dialect: Dialect | None
) -> tuple[Graph, Plan, str]:
    """Third is where and why the function cannot be replayed, if it cannot."""
    with torch_tensors.untracked():
        traced, guards, _ = speculate(fused._watched, call, fused._admit, None)
        if isinstance(traced, NeedsTorch):
            raise traced
        if isinstance(traced, Traced):
            _, outside = signatures.of_call(
                (*guards.arrays.values(),) if guards else (), {}
            )
            values, refusal = traced.values(signatures.of_call(*call)[1], outside), ""
        else:
            refusal, recorder = str(traced), CallRecorder(runs=False)
            try:
                traced = recorder.trace(fused._watched, call, fused._admit)
            finally:
                recorder.undo()
            values = traced.rest
    return traced.graph, traced.program().plan(values, dialect), refusal


@overload
def fuse(function: Callable[..., R], *, dynamic: bool = False) -> Fused[R]: ...
@overload
def fuse(*, dynamic: bool) -> Callable[[Callable[..., R]], Fused[R]]: ...
def fuse(function: object = ..., *, dynamic: bool = False) -> object:
    """Run `function`'s ops as fused kernels, usually one.

    A call gives what running the function would give now. The function is traced on tensors
    without values, and that trace is replayed while the arrays' shapes and dtypes, the other
    arguments, and all that it read from outside stay the same. One that cannot be replayed,
    as when it draws random numbers, runs on every call, and `explain` tells why.

    If its arrays are all on one GPU, that is the default device while it runs.

    `out=` takes one array for each result, and the call then allocates none.

    With `dynamic=True`, sizes and Python's numbers are symbols, so that a new one does not
    run the function again unless it takes another branch.
    """
    if function is ...:
        return functools.partial(fuse, dynamic=dynamic)
    if not callable(function):
        raise TypeError(f"fuse takes a function, not {type(function).__name__}")
    return Dynamic(function) if dynamic else Fused(function)


def pickled(wrapper: object, wrap: Callable[..., object]) -> str | tuple[object, ...]:
    """By name where it has replaced its function in a module, else as that function."""
    name, function = getattr(wrapper, "__qualname__", ""), vars(wrapper)["__wrapped__"]
    with suppress(ImportError, AttributeError, ValueError):
        if pkgutil.resolve_name(f"{wrapper.__module__}:{name}") is wrapper:
            if wrapper.__module__ != "__main__":
                return name
            # cloudpickle sends a script's functions whole, and pickle looks them up.
            function.__qualname__ = f"{name}.__wrapped__"
    return wrap, (function,)


def _on_their_gpu(call: Arguments) -> AbstractContextManager[None]:
    """Makes a GPU the default device, if all the call's arrays are on it."""
    tensors = (leaf for leaf in nesting.leaves(call) if isinstance(leaf, Tensor))
    used = {tensor.device for tensor in tensors}
    is_one_gpu = len(used) == 1 and CPU not in used
    return device_scope(*used) if is_one_gpu else nullcontext()


def _store_results(result: object, out: object) -> object:
    sources, destinations = nesting.leaves(result), nesting.leaves(out)
    if isinstance(result, dict) and isinstance(out, dict) and {*out} == {*result}:
        destinations = nesting.leaves([out[name] for name in result])
    if len(sources) != len(destinations):
        raise ValueError(
            f"out has {len(destinations)} array(s) for {len(sources)} result(s)"
        )
    for source, destination in zip(sources, destinations, strict=True):
        if not isinstance(source, Tensor) or not isinstance(destination, Tensor):
            odd = destination if isinstance(source, Tensor) else source
            raise TypeError(
                f"out: results and their destinations are arrays, not {type(odd).__name__}"
            )
        if source.shape != destination.shape:
            raise ValueError(
                f"out has shape {destination.shape}, and the result {source.shape}"
            )
        if source.dtype is not destination.dtype:
            raise TypeError(
                f"out is {destination.dtype}, and the result {source.dtype}"
            )
    # A result may be a view of another's destination: read them all before writing any.
    copies = [interop.as_tensor(source).clone() for source in sources]
    for copy, destination in zip(copies, destinations, strict=True):
        with blaming("out"):
            applying.record(recording(), STORE_OP, (copy,), (), destination)
    return out


def _has_parameter(function: Callable[..., Any], name: str) -> bool:
    try:
        return name in inspect.signature(function).parameters
    except ValueError:
        return False
