"""The kinds of node in a trace."""

from enum import Enum


class TraceOpKind(Enum):
    """An input, or one of this package's ops."""

    ${input_kind} = "${input_kind}"
% for op in ops:
    ${op.spec.op} = "${op.spec.op}"
% endfor
