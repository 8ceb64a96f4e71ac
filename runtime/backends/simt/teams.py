"""Reductions across the threads that share a row, in the order that tiling.py gives."""

from collections.abc import Sequence

from ...core.dtypes import int32
from ...ir.kernel import Node
from .code import WORD_BYTES, Code, Value
from .elements import Elements
from .frame import Frame
from .tiling import QUAD, Machine


class Accumulators:
    """One thread's share of one reduction."""

    def __init__(self, code: Code, node: Node, width: int) -> None:
        self._code, self._elements, self.node = code, Elements(code), node
        self.identity = code.constant(node.dtype, node.reduction.identity)
        self.variables = [
            code.variable_from(self.identity) for _ in range(width // QUAD)
        ]

    def add_units(self, terms: Sequence[Value], are_inside: Sequence[Value]) -> None:
        terms = [
            self._code.select(is_inside, term, self.identity)
            for is_inside, term in zip(are_inside, terms, strict=True)
        ]
        for quad, at in enumerate(range(0, len(terms), QUAD)):
            self.add(
                self.variables[quad % len(self.variables)],
                self.pairwise(terms[at : at + QUAD]),
            )

    def add(self, variable: Value, term: Value) -> None:
        self._code.assign(variable, self.pairwise([variable, term]))

    def pairwise(self, values: Sequence[Value]) -> Value:
        if len(values) == 1:
            return values[0]
        half = len(values) // 2
        return self._elements.combine(
            self.node.reduction,
            self.pairwise(values[:half]),
            self.pairwise(values[half:]),
        )


class Team:
    def __init__(self, code: Code, frame: Frame, machine: Machine) -> None:
        self._code, self._frame, self._machine = code, frame, machine
        self._shared_words = 0

    def totals(self, reductions: Sequence[Accumulators]) -> list[Value]:
        """Each reduction over the whole team, in every member."""
        code, team, warp = self._code, self._frame.team, self._machine.warp
        totals = {
            each: code.variable_from(each.pairwise(each.variables))
            for each in reductions
        }
        if warp:
            self._within_warps(totals, code.binary("smin", team, warp))
            with code.when(code.compare("sgt", team, warp)):
                self._across_warps(totals)
        else:
            for each, total in totals.items():
                self._through_shared_memory(each, total)
        return list(totals.values())

    def _within_warps(self, totals: dict[Accumulators, Value], threads: Value) -> None:
        code = self._code
        with code.doubling(threads) as distance:
            for each, total in totals.items():
                words = [code.shuffle(word, distance) for word in code.split(total)]
                each.add(total, code.join(words, total.dtype))

    def _across_warps(self, totals: dict[Accumulators, Value]) -> None:
        """Each warp publishes its total, and then combines them all for itself."""
        code, frame, warp = self._code, self._frame, self._machine.warp
        shift = warp.bit_length() - 1
        # Every total has words of its own, so one barrier is enough.
        places = {each: self._claim(total, warp) for each, total in totals.items()}
        lane = code.binary("and", frame.thread, warp - 1)
        with code.when(code.compare("eq", lane, 0)):
            for each, total in totals.items():
                self._publish(
                    places[each], code.binary("lshr", frame.thread, shift), total
                )
        code.barrier()
        first_warp = code.binary(
            "lshr", code.binary("sub", frame.thread, frame.member), shift
        )
        for each, total in totals.items():
            code.assign(total, each.identity)
        with code.when(
            code.compare("slt", lane, code.binary("lshr", frame.team, shift))
        ):
            for each, total in totals.items():
                code.assign(
                    total,
                    self._read(
                        places[each], code.binary("add", first_warp, lane), total
                    ),
                )
        self._within_warps(totals, code.constant(int32, warp))

    def _through_shared_memory(self, reduction: Accumulators, total: Value) -> None:
        code, thread = self._code, self._frame.thread
        self._shared_words = 0
        places = self._claim(total, self._machine.group)
        with code.doubling(self._frame.team) as distance:
            self._publish(places, thread, total)
            code.barrier()
            reduction.add(
                total, self._read(places, code.binary("xor", thread, distance), total)
            )
            code.barrier()

    def _claim(self, like: Value, count: int) -> range:
        """Room for `count` values: where the run of each of their words starts."""
        start = self._shared_words
        self._shared_words += count * like.dtype.block_bytes // WORD_BYTES
        self._code.reserve_shared(self._shared_words)
        return range(start, self._shared_words, count)

    def _publish(self, places: range, number: Value, value: Value) -> None:
        for place, word in zip(places, self._code.split(value), strict=True):
            self._code.store_shared(self._code.binary("add", number, place), word)

    def _read(self, places: range, number: Value, like: Value) -> Value:
        code = self._code
        return code.join(
            [code.load_shared(code.binary("add", number, place)) for place in places],
            like.dtype,
        )
