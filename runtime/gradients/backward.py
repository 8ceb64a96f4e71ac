"""Goes back through a tape, and records the instructions that give the gradients."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import Any, cast

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.model import Op
from lanefuse.generated.ops import OVERWRITE_OP

from ..arrays.tensor import Tensor, view_of
from ..core.dtypes import int64
from ..core.layout import Shape, contiguous, padded, strip_leading_ones
from ..ir.graph import Access, Instruction, Kind, Lookup, Scalar
from ..tracing import indexing
from ..tracing.computing import compute, positions
from ..tracing.named_axes.sizes import axes_of
from ..tracing.recorder import Recorder
from .adjoints import Adjoints
from .carries import carry_shares
from .contractions import share_of
from .partials import Partial, partial_of, summand_partial
from .primals import Primals
from .tape import Entry, Tape, totals_of
from .whole_arrays import OfExternal, WholeArrays, broadcast

# The operands of a partial: forward values, and gradients.
_Values = list[Any]


def gradients(
    tape: Tape,
    recorder: Recorder,
    primals: Primals,
    seeds: Iterable[tuple[Access, Tensor]],
    wanted: Sequence[Access],
) -> list[Tensor | None]:
    """The gradients of the wanted views, in their lane types. None stands for zero."""
    adjoints = Adjoints(recorder, tape.recorder.slots)
    for access, seed in seeds:
        if tape.is_active(access.slot) and seed.size:
            adjoints.add(access, seed)
    backward = _BackwardPass(recorder, primals, adjoints)
    for entry in reversed(tape.entries):
        if any(adjoints.has(result.slot) for result in entry.instruction.results):
            backward.step(entry)
    return [adjoints.take(view) for view in wanted]


class _BackwardPass:
    def __init__(
        self, recorder: Recorder, primals: Primals, adjoints: Adjoints
    ) -> None:
        self._recorder, self._primals, self._adjoints = recorder, primals, adjoints

    def step(self, entry: Entry) -> None:
        instruction = entry.instruction
        if 0 in instruction.domain + instruction.depth:
            return
        if instruction.kind is Kind.SCATTER:
            self._scatter(entry)
            return
        take = functools.partial(self._adjoints.take, overwrites=entry.overwrites)
        grads = [*map(take, instruction.results)]
        if instruction.kind is Kind.CARRY:
            primals = [*map(self._primals.of, entry.operands)]
            for at, share in carry_shares(self._recorder, entry, primals, grads):
                self._adjoints.add(cast(Access, instruction.operands[at]), share)
            return
        seeded = [grad is not None for grad in grads]
        groups = [seeded] if any(seeded) else []
        if totals_of(instruction):  # which differ in their axes
            places = range(len(seeded))
            groups = [[at == own for at in places] for own in places if seeded[own]]
        for position, seeded in itertools.product(entry.active, groups):
            source = instruction.operands[position]
            if isinstance(source, Lookup) and grads[0] is not None:
                self._adjoints.add(self._lookup(entry), grads[0])
            elif partial := partial_of(instruction, position, seeded):
                assert isinstance(source, Access)
                count, primal = len(entry.operands), self._primals.of
                values = [
                    primal(entry.operands[at]) if at < count else grads[at - count]
                    for at in partial.uses
                ]
                share = self._share(instruction, position, partial, values)
                self._adjoints.add(source, share)

    def _share(
        self, instruction: Instruction, position: int, partial: Partial, values: _Values
    ) -> Tensor:
        if instruction.contraction:
            totals: _Values = [*map(self._primals.of, totals_of(instruction))]
            return share_of(
                self._recorder, instruction, position, partial, values, totals
            )
        record = self._external if instruction.kind is Kind.EXTERNAL else self._map
        return record(instruction, position, partial, values)

    def _map(
        self, instruction: Instruction, position: int, partial: Partial, values: _Values
    ) -> Tensor:
        recorder, op, lane = self._recorder, partial.op, instruction.lane
        axis, role = instruction.axis or -1, instruction.op.parameters[position]
        shape = domain = padded(instruction.domain, -axis, 1)
        if instruction.op.reduces and (role.per_row or role.is_scalar):
            shape = (*shape[:axis], 1, *shape[axis:][1:])
        if partial.is_identity and isinstance(values[0], Tensor):
            return broadcast(values[0], shape)
        if not partial.is_kernel:
            return broadcast(self._op_by_op(instruction, op, values, domain), shape)
        made = recorder.new(contiguous(shape, lane, instruction.device))
        operands = [recorder.access(x) if isinstance(x, Tensor) else x for x in values]
        views = tuple(operands), (recorder.access(made),)
        domain = strip_leading_ones(domain if op.reduces else shape)
        along = axis if op.reduces else None
        recorder.add(Instruction(Kind.MAP, op, (), lane, *views, domain, True, along))
        return made

    def _op_by_op(
        self, instruction: Instruction, op: Op, values: _Values, domain: Shape
    ) -> Tensor:
        """Records a partial that is no kernel, with the op's axis swapped to the end."""
        lane, device = instruction.lane, instruction.device
        axis, order = instruction.axis or -1, [*range(len(domain))]
        order[axis], order[-1] = order[-1], order[axis]

        def swapped(x: Tensor) -> Tensor:
            return x.reshape(padded(x.shape, len(order), 1)).transpose(order)

        shape = tuple([domain[at] for at in order])
        arrays = WholeArrays(self._recorder, lane, shape, device)
        rows = (swapped(self._tensor(value, device)) for value in values)
        return swapped(arrays.evaluate(op.formulas[lane.name], *rows))

    def _external(
        self, instruction: Instruction, position: int, partial: Partial, values: _Values
    ) -> Tensor:
        """Records an external op's partial, which sees an absent optional axis as of size 1."""
        axes, lane = axes_of(instruction.op), instruction.lane
        views = [view.layout for view in (*instruction.operands, *instruction.results)]  # type: ignore[union-attr]
        scalars = [()] * (len(instruction.operands) - len(axes.inputs))
        cores = [*axes.inputs, *scalars, *axes.results]
        pairs = zip(axes.inputs, views, strict=False)
        short = (names for names, view in pairs if len(view.shape) < len(names))
        absent = {axis for names in short for axis in names if axis.endswith("?")}

        def key(at: int, item: object) -> tuple[object, ...]:
            return ..., *(item if axis in absent else slice(None) for axis in cores[at])

        # It runs in the call's own dtype, which may be narrower than its lane, and quicker.
        dtype, device = views[position].dtype, instruction.device
        inputs = [
            view_of(self._tensor(value, device), key(at, None))
            for value, at in zip(values, partial.uses, strict=True)
        ]
        arrays = WholeArrays(self._recorder, dtype, instruction.domain, device)
        if (named := instruction.op.axes) and not instruction.op.formulas:
            # Its inputs and results may have rows of different lengths.
            own, result = views[position].shape, instruction.domain
            batch = result[: len(result) - len({*named.results[0]} - absent)]
            core = own[len(own) - len(cores[position]) :]
            arrays = OfExternal(self._recorder, dtype, (*batch, *core), instruction)
        made = arrays.evaluate(partial.op.formulas[lane.name], *inputs)
        made = view_of(made, key(position, 0))
        return broadcast(made, np.broadcast_shapes(made.shape, views[position].shape))

    def _scatter(self, entry: Entry) -> None:
        recorder, adjoints = self._recorder, self._adjoints
        _, op, _, lane, (_, value), _, domain, *_ = entry.instruction
        summand = None if op is OVERWRITE_OP else summand_partial(op, lane)
        if not (summand or op is OVERWRITE_OP):
            remedy = "only add and subtract have, and ops like them"
            raise TypeError(f"np.{op.name}.at has no gradient; {remedy}")
        lookup = self._lookup(entry)
        buffer = adjoints.buffer(lookup.first.slot)
        selection = adjoints.selection(lookup, buffer, domain)
        if 1 in entry.active:
            assert isinstance(value, Access)
            grad = indexing.gather(recorder, selection)
            if op is OVERWRITE_OP:  # Of the values for one place, only the last counts.
                numbers = positions(recorder, domain, buffer.device)
                table = recorder.new(contiguous(buffer.shape, int64, buffer.device))
                winners = adjoints.selection(lookup, table, domain)
                indexing.scatter(recorder, op, winners, numbers)
                is_last = indexing.gather(recorder, winners) == numbers
                grad = functions.where(is_last, grad, 0)
            elif summand and not summand.is_identity:
                (grad,) = compute(recorder, summand.op, [grad])
            adjoints.add(value, grad)
        if op is OVERWRITE_OP:
            indexing.scatter(recorder, op, selection, 0)

    def _lookup(self, entry: Entry) -> Lookup:
        """An entry's lookup, into the table as it lay and by the indices as they were."""
        lookup, spared = entry.instruction.operands[0], entry.operands[0]
        assert isinstance(lookup, Lookup) and isinstance(spared, Lookup)
        indices = (
            index._replace(positions=self._primals.of(old.positions))  # type: ignore[arg-type]
            for index, old in zip(lookup.indices, spared.indices, strict=True)
        )
        return Lookup(lookup.first, tuple(indices))

    def _tensor(self, value: Access | Scalar | Tensor, device: str) -> Tensor:
        if isinstance(value, Scalar):
            made = self._recorder.new(contiguous((), value.dtype.lane, device))
            self._recorder.add_store(value, self._recorder.access(made))
            return made
        return value if isinstance(value, Tensor) else self._recorder.tensor(value)
