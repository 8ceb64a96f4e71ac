"""A fused call as one node of torch's autograd. Its backward is a fused call too."""

import functools
import importlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, cast

import torch
from torch._guards import active_fake_mode

from lanefuse.generated import functions
from lanefuse.generated.link import Recorded

from ...arrays import interop
from ...arrays.tensor import Tensor, is_whole, layout_of, parts_of
from ...arrays.torch_tensors import TORCH, has_no_memory
from ...core import nesting
from ...core.layout import Layout
from ...gradients import primals
from ...gradients.backward import gradients
from ...gradients.tape import Tape
from ...ir.graph import Access
from ...tracing.fuse import Fused, FusedBuiltin
from ...tracing.recorder import recording
from ...tracing.watched import WatchedRecorder
from ...watching.libraries import NO_OWN_BACKWARD
from ...watching.operands import as_real_tensor
from ..creation import zeros

MAX_COPIED_BYTES = 64 << 10
# The keyword of the grad mode and of the gradients wanted. No user's can be this.
_MODE = "$mode"


class Result(int):
    """The number of a tensor among a call's: its arrays, then those captured, then those it makes."""


class Tracked:
    """A fused function, called on tensors that need torch's autograd or have no memory."""

    def __init__(self, record: Recorded, public: Callable[..., object] | None) -> None:
        self._record, self._public = record, public
        self._forward = _Forward(self._traced)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        arrays: list[Any] = interop.arrays_in((args, kwargs))
        if active_fake_mode() or any(map(has_no_memory, arrays)):
            compiling = importlib.import_module(f"{__package__}.compiling")
            return compiling.as_one_op(self._record, self._public, args, kwargs)
        wanted = [getattr(array, "requires_grad", None) for array in arrays]
        kwargs[_MODE] = torch.is_grad_enabled(), wanted
        with torch.no_grad():
            call, outside, made = self._forward(*args, **kwargs)
        arrays += call.with_outside(outside)
        return call.finish([*arrays, *call.attach(arrays, made)])

    def _traced(self, /, *args: Any, **kwargs: Any) -> object:
        is_on, wanted = kwargs.pop(_MODE)
        call, *made = forward(self._record, (args, kwargs), is_on, wanted)
        return call, call.take_outside(), made


class _Forward(FusedBuiltin[Any]):
    """The fused forward pass. Its arguments are where the user's function has them, for the guards to find."""

    parts = Fused.parts

    def _admit(self, leaf: object) -> object:
        return Fused._admit(self, leaf)

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._has_own_out = True


class Lanefuse(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, done: Any, *inputs: torch.Tensor) -> Any:
        call, arrays, made = done
        tensors, context.call = [*arrays, *made], call
        context.save_for_backward(*[tensors[at] for at in call.saved.values()])
        context.mark_non_differentiable(*[made[at] for at in call.inert])
        context.set_materialize_grads(False)
        return tuple(made)

    @staticmethod
    def backward(context: Any, *grads: torch.Tensor | None) -> Any:
        return None, *context.call.backward(*context.saved_tensors, *grads)


def forward(
    record: Recorded,
    given: Any,
    is_on: bool,
    wanted: Sequence[bool | None],
    is_wanted: Callable[[torch.Tensor], bool | None] = attrgetter("requires_grad"),
) -> tuple[Any, ...]:
    """Records a call, and gives its `_Call` and then the tensors that it makes.

    `wanted` tells which arrays get a gradient, and has None for any that is not torch's.
    `is_wanted` tells the same of a captured tensor.
    """
    call = _Call(is_on, is_wanted)
    flags = iter(wanted)

    def followed(leaf: object) -> object:
        return call.follow(leaf, next(flags)) if isinstance(leaf, Tensor) else leaf

    seen = nesting.map_leaves(given, followed)
    with grad_mode(is_on):
        result = record(seen)
    return call, *call.close(result)


