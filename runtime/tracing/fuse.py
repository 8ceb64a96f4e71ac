"""`fuse`: traces a function once for each signature, and replays the trace after."""

import functools
import inspect
import os
import pkgutil
import types
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, overload

import numpy as np

from lanefuse.generated import link
from lanefuse.generated.ops import STORE_OP

from .. import backends
from ..arrays import interop, subclasses
from ..arrays.pending import NeedsTorch
from ..arrays.tensor import Tensor
from ..backends.devices import CPU, backend_for, device_scope
from ..backends.interface import ALL_VARY, NONE_VARY
from ..core import nesting
from ..core.blame import blaming
from ..core.bounded import BoundedDict
from ..core.float_modes import default_float_modes
from ..core.symbols import substituted
from ..execution.program import Program
from ..ir.graph import Graph
from ..ir.kernel import Launch
from ..planner import describe
from ..planner.dialect import Dialect
from ..planner.plan import Plan
from . import applying, recipes, signatures
from .calls import Arguments, CallRecorder, Traced
from .dynamic import General, Generals, signature_of
from .recipes import Lesson
from .recorder import current, recording
from .results import Finisher
from .signatures import Signature

R = TypeVar("R")

MAX_SIGNATURES = 256


@dataclass
class _Replay:
    traced: Traced
    program: Program
    finish: Finisher
    # Not until a second trace has the same doubts, if it has any.
    is_trusted: bool
    watchers: list[object]
    may_learn: bool = True


class Fused(Generic[R]):
    """A function that runs as fused kernels. `fuse` makes one."""

    _varies = NONE_VARY

    def __init__(self, function: Callable[..., R]) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function = function
        self._has_own_out = _has_parameter(function, "out")
        self._replays: BoundedDict[Signature, _Replay] = BoundedDict(MAX_SIGNATURES)
        self._recipes = recipes.Recipes(MAX_SIGNATURES)

    def __call__(self, /, *args: Any, **kwargs: Any) -> R:
        if current.recorder is not None:
            call = nesting.map_leaves((args, kwargs), self._admit)
            return interop.as_returned(self._record(call), call)  # type: ignore[return-value]
        try:
            result = recipes.replay(self._recipes, self._varies, args, kwargs)
            if type(result) is bytes:
                with default_float_modes():
                    result = self._run((args, kwargs), result)
        except NeedsTorch:
            pass
        else:
            return result if not kwargs or self._out(kwargs) is None else kwargs["out"]  # type: ignore[return-value]
        return self._tracked(*args, **kwargs)  # type: ignore[return-value]

    def _under_dynamo(self, /, *args: Any, **kwargs: Any) -> object:
        return link.under_dynamo(self, args, kwargs)

    # As `dynamo.opaque` does for a function. Dynamo cannot guard a method's closure.
    vars(__call__)["_torchdynamo_inline"] = _under_dynamo

    def explain(self, /, *args: Any, **kwargs: Any) -> str:
        """What this call would run: kernels, passes, bytes moved, and why any split."""
        with default_float_modes():
            return describe.explain(stages_of(self, (args, kwargs))[1])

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
        return link.tracked(self._record)

    def _run(self, call: Arguments, fingerprint: bytes) -> object:
        """An empty fingerprint asks for no recipe."""
        signature, values = signatures.of_call(*call)
        try:
            known = self._replays.get(signature)
        except TypeError:  # an argument that cannot be hashed, so cannot be remembered
            known, signature = None, None  # type: ignore[assignment]
        if known and known.is_trusted and known.traced.assumptions.hold():
            _, rest, results, assumptions, *_ = known.traced
            values += rest
            program = known.program
            is_usual = program.is_usual(executable := program.run(values))
            if is_usual and fingerprint and known.may_learn:
                work = executable.plan, program.guard, values
                lesson = Lesson(*work, results, assumptions, executable=executable)
                known.may_learn = self._recipes.learn(NONE_VARY, call, lesson)
            return known.finish(values, call)
        recorder = CallRecorder(values)
        try:
            traced = recorder.trace(self._record, call, self._admit)
        except NeedsTorch:
            if recorder.written:  # those writes are done, and would be done again
                raise TypeError(
                    "a fused function cannot write a captured array before it has met a "
                    "tensor that requires a gradient; pass one of them as an argument"
                ) from None
            raise
        program, finish = traced.program(), traced.results.finisher()
        values = recorder.run(program, traced.rest)
        self._recipes.pop(fingerprint, None)
        if signature is not None:
            self._remember(signature, traced, program, finish, known)
        return finish(values, call)

    def _remember(
        self,
        signature: Signature,
        traced: Traced,
        program: Program,
        finish: Finisher,
        earlier: _Replay | None,
    ) -> None:
        """An outside array may be captured, or made anew by each call. A second trace tells."""
        is_repeated = earlier is not None and earlier.traced.doubts == traced.doubts
        is_trusted = is_repeated or not traced.doubts
        forget = functools.partial(self._replays.pop, signature)
        watchers = signatures.watch(signature, forget)
        replay = _Replay(traced, program, finish, is_trusted, watchers)
        self._replays.remember(signature, replay)

    def _admit(self, leaf: object) -> object:
        """The function will apply our operators to its arrays, and not their own."""
        if type(leaf) not in (np.ndarray, Tensor) and interop.is_array(leaf):
            subclasses.refuse_overriding(type(leaf), subclasses.OPERATORS)
        return interop.as_tensor_if_array(leaf)

    def _out(self, kwargs: dict[str, object]) -> Any:
        return None if self._has_own_out else kwargs.get("out")

    def _record(self, call: Arguments) -> object:
        args, kwargs = call
        passed = dict(kwargs)
        if not self._has_own_out:
            passed.pop("out", None)
        try:
            with _on_their_gpu(call):
                result = self._function(*args, **passed)
        except AttributeError as error:
            if isinstance(error.obj, Tensor):
                error.add_note("in a fused function, every array is a lanefuse.Tensor")
            raise
        out = self._out(kwargs)
        return result if out is None else _store_results(result, out)


