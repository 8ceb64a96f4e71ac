"""Records an op's results as new values, and a store into a tensor that exists."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from lanefuse.generated.model import Op, Parameter, Result
from lanefuse.generated.ops import CAST_OP, LESS_OP, NEAREST_HALF_OP, WHERE_OP

from ..arrays.interop import inherit_order, with_origin
from ..arrays.library import TENSORS
from ..arrays.origins import is_scalar
from ..arrays.pending import Origin
from ..arrays.tensor import Tensor, real_views, set_origin, view_of
from ..backends.devices import CPU
from ..core.dtypes import DType, as_dtype, float32, float64, int64, uint64
from ..core.layout import Layout, Shape, contiguous, strip_leading_ones
from ..core.promotion import Number, as_number, operand_dtype, real_parts
from ..core.rules import NUMPY_RULES, Narrowing, Rounding, Rules, roundings
from ..core.symbols import as_float, is_symbol
from ..ir.graph import Access, Instruction, Kind, Scalar, Source
from . import checking
from .blocks import decoded
from .checking import Inferred, Input, Types
from .flattening import flat_op, piece_keys
from .recorder import Recorder


def compute(
    recorder: Recorder,
    op: Op,
    inputs: Sequence[Input],
    attrs: tuple[object, ...] = (),
    axis: int = -1,
) -> list[Tensor]:
    """Records an op, and gives its results. A row op's axis is counted from the end."""
    first = inputs[0] if op is CAST_OP else None
    if isinstance(first, Tensor) and first.dtype.category == "block":
        (dtype,) = checking.check_attrs(op, attrs)
        return [converted(recorder, decoded(recorder, first), as_dtype(dtype))]
    pieces: Sequence[Sequence[Input]]
    if op.is_plain:
        pieces, firsts = [*zip(inputs)], inputs
    else:  # The first piece of each input stands for the rest in checks.
        pairs = zip(op.parameters, inputs, strict=True)
        pieces = [_pieces(op, parameter, given) for parameter, given in pairs]
        firsts = [first for first, *_ in pieces]
    inferred = checking.check_call(op, firsts, attrs, axis)
    choices, types, shape, layouts, narrowings = inferred
    caller, rules, _, common, lane, _ = types
    device = layouts[0].device
    if not op.is_plain:
        checking.check_per_row(op, firsts)
    if op.compares and common is float64 and _mixes_signs(rules, inputs):
        return [with_origin(_compared(recorder, op, inputs, device), caller)]
    if lane.category == "int" and (nearer := checking.saturated(op, inputs, types)):
        made = compute(recorder, op, nearer, attrs, axis)
        return [with_origin(tensor, caller) for tensor in made]
    # The numbers take the first slots, in order, even those that then go unused.
    sources = [
        _sources(recorder, op, *operand, lane, device)
        for operand in zip(op.parameters, pieces, narrowings, strict=True)
    ]
    if common is not lane and rules.narrows_arrays(op):
        for at in _narrowed_places(op, inputs, types, device):
            narrowed = (converted(recorder, piece, common) for piece in pieces[at])  # type: ignore[arg-type]
            sources[at] = [*map(recorder.access, narrowed)]
    if op.shortcuts and (shortcut := checking.shortcut_for(op, inputs, types)):
        position, op = shortcut
        sources = [group for at, group in enumerate(sources) if at != position]
    elif op.substitutes and (substitute := rules.substitute(op, common)) is not op:
        op = checking.with_formulas(op, substitute)
    if op.is_plain and common.category != "complex":
        made = written = [recorder.new(layouts[0])]
    else:
        op, sources, made, written = _flattened(recorder, op, sources, inferred)
    operands = tuple(chain.from_iterable(sources))
    call = Kind.MAP, op, choices, lane, operands, tuple(map(recorder.access, written))
    row_axis = axis if op.reduces else None
    recorder.add(Instruction(*call, strip_leading_ones(shape), True, row_axis))
    if caller is TENSORS:  # which a tensor with no origin stands for
        return made
    origin = Origin(recorder.token, caller)
    for tensor in made:
        set_origin(tensor, origin)
        if caller.has_scalars:
            inherit_order(tensor, inputs)
    return made


