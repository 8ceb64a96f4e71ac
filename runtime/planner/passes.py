"""Splits a lowered kernel into sweeps along a row.

A reduction needs a whole sweep, so what depends on it waits for the next. All stores
are in the last sweep, which lets a kernel overwrite its inputs. A value that two
sweeps need is computed again, unless it is costly and the backend has a spare row to
hold it. Either way the bits are the same.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..core.dtypes import float32, float64
from ..ir.kernel import OPERAND_READS, WRITES, Action, Kernel, Node, Stepping, Store

# In rough instructions: a value that costs more than this is worth holding.
HOLD_ABOVE = 5
_NARROWING_COST = 4
_GATHER_COST = 16


@dataclass
class Sweep:
    """Lists of nodes, each in an order that they can be computed in."""

    # The same all along the row: computed once, ahead of this sweep, and valid after it.
    uniform: list[int] = field(default_factory=list)
    # For each lane: fetch from spare rows, compute the body, then hold, reduce and store.
    # `fetched` and `held` map a spare row to the node in it.
    fetched: dict[int, int] = field(default_factory=dict)
    body: list[int] = field(default_factory=list)
    held: dict[int, int] = field(default_factory=dict)
    reductions: list[int] = field(default_factory=list)
    scans: list[int] = field(default_factory=list)  # which are also in the body
    stores: list[Store] = field(default_factory=list)


class Passes(NamedTuple):
    kernel: Kernel
    sweeps: list[Sweep]
    # One value for each row, written after the last sweep.
    row_stores: list[Store]
    spare_rows: int  # how many the sweeps use
    is_long: bool  # see long_rows.py

    @property
    def reductions(self) -> list[int]:
        return [index for sweep in self.sweeps for index in sweep.reductions]

    @property
    def scans(self) -> list[int]:
        return [index for sweep in self.sweeps for index in sweep.scans]


def split_into_passes(
    kernel: Kernel,
    spare_rows: int = 0,
    is_long: bool = False,
    splits_scans: bool = False,
    in_registers: bool = False,
) -> Passes:
    """Assigns nodes to sweeps. `splits_scans` says that workers can share a long row's scan."""
    if not (is_long and splits_scans):
        kernel = kernel._replace(nodes=tuple(map(_without_total, kernel.nodes)))
    nodes, tables = kernel.nodes, kernel.scattered_operands()
    live = _live_nodes(kernel)
    # For each node: how many sweeps must finish first, and its cost in each lane.
    stage: dict[int, int] = {}
    cost: dict[int, int] = {}
    for index in live:
        node = nodes[index]
        after = max((stage[arg] for arg in node.args), default=0)
        stage[index] = after + (node.action is Action.REDUCE)
        cost[index] = _lane_cost(kernel, node, sum(cost[arg] for arg in node.args))

    sweeps = [Sweep() for _ in range(max(stage.values()) + 1)]
    for index in live:
        if nodes[index].action is Action.REDUCE:
            sweeps[stage[index] - 1].reductions.append(index)
        elif not cost[index]:
            sweeps[stage[index]].uniform.append(index)
    row_stores: list[Store] = []
    for store in kernel.stores:
        is_per_row = kernel.operands[store.operand].stepping is Stepping.UNIFORM
        is_per_row &= store.operand not in tables
        (row_stores if is_per_row else sweeps[-1].stores).append(store)

    scans = {index for index in live if nodes[index].action is Action.SCAN}
    rows = _SpareRows(sweeps, 0 if is_long else spare_rows)
    worth_holding = (_worth_a_register if in_registers else _worth_memory)(nodes, cost)
    for number, sweep in enumerate(sweeps):
        wanted = {nodes[index].args[0] for index in sweep.reductions}
        wanted |= {store.node for store in sweep.stores}
        for index in reversed(live):
            if index not in wanted or not cost[index]:
                continue
            if not (index in worth_holding and rows.fetch(index, number)):
                sweep.body.append(index)
                wanted.update(nodes[index].args)
        sweep.body.reverse()
        sweep.scans = [index for index in sweep.body if index in scans]
        rows.computed_in.update(dict.fromkeys(sweep.body, number))
    return Passes(kernel, sweeps, row_stores, len(rows.occupants), is_long)


