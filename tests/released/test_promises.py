"""Programs written against a release keep working, and what it stored still opens."""

import importlib.util
import io
import json
import pickle
import pkgutil
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.generated import ops
from lanefuse.runtime.released import MOVED

from ..support.processes import run_python
from ..support.rigs import require_module
from . import surface

FOLDER = Path(__file__).parent
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL")


@pytest.fixture(params=["d2f51ed", "fc38def"])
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


class PublicUnpickler(pickle.Unpickler):
    """Opens only what names none of lanefuse's files, which may move."""

    def find_class(self, module, name):
        if module.partition(".")[0] == "lanefuse":
            assert module == "lanefuse", f"{module}.{name}"
            assert name in (*lf.__all__, "__array_namespace_info__")
        found = super().find_class(module, name)
        return self.resolve_name if found is pkgutil.resolve_name else found

    def resolve_name(self, name):
        # Generated packages import ops from here too.
        assert name.startswith("lanefuse.generated.ops:")
        return pkgutil.resolve_name(name)


def opened(release):
    if release == "today":
        return PublicUnpickler(io.BytesIO(pickle.dumps(surface.stored()))).load()
    return pickle.loads((FOLDER / f"{release}.pickle").read_bytes())


@pytest.mark.parametrize("release", ["d2f51ed", "fc38def", "today"])
def test_pickles_open_whole(release):
    stored, counts = opened(release), {"d2f51ed": 21, "fc38def": 31}
    assert len(stored["tensors"]) == counts.get(release, len(surface.DTYPES))
    for name, tensor in stored["tensors"].items():
        dtype = getattr(lf, name)
        assert (tensor.dtype, tensor.shape) == (dtype, (2, 256))
        assert tensor.tobytes() == surface.sample(dtype)
    for name, value in stored["by reference"].items():
        if isinstance(value, float):
            np.testing.assert_equal(value, getattr(lf, name))
        else:
            assert value is getattr(lf, name)
    assert stored["kind"] is lf.TraceOpKind.RMSNorm
    assert stored["fused by name"] is surface.named
    assert stored["fused by value"](np.ones(2)).tolist() == [-1, -1]
    assert [*map(dict, stored["stats"])] == [
        {"count": 1, "bytes": 2},
        {"compiles": 3, "hits": 4, "tunings": 0},
    ]
    assert [*map(type, stored["errors"])] == [lf.TraceError, lf.DeviceError]


@pytest.mark.parametrize("release", ["fc38def", "today"])
def test_pickled_functions_and_results_open_whole(release):
    stored, x = opened(release), np.array([1.0, 2.0])
    named, negative = stored["dynamic"]
    assert named is surface.named_dynamic and type(negative) is type(named)
    assert negative(x).tolist() == [-1, -2]
    named, cubes = stored["jitted"]
    assert named is surface.named_jitted and type(cubes) is type(named)
    assert cubes(x) == 9
    assert [method(x).tolist() for method in stored["methods"]] == [[5, 10], [6, 12]]
    assert "1 launch" in stored["methods"][0].explain(x)

    plain, fused, with_options = stored["gradients"]
    assert plain(x).tolist() == fused(x).tolist() == [3, 12]
    (value, more), (by_y, by_x) = with_options(x, 2.0)
    assert (value, more, by_y, by_x.tolist()) == (18, "more", 9, [6, 24])

    assert stored["ops"][0] is ops.EXP_OP and stored["ops"][1] is ops.RMS_NORM_OP
    assert (stored["limits"][0].max, stored["limits"][1].dtype) == (65504, lf.int8)
    assert isinstance(stored["namespace"], lf.__array_namespace_info__)
    every, counted, inverted = stored["unique"]
    assert every.values.tolist() == [7] and counted.counts.tolist() == [2]
    assert inverted.inverse_indices.tolist() == [0, 0]


@pytest.mark.parametrize("release", ["fc38def", "today"])
def test_a_scripts_functions_open_by_value(release):
    cloudpickle = require_module("cloudpickle")
    if release == "today":
        data = cloudpickle.dumps(surface.script_functions())
        functions = PublicUnpickler(io.BytesIO(data)).load()
    elif (path := FOLDER / f"{release}.{sys.implementation.cache_tag}.pickle").exists():
        functions = pickle.loads(path.read_bytes())
    else:
        pytest.skip("a function's code opens only in the Python that stored it")
    results = [function(np.float32([1, 2])).tolist() for function in functions]
    assert results == [[2, 3], [2, 4], [4, 8], [3, 12], [3, 12]]


def test_a_stored_kernel_package_is_replaced_and_its_manifest_keeps_its_keys(tmp_path):
    shutil.unpack_archive(FOLDER / "fc38def_package.zip", tmp_path)
    manifest = tmp_path / "scaled_cuda/manifest.json"
    old, x = json.loads(manifest.read_text()), np.ones((1, 4), np.float32)

    scaled = lf.fuse(lambda x, gain: x * gain, dynamic=True)
    scaled.export(tmp_path, x, 2.0, name="scaled", backends=["ptx"])
    new = json.loads(manifest.read_text())
    assert all(new[key] == old[key] for key in old.keys() - {"kernels"})
    for key, value in old["kernels"][0].items():
        assert type(new["kernels"][0][key]) is type(value), key

    # Only scaled.files.json can say that CUDA's files are the package's to remove.
    shutil.unpack_archive(FOLDER / "fc38def_package.zip", folder := tmp_path / "again")
    files = scaled.export(folder, x, 2.0, name="scaled", backends=["msl"])
    assert {path for path in folder.rglob("*") if path.is_file()} == {*files}


def test_a_pickle_opens_before_lanefuse_is_imported(release):
    code = f"""
        import pickle
        with open({str(FOLDER / f"{release}.pickle")!r}, "rb") as file:
            print(pickle.load(file)["tensors"]["int8"].sum().item())
        """
    assert int(run_python(code)) == sum(surface.sample(lf.int8))


@pytest.mark.parametrize("old", [*MOVED, "tracing", "backends.interface"])
def test_each_old_path_imports(old):
    module = importlib.import_module(f"lanefuse.runtime.{old}")
    today = importlib.util.resolve_name(MOVED.get(old, f".{old}"), "lanefuse.runtime")
    assert module.__name__ == today
