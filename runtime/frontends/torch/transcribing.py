"""Writes a fused call down as a Program, while it is traced.

The function sees proxies, whose every size is a variable. Each public call on them is recorded
on plain tensors and plain numbers. So the only guards are the function's own.
"""

import functools
import operator
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import MethodType
from typing import Any, NamedTuple, cast

import numpy as np
import torch

from lanefuse.generated import link
from lanefuse.generated.link import Recorded
from lanefuse.generated.model import Op
from lanefuse.generated.operators import Operators

from ...arrays import interop
from ...arrays.pending import current, origin_in_trace
from ...arrays.tensor import Tensor, is_traced, parts_of, set_origin, to_host
from ...arrays.torch_stand_ins import TorchStandIn
from ...arrays.torch_tensors import TORCH, has_no_memory
from ...backends.devices import CPU
from ...backends.torch_memory import OWNER
from ...core import nesting
from ...core.dtypes import as_dtype
from ...core.symbols import ShapeEnv, Symbol, hint, refuse, require, specialised
from ...ir.graph import Instruction
from ...tracing import applying
from ...tracing.recorder import recording
from ...watching.operands import as_real_tensor
from ..numpy import calls as numpy_calls
from . import calls, programs
from .ambiguous import plain
from .autograd import Result
from .guarding import in_graph
from .programs import Mode, Program, Step, Unstorable
from .speculating import GraphRecorder, trace_for_graph

_OPERATIONS = {operation: name for name, (operation, _) in programs.ARITHMETIC.items()}


class Transcript(NamedTuple):
    program: Program
    tensors: list[torch.Tensor]
    integers: list[Any]
    # The function's result. Each tensor in it is a number: of an input, or past those of a result.
    result: Any
    # For each written tensor, whether its history has the write.
    are_tracked: list[bool]


def transcribe(record: Recorded, given: Any) -> Transcript:
    """Traces a call on tensors with no memory. Raises if it cannot be a program."""
    made, is_exporting = list[Transcript](), torch.compiler.is_exporting()

    def is_wanted(tensor: torch.Tensor) -> bool:
        # No guard tells which gradients an exported program will be asked for.
        return tensor.requires_grad and not is_exporting

    def write_down(seen: Any) -> None:
        made.append(cast(_Transcriber, recording()).transcribe(record, seen, given))

    is_on = is_exporting or torch.is_grad_enabled()
    trace_for_graph(write_down, given, is_on, is_wanted, _Transcriber)
    return made[-1]


