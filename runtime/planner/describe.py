"""Plans in words. Nothing here affects what runs."""

import hashlib
import math
from collections.abc import Iterator

from lanefuse.generated.model import Op
from lanefuse.generated.ops import STORE_OP

from ..ir.kernel import Action, Kernel, Launch
from ..ir.printing import slots_text, source_text
from .lowering import lower
from .passes import split_into_passes
from .plan import Plan, Step


def fusion_name(plan: Plan) -> str:
    """The name of the plan's most telling step."""
    plain = ("eager", "external", "elementwise", "row", "contraction", "carry")
    names = [_step_name(step) for step in plan.steps] or ["elementwise"]
    ranks = {name: rank for rank, name in enumerate(plain)}
    return max(names, key=lambda name: ranks.get(name, len(plain)))


def _step_name(step: Step) -> str:
    if not isinstance(step.work, Launch):
        return "external" if step.work.op.external else "eager"
    kernel = step.work.kernel
    if kernel.tiled:
        return "carry" if kernel.tiled.is_carry else "contraction"
    row_ops = [op for op in _ops_of(kernel) if op.reduces]
    if len(row_ops) == 1:
        for name, chains in row_ops[0].fusion_names.items():
            if any(_has_chain(kernel, chain) for chain in chains):
                return name
    return "row" if kernel.reduces else "elementwise"


def _ops_of(kernel: Kernel) -> list[Op]:
    return [node.call.op for node in kernel.nodes if node.action is Action.CALL]


def _has_chain(kernel: Kernel, chain: list[str]) -> bool:
    """Whether the kernel has these ops, each feeding the next."""
    nodes = kernel.nodes
    calls = [index for index, node in enumerate(nodes) if node.action is Action.CALL]
    ends: set[int] | None = None
    for name in chain:
        fed = [index for index in calls if ends is None or ends & {*nodes[index].args}]
        ends = {index for index in fed if nodes[index].call.op.name == name}
    return bool(ends)


def signature_hash(plan: Plan) -> int:
    """A digest of the kernels' structure: the same for other sizes and in other runs."""
    works = (step.work for step in plan.steps)
    parts = [work.kernel if isinstance(work, Launch) else work.op for work in works]
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest())


def explain(plan: Plan, with_slots: bool = False) -> str:
    intermediates = sum(len(step.releases) for step in plan.steps)
    launches = _count(len(plan.steps), "launch", "es")
    lines = [f"{launches}, {_count(intermediates, 'intermediate buffer')}"]
    for number, step in enumerate(plan.steps, 1):
        device, domain, _, _, axis, depth = step.group
        is_along = axis is not None and (depth or axis != -1)
        along = f", along axis {axis}" if is_along else ""
        along += f", over {depth}" * bool(depth and (axis is None or depth != (1,)))
        lines.append(f"{number}. {_step_name(step)} on {device}, shape {domain}{along}")
        details = _details(step, is_last=number == len(plan.steps))
        slots = _slots(step) if with_slots else ()
        lines += (f"   {line}" for line in (*details, *slots))
    return "\n".join(lines)


def summary(step: Step) -> str:
    """A launch in one line."""
    assert isinstance(step.work, Launch)
    names = [op.name for op in _ops_of(step.work.kernel) if op is not STORE_OP]
    return f"shape {step.group.domain}, ops: {', '.join(names) or 'a copy'}"


def _slots(step: Step) -> Iterator[str]:
    yield f"allocates {slots_text(step.allocates)}; releases {slots_text(step.releases)}"
    for number, view in enumerate(step.views):
        yield f"operand {number} is {source_text(view)}"


def _details(step: Step, is_last: bool) -> Iterator[str]:
    group, work = step.group, step.work
    if not isinstance(work, Launch):
        yield f"ops: {work.op.name}"
        if not work.op.external:
            yield f"NumPy fallback: no kernel for this op in {work.lane}, or LANEFUSE_EAGER is set"
        elif group.device.startswith(("cpu", "cuda")):
            yield "in the arrays' own library, with its order of summation"
        else:
            yield "in NumPy, through the host, with its order of summation"
        return
    assert group.dialect
    names = [op.name for op in _ops_of(work.kernel)]
    yield f"ops: {', '.join(names + ['scatter'] * len(work.kernel.scattered_operands()))}"
    if work.kernel.tiled:
        form = _tiling(work)
    else:
        passes = split_into_passes(lower(work.kernel, group.dialect))
        sweeps = sum(bool(sweep.reductions or sweep.stores) for sweep in passes.sweeps)
        form = _count(sweeps, "pass", "es")
    yield f"kernel: {form}, {_traffic(work)}"
    if group.reason and not is_last:
        yield f"split: {group.reason}"


def _tiling(launch: Launch) -> str:
    kernel, columns = launch.kernel, _count(launch.columns.size, "column")
    assert kernel.tiled
    rows = math.prod(axis.size for axis in launch.tile_rows)
    form = f"tiles over {_count(rows, 'row')} by {columns}"
    if kernel.tiled.is_carry:
        form = f"{_count(rows, 'step')} of {columns}"
    if kernel.tiled.inner:
        form += f", with {_count(len(kernel.tiled.inner), 'inner contraction')}"
    if kernel.nest and kernel.nest.span:
        form += ", skipping masked terms"
    return form + f", {launch.rows} times" * (launch.rows > 1)


def _traffic(launch: Launch) -> str:
    loads = launch.kernel.operands_of(Action.LOAD, Action.GATHER, Action.BLOCKS)
    sizes = launch.operand_bytes()
    read = sum(sizes[operand] for operand in loads)
    written = sum(sizes[store.operand] for store in launch.kernel.stores)
    return f"{read:,} bytes read, {written:,} bytes written"


def _count(number: int, noun: str, plural: str = "s") -> str:
    return f"{number} {noun}{'' if number == 1 else plural}"
