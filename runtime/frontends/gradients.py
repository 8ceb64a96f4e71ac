"""`grad` and its kin. Outside a trace, they replay their function if they can, and else run it."""

import functools
import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np

from lanefuse.generated import link
from lanefuse.generated.link import NUMBER_TYPES
from lanefuse.generated.ops import DETACHED_OP

from ..arrays import interop
from ..arrays.entry_points import entry_point
from ..arrays.foreign import NUMPY
from ..arrays.pending import Pending, TraceError
from ..arrays.tensor import Tensor, is_traced, parts_of, resolve
from ..backends import devices
from ..core import nesting
from ..core.dtypes import float32, float64
from ..core.errors import error_context
from ..core.layout import as_integers
from ..gradients import primals
from ..gradients.backward import gradients
from ..gradients.deriving import NO_COMPLEX
from ..gradients.tape import Tape
from ..ir.graph import Access
from ..tracing.calls import Arguments
from ..tracing.eager import EagerRecorder
from ..tracing.fuse import pickled
from ..tracing.recorder import Recorder, current
from ..tracing.replaying import Replays
from ..watching.following import MISSING, Args, Wrapper
from ..watching.stores import Outcome
from . import creation, movement, ranges

__all__ = ["grad", "hessian", "jacobian", "stop_gradient", "value_and_grad", "vjp"]

T = TypeVar("T")
Numbers = int | Sequence[int]


def grad(
    function: Callable[..., Any], argnums: Numbers = 0, has_aux: bool = False
) -> Callable[..., Any]:
    """The function that gives the gradient of this one's result, which is one float.

    The gradient is by the argument that `argnums` numbers, and is nested as that is.
    Several numbers give a tuple. With `has_aux`, the function returns `(result, other)`,
    and its gradient `(gradient, other)`.
    """
    return _Gradient(function, argnums, has_aux, with_value=False)


def value_and_grad(
    function: Callable[..., Any], argnums: Numbers = 0, has_aux: bool = False
) -> Callable[..., Any]:
    """As `grad`, but it gives `(result, gradient)`, or `((result, other), gradient)`."""
    return _Gradient(function, argnums, has_aux, with_value=True)


def jacobian(function: Callable[..., Any], argnums: Numbers = 0) -> Callable[..., Any]:
    """The function that gives the derivative of each of this one's results by each element of an argument.

    Its shape is the result's, and then the argument's. Where those are nested, it is nested as
    the result is, and within that as `grad` would be.
    """
    return _Jacobian(function, argnums, "jacobian")


def hessian(function: Callable[..., Any], argnums: Numbers = 0) -> Callable[..., Any]:
    """The function that gives this one's second derivatives: the Jacobian of its Jacobian."""
    return _Jacobian(_Jacobian(function, argnums, "hessian"), argnums, "hessian")


def vjp(
    function: Callable[..., Any], *args: Any, has_aux: bool = False
) -> tuple[Any, ...]:
    """The function's results, and a function from their gradients to a tuple of its arguments'.

    With `has_aux`, the function returns `(results, other)`, and `other` comes third.
    """

    call: Arguments = args, {}

    def forward(recorder: Recorder) -> Any:
        made = _forward("vjp", recorder, function, call, range(len(args)), has_aux)
        # Copies, so that writing to a result cannot change a gradient.
        result = nesting.map_leaves(made.result, _copied)
        outputs = _places(recorder, made.result)
        pullback = _Pullback(made.tape, made.inputs, outputs, args)
        if recorder.runs_ahead:  # its arrays may change before the pullback is called
            held = {pending.access.slot for pending in recorder.held()}
            made.tape.spare(lambda slot: slot in held or not recorder.slots[slot])
        return (result, pullback, made.other)[: 2 + has_aux]

    return _run(forward, args, function, call)  # type: ignore[no-any-return]


@entry_point
def stop_gradient(x: T) -> T:
    """The same values, nested as they were, through which no gradient flows."""

    def stopped(leaf: Any) -> Any:
        is_followed = is_traced(leaf) or getattr(leaf, "requires_grad", False)
        return link.apply(DETACHED_OP, (leaf,), (), None) if is_followed else leaf

    return nesting.map_leaves(x, stopped)