def converted(recorder: Recorder, tensor: Tensor, dtype: DType) -> Tensor:
    return tensor if tensor.dtype is dtype else copied(recorder, tensor, dtype)


def copied(recorder: Recorder, tensor: Tensor, dtype: DType) -> Tensor:
    return compute(recorder, CAST_OP, [tensor], (dtype,))[0]


def store(
    recorder: Recorder, culprit: Op, destination: Tensor, source: Tensor | Number
) -> None:
    dtype = destination.dtype
    parts: Sequence[Access | Scalar]
    if isinstance(source, Tensor):
        if "complex" in (dtype.category, source.dtype.category):
            # So both parts of a source that overlaps are read before either is written.
            source = copied(recorder, source, dtype)
        parts = [*map(recorder.access, real_views(source))]
    else:
        parts = _scalars(recorder, culprit, source, dtype)
    with recorder.writing(culprit, destination):
        for at, view in enumerate(real_views(destination)):
            recorder.store(view, parts[at])


def as_tensors(
    recorder: Recorder,
    culprit: Op,
    inputs: Sequence[Input],
    dtypes: Sequence[DType],
    device: str,
) -> list[Tensor]:
    """Converts each input to a tensor of its dtype. Numbers take the first slots."""
    pairs = list(zip(inputs, dtypes, strict=True))
    scalars = [
        _scalars(recorder, culprit, given, dtype)
        for given, dtype in pairs
        if isinstance(given, Number)
    ]
    tensors = []
    for given, dtype in pairs:
        if not isinstance(given, Tensor):
            given = recorder.new(contiguous((), dtype, device))
            for view, part in zip(real_views(given), scalars.pop(0), strict=True):
                recorder.add_store(part, recorder.access(view))
        tensors.append(converted(recorder, given, dtype))
    return tensors


def _scalars(
    recorder: Recorder, culprit: Op, number: Number, dtype: DType
) -> list[Scalar]:
    parts = [*real_parts(number), 0.0][:2] if dtype.category == "complex" else [number]
    return [recorder.scalar(culprit, part, dtype.real) for part in parts]


def _pieces(op: Op, parameter: Parameter, given: Input) -> list[Input]:
    """An input's pieces, as views that all broadcast to the op's domain."""
    split = parameter.split
    if not (isinstance(given, Tensor) and given.ndim and (split or parameter.per_row)):
        return [given] * (split.pieces if split else 1)
    if split is None:
        return [view_of(given, (..., None))]
    if given.shape[-1] % split.pieces:
        raise ValueError(
            f"{op.title}: the rows of {parameter.name}, of shape {given.shape}, "
            f"cannot be cut into {split.pieces} equal pieces"
        )
    return [view_of(given, key) for key in piece_keys(split, given.shape[-1])]


def _sources(
    recorder: Recorder,
    op: Op,
    parameter: Parameter,
    pieces: Sequence[Input],
    narrow: Narrowing | None,
    lane: DType,
    device: str,
) -> list[Source | None]:
    first = pieces[0]
    if isinstance(first, Tensor):
        return [recorder.access(view) for piece in pieces for view in real_views(piece)]  # type: ignore[arg-type]
    if first is None:
        return [None] * len(pieces)
    if isinstance(narrow, Rounding) and is_symbol(first):
        return [recorder.access(_rounded(recorder, op, first, narrow, device))]
    dtype, parts = operand_dtype(parameter, lane), real_parts(as_number(first))
    scalars = [recorder.scalar(op, part, dtype, narrow) for part in parts]
    return [*scalars * len(pieces)]


