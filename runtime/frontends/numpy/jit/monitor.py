"""The hooks of a trace under `jit`.

They guard what Python reads just as they do for `fuse`. But an array goes only to a handler, and
nothing that can be seen, such as printing, may happen only while it is traced.
"""

import inspect
import traceback
from collections.abc import Iterator, Sized
from functools import partial
from types import (
    CodeType,
    EllipsisType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
)
from typing import Any, NoReturn

import numpy as np

from ....arrays import interop
from ....arrays.tensor import Tensor, is_traced
from ....core import nesting
from ....core.symbols import Symbol, as_float
from ....watching import libraries, lookups, operators, purity
from ....watching.following import (
    Args,
    Function,
    Keywords,
    Thunk,
    given,
    hooked,
    is_ours,
    package_of,
    rewritten,
)
from ....watching.monitor import Monitor
from ....watching.outside import Outside
from ....watching.source import is_library
from ..translations import DISPATCHER, TABLE, translation_of
from . import costs, handlers, indexing, masks, ufuncs
from .float_errors import strict_setting
from .operations import NUMBERS, ArrayRecorder, Declined

# np.average passes its arrays on to this.
_HELPER = "numpy", "_weights_are_valid"
_METADATA = {"shape", "ndim", "size", "itemsize", "nbytes"}
_OPTIONS = EllipsisType, str, type, np.dtype, type(np._NoValue)
_NUMBER_METHODS = {"astype", "conj", "conjugate", "copy", "max", "mean", "min", "sum"}
# These make arrays of numbers alone.
_MAKERS = purity.ids(np.arange, np.array, np.asarray, np.eye, np.linspace) | purity.ids(
    *(function for function, rule in TABLE.items() if rule.category == "fill")
)


def body_of(function: Any, home: str) -> FunctionType | None:
    """The Python to follow for a call: the user's, their package's, or a composite of NumPy's."""
    if type(function) is DISPATCHER:
        rule = translation_of(function)  # which a user's alias may have replaced
        is_composite = rule and rule.category == "composite"
        return inspect.unwrap(function) if is_composite else None
    if type(function) is not FunctionType:
        return None
    package = package_of(function)
    is_helper = (package, function.__name__) == _HELPER
    is_users = package == home or not is_library(function.__code__)
    return function if is_helper or is_users and not is_ours(function) else None


