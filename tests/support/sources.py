"""The text of kernels, for targets that this machine may not have."""

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.ops import OPS
from lanefuse.runtime.core import promotion
from lanefuse.runtime.tracing.fuse import stages_of


def every_op(x, row, column):
    """Each op that takes operands of this dtype. The untested ones are parts of others."""
    results = []
    for op in OPS.values():
        try:
            promotion.accepted(op, x.dtype)
        except TypeError:
            continue
        if op.accuracy and op.name not in ("cast", "store"):
            given = iter((x, row, column))
            operands = [
                1 if each.is_scalar else next(given, x) for each in op.parameters
            ]
            attrs = [attr.choices[-1] for attr in op.attrs]
            results.append(link.apply(op, tuple(operands), tuple(attrs), None))
    return results


def plan_of(fused, *arguments, dialect=None):
    return stages_of(fused, (arguments, {}), dialect)[1]


def sources_of(emitter, function, *arguments):
    steps = plan_of(lf.fuse(function), *arguments, dialect=emitter.dialect).steps
    return [emitter.source(step.work) for step in steps if step.group.dialect]