def _rounded(
    recorder: Recorder, op: Op, symbol: Any, rounding: Rounding, device: str
) -> Tensor:
    """Rounds a symbol in the kernel, which needs no guard on its magnitude."""
    (single,) = as_tensors(recorder, op, [symbol], [float32], device)
    if rounding.is_through_float32:
        return converted(recorder, single, rounding.dtype)
    candidates = roundings(as_float(symbol), rounding.dtype)
    return compute(recorder, NEAREST_HALF_OP, [single, *candidates])[0]


def _narrowed_places(
    op: Op, inputs: Sequence[Input], types: Types, device: str
) -> Iterator[int]:
    """The places of the arrays that go through the common dtype to reach the lane's."""
    for at, x in enumerate(inputs if types.common.category != "complex" else ()):
        is_promoted = op.parameters[at].is_promoted
        if is_promoted and isinstance(x, Tensor) and x.dtype is not types.common:
            is_lone = is_scalar(x) or (at, x.device, x.size) == (1, CPU, 1)
            if not (is_lone and types.rules.keeps_wide(op, at, types.common, device)):
                yield at


def _mixes_signs(rules: Rules, inputs: Sequence[Input]) -> bool:
    """Whether the inputs are integers that only float64 holds, which NumPy compares exactly."""
    dtypes = (checking.as_operand(given).dtype for given in inputs)
    return rules is NUMPY_RULES and all(dtype.category == "int" for dtype in dtypes)


def _compared(
    recorder: Recorder, op: Op, inputs: Sequence[Input], device: str
) -> Tensor:
    """Compares signed with unsigned integers. If one is negative, 0 and 1 stand in."""
    dtypes = [checking.as_operand(given).dtype for given in inputs]
    pair = as_tensors(recorder, op, [*map(checking.plain, inputs)], dtypes, device)
    signed = pair[dtypes[0].is_unsigned]
    (is_negative,) = compute(recorder, LESS_OP, [signed, 0])
    unsigned = []
    for x in pair:
        choice = is_negative, int(x is not signed), converted(recorder, x, uint64)
        unsigned += compute(recorder, WHERE_OP, choice)
    return compute(recorder, op, unsigned)[0]


def _flattened(
    recorder: Recorder, op: Op, sources: list[list[Source | None]], inferred: Inferred
) -> tuple[Op, list[list[Source | None]], list[Tensor], list[Tensor]]:
    """The flat op and its operands; the results; and the views of those that it writes."""
    device = inferred.results[0].device
    groups: list[list[Source | None]] = []
    for parameter, group in zip(op.parameters, sources, strict=True):
        if parameter.is_position:
            group = [recorder.access(positions(recorder, inferred.shape, device))]
        if not parameter.is_address:
            groups.append(group)
    pairs = zip(op.outputs, inferred.results, strict=True)
    made, views = zip(*(_allocate(recorder, *pair) for pair in pairs), strict=True)
    counts = tuple(map(len, groups)), tuple(map(len, views))
    flat = flat_op(op, *counts, inferred.types.common.category == "complex")
    return flat, groups, list(made), [view for pieces in views for view in pieces]


def positions(recorder: Recorder, shape: Shape, device: str) -> Tensor:
    """The elements' numbers, in C order."""
    steps = tuple([math.prod(shape[axis + 1 :]) for axis in range(len(shape))])
    return recorder.ramp(0, Layout(shape, steps, int64, device))


def _allocate(
    recorder: Recorder, result: Result, layout: Layout
) -> tuple[Tensor, list[Tensor]]:
    """A result and its pieces, each of which has this layout."""
    *rows, length = layout.shape or (1,)
    if result.split:
        length *= result.split.pieces
        made = recorder.new(contiguous((*rows, length), layout.dtype, layout.device))
        return made, [view_of(made, key) for key in piece_keys(result.split, length)]
    if result.drops_axis:
        made = recorder.new(contiguous(tuple(rows), layout.dtype, layout.device))
        return made, [view_of(made, (..., None))]
    made = recorder.new(layout)
    return made, real_views(made)
