"""`fuse`: traces a function once for each signature, and replays the trace after."""

import functools
import inspect
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from lanefuse.generated.ops import STORE_OP

from .. import backends
from ..arrays import interop
from ..arrays.pending import current
from ..arrays.tensor import Tensor
from ..backends.devices import backend_for, default_device
from ..core import nesting
from ..core.bounded import BoundedDict
from ..execution import recipes
from ..execution.program import Program, program_for
from ..ir.kernel import Launch
from ..planner import describe
from ..planner.dialect import Dialect
from ..planner.plan import Plan
from . import results, signatures
from .recorder import Recorder
from .signatures import Signature

R = TypeVar("R")

MAX_SIGNATURES = 256


class _Replay(NamedTuple):
    """Its slots are the arrays in the call, then `rest`."""

    program: Program
    rest: list[Any]
    # From the slots, and the call's arguments, to the function's result.
    finish: Callable[[list[Any], Any], Any]
    learner: recipes.Learner | None


class _Trace(NamedTuple):
    replay: _Replay
    # Where the arrays are that it writes or returns, but was not given and did not allocate.
    outside: list[int]


class Fused(Generic[R]):
    """A function that runs as fused kernels. `fuse` makes one."""

    def __init__(self, function: Callable[..., R]) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function = function
        self._has_own_out = _has_parameter(function, "out")
        self._replays: BoundedDict[Signature, _Replay] = BoundedDict(MAX_SIGNATURES)
        self._recipes: recipes.Recipes = BoundedDict(MAX_SIGNATURES)
        # A signature's latest trace, to compare, and what forgets it when an argument dies.
        self._traces: BoundedDict[Signature, tuple[_Trace, object]] = BoundedDict(
            MAX_SIGNATURES
        )

    def __call__(self, /, *args: Any, **kwargs: Any) -> R:
        if current.recorder is not None:
            args, kwargs = nesting.map_leaves((args, kwargs), _as_tensor_if_array)
            result: R = self._record(current.recorder, args, kwargs)
            return result

        flat = self._flatten(args, kwargs) if kwargs else args
        native = recipes.replay(self._recipes, True, *flat)
        if type(native) is not bytes:
            return kwargs["out"] if kwargs else native  # type: ignore[no-any-return]

        key: list[Any] = []
        values: list[Any] = []
        for arg in args:
            if type(arg) is np.ndarray:
                key += arg.shape, arg.strides, arg.dtype
                values.append(arg)
            else:
                signatures.describe(arg, key, values)
        for name in kwargs:
            key.append(name)
            signatures.describe(kwargs[name], key, values)
        if not values:
            key.append(default_device())

        signature = tuple(key)
        try:
            known = replay = self._replays.get(signature)
        except TypeError:  # an argument that cannot be hashed, so cannot be remembered
            known, replay = None, self._trace(args, kwargs).replay
        program, rest, finish, learner = replay or self._learn(signature, args, kwargs)
        values += rest
        executable = program.run(values)
        if known and learner and not learner.is_hopeless:
            sources = [
                at for at, arg in enumerate(flat) if type(arg) in recipes.ARRAY_TYPES
            ]
            learner.learn(self._recipes, native, flat, sources, values, executable)
        return finish(values, (args, kwargs))  # type: ignore[no-any-return]

    def explain(self, /, *args: Any, **kwargs: Any) -> str:
        """What this call would run: kernels, passes, bytes moved, and why any split."""
        return describe.explain(self._plan(args, kwargs, None))

    def source(
        self, /, *args: Any, backend: str | None = None, **kwargs: Any
    ) -> list[str]:
        """The text of each kernel of this call, for its device or in the given language."""
        emitter = None if backend is None else backends.emitter_for(backend)
        steps = self._plan(args, kwargs, emitter.dialect if emitter else None).steps
        return [
            (emitter or backend_for(step.group.device).emitter).source(step.work)
            for step in steps
            if isinstance(step.work, Launch)
        ]

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        if instance is None:
            return self
        method: Any = functools.partial(self, instance)
        method.explain = functools.partial(self.explain, instance)
        method.source = functools.partial(self.source, instance)
        return method

    def __reduce__(self) -> str | tuple[Any, ...]:
        """By name where it has replaced its function in a module, else as that function."""
        name = getattr(self, "__qualname__", "")
        with suppress(ImportError, AttributeError, ValueError):
            if pkgutil.resolve_name(f"{self.__module__}:{name}") is self:
                if self.__module__ != "__main__":
                    return name
                # cloudpickle sends a script's functions whole, and pickle looks them up.
                self._function.__qualname__ = f"{name}.__wrapped__"
        return fuse, (self._function,)

    def _learn(
        self, signature: Signature, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> _Replay:
        """An outside array may be captured, or made anew by each call. A second trace tells."""
        trace, earlier = self._trace(args, kwargs), self._traces.get(signature)
        if not trace.outside or earlier and earlier[0].outside == trace.outside:
            self._replays.remember(signature, trace.replay)
        replays, traces = self._replays, self._traces
        watchers = signatures.watch(
            signature,
            lambda: (replays.pop(signature, None), traces.pop(signature, None)),
        )
        if trace.outside or watchers:
            self._traces.remember(signature, (trace, watchers))
        return trace.replay

    def _plan(
        self, args: tuple[Any, ...], kwargs: dict[str, Any], dialect: Dialect | None
    ) -> Plan:
        values: list[Any] = []
        signatures.describe((args, kwargs), [], values)
        program, rest, *_ = self._trace(args, kwargs).replay
        return program.plan(values + rest, dialect)

    def _flatten(
        self, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Any, ...]:
        """The arguments as a recipe takes them. It takes no keyword but `out`."""
        out = self._out(kwargs) if len(kwargs) == 1 else None
        if out is None:
            return (recipes.UNDESCRIBED,)
        return *args, recipes.OUT, *(out if type(out) in (tuple, list) else (out,))

    def _out(self, kwargs: dict[str, Any]) -> Any:
        return None if self._has_own_out else kwargs.get("out")

    def _record(
        self, recorder: Recorder, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        passed = {
            name: value
            for name, value in kwargs.items()
            if name != "out" or self._has_own_out
        }
        result = self._function(*args, **passed)
        out = self._out(kwargs)
        return result if out is None else _store_results(recorder, result, out)

    def _trace(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> _Trace:
        recorder = Recorder()
        arrays: list[Any] = []
        stand_ins: list[Tensor] = []

        def stand_in(leaf: Any) -> Any:
            if not interop.is_array(leaf):
                return leaf
            arrays.append(leaf)
            stand_ins.append(recorder.parameter(interop.as_tensor(leaf)._layout))
            return stand_ins[-1]

        with recorder.active():
            result = self._record(
                recorder, *nesting.map_leaves((args, kwargs), stand_in)
            )
            slots = {
                leaf: recorder.slot_of(leaf)
                for leaf in nesting.leaves(result)
                if isinstance(leaf, Tensor)
            }
        tape = recorder.tape(slots.values())
        rest = recorder.values[len(arrays) :]
        caller = interop.caller_of(arrays)
        program = program_for(tape, caller.reserve)
        has_out = self._out(kwargs) is not None
        finish = (
            _given_out
            if has_out
            else results.finisher(result, slots, stand_ins, tape, caller)
        )
        plain = None if has_out else results.places_of(result, slots, stand_ins, tape)
        is_plain = (
            plain is not None or has_out or result is None
        ) and recipes.can_describe(self._flatten(args, kwargs) if kwargs else args)
        return _Trace(
            _Replay(
                program,
                rest,
                finish,
                recipes.Learner(program, plain) if is_plain else None,
            ),
            recorder.written_addresses() + results.real_addresses(result),
        )


def fuse(function: Callable[..., R]) -> Fused[R]:
    """Run `function`'s ops as fused kernels, usually one.

    The function is traced on tensors without values, once for each combination of
    shapes, dtypes and other arguments, so it must be pure. An array that it captures and
    hands straight to an op is read again on every call. Rebinding a captured name, or
    NumPy arithmetic on a captured array, goes unnoticed.

    `out=` takes one array for each result, and the call then allocates none.
    """
    if not callable(function):
        raise TypeError(f"fuse takes a function, not {type(function).__name__}")
    return Fused(function)


def _given_out(values: list[Any], call: Any) -> Any:
    return call[1]["out"]


def _store_results(recorder: Recorder, result: Any, out: Any) -> Any:
    sources, destinations = nesting.leaves(result), nesting.leaves(out)
    if (
        isinstance(result, dict)
        and isinstance(out, dict)
        and out.keys() == result.keys()
    ):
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
    copies = [source.clone() for source in sources]
    for copy, destination in zip(copies, destinations, strict=True):
        recorder.record(STORE_OP, (copy,), (), destination)
    return out


def _as_tensor_if_array(leaf: Any) -> Any:
    return interop.as_tensor(leaf) if interop.is_array(leaf) else leaf


def _has_parameter(function: Callable[..., Any], name: str) -> bool:
    try:
        return name in inspect.signature(function).parameters
    except ValueError:
        return False
