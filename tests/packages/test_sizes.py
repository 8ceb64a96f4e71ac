"""Which sizes a package accepts, and how many plans that takes."""

import io
import sys

import numpy as np
import pytest

import lanefuse as lf
from benchmarks.packages import convolution, ones, transformer_block
from lanefuse.runtime import backends
from lanefuse.runtime.core.symbols import known_equal, sym_min
from lanefuse.runtime.frontends.export.shape_envs import ExportEnv
from lanefuse.runtime.frontends.export.signatures import signature_of
from lanefuse.runtime.frontends.export.traces import Exported


def signature(function, *example):
    exported = Exported.of(lf.fuse(function, dynamic=True), example, "subject")
    return signature_of(exported, backends.packager_for("llvm", None).dialect)


def block_arguments(make, length, width, keys, values, hidden):
    attention = [make(rows, width) for rows in (keys, keys, values)]
    mlp = make(hidden, width), make(hidden, width), make(width, hidden)
    gains = [make(width), make(width)]
    return make(length, width), gains, [*attention, make(width, values)], mlp


def asserting(x, y):
    assert x.shape[0] == y.shape[0] and y.shape[1] == 4, f"{x.shape} and {y.shape}"
    return x + 1, y + 1


def choosing(x, y):
    return x * 2 if x.shape == y.shape else x * 3


def comparing(x, y):
    return x + y if x.shape[0] - y.shape[0] < 100 else x - y


@pytest.mark.parametrize(
    ("function", "shapes", "expected"),
    [
        (lambda x: x.T * 2, [(4, 4)], "[n0, n1] [n1, n0]"),
        (lambda x: lf.sum(x), [(1, 1)], "[n0, n1] []"),
        (lambda x: x + 1, [(0, 3)], "[n0, n1] [n0, n1]"),
        (lambda x, y: x + y, [(1,), (1,)], "[n0 or 1] [n0 or 1] [n0]"),
        (lambda x, y: x + y, [(1, 4), (3, 4)], "[1, n0 or 1] [n1, n0 or 1] [n1, n0]"),
        (lambda x, y: x * y.shape[0] + y, [(4,), (4,)], "[n0 or 1] [n0] [n0]"),
        (lambda x, y: x + lf.cumsum(y, 0), [(4,), (4,)], "[n0 or 1] [n0] [n0]"),
        (lambda x, y: lf.concat([x, y]), [(4, 4), (4, 4)], "[n0, n1] [n2, n1] [?, n1]"),
        (lambda x: sum(x), [(3, 3)], "[3, n0] [n0]"),
        (lf.matvec, [(4, 4), (4,)], "[n0, n1] [n1] [n0]"),
        (asserting, [(4,), (4, 4)], "[n0] [n0, 4] [n0] [n0, 4]"),
        (choosing, [(4,), (4,)], "[n0] [n1] [n0]"),
        (comparing, [(4,), (4,)], "[n0 or 1] [n0] [n0]"),
    ],
)
def test_only_what_the_function_demands_ties_sizes(function, shapes, expected):
    parameters = signature(function, *(ones(*shape) for shape in shapes)).parameters
    assert " ".join(parameter.shape_text() for parameter in parameters) == expected


def test_a_short_cut_that_is_not_taken_needs_no_guard():
    env = ExportEnv([5, 7], range(2))
    rows, columns = env.variables
    with env.tracing():
        assert not known_equal(rows, 1) and not known_equal((rows,), (columns,))
        assert known_equal(
            sym_min(rows + 1, rows + 2) * columns, columns + columns * rows
        )
        assert not env.guards
        assert rows != 1 and len(env.guards) == 1


@pytest.mark.thorough
def test_one_plan_serves_a_transformer_block(export, normal):
    example = block_arguments(ones, 10, 64, 64, 64, 128)
    assert len(signature(transformer_block, *example).specialisations) == 1
    package = export(transformer_block, *example)
    for sizes in (
        (10, 64, 64, 64, 128),
        (1, 8, 4, 4, 1),
        (2, 1, 12, 8, 3),
        (40, 33, 8, 20, 70),
    ):
        package.check(*block_arguments(normal, *sizes))


@pytest.mark.thorough
def test_a_convolution_serves_every_size(export, normal):
    package = export(convolution, normal(16, 16, 8), normal(12, 72))
    for *image, filters in (
        (16, 16, 8, 12),
        (1, 1, 1, 1),
        (2, 1, 3, 5),
        (7, 40, 2, 1),
        (0, 4, 2, 3),
        (4, 0, 2, 3),
    ):
        package.check(normal(*image), normal(filters, 9 * image[-1]))


@pytest.mark.parametrize(
    ("function", "example", "others"),
    [
        (lambda x: lf.max(x), [(4, 5, 33)], [(2, 2, 2)]),
        (lambda x, y: lf.roll(x, 2, 0) * y, [(8,), (8,)], [(70,), (70,)]),
    ],
)
def test_sizes_that_must_change_together_are_served(function, example, others):
    found = signature(function, *(ones(*shape) for shape in example))
    point = [None] * found.variables.sizes
    for (at, axis), variable in found.variables.of_axes.items():
        point[variable] = others[at][axis]
    assert any(made.holds(point) for made in found.specialisations)


def test_a_write_shows_whether_a_reshape_copied(export, normal):
    def bumped(x):
        flat = x.T.reshape(-1)
        flat += 1
        return flat

    package = export(bumped, normal(3, 5))
    for shape in (3, 5), (1, 5), (4, 1):
        package.check(normal(*shape))


@pytest.mark.parametrize("is_terminal", [False, True])
def test_only_a_terminal_shows_progress(tmp_path, monkeypatch, is_terminal):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    lf.fuse(np.negative).export(tmp_path, ones(4), name="negated", backends="msl")
    shown = stream.getvalue()
    assert (
        "tracing negated" in shown and shown.endswith("\r")
        if is_terminal
        else not shown
    )
