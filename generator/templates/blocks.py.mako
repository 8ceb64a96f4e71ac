"""The block types, each with its formulas."""

# ruff: noqa: F401, F403, F405
% if is_library:
from . import link as _link
from .model import Block, Field, Formula, Piece, Stage
% else:
from lanefuse.generated import link as _link
from lanefuse.generated import ops as _builtin
from lanefuse.generated.model import Block, Field, Formula, Piece, Stage

% endif
from .ops import *

__all__ = ${repr([block.name for block in blocks])}

_PACKAGE = __name__.rpartition(".")[0]
% for block in blocks:

# ${views.comment(block.label)}
% for stage in block.stages:
${stage.formula.name} = ${stage.formula.code}
% endfor
${block.name} = _link.block_type(${views.block_entry(block)})
% endfor
