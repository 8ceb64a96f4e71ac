"""Vulkan devices under the validation layer, each in an instance of its own."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import lanefuse as lf
from lanefuse.runtime.backends import devices
from lanefuse.runtime.backends.vulkan import loader, shaders
from lanefuse.runtime.backends.vulkan.backend import VulkanBackend

LAYER = "VK_LAYER_KHRONOS_validation"
NAME = "vulkan:0"

# The least that Vulkan 1.2 promises, and a grid so narrow that most launches wrap.
MINIMAL = {
    "is_software": False,
    "int64": False,
    "float64": False,
    "narrow_storage": False,
    "min_subgroup": 0,
    "max_subgroup": 0,
    "max_threads": 128,
    "max_groups": 37,
    "uniform_alignment": 256,
}


def validating(folder):
    """The environment that turns the layer on, and the file that it complains in."""
    log, settings = Path(folder, "validation.log"), Path(
        folder, "vk_layer_settings.txt"
    )
    options = {
        "debug_action": "VK_DBG_LAYER_ACTION_LOG_MSG",
        "log_filename": log,
        "report_flags": "error,warn",
        "enables": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
    }
    settings.write_text(
        "".join(
            f"khronos_validation.{key} = {value}\n" for key, value in options.items()
        )
    )
    return {"VK_INSTANCE_LAYERS": LAYER, "VK_LAYER_SETTINGS_PATH": str(settings)}, log


@contextmanager
def validated_software(**limits):
    """The software driver, claiming these capabilities. Any complaint fails at the end."""
    with tempfile.TemporaryDirectory() as folder:
        environment, log = validating(folder)
        with mock.patch.dict(os.environ, environment):
            instance = loader.Instance()
        try:
            if not log.exists():
                raise lf.DeviceError("the tests need vulkan-validationlayers")
            with _installed(instance, limits) as backend:
                yield backend
        finally:
            instance.close()
        assert not log.read_text(), log.read_text()[:4000]


@contextmanager
def _installed(instance, limits):
    shaders.find_compiler()
    adapter = instance.adapters[-1]
    if not adapter.capabilities.is_software:
        raise lf.DeviceError("the tests need a software driver: mesa-vulkan-drivers")
    instance.adapters = [
        adapter._replace(capabilities=adapter.capabilities._replace(**limits))
    ]
    backend = VulkanBackend(instance, *instance.adapters)
    lf.empty_cache()
    with (
        mock.patch.object(loader, "_instance", instance),
        mock.patch.dict(devices._open, {NAME: backend}),
    ):
        try:
            yield backend
            lf.sync()
        finally:
            lf.empty_cache()
