"""What a rewritten function asks at each operation: record it, follow it, or let it run."""

import itertools
import operator
import sys
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial
from types import MethodDescriptorType, MethodType
from typing import Any, Self

import numpy as np

from ....watching.following import package_of, unwrapped
from . import costs, effects, following, frames, handlers, indexing, masks, temporaries
from .lazy_graph import LazyGraph
from .operations import Declined, TooSmall
from .recording import Keywords, Thunk, returning
from .values import LazyArray, LazySequence, is_array, lazy_arrays_in, opened, resolved

_METADATA = {"shape", "ndim", "size", "dtype", "itemsize", "nbytes"}


class Hooks:
    """The hooks of one jitted call. `rewriting` says where each is used."""

    operator, Unbound = operator, NameError

    def __init__(
        self, function: object, graph: LazyGraph, backoffs: costs.Backoffs, scale: int
    ) -> None:
        self.graph, self.materialize = graph, graph.materialize
        self.iterations = 0  # of all its loops
        self._home = package_of(function)
        self._backoffs, self._scale = backoffs, scale
        self._best_profit, self._idle_calls = 0.0, [0, 0]
        # By id, what the function is about to let go of, and whose finaliser may write.
        self._held: dict[int, object] = {}

    def run(self, function: Any, args: Sequence[Any], kwargs: Keywords) -> Any:
        """Makes the jitted call, and returns what NumPy would."""
        try:
            try:
                return self.materialize(self(function, *args, **kwargs)())
            finally:
                self.graph.stop_recycling()
        finally:
            # Under a debugger or a profiler, Ctrl-C can land ahead of the first.
            self.graph.stop_recycling()
            self._held.clear()

    def __call__(self, function: Any, /, *args: Any, **kwargs: Any) -> Thunk:
        """Records a call, follows it into its own source, or leaves it as it was written."""
        function = self.materialize(function)
        function, args, named, is_invited = unwrapped(function, args, kwargs)
        if self.graph.is_full():
            self.graph.flush()
        args = tuple(map(resolved, args))
        if masks.Masked in map(type, args):
            with suppress(Declined):
                return masks.lifted(self.graph, function, args, named)
            args = tuple([masks.selected(self.graph, arg) for arg in args])
        reason: str | None = "it is not fused"
        try:
            if handler := handlers.handler_for(function):
                return handler(self.graph, args, named)
            home = package_of(function) if is_invited else self._home
            if body := following.body_of(function, home):
                self._check_idle_calls(args)
                return following.call(self, body, args, named, is_invited)
        except Declined as error:
            reason = None if type(error) is TooSmall else str(error)
        return self.fall_back(function, args, named, reason)

    def fall_back(
        self, function: Any, args: Sequence[Any], kwargs: Keywords, reason: str | None
    ) -> Thunk:
        """The call as it was written, after any work that it could disturb.

        `reason` is for `explain`. There is none if the call is too small to fuse.
        """
        graph, materialize = self.graph, self.materialize
        graph.charge(costs.FALLING_BACK)
        if effects.needs_only_metadata(function):
            args = [x.meta.meta_array() if type(x) is LazyArray else x for x in args]
        if graph.has_deferred:
            values = *args, *kwargs.values()
            if (written := effects.written(function, args, kwargs)) is None:
                self._synchronize()
            elif graph.foreign_owners and effects.reaches_foreign(written, values):
                graph.flush()
            elif graph.pending:
                graph.compute(lazy_arrays_in(values))
                graph.compute(graph.readers([*map(materialize, written)]))
        if reason and (function is operator.matmul or package_of(function) == "numpy"):
            # What it allocates must not be kept from one iteration of a loop to the next.
            graph.has_new_arrays = True
        args = [*map(materialize, args)]
        kwargs = {name: materialize(value) for name, value in kwargs.items()}
        return partial(function, *args, **kwargs)

    def combine(self, function: Any, a: Any, b: Any, *are_fresh: bool) -> Thunk:
        """A binary operator. An operand is fresh if it is itself the result of an operation."""
        meta = temporaries.reused(function, a, b, are_fresh) if any(are_fresh) else None
        work = self(function, a, b)
        return partial(temporaries.laid_out, meta, work) if meta else work

    def assign(self, value: Any, owner: Any, key: Any) -> Thunk:
        return self(operator.setitem, owner, key, value)

    def select(self, owner: Any, key: Any) -> Thunk:
        """An `owner[key]` within the value that is assigned through the same key."""
        with suppress(Declined):
            return returning(masks.select(self.graph, resolved(owner), resolved(key)))
        return self(operator.getitem, owner, key)

    def attribute(self, owner: Any, name: str) -> Thunk:
        if type(owner := resolved(owner)) is LazyArray:
            if name in _METADATA:
                return returning(getattr(owner.meta.meta_array(), name))
            if getter := indexing.GETTERS.get(name):
                return self(getter, owner)
        elif self.graph.pending and not effects.is_plain_lookup(owner, name):
            found = getattr(type(owner), name, None)
            fget = found.fget if type(found) is property else None
            if fget and not hasattr(type(owner), "__getattr__"):
                return self(fget, owner)
            self.stop(f"code that computes .{name}")
        return partial(getattr, self.materialize(owner), name)

    def method(self, owner: Any, name: str) -> Thunk:
        if type(owner) is LazyArray or type(owner) is np.ndarray:
            found = getattr(np.ndarray, name, None)
            if type(found) is MethodDescriptorType:
                return returning(MethodType(found, owner))
        return self.attribute(owner, name)

    def stop(self, reason: str, value: Any = None) -> Any:
        """Prepares for code that may do anything, and returns the value that it is to get."""
        self._synchronize()
        return self.materialize(value)

    def hold(self, value: Any) -> None:
        """Keeps a value that is losing a reference, until `let_go` sees if that was its last."""
        if self.graph.pending and value is not self and not effects.is_inert(value):
            self._held[id(value)] = value

    def let_go(self, result: Any = None) -> Any:
        """Frees what is held. Work is done first if that may run a finaliser."""
        if self._held:
            # The two references are the dict's and the argument.
            if min(map(sys.getrefcount, self._held.values())) <= 2:
                self.graph.flush()
            self._held.clear()
        return result

    def end_statement(self) -> None:
        """Work that reads foreign memory lasts no longer than its statement."""
        if self.graph.foreign_owners:
            self.graph.flush()
        self.let_go()

    def leave(self, result: Any = None) -> Any:
        """Holds the locals of a function that is returning. Its caller lets go of them."""
        if self.graph.foreign_owners:
            self.graph.flush()
        if self.graph.pending:
            for value in sys._getframe(1).f_locals.values():
                self.hold(value)
        return result

    def shown(self, value: Any) -> Any:
        """A value that Python itself is about to test, iterate over, hash or format."""
        if self.graph.pending and not effects.is_plain(value):
            return self.stop(f"Python looks into a {type(value).__name__}", value)
        return self.materialize(value)

    def sequence(self, items: Sequence[Any]) -> Any:
        is_lazy = any(type(item) in (LazyArray, LazySequence) for item in items)
        return LazySequence(items) if is_lazy else items

    def unpacked(self, value: Any) -> Any:
        value = opened(value)
        return value if type(value) in (tuple, list) else self.shown(value)

    def as_local(self, value: Any) -> Any:
        """A value for a private local, which may be a lazy array but no lazy sequence."""
        is_sequence = type(value) is LazySequence
        return self.materialize(value) if is_sequence else resolved(value)

    def released(self, value: Any) -> Any:
        return frames.DROPPED if type(value) is LazyArray else value

    def is_same(self, a: Any, b: Any) -> bool:
        return resolved(a) is resolved(b)

    def loop(self, site: Hashable, iterable: Any = ()) -> "Loop":
        iterable = self.materialize(iterable)
        # Any other iterator may run any code, each time that it is asked for an item.
        if is_opaque := type(iterable) not in (range, list, tuple, np.ndarray):
            self.graph.flush()
        return Loop(self, self._backoffs[site, self._scale], iterable, is_opaque)

    def _synchronize(self) -> None:
        """Leaves memory and locals as NumPy would have them, for code that may do anything."""
        self.graph.flush()
        self._held.clear()
        if self.graph.has_deferred:
            frames.reveal()

    def _check_idle_calls(self, args: Sequence[Any]) -> None:
        """Declines to follow a call after many with no profit.

        Those with no large array are counted apart, since libraries begin with many.
        """
        if self.graph.profit > self._best_profit:
            self._best_profit, self._idle_calls = self.graph.profit, [0, 0]
        is_large = any(is_array(arg) and arg.size >= costs.LARGE for arg in args)
        self._idle_calls[is_large] += 1
        if self._idle_calls[is_large] > costs.IDLE_CALLS and not lazy_arrays_in(args):
            raise Declined("it runs as written, after many calls with nothing to fuse")


