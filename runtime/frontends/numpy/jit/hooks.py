"""What a rewritten function asks at each operation: record it, follow it, or let it run."""

import itertools
import operator
import sys
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from types import MethodDescriptorType, MethodType
from typing import Any, Self

import numpy as np

from ....watching.following import package_of, unwrapped
from . import costs, following, frames, handlers, indexing, masks, temporaries, trust
from .backlog import Backlog
from .operations import Declined
from .recording import Keywords, Thunk, TooSmall, given
from .values import Bundle, Deferred, deferred_in, is_array, known

_OF_FORM = {"shape", "ndim", "size", "dtype", "itemsize", "nbytes"}


class Hooks:
    """Of one call. `rewriting` says where each is used."""

    operator, Unbound = operator, NameError

    def __init__(
        self, function: object, backlog: Backlog, habits: costs.Habits, scale: int
    ) -> None:
        self.backlog, self.real = backlog, backlog.real
        self.turns = 0  # of all its loops
        self._home = package_of(function)
        self._habits, self._scale = habits, scale
        self._best_profit, self._idle_calls = 0, [0, 0]
        # By id, what the function is about to let go of, and whose finaliser may write.
        self._held: dict[int, object] = {}

    def run(self, function: Any, args: Sequence[Any], kwargs: Keywords) -> Any:
        """The whole of a jitted call."""
        try:
            try:
                return self.real(self(function, *args, **kwargs)())
            finally:
                self.backlog.stop_recycling()
        finally:
            # Under a debugger or a profiler, Ctrl-C can land ahead of the first.
            self.backlog.stop_recycling()
            self._held.clear()

    def __call__(self, function: Any, /, *args: Any, **kwargs: Any) -> Thunk:
        function = self.real(function)
        function, args, named, is_invited = unwrapped(function, args, kwargs)
        if self.backlog.is_full():
            self.backlog.settle()
        args, handler = tuple(map(known, args)), handlers.handler_for(function)
        if masks.Masked in map(type, args):
            with suppress(Declined, TooSmall):
                return masks.lifted(self.backlog, function, handler, args, named)
            args = tuple([masks.selected(self.backlog, each) for each in args])
        reason: str | None = "it is not fused"
        try:
            if handler:
                return handler(self.backlog, args, named)
            home = package_of(function) if is_invited else self._home
            if body := following.body_of(function, home):
                self._check_patience(args)
                return following.call(self, self.backlog, body, args, named, is_invited)
        except TooSmall:
            reason = None
        except Declined as error:
            reason = str(error)
        return self.hand_over(function, args, named, reason)

    def hand_over(
        self, function: Any, args: Sequence[Any], kwargs: Keywords, reason: str | None
    ) -> Thunk:
        """The call as it was written. There is no reason if it is too small to fuse."""
        backlog, real = self.backlog, self.real
        backlog.profit -= costs.of_handing_over()
        if trust.needs_only_form(function):
            args = [it.form.ghost() if type(it) is Deferred else it for it in args]
        if backlog.is_used:
            values = *args, *kwargs.values()
            if (written := trust.written(function, args, kwargs)) is None:
                self._step_aside()
            elif backlog.lenders and trust.reaches_foreign(written, values):
                backlog.settle()
            elif backlog.waiting:
                backlog.compute(deferred_in(values))
                backlog.compute(backlog.readers([*map(real, written)]))
        if reason and (function is operator.matmul or package_of(function) == "numpy"):
            # What it allocates must not be kept from one turn of a loop to the next.
            backlog.has_newcomers = True
        return partial(
            function, *map(real, args), **{k: real(v) for k, v in kwargs.items()}
        )

    def combine(self, function: Any, a: Any, b: Any, *are_fresh: bool) -> Thunk:
        form = temporaries.reused(function, a, b, are_fresh) if any(are_fresh) else None
        work = self(function, a, b)
        return partial(temporaries.in_form, form, work) if form else work

    def assign(self, value: Any, owner: Any, key: Any) -> Thunk:
        return self(operator.setitem, owner, key, value)

    def select(self, owner: Any, key: Any) -> Thunk:
        """Within the value that is assigned through the same key."""
        with suppress(Declined, TooSmall):
            return given(masks.select(self.backlog, known(owner), known(key)))
        return self(operator.getitem, owner, key)

    def attribute(self, owner: Any, name: str) -> Thunk:
        if type(owner := known(owner)) is Deferred:
            if name in _OF_FORM:
                return given(getattr(owner.form.ghost(), name))
            if getter := indexing.GETTERS.get(name):
                return self(getter, owner)
        elif self.backlog.waiting and not trust.is_plain_lookup(owner, name):
            found = getattr(type(owner), name, None)
            if (
                type(found) is property
                and found.fget
                and not hasattr(type(owner), "__getattr__")
            ):
                return self(found.fget, owner)
            self.stop(f"code that computes .{name}")
        return partial(getattr, self.real(owner), name)

    def method(self, owner: Any, name: str) -> Thunk:
        if type(owner) is Deferred or type(owner) is np.ndarray:
            found = getattr(np.ndarray, name, None)
            if type(found) is MethodDescriptorType:
                return given(MethodType(found, owner))
        return self.attribute(owner, name)

    def stop(self, reason: str, value: Any = None) -> Any:
        """Ahead of code that may do anything."""
        self._step_aside()
        return self.real(value)

    def hold(self, value: Any) -> None:
        """Keeps a value that is losing a reference, until `let_go` sees if that was its last."""
        if self.backlog.waiting and value is not self and not trust.is_inert(value):
            self._held[id(value)] = value

    def let_go(self, result: Any = None) -> Any:
        """Frees what is held. Work is done first if that may run a finaliser."""
        if self._held:
            # The two references are the dict's and the argument.
            if min(map(sys.getrefcount, self._held.values())) <= 2:
                self.backlog.settle()
            self._held.clear()
        return result

    def end_statement(self) -> None:
        """Work that reads foreign memory lasts no longer than its statement."""
        if self.backlog.lenders:
            self.backlog.settle()
        self.let_go()

    def leave(self, result: Any = None) -> Any:
        """Holds the locals of a function that is returning. Its caller lets go of them."""
        if self.backlog.lenders:
            self.backlog.settle()
        if self.backlog.waiting:
            for value in sys._getframe(1).f_locals.values():
                self.hold(value)
        return result

    def shown(self, value: Any) -> Any:
        if self.backlog.waiting and not trust.is_plain(value):
            return self.stop(f"Python looks into a {type(value).__name__}", value)
        return self.real(value)

    def bundle(self, items: Sequence[Any]) -> Any:
        is_bundled = any(type(each) in (Deferred, Bundle) for each in items)
        return Bundle(items) if is_bundled else items

    def unbundled(self, value: Any) -> Any:
        value = value.items if type(value) is Bundle else value
        return value if type(value) in (tuple, list) else self.shown(value)

    def real_if_bundled(self, value: Any) -> Any:
        return self.real(value) if type(value) is Bundle else known(value)

    def released(self, value: Any) -> Any:
        return frames.DROPPED if type(value) is Deferred else value

    def is_same(self, a: Any, b: Any) -> bool:
        return known(a) is known(b)

    def loop(self, site: Hashable, iterable: Any = ()) -> "Turns":
        if is_opaque := type(iterable := self.real(iterable)) not in (
            range,
            list,
            tuple,
            np.ndarray,
        ):
            self.backlog.settle()
        return Turns(self, self._habits[site, self._scale], iterable, is_opaque)

    def _step_aside(self) -> None:
        """Leaves memory and locals as NumPy would have them, for code that may do anything."""
        self.backlog.settle()
        self._held.clear()
        if self.backlog.is_used:
            frames.reveal()

    def _check_patience(self, args: Sequence[Any]) -> None:
        """Calls with no large array are counted apart, since libraries begin with many."""
        if self.backlog.profit > self._best_profit:
            self._best_profit, self._idle_calls = self.backlog.profit, [0, 0]
        is_large = any(is_array(it) and it.size >= costs.LARGE for it in args)
        self._idle_calls[is_large] += 1
        if self._idle_calls[is_large] > costs.IDLE_CALLS and not deferred_in(args):
            raise Declined("it runs as written, after many calls with nothing to fuse")


