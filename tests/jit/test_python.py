"""A jitted function means what Python says that it means."""

import ast
import functools
import sys
import types
import warnings

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.watching import syntax
from tests.jit.test_fusion import launches
from tests.jit.test_meaning import X, program
from tests.support.sameness import check

pytestmark = pytest.mark.usefixtures("all_traced")
needs_3_14 = pytest.mark.skipif(sys.version_info < (3, 14), reason="needs Python 3.14")


def test_an_annotation_may_name_a_local_of_the_enclosing_function():
    NDArray, gain = np.ndarray, 2

    def annotated(a):
        y: NDArray = a * gain
        return y + 1

    check(annotated, X)
    assert launches(lf.jit(annotated), X) == 1


def peek(name, depth=1):
    found = sys._getframe(depth).f_locals[name]
    return type(found), np.array(found)


def indirect(name):
    return peek(name, 2)


@pytest.mark.parametrize(
    "call",
    [
        "look(NAME)",
        "module.look(NAME)",
        "bound()",
        "every()[NAME]",
        "indirect('y')",
        "box.look('y')",
        "table[0]('y')",
        "table[0](OTHER)",
    ],
)
def test_code_that_looks_into_the_frame_sees_arrays(call):
    module = types.ModuleType("module")
    module.look = peek
    function = program(
        f"y = x * 2\nz = y + 1\nreturn {call}, z",
        look=peek,
        module=module,
        bound=functools.partial(peek, "y"),
        every=locals,
        indirect=indirect,
        box=types.SimpleNamespace(look=peek),
        table=[peek],
        NAME="y",
        OTHER="z",
    )
    for _ in range(5):
        check(function, X)


def test_a_dropped_local_says_so_to_code_that_finds_it():
    function = program("y = x * 2\nz = y + 1\nreturn t[0](NAME)", t=[peek], NAME="y")
    with pytest.raises(TypeError, match="jit dropped this local"):
        lf.jit(function)(X)


def test_unknown_syntax_runs_as_written(monkeypatch):
    monkeypatch.setattr(syntax, "_NODES", syntax._NODES - {"Set"})
    function = program("return x * 2 + len({1, 2})")
    check(function, X)
    assert "does not know its syntax: Set" in lf.jit(function).explain(X)


def test_an_unknown_field_is_unknown_syntax():
    call = ast.parse("f(x)").body[0].value
    call._fields, call.is_lazy = (*call._fields, "is_lazy"), False
    assert syntax.unknown_in(call) is None
    call.is_lazy = True
    assert syntax.unknown_in(call) == "Call.is_lazy"


@needs_3_14
def test_a_template_string():
    check(program("y = x * 2\nt = t'a{y!r}b{x:>4}'\nreturn t.strings, t.values"), X)


@needs_3_14
def test_a_partial_with_a_placeholder():
    half = functools.partial(np.divide, functools.Placeholder, 2)
    check(program("return half(x * 3) + 1", half=half), X)


def refuse(message, *args, **kwargs):
    raise message


@pytest.mark.parametrize(
    "work",
    [
        "np.log(x)",
        "x.astype(int) // 0",
        "np.nanmax(x * np.nan, 1)",
        "(x * 1j).astype(float)",
    ],
)
@pytest.mark.parametrize(
    "setting",
    [
        "warnings.simplefilter('error')",
        "warnings.simplefilter('error', RuntimeWarning)",
        "warnings.filterwarnings('error', '(invalid|divide|All-NaN|Casting)')",
        "warnings.filterwarnings('error', module='program')",
        "warnings.simplefilter('error'); warnings.filterwarnings('ignore', 'other')",
        "warnings.simplefilter('always'); warnings.showwarning = refuse",
    ],
)
def test_a_warning_that_is_made_an_error_is_raised(setting, work):
    function = program(
        f"y = {work}\nwith warnings.catch_warnings():\n    {setting}\n    y = {work}\n    x += 1",
        warnings=warnings,
        refuse=refuse,
    )
    jitted, x = lf.jit(function), X.copy()
    for each in function, *[jitted] * 5:
        with pytest.raises(RuntimeWarning):
            each(x)
    np.testing.assert_array_equal(x, X)


def test_a_default_action_of_error_is_heeded(monkeypatch):
    monkeypatch.setattr(warnings, "defaultaction", "error")
    warnings.resetwarnings()
    with pytest.raises(RuntimeWarning):
        lf.jit(program("return np.log(x)"))(X)


def test_filters_that_raise_no_runtime_warning_leave_work_fused():
    function = program("return x * 2 + 1")
    warnings.simplefilter("error", DeprecationWarning)
    assert launches(lf.jit(function), X) == 1
    warnings.simplefilter("error", RuntimeWarning)
    assert "a filter turns RuntimeWarning into an error" in lf.jit(function).explain(X)
