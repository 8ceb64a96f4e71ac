"""`fuse`: traces a function once for each signature, and replays the trace after."""

import functools
import inspect
import os
import pkgutil
import types
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    ParamSpec,
    TypeVar,
    cast,
    overload,
)

import numpy as np

from lanefuse.generated import link

from .. import backends
from ..arrays import interop, subclasses, torch_tensors
from ..arrays.entry_points import entry_point
from ..arrays.pending import NeedsTorch
from ..arrays.tensor import Tensor
from ..backends.devices import CPU, assuming, backend_for, device_scope
from ..backends.interface import ALL_VARY, NONE_VARY
from ..core import nesting
from ..core.float_modes import default_float_modes
from ..execution.program import Program, Values
from ..ir.graph import Graph
from ..ir.kernel import Launch
from ..planner import describe
from ..planner.dialect import Dialect
from ..planner.plan import Plan
from ..watching.following import MISSING, Args, Keywords, Wrapper
from ..watching.stores import Outcome
from . import scripts, signatures
from .caches import Cache
from .calls import Arguments, Traced, speculate
from .destinations import store_results
from .inlining import inline
from .recorder import current, recording

P = ParamSpec("P")
R = TypeVar("R")

_NEEDS_TORCH = object()


class Fused(Wrapper, Generic[R]):
    """A function that runs as fused kernels. `fuse` makes one."""

    parts: ClassVar[tuple[str, ...]] = ("_function",)
    # For one of lanefuse's own: it takes the same arguments, and makes the call as a user would.
    public: Callable[..., object] | None = None

    def __init__(self, function: Callable[..., R], is_dynamic: bool = False) -> None:
        """A dynamic function's traces are symbolic: each serves all calls that meet its guards."""
        functools.update_wrapper(self, function, updated=())
        self._function, self._is_dynamic = function, is_dynamic
        self._has_own_out = _has_parameter(function, "out")
        self._cache = Cache(ALL_VARY if is_dynamic else NONE_VARY, bool(self.parts))

    def __call__(self, /, *args: Any, **kwargs: Any) -> R:
        if current.recorder is not None:
            return self._record_within((args, kwargs))  # type: ignore[return-value]
        cache = self._cache
        result: Any
        try:
            for read in cache.readers:
                if reads := read(args, kwargs):
                    numbers, fixed = reads
                    result = scripts.replay(
                        cache.scripts, cache.varies, args, kwargs, numbers, fixed
                    )
                    if (kind := type(result)) is not bytes:
                        if kind is not Outcome and not kwargs:
                            return result  # type: ignore[no-any-return]
                        break
            else:
                with default_float_modes():
                    result = cache.run((args, kwargs), self._watched, self._admit)
        except NeedsTorch:
            result = _NEEDS_TORCH
        if result is _NEEDS_TORCH:
            result = self._tracked(*args, **kwargs)
        if type(result) is Outcome:
            result = result.finish(args, kwargs)
        return result if self._out(kwargs) is None else kwargs["out"]  # type: ignore[no-any-return]

    def _under_dynamo(self, /, *args: Any, **kwargs: Any) -> object:
        return link.under_dynamo(self, args, kwargs)

    # As `dynamo.opaque` does for a function. Dynamo cannot guard a method's closure.
    vars(__call__)["_torchdynamo_inline"] = _under_dynamo

    def explain(self, /, *args: Any, **kwargs: Any) -> str:
        """What this call would run: kernels, passes, bytes moved, and why any split.

        If the function cannot be replayed, the last line says where and why, and any
        kernels are those of its last call.
        """
        with default_float_modes():
            graph, values, refusal = _graph_of(self, (args, kwargs))
            parts = [describe.explain(Program(graph).plan(values))] if graph else []
        if refusal:
            parts.append(f"The function runs on every call, because of {refusal}")
        return "\n".join(parts)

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
        return pickled(self, functools.partial(fuse, dynamic=self._is_dynamic))

    @functools.cached_property
    def _tracked(self) -> link.Tracked:
        return link.tracked(self._watched, self.public)

    def _admit(self, leaf: object) -> object:
        """An argument as a tensor. The function will apply our operators to it, and not its own."""
        if type(leaf) not in (np.ndarray, Tensor) and interop.is_array(leaf):
            subclasses.refuse_overriding(type(leaf), subclasses.OPERATORS)
        return interop.as_tensor_if_array(leaf)

    def _out(self, kwargs: Keywords) -> Any:
        return None if self._has_own_out else kwargs.get("out")

    def _watched(self, call: Arguments) -> object:
        """Records the function under a new monitor, as the whole of a trace."""
        return recording().watch(self._function, call, self._record)

    @entry_point
    def _record_within(self, call: Arguments) -> object:
        """Records a call within another trace, whose monitor must see the very containers."""

        def admitted(value: object) -> object:
            if interop.is_array(value):
                return recording().as_operands(self._admit(value))
            is_watched = self.parts and recording().is_watching()
            is_kept = is_watched and not isinstance(value, tuple)
            return value if is_kept else nesting.map_children(value, admitted)

        args = tuple(map(admitted, call[0]))
        kwargs = {name: admitted(value) for name, value in call[1].items()}
        result = inline(_as_callee, ((self, *args), kwargs)) if self.parts else MISSING
        if result is MISSING:
            result = self._record((args, kwargs))
        return interop.as_returned(result, (args, kwargs))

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
        if (out := self._out(kwargs)) is None:
            return result
        return store_results(*map(recording().as_operands, (result, out)))


