"""Sums of products over named axes. Each becomes views around matrix products."""

import math
import re
from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from lanefuse.generated import functions

from ..arrays.tensor import Tensor, layout_of, relaid
from ..core.layout import as_integers
from . import creation
from .builtins import as_data, fused
from .dtypes import result_type
from .viewing import broadcast_to

__all__ = ["dot", "einsum", "tensordot"]

_TERM = r"[a-zA-Z]*(?:\.\.\.)?[a-zA-Z]*"


class _Named(NamedTuple):
    """A tensor, and a different name for each of its axes."""

    tensor: Tensor
    names: Sequence[Hashable]

    def ordered(self, names: Sequence[Hashable]) -> Tensor:
        return self.tensor.transpose([*map(self.names.index, names)])

    def summed(self, kept: Collection[Hashable]) -> "_Named":
        axes = tuple(at for at, name in enumerate(self.names) if name not in kept)
        if not axes:
            return self
        total = functions.sum(self.tensor, axes, dtype=self.tensor.dtype)
        return _Named(total, [name for name in self.names if name in kept])


@fused
def tensordot(x1: Any, x2: Any, axes: Any = 2) -> Any:
    """Sums products over x1's last so many axes and x2's first, or over two lists of axes."""
    pairs = axes if isinstance(axes, Sequence) else (range(-axes, 0), range(axes))
    ours, theirs = (
        np.lib.array_utils.normalize_axis_tuple(as_integers(chosen), x.ndim)
        for chosen, x in zip(pairs, (x1, x2), strict=True)
    )
    if [x1.shape[at] for at in ours] != [x2.shape[at] for at in theirs]:
        raise ValueError(
            f"axes {ours} of shape {x1.shape} do not match axes {theirs} of shape {x2.shape}"
        )
    first = range(x1.ndim)
    shared = dict(zip(theirs, ours, strict=True))
    second = [shared.get(at, x1.ndim + at) for at in range(x2.ndim)]
    kept = [name for name in (*first, *second) if name not in ours]
    return _contract(_Named(x1, first), _Named(x2, second), kept).ordered(kept)


@fused
def dot(a: Any, b: Any) -> Any:
    """As NumPy's: sums products over a's last axis, and b's last but one or only one."""
    if not (np.ndim(a) and np.ndim(b)):
        return as_data(a, b) * as_data(b, a)
    return tensordot(a, b, (-1, max(b.ndim - 2, 0)))


@fused
def einsum(subscripts: str, *operands: Any, optimize: object = True) -> Any:
    """As NumPy's, such as "bij,bjk->bik". It always takes the operands in a good order."""
    return contracted(subscripts, operands).clone()


def contracted(subscripts: str, operands: Sequence[Tensor]) -> Tensor:
    """The result of einsum, which is a view if nothing is multiplied or summed."""
    terms, kept = _parse(subscripts, operands)
    dtype = result_type(*operands)
    left = [*map(_diagonal, [creation.asarray(x, dtype) for x in operands], terms)]
    while left[1:]:
        pairs = [(a, b) for b in range(len(left)) for a in range(b)]
        a, b = min(pairs, key=lambda pair: _work(*(left[at] for at in pair)))
        second, first = left.pop(b), left.pop(a)
        needed = {*kept}.union(*(other.names for other in left))
        left.append(_contract(first, second, needed))
    return left[0].summed(kept).ordered(kept)


def _parse(
    subscripts: str, operands: Sequence[Tensor]
) -> tuple[list[list[Hashable]], list[Hashable]]:
    """The names of each operand's axes, and of the result's. Those of ... are numbers."""
    text = subscripts.replace(" ", "") if isinstance(subscripts, str) else "?"
    found = re.fullmatch(rf"({_TERM}(?:,{_TERM})*)(?:->({_TERM}))?", text)
    if not found or len(texts := found[1].split(",")) != len(operands):
        raise ValueError(
            f"{subscripts!r} does not name the axes of {len(operands)} operand(s)"
        )

    def names(term: str, unnamed: int) -> list[Hashable]:
        before, dots, after = term.partition("...")
        return [*before, *range(-unnamed if dots else 0, 0), *after]

    terms, widest = [], 0
    for term, x in zip(texts, operands, strict=True):
        unnamed = np.ndim(x) - len(term.replace("...", ""))
        terms.append(names(term, unnamed))
        if len(terms[-1]) != np.ndim(x):
            raise ValueError(f"'{term}' does not name the axes of shape {np.shape(x)}")
        widest = max(widest, unnamed)
    counts = Counter(name for term in terms for name in term)
    lone = sorted(name for name in counts if counts[name] == 1 and type(name) is str)
    kept = names("..." + "".join(lone) if found[2] is None else found[2], widest)
    if len({*kept} & counts.keys()) < len(kept) or {*range(-widest, 0)} - {*kept}:
        raise ValueError(
            f"the result of {subscripts!r} repeats or invents an axis, or lacks the ..."
        )
    return terms, kept


def _diagonal(x: Tensor, names: list[Hashable]) -> _Named:
    """Merges the axes of one name into their diagonal."""
    layout, axes = layout_of(x), dict[Hashable, tuple[int, int]]()
    for name, size, stride in zip(names, *layout[:2], strict=True):
        known, step = axes.get(name, (size, 0))
        if known != size:
            raise ValueError(f"the axes '{name}' of shape {x.shape} differ in size")
        axes[name] = size, step + stride
    return _Named(relaid(x, layout.with_axes(axes.values())), [*axes])


def _sizes(a: _Named, b: _Named) -> dict[Hashable, int]:
    sizes = dict(zip(a.names, a.tensor.shape, strict=True))
    for name, size in zip(b.names, b.tensor.shape, strict=True):
        known = sizes.setdefault(name, size)
        if known != size and 1 not in (known, size):
            raise ValueError(f"the axis '{name}' has sizes {known} and {size}")
        sizes[name] = size if known == 1 else known
    return sizes


def _work(a: _Named, b: _Named) -> int:
    return math.prod(_sizes(a, b).values())


def _contract(a: _Named, b: _Named, kept: Collection[Hashable]) -> _Named:
    a, b = a.summed({*kept, *b.names}), b.summed({*kept, *a.names})
    sizes, shared = _sizes(a, b), [name for name in a.names if name in b.names]
    batch = [name for name in shared if name in kept]
    inner = [name for name in shared if name not in kept]
    rows = [name for name in a.names if name not in shared]
    columns = [name for name in b.names if name not in shared]

    def as_matrices(operand: _Named, *groups: list[Hashable]) -> Tensor:
        tensor = operand.ordered([*batch, *groups[0], *groups[1]])
        stack = tensor.shape[: len(batch)]
        parts = [[sizes[name] for name in group] for group in groups]
        whole = broadcast_to(tensor, (*stack, *parts[0], *parts[1]))
        return whole.reshape(*stack, *map(math.prod, parts))

    left, right = as_matrices(a, rows, inner), as_matrices(b, inner, columns)
    product = functions.matmul(left, right) if inner else left * right
    names = [*batch, *rows, *columns]
    return _Named(product.reshape([sizes[name] for name in names]), names)