class _Transcriber(GraphRecorder):
    def __init__(self, *options: Any) -> None:
        super().__init__(*options)
        self._sizes = ShapeEnv([])
        self._steps: list[Step] = []
        self._tensors: list[torch.Tensor] = []
        self._origins: list[str] = []
        self._held: list[Any] = []
        self._integers: list[Any] = []
        self._written: dict[int, bool] = {}
        # By the id of a proxy, or of the tensor that it stands for: both, and their place.
        self._known: dict[int, tuple[Tensor, Tensor, Any]] = {}
        # By a symbol's number: its place, or if it is a size that no step has read, its tensor's and its axis.
        self._places: dict[int, Any] = {}
        self._count = self._symbols_seen = 0
        self._is_busy, self._failure = False, ""

    def transcribe(self, record: Recorded, seen: Any, given: Any) -> Transcript:
        originals, follow = iter(nesting.leaves(given)), self.follow_outside

        def argument(leaf: Any) -> Any:
            original = next(originals)
            if isinstance(leaf, Tensor):
                return self._proxy(leaf, self._place_of_array(original))
            if not isinstance(original, torch.SymInt):
                return leaf
            self._integers.append(original)
            return self._variable(leaf, {"integer": len(self._integers) - 1})

        def follow_outside(array: Any, parameter: Tensor) -> Tensor:
            with self._busy():
                place = self._place_of_array(in_graph(array))
                return self._proxy(follow(array, parameter), place)

        self._had_forward_mode = torch._C._is_fwd_grad_enabled()
        self.follow_outside, self.intercept = follow_outside, self._intercept
        results: list[Any] = []
        try:
            with self._sizes.tracing():
                result = record(nesting.map_leaves(seen, argument))
                leaves = nesting.map_leaves(result, lambda x: specialised(plain(x)))
                self._add_guards()
        finally:
            self.intercept = None
        if self._failure:  # The function may have caught the error.
            raise Unstorable(self._failure)
        result = nesting.map_leaves(leaves, functools.partial(self._result, results))
        key = secrets.randbits(62) if self._held else None
        if key is not None:
            programs.held_arrays[key] = self._held
        dtypes = [as_dtype(tensor.dtype).name for tensor in self._tensors]
        program = Program(
            self._origins, dtypes, [*self._written], self._steps, results, key
        )
        tracked = [*self._written.values()]
        return Transcript(program, self._tensors, self._integers, result, tracked)

    def release(self) -> None:
        """A recorder is in reference cycles, which must not keep torch's fake tensors."""
        super().release()
        self._tensors, self._integers, self._known = [], [], {}
        self.follow_outside = lambda _, parameter: parameter

    @property
    def is_listening(self) -> bool:
        return bool(self.intercept) and not self._is_busy

    def step(self, kind: str, name: str, args: Any, kwargs: Any) -> Any:
        """Makes a call, and writes it down unless it only asks a question."""
        args, kwargs = programs.mapped((args, kwargs), self._as_operand)
        if self._had_forward_mode != torch._C._is_fwd_grad_enabled():
            raise self._unstorable("it has an autograd.Function or inference mode")
        step, before = Step(kind, name, [], {}, Mode.now()), len(self.instructions)
        with self._busy():
            made = step.perform(*programs.mapped((args, kwargs), self._plain))
            tensors = programs.tensors_in(made)
            if not tensors and len(self.instructions) == before:
                return step.perform(args, kwargs)  # so that the answer is in symbols
            self._add_guards()
            try:
                stored = [programs.encoded(x, self._place) for x in args]
                named = {x: programs.encoded(kwargs[x], self._place) for x in kwargs}
            except Unstorable as error:
                raise self._unstorable(str(error)) from None
            step = step._replace(args=stored, kwargs=named, value_count=len(tensors))
            places = iter(self._added(step))
            return nesting.map_leaves(
                made,
                lambda x: self._proxy(x, next(places)) if isinstance(x, Tensor) else x,
            )

    def add(self, instruction: Instruction) -> None:
        if self.is_listening:
            raise self._unstorable("it calls a function that no saved program can name")
        super().add(instruction)

    def writing(self, culprit: Op, destination: Tensor) -> Any:
        for _, tensor, place in self._known.values():
            is_same = parts_of(tensor)[0] is parts_of(destination)[0]
            if is_same and "value" not in place:
                at = place.get("tensor")
                if at is None or not has_no_memory(self._tensors[at]):
                    raise self._unstorable("it writes an array outside torch's graph")
                self._written[at] = self._written.get(at) or torch.is_grad_enabled()
        return super().writing(culprit, destination)

    def _intercept(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        """Takes each call from the user's code to one of lanefuse's entry points."""
        named = None if self._is_busy else _named(function, args, kwargs)
        return self.step(*named) if named else function(*args, **kwargs)

    @contextmanager
    def _busy(self) -> Iterator[None]:
        was_busy, self._is_busy = self._is_busy, True
        try:
            yield
        finally:
            self._is_busy = was_busy

    def _unstorable(self, reason: str) -> Unstorable:
        self._failure = self._failure or reason
        return Unstorable(reason)

    def _added(self, step: Step) -> list[Any]:
        """Adds a step, and gives the places of its values."""
        self._steps.append(step)
        first, self._count = self._count, self._count + step.value_count
        return [{"value": at} for at in range(first, self._count)]

    def _add_guards(self) -> None:
        fresh = self._sizes.symbols[self._symbols_seen :]
        self._symbols_seen += len(fresh)
        for symbol in fresh:
            if symbol.operation in (require, refuse):
                self._place(symbol)

    def _variable(self, value: int, place: Any) -> Any:
        symbol = cast(Symbol, self._sizes.variable(value))
        self._places[symbol.number] = place
        return symbol

    def _proxy(self, tensor: Tensor, place: Any) -> Tensor:
        if id(tensor) in self._known:
            return self._known[id(tensor)][0]
        memory, layout, offset = parts_of(tensor)
        sizes = enumerate(layout.shape)
        shape = tuple([self._variable(size, [place, axis]) for axis, size in sizes])
        proxy = Tensor(memory, layout._replace(shape=shape), offset)
        if origin := origin_in_trace(tensor):
            set_origin(proxy, origin)
        proxy.__class__ = _Torchs if isinstance(tensor, TorchStandIn) else _Own
        self._known[id(tensor)] = self._known[id(proxy)] = proxy, tensor, place
        return proxy

    def _as_operand(self, leaf: Any) -> Any:
        return self.monitor.operands.as_operand(leaf) if self.monitor else leaf

    def _plain(self, leaf: Any) -> Any:
        return self._known[id(leaf)][1] if id(leaf) in self._known else hint(leaf)

    def _place(self, value: Any) -> Any:
        """Where a program finds a symbol or an array."""
        if type(value) is Symbol:
            return self._place_of_symbol(value)
        if id(value) in self._known:
            return self._known[id(value)][2]
        if is_traced(value):
            raise self._unstorable("it uses a tensor that no public function gave it")
        # The function may go on to change an array of its own making.
        if isinstance(value, np.ndarray | torch.Tensor):
            value = value.copy() if isinstance(value, np.ndarray) else value.clone()
        return self._place_of_array(value)

    def _place_of_symbol(self, symbol: Symbol) -> Any:
        if not isinstance(place := self._places.get(symbol.number), dict):
            if symbol.env is not self._sizes or symbol.operation not in _OPERATIONS:
                raise self._unstorable("it computes a size in a way that has no name")
            operands = place or [
                programs.encoded(x, self._place) for x in symbol.operands
            ]
            step = Step("arithmetic", _OPERATIONS[symbol.operation], operands, {})
            self._places[symbol.number] = place = self._added(step)[0]
        return place

    def _place_of_array(self, array: Any) -> Any:
        """Makes an array an input. An export takes its values along, as a constant of torch's."""
        origin = interop.origin_of(array)
        names = [name for name, known in programs.ORIGINS.items() if known is origin]
        if not has_no_memory(array):
            real = as_real_tensor(array)
            is_saved = (
                origin is TORCH or real.device == CPU and real.dtype.block_size == 1
            )
            if not (names and is_saved and torch.compiler.is_exporting()):
                self._held.append(array)
                return {"held": len(self._held) - 1}
            array = array if origin is TORCH else OWNER.of_host(to_host(real))
        self._tensors.append(array)
        self._origins += names
        return {"tensor": len(self._tensors) - 1}

    def _result(self, results: list[Any], leaf: Any) -> Any:
        if not interop.is_array(leaf):
            return leaf
        if not (is_traced(leaf) and id(leaf) in self._known):
            raise Unstorable("it returns a tensor that no public function gave it")
        if "tensor" in (place := self._place(leaf)):
            return Result(place["tensor"])
        results += [place] * (place not in results)
        return Result(len(self._tensors) + results.index(place))


def _named(function: Any, args: Any, kwargs: Any) -> tuple[str, str, Any, Any] | None:
    """The step for a call of an entry point. One with no name may only pass its tensors on, as `fuse` does."""
    kind = "function"
    if function is applying.record:
        function, args = link.apply, args[1:]
    elif function in (calls.call, numpy_calls.call):
        kind = "torch" if function is calls.call else "numpy"
        function, args, kwargs = args
    try:
        return kind, programs.name_of(function), args, kwargs
    except Unstorable:
        return None


def _listener() -> _Transcriber | None:
    recorder = current.recorder
    is_heard = isinstance(recorder, _Transcriber) and recorder.is_listening
    return recorder if is_heard and recorder.runs_user_code else None  # type: ignore[return-value, union-attr]


def _method(name: str, /, *args: Any, **kwargs: Any) -> Any:
    return cast(_Transcriber, recording()).step("method", name, args, kwargs)


def _proxy_class(base: type[Tensor]) -> type[Tensor]:
    """A subclass whose attributes and operators are steps."""

    def attribute(self: Tensor, name: str) -> Any:
        if name[0] == "_" or not (transcriber := _listener()):
            return base.__getattribute__(self, name)
        found = transcriber.step("attribute", name, (self,), {})
        is_method = isinstance(found, functools.partial | MethodType)
        return functools.partial(_method, name, self) if is_method else found

    def special(name: str) -> Callable[..., Any]:
        usual = getattr(base, name)
        return lambda *args: _method(name, *args) if _listener() else usual(*args)

    names = [name for name in vars(Operators) if hasattr(operator, name)]
    names += [f"__r{name[2:]}" for name in names if hasattr(base, f"__r{name[2:]}")]
    names = [name for name in (*names, "__getitem__", "__setitem__") if name[0] == "_"]
    members = {name: special(name) for name in names if callable(getattr(base, name))}
    inherited = {"__slots__": (), "__hash__": base.__hash__, "__module__": __name__}
    return type(
        "Tensor", (base,), members | inherited | {"__getattribute__": attribute}
    )


_Own, _Torchs = _proxy_class(Tensor), _proxy_class(TorchStandIn)