def _worth_memory(nodes: Sequence[Node], cost: dict[int, int]) -> set[int]:
    costly = (index for index in cost if cost[index] > HOLD_ABOVE)
    return {index for index in costly if nodes[index].dtype in (float32, float64)}


def _worth_a_register(nodes: Sequence[Node], cost: dict[int, int]) -> set[int]:
    """Returns all but what is one op away from 16-bit values, which take half the room."""
    narrow = {index for index in cost if nodes[index].dtype.block_bytes == 2}
    ops_away = dict.fromkeys(cost, math.inf)
    for index in cost:
        action, _, args, _ = nodes[index]
        if index in narrow or not cost[index] or action is Action.COLUMN:
            ops_away[index] = 0
        elif action in (Action.CONVERT, Action.PRIMITIVE):
            of_args = sum(ops_away[arg] for arg in args)
            ops_away[index] = of_args + (action is Action.PRIMITIVE)
    return narrow | {index for index in cost if ops_away[index] > 1}


def _without_total(node: Node) -> Node:
    return node._replace(args=node.args[:1]) if node.action is Action.SCAN else node


def _live_nodes(kernel: Kernel) -> list[int]:
    live = {store.node for store in kernel.stores}
    for index in reversed(range(len(kernel.nodes))):
        if index in live:
            live.update(kernel.nodes[index].args)
    return sorted(live)


def _lane_cost(kernel: Kernel, node: Node, of_args: int) -> int:
    """Returns a node's cost in each lane, which is zero if it is the same all along the row."""
    if node.action is Action.BLOCKS:
        return of_args
    if node.action in OPERAND_READS:
        stepping = kernel.operands[node.number].stepping
        if stepping is Stepping.UNIFORM and not of_args:
            return 0
        is_strided = stepping is Stepping.STRIDED and node.action is not Action.RAMP
        return _GATHER_COST if of_args or is_strided else 1
    if node.action is Action.COLUMN:
        return 1
    if node.action in (Action.SCAN, *WRITES):
        return _GATHER_COST
    if node.action is Action.REDUCE or not of_args:
        return 0
    own = 1 if node.dtype.lane is node.dtype else _NARROWING_COST
    return min(of_args + own, _GATHER_COST)


class _SpareRows:
    def __init__(self, sweeps: list[Sweep], limit: int) -> None:
        self._sweeps, self._limit = sweeps, limit
        self.computed_in: dict[int, int] = {}
        # For each row in use: the node in it, and the last sweep that fetches that.
        self.occupants: dict[int, tuple[int, int]] = {}

    def fetch(self, node: int, sweep: int) -> bool:
        """Arranges for `sweep` to take the node from a spare row, if that can be done."""
        if node not in self.computed_in:
            return False
        occupied = self.occupants.items()
        row = next((row for row, (held, _) in occupied if held == node), None)
        if row is None:
            source = self.computed_in[node]
            busy = {row for row, (_, last) in occupied if last > source}
            row = next((row for row in range(self._limit) if row not in busy), None)
            if row is None:
                return False
            self._sweeps[source].held[row] = node
        self._sweeps[sweep].fetched[row] = node
        self.occupants[row] = node, sweep
        return True


def uniforms_carried(passes: Passes, number: int) -> list[int]:
    """The reductions, and what follows from them, that are known as a sweep starts and used after."""
    pairs = itertools.pairwise(passes.sweeps[: number + 1])
    known = {index for done, then in pairs for index in done.reductions + then.uniform}
    wanted = {store.node for store in passes.kernel.stores}
    for sweep in passes.sweeps[number:]:
        for index in {*sweep.uniform, *sweep.body, *sweep.reductions} - known:
            wanted.update(passes.kernel.nodes[index].args)
    return sorted(known & wanted)


def bytes_held(passes: Passes) -> int:
    """The most that a lane keeps from one sweep to the next."""
    held: set[int] = set()
    most = 0
    for number, sweep in enumerate(passes.sweeps, 1):
        held.update(sweep.held.values())
        later = passes.sweeps[number:]
        held &= {index for sweep in later for index in sweep.fetched.values()}
        sizes = (passes.kernel.nodes[index].dtype.block_bytes for index in held)
        most = max(most, sum(size if size > 1 else 4 for size in sizes))
    return most
