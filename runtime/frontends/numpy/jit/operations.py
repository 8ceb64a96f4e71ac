"""Records NumPy's calls so that their results are NumPy's in all but a float's last places.

NumPy is run on small samples, which shows a result's dtype, its order in memory, and whether it is
a scalar. If that fails, or if lanefuse's result is not alike, the call is left to NumPy.
"""

import math
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np

from lanefuse.generated.model import Op

from ....arrays import interop
from ....arrays.foreign import NUMPY
from ....arrays.tensor import Tensor, is_whole, layout_of, parts_of
from ....backends.devices import CPU
from ....core import nesting
from ....core.layout import Shape
from ....core.overlap import overlaps_itself
from ....core.symbols import Symbol, hint, is_symbol
from ....execution.program import dialect_of_device
from ....ir.graph import Instruction, Kind
from ....ir.kernel import Action, Routine
from ....planner.plan import MOVES, forms_of
from ....tracing.recorder import Recorder
from ....watching.speculation import Unreplayable
from ... import creation
from ..translations import Rule
from . import costs
from .metadata import ArrayMeta, order_of

# NumPy rounds float16 at other points than lanefuse does.
DTYPES = [np.dtype(code) for code in "?bBhHiIlLqQfdFD"]
SCALARS: set[type] = {dtype.type for dtype in DTYPES}
NUMBERS: set[type] = {bool, int, float, complex, Symbol, *SCALARS}
MAX_AXES = 8
_CANNOT_START_OVER = "it indexes by an array, and writes an array that it did not make"


class Declined(Unreplayable):
    """A statement is left to NumPy, for the reason that `explain` then shows."""

    usual_reason = "it is not fused with these arguments"

    def __init__(self, reason: str = "") -> None:
        super().__init__(reason or self.usual_reason)


class Unsized(Declined):
    """A trace that starts with the mask already computed may still do it."""

    usual_reason = "the size of a selection depends on its mask's values"


class Masked(NamedTuple):
    """What is known of a tensor that holds all of `x`, and stands for `x[mask]`."""

    mask: Tensor  # a copy
    key: Hashable  # which is equal for masks that are
    position: int  # of the statement that selected it