class _Call:
    """What one trace of a call leaves for its runs, and for their backward."""

    def __init__(
        self, is_on: bool, is_wanted: Callable[[torch.Tensor], bool | None]
    ) -> None:
        recorder, self._is_on, self._is_wanted = recording(), is_on, is_wanted
        self._admit = recorder.admit
        self._really_runs = (
            isinstance(recorder, WatchedRecorder) and not recorder.is_speculative
        )
        recorder.caller, recorder.admit = TORCH, self._capture
        recorder.view_outside = as_real_tensor
        recorder.follow_outside = self._follow_outside
        had_forward_mode = torch._C._is_fwd_grad_enabled()
        self._tape = Tape(recorder, functools.partial(_is_recording, had_forward_mode))
        # The arrays that it captures, with a parameter for each that comes with the call.
        self.captured: list[Any] = []
        self.inputs: list[int] = []  # the numbers of those that require a gradient
        self.saved: dict[int, int] = {}  # by slot, the tensor's number
        self.inert: list[int] = []  # of those that it makes, the ones with no gradient
        self.backward = FusedBuiltin(self._backward)
        # The function works on a copy of each array. With its view, and whether it is torch's.
        self._copies: list[tuple[Tensor, Access | None, bool]] = []
        self._captured_copies: dict[object, Tensor] = {}
        # Backward gets a copy of these, so that a running statistic may change meanwhile.
        self._kept_apart: set[int] = set()
        self._originals: set[int] = set()  # the slots that those are copies of

    def follow(self, tensor: Tensor, requires_grad: bool | None) -> Tensor:
        if is_active := bool(requires_grad and self._is_on):
            self.inputs.append(len(self._copies))
        if self._really_runs and not is_active:
            # It gets no copy, since what NumPy or torch does to it must reach it.
            self._copies.append((tensor, None, False))
            return tensor
        copy = self._tape.follow(tensor, is_active)
        self._originals.add(self._whole(tensor).slot)
        self._copies.append((copy, self._whole(copy), requires_grad is not None))
        return copy

    def close(self, result: object) -> list[Tensor]:
        """The tensors that each run makes: results, new values of arrays, and what is saved."""
        tape, made, count = self._tape, list[Tensor](), len(self._copies)
        recorder = tape.recorder
        numbers = {id(copy): at for at, (copy, _, _) in enumerate(self._copies)}
        at_hand: dict[int, int] = {}

        def make(tensor: Tensor) -> int:
            """Numbers a tensor, in memory of its own: torch would not see a write through another."""
            is_own = is_whole(tensor) and self._whole(tensor).slot not in at_hand
            is_own &= bool(recorder.slots[self._whole(tensor).slot])
            made.append(tensor if is_own else tensor.clone())
            return at_hand.setdefault(self._whole(made[-1]).slot, count + len(made) - 1)

        def numbered(leaf: object) -> object:
            if interop.is_array(leaf) and not isinstance(leaf, Tensor):
                recorder.cannot_replay(
                    "it returns or stores an array of its own making"
                )
            if isinstance(leaf, Tensor) and id(leaf) not in numbers:
                numbers[id(leaf)] = make(leaf)
            return Result(numbers[id(leaf)]) if isinstance(leaf, Tensor) else leaf

        self._writes: list[tuple[int, int, bool]] = []
        with grad_mode(True):
            for at, (copy, access, is_torchs) in enumerate(self._copies):
                if access is None:
                    continue
                if tape.was_written(access.slot, copy):
                    if not is_torchs and tape.is_active(self._whole(copy).slot):
                        raise TypeError(
                            "with gradients, only torch's tensors can be written"
                        )
                    is_tracked = tape.was_tracked(access.slot, copy)
                    self._writes.append((at, make(copy.clone()), is_tracked))
                elif is_torchs and at not in self._kept_apart:
                    at_hand[access.slot] = at
                tape.producers.pop(access.slot, None)
            self._result = nesting.map_leaves(result, numbered)
        tape.close()
        if self._really_runs:
            # What else the function read may change before backward runs.
            slots = recorder.slots
            tape.spare(lambda slot: not (slots[slot] or slot in self._originals))
        for slot in sorted(tape.needed(at_hand)):
            if layout := recorder.slots[slot]:
                if slot not in at_hand:
                    at_hand[slot] = count + len(made)
                    # torch has no dtype for blocks, so it keeps their bytes.
                    made.append(recorder.tensor(Access(slot, 0, layout.as_elements())))
                self.saved[slot] = at_hand[slot]
        self._made, self._count = [*map(self._whole, made)], count
        # torch would go back through an unused input's history, which may have been freed.
        taped = (entry.instruction for entry in tape.entries)
        views = (view for step in taped for view in (*step.reads(), *step.results))
        used = {view.slot for view in (*views, *self._made)}
        accesses = {at: cast(Access, self._copies[at][1]) for at in self.inputs}
        self.unused = [at for at in accesses if accesses[at].slot not in used]
        self.inputs = [at for at in accesses if accesses[at].slot in used]
        self._wanted = [accesses[at] for at in self.inputs]
        del self._copies, self._captured_copies
        active = [tape.is_active(access.slot) for access in self._made]
        self.inert = [at for at, is_active in enumerate(active) if not is_active]
        return made

    def attach(self, arrays: list[Any], made: list[Any]) -> Sequence[Any]:
        """Makes one run's tensors the results of a node of torch's autograd."""
        inputs = [arrays[at] for at in self.inputs]
        return Lanefuse.apply((self, arrays, made), *inputs) if inputs else made

    def finish(self, tensors: list[Any]) -> Any:
        """Writes the arrays that one run changed, and returns the function's result."""
        return finished(self._result, self._writes, tensors, self._count)

    def take_outside(self) -> list[Tensor]:
        """The parameters that stand for outside arrays, which a run gives back as those arrays."""
        parameters = [x for x in self.captured if isinstance(x, Tensor)]
        self.captured = [None if isinstance(x, Tensor) else x for x in self.captured]
        return parameters

    def with_outside(self, outside: list[Any]) -> list[Any]:
        given = iter(outside)
        return [next(given) if array is None else array for array in self.captured]

    def _follow_outside(self, array: Any, parameter: Tensor) -> Tensor:
        monitor = cast(WatchedRecorder, self._tape.recorder).monitor
        assert monitor
        if is_torchs := isinstance(array, torch.Tensor):
            monitor.outside.part(array, "requires_grad")
            if not array.requires_grad and parameter.nbytes <= MAX_COPIED_BYTES:
                self._kept_apart.add(len(self._copies))
        self.captured.append(parameter)
        # Its gradient may be wanted later, even if it is first used under no_grad.
        with grad_mode(self._is_on):
            return self.follow(parameter, self._is_wanted(array) if is_torchs else None)

    def _capture(self, array: Any) -> object:
        if not isinstance(array, torch.Tensor):
            return self._admit(array)
        recorder = self._tape.recorder
        if self._really_runs and not array.requires_grad:
            return array
        if (key := (id(array), array._version)) not in self._captured_copies:
            with grad_mode(False):
                if not isinstance(tensor := self._admit(array), Tensor):
                    if array.requires_grad:
                        recorder.cannot_replay(
                            "torch computes a tensor that needs a gradient"
                        )
                    tensor = TORCH.as_tensor(array)
                    recorder.borrow(array, *parts_of(tensor)[:2])
                elif recorder.is_watching():
                    return tensor
            self.captured.append(array)
            with grad_mode(self._is_on):
                self._captured_copies[key] = self.follow(tensor, self._is_wanted(array))
        return self._captured_copies[key]

    def _backward(self, *tensors: Any) -> tuple[Tensor | None, ...]:
        """The inputs' gradients, from what was saved, and then a gradient or None for each tensor that was made."""
        tape, recorder = self._tape, recording()
        saved = {}
        for slot, tensor in zip(self.saved, tensors, strict=False):
            # A hook may give it back in another layout.
            saved[slot] = recorder.slot_of(tensor.clone())
            recorder.copies.add(saved[slot])
        pairs = zip(self._made, tensors[len(saved) :], strict=True)
        seeds = [(access, grad) for access, grad in pairs if grad is not None]
        wanted, values = self._wanted, primals.afterwards(tape, recorder, saved)
        # torch may keep one as a `.grad`, so two share memory only if they are one tensor.
        copies: dict[tuple[Access, Layout], Tensor] = {}
        # An optimiser skips a parameter with None, so an empty batch must give it zeros.
        reached = tape.sources_of(access.slot for access, _ in seeds)

        def own(grad: Tensor | None, of: Access) -> Tensor | None:
            if grad is None:
                shape, _, dtype, device = of.layout
                return zeros(shape, dtype, device) if of.slot in reached else None
            key = recorder.access(grad), of.layout
            return copies.setdefault(key, grad.astype(of.layout.dtype))

        return tuple(map(own, gradients(tape, recorder, values, seeds, wanted), wanted))

    def _whole(self, tensor: Tensor) -> Access:
        return Access(self._tape.recorder.slot_of(tensor), 0, layout_of(tensor))


