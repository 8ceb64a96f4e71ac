"""Makes a tiled instruction of a carry, and of the contractions that sum its states at each step."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from ..core.dtypes import int32
from ..core.layout import Layout, Shape, padded
from ..core.symbols import hint, known_equal, known_le
from ..ir.formulas import Value
from ..ir.graph import Access, Contraction, Instruction, Nest, Ramp, Source
from .composing import NotComposable, Typed
from .inlining import Body, Rewriting, deepened, moved
from .reindexing import seen_through, with_rank
from .tiles import CHUNK_TERMS


class _Reader(NamedTuple):
    """A contraction that reads each state once, through a window."""

    number: int
    instruction: Instruction
    window: Layout
    axis: int  # of its domain, that the steps go along


def tiled_carry(rewriting: Rewriting, number: int) -> tuple[Instruction, list[int]]:
    """The carry's new instruction, and the numbers of the later ones that it has taken in."""
    carry = rewriting.graph.instructions[number]
    readers = [*_readers(rewriting, number)]

    def alike(reader: _Reader) -> list[_Reader]:
        return [x for x in readers if x[2:] == reader[2:]]

    # A shorter depth leaves more columns to share among threads.
    readers.sort(key=lambda x: hint(math.prod(x.instruction.depth)))
    groups = [max(map(alike, readers), key=len)] if readers else []
    for taken in groups + [[]] * carry.op.reduces:
        with suppress(NotComposable):
            if rewriting.can_compile(made := _with_depth(rewriting, carry, taken)):
                return made, [reader.number for reader in taken]
    return carry if carry.op.reduces else _alone(rewriting, carry), []


def _own_rows(carry: Instruction) -> _Reader:
    """A reader that would sum the states along the rows of the carry's own op."""
    axis, whole = cast(int, carry.axis), carry.results[0].layout
    axes = [*zip(*with_rank(whole, max(len(whole.shape), -axis))[:2], strict=True)]
    axes.append(axes.pop(axis + 1))
    window = whole.with_axes(axes)
    rows = Contraction(window.shape[-1:])
    return _Reader(
        0, carry._replace(domain=window.shape[:-1], contraction=rows), window, axis + 1
    )


def _alone(rewriting: Rewriting, carry: Instruction) -> Instruction:
    count, axis = len(carry.results) // 2, cast(int, carry.axis)
    domain = padded(carry.domain, max(len(carry.domain), -axis), 1)
    operands = [
        deepened(x, len(domain)) if isinstance(x, Access) else x for x in carry.operands
    ]
    # With that further axis, a last state is no view that a later op could read from the same lane.
    ends = [deepened(view, len(domain)) for view in carry.results[count:]]
    for producers in rewriting.producers, {}:
        with suppress(NotComposable):
            body = Body(carry._replace(domain=domain), producers)
            afters, lasts = body.stepped(carry.op, operands)
            results = zip(afters + lasts, [*carry.results[:count], *ends], strict=True)
            needed = _needed(rewriting, [*results], [], Counter())
            made = body.instruction(needed, Nest(), axis)
            if rewriting.can_compile(made):
                return made
    return carry


def _with_depth(
    rewriting: Rewriting, carry: Instruction, readers: Sequence[_Reader]
) -> Instruction:
    count = len(carry.results) // 2
    _, first, window, axis = readers[0] if readers else _own_rows(carry)
    states = [view.slot for view in carry.results[:count]]
    sources: list[Source | None] = [*carry.operands, *carry.results]
    shape = carry.results[0].layout.shape
    if (seen := moved(sources, shape, Access(states[0], 0, window))) is None:
        raise NotComposable
    body = Body(first._replace(axis=axis), rewriting.producers)
    afters, lasts = body.stepped(carry.op, seen[: len(carry.operands)])
    views = cast(list[Access], seen[len(carry.operands) :])
    by_slot, taken_reads = dict(zip(states, afters, strict=True)), Counter[int]()

    def value(source: Source | None) -> Typed | None:
        if isinstance(source, Access) and source.slot in by_slot:
            taken_reads[source.slot] += 1
            return by_slot[source.slot]
        return body.value(source)

    results = []
    for _, reader, *_ in readers:
        (total,) = body.composer.applied(reader.op, [*map(value, reader.operands)])
        results.append((total, reader.result))
    own = [*zip(afters + lasts, views, strict=True)]
    results += _needed(rewriting, own, [total for total, _ in results], taken_reads)
    homes = sum(value.form == "last" for value, _ in results)
    return body.instruction(results, Nest(homes=homes), axis)


def _needed(
    rewriting: Rewriting,
    results: list[tuple[Typed, Access]],
    totals: Sequence[Typed],
    taken_reads: Counter[int],
) -> list[tuple[Typed, Access]]:
    """The results that are read later, and the last value of each state that a step reads."""
    readers, is_observable = rewriting.readers, rewriting.graph.is_observable
    slots = (view.slot for _, view in results)
    kept = [readers[x] > taken_reads[x] or is_observable(x) for x in slots]
    for _ in results:
        roots = [
            value for (value, _), keeps in zip(results, kept, strict=True) if keeps
        ]
        cone = {*Value("list", [*roots, *totals]).cone()}
        for at, (value, _) in enumerate(results):
            kept[at] |= value.form == "last" and value.args[0] in cone
    return [result for result, keeps in zip(results, kept, strict=True) if keeps]


def _readers(rewriting: Rewriting, number: int) -> Iterator[_Reader]:
    """Those that could run with the carry, since all else that they read is ready by then."""
    carry, *following = rewriting.graph.instructions[number:]
    count, whole = len(carry.results) // 2, carry.results[0].layout
    states = {view.slot for view in carry.results[:count]}
    written = {view.slot for view in carry.results[count:]}
    unseen = sum(rewriting.readers[slot] for slot in states)
    for later, reader in enumerate(following, number + 1):
        if not unseen:
            return
        reads = [view.slot for view in reader.reads()]
        is_ready = written.isdisjoint(reads)
        written.update(view.slot for view in reader.results)
        unseen -= sum(slot in states for slot in reads)
        windows = [
            x for x in reader.operands if isinstance(x, Access) and x.slot in states
        ]
        is_plain = reader.depth and not reader.op.totals and reader.lane is carry.lane
        if not (windows and is_ready and is_plain):
            continue
        window, terms = windows[0].layout, math.prod(reader.depth)
        sizes = window.size, math.prod(reader.domain) * terms
        if (
            all(x[1:] == (0, window) for x in windows)
            and known_equal(sizes, (whole.size,) * 2)
            and known_le(terms, CHUNK_TERMS)
        ):
            axis = _axis_in(windows[0], whole.shape, cast(int, carry.axis))
            is_alike = not carry.op.reduces or (
                _axis_in(windows[0], whole.shape, cast(int, carry.axis) + 1)
                == len(reader.domain)
                and not reader.depth[1:]
            )
            if is_alike and axis is not None and axis < len(reader.domain):
                yield _Reader(later, reader, window, axis - len(reader.domain))


def _axis_in(window: Access, shape: Shape, axis: int) -> int | None:
    """The axis along which a window goes forwards through one of an array's."""
    if not window.layout.size:
        return None
    strides = [int(at == axis) for at in range(-len(shape), 0)]
    steps = Ramp(0, Layout(shape, tuple(strides), int32, window.layout.device))
    if (seen := seen_through(steps, shape, window)) is None or seen.offset:
        return None
    found = [*map(hint, with_rank(seen.layout, len(window.layout.shape)).strides)]
    return found.index(1) if sorted(found) == [0] * (len(found) - 1) + [1] else None