class ArrayRecorder(Recorder):
    """A recorder that knows what NumPy would of each tensor, and how long NumPy would take."""

    def __init__(self) -> None:
        super().__init__()
        self.caller = NUMPY
        self.position = 0  # of the statement that is being traced
        # These are by a tensor's id. Each is held, so that its id stays its own.
        self._held: list[Tensor] = []
        self.inputs: set[int] = set()  # those that stand for what came from outside
        self.owners: set[int] = set()  # those that would own their memory
        self.read_only: set[int] = set()
        self.masked: dict[int, Masked] = {}
        self.integers: dict[int, int] = {}  # the scalars whose values are symbols too
        self.keys: dict[int, Hashable] = {}
        self.in_range: set[int] = set()  # the indices that cannot be bad
        # Each array of indices that may be, with the size of its axis.
        self.lookups: list[tuple[Tensor, int]] = []
        self.zeros: dict[int, int] = {}  # by slot, where each large array was made
        self.may_speculate = True  # whether a replay may start over with no error
        self.writes, self.writes_outside = 0, False
        self.gain = 0.0
        self.nodes = self.work = 0
        self._counted = 0

    def add(self, instruction: Instruction) -> None:
        if all(map(hint, instruction.domain + instruction.depth)):
            super().add(instruction)
        elif any(result.layout.size for result in instruction.results):
            raise Declined("it reduces an empty array")

    def hold(self, tensor: Tensor) -> int:
        self._held.append(tensor)
        return id(tensor)

    def record(self, rule: Rule, /, *args: Any, **kwargs: Any) -> Any:
        """Records a call that gives a new array or a scalar, or else its operand."""
        call = args, kwargs
        given = [leaf for leaf in nesting.leaves(call) if type(leaf) is Tensor]
        samples = {id(tensor): sample_of(tensor) for tensor in given}
        seen, named = nesting.map_leaves(call, lambda x: samples.get(id(x), hint(x)))
        with np.errstate(all="ignore"):
            outcome = rule.function(*seen, **named)
        # With more tensors, that might depend on the values of their samples.
        if len(given) == 1 and is_array(given[0]) and outcome is samples[id(given[0])]:
            return given[0]
        if not isinstance(outcome, np.ndarray | np.generic):
            raise Declined(f"it gives a {type(outcome).__name__}")
        expected = np.asarray(outcome)
        check(expected)
        if any(np.may_share_memory(expected, sample) for sample in samples.values()):
            raise Declined("it gives a view, or writes an argument")
        made = rule.on_tensors(*args, **kwargs)
        if type(made) is not Tensor:
            raise Declined("it does not give one array")
        if (made.dtype.numpy, made.ndim) != (expected.dtype, expected.ndim):
            raise Declined("lanefuse's result would differ in dtype")
        if any(parts_of(made)[0] is parts_of(tensor)[0] for tensor in given):
            made = made.clone()
        made = self.laid_out(made, order_of(expected), type(outcome) is not np.ndarray)
        is_scalar = not any(tensor.ndim for tensor in given)
        self.count("scalar" if is_scalar else rule.category)
        return made

    def laid_out(
        self, value: Tensor, order: list[int], is_scalar: bool = False
    ) -> Tensor:
        """A new value as an array of NumPy's, with its axes in this order in memory."""
        check_filled(value.shape)
        if order == sorted(order) and is_whole(value):
            made = value
        else:
            made = creation.empty([value.shape[at] for at in order], value.dtype, CPU)
            made = made.transpose(np.argsort(order).tolist()) if order[1:] else made
            made[...] = value
        parts_of(made)[0].is_permuted = False  # type: ignore[attr-defined]
        made = interop.with_origin(made, NUMPY, is_scalar)
        if not is_scalar:
            self.owners.add(self.hold(made))
        return made

    def view_of(self, base: Tensor, view: Tensor) -> Tensor:
        check_filled(view.shape)
        if id(base) in self.read_only:
            self.read_only.add(self.hold(view))
        self.count("view")
        return view

    def note_lookup(self, indices: Tensor, size: int) -> None:
        """Notes indices that only a kernel can check. A replay that finds one bad must be able to start over."""
        if self.writes_outside:
            raise Declined(_CANNOT_START_OVER)
        self.lookups.append((indices.clone(), size))

    def note_write(self, base: Tensor, target: Tensor, is_last: bool = False) -> None:
        """Notes a write to a view of `base`. One that `is_last` waits for all the lookups."""
        if id(base) in self.read_only or overlaps_itself(layout_of(target)):
            raise Declined("its destination is read-only, or overlaps itself")
        self.writes += id(base) not in self.masked
        if not self.allocates(target):
            self.writes_outside = True
            if self.lookups and not is_last:
                raise Declined(_CANNOT_START_OVER)

    def positions_in(self, mask: Tensor) -> Tensor | None:
        """Where a flattened mask is true, if that is to be found ahead of the kernels."""
        raise NotImplementedError

    def count(self, category: str, is_quicker: bool = True) -> None:
        """Accounts for a call of NumPy's, of some category, and for its instructions."""
        self.gain += costs.CALLS.get(category, costs.USUAL_CALL)
        for instruction in self.instructions[self._counted :]:
            self.nodes += _nodes(instruction)
            work = math.prod(map(hint, instruction.domain))
            self.work = max(self.work, work)
            is_arithmetic = instruction.op.kind not in MOVES and not instruction.depth
            if is_quicker and is_arithmetic:
                self.gain += work * costs.ELEMENT * _weight(instruction.op)
        self._counted = len(self.instructions)


# It takes the recorder, and then NumPy's own arguments. A call that does not fit its signature is declined.
Handler = Callable[..., Any]


def is_array(value: Any) -> bool:
    return type(value) is Tensor and not interop.is_scalar(value)


def is_number(value: Any) -> bool:
    return type(value) in NUMBERS or interop.is_scalar(value)


def dtype_of(value: Any) -> np.dtype[Any]:
    return value.dtype.numpy if type(value) is Tensor else np.dtype(value.__class__)


def sample_of(tensor: Tensor) -> Any:
    sample = ArrayMeta.of(layout_of(tensor)).sample()
    return sample[()] if interop.is_scalar(tensor) else sample


def check(array: Any) -> None:
    if array.dtype not in DTYPES:
        raise Declined(f"{array.dtype} is not fused")
    if array.ndim > MAX_AXES:
        raise Declined(f"an array has over {MAX_AXES} axes")


class Empty(Declined):
    """An array is empty, which at other values of the symbols it may not be."""


def check_filled(shape: Shape) -> None:
    for size in shape:
        if is_symbol(size) and size < 1:
            raise Empty("an array is empty")
    if math.prod(map(hint, shape)) > costs.HUGE:
        raise Declined("an array may not fit in memory")


def _weight(op: Op) -> int:
    """What an op costs for each element. One that is not rounded correctly is a long formula."""
    is_long = op.accuracy and op.accuracy.ulp > 0.5
    return costs.HEAVY if is_long and not op.reduces else 1


def _nodes(instruction: Instruction) -> int:
    dialect = dialect_of_device(CPU)
    if not dialect or instruction.kind is Kind.EXTERNAL:
        raise Declined("it has no kernel")
    if not all(forms := forms_of(instruction, dialect)):
        raise Declined(f"it has no kernel in {instruction.lane}")
    return sum(map(_length, forms))


def _length(routine: Routine | None) -> int:
    """A routine's nodes, with those of its rare branches, which take as long to compile."""
    nodes = routine.nodes if routine else ()
    rare = (node.routine for node in nodes if node.action is Action.RARELY)
    return len(nodes) + sum(map(_length, rare))