class Turns:
    """Of one run of a loop, which is given up if it makes no profit."""

    def __init__(
        self, hooks: Hooks, habit: costs.Habit, iterable: Any, is_opaque: bool
    ) -> None:
        self._hooks, self._habit, self._is_opaque = hooks, habit, is_opaque
        # An iterator need not be iterable itself.
        self.rest: Iterator[Any] = (
            itertools.islice(iterable, None) if is_opaque else iter(iterable)
        )
        self.source = self.rest if is_opaque else iterable  # which the loop's end frees
        self.has_given_up = habit.is_skipped()
        self._turns = self._offered = 0
        # Its own turns, all turns and the profit, as they were when it was last judged.
        self._marks = costs.WARMING_TURNS, 0, 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if not self.goes_on():
            raise StopIteration
        return next(self.rest)

    def goes_on(self) -> bool:
        hooks, backlog = self._hooks, self._hooks.backlog
        is_due = backlog.length >= costs.TERMS_IN_A_LOOP or backlog.has_newcomers
        if self._is_opaque or self._turns and is_due:
            backlog.settle()
        if self._turns >= costs.WARMING_TURNS:
            # A loop that goes on may spend as long on compiling as its work would take NumPy.
            backlog.budget += backlog.offered - self._offered
        self._offered = backlog.offered
        self._turns += 1
        hooks.turns += 1
        own, every, profit = self._marks
        if backlog.budget < 0:
            own = max(own, self._turns)  # it is judged once it has had its chance
        elif (
            self._turns - own >= costs.OWN_TURNS
            and hooks.turns - every >= costs.ALL_TURNS
        ):
            self.has_given_up = backlog.profit <= profit
            self._habit.note(not self.has_given_up)
            own = self._turns
        if self._turns == own:
            self._marks = own, hooks.turns, backlog.profit
        return not self.has_given_up
