"""Finds the axes that may *broadcast*: have size 1, and be repeated along the others' size.

A package serves such a call by repeating the argument first. That is right if the function,
given the short axis, records the same instructions on values that are only shorter there.
To prove it, the trace that has a symbol for each axis is replayed with 1 for those symbols.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any

from ...core.layout import padded
from ...core.symbols import symbols_in
from ...ir.graph import Access, Instruction, Kind, Lookup
from .shape_envs import ExportEnv, Point, checker
from .traces import Argument, Exported, ParameterAxis, dense_arguments
from .variables import AxesTrace, Variables, trace_axes

# Each takes a few replays.
MAX_AXES = 48


def broadcasting_axes(
    exported: Exported,
    examples: Sequence[Argument],
    variables: Variables,
    points: Sequence[Point],
    written: Collection[int],
) -> set[ParameterAxis]:
    """The axes that may broadcast on each branch that the function takes at these points."""
    sharing: defaultdict[int, list[ParameterAxis]] = defaultdict(list)
    for axis, variable in [*variables.of_axes.items()][:MAX_AXES]:
        sharing[variable].append(axis)
    shared = [axes for axes in sharing.values() if axes[1:]]
    # One trace for each path through the function, with a test of where that is taken.
    paths: list[tuple[AxesTrace, Point, Callable[[Point], bool]]] = []
    for point in points if shared else ():
        if not any(is_taken(point) for _, _, is_taken in paths):
            arguments = dense_arguments(examples, variables.of_axes, point)
            made = trace_axes(exported, arguments)
            env, given = made.tied(variables, point)
            env.replay(made.env.guards, given)
            paths.append((made, point, checker(env.guards)))

    def may(short: list[ParameterAxis]) -> bool:
        if any(parameter in written for parameter, _ in short):
            return False
        return all(
            _allows(made, *made.tied(variables, point), short)
            for made, point, _ in paths
        )

    found: set[ParameterAxis] = set()
    for axes in shared:
        if all(may([axis for axis in axes if axis != long]) for long in axes):
            found.update(axes)
            continue
        chosen: list[ParameterAxis] = []
        for axis in reversed(axes[1:] if may(axes[1:]) else axes):
            if may([*chosen, axis]):
                chosen.append(axis)
        found.update(chosen)
    return found


def _allows(
    made: AxesTrace, env: ExportEnv, sizes: dict[int, Any], short: list[ParameterAxis]
) -> bool:
    """Whether these axes may be 1 together, on the trace's path."""
    shorter = sizes | {made.axes.index(axis): 1 for axis in short}
    graph, rest, results = made.traced[:3]
    numbers = [*symbols_in(rest)], [array.layout.shape for array in results.arrays]
    guards = made.env.guards
    env.replay(guards, sizes)
    count = len(env.guards)
    try:
        env.replay(guards, shorter)
        if len(env.guards) > count:
            return False
        if env.replay(numbers, shorter) != env.replay(numbers, sizes):
            return False
        short_graph, long_graph = env.replay(graph, shorter), env.replay(graph, sizes)
    except (ArithmeticError, ValueError):
        return False
    updated = {long.results[0].slot for long in graph.instructions if not long.defines}
    if any(short_graph.slots[slot] != long_graph.slots[slot] for slot in updated):
        return False
    return all(map(_is_shorter, short_graph.instructions, long_graph.instructions))


def _is_shorter(short: Instruction, long: Instruction) -> bool:
    rank = max(len(long.domain), -(long.axis or 0))
    domains = [padded(domain, rank, 1) for domain in (short.domain, long.domain)]
    # The axes after a row's set its order of summation.
    if long.axis and domains[0][long.axis :] != domains[1][long.axis :]:
        return False
    if long.kind is Kind.SCATTER and short.domain != long.domain:
        return False
    if short.contraction != long.contraction:
        return False
    if not long.defines and short.results != long.results:
        return False
    views = short.operands + short.results, long.operands + long.results
    return all(map(_repeats_to, *views))


def _repeats_to(short: object, long: object) -> bool:
    if isinstance(short, Access) and isinstance(long, Access):
        sizes = zip(short.layout.shape, long.layout.shape, strict=True)
        return all(a in (1, b) for a, b in sizes)
    if isinstance(short, Lookup) and isinstance(long, Lookup):
        indices = zip(short.indices, long.indices, strict=True)
        return _repeats_to(short.first, long.first) and all(
            a.size == b.size and _repeats_to(a.positions, b.positions)
            for a, b in indices
        )
    return short == long
