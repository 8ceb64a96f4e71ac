"""Lets native code repeat a warm call.

`replay` gives the call's result, or else a fingerprint of its arguments, under which a
script can be filed unless it is empty. It holds an array's layout, a number's bits and
any other object's identity, so equal fingerprints imply equal signatures.
"""

import functools
import weakref
from typing import cast

import numpy as np

from ...arrays.tensor import Tensor, parts_of
from ...backends.devices import CPU, backend_for
from ...backends.interface import Replayer, Script
from ...core import nesting
from ...core.bounded import BoundedDict
from ...planner.plan import Plan
from .by_calls import CallingWriter
from .on_host import HostWriter
from .writer import CapturedCall as CapturedCall
from .writer import NoScript, Writer

# For one fingerprint. They differ in their guards.
MAX_ALTERNATIVES = 32

# Until a call is learnt, it gives a fingerprint that no later call has.
replay: Replayer = lambda scripts, varies, /, *arguments: b"?"  # noqa: E731


class Scripts(BoundedDict[bytes, tuple[Script, ...]]):
    def learn(
        self, varies: int, arguments: tuple[object, ...], captured: CapturedCall
    ) -> bool:
        """From a call that has just run. False if no call like it can be learnt."""
        global replay
        backend = backend_for(CPU).serving(captured.results.caller.owner)
        if (builder := backend.script_builder()) is None:
            return False
        replay = backend.replayer(Tensor)
        fingerprint = cast(bytes, replay({}, varies, *arguments))
        if not fingerprint:
            return False
        if _is_on_host(arguments, captured.plan):
            writer: Writer = HostWriter(builder, captured, varies)
        elif captured.executable:
            writer = CallingWriter(builder, captured, varies)
        else:
            return False
        others = self.get(fingerprint, ())
        try:
            writer.read_call(arguments)
            if len(others) == MAX_ALTERNATIVES or not writer.agrees_with(fingerprint):
                return False
            script = writer.write()
        except NoScript:
            return False
        forget = functools.partial(self.pop, fingerprint)
        watchers = [weakref.ref(watched, forget) for watched in writer.watched]
        self.remember(fingerprint, ((*script, watchers), *others))
        return True


def _is_on_host(arguments: object, plan: Plan) -> bool:
    """Whether native code can find every address."""
    tensors = (leaf for leaf in nesting.leaves(arguments) if type(leaf) is Tensor)
    in_numpy = all(type(parts_of(tensor)[0]) is np.ndarray for tensor in tensors)
    return in_numpy and all(step.group.device == CPU for step in plan.steps)
