"""Tells Dynamo what a fused call read from outside, so that it compiles again if that changes."""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import attrgetter
from typing import Any

import torch
from torch._dynamo import eval_frame, symbolic_convert, types
from torch._dynamo.guards import install_guard
from torch._dynamo.source import GlobalStateSource

from ...arrays import interop
from ...tracing.fuse import Fused
from ...watching.guards import Guards


class Uncompilable(NotImplementedError, TypeError):
    """A call that cannot be one op. Dynamo takes this for a graph break, and runs it as usual."""

    def __init__(self, reason: object) -> None:
        super().__init__(f"a fused call cannot be a part of torch's graph: {reason}")
        skip = types.FrameAction.SKIP
        strategy = types.FrameExecStrategy(skip, skip)
        eval_frame.set_code_exec_strategy(Fused.__call__.__code__, strategy)


class GraphState:
    """The modules of a call that Dynamo met. The function sees its real modules, as the guards will."""

    def __init__(self, states: list[tuple[Any, dict[str, torch.Tensor]]]) -> None:
        """Takes each module, with the graph's tensors for its parameters and buffers."""
        self._states = states
        self._places = {
            id(attrgetter(name)(module)): (weakref.ref(module), name, tensor)
            for module, state in states
            for name, tensor in state.items()
        }

    @contextmanager
    def active(self) -> Iterator[None]:
        token = _state.set(self)
        try:
            yield
        finally:
            _state.reset(token)

    def in_graph(self, array: Any) -> Any:
        """What stands for an array in torch's graph, or else the array itself."""
        return self._places[id(array)][2] if id(array) in self._places else array

    def guard(self, guards: Guards, args: Any, kwargs: Any) -> None:
        """Adds a trace's guards to Dynamo's, on its own pass and not on those of its backend."""
        translator = getattr(symbolic_convert.tls, "current_tx", None)
        if not (self._states and translator) or translator.output.should_exit:
            return
        holds = self._check(guards, args, kwargs)
        if not holds() or _is_changed_in_graph(translator.output, guards, self):
            raise Uncompilable("it reads something that the compiled function changes")

        def fused_call_reads_the_same(builder: Any, _: object) -> None:
            code = ["fused_call_reads_the_same()"]
            builder.add_python_lambda_leaf_guard_to_root(
                code, code, {"fused_call_reads_the_same": holds}
            )

        install_guard(GlobalStateSource().make_guard(fused_call_reads_the_same))

    def _check(self, guards: Guards, args: Any, kwargs: Any) -> Callable[[], bool]:
        reader = guards.reader()
        scalars = repr((*guards.scalars.values(),))
        tests = [*map(self._test_for, guards.arrays.values())]
        # Dynamo keeps its guards for good, and they must not keep a model alive.
        held = [weakref.ref(x) if isinstance(x, torch.nn.Module) else x for x in args]

        def holds() -> bool:
            given = [x() if type(x) is weakref.ref else x for x in held]
            if not (reads := reader((*given,), kwargs)):
                return False
            found = reads[1][1:] if isinstance(reads[1], tuple) else ()
            count = len(found) - len(tests)
            pairs = zip(tests, found[count:], strict=True)
            return repr(found[:count]) == scalars and all(test(x) for test, x in pairs)

        return holds

    def _test_for(self, array: Any) -> Callable[[object], bool]:
        """A test of whether a later call may find another array where this one was found."""
        if id(array) in self._places:  # Dynamo guards its layout
            module, name, _ = self._places[id(array)]
            return lambda found: found is attrgetter(name)(module())
        state_of = interop.origin_of(array).state
        state = state_of(array)
        return lambda found: (
            found is array
            and not getattr(array, "requires_grad", False)
            and state_of(array) == state
        )


_state: ContextVar[GraphState] = ContextVar("state")


def current_state() -> GraphState:
    """The active state. It is empty under torch.export, which has put its own tensors in the modules."""
    return _state.get(GraphState([]))


def in_graph(array: Any) -> Any:
    return current_state().in_graph(array)


def _is_changed_in_graph(output: Any, guards: Guards, state: GraphState) -> bool:
    """Whether the call reads a store or a write that Dynamo puts off until the graph has run."""
    effects, code = output.side_effects, guards.reader().__code__
    for value in effects.keepalive:
        variable = effects.id_to_variable.get(id(value))
        stored = effects.store_attr_mutations.get(variable)
        is_global = type(variable).__name__ == "NewGlobalVariable"
        if stored and (is_global or value in guards):
            if not {*stored}.isdisjoint((*code.co_names, *code.co_consts)):
                return True
        elif variable and value in guards and effects.is_modified(variable):
            return True
    unseen = {id(x) for x in guards.arrays.values() if state.in_graph(x) is x}
    return any(id(argument.example) in unseen for argument in output.graphargs)
