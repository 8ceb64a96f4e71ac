"""Verifies every graph and kernel that a test makes, before and after each rewrite."""

import functools
import importlib

from lanefuse.runtime.execution import program
from lanefuse.runtime.ir.kernel import Launch
from lanefuse.runtime.ir.verifying import verify_graph, verify_kernel
from lanefuse.runtime.planner.lowering import lower


@functools.lru_cache(4096)
def _verify_with_lowering(kernel, dialect):
    verify_kernel(kernel)
    verify_kernel(lower(kernel, dialect))


def _verify_plan(plan):
    for step in plan.steps:
        if isinstance(step.work, Launch):
            _verify_with_lowering(step.work.kernel, step.group.dialect)


def _check_first(owner, name, position, verify):
    function = getattr(owner, name)

    def checked(*arguments):
        verify(arguments[position])
        return function(*arguments)

    setattr(owner, name, checked)


def install():
    planning = importlib.import_module("lanefuse.runtime.planner.plan")
    _check_first(program.Program, "__init__", 1, verify_graph)
    _check_first(planning, "schedule", 0, verify_graph)
    _check_first(program.Executable, "__init__", 1, _verify_plan)