class FusedBuiltin(Fused[R]):
    """A fused function of lanefuse's own. It is not watched, and applies no operator to its arguments."""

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
    # Dynamo 2.8 hashes one before it is initialised.
    _function: Any = None
    _instance: object = None

    def __init__(self, function: Fused[Any], instance: object) -> None:
        self._function, self._instance = function, instance

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._function(self._instance, *args, **kwargs)

    def __eq__(self, other: object) -> bool:
        """Compares as methods do, since each lookup makes another object."""
        is_same = type(other) is Bound and other._instance is self._instance
        return is_same and cast(Bound, other)._function is self._function

    def __hash__(self) -> int:
        return hash((self._function, id(self._instance)))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._function.__get__, (self._instance,)

    def explain(self, /, *args: Any, **kwargs: Any) -> str:
        return str(self._function.explain(self._instance, *args, **kwargs))

    def source(self, /, *args: Any, **kwargs: Any) -> list[str]:
        return [*self._function.source(self._instance, *args, **kwargs)]

    def export(
        self, folder: str | os.PathLike[str], /, *example_args: Any, **options: Any
    ) -> list[Path]:
        function, is_dynamic, _ = tracing_of(self._function)
        method = Fused(types.MethodType(function, self._instance), is_dynamic)
        return method.export(folder, *example_args, **options)


def _as_callee(call: Arguments) -> object:
    """Records a nested call. Its function is an argument, so that no guard keeps that alive."""

    def record(call: Arguments) -> object:
        (fused, *args), kwargs = cast(Any, call)
        cast(Any, recording()).monitor.outside.part(fused, "_function")
        return fused._record((tuple(args), kwargs))

    return recording().watch(_as_callee, call, record)


def tracing_of(
    fused: Fused[R],
) -> tuple[Callable[..., R], bool, Callable[[object], object]]:
    """A fused function's own function, whether that is traced in symbols, and how it is given each leaf."""
    return fused._function, fused._is_dynamic, fused._admit


def stages_of(
    fused: Fused[R], call: Arguments, dialect: Dialect | None = None
) -> tuple[Graph, Plan]:
    """What a call would run, on its own devices or on one of this dialect."""
    with assuming(dialect) if dialect else nullcontext():
        graph, values, refusal = _graph_of(fused, call)
    if graph is None:
        raise ValueError(
            f"call the function first, since it really runs on each call: {refusal}"
        )
    return graph, Program(graph).plan(values, dialect)


def _graph_of(
    fused: Fused[R], call: Arguments
) -> tuple[Graph | None, Values | None, str]:
    """A call's graph, its slots' values, and any reason why the function cannot be replayed.

    Running such a function has effects, so the graph is that of its last call, if any.
    """
    with torch_tensors.untracked():
        traced, guards, _ = speculate(fused._watched, call, fused._admit, None)
        if isinstance(traced, NeedsTorch):
            raise traced
        if not isinstance(traced, Traced):
            return fused._cache.last_graph, None, str(traced)
        outside = (*guards.arrays.values(),) if guards else ()
        memories = signatures.of_call(*call)[1], signatures.of_call(outside, {})[1]
    return traced.graph, traced.values(*memories), ""


if TYPE_CHECKING:

    class Typed(Fused[R], Generic[P, R]):
        """A fused function to a type checker: it takes its function's arguments, and `out`."""

        @overload  # type: ignore[no-overload-impl]
        def __call__(self, /, *args: P.args, **kwargs: P.kwargs) -> R: ...
        @overload
        def __call__(self, /, *args: Any, out: object, **kwargs: Any) -> R: ...


@overload
def fuse(function: Callable[P, R], *, dynamic: bool = False) -> "Typed[P, R]": ...
@overload
def fuse(*, dynamic: bool) -> "Callable[[Callable[P, R]], Typed[P, R]]": ...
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
    return Fused(function, dynamic)


def pickled(wrapper: object, wrap: Callable[..., object]) -> str | tuple[object, ...]:
    """Reduces a wrapper to its name if it replaced its function in a module, else to that function."""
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


def _has_parameter(function: Callable[..., Any], name: str) -> bool:
    try:
        return name in inspect.signature(function).parameters
    except ValueError:
        return False