class Dynamic(Fused[R]):
    """One trace serves every call that meets its guards."""

    _varies = ALL_VARY

    def __init__(self, function: Callable[..., R]) -> None:
        super().__init__(function)
        self._generals: BoundedDict[Signature, Generals] = BoundedDict(MAX_SIGNATURES)

    def __reduce__(self) -> str | tuple[Any, ...]:
        return pickled(self, functools.partial(fuse, dynamic=True))

    def _run(self, call: Arguments, fingerprint: bytes) -> object:
        signature, variables = signature_of(call)
        generals = self._generals_for(signature)
        if not generals.takes_symbols:
            return super()._run(call, b"")
        trace = functools.partial(General.trace, self._record, call, self._admit)
        if (found := generals.find(variables, trace)) is None:
            result = super()._run(call, b"")
            generals.note_refusal()
            return result
        general, table, is_new = found
        program, finish = general.fitted(table)
        _, arrays = signatures.of_call(*call)
        values = arrays + substituted(general.traced.rest, table)
        if (
            fingerprint
            and general.may_learn
            and not (is_new or program.aliases(values))
        ):
            # Learning first saves planning for these very sizes as well.
            lesson = general.lesson(variables, arrays)
            general.may_learn = self._recipes.learn(ALL_VARY, call, lesson)
            if (
                type(result := recipes.replay(self._recipes, ALL_VARY, *call))
                is not bytes
            ):
                return result
        program.run(values)
        return finish(values, call)

    def _generals_for(self, signature: Signature) -> Generals:
        try:
            known = self._generals.get(signature)
        except TypeError:  # an argument that cannot be hashed
            return Generals([], takes_symbols=False)
        if known is None:
            forget = functools.partial(self._generals.pop, signature)
            known = Generals(signatures.watch(signature, forget))
            self._generals.remember(signature, known)
        return known


class FusedBuiltin(Fused[R]):
    """One of lanefuse's own, which applies no operator to what it is given."""

    def _admit(self, leaf: object) -> object:
        return interop.as_tensor_if_array(leaf)


class Bound:
    """A fused function as a method."""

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
    _, values = signatures.of_call(*call)
    traced = CallRecorder(None).trace(fused._record, call, fused._admit)
    return traced.graph, traced.program().plan(values + traced.rest, dialect)


@overload
def fuse(function: Callable[..., R], *, dynamic: bool = False) -> Fused[R]: ...
@overload
def fuse(*, dynamic: bool) -> Callable[[Callable[..., R]], Fused[R]]: ...
def fuse(function: object = ..., *, dynamic: bool = False) -> object:
    """Run `function`'s ops as fused kernels, usually one.

    The function is traced on tensors without values, once for each combination of
    shapes, dtypes and other arguments, so it must be pure. An array that it captures and
    hands straight to an op is read again on every call. Rebinding a captured name, or
    NumPy arithmetic on a captured array, goes unnoticed.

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