def finished(
    result: Any, writes: Iterable[tuple[int, int, bool]], tensors: list[Any], count: int
) -> Any:
    """Makes a run's writes, and gives its result. The first `count` tensors are the call's own.

    A write is the number of an array, that of its new value, and whether its history has that.
    """
    for at, new, is_tracked in writes:
        if isinstance(tensors[at], torch.Tensor):
            others = tensors[:at] + tensors[at + 1 : count]
            _refuse_overlaps(tensors[at], others)
            is_step = tensors[at].requires_grad and not is_tracked
            with grad_mode(torch.is_grad_enabled() and not is_step):
                tensors[at].copy_(tensors[new])
        else:
            functions.store(tensors[at], tensors[new].detach())
    if type(result) is Result:
        return tensors[result]
    return nesting.map_leaves(
        result, lambda leaf: tensors[leaf] if type(leaf) is Result else leaf
    )


def _is_recording(had_forward_mode: bool) -> bool:
    """Whether grad mode is on. Only an autograd.Function or inference mode turns off both modes."""
    is_in_function = had_forward_mode and not torch._C._is_fwd_grad_enabled()
    if is_in_function and not torch.is_inference_mode_enabled():
        raise RuntimeError(NO_OWN_BACKWARD)
    return bool(torch.is_grad_enabled())


@contextmanager
def grad_mode(is_on: bool) -> Iterator[None]:
    """Sets torch's grad mode unseen by torch.export, which would record each change."""
    was_on = torch.is_grad_enabled()
    try:
        with torch._C.DisableTorchFunction():
            torch.set_grad_enabled(is_on)
        yield
    finally:
        with torch._C.DisableTorchFunction():
            torch.set_grad_enabled(was_on)


def _refuse_overlaps(written: torch.Tensor, others: Sequence[Any]) -> None:
    storages = (x.untyped_storage() for x in others if isinstance(x, torch.Tensor))
    if any(storage is written.untyped_storage() for storage in storages):
        raise ValueError(
            "with gradients, a tensor that is written cannot share memory with another argument"
        )