class _Forward(NamedTuple):
    tape: Tape
    inputs: tuple[Any, ...]  # the arguments to differentiate by, as _Places
    result: Any
    other: Any


class _Place:
    """Where a tensor lies in its trace."""

    def __init__(self, recorder: Recorder, tensor: Tensor) -> None:
        self.access = recorder.exact_access(tensor)


class _Derivative(Wrapper):
    """A function that differentiates another by some of its arguments."""

    parts: ClassVar[tuple[str, ...]] = "_function", "_numbers", "_is_one"
    _replays: Replays | None = None
    _has_aux = False

    def __init__(
        self, function: Callable[..., Any], argnums: Numbers, name: str
    ) -> None:
        if not callable(function):
            raise TypeError(f"{name} takes a function, not {type(function).__name__}")
        functools.update_wrapper(self, function, updated=())
        with error_context(name):
            self._numbers, self._is_one = as_integers(argnums), not np.shape(argnums)
        self._function, self._name = function, name

    @abstractmethod
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any: ...

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else functools.partial(self, instance)

    def _replayed(self, args: Args, kwargs: dict[str, Any]) -> Any:
        """The call's result from a trace, or MISSING."""
        if current.recorder:
            return MISSING
        self._replays = self._replays or Replays(self, not self._has_aux)
        return self._replays.attempt(args, kwargs)

    def _numbers_among(self, args: Args) -> list[int]:
        if not all(-len(args) <= number < len(args) for number in self._numbers):
            raise TypeError(
                f"{self._name}: argnums is {[*self._numbers]}, and the call has {len(args)} "
                "argument(s) by position"
            )
        return [number % len(args) for number in self._numbers]

    @property
    def _argnums(self) -> Numbers:
        return self._numbers[0] if self._is_one else self._numbers


class _Jacobian(_Derivative):
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if (made := self._replayed(args, kwargs)) is not MISSING:
            return made
        call, numbers = (args, kwargs), self._numbers_among(args)
        record = functools.partial(self._record, call, numbers)
        return _run(record, args, self._function, call)

    def __reduce__(self) -> str | tuple[Any, ...]:
        return pickled(self, functools.partial(jacobian, argnums=self._argnums))

    def _record(self, call: Arguments, numbers: list[int], recorder: Recorder) -> Any:
        made = _forward(self._name, recorder, self._function, call, numbers, False)
        tape, inputs = made.tape, made.inputs[0] if self._is_one else made.inputs
        tape.detach()

        def derivative(result: Any) -> Any:
            if not isinstance(result, Tensor) or result.dtype.kind != "float":
                message = (
                    f"the function must return floats, and not {_described(result)}"
                )
                raise TypeError(f"{self._name}: {message}")
            count, place = int(math.prod(result.shape)), _Place(recorder, result).access
            rows = []
            for row in range(count):
                is_own = ranges.arange(count, device=result.device) == row
                seed = is_own.astype(result.dtype.lane).reshape(result.shape)
                values = primals.in_its_trace(tape)
                rows.append(_backward(tape, recorder, values, [(place, seed)], inputs))
            columns = iter(zip(*map(nesting.leaves, rows), strict=True))

            def block(by: Any) -> Tensor | None:
                parts = next(columns, ())
                if by is None:
                    return None
                shape, _, dtype, device = by.access.layout
                whole = (
                    movement.stack(parts) if parts else creation.zeros(0, dtype, device)
                )
                return whole.reshape((*result.shape, *shape))

            return nesting.map_leaves(inputs, block)

        return nesting.map_leaves(made.result, derivative)