class StrictMonitor(Monitor):
    def __init__(self, trace: Any, outside: Outside, account: costs.Account) -> None:
        super().__init__(trace, outside)
        self._trace: ArrayRecorder = trace
        self._account, self._calls = account, 0
        self._entered: dict[CodeType, int] = {}  # how many calls came before each
        self._expects_false = False

    def __call__(self, function: Any, /, *args: Any, **kwargs: Any) -> Thunk:
        self._calls += 1
        self._account.budget -= costs.TRACING
        if self._calls > costs.MAX_CALLS:
            raise Declined("it runs too much Python")
        if _goes_to_numpy(function, args):
            return self.call_library(function, args, kwargs)
        if function is id:
            raise Declined("it asks for an object's identity")
        if type(function) is DISPATCHER and (body := body_of(function, "")):
            self._operands((args, dict(kwargs)))  # none of which may override it
            work = self._follow(body, args, kwargs)
            only_raises = function is np.average
            return partial(self._expecting_no_error, work) if only_raises else work
        return super().__call__(function, *args, **kwargs)

    def call_library(self, function: Function, args: Args, kwargs: Keywords) -> Thunk:
        if id(function) in purity.BLIND:
            if function is not slice and function is not partial:
                self.shown(args)
            return partial(function, *args, **kwargs)
        title, owner = purity.title_of(function), purity.owner_of(function)
        if purity.is_unseen(title) and not purity.is_scoped(title):
            raise Declined(f"{title.rpartition('.')[2]} must happen on each call")
        if len(args) == 1 and type(number := args[0]) is Symbol and not kwargs:
            if function is float:
                return given(as_float(number))  # type: ignore[arg-type]
            if function is int and isinstance(number, int):
                return given(number)
        handler = handlers.handler_for(function)
        # Recording guards the containers itself, so the usual call needs no search of them.
        is_usual = handler and any(map(interop.is_array, args))
        leaves = args if is_usual else self.outside.leaves((owner, args, kwargs))
        has_arrays = any(map(interop.is_array, leaves))
        if handler and (has_arrays or _needs_a_kernel(function, args)):
            return given(self._record(handler, function, args, kwargs))
        name = getattr(function, "__name__", type(function).__name__)
        if frames := [type(x) for x in leaves if hasattr(type(x), "to_numpy")]:
            raise Declined(_foreign(frames[0]))
        if has_arrays:
            raise Declined(f"{name}: it is not fused")
        if reason := title.startswith("numpy.") and strict_setting():
            raise Declined(reason)
        made = libraries.call(self, function, args, kwargs)()
        arrays = (leaf for leaf in nesting.leaves(made) if type(leaf) is np.ndarray)
        if any(array not in self.guards for array in arrays):
            raise Declined(f"{name}: it is not fused")
        return given(made)

    def attribute(self, owner: Any, name: str) -> Thunk:
        if not interop.is_array(owner):
            return super().attribute(owner, name)
        tensor = self._operands(owner)
        if getter := indexing.GETTERS.get(name):
            return self.call_library(getter, (owner,), {})
        if name == "dtype":
            return given(tensor.dtype.numpy)
        if name in _METADATA and id(tensor) not in self._trace.masked:
            return given(getattr(tensor, name))
        method = getattr(np.ndarray, name, None)
        is_method = type(method) is MethodDescriptorType
        if not is_method or interop.is_scalar(tensor) and name not in _NUMBER_METHODS:
            raise Declined(f"it reads an array's {name}")
        return given(MethodType(method, owner))  # type: ignore[arg-type]

    def assign_attribute(self, value: object, owner: object, name: str) -> Thunk:
        if interop.is_array(owner):
            raise Declined(f"it sets an array's {name}")
        return super().assign_attribute(value, owner, name)

    def iterated(self, value: Any) -> Any:
        if interop.is_array(value):
            steps, items = self.call(len, value), operators.items_of(self, value)
        else:
            items = super().iterated(value)
            if type(value) not in (range, list, tuple):
                return self._limited(items, 0) if isinstance(items, Iterator) else items
            steps = len(value)
        # Only a range has its steps replayed natively.
        limit = costs.UNROLLED_RANGE if type(value) is range else costs.UNROLLED_STEPS
        if steps > limit:
            raise Declined("it is a loop")
        return items

    def looped(self, value: Any) -> Iterator[Any]:
        items = self.iterated(value)
        return self._limited(items, len(items) if isinstance(items, Sized) else 0)

    def tested(self, value: object) -> object:
        if self._expects_false and type(value) is Tensor and not value.ndim:
            indexing.expect_false(self._trace, value)
            return False
        if interop.is_array(value):
            raise Declined("it branches on an array's values")
        if any(lookups.special(self, value, name) for name in ("__bool__", "__len__")):
            # Python would call that again, unwatched.
            raise Declined(f"it tests a {type(value).__name__}")
        return super().tested(value)

    def shown(self, value: object, methods: tuple[str, ...] = ("__eq__",)) -> object:
        if any(map(interop.is_array, self.outside.leaves(value))):
            raise Declined("Python looks at an array's values")
        return super().shown(value, methods)

    def hashed(self, value: object) -> object:
        return self.shown(value, ("__eq__", "__hash__"))

    def caught(self) -> NoReturn:
        raise Declined("it catches an exception")

    def note_declined(self, error: Declined) -> None:
        """Spares later traces the long functions that this one was within."""
        for frame, _ in traceback.walk_tb(error.__traceback__):
            before = self._entered.get(frame.f_code, self._calls)
            if self._calls - before > costs.MANY_CALLS:
                self._account.declined[frame.f_code] = str(error)

    def _expecting_no_error(self, work: Thunk) -> object:
        """Follows a function that tests an array's values only to raise an error."""
        self._expects_false = True
        made, self._expects_false = work(), False
        return made

    def _limited(self, items: Any, steps: int) -> Iterator[Any]:
        """A loop's items, for as long as it is short enough to unroll."""
        instructions = self._trace.instructions
        start = len(instructions)
        for step, item in enumerate(items):
            expected = (len(instructions) - start) * max(steps, step + 1) / max(step, 1)
            if step == costs.UNROLLED_STEPS or expected > costs.UNROLLED_INSTRUCTIONS:
                raise Declined("it is a loop")
            yield item

    def _is_inert(self, function: object, values: Any) -> bool:
        return False

    def _enter(self, wrapper: Any) -> NoReturn:
        raise Declined("it calls a function of lanefuse's")

    def _follows(self, function: Any, args: Args, kwargs: Keywords) -> bool:
        if type(function) is not FunctionType:
            return False
        is_users = body_of(function, self._account.home)
        return bool(is_users) or purity.is_small_library(function)

    def _follow(self, function: FunctionType, args: Args, kwargs: Keywords) -> Thunk:
        if function.__code__.co_flags & inspect.CO_GENERATOR:
            # Its cleanup could run after the trace.
            raise Declined(f"{function.__qualname__} is a generator")
        self._account.charge_rewriting(function.__code__, "tracing")
        if isinstance(code := rewritten(function), str):
            raise Declined(f"{function.__qualname__} runs as written, since {code}")
        if reason := self._account.declined.get(code):
            raise Declined(reason)
        self.outside.enter(function)
        self._entered[code] = self._calls
        return partial(hooked(function, code, self), *args, **kwargs)

    def _construct(self, kind: Any, args: Args, kwargs: Keywords) -> Thunk | None:
        if hasattr(kind, "__del__"):
            raise Declined(f"a {kind.__name__} has a finaliser")
        return super()._construct(kind, args, kwargs)

    def _record(self, handler: Any, function: Any, args: Args, kwargs: Keywords) -> Any:
        trace, name = self._trace, getattr(function, "__name__", "an attribute")
        try:
            if reason := strict_setting():
                raise Declined(reason)
            call = self._operands((args, dict(kwargs)))
            made = masks.call(handler, function, trace, *call)
        except Declined as error:
            raise type(error)(f"{name}: {error}") from None
        except Exception:  # NumPy will raise it again, if it is NumPy's
            raise Declined(f"{name}: {Declined()}") from None
        if trace.nodes > 2 * costs.MAX_NODES:
            raise Declined("it is too long for one trace")
        return self.operands.outside_original(made)

    def _operands(self, value: Any) -> Any:
        """The arguments of a handler, with a stand-in for each outside array."""
        if (kind := type(value)) in NUMBERS or value is None:
            return value
        if kind is tuple or kind is list:
            self.outside.guard_items(value)
            return kind(map(self._operands, value))
        if kind is slice:
            return slice(*map(self._operands, (value.start, value.stop, value.step)))
        if kind is dict:
            self.outside.guard_items(value)
            return {name: self._operands(item) for name, item in value.items()}
        if kind is np.ndarray and self.operands.is_outside(value):
            return self.operands.stand_in(value)
        if isinstance(value, _OPTIONS) or is_traced(value):
            return value
        raise Declined(_foreign(kind))


def _goes_to_numpy(function: object, args: Args) -> bool:
    """Whether an operator takes NumPy's method, which comes first unless the other operand opts out."""
    if (
        len(args) != 2
        or id(function) not in operators.ATTEMPTS
        or id(function) in operators.ON_ITEMS
    ):
        return False
    is_numpys = type(args[0]) in (Tensor, np.ndarray) or isinstance(args[0], np.generic)
    return is_numpys and getattr(type(args[1]), "__array_ufunc__", ...) is not None


def _needs_a_kernel(function: Any, args: Args) -> bool:
    """Whether a call of numbers alone makes an array, or would specialise a symbol."""
    if id(function) in _MAKERS:
        return True
    has_scalar = any(isinstance(arg, np.generic) for arg in args)
    is_operator = has_scalar and function in ufuncs.OPERATORS
    is_numpys = type(function) is np.ufunc or is_operator
    return is_numpys and Symbol in map(type, args)


def _foreign(kind: type) -> str:
    remedy = "; work on its to_numpy() would be fused" * hasattr(kind, "to_numpy")
    return f"it is given a {kind.__name__}{remedy}"
