"""All that a kernel's code depends on, but for the runtime itself, as text.

An op appears as what it lowers to and never by name, so that an edited spec cannot find
the code of its older self. This is far quicker than writing the kernel out.
"""

import functools
import hashlib
from collections.abc import Sequence

from ..core.dtypes import DType
from ..ir.kernel import Action, Call, Kernel, Node, Routine
from .dialect import Dialect
from .lowering import form_of


def spelling(kernel: Kernel, dialect: Dialect) -> str:
    return repr((kernel._replace(nodes=()), _spelled(kernel.nodes, dialect)))


@functools.lru_cache(maxsize=4096)
def _digest(
    call: Call, operands: tuple[DType, ...], result: DType, dialect: Dialect
) -> str:
    form = form_of(call, operands, result, dialect)
    assert form
    return hashlib.sha256(repr(_routine(form, dialect)).encode()).hexdigest()


def _routine(routine: Routine, dialect: Dialect) -> object:
    return _spelled(routine.nodes, dialect), routine.result


def _spelled(nodes: Sequence[Node], dialect: Dialect) -> list[object]:
    spelled: list[object] = []
    for node in nodes:
        action, dtype, args, _ = node
        detail: object = node.detail
        if action is Action.CALL or action is Action.SCATTER and detail:
            given = args if action is Action.CALL else args[:1] * 2
            operands = tuple([nodes[arg].dtype for arg in given])
            detail = _digest(node.call, operands, dtype, dialect)
        elif action is Action.PRIMITIVE:
            names = [parameter.name for parameter in node.call.op.parameters]
            detail = names, node.call.lane.name, *(dialect.snippet(node.call) or ())
        elif action in (Action.REDUCE, Action.SCAN):
            detail = node.reduction.identity, _routine(node.reduction.combine, dialect)
        elif action is Action.RARELY:
            detail = _routine(node.routine, dialect)
        spelled.append((action.name, dtype.name, args, detail))
    return spelled