class Loop:
    """One run of a loop, which is given up if it makes no profit."""

    def __init__(
        self, hooks: Hooks, backoff: costs.Backoff, iterable: Any, is_opaque: bool
    ) -> None:
        self._hooks, self._backoff, self._is_opaque = hooks, backoff, is_opaque
        # An iterator need not be iterable itself.
        self.rest = itertools.islice(iterable, None) if is_opaque else iter(iterable)
        self.source = self.rest if is_opaque else iterable  # which the loop's end frees
        self.has_given_up = backoff.is_skipped()
        self._iterations, self._work_seen = 0, 0.0
        # Its own iterations, all iterations and the profit, as they were when it was last judged.
        self._marks = costs.WARMING_ITERATIONS, 0, 0.0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if not self.goes_on():
            raise StopIteration
        return next(self.rest)

    def goes_on(self) -> bool:
        """Whether the next iteration is to be recorded. It may compute the last one's work."""
        hooks, graph = self._hooks, self._hooks.graph
        is_due = graph.length >= costs.TERMS_IN_A_LOOP or graph.has_new_arrays
        if self._is_opaque or self._iterations and is_due:
            graph.flush()
        if self._iterations >= costs.WARMING_ITERATIONS:
            # A loop that goes on may spend as long on compiling as its work would take NumPy.
            graph.budget += graph.work_seen - self._work_seen
        self._work_seen = graph.work_seen
        self._iterations += 1
        hooks.iterations += 1
        own, every, profit = self._marks
        is_long = hooks.iterations - every >= costs.ALL_ITERATIONS
        if graph.budget < 0:
            own = max(own, self._iterations)  # it is judged once it has had its chance
        elif is_long and self._iterations - own >= costs.OWN_ITERATIONS:
            self.has_given_up = graph.profit <= profit
            self._backoff.note(not self.has_given_up)
            own = self._iterations
        if self._iterations == own:
            self._marks = own, hooks.iterations, graph.profit
        return not self.has_given_up
