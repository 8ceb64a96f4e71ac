"""Plans in the disk cache, under a digest of their graphs.

A plan in symbols is stored with the guards that the planner added. If they fail for a later
call, that takes the graph's next entry. Its planner would have added the same guards, up to
the one that failed.
"""

import io
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lanefuse.generated.model import Op

from ..backends import disk_cache
from ..core.revision import revision
from ..core.symbols import ShapeEnv, Symbol
from ..ir.graph import Graph
from ..ir.kernel import Launch
from ..planner.cache_keys import MAKERS, KeyPrinter, reached
from ..planner.plan import DialectOf, Plan, plan

# A smaller graph is planned about as quickly as it is looked up.
MIN_INSTRUCTIONS = 100
MAX_ALTERNATIVES = 8


def stored_plan(
    graph: Graph, dialect_of: DialectOf, env: ShapeEnv | None = None
) -> Plan:
    """What `plan` gives. `env` has the graph's symbols, and gets the planner's guards."""
    if len(graph.instructions) < MIN_INSTRUCTIONS or not disk_cache.limit_bytes():
        return plan(graph, dialect_of)
    env, printer = env or ShapeEnv([]), KeyPrinter()
    text = printer(graph)
    # An entry refers to these by their places, so it never imports a user's package.
    ops = (
        op for named in printer.named if isinstance(named, Op) for op in reached(named)
    )
    known: list[object] = [*printer.named, *ops, env, *env.symbols]
    count = len(env.symbols)
    steps = tuple((_name(step.operation), step.operands) for step in env.symbols)
    devices = sorted({instruction.device for instruction in graph.instructions})
    text += printer((steps, *map(dialect_of, devices)))

    def make(_: str) -> bytes:
        made = _with_shared_launches(plan(graph, dialect_of), printer)
        return _dump((env.symbols[count:], made), known)

    for number in range(MAX_ALTERNATIVES):
        entry = disk_cache.compiled(f"plan {number} {revision()}", text, make)
        with suppress(ArithmeticError, ValueError):  # a guard does not hold
            return _load(entry, known)
    return plan(graph, dialect_of)


def _name(operation: Callable[..., object] | None) -> str | None:
    return operation and operation.__name__


def _with_shared_launches(made: Plan, printer: KeyPrinter) -> Plan:
    """Equal launches become one object, which is then stored and prepared only once."""
    launches: dict[str, Launch] = {}
    steps = []
    for step in made.steps:
        if isinstance(work := step.work, Launch):
            step = step._replace(work=launches.setdefault(printer(work), work))
        steps.append(step)
    return made._replace(steps=tuple(steps))


def _dump(value: object, known: list[object]) -> bytes:
    places = {id(item): place for place, item in enumerate(known)}

    class Pickler(pickle.Pickler):
        def persistent_id(self, item: object) -> int | None:
            return places.get(id(item))

        def reducer_override(self, item: object) -> Any:
            if isinstance(item, Op):
                return MAKERS.get(item, NotImplemented)
            if type(item) is not Symbol:
                return NotImplemented
            return ShapeEnv.add, (item.env, item.operation, *item.operands)

    Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


def _load(entry: bytes, known: list[object]) -> Plan:
    """Loading a symbol adds it to the shape environment, which raises if it is a failed guard."""

    class Unpickler(pickle.Unpickler):
        persistent_load = staticmethod(known.__getitem__)

    made: Plan = Unpickler(io.BytesIO(entry)).load()[1]
    return made
