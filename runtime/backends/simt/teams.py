"""Reductions and scans across the threads that share a row, in the order that tiling.py gives."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...core.dtypes import int32
from ...ir.kernel import Node
from ...planner.scans import prefixes
from .code import WORD_BYTES, Code, Value
from .frame import Frame
from .tiling import QUAD, Machine


class Accumulators:
    """One thread's share of one reduction."""

    def __init__(self, code: Code, node: Node, width: int) -> None:
        self._code, self.node = code, node
        self.identity = code.identity(node)
        self.variables = [*map(code.variable_from, [self.identity] * (width // QUAD))]

    def add_pieces(self, terms: Sequence[Value], are_inside: Sequence[Value]) -> None:
        """The terms are whole units. A piece of them counts only if it is inside the row."""
        width = len(terms) // len(are_inside)
        run = min(width, QUAD)
        sums = []
        for first in range(0, len(terms), run):
            total = self.pairwise(terms[first : first + run])
            is_inside = are_inside[first // width]
            sums.append(self._code.select(is_inside, total, self.identity))
        for quad, first in enumerate(range(0, len(sums), QUAD // run)):
            variable = self.variables[quad % len(self.variables)]
            self.add(variable, self.pairwise(sums[first : first + QUAD // run]))

    def add(self, variable: Value, term: Value) -> None:
        self._code.assign(variable, self.pairwise([variable, term]))

    def total(self) -> Value:
        return self.pairwise(self.variables)

    def pairwise(self, values: Sequence[Value]) -> Value:
        if len(values) == 1:
            return values[0]
        half = len(values) // 2
        low, high = self.pairwise(values[:half]), self.pairwise(values[half:])
        return self._code.combine(self.node.reduction, low, high)


class Scan:
    """A team scans a unit from each member at once, in the order of planner/scans.py."""

    def __init__(self, code: Code, team: "Team", node: Node) -> None:
        self._code, self._team = code, team
        self._combine = partial(code.combine, node.reduction)
        # The totals of this part's turns so far, and of a long row's earlier parts.
        self._turns = Accumulators(code, node, QUAD)
        self._parts = Accumulators(code, node, QUAD) if node.args[1:] else None
        self.identity = self._turns.identity

    def add_part(self, total: Value) -> None:
        assert self._parts
        self._parts.add(self._parts.variables[0], total)

    def next(self, terms: Sequence[Value]) -> list[Value]:
        code, (carry,) = self._code, self._turns.variables
        results = [*map(code.variable_from, prefixes(terms, self._combine))]
        total = code.variable_from(results[-1])
        for is_later, other in self._team.other_blocks(total, self.identity):
            earlier = code.select(is_later, other, self.identity)
            for result in results:
                code.assign(result, self._combine(earlier, result))
            code.assign(total, self._combine(total, other))
        for start in (carry, *self._parts.variables) if self._parts else (carry,):
            results = [self._combine(start, result) for result in results]
        self._turns.add(carry, total)
        return results


class Team:
    """Combines values across a row's threads, by shuffles or through shared memory."""

    def __init__(self, frame: Frame, machine: Machine) -> None:
        self._code, self._frame, self._machine = frame.code, frame, machine
        self._shared_words = 0
        self._most_threads = max(machine.group, machine.max_accumulators)

    def totals(self, reductions: Sequence[Accumulators]) -> list[Value]:
        """Returns each reduction over the whole team, in every member."""
        code, team, warp = self._code, self._frame.team, self._machine.warp
        totals = {share: code.variable_from(share.total()) for share in reductions}

        def within_small_teams() -> None:
            with code.doubling(team) as distance:
                self._exchange(totals, distance)

        def by_shuffles() -> None:
            is_wide = code.compare("sgt", team, warp)
            code.branch(is_wide, lambda: self._across_warps(totals), within_small_teams)

        def without_shuffles() -> None:
            for share, total in totals.items():
                self._through_shared_memory(share, total)

        if not warp:
            without_shuffles()
        elif spacing := self._frame.spacing_shift:
            code.branch(code.compare("eq", spacing, 0), by_shuffles, without_shuffles)
        else:
            by_shuffles()
        return list(totals.values())

    def add_turn(
        self, part: Accumulators, terms: Sequence[Value], are_inside: Sequence[Value]
    ) -> None:
        """Adds the total of a unit from each member, as a scan's carry does."""
        turn = Accumulators(self._code, part.node, len(terms))
        turn.add_pieces(terms, are_inside)
        part.add(part.variables[0], *self.totals([turn]))
        self._code.barrier()  # the next turn publishes in the same words

    def other_blocks(
        self, total: Value, nothing: Value
    ) -> Iterator[tuple[Value, Value]]:
        """Loops over blocks of 1, 2, 4... members, in each of which `total` is alike.

        Each turn has whether this block is the later of a pair, and the other's total.
        """
        code, frame, warp = self._code, self._frame, self._machine.warp

        def is_later(size: Value) -> Value:
            return code.compare("ne", code.binary("and", frame.member, size), 0)

        if warp:
            with code.doubling(code.binary("smin", frame.team, warp)) as size:
                words = [code.shuffle(word, size) for word in code.split(total)]
                yield is_later(size), code.join(words, total.dtype)
        else:
            self._shared_words = 0  # every earlier use has ended at a barrier
        places = self._claim(total, self._most_threads // (warp or 1))
        shift, first = max(warp.bit_length() - 1, 0), code.constant(int32, warp or 1)
        with code.loop(first, frame.team, 1, "shl") as size:
            own = code.binary("lshr", frame.thread, shift)
            leader = code.binary("shl", own, shift)
            with code.when(code.compare("eq", leader, frame.thread)):
                self._publish(places, own, total)
            code.barrier()
            # A team need not be a power of two, so the other block may be short or missing.
            partner = code.binary("xor", frame.member, size)
            mask = code.sub(code.constant(int32, 0), size)
            start = code.binary("and", partner, mask)
            other = code.variable_from(nothing)
            with code.when(code.compare("slt", start, frame.team)):
                first_thread = code.sub(frame.thread, frame.member)
                thread = code.add(first_thread, start)
                number = code.binary("lshr", thread, shift)
                code.assign(other, self._read(places, number, total))
            code.barrier()
            yield is_later(size), other

    def _within_warps(self, totals: dict[Accumulators, Value]) -> None:
        for step in range(self._machine.warp.bit_length() - 1):
            self._exchange(totals, self._code.constant(int32, 1 << step))

    def _exchange(self, totals: dict[Accumulators, Value], distance: Value) -> None:
        code = self._code
        for share, total in totals.items():
            words = [code.shuffle(word, distance) for word in code.split(total)]
            share.add(total, code.join(words, total.dtype))

    def _across_warps(self, totals: dict[Accumulators, Value]) -> None:
        """Each warp publishes its total, and then combines them all for itself."""
        code, frame, warp = self._code, self._frame, self._machine.warp
        shift = warp.bit_length() - 1
        # Every total has words of its own, so one barrier is enough.
        places = {share: self._claim(total, warp) for share, total in totals.items()}
        self._within_warps(totals)
        lane = code.binary("and", frame.thread, warp - 1)
        with code.when(code.compare("eq", lane, 0)):
            for share, total in totals.items():
                own_warp = code.binary("lshr", frame.thread, shift)
                self._publish(places[share], own_warp, total)
        code.barrier()
        first_thread = code.sub(frame.thread, frame.member)
        first_warp = code.binary("lshr", first_thread, shift)
        for share, total in totals.items():
            code.assign(total, share.identity)
        warps = code.binary("lshr", frame.team, shift)
        with code.when(code.compare("slt", lane, warps)):
            for share, total in totals.items():
                number = code.add(first_warp, lane)
                code.assign(total, self._read(places[share], number, total))
        self._within_warps(totals)

    def _through_shared_memory(self, reduction: Accumulators, total: Value) -> None:
        """Reduces without shuffles. It ends at a barrier, so it can reuse any shared words."""
        code, spacing = self._code, self._frame.spacing_shift
        thread = code.thread()
        claimed, self._shared_words = self._shared_words, 0
        places = self._claim(total, self._most_threads)
        self._shared_words = claimed
        with code.doubling(self._frame.team) as distance:
            self._publish(places, thread, total)
            code.barrier()
            apart = code.binary("shl", distance, spacing) if spacing else distance
            partner = code.binary("xor", thread, apart)
            reduction.add(total, self._read(places, partner, total))
            code.barrier()

    def _claim(self, like: Value, count: int) -> range:
        """Reserves room for `count` values, and returns where the run of each of their words starts."""
        start = self._shared_words
        self._shared_words += count * like.dtype.block_bytes // WORD_BYTES
        self._code.shared_words = max(self._code.shared_words, self._shared_words)
        return range(start, self._shared_words, count)

    def _publish(self, places: range, number: Value, value: Value) -> None:
        for place, word in zip(places, self._code.split(value), strict=True):
            self._code.store_shared(self._code.add(number, place), word)

    def _read(self, places: range, number: Value, like: Value) -> Value:
        positions = (self._code.add(number, place) for place in places)
        return self._code.join([*map(self._code.load_shared, positions)], like.dtype)
