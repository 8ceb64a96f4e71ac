"""What must be installed, and starting and stopping."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lanefuse as lf
from lanefuse.runtime.backends.vulkan import loader, shaders

from ..support import rigs, vulkan
from ..support.processes import run_python

REPORT = """
import lanefuse as lf
assert not [name for name in lf.devices() if "vulkan" in name]
try:
    lf.ones(1, device="vulkan")
except lf.DeviceError as error:
    print(error)
"""


@pytest.fixture(autouse=True)
def _vulkan_is_installed():
    rigs.require("vulkan")


@pytest.mark.parametrize(
    ("sabotage", "environment", "remedy"),
    [
        ("import sys; sys.modules['vulkan'] = None", {}, "vulkan extra"),
        ("", {"VK_ICD_FILENAMES": os.devnull}, "mesa-vulkan-drivers"),
        (
            "from lanefuse.runtime.backends.vulkan import shaders; shaders.LIBRARIES = ()",
            {"PATH": "", "LANEFUSE_SHADERC": ""},
            "glslc",
        ),
    ],
)
def test_what_is_missing_is_named(sabotage, environment, remedy):
    assert remedy in run_python(sabotage + REPORT, **environment)


@pytest.mark.skipif(sys.platform != "linux", reason="hides the loader as Linux allows")
def test_a_missing_loader_is_named(tmp_path):
    (tmp_path / "libvulkan.so.1").touch()
    assert "libvulkan1" in run_python(REPORT, LD_LIBRARY_PATH=str(tmp_path))


@pytest.mark.parametrize("name", ["the best", *shaders.PROGRAMS])
def test_each_compiler_compiles_and_complains(name, monkeypatch):
    compile = shaders.find_compiler()
    if name in shaders.PROGRAMS:
        if not shutil.which(name):
            rigs.skip_or_fail(rigs.Missing(f"needs {name}"))

        def compile(source):
            return shaders.run_program((name, *shaders.PROGRAMS[name]), source)

    with pytest.raises(shaders.ShaderError, match="nonsense"):
        compile("#version 460\nvoid main() { nonsense; }")
    monkeypatch.setattr(shaders, "find_compiler", lambda: compile)
    lf.empty_cache()
    assert lf.softmax(lf.ones(4, lf.float16, "vulkan")).numpy().tolist() == [0.25] * 4


def test_real_gpus_come_first(monkeypatch):
    vk = loader.instance().vk
    handle, read = (
        loader.instance().adapters[0].handle,
        vk.vkGetPhysicalDeviceProperties,
    )
    kinds = iter(["CPU", "INTEGRATED_GPU", "DISCRETE_GPU"])

    def pretend(handle):
        properties, kind = read(handle), next(kinds)
        properties.obj.deviceType = getattr(vk, f"VK_PHYSICAL_DEVICE_TYPE_{kind}")
        properties.obj.deviceName = kind.encode()
        return properties

    monkeypatch.setattr(vk, "vkEnumeratePhysicalDevices", lambda _: [handle] * 3)
    monkeypatch.setattr(vk, "vkGetPhysicalDeviceProperties", pretend)
    found = loader.instance()._find_adapters()
    assert [each.name for each in found] == ["DISCRETE_GPU", "INTEGRATED_GPU", "CPU"]


def test_exit_with_work_in_flight_leaks_nothing(tmp_path):
    environment, log = vulkan.validating(tmp_path)
    code = """
        import atexit, lanefuse as lf

        @atexit.register
        def too_late():
            try:
                x.numpy()
            except lf.DeviceError as error:
                print(error)

        x = lf.ones((500, 500), device="vulkan")
        for _ in range(100):
            x = lf.softmax(x)
    """
    assert "shut down" in run_python(code, **environment)
    if not log.exists():
        rigs.skip_or_fail(rigs.Missing("needs vulkan-validationlayers"))
    assert log.read_text() == ""


def test_a_forked_child_is_told_and_the_parent_goes_on():
    code = """
        import os, sys, lanefuse as lf
        x = lf.ones(4, device="vulkan") + 1
        if not os.fork():
            try:
                x + 1
            except lf.DeviceError as error:
                print(error)
            sys.exit((lf.ones(1) + 1).item() != 2)
        print(os.wait()[1], x.numpy().sum())
    """
    told, went_on = run_python(code).splitlines()
    assert "spawn" in told and went_on == "0 8.0"


def test_a_validation_message_fails_the_run():
    try:
        with (
            pytest.raises(AssertionError, match="SYNC-HAZARD"),
            rigs.software_vulkan() as name,
        ):
            x = lf.ones(4, device=name)
            queue = lf.runtime.backends.devices.backend_for(name)._queue
            queue._wait_for_writes = lambda *_: None
            x.zero_().numpy()
    except rigs.Missing as reason:
        rigs.skip_or_fail(reason)


@pytest.mark.thorough
def test_the_benchmark_names_its_driver():
    command = (
        sys.executable,
        "-m",
        "benchmarks.fusion",
        "--shape=8x64",
        "--dtypes=bfloat16",
    )
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    adapter = loader.instance().adapters[0]
    assert adapter.name in printed and "Geometric mean" in printed
    assert ("software driver" in printed) == adapter.capabilities.is_software


def test_a_driver_that_sits_on_another_api_is_found(tmp_path):
    manifest = json.loads(
        next(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*")).read_text()
    )
    manifest["file_format_version"], manifest["ICD"]["is_portability_driver"] = (
        "1.0.1",
        True,
    )
    (path := tmp_path / "icd.json").write_text(json.dumps(manifest))
    code = "import lanefuse as lf; print((lf.ones(1, device='vulkan') + 1).item())"
    assert run_python(code, VK_ICD_FILENAMES=str(path)) == "2.0"


def test_such_a_driver_is_told_that_its_limits_are_known():
    code = """
        import types, vulkan as vk, lanefuse as lf
        subset = types.SimpleNamespace(extensionName="VK_KHR_portability_subset")
        vk.vkEnumerateDeviceExtensionProperties = lambda *_: [subset]
        try:
            lf.ones(1, device="vulkan")
        except lf.DeviceError as error:
            print(error)
    """
    # This driver lacks it, and so shows that it was asked for.
    assert "VkErrorExtensionNotPresent" in run_python(code)
