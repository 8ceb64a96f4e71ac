"""The host DSL means what it says, and a warm start has no need of it."""

import ctypes
import textwrap

import pytest

from lanefuse.runtime.backends.cpu.compiler import Compiler
from lanefuse.runtime.backends.cpu.host.renderer import render
from lanefuse.runtime.backends.cpu.target import host_target
from lanefuse.runtime.backends.host_dsl.parser import parse

from ..support import host_code
from ..support.processes import run_python


def parsed(body):
    source = "def main(n):\n" + textwrap.indent(body, " ")
    return parse(["main"], [], source, [host_code])


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return -n // 2 * 10 + -n % 2", -31),
        ("return (n and 5) + (0 or n) + (not n)", 2),
        ("for i in range(2, n): n += 1\nreturn n", 12),
        ("a = words(Triple)\na[2] = n\na.third += 1\nreturn a[2]", 8),
        ("a: Pair = words(2)\na.second = n\nreturn a[1]", 7),
        ("a: Halves = words(1)\na[0] = -n << 32\nreturn a.second", -7),
        ("a = words(n)\nb = words(n)\na[6] = 1\nb[6] = 2\nreturn a[6]", 1),
        ("totals.second = n\nfetch_add(totals[1], 2)\nreturn totals.second", 9),
        ("f = twice if n else main\nreturn f(n)", 14),
        ("a = words(2)\na[0] = 65\na[1] = 66\nreturn strcmp(a, a + 8) < 0", 1),
        ("return float_lt(float_of(-n), float_of(-1))", 1),
    ],
)
def test_a_function_gives_its_value(body, expected):
    compiler = Compiler(host_target())
    source = render(parsed(body), host_target(), exports={"main": "main"})
    library = compiler.link(compiler.compile_host(source), ["main"])
    main = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)(library["main"])
    assert main(7) == expected


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return n.second", "2 structs have a field named second"),
        ("return n.fourth", "0 structs have a field named fourth"),
        ("a: Halves = n\na.second = 1", "no word in memory"),
        ("return 0 < n < 9", "has no `0 < n < 9`"),
        ("while n: break", "has no `break`"),
        ("for i in range(0, n, 2): n -= 1", "has no `for"),
    ],
)
def test_what_it_cannot_say_is_refused(body, message):
    with pytest.raises(SyntaxError, match=message):
        parsed(body)


def test_a_name_has_one_definition():
    with pytest.raises(SyntaxError, match="twice is defined twice"):
        parse(["twice"], [host_code], "def twice(n): return n + n")


def test_a_warm_start_does_not_read_the_host_dsl(tmp_path):
    code = """
        import sys, lanefuse as lf
        print((lf.ones(1) + 1).item(), any("host_dsl" in name for name in sys.modules))
        """
    settings = {"LANEFUSE_CACHE_DIR": str(tmp_path), "LANEFUSE_CACHE_MB": "8"}
    assert [run_python(code, **settings) for _ in range(2)] == ["2.0 True", "2.0 False"]