class _Gradient(_Derivative):
    parts = *_Derivative.parts, "_has_aux", "_with_value"

    def __init__(
        self,
        function: Callable[..., Any],
        argnums: Numbers,
        has_aux: bool,
        with_value: bool,
    ) -> None:
        super().__init__(function, argnums, "value_and_grad" if with_value else "grad")
        self._has_aux, self._with_value = has_aux, with_value

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if (made := self._replayed(args, kwargs)) is MISSING:
            numbers = self._numbers_among(args)
            record = functools.partial(self._record, (args, kwargs), numbers)
            value, other, grads = _run(record, args, self._function, (args, kwargs))
            made = grads = grads[0] if self._is_one else grads
            if self._with_value:
                made = (value, other) if self._has_aux else value, grads
            elif self._has_aux:
                made = grads, other
        at = self._numbers
        varied = args[at[0]] if self._is_one else [args[number] for number in at]
        if self._with_value:
            return made[0], _as_given(made[1], varied)
        if self._has_aux:
            return _as_given(made[0], varied), made[1]
        return _as_given(made, varied)

    def __reduce__(self) -> str | tuple[Any, ...]:
        wrap = value_and_grad if self._with_value else grad
        rewrap = functools.partial(wrap, argnums=self._argnums, has_aux=self._has_aux)
        return pickled(self, rewrap)

    def _record(self, call: Arguments, numbers: list[int], recorder: Recorder) -> Any:
        name = self._name
        made = _forward(name, recorder, self._function, call, numbers, self._has_aux)
        tape, inputs, value, other = made
        tape.detach()
        if not isinstance(value, Tensor) or value.shape or value.dtype.kind != "float":
            raise TypeError(
                f"{name}: the function must return one float, and not {_described(value)}; "
                "sum it, or use vjp, or has_aux for further results"
            )
        one = creation.ones((), value.dtype, value.device)
        seed = _Place(recorder, value).access, one
        grads = _backward(tape, recorder, primals.in_its_trace(tape), [seed], inputs)
        return value if self._with_value else None, other, grads


class _Pullback:
    """Maps the gradients of a call's results to those of its arguments."""

    def __init__(self, tape: Tape, inputs: Any, outputs: Any, args: Args) -> None:
        self._tape, self._args = tape, args
        self._inputs, self._outputs = inputs, outputs

    def __call__(self, cotangents: Any) -> Any:
        record = functools.partial(self._record, cotangents)
        return _as_given(_run(record, (self._args, cotangents)), self._args)

    def _record(self, cotangents: Any, recorder: Recorder) -> Any:
        tape, seeds = self._tape, []
        if isinstance(cotangents, dict) and isinstance(self._outputs, dict):
            cotangents = [cotangents[key] for key in self._outputs if key in cotangents]
        places, given = nesting.leaves(self._outputs), nesting.leaves(cotangents)
        if len(places) != len(given):
            raise ValueError(
                f"vjp: {len(given)} gradient(s) for {len(places)} result(s)"
            )
        for place, cotangent in zip(places, given, strict=True):
            if isinstance(place, _Place) and tape.is_active(place.access.slot):
                shape, _, dtype, device = place.access.layout
                seed = creation.asarray(cotangent, dtype.lane, device)
                if seed.shape != shape:
                    raise ValueError(
                        f"vjp: a gradient of shape {seed.shape}, for {shape}"
                    )
                seeds.append((place.access, seed))
        if recorder is tape.recorder:
            values = primals.in_its_trace(tape)
        elif tape.recorder.runs_ahead and not tape.recorder.is_open:
            values = primals.afterwards(tape, recorder, {})
        else:
            raise TraceError(
                "vjp: this function can be called only in the trace that made it"
            )
        return _backward(tape, recorder, values, seeds, self._inputs)


@entry_point
def _run(
    record: Callable[[Recorder], Any],
    args: object,
    function: object = None,
    call: Arguments = ((), {}),
) -> Any:
    """Runs `record`, which makes this call of the user's function, in a trace or eagerly."""
    if current.recorder:
        return interop.as_returned(record(current.recorder), args)
    recorder = EagerRecorder()
    arrays = interop.arrays_in(args)
    caller = recorder.caller = interop.caller_of(arrays) if arrays else NUMPY
    with recorder.active():
        made = recorder.watch(function, call, lambda _: record(recorder))
        recorder.finish()
    recorder.release()

    def real(leaf: Any) -> Any:
        if not (isinstance(leaf, Tensor) and type(parts_of(leaf)[0]) is Pending):
            return leaf
        resolve(leaf)
        return caller.wrap(leaf)

    made = nesting.map_leaves(made, real)
    return made.finish(*call) if type(made) is Outcome else made


