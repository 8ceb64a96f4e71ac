"""`fuse`: traces a function once for each signature, and replays the trace after."""

import functools
import inspect
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from lanefuse.generated import link
from lanefuse.generated.ops import STORE_OP

from .. import backends
from ..arrays import interop, subclasses
from ..arrays.pending import NeedsTorch
from ..arrays.tensor import Tensor
from ..backends.devices import backend_for
from ..core import nesting
from ..core.blame import blaming
from ..core.bounded import BoundedDict
from ..ir.graph import Graph
from ..ir.kernel import Launch
from ..planner import describe
from ..planner.dialect import Dialect
from ..planner.plan import Plan
from . import applying, recipes, signatures
from .assumptions import Assumptions
from .calls import Arguments, CallRecorder, Traced
from .recorder import current, recording
from .signatures import Signature

R = TypeVar("R")

MAX_SIGNATURES = 256


class _Replay(NamedTuple):
    traced: Traced
    # Not until a second trace has the same doubts, if it has any.
    is_trusted: bool
    learner: recipes.Learner | None
    watchers: list[object]


class Fused(Generic[R]):
    """A function that runs as fused kernels. `fuse` makes one."""

    def __init__(self, function: Callable[..., R]) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function = function
        self._has_own_out = _has_parameter(function, "out")
        self._replays: BoundedDict[Signature, _Replay] = BoundedDict(MAX_SIGNATURES)
        self._recipes: recipes.Recipes = BoundedDict(MAX_SIGNATURES)
        # The recipes that may be followed only while their assumptions hold.
        self._provisional: BoundedDict[bytes, tuple[Assumptions, dict[bytes, Any]]]
        self._provisional = BoundedDict(MAX_SIGNATURES)

    def __call__(self, /, *args: Any, **kwargs: Any) -> R:
        if current.recorder is not None:
            call = nesting.map_leaves((args, kwargs), self._admit)
            return self._record(call)  # type: ignore[return-value]
        flat = self._flatten(args, kwargs) if kwargs else args
        result = recipes.replay(self._recipes, True, *flat)
        if type(result) is bytes:
            found = self._provisional.get(native := result)
            try:
                if found and found[0].hold():
                    result = recipes.replay(found[1], True, *flat)
                if type(result) is bytes:
                    return self._run((args, kwargs), flat, native)  # type: ignore[return-value]
            except NeedsTorch:
                pass
            if type(result) is bytes:
                return self._tracked(*args, **kwargs)  # type: ignore[return-value]
        return kwargs["out"] if kwargs else result  # type: ignore[return-value]

    def _under_dynamo(self, /, *args: Any, **kwargs: Any) -> object:
        return link.under_dynamo(self, args, kwargs)

    # As `dynamo.opaque` does for a function. Dynamo cannot guard a method's closure.
    vars(__call__)["_torchdynamo_inline"] = _under_dynamo

    def explain(self, /, *args: Any, **kwargs: Any) -> str:
        """What this call would run: kernels, passes, bytes moved, and why any split."""
        return describe.explain(stages_of(self, (args, kwargs))[1])

    def source(
        self, /, *args: Any, backend: str | None = None, **kwargs: Any
    ) -> list[str]:
        """The text of each kernel of this call, for its device or in the given language."""
        emitter = None if backend is None else backends.emitter_for(backend)
        _, plan = stages_of(self, (args, kwargs), emitter.dialect if emitter else None)
        return [
            (emitter or backend_for(step.group.device).emitter).source(step.work)
            for step in plan.steps
            if isinstance(step.work, Launch)
        ]

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else Bound(self, instance)

    def __reduce__(self) -> str | tuple[Any, ...]:
        return pickled(self, fuse)

    @functools.cached_property
    def _tracked(self) -> link.Tracked:
        return link.tracked(self._record)

    def _run(self, call: Arguments, flat: tuple[object, ...], native: bytes) -> object:
        signature, values = signatures.of_call(*call)
        try:
            known = self._replays.get(signature)
        except TypeError:  # an argument that cannot be hashed, so cannot be remembered
            known, signature = None, None  # type: ignore[assignment]
        if known and known.is_trusted and known.traced.assumptions.hold():
            traced, _, learner, _ = known
            values += traced.rest
            executable = traced.program.run(values)
            recipe = native and learner and learner.learn(flat, values, executable)
            if recipe:
                if traced.assumptions:
                    entry = traced.assumptions, {native: recipe}
                    self._provisional.remember(native, entry)
                else:
                    self._recipes.remember(native, recipe)
        else:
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
            values = recorder.run(traced)
            if signature is not None:
                self._remember(signature, traced, flat, known)
        out = self._out(call[1])
        return traced.finish(values, call) if out is None else out

    def _remember(
        self,
        signature: Signature,
        traced: Traced,
        flat: tuple[object, ...],
        earlier: _Replay | None,
    ) -> None:
        """An outside array may be captured, or made anew by each call. A second trace tells."""
        is_repeated = earlier is not None and earlier.traced.doubts == traced.doubts
        is_trusted = is_repeated or not traced.doubts
        has_out = any(each is recipes.OUT for each in flat)
        places = None if has_out else traced.places
        is_plain = places is not None or has_out or traced.gives_none
        can_learn = is_plain and recipes.can_describe(flat)
        learner = recipes.Learner(traced.program, places) if can_learn else None
        forget = functools.partial(self._replays.pop, signature)
        watchers = signatures.watch(signature, forget)
        replay = _Replay(traced, is_trusted, learner, watchers)
        self._replays.remember(signature, replay)

    def _admit(self, leaf: object) -> object:
        """The function will apply our operators to its arrays, and not their own."""
        if type(leaf) not in (np.ndarray, Tensor) and interop.is_array(leaf):
            subclasses.refuse_overriding(type(leaf), subclasses.OPERATORS)
        return interop.as_tensor_if_array(leaf)

    def _flatten(
        self, args: tuple[object, ...], kwargs: dict[str, object]
    ) -> tuple[object, ...]:
        """The arguments as a recipe takes them. It takes no keyword but `out`."""
        out = self._out(kwargs) if len(kwargs) == 1 else None
        if out is None:
            return (recipes.UNDESCRIBED,)
        return *args, recipes.OUT, *(out if type(out) in (tuple, list) else (out,))

    def _out(self, kwargs: dict[str, object]) -> Any:
        return None if self._has_own_out else kwargs.get("out")

    def _record(self, call: Arguments) -> object:
        args, kwargs = call
        passed = dict(kwargs)
        if not self._has_own_out:
            passed.pop("out", None)
        try:
            result = self._function(*args, **passed)
        except AttributeError as error:
            if isinstance(error.obj, Tensor):
                error.add_note("in a fused function, every array is a lanefuse.Tensor")
            raise
        out = self._out(kwargs)
        return result if out is None else _store_results(result, out)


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

    def explain(self, /, *args: Any, **kwargs: Any) -> str:
        return self._function.explain(self._instance, *args, **kwargs)

    def source(self, /, *args: Any, **kwargs: Any) -> list[str]:
        return self._function.source(self._instance, *args, **kwargs)


def stages_of(
    fused: Fused[R], call: Arguments, dialect: Dialect | None = None
) -> tuple[Graph, Plan]:
    """What a call would run, on its own devices or on one of this dialect."""
    _, values = signatures.of_call(*call)
    program, rest, *_ = CallRecorder(None).trace(fused._record, call, fused._admit)
    return program.graph, program.plan(values + rest, dialect)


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
