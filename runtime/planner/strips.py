"""Runs two steps a strip of rows at a time, so that what passes between them stays in cache.

An update in place, such as `u[1:-1] += u[2:] + u[:-2]`, needs two steps: one reads the
neighbours, and one writes. The first need only be a strip ahead of the second.
"""

from collections.abc import Iterator

from ..core.dtypes import int8
from ..core.layout import Layout, ceil_divide, padded
from ..ir.graph import Access, View
from ..ir.kernel import Launch
from . import geometry
from .plan import Plan, Step

# With fewer, the operands are small enough to stay in cache whole.
MIN_STRIPS = 4
MIN_ROWS = 5


def in_strips(plan: Plan) -> Plan:
    slots, steps = list(plan.slots), list(plan.steps[:1])
    for second in plan.steps[1:]:
        first = steps[-1]
        between = set(first.allocates) & set(second.releases)
        if rows := between and _strip_rows(first, second, between):
            for slot in between:
                nbytes = 2 * rows * _stride(_view_of(first, slot), first)
                slots[slot] = Layout((nbytes,), (1,), int8, first.group.device)
            steps[-1:] = _alternated(first, second, between, rows)
        else:
            steps.append(second)
    return plan._replace(slots=tuple(slots), steps=tuple(steps))


def _strip_rows(first: Step, second: Step, between: set[int]) -> int:
    """Returns the rows in a strip, or zero unless the steps can run in strips and would gain."""
    domain, dialect = first.group.domain, first.group.dialect
    if not (dialect and dialect.strip_bytes) or domain != second.group.domain:
        return 0
    written: set[View] = set()
    for step in first, second:
        axis = step.group.axis
        if not isinstance(step.work, Launch) or step.bounds or axis not in (None, -1):
            return 0
        if step.group.depth or len(domain) < (2 if axis else 1):
            return 0
        written.update(step.views[store.operand] for store in step.work.kernel.stores)
    row_bytes = sum(abs(_stride(_view_of(first, slot), first)) for slot in between)
    rows = dialect.strip_bytes // max(row_bytes, 1)
    if not MIN_ROWS <= rows <= domain[0] // MIN_STRIPS:
        return 0
    # A last strip of very few rows would select other code.
    rows = ceil_divide(domain[0], ceil_divide(domain[0], rows))
    while rows > MIN_ROWS and 0 < domain[0] % rows < MIN_ROWS:
        rows -= 1
    for a in first.views:
        for b in second.views:
            if type(a) is not Access or type(b) is not Access or a.slot != b.slot:
                continue
            stride = _stride(a, first)
            if a.slot in between and (a != b or a.offset or not a.layout.is_contiguous):
                return 0
            if a in written or b in written:
                reach = _row_span(b, second)[1] - _row_span(a, first)[0]
                if stride <= 0 or stride != _stride(b, second) or reach > rows * stride:
                    return 0
    return rows


def _alternated(
    first: Step, second: Step, between: set[int], rows: int
) -> Iterator[Step]:
    count = ceil_divide(first.group.domain[0], rows)
    allocates = first.allocates + second.allocates
    releases = first.releases + second.releases
    yield _strip(first, between, 0, rows)._replace(allocates=allocates)
    for number in range(1, count):
        yield _strip(first, between, number, rows)
        yield _strip(second, between, number - 1, rows)
    yield _strip(second, between, count - 1, rows)._replace(releases=releases)


def _strip(step: Step, between: set[int], number: int, rows: int) -> Step:
    """Returns one strip of a step. What lies between the steps has room for two, in turns."""
    size, *others = step.group.domain
    domain = min(rows, size - number * rows), *others

    def cut(view: View) -> View:
        if not (stride := _stride(view, step)):
            return view
        is_between = type(view) is Access and view.slot in between
        offset = view.offset + (number % 2 if is_between else number) * rows * stride
        layout = view.layout._replace(shape=(domain[0], *view.layout.shape[1:]))
        return view._replace(offset=offset, layout=layout)

    assert isinstance(step.work, Launch)
    views, group = tuple(map(cut, step.views)), step.group._replace(domain=domain)
    launch = geometry.fit(step.work.kernel, views, domain, group.axis)
    return Step(group, launch, views, step.slots)


def _view_of(step: Step, slot: int) -> View:
    return step.views[step.slots.index(slot)]


def _stride(view: View, step: Step) -> int:
    """Returns a view's stride along the step's first axis."""
    return padded(view.layout.strides, len(step.group.domain), 0)[0]


def _row_span(view: Access, step: Step) -> list[int]:
    """The bytes that it touches at the start of that axis."""
    shape = (1, *view.layout.shape[1:]) if _stride(view, step) else view.layout.shape
    return [view.offset + bound for bound in view.layout._replace(shape=shape).span()]
