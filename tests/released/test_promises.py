"""Programs written against a release keep working, and what it stored still opens."""

import importlib.util
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.released import MOVED

from ..support.processes import run_python
from ..support.rigs import require_module
from . import surface

FOLDER = Path(__file__).parent
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL")


@pytest.fixture(params=["d2f51ed"])
def release(request):
    return request.param


def takes_every_call(new, old):
    """Whether the old parameters are all there, in order, and any others are optional."""
    # One that was required may gain a default.
    new = [
        [name, kind, None] if [name, kind, None] in old else [name, kind, it]
        for name, kind, it in new
    ]
    old_places, new_places = (
        [x for x in xs if x[1] in POSITIONAL] for xs in (old, new)
    )
    added = [each for each in new if each not in old]
    return (
        all(each in new for each in old)
        and new_places[: len(old_places)] == old_places
        and all(default or kind.startswith("VAR") for _, kind, default in added)
    )


def test_a_changed_parameter_would_be_noticed():
    old = surface.parameters(lambda x, axis=0: None)
    assert takes_every_call(surface.parameters(lambda x, axis=0, out=None: None), old)
    for new in (
        lambda x: None,
        lambda a, axis=0: None,
        lambda x, axis=1: None,
        lambda x, out=None, axis=0: None,
        lambda x, axis=0, *, out: None,
    ):
        assert not takes_every_call(surface.parameters(new), old)


def test_every_name_remains_with_its_parameters(release):
    released = json.loads((FOLDER / f"{release}_names.json").read_text())
    today = surface.names()
    assert released.keys() - today.keys() == set()
    changed = [
        name
        for name, old in released.items()
        if old is not None and not takes_every_call(today[name] or [], old)
    ]
    assert changed == []


def test_every_flag_remains_with_its_choices(release):
    released = json.loads((FOLDER / f"{release}_flags.json").read_text())
    today = surface.flags()
    for flag, choices in released.items():
        assert set(choices) <= set(today[flag]), flag


def test_pickles_open_whole(release):
    stored = pickle.loads((FOLDER / f"{release}.pickle").read_bytes())
    assert len(stored["tensors"]) == 21
    for name, tensor in stored["tensors"].items():
        dtype = getattr(lf, name)
        assert (tensor.dtype, tensor.shape) == (dtype, (2, 256))
        assert tensor.tobytes() == surface.sample(dtype)
    for name, value in stored["by reference"].items():
        assert value is getattr(lf, name)
    assert stored["kind"] is lf.TraceOpKind.RMSNorm
    assert stored["fused by name"] is surface.named
    assert stored["fused by value"](np.ones(2)).tolist() == [-1, -1]
    assert [*map(dict, stored["stats"])] == [
        {"count": 1, "bytes": 2},
        {"compiles": 3, "hits": 4},
    ]
    assert [*map(type, stored["errors"])] == [lf.TraceError, lf.DeviceError]


def test_a_pickle_opens_before_lanefuse_is_imported(release):
    code = f"""
        import pickle
        with open({str(FOLDER / f"{release}.pickle")!r}, "rb") as file:
            print(pickle.load(file)["tensors"]["int8"].sum().item())
        """
    assert int(run_python(code)) == sum(surface.sample(lf.int8))


@pytest.mark.parametrize("old", [*MOVED, "tracing", "backends.interface"])
def test_each_old_path_imports(old):
    if old == "dynamo":
        require_module("torch")
    module = importlib.import_module(f"lanefuse.runtime.{old}")
    today = importlib.util.resolve_name(MOVED.get(old, f".{old}"), "lanefuse.runtime")
    assert module.__name__ == today