def _forward(
    name: str,
    recorder: Recorder,
    function: Callable[..., Any],
    call: Arguments,
    numbers: Sequence[int],
    has_aux: bool,
) -> _Forward:
    tape, args, kwargs = Tape(recorder), [*call[0]], call[1]
    devices_met = (x.device for x in nesting.leaves(args) if isinstance(x, Tensor))
    as_variable = functools.partial(_as_variable, tape, next(devices_met, None))
    try:
        with error_context(name):
            for at in set(numbers):
                given = recorder.as_operands(args[at])
                args[at] = nesting.map_leaves(given, as_variable)
        followed = [args[at] for at in numbers]
        inputs, tensors = _places(recorder, tuple(followed)), nesting.leaves(followed)
        result: Any = recorder.as_operands(recorder.call(function, (*args,), kwargs))
    except BaseException:
        tape.detach()
        raise
    tape.close()
    places: list[Any] = nesting.leaves(inputs)
    for place, tensor in zip(places, tensors, strict=True):
        if isinstance(tensor, Tensor) and tape.was_written(place.access.slot, tensor):
            raise TypeError(f"{name}: the function writes an argument; copy that first")
    if has_aux and not (isinstance(result, tuple | list) and len(result) == 2):
        raise TypeError(
            f"{name}: with has_aux, the function must return a pair, and not {_described(result)}"
        )
    result, other = result if has_aux else (result, None)

    def as_tensor(leaf: Any) -> Any:
        is_foreign = interop.is_array(leaf) and not isinstance(leaf, Tensor)
        is_constant = is_foreign or isinstance(leaf, float | np.floating)
        return creation.asarray(leaf) if is_constant else leaf

    return _Forward(tape, inputs, nesting.map_leaves(result, as_tensor), other)


def _as_variable(tape: Tape, device: str | None, leaf: Any) -> Tensor | None:
    """A tensor for one leaf of an argument, which the tape differentiates by."""
    if leaf is None:
        return None
    if leaf.__class__ is float:  # as a symbol may be
        dialect = devices.dialect_for(devices.resolve(device))
        dtype = float64 if float64 in dialect.dtypes else float32
        leaf = interop.as_number(creation.asarray(leaf, dtype, device))
    elif isinstance(leaf, NUMBER_TYPES):
        leaf = interop.with_origin(creation.asarray(leaf, device=device), NUMPY, True)
    tensor = interop.as_tensor_if_array(leaf)
    if isinstance(tensor, Tensor) and tensor.dtype.kind == "complex":
        raise TypeError(NO_COMPLEX)
    if not isinstance(tensor, Tensor) or tensor.dtype.kind != "float":
        raise TypeError(f"only floats have a gradient, and not {_described(tensor)}")
    return tape.follow(tensor)


def _backward(
    tape: Tape,
    recorder: Recorder,
    values: primals.Primals,
    seeds: list[tuple[Access, Tensor]],
    inputs: Any,
) -> Any:
    # Each has a slot of its own, though `argnums` may name it twice.
    places = (leaf for leaf in nesting.leaves(inputs) if isinstance(leaf, _Place))
    wanted = {place.access.slot: place.access for place in places}
    grads = gradients(tape, recorder, values, seeds, [*wanted.values()])
    found = dict(zip(wanted, grads, strict=True))

    def gradient(place: Any) -> Tensor | None:
        if place is None:
            return None
        (shape, _, dtype, device), value = place.access.layout, found[place.access.slot]
        if value is None:
            return creation.zeros(shape, dtype, device)
        return value.astype(dtype)

    return nesting.map_leaves(inputs, gradient)


def _places(recorder: Recorder, nested: Any) -> Any:
    def place(leaf: object) -> object:
        return _Place(recorder, leaf) if isinstance(leaf, Tensor) else leaf

    return nesting.map_leaves(nested, place)


def _copied(leaf: Any) -> Any:
    return leaf.clone() if isinstance(leaf, Tensor) else leaf


def _as_given(grads: Any, args: Any) -> Any:
    """Outside a trace, converts the gradient of each number to a number."""
    if type(args) is np.ndarray:
        return grads
    given = iter(nesting.leaves(args))

    def like(gradient: Any) -> Any:
        is_number = isinstance(leaf := next(given), NUMBER_TYPES)
        return type(leaf)(gradient.item()) if is_number else gradient  # type: ignore[call-arg]

    return grads if current.recorder else nesting.map_leaves(grads, like)


def _described(value: object) -> str:
    if isinstance(value, Tensor):
        return f"{value.dtype} of shape {value.shape}"
    return f"a {type(value).__name__}"
