"""Each op's metadata and formulas."""

# ruff: noqa: F401
% if is_library:
from . import eager as _eager
from . import glsl, llvm, msl, ptx
from .kinds import TraceOpKind
from .model import Accuracy, Attr, Axes, Complex, Domain, External, Formula, LaneBuilder, Op, Parameter, Reducer, Result, Split, Totals
% else:
from lanefuse.generated import ops as _builtin
from lanefuse.generated.model import Accuracy, Attr, Axes, Complex, Domain, External, Formula, Op, Parameter, Reducer, Result, Split, Totals

from . import eager as _eager
from . import glsl, llvm, msl, ptx
from .kinds import TraceOpKind
% endif

_PACKAGE = __name__.rpartition(".")[0]
_TABLES = {"llvm": llvm.TABLE, "ptx": ptx.TABLE, "glsl": glsl.TABLE, "msl": msl.TABLE}
% for op in ops:

# ${views.comment(op.definition.label)}
% for formula in (*op.formulas, *op.gradients.values()):
${formula.name} = ${formula.code}
% endfor
${op.definition.constant}: Op = ${views.op_entry(op, catalog)}
% endfor

OPS = {
% for op in ops:
    "${op.name}": ${op.definition.constant},
% endfor
}
