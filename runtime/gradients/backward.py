"""Goes back through a tape, and records the instructions that give the gradients."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.model import Op
from lanefuse.generated.ops import ADD_OP, OVERWRITE_OP, SUBTRACT_OP

from ..arrays.tensor import Tensor, view_of
from ..core.dtypes import int64
from ..core.layout import Shape, contiguous, padded, strip_leading_ones
from ..ir.graph import Access, Instruction, Kind, Lookup, Scalar
from ..tracing import indexing
from ..tracing.computing import positions
from ..tracing.recorder import Recorder
from .adjoints import Adjoints
from .partials import Partial, partial_of
from .primals import Primals
from .tape import Entry, Tape
from .whole_arrays import WholeArrays, broadcast


def gradients(
    tape: Tape,
    recorder: Recorder,
    primals: Primals,
    seeds: Iterable[tuple[Access, Tensor]],
    wanted: Sequence[Access],
) -> list[Tensor | None]:
    """From the gradients of some views, those of others, in their lane types. None is zero."""
    adjoints = Adjoints(recorder, tape.recorder.slots)
    for access, seed in seeds:
        if tape.is_active(access.slot) and seed.size:
            adjoints.add(access, seed)
    way_back = _WayBack(recorder, primals, adjoints)
    for entry in reversed(tape.entries):
        if any(adjoints.has(each.slot) for each in entry.instruction.results):
            way_back.step(entry)
    return [adjoints.take(each) for each in wanted]


class _WayBack:
    def __init__(
        self, recorder: Recorder, primals: Primals, adjoints: Adjoints
    ) -> None:
        self._recorder, self._primals, self._adjoints = recorder, primals, adjoints

    def step(self, entry: Entry) -> None:
        instruction = entry.instruction
        if 0 in instruction.domain:
            return None
        if instruction.kind is Kind.SCATTER:
            return self._scatter(entry)
        grads = [
            self._adjoints.take(it, entry.overwrites) for it in instruction.results
        ]
        seeded = [each is not None for each in grads]
        for position in entry.active if any(seeded) else ():
            source = instruction.operands[position]
            if isinstance(source, Lookup) and grads[0] is not None:
                self._adjoints.add(self._lookup(entry), grads[0])
            elif partial := partial_of(instruction, position, seeded):
                assert isinstance(source, Access)
                given = [*entry.operands, *grads]
                values = [
                    self._primals.of(given[at]) if at < len(entry.operands) else given[at]  # type: ignore[arg-type]
                    for at in partial.uses
                ]
                is_external = instruction.kind is Kind.EXTERNAL
                record = self._external if is_external else self._map
                self._adjoints.add(
                    source, record(instruction, position, partial, values)
                )
        return None

    def _map(
        self,
        instruction: Instruction,
        position: int,
        partial: Partial,
        values: list[Any],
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
        operands = [
            recorder.access(it) if isinstance(it, Tensor) else it for it in values
        ]
        views = tuple(operands), (recorder.access(made),)
        domain = strip_leading_ones(domain if op.reduces else shape)
        recorder.add(
            Instruction(
                Kind.MAP,
                op,
                (),
                lane,
                *views,
                domain,
                True,
                axis if op.reduces else None,
            )
        )
        return made

    def _op_by_op(
        self, instruction: Instruction, op: Op, values: list[Any], domain: Shape
    ) -> Tensor:
        axis, lane, device = (
            instruction.axis or -1,
            instruction.lane,
            instruction.device,
        )
        order = [*range(len(domain))]
        order[axis], order[-1] = order[-1], order[axis]

        def swapped(x: Tensor) -> Tensor:
            return x.reshape(padded(x.shape, len(order), 1)).transpose(order)

        builder = WholeArrays(
            self._recorder, lane, tuple([domain[at] for at in order]), device
        )
        rows = (swapped(self._tensor(each, device)) for each in values)
        return swapped(op.formulas[lane.name](builder, *rows))

    def _external(
        self,
        instruction: Instruction,
        position: int,
        partial: Partial,
        values: list[Any],
    ) -> Tensor:
        """Its gradient sees each optional axis that is absent as one of size 1."""
        external, lane = instruction.op.external, instruction.lane
        assert external
        views = [it.layout for it in (*instruction.operands, *instruction.results)]  # type: ignore[union-attr]
        cores = [*external.inputs, external.result]
        pairs = zip(external.inputs, views, strict=False)
        absent = {
            it for names, view in pairs if len(view.shape) < len(names) for it in names
        }

        def key(at: int, item: object) -> tuple[object, ...]:
            is_absent = (it in absent and it.endswith("?") for it in cores[at])
            return (..., *(item if each else slice(None) for each in is_absent))

        tensors = (self._tensor(each, instruction.device) for each in values)
        inputs = [
            view_of(it, key(at, None))
            for it, at in zip(tensors, partial.uses, strict=True)
        ]
        # In the call's own dtype, which may be narrower than its lane, and quicker.
        dtype = views[position].dtype
        builder = WholeArrays(
            self._recorder, dtype, instruction.domain, instruction.device
        )
        made = view_of(
            partial.op.formulas[lane.name](builder, *inputs), key(position, 0)
        )
        return broadcast(made, np.broadcast_shapes(made.shape, views[position].shape))

    def _scatter(self, entry: Entry) -> None:
        recorder, adjoints = self._recorder, self._adjoints
        _, op, _, _, (_, value), _, domain, *_ = entry.instruction
        if op not in (OVERWRITE_OP, ADD_OP, SUBTRACT_OP):
            raise TypeError(
                f"np.{op.name}.at has no gradient; only add and subtract have"
            )
        lookup = self._lookup(entry)
        buffer = adjoints.buffer(lookup.first.slot)
        selection = adjoints.selection(lookup, buffer, domain)
        if 1 in entry.active:
            assert isinstance(value, Access)
            grad = indexing.gather(recorder, selection)
            if op is OVERWRITE_OP:  # of the values for one place, only the last counts
                numbers = positions(recorder, domain, buffer.device)
                table = recorder.new(contiguous(buffer.shape, int64, buffer.device))
                winners = adjoints.selection(lookup, table, domain)
                indexing.scatter(recorder, op, winners, numbers)
                grad = functions.where(
                    indexing.gather(recorder, winners) == numbers, grad, 0
                )
            adjoints.add(value, -grad if op is SUBTRACT_OP else grad)
        if op is OVERWRITE_OP:
            indexing.scatter(recorder, op, selection, 0)

    def _lookup(self, entry: Entry) -> Lookup:
        """Into the table as it lay, by the indices as they were."""
        lookup, spared = entry.instruction.operands[0], entry.operands[0]
        assert isinstance(lookup, Lookup) and isinstance(spared, Lookup)
        indices = (
            each._replace(positions=self._primals.of(old.positions))  # type: ignore[arg-type]
            for each, old in zip(lookup.indices, spared.indices, strict=True)
        )
        return Lookup(lookup.first, tuple(indices))

    def _tensor(self, value: Access | Scalar | Tensor, device: str) -> Tensor:
        if isinstance(value, Scalar):
            made = self._recorder.new(contiguous((), value.dtype.lane, device))
            self._recorder.add_store(value, self._recorder.access(made))
            return made
        return value if isinstance(value, Tensor) else self._recorder.tensor(value)
